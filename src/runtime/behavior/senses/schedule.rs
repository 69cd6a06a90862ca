//! Schedules sense checks, and skips those that an idle cache proves would find nothing.
//!
//! A check that finds nothing creates an idle cache with the sense's range and stimulus mask. While no such
//! stimulus is in range and the NPC is unchanged, later checks only advance their timers. The caches affect no
//! result, so saves omit them.

use std::hint::select_unpredictable;

use glam::Vec3;

use crate::api::Handle;
use crate::runtime::behavior::gaze;
use crate::runtime::behavior::senses::{hearing, tracking};
use crate::runtime::components::dependencies::Dependencies;
use crate::runtime::components::pages::NpcPage;
use crate::runtime::components::sense_schedule::{CheckTimer, IdleCache, IdleState, SenseSchedule};
use crate::runtime::components::timers::Timer;
use crate::runtime::context::eval_context::TickContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::eval::observers::SenseCheck;
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, factions};
use crate::runtime::spatial::grid::Layer;
use crate::runtime::spatial::kd_tree::{NearestQuery, SearchLimit};
use crate::runtime::spatial::stimulus_grid::{
    MAX_SENSE_INTERVAL, MAX_SENSE_RANGE, StimulusCell, StimulusLookup, StimulusMask,
};
use crate::table::{NpcType, SenseConfig, SenseId, Targets, Time};

/// A longer tick skips no checks, so that it ends in the same fault with idle caches as without.
pub(crate) const MAX_SKIPPING_TICK: Time = Time::from_millis(60_000);

/// The unit of [`IdleCache::lifetime`].
const LIFETIME_STEP: Time = Time::from_millis(2000);

/// The first due sense whose index is at least `start_index`. A due sense with a valid idle cache is
/// rescheduled and skipped.
#[inline]
pub(crate) fn find_next_due(npc: &mut NpcContext, start_index: usize) -> Option<SenseId> {
    let first = start_index
        + npc.sense_schedule().timers().get(start_index..)?.iter().position(|timer| timer.next <= npc.now)?;
    npc.sense_schedule_mut().invalidate_if_stale();
    let shared = npc.shared;
    let ty = npc.ty;
    let time = npc.world_time();
    let handle = npc.handle;
    let position = npc.position();
    let cell = shared.stimulus_grid.get_cell(position);
    npc.sense_schedule_mut()
        .skip_until_due(first, |cache| cache.is_invalid(shared, handle, position, cell, time, || Some(ty)))
}

/// Creates an idle cache, if possible, after a check that found nothing. `npc.eval_state.dependencies` must
/// hold everything that the check read.
pub(crate) fn cache_miss(npc: &mut NpcContext, check: SenseCheck, range: Option<f32>) -> OpResult<()> {
    let interval = check.get_interval(npc);
    let interval_ms = u16::try_from(interval.0 / Time::MIN_DURATION.0).unwrap_or(0);
    // An idle cache advances by whole intervals, so it cannot begin while the sense is returning to its phase.
    let is_in_phase = npc.sense_schedule().timers()[check.id.index()].next == npc.now + interval;
    if !npc.may_skip()
        || !is_in_phase
        || npc.eval_state.dependencies.intersects(Dependencies::POLLED)
        || interval != Time::from_millis(interval_ms.into())
    {
        return Ok(());
    }
    // The check has just evaluated the expressions below, and their inputs have not changed since.
    let mut cache_range = range.unwrap_or(0.0);
    let mut lifetime = Time::ZERO;
    let mut expiry_time = Time::NEVER;
    let stimuli = match &check.sense.config {
        SenseConfig::Sight(sight) => {
            cache_range = range.map_or(Ok(0.0), |_| eval::evaluate_f32(npc, &sight.notice))?.max(cache_range);
            expiry_time = tracking::get_next_change_time(npc, check, sight)?;
            get_stimulus_mask(sight.targets, npc.ty)
        }
        SenseConfig::Hearing { .. } if !npc.habituation().has_entries() => StimulusMask::SOUNDS,
        SenseConfig::Smell { .. } if cache_range == 0.0 => StimulusMask::empty(),
        SenseConfig::Smell { lifetime: track_lifetime, corpse_delay, .. }
            if eval::evaluate_duration(npc, &check.sense.memory)? > Time::ZERO =>
        {
            lifetime = eval::evaluate_duration(npc, track_lifetime)?;
            StimulusMask::TRACKS
                | if corpse_delay.is_some() { StimulusMask::CORPSES } else { StimulusMask::empty() }
        }
        SenseConfig::Proximity { targets } => get_stimulus_mask(*targets, npc.ty),
        SenseConfig::Watched { .. } => StimulusMask::PLAYERS,
        SenseConfig::Hearing { .. } | SenseConfig::Smell { .. } | SenseConfig::Neighbours(_) => return Ok(()),
    };
    if npc.eval_state.dependencies.contains(Dependencies::LEVELS) {
        // Drift changes a level with no write.
        expiry_time = expiry_time.min(npc.timers().get(Timer::Crossing).unwrap_or(Time::NEVER));
    }
    if expiry_time > npc.now && !npc.eval_state.dependencies.intersects(Dependencies::POLLED) {
        let is_mapped = cache_range <= MAX_SENSE_RANGE && interval <= MAX_SENSE_INTERVAL;
        let stimuli = if is_mapped { stimuli } else { stimuli | StimulusMask::UNMAPPED };
        let cache = IdleCache {
            range: cache_range,
            interval: interval_ms,
            stimuli: if range.is_some() { stimuli } else { StimulusMask::empty() },
            lifetime: (lifetime.0 / LIFETIME_STEP.0 + 1).min(u8::MAX.into()) as u8,
        };
        let dependencies = npc.eval_state.dependencies;
        npc.sense_schedule_mut().set_idle_cache(check.id, cache, expiry_time, dependencies);
    }
    Ok(())
}

/// Returns the time of the next sense check. `next_work_time` is the time of the NPC's next other work.
#[inline]
pub(crate) fn update_schedule(npc: &mut NpcContext, next_work_time: Time) -> Time {
    if npc.sense_schedule().is_in_use() { update_idle_state(npc, next_work_time) } else { Time::NEVER }
}

fn update_idle_state(npc: &mut NpcContext, next_work_time: Time) -> Time {
    let Some(next) = npc.sense_schedule().iter_next_checks().min() else { return Time::NEVER };
    npc.sense_schedule_mut().invalidate_if_stale();
    // Checks cannot be skipped while the head is turning, or while an overdue sense must return to its phase.
    let can_skip_checks = npc.now < next && !npc.core().wake_pending && gaze::is_static(npc);
    npc.sense_schedule_mut().set_idle_until(next_work_time, can_skip_checks);
    if npc.core().dead { Time::NEVER } else { next }
}

/// Whether sense checks are the only work of the NPC in `row` up to `end`.
pub(crate) fn has_only_checks(page: &NpcPage, row: usize, end: Time) -> bool {
    end < page.components.sense_schedule.idle_state.get(row).until
}

/// Advances the check timers past `end` for an NPC that [`has_only_checks`]. Returns false, with no timer
/// advanced, if a check could find something.
#[inline]
pub(crate) fn skip_idle_checks(
    context: TickContext,
    page: &mut NpcPage,
    slot: u32,
    row: usize,
    end: Time,
) -> bool {
    let SenseSchedule { timers, idle_state } = &mut page.components.sense_schedule;
    let cores = &page.cores;
    let IdleState { until, epoch, .. } = *idle_state.get(row);
    let timers = timers.get_mut(row);
    let Some((handle, body)) = context.shared.bodies.get_by_slot(slot) else { return false };
    let local_end = end - epoch;
    let cell = context.shared.stimulus_grid.get_cell(body.position);
    let get_due_stimuli = |timer: &CheckTimer| {
        select_unpredictable(timer.next <= local_end, timer.idle_cache.stimuli, StimulusMask::empty())
    };
    if timers.iter().map(get_due_stimuli).collect::<StimulusMask>().intersects(cell.stimuli) {
        let get_type = || Some(context.table.get(cores[row].as_ref()?.ty));
        let mut last_tested = None;
        for timer in timers.iter_mut().filter(|timer| timer.next <= local_end) {
            // Consecutive senses with the same cache and time, such as two eyes, need only one test.
            let is_new =
                last_tested.replace((timer.idle_cache, timer.next)) != Some((timer.idle_cache, timer.next));
            if is_new
                && timer.idle_cache.is_invalid(
                    context.shared,
                    handle,
                    body.position,
                    cell,
                    timer.next + epoch,
                    get_type,
                )
            {
                timer.idle_cache = IdleCache::NONE;
                return false;
            }
        }
    }
    let mut next = local_end;
    while next <= local_end {
        next = Time::NEVER;
        for timer in timers.iter_mut() {
            let is_due = timer.next <= local_end;
            timer.last = select_unpredictable(is_due, timer.next, timer.last);
            timer.next.0 += select_unpredictable(is_due, timer.idle_cache.interval().0, 0);
            next = next.min(timer.next);
        }
    }
    page.due[row] = if next == Time::NEVER { until } else { until.min(next + epoch) };
    true
}

fn get_stimulus_mask(targets: Targets, ty: &NpcType) -> StimulusMask {
    let Targets { players, npcs, corpses, items, objects, foes } = targets;
    let masks = [
        (StimulusMask::PLAYERS, players),
        (StimulusMask::NPCS, npcs),
        (StimulusMask::CORPSES, corpses),
        (StimulusMask::THINGS, items || objects),
        (StimulusMask::FOES, foes && !ty.regards.is_empty()),
    ];
    masks.into_iter().filter_map(|(mask, is_requested)| is_requested.then_some(mask)).collect()
}

impl IdleCache {
    /// Whether the cache is absent, or a check at world time `time` or later in the tick could find something.
    /// `cell` is the stimulus grid's cell at `position`.
    #[inline(always)]
    fn is_invalid<'t>(
        self,
        shared: &SharedState,
        handle: Handle,
        position: Vec3,
        cell: StimulusCell,
        time: Time,
        ty: impl Fn() -> Option<&'t NpcType>,
    ) -> bool {
        let possible_stimuli = self.stimuli & cell.stimuli;
        let since = time - self.interval();
        let lookup = match possible_stimuli {
            _ if possible_stimuli.is_empty() => return false,
            _ if self.interval == 0 => return true,
            _ if possible_stimuli.contains(StimulusMask::UNMAPPED) => StimulusLookup::Search(self.stimuli),
            _ => shared.stimulus_grid.find_source(
                cell,
                possible_stimuli,
                handle.slot,
                position,
                self.range,
                since,
            ),
        };
        match lookup {
            StimulusLookup::Near => true,
            StimulusLookup::Search(stimuli) => {
                !stimuli.is_empty()
                    && Self { stimuli, ..self }.search_stimuli(shared, handle, position, time, ty)
            }
        }
    }

    #[inline(never)]
    fn search_stimuli<'t>(
        self,
        shared: &SharedState,
        handle: Handle,
        position: Vec3,
        time: Time,
        ty: impl Fn() -> Option<&'t NpcType>,
    ) -> bool {
        let Self { range, stimuli, .. } = self;
        let bodies = &shared.bodies;
        let is_near = |other: Vec3| other.distance_squared(position) <= range * range;
        let has_body = |layer| {
            bodies.any_near(layer, position, range, |other, body| other != handle && is_near(body.position))
        };
        let has_foe = |ty: &NpcType| {
            let query = NearestQuery {
                tags: factions::get_foe_tag_mask(ty),
                ..NearestQuery::within(position, range)
            };
            let mut is_found = false;
            for layer in [Layer::Players, Layer::Npcs] {
                shared.dense_index.search(bodies, layer, &query, |other, body| {
                    is_found = is_found
                        || (other != handle
                            && is_near(body.position)
                            && factions::has_foe_tag(ty, bodies, body));
                    if is_found { SearchLimit::DONE } else { query.get_limit() }
                });
            }
            is_found
        };
        let has_track = || {
            let since = time - Time(LIFETIME_STEP.0 * i64::from(self.lifetime));
            let mut is_found = false;
            shared.tracks.visit_near(position, range, since, |_, track| {
                is_found |= track.position.distance(position) <= range
            });
            is_found
        };
        (stimuli.contains(StimulusMask::PLAYERS) && has_body(Layer::Players))
            || (stimuli.contains(StimulusMask::NPCS) && has_body(Layer::Npcs))
            || (stimuli.contains(StimulusMask::CORPSES) && has_body(Layer::Corpses))
            || (stimuli.contains(StimulusMask::THINGS) && has_body(Layer::Things))
            || (stimuli.contains(StimulusMask::SOUNDS)
                && hearing::may_hear(shared, handle, position, range, time - self.interval()))
            || (stimuli.contains(StimulusMask::FOES) && ty().is_none_or(has_foe))
            || (stimuli.contains(StimulusMask::TRACKS) && has_track())
    }
}
