//! Behaviors, routines and reactions.

use std::sync::Arc;

use super::declare::{compiled, impl_no_operands};
use super::{BehaviorId, Expr, Name, Op, Origin, SenseId, StoredPlace, Text, Time};

/// `<behavior>`.
#[derive(Clone, Debug)]
pub(crate) struct Behavior {
    pub name: Name,
    pub origin: Origin,
    pub initial: f64,
    pub growth: f64,
    pub decay: f64,
    /// Infinite when there is no limit. Never above `max`.
    pub min: f64,
    pub max: f64,
    pub completion: Completion,
    pub margin: Option<f64>,
    pub looping: bool,
    pub resume: bool,
    pub when_dead: bool,
    /// Clears the hate list when it starts, and takes no hate while it runs.
    pub clears_hate: bool,
    pub failure: Option<Name>,
    pub interrupt: Option<Name>,
    pub ladder_rank: Option<LadderRank>,
    pub when: Option<When>,
    pub then: Option<BehaviorId>,
    pub script: Vec<Op>,
}

impl Behavior {
    /// Whether `self` has a higher rank than `other` on the same ladder.
    pub fn outranks(&self, other: &Self) -> bool {
        self.ladder_rank
            .as_ref()
            .zip(other.ladder_rank.as_ref())
            .is_some_and(|(a, b)| a.ladder == b.ladder && a.rank > b.rank)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Completion {
    Drop(f64),
    /// `completion_decay="-1"`
    Clear,
}

/// `ladder` and `rank`.
#[derive(Clone, Debug)]
pub(crate) struct LadderRank {
    pub ladder: Name,
    pub rank: f64,
}

compiled! {
    /// The `when` attribute of a behavior: a need that applies while `test` is true.
    struct When {
        test: Expr,
        need: Expr,
        retry: Time,
        /// Once started, it keeps its need to the end of its script.
        finish: bool,
    }
}

/// `<routine>`. One that replaces another has the same parameters, and none calls itself.
#[derive(Clone, Debug)]
pub(crate) struct Routine {
    pub name: Name,
    pub origin: Origin,
    pub script: Vec<Op>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RoutineParamKind {
    Number,
    Place,
}

compiled! {
    /// `<step>`: the routine to run at a labeled step of a path.
    struct StepHandler {
        label: Name,
        origin: Origin,
        /// Takes no parameters.
        routine: super::RoutineId,
        avoid_for: Expr,
    }

    /// `<react>`.
    struct Reaction {
        event: Name,
        origin: Origin,
        /// A hash of the parsed attributes and body, excluding `delta`, `absolute` and `weight`. An inherited
        /// reaction with the same identity is replaced (rule I2), and saves identify a reaction by it.
        identity: u64,
        behaviors: Vec<BehaviorId>,
        raise: Raise,
        weight: Option<Expr>,
        kind: Option<Text>,
        sense: Option<SenseId>,
        value: ValueTest,
        faction: Option<FactionTest>,
        /// 0 is unlimited.
        range: f32,
        condition: Option<Expr>,
        cooldown: Option<Expr>,
        active_only: bool,
        inactive_only: bool,
        no_timeout: bool,
        when_dead: bool,
        when_invisible: bool,
        when_invincible: bool,
        restart: bool,
        /// By name, since a child type may supply them.
        only_interrupt: Vec<Name>,
        do_not_interrupt: Vec<Name>,
        remember: Option<StoredPlace>,
        /// Instant operations, with `Branch` and `Jump`; no other block, no call and no goto.
        body: Vec<Op>,
    }
}

compiled! {
    /// What a reaction does to the needs that it names (rules R3 and R4).
    #[derive(PartialEq)]
    enum Raise {
        /// `delta="0"`, or the classic `delta="-1"`.
        Nothing,
        Delta(Expr),
        Absolute(Expr),
        Guaranteed,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ValueTest {
    Any,
    /// Always on `time`, and only there.
    Time(TimePattern),
    /// On other events: the perception's type or amount is one of these.
    OneOf(Vec<Name>),
}

/// `value` and `random` of a `time` reaction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TimePattern {
    pub hour: Option<TimeField>,
    pub minute: Option<TimeField>,
    pub year: Option<TimeField>,
    /// Counted from 1, like `day`.
    pub month: Option<TimeField>,
    pub day: Option<TimeField>,
}

/// Both numbers are at most 1,000,000.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimeField {
    pub value: u32,
    /// Each NPC adds a random integer in `0..random` to `value`.
    pub random: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FactionTest {
    Above(f32),
    Below(f32),
}

compiled! {
    /// `<trigger>`.
    struct Trigger {
        /// `while`.
        while_condition: Option<Expr>,
        when: Option<Expr>,
        first: Expr,
        every: Option<Expr>,
        /// The reaction that runs when the trigger fires. Its `event` is the trigger's name, and none of its
        /// filters reads a perception.
        effect: Arc<Reaction>,
    }
}

impl Trigger {
    pub fn name(&self) -> &Name {
        &self.effect.event
    }

    pub fn origin(&self) -> &Origin {
        &self.effect.origin
    }
}

impl_no_operands!(ValueTest, FactionTest);
