//! The names behind a type's ids, used to migrate state to another library.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::api::Change;
use crate::table::{Behavior, BehaviorId, Name, Op, Origin, Scope, Table, Time, TypeId};

/// The layouts of the types that NPCs have or spawned with, by the ids that they use.
pub(crate) type TypeLayouts = BTreeMap<TypeId, TypeLayout>;

/// A declaration's name, and a number that changes when the declaration does.
type NamedFingerprint = (Name, u64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TypeLayout {
    pub name: Name,
    /// True for a shipped type that is hidden by a user's type of the same name.
    is_hidden: bool,
    /// True if each script's fingerprint includes its operation count, as in format 1.
    #[serde(default)]
    counts_operations: bool,
    behaviors: Vec<NamedFingerprint>,
    /// For each behavior.
    pub drifts: Vec<NeedDrift>,
    routines: Vec<NamedFingerprint>,
    vars: Vec<NamedFingerprint>,
    /// For each variable, whether the NPC holds its value.
    #[serde(rename = "is_own")]
    pub is_local: Vec<bool>,
    meters: Vec<NamedFingerprint>,
    senses: Vec<NamedFingerprint>,
    /// The `think` and `margin` settings, and the fingerprints of the other declarations that affect scheduling and
    /// initialization.
    #[serde(rename = "rest")]
    other_fingerprints: (Time, f64, Vec<u64>),
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NeedDrift {
    pub growth: f64,
    pub decay: f64,
    pub min: f64,
    pub max: f64,
    pub when_dead: bool,
}

impl TypeLayout {
    pub fn from_type(table: &Table, id: TypeId, counts_operations: bool) -> Self {
        let ty = table.get(id);
        let get_fingerprint = |name: &Name, origin: &Origin, script: &[Op]| {
            (
                name.clone(),
                origin.fingerprint.wrapping_add(if counts_operations { script.len() as u64 } else { 0 }),
            )
        };
        let get_drift = |&Behavior { growth, decay, min, max, when_dead, .. }: &Behavior| NeedDrift {
            growth,
            decay,
            min,
            max,
            when_dead,
        };
        let other_origins = (ty.reactions.iter().map(|reaction| &reaction.origin))
            .chain(ty.interests.iter().map(|interest| &interest.origin))
            .chain(ty.triggers.iter().map(|trigger| trigger.origin()))
            .chain(ty.regards.iter().map(|regard| &regard.origin))
            .chain(ty.hate.as_ref().map(|hate| &hate.origin))
            .chain(ty.voice.as_ref().map(|voice| &voice.origin));
        Self {
            name: ty.name.clone(),
            is_hidden: table.find(&ty.name) != Some(id),
            counts_operations,
            behaviors: ty
                .behaviors
                .iter()
                .map(|behavior| get_fingerprint(&behavior.name, &behavior.origin, &behavior.script))
                .collect(),
            drifts: ty.behaviors.iter().map(|behavior| get_drift(behavior)).collect(),
            routines: ty
                .routines
                .iter()
                .map(|routine| get_fingerprint(&routine.name, &routine.origin, &routine.script))
                .collect(),
            vars: ty
                .vars
                .iter()
                .map(|variable| get_fingerprint(&variable.name, &variable.origin, &[]))
                .collect(),
            is_local: ty.vars.iter().map(|variable| variable.scope == Scope::Npc).collect(),
            meters: ty.meters.iter().map(|meter| get_fingerprint(&meter.name, &meter.origin, &[])).collect(),
            senses: ty.senses.iter().map(|sense| get_fingerprint(&sense.name, &sense.origin, &[])).collect(),
            other_fingerprints: (
                ty.settings.think,
                ty.settings.margin,
                other_origins.map(|origin| origin.fingerprint).collect(),
            ),
            tags: ty.settings.tags.to_vec(),
        }
    }

    /// Finds the corresponding type in `table`.
    pub fn find_type(&self, table: &Table) -> Option<TypeId> {
        if self.is_hidden { table.find_shipped(&self.name) } else { table.find(&self.name) }
    }
}

/// The mapping from the layout of an old type to the type of the same name in a new table.
pub(crate) struct Migration<'a> {
    pub old: &'a TypeLayout,
    pub id: TypeId,
    pub is_edited: bool,
    pub behaviors: IndexMapping,
    pub routines: IndexMapping,
    pub vars: IndexMapping,
    pub meters: IndexMapping,
    pub senses: IndexMapping,
}

impl<'a> Migration<'a> {
    /// Returns `None` if `table` has no such type.
    pub fn new(old: &'a TypeLayout, table: &Table) -> Option<Self> {
        let id = old.find_type(table)?;
        let new = TypeLayout::from_type(table, id, old.counts_operations);
        Some(Self {
            old,
            id,
            is_edited: *old != new,
            behaviors: IndexMapping::match_by_name(&old.behaviors, &new.behaviors),
            routines: IndexMapping::match_by_name(&old.routines, &new.routines),
            vars: IndexMapping::match_by_name(&old.vars, &new.vars),
            meters: IndexMapping::match_by_name(&old.meters, &new.meters),
            senses: IndexMapping::match_by_name(&old.senses, &new.senses),
        })
    }

    pub fn map_behavior(&self, old: BehaviorId) -> Option<BehaviorId> {
        self.behaviors.get(old.index()).map(|mapped| BehaviorId::at(mapped.new_index))
    }

    pub fn iter_dropped(&self) -> impl Iterator<Item = Change> {
        let lists = [
            ("behavior", &self.old.behaviors, &self.behaviors),
            ("variable", &self.old.vars, &self.vars),
            ("meter", &self.old.meters, &self.meters),
            ("sense", &self.old.senses, &self.senses),
        ];
        lists.into_iter().flat_map(move |(what, declarations, mapping)| {
            let dropped = declarations.iter().enumerate().filter(|&(index, _)| mapping.get(index).is_none());
            dropped.map(move |(_, (name, _))| Change::Dropped {
                type_name: self.old.name.clone(),
                what,
                name: name.clone(),
            })
        })
    }
}

/// Maps each index of an old list of declarations to its index in a new list.
pub(crate) struct IndexMapping(Vec<Option<MappedIndex>>);

#[derive(Clone, Copy)]
pub(crate) struct MappedIndex {
    pub new_index: usize,
    pub is_edited: bool,
}

impl IndexMapping {
    fn match_by_name(old: &[NamedFingerprint], new: &[NamedFingerprint]) -> Self {
        let new_indices: FxHashMap<_, _> =
            new.iter().enumerate().map(|(index, (name, _))| (name, index)).collect();
        let find = |(name, fingerprint): &NamedFingerprint| {
            new_indices
                .get(name)
                .map(|&new_index| MappedIndex { new_index, is_edited: new[new_index].1 != *fingerprint })
        };
        Self(old.iter().map(find).collect())
    }

    pub fn get(&self, old: usize) -> Option<MappedIndex> {
        *self.0.get(old)?
    }

    pub fn get_unedited(&self, old: usize) -> Option<usize> {
        self.get(old).filter(|mapped| !mapped.is_edited).map(|mapped| mapped.new_index)
    }

    /// Iterates over the declarations that still exist, with their old indices.
    pub fn iter(&self) -> impl Iterator<Item = (usize, MappedIndex)> {
        self.0.iter().enumerate().filter_map(|(old, mapped)| Some((old, (*mapped)?)))
    }
}
