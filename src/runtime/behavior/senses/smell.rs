//! `<smell>`.

use glam::Vec3;
use smallvec::SmallVec;

use crate::api::Handle;
use crate::geometry::{get_flat_distance, is_level};
use crate::runtime::behavior::places;
use crate::runtime::behavior::senses::targets;
use crate::runtime::builtin_names::{SMELLED, WORDS};
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::components::trails::MAX_TRAILS;
use crate::runtime::context::candidates::{CandidateList, SearchCandidate};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::eval::observers::SenseCheck;
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, query, terrain};
use crate::runtime::spatial::place::{PlaceValue, SenseInfo};
use crate::runtime::spatial::spatial_log::Track;
use crate::table::{Expr, Targets, Time};

/// A track within this distance, in meters, is marked as followed, with all earlier tracks of its owner.
const TRACK_REACHED_DISTANCE: f32 = 1.5;

const MAX_TRACKS: f64 = 64.0;

pub(crate) fn check_smell(
    npc: &mut NpcContext,
    check: SenseCheck,
    range: Option<f32>,
    track_count: &Expr,
    lifetime: &Expr,
    corpse_delay: Option<&Expr>,
) -> OpResult<bool> {
    let Some(range) = range.filter(|&range| range > 0.0) else { return Ok(false) };
    let track_count = eval::evaluate_number(npc, track_count)?.min(MAX_TRACKS) as u32;
    let lifetime = eval::evaluate_duration(npc, lifetime)?;
    let track = query::with_candidates(npc, |npc, candidates| {
        gather_tracks(npc, range, track_count, lifetime, candidates);
        let tracks = &npc.shared.tracks;
        let npc_position = npc.position();
        let found = candidates
            .keep_best(usize::MAX)
            .iter()
            .filter_map(|candidate| Some((candidate.rank, tracks.get(candidate.index as usize)?)));
        for (_, track) in found.clone() {
            if is_level(track.position, npc_position)
                && get_flat_distance(track.position, npc_position) <= TRACK_REACHED_DISTANCE
            {
                npc.trails_mut().mark_followed(check.id, track.value);
            }
        }
        find_nearest_track(
            npc,
            check,
            range,
            found.map(|(distance, track)| (distance, track.position, track.value)),
        )
    });
    let corpse =
        corpse_delay.map(|delay| find_nearest_corpse(npc, check, range, delay)).transpose()?.flatten();
    let scents = [track.map(|place| (place, &WORDS.track)), corpse.map(|place| (place, &WORDS.corpse))];
    let nearest = scents
        .into_iter()
        .flatten()
        .max_by(|a, b| a.0.sense_info.strength.total_cmp(&b.0.sense_info.strength));
    let Some((place, kind)) = nearest else {
        // With no `memory`, clear the place so that the NPC stops following a trail that has ended.
        if eval::evaluate_duration(npc, &check.sense.memory)? == Time::ZERO {
            places::clear_place_if(npc, &check.sense.remember, |_| true);
        }
        return Ok(false);
    };
    check.store_place(npc, place)?;
    check.fire_event(npc, SMELLED, &place, Some(kind));
    Ok(true)
}

/// Gathers the tracks within `range` and `lifetime` that are among their owner's latest `track_count`.
fn gather_tracks(
    npc: &EvalContext,
    range: f32,
    track_count: u32,
    lifetime: Time,
    candidates: &mut CandidateList,
) {
    let SharedState { tracks, bodies, .. } = npc.shared;
    let npc_position = npc.position();
    let now = npc.world_time();
    tracks.visit_near(npc_position, range, now - lifetime, |index, track| {
        let Track { owner, number } = track.value;
        let distance = track.position.distance(npc_position);
        let is_recent = |body| bodies.get_cold_data(body).track_count.saturating_sub(number) < track_count;
        if distance <= range && bodies.get(owner).is_some_and(is_recent) {
            candidates.push(SearchCandidate {
                rank: distance,
                index: index as u32,
                order: u64::from(owner.serial.get()) << 32 | u64::from(!number),
            });
        }
    });
}

/// The first of `tracks` that the NPC has not followed and that passes the sense's filters. `tracks` yields
/// `(distance, position, track)`, nearest first.
fn find_nearest_track(
    npc: &mut EvalContext,
    check: SenseCheck,
    range: f32,
    mut tracks: impl Iterator<Item = (f32, Vec3, Track)>,
) -> Option<PlaceValue> {
    let npc_position = npc.position();
    let now = npc.world_time();
    // If an owner's nearest track on another level is cut off, skip its other tracks on other levels. This
    // saves one ray for each.
    let mut cut_off_owners = SmallVec::<[Handle; MAX_TRAILS]>::new();
    tracks.find_map(|(distance, position, Track { owner, number })| {
        let trails = npc.trails().followed();
        let is_followed = trails
            .iter()
            .any(|trail| trail.sense == check.id && trail.owner == owner && number <= trail.last_number);
        let sense_info =
            SenseInfo { kind: WORDS.track.key(), ..check.make_sense_info(npc, 1.0 - distance / range) };
        let place =
            PlaceValue { entity: Some(owner), sense_info, ..PlaceValue::from_position(position, now) };
        let is_skipped =
            is_followed || (!is_level(place.position, npc_position) && cut_off_owners.contains(&owner));
        if is_skipped || terrain::is_off_limits(npc, place.position) || !check.accepts(npc, &place) {
            return None;
        }
        if terrain::is_cut_off(npc, place.position.into()) {
            cut_off_owners.push(owner);
            return None;
        }
        Some(place)
    })
}

fn find_nearest_corpse(
    npc: &mut EvalContext,
    check: SenseCheck,
    range: f32,
    delay: &Expr,
) -> OpResult<Option<PlaceValue>> {
    let latest_death_time = npc.world_time() - eval::evaluate_duration(npc, delay)?;
    Ok(targets::find_nearest(npc, Targets { corpses: true, ..Targets::default() }, range, |npc, nearby| {
        let place = check.make_place(npc, nearby.handle, 1.0 - nearby.distance / range)?;
        let is_old_enough =
            npc.shared.bodies.get_cold_data_of(nearby.handle).death?.time <= latest_death_time;
        (is_old_enough
            && !terrain::is_off_limits(npc, place.position)
            && check.accepts(npc, &place)
            && !terrain::is_cut_off(npc, Endpoint::from_place(npc, &place)))
        .then_some(place)
    }))
}
