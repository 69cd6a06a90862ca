//! A uniform grid that finds the segments or boxes near a ray or a point.

use std::ops::Range;

use glam::Vec2;

use super::geometry::Segment;

const MAX_CELLS_PER_AXIS: f32 = 4096.0;

/// A segment is stored in every cell within this distance, in cells, to absorb rounding.
const CELL_EPSILON: f32 = 1e-3;

#[derive(Debug, Default)]
pub(crate) struct Grid {
    origin: Vec2,
    cells_per_meter: f32,
    columns: usize,
    rows: usize,
    /// The start index in `items` of each cell, followed by the end index of the last cell.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Grid {
    pub fn from_segments(segments: impl Iterator<Item = Segment> + Clone) -> Self {
        let mut grid = Self::with_bounds(
            segments.clone().map(|segment| (segment.from.min(segment.to), segment.from.max(segment.to))),
            0.0,
        );
        let mut entries = Vec::new();
        for (item, segment) in (0..).zip(segments) {
            grid.any_cell_along(segment, |cell| {
                entries.push((cell, item));
                false
            });
        }
        grid.fill_cells(entries);
        grid
    }

    /// Each box is a pair of its minimum and maximum corner.
    pub fn from_boxes(boxes: impl Iterator<Item = (Vec2, Vec2)> + Clone) -> Self {
        // With cells of the average box size, each box occupies only a few.
        let sizes = boxes.clone().map(|(min, max)| (max - min).max_element());
        let mut grid = Self::with_bounds(boxes.clone(), sizes.sum::<f32>() / boxes.clone().count() as f32);
        let mut entries = Vec::new();
        for (item, (min, max)) in (0..).zip(boxes) {
            entries.extend(grid.iter_cell_rows(min, max).flatten().map(|cell| (cell, item)));
        }
        grid.fill_cells(entries);
        grid
    }

    /// Returns an empty grid that covers `boxes`, with about one cell for each box.
    fn with_bounds(boxes: impl Iterator<Item = (Vec2, Vec2)> + Clone, min_cell_size: f32) -> Self {
        let Some((min, max)) =
            boxes.clone().reduce(|bounds, item| (bounds.0.min(item.0), bounds.1.max(item.1)))
        else {
            return Self::default();
        };
        let size = max - min + 2.0;
        let even_cell_size = (size.x * size.y / boxes.count() as f32).sqrt();
        let cell = even_cell_size.max(size.max_element() / MAX_CELLS_PER_AXIS).max(min_cell_size);
        let columns = (size.x / cell) as usize + 1;
        let rows = (size.y / cell) as usize + 1;
        Self { origin: min - 1.0, cells_per_meter: 1.0 / cell, columns, rows, ..Self::default() }
    }

    fn fill_cells(&mut self, mut entries: Vec<(usize, u32)>) {
        entries.sort_unstable();
        for (cell, item) in entries {
            self.starts.resize(cell + 1, self.items.len() as u32);
            self.items.push(item);
        }
        self.starts.resize(self.columns * self.rows + 1, self.items.len() as u32);
    }

    /// Whether `test` holds for an item near `ray`. Nearer items come first, and an item may be visited
    /// twice.
    pub fn any_along(&self, ray: Segment, mut test: impl FnMut(usize) -> bool) -> bool {
        !self.items.is_empty()
            && self.any_cell_along(ray, |cell| self.iter_items(cell..cell + 1).any(&mut test))
    }

    /// Returns every item within `radius` of `point` and some beyond it, possibly with duplicates.
    pub fn query_radius(&self, point: Vec2, radius: f32) -> impl Iterator<Item = usize> {
        self.query_box(point - radius, point + radius)
    }

    /// As [`query_radius`](Self::query_radius), for a box.
    pub fn query_box(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = usize> {
        self.iter_cell_rows(min, max).flat_map(|cells| self.iter_items(cells))
    }

    /// The cells that a box touches, a row at a time.
    fn iter_cell_rows(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = Range<usize>> {
        let low = self.to_cell_coordinates(min);
        let high = self.to_cell_coordinates(max);
        let cells = get_cell_range(low.x, high.x, self.columns).zip(get_cell_range(low.y, high.y, self.rows));
        let (columns, rows) =
            cells.map_or((0..0, 0..0), |((left, right), (top, bottom))| (left..right + 1, top..bottom + 1));
        rows.map(move |row| row * self.columns + columns.start..row * self.columns + columns.end)
    }

    fn iter_items(&self, cells: Range<usize>) -> impl Iterator<Item = usize> {
        let range = self.starts[cells.start] as usize..self.starts[cells.end] as usize;
        self.items[range].iter().map(|&item| item as usize)
    }

    fn to_cell_coordinates(&self, point: Vec2) -> Vec2 {
        (point - self.origin) * self.cells_per_meter
    }

    fn any_cell_along(&self, ray: Segment, mut test: impl FnMut(usize) -> bool) -> bool {
        let (from, to) = (self.to_cell_coordinates(ray.from), self.to_cell_coordinates(ray.to));
        let low = from.min(to);
        let high = from.max(to);
        let direction = to - from;
        let Some((top, bottom)) = get_cell_range(low.y, high.y, self.rows) else { return false };
        (0..=bottom - top).any(|offset| {
            let row = if direction.y < 0.0 { bottom - offset } else { top + offset };
            let mut left = low.x;
            let mut right = high.x;
            if top != bottom && direction.y != 0.0 {
                let x_at = |y: f32| from.x + direction.x * ((y - from.y) / direction.y).clamp(0.0, 1.0);
                let top_x = x_at(row as f32 - CELL_EPSILON);
                let bottom_x = x_at(row as f32 + 1.0 + CELL_EPSILON);
                left = top_x.min(bottom_x);
                right = top_x.max(bottom_x);
            }
            get_cell_range(left, right, self.columns).is_some_and(|(left, right)| {
                (0..=right - left).any(|offset| {
                    test(row * self.columns + if direction.x < 0.0 { right - offset } else { left + offset })
                })
            })
        })
    }
}

/// Returns the first and last of `count` cells that the interval from `low` to `high` touches.
fn get_cell_range(low: f32, high: f32, count: usize) -> Option<(usize, usize)> {
    let low = low - CELL_EPSILON;
    let high = high + CELL_EPSILON;
    (count > 0 && high >= 0.0 && low < count as f32).then(|| (low as usize, (high as usize).min(count - 1)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Whole numbers, so that many lie on the lines between cells and on each other.
    fn arbitrary_segment() -> impl Strategy<Value = Segment> {
        [-30..30, -30..30, -30..30, -30..30].prop_map(|[a, b, c, d]: [i32; 4]| {
            Segment::new(Vec2::new(a as f32, b as f32), Vec2::new(c as f32, d as f32))
        })
    }

    proptest! {
        #[test]
        fn a_ray_finds_every_segment_that_it_hits(walls in prop::collection::vec(arbitrary_segment(), 1..60), ray in arbitrary_segment()) {
            let grid = Grid::from_segments(walls.iter().copied());
            for (index, wall) in walls.iter().enumerate() {
                prop_assert!(wall.intersect_ray(ray).is_none() || grid.any_along(ray, |item| item == index));
                prop_assert!(wall.distance_to(ray.from) > 3.0 || grid.query_radius(ray.from, 3.0).any(|item| item == index));
            }
        }

        #[test]
        fn a_ray_finds_every_box_that_it_touches(diagonals in prop::collection::vec(arbitrary_segment(), 1..60), ray in arbitrary_segment()) {
            let boxes = diagonals.iter().map(|diagonal| (diagonal.from.min(diagonal.to), diagonal.from.max(diagonal.to)));
            let grid = Grid::from_boxes(boxes.clone());
            for (index, (min, max)) in boxes.enumerate() {
                let area = super::super::geometry::Area::Rectangle { min, max };
                prop_assert!(area.find_entry(ray).is_none() || grid.any_along(ray, |item| item == index));
                prop_assert!(!area.contains(ray.from) || grid.query_radius(ray.from, 0.0).any(|item| item == index));
            }
        }
    }
}
