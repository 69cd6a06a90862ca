//! State that a group, or the whole world, shares.

use npctype::{GroupMut, GroupView};

use crate::errors::{Failure, Result, npctype_result};
use crate::ffi::{Handle, List, Out, Ptr, Text};
use crate::interpreter::{State, npctype_interpreter};
use crate::library::npctype_names;
use crate::space::{entity_or_none, npctype_entity, npctype_vec3};

impl State {
    fn get_group(&self, group: Text) -> Result<GroupView<'_>> {
        match group.get_optional("group")? {
            Some(name) => self.npcs.group(name).ok_or_else(|| Failure::unknown_name("group", name)),
            None => Ok(self.npcs.director()),
        }
    }

    fn get_group_mut(&mut self, group: Text) -> Result<GroupMut<'_>> {
        Ok(match group.get_optional("group")? {
            Some(name) => self.npcs.group_mut(name),
            None => self.npcs.director_mut(),
        })
    }
}

/// Returns the name of every group that has members, or that the game has written to.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_groups(
    npcs: Handle<npctype_interpreter>,
    names: Out<npctype_names>,
) -> npctype_result {
    npcs.call(|state| {
        names
            .require_non_null("names")?
            .set(npctype_names::copy(state.arenas.reset_arena("groups"), state.npcs.groups()));
        Ok(())
    })
}

/// Deletes a group with its home, memories, buffers and shared state. Its members stay in the world, in no
/// group. An unknown `group` is ignored. A null `group` is an error, because the director cannot be removed.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_remove_group(npcs: Handle<npctype_interpreter>, group: Text) -> npctype_result {
    npcs.call(|state| {
        state.npcs.remove_group(group.get("group")?);
        Ok(())
    })
}

/// A group, as of the end of the last tick.
#[repr(C)]
pub struct npctype_group_info {
    pub leader: npctype_entity,
    pub home: npctype_vec3,
    pub home_radius: f32,
    pub has_home: bool,
}

/// Reads a group. In this and every `npctype_group_` call, a null `group` is the director, which holds what
/// is declared with `scope="world"`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_get_info(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    info: Out<Ptr<npctype_group_info>>,
) -> npctype_result {
    npcs.call(|state| {
        let out = info.require_non_null("info")?;
        let view = state.get_group(group)?;
        let (home, radius) = view.home().unwrap_or_default();
        let info = npctype_group_info {
            leader: entity_or_none(view.leader()),
            home: state.space.point_out(home),
            home_radius: state.space.length_out(radius),
            has_home: view.home().is_some(),
        };
        out.set(Ptr::from_slice(state.arenas.reset_arena("group").alloc([info])));
        Ok(())
    })
}

/// Returns the members of `group` in the order of joining, including dead members and buildings.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_get_members(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    members: Out<Ptr<npctype_entity>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        let list = List::new(members, count, "members")?;
        let members: Vec<_> = state.get_group(group)?.members().map(|entity| entity.0).collect();
        list.set(state.arenas.reset_arena("members").alloc_slice_copy(&members));
        Ok(())
    })
}

/// Reads the shared variable `name`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_get_var(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    name: Text,
    value: Out<f64>,
) -> npctype_result {
    npcs.call(|state| {
        let out = value.require_non_null("value")?;
        let name = name.get("name")?;
        out.set(
            state
                .get_group(group)?
                .var(name)
                .ok_or_else(|| Failure::unknown_name("shared variable", name))?,
        );
        Ok(())
    })
}

/// Reads the shared meter `name`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_get_meter(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    name: Text,
    value: Out<f64>,
) -> npctype_result {
    npcs.call(|state| {
        let out = value.require_non_null("value")?;
        let name = name.get("name")?;
        out.set(
            state.get_group(group)?.meter(name).ok_or_else(|| Failure::unknown_name("shared meter", name))?,
        );
        Ok(())
    })
}

/// Sets a shared variable that the type of a spawned member declares.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_set_var(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    name: Text,
    value: f64,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_group_mut(group)?.set_var(name.get("name")?, value)?))
}

/// Sets a shared meter that the type of a spawned member declares.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_set_meter(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    name: Text,
    value: f64,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_group_mut(group)?.set_meter(name.get("name")?, value)?))
}

/// Adds to a shared meter, as `<feed>` does.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_feed(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    meter: Text,
    amount: f64,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_group_mut(group)?.feed(meter.get("meter")?, amount)?))
}

/// Sets the home of `group`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_set_home(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    centre: npctype_vec3,
    radius: f32,
) -> npctype_result {
    npcs.call(|state| {
        let space = state.space;
        Ok(state.get_group_mut(group)?.set_home(space.point_in(centre), space.length_in(radius))?)
    })
}

/// Adds a shared memory, for "tribe:memory:NAME". The latest 256 are kept.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_add_memory(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    name: Text,
    centre: npctype_vec3,
    radius: f32,
) -> npctype_result {
    npcs.call(|state| {
        let space = state.space;
        Ok(state.get_group_mut(group)?.add_memory(
            name.get("name")?,
            space.point_in(centre),
            space.length_in(radius),
        )?)
    })
}

/// Fills `$TBUFFER[name]`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_set_buffer(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    name: Text,
    text: Text,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_group_mut(group)?.set_buffer(name.get("name")?, text.get("text")?)?))
}

/// Sets the `resource` that "tribe:wealth" and "tribe:resource" refer to, and the type of `area` that has it.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_set_needed_resource(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    resource: Text,
    area: Text,
) -> npctype_result {
    npcs.call(|state| {
        Ok(state.get_group_mut(group)?.set_needed_resource(resource.get("resource")?, area.get("area")?)?)
    })
}

/// Adds heat to the points of an interest map: `heat` at `centre`, falling to 0 at `radius`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_group_bump(
    npcs: Handle<npctype_interpreter>,
    group: Text,
    map: Text,
    centre: npctype_vec3,
    radius: f32,
    heat: f32,
) -> npctype_result {
    npcs.call(|state| {
        let space = state.space;
        Ok(state.get_group_mut(group)?.bump(
            map.get("map")?,
            space.point_in(centre),
            space.length_in(radius),
            heat,
        )?)
    })
}
