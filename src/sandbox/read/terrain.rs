//! Floors, walls, areas, waypoints and groups.

use glam::{Vec2, Vec3};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::values::{MAX_MAGNITUDE, ReaderExt, unknown_name_problem};
use crate::sandbox::scenario::Group;
use crate::sandbox::timeline::Switch;
use crate::sandbox::world::floors::{Floor, Floors};
use crate::sandbox::world::geometry::{Area, HeightRange, Segment, Zone, to_xz};
use crate::sandbox::world::map::{Light, Map, SafeArea, Wall};
use crate::sandbox::world::water::{WaterVolume, WaterVolumes};
use crate::spec::Reader;
use crate::syntax::{Code, RawDiagnostic};
use crate::{Name, Waypoint, WaypointFlag};

/// Reads the map, except for the doors, which are read with the entities.
pub(super) fn read_map(elements: &[Reader<'_>]) -> Map {
    let mut map = Map::default();
    let mut id_spans = FxHashMap::default();
    for &element in elements {
        // Ids are unique within a kind. Lights and safe areas are one kind, because `<switch>` names both.
        let (kind, id) = match element.spec.name {
            "light" | "safe_area" => ("switch", element.get_name("id")),
            kind @ ("waypoint" | "path" | "sector" | "group") => (kind, element.get_name("id")),
            "bounds" => ("bounds", Some("")),
            _ => ("", None),
        };
        let span = element.get_span("id");
        if let Some(first) = id.and_then(|id| id_spans.insert((kind, id), span)) {
            let message = id
                .filter(|id| !id.is_empty())
                .map_or("a map has one <bounds>".into(), |id| format!("the id `{id}` is taken"));
            element.report(
                RawDiagnostic::new(Code::DuplicateName, span, message).with_related(first, "first here"),
            );
        }
        add_map_element(&mut map, element);
    }
    let elements_named = |name| elements.iter().copied().filter(move |element| element.spec.name == name);
    let ramps: Vec<_> =
        elements_named("ramp").filter_map(|element| Some((element, read_ramp(element)?))).collect();
    map.floors = Floors::new(
        elements_named("floor").filter_map(read_floor).chain(ramps.iter().map(|entry| entry.1)).collect(),
    );
    for (element, ramp) in ramps {
        let ends = [("from", 0.0), ("to", ramp.length())];
        for (end, _) in
            ends.into_iter().filter(|&(_, distance)| !map.floors.is_ramp_end_connected(&ramp, distance))
        {
            let problem = RawDiagnostic::new(
                Code::OffTheFloor,
                element.get_span(end),
                "this end of the ramp meets no floor",
            );
            element.report(problem.help("put it on a <floor> or at its edge, with the same Y"));
        }
    }
    map.water = WaterVolumes::new(elements_named("water").filter_map(read_water_volume).collect());
    map.waypoints = read_waypoints(&elements_named("waypoint").collect::<Vec<_>>());
    map
}

/// Returns the targets of `<switch>`, by id.
pub(super) fn collect_switches(map: &Map) -> IndexMap<Name, Switch> {
    let lights = map
        .lights
        .iter()
        .enumerate()
        .filter_map(|(index, light)| Some((light.id.clone()?, Switch::Light(index))));
    let areas = map
        .safe_areas
        .iter()
        .enumerate()
        .map(|(index, safe_area)| (safe_area.id.clone(), Switch::SafeArea(index)));
    [("ambient".into(), Switch::Ambient)].into_iter().chain(lights).chain(areas).collect()
}

fn add_map_element(map: &mut Map, element: Reader<'_>) -> Option<()> {
    let empty_zone =
        Zone { area: Area::Circle { center: Vec2::ZERO, radius: 0.0 }, height_range: HeightRange::default() };
    match element.spec.name {
        "wall" => {
            let points = [
                vec![element.read_position("from")?],
                element.read_points("via"),
                vec![element.read_position("to")?],
            ]
            .concat();
            for ends in points.windows(2) {
                map.walls.push(read_wall(element, ends[0], ends[1]));
            }
        }
        "bounds" => map.bounds = read_rectangle(element),
        "unwalkable" => map.holes.push(read_zone(element)?),
        "light" => map.lights.push(Light {
            id: element.read_name("id"),
            position: element.read_position("pos").unwrap_or_default(),
            radius: element.read_f32_in("radius", 0.01, MAX_MAGNITUDE).unwrap_or(1.0),
            level: element.read_f32_in("level", 0.0, 1.0).unwrap_or(1.0),
            starts_on: element.is_true("on"),
        }),
        "safe_area" => {
            let zone = read_zone(element).unwrap_or(empty_zone);
            map.safe_areas.push(SafeArea {
                id: element.read_name("id")?,
                zone,
                starts_on: element.is_true("on"),
            });
        }
        "region" => map
            .regions
            .entry(element.read_name("id")?)
            .or_default()
            .push(read_zone(element).unwrap_or(empty_zone)),
        "path" => {
            map.paths.insert(element.read_name("id")?, element.read_points("points"));
        }
        "sector" => {
            map.sectors.insert(element.read_name("id")?, element.read_position("origin")?);
        }
        _ => {}
    }
    Some(())
}

pub(super) fn read_wall(element: Reader<'_>, from: Vec3, to: Vec3) -> Wall {
    if to_xz(from) == to_xz(to) {
        let message = format!("this <{}> has a stretch with no length", element.spec.name);
        element.report_bad_value(
            "to",
            message,
            "points are `x,y,z` with Y up, so the ends must differ in X or Z",
        );
    }
    Wall {
        line: Segment::new(to_xz(from), to_xz(to)),
        height_range: read_height_range(element, "from"),
        glass: element.is_true("glass"),
    }
}

fn read_rectangle(element: Reader<'_>) -> Option<Area> {
    let from = to_xz(element.read_position("from")?);
    let to = to_xz(element.read_position("to")?);
    if from.cmpeq(to).any() {
        element.report_bad_value(
            "to",
            "the rectangle has no area",
            "points are `x,y,z` with Y up, so the corners must differ in X and Z",
        );
    }
    Some(Area::Rectangle { min: from.min(to), max: from.max(to) })
}

fn read_floor(element: Reader<'_>) -> Option<Floor> {
    let (min, max) = read_rectangle(element)?.extent();
    let y = element.read_position("from")?.y;
    if element.read_position("to")?.y != y {
        element.report_bad_value(
            "to",
            "a <floor> is level, so its corners need the same Y",
            "a <ramp> can slope",
        );
    }
    Some(Floor::level(min, max, y))
}

fn read_water_volume(element: Reader<'_>) -> Option<WaterVolume> {
    let from = element.read_position("from")?;
    let to = element.read_position("to")?;
    if from.cmpeq(to).any() {
        element.report_bad_value(
            "to",
            "the water has no volume",
            "the corners of its box must differ in X, Y and Z",
        );
    }
    Some(WaterVolume { min: from.min(to), max: from.max(to) })
}

fn read_ramp(element: Reader<'_>) -> Option<Floor> {
    let from = element.read_position("from")?;
    let to = element.read_position("to")?;
    if to_xz(from).distance(to_xz(to)) < 0.01 {
        let help = "points are `x,y,z` with Y up, so the ends must differ in X or Z";
        element.report_bad_value("to", "this <ramp> has no length, as seen from above", help);
        return None;
    }
    Some(Floor::ramp(from, to, element.read_f32_in("width", 0.1, MAX_MAGNITUDE)?))
}

/// Reads `height`, measured from the Y of the attribute `point`.
fn read_height_range(element: Reader<'_>, point: &str) -> HeightRange {
    HeightRange {
        base_y: element.read_position(point).unwrap_or_default().y,
        height: element.read_f32_in("height", 0.01, MAX_MAGNITUDE),
    }
}

fn read_zone(element: Reader<'_>) -> Option<Zone> {
    Some(Zone {
        height_range: read_height_range(element, if element.has("from") { "from" } else { "pos" }),
        area: read_area(element)?,
    })
}

fn read_area(element: Reader<'_>) -> Option<Area> {
    match ["from", "to", "radius", "pos"].map(|attribute| element.has(attribute)) {
        [true, true, false, false] => read_rectangle(element),
        [false, false, true, _] => Some(Area::Circle {
            center: to_xz(element.read_position("pos")?),
            radius: element.read_non_negative("radius")?,
        }),
        _ => {
            let message =
                format!("<{}> needs either `from` and `to`, or `pos` and `radius`", element.spec.name);
            element.report(RawDiagnostic::new(Code::MissingAttribute, element.element.span, message));
            None
        }
    }
}

pub(super) fn read_group(element: Reader<'_>) -> Option<Group> {
    let memories = element.children().filter_map(|memory| {
        Some((memory.read_name("name")?, memory.read_position("pos")?, memory.read_non_negative("radius")?))
    });
    let resource = element.read_name("resource");
    Some(Group {
        span: element.element.span,
        memories: memories.collect(),
        home: element.read_position("home").zip(element.read_non_negative("radius")),
        resource: resource.clone().zip(element.read_name("resource_area").or(resource)),
        buffers: element.read_texts("buffers"),
        name: element.read_name("id")?,
    })
}

fn read_waypoints(elements: &[Reader<'_>]) -> Vec<Waypoint> {
    let ids: IndexMap<_, _> = elements
        .iter()
        .enumerate()
        .map(|(index, element)| (element.get_name("id").unwrap_or(""), index))
        .collect();
    // For each waypoint, its link targets and whether each is a teleport. A link that both ends declare
    // counts once.
    let mut links = vec![IndexMap::new(); elements.len()];
    for (from, &element) in elements.iter().enumerate() {
        for attribute in ["links", "one_way", "teleports"] {
            for name in element.get_names(attribute) {
                let Some(&to) = ids.get(name.text) else {
                    element.report(unknown_name_problem(name, "waypoint", ids.keys().copied()));
                    continue;
                };
                links[from].insert(to, attribute == "teleports");
                if attribute == "links" {
                    links[to].entry(from).or_insert(false);
                }
            }
        }
    }
    let build = |(&element, links): (&Reader<'_>, IndexMap<usize, bool>)| {
        let mut waypoint = Waypoint::new(
            element.get_name("id").unwrap_or(""),
            element.read_position("pos").unwrap_or_default(),
        );
        if let Some(group) = element.read_name("group") {
            waypoint = waypoint.group(group);
        }
        let flags = element.get_keywords("flags");
        for &(_, flag) in WaypointFlag::ALL.iter().filter(|(name, _)| flags.contains(name)) {
            waypoint = waypoint.flag(flag);
        }
        for (alias, heading) in element.read_numbers("aliases") {
            waypoint = waypoint.alias(alias, heading.rem_euclid(360.0) as f32);
        }
        for (to, is_teleport) in links {
            waypoint = if is_teleport { waypoint.teleport_link(to) } else { waypoint.link(to) };
        }
        waypoint.radius(element.read_non_negative("radius").unwrap_or(0.0))
    };
    elements.iter().zip(links).map(build).collect()
}
