//! A plugin for Bevy 0.19.
//!
//! Give each NPC a [`Brain`], and players and objects a [`Presence`]. Read [`NpcCommand`]s, and write [`Perceive`]
//! and [`Finish`]. The rest of the API is on the [`Npcs`] resource, whose methods take an [`Entity`] wherever they
//! take an id. `examples/bevy.rs` is a complete game.

mod assets;
mod components;
mod messages;
mod relationships;
mod systems;
mod transforms;

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_asset::AssetPath;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::system::{ReadOnlySystemParam, SystemParamItem};

pub use self::assets::NpcFiles;
pub use self::components::{Brain, InGroup, OwnedBy, Pose, Presence, Tags};
pub use self::messages::{Finish, NpcCommand, Perceive, Refused};
use crate::{EntityId, Error, Interpreter, Library};

/// Runs an [`Interpreter`], by default in [`FixedUpdate`] and on an open plain.
#[derive(Debug)]
#[must_use]
pub struct NpcPlugin {
    library: Library,
    seed: u64,
    assets: Option<Vec<AssetPath<'static>>>,
    reads_transforms: bool,
    schedule: InternedScheduleLabel,
    add_systems: fn(&mut App, InternedScheduleLabel),
}

impl NpcPlugin {
    /// Takes the same arguments as [`Interpreter::new`].
    pub fn new(library: Library, seed: u64) -> Self {
        Self {
            library,
            seed,
            assets: None,
            reads_transforms: false,
            schedule: FixedUpdate.intern(),
            add_systems: systems::add_systems::<systems::DefaultWorld>,
        }
    }

    /// Loads types from asset paths: `.xml` files, or directories of them. When Bevy reloads one, the running NPCs
    /// switch to the new types. If the files have errors, those are logged and the old types stay in use.
    ///
    /// Add it after Bevy's `AssetPlugin`. [`NpcFiles`] has the loading status.
    pub fn from_assets(paths: impl IntoIterator<Item = impl Into<AssetPath<'static>>>, seed: u64) -> Self {
        Self {
            assets: Some(paths.into_iter().map(Into::into).collect()),
            ..Self::new(Library::shipped(), seed)
        }
    }

    /// Copies the `GlobalTransform` of each entity that has one to its [`Pose`].
    pub fn with_transforms(self) -> Self {
        Self { reads_transforms: true, ..self }
    }

    /// Ticks in `schedule`. Set [`TickLength`] to match its rate.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Sends the NPCs' world queries to the system parameter `P`, which implements [`World`](crate::World) and can
    /// read any queries and resources.
    pub fn with_world<P>(self) -> Self
    where
        P: ReadOnlySystemParam + 'static,
        for<'w, 's> SystemParamItem<'w, 's, P>: crate::World,
    {
        Self { add_systems: systems::add_systems::<P>, ..self }
    }
}

impl Plugin for NpcPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Npcs(Interpreter::new(self.library.clone(), self.seed)))
            .init_resource::<TickLength>()
            .add_message::<Perceive>()
            .add_message::<Finish>()
            .add_message::<NpcCommand>()
            .add_message::<Refused>()
            .add_observer(systems::on_remove_brain)
            .add_observer(systems::on_remove_presence)
            .add_observer(relationships::on_remove_tags)
            .add_observer(relationships::on_remove_owner)
            .add_observer(relationships::on_remove_group);
        (self.add_systems)(app, self.schedule);
        if self.reads_transforms {
            app.add_systems(
                self.schedule,
                transforms::copy_transforms_to_poses.in_set(NpcSystems).before(systems::add_presences),
            );
        }
        if let Some(paths) = &self.assets {
            assets::add_asset_loading(app, paths, self.schedule);
        }
    }
}

/// The plugin's systems. Write poses and messages before them, and read commands after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NpcSystems;

/// The interpreter. To load a save, replace it with a restored one: a [`Brain`] or a [`Presence`] that is added to
/// an entity which the interpreter already has keeps that entity's restored state.
#[derive(Resource, Debug)]
pub struct Npcs(pub Interpreter);

impl Deref for Npcs {
    type Target = Interpreter;

    fn deref(&self) -> &Interpreter {
        &self.0
    }
}

impl DerefMut for Npcs {
    fn deref_mut(&mut self) -> &mut Interpreter {
        &mut self.0
    }
}

/// How far each run of [`NpcSystems`] advances the NPCs. The default is Bevy's default fixed step, 1/64 s;
/// with any other, copy `Time::delta` into it.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct TickLength(pub Duration);

impl Default for TickLength {
    fn default() -> Self {
        Self(Duration::from_micros(15_625))
    }
}

impl From<Entity> for EntityId {
    fn from(entity: Entity) -> Self {
        Self(entity.to_bits())
    }
}

/// It fails only for an id that was not made from an [`Entity`].
impl TryFrom<EntityId> for Entity {
    type Error = Error;

    fn try_from(id: EntityId) -> Result<Self, Error> {
        Self::try_from_bits(id.0).ok_or(Error::NoSuchEntity(id))
    }
}
