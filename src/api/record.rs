//! The trace: what NPCs did in a tick.

use std::time::Duration;

use serde::Serialize;

use super::{Action, EntityId, NpcId, Ticket};
use crate::syntax::SourceLocation;
use crate::table::Name;

/// One entry of the trace. The records of one NPC are in chronological order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// The time of the event.
    pub at: Duration,
    /// The NPC.
    pub npc: NpcId,
    /// The NPC's entity.
    pub entity: EntityId,
    /// The event.
    pub happening: Happening,
}

/// The event of a [`Record`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum Happening {
    /// A behavior started or resumed. A new iteration of a `loop` behavior is not recorded.
    #[non_exhaustive]
    Start {
        /// The name of the behavior.
        behavior: Name,
        /// Whether it resumed at the operation where it was interrupted.
        resumed: bool,
        /// Every need at that time, in declaration order.
        needs: Vec<(Name, f64)>,
        /// Where the behavior is declared.
        location: SourceLocation,
    },
    /// This behavior was interrupted.
    Interrupt(Name),
    /// This behavior completed.
    Complete(Name),
    /// A behavior failed.
    #[non_exhaustive]
    Fail {
        /// The name of the behavior.
        behavior: Name,
        /// The reason for the failure.
        reason: &'static str,
        /// The operation that failed.
        location: SourceLocation,
    },
    /// This routine was called.
    Call(Name),
    /// At least one reaction accepted a perception.
    #[non_exhaustive]
    Perceive {
        /// The event.
        event: Name,
        /// The perception's type.
        kind: Option<Name>,
        /// The source or subject of the perception.
        source: Option<EntityId>,
        /// The reactions that accepted.
        reactions: Vec<SourceLocation>,
    },
    /// A need changed without a behavior switch: a reaction changed it, or the NPC calmed down.
    #[non_exhaustive]
    Needs {
        /// Every need, in declaration order.
        needs: Vec<(Name, f64)>,
    },
    /// A command was sent to the game.
    #[non_exhaustive]
    Command {
        /// The command's ticket. It repeats when only a movement's goal is updated.
        ticket: Option<Ticket>,
        /// The command's action.
        action: Action,
    },
    /// A decision was evaluated.
    #[non_exhaustive]
    Decision {
        /// The name of the decision.
        decision: Name,
        /// The votes, up to and including the deciding one.
        votes: Vec<Vote>,
        /// The result.
        verdict: Verdict,
    },
    /// A trigger fired. The records of its body follow.
    #[non_exhaustive]
    Trigger {
        /// The name of the trigger.
        name: Name,
        /// Where the trigger is declared.
        location: SourceLocation,
    },
    /// A `<locate>` with `best`, `skip`, `samples` or `among` picked one of its candidates.
    Query(Box<super::Query>),
    /// The NPC became this type.
    Brain(Name),
    /// A script changed the NPC's owner, leader or group. This is recorded even when tracing is off.
    #[non_exhaustive]
    Ties {
        /// The owner after the change.
        owner: Option<EntityId>,
        /// The assigned leader after the change.
        leader: Option<EntityId>,
        /// The group after the change.
        group: Option<Name>,
    },
    /// The game put the NPC to sleep.
    Sleep,
    /// The NPC was woken by the game, or by the perception in the following record.
    Wake,
    /// A runtime error in a script. Faults are recorded even when tracing is off.
    Fault(String),
    /// A list was at capacity, and an entry was dropped. This is recorded even when tracing is off.
    #[non_exhaustive]
    Dropped {
        /// The kind of entry.
        what: Dropped,
        /// The entity that the entry referred to, if any.
        entity: Option<EntityId>,
    },
}

/// The kind of entry that a full list dropped. `Display` formats it as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Dropped {
    /// One of the lowest entries of a hate list at its limit of 4,096.
    Hate,
    /// The oldest memory of the most common type, among the 256 of an NPC or of its group.
    Memory,
    /// The oldest of the 1,024 reports that the NPC had received. The NPC would now accept that report again.
    News,
    /// A noise made by the NPC, after about a million noises within 5 s.
    Noise,
    /// The `player …`, `item …` or `location sensed` events of entities beyond the nearest 256 of one type.
    RangeEvent,
    /// A `<percept about>` to a group of over 100 members that received newer reports about 16 other subjects
    /// in that tick.
    Report,
}

impl std::fmt::Display for Dropped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Hate => "the hate list was full, and the least hated was dropped",
            Self::Memory => "the memories were full, and the oldest of the most common type was dropped",
            Self::News => "1024 reports were known, and the oldest was dropped",
            Self::RangeEvent => "over 256 entities of one type were in range, and the farthest was dropped",
            Self::Report => {
                "the group got reports about 16 other subjects in one tick, and this one was dropped"
            }
            Self::Noise => "there were too many noises, and this one was dropped",
        })
    }
}

/// One priority's vote on one subject.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Vote {
    /// The name of the priority.
    pub priority: Name,
    /// The entity voted on, if the place has one.
    pub on: Option<EntityId>,
    /// The value of the vote, from -2 to 2.
    pub vote: f64,
}

/// The result of a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The mean reached `required`.
    Approved,
    /// The mean was below `required`.
    Refused,
    /// A vote was above `max`.
    ApprovedAtOnce,
    /// A vote was below `min`.
    Vetoed,
}

impl Verdict {
    /// Whether the decision was approved.
    pub fn approves(self) -> bool {
        matches!(self, Self::Approved | Self::ApprovedAtOnce)
    }
}
