//! Builders that describe new entities and NPCs.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::EntityId;
use crate::table::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum EntityRole {
    Player,
    /// Controlled by the interpreter or by the game.
    Npc,
    Item,
    Building,
    Object,
    Location,
}

/// An entity that the interpreter does not control, for [`Interpreter::add`](crate::Interpreter::add).
#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    pub(crate) role: EntityRole,
    pub(crate) position: Vec3,
    pub(crate) heading: f32,
    pub(crate) radius: f32,
    pub(crate) height: Option<f32>,
    pub(crate) eye_level: Option<f32>,
    pub(crate) name: Option<Name>,
    pub(crate) kind: Option<Name>,
    pub(crate) group: Option<Name>,
    pub(crate) gait: Option<Gait>,
    pub(crate) tags: Vec<Name>,
}

impl Body {
    fn new(role: EntityRole, kind: Option<Name>) -> Self {
        Self {
            role,
            position: Vec3::ZERO,
            heading: 0.0,
            radius: 0.0,
            height: None,
            eye_level: None,
            name: None,
            kind,
            group: None,
            gait: None,
            tags: Vec::new(),
        }
    }

    /// A player. It leaves tracks, and makes the noises of [`Gait::default`] as it moves.
    pub fn player() -> Self {
        Self::new(EntityRole::Player, None).gait(Gait::default())
    }

    /// An NPC that the game controls, such as a dog's handler.
    pub fn character() -> Self {
        Self::new(EntityRole::Npc, None)
    }

    /// An entity that can be picked up. `kind` is the type of the perceptions that it causes.
    pub fn item(kind: impl Into<Name>) -> Self {
        Self::new(EntityRole::Item, Some(kind.into()))
    }

    /// An entity that can be seen but not picked up, such as a crate or a door.
    pub fn object(kind: impl Into<Name>) -> Self {
        Self::new(EntityRole::Object, Some(kind.into()))
    }

    /// A group's finished building, for `<locate obj="building">`.
    pub fn building(kind: impl Into<Name>, group: impl Into<Name>) -> Self {
        Self::new(EntityRole::Building, Some(kind.into())).group(group)
    }

    /// A map location, for `<locate obj="KIND">`, `location sensed` and interest maps.
    pub fn location(kind: impl Into<Name>) -> Self {
        Self::new(EntityRole::Location, Some(kind.into()))
    }

    /// Sets the position, in meters; Y is up.
    pub fn at(mut self, position: impl Into<Vec3>) -> Self {
        self.position = position.into();
        self
    }

    /// Sets the heading, in degrees: 0 is -Z and 90 is -X.
    pub fn heading(mut self, degrees: f32) -> Self {
        self.heading = degrees;
        self
    }

    /// Sets a location's radius, in meters.
    pub fn radius(mut self, meters: f32) -> Self {
        self.radius = meters;
        self
    }

    /// Sets the height, in meters. A sight with a `vertical_fov` detects any part of the body.
    pub fn height(mut self, meters: f32) -> Self {
        self.height = Some(meters);
        self
    }

    /// Sets the height of the eyes above the feet, in meters, where [sightlines](crate::Sightline) start and
    /// end. If only the height is set, the eye level is 0.9 times the height.
    pub fn eye_level(mut self, meters: f32) -> Self {
        self.eye_level = Some(meters);
        self
    }

    /// Sets the name used by `$target`, `entity:name:…` and `KIND:NAME`.
    pub fn name(mut self, name: impl Into<Name>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Sets the entity's group.
    pub fn group(mut self, group: impl Into<Name>) -> Self {
        self.group = Some(group.into());
        self
    }

    /// Adds a tag, for `is(…)` and `<regard>`.
    pub fn tag(mut self, tag: impl Into<Name>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// Sets the noises that the entity makes as it moves.
    pub fn gait(mut self, gait: Gait) -> Self {
        self.gait = Some(gait);
        self
    }
}

/// The loudness of a body's footsteps at each speed. The speed is sampled, and a footstep emitted, twice a
/// second.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Gait {
    pub(crate) bands: Vec<GaitBand>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GaitBand {
    pub speed: f32,
    pub loudness: f32,
    pub kind: Name,
}

impl Gait {
    /// No noise at any speed.
    pub fn silent() -> Self {
        Self { bands: Vec::new() }
    }

    /// From `speed` m/s up to the next band, each step is a noise of this loudness and kind.
    pub fn band(mut self, speed: f32, loudness: f32, kind: impl Into<Name>) -> Self {
        self.bands.push(GaitBand { speed, loudness, kind: kind.into() });
        self.bands.sort_by(|a, b| a.speed.total_cmp(&b.speed));
        self
    }
}

/// Silent below 0.8 m/s; `footstep` of loudness 0.4 from there; `running` of loudness 1 from 3 m/s.
impl Default for Gait {
    fn default() -> Self {
        Self::silent().band(0.8, 0.4, "footstep").band(3.0, 1.0, "running")
    }
}

/// A boolean state of an entity, for [`Interpreter::set_status`](crate::Interpreter::set_status).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Sight does not detect the entity. Reactions and enemy searches ignore it unless they opt in.
    Invisible,
    /// Reactions and enemy searches ignore the entity unless they opt in.
    Invincible,
    /// No sense detects the entity, as in a hiding place.
    Hidden,
    /// The entity's footsteps are silent.
    Crouching,
}

/// A new NPC, for [`Interpreter::spawn`](crate::Interpreter::spawn).
#[derive(Clone, Debug)]
#[must_use]
pub struct Spawn {
    pub(crate) entity: EntityId,
    pub(crate) body: Body,
    pub(crate) owner: Option<EntityId>,
    pub(crate) leader: Option<EntityId>,
    pub(crate) region: Option<Name>,
    pub(crate) race: Option<Name>,
    pub(crate) vars: Vec<(Name, f64)>,
    pub(crate) texts: Vec<(Name, Name)>,
}

impl Spawn {
    /// Describes an NPC for `entity`, at the origin.
    pub fn new(entity: impl Into<EntityId>) -> Self {
        Self {
            entity: entity.into(),
            body: Body::character(),
            owner: None,
            leader: None,
            region: None,
            race: None,
            vars: Vec::new(),
            texts: Vec::new(),
        }
    }

    /// Sets the position, in meters; Y is up.
    pub fn at(self, position: impl Into<Vec3>) -> Self {
        Self { body: self.body.at(position), ..self }
    }

    /// Sets the heading, in degrees: 0 is -Z and 90 is -X.
    pub fn heading(self, degrees: f32) -> Self {
        Self { body: self.body.heading(degrees), ..self }
    }

    /// See [`Body::height`].
    pub fn height(self, meters: f32) -> Self {
        Self { body: self.body.height(meters), ..self }
    }

    /// See [`Body::eye_level`].
    pub fn eye_level(self, meters: f32) -> Self {
        Self { body: self.body.eye_level(meters), ..self }
    }

    /// Sets `$name`. The default is the entity's id.
    pub fn name(self, name: impl Into<Name>) -> Self {
        Self { body: self.body.name(name), ..self }
    }

    /// Sets the NPC's group, such as a pack, herd or tribe.
    pub fn group(self, group: impl Into<Name>) -> Self {
        Self { body: self.body.group(group), ..self }
    }

    /// Adds a tag to those of its type.
    pub fn tag(self, tag: impl Into<Name>) -> Self {
        Self { body: self.body.tag(tag), ..self }
    }

    /// Sets the owner, which need not be in the world yet.
    pub fn owner(self, owner: impl Into<EntityId>) -> Self {
        Self { owner: Some(owner.into()), ..self }
    }

    /// Sets the leader, which may be in another group, controlled by the game, or not in the world yet.
    pub fn leader(self, leader: impl Into<EntityId>) -> Self {
        Self { leader: Some(leader.into()), ..self }
    }

    /// Sets the region that bounds the NPC; see [`World::in_region`](crate::World::in_region).
    pub fn region(self, region: impl Into<Name>) -> Self {
        Self { region: Some(region.into()), ..self }
    }

    /// Sets `$race`. The default is the name of the type that the NPC spawned with.
    pub fn race(self, race: impl Into<Name>) -> Self {
        Self { race: Some(race.into()), ..self }
    }

    /// Overrides the initial value of the type's number variable `name`.
    pub fn var(mut self, name: impl Into<Name>, value: f64) -> Self {
        self.vars.push((name.into(), value));
        self
    }

    /// Overrides the text variable `name`, or sets the buffer `name`.
    pub fn text(mut self, name: impl Into<Name>, text: impl Into<Name>) -> Self {
        self.texts.push((name.into(), text.into()));
        self
    }
}
