//! Format 1, which was postcard: it has no field names, so the order of every field and variant here is the
//! format, and must never change. A type that is also `Serialize` has the same shape in format 2.

use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

pub type Time = i64;
pub type Point = [f32; 3];
pub type Name = String;
pub type Pairs<K, V> = Vec<(K, V)>;

#[derive(Deserialize)]
pub struct World {
    pub layouts: Pairs<u32, Layout>,
    pub stage: Stage,
    pub npcs: Vec<Option<Npc>>,
    pub _due: Vec<Time>,
    pub letters: Pairs<Handle, Message>,
    pub parcels: Vec<Stimulus>,
    pub surroundings: Surroundings,
    pub unsent: Vec<Unsent>,
}

#[derive(Deserialize)]
pub struct Traveller {
    pub layouts: Pairs<u32, Layout>,
    pub now: Time,
    pub me: Handle,
    pub known: Pairs<Handle, u64>,
    pub body: Entity,
    pub origin: Pose,
    pub sound: Option<Sound>,
    pub company: Company,
    pub npc: Npc,
    pub letters: Vec<Message>,
    pub parcels: Vec<Stimulus>,
}

#[derive(Deserialize)]
pub enum Company { None, Named(Name), Own(Box<Group>) }

#[derive(Deserialize)]
pub struct Layout {
    pub name: Name,
    pub is_hidden: bool,
    pub behaviors: Pairs<Name, u64>,
    pub drifts: Vec<Drift>,
    pub routines: Pairs<Name, u64>,
    pub vars: Pairs<Name, u64>,
    pub is_own: Vec<bool>,
    pub meters: Pairs<Name, u64>,
    pub senses: Pairs<Name, u64>,
    pub rest: (Time, f64, Vec<u64>),
}

#[derive(Serialize, Deserialize)]
pub struct Drift { growth: f64, decay: f64, min: f64, max: f64, when_dead: bool }

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Handle { pub serial: u32, pub slot: u32 }

#[derive(Serialize, Deserialize)]
pub struct Pose { pub position: Point, pub heading: f32 }

#[derive(Deserialize)]
pub struct Stage {
    pub seed: u64,
    pub now: Time,
    pub clock: Clock,
    pub tracing: bool,
    pub command_timeout: Option<Time>,
    pub bodies: Bodies,
    pub groups: Vec<Option<Group>>,
    pub free_groups: Vec<u32>,
    pub noises: Vec<Entry<Ripple>>,
    pub tracks: Vec<Entry<Track>>,
    pub sounds: Pairs<Handle, Sound>,
}

#[derive(Serialize, Deserialize)]
pub struct Clock { calendar: Calendar, pub minute_length: Time, pub first_minute: i64, pub set_at: Time }

#[derive(Serialize, Deserialize)]
enum Calendar { TenMonths, Gregorian }

#[derive(Deserialize)]
pub struct Bodies { pub slots: Vec<Option<Entity>>, pub origins: Vec<Pose>, pub free: Vec<u32>, pub arrivals: u32, pub _widest: f32 }

#[derive(Deserialize)]
pub struct Entity { pub id: u64, pub pose: Pose, pub serial: u32, pub role: Role, pub traits: u16, pub details: Option<Details> }

/// The flag names by bit index. The two empty names are derived flags, which are not converted.
pub const TRAITS: [&str; 11] =
    ["Invisible", "Invincible", "Hidden", "Crouching", "Dead", "Paused", "", "HasRings", "", "Moved", "Walks"];

#[derive(Serialize, Deserialize)]
pub enum Role { Player, Npc, Item, Building, Object, Location }

#[derive(Serialize, Deserialize)]
pub struct Details {
    name: Option<Name>,
    kind: Option<Name>,
    race: Option<Name>,
    region: Option<Name>,
    #[serde(skip_serializing)]
    pub group: Option<u32>,
    owner: Option<u64>,
    leader: Option<u64>,
    radius: f32,
    gaze: Option<f32>,
    activity: Option<Name>,
    death: Option<Death>,
    travelled: f32,
    tracks_left: u32,
    nature: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Death { at: Time, killer: Option<(Handle, Point)> }

#[derive(Serialize, Deserialize)]
pub struct Entry<T> { at: Time, position: Point, what: T, everywhere: bool }

#[derive(Serialize, Deserialize)]
pub struct Ripple { loudness: f32, kind: Option<Name>, source: Option<Handle> }

#[derive(Serialize, Deserialize)]
pub struct Track { owner: Handle, number: u32 }

#[derive(Serialize, Deserialize)]
pub struct Sound { volume: f32, multiplier: f32, full_within: f32, silent_beyond: f32, kind: Option<Name> }

#[derive(Deserialize)]
pub struct Surroundings { pub walkers: Vec<Walker>, pub moved: Pairs<Handle, Point>, pub demand: Demand }

#[derive(Serialize, Deserialize)]
pub struct Demand { ring_range: f32, death_range: f32, minds_homes: bool, has_leaders: bool }

#[derive(Serialize, Deserialize)]
pub struct Walker { body: Handle, gait: Gait, measured: Time, last_track: Point }

#[derive(Serialize, Deserialize)]
struct Gait { bands: Vec<Band> }

#[derive(Serialize, Deserialize)]
struct Band { speed: f32, loudness: f32, kind: Name }

#[derive(Deserialize)]
pub struct Group {
    pub name: Option<Name>,
    pub members: Vec<Handle>,
    pub kept: bool,
    pub home: Option<Home>,
    pub at_home: Vec<Handle>,
    pub memories: Vec<Spot>,
    pub buffers: Pairs<Name, Name>,
    pub needed: Option<(Name, Name)>,
    pub vars: Pairs<Name, SharedVar>,
    pub meters: Pairs<Name, Gauge>,
    pub maps: Pairs<Name, InterestMap>,
    pub claims: Vec<Holding>,
    pub marks: Pairs<Handle, u64>,
    pub stale: bool,
    pub leader: Option<Handle>,
    pub living: u32,
    pub hate: Vec<Grudge>,
}

#[derive(Serialize, Deserialize)]
pub struct Home { centre: Point, radius: f32 }

#[derive(Serialize, Deserialize)]
pub struct SharedVar { value: f64, fingerprint: Option<u64> }

#[derive(Serialize, Deserialize)]
pub struct Holding { of: Handle, label: u64, holder: Handle }

#[derive(Serialize, Deserialize)]
pub struct Grudge { who: Handle, amount: f64 }

#[derive(Deserialize)]
pub struct InterestMap { pub kinds: Vec<Name>, pub drift: f64, pub points: Pairs<Handle, Heat>, pub clues: Pairs<Time, Point> }

#[derive(Serialize, Deserialize)]
pub struct Heat { heat: f64, at: Time, visited_until: Time }

#[derive(Deserialize)]
pub struct Gauge {
    pub _name: Name,
    pub min: f64,
    pub max: f64,
    pub combine: Combine,
    /// For each level: its name, and the values at which it is entered and left.
    pub marks: Vec<(Name, f64, f64)>,
    pub value: f64,
    pub since: Time,
    pub rate: f64,
    pub hold: Time,
    pub level: u64,
    pub source: Option<Spot>,
    pub window: (Time, Pairs<Handle, f64>),
}

#[derive(PartialEq, Deserialize)]
pub enum Combine { Sum, Max }

#[derive(Serialize, Deserialize)]
struct Sensed { at: Time, kind: u64, strength: f32, loudness: f32, elapsed: f32, velocity: Point, predict: f32, by_sight: bool, relayed: bool }

#[derive(Serialize, Deserialize)]
pub struct Spot { position: Point, heading: f32, radius: f32, entity: Option<Handle>, waypoint: Option<Waypoint>, sensed: Sensed, expires: Time }

#[derive(Deserialize)]
pub struct Waypoint(u32);

impl Serialize for Waypoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("index", self.0), ("name", 1)])
    }
}

#[derive(Serialize, Deserialize)]
pub struct Stimulus { event: u64, kind: Option<Name>, amount: f32, entity: Option<Handle>, position: Option<Point>, sensed: Sensed }

#[derive(Serialize, Deserialize)]
pub enum Via { Plain, Sense(u8), Relay, Bystander, SpellOn(Handle) }

#[derive(Serialize, Deserialize)]
pub enum Message {
    Told { event: u64, kind: Option<Name>, entity: Option<Handle>, position: Option<Point>, amount: f32 },
    /// Format 2 has runs of these.
    Parcel(u32, Via),
    Answer { ticket: u32, outcome: Outcome },
    Claimed { of: Handle, label: u64, won: bool },
    CheckRings,
    Die,
    Revive,
    Pause,
    Unpause,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome { Done, Failed(Failure), Step { label: Name, entity: u64 } }

#[derive(Serialize, Deserialize)]
pub enum Failure { Blocked, NoPath, ShortOfGoal, Refused }

#[derive(Serialize, Deserialize)]
pub struct Unsent { npc: Handle, at: Time, what: What }

#[derive(Serialize, Deserialize)]
enum What { Command(Option<Ticket>, Action), Traced(Option<Ticket>, Action), Fault(String) }

#[derive(Serialize, Deserialize)]
struct Ticket { npc: Handle, number: u32 }

#[derive(Serialize, Deserialize)]
enum Action {
    Cancel,
    MoveTo { to: Point, speed: f32, stop_within: f32, anim: Option<Name>, flying: bool, avoid_safe_areas: bool, avoid: Vec<u64> },
    Advance { speed: f32, turn_rate: f32, duration: Duration, anim: Option<Name>, avoid_safe_areas: bool },
    Face { heading: f32, rate: f32, anim: Option<Name> },
    Animate { name: Name, toward: Option<Point> },
    Attack { target: u64, range: f32, stance: Name, attack_type: Option<Name> },
    Look { at: Option<Point> },
    Steer { speed_scale: f32, nudge: Point },
    Teleport { to: Point },
    Say { text: Name, to: Option<u64>, public: bool, style: SpeechStyle },
    Emote { name: Name, target: Option<u64> },
    SetVisible { visible: bool },
    Custom { name: Name, target: Option<u64>, args: Pairs<Name, Value>, duration: Option<Duration> },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SpeechStyle { Say, Me, My, Narrate }

#[derive(Serialize, Deserialize)]
enum Value { Text(Name), Number(f64), Bool(bool), Place { position: Point, entity: Option<u64> } }

#[derive(Deserialize)]
pub struct Npc {
    pub ty: u32,
    pub running: Option<u16>,
    pub cursor: Cursor,
    pub doing: Doing,
    pub deadline: Time,
    pub settled: Time,
    pub epoch: Time,
    pub ticket: u32,
    pub answered: bool,
    pub stirred: bool,
    pub fresh: bool,
    pub dead: bool,
    pub paused: bool,
    pub halted: bool,
    pub restless: bool,
    pub restart: bool,
    pub rng: Rng,
    /// The needs, the variables, and perhaps the needs from before a guaranteed raise, which are NaN for none.
    pub cells: Vec<f64>,
    pub hate: Vec<Grudge>,
    pub mind: Option<Mind>,
}

#[derive(Serialize, Deserialize)]
pub struct Rng { state: u64, increment: u64 }

#[derive(Serialize, Deserialize)]
pub struct Cursor { routine: Option<u16>, pc: u32 }

#[derive(Serialize, Deserialize)]
pub enum Doing { Nothing, Stalled, CutOff, Waiting, Busy }

#[derive(Default, Deserialize)]
pub struct Mind {
    pub frames: Vec<Frame>,
    pub activity: Option<Activity>,
    pub order: Option<Order>,
    pub senses: Vec<Sense>,
    pub gauges: Vec<Option<Gauge>>,
    pub delayed: Vec<Delayed>,
    pub next_minute: Option<i64>,
    pub gaze: Gaze,
    pub voice: Voice,
    pub places: Pairs<Name, Spot>,
    pub things: Vec<Thing>,
    pub suspended: Pairs<u16, Progress>,
    pub retries: Pairs<u16, Time>,
    pub forced: Option<u16>,
    pub last_accepted: Option<Stimulus>,
    pub raised_by: Pairs<u16, Stimulus>,
    pub cooldowns: Pairs<(u64, Option<Handle>), Time>,
    pub news: Pairs<(u64, u64), Time>,
    pub rings: Vec<RingEntry>,
    pub target: Option<Handle>,
    pub target_may_vanish: Option<Handle>,
    pub focus: Focus,
    pub texts: Pairs<Name, Name>,
    pub kept: Pairs<u64, Spot>,
    pub memories: Vec<Spot>,
    pub memorizes_all: bool,
    pub memorizes: Vec<Name>,
    pub member_type: Option<Name>,
    pub walking: Walking,
    pub avoided: Pairs<Handle, Time>,
    pub next_footstep: Time,
    pub born_as: Option<u32>,
    pub pinned: Vec<Name>,
    pub debug: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Focus { enemy: Option<Handle>, taunter: Option<Handle>, out_of_reach: bool, fade: f64 }

#[derive(Default, Serialize, Deserialize)]
pub struct Walking { vel: Option<f32>, speed_scale: Option<f64>, last: (f32, Time), outside_region: bool, outside_home: bool }

#[derive(Deserialize)]
pub struct Frame { pub opened: Cursor, pub kind: FrameKind }

#[derive(Deserialize)]
pub enum FrameKind {
    Loop { left: Option<u64>, round_began: Time },
    Try,
    With { var: u16, other: f64 },
    /// While its behavior is suspended, `deadline` holds the time that is left.
    Guard { deadline: Time, has_test: bool },
    Call(Vec<Arg>),
    Step { step: Handle, avoid_for: Time, travel: Travel },
}

#[derive(Deserialize)]
pub enum Arg { Number(f64), Place(PlaceRef) }

#[derive(Deserialize)]
pub struct PlaceRef { pub base: PlaceBase, pub aspect: Aspect }

#[derive(Serialize, Deserialize)]
pub enum PlaceBase { Me, Spawn, Target, Enemy, Owner, Leader, Home, Perception, It, Apart, Named(Name), Param(u8), Source(Name) }

#[derive(Serialize, Deserialize)]
pub enum Aspect { Itself, Predicted, Killer }

#[derive(Deserialize)]
pub struct Progress { pub cursor: Cursor, pub doing: Doing, pub left: Time, pub frames: Vec<Frame>, pub activity: Option<Activity> }

#[derive(Serialize, Deserialize)]
pub enum Activity {
    Command,
    Travel(Travel),
    Rotate { heading: f32 },
    Melee { attacking: Option<Handle> },
    Watch(Handle),
    Claim { of: Handle, label: u64, won: Option<bool> },
}

#[derive(Serialize, Deserialize)]
pub struct Travel {
    goal: Point,
    stop_within: f32,
    turn_rate: f32,
    quarry: Option<Handle>,
    approach: f32,
    fleeing: Point,
    #[serde(skip_serializing)]
    pub route: Vec<Waypoint>,
    waypoint: Option<Waypoint>,
    came_from: Option<Waypoint>,
    passed: u32,
    stopped_at: Option<Point>,
    began: Time,
    first_speed: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Order { action: Action, sent: Time }

#[derive(Serialize, Deserialize)]
pub struct Delayed { at: Time, stimulus: Stimulus, audience: Audience, range: f32 }

#[derive(Serialize, Deserialize)]
enum Audience { Me, All, Group, Others, Target }

#[derive(Default, Deserialize)]
pub struct Gaze {
    pub curious: Option<Point>,
    /// The target point, the place that it tracks, and the end time.
    pub held: Option<(Point, Option<PlaceRef>, Time)>,
    pub moving: Option<Option<Point>>,
    pub sent: Option<Point>,
}

#[derive(Default, Deserialize)]
pub struct Voice { pub next: Option<Time>, pub speaking_until: Time, pub last_line: u64, pub last_behavior: u64 }

#[derive(Serialize, Deserialize)]
pub struct RingEntry { entity: Handle, ring: u8, next_anyrange: Time }

#[derive(Deserialize)]
pub struct Sense { pub sensor: Sensor, pub followed: Pairs<Handle, u32>, pub used_to: Pairs<Handle, Time>, pub crowd: Crowd }

#[derive(Serialize, Deserialize)]
pub struct Sensor { next: Time, pub active: bool, pub last_active: Time, pub nearest: Option<Handle> }

#[derive(Serialize, Deserialize)]
pub struct Crowd { count: u32, crowding: f32, apart: Point, slowing: f32, nudge: Point }

#[derive(Serialize, Deserialize)]
pub struct Thing { entity: Handle, spot: Spot, kind: Name, stage: Acquaintance, in_view: u32, sight: u8, since: Time, fix: (Point, Time) }

#[derive(Serialize, Deserialize)]
enum Acquaintance { Familiar, Unknown, Remembered, Identified }
