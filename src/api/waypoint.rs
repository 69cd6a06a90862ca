//! The waypoint graph that `<wander>` traverses.

use glam::Vec3;

use crate::table::{Name, WaypointFlag};

/// A node of the game's waypoint graph. Links refer to other waypoints by their index in
/// [`World::waypoints`](crate::World::waypoints).
#[derive(Clone, Debug)]
#[must_use]
pub struct Waypoint {
    pub(crate) name: Name,
    pub(crate) position: Vec3,
    pub(crate) radius: f32,
    pub(crate) group: Option<Name>,
    pub(crate) flags: u16,
    pub(crate) aliases: Vec<(Name, f32)>,
    pub(crate) links: Vec<WaypointLink>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WaypointLink {
    pub to: usize,
    pub teleport: bool,
}

impl Waypoint {
    /// Creates a waypoint with no links.
    pub fn new(name: impl Into<Name>, position: impl Into<Vec3>) -> Self {
        Self {
            name: name.into(),
            position: position.into(),
            radius: 0.0,
            group: None,
            flags: 0,
            aliases: Vec::new(),
            links: Vec::new(),
        }
    }

    /// Sets the radius, in meters, within which NPCs spread out around the waypoint.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets the group, for `<locate obj="waypoint:group:…">`.
    pub fn group(self, group: impl Into<Name>) -> Self {
        Self { group: Some(group.into()), ..self }
    }

    /// Adds a flag that `<wander>` can filter on.
    pub fn flag(self, flag: WaypointFlag) -> Self {
        Self { flags: self.flags | flag.bit(), ..self }
    }

    /// Adds an alternative `name`, with an associated `heading`.
    pub fn alias(mut self, name: impl Into<Name>, heading: f32) -> Self {
        self.aliases.push((name.into(), heading));
        self
    }

    /// Adds a one-way link to the waypoint at index `to`, traversed by walking.
    pub fn link(mut self, to: usize) -> Self {
        self.links.push(WaypointLink { to, teleport: false });
        self
    }

    /// Adds a one-way link to the waypoint at index `to`, traversed by teleporting.
    pub fn teleport_link(mut self, to: usize) -> Self {
        self.links.push(WaypointLink { to, teleport: true });
        self
    }
}
