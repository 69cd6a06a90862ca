//! Parses text into an element tree. The parser recovers from syntax errors, so that one run reports all
//! errors of a file and the language server can work with incomplete files.

use std::ops::Range;

use quick_xml::errors::SyntaxError;
use quick_xml::events::Event;

use super::input::{Input, ParseResult};
use super::markup::{
    check_comment, diagnose_xml_error, make_end_tag_error, measure_doctype, reject_entities,
};
use super::recovery::{get_indentation, recover_start_tag};
use super::tag::{is_name_char, parse_tag};
use super::{Code, Element, FileId, RawDiagnostic, Report, Sources};

const MAX_DEPTH: usize = 64;

/// Parsing stops after this many error recoveries, because each can scan the whole text.
const MAX_RECOVERIES: usize = 32;

/// Parses the root element of `file`. If the result is `None` or a recovered tree, `report` has an error.
pub(crate) fn parse(sources: &Sources, file: FileId, report: &mut Report) -> Option<Element> {
    if sources.get_file(file).is_rejected {
        return None;
    }
    let input = Input::new(sources.get_file_text(file), file, report);
    let result = TreeParser {
        input,
        open_elements: Vec::new(),
        root: None,
        has_reported_text: false,
        recovery_count: 0,
    }
    .parse_document();
    match result {
        Ok(root) => root,
        Err(problem) => {
            report.push(*problem);
            None
        }
    }
}

struct TreeParser<'a> {
    input: Input<'a>,
    /// The stack of open elements, each with a flag that is true if error recovery produced it.
    open_elements: Vec<(Element, bool)>,
    root: Option<Element>,
    /// Whether stray text has been reported since the last tag.
    has_reported_text: bool,
    recovery_count: usize,
}

impl<'a> TreeParser<'a> {
    fn parse_document(mut self) -> ParseResult<Option<Element>> {
        let text = self.input.text;
        let mut offset = 0;
        while let Some((start, problem)) = self.parse_from(offset) {
            if problem.code != Code::BadXml {
                return Err(problem);
            }
            let is_tag = !text[start..].starts_with("<!") && !text[start..].starts_with("<?");
            // The error follows the end of the root element, which an earlier recovery may have closed too
            // early.
            let is_outside = self.root.is_some();
            self.record_recovery(*problem, start..start, !is_outside);
            if is_outside || !is_tag || self.recovery_count >= MAX_RECOVERIES {
                self.input.report.mark_recovered(self.input.span(start..text.len()));
                break;
            }
            let end = self.recover_tag(start)?;
            offset = text[end..].find('<').map_or(text.len(), |distance| end + distance);
        }
        self.finish()
    }

    /// Parses from `offset` to the end of the file. On an error, returns the start of the invalid markup and
    /// the diagnostic.
    fn parse_from(&mut self, offset: usize) -> Option<(usize, Box<RawDiagnostic>)> {
        let text = self.input.text;
        let (mut offset, mut reader) = self.create_reader(offset);
        loop {
            let start = offset + reader.buffer_position() as usize;
            if let Some(length) = text.get(start..).and_then(measure_doctype) {
                if let Err(problem) = reject_entities(&self.input, start..start + length) {
                    return Some((start, problem));
                }
                (offset, reader) = self.create_reader(start + length);
                continue;
            }
            let event = reader.read_event();
            let range = start..offset + reader.buffer_position() as usize;
            let result = match event {
                Ok(Event::Start(_)) => self.parse_start_tag(range, true),
                Ok(Event::Empty(_)) => self.parse_start_tag(range, false),
                Ok(Event::End(_)) => self.parse_end_tag(range),
                Ok(Event::DocType(_)) => {
                    Err(diagnose_xml_error(&mut self.input, &SyntaxError::UnclosedDoctype.into(), start))
                }
                Ok(Event::Text(_) | Event::CData(_) | Event::GeneralRef(_)) => {
                    self.report_stray_text(range);
                    continue;
                }
                Ok(Event::Comment(_)) => {
                    check_comment(&mut self.input, range);
                    continue;
                }
                Ok(Event::Decl(_) | Event::PI(_)) => continue,
                Ok(Event::Eof) => return None,
                Err(error) => Err(diagnose_xml_error(&mut self.input, &error, start)),
            };
            self.has_reported_text = false;
            if let Err(problem) = result {
                return Some((start, problem));
            }
        }
    }

    /// Returns the offset of the first markup at or after `offset`, and a reader that starts there. A reader
    /// that started at text would skip a byte order mark without counting it, which would shift all later
    /// positions.
    fn create_reader(&mut self, offset: usize) -> (usize, quick_xml::Reader<&'a [u8]>) {
        let text = self.input.text;
        let markup_start = text[offset..].find('<').map_or(text.len(), |distance| offset + distance);
        self.report_stray_text(offset..markup_start);
        let mut reader = quick_xml::Reader::from_str(&text[markup_start..]);
        // These are checked here instead, where the error can point at its cause.
        let config = reader.config_mut();
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;
        (markup_start, reader)
    }

    /// Marks `recovered_range` as recovered. A nesting error can be a consequence of an earlier recovery, so
    /// `problem` is reported only if it is the first error or `is_certain` is true.
    fn record_recovery(&mut self, problem: RawDiagnostic, recovered_range: Range<usize>, is_certain: bool) {
        if is_certain || self.recovery_count == 0 {
            self.input.report.push(problem);
        }
        self.input.report.mark_recovered(self.input.span(recovered_range));
        self.recovery_count += 1;
    }

    /// Opens or closes an element for the malformed tag at `start`, and returns the offset of the tag's end.
    fn recover_tag(&mut self, start: usize) -> ParseResult<usize> {
        let text = self.input.text;
        let Some(rest) = text[start..].strip_prefix("</") else {
            let (element, is_open) = recover_start_tag(text, self.input.file, start);
            let end = element.full_span.end as usize;
            self.push_element(element, is_open, true)?;
            return Ok(end);
        };
        let name = rest.split(|c| !is_name_char(c)).next().unwrap_or("");
        let end = start + "</".len() + name.len();
        match self.open_elements.iter().rposition(|(element, _)| element.name.starts_with(name)) {
            Some(depth) => self.close_down_to(depth, start..end),
            None => self.close(end),
        }
        Ok(end)
    }

    fn parse_start_tag(&mut self, range: Range<usize>, is_open: bool) -> ParseResult {
        let element = parse_tag(&mut self.input, range)?;
        if let Some(root) = &self.root {
            let message = format!("`<{}>` is a second root element", element.name);
            let problem = RawDiagnostic::new(Code::BadXml, element.span, message)
                .help("a file has one root element; several types go inside one `<npctypes>`")
                .with_related(root.span, "the first root element is here");
            return Err(problem.into());
        }
        self.push_element(element, is_open, false)
    }

    fn push_element(&mut self, mut element: Element, is_open: bool, is_recovered: bool) -> ParseResult {
        if self.open_elements.len() == MAX_DEPTH {
            let message = format!("elements are nested more than {MAX_DEPTH} levels deep");
            return Err(RawDiagnostic::new(Code::Limit, element.span, message)
                .help("look for tags that lack their `/>`")
                .into());
        }
        if self.open_elements.is_empty() {
            element.attributes.retain(|attribute| !is_schema_attribute(&attribute.name));
        }
        let end = element.full_span.end as usize;
        self.open_elements.push((element, is_recovered));
        if !is_open {
            self.close(end);
        }
        Ok(())
    }

    fn close(&mut self, end: usize) {
        let Some((mut element, is_recovered)) = self.open_elements.pop() else { return };
        element.full_span.end = end as u32;
        element.children.shrink_to_fit();
        if is_recovered {
            self.input.report.mark_recovered(element.full_span);
        }
        match self.open_elements.last_mut() {
            Some((parent, _)) => parent.children.push(element),
            None => self.root = Some(element),
        }
    }

    /// Closes the element at `depth` with the end tag `tag`, after closing the unclosed elements inside it.
    fn close_down_to(&mut self, depth: usize, tag: Range<usize>) {
        while self.open_elements.len() > depth + 1 {
            self.close_by_indentation(tag.start);
        }
        self.close(tag.end);
    }

    /// Closes an element that has no end tag. Its children move to its parent, starting at the first that is
    /// not indented further than the element.
    fn close_by_indentation(&mut self, end: usize) {
        let indent = |element: &Element| get_indentation(self.input.text, element.full_span.start as usize);
        let Some((element, _)) = self.open_elements.last_mut() else { return };
        let element_indent = indent(element);
        let first = element
            .children
            .iter()
            .position(|child| indent(child).is_some_and(|child_indent| Some(child_indent) <= element_indent));
        let siblings = element.children.split_off(first.unwrap_or(element.children.len()));
        let recovered_range = self.input.span(element.full_span.start as usize..end);
        self.input.report.mark_recovered(recovered_range);
        self.close(siblings.first().map_or(end, |first| first.full_span.start as usize));
        if let Some((parent, _)) = self.open_elements.last_mut() {
            parent.children.extend(siblings);
        }
    }

    fn parse_end_tag(&mut self, range: Range<usize>) -> ParseResult {
        let text = self.input.text;
        let name = text[range.start + 2..range.end - 1].trim_ascii_end();
        if name.is_empty() || name.contains(|c: char| c == '<' || c.is_whitespace()) {
            return Err(make_end_tag_error(&self.input, range.start));
        }
        let span = self.input.span(range.start + 2..range.start + 2 + name.len());
        let Some((element, _)) = self.open_elements.last() else {
            let help = "remove it, or look for an opening tag that ends with `/>` by mistake";
            let problem =
                self.input.make_xml_error(span.range(), format!("`</{name}>` closes nothing"), help);
            self.record_recovery(*problem, range, false);
            return Ok(());
        };
        if element.name == name {
            self.close(range.end);
        } else if let Some(depth) = self.open_elements.iter().rposition(|(outer, _)| outer.name == name) {
            let problem = make_unclosed_error(element)
                .with_related(span, format!("it is still open at this `</{name}>`"));
            self.record_recovery(problem, range.clone(), false);
            self.close_down_to(depth, range);
        } else {
            let open = &element.name;
            let start = element.full_span.start as usize;
            let is_duplicate = element.children.last().is_some_and(|child| child.name == name);
            let help = if is_duplicate {
                format!("the `<{name}>` before it is already closed")
            } else {
                format!("expected `</{open}>`")
            };
            let problem =
                RawDiagnostic::new(Code::BadXml, span, format!("`</{name}>` does not match `<{open}>`"));
            let problem = problem.help(help).with_related(element.span, format!("`<{open}>` opens here"));
            self.record_recovery(problem, start..range.end, false);
            // In the other cases the end tag has no start tag, and is ignored.
            if !is_duplicate && get_indentation(text, range.start) <= get_indentation(text, start) {
                self.close(range.end);
            }
        }
        Ok(())
    }

    fn report_stray_text(&mut self, range: Range<usize>) {
        let text = &self.input.text[range.clone()];
        if self.has_reported_text || text.trim_ascii().is_empty() {
            return;
        }
        self.has_reported_text = true;
        let start = range.end - text.trim_ascii_start().len();
        let span = self.input.span(start..start + text.trim_ascii().len());
        let help = if text.trim().is_empty() {
            "it is a special kind of space; use plain spaces"
        } else {
            "values go in attributes, and notes in `<!-- comments -->`"
        };
        self.input
            .report
            .push(RawDiagnostic::new(Code::StrayText, span, "this text has no effect").help(help));
    }

    fn finish(mut self) -> ParseResult<Option<Element>> {
        let text = self.input.text;
        if let Some((element, _)) = self.open_elements.last() {
            let end = text.trim_end().len();
            let problem =
                make_unclosed_error(element).with_related(self.input.span(end..end), "the file ends here");
            // Any of the open elements may have lost some of its contents.
            self.record_recovery(problem, 0..text.len(), false);
            while self.open_elements.len() > 1 {
                self.close_by_indentation(text.len());
            }
            self.close(text.len());
        }
        if self.root.is_none() && self.recovery_count == 0 {
            let message =
                if text.trim().is_empty() { "the file is empty" } else { "the file has no elements" };
            return Err(self.input.make_xml_error(
                0..0,
                message,
                "a file holds one root element, such as `<npctypes>`",
            ));
        }
        Ok(self.root)
    }
}

fn make_unclosed_error(element: &Element) -> RawDiagnostic {
    let name = &element.name;
    RawDiagnostic::new(Code::BadXml, element.span, format!("`<{name}>` is never closed"))
        .help(format!("add `</{name}>`, or end the tag with `/>` if it holds nothing"))
}

fn is_schema_attribute(name: &str) -> bool {
    matches!(
        name.split_once(':').unwrap_or((name, "")),
        ("xmlns" | "xsi", _) | (_, "schemaLocation" | "noNamespaceSchemaLocation")
    )
}
