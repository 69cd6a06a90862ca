//! The stack of blocks and calls of the running behavior, and the positions of suspended behaviors.

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::components::active_op::{ActiveOp, MoveState};
use crate::runtime::components::places;
use crate::runtime::components::script_position::ScriptPosition;
use crate::runtime::components::view::{ComponentMut, ComponentRef, StateChange};
use crate::runtime::migration::layout::Migration;
use crate::runtime::migration::remap::{Remap, Remapper, remap_fields};
use crate::runtime::storage::{Column, ListColumn, impl_rows};
use crate::table::{BehaviorId, Block, NpcType, Op, OpKind, Pc, PlaceRef, RoutineId, Scope, Time, VarId};

/// A position in the running behavior or in a routine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Cursor {
    pub routine: Option<RoutineId>,
    pub pc: Pc,
}

impl Cursor {
    pub const TOP: Self = Self { routine: None, pc: Pc(0) };

    pub fn get_script(self, ty: &NpcType, behavior: BehaviorId) -> &[Op] {
        match self.routine {
            Some(routine) => &ty.routines[routine.index()].script,
            None => &ty.behavior(behavior).script,
        }
    }

    pub fn get_op(self, ty: &NpcType, behavior: BehaviorId) -> Option<&Op> {
        self.get_script(ty, behavior).get(self.pc.index())
    }

    pub fn advance_past(self, pc: Pc) -> Self {
        Self { pc: Pc(pc.0.saturating_add(1)), ..self }
    }
}

/// The execution state of the operation at the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum OpState {
    /// The operation has not started.
    #[serde(rename = "Nothing")]
    NotStarted,
    /// A loop iteration or a pass of the script took no time, so the next one waits for another update.
    Stalled,
    /// The operation was interrupted and will restart. `deadline` holds the remaining time.
    #[serde(rename = "CutOff")]
    Interrupted,
    /// The operation ends at `deadline`.
    Waiting,
    /// The [`ActiveOp`] determines when the operation ends.
    Busy,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Frame {
    /// The operation that pushed this frame.
    #[serde(rename = "opened")]
    pub opened_at: Cursor,
    pub kind: FrameKind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum FrameKind {
    /// `left` is the number of iterations after this one, or `None` for an endless loop or a `<while>`.
    Loop {
        left: Option<u64>,
        round_began: Time,
    },
    Try,
    /// `other` is the inactive value of `var`, which is swapped in when the block is left or resumed.
    With {
        var: VarId,
        other: f64,
    },
    /// `left` is the remainder of the `timeout` when the guard was last entered or resumed.
    Guard {
        left: Option<Time>,
        has_test: bool,
    },
    Using(Slot),
    /// A number argument of the following `Call` frame.
    Number(f64),
    /// A place argument of the following `Call` frame. It never refers to a parameter.
    Place(PlaceRef),
    Call {
        args: u8,
    },
    /// A `<step>` routine that was called during a movement.
    Step {
        step: Handle,
        avoid_for: Time,
        travel: MoveState,
    },
}

/// The execution state of an interrupted behavior, without its frames.
#[derive(Clone, Serialize)]
pub(crate) struct Progress {
    pub cursor: Cursor,
    #[serde(rename = "doing")]
    pub op_state: OpState,
    #[serde(rename = "left")]
    pub remaining_time: Time,
    #[serde(rename = "activity")]
    pub active_op: Option<ActiveOp>,
}

#[derive(Default)]
pub(crate) struct Frames {
    /// The frames of the running behavior, outermost first.
    stack: ListColumn<Frame>,
    suspended: ListColumn<(BehaviorId, Progress)>,
    /// The frames of the suspended behaviors, innermost first for each behavior.
    suspended_frames: ListColumn<(BehaviorId, Frame)>,
    /// The number of guards in `stack` that have an `until`.
    tested_guard_count: Column<u32>,
}

impl_rows!(Frames { stack, suspended, suspended_frames; tested_guard_count }, prefetch { tested_guard_count: 1, stack: 4 });

impl Frames {
    pub fn is_in_use(&self) -> bool {
        self.tested_guard_count.is_in_use()
    }
}

impl Frame {
    fn has_test(&self) -> bool {
        matches!(self.kind, FrameKind::Guard { has_test: true, .. })
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedFrames {
    pub running: Option<SavedProgress>,
    pub suspended: Vec<SavedProgress>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedProgress {
    pub behavior: BehaviorId,
    position: ScriptPosition,
    #[serde(rename = "doing")]
    pub op_state: OpState,
    deadline: Time,
    /// Outermost first.
    pub frames: Vec<(ScriptPosition, FrameKind)>,
    #[serde(rename = "activity")]
    active_op: Option<ActiveOp>,
}

remap_fields!(SavedFrames { running, suspended });

remap_fields!(SavedProgress { frames, active_op; unchanged: behavior, position, op_state, deadline });

impl Remap for FrameKind {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        if let Self::Using(slot) = self {
            slot.remap(remapper);
        } else if let Self::Step { step, travel, .. } = self {
            step.remap(remapper);
            travel.remap(remapper);
        }
    }
}

impl SavedFrames {
    /// Returns the running behavior's id in the save, before migration.
    pub fn get_running_behavior(&self) -> Option<BehaviorId> {
        self.running.as_ref().map(|progress| progress.behavior)
    }
}

impl SavedProgress {
    /// Maps the saved state to `ty`. Returns `None` if the behavior, a routine on its stack or the variable of a
    /// `<with>` has been edited.
    pub fn migrate(
        &self,
        ty: &NpcType,
        migration: &Migration,
        is_recomputed: &[bool],
    ) -> Option<(BehaviorId, Progress, Vec<Frame>)> {
        let id = BehaviorId::at(migration.behaviors.get_unedited(self.behavior.index())?);
        let migrate_frame = |(position, kind): &(ScriptPosition, FrameKind)| {
            let opened_at = position.find_cursor(ty, id, migration)?;
            let mut kind = kind.clone();
            let is_compatible = match (&mut kind, &opened_at.get_op(ty, id)?.kind) {
                (FrameKind::Place(place), OpKind::Call { .. }) => {
                    places::migrate_place(ty, place, migration);
                    true
                }
                (FrameKind::Number(_) | FrameKind::Call { .. }, OpKind::Call { .. })
                | (FrameKind::Step { .. }, OpKind::Timed(_)) => true,
                (kind, OpKind::Open { block, .. }) => match (kind, &**block) {
                    (FrameKind::With { var, .. }, Block::With { var: new_var, .. }) => {
                        *var = VarId::at(migration.vars.get(var.index())?.new_index);
                        var == new_var && !is_recomputed[var.index()]
                    }
                    (FrameKind::Loop { .. }, Block::Loop { .. } | Block::While { .. })
                    | (FrameKind::Try, Block::Try { .. })
                    | (FrameKind::Using(_), Block::Using(_))
                    | (FrameKind::Guard { .. }, Block::Guard { .. }) => true,
                    _ => false,
                },
                _ => false,
            };
            is_compatible.then_some(Frame { opened_at, kind })
        };
        let cursor = self.position.find_cursor(ty, id, migration)?;
        let progress = Progress {
            cursor,
            op_state: self.op_state,
            remaining_time: self.deadline,
            active_op: self.active_op,
        };
        Some((id, progress, self.frames.iter().map(migrate_frame).collect::<Option<_>>()?))
    }
}

/// The slot of a `Using` frame.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Slot {
    #[serde(rename = "of")]
    pub entity: Handle,
    pub label: u64,
    #[serde(rename = "slots")]
    pub slot_count: u32,
    /// The attribute's value in the script, or `None` if it is omitted.
    pub worldwide: Option<bool>,
    #[serde(rename = "tenure")]
    pub state: SlotState,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum SlotState {
    None,
    #[serde(rename = "Asked")]
    Requested(Scope),
    Held(Scope),
    Refused,
}

remap_fields!(Slot { entity; unchanged: label, slot_count, worldwide, state });

pub(crate) type FramesRef<'a> = ComponentRef<'a, Frames>;

impl<'a> FramesRef<'a> {
    #[inline]
    pub fn stack(self) -> &'a [Frame] {
        self.columns.stack.get(self.row)
    }

    #[inline]
    pub fn has_tested_guard(self) -> bool {
        *self.columns.tested_guard_count.get(self.row) > 0
    }

    #[inline]
    pub fn iter_suspended(self) -> impl Iterator<Item = BehaviorId> + 'a {
        self.columns.suspended.get(self.row).iter().map(|(id, _)| *id)
    }

    #[inline]
    pub fn is_suspended(self, id: BehaviorId) -> bool {
        self.columns.suspended.find(self.row, &id).is_some()
    }

    pub fn save(self, active_op: Option<ActiveOp>) -> SavedFrames {
        let Frames { stack, suspended, suspended_frames, tested_guard_count: _ } = self.columns;
        let core = self.core;
        let row = self.row;
        let ty = &self.program.ty;
        let save_progress = |behavior, progress: Progress, frames: &mut dyn Iterator<Item = &Frame>| {
            let Progress { cursor, op_state, remaining_time, active_op } = progress;
            let frames = frames
                .map(|frame| (ScriptPosition::from_cursor(frame.opened_at, ty, behavior), frame.kind.clone()))
                .collect();
            SavedProgress {
                behavior,
                position: ScriptPosition::from_cursor(cursor, ty, behavior),
                op_state,
                deadline: remaining_time,
                frames,
                active_op,
            }
        };
        let cursor = core.cursor;
        let running_progress =
            Progress { cursor, op_state: core.op_state, remaining_time: core.deadline, active_op };
        let suspended = suspended.get(row).iter().map(|(id, progress)| {
            let mut frames = suspended_frames
                .get(row)
                .iter()
                .rev()
                .filter(|(owner, _)| owner == id)
                .map(|(_, frame)| frame);
            save_progress(*id, progress.clone(), &mut frames)
        });
        SavedFrames {
            running: core.running.map(|id| save_progress(id, running_progress, &mut stack.get(row).iter())),
            suspended: suspended.collect(),
        }
    }
}

pub(crate) type FramesMut<'a> = ComponentMut<'a, Frames>;

impl FramesMut<'_> {
    #[inline]
    pub fn push_frame(&mut self, frame: Frame) {
        if frame.has_test() {
            *self.columns.tested_guard_count.get_mut(self.row) += 1;
        }
        self.columns.stack.push(self.row, frame);
    }

    #[inline]
    pub fn set_kind(&mut self, depth: usize, kind: FrameKind) {
        self.columns.stack.get_mut(self.row)[depth].kind = kind;
    }

    #[inline]
    pub fn discard_suspended(&mut self, id: BehaviorId) {
        if self.columns.suspended.remove_key(self.row, &id).is_some() {
            self.mark_changed(StateChange::STATUS);
            self.columns.suspended_frames.retain(self.row, |(owner, _)| *owner != id);
        }
    }

    /// Removes the innermost frame, and leaves its side effects to the caller.
    #[inline]
    pub fn pop_frame(&mut self) -> Option<Frame> {
        let frame = self.columns.stack.pop(self.row)?;
        if frame.has_test() {
            *self.columns.tested_guard_count.get_mut(self.row) -= 1;
        }
        Some(frame)
    }

    #[inline]
    pub fn add_suspended(&mut self, id: BehaviorId, progress: Progress) {
        self.columns.suspended.push(self.row, (id, progress));
    }

    /// Stores a frame of the suspended behavior `id`. Add the frames innermost first.
    #[inline]
    pub fn add_suspended_frame(&mut self, id: BehaviorId, frame: Frame) {
        self.columns.suspended_frames.push(self.row, (id, frame));
    }

    #[inline]
    pub fn take_suspended(&mut self, id: BehaviorId) -> Option<Progress> {
        self.columns.suspended.remove_key(self.row, &id)
    }

    /// Removes the outermost remaining frame of the suspended behavior `id`.
    #[inline]
    pub fn take_suspended_frame(&mut self, id: BehaviorId) -> Option<Frame> {
        let frames = &mut self.columns.suspended_frames;
        let index = frames.get(self.row).iter().rposition(|(owner, _)| *owner == id)?;
        frames.remove(self.row, index).map(|(_, frame)| frame)
    }
}
