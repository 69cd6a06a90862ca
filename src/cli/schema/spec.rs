//! A common representation of the attributes of built-in elements and of declared operations.

use crate::spec::operations::{FAILURE, GUARD};
use crate::spec::{AttributeSpec, Kind, Presence};
use crate::table::{DurationKind, Operation, OperationParam, OperationParamKind, TargetKind};

pub(super) struct Attribute<'a> {
    pub name: &'a str,
    pub kind: Kind,
    /// The allowed keywords. For a declared operation they are not `'static`, so `kind` cannot hold them.
    pub words: Vec<&'a str>,
    pub required: bool,
    pub default: Option<&'a str>,
    pub help: &'a str,
}

impl From<&AttributeSpec> for Attribute<'_> {
    fn from(spec: &AttributeSpec) -> Self {
        Self {
            name: spec.name,
            kind: spec.kind,
            words: spec.kind.keywords().to_vec(),
            required: spec.presence == Presence::Required,
            default: if let Presence::Default(value) = spec.presence { Some(value) } else { None },
            help: spec.help,
        }
    }
}

impl<'a> From<&'a OperationParam> for Attribute<'a> {
    fn from(param: &'a OperationParam) -> Self {
        let (kind, words) = match &param.kind {
            OperationParamKind::Text | OperationParamKind::Resource | OperationParamKind::NpcType => {
                (Kind::Text, &[][..])
            }
            OperationParamKind::Keyword(words) => (Kind::Keyword(&[]), &words[..]),
            OperationParamKind::Number => (Kind::Expression, &[][..]),
            OperationParamKind::Bool => (Kind::Flag, &[][..]),
            OperationParamKind::Place | OperationParamKind::Target => (Kind::Place, &[][..]),
        };
        Self {
            name: &param.name,
            kind,
            words: words.iter().map(|word| word.as_str()).collect(),
            required: param.required,
            default: param.default.as_deref(),
            help: &param.help,
        }
    }
}

/// Returns the attribute lists that `operation` accepts besides its parameters.
pub(super) fn get_shared_attributes(operation: &Operation) -> &'static [&'static [AttributeSpec]] {
    if operation.duration == DurationKind::Instant { &[FAILURE] } else { &[GUARD, FAILURE] }
}

/// Returns `operation.help`, followed by its duration and its requirements.
pub(super) fn format_operation_help(operation: &Operation) -> String {
    let duration = match operation.duration {
        DurationKind::Instant => "The game carries it out, and it takes no time.".into(),
        DurationKind::UntilAnswered => "It lasts until the game answers.".into(),
        DurationKind::Fixed(time) => format!("It lasts {} s, unless the game answers first.", time.seconds()),
    };
    let target = operation.needs_target.map_or("", |kind| match kind {
        TargetKind::Any => " It needs a target.",
        TargetKind::Character => " It needs a character as the target.",
        TargetKind::Item => " It needs an item as the target.",
    });
    let group = if operation.needs_group { " It needs a group." } else { "" };
    let passing = if operation.is_allowed_in_reactions {
        " A reaction or a trigger may send it without waiting."
    } else {
        ""
    };
    format!("{} {duration}{passing}{target}{group}", operation.help).trim_start().into()
}
