//! The event stream of an NPC, and its three consumers: the history behind `explain`, the recorder and the trace.
//!
//! Behavior code emits an [`NpcEvent`] and does not know who consumes it. The consumers run at once, on the thread of the
//! update, so the events need no buffer.

use crate::api::{EntityId, Gate, Happening, NpcId, Record};
use crate::events::format::{self, TraceSink};
use crate::events::line::Kind;
use crate::runtime::context::capture;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::history::{behaviors, rejections};
use crate::table::{BehaviorId, LinkedReaction, Name, Trigger};

/// An event in an NPC's update. Except for `Notice`, it is emitted only while the NPC is traced or recorded.
pub(crate) enum NpcEvent<'e> {
    BehaviorStarted {
        id: BehaviorId,
        resumed: bool,
    },
    /// A need has changed without a change of behavior.
    NeedsChanged,
    /// The last command in the outbox is new. With `is_goal_update`, it only moves the goal of the pending movement.
    CommandSent {
        is_goal_update: bool,
    },
    /// A reaction has accepted the perception being dispatched. Pass the same `entries` for every reaction to it.
    PerceptionAccepted {
        response: &'e LinkedReaction,
        entries: &'e mut PerceptionEntries,
    },
    /// `gate` has stopped a reaction to the perception being dispatched.
    PerceptionRejected {
        response: &'e LinkedReaction,
        gate: Gate,
    },
    /// A trigger's body has run, starting at `body_start`. The event is ordered before those of the body.
    TriggerFired {
        trigger: &'e Trigger,
        body_start: StreamPosition,
    },
    /// Any other step of a script.
    Step(Happening),
    /// An event that is traced even while tracing is off, such as a fault.
    Notice(Happening),
}

/// The trace record and the recorded line of one perception, which each accepting reaction adds its location to.
#[derive(Default)]
pub(crate) struct PerceptionEntries {
    record_index: Option<usize>,
    line_index: Option<usize>,
}

/// A position in the output of the trace and of the recorder.
#[derive(Clone, Copy)]
pub(crate) struct StreamPosition {
    record_index: usize,
    /// `None` unless the NPC is recorded.
    entry_index: Option<usize>,
}

impl EvalContext<'_> {
    /// Passes `event` to each consumer that is active. Inlining resolves the matches on the event at the call site.
    #[inline(always)]
    pub fn emit(&mut self, mut event: NpcEvent<'_>) {
        if self.records_history() {
            update_history(self, &event);
        }
        if self.is_recorded {
            update_recording(self, &mut event);
        }
        if self.is_tracing() || matches!(event, NpcEvent::Notice(_)) {
            update_trace(self, event);
        }
    }

    pub fn get_stream_position(&mut self) -> StreamPosition {
        StreamPosition {
            record_index: self.outbox.records.len(),
            entry_index: capture::get_change_buffer(self).map(|buffer| buffer.position()),
        }
    }
}

#[inline(always)]
fn update_history(npc: &mut EvalContext, event: &NpcEvent<'_>) {
    match *event {
        NpcEvent::BehaviorStarted { id, resumed } => {
            behaviors::begin_run(npc, &npc.ty.behavior(id).name, resumed)
        }
        NpcEvent::PerceptionRejected { response, gate } => rejections::record_rejection(npc, response, gate),
        NpcEvent::Step(ref happening) | NpcEvent::Notice(ref happening) => {
            behaviors::record_happening(npc, happening)
        }
        NpcEvent::NeedsChanged
        | NpcEvent::CommandSent { .. }
        | NpcEvent::PerceptionAccepted { .. }
        | NpcEvent::TriggerFired { .. } => {}
    }
}

#[inline(always)]
fn update_recording(npc: &mut EvalContext, event: &mut NpcEvent<'_>) {
    match *event {
        NpcEvent::BehaviorStarted { id, resumed } => capture::record_start(npc, id, resumed),
        NpcEvent::CommandSent { is_goal_update: false } => capture::record_command(npc),
        NpcEvent::PerceptionAccepted { response, ref mut entries } => {
            record_acceptance(npc, response, entries)
        }
        NpcEvent::TriggerFired { trigger, body_start } => record_trigger(npc, trigger, body_start),
        NpcEvent::Step(ref happening) | NpcEvent::Notice(ref happening) => {
            capture::record_happening(npc, happening)
        }
        // The recorded rows hold these.
        NpcEvent::NeedsChanged
        | NpcEvent::CommandSent { is_goal_update: true }
        | NpcEvent::PerceptionRejected { .. } => {}
    }
}

#[cold]
fn update_trace(npc: &mut EvalContext, event: NpcEvent<'_>) {
    match event {
        NpcEvent::BehaviorStarted { id, resumed } => {
            let behavior = npc.ty.behavior(id);
            let location = npc.table.sources.locate(behavior.origin.span);
            push_record(
                npc,
                Happening::Start {
                    behavior: behavior.name.clone(),
                    resumed,
                    needs: npc.needs().list_named(),
                    location,
                },
            );
        }
        NpcEvent::NeedsChanged => push_record(npc, Happening::Needs { needs: npc.needs().list_named() }),
        NpcEvent::CommandSent { .. } => {
            if let Some(command) = npc.outbox.commands.last() {
                push_record(
                    npc,
                    Happening::Command { ticket: command.ticket, action: command.action.clone() },
                );
            }
        }
        NpcEvent::PerceptionAccepted { response, entries } => trace_acceptance(npc, response, entries),
        NpcEvent::PerceptionRejected { .. } => {}
        NpcEvent::TriggerFired { trigger, body_start } => {
            push_record(npc, describe_trigger(npc, trigger));
            npc.outbox.records[body_start.record_index..].rotate_right(1);
        }
        NpcEvent::Step(happening) | NpcEvent::Notice(happening) => push_record(npc, happening),
    }
}

fn push_record(npc: &mut EvalContext, happening: Happening) {
    let time = npc.world_time().into();
    npc.outbox.records.push(Record { at: time, npc: NpcId(npc.handle), entity: npc.body.id, happening });
}

fn describe_trigger(npc: &EvalContext, trigger: &Trigger) -> Happening {
    Happening::Trigger {
        name: trigger.name().clone(),
        location: npc.table.sources.locate(trigger.origin().span),
    }
}

#[cold]
fn record_trigger(npc: &mut EvalContext, trigger: &Trigger, body_start: StreamPosition) {
    capture::record_happening(npc, &describe_trigger(npc, trigger));
    if let (Some(buffer), Some(index)) = (capture::get_change_buffer(npc), body_start.entry_index) {
        buffer.move_last_to(index);
    }
}

/// The type and the source of the perception being dispatched.
fn describe_perception(npc: &EvalContext) -> Option<(Option<Name>, Option<EntityId>)> {
    let stimulus = npc.dispatch.stimulus.as_ref()?;
    Some((stimulus.kind.clone(), stimulus.entity.and_then(|source| npc.shared.bodies.get_id(source))))
}

#[cold]
fn record_acceptance(npc: &mut EvalContext, response: &LinkedReaction, entries: &mut PerceptionEntries) {
    let Some((kind, source)) = describe_perception(npc) else { return };
    let sender = behaviors::get_sender(npc);
    let Some(buffer) = capture::get_change_buffer(npc) else { return };
    if let Some(index) = entries.line_index {
        return buffer.add_site(index, response.source_key);
    }
    let mut line = buffer.begin_line(Kind::Perception);
    format::write_perception(&mut line, &response.reaction.event, kind.as_ref(), source)
        .optional_entity(", told by ", sender)
        .site(response.source_key);
    entries.line_index = Some(buffer.get_last_line_index());
}

fn trace_acceptance(npc: &mut EvalContext, response: &LinkedReaction, entries: &mut PerceptionEntries) {
    let Some((kind, source)) = describe_perception(npc) else { return };
    let index = *entries.record_index.get_or_insert_with(|| {
        push_record(
            npc,
            Happening::Perceive {
                event: response.reaction.event.clone(),
                kind,
                source,
                reactions: Vec::new(),
            },
        );
        npc.outbox.records.len() - 1
    });
    if let Happening::Perceive { reactions, .. } = &mut npc.outbox.records[index].happening {
        reactions.push(npc.table.sources.locate(response.reaction.origin.span));
    }
}
