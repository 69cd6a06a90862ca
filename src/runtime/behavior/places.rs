//! Writes stored places.

use glam::Vec3;

use crate::runtime::components::places::SavedPlaces;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::stored_places;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{
    Event, Instant, Locate, Locator, Name, Obj, Op, OpKind, PlaceId, Program, StoredPlace, Time,
};

/// The limit on places whose names are built from `$variables`.
const MAX_DYNAMIC_PLACES: usize = 1024;

pub(crate) fn set_by_id(npc: &mut NpcContext, id: PlaceId, value: PlaceValue) {
    let index = npc.places_mut().store(id, value);
    stored_places::record_place(npc, index);
}

pub(crate) fn set_place(npc: &mut NpcContext, place: &StoredPlace, value: PlaceValue) {
    match place.id.or_else(|| npc.places().find_id(&place.name)) {
        Some(id) => set_by_id(npc, id, value),
        None if npc.places().dynamic_names().len() < MAX_DYNAMIC_PLACES => {
            set_named(npc, place.name.clone(), value)
        }
        None => npc.emit_fault(format_args!(
            "it keeps {MAX_DYNAMIC_PLACES} places under names of its own making, so `{}` is not stored",
            place.name
        )),
    }
}

fn set_named(npc: &mut NpcContext, name: Name, value: PlaceValue) {
    let id = npc.places_mut().intern_name(name);
    set_by_id(npc, id, value);
}

/// Empties `place` if its value passes `test`.
pub(crate) fn clear_place_if(
    npc: &mut NpcContext,
    place: &StoredPlace,
    test: impl FnOnce(&PlaceValue) -> bool,
) {
    if let Some(index) = npc.places_mut().expire_if(place, test) {
        stored_places::record_place(npc, index);
    }
}

/// Stores an expired value even if `place` was never set, since an unset `Active` falls back to the spawn position.
pub(crate) fn clear_place(npc: &mut NpcContext, place: &StoredPlace) {
    set_place(
        npc,
        place,
        PlaceValue { expires: Time::ZERO, ..PlaceValue::from_position(Vec3::ZERO, Time::ZERO) },
    );
}

pub(crate) fn load_places(npc: &mut NpcContext, saved: SavedPlaces) {
    npc.places_mut().clear_row();
    for (name, value) in saved.entries {
        set_named(npc, name, value);
    }
    for (site, value) in saved.static_results {
        let site = find_format_1_site(npc.program, Event(site), &value).unwrap_or(site);
        npc.places_mut().set_static_result(site, value);
    }
}

/// Format 1 stored one static result for all the reactions to `event`. Returns the key of the `<locate>` that
/// produced `value`.
fn find_format_1_site(program: &Program, event: Event, value: &PlaceValue) -> Option<u64> {
    let could_find_value = |locate: &Locate| match &locate.obj {
        Obj::Fixed(Locator::Location { kind, .. }) => locate.is_static && kind.key() == value.sense_info.kind,
        obj => locate.is_static && matches!(obj, Obj::Template(_)),
    };
    let is_matching_locate = |op: &Op| match &op.kind {
        OpKind::Instant(instant) => matches!(&**instant, Instant::Locate(locate) if could_find_value(locate)),
        _ => false,
    };
    program.get_reactions(event).iter().find_map(|linked| {
        let op_index = linked.reaction.body.iter().position(is_matching_locate)?;
        Some(linked.key.wrapping_add(op_index as u64))
    })
}
