//! The pages of columns that hold NPCs. A parallel tick distributes pages among threads.

use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::checksum::Checksum;
use crate::runtime::components::dependencies::ChangedDependencies;
use crate::runtime::components::frames::{Cursor, OpState};
use crate::runtime::components::hate_list::HateEntry;
use crate::runtime::components::list::Components;
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::storage::prefetch::{Depth, prefetch};
use crate::runtime::storage::{HashRow, Rows, reusing_clone};
use crate::table::{BehaviorId, Time, TypeId};

/// The number of slots in a page.
pub(crate) const PAGE_SIZE: usize = 512;

/// The state that every update accesses. Its times are on the NPC's clock, which starts at spawn and stops while
/// the NPC is paused.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NpcCore {
    pub ty: TypeId,
    /// The world time at which the NPC's clock was zero.
    pub epoch: Time,
    /// When needs and hate were last brought up to date.
    #[serde(rename = "settled")]
    pub updated_at: Time,
    /// The NPC needs no wake before this time, unless an event wakes it.
    #[serde(rename = "wake")]
    pub next_wake: Time,
    pub rng: Pcg32,
    /// The number of the latest ticket.
    pub ticket: u32,
    /// True if the answer to `ticket` is in the message queue.
    pub answered: bool,
    /// True if the NPC wakes at the start of the next tick.
    #[serde(rename = "stirred")]
    pub wake_pending: bool,
    /// True until the NPC's first wake with this type.
    #[serde(rename = "fresh")]
    pub is_first_update: bool,
    pub dead: bool,
    pub paused: bool,
    /// True if the NPC exceeded the operation limit. Selection is suspended until the next beat (rule N8).
    pub halted: bool,
    /// True if the start of the selected behavior was deferred to the next wake (rule N8).
    #[serde(rename = "restless")]
    pub retry_next_beat: bool,
    /// True if a reaction has requested a restart of the running behavior.
    pub restart: bool,
    /// True if `<debug>` has enabled tracing.
    pub debug: bool,
    /// `running`, `cursor`, `op_state` and `deadline` are saved in `SavedFrames`.
    #[serde(skip)]
    pub running: Option<BehaviorId>,
    #[serde(skip)]
    pub cursor: Cursor,
    #[serde(skip)]
    pub op_state: OpState,
    /// The deadline of the operation at `cursor`. It is stored here because every NPC has this timer.
    #[serde(skip)]
    pub deadline: Time,
    #[serde(skip)]
    pub changed: ChangedDependencies,
}

impl Default for NpcCore {
    fn default() -> Self {
        Self {
            ty: TypeId(0),
            epoch: Time::ZERO,
            updated_at: Time::ZERO,
            next_wake: Time::ZERO,
            rng: Pcg32::new(0, 0),
            ticket: 0,
            answered: false,
            wake_pending: false,
            is_first_update: false,
            dead: false,
            paused: false,
            halted: false,
            retry_next_beat: false,
            restart: false,
            debug: false,
            running: None,
            cursor: Cursor::TOP,
            op_state: OpState::NotStarted,
            deadline: Time::NEVER,
            changed: ChangedDependencies::default(),
        }
    }
}

impl NpcCore {
    pub fn get_local_time(&self, world_time: Time) -> Time {
        if self.paused { self.updated_at } else { world_time - self.epoch }
    }
}

impl Remap for NpcCore {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self {
            ty: _,
            epoch,
            updated_at: _,
            next_wake: _,
            rng: _,
            ticket: _,
            answered: _,
            wake_pending: _,
            is_first_update: _,
            dead: _,
            paused: _,
            halted: _,
            retry_next_beat: _,
            restart: _,
            debug: _,
            running: _,
            cursor: _,
            op_state: _,
            deadline: _,
            changed: _,
        } = self;
        remapper.remap_time(epoch);
    }
}

impl Components {
    /// Returns true if no NPC of the page has used a timer, an `until`, a timed operation, a gaze, a sense or
    /// sleep.
    #[inline]
    pub fn are_minimal(&self) -> bool {
        let Self { timers, frames, active_op, gaze, sense_schedule, lod, .. } = self;
        !(timers.is_in_use()
            | frames.is_in_use()
            | active_op.is_in_use()
            | gaze.is_in_use()
            | sense_schedule.is_in_use()
            | lod.is_in_use())
    }
}

#[derive(Default)]
pub(crate) struct NpcPage {
    /// Each NPC's next update time, on the world's clock. A tick scans this, and accesses no NPC that is not due.
    pub due: Vec<Time>,
    pub cores: Vec<Option<NpcCore>>,
    pub components: Components,
}

reusing_clone!(NpcPage { due, cores, components });

impl NpcPage {
    /// Prefetches the start of `due`, and the headers of the columns that every update reads.
    pub fn prefetch_due_times(&self) {
        for due_time in self.due.iter().step_by(8).take(16) {
            prefetch(due_time);
        }
        prefetch(&self.cores);
        prefetch(&self.components.needs);
        prefetch(&self.components.hate);
    }

    /// Prefetches the data that an update of `row` is likely to read.
    #[inline(always)]
    pub fn prefetch(&self, row: usize, depth: Depth, only_checks: bool) {
        let components = &self.components;
        if let (Depth::Rows, Some(core)) = (depth, self.cores.get(row)) {
            prefetch(core);
        }
        components.needs.prefetch(row, depth);
        components.hate.prefetch(row, depth);
        if components.variables.is_in_use() || components.sense_schedule.is_in_use() {
            self.prefetch_optional(row, depth, only_checks);
        }
    }

    #[inline(always)]
    fn prefetch_optional(&self, row: usize, depth: Depth, only_checks: bool) {
        let components = &self.components;
        components.variables.prefetch(row, depth);
        components.timers.prefetch(row, depth);
        components.gaze.prefetch(row, depth);
        components.places.prefetch(row, depth);
        components.neighbors.prefetch(row, depth);
        components.history.prefetch(row, depth);
        if only_checks {
            components.sensors.prefetch(row, depth);
            components.tracking.prefetch(row, depth);
            return;
        }
        components.sense_schedule.prefetch(row, depth);
        components.frames.prefetch(row, depth);
        components.conditions.prefetch(row, depth);
        components.active_op.prefetch(row, depth);
        if depth == Depth::Items
            && self.cores[row].as_ref().is_some_and(|core| core.op_state == OpState::Busy)
        {
            components.commands.prefetch(row, Depth::Rows);
            components.movement.prefetch(row, Depth::Rows);
        }
    }
}

/// All NPCs. The page and row of an NPC are computed from the slot of its body.
#[derive(Default)]
pub(crate) struct NpcPages {
    pub pages: Vec<NpcPage>,
}

reusing_clone!(NpcPages { pages });

impl NpcPages {
    /// Whether any NPC has had a sense.
    pub fn has_senses(&self) -> bool {
        self.pages.iter().any(|page| page.components.sense_schedule.is_in_use())
    }
    #[inline]
    pub fn get<'a>(
        &'a self,
        slot: usize,
        table: &'a crate::table::Table,
        world_time: Time,
    ) -> Option<NpcRef<'a>> {
        let page = self.pages.get(slot / PAGE_SIZE)?;
        let row = slot % PAGE_SIZE;
        let core = page.cores.get(row)?.as_ref()?;
        Some(NpcRef {
            core,
            components: &page.components,
            row,
            program: table.program(core.ty),
            now: core.get_local_time(world_time),
        })
    }

    /// Empty if `slot` holds no NPC.
    pub fn get_hate_entries(&self, slot: usize) -> &[HateEntry] {
        self.pages.get(slot / PAGE_SIZE).map_or(&[], |page| page.components.hate.get_row(slot % PAGE_SIZE))
    }

    pub fn reserve(&mut self, slot_count: usize) {
        self.pages.reserve_exact(slot_count.div_ceil(PAGE_SIZE));
    }

    /// Returns an exclusive upper bound for the slots of NPCs.
    pub fn get_slot_count(&self) -> usize {
        self.pages.len() * PAGE_SIZE
    }

    pub fn page_mut(&mut self, slot: usize) -> Option<(&mut NpcPage, usize)> {
        Some((self.pages.get_mut(slot / PAGE_SIZE)?, slot % PAGE_SIZE))
    }

    pub fn core_mut(&mut self, slot: usize) -> Option<&mut NpcCore> {
        self.pages.get_mut(slot / PAGE_SIZE)?.cores.get_mut(slot % PAGE_SIZE)?.as_mut()
    }

    pub fn insert(&mut self, slot: usize, core: NpcCore) {
        if self.pages.len() <= slot / PAGE_SIZE {
            self.pages.resize_with(slot / PAGE_SIZE + 1, NpcPage::default);
        }
        let page = &mut self.pages[slot / PAGE_SIZE];
        let row = slot % PAGE_SIZE;
        if page.cores.len() <= row {
            page.cores.resize(row + 1, None);
            page.due.resize(row + 1, Time::NEVER);
        }
        page.cores[row] = Some(core);
    }

    pub fn remove(&mut self, slot: usize) {
        let page = &mut self.pages[slot / PAGE_SIZE];
        let row = slot % PAGE_SIZE;
        page.cores[row] = None;
        page.due[row] = Time::NEVER;
        page.components.release_row(row);
    }
}

/// A read-only view of one NPC.
#[derive(Clone, Copy)]
pub(crate) struct NpcRef<'a> {
    pub core: &'a NpcCore,
    pub components: &'a Components,
    pub row: usize,
    pub program: &'a crate::table::Program,
    /// On the NPC's own clock.
    pub now: Time,
}

impl NpcRef<'_> {
    /// Returns a page with a copy of this NPC in row 0.
    pub fn copy_to_page(self) -> NpcPage {
        NpcPage {
            due: vec![Time::NEVER],
            cores: vec![Some(self.core.clone())],
            components: self.components.copy_row(self.row),
        }
    }

    pub fn hash_into(self, checksum: &mut Checksum) {
        let NpcCore { running, cursor, op_state, deadline, .. } = *self.core;
        checksum.add(&(
            NpcCore { next_wake: Time::ZERO, ..self.core.clone() },
            running,
            cursor,
            op_state,
            deadline,
        ));
        self.components.hash_into(self.row, checksum);
    }
}
