//! The parts of an [`Explanation`](crate::Explanation) that describe an NPC's state and history.

use std::time::Duration;

use serde::Serialize;

use super::Cause;
use crate::api::{EntityId, Value};
use crate::recording::type_info::Sharing;
use crate::syntax::SourceLocation;
use crate::table::Name;

/// A `when` or a `condition`, as it was last tested.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Condition {
    /// The expression, as the file has it.
    pub text: String,
    /// Whether it held.
    pub holds: bool,
    /// The clauses that made it false: one of an `and`, and all of an `or`. Formulas are written out.
    pub failed: Vec<String>,
    /// The values that it read, in the order of the expression's parts. `None` is a missing value.
    pub values: Vec<(String, Option<Value>)>,
}

/// A meter that an NPC's type declares.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MeterReading {
    /// The meter.
    pub name: Name,
    /// Who shares it.
    pub sharing: Sharing,
    /// Its value.
    pub value: f64,
    /// The level that it last fired, unless it is below them all.
    pub level: Option<Name>,
    /// The NPC that last raised it, if it is shared.
    pub fed_by: Option<EntityId>,
}

/// A variable or a buffer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Variable {
    /// The variable.
    pub name: Name,
    /// Who shares it.
    pub sharing: Sharing,
    /// A number or a text.
    pub value: Value,
}

/// Something that an NPC has claimed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Claim {
    /// The claimed entity.
    pub of: EntityId,
    /// The label of the claim.
    pub label: Option<Name>,
    /// The NPC that holds the claim.
    pub holder: EntityId,
    /// The scope in which the claim is exclusive.
    pub sharing: Sharing,
    /// The expiry time, if it was made with `for`.
    pub until: Option<Duration>,
}

/// One uninterrupted run of a behavior.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stint {
    /// The behavior.
    pub behavior: Name,
    /// When it began.
    pub from: Duration,
    /// Whether it resumed after an interruption.
    pub resumed: bool,
    /// What had raised it.
    pub cause: Option<Cause>,
    /// When and how it ended, unless it still runs.
    pub end: Option<(Duration, Ending)>,
}

/// How a [`Stint`] ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum Ending {
    /// It was interrupted.
    Interrupted,
    /// It completed.
    Completed,
    /// It failed for this reason, at this operation.
    Failed(Name, SourceLocation),
}
