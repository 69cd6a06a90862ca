//! Assertions about the state at one instant.

use glam::Vec3;

use super::Range;
use crate::sandbox::trace::{Number, Point, escape_controls, format_pairs};
use crate::sandbox::world::RunView;
use crate::sandbox::world::entities::{ActorId, ActorSet, PositionRef};
use crate::sandbox::world::geometry::{Zone, to_xz};
use crate::sandbox::world::map::DoorState;
use crate::syntax::{Code, RawDiagnostic, Span, find_similar_name, format_suggestion};
use crate::{EntityId, GroupView, Name, NpcView};

/// The maximum number of passing ids, and of failing ids, in the message of a failed `count`.
const MAX_LISTED_IDS: usize = 12;

pub(crate) enum Subjects {
    Actors(ActorSet),
    Group(Name),
    Director,
}

pub(crate) struct Check {
    pub subjects: Subjects,
    /// The number of actors that must pass every assertion, and its span. With `None`, all must pass.
    pub count: Option<(Range, Span)>,
    pub assertions: Vec<Assertion>,
}

pub(crate) struct Assertion {
    pub span: Span,
    /// The attribute as it is written in the file.
    pub source_text: String,
    pub test: Test,
}

pub(crate) enum Test {
    Present(bool),
    Body(BodyTest),
    /// Tests the stored place of the given name, or without a name the actor's position or the group's home.
    Position(Option<Name>, PositionTest),
    Npc(NpcTest),
    // These apply to an NPC, a group and the director.
    Meter(Name, Range),
    Var(Name, Range),
    Leader(Option<ActorId>),
}

pub(crate) enum BodyTest {
    Heading(Range),
    Looking(Option<PositionRef>),
    Speed(Range),
    Hp(Range),
    Alive(bool),
    Invisible(bool),
    Held(bool),
    Door(DoorState),
}

pub(crate) enum PositionTest {
    Near(PositionRef, f32),
    Far(PositionRef, f32),
    Inside(Vec<Zone>, bool),
}

pub(crate) enum NpcTest {
    /// An empty list stands for nothing running.
    Running(Vec<Name>, bool),
    Need(Name, Range),
    Hate(Vec<(ActorId, Range)>),
    Level(Name, Name),
    Text(Name, Name),
    Known(Name, Option<ActorId>),
    Unknown(Name),
    Target(Option<ActorId>),
    Type(Name),
    Owner(Option<ActorId>),
    Asleep(bool),
}

/// The error describes the actual value.
type CheckResult = Result<(), String>;

fn check_condition(is_satisfied: bool, describe_actual: impl FnOnce() -> String) -> CheckResult {
    if is_satisfied { Ok(()) } else { Err(describe_actual()) }
}

fn check_number(value: Option<f64>, range: Range, describe_missing: impl FnOnce() -> String) -> CheckResult {
    let value = value.ok_or_else(describe_missing)?;
    check_condition(range.contains(value), || format!("{}", (value * 1e4).round() / 1e4 + 0.0))
}

fn check_flag(value: bool, expected: bool) -> CheckResult {
    check_condition(value == expected, || (if value { "yes" } else { "no" }).into())
}

fn describe_unknown_name<'a>(
    category: &str,
    name: &str,
    known_names: impl Iterator<Item = &'a Name>,
) -> String {
    let suggestion = find_similar_name(name, known_names.map(Name::as_str))
        .map(|suggestion| format!("; {}", format_suggestion(suggestion)));
    format!("no {category} `{name}`{}", suggestion.unwrap_or_default())
}

impl Check {
    /// Returns the first actor that fails the assertion at `span`, or any assertion if none is at `span`.
    /// Falls back on the first subject.
    pub fn find_failing_actor(&self, view: RunView<'_>, span: Option<Span>) -> Option<ActorId> {
        let Subjects::Actors(actors) = &self.subjects else { return None };
        let assertion_at_span = self.assertions.iter().find(|assertion| Some(assertion.span) == span);
        let assertions = assertion_at_span.map_or(&self.assertions[..], std::slice::from_ref);
        let fails = |&id: &ActorId| {
            assertions.iter().any(|assertion| check_actor(&assertion.test, id, view).is_err())
        };
        actors.iter().find(fails).or_else(|| actors.iter().next())
    }

    /// Returns one problem for each failed assertion, about the first actor that fails it.
    pub fn collect_failures(&self, view: RunView<'_>) -> Vec<RawDiagnostic> {
        let Subjects::Actors(actors) = &self.subjects else { return self.collect_group_failures(view) };
        match self.count {
            Some((expected, span)) => self.check_count(actors, expected, span, view).into_iter().collect(),
            None => self.collect_actor_failures(actors, view),
        }
    }

    /// For a check of a group or of the director.
    fn collect_group_failures(&self, view: RunView<'_>) -> Vec<RawDiagnostic> {
        let (name, group) = match &self.subjects {
            Subjects::Group(name) => (name.as_str(), view.npcs.group(name)),
            _ => ("the director", Some(view.npcs.director())),
        };
        let mut failures = Vec::new();
        for assertion in &self.assertions {
            if let Err(actual) = check_group(&assertion.test, group.as_ref(), view) {
                let text = format!("expected {} for {name}, but found {actual}", assertion.source_text);
                failures.push(build_failure(assertion.span, &text, view));
            }
        }
        failures
    }

    /// Returns a problem unless the number of `actors` that pass every assertion is within `expected`.
    fn check_count(
        &self,
        actors: &ActorSet,
        expected: Range,
        span: Span,
        view: RunView<'_>,
    ) -> Option<RawDiagnostic> {
        let entities = &*view.world.entities;
        let find_failure = |id| {
            self.assertions
                .iter()
                .find_map(|assertion| Some((id, assertion, check_actor(&assertion.test, id, view).err()?)))
        };
        let (passed, failed): (Vec<_>, Vec<_>) = actors.iter().partition(|&id| find_failure(id).is_none());
        if expected.contains(passed.len() as f64) {
            return None;
        }
        let mut text =
            format!("expected {expected} to pass, but {} of {} did", passed.len(), actors.iter().count());
        for (label, ids) in [("passed", &passed), ("failed", &failed)] {
            if ids.is_empty() {
                continue;
            }
            let listed_ids: Vec<_> = ids.iter().take(MAX_LISTED_IDS).map(|&id| entities.id(id)).collect();
            text += &format!("; {label}: {}", listed_ids.join(", "));
            if ids.len() > MAX_LISTED_IDS {
                text += &format!(" and {} more", ids.len() - MAX_LISTED_IDS);
            }
        }
        let mut problem = build_failure(span, &text, view);
        if let Some((id, assertion, actual)) = actors.iter().find_map(find_failure)
            && (passed.len() as f64) < expected.min
        {
            problem = problem.help(escape_controls(format!(
                "{} fails {}: found {actual}",
                entities.id(id),
                assertion.source_text
            )));
        }
        Some(problem)
    }

    /// For a check that all of `actors` must pass.
    fn collect_actor_failures(&self, actors: &ActorSet, view: RunView<'_>) -> Vec<RawDiagnostic> {
        let entities = &*view.world.entities;
        let mut failures = Vec::new();
        for assertion in &self.assertions {
            let mut failing =
                actors.iter().filter_map(|id| Some((id, check_actor(&assertion.test, id, view).err()?)));
            let Some((id, actual)) = failing.next() else { continue };
            let mut text =
                format!("expected {} for {}, but found {actual}", assertion.source_text, entities.id(id));
            let other_count = failing.count();
            if other_count > 0 {
                text += &format!(" (and {other_count} more fail)");
            }
            let mut problem = build_failure(assertion.span, &text, view);
            if let Test::Npc(NpcTest::Running(..)) = assertion.test
                && let Ok(npc) = get_npc(id, view)
            {
                problem =
                    problem.help(escape_controls(format!("its needs are {}", format_pairs(npc.needs()))));
            }
            failures.push(problem);
        }
        failures
    }
}

fn build_failure(span: Span, text: &str, view: RunView<'_>) -> RawDiagnostic {
    let message = escape_controls(format!("at {} s: {text}", Number(view.now.as_secs_f64())));
    RawDiagnostic::new(Code::FailedExpectation, span, message)
}

fn get_npc<'g>(id: ActorId, view: RunView<'g>) -> Result<NpcView<'g>, String> {
    view.world[id].npc.and_then(|npc| view.npcs.npc(npc).ok()).ok_or_else(|| "that it has no brain".into())
}

fn check_entity(value: Option<EntityId>, expected: Option<ActorId>, view: RunView<'_>) -> CheckResult {
    check_condition(value == expected.map(Into::into), || {
        value.map_or("none", |value| view.world.entities.id(value)).into()
    })
}

fn check_group(test: &Test, group: Option<&GroupView<'_>>, view: RunView<'_>) -> CheckResult {
    let group = group.ok_or("no such group")?;
    match test {
        Test::Meter(name, range) => check_number(group.meter(name), *range, || format!("no meter `{name}`")),
        Test::Var(name, range) => check_number(group.var(name), *range, || format!("no variable `{name}`")),
        Test::Leader(expected) => check_entity(group.leader(), *expected, view),
        Test::Position(None, test) => check_position(test, group.home().ok_or("no home")?.0, view),
        _ => Err("that only an NPC has that".into()),
    }
}

fn check_actor(test: &Test, id: ActorId, view: RunView<'_>) -> CheckResult {
    let present = view.world[id].present;
    match test {
        Test::Present(expected) => check_flag(present, *expected),
        _ if !present => Err("that it is not in the world".into()),
        Test::Body(test) => check_body(test, id, view),
        Test::Position(None, test) => check_position(test, view.world[id].position, view),
        Test::Position(Some(name), test) => check_position(
            test,
            get_npc(id, view)?.place(name).ok_or_else(|| format!("that `{name}` is empty"))?.position,
            view,
        ),
        Test::Npc(test) => check_npc(test, &get_npc(id, view)?, view),
        Test::Meter(name, range) => {
            let npc = get_npc(id, view)?;
            let value = npc.meters().find(|(key, _)| *key == name).map(|(_, value)| value);
            check_number(value, *range, || {
                describe_unknown_name("meter", name, npc.meters().map(|(name, _)| name))
            })
        }
        Test::Var(name, range) => {
            check_number(get_npc(id, view)?.var(name), *range, || format!("no variable `{name}`"))
        }
        Test::Leader(expected) => check_entity(get_npc(id, view)?.leader(), *expected, view),
    }
}

fn check_body(test: &BodyTest, id: ActorId, view: RunView<'_>) -> CheckResult {
    let actor = &view.world[id];
    match *test {
        BodyTest::Heading(range) => {
            let equivalent_headings = [-360.0, 0.0, 360.0].map(|turn| f64::from(actor.heading) + turn);
            check_condition(equivalent_headings.into_iter().any(|heading| range.contains(heading)), || {
                Number(actor.heading).to_string()
            })
        }
        BodyTest::Looking(expected) => {
            let is_satisfied = match (actor.look_target, expected) {
                (Some(position), Some(reference)) => {
                    let offset = position - view.world.resolve_position(reference);
                    // The look target may be a head, whereas an actor's position is at its feet.
                    to_xz(offset).length() <= 1.0
                        && (offset.y.abs() <= 2.0 || view.world.terrain.map.floors.is_empty())
                }
                (position, reference) => position.is_none() && reference.is_none(),
            };
            check_condition(is_satisfied, || {
                actor.look_target.map_or("ahead".into(), |position| Point(position).to_string())
            })
        }
        BodyTest::Speed(range) => {
            check_number(Some((f64::from(view.get_speed(id)) * 1e3).round() / 1e3), range, String::new)
        }
        BodyTest::Hp(range) => check_number(actor.health.map(|health| health.current.into()), range, || {
            "that it has no `hp`".into()
        }),
        BodyTest::Alive(expected) => check_flag(actor.alive, expected),
        BodyTest::Invisible(expected) => check_flag(actor.invisible, expected),
        BodyTest::Held(expected) => check_flag(actor.held_by.is_some(), expected),
        BodyTest::Door(expected) => {
            let state = view.world.terrain.switches.doors
                [view.world.terrain.map.find_door_index(id).ok_or("that it is no door")?];
            check_condition(state == expected, || state.name().into())
        }
    }
}

fn check_position(test: &PositionTest, position: Vec3, view: RunView<'_>) -> CheckResult {
    let (reference, range) = match *test {
        PositionTest::Inside(ref areas, expected) => {
            return check_condition(areas.iter().any(|area| area.contains(position)) == expected, || {
                format!("it at {}", Point(position))
            });
        }
        PositionTest::Near(reference, max_distance) => (reference, 0.0..=max_distance + 1e-3),
        PositionTest::Far(reference, min_distance) => (reference, min_distance - 1e-3..=f32::INFINITY),
    };
    let distance = position.distance(view.world.resolve_position(reference));
    check_condition(range.contains(&distance), || {
        format!("it {} m away, at {}", Number(distance), Point(position))
    })
}

fn check_npc(test: &NpcTest, npc: &NpcView<'_>, view: RunView<'_>) -> CheckResult {
    let format_name = |name: Option<&Name>| name.map_or("none".into(), |name| format!("`{name}`"));
    match test {
        NpcTest::Running(names, expected) => {
            let is_listed = npc.running().map_or(names.is_empty(), |running| names.contains(running));
            check_condition(is_listed == *expected, || {
                npc.running().map_or("nothing running".into(), |name| format!("`{name}`"))
            })
        }
        NpcTest::Need(name, range) => {
            let need = npc.needs().find(|(key, _)| *key == name).map(|(_, need)| need);
            check_number(need, *range, || {
                describe_unknown_name("behavior", name, npc.needs().map(|(name, _)| name))
            })
        }
        NpcTest::Hate(expected) => {
            let is_expected = |(entity, hate): (EntityId, f64)| {
                expected.iter().any(|(id, range)| *id == entity.into() && range.contains(hate))
            };
            check_condition(npc.hate().count() == expected.len() && npc.hate().all(is_expected), || {
                let list =
                    format_pairs(npc.hate().map(|(entity, hate)| (view.world.entities.id(entity), hate)));
                if list.is_empty() { "an empty list".into() } else { list }
            })
        }
        NpcTest::Level(meter, expected) => {
            let describe_missing =
                || describe_unknown_name("meter", meter, npc.meters().map(|(name, _)| name));
            let (_, value) = npc.meters().find(|(key, _)| *key == meter).ok_or_else(describe_missing)?;
            check_condition(npc.level(meter).map_or("none", Name::as_str) == expected.as_str(), || {
                format!("{}, at {}", format_name(npc.level(meter)), Number(value))
            })
        }
        NpcTest::Text(name, expected) => {
            check_condition(npc.text(name).map_or("", Name::as_str) == expected.as_str(), || {
                format_name(npc.text(name))
            })
        }
        NpcTest::Known(name, expected) => {
            let place = npc.place(name).ok_or("that it is empty")?;
            if expected.is_some() { check_entity(place.entity, *expected, view) } else { Ok(()) }
        }
        NpcTest::Unknown(name) => {
            npc.place(name).map_or(Ok(()), |place| Err(format!("it at {}", Point(place.position))))
        }
        NpcTest::Target(expected) => check_entity(npc.target(), *expected, view),
        NpcTest::Owner(expected) => check_entity(npc.owner(), *expected, view),
        NpcTest::Asleep(expected) => check_flag(npc.is_asleep(), *expected),
        NpcTest::Type(expected) => {
            check_condition(npc.type_name() == expected, || format_name(Some(npc.type_name())))
        }
    }
}
