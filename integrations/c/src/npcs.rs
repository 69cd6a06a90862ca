//! Reading and changing the state of one NPC.

use npctype::{NpcId, NpcMut};

use crate::errors::{Failure, Result, npctype_result};
use crate::ffi::{Handle, List, Out, Ptr, Text};
use crate::interpreter::{State, npctype_interpreter};
use crate::space::{entity_or_none, npctype_entity, npctype_npc, npctype_vec3, parse_npc_id};
use crate::world::npctype_medium;

/// Returns every NPC, dead or alive.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_npcs(
    npcs: Handle<npctype_interpreter>,
    all: Out<Ptr<npctype_npc>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        List::new(all, count, "all")?
            .fill(state.arenas.reset_arena("npcs"), state.npcs.npcs().map(NpcId::to_bits));
        Ok(())
    })
}

/// The state of an NPC at the end of the last tick. An absent value is null or `NPCTYPE_NO_ENTITY`.
#[repr(C)]
pub struct npctype_npc_info {
    pub entity: npctype_entity,
    pub type_name: Text,
    /// The running behavior.
    pub running: Text,
    pub target: npctype_entity,
    /// The living leader that the game gave it, or else its group's, which may be itself.
    pub leader: npctype_entity,
    /// The leader and the owner that it has been given, who may be dead or not in the world.
    pub assigned_leader: npctype_entity,
    pub owner: npctype_entity,
    pub group: Text,
    pub region: Text,
    pub spawn_position: npctype_vec3,
    pub spawn_heading: f32,
    pub medium: npctype_medium,
    pub detail: u32,
    pub is_alive: bool,
    pub is_paused: bool,
    pub is_asleep: bool,
}

/// Reads an NPC.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_npc(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    info: Out<Ptr<npctype_npc_info>>,
) -> npctype_result {
    npcs.call(|state| {
        let out = info.require_non_null("info")?;
        let view = state.npcs.npc(parse_npc_id(npc)?)?;
        let arena = state.arenas.reset_arena("npc");
        out.set(Ptr::from_slice(arena.alloc([npctype_npc_info {
            entity: view.entity().0,
            type_name: Text::copy(arena, view.type_name()),
            running: Text::copy_or_null(arena, view.running()),
            target: entity_or_none(view.target()),
            leader: entity_or_none(view.leader()),
            assigned_leader: entity_or_none(view.assigned_leader()),
            owner: entity_or_none(view.owner()),
            group: Text::copy_or_null(arena, view.group()),
            region: Text::copy_or_null(arena, view.region()),
            spawn_position: state.space.point_out(view.spawn_point().0),
            spawn_heading: state.space.heading_out(view.spawn_point().1),
            medium: view.medium().into(),
            detail: view.detail(),
            is_asleep: view.is_asleep(),
            is_alive: view.is_alive(),
            is_paused: view.is_paused(),
        }])));
        Ok(())
    })
}

/// A behavior's need.
#[repr(C)]
pub struct npctype_need {
    pub behavior: Text,
    pub need: f64,
}

/// Returns every behavior with its need, in declaration order.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_needs(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    needs: Out<Ptr<npctype_need>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        let list = List::new(needs, count, "needs")?;
        let view = state.npcs.npc(parse_npc_id(npc)?)?;
        let arena = state.arenas.reset_arena("needs");
        list.fill(
            arena,
            view.needs().map(|(name, need)| npctype_need { behavior: Text::copy(arena, name), need }),
        );
        Ok(())
    })
}

/// An entry of a hate list.
#[repr(C)]
pub struct npctype_enemy {
    pub entity: npctype_entity,
    pub hate: f64,
}

/// Returns the hate list, oldest entry first.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_hate(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    enemies: Out<Ptr<npctype_enemy>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        let list = List::new(enemies, count, "enemies")?;
        let view = state.npcs.npc(parse_npc_id(npc)?)?;
        list.fill(
            state.arenas.reset_arena("hate"),
            view.hate().map(|(entity, hate)| npctype_enemy { entity: entity.0, hate }),
        );
        Ok(())
    })
}

/// A meter of an NPC.
#[repr(C)]
pub struct npctype_meter {
    pub name: Text,
    pub value: f64,
    /// The level that it last fired, or "none".
    pub level: Text,
}

/// Returns every meter that the type of `npc` declares, including shared meters.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_meters(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    meters: Out<Ptr<npctype_meter>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        let list = List::new(meters, count, "meters")?;
        let view = state.npcs.npc(parse_npc_id(npc)?)?;
        let arena = state.arenas.reset_arena("meters");
        let meters = view.meters().map(|(name, value)| npctype_meter {
            name: Text::copy(arena, name),
            value,
            level: Text::copy(arena, view.level(name).map_or("none", |level| level)),
        });
        list.fill(arena, meters);
        Ok(())
    })
}

/// Reads the number variable `name`, of any scope.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_var(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    name: Text,
    value: Out<f64>,
) -> npctype_result {
    npcs.call(|state| {
        let out = value.require_non_null("value")?;
        let name = name.get("name")?;
        out.set(
            state
                .npcs
                .npc(parse_npc_id(npc)?)?
                .var(name)
                .ok_or_else(|| Failure::unknown_name("variable", name))?,
        );
        Ok(())
    })
}

/// Reads the text variable or buffer `name`. `text` is null if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_text(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    name: Text,
    text: Out<Text>,
) -> npctype_result {
    npcs.call(|state| {
        let out = text.require_non_null("text")?;
        let text = state.npcs.npc(parse_npc_id(npc)?)?.text(name.get("name")?);
        out.set(Text::copy_or_null(state.arenas.reset_arena("text"), text));
        Ok(())
    })
}

/// A place that an NPC has stored.
#[repr(C)]
pub struct npctype_known_place {
    pub entity: npctype_entity,
    /// Where the NPC believes it is.
    pub position: npctype_vec3,
    /// Where it would be by now, if it was seen moving; otherwise `position`.
    pub predicted: npctype_vec3,
}

/// Reads the stored place `name`. `place` is null if it is empty.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_known_place(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    name: Text,
    place: Out<Ptr<npctype_known_place>>,
) -> npctype_result {
    npcs.call(|state| {
        let out = place.require_non_null("place")?;
        let place = state.npcs.npc(parse_npc_id(npc)?)?.place(name.get("name")?);
        let place = place.map(|place| npctype_known_place {
            entity: entity_or_none(place.entity),
            position: state.space.point_out(place.position),
            predicted: state.space.point_out(place.predicted.unwrap_or(place.position)),
        });
        out.set(
            place
                .map(|place| Ptr::from_slice(state.arenas.reset_arena("place").alloc([place])))
                .unwrap_or_default(),
        );
        Ok(())
    })
}

impl State {
    pub fn get_npc_mut(&mut self, npc: npctype_npc) -> Result<NpcMut<'_>> {
        Ok(self.npcs.npc_mut(parse_npc_id(npc)?)?)
    }
}

/// Forces `behavior` to be selected, as `<goto>` does. After this call and the setters below, the NPC reselects its
/// behavior in the next tick.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_force(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    behavior: Text,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.force(behavior.get("behavior")?)?))
}

/// Sets a need, as a reaction with `absolute` does.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_need(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    behavior: Text,
    need: f64,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_need(behavior.get("behavior")?, need)?))
}

/// Sets an entry of the hate list. Only another living character can be hated.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_hate(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    entity: npctype_entity,
    hate: f64,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_hate(entity, Some(hate))?))
}

/// Drops an entry of the hate list.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_clear_hate(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    entity: npctype_entity,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_hate(entity, None)?))
}

/// Sets a number variable, which then keeps its value through a reload.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_var(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    name: Text,
    value: f64,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_var(name.get("name")?, value)?))
}

/// Sets the meter `name`, of any scope.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_meter(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    name: Text,
    value: f64,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_meter(name.get("name")?, value)?))
}

/// Sets a text variable, or fills a buffer.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_text(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    name: Text,
    text: Text,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_text(name.get("name")?, text.get("text")?)?))
}

/// Stores a place that the type declares, or "ownbuffer", "building_spot" or "spawn". `radius` can be 0.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_known_place(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    name: Text,
    centre: npctype_vec3,
    radius: f32,
) -> npctype_result {
    npcs.call(|state| {
        let center = state.space.point_in(centre);
        let radius = state.space.length_in(radius);
        Ok(state.get_npc_mut(npc)?.set_area(name.get("name")?, center, radius)?)
    })
}

/// Sets `$member_type`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_member_type(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    member_type: Text,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_member_type(member_type.get("member_type")?)?))
}

/// Pauses or resumes the clock of `npc`. Pausing cancels its command, and resuming sends it again.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_paused(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    paused: bool,
) -> npctype_result {
    npcs.call(|state| {
        Ok(if paused {
            state.npcs.pause(parse_npc_id(npc)?)
        } else {
            state.npcs.unpause(parse_npc_id(npc)?)
        }?)
    })
}

/// Puts `npc` to sleep, or wakes it. A sleeping NPC is not updated until a perception wakes it; its needs, meters
/// and schedule then catch up with the clock. Its command is cancelled, and sent again when it wakes.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_asleep(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    asleep: bool,
) -> npctype_result {
    npcs.call(|state| {
        Ok(if asleep { state.npcs.sleep(parse_npc_id(npc)?) } else { state.npcs.wake(parse_npc_id(npc)?) }?)
    })
}

/// Sets the level of detail: `npc` decides and senses `stretch` times less often. The range is 1, the default, to
/// 100.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_detail(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    stretch: u32,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_detail(stretch)?))
}
