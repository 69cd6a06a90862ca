//! Fires the events of characters that cross the border of a group's home.

use crate::api::Handle;
use crate::runtime::builtin_names::{HOME_ACTOR_ENTERED, HOME_ACTOR_LEFT, HOME_ENTERING, HOME_LEAVING};
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::groups::homes::HomeState;
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::spatial::entity::GroupId;
use crate::runtime::spatial::grid::Layer;
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::tick::dispatch::Multicast;
use crate::runtime::tick::dispatch::{self, RecipientFilter};
use crate::runtime::tick::state::RuntimeState;
use crate::table::Time;

/// Checks every home, even if no NPC reacts to its border yet: an NPC that is added later must not get events for
/// characters that were already inside.
pub(crate) fn update_homes(runtime: &mut RuntimeState) {
    for id in runtime.shared.groups.iter_ids() {
        if runtime.shared.groups.get_summary(id).has_home {
            update_home(runtime, id);
        }
    }
}

/// Sends the events of the characters that have crossed the border of the home of group `id`.
fn update_home(runtime: &mut RuntimeState, id: GroupId) {
    let SharedState { groups, bodies, now, .. } = &mut runtime.shared;
    let scratch_handles = &mut runtime.outbox.scratch.handles;
    let Some(HomeState { home: Some(home), inside: previous }) =
        groups.get(id).map(|group| &group.home_state)
    else {
        return;
    };
    let now = *now;
    let mut inside = std::mem::take(scratch_handles);
    for layer in [Layer::Players, Layer::Npcs, Layer::Corpses] {
        bodies.visit_near(layer, home.centre, home.radius, |nearby, _| inside.push(nearby.handle));
    }
    inside.sort_unstable();
    if inside != *previous
        && let Some(group) = groups.get_mut(id)
    {
        let mut previous = std::mem::take(&mut group.home_state.inside);
        announce_crossings(runtime, id, now, &previous, &inside);
        previous.clone_from(&inside);
        if let Some(group) = runtime.shared.groups.get_mut(id) {
            group.home_state.inside = previous;
        }
    }
    inside.clear();
    runtime.outbox.scratch.handles = inside;
}

/// `previous` and `inside` are sorted.
fn announce_crossings(
    runtime: &mut RuntimeState,
    id: GroupId,
    now: Time,
    previous: &[Handle],
    inside: &[Handle],
) {
    let crossings = [
        (previous, inside, [HOME_LEAVING, HOME_ACTOR_LEFT]),
        (inside, previous, [HOME_ENTERING, HOME_ACTOR_ENTERED]),
    ];
    for (present, absent, [actor_event, group_event]) in crossings {
        for &actor in present.iter().filter(|actor| absent.binary_search(actor).is_err()) {
            let bodies = &runtime.shared.bodies;
            let Some(place) =
                bodies.get(actor).map(|entity| PlaceValue::from_entity(bodies, actor, entity, now))
            else {
                continue;
            };
            Multicast::new(runtime, Stimulus::new(actor_event, now)).send_to(actor, DeliverySource::Plain);
            let filter = RecipientFilter { group: Some(id), ..RecipientFilter::default() };
            dispatch::send_to_many(
                runtime,
                Stimulus::from_place(group_event, &place),
                DeliverySource::Plain,
                filter,
            );
        }
    }
}
