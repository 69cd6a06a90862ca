//! Interest maps. A map stores only the points that have heat or have been visited.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::drift::DriftingValue;
use crate::runtime::groups::membership::DeclarationMode;
use crate::runtime::groups::named_table::NamedTable;
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::grid::Layer;
use crate::runtime::storage::reusing_clone;
use crate::table::{InterestId, Name, SharedId, Time};

const MAX_CLUES: usize = 32;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct InterestMap {
    /// The location types that the map covers.
    pub kinds: Vec<Name>,
    pub drift: f64,
    /// Sorted by handle.
    pub points: Vec<(Handle, InterestPoint)>,
    /// The latest clues, so that one that several members report counts once.
    pub clues: Vec<(Time, Vec3)>,
    /// The expiry time of each visit that applies to one visitor only. Sorted by point, then by visitor.
    #[serde(rename = "own_visits")]
    pub private_visits: Vec<((Handle, Handle), Time)>,
}

reusing_clone!(InterestMap { kinds, drift, points, clues, private_visits });

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct InterestPoint {
    /// The heat above the base at `updated_at`.
    heat: f64,
    #[serde(rename = "at")]
    updated_at: Time,
    /// The point counts as visited for all members until this time.
    pub visited_until: Time,
}

impl InterestPoint {
    pub fn get_heat(&self, drift: f64, now: Time) -> f64 {
        let magnitude =
            DriftingValue { value: self.heat.abs(), since: self.updated_at, rate: -drift.max(0.0) };
        magnitude.get_value(now.max(self.updated_at)).max(0.0).copysign(self.heat)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bump {
    pub center: Vec3,
    pub radius: f32,
    pub heat: f64,
    /// When the clue was sensed; `None` if it always counts.
    pub clue: Option<Time>,
}

impl Bump {
    pub fn get_heat_at(&self, position: Vec3) -> f64 {
        let falloff = 1.0 - self.center.distance(position) / self.radius;
        if falloff > 0.0 { self.heat * f64::from(falloff) } else { 0.0 }
    }
}

impl Remap for InterestMap {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self { kinds: _, drift: _, points, clues, private_visits } = self;
        for (time, center) in clues {
            remapper.remap_time(time);
            center.remap(remapper);
        }
        for (location, point) in points.iter_mut() {
            location.remap(remapper);
            remapper.remap_time(&mut point.updated_at);
            remapper.remap_time(&mut point.visited_until);
        }
        points.sort_by_key(|&(location, _)| location);
        for ((location, visitor), until) in private_visits.iter_mut() {
            location.remap(remapper);
            visitor.remap(remapper);
            remapper.remap_time(until);
        }
        private_visits.sort_by_key(|&(key, _)| key);
    }
}

impl InterestMap {
    pub fn find_point(&self, location: Handle) -> Result<usize, usize> {
        self.points.binary_search_by_key(&location, |&(key, _)| key)
    }

    fn point_mut(&mut self, location: Handle) -> &mut InterestPoint {
        let index = self.find_point(location).unwrap_or_else(|index| {
            self.points.insert(index, (location, InterestPoint::default()));
            index
        });
        &mut self.points[index].1
    }

    pub fn find_visit(&self, location: Handle, visitor: Handle) -> Result<usize, usize> {
        self.private_visits.binary_search_by_key(&(location, visitor), |&(key, _)| key)
    }

    fn mark_visited(&mut self, location: Handle, only_for: Option<Handle>, until: Time) {
        match only_for.map(|visitor| (visitor, self.find_visit(location, visitor))) {
            None => self.point_mut(location).visited_until = until,
            Some((_, Ok(index))) => self.private_visits[index].1 = until,
            Some((visitor, Err(index))) => self.private_visits.insert(index, ((location, visitor), until)),
        }
    }

    pub fn has_counted(&self, bump: &Bump) -> bool {
        bump.clue.is_some_and(|time| self.clues.contains(&(time, bump.center)))
    }

    pub fn apply_bump(&mut self, bump: Bump, bodies: &Bodies, now: Time) {
        if self.has_counted(&bump) {
            return;
        }
        if let Some(time) = bump.clue {
            self.clues.push((time, bump.center));
        }
        self.clues.drain(..self.clues.len().saturating_sub(MAX_CLUES));
        self.remove_expired(bodies, now);
        bodies.visit_near(Layer::Locations, bump.center, bump.radius, |nearby, location| {
            if self.kinds.contains(bodies.get_kind(location)) {
                let drift = self.drift;
                let point = self.point_mut(nearby.handle);
                point.heat = point.get_heat(drift, now) + bump.get_heat_at(location.position);
                point.updated_at = now;
                // New heat cancels earlier visits, so that the point is searched again.
                if bump.get_heat_at(location.position) > 0.0 {
                    point.visited_until = Time::ZERO;
                    self.private_visits.retain(|&((visited, _), _)| visited != nearby.handle);
                }
            }
        });
    }

    fn remove_expired(&mut self, bodies: &Bodies, now: Time) {
        self.private_visits.retain(|&(_, until)| now < until);
        self.points.retain(|(location, point)| {
            (now < point.visited_until || point.get_heat(self.drift, now) != 0.0)
                && bodies.get(*location).is_some()
        });
    }
}

pub(crate) enum InterestWrite {
    Declare(SharedId, Name, Box<InterestMap>),
    Change(SharedId, InterestChange),
}

#[derive(Clone, Copy)]
pub(crate) enum InterestChange {
    Bump(Bump),
    Visit { point: Handle, only_for: Option<Handle>, until: Time },
}

pub(crate) type PendingInterest = Vec<(InterestId, InterestChange)>;

pub(crate) fn apply_write(
    maps: &mut NamedTable<InterestMap>,
    bodies: &Bodies,
    write: InterestWrite,
    time: Time,
    declarations: DeclarationMode,
) {
    match write {
        InterestWrite::Declare(id, name, declared) => match maps.get_mut(id) {
            None => maps.add(id, name, *declared),
            Some(existing) if declarations == DeclarationMode::Renew => {
                existing.kinds = declared.kinds;
                existing.drift = declared.drift;
            }
            Some(existing) => {
                let new_kinds: Vec<_> =
                    declared.kinds.into_iter().filter(|kind| !existing.kinds.contains(kind)).collect();
                existing.kinds.extend(new_kinds);
            }
        },
        InterestWrite::Change(id, change) => match (maps.get_mut(id), change) {
            (Some(map), InterestChange::Bump(bump)) => map.apply_bump(bump, bodies, time),
            (Some(map), InterestChange::Visit { point, only_for, until }) => {
                map.remove_expired(bodies, time);
                map.mark_visited(point, only_for, until);
            }
            (None, _) => {}
        },
    }
}
