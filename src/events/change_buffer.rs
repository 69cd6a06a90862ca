//! The rows and lines that NPC updates write. Each thread has its own buffer, which the recorder reads after the tick.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3;

use crate::api::EntityId;
use crate::events::line::{self, Kind, LineEncoder};
use crate::events::rows::{
    ConditionId, Label, LastQueryRow, RefusalRow, Row, RowKey, StintRow, Subject, Trigger,
};
use crate::events::wire::Words;
use crate::syntax::SourceKey;
use crate::table::{Expr, Name, Time, TypeId};

#[derive(Clone, Debug)]
pub(crate) enum BufferEntry {
    /// Sets the subject and the time of the following entries.
    Subject(Subject, Time),
    /// A row, as a range of `words`. An empty range removes the row.
    Row(RowKey, Range<usize>),
    /// The first words of a row whose others have not changed.
    RowPrefix(RowKey, Range<usize>),
    /// The [`ConditionId::index`] of a condition, its expression, and the range of `words` that it read.
    EvalLog(u32, Expr, Range<u32>),
    /// A label that applies only if the subject has none.
    DefaultName(Range<usize>),
    /// Removes the subject's NPC rows, except those that the following entries write.
    Reset,
    /// An index into `line_starts`.
    Line(usize),
}

/// The pose of a body at `time`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyMove {
    pub entity: EntityId,
    /// The body's stable slot index, by which the encoder finds its last pose without hashing.
    pub slot: u32,
    pub time: Time,
    pub position: Vec3,
    pub heading: f32,
    pub jumps: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ChangeBuffer {
    pub(crate) entries: Vec<BufferEntry>,
    pub(crate) words: Vec<u64>,
    bytes: Vec<u8>,
    /// The offset of each line in `bytes`.
    line_starts: Vec<usize>,
    /// The NPC types that the entries refer to, which the recorder may not have defined yet.
    pub(crate) types: Vec<TypeId>,
    /// Source keys in an NPC's history that only rows of later ticks will contain.
    pending_sites: Vec<SourceKey>,
    current_subject: Option<(Subject, Time)>,
    /// Most of a recording is moves, so they are stored compactly and separately. They are encoded before `entries`.
    pub(crate) moves: Vec<BodyMove>,
}

impl ChangeBuffer {
    #[inline]
    pub fn set_subject(&mut self, subject: Subject, time: Time) -> &mut Self {
        if self.current_subject != Some((subject, time)) {
            self.current_subject = Some((subject, time));
            self.entries.push(BufferEntry::Subject(subject, time));
        }
        self
    }

    /// Writes the current value of a row. The encoder omits it if it is unchanged.
    #[inline]
    pub fn write_row<R: Row>(&mut self, index: usize, row: &R) {
        let start = self.words.len();
        row.put(&mut self.words);
        self.entries.push(BufferEntry::Row(RowKey(R::KIND, index as u32), start..self.words.len()));
    }

    /// Writes the row of a condition, as the `words` of its [`EvalLog`](crate::events::eval_log::EvalLog).
    #[inline]
    pub fn write_eval_log(&mut self, test_id: ConditionId, test: &Expr, words: &[u64]) {
        let start = self.words.len() as u32;
        for &word in words {
            self.words.push(word);
        }
        self.entries.push(BufferEntry::EvalLog(
            test_id.index() as u32,
            test.clone(),
            start..self.words.len() as u32,
        ));
    }

    /// As [`Self::write_row`], for an existing row of which only the leading `fields` have changed.
    #[inline]
    pub fn write_row_prefix<R: Row>(&mut self, index: usize, fields: impl Words) {
        let start = self.words.len();
        fields.put(&mut self.words);
        self.entries.push(BufferEntry::RowPrefix(RowKey(R::KIND, index as u32), start..self.words.len()));
    }

    pub fn write_optional_row<R: Row>(&mut self, index: usize, row: Option<&R>) {
        match row {
            Some(row) => self.write_row(index, row),
            None => self.entries.push(BufferEntry::Row(RowKey(R::KIND, index as u32), 0..0)),
        }
    }

    /// Gives the subject a name, unless it has one.
    pub fn write_default_name(&mut self, name: &Name) {
        let start = self.words.len();
        Label { name: Some(name.clone()) }.put(&mut self.words);
        self.entries.push(BufferEntry::DefaultName(start..self.words.len()));
    }

    #[inline]
    pub fn add_move(&mut self, body_move: BodyMove) {
        self.moves.push(body_move);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.moves.is_empty()
    }

    /// Removes the subject's NPC rows.
    pub fn clear_npc(&mut self) {
        self.entries.push(BufferEntry::Reset);
    }

    /// Makes the subject an NPC of `type_id`, with only the NPC rows that are written next.
    pub fn reset_npc(&mut self, type_id: TypeId) {
        self.clear_npc();
        self.add_type(type_id);
    }

    /// Declares that lines may refer to the XML of the type `id`.
    pub fn add_type(&mut self, id: TypeId) {
        self.types.push(id);
    }

    pub fn add_pending_sites(&mut self, sites: impl Iterator<Item = SourceKey>) {
        self.pending_sites.extend(sites);
    }

    /// The source keys in the history of each NPC that was written after [`Self::reset_npc`].
    pub(crate) fn list_history_sites(&self) -> Vec<SourceKey> {
        let mut sites = self.pending_sites.clone();
        let mut is_after_reset = false;
        for entry in &self.entries {
            match entry {
                BufferEntry::Subject(..) => is_after_reset = false,
                BufferEntry::Reset => is_after_reset = true,
                BufferEntry::Row(RowKey(part, _), range) if is_after_reset && !range.is_empty() => {
                    let words = &mut &self.words[range.clone()];
                    match *part {
                        StintRow::KIND => {
                            let StintRow { cause, end, .. } = StintRow::take(words);
                            if let Some(site) = cause.and_then(|cause| cause.site) {
                                sites.push(site);
                            }
                            if let Some((_, site)) = end.and_then(|end| end.failure) {
                                sites.push(site);
                            }
                        }
                        RefusalRow::KIND => sites.push(RefusalRow::take(words).reaction),
                        Trigger::KIND => {
                            if let Some((_, site)) = Trigger::take(words).failure {
                                sites.push(site);
                            }
                        }
                        LastQueryRow::KIND => sites.push(LastQueryRow::take(words).site),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        sites
    }

    #[inline]
    pub fn begin_line(&mut self, kind: Kind) -> LineEncoder<'_> {
        self.entries.push(BufferEntry::Line(self.line_starts.len()));
        self.line_starts.push(self.bytes.len());
        LineEncoder::new(&mut self.bytes, kind)
    }

    /// The index of the next entry, for [`Self::move_last_to`].
    pub fn position(&self) -> usize {
        self.entries.len()
    }

    /// Moves the last entry to the index `position`, before the entries that were written since.
    pub fn move_last_to(&mut self, position: usize) {
        self.entries[position..].rotate_right(1);
    }

    pub fn get_last_line_index(&self) -> usize {
        self.line_starts.len() - 1
    }

    /// Appends `site` to the line with the index `line`, which need not be the last.
    pub fn add_site(&mut self, line: usize, site: SourceKey) {
        let end = self.get_line_range(line).end;
        let piece = line::encode_site(site);
        self.bytes.extend_from_slice(&piece);
        self.bytes[end..].rotate_right(piece.len());
        for start in &mut self.line_starts[line + 1..] {
            *start += piece.len();
        }
    }

    fn get_line_range(&self, line: usize) -> Range<usize> {
        self.line_starts[line]..self.line_starts.get(line + 1).copied().unwrap_or(self.bytes.len())
    }

    pub(crate) fn get_line_bytes(&self, line: usize) -> &[u8] {
        &self.bytes[self.get_line_range(line)]
    }

    /// The latest rows of type `R` for `requested_subject`, with their indexes.
    pub fn get_rows<R: Row>(&self, requested_subject: Subject) -> Vec<(u32, R)> {
        let mut rows_by_index = BTreeMap::new();
        let mut subject = Subject::World;
        for entry in &self.entries {
            match entry {
                BufferEntry::Subject(next, _) => subject = *next,
                BufferEntry::Row(key, range) if subject == requested_subject && key.0 == R::KIND => {
                    rows_by_index.insert(key.1, &self.words[range.clone()]);
                }
                _ => {}
            }
        }
        rows_by_index.retain(|_, words| !words.is_empty());
        rows_by_index.into_iter().map(|(index, mut words)| (index, R::take(&mut words))).collect()
    }

    /// Discards the rows and keeps the lines, for when the rows refer to types that no longer exist.
    pub fn retain_lines(&mut self) {
        self.entries.retain(|entry| matches!(entry, BufferEntry::Subject(..) | BufferEntry::Line(_)));
        self.types.clear();
        self.pending_sites.clear();
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.words.clear();
        self.bytes.clear();
        self.line_starts.clear();
        self.types.clear();
        self.pending_sites.clear();
        self.moves.clear();
        self.current_subject = None;
    }
}
