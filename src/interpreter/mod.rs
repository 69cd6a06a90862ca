//! The [`Interpreter`] and its public methods, which validate their arguments and delegate to the runtime.

mod capture;
mod control;
mod entities;
mod inputs;
mod recording;
mod saving;
mod tags;
mod view;

pub use control::{GroupMut, NpcMut};
pub use view::{GroupView, NpcView};

use std::fmt;
use std::time::Duration;

use glam::Vec3;

use crate::api::{Budget, Clock, Command, Date, Error, Handle, NpcId, Record, World};
use crate::geometry::{Pose, is_valid_position};
use crate::interpreter::capture::{Capture, explain};
use crate::library::Library;
use crate::recording::Explanation;
use crate::runtime::behavior::{commands, senses, time_events};
use crate::runtime::context::eval_context::TickContext;
use crate::runtime::context::outbox::Outbox;
use crate::runtime::context::shared_state::RuntimeSettings;
use crate::runtime::spatial::entity::GroupId;
use crate::runtime::tick::state::RuntimeState;
use crate::runtime::tick::{self, relationships, update};
use crate::syntax::Sources;
use crate::table::{Name, Skipping, Time};

/// Runs NPCs. A game reports events, calls [`tick`](Self::tick), and executes the resulting commands.
///
/// The same library, seed and calls give the same commands, on every platform.
///
/// A clone continues exactly as its original would, as rollback netcode requires. Keep a few clones and
/// overwrite them with [`clone_from`](Clone::clone_from), which allocates only when the state exceeds their
/// capacity.
pub struct Interpreter {
    runtime: RuntimeState,
    trace: Vec<Record>,
    /// One outbox for each chunk of a parallel tick.
    thread_outboxes: Vec<Outbox>,
    capture: Option<Box<Capture>>,
    /// The files that reloads have replaced, which an explanation may still quote.
    former_sources: Sources,
    /// Scratch buffer for the poses that `place_all` has validated and not yet applied.
    checked_poses: Vec<(Handle, Pose)>,
}

impl Clone for Interpreter {
    fn clone(&self) -> Self {
        Self {
            trace: self.trace.clone(),
            former_sources: self.former_sources.clone(),
            ..Self::from_state(self.runtime.clone())
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let recorder = self.stop_recording();
        self.runtime.clone_from(&source.runtime);
        self.trace.clone_from(&source.trace);
        if self.former_sources.key() != source.former_sources.key() {
            self.former_sources = source.former_sources.clone();
        }
        if let Some(recorder) = recorder {
            self.record(recorder);
        }
    }
}

impl fmt::Debug for Interpreter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let npc_count = self.runtime.iter_npcs().count();
        f.debug_struct("Interpreter")
            .field("time", &self.time())
            .field("npcs", &npc_count)
            .finish_non_exhaustive()
    }
}

impl Interpreter {
    /// Creates an interpreter with no entities, at time zero.
    pub fn new(library: Library, seed: u64) -> Self {
        Self::from_state(RuntimeState::new(library, RuntimeSettings { seed, ..RuntimeSettings::default() }))
    }

    fn from_state(runtime: RuntimeState) -> Self {
        Self {
            runtime,
            trace: Vec::new(),
            thread_outboxes: Vec::new(),
            capture: None,
            former_sources: Sources::default(),
            checked_poses: Vec::new(),
        }
    }

    /// Delivers queued messages, advances every NPC by `dt`, and appends the NPCs' commands to `commands`.
    ///
    /// Each NPC acts at the exact time of each of its deadlines, so its behavior does not depend on the tick
    /// rate. `dt` may be zero, or as long as an hour; senses use the state of the world at the start of the
    /// tick.
    pub fn tick(&mut self, dt: Duration, world: &dyn World, commands: &mut Vec<Command>) {
        let end = self.begin_tick(dt, world, commands);
        self.run_updates_in_order(end, world, commands);
        self.end_tick(end);
    }

    fn run_updates_in_order(&mut self, end: Time, world: &dyn World, commands: &mut Vec<Command>) {
        let RuntimeState { library, shared, pages, inbox, outbox, .. } = &mut self.runtime;
        let context = TickContext { table: library.table(), shared, world };
        // Swapping lets the updates append to the caller's `commands` without a copy.
        std::mem::swap(&mut outbox.commands, commands);
        update::run_updates(context, inbox, 0, &mut pages.pages, end, outbox);
        std::mem::swap(&mut outbox.commands, commands);
    }

    /// Like [`tick`](Self::tick), with the same result, on the threads of the current rayon pool.
    ///
    /// A tick in which NPCs can still consume a [budget](Self::set_budget) runs on the calling thread.
    #[cfg(feature = "parallel")]
    pub fn tick_parallel(&mut self, dt: Duration, world: &(dyn World + Sync), commands: &mut Vec<Command>) {
        use rayon::prelude::*;

        /// Several chunks per thread balance the load when some chunks have more active NPCs than others.
        const CHUNKS_PER_THREAD: usize = 16;
        let end = self.begin_tick(dt, world, commands);
        if self.runtime.shared.query_budget.needs_ordered_updates() {
            self.run_updates_in_order(end, world, commands);
            return self.end_tick(end);
        }
        let chunk_count = rayon::current_num_threads() * CHUNKS_PER_THREAD;
        self.thread_outboxes.resize_with(chunk_count, Outbox::default);
        Capture::init_outboxes(&self.runtime, &mut self.thread_outboxes);
        let RuntimeState { library, shared, pages, inbox, outbox, .. } = &mut self.runtime;
        let table = library.table();
        let chunk_size = pages.pages.len().div_ceil(chunk_count).max(1);
        let chunks = pages.pages.par_chunks_mut(chunk_size).zip(&mut self.thread_outboxes);
        chunks.enumerate().with_max_len(1).for_each(|(chunk_index, (pages, thread_outbox))| {
            let context = TickContext { table, shared, world };
            update::run_updates(context, inbox, chunk_index * chunk_size, pages, end, thread_outbox);
        });
        for thread_outbox in &mut self.thread_outboxes {
            commands.append(&mut thread_outbox.commands);
            outbox.records.append(&mut thread_outbox.records);
            outbox.effects.append(&mut thread_outbox.effects);
        }
        self.end_tick(end);
    }

    fn begin_tick(&mut self, dt: Duration, world: &dyn World, commands: &mut Vec<Command>) -> Time {
        let end = tick::pre_update(&mut self.runtime, dt, world, commands);
        if let Some(capture) = &mut self.capture {
            capture.begin_tick(&mut self.runtime, end);
        }
        end
    }

    fn end_tick(&mut self, end: Time) {
        if let Some(capture) = &mut self.capture {
            capture.end_updates(&mut self.runtime, &mut self.thread_outboxes);
        }
        tick::post_update(&mut self.runtime, end);
        if let Some(capture) = &mut self.capture {
            capture.end_tick(&mut self.runtime);
        }
        self.trace.clear();
        std::mem::swap(&mut self.trace, &mut self.runtime.outbox.records);
    }

    /// The library of NPC types in use.
    pub fn library(&self) -> &Library {
        &self.runtime.library
    }

    /// The elapsed time: the sum of `dt` over all ticks.
    pub fn time(&self) -> Duration {
        self.runtime.shared.now.into()
    }

    /// Computes a hash of the state, for detecting a desync between machines.
    ///
    /// Interpreters with the same library and the same calls return the same value on every platform, also
    /// after a clone or a save. It does not allocate. The value may differ between releases.
    pub fn checksum(&self) -> u64 {
        self.runtime.compute_checksum()
    }

    /// Reserves capacity for `entities` additional entities, to reduce later allocations and wasted memory.
    pub fn reserve(&mut self, entities: usize) {
        const MAX_RESERVED_ENTITIES: usize = 1 << 24;
        let entity_count = entities.min(MAX_RESERVED_ENTITIES);
        self.runtime.shared.bodies.reserve(entity_count);
        self.runtime.inbox.reserve(entity_count);
        self.runtime.pages.reserve(entity_count);
    }

    /// Enables or disables [`trace`](Self::trace). Tracing has no cost while disabled, and changes no decision.
    pub fn set_tracing(&mut self, enabled: bool) {
        self.runtime.shared.settings.tracing = enabled;
    }

    /// Enables or disables the skipping of idle work. It is enabled by default.
    ///
    /// While it is disabled, every beat, sense check and test is run. That is far slower and gives the same
    /// commands and trace, so use it only to rule out a defect in the interpreter. A save keeps the setting.
    pub fn set_skipping(&mut self, enabled: bool) {
        let skipping = if enabled { Skipping::Enabled } else { Skipping::Disabled };
        if std::mem::replace(&mut self.runtime.shared.settings.skipping, skipping) != skipping {
            self.runtime.update_all_npcs(senses::invalidate_idle_caches);
        }
    }

    /// The records of the last tick. With tracing disabled, it has only faults, changes of owner, leader or
    /// group, and entries dropped from full lists.
    pub fn trace(&self) -> &[Record] {
        &self.trace
    }

    /// Sets the game clock and its rate. If the minute changes, `time` fires for the new minute, but not for
    /// skipped ones.
    pub fn set_clock(&mut self, mut clock: Clock) {
        let previous_date = self.date();
        let now = self.runtime.shared.now;
        clock.set_at = now;
        self.runtime.shared.settings.clock = clock;
        let last_fired_minute = clock.get_minute_at(now) - i64::from(self.date() != previous_date);
        self.runtime.update_all_npcs(|npc| time_events::schedule_after(npc, last_fired_minute));
    }

    /// The current game date and time.
    pub fn date(&self) -> Date {
        self.runtime.shared.settings.clock.get_date_at(self.runtime.shared.now)
    }

    /// Cancels and fails any command that is unanswered after `timeout`. The default, `None`, disables the
    /// timeout.
    ///
    /// The timeout restarts when a movement's goal is updated. An action that requires no answer never times
    /// out.
    pub fn set_command_timeout(&mut self, timeout: Option<Duration>) {
        self.runtime.shared.settings.command_timeout =
            timeout.map(|timeout| Time::from(timeout).max(Time::MIN_DURATION));
        self.runtime.update_all_npcs(|npc| commands::update_timeout(npc));
    }

    /// Limits the number of ray and path queries to the [`World`] per tick.
    ///
    /// An NPC whose query is deferred uses the previous result. Deferred queries are served in order at the
    /// start of the following ticks, with the same result on any number of threads.
    pub fn set_budget(&mut self, budget: Budget) {
        self.runtime.shared.query_budget.set_budget(budget);
    }

    /// The value last passed to [`set_budget`](Self::set_budget).
    pub fn budget(&self) -> Budget {
        self.runtime.shared.query_budget.budget()
    }

    /// Returns the commands with open tickets, for a game that must restart them after a restore.
    pub fn pending_commands(&self) -> Vec<Command> {
        self.runtime
            .iter_npcs()
            .filter_map(|handle| self.npc(NpcId(handle)).ok()?.pending_command())
            .collect()
    }

    /// Iterates over every NPC, dead or alive, in a deterministic order.
    pub fn npcs(&self) -> impl Iterator<Item = NpcId> {
        self.runtime.iter_npcs().map(NpcId)
    }

    /// The name of every group that has members or that the game has written to.
    pub fn groups(&self) -> impl Iterator<Item = &Name> {
        self.runtime.shared.groups.iter_names()
    }

    /// Returns a read-only view of `npc`.
    pub fn npc(&self, npc: NpcId) -> Result<NpcView<'_>, Error> {
        NpcView::new(&self.runtime, npc.0).ok_or(Error::NoSuchNpc)
    }

    /// Returns a read-only view of the group `name`, if it has members or the game has written to it.
    pub fn group(&self, name: &str) -> Option<GroupView<'_>> {
        Some(GroupView::new(&self.runtime.shared, self.runtime.shared.groups.find(name)?))
    }

    /// Returns a read-only view of the state declared with `scope="world"`.
    pub fn director(&self) -> GroupView<'_> {
        GroupView::new(&self.runtime.shared, GroupId::DIRECTOR)
    }

    /// Explains why `npc` runs its current behavior and not the others. The call changes no state.
    pub fn explain(&self, npc: NpcId, world: &dyn World) -> Result<Explanation, Error> {
        let recorder = self.capture.as_ref().map(|capture| &capture.recorder);
        explain::explain_npc(&self.runtime, &self.former_sources, recorder, npc.0, world)
            .ok_or(Error::NoSuchNpc)
    }

    /// Returns a mutable view of `npc`.
    pub fn npc_mut(&mut self, npc: NpcId) -> Result<NpcMut<'_>, Error> {
        self.runtime.get_npc(npc.0).ok_or(Error::NoSuchNpc)?;
        Ok(NpcMut { runtime: &mut self.runtime, handle: npc.0 })
    }

    /// Deletes a group with its home, memories, buffers and shared state. Any members stay in the world, in no group.
    ///
    /// Does nothing if there is no group `name`.
    pub fn remove_group(&mut self, name: &str) {
        let Some(group) =
            self.runtime.shared.groups.find(name).and_then(|id| self.runtime.shared.groups.get(id))
        else {
            return;
        };
        for member in group.members().collect::<Vec<_>>() {
            relationships::change_group(&mut self.runtime, member, None);
        }
        // A group that the game never wrote to was already removed with its last member.
        if let Some(id) = self.runtime.shared.groups.find(name) {
            self.runtime.shared.groups.remove(id);
        }
    }

    /// Returns a mutable view of the group `name`. A group that has been given a home, a memory or a buffer
    /// persists without members, until [`remove_group`](Self::remove_group).
    pub fn group_mut(&mut self, name: &str) -> GroupMut<'_> {
        GroupMut { runtime: &mut self.runtime, name: Some(name.into()) }
    }

    /// Returns a mutable view of the state declared with `scope="world"`.
    pub fn director_mut(&mut self) -> GroupMut<'_> {
        GroupMut { runtime: &mut self.runtime, name: None }
    }
}

fn require_finite(is_finite: bool) -> Result<(), Error> {
    if is_finite { Ok(()) } else { Err(Error::NotFinite) }
}

fn validate_point(point: impl Into<Vec3>) -> Result<Vec3, Error> {
    let point = point.into();
    require_finite(is_valid_position(point))?;
    Ok(point)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{Happening, OpenPlain, Spawn};
    use crate::runtime::components::timers::Timer;

    #[test]
    fn a_timer_that_no_update_handles_is_reported_once_and_dropped() {
        let mut npcs = Interpreter::new(Library::parse("t.xml", "<npctype name='T'/>").unwrap(), 1);
        let npc = npcs.spawn("T", Spawn::new(1)).unwrap();
        npcs.runtime
            .update_npc(npc.0, |npc| npc.timers_mut().set(Timer::Trigger, Time::from_millis(500)))
            .unwrap();
        npcs.tick(Duration::from_secs(1), &OpenPlain, &mut Vec::new());
        let [record] = npcs.trace() else { panic!("{:?}", npcs.trace()) };
        assert!(matches!(&record.happening, Happening::Fault(message) if message.contains("in the past")));
        assert_eq!(record.at.as_millis(), 500);
        npcs.tick(Duration::from_secs(1), &OpenPlain, &mut Vec::new());
        assert!(npcs.trace().is_empty());
    }
}
