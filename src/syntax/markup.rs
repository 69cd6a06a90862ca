//! Diagnostics for comments, DOCTYPE declarations and unterminated markup.

use std::ops::Range;

use quick_xml::errors::{Error, SyntaxError};

use super::input::{Input, ParseResult};
use super::tag::{is_name_char, parse_tag};
use super::{Code, RawDiagnostic};

pub(super) fn check_comment(input: &mut Input<'_>, range: Range<usize>) {
    let start = range.start + "<!--".len();
    // `body` includes the first `-` of the terminator, so that `--->` is detected too.
    let Some(body) = input.text.get(start..range.end - "->".len()) else { return };
    let problem = if body.contains("<!--") {
        let message = "this comment is not closed before the next one begins";
        RawDiagnostic::new(Code::LooseXml, input.span(range.start..start), message)
            .help("end it with `-->`; strict XML tools refuse `--` in a comment")
            .with_related(input.span(range.end - "-->".len()..range.end), "everything up to here is ignored")
    } else if let Some(offset) = body.find("--") {
        let span = input.span(start + offset..start + offset + 2);
        RawDiagnostic::new(Code::LooseXml, span, "strict XML tools refuse `--` in a comment")
            .help("use a single `-`")
    } else {
        return;
    };
    input.report.push(problem);
}

/// Yields the suffix of `text` at each character that is outside comments, processing instructions and
/// quotes.
fn scan_doctype(mut text: &str) -> impl Iterator<Item = &str> {
    const SKIPPED_DELIMITERS: [(&str, &str); 4] = [("<!--", "-->"), ("<?", "?>"), ("\"", "\""), ("'", "'")];
    std::iter::from_fn(move || {
        while let Some((open, close)) = SKIPPED_DELIMITERS.iter().find(|(open, _)| text.starts_with(open)) {
            text = text[open.len()..].split_once(close)?.1;
        }
        let rest = &text[text.chars().next()?.len_utf8()..];
        Some(std::mem::replace(&mut text, rest))
    })
}

/// Returns the length of the DOCTYPE at the start of `text`, or `None` if there is none or it is
/// unterminated. quick-xml cannot be used: it also counts `<` and `>` inside comments and quotes.
pub(super) fn measure_doctype(text: &str) -> Option<usize> {
    const PREFIX: &str = "<!DOCTYPE";
    text.get(..PREFIX.len()).filter(|start| start.eq_ignore_ascii_case(PREFIX))?;
    let mut in_subset = false;
    let end = scan_doctype(text).find(|rest| {
        in_subset = rest.starts_with('[') || (in_subset && !rest.starts_with(']'));
        !in_subset && rest.starts_with('>')
    })?;
    Some(text.len() - end.len() + 1)
}

pub(super) fn reject_entities(input: &Input<'_>, range: Range<usize>) -> ParseResult {
    const PREFIX: &str = "<!ENTITY";
    let found = scan_doctype(&input.text[range.clone()]).find(|rest| rest.starts_with(PREFIX));
    let Some(offset) = found.map(|rest| range.end - rest.len()) else { return Ok(()) };
    let span = input.span(offset..offset + PREFIX.len());
    let problem = RawDiagnostic::new(Code::EntityDeclaration, span, "entity declarations are not allowed");
    Err(problem.help("write the value in place, or name it with a `<formula>`").into())
}

/// Returns the name of the first element, even if the rest of `text` is malformed.
pub(crate) fn find_root_name(mut text: &str) -> Option<&str> {
    loop {
        text = &text[text.find('<')?..];
        text = match measure_doctype(text) {
            Some(length) => &text[length..],
            None if text.starts_with("<!--") => text.split_once("-->")?.1,
            None if text.starts_with("<?") => text.split_once("?>")?.1,
            None => return text[1..].split(|c| !is_name_char(c)).next(),
        };
    }
}

/// Converts quick-xml's `error` for the markup at `start` into a diagnostic that points at the cause.
pub(super) fn diagnose_xml_error(input: &mut Input<'_>, error: &Error, start: usize) -> Box<RawDiagnostic> {
    let text = input.text;
    let (construct, terminator) = match error {
        Error::Syntax(_) if text[start..].starts_with("</") => {
            return make_end_tag_error(input, start);
        }
        Error::Syntax(
            SyntaxError::UnclosedTag
            | SyntaxError::UnclosedSingleQuotedAttributeValue
            | SyntaxError::UnclosedDoubleQuotedAttributeValue,
        ) => match parse_tag(input, start..text.len()) {
            Err(problem) => return problem,
            Ok(_) => ("tag", ">"),
        },
        Error::Syntax(SyntaxError::UnclosedComment) if text[start..].starts_with("<!--") => {
            ("comment", "-->")
        }
        Error::Syntax(SyntaxError::UnclosedPI | SyntaxError::UnclosedXmlDecl) => ("declaration", "?>"),
        Error::Syntax(SyntaxError::UnclosedDoctype) => ("DOCTYPE", ">"),
        Error::Syntax(SyntaxError::UnclosedCData) => ("CDATA section", "]]>"),
        Error::Syntax(_) => {
            let help = "a comment is written `<!-- like this -->`";
            return input.make_xml_error(start..start + 2, "`<!` does not begin a comment here", help);
        }
        _ => {
            return input.make_xml_error(start..start + 1, error.to_string(), "mend or remove this markup");
        }
    };
    input.make_xml_error(
        start..start + 2,
        format!("this {construct} is never closed"),
        format!("end it with `{terminator}`"),
    )
}

pub(super) fn make_end_tag_error(input: &Input<'_>, start: usize) -> Box<RawDiagnostic> {
    let help = "write `</`, the element's name and `>`, with nothing between";
    input.make_xml_error(start..start + 2, "this closing tag is not complete", help)
}
