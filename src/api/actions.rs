//! Constructors of commands, for a game to test the code that executes them.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;

use super::{Action, Arguments, Command, EntityId, NpcId, Strike, Value};
use crate::table::{Name, SpeechStyle};

impl Command {
    /// Creates a command at time zero, with no ticket. Its fields can be changed afterwards.
    pub fn new(npc: NpcId, entity: impl Into<EntityId>, action: Action) -> Self {
        Self { npc, entity: entity.into(), at: Duration::ZERO, ticket: None, aim: 0, action }
    }
}

/// Each constructor sets the remaining fields to empty, zero or `false`. Change them by pattern matching:
///
/// ```
/// use npctype::Action;
///
/// let mut action = Action::move_to([4.0, 0.0, 2.0], 1.5);
/// if let Action::MoveTo { stop_within, .. } = &mut action {
///     *stop_within = 2.0;
/// }
/// ```
impl Action {
    /// An [`Action::MoveTo`], on foot.
    pub fn move_to(to: impl Into<Vec3>, speed: f32) -> Self {
        Self::MoveTo {
            to: to.into(),
            speed,
            stop_within: 0.0,
            anim: None,
            flying: false,
            swimming: false,
            avoid_safe_areas: false,
            avoid: Vec::new(),
            strike: None,
        }
    }

    /// An [`Action::Advance`].
    pub fn advance(speed: f32, turn_rate: f32, duration: Duration) -> Self {
        Self::Advance { speed, turn_rate, duration, anim: None, avoid_safe_areas: false }
    }

    /// An [`Action::Face`].
    pub fn face(heading: f32, rate: f32) -> Self {
        Self::Face { heading, rate, anim: None }
    }

    /// An [`Action::Animate`].
    pub fn animate(name: impl Into<Name>) -> Self {
        Self::Animate { name: name.into(), toward: None }
    }

    /// An [`Action::Attack`], in the stance `normal`.
    pub fn attack(target: impl Into<EntityId>, range: f32) -> Self {
        let Strike { target, range, stance, attack_type } = Strike::new(target, range);
        Self::Attack { target, range, stance, attack_type }
    }

    /// An [`Action::Look`].
    pub fn look(position: Option<Vec3>) -> Self {
        Self::Look { at: position }
    }

    /// An [`Action::Steer`].
    pub fn steer(speed_scale: f32, nudge: impl Into<Vec3>) -> Self {
        Self::Steer { speed_scale, nudge: nudge.into() }
    }

    /// An [`Action::Teleport`].
    pub fn teleport(to: impl Into<Vec3>) -> Self {
        Self::Teleport { to: to.into() }
    }

    /// An [`Action::Say`], in public.
    pub fn say(text: impl Into<Name>) -> Self {
        Self::Say { text: text.into(), to: None, public: true, style: SpeechStyle::Say }
    }

    /// An [`Action::Emote`].
    pub fn emote(name: impl Into<Name>) -> Self {
        Self::Emote { name: name.into(), target: None }
    }

    /// An [`Action::SetVisible`].
    pub fn set_visible(visible: bool) -> Self {
        Self::SetVisible { visible }
    }

    /// An [`Action::Custom`], with its parameters by name.
    pub fn custom<'a>(name: impl Into<Name>, args: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let args = args.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self::Custom { name: name.into(), target: None, args: Arguments(Arc::new(args)), duration: None }
    }
}

impl Strike {
    /// Creates a `Strike` with the stance `normal`.
    pub fn new(target: impl Into<EntityId>, range: f32) -> Self {
        Self { target: target.into(), range, stance: "normal".into(), attack_type: None }
    }
}

impl Value {
    /// A [`Value::Place`].
    pub fn place(position: impl Into<Vec3>, entity: Option<EntityId>) -> Self {
        Self::Place { position: position.into(), entity }
    }
}
