//! Errors from parsing and lowering an expression.

use std::ops::Range;

use super::ast::{Ast, Word};
use crate::syntax::{Code, RawDiagnostic, RawValue, Sources, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ExprError {
    pub message: String,
    pub help: Option<String>,
    /// The word to underline.
    pub offending_text: Option<String>,
    /// The offset of the offending text in the expression, once it is known.
    start: Option<usize>,
    /// The suggested replacement for the offending text.
    replacement: Option<&'static str>,
    pub kind: ErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    Syntax,
    UnknownName,
    Limit,
}

impl ExprError {
    pub fn syntax(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: None,
            offending_text: None,
            start: None,
            replacement: None,
            kind: ErrorKind::Syntax,
        }
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Limit, ..Self::syntax(message) }
    }

    /// Creates the error for an unknown `name`. `category` is the kind of symbol that was expected.
    pub fn unknown(category: &str, name: &str) -> Self {
        Self {
            kind: ErrorKind::UnknownName,
            ..Self::syntax(format!("no {category} is called `{name}`")).with_text(name)
        }
    }

    pub fn help(self, text: impl Into<String>) -> Self {
        Self { help: Some(text.into()), ..self }
    }

    pub(super) fn replace_with(self, replacement: &'static str) -> Self {
        Self { replacement: Some(replacement), ..self }
    }

    /// Sets the offending text. [`locate_in`](Self::locate_in) finds its offset later.
    pub fn with_text(self, text: impl AsRef<str>) -> Self {
        Self { offending_text: Some(text.as_ref().into()), ..self }
    }

    /// Sets the offending text and its offset, `start`.
    pub(super) fn with_text_at(self, start: usize, text: &str) -> Self {
        Self { start: Some(start), ..self.with_text(text) }
    }

    pub(super) fn with_word(self, word: &Word) -> Self {
        self.with_text_at(word.range().start, word)
    }

    /// Sets the offset of the offending text, if it is not yet known, by searching the subtree `ast`.
    pub fn locate_in(self, ast: &Ast) -> Self {
        let find_start = || Some(ast.find_word(self.offending_text.as_deref()?)?.range().start);
        Self { start: self.start.or_else(find_start), ..self }
    }

    /// The byte range of the offending text in the expression.
    pub fn range(&self) -> Option<Range<usize>> {
        self.start.zip(self.offending_text.as_ref()).map(|(start, text)| start..start + text.len())
    }

    /// Converts the error to a diagnostic for the attribute value at `value`, narrowed to the offending text.
    pub fn into_diagnostic(self, sources: &Sources, value: Span) -> RawDiagnostic {
        let code = match self.kind {
            ErrorKind::Syntax => Code::BadExpression,
            ErrorKind::UnknownName => Code::UnknownName,
            ErrorKind::Limit => Code::Limit,
        };
        let narrowed = self.range().and_then(|range| {
            let raw = RawValue::new(sources, value);
            let indent = raw.text.len() - raw.text.trim_start().len();
            let range = range.start + indent..range.end + indent;
            // The text differs if the expression is a default value, which is not in the file.
            (raw.text.get(range.clone()) == self.offending_text.as_deref()).then(|| raw.map_range(range))
        });
        let mut problem = RawDiagnostic::new(code, narrowed.unwrap_or(value), self.message);
        if narrowed.is_some()
            && let Some(replacement) = self.replacement
        {
            problem = problem.replace_with(replacement.replace('<', "&lt;"));
        }
        if let Some(help) = self.help {
            problem = problem.help(help);
        }
        problem
    }
}
