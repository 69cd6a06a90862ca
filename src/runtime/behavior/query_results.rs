//! Carries the results of world queries from one tick to the next, for a game that answers late or has a budget.

use crate::api::EntityRole;
use crate::runtime::behavior::senses;
use crate::runtime::components::result_cache::{Endpoint, Reply, Request};
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::outbox::EffectKind;
use crate::runtime::eval::world_query;
use crate::table::Time;

/// A result that is not requested again expires after this long, or after the NPC's next beat and checks if later.
const RESULT_LIFETIME: Time = Time::from_millis(2000);

/// A request about a player counts as having waited this much longer.
const PLAYER_PRIORITY: Time = Time::from_millis(1000);

/// Caches the `replies` to the requests of one update.
fn store_results(npc: &mut ActionContext, replies: &[(Request, Reply)], tick_end: Time) {
    // Not `npc.now`, which depends on the beats that were skipped.
    let now = npc.core().get_local_time(tick_end);
    let tick_start = world_query::get_tick_start(npc);
    let expires =
        (now + RESULT_LIFETIME).max(now + npc.get_beat_interval()).max(senses::get_latest_next_check(npc));
    npc.result_cache_mut().drop_expired(tick_start);
    npc.result_cache_mut().store_replies(replies, now, expires);
    enqueue_waiting(npc);
}

pub(crate) fn enqueue_waiting(npc: &mut ActionContext) {
    for budget_index in 0..2 {
        if npc
            .result_cache()
            .entries()
            .iter()
            .any(|entry| entry.waiting.is_some() && entry.request.kind.get_budget_index() == budget_index)
        {
            npc.queue_effect(EffectKind::AwaitBudget(budget_index));
        }
    }
}

/// Runs the request of `budget_index` that has waited longest, with current positions. Returns false if none waits.
pub(crate) fn serve_request(npc: &mut ActionContext, budget_index: usize) -> bool {
    let bodies = &npc.shared.bodies;
    let tick_start = world_query::get_tick_start(npc);
    let is_player = |endpoint: Endpoint| {
        endpoint
            .body
            .and_then(|handle| bodies.get(handle))
            .is_some_and(|entity| entity.role == EntityRole::Player)
    };
    let refresh_endpoint = |endpoint: Endpoint| {
        endpoint
            .body
            .map_or(Some(endpoint), |handle| Some(Endpoint::from_body(handle, bodies.get(handle)?.position)))
    };
    let waiting = npc.result_cache().entries().iter().enumerate().filter_map(|(index, entry)| {
        let Request { kind, from, to } = entry.request;
        let (since, sequence) = entry
            .waiting
            .filter(|_| kind.get_budget_index() == budget_index && tick_start <= entry.expires)?;
        let since = if is_player(from) || is_player(to) { since - PLAYER_PRIORITY } else { since };
        Some((
            (since, sequence),
            index,
            Request { kind, from: refresh_endpoint(from)?, to: refresh_endpoint(to)? },
        ))
    });
    let Some((_, index, request)) = waiting.min_by_key(|&(priority, ..)| priority) else { return false };
    let reply = world_query::query_world(npc, &request);
    npc.result_cache_mut().set_served(index, reply, tick_start);
    true
}

#[inline]
pub(crate) fn end_update(npc: &mut ActionContext, tick_end: Time) {
    let Some(mut request_cache) = npc.request_cache.map(|cache| cache.borrow_mut()) else { return };
    if request_cache.replies.is_empty() {
        return;
    }
    let has_pending_reply = || request_cache.replies.iter().any(|&(_, reply)| reply == Reply::Pending);
    if npc.shared.query_budget.caches_results {
        store_results(npc, &request_cache.replies, tick_end);
    } else if has_pending_reply() {
        store_results(npc, &request_cache.replies, tick_end);
        npc.queue_effect(EffectKind::EnableResultCache);
    }
    request_cache.replies.clear();
}
