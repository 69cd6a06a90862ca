//! Reads stored places, and writes their rows for the recorder.

use crate::events::rows::Place;
use crate::runtime::context::capture;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::{expand, resolve};
use crate::runtime::spatial::place::{PlacePosition, PlaceValue};
use crate::table::{PlaceId, PlaceName, StoredPlace, Time};

pub(crate) fn get_by_id(npc: &EvalContext, id: PlaceId) -> Option<PlaceValue> {
    match npc.places().find_index(id) {
        Some(index) => Some(npc.places().entries()[index].1).filter(|value| npc.now < value.expires),
        None => (id == PlaceId::ACTIVE).then(|| resolve::get_spawn_point(npc)),
    }
}

pub(crate) fn get_place(npc: &EvalContext, place: &StoredPlace) -> Option<PlaceValue> {
    get_by_id(npc, place.id.or_else(|| npc.places().find_id(&place.name))?)
}

/// As [`get_place`], but copies only the position and the entity.
#[inline]
pub(crate) fn get_location(npc: &EvalContext, place: &StoredPlace) -> Option<PlacePosition> {
    let Some(index) = place.id.and_then(|id| npc.places().find_index(id)) else {
        return place
            .id
            .is_none_or(|id| id == PlaceId::ACTIVE)
            .then(|| get_place(npc, place))?
            .as_ref()
            .map(PlacePosition::from);
    };
    Some(&npc.places().entries()[index].1).filter(|value| npc.now < value.expires).map(PlacePosition::from)
}

/// Expands the `$variables` in `name`.
pub(crate) fn expand_name(npc: &EvalContext, name: &PlaceName) -> StoredPlace {
    match name {
        PlaceName::Fixed(place) => place.clone(),
        PlaceName::Template(text) => {
            let name = expand::expand_text(npc, text);
            StoredPlace { id: npc.places().find_id(&name), name }
        }
    }
}

/// Records the stored place at `index`, if the NPC is recorded.
#[inline]
pub(crate) fn record_place(npc: &mut EvalContext, index: usize) {
    if npc.is_recorded {
        let (id, value) = &npc.places().entries()[index];
        let expires = match value.expires {
            expires if expires <= npc.now => Time::ZERO,
            expires if npc.core().paused || expires == Time::NEVER => Time::NEVER,
            expires => expires + npc.core().epoch,
        };
        let name = (id.index() >= npc.ty.places.len()).then(|| npc.places().get_name(*id).clone());
        let row = Place { place: id.index() as u32, name, expires, spot: value.to_row(&npc.shared.bodies) };
        capture::record_row(npc, index, &row);
    }
}

pub(crate) fn record_places(npc: &mut EvalContext) {
    for index in 0..npc.places().entries().len() {
        record_place(npc, index);
    }
}
