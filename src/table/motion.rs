//! Operations that move or turn the body.

use serde::{Deserialize, Serialize};

use super::declare::{attributes, compiled, elements, impl_attribute, impl_no_operands};
use super::spec::Kind::{self, Bool, Expression, Keyword, Place};
use super::spec::Rule::{Clamped, UpTo};
use super::spec::{AttributeSpec, default, optional};
use super::{EnemyFilter, Expr, FAILURE, GUARD, Name, PlaceRef, TargetSelector, Text};

attributes! {
    struct Motion {
        kind: MotionKind;
        vel: Option<Expr> = "Speed in m/s, `$WALK` or `$RUN`; the NPC's default if left out or 0. It is read again on each beat.";
        ramp: Option<Expr> = "Seconds over which the speed changes from the last one.";
        settle: Option<Expr> = "Seconds over which it slows to a stop at its goal. Not for `<engage>`, `<wander>` and `<movepath>`.", rule UpTo(f64::INFINITY);
        anim: Option<Text> = "The animation to play meanwhile.";
        look: Vec<LookAt> = "Where to look on the way; the first that applies of a place (if visible), `interest` and `path`.", or "";
        check_tribe_home: bool = "The edge of the group's home fires the bounds events too.", or "no";
        events: MotionEvents;
    }

    /// The event names that an operation or a type sets for movement events.
    #[derive(Default)]
    struct MotionEvents {
        collision: Option<Name> = "The event for being blocked, in place of `collision`.";
        out_of_bounds: Option<Name> = "The event for leaving the region, in place of `out of bounds`.";
        in_bounds: Option<Name> = "The event for coming back, in place of `in bounds`.";
        falling: Option<Name> = "The event for being more than 800 m above or below the origin.";
    }
}

const MOTION: &[AttributeSpec] = Motion::ATTRIBUTES;
const EVENTS: &[AttributeSpec] = MotionEvents::ATTRIBUTES;

const AWAY_FROM: &[AttributeSpec] = &[
    optional("away_from", Place, "Goes away from this place instead."),
    default("distance", Expression, "10", "With `away_from`: how many metres to go."),
];

const IGNORED_ANG_VEL: &[AttributeSpec] = &[optional(
    "ang_vel",
    Expression,
    "For PlaneShift's files. As there, it changes nothing: a body that follows a path is turned by the game.",
)];

elements! {
    enum MotionKind {
        "navigate" "Follows a path to a place, and plans again when the place changes."
        [AWAY_FROM, MOTION, EVENTS, GUARD, FAILURE] => Navigate {
            to: PlaceRef = "The goal; `Active` if left out.", or "";
            stop_within: Expr = "It is there within this many metres.", or "0", rule Clamped(0.0, f64::INFINITY);
            force: bool = "Without a path it teleports to the goal rather than fail.", or "no";
        }

        "moveto" "Follows a path to a fixed point."
        [Destination::ATTRIBUTES, MOTION, EVENTS, GUARD, FAILURE] => MoveTo(to: Destination)

        "chase" "Follows an entity's true position until it is reached. Fires `TYPE out of chase` or `TYPE out of target` when it gives up."
        [Chase::ATTRIBUTES, IGNORED_ANG_VEL, MOTION, EVENTS, GUARD, FAILURE] => Chase(chase: Chase)

        "engage" "Fights the most hated enemy that it can get at, and makes that one the target. It completes when no enemy is left, and fails when none can be reached."
        [Engage::ATTRIBUTES, EnemyFilter::ATTRIBUTES, MOTION, EVENTS, GUARD, FAILURE] => Engage(engage: Engage)

        "wander" "Walks the waypoint graph, from a waypoint within 5 m to that of `Active`."
        [WaypointFilter::ATTRIBUTES, MOTION, EVENTS, GUARD, FAILURE] => Wander {
            random: bool = "Takes random links without end instead.", or "no";
            filter: WaypointFilter;
        }

        "movepath" "Walks one of the game's named paths from end to end." [MOTION, EVENTS, GUARD, FAILURE] => Path {
            path: Name = "The path.";
            reverse: bool = "Which way.", named "direction", kind Keyword(&["forward", "reverse"]), or "forward";
        }

        "move" "Goes forward for a time." [MOTION, EVENTS, GUARD, FAILURE] => Forward {
            duration: Expr = "Seconds.", or "0";
            ang_vel: Expr = "Degrees a second to turn left meanwhile.", or "0";
            angle: Expr = "If negative, it turns right.", or "0";
        }

        "circle" "Walks an arc from where it stands." [MOTION, EVENTS, GUARD, FAILURE] => Circle {
            radius: Expr = "Metres; not 0.";
            angle: Expr = "Degrees; positive is to the right, and 0 is a whole turn.", or "360";
            duration: Option<Expr> = "Seconds; the time that the arc takes, if left out.";
            ang_vel: Option<Expr> = "Degrees a second; the rate that keeps the radius, if left out.";
        }
    } else {
        /// `<navigate away_from>`.
        Away { from: PlaceRef, distance: Expr },
    }
}

attributes! {
    struct Chase {
        selector: TargetSelector = "Whom.", named "type";
        range: Expr = "Metres to search, for the nearest types.", or "2";
        chase_range: Expr = "If above 0, it gives up beyond this many metres.", or "-1";
        offset: Expr = "It stops this many metres short.", or "0.5";
        offset_angle: Expr = "Each NPC turns its offset by up to this many degrees.", or "0";
        side_offset: Expr = "Metres to the right.", or "0";
        offset_relative_heading: bool = "The offsets turn with the quarry: behind it, and to its right.", or "no";
        speed_scale_script: Option<Expr> = "Gives the next `speed_scale` on each beat.", named "adaptiv_vel_script";
    }

    struct Engage {
        range: Expr = "Metres within which it strikes. It closes in until it has this range and a clear line.", or "2", rule UpTo(f64::INFINITY);
        keep: Expr = "It backs away from an enemy nearer than this many metres.", or "0", rule UpTo(f64::INFINITY);
        stop_within: Option<Expr> = "How near it goes, in metres; a metre inside `range` if left out.", rule UpTo(f64::INFINITY);
        seek_range: Expr = "If above 0, only enemies within this many metres count.", or "0";
        stay: Expr = "Seconds for which it keeps an enemy that it has turned to.", or "1";
        approach: bool = "It completes once it has caught up with an enemy that does not draw off.", or "no";
        out_of_range: Option<Name> = "An event for each beat on which the enemy is more than a metre beyond `range`.";
        stance: Name = "Passed to the game.", or "normal";
        attack_type: Option<Text> = "Passed to the game.";
        filter: EnemyFilter;
    }

    struct Rotate {
        toward: Facing;
        ang_vel: Expr = "Degrees a second; 0 is the NPC's default.", or "0";
        anim: Option<Text> = "The animation to play meanwhile.";
    }
}

compiled! {
    enum Destination {
        Point { x: Expr, y: Expr, z: Expr, sector: Option<Name> },
        TribeHome,
        TribeMemory(Name),
    }

    /// One choice of a `look` list. The first that applies wins.
    enum LookAt {
        Place(PlaceRef),
        Interest,
        Path,
    }

    enum Facing {
        Absolute(Expr),
        Relative(Expr),
        /// `locatedest` is `Active`, `target` is the target, and `to` is any place.
        Place(PlaceRef),
        LocateRotation,
        Random { min: Expr, max: Expr },
        InRegion { min: Expr, max: Expr },
        TribeHome { min: Expr, max: Expr },
    }
}

impl_attribute!(Vec<LookAt> => Kind::Names);

impl Destination {
    const ATTRIBUTES: &[AttributeSpec] = &[
        default("x", Expression, "0", "Metres."),
        default("y", Expression, "0", "Metres."),
        default("z", Expression, "0", "Metres."),
        optional("sector", Kind::Name, "The game's sector that the point is in."),
        optional("coords", Kind::Name, "`tribe:home` or `tribe:memory:NAME`, in place of a point."),
    ];
}

impl Facing {
    const TYPES: &[&str] = &[
        "absolute",
        "relative",
        "locatedest",
        "locaterotation",
        "random",
        "inregion",
        "tribe_home",
        "target",
    ];
    pub(super) const ATTRIBUTES: &[AttributeSpec] = &[
        optional(
            "type",
            Keyword(Self::TYPES),
            "To `value`; by `value`; to `Active`; as `Active` faces; by `min` to `max`; into the region; to home; to the target.",
        ),
        optional("to", Place, "A place to face."),
        default("value", Expression, "0", "Degrees."),
        default("min", Expression, "0", "The least random turn, in degrees."),
        default("max", Expression, "0", "The greatest random turn, in degrees."),
    ];
}

/// A property that a waypoint may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WaypointFlag {
    /// Below ground.
    Underground,
    /// Below water.
    Underwater,
    /// On private land.
    Private,
    /// On public land.
    Public,
    /// In a city.
    City,
    /// In a building.
    Indoor,
    /// On a footpath.
    Path,
    /// On a road.
    Road,
    /// On the ground.
    Ground,
}

impl WaypointFlag {
    /// Every flag, with its spelling in files.
    pub const ALL: &'static [(&'static str, Self)] = &[
        ("underground", Self::Underground),
        ("underwater", Self::Underwater),
        ("private", Self::Private),
        ("public", Self::Public),
        ("city", Self::City),
        ("indoor", Self::Indoor),
        ("path", Self::Path),
        ("road", Self::Road),
        ("ground", Self::Ground),
    ];

    pub(crate) const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// Which waypoints a `<wander>` may pass through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WaypointFilter {
    /// The flags that the filter tests.
    #[serde(rename = "tested")]
    mask: u16,
    /// The required value of each flag in `mask`.
    #[serde(rename = "wanted")]
    expected: u16,
}

impl_no_operands!(WaypointFilter);

impl WaypointFilter {
    const ATTRIBUTES: &[AttributeSpec] = &{
        let mut attributes =
            [optional("", Bool, "Only waypoints with, or without, this flag."); WaypointFlag::ALL.len()];
        let mut index = 0;
        while index < attributes.len() {
            attributes[index].name = WaypointFlag::ALL[index].0;
            index += 1;
        }
        attributes
    };

    pub fn require(&mut self, flag: WaypointFlag, present: bool) {
        self.mask |= flag.bit();
        if present {
            self.expected |= flag.bit();
        }
    }

    pub fn allows_bits(self, flags: u16) -> bool {
        flags & self.mask == self.expected
    }
}
