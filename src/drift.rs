//! A value that changes at a constant rate: a need, hate, a meter or the heat of an interest point.

use crate::table::Time;

/// Holds `value` at `since`, and changes by `rate` in each second.
///
/// Its owner rebases it only on a write. A read is then one multiplication from the last write, so its rounding does
/// not depend on how often the value was read.
#[derive(Clone, Copy)]
pub(crate) struct DriftingValue {
    pub value: f64,
    pub since: Time,
    pub rate: f64,
}

impl DriftingValue {
    /// The change between `since` and `time`.
    #[inline]
    pub fn get_change(self, time: Time) -> f64 {
        self.rate * (time - self.since).seconds()
    }

    /// The value at `time`, before any limits are applied.
    #[inline]
    pub fn get_value(self, time: Time) -> f64 {
        self.value + self.get_change(time)
    }
}
