//! The value of a place: a position, an optional entity, and how it was sensed.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::events::rows;
use crate::runtime::migration::remap::{Remap, Remapper, remap_fields};
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::Entity;
use crate::runtime::spatial::waypoint_index::WaypointId;
use crate::table::Time;

/// Metadata of a perception. It is kept when the perception is stored or relayed.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SenseInfo {
    /// On the world's clock.
    #[serde(rename = "at")]
    pub time: Time,
    /// The name key of the subject's kind, or 0 if it is unknown.
    pub kind: u64,
    pub strength: f32,
    pub loudness: f32,
    /// The duration that the perception covers, in seconds.
    pub elapsed: f32,
    pub velocity: Vec3,
    /// For how many seconds the velocity can be trusted.
    pub predict: f32,
    pub by_sight: bool,
    pub relayed: bool,
}

impl SenseInfo {
    pub fn new(time: Time) -> Self {
        Self { time, strength: 1.0, loudness: 1.0, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PlaceValue {
    pub position: Vec3,
    pub heading: f32,
    pub radius: f32,
    pub entity: Option<Handle>,
    /// `None` stands for the waypoint nearest to the position.
    pub waypoint: Option<WaypointId>,
    #[serde(rename = "sensed")]
    pub sense_info: SenseInfo,
    /// The expiry time, on the clock of the NPC that stores the place.
    pub expires: Time,
}

/// The fields of a [`PlaceValue`] that most callers need.
#[derive(Clone, Copy)]
pub(crate) struct PlacePosition {
    pub position: Vec3,
    pub entity: Option<Handle>,
}

impl From<&PlaceValue> for PlacePosition {
    fn from(&PlaceValue { position, entity, .. }: &PlaceValue) -> Self {
        Self { position, entity }
    }
}

impl PlaceValue {
    pub fn from_position(position: Vec3, now: Time) -> Self {
        let sense_info = SenseInfo::new(now);
        Self {
            position,
            heading: 0.0,
            radius: 0.0,
            entity: None,
            waypoint: None,
            sense_info,
            expires: Time::NEVER,
        }
    }

    /// The place of `entity` at its actual position.
    pub fn from_entity(bodies: &Bodies, handle: Handle, entity: &Entity, now: Time) -> Self {
        Self {
            heading: entity.heading,
            radius: bodies.get_cold_data(entity).radius,
            entity: Some(handle),
            sense_info: SenseInfo { kind: bodies.get_kind(entity).key(), ..SenseInfo::new(now) },
            ..Self::from_position(entity.position, now)
        }
    }

    pub fn to_row(self, bodies: &Bodies) -> rows::PlaceValueRow {
        let SenseInfo { velocity, time, predict, .. } = self.sense_info;
        let course = (velocity != Vec3::ZERO && predict > 0.0).then_some(rows::MotionRow {
            velocity,
            since: time,
            seconds: predict,
        });
        rows::PlaceValueRow {
            position: self.position,
            entity: self.entity.and_then(|handle| bodies.get_id(handle)),
            motion: course,
        }
    }

    /// Extrapolates the position to `now` from the sensed velocity, for at most `sense_info.predict` seconds.
    pub fn predict_position(&self, now: Time) -> Vec3 {
        let seconds = ((now - self.sense_info.time).seconds() as f32).min(self.sense_info.predict).max(0.0);
        self.position + self.sense_info.velocity * seconds
    }
}

remap_fields!(PlaceValue { position, entity, sense_info; unchanged: heading, radius, waypoint, expires });

impl Remap for SenseInfo {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self {
            time,
            kind: _,
            strength: _,
            loudness: _,
            elapsed: _,
            velocity: _,
            predict: _,
            by_sight: _,
            relayed: _,
        } = self;
        remapper.remap_time(time);
    }
}
