//! Finds the NPCs that hate an entity, when it dies or is removed.

use crate::api::Handle;
use crate::runtime::storage::{ListColumn, Map, Rows, reusing_clone};
use crate::runtime::tick::state::RuntimeState;

/// For each hated entity, the slots of the NPCs that may hate it, so that a death need not scan every NPC.
#[derive(Default)]
pub(crate) struct HateIndex {
    slots: ListColumn<u32>,
    /// By enemy slot: its row in `slots`, and whether that list has overflowed, in which case every NPC is scanned.
    rows: Map<u32, (usize, bool)>,
}

reusing_clone!(HateIndex { slots, rows });

impl HateIndex {
    /// Records that `npc` hates `enemy`. A list overflows beyond a sixteenth of `slot_count`.
    pub fn add(&mut self, enemy: Handle, npc: Handle, slot_count: usize) {
        let next_row = self.rows.len();
        let (row, has_overflowed) = self.rows.entry(enemy.slot).or_insert((next_row, false));
        *has_overflowed |= self.slots.len(*row) > slot_count / 16;
        if !*has_overflowed {
            self.slots.push(*row, npc.slot);
        }
    }

    pub fn clear_enemy(&mut self, enemy: Handle) {
        if let Some((row, has_overflowed)) = self.rows.get_mut(&enemy.slot) {
            self.slots.clear(*row);
            *has_overflowed = false;
        }
    }
}

/// Removes `victim` from every hate list, and returns the NPCs that hated it.
pub(crate) fn remove_from_hate_lists(runtime: &mut RuntimeState, victim: Handle) -> Vec<Handle> {
    let RuntimeState { hate_index, pages, shared, .. } = runtime;
    let mut hating_npcs = Vec::new();
    let Some(&(row, has_overflowed)) = hate_index.rows.get(&victim.slot) else { return hating_npcs };
    let all_slots = 0..if has_overflowed { pages.get_slot_count() as u32 } else { 0 };
    for slot in hate_index.slots.get(row).iter().copied().chain(all_slots) {
        if let Some((page, row)) = pages.page_mut(slot as usize)
            && page.components.hate.remove_enemy(row, victim)
            && let Some((npc, entity)) = shared.bodies.get_by_slot(slot)
        {
            hating_npcs.push(npc);
            if let Some(group) = entity.group {
                shared.groups.mark_stale(group);
            }
        }
    }
    hate_index.clear_enemy(victim);
    hating_npcs
}
