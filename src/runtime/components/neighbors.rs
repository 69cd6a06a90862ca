//! What each `<neighbours>` sense has counted, and the steering that it last sent.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::storage::{ListColumn, impl_rows};
use crate::table::SenseId;

#[derive(Default)]
pub(crate) struct NeighborColumn {
    /// Sorted by `SenseId`.
    states: ListColumn<(SenseId, NeighborState)>,
}

impl_rows!(NeighborColumn { states }, prefetch { states: 1 });

/// The last result of a sense, and the steering that it last sent to the game.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NeighborState {
    pub count: u32,
    pub crowding: f32,
    #[serde(rename = "apart")]
    pub separation: Vec3,
    pub slowing: f32,
    pub nudge: Vec3,
}

impl NeighborState {
    pub fn is_steering(&self) -> bool {
        self.slowing != 0.0 || self.nudge != Vec3::ZERO
    }
}

pub(crate) type NeighborsRef<'a> = ComponentRef<'a, NeighborColumn>;

impl<'a> NeighborsRef<'a> {
    #[inline]
    pub fn iter_states(self) -> impl Iterator<Item = NeighborState> {
        self.columns.states.get(self.row).iter().map(|&(_, state)| state)
    }

    #[inline]
    pub fn get_count(self) -> u32 {
        self.iter_states().map(|state| state.count).max().unwrap_or(0)
    }

    #[inline]
    pub fn get_crowding(self) -> f32 {
        self.iter_states().map(|state| state.crowding).fold(0.0, f32::max)
    }

    #[inline]
    pub fn get_separation(self) -> Option<Vec3> {
        self.iter_states().find(|state| state.count > 0).map(|state| state.separation)
    }

    #[inline]
    pub fn save(self) -> Vec<(SenseId, NeighborState)> {
        self.columns.states.get(self.row).to_vec()
    }

    #[inline]
    pub fn states(self) -> &'a [(SenseId, NeighborState)] {
        self.columns.states.get(self.row)
    }
}

pub(crate) type NeighborsMut<'a> = ComponentMut<'a, NeighborColumn>;

impl NeighborsMut<'_> {
    #[inline]
    fn get_state_mut(&mut self, id: SenseId) -> &mut NeighborState {
        let states = &mut self.columns.states;
        let index = states.get(self.row).binary_search_by_key(&id, |&(id, _)| id).unwrap_or_else(|index| {
            states.insert(self.row, index, (id, NeighborState::default()));
            index
        });
        &mut states.get_mut(self.row)[index].1
    }

    /// Restores `saved`. Returns true if `map_sense` drops a sense that was steering the NPC.
    #[inline]
    pub fn load(
        &mut self,
        saved: Vec<(SenseId, NeighborState)>,
        map_sense: impl Fn(SenseId) -> Option<SenseId>,
    ) -> bool {
        let mut has_lost_steering = false;
        for (old_id, state) in saved {
            match map_sense(old_id) {
                Some(id) => *self.get_state_mut(id) = state,
                None => has_lost_steering |= state.is_steering(),
            }
        }
        has_lost_steering
    }

    /// Stores what the sense `id` has counted.
    #[inline]
    pub fn set_counts(&mut self, id: SenseId, count: u32, crowding: f32, separation: Vec3) {
        let state = self.get_state_mut(id);
        *state = NeighborState { count, crowding, separation, ..*state };
    }

    /// Stores the steering of the sense `id`. Returns true if it changed.
    #[inline]
    pub fn set_steering(&mut self, id: SenseId, slowing: f32, nudge: Vec3) -> bool {
        let state = self.get_state_mut(id);
        let has_changed = state.slowing != slowing || state.nudge != nudge;
        if has_changed {
            state.slowing = slowing;
            state.nudge = nudge;
        }
        has_changed
    }
}
