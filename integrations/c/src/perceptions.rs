//! Perceptions, noises and sounds that the game sends to NPCs.

use npctype::{Noise, Perception, Recipients, Sound};

use crate::bodies::ApplyOptional;
use crate::errors::{Result, npctype_result};
use crate::ffi::{Handle, Out, Ptr, Text};
use crate::interpreter::npctype_interpreter;
use crate::space::{
    NPCTYPE_NO_ENTITY, Space, npctype_entity, npctype_npc, npctype_vec3, optional_entity, parse_npc_id,
};

/// An event that the game sends to an NPC. Only `event` is required.
#[repr(C)]
pub struct npctype_perception {
    pub size: u32,
    /// What expressions read as `amount`: for "damage", the hit points.
    pub amount: f32,
    /// As `<react event>` spells it: "attack", "damage", "talk", "ownercmd:follow", or one of the game's own.
    pub event: Text,
    /// What `<react type>` tests.
    pub kind: Text,
    /// The entity that caused it: the attacker, the speaker, or the target of an owner's order.
    pub source: npctype_entity,
    /// With `has_position`, its position instead of that of `source`.
    pub position: npctype_vec3,
    pub has_position: bool,
}

impl Default for npctype_perception {
    fn default() -> Self {
        Self {
            size: 0,
            amount: 0.0,
            event: Text::default(),
            kind: Text::default(),
            source: NPCTYPE_NO_ENTITY,
            position: npctype_vec3::default(),
            has_position: false,
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn npctype_init_perception(perception: Out<npctype_perception>, size: u32) {
    perception.init(size);
}

fn convert_perception(perception: &Ptr<npctype_perception>, space: &Space) -> Result<Perception> {
    let def = perception.read_def("perception")?;
    Ok(Perception::new(def.event.get("event")?)
        .amount(def.amount)
        .apply_if_some(def.kind.get_optional("kind")?, Perception::kind)
        .apply_if_some(optional_entity(def.source), Perception::source)
        .apply_if_some(def.has_position.then(|| space.point_in(def.position)), Perception::at))
}

/// Queues a perception for `npc`, which receives it at the start of the next tick.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_perceive(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    perception: Ptr<npctype_perception>,
) -> npctype_result {
    npcs.call(|state| {
        Ok(state.npcs.perceive(parse_npc_id(npc)?, convert_perception(&perception, &state.space)?)?)
    })
}

/// Queues a perception for every NPC.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_broadcast(
    npcs: Handle<npctype_interpreter>,
    perception: Ptr<npctype_perception>,
) -> npctype_result {
    npcs.call(|state| {
        Ok(state.npcs.broadcast(Recipients::Everyone, convert_perception(&perception, &state.space)?)?)
    })
}

/// Queues a perception for the members of `group`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_broadcast_to_group(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    perception: Ptr<npctype_perception>,
) -> npctype_result {
    npcs.call(|state| {
        Ok(state.npcs.broadcast(
            Recipients::Group(group.get("group")?),
            convert_perception(&perception, &state.space)?,
        )?)
    })
}

/// Queues a perception for every NPC within `radius` of `centre`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_broadcast_within(
    npcs: Handle<npctype_interpreter>,
    centre: npctype_vec3,
    radius: f32,
    perception: Ptr<npctype_perception>,
) -> npctype_result {
    npcs.call(|state| {
        let recipients =
            Recipients::Within(state.space.length_in(radius), state.space.point_in(centre).into());
        Ok(state.npcs.broadcast(recipients, convert_perception(&perception, &state.space)?)?)
    })
}

/// Sends "spell:self" to the target, and "spell:target" and "spell:unknown" to the others within 30 m of it.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_spell_cast(
    npcs: Handle<npctype_interpreter>,
    caster: npctype_entity,
    target: npctype_entity,
    category: Text,
    severity: f32,
) -> npctype_result {
    npcs.call(|state| Ok(state.npcs.spell_cast(caster, target, category.get("category")?, severity)?))
}

/// Makes a noise, which carries as far as a listener's range times `loudness`. `kind` can be null, and
/// `source` can be `NPCTYPE_NO_ENTITY`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_noise(
    npcs: Handle<npctype_interpreter>,
    position: npctype_vec3,
    loudness: f32,
    kind: Text,
    source: npctype_entity,
) -> npctype_result {
    npcs.call(|state| {
        let noise = Noise::new(state.space.point_in(position), loudness)
            .apply_if_some(kind.get_optional("kind")?, Noise::kind)
            .apply_if_some(optional_entity(source), Noise::source);
        Ok(state.npcs.noise(noise)?)
    })
}

/// A continuous sound that an entity emits.
#[repr(C)]
pub struct npctype_sound {
    pub size: u32,
    /// 1 by default.
    pub volume: f32,
    /// Scales the importance of the sound relative to its `volume`; 1 by default.
    pub multiplier: f32,
    /// The volume falls linearly between these distances. If both are 0, they are 1 m and 20 m.
    pub full_within: f32,
    pub silent_beyond: f32,
    /// The type of the "heard" perception.
    pub kind: Text,
}

impl Default for npctype_sound {
    fn default() -> Self {
        Self {
            size: 0,
            volume: 1.0,
            multiplier: 1.0,
            full_within: 0.0,
            silent_beyond: 0.0,
            kind: Text::default(),
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn npctype_init_sound(sound: Out<npctype_sound>, size: u32) {
    sound.init(size);
}

/// Starts or replaces the continuous sound of `entity`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_sound(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    sound: Ptr<npctype_sound>,
) -> npctype_result {
    npcs.call(|state| {
        let def = sound.read_def("sound")?;
        let roll_off = [def.full_within, def.silent_beyond].map(|length| state.space.length_in(length));
        let sound = Sound::new(def.volume)
            .multiplier(def.multiplier)
            .apply_if_some((roll_off != [0.0; 2]).then_some(roll_off), |sound, [near, far]| {
                sound.roll_off(near, far)
            })
            .apply_if_some(def.kind.get_optional("kind")?, Sound::kind);
        Ok(state.npcs.set_sound(entity, Some(sound))?)
    })
}

/// Stops the continuous sound of `entity`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_stop_sound(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
) -> npctype_result {
    npcs.call(|state| Ok(state.npcs.set_sound(entity, None)?))
}
