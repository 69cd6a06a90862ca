//! The document outline: a tree of a file's types and their declarations, or of a scenario's entities and events.

use lsp_types::{DocumentSymbol, SymbolKind as LspSymbolKind};

use super::document::{Document, get_attribute_value};
use super::element_schema::ElementSchema;
use crate::spec::declarations::NPCTYPE;
use crate::spec::names::{NameRole, SymbolKind};
use crate::syntax::Element;

pub(super) fn build_outline(document: &Document) -> Option<Vec<DocumentSymbol>> {
    let root = document.root.as_ref()?;
    let root_symbol = build_symbol(document, root, ElementSchema::for_root(&root.name)?);
    if root.name == NPCTYPE.name { Some(vec![root_symbol]) } else { root_symbol.children }
}

fn build_symbol(document: &Document, element: &Element, schema: ElementSchema<'_>) -> DocumentSymbol {
    let mut present_fields =
        schema.iter_fields().filter(|field| get_attribute_value(element, field.name).is_some());
    let key = present_fields.find(|field| field.is_required || field.naming.is_some());
    let symbol_kind = key.as_ref().and_then(|field| {
        if let Some(NameRole::Declares(symbol_kind)) = field.naming { Some(symbol_kind) } else { None }
    });
    let title = key.and_then(|field| element.find_attribute(field.name));
    let (name, detail) = match (title, symbol_kind) {
        (Some(title), Some(_)) => (title.value.trim().to_owned(), Some(element.name.clone())),
        (Some(title), None) => (format!("{} {}", element.name, title.value.trim()), None),
        (None, _) => (element.name.clone(), None),
    };
    // Operations are left out, since they would far outnumber the declarations.
    let children = element.children.iter().filter(|_| !schema.holds_script());
    let children = children
        .filter_map(|child| Some(build_symbol(document, child, schema.for_child(child, &|_, _| None)?)));
    #[allow(deprecated)]
    DocumentSymbol {
        name,
        detail,
        kind: match symbol_kind {
            Some(SymbolKind::Type) => LspSymbolKind::Class,
            Some(SymbolKind::Behavior | SymbolKind::Trigger) => LspSymbolKind::Method,
            Some(SymbolKind::Routine | SymbolKind::Formula | SymbolKind::Operation) => {
                LspSymbolKind::Function
            }
            Some(SymbolKind::Variable | SymbolKind::Meter) => LspSymbolKind::Variable,
            Some(_) => LspSymbolKind::Object,
            None if matches!(&*element.name, "react" | "at") => LspSymbolKind::Event,
            None => LspSymbolKind::Property,
        },
        range: document.text.to_lsp_range(element.full_span.range()),
        selection_range: document
            .text
            .to_lsp_range(title.map_or(element.span, |attribute| attribute.value_span).range()),
        children: Some(children.collect()),
        tags: None,
        deprecated: None,
    }
}
