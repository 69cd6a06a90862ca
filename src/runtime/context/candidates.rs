//! The ranked candidates of a search.

use std::num::NonZeroU32;

use crate::api::Handle;
use crate::runtime::spatial::bodies::NearbyEntity;
use crate::runtime::spatial::kd_tree::SearchLimit;

/// A search result: an entity, or an index into the caller's list.
#[derive(Clone, Copy)]
pub(crate) struct SearchCandidate {
    /// Lower is better. It is the distance, unless the search computes scores.
    pub rank: f32,
    /// The entity's slot, or the list index.
    pub index: u32,
    /// The tie-breaker for equal ranks; lower wins.
    pub order: u64,
}

impl SearchCandidate {
    /// On equal `rank`, the older entity wins.
    pub fn from_entity(handle: Handle, rank: f32) -> Self {
        Self { rank, index: handle.slot, order: handle.serial.get().into() }
    }

    pub fn from_index(index: usize, rank: f32) -> Self {
        Self { rank, index: index as u32, order: index as u64 }
    }

    pub fn handle(&self) -> Handle {
        Handle { serial: NonZeroU32::new(self.order as u32).unwrap_or(NonZeroU32::MAX), slot: self.index }
    }

    pub fn to_nearby(self) -> NearbyEntity {
        NearbyEntity { handle: self.handle(), distance: self.rank }
    }

    pub fn to_limit(self) -> SearchLimit {
        SearchLimit { distance: self.rank, order: self.order as u32 }
    }

    pub fn compare(&self, other: &Self) -> std::cmp::Ordering {
        self.rank.total_cmp(&other.rank).then(self.order.cmp(&other.order))
    }
}

/// A lazily sorted list: only the requested prefix is put in order.
#[derive(Default)]
pub(crate) struct CandidateList {
    pub list: Vec<SearchCandidate>,
    /// The length of the prefix of `list` that is in its final order.
    pub sorted_count: usize,
}

impl CandidateList {
    pub fn push(&mut self, candidate: SearchCandidate) {
        self.list.push(candidate);
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn contains(&self, entity: Handle) -> bool {
        self.list.iter().any(|candidate| candidate.handle() == entity)
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.sorted_count = 0;
    }

    /// Replaces each rank with the result of `get_rank`, and removes the candidates for which it returns `None`.
    pub fn rerank(&mut self, mut get_rank: impl FnMut(&SearchCandidate) -> Option<f32>) {
        self.list.retain_mut(|candidate| {
            let Some(rank) = get_rank(candidate) else { return false };
            candidate.rank = rank;
            true
        });
        self.sorted_count = 0;
    }

    /// Returns the candidate at `index` in rank order; index 0 is the best.
    pub fn get(&mut self, index: usize) -> Option<SearchCandidate> {
        if index >= self.sorted_count && index < self.list.len() {
            self.sort_up_to((2 * index).max(16));
        }
        self.list.get(index).copied()
    }

    fn sort_up_to(&mut self, count: usize) {
        let count = count.min(self.list.len()).max(self.sorted_count);
        let unsorted = &mut self.list[self.sorted_count..];
        let missing_count = count - self.sorted_count;
        if missing_count < unsorted.len() {
            unsorted.select_nth_unstable_by(missing_count, SearchCandidate::compare);
        }
        unsorted[..missing_count].sort_unstable_by(SearchCandidate::compare);
        self.sorted_count = count;
    }

    /// Keeps the best `count` candidates and returns them in rank order.
    pub fn keep_best(&mut self, count: usize) -> &[SearchCandidate] {
        self.sort_up_to(count);
        self.list.truncate(count);
        self.sorted_count = self.list.len();
        &self.list
    }

    /// Sorts the candidates by `order`, ignoring `rank`.
    pub fn sort_by_order(&mut self) -> &[SearchCandidate] {
        self.list.sort_unstable_by_key(|candidate| candidate.order);
        self.sorted_count = self.list.len();
        &self.list
    }

    /// Returns the first `Some` result of `test`, in rank order.
    pub fn find_map<T>(&mut self, mut test: impl FnMut(SearchCandidate) -> Option<T>) -> Option<T> {
        (0..self.list.len()).find_map(|index| test(self.get(index)?))
    }
}
