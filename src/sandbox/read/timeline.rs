//! `<at>` and its children.

use super::context::{Context, EntityKind};
use super::entities::{ENTITY_ELEMENTS, read_property_changes};
use super::expectations::read_check;
use super::values::{MAX_MAGNITUDE, ReaderExt, format_attributes, look_up_name, read_door_state};
use crate::sandbox::assertions::Subjects;
use crate::sandbox::limits::{MAX_SECONDS, MIN_STEP_SECONDS, check_step_count, seconds_to_duration};
use crate::sandbox::timeline::{
    Audience, EntityStep, NpcWrite, SharedWrite, Step, StepKind, Switch, TimedBlock, Write,
};
use crate::sandbox::world::entities::PositionRef;
use crate::spec::Reader;
use crate::syntax::{Code, RawDiagnostic};
use crate::{Name, OwnerCommand, Perception, Sound};

/// In meters per second.
const MAX_SPEED: f64 = 1e4;

pub(super) fn read_timed_block(context: &Context<'_>, element: Reader<'_>) -> TimedBlock {
    let time = context.read_run_time(element, "time").unwrap_or_default();
    let until = context.read_run_time(element, "until").unwrap_or(context.duration);
    let period = element.get_number_in("every", MIN_STEP_SECONDS, MAX_SECONDS).map(seconds_to_duration);
    if element.has("until") && (!element.has("every") || until < time) {
        element.report_bad_value(
            "until",
            "`until` needs `every`, and cannot be before `time`",
            "it is the last time of a repeat",
        );
    }
    if let Some(reason) = period.and_then(|period| {
        check_step_count(until.saturating_sub(time).min(seconds_to_duration(MAX_SECONDS)), period)
    }) {
        element.report(RawDiagnostic::new(
            Code::Limit,
            element.get_span("every"),
            format!("it repeats too often: {reason}"),
        ));
    }
    let steps = element.children().filter_map(|child| {
        let has_caption = !matches!(child.spec.name, "expect" | "probe");
        let caption = has_caption
            .then(|| Name::from(format!("{}{}", child.spec.name, format_attributes(child.element, &[]))));
        Some(Step { span: child.element.span, caption, kind: read_step(context, child)? })
    });
    TimedBlock { time, repeat: period.map(|period| (period, until)), steps: steps.collect() }
}

fn read_step(context: &Context<'_>, element: Reader<'_>) -> Option<StepKind> {
    Some(match element.spec.name {
        name if ENTITY_ELEMENTS.contains(&name) => StepKind::Enter(
            context
                .entities
                .definitions
                .binary_search_by_key(&element.element.span, |definition| definition.span)
                .ok()?,
        ),
        "broadcast" => {
            let audience = match (context.read_group_name(element), element.read_non_negative("range")) {
                (None, None) => Audience::Everyone,
                (Some(group), None) => Audience::Group(group),
                (None, Some(range)) => Audience::Within(range, read_origin(context, element)),
                (Some(_), Some(_)) => {
                    element.report_bad_value(
                        "range",
                        "a broadcast goes to a `group` or within a `range`",
                        "leave one out",
                    );
                    return None;
                }
            };
            StepKind::Broadcast { perception: read_perception(context, element)?, audience }
        }
        "noise" => StepKind::Noise {
            position: read_origin(context, element),
            kind: element.read_name("kind"),
            source: context.read_actor(element, "source", EntityKind::Any),
            loudness: element.read_non_negative("loudness")?,
        },
        "set_door" => {
            let doors = context.read_actors(element, "door", EntityKind::Door);
            StepKind::SetDoors(
                doors.iter().filter_map(|door| context.map.find_door_index(door)).collect(),
                read_door_state(element)?,
            )
        }
        "switch" => StepKind::Switch(read_switches(context, element), element.get_bool("on")?),
        "write" => {
            let subjects = context.read_subjects(element)?;
            let writes = read_writes(context, element, matches!(subjects, Subjects::Actors(_)));
            StepKind::Write(subjects, writes)
        }
        "bump" => {
            let map = element.read_name("interest")?;
            let position = element.read_position("pos")?;
            let bump = SharedWrite::Bump {
                map,
                position,
                radius: element.read_non_negative("radius")?,
                heat: element.read_f32("heat")?,
            };
            StepKind::Write(
                context.read_group_name(element).map_or(Subjects::Director, Subjects::Group),
                vec![Write::Shared(bump)],
            )
        }
        "reload" => {
            let path = element.read_path(context.directory)?;
            StepKind::Reload(context.reloads.iter().position(|reload_path| *reload_path == path)?)
        }
        "expect" => StepKind::Expect(read_check(context, element)?),
        "probe" => StepKind::Probe(context.read_actors(element, "npc", EntityKind::Npc)),
        name => {
            let actors = match name {
                "perceive" | "order" | "force" | "pause" | "unpause" | "sleep" | "wake" => {
                    context.read_actors(element, "npc", EntityKind::Npc)
                }
                "strike" | "kill" | "revive" | "hide" | "unhide" => {
                    context.read_actors(element, "entity", EntityKind::Character)
                }
                _ => context.read_actors(element, "entity", EntityKind::Any),
            };
            if matches!(name, "place" | "walk" | "roam" | "remove")
                && actors.iter().any(|actor| context.map.find_door_index(actor).is_some())
            {
                element.report_bad_value(
                    "entity",
                    "a door stays where it is",
                    "<set_door> opens or breaks it",
                );
            }
            StepKind::Each(actors, read_entity_step(context, element)?)
        }
    })
}

fn read_entity_step(context: &Context<'_>, element: Reader<'_>) -> Option<EntityStep> {
    let speed = || element.read_f32_in("speed", 0.001, MAX_SPEED);
    Some(match element.spec.name {
        "perceive" => EntityStep::Perceive(read_perception(context, element)?),
        "order" => {
            let target = context.read_actor(element, "target", EntityKind::Any).map(Into::into);
            EntityStep::Perceive(Perception::owner_command(
                parse_owner_command(element.get_keyword("command")?),
                target,
            ))
        }
        "place" => {
            EntityStep::Place { position: element.read_position("pos"), heading: element.read_f32("heading") }
        }
        "walk" => {
            let points = element
                .read_position("to")
                .into_iter()
                .chain(element.read_points("via").into_iter().rev())
                .collect();
            EntityStep::Walk { points, looping: element.is_true("loop"), speed: speed()? }
        }
        "roam" => {
            EntityStep::Roam { speed: speed()?, radius: element.read_f32_in("radius", 0.1, MAX_MAGNITUDE)? }
        }
        "sound" => {
            let volume = element.read_non_negative("volume")?;
            let mut sound = Sound::new(volume).roll_off(
                element.read_non_negative("full_within")?,
                element.read_non_negative("silent_beyond")?,
            );
            let kind = element.read_name("kind");
            sound = sound.multiplier(element.read_non_negative("multiplier")?);
            if let Some(kind) = kind {
                sound = sound.kind(kind);
            }
            EntityStep::Sound((volume > 0.0).then_some(sound))
        }
        "strike" => EntityStep::Strike {
            damage: element.read_non_negative("damage"),
            attack: element.is_true("attack"),
            by: context.read_actor(element, "by", EntityKind::Character)?,
        },
        "spell" => {
            let by = context.read_actor(element, "by", EntityKind::Any);
            EntityStep::Spell {
                severity: element.read_f32("severity")?,
                category: element.read_name("type")?,
                by: by?,
            }
        }
        "kill" => EntityStep::Kill { by: context.read_actor(element, "by", EntityKind::Any) },
        "revive" => EntityStep::Revive,
        "remove" => EntityStep::Remove,
        "set" => EntityStep::Set(read_property_changes(context, element)),
        "hide" => EntityStep::Hide { spot: context.read_actor(element, "in", EntityKind::HidingSpot)? },
        "unhide" => EntityStep::Unhide,
        "force" => EntityStep::Force(element.read_name("behavior")?),
        "pause" => EntityStep::Pause,
        "unpause" => EntityStep::Unpause,
        "sleep" => EntityStep::Sleep,
        "wake" => EntityStep::Wake,
        name => unreachable!("<{name}> is declared but not read"),
    })
}

fn read_perception(context: &Context<'_>, element: Reader<'_>) -> Option<Perception> {
    let source = context.read_actor(element, "source", EntityKind::Any);
    let amount = element.read_f32("amount");
    let mut perception = Perception::new(element.get_name("event")?).amount(amount?);
    if let Some(kind) = element.read_name("type") {
        perception = perception.kind(kind);
    }
    if let Some(source) = source {
        perception = perception.source(source);
    }
    if let Some(position) = element.read_position("pos") {
        perception = perception.at(position);
    }
    Some(perception)
}

/// Reads `pos`, or falls back on the position of `source`.
fn read_origin(context: &Context<'_>, element: Reader<'_>) -> PositionRef {
    let source = context.read_actor(element, "source", EntityKind::Any).map(PositionRef::Actor);
    element
        .read_position("pos")
        .map(PositionRef::Point)
        .or(source)
        .unwrap_or(PositionRef::Point(glam::Vec3::ZERO))
}

fn read_switches(context: &Context<'_>, element: Reader<'_>) -> Vec<Switch> {
    let find_switch = |id| look_up_name(element, id, "light or safe area", &context.switches).copied();
    element.get_names("id").filter_map(find_switch).collect()
}

fn read_writes(context: &Context<'_>, element: Reader<'_>, targets_npcs: bool) -> Vec<Write> {
    let (invalid_attributes, valid_subjects): (&[&str], _) = if targets_npcs {
        (&["feed"], "a group or the director")
    } else {
        (&["needs", "hate", "place", "member_type"], "an NPC")
    };
    for attribute in invalid_attributes.iter().filter(|attribute| element.has(attribute)) {
        element.report_bad_value(
            attribute,
            format!("`{attribute}` is only for {valid_subjects}"),
            "write it in a <write> of its own",
        );
    }
    let read_numeric_writes = |attribute, write: fn(Name, f64) -> Write| {
        element.read_numbers(attribute).into_iter().map(move |(name, value)| write(name, value))
    };
    let hate = element.read_pairs("hate").into_iter().filter_map(|(id, hate)| {
        let hate = if hate.text == "none" { None } else { Some(element.ok_or_report(hate.parse_number())?) };
        Some(NpcWrite::Hate(context.resolve_actor(element, id, EntityKind::Character)?, hate))
    });
    let place = element
        .read_name("place")
        .zip(element.read_position("pos"))
        .map(|(name, position)| NpcWrite::Place(name, position));
    let member_type = element.read_name("member_type").map(NpcWrite::MemberType);
    (read_numeric_writes("vars", Write::Var).chain(read_numeric_writes("meters", Write::Meter)))
        .chain(read_numeric_writes("feed", |meter, amount| Write::Shared(SharedWrite::Feed(meter, amount))))
        .chain(element.read_texts("texts").into_iter().map(|(name, text)| Write::Text(name, text)))
        .chain(hate.chain(place).chain(member_type).map(Write::Npc))
        .chain(read_numeric_writes("needs", |behavior, need| Write::Npc(NpcWrite::Need(behavior, need))))
        .collect()
}

fn parse_owner_command(keyword: &str) -> OwnerCommand {
    match keyword {
        "follow" => OwnerCommand::Follow,
        "stay" => OwnerCommand::Stay,
        "guard" => OwnerCommand::Guard,
        "assist" => OwnerCommand::Assist,
        "attack" => OwnerCommand::Attack,
        "stopattack" => OwnerCommand::StopAttack,
        "walk" => OwnerCommand::Walk,
        _ => OwnerCommand::Run,
    }
}
