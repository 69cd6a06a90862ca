//! Patterns that match trace entries.

use std::time::Duration;

use crate::sandbox::trace::{
    Entry, EntryKind, SandboxEvent, action_name, describe_entry, get_animation, get_verdict_name,
};
use crate::sandbox::world::entities::{ActorSet, EntityTable};
use crate::syntax::Span;
use crate::{Action, Happening, Name};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub from: Duration,
    pub to: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Start,
    Resume,
    Interrupt,
    Complete,
    Fail,
    Call,
    Perceive,
    Command,
    Animate,
    Say,
    Decision,
    Trigger,
    Brain,
    Hit,
    Fault,
}

impl Kind {
    /// Each kind, with the name of its XML attribute.
    pub const ALL: [(&str, Self); 15] = [
        ("start", Self::Start),
        ("resume", Self::Resume),
        ("interrupt", Self::Interrupt),
        ("complete", Self::Complete),
        ("fail", Self::Fail),
        ("call", Self::Call),
        ("perceive", Self::Perceive),
        ("command", Self::Command),
        ("animate", Self::Animate),
        ("say", Self::Say),
        ("decision", Self::Decision),
        ("trigger", Self::Trigger),
        ("brain", Self::Brain),
        ("hit", Self::Hit),
        ("fault", Self::Fault),
    ];

    /// Returns the text that the attribute is compared with, if `entry` is of this kind.
    fn get_entry_name<'a>(self, entry: &'a Entry, entities: &'a EntityTable) -> Option<&'a str> {
        match (self, &entry.kind) {
            (Self::Hit, EntryKind::SandboxEvent(SandboxEvent::Hit { target, .. })) => {
                return Some(entities.id(*target));
            }
            (Self::Fault, EntryKind::SandboxEvent(SandboxEvent::Fault(message))) => return Some(message),
            _ => {}
        }
        Some(match (self, get_happening(entry)?) {
            (Self::Start, Happening::Start { behavior: name, resumed: false, .. })
            | (Self::Resume, Happening::Start { behavior: name, resumed: true, .. })
            | (Self::Interrupt, Happening::Interrupt(name))
            | (Self::Complete, Happening::Complete(name))
            | (Self::Fail, Happening::Fail { behavior: name, .. })
            | (Self::Call, Happening::Call(name))
            | (Self::Perceive, Happening::Perceive { event: name, .. })
            | (Self::Say, Happening::Command { action: Action::Say { text: name, .. }, .. })
            | (Self::Decision, Happening::Decision { decision: name, .. })
            | (Self::Trigger, Happening::Trigger { name, .. })
            | (Self::Brain, Happening::Brain(name)) => name,
            (Self::Command, Happening::Command { action, .. }) => action_name(action),
            (Self::Animate, Happening::Command { action, .. }) => get_animation(action)?,
            (Self::Fault, Happening::Fault(message)) => message,
            _ => return None,
        })
    }
}

/// Returns the interpreter's record in `entry`, unless it only updates a movement in progress.
fn get_happening(entry: &Entry) -> Option<&Happening> {
    if let EntryKind::Record { record, is_update: false } = &entry.kind {
        Some(&record.happening)
    } else {
        None
    }
}

pub(crate) struct Pattern {
    pub span: Span,
    /// The attributes as they are written in the file.
    pub source_text: String,
    pub actors: Option<ActorSet>,
    pub kind: Option<Kind>,
    /// An empty list matches any name.
    pub names: Vec<Name>,
    pub perception_type: Option<Name>,
    pub sources: Option<ActorSet>,
    pub verdicts: Vec<&'static str>,
    pub containing: Option<String>,
    pub window: Window,
}

impl Pattern {
    /// Whether `entry` has the expected actor and kind. A failure lists such entries when nothing matches.
    pub fn matches_actor_and_kind(&self, entry: &Entry, entities: &EntityTable) -> bool {
        let Some(actor) = entry.actor else { return false };
        self.actors.as_ref().is_none_or(|actors| actors.contains(actor))
            && !matches!(entry.kind, EntryKind::Record { is_update: true, .. })
            && self.kind.is_none_or(|kind| kind.get_entry_name(entry, entities).is_some())
    }

    pub fn matches(&self, entry: &Entry, entities: &EntityTable) -> bool {
        if !(self.window.from..=self.window.to).contains(&entry.time)
            || !self.matches_actor_and_kind(entry, entities)
        {
            return false;
        }
        let name = self.kind.and_then(|kind| kind.get_entry_name(entry, entities)).unwrap_or("");
        let matches_name = |expected: &Name| {
            if self.kind == Some(Kind::Fault) { name.contains(expected.as_str()) } else { expected == name }
        };
        let details_match = match get_happening(entry) {
            Some(Happening::Perceive { kind, source, .. }) => {
                (self.perception_type.is_none() || self.perception_type == *kind)
                    && self
                        .sources
                        .as_ref()
                        .is_none_or(|sources| source.is_some_and(|source| sources.contains(source.into())))
            }
            Some(Happening::Decision { verdict, .. }) => {
                self.verdicts.is_empty() || self.verdicts.contains(&get_verdict_name(*verdict))
            }
            _ => true,
        };
        (self.names.is_empty() || self.names.iter().any(matches_name))
            && details_match
            && self.containing.as_ref().is_none_or(|text| describe_entry(entry, entities).contains(text))
    }
}
