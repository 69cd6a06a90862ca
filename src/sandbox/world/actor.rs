//! The state of one actor and of its current task.

use std::time::Duration;

use glam::{Vec2, Vec3};

use super::entities::ActorId;
use super::map::DoorState;
use crate::{EntityId, Medium, Name, NpcId, Ticket};

#[derive(Clone, Debug, Default)]
pub(crate) struct Actor {
    pub present: bool,
    pub alive: bool,
    pub npc: Option<NpcId>,
    pub position: Vec3,
    pub heading: f32,
    /// The point that its head is turned toward.
    pub look_target: Option<Vec3>,

    pub health: Option<Health>,
    pub stats: Vec<(Name, f32)>,
    pub standing: f32,
    pub damage: f32,
    pub attack_interval: Duration,
    pub invisible: bool,
    pub invincible: bool,
    pub flashlight: bool,
    /// Set while it is in a hiding spot.
    pub position_before_hiding: Option<Vec3>,
    /// The number in the id of the last NPC that it summoned.
    pub summon_count: u32,

    /// It is in `Game::active_actors`.
    pub is_in_active_list: bool,
    /// The time within the current step up to which it has been simulated.
    pub simulated_until: Duration,
    /// The ticket of the last timed command. `task` is the remaining work of that command.
    pub ticket: Option<Ticket>,
    pub task: Task,
    pub steering: Steering,
    /// A scripted `<walk>` or `<roam>`, which overrides the movement of `task`.
    pub walk: Option<Box<Walk>>,
    pub next_hit_time: Duration,
    /// The attack target of the last timed command.
    pub attack_target: Option<AttackTarget>,
    pub holding: Option<Hold>,
    pub held_by: Option<ActorId>,

    /// Its pose has changed since it was last sent to the interpreter.
    pub is_pose_dirty: bool,
    /// The distance in meters moved in the step that ends at `step_end_time`.
    pub step_distance: f32,
    pub step_end_time: Duration,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Health {
    pub current: f32,
    pub max: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AttackTarget {
    pub target: ActorId,
    /// The attack range, if the actor attacks while it follows a path.
    pub moving_range: Option<f32>,
    /// The target has been sent `attack`.
    pub is_notified: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Steering {
    pub speed_scale: f32,
    pub nudge: Vec2,
}

impl Default for Steering {
    fn default() -> Self {
        Self { speed_scale: 1.0, nudge: Vec2::ZERO }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Task {
    #[default]
    Idle,
    Travel(Travel),
    Advance(Advance),
    Face {
        heading: f32,
        rate: f32,
    },
    Attack {
        target: ActorId,
        range: f32,
    },
    Wait {
        until: Duration,
        then: WaitResult,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Travel {
    pub goal: Vec3,
    /// The remaining corners of the path, in reverse order.
    pub corners: Vec<Vec3>,
    /// On floors, the Y of the straight segment that the actor follows. Its position snaps to the ground near
    /// that Y.
    pub line_y: f32,
    pub speed: f32,
    pub stop_within: f32,
    pub medium: Medium,
    pub avoid_safe_areas: bool,
    pub avoid: Vec<EntityId>,
    /// The actor's heading is that of the current segment.
    pub is_facing_segment: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Advance {
    pub speed: f32,
    pub turn_rate: f32,
    pub until: Duration,
    pub medium: Medium,
    pub avoid_safe_areas: bool,
}

/// What happens when a [`Task::Wait`] is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WaitResult {
    Done,
    Refused,
    /// As `Done`, but cancelling the command releases the hold.
    Grab,
    Door(ActorId, DoorState),
}

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    pub speed: f32,
    /// The remaining points, in reverse order.
    pub points: Vec<Vec3>,
    pub then: WalkEnd,
}

#[derive(Clone, Debug)]
pub(crate) enum WalkEnd {
    Stop,
    Again(Vec<Vec3>),
    Roam { center: Vec3, radius: f32 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hold {
    pub victim: ActorId,
    pub kind: HoldKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum HoldKind {
    Carry,
    Grab {
        until: Duration,
        damage: f32,
    },
    /// The victim dies at `until`, unless it is released earlier.
    Kill {
        until: Duration,
    },
}

impl Actor {
    pub fn new(position: Vec3, heading: f32) -> Self {
        let attack_interval = Duration::from_secs(1);
        Self {
            present: true,
            alive: true,
            position,
            heading,
            damage: 10.0,
            attack_interval,
            ..Self::default()
        }
    }

    pub fn is_present_and_alive(&self) -> bool {
        self.present && self.alive
    }

    pub fn has_work(&self) -> bool {
        !matches!(self.task, Task::Idle) || self.walk.is_some() || self.holding.is_some()
    }

    pub fn move_to(&mut self, position: Vec3) {
        self.step_distance += self.position.distance(position);
        self.is_pose_dirty |= self.position != position;
        self.position = position;
    }

    pub fn set_heading(&mut self, heading: f32) {
        self.is_pose_dirty |= self.heading != heading;
        self.heading = heading;
    }

    /// Returns the ids of the other actors that it refers to, for remapping.
    pub fn references_mut(&mut self) -> impl Iterator<Item = &mut ActorId> {
        let task_target = match &mut self.task {
            Task::Attack { target: other, .. } | Task::Wait { then: WaitResult::Door(other, _), .. } => {
                Some(other)
            }
            _ => None,
        };
        let attack_target = self.attack_target.as_mut().map(|attack_target| &mut attack_target.target);
        [
            task_target,
            attack_target,
            self.held_by.as_mut(),
            self.holding.as_mut().map(|hold| &mut hold.victim),
        ]
        .into_iter()
        .flatten()
    }
}
