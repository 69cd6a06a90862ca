//! A random map: a grid of cells, each with one obstacle or none. The lanes between the cells are always open.

use std::fmt::Write;

use glam::DVec3;

use super::Rng;

const GRID_SIZE: usize = 3;
/// The distance between lanes, in meters. No obstacle is within 2 m of a lane.
const CELL_SIZE: f64 = 12.0;

#[derive(Default)]
pub struct Map {
    pub xml: String,
    /// The intersections of the lanes.
    pub crossings: Vec<DVec3>,
    /// Positions in rooms, on islands and on platforms.
    pub enclosed_positions: Vec<DVec3>,
    pub doors: Vec<String>,
    /// The center of a glass pane that is parallel to the X axis.
    pub pane: DVec3,
    /// The center of a glass cage that is narrower than any attack range.
    pub cage: DVec3,
    /// The center of an unwalkable area.
    pub island: DVec3,
}

pub fn format_point(position: DVec3) -> String {
    format!("{:.2},{:.2},{:.2}", position.x, position.y, position.z)
}

impl Map {
    pub fn generate(rng: &mut Rng) -> Self {
        let mut map = Self::default();
        let corner = |x: usize, z: usize| DVec3::new(x as f64, 0.0, z as f64) * CELL_SIZE;
        let grid = |size: usize| (0..size * size).map(move |index| corner(index % size, index / size));
        map.crossings.extend(grid(GRID_SIZE + 1));
        let mut cells: Vec<_> =
            grid(GRID_SIZE).map(|corner| corner + DVec3::new(0.5, 0.0, 0.5) * CELL_SIZE).collect();
        map.pane = cells.swap_remove(rng.gen_index(cells.len()));
        map.cage = cells.swap_remove(rng.gen_index(cells.len()));
        map.island = cells.swap_remove(rng.gen_index(cells.len()));

        let half_size = rng.gen_range(1.5, 4.0);
        map.add_walls(map.pane, &[(-half_size, 0.0), (half_size, 0.0)], r#"glass="yes""#);
        let bars = [(-0.6, -0.6), (0.6, -0.6), (0.6, 0.6), (-0.6, 0.6), (-0.6, -0.6)];
        map.add_walls(map.cage, &bars, r#"glass="yes""#);
        map.add_element(format!(r#"<unwalkable pos="{}" radius="4"/>"#, format_point(map.island)));
        let has_storeys = rng.gen_one_in(3);
        if has_storeys {
            map.add_element(r#"<floor from="-150,0,-150" to="190,0,190"/>"#.into());
        }
        for center in cells {
            match rng.gen_index(5) {
                0 | 1 if has_storeys => map.add_platform(center, rng),
                0 | 2 => map.add_room(center, rng),
                3 => {
                    let corners = [(); 3].map(|()| (rng.gen_range(-4.0, 4.0), rng.gen_range(-4.0, 4.0)));
                    map.add_walls(
                        center,
                        &corners,
                        rng.choose::<&str>(&["", r#"glass="yes""#, r#"height="1""#]),
                    );
                }
                _ => {}
            }
        }
        map.enclosed_positions.push(map.island);
        let locker = *rng.choose(&map.crossings) + DVec3::X;
        map.add_element(format!(r#"<hiding_spot id="locker" pos="{}"/>"#, format_point(locker)));
        for kind in ["cover", "lair", "well", "table", "water"] {
            let position = format_point(map.choose_position(rng));
            map.add_element(format!(r#"<location type="{kind}" pos="{position}"/>"#));
        }
        map
    }

    pub fn get_cell_corner(&self, cell: DVec3) -> DVec3 {
        cell - DVec3::new(0.5, 0.0, 0.5) * CELL_SIZE
    }

    pub fn choose_position(&self, rng: &mut Rng) -> DVec3 {
        let positions = if rng.gen_one_in(3) { &self.enclosed_positions } else { &self.crossings };
        *rng.choose(positions) + DVec3::new(rng.gen_range(-1.0, 1.0), 0.0, rng.gen_range(-1.0, 1.0))
    }

    fn add_element(&mut self, element: String) {
        writeln!(self.xml, "  {element}").unwrap();
    }

    fn add_walls(&mut self, center: DVec3, corners: &[(f64, f64)], attributes: &str) {
        for pair in corners.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|(x, z)| format_point(center + DVec3::new(x, 0.0, z)));
            self.add_element(format!(r#"<wall from="{from}" to="{to}" {attributes}/>"#));
        }
    }

    fn add_room(&mut self, center: DVec3, rng: &mut Rng) {
        let half_size = rng.gen_range(2.0, 4.0);
        let id = format!("door{}", self.doors.len());
        let corners = [
            (1.0, half_size),
            (half_size, half_size),
            (half_size, -half_size),
            (-half_size, -half_size),
            (-half_size, half_size),
            (-1.0, half_size),
        ];
        self.add_walls(center, &corners, rng.choose::<&str>(&["", r#"glass="yes""#]));
        let [from, to] = [-1.0, 1.0].map(|x| format_point(center + DVec3::new(x, 0.0, half_size)));
        let state = rng.choose(&["open", "closed", "locked"]);
        self.add_element(format!(r#"<door id="{id}" from="{from}" to="{to}" state="{state}"/>"#));
        self.doors.push(id);
        self.enclosed_positions.push(center);
    }

    /// Adds a raised platform. One in three has no ramp.
    fn add_platform(&mut self, center: DVec3, rng: &mut Rng) {
        let height = rng.gen_range(2.0, 3.0);
        let format_offset = |x, y, z| format_point(center + DVec3::new(x, y, z));
        self.add_element(format!(
            r#"<floor from="{}" to="{}"/>"#,
            format_offset(-4.0, height, -2.0),
            format_offset(0.0, height, 2.0)
        ));
        if !rng.gen_one_in(3) {
            self.add_element(format!(
                r#"<ramp from="{}" to="{}" width="2"/>"#,
                format_offset(4.0, 0.0, 0.0),
                format_offset(0.0, height, 0.0)
            ));
        }
        self.enclosed_positions.push(center + DVec3::new(-2.0, height, 0.0));
    }
}
