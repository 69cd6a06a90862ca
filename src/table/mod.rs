//! The compiled NPC types. The loader builds and validates them; the interpreter does not check them again.
//!
//! A type begins as a copy of its first parent. Declarations are then replaced in place or
//! appended, so the parent's ids stay valid and its compiled parts are shared, not compiled again.

mod behavior;
mod common;
mod declare;
mod instant;
mod locator;
mod motion;
mod name;
mod npc_type;
mod op;
mod operation;
mod program;
mod sense;
pub(crate) mod spec;
mod state;
mod time;
mod timed;
mod value;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use self::{
    behavior::*, locator::*, motion::*, npc_type::*, op::*, program::*, sense::*, state::*, value::*,
};
pub(crate) use self::{common::*, instant::*, operation::*, timed::*};
pub(crate) use declare::{Attribute, Choice, Operand, Operands, Read};
pub use instant::SpeechStyle;
pub use motion::WaypointFlag;
pub(crate) use name::hash_name;
pub use name::{Event, Name};
pub use npc_type::Medium;
pub use sense::SenseKind;
pub(crate) use time::Time;

use crate::syntax::{Element, Sources, Span};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($int:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name(pub $int);

        declare::impl_attribute!($name => spec::Kind::Name);
        declare::impl_no_operands!($name);

        impl $name {
            /// The loader's limits guarantee that `index` fits the id's integer type.
            pub fn at(index: usize) -> Self {
                Self(index as $int)
            }

            #[allow(dead_code)] // Some ids are only compared.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    TypeId(u32);
    BehaviorId(u16);
    RoutineId(u16);
    /// A number variable. For a variable with NPC scope, the id is also the slot index in expressions.
    VarId(u16);
    /// A text variable.
    TextId(u16);
    /// A stored place.
    PlaceId(u32);
    MeterId(u16);
    SenseId(u8);
    DecisionId(u16);
    InterestId(u16);
    /// A name that some type shares with its group or the world. The id is the same in all types.
    SharedId(u32);
    /// A program counter: the index of an operation in a script.
    Pc(u32);
}

/// Where a declaration was written.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// The element's name in its start tag.
    pub span: Span,
    /// The whole element.
    pub full_span: Span,
    pub declared_in: Name,
    /// A hash of the element's content. Saves and reloads compare it to detect changes.
    pub fingerprint: u64,
    /// With `extend`: the element, merged with the inherited one.
    pub extended: Option<Arc<Element>>,
}

declare::impl_no_operands!(Origin);

/// Every type of a library: the shipped ones first.
#[derive(Clone, Default)]
pub(crate) struct Table {
    pub sources: Sources,
    pub types: Vec<Arc<NpcType>>,
    pub shipped_types: FxHashMap<u64, TypeId>,
    /// The user's types, which hide shipped ones of the same name.
    pub user_types: FxHashMap<u64, TypeId>,
    /// The operations that the game executes. The user's declarations shadow shipped ones.
    pub operations: indexmap::IndexMap<Name, Arc<Operation>>,
    /// The events that `<event>` declares.
    pub events: indexmap::IndexMap<Name, DeclaredEvent>,
    programs: ProgramCache,
}

/// `<event>`.
#[derive(Clone, Debug)]
pub(crate) struct DeclaredEvent {
    pub element_span: Span,
    /// The perception types that the event can have. Empty allows any.
    pub types: Vec<Name>,
}

impl Table {
    pub fn get(&self, id: TypeId) -> &NpcType {
        &self.types[id.index()]
    }

    /// Looks up `name` among the user's types, and then among the shipped ones.
    pub fn find(&self, name: &str) -> Option<TypeId> {
        self.user_types.get(&hash_name(name)).copied().or_else(|| self.find_shipped(name))
    }

    pub fn find_shipped(&self, name: &str) -> Option<TypeId> {
        self.shipped_types.get(&hash_name(name)).copied()
    }

    /// The types that can be spawned by name.
    pub fn visible_types(&self) -> impl Iterator<Item = &NpcType> {
        self.types
            .iter()
            .map(|ty| &**ty)
            .filter(|ty| !ty.shipped || !self.user_types.contains_key(&ty.name.key()))
    }
}
