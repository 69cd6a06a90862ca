//! The messages between the game's systems and the plugin's.

use bevy_ecs::prelude::*;

use crate::{Action, Error, Outcome, Perception, Ticket};

/// Sends a perception to an NPC.
#[derive(Message, Clone, Debug)]
pub struct Perceive {
    /// An entity with a [`Brain`](super::Brain).
    pub npc: Entity,
    /// The perception to deliver.
    pub perception: Perception,
}

/// Reports the outcome of an [`NpcCommand`].
#[derive(Message, Clone, Debug)]
pub struct Finish {
    /// The command's ticket.
    pub ticket: Ticket,
    /// The command's outcome.
    pub outcome: Outcome,
}

/// Something for the game to do: a [`Command`](crate::Command), with its entity as Bevy knows it.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NpcCommand {
    /// The NPC that issued the command.
    pub npc: Entity,
    /// Present when the action takes time.
    pub ticket: Option<Ticket>,
    /// For [`finish_aim`](crate::Interpreter::finish_aim), in a game with asynchronous pathfinding.
    pub aim: u32,
    /// What to do.
    pub action: Action,
}

/// The interpreter has refused a component or a message, such as a [`Brain`](super::Brain) of an unknown
/// type. It is logged too.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The entity of the component or the message.
    pub entity: Entity,
    /// The reason for the rejection.
    pub error: Error,
}
