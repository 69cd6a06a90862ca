//! Ids, times, and the game's axes and units.

use std::time::Duration;

use npctype::{EntityId, Error, NpcId, Vec3};

use crate::errors::{Failure, Result};
use crate::ffi::{Raw, match_raw_enum};

/// The game's own id for a body: any number but `NPCTYPE_NO_ENTITY`.
pub type npctype_entity = u64;

/// The id of an NPC. It is never 0, stays valid across saves, and is never reused.
pub type npctype_npc = u64;

/// The value for "no entity".
pub const NPCTYPE_NO_ENTITY: npctype_entity = 0xFFFF_FFFF_FFFF_FFFF;

pub fn optional_entity(entity: npctype_entity) -> Option<EntityId> {
    (entity != NPCTYPE_NO_ENTITY).then_some(EntityId(entity))
}

pub fn required_entity(entity: npctype_entity) -> Result<EntityId> {
    optional_entity(entity)
        .ok_or_else(|| Failure::invalid_argument("an entity is needed, not NPCTYPE_NO_ENTITY"))
}

pub fn entity_or_none(entity: Option<EntityId>) -> npctype_entity {
    entity.map_or(NPCTYPE_NO_ENTITY, |entity| entity.0)
}

pub fn parse_npc_id(npc: npctype_npc) -> Result<NpcId> {
    Ok(NpcId::from_bits(npc).ok_or(Error::NoSuchNpc)?)
}

pub fn parse_duration(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| Failure::invalid_argument(format!("{seconds:?} seconds is not a length of time")))
}

/// A point or a direction, in the game's space.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct npctype_vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A direction along one of the game's axes.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum npctype_axis {
    /// +X
    PlusX = 0,
    /// -X
    MinusX = 1,
    /// +Y
    PlusY = 2,
    /// -Y
    MinusY = 3,
    /// +Z
    PlusZ = 4,
    /// -Z
    MinusZ = 5,
}

/// The game's axes and units. Every point, length, speed and angle of this interface is in them, and so
/// are the stats `walk_speed`, `run_speed` and `race_size`. XML files, variables, the number parameters of
/// operations, saves and explanations stay in npctype's own.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct npctype_space {
    /// The direction to the right of a body with heading 0. The three axes determine the handedness.
    pub right: Raw<npctype_axis>,
    /// The direction opposite to gravity.
    pub up: Raw<npctype_axis>,
    /// Where a body with heading 0 faces.
    pub forward: Raw<npctype_axis>,
    /// 100 for centimetres.
    pub units_per_metre: f32,
    /// An increasing heading turns a body to its right.
    pub clockwise: bool,
    /// Angles are radians, not degrees.
    pub radians: bool,
}

/// npctype's own, and the default: metres and degrees, Y is up, heading 0 faces -Z and 90 faces -X.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_space_native() -> npctype_space {
    build_space([npctype_axis::PlusX, npctype_axis::PlusY, npctype_axis::MinusZ])
}

/// Metres and degrees, Y is up, and a heading is `transform.eulerAngles.y`: 0 faces +Z and 90 faces +X.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_space_unity() -> npctype_space {
    npctype_space {
        clockwise: true,
        ..build_space([npctype_axis::PlusX, npctype_axis::PlusY, npctype_axis::PlusZ])
    }
}

/// Centimetres and degrees, Z is up, and a heading is `FRotator::Yaw`: 0 faces +X and 90 faces +Y.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_space_unreal() -> npctype_space {
    let axes = build_space([npctype_axis::PlusY, npctype_axis::PlusZ, npctype_axis::PlusX]);
    npctype_space { units_per_metre: 100.0, clockwise: true, ..axes }
}

/// npctype's axes with radians: a heading is `Node3D.rotation.y`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_space_godot() -> npctype_space {
    npctype_space { radians: true, ..npctype_space_native() }
}

fn build_space(axes: [npctype_axis; 3]) -> npctype_space {
    let [right, up, forward] = axes.map(|axis| Raw::new(axis as u32));
    npctype_space { right, up, forward, units_per_metre: 1.0, clockwise: false, radians: false }
}

/// A validated [`npctype_space`]. The `_in` methods convert from the game's space, and the `_out` methods to it.
#[derive(Clone, Copy)]
pub struct Space {
    /// For each of npctype's axes, the index of the game's axis and whether it is negated.
    axes: [(usize, bool); 3],
    units_per_metre: f32,
    degrees_per_unit: f32,
    clockwise: bool,
}

/// Subtracts from 0 instead of negating, since `-0.0` would flip the result of `atan2`.
fn negate_if(number: f32, should_negate: bool) -> f32 {
    if should_negate { 0.0 - number } else { number }
}

impl Space {
    pub fn new(space: &npctype_space) -> Result<Self> {
        let parse_axis = |axis| -> Result<_> {
            Ok(match_raw_enum!(axis, npctype_axis {
                PlusX => (0, false), MinusX => (0, true),
                PlusY => (1, false), MinusY => (1, true),
                PlusZ => (2, false), MinusZ => (2, true),
            }))
        };
        let right = parse_axis(space.right)?;
        let up = parse_axis(space.up)?;
        let forward = parse_axis(space.forward)?;
        if right.0 == up.0 || up.0 == forward.0 || forward.0 == right.0 {
            return Err(Failure::invalid_argument(
                "`right`, `up` and `forward` must lie along three different axes",
            ));
        }
        if !space.units_per_metre.is_normal() || space.units_per_metre < 0.0 {
            let message =
                format!("`units_per_metre` must be a finite number above 0, not {}", space.units_per_metre);
            return Err(Failure::invalid_argument(message));
        }
        Ok(Self {
            axes: [right, up, (forward.0, !forward.1)],
            units_per_metre: space.units_per_metre,
            degrees_per_unit: if space.radians { 180.0 / std::f32::consts::PI } else { 1.0 },
            clockwise: space.clockwise,
        })
    }

    pub fn length_in(&self, length: f32) -> f32 {
        length / self.units_per_metre
    }

    /// For a member that is 0 when it is not given.
    pub fn optional_length_in(&self, length: f32) -> Option<f32> {
        (length != 0.0).then(|| self.length_in(length))
    }

    pub fn length_out(&self, meters: f32) -> f32 {
        meters * self.units_per_metre
    }

    pub fn point_in(&self, point: npctype_vec3) -> Vec3 {
        let components = [point.x, point.y, point.z];
        Vec3::from(self.axes.map(|(axis, is_negated)| negate_if(components[axis], is_negated)))
            / self.units_per_metre
    }

    pub fn point_out(&self, point: Vec3) -> npctype_vec3 {
        let mut components = [0.0; 3];
        for ((axis, is_negated), meters) in self.axes.into_iter().zip(point.to_array()) {
            components[axis] = negate_if(self.length_out(meters), is_negated);
        }
        npctype_vec3 { x: components[0], y: components[1], z: components[2] }
    }

    pub fn angle_in(&self, angle: f32) -> f32 {
        angle * self.degrees_per_unit
    }

    pub fn angle_out(&self, degrees: f32) -> f32 {
        degrees / self.degrees_per_unit
    }

    pub fn heading_in(&self, heading: f32) -> f32 {
        negate_if(self.angle_in(heading), self.clockwise)
    }

    /// The result is between 0 and one full turn.
    pub fn heading_out(&self, degrees: f32) -> f32 {
        self.angle_out(negate_if(degrees, self.clockwise).rem_euclid(360.0))
    }

    /// For an angle that is added to a heading.
    pub fn turn_out(&self, degrees: f32) -> f32 {
        self.angle_out(negate_if(degrees, self.clockwise))
    }
}
