//! Queues the perceptions that an NPC sends with a delay.

use crate::runtime::components::delayed::{DelayedPerception, SavedDelayed};
use crate::runtime::components::timers::Timer;
use crate::runtime::context::action_context::ActionContext;

const CAPACITY: usize = 256;

pub(crate) fn add_perception(npc: &mut ActionContext, delayed: DelayedPerception) {
    if npc.delayed().queue().len() >= CAPACITY {
        return npc
            .emit_fault(format_args!("{CAPACITY} delayed perceptions are waiting, so this one is dropped"));
    }
    npc.delayed_mut().insert(delayed);
    update_timer(npc);
}

fn update_timer(npc: &mut ActionContext) {
    let deadline = npc.delayed().queue().first().map(|first| first.time);
    npc.timers_mut().set_or_clear(Timer::Delayed, deadline);
}

/// Removes and returns the earliest perception, if it is due.
pub(crate) fn pop_due(npc: &mut ActionContext) -> Option<DelayedPerception> {
    if !npc.timers().is_due(Timer::Delayed) {
        return None;
    }
    let first = npc.delayed_mut().pop_first();
    update_timer(npc);
    first
}

pub(crate) fn load_perceptions(npc: &mut ActionContext, saved: SavedDelayed) {
    npc.delayed_mut().extend(saved);
    update_timer(npc);
}
