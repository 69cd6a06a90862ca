//! Searches for entities: gather candidates by cheap tests, rank them, and run the costly tests on the best first.

use std::borrow::BorrowMut;

use glam::Vec3;

use crate::geometry::Circle;
use crate::runtime::context::candidates::{CandidateList, SearchCandidate};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::world_query;
use crate::runtime::spatial::bodies::NearbyEntity;
use crate::runtime::spatial::entity::Entity;
use crate::runtime::spatial::grid::Layer;
use crate::runtime::spatial::kd_tree::{NearestQuery, SearchLimit};
use crate::runtime::spatial::place::PlaceValue;

/// How many candidates may fail a test that needs a ray or a path before a search gives up.
pub(crate) const MAX_TESTS: usize = 256;

/// Counts the candidates that needed a ray or a path. One that a cheap test rejects is free, so that no number of
/// those hides a candidate that would pass.
pub(crate) struct TestBudget {
    remaining: usize,
}

impl TestBudget {
    pub fn new() -> Self {
        Self { remaining: MAX_TESTS }
    }

    pub fn is_spent(&self) -> bool {
        self.remaining == 0
    }

    /// Tests one candidate. Call it only while the budget is not spent.
    pub fn run_test<'a, T>(
        &mut self,
        npc: &mut EvalContext<'a>,
        test: impl FnOnce(&mut EvalContext<'a>) -> T,
    ) -> T {
        let request_count = world_query::get_request_count(npc);
        let result = test(npc);
        self.remaining -= usize::from(world_query::get_request_count(npc) != request_count);
        result
    }
}

impl CandidateList {
    /// Randomly selects the [`MAX_TESTS`] candidates from index `first` on. The current order must not depend on the
    /// spatial index.
    pub fn shuffle_from(&mut self, npc: &mut EvalContext, first: usize) {
        let count = self.list.len();
        for index in first..count.saturating_sub(1).min(first + MAX_TESTS) {
            self.list.swap(index, index + npc.draw_index(count - index));
        }
        self.sorted_count = count;
    }

    /// The first candidate that passes `test` within `budget`. For [`PickMode::Random`], the candidates must be in an
    /// order that does not depend on the spatial index.
    pub fn pick_passing<'a>(
        &mut self,
        npc: &mut EvalContext<'a>,
        pick: PickMode,
        budget: &mut TestBudget,
        mut test: impl FnMut(&mut EvalContext<'a>, SearchCandidate) -> Option<PlaceValue>,
    ) -> Option<PlaceValue> {
        for index in 0..self.list.len() {
            if budget.is_spent() {
                break;
            }
            if pick == PickMode::Random && index % MAX_TESTS == 0 {
                self.shuffle_from(npc, index);
            }
            let candidate = self.get(index)?;
            if let Some(place) = budget.run_test(npc, |npc| test(npc, candidate)) {
                return Some(place);
            }
        }
        None
    }
}

/// Appends the nearest `count` of the pushed candidates to a list.
pub(crate) struct TopK<'h> {
    list: &'h mut Vec<SearchCandidate>,
    /// The length of `list` before the first push.
    first_index: usize,
    count: usize,
    pub limit: SearchLimit,
}

impl<'h> TopK<'h> {
    pub fn new(candidates: &'h mut CandidateList, count: usize) -> Self {
        let limit = SearchLimit { distance: f32::INFINITY, order: u32::MAX };
        Self { first_index: candidates.list.len(), list: &mut candidates.list, count, limit }
    }

    pub fn push(&mut self, candidate: SearchCandidate) {
        if candidate.to_limit() <= self.limit {
            self.list.push(candidate);
            if (self.list.len() - self.first_index) / 2 >= self.count {
                self.truncate();
            }
        }
    }

    /// The limit for the rest of a search.
    pub fn get_limit(&self, query: &NearestQuery) -> SearchLimit {
        if self.limit.distance <= query.range { self.limit } else { query.get_limit() }
    }

    /// Drops all but the nearest `count` candidates. Call it after the last push.
    pub fn truncate(&mut self) {
        if self.list.len() - self.first_index > self.count {
            self.limit = self.list[self.first_index..]
                .select_nth_unstable_by(self.count - 1, SearchCandidate::compare)
                .1
                .to_limit();
            self.list.truncate(self.first_index + self.count);
        }
    }
}

/// Calls `search` with an empty list from the scratch pool.
pub(crate) fn with_candidates<'a, C: BorrowMut<EvalContext<'a>>, T>(
    npc: &mut C,
    search: impl FnOnce(&mut C, &mut CandidateList) -> T,
) -> T {
    let mut candidates = npc.borrow_mut().scratch_mut().candidate_lists.pop().unwrap_or_default();
    let result = search(npc, &mut candidates);
    candidates.clear();
    npc.borrow_mut().scratch_mut().candidate_lists.push(candidates);
    result
}

pub(crate) fn with_places<'a, C: BorrowMut<EvalContext<'a>>, T>(
    npc: &mut C,
    search: impl FnOnce(&mut C, &mut Vec<PlaceValue>) -> T,
) -> T {
    let mut places = npc.borrow_mut().scratch_mut().place_lists.pop().unwrap_or_default();
    let result = search(npc, &mut places);
    places.clear();
    npc.borrow_mut().scratch_mut().place_lists.push(places);
    result
}

/// Adds the other entities in `circle` that pass `prefilter` to `candidates`, ranked by distance from its center.
pub(crate) fn gather_entities(
    npc: &EvalContext,
    layers: &[Layer],
    circle: Circle,
    candidates: &mut CandidateList,
    prefilter: impl Fn(NearbyEntity, &Entity) -> bool,
) {
    for &layer in layers {
        npc.shared.bodies.visit_near(layer, circle.center, circle.radius, |nearby, entity| {
            if nearby.handle != npc.handle && prefilter(nearby, entity) {
                candidates.push(SearchCandidate::from_entity(nearby.handle, nearby.distance));
            }
        });
    }
}

/// The size of the first batch of a [`NearestFirst`] search. Each later batch is [`BATCH_GROWTH`] times as large.
const FIRST_BATCH_SIZE: usize = 32;

const BATCH_GROWTH: usize = 4;

/// Yields the other entities of a layer, nearest first. It gathers them in batches, so that a caller that stops
/// early does not read a whole crowd, and one that goes on misses nobody.
pub(crate) struct NearestFirst<'h, F> {
    layer: Layer,
    pub query: NearestQuery,
    /// Returns `None` for an entity that is out of range or of no interest.
    get_distance: F,
    batch: &'h mut CandidateList,
    batch_size: usize,
    next_index: usize,
    /// Every entity up to this limit has been gathered.
    gathered: SearchLimit,
}

impl<'h, F: FnMut(&Entity) -> Option<f32>> NearestFirst<'h, F> {
    pub fn new(layer: Layer, query: NearestQuery, batch: &'h mut CandidateList, get_distance: F) -> Self {
        batch.clear();
        Self {
            layer,
            query,
            get_distance,
            batch,
            batch_size: FIRST_BATCH_SIZE,
            next_index: 0,
            gathered: SearchLimit::DONE,
        }
    }

    /// For a caller that is likely to need `count` entities.
    pub fn with_batch_size(self, count: usize) -> Self {
        Self { batch_size: count, ..self }
    }

    /// Whether the next call of [`Self::find_next`] searches again, and so reads `query`.
    pub fn needs_another_batch(&self) -> bool {
        self.next_index == self.batch.len() && self.gathered.distance.is_finite()
    }

    pub fn find_next(&mut self, npc: &EvalContext) -> Option<NearbyEntity> {
        while self.next_index == self.batch.len() {
            if self.gathered.distance.is_infinite() {
                return None;
            }
            self.gather_batch(npc);
        }
        self.next_index += 1;
        self.batch.get(self.next_index - 1).map(|candidate| candidate.to_nearby())
    }

    fn gather_batch(&mut self, npc: &EvalContext) {
        self.batch.clear();
        self.next_index = 0;
        let mut nearest = TopK::new(self.batch, self.batch_size);
        npc.shared.dense_index.search(&npc.shared.bodies, self.layer, &self.query, |handle, entity| {
            if let Some(distance) = (self.get_distance)(entity) {
                let candidate = SearchCandidate::from_entity(handle, distance);
                if handle != npc.handle
                    && candidate.to_limit() > self.gathered
                    && self.query.may_contain(entity.position)
                {
                    nearest.push(candidate);
                }
            }
            nearest.get_limit(&self.query)
        });
        nearest.truncate();
        self.gathered = nearest.limit;
        self.batch_size = self.batch_size.saturating_mul(BATCH_GROWTH);
    }
}

/// Which of the candidates that pass is taken.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PickMode {
    Nearest,
    Random,
}

/// Finds another entity in `circle` that passes the cheap `prefilter` and then the costly `test`.
pub(crate) fn find_entity<'a>(
    npc: &mut EvalContext<'a>,
    layers: &[Layer],
    circle: Circle,
    pick: PickMode,
    prefilter: &dyn Fn(&Entity) -> bool,
    test: &mut dyn FnMut(&mut EvalContext<'a>, &PlaceValue) -> bool,
) -> Option<PlaceValue> {
    // The search for the nearest widens in steps, so that a range without limit does not gather the whole world.
    let radii =
        if pick == PickMode::Nearest { &[16.0, 64.0, 256.0, 1024.0, f32::MAX][..] } else { &[f32::MAX] };
    let mut searched_radius = -1.0;
    let mut budget = TestBudget::new();
    with_candidates(npc, |npc, candidates| {
        for radius in radii.iter().map(|&radius| circle.radius.min(radius)) {
            if radius <= searched_radius || budget.is_spent() {
                break;
            }
            candidates.clear();
            gather_entities(npc, layers, Circle::new(circle.center, radius), candidates, |nearby, entity| {
                nearby.distance > searched_radius && prefilter(entity)
            });
            if pick == PickMode::Random {
                candidates.sort_by_order();
            }
            let found = candidates.pick_passing(npc, pick, &mut budget, |npc, candidate| {
                npc.get_entity_place(candidate.handle()).filter(|place| test(npc, place))
            });
            if found.is_some() {
                return found;
            }
            searched_radius = radius;
        }
        None
    })
}

/// Finds one of `positions` that is in `circle` and passes the costly `test`. `get_place` builds the place for an
/// index.
pub(crate) fn find_in_list<'a>(
    npc: &mut EvalContext<'a>,
    positions: impl Iterator<Item = (usize, Vec3)>,
    circle: Circle,
    pick: PickMode,
    get_place: impl Fn(usize) -> PlaceValue,
    test: &mut dyn FnMut(&mut EvalContext<'a>, &PlaceValue) -> bool,
) -> Option<PlaceValue> {
    with_candidates(npc, |npc, candidates| {
        let ranked = positions
            .map(|(index, position)| SearchCandidate::from_index(index, position.distance(circle.center)));
        candidates.list.extend(ranked.filter(|candidate| candidate.rank <= circle.radius));
        candidates.pick_passing(npc, pick, &mut TestBudget::new(), |npc, candidate| {
            Some(get_place(candidate.index as usize)).filter(|place| test(npc, place))
        })
    })
}
