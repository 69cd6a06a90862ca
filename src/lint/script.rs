//! Static queries on scripts, which follow routine calls.

use rustc_hash::FxHashSet;

use crate::table::{
    Behavior, BehaviorId, Block, ClaimOp, Expr, Instant, Name, NpcType, Op, OpKind, PlaceBase, RoutineId,
    Timed,
};

/// An operation with its control-flow context.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub op: &'a Op,
    /// True if no branch, guard or timeout can skip the operation.
    pub is_unconditional: bool,
    /// True inside a `<loop>` with a constant count of at least 2.
    pub is_in_counted_loop: bool,
}

impl<'a> Step<'a> {
    pub fn instant(self) -> Option<&'a Instant> {
        match &self.op.kind {
            OpKind::Instant(instant) => Some(instant),
            _ => None,
        }
    }

    /// Whether the operation does work, as opposed to `End` and `Jump`.
    pub fn has_effect(self) -> bool {
        !matches!(self.op.kind, OpKind::End | OpKind::Jump(_))
    }

    pub fn may_take_time(self) -> bool {
        let is_zero = |expr: &Expr| expr.as_constant().is_some_and(|seconds| seconds <= 0.0);
        match &self.op.kind {
            OpKind::Wait { duration, random, .. } => {
                !(is_zero(duration) && random.as_ref().is_none_or(is_zero))
            }
            OpKind::Timed(_) => true,
            OpKind::Open { block, .. } => {
                matches!(**block, Block::While { .. } | Block::Guard { .. } | Block::Using(_))
            }
            _ => false,
        }
    }

    /// Whether the operation opens an infinite loop that is always reached.
    pub fn is_endless(self) -> bool {
        let OpKind::Open { block, .. } = &self.op.kind else { return false };
        let Block::Loop { iterations } = &**block else { return false };
        self.is_unconditional && iterations.as_constant().is_some_and(|count| count < 0.0)
    }

    pub fn goto_target(self) -> Option<BehaviorId> {
        match self.op.kind {
            OpKind::Goto(next) => Some(next),
            _ => None,
        }
    }

    pub fn changes_brain(self) -> bool {
        matches!(self.instant(), Some(Instant::ChangeBrain { .. }))
    }
}

/// Returns the operations of `script` in source order. A routine is inlined at its first call only.
pub(crate) fn collect_steps<'a>(ty: &'a NpcType, script: &'a [Op]) -> Vec<Step<'a>> {
    let mut collector =
        StepCollector { ty, steps: Vec::with_capacity(script.len()), called: FxHashSet::default() };
    collector.visit_script(script, true, false);
    collector.steps
}

/// Returns the behaviors that `then` and `<goto>` can start after `behavior`.
pub(crate) fn find_successors(ty: &NpcType, behavior: &Behavior) -> Vec<BehaviorId> {
    collect_steps(ty, &behavior.script)
        .into_iter()
        .filter_map(Step::goto_target)
        .chain(behavior.then)
        .collect()
}

struct StepCollector<'a> {
    ty: &'a NpcType,
    steps: Vec<Step<'a>>,
    called: FxHashSet<RoutineId>,
}

impl<'a> StepCollector<'a> {
    fn visit_script(&mut self, script: &'a [Op], is_unconditional: bool, is_in_counted_loop: bool) {
        let mut conditional_end = 0;
        let mut counted_loop_end = 0;
        for (index, op) in script.iter().enumerate() {
            let step = Step {
                op,
                is_unconditional: is_unconditional && index >= conditional_end,
                is_in_counted_loop: is_in_counted_loop || index < counted_loop_end,
            };
            self.steps.push(step);
            match &op.kind {
                OpKind::Branch { otherwise: target, .. }
                | OpKind::Choose { otherwise: target, .. }
                | OpKind::Jump(target) => {
                    conditional_end = conditional_end.max(target.index());
                }
                OpKind::Open { block, end } => match &**block {
                    Block::While { .. } | Block::Guard { .. } => {
                        conditional_end = conditional_end.max(end.index())
                    }
                    Block::Loop { iterations }
                        if iterations.as_constant().is_some_and(|count| count >= 2.0) =>
                    {
                        counted_loop_end = counted_loop_end.max(end.index());
                    }
                    _ => {}
                },
                OpKind::Call { routine, .. } if self.called.insert(*routine) => {
                    self.visit_script(
                        &self.ty.routines[routine.index()].script,
                        step.is_unconditional,
                        step.is_in_counted_loop,
                    );
                }
                _ => {}
            }
        }
    }
}

/// Returns the claim if `op` is a `<claim>` of a resource. A claim of `perception` with an `event` is
/// excluded, because it only decides who reacts first.
pub(super) fn get_claim(op: &Op) -> Option<&ClaimOp> {
    match &op.kind {
        OpKind::Timed(timed) if let Timed::Claim(bid) = &**timed => Some(bid),
        OpKind::Instant(instant) if let Instant::Claim { claim_op: bid, .. } = &**instant => {
            (bid.claim.of.base != PlaceBase::Perception).then_some(bid)
        }
        _ => None,
    }
}

/// Returns the label if `op` is a `<release>`.
pub(super) fn get_release_label(op: &Op) -> Option<&Name> {
    match &op.kind {
        OpKind::Instant(instant) if let Instant::Release { label, .. } = &**instant => Some(label),
        _ => None,
    }
}
