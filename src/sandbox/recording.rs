//! Feeds a run's recorder with the game's own data, and with the time and actor of each failed expectation.

use std::time::Duration;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::assertions::{Check, Pattern, Progress, Rule, TemporalAssertion};
use super::game::Game;
use super::trace::{Entry, EntryKind, SandboxEvent, describe_entry};
use super::world::RunView;
use super::world::actor::{Actor, Task};
use super::world::entities::{ActorId, Role};
use super::world::geometry::{Area, HeightRange, from_xz};
use super::world::map::{Map, Wall};
use super::world::water::WaterVolume;
use crate::events::format::TraceSink;
use crate::events::line::Kind;
use crate::events::rows::{self, SandboxRow, Subject, Switch, flag};
use crate::recording::outline::Shape;
use crate::recording::paths::redact_reload_line;
use crate::recording::type_info::{Definition, ScenarioFailure};
use crate::syntax::{self, RawDiagnostic, Span};
use crate::{Outline, Recorder};

#[derive(Default)]
pub(super) struct RunRecorder {
    /// The id of the only NPC to record. `None` records all.
    npc_filter: Option<String>,
    /// The number of actors whose names the recorder has.
    named_actor_count: usize,
    /// The number of this step's entries that the recorder has.
    recorded_entry_count: usize,
    /// The time and the actor of each failure, by the span of its expectation.
    failure_origins: FxHashMap<Span, (Duration, Option<ActorId>)>,
    /// The last recorded row of each actor.
    last_rows: Vec<Option<SandboxRow>>,
    /// The recorder's count of removals when `last_rows` was updated. The rows are stale once it changes.
    removal_count: u64,
}

impl RunRecorder {
    pub fn start(game: &mut Game<'_>, recorder: Recorder, npc_filter: Option<&str>) -> Self {
        let mut recorder = if npc_filter.is_some() { recorder.only([0_u64; 0]) } else { recorder };
        let name = std::path::Path::new(game.scenario.sources.get_name(Default::default())).file_name();
        recorder.define(&Definition::Scenario(name.unwrap_or_default().to_string_lossy().into()));
        for outline in build_outlines(&game.scenario.map) {
            recorder.define(&Definition::Outline(outline));
        }
        game.npcs.record(recorder);
        let mut run_recorder = Self { npc_filter: npc_filter.map(Into::into), ..Self::default() };
        run_recorder.record_entries(game);
        run_recorder
    }

    /// Records new actors and trace entries. Call it before each tick, so that lines keep the order of the
    /// trace.
    pub fn record_entries(&mut self, game: &mut Game<'_>) {
        let Some(recorder) = game.npcs.recorder() else { return };
        let entities = &game.world.entities;
        let first_unnamed = std::mem::replace(&mut self.named_actor_count, entities.actors.len());
        for actor in (first_unnamed..entities.actors.len()).map(|index| ActorId(index as u32)) {
            let row =
                SandboxRow { role: encode_role(&entities.definition(actor).role), ..SandboxRow::default() };
            recorder.name(actor, entities.id(actor)).write_between_ticks(|journal, now| {
                journal.set_subject(Subject::Entity(actor.into()), now).write_row(0, &row)
            });
            if self.npc_filter.as_deref() == Some(entities.id(actor)) {
                recorder.include(actor);
            }
        }
        let entries = &game.entries[std::mem::replace(&mut self.recorded_entry_count, game.entries.len())..];
        recorder.write_between_ticks(|journal, _| {
            for (entry, kind) in entries.iter().filter_map(|entry| Some((entry, get_line_kind(entry)?))) {
                let subject = entry.actor.map_or(Subject::World, |actor| Subject::Entity(actor.into()));
                journal
                    .set_subject(subject, entry.time.into())
                    .begin_line(kind)
                    .text(&redact_reload_line(&describe_entry(entry, entities)));
            }
        });
    }

    pub fn end_step(&mut self, game: &mut Game<'_>, progress: &[Progress]) {
        self.record_entries(game);
        self.recorded_entry_count = 0;
        for (assertion, progress) in game.scenario.assertions.iter().zip(progress) {
            let Rule::Happened(pattern, times) = &assertion.rule else { continue };
            let matches: Vec<_> =
                game.entries.iter().filter(|entry| pattern.matches(entry, &game.world.entities)).collect();
            let counts = (progress.count + 1).saturating_sub(matches.len() as u64)..;
            if let Some((_, excess_entry)) = counts.zip(matches).find(|(count, _)| *count as f64 > times.max)
            {
                self.failure_origins.entry(assertion.span).or_insert((excess_entry.time, excess_entry.actor));
            }
        }
        let Some(recorder) = game.npcs.recorder() else { return };
        if self.npc_filter.is_some() {
            return;
        }
        let world = &game.world;
        let last_rows = &mut self.last_rows;
        if self.removal_count != recorder.removal_count() {
            self.removal_count = recorder.removal_count();
            last_rows.clear();
        }
        last_rows.resize(world.actors.len(), None);
        recorder.write_between_ticks(|journal, now| {
            let actors = (0..).map(ActorId).zip(&world.actors).zip(last_rows);
            for ((id, actor), last_row) in actors.filter(|((_, actor), _)| actor.present) {
                if !last_row.as_ref().is_some_and(|row| is_row_current(actor, row)) {
                    let row = SandboxRow {
                        role: encode_role(&world.entities.definition(id).role),
                        ..build_row(actor)
                    };
                    journal.set_subject(Subject::Entity(id.into()), now).write_row(0, last_row.insert(row));
                }
            }
            // The order is that of the first items of `build_outlines`.
            let switches = &world.terrain.switches;
            let is_on = [&switches.ambient].into_iter().chain(&switches.lights).chain(&switches.safe_areas);
            let states =
                is_on.map(|&is_on| is_on.into()).chain(switches.doors.iter().map(|&state| state as u32));
            journal.set_subject(Subject::World, now);
            for (outline, state) in states.enumerate() {
                journal.write_row(outline, &Switch { state });
            }
        });
    }

    /// Records that the step at `span` has failed or been rejected.
    pub fn record_step_failure(&mut self, span: Span, check: Option<&Check>, view: RunView<'_>) {
        self.failure_origins.entry(span).or_insert_with(|| {
            (view.now, check.and_then(|check| check.find_failing_actor(view, Some(span))))
        });
    }

    /// Tracks the time and actor of a failure of `assertion`. Call it after `observe_state`.
    pub fn track_assertion(&mut self, assertion: &TemporalAssertion, progress: &Progress, view: RunView<'_>) {
        match &assertion.rule {
            Rule::Always(check)
                if progress.is_decided && !self.failure_origins.contains_key(&assertion.span) =>
            {
                self.failure_origins.insert(assertion.span, (view.now, check.find_failing_actor(view, None)));
            }
            Rule::Eventually(check) if !progress.is_decided && view.now <= assertion.window.to => {
                self.failure_origins.insert(assertion.span, (view.now, check.find_failing_actor(view, None)));
            }
            _ => {}
        }
    }

    /// Records `failures` and returns the recorder. It first ticks by zero, as before an `<expect>`, so that
    /// the last instant is complete.
    pub fn finish(mut self, game: &mut Game<'_>, failures: &[RawDiagnostic]) -> Option<Recorder> {
        let scenario = game.scenario;
        self.recorded_entry_count = game.entries.len();
        self.record_entries(game);
        game.npcs.tick(Duration::ZERO, &game.world, &mut Vec::new());
        let mut recorder = game.npcs.stop_recording()?;
        // A pattern that never matched fails at the end of its time window.
        for assertion in &scenario.assertions {
            let mut set_origin = |span, pattern: &Pattern| {
                let until = pattern.window.to.min(assertion.window.to);
                let actors = pattern.actors.as_ref();
                self.failure_origins
                    .entry(span)
                    .or_insert((until.min(game.now), actors.and_then(|actors| actors.iter().next())));
            };
            match &assertion.rule {
                Rule::Happened(pattern, _) => set_origin(assertion.span, pattern),
                Rule::InOrder(patterns) => {
                    for pattern in patterns {
                        set_origin(pattern.span, pattern);
                    }
                }
                Rule::Always(_) | Rule::Eventually(_) => {}
            }
        }
        let mut failures: Vec<_> = failures.iter().collect();
        failures.sort_by_key(|problem| problem.span);
        let elements = syntax::ElementIndex::new(&scenario.sources);
        for problem in failures {
            let (time, actor) = self.failure_origins.get(&problem.span).copied().unwrap_or((game.now, None));
            if let Some(element) = elements.find_element(problem.span) {
                recorder.define_excerpt(&scenario.sources, element.full_span);
            }
            recorder.define(&Definition::Failure(ScenarioFailure {
                site: scenario.sources.get_source_key(problem.span),
                message: problem.message.clone(),
                help: problem.help.clone(),
                time: time.into(),
                entity: actor.map(Into::into),
            }));
        }
        Some(recorder)
    }
}

/// Returns `None` for an entry that the interpreter records itself.
fn get_line_kind(entry: &Entry) -> Option<Kind> {
    Some(match &entry.kind {
        EntryKind::Record { .. } => return None,
        EntryKind::Step { repeats: true, .. } => Kind::RepeatedMarker,
        EntryKind::Step { .. } | EntryKind::Reload(_) => Kind::Marker,
        EntryKind::SandboxEvent(SandboxEvent::Died { .. } | SandboxEvent::Revived | SandboxEvent::Left) => {
            Kind::Lifecycle
        }
        EntryKind::SandboxEvent(SandboxEvent::Fault(_)) => Kind::Error,
        EntryKind::SandboxEvent(_) | EntryKind::Probe(_) => Kind::Command,
    })
}

fn encode_role(role: &Role) -> Option<u32> {
    let name = match role {
        Role::Npc(_) => "npc",
        Role::HidingSpot(_) => "hiding_spot",
        Role::Door(_) => "door",
        _ => return None,
    };
    Some(rows::get_role_index(name))
}

fn get_route(actor: &Actor) -> impl Iterator<Item = Vec3> {
    let (corners, goal) = match (&actor.walk, &actor.task) {
        (Some(walk), _) => (&walk.points[..], None),
        (None, Task::Travel(travel)) => (&travel.corners[..], Some(travel.goal)),
        _ => (&[][..], None),
    };
    corners.iter().rev().copied().chain(goal)
}

fn encode_flags(actor: &Actor) -> u32 {
    u32::from(actor.held_by.is_some()) * flag::HELD + u32::from(actor.flashlight) * flag::FLASHLIGHT
}

fn get_health(actor: &Actor) -> Option<(f32, f32)> {
    actor.health.map(|health| (health.current, health.max))
}

fn build_row(actor: &Actor) -> SandboxRow {
    SandboxRow {
        role: None,
        flags: encode_flags(actor),
        health: get_health(actor),
        route: get_route(actor).collect(),
    }
}

fn is_row_current(actor: &Actor, row: &SandboxRow) -> bool {
    encode_flags(actor) == row.flags
        && get_health(actor) == row.health
        && get_route(actor).eq(row.route.iter().copied())
}

fn build_area_outline(kind: Shape, area: Area, height_range: HeightRange) -> Outline {
    let (corners, radius) = match area {
        Area::Rectangle { min, max } => (vec![min, min.with_x(max.x), max, min.with_y(max.y)], None),
        Area::Circle { center, radius } => (vec![center], Some(radius)),
    };
    Outline {
        radius,
        height: height_range.height,
        ..Outline::new(kind, corners.into_iter().map(|corner| from_xz(corner, height_range.base_y)))
    }
}

fn build_wall_outline(wall: &Wall, solid: Shape, glass: Shape) -> Outline {
    let ends = [wall.line.from, wall.line.to].map(|end| from_xz(end, wall.height_range.base_y));
    Outline { height: wall.height_range.height, ..Outline::new(if wall.glass { glass } else { solid }, ends) }
}

fn build_water_outline(volume: &WaterVolume) -> Outline {
    let WaterVolume { min, max } = *volume;
    Outline::water([min, min.with_x(max.x), max.with_y(min.y), min.with_z(max.z)]).height(max.y - min.y)
}

fn build_outlines(map: &Map) -> impl Iterator<Item = Outline> {
    let ambient = Outline { level: Some(map.ambient), ..Outline::new(Shape::Ambient, [Vec3::ZERO; 0]) };
    let lights = map.lights.iter().map(|light| Outline {
        radius: Some(light.radius),
        level: Some(light.level),
        ..Outline::new(Shape::Light, [light.position])
    });
    let regions = map.regions.iter().flat_map(|(name, zones)| zones.iter().map(move |zone| (name, zone)));
    let waypoints = map.waypoints.iter().map(|waypoint| {
        let linked = waypoint.links.iter().filter_map(|link| map.waypoints.get(link.to));
        let points = [waypoint].into_iter().chain(linked).map(|end| end.position);
        Outline::new(Shape::Waypoint, points).named(waypoint.name.as_str())
    });
    ([ambient].into_iter().chain(lights))
        .chain(map.safe_areas.iter().map(|safe_area| {
            build_area_outline(Shape::SafeArea, safe_area.zone.area, safe_area.zone.height_range)
                .named(safe_area.id.as_str())
        }))
        .chain(map.doors.iter().map(|door| build_wall_outline(&door.wall, Shape::Door, Shape::GlassDoor)))
        .chain(map.walls.iter().map(|wall| build_wall_outline(wall, Shape::Wall, Shape::Glass)))
        .chain(map.floors.iter().map(|floor| Outline::floor(floor.corners())))
        .chain(map.bounds.map(|bounds| {
            build_area_outline(Shape::Bounds, bounds, HeightRange { base_y: 0.0, height: None })
        }))
        .chain(map.holes.iter().map(|hole| build_area_outline(Shape::Hole, hole.area, hole.height_range)))
        .chain(map.water.volumes().iter().map(build_water_outline))
        .chain(regions.map(|(name, zone)| {
            build_area_outline(Shape::Area, zone.area, zone.height_range).named(name.as_str())
        }))
        .chain(waypoints)
        .chain(
            map.paths.iter().map(|(name, points)| Outline::path(points.iter().copied()).named(name.as_str())),
        )
}
