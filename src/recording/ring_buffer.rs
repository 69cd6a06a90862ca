//! The last few seconds of a recording, in memory.

use std::collections::VecDeque;

use crate::table::Time;

/// The buffer evicts one segment at a time: this fraction of its duration or of its memory, whichever is less.
const SEGMENT_COUNT: usize = 4;

/// The header and the payload of a chunk.
type ChunkParts<'a> = [&'a [u8]; 2];

/// A keyframe and the chunks after it, which can be decoded without the earlier segments.
struct Segment {
    start_time: Time,
    keyframe: Box<[u8]>,
    /// The chunks after the keyframe, in blocks that never grow and so are never copied.
    blocks: Vec<Vec<u8>>,
    /// Its allocated bytes.
    size: usize,
}

pub(super) struct RingBuffer {
    length: Time,
    max_bytes: usize,
    segments: VecDeque<Segment>,
    size: usize,
    /// The start time of the latest segment, even if it did not fit in `max_bytes`.
    start_time: Option<Time>,
    /// No segment was left after the last call of `evict_for`.
    has_evicted_all: bool,
}

impl RingBuffer {
    pub fn new(length: Time, max_bytes: usize) -> Self {
        Self {
            length,
            max_bytes,
            segments: VecDeque::new(),
            size: 0,
            start_time: None,
            has_evicted_all: false,
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The time of the oldest keyframe.
    pub fn start(&self) -> Option<Time> {
        self.segments.front().map(|segment| segment.start_time)
    }

    pub fn needs_keyframe(&self, now: Time) -> bool {
        let is_old = |start_time| {
            now - start_time >= Time(self.length.0 / SEGMENT_COUNT as i64).max(Time::from_millis(250))
        };
        let is_large =
            |segment: &Segment| segment.size - segment.keyframe.len() > self.max_bytes / SEGMENT_COUNT;
        match self.segments.back() {
            Some(last) => is_old(last.start_time) || is_large(last),
            // A keyframe in every tick would be expensive, and would be evicted immediately.
            None => {
                !self.has_evicted_all
                    || self.start_time.is_none_or(|start_time| {
                        now - start_time >= Time::from_millis(1000) || now < start_time
                    })
            }
        }
    }

    pub fn begin(&mut self, now: Time, keyframe: ChunkParts<'_>) {
        while self.segments.get(1).is_some_and(|next| next.start_time <= now - self.length) {
            self.drop_oldest();
        }
        self.start_time = Some(now);
        let size = keyframe[0].len() + keyframe[1].len() + size_of::<Segment>();
        if self.evict_for(size) {
            self.segments.push_back(Segment {
                start_time: now,
                keyframe: keyframe.concat().into(),
                blocks: Vec::new(),
                size,
            });
            self.size += size;
        }
    }

    pub fn append(&mut self, chunk: ChunkParts<'_>) {
        let length = chunk[0].len() + chunk[1].len();
        let append_chunk = |block: &mut Vec<u8>| {
            for part in chunk {
                block.extend_from_slice(part);
            }
        };
        let Some(last) = self.segments.back_mut() else { return };
        if let Some(block) = last.blocks.last_mut().filter(|block| block.capacity() - block.len() >= length) {
            return append_chunk(block);
        }
        let capacity = length.max((self.max_bytes / 64).min(1 << 18));
        // The capacity of `blocks` may be twice its length.
        let size = capacity + 2 * size_of::<Vec<u8>>();
        self.evict_for(size);
        let Some(last) = self.segments.back_mut() else { return };
        let mut block = Vec::with_capacity(capacity);
        append_chunk(&mut block);
        last.blocks.push(block);
        last.size += size;
        self.size += size;
    }

    fn evict_for(&mut self, size: usize) -> bool {
        while self.size + size > self.max_bytes && !self.segments.is_empty() {
            self.drop_oldest();
        }
        self.has_evicted_all = self.segments.is_empty();
        self.size + size <= self.max_bytes
    }

    fn drop_oldest(&mut self) {
        self.size -= self.segments.pop_front().map_or(0, |segment| segment.size);
    }

    /// The oldest keyframe, and every chunk since.
    pub fn contents(&self) -> impl Iterator<Item = &[u8]> {
        let changes = self.segments.iter().flat_map(|segment| &segment.blocks).map(Vec::as_slice);
        self.segments.front().map(|segment| &*segment.keyframe).into_iter().chain(changes)
    }
}
