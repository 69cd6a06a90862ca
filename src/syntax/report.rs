//! Collects and filters the diagnostics of one load.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::{Code, Diagnostic, FileId, RawDiagnostic, Sources, Span};

const MAX_PROBLEMS: usize = 1000;

/// The diagnostics of one load. Errors and warnings have separate limits, so warnings cannot displace errors.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    errors: IndexSet<RawDiagnostic>,
    warnings: IndexSet<RawDiagnostic>,
    /// The span of the first diagnostic that was dropped because of `MAX_PROBLEMS`.
    first_dropped: Option<Span>,
    /// The spans in which each warning code is suppressed. The spans of one code do not overlap.
    allowed: BTreeSet<(Code, Span)>,
    /// The spans that the parser's error recovery covered. They do not overlap.
    recovered_spans: BTreeSet<Span>,
    is_muted: bool,
}

impl Report {
    /// Creates a report that discards all diagnostics, including errors.
    pub fn muted() -> Self {
        Self { is_muted: true, ..Self::default() }
    }

    /// Returns an empty report with the same `allow` suppressions.
    pub fn clone_suppressions(&self) -> Self {
        Self { allowed: self.allowed.clone(), ..Self::default() }
    }

    /// Adds a problem, unless it repeats an earlier one exactly.
    pub fn push(&mut self, problem: RawDiagnostic) {
        if self.is_suppressed(problem.code, problem.span) {
            return;
        }
        let recorded = if problem.is_error() { &mut self.errors } else { &mut self.warnings };
        if recorded.len() < MAX_PROBLEMS {
            recorded.insert(problem);
        } else if self.first_dropped.is_none() && !recorded.contains(&problem) {
            self.first_dropped = Some(problem.span);
        }
    }

    /// Suppresses earlier and later warnings with `code` within `span`. Outer spans must be added first.
    pub fn allow(&mut self, code: Code, span: Span) {
        if !self.is_suppressed(code, span) {
            self.allowed.insert((code, span));
        }
    }

    /// Suppresses the follow-on diagnostics of malformed XML in `span`: those inside it, and unknown-name
    /// diagnostics for names that occur in it.
    pub(super) fn mark_recovered(&mut self, mut span: Span) {
        if span.start == span.end {
            return;
        }
        while let Some(&other) =
            self.find_recovered_span(span.file, span.end).filter(|other| other.end >= span.start)
        {
            self.recovered_spans.remove(&other);
            span.start = span.start.min(other.start);
            span.end = span.end.max(other.end);
        }
        self.recovered_spans.insert(span);
    }

    /// Returns the last recovered span of `file` that begins at or before `start`.
    fn find_recovered_span(&self, file: FileId, start: u32) -> Option<&Span> {
        self.recovered_spans
            .range(..=Span { file, start, end: u32::MAX })
            .next_back()
            .filter(|span| span.file == file)
    }

    fn is_suppressed(&self, code: Code, span: Span) -> bool {
        let is_recovered = self
            .find_recovered_span(span.file, span.start)
            .is_some_and(|recovered| span.start < recovered.end);
        if self.is_muted || (is_recovered && !matches!(code, Code::BadXml | Code::Limit)) {
            return true;
        }
        let preceding = self.allowed.range(..=(code, Span { end: u32::MAX, ..span })).next_back();
        preceding.is_some_and(|(allowed_code, outer)| {
            *allowed_code == code && outer.file == span.file && span.start < outer.end
        })
    }

    /// Whether a diagnostic with `code` at `span` would be recorded. Call it before building an expensive
    /// message.
    pub fn would_record(&self, code: Code, span: Span) -> bool {
        let recorded = if code.is_error() { &self.errors } else { &self.warnings };
        (recorded.len() < MAX_PROBLEMS || self.first_dropped.is_none()) && !self.is_suppressed(code, span)
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Returns the diagnostics, sorted by file and offset.
    pub fn finish(mut self, sources: &Sources) -> Vec<Diagnostic> {
        let errors = std::mem::take(&mut self.errors);
        let warnings = std::mem::take(&mut self.warnings);
        let mut problems: Vec<_> = errors
            .into_iter()
            .chain(warnings)
            .filter(|problem| !self.is_suppressed(problem.code, problem.span))
            .collect();
        self.drop_follow_on_errors(&mut problems, sources);
        let first_dropped = problems.get(MAX_PROBLEMS).map(|problem| problem.span).or(self.first_dropped);
        problems.truncate(MAX_PROBLEMS);
        problems.sort_by_key(|problem| (problem.span.file, problem.span.start));
        if let Some(span) = first_dropped {
            problems.push(
                RawDiagnostic::new(
                    Code::TooManyProblems,
                    span,
                    "more problems were left out, beginning with one here",
                )
                .help("mend the problems above and check again"),
            );
        }
        problems.into_iter().map(|problem| Diagnostic::new(problem, sources)).collect()
    }

    fn drop_follow_on_errors(&self, problems: &mut Vec<RawDiagnostic>, sources: &Sources) {
        let is_unknown = |problem: &RawDiagnostic| {
            use Code::{UnknownAttribute, UnknownElement, UnknownName, UnresolvedName};
            matches!(problem.code, UnknownName | UnresolvedName | UnknownElement | UnknownAttribute)
        };
        let mut unknown_names: FxHashSet<_> = problems
            .iter()
            .filter(|problem| is_unknown(problem))
            .map(|problem| sources.get_text(problem.span))
            .collect();
        for span in &self.recovered_spans {
            for part in sources.get_text(*span).split(['"', '\'', '“', '”', '<', '>', '/', '=', ',']) {
                for word in part.split_whitespace().chain([part.trim()]) {
                    unknown_names.remove(word);
                }
            }
        }
        problems
            .retain(|problem| !is_unknown(problem) || unknown_names.contains(sources.get_text(problem.span)));
    }
}

impl Extend<RawDiagnostic> for Report {
    fn extend<I: IntoIterator<Item = RawDiagnostic>>(&mut self, problems: I) {
        for problem in problems {
            self.push(problem);
        }
    }
}
