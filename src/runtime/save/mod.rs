//! Saves, exports and hot reloads. All three convert each NPC to a [`SavedNpc`], and load that with a library that
//! may differ.
//!
//! Format 2 is CBOR with named fields. A reader skips the fields that it does not know and has a default for
//! each that came later, so a new field is no new format. Format 1 is first rewritten as format 2, by `v1`.

mod dependencies;
mod envelope;
pub(crate) mod export;
mod saved_npc;
mod v1;

pub use envelope::SaveError;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::api::{Changes, EntityId, Handle, Sound};
use crate::library::Library;
use crate::runtime::context::outbox::PendingOutput;
use crate::runtime::context::query_budget::QueryBudget;
use crate::runtime::context::shared_state::{RuntimeSettings, SharedState};
use crate::runtime::groups::membership::Groups;
use crate::runtime::messages::inbox::SavedInbox;
use crate::runtime::migration::layout::TypeLayouts;
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::save::envelope::Kind;
use crate::runtime::save::saved_npc::SavedNpc;
use crate::runtime::spatial::bodies::{Bodies, SavedBodies};
use crate::runtime::spatial::spatial_log::{NoiseEvent, SpatialLog, Track};
use crate::runtime::tick::footsteps::FootstepEmitters;
use crate::runtime::tick::hate_index::HateIndex;
use crate::runtime::tick::range_events::MovedEntities;
use crate::runtime::tick::state::{ActiveFeatures, RuntimeState};
use crate::runtime::tick::{END_OF_TIME, lifecycle};
use crate::table::Time;

/// Returns an entity's id in the new world, or `None` if it does not exist there.
pub(crate) type EntityMapping<'a> = dyn FnMut(EntityId) -> Option<EntityId> + 'a;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedWorld {
    settings: RuntimeSettings,
    now: Time,
    layouts: TypeLayouts,
    bodies: SavedBodies,
    groups: Groups,
    noises: SpatialLog<NoiseEvent>,
    tracks: SpatialLog<Track>,
    sounds: Vec<(Handle, Sound)>,
    #[serde(rename = "rations")]
    query_budget: QueryBudget,
    #[serde(rename = "walkers")]
    footstep_emitters: FootstepEmitters,
    #[serde(rename = "movers")]
    moved_entities: MovedEntities,
    #[serde(rename = "demand")]
    features: ActiveFeatures,
    #[serde(rename = "minds")]
    npcs: Vec<SavedNpc>,
    #[serde(rename = "mail")]
    inbox: SavedInbox,
    #[serde(rename = "unsent")]
    pending_output: Vec<PendingOutput>,
}

pub(crate) fn save_world(runtime: &RuntimeState) -> Vec<u8> {
    let RuntimeState {
        shared,
        inbox,
        footstep_emitters,
        moved_entities,
        features,
        outbox,
        library: _,
        pages: _,
        hate_index: _,
    } = runtime;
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
    } = shared;
    let npcs: Vec<_> = runtime.iter_npcs().collect();
    let (layouts, saved_npcs) = saved_npc::save_npcs(runtime, &npcs);
    let contents = SavedWorld {
        settings: *settings,
        now: *now,
        layouts,
        bodies: bodies.save(),
        groups: groups.clone(),
        noises: noises.clone(),
        tracks: tracks.clone(),
        sounds: sounds.save(bodies),
        query_budget: query_budget.clone(),
        footstep_emitters: footstep_emitters.clone(),
        moved_entities: moved_entities.clone(),
        features: *features,
        npcs: saved_npcs,
        inbox: inbox.save(&npcs),
        pending_output: outbox.save(bodies),
    };
    envelope::encode_save(Kind::World, &contents)
}

pub(crate) fn restore_world(
    library: Library,
    save: &[u8],
    map_id: &mut EntityMapping,
) -> Result<(RuntimeState, Changes), SaveError> {
    let SavedWorld {
        settings,
        now,
        layouts,
        bodies,
        groups,
        noises,
        tracks,
        sounds,
        query_budget,
        footstep_emitters,
        moved_entities,
        features,
        mut npcs,
        mut inbox,
        pending_output,
    } = envelope::decode_save(Kind::World, save)?;
    let (bodies, groups) = Bodies::load(bodies).zip(groups.rebuild()).ok_or(SaveError::Damaged)?;
    let is_time_valid =
        (Time::ZERO..=END_OF_TIME).contains(&now) && settings.clock.minute_length >= Time::MIN_DURATION;
    let has_bodies =
        npcs.iter().all(|npc| bodies.get(npc.handle).is_some() && layouts.contains_key(&npc.core.ty));
    if !is_time_valid || !has_bodies || !npcs.is_sorted_by(|a, b| a.handle.slot < b.handle.slot) {
        return Err(SaveError::Damaged);
    }
    let noises = noises.rebuild();
    let tracks = tracks.rebuild();
    let shared =
        SharedState { settings, now, bodies, groups, noises, tracks, query_budget, ..SharedState::default() };
    let mut runtime = RuntimeState {
        shared,
        footstep_emitters,
        moved_entities,
        features,
        ..RuntimeState::new(library, settings)
    };
    runtime.shared.groups.relink(runtime.library.table());
    for (source, sound) in sounds {
        runtime.shared.sounds.set(&mut runtime.shared.bodies, source, Some(sound));
    }

    remap_entity_ids(&mut runtime, map_id)?;
    npcs.retain(|npc| runtime.shared.bodies.get(npc.handle).is_some());
    let remapper = &mut Remapper {
        handles: &mut |handle| handle,
        entities: map_id,
        time_offset: Time::ZERO,
        offset: None,
    };
    npcs.remap(remapper);
    inbox.remap(remapper);
    for output in pending_output {
        runtime.outbox.load(&runtime.shared.bodies, output);
    }
    for npc in &npcs {
        runtime.inbox.open(npc.handle);
    }
    runtime.inbox.load(inbox);
    let changes = saved_npc::load_npcs(&mut runtime, &layouts, npcs);
    Ok((runtime, changes))
}

/// Gives every entity its new id, and removes those that have none.
fn remap_entity_ids(runtime: &mut RuntimeState, map_id: &mut EntityMapping) -> Result<(), SaveError> {
    let entities = runtime.shared.bodies.iter().map(|(handle, entity)| (handle, map_id(entity.id)));
    let mut used_ids = FxHashSet::default();
    for (handle, new_id) in entities.collect::<Vec<_>>() {
        match new_id {
            Some(new_id) if !used_ids.insert(new_id) => return Err(SaveError::EntityExists(new_id)),
            Some(_) => {}
            None => lifecycle::remove_entity(runtime, handle),
        }
    }
    runtime.shared.bodies.remap_ids(map_id);
    Ok(())
}

pub(crate) fn reload_library(runtime: &mut RuntimeState, library: Library) -> Changes {
    let (layouts, saved_npcs) = saved_npc::save_npcs(runtime, &runtime.iter_npcs().collect::<Vec<_>>());
    for npc in &saved_npcs {
        runtime.pages.remove(npc.handle.index());
    }
    runtime.library = library;
    runtime.hate_index = HateIndex::default();
    runtime.shared.groups.relink(runtime.library.table());
    saved_npc::load_npcs(runtime, &layouts, saved_npcs)
}
