//! Dispatches a perception to the reactions (rules R1 to R7).

use glam::Vec3;

use crate::api::{Gate, Handle};
use crate::geometry::RANGE_TOLERANCE;
use crate::runtime::behavior::needs::{self, NeedChange};
use crate::runtime::behavior::planeshift::memories;
use crate::runtime::behavior::{hate, perception_memory, script, selection, time_events};
use crate::runtime::builtin_names::SPELL_TARGET;
use crate::runtime::components::needs::EPSILON;
use crate::runtime::components::pages::NpcRef;
use crate::runtime::components::timers::Timer;
use crate::runtime::components::view::StateChange;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::event_stream::{NpcEvent, PerceptionEntries};
use crate::runtime::context::history::behaviors;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::{self, conditions, enemies, expand, factions};
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::spatial::entity::EntityFlag;
use crate::table::{
    BehaviorId, DEATH_RANGE, Event, FactionTest, Gates, LinkedReaction, Name, Program, Raise, Reaction, Time,
    ValueTest,
};

const PLAYER_TIMEOUT: Time = Time::from_millis(10_000);

/// Reactions can fire perceptions, and so call each other.
const MAX_NESTING: u8 = 32;

/// How a perception is dispatched.
#[derive(Clone, Copy)]
struct DispatchOptions {
    source: DeliverySource,
    /// The perception is the running behavior's `interrupt` event.
    is_interrupt: bool,
}

/// False if dispatching `event` could have no effect.
pub(crate) fn has_listener(program: &Program, npc_ref: NpcRef, event: Event) -> bool {
    !program.get_reactions(event).is_empty() || npc_ref.memories().has_auto_types()
}

/// Dispatches `event` to this NPC, with no payload.
pub(crate) fn fire_event(npc: &mut NpcContext, event: Event) {
    dispatch_perception(npc, Stimulus::new(event, npc.world_time()), DeliverySource::Plain);
}

pub(crate) fn fire_interrupt(npc: &mut NpcContext, event: Event) {
    dispatch_with_options(
        npc,
        Stimulus::new(event, npc.world_time()),
        DispatchOptions { source: DeliverySource::Plain, is_interrupt: true },
    );
}

/// A fast path for the commonest perceptions: `fill` completes `blank` in place. No other dispatch may be in
/// progress.
#[inline(always)]
pub(crate) fn dispatch_in_place(npc: &mut NpcContext, blank: Stimulus, fill: impl FnOnce(&mut Stimulus)) {
    fill(npc.dispatch.stimulus.get_or_insert(blank));
    run_reactions(npc, DispatchOptions { source: DeliverySource::Plain, is_interrupt: false });
    npc.dispatch.stimulus = None;
}

#[inline(always)]
pub(crate) fn dispatch_perception(npc: &mut NpcContext, stimulus: Stimulus, source: DeliverySource) {
    dispatch_with_options(npc, stimulus, DispatchOptions { source, is_interrupt: false });
}

#[inline(always)]
fn dispatch_with_options(npc: &mut NpcContext, stimulus: Stimulus, options: DispatchOptions) {
    if npc.dispatch.stimulus.is_none() && npc.eval_state.candidate.is_none() {
        npc.dispatch.stimulus = Some(stimulus);
        run_reactions(npc, options);
        npc.dispatch.stimulus = None;
    } else {
        dispatch_nested(npc, stimulus, options);
    }
}

#[inline(never)]
fn dispatch_nested(npc: &mut NpcContext, stimulus: Stimulus, options: DispatchOptions) {
    if npc.dispatch.nesting < MAX_NESTING {
        let outer_stimulus = npc.dispatch.stimulus.replace(stimulus);
        let outer_candidate = npc.eval_state.candidate.take();
        npc.dispatch.nesting += 1;
        run_reactions(npc, options);
        npc.dispatch.nesting -= 1;
        npc.dispatch.stimulus = outer_stimulus;
        npc.eval_state.candidate = outer_candidate;
    } else {
        selection::halt_npc(npc);
    }
}

fn run_reactions(npc: &mut NpcContext, options: DispatchOptions) {
    let Some(stimulus) = npc.dispatch.stimulus.as_ref().filter(|_| !npc.core().paused) else { return };
    if options.source == DeliverySource::Relay && npc.reports().is_superseded(stimulus) {
        return;
    }
    let reactions = npc.program.get_reactions(stimulus.event);
    let outer_span = npc.span;
    let mut entries = PerceptionEntries::default();
    let kind = stimulus.kind.as_ref().map(Name::key);
    if memories::should_auto_memorize(npc) {
        memories::memorize_perception(npc);
    }
    let is_private = match options.source {
        DeliverySource::Sense(id) => npc.ty.senses.get(id.index()).is_some_and(|sense| sense.private),
        _ => false,
    };
    for linked in reactions.iter().filter(|linked| !is_private || linked.reaction.sense.is_some()) {
        npc.span = linked.reaction.origin.span;
        needs::apply_drift(npc);
        let is_of_kind = linked.kind.is_none() || linked.kind == kind;
        match check_gate(is_of_kind, Gate::Type).and_then(|()| check_gates(npc, linked, options.source)) {
            Ok(need_change) => {
                if npc.records_history() {
                    npc.emit(NpcEvent::PerceptionAccepted { response: linked, entries: &mut entries });
                }
                accept_perception(npc, linked, need_change, options);
            }
            Err(gate) if npc.records_history() => {
                npc.emit(NpcEvent::PerceptionRejected { response: linked, gate })
            }
            Err(_) => {}
        }
    }
    npc.span = outer_span;
}

fn check_gate(passes: bool, gate: Gate) -> Result<(), Gate> {
    if passes { Ok(()) } else { Err(gate) }
}

/// Rule R2. Returns the change that the reaction makes to needs, or the gate that rejects the perception.
fn check_gates(
    npc: &mut EvalContext,
    linked: &LinkedReaction,
    source: DeliverySource,
) -> Result<Option<NeedChange>, Gate> {
    let reaction = &*linked.reaction;
    let gates = linked.gates;
    if gates.contains(Gates::PERCEPTION) {
        check_perception_gates(npc, linked, source)?;
    }
    check_gate(!npc.core().dead || reaction.when_dead, Gate::Dead)?;
    if gates.contains(Gates::SOCIAL) || npc.is_invisible || npc.body.has_flag(EntityFlag::Invincible) {
        check_status_gates(npc, linked)?;
    }
    if gates.contains(Gates::RUNNING) {
        check_running_gates(npc, linked)?;
    }
    if gates.contains(Gates::CONDITION) {
        check_gate(
            reaction.condition.as_ref().is_none_or(|condition| conditions::test_with_log(npc, condition)),
            Gate::Condition,
        )?;
        check_gate(
            reaction.cooldown.is_none() || !npc.timers().is_running(Timer::Cooldown(linked.key, None)),
            Gate::Cooldown,
        )?;
    }
    check_gate(reaction.weight.is_none() || !enemies::spares_source(npc), Gate::Spared)?;
    check_gate(
        get_player_timer(npc, linked).is_none_or(|timer| !npc.timers().is_running(timer)),
        Gate::Timeout,
    )?;

    let need_change = evaluate_need_change(npc, reaction);
    if gates.contains(Gates::LADDER) && need_change.is_some_and(NeedChange::is_upward) {
        check_gate(!reaction.behaviors.iter().all(|&id| npc.needs().is_outranked(id)), Gate::Ladder)?;
    }
    Ok(need_change)
}

fn evaluate_need_change(npc: &mut EvalContext, reaction: &Reaction) -> Option<NeedChange> {
    match &reaction.raise {
        Raise::Nothing => None,
        Raise::Delta(amount) => eval::evaluate_number(npc, amount).ok().map(NeedChange::By),
        Raise::Absolute(need) => eval::evaluate_number(npc, need).ok().map(NeedChange::To),
        Raise::Guaranteed => Some(NeedChange::Guaranteed),
    }
}

pub(crate) fn check_running_gates(npc: &EvalContext, linked: &LinkedReaction) -> Result<(), Gate> {
    check_gate(!linked.do_not_interrupt.contains(npc.core().running), Gate::DoNotInterrupt)?;
    check_gate(
        linked.only_interrupt.as_ref().is_none_or(|only| only.contains(npc.core().running)),
        Gate::OnlyInterrupt,
    )
}

fn check_perception_gates(
    npc: &mut EvalContext,
    linked: &LinkedReaction,
    source: DeliverySource,
) -> Result<(), Gate> {
    let reaction = &*linked.reaction;
    let Some(stimulus) = &npc.dispatch.stimulus else { return Ok(()) };
    if let (Some(kind), None) = (&reaction.kind, linked.kind) {
        let expected = expand::expand_text(npc, kind);
        check_gate(stimulus.kind.as_ref() == Some(&expected) || expected.is_empty(), Gate::Type)?;
    }
    check_gate(reaction.sense.is_none_or(|expected| source == DeliverySource::Sense(expected)), Gate::Sense)?;
    let has_value = match &reaction.value {
        ValueTest::Any => true,
        ValueTest::Time(_) => time_events::matches_time(npc, reaction),
        ValueTest::OneOf(values) => {
            stimulus.kind.as_ref().is_some_and(|kind| values.contains(kind))
                || linked.amounts.contains(&stimulus.amount)
        }
    };
    check_gate(has_value, Gate::Value)?;
    let &Stimulus { event, entity, position, .. } = stimulus;
    if let Some(test) = reaction.faction {
        let standing = entity.map_or(0.0, |other| factions::get_standing(npc, other));
        let passes = match test {
            FactionTest::Above(threshold) => standing > threshold,
            FactionTest::Below(threshold) => standing < threshold,
        };
        check_gate(passes, Gate::Faction)?;
    }
    if event == SPELL_TARGET {
        let victim = if let DeliverySource::SpellOn(victim) = source { Some(victim) } else { None };
        let is_hated = |handle: Handle| npc.hate().get_hate(handle).is_some_and(|hate| hate != 0.0);
        check_gate(entity.into_iter().chain(victim).any(is_hated), Gate::NoHate)?;
    }
    let range = if reaction.range <= 0.0 && source == DeliverySource::Bystander {
        DEATH_RANGE
    } else {
        reaction.range
    };
    let is_in_range = |position: Vec3| position.distance(npc.position()) <= range + RANGE_TOLERANCE;
    check_gate(range <= 0.0 || position.is_none_or(is_in_range), Gate::Range)
}

fn check_status_gates(npc: &EvalContext, linked: &LinkedReaction) -> Result<(), Gate> {
    let other = npc.dispatch.stimulus.as_ref().and_then(|stimulus| stimulus.entity);
    let Some(other) = other.filter(|&other| other != npc.handle) else { return Ok(()) };
    let other = npc.shared.bodies.get(other).filter(|_| linked.gates.contains(Gates::SOCIAL));
    let other_has_flag = |flag| other.is_some_and(|other| other.has_flag(flag));
    let ignores_others = npc.is_invisible && !npc.ty.settings.when_invisible;
    check_gate(
        linked.reaction.when_invisible || !(ignores_others || other_has_flag(EntityFlag::Invisible)),
        Gate::Invisible,
    )?;
    let is_invincible = npc.body.has_flag(EntityFlag::Invincible) || other_has_flag(EntityFlag::Invincible);
    check_gate(linked.reaction.when_invincible || !is_invincible, Gate::Invincible)
}

/// The reaction's timeout timer for the perceived player.
fn get_player_timer(npc: &EvalContext, linked: &LinkedReaction) -> Option<Timer> {
    let stimulus = npc.dispatch.stimulus.as_ref().filter(|_| linked.gates.contains(Gates::TIMEOUT))?;
    Some(Timer::Cooldown(linked.key, Some(stimulus.entity?)))
}

fn accept_perception(
    npc: &mut NpcContext,
    linked: &LinkedReaction,
    need_change: Option<NeedChange>,
    options: DispatchOptions,
) {
    let reaction = &*linked.reaction;
    npc.dispatch.accepted = true;
    npc.mark_changed(StateChange::STATUS);
    if let Some(cooldown) =
        reaction.cooldown.as_ref().and_then(|cooldown| eval::evaluate_duration(npc, cooldown).ok())
    {
        let deadline = npc.now + cooldown;
        npc.timers_mut().set(Timer::Cooldown(linked.key, None), deadline);
    }
    if let Some(timer) = get_player_timer(npc, linked) {
        let deadline = npc.now + PLAYER_TIMEOUT;
        npc.timers_mut().set(timer, deadline);
    }
    hate::add_reaction_hate(npc, linked);
    for &id in &reaction.behaviors {
        raise_behavior(npc, reaction, id, need_change, options);
    }
    perception_memory::store_accepted(npc, linked, options.source);
    if !reaction.body.is_empty() {
        _ = script::run_body(npc, &reaction.body, linked.key);
    }
}

/// Changes needs as a trigger's `effect` specifies, with no perception.
pub(crate) fn apply_trigger_effect(npc: &mut NpcContext, effect: &Reaction) {
    let need_change = evaluate_need_change(npc, effect);
    let options = DispatchOptions { source: DeliverySource::Plain, is_interrupt: false };
    for &id in &effect.behaviors {
        raise_behavior(npc, effect, id, need_change, options);
    }
}

/// Rule R3.
fn raise_behavior(
    npc: &mut NpcContext,
    reaction: &Reaction,
    id: BehaviorId,
    need_change: Option<NeedChange>,
    options: DispatchOptions,
) {
    let is_running = npc.core().running == Some(id);
    let is_upward = need_change.is_some_and(NeedChange::is_upward);
    let is_excluded = if is_running { reaction.inactive_only } else { reaction.active_only };
    if is_excluded || (is_upward && npc.needs().is_outranked(id)) {
        return;
    }
    let resists_interrupt = options.is_interrupt && npc.needs().is_eligible(id);
    let need_change = need_change.filter(|need_change| {
        !matches!(need_change, NeedChange::Guaranteed) || !is_running || resists_interrupt
    });
    if let Some(need_change) = need_change {
        needs::change_need(npc, id, need_change);
    }
    if reaction.restart {
        npc.core_mut().restart |= is_running;
        npc.frames_mut().discard_suspended(id);
    }
    if (reaction.restart || (is_upward && need_change.is_some())) && npc.needs().get_need(id) > EPSILON {
        behaviors::record_cause(npc, id, Some(reaction.origin.span), Some(&reaction.event));
        if let (mut memory, Some(stimulus)) = npc.split_perception_memory() {
            memory.set_cause(id, stimulus);
        }
    }
}
