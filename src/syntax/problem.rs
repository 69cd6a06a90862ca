//! A diagnostic as the loader creates it, with spans that are not yet resolved to lines and columns.

use super::{Code, CommaNumber, Span, format_suggestion};

/// Messages quote the input, which can be huge.
const MAX_MESSAGE_BYTES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RawDiagnostic {
    pub code: Code,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    pub related: Vec<(Span, String)>,
    pub replacement: Option<String>,
}

impl RawDiagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            code,
            span,
            message: truncate_message(message.into()),
            help: None,
            related: Vec::new(),
            replacement: None,
        }
    }

    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(truncate_message(text.into()));
        self
    }

    /// Adds a secondary location with a `label`. `span` can be in any file.
    pub fn with_related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, truncate_message(label.into())));
        self
    }

    /// Suggests `text` as the replacement for the span.
    pub fn replace_with(mut self, text: impl Into<String>) -> Self {
        self.replacement = Some(text.into()).filter(|text| text.len() <= MAX_MESSAGE_BYTES);
        self
    }

    /// If `name` is `Some`, suggests it as the replacement for the misspelled name at the span.
    pub fn suggest_name(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => self.help(format_suggestion(name)).replace_with(name),
            None => self,
        }
    }

    /// Proposes the valid spellings of the number that the span covers.
    pub fn suggest_number(self, number: CommaNumber) -> Self {
        let problem = self.help(number.format_help());
        match number.into_replacement() {
            Some(replacement) => problem.replace_with(replacement),
            None => problem,
        }
    }

    pub fn is_error(&self) -> bool {
        self.code.is_error()
    }
}

fn truncate_message(text: String) -> String {
    if text.len() <= MAX_MESSAGE_BYTES {
        return text;
    }
    let kept_length = MAX_MESSAGE_BYTES / 5;
    let head = text.floor_char_boundary(kept_length);
    let tail = text.ceil_char_boundary(text.len() - kept_length);
    format!("{}...{}", &text[..head], &text[tail..])
}
