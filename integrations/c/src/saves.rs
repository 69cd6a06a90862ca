//! Saving, cloning, exporting and reloading.

use std::collections::HashMap;

use bumpalo::Bump;
use npctype::{Changes, EntityId, Interpreter};

use crate::errors::{Result, npctype_result};
use crate::ffi::{Handle, List, Out, Ptr, Text};
use crate::interpreter::{State, npctype_interpreter};
use crate::library::npctype_library;
use crate::space::{npctype_entity, npctype_npc, npctype_vec3, optional_entity, parse_npc_id};

/// Maps the id of an entity in a save to its current id.
#[repr(C)]
pub struct npctype_new_id {
    pub saved: npctype_entity,
    pub now: npctype_entity,
}

fn build_id_mapper(ids: &[npctype_new_id]) -> impl Fn(EntityId) -> Option<EntityId> {
    let ids: HashMap<_, _> = ids.iter().map(|id| (id.saved, id.now)).collect();
    move |saved| optional_entity(if ids.is_empty() { saved.0 } else { *ids.get(&saved.0)? })
}

fn format_changes(arena: &Bump, changes: &Changes) -> Text {
    Text::copy(arena, &changes.iter().map(|change| format!("{change}\n")).collect::<String>())
}

/// Serializes the whole state, except the library and the level. The save loads on every platform, and in every
/// later release.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_save(
    npcs: Handle<npctype_interpreter>,
    bytes: Out<Ptr<u8>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        List::new(bytes, count, "bytes")?
            .set(state.arenas.reset_arena("save").alloc_slice_copy(&state.npcs.save()));
        Ok(())
    })
}

/// Replaces the interpreter's state with a save's, under its present library. No command is sent again: see
/// `npctype_get_pending_commands`.
///
/// If `id_count` is 0, every entity keeps its id. Otherwise an entity that is not in `ids` is removed. `report`,
/// which can be null, gets a line for each item that could not be restored.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_restore(
    npcs: Handle<npctype_interpreter>,
    bytes: Ptr<u8>,
    count: usize,
    ids: Ptr<npctype_new_id>,
    id_count: usize,
    report: Out<Text>,
) -> npctype_result {
    npcs.call(|state| {
        let bytes = bytes.slice(count, "bytes")?;
        let ids = build_id_mapper(ids.slice(id_count, "ids")?);
        let (restored, changes) = Interpreter::restore(state.npcs.library().clone(), bytes, ids)?;
        // An assignment would drop the recorder.
        state.npcs.clone_from(&restored);
        report.set_if_non_null(|| format_changes(state.arenas.reset_arena("restore"), &changes));
        Ok(())
    })
}

/// Replaces the library while NPCs run. `report` is as for `npctype_restore`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_reload(
    npcs: Handle<npctype_interpreter>,
    library: Ptr<npctype_library>,
    report: Out<Text>,
) -> npctype_result {
    npcs.call(|state| {
        let changes = state.npcs.reload(library.get("library")?.library.clone());
        report.set_if_non_null(|| format_changes(state.arenas.reset_arena("reload"), &changes));
        Ok(())
    })
}

/// Creates an exact copy of the interpreter. The game must call `npctype_destroy` on it.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_clone(
    npcs: Handle<npctype_interpreter>,
    copy: Out<Handle<npctype_interpreter>>,
) -> npctype_result {
    npcs.call(|state| {
        copy.require_non_null("copy")?.set(State::create_handle(
            state.npcs.clone(),
            state.space,
            state.map.clone(),
            state.threads.clone(),
        ));
        Ok(())
    })
}

/// Copies the state and the library of `source` into `npcs`, as for a rollback.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_copy_from(
    npcs: Handle<npctype_interpreter>,
    source: Handle<npctype_interpreter>,
) -> npctype_result {
    npcs.call(|state| {
        state.npcs.clone_from(&source.lock()?.npcs);
        Ok(())
    })
}

/// Returns a hash of the state, for lockstep peers to compare. It is the same on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_checksum(
    npcs: Handle<npctype_interpreter>,
    checksum: Out<u64>,
) -> npctype_result {
    npcs.call(|state| {
        checksum.require_non_null("checksum")?.set(state.npcs.checksum());
        Ok(())
    })
}

/// Serializes the NPCs in `party` with their groups' shared state, for `npctype_import` in another interpreter.
/// They stay in this one until they are removed.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_export(
    npcs: Handle<npctype_interpreter>,
    party: Ptr<npctype_npc>,
    party_count: usize,
    bytes: Out<Ptr<u8>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        let npc_ids = party
            .slice(party_count, "party")?
            .iter()
            .map(|&npc| parse_npc_id(npc))
            .collect::<Result<Vec<_>>>()?;
        let list = List::new(bytes, count, "bytes")?;
        let export = state.npcs.export_many(&npc_ids)?;
        list.set(state.arenas.reset_arena("export").alloc_slice_copy(&export));
        Ok(())
    })
}

/// The result of an import.
#[repr(C)]
pub struct npctype_arrival {
    /// The NPCs' ids here, in the order of the export.
    pub npcs: Ptr<npctype_npc>,
    pub npc_count: usize,
    /// A line for each item that was dropped.
    pub report: Text,
}

/// Adds exported NPCs. `offset` is where their old world's origin lies in this one. `ids` are as for
/// `npctype_restore`, and an entity that has not been added here counts as gone. `arrival` can be null.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_import(
    npcs: Handle<npctype_interpreter>,
    bytes: Ptr<u8>,
    count: usize,
    offset: npctype_vec3,
    ids: Ptr<npctype_new_id>,
    id_count: usize,
    arrival: Out<Ptr<npctype_arrival>>,
) -> npctype_result {
    npcs.call(|state| {
        let bytes = bytes.slice(count, "bytes")?;
        let ids = build_id_mapper(ids.slice(id_count, "ids")?);
        let (imported, changes) = state.npcs.import_many(bytes, state.space.point_in(offset), ids)?;
        let arena = state.arenas.reset_arena("import");
        arrival.set_if_non_null(|| {
            let npcs = Ptr::from_slice(arena.alloc_slice_fill_iter(imported.iter().map(|npc| npc.to_bits())));
            Ptr::from_slice(arena.alloc([npctype_arrival {
                npcs,
                npc_count: imported.len(),
                report: format_changes(arena, &changes),
            }]))
        });
        Ok(())
    })
}
