//! An NPC's deadlines, on its own clock.

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::migration::layout::Migration;
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::storage::{Column, ListColumn, impl_rows};
use crate::table::{BehaviorId, Time};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Timer {
    /// The `timeout` of the running behavior's frame at this depth.
    Guard(u32),
    /// The game has not answered the pending command in time.
    #[serde(rename = "Order")]
    CommandTimeout,
    /// Shortly before drift next changes the level of a local meter.
    Crossing,
    /// A `time` reaction is due.
    Minute,
    /// The first delayed perception is due.
    Delayed,
    /// A `<look>` ends.
    Gaze,
    /// The next voice line is due.
    #[serde(rename = "Line")]
    VoiceLine,
    /// The last voice line ends.
    Speech,
    Footstep,
    /// A behavior with `when` has no need until the deadline.
    Retry(BehaviorId),
    /// The reaction with this key rejects perceptions until the deadline: all of them, or those of one player.
    Cooldown(u64, Option<Handle>),
    /// Path planning avoids this labeled step, which failed, until the deadline.
    Avoid(Handle),
    /// The earliest trigger clock expires.
    Trigger,
    /// `<engage>` skips this enemy until the deadline.
    #[serde(rename = "PassOver")]
    SkipEnemy(Handle),
    /// `<engage>` makes no optional movement until the deadline.
    Cornered,
    /// `<engage>` could not reach this enemy, and checks for a path before it selects the enemy again.
    #[serde(rename = "GaveUp")]
    Unreachable(Handle),
    /// The NPC has switched enemies, and keeps the new one until the deadline.
    #[serde(rename = "Stay")]
    KeepEnemy,
    /// The timeout of a `<locate>` that is waiting for rays or paths.
    #[serde(rename = "Patience")]
    QueryTimeout,
}

/// The effect of a timer's expiry.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TimerClass {
    Wake,
    /// The NPC wakes on the next beat.
    Beat,
    /// A task runs, which wakes the NPC only if it accepts a perception.
    Task,
    /// As `Task`, unless the NPC is dead.
    TaskIfAlive,
    /// No effect: the timer is only polled.
    Passive,
}

impl Timer {
    #[inline]
    fn get_class(self) -> TimerClass {
        match self {
            Self::Guard(_) | Self::CommandTimeout | Self::Trigger => TimerClass::Wake,
            Self::Crossing => TimerClass::Beat,
            Self::Minute | Self::Delayed | Self::Gaze => TimerClass::Task,
            Self::VoiceLine => TimerClass::TaskIfAlive,
            Self::SkipEnemy(_)
            | Self::Cornered
            | Self::Unreachable(_)
            | Self::KeepEnemy
            | Self::QueryTimeout
            | Self::Speech
            | Self::Footstep
            | Self::Retry(_)
            | Self::Cooldown(..)
            | Self::Avoid(_) => TimerClass::Passive,
        }
    }
}

#[derive(Default)]
pub(crate) struct Timers {
    entries: ListColumn<(Timer, Time)>,
    /// A summary of `entries`, so that most updates do not read that list.
    next_deadlines: Column<NextDeadlines>,
}

impl_rows!(Timers { entries; next_deadlines }, prefetch { next_deadlines: 1 });

impl Timers {
    pub fn is_in_use(&self) -> bool {
        self.next_deadlines.is_in_use()
    }
}

/// The earliest deadline of each [`TimerClass`]. For `Passive`, the latest deadline.
#[derive(Clone, Copy)]
pub(crate) struct NextDeadlines([Time; 5]);

impl Default for NextDeadlines {
    fn default() -> Self {
        Self([Time::NEVER, Time::NEVER, Time::NEVER, Time::NEVER, Time(i64::MIN)])
    }
}

pub(crate) type SavedTimers = Vec<(Timer, Time)>;

impl Remap for Timer {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        if let Self::Cooldown(_, Some(entity))
        | Self::Avoid(entity)
        | Self::SkipEnemy(entity)
        | Self::Unreachable(entity) = self
        {
            entity.remap(remapper);
        }
    }
}

pub(crate) type TimersRef<'a> = ComponentRef<'a, Timers>;

impl<'a> TimersRef<'a> {
    /// Returns the earliest deadline among the timers of `class`.
    #[inline]
    pub fn get_earliest(self, class: TimerClass) -> Time {
        self.columns.next_deadlines.get(self.row).0[class as usize]
    }

    #[inline]
    pub fn entries(self) -> &'a [(Timer, Time)] {
        self.columns.entries.get(self.row)
    }

    /// Returns the latest deadline among the passive timers.
    #[inline]
    fn get_last_passive(self) -> Time {
        self.columns.next_deadlines.get(self.row).0[TimerClass::Passive as usize]
    }

    /// Iterates over the passive timers that have not expired.
    #[inline]
    pub fn iter_running(self) -> impl Iterator<Item = (Timer, Time)> {
        let entries = if self.now < self.get_last_passive() { self.entries() } else { &[] };
        entries
            .iter()
            .copied()
            .filter(move |&(timer, deadline)| timer.get_class() == TimerClass::Passive && self.now < deadline)
    }

    #[inline]
    pub fn get(self, timer: Timer) -> Option<Time> {
        self.columns.entries.find(self.row, &timer).copied()
    }

    #[inline(always)]
    pub fn is_due(self, timer: Timer) -> bool {
        let may_be_due =
            timer.get_class() == TimerClass::Passive || self.get_earliest(timer.get_class()) <= self.now;
        may_be_due && self.get(timer).is_some_and(|deadline| deadline <= self.now)
    }

    #[inline(always)]
    pub fn is_running(self, timer: Timer) -> bool {
        (timer.get_class() != TimerClass::Passive || self.now < self.get_last_passive())
            && self.get(timer).is_some_and(|deadline| self.now < deadline)
    }

    #[inline]
    pub fn save(self) -> SavedTimers {
        self.columns.entries.get(self.row).to_vec()
    }
}

pub(crate) type TimersMut<'a> = ComponentMut<'a, Timers>;

impl TimersMut<'_> {
    #[inline]
    fn update_next_deadlines(&mut self) {
        let mut next_deadlines = NextDeadlines::default();
        for &(timer, deadline) in self.view().entries() {
            let class_deadline = &mut next_deadlines.0[timer.get_class() as usize];
            *class_deadline = if timer.get_class() == TimerClass::Passive {
                deadline.max(*class_deadline)
            } else {
                deadline.min(*class_deadline)
            };
        }
        *self.columns.next_deadlines.get_mut(self.row) = next_deadlines;
    }

    #[inline]
    pub fn set(&mut self, timer: Timer, deadline: Time) {
        if timer.get_class() == TimerClass::Passive {
            let now = self.now;
            self.columns.entries.retain(self.row, |&mut (other, deadline)| {
                now < deadline || other.get_class() != TimerClass::Passive
            });
        }
        self.columns.entries.set(self.row, timer, deadline);
        self.update_next_deadlines();
    }

    #[inline]
    pub fn set_or_clear(&mut self, timer: Timer, deadline: Option<Time>) {
        match deadline {
            Some(deadline) => self.set(timer, deadline),
            None => {
                self.clear(timer);
            }
        }
    }

    #[inline]
    pub fn clear(&mut self, timer: Timer) -> Option<Time> {
        let deadline = self.columns.entries.remove_key(self.row, &timer)?;
        self.update_next_deadlines();
        Some(deadline)
    }

    #[inline]
    pub fn clear_matching(&mut self, predicate: impl Fn(Timer) -> bool) {
        if !self.view().entries().is_empty() {
            self.columns.entries.retain(self.row, |&mut (timer, _)| !predicate(timer));
            self.update_next_deadlines();
        }
    }

    /// Removes each timer that should have run before the present instant.
    #[inline]
    pub fn clear_overdue(&mut self) {
        let now = self.now;
        self.columns.entries.retain(self.row, |&mut (timer, time)| {
            time >= now || matches!(timer.get_class(), TimerClass::Beat | TimerClass::Passive)
        });
        self.update_next_deadlines();
    }

    #[inline]
    pub fn load(&mut self, saved: SavedTimers, migration: &Migration) {
        let migrated = saved.into_iter().filter_map(|(timer, deadline)| match timer {
            Timer::Retry(old_id) => Some((Timer::Retry(migration.map_behavior(old_id)?), deadline)),
            _ => Some((timer, deadline)),
        });
        self.columns.entries.extend(self.row, migrated);
        if !self.view().entries().is_empty() {
            self.update_next_deadlines();
        }
    }
}
