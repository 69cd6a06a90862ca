//! The value and level of a meter. Drift is computed lazily, so a meter that is not read costs nothing.

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::drift::DriftingValue;
use crate::events::rows;
use crate::runtime::builtin_names::WORDS;
use crate::runtime::messages::stimulus::Stimulus;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{Name, Time};

/// Allows for rounding, which can leave a sum of decimal fractions just below a threshold.
const TOLERANCE: f64 = 1e-9;

pub(crate) const SECOND: Time = Time::from_millis(1000);

/// The values at which a level is entered and left.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Threshold {
    /// The key of the level's name. Types that share a meter need not give it the same levels.
    pub level: u64,
    #[serde(rename = "at")]
    pub enter: f64,
    pub leave: f64,
}

/// The state of one meter. Times are on the NPC's clock for a local meter, and on the world's for a shared one.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MeterState {
    value: f64,
    /// `value` holds until this instant, and drifts from there.
    pub since: Time,
    pub rate: f64,
    /// The duration for which a feed suspends the drift.
    pub hold: Time,
    min: f64,
    max: f64,
    /// The number of thresholds reached.
    pub level: u8,
}

/// A write to a meter, by a script or by the game.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MeterWrite {
    Set(f64),
    Feed { amount: f64, by: Option<Handle>, source: Option<PlaceValue> },
    SetRate { rate: f64, hold: Time },
}

impl MeterState {
    pub fn new(min: f64, max: f64, thresholds: &[Threshold], value: f64, now: Time) -> Self {
        let mut state = Self { value, since: now, min, max, ..Self::default() };
        state.update_level(thresholds, now);
        state
    }

    /// Copies `min` and `max` from `other`, and keeps the value.
    pub fn set_limits(&mut self, other: &Self, now: Time) {
        self.apply_drift(now);
        self.min = other.min;
        self.max = other.max;
    }

    /// Maps `level` from `old_thresholds` to `new_thresholds` by name. It becomes 0 if there is no match.
    pub fn remap_level(&mut self, old_thresholds: &[Threshold], new_thresholds: &[Threshold]) {
        let current = self.get_level_index().and_then(|index| old_thresholds.get(index));
        self.level = current
            .and_then(|current| new_thresholds.iter().position(|threshold| threshold.level == current.level))
            .map_or(0, |index| index as u8 + 1);
    }

    /// Returns the index of the highest threshold reached.
    pub fn get_level_index(&self) -> Option<usize> {
        usize::from(self.level).checked_sub(1)
    }

    pub fn get_value(&self, now: Time) -> f64 {
        let time = if self.rate == 0.0 { self.since } else { now.max(self.since) };
        self.clamp_value(
            DriftingValue { value: self.value, since: self.since, rate: self.rate }.get_value(time),
        )
    }

    /// `epoch` is the world time at which the meter's clock was zero, or `None` while that clock is stopped at
    /// `now`.
    pub fn to_row(
        self,
        epoch: Option<Time>,
        now: Time,
        source: Option<rows::PlaceValueRow>,
    ) -> rows::MeterStateRow {
        let (value, since, rate) = match epoch.filter(|_| self.rate != 0.0) {
            Some(epoch) => (self.value, self.since + epoch, self.rate),
            None => (self.get_value(now), Time::ZERO, 0.0),
        };
        rows::MeterStateRow {
            value,
            since,
            rate,
            min: self.min,
            max: self.max,
            level: self.level.into(),
            source,
        }
    }

    fn clamp_value(&self, value: f64) -> f64 {
        // As `min` and `max` would, but with one instruction each.
        let value = if value < self.max { value } else { self.max };
        if value > self.min { value } else { self.min }
    }

    fn apply_drift(&mut self, now: Time) {
        self.value = self.get_value(now);
        self.since = self.since.max(now);
    }

    /// Applies `write`. Returns the source of a feed, unless `previous_source` is a sighting less than a second
    /// older and the new source is not a sighting.
    pub fn apply(
        &mut self,
        write: MeterWrite,
        previous_source: Option<&PlaceValue>,
        now: Time,
    ) -> Option<PlaceValue> {
        match write {
            MeterWrite::Set(value) => {
                self.value = self.clamp_value(value);
                self.since = self.since.max(now);
            }
            MeterWrite::SetRate { rate, hold } => {
                if rate != self.rate {
                    self.apply_drift(now);
                }
                self.rate = rate;
                self.hold = hold;
            }
            MeterWrite::Feed { amount, source, .. } => {
                self.value = self.clamp_value(self.get_value(now) + amount);
                self.since = self.since.max(now + self.hold);
                let source = PlaceValue { expires: Time::NEVER, ..source? };
                let is_fresh = |previous: &PlaceValue| {
                    previous.sense_info.by_sight && source.sense_info.time - previous.sense_info.time < SECOND
                };
                return (source.sense_info.by_sight || !previous_source.is_some_and(is_fresh))
                    .then_some(source);
            }
        }
        None
    }

    fn is_past(&self, thresholds: &[Threshold], index: usize, value: f64) -> bool {
        value + TOLERANCE >= thresholds[index].enter
            || (index < self.level.into() && value + TOLERANCE >= thresholds[index].leave)
    }

    /// Recomputes `level` at `now`. Returns true if it changed.
    pub fn update_level(&mut self, thresholds: &[Threshold], now: Time) -> bool {
        let value = self.get_value(now);
        let level = (0..thresholds.len())
            .rfind(|&index| self.is_past(thresholds, index, value))
            .map_or(0, |index| index as u8 + 1);
        std::mem::replace(&mut self.level, level) != level
    }

    pub fn has_reached(&self, thresholds: &[Threshold], level: u64, now: Time) -> bool {
        let value = self.get_value(now);
        let level_index = thresholds.iter().position(|threshold| threshold.level == level);
        level_index.is_some_and(|level_index| {
            (level_index..thresholds.len()).any(|index| self.is_past(thresholds, index, value))
        })
    }

    /// Returns a lower bound for the time at which drift changes the level, or `None` if it never does.
    pub fn get_next_crossing(&self, thresholds: &[Threshold]) -> Option<Time> {
        let crossing_value = if self.rate > 0.0 {
            let higher = thresholds.iter().skip(self.level.into());
            higher
                .map(|threshold| threshold.enter - TOLERANCE)
                .reduce(f64::min)
                .filter(|&enter| enter <= self.max)
        } else {
            let current = thresholds.get(self.get_level_index()?).filter(|_| self.rate < 0.0);
            current.map(|threshold| threshold.leave.min(threshold.enter)).filter(|&leave| leave > self.min)
        };
        Some(self.since + Time::from_seconds((crossing_value? - self.value) / self.rate))
    }
}

/// Builds the perception that fires when `meter` enters `level`.
pub(crate) fn make_level_event(
    meter: &Name,
    level: Option<&Name>,
    value: f64,
    source: Option<&PlaceValue>,
    now: Time,
) -> Stimulus {
    let stimulus = source
        .map_or(Stimulus::new(meter.event(), now), |source| Stimulus::from_place(meter.event(), source));
    Stimulus { amount: value as f32, ..stimulus.with_kind(level.unwrap_or(&WORDS.none)) }
}
