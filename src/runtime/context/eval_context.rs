//! One NPC at one instant, for code that only reads it.

use std::cell::RefCell;

use glam::Vec3;
use rand_core::RngCore;

use crate::api::{Handle, Happening, World};
use crate::geometry::Pose;
use crate::runtime::components::dependencies::Dependencies;
use crate::runtime::components::list::{Components, for_each_component};
use crate::runtime::components::pages::{NpcCore, NpcRef};
use crate::runtime::components::view::{ComponentRef, DirtyRows, StateChange};
use crate::runtime::context::capture::CaptureBuffer;
use crate::runtime::context::event_stream::NpcEvent;
use crate::runtime::context::outbox::{Outbox, PendingWrites};
use crate::runtime::context::request_cache::RequestCache;
use crate::runtime::context::scratch::{Dispatch, EvalState, Scratch};
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::groups::membership::Group;
use crate::runtime::spatial::entity::{ColdData, Entity};
use crate::runtime::spatial::place::PlaceValue;
use crate::syntax::Span;
use crate::table::{NpcType, Program, Scope, Table, Time};

/// The inputs that are read-only during an update.
#[derive(Clone, Copy)]
pub(crate) struct TickContext<'a> {
    pub table: &'a Table,
    pub shared: &'a SharedState,
    pub world: &'a dyn World,
}

/// An NPC as expressions and queries see it. Its components, its commands and its effects on others are read-only.
///
/// Evaluation still needs `&mut`, because it draws random numbers, uses scratch buffers, collects dependencies and
/// emits events such as faults.
pub(crate) struct EvalContext<'a> {
    pub table: &'a Table,
    pub shared: &'a SharedState,
    pub world: &'a dyn World,
    pub ty: &'a NpcType,
    pub program: &'a Program,
    pub handle: Handle,
    pub body: &'a Entity,

    pub(super) core: &'a mut NpcCore,
    /// The component columns of the NPC's page. Its state is at index `row`.
    pub(super) components: &'a mut Components,
    pub(super) row: usize,
    pub(super) outbox: &'a mut Outbox,
    /// `None` between ticks.
    pub request_cache: Option<&'a RefCell<RequestCache>>,

    /// The current time on the NPC's clock.
    pub now: Time,
    /// The pose of `body`, or the destination of a teleport in this update.
    pub pose: Pose,
    pub is_invisible: bool,
    /// The element being run, for faults.
    pub span: Span,
    pub dispatch: Dispatch,
    pub eval_state: EvalState,

    /// True if the recorder's filter includes this NPC. Implies `outbox.capture_buffer.is_some()`.
    pub is_recorded: bool,
    /// The rows that have changed since they were last recorded.
    pub(super) dirty_rows: DirtyRows,
    /// False only if the NPC is neither traced nor recorded. Lets hot paths test one flag.
    pub is_observed: bool,
}

impl<'a> EvalContext<'a> {
    #[inline(always)]
    pub fn as_npc_ref(&self) -> NpcRef<'_> {
        NpcRef {
            core: self.core,
            components: self.components,
            row: self.row,
            program: self.program,
            now: self.now,
        }
    }

    pub fn world_time(&self) -> Time {
        if self.core.paused { self.shared.now } else { self.now + self.core.epoch }
    }

    /// The interval between beats, scaled by the level of detail.
    pub fn get_beat_interval(&self) -> Time {
        self.lod().scale_interval(self.ty.settings.think)
    }

    pub fn position(&self) -> Vec3 {
        self.pose.position
    }

    pub fn cold_data(&self) -> &'a ColdData {
        self.shared.bodies.get_cold_data(self.body)
    }

    /// Returns a place at the actual position of `entity`, whether or not the NPC perceives it.
    pub fn get_entity_place(&self, entity: Handle) -> Option<PlaceValue> {
        let bodies = &self.shared.bodies;
        Some(PlaceValue::from_entity(bodies, entity, bodies.get(entity)?, self.world_time()))
    }

    /// The NPC's group, which may be an unnamed group of one.
    pub fn group(&self) -> Option<&'a Group> {
        self.shared.groups.get(self.body.group?)
    }

    /// The NPC's group, if the game assigned one.
    pub fn named_group(&self) -> Option<&'a Group> {
        self.group().filter(|group| group.name().is_some())
    }

    pub fn get_scope_group(&self, scope: Scope) -> Option<&'a Group> {
        self.shared.groups.get_scope_group(self.body, scope)
    }

    /// Returns a uniform random number in `[0, 1)`.
    pub fn draw_random(&mut self) -> f64 {
        f64::from(self.core.rng.next_u32()) / 4_294_967_296.0
    }

    pub fn draw_index(&mut self, count: usize) -> usize {
        (self.draw_random() * count as f64) as usize
    }

    pub fn is_tracing(&self) -> bool {
        self.is_observed && (self.shared.settings.tracing || self.core.debug)
    }

    /// Whether the NPC keeps the history that `explain` needs.
    #[inline]
    pub fn records_history(&self) -> bool {
        self.is_observed && (self.is_recorded || self.is_tracing())
    }

    /// Whether work that cannot change a result may be omitted.
    #[inline]
    pub fn may_skip(&self) -> bool {
        self.program.skipping.is_enabled()
    }

    /// Whether the NPC has only needs, hate and a waiting script, so that its update can skip all other components.
    #[inline]
    pub fn is_minimal(&self) -> bool {
        self.program.is_bare && self.components.are_minimal()
    }

    /// Emits the result of `happening` if the NPC is traced or recorded.
    #[inline]
    pub fn emit_step(&mut self, happening: impl FnOnce(&Self) -> Happening) {
        if self.records_history() {
            self.emit(NpcEvent::Step(happening(self)));
        }
    }

    /// As [`Self::emit_step`], but `happening` is traced even while tracing is off.
    pub fn emit_notice(&mut self, happening: Happening) {
        self.emit(NpcEvent::Notice(happening));
    }

    #[cold]
    pub fn emit_fault(&mut self, message: impl std::fmt::Display) {
        // Forces polling, so that a faulting test is reported each time it is due.
        self.eval_state.dependencies |= Dependencies::WORLD;
        let location = self.table.sources.locate(self.span);
        let file = location.file().rsplit(['/', '\\']).next().unwrap_or_default();
        self.emit_notice(Happening::Fault(format!("{message} ({file}:{})", location.line())));
    }

    #[inline]
    pub fn core(&self) -> &NpcCore {
        self.core
    }

    #[inline]
    pub fn scratch(&self) -> &Scratch {
        &self.outbox.scratch
    }

    #[inline]
    pub fn scratch_mut(&mut self) -> &mut Scratch {
        &mut self.outbox.scratch
    }

    /// What this update has written to its group and to the director.
    #[inline]
    pub fn pending_writes(&self) -> &PendingWrites {
        &self.outbox.pending_writes
    }

    /// Runs `evaluate` without leaving a trace record or a recorded line, and without consuming random numbers.
    pub fn run_unobserved<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let rng = self.core.rng.clone();
        let record_count = self.outbox.records.len();
        let was_recorded = std::mem::take(&mut self.is_recorded);
        let result = evaluate(self);
        self.core.rng = rng;
        self.is_recorded = was_recorded;
        self.outbox.records.truncate(record_count);
        result
    }

    #[inline(always)]
    pub(super) fn apply_change(&mut self, change: StateChange) {
        change.apply(self.core, &mut self.dirty_rows);
    }

    #[inline]
    pub fn has_dirty_rows(&self) -> bool {
        !self.dirty_rows.is_empty()
    }

    pub fn take_dirty_rows(&mut self) -> DirtyRows {
        std::mem::replace(&mut self.dirty_rows, DirtyRows::empty())
    }

    pub fn take_capture_buffer(&mut self) -> Option<Box<CaptureBuffer>> {
        self.outbox.capture_buffer.take()
    }

    pub fn set_capture_buffer(&mut self, buffer: Box<CaptureBuffer>) {
        self.outbox.capture_buffer = Some(buffer);
    }
}

macro_rules! define_accessors {
    ($($_kind:ident { $($name:ident, $_name_mut:ident: $type:ty;)* })*) => {
        /// The read-only view of each component.
        #[allow(dead_code)]
        impl EvalContext<'_> {
            $($(
                #[inline(always)]
                pub fn $name(&self) -> ComponentRef<'_, $type> {
                    self.as_npc_ref().$name()
                }
            )*)*
        }
    };
}

for_each_component!(define_accessors);
