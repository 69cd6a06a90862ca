//! The `World` trait, implemented with the game's callbacks.

use npctype::{
    Budget, EntityId, Glass, Medium, Name, OpenPlain, Route, Sighting, Sightline, Vec3, Waypoint, World,
};
use smallvec::SmallVec;

use crate::bodies::ApplyOptional;
use crate::errors::{Result, npctype_result};
use crate::ffi::{Context, Handle, Out, Ptr, Raw, Text};
use crate::interpreter::npctype_interpreter;
use crate::map::Map;
use crate::space::{Space, entity_or_none, npctype_entity, npctype_vec3, optional_entity};

/// The query of `reachable`. Its members mean the same as in `npctype_command`.
#[repr(C)]
pub struct npctype_route {
    /// The entity that would follow the route.
    pub entity: npctype_entity,
    pub from: npctype_vec3,
    pub to: npctype_vec3,
    pub avoid: Ptr<npctype_entity>,
    pub avoid_count: usize,
    pub flying: bool,
    pub swimming: bool,
    pub avoid_safe_areas: bool,
}

/// The query of `sightline`.
#[repr(C)]
pub struct npctype_sightline {
    /// The same whenever an NPC repeats this query. Use it as the key of a pending raycast.
    pub key: u64,
    /// The body at `from`. For a line between two bare points, the NPC that asks.
    pub viewer: npctype_entity,
    /// The body at `to`, or `NPCTYPE_NO_ENTITY` for a bare point.
    pub target: npctype_entity,
    pub from: npctype_vec3,
    pub to: npctype_vec3,
    /// `from` and `to`, raised to eye level.
    pub eye: npctype_vec3,
    pub aim: npctype_vec3,
    pub through_glass: bool,
}

/// The result of a sightline query.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum npctype_sighting {
    /// The line is obstructed.
    Blocked = 0,
    /// The line is unobstructed.
    Clear = 1,
    /// Not known yet. The NPC uses the previous result and queries again. Any other number is treated as this.
    #[expect(dead_code, reason = "only the game makes it")]
    Pending = 2,
}

/// The medium that a type moves through.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum npctype_medium {
    /// It walks.
    Ground = 0,
    /// It flies.
    Air = 1,
    /// It swims.
    Water = 2,
}

impl From<Medium> for npctype_medium {
    fn from(medium: Medium) -> Self {
        match medium {
            Medium::Air => Self::Air,
            Medium::Water => Self::Water,
            _ => Self::Ground,
        }
    }
}

/// The game's geometry and data. Every callback can be null, and with none the world is an open, lit plain.
///
/// Points are at the feet. A pointer that a callback is given lasts until it returns. A callback must return
/// normally, with no exception or `longjmp`, and cannot use the interpreter that asks.
#[repr(C)]
#[derive(Default)]
pub struct npctype_world {
    pub size: u32,
    /// The first argument of every callback.
    pub context: Context,
    /// Whether nothing blocks the view between two points.
    pub line_of_sight: Option<
        extern "C" fn(context: Context, from: npctype_vec3, to: npctype_vec3, through_glass: bool) -> bool,
    >,
    /// Replaces `line_of_sight`, for a game that ignores the bodies' colliders, caches results, or raycasts
    /// asynchronously.
    pub sightline:
        Option<extern "C" fn(context: Context, line: Ptr<npctype_sightline>) -> Raw<npctype_sighting>>,
    /// The number of walls that a sound passes. By default 1 if `line_of_sight` returns false.
    pub walls_between: Option<extern "C" fn(context: Context, from: npctype_vec3, to: npctype_vec3) -> u32>,
    /// The light at a point, from 0 to 1.
    pub light: Option<extern "C" fn(context: Context, at: npctype_vec3) -> f32>,
    /// How well an entity can be seen, from 0 to 1. By default the light where it is.
    pub visibility: Option<extern "C" fn(context: Context, entity: npctype_entity, at: npctype_vec3) -> f32>,
    /// Projects `point`, a goal that an NPC has generated, onto the nearest ground or into free air or water.
    /// Returns false if there is none nearby.
    pub ground: Option<
        extern "C" fn(
            context: Context,
            entity: npctype_entity,
            medium: npctype_medium,
            point: Out<npctype_vec3>,
        ) -> bool,
    >,
    /// Whether an NPC that walks could stand there.
    pub walkable: Option<extern "C" fn(context: Context, at: npctype_vec3) -> bool>,
    /// Whether there is a path.
    pub reachable: Option<extern "C" fn(context: Context, route: Ptr<npctype_route>) -> bool>,
    /// Whether a point is in a safe area that is switched on.
    pub is_safe: Option<extern "C" fn(context: Context, at: npctype_vec3) -> bool>,
    /// Whether a point is in a region.
    pub in_region: Option<extern "C" fn(context: Context, region: Text, at: npctype_vec3) -> bool>,
    /// Turns two random numbers from 0 to 1 into a point in or near a region; false if it has none.
    pub region_point: Option<
        extern "C" fn(context: Context, region: Text, u: f32, v: f32, point: Out<npctype_vec3>) -> bool,
    >,
    /// Moves a point of `<moveto sector>` from its sector into the world; false if there is no such sector.
    pub sector_point: Option<extern "C" fn(context: Context, sector: Text, point: Out<npctype_vec3>) -> bool>,
    /// A number that the game keeps, such as "hp", "max_hp" or "run_speed"; false if it has none.
    pub stat:
        Option<extern "C" fn(context: Context, entity: npctype_entity, name: Text, value: Out<f32>) -> bool>,
    /// How well an NPC's faction regards another entity; below 0 is hostile.
    pub standing: Option<extern "C" fn(context: Context, npc: npctype_entity, other: npctype_entity) -> f32>,
    /// The entity of a character id, for `<locate obj="entity:pid:...">`, or `NPCTYPE_NO_ENTITY`.
    pub character: Option<extern "C" fn(context: Context, pid: u64) -> npctype_entity>,
}

#[unsafe(no_mangle)]
pub extern "C" fn npctype_init_world(world: Out<npctype_world>, size: u32) {
    world.init(size);
}

/// The value for "no limit".
pub const NPCTYPE_NO_LIMIT: u32 = 0xFFFF_FFFF;

/// Limits the number of sight and wall queries (`rays`) and of reachability queries (`paths`) per tick. An NPC
/// whose query is deferred uses the previous result, and deferred queries are served in turn.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_budget(
    npcs: Handle<npctype_interpreter>,
    rays: u32,
    paths: u32,
) -> npctype_result {
    npcs.call(|state| {
        let [rays, paths] = [rays, paths].map(|limit| (limit != NPCTYPE_NO_LIMIT).then_some(limit));
        state.npcs.set_budget(
            Budget::default().apply_if_some(rays, Budget::rays).apply_if_some(paths, Budget::paths),
        );
        Ok(())
    })
}

/// The stats that are lengths or speeds.
const LENGTH_STATS: [&str; 3] = ["walk_speed", "run_speed", "race_size"];

pub struct CallbackWorld<'a> {
    callbacks: npctype_world,
    space: Space,
    map: &'a Map,
}

impl<'a> CallbackWorld<'a> {
    pub fn new(world: &Ptr<npctype_world>, space: Space, map: &'a Map) -> Result<Self> {
        Ok(Self {
            callbacks: if world.is_null() { npctype_world::default() } else { world.read_def("world")? },
            space,
            map,
        })
    }

    fn convert_point(&self, point: Vec3) -> npctype_vec3 {
        self.space.point_out(point)
    }

    /// Calls a `callback` that updates a point in place, or returns false if there is no result.
    fn query_point(&self, start: Vec3, callback: impl FnOnce(Out<npctype_vec3>) -> bool) -> Option<Vec3> {
        let initial_point = self.convert_point(start);
        let mut point = initial_point;
        // An unchanged point must not get the rounding error of a round-trip conversion.
        callback(Out::from_mut(&mut point))
            .then(|| if point == initial_point { start } else { self.space.point_in(point) })
    }
}

impl World for CallbackWorld<'_> {
    fn line_of_sight(&self, from: Vec3, to: Vec3, glass: Glass) -> bool {
        self.callbacks.line_of_sight.is_none_or(|callback| {
            callback(
                self.callbacks.context,
                self.convert_point(from),
                self.convert_point(to),
                glass == Glass::Clear,
            )
        })
    }

    fn sightline(&self, line: &Sightline) -> Sighting {
        let answer = match self.callbacks.sightline {
            None => u32::from(self.line_of_sight(line.from, line.to, line.glass)),
            Some(callback) => {
                let line = [npctype_sightline {
                    key: line.key(),
                    viewer: line.viewer.0,
                    target: entity_or_none(line.target),
                    from: self.convert_point(line.from),
                    to: self.convert_point(line.to),
                    eye: self.convert_point(line.eye),
                    aim: self.convert_point(line.aim),
                    through_glass: line.glass == Glass::Clear,
                }];
                callback(self.callbacks.context, Ptr::from_slice(&line)).number()
            }
        };
        const BLOCKED: u32 = npctype_sighting::Blocked as u32;
        const CLEAR: u32 = npctype_sighting::Clear as u32;
        match answer {
            BLOCKED => Sighting::Blocked,
            CLEAR => Sighting::Clear,
            _ => Sighting::Pending,
        }
    }

    fn walls_between(&self, from: Vec3, to: Vec3) -> u32 {
        match self.callbacks.walls_between {
            Some(callback) => {
                callback(self.callbacks.context, self.convert_point(from), self.convert_point(to))
            }
            None => u32::from(!self.line_of_sight(from, to, Glass::Opaque)),
        }
    }

    fn light(&self, position: Vec3) -> f32 {
        self.callbacks.light.map_or(OpenPlain.light(position), |callback| {
            callback(self.callbacks.context, self.convert_point(position))
        })
    }

    fn visibility(&self, entity: EntityId, position: Vec3) -> f32 {
        self.callbacks.visibility.map_or_else(
            || self.light(position),
            |callback| callback(self.callbacks.context, entity.0, self.convert_point(position)),
        )
    }

    fn ground(&self, entity: EntityId, position: Vec3, medium: Medium) -> Option<Vec3> {
        match self.callbacks.ground {
            Some(callback) => self.query_point(position, |point| {
                callback(self.callbacks.context, entity.0, medium.into(), point)
            }),
            None => (medium == Medium::Ground || self.walkable(position)).then_some(position),
        }
    }

    fn walkable(&self, position: Vec3) -> bool {
        self.callbacks
            .walkable
            .is_none_or(|callback| callback(self.callbacks.context, self.convert_point(position)))
    }

    fn reachable(&self, route: &Route<'_>) -> bool {
        self.callbacks.reachable.is_none_or(|callback| {
            let avoid: SmallVec<[npctype_entity; 8]> = route.avoid.iter().map(|entity| entity.0).collect();
            let route = [npctype_route {
                entity: route.entity.0,
                from: self.convert_point(route.from),
                to: self.convert_point(route.to),
                avoid: Ptr::from_slice(&avoid),
                avoid_count: avoid.len(),
                flying: route.flying,
                swimming: route.swimming,
                avoid_safe_areas: route.avoid_safe_areas,
            }];
            callback(self.callbacks.context, Ptr::from_slice(&route))
        })
    }

    fn is_safe(&self, position: Vec3) -> bool {
        self.callbacks
            .is_safe
            .is_some_and(|callback| callback(self.callbacks.context, self.convert_point(position)))
    }

    fn in_region(&self, region: &Name, position: Vec3) -> bool {
        self.callbacks.in_region.is_none_or(|callback| {
            Text::with_temporary(region, |region| {
                callback(self.callbacks.context, region, self.convert_point(position))
            })
        })
    }

    fn region_point(&self, region: &Name, [u, v]: [f32; 2]) -> Option<Vec3> {
        let callback = self.callbacks.region_point?;
        Text::with_temporary(region, |region| {
            self.query_point(Vec3::ZERO, |point| callback(self.callbacks.context, region, u, v, point))
        })
    }

    fn sector_point(&self, sector: &Name, position: Vec3) -> Option<Vec3> {
        let Some(callback) = self.callbacks.sector_point else { return Some(position) };
        Text::with_temporary(sector, |sector| {
            self.query_point(position, |point| callback(self.callbacks.context, sector, point))
        })
    }

    fn waypoints(&self) -> &[Waypoint] {
        &self.map.waypoints
    }

    fn path(&self, name: &Name) -> Option<&[Vec3]> {
        self.map.paths.get(name).map(Vec::as_slice)
    }

    fn stat(&self, entity: EntityId, name: &Name) -> Option<f32> {
        let callback = self.callbacks.stat?;
        let mut value = 0.0;
        Text::with_temporary(name, |name| {
            callback(self.callbacks.context, entity.0, name, Out::from_mut(&mut value))
        })
        .then(|| if LENGTH_STATS.contains(&name.as_str()) { self.space.length_in(value) } else { value })
    }

    fn standing(&self, npc: EntityId, other: EntityId) -> f32 {
        self.callbacks.standing.map_or(OpenPlain.standing(npc, other), |callback| {
            callback(self.callbacks.context, npc.0, other.0)
        })
    }

    fn character(&self, pid: u64) -> Option<EntityId> {
        optional_entity(self.callbacks.character?(self.callbacks.context, pid))
    }
}
