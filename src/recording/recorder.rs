//! Writes a recording as a game runs.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Write};
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::Outline;
use super::ring_buffer::RingBuffer;
use super::sink::{DefinitionScope, Job, RecorderOutput};
use super::source_selection::{SourceSelection, find_start_tag, list_type_elements};
use super::type_info::{Definition, TypeInfo};
use super::worker::Worker;
use crate::api::EntityId;
use crate::events::change_buffer::ChangeBuffer;
use crate::events::format::TraceSink;
use crate::events::line::Kind;
use crate::events::rows::{Label, Subject};
use crate::syntax::{Sources, Span};
use crate::table::{Name, Table, Time};

/// Records what NPCs do and why, for `npctype replay` and `npctype why`. Give it to
/// [`Interpreter::record`](crate::Interpreter::record).
///
/// ```
/// use std::time::Duration;
/// use npctype::{Interpreter, Library, OpenPlain, Recorder, Recording, Spawn};
///
/// let mut npcs = Interpreter::new(Library::shipped(), 1);
/// npcs.record(Recorder::keeping(Duration::from_secs(60), 8 << 20)).name(1, "troll");
/// npcs.spawn("Wanderer", Spawn::new(1))?;
/// npcs.tick(Duration::from_secs(1), &OpenPlain, &mut Vec::new());
///
/// let mut file = Vec::new();
/// npcs.recorder().unwrap().dump(&mut file)?;
/// let why = Recording::open(file)?.explain(1, Duration::from_secs(1)).unwrap();
/// assert!(why.to_string().starts_with("At 1 s, troll (type `Wanderer`) is running `walk`"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Recorder {
    /// The wrapper keeps the interpreter unwind safe, whatever the writer is.
    worker: AssertUnwindSafe<Worker>,
    /// The base time of entries.
    clock: Time,
    /// The number of times that subjects have been removed.
    removal_count: u64,
    changes: ChangeBuffer,
    /// The keys of the `TypeInfo` definitions that have been written.
    defined_type_keys: FxHashSet<u64>,
    selection: SourceSelection,
    /// The files that reloads have replaced, which an NPC's history may refer to.
    former_sources: Sources,
    /// The NPCs to record; `None` records all.
    filter: Option<BTreeSet<EntityId>>,
    /// `filter` has grown since the last call of `take_filter_changed`.
    has_filter_changed: bool,
    is_scenario: bool,
    has_begun: bool,
    /// The lower bound of the times of the current tick's entries.
    earliest: Time,
}

impl Recorder {
    /// Creates a recorder that writes each tick to `writer` as it ends, and flushes four times per second of game time.
    ///
    /// If a write fails it writes no more, and the game goes on: see [`error`](Self::error).
    pub fn to(writer: impl Write + Send + 'static) -> Self {
        Self::new(RecorderOutput::from_writer(Box::new(writer)))
    }

    /// Creates a recorder that keeps at least the `last` duration in memory, for [`dump`](Self::dump), or as much of it
    /// as fits in `max_bytes`.
    ///
    /// Beside that it holds the XML, the outlines, and the present state of each recorded NPC, which is a few
    /// kilobytes.
    pub fn keeping(last: Duration, max_bytes: usize) -> Self {
        Self::new(RecorderOutput::from_ring_buffer(RingBuffer::new(last.into(), max_bytes)))
    }

    fn new(output: RecorderOutput) -> Self {
        Self {
            worker: AssertUnwindSafe(Worker::new(output)),
            clock: Time::ZERO,
            removal_count: 0,
            changes: ChangeBuffer::default(),
            defined_type_keys: FxHashSet::default(),
            selection: SourceSelection::new(),
            former_sources: Sources::default(),
            filter: None,
            has_filter_changed: false,
            is_scenario: false,
            has_begun: false,
            earliest: Time::ZERO,
        }
    }

    /// Records the state of only these NPCs, and the bodies of all entities that come within 60 m of them.
    #[must_use]
    pub fn only(mut self, entities: impl IntoIterator<Item = impl Into<EntityId>>) -> Self {
        self.filter = Some(entities.into_iter().map(Into::into).collect());
        self
    }

    /// Leaves the encoding and the writing to a thread of its own, which about halves what recording adds to a tick
    /// and keeps a slow disk from stalling the game. The bytes are the same.
    ///
    /// They are written up to a tenth of a second later, so a crash may lose that much. Where no thread can start,
    /// the recorder works as without this call.
    #[must_use]
    pub fn in_background(mut self) -> Self {
        self.worker.start_thread();
        self
    }

    /// Adds an NPC to those of [`only`](Self::only), from the next tick on. It need not have spawned yet.
    pub fn include(&mut self, entity: impl Into<EntityId>) -> &mut Self {
        self.has_filter_changed |= self.filter.as_mut().is_some_and(|filter| filter.insert(entity.into()));
        self
    }

    /// Gives an entity the name that the replay and explanations call it by, in place of its id.
    pub fn name(&mut self, entity: impl Into<EntityId>, name: &str) -> &mut Self {
        let subject = Subject::Entity(entity.into());
        let label = Label { name: Some(name.into()) };
        self.write_between_ticks(|changes, now| changes.set_subject(subject, now).write_row(0, &label))
    }

    /// Puts a line of the game's own into every NPC's trace, and a mark on the timeline.
    pub fn mark(&mut self, text: &str) -> &mut Self {
        self.write_between_ticks(|changes, now| {
            changes.set_subject(Subject::World, now).begin_line(Kind::Marker).text(text);
        })
    }

    /// As [`mark`](Self::mark), for one NPC's trace.
    pub fn mark_on(&mut self, entity: impl Into<EntityId>, text: &str) -> &mut Self {
        let subject = Subject::Entity(entity.into());
        self.write_between_ticks(|changes, now| {
            changes.set_subject(subject, now).begin_line(Kind::Marker).text(text);
        })
    }

    /// Adds to the map of the present level. An outline with a number that is not finite is left out.
    pub fn outline(&mut self, outline: Outline) -> &mut Self {
        if outline.is_finite() {
            self.define(&Definition::Outline(outline));
        }
        self
    }

    /// Begins a new level: from now on the replay draws none of the outlines so far.
    pub fn clear_outlines(&mut self) -> &mut Self {
        self.define(&Definition::NewLevel(self.clock));
        self
    }

    /// Writes what a recorder made by [`keeping`](Self::keeping) holds, as a whole recording, and goes on
    /// recording. For any other it is an error of the kind `Unsupported`.
    pub fn dump(&self, writer: impl Write) -> io::Result<()> {
        self.worker.lock_output().dump(writer)
    }

    /// The bytes that count towards the bound of [`keeping`](Self::keeping).
    pub fn kept_bytes(&self) -> usize {
        self.worker.lock_output().kept_bytes()
    }

    /// The I/O error that stopped the recorder, if any.
    pub fn error(&mut self) -> Option<&io::Error> {
        self.worker.failure()
    }

    /// Writes the remaining data and returns the first I/O error. Dropping the recorder does the same, but discards
    /// the error.
    pub fn finish(mut self) -> io::Result<()> {
        self.worker.close()
    }

    /// Writes rows and lines between ticks. `write_changes` receives the buffer and the current time.
    pub(crate) fn write_between_ticks(
        &mut self,
        write_changes: impl FnOnce(&mut ChangeBuffer, Time),
    ) -> &mut Self {
        write_changes(&mut self.changes, self.clock);
        self.worker.write_buffer(&mut self.changes, Time::ZERO);
        self
    }

    pub(crate) fn define(&mut self, definition: &Definition) {
        self.is_scenario |= matches!(definition, Definition::Scenario(_));
        let scope = match definition {
            Definition::NewLevel(start_time) => DefinitionScope::NewLevel(*start_time),
            Definition::Outline(_) => DefinitionScope::ThisLevel,
            _ => DefinitionScope::Always,
        };
        let mut cbor = Vec::new();
        // Writing these to memory cannot fail.
        _ = ciborium::into_writer(definition, &mut cbor);
        self.worker.submit_job(Job::Define(scope, cbor));
    }

    /// Writes the XML of `span`, unless it has already.
    pub(crate) fn define_excerpt(&mut self, sources: &Sources, span: Span) {
        if let Some(definition) = self.selection.select_span(sources, span) {
            self.define(&definition);
        }
    }

    pub(crate) fn set_former_sources(&mut self, sources: &Sources) {
        self.former_sources.clone_from(sources);
    }

    pub(crate) fn get_label(&self, entity: EntityId) -> Option<Name> {
        self.worker.lock_output().encoder.get_label(Subject::Entity(entity))?.name
    }

    /// The NPCs to record; `None` records all.
    pub(crate) fn filter(&self) -> Option<&BTreeSet<EntityId>> {
        self.filter.as_ref()
    }

    pub(crate) fn includes(&self, entity: EntityId) -> bool {
        self.filter.as_ref().is_none_or(|filter| filter.contains(&entity))
    }

    /// False when a scenario is played only to explain one NPC, which takes no map.
    pub(crate) fn records_map(&self) -> bool {
        !self.is_scenario || self.filter.is_none()
    }

    pub(crate) fn take_filter_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_filter_changed)
    }

    /// Attaches the recorder to an interpreter, which will write all its state again.
    pub(crate) fn attach(&mut self, now: Time) {
        if self.has_begun {
            self.begin_tick(now, true);
            self.removal_count += 1;
            self.worker.submit_job(Job::RemoveAll(self.earliest));
        } else {
            self.set_clock(now);
        }
    }

    fn set_clock(&mut self, time: Time) {
        self.clock = time;
        self.worker.submit_job(Job::SetClock(time));
    }

    /// A game's recording at time `now` must match the live NPC after the tick that ended then, so the effects of
    /// the next tick's messages are dated a nanosecond later. A scenario's recording matches `<expect>` instead.
    pub(crate) fn begin_tick(&mut self, now: Time, takes_time: bool) {
        if now != self.clock {
            self.set_clock(now);
        }
        self.earliest = now + Time((self.has_begun && takes_time && !self.is_scenario).into());
        if !std::mem::replace(&mut self.has_begun, true) {
            self.worker.submit_job(Job::Begin);
        }
    }

    /// Writes the types that `changes` refers to, and their XML, unless they are already defined.
    pub(crate) fn define_types(&mut self, changes: Option<&ChangeBuffer>, table: &Table) {
        let Some(changes) = changes.filter(|changes| !changes.types.is_empty()) else { return };
        for npc_type in changes.types.iter().map(|&id| table.get(id)) {
            if self.defined_type_keys.insert(crate::events::rows::get_type_key(table, npc_type)) {
                for span in list_type_elements(table, npc_type) {
                    self.define_excerpt(&table.sources, span);
                }
                self.define(&Definition::TypeInfo(TypeInfo::from_type(table, npc_type)));
            }
        }
        // A type or a version that ran before the NPC was recorded adds only the tags that explanations quote.
        for site in changes.list_history_sites() {
            let definition = [&table.sources, &self.former_sources]
                .into_iter()
                .find_map(|sources| self.selection.select_span(sources, find_start_tag(sources, site)?));
            if let Some(definition) = definition {
                self.define(&definition);
            }
        }
    }

    /// Writes and clears `changes`.
    pub(crate) fn write_buffer(&mut self, changes: &mut ChangeBuffer, table: &Table) {
        self.define_types(Some(changes), table);
        self.worker.write_buffer(changes, self.earliest);
    }

    pub(crate) fn remove(&mut self, subject: Subject) {
        self.removal_count += 1;
        self.worker.submit_job(Job::Remove(subject, self.earliest));
    }

    /// A counter that changes whenever a subject is removed.
    #[cfg(feature = "sandbox")]
    pub(crate) fn removal_count(&self) -> u64 {
        self.removal_count
    }

    pub(crate) fn end_tick(&mut self, end: Time) {
        if end != self.clock {
            self.set_clock(end);
        }
        self.worker.submit_job(Job::EndTick);
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("kept_bytes", &self.kept_bytes()).finish_non_exhaustive()
    }
}
