//! The `weak-reaction` lint: a reaction cannot raise a need enough for its behavior to start.

use rustc_hash::FxHashSet;

use super::context::{Attribution, LintContext, Observation};
use super::min_need::MinNeed;
use super::script::{Step, find_successors};
use super::{Lint, needs};
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{Behavior, BehaviorId, Instant, Locator, NpcType, Obj, OpKind, Raise, Reaction, Timed};

pub(super) const LINT: Lint = Lint {
    code: Code::WeakReaction,
    rationale: "The NPC seems to ignore the event. If the reaction has a `delta`, the need piles up and the behavior \
           starts after some later event, which is harder still to understand. A rival that completes now and \
           then must be passed; one that loops must be passed by its preemption margin.",
    bad_example: r#"<npctype name="Baker">
  <behavior name="idle" initial="50"><wait duration="1"/></behavior>
  <behavior name="bake" completion_decay="-1"><wait duration="90"/></behavior>
  <react event="time" value="5,0" behavior="bake" delta="20"/>
</npctype>"#,
    good_example: r#"<npctype name="Baker">
  <behavior name="idle" initial="50"><wait duration="1"/></behavior>
  <behavior name="bake" completion_decay="-1"><wait duration="90"/></behavior>
  <react event="time" value="5,0" behavior="bake"/>
</npctype>"#,
    check,
};

/// Events that repeat while their cause lasts, so that a small `delta` is intended to accumulate.
const REPEATING_EVENTS: &[&str] = &["seen", "heard", "smelled", "player anyrange", "owner anyrange"];

struct WeakReaction<'a> {
    reaction: &'a Reaction,
    id: BehaviorId,
    behavior: &'a Behavior,
    peak_need: f64,
    min_need: MinNeed<'a>,
}

fn check(context: &mut LintContext<'_>) {
    context.inspect_types(LINT.code, Attribution::Descendants, inspect_type, describe_finding);
}

fn inspect_type<'a>(ty: &'a NpcType, observations: &mut Vec<Observation<WeakReaction<'a>>>) {
    let reactions = needs::group_reactions_by_behavior(ty);
    let min_need = MinNeed::find_highest(ty, &reactions, lowers_need);
    let successor_ids: FxHashSet<_> =
        ty.behaviors.iter().flat_map(|behavior| find_successors(ty, behavior)).collect();
    for (id, reactions) in ty.behavior_ids().zip(&reactions) {
        let behavior = ty.behavior(id);
        let raising: Vec<_> = reactions
            .iter()
            .copied()
            .filter(|reaction| needs::may_raise(reaction) && !reaction.active_only)
            .collect();
        // If one reaction can start the behavior, the others only add to its need.
        let min_need = min_need.filter(|min_need| {
            min_need.id != id
                && (!behavior.when_dead || min_need.behavior.when_dead)
                && !successor_ids.contains(&id)
                && !raising
                    .iter()
                    .any(|reaction| min_need.is_exceeded_by(id, get_peak_need(ty, id, reaction)))
        });
        observations.extend(raising.iter().map(|&reaction| Observation {
            element: reaction.origin.span,
            topic: behavior.name.clone(),
            finding: min_need.map(|min_need| WeakReaction {
                reaction,
                id,
                behavior,
                peak_need: get_peak_need(ty, id, reaction),
                min_need,
            }),
        }));
    }
}

/// Whether `step` can lower the running need (rules H3 and H4).
fn lowers_need(step: Step<'_>) -> bool {
    matches!(&step.op.kind, OpKind::Timed(timed) if matches!(**timed, Timed::Melee(_)))
        || matches!(step.instant(), Some(Instant::Locate(locate)) if matches!(locate.obj, Obj::Fixed(Locator::MostHated)))
}

/// Returns the highest need that one event can raise behavior `id` to.
fn get_peak_need(ty: &NpcType, id: BehaviorId, reaction: &Reaction) -> f64 {
    let behavior = ty.behavior(id);
    let delta = |reaction: &Reaction| match &reaction.raise {
        Raise::Delta(amount) => amount.as_constant().unwrap_or(f64::INFINITY).max(0.0),
        _ => 0.0,
    };
    let peak_need = match &reaction.raise {
        _ if behavior.growth > 0.0 => f64::INFINITY,
        Raise::Absolute(need) => {
            need.as_constant().unwrap_or(f64::INFINITY).max(needs::get_initial_need(behavior))
        }
        Raise::Delta(_)
            if let Some(trigger) =
                ty.triggers.iter().find(|trigger| std::ptr::eq(&*trigger.effect, reaction)) =>
        {
            // The deltas of a repeating trigger are intended to accumulate.
            if trigger.every.is_some() {
                f64::INFINITY
            } else {
                needs::get_initial_need(behavior) + delta(reaction)
            }
        }
        Raise::Delta(_) if !REPEATING_EVENTS.contains(&reaction.event.as_str()) => {
            let same_event_reactions = ty
                .get_reaction_indexes(reaction.event.event())
                .iter()
                .map(|&index| &*ty.reactions[index as usize]);
            let fires_together = |other: &&Reaction| {
                other.value == reaction.value
                    && (other.kind.is_none() || other.kind == reaction.kind)
                    && other.behaviors.contains(&id)
            };
            needs::get_initial_need(behavior)
                + same_event_reactions.filter(fires_together).map(delta).sum::<f64>()
        }
        _ => f64::INFINITY,
    };
    peak_need.min(behavior.max)
}

fn describe_finding(context: &LintContext<'_>, _: &NpcType, weak: &WeakReaction<'_>) -> RawDiagnostic {
    let WeakReaction { reaction, id, behavior, peak_need, min_need } = *weak;
    let name = &behavior.name;
    let rival = &min_need.behavior.name;
    let rival_need = needs::get_initial_need(min_need.behavior);
    let mut message = format!(
        "`{}` raises `{name}` only to {peak_need}, but `{rival}` never falls below {rival_need}",
        reaction.event
    );
    if min_need.margin > 0.0 {
        message += &format!(" and holds on by a margin of {}", min_need.margin);
    }
    let attribute = match reaction.raise {
        Raise::Delta(_) => "delta",
        Raise::Absolute(_) => "absolute",
        _ => "behavior",
    };
    let initial_need = needs::get_initial_need(behavior);
    let guarantee = format!(
        "go above {}, or leave out `{attribute}` so that it is guaranteed to win",
        min_need.get_threshold()
    );
    let help = if !min_need.is_exceeded_by(id, behavior.max) {
        format!("raise the `max` of `{name}` above {}", min_need.get_threshold())
    } else if let Some(event_count) = (2..100).find(|&count| {
        attribute == "delta"
            && min_need.is_exceeded_by(id, initial_need + f64::from(count) * (peak_need - initial_need))
    }) {
        format!("it takes {event_count} such events to start `{name}`; {guarantee}")
    } else {
        guarantee
    };
    RawDiagnostic::new(LINT.code, context.get_attribute_span(reaction.origin.span, attribute), message)
        .help(help)
        .with_related(
            context.get_attribute_span(min_need.behavior.origin.span, "initial"),
            format!("nothing lowers `{rival}`"),
        )
}
