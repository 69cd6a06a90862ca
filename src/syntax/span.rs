//! Byte ranges and stable positions in source files.

use std::ops::Range;

/// The index of a file in [`Sources`](super::Sources).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(pub u32);

/// A range of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Offsets fit in 32 bits because files are limited in size.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Identifies the start of an element in one version of one file: the hash of the file's name and text in the
/// upper 40 bits, and the byte offset in the lower 24. Unlike a [`Span`] it is independent of the library, so
/// recordings can store it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct SourceKey(pub u64);

impl SourceKey {
    pub(super) const OFFSET_BITS: u32 = super::MAX_FILE_BYTES.ilog2();
}
