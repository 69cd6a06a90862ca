//! The values that pass between a game and the interpreter.

mod actions;
mod body;
mod changes;
mod clock;
mod command;
mod error;
mod ids;
mod inspection;
mod perception;
mod query;
mod record;
mod sightline;
mod waypoint;
mod world;

pub(crate) use body::EntityRole;
pub use body::{Body, Gait, Spawn, Status};
pub use changes::{Change, Changes};
pub(crate) use clock::MINUTES_PER_DAY;
pub use clock::{Calendar, Clock, Date};
pub use command::{Action, Arguments, Command, Failure, Outcome, Strike, Value};
pub use error::Error;
pub(crate) use ids::Handle;
pub use ids::{EntityId, NpcId, Ticket};
pub use inspection::{Gate, KnownPlace, SenseShape};
pub use perception::{Noise, OwnerCommand, Perception, Recipients, Sound};
pub use query::{Candidate, Fate, Query};
pub use record::{Dropped, Happening, Record, Verdict, Vote};
pub use sightline::{Budget, Sighting, Sightline};
pub use waypoint::Waypoint;
pub use world::{Glass, OpenPlain, Route, World};
