//! Supplies data to a [`Recorder`]. Each NPC writes its own rows during its update; `Capture` diffs the bodies
//! and the groups, and passes all buffers to the recorder.

mod bodies;
pub(crate) mod explain;
mod groups;

use std::sync::Arc;

use crate::api::{Handle, OpenPlain};
use crate::events::change_buffer::ChangeBuffer;
use crate::events::format::TraceSink;
use crate::events::line::Kind;
use crate::events::rows::Subject;
use crate::interpreter::capture::bodies::BodyDiff;
use crate::interpreter::capture::groups::GroupDiff;
use crate::recording::Recorder;
use crate::runtime::components::view::StateChange;
use crate::runtime::context::capture::CaptureBuffer;
use crate::runtime::context::history;
use crate::runtime::context::outbox::{EffectKind, Outbox};
use crate::runtime::eval::conditions;
use crate::runtime::tick::lifecycle;
use crate::runtime::tick::state::RuntimeState;
use crate::syntax::Sources;
use crate::table::Time;

pub(crate) struct Capture {
    pub recorder: Recorder,
    changes: ChangeBuffer,
    bodies: BodyDiff,
    groups: GroupDiff,
    /// The total count of noises at the last call of `record_noises_and_tracks`.
    processed_noise_count: u64,
    /// The total count of tracks at that call.
    processed_track_count: u64,
    /// Whether an NPC has teleported or changed its visibility in this tick.
    has_body_effects: bool,
}

impl Capture {
    /// `former_sources` has the files that reloads replaced, which histories may refer to.
    pub fn new(mut recorder: Recorder, runtime: &mut RuntimeState, former_sources: &Sources) -> Self {
        recorder.attach(runtime.shared.now);
        recorder.set_former_sources(former_sources);
        let mut capture = Self {
            recorder,
            changes: ChangeBuffer::default(),
            bodies: BodyDiff::default(),
            groups: GroupDiff::default(),
            processed_noise_count: runtime.shared.noises.get_total_count(),
            processed_track_count: runtime.shared.tracks.get_total_count(),
            has_body_effects: false,
        };
        runtime.outbox.capture_buffer = None;
        capture.apply_filter(runtime);
        capture
    }

    /// Applies the recorder's entity filter, and captures the full state of each newly included NPC.
    fn apply_filter(&mut self, runtime: &mut RuntimeState) {
        let is_new = |&npc: &Handle| {
            let is_already_recorded = |entity| {
                runtime
                    .outbox
                    .capture_buffer
                    .as_ref()
                    .is_some_and(|capture_buffer| capture_buffer.includes(entity))
            };
            runtime
                .shared
                .bodies
                .get_id(npc)
                .is_some_and(|entity| self.recorder.includes(entity) && !is_already_recorded(entity))
        };
        let npcs: Vec<_> = runtime.iter_npcs().filter(is_new).collect();
        let filter = self.recorder.filter().map(|entities| Arc::new(entities.iter().copied().collect()));
        runtime.outbox.capture_buffer.get_or_insert_default().filter = filter;
        self.bodies.request_scan();
        self.groups.invalidate();
        for npc in npcs {
            // Fill in the missing condition logs, since those tests may never run again. Tests that query the
            // world are skipped: they run again on the next beat.
            let tests = runtime
                .with_npc_copy(npc, &OpenPlain, |npc| conditions::evaluate_missing(npc))
                .unwrap_or_default();
            _ = runtime.with_npc(npc, |npc| {
                for (test_id, log, queries_world) in tests {
                    if !queries_world {
                        history::conditions::add_log(npc, test_id, log);
                    }
                }
                npc.mark_changed(StateChange::ALL_ROWS);
            });
        }
    }

    pub fn count_teleport(&mut self, body: Handle) {
        self.bodies.count_teleport(body);
    }

    /// Must be called before the library is replaced. Every remaining NPC then records all its rows again.
    pub fn prepare_reload(&mut self, runtime: &mut RuntimeState) {
        // A history may refer to a type that no tick has defined in the recording yet.
        self.recorder.define_types(
            runtime.outbox.capture_buffer.as_ref().map(|capture_buffer| &capture_buffer.changes),
            runtime.library.table(),
        );
        if let Some(capture_buffer) = &mut runtime.outbox.capture_buffer {
            capture_buffer.changes.retain_lines();
        }
        let npcs: Vec<_> = runtime.iter_npcs().collect();
        for npc in npcs {
            lifecycle::clear_recorded_rows(runtime, npc);
        }
    }

    /// Records the changes that the game has made since the last tick.
    pub fn begin_tick(&mut self, runtime: &mut RuntimeState, end: Time) {
        self.recorder.begin_tick(runtime.shared.now, end > runtime.shared.now);
        if self.recorder.take_filter_changed() {
            self.apply_filter(runtime);
        }
        self.bodies.capture(&mut runtime.shared, &mut self.recorder, &mut self.changes);
        self.groups.capture(runtime, &mut self.recorder, &mut self.changes);
        self.record_noises_and_tracks(runtime);
        self.recorder.write_buffer(&mut self.changes, runtime.library.table());
        self.collect_buffers(runtime, &mut []);
    }

    /// Gives each of `thread_outboxes` a capture buffer with the current filter, if recording is active.
    #[cfg(feature = "parallel")]
    pub fn init_outboxes(runtime: &RuntimeState, thread_outboxes: &mut [Outbox]) {
        for (capture_buffer, thread_outbox) in
            runtime.outbox.capture_buffer.iter().cycle().zip(thread_outboxes)
        {
            thread_outbox.capture_buffer.get_or_insert_default().filter.clone_from(&capture_buffer.filter);
        }
    }

    /// Must be called after the NPC updates, and before their deferred effects are applied.
    pub fn end_updates(&mut self, runtime: &mut RuntimeState, thread_outboxes: &mut [Outbox]) {
        self.collect_buffers(runtime, thread_outboxes);
        for effect in &runtime.outbox.effects {
            self.has_body_effects |=
                matches!(effect.kind, EffectKind::Teleport(_) | EffectKind::SetVisible(_));
            if let EffectKind::Teleport(_) = effect.kind {
                self.bodies.count_teleport(effect.from);
            }
        }
    }

    pub fn end_tick(&mut self, runtime: &mut RuntimeState) {
        if std::mem::take(&mut self.has_body_effects) {
            self.bodies.capture(&mut runtime.shared, &mut self.recorder, &mut self.changes);
        }
        self.groups.capture(runtime, &mut self.recorder, &mut self.changes);
        self.recorder.write_buffer(&mut self.changes, runtime.library.table());
        self.collect_buffers(runtime, &mut []);
        self.recorder.end_tick(runtime.shared.now);
    }

    fn collect_buffers(&mut self, runtime: &mut RuntimeState, thread_outboxes: &mut [Outbox]) {
        let outboxes = [&mut runtime.outbox].into_iter().chain(thread_outboxes);
        for CaptureBuffer { changes, .. } in
            outboxes.filter_map(|outbox| outbox.capture_buffer.as_deref_mut())
        {
            self.recorder.write_buffer(changes, runtime.library.table());
        }
    }

    fn record_noises_and_tracks(&mut self, runtime: &RuntimeState) {
        let noises = &runtime.shared.noises;
        let tracks = &runtime.shared.tracks;
        let previous_noise_count =
            std::mem::replace(&mut self.processed_noise_count, noises.get_total_count());
        let previous_track_count =
            std::mem::replace(&mut self.processed_track_count, tracks.get_total_count());
        if !self.recorder.records_map() {
            return;
        }
        for noise in noises
            .iter_after(previous_noise_count)
            .filter(|noise| noise.value.source.is_none_or(|source| self.bodies.is_recorded(source)))
        {
            let mut line = self.changes.set_subject(Subject::World, noise.time).begin_line(Kind::Noise);
            line.point(noise.position).number(noise.value.loudness);
            if let Some(kind) = &noise.value.kind {
                line.topic(kind);
            }
        }
        for track in
            tracks.iter_after(previous_track_count).filter(|track| self.bodies.is_recorded(track.value.owner))
        {
            self.changes
                .set_subject(Subject::World, track.time)
                .begin_line(Kind::Track)
                .point(track.position);
        }
    }
}
