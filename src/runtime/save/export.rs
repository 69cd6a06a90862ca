//! Exports NPCs from one interpreter, and imports them into another.

use std::collections::BTreeMap;

use glam::Vec3;
use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::api::{Change, Changes, EntityId, EntityRole, Error, Handle, NpcId, Sound};
use crate::geometry::{Pose, is_valid_position};
use crate::runtime::behavior::init;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::groups::membership::Group;
use crate::runtime::groups::shared_meter;
use crate::runtime::messages::inbox::SavedInbox;
use crate::runtime::migration::layout::TypeLayouts;
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::save::envelope::{self, Kind};
use crate::runtime::save::saved_npc::{self, SavedNpc};
use crate::runtime::save::{EntityMapping, SaveError};
use crate::runtime::spatial::entity::{Entity, EntityFlag, GroupId, SavedBody};
use crate::runtime::tick::relationships;
use crate::runtime::tick::state::RuntimeState;
use crate::table::{Name, Time};

/// The state that an export includes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ExportScope {
    /// Only the NPC's state, which includes that of its unnamed group.
    NpcOnly,
    /// The state of named groups too.
    Groups,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Export {
    layouts: TypeLayouts,
    /// The time of the source world at the export.
    now: Time,
    /// One for each element of `npcs`. Its `group` is an index into `groups`.
    bodies: Vec<(SavedBody, Option<Sound>)>,
    #[serde(rename = "minds")]
    npcs: Vec<SavedNpc>,
    #[serde(rename = "companies")]
    groups: Vec<ExportedGroup>,
    #[serde(rename = "mail")]
    inbox: SavedInbox,
    /// The entities outside the export that its state refers to.
    #[serde(rename = "known")]
    known_entities: Vec<(Handle, EntityId)>,
}

#[derive(Serialize, Deserialize)]
struct ExportedGroup {
    name: Option<Name>,
    state: Option<Group>,
    /// The exported members in join order, which determines the leader.
    #[serde(default)]
    members: Vec<Handle>,
}

impl Remap for Export {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self { layouts: _, now: _, bodies, npcs, groups, inbox, known_entities: _ } = self;
        for group in groups {
            group.state.remap(remapper);
            group.members.remap(remapper);
        }
        npcs.remap(remapper);
        inbox.remap(remapper);
        for (body, _) in bodies {
            body.remap(remapper);
        }
    }
}

impl Export {
    pub fn len(&self) -> usize {
        self.npcs.len()
    }
}

pub(crate) fn export_npcs(
    runtime: &RuntimeState,
    npcs: &[NpcId],
    scope: ExportScope,
) -> Result<Vec<u8>, Error> {
    let SharedState { bodies, groups, sounds, now, .. } = &runtime.shared;
    let npcs: IndexSet<_, rustc_hash::FxBuildHasher> = npcs.iter().map(|npc| npc.0).collect();
    let handles = Vec::from_iter(npcs.iter().copied());
    let mut group_ids = BTreeMap::new();
    let (layouts, saved_npcs) = saved_npc::save_npcs(runtime, &handles);
    let mut export = Export {
        layouts,
        now: *now,
        npcs: saved_npcs,
        inbox: runtime.inbox.save(&handles),
        ..Export::default()
    };
    for &handle in &npcs {
        let mut body = bodies
            .save_body(handle, runtime.get_npc(handle).and(bodies.get(handle)).ok_or(Error::NoSuchNpc)?);
        body.cold_data.get_or_insert_default().seed = Some(runtime.shared.get_seed(handle));
        body.group = body.group.and_then(|id| {
            let group = groups.get(id)?;
            Some(*group_ids.entry(id).or_insert_with(|| {
                let is_exported = |member| npcs.contains(&member);
                let state = (group.name().is_none() || scope == ExportScope::Groups)
                    .then(|| group.copy_for_export(is_exported));
                let members = group.members().filter(|&member| is_exported(member)).collect();
                export.groups.push(ExportedGroup { name: group.name().cloned(), state, members });
                GroupId::from(export.groups.len() as u32 - 1)
            }))
        });
        export.bodies.push((body, sounds.get(handle).cloned()));
    }
    let mut known_entities = BTreeMap::new();
    let mut record_handle = |handle| {
        if let Some(id) = bodies.get_id(handle)
            && !npcs.contains(&handle)
        {
            known_entities.insert(handle, id);
        }
        handle
    };
    export.remap(&mut Remapper {
        handles: &mut record_handle,
        entities: &mut Some,
        time_offset: Time::ZERO,
        offset: None,
    });
    export.known_entities = known_entities.into_iter().collect();
    Ok(envelope::encode_save(Kind::Npc, &export))
}

pub(crate) fn open_export(export: &[u8]) -> Result<Export, SaveError> {
    envelope::decode_save(Kind::Npc, export)
}

pub(crate) fn import_npcs(
    runtime: &mut RuntimeState,
    mut export: Export,
    offset: Vec3,
    map_id: &mut EntityMapping,
) -> Result<(Vec<NpcId>, Changes), SaveError> {
    let ids = validate_import(runtime, &export, offset, map_id)?;

    // Nothing fails from here on.
    let mut handles = BTreeMap::new();
    // Spawn order breaks ties, so the bodies are inserted in that order.
    let by_spawn_order: BTreeMap<_, _> = export.npcs.iter().map(|npc| npc.handle).zip(&ids).collect();
    for (old, &id) in by_spawn_order {
        let pose = Pose::default();

        let placeholder = SavedBody {
            id,
            role: EntityRole::Npc,
            pose,
            origin: pose,
            group: None,
            flags: Vec::new(),
            cold_data: None,
        };
        handles.insert(old, runtime.shared.bodies.insert(placeholder));
    }
    let bodies = &runtime.shared.bodies;
    handles
        .extend(export.known_entities.iter().filter_map(|&(old, id)| Some((old, bodies.find(map_id(id)?)?))));
    let mut dropped = list_losses(&export, &ids, &handles, map_id);
    export.remap(&mut Remapper {
        handles: &mut |old| handles.get(&old).copied().unwrap_or(old.to_removed()),
        entities: &mut |old| map_id(old).filter(|&new| bodies.find(new).is_some()),
        time_offset: runtime.shared.now - export.now,
        offset: (offset != Vec3::ZERO).then_some(offset),
    });

    let Export { layouts, bodies, npcs: saved_npcs, groups: exported_groups, inbox, .. } = export;
    let npcs: Vec<_> = saved_npcs.iter().map(|npc| NpcId(npc.handle)).collect();
    let join_orders: BTreeMap<_, _> =
        exported_groups.iter().flat_map(|group| group.members.iter().copied().zip(0_u32..)).collect();
    let groups: Vec<_> =
        exported_groups.into_iter().map(|group| import_group(runtime, group, &mut dropped)).collect();
    let mut members = Vec::new();
    for ((npc, id), (mut body, sound)) in npcs.iter().zip(ids).zip(bodies) {
        let cold_data = body.cold_data.get_or_insert_default();
        cold_data.owner = cold_data.owner.and_then(&mut *map_id);
        cold_data.leader = cold_data.leader.and_then(&mut *map_id);
        body.flags.retain(|flag| EntityFlag::PERSISTENT.contains(flag));
        let group = body.group.and_then(|index| groups.get(u32::from(index) as usize).copied());
        runtime.shared.bodies.replace(npc.0, SavedBody { id, role: EntityRole::Npc, group, ..body });
        if let Some(group) = group {
            members.push((join_orders.get(&npc.0), group, npc.0));
        }
        runtime.shared.sounds.set(&mut runtime.shared.bodies, npc.0, sound);
        runtime.inbox.open(npc.0);
    }
    members.sort_unstable();
    for (_, group, npc) in members {
        runtime.shared.groups.add_member(group, npc);
    }
    runtime.inbox.load(inbox);
    let mut changes = saved_npc::load_npcs(runtime, &layouts, saved_npcs);
    changes.0.append(&mut dropped);
    for npc in &npcs {
        if let Some(leader) = runtime.shared.bodies.get_cold_data_of(npc.0).leader {
            relationships::register_leader(runtime, leader);
        }
        // Cannot fail: `load_npcs` has just inserted the NPC.
        _ = runtime.update_npc(npc.0, init::init_shared_state);
    }
    Ok((npcs, changes))
}

/// Lists the references that are lost because their entities are absent from this world. `handles` maps those that
/// are present.
fn list_losses(
    export: &Export,
    ids: &[EntityId],
    handles: &BTreeMap<Handle, Handle>,
    map_id: &mut EntityMapping,
) -> Vec<Change> {
    let absent: BTreeMap<_, _> =
        export.known_entities.iter().copied().filter(|(old, _)| !handles.contains_key(old)).collect();
    let mut losses = Vec::new();
    for ((npc, (body, _)), &entity) in export.npcs.iter().zip(&export.bodies).zip(ids) {
        let enemies = npc.iter_enemies().filter_map(|old| Some(("enemy", *absent.get(&old)?)));
        let relationships = body
            .cold_data
            .iter()
            .flat_map(|cold_data| [("owner", cold_data.owner), ("leader", cold_data.leader)]);
        let relationships =
            relationships.filter_map(|(what, other)| Some((what, other.filter(|&id| map_id(id).is_none())?)));
        losses.extend(enemies.chain(relationships).map(|(what, other)| Change::Lost { entity, what, other }));
    }
    losses.extend(absent.into_values().map(|entity| Change::LeftBehind { entity }));
    losses
}

/// Checks that the import cannot fail, and returns the new id of each NPC.
fn validate_import(
    runtime: &RuntimeState,
    export: &Export,
    offset: Vec3,
    map_id: &mut EntityMapping,
) -> Result<Vec<EntityId>, SaveError> {
    let distinct: FxHashSet<_> = export
        .npcs
        .iter()
        .map(|npc| npc.handle)
        .chain(export.known_entities.iter().map(|&(handle, _)| handle))
        .collect();
    if export.bodies.len() != export.len() || distinct.len() != export.len() + export.known_entities.len() {
        return Err(SaveError::Damaged);
    }
    if !offset.is_finite() {
        return Err(SaveError::BadOffset);
    }
    let mut ids = Vec::new();
    for ((body, _), npc) in export.bodies.iter().zip(&export.npcs) {
        let layout = export.layouts.get(&npc.core.ty).filter(|_| is_valid_position(body.pose.position));
        let layout = layout.ok_or(SaveError::Damaged)?;
        if !is_valid_position(body.pose.position + offset) {
            return Err(SaveError::BadOffset);
        }
        layout
            .find_type(runtime.library.table())
            .ok_or_else(|| SaveError::NoSuchType(layout.name.clone()))?;
        ids.push(map_id(body.id).ok_or(SaveError::Unmapped(body.id))?);
    }
    let mut used_ids = FxHashSet::default();
    let mut all_ids =
        ids.iter().copied().chain(export.known_entities.iter().filter_map(|&(_, old)| map_id(old)));
    let existing_id = ids.iter().copied().find(|&id| runtime.shared.bodies.find(id).is_some());
    match existing_id.or_else(|| all_ids.find(|&id| !used_ids.insert(id))) {
        Some(id) => Err(SaveError::EntityExists(id)),
        None => Ok(ids.clone()),
    }
}

/// Finds or creates the group. An existing group with living members keeps its state.
fn import_group(
    runtime: &mut RuntimeState,
    ExportedGroup { name, state, .. }: ExportedGroup,
    dropped: &mut Vec<Change>,
) -> GroupId {
    let SharedState { groups, bodies, .. } = &mut runtime.shared;
    let mut state = state.map(|group| group.without_members());
    if let Some(state) = &mut state {
        state.relink(runtime.library.table());
    }
    let Some((id, group)) = name.clone().and_then(|name| Some((groups.find(&name)?, name))) else {
        return groups.create_group(state.unwrap_or_default().with_name(name));
    };
    let Some(existing) = groups.get_mut(id) else { return id };
    let Some(state) = state else { return id };
    if existing.members().any(|member| bodies.get(member).is_some_and(Entity::is_living_character)) {
        dropped.push(Change::GroupDropped { group, what: "shared state" });
        return id;
    }
    let has_moved = existing
        .home_state
        .home
        .zip(state.home_state.home)
        .is_some_and(|(existing_home, imported_home)| existing_home != imported_home);
    if has_moved {
        dropped.push(Change::GroupDropped { group, what: "home" });
    }
    existing.merge_imported(state);
    if let Some(home) = existing.home_state.home {
        groups.set_home(id, home);
    }
    groups.bump_level_version(id);
    shared_meter::schedule_crossing(groups, id);
    id
}
