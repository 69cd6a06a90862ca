//! One type, after inheritance.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Behavior, BehaviorId, Decision, Event, Expr, Footsteps, HateRules, Interest, Meter, MotionEvents, Name,
    Origin, Reaction, Regard, Routine, Sense, StepHandler, TextVar, Time, Trigger, TypeId, Var, VarId, Voice,
    hash_name,
};

#[derive(Clone, Debug)]
pub(crate) struct NpcType {
    pub name: Name,
    pub origin: Origin,
    pub shipped: bool,
    pub template: bool,
    pub parents: Vec<TypeId>,
    /// The `<formula>`, `<operation>` and `<event>` elements that its own element uses, directly or not.
    pub used_definitions: Arc<[crate::syntax::Span]>,
    pub settings: Settings,
    pub behaviors: Vec<Arc<Behavior>>,
    pub reactions: Vec<Arc<Reaction>>,
    pub triggers: Vec<Arc<Trigger>>,
    pub regards: Vec<Arc<Regard>>,
    pub routines: Vec<Arc<Routine>>,
    pub vars: Vec<Arc<Var>>,
    /// Every variable, after those that its value reads.
    pub var_order: Vec<VarId>,
    pub texts: Vec<Arc<TextVar>>,
    /// The stored places, by id.
    pub places: Arc<[Name]>,
    pub meters: Vec<Arc<Meter>>,
    pub senses: Vec<Arc<Sense>>,
    pub decisions: Vec<Arc<Decision>>,
    pub interests: Vec<Arc<Interest>>,
    pub steps: Vec<Arc<StepHandler>>,
    pub hate: Option<Arc<HateRules>>,
    pub voice: Option<Arc<Voice>>,
    pub footsteps: Option<Arc<Footsteps>>,
    /// The range-limited attributes of each declaration, for the lints.
    pub bounds: Vec<Arc<Vec<Bound>>>,
    /// Indexes into `reactions`, for the lints. Filled by [`NpcType::build_event_index`].
    pub by_event: FxHashMap<Event, SmallVec<[u32; 4]>>,
}

/// The attributes of `<npctype>` that are inherited.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// At least 0.01 s.
    pub think: Time,
    pub margin: f64,
    pub vel: Option<Expr>,
    /// Degrees a second; absent or 0 is 360.
    pub ang_vel: Option<Expr>,
    pub events: MotionEvents,
    pub flies: bool,
    pub swims: bool,
    /// Metres.
    pub vertical_range: f32,
    pub avoids_safe_areas: bool,
    pub when_invisible: bool,
    pub senses_only: bool,
    /// A test of `it`. Entities that pass never become enemies.
    pub spares: Option<Expr>,
    /// The tags of this type and of all its ancestors.
    pub tags: Vec<Name>,
}

impl Settings {
    pub fn medium(&self) -> Medium {
        match (self.flies, self.swims) {
            (true, _) => Medium::Air,
            (false, true) => Medium::Water,
            (false, false) => Medium::Ground,
        }
    }
}

/// What an NPC moves through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// It walks.
    Ground,
    /// Its type has `flies`.
    Air,
    /// Its type has `swims`, and not `flies`.
    Water,
}

/// An attribute that is clamped to `range`, and whose value is not known to be inside it.
#[derive(Clone, Debug)]
pub(crate) struct Bound {
    pub attribute: &'static str,
    pub span: crate::syntax::Span,
    pub value: Expr,
    pub range: std::ops::RangeInclusive<f64>,
}

impl NpcType {
    /// Fills `by_event`. The loader calls this after it has added all reactions.
    pub fn build_event_index(&mut self) {
        self.by_event = FxHashMap::default();
        for (index, reaction) in (0..).zip(&self.reactions) {
            self.by_event.entry(reaction.event.event()).or_default().push(index);
        }
    }

    /// Returns the indexes into `reactions` for `event`, in declaration order.
    pub fn get_reaction_indexes(&self, event: Event) -> &[u32] {
        self.by_event.get(&event).map_or(&[], |indexes| indexes)
    }

    /// Whether some need grows or decays.
    pub fn has_drift(&self) -> bool {
        self.behaviors.iter().any(|behavior| behavior.growth != 0.0 || behavior.decay != 0.0)
    }

    pub fn behavior(&self, id: BehaviorId) -> &Behavior {
        &self.behaviors[id.index()]
    }

    /// Its reactions, and the effects of its triggers.
    pub fn all_reactions(&self) -> impl Iterator<Item = &Reaction> {
        self.reactions
            .iter()
            .chain(self.triggers.iter().map(|trigger| &trigger.effect))
            .map(|reaction| &**reaction)
    }

    pub fn behavior_ids(&self) -> impl Iterator<Item = BehaviorId> + use<> {
        (0..self.behaviors.len()).map(BehaviorId::at)
    }

    pub fn find_behavior(&self, name: &str) -> Option<BehaviorId> {
        let key = hash_name(name);
        self.behaviors.iter().position(|behavior| behavior.name.key() == key).map(BehaviorId::at)
    }

    pub fn find_var(&self, name: &str) -> Option<VarId> {
        let key = hash_name(name);
        self.vars.iter().position(|var| var.name.key() == key).map(VarId::at)
    }
}
