//! Parts of a source file that keep their offsets, lines and columns without the rest of the file.

use std::iter::repeat_n;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::MAX_FILE_BYTES;
use super::sources::advance_position;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Excerpt {
    /// In bytes, from the start of the original file.
    pub offset: u32,
    pub line: u32,
    pub column: u32,
    pub text: String,
}

impl Excerpt {
    /// Whether a file could have this position. It bounds the padding that a damaged recording can cause.
    pub fn has_valid_position(&self) -> bool {
        // Decoding to UTF-8 makes a file at most three times as long.
        let preceding_characters = (u64::from(self.line) + u64::from(self.column)).saturating_sub(2);
        self.offset as usize <= 3 * MAX_FILE_BYTES && preceding_characters <= self.offset.into()
    }
}

/// Maps offsets in an original file to offsets in its joined excerpts.
#[derive(Default)]
pub(super) struct OffsetMap {
    /// In ascending order: the range of each excerpt in the original, and its start in the joined text.
    segments: Vec<(Range<usize>, usize)>,
}

impl OffsetMap {
    /// `None` if no excerpt contains `original_offset`.
    pub fn map_offset(&self, original_offset: usize) -> Option<usize> {
        let index = self.segments.partition_point(|(range, _)| range.end <= original_offset);
        let (range, joined_start) = self.segments.get(index)?;
        Some(joined_start + original_offset.checked_sub(range.start)?)
    }
}

/// Pads with line breaks and spaces, so that each excerpt is at its original line and column.
pub(super) fn join_excerpts(excerpts: &[Excerpt]) -> (String, OffsetMap) {
    let mut sorted: Vec<_> = excerpts.iter().collect();
    sorted.sort_by_key(|excerpt| (excerpt.offset, std::cmp::Reverse(excerpt.text.len())));
    let mut text = String::new();
    let mut offsets = OffsetMap::default();
    let mut line = 1;
    let mut column = 1;
    for excerpt in sorted {
        let start = excerpt.offset as usize;
        // Elements nest, so an excerpt that overlaps the previous one is a part of it.
        if offsets.segments.last().is_some_and(|(previous, _)| start < previous.end) {
            continue;
        }
        let padding_start = text.len();
        if excerpt.line > line {
            text.extend(repeat_n('\n', (excerpt.line - line) as usize));
            text.extend(repeat_n(' ', excerpt.column.saturating_sub(1) as usize));
        } else {
            text.extend(repeat_n(' ', excerpt.column.saturating_sub(column) as usize));
        }
        offsets.segments.push((start..start + excerpt.text.len(), text.len()));
        text += &excerpt.text;
        (line, column) = advance_position(&text, line, column, padding_start..text.len());
    }
    (text, offsets)
}
