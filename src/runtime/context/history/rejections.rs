//! The latest perceptions that reactions rejected.

use crate::api::Gate;
use crate::events::rows::RefusalRow;
use crate::runtime::components::history::{RejectionCounter, RejectionKey, Rejections};
use crate::runtime::context::capture;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::storage::ListColumn;
use crate::table::{LinkedReaction, Name};

const MAX_REJECTIONS: usize = 16;

/// Stores that `gate` rejected the current perception. For [`Gate::Condition`], the scratch evaluation log must still
/// hold that condition's values.
#[inline(never)]
pub(crate) fn record_rejection(npc: &mut EvalContext, response: &LinkedReaction, gate: Gate) {
    let now = npc.world_time();
    let row = npc.row;
    let scratch = &npc.outbox.scratch;
    let kind = npc.dispatch.stimulus.as_ref().and_then(|stimulus| stimulus.kind.as_ref());
    let Rejections { entries, keys, counter } = &mut npc.components.history.rejections;
    let counter = counter.get_mut(row);
    let gate_key = response.source_key.0.rotate_left(4) ^ gate as u64;
    let hash = kind.map_or(0, Name::key) ^ if gate == Gate::Condition { scratch.eval_log.hash() } else { 0 };
    let existing_keys = keys.get(row);
    let existing_index = Some(counter.next_index)
        .filter(|&index| existing_keys.get(index).is_some_and(|key| key.gate_key == gate_key));
    let existing_index =
        existing_index.or_else(|| existing_keys.iter().position(|key| key.gate_key == gate_key));
    let index = existing_index.unwrap_or_else(|| allocate_entry(entries, keys, row));
    let number = counter.count;
    *counter = RejectionCounter { count: number + 1, next_index: index + 1 };
    let previous_key =
        std::mem::replace(keys.get_item_mut(row, index), RejectionKey { gate_key, hash, number, time: now });
    if existing_index.is_some() && previous_key.hash == hash {
        return capture::record_with(npc, |_, _, changes| {
            changes.write_row_prefix::<RefusalRow>(index, (number, now))
        });
    }
    let entry = entries.get_item_mut(row, index);
    if existing_index.is_none() {
        let event = Some(response.reaction.event.clone());
        *entry =
            RefusalRow { reaction: response.source_key, gate: gate as u32, event, ..RefusalRow::default() };
    }
    entry.number = number;
    entry.time = now;
    if entry.kind.as_ref() != kind {
        entry.kind = kind.cloned();
    }
    if let Some(condition) = response.reaction.condition.as_ref().filter(|_| gate == Gate::Condition) {
        entry.condition.get_or_insert_default().replay(condition, scratch.eval_log.words());
    }
    capture::record_with(npc, |components, row, changes| {
        changes.write_row(index, components.history.rejections.entries.get_item(row, index))
    });
}

/// Returns the index for a new entry. Reuses that of the oldest entry once the list is full.
#[cold]
fn allocate_entry(
    entries: &mut ListColumn<RefusalRow>,
    keys: &mut ListColumn<RejectionKey>,
    row: usize,
) -> usize {
    let count = keys.len(row);
    if count == MAX_REJECTIONS {
        return (0..MAX_REJECTIONS).min_by_key(|&index| keys.get_item(row, index).number).unwrap_or(0);
    }
    // An NPC typically has at most two entries or nearly `MAX_REJECTIONS`, so grow in one step.
    if count == 2 {
        entries.reserve_doubling(row, MAX_REJECTIONS - count, &RefusalRow::default());
        keys.reserve_doubling(row, MAX_REJECTIONS - count, &RejectionKey::default());
    }
    entries.push(row, RefusalRow::default());
    keys.push(row, RejectionKey::default());
    count
}
