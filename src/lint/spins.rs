//! The `spins` lint: a behavior takes no time and keeps its need, so it runs on every beat.

use super::context::{Attribution, LintContext, Observation};
use super::script::{Step, collect_steps};
use super::{Lint, events, needs};
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{Behavior, BehaviorId, Instant, Locator, NpcType, Obj, Raise, Reaction};

pub(super) const LINT: Lint = Lint {
    code: Code::Spins,
    rationale: "It is over at the instant that it begins and is then chosen again, on every beat. Its operations \
           repeat five times a second, and no behavior with a lower need gets a turn.",
    bad_example: r#"<npctype name="Crier">
  <behavior name="greet" initial="100">
    <talk text="Good morning!" target="no"/>
  </behavior>
  <behavior name="stroll" initial="50"><move duration="5"/></behavior>
</npctype>"#,
    good_example: r#"<npctype name="Crier">
  <behavior name="greet" initial="100" completion_decay="-1">
    <talk text="Good morning!" target="no"/>
  </behavior>
  <behavior name="stroll" initial="50"><move duration="5"/></behavior>
</npctype>"#,
    check,
};

struct Spin<'a> {
    behavior: &'a Behavior,
    starved: Option<&'a Behavior>,
    runs_until_interrupted: bool,
}

fn check(context: &mut LintContext<'_>) {
    context.inspect_types(LINT.code, Attribution::Descendants, inspect_type, |context, _, spin| {
        let mut message =
            format!("`{}` takes no time and keeps its need, so it runs on every beat", spin.behavior.name);
        if let Some(starved) = spin.starved {
            message += &format!(" and starves `{}`", starved.name);
        }
        let help = if spin.runs_until_interrupted || spin.behavior.when.is_some() {
            "add a <wait>"
        } else {
            "add completion_decay=\"-1\" to run it once, or a <wait> to slow it down"
        };
        RawDiagnostic::new(LINT.code, context.get_attribute_span(spin.behavior.origin.span, "name"), message)
            .help(help)
    });
}

fn inspect_type<'a>(ty: &'a NpcType, observations: &mut Vec<Observation<Spin<'a>>>) {
    for (id, reactions) in ty.behavior_ids().zip(needs::group_reactions_by_behavior(ty)) {
        let behavior = ty.behavior(id);
        let steps = collect_steps(ty, &behavior.script);
        let finding = find_spin(ty, id, &steps, &reactions);
        observations.push(Observation {
            element: behavior.origin.span,
            topic: behavior.name.clone(),
            finding,
        });
    }
}

fn find_spin<'a>(
    ty: &'a NpcType,
    id: BehaviorId,
    steps: &[Step<'_>],
    reactions: &[&Reaction],
) -> Option<Spin<'a>> {
    let behavior = ty.behavior(id);
    let may_wait_or_exit = |&step: &Step<'_>| {
        let lowers_need = matches!(step.instant(), Some(Instant::Locate(locate)) if matches!(locate.obj, Obj::Fixed(Locator::MostHated)));
        lowers_need
            || step.may_take_time()
            || step.goto_target().is_some()
            || step.changes_brain()
            || needs::find_preemptor(ty, id, step).is_some()
    };
    if steps.is_empty() || behavior.then.is_some() || steps.iter().any(may_wait_or_exit) {
        return None;
    }
    let runs_until_interrupted = needs::runs_until_interrupted(behavior, steps);
    let is_visible_effect = |step: &Step<'_>| {
        matches!(step.instant(), Some(Instant::Talk { .. } | Instant::Emote(_) | Instant::Noise { .. }))
    };
    let need = match &behavior.when {
        // Any other operation may be what makes its condition false.
        Some(when) if steps.iter().all(is_visible_effect) => when.need.as_constant()?,
        None if needs::keeps_need(behavior, steps) => {
            get_max_lasting_need(behavior, reactions, runs_until_interrupted)
        }
        _ => return None,
    };
    let fired = events::collect_from_behavior(behavior, steps);
    let lowers_itself = reactions.iter().any(|reaction| {
        needs::may_lower(reaction) && fired.iter().any(|firing| *firing.event == reaction.event)
    });
    let raises_others =
        fired.iter().flat_map(|firing| ty.get_reaction_indexes(firing.event.event())).any(|&index| {
            let reaction = &ty.reactions[index as usize];
            needs::may_raise(reaction) && reaction.behaviors.iter().any(|&other| other != id)
        });
    if need <= 0.0 || lowers_itself || raises_others {
        return None;
    }
    let is_starved = |other: &&Behavior| {
        other.name != behavior.name
            && other.growth <= 0.0
            && needs::get_initial_need(other) > 0.0
            && needs::get_initial_need(other) < need
    };
    let starved = ty.behaviors.iter().map(|other| &**other).find(is_starved);
    // The behavior with the lowest need may be an intended idle.
    (starved.is_some() || steps.iter().any(is_visible_effect)).then_some(Spin {
        behavior,
        starved,
        runs_until_interrupted,
    })
}

/// Returns the highest need that `behavior` can reach and keep. A guaranteed raise is reverted on completion
/// (rule N7).
fn get_max_lasting_need(behavior: &Behavior, reactions: &[&Reaction], runs_until_interrupted: bool) -> f64 {
    let get_raised_need = |reaction: &&Reaction| match &reaction.raise {
        Raise::Absolute(need) => need.as_constant().unwrap_or(f64::INFINITY),
        Raise::Delta(_) if needs::may_raise(reaction) => f64::INFINITY,
        Raise::Guaranteed if runs_until_interrupted => f64::INFINITY,
        _ => 0.0,
    };
    let unraised_need = if behavior.growth > 0.0 { f64::INFINITY } else { needs::get_initial_need(behavior) };
    reactions.iter().map(get_raised_need).fold(unraised_need, f64::max).min(behavior.max)
}
