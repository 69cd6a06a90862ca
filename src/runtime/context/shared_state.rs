//! The state that all NPCs read, and that no update writes.

use serde::{Deserialize, Serialize};

use crate::api::{Clock, Handle};
use crate::runtime::context::query_budget::QueryBudget;
use crate::runtime::groups::membership::Groups;
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::dense_index::DenseIndex;
use crate::runtime::spatial::sounds::Sounds;
use crate::runtime::spatial::spatial_log::{NoiseEvent, SpatialLog, Track};
use crate::runtime::spatial::stimulus_grid::StimulusGrid;
use crate::runtime::spatial::waypoint_index::WaypointIndex;
use crate::runtime::storage::{Transient, reusing_clone};
use crate::table::{Skipping, Time};

/// The state that NPCs share. It is immutable during their updates.
#[derive(Default)]
pub(crate) struct SharedState {
    pub settings: RuntimeSettings,
    /// The start of the tick.
    pub now: Time,
    pub bodies: Bodies,
    pub groups: Groups,
    pub noises: SpatialLog<NoiseEvent>,
    pub tracks: SpatialLog<Track>,
    pub sounds: Sounds,
    pub dense_index: Transient<DenseIndex>,
    pub stimulus_grid: Transient<StimulusGrid>,
    pub waypoint_index: Transient<WaypointIndex>,
    pub query_budget: QueryBudget,
}

reusing_clone!(SharedState {
    settings,
    now,
    bodies,
    groups,
    noises,
    tracks,
    sounds,
    dense_index,
    stimulus_grid,
    waypoint_index,
    query_budget
});

/// The game's settings for the whole interpreter.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RuntimeSettings {
    pub seed: u64,
    pub clock: Clock,
    pub tracing: bool,
    pub command_timeout: Option<Time>,
    #[serde(skip_serializing_if = "Skipping::is_enabled")]
    pub skipping: Skipping,
}

impl SharedState {
    /// Returns a hash that is constant for `npc` and `purpose`. It does not advance the NPC's random number generator.
    pub fn get_stable_hash(&self, npc: Handle, purpose: u64) -> u64 {
        mix_bits(self.get_seed(npc) ^ purpose)
    }

    /// Returns the seed of the stable hashes of `npc`.
    pub fn get_seed(&self, npc: Handle) -> u64 {
        let stored_seed = self.bodies.get_cold_data_of(npc).seed;
        stored_seed.unwrap_or_else(|| mix_bits(mix_bits(self.settings.seed) ^ u64::from(npc.serial.get())))
    }
}

/// The finalizer of SplitMix64.
fn mix_bits(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}
