//! Assertions about the state at an instant, and about time windows of a run.

mod check;
mod faults;
mod pattern;
mod temporal;

use std::fmt;

pub(crate) use check::{Assertion, BodyTest, Check, NpcTest, PositionTest, Subjects, Test};
pub(crate) use faults::UnexpectedFaults;
pub(crate) use pattern::{Kind, Pattern, Window};
pub(crate) use temporal::{Progress, Rule, TemporalAssertion};

use super::trace::Number;

/// The tolerance for a single expected number, with a margin for rounding.
const TOLERANCE: f64 = 0.01 + 1e-9;

/// An inclusive range. Either bound may be infinite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub min: f64,
    pub max: f64,
}

impl Range {
    /// A single number matches within `TOLERANCE`. A proper range only allows for rounding.
    pub fn contains(self, number: f64) -> bool {
        let tolerance = if self.min == self.max { TOLERANCE } else { 1e-6 };
        number >= self.min - tolerance && number <= self.max + tolerance
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let min = Number(self.min);
        let max = Number(self.max);
        match (self.min.is_finite(), self.max.is_finite()) {
            _ if self.min == self.max => min.fmt(f),
            (true, true) => write!(f, "{min} to {max}"),
            (true, false) => write!(f, "at least {min}"),
            (false, _) => write!(f, "at most {max}"),
        }
    }
}
