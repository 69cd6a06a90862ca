//! A group's home, and who is inside it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::migration::remap::{Remap, Remapper, remap_fields};
use crate::runtime::storage::reusing_clone;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Home {
    pub centre: Vec3,
    pub radius: f32,
}

impl Home {
    pub fn contains(&self, position: Vec3) -> bool {
        self.centre.distance(position) <= self.radius
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct HomeState {
    pub home: Option<Home>,
    /// The characters inside `home`, sorted by handle.
    pub inside: Vec<Handle>,
}

reusing_clone!(HomeState { home, inside });

remap_fields!(Home { centre; unchanged: radius });

impl HomeState {
    pub fn retain_inside(&mut self, predicate: impl Fn(Handle) -> bool) {
        self.inside.retain(|&entity| predicate(entity));
    }
}

impl Remap for HomeState {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self { home, inside } = self;
        home.remap(remapper);
        inside.remap(remapper);
        inside.sort_unstable();
    }
}

#[derive(Default)]
pub(crate) struct PendingHome(pub Option<Home>);

impl PendingHome {
    pub fn clear(&mut self) {
        self.0 = None;
    }
}
