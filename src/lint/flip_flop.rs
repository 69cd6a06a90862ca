//! The `flip-flop` lint: two behaviors preempt each other in rapid alternation.

use super::context::{Attribution, LintContext, Observation};
use super::script::collect_steps;
use super::{Lint, needs};
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{Behavior, BehaviorId, NpcType};

pub(super) const LINT: Lint = Lint {
    code: Code::FlipFlop,
    rationale: "Each takes over before the other has got anywhere, so the NPC dithers. Either their needs drift \
           across the preemption margin within a beat or two, or each starts the other before any time has \
           passed.",
    bad_example: r#"<npctype name="Donkey" preemption_margin="0">
  <behavior name="eat" initial="50" growth="2" decay="2">
    <wait duration="30" anim="eat"/>
  </behavior>
  <behavior name="drink" initial="50" growth="2" decay="2">
    <wait duration="30" anim="drink"/>
  </behavior>
</npctype>"#,
    good_example: r#"<npctype name="Donkey" preemption_margin="25">
  <behavior name="eat" initial="50" growth="2" decay="2">
    <wait duration="30" anim="eat"/>
  </behavior>
  <behavior name="drink" initial="50" growth="2" decay="2">
    <wait duration="30" anim="drink"/>
  </behavior>
</npctype>"#,
    check,
};

/// A behavior that is preempted within this many beats is assumed to be unintended.
const MAX_OSCILLATION_BEATS: f64 = 2.0;

struct Pair<'a> {
    first: &'a Behavior,
    second: &'a Behavior,
    cause: Cause,
}

#[derive(Clone, Copy)]
enum Cause {
    Drift,
    DirectSwitch,
}

fn check(context: &mut LintContext<'_>) {
    context.inspect_types(
        LINT.code,
        Attribution::Descendants,
        inspect_type,
        |context, _, Pair { first, second, cause }| {
            let (frequency, help) = match cause {
                Cause::Drift => {
                    ("every beat or two", "raise `preemption_margin`, or slow their `growth` and `decay`")
                }
                Cause::DirectSwitch => {
                    ("without letting any time pass", "add a <wait> or a test before one starts the other")
                }
            };
            let message = format!("`{}` and `{}` trade places {frequency}", first.name, second.name);
            RawDiagnostic::new(LINT.code, context.get_attribute_span(second.origin.span, "name"), message)
                .help(help)
                .with_related(context.get_attribute_span(first.origin.span, "name"), "this is the other")
        },
    );
}

fn inspect_type<'a>(ty: &'a NpcType, observations: &mut Vec<Observation<Pair<'a>>>) {
    let next: Vec<_> = ty.behavior_ids().map(|id| find_immediate_successor(ty, id)).collect();
    let drifts = |id: &BehaviorId| needs::starts_itself(ty.behavior(*id)) && ty.behavior(*id).when.is_none();
    let has_drift = ty.has_drift();
    let drifting: Vec<_> = ty.behavior_ids().filter(|id| has_drift && drifts(id)).collect();
    for id in ty.behavior_ids() {
        let second = ty.behavior(id);
        let direct_partner = next[id.index()].filter(|&other| other < id && next[other.index()] == Some(id));
        let mut earlier = drifting.iter().copied().take_while(|&other| other < id && drifts(&id));
        let found = direct_partner.map(|other| (other, Cause::DirectSwitch)).or_else(|| {
            Some((earlier.find(|&other| oscillates(ty, ty.behavior(other), second))?, Cause::Drift))
        });
        let finding = found.map(|(other, cause)| Pair { first: ty.behavior(other), second, cause });
        observations.push(Observation { element: second.origin.span, topic: second.name.clone(), finding });
    }
}

/// Whether `a` and `b` alternate. Between two switches, the difference of their needs must change by the sum
/// of both margins.
fn oscillates(ty: &NpcType, a: &Behavior, b: &Behavior) -> bool {
    let gap = needs::get_margin(ty, a) + needs::get_margin(ty, b);
    let is_preempted_soon = |running: &Behavior, rival: &Behavior| {
        let rate = running.decay + rival.growth;
        rate > 0.0
            && gap <= rate * MAX_OSCILLATION_BEATS * ty.settings.think.seconds()
            && rival.max > running.min + needs::get_margin(ty, running)
    };
    is_preempted_soon(a, b) && is_preempted_soon(b, a) && !needs::are_on_same_ladder(a, b)
}

/// Returns the behavior that `id` is guaranteed to start before any time passes.
fn find_immediate_successor(ty: &NpcType, id: BehaviorId) -> Option<BehaviorId> {
    let behavior = ty.behavior(id);
    let steps = collect_steps(ty, &behavior.script);
    for &step in &steps {
        if let Some(next) = step.goto_target() {
            return step.is_unconditional.then_some(next);
        } else if let Some((next, _)) = needs::find_preemptor(ty, id, step) {
            return (!behavior.resume).then_some(next);
        } else if step.may_take_time() || step.changes_brain() {
            return None;
        }
    }
    behavior.then.filter(|_| !needs::runs_until_interrupted(behavior, &steps))
}
