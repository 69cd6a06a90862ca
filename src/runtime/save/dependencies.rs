//! The read sets of an NPC's conditions, meter rates and triggers. Without them a restored NPC would run a beat
//! that its original skips, and their checksums would differ.

use serde::{Deserialize, Serialize};

use crate::runtime::components::dependencies::{ChangedDependencies, Dependencies};
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::migration::layout::Migration;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedDependencies {
    changed: ChangedDependencies,
    conditions: Vec<Dependencies>,
    rates: Dependencies,
    triggers: Option<Dependencies>,
}

pub(crate) fn save_dependencies(
    changed: ChangedDependencies,
    conditions: Vec<Dependencies>,
    rates: Dependencies,
    triggers: Option<Dependencies>,
) -> Option<SavedDependencies> {
    Some(SavedDependencies { changed: changed.without_senses(), conditions, rates, triggers })
}

/// Must be called last, since loading the other sections marks dependencies as changed.
pub(crate) fn load_dependencies(
    npc: &mut NpcContext,
    saved: Option<SavedDependencies>,
    migration: &Migration,
) {
    let Some(SavedDependencies { changed, conditions, rates, triggers }) =
        saved.filter(|_| !migration.is_edited)
    else {
        return;
    };
    npc.core_mut().changed = changed.without_senses();
    npc.conditions_mut().load(conditions);
    if !rates.is_empty() {
        npc.meters_mut().set_dependencies(rates);
    }
    if let Some(dependencies) = triggers {
        npc.triggers_mut().set_dependencies(dependencies);
    }
}
