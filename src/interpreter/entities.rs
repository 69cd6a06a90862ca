//! The calls that add, move, kill and remove entities.

use glam::Vec3;
use rand_pcg::Pcg32;

use crate::api::{Body, EntityId, Error, Handle, NpcId, Spawn, Status};
use crate::geometry::{Pose, get_flat_distance};
use crate::interpreter::{Interpreter, require_finite, validate_point};
use crate::runtime::behavior::{init, texts};
use crate::runtime::components::pages::NpcCore;
use crate::runtime::eval;
use crate::runtime::messages::inbox::Message;
use crate::runtime::spatial::entity::{BodyHeight, ColdData, EntityFlag, SavedBody};
use crate::runtime::spatial::tags::Tags;
use crate::runtime::tick::state::RuntimeState;
use crate::runtime::tick::{lifecycle, range_events, relationships};
use crate::table::{Name, hash_name};

impl Interpreter {
    /// Adds an NPC of the library's type `type_name`. Its first update is at the start of the next tick.
    pub fn spawn(&mut self, type_name: &str, spawn: Spawn) -> Result<NpcId, Error> {
        let Spawn { entity, body, owner, leader, region, race, vars, texts } = spawn;
        let library = &self.runtime.library;
        let ty = library
            .table()
            .find(type_name)
            .ok_or_else(|| Error::unknown_name("type", type_name, library.type_names()))?;
        for (name, value) in &vars {
            eval::variables::find_variable(library.table().get(ty), name)?;
            require_finite(value.is_finite())?;
        }
        let handle = self.add_body(entity, body)?;
        let runtime = &mut self.runtime;
        if owner.is_some()
            || leader.is_some()
            || region.is_some()
            || race.is_some()
            || runtime.features.has_leaders
        {
            runtime.shared.bodies.edit_cold_data(handle, |cold_data| {
                cold_data.owner = owner;
                cold_data.leader = leader;
                cold_data.region = region;
                cold_data.race = race;
            });
        }
        if let Some(leader) = leader {
            relationships::register_leader(runtime, leader);
        }

        let rng = Pcg32::new(
            runtime.shared.get_stable_hash(handle, hash_name("state")),
            runtime.shared.get_stable_hash(handle, hash_name("stream")),
        );
        runtime.insert_npc(
            handle,
            NpcCore {
                ty,
                rng,
                epoch: runtime.shared.now,
                wake_pending: true,
                is_first_update: true,
                ..NpcCore::default()
            },
        );
        runtime.update_npc(handle, |npc| {
            npc.needs_mut().reset();
            for (name, text) in texts {
                texts::set_named(npc, name, text);
            }
            for (name, _) in &vars {
                npc.variables_mut().pin(name);
            }
            init::init_type(npc, &vars);
        })?;
        Ok(NpcId(handle))
    }

    /// Adds a player, an item, a location or any other entity that the interpreter does not control.
    pub fn add(&mut self, entity: impl Into<EntityId>, body: Body) -> Result<(), Error> {
        self.add_body(entity.into(), body)?;
        Ok(())
    }

    fn add_body(&mut self, id: EntityId, body: Body) -> Result<Handle, Error> {
        let Body { role, position, heading, radius, height, eye_level, name, kind, group, gait, tags } = body;
        let runtime = &mut self.runtime;
        let pose = Pose { position: validate_point(position)?, heading };
        let mut bands = gait.iter().flat_map(|gait| &gait.bands);
        require_finite(
            heading.is_finite()
                && radius.is_finite()
                && bands.all(|band| (band.speed + band.loudness).is_finite()),
        )?;
        let body_height = height
            .or(eye_level)
            .map(|height| validate_height(height, eye_level.unwrap_or(0.9 * height)))
            .transpose()?;
        if runtime.shared.bodies.find(id).is_some() {
            return Err(Error::EntityExists(id));
        }
        let group = group.map(|name| runtime.shared.groups.find_or_create(&name));
        let tags = Tags::from_added(&tags);
        let has_cold_data =
            name.is_some() || tags.is_some() || kind.is_some() || radius > 0.0 || body_height.is_some();
        let cold_data = has_cold_data.then(|| ColdData {
            name,
            kind,
            tags,
            height: body_height,
            radius: radius.max(0.0),
            ..ColdData::default()
        });
        let handle = lifecycle::add_entity(
            runtime,
            SavedBody { id, role, pose, origin: pose, group, flags: Vec::new(), cold_data },
        );
        if let Some(gait) = gait {
            runtime.footstep_emitters.add(&mut runtime.shared, handle, gait);
        }
        Ok(handle)
    }

    /// Removes `entity` from the world and from every hate list. An operation that requires it fails. No cancel
    /// is sent for a removed NPC's command.
    pub fn remove(&mut self, entity: impl Into<EntityId>) -> Result<(), Error> {
        let handle = self.runtime.find_handle(entity.into())?;
        lifecycle::remove_entity(&mut self.runtime, handle);
        Ok(())
    }

    /// Whether `entity` is in the world.
    pub fn contains(&self, entity: impl Into<EntityId>) -> bool {
        self.runtime.find_handle(entity.into()).is_ok()
    }

    /// Returns the id of the NPC whose body is `entity`, if any.
    pub fn npc_of(&self, entity: impl Into<EntityId>) -> Option<NpcId> {
        self.runtime
            .shared
            .bodies
            .find(entity.into())
            .filter(|&handle| self.runtime.inbox.is_open(handle))
            .map(NpcId)
    }

    /// Moves `entity` to `group`, or to no group, as when a player joins a party. For an NPC it is equivalent
    /// to [`NpcMut::set_group`](crate::NpcMut::set_group).
    pub fn set_group(&mut self, entity: impl Into<EntityId>, group: Option<&str>) -> Result<(), Error> {
        let handle = self.runtime.find_handle(entity.into())?;
        relationships::change_group(&mut self.runtime, handle, group.map(Name::new));
        Ok(())
    }

    /// Updates the `position` and `heading` of `entity`. The heading is in degrees: 0 is -Z and 90 is -X.
    pub fn place(
        &mut self,
        entity: impl Into<EntityId>,
        position: impl Into<Vec3>,
        heading: f32,
    ) -> Result<(), Error> {
        self.set_pose(entity.into(), Pose { position: validate_point(position)?, heading }, MoveMode::Walked)
    }

    /// Like [`place`](Self::place), for many entities with their positions and headings. If any of `poses` is
    /// invalid, none is applied.
    pub fn place_all(
        &mut self,
        poses: impl IntoIterator<Item = (impl Into<EntityId>, impl Into<Vec3>, f32)>,
    ) -> Result<(), Error> {
        self.checked_poses.clear();
        for (entity, position, heading) in poses {
            let position = validate_point(position)?;
            require_finite(heading.is_finite())?;
            self.checked_poses.push((self.runtime.find_handle(entity.into())?, Pose { position, heading }));
        }
        for &(handle, pose) in &self.checked_poses {
            apply_pose(&mut self.runtime, handle, pose, MoveMode::Walked);
        }
        Ok(())
    }

    /// Like [`place`](Self::place), but the distance moved produces no footsteps.
    pub fn teleport(
        &mut self,
        entity: impl Into<EntityId>,
        position: impl Into<Vec3>,
        heading: f32,
    ) -> Result<(), Error> {
        self.set_pose(
            entity.into(),
            Pose { position: validate_point(position)?, heading },
            MoveMode::Teleported,
        )
    }

    fn set_pose(&mut self, id: EntityId, pose: Pose, mode: MoveMode) -> Result<(), Error> {
        require_finite(pose.heading.is_finite())?;
        let handle = self.runtime.find_handle(id)?;
        if mode == MoveMode::Teleported
            && let Some(capture) = &mut self.capture
            && self.runtime.shared.bodies.get(handle).is_some_and(|body| body.position != pose.position)
        {
            capture.count_teleport(handle);
        }
        apply_pose(&mut self.runtime, handle, pose, mode);
        Ok(())
    }

    fn edit_cold_data(&mut self, entity: EntityId, change: impl FnOnce(&mut ColdData)) -> Result<(), Error> {
        let handle = self.runtime.find_handle(entity)?;
        self.runtime.shared.bodies.edit_cold_data(handle, change);
        Ok(())
    }

    /// Sets the direction of a player's gaze, for `<watched>`. With `None` it follows the body's heading.
    pub fn set_gaze(&mut self, entity: impl Into<EntityId>, heading: Option<f32>) -> Result<(), Error> {
        require_finite(heading.is_none_or(f32::is_finite))?;
        self.edit_cold_data(entity.into(), |cold_data| cold_data.gaze = heading)
    }

    /// Sets the upward pitch of a player's gaze, from -90 to 90 degrees, for a `<watched>` that has a
    /// `vertical_fov`.
    pub fn set_gaze_pitch(&mut self, entity: impl Into<EntityId>, degrees: f32) -> Result<(), Error> {
        require_finite(degrees.is_finite())?;
        if degrees.abs() > 90.0 {
            return Err(Error::OutOfRange { what: "pitch", range: -90..=90 });
        }
        self.edit_cold_data(entity.into(), |cold_data| cold_data.gaze_pitch = degrees)
    }

    /// Sets the `height` and `eye_level` of `entity`, as when it crouches. See [`Body::height`] and
    /// [`Body::eye_level`].
    pub fn set_height(
        &mut self,
        entity: impl Into<EntityId>,
        height: f32,
        eye_level: f32,
    ) -> Result<(), Error> {
        let body_height = validate_height(height, eye_level)?;
        self.edit_cold_data(entity.into(), |cold_data| cold_data.height = Some(body_height))
    }

    /// Sets or clears `status` on `entity`.
    pub fn set_status(
        &mut self,
        entity: impl Into<EntityId>,
        status: Status,
        enabled: bool,
    ) -> Result<(), Error> {
        let flag = match status {
            Status::Invisible => EntityFlag::Invisible,
            Status::Invincible => EntityFlag::Invincible,
            Status::Hidden => EntityFlag::Hidden,
            Status::Crouching => EntityFlag::Crouching,
        };
        let handle = self.runtime.find_handle(entity.into())?;
        self.runtime.shared.bodies.set_flag(handle, flag, enabled);
        Ok(())
    }

    /// Sets the current `behavior` of a game-controlled character, which its followers read as
    /// `leader_behavior`.
    pub fn set_activity(&mut self, entity: impl Into<EntityId>, behavior: Option<&str>) -> Result<(), Error> {
        self.edit_cold_data(entity.into(), |cold_data| cold_data.activity = behavior.map(Name::new))
    }

    /// Reports that `entity` has died; its body stays until it is removed. It leaves every hate list, and
    /// `death` is sent to it, to the NPCs that hated it and to those nearby. Does nothing if it is already
    /// dead.
    pub fn died(&mut self, entity: impl Into<EntityId>, killer: Option<EntityId>) -> Result<(), Error> {
        let killer = killer.and_then(|killer| self.runtime.shared.bodies.find(killer));
        let victim = self.runtime.find_handle(entity.into())?;
        lifecycle::kill_entity(&mut self.runtime, victim, killer);
        Ok(())
    }

    /// Reports that the dead `entity` is alive again. Its needs continue from their previous values.
    pub fn revived(&mut self, entity: impl Into<EntityId>) -> Result<(), Error> {
        let handle = self.runtime.find_handle(entity.into())?;
        if self.runtime.inbox.is_saturated(handle) {
            return Err(Error::Overloaded);
        }
        lifecycle::revive_entity(&mut self.runtime, handle);
        Ok(())
    }

    /// Stops the local clock of `npc`: no drift, no timers, no perceptions. Its command is canceled, and is
    /// resent when it is unpaused.
    pub fn pause(&mut self, npc: NpcId) -> Result<(), Error> {
        self.set_dormant(npc.0, EntityFlag::Paused, true, Message::Pause)
    }

    /// Resumes a paused NPC.
    pub fn unpause(&mut self, npc: NpcId) -> Result<(), Error> {
        self.set_dormant(npc.0, EntityFlag::Paused, false, Message::Unpause)
    }

    /// Puts `npc` to sleep: it is not updated, and its senses are disabled, until [`wake`](Self::wake), a
    /// perception or its death wakes it. Its command is canceled, and is resent when it wakes.
    ///
    /// Unlike with [`pause`](Self::pause), its clock keeps running, so needs, hate, meters and its schedule
    /// catch up.
    pub fn sleep(&mut self, npc: NpcId) -> Result<(), Error> {
        self.set_dormant(npc.0, EntityFlag::Asleep, true, Message::Sleep)
    }

    /// Wakes a sleeping NPC, at the start of the next tick.
    pub fn wake(&mut self, npc: NpcId) -> Result<(), Error> {
        self.set_dormant(npc.0, EntityFlag::Asleep, false, Message::Wake)
    }

    fn set_dormant(
        &mut self,
        npc: Handle,
        flag: EntityFlag,
        enabled: bool,
        message: Message,
    ) -> Result<(), Error> {
        let runtime = &mut self.runtime;
        let entity = runtime
            .shared
            .bodies
            .get_mut(npc)
            .filter(|_| runtime.inbox.is_open(npc))
            .ok_or(Error::NoSuchNpc)?;
        if enabled && runtime.inbox.is_saturated(npc) {
            return Err(Error::Overloaded);
        }
        if entity.has_flag(flag) != enabled {
            entity.set_flag(flag, enabled);
            runtime.inbox.post(npc, message);
            range_events::mark_moved(runtime, npc);
        }
        Ok(())
    }
}

fn validate_height(height: f32, eye_level: f32) -> Result<BodyHeight, Error> {
    require_finite(height.is_finite() && eye_level.is_finite())?;
    for (what, value) in [("height", height), ("eye level", eye_level)] {
        if !(0.0..=1e9).contains(&value) {
            return Err(Error::OutOfRange { what, range: 0..=1_000_000_000 });
        }
    }
    Ok(BodyHeight { height, eye_level })
}

#[derive(Clone, Copy, PartialEq)]
enum MoveMode {
    Walked,
    Teleported,
}

#[inline]
fn apply_pose(runtime: &mut RuntimeState, handle: Handle, pose: Pose, mode: MoveMode) {
    let Pose { position, heading } = pose;
    let Some(entity) = runtime.shared.bodies.get_mut(handle) else { return };
    entity.heading = heading;
    if entity.position != position {
        if entity.has_flag(EntityFlag::HasGait) && mode == MoveMode::Walked {
            let distance = get_flat_distance(entity.position, position);
            runtime.shared.bodies.edit_cold_data(handle, |cold_data| cold_data.distance_traveled += distance);
        }
        lifecycle::move_entity(runtime, handle, position);
    }
}
