//! `<decision>`: approval voting.

use crate::api::{Happening, Verdict, Vote};
use crate::expr::EvalError;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::{self, query, resolve};
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{Decision, DecisionId, Subject};

pub(crate) fn evaluate_decision(npc: &mut EvalContext, id: DecisionId, subjects: &[Subject]) -> bool {
    let decision = &*npc.ty.decisions[id.index()];
    let outer_span = npc.span;
    let mut votes = Vec::new();
    let verdict = query::with_places(npc, |npc, candidates| {
        for subject in subjects {
            match subject {
                Subject::One(place) => candidates.extend(resolve::resolve_place(npc, place)),
                Subject::AllSeen => candidates.extend(npc.tracking().iter_identified()),
            }
        }
        collect_votes(npc, decision, candidates, &mut votes)
    });
    npc.span = outer_span;
    npc.emit_step(|_| Happening::Decision { decision: decision.name.clone(), votes, verdict });
    verdict.approves()
}

/// Computes the verdict of `decision`. Fills `votes` only if the NPC keeps a history.
fn collect_votes(
    npc: &mut EvalContext,
    decision: &Decision,
    candidates: &[PlaceValue],
    votes: &mut Vec<Vote>,
) -> Verdict {
    npc.span = decision.origin.span;
    let required = eval::evaluate_or(npc, &decision.required, 1.0);
    let min = eval::evaluate_or(npc, &decision.min, -1.0);
    let max = eval::evaluate_or(npc, &decision.max, 2.0);
    let mut sum = 0.0;
    let mut count = 0;
    for (priority, candidate) in decision
        .priorities
        .iter()
        .flat_map(|priority| candidates.iter().map(move |candidate| (priority, candidate)))
    {
        npc.span = priority.origin.span;
        let vote =
            eval::with_candidate(npc, candidate, |npc| priority.vote.eval(npc)).unwrap_or_else(|error| {
                // A priority whose input is missing votes 0.
                if error != EvalError::Missing {
                    npc.emit_fault(error);
                }
                0.0
            });
        let vote = vote.clamp(-2.0, 2.0);
        if npc.records_history() {
            let on = candidate.entity.and_then(|entity| npc.shared.bodies.get_id(entity));
            votes.push(Vote { priority: priority.name.clone(), on, vote });
        }
        if vote < min {
            return Verdict::Vetoed;
        } else if vote > max {
            return Verdict::ApprovedAtOnce;
        }
        sum += vote;
        count += 1;
    }
    if sum / f64::from(count.max(1)) >= required - 1e-9 { Verdict::Approved } else { Verdict::Refused }
}
