//! Per-tick k-d trees, so that a nearest-neighbor search does not scan a whole crowd.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::api::Handle;
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::Entity;
use crate::runtime::spatial::grid::Layer;
use crate::runtime::spatial::kd_tree::{KdTree, NearestQuery, SearchLimit, TagMask, TreePoint};

/// A search whose grid cells hold at most this many bodies scans them all.
const MAX_LINEAR_SCAN: usize = 64;

/// The cost of adding one body to a tree, in bodies scanned.
const BUILD_COST: usize = 16;

/// One k-d tree for each layer, valid for one tick. It changes no result.
#[derive(Default)]
pub(crate) struct DenseIndex {
    trees: [KdTree; Layer::ALL.len()],
    /// For each layer, the total number of bodies in the cells of this tick's searches that exceeded
    /// `MAX_LINEAR_SCAN`.
    scanned_counts: [AtomicUsize; Layer::ALL.len()],
    /// The population of each layer at the previous call of [`Self::build`].
    previous_populations: [usize; Layer::ALL.len()],
}

impl DenseIndex {
    /// Builds the tree of each layer where it would have saved work in the previous tick. That count says nothing
    /// about a new crowd, so a layer with a dense cell also gets a tree if its population has at least doubled
    /// and `has_senses` says that something may search it.
    pub fn build(&mut self, bodies: &Bodies, has_senses: impl Fn() -> bool) {
        for layer in Layer::ALL {
            let index = layer as usize;
            let population = bodies.grid().get_population(layer);
            let previous_population = std::mem::replace(&mut self.previous_populations[index], population);
            let scanned_count = std::mem::take(self.scanned_counts[index].get_mut());
            let is_new_crowd =
                bodies.grid().has_dense_cell(layer) && population >= 2 * previous_population && has_senses();
            if is_new_crowd || scanned_count > BUILD_COST * population {
                let entities = bodies.grid().iter_layer(layer).filter_map(|slot| bodies.get_by_slot(slot));
                self.trees[index].rebuild(entities.map(|(handle, entity)| {
                    TreePoint {
                        position: entity.position,
                        index: handle.slot,
                        order: handle.serial.get(),
                        tags: bodies
                            .get_cold_data(entity)
                            .tags
                            .as_ref()
                            .map_or(TagMask::UNTAGGED, |tags| tags.get_mask()),
                    }
                }));
            }
        }
    }

    /// Must be called before any body moves, since the trees hold copies of the positions.
    pub fn clear(&mut self) {
        for tree in &mut self.trees {
            tree.clear();
        }
    }

    /// As [`KdTree::search`], for the bodies of `layer`. Falls back on the grid if the layer has no tree.
    pub fn search<'b>(
        &self,
        bodies: &'b Bodies,
        layer: Layer,
        query: &NearestQuery,
        mut visit: impl FnMut(Handle, &'b Entity) -> SearchLimit,
    ) {
        let grid = bodies.grid();
        let tree = &self.trees[layer as usize];
        let scanned_count =
            if grid.has_dense_cell(layer) { grid.count(layer, query.center, query.range) } else { 0 };
        if scanned_count > MAX_LINEAR_SCAN {
            self.scanned_counts[layer as usize].fetch_add(scanned_count, Ordering::Relaxed);
            if !tree.is_empty() {
                return tree.search(query, |point| {
                    bodies
                        .get_by_slot(point.index)
                        .map_or(query.get_limit(), |(handle, entity)| visit(handle, entity))
                });
            }
        }
        bodies.visit_cells_near(layer, query.center, query.range, |handle, entity| _ = visit(handle, entity));
    }
}
