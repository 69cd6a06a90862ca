//! A `<locate>` that compares its candidates: `best`, `skip`, `samples` and `among` (rules Q1 to Q4).

use crate::api::Fate;
use crate::geometry::Circle;
use crate::runtime::context::candidates::{CandidateList, SearchCandidate};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::history::queries;
use crate::runtime::eval::enemies::{self, EnemyRules};
use crate::runtime::eval::query::{self, MAX_TESTS};
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, factions, terrain};
use crate::runtime::spatial::entity::{Entity, EntityFlag};
use crate::runtime::spatial::grid::Layer;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{CandidateSets, Expr, Locate};

const DEFAULT_SAMPLES: usize = 16;

const MAX_SAMPLES: usize = 256;

pub(crate) fn get_sample_count(npc: &mut EvalContext, locate: &Locate) -> OpResult<usize> {
    let requested = locate.samples.as_ref().map(|samples| eval::evaluate_number(npc, samples)).transpose()?;
    Ok(requested.map_or(DEFAULT_SAMPLES, |count| count as usize).min(MAX_SAMPLES))
}

/// Appends the entities in `candidates` to `places`, in rank order.
pub(crate) fn append_in_order(
    npc: &EvalContext,
    candidates: &mut CandidateList,
    places: &mut Vec<PlaceValue>,
) {
    places.extend(
        candidates
            .keep_best(usize::MAX)
            .iter()
            .filter_map(|candidate| npc.get_entity_place(candidate.handle())),
    );
}

/// Appends the NPC's enemies within `circle` to `places`, the most hated first.
pub(crate) fn gather_enemies(
    npc: &mut EvalContext,
    rules: EnemyRules,
    circle: Circle,
    places: &mut Vec<PlaceValue>,
) {
    query::with_candidates(npc, |npc, candidates| {
        let most_hated = enemies::find_most_hated(npc, rules).map(|(enemy, _)| enemy.handle);
        for (index, (enemy, hate)) in enemies::iter_enemies(npc, rules).enumerate() {
            let rank = if Some(enemy.handle) == most_hated { f32::NEG_INFINITY } else { -hate as f32 };
            candidates.push(SearchCandidate {
                index: enemy.handle.slot,
                ..SearchCandidate::from_index(index, rank)
            });
        }
        for candidate in candidates.keep_best(usize::MAX) {
            let place = npc
                .shared
                .bodies
                .get_by_slot(candidate.index)
                .and_then(|(enemy, _)| npc.get_entity_place(enemy));
            // Only the group's list can repeat an enemy.
            let is_new =
                |place: &PlaceValue| !rules.shared || places.iter().all(|other| other.entity != place.entity);
            let place = place
                .filter(|place| place.position.distance(circle.center) <= circle.radius && is_new(place));
            if let Some(place) = place {
                places.push(place);
            }
        }
    });
}

/// Appends the candidates of `among` to `places` (rule Q3). With `best`, hate order breaks ties; without it,
/// the nearest comes first.
pub(crate) fn gather_among(
    npc: &mut EvalContext,
    locate: &Locate,
    requested: CandidateSets,
    circle: Circle,
    places: &mut Vec<PlaceValue>,
) {
    let rules = EnemyRules::new(npc, &locate.filter, f32::INFINITY, false);
    if requested.enemies {
        gather_enemies(npc, rules, circle, places);
    }
    let enemy_count = places.len();
    let may_be_hostile = |entity: &Entity| {
        !entity.has_flag(EntityFlag::Hidden)
            && (rules.invisible || !entity.has_flag(EntityFlag::Invisible))
            && (rules.invincible || !entity.has_flag(EntityFlag::Invincible))
    };
    query::with_candidates(npc, |npc, candidates| {
        if requested.allies || requested.hostiles {
            query::gather_entities(npc, &[Layer::Players, Layer::Npcs], circle, candidates, |nearby, _| {
                places[..enemy_count].iter().all(|enemy| enemy.entity != Some(nearby.handle))
            });
            // A regard may draw random numbers, so the order must not depend on the index.
            candidates.sort_by_order();
            candidates.rerank(|candidate| {
                let other = candidate.handle();
                let entity = npc.shared.bodies.get(candidate.handle())?;
                let is_requested = (requested.allies && factions::is_friendly(npc, other))
                    || (requested.hostiles && may_be_hostile(entity) && factions::is_hostile(npc, other));
                is_requested.then_some(candidate.rank)
            });
        }
        let distance = npc.position().distance(circle.center);
        if requested.this_npc && !npc.core().dead && distance <= circle.radius {
            candidates.push(SearchCandidate::from_entity(npc.handle, distance));
        }
        if locate.best.is_none() {
            for (enemy, position) in
                places.drain(..).filter_map(|place| Some((place.entity?, place.position)))
            {
                candidates.push(SearchCandidate::from_entity(enemy, position.distance(circle.center)));
            }
        }
        append_in_order(npc, candidates, places);
    });
}

/// Picks the best of the places that `gather` appends, whose order breaks ties. `is_usable` is an expensive
/// test specific to the locator.
pub(crate) fn pick_best<'a>(
    npc: &mut EvalContext<'a>,
    locate: &Locate,
    gather: impl FnOnce(&mut EvalContext<'a>, &mut Vec<PlaceValue>),
    is_usable: impl Fn(&EvalContext, &PlaceValue) -> bool,
) -> OpResult<Option<PlaceValue>> {
    let skip = locate.skip.as_ref().map(|skip| eval::evaluate_number(npc, skip)).transpose()?;
    Ok(query::with_places(npc, |npc, places| {
        gather(npc, places);
        query::with_candidates(npc, |npc, candidates| {
            score_candidates(npc, locate, places, candidates);
            let mut ranker =
                Ranker { locate, places, is_usable: &is_usable, remaining_tests: MAX_TESTS, next_index: 0 };
            let winner = ranker.pick_winner(npc, candidates, skip.map(|count| count as usize));
            if npc.records_history() {
                for candidate in (ranker.next_index..).map_while(|index| candidates.get(index)) {
                    ranker.log_candidate(npc, candidate, Fate::Beaten);
                }
            }
            winner
        })
    }))
}

fn passes_tests(npc: &mut EvalContext, tests: &[Expr], place: &PlaceValue) -> bool {
    tests.iter().all(|test| eval::accepts_candidate(npc, Some(test), place))
}

/// Scores the `places` that pass the cheap tests, and pushes them to `candidates`.
fn score_candidates(
    npc: &mut EvalContext,
    locate: &Locate,
    places: &[PlaceValue],
    candidates: &mut CandidateList,
) {
    for (index, place) in places.iter().enumerate() {
        let score = if terrain::is_off_limits(npc, place.position) {
            Err(Fate::OffLimits)
        } else if !passes_tests(npc, &locate.filters_by_cost.cheap, place) {
            Err(Fate::FailedWhere)
        } else {
            let best = locate.best.as_ref();
            best.map_or(Some(0.0), |best| {
                eval::with_candidate(npc, place, |npc| eval::evaluate_optional(npc, best))
            })
            .ok_or(Fate::NoScore)
        };
        match score {
            Ok(score) => {
                let mut candidate = SearchCandidate::from_index(index, 0.0 - score as f32);
                if locate.random && locate.skip.is_none() {
                    candidate.order |= (npc.draw_index(1 << 30) as u64) << 32;
                }
                candidates.push(candidate);
            }
            Err(fate) => queries::log_candidate(npc, place, None, fate),
        }
    }
}

/// Runs the expensive tests on the candidates in rank order.
struct Ranker<'c> {
    locate: &'c Locate,
    places: &'c [PlaceValue],
    is_usable: &'c dyn Fn(&EvalContext, &PlaceValue) -> bool,
    /// How many more candidates may fail before the search stops.
    remaining_tests: usize,
    /// The index of the first untested candidate.
    next_index: usize,
}

impl Ranker<'_> {
    fn pick_winner(
        &mut self,
        npc: &mut EvalContext,
        candidates: &mut CandidateList,
        skip: Option<usize>,
    ) -> Option<PlaceValue> {
        for _ in 0..skip.unwrap_or(0) {
            self.find_next_passing(npc, candidates, Fate::Skipped)?;
        }
        if self.locate.random && skip.is_some() {
            candidates.shuffle_from(npc, self.next_index);
        }
        self.find_next_passing(npc, candidates, Fate::Picked)
    }

    fn find_next_passing(
        &mut self,
        npc: &mut EvalContext,
        candidates: &mut CandidateList,
        fate: Fate,
    ) -> Option<PlaceValue> {
        while self.remaining_tests > 0 {
            let candidate = candidates.get(self.next_index)?;
            let place = self.places[candidate.index as usize];
            self.next_index += 1;
            if !(self.is_usable)(npc, &place) {
                self.log_candidate(npc, candidate, Fate::Blocked);
            } else if !passes_tests(npc, &self.locate.filters_by_cost.costly, &place) {
                self.log_candidate(npc, candidate, Fate::FailedWhere);
            } else {
                self.log_candidate(npc, candidate, fate);
                return Some(place);
            }
            self.remaining_tests -= 1;
        }
        None
    }

    fn log_candidate(&self, npc: &mut EvalContext, candidate: SearchCandidate, fate: Fate) {
        let score = self.locate.best.as_ref().map(|_| eval::widen_to_decimal(0.0 - candidate.rank));
        queries::log_candidate(npc, &self.places[candidate.index as usize], score, fate);
    }
}
