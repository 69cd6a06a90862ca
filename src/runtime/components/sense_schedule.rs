//! When each sense checks next, and the cached misses that let a check be skipped.

use serde::Serialize;

use crate::runtime::components::dependencies::{Dependencies, Dependent};
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::spatial::stimulus_grid::StimulusMask;
use crate::runtime::storage::{Column, ListColumn, impl_rows};
use crate::table::{SenseId, Time};

#[derive(Default)]
pub(crate) struct SenseSchedule {
    /// Indexed by `SenseId`.
    pub timers: ListColumn<CheckTimer>,
    pub idle_state: Column<IdleState>,
}

impl_rows!(SenseSchedule { timers; idle_state }, prefetch { timers: 2, idle_state: 1 });

impl SenseSchedule {
    pub fn is_in_use(&self) -> bool {
        self.timers.is_in_use()
    }
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct CheckTimer {
    pub next: Time,
    /// The time of the last check. A hearing sense detects the noises since then.
    pub last: Time,
    #[serde(skip)]
    pub idle_cache: IdleCache,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct IdleCache {
    pub range: f32,
    /// The interval between checks, in milliseconds, or 0 if there is no idle cache.
    pub interval: u16,
    pub stimuli: StimulusMask,
    /// The maximum age of a detectable track, in units of `LIFETIME_STEP`, rounded up.
    pub lifetime: u8,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct IdleState {
    /// Before this world time, the NPC's only work is sense checks.
    pub until: Time,
    /// A copy of `NpcCore::epoch`.
    pub epoch: Time,
    /// The time at which the first idle cache expires, on the NPC's clock.
    caches_expire: Time,
    /// The dependencies of the idle caches.
    dependencies: Dependencies,
}

impl IdleCache {
    pub const NONE: Self = Self { range: 0.0, interval: 0, stimuli: StimulusMask::UNMAPPED, lifetime: 0 };

    pub fn interval(self) -> Time {
        Time::from_millis(self.interval.into())
    }
}

pub(crate) type SenseScheduleRef<'a> = ComponentRef<'a, SenseSchedule>;

impl<'a> SenseScheduleRef<'a> {
    #[inline]
    pub fn timers(self) -> &'a [CheckTimer] {
        self.columns.timers.get(self.row)
    }

    /// When each sense next checks, by id.
    #[inline]
    pub fn iter_next_checks(self) -> impl Iterator<Item = Time> {
        self.columns.timers.get(self.row).iter().map(|timer| timer.next)
    }

    #[inline]
    pub fn get_next_check(self, id: SenseId) -> Time {
        self.timers()[id.index()].next
    }

    #[inline]
    pub fn get_last_check(self, id: SenseId) -> Time {
        self.columns.timers.get_item(self.row, id.index()).last
    }

    #[inline]
    pub fn is_in_use(self) -> bool {
        self.columns.is_in_use()
    }
}

pub(crate) type SenseScheduleMut<'a> = ComponentMut<'a, SenseSchedule>;

impl SenseScheduleMut<'_> {
    #[inline]
    fn timers_mut(&mut self) -> &mut [CheckTimer] {
        self.columns.timers.get_mut(self.row)
    }

    /// Creates `sense_count` timers, none of which is scheduled.
    #[inline]
    pub fn reset(&mut self, sense_count: usize) {
        self.columns.timers.fill(
            self.row,
            sense_count,
            CheckTimer { next: Time::NEVER, last: Time::ZERO, idle_cache: IdleCache::NONE },
        );
    }

    #[inline]
    pub fn set_next_check(&mut self, id: SenseId, next: Time) {
        let timer = &mut self.timers_mut()[id.index()];
        timer.next = next;
        timer.idle_cache = IdleCache::NONE;
    }

    #[inline]
    pub fn set_last_check(&mut self, id: SenseId, time: Time) {
        self.timers_mut()[id.index()].last = time;
    }

    /// Skips the due checks from `first_index` on. Stops at, and returns, the first sense that is overdue or whose
    /// idle cache `is_invalid`.
    #[inline]
    pub fn skip_until_due(
        &mut self,
        first_index: usize,
        is_invalid: impl Fn(IdleCache) -> bool,
    ) -> Option<SenseId> {
        let now = self.now;
        for (index, timer) in
            self.timers_mut().iter_mut().enumerate().skip(first_index).filter(|(_, timer)| timer.next <= now)
        {
            if timer.next < now || is_invalid(timer.idle_cache) {
                return Some(SenseId::at(index));
            }
            timer.last = now;
            timer.next = now + timer.idle_cache.interval();
        }
        None
    }

    /// Invalidates all idle caches if one has expired or a dependency has changed.
    #[inline]
    pub fn invalidate_if_stale(&mut self) {
        let changed = self.core.changed.take(Dependent::Senses);
        let idle_state = self.columns.idle_state.get(self.row);
        if idle_state.caches_expire <= self.now || idle_state.dependencies.intersects(changed) {
            self.invalidate_all();
        }
    }

    #[inline(never)]
    fn invalidate_all(&mut self) {
        let idle_state = self.columns.idle_state.get_mut(self.row);
        idle_state.caches_expire = Time::NEVER;
        idle_state.dependencies = Dependencies::VARS;
        self.invalidate_idle_caches(u32::MAX);
    }

    /// `sense_mask` has one bit for each `SenseId`.
    #[inline]
    pub fn invalidate_idle_caches(&mut self, sense_mask: u32) {
        for (index, timer) in self.timers_mut().iter_mut().enumerate() {
            if sense_mask >> index & 1 != 0 {
                timer.idle_cache = IdleCache::NONE;
            }
        }
    }

    /// Caches a miss of the sense `id`, until `expires` or a change to `dependencies`.
    #[inline]
    pub fn set_idle_cache(
        &mut self,
        id: SenseId,
        cache: IdleCache,
        expires: Time,
        dependencies: Dependencies,
    ) {
        self.timers_mut()[id.index()].idle_cache = cache;
        let state = self.columns.idle_state.get_mut(self.row);
        state.caches_expire = state.caches_expire.min(expires);
        state.dependencies |= dependencies;
    }

    /// Stores until when the NPC has only checks to run. `next_work_time` is the time of its next other work.
    #[inline]
    pub fn set_idle_until(&mut self, next_work_time: Time, is_still: bool) {
        let idle_state = self.columns.idle_state.get_mut(self.row);
        let epoch = self.core.epoch;
        let until = next_work_time.min(idle_state.caches_expire);
        idle_state.epoch = epoch;
        idle_state.until = match until {
            _ if !is_still || self.core.dead => Time::ZERO,
            Time::NEVER => until,
            _ => until + epoch,
        };
    }
}
