//! The state of an NPC's triggers.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::api::Gate;
use crate::syntax::SourceLocation;
use crate::table::Name;

/// One `<trigger>` of an NPC.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TriggerStatus {
    /// The trigger.
    pub name: Name,
    /// Where it is declared.
    pub location: SourceLocation,
    /// When it is next due, or what blocks it.
    pub state: TriggerState,
    /// The `while` or the `when` that blocks it, as it was last tested.
    pub condition: Option<super::Condition>,
}

/// Why a trigger does not fire at present. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum TriggerState {
    /// The NPC is dead.
    Dead,
    /// Its `while` does not hold.
    Disarmed,
    /// Its timer expires after this duration.
    DueIn(Duration),
    /// It has fired, and has no `every`.
    Spent,
    /// It is due, but its `when` does not hold.
    ConditionFalse,
    /// It is due, but this gate blocks it.
    Refused(Gate),
    /// It is due, but an operation of its body failed. It tries again on each beat.
    #[non_exhaustive]
    BodyFailed {
        /// The failure reason.
        reason: Name,
        /// The operation.
        location: SourceLocation,
    },
}

impl fmt::Display for TriggerState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dead => f.write_str("not armed: the NPC is dead"),
            Self::Disarmed => f.write_str("not armed: its `while` is false"),
            Self::DueIn(time) => write!(f, "due in {:.2} s", time.as_secs_f64()),
            Self::Spent => f.write_str("it has fired, and is spent until it is next armed"),
            Self::ConditionFalse => f.write_str("due, but its `when` is false"),
            Self::Refused(gate) => write!(f, "due, but {gate}"),
            Self::BodyFailed { reason, location } => {
                write!(f, "due, but the operation on line {} failed: {reason}", location.line())
            }
        }
    }
}
