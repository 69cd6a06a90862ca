//! The columns of an NPC's history, which `context::history` writes.

use crate::events::change_buffer::ChangeBuffer;
use crate::events::rows::{CauseRow, Fault, RefusalRow, Sense, StintRow};
use crate::runtime::storage::prefetch::Depth;
use crate::runtime::storage::{Column, ListColumn, impl_rows};
use crate::table::{BehaviorId, Time};

#[derive(Default)]
pub(crate) struct History {
    pub causes: ListColumn<(BehaviorId, CauseRow)>,
    /// A ring buffer, indexed by the run's number modulo `MAX_RUNS`.
    pub runs: ListColumn<StintRow>,
    /// The index in `runs` of the run that has not ended.
    pub current_run: Column<Option<u8>>,
    /// At most one entry.
    pub fault: ListColumn<Fault>,
    /// The state of each sense as last recorded, indexed by `SenseId`.
    pub senses: ListColumn<Option<Sense>>,
    pub rejections: Rejections,
    pub condition_logs: ConditionLogs,
}

impl_rows!(History { ; causes, runs, current_run, fault, senses, rejections, condition_logs });

impl History {
    #[inline(always)]
    pub fn prefetch(&self, row: usize, depth: Depth) {
        if self.runs.is_in_use() {
            self.senses.prefetch(row, depth, 2);
            self.condition_logs.prefetch(row, depth);
        }
    }
}

#[derive(Default)]
pub(crate) struct Rejections {
    /// The `number` and `at` fields are stale here; `keys` has the current values.
    pub entries: ListColumn<RefusalRow>,
    /// Parallel to `entries`. Most rejections repeat an existing key, and do not access `entries`.
    pub keys: ListColumn<RejectionKey>,
    pub counter: Column<RejectionCounter>,
}

impl_rows!(Rejections { ; entries, keys, counter });

#[derive(Clone, Copy, Default)]
pub(crate) struct RejectionKey {
    /// The reaction's site, with the gate's number in four of its bits.
    pub gate_key: u64,
    /// A hash of the perception's type, and of what the `condition` read.
    pub hash: u64,
    pub number: u64,
    pub time: Time,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct RejectionCounter {
    pub count: u64,
    /// The predicted index of the next rejection, since an event's reactions reject in the same order each time.
    pub next_index: usize,
}

impl Rejections {
    pub fn record_rows(&self, row: usize, changes: &mut ChangeBuffer) {
        for (index, (rejection, key)) in self.entries.get(row).iter().zip(self.keys.get(row)).enumerate() {
            changes.write_row(index, &RefusalRow { number: key.number, time: key.time, ..rejection.clone() });
        }
    }

    /// Copies row 0 of `saved` to `row`. If `is_edited`, drops the logged conditions, because an edit renumbers the
    /// parts of an expression.
    pub fn load(&mut self, row: usize, saved: &Self, is_edited: bool) {
        for (rejection, &key) in saved.entries.get(0).iter().zip(saved.keys.get(0)) {
            let condition = rejection.condition.clone().filter(|_| !is_edited);
            self.entries.push(row, RefusalRow { condition, ..rejection.clone() });
            self.keys.push(row, RejectionKey { hash: if is_edited { !key.hash } else { key.hash }, ..key });
            *self.counter.get_mut(row) = *saved.counter.get(0);
        }
    }
}

/// Each list has one item for every test of the type.
#[derive(Default)]
pub(crate) struct ConditionLogs {
    /// The encoded words of the test's last `EvalLog`, or `None` if it has not been evaluated.
    pub logs: ListColumn<Option<Vec<u64>>>,
    /// The hash of each log, which is faster to compare.
    pub hashes: ListColumn<u64>,
}

impl_rows!(ConditionLogs { ; logs, hashes }, prefetch { hashes: 2 });

impl ConditionLogs {
    /// Copies row 0 of `saved` to `row`.
    pub fn load(&mut self, row: usize, saved: &Self) {
        self.logs.extend(row, saved.logs.get(0).iter().cloned());
        self.hashes.extend(row, saved.hashes.get(0).iter().copied());
    }
}
