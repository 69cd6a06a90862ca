//! Senses. Their parameters are expressions that are evaluated at each use, so variables can change them.

use serde::Serialize;

use super::declare::{attributes, compiled, elements, impl_attribute, impl_no_operands};
use super::spec::Kind::{self, Expression, Keyword, Keywords, Number};
use super::spec::Rule::{Clamped, OfCandidate, UpTo};
use super::spec::{AttributeSpec, default, optional};
use super::{EXTEND, Expr, Name, Origin, StoredPlace, Time};

compiled! {
    /// The settings common to all senses. A type has at most 32 senses.
    struct Sense {
        /// The element's name, unless `name` is given.
        name: Name,
        origin: Origin,
        /// From 0.01 s to 5 s.
        interval: Time,
        enabled: Option<Expr>,
        /// A filter on the candidate, `it`.
        accept: Option<Expr>,
        /// If true, its events reach only the reactions that name it in `sense`.
        private: bool,
        range: Expr,
        /// The place that it writes.
        remember: StoredPlace,
        /// The lifetime of the `remember` place, in seconds.
        memory: Expr,
        config: SenseConfig,
    }
}

const COMMON_ATTRIBUTES: &[AttributeSpec] = &[
    optional("name", Kind::Name, "Tells it from others of its kind; the element's name if left out."),
    default("interval", Number, "0.25", "Seconds between its checks, from 0.01 to 5."),
    optional("enabled", Expression, "It works only while this holds."),
    optional("accept", Expression, "A test of `it`, applied before the nearest or loudest is picked.")
        .rule(OfCandidate),
    default("private", Kind::Bool, "no", "Its events reach only the reactions that name it in `sense`."),
];

// Every sense has `range`, `remember` and `memory`, each with the sense's own default `value` and `help`.

const fn declare_range(value: &'static str, help: &'static str) -> AttributeSpec {
    default("range", Expression, value, help).rule(UpTo(f64::INFINITY))
}

const fn declare_remember(value: &'static str, help: &'static str) -> AttributeSpec {
    default("remember", Kind::Name, value, help)
}

const fn declare_memory(value: &'static str, help: &'static str) -> AttributeSpec {
    default("memory", Expression, value, help).rule(UpTo(f64::INFINITY))
}

elements! {
    enum SenseConfig {
        "sight" "A cone of view. Fires `noticed`, `identified`, `seen`, `lost`, `faded`, `forgotten` and `safe target`." [
            Sight::ATTRIBUTES,
            &[
                declare_range("20", "Metres, in full light."),
                declare_remember("Seen", "The place that holds the nearest thing seen."),
                declare_memory("3", "Seconds for which a thing out of sight is remembered."),
            ],
            COMMON_ATTRIBUTES,
            EXTEND,
        ] => Sight(sight: Box<Sight>)

        "hearing" "Fires `heard` for the loudest noise or lasting sound since its last check." [
            &[
                declare_range("15", "Metres at which a noise of loudness 1 fades out."),
                declare_remember("Heard", "The place that holds the last thing heard."),
                declare_memory("5", "Seconds for which that place lasts."),
            ],
            COMMON_ATTRIBUTES,
            EXTEND,
        ] => Hearing {
            occlusion: Expr = "The share of loudness that passes each wall, for up to 3 walls.", or "0.5", rule UpTo(1.0);
            min_strength: Expr = "Anything fainter is ignored.", or "0";
            used_to: Expr = "Seconds for which a lasting sound that it has heard is ignored, unless it stops and starts again.",
                or "0", rule UpTo(f64::INFINITY);
        }

        "smell" "Fires `smelled` for the nearest track that it has not yet followed." [
            &[
                declare_range("8", "Metres."),
                declare_remember("Smelled", "The place that holds the track."),
                declare_memory("1", "Seconds for which that place lasts."),
            ],
            COMMON_ATTRIBUTES,
            EXTEND,
        ] => Smell {
            tracks: Expr = "How many of each player's latest tracks count; at most 64.", or "20", rule UpTo(64.0);
            lifetime: Expr = "Seconds for which a track lasts; at most 300.", or "30", rule UpTo(300.0);
            corpse_delay: Option<Expr> = "Seconds after which a corpse is a track too; never, if left out.";
        }

        "proximity" "Fires `near` when something else becomes the nearest in range, through walls but not floors, and `clear` when none is left." [
            &[
                declare_range("3", "Metres."),
                declare_remember("Near", "The place that holds the nearest."),
                declare_memory("0", "Seconds for which that place outlasts it."),
            ],
            COMMON_ATTRIBUTES,
            EXTEND,
        ] => Proximity {
            targets: Targets = "What it picks up. `foes` are those that a `<regard>` makes hostile; `players` takes them in too.", or "players";
        }

        "watched" "Fires `watched` when a player's eye falls on the NPC, and `unwatched` when none does any more." [
            &[
                declare_range("20", "Metres."),
                declare_remember("Watcher", "The place that holds the nearest watcher."),
                declare_memory("0", "Seconds for which that place outlasts the look."),
            ],
            COMMON_ATTRIBUTES,
            EXTEND,
        ] => Watched {
            fov: Expr = "The whole width of a player's view, in degrees.", or "90", rule UpTo(360.0);
            vertical_fov: Expr = "Its whole height in degrees, round the pitch of the player's gaze. At 180 nothing is too high or low.",
                or "180", rule UpTo(180.0);
        }

        "neighbours" "Keeps `neighbours`, `crowding` and `apart`, and can steer round other NPCs." [
            Neighbours::ATTRIBUTES,
            &[
                declare_range("3", "Metres. Between those who walk on one level, height does not count."),
                declare_remember("Neighbour", "The place that holds the nearest."),
                declare_memory("0", "Seconds for which that place outlasts it."),
            ],
            COMMON_ATTRIBUTES,
            EXTEND,
        ] => Neighbours(neighbours: Box<Neighbours>)
    }
}

attributes! {
    struct Sight {
        targets: Targets = "What it picks up. `foes` are those that a `<regard>` makes hostile; `players` takes them in too.", or "players";
        fov: Expr = "The cone's whole width in degrees.", or "120", rule UpTo(360.0);
        offset: Expr = "Degrees from the gaze to the cone's middle; positive is left.", or "0";
        vertical_fov: Expr = "The cone's whole height in degrees. At 180 nothing is too high or low.", or "180", rule UpTo(180.0);
        pitch: Expr = "Degrees from the gaze up to the cone's middle; negative is down.", or "0";
        neck: Expr = "How many degrees the gaze can turn from the heading, and up or down.", or "80";
        dark: Expr = "The share of the range that is left in full darkness.", or "0", rule Clamped(0.0, 1.0);
        through_glass: bool = "It sees through glass.", or "yes";
        notice: Expr = "Within this many metres, neither the cone nor darkness matters.", or "0";
        notice_through_walls: bool = "Within `notice`, walls do not matter either, though floors do.", or "no";
        identify: Expr = "Seconds for which an unknown thing must be in view, while the head turns to it.", or "0";
        familiar: Expr = "Seconds after `memory` for which a thing needs no identifying.", or "30";
        predict: Expr = "Seconds for which `predicted(…)` carries a lost thing onwards.", or "2";
        best: Option<Expr> = "A score of `it`. `seen` and the sight's place are for the highest in view, rather than the nearest.", rule OfCandidate;
    }

    struct Neighbours {
        includes_all_npcs: bool = "Which NPCs count.", named "among", kind Keyword(&["group", "all"]), or "group";
        slow_within: Expr = "It slows down when the nearest is within this many metres.", or "0";
        slow_to: Expr = "The share of its speed that is left at no distance.", or "0.5", rule Clamped(0.0, f64::INFINITY);
        avoid_within: Expr = "It is nudged aside when the nearest is within this many metres.", or "0";
        deadband: Expr = "Smaller changes of the nudge, in metres, are not passed on.", or "0.1";
    }

    /// `<footsteps>`.
    struct Footsteps {
        origin: Origin;
        loudness: Expr = "Of each step.", or "0.5";
        interval: Time = "Seconds between steps; they fall on beats.", or "0.5";
        kind: Name = "The noise's kind.", or "footstep";
    }
}

impl Sense {
    /// Whether the sense can detect anything in a type without a `<regard>`.
    pub fn works_without_regard(&self) -> bool {
        let Targets { players, npcs, corpses, items, objects, foes } = match &self.config {
            SenseConfig::Sight(sight) => sight.targets,
            SenseConfig::Proximity { targets } => *targets,
            _ => return true,
        };
        players || npcs || corpses || items || objects || !foes
    }
}

impl SenseConfig {
    pub fn kind(&self) -> SenseKind {
        match self {
            Self::Sight(_) => SenseKind::Sight,
            Self::Hearing { .. } => SenseKind::Hearing,
            Self::Smell { .. } => SenseKind::Smell,
            Self::Proximity { .. } => SenseKind::Proximity,
            Self::Watched { .. } => SenseKind::Watched,
            Self::Neighbours(_) => SenseKind::Neighbours,
        }
    }
}

/// The element that declares a sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SenseKind {
    /// `<sight>`
    Sight,
    /// `<hearing>`
    Hearing,
    /// `<smell>`
    Smell,
    /// `<proximity>`
    Proximity,
    /// `<watched>`
    Watched,
    /// `<neighbours>`
    Neighbours,
}

/// `targets`: the kinds of entity that a sense detects.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Targets {
    pub players: bool,
    pub npcs: bool,
    pub corpses: bool,
    pub items: bool,
    pub objects: bool,
    /// The players and NPCs that its `<regard>`s make hostile.
    pub foes: bool,
}

impl_attribute!(Targets => Keywords(&["players", "npcs", "corpses", "items", "objects", "foes"]));
impl_no_operands!(Targets);
