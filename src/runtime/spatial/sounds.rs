//! The continuous sounds that are playing.

use glam::Vec3;

use crate::api::{Handle, Sound};
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::{Entity, EntityFlag};
use crate::runtime::spatial::grid::{Grid, Layer};
use crate::runtime::storage::{Map, reusing_clone};

#[derive(Default)]
pub(crate) struct Sounds {
    /// By source slot: the sound, and a sequence number that increases with each start.
    playing: Map<u32, (Sound, u32)>,
    grid: Grid,
    start_count: u32,
    /// The greatest `silent_beyond` of any sound so far.
    max_range: f32,
}

reusing_clone!(Sounds { playing, grid, start_count, max_range });

impl Sounds {
    pub fn get(&self, source: Handle) -> Option<&Sound> {
        self.get_by_slot(source.slot).map(|(sound, _)| sound)
    }

    pub fn get_by_slot(&self, slot: u32) -> Option<&(Sound, u32)> {
        self.playing.get(&slot)
    }

    /// Iterates over the source slots and their sounds, in unspecified order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u32, &Sound)> {
        self.playing.iter().map(|(&slot, (sound, _))| (slot, sound))
    }

    pub fn set(&mut self, bodies: &mut Bodies, source: Handle, sound: Option<Sound>) {
        let Some(entity) = bodies.get_mut(source) else { return };
        if self.playing.remove(&source.slot).is_some() {
            self.grid.remove(source.slot, Layer::Things, entity.position);
        }
        entity.set_flag(EntityFlag::HasSound, sound.is_some());
        if let Some(sound) = sound {
            self.start_count = (self.start_count + 1) % (1 << 31);
            self.max_range = self.max_range.max(sound.silent_beyond);
            self.grid.insert(source.slot, Layer::Things, entity.position);
            self.playing.insert(source.slot, (sound, self.start_count));
        }
    }

    /// Must be called before `entity.position` changes.
    pub fn move_source(&mut self, source: Handle, entity: &Entity, to: Vec3) {
        if entity.has_flag(EntityFlag::HasSound) && self.playing.contains_key(&source.slot) {
            self.grid.move_slot(source.slot, Layer::Things, entity.position, to);
        }
    }

    /// Visits the slot of each sound that may be audible at `listener_position`, in unspecified order.
    pub fn visit_near(&self, listener_position: Vec3, visit: impl FnMut(u32)) {
        self.grid.visit(Layer::Things, listener_position, self.max_range, visit);
    }

    /// Returns the sounds in the order in which they started.
    pub fn save(&self, bodies: &Bodies) -> Vec<(Handle, Sound)> {
        let mut playing: Vec<_> = self.playing.iter().collect();
        playing.sort_unstable_by_key(|&(&slot, &(_, sequence_number))| (sequence_number, slot));
        playing
            .into_iter()
            .filter_map(|(&slot, (sound, _))| Some((bodies.get_by_slot(slot)?.0, sound.clone())))
            .collect()
    }
}
