//! The footsteps and tracks of bodies that have a gait.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::{EntityRole, Gait, Handle, World};
use crate::geometry::get_flat_distance;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::spatial::entity::EntityFlag;
use crate::runtime::spatial::spatial_log::{NoiseEvent, Track};
use crate::runtime::storage::reusing_clone;
use crate::table::Time;

const STEP_INTERVAL: Time = Time::from_millis(500);

/// Meters between a player's tracks.
const TRACK_SPACING: f32 = 1.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct FootstepEmitters {
    emitters: Vec<FootstepEmitter>,
}

reusing_clone!(FootstepEmitters { emitters });

#[derive(Clone, Serialize, Deserialize)]
struct FootstepEmitter {
    body: Handle,
    gait: Arc<Gait>,
    #[serde(rename = "measured")]
    measured_at: Time,
    last_track: Vec3,
}

impl FootstepEmitters {
    pub fn add(&mut self, shared: &mut SharedState, body: Handle, gait: Gait) {
        if let Some(entity) = shared.bodies.get_mut(body) {
            entity.set_flag(EntityFlag::HasGait, true);
            self.emitters.push(FootstepEmitter {
                body,
                gait: Arc::new(gait),
                measured_at: shared.now,
                last_track: entity.position,
            });
        }
    }

    pub fn emit_steps(&mut self, shared: &mut SharedState, world: &dyn World) {
        self.emitters.retain_mut(|emitter| {
            shared.now - emitter.measured_at < STEP_INTERVAL || emitter.emit_step(shared, world)
        });
    }
}

impl FootstepEmitter {
    /// Returns false if the body has been removed.
    fn emit_step(&mut self, shared: &mut SharedState, world: &dyn World) -> bool {
        let now = shared.now;
        let body = self.body;
        let Some(entity) = shared.bodies.get(body).cloned() else { return false };
        let Some(cold_data) = shared.bodies.get_cold_data_mut(body) else { return false };
        let seconds = (now - std::mem::replace(&mut self.measured_at, now)).seconds() as f32;
        let speed = std::mem::take(&mut cold_data.distance_traveled) / seconds;
        let position = entity.position;
        if speed == 0.0 || entity.has_flag(EntityFlag::Dead) || entity.has_flag(EntityFlag::Hidden) {
            return true;
        }
        if entity.role == EntityRole::Player
            && get_flat_distance(position, self.last_track) >= TRACK_SPACING
            && world.walkable(position)
        {
            cold_data.track_count = cold_data.track_count.saturating_add(1);
            self.last_track = position;
            shared.tracks.push(now, position, Track { owner: body, number: cold_data.track_count }, false);
        }
        let band = self.gait.bands.iter().rfind(|band| band.speed <= speed + 1e-3);
        if let Some(band) = band.filter(|_| !entity.has_flag(EntityFlag::Crouching)) {
            let step =
                NoiseEvent { loudness: band.loudness, kind: Some(band.kind.clone()), source: Some(body) };
            shared.noises.push(now, position, step, band.loudness > NoiseEvent::MAX_LOCAL_LOUDNESS);
        }
        true
    }
}
