//! The declarations of a scenario's entities, both initial ones and those that spawn later.

use std::ops::Range;
use std::sync::LazyLock;

use glam::Vec3;
use indexmap::IndexMap;
use serde::Serialize;
use smallvec::SmallVec;

use crate::syntax::Span;
use crate::{EntityId, Name, Spawn};

/// The height and the eye level of a person, in meters. Sound rays use this eye level too.
const DEFAULT_HEIGHT: f32 = 1.8;
pub(crate) const EYE_LEVEL: f32 = 1.6;

/// An index into [`EntityTable::actors`]. The actor's [`EntityId`] is this index plus 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct ActorId(pub u32);

impl ActorId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<ActorId> for EntityId {
    fn from(actor: ActorId) -> Self {
        Self(u64::from(actor.0) + 1)
    }
}

impl From<EntityId> for ActorId {
    fn from(entity: EntityId) -> Self {
        Self(u32::try_from(entity.0.wrapping_sub(1)).unwrap_or(u32::MAX))
    }
}

/// A fixed point, or the current or last position of an actor.
#[derive(Clone, Copy)]
pub(crate) enum PositionRef {
    Point(Vec3),
    Actor(ActorId),
}

/// A set of actors, stored as index ranges.
#[derive(Clone, Debug, Default)]
pub(crate) struct ActorSet(pub SmallVec<[Range<u32>; 1]>);

impl ActorSet {
    pub fn iter(&self) -> impl Iterator<Item = ActorId> {
        self.0.iter().cloned().flatten().map(ActorId)
    }

    pub fn contains(&self, actor: ActorId) -> bool {
        self.0.iter().any(|range| range.contains(&actor.0))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct EntityTable {
    pub definitions: Vec<EntityDef>,
    /// For each actor, its id and the index of its definition. Summoned actors come last, and have no
    /// definition.
    pub actors: Vec<(Name, u32)>,
    /// The actors of each id.
    pub ids: IndexMap<Name, Range<u32>>,
    pub pids: IndexMap<u64, ActorId>,
}

static SUMMONED_DEFINITION: LazyLock<EntityDef> = LazyLock::new(|| EntityDef {
    span: Span::default(),
    actors: 0..0,
    spawns_later: true,
    role: Role::Npc(Box::new(NpcConfig::new("".into()))),
    position: Vec3::ZERO,
    heading: 0.0,
    spread: 0.0,
    height: None,
    eye_level: None,
    name: None,
    group: None,
    tags: Vec::new(),
    properties: Vec::new(),
});

impl EntityTable {
    pub fn id(&self, actor: impl Into<ActorId>) -> &str {
        self.actors.get(actor.into().index()).map_or("?", |(id, _)| id)
    }

    pub fn definition(&self, actor: ActorId) -> &EntityDef {
        self.definitions.get(self.actors[actor.index()].1 as usize).unwrap_or(&SUMMONED_DEFINITION)
    }

    /// The number of actors that the scenario's elements declare.
    pub fn declared_count(&self) -> usize {
        self.definitions.last().map_or(0, |definition| definition.actors.end as usize)
    }

    /// Returns the actor for a summoned NPC named `id`, adding it if it is new. Returns `None` if an element
    /// declares `id`.
    pub fn register_summoned(&mut self, id: Name) -> Option<ActorId> {
        let next = self.actors.len() as u32;
        let actor = ActorId(self.ids.entry(id.clone()).or_insert(next..next + 1).start);
        if actor.0 == next {
            self.actors.push((id, u32::MAX));
        }
        (actor.index() >= self.declared_count()).then_some(actor)
    }
}

/// One entity element, which declares one actor or `count` of them.
#[derive(Clone, Debug)]
pub(crate) struct EntityDef {
    pub span: Span,
    pub actors: Range<u32>,
    /// The element is inside an `<at>`.
    pub spawns_later: bool,
    pub role: Role,
    pub position: Vec3,
    pub heading: f32,
    pub spread: f32,
    pub height: Option<f32>,
    pub eye_level: Option<f32>,
    pub name: Option<Name>,
    pub group: Option<Name>,
    /// Added to the tags of its type.
    pub tags: Vec<Name>,
    pub properties: Vec<Property>,
}

impl EntityDef {
    /// If `map_has_height`, a character defaults to the dimensions of a person.
    pub fn get_height_and_eye_level(&self, map_has_height: bool) -> Option<(f32, f32)> {
        let default_height = (map_has_height && self.role.is_character()).then_some(DEFAULT_HEIGHT);
        let height = self
            .height
            .or(self.eye_level.map(|eye_level| eye_level * DEFAULT_HEIGHT / EYE_LEVEL))
            .or(default_height)?;
        Some((height, self.eye_level.unwrap_or(height * EYE_LEVEL / DEFAULT_HEIGHT)))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Role {
    Npc(Box<NpcConfig>),
    Player,
    Character,
    Location { kind: Name, radius: f32 },
    HidingSpot(Name),
    Item(Name),
    Object(Name),
    Door(Name),
    Building(Name),
}

impl Role {
    pub fn is_character(&self) -> bool {
        matches!(self, Self::Npc(_) | Self::Player | Self::Character)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct NpcConfig {
    pub npctype: Name,
    pub owner: Option<ActorId>,
    pub leader: Option<ActorId>,
    pub region: Option<Name>,
    pub race: Option<Name>,
    pub vars: Vec<(Name, f64)>,
    pub texts: Vec<(Name, Name)>,
}

impl NpcConfig {
    pub fn new(npctype: Name) -> Self {
        Self {
            npctype,
            owner: None,
            leader: None,
            region: None,
            race: None,
            vars: Vec::new(),
            texts: Vec::new(),
        }
    }

    /// Builds a [`Spawn`] with the settings that the interpreter can reject.
    pub fn build_spawn(&self, id: ActorId) -> Spawn {
        let mut spawn = Spawn::new(id);
        if let Some(owner) = self.owner {
            spawn = spawn.owner(owner);
        }
        if let Some(leader) = self.leader {
            spawn = spawn.leader(leader);
        }
        if let Some(region) = &self.region {
            spawn = spawn.region(region);
        }
        if let Some(race) = &self.race {
            spawn = spawn.race(race);
        }
        for (name, value) in &self.vars {
            spawn = spawn.var(name, *value);
        }
        for (name, text) in &self.texts {
            spawn = spawn.text(name, text);
        }
        spawn
    }
}

/// Something that `<set>` can change.
#[derive(Clone, Debug)]
pub(crate) enum Property {
    Hp(f32),
    MaxHp(f32),
    Stat(Name, f32),
    Standing(f32),
    Damage(f32),
    Swing(std::time::Duration),
    Status(crate::Status, bool),
    Flashlight(bool),
    Gaze(Option<f32>),
    GazePitch(f32),
    Activity(Option<Name>),
    /// Replaces all of the actor's tags.
    Tags(Vec<Name>),
    Npc(NpcProperty),
}

/// A property that only an NPC has.
#[derive(Clone, Debug)]
pub(crate) enum NpcProperty {
    Owner(Option<ActorId>),
    Leader(Option<ActorId>),
    Group(Option<Name>),
    Region(Option<Name>),
    Spawn(Vec3),
    Type(Name),
    Detail(u32),
}
