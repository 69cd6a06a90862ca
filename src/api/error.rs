//! The error type of interpreter calls.

use std::fmt;

use super::EntityId;

/// The reason that a call was rejected. A rejected call changes no state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The NPC has been removed.
    NoSuchNpc,
    /// The entity was never added, or has been removed.
    NoSuchEntity(EntityId),
    /// The entity is in the world already.
    EntityExists(EntityId),
    /// The library or the NPC's type does not declare `name`.
    #[non_exhaustive]
    UnknownName {
        /// The kind of name: `type`, `behavior`, `variable`, `meter`, `interest map` or `stored place`.
        what: &'static str,
        /// The name that the caller passed.
        name: String,
        /// A similar declared name, if any.
        suggestion: Option<String>,
    },
    /// A position, a heading or an amount is NaN or infinite.
    NotFinite,
    /// A queue for the next tick is full. The limits are 4,096 perceptions or 8,192 pauses and deaths per NPC,
    /// and about a million perceptions or noises in total.
    Overloaded,
    /// An NPC cannot be its own owner or leader.
    TiedToItself,
    /// An argument is outside its valid range.
    #[non_exhaustive]
    OutOfRange {
        /// The name of the argument, such as `detail`.
        what: &'static str,
        /// The valid range.
        range: std::ops::RangeInclusive<i32>,
    },
}

impl Error {
    pub(crate) fn unknown_name<'a>(
        what: &'static str,
        name: &str,
        known_names: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let suggestion = crate::syntax::find_similar_name(name, known_names).map(String::from);
        Self::UnknownName { what, name: name.into(), suggestion }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchNpc => f.write_str("the NPC has been removed"),
            Self::NoSuchEntity(entity) => write!(f, "entity {entity} is not in the world"),
            Self::EntityExists(entity) => write!(f, "entity {entity} is in the world already"),
            Self::UnknownName { what, name, suggestion } => {
                write!(f, "there is no {what} `{name}`")?;
                if let Some(suggestion) = suggestion {
                    write!(f, "; did you mean `{suggestion}`?")?;
                }
                Ok(())
            }
            Self::NotFinite => f.write_str("a number is NaN or infinite"),
            Self::TiedToItself => f.write_str("an NPC cannot be its own owner or leader"),
            Self::OutOfRange { what, range } => {
                write!(f, "the {what} must be from {} to {}", range.start(), range.end())
            }
            Self::Overloaded => f.write_str("too much is waiting for the next tick"),
        }
    }
}

impl std::error::Error for Error {}
