//! State that the tag parser and the tree parser share.

use std::ops::Range;

use super::{Code, FileId, RawDiagnostic, Report, Span};

/// The limit on elements plus attributes in one file. It bounds the memory that the file's tree takes.
const MAX_NODES: usize = 500_000;

/// The result of a parser step.
pub(super) type ParseResult<T = ()> = Result<T, Box<RawDiagnostic>>;

/// The file being parsed, and the report that receives its diagnostics.
pub(super) struct Input<'a> {
    pub text: &'a str,
    pub report: &'a mut Report,
    pub file: FileId,
    node_count: usize,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str, file: FileId, report: &'a mut Report) -> Self {
        Self { text, report, file, node_count: 0 }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    pub fn make_xml_error(
        &self,
        range: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Box<RawDiagnostic> {
        RawDiagnostic::new(Code::BadXml, self.span(range), message).help(help).into()
    }

    pub fn add_node(&mut self, span: Span) -> ParseResult {
        self.node_count += 1;
        if self.node_count > MAX_NODES {
            let message = "the file has more than 500,000 elements and attributes";
            return Err(RawDiagnostic::new(Code::Limit, span, message)
                .help("split it into several files")
                .into());
        }
        Ok(())
    }
}
