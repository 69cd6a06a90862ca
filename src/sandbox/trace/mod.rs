//! The trace of a run: the interpreter's records and the sandbox's events.

mod json;
mod line;
mod text;

use std::time::Duration;

use glam::Vec3;

pub(crate) use self::json::write_json;
pub(crate) use self::line::{describe_change, describe_entry, format_pairs};
pub(crate) use self::text::TextTrace;
use super::world::entities::ActorId;
use super::world::map::DoorState;
pub(crate) use crate::events::format::{Number, Point, escape_controls, get_verdict_name};
use crate::{Action, EntityId, Name, NpcView, Record};

pub(crate) struct Entry {
    pub time: Duration,
    /// `None` for the scenario's own steps and reloads.
    pub actor: Option<ActorId>,
    pub kind: EntryKind,
}

pub(crate) enum EntryKind {
    /// `is_update` marks a command that only updates a movement in progress.
    Record {
        record: Record,
        is_update: bool,
    },
    Probe(Box<Probe>),
    SandboxEvent(SandboxEvent),
    /// A child of an `<at>`. `repeats` is true if the `<at>` has `every`.
    Step {
        caption: Name,
        repeats: bool,
    },
    /// One change that a reload made, or the reason why it was rejected.
    Reload(String),
}

/// An event that the sandbox causes.
pub(crate) enum SandboxEvent {
    /// `hp` is what the target has left.
    Hit {
        target: ActorId,
        damage: f32,
        hp: Option<f32>,
    },
    Miss,
    /// `amount` is what the target gained, and `hp` what it then has.
    Heal {
        target: ActorId,
        amount: f32,
        hp: Option<f32>,
    },
    Summon {
        target: ActorId,
    },
    Died {
        killer: Option<ActorId>,
    },
    Revived,
    Hold {
        target: ActorId,
    },
    Release {
        target: ActorId,
    },
    PickUp {
        target: ActorId,
    },
    Door {
        door: ActorId,
        state: DoorState,
    },
    /// The NPC removed itself from the world.
    Left,
    /// A step named the actor while it was not in the world.
    Absent,
    /// The interpreter rejected a call about the actor.
    Fault(String),
}

pub(crate) struct Probe {
    pub running: Option<Name>,
    pub needs: Vec<(Name, f64)>,
    pub hate: Vec<(EntityId, f64)>,
    pub meters: Vec<(Name, f64)>,
    pub position: Vec3,
}

impl Probe {
    pub fn capture(npc: &NpcView<'_>, position: Vec3) -> Self {
        Self {
            running: npc.running().cloned(),
            needs: npc.needs().map(|(name, need)| (name.clone(), need)).collect(),
            hate: npc.hate().collect(),
            meters: npc.meters().map(|(name, value)| (name.clone(), value)).collect(),
            position,
        }
    }
}

/// The names of the actions in traces and expectations, indexed by [`action_index`].
pub(crate) const ACTIONS: [&str; 13] = [
    "move_to",
    "advance",
    "face",
    "animate",
    "attack",
    "look",
    "steer",
    "teleport",
    "say",
    "emote",
    "set_visible",
    "cancel",
    "custom",
];

pub(crate) fn action_index(action: &Action) -> usize {
    match action {
        Action::MoveTo { .. } => 0,
        Action::Advance { .. } => 1,
        Action::Face { .. } => 2,
        Action::Animate { .. } => 3,
        Action::Attack { .. } => 4,
        Action::Look { .. } => 5,
        Action::Steer { .. } => 6,
        Action::Teleport { .. } => 7,
        Action::Say { .. } => 8,
        Action::Emote { .. } => 9,
        Action::SetVisible { .. } => 10,
        Action::Cancel => 11,
        Action::Custom { .. } => 12,
    }
}

/// Returns the action's name, which for a declared operation is the operation's name.
pub(crate) fn action_name(action: &Action) -> &str {
    if let Action::Custom { name, .. } = action { name } else { ACTIONS[action_index(action)] }
}

/// The animation that an action plays, alone or as it moves.
pub(crate) fn get_animation(action: &Action) -> Option<&Name> {
    match action {
        Action::Animate { name, .. } => Some(name),
        Action::MoveTo { anim, .. } | Action::Advance { anim, .. } | Action::Face { anim, .. } => {
            anim.as_ref()
        }
        _ => None,
    }
}
