//! Executes the running behavior's script: blocks, calls and failure.

use crate::api::Happening;
use crate::runtime::behavior::ops::{self, instant, locate, motion};
use crate::runtime::behavior::{frames, reactions, selection};
use crate::runtime::components::active_op::ActiveOp;
use crate::runtime::components::frames::{Cursor, Frame, FrameKind, OpState, Slot};
use crate::runtime::components::pages::NpcCore;
use crate::runtime::components::timers::{Timer, TimerClass};
use crate::runtime::components::view::StateChange;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::result::{Flow, OpError, OpResult};
use crate::runtime::eval::{self, group_state, resolve};
use crate::syntax::Span;
use crate::table::{Alternative, Argument, BehaviorId, Block, Instant, Op, OpKind, Pc, RoutineId, Time};

fn get_op<'a>(npc: &EvalContext<'a>, cursor: Cursor) -> Option<&'a Op> {
    cursor.get_op(npc.ty, npc.core().running?)
}

pub(crate) fn get_remaining_time(npc: &EvalContext) -> Time {
    if npc.core().deadline == Time::NEVER { Time::NEVER } else { npc.core().deadline - npc.now }
}

/// Begins the operation at the cursor. Returns whether selection must run again.
#[inline]
pub(crate) fn try_step(npc: &mut NpcContext) -> bool {
    let Some(running) = npc.core().running else { return npc.wake.next_type.is_some() };
    let can_begin = !matches!(npc.core().op_state, OpState::Waiting | OpState::Busy) && !npc.wake.is_stalled;
    can_begin && selection::try_count_operation(npc) && run_step(npc, running)
}

#[inline(never)]
fn run_step(npc: &mut NpcContext, running: BehaviorId) -> bool {
    npc.mark_changed(StateChange::STATUS);
    if leave_ended_guard(npc) {
        return true;
    }
    if group_state::is_awaiting_slot(npc) {
        return false;
    }
    if npc.core().cursor == Cursor::TOP && npc.core().op_state != OpState::Interrupted {
        selection::record_pass_start(npc, running);
    }
    let Some(op) = npc.core().cursor.get_op(npc.ty, running) else {
        if npc.core().cursor == Cursor::TOP {
            // Rule N9.
            npc.core_mut().op_state = OpState::Waiting;
            npc.core_mut().deadline = Time::NEVER;
            return false;
        }
        close_blocks(npc);
        return true;
    };
    npc.span = op.span;
    let result = begin_op(npc, running, op);
    handle_result(npc, op, result) || npc.dispatch.accepted
}

#[inline]
fn begin_op(npc: &mut NpcContext, running: BehaviorId, op: &Op) -> OpResult {
    let remaining_time = (npc.core().op_state == OpState::Interrupted).then_some(npc.core().deadline);
    match &op.kind {
        OpKind::Wait { duration, random, anim } => {
            ops::begin_wait(npc, duration, random.as_ref(), anim.as_ref(), remaining_time)
        }
        OpKind::Timed(timed) => ops::begin_op(npc, timed, remaining_time),
        OpKind::Instant(op) => {
            let result = match &**op {
                Instant::Locate(op) => locate::run_locate(npc, op, true),
                op => instant::run_instant(npc, op).map(|()| Flow::Done),
            };
            if let Err(OpError::Faulted) = result { Ok(Flow::Done) } else { result }
        }
        OpKind::Open { block, end } => open_block(npc, block, *end),
        OpKind::Branch { test, otherwise } => {
            Ok(if eval::evaluate_test(npc, test) { Flow::Done } else { jump_to(npc.core_mut(), *otherwise) })
        }
        OpKind::Choose { options, otherwise } => {
            let target_pc = choose_option(npc, options).unwrap_or(*otherwise);
            Ok(jump_to(npc.core_mut(), target_pc))
        }
        OpKind::Call { routine, args } => {
            pass_arguments(npc, args)?;
            Ok(call_routine(npc, *routine, FrameKind::Call { args: args.len() as u8 }))
        }
        OpKind::Goto(next) => {
            selection::complete_behavior(npc, running, Some((*next, op.span)));
            Ok(Flow::Moved)
        }
        OpKind::End | OpKind::Jump(_) => Ok(Flow::Moved),
    }
}

/// Updates the running operation, and moves the cursor on if it has ended.
pub(crate) fn update_running_op(npc: &mut NpcContext) {
    if let Some(depth) = group_state::find_refused_slot(npc) {
        // Selection interrupts a dead NPC's behavior unless it has `when_dead`.
        let continues =
            npc.core().running.is_some_and(|id| !npc.core().dead || npc.ty.behavior(id).when_dead);
        if continues {
            leave_without_slot(npc, depth);
        }
        return;
    }
    if npc.core().op_state == OpState::Waiting && npc.now < npc.core().deadline {
        return;
    }
    match (npc.core().op_state, get_op(npc, npc.core().cursor)) {
        (OpState::Waiting, Some(op)) => _ = handle_result(npc, op, Ok(Flow::Done)),
        (OpState::Busy, Some(op @ Op { kind: OpKind::Timed(timed), .. })) => {
            npc.span = op.span;
            let result = ops::update_op(npc, timed);
            handle_result(npc, op, result);
        }
        _ => {}
    }
}

/// Fails at the `<using>` whose frame is at `depth`.
#[inline(never)]
fn leave_without_slot(npc: &mut NpcContext, depth: usize) {
    npc.core_mut().cursor = npc.frames().stack()[depth].opened_at;
    abort_operation(npc);
    frames::unwind_to(npc, depth);
    if let Some(op) = get_op(npc, npc.core().cursor) {
        handle_result(npc, op, Err("no slot is free".into()));
    }
}

/// Applies the `result` of `op`. Returns whether the operation has ended.
fn handle_result(npc: &mut NpcContext, op: &Op, result: OpResult) -> bool {
    match result {
        Ok(Flow::Pending) => return false,
        Ok(Flow::Done) => {
            abort_operation(npc);
            npc.core_mut().cursor = npc.core().cursor.advance_past(npc.core().cursor.pc);
        }
        Ok(Flow::Moved) => {}
        Err(OpError::Failed(reason)) => handle_failure(npc, op, reason),
        Err(OpError::Faulted) => handle_failure(npc, op, "a number could not be worked out"),
    }
    npc.mark_changed(StateChange::STATUS);
    close_blocks(npc);
    true
}

/// Stops the running operation, and returns its state.
pub(crate) fn abort_operation(npc: &mut NpcContext) -> Option<ActiveOp> {
    let op_state = std::mem::replace(&mut npc.core_mut().op_state, OpState::NotStarted);
    if matches!(op_state, OpState::Busy | OpState::Interrupted) { ops::cancel_op(npc) } else { None }
}

/// Ends the running operation and leaves every block.
pub(crate) fn abort_script(npc: &mut NpcContext) {
    abort_operation(npc);
    frames::unwind_to(npc, 0);
}

fn jump_to(core: &mut NpcCore, pc: Pc) -> Flow {
    core.cursor.pc = pc;
    core.op_state = OpState::NotStarted;
    Flow::Moved
}

/// Pushes a frame for each of `args`. If one fails, the failure handling pops those before it.
#[inline(never)]
fn pass_arguments(npc: &mut NpcContext, args: &[Argument]) -> OpResult<()> {
    for argument in args {
        let kind = match argument {
            Argument::Number(number) => FrameKind::Number(eval::evaluate_number(npc, number)?),
            Argument::Place(place) => FrameKind::Place(resolve::substitute_parameter(npc, place)),
        };
        frames::open_frame(npc, kind);
    }
    Ok(())
}

pub(crate) fn call_routine(npc: &mut NpcContext, routine: RoutineId, frame: FrameKind) -> Flow {
    npc.emit_step(|npc| Happening::Call(npc.ty.routines[routine.index()].name.clone()));
    frames::open_frame(npc, frame);
    npc.core_mut().cursor.routine = Some(routine);
    jump_to(npc.core_mut(), Pc(0))
}

#[inline(never)]
fn open_block(npc: &mut NpcContext, block: &Block, end: Pc) -> OpResult {
    let round_began = npc.now;
    let kind = match block {
        Block::Loop { iterations } => {
            let iteration_count = eval::evaluate_number(npc, iterations)?;
            FrameKind::Loop {
                left: (iteration_count >= 0.0).then(|| (iteration_count as u64).saturating_sub(1)),
                round_began,
            }
        }
        Block::While { test } if eval::evaluate_test(npc, test) => {
            FrameKind::Loop { left: None, round_began }
        }
        Block::While { .. } => {
            let exit = npc.core().cursor.advance_past(end).pc;
            return Ok(jump_to(npc.core_mut(), exit));
        }
        Block::Try { .. } => FrameKind::Try,
        Block::Using(using) => FrameKind::Using(Slot::new(npc, using)?),
        Block::With { var, value } => {
            let current_value = npc.variables().get_local(*var);
            FrameKind::With { var: *var, other: eval::evaluate_or(npc, value, current_value) }
        }
        Block::Guard { timeout, until } => {
            let left = timeout.as_ref().map(|timeout| eval::evaluate_duration(npc, timeout)).transpose()?;
            FrameKind::Guard { left, has_test: until.is_some() }
        }
    };
    frames::open_frame(npc, kind);
    Ok(Flow::Done)
}

/// The operation at `opened_at`, the block that it opens, and the end of that block.
fn get_block<'a>(npc: &EvalContext<'a>, opened_at: Cursor) -> Option<(&'a Op, &'a Block, Pc)> {
    let op = get_op(npc, opened_at)?;
    if let OpKind::Open { block, end } = &op.kind { Some((op, block, *end)) } else { None }
}

/// Moves the cursor past consecutive block ends, since these count as part of the previous operation (rule T5).
fn close_blocks(npc: &mut NpcContext) {
    while let Some(running) =
        npc.core().running.filter(|_| !npc.wake.is_stalled && !group_state::is_awaiting_slot(npc))
    {
        match npc.core().cursor.get_op(npc.ty, running).map(|op| &op.kind) {
            Some(OpKind::Jump(target_pc)) => _ = jump_to(npc.core_mut(), *target_pc),
            // An `End` is not counted as an operation, but a new iteration returns to `try_step`, which bounds an
            // empty loop.
            Some(OpKind::End) if close_block(npc) => {}
            Some(_) => return,
            None if npc.core().cursor.routine.is_some() => leave_routine(npc),
            None => return selection::end_pass(npc, running),
        }
    }
}

/// Returns false if the block is a loop that continues.
#[inline(never)]
fn close_block(npc: &mut NpcContext) -> bool {
    let was_stalled =
        std::mem::replace(&mut npc.core_mut().op_state, OpState::NotStarted) == OpState::Stalled;
    if let Some(&Frame { opened_at, kind: FrameKind::Loop { left, round_began } }) =
        npc.frames().stack().last()
    {
        let continues = match get_block(npc, opened_at) {
            Some((op, Block::While { test }, _)) => {
                npc.span = op.span;
                eval::evaluate_test(npc, test)
            }
            _ => left != Some(0),
        };
        if continues && left.is_none() && round_began == npc.now && !was_stalled {
            selection::stall_behavior(npc);
            return false;
        }
        if continues {
            let kind =
                FrameKind::Loop { left: left.map(|left| left.saturating_sub(1)), round_began: npc.now };
            frames::pop_frame(npc);
            frames::push_frame(npc, Frame { opened_at, kind });
            npc.core_mut().cursor = opened_at.advance_past(opened_at.pc);
            return false;
        }
    }
    frames::pop_frame(npc);
    npc.core_mut().cursor = npc.core().cursor.advance_past(npc.core().cursor.pc);
    true
}

#[inline(never)]
fn leave_routine(npc: &mut NpcContext) {
    match frames::pop_frame(npc) {
        Some(Frame { opened_at, kind: FrameKind::Step { travel, .. } }) => {
            motion::resume_move(npc, opened_at, travel)
        }
        Some(Frame { opened_at, kind }) => {
            if let FrameKind::Call { args } = kind {
                frames::unwind_to(npc, npc.frames().stack().len().saturating_sub(args.into()));
            }
            npc.core_mut().cursor = opened_at.advance_past(opened_at.pc);
        }
        None => npc.core_mut().cursor = Cursor::TOP,
    }
}

/// Leaves the outermost block whose `timeout` has expired or whose `until` is true. Returns whether there was one.
#[inline]
pub(crate) fn leave_ended_guard(npc: &mut NpcContext) -> bool {
    (npc.frames().has_tested_guard() || npc.timers().get_earliest(TimerClass::Wake) <= npc.now)
        && check_guards(npc)
}

#[inline(never)]
fn check_guards(npc: &mut NpcContext) -> bool {
    let exit = (0..npc.frames().stack().len()).find_map(|depth| Some((depth, find_guard_exit(npc, depth)?)));
    let Some((depth, next)) = exit else { return false };
    npc.mark_changed(StateChange::STATUS);
    abort_operation(npc);
    frames::unwind_to(npc, depth);
    npc.core_mut().cursor = next;
    npc.wake.is_stalled = false;
    close_blocks(npc);
    true
}

fn find_guard_exit(npc: &mut EvalContext, depth: usize) -> Option<Cursor> {
    let Frame { opened_at, kind: FrameKind::Guard { .. } } = npc.frames().stack()[depth] else {
        return None;
    };
    let (op, Block::Guard { until, .. }, end) = get_block(npc, opened_at)? else { return None };
    npc.span = op.span;
    npc.eval_state.depth = Some(depth);
    let has_ended = npc.timers().is_due(Timer::Guard(depth as u32))
        || until.as_ref().is_some_and(|until| eval::evaluate_test(npc, until));
    npc.eval_state.depth = None;
    has_ended.then(|| opened_at.advance_past(end))
}

#[inline(never)]
fn handle_failure(npc: &mut NpcContext, op: &Op, reason: &'static str) {
    abort_operation(npc);
    let Some(running) = npc.core().running else { return };
    let catches_failure = |frame: &Frame| matches!(frame.kind, FrameKind::Try | FrameKind::Step { .. });
    let Some(depth) = npc.frames().stack().iter().rposition(catches_failure) else {
        return selection::fail_behavior(npc, running, op, reason);
    };
    frames::unwind_to(npc, depth + 1);
    match frames::pop_frame(npc) {
        Some(Frame { opened_at, kind: FrameKind::Step { step, avoid_for, travel } }) => {
            motion::avoid_step(npc, step, avoid_for);
            motion::resume_move(npc, opened_at, travel);
        }
        Some(Frame { opened_at, .. }) => {
            if let Some((_, Block::Try { recover }, _)) = get_block(npc, opened_at) {
                npc.core_mut().cursor = Cursor { pc: *recover, ..opened_at };
            }
        }
        None => {}
    }
    if let Some(event) = &op.failure {
        reactions::fire_event(npc, event.event());
    }
}

/// Runs the `body` of the reaction or trigger that `key` identifies. Stops at a failure, and returns its span and
/// reason.
pub(crate) fn run_body(npc: &mut NpcContext, body: &[Op], key: u64) -> Result<(), (Span, &'static str)> {
    let outer_site_key = npc.dispatch.site_key;
    let mut pc = 0;
    let mut result = Ok(());
    while let Some(op) = body.get(pc).filter(|_| result.is_ok()) {
        if !selection::try_count_operation(npc) {
            result = Err((op.span, "too many operations ran with no time passing"));
            break;
        }
        npc.span = op.span;
        npc.dispatch.site_key = Some(key.wrapping_add(pc as u64));
        pc += 1;
        match &op.kind {
            OpKind::Branch { test, otherwise } if !eval::evaluate_test(npc, test) => pc = otherwise.index(),
            OpKind::Choose { options, otherwise } => {
                pc = choose_option(npc, options).unwrap_or(*otherwise).index()
            }
            OpKind::Jump(target_pc) => pc = target_pc.index(),
            OpKind::Instant(instant) => {
                if let Err(OpError::Failed(reason)) = instant::run_instant(npc, instant) {
                    if let Some(event) = &op.failure {
                        reactions::fire_event(npc, event.event());
                    }
                    result = Err((op.span, reason));
                }
            }
            _ => {}
        }
    }
    npc.dispatch.site_key = outer_site_key;
    result
}

/// `<choose>`, by weighted reservoir sampling: each option replaces the choice with probability `weight /
/// total_weight`.
#[inline(never)]
fn choose_option(npc: &mut EvalContext, options: &[Alternative]) -> Option<Pc> {
    let mut chosen = None;
    let mut total_weight = 0.0;
    for option in options {
        let is_enabled = option.when.as_ref().is_none_or(|when| eval::evaluate_test(npc, when));
        let weight =
            if is_enabled { eval::evaluate_f32(npc, &option.weight).map_or(0.0, f64::from) } else { 0.0 };
        if weight > 0.0 {
            total_weight += weight;
            if npc.draw_random() * total_weight < weight {
                chosen = Some(option.start);
            }
        }
    }
    chosen
}

/// A key that identifies the running operation within its type, and is stable across saves.
pub(crate) fn get_site_key(npc: &EvalContext) -> u64 {
    let Cursor { routine, pc } = npc.core().cursor;
    let script = routine.map(|routine| &npc.ty.routines[routine.index()].origin);
    let script = script.or(npc.core().running.map(|running| &npc.ty.behavior(running).origin));
    npc.dispatch.site_key.unwrap_or(script.map_or(0, |origin| origin.fingerprint).wrapping_add(pc.0.into()))
}
