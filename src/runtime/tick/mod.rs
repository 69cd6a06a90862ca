//! All the state of an interpreter, and the phases of a tick: [`pre_update`], the [`update`]s, and [`post_update`].

pub(crate) mod commit;
pub(crate) mod dispatch;
pub(crate) mod footsteps;
pub(crate) mod hate_index;
pub(crate) mod homes;
pub(crate) mod lifecycle;
pub(crate) mod query_budget;
pub(crate) mod range_events;
pub(crate) mod relationships;
pub(crate) mod shared_meters;
pub(crate) mod state;
pub(crate) mod update;

use std::time::Duration;

use crate::api::{Command, World};
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::groups::membership::DeclarationMode;
use crate::runtime::spatial::spatial_log::{NoiseEvent, Track};
use crate::runtime::tick::state::RuntimeState;
use crate::table::Time;

/// The clock is clamped to this value, 73 years, so that no sum of times overflows.
pub(crate) const END_OF_TIME: Time = Time(i64::MAX / 4);

/// Updates the state that derives from positions: footsteps, tracks, range checks, leaders, homes and the spatial
/// indexes. Returns the end time of the tick.
pub(crate) fn pre_update(
    runtime: &mut RuntimeState,
    delta_time: Duration,
    world: &dyn World,
    commands: &mut Vec<Command>,
) -> Time {
    let RuntimeState { shared, outbox, .. } = &mut *runtime;
    // A spawn or a reload may have queued output for an NPC that has since been removed.
    commands.extend(outbox.commands.drain(..).filter(|command| shared.bodies.get(command.npc.0).is_some()));
    outbox.records.retain(|record| shared.bodies.get(record.npc.0).is_some());

    shared.noises.drop_before(shared.now - NoiseEvent::LIFETIME);
    shared.tracks.drop_before(shared.now - Track::LIFETIME);
    runtime.footstep_emitters.emit_steps(&mut runtime.shared, world);
    range_events::post_checks(runtime);
    runtime.shared.groups.refresh_stale(&runtime.shared.bodies, &runtime.pages);
    homes::update_homes(runtime);
    let end = (runtime.shared.now + delta_time.into()).min(END_OF_TIME);
    query_budget::begin_tick(runtime, world);
    let SharedState {
        settings, now, bodies, noises, sounds, dense_index, stimulus_grid, waypoint_index, ..
    } = &mut runtime.shared;
    if settings.skipping.is_enabled() {
        dense_index.build(bodies, || runtime.pages.has_senses());
        stimulus_grid.build(*now, bodies, noises, sounds);
    }
    waypoint_index.invalidate();
    end
}

/// Advances the clock to `end`, and applies the effects that the updates deferred.
pub(crate) fn post_update(runtime: &mut RuntimeState, end: Time) {
    runtime.shared.dense_index.clear();
    runtime.shared.stimulus_grid.clear();
    runtime.inbox.clear();
    range_events::clear_moved(runtime);
    runtime.shared.now = end;
    commit::apply_effects(runtime, DeclarationMode::KeepFirst);
    shared_meters::update_levels(runtime);
}
