//! Hover text: the meaning of the word under the pointer, and the origin of inherited values.

use lsp_types::{Contents, Hover};

use super::definition::Definition;
use super::document::{Document, get_attribute_value};
use super::documentation::{self, Markdown, format_location};
use super::element_schema::{ElementSchema, is_enabled};
use super::project::Project;
use super::{builtins, references};
use crate::spec::names::{NameRole, SymbolKind, SymbolScope};
use crate::spec::reference::{Reference, ReferenceForm, Usage};
use crate::spec::{ALLOW, format_list};
use crate::syntax::{Code, Element, Span};

/// The maximum number of declarations shown for one name.
const MAX_SHOWN_DECLARATIONS: usize = 4;

pub(super) fn get_hover<'a>(project: &Project<'a>, document: &'a Document, offset: usize) -> Option<Hover> {
    let elements = document.find_elements_at(offset);
    let &element = elements.last()?;
    let definition = Definition::find_enclosing(document, &elements)?;
    let schema = project.get_schema(definition, &elements)?;
    let contains_offset = |span: &Span| (span.start as usize..=span.end as usize).contains(&offset);
    let tag_name =
        [element.span].into_iter().chain(document.find_closing_name(element)).find(contains_offset);
    let build_hover = |span: Span, markdown: Markdown| Hover {
        contents: Contents::MarkupContent(markdown.into()),
        range: Some(document.text.to_lsp_range(span.range())),
    };
    if let Some(span) = tag_name {
        let inherited = describe_inherited_values(project, definition, element, schema);
        return Some(build_hover(span, documentation::describe_element(schema).append(inherited)));
    }

    let attribute = element
        .attributes
        .iter()
        .find(|attribute| contains_offset(&Span { end: attribute.value_span.end, ..attribute.name_span }))?;
    let field = schema.find_field(&attribute.name)?;
    if !contains_offset(&attribute.name_span)
        && let Some((_, mention)) = project.find_mention_at(document, offset)
        && let Some(markdown) = describe_name(project, definition, &mention, field.name)
    {
        return Some(build_hover(mention.location, markdown));
    }
    let inherited = describe_inherited_value(project, definition, element, schema, field.name);
    let span = Span { end: attribute.value_span.end + 1, ..attribute.name_span };
    Some(build_hover(span, documentation::describe_field(&field).append(inherited)))
}

fn describe_name<'a>(
    project: &Project<'a>,
    definition: Definition<'a>,
    mention: &Reference,
    attribute: &str,
) -> Option<Markdown> {
    if attribute == ALLOW.name {
        return Code::from_name(&mention.name).map(|code| Markdown::from_text(code.explanation()));
    }
    let word = builtins::find_word(mention.builtins, &mention.name, mention.form == ReferenceForm::Call);
    let built_in =
        word.map(|word| Markdown::default().add_paragraph(&format!("`{}`: {}", word.form, word.help)));
    let Some(symbol) = project.resolve(definition, mention) else { return built_in };
    let title = Markdown::from_text(&format!("{} `{}`", symbol.symbol_kind.display_name(), mention.name));
    if symbol.symbol_kind.scope() == SymbolScope::Global {
        let mentions = references::find_references(project, definition, mention);
        let is_event = symbol.symbol_kind == SymbolKind::Event;
        let labels = if is_event { ["Fired in", "Awaited in"] } else { ["Given in", "Used in"] };
        let mut markdown = built_in.unwrap_or(title);
        for (is_provider, prefix) in [true, false].into_iter().zip(labels) {
            let matching = mentions.iter().filter(|(_, other)| {
                if is_provider {
                    matches!(other.usage, Usage::Defines(_))
                } else {
                    other.usage.defined_kind().is_none()
                }
            });
            let owners: indexmap::IndexSet<_> =
                matching.map(|(definition, _)| format_owner(*definition)).collect();
            let omitted_count = owners.len().saturating_sub(2 * MAX_SHOWN_DECLARATIONS);
            let names =
                format_list(owners.iter().take(2 * MAX_SHOWN_DECLARATIONS).map(String::as_str), "and");
            if omitted_count > 0 {
                markdown = markdown.add_paragraph(&format!("{prefix} {names}, and {omitted_count} more."));
            } else if !owners.is_empty() {
                markdown = markdown.add_paragraph(&format!("{prefix} {names}."));
            }
        }
        return Some(markdown);
    }
    let mut shown = symbol.declarations.iter().rev().take(MAX_SHOWN_DECLARATIONS);
    let built_in_help = built_in.filter(|_| {
        symbol.declarations.iter().all(|declaration| matches!(declaration.mention.usage, Usage::Defines(_)))
    });
    let mut markdown =
        built_in_help.unwrap_or(title).append(documentation::describe_declaration(project, *shown.next()?));
    for &overridden in shown {
        let is_overridden = definition.is_type() && matches!(overridden.mention.usage, Usage::Declares(_));
        let label = if is_overridden { "It overrides:" } else { "Also:" };
        markdown =
            markdown.add_paragraph(label).append(documentation::describe_declaration(project, overridden));
    }
    Some(markdown)
}

/// Returns the name of a type, or the file name for any other definition.
fn format_owner(definition: Definition<'_>) -> String {
    if definition.is_type() {
        definition.name().into()
    } else {
        definition.document.path.file_name().unwrap_or_default().display().to_string()
    }
}

/// Lists the attributes that a type inherits from its ancestors, or that a part with `extend` inherits from the
/// part that it extends.
fn describe_inherited_values<'a>(
    project: &Project<'a>,
    definition: Definition<'a>,
    element: &Element,
    schema: ElementSchema<'a>,
) -> Markdown {
    let inherits = std::ptr::eq(element, definition.element) || is_enabled(element, "extend");
    let absent =
        schema.iter_fields().filter(|field| inherits && get_attribute_value(element, field.name).is_none());
    let mut markdown = Markdown::default();
    for field in absent {
        markdown =
            markdown.append(describe_inherited_value(project, definition, element, schema, field.name));
    }
    markdown
}

/// Describes the value of `attribute` in the nearest ancestor that sets it: on the type, or on the declaration that
/// `element` overrides.
fn describe_inherited_value<'a>(
    project: &Project<'a>,
    definition: Definition<'a>,
    element: &Element,
    schema: ElementSchema<'a>,
    attribute: &str,
) -> Markdown {
    let lineage = project.get_lineage(definition);
    let overridden: Vec<_> = if std::ptr::eq(element, definition.element) {
        let is_not_inherited = matches!(attribute, "parent" | "template" | "deltas" | "allow");
        lineage.iter().filter(|_| !is_not_inherited).map(|ancestor| (*ancestor, ancestor.element)).collect()
    } else {
        let declares = |mention: &&Reference| {
            matches!(mention.usage, Usage::Declares(_)) && element.full_span.start < mention.location.start
        };
        let declared_name = definition
            .exports()
            .iter()
            .filter(declares)
            .find(|mention| mention.location.end as usize <= definition.document.find_tag_end(element));
        let symbol = declared_name.and_then(|mention| project.resolve(definition, mention));
        let declarations = symbol.into_iter().flat_map(|symbol| symbol.declarations);
        let mut declarations: Vec<_> = declarations
            .filter(|declaration| declaration.definition != definition)
            .map(|declaration| (declaration.definition, declaration.element()))
            .collect();
        // A declaration without `extend` replaces all earlier ones.
        declarations.split_off(
            declarations.iter().rposition(|(_, element)| !is_enabled(element, "extend")).unwrap_or(0),
        )
    };
    let is_name_attribute =
        schema.find_field(attribute).is_some_and(|field| matches!(field.naming, Some(NameRole::Declares(_))));
    let mut ancestors =
        overridden.into_iter().rev().filter(|(owner, _)| *owner != definition && !is_name_attribute);
    let nearest = ancestors
        .find_map(|(owner, element)| Some((owner, element, get_attribute_value(element, attribute)?)));
    let Some((owner, element, inherited)) = nearest else { return Markdown::default() };
    let location = format_location(project, owner.document, element);
    Markdown::from_text(&format!("`{}` has `{attribute}=\"{inherited}\"`, at {location}", owner.name()))
}
