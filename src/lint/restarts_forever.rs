//! The `restarts-forever` lint: a behavior raises its own preemptor midway, and restarts from the top.

use super::context::{Attribution, LintContext, Observation};
use super::script::{Step, collect_steps};
use super::{Lint, events, needs};
use crate::syntax::{Code, RawDiagnostic, Span};
use crate::table::{Behavior, BehaviorId, NpcType, Reaction};

pub(super) const LINT: Lint = Lint {
    code: Code::RestartsForever,
    rationale: "The other behavior interrupts this one. When that is over, this one starts from the top, comes to \
           the same <percept> and is interrupted again, so the operations after it never run.",
    bad_example: r#"<npctype name="Porter">
  <behavior name="deliver" initial="50">
    <wait duration="2" anim="lift"/>
    <percept event="go"/>
    <wait duration="2" anim="drop"/>
  </behavior>
  <behavior name="walk"><move duration="10"/></behavior>
  <react event="go" behavior="walk"/>
</npctype>"#,
    good_example: r#"<npctype name="Porter">
  <behavior name="deliver" initial="50" resume="yes">
    <wait duration="2" anim="lift"/>
    <percept event="go"/>
    <wait duration="2" anim="drop"/>
  </behavior>
  <behavior name="walk"><move duration="10"/></behavior>
  <react event="go" behavior="walk"/>
</npctype>"#,
    check,
};

struct Restart<'a> {
    behavior: &'a Behavior,
    preemptor: &'a Behavior,
    percept: Span,
}

fn check(context: &mut LintContext<'_>) {
    context.inspect_types(LINT.code, Attribution::Descendants, inspect_type, |context, _, restart| {
        let name = &restart.behavior.name;
        let preemptor = &restart.preemptor.name;
        let message = format!(
            "`{name}` raises `{preemptor}` midway and then starts from the top, so it never finishes"
        );
        RawDiagnostic::new(
            LINT.code,
            context.get_attribute_span(restart.behavior.origin.span, "name"),
            message,
        )
        .help(format!("add resume=\"yes\" to `{name}`"))
        .with_related(context.get_attribute_span(restart.percept, "event"), "it never gets past this")
    });
}

fn inspect_type<'a>(ty: &'a NpcType, observations: &mut Vec<Observation<Restart<'a>>>) {
    let reactions = needs::group_reactions_by_behavior(ty);
    for (id, reached) in ty.behavior_ids().zip(needs::find_reachable_behaviors(ty)) {
        let behavior = ty.behavior(id);
        if reached && !behavior.resume && behavior.when.is_none() {
            let finding = find_restart(ty, id, &reactions[id.index()]);
            observations.push(Observation {
                element: behavior.origin.span,
                topic: behavior.name.clone(),
                finding,
            });
        }
    }
}

fn find_restart<'a>(ty: &'a NpcType, id: BehaviorId, reactions: &[&Reaction]) -> Option<Restart<'a>> {
    let behavior = ty.behavior(id);
    let behavior_steps = collect_steps(ty, &behavior.script);
    let last = behavior_steps.iter().rposition(|step| step.has_effect())?;
    let mut midway =
        behavior_steps.iter().enumerate().filter(|&(index, step)| index < last || step.is_in_counted_loop);
    let (step, (preemptor, reaction)) =
        midway.find_map(|(_, &step)| Some((step, needs::find_preemptor(ty, id, step)?)))?;

    // The switch may be intended: a reaction changes the need when the preemptor starts or while it runs.
    let preemptor = ty.behavior(preemptor);
    let preemptor_steps = collect_steps(ty, &preemptor.script);
    let fired = events::collect_from_behavior(preemptor, &preemptor_steps);
    let changes_need = |other: &&Reaction| {
        Some(&other.event) == behavior.interrupt.as_ref()
            || (needs::may_lower(other)
                && (other.event == reaction.event || fired.iter().any(|firing| *firing.event == other.event)))
    };
    let is_intended =
        reactions.iter().any(changes_need) || preemptor_steps.into_iter().any(Step::changes_brain);
    (!is_intended).then_some(Restart { behavior, preemptor, percept: step.op.span })
}
