//! Renders a diagnostic with the source lines that it points at.

use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Patch, Renderer, Snippet};

use super::sources::File;
use super::{RawDiagnostic, SourceLocation, Span};

/// The most bytes shown of a span, and of its line on either side.
const MAX_CONTEXT_BYTES: usize = 300;

pub(super) fn render_diagnostic(
    problem: &RawDiagnostic,
    file: &File,
    related_files: &[Arc<File>],
    color: bool,
) -> String {
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(sanitize_text(&problem.message)).id(problem.code.name());
    let primary = LineExcerpt::new(file, problem.span);
    let mut groups = vec![primary.underline(Group::with_title(title), AnnotationKind::Primary)];

    let help = problem.help.as_deref().map(sanitize_text);
    match &problem.replacement {
        Some(replacement) if primary.is_complete => {
            let title = Level::HELP.secondary_title(help.unwrap_or_else(|| "write this instead".into()));
            let patch = Patch::new(primary.range.clone(), sanitize_text(replacement));
            groups.push(title.element(primary.to_snippet().patch(patch)));
        }
        _ => {
            let footer = help.map(|help| Level::HELP.message(help));
            groups = groups.into_iter().map(|group| group.elements(footer.clone())).collect();
        }
    }
    for ((span, label), file) in problem.related.iter().zip(related_files) {
        let note = Group::with_title(Level::NOTE.secondary_title(sanitize_text(label)));
        groups.push(LineExcerpt::new(file, *span).underline(note, AnnotationKind::Context));
    }
    let rendered = if color { Renderer::styled() } else { Renderer::plain() }.render(&groups);
    rendered.split_inclusive('\n').filter(|line| !is_empty_origin(line)).collect()
}

/// Detects the bare `:::` line that the renderer writes above a snippet with a separate `Origin`.
fn is_empty_origin(line: &str) -> bool {
    let mut parts = line.split('\x1b');
    let first = parts.next();
    let unstyled = parts.filter_map(|part| Some(part.split_once('m')?.1));
    first.into_iter().chain(unstyled).flat_map(str::split_whitespace).eq([":::"])
}

/// The part of one line that lies around the start of a span.
struct LineExcerpt {
    text: String,
    /// The span, within `text`.
    range: Range<usize>,
    location: SourceLocation,
    starts_line: bool,
    /// Whether all of the span is in `text`.
    is_complete: bool,
}

impl LineExcerpt {
    fn new(file: &File, span: Span) -> Self {
        const LINE_BREAKS: [char; 2] = ['\n', '\r'];
        let text = file.text.as_str();
        let start = text.floor_char_boundary(span.start as usize);
        let end = text.floor_char_boundary((span.end as usize).clamp(start, start + MAX_CONTEXT_BYTES));
        let before = &text[text.floor_char_boundary(start.saturating_sub(MAX_CONTEXT_BYTES))..start];
        let before = before.rsplit(LINE_BREAKS).next().unwrap_or("");
        let rest = text[start..text.floor_char_boundary(end + MAX_CONTEXT_BYTES)]
            .split(LINE_BREAKS)
            .next()
            .unwrap_or("");
        let (inside, after) = rest.split_at(rest.len().min(end - start));

        let location = file.locate(start);
        let starts_line = before.chars().count() + 1 == location.column() as usize;
        let is_complete = inside.len() == span.range().len();
        let [before, inside, after] = [before, inside, after].map(sanitize_text);
        let range = before.len()..before.len() + inside.len();
        Self { text: before + &inside + &after, range, location, starts_line, is_complete }
    }

    fn to_snippet<'a, T: Clone>(&self) -> Snippet<'a, T> {
        Snippet::source(self.text.clone()).line_start(self.location.line() as usize)
    }

    fn underline<'a>(&self, group: Group<'a>, kind: AnnotationKind) -> Group<'a> {
        let path = sanitize_text(self.location.file());
        let snippet = self.to_snippet().annotation(kind.span(self.range.clone()));
        if self.starts_line && !self.text.is_empty() {
            return group.element(snippet.path(path));
        }
        // The renderer would count the column from the start of the excerpt.
        let line = self.location.line() as usize;
        let column = self.location.column() as usize;
        let group = group.element(Origin::path(path).line(line).char_column(column));
        if self.text.is_empty() { group } else { group.element(snippet) }
    }
}

/// Replaces terminal control characters and bidirectional overrides with U+FFFD.
pub(crate) fn sanitize_text(text: &str) -> String {
    let is_control_character =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if c != '\t' && is_control_character(c) { char::REPLACEMENT_CHARACTER } else { c })
        .collect()
}
