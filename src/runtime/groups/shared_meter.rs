//! The meters of a group or of the director.

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::events::rows;
use crate::runtime::components::meter_state::{MeterState, MeterWrite, SECOND, Threshold};
use crate::runtime::groups::membership::Groups;
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::GroupId;
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::storage::reusing_clone;
use crate::table::{Combine, Meter, Name, Scope, SharedId, Time};

/// A meter together with its evaluated declaration, so that it can outlive the declaring type.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SharedMeter {
    #[serde(rename = "gauge")]
    pub state: MeterState,
    #[serde(rename = "marks")]
    pub thresholds: Vec<Threshold>,
    /// The level name of each threshold.
    pub levels: Vec<Name>,
    pub source: Option<PlaceValue>,
    /// `combine="max"`
    #[serde(rename = "takes_the_best")]
    pub combines_by_max: bool,
    /// The start of the current one-second window. `sums` holds each member's total feed in it, sorted by handle, and
    /// `max_sum` their maximum.
    #[serde(rename = "window")]
    window_start: Time,
    #[serde(rename = "best")]
    max_sum: f64,
    sums: Vec<(Handle, f64)>,
    /// The member that last raised the meter, for `explain`.
    #[serde(skip)]
    pub fed_by: Option<Handle>,
}

reusing_clone!(SharedMeter {
    state,
    thresholds,
    levels,
    source,
    combines_by_max,
    window_start,
    max_sum,
    sums,
    fed_by
});

impl Remap for SharedMeter {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self {
            state,
            thresholds: _,
            levels: _,
            source,
            combines_by_max: _,
            window_start,
            max_sum: _,
            sums,
            fed_by: _,
        } = self;
        remapper.remap_time(&mut state.since);
        remapper.remap_time(window_start);
        source.remap(remapper);
        sums.remap(remapper);
        sums.sort_by_key(|&(member, _)| member);
    }
}

impl SharedMeter {
    pub fn new(meter: &Meter, state: MeterState, thresholds: Vec<Threshold>) -> Self {
        let levels = meter.levels.iter().map(|level| level.name.clone()).collect();
        let window_start = state.since;
        Self {
            state,
            thresholds,
            levels,
            combines_by_max: meter.combine == Combine::Max,
            window_start,
            ..Self::default()
        }
    }

    pub fn get_value(&self, now: Time) -> f64 {
        self.state.get_value(now)
    }

    pub fn get_level(&self) -> Option<&Name> {
        self.levels.get(self.state.get_level_index()?)
    }

    pub fn to_row(&self, name: &Name, bodies: &Bodies) -> rows::SharedMeter {
        rows::SharedMeter {
            name: Some(name.clone()),
            level: self.get_level().cloned(),
            state: self.state.to_row(
                Some(Time::ZERO),
                Time::ZERO,
                self.source.map(|source| source.to_row(bodies)),
            ),
            fed_by: self.fed_by.and_then(|feeder| bodies.get_id(feeder)),
        }
    }

    pub fn apply(&mut self, mut write: MeterWrite, now: Time) {
        if let MeterWrite::Feed { amount, by: Some(by), .. } = &mut write
            && self.combines_by_max
            && *amount > 0.0
        {
            *amount = self.add_to_window(*by, *amount, now);
        }
        if let MeterWrite::Feed { amount, by, .. } = write
            && amount > 0.0
        {
            self.fed_by = by;
        }
        self.source = self.state.apply(write, self.source.as_ref(), now).or(self.source);
    }

    /// Adds `amount` to the sum of `feeder`, and returns the resulting increase of `max_sum`.
    fn add_to_window(&mut self, feeder: Handle, amount: f64, now: Time) -> f64 {
        if now - self.window_start >= SECOND {
            self.window_start = now;
            self.max_sum = 0.0;
            self.sums.clear();
        }
        let index = self.sums.binary_search_by_key(&feeder, |&(member, _)| member).unwrap_or_else(|index| {
            self.sums.insert(index, (feeder, 0.0));
            index
        });
        self.sums[index].1 += amount;
        let gain = (self.sums[index].1 - self.max_sum).max(0.0);
        self.max_sum = self.max_sum.max(self.sums[index].1);
        gain
    }

    /// Copies `other` for the pending writes of `member`, omitting the level names and the sums of other members.
    fn copy_for(&mut self, other: &Self, member: Handle) {
        self.state = other.state;
        self.source = other.source;
        self.combines_by_max = other.combines_by_max;
        self.window_start = other.window_start;
        self.max_sum = other.max_sum;
        self.thresholds.clone_from(&other.thresholds);
        self.sums.clear();
        if let Ok(index) = other.sums.binary_search_by_key(&member, |&(feeder, _)| feeder) {
            self.sums.push(other.sums[index]);
        }
    }
}

pub(crate) enum SharedMeterWrite {
    /// Does nothing when the group has that meter already.
    Declare(SharedId, Name, Box<SharedMeter>),
    Write(SharedId, MeterWrite),
}

/// Copies of the meters that the current update has written. Their allocations are reused.
#[derive(Default)]
pub(crate) struct PendingMeters {
    pub keys: Vec<(Scope, SharedId)>,
    pub meters: Vec<SharedMeter>,
}

impl PendingMeters {
    pub fn clear(&mut self) {
        self.keys.clear();
    }

    pub fn find(&self, key: (Scope, SharedId)) -> Option<usize> {
        self.keys.iter().position(|&existing| existing == key)
    }

    pub fn add(&mut self, key: (Scope, SharedId), shared_meter: &SharedMeter, member: Handle) -> usize {
        self.keys.push(key);
        self.meters.resize_with(self.meters.len().max(self.keys.len()), SharedMeter::default);
        self.meters[self.keys.len() - 1].copy_for(shared_meter, member);
        self.keys.len() - 1
    }
}

/// Stores the next time at which drift may change the level of a meter of group `id`.
pub(crate) fn schedule_crossing(groups: &mut Groups, id: GroupId) {
    let shared_meters = groups.get(id).into_iter().flat_map(|group| group.meters.iter());
    let next = shared_meters
        .filter_map(|(_, shared_meter)| shared_meter.state.get_next_crossing(&shared_meter.thresholds))
        .min();
    groups.set_next_crossing(id, next.unwrap_or(Time::NEVER));
}
