//! The timeline of a scenario: its `<at>` elements and their steps.

use std::time::Duration;

use glam::Vec3;

use super::assertions::{Check, Subjects};
use super::world::entities::{ActorId, ActorSet, PositionRef, Property};
use super::world::map::DoorState;
use crate::syntax::Span;
use crate::{Name, Perception, Sound};

/// One `<at>`.
pub(crate) struct TimedBlock {
    pub time: Duration,
    /// The period, and the last time.
    pub repeat: Option<(Duration, Duration)>,
    pub steps: Vec<Step>,
}

impl TimedBlock {
    /// Returns the first due time after `now`.
    pub fn next_time_after(&self, now: Duration) -> Option<Duration> {
        let Some(elapsed) = now.checked_sub(self.time) else { return Some(self.time) };
        let (period, until) = self.repeat?;
        Some(self.time + next_multiple(elapsed, period)).filter(|&next| next <= until)
    }
}

/// The first multiple of `period` after `time`.
pub(crate) fn next_multiple(time: Duration, period: Duration) -> Duration {
    time.saturating_add(period - Duration::from_nanos((time.as_nanos() % period.as_nanos()) as u64))
}

pub(crate) struct Step {
    pub span: Span,
    /// A short form of the element for the text trace. `None` for `<expect>` and `<probe>`.
    pub caption: Option<Name>,
    pub kind: StepKind,
}

pub(crate) enum StepKind {
    /// Spawns the actors of the entity definition with this index.
    Enter(usize),
    Each(ActorSet, EntityStep),
    Broadcast {
        perception: Perception,
        audience: Audience,
    },
    Noise {
        position: PositionRef,
        loudness: f32,
        kind: Option<Name>,
        source: Option<ActorId>,
    },
    SetDoors(Vec<usize>, DoorState),
    Switch(Vec<Switch>, bool),
    Write(Subjects, Vec<Write>),
    /// An index into the scenario's `reloads`.
    Reload(usize),
    Expect(Check),
    Probe(ActorSet),
}

/// A step that applies to each of several actors.
pub(crate) enum EntityStep {
    Perceive(Perception),
    Place {
        position: Option<Vec3>,
        heading: Option<f32>,
    },
    /// `points` is in reverse order.
    Walk {
        points: Vec<Vec3>,
        speed: f32,
        looping: bool,
    },
    Roam {
        radius: f32,
        speed: f32,
    },
    Sound(Option<Sound>),
    Strike {
        by: ActorId,
        damage: Option<f32>,
        attack: bool,
    },
    Spell {
        by: ActorId,
        category: Name,
        severity: f32,
    },
    Kill {
        by: Option<ActorId>,
    },
    Revive,
    Remove,
    Set(Vec<Property>),
    Hide {
        spot: ActorId,
    },
    Unhide,
    Force(Name),
    Pause,
    Unpause,
    Sleep,
    Wake,
}

pub(crate) enum Audience {
    Everyone,
    Group(Name),
    Within(f32, PositionRef),
}

#[derive(Clone, Copy)]
pub(crate) enum Switch {
    Ambient,
    Light(usize),
    SafeArea(usize),
}

pub(crate) enum Write {
    Var(Name, f64),
    Meter(Name, f64),
    Text(Name, Name),
    Npc(NpcWrite),
    Shared(SharedWrite),
}

pub(crate) enum NpcWrite {
    Need(Name, f64),
    Hate(ActorId, Option<f64>),
    Place(Name, Vec3),
    MemberType(Name),
}

pub(crate) enum SharedWrite {
    Feed(Name, f64),
    Bump { map: Name, position: Vec3, radius: f32, heat: f32 },
}
