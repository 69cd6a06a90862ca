//! All the state of one interpreter.

use serde::{Deserialize, Serialize};

use crate::api::{EntityId, Error, Handle, OpenPlain, World};
use crate::checksum::Checksum;
use crate::library::Library;
use crate::runtime::behavior::{capture, scheduler};
use crate::runtime::components::pages::{NpcCore, NpcPages, NpcRef};
use crate::runtime::context::eval_context::TickContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::Outbox;
use crate::runtime::context::shared_state::{RuntimeSettings, SharedState};
use crate::runtime::groups::membership::DeclarationMode;
use crate::runtime::messages::inbox::Inbox;
use crate::runtime::storage::reusing_clone;
use crate::runtime::tick::footsteps::FootstepEmitters;
use crate::runtime::tick::hate_index::HateIndex;
use crate::runtime::tick::range_events::MovedEntities;
use crate::runtime::tick::{commit, lifecycle};

pub(crate) struct RuntimeState {
    pub library: Library,
    pub shared: SharedState,
    pub pages: NpcPages,
    pub inbox: Inbox,
    pub hate_index: HateIndex,
    pub footstep_emitters: FootstepEmitters,
    pub moved_entities: MovedEntities,
    pub features: ActiveFeatures,
    pub outbox: Outbox,
}

reusing_clone!(RuntimeState {
    library,
    shared,
    pages,
    inbox,
    hate_index,
    footstep_emitters,
    moved_entities,
    features,
    outbox
});

impl RuntimeState {
    pub fn new(library: Library, settings: RuntimeSettings) -> Self {
        Self {
            library,
            shared: SharedState { settings, ..SharedState::default() },
            pages: NpcPages::default(),
            inbox: Inbox::default(),
            hate_index: HateIndex::default(),
            footstep_emitters: FootstepEmitters::default(),
            moved_entities: MovedEntities::default(),
            features: ActiveFeatures::default(),
            outbox: Outbox::default(),
        }
    }

    pub fn find_handle(&self, entity: EntityId) -> Result<Handle, Error> {
        self.shared.bodies.find(entity).ok_or(Error::NoSuchEntity(entity))
    }

    /// Iterates over the NPCs in slot order.
    pub fn iter_npcs(&self) -> impl Iterator<Item = Handle> {
        self.shared.bodies.iter().map(|(handle, _)| handle).filter(|&handle| self.inbox.is_open(handle))
    }

    pub fn get_npc(&self, npc: Handle) -> Option<NpcRef<'_>> {
        self.pages.get(npc.index(), self.library.table(), self.shared.now).filter(|_| self.inbox.is_open(npc))
    }

    /// Attaches NPC state to the body `npc`, and opens its inbox.
    pub fn insert_npc(&mut self, npc: Handle, core: NpcCore) {
        self.pages.insert(npc.index(), core);
        self.inbox.open(npc);
    }

    pub fn remove_npc(&mut self, npc: Handle) {
        if self.inbox.is_open(npc) {
            lifecycle::clear_recorded_rows(self, npc);
            self.pages.remove(npc.index());
            self.inbox.close(npc);
        }
    }

    /// Runs `action` on an NPC between ticks. The caller must reschedule the NPC and apply its effects. The game's
    /// world is not available, so queries go to [`OpenPlain`].
    pub fn with_npc<T>(
        &mut self,
        handle: Handle,
        action: impl FnOnce(&mut NpcContext<'_>) -> T,
    ) -> Result<T, Error> {
        let context = TickContext { table: self.library.table(), shared: &self.shared, world: &OpenPlain };
        let page = self.pages.page_mut(handle.index()).filter(|_| self.inbox.is_open(handle));
        let mut npc =
            page.and_then(|(page, row)| NpcContext::new(context, handle.slot, page, row, &mut self.outbox));
        let result = npc.as_mut().map(action).ok_or(Error::NoSuchNpc);
        if let Some(npc) = &mut npc {
            capture::capture_changes(npc);
        }
        self.outbox.end_update();
        result
    }

    /// As [`Self::with_npc`], and then schedules the NPC's next update and applies its effects.
    pub fn update_npc<T>(
        &mut self,
        handle: Handle,
        action: impl FnOnce(&mut NpcContext<'_>) -> T,
    ) -> Result<T, Error> {
        self.update_npc_with_mode(handle, DeclarationMode::KeepFirst, action)
    }

    pub fn update_npc_with_mode<T>(
        &mut self,
        handle: Handle,
        declaration_mode: DeclarationMode,
        action: impl FnOnce(&mut NpcContext<'_>) -> T,
    ) -> Result<T, Error> {
        let result = self.with_npc(handle, |npc| {
            let result = action(npc);
            scheduler::schedule_next_update(npc);
            result
        });
        commit::apply_effects(self, declaration_mode);
        result
    }

    pub fn update_all_npcs(&mut self, action: impl Fn(&mut NpcContext<'_>)) {
        for handle in self.iter_npcs().collect::<Vec<_>>() {
            // Cannot fail: `handle` comes from `iter_npcs`.
            _ = self.update_npc(handle, &action);
        }
    }

    /// Runs `action` on a copy of an NPC, so that no state changes.
    pub fn with_npc_copy<T>(
        &self,
        handle: Handle,
        world: &dyn World,
        action: impl FnOnce(&mut NpcContext<'_>) -> T,
    ) -> Option<T> {
        let context = TickContext { table: self.library.table(), shared: &self.shared, world };
        let mut page = self.get_npc(handle)?.copy_to_page();
        let mut outbox = Outbox::default();
        Some(action(&mut NpcContext::new(context, handle.slot, &mut page, 0, &mut outbox)?))
    }

    pub fn compute_checksum(&self) -> u64 {
        let SharedState {
            settings,
            now,
            bodies,
            groups,
            noises,
            tracks,
            sounds,
            query_budget,
            dense_index: _,
            stimulus_grid: _,
            waypoint_index: _,
        } = &self.shared;
        let mut checksum = Checksum(0);
        checksum.add(&(
            RuntimeSettings { tracing: false, ..*settings },
            now,
            groups,
            noises,
            tracks,
            query_budget,
            &self.footstep_emitters,
        ));
        for (handle, body) in bodies.iter() {
            let id_and_pose = (handle, body.id, body.pose(), bodies.get_origin(handle));
            checksum.add(&(
                id_and_pose,
                body.get_persistent_flags(),
                bodies.get_cold_data(body),
                sounds.get(handle),
            ));
            if let Some(npc_ref) = self.get_npc(handle) {
                npc_ref.hash_into(&mut checksum);
            }
            self.inbox.hash_into(handle, &mut checksum);
        }
        checksum.0
    }
}

/// The features that any NPC has used so far. The values never decrease.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ActiveFeatures {
    /// 0 while no NPC has range events.
    #[serde(rename = "ring_range")]
    pub range_event_radius: f32,
    pub death_range: f32,
    pub has_leaders: bool,
}
