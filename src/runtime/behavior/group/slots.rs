//! `<using>`: the slots of an entity, which a group or the world allocates.
//!
//! A slot belongs to a frame of the running script. It is requested when the frame is pushed and released when it is
//! popped, so no exit from the block can leak one.

use crate::api::Handle;
use crate::runtime::components::frames::{FrameKind, Slot, SlotState};
use crate::runtime::components::view::StateChange;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::GroupWrite;
use crate::runtime::groups::slots::SlotWrite;
use crate::table::Scope;

impl Slot {
    pub fn request(&mut self, npc: &mut ActionContext) {
        let scope =
            if self.worldwide.unwrap_or(npc.named_group().is_none()) { Scope::World } else { Scope::Group };
        npc.queue_group_write(
            scope,
            GroupWrite::Slot(SlotWrite::Take { of: self.entity, label: self.label, slots: self.slot_count }),
        );
        self.state = SlotState::Requested(scope);
    }

    pub fn release(&mut self, npc: &mut ActionContext) {
        if let SlotState::Requested(scope) | SlotState::Held(scope) =
            std::mem::replace(&mut self.state, SlotState::None)
        {
            npc.queue_group_write(
                scope,
                GroupWrite::Slot(SlotWrite::Release { of: self.entity, label: self.label }),
            );
        }
    }
}

/// Changes the slot of each frame that has one, outermost first.
fn update_slots(npc: &mut NpcContext, change: impl Fn(&mut NpcContext, &mut Slot)) {
    for depth in 0..npc.frames().stack().len() {
        if let FrameKind::Using(mut slot) = npc.frames().stack()[depth].kind {
            change(npc, &mut slot);
            npc.frames_mut().set_kind(depth, FrameKind::Using(slot));
        }
    }
}

/// Releases every slot, for a pause or a sleep.
pub(crate) fn release_slots(npc: &mut NpcContext) {
    update_slots(npc, |npc, slot| slot.release(npc));
}

/// Requests every slot again, after a pause or a sleep, or in a new group or world.
pub(crate) fn request_slots_again(npc: &mut NpcContext) {
    if !npc.core().dead && !npc.lod().is_dormant() {
        release_slots(npc);
        update_slots(npc, |npc, slot| slot.request(npc));
    }
}

/// Releases every slot at the NPC's death. A behavior with `when_dead` then fails at its `<using>`.
pub(crate) fn revoke_slots(npc: &mut NpcContext) {
    release_slots(npc);
    update_slots(npc, |_, slot| slot.state = SlotState::Refused);
}

/// The latest result counts, since a slot can be requested, released and requested again in one tick.
pub(crate) fn receive_result(npc: &mut NpcContext, entity: Handle, label: u64, is_won: bool) {
    update_slots(npc, |npc, slot| {
        if (slot.entity, slot.label) == (entity, label) && slot.state != SlotState::None {
            let is_worldwide = slot.worldwide.unwrap_or(npc.named_group().is_none());
            let scope = if is_worldwide { Scope::World } else { Scope::Group };
            slot.state = if is_won { SlotState::Held(scope) } else { SlotState::Refused };
            npc.mark_changed(StateChange::WAKE);
        }
    });
}
