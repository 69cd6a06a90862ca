//! Bounds the work of linting, because routines and inheritance let a small file describe a very large type.

use super::script::collect_steps;
use crate::table::{Instant, NpcType};

/// The maximum number of operations in one type. A routine counts once for each script that calls it.
const MAX_STEPS: usize = 200_000;
/// The maximum number of event-to-reaction matches in one type.
const MAX_MATCHES: usize = 4_000_000;
/// The maximum of steps plus matches over all types.
const MAX_TOTAL: usize = 50_000_000;

#[derive(Default)]
pub(super) struct Budget {
    spent: usize,
}

impl Budget {
    /// Charges for linting `ty`. Returns false if it exceeds a limit and must be skipped.
    pub fn charge_type(&mut self, ty: &NpcType) -> bool {
        if self.spent > MAX_TOTAL {
            return false;
        }
        let max_reactions_per_event = ty
            .reactions
            .iter()
            .map(|reaction| ty.get_reaction_indexes(reaction.event.event()).len())
            .max()
            .unwrap_or(0);
        let handlers = ty.steps.iter().map(|handler| &ty.routines[handler.routine.index()].script);
        let mut scripts = ty
            .behaviors
            .iter()
            .map(|behavior| &behavior.script)
            .chain(ty.all_reactions().map(|effect| &effect.body))
            .chain(handlers);
        let mut step_count: usize = ty.bounds.iter().map(|bounds| bounds.len()).sum();
        let mut match_count = ty.reactions.len().saturating_mul(max_reactions_per_event);
        let fits = scripts.all(|script| {
            let steps = collect_steps(ty, script);
            let percept_count =
                steps.iter().filter(|step| matches!(step.instant(), Some(Instant::Percept(_)))).count();
            step_count += steps.len();
            match_count = match_count.saturating_add(percept_count.saturating_mul(max_reactions_per_event));
            step_count <= MAX_STEPS && match_count <= MAX_MATCHES
        });
        self.spent += step_count + if fits { match_count } else { 0 };
        fits
    }
}
