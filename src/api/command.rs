//! Commands that NPCs send to the game, and their outcomes.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{EntityId, NpcId, Ticket};
use crate::table::{Name, SpeechStyle};

/// An action for the game to execute. The commands of one NPC are in chronological order.
///
/// An NPC has at most one open ticket. The ticket closes when the game answers it, when an [`Action::Cancel`]
/// is sent for it, or when the action's `duration` elapses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Command {
    /// The NPC that issued the command.
    pub npc: NpcId,
    /// The NPC's entity.
    pub entity: EntityId,
    /// The time of issue, within the tick, on the clock of [`Interpreter::time`](crate::Interpreter::time).
    pub at: Duration,
    /// Present when the action takes time.
    pub ticket: Option<Ticket>,
    /// The revision: how many times the movement's goal has changed under this ticket. Pass it to
    /// [`finish_aim`](crate::Interpreter::finish_aim).
    pub aim: u32,
    /// The action to execute.
    pub action: Action,
}

/// The action of a [`Command`]. Units are meters, seconds and degrees. A game may ignore any action that has no
/// ticket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Stop the action of this command's ticket.
    Cancel,
    /// Find a path and follow it. When the goal or the speed changes, the command is resent with the same
    /// ticket.
    #[non_exhaustive]
    MoveTo {
        /// The goal position.
        to: Vec3,
        /// The speed in meters per second.
        speed: f32,
        /// Answer [`Outcome::Done`] at this distance from the goal, and on its level.
        stop_within: f32,
        /// The animation to play during the action.
        anim: Option<Name>,
        /// The path may go over walls.
        flying: bool,
        /// The path goes through water.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        swimming: bool,
        /// The path must not enter a safe area, though it may leave one.
        avoid_safe_areas: bool,
        /// Labeled steps, such as locked doors, that the path must not use.
        avoid: Vec<EntityId>,
        /// Attacks to make while moving, from `<engage>`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        strike: Option<Strike>,
    },
    /// Move forward for `duration`. It requires an answer only on [`Failure::Blocked`]. When the speed changes,
    /// the command is resent with the same ticket.
    #[non_exhaustive]
    Advance {
        /// The speed in meters per second.
        speed: f32,
        /// The change of heading, in degrees per second.
        turn_rate: f32,
        /// The duration of the movement.
        duration: Duration,
        /// The animation to play during the action.
        anim: Option<Name>,
        /// The boundary of a safe area blocks the movement.
        avoid_safe_areas: bool,
    },
    /// Turn in place, in the direction of the smaller angle.
    #[non_exhaustive]
    Face {
        /// The target heading in degrees, from 0 to 360: 0 is -Z and 90 is -X.
        heading: f32,
        /// The turn rate in degrees per second.
        rate: f32,
        /// The animation to play during the action.
        anim: Option<Name>,
    },
    /// Play an animation. With a ticket, answer when it has ended.
    #[non_exhaustive]
    Animate {
        /// The name of the animation.
        name: Name,
        /// The position that the animation is directed at.
        toward: Option<Vec3>,
    },
    /// Face `target` and attack whenever it is within `range`, until canceled. Answer only to refuse.
    #[non_exhaustive]
    Attack {
        /// The entity to attack.
        target: EntityId,
        /// The attack range in meters.
        range: f32,
        /// `<melee stance>`.
        stance: Name,
        /// `<melee attack_type>`.
        attack_type: Option<Name>,
    },
    /// Turn the head.
    #[non_exhaustive]
    Look {
        /// The position to look at; `None` resets the head to look forward.
        at: Option<Vec3>,
    },
    /// Adjust all movement to avoid neighbors, until the next `Steer`.
    #[non_exhaustive]
    Steer {
        /// The speed multiplier.
        speed_scale: f32,
        /// An offset to add to every path point except the last.
        nudge: Vec3,
    },
    /// Teleport to `to`. The interpreter has already updated its copy of the entity's position.
    #[non_exhaustive]
    Teleport {
        /// The destination.
        to: Vec3,
    },
    /// Speak.
    #[non_exhaustive]
    Say {
        /// The text to say.
        text: Name,
        /// The addressee.
        to: Option<EntityId>,
        /// Whether bystanders hear it too.
        public: bool,
        /// The style of speech.
        style: SpeechStyle,
    },
    /// Emote.
    #[non_exhaustive]
    Emote {
        /// `<emote cmd>`.
        name: Name,
        /// The entity that the emote is directed at.
        target: Option<EntityId>,
    },
    /// Show or hide the NPC. The interpreter has already updated
    /// [`Status::Invisible`](crate::Status::Invisible).
    #[non_exhaustive]
    SetVisible {
        /// Whether the NPC is now visible.
        visible: bool,
    },
    /// An operation declared with `<operation>`.
    #[non_exhaustive]
    Custom {
        /// The name of the operation.
        name: Name,
        /// The NPC's target, if it has one.
        target: Option<EntityId>,
        /// The operation's arguments.
        args: Arguments,
        /// The declared `duration`, or the remainder of it. If present, the command requires no answer.
        duration: Option<Duration>,
    },
}

/// Attacks that accompany an [`Action::MoveTo`]: attack whenever `target` is within `range`, without stopping.
/// The swing timer continues from an [`Action::Attack`] on the same target, and vice versa.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strike {
    /// The entity to attack.
    pub target: EntityId,
    /// The attack range in meters.
    pub range: f32,
    /// `<engage stance>`.
    pub stance: Name,
    /// `<engage attack_type>`.
    pub attack_type: Option<Name>,
}

/// The arguments of an [`Action::Custom`], in declaration order. A parameter with neither a value nor a default
/// is absent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arguments(pub(crate) Arc<Vec<(Name, Value)>>);

impl Arguments {
    /// A parameter's value.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(parameter_name, _)| *parameter_name == name).map(|(_, value)| value)
    }

    /// Returns the value of the `text`, `keyword` or `resource` parameter `name`.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// Returns the value of the `number` parameter `name`.
    pub fn number(&self, name: &str) -> Option<f64> {
        if let Value::Number(number) = self.get(name)? { Some(*number) } else { None }
    }

    /// Iterates over the parameters' names and values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

/// A parameter's value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// Text, with its `$variables` expanded.
    Text(Name),
    /// A finite number.
    Number(f64),
    /// A boolean.
    Bool(bool),
    /// A place.
    #[non_exhaustive]
    Place {
        /// The current or last sensed position.
        position: Vec3,
        /// The place's entity, if it has one that is still in the world.
        entity: Option<EntityId>,
    },
}

/// The game's answer to a command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// The action succeeded.
    Done,
    /// The action failed, and the body has stopped.
    Failed(Failure),
    /// The body has stopped before a labeled step of its path, such as a closed door. The type's `<step>` runs,
    /// and then the movement is requested again.
    Step {
        /// The step's label.
        label: Name,
        /// The step's entity, such as the door. It must have been added to the interpreter.
        entity: EntityId,
    },
}

/// Why a command failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Failure {
    /// The body collided with an obstacle. A movement fires `collision` and does not fail.
    Blocked,
    /// There is no path.
    NoPath,
    /// The path ended short of the goal. A movement fires `failed endpoint` and fails.
    ShortOfGoal,
    /// Any other reason.
    Refused,
}
