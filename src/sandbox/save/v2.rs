//! Format 2: CBOR with named fields, followed by the interpreter's own save.
//!
//! These types are the schema, independent of the sandbox's live types. A missing field has its default and
//! an unknown field is ignored, so a new field needs no new format. The names are stored, and must not
//! change.

use std::time::Duration;

use glam::{Vec2, Vec3};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::sandbox::assertions;
use crate::sandbox::world::entities::ActorId;
use crate::sandbox::world::{actor, delayed_rays, map, terrain};
use crate::{EntityId, Name, Ticket};

/// A struct whose fields are left out of a save while they have their defaults.
macro_rules! record {
    ($name:ident { $($(#[$doc:meta])* $field:ident: $type:ty),* $(,)? }) => {
        #[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub(super) struct $name {
            $($(#[$doc])* #[serde(skip_serializing_if = "is_default")] pub $field: $type,)*
        }
    };
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

record!(Run {
    begun: bool,
    last_step: Duration,
    /// The id of each of the actors.
    ids: Vec<Name>,
    /// The number of trailing `ids` that belong to summoned NPCs.
    summoned: usize,
    actors: Vec<Actor>,
    busy: Vec<u32>,
    switches: Switches,
    rng: Option<Pcg32>,
    reloads: Vec<usize>,
    late_rays: Vec<(u64, Reply)>,
    /// Keyed by the fingerprint of the temporal assertion.
    progress: Vec<(u64, Progress)>,
});

record!(Actor {
    present: bool,
    alive: bool,
    position: Vec3,
    heading: f32,
    looking: Option<Vec3>,
    /// The current and the maximum health.
    health: Option<(f32, f32)>,
    stats: Vec<(Name, f32)>,
    standing: f32,
    damage: f32,
    swing: Duration,
    invisible: bool,
    invincible: bool,
    flashlight: bool,
    hid_from: Option<Vec3>,
    summoned: u32,
    busy: bool,
    clock: Duration,
    ticket: Option<Ticket>,
    task: Task,
    /// The speed scale and the nudge.
    steering: Option<(f32, Vec2)>,
    walk: Option<Walk>,
    next_blow: Duration,
    foe: Option<Foe>,
    holding: Option<(u32, Grip)>,
    held_by: Option<u32>,
    moved: bool,
    travelled: f32,
    moved_at: Duration,
});

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Task {
    #[default]
    Idle,
    Travel(Travel),
    Advance(Advance),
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

record!(Travel {
    goal: Vec3,
    corners: Vec<Vec3>,
    line_y: f32,
    speed: f32,
    stop_within: f32,
    medium: Medium,
    avoid_safe_areas: bool,
    avoid: Vec<EntityId>,
    aimed: bool,
});

record!(Advance { speed: f32, turn_rate: f32, until: Duration, medium: Medium, avoid_safe_areas: bool });

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Ending {
    Done,
    Refused,
    Grab,
    Door(u32, DoorState),
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Medium {
    #[default]
    Ground,
    Air,
    Water,
}

record!(Reply { is_clear: bool, ticks_left: u32, age: Duration });

record!(Foe { target: u32, on_the_way: Option<f32>, warned: bool });

record!(Walk {
    speed: f32,
    points: Vec<Vec3>,
    then: WalkEnd,
});

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum WalkEnd {
    #[default]
    Stop,
    Again(Vec<Vec3>),
    Roam {
        centre: Vec3,
        radius: f32,
    },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Grip {
    Carry,
    Grab { until: Duration, damage: f32 },
    Kill { until: Duration },
}

record!(Switches {
    ambient: bool,
    doors: Vec<DoorState>,
    lights: Vec<bool>,
    safe_areas: Vec<bool>,
});

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum DoorState {
    Open,
    Closed,
    Locked,
    Broken,
}

record!(Progress {
    count: u64,
    reached: Duration,
    matches: Vec<String>,
    instead: Vec<String>,
    settled: bool,
});

/// Converts both ways between one of the sandbox's types and its saved form. Each pair is both a pattern and
/// an expression, so the compiler finds any field or variant that either side forgets.
macro_rules! mirror {
    ($live:ty, $saved:ty; $([$($left:tt)+] = [$($right:tt)+] $(with $($field:ident),+)?;)+) => {
        impl From<$live> for $saved {
            fn from(live: $live) -> Self {
                match live {
                    $($($left)+ => { $($(let $field = $field.into();)+)? $($right)+ })+
                }
            }
        }

        impl From<$saved> for $live {
            fn from(saved: $saved) -> Self {
                match saved {
                    $($($right)+ => { $($(let $field = $field.into();)+)? $($left)+ })+
                }
            }
        }
    };
}

mirror!(actor::Task, Task;
    [actor::Task::Idle] = [Task::Idle];
    [actor::Task::Travel(travel)] = [Task::Travel(travel)] with travel;
    [actor::Task::Advance(advance)] = [Task::Advance(advance)] with advance;
    [actor::Task::Face { heading, rate }] = [Task::Face { heading, rate }];
    [actor::Task::Attack { target: ActorId(target), range }] = [Task::Attack { target, range }];
    [actor::Task::Wait { until, then }] = [Task::Wait { until, then }] with then;
);
mirror!(actor::Travel, Travel;
    [actor::Travel {
        goal, corners, line_y, speed, stop_within, medium, avoid_safe_areas, avoid, is_facing_segment: aimed
    }]
        = [Travel { goal, corners, line_y, speed, stop_within, medium, avoid_safe_areas, avoid, aimed }] with medium;
);
mirror!(actor::Advance, Advance;
    [actor::Advance { speed, turn_rate, until, medium, avoid_safe_areas }]
        = [Advance { speed, turn_rate, until, medium, avoid_safe_areas }] with medium;
);
mirror!(actor::WaitResult, Ending;
    [actor::WaitResult::Done] = [Ending::Done];
    [actor::WaitResult::Refused] = [Ending::Refused];
    [actor::WaitResult::Grab] = [Ending::Grab];
    [actor::WaitResult::Door(ActorId(door), state)] = [Ending::Door(door, state)] with state;
);
mirror!(crate::Medium, Medium;
    [crate::Medium::Ground] = [Medium::Ground];
    [crate::Medium::Air] = [Medium::Air];
    [crate::Medium::Water] = [Medium::Water];
);
mirror!(delayed_rays::RayResult, Reply;
    [delayed_rays::RayResult { is_clear, ticks_left, age }] = [Reply { is_clear, ticks_left, age }];
);
mirror!(actor::AttackTarget, Foe;
    [actor::AttackTarget { target: ActorId(target), moving_range: on_the_way, is_notified: warned }]
        = [Foe { target, on_the_way, warned }];
);
mirror!(actor::Walk, Walk;
    [actor::Walk { speed, points, then }] = [Walk { speed, points, then }] with then;
);
mirror!(actor::WalkEnd, WalkEnd;
    [actor::WalkEnd::Stop] = [WalkEnd::Stop];
    [actor::WalkEnd::Again(points)] = [WalkEnd::Again(points)];
    [actor::WalkEnd::Roam { center: centre, radius }] = [WalkEnd::Roam { centre, radius }];
);
mirror!(actor::HoldKind, Grip;
    [actor::HoldKind::Carry] = [Grip::Carry];
    [actor::HoldKind::Grab { until, damage }] = [Grip::Grab { until, damage }];
    [actor::HoldKind::Kill { until }] = [Grip::Kill { until }];
);
mirror!(map::DoorState, DoorState;
    [map::DoorState::Open] = [DoorState::Open];
    [map::DoorState::Closed] = [DoorState::Closed];
    [map::DoorState::Locked] = [DoorState::Locked];
    [map::DoorState::Broken] = [DoorState::Broken];
);
mirror!(assertions::Progress, Progress;
    [assertions::Progress {
        count, last_match_time: reached, matches, mismatches: instead, is_decided: settled
    }]
        = [Progress { count, reached, matches, instead, settled }];
);

impl From<terrain::Switches> for Switches {
    fn from(terrain::Switches { ambient, doors, lights, safe_areas }: terrain::Switches) -> Self {
        Self { ambient, doors: doors.into_iter().map(Into::into).collect(), lights, safe_areas }
    }
}

impl From<Switches> for terrain::Switches {
    fn from(Switches { ambient, doors, lights, safe_areas }: Switches) -> Self {
        Self { ambient, doors: doors.into_iter().map(Into::into).collect(), lights, safe_areas }
    }
}

impl From<actor::Actor> for Actor {
    fn from(live: actor::Actor) -> Self {
        let steering = (live.steering.speed_scale, live.steering.nudge);
        Self {
            present: live.present,
            alive: live.alive,
            position: live.position,
            heading: live.heading,
            looking: live.look_target,
            health: live.health.map(|health| (health.current, health.max)),
            stats: live.stats,
            standing: live.standing,
            damage: live.damage,
            swing: live.attack_interval,
            invisible: live.invisible,
            invincible: live.invincible,
            flashlight: live.flashlight,
            hid_from: live.position_before_hiding,
            summoned: live.summon_count,
            busy: live.is_in_active_list,
            clock: live.simulated_until,
            ticket: live.ticket,
            task: live.task.into(),
            steering: (steering != (1.0, Vec2::ZERO)).then_some(steering),
            walk: live.walk.map(|walk| (*walk).into()),
            next_blow: live.next_hit_time,
            foe: live.attack_target.map(Into::into),
            holding: live.holding.map(|hold| (hold.victim.0, hold.kind.into())),
            held_by: live.held_by.map(|holder| holder.0),
            moved: live.is_pose_dirty,
            travelled: live.step_distance,
            moved_at: live.step_end_time,
        }
    }
}

/// Leaves `npc` empty, because the interpreter's save determines which actors are NPCs.
impl From<Actor> for actor::Actor {
    fn from(saved: Actor) -> Self {
        let (speed_scale, nudge) = saved.steering.unwrap_or((1.0, Vec2::ZERO));
        Self {
            present: saved.present,
            alive: saved.alive,
            npc: None,
            position: saved.position,
            heading: saved.heading,
            look_target: saved.looking,
            health: saved.health.map(|(now, full)| actor::Health { current: now, max: full }),
            stats: saved.stats,
            standing: saved.standing,
            damage: saved.damage,
            attack_interval: saved.swing,
            invisible: saved.invisible,
            invincible: saved.invincible,
            flashlight: saved.flashlight,
            position_before_hiding: saved.hid_from,
            summon_count: saved.summoned,
            is_in_active_list: saved.busy,
            simulated_until: saved.clock,
            ticket: saved.ticket,
            task: saved.task.into(),
            steering: actor::Steering { speed_scale, nudge },
            walk: saved.walk.map(|walk| Box::new(walk.into())),
            next_hit_time: saved.next_blow,
            attack_target: saved.foe.map(Into::into),
            holding: (saved.holding)
                .map(|(victim, grip)| actor::Hold { victim: ActorId(victim), kind: grip.into() }),
            held_by: saved.held_by.map(ActorId),
            is_pose_dirty: saved.moved,
            step_distance: saved.travelled,
            step_end_time: saved.moved_at,
        }
    }
}
