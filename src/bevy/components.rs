//! The components that add an entity to the interpreter. Removing one, or despawning the entity, undoes that.

use bevy_ecs::prelude::*;

use crate::{Body, Name, Spawn};

/// Makes an entity an NPC. Inserting another `Brain` replaces the NPC with a new one.
#[derive(Component, Clone, Debug)]
#[require(Pose)]
#[must_use]
pub struct Brain {
    pub(super) type_name: Name,
    pub(super) spawn: Spawn,
}

impl Brain {
    /// Creates a brain of the library's type `type_name`.
    pub fn new(type_name: impl Into<Name>) -> Self {
        Self { type_name: type_name.into(), spawn: Spawn::new(0) }
    }

    /// Sets its group, owner, variables and so on: `.with(|npc| npc.group("pack"))`. Its position comes from its
    /// [`Pose`].
    pub fn with(self, configure: impl FnOnce(Spawn) -> Spawn) -> Self {
        Self { spawn: configure(self.spawn), ..self }
    }
}

/// Makes a player, an item or a location known to NPCs. Its position comes from its [`Pose`]. It has no effect on
/// an entity with a [`Brain`].
#[derive(Component, Clone, Debug)]
#[require(Pose)]
pub struct Presence(pub Body);

/// The position and heading of an entity. Set it, or let [`with_transforms`](super::NpcPlugin::with_transforms) do
/// so. Only changes are sent to the interpreter.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// In metres; Y is up.
    pub position: [f32; 3],
    /// In degrees, as Bevy's yaw: 0 is -Z and 90 is -X.
    pub heading: f32,
}

impl Pose {
    /// Creates a pose at `position` that faces -Z.
    pub fn at(position: impl Into<[f32; 3]>) -> Self {
        Self { position: position.into(), heading: 0.0 }
    }
}

/// Tags for a [`Brain`] or a [`Presence`], besides those of its type, for `is(…)` and `<regard>`.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[require(AppliedTags)]
pub struct Tags(pub Vec<Name>);

impl Tags {
    /// Creates tags from any names: `Tags::new(["bandit"])`.
    pub fn new(tags: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        Self(tags.into_iter().map(Into::into).collect())
    }
}

/// The [`Tags`] of an entity as last sent to the interpreter.
#[derive(Component, Default)]
pub(super) struct AppliedTags(pub Vec<Name>);

/// The owner of a [`Brain`]. The plugin updates or removes it when a script changes the NPC's owner.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnedBy(#[entities] pub Entity);

/// The pack, herd or party of a [`Brain`] or a [`Presence`], synchronized in the same way as [`OwnedBy`].
#[derive(Component, Clone, Debug, PartialEq)]
pub struct InGroup(pub Name);

impl InGroup {
    /// Creates a membership of `group`.
    pub fn new(group: impl Into<Name>) -> Self {
        Self(group.into())
    }
}
