//! `<locate>`, and the parser of its `obj` attribute.

use super::declare::{attributes, impl_no_operands};
use super::spec::Rule::{Clamped, OfCandidate, UpTo};
use super::spec::{AttributeSpec, Kind, optional};
use super::{EnemyFilter, Expr, InterestId, Name, PlaceName, PlaceRef, StoredPlace, Text};

attributes! {
    struct Locate {
        obj: Obj;
        destination: PlaceName = "The place to store it in.", or "Active";
        /// A value of 0 or less means unlimited, except for `obj="target"`.
        range: Expr = "Metres to search or scatter.", or "-1";
        random: bool = "Any in range, rather than the nearest.", or "no";
        is_static: bool = "Keeps the first location that it finds.", named "static", or "no";
        around: Option<PlaceRef> = "The centre of the search; the NPC, if left out.";
        condition: Option<Expr> = "A test of `it` that the result must pass.", named "where", rule OfCandidate;
        best: Option<Expr> = "A score of `it`. The highest wins, rather than the nearest.", rule OfCandidate;
        skip: Option<Expr> = "Passes over this many of the best, and fails if none is left.", rule UpTo(f64::INFINITY);
        samples: Option<Expr> = "For `point` and `region`: how many points to draw and compare, at most 256; 16 if left out.", rule UpTo(256.0);
        stray: Option<Expr> = "On an interest map: the chance of any point rather than the best.", rule Clamped(0.0, 1.0);
        filter: EnemyFilter;
        /// The conjuncts of `where`. Empty unless [`is_ranked`](Self::is_ranked) is true.
        filters_by_cost: FiltersByCost;
    }
}

impl Locate {
    /// Whether the query ranks all candidates, instead of taking the first that passes.
    pub fn is_ranked(&self) -> bool {
        self.best.is_some()
            || self.skip.is_some()
            || self.samples.is_some()
            || matches!(self.obj, Obj::Fixed(Locator::Among(_)))
    }
}

/// The `and` conjuncts of a `where` condition, partitioned by cost.
#[derive(Clone, Debug, Default)]
pub(crate) struct FiltersByCost {
    pub cheap: Vec<Expr>,
    /// The conjuncts that query the game for a ray or a path.
    pub costly: Vec<Expr>,
}

/// The sets of candidates that the `among` attribute lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CandidateSets {
    pub enemies: bool,
    pub allies: bool,
    pub hostiles: bool,
    pub this_npc: bool,
}

impl_no_operands!(Obj, FiltersByCost);

impl Obj {
    pub(super) const ATTRIBUTES: &[AttributeSpec] = &[
        optional("obj", Kind::Text, "What to find; see the forms of `obj`."),
        optional(
            "among",
            Kind::Keywords(&["enemies", "allies", "hostiles", "self"]),
            "In place of `obj`: the living on the hate list, those that are `friendly`, those that are `hostile`, and the NPC.",
        ),
    ];
}

#[derive(Clone, Debug)]
pub(crate) enum Obj {
    Fixed(Locator),
    /// Holds `$variables`, so it is parsed at each use.
    Template(Text),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Locator {
    Among(CandidateSets),
    ThisNpc,
    Owner,
    Leader,
    MostHated,
    Perception,
    Actor,
    Player,
    Dead,
    Friend,
    EntityNamed(Name),
    EntityPid(u64),
    EntityId(u64),
    Point,
    /// The nearest point that is walkable and in no safe area.
    Outside,
    Spawn,
    Region,
    Waypoint {
        group: Option<Name>,
    },
    WaypointNamed(Name),
    /// `ownbuffer` and `building_spot`: a place that the game wrote under that name.
    Assigned(StoredPlace),
    Building(Option<Name>),
    TribeHome,
    TribeMemory(Name),
    TribeResource,
    TribeTarget,
    /// `interest:MAP` or `interest:MAP:TYPE`.
    Interest {
        map: Name,
        /// `None` when the name was built from `$variables`.
        id: Option<InterestId>,
        kind: Option<Name>,
    },
    /// `place:NAME`: what a named place holds.
    Place(StoredPlace),
    Location {
        kind: Name,
        name: Option<Name>,
    },
}

impl Locator {
    /// Whether the locator selects among several candidates.
    pub fn has_candidates(&self) -> bool {
        use Locator::{
            Assigned, EntityId, EntityNamed, EntityPid, Leader, Owner, Perception, Place, Spawn, ThisNpc,
            TribeHome, WaypointNamed,
        };
        let is_place = matches!(
            self,
            ThisNpc | Owner | Leader | Perception | Spawn | TribeHome | Assigned(_) | Place(_)
        );
        !is_place && !matches!(self, EntityNamed(_) | EntityPid(_) | EntityId(_) | WaypointNamed(_))
    }

    /// Parses the value of `obj`. The error is help text that gives the valid syntax.
    pub fn parse(text: &Name) -> Result<Self, &'static str> {
        let (head, rest) = split_at_colon(text);
        let (second, third) = rest.map_or((None, None), |rest| {
            let (second, third) = split_at_colon(rest);
            (Some(second), third)
        });
        Ok(match (head, second, third) {
            ("", ..) => return Err("name something to locate, such as `waypoint` or `point`"),
            ("self", None, _) => Self::ThisNpc,
            ("owner", None, _) => Self::Owner,
            ("leader", None, _) => Self::Leader,
            ("target", None, _) => Self::MostHated,
            ("perception", None, _) => Self::Perception,
            ("actor", None, _) => Self::Actor,
            ("player", None, _) => Self::Player,
            ("dead", None, _) => Self::Dead,
            ("friend", None, _) => Self::Friend,
            ("point", None, _) => Self::Point,
            ("outside", None, _) => Self::Outside,
            ("spawn", None, _) => Self::Spawn,
            ("region" | "local_region", None, _) => Self::Region,
            ("ownbuffer" | "building_spot", None, _) => Self::Assigned(Name::new(head).into()),
            ("entity", key_kind, key) => {
                return parse_entity_locator(key_kind, key)
                    .ok_or("write `entity:name:NAME`, `entity:pid:NUMBER` or `entity:eid:NUMBER`");
            }
            ("waypoint", None, _) => Self::Waypoint { group: None },
            ("waypoint", Some("group"), Some(group)) => Self::Waypoint { group: Some(group.into()) },
            ("waypoint", Some("name"), Some(name)) => Self::WaypointNamed(name.into()),
            // The spelling of older PlaneShift files.
            ("waypoint", Some(name), None) if !matches!(name, "" | "group" | "name") => {
                Self::WaypointNamed(name.into())
            }
            ("waypoint", ..) => {
                return Err("write `waypoint`, `waypoint:group:GROUP` or `waypoint:name:NAME`");
            }
            ("building", ..) => Self::Building(rest.map(Name::new)),
            ("tribe", Some("home"), None) => Self::TribeHome,
            ("tribe", Some("memory"), Some(name)) => Self::TribeMemory(name.into()),
            ("tribe", Some("resource"), None) => Self::TribeResource,
            ("tribe", Some("target"), None) => Self::TribeTarget,
            ("tribe", ..) => {
                return Err("write `tribe:home`, `tribe:memory:NAME`, `tribe:resource` or `tribe:target`");
            }
            ("interest", Some(map), kind) => {
                Self::Interest { map: map.into(), id: None, kind: kind.map(Name::new) }
            }
            ("place", Some(name), None) => Self::Place(Name::new(name).into()),
            // Reuses `text`, so that a variable that holds a location type needs no allocation.
            _ if *text == *head => Self::Location { kind: text.clone(), name: None },
            _ => Self::Location { kind: head.into(), name: rest.map(Name::new) },
        })
    }
}

fn split_at_colon(text: &str) -> (&str, Option<&str>) {
    match text.split_once(':') {
        Some((head, rest)) => (head.trim(), Some(rest.trim()).filter(|rest| !rest.is_empty())),
        None => (text.trim(), None),
    }
}

fn parse_entity_locator(key_kind: Option<&str>, key: Option<&str>) -> Option<Locator> {
    let key = key?;
    match key_kind?.to_ascii_lowercase().as_str() {
        "name" => Some(Locator::EntityNamed(key.into())),
        "pid" => key.parse().ok().filter(|&pid| pid != 0).map(Locator::EntityPid),
        "eid" => key.parse().ok().map(Locator::EntityId),
        _ => None,
    }
}
