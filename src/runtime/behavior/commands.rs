//! Sends commands to the game, and tracks the one ticket that an NPC can have open.

use crate::api::{Action, Command, Failure, NpcId, Outcome, Strike, Ticket};
use crate::runtime::components::commands::{PendingCommand, SavedCommand};
use crate::runtime::components::timers::Timer;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::event_stream::NpcEvent;
use crate::runtime::spatial::entity::EntityFlag;

/// Sends a command that has no ticket, because it completes immediately.
#[inline(always)]
pub(crate) fn send_instant(npc: &mut ActionContext, action: Action) {
    push_command(npc, None, action, false);
}

#[inline(always)]
fn push_command(npc: &mut ActionContext, ticket: Option<Ticket>, action: Action, is_goal_update: bool) {
    let time = npc.world_time().into();
    let revision = ticket.map_or(0, |_| npc.commands().get_revision());
    let id = NpcId(npc.handle);
    let entity = npc.body.id;
    npc.push_command(|| Command { npc: id, entity, at: time, ticket, aim: revision, action });
    if npc.is_observed {
        npc.emit(NpcEvent::CommandSent { is_goal_update });
    }
}

fn get_ticket(npc: &EvalContext) -> Option<Ticket> {
    Some(Ticket { npc: NpcId(npc.handle), number: npc.core().ticket })
}

/// Cancels the pending command, and sends `action` under a new ticket.
pub(crate) fn send_command(npc: &mut ActionContext, action: Action) {
    cancel_command(npc);
    npc.advance_ticket();
    update_command(npc, action);
}

/// Sends `action` under the open ticket. A changed goal increments the revision.
pub(crate) fn update_command(npc: &mut ActionContext, action: Action) {
    let get_goal = |action: &Action| match *action {
        Action::MoveTo { to, stop_within, .. } => Some((to, stop_within)),
        _ => None,
    };
    if npc.commands().get_action().is_some_and(|sent| get_goal(sent) != get_goal(&action)) {
        let revision = npc.commands().get_revision().wrapping_add(1);
        npc.commands_mut().set_revision(revision);
    }
    // A recording shows a movement's goal on the map, and needs no line each time that it shifts.
    let is_goal_update = npc.commands().get_action().is_some()
        && matches!(action, Action::MoveTo { .. } | Action::Advance { .. });
    let pending = PendingCommand { action: action.clone(), sent_time: npc.now };
    npc.commands_mut().set_pending(pending);
    update_timeout(npc);
    push_command(npc, get_ticket(npc), action, is_goal_update);
}

/// Sets the timer at which the pending command times out, if it needs an outcome from the game.
pub(crate) fn update_timeout(npc: &mut ActionContext) {
    let needs_outcome = |pending: &&PendingCommand| {
        !matches!(
            pending.action,
            Action::Attack { .. } | Action::Advance { .. } | Action::Custom { duration: Some(_), .. }
        )
    };
    let pending = npc.commands().get_pending().as_ref().filter(needs_outcome);
    let deadline = pending
        .zip(npc.shared.settings.command_timeout)
        .map(|(pending, timeout)| pending.sent_time + timeout);
    npc.timers_mut().set_or_clear(Timer::CommandTimeout, deadline);
}

pub(crate) fn cancel_command(npc: &mut ActionContext) {
    // A pause or a sleep has sent the cancel already.
    if close_ticket(npc) && !npc.lod().is_dormant() {
        push_command(npc, get_ticket(npc), Action::Cancel, false);
    }
}

/// Closes the ticket without sending `Cancel`. Returns whether one was open.
pub(crate) fn close_ticket(npc: &mut ActionContext) -> bool {
    record_end_of_movement(npc);
    let was_open = npc.commands_mut().remove();
    if was_open {
        npc.timers_mut().clear(Timer::CommandTimeout);
    }
    was_open
}

/// The movement of a paused or sleeping NPC ended when it became dormant.
fn record_end_of_movement(npc: &mut ActionContext) {
    if matches!(npc.commands().get_action(), Some(Action::MoveTo { .. } | Action::Advance { .. }))
        && !npc.lod().is_dormant()
    {
        npc.movement_mut().record_stop();
    }
}

pub(crate) fn receive_outcome(npc: &mut ActionContext, ticket: u32, outcome: &Outcome) {
    if ticket == npc.core().ticket && !npc.lod().is_dormant() && close_ticket(npc) {
        npc.command_outcome = Some(outcome.clone());
    }
}

/// Takes the game's outcome, or `Refused` once the command has timed out.
pub(crate) fn take_outcome(npc: &mut ActionContext) -> Option<Outcome> {
    if npc.timers().is_due(Timer::CommandTimeout) {
        npc.timers_mut().clear(Timer::CommandTimeout);
        cancel_command(npc);
        return Some(Outcome::Failed(Failure::Refused));
    }
    npc.command_outcome.take()
}

/// Cancels the command for a pause or a sleep, and keeps it for [`resend_command`].
pub(crate) fn suspend_command(npc: &mut ActionContext) {
    if npc.commands().get_action().is_some() {
        record_end_of_movement(npc);
        push_command(npc, get_ticket(npc), Action::Cancel, false);
    }
}

pub(crate) fn resend_command(npc: &mut ActionContext) {
    if let Some(action) = npc.commands().get_remaining_action(npc.now) {
        close_ticket(npc);
        if has_hidden_target(npc, &action) {
            npc.command_outcome = Some(Outcome::Done);
        } else {
            send_command(npc, action);
        }
    }
}

fn has_hidden_target(npc: &EvalContext, action: &Action) -> bool {
    let (Action::Attack { target, .. } | Action::MoveTo { strike: Some(Strike { target, .. }), .. }) = action
    else {
        return false;
    };
    let bodies = &npc.shared.bodies;
    bodies
        .find(*target)
        .and_then(|handle| bodies.get(handle))
        .is_some_and(|entity| entity.has_flag(EntityFlag::Hidden))
}

pub(crate) fn load_command(npc: &mut ActionContext, saved: SavedCommand) {
    if let Some(pending) = saved {
        npc.commands_mut().set_pending(pending);
    }
    update_timeout(npc);
}
