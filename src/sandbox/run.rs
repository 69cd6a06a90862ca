//! One execution of a scenario.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::{Duration, Instant};

use indexmap::IndexMap;

use super::assertions::{Progress, UnexpectedFaults};
use super::game::Game;
use super::limits::{MIN_STEP_SECONDS, seconds_to_duration};
use super::recording::RunRecorder;
use super::scenario::{Scenario, describe_first_error};
use super::summary::Summary;
use super::timeline::{Step, StepKind, next_multiple};
use super::trace::{self, Entry, EntryKind, Probe, SandboxEvent, TextTrace, action_index};
use crate::syntax::{self, Code, RawDiagnostic, Span};
use crate::{Diagnostic, Error, Happening, Interpreter, Library, NpcId, Record, Recorder, World};

/// The form of a run's trace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Short lines, for people and snapshots.
    #[default]
    Text,
    /// One object a line, with nothing left out.
    Json,
    /// No trace. The interpreter then traces only if an expectation reads its records.
    Summary,
}

/// The options of a [`Run`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    format: Format,
    seed: Option<u64>,
    step: Option<Duration>,
    restore_every: Option<Duration>,
    no_skip: bool,
    #[cfg(feature = "parallel")]
    parallel: bool,
}

impl Options {
    /// The form of the trace.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Overrides the scenario's seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Overrides the scenario's step. A `step` below 1 ms is raised to 1 ms.
    pub fn step(self, step: Duration) -> Self {
        Self { step: Some(step.max(seconds_to_duration(MIN_STEP_SECONDS))), ..self }
    }

    /// Saves, drops and restores the interpreter after the first step at or past each multiple of `period`.
    pub fn restore_every(self, period: Duration) -> Self {
        Self { restore_every: Some(period.max(seconds_to_duration(MIN_STEP_SECONDS))), ..self }
    }

    /// Plays every beat and every sense check; see [`Interpreter::set_skipping`].
    pub fn no_skip(self, no_skip: bool) -> Self {
        Self { no_skip, ..self }
    }

    /// Ticks with [`Interpreter::tick_parallel`], on the current rayon pool.
    #[cfg(feature = "parallel")]
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }
}

/// The results of a [`Run`].
#[derive(Clone, Debug)]
pub struct Report {
    trace: String,
    failures: Vec<Diagnostic>,
    unexpected_faults: Vec<Diagnostic>,
    summary: Summary,
}

impl Report {
    /// The trace, without the part that [`Run::take_trace`] returned.
    pub fn trace(&self) -> &str {
        &self.trace
    }

    /// The expectations that failed, and the `<at>` steps that the interpreter rejected, in file order.
    pub fn failures(&self) -> &[Diagnostic] {
        &self.failures
    }

    /// The faults that no expectation of the scenario accounts for, each message once. They fail `npctype test`.
    pub fn unexpected_faults(&self) -> &[Diagnostic] {
        &self.unexpected_faults
    }

    /// Counts and timings.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

/// A running scenario. Its interpreter, world and records can be inspected between steps.
pub struct Run<'s> {
    pub(crate) game: Game<'s>,
    options: Options,
    /// The `<at>` elements of time 0 have been executed.
    pub(super) has_started: bool,
    /// The next due time of each `<at>`, with its index.
    due_blocks: BinaryHeap<Reverse<(Duration, usize)>>,
    /// The indices of the reloads in effect, oldest first.
    pub(super) reloads: Vec<usize>,
    /// The library built for each earlier value of `reloads`.
    libraries: IndexMap<Vec<usize>, Library>,
    /// One for each of the scenario's temporal assertions.
    pub(super) progress: Vec<Progress>,
    /// The first failure of each `<at>` step, so that a repeated step fails once.
    failures: IndexMap<Span, RawDiagnostic>,
    unexpected_faults: UnexpectedFaults,
    text_trace: TextTrace,
    trace: String,
    summary: Summary,
    run_recorder: Option<RunRecorder>,
}

impl<'s> Run<'s> {
    /// Creates the interpreter and the initial entities, without a tick.
    pub fn new(scenario: &'s Scenario, options: &Options) -> Self {
        let seed = options.seed.unwrap_or(scenario.settings.seed);
        let mut npcs = Interpreter::new(scenario.library.clone(), seed);
        if let Some(clock) = scenario.settings.clock {
            npcs.set_clock(clock);
        }
        npcs.set_budget(scenario.settings.budget);
        npcs.set_command_timeout(scenario.settings.command_timeout);
        let mut run = Self::from_game(
            Game::new(scenario, Game::create_empty_world(scenario), npcs, seed),
            options,
            false,
        );
        run.populate_world(0);
        run
    }

    pub(super) fn from_game(mut game: Game<'s>, options: &Options, has_started: bool) -> Self {
        let scenario = game.scenario;
        game.npcs.set_tracing(
            options.format != Format::Summary
                || scenario.assertions.iter().any(|assertion| assertion.reads_records()),
        );
        game.npcs.set_skipping(!options.no_skip);
        let due = scenario.timed_blocks.iter().enumerate().filter_map(|(index, block)| {
            Some(Reverse((if has_started { block.next_time_after(game.now)? } else { block.time }, index)))
        });
        Self {
            due_blocks: due.collect(),
            game,
            options: options.clone(),
            has_started,
            reloads: Vec::new(),
            libraries: IndexMap::new(),
            progress: vec![Progress::default(); scenario.assertions.len()],
            failures: IndexMap::new(),
            unexpected_faults: UnexpectedFaults::default(),
            text_trace: TextTrace::new(&scenario.entities),
            trace: String::new(),
            summary: Summary::default(),
            run_recorder: None,
        }
    }

    pub(super) fn populate_world(&mut self, restored_count: usize) {
        for (span, error) in self.game.populate_world(restored_count) {
            self.record_rejection(span, &error);
        }
    }

    /// Runs one tick and the `<at>` elements due at its end. Returns `false`, and does nothing, once the run
    /// is over.
    pub fn step(&mut self) -> bool {
        self.step_within(Duration::MAX)
    }

    /// Runs to exactly `time`, or to the end, and calls `observer` after each step.
    pub fn play_until(&mut self, time: Duration, mut observer: impl FnMut(&Self)) {
        while self.step_within(time) {
            observer(self);
        }
    }

    fn step_within(&mut self, limit: Duration) -> bool {
        let scenario = self.game.scenario;
        let start_time = self.game.now;
        let limit = limit.min(scenario.settings.duration);
        if self.has_started && start_time >= limit {
            return false;
        }
        // The entries of the initial spawns belong to the first step, which has zero duration.
        if std::mem::replace(&mut self.has_started, true) {
            self.game.entries.clear();
            let next = next_multiple(start_time, self.options.step.unwrap_or(scenario.settings.step));
            let next_block_time = self.due_blocks.peek().map_or(limit, |Reverse((time, _))| *time);
            self.tick(next.min(next_block_time).min(limit) - start_time);
            for (assertion, progress) in scenario.assertions.iter().zip(&mut self.progress) {
                assertion.observe_state(self.game.view(), progress);
                if let Some(run_recorder) = &mut self.run_recorder {
                    run_recorder.track_assertion(assertion, progress, self.game.view());
                }
            }
        }
        while let Some(&Reverse((time, index))) =
            self.due_blocks.peek().filter(|next| next.0.0 <= self.game.now)
        {
            self.due_blocks.pop();
            let block = &scenario.timed_blocks[index];
            if let Some(next) = block.next_time_after(time) {
                self.due_blocks.push(Reverse((next, index)));
            }
            for step in &block.steps {
                self.run_step(step, block.repeat.is_some());
            }
        }
        self.process_entries();
        if let Some(run_recorder) = &mut self.run_recorder {
            run_recorder.end_step(&mut self.game, &self.progress);
        }
        if self.options.restore_every.is_some_and(|period| next_multiple(start_time, period) <= self.game.now)
        {
            self.save_and_restore();
        }
        true
    }

    fn tick(&mut self, dt: Duration) {
        if let Some(run_recorder) = &mut self.run_recorder {
            run_recorder.record_entries(&mut self.game);
        }
        let start = Instant::now();
        let Game { npcs, world, commands, .. } = &mut self.game;
        world.delayed_rays.begin_tick();
        #[cfg(feature = "parallel")]
        if self.options.parallel {
            npcs.tick_parallel(dt, world, commands);
        } else {
            npcs.tick(dt, world, commands);
        }
        #[cfg(not(feature = "parallel"))]
        npcs.tick(dt, world, commands);
        let tick_end = Instant::now();
        for command in commands.iter() {
            self.summary.commands[action_index(&command.action)] += 1;
        }
        self.game.finish_step(dt);
        if !dt.is_zero() {
            self.summary.ticks += 1;
            self.summary.played += dt;
            self.summary.interpreter.add_sample(tick_end - start);
            self.summary.sandbox.add_sample(tick_end.elapsed());
        }
    }

    fn run_step(&mut self, step: &Step, repeats: bool) {
        let time = self.game.now;
        if let Some(caption) = &step.caption {
            self.game.entries.push(Entry {
                time,
                actor: None,
                kind: EntryKind::Step { caption: caption.clone(), repeats },
            });
        }
        let result = match &step.kind {
            StepKind::Expect(check) => {
                self.tick(Duration::ZERO);
                for problem in check.collect_failures(self.game.view()) {
                    if let Some(run_recorder) = &mut self.run_recorder {
                        run_recorder.record_step_failure(problem.span, Some(check), self.game.view());
                    }
                    self.failures.entry(problem.span).or_insert(problem);
                }
                Ok(())
            }
            StepKind::Probe(actors) => {
                self.tick(Duration::ZERO);
                self.game.for_each_present(actors, |game, id| {
                    let probe = Probe::capture(
                        &game.npcs.npc(game.world[id].npc.ok_or(Error::NoSuchNpc)?)?,
                        game.world[id].position,
                    );
                    game.entries.push(Entry {
                        time,
                        actor: Some(id),
                        kind: EntryKind::Probe(Box::new(probe)),
                    });
                    Ok(())
                })
            }
            StepKind::Reload(index) => {
                self.reload_library(*index);
                Ok(())
            }
            act => self.game.execute_step(act),
        };
        if let Err(error) = result {
            self.record_rejection(step.span, &error);
        }
    }

    fn record_rejection(&mut self, span: Span, error: &dyn std::fmt::Display) {
        let message = format!("at {} s: {error}", trace::Number(self.game.now.as_secs_f64()));
        if let Some(run_recorder) = &mut self.run_recorder {
            run_recorder.record_step_failure(span, None, self.game.view());
        }
        self.failures
            .entry(span)
            .or_insert_with(|| RawDiagnostic::new(Code::RefusedDirection, span, message));
    }

    /// Applies the scenario's reload number `index`. If its files have errors the old library stays, as in a
    /// game.
    fn reload_library(&mut self, index: usize) {
        let reloads: Vec<_> =
            self.reloads.iter().copied().filter(|&earlier| earlier != index).chain([index]).collect();
        let cached_library = self.libraries.get(&reloads).cloned();
        let notes = match cached_library
            .map_or_else(|| self.game.scenario.build_reloaded_library(&reloads), Ok)
        {
            Ok(library) => {
                self.libraries.insert(reloads.clone(), library.clone());
                self.reloads = reloads;
                let changes = self.game.npcs.reload(library);
                changes
                    .iter()
                    .map(|change| trace::describe_change(change, &self.game.world.entities))
                    .collect()
            }
            Err(error) => vec![format!("refused, so the old types stay: {}", describe_first_error(&error))],
        };
        let time = self.game.now;
        self.game.entries.extend(notes.into_iter().map(|note| Entry {
            time,
            actor: None,
            kind: EntryKind::Reload(note),
        }));
    }

    fn save_and_restore(&mut self) {
        let npcs = &mut self.game.npcs;
        match Interpreter::restore(npcs.library().clone(), &npcs.save(), Some) {
            Ok((restored, _)) => {
                let recorder = std::mem::replace(npcs, restored).stop_recording();
                if let Some(recorder) = recorder {
                    npcs.record(recorder);
                }
            }
            Err(error) => {
                self.record_rejection(Span::default(), &format_args!("the save did not open: {error}"))
            }
        }
    }

    fn process_entries(&mut self) {
        let scenario = self.game.scenario;
        let entities = &*self.game.world.entities;
        for entry in &self.game.entries {
            match &entry.kind {
                EntryKind::SandboxEvent(SandboxEvent::Died { .. }) => self.summary.deaths += 1,
                EntryKind::SandboxEvent(SandboxEvent::Fault(message))
                | EntryKind::Record { record: Record { happening: Happening::Fault(message), .. }, .. } => {
                    self.summary.faults += 1;
                    self.unexpected_faults.check_fault(scenario, entities, entry, message);
                }
                _ => {}
            }
            for (assertion, progress) in scenario.assertions.iter().zip(&mut self.progress) {
                assertion.observe_entry(entry, entities, progress);
            }
            match self.options.format {
                Format::Text => self.text_trace.add_entry(entry, entities),
                Format::Json => trace::write_json(entry, entities, &mut self.trace),
                Format::Summary => {}
            }
        }
        self.text_trace.flush_closed_lines(self.game.now, &mut self.trace);
    }

    /// Records the rest of the run, with the scenario's ids, map and directions.
    pub fn start_recording(&mut self, recorder: Recorder) {
        self.run_recorder = Some(RunRecorder::start(&mut self.game, recorder, None));
    }

    /// Records only the data needed to explain the NPC `id`.
    #[cfg(feature = "cli")]
    pub(crate) fn start_recording_of(&mut self, recorder: Recorder, id: &str) {
        self.run_recorder = Some(RunRecorder::start(&mut self.game, recorder, Some(id)));
    }

    /// The simulated time so far.
    pub fn time(&self) -> Duration {
        self.game.now
    }

    /// The interpreter, as the last step left it.
    pub fn interpreter(&self) -> &Interpreter {
        &self.game.npcs
    }

    /// The world, as the last step left it.
    pub fn world(&self) -> &impl World {
        &self.game.world
    }

    /// The interpreter's records of the last step, in time order.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.game.entries.iter().filter_map(|entry| match &entry.kind {
            EntryKind::Record { record, .. } => Some(record),
            _ => None,
        })
    }

    /// The NPC that the scenario calls `id`, if it is in the world.
    pub fn npc(&self, id: &str) -> Option<NpcId> {
        let actors =
            self.game.world.entities.ids.get(&crate::Name::new(id)).filter(|actors| actors.len() == 1)?;
        self.game.world.actors[actors.start as usize].npc
    }

    /// The lines of the trace that are complete and not yet taken, so that a long run need not keep them.
    pub fn take_trace(&mut self) -> String {
        std::mem::take(&mut self.trace)
    }

    /// Ends the run at the current time. An expectation about a time window counts if the window is over, or
    /// if it has already failed.
    pub fn finish(self) -> Report {
        self.finish_recording().0
    }

    /// As [`finish`](Self::finish), and also returns the recorder, which now holds the failures.
    pub fn finish_recording(mut self) -> (Report, Option<Recorder>) {
        let scenario = self.game.scenario;
        let now = self.game.now;
        self.text_trace.flush_closed_lines(Duration::MAX, &mut self.trace);
        let mut failures: Vec<_> = self.failures.into_values().collect();
        for (assertion, progress) in scenario.assertions.iter().zip(&self.progress) {
            failures.extend(
                assertion.get_failure(progress, now >= assertion.window.to.min(scenario.settings.duration)),
            );
        }
        self.summary.npcs = self.game.world.actors.iter().filter(|actor| actor.npc.is_some()).count();
        let recorder =
            self.run_recorder.and_then(|run_recorder| run_recorder.finish(&mut self.game, &failures));
        let mut report = syntax::Report::default();
        report.extend(failures);
        let mut faults = syntax::Report::default();
        faults.extend(self.unexpected_faults.into_problems());
        (
            Report {
                trace: self.trace,
                failures: report.finish(&scenario.sources),
                unexpected_faults: faults.finish(&scenario.sources),
                summary: self.summary,
            },
            recorder,
        )
    }
}

impl std::fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run").field("scenario", self.game.scenario).field("time", &self.game.now).finish()
    }
}
