//! Encodes rows as entries. It caches each row as it was last written, and writes only the changes.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::row_cache::RowCache;
use crate::events::change_buffer::{BodyMove, BufferEntry, ChangeBuffer};
use crate::events::line::to_centimeters;
use crate::events::rows::{ConditionRow, Label, NpcRow, Pose, Row, RowKey, Subject};
use crate::events::wire::{
    Words, get_difference_mask, put_bytes, put_change, put_signed, put_small_change, put_unsigned, tag,
};
use crate::table::Time;

/// The maximum number of removed entities whose labels stay cached.
const MAX_REMOVED_NAMES: usize = 1024;

#[derive(Default)]
pub(super) struct DeltaEncoder {
    pub out: Vec<u8>,
    /// The base time of entries.
    clock: Time,
    subjects: IndexMap<Subject, WrittenSubject, FxBuildHasher>,
    removed: VecDeque<Subject>,
    /// For each [`BodyMove::slot`], the last known index of its entity in `subjects`.
    subject_index_by_slot: Vec<u32>,
    /// Reused to replay each evaluation log.
    scratch_test: ConditionRow,
    scratch_words: Vec<u64>,
}

#[derive(Default)]
struct WrittenSubject {
    /// Most of a recording is poses, so this row is stored inline.
    pose: Option<[u64; 5]>,
    rows: RowCache,
}

const LABEL_KEY: RowKey = RowKey(Label::KIND, 0);

fn put_clock(out: &mut Vec<u8>, time: Time) {
    out.push(tag::CLOCK);
    put_signed(out, time.0);
}

#[inline(always)]
fn put_subject(out: &mut Vec<u8>, subject: Subject, clock_offset: Time) {
    let (tag, number) = match subject {
        Subject::Entity(entity) => (tag::ENTITY, entity.0),
        Subject::Group(group) => (tag::GROUP, group.into()),
        Subject::World => (tag::WORLD, 0),
    };
    out.push(tag);
    put_unsigned(out, number);
    put_signed(out, clock_offset.0);
}

#[inline(always)]
fn put_row(out: &mut Vec<u8>, RowKey(kind, index): RowKey, old: &mut [u64], new: &[u64], first_mask: u64) {
    out.push(tag::ROW + kind.0);
    put_unsigned(out, index.into());
    put_change(out, old, new, first_mask);
}

/// Writes `row` as a delta from zeros, for a reader that has no previous value.
fn put_full_row(out: &mut Vec<u8>, key: RowKey, row: &[u64], zero_row: &mut Vec<u64>) {
    zero_row.clear();
    zero_row.resize(row.len(), 0);
    let first_mask = get_difference_mask(zero_row, row);
    put_row(out, key, zero_row, row, first_mask);
}

/// Writes a row if it has changed.
fn update_row(out: &mut Vec<u8>, rows: &mut RowCache, key: RowKey, new: &[u64]) {
    let mut old = rows.get_row_mut(key);
    let is_resized = old.len() != new.len();
    if key == LABEL_KEY && old != new {
        rows.resize(LABEL_KEY, 0);
        old = rows.resize(LABEL_KEY, new.len());
    } else if is_resized {
        old = rows.resize(key, new.len());
    }
    let first_mask = get_difference_mask(old, new);
    if is_resized || first_mask != 0 || (new.len() > 64 && old != new) {
        put_row(out, key, old, new, first_mask);
    }
}

/// Writes `entries` up to the next subject, and returns the remaining entries.
#[inline(always)]
fn put_entries<'a>(
    out: &mut Vec<u8>,
    rows: &mut RowCache,
    mut entries: &'a [BufferEntry],
    changes: &ChangeBuffer,
    test: &mut ConditionRow,
    words: &mut Vec<u64>,
) -> &'a [BufferEntry] {
    while let Some((entry, rest)) = entries.split_first() {
        match entry {
            BufferEntry::Subject(..) => break,
            BufferEntry::Row(key, range) => update_row(out, rows, *key, &changes.words[range.clone()]),
            BufferEntry::RowPrefix(key, range) => {
                let new = &changes.words[range.clone()];
                let old = rows.get_row_mut(*key);
                let first_mask = get_difference_mask(old, new);
                if old.len() >= new.len() && first_mask != 0 {
                    put_row(out, *key, old, new, first_mask);
                }
            }
            BufferEntry::EvalLog(index, expr, range) => {
                test.replay(expr, &changes.words[range.start as usize..range.end as usize]);
                words.clear();
                test.put(words);
                update_row(out, rows, RowKey(ConditionRow::KIND, *index), words);
            }
            &BufferEntry::Line(line) => {
                out.push(tag::LINE);
                put_bytes(out, changes.get_line_bytes(line));
            }
            BufferEntry::DefaultName(range) if rows.get_row(LABEL_KEY).is_empty() => {
                update_row(out, rows, LABEL_KEY, &changes.words[range.clone()])
            }
            BufferEntry::DefaultName(_) => {}
            BufferEntry::Reset => remove_npc_rows(out, rows, rest),
        }
        entries = rest;
    }
    entries
}

/// Removes the subject's NPC rows that `entries` do not write again.
#[cold]
fn remove_npc_rows(out: &mut Vec<u8>, rows: &mut RowCache, entries: &[BufferEntry]) {
    let subject_entries = entries.iter().take_while(|entry| !matches!(entry, BufferEntry::Subject(..)));
    let rewritten_keys: FxHashSet<_> = subject_entries
        .filter_map(|entry| if let BufferEntry::Row(key, _) = entry { Some(*key) } else { None })
        .collect();
    for key in
        rows.keys().filter(|key| key.0 >= NpcRow::KIND && !rewritten_keys.contains(key)).collect::<Vec<_>>()
    {
        put_row(out, key, rows.resize(key, 0), &[], 0);
    }
}

impl DeltaEncoder {
    pub fn clock(&self) -> Time {
        self.clock
    }

    pub fn set_clock(&mut self, time: Time) {
        self.clock = time;
        put_clock(&mut self.out, time);
    }

    /// Encodes and clears `changes`. Times before `earliest` are clamped to it.
    pub fn encode_buffer(&mut self, changes: &mut ChangeBuffer, earliest: Time) {
        for body_move in &changes.moves {
            self.put_move(body_move, earliest);
        }
        let mut entries = &changes.entries[..];
        while let Some((&BufferEntry::Subject(subject, time), rest)) = entries.split_first() {
            // The subject's header is removed again if no entry follows it.
            let header_start = self.out.len();
            put_subject(&mut self.out, subject, time.max(earliest) - self.clock);
            let header_end = self.out.len();
            let rows = &mut self.subjects.entry(subject).or_default().rows;
            entries = put_entries(
                &mut self.out,
                rows,
                rest,
                changes,
                &mut self.scratch_test,
                &mut self.scratch_words,
            );
            if self.out.len() == header_end {
                self.out.truncate(header_start);
            }
        }
        changes.clear();
    }

    #[inline]
    fn put_move(&mut self, body_move: &BodyMove, earliest: Time) {
        let BodyMove { entity, slot, time, position, heading, jumps } = *body_move;
        let subject = Subject::Entity(entity);
        let [x, y, z] = position.to_array().map(to_centimeters);
        let cached_index = self.subject_index_by_slot.get(slot as usize).map_or(0, |&index| index as usize);
        let written = match self.subjects.get_index_mut(cached_index) {
            Some((cached_subject, written)) if *cached_subject == subject => written,
            _ => {
                let entry = self.subjects.entry(subject);
                self.subject_index_by_slot.resize(self.subject_index_by_slot.len().max(slot as usize + 1), 0);
                self.subject_index_by_slot[slot as usize] = entry.index() as u32;
                entry.or_default()
            }
        };
        let new = Pose { x, y, z, heading: (heading + 0.5) as i64, jumps }.to_words();
        let old = written.pose.replace(new).unwrap_or_default();
        put_subject(&mut self.out, subject, time.max(earliest) - self.clock);
        self.out.extend_from_slice(&[tag::ROW + Pose::KIND.0, 0]);
        put_small_change(&mut self.out, old, new);
    }

    /// Removes the rows of `subject`. Its label stays cached, since NPCs may remember it and the game may reuse its id.
    pub fn remove(&mut self, subject: Subject, time: Time) {
        let Some(written) = self.subjects.get_mut(&subject) else { return };
        let old = std::mem::take(written).rows;
        written.rows.resize(LABEL_KEY, old.get_row(LABEL_KEY).len()).copy_from_slice(old.get_row(LABEL_KEY));
        put_subject(&mut self.out, subject, time - self.clock);
        self.out.push(tag::GONE);
        self.removed.push_back(subject);
        if self.removed.len() > MAX_REMOVED_NAMES
            && let Some(oldest) = self.removed.pop_front()
            && self.subjects.get(&oldest).is_some_and(|written| {
                written.pose.is_none() && written.rows.keys().all(|key| key == LABEL_KEY)
            })
        {
            self.subjects.swap_remove(&oldest);
        }
    }

    pub fn subjects(&self) -> Vec<Subject> {
        self.subjects.keys().copied().collect()
    }

    pub fn get_label(&self, subject: Subject) -> Option<Label> {
        Some(Label::take(&mut self.subjects.get(&subject)?.rows.get_row(LABEL_KEY)))
    }

    /// Writes a keyframe: every row in full, for a reader that has no previous state.
    pub fn put_state(&self, out: &mut Vec<u8>) {
        let mut zero_row = Vec::new();
        put_clock(out, self.clock);
        for (&subject, WrittenSubject { pose, rows }) in &self.subjects {
            put_subject(out, subject, Time::ZERO);
            if let Some(pose) = pose {
                put_full_row(out, RowKey(Pose::KIND, 0), pose, &mut zero_row);
            }
            for key in rows.keys() {
                put_full_row(out, key, rows.get_row(key), &mut zero_row);
            }
        }
    }
}
