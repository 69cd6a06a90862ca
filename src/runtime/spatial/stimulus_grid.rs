//! A coarse grid of the players, corpses and sounds that a sense could detect in this tick. It changes no result: a
//! check with a valid idle cache tests the few sources of its cell instead of searching.

use glam::Vec3;

use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::grid::{Cell, Layer};
use crate::runtime::spatial::sounds::Sounds;
use crate::runtime::spatial::spatial_log::{NoiseEvent, SpatialLog};
use crate::table::Time;

/// The grid is valid for senses with at most this range and an interval of at most [`MAX_SENSE_INTERVAL`].
pub(crate) const MAX_SENSE_RANGE: f32 = 32.0;

pub(crate) const MAX_SENSE_INTERVAL: Time = Time::from_millis(500);

const CELL_SIZE: f32 = 32.0;

/// Cell coordinates wrap around at this value.
const CELLS_PER_SIDE: usize = 128;

/// The grid is built only with at least this many NPCs, and at least `NPCS_PER_SOURCE` for each source.
const MIN_NPC_COUNT: usize = 100;

const NPCS_PER_SOURCE: usize = 8;

/// A cell that reaches this many sources falls back on a search.
const MAX_SOURCES_PER_CELL: u8 = 16;

/// Meters added to each radius to cover rounding.
const MARGIN: f32 = 0.5;

bitflags::bitflags! {
    /// The kinds of stimulus that a sense can detect.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(crate) struct StimulusMask: u8 {
        const PLAYERS = 1;
        const NPCS = 1 << 1;
        const CORPSES = 1 << 2;
        const THINGS = 1 << 3;
        /// Any stimulus: the sense exceeds the grid's range or interval limit.
        const UNMAPPED = 1 << 4;
        const FOES = 1 << 5;
        const SOUNDS = 1 << 6;
        const TRACKS = 1 << 7;
    }
}

/// The stimulus sources of each cell. Empty between ticks.
#[derive(Default)]
pub(crate) struct StimulusGrid {
    cells: Vec<StimulusCell>,
    sources: Vec<StimulusSource>,
    /// The kinds of stimulus that the cells record. The other kinds may be anywhere.
    mapped: StimulusMask,
}

/// The head of one cell's list of sources.
#[derive(Clone, Copy, Default)]
pub(crate) struct StimulusCell {
    /// The kinds of stimulus that may be in sense range of a point in the cell.
    pub stimuli: StimulusMask,
    count: u8,
    last: u32,
}

/// A sense detects the source within `sense_range * range_factor + radius` of `center`.
#[derive(Clone, Copy)]
struct StimulusSource {
    kind: StimulusMask,
    center: Vec3,
    range_factor: f32,
    radius: f32,
    /// When a noise was made.
    time: Time,
    /// The slot of the body that made a noise, and does not hear it.
    emitter_slot: Option<u32>,
    cell: u32,
    /// The index of the previous source in the same cell.
    previous: u32,
}

impl StimulusSource {
    fn new(kind: StimulusMask, center: Vec3, range_factor: f32, radius: f32) -> Self {
        Self {
            kind,
            center,
            range_factor,
            radius: radius + MARGIN,
            time: Time::NEVER,
            emitter_slot: None,
            cell: 0,
            previous: 0,
        }
    }
}

impl StimulusGrid {
    pub fn build(&mut self, now: Time, bodies: &Bodies, noises: &SpatialLog<NoiseEvent>, sounds: &Sounds) {
        let npc_count = bodies.grid().get_population(Layer::Npcs);
        if npc_count < MIN_NPC_COUNT {
            return;
        }
        let max_source_count = npc_count / NPCS_PER_SOURCE;
        for (layer, kind) in
            [(Layer::Players, StimulusMask::PLAYERS), (Layer::Corpses, StimulusMask::CORPSES)]
        {
            if bodies.grid().get_population(layer) <= max_source_count {
                self.mapped |= kind;
                let entities = bodies.grid().iter_layer(layer).filter_map(|slot| bodies.get_by_slot(slot));
                for (_, body) in entities {
                    self.add_source(StimulusSource::new(kind, body.position, 1.0, 0.0));
                }
            }
        }
        let noises = noises.iter_since(now - MAX_SENSE_INTERVAL);
        if noises.len() + sounds.iter().len() <= max_source_count {
            self.mapped |= StimulusMask::SOUNDS;
            for noise in noises {
                let emitter_slot = noise
                    .value
                    .source
                    .filter(|&handle| bodies.get(handle).is_some())
                    .map(|handle| handle.slot);
                self.add_source(StimulusSource {
                    time: noise.time,
                    emitter_slot,
                    ..StimulusSource::new(StimulusMask::SOUNDS, noise.position, noise.value.loudness, 0.0)
                });
            }
            for ((_, body), sound) in
                sounds.iter().filter_map(|(slot, sound)| Some((bodies.get_by_slot(slot)?, sound)))
            {
                self.add_source(StimulusSource::new(
                    StimulusMask::SOUNDS,
                    body.position,
                    0.0,
                    sound.silent_beyond,
                ));
            }
        }
    }

    fn add_source(&mut self, source: StimulusSource) {
        let radius = MAX_SENSE_RANGE * source.range_factor + source.radius;
        if radius > 4.0 * MAX_SENSE_RANGE + MARGIN {
            self.mapped -= source.kind;
            return;
        }
        self.cells.resize(CELLS_PER_SIDE * CELLS_PER_SIDE, StimulusCell::default());
        let [low, high] = Cell::get_corners(source.center, radius, CELL_SIZE);
        for x in low.0..high.0 + 1 {
            for cell_index in (low.1..high.1 + 1).map(|z| get_cell_index(Cell(x, z))) {
                let cell = &mut self.cells[cell_index];
                cell.stimuli |= source.kind;
                if cell.count < MAX_SOURCES_PER_CELL {
                    let previous = std::mem::replace(&mut cell.last, self.sources.len() as u32);
                    self.sources.push(StimulusSource { cell: cell_index as u32, previous, ..source });
                    cell.count += 1;
                }
            }
        }
    }

    /// Must be called before any body moves.
    pub fn clear(&mut self) {
        self.mapped = StimulusMask::empty();
        for source in self.sources.drain(..) {
            self.cells[source.cell as usize] = StimulusCell::default();
        }
    }

    #[inline]
    pub fn get_cell(&self, position: Vec3) -> StimulusCell {
        let cell = self
            .cells
            .get(get_cell_index(Cell::from_position(position, CELL_SIZE)))
            .copied()
            .unwrap_or_default();
        StimulusCell { stimuli: cell.stimuli | !self.mapped, ..cell }
    }

    /// Returns `Near` if a source of a `requested` kind, no older than `since`, is in range of the body in `slot`.
    /// Otherwise returns the kinds that still need a search.
    pub fn find_source(
        &self,
        cell: StimulusCell,
        requested: StimulusMask,
        slot: u32,
        position: Vec3,
        sense_range: f32,
        since: Time,
    ) -> StimulusLookup {
        if cell.count == MAX_SOURCES_PER_CELL {
            return StimulusLookup::Search(requested);
        }
        let mut next = cell.last;
        for _ in 0..cell.count {
            let source = &self.sources[next as usize];
            let radius = sense_range * source.range_factor + source.radius;
            let is_near = source.center.distance_squared(position) <= radius * radius;
            if is_near
                & requested.intersects(source.kind)
                & (since <= source.time)
                & (source.emitter_slot != Some(slot))
            {
                return StimulusLookup::Near;
            }
            next = source.previous;
        }
        StimulusLookup::Search(requested - self.mapped)
    }
}

pub(crate) enum StimulusLookup {
    Near,
    Search(StimulusMask),
}

fn get_cell_index(Cell(x, z): Cell) -> usize {
    x as usize % CELLS_PER_SIDE * CELLS_PER_SIDE + z as usize % CELLS_PER_SIDE
}
