//! Describes the cause of the running behavior's need, for both explanations and the replay.

use crate::events::format::Number;
use crate::recording::type_info::BehaviorInfo;
use crate::table::Name;

/// Formats `event` and its `kind`, as in "`heard` (scream)".
pub(super) fn format_perception(event: &Name, kind: Option<&Name>) -> String {
    let kind = kind.filter(|kind| !kind.is_empty()).map(|kind| format!(" ({kind})"));
    format!("`{event}`{}", kind.unwrap_or_default())
}

/// What raised a behavior, with the names of its entities.
pub(crate) enum RaiseSource<'a> {
    Perception {
        event: &'a Name,
        kind: Option<&'a Name>,
        source: Option<String>,
        told_by: Option<String>,
    },
    /// The `then` of this behavior.
    Then(&'a str),
    Trigger(String),
    Goto,
    Game,
}

impl<'a> RaiseSource<'a> {
    /// Classifies a raise without a perception by the start `tag` of its element.
    pub fn from_element(tag: &str, then_of: Option<&'a str>) -> Self {
        match then_of {
            Some(behavior) => Self::Then(behavior),
            None if tag.starts_with("<trigger") => {
                Self::Trigger(super::find_attribute(tag, "name").unwrap_or_default())
            }
            None => Self::Goto,
        }
    }

    /// The text that follows "raised by".
    pub fn describe(&self) -> String {
        match self {
            Self::Perception { event, kind, source, told_by } => {
                let format_name = |prefix, name: &Option<String>| {
                    name.as_ref().map(|name| format!("{prefix}{name}")).unwrap_or_default()
                };
                format!(
                    "{}{}{}",
                    format_perception(event, *kind),
                    format_name(" from ", source),
                    format_name(", told by ", told_by)
                )
            }
            Self::Then(behavior) => format!("the `then` of `{behavior}`"),
            Self::Trigger(name) => format!("the trigger `{name}`"),
            Self::Goto => "a <goto>".into(),
            Self::Game => "the game, which forced it".into(),
        }
    }
}

/// Whether the raise at `raise_time` explains why `behavior` runs. A `when` overwrites the need, so in that case
/// a raise before `start_time` is irrelevant.
pub(crate) fn is_raise_relevant<T: Ord>(
    behavior: &BehaviorInfo,
    raise_time: T,
    start_time: Option<T>,
) -> bool {
    behavior.when.is_none() || start_time.is_none_or(|start_time| raise_time >= start_time)
}

/// Describes the need that `behavior` gets from its `when`, `initial` and `growth` attributes.
pub(crate) fn describe_own_need(
    behavior: &BehaviorInfo,
    was_raised: bool,
    saw_start: bool,
) -> Option<String> {
    let initial = Number(behavior.initial);
    let growth = Number(behavior.growth);
    Some(match (behavior.initial > 0.0, behavior.growth > 0.0) {
        _ if behavior.when.is_some() => (!was_raised).then_some("Its `when` holds")?.into(),
        (true, false) => format!("It began with an `initial` need of {initial}"),
        (true, true) => {
            format!(
                "It began with an `initial` need of {initial}, and grows by {growth} a second while it waits"
            )
        }
        (false, true) => format!("It grows by {growth} a second while it waits"),
        (false, false) if was_raised => return None,
        (false, false) if saw_start => "No reaction raised it: its need was set directly".into(),
        (false, false) => "It was raised before tracing or recording began".into(),
    })
}
