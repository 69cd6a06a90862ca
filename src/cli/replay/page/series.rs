//! Time series, stored as their changes and serialized as named columns.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::events::rows::ClampedDrift;
use crate::table::Time;

pub(super) type Millis = i64;

/// Keeps sums of deltas exact in JavaScript's doubles.
const MAX_MAGNITUDE: f64 = 1e15;
/// The fixed-point scale of needs, meters, hate and variables. The page displays hundredths.
pub(super) const VALUE_SCALE: f64 = 1e4;
/// The fixed-point scale of their rates per second.
const RATE_SCALE: f64 = 1e7;

/// Rounds `time` up to a whole millisecond.
pub(super) fn to_millis(time: Time) -> Millis {
    time.0.max(0).cast_unsigned().div_ceil(1_000_000).cast_signed()
}

/// Converts `number` to fixed point, with `scale` units per 1.
pub(super) fn quantize(number: impl Into<f64>, scale: f64) -> i64 {
    (number.into() * scale).round().clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE) as i64
}

pub(super) fn to_decimeters(meters: impl Into<f64>) -> i64 {
    quantize(meters, 10.0)
}

/// A column's name in the page's data, and its getter.
pub(super) type Column<R> = (&'static str, fn(&R) -> i64);

/// A struct of `i64` fields, declared with `define_rows!`.
pub(super) trait Row: Copy + Default + PartialEq + 'static {
    const COLUMNS: &'static [Column<Self>];
}

/// Declares `Row` structs. Each field's name is its column's name in `web/data.js`.
macro_rules! define_rows {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident { $($(#[$field_attribute:meta])* $field:ident),+ $(,)? }
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        $visibility struct $name {
            $($(#[$field_attribute])* pub $field: i64),+
        }

        impl $crate::cli::replay::page::series::Row for $name {
            const COLUMNS: &'static [$crate::cli::replay::page::series::Column<Self>] =
                &[$((stringify!($field), |row| row.$field)),+];
        }
    )+};
}
pub(super) use define_rows;

define_rows! {
    pub(super) struct ValueRow { value }

    /// A need, a meter or a hate entry, which changes linearly until the next row.
    pub(super) struct DriftRow {
        present,
        /// Scaled by `VALUE_SCALE`.
        value,
        /// Per second, scaled by `RATE_SCALE`.
        rate,
        /// For a meter, the string id of its level.
        level,
        /// For a shared meter, the string id of the entity that last fed it.
        fed_by,
        /// For a hate entry, 1 if the entity is the NPC's target.
        is_target,
    }
}

impl DriftRow {
    pub const PRESENT: Self = Self { present: 1, value: 0, rate: 0, level: 0, fed_by: 0, is_target: 0 };
}

/// Rows in time order. Serializes as an object with a `time` column and one column per field, each
/// delta-encoded because that compresses best. A field that is always 0 is omitted.
#[derive(Default)]
pub(super) struct Series<R> {
    pub rows: Vec<(Millis, R)>,
}

impl<R: Row> Series<R> {
    /// Sets the row from `time` on, and discards any later rows. Before the first row, all fields are 0.
    pub fn set(&mut self, time: Millis, row: R) {
        self.truncate_from(time);
        if row != self.rows.last().map(|&(_, last_row)| last_row).unwrap_or_default() {
            self.rows.push((time, row));
        }
    }

    /// Sets all fields to 0 from `time` on.
    pub fn clear_from(&mut self, time: Millis) {
        self.set(time, R::default());
    }

    fn truncate_from(&mut self, time: Millis) {
        while self.rows.pop_if(|(row_time, _)| *row_time >= time).is_some() {}
    }
}

fn encode_deltas(values: impl Iterator<Item = i64>) -> Vec<i64> {
    let mut deltas = Vec::new();
    let mut previous = 0;
    for value in values {
        deltas.push(value.wrapping_sub(previous));
        previous = value;
    }
    deltas
}

impl<R: Row> Serialize for Series<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut columns = serializer.serialize_map(None)?;
        columns.serialize_entry("time", &encode_deltas(self.rows.iter().map(|&(time, _)| time)))?;
        for (name, get_field) in R::COLUMNS {
            let deltas = encode_deltas(self.rows.iter().map(|(_, row)| get_field(row)));
            if deltas.iter().any(|&delta| delta != 0) {
                columns.serialize_entry(name, &deltas)?;
            }
        }
        columns.end()
    }
}

impl Series<DriftRow> {
    /// Sets `drift` from `time` on, with the fields of `base` other than `value` and `rate`. Also adds rows for
    /// the future start and end of the drift, which a later call may discard.
    pub fn set_drift(&mut self, time: Millis, base: DriftRow, drift: ClampedDrift) {
        self.truncate_from(time);
        let limit = if drift.rate > 0.0 { drift.max } else { drift.min };
        let end = drift.since + Time(((limit - drift.value) / drift.rate * 1e9) as i64).max(Time::ZERO);
        let rate_changes = [drift.since, end]
            .into_iter()
            .filter(|&instant| drift.rate != 0.0 && instant != Time::NEVER)
            .map(to_millis)
            .filter(|&change_time| change_time > time);
        for row_time in std::iter::once(time).chain(rate_changes) {
            let instant = Time(row_time.saturating_mul(1_000_000));
            let rate =
                if (drift.since..end).contains(&instant) { quantize(drift.rate, RATE_SCALE) } else { 0 };
            let row = DriftRow { value: quantize(drift.get_value_at(instant), VALUE_SCALE), rate, ..base };
            let is_redundant = self.rows.last().is_some_and(|&(last_time, last_row)| {
                let change =
                    rate as f64 * (VALUE_SCALE / RATE_SCALE) * (row_time - last_time) as f64 / 1000.0;
                let extrapolated = last_row.value as f64 + change;
                row == DriftRow { value: row.value, ..last_row }
                    && (extrapolated - row.value as f64).abs() < 1.0
            });
            if !is_redundant {
                self.rows.push((row_time, row));
            }
        }
    }
}

/// A piecewise linear approximation of samples, in which constant velocity costs two points.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Curve {
    points: Series<ValueRow>,
    /// The minimum and maximum slope, from the second-to-last point, that fit every sample since that point.
    #[serde(skip)]
    slope_range: (f64, f64),
}

impl Curve {
    /// Keeps every sample within `tolerance` of the curve. Two samples with the same `time` are a discontinuity.
    pub fn add_sample(&mut self, time: Millis, value: i64, tolerance: f64) {
        let point = (time, ValueRow { value });
        let get_slope_range = |(start_time, start): (Millis, ValueRow)| {
            let run = (time - start_time) as f64;
            let rise = value as f64 - start.value as f64;
            if run > 0.0 { ((rise - tolerance) / run, (rise + tolerance) / run) } else { (1.0, -1.0) }
        };
        if let [.., (start_time, start), (last_time, last)] = self.points.rows[..] {
            let slope = (value as f64 - start.value as f64) / (time - start_time) as f64;
            // A constant segment stays exact, so it is never tilted to absorb the start of a change.
            let starts_to_change = last == start && value != last.value;
            let (min_slope, max_slope) = self.slope_range;
            if !starts_to_change && time > last_time && (min_slope..=max_slope).contains(&slope) {
                self.points.rows.pop();
                self.points.rows.push(point);
                let (sample_min, sample_max) = get_slope_range((start_time, start));
                self.slope_range = (min_slope.max(sample_min), max_slope.min(sample_max));
                return;
            }
        }
        if self.points.rows.last() != Some(&point) {
            self.slope_range = self.points.rows.last().copied().map_or(self.slope_range, get_slope_range);
            self.points.rows.push(point);
        }
    }
}

/// One series per key, for entries that are added and removed, such as needs. `R` has a `present` field.
/// Serializes as an array of `{key, columns}`.
#[derive(Default)]
pub(super) struct Channels<R> {
    series_by_key: IndexMap<i64, Series<R>, FxBuildHasher>,
    /// For each series, whether it was accessed since the last `clear_unaccessed`.
    accessed: Vec<bool>,
}

impl<R: Row> Channels<R> {
    pub fn get_or_insert(&mut self, key: i64) -> &mut Series<R> {
        let entry = self.series_by_key.entry(key);
        self.accessed.resize(self.accessed.len().max(entry.index() + 1), false);
        self.accessed[entry.index()] = true;
        entry.or_default()
    }

    /// From `time` on, clears each series that `get_or_insert` has not returned since the previous call.
    pub fn clear_unaccessed(&mut self, time: Millis) {
        for (series, accessed) in self.series_by_key.values_mut().zip(&mut self.accessed) {
            if !std::mem::take(accessed) {
                series.clear_from(time);
            }
        }
    }
}

/// An entry of a map with integer keys, in the page's data.
#[derive(Serialize)]
pub(super) struct Channel<S> {
    pub key: i64,
    pub columns: S,
}

impl<R: Row> Serialize for Channels<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.series_by_key.iter().map(|(&key, columns)| Channel { key, columns }))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Fits a curve with a tolerance of 1 to `samples`, which are 50 ms apart.
    fn fit_curve(samples: &[i64]) -> Vec<(Millis, i64)> {
        let mut curve = Curve::default();
        for (time, &value) in (0..).step_by(50).zip(samples) {
            curve.add_sample(time, value, 1.0);
        }
        curve.points.rows.iter().map(|&(time, row)| (time, row.value)).collect()
    }

    #[test]
    fn a_constant_segment_and_a_linear_segment_take_three_points() {
        let samples: Vec<_> = (0..1000).map(|step| (step - 500).max(0) * 73 / 10).collect();
        assert_eq!(fit_curve(&samples), [(0, 0), (25_000, 0), (49_950, 3642)]);
    }

    #[test]
    fn a_drift_has_rows_at_its_start_and_its_limit_and_no_redundant_row() {
        let drift =
            ClampedDrift { value: 1.0, since: Time::from_millis(2000), rate: -0.5, min: 0.0, max: 1.0 };
        let mut series = Series::default();
        series.set_drift(0, DriftRow::PRESENT, drift);
        series.set_drift(
            3000,
            DriftRow::PRESENT,
            ClampedDrift { value: 0.5, since: Time::from_millis(3000), ..drift },
        );
        let make_row = |value, rate| DriftRow { value, rate, ..DriftRow::PRESENT };
        assert_eq!(
            series.rows,
            [(0, make_row(10_000, 0)), (2000, make_row(10_000, -5_000_000)), (4000, make_row(0, 0))]
        );
    }

    #[test]
    fn a_series_serializes_as_named_delta_columns_without_the_zero_columns() {
        let mut series = Series::default();
        series.set(100, DriftRow { value: 7, ..DriftRow::PRESENT });
        series.set(150, DriftRow { value: 4, ..DriftRow::PRESENT });
        let expected = r#"{"time":[100,50],"present":[1,0],"value":[7,-3]}"#;
        assert_eq!(serde_json::to_string(&series).unwrap(), expected);
    }

    proptest! {
        #[test]
        fn a_curve_passes_within_one_unit_of_every_sample(deltas in prop::collection::vec(-3..4_i64, 2..200)) {
            let samples: Vec<_> = (1..=deltas.len()).map(|end| deltas[..end].iter().sum()).collect();
            let points = fit_curve(&samples);
            for (time, sample) in (0..).step_by(50).zip(samples) {
                let segment = points.windows(2).find(|pair| pair[1].0 >= time).unwrap();
                let (start_time, start) = segment[0];
                let (end_time, end) = segment[1];
                let change = ((end - start) * (time - start_time)) as f64 / (end_time - start_time) as f64;
                prop_assert!((start as f64 + change - sample as f64).abs() <= 1.0 + 1e-9);
            }
        }
    }
}
