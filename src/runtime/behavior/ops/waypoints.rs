//! The waypoint graph, and `<wander>` over it.

use std::cmp::Reverse;

use crate::api::Waypoint;
use crate::geometry::{Circle, get_flat_distance, is_level};
use crate::runtime::behavior::ops::motion;
use crate::runtime::behavior::ops::move_goal::ARRIVAL_DISTANCE;
use crate::runtime::components::active_op::MoveState;
use crate::runtime::components::frames::FrameKind;
use crate::runtime::components::routes::RouteKey;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::candidates::{CandidateList, SearchCandidate};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::scratch::RouteSearch;
use crate::runtime::eval::query::{self, TestBudget, TopK};
use crate::runtime::eval::result::{Flow, OpResult};
use crate::runtime::eval::{stored_places, terrain};
use crate::runtime::spatial::kd_tree::NearestQuery;
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::spatial::waypoint_index::WaypointId;
use crate::table::{BehaviorId, Name, PlaceId, Time, WaypointFilter};

/// The maximum distance, in meters, to the waypoint from which a wander starts.
const MAX_START_DISTANCE: f32 = 5.0;

fn get_route_key(npc: &EvalContext) -> RouteKey {
    let step_depth =
        npc.frames().stack().iter().filter(|frame| matches!(frame.kind, FrameKind::Step { .. })).count();
    (npc.core().running.unwrap_or(BehaviorId(0)), step_depth as u8)
}

pub(crate) fn make_place(index: usize, waypoint: &Waypoint, now: Time) -> PlaceValue {
    PlaceValue {
        waypoint: Some(WaypointId::new(index, waypoint)),
        ..PlaceValue::from_position(waypoint.position, now)
    }
}

pub(crate) fn find_by_name(npc: &EvalContext, name: &Name) -> Option<PlaceValue> {
    let waypoints = npc.world.waypoints();
    let index = npc.shared.waypoint_index.find(waypoints, name)?;
    let alias = waypoints.get(index)?.aliases.iter().find(|(alias, _)| alias == name);
    Some(PlaceValue {
        heading: alias.map_or(0.0, |&(_, heading)| heading),
        ..make_place(index, &waypoints[index], npc.world_time())
    })
}

/// Gathers the `count` nearest waypoints within `circle`. If `group` is `Some`, only those in that group.
pub(crate) fn gather_waypoints(
    npc: &EvalContext,
    circle: Circle,
    group: Option<&Name>,
    count: usize,
    candidates: &mut CandidateList,
) {
    let waypoints = npc.world.waypoints();
    let query = NearestQuery::within(circle.center, circle.radius);
    let mut nearest = TopK::new(candidates, count);
    npc.shared.waypoint_index.search(waypoints, &query, |point| {
        let candidate =
            SearchCandidate::from_index(point.index as usize, point.position.distance(query.center));
        let is_in_group = |waypoint: &Waypoint| group.is_none() || waypoint.group.as_ref() == group;
        if candidate.rank <= query.range && waypoints.get(point.index as usize).is_some_and(is_in_group) {
            nearest.push(candidate);
        }
        nearest.get_limit(&query)
    });
    nearest.truncate();
}

/// The nearest waypoint that passes the expensive `test`. Searches in growing batches, since one of the first
/// few nearly always passes.
pub(crate) fn find_nearest<'a>(
    npc: &mut EvalContext<'a>,
    circle: Circle,
    group: Option<&Name>,
    mut test: impl FnMut(&mut EvalContext<'a>, &PlaceValue) -> bool,
) -> Option<PlaceValue> {
    const FIRST_BATCH_SIZE: usize = 2;
    const BATCH_GROWTH: usize = 16;
    let waypoints = npc.world.waypoints();
    let now = npc.world_time();
    let mut budget = TestBudget::new();
    query::with_candidates(npc, |npc, candidates| {
        let mut ranks = 0..FIRST_BATCH_SIZE;
        loop {
            candidates.clear();
            gather_waypoints(npc, circle, group, ranks.end, candidates);
            for rank in ranks.clone() {
                let index = candidates.get(rank).filter(|_| !budget.is_spent())?.index as usize;
                let candidate = make_place(index, &waypoints[index], now);
                if budget.run_test(npc, |npc| test(npc, &candidate)) {
                    return Some(candidate);
                }
            }
            ranks = ranks.end..ranks.end * BATCH_GROWTH;
        }
    })
}

/// The index of the nearest waypoint within `MAX_START_DISTANCE` that no floor separates from the NPC.
fn find_start(npc: &mut EvalContext) -> Option<usize> {
    let circle = Circle::new(npc.position(), MAX_START_DISTANCE);
    let is_accessible =
        |npc: &mut EvalContext, place: &PlaceValue| !terrain::is_cut_off(npc, place.position.into());
    find_nearest(npc, circle, None, is_accessible)?.waypoint?.find(npc.world.waypoints())
}

/// The waypoint stored in `place`, or else the one nearest to it.
pub(crate) fn find_for_place(npc: &mut EvalContext, place: &PlaceValue) -> Option<WaypointId> {
    let waypoints = npc.world.waypoints();
    let stored = place
        .waypoint
        .and_then(|id| id.find(waypoints))
        .map(|index| WaypointId::new(index, &waypoints[index]));
    stored.or_else(|| find_nearest(npc, Circle::new(place.position, f32::MAX), None, |_, _| true)?.waypoint)
}

pub(crate) fn begin_wander(
    npc: &mut ActionContext,
    random: bool,
    filter: WaypointFilter,
    move_state: &mut MoveState,
) -> OpResult {
    if move_state.stopped_at.is_some_and(|position| {
        is_level(position, npc.position()) && get_flat_distance(position, npc.position()) <= ARRIVAL_DISTANCE
    }) {
        return Ok(Flow::Pending);
    }
    let waypoints = npc.world.waypoints();
    let start = find_start(npc).ok_or("no waypoint is within 5 m")?;
    move_state.previous_waypoint = None;
    if random && list_links(npc, start, filter).next().is_none() {
        return Err("no link leads on from the waypoint".into());
    }
    if !random {
        let goal = stored_places::get_by_id(npc, PlaceId::ACTIVE)
            .and_then(|active| find_for_place(npc, &active)?.find(waypoints));
        plan_route(npc, start, goal.ok_or("`Active` has no waypoint")?, filter)?;
    }
    begin_next_leg(npc, start, random, filter, move_state)
}

/// Starts the next leg. If the graph has changed since the last leg began, restarts from the NPC's position.
pub(crate) fn handle_arrival(
    npc: &mut ActionContext,
    random: bool,
    filter: WaypointFilter,
    move_state: &mut MoveState,
) -> OpResult {
    let waypoints = npc.world.waypoints();
    let is_reached = |&index: &usize| {
        get_flat_distance(waypoints[index].position, move_state.goal)
            <= waypoints[index].radius.max(0.0) + MAX_START_DISTANCE
    };
    match move_state.waypoint.and_then(|id| id.find(waypoints)).filter(is_reached) {
        Some(current) => begin_next_leg(npc, current, random, filter, move_state),
        None => begin_wander(npc, random, filter, move_state),
    }
}

/// The links of waypoint `from` that `filter` allows, as `(destination index, is_teleport)`.
fn list_links(
    npc: &EvalContext,
    from: usize,
    filter: WaypointFilter,
) -> impl Iterator<Item = (usize, bool)> + Clone {
    let waypoints = npc.world.waypoints();
    let get_waypoint = |index: usize| waypoints.get(index).filter(|waypoint| waypoint.position.is_finite());
    let is_allowed = move |waypoint: &Waypoint| {
        filter.allows_bits(waypoint.flags) && !terrain::is_off_limits(npc, waypoint.position)
    };
    let links = get_waypoint(from).into_iter().flat_map(|waypoint| &waypoint.links);
    links
        .filter(move |link| get_waypoint(link.to).is_some_and(is_allowed))
        .map(|link| (link.to, link.teleport))
}

/// Finds and stores the shortest route from `start` to `goal`. Dijkstra's algorithm is implemented here
/// because a build without the sandbox has no pathfinding crate.
fn plan_route(npc: &mut ActionContext, start: usize, goal: usize, filter: WaypointFilter) -> OpResult<()> {
    let waypoints = npc.world.waypoints();
    let route_key = get_route_key(npc);
    let RouteSearch { mut reached_from, mut open } = std::mem::take(&mut npc.scratch_mut().route_search);
    open.push(Reverse((0, start, start)));
    while let Some(Reverse((cost_mm, index, from))) = open.pop().filter(|_| !reached_from.contains_key(&goal))
    {
        if reached_from.contains_key(&index) {
            continue;
        }
        reached_from.insert(index, from);
        open.extend(list_links(npc, index, filter).map(|(to, is_teleport)| {
            let length = if is_teleport {
                0
            } else {
                (waypoints[index].position.distance(waypoints[to].position) * 1000.0) as u64
            };
            Reverse((cost_mm.saturating_add(length), to, index))
        }));
    }
    let is_found = reached_from.contains_key(&goal);
    let reverse_path =
        std::iter::successors(is_found.then_some(goal), |index| reached_from.get(index).copied());
    npc.routes_mut().set_route(
        route_key,
        reverse_path
            .take_while(|&index| index != start)
            .map(|index| WaypointId::new(index, &waypoints[index])),
    );
    reached_from.clear();
    open.clear();
    npc.scratch_mut().route_search = RouteSearch { reached_from, open };
    if is_found { Ok(()) } else { Err("no route leads to the waypoint".into()) }
}

fn begin_next_leg(
    npc: &mut ActionContext,
    mut current: usize,
    random: bool,
    filter: WaypointFilter,
    move_state: &mut MoveState,
) -> OpResult {
    let waypoints = npc.world.waypoints();
    loop {
        let link = if random {
            pick_random_link(npc, current, filter, move_state)
        } else {
            follow_route(npc, current, filter)?
        };
        let Some((to, is_teleport)) = link else { return Ok(Flow::Done) };
        move_state.previous_waypoint = Some(WaypointId::new(current, &waypoints[current]));
        move_state.waypoint = Some(WaypointId::new(to, &waypoints[to]));
        current = to;
        move_state.goal = terrain::scatter_point(npc, waypoints[to].position, waypoints[to].radius);
        if is_teleport {
            motion::teleport_to(npc, move_state.goal)?;
        }
        // After a random teleport the game gets a zero-length leg, so that a cycle of teleports takes time.
        if random || !is_teleport {
            return Ok(Flow::Pending);
        }
    }
}

/// Picks a random link of waypoint `current`. Returns to the previous waypoint only at a dead end.
fn pick_random_link(
    npc: &mut EvalContext,
    current: usize,
    filter: WaypointFilter,
    move_state: &MoveState,
) -> Option<(usize, bool)> {
    let random_value = npc.draw_random();
    let previous = move_state.previous_waypoint.and_then(|id| id.find(npc.world.waypoints()));
    let links = list_links(npc, current, filter);
    let previous = previous.filter(|&previous| links.clone().any(|(to, _)| to != previous));
    let mut links = links.filter(|&(to, _)| Some(to) != previous);
    links.nth((random_value * links.clone().count() as f64) as usize)
}

fn follow_route(
    npc: &mut ActionContext,
    current: usize,
    filter: WaypointFilter,
) -> OpResult<Option<(usize, bool)>> {
    let route_key = get_route_key(npc);
    let Some(to) = npc.routes_mut().pop_waypoint(route_key).map(|id| id.find(npc.world.waypoints())) else {
        return Ok(None);
    };
    Ok(Some(
        list_links(npc, current, filter)
            .find(|&(index, _)| Some(index) == to)
            .ok_or("the route has been cut")?,
    ))
}
