//! The text of the loaded files, and lines and columns within it.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use encoding_rs::Encoding;
use serde::Serialize;

use super::decode::decode;
use super::excerpt::{Excerpt, OffsetMap, join_excerpts};
use super::{Code, FileId, RawDiagnostic, SourceKey, Span};

pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;

/// The distance in bytes between cached positions. It bounds the cost of `locate` for any line length.
const POSITION_STRIDE: usize = 256;

/// A position in a source file. It displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct SourceLocation {
    file: Arc<str>,
    line: u32,
    column: u32,
}

impl SourceLocation {
    /// The path or name under which the file was loaded.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> u32 {
        self.column
    }
}

impl fmt::Display for SourceLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

#[derive(Default)]
pub(super) struct File {
    pub name: Arc<str>,
    pub text: String,
    /// True if the file failed to decode or is too large. The error is already reported, and `text` is kept
    /// only to render it.
    pub is_rejected: bool,
    /// The line and column at every `POSITION_STRIDE` bytes.
    positions: OnceLock<Vec<(u32, u32)>>,
    key: OnceLock<u64>,
    /// Present if `text` has only excerpts of the original file.
    offsets: Option<OffsetMap>,
}

impl File {
    /// A hash of `name` and `text`. It forms the upper bits of each [`SourceKey`](super::SourceKey) in this
    /// file.
    #[inline]
    fn key(&self) -> u64 {
        *self.key.get_or_init(|| {
            let mut hasher = crc32fast::Hasher::new();
            hasher.update(self.name.as_bytes());
            hasher.update(self.text.as_bytes());
            u64::from(hasher.finalize()) << 8 | u64::from(self.text.len() as u8)
        })
    }

    pub fn locate(&self, offset: usize) -> SourceLocation {
        let positions = self.positions.get_or_init(|| {
            let mut positions = vec![(1, 1)];
            for block in 0..self.text.len() / POSITION_STRIDE {
                let (line, column) = positions[block];
                positions.push(advance_position(
                    &self.text,
                    line,
                    column,
                    block * POSITION_STRIDE..(block + 1) * POSITION_STRIDE,
                ));
            }
            positions
        });
        let offset = offset.min(self.text.len());
        let block = offset / POSITION_STRIDE;
        let (line, column) = positions[block];
        let (line, column) = advance_position(&self.text, line, column, block * POSITION_STRIDE..offset);
        SourceLocation { file: self.name.clone(), line, column }
    }
}

/// Returns the line and column at the end of `range`, given `line` and `column` at its start.
pub(super) fn advance_position(
    text: &str,
    mut line: u32,
    mut column: u32,
    range: Range<usize>,
) -> (u32, u32) {
    let bytes = text.as_bytes();
    for index in range {
        match bytes[index] {
            b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
            b'\r' | b'\n' => {
                line += 1;
                column = 1;
            }
            // UTF-8 continuation bytes.
            0x80..=0xbf => {}
            _ => column += 1,
        }
    }
    (line, column)
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// The files of one load. A clone shares their text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    files: Vec<Arc<File>>,
    key: OnceLock<u64>,
}

impl Sources {
    /// Decodes `bytes` and adds the file. On failure it reports an error, and the file counts as empty.
    pub fn add(&mut self, name: String, bytes: &[u8], report: &mut impl Extend<RawDiagnostic>) -> FileId {
        let file = FileId(self.files.len() as u32);
        let (text, problem) = if bytes.len() > MAX_FILE_BYTES {
            let problem =
                RawDiagnostic::new(Code::Limit, Span::new(file, 0..0), "the file is larger than 16 MiB");
            (String::new(), Some(problem.help("split it into several files")))
        } else {
            let (text, malformed) = decode(bytes);
            let problem = check_encoding(file, &text, malformed);
            (text, problem)
        };
        let is_rejected = problem.is_some();
        report.extend(problem);
        self.push(Arc::new(File { name: name.into(), text, is_rejected, ..File::default() }));
        file
    }

    fn push(&mut self, file: Arc<File>) {
        self.files.push(file);
        self.key.take();
    }

    /// Adds a file from the `excerpts` that a recording stores. `key` is the key of the complete file.
    pub fn add_excerpts(&mut self, key: u64, name: &str, excerpts: &[Excerpt]) {
        let (text, offsets) = join_excerpts(excerpts);
        let file =
            File { name: name.into(), text, key: key.into(), offsets: Some(offsets), ..File::default() };
        self.push(Arc::new(file));
    }

    /// The text of `span`, with the indentation before it.
    pub fn get_excerpt(&self, span: Span) -> Excerpt {
        let preceding_text = self.get_text(Span { start: 0, end: span.start, ..span });
        let span = Span { start: preceding_text.trim_end_matches([' ', '\t']).len() as u32, ..span };
        let SourceLocation { line, column, .. } = self.locate(span);
        Excerpt { offset: span.start, line, column, text: self.get_text(span).into() }
    }

    /// Adds each file of `old` that `new` changed or removed. At most 64 files from earlier calls are
    /// retained.
    pub fn add_replaced(&mut self, old: &Self, new: &Self) {
        const MAX_RETAINED_FILES: usize = 64;
        let known_keys: rustc_hash::FxHashSet<_> =
            new.files.iter().chain(&self.files).map(|file| file.key()).collect();
        self.files.drain(..self.files.len().saturating_sub(MAX_RETAINED_FILES));
        for file in &old.files {
            if !known_keys.contains(&file.key()) {
                self.push(file.clone());
            }
        }
    }

    /// A hash of the names and texts of all files.
    #[inline]
    pub fn key(&self) -> u64 {
        *self.key.get_or_init(|| self.files.iter().map(|file| file.key()).fold(0, add_to_hash))
    }

    #[inline]
    pub fn get_file_key(&self, file: FileId) -> u64 {
        self.get(file).map_or(0, |file| file.key())
    }

    #[inline]
    pub fn get_source_key(&self, span: Span) -> SourceKey {
        SourceKey(
            (self.get_file_key(span.file) << SourceKey::OFFSET_BITS)
                | (u64::from(span.start) % (1 << SourceKey::OFFSET_BITS)),
        )
    }

    /// Returns the span from `source_key` to the end of its file, or `None` if that file or that part of it
    /// is not loaded.
    pub fn find_span(&self, source_key: SourceKey) -> Option<Span> {
        let index =
            self.files.iter().position(|file| file.key() == source_key.0 >> SourceKey::OFFSET_BITS)?;
        let file = &self.files[index];
        let offset = (source_key.0 % (1 << SourceKey::OFFSET_BITS)) as usize;
        let start = file.offsets.as_ref().map_or(Some(offset), |offsets| offsets.map_offset(offset))?;
        Some(Span::new(FileId(index as u32), start..file.text.len()))
    }

    #[cfg(test)]
    pub fn add_text(
        &mut self,
        name: impl Into<String>,
        text: &str,
        report: &mut impl Extend<RawDiagnostic>,
    ) -> FileId {
        self.add(name.into(), text.as_bytes(), report)
    }

    pub fn len(&self) -> usize {
        self.files.len()
    }

    pub fn get_name(&self, file: FileId) -> &str {
        self.get(file).map_or("", |file| &file.name)
    }

    pub fn get_file_text(&self, file: FileId) -> &str {
        self.get(file).filter(|file| !file.is_rejected).map_or("", |file| &file.text)
    }

    /// The text of the file that a [`SourceLocation`] names.
    #[cfg(feature = "cli")]
    pub fn find_text_by_name(&self, name: &str) -> Option<&str> {
        self.files.iter().rfind(|file| *file.name == *name).map(|file| file.text.as_str())
    }

    pub fn get_text(&self, span: Span) -> &str {
        self.get_file_text(span.file).get(span.range()).unwrap_or("")
    }

    pub fn locate(&self, span: Span) -> SourceLocation {
        self.get_file(span.file).locate(span.start as usize)
    }

    pub(super) fn get_file(&self, file: FileId) -> Arc<File> {
        self.get(file).cloned().unwrap_or_default()
    }

    fn get(&self, file: FileId) -> Option<&Arc<File>> {
        self.files.get(file.0 as usize)
    }
}

/// One step of a hash that is the same on every platform. Recordings hold its results, so it must not change.
#[inline]
pub(crate) fn add_to_hash(hash: u64, word: u64) -> u64 {
    (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

fn check_encoding(file: FileId, text: &str, malformed: Option<&'static Encoding>) -> Option<RawDiagnostic> {
    let (invalid_text, message) = if text.contains('\0') {
        ("\0", "the file holds a zero byte, so it is not text".into())
    } else {
        ("\u{fffd}", format!("these bytes are not valid {}", malformed?.name()))
    };
    let range = text.find(invalid_text).map_or(0..0, |offset| offset..offset + invalid_text.len());
    Some(
        RawDiagnostic::new(Code::BadEncoding, Span::new(file, range), message).help("save the file as UTF-8"),
    )
}
