//! `<hearing>`.

use glam::Vec3;

use crate::api::Handle;
use crate::geometry::is_level;
use crate::runtime::builtin_names::HEARD;
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::context::candidates::{CandidateList, SearchCandidate};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::eval::observers::SenseCheck;
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, query, terrain, world_query};
use crate::runtime::spatial::entity::EntityFlag;
use crate::runtime::spatial::place::{PlaceValue, SenseInfo};
use crate::runtime::spatial::spatial_log::NoiseEvent;
use crate::table::{Expr, Name, Time};

const MAX_WALLS: u32 = 3;

/// Set in a candidate's `index` if the other bits are the slot of a lasting sound. Otherwise `index` refers to
/// the noise log.
const LASTING_SOUND_BIT: u32 = 1 << 31;

/// A noise or a lasting sound that is audible if no wall occludes it.
#[derive(Clone, Copy)]
struct AudibleSound<'a> {
    position: Vec3,
    distance: f32,
    loudness: f32,
    kind: Option<&'a Name>,
    source: Option<Handle>,
    time: Time,
    attenuation: Attenuation,
    /// Breaks ties; the lower value wins.
    order: u32,
}

#[derive(Clone, Copy)]
enum Attenuation {
    /// A noise reaches this far for each unit of loudness.
    Noise(f32),
    /// The fraction of a lasting sound's volume that reaches the listener.
    Sound(f32),
}

impl AudibleSound<'_> {
    /// `transmission` is the fraction of the loudness that passes through the walls.
    fn get_strength(&self, transmission: f32) -> f32 {
        let loudness = self.loudness * transmission;
        match self.attenuation {
            Attenuation::Noise(range) if self.distance < range * loudness => loudness - self.distance / range,
            Attenuation::Noise(_) => 0.0,
            Attenuation::Sound(fraction) => loudness * fraction,
        }
    }

    /// The strongest wins, then the nearest, then a lasting sound, then the latest noise.
    fn to_candidate(self, index: u32) -> SearchCandidate {
        SearchCandidate {
            rank: -self.get_strength(1.0),
            index,
            order: u64::from(self.distance.to_bits()) << 32 | u64::from(self.order),
        }
    }
}

pub(crate) fn check_hearing(
    npc: &mut NpcContext,
    check: SenseCheck,
    range: Option<f32>,
    occlusion: &Expr,
    min_strength: &Expr,
    habituation_time: &Expr,
) -> OpResult<bool> {
    let bodies = &npc.shared.bodies;
    let is_playing = |source| bodies.get(source).is_some_and(|body| body.has_flag(EntityFlag::HasSound));
    npc.habituation_mut().drop_expired(check.id, is_playing);
    let Some(range) = range else { return Ok(false) };
    let loudest = query::with_candidates(npc, |npc, candidates| {
        gather_sounds(npc, check, range, candidates);
        if candidates.is_empty() {
            Ok(None)
        } else {
            find_loudest(npc, check, range, occlusion, min_strength, candidates)
        }
    });
    let Some((heard, place)) = loudest? else { return Ok(false) };
    if let (Attenuation::Sound(_), Some(source)) = (heard.attenuation, heard.source) {
        let duration = eval::evaluate_duration(npc, habituation_time)?;
        if duration > Time::ZERO {
            npc.habituation_mut().add(check.id, source, duration);
        }
    }
    check.store_place(npc, place)?;
    check.fire_event(npc, HEARD, &place, heard.kind);
    Ok(true)
}

fn find_loudest<'a>(
    npc: &mut EvalContext<'a>,
    check: SenseCheck,
    range: f32,
    occlusion: &Expr,
    min_strength: &Expr,
    candidates: &mut CandidateList,
) -> OpResult<Option<(AudibleSound<'a>, PlaceValue)>> {
    let occlusion = eval::evaluate_f32(npc, occlusion)?.clamp(0.0, 1.0);
    let min_strength = eval::evaluate_f32(npc, min_strength)?;
    let mut loudest: Option<(AudibleSound, PlaceValue, u64)> = None;
    for candidate in (0..).map_while(|index| candidates.get(index)) {
        // Walls only reduce the strength, so no later candidate can win and no more rays are needed.
        if -candidate.rank < loudest.map_or(min_strength, |(_, place, _)| place.sense_info.strength) {
            break;
        }
        let Some(sound) = get_audible_sound(npc, candidate.index, range)
            .filter(|sound| !terrain::is_off_limits(npc, sound.position))
        else {
            continue;
        };
        let wall_count = if occlusion < 1.0 { count_walls(npc, &sound) } else { 0 };
        let strength = sound.get_strength(
            (0..wall_count.min(MAX_WALLS)).fold(1.0, |transmission, _| transmission * occlusion),
        );
        let kind = sound.kind.map_or(0, Name::key);
        let sense_info = SenseInfo {
            time: sound.time,
            kind,
            loudness: sound.loudness,
            ..check.make_sense_info(npc, strength)
        };
        let place = PlaceValue {
            entity: sound.source,
            sense_info,
            ..PlaceValue::from_position(sound.position, sound.time)
        };
        let is_loudest = loudest
            .is_none_or(|(_, best, order)| (strength, order) > (best.sense_info.strength, candidate.order));
        if strength > 0.0 && strength >= min_strength && is_loudest && check.accepts(npc, &place) {
            loudest = Some((sound, place, candidate.order));
        }
    }
    Ok(loudest.map(|(heard, place, _)| (heard, place)))
}

/// The number of walls between the NPC and `sound`. While the query is unanswered, returns 1 for a sound on
/// another level and otherwise 0.
fn count_walls(npc: &EvalContext, sound: &AudibleSound) -> u32 {
    let source = Endpoint::from_place(
        npc,
        &PlaceValue { entity: sound.source, ..PlaceValue::from_position(sound.position, sound.time) },
    );
    world_query::query_walls(npc, source)
        .unwrap_or_else(|| (!is_level(sound.position, npc.position())).into())
}

/// Gathers the noises since the last check, and the playing sounds to which the NPC is not habituated.
fn gather_sounds(npc: &EvalContext, check: SenseCheck, range: f32, candidates: &mut CandidateList) {
    let since = npc.sense_schedule().get_last_check(check.id) + npc.core().epoch;
    let mut add_candidate = |index: u32| {
        if let Some(sound) = get_audible_sound(npc, index, range) {
            candidates.push(sound.to_candidate(index));
        }
    };
    npc.shared.noises.visit_near(
        npc.position(),
        range * NoiseEvent::MAX_LOCAL_LOUDNESS,
        since,
        |index, _| add_candidate(index as u32),
    );
    let habituations = npc.habituation().entries();
    npc.shared.sounds.visit_near(npc.position(), |slot| {
        if !habituations
            .iter()
            .any(|habituation| habituation.sense == check.id && habituation.source.slot == slot)
        {
            add_candidate(slot | LASTING_SOUND_BIT);
        }
    });
}

/// False if [`gather_sounds`] would find nothing.
pub(crate) fn may_hear(
    shared: &SharedState,
    listener: Handle,
    listener_position: Vec3,
    range: f32,
    since: Time,
) -> bool {
    let mut is_found = false;
    shared.noises.visit_near(listener_position, range * NoiseEvent::MAX_LOCAL_LOUDNESS, since, |_, noise| {
        is_found |= noise.position.distance(listener_position) < range * noise.value.loudness
            && noise.value.source != Some(listener);
    });
    shared.sounds.visit_near(listener_position, |slot| {
        let source = shared.bodies.get_by_slot(slot).zip(shared.sounds.get_by_slot(slot));
        is_found |= source.is_some_and(|((_, body), (sound, _))| {
            body.position.distance(listener_position) < sound.silent_beyond
        });
    });
    is_found
}

fn get_audible_sound<'a>(npc: &EvalContext<'a>, index: u32, range: f32) -> Option<AudibleSound<'a>> {
    let shared = npc.shared;
    let listener_position = npc.position();
    let now = npc.world_time();
    if index & LASTING_SOUND_BIT == 0 {
        let noise = shared.noises.get(index as usize)?;
        let NoiseEvent { loudness, ref kind, source } = noise.value;
        let position = noise.position;
        let distance = position.distance(listener_position);
        let kind = kind.as_ref();
        let attenuation = Attenuation::Noise(range);
        let is_heard = noise.time < now && distance < range * loudness && source != Some(npc.handle);
        return is_heard.then_some(AudibleSound {
            position,
            distance,
            loudness,
            kind,
            source,
            time: noise.time,
            attenuation,
            order: !index,
        });
    }
    let (source, entity) = shared.bodies.get_by_slot(index - LASTING_SOUND_BIT)?;
    let (sound, start_order) = shared.sounds.get_by_slot(index - LASTING_SOUND_BIT)?;
    let distance = entity.position.distance(listener_position);
    let fraction = (sound.silent_beyond - distance) / (sound.silent_beyond - sound.full_within).max(1e-6);
    (distance < sound.silent_beyond && source != npc.handle && !entity.has_flag(EntityFlag::Hidden))
        .then_some(AudibleSound {
            position: entity.position,
            distance,
            loudness: sound.volume * sound.multiplier,
            kind: sound.kind.as_ref(),
            source: Some(source),
            time: now,
            attenuation: Attenuation::Sound(fraction.min(1.0)),
            order: *start_order,
        })
}
