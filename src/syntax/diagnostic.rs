//! The public form of a diagnostic, with its span resolved to a file, line and column.

use std::fmt;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::render::render_diagnostic;
use super::sources::File;
use super::{RawDiagnostic, Severity, SourceLocation, Sources};

/// An error or a warning about a source file.
///
/// It displays with the lines that it points at, and serializes as one flat record of `severity`, `code`,
/// `file`, `line`, `column`, `message` and `help`.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    problem: RawDiagnostic,
    location: SourceLocation,
    file: Arc<File>,
    /// The file of each of the problem's related spans.
    related_files: Vec<Arc<File>>,
}

impl Diagnostic {
    pub(super) fn new(problem: RawDiagnostic, sources: &Sources) -> Self {
        Self {
            location: sources.locate(problem.span),
            file: sources.get_file(problem.span.file),
            related_files: problem.related.iter().map(|(span, _)| sources.get_file(span.file)).collect(),
            problem,
        }
    }

    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn problem(&self) -> &RawDiagnostic {
        &self.problem
    }

    /// Returns the file name, span and label of each secondary location.
    #[cfg(feature = "cli")]
    pub(crate) fn related(&self) -> impl Iterator<Item = (&str, super::Span, &str)> {
        let locations = self.problem.related.iter().zip(&self.related_files);
        locations.map(|((span, label), file)| (&*file.name, *span, label.as_str()))
    }

    /// Whether this stops the files from loading.
    pub fn severity(&self) -> Severity {
        self.problem.code.severity()
    }

    /// The stable name of this kind of problem, such as `unknown-attribute`.
    pub fn code(&self) -> &str {
        self.problem.code.name()
    }

    /// Where the problem is.
    pub fn location(&self) -> &SourceLocation {
        &self.location
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.problem.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.problem.help.as_deref()
    }

    /// The message with the lines that it points at, in a terminal's colors if `color` is set.
    pub fn render(&self, color: bool) -> String {
        render_diagnostic(&self.problem, &self.file, &self.related_files, color)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Diagnostic", 7)?;
        record.serialize_field("severity", &self.severity())?;
        record.serialize_field("code", self.code())?;
        record.serialize_field("file", self.location.file())?;
        record.serialize_field("line", &self.location.line())?;
        record.serialize_field("column", &self.location.column())?;
        record.serialize_field("message", self.message())?;
        record.serialize_field("help", self.help().unwrap_or(""))?;
        record.end()
    }
}
