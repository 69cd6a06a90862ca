//! Declarations of state and of rules over it: variables, meters, decisions, interest maps, hate and voice.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::declare::{attributes, compiled, impl_no_operands, keywords};
use super::spec::Rule::{Clamped, OfCandidate};
use super::{Expr, Name, Origin, Text, Time};

/// The set of NPCs that share a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Scope {
    Npc,
    /// An NPC without a group is a group of one.
    Group,
    World,
}

keywords!(Scope: "npc" => Npc, "group" => Group, "world" => World);

/// `<var>` with a number. One that replaces another keeps its scope.
#[derive(Clone, Debug)]
pub(crate) struct Var {
    pub name: Name,
    pub origin: Origin,
    pub scope: Scope,
    /// `value`, or `from`. Both it and `to` read only `random()` and other number variables.
    pub value: Expr,
    pub to: Option<Expr>,
}

/// `<var>` with `text`: a text buffer with an initial value.
#[derive(Clone, Debug)]
pub(crate) struct TextVar {
    pub name: Name,
    pub origin: Origin,
    pub scope: Scope,
    pub text: Name,
}

compiled! {
    /// `<meter>`. One that replaces another keeps its scope.
    struct Meter {
        name: Name,
        origin: Origin,
        scope: Scope,
        /// `initial`, `min`, `max` and the thresholds of `levels` read only `random()` and number variables.
        initial: Expr,
        min: Expr,
        max: Expr,
        rate: Expr,
        hold: Expr,
        combine: Combine,
        /// Lowest first.
        levels: Vec<Level>,
    }
}

impl Meter {
    pub const MAX_LEVELS: usize = 16;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Combine {
    Sum,
    Max,
}

impl_no_operands!(Combine);

compiled! {
    struct Level {
        name: Name,
        threshold: Expr,
        /// The threshold for leaving the level. `None` means the threshold for entering it.
        leave: Option<Expr>,
    }

    /// `<decision>`, merged with the one that it inherits.
    struct Decision {
        name: Name,
        origin: Origin,
        /// No expression of a decision holds `approves`.
        required: Expr,
        min: Expr,
        max: Expr,
        priorities: Vec<Arc<Priority>>,
    }

    struct Priority {
        name: Name,
        origin: Origin,
        vote: Expr,
    }

    /// `<interest>`. Its scope is the group or the world.
    struct Interest {
        name: Name,
        origin: Origin,
        scope: Scope,
        /// The types of location that are its points.
        points: Vec<Name>,
        base: Expr,
        drift: Expr,
        reach: Expr,
        visited: Expr,
        share_visits: Expr,
        /// `radius` and `heat` are the defaults for a `<bump>` that gives neither and matches no clue.
        radius: Expr,
        heat: Expr,
        clues: Vec<Clue>,
    }

    struct Clue {
        kind: Name,
        radius: Expr,
        heat: Expr,
    }
}

attributes! {
    /// `<regard>`.
    struct Regard {
        origin: Origin;
        tag: Name = "Whom it is for. It replaces an inherited regard for that tag.";
        /// Must not read any value that depends on a `<regard>`.
        standing: Expr = "What it adds to their standing. Below 0 is hostile, and above 0 friendly.", rule OfCandidate;
    }

    /// `<hate>`.
    struct HateRules {
        origin: Origin;
        fade: Expr = "Hate lost each second. An entry that fades to 0 is dropped.", or "0", rule Clamped(0.0, f64::INFINITY);
        switch_near: Expr = "A rival in melee range takes over above this multiple of the present enemy's hate.", or "1";
        switch_far: Expr = "The same, for a rival outside melee range.", or "1";
    }
}

compiled! {
    /// `<voice>`.
    struct Voice {
        origin: Origin,
        every: Expr,
        random: Expr,
        chance: Expr,
        pools: Vec<LinePool>,
    }

    /// `<lines>`.
    struct LinePool {
        /// Behaviors of the type; empty for the fallback pool.
        during: Vec<Name>,
        chance: Option<Expr>,
        lines: Vec<Line>,
    }

    struct Line {
        text: Text,
        duration: Time,
    }
}
