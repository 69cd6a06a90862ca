//! The serialized form of one NPC. Each component has a section, whose ids are indices into the [`TypeLayout`] of
//! its type.
//!
//! Loading validates every id, so no contents of a save can produce an index that is out of bounds.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::{Action, Change, Changes, Command, EntityId, Handle, NpcId, Ticket};
use crate::runtime::behavior::group::relationships;
use crate::runtime::behavior::senses::{self, SavedSenses, neighbors};
use crate::runtime::behavior::{
    commands, delayed, frames, hate, init, ops, places, query_results, scheduler, voice,
};
use crate::runtime::components;
use crate::runtime::components::commands::SavedCommand;
use crate::runtime::components::delayed::SavedDelayed;
use crate::runtime::components::dependencies::ChangedDependencies;
use crate::runtime::components::frames::{Cursor, OpState, SavedFrames};
use crate::runtime::components::gaze::{LookState, SavedGaze};
use crate::runtime::components::hate::SavedHate;
use crate::runtime::components::list::ComponentRefs;
use crate::runtime::components::lod::SavedLod;
use crate::runtime::components::memories::SavedMemories;
use crate::runtime::components::meters::SavedMeters;
use crate::runtime::components::movement::MovementState;
use crate::runtime::components::needs::SavedNeeds;
use crate::runtime::components::pages::{NpcCore, NpcRef};
use crate::runtime::components::perception_memory::SavedPerceptionMemory;
use crate::runtime::components::places::SavedPlaces;
use crate::runtime::components::range_events::SavedRangeEntries;
use crate::runtime::components::result_cache::SavedResults;
use crate::runtime::components::routes::SavedRoutes;
use crate::runtime::components::texts::SavedTexts;
use crate::runtime::components::timers::{SavedTimers, Timer};
use crate::runtime::components::triggers::SavedTriggers;
use crate::runtime::components::variables::SavedVariables;
use crate::runtime::components::view::StateChange;
use crate::runtime::components::voice::VoiceState;
use crate::runtime::context::history::behaviors::{self, SavedHistory};
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::groups::membership::DeclarationMode;
use crate::runtime::migration::layout::{Migration, TypeLayout, TypeLayouts};
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::save::dependencies::{self, SavedDependencies};
use crate::runtime::tick::commit;
use crate::runtime::tick::state::RuntimeState;
use crate::table::{BehaviorId, Name, TypeId};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedNpc {
    #[serde(rename = "me")]
    pub handle: Handle,
    pub core: NpcCore,
    sections: Sections,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Sections {
    #[serde(rename = "born_as")]
    original_type: Option<TypeId>,
    needs: SavedNeeds,
    vars: SavedVariables,
    timers: SavedTimers,
    hate: SavedHate,
    script: SavedFrames,
    #[serde(rename = "order")]
    command: SavedCommand,
    meters: SavedMeters,
    places: SavedPlaces,
    #[serde(rename = "recall")]
    perception_memory: SavedPerceptionMemory,
    gaze: SavedGaze,
    senses: SavedSenses,
    #[serde(rename = "walking")]
    movement: MovementState,
    routes: SavedRoutes,
    texts: SavedTexts,
    memories: SavedMemories,
    voice: VoiceState,
    #[serde(rename = "rings")]
    range_events: SavedRangeEntries,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[serde(rename = "rings_overflow")]
    range_overflow: bool,
    delayed: SavedDelayed,
    triggers: SavedTriggers,
    #[serde(rename = "readings")]
    dependencies: Option<SavedDependencies>,
    #[serde(rename = "answers")]
    result_cache: SavedResults,
    #[serde(skip_serializing_if = "SavedLod::is_default")]
    #[serde(rename = "pace")]
    lod: SavedLod,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "aim")]
    command_revision: Option<NonZeroU32>,
    #[serde(skip)]
    history: SavedHistory,
}

impl SavedNpc {
    pub fn iter_enemies(&self) -> impl Iterator<Item = Handle> {
        self.sections.hate.list.iter().map(|hate_entry| hate_entry.enemy)
    }
}

impl Remap for SavedNpc {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Sections {
            timers,
            hate,
            script,
            command,
            meters,
            places,
            perception_memory,
            gaze,
            senses,
            memories,
            range_events,
            delayed,
            result_cache,
            original_type: _,
            needs: _,
            vars: _,
            movement: _,
            routes: _,
            texts: _,
            voice: _,
            triggers: _,
            dependencies: _,
            lod: _,
            command_revision: _,
            range_overflow: _,
            history: _,
        } = &mut self.sections;
        let parts: [&mut dyn Remap; _] = [
            &mut self.handle,
            &mut self.core,
            timers,
            hate,
            script,
            meters,
            places,
            perception_memory,
            gaze,
            senses,
            memories,
            range_events,
            delayed,
            result_cache,
        ];
        for part in parts {
            part.remap(remapper);
        }
        components::commands::remap_command(command, remapper);
    }
}

pub(crate) fn save_npcs(runtime: &RuntimeState, npcs: &[Handle]) -> (TypeLayouts, Vec<SavedNpc>) {
    let table = runtime.library.table();
    let mut layouts = TypeLayouts::new();
    let mut saved_npcs = Vec::with_capacity(npcs.len());
    for &handle in npcs {
        let Some(npc_ref) = runtime.get_npc(handle) else { continue };
        let original_type = npc_ref.original_type().get_if_changed();
        for id in [npc_ref.core.ty].into_iter().chain(original_type) {
            layouts.entry(id).or_insert_with(|| TypeLayout::from_type(table, id, false));
        }
        let sections = save_sections(npc_ref);
        saved_npcs.push(SavedNpc { handle, core: npc_ref.core.clone(), sections });
    }
    (layouts, saved_npcs)
}

/// The remaining migration steps of an NPC whose type has been edited.
struct PendingMigration {
    /// The variables that keep their values.
    vars: Vec<(Name, f64)>,
    restarted: Vec<BehaviorId>,
    /// True if the running operation no longer exists, so its command must be canceled.
    is_op_lost: bool,
    has_lost_steering: bool,
}

/// Attaches `saved_npcs` to their bodies, whose inboxes must already be open.
pub(crate) fn load_npcs(
    runtime: &mut RuntimeState,
    layouts: &TypeLayouts,
    saved_npcs: Vec<SavedNpc>,
) -> Changes {
    let library = runtime.library.clone();
    let migrations: BTreeMap<_, _> =
        layouts.iter().filter_map(|(&id, old)| Some((id, Migration::new(old, library.table())?))).collect();
    let mut changes: Vec<_> = migrations.values().flat_map(Migration::iter_dropped).collect();
    // Every NPC must be loaded before any migration finishes, since its effects can reach the others.
    let mut pending_migrations = Vec::new();
    for SavedNpc { handle, core, mut sections } in saved_npcs {
        let Some(entity) = runtime.shared.bodies.get_id(handle) else { continue };
        let Some(migration) = migrations.get(&core.ty) else {
            if let Some(layout) = layouts.get(&core.ty) {
                changes.push(Change::TypeGone { type_name: layout.name.clone(), entity });
            }
            detach_npc(runtime, handle, entity, &core, &sections);
            continue;
        };
        sections.original_type = sections.original_type.and_then(|old| Some(migrations.get(&old)?.id));
        let cursor = Cursor::TOP;
        let op_state = OpState::NotStarted;
        let changed = ChangedDependencies::default();
        runtime.insert_npc(
            handle,
            NpcCore { ty: migration.id, running: None, cursor, op_state, changed, ..core },
        );
        if let Ok(Some(pending)) = runtime.with_npc(handle, |npc| load_sections(npc, sections, migration)) {
            pending_migrations.push((handle, entity, pending));
        }
    }
    commit::apply_effects(runtime, DeclarationMode::KeepFirst);
    for (handle, entity, pending) in pending_migrations {
        // Cannot fail: the NPC was inserted above.
        _ = runtime.update_npc_with_mode(handle, DeclarationMode::Renew, |npc| {
            let names = pending.restarted.iter().map(|&id| npc.ty.behavior(id).name.clone());
            changes.extend(names.map(|behavior| Change::Restarted { entity, behavior }));
            finish_migration(npc, pending);
        });
    }
    Changes(changes)
}

fn load_sections(
    npc: &mut NpcContext,
    sections: Sections,
    migration: &Migration,
) -> Option<PendingMigration> {
    let Sections {
        original_type,
        needs,
        mut vars,
        timers,
        hate,
        script,
        command,
        meters,
        places,
        perception_memory,
        gaze,
        senses,
        movement,
        routes,
        texts,
        memories,
        voice,
        range_events,
        range_overflow,
        delayed,
        triggers,
        dependencies,
        result_cache,
        lod,
        command_revision,
        history,
    } = sections;
    let was_running = script.get_running_behavior();
    let has_command = command.is_some();
    let recomputed = vars.find_recomputed(npc.ty, migration);
    if let Some(id) = original_type {
        npc.original_type_mut().set(id);
    }
    npc.lod_mut().load(lod);
    npc.timers_mut().load(timers, migration);
    npc.needs_mut().load(needs, migration, was_running);
    hate::load_hate(npc, hate, migration);
    let (restarted, can_continue) =
        frames::load_frames(npc, script, migration, &recomputed, &mut vars, has_command);
    let vars = npc.variables_mut().load(vars, migration, &recomputed);
    commands::load_command(npc, command);
    npc.commands_mut().set_revision(command_revision.filter(|_| has_command).map_or(0, NonZeroU32::get));
    npc.meters_mut().load(meters, migration);
    places::load_places(npc, places);
    let reports = npc.perception_memory_mut().load(perception_memory, migration);
    npc.reports_mut().load(reports);
    npc.gaze_mut().load(gaze, migration);
    let has_lost_steering = senses::load_senses(npc, senses, migration);
    npc.movement_mut().load(movement);
    npc.routes_mut().load(routes, migration);
    npc.texts_mut().load(texts);
    npc.memories_mut().load(memories);
    npc.voice_mut().load(voice);
    npc.range_events_mut().load(range_events, range_overflow);
    delayed::load_perceptions(npc, delayed);
    npc.triggers_mut().load(triggers);
    // Only trigger evaluation sets or clears this timer, and it never runs for a type without triggers.
    if npc.ty.triggers.is_empty() {
        npc.timers_mut().clear(Timer::Trigger);
    }
    npc.result_cache_mut().load(result_cache);
    query_results::enqueue_waiting(npc);
    behaviors::load_history(npc, history, migration);
    dependencies::load_dependencies(npc, dependencies, migration);

    if migration.is_edited {
        npc.core_mut().updated_at = npc.now;
    }
    // A setting that is not part of the layout, such as a speed, may have changed which beats can be skipped.
    scheduler::schedule_next_update(npc);
    let is_op_lost = !can_continue && (was_running.is_some() || has_command);
    (migration.is_edited || is_op_lost).then_some(PendingMigration {
        vars,
        restarted,
        is_op_lost,
        has_lost_steering,
    })
}

fn finish_migration(npc: &mut NpcContext, pending: PendingMigration) {
    if pending.is_op_lost {
        ops::cancel_op(npc);
    }
    if pending.has_lost_steering {
        neighbors::send_steering(npc);
    }
    init::init_type(npc, &pending.vars);
    voice::start_voice(npc);
    hate::notify_group(npc);
    relationships::publish_activity(npc);
    npc.core_mut().is_first_update = true;
    npc.mark_changed(StateChange::WAKE);
}

/// Leaves the body without NPC state, and cancels its open command, look direction and steering.
fn detach_npc(
    runtime: &mut RuntimeState,
    handle: Handle,
    entity: EntityId,
    core: &NpcCore,
    sections: &Sections,
) {
    let npc = NpcId(handle);
    let time = runtime.shared.now.into();
    let mut send_command = |ticket, action| {
        runtime.outbox.commands.push(Command { npc, entity, at: time, ticket, aim: 0, action });
    };
    if sections.command.is_some() && !core.paused && !sections.lod.is_asleep() {
        send_command(Some(Ticket { npc, number: core.ticket }), Action::Cancel);
    }
    if sections.gaze.as_ref().is_some_and(LookState::is_turned) {
        send_command(None, Action::Look { at: None });
    }
    if sections.senses.is_steering() {
        send_command(None, Action::Steer { speed_scale: 1.0, nudge: Vec3::ZERO });
    }
    runtime.inbox.close(handle);
    let SharedState { bodies, groups, .. } = &mut runtime.shared;
    bodies.edit_cold_data(handle, |cold_data| cold_data.activity = None);
    if let Some(group) = bodies.get(handle).and_then(|body| body.group) {
        groups.mark_stale(group);
    }
}

/// The pattern names every component, so that a new one does not compile until it is saved. [`Sections`] is then taken apart
/// in the same way where it is remapped and where it is loaded.
fn save_sections(npc: NpcRef) -> Sections {
    let ComponentRefs {
        needs,
        variables,
        timers,
        hate,
        frames,
        active_op,
        commands,
        meters,
        places,
        perception_memory,
        reports,
        gaze,
        movement,
        routes,
        texts,
        memories,
        voice,
        range_events,
        delayed,
        original_type,
        lod,
        triggers,
        result_cache,
        conditions,
        // `senses::save_senses` writes these as one section.
        sensors: _,
        sense_schedule: _,
        tracking: _,
        habituation: _,
        trails: _,
        neighbors: _,
        // The behavior history survives a reload in `Sections::history`, but is not serialized.
        query_history: _,
        history: _,
    } = npc.split();
    Sections {
        original_type: original_type.get_if_changed(),
        needs: needs.save(),
        vars: variables.save(),
        timers: timers.save(),
        hate: hate.save(),
        script: frames.save(active_op.get().copied()),
        command: commands.save(),
        meters: meters.save(),
        places: places.save(),
        perception_memory: perception_memory.save(reports.save()),
        gaze: gaze.save(),
        senses: senses::save_senses(npc),
        movement: movement.save(),
        routes: routes.save(),
        texts: texts.save(),
        memories: memories.save(),
        voice: voice.save(),
        range_events: range_events.save(),
        range_overflow: range_events.is_overflowing(),
        delayed: delayed.save(),
        triggers: triggers.save(),
        dependencies: dependencies::save_dependencies(
            npc.core.changed,
            conditions.save(),
            meters.get_dependencies(),
            triggers.get_dependencies(),
        ),
        result_cache: result_cache.save(),
        lod: lod.save(),
        command_revision: NonZeroU32::new(commands.get_revision()),
        history: behaviors::save_history(npc),
    }
}
