//! Why an NPC does what it does, as data.

use std::time::Duration;

use serde::Serialize;

use crate::api::{EntityId, Gate, KnownPlace, SenseShape};
use crate::recording::explain::PrintContext;
use crate::recording::{Claim, Condition, MeterReading, Stint, Variable};
use crate::syntax::SourceLocation;
use crate::table::Name;

/// The answer of [`Interpreter::explain`](crate::Interpreter::explain) and of
/// [`Recording::explain`](crate::Recording::explain). It prints as `npctype why` does.
///
/// History is collected only while the NPC is traced or recorded.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The time that it is about.
    pub at: Duration,
    /// The NPC's body.
    pub entity: EntityId,
    /// Its present type.
    pub type_name: Name,
    /// Whether the NPC is alive.
    pub alive: bool,
    /// Whether the game has paused it.
    pub paused: bool,
    /// Whether the game has put it to sleep, and nothing has woken it.
    pub asleep: bool,
    /// How many times longer its beats are than its type says.
    pub detail: u32,
    /// Its owner.
    pub owner: Option<EntityId>,
    /// The leader that it was given, in place of its group's.
    pub assigned_leader: Option<EntityId>,
    /// The region that bounds its movement.
    pub region: Option<Name>,
    /// Its tags.
    pub tags: Vec<Name>,
    /// Its group.
    pub group: Option<Name>,
    /// Who leads that group.
    pub leader: Option<EntityId>,
    /// The running behavior.
    pub running: Option<Name>,
    /// The element that it is at, and then the `<call>`s that led there, innermost first.
    pub operation: Vec<(Name, SourceLocation)>,
    /// What last raised the running behavior.
    pub cause: Option<Cause>,
    /// How far above the running need a rival must be.
    pub margin: f64,
    /// Every behavior, the running one too, in declared order.
    pub behaviors: Vec<Rival>,
    /// The latest refusals, oldest first, one for each reaction and gate.
    pub refusals: Vec<Refusal>,
    /// The senses, as they point now.
    pub senses: Vec<SenseShape>,
    /// The stored places that are not empty.
    pub places: Vec<KnownPlace>,
    /// Every trigger, in declared order.
    pub triggers: Vec<super::TriggerStatus>,
    /// The latest `<locate>` that picks from several.
    pub query: Option<crate::api::Query>,
    /// Its target.
    pub target: Option<EntityId>,
    /// The hate list, oldest first.
    pub hate: Vec<(EntityId, f64)>,
    /// Every meter that its type declares.
    pub meters: Vec<MeterReading>,
    /// Its variables and buffers, and those that it shares.
    pub variables: Vec<Variable>,
    /// The claims and slots that are held in its group or in the world, its own first.
    pub claims: Vec<Claim>,
    /// Its latest behaviors, oldest first.
    pub stints: Vec<Stint>,
    /// Its last fault, and when that was.
    pub fault: Option<(Duration, String)>,
    /// Every entity that it mentions, with the name that the game gave it.
    pub names: Vec<(EntityId, Option<Name>)>,
    #[serde(skip)]
    pub(crate) print_context: PrintContext,
}

/// What raised a behavior.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// The time of the raise.
    pub at: Duration,
    /// The reaction, the trigger, the `<goto>`, or the behavior whose `then` it is; `None` when the game forced it.
    pub location: Option<SourceLocation>,
    /// The perception's event, if a reaction raised it.
    pub event: Option<Name>,
    /// The perception's type.
    pub kind: Option<Name>,
    /// The perception's entity.
    pub source: Option<EntityId>,
    /// The NPC that sent the perception, or that raised the shared meter which caused it.
    pub told_by: Option<EntityId>,
}

/// A behavior's entry in the need list.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rival {
    /// The behavior.
    pub name: Name,
    /// Where it is declared.
    pub location: SourceLocation,
    /// Its need.
    pub need: f64,
    /// How much more need it takes to take over. It is 0 for the running one, and where any rise will do:
    /// when nothing runs, and for a higher rung of the running one's ladder.
    pub short_by: f64,
    /// What else keeps it from running.
    pub state: BehaviorState,
    /// Its `when`, as it was last tested.
    pub when: Option<Condition>,
}

/// Why a behavior runs or does not.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum BehaviorState {
    /// It runs.
    Running,
    /// Only its need is too low.
    Waiting,
    /// As `Waiting`, and it will go on from where it was.
    Suspended,
    /// The NPC is dead.
    Dead,
    /// Its `when` does not hold.
    ConditionFalse,
    /// It failed, and has no need for this much longer.
    Retrying(Duration),
    /// This higher behavior of its ladder has a need.
    Outranked(Name),
}

/// A reaction that rejected a perception.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Refusal {
    /// The time of the last rejection.
    pub at: Duration,
    /// The event.
    pub event: Name,
    /// The perception's type.
    pub kind: Option<Name>,
    /// The reaction.
    pub location: SourceLocation,
    /// The gate that rejected the perception.
    pub gate: Gate,
    /// Its `condition`, if that is what stopped it.
    pub condition: Option<Condition>,
}
