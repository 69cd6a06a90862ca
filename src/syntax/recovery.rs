//! Error recovery for malformed start tags, so that parsing can continue after them.

use std::ops::Range;

use super::tag::{CURLY_QUOTES, MAX_ATTRIBUTES, is_name_char};
use super::{Attribute, Element, FileId, RawValue, Span};

/// Parses the malformed tag whose `<` is at `start`. Returns the element, which ends at the probable end of
/// the tag, and whether the element stays open.
pub(super) fn recover_start_tag(text: &str, file: FileId, start: usize) -> (Element, bool) {
    let skip = |offset: usize, predicate: fn(char) -> bool| {
        text.len() - text[offset..].trim_start_matches(predicate).len()
    };
    let name = start + 1..skip(start + 1, is_name_char);
    let mut attributes = Vec::<Attribute>::new();
    let mut offset = name.end;
    let is_open = loop {
        let next = skip(offset, |c| !is_name_char(c) && !matches!(c, '<' | '>'));
        match text[next..].chars().next() {
            Some('>') => {
                let is_open = !text[offset..next].contains('/');
                offset = next + 1;
                break is_open;
            }
            Some('<') | None => {
                let is_open = !text[offset..next].contains('/')
                    && is_child_or_end_tag(text, start, &text[name.clone()], next);
                offset = next;
                break is_open;
            }
            Some(_) => offset = skip(next, is_name_char),
        }
        let attribute_name = next..offset;
        let equals_offset = skip(offset, char::is_whitespace);
        if text[equals_offset..].starts_with('=') {
            let (value, value_end) = recover_value(text, skip(equals_offset + 1, |c| c == ' '));
            offset = value_end;
            if attributes.len() < MAX_ATTRIBUTES {
                let value_span = Span::new(file, value.clone());
                attributes.push(Attribute {
                    name: text[attribute_name.clone()].to_owned(),
                    value: RawValue::from_raw(&text[value], value_span).text,
                    name_span: Span::new(file, attribute_name),
                    value_span,
                });
            }
        }
    };
    let span = Span::new(file, name.clone());
    let whole = Span::new(file, start..offset);
    (
        Element { name: text[name].to_owned(), span, full_span: whole, attributes, children: Vec::new() },
        is_open,
    )
}

/// Returns the range of the value at `start`, without quotes, and the offset at which the tag continues.
fn recover_value(text: &str, start: usize) -> (Range<usize>, usize) {
    let is_quote = |c: char| matches!(c, '"' | '\'') || CURLY_QUOTES.contains(&c);
    let Some(quote) = text[start..].chars().next().filter(|&c| is_quote(c)) else {
        let is_terminator = |c: char| c.is_whitespace() || is_quote(c) || matches!(c, '/' | '<' | '>');
        let end = text[start..].find(is_terminator).map_or(text.len(), |length| start + length);
        return (start..end, end);
    };
    let start = start + quote.len_utf8();
    let rest = &text[start..];
    // The value ends at a quote, at `/>`, or at a line that begins with a tag.
    let mut terminators = rest.char_indices().filter(|&(offset, c)| match c {
        '/' => rest[offset..].starts_with("/>"),
        '<' => get_indentation(text, start + offset).is_some(),
        _ => c == quote || CURLY_QUOTES.contains(&c) || (!quote.is_ascii() && c == '"'),
    });
    let (content, terminator) = terminators.next().map_or((rest, '<'), |(offset, c)| (&rest[..offset], c));
    let value = match content.trim_end().strip_suffix('=') {
        // That quote opens the next value.
        Some(before) if is_quote(terminator) && before.ends_with(is_name_char) => {
            before.trim_end_matches(is_name_char).trim_end()
        }
        _ if is_quote(terminator) => {
            return (start..start + content.len(), start + content.len() + terminator.len_utf8());
        }
        _ => {
            let line = content.split(['\r', '\n']).next().unwrap_or("");
            line.trim_end().strip_suffix('>').unwrap_or(line)
        }
    };
    (start..start + value.len(), start + value.len())
}

/// Whether the tag at `next` is a child or the end tag of the element at `start`, judging by indentation.
fn is_child_or_end_tag(text: &str, start: usize, name: &str, next: usize) -> bool {
    let element_indent = get_indentation(text, start);
    let next_indent = get_indentation(text, next);
    match text[next..].strip_prefix("</") {
        Some(end_tag) => {
            end_tag.split(|c| !is_name_char(c)).next() == Some(name)
                && (next_indent.is_none() || next_indent == element_indent)
        }
        None => element_indent.is_some() && next_indent > element_indent,
    }
}

/// Returns the indentation in bytes of the line at `offset`, or `None` if other text precedes `offset` on
/// that line.
pub(super) fn get_indentation(text: &str, offset: usize) -> Option<usize> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with(['\n', '\r'])).then(|| offset - before.len())
}
