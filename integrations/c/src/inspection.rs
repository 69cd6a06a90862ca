//! Debugging: faults, tracing and explanations.

use npctype::Happening;

use crate::errors::npctype_result;
use crate::ffi::{Handle, List, Out, Ptr, Text};
use crate::interpreter::npctype_interpreter;
use crate::space::{npctype_entity, npctype_npc, parse_npc_id};
use crate::world::{CallbackWorld, npctype_world};

/// A script error, or an entry that a full list dropped. `npc` and `entity` identify the NPC that reported it.
#[repr(C)]
pub struct npctype_fault {
    pub npc: npctype_npc,
    pub entity: npctype_entity,
    pub time: f64,
    pub message: Text,
}

/// Returns `None` for a `happening` that `npctype_get_faults` does not list.
fn format_fault_message(happening: &Happening) -> Option<String> {
    match happening {
        Happening::Fault(message) => Some(message.clone()),
        Happening::Dropped { what, entity: Some(entity), .. } => {
            Some(format!("{what} (entity {})", entity.0))
        }
        Happening::Dropped { what, entity: None, .. } => Some(what.to_string()),
        _ => None,
    }
}

/// The script errors of the last tick, and the entries that full lists dropped in it. Log them. If a dropped
/// entry refers to an entity, its `message` ends with that id, as in "(entity 42)".
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_faults(
    npcs: Handle<npctype_interpreter>,
    faults: Out<Ptr<npctype_fault>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        let list = List::new(faults, count, "faults")?;
        let arena = state.arenas.reset_arena("faults");
        let faults = state.npcs.trace().iter().filter_map(|record| {
            let message = format_fault_message(&record.happening)?;
            Some(npctype_fault {
                npc: record.npc.to_bits(),
                entity: record.entity.0,
                time: record.at.as_secs_f64(),
                message: Text::copy(arena, &message),
            })
        });
        list.fill(arena, faults);
        Ok(())
    })
}

/// While tracing is on, NPCs record causes and rejections for `npctype_explain`. It changes no decision.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_tracing(npcs: Handle<npctype_interpreter>, on: bool) -> npctype_result {
    npcs.call(|state| {
        state.npcs.set_tracing(on);
        Ok(())
    })
}

/// Turns the skipping of idle work on, the default, or off. While it is off, every beat, sense check and test
/// runs. That is far slower and gives the same commands, so use it only to rule out a defect in the
/// interpreter. A save keeps the setting.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_skipping(npcs: Handle<npctype_interpreter>, on: bool) -> npctype_result {
    npcs.call(|state| {
        state.npcs.set_skipping(on);
        Ok(())
    })
}

/// Returns a `text` that explains why `npc` runs its current behavior and not the others. `world` can be null.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_explain(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    world: Ptr<npctype_world>,
    text: Out<Text>,
) -> npctype_result {
    npcs.call(|state| {
        let out = text.require_non_null("text")?;
        let callback_world = CallbackWorld::new(&world, state.space, &state.map)?;
        let explanation = state.npcs.explain(parse_npc_id(npc)?, &callback_world)?.to_string();
        out.set(Text::copy(state.arenas.reset_arena("explain"), &explanation));
        Ok(())
    })
}
