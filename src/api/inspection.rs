//! Inspection types: the gates of reactions, and an NPC's senses and places.

use std::fmt;

use glam::Vec3;
use serde::Serialize;

use super::EntityId;
use crate::table::{Name, SenseKind};

/// A test that a reaction applies to a perception. `Display` describes the failure of the test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Gate {
    /// `type`
    Type,
    /// `sense`
    Sense,
    /// `value`
    Value,
    /// `oper` and `faction_diff`
    Faction,
    /// `range`
    Range,
    /// `when_dead`
    Dead,
    /// `when_invisible`
    Invisible,
    /// `when_invincible`
    Invincible,
    /// `do_not_interrupt`
    DoNotInterrupt,
    /// `only_interrupt`
    OnlyInterrupt,
    /// `condition`
    Condition,
    /// `cooldown`
    Cooldown,
    /// `no_timeout`
    Timeout,
    /// Every behavior that the reaction names is outranked on the `ladder`.
    Ladder,
    /// `spell:target` requires hate for the caster or the spell's target.
    NoHate,
    /// The reaction has a `weight`, and the type `spares` the perception's source.
    Spared,
}

impl fmt::Display for Gate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Type => "its `type` is not the perception's",
            Self::Sense => "its `sense` is not the one that fired",
            Self::Value => "its `value` did not match",
            Self::Faction => "the standing did not pass `oper` and `faction_diff`",
            Self::Range => "the perception was beyond its `range`",
            Self::Dead => "the NPC was dead, and it has no `when_dead`",
            Self::Invisible => "someone was invisible, and it has no `when_invisible`",
            Self::Invincible => "someone was invincible, and it has no `when_invincible`",
            Self::DoNotInterrupt => "a behavior of its `do_not_interrupt` was running",
            Self::OnlyInterrupt => "no behavior of its `only_interrupt` was running",
            Self::Condition => "its `condition` was false",
            Self::Cooldown => "its `cooldown` had not passed",
            Self::Timeout => "the 10 s timeout for that player had not passed (see `no_timeout`)",
            Self::Ladder => "a higher behavior of the `ladder` had a need",
            Self::NoHate => "the NPC hated neither the caster nor the spell's target",
            Self::Spared => "it has a `weight`, and the type `spares` that one",
        })
    }
}

/// The area that a sense covers, for a debug overlay.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SenseShape {
    /// The name of the sense.
    pub name: Name,
    /// The XML element that declares the sense.
    pub kind: SenseKind,
    /// The range in meters: in full light, or for a noise of loudness 1.
    pub range: f32,
    /// The heading of the cone's axis, in degrees.
    pub direction: f32,
    /// The cone's full angle in degrees; 360 for a circle.
    pub fov: f32,
    /// Whether the sense detected something at its last check.
    pub active: bool,
}

/// A place that an NPC has stored.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct KnownPlace {
    /// The name of the place in the type's files.
    pub name: Name,
    /// The last position known to the NPC.
    pub position: Vec3,
    /// The extrapolated current position, if the entity was seen moving.
    pub predicted: Option<Vec3>,
    /// The entity that the place refers to, if any.
    pub entity: Option<EntityId>,
    /// Like `predicted`, but ignoring walls. The text output uses this, because a recording has no geometry.
    #[serde(skip)]
    pub(crate) predicted_ignoring_walls: Option<Vec3>,
}
