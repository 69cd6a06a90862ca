//! Sends ray and path queries to the game, at most once each in an update (rules W5 to W7).

use glam::Vec3;
use smallvec::SmallVec;

use crate::api::{Glass, Handle, Route, Sighting, Sightline};
use crate::runtime::components::result_cache::{Endpoint, ObstacleCount, Reply, Request, RequestKind};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::request_cache::RequestCache;
use crate::runtime::eval::terrain;
use crate::runtime::spatial::place::{PlacePosition, PlaceValue};
use crate::table::{Medium, Time};

pub(crate) fn get_tick_start(npc: &EvalContext) -> Time {
    npc.core().get_local_time(npc.shared.now)
}

fn get_cached_result(npc: &EvalContext, request: &Request) -> Option<ObstacleCount> {
    let entry = &npc.result_cache().entries()[npc.result_cache().find_index(request).ok()?];
    entry.last.filter(|_| get_tick_start(npc) <= entry.expires)
}

/// Returns the reply if the query budget sent `request` at the start of the current tick.
#[inline]
fn get_served_reply(npc: &EvalContext, request: &Request) -> Option<Reply> {
    npc.shared.query_budget.get_remaining(request.kind)?;
    let entry = &npc.result_cache().entries()[npc.result_cache().find_index(request).ok()?];
    (entry.served_at == get_tick_start(npc)).then(|| entry.last.map_or(Reply::Pending, Reply::Answered))
}

/// A remembered place refers to its entity while the entity is within this many meters of it.
const SAME_POSITION_TOLERANCE: f32 = 2.0;

/// Further replies are not cached. Only an update in a very long tick reaches this limit.
const MAX_CACHED_REPLIES: usize = 512;

impl Endpoint {
    pub fn from_npc(npc: &EvalContext) -> Self {
        Self::from_body(npc.handle, npc.position())
    }

    pub fn from_place(npc: &EvalContext, place: &PlaceValue) -> Self {
        Self::from_location(npc, place.into())
    }

    pub fn from_location(npc: &EvalContext, PlacePosition { position, entity }: PlacePosition) -> Self {
        let is_near = |&body: &Handle| {
            npc.shared
                .bodies
                .get(body)
                .is_some_and(|entity| entity.position.distance(position) <= SAME_POSITION_TOLERANCE)
        };
        Self { position, body: entity.filter(is_near) }
    }
}

impl RequestCache {
    fn try_spend(&mut self, npc: &EvalContext, kind: RequestKind) -> bool {
        let Some(limit) = npc.shared.query_budget.get_remaining(kind) else { return true };
        let has_budget = self.spent[kind.get_budget_index()] < limit;
        self.spent[kind.get_budget_index()] += u32::from(has_budget);
        has_budget
    }
}

/// Whether nothing blocks the line from `from` to `to`. `None` while the result is pending.
pub(crate) fn query_line(npc: &EvalContext, from: Endpoint, to: Endpoint, glass: Glass) -> Option<bool> {
    let kind = if glass == Glass::Clear { RequestKind::Sight } else { RequestKind::Touch };
    // The API guarantees that a line with only one body starts at that body.
    let (from, to) = if from.body.is_none() && to.body.is_some() { (to, from) } else { (from, to) };
    request_result(npc, Request { kind, from, to }).map(|obstacle_count| obstacle_count == 0)
}

/// How many walls a sound passes on its way to the NPC.
pub(crate) fn query_walls(npc: &EvalContext, from: Endpoint) -> Option<u32> {
    request_result(npc, Request { kind: RequestKind::Walls, from, to: Endpoint::from_npc(npc) })
        .map(u32::from)
}

/// Whether the NPC has a path.
pub(crate) fn query_path(npc: &EvalContext, to: Endpoint) -> Option<bool> {
    request_result(npc, Request { kind: RequestKind::Path, from: Endpoint::from_npc(npc), to })
        .map(|obstacle_count| obstacle_count == 0)
}

fn request_result(npc: &EvalContext, request: Request) -> Option<ObstacleCount> {
    // A query between ticks must not consume the result that the game holds for the next tick.
    let Some(mut request_cache) = npc.request_cache.map(|request_cache| request_cache.borrow_mut()) else {
        return get_cached_result(npc, &request).or_else(|| query_world(npc, &request));
    };
    request_cache.request_count = request_cache.request_count.wrapping_add(1);
    // On a retry, repeating cached requests would spend the budget that the missing ones need.
    if request_cache.is_retry
        && let Some(cached) = get_cached_result(npc, &request)
    {
        return Some(cached);
    }
    let reply = request_cache.find(&request).unwrap_or_else(|| {
        let reply = get_served_reply(npc, &request).unwrap_or_else(|| {
            if request_cache.try_spend(npc, request.kind) {
                query_world(npc, &request).map_or(Reply::Pending, Reply::Answered)
            } else {
                Reply::Deferred
            }
        });
        if request_cache.replies.len() < MAX_CACHED_REPLIES {
            request_cache.replies.push((request, reply));
        }
        reply
    });
    let result =
        if let Reply::Answered(result) = reply { Some(result) } else { get_cached_result(npc, &request) };
    request_cache.unanswered_count = request_cache.unanswered_count.wrapping_add(result.is_none().into());
    result
}

/// Sends a request to the game, bypassing the caches and the budget.
pub(crate) fn query_world(npc: &EvalContext, &Request { kind, from, to }: &Request) -> Option<ObstacleCount> {
    match kind {
        RequestKind::Walls => Some(npc.world.walls_between(from.position, to.position).min(255) as u8),
        RequestKind::Path => {
            let settings = &npc.ty.settings;
            let avoid: SmallVec<[_; 8]> = terrain::iter_avoided_steps(npc).collect();
            let route = Route {
                entity: npc.body.id,
                from: from.position,
                to: to.position,
                flying: settings.medium() == Medium::Air,
                swimming: settings.medium() == Medium::Water,
                avoid_safe_areas: settings.avoids_safe_areas,
                avoid: &avoid,
            };
            Some((!npc.world.reachable(&route)).into())
        }
        RequestKind::Sight | RequestKind::Touch => {
            let glass = if kind == RequestKind::Sight { Glass::Clear } else { Glass::Opaque };
            match npc.world.sightline(&build_sightline(npc, from, to, glass)) {
                Sighting::Clear => Some(0),
                Sighting::Blocked => Some(1),
                Sighting::Pending => None,
            }
        }
    }
}

fn build_sightline(npc: &EvalContext, from: Endpoint, to: Endpoint, glass: Glass) -> Sightline {
    let bodies = &npc.shared.bodies;
    let start = from.body.and_then(|handle| bodies.get(handle));
    let target = to.body.and_then(|handle| bodies.get(handle));
    let viewer = start.unwrap_or(npc.body);
    let viewer_eye_level = bodies.get_cold_data(viewer).height.map(|height| height.eye_level);
    let target_eye_level =
        target.and_then(|entity| bodies.get_cold_data(entity).height).map(|height| height.eye_level);
    Sightline {
        viewer: viewer.id,
        target: target.map(|entity| entity.id),
        from: from.position,
        to: to.position,
        eye: from.position + Vec3::Y * viewer_eye_level.or(target_eye_level).unwrap_or(0.0),
        aim: to.position + Vec3::Y * target_eye_level.or(viewer_eye_level).unwrap_or(0.0),
        glass,
        requester: npc.body.id,
        starts_at_viewer: start.is_some(),
    }
}

/// A counter that changes whenever a request of the NPC has no result.
pub(crate) fn get_unanswered_count(npc: &EvalContext) -> u32 {
    npc.request_cache.map_or(0, |request_cache| request_cache.borrow().unanswered_count)
}

/// A counter that changes whenever the NPC needs a ray or a path.
pub(crate) fn get_request_count(npc: &EvalContext) -> u32 {
    npc.request_cache.map_or(0, |request_cache| request_cache.borrow().request_count)
}

/// Runs `search`. With `is_retry`, only requests without a cached result are sent.
pub(crate) fn run_search<'a, C: std::borrow::Borrow<EvalContext<'a>>, T>(
    npc: &mut C,
    is_retry: bool,
    search: impl FnOnce(&mut C) -> T,
) -> T {
    let Some(request_cache) = C::borrow(npc).request_cache.filter(|_| is_retry) else { return search(npc) };
    request_cache.borrow_mut().is_retry = true;
    let found = search(npc);
    request_cache.borrow_mut().is_retry = false;
    found
}

/// Discards this update's path replies. Call it when the avoided steps change.
pub(crate) fn invalidate_paths(npc: &EvalContext) {
    if let Some(request_cache) = npc.request_cache {
        request_cache.borrow_mut().replies.retain(|(request, _)| request.kind != RequestKind::Path);
    }
}
