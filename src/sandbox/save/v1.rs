//! Reads format 1, which is postcard. That stores no names, so nothing here may ever move or change.
//!
//! Each field has its format 2 name, so serializing it as CBOR converts it to format 2.

use std::time::Duration;

use glam::{Vec2, Vec3};
use rand_pcg::Pcg32;
use serde::{Deserialize, Deserializer, Serialize};

use crate::Ticket;

/// Converts the `body` of a format 1 save to format 2.
pub(super) fn upgrade(body: &[u8]) -> Option<Vec<u8>> {
    let (run, interpreter): (Run, &[u8]) = postcard::from_bytes(body).ok()?;
    let mut upgraded = Vec::new();
    ciborium::into_writer(&run, &mut upgraded).ok()?;
    upgraded.extend(interpreter);
    Some(upgraded)
}

#[derive(Serialize, Deserialize)]
struct Run {
    begun: bool,
    last_step: Duration,
    ids: Vec<String>,
    actors: Vec<Actor>,
    busy: Vec<u32>,
    switches: Switches,
    rng: Pcg32,
    reloads: Vec<u64>,
    progress: Vec<(u64, Progress)>,
}

#[derive(Serialize, Deserialize)]
struct Actor {
    present: bool,
    alive: bool,
    /// The interpreter's save has it too.
    #[serde(skip_serializing)]
    _npc: Option<(u32, u32)>,
    position: Vec3,
    heading: f32,
    looking: Option<Vec3>,
    health: Option<(f32, f32)>,
    stats: Vec<(String, f32)>,
    standing: f32,
    damage: f32,
    swing: Duration,
    invisible: bool,
    invincible: bool,
    flashlight: bool,
    hid_from: Option<Vec3>,
    busy: bool,
    clock: Duration,
    ticket: Option<Ticket>,
    task: Task,
    steering: (f32, Vec2),
    walk: Option<Walk>,
    next_blow: Duration,
    holding: Option<(u32, Grip)>,
    held_by: Option<u32>,
    moved: bool,
    travelled: f32,
    moved_at: Duration,
}

#[derive(Serialize, Deserialize)]
enum Task {
    Idle,
    Travel {
        goal: Vec3,
        #[serde(deserialize_with = "deserialize_xz_points")]
        corners: Vec<Vec3>,
        speed: f32,
        stop_within: f32,
        #[serde(deserialize_with = "deserialize_medium")]
        medium: String,
        avoid_safe_areas: bool,
        avoid: Vec<u64>,
        aimed: bool,
    },
    Advance {
        speed: f32,
        turn_rate: f32,
        until: Duration,
        avoid_safe_areas: bool,
    },
    Face {
        heading: f32,
        rate: f32,
    },
    Attack {
        target: u32,
        range: f32,
    },
    Wait {
        until: Duration,
        then: Ending,
    },
}

fn deserialize_medium<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(if bool::deserialize(deserializer)? { "Air" } else { "Ground" }.into())
}

fn deserialize_xz_points<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec3>, D::Error> {
    Ok(Vec::<Vec2>::deserialize(deserializer)?
        .into_iter()
        .map(|point| Vec3::new(point.x, 0.0, point.y))
        .collect())
}

#[derive(Serialize, Deserialize)]
enum Ending {
    Done,
    Refused,
    Grab,
    Door(u32, DoorState),
}

#[derive(Serialize, Deserialize)]
struct Walk {
    speed: f32,
    points: Vec<Vec3>,
    then: WalkEnd,
}

#[derive(Serialize, Deserialize)]
enum WalkEnd {
    Stop,
    Again(Vec<Vec3>),
    Roam { centre: Vec3, radius: f32 },
}

#[derive(Serialize, Deserialize)]
enum Grip {
    Carry,
    Grab { until: Duration, damage: f32 },
}

#[derive(Serialize, Deserialize)]
struct Switches {
    ambient: bool,
    doors: Vec<DoorState>,
    lights: Vec<bool>,
    safe_areas: Vec<bool>,
}

#[derive(Serialize, Deserialize)]
enum DoorState {
    Open,
    Closed,
    Locked,
    Broken,
}

#[derive(Serialize, Deserialize)]
struct Progress {
    count: u64,
    reached: Duration,
    matches: Vec<String>,
    instead: Vec<String>,
    settled: bool,
}
