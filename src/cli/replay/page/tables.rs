//! Interned records, which series refer to by id. `web/data.js` declares the same types.
//!
//! Names and texts are string ids, and sites are site ids. An id of 0 means none.

use serde::Serialize;

use super::interner::Interner;

#[derive(Default, Serialize)]
pub(super) struct Tables {
    /// The site of an operation, followed by the sites of the calls that led to it.
    pub stacks: Interner<Vec<i64>>,
    pub routes: Interner<RouteRecord>,
    pub types: Interner<TypeRecord>,
    pub relationships: Interner<RelationshipsRecord>,
    pub reasons: Interner<ReasonRecord>,
    pub senses: Interner<SenseRecord>,
    pub queries: Interner<QueryRecord>,
    pub templates: Interner<LineTemplate>,
}

/// The corners of a route, in decimeters.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct RouteRecord {
    pub x: Vec<i64>,
    pub z: Vec<i64>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct TypeRecord {
    pub name: i64,
    /// The variables and meters that the type declares with group or world scope.
    pub shared_names: Vec<i64>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct RelationshipsRecord {
    pub owner: i64,
    pub leader: i64,
    pub region: i64,
    pub tags: Vec<i64>,
}

/// Why the running behavior has its need.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct ReasonRecord {
    pub text: i64,
    pub site: i64,
    /// The name of a meter that the behavior's `when` reads.
    pub meter: i64,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct SenseRecord {
    pub name: i64,
    /// The map layer that draws it: `sight`, `hearing` or `other`.
    pub layer: &'static str,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct QueryRecord {
    pub site: i64,
    pub candidates: Vec<CandidateRecord>,
}

/// The position is in decimeters.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct CandidateRecord {
    pub x: i64,
    pub y: i64,
    pub z: i64,
    /// The entity's name, or 0 for a point.
    pub entity: i64,
    pub verdict: i64,
    pub is_picked: bool,
    /// In hundredths.
    pub score: Option<i64>,
}

/// A trace line without its numbers.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct LineTemplate {
    /// The CSS class of the line.
    pub kind: &'static str,
    pub text: i64,
    pub topic: i64,
    pub sites: Vec<i64>,
}
