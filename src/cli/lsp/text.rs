//! A file's text, with conversions between byte offsets and LSP positions (line, and UTF-16 unit within it).

use std::sync::Arc;

use lsp_types::{Position, Range};

use crate::syntax::Span;

#[derive(Clone)]
pub(super) struct Text {
    pub string: Arc<str>,
    /// The byte offset of the start of each line.
    line_starts: Vec<u32>,
    is_ascii: bool,
}

impl Text {
    pub fn new(string: &str) -> Self {
        // The parser strips a byte order mark, which would shift every span. A space has the same UTF-16 length.
        let string: Arc<str> = match string.trim_start_matches('\u{feff}') {
            rest if rest.len() == string.len() => string.into(),
            rest => (" ".repeat((string.len() - rest.len()) / '\u{feff}'.len_utf8()) + rest).into(),
        };
        let bytes = string.as_bytes();
        let ends_line = |&index: &usize| {
            bytes[index] == b'\n' || bytes[index] == b'\r' && bytes.get(index + 1) != Some(&b'\n')
        };
        let line_starts =
            [0].into_iter().chain((0..bytes.len()).filter(ends_line).map(|index| index as u32 + 1)).collect();
        Self { is_ascii: string.is_ascii(), line_starts, string }
    }

    pub fn slice(&self, span: Span) -> &str {
        self.string.get(span.range()).unwrap_or("")
    }

    /// A `position` past the end of its line, or of the text, is clamped to that end.
    pub fn to_offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else { return self.string.len() };
        let mut utf16_length = 0;
        let length = self.string[start as usize..].find(|character: char| {
            utf16_length += character.len_utf16();
            utf16_length > position.character as usize || character == '\r' || character == '\n'
        });
        length.map_or(self.string.len(), |length| start as usize + length)
    }

    pub fn to_position(&self, offset: usize) -> Position {
        let offset = self.string.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start as usize <= offset) - 1;
        let before = &self.string[self.line_starts[line] as usize..offset];
        let utf16_length = if self.is_ascii { before.len() } else { before.encode_utf16().count() };
        Position { line: line as u32, character: utf16_length as u32 }
    }

    pub fn to_lsp_range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range { start: self.to_position(bytes.start), end: self.to_position(bytes.end) }
    }

    pub fn with_edit(&self, range: Range, replacement: &str) -> Self {
        let start = self.to_offset(range.start);
        Self::new(
            &[&self.string[..start], replacement, &self.string[self.to_offset(range.end).max(start)..]]
                .concat(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_units_after_any_line_end() {
        let text = Text::new("a\r\nж🐺b\rc\nd");
        for (offset, line, character) in [(1, 0, 1), (3, 1, 0), (9, 1, 3), (11, 2, 0), (14, 3, 1)] {
            assert_eq!(text.to_position(offset), Position { line, character });
            assert_eq!(text.to_offset(Position { line, character }), offset);
        }
        for (line, character, offset) in [(0, 9, 1), (1, 2, 5), (9, 0, 14)] {
            assert_eq!(text.to_offset(Position { line, character }), offset);
        }
    }
}
