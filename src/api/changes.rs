//! Reports of state that could not be migrated to another library or zone.

use std::fmt;

use crate::api::EntityId;
use crate::table::Name;

/// The report of a restore, a reload or an import. It is empty if all state was migrated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes(pub(crate) Vec<Change>);

impl Changes {
    /// Iterates over the changes.
    pub fn iter(&self) -> impl Iterator<Item = &Change> {
        self.0.iter()
    }

    /// Whether all state was migrated.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// One piece of state that could not be migrated. `Display` formats it as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// The new library does not define the type. The entity stays in the world, but is no longer an NPC.
    #[non_exhaustive]
    TypeGone {
        /// The name of the type.
        type_name: Name,
        /// The NPC's entity.
        entity: EntityId,
    },
    /// A declaration was removed from a type, so its NPCs' state for that declaration was discarded.
    #[non_exhaustive]
    Dropped {
        /// The name of the type.
        type_name: Name,
        /// `behavior`, `variable`, `meter` or `sense`.
        what: &'static str,
        /// The name of the declaration.
        name: Name,
    },
    /// A running or suspended behavior was edited, and restarts from its first operation.
    #[non_exhaustive]
    Restarted {
        /// The NPC's entity.
        entity: EntityId,
        /// The name of the behavior.
        behavior: Name,
    },
    /// An imported NPC lost a hate entry for an entity that is not in this world, or an owner or a leader for
    /// which the mapping returned no id.
    #[non_exhaustive]
    Lost {
        /// The NPC's entity.
        entity: EntityId,
        /// `enemy`, `owner` or `leader`.
        what: &'static str,
        /// The id of the enemy, owner or leader in the source world.
        other: EntityId,
    },
    /// Imported NPCs referred to an entity that is not in this world. It is treated as removed: an operation
    /// that requires it fails, and a place that referred to it keeps only its position.
    #[non_exhaustive]
    LeftBehind {
        /// The entity's id in the source world.
        entity: EntityId,
    },
    /// This world already has a group of that name, which keeps its state. The imported state is discarded.
    #[non_exhaustive]
    GroupDropped {
        /// The name of the group.
        group: Name,
        /// What was discarded: `shared state` (everything) or only `home`.
        what: &'static str,
    },
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TypeGone { type_name, entity } => {
                write!(f, "there is no type `{type_name}` any more, so entity {entity} has no brain")
            }
            Self::Dropped { type_name, what, name } => {
                write!(f, "`{type_name}` has no {what} `{name}` any more")
            }
            Self::Lost { entity, what, other } => {
                write!(f, "entity {entity} has lost its {what}, entity {other}")
            }
            Self::LeftBehind { entity } => {
                write!(f, "entity {entity} was known in the old world, and is not in this one")
            }
            Self::GroupDropped { group, what } => {
                write!(f, "the group `{group}` keeps the {what} that it has here, and drops the imported one")
            }
            Self::Restarted { entity, behavior } => {
                write!(f, "`{behavior}` has changed, so entity {entity} starts it from the top")
            }
        }
    }
}
