//! Enters and leaves blocks and calls, and suspends and resumes behaviors.

use crate::runtime::behavior::script;
use crate::runtime::components::frames::{Frame, FrameKind, OpState, Progress, SavedFrames};
use crate::runtime::components::timers::Timer;
use crate::runtime::components::variables::SavedVariables;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::migration::layout::Migration;
use crate::table::{BehaviorId, Time};

/// Opens a frame at the cursor.
pub(crate) fn open_frame(npc: &mut NpcContext, kind: FrameKind) {
    push_frame(npc, Frame { opened_at: npc.core().cursor, kind });
}

/// Pushes `frame` and applies its effect: a slot request, a variable override or a guard timer.
pub(crate) fn push_frame(npc: &mut NpcContext, mut frame: Frame) {
    match &mut frame.kind {
        FrameKind::Using(slot) => slot.request(npc),
        FrameKind::With { var, other } => *other = npc.variables_mut().replace_local(*var, *other),
        FrameKind::Guard { left: Some(left), .. } => {
            let timer = Timer::Guard(npc.frames().stack().len() as u32);
            let deadline = npc.now + *left;
            npc.timers_mut().set(timer, deadline);
        }
        _ => {}
    }
    npc.frames_mut().push_frame(frame);
}

/// Pops the innermost frame and undoes its effect. [`push_frame`] can restore the result.
pub(crate) fn pop_frame(npc: &mut NpcContext) -> Option<Frame> {
    let mut frame = npc.frames_mut().pop_frame()?;
    match &mut frame.kind {
        FrameKind::Using(slot) => slot.release(npc),
        FrameKind::With { var, other } => *other = npc.variables_mut().replace_local(*var, *other),
        FrameKind::Guard { left: left @ Some(_), .. } => {
            let depth = npc.frames().stack().len() as u32;
            let deadline = npc.timers_mut().clear(Timer::Guard(depth));
            *left = deadline.filter(|&deadline| deadline != Time::NEVER).map(|deadline| deadline - npc.now);
        }
        _ => {}
    }
    Some(frame)
}

/// Pops frames until `depth` remain.
pub(crate) fn unwind_to(npc: &mut NpcContext, depth: usize) {
    while npc.frames().stack().len() > depth {
        pop_frame(npc);
    }
}

/// Stops the running behavior `id`, and stores its progress for [`resume_behavior`].
pub(crate) fn suspend_behavior(npc: &mut NpcContext, id: BehaviorId) {
    let (op_state, remaining_time) = match npc.core().op_state {
        OpState::Waiting | OpState::Busy => (OpState::Interrupted, script::get_remaining_time(npc)),
        OpState::Interrupted => (OpState::Interrupted, npc.core().deadline),
        OpState::NotStarted | OpState::Stalled => (OpState::NotStarted, Time::NEVER),
    };
    let progress = Progress {
        cursor: npc.core().cursor,
        op_state,
        remaining_time,
        active_op: script::abort_operation(npc),
    };
    npc.frames_mut().discard_suspended(id);
    npc.frames_mut().add_suspended(id, progress);
    while let Some(frame) = pop_frame(npc) {
        npc.frames_mut().add_suspended_frame(id, frame);
    }
}

/// Restores the progress of behavior `id`. Returns false if it is not suspended.
pub(crate) fn resume_behavior(npc: &mut NpcContext, id: BehaviorId) -> bool {
    let Some(Progress { cursor, op_state, remaining_time, active_op }) = npc.frames_mut().take_suspended(id)
    else {
        return false;
    };
    while let Some(frame) = npc.frames_mut().take_suspended_frame(id) {
        push_frame(npc, frame);
    }
    let core = npc.core_mut();
    core.cursor = cursor;
    core.op_state = op_state;
    core.deadline = remaining_time;
    if let Some(active_op) = active_op {
        npc.active_op_mut().set(active_op);
    }
    true
}

/// Returns the behaviors that must restart, and whether the running one continues from its saved progress.
pub(crate) fn load_frames(
    npc: &mut NpcContext,
    saved: SavedFrames,
    migration: &Migration,
    renewed: &[bool],
    variables: &mut SavedVariables,
    has_pending_command: bool,
) -> (Vec<BehaviorId>, bool) {
    let mut restarted = Vec::new();
    let mut is_continued = false;
    if let Some(running) = saved.running {
        npc.core_mut().running = migration.map_behavior(running.behavior);
        let migrated = running
            .migrate(npc.ty, migration, renewed)
            .filter(|_| running.op_state == OpState::Busy || !has_pending_command);
        if let Some((_, Progress { cursor, op_state, remaining_time, active_op }, frames)) = migrated {
            let core = npc.core_mut();
            core.cursor = cursor;
            core.op_state = op_state;
            core.deadline = remaining_time;
            is_continued = true;
            for frame in frames {
                npc.frames_mut().push_frame(frame);
            }
            if let Some(active_op) = active_op {
                npc.active_op_mut().set(active_op);
            }
        } else {
            for (_, kind) in running.frames.iter().rev() {
                if let FrameKind::With { var, other } = *kind {
                    variables.restore_value(var, other);
                } else if let FrameKind::Using(mut slot) = *kind {
                    slot.release(npc);
                }
            }
            if let Some(id) = npc.core().running {
                restarted.push(id);
            }
            npc.core_mut().restart = npc.core().running.is_some();
        }
    }
    let is_timed_guard = npc
        .frames()
        .stack()
        .iter()
        .map(|frame| matches!(frame.kind, FrameKind::Guard { left: Some(_), .. }))
        .collect::<Vec<_>>();
    npc.timers_mut().clear_matching(
        |timer| matches!(timer, Timer::Guard(depth) if is_timed_guard.get(depth as usize) != Some(&true)),
    );
    for suspended in saved.suspended {
        match suspended.migrate(npc.ty, migration, renewed) {
            Some((id, progress, frames)) => {
                npc.frames_mut().add_suspended(id, progress);
                for frame in frames.into_iter().rev() {
                    npc.frames_mut().add_suspended_frame(id, frame);
                }
            }
            None => restarted.extend(migration.map_behavior(suspended.behavior)),
        }
    }
    (restarted, is_continued)
}
