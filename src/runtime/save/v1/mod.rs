//! Rewrites a save or an export of format 1 as one of format 2.
//!
//! The output is frozen. This module uses none of the interpreter's types, and relies only on format 2 keeping its
//! field names. The keys in `fields!` are those stored names, and must not be renamed.

#[rustfmt::skip] // One type on each line keeps the schema compact.
mod schema;

use ciborium::Value;
use serde::Serialize;

use self::schema::*;
use crate::table::hash_name;

const NEVER: Time = i64::MAX;

fn to_value(source: impl Serialize) -> Value {
    // Only a type's own `Serialize` can fail, and none of these does.
    Value::serialized(&source).unwrap_or(Value::Null)
}

/// Builds the CBOR map of a struct, or of an enum variant.
macro_rules! fields {
    ($($name:ident: $value:expr),* $(,)?) => {
        Value::Map(vec![$((stringify!($name).into(), to_value(&$value))),*])
    };
}

fn to_array<T: Serialize>(items: impl IntoIterator<Item = T>) -> Value {
    Value::Array(items.into_iter().map(to_value).collect())
}

pub(super) fn convert_world(bytes: &[u8]) -> Option<Value> {
    let World {
        layouts,
        stage: shared,
        npcs,
        letters: messages,
        parcels: payloads,
        surroundings,
        unsent,
        ..
    } = postcard::from_bytes(bytes).ok()?;
    let Bodies { slots, origins, free, arrivals, .. } = &shared.bodies;
    let mut saved_npcs = Vec::new();
    for (slot, npc) in npcs.into_iter().enumerate().filter_map(|(slot, npc)| Some((slot, npc?))) {
        let handle = Handle { serial: slots.get(slot)?.as_ref()?.serial, slot: slot as u32 };
        saved_npcs.push(convert_npc(handle, npc, &layouts, Some(&shared.clock))?);
    }
    let get_group = |entity: &Entity| entity.details.as_ref()?.group;
    let slots = slots.iter().zip(origins).map(|(entry, origin)| {
        entry.as_ref().map(|entity| (entity.serial, convert_body(entity, origin, get_group(entity))))
    });
    Some(fields! {
        settings: fields! {
            seed: shared.seed,
            clock: shared.clock,
            tracing: shared.tracing,
            command_timeout: shared.command_timeout,
        },
        now: shared.now,
        layouts: convert_layouts(&layouts),
        bodies: fields! { slots: to_array(slots), free: free, arrivals: arrivals },
        groups: fields! {
            slots: to_array(shared.groups.iter().map(|entry| entry.as_ref().map(convert_group))),
            free: shared.free_groups,
        },
        noises: shared.noises,
        tracks: shared.tracks,
        sounds: shared.sounds,
        walkers: surroundings.walkers,
        movers: surroundings.moved,
        demand: surroundings.demand,
        minds: saved_npcs,
        mail: convert_inbox(messages, &payloads),
        unsent: unsent,
    })
}

pub(super) fn convert_export(bytes: &[u8]) -> Option<Value> {
    let export: Traveller = postcard::from_bytes(bytes).ok()?;
    let exported_group = match &export.company {
        Company::None => None,
        Company::Named(name) => Some(fields! { name: name }),
        Company::Own(unnamed_group) => Some(fields! { state: convert_group(unnamed_group) }),
    };
    Some(fields! {
        layouts: convert_layouts(&export.layouts),
        now: export.now,
        bodies: [(convert_body(&export.body, &export.origin, exported_group.as_ref().map(|_| 0)), &export.sound)],
        minds: [convert_npc(export.me, export.npc, &export.layouts, None)?],
        companies: to_array(exported_group),
        mail: convert_inbox(export.letters.into_iter().map(|message| (export.me, message)).collect(), &export.parcels),
        known: export.known,
    })
}

fn convert_layouts(layouts: &[(u32, Layout)]) -> Value {
    let convert_layout = |layout: &Layout| {
        fields! {
            name: layout.name,
            is_hidden: layout.is_hidden,
            counts_operations: true,
            behaviors: layout.behaviors,
            drifts: layout.drifts,
            routines: layout.routines,
            vars: layout.vars,
            is_own: layout.is_own,
            meters: layout.meters,
            senses: layout.senses,
            rest: layout.rest,
        }
    };
    Value::Map(layouts.iter().map(|(id, layout)| (to_value(id), convert_layout(layout))).collect())
}

fn convert_body(entity: &Entity, origin: &Pose, group: Option<u32>) -> Value {
    let flags =
        (0..).zip(TRAITS).filter(|&(bit, name)| entity.traits >> bit & 1_u16 != 0 && !name.is_empty());
    let flags = to_array(flags.map(|(_, name): (u16, _)| name));
    fields! {
        id: entity.id,
        role: entity.role,
        pose: entity.pose,
        origin: origin,
        group: group,
        traits: flags,
        details: entity.details,
    }
}

fn convert_inbox(messages: Pairs<Handle, Message>, payloads: &[Stimulus]) -> Value {
    let messages = messages.into_iter().map(|(to, message)| match message {
        Message::Parcel(first, source) => {
            (to, fields! { Parcels: fields! { first: first, count: 1, via: source } })
        }
        message => (to, to_value(message)),
    });
    fields! { letters: to_array(messages), parcels: payloads }
}

fn sort_by_handle<T>(pairs: &[(Handle, T)]) -> Vec<&(Handle, T)> {
    let mut sorted: Vec<_> = pairs.iter().collect();
    sorted.sort_by_key(|(handle, _)| *handle);
    sorted
}

fn convert_named_table<T>(entries: &[(Name, T)], convert: impl Fn(&T) -> Value) -> Value {
    to_array(entries.iter().map(|(name, entry)| fields! { name: name, value: convert(entry) }))
}

fn convert_group(group: &Group) -> Value {
    let convert_map = |map: &InterestMap| {
        fields! { kinds: map.kinds, drift: map.drift, points: sort_by_handle(&map.points), clues: map.clues }
    };
    let convert_meter = |meter: &Gauge| {
        fields! {
            gauge: convert_meter_state(meter),
            marks: convert_thresholds(meter),
            levels: to_array(meter.marks.iter().map(|threshold| &threshold.0)),
            source: meter.source, takes_the_best: meter.combine == Combine::Max, window: meter.window.0,
            sums: sort_by_handle(&meter.window.1), best: meter.window.1.iter().map(|&(_, sum)| sum).fold(0.0, f64::max),
        }
    };
    fields! {
        name: group.name,
        members: group.members,
        kept: group.kept,
        stale: group.stale,
        leader: group.leader,
        living: group.living,
        hate: group.hate,
        vars: convert_named_table(&group.vars, |var| to_value(var)),
        dials: convert_named_table(&group.meters, convert_meter),
        maps: convert_named_table(&group.maps, convert_map),
        buffers: Value::Map(group.buffers.iter().map(|(name, text)| (to_value(name), to_value(text))).collect()),
        claims: fields! { held: group.claims, marks: group.marks },
        lore: fields! { memories: group.memories, needed: group.needed },
        homestead: fields! { home: group.home, inside: group.at_home },
    }
}

fn convert_meter_state(meter: &Gauge) -> Value {
    fields! {
        value: meter.value,
        since: meter.since,
        rate: meter.rate,
        hold: meter.hold,
        min: meter.min,
        max: meter.max,
        level: meter.level,
    }
}

fn convert_thresholds(meter: &Gauge) -> Value {
    to_array(
        meter
            .marks
            .iter()
            .map(|(name, enter, leave)| fields! { level: hash_name(name), at: enter, leave: leave }),
    )
}

/// Converts one NPC. `clock` is `None` for an export, whose next minute is computed from the clock of the importing
/// world.
fn convert_npc(handle: Handle, npc: Npc, layouts: &[(u32, Layout)], clock: Option<&Clock>) -> Option<Value> {
    let layout = &layouts.iter().find(|(id, _)| *id == npc.ty)?.1;
    let cold_state = npc.mind.unwrap_or_default();
    let (needs, rest) = npc.cells.split_at_checked(layout.behaviors.len())?;
    let (vars, saved_needs) = rest.split_at_checked(layout.vars.len())?;
    let mut script =
        Script { layout, timers: convert_timers(&cold_state, npc.epoch, clock), routes: Vec::new() };
    let progress = Progress {
        cursor: npc.cursor,
        doing: npc.doing,
        left: npc.deadline,
        frames: Vec::new(),
        activity: None,
    };
    let running = npc
        .running
        .map(|id| script.convert_progress(id, &progress, &cold_state.frames, &cold_state.activity, true));
    let suspended = to_array(
        cold_state
            .suspended
            .iter()
            .map(|(id, saved)| script.convert_progress(*id, saved, &saved.frames, &saved.activity, false)),
    );
    let Gaze { curious, held: fixed_gaze, moving, sent } = &cold_state.gaze;
    let gaze = fields! {
        curious: curious, sent: sent, held: fixed_gaze.as_ref().map(|(point, _, _)| point),
        link: fixed_gaze.as_ref().and_then(|(_, place, _)| Some(script.convert_place(place.as_ref()?))),
        moving: moving.map(|target| target.map_or(to_value("AlongThePath"), |point| fields! { At: point })),
    };
    let meters =
        (0..).zip(&cold_state.gauges).filter_map(|(index, meter): (u16, _)| Some((index, meter.as_ref()?)));
    let automatic = cold_state.memorizes.iter().map(Some).chain(cold_state.memorizes_all.then_some(None));
    let sections = fields! {
        born_as: cold_state.born_as,
        needs: fields! {
            values: needs,
            loans: to_array((0_u16..).zip(saved_needs).filter(|(_, need)| !need.is_nan())),
            summoned: cold_state.forced,
        },
        vars: fields! { values: vars, pinned: cold_state.pinned },
        timers: script.timers,
        hate: fields! { list: npc.hate, focus: cold_state.focus },
        script: fields! { running: running, suspended: suspended },
        order: cold_state.order,
        meters: to_array(meters.map(|(index, meter)| fields! { meter: index, gauge: convert_meter_state(meter), marks: convert_thresholds(meter), source: meter.source })),
        places: fields! { held: cold_state.places, kept: cold_state.kept },
        recall: fields! {
            last_accepted: cold_state.last_accepted, raised_by: cold_state.raised_by, news: cold_state.news,
            aim: fields! { target: cold_state.target, may_vanish: cold_state.target_may_vanish },
        },
        gaze: gaze,
        senses: convert_senses(&cold_state),
        walking: cold_state.walking,
        routes: script.routes,
        texts: fields! { written: cold_state.texts, member_type: cold_state.member_type },
        memories: fields! { own: cold_state.memories, automatic: to_array(automatic) },
        voice: fields! { line: cold_state.voice.last_line, behavior: cold_state.voice.last_behavior },
        rings: cold_state.rings,
        delayed: cold_state.delayed,
    };
    let core = fields! {
        ty: npc.ty, epoch: npc.epoch, settled: npc.settled, rng: npc.rng, ticket: npc.ticket, answered: npc.answered,
        stirred: npc.stirred, fresh: npc.fresh, dead: npc.dead, paused: npc.paused, halted: npc.halted,
        restless: npc.restless, restart: npc.restart, debug: cold_state.debug,
    };
    Some(fields! { me: handle, core: core, sections: sections })
}

fn convert_timers(cold_state: &Mind, epoch: Time, clock: Option<&Clock>) -> Pairs<Value, Time> {
    let get_minute_start = |(minute, clock): (i64, &Clock)| {
        let since_set = minute.saturating_sub(clock.first_minute).saturating_mul(clock.minute_length);
        clock.set_at.saturating_add(since_set).saturating_sub(epoch)
    };
    let simple_timers = [
        ("Crossing", cold_state.gauges.iter().any(Option::is_some).then_some(0)),
        ("Minute", cold_state.next_minute.zip(clock).map(get_minute_start)),
        ("Gaze", cold_state.gaze.held.as_ref().map(|&(_, _, until)| until).filter(|&until| until != NEVER)),
        ("Line", cold_state.voice.next),
        ("Speech", Some(cold_state.voice.speaking_until).filter(|&until| until != 0)),
        ("Footstep", Some(cold_state.next_footstep).filter(|&next| next != 0)),
    ];
    (simple_timers.into_iter().filter_map(|(name, time)| Some((to_value(name), time?))))
        .chain(cold_state.retries.iter().map(|(id, until)| (fields! { Retry: id }, *until)))
        .chain(cold_state.cooldowns.iter().map(|(key, until)| (fields! { Cooldown: key }, *until)))
        .chain(cold_state.avoided.iter().map(|(step, until)| (fields! { Avoid: step }, *until)))
        .collect()
}

fn convert_senses(cold_state: &Mind) -> Value {
    let iter_senses = || cold_state.senses.iter().enumerate();
    let habituations = iter_senses().flat_map(|(index, sense)| {
        sense
            .used_to
            .iter()
            .map(move |(source, until)| fields! { sense: index, source: source, until: until })
    });
    let trails = iter_senses().flat_map(|(index, sense)| {
        sense
            .followed
            .iter()
            .map(move |(owner, number)| fields! { sense: index, owner: owner, up_to: number })
    });
    fields! {
        sensors: to_array(iter_senses().map(|(_, sense)| &sense.sensor)),
        things: cold_state.things,
        habits: to_array(habituations),
        trails: to_array(trails),
        crowds: to_array(iter_senses().map(|(index, sense)| (index, &sense.crowd))),
    }
}

/// Format 1 kept in its frames the deadlines and routes that format 2 has in lists of their own.
struct Script<'a> {
    layout: &'a Layout,
    timers: Pairs<Value, Time>,
    routes: Vec<Value>,
}

impl Script<'_> {
    fn convert_progress(
        &mut self,
        id: u16,
        progress: &Progress,
        old_frames: &[Frame],
        activity: &Option<Activity>,
        is_running: bool,
    ) -> Value {
        let mut frames = Vec::new();
        let mut step_count = 0;
        for Frame { opened, kind } in old_frames {
            let position = fields! { Compiled: opened };
            let kind = match kind {
                FrameKind::Loop { left, round_began } => {
                    fields! { Loop: fields! { left: left, round_began: round_began } }
                }
                FrameKind::Try => to_value("Try"),
                FrameKind::With { var, other } => fields! { With: fields! { var: var, other: other } },
                &FrameKind::Guard { deadline, has_test } => {
                    let left = Some(deadline).filter(|&time| time != NEVER);
                    if is_running && let Some(time) = left {
                        self.timers.push((fields! { Guard: frames.len() }, time));
                    }
                    fields! { Guard: fields! { left: left, has_test: has_test } }
                }
                FrameKind::Call(args) => {
                    frames.extend(args.iter().map(|arg| match arg {
                        Arg::Number(number) => (position.clone(), fields! { Number: number }),
                        Arg::Place(place) => (position.clone(), fields! { Place: self.convert_place(place) }),
                    }));
                    fields! { Call: fields! { args: args.len() } }
                }
                FrameKind::Step { step, avoid_for, travel } => {
                    self.add_route((id, step_count), travel);
                    step_count += 1;
                    fields! { Step: fields! { step: step, avoid_for: avoid_for, travel: travel } }
                }
            };
            frames.push((position, kind));
        }
        if let Some(Activity::Travel(travel)) = activity {
            self.add_route((id, step_count), travel);
        }
        let position = fields! { Compiled: progress.cursor };
        fields! {
            behavior: id,
            position: position,
            doing: progress.doing,
            deadline: progress.left,
            frames: frames,
            activity: activity,
        }
    }

    fn add_route(&mut self, wander: (u16, u32), travel: &Travel) {
        self.routes.extend(travel.route.iter().map(|waypoint| to_value((wander, waypoint))));
    }

    fn convert_place(&self, place: &PlaceRef) -> Value {
        let base = match &place.base {
            PlaceBase::Source(meter) => {
                fields! {
                    Source: self.layout.meters.iter().position(|(name, _)| name == meter).unwrap_or(u16::MAX.into()),
                }
            }
            base => to_value(base),
        };
        fields! { base: base, aspect: place.aspect }
    }
}
