//! Formats one trace entry as text.

use std::fmt::{Display, Write};

use glam::Vec3;

use super::{Entry, EntryKind, SandboxEvent};
use crate::events::format::{self, Number, Point, TraceSink, escape_controls};
use crate::sandbox::world::entities::EntityTable;
use crate::sandbox::world::map::DoorState;
use crate::{Change, EntityId, Name};

/// A line under construction, which names entities by their scenario ids.
struct Line<'a> {
    text: String,
    entities: &'a EntityTable,
}

impl Line<'_> {
    fn append(&mut self, value: impl Display) -> &mut Self {
        _ = write!(self.text, "{value}");
        self
    }
}

impl TraceSink for Line<'_> {
    fn text(&mut self, text: &str) -> &mut Self {
        self.append(text)
    }

    fn quoted(&mut self, text: &str) -> &mut Self {
        self.append(format_args!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")))
    }

    fn number(&mut self, number: impl Into<f64>) -> &mut Self {
        self.append(Number(number.into()))
    }

    fn point(&mut self, point: Vec3) -> &mut Self {
        self.append(Point(point))
    }

    fn entity(&mut self, entity: EntityId) -> &mut Self {
        let entities = self.entities;
        self.append(entities.id(entity))
    }
}

/// Formats pairs as `a=1, b=2`.
pub(crate) fn format_pairs(pairs: impl IntoIterator<Item = (impl Display, f64)>) -> String {
    pairs.into_iter().map(|(name, value)| format!("{name}={}", Number(value))).collect::<Vec<_>>().join(", ")
}

fn format_list(values: &[(Name, f64)]) -> String {
    format!("[{}]", format_pairs(values.iter().map(|(name, value)| (name, *value))))
}

/// Returns `prefix` followed by `value`, or an empty string for `None`.
fn format_optional(prefix: &str, value: Option<impl Display>) -> String {
    value.map_or_else(String::new, |value| format!("{prefix}{value}"))
}

/// Formats `entry` without its time and its actor.
pub(crate) fn describe_entry(entry: &Entry, entities: &EntityTable) -> String {
    escape_controls(match &entry.kind {
        EntryKind::Record { record, .. } => {
            let mut line = Line { text: String::new(), entities };
            format::write_happening(&mut line, &record.happening);
            line.text
        }
        EntryKind::SandboxEvent(event) => describe_event(event, entities),
        EntryKind::Step { caption, .. } => caption.to_string(),
        EntryKind::Reload(note) => format!("reload: {note}"),
        EntryKind::Probe(probe) => {
            let hate = format_pairs(probe.hate.iter().map(|&(entity, hate)| (entities.id(entity), hate)));
            format!(
                "probe {} at {} {}{}{}",
                probe.running.as_deref().unwrap_or("(nothing)"),
                Point(probe.position),
                format_list(&probe.needs),
                format_optional(" hate ", (!hate.is_empty()).then(|| format!("[{hate}]"))),
                format_optional(" meters ", (!probe.meters.is_empty()).then(|| format_list(&probe.meters))),
            )
        }
    })
}

/// Formats `change` with the scenario's id for its entity.
pub(crate) fn describe_change(change: &Change, entities: &EntityTable) -> String {
    match change {
        Change::TypeGone { entity, .. } | Change::Restarted { entity, .. } => change
            .to_string()
            .replace(&format!("so entity {entity} "), &format!("so {} ", entities.id(*entity))),
        Change::Dropped { .. }
        | Change::Lost { .. }
        | Change::LeftBehind { .. }
        | Change::GroupDropped { .. } => change.to_string(),
    }
}

fn describe_event(event: &SandboxEvent, entities: &EntityTable) -> String {
    match *event {
        SandboxEvent::Hit { target, damage, hp } => {
            format!(
                "hits {} for {}{}",
                entities.id(target),
                Number(damage),
                format_optional(", leaving ", hp.map(Number))
            )
        }
        SandboxEvent::Heal { target, amount, hp } => {
            format!(
                "heals {} for {}{}",
                entities.id(target),
                Number(amount),
                format_optional(", to ", hp.map(Number))
            )
        }
        SandboxEvent::Summon { target } => format!("summons {}", entities.id(target)),
        SandboxEvent::Miss => "misses".into(),
        SandboxEvent::Died { killer } => {
            format!("dies{}", format_optional(", killed by ", killer.map(|killer| entities.id(killer))))
        }
        SandboxEvent::Revived => "lives again".into(),
        SandboxEvent::Hold { target } => format!("holds {}", entities.id(target)),
        SandboxEvent::Release { target } => format!("releases {}", entities.id(target)),
        SandboxEvent::PickUp { target } => format!("picks up {}", entities.id(target)),
        SandboxEvent::Door { door, state: DoorState::Broken } => format!("breaks {}", entities.id(door)),
        SandboxEvent::Door { door, .. } => format!("opens {}", entities.id(door)),
        SandboxEvent::Left => "leaves the world".into(),
        SandboxEvent::Absent => "is not in the world".into(),
        SandboxEvent::Fault(ref message) => format!("fault {message}"),
    }
}
