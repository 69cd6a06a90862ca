//! Sends the world queries that have waited for the budget, at the start of a tick (rule W7).

use crate::api::{Budget, World};
use crate::runtime::behavior::query_results;
use crate::runtime::context::eval_context::TickContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::tick::state::RuntimeState;

/// Serves the waiting queries, and leaves the rest of the budget to the NPC updates.
pub(crate) fn begin_tick(runtime: &mut RuntimeState, world: &dyn World) {
    if !runtime.shared.query_budget.caches_results {
        return;
    }
    let Budget { rays, paths } = runtime.shared.query_budget.budget;
    runtime.shared.query_budget.remaining = [(0, rays), (1, paths)].map(|(account, limit)| {
        let served_count = serve_waiting(runtime, world, account, limit.unwrap_or(u32::MAX));
        limit.map(|limit| limit - served_count)
    });
}

/// Serves up to `limit` queries round-robin, one for each NPC in a round. Returns the number served.
fn serve_waiting(runtime: &mut RuntimeState, world: &dyn World, account: usize, limit: u32) -> u32 {
    let RuntimeState { library, shared, pages, outbox, .. } = runtime;
    let mut waiting = std::mem::take(&mut shared.query_budget.waiting[account]);
    let mut last_served = shared.query_budget.last_served[account];
    waiting.sort_unstable();
    waiting.dedup();
    let next_index = waiting.partition_point(|&npc| Some(npc) <= last_served);
    waiting.rotate_left(next_index);
    let context = TickContext { table: library.table(), shared, world };
    let mut served_count = 0;
    while served_count < limit && !waiting.is_empty() {
        waiting.retain(|&handle| {
            if served_count == limit {
                return true;
            }
            let page = pages.page_mut(handle.index());
            let npc = page.and_then(|(page, row)| NpcContext::new(context, handle.slot, page, row, outbox));
            let was_served = npc.is_some_and(|mut npc| {
                npc.handle == handle && query_results::serve_request(&mut npc, account)
            });
            if was_served {
                served_count += 1;
                last_served = Some(handle);
            }
            was_served
        });
    }
    shared.query_budget.waiting[account] = waiting;
    shared.query_budget.last_served[account] = last_served;
    served_count
}
