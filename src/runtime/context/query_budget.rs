//! The limit on world queries in a tick, and the NPCs that wait for it (rule W7).

use serde::{Deserialize, Serialize};

use crate::api::{Budget, Handle};
use crate::runtime::components::result_cache::RequestKind;
use crate::runtime::storage::reusing_clone;

/// Each array is indexed by [`RequestKind::get_budget_index`]: rays, then paths.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct QueryBudget {
    pub budget: Budget,
    /// True once the game has set a budget or returned a pending result.
    #[serde(rename = "keeps_answers")]
    pub caches_results: bool,
    /// The NPC whose request was sent last. The round robin resumes after it.
    pub last_served: [Option<Handle>; 2],
    /// The NPCs that may have a deferred request. May contain duplicates.
    #[serde(skip)]
    pub waiting: [Vec<Handle>; 2],
    /// The number of requests left for all updates of this tick; `None` if unlimited.
    #[serde(skip)]
    pub remaining: [Option<u32>; 2],
}

reusing_clone!(QueryBudget { budget, caches_results, last_served, waiting, remaining });

impl QueryBudget {
    pub fn budget(&self) -> Budget {
        self.budget
    }

    pub fn set_budget(&mut self, budget: Budget) {
        self.caches_results |= budget != Budget::default();
        self.budget = budget;
    }

    pub fn enqueue(&mut self, npc: Handle, budget_index: usize) {
        self.waiting[budget_index].push(npc);
    }

    /// `None` if there is no limit.
    pub fn get_remaining(&self, kind: RequestKind) -> Option<u32> {
        self.remaining[kind.get_budget_index()]
    }

    /// Whether the updates of this tick compete for a limited number of requests, and so must run in order.
    #[cfg(feature = "parallel")]
    pub fn needs_ordered_updates(&self) -> bool {
        self.remaining.iter().flatten().any(|&count| count > 0)
    }
}
