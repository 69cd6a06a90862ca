//! Unescapes attribute values, and maps offsets in the unescaped text back to the source file.

use std::ops::Range;

use quick_xml::escape::unescape;

use super::{Sources, Span};

/// One character of a raw value, or one entity or character reference.
pub(super) struct ValueUnit<'a> {
    /// The byte offset in the raw value.
    pub offset: usize,
    pub raw_text: &'a str,
    /// `None` for a reference that does not resolve to a character.
    pub decoded: Option<char>,
}

pub(super) fn split_units(raw: &str) -> impl Iterator<Item = ValueUnit<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let offset = end;
        let rest = &raw[end..];
        let (length, decoded) = match rest.chars().next()? {
            '\r' if rest.starts_with("\r\n") => (2, Some(' ')),
            '\t' | '\n' | '\r' => (1, Some(' ')),
            '&' if let Some(reference) = find_reference(rest) => {
                (reference.len(), unescape(reference).ok().and_then(|text| text.chars().next()))
            }
            c => (c.len_utf8(), Some(c)),
        };
        end += length;
        Some(ValueUnit { offset, raw_text: &rest[..length], decoded })
    })
}

/// Returns the `&name;` or `&#number;` at the start of `text`.
fn find_reference(text: &str) -> Option<&str> {
    let length =
        text.bytes().skip(1).take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'#').count();
    (length > 0 && text.as_bytes().get(length + 1) == Some(&b';')).then(|| &text[..length + 2])
}

/// An unescaped attribute value, with a mapping from its offsets to spans of the file.
pub(crate) struct RawValue {
    /// With references resolved.
    pub text: String,
    span: Span,
    /// Pairs of an offset in `text` and the same offset in the raw value, after each unit that changed
    /// length.
    offset_pairs: Vec<(usize, usize)>,
}

impl RawValue {
    pub fn new(sources: &Sources, span: Span) -> Self {
        Self::from_raw(sources.get_text(span), span)
    }

    /// Unescapes `raw`, which must be the source text at `span`.
    pub fn from_raw(raw: &str, span: Span) -> Self {
        let mut text = String::with_capacity(raw.len());
        let mut offset_pairs = Vec::new();
        for ValueUnit { offset, raw_text, decoded } in split_units(raw) {
            let Some(decoded) = decoded else {
                text.push_str(raw_text);
                continue;
            };
            text.push(decoded);
            if decoded.len_utf8() != raw_text.len() {
                offset_pairs.push((text.len(), offset + raw_text.len()));
            }
        }
        Self { text, span, offset_pairs }
    }

    /// Converts `range`, a byte range of `text`, to a span of the file.
    pub fn map_range(&self, range: Range<usize>) -> Span {
        let locate = |offset: usize| {
            let preceding = &self.offset_pairs[..self.offset_pairs.partition_point(|pair| pair.0 <= offset)];
            let (text_offset, raw_offset) = preceding.last().copied().unwrap_or_default();
            self.span.start as usize + raw_offset + (offset - text_offset)
        };
        Span::new(self.span.file, locate(range.start)..locate(range.end))
    }
}
