//! Remaps saved state to another world, whose handles, clock and origin differ.
//!
//! A saved field that holds a [`Handle`], an [`EntityId`], a position or an instant on the world's clock must
//! be visited by its [`Remap`].

use glam::Vec3;

use crate::api::{EntityId, Handle};
use crate::geometry::Pose;
use crate::table::{BehaviorId, Name, Time};

/// The mapping from one world to another.
pub(crate) struct Remapper<'a> {
    pub handles: &'a mut dyn FnMut(Handle) -> Handle,
    pub entities: &'a mut dyn FnMut(EntityId) -> Option<EntityId>,
    /// The new world's time minus the old world's.
    pub time_offset: Time,
    /// The translation that is added to every position.
    pub offset: Option<Vec3>,
}

impl Remapper<'_> {
    /// Shifts an instant on the world's clock. Times on an NPC's local clock need no shift.
    pub fn remap_time(&self, time: &mut Time) {
        if *time != Time::NEVER {
            *time = *time + self.time_offset;
        }
    }
}

pub(crate) trait Remap {
    fn remap(&mut self, remapper: &mut Remapper<'_>);
}

/// Implements [`Remap`] for a struct. Every field must be listed, either to be remapped or after `unchanged:`, so that
/// a new field does not compile until it has been classified.
macro_rules! remap_fields {
    ($type:ty { $($field:ident),* $(; unchanged: $($unchanged:ident),*)? }) => {
        impl $crate::runtime::migration::remap::Remap for $type {
            fn remap(&mut self, remapper: &mut $crate::runtime::migration::remap::Remapper<'_>) {
                let Self { $($field,)* $($($unchanged: _,)*)? } = self;
                $($crate::runtime::migration::remap::Remap::remap($field, remapper);)*
            }
        }
    };
}
pub(crate) use remap_fields;

remap_fields!(Pose { position; unchanged: heading });

impl Remap for Handle {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        *self = (remapper.handles)(*self);
    }
}

/// Treats the vector as a position. Directions must not be remapped.
impl Remap for Vec3 {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        if let Some(offset) = remapper.offset {
            *self += offset;
        }
    }
}

impl<T: Remap> Remap for Option<T> {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        if let Some(value) = self {
            value.remap(remapper);
        }
    }
}

impl<T: Remap> Remap for Vec<T> {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        for item in self {
            item.remap(remapper);
        }
    }
}

impl<A: Remap, B: Remap> Remap for (A, B) {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.0.remap(remapper);
        self.1.remap(remapper);
    }
}

// No-op implementations, for tuples that pair these types with a remapped one.
impl Remap for Name {
    fn remap(&mut self, _: &mut Remapper<'_>) {}
}

impl Remap for u64 {
    fn remap(&mut self, _: &mut Remapper<'_>) {}
}

impl Remap for f64 {
    fn remap(&mut self, _: &mut Remapper<'_>) {}
}

impl Remap for BehaviorId {
    fn remap(&mut self, _: &mut Remapper<'_>) {}
}

/// Treats the time as local to an NPC. Use [`Remapper::remap_time`] for the world's clock.
impl Remap for Time {
    fn remap(&mut self, _: &mut Remapper<'_>) {}
}
