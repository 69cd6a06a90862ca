//! Tracking of seen entities, shared by all of an NPC's sights.

use glam::Vec3;

use crate::api::{EntityRole, Handle};
use crate::runtime::behavior::places;
use crate::runtime::behavior::senses::targets::SenseTargetKind;
use crate::runtime::behavior::senses::{self, sight};
use crate::runtime::builtin_names::{FADED, FORGOTTEN, IDENTIFIED, LOST, NOTICED, SAFE_TARGET, SEEN, WORDS};
use crate::runtime::components::tracking::{TrackedEntity, TrackingStage};
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::observers::{self, SenseCheck};
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, query, stored_places, terrain};
use crate::runtime::spatial::entity::EntityFlag;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{Name, SenseConfig, Sight, Time};

/// The maximum number of tracked entities per [`SenseTargetKind`]. It is exceeded only if more are in view.
const MAX_TRACKED: usize = 32;

/// Updates the tracked entities from `view`, and fires the sight's events. Returns whether any entity is in
/// view.
pub(crate) fn update_tracking(
    npc: &mut NpcContext,
    check: SenseCheck,
    sight: &Sight,
    view: &mut Vec<PlaceValue>,
) -> OpResult<bool> {
    let mut safe_player = None;
    view.retain(|place| {
        let is_safe = terrain::is_off_limits(npc, place.position);
        if is_safe && safe_player.is_none() && place.sense_info.kind == WORDS.player.key() {
            safe_player = Some(*place);
        }
        !is_safe
    });
    transfer_to_other_sights(npc, check, view);
    let has_escaped = update_unseen(npc, check, sight, view)?;
    if let Some(place) = safe_player.filter(|_| !has_escaped) {
        check.fire_event(npc, SAFE_TARGET, &place, Some(&WORDS.seen));
    }
    let mut best = None;
    let score_expression = sight.best.as_ref().filter(|_| view.len() > 1);
    for place in &*view {
        let Some((place, kind)) = track_entity(npc, check, sight, *place)? else { continue };
        let score = score_expression.and_then(|expression| {
            eval::with_candidate(npc, &place, |npc| eval::evaluate_optional(npc, expression))
        });
        if best.is_none_or(|(_, _, best_score)| score > best_score) {
            best = Some((place, kind, score));
        }
    }
    look_at_unidentified(npc);
    let busy_sights = npc.tracking().get_busy_sights();
    npc.sense_schedule_mut().invalidate_idle_caches(busy_sights);
    if let Some((place, kind, _)) = best {
        check.store_place(npc, place)?;
        check.fire_event(npc, SEEN, &place, Some(kind));
    }
    Ok(!view.is_empty())
}

/// The earliest time at which a check with an empty view would change a tracked entity.
pub(crate) fn get_next_change_time(
    npc: &mut EvalContext,
    check: SenseCheck,
    sight: &Sight,
) -> OpResult<Time> {
    if npc.tracking().is_empty() {
        return Ok(Time::NEVER);
    }
    let memory = eval::evaluate_duration(npc, &check.sense.memory)?;
    let familiar = eval::evaluate_duration(npc, &sight.familiar)?;
    let unseen =
        npc.tracking().entities().iter().filter(|tracked| tracked.sight == check.id && tracked.in_view == 0);
    let change_times = unseen.map(|tracked| match tracked.stage {
        TrackingStage::Familiar => tracked.since + memory + familiar,
        TrackingStage::Remembered if !npc.ty.settings.avoids_safe_areas => tracked.since + memory,
        _ => Time::ZERO,
    });
    let initial_time =
        if npc.tracking().get_busy_sights() >> check.id.0 & 1 == 0 { Time::NEVER } else { Time::ZERO };
    Ok(change_times.fold(initial_time, Time::min))
}

/// Tracks the visible entity of `place`. Returns its place and kind if it is identified.
fn track_entity<'a>(
    npc: &mut NpcContext<'a>,
    check: SenseCheck,
    sight: &Sight,
    mut place: PlaceValue,
) -> OpResult<Option<(PlaceValue, &'a Name)>> {
    let bodies = &npc.shared.bodies;
    let Some((handle, kind)) =
        place.entity.and_then(|handle| Some((handle, bodies.get_kind(bodies.get(handle)?))))
    else {
        return Ok(None);
    };
    let now = npc.now;
    let sample_time = npc.shared.now;
    let identify_time = eval::evaluate_duration(npc, &sight.identify)?;
    let predict = eval::evaluate_f32(npc, &sight.predict)?;
    let existing_index = npc.tracking().entities().iter().position(|tracked| tracked.matches(&place));
    if existing_index.is_none() {
        evict_entities_for(npc, check, handle);
        let kind = kind.clone();
        let stage = TrackingStage::Unknown;
        let tracked = TrackedEntity {
            entity: handle,
            place,
            kind,
            stage,
            in_view: 0,
            sight: check.id,
            since: now,
            last_sample: (place.position, sample_time),
        };
        npc.tracking_mut().add(tracked);
    }
    let index = existing_index.unwrap_or(npc.tracking().entities().len() - 1);
    let moves_in_3d = terrain::moves_in_3d(npc);
    place.sense_info.predict = predict;
    place.sense_info.velocity = npc
        .tracking_mut()
        .measure_velocity(index, place.position, sample_time, moves_in_3d)
        .unwrap_or(place.sense_info.velocity);
    let is_new = npc.tracking().entities()[index].stage == TrackingStage::Unknown;
    let is_identified = npc.tracking_mut().set_in_view(index, check.id, place, identify_time);
    if existing_index.is_none() {
        check.fire_event(npc, NOTICED, &place, Some(kind));
    }
    if is_new && is_identified {
        if !npc.sensors().sensors()[check.id.index()].active
            || stored_places::get_place(npc, &check.sense.remember).is_none()
        {
            check.store_place(npc, place)?;
        }
        check.fire_event(npc, IDENTIFIED, &place, Some(kind));
    }
    Ok(is_identified.then_some((place, kind)))
}

/// Evicts entities of the same kind as `new_entity` until it fits, least recently seen first. An entity in
/// view is never evicted.
fn evict_entities_for(npc: &mut NpcContext, check: SenseCheck, new_entity: Handle) {
    while npc.tracking().entities().len() >= MAX_TRACKED {
        let kind = SenseTargetKind::classify_entity(npc, new_entity);
        // An entity that has left the world has no kind, and can be evicted for any kind.
        let same_kind = npc.tracking().entities().iter().enumerate().filter(|(_, tracked)| {
            SenseTargetKind::classify_entity(npc, tracked.entity).is_none_or(|other| Some(other) == kind)
        });
        if same_kind.clone().count() < MAX_TRACKED {
            return;
        }
        let oldest =
            same_kind.filter(|(_, tracked)| tracked.in_view == 0).min_by_key(|(_, tracked)| tracked.since);
        let Some(index) = oldest.map(|(index, _)| index) else { return };
        if let Some(forgotten) = npc.tracking_mut().remove(index) {
            check.fire_event(npc, FORGOTTEN, &forgotten.place, Some(&forgotten.kind));
        }
    }
}

/// Hands entities that leave `view` to any other sight that sees them, since that sight may not have run its
/// check yet.
fn transfer_to_other_sights(npc: &mut NpcContext, check: SenseCheck, view: &[PlaceValue]) {
    let is_leaving = |tracked: &TrackedEntity| tracked.in_view == 1 << check.id.0 && !tracked.is_among(view);
    for other in observers::iter_senses(npc).filter(|other| other.id != check.id) {
        let SenseConfig::Sight(config) = &other.sense.config else { continue };
        if !npc.tracking().entities().iter().any(is_leaving) {
            break;
        }
        query::with_places(npc, |npc, other_view| {
            let saved_span = std::mem::replace(&mut npc.span, other.sense.origin.span);
            if let Ok(Some(range)) = senses::evaluate_range(npc, other.sense) {
                // The fault is already recorded, and only ends the other sight's scan.
                _ = sight::scan_view(npc, other, config, range, other_view);
            }
            npc.span = saved_span;
            other_view.retain(|place| !terrain::is_off_limits(npc, place.position));
            npc.tracking_mut()
                .transfer_to_sight(other.id, |tracked| is_leaving(tracked) && tracked.is_among(other_view));
        });
    }
}

/// Advances the stage of the entities that are not in `view`. Returns whether a player has escaped into a safe
/// area.
fn update_unseen(
    npc: &mut NpcContext,
    check: SenseCheck,
    sight: &Sight,
    view: &[PlaceValue],
) -> OpResult<bool> {
    let memory = eval::evaluate_duration(npc, &check.sense.memory)?;
    let familiar = eval::evaluate_duration(npc, &sight.familiar)?;
    let now = npc.now;
    let mut has_escaped = false;
    for index in (0..npc.tracking().entities().len()).rev() {
        if !npc.tracking_mut().leave_view(index, check.id, view) {
            continue;
        }
        let tracked = &npc.tracking().entities()[index];
        let entity = tracked.entity;
        let stage = tracked.stage;
        let unseen_time = now - tracked.since;
        let last_position = tracked.place.position;
        if let Some(place) =
            find_escaped_player(npc, check, entity).filter(|_| stage >= TrackingStage::Remembered)
        {
            npc.tracking_mut().remove(index);
            clear_places_of(npc, entity);
            check.fire_event(npc, SAFE_TARGET, &place, Some(&WORDS.chased));
            has_escaped = true;
            continue;
        }
        let (next_stage, event) = match stage {
            TrackingStage::Unknown => (None, None),
            TrackingStage::Identified => (Some(TrackingStage::Remembered), Some(LOST)),
            TrackingStage::Remembered if unseen_time >= memory => {
                (Some(TrackingStage::Familiar), Some(FADED))
            }
            // A safe area that contains the last seen position has been enabled.
            TrackingStage::Remembered if terrain::is_off_limits(npc, last_position) => {
                clear_places_of(npc, entity);
                (Some(TrackingStage::Familiar), Some(FADED))
            }
            TrackingStage::Familiar if unseen_time >= memory + familiar => (None, Some(FORGOTTEN)),
            _ => continue,
        };
        let TrackedEntity { place, kind, .. } = npc.tracking().entities()[index].clone();
        match next_stage {
            Some(stage) => npc.tracking_mut().set_stage(index, stage),
            None => {
                npc.tracking_mut().remove(index);
            }
        }
        if let Some(event) = event {
            check.fire_event(npc, event, &place, Some(&kind));
        }
    }
    Ok(has_escaped)
}

/// The place of `handle`, if it is a living, unhidden player in a safe area.
fn find_escaped_player(npc: &EvalContext, check: SenseCheck, handle: Handle) -> Option<PlaceValue> {
    let player = npc
        .shared
        .bodies
        .get_living(handle)
        .filter(|body| body.role == EntityRole::Player && !body.has_flag(EntityFlag::Hidden))?;
    terrain::is_off_limits(npc, player.position).then(|| check.make_place(npc, handle, 1.0))?
}

fn clear_places_of(npc: &mut NpcContext, entity: Handle) {
    for SenseCheck { sense, .. } in
        observers::iter_senses(npc).filter(|check| matches!(check.sense.config, SenseConfig::Sight(_)))
    {
        places::clear_place_if(npc, &sense.remember, |place| place.entity == Some(entity));
    }
}

/// Turns the head toward the nearest entity that is not yet identified.
fn look_at_unidentified(npc: &mut ActionContext) {
    let eye = npc.position();
    let unknown = npc.tracking().entities().iter().filter(|tracked| tracked.stage == TrackingStage::Unknown);
    let compare_distance = |a: &Vec3, b: &Vec3| a.distance_squared(eye).total_cmp(&b.distance_squared(eye));
    let nearest = unknown.map(|tracked| tracked.place.position).min_by(compare_distance);
    npc.gaze_mut().set_unidentified(nearest);
}
