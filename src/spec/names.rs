//! The kind of symbol that each attribute declares or refers to, for completion, navigation and renaming.

use super::{AttributeSpec, ElementSpec};

/// A kind of named symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum SymbolKind {
    Type,
    Formula,
    Operation,
    /// A parameter of a declared operation.
    Argument,
    Behavior,
    Routine,
    /// A parameter of a routine.
    Parameter,
    Variable,
    Meter,
    Level,
    Place,
    Sense,
    Trigger,
    Decision,
    Priority,
    Interest,
    Ladder,
    Event,
    Tag,
    Label,
    /// The kind of a location, an item or a noise.
    Kind,
    Entity,
    /// A region, a safe area or a light.
    Area,
    Group,
}

/// The scope in which a name identifies one symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SymbolScope {
    /// All files that are loaded together. A user's symbol shadows a shipped one.
    Library,
    /// A type and its descendants.
    TypeHierarchy,
    /// Global, including the game. The symbol needs no declaration.
    Global,
    Scenario,
}

impl SymbolKind {
    pub fn scope(self) -> SymbolScope {
        use SymbolKind::*;
        match self {
            Type | Formula | Operation | Argument => SymbolScope::Library,
            Behavior | Routine | Parameter | Variable | Meter | Level | Place | Sense | Trigger
            | Decision | Priority | Interest | Ladder => SymbolScope::TypeHierarchy,
            Event | Tag | Label | Kind => SymbolScope::Global,
            Entity | Area | Group => SymbolScope::Scenario,
        }
    }

    /// Whether the name is local to an enclosing symbol, such as a routine or a meter.
    pub fn is_member(self) -> bool {
        matches!(self, Self::Argument | Self::Parameter | Self::Level | Self::Priority)
    }

    pub fn display_name(self) -> String {
        match self {
            Self::Argument => "parameter".into(),
            Self::Interest => "interest map".into(),
            _ => format!("{self:?}").to_lowercase(),
        }
    }

    /// Returns the symbol kinds accepted for the parameter called `word` in a function signature.
    pub fn from_parameter(word: &str) -> SymbolKinds {
        match word {
            "P" | "Q" | "R" => PLACE,
            "behavior" => BEHAVIOR,
            "meter" => &[Self::Meter],
            "level" => &[Self::Level],
            "decision" => &[Self::Decision],
            "'label'" => &[Self::Label],
            "'tag'" => &[Self::Tag],
            _ if word.starts_with('\'') => &[],
            _ => VALUE,
        }
    }
}

/// The kinds that a name can resolve to, in lookup order.
pub(crate) type SymbolKinds = &'static [SymbolKind];

/// The kinds of an identifier in an expression.
pub(crate) const VALUE: SymbolKinds =
    &[SymbolKind::Parameter, SymbolKind::Variable, SymbolKind::Meter, SymbolKind::Formula];
pub(crate) const PLACE: SymbolKinds = &[SymbolKind::Parameter, SymbolKind::Place];
/// A meter's name is an event too.
pub(crate) const EVENT: SymbolKinds = &[SymbolKind::Meter, SymbolKind::Event];
pub(crate) const VARIABLE: SymbolKinds = &[SymbolKind::Variable];
const BEHAVIOR: SymbolKinds = &[SymbolKind::Behavior];
const ENTITY: SymbolKinds = &[SymbolKind::Entity];

/// What an attribute does with the names in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NameRole {
    Declares(SymbolKind),
    /// Defines the name implicitly, by firing the event, writing the place or assigning the tag.
    Defines(SymbolKind),
    Uses(SymbolKinds),
    /// `name=value` pairs, where the value can be a member of the named symbol.
    Pairs(SymbolKinds, SymbolKinds),
    /// The type of the event that this other attribute names: a level of a meter, or a kind.
    TypeOf(&'static str),
    /// One of the forms of `<locate obj>`.
    Locator,
    /// A value of the parameter that the element declares.
    ValueOfParameter,
    /// A file or a directory.
    Path,
}

impl ElementSpec {
    /// Returns the role of `attribute` of this element inside `parent`. Most attribute names have the same
    /// role on every element, so a new element seldom needs an entry.
    pub fn get_name_role(
        &self,
        attribute: &AttributeSpec,
        parent: &str,
        is_scenario: bool,
    ) -> Option<NameRole> {
        if is_scenario {
            get_role_in_scenario(self.name, attribute.name)
        } else {
            get_role_in_type(parent, self, attribute.name)
        }
    }
}

/// Whether an attribute of this name holds the name of an event, on any element of a type.
pub(crate) fn is_event_attribute(attribute: &str) -> bool {
    matches!(attribute, "event" | "failed_event" | "command" | "failure" | "interrupt")
        || matches!(attribute, "collision" | "out_of_bounds" | "in_bounds" | "falling")
}

fn get_role_in_type(parent: &str, element: &ElementSpec, attribute: &str) -> Option<NameRole> {
    use NameRole::{Declares, Defines, Uses};
    Some(match (element.name, attribute) {
        ("npctype", "name") => Declares(SymbolKind::Type),
        ("formula", "name") => Declares(SymbolKind::Formula),
        ("operation", "name") => Declares(SymbolKind::Operation),
        ("event", "name") => Declares(SymbolKind::Event),
        ("behavior", "name") => Declares(SymbolKind::Behavior),
        ("routine", "name") => Declares(SymbolKind::Routine),
        ("param", "name") if parent == "operation" => Declares(SymbolKind::Argument),
        ("param", "name") => Declares(SymbolKind::Parameter),
        ("var", "name") => Declares(SymbolKind::Variable),
        ("meter", "name") => Declares(SymbolKind::Meter),
        ("level", "name") => Declares(SymbolKind::Level),
        ("place", "name") => Declares(SymbolKind::Place),
        ("trigger", "name") => Declares(SymbolKind::Trigger),
        ("decision", "name") => Declares(SymbolKind::Decision),
        ("priority", "name") => Declares(SymbolKind::Priority),
        ("interest", "name") => Declares(SymbolKind::Interest),
        (_, "name") if element.find_attribute("accept").is_some() => Declares(SymbolKind::Sense),
        ("set", "name") => Uses(&[SymbolKind::Variable, SymbolKind::Meter]),
        ("with", "name") => Uses(VARIABLE),
        ("param", "default") if parent == "routine" => NameRole::ValueOfParameter,
        ("react", "event") => Uses(EVENT),
        ("react", "type" | "value") => NameRole::TypeOf("event"),
        ("locate", "obj") => NameRole::Locator,
        ("copy_locate", "source") | ("forget", "place") => Uses(&[SymbolKind::Place]),
        ("clue", "kind") | ("interest", "points") => Uses(&[SymbolKind::Kind]),
        (_, "parent" | "brain") => Uses(&[SymbolKind::Type]),
        (_, "behavior" | "then" | "only_interrupt" | "do_not_interrupt" | "during") => Uses(BEHAVIOR),
        (_, "routine") => Uses(&[SymbolKind::Routine]),
        (_, "meter") => Uses(&[SymbolKind::Meter]),
        (_, "sense") => Uses(&[SymbolKind::Sense]),
        (_, "interest") => Uses(&[SymbolKind::Interest]),
        (_, "look") => Uses(PLACE),
        (_, "tag") => Uses(&[SymbolKind::Tag]),
        (_, "tags") => Defines(SymbolKind::Tag),
        (_, "as") => Defines(SymbolKind::Label),
        (_, "kind") => Defines(SymbolKind::Kind),
        (_, "ladder") => Defines(SymbolKind::Ladder),
        (_, "remember" | "destination") => Defines(SymbolKind::Place),
        _ if is_event_attribute(attribute) => Defines(SymbolKind::Event),
        _ => return None,
    })
}

fn get_role_in_scenario(element: &str, attribute: &str) -> Option<NameRole> {
    use NameRole::{Declares, Defines, Pairs, Uses};
    Some(match (element, attribute) {
        ("load" | "reload", "path") => NameRole::Path,
        ("group", "id") => Declares(SymbolKind::Group),
        ("region" | "safe_area" | "light", "id") => Declares(SymbolKind::Area),
        ("switch", "id") | (_, "region" | "inside" | "outside") => Uses(&[SymbolKind::Area]),
        ("waypoint" | "path" | "sector", _) | ("order", "command") => return None,
        (_, "id") => Declares(SymbolKind::Entity),
        ("npc" | "expect" | "always" | "eventually", "type") | (_, "brain") => Uses(&[SymbolKind::Type]),
        ("happened" | "never", "type") => NameRole::TypeOf("perceive"),
        ("perceive" | "broadcast", "type") => NameRole::TypeOf("event"),
        ("location" | "hiding_spot" | "item" | "object" | "building", "type") | (_, "kind") => {
            Defines(SymbolKind::Kind)
        }
        (_, "npc" | "entity" | "source" | "by" | "owner" | "leader" | "target" | "in" | "door")
        | (_, "near" | "far" | "looking" | "hit") => Uses(ENTITY),
        (
            _,
            "behavior" | "running" | "not_running" | "start" | "resume" | "interrupt" | "complete" | "fail",
        ) => Uses(BEHAVIOR),
        (_, "call") => Uses(&[SymbolKind::Routine]),
        (_, "trigger") => Uses(&[SymbolKind::Trigger]),
        (_, "decision") => Uses(&[SymbolKind::Decision]),
        (_, "interest") => Uses(&[SymbolKind::Interest]),
        (_, "operation" | "command") => Uses(&[SymbolKind::Operation]),
        (_, "place" | "unknown") => Uses(&[SymbolKind::Place]),
        (_, "perceive") => Uses(EVENT),
        (_, "event") => Defines(SymbolKind::Event),
        (_, "group") => Defines(SymbolKind::Group),
        (_, "tags") => Defines(SymbolKind::Tag),
        (_, "vars" | "texts") => Pairs(VARIABLE, &[]),
        (_, "meters" | "feed") => Pairs(&[SymbolKind::Meter], &[]),
        (_, "levels") => Pairs(&[SymbolKind::Meter], &[SymbolKind::Level]),
        (_, "needs") => Pairs(BEHAVIOR, &[]),
        (_, "hate") => Pairs(ENTITY, &[]),
        (_, "known") => Pairs(&[SymbolKind::Place], ENTITY),
        _ => return None,
    })
}
