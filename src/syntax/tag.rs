//! Parses the name and attributes of a start tag.
//!
//! quick-xml finds where a tag ends. Its attribute reader gives no positions, takes quadratic time over
//! duplicates and cannot tell which quote is missing, so the attributes are read here.

use std::collections::HashMap;
use std::ops::Range;

use super::input::{Input, ParseResult};
use super::value::{ValueUnit, split_units};
use super::{Attribute, Code, Element, RawDiagnostic};

/// Attribute lookup is a linear search, and this limit bounds its cost.
pub(super) const MAX_ATTRIBUTES: usize = 256;

pub(super) const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// Whether `c` is valid in an element name or attribute name.
pub(crate) fn is_name_char(c: char) -> bool {
    match c {
        '_' | '-' | '.' | ':' => true,
        _ if c.is_ascii() => c.is_ascii_alphanumeric(),
        _ => !c.is_whitespace() && !CURLY_QUOTES.contains(&c),
    }
}

/// Parses the tag whose `<` is at `range.start` into an element with no children.
pub(super) fn parse_tag(input: &mut Input<'_>, range: Range<usize>) -> ParseResult<Element> {
    TagParser { text: &input.text[..range.end], offset: range.start + 1, input }.parse_element(range)
}

struct TagParser<'a, 'b> {
    input: &'b mut Input<'a>,
    /// The file, up to the end of the tag.
    text: &'a str,
    offset: usize,
}

impl<'a> TagParser<'a, '_> {
    fn parse_element(mut self, whole: Range<usize>) -> ParseResult<Element> {
        let name = self.parse_name();
        if name.is_empty() {
            let help = "write the name straight after `<`, or `&lt;` for the sign itself";
            return Err(self.input.make_xml_error(
                whole.start..self.offset,
                "`<` is not followed by an element's name",
                help,
            ));
        }
        let span = self.input.span(name.clone());
        self.input.add_node(span)?;
        let mut attributes: Vec<Attribute> = Vec::new();
        let mut first_spans = HashMap::new();
        loop {
            let attribute = match self.parse_attribute(&name) {
                Ok(Some(attribute)) => attribute,
                Ok(None) => break,
                Err(problem) => {
                    return Err(attributes
                        .last()
                        .and_then(|last| self.detect_missing_quote(last))
                        .unwrap_or(problem));
                }
            };
            self.input.add_node(attribute.name_span)?;
            if attributes.len() == MAX_ATTRIBUTES {
                let message = format!("the element has more than {MAX_ATTRIBUTES} attributes");
                return Err(RawDiagnostic::new(Code::Limit, attribute.name_span, message).into());
            }
            let first =
                *first_spans.entry(&self.text[attribute.name_span.range()]).or_insert(attribute.name_span);
            if first == attribute.name_span {
                attributes.push(attribute);
            } else {
                let message = format!("`{}` is given twice", attribute.name);
                let problem = RawDiagnostic::new(Code::DuplicateAttribute, attribute.name_span, message);
                self.input
                    .report
                    .push(problem.help("remove one of them").with_related(first, "it is first given here"));
            }
        }
        // Values are unescaped last, when no missing quote can have extended one into the next attribute.
        for attribute in &mut attributes {
            attribute.value = self.unescape_value(attribute.value_span.range());
        }
        attributes.shrink_to_fit();
        let whole = self.input.span(whole);
        Ok(Element {
            name: self.text[name].to_owned(),
            span,
            full_span: whole,
            attributes,
            children: Vec::new(),
        })
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn skip_space(&mut self) -> bool {
        let before = self.offset;
        self.offset = self.text.len() - self.rest().trim_ascii_start().len();
        self.offset > before
    }

    fn take_until(&mut self, is_terminator: impl Fn(char) -> bool) -> Range<usize> {
        let start = self.offset;
        self.offset += self.rest().find(is_terminator).unwrap_or(self.rest().len());
        start..self.offset
    }

    fn parse_name(&mut self) -> Range<usize> {
        self.take_until(|c| !is_name_char(c))
    }

    /// Parses the next attribute, leaving its `value` empty. Returns `None` at the end of the tag.
    fn parse_attribute(&mut self, element_name: &Range<usize>) -> ParseResult<Option<Attribute>> {
        let has_leading_space = self.skip_space();
        if matches!(self.rest(), ">" | "/>") {
            return Ok(None);
        }
        let range = self.parse_name();
        let name = &self.text[range.clone()];
        if name.is_empty() {
            return Err(self.make_unexpected_error(element_name));
        }
        self.skip_space();
        if self.rest().is_empty() {
            return Err(self.make_unexpected_error(element_name));
        }
        if !self.rest().starts_with('=') {
            return Err(if has_leading_space {
                self.input.make_xml_error(
                    range,
                    format!("`{name}` has no value"),
                    format!("write `{name}=\"...\"`"),
                )
            } else {
                let help = "for a quote inside a value, write `&quot;` or use the other kind of quote";
                self.input.make_xml_error(range, format!("`{name}` stands outside the quotes"), help)
            });
        }
        if !has_leading_space {
            return Err(self.input.make_xml_error(
                range,
                format!("no space before `{name}`"),
                "put a space between attributes",
            ));
        }
        self.offset += 1;
        self.skip_space();
        let value = self.parse_quoted_value(name, element_name)?;
        let name_span = self.input.span(range);
        let value_span = self.input.span(value);
        Ok(Some(Attribute { name: name.to_owned(), value: String::new(), name_span, value_span }))
    }

    fn parse_quoted_value(&mut self, name: &str, element_name: &Range<usize>) -> ParseResult<Range<usize>> {
        match self.rest().chars().next() {
            Some(quote @ ('"' | '\'')) => {
                self.offset += 1;
                let value = self.take_until(|c| c == quote);
                if self.rest().is_empty() {
                    return Err(self.make_unclosed_value_error(name, value));
                }
                self.offset += 1;
                Ok(value)
            }
            Some(c) if !CURLY_QUOTES.contains(&c) => {
                let range = self.take_until(|c| c.is_whitespace() || matches!(c, '/' | '>'));
                let value = self.text[range.clone()].trim_matches(['"', '\'']);
                let message = format!("the value of `{name}` is not in quotes");
                Err(self.input.make_xml_error(range, message, format!("write `{name}=\"{value}\"`")))
            }
            _ => Err(self.make_unexpected_error(element_name)),
        }
    }

    /// Detects a value without a closing quote, which extends to the opening quote of the next value.
    fn detect_missing_quote(&self, attribute: &Attribute) -> Option<Box<RawDiagnostic>> {
        let range = attribute.value_span.range();
        let value = &self.text[range.clone()];
        (value.trim_end().ends_with('=') || value.contains("/>"))
            .then(|| self.make_unclosed_value_error(&attribute.name, range))
    }

    fn make_unclosed_value_error(&self, name: &str, value: Range<usize>) -> Box<RawDiagnostic> {
        let line = self.text[value.clone()].lines().next().unwrap_or("");
        if let Some((offset, quote)) = line.rmatch_indices(CURLY_QUOTES).next() {
            return self.make_curly_quote_error(value.start + offset..value.start + offset + quote.len());
        }
        let opening = value.start - 1..value.start;
        let help = format!("end the value with `{}`", &self.text[opening.clone()]);
        self.input.make_xml_error(opening, format!("the value of `{name}` has no closing quote"), help)
    }

    fn make_curly_quote_error(&self, range: Range<usize>) -> Box<RawDiagnostic> {
        let message = format!("`{}` is a curly quote", &self.text[range.clone()]);
        self.input.make_xml_error(range, message, "put values in straight quotes: `\"`")
    }

    fn make_unexpected_error(&self, element_name: &Range<usize>) -> Box<RawDiagnostic> {
        const TAG_END_HELP: &str = "end the tag with `>` or `/>`";
        let name = &self.text[element_name.clone()];
        let Some(c) = self.rest().chars().next() else {
            return self.input.make_xml_error(
                element_name.clone(),
                format!("the file ends inside the tag `<{name}`"),
                TAG_END_HELP,
            );
        };
        let character_range = self.offset..self.offset + c.len_utf8();
        match c {
            '<' => self.input.make_xml_error(
                element_name.clone(),
                format!("the tag `<{name}` has no `>`"),
                TAG_END_HELP,
            ),
            '/' => self.input.make_xml_error(character_range, "`/` is not followed by `>`", TAG_END_HELP),
            _ if CURLY_QUOTES.contains(&c) => self.make_curly_quote_error(character_range),
            _ if c.is_whitespace() => {
                let message = format!("U+{:04X} is a special kind of space", u32::from(c));
                self.input.make_xml_error(character_range, message, "use a plain space")
            }
            _ => {
                let help = "attributes are written `name=\"value\"`, with spaces between them";
                self.input.make_xml_error(character_range, format!("unexpected `{c}` in `<{name}>`"), help)
            }
        }
    }

    fn unescape_value(&mut self, range: Range<usize>) -> String {
        let raw = &self.text[range.clone()];
        let mut value = String::with_capacity(raw.len());
        // Only the first diagnostic of each kind is reported for a value.
        let mut unescaped_character = None;
        let mut unknown_reference = None;
        for ValueUnit { offset, raw_text, decoded } in split_units(raw) {
            let offset = range.start + offset;
            match decoded {
                Some(c) => {
                    value.push(c);
                    unescaped_character =
                        unescaped_character.or(matches!(raw_text, "<" | "&").then_some((offset, c)));
                }
                None => {
                    value.push_str(raw_text);
                    unknown_reference.get_or_insert(offset..offset + raw_text.len());
                }
            }
        }
        if let Some((offset, c)) = unescaped_character {
            let escaped = if c == '<' { "&lt;" } else { "&amp;" };
            let message = format!("strict XML tools refuse a raw `{c}` in an attribute");
            let problem = RawDiagnostic::new(Code::LooseXml, self.input.span(offset..offset + 1), message);
            self.input.report.push(problem.help(format!("write `{escaped}`")).replace_with(escaped));
        }
        if let Some(range) = unknown_reference {
            let message = format!("`{}` stands for no character", &self.text[range.clone()]);
            let help = "write the character itself, or one of `&lt;` `&gt;` `&amp;` `&quot;` `&apos;`";
            let problem = self.input.make_xml_error(range, message, help);
            self.input.report.push(*problem);
        }
        value
    }
}
