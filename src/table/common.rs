//! Attributes that many operations take.

use super::declare::{attributes, keywords};
use super::spec::Kind::{Bool, Expression, Keyword, Name};
use super::spec::Rule::Clamped;
use super::spec::{AttributeSpec, default, optional};
use super::{Flag, PlaceRef};

/// Every operation that can fail takes this, declared ones too.
pub(crate) const FAILURE: &[AttributeSpec] =
    &[optional("failure", Name, "The event to fire at self if it fails, in place of the behavior's.")];

/// Every block and timed operation takes these, declared ones too.
pub(crate) const GUARD: &[AttributeSpec] = &[
    optional("timeout", Expression, "It ends, successfully, after this many seconds.")
        .rule(Clamped(0.0, f64::INFINITY)),
    optional("until", Expression, "It ends, successfully, when this holds."),
];

/// For declarations that a child type can override in part.
pub(crate) const EXTEND: &[AttributeSpec] = &[default(
    "extend",
    Bool,
    "no",
    "It changes only the attributes that it gives of the inherited one, and keeps that one's body if it has none. An empty attribute drops the inherited value.",
)];

attributes! {
    /// Selects the entries of the hate list that count as enemies.
    struct EnemyFilter {
        invisible: bool = "Invisible enemies count.", or "no";
        invincible: bool = "Invincible enemies count.", or "no";
        outside_region: Flag = "Enemies outside the NPC's region count.", or "no";
    }

    struct Claim {
        of: PlaceRef = "The place that holds the entity.";
        label: super::Name = "A label, so that one thing can be held for several purposes.", named "as", or "";
    }

    /// `<claim>`.
    struct ClaimOp {
        claim: Claim;
        is_world_scope: bool = "Who competes for it.", named "scope", kind Keyword(&["group", "world"]), or "group";
        duration: Option<super::Expr> = "Seconds after which it lapses unless it is made again, even while the NPC is paused.", named "for";
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TargetSelector {
    Target,
    Owner,
    NearestPlayer,
    NearestActor,
    NearestNpc,
}

keywords! {
    TargetSelector: "target" => Target, "owner" => Owner, "nearest_player" => NearestPlayer,
    "nearest_actor" => NearestActor, "nearest_npc" => NearestNpc,
}

impl TargetSelector {
    /// The keyword in files and event names.
    pub const fn keyword(self) -> &'static str {
        <Self as super::Attribute>::KIND.keywords()[self as usize]
    }
}
