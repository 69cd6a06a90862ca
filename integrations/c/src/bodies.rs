//! Adding, removing and moving entities, and setting their state.

use npctype::{Body, Gait, Spawn, Status};

use crate::errors::{Failure, Result, npctype_result};
use crate::ffi::{Handle, Out, Ptr, Raw, Text, match_raw_enum};
use crate::interpreter::npctype_interpreter;
use crate::library::npctype_names;
use crate::space::{
    NPCTYPE_NO_ENTITY, Space, npctype_entity, npctype_npc, npctype_vec3, optional_entity, required_entity,
};

const MAX_RESERVED_ENTITIES: u32 = 16_000_000;

/// A variable to override.
#[repr(C)]
pub struct npctype_var {
    pub name: Text,
    pub number: f64,
    /// If not null, the value of a text variable or a buffer, and `number` is ignored.
    pub text: Text,
}

/// A new NPC. Only `type_name` and `entity` are required.
#[repr(C)]
pub struct npctype_spawn_def {
    pub size: u32,
    pub type_name: Text,
    pub entity: npctype_entity,
    pub position: npctype_vec3,
    pub heading: f32,
    /// As for `npctype_set_height`, or 0 for none. If `eye_level` is 0, it is 0.9 times `height`.
    pub height: f32,
    pub eye_level: f32,
    /// Its `$name`; by default the entity's id.
    pub name: Text,
    /// Its pack, herd or tribe.
    pub group: Text,
    /// The region whose bounds apply to it.
    pub region: Text,
    /// Its `$race`; by default the type's name.
    pub race: Text,
    /// `owner` and `leader` need not be in the world yet.
    pub owner: npctype_entity,
    pub leader: npctype_entity,
    pub vars: Ptr<npctype_var>,
    pub var_count: usize,
    /// In addition to the tags of its type.
    pub tags: Ptr<Text>,
    pub tag_count: usize,
}

impl Default for npctype_spawn_def {
    fn default() -> Self {
        Self {
            size: 0,
            type_name: Text::default(),
            entity: NPCTYPE_NO_ENTITY,
            position: npctype_vec3::default(),
            heading: 0.0,
            height: 0.0,
            eye_level: 0.0,
            name: Text::default(),
            group: Text::default(),
            region: Text::default(),
            race: Text::default(),
            owner: NPCTYPE_NO_ENTITY,
            leader: NPCTYPE_NO_ENTITY,
            vars: Ptr::default(),
            var_count: 0,
            tags: Ptr::default(),
            tag_count: 0,
        }
    }
}

/// Optional steps in a chain of builder calls.
pub trait ApplyOptional: Sized {
    fn apply_if_some<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        if let Some(value) = value { set(self, value) } else { self }
    }
}

impl<T> ApplyOptional for T {}

impl npctype_spawn_def {
    fn to_spawn(&self, space: &Space) -> Result<Spawn> {
        let mut spawn = Spawn::new(required_entity(self.entity)?)
            .at(space.point_in(self.position))
            .heading(space.heading_in(self.heading))
            .apply_if_some(space.optional_length_in(self.height), Spawn::height)
            .apply_if_some(space.optional_length_in(self.eye_level), Spawn::eye_level)
            .apply_if_some(self.name.get_optional("name")?, Spawn::name)
            .apply_if_some(self.group.get_optional("group")?, Spawn::group)
            .apply_if_some(self.region.get_optional("region")?, Spawn::region)
            .apply_if_some(self.race.get_optional("race")?, Spawn::race)
            .apply_if_some(optional_entity(self.owner), Spawn::owner)
            .apply_if_some(optional_entity(self.leader), Spawn::leader);
        for var in self.vars.slice(self.var_count, "vars")? {
            spawn = match (var.name.get("name")?, var.text.get_optional("text")?) {
                (name, Some(text)) => spawn.text(name, text),
                (name, None) => spawn.var(name, var.number),
            };
        }
        for tag in self.tags.slice(self.tag_count, "tags")? {
            spawn = spawn.tag(tag.get("tags[]")?);
        }
        Ok(spawn)
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn npctype_init_spawn_def(def: Out<npctype_spawn_def>, size: u32) {
    def.init(size);
}

/// Adds an NPC, whose first update is in the next tick. `npc` can be null.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_spawn(
    npcs: Handle<npctype_interpreter>,
    def: Ptr<npctype_spawn_def>,
    npc: Out<npctype_npc>,
) -> npctype_result {
    npcs.call(|state| {
        let def = def.read_def("def")?;
        let spawned = state.npcs.spawn(def.type_name.get("type_name")?, def.to_spawn(&state.space)?)?;
        npc.set_if_non_null(|| spawned.to_bits());
        Ok(())
    })
}

/// The role of an entity that the interpreter does not run.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum npctype_role {
    /// It leaves tracks, and makes footsteps.
    Player = 0,
    /// An NPC that the game runs by itself.
    Character = 1,
    /// Something that can be picked up. It needs a `kind`.
    Item = 2,
    /// Something that can be seen but not picked up, such as a door. It needs a `kind`.
    Object = 3,
    /// A group's finished building. It needs a `kind` and a `group`.
    Building = 4,
    /// A spot on the map, with a `radius`. It needs a `kind`.
    Location = 5,
}

/// From `speed` up to the next band's, each footstep is a noise of this `loudness` and `kind`.
#[repr(C)]
pub struct npctype_gait_band {
    pub speed: f32,
    pub loudness: f32,
    pub kind: Text,
}

/// An entity that the interpreter does not run. By default it is a player.
#[repr(C)]
pub struct npctype_body_def {
    pub size: u32,
    pub role: Raw<npctype_role>,
    pub entity: npctype_entity,
    pub position: npctype_vec3,
    pub heading: f32,
    /// `height` and `eye_level` are as in `npctype_spawn_def`.
    pub height: f32,
    pub eye_level: f32,
    pub radius: f32,
    /// `gait` replaces the role's footsteps. With no bands, the body is silent.
    pub has_gait: bool,
    pub gait: Ptr<npctype_gait_band>,
    pub gait_count: usize,
    /// The type of the perceptions that it causes.
    pub kind: Text,
    pub name: Text,
    pub group: Text,
    pub tags: Ptr<Text>,
    pub tag_count: usize,
}

impl Default for npctype_body_def {
    fn default() -> Self {
        Self {
            size: 0,
            role: Raw::new(npctype_role::Player as u32),
            entity: NPCTYPE_NO_ENTITY,
            position: npctype_vec3::default(),
            heading: 0.0,
            height: 0.0,
            eye_level: 0.0,
            radius: 0.0,
            has_gait: false,
            gait: Ptr::default(),
            gait_count: 0,
            kind: Text::default(),
            name: Text::default(),
            group: Text::default(),
            tags: Ptr::default(),
            tag_count: 0,
        }
    }
}

impl npctype_body_def {
    fn to_body(&self, space: &Space) -> Result<Body> {
        let mut body = match_raw_enum!(self.role, npctype_role {
            Player => Body::player(),
            Character => Body::character(),
            Item => Body::item(self.kind.get("kind")?),
            Object => Body::object(self.kind.get("kind")?),
            Building => Body::building(self.kind.get("kind")?, self.group.get("group")?),
            Location => Body::location(self.kind.get("kind")?),
        });
        for tag in self.tags.slice(self.tag_count, "tags")? {
            body = body.tag(tag.get("tags[]")?);
        }
        let mut gait = Gait::silent();
        for band in self.gait.slice(self.gait_count, "gait")? {
            gait = gait.band(space.length_in(band.speed), band.loudness, band.kind.get("kind")?);
        }
        Ok(body
            .at(space.point_in(self.position))
            .heading(space.heading_in(self.heading))
            .radius(space.length_in(self.radius))
            .apply_if_some(space.optional_length_in(self.height), Body::height)
            .apply_if_some(space.optional_length_in(self.eye_level), Body::eye_level)
            .apply_if_some(self.name.get_optional("name")?, Body::name)
            .apply_if_some(self.group.get_optional("group")?, Body::group)
            .apply_if_some((self.has_gait || self.gait_count > 0).then_some(gait), Body::gait))
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn npctype_init_body_def(def: Out<npctype_body_def>, size: u32) {
    def.init(size);
}

/// Adds a player, an item, a location or any other entity that the interpreter does not run.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_add(
    npcs: Handle<npctype_interpreter>,
    def: Ptr<npctype_body_def>,
) -> npctype_result {
    npcs.call(|state| {
        let def = def.read_def("def")?;
        Ok(state.npcs.add(required_entity(def.entity)?, def.to_body(&state.space)?)?)
    })
}

/// Removes any entity. No cancel is sent for the open command of a removed NPC.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_remove(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
) -> npctype_result {
    npcs.call(|state| Ok(state.npcs.remove(entity)?))
}

/// Reserves capacity for `entities` more entities, at most 16 million.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_reserve(npcs: Handle<npctype_interpreter>, entities: u32) -> npctype_result {
    npcs.call(|state| {
        // Running out of memory would end the game's process.
        if entities > MAX_RESERVED_ENTITIES {
            let message = format!("cannot reserve {entities} entities: the limit is {MAX_RESERVED_ENTITIES}");
            return Err(Failure::invalid_argument(message));
        }
        state.npcs.reserve(entities as usize);
        Ok(())
    })
}

/// Whether an entity has been added or spawned, and not removed.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_contains(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    is_there: Out<bool>,
) -> npctype_result {
    npcs.call(|state| {
        is_there.require_non_null("is_there")?.set(state.npcs.contains(entity));
        Ok(())
    })
}

/// Returns the NPC whose body is `entity`, or 0 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_find_npc(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    npc: Out<npctype_npc>,
) -> npctype_result {
    npcs.call(|state| {
        npc.require_non_null("npc")?.set(state.npcs.npc_of(entity).map_or(0, |npc| npc.to_bits()));
        Ok(())
    })
}

/// The position and heading of an entity.
#[repr(C)]
pub struct npctype_pose {
    pub entity: npctype_entity,
    pub position: npctype_vec3,
    pub heading: f32,
}

/// Sets the position and heading of `entity`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_place(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    position: npctype_vec3,
    heading: f32,
) -> npctype_result {
    npcs.call(|state| {
        Ok(state.npcs.place(entity, state.space.point_in(position), state.space.heading_in(heading))?)
    })
}

/// Sets the positions and headings of `count` entities. If one pose is rejected, none is applied.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_place_many(
    npcs: Handle<npctype_interpreter>,
    poses: Ptr<npctype_pose>,
    count: usize,
) -> npctype_result {
    npcs.call(|state| {
        let space = state.space;
        let poses = poses.slice(count, "poses")?.iter();
        let poses =
            poses.map(|pose| (pose.entity, space.point_in(pose.position), space.heading_in(pose.heading)));
        Ok(state.npcs.place_all(poses)?)
    })
}

/// Like `npctype_place`, but the distance moved causes no footsteps.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_teleport(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    position: npctype_vec3,
    heading: f32,
) -> npctype_result {
    npcs.call(|state| {
        Ok(state.npcs.teleport(entity, state.space.point_in(position), state.space.heading_in(heading))?)
    })
}

/// Sets the gaze `heading` of a player, for `<watched>`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_gaze(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    heading: f32,
) -> npctype_result {
    npcs.call(|state| Ok(state.npcs.set_gaze(entity, Some(state.space.heading_in(heading)))?))
}

/// Resets the gaze of a player to follow its heading.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_clear_gaze(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
) -> npctype_result {
    npcs.call(|state| Ok(state.npcs.set_gaze(entity, None)?))
}

/// Sets the upward gaze `pitch` of a player, at most a quarter turn either way. Unity's `eulerAngles.x` is positive
/// downward.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_gaze_pitch(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    pitch: f32,
) -> npctype_result {
    npcs.call(|state| Ok(state.npcs.set_gaze_pitch(entity, state.space.angle_in(pitch))?))
}

/// Sets the `height` and `eye_level` of a body, both measured from its feet. Sightlines end at eye level.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_height(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    height: f32,
    eye_level: f32,
) -> npctype_result {
    npcs.call(|state| {
        Ok(state.npcs.set_height(entity, state.space.length_in(height), state.space.length_in(eye_level))?)
    })
}

/// A boolean status of an entity.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum npctype_status {
    /// It cannot be seen, and reactions and enemy searches ignore it.
    Invisible = 0,
    /// Reactions and enemy searches ignore it.
    Invincible = 1,
    /// In a hiding spot: no sense detects it.
    Hidden = 2,
    /// Its steps make no noise.
    Crouching = 3,
}

/// Sets or clears a `status` of `entity`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_status(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    status: Raw<npctype_status>,
    on: bool,
) -> npctype_result {
    npcs.call(|state| {
        let status = match_raw_enum!(status, npctype_status {
            Invisible => Status::Invisible,
            Invincible => Status::Invincible,
            Hidden => Status::Hidden,
            Crouching => Status::Crouching,
        });
        Ok(state.npcs.set_status(entity, status, on)?)
    })
}

/// Sets the current `behavior` of a character that the game runs, for its followers' `leader_behavior`. Null clears
/// it.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_activity(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    behavior: Text,
) -> npctype_result {
    npcs.call(|state| Ok(state.npcs.set_activity(entity, behavior.get_optional("behavior")?)?))
}

/// Reports the death of a character. Its body stays until it is removed. `killer` can be `NPCTYPE_NO_ENTITY`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_died(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    killer: npctype_entity,
) -> npctype_result {
    npcs.call(|state| Ok(state.npcs.died(entity, optional_entity(killer))?))
}

/// Reports that a dead character is alive again.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_revived(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
) -> npctype_result {
    npcs.call(|state| Ok(state.npcs.revived(entity)?))
}

/// Adds or removes a `tag` of any entity, for `is()` and `<regard>`. A tag of its type can be removed too.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_tag(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    tag: Text,
    on: bool,
) -> npctype_result {
    npcs.call(|state| {
        let tag = tag.get("tag")?;
        Ok(if on { state.npcs.add_tag(entity, tag) } else { state.npcs.remove_tag(entity, tag) }?)
    })
}

/// Returns the tags of `entity`: those of its type, with the game's changes. An unknown entity has none.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_tags(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    tags: Out<npctype_names>,
) -> npctype_result {
    npcs.call(|state| {
        tags.require_non_null("tags")?
            .set(npctype_names::copy(state.arenas.reset_arena("tags"), state.npcs.tags(entity)));
        Ok(())
    })
}
