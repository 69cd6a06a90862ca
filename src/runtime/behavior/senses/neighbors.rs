//! `<neighbours>`: counts nearby NPCs and steers away from them.

use glam::Vec3;

use crate::api::{Action, EntityRole, Handle};
use crate::geometry::{flatten, get_direction, is_level};
use crate::runtime::behavior::commands;
use crate::runtime::components::neighbors::NeighborState;
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::candidates::{CandidateList, SearchCandidate};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::observers::SenseCheck;
use crate::runtime::eval::query::{self, MAX_TESTS, NearestFirst};
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, terrain};
use crate::runtime::groups::membership::Group;
use crate::runtime::spatial::bodies::NearbyEntity;
use crate::runtime::spatial::entity::Entity;
use crate::runtime::spatial::grid::Layer;
use crate::runtime::spatial::kd_tree::NearestQuery;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{Neighbours, SenseId, hash_name};

/// The maximum number of neighbors counted: the nearest that pass `accept`.
const MAX_NEIGHBORS: usize = 32;

/// Up to this group size, iterating over the members is faster than a spatial search.
const MAX_SCANNED_GROUP_SIZE: usize = 48;

const MIN_SLOWING_CHANGE: f32 = 0.05;

pub(crate) fn check_neighbors(
    npc: &mut NpcContext,
    check: SenseCheck,
    range: Option<f32>,
    config: &Neighbours,
) -> OpResult<bool> {
    let mut counter = NeighborCounter::default();
    if let Some(range) = range.filter(|&range| range > 0.0) {
        query::with_candidates(npc, |npc, candidates| {
            count_neighbors(npc, check, range, config, candidates, &mut counter)
        });
    }
    let NeighborCounter { found, nearest, .. } = counter;
    let separation =
        found.separation.try_normalize().unwrap_or_else(|| get_direction(npc.pose.heading + 90.0));
    npc.neighbors_mut().set_counts(check.id, found.count, found.crowding.min(1.0), separation);
    let Some((place, distance)) = nearest else {
        set_steering(npc, check.id, 0.0, Vec3::ZERO);
        return Ok(false);
    };
    check.store_place(npc, place)?;
    let (slowing, nudge) = compute_steering(npc, check.id, config, distance)?;
    set_steering(npc, check.id, slowing, nudge);
    Ok(true)
}

/// The neighbours that one check has counted so far.
#[derive(Default)]
struct NeighborCounter {
    found: NeighborState,
    /// The nearest neighbor and its distance.
    nearest: Option<(PlaceValue, f32)>,
    cut_off_count: usize,
}

impl NeighborCounter {
    fn is_complete(&self) -> bool {
        self.found.count as usize == MAX_NEIGHBORS || self.cut_off_count == MAX_TESTS
    }

    /// Counts `nearby` if it passes `accept` and no floor separates it from the NPC. Call in order of
    /// increasing distance.
    fn add_candidate(&mut self, npc: &mut EvalContext, check: SenseCheck, range: f32, nearby: NearbyEntity) {
        let closeness = 1.0 - nearby.distance / range;
        let needs_place = self.nearest.is_none() || check.sense.accept.is_some();
        let place = if needs_place { check.make_place(npc, nearby.handle, closeness) } else { None };
        let Some(other) = npc.shared.bodies.get(nearby.handle) else { return };
        if place.is_some_and(|place| !check.accepts(npc, &place)) {
            return;
        }
        if terrain::is_cut_off(npc, Endpoint::from_body(nearby.handle, other.position)) {
            self.cut_off_count += 1;
            return;
        }
        self.nearest = self.nearest.or(place.map(|place| (place, nearby.distance)));
        self.found.count += 1;
        self.found.crowding += closeness;
        self.found.separation += get_separation_direction(npc, nearby.handle) * closeness.max(1e-3);
    }
}

fn count_neighbors(
    npc: &mut EvalContext,
    check: SenseCheck,
    range: f32,
    config: &Neighbours,
    candidates: &mut CandidateList,
    counter: &mut NeighborCounter,
) {
    let center = npc.position();
    let group = npc.body.group;
    let moves_in_3d = terrain::moves_in_3d(npc);
    let get_distance = |other: &Entity| {
        let offset = other.position - center;
        let distance_squared =
            if is_level(other.position, center) && !moves_in_3d { flatten(offset) } else { offset }
                .length_squared();
        (distance_squared <= range * range && (config.includes_all_npcs || other.group == group))
            .then(|| distance_squared.sqrt())
    };
    if config.includes_all_npcs
        || npc.group().is_some_and(|group| group.members().len() > MAX_SCANNED_GROUP_SIZE)
    {
        let query = NearestQuery { is_flat: true, ..NearestQuery::within(center, range) };
        let mut search =
            NearestFirst::new(Layer::Npcs, query, candidates, get_distance).with_batch_size(MAX_NEIGHBORS);
        while !counter.is_complete()
            && let Some(nearby) = search.find_next(npc)
        {
            counter.add_candidate(npc, check, range, nearby);
        }
        return;
    }
    for member in npc.group().into_iter().flat_map(Group::members).filter(|&member| member != npc.handle) {
        if let Some(other) =
            npc.shared.bodies.get_living(member).filter(|other| other.role == EntityRole::Npc)
            && let Some(distance) = get_distance(other)
        {
            candidates.push(SearchCandidate::from_entity(member, distance));
        }
    }
    for candidate in candidates.keep_best(usize::MAX) {
        if counter.is_complete() {
            break;
        }
        counter.add_candidate(npc, check, range, candidate.to_nearby());
    }
}

/// The unit vector from `other` to the NPC. Two NPCs at the same position get opposite directions from a hash
/// of both handles.
fn get_separation_direction(npc: &EvalContext, other: Handle) -> Vec3 {
    let offset = npc.shared.bodies.get(other).map_or(Vec3::ZERO, |other| npc.position() - other.position);
    if terrain::moves_in_3d(npc) { offset } else { flatten(offset) }.try_normalize().unwrap_or_else(|| {
        let older = npc.handle.min(other);
        let newer = npc.handle.max(other);
        let heading =
            npc.shared.get_stable_hash(older, hash_name("apart") ^ u64::from(newer.serial.get())) % 360;
        get_direction(heading as f32) * if npc.handle == older { 1.0 } else { -1.0 }
    })
}

/// Returns `(slowing, nudge)` for sense `id`. A value that has changed too little keeps its previous value.
fn compute_steering(
    npc: &mut EvalContext,
    id: SenseId,
    config: &Neighbours,
    nearest_distance: f32,
) -> OpResult<(f32, Vec3)> {
    let slow_within = eval::evaluate_f32(npc, &config.slow_within)?;
    let slow_to = eval::evaluate_f32(npc, &config.slow_to)?;
    let avoid_within = eval::evaluate_f32(npc, &config.avoid_within)?;
    let deadband = eval::evaluate_f32(npc, &config.deadband)?;
    let previous = npc
        .neighbors()
        .states()
        .iter()
        .find(|(sense, _)| *sense == id)
        .map_or(NeighborState::default(), |&(_, state)| state);
    let slowing = if nearest_distance < slow_within {
        (1.0 - slow_to).min(1.0) * (1.0 - nearest_distance / slow_within)
    } else {
        0.0
    };
    let nudge = previous.separation * (avoid_within - nearest_distance).max(0.0);
    let is_slowing_similar = slowing != 0.0 && (slowing - previous.slowing).abs() < MIN_SLOWING_CHANGE;
    let is_nudge_similar = nudge != Vec3::ZERO && nudge.distance(previous.nudge) < deadband;
    let slowing = if is_slowing_similar { previous.slowing } else { slowing };
    let nudge = if is_nudge_similar { previous.nudge } else { nudge };
    Ok((slowing, nudge))
}

/// Stores the steering of sense `id`. If it changed, sends the combined steering of all senses to the game.
fn set_steering(npc: &mut NpcContext, id: SenseId, slowing: f32, nudge: Vec3) {
    if npc.neighbors_mut().set_steering(id, slowing, nudge) {
        send_steering(npc);
    }
}

pub(crate) fn send_steering(npc: &mut ActionContext) {
    let mut speed_scale = 1.0;
    let mut nudge = Vec3::ZERO;
    for state in npc.neighbors().iter_states() {
        speed_scale *= 1.0 - state.slowing;
        nudge += state.nudge;
    }
    commands::send_instant(npc, Action::Steer { speed_scale, nudge });
}

pub(crate) fn stop_steering(npc: &mut NpcContext) {
    for index in 0..npc.neighbors().states().len() {
        set_steering(npc, npc.neighbors().states()[index].0, 0.0, Vec3::ZERO);
    }
    npc.neighbors_mut().clear_row();
}
