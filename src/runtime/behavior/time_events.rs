//! Reactions to `time`.

use crate::runtime::behavior::calendar::TimeSchedule;
use crate::runtime::behavior::{needs, reactions};
use crate::runtime::builtin_names::TIME;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::table::{BehaviorId, Reaction, ValueTest};

fn build_schedule(npc: &EvalContext, reaction: &Reaction) -> Option<TimeSchedule> {
    let ValueTest::Time(pattern) = &reaction.value else { return None };
    let random_value =
        |field: u64| npc.shared.get_stable_hash(npc.handle, reaction.identity.wrapping_add(field));
    Some(TimeSchedule::new(pattern, npc.shared.settings.clock.calendar, random_value))
}

pub(crate) fn matches_time(npc: &EvalContext, reaction: &Reaction) -> bool {
    let event_time =
        npc.dispatch.stimulus.as_ref().map_or(npc.world_time(), |stimulus| stimulus.sense_info.time);
    let date = npc.shared.settings.clock.get_date_at(event_time);
    build_schedule(npc, reaction).is_some_and(|schedule| schedule.matches(date))
}

/// Sets `Timer::Minute` to the next minute that matches a `time` reaction.
pub(crate) fn schedule_next(npc: &mut ActionContext) {
    schedule_after(npc, npc.shared.settings.clock.get_minute_at(npc.world_time()));
}

pub(crate) fn schedule_after(npc: &mut ActionContext, minute: i64) {
    let time_reactions = npc.program.get_reactions(TIME).iter();
    let next = time_reactions
        .filter_map(|linked| build_schedule(npc, &linked.reaction)?.find_next_after(minute))
        .min();
    let deadline = next.map(|minute| npc.shared.settings.clock.get_minute_start(minute) - npc.core().epoch);
    npc.timers_mut().set_or_clear(Timer::Minute, deadline);
}

/// Returns whether a `time` event is due, and if so schedules the next. The caller fires the event.
pub(crate) fn take_due_event(npc: &mut ActionContext) -> bool {
    let is_due = npc.timers().is_due(Timer::Minute);
    if is_due {
        schedule_next(npc);
    }
    is_due
}

/// The latest minute whose `time` event is no longer pending.
pub(crate) fn get_last_fired_minute(npc: &EvalContext) -> i64 {
    npc.shared.settings.clock.get_minute_at(npc.world_time()) - i64::from(npc.timers().is_due(Timer::Minute))
}

/// Fires, in order, each reaction's last matching minute after `last_fired_minute`. Needs keep only the latest raise,
/// so that an NPC does not catch up on outdated behaviors after a sleep (rule T8).
pub(crate) fn fire_missed_events(npc: &mut NpcContext, last_fired_minute: i64) {
    let clock = npc.shared.settings.clock;
    let time_reactions = npc.program.get_reactions(TIME).iter();
    let now = clock.get_minute_at(npc.world_time());
    let mut missed_minutes: Vec<_> = time_reactions
        .filter_map(|linked| build_schedule(npc, &linked.reaction)?.find_last_within(last_fired_minute, now))
        .collect();
    missed_minutes.sort_unstable();
    missed_minutes.dedup();
    // The behaviors that the latest raise was for, with their needs before it.
    let mut raised: Vec<(BehaviorId, f64)> = Vec::new();
    for minute in missed_minutes {
        needs::apply_drift(npc);
        let previous_needs: Vec<_> = npc.ty.behavior_ids().map(|id| (id, npc.needs().get_need(id))).collect();
        reactions::dispatch_perception(
            npc,
            Stimulus::new(TIME, clock.get_minute_start(minute)),
            DeliverySource::Plain,
        );
        let latest: Vec<_> = previous_needs
            .into_iter()
            .filter(|&(id, previous_need)| npc.needs().get_need(id) > previous_need)
            .collect();
        if !latest.is_empty() {
            for (id, previous_need) in std::mem::replace(&mut raised, latest) {
                if raised.iter().all(|&(raised_id, _)| raised_id != id) {
                    let need = previous_need.min(npc.needs().get_need(id));
                    npc.needs_mut().set(id, need);
                }
            }
        }
    }
    schedule_next(npc);
}
