//! How far each smell has followed each player's tracks.

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::spatial::spatial_log::Track;
use crate::runtime::storage::{ListColumn, impl_rows};
use crate::table::SenseId;

pub(crate) const MAX_TRAILS: usize = 16;

#[derive(Default)]
pub(crate) struct Trails {
    followed: ListColumn<Trail>,
}

impl_rows!(Trails { followed });

/// How far a sense has followed a player's tracks.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Trail {
    pub sense: SenseId,
    pub owner: Handle,
    #[serde(rename = "up_to")]
    pub last_number: u32,
}

remap_fields!(Trail { owner; unchanged: sense, last_number });

pub(crate) type TrailsRef<'a> = ComponentRef<'a, Trails>;

impl<'a> TrailsRef<'a> {
    #[inline]
    pub fn save(self) -> Vec<Trail> {
        self.columns.followed.get(self.row).to_vec()
    }

    #[inline]
    pub fn followed(self) -> &'a [Trail] {
        self.columns.followed.get(self.row)
    }
}

pub(crate) type TrailsMut<'a> = ComponentMut<'a, Trails>;

impl TrailsMut<'_> {
    /// Records that `sense` has followed `track`. Each sense keeps its [`MAX_TRAILS`] most recently followed
    /// trails.
    pub fn mark_followed(&mut self, sense: SenseId, track: Track) {
        let Track { owner, number } = track;
        let trails = &mut self.columns.followed;
        let existing = trails.take(self.row, |trail| trail.sense == sense && trail.owner == owner);
        let number = existing.map_or(number, |trail| number.max(trail.last_number));
        if trails.get(self.row).iter().filter(|trail| trail.sense == sense).count() >= MAX_TRAILS {
            trails.take(self.row, |trail| trail.sense == sense);
        }
        trails.push(self.row, Trail { sense, owner, last_number: number });
    }

    #[inline]
    pub fn load(&mut self, saved: Vec<Trail>, map_sense: impl Fn(SenseId) -> Option<SenseId>) {
        self.columns.followed.extend(
            self.row,
            saved.into_iter().filter_map(|trail| Some(Trail { sense: map_sense(trail.sense)?, ..trail })),
        );
    }
}
