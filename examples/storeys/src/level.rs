//! Builds the navmesh and the colliders from a floor plan.

use std::collections::HashMap;

use landmass::{CoordinateSystem, NavigationMesh, PointSampleDistance3d};
use npctype::Vec3;
use parry3d::math::Vector;
use parry3d::shape::TriMesh;

/// The distance between two floors, in meters.
pub const STOREY_HEIGHT: f32 = 2.8;

/// Ground floor first. A tile is one meter; X runs to the right and Z down the page. `#` is a wall, `>` and `<`
/// are stairs that rise that way, a space is a stairwell, and `,` is floor that is too near to either to walk on.
const FLOOR_PLAN: [[&str; 12]; 3] = [
    [
        "####################",
        "#.........>>>>>>,..#",
        "#.........>>>>>>,..#",
        "#.........,,,,,,,..#",
        "#.......#..........#",
        "#.......#..........#",
        "#.......#..........#",
        "#.......#..........#",
        "#.......#..........#",
        "#..................#",
        "#..................#",
        "####################",
    ],
    [
        "####################",
        "#........,      ...#",
        "#........,      ...#",
        "#........,,,,,,,...#",
        "#..................#",
        "#..................#",
        "#.......########...#",
        "#..................#",
        "#........,,,,,,,...#",
        "#........,<<<<<<...#",
        "#........,<<<<<<...#",
        "####################",
    ],
    [
        "####################",
        "#..................#",
        "#..................#",
        "#..................#",
        "#..................#",
        "#..................#",
        "#..................#",
        "#..................#",
        "#.........,,,,,,,..#",
        "#.........      ,..#",
        "#.........      ,..#",
        "####################",
    ],
];

/// The X range that each flight of stairs covers.
const STAIRS_MIN_X: f32 = 10.0;
const STAIRS_MAX_X: f32 = 16.0;

/// Converts between the interpreter's Y-up coordinates and landmass's Z-up coordinates.
pub struct YUp;

impl CoordinateSystem for YUp {
    type Coordinate = Vec3;
    type SampleDistance = PointSampleDistance3d;

    const FLIP_POLYGONS: bool = false;

    fn to_landmass(point: &Vec3) -> Vec3 {
        Vec3::new(point.x, -point.z, point.y)
    }

    fn from_landmass(point: &Vec3) -> Vec3 {
        Vec3::new(point.x, point.z, -point.y)
    }
}

/// Converts through an array, because parry3d uses another version of glam.
pub fn to_parry_vector(point: Vec3) -> Vector {
    point.to_array().into()
}

struct Tile {
    storey: usize,
    row: usize,
    column: usize,
}

impl Tile {
    fn iter_all() -> impl Iterator<Item = Self> {
        let iter_row =
            |storey, row| (0..FLOOR_PLAN[0][0].len()).map(move |column| Self { storey, row, column });
        (0..FLOOR_PLAN.len())
            .flat_map(move |storey| (0..FLOOR_PLAN[0].len()).flat_map(move |index| iter_row(storey, index)))
    }

    fn get_symbol(&self) -> u8 {
        let row = FLOOR_PLAN[self.storey].get(self.row);
        row.and_then(|row| row.as_bytes().get(self.column)).copied().unwrap_or(b' ')
    }

    /// Returns the surface point at `x_offset` and `z_offset`, each from 0 to 1, within the tile.
    fn get_point(&self, x_offset: f32, z_offset: f32) -> Vec3 {
        let x = self.column as f32 + x_offset;
        let storey_fraction = match (self.get_symbol(), (x - STAIRS_MIN_X) / (STAIRS_MAX_X - STAIRS_MIN_X)) {
            (b'>', fraction) => fraction,
            (b'<', fraction) => 1.0 - fraction,
            _ => 0.0,
        };
        Vec3::new(x, (self.storey as f32 + storey_fraction) * STOREY_HEIGHT, self.row as f32 + z_offset)
    }

    /// Returns the corners in counterclockwise order, seen from above.
    fn get_corners(&self) -> [Vec3; 4] {
        [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)]
            .map(|(x_offset, z_offset)| self.get_point(x_offset, z_offset))
    }
}

/// Builds one polygon for each walkable tile. Adjacent polygons share vertices, which connects them.
pub fn build_navmesh() -> NavigationMesh<YUp> {
    let mut vertices = Vec::new();
    let mut vertex_indices = HashMap::new();
    let mut get_vertex_index = |point: Vec3| {
        *vertex_indices.entry((point * 100.0).round().as_ivec3()).or_insert_with(|| {
            vertices.push(point);
            vertices.len() - 1
        })
    };
    let walkable_tiles = Tile::iter_all().filter(|tile| b".<>".contains(&tile.get_symbol()));
    let polygons: Vec<_> =
        walkable_tiles.map(|tile| tile.get_corners().map(&mut get_vertex_index).to_vec()).collect();
    NavigationMesh { vertices, polygon_type_indices: vec![0; polygons.len()], polygons, height_mesh: None }
}

/// Builds a mesh of the floors, the stairs, and a wall between the centers of each pair of adjacent wall tiles.
pub fn build_colliders() -> TriMesh {
    let mut quads: Vec<_> =
        Tile::iter_all().filter(|tile| tile.get_symbol() != b' ').map(|tile| tile.get_corners()).collect();
    for tile in Tile::iter_all().filter(|tile| tile.get_symbol() == b'#') {
        let neighbors = [Tile { row: tile.row + 1, ..tile }, Tile { column: tile.column + 1, ..tile }];
        for neighbor in neighbors.iter().filter(|neighbor| neighbor.get_symbol() == b'#') {
            let from = tile.get_point(0.5, 0.5);
            let to = neighbor.get_point(0.5, 0.5);
            let up = Vec3::Y * STOREY_HEIGHT;
            quads.push([from, to, to + up, from + up]);
        }
    }
    let triangles = (0..quads.len() as u32)
        .flat_map(|quad| [[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|corner| 4 * quad + corner)));
    TriMesh::new(quads.iter().flatten().map(|&point| to_parry_vector(point)).collect(), triangles.collect())
        .expect("`FLOOR_PLAN` must have tiles")
}
