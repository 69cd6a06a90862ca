//! The calls that save, restore, reload, export and import.

use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::api::{Change, Changes, EntityId, Error, NpcId};
use crate::interpreter::Interpreter;
use crate::library::Library;
use crate::runtime::save::export::{self, ExportScope};
use crate::runtime::save::{self, SaveError};

impl Interpreter {
    /// Serializes all state except the library. A restored interpreter continues exactly as this one would.
    pub fn save(&self) -> Vec<u8> {
        save::save_world(&self.runtime)
    }

    /// Restores an interpreter from `save`. The files of `library` may have been edited since the save.
    ///
    /// `map` returns each entity's id in the reloaded world, or `None` if the entity no longer exists; pass
    /// `Some` to keep the ids. It is called once per entity. No command is resent: see
    /// [`pending_commands`](Self::pending_commands).
    pub fn restore(
        library: Library,
        save: &[u8],
        map: impl FnMut(EntityId) -> Option<EntityId>,
    ) -> Result<(Self, Changes), SaveError> {
        save::restore_world(library, save, &mut memoize_mapping(map))
            .map(|(runtime, changes)| (Self::from_state(runtime), changes))
    }

    /// Replaces the library while NPCs are running.
    ///
    /// Needs, hate, memory and meters are migrated by name. An unchanged running behavior continues, and a
    /// changed one restarts in the next tick. Files with errors produce no [`Library`], so they cannot be
    /// reloaded.
    pub fn reload(&mut self, library: Library) -> Changes {
        self.former_sources.add_replaced(&self.runtime.library.table().sources, &library.table().sources);
        if let Some(capture) = &mut self.capture {
            capture.recorder.set_former_sources(&self.former_sources);
            capture.prepare_reload(&mut self.runtime);
        }
        save::reload_library(&mut self.runtime, library)
    }

    /// Serializes `npc` for another interpreter to [`import`](Self::import): its body, behavior state, random
    /// number generator, pending command and queued messages. The NPC stays in this world until it is removed.
    ///
    /// Only the name of its group is exported, not the group's state.
    pub fn export(&self, npc: NpcId) -> Result<Vec<u8>, Error> {
        export::export_npcs(&self.runtime, &[npc], ExportScope::NpcOnly)
    }

    /// Adds an NPC that was [`export`](Self::export)ed. It continues from its exported state, at the same
    /// position, and joins this world's group of the same name.
    ///
    /// `map` returns this world's id for the NPC's entity and for each entity that it refers to; pass `Some` to
    /// keep the ids. An entity that has no id, or has not been added yet, is treated as removed, which is
    /// reported for an enemy, an owner or a leader. The pending command is not resent: see
    /// [`NpcView::pending_command`](crate::NpcView::pending_command).
    pub fn import(
        &mut self,
        export: &[u8],
        map: impl FnMut(EntityId) -> Option<EntityId>,
    ) -> Result<(NpcId, Changes), SaveError> {
        let exported = export::open_export(export)?;
        if exported.len() != 1 {
            return Err(SaveError::NotASave);
        }
        let (npcs, mut changes) =
            export::import_npcs(&mut self.runtime, exported, Vec3::ZERO, &mut memoize_mapping(map))?;
        changes.0.retain(|change| !matches!(change, Change::LeftBehind { .. }));
        Ok((npcs[0], changes))
    }

    /// Serializes `npcs` together, for [`import_many`](Self::import_many). Their references to each other and
    /// their groups' shared state are preserved. They stay in this world until they are removed.
    pub fn export_many(&self, npcs: &[NpcId]) -> Result<Vec<u8>, Error> {
        export::export_npcs(&self.runtime, npcs, ExportScope::Groups)
    }

    /// Like [`import`](Self::import), for an export of any number of NPCs. Returns their ids in export order.
    ///
    /// `offset` is the position of the source world's origin in this world. It is added to every imported
    /// position: bodies, spawn points, places, memories, goals and homes. A group that has living members here
    /// keeps its state, and any other adopts the imported state. The returned [`Changes`] list everything that
    /// was dropped.
    pub fn import_many(
        &mut self,
        export: &[u8],
        offset: impl Into<Vec3>,
        map: impl FnMut(EntityId) -> Option<EntityId>,
    ) -> Result<(Vec<NpcId>, Changes), SaveError> {
        export::import_npcs(
            &mut self.runtime,
            export::open_export(export)?,
            offset.into(),
            &mut memoize_mapping(map),
        )
    }
}

/// Calls `map` at most once per entity, because a game's mapping may allocate a new id on each call.
fn memoize_mapping(
    mut map: impl FnMut(EntityId) -> Option<EntityId>,
) -> impl FnMut(EntityId) -> Option<EntityId> {
    let mut cache = FxHashMap::default();
    move |old_id| *cache.entry(old_id).or_insert_with(|| map(old_id))
}
