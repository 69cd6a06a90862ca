//! Waypoints and named paths. The interpreter borrows them as slices, so the game sets them in advance instead of
//! through callbacks.

use std::collections::HashMap;
use std::sync::Arc;

use npctype::{Error, Name, Vec3, Waypoint, WaypointFlag};

use crate::errors::{Failure, Result, npctype_result};
use crate::ffi::{Handle, Ptr, Raw, Text, match_raw_enum};
use crate::interpreter::npctype_interpreter;
use crate::space::{Space, npctype_vec3};

#[derive(Clone, Default)]
pub struct Map {
    pub waypoints: Vec<Waypoint>,
    pub paths: HashMap<Name, Vec<Vec3>>,
}

/// What `<wander>` can filter waypoints on.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum npctype_waypoint_flag {
    /// Below ground.
    Underground = 0,
    /// Below water.
    Underwater = 1,
    /// On private land.
    Private = 2,
    /// On public land.
    Public = 3,
    /// In a city.
    City = 4,
    /// In a building.
    Indoor = 5,
    /// On a footpath.
    Path = 6,
    /// On a road.
    Road = 7,
    /// On the ground.
    Ground = 8,
}

/// A one-way link between waypoints.
#[repr(C)]
pub struct npctype_link {
    /// An index into the array of waypoints.
    pub to: u32,
    /// The link is traversed by teleporting instead of walking.
    pub teleport: bool,
}

/// Another name for a waypoint, which comes with a heading.
#[repr(C)]
pub struct npctype_alias {
    pub name: Text,
    pub heading: f32,
}

/// A node of the graph that `<wander>` uses. Every member except `name` can be zero.
#[repr(C)]
pub struct npctype_waypoint {
    pub name: Text,
    pub position: npctype_vec3,
    /// Walkers spread out within this distance of it.
    pub radius: f32,
    pub group: Text,
    pub links: Ptr<npctype_link>,
    pub link_count: usize,
    pub flags: Ptr<Raw<npctype_waypoint_flag>>,
    pub flag_count: usize,
    pub aliases: Ptr<npctype_alias>,
    pub alias_count: usize,
}

fn require_finite(number: f32) -> Result<f32> {
    if number.is_finite() { Ok(number) } else { Err(Error::NotFinite.into()) }
}

fn convert_point(space: &Space, point: npctype_vec3) -> Result<Vec3> {
    let position = space.point_in(point);
    if position.is_finite() { Ok(position) } else { Err(Error::NotFinite.into()) }
}

fn convert_waypoint(space: &Space, node: &npctype_waypoint, waypoint_count: usize) -> Result<Waypoint> {
    let name = node.name.get("name")?;
    let mut waypoint = Waypoint::new(name, convert_point(space, node.position)?)
        .radius(require_finite(space.length_in(node.radius))?);
    if let Some(group) = node.group.get_optional("group")? {
        waypoint = waypoint.group(group);
    }
    for link in node.links.slice(node.link_count, "links")? {
        let target_index = link.to as usize;
        if target_index >= waypoint_count {
            return Err(Failure::invalid_argument(format!(
                "waypoint `{name}` links to index {target_index}, of {waypoint_count} waypoints"
            )));
        }
        waypoint =
            if link.teleport { waypoint.teleport_link(target_index) } else { waypoint.link(target_index) };
    }
    for &flag in node.flags.slice(node.flag_count, "flags")? {
        waypoint = waypoint.flag(match_raw_enum!(flag, npctype_waypoint_flag {
            Underground => WaypointFlag::Underground,
            Underwater => WaypointFlag::Underwater,
            Private => WaypointFlag::Private,
            Public => WaypointFlag::Public,
            City => WaypointFlag::City,
            Indoor => WaypointFlag::Indoor,
            Path => WaypointFlag::Path,
            Road => WaypointFlag::Road,
            Ground => WaypointFlag::Ground,
        }));
    }
    for alias in node.aliases.slice(node.alias_count, "aliases")? {
        waypoint = waypoint.alias(alias.name.get("name")?, require_finite(space.heading_in(alias.heading))?);
    }
    Ok(waypoint)
}

/// Replaces the waypoint graph. Like all level data, it is not saved, and a restore keeps it.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_waypoints(
    npcs: Handle<npctype_interpreter>,
    waypoints: Ptr<npctype_waypoint>,
    count: usize,
) -> npctype_result {
    npcs.call(|state| {
        let nodes = waypoints.slice(count, "waypoints")?.iter();
        let waypoints =
            nodes.map(|node| convert_waypoint(&state.space, node, count)).collect::<Result<_>>()?;
        Arc::make_mut(&mut state.map).waypoints = waypoints;
        Ok(())
    })
}

/// Sets the `points` of the path `name`, for `<movepath>`. A `count` of 0 removes the path. Paths are not saved.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_path(
    npcs: Handle<npctype_interpreter>,
    name: Text,
    points: Ptr<npctype_vec3>,
    count: usize,
) -> npctype_result {
    npcs.call(|state| {
        let name = Name::new(name.get("name")?);
        let points = points
            .slice(count, "points")?
            .iter()
            .map(|&point| convert_point(&state.space, point))
            .collect::<Result<_>>()?;
        let paths = &mut Arc::make_mut(&mut state.map).paths;
        if count == 0 {
            paths.remove(&name);
        } else {
            paths.insert(name, points);
        }
        Ok(())
    })
}
