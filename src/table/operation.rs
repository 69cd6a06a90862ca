//! Custom operations, which a file declares and the game executes.

use std::sync::Arc;

use super::declare::compiled;
use super::{Expr, Flag, Name, PlaceRef, Text};

/// The declaration of a custom operation: `<operation>`.
#[derive(Clone, Debug)]
pub(crate) struct Operation {
    pub name: Name,
    pub element_span: crate::syntax::Span,
    pub help: String,
    pub is_shipped: bool,
    pub duration: DurationKind,
    /// Whether a reaction or a trigger may send it. They do not wait for the result.
    pub is_allowed_in_reactions: bool,
    /// The kind of target without which the operation fails.
    pub needs_target: Option<TargetKind>,
    pub needs_group: bool,
    pub params: Vec<OperationParam>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DurationKind {
    Instant,
    UntilAnswered,
    Fixed(super::Time),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TargetKind {
    Any,
    Character,
    Item,
}

#[derive(Clone, Debug)]
pub(crate) struct OperationParam {
    pub name: Name,
    pub help: String,
    pub kind: OperationParamKind,
    pub default: Option<String>,
    pub min: Option<f64>,
    pub required: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum OperationParamKind {
    Text,
    /// Text in which `tribe:wealth` stands for the group's needed resource.
    Resource,
    Keyword(Vec<Name>),
    Number,
    Bool,
    Place,
    /// A place whose entity is the command's target.
    Target,
    /// Text that names a type.
    NpcType,
}

compiled! {
    /// A use of a declared operation.
    struct Custom {
        operation: Arc<Operation>,
        /// The parameters that are given or have a default, in declared order.
        args: Vec<(Name, CustomArg)>,
    }

    enum CustomArg {
        /// Text, or a keyword in its declared spelling.
        Text(Text),
        Resource(Text),
        Number { value: Expr, min: Option<f64> },
        Bool(Flag),
        /// The operation fails when the place is empty.
        Place(PlaceRef),
        /// Like `Place`, and the place's entity replaces the NPC's target in the command.
        Target(PlaceRef),
    }
}
