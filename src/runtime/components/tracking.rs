//! The entities that an NPC's sights have detected.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::geometry::flatten;
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::storage::{ListColumn, impl_rows};
use crate::table::{Name, SenseId, Time};

/// A velocity is measured over at least this long.
const MIN_SAMPLE_INTERVAL: Time = Time::from_millis(100);

#[derive(Default)]
pub(crate) struct Tracking {
    entities: ListColumn<TrackedEntity>,
}

impl_rows!(Tracking { entities }, prefetch { entities: 2 });

/// An entity that a sight has detected.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TrackedEntity {
    pub entity: Handle,
    /// The entity's place when it was last sensed.
    #[serde(rename = "spot")]
    pub place: PlaceValue,
    pub kind: Name,
    pub stage: TrackingStage,
    /// One bit for each sight that has it in view.
    pub in_view: u32,
    /// The sight that saw the entity last. Its durations apply.
    pub sight: SenseId,
    /// In stage `Unknown`, the time at which the entity came into view. Otherwise, the time at which it was last in
    /// view.
    pub since: Time,
    /// A position and its world time, from which the velocity is measured.
    #[serde(rename = "fix")]
    pub last_sample: (Vec3, Time),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum TrackingStage {
    Familiar,
    Unknown,
    Remembered,
    Identified,
}

impl TrackedEntity {
    /// Compares the perception type as well as the entity, so that a corpse is tracked separately from the living
    /// entity.
    pub fn matches(&self, place: &PlaceValue) -> bool {
        Some(self.entity) == place.entity && self.place.sense_info.kind == place.sense_info.kind
    }

    pub fn is_among(&self, visible_places: &[PlaceValue]) -> bool {
        visible_places.iter().any(|place| self.matches(place))
    }
}

impl Remap for TrackedEntity {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self {
            entity,
            place,
            kind: _,
            stage: _,
            in_view: _,
            sight: _,
            since: _,
            last_sample: (sample_position, sample_time),
        } = self;
        entity.remap(remapper);
        place.remap(remapper);
        sample_position.remap(remapper);
        remapper.remap_time(sample_time);
    }
}

pub(crate) type TrackingRef<'a> = ComponentRef<'a, Tracking>;

impl<'a> TrackingRef<'a> {
    #[inline]
    pub fn entities(self) -> &'a [TrackedEntity] {
        self.columns.entities.get(self.row)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.entities().is_empty()
    }

    #[inline]
    pub fn is_in_view(self, sight: SenseId, entity: Handle) -> bool {
        self.entities().iter().any(|tracked| tracked.entity == entity && tracked.in_view >> sight.0 & 1 != 0)
    }

    /// The velocity of an entity that some sight has in view, or else zero.
    #[inline]
    pub fn get_velocity(self, entity: Handle) -> Vec3 {
        let tracked = self.entities().iter().find(|tracked| tracked.entity == entity && tracked.in_view != 0);
        tracked.map_or(Vec3::ZERO, |tracked| tracked.place.sense_info.velocity)
    }

    #[inline]
    pub fn iter_identified(self) -> impl Iterator<Item = PlaceValue> {
        self.entities()
            .iter()
            .filter(|tracked| tracked.stage == TrackingStage::Identified)
            .map(|tracked| tracked.place)
    }

    /// One bit for each sight whose next check has work to do, even with nothing in view.
    #[inline]
    pub fn get_busy_sights(self) -> u32 {
        self.entities().iter().fold(0, |mask, tracked| {
            if tracked.stage == TrackingStage::Unknown { u32::MAX } else { mask | tracked.in_view }
        })
    }

    #[inline]
    pub fn save(self) -> Vec<TrackedEntity> {
        self.columns.entities.get(self.row).to_vec()
    }
}

pub(crate) type TrackingMut<'a> = ComponentMut<'a, Tracking>;

impl TrackingMut<'_> {
    #[inline]
    fn entities_mut(&mut self) -> &mut [TrackedEntity] {
        self.columns.entities.get_mut(self.row)
    }

    pub fn load(&mut self, saved: Vec<TrackedEntity>, map_sight: impl Fn(SenseId) -> Option<SenseId>) {
        let migrated = saved.into_iter().filter_map(|tracked| {
            let sights = (0..32)
                .filter(|old_index| tracked.in_view >> old_index & 1 != 0)
                .filter_map(|old_index| map_sight(SenseId(old_index)));
            Some(TrackedEntity {
                in_view: sights.fold(0, |mask, new_id| mask | 1 << new_id.0),
                sight: map_sight(tracked.sight)?,
                ..tracked
            })
        });
        self.columns.entities.extend(self.row, migrated);
    }

    #[inline]
    pub fn add(&mut self, entity: TrackedEntity) {
        self.columns.entities.push(self.row, entity);
    }

    #[inline]
    pub fn remove(&mut self, index: usize) -> Option<TrackedEntity> {
        self.columns.entities.remove(self.row, index)
    }

    /// Takes a sample of the position of the entity at `index`, and returns its velocity. `None` if it was not in view.
    pub fn measure_velocity(
        &mut self,
        index: usize,
        position: Vec3,
        world_time: Time,
        is_3d: bool,
    ) -> Option<Vec3> {
        let entity = &mut self.entities_mut()[index];
        let (last_position, last_time) = entity.last_sample;
        if entity.in_view != 0 && world_time - last_time < MIN_SAMPLE_INTERVAL {
            return Some(entity.place.sense_info.velocity);
        }
        entity.last_sample = (position, world_time);
        let offset = if is_3d { position - last_position } else { flatten(position - last_position) };
        (entity.in_view != 0).then(|| offset / (world_time - last_time).seconds() as f32)
    }

    /// `sight` has the entity at `index` in view at `place`. Returns true if it is identified, which takes `identify_time`.
    #[inline]
    pub fn set_in_view(
        &mut self,
        index: usize,
        sight: SenseId,
        place: PlaceValue,
        identify_time: Time,
    ) -> bool {
        let now = self.now;
        let entity = &mut self.entities_mut()[index];
        entity.place = place;
        entity.sight = sight;
        entity.in_view |= 1 << sight.0;
        let is_identified = entity.stage != TrackingStage::Unknown || now - entity.since >= identify_time;
        if is_identified {
            entity.stage = TrackingStage::Identified;
            entity.since = now;
        }
        is_identified
    }

    /// Makes `sight` the only one that has in view the entities that satisfy `predicate`.
    #[inline]
    pub fn transfer_to_sight(&mut self, sight: SenseId, predicate: impl Fn(&TrackedEntity) -> bool) {
        for entity in self.entities_mut().iter_mut().filter(|entity| predicate(entity)) {
            entity.in_view = 1 << sight.0;
            entity.sight = sight;
        }
    }

    /// Takes the entity at `index` out of the view of `sight`, unless it is in `visible_places`. Returns true if no sight has it in view
    /// and `sight` saw it last.
    #[inline]
    pub fn leave_view(&mut self, index: usize, sight: SenseId, visible_places: &[PlaceValue]) -> bool {
        let Some(entity) =
            self.entities_mut().get_mut(index).filter(|entity| !entity.is_among(visible_places))
        else {
            return false;
        };
        let bit = 1 << sight.0;
        if entity.in_view == bit {
            entity.sight = sight;
        }
        entity.in_view &= !bit;
        entity.in_view == 0 && entity.sight == sight
    }

    #[inline]
    pub fn set_stage(&mut self, index: usize, stage: TrackingStage) {
        self.entities_mut()[index].stage = stage;
    }
}
