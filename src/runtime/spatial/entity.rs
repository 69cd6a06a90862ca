//! The data of one body.

use std::num::NonZeroU32;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::{EntityId, EntityRole, Handle};
use crate::geometry::Pose;
use crate::runtime::migration::remap::{Remap, Remapper, remap_fields};
use crate::runtime::spatial::grid::Layer;
use crate::runtime::spatial::tags::Tags;
use crate::table::{Name, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub(crate) struct GroupId(NonZeroU32);

impl GroupId {
    pub const DIRECTOR: Self = Self(NonZeroU32::MIN);

    pub fn index(self) -> usize {
        u32::from(self) as usize
    }
}

impl From<u32> for GroupId {
    fn from(slot: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(slot))
    }
}

impl From<GroupId> for u32 {
    fn from(id: GroupId) -> Self {
        id.0.get() - 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entity {
    pub id: EntityId,
    pub position: Vec3,
    pub heading: f32,
    pub(super) serial: NonZeroU32,
    pub group: Option<GroupId>,
    /// An index into the pool of [`ColdData`]. Index 0 is the shared default.
    pub(super) cold_data_index: u32,
    pub role: EntityRole,
    pub(super) flags: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum EntityFlag {
    Invisible,
    Invincible,
    Hidden,
    Crouching,
    Dead,
    Paused,
    /// Its type reacts to range events.
    #[serde(rename = "HasRings")]
    HasRangeEvents,
    /// It has moved since the last tick. Set only once some NPC has range events.
    Moved,
    /// It has a gait.
    #[serde(rename = "Walks")]
    HasGait,
    /// A range check has been posted to it in this tick.
    #[serde(rename = "RingsDue")]
    RangeCheckDue,
    /// It emits a continuous sound.
    #[serde(rename = "Sounds")]
    HasSound,
    Asleep,
}

impl EntityFlag {
    /// The flags that an export carries to another zone.
    pub const PERSISTENT: [Self; 7] = [
        Self::Invisible,
        Self::Invincible,
        Self::Hidden,
        Self::Crouching,
        Self::Dead,
        Self::Paused,
        Self::Asleep,
    ];

    /// The flags that a save keeps and an import drops. Flags in neither list are recomputed after a restore.
    pub(super) const LOCAL: [Self; 3] = [Self::HasRangeEvents, Self::Moved, Self::HasGait];
}

/// Rarely used fields, which most NPCs of a large crowd do not allocate.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ColdData {
    pub name: Option<Name>,
    pub kind: Option<Name>,
    pub race: Option<Name>,
    pub region: Option<Name>,
    pub owner: Option<EntityId>,
    pub leader: Option<EntityId>,
    pub radius: f32,
    #[serde(rename = "stature")]
    pub height: Option<BodyHeight>,
    pub gaze: Option<f32>,
    pub gaze_pitch: f32,
    /// Its behavior as of the last tick.
    pub activity: Option<Name>,
    pub death: Option<Death>,
    /// Meters since its speed was last measured.
    #[serde(rename = "travelled")]
    pub distance_traveled: f32,
    #[serde(rename = "tracks_left")]
    pub track_count: u32,
    /// An imported NPC keeps the seed that it was spawned with.
    #[serde(rename = "nature")]
    pub seed: Option<u64>,
    pub tags: Option<std::sync::Arc<Tags>>,
}

/// In meters above the feet.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct BodyHeight {
    pub height: f32,
    pub eye_level: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Death {
    #[serde(rename = "at")]
    pub time: Time,
    /// The killer and its position at that time.
    pub killer: Option<(Handle, Vec3)>,
}

impl Entity {
    pub fn has_flag(&self, flag: EntityFlag) -> bool {
        self.flags & (1 << flag as u16) != 0
    }

    /// [`EntityFlag::Dead`] goes through [`Bodies::set_dead`](super::bodies::Bodies::set_dead).
    pub fn set_flag(&mut self, flag: EntityFlag, is_set: bool) {
        self.flags = self.flags & !(1 << flag as u16) | u16::from(is_set) << flag as u16;
    }

    pub fn get_persistent_flags(&self) -> [bool; EntityFlag::PERSISTENT.len()] {
        EntityFlag::PERSISTENT.map(|flag| self.has_flag(flag))
    }

    /// The bits of the persistent flags and [`EntityFlag::HasSound`], for change detection.
    #[inline]
    pub fn get_recorded_flags(&self) -> u16 {
        let bits = EntityFlag::PERSISTENT
            .into_iter()
            .chain([EntityFlag::HasSound])
            .fold(0, |bits, flag| bits | 1 << flag as u16);
        self.flags & bits
    }

    pub fn has_cold_data(&self) -> bool {
        self.cold_data_index != 0
    }

    pub fn pose(&self) -> Pose {
        Pose { position: self.position, heading: self.heading }
    }

    pub fn is_character(&self) -> bool {
        matches!(self.role, EntityRole::Player | EntityRole::Npc)
    }

    pub fn is_living_character(&self) -> bool {
        self.is_character() && !self.has_flag(EntityFlag::Dead)
    }

    pub fn layer(&self) -> Layer {
        match self.role {
            EntityRole::Player | EntityRole::Npc if self.has_flag(EntityFlag::Dead) => Layer::Corpses,
            EntityRole::Player => Layer::Players,
            EntityRole::Npc => Layer::Npcs,
            EntityRole::Item | EntityRole::Building | EntityRole::Object => Layer::Things,
            EntityRole::Location => Layer::Locations,
        }
    }
}

/// The serialized form of an entity.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedBody {
    pub id: EntityId,
    pub role: EntityRole,
    pub pose: Pose,
    pub origin: Pose,
    pub group: Option<GroupId>,
    #[serde(rename = "traits")]
    pub flags: Vec<EntityFlag>,
    #[serde(rename = "details")]
    pub cold_data: Option<ColdData>,
}

remap_fields!(SavedBody { pose, origin, cold_data; unchanged: id, role, group, flags });

remap_fields!(ColdData { death; unchanged: name, kind, race, region, owner, leader, radius, height, gaze, gaze_pitch, activity, distance_traveled, track_count, seed, tags });

impl Remap for Death {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self { time, killer } = self;
        remapper.remap_time(time);
        killer.remap(remapper);
    }
}
