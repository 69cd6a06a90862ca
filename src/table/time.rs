//! Integer time.

use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// An instant or a duration, in nanoseconds. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Time(pub i64);

impl Time {
    pub const ZERO: Self = Self(0);
    pub const NEVER: Self = Self(i64::MAX);
    /// The minimum nonzero duration. It prevents a file from subdividing a tick indefinitely.
    pub const MIN_DURATION: Self = Self::from_millis(1);

    pub const fn from_millis(millis: i64) -> Self {
        Self(millis * 1_000_000)
    }

    /// Rounds to a microsecond, so that decimal fractions are exact. Anything not above 0 is zero.
    #[inline]
    pub fn from_seconds(seconds: f64) -> Self {
        if seconds > 0.0 {
            let nanos = ((seconds * 1e6 + 0.5) as i64).checked_mul(1000);
            nanos.map_or_else(|| Self::saturate(true), Self).max(Self::MIN_DURATION)
        } else {
            Self::ZERO
        }
    }

    /// The result of an overflow. A branch to this cold path is cheaper than saturating arithmetic.
    #[inline(always)]
    fn saturate(is_positive: bool) -> Self {
        std::hint::cold_path();
        Self(if is_positive { i64::MAX } else { i64::MIN })
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e9
    }

    /// The first multiple of `period` after this instant.
    pub fn next_multiple(self, period: Self) -> Self {
        Self(self.0.div_euclid(period.0).saturating_add(1).saturating_mul(period.0))
    }
}

impl Add for Time {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.0.checked_add(other.0).map_or_else(|| Self::saturate(other.0 > 0), Self)
    }
}

impl Sub for Time {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.0.checked_sub(other.0).map_or_else(|| Self::saturate(other.0 < 0), Self)
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Self {
        Self(i64::try_from(duration.as_nanos()).unwrap_or(i64::MAX))
    }
}

impl From<Time> for Duration {
    fn from(time: Time) -> Self {
        Self::from_nanos(time.0.max(0) as u64)
    }
}
