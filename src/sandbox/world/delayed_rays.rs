//! Ray queries whose results arrive some ticks later, as in an engine with asynchronous raycasts.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// A ready result that is not collected within this time is dropped.
const RESULT_TIMEOUT: Duration = Duration::from_secs(6);

#[derive(Clone, Copy, Debug)]
pub(crate) struct RayResult {
    pub is_clear: bool,
    pub ticks_left: u32,
    pub age: Duration,
}

#[derive(Default)]
pub(crate) struct DelayedRays {
    pub delay_ticks: u32,
    /// Keyed by `Sightline::key`.
    pub results: BTreeMap<u64, RayResult>,
    /// The rays cast in this tick with their results, or `None` for a result that was collected. They are
    /// applied to `results` at the end of the tick, so that thread order has no effect.
    pending_updates: Mutex<Vec<(u64, Option<bool>)>>,
}

impl DelayedRays {
    /// Returns whether the ray `key` was clear when first queried, or `None` until `delay_ticks` have passed.
    pub fn query_ray(&self, key: u64, cast_ray: impl FnOnce() -> bool) -> Option<bool> {
        let (answer, update) = match self.results.get(&key) {
            Some(result) if result.ticks_left > 0 => return None,
            Some(result) => (Some(result.is_clear), None),
            None => (None, Some(cast_ray())),
        };
        self.pending_updates.lock().unwrap_or_else(PoisonError::into_inner).push((key, update));
        answer
    }

    /// Discards the queries made between ticks, which only inspect the world.
    pub fn begin_tick(&mut self) {
        self.pending_updates.get_mut().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub fn end_tick(&mut self, dt: Duration) {
        for (key, update) in self.pending_updates.get_mut().unwrap_or_else(PoisonError::into_inner).drain(..)
        {
            if let Some(is_clear) = update {
                self.results
                    .insert(key, RayResult { is_clear, ticks_left: self.delay_ticks, age: Duration::ZERO });
            } else {
                self.results.remove(&key);
            }
        }
        self.results.retain(|_, result| {
            if result.ticks_left == 0 {
                result.age += dt;
            } else if !dt.is_zero() {
                result.ticks_left -= 1;
            }
            result.age < RESULT_TIMEOUT
        });
    }
}
