//! The debug record of how a `<locate>` ranked its candidates.

use std::fmt;
use std::time::Duration;

use glam::Vec3;
use serde::Serialize;

use super::EntityId;
use crate::syntax::SourceLocation;
use crate::table::Name;

/// One execution of a `<locate>` that selects among several candidates.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Query {
    /// The time of the query.
    pub at: Duration,
    /// The source location of the `<locate>`.
    pub location: SourceLocation,
    /// The name of the place that receives the result.
    pub destination: Name,
    /// The winner first, and then the others by score. There are at most 32.
    pub candidates: Vec<Candidate>,
    /// The number of candidates omitted from `candidates`.
    pub unlisted: usize,
}

impl Query {
    /// Returns the selected candidate, or `None` if the query found none.
    pub fn winner(&self) -> Option<&Candidate> {
        self.candidates.first().filter(|candidate| candidate.fate == Fate::Picked)
    }
}

/// An entity or a position that a [`Query`] considered.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The entity, or `None` if the candidate is only a position.
    pub entity: Option<EntityId>,
    /// The position at the time of the query.
    pub position: Vec3,
    /// The value of `best`, if it was evaluated.
    pub score: Option<f64>,
    /// Why the candidate was selected or rejected.
    pub fate: Fate,
}

/// Why a [`Candidate`] was selected or rejected. `Display` formats it as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub enum Fate {
    /// The candidate was selected.
    Picked,
    /// `skip` excluded the candidate.
    Skipped,
    /// Another candidate ranked higher, so this one was not tested further.
    Beaten,
    /// `where` was false for the candidate.
    FailedWhere,
    /// A value that `best` requires is missing for the candidate.
    NoScore,
    /// The candidate is in a safe area.
    OffLimits,
    /// The position is not walkable or, for `obj="friend"`, not in line of sight.
    Blocked,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Picked => "picked",
            Self::Skipped => "passed over by `skip`",
            Self::Beaten => "another came first",
            Self::FailedWhere => "its `where` was false",
            Self::NoScore => "its `best` had no value",
            Self::OffLimits => "it was in a safe area",
            Self::Blocked => "it could not be stood on or seen",
        })
    }
}
