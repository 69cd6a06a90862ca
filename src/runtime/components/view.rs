//! The views through which a component is read and written, and the call that marks a change.
//!
//! Each component implements its methods on these views, in its own file. A view holds the columns of that component
//! alone, so a method cannot reach another component, the world or the outbox.

use crate::runtime::components::dependencies::Dependencies;
use crate::runtime::components::pages::NpcCore;
use crate::runtime::storage::Rows;
use crate::table::{Program, Time};

/// One NPC's row of the component `C`.
pub(crate) struct ComponentRef<'a, C> {
    pub(super) columns: &'a C,
    pub(super) row: usize,
    pub(super) core: &'a NpcCore,
    pub(super) program: &'a Program,
    /// On the NPC's own clock.
    pub(super) now: Time,
}

impl<C> Clone for ComponentRef<'_, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for ComponentRef<'_, C> {}

/// As [`ComponentRef`], with write access.
pub(crate) struct ComponentMut<'a, C> {
    pub(super) columns: &'a mut C,
    pub(super) row: usize,
    pub(super) core: &'a mut NpcCore,
    dirty_rows: &'a mut DirtyRows,
    pub(super) program: &'a Program,
    /// On the NPC's own clock.
    pub(super) now: Time,
}

impl<'a, C> ComponentMut<'a, C> {
    #[inline(always)]
    pub fn new(
        columns: &'a mut C,
        row: usize,
        core: &'a mut NpcCore,
        dirty_rows: &'a mut DirtyRows,
        program: &'a Program,
        now: Time,
    ) -> Self {
        Self { columns, row, core, dirty_rows, program, now }
    }

    #[inline(always)]
    pub(super) fn view(&self) -> ComponentRef<'_, C> {
        ComponentRef {
            columns: self.columns,
            row: self.row,
            core: self.core,
            program: self.program,
            now: self.now,
        }
    }

    #[inline(always)]
    pub(super) fn mark_changed(&mut self, change: StateChange) {
        change.apply(self.core, self.dirty_rows);
    }

    /// Empties the row in every column. It marks no change, so use it only when the NPC changes type or stops sensing.
    pub fn clear_row(&mut self)
    where
        C: Rows,
    {
        self.columns.clear(self.row);
    }
}

/// What a write has changed. Marking it invalidates the cached tests that read that state, queues the rows that show it
/// for the recorder, and can wake the NPC.
#[derive(Clone, Copy)]
pub(crate) struct StateChange {
    dependencies: Dependencies,
    rows: DirtyRows,
    wakes: bool,
}

impl StateChange {
    pub const NEED: Self = Self::new(Dependencies::BEHAVIORS, DirtyRows::STATUS);

    pub const RUNNING_BEHAVIOR: Self =
        Self::new(Dependencies::BEHAVIORS, DirtyRows::STATUS.union(DirtyRows::CAUSE));

    /// No need has changed, but the next selection may pick another behavior.
    pub const SELECTION: Self = Self::new(Dependencies::BEHAVIORS, DirtyRows::empty());

    pub const NUMBER_VARIABLE: Self = Self::new(Dependencies::VARS, DirtyRows::NUMBERS);

    pub const TEXT_VARIABLE: Self = Self::new(Dependencies::VARS, DirtyRows::TEXTS);

    pub const BUFFER: Self = Self::new(Dependencies::empty(), DirtyRows::TEXTS);

    pub const METER_LEVEL: Self = Self::new(Dependencies::LEVELS, DirtyRows::empty());

    /// The hate list has a new entry.
    pub const ENEMY_SET: Self = Self::new(Dependencies::ENMITY, DirtyRows::empty());

    /// State that no cached test depends on: the script position, the target, a command, hate or a meter's value.
    pub const STATUS: Self = Self::new(Dependencies::empty(), DirtyRows::STATUS);

    /// The cause that raised a behavior's need.
    pub const CAUSE: Self = Self::new(Dependencies::empty(), DirtyRows::CAUSE);

    /// What the game sets: sleep, level of detail, owner, leader, region or tags.
    pub const SETTINGS: Self = Self::new(Dependencies::empty(), DirtyRows::SETTINGS);

    pub const ALL_DEPENDENCIES: Self = Self::new(Dependencies::all(), DirtyRows::empty());

    pub const ALL_ROWS: Self = Self::new(Dependencies::empty(), DirtyRows::all());

    /// The NPC must select a behavior at the start of the next tick.
    pub const WAKE: Self = Self { wakes: true, ..Self::new(Dependencies::empty(), DirtyRows::empty()) };

    const fn new(dependencies: Dependencies, rows: DirtyRows) -> Self {
        Self { dependencies, rows, wakes: false }
    }

    /// The body of `mark_changed`. With a constant `self` it folds to the writes that are needed.
    #[inline(always)]
    pub fn apply(self, core: &mut NpcCore, dirty_rows: &mut DirtyRows) {
        core.changed.insert(self.dependencies);
        core.wake_pending |= self.wakes;
        *dirty_rows |= self.rows;
    }
}

impl std::ops::BitOr for StateChange {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self {
            dependencies: self.dependencies | other.dependencies,
            rows: self.rows | other.rows,
            wakes: self.wakes || other.wakes,
        }
    }
}

bitflags::bitflags! {
    /// The rows that may have changed at this instant. Other rows are recorded when they are written.
    #[derive(Clone, Copy)]
    pub(crate) struct DirtyRows: u8 {
        const STATUS = 1;
        const CAUSE = 1 << 1;
        const NUMBERS = 1 << 2;
        const TEXTS = 1 << 3;
        const SETTINGS = 1 << 4;
        const OTHER = 1 << 5;
    }
}
