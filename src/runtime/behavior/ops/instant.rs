//! The operations that take no time.

use crate::api::Action;
use crate::runtime::behavior::group::{claims, interest, relationships};
use crate::runtime::behavior::ops::{custom, locate, motion};
use crate::runtime::behavior::planeshift::{assess, homes, memories};
use crate::runtime::behavior::{
    commands, delayed, gaze, hate, init, messaging, meters, places, texts, variables,
};
use crate::runtime::components::delayed::DelayedPerception;
use crate::runtime::components::meter_state::MeterWrite;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::{EffectKind, Relationship};
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, expand, perception, resolve};
use crate::runtime::messages::stimulus::Stimulus;
use crate::runtime::spatial::spatial_log::NoiseEvent;
use crate::table::{Audience, Expr, Instant, Name, Percept, SpeechStyle, Text, Time};

pub(crate) fn run_instant(npc: &mut NpcContext, instant: &Instant) -> OpResult<()> {
    match instant {
        Instant::Nop => {}
        Instant::Percept(op) => run_percept(npc, op)?,
        Instant::Locate(op) => {
            locate::run_locate(npc, op, false)?;
        }
        Instant::CopyLocate { source, destination, fields } => {
            locate::run_copy_locate(npc, source, destination, *fields)?
        }
        Instant::Forget(place) => places::clear_place(npc, place),
        Instant::HateList(edit) => hate::run_hate_list(npc, edit)?,
        Instant::SetBuffer { buffer, value, shared: false } => {
            texts::set_named(npc, buffer.clone(), value.clone())
        }
        Instant::SetBuffer { buffer, value, shared: true } => texts::set_group_buffer(npc, buffer, value)?,
        Instant::SetVar { var, value } => {
            let value = eval::evaluate_number(npc, value)?;
            variables::set_variable(npc, *var, value);
        }
        Instant::SetText { var, text } => texts::set_var(npc, *var, expand::expand_text(npc, text)),
        Instant::SetMeter { meter, value } => {
            let value = eval::evaluate_number(npc, value)?;
            meters::write_meter(npc, *meter, MeterWrite::Set(value));
        }
        Instant::Feed { meter, amount, source } => {
            let amount = eval::evaluate_number(npc, amount)?;
            let source = source.as_ref().and_then(|source| resolve::resolve_place(npc, source));
            meters::write_meter(npc, *meter, MeterWrite::Feed { amount, by: Some(npc.handle), source });
        }
        Instant::ChangeBrain { brain, shipped } => {
            init::request_type_change(npc, &expand::expand_text(npc, brain), *shipped)?
        }
        Instant::SetOwner { who, to } => {
            relationships::request_superior(npc, who, to.as_ref(), Relationship::Owner)?
        }
        Instant::SetLeader { who, to } => {
            relationships::request_superior(npc, who, to.as_ref(), Relationship::Leader)?
        }
        Instant::SetGroup { who, to, of } => {
            relationships::request_group(npc, who, to.as_ref(), of.as_ref())?
        }
        Instant::VelSource(vel) => {
            let speed = eval::evaluate_f32(npc, vel)?;
            npc.movement_mut().set_default_speed(Some(speed));
        }
        Instant::Assess { physical, magical, overall } => {
            assess::run_assess(npc, [physical, magical, overall])
        }
        Instant::Debug { level, exclusive } => {
            npc.core_mut().debug = *level > 0.0;
            npc.is_observed = true;
            if *exclusive {
                npc.queue_effect(EffectKind::DebugExclusive);
            }
        }
        Instant::Talk { text, to_target, public, style, command } => {
            send_speech(npc, text, *to_target, *public, *style);
            if let Some(command) = expand::expand_optional(npc, command.as_ref()) {
                let stimulus = Stimulus::new(command.event(), npc.world_time());
                messaging::send_perception(npc, stimulus, Audience::Target, 0.0);
            }
        }
        Instant::Emote(name) => {
            let target = perception::get_target(npc).and_then(|target| npc.shared.bodies.get_id(target));
            commands::send_instant(npc, Action::Emote { name: name.clone(), target });
        }
        Instant::SetVisible(visible) => {
            npc.is_invisible = !visible;
            npc.queue_effect(EffectKind::SetVisible(*visible));
            commands::send_instant(npc, Action::SetVisible { visible: *visible });
        }
        Instant::Teleport(to) => {
            let position = resolve::resolve_position(npc, to).ok_or("the place is empty")?;
            motion::teleport_to(npc, position)?;
        }
        Instant::Look { at: target, duration } => gaze::run_look(npc, target.as_ref(), duration.as_ref())?,
        Instant::Noise { loudness, kind } => {
            let kind = expand::expand_optional(npc, kind.as_ref());
            make_noise(npc, loudness, kind)?;
        }
        Instant::Claim { claim_op, event } => claims::claim_with_event(npc, claim_op, event)?,
        Instant::Release { of, label } => claims::release_claim(npc, of.as_ref(), label),
        Instant::Mark(mark) => claims::add_mark(npc, mark)?,
        Instant::Bump { map, at: place, radius, heat } => {
            interest::run_bump(npc, *map, place, radius.as_ref(), heat.as_ref())?
        }
        Instant::Visit { map, at: place } => interest::run_visit(npc, *map, place)?,
        Instant::TribeHome => homes::move_to_active(npc)?,
        Instant::TribeType(member_type) => {
            eval::relationships::require_group(npc)?;
            npc.texts_mut().set_member_type(member_type.clone());
        }
        Instant::Memorize => memories::memorize_perception(npc),
        Instant::ShareMemories => memories::share_memories(npc),
        Instant::AutoMemorize { types, enable } => {
            if npc.named_group().is_some() {
                npc.memories_mut().set_auto_types(types.as_deref(), *enable);
            }
        }
        Instant::Custom(op) => custom::send_custom(npc, op)?,
    }
    Ok(())
}

fn run_percept(npc: &mut NpcContext, percept: &Percept) -> OpResult<()> {
    let mut event = &percept.event;
    if percept.condition.as_ref().is_some_and(|condition| !eval::evaluate_test(npc, condition)) {
        event = percept.failed_event.as_ref().ok_or("the condition is false")?;
    }
    let event =
        if let Text::Plain(event) = event { event.event() } else { expand::expand_text(npc, event).event() };
    let mut stimulus = match &percept.about {
        Some(about) => Stimulus::from_place(
            event,
            &resolve::resolve_place(npc, about).ok_or("the place that it is about is empty")?,
        ),
        None => Stimulus::new(event, npc.world_time()),
    };
    stimulus.kind = expand::expand_optional(npc, percept.kind.as_ref());
    stimulus.amount = eval::evaluate_f32_or_zero(npc, percept.amount.as_ref())?;
    let audience = percept.audience;
    let range = eval::evaluate_f32(npc, &percept.range)?;
    match percept.delayed.as_ref().map_or(Ok(Time::ZERO), |delay| eval::evaluate_duration(npc, delay))? {
        Time::ZERO => messaging::send_perception(npc, stimulus, audience, range),
        delay => {
            let perception = DelayedPerception { time: npc.now + delay, stimulus, audience, range };
            delayed::add_perception(npc, perception);
        }
    }
    Ok(())
}

/// Sends `Action::Say`. With `to_target`, sends nothing unless the target is a character.
fn send_speech(npc: &mut ActionContext, text: &Text, to_target: bool, public: bool, style: SpeechStyle) {
    let target = perception::get_target(npc).and_then(|target| npc.shared.bodies.get(target));
    let target = target.filter(|target| target.is_character()).map(|target| target.id);
    if let Some(text) = expand::expand_optional(npc, Some(text)).filter(|_| !to_target || target.is_some()) {
        commands::send_instant(npc, Action::Say { text, to: target.filter(|_| to_target), public, style });
    }
}

/// Queues a noise at the NPC's position, if `loudness` is positive.
pub(crate) fn make_noise(npc: &mut ActionContext, loudness: &Expr, kind: Option<Name>) -> OpResult<()> {
    let loudness = eval::evaluate_f32(npc, loudness)?;
    if loudness > 0.0 {
        npc.queue_effect(EffectKind::Noise(
            npc.position(),
            NoiseEvent { loudness, kind, source: Some(npc.handle) },
        ));
    }
    Ok(())
}
