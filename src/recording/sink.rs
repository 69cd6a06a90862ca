//! Encodes change buffers, and writes the bytes to a stream or to a ring buffer.

use std::collections::VecDeque;
use std::io::{self, Write};

use super::delta_encoder::DeltaEncoder;
use super::ring_buffer::RingBuffer;
use crate::events::change_buffer::ChangeBuffer;
use crate::events::rows::Subject;
use crate::events::wire::{build_chunk_header, build_header, put_bytes, tag};
use crate::table::Time;

/// A writer that buffers is flushed this often, in the game's time.
const FLUSH_INTERVAL: Time = Time::from_millis(250);

pub(super) struct RecorderOutput {
    pub encoder: DeltaEncoder,
    sink: Sink,
}

pub(super) enum Job {
    SetClock(Time),
    /// A buffer to encode, and the lower bound of its times.
    WriteBuffer(ChangeBuffer, Time),
    Remove(Subject, Time),
    RemoveAll(Time),
    /// A definition, encoded as CBOR.
    Define(DefinitionScope, Vec<u8>),
    /// The ring must begin before the first tick, or it would lose that tick's lines.
    Begin,
    EndTick,
    Finish,
}

/// How long a definition must be retained.
#[derive(Clone, Copy)]
pub(super) enum DefinitionScope {
    Always,
    ThisLevel,
    /// It begins a level at this time.
    NewLevel(Time),
}

enum Sink {
    Stream(StreamSink),
    Memory(MemorySink),
}

struct StreamSink {
    /// `None` once a write has failed.
    writer: Option<Box<dyn Write + Send>>,
    pending: Vec<u8>,
    last_flush_time: Time,
}

struct MemorySink {
    ring: RingBuffer,
    definitions: Vec<u8>,
    /// The outlines of each level that the ring may reach back to, with the time at which it began.
    levels: VecDeque<(Time, Vec<u8>)>,
    scratch: Vec<u8>,
}

impl RecorderOutput {
    pub fn from_writer(writer: Box<dyn Write + Send>) -> Self {
        let stream =
            StreamSink { writer: Some(writer), pending: build_header(), last_flush_time: Time::ZERO };
        Self { encoder: DeltaEncoder::default(), sink: Sink::Stream(stream) }
    }

    pub fn from_ring_buffer(ring: RingBuffer) -> Self {
        let levels = [(Time::ZERO, Vec::new())].into();
        let memory = MemorySink { ring, definitions: Vec::new(), levels, scratch: Vec::new() };
        Self { encoder: DeltaEncoder::default(), sink: Sink::Memory(memory) }
    }

    /// Runs `job`. The buffer of a [`Job::WriteBuffer`] is cleared, so that it can be reused.
    pub fn run_job(&mut self, job: &mut Job) -> io::Result<()> {
        let Self { encoder, sink } = self;
        match (job, sink) {
            (Job::SetClock(time), _) => encoder.set_clock(*time),
            (Job::WriteBuffer(changes, earliest), _) => encoder.encode_buffer(changes, *earliest),
            (Job::Remove(subject, time), _) => encoder.remove(*subject, *time),
            (Job::RemoveAll(time), _) => {
                for subject in encoder.subjects() {
                    if subject != Subject::World {
                        encoder.remove(subject, *time);
                    }
                }
            }
            (Job::Define(scope, cbor), sink) => {
                let out = if let Sink::Memory(memory) = sink {
                    memory.get_definition_buffer(*scope)
                } else {
                    &mut encoder.out
                };
                out.push(tag::DEFINITION);
                put_bytes(out, cbor);
            }
            (Job::Begin, Sink::Memory(memory)) => memory.ring.begin(encoder.clock(), [&[], &[]]),
            (Job::EndTick, Sink::Memory(memory)) => memory.store_tick(encoder),
            (Job::EndTick, Sink::Stream(stream)) => {
                let should_flush =
                    !(Time::ZERO..FLUSH_INTERVAL).contains(&(encoder.clock() - stream.last_flush_time));
                return stream.write_tick(encoder, should_flush);
            }
            (Job::Finish, Sink::Stream(stream)) => {
                stream.write_tick(encoder, true)?;
                stream.writer = None;
            }
            (Job::Begin, Sink::Stream(_)) | (Job::Finish, Sink::Memory(_)) => {}
        }
        Ok(())
    }

    pub fn kept_bytes(&self) -> usize {
        if let Sink::Memory(memory) = &self.sink { memory.ring.size() } else { 0 }
    }

    pub fn dump(&self, mut writer: impl Write) -> io::Result<()> {
        let Sink::Memory(memory) = &self.sink else {
            return Err(io::Error::new(io::ErrorKind::Unsupported, "this recorder keeps nothing in memory"));
        };
        let mut keyframe = Vec::new();
        let latest = if memory.ring.start().is_some() {
            &self.encoder.out
        } else {
            self.encoder.put_state(&mut keyframe);
            &keyframe
        };
        let levels = memory.levels.iter().map(|(_, outlines)| outlines);
        let write_chunk = |writer: &mut dyn Write, entries: &[u8]| match entries {
            [] => Ok(()),
            _ => writer.write_all(&build_chunk_header(entries)).and_then(|()| writer.write_all(entries)),
        };
        writer.write_all(&build_header())?;
        write_chunk(&mut writer, &memory.definitions)?;
        for outlines in levels {
            write_chunk(&mut writer, outlines)?;
        }
        for chunks in memory.ring.contents() {
            writer.write_all(chunks)?;
        }
        write_chunk(&mut writer, latest)?;
        writer.flush()
    }
}

impl StreamSink {
    fn write_tick(&mut self, encoder: &mut DeltaEncoder, should_flush: bool) -> io::Result<()> {
        if !encoder.out.is_empty() {
            self.pending.extend_from_slice(&build_chunk_header(&encoder.out));
            self.pending.append(&mut encoder.out);
        }
        if should_flush {
            self.last_flush_time = encoder.clock();
        }
        let result = self.writer.as_mut().map_or(Ok(()), |writer| {
            writer.write_all(&self.pending).and_then(|()| if should_flush { writer.flush() } else { Ok(()) })
        });
        self.pending.clear();
        if result.is_err() {
            self.writer = None;
        }
        result
    }
}

impl MemorySink {
    fn get_definition_buffer(&mut self, scope: DefinitionScope) -> &mut Vec<u8> {
        if let DefinitionScope::NewLevel(start_time) = scope {
            self.levels.push_back((start_time, Vec::new()));
        }
        match (scope, self.levels.back_mut()) {
            (DefinitionScope::Always, _) | (_, None) => &mut self.definitions,
            (_, Some((_, outlines))) => outlines,
        }
    }

    fn store_tick(&mut self, encoder: &mut DeltaEncoder) {
        let Self { ring, levels, scratch, .. } = self;
        let now = encoder.clock();
        if !encoder.out.is_empty() {
            ring.append([&build_chunk_header(&encoder.out), &encoder.out]);
            encoder.out.clear();
        }
        if ring.needs_keyframe(now) {
            scratch.clear();
            encoder.put_state(scratch);
            ring.begin(now, [&build_chunk_header(scratch), scratch]);
            while levels.get(1).is_some_and(|(start_time, _)| *start_time <= ring.start().unwrap_or(now)) {
                levels.pop_front();
            }
        }
    }
}
