//! Decodes a recording, and reconstructs its rows at any time.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::time::Duration;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Outline;
use super::explain::{self, RowSource};
use super::recorded_files::RecordedFiles;
use super::type_info::{Definition, ScenarioFailure, TypeInfo};
use crate::events::line::{self, Kind, Piece};
use crate::events::rows::{BodyStateRow, Label, Row, RowKey, RowKind, SandboxRow, Subject};
use crate::events::wire::{ByteReader, CHUNK_HEADER_SIZE, Chunk, MAGIC, VERSION, Words, next_chunk, tag};
use crate::syntax::{Excerpt, SourceKey, Sources, Span};
use crate::table::{Name, Time};
use crate::{EntityId, Explanation};

/// The decoded output of a [`Recorder`](crate::Recorder).
#[derive(Default)]
pub struct Recording {
    bytes: Vec<u8>,
    /// The length of the prefix of `bytes` that has been decoded: the header and the complete chunks.
    read_length: usize,
    pub(crate) scenario: Option<String>,
    /// The format version; 0 until the header has been read.
    pub(super) version: u32,
    files: RecordedFiles,
    /// `files` has changed since `sources` was built from it.
    has_new_excerpts: bool,
    pub(crate) sources: Sources,
    pub(crate) type_infos: FxHashMap<u64, TypeInfo>,
    /// The start time and the outlines of each level.
    pub(crate) levels: Vec<(Time, Vec<Outline>)>,
    pub(crate) failures: Vec<ScenarioFailure>,
    /// The start, and the end of each tick.
    pub(crate) ticks: Vec<Time>,
    /// In the order of their first mention.
    tracks: IndexMap<Subject, SubjectTrack, FxBuildHasher>,
}

#[derive(Default)]
struct SubjectTrack {
    name: Option<Name>,
    rows: BTreeMap<RowKey, Vec<RowChange>>,
    lines: Vec<(Time, Range<usize>)>,
}

#[derive(Clone, Copy)]
struct RowChange {
    time: Time,
    /// The offset of the delta in `Recording::bytes`; `None` removes the row.
    offset: Option<std::num::NonZeroUsize>,
}

/// A line of the trace.
pub(crate) struct RecordedLine<'a> {
    pub time: Time,
    /// A sort key that increases in write order.
    pub order: usize,
    bytes: &'a [u8],
}

impl<'a> RecordedLine<'a> {
    pub fn decode(&self) -> (Kind, impl Iterator<Item = Piece<'a>> + use<'a>) {
        line::decode_line(self.bytes)
    }
}

/// Why a recording did not open.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordingError {
    /// It does not begin as a recording does.
    NotARecording,
    /// A later release wrote it, in this version of the format.
    TooNew(u32),
    /// It ends before its first tick.
    Empty,
    /// Some of its bytes are not those that were written.
    #[non_exhaustive]
    Damaged {
        /// The byte offset of the damaged chunk. The bytes before it are a valid recording.
        offset: usize,
        /// The end time of that valid prefix.
        sound_until: Option<Duration>,
    },
}

impl fmt::Display for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotARecording => f.write_str("it is not a recording"),
            Self::TooNew(version) => {
                write!(f, "the recording is in format {version}, and this release reads only up to {VERSION}")
            }
            Self::Empty => f.write_str("the recording ends before its first tick"),
            Self::Damaged { sound_until: None, .. } => f.write_str("the recording is damaged at its start"),
            Self::Damaged { offset, sound_until: Some(time) } => write!(
                f,
                "the recording is damaged after {} s; its first {offset} bytes are sound, and open if the rest is cut off",
                crate::events::format::Number(time.as_secs_f64())
            ),
        }
    }
}

impl std::error::Error for RecordingError {}

impl Recording {
    /// Reads a recording. One that was cut short opens up to its last whole tick.
    pub fn open(bytes: impl Into<Vec<u8>>) -> Result<Self, RecordingError> {
        let mut recording = Self { bytes: bytes.into(), ..Self::default() };
        recording.extend(&[])?;
        if recording.ticks.is_empty() { Err(RecordingError::Empty) } else { Ok(recording) }
    }

    /// Whether `bytes` begin like a recording, even a damaged one.
    pub(crate) fn has_magic(bytes: &[u8]) -> bool {
        !bytes.is_empty() && bytes.iter().zip(&MAGIC[..7]).all(|(a, b)| a == b)
    }

    /// Decodes `appended_bytes` of a recording that is still being written.
    pub(crate) fn extend(&mut self, appended_bytes: &[u8]) -> Result<(), RecordingError> {
        self.bytes.extend_from_slice(appended_bytes);
        if self.read_length == 0 {
            if self.bytes.iter().zip(MAGIC).any(|(a, b)| a != b) {
                return Err(if Self::has_magic(&self.bytes) {
                    self.make_damage_error(None)
                } else {
                    RecordingError::NotARecording
                });
            }
            let Some(&version) = self.bytes.get(MAGIC.len()..).and_then(<[u8]>::first_chunk) else {
                return Ok(());
            };
            self.version = u32::from_le_bytes(version);
            match self.version {
                0 => return Err(self.make_damage_error(None)),
                1..=VERSION => self.read_length = MAGIC.len() + version.len(),
                newer => return Err(RecordingError::TooNew(newer)),
            }
        }
        let bytes = std::mem::take(&mut self.bytes);
        let result = loop {
            let sound_until = self.ticks.last().copied();
            match next_chunk(&bytes[self.read_length..]) {
                Chunk::Truncated => break Ok(()),
                Chunk::Complete(entries)
                    if self.read_entries(entries, self.read_length + CHUNK_HEADER_SIZE).is_some() =>
                {
                    self.read_length += CHUNK_HEADER_SIZE + entries.len();
                }
                _ => break Err(self.make_damage_error(sound_until)),
            }
        };
        self.bytes = bytes;
        if std::mem::take(&mut self.has_new_excerpts) {
            self.sources = self.files.build_sources();
        }
        result
    }

    fn make_damage_error(&self, sound_until: Option<Time>) -> RecordingError {
        RecordingError::Damaged { offset: self.read_length, sound_until: sound_until.map(Into::into) }
    }

    fn read_entries(&mut self, entries: &[u8], start: usize) -> Option<()> {
        let mut bytes = ByteReader(entries);
        let mut current_subject = None;
        let mut scratch = Vec::new();
        let offset = |bytes: &ByteReader<'_>| start + entries.len() - bytes.0.len();
        while let Some(tag) = bytes.read_byte() {
            match tag {
                tag::CLOCK => self.set_clock(Time(bytes.read_signed().filter(|&time| time >= 0)?)),
                tag::DEFINITION => self.add_definition(crate::cbor::decode(bytes.read_bytes()?)?)?,
                tag::ENTITY | tag::GROUP | tag::WORLD => {
                    let subject = match (tag, bytes.read_unsigned()?) {
                        (tag::ENTITY, id) => Subject::Entity(EntityId(id)),
                        (tag::GROUP, id) => Subject::Group(id.try_into().ok()?),
                        _ => Subject::World,
                    };
                    let time = self.ticks.last().copied().unwrap_or_default() + Time(bytes.read_signed()?);
                    let entry = self.tracks.entry(subject);
                    current_subject = Some((entry.index(), time));
                    entry.or_default();
                }
                _ => {
                    let (track_index, time) = current_subject?;
                    let track = &mut self.tracks[track_index];
                    match tag {
                        tag::GONE => {
                            for row in track.rows.values_mut() {
                                push_change(row, RowChange { time, offset: None });
                            }
                        }
                        tag::LINE => {
                            let length = bytes.read_bytes()?.len();
                            track.lines.push((time, offset(&bytes) - length..offset(&bytes)));
                        }
                        _ => {
                            let key = RowKey(
                                RowKind(tag.checked_sub(tag::ROW)?),
                                bytes.read_unsigned()?.try_into().ok()?,
                            );
                            let change = RowChange { time, offset: offset(&bytes).try_into().ok() };
                            if key.0 == Label::KIND {
                                // A label is never delta-encoded.
                                scratch.clear();
                                bytes.read_change(&mut scratch)?;
                                track.name = Label::take(&mut &scratch[..]).name;
                            } else {
                                bytes.read_change(&mut scratch)?;
                                push_change(track.rows.entry(key).or_default(), change);
                            }
                        }
                    }
                }
            }
        }
        Some(())
    }

    fn set_clock(&mut self, time: Time) {
        if self.ticks.last().is_some_and(|&last| time < last) {
            // Later deltas build on the undone changes, so those are kept, but with a duration of zero.
            for track in self.tracks.values_mut() {
                while track.lines.pop_if(|(line_time, _)| *line_time > time).is_some() {}
                let undo_time = time + Time(1);
                for row in track.rows.values_mut() {
                    for change in row.iter_mut().rev().take_while(|change| change.time > undo_time) {
                        change.time = undo_time;
                    }
                }
            }
        }
        while self.ticks.pop_if(|last| *last >= time).is_some() {}
        self.ticks.push(time);
    }

    /// `None` if the definition is invalid.
    fn add_definition(&mut self, definition: Definition) -> Option<()> {
        match definition {
            Definition::Scenario(name) => self.scenario = Some(name),
            Definition::File { key, name, text } => {
                let excerpt = Excerpt { offset: 0, line: 1, column: 1, text };
                return self.add_definition(Definition::Excerpt { key, name, excerpt });
            }
            Definition::Excerpt { excerpt, .. } if !excerpt.has_valid_position() => return None,
            Definition::Excerpt { key, name, excerpt } => {
                self.files.add_excerpt(key, name, excerpt);
                self.has_new_excerpts = true;
            }
            Definition::TypeInfo(type_info) => {
                self.type_infos.insert(type_info.key, type_info);
            }
            Definition::NewLevel(from) => self.levels.push((from, Vec::new())),
            Definition::Outline(outline) => match self.levels.last_mut() {
                Some((_, outlines)) => outlines.push(outline),
                None => self.levels.push((Time::ZERO, vec![outline])),
            },
            Definition::Failure(failure) => self.failures.push(failure),
        }
        Some(())
    }

    /// Its first moment, on the scale of [`Interpreter::time`](crate::Interpreter::time).
    pub fn start(&self) -> Duration {
        self.ticks.first().copied().unwrap_or_default().into()
    }

    /// Its last moment.
    pub fn end(&self) -> Duration {
        self.ticks.last().copied().unwrap_or_default().into()
    }

    /// Whether it ends with an incomplete chunk.
    pub fn is_cut_short(&self) -> bool {
        self.read_length < self.bytes.len()
    }

    /// The NPCs whose state is recorded, each with the name that the game last gave it.
    pub fn npcs(&self) -> impl Iterator<Item = (EntityId, Option<&str>)> {
        let has_npc_rows = |entity| {
            self.iter_row_indexes::<crate::events::rows::NpcRow>(Subject::Entity(entity)).next().is_some()
        };
        self.entities().filter(move |&(entity, _)| has_npc_rows(entity))
    }

    /// What [`Interpreter::explain`](crate::Interpreter::explain) said of an NPC at a time, or would have.
    /// It is `None` if the NPC was not in the recording then.
    ///
    /// The senses point as they did at their last checks, and predictions know of no walls.
    pub fn explain(&self, entity: impl Into<EntityId>, time: Duration) -> Option<Explanation> {
        let rows = RowsAtTime { recording: self, time: time.into() };
        (self.start()..=self.end())
            .contains(&time)
            .then(|| explain::build_explanation(&rows, entity.into(), rows.time))?
    }

    pub(crate) fn entities(&self) -> impl Iterator<Item = (EntityId, Option<&str>)> {
        self.tracks.iter().filter_map(|(subject, track)| match subject {
            Subject::Entity(entity) => Some((*entity, track.name.as_deref())),
            _ => None,
        })
    }

    /// Every entity with the role `npc`, whether or not its NPC rows are recorded.
    pub(crate) fn iter_sandbox_npcs(&self) -> impl Iterator<Item = EntityId> {
        self.entities().map(|(entity, _)| entity).filter(|&entity| {
            let subject = Subject::Entity(entity);
            let sandbox_role = self.iter_row_history::<SandboxRow>(subject, 0).find_map(|(_, row)| row?.role);
            sandbox_role.or_else(|| {
                self.iter_row_history::<BodyStateRow>(subject, 0).find_map(|(_, row)| Some(row?.role))
            }) == Some(0)
        })
    }

    pub(crate) fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.tracks.keys().copied()
    }

    /// Every index at which `subject` ever has a row of type `R`.
    pub(crate) fn iter_row_indexes<R: Row>(
        &self,
        subject: Subject,
    ) -> impl Iterator<Item = u32> + use<'_, R> {
        let rows = self
            .tracks
            .get(&subject)
            .map(|track| track.rows.range(RowKey(R::KIND, 0)..=RowKey(R::KIND, u32::MAX)));
        rows.into_iter().flatten().map(|(key, _)| key.1)
    }

    fn get_changes(&self, subject: Subject, key: RowKey) -> &[RowChange] {
        self.tracks.get(&subject).and_then(|track| track.rows.get(&key)).map_or(&[], Vec::as_slice)
    }

    fn apply_changes<R: Row>(&self, changes: &[RowChange], words: &mut Vec<u64>) -> Option<R> {
        for change in changes {
            match change.offset {
                Some(offset) => ByteReader(&self.bytes[offset.get()..]).read_change(words)?,
                None => words.clear(),
            }
        }
        (!words.is_empty()).then(|| R::take(&mut &words[..]))
    }

    /// The value of a row at each time at which it changed; `None` while it is absent.
    pub(crate) fn iter_row_history<R: Row>(
        &self,
        subject: Subject,
        index: u32,
    ) -> impl Iterator<Item = (Time, Option<R>)> + use<'_, R> {
        let mut words = Vec::new();
        let changes_by_time =
            self.get_changes(subject, RowKey(R::KIND, index)).chunk_by(|a, b| a.time == b.time);
        changes_by_time.map(move |changes| (changes[0].time, self.apply_changes(changes, &mut words)))
    }

    /// The lines of `subject`, in write order.
    pub(crate) fn lines(&self, subject: Subject) -> impl Iterator<Item = RecordedLine<'_>> {
        let lines = self.tracks.get(&subject).into_iter().flat_map(|track| &track.lines);
        lines.map(|(time, range)| RecordedLine {
            time: *time,
            order: range.start,
            bytes: &self.bytes[range.clone()],
        })
    }
}

/// Appends `change`, clamping its time so that `row` stays sorted by time.
fn push_change(row: &mut Vec<RowChange>, change: RowChange) {
    match row.last() {
        Some(last) if last.offset.is_none() && change.offset.is_none() => {}
        last => row
            .push(RowChange { time: last.map_or(change.time, |last| last.time.max(change.time)), ..change }),
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording")
            .field("start", &self.start())
            .field("end", &self.end())
            .finish_non_exhaustive()
    }
}

struct RowsAtTime<'a> {
    recording: &'a Recording,
    time: Time,
}

impl RowSource for RowsAtTime<'_> {
    fn get_rows<R: Row>(&self, subject: Subject) -> Vec<(u32, R)> {
        let read_row = |index| {
            let changes = self.recording.get_changes(subject, RowKey(R::KIND, index));
            let past = &changes[..changes.partition_point(|change| change.time <= self.time)];
            Some((index, self.recording.apply_changes(past, &mut Vec::new())?))
        };
        self.recording.iter_row_indexes::<R>(subject).filter_map(read_row).collect()
    }

    fn get_type_info(&self, key: u64) -> Option<&TypeInfo> {
        self.recording.type_infos.get(&key)
    }

    fn find_span(&self, site: SourceKey) -> Option<(&Sources, Span)> {
        Some((&self.recording.sources, self.recording.sources.find_span(site)?))
    }

    fn get_name(&self, entity: EntityId) -> Option<Name> {
        self.recording.tracks.get(&Subject::Entity(entity))?.name.clone()
    }

    fn get_flags(&self, entity: EntityId) -> Option<u32> {
        let changes = self.recording.get_changes(Subject::Entity(entity), RowKey(BodyStateRow::KIND, 0));
        match &changes[..changes.partition_point(|change| change.time <= self.time)] {
            // The body is too far from the filtered NPCs to be recorded, but their rows show that it exists.
            [] => Some(0),
            past => {
                self.recording.apply_changes::<BodyStateRow>(past, &mut Vec::new()).map(|body| body.flags)
            }
        }
    }
}
