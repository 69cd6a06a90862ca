//! A sparse uniform grid that finds the entities near a point.

use glam::Vec3;
use wide::f32x4;

use crate::runtime::storage::{Map, reusing_clone};

/// Each category of entity has its own grid, so that a crowd of NPCs does not slow a search for players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Players,
    Npcs,
    Corpses,
    Things,
    Locations,
}

impl Layer {
    pub const ALL: [Self; 5] = [Self::Players, Self::Npcs, Self::Corpses, Self::Things, Self::Locations];

    fn cell_size(self) -> f32 {
        if self == Self::Npcs { 16.0 } else { 64.0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell(pub i32, pub i32);

/// Cell coordinates are clamped to this magnitude.
const MAX_CELL_COORDINATE: f32 = 1e9;

impl Cell {
    pub fn from_position(position: Vec3, cell_size: f32) -> Self {
        Self::get_corners(position, 0.0, cell_size)[0]
    }

    /// The minimum and maximum cell of a circle's bounding square.
    pub fn get_corners(Vec3 { x, z, .. }: Vec3, radius: f32, cell_size: f32) -> [Self; 2] {
        Self::convert_pair(
            f32x4::from_array([x, z, x, z]) + f32x4::from_array([-radius, -radius, radius, radius]),
            cell_size,
        )
    }

    #[inline(always)]
    fn convert_pair(meters: f32x4, cell_size: f32) -> [Self; 2] {
        // Sizes are powers of two, so the product is exact.
        // Cells are centered on whole numbers, since rounding is quicker than flooring.
        let cells = (meters * (1.0 / cell_size))
            .fast_max(f32x4::splat(-MAX_CELL_COORDINATE))
            .fast_min(f32x4::splat(MAX_CELL_COORDINATE));
        let [low_x, low_z, high_x, high_z] = cells.fast_round_int().to_array();
        [Self(low_x, low_z), Self(high_x, high_z)]
    }
}

/// Visits the value of each cell that the circle overlaps, and possibly of others, in unspecified order.
pub(super) fn visit_cells<T: Copy>(
    cells: &Map<Cell, T>,
    cell_size: f32,
    center: Vec3,
    radius: f32,
    mut visit: impl FnMut(T),
) {
    if cells.is_empty() {
        return;
    }
    let [low, high] = Cell::get_corners(center, radius, cell_size);
    let count_cells = |low: i32, high: i32| i64::from(high) - i64::from(low) + 1;
    if count_cells(low.0, high.0) * count_cells(low.1, high.1) > cells.len() as i64 {
        cells.values().copied().for_each(visit);
        return;
    }
    for x in low.0..high.0 + 1 {
        for z in low.1..high.1 + 1 {
            if let Some(&value) = cells.get(&Cell(x, z)) {
                visit(value);
            }
        }
    }
}

const NO_SLOT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct GridLink {
    previous: u32,
    next: u32,
}

#[derive(Clone, Copy)]
struct CellHead {
    first: u32,
    count: u32,
}

/// A cell with more entities than this is dense.
const DENSE_CELL_SIZE: u32 = 32;

#[derive(Default)]
struct LayerGrid {
    heads: Map<Cell, CellHead>,
    population: usize,
    dense_cell_count: usize,
}

reusing_clone!(LayerGrid { heads, population, dense_cell_count });

/// Each cell is an intrusive linked list of slots, so moving an entity allocates nothing.
#[derive(Default)]
pub(super) struct Grid {
    layers: [LayerGrid; Layer::ALL.len()],
    links: Vec<GridLink>,
}

reusing_clone!(Grid { layers, links });

impl Grid {
    pub fn reserve(&mut self, additional: usize) {
        self.links.reserve_exact(additional);
    }

    pub fn insert(&mut self, slot: u32, layer: Layer, position: Vec3) {
        if self.links.len() <= slot as usize {
            self.links.resize(slot as usize + 1, GridLink { previous: NO_SLOT, next: NO_SLOT });
        }
        let layer_grid = &mut self.layers[layer as usize];
        let cell = Cell::from_position(position, layer.cell_size());
        let head = layer_grid.heads.entry(cell).or_insert(CellHead { first: NO_SLOT, count: 0 });
        layer_grid.population += 1;
        layer_grid.dense_cell_count += usize::from(head.count == DENSE_CELL_SIZE);
        let next = std::mem::replace(head, CellHead { first: slot, count: head.count + 1 }).first;
        self.links[slot as usize] = GridLink { previous: NO_SLOT, next };
        if next != NO_SLOT {
            self.links[next as usize].previous = slot;
        }
    }

    pub fn remove(&mut self, slot: u32, layer: Layer, position: Vec3) {
        let layer_grid = &mut self.layers[layer as usize];
        let cell = Cell::from_position(position, layer.cell_size());
        let GridLink { previous, next } = self.links[slot as usize];
        let Some(head) = layer_grid.heads.get_mut(&cell) else {
            return;
        };
        head.count -= 1;
        layer_grid.population -= 1;
        layer_grid.dense_cell_count -= usize::from(head.count == DENSE_CELL_SIZE);
        if next != NO_SLOT {
            self.links[next as usize].previous = previous;
        }
        if previous != NO_SLOT {
            self.links[previous as usize].next = next;
        } else if next != NO_SLOT {
            head.first = next;
        } else {
            layer_grid.heads.remove(&cell);
        }
    }

    pub fn move_slot(&mut self, slot: u32, layer: Layer, from: Vec3, to: Vec3) {
        let [old, new] =
            Cell::convert_pair(f32x4::from_array([from.x, from.z, to.x, to.z]), layer.cell_size());
        if old != new {
            self.relink(slot, layer, from, to);
        }
    }

    #[cold]
    fn relink(&mut self, slot: u32, layer: Layer, from: Vec3, to: Vec3) {
        self.remove(slot, layer, from);
        self.insert(slot, layer, to);
    }

    pub fn get_population(&self, layer: Layer) -> usize {
        self.layers[layer as usize].population
    }

    pub fn has_dense_cell(&self, layer: Layer) -> bool {
        self.layers[layer as usize].dense_cell_count > 0
    }

    /// How many slots [`Self::visit`] would visit.
    pub fn count(&self, layer: Layer, center: Vec3, radius: f32) -> usize {
        let heads = &self.layers[layer as usize].heads;
        let mut count = 0;
        visit_cells(heads, layer.cell_size(), center, radius, |head| count += head.count as usize);
        count
    }

    fn iter_cell(&self, head: CellHead) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(head.first), |&slot| {
            Some(self.links[slot as usize].next).filter(|&next| next != NO_SLOT)
        })
    }

    /// Iterates over the slots of `layer`, in unspecified order.
    pub fn iter_layer(&self, layer: Layer) -> impl Iterator<Item = u32> {
        self.layers[layer as usize].heads.values().flat_map(|&head| self.iter_cell(head))
    }

    /// Whether `predicate` holds for any slot that [`Self::visit`] would visit.
    pub fn any(&self, layer: Layer, center: Vec3, radius: f32, predicate: impl Fn(u32) -> bool) -> bool {
        let heads = &self.layers[layer as usize].heads;
        let mut is_found = false;
        visit_cells(heads, layer.cell_size(), center, radius, |head| {
            is_found = is_found || self.iter_cell(head).any(&predicate)
        });
        is_found
    }

    /// Visits every slot within the circle, and some beyond it, in unspecified order.
    pub fn visit(&self, layer: Layer, center: Vec3, radius: f32, mut visit: impl FnMut(u32)) {
        let heads = &self.layers[layer as usize].heads;
        visit_cells(heads, layer.cell_size(), center, radius, |head| {
            for slot in self.iter_cell(head) {
                visit(slot);
            }
        });
    }
}
