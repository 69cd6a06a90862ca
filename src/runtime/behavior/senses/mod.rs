//! The senses. Each checks at its own interval, fires perceptions and writes a place.

pub(crate) mod hearing;
pub(crate) mod neighbors;
pub(crate) mod proximity;
pub(crate) mod schedule;
pub(crate) mod sight;
pub(crate) mod smell;
pub(crate) mod targets;
pub(crate) mod tracking;

use serde::{Deserialize, Serialize};

use crate::api::{Handle, SenseShape};
use crate::events::rows::Sense as SenseRow;
use crate::geometry::get_turn_angle;
use crate::runtime::behavior::{gaze, places, reactions};
use crate::runtime::builtin_names::{CLEAR, NEAR, UNWATCHED, WATCHED};
use crate::runtime::components::dependencies::Dependencies;
use crate::runtime::components::habituation::Habituation;
use crate::runtime::components::neighbors::NeighborState;
use crate::runtime::components::pages::NpcRef;
use crate::runtime::components::sensors::Sensor;
use crate::runtime::components::tracking::TrackedEntity;
use crate::runtime::components::trails::Trail;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::history::behaviors;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval;
use crate::runtime::eval::observers::{self, SenseCheck};
use crate::runtime::eval::result::OpResult;
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::migration::layout::Migration;
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::spatial::place::{PlaceValue, SenseInfo};
use crate::runtime::spatial::spatial_log::NoiseEvent;
use crate::table::{Event, Name, Sense, SenseConfig, SenseId, SenseKind, Time, hash_name};

/// The next time after `npc.now` on the grid of `interval`. All senses of an NPC share one phase, derived from
/// its stable hash.
fn get_next_check_time(npc: &EvalContext, interval: Time) -> Time {
    let phase_permille = (npc.shared.get_stable_hash(npc.handle, const { hash_name("phase") }) % 1000) as i64;
    let phase = Time::from_millis(interval.0 / Time::MIN_DURATION.0 * phase_permille / 1000);
    (npc.now - phase).next_multiple(interval) + phase
}

/// Resets the sensors, up to the last sense that `iter_senses` yields. A sense that it omits is never due.
fn reset_senses(npc: &mut NpcContext) {
    let count = observers::iter_senses(npc).last().map_or(0, |last| last.id.index() + 1);
    npc.sensors_mut().reset_sensors(count);
    npc.sense_schedule_mut().reset(count);
    for check in observers::iter_senses(npc) {
        npc.sense_schedule_mut().set_next_check(check.id, Time::ZERO);
        let time = npc.now;
        npc.sense_schedule_mut().set_last_check(check.id, time);
    }
}

/// Schedules the next check of each sense, for a new type or a new interval.
pub(crate) fn start_senses(npc: &mut NpcContext) {
    if npc.sensors().sensors().is_empty() {
        reset_senses(npc);
    }
    for check in observers::iter_senses(npc) {
        // A later check would miss the noises that have expired, and repeated calls could postpone it for ever.
        let latest =
            npc.sense_schedule().get_last_check(check.id) + NoiseEvent::LIFETIME.max(check.sense.interval);
        let next =
            get_next_check_time(npc, check.get_interval(npc)).min(latest.max(npc.now + Time::MIN_DURATION));
        npc.sense_schedule_mut().set_next_check(check.id, next);
    }
}

/// As [`start_senses`], after a revival. The noises made while the NPC was dead are not heard.
pub(crate) fn restart_senses(npc: &mut NpcContext) {
    for check in observers::iter_senses(npc) {
        let time = npc.now;
        npc.sense_schedule_mut().set_last_check(check.id, time);
    }
    start_senses(npc);
}

/// After a sleep, the first check picks up only the noises of one interval.
pub(crate) fn discard_missed_noises(npc: &mut NpcContext) {
    for check in observers::iter_senses(npc) {
        let last_check = npc.sense_schedule().get_last_check(check.id).max(npc.now - check.get_interval(npc));
        npc.sense_schedule_mut().set_last_check(check.id, last_check);
    }
}

fn get_hearing_ids<'a>(npc: &EvalContext<'a>) -> impl Iterator<Item = SenseId> + use<'a> {
    observers::iter_senses(npc)
        .filter(|check| check.sense.config.kind() == SenseKind::Hearing)
        .map(|check| check.id)
}

/// The time up to which noises have been heard. `None` if the type has no hearing.
pub(crate) fn get_last_hearing_check(npc: &EvalContext) -> Option<Time> {
    get_hearing_ids(npc).map(|id| npc.sense_schedule().get_last_check(id)).max()
}

/// For a change of type, so that the new hearing continues where the old one stopped.
pub(crate) fn set_last_hearing_check(npc: &mut NpcContext, time: Time) {
    for id in get_hearing_ids(npc) {
        npc.sense_schedule_mut().set_last_check(id, time);
    }
    start_senses(npc);
}

/// Makes each sense run its next check in full.
pub(crate) fn invalidate_idle_caches(npc: &mut NpcContext) {
    npc.sense_schedule_mut().invalidate_idle_caches(u32::MAX);
}

/// Clears the state of all senses without firing events.
pub(crate) fn stop_senses(npc: &mut NpcContext) {
    neighbors::stop_steering(npc);
    npc.sensors_mut().deactivate_all();
    npc.tracking_mut().clear_row();
    npc.habituation_mut().clear_row();
    npc.trails_mut().clear_row();
    gaze::clear_targets(npc);
}

/// The time by which every sense will have run its next check.
pub(crate) fn get_latest_next_check(npc: &EvalContext) -> Time {
    npc.sense_schedule().iter_next_checks().filter(|&next| next != Time::NEVER).max().unwrap_or_default()
}

/// Runs the senses that are due.
#[inline]
pub(crate) fn check_due(npc: &mut NpcContext) {
    if !npc.core().dead && npc.sense_schedule().iter_next_checks().any(|next| next <= npc.now) {
        run_checks(npc);
    }
}

#[inline(never)]
fn run_checks(npc: &mut NpcContext) {
    let mut start_index = 0;
    while let Some(id) = schedule::find_next_due(npc, start_index) {
        let due_check = SenseCheck { id, sense: &npc.ty.senses[id.index()] };
        start_index = id.index() + 1;
        let interval = due_check.get_interval(npc);
        let is_in_phase = npc.now - npc.sense_schedule().get_last_check(id) == interval
            && npc.sense_schedule().get_next_check(id) == npc.now;
        let next = if is_in_phase { npc.now + interval } else { get_next_check_time(npc, interval) };
        npc.sense_schedule_mut().set_next_check(id, next);
        npc.span = due_check.sense.origin.span;
        npc.eval_state.dependencies = Dependencies::empty();
        // The fault is already recorded, and aborts only this check.
        _ = run_check(npc, due_check);
        let time = npc.now;
        npc.sense_schedule_mut().set_last_check(id, time);
    }
}

/// Runs one check. A disabled sense runs with `range` set to `None`, so that it releases its targets.
fn run_check(npc: &mut NpcContext, check: SenseCheck) -> OpResult<()> {
    let range = evaluate_range(npc, check.sense)?;
    let is_active = match &check.sense.config {
        SenseConfig::Sight(config) => sight::check_sight(npc, check, config, range)?,
        SenseConfig::Hearing { occlusion, min_strength, used_to } => {
            hearing::check_hearing(npc, check, range, occlusion, min_strength, used_to)?
        }
        SenseConfig::Smell { tracks, lifetime, corpse_delay } => {
            smell::check_smell(npc, check, range, tracks, lifetime, corpse_delay.as_ref())?
        }
        SenseConfig::Proximity { targets } => {
            let found = proximity::find_proximity_target(npc, check, range, *targets);
            proximity::track_nearest(npc, check, found, NEAR, CLEAR)?
        }
        SenseConfig::Watched { fov, vertical_fov } => {
            let found = proximity::find_watching_player(npc, check, range, fov, vertical_fov)?;
            proximity::track_nearest(npc, check, found, WATCHED, UNWATCHED)?
        }
        SenseConfig::Neighbours(config) => neighbors::check_neighbors(npc, check, range, config)?,
    };
    npc.sensors_mut().set_active(check.id, is_active);
    if npc.is_recorded {
        record_sense(npc, check, range);
    }
    if is_active { Ok(()) } else { schedule::cache_miss(npc, check, range) }
}

/// Records the sense's range and field of view. The values read here count as dependencies of the check, so
/// that a change invalidates its idle cache.
fn record_sense(npc: &mut EvalContext, check: SenseCheck, range: Option<f32>) {
    let SenseCheck { id, sense } = check;
    let active = npc.sensors().sensors().get(id.index()).is_some_and(|sensor| sensor.active);
    let enabled = range.is_some();
    let mut row = SenseRow { enabled, active, range: range.unwrap_or(0.0), fov: 360.0, offset: 0 };
    if enabled && let SenseConfig::Sight(sight) = &sense.config {
        let [neck, offset, fov] = [&sight.neck, &sight.offset, &sight.fov]
            .map(|expression| eval::peek_value(npc, expression).unwrap_or(0.0) as f32);
        row.fov = fov.clamp(0.0, 360.0);
        row.offset = get_turn_angle(npc.pose.heading, gaze::get_eye_pose(npc, neck, offset).heading) as i64;
        if npc.gaze().is_turned() {
            npc.eval_state.dependencies |= Dependencies::WORLD;
        }
    }
    behaviors::record_sense(npc, id, row);
}

/// Makes each sense record its row at its next check, if the NPC is recorded.
pub(crate) fn request_recording(npc: &mut NpcContext) {
    if npc.is_recorded {
        invalidate_idle_caches(npc);
    }
}

pub(crate) fn record_senses(npc: &mut NpcContext) {
    request_recording(npc);
    for check in observers::iter_senses(npc) {
        let is_enabled = check
            .sense
            .enabled
            .as_ref()
            .is_none_or(|enabled| eval::peek_value(npc, enabled).is_some_and(|value| value != 0.0));
        let range = eval::peek_value(npc, &check.sense.range).filter(|_| is_enabled);
        record_sense(npc, check, range.map(|range| range.clamp(0.0, 1e9) as f32));
    }
}

/// The sense's range, or `None` while it is disabled.
pub(crate) fn evaluate_range(npc: &mut EvalContext, sense: &Sense) -> OpResult<Option<f32>> {
    if sense.enabled.as_ref().is_some_and(|enabled| !eval::evaluate_test(npc, enabled)) {
        return Ok(None);
    }
    Ok(Some(eval::evaluate_f32(npc, &sense.range)?.max(0.0)))
}

impl SenseCheck<'_> {
    fn get_interval(self, npc: &EvalContext) -> Time {
        npc.lod().get_sense_interval(self.sense.interval)
    }

    fn make_sense_info(self, npc: &EvalContext, strength: f32) -> SenseInfo {
        SenseInfo {
            strength,
            elapsed: self.get_interval(npc).seconds() as f32,
            ..SenseInfo::new(npc.world_time())
        }
    }

    /// The place of `entity`, with this sense's `SenseInfo`.
    fn make_place(self, npc: &EvalContext, entity: Handle, strength: f32) -> Option<PlaceValue> {
        let place = npc.get_entity_place(entity)?;
        Some(PlaceValue {
            sense_info: SenseInfo { kind: place.sense_info.kind, ..self.make_sense_info(npc, strength) },
            ..place
        })
    }

    fn accepts(self, npc: &mut EvalContext, place: &PlaceValue) -> bool {
        eval::accepts_candidate(npc, self.sense.accept.as_ref(), place)
    }

    /// Writes the sense's place. It lasts at least until the next check has run.
    fn store_place(self, npc: &mut NpcContext, place: PlaceValue) -> OpResult<()> {
        let expires = npc.now + eval::evaluate_duration(npc, &self.sense.memory)?.max(self.get_interval(npc));
        places::set_place(npc, &self.sense.remember, PlaceValue { expires, ..place });
        Ok(())
    }

    fn fire_event(self, npc: &mut NpcContext, event: Event, place: &PlaceValue, kind: Option<&Name>) {
        if reactions::has_listener(npc.program, npc.as_npc_ref(), event) {
            reactions::dispatch_perception(
                npc,
                Stimulus { kind: kind.cloned(), ..Stimulus::from_place(event, place) },
                DeliverySource::Sense(self.id),
            );
        }
    }
}

pub(crate) fn get_shapes(npc: &mut EvalContext) -> Vec<SenseShape> {
    let shapes = observers::iter_senses(npc).filter_map(|SenseCheck { id, sense }| {
        let range = evaluate_range(npc, sense).ok()??;
        let (direction, fov) = match &sense.config {
            SenseConfig::Sight(config) => sight::evaluate_cone(npc, config)
                .ok()
                .map(|(eye, fov)| (eye.heading, fov.clamp(0.0, 360.0)))?,
            _ => (npc.pose.heading, 360.0),
        };
        let active = npc.sensors().sensors()[id.index()].active;
        Some(SenseShape {
            name: sense.name.clone(),
            kind: sense.config.kind(),
            range,
            direction,
            fov,
            active,
        })
    });
    shapes.collect()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedSensor {
    next: Time,
    /// If absent, it is one interval before `next`.
    last_check: Option<Time>,
    active: bool,
    last_active: Time,
    nearest: Option<Handle>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedSenses {
    sensors: Vec<SavedSensor>,
    #[serde(rename = "things")]
    tracked: Vec<TrackedEntity>,
    #[serde(rename = "habits")]
    habituations: Vec<Habituation>,
    trails: Vec<Trail>,
    #[serde(rename = "crowds")]
    neighbors: Vec<(SenseId, NeighborState)>,
}

remap_fields!(SavedSensor { nearest; unchanged: next, last_check, active, last_active });

remap_fields!(SavedSenses { sensors, tracked, habituations, trails; unchanged: neighbors });

impl SavedSenses {
    pub fn is_steering(&self) -> bool {
        self.neighbors.iter().any(|(_, state)| state.is_steering())
    }
}

pub(crate) fn save_senses(npc_ref: NpcRef) -> SavedSenses {
    let sensors = npc_ref.sensors().sensors().iter().zip(npc_ref.sense_schedule().iter_next_checks());
    SavedSenses {
        sensors: sensors
            .enumerate()
            .map(|(index, (&Sensor { active, last_active, nearest }, next))| SavedSensor {
                next,
                last_check: Some(npc_ref.sense_schedule().get_last_check(SenseId::at(index))),
                active,
                last_active,
                nearest,
            })
            .collect(),
        tracked: npc_ref.tracking().save(),
        habituations: npc_ref.habituation().save(),
        trails: npc_ref.trails().save(),
        neighbors: npc_ref.neighbors().save(),
    }
}

/// Restores `saved`, mapping sense ids through `migration`. Returns true if a sense that was steering the NPC
/// no longer exists.
pub(crate) fn load_senses(npc: &mut NpcContext, saved: SavedSenses, migration: &Migration) -> bool {
    reset_senses(npc);
    for (old_index, SavedSensor { next, last_check, active, last_active, nearest }) in
        saved.sensors.into_iter().enumerate()
    {
        let Some(id) = migration.senses.get(old_index).map(|moved| SenseId::at(moved.new_index)) else {
            continue;
        };
        if let Some(check) = observers::iter_senses(npc).find(|check| check.id == id && next != Time::NEVER) {
            npc.sensors_mut().set_sensor(id, Sensor { active, last_active, nearest });
            npc.sense_schedule_mut().set_next_check(id, next);
            let time = last_check.unwrap_or((next - check.get_interval(npc)).max(Time::ZERO));
            npc.sense_schedule_mut().set_last_check(id, time);
        }
    }
    let ty = npc.ty;
    let map_ids_of_kind = |kind| {
        move |old_id: SenseId| {
            migration
                .senses
                .get(old_id.index())
                .filter(|moved| ty.senses[moved.new_index].config.kind() == kind)
                .map(|moved| SenseId::at(moved.new_index))
        }
    };
    npc.tracking_mut().load(saved.tracked, map_ids_of_kind(SenseKind::Sight));
    if npc.tracking().is_empty() {
        npc.gaze_mut().set_unidentified(None);
    }
    npc.habituation_mut().load(saved.habituations, map_ids_of_kind(SenseKind::Hearing));
    npc.trails_mut().load(saved.trails, map_ids_of_kind(SenseKind::Smell));
    npc.neighbors_mut().load(saved.neighbors, map_ids_of_kind(SenseKind::Neighbours))
}
