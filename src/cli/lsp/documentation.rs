//! The help on an element, an attribute or a declaration, as Markdown.

use lsp_types::{MarkupContent, MarkupKind};

use super::document::{Document, Role};
use super::element_schema::{ElementSchema, Field};
use super::project::{Declaration, Project};
use crate::spec::{ALLOW, Kind, format_list};
use crate::syntax::Element;

/// The maximum length of an excerpt from a user's file.
const MAX_EXCERPT_BYTES: usize = 400;

/// A Markdown text, as a list of paragraphs.
#[derive(Default)]
pub(super) struct Markdown(Vec<String>);

impl Markdown {
    pub fn from_text(text: &str) -> Self {
        Self::default().add_paragraph(text)
    }

    /// Adds `text` as a paragraph. It may come from a user's file, so all markup but `backticks` is escaped.
    pub fn add_paragraph(mut self, text: &str) -> Self {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let pieces: Vec<_> = text.split('`').collect();
        let mut paragraph = String::new();
        for (index, piece) in pieces.iter().enumerate() {
            let is_code = index % 2 == 1 && index + 1 < pieces.len();
            if is_code && !piece.is_empty() {
                paragraph += &format!("`{piece}`");
                continue;
            }
            for character in piece.chars() {
                let is_markup = "\\*_[]<>&#~|$".contains(character)
                    || paragraph.is_empty() && character.is_ascii_punctuation();
                if is_markup {
                    paragraph.push('\\');
                }
                paragraph.push(character);
            }
        }
        if !paragraph.is_empty() {
            self.0.push(paragraph);
        }
        self
    }

    pub fn add_code(mut self, xml: &str) -> Self {
        let longest_backtick_run = xml.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(3.max(longest_backtick_run + 1));
        self.0.push(format!("{fence}xml\n{xml}\n{fence}"));
        self
    }

    pub fn append(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl From<Markdown> for MarkupContent {
    fn from(markdown: Markdown) -> Self {
        Self { kind: MarkupKind::Markdown, value: markdown.0.join("\n\n") }
    }
}

pub(super) fn describe_element(schema: ElementSchema<'_>) -> Markdown {
    let list_names = |is_required| {
        let fields =
            schema.iter_fields().filter(|field| field.is_required == is_required && field.name != ALLOW.name);
        format_list(fields.map(|field| field.name), "and")
    };
    let sentences = [("It needs", list_names(true)), ("It can take", list_names(false))];
    let mut markdown = Markdown::from_text(schema.help());
    for (prefix, names) in sentences {
        if !names.is_empty() {
            markdown = markdown.add_paragraph(&format!("{prefix} {names}."));
        }
    }
    markdown
}

pub(super) fn describe_presence(field: &Field<'_>) -> String {
    match field.default {
        Some(default) => format!("default {default}"),
        None if field.is_required => "required".into(),
        None => "optional".into(),
    }
}

pub(super) fn describe_field(field: &Field<'_>) -> Markdown {
    let value_description = match field.kind {
        Kind::Bool | Kind::Flag | Kind::Keyword(_) => {
            format!("It is {}.", format_list(field.list_keywords(), "or"))
        }
        Kind::Keywords(_) => format!("It holds any of {}.", format_list(field.list_keywords(), "and")),
        Kind::Expression => "It is a number or an expression.".into(),
        Kind::Number | Kind::Count => "It is a plain number.".into(),
        _ => String::new(),
    };
    let presence = match field.default {
        Some(default) => format!("The default is `{default}`."),
        None if field.is_required => "It is required.".into(),
        None => String::new(),
    };
    Markdown::from_text(field.help).add_paragraph(&format!("{value_description} {presence}"))
}

/// Describes a declaration by its opening tag, its comment and its location.
pub(super) fn describe_declaration(project: &Project<'_>, declaration: Declaration<'_>) -> Markdown {
    let document = declaration.definition.document;
    let element = declaration.element();
    let tag = &document.text.string[element.full_span.start as usize..document.find_tag_end(element)];
    let tag =
        tag[..tag.floor_char_boundary(MAX_EXCERPT_BYTES)].split_whitespace().collect::<Vec<_>>().join(" ");
    let location = format_location(project, document, element);
    let origin = match declaration.definition {
        definition if definition.is_type() && !std::ptr::eq(definition.element, element) => {
            format!("From `{}`, {location}", definition.name())
        }
        _ => format!("From {location}"),
    };
    Markdown::default()
        .add_code(&(tag + ">"))
        .add_paragraph(find_comment(document, element).unwrap_or(""))
        .add_paragraph(&origin)
}

/// Formats the location of `element`, such as "hen.xml:12".
pub(super) fn format_location(project: &Project<'_>, document: &Document, element: &Element) -> String {
    let line = document.text.to_position(element.span.start as usize).line + 1;
    match document.path.strip_prefix(&project.snapshot.shipped) {
        Ok(relative) if document.role == Role::Shipped => format!("shipped {}:{line}", relative.display()),
        _ => format!("{}:{line}", document.path.file_name().unwrap_or_default().display()),
    }
}

/// The comment that follows the element on its line, or else the one on the lines just above it.
fn find_comment<'a>(document: &'a Document, element: &Element) -> Option<&'a str> {
    let text = &*document.text.string;
    let after = || {
        let rest = text[element.full_span.end as usize..].trim_start_matches([' ', '\t']);
        Some(rest.strip_prefix("<!--")?.split_once("-->")?.0)
    };
    let above = || {
        let before = &text[..element.full_span.start as usize];
        let (preceding, comment) = before.trim_end().strip_suffix("-->")?.rsplit_once("<!--")?;
        let begins_line = preceding
            .trim_end_matches([' ', '\t'])
            .chars()
            .next_back()
            .is_none_or(|character| character == '\n');
        (begins_line && before[before.trim_end().len()..].matches('\n').count() <= 1).then_some(comment)
    };
    after().or_else(above).map(|comment| &comment[..comment.floor_char_boundary(MAX_EXCERPT_BYTES)])
}
