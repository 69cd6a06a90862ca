//! Perceptions, noises and sounds that the game sends to NPCs.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::EntityId;
use crate::table::{Event, Name};

/// An event delivered to an NPC.
///
/// ```
/// # use npctype::Perception;
/// let scream = Perception::new("threat").kind("alert").at([4.0, 0.0, 9.0]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Perception {
    pub(crate) event: Event,
    pub(crate) kind: Option<Name>,
    pub(crate) source: Option<EntityId>,
    pub(crate) position: Option<Vec3>,
    pub(crate) amount: f32,
}

impl Perception {
    /// Creates a perception of `event`, which may be built in or defined by the game.
    #[inline]
    pub fn new(event: impl Into<Event>) -> Self {
        Self { event: event.into(), kind: None, source: None, position: None, amount: 0.0 }
    }

    /// Sets the type that `<react type>` matches.
    pub fn kind(mut self, kind: impl Into<Name>) -> Self {
        self.kind = Some(kind.into());
        self
    }

    /// Sets the source entity. An entity that is not in the world is treated as no source.
    #[inline]
    pub fn source(mut self, entity: impl Into<EntityId>) -> Self {
        self.source = Some(entity.into());
        self
    }

    /// Sets the position. The default is the source's position.
    pub fn at(mut self, position: impl Into<Vec3>) -> Self {
        self.position = Some(position.into());
        self
    }

    /// Sets the value that expressions read as `amount`.
    #[inline]
    pub fn amount(mut self, amount: f32) -> Self {
        self.amount = amount;
        self
    }

    /// `attack`: `attacker` has begun to attack the NPC.
    #[inline]
    pub fn attack(attacker: impl Into<EntityId>) -> Self {
        Self::from_entity(const { Event::new("attack") }, attacker.into(), 0.0)
    }

    /// `groupattack`: send one for each `member` of the attacker's party, with the `rank` of its best skill.
    pub fn group_attack(member: impl Into<EntityId>, rank: f32) -> Self {
        Self::new("groupattack").source(member).amount(rank)
    }

    /// `damage`: `attacker` has hit the NPC for `amount`.
    #[inline]
    pub fn damage(attacker: impl Into<EntityId>, amount: f32) -> Self {
        Self::from_entity(const { Event::new("damage") }, attacker.into(), amount)
    }

    /// Constructs the most frequent events directly, avoiding the copies that the builder methods make.
    #[inline(always)]
    fn from_entity(event: Event, source: EntityId, amount: f32) -> Self {
        Self { event, kind: None, source: Some(source), position: None, amount }
    }

    /// `taunt`.
    pub fn taunt(taunter: impl Into<EntityId>) -> Self {
        Self::new("taunt").source(taunter)
    }

    /// `talk`. Its faction test calls [`World::standing`](crate::World::standing).
    pub fn talk(speaker: impl Into<EntityId>) -> Self {
        Self::new("talk").source(speaker)
    }

    /// `spoken_to`: a conversation has begun or ended.
    pub fn spoken_to(ongoing: bool) -> Self {
        Self::new("spoken_to").kind(if ongoing { "true" } else { "false" })
    }

    /// `spell:self`, for the NPC that a spell was cast on.
    /// [`Interpreter::spell_cast`](crate::Interpreter::spell_cast) sends all three spell events.
    pub fn spell_self(caster: impl Into<EntityId>, category: impl Into<Name>, severity: f32) -> Self {
        Self::new("spell:self").source(caster).kind(category).amount(severity)
    }

    /// `spell:target`, which only an NPC that hates the caster accepts.
    pub fn spell_target(caster: impl Into<EntityId>, category: impl Into<Name>, severity: f32) -> Self {
        Self::new("spell:target").source(caster).kind(category).amount(severity)
    }

    /// `spell:unknown`, for any bystander.
    pub fn spell_unknown(caster: impl Into<EntityId>, category: impl Into<Name>, severity: f32) -> Self {
        Self::new("spell:unknown").source(caster).kind(category).amount(severity)
    }

    /// `npccmd:self:COMMAND`, for one NPC.
    pub fn npc_command(command: &str) -> Self {
        Self::new(format!("npccmd:self:{command}").as_str())
    }

    /// `npccmd:global:COMMAND`, to broadcast.
    pub fn global_command(command: &str) -> Self {
        Self::new(format!("npccmd:global:{command}").as_str())
    }

    /// `ownercmd:…`. When the pet accepts it, `target` becomes the pet's target; `None` clears the target.
    pub fn owner_command(command: OwnerCommand, target: Option<EntityId>) -> Self {
        let event = match command {
            OwnerCommand::Follow => "ownercmd:follow",
            OwnerCommand::Stay => "ownercmd:stay",
            OwnerCommand::Guard => "ownercmd:guard",
            OwnerCommand::Assist => "ownercmd:assist",
            OwnerCommand::Attack => "ownercmd:attack",
            OwnerCommand::StopAttack => "ownercmd:stopattack",
            OwnerCommand::Walk => "ownercmd:walk",
            OwnerCommand::Run => "ownercmd:run",
        };
        Self { source: target, ..Self::new(event) }
    }

    /// `inventory:added`. Its position is the NPC's position.
    pub fn inventory_added(item: impl Into<Name>, count: u32) -> Self {
        Self::new("inventory:added").kind(item).amount(count as f32)
    }

    /// `teleported`: the game has moved the NPC to the position `to`.
    pub fn teleported(to: impl Into<Vec3>) -> Self {
        Self::new("teleported").at(to)
    }
}

/// An owner's command to a pet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OwnerCommand {
    /// `ownercmd:follow`
    Follow,
    /// `ownercmd:stay`
    Stay,
    /// `ownercmd:guard`
    Guard,
    /// `ownercmd:assist`
    Assist,
    /// `ownercmd:attack`
    Attack,
    /// `ownercmd:stopattack`
    StopAttack,
    /// `ownercmd:walk`
    Walk,
    /// `ownercmd:run`
    Run,
}

/// The recipients of a broadcast.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Recipients<'a> {
    /// Every NPC.
    Everyone,
    /// The members of a group.
    Group(&'a str),
    /// Every NPC within a radius (in meters) of a position.
    Within(f32, [f32; 3]),
}

/// An instantaneous noise.
#[derive(Clone, Debug)]
#[must_use]
pub struct Noise {
    pub(crate) position: Vec3,
    pub(crate) loudness: f32,
    pub(crate) kind: Option<Name>,
    pub(crate) source: Option<EntityId>,
}

impl Noise {
    /// Creates a noise that is audible up to the listener's `range` times `loudness`.
    pub fn new(position: impl Into<Vec3>, loudness: f32) -> Self {
        Self { position: position.into(), loudness, kind: None, source: None }
    }

    /// Sets the type of the `heard` perception.
    pub fn kind(self, kind: impl Into<Name>) -> Self {
        Self { kind: Some(kind.into()), ..self }
    }

    /// Sets the entity that made the noise.
    pub fn source(self, entity: impl Into<EntityId>) -> Self {
        Self { source: Some(entity.into()), ..self }
    }
}

/// A continuous sound emitted by an entity.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Sound {
    pub(crate) volume: f32,
    pub(crate) multiplier: f32,
    pub(crate) full_within: f32,
    pub(crate) silent_beyond: f32,
    pub(crate) kind: Option<Name>,
}

impl Sound {
    /// Creates a sound that has its full `volume` within 1 m, and is silent beyond 20 m.
    pub fn new(volume: f32) -> Self {
        Self { volume, multiplier: 1.0, full_within: 1.0, silent_beyond: 20.0, kind: None }
    }

    /// Attenuates the volume linearly from `full_within` to `silent_beyond` meters. These distances replace the
    /// listener's `range`.
    pub fn roll_off(self, full_within: f32, silent_beyond: f32) -> Self {
        Self { full_within, silent_beyond, ..self }
    }

    /// Scales the volume that NPCs perceive by `multiplier`.
    pub fn multiplier(self, multiplier: f32) -> Self {
        Self { multiplier, ..self }
    }

    /// Sets the type of the `heard` perception.
    pub fn kind(self, kind: impl Into<Name>) -> Self {
        Self { kind: Some(kind.into()), ..self }
    }
}
