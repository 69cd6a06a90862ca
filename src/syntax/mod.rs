//! The XML front end: decodes bytes, parses them into elements with spans, and reports diagnostics.

mod code;
mod comma_number;
mod decode;
mod diagnostic;
mod element;
mod element_index;
mod excerpt;
mod input;
mod markup;
mod problem;
mod reader;
mod recovery;
mod render;
mod report;
mod sources;
mod span;
mod suggest;
mod tag;
mod value;

pub(crate) use code::Code;
pub use code::Severity;
pub(crate) use comma_number::CommaNumber;
pub use diagnostic::Diagnostic;
pub(crate) use element::{Attribute, Element};
pub(crate) use element_index::ElementIndex;
pub(crate) use excerpt::Excerpt;
pub(crate) use markup::find_root_name;
pub(crate) use problem::RawDiagnostic;
pub(crate) use reader::parse;
#[cfg(feature = "cli")]
pub(crate) use render::sanitize_text;
pub(crate) use report::Report;
pub use sources::SourceLocation;
pub(crate) use sources::{MAX_FILE_BYTES, Sources, add_to_hash};
pub(crate) use span::{FileId, SourceKey, Span};
#[cfg(feature = "cli")]
pub(crate) use suggest::parse_suggestion;
pub(crate) use suggest::{find_similar_name, format_suggestion};
#[cfg(feature = "cli")]
pub(crate) use tag::is_name_char;
pub(crate) use value::RawValue;

#[cfg(test)]
mod tests;
