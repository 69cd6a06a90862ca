//! One NPC at one instant, for the code that acts on the world.

use std::ops::{Deref, DerefMut};

use crate::api::{Command, Outcome};
use crate::runtime::components::active_op::ActiveOpColumn;
use crate::runtime::components::commands::Commands;
use crate::runtime::components::delayed::DelayedQueue;
use crate::runtime::components::gaze::GazeColumn;
use crate::runtime::components::movement::MovementColumn;
use crate::runtime::components::result_cache::ResultCache;
use crate::runtime::components::routes::Routes;
use crate::runtime::components::timers::Timers;
use crate::runtime::components::view::ComponentMut;
use crate::runtime::components::voice::VoiceColumn;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::outbox::{Effect, EffectKind, GroupWrite, PendingWrites};
use crate::runtime::storage::prefetch::PushInPlace;
use crate::table::{Scope, Time};

/// An [`EvalContext`] that can also send commands and queue effects on other entities.
///
/// It writes only the components that track those outputs. The inputs of behavior selection (needs, hate, meters,
/// variables, places and script position) stay read-only, so no reaction and no selection can run under it.
pub(crate) struct ActionContext<'a> {
    pub(super) eval: EvalContext<'a>,
    /// True if the current update is on one of the NPC's beats.
    pub is_on_beat: bool,
    /// The game's outcome for the pending command, until the running operation consumes it.
    pub command_outcome: Option<Outcome>,
}

impl ActionContext<'_> {
    /// Advances to the next ticket number.
    pub fn advance_ticket(&mut self) {
        let core = &mut *self.eval.core;
        core.ticket = core.ticket.wrapping_add(1);
        core.answered = false;
    }

    /// Sets the time at which the running operation ends, on the NPC's clock.
    #[inline]
    pub fn set_deadline(&mut self, deadline: Time) {
        self.eval.core.deadline = deadline;
    }

    /// Queues the result of `build_command` for the game.
    #[inline(always)]
    pub fn push_command(&mut self, build_command: impl FnOnce() -> Command) {
        self.eval.outbox.commands.push_in_place(build_command);
    }

    /// Queues a write to anything but this NPC. It is applied when the tick ends.
    pub fn queue_effect(&mut self, effect: EffectKind) {
        let order = self.outbox.effects.len();
        let time = self.world_time();
        let from = self.handle;
        self.eval.outbox.effects.push_in_place(|| Effect { time, from, order, kind: effect });
    }

    /// Queues `write` for the group or the director. Returns the overlay from which this update reads its writes back.
    pub fn queue_group_write(&mut self, scope: Scope, write: GroupWrite) -> &mut PendingWrites {
        self.queue_effect(EffectKind::GroupWrite(scope, write));
        self.eval.outbox.pending_writes.is_used = true;
        self.pending_writes_mut()
    }

    pub fn pending_writes_mut(&mut self) -> &mut PendingWrites {
        &mut self.eval.outbox.pending_writes
    }
}

macro_rules! define_accessors {
    ($($name:ident, $name_mut:ident: $type:ty;)*) => {
        impl ActionContext<'_> {
            $(
                #[inline(always)]
                pub fn $name_mut(&mut self) -> ComponentMut<'_, $type> {
                    let npc = &mut self.eval;
                    ComponentMut::new(&mut npc.components.$name, npc.row, npc.core, &mut npc.dirty_rows, npc.program, npc.now)
                }
            )*
        }
    };
}

define_accessors! {
    active_op, active_op_mut: ActiveOpColumn;
    commands, commands_mut: Commands;
    delayed, delayed_mut: DelayedQueue;
    gaze, gaze_mut: GazeColumn;
    movement, movement_mut: MovementColumn;
    result_cache, result_cache_mut: ResultCache;
    routes, routes_mut: Routes;
    timers, timers_mut: Timers;
    voice, voice_mut: VoiceColumn;
}

impl<'a> Deref for ActionContext<'a> {
    type Target = EvalContext<'a>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.eval
    }
}

impl DerefMut for ActionContext<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.eval
    }
}
