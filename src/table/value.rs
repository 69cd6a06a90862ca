//! Compiled attribute values: numbers, text and places that are evaluated at run time.

use serde::{Deserialize, Serialize};

use super::declare::{impl_attribute, impl_no_operands};
use super::spec::Kind;
use super::{BehaviorId, DecisionId, MeterId, Name, PlaceId, TextId, VarId};

/// A numeric or boolean expression.
pub(crate) type Expr = crate::expr::Expr<Atom>;

/// Text that may hold `$variables`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Text {
    Plain(Name),
    /// Exactly `${name}` of a text variable, which needs no expanding.
    Var(TextId, Name),
    Template(Name),
}

/// A boolean that may contain `$variables`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Flag {
    Fixed(bool),
    Template(Name),
}

/// The stored places that every type has. They take the first ids.
pub(crate) const BUILT_IN_PLACES: [&str; 4] = ["Active", "Step", "ownbuffer", "building_spot"];

impl PlaceId {
    pub const ACTIVE: Self = Self(0);
    pub const STEP: Self = Self(1);
}

/// A reference to a stored place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct StoredPlace {
    /// `None` if the referring type never writes the place, which must then be looked up by `name`.
    #[serde(skip)]
    pub id: Option<PlaceId>,
    pub name: Name,
}

impl PlaceBase {
    /// Returns the built-in place called `name`, if there is one.
    pub fn from_builtin_name(name: &str) -> Option<Self> {
        Some(match name {
            "self" => Self::ThisNpc,
            "spawn" => Self::Spawn,
            "perception" => Self::Perception,
            "target" => Self::Target,
            "enemy" => Self::Enemy,
            "owner" => Self::Owner,
            "leader" => Self::Leader,
            "home" => Self::Home,
            "it" => Self::Candidate,
            "apart" => Self::Apart,
            _ => return None,
        })
    }
}

impl From<Name> for StoredPlace {
    fn from(name: Name) -> Self {
        Self { id: None, name }
    }
}

/// The name of a stored place, which may hold `$variables`.
#[derive(Clone, Debug)]
pub(crate) enum PlaceName {
    Fixed(StoredPlace),
    Template(Text),
}

impl_attribute!(StoredPlace => Kind::Name, PlaceName => Kind::Text);
impl_no_operands!(StoredPlace, PlaceName);

/// A place or an entity, as an attribute or an argument names it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlaceRef {
    pub base: PlaceBase,
    #[serde(rename = "aspect")]
    pub modifier: PlaceModifier,
}

impl From<PlaceBase> for PlaceRef {
    fn from(base: PlaceBase) -> Self {
        Self { base, modifier: PlaceModifier::None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum PlaceBase {
    /// `self`
    #[serde(rename = "Me")]
    ThisNpc,
    Spawn,
    Target,
    /// The entity with the highest hate.
    Enemy,
    Owner,
    Leader,
    /// The group's home.
    Home,
    Perception,
    /// `it`: the candidate that a filter or a vote is evaluating.
    #[serde(rename = "It")]
    Candidate,
    /// A point one meter away from the NPC, in the direction away from its neighbors.
    Apart,
    /// A place that a locate, a reaction, a sense or the game wrote; `Active` too.
    Named(StoredPlace),
    /// The running routine's parameter at this position.
    Param(u8),
    /// `source(meter)`: its latest stimulus.
    Source(MeterId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum PlaceModifier {
    #[serde(rename = "Itself")]
    None,
    /// `predicted(P)`
    Predicted,
    /// `killer(P)`
    Killer,
}

/// The leaves of expressions. An NPC's own number variables are slots instead.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Atom {
    Builtin(Builtin),
    /// A function of one place.
    Property(Property, PlaceRef),
    /// `distance(A, B)`
    DistanceBetween(PlaceRef, PlaceRef),
    /// `visible(A, B)`
    LineOfSight(PlaceRef, PlaceRef),
    /// `bearing(A, B)`
    Bearing(PlaceRef, PlaceRef),
    /// `angle(A, B, C)`
    Angle(Box<[PlaceRef; 3]>),
    /// `is(P, "tag")`
    HasTag(PlaceRef, Name),
    /// `same(A, B)`
    SameEntity(PlaceRef, PlaceRef),
    /// A stat that the game supplies: `hp`, `stat(P, "mana")`, `$WALK`.
    Stat(PlaceRef, Name),
    /// `claimed(P, "label")`; the label is empty when left out.
    Claimed(PlaceRef, Name),
    /// `marked(P, "label")`
    Marked(PlaceRef, Name),
    SharedVar(VarId),
    /// Text: a text variable.
    TextVar(TextId),
    /// A `$variable`, read as its leading number.
    Expanded(Name),
    /// The running routine's parameter at this position.
    Param(u8),
    Meter(MeterId),
    /// `reached(meter, level)`
    Reached(MeterId, Name),
    /// `need(behavior)`
    Need(BehaviorId),
    /// `running(behavior)`
    Running(BehaviorId),
    /// `approves(decision, …)`
    Approves(DecisionId, Vec<Subject>),
}

impl Atom {
    /// Whether evaluating the atom may query the game for a ray or a path.
    pub fn is_costly(&self) -> bool {
        use Property::{BehindGlass, CutOff, GivenUp, Observed, Reachable, Visible};
        matches!(
            self,
            Self::LineOfSight(..)
                | Self::Approves(..)
                | Self::Property(Visible | BehindGlass | CutOff | GivenUp | Reachable | Observed, _)
        )
    }
}

/// What a decision votes on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    One(PlaceRef),
    /// `all_seen`: everything identified and in sight.
    AllSeen,
}

/// The built-in values that take no argument. `spec::expressions` documents each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Builtin {
    Amount,
    Strength,
    Loudness,
    Elapsed,
    Relayed,
    /// Text: `type`.
    Type,
    Distance,
    Now,
    /// `random()`
    Random,
    Hour,
    Minute,
    Day,
    Month,
    Year,
    MinuteLength,
    Hate,
    Enemies,
    HasTarget,
    InsideRegion,
    InsideHome,
    GoalDistance,
    SpeedScale,
    GroupSize,
    IsLeader,
    HasLeader,
    /// Text.
    LeaderBehavior,
    Watched,
    UnwatchedFor,
    Neighbours,
    Crowding,
}

/// The built-in functions of one place. `spec::expressions` documents each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Property {
    Known,
    Distance,
    Bearing,
    Age,
    Strength,
    Speed,
    /// Text.
    Kind,
    Relayed,
    InSight,
    Visible,
    BehindGlass,
    Rise,
    CutOff,
    Reachable,
    Observed,
    Safe,
    Light,
    Alive,
    Dead,
    DeadFor,
    Friendly,
    Hostile,
    GivenUp,
    Hate,
    Standing,
}
