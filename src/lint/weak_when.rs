//! The `weak-when` lint: a behavior's `when` can never hold, or its `need` is too low to start it.

use rustc_hash::FxHashSet;

use super::constants::KnownValues;
use super::context::{Attribution, LintContext, Observation};
use super::min_need::MinNeed;
use super::script::find_successors;
use super::{Lint, needs};
use crate::expr::Leaf;
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{Atom, Behavior, BehaviorId, Builtin, NpcType, Time, When};

pub(super) const LINT: Lint = Lint {
    code: Code::WeakWhen,
    rationale: "Its test holds and nothing happens. A rival that completes now and then must be passed; one that loops \
           must be passed by its preemption margin. A rival with the same test and a higher need always wins. \
           A test that asks a meter or the clock for a number outside its range never holds at all.",
    bad_example: r#"<npctype name="Miner">
  <behavior name="dig" initial="50" loop="yes"><wait duration="5" anim="dig"/></behavior>
  <behavior name="sleep" when="hour >= 22" need="60"><wait duration="60"/></behavior>
</npctype>"#,
    good_example: r#"<npctype name="Miner">
  <behavior name="dig" initial="50" loop="yes"><wait duration="5" anim="dig"/></behavior>
  <behavior name="sleep" when="hour >= 22" need="80"><wait duration="60"/></behavior>
</npctype>"#,
    check,
};

struct WeakWhen<'a> {
    behavior: &'a Behavior,
    need: f64,
    rival: &'a Behavior,
    /// The rival's need, which must be exceeded by `margin`.
    rival_need: f64,
    margin: f64,
}

/// A behavior with `when`, and the range of its `need`.
#[derive(Clone, Copy)]
struct Conditional<'a> {
    id: BehaviorId,
    behavior: &'a Behavior,
    when: &'a When,
    lowest_need: f64,
    highest_need: f64,
}

fn check(context: &mut LintContext<'_>) {
    context.inspect_types(LINT.code, Attribution::Descendants, inspect_type, describe_finding);
    context.inspect_types(
        LINT.code,
        Attribution::Descendants,
        inspect_condition_ranges,
        |context, _, behavior: &&Behavior| {
            let message = format!("the `when` of `{}` can never hold", behavior.name);
            RawDiagnostic::new(LINT.code, context.get_attribute_span(behavior.origin.span, "when"), message).help(
            "a meter stays within its `min` and `max`, which are 0 and 1 by default; `hour` is from 0 to 23",
        )
        },
    );
}

/// Only literals in the test count, because setting a variable out of range is a way to disable a behavior.
fn inspect_condition_ranges<'a>(ty: &'a NpcType, observations: &mut Vec<Observation<&'a Behavior>>) {
    let values = std::cell::LazyCell::new(|| KnownValues::from_constants(ty));
    let limit = |leaf: Leaf<'_, Atom>| match leaf {
        Leaf::LowerBound(Atom::Meter(id)) => values.eval(&ty.meters[id.index()].min),
        Leaf::UpperBound(Atom::Meter(id)) => values.eval(&ty.meters[id.index()].max),
        Leaf::LowerBound(Atom::Builtin(Builtin::Hour | Builtin::Minute)) => Some(0.0),
        Leaf::UpperBound(Atom::Builtin(Builtin::Hour)) => Some(23.0),
        Leaf::UpperBound(Atom::Builtin(Builtin::Minute)) => Some(59.0),
        _ => None,
    };
    for behavior in &ty.behaviors {
        let Some(when) = behavior.when.as_ref().filter(|when| when.test.eval_partial(&|_| None).is_none())
        else {
            continue;
        };
        let finding = (when.test.eval_partial(&limit) == Some(0.0)).then_some(&**behavior);
        observations.push(Observation {
            element: behavior.origin.span,
            topic: behavior.name.clone(),
            finding,
        });
    }
}

fn inspect_type<'a>(ty: &'a NpcType, observations: &mut Vec<Observation<WeakWhen<'a>>>) {
    if ty.behaviors.iter().all(|behavior| behavior.when.is_none()) {
        return;
    }
    // Melee lowers the need only after the fight, which is too late for a `when` that should interrupt it.
    let min_need = MinNeed::find_highest(ty, &needs::group_reactions_by_behavior(ty), |_| false);
    let successor_ids: FxHashSet<_> =
        ty.behaviors.iter().flat_map(|behavior| find_successors(ty, behavior)).collect();
    let [low, high] = KnownValues::from_unwritten_ranges(ty);
    let spawn_values = KnownValues::from_spawn(ty);
    let to_conditional = |id| {
        let behavior = ty.behavior(id);
        let when = behavior.when.as_ref()?;
        let a = low.eval(&when.need)?.min(behavior.max);
        let b = high.eval(&when.need)?.min(behavior.max);
        Some(Conditional { id, behavior, when, lowest_need: a.min(b), highest_need: a.max(b) })
    };
    let conditionals: Vec<_> = ty.behavior_ids().filter_map(to_conditional).collect();
    for &Conditional { id, behavior, when, highest_need: need, .. } in &conditionals {
        let competes_with = |rival: &Behavior| !behavior.when_dead || rival.when_dead;
        let below_min_need = min_need.filter(|min_need| {
            // No behavior is running at the first decision, so no margin applies.
            let is_first = spawn_values.eval(&when.test).is_some_and(|value| value != 0.0);
            let min_need = MinNeed { margin: if is_first { 0.0 } else { min_need.margin }, ..*min_need };
            competes_with(min_need.behavior) && !min_need.is_exceeded_by(id, need)
        });
        let below_min_need = below_min_need
            .map(|min_need| (min_need.behavior, needs::get_initial_need(min_need.behavior), min_need.margin));
        let find_same_test_rival = || {
            let wins =
                |rival: BehaviorId, rival_need: f64| rival_need > need || (rival_need == need && rival < id);
            let rival = conditionals.iter().find(|rival| {
                let is_always_available = rival.when.retry == Time::ZERO
                    && rival.behavior.ladder_rank.is_none()
                    && competes_with(rival.behavior);
                rival.id != id
                    && is_always_available
                    && wins(rival.id, rival.lowest_need)
                    && rival.when.test == when.test
                    && !uses_random(&when.test)
            })?;
            Some((rival.behavior, rival.lowest_need, 0.0))
        };
        // A need of 0 is a way to disable a behavior.
        let is_enabled = need > 0.0 && !successor_ids.contains(&id) && high.eval(&when.test) != Some(0.0);
        let finding = below_min_need.or_else(find_same_test_rival).filter(|_| is_enabled);
        let finding =
            finding.map(|(rival, rival_need, margin)| WeakWhen { behavior, need, rival, rival_need, margin });
        observations.push(Observation {
            element: behavior.origin.span,
            topic: behavior.name.clone(),
            finding,
        });
    }
}

fn uses_random(test: &crate::table::Expr) -> bool {
    let mut found = false;
    test.visit_atoms(&mut |atom| found |= *atom == Atom::Builtin(Builtin::Random));
    found
}

fn describe_finding(context: &LintContext<'_>, _: &NpcType, weak: &WeakWhen<'_>) -> RawDiagnostic {
    let WeakWhen { behavior, need, rival, rival_need, margin } = *weak;
    let mut message = format!("`{}` has a need of only {need}, but `{}` ", behavior.name, rival.name);
    message += &match rival.when {
        Some(_) => format!("has {rival_need} under the same test"),
        None if margin > 0.0 => format!("stays at {rival_need} and holds on by a margin of {margin}"),
        None => format!("stays at {rival_need}"),
    };
    RawDiagnostic::new(LINT.code, context.get_attribute_span(behavior.origin.span, "need"), message)
        .help(format!("give it a `need` above {}", rival_need + margin))
        .with_related(context.get_attribute_span(rival.origin.span, "name"), "this is the rival")
}
