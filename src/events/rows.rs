//! The state that a recording holds. A subject has rows, and a row is written again whenever it changes.
//!
//! The order of fields is the format: add a field only at the end of a row, and never within a list's items.
//! Times are on the world's clock. Behaviors, meters and places are indexes into the NPC's `TypeInfo`.

use glam::Vec3;

use crate::api::{EntityId, Fate, Gate};
use crate::drift::DriftingValue;
use crate::events::wire::Words;
use crate::syntax::SourceKey;
use crate::table::{Name, NpcType, Table, Time};

/// The owner of rows and lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Subject {
    World,
    Group(u32),
    Entity(EntityId),
}

impl Subject {
    /// The group that holds the state declared with `scope="world"`.
    pub const DIRECTOR: Self = Self::Group(0);
}

/// A kind of row. A subject has one of most kinds, and several of some, told apart by an index.
pub(crate) trait Row: Words {
    const KIND: RowKind;
}

/// The stored identifier of a kind of row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RowKind(pub u8);

/// How many kinds of row this release writes.
pub(crate) const ROW_KIND_COUNT: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RowKey(pub RowKind, pub u32);

// Declares structs that implement `Words`. `struct Name = N` also implements `Row`, with the stored kind `N`.
macro_rules! rows {
    ($($(#[$doc:meta])* struct $name:ident $(= $kind:literal)? { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl Words for $name {
            #[inline]
            fn put(&self, row: &mut Vec<u64>) {
                $(self.$field.put(row);)*
            }

            fn take(row: &mut &[u64]) -> Self {
                Self { $($field: Words::take(row),)* }
            }
        }

        $(impl Row for $name {
            const KIND: RowKind = { assert!($kind < ROW_KIND_COUNT); RowKind($kind) };
        })?
    )*};
}

rows! {
    /// In centimeters and whole degrees.
    struct Pose = 0 {
        x: i64,
        y: i64,
        z: i64,
        heading: i64,
        /// Incremented on each teleport, so that a reader does not interpolate the move.
        jumps: u32,
    }

    /// An entity has this row while it is in the world.
    struct BodyStateRow = 1 {
        /// An index into [`ROLES`].
        role: u32,
        /// The bits of [`flag`].
        flags: u32,
        radius: f32,
        /// A heading in whole degrees.
        gaze: Option<i64>,
        eye_level: f32,
    }

    /// The game's name for an entity. It is never delta-encoded, since a reader keeps it after the encoder evicts it.
    struct Label = 2 {
        name: Option<Name>,
    }

    /// The state of a body that only the sandbox has.
    struct SandboxRow = 3 {
        /// Overrides the role in the body's row.
        role: Option<u32>,
        flags: u32,
        /// The current and the maximum health.
        health: Option<(f32, f32)>,
        /// The remaining corners of its path.
        route: Vec<Vec3>,
    }

    /// The state that any update may change. This kind of row and the later kinds are an entity's NPC rows.
    struct NpcRow = 4 {
        type_key: u64,
        dead: bool,
        paused: bool,
        running: Option<u32>,
        margin: f64,
        group: Option<u32>,
        target: Option<EntityId>,
        /// The target counts even while it is invisible.
        targets_invisible: bool,
        /// The needs and the hate are as of this time, and drift from it unless it is [`Time::NEVER`].
        since: Time,
        needs: Vec<f64>,
        /// The unshared meters, each with its index among all the meters of the type.
        meters: Vec<(u32, MeterStateRow)>,
        /// The destination of the current movement command.
        goal: Option<Vec3>,
        /// The operation, and then the calls that led to it.
        stack: Vec<SourceKey>,
        hate_fade: f64,
        hate: Vec<(EntityId, f64)>,
        suspended: Vec<u32>,
        /// The retry time of each failed behavior; while the NPC is paused, the remaining duration.
        retries: Vec<(u32, Time)>,
    }

    struct MeterStateRow {
        /// Constant until `since`, after which it drifts at `rate`.
        value: f64,
        since: Time,
        rate: f64,
        min: f64,
        max: f64,
        /// How many of the meter's levels it has reached.
        level: u32,
        source: Option<PlaceValueRow>,
    }

    struct PlaceValueRow {
        position: Vec3,
        entity: Option<EntityId>,
        motion: Option<MotionRow>,
    }

    /// The motion of an entity when it was last sensed.
    struct MotionRow {
        velocity: Vec3,
        since: Time,
        /// The maximum duration for which `velocity` is extrapolated.
        seconds: f32,
    }

    /// The unshared number variables, indexed as all the number variables of the type.
    struct Numbers = 5 {
        values: Vec<f64>,
    }

    /// Its text variables and buffers that have been written.
    struct Texts = 6 {
        values: Vec<(Name, Name)>,
    }

    /// A stored place. The rows are indexed in the order of the places' first writes.
    struct Place = 7 {
        place: u32,
        /// Set only if the name is built from `$variables`.
        name: Option<Name>,
        expires: Time,
        spot: PlaceValueRow,
    }

    /// The state of a sense at its last check, indexed by sense.
    struct Sense = 8 {
        enabled: bool,
        active: bool,
        range: f32,
        fov: f32,
        /// Whole degrees from the body's heading.
        offset: i64,
    }

    /// What last raised the running behavior.
    struct CauseRow = 9 {
        time: Time,
        site: Option<SourceKey>,
        event: Option<Name>,
        kind: Option<Name>,
        source: Option<EntityId>,
        /// The NPC that passed the perception on, or that fed the shared meter.
        told_by: Option<EntityId>,
    }

    /// A recent uninterrupted run of one behavior. A new run reuses the index of the oldest.
    struct StintRow = 10 {
        /// An increasing sequence number.
        number: u32,
        start_time: Time,
        resumed: bool,
        behavior: Option<Name>,
        cause: Option<CauseRow>,
        end: Option<StintEndRow>,
    }

    struct StintEndRow {
        time: Time,
        completed: bool,
        /// The reason and the operation.
        failure: Option<(Name, SourceKey)>,
    }

    /// A recent refusal. Its index is stable until it is evicted from the history.
    struct RefusalRow = 11 {
        /// An increasing sequence number.
        number: u64,
        time: Time,
        reaction: SourceKey,
        /// An index into [`GATES`].
        gate: u32,
        event: Option<Name>,
        kind: Option<Name>,
        condition: Option<ConditionRow>,
    }

    /// The last evaluation of a condition, indexed by [`ConditionId`]. Each `u32` identifies a part of the expression.
    struct ConditionRow = 12 {
        holds: bool,
        failed: Vec<u32>,
        numbers: Vec<(u32, f64)>,
        texts: Vec<(u32, Option<Name>)>,
    }

    struct Fault = 13 {
        time: Time,
        message: Option<Name>,
    }

    /// The shared state of a group, or of [`Subject::DIRECTOR`].
    struct SharedStateRow = 14 {
        name: Option<Name>,
        leader: Option<EntityId>,
        meters: Vec<SharedMeter>,
        numbers: Vec<(Name, f64)>,
        texts: Vec<(Name, Name)>,
    }

    struct SharedMeter {
        name: Option<Name>,
        level: Option<Name>,
        state: MeterStateRow,
        /// The NPC that last raised the meter.
        fed_by: Option<EntityId>,
    }

    /// A row of the world, indexed by outline: 0 or 1 for off or on, and for a door open, closed, locked or broken.
    struct Switch = 15 {
        state: u32,
    }

    /// The state of a trigger, indexed by trigger.
    struct Trigger = 16 {
        /// One of [`trigger_state_code`].
        state_code: u32,
        /// The due time; while the NPC is paused, the remaining duration.
        due: Time,
        gate: u32,
        /// The reason and the operation.
        failure: Option<(Name, SourceKey)>,
    }

    /// Its latest `<locate>` that had candidates.
    struct LastQueryRow = 17 {
        time: Time,
        site: SourceKey,
        destination: Option<Name>,
        unlisted: u32,
        candidates: Vec<CandidateRow>,
    }

    struct CandidateRow {
        entity: Option<EntityId>,
        position: Vec3,
        score: Option<f64>,
        /// An index into [`FATES`].
        fate: u32,
    }

    /// The settings that the game has applied to the NPC.
    struct SettingsRow = 18 {
        asleep: bool,
        detail: u32,
        owner: Option<EntityId>,
        leader: Option<EntityId>,
        region: Option<Name>,
        tags: Vec<Name>,
    }

    /// A claim or a slot in a group or the world. It keeps its index for as long as it is held.
    struct GroupClaimRow = 19 {
        target: Option<EntityId>,
        label: Option<Name>,
        holder: Option<EntityId>,
        until: Time,
    }
}

/// The stored codes of a trigger's state.
pub(crate) mod trigger_state_code {
    pub const DISARMED: u32 = 0;
    pub const DUE: u32 = 1;
    pub const SPENT: u32 = 2;
    pub const CONDITION_FALSE: u32 = 3;
    pub const REFUSED: u32 = 4;
    pub const BODY_FAILED: u32 = 5;
}

/// Identifies the expression of a [`ConditionRow`] by the index of its behavior or trigger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ConditionId {
    When(usize),
    TriggerWhile(usize),
    TriggerWhen(usize),
}

impl ConditionId {
    pub fn index(self) -> usize {
        match self {
            Self::When(behavior) => 3 * behavior,
            Self::TriggerWhile(trigger) => 3 * trigger + 1,
            Self::TriggerWhen(trigger) => 3 * trigger + 2,
        }
    }
}

pub(crate) const ROLES: [&str; 8] =
    ["npc", "player", "location", "item", "object", "building", "hiding_spot", "door"];

/// The index of `name` in [`ROLES`].
pub(crate) fn get_role_index(name: &str) -> u32 {
    ROLES.iter().take_while(|&&role| role != name).count() as u32
}

/// The bits of a body's flags.
pub(crate) mod flag {
    pub const DEAD: u32 = 1 << 1;
    pub const HIDDEN: u32 = 1 << 2;
    pub const INVISIBLE: u32 = 1 << 3;
    pub const CROUCHING: u32 = 1 << 4;
    pub const PAUSED: u32 = 1 << 5;
    pub const HELD: u32 = 1 << 6;
    pub const FLASHLIGHT: u32 = 1 << 7;
    pub const SOUNDING: u32 = 1 << 8;
}

/// In declaration order, so that a cast gives a gate's index.
pub(crate) const GATES: [Gate; 16] = [
    Gate::Type,
    Gate::Sense,
    Gate::Value,
    Gate::Faction,
    Gate::Range,
    Gate::Dead,
    Gate::Invisible,
    Gate::Invincible,
    Gate::DoNotInterrupt,
    Gate::OnlyInterrupt,
    Gate::Condition,
    Gate::Cooldown,
    Gate::Timeout,
    Gate::Ladder,
    Gate::NoHate,
    Gate::Spared,
];

// The match stops a new gate from compiling until it is in the list.
const _: () = {
    use Gate::*;
    let mut index = 0;
    while index < GATES.len() {
        let (Type | Sense | Value | Faction | Range | Dead | Invisible | Invincible | DoNotInterrupt
        | OnlyInterrupt | Condition | Cooldown | Timeout | Ladder | NoHate | Spared) = GATES[index];
        assert!(GATES[index] as usize == index, "recordings hold these numbers, so a new gate goes last");
        index += 1;
    }
};

/// In declaration order, so that a cast gives a variant's index.
pub(crate) const FATES: [Fate; 7] = [
    Fate::Picked,
    Fate::Skipped,
    Fate::Beaten,
    Fate::FailedWhere,
    Fate::NoScore,
    Fate::OffLimits,
    Fate::Blocked,
];

const _: () = {
    use Fate::*;
    let mut index = 0;
    while index < FATES.len() {
        let (Picked | Skipped | Beaten | FailedWhere | NoScore | OffLimits | Blocked) = FATES[index];
        assert!(FATES[index] as usize == index, "recordings hold these numbers, so a new fate goes last");
        index += 1;
    }
};

impl LastQueryRow {
    pub fn to_query(&self, location: crate::syntax::SourceLocation) -> crate::api::Query {
        let convert_candidate = |&CandidateRow { entity, position, score, fate }| {
            Some(crate::api::Candidate { entity, position, score, fate: *FATES.get(fate as usize)? })
        };
        crate::api::Query {
            at: self.time.into(),
            location,
            destination: self.destination.clone().unwrap_or_else(|| "".into()),
            candidates: self.candidates.iter().filter_map(convert_candidate).collect(),
            unlisted: self.unlisted as usize,
        }
    }
}

/// A number that changes at a steady rate, within limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ClampedDrift {
    pub value: f64,
    pub since: Time,
    pub rate: f64,
    pub min: f64,
    pub max: f64,
}

impl ClampedDrift {
    pub fn get_value_at(self, time: Time) -> f64 {
        let change = if time > self.since {
            DriftingValue { value: self.value, since: self.since, rate: self.rate }.get_change(time)
        } else {
            0.0
        };
        let value = self.value + change;
        // Removes floating-point error, so that sums accumulated in different steps round to the same displayed value.
        let value = if change != 0.0 && value.abs() < 1e6 { (value * 1e9).round() / 1e9 } else { value };
        value.min(self.max).max(self.min)
    }
}

impl Pose {
    #[inline]
    pub fn to_words(&self) -> [u64; 5] {
        let Self { x, y, z, heading, jumps } = *self;
        [x, y, z, heading, jumps.into()].map(i64::cast_unsigned)
    }
}

impl MeterStateRow {
    pub fn to_drift(&self) -> ClampedDrift {
        ClampedDrift { value: self.value, since: self.since, rate: self.rate, min: self.min, max: self.max }
    }
}

impl NpcRow {
    /// Each enemy, with the hate for it and the time at which that decays to zero.
    pub fn iter_hate(&self) -> impl Iterator<Item = (EntityId, ClampedDrift, Time)> {
        self.hate.iter().map(|&(enemy, value)| {
            let hate = ClampedDrift {
                value,
                since: self.since,
                rate: -self.hate_fade,
                min: f64::MIN,
                max: f64::MAX,
            };
            let fade_duration = Time((((value - 1e-9) / self.hate_fade * 1e9).ceil() as i64).max(1));
            (enemy, hate, if self.hate_fade > 0.0 { self.since + fade_duration } else { Time::NEVER })
        })
    }
}

impl PlaceValueRow {
    /// The extrapolated position at `time`, or `None` if that equals `position`.
    pub fn predict_position(&self, time: Time) -> Option<Vec3> {
        let course = self.motion.as_ref()?;
        let seconds = ((time - course.since).seconds() as f32).min(course.seconds).max(0.0);
        Some(self.position + course.velocity * seconds).filter(|&predicted| predicted != self.position)
    }
}

/// A key that depends only on the type and its source files, and so is stable across processes.
pub(crate) fn get_type_key(table: &Table, npc_type: &NpcType) -> u64 {
    table.sources.key().rotate_left(17)
        ^ table.sources.get_source_key(npc_type.origin.span).0
        ^ npc_type.name.key()
}
