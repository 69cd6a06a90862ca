//! Top-level definitions, and the names that they mention.

use std::hash::{Hash, Hasher};

use super::document::{Document, get_attribute_value};
use super::element_schema::{CalleeLookup, ElementSchema, Field, get_param_kind, is_definition};
use crate::spec::declarations::NPCTYPE;
use crate::spec::names::{NameRole, SymbolKind, SymbolScope};
use crate::spec::reference::{Reference, ReferenceForm, Usage, ValueReference, find_references};
use crate::spec::{ALLOW, Kind};
use crate::syntax::{Element, RawValue};

/// A type, a formula, an operation or an event; or the rest of the file, such as a scenario.
#[derive(Clone, Copy)]
pub(super) struct Definition<'a> {
    pub document: &'a Document,
    pub element: &'a Element,
    root: &'a Element,
    /// Its index in `Document::exports`.
    export_index: usize,
}

impl<'a> Definition<'a> {
    pub fn list_all(document: &'a Document) -> impl Iterator<Item = Self> {
        document.root.iter().flat_map(move |root| {
            let children =
                root.children.iter().zip(1..).filter(|(child, _)| is_top_level_definition(child, root));
            [(root, 0)].into_iter().chain(children).map(move |(element, export_index)| Self {
                document,
                element,
                root,
                export_index,
            })
        })
    }

    /// Returns the definition that contains the last of `elements`, which go from the root inward.
    pub fn find_enclosing(document: &'a Document, elements: &[&'a Element]) -> Option<Self> {
        let root = *elements.first()?;
        Some(match elements.get(1).filter(|child| is_top_level_definition(child, root)) {
            Some(&element) => {
                let export_index =
                    root.children.partition_point(|child| child.full_span.start <= element.full_span.start);
                Self { document, element, root, export_index }
            }
            None => Self { document, element: root, root, export_index: 0 },
        })
    }

    pub fn name(self) -> &'a str {
        get_attribute_value(self.element, "name").unwrap_or("")
    }

    pub fn is_type(self) -> bool {
        self.element.name == NPCTYPE.name
    }

    /// Returns the names that it declares or provides, and the game-defined names and types that it uses. None of
    /// these depends on another file, so they are cached.
    pub fn exports(self) -> &'a [Reference] {
        self.document.exports[self.export_index].get_or_init(|| {
            let is_exported = |usage: Usage| match usage {
                Usage::Uses(symbol_kinds) => symbol_kinds
                    .last()
                    .is_some_and(|kind| kind.scope() == SymbolScope::Global || *kind == SymbolKind::Type),
                _ => true,
            };
            let mut mentions = self.collect_mentions(&|_, _| None, &|_| true);
            mentions.retain(|mention| is_exported(mention.usage));
            mentions.shrink_to_fit();
            mentions
        })
    }

    /// Returns its mentions. Values for which `filter` returns false are skipped.
    pub fn collect_mentions(
        self,
        find_callee: CalleeLookup<'_, 'a>,
        filter: &dyn Fn(&str) -> bool,
    ) -> Vec<Reference> {
        let mut collector =
            MentionCollector { document: self.document, find_callee, filter, mentions: Vec::new() };
        let root = ElementSchema::for_root(&self.root.name);
        let schema = if self.export_index == 0 {
            root
        } else {
            root.and_then(|root| root.for_child(self.element, find_callee))
        };
        collector.visit_element(self.element, schema, None);
        for child in self
            .element
            .children
            .iter()
            .filter(|child| self.export_index > 0 || !is_top_level_definition(child, self.root))
        {
            collector.visit_subtree(child, schema, if self.is_type() { child } else { self.element });
        }
        collector.mentions
    }
}

fn is_top_level_definition(child: &Element, root: &Element) -> bool {
    root.name != NPCTYPE.name && is_definition(&child.name)
}

impl PartialEq for Definition<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.element, other.element)
    }
}

impl Eq for Definition<'_> {}

impl Hash for Definition<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.element, state);
    }
}

struct MentionCollector<'f, 'a> {
    document: &'a Document,
    find_callee: CalleeLookup<'f, 'a>,
    filter: &'f dyn Fn(&str) -> bool,
    mentions: Vec<Reference>,
}

impl<'a> MentionCollector<'_, 'a> {
    /// `member` is the enclosing routine, meter or other member of the type.
    fn visit_subtree(&mut self, element: &Element, parent: Option<ElementSchema<'a>>, member: &Element) {
        let schema = parent.and_then(|parent| parent.for_child(element, self.find_callee));
        if parent.is_some_and(ElementSchema::holds_script) && (self.filter)(&element.name) {
            for span in [element.span].into_iter().chain(self.document.find_closing_name(element)) {
                let mention = Reference::new(span, &element.name, Usage::Uses(&[SymbolKind::Operation]));
                self.mentions.push(Reference { form: ReferenceForm::Markup, ..mention });
            }
        }
        self.visit_element(element, schema, Some(member));
        for child in &element.children {
            self.visit_subtree(child, schema, member);
        }
    }

    fn visit_element(
        &mut self,
        element: &Element,
        schema: Option<ElementSchema<'a>>,
        member: Option<&Element>,
    ) {
        let Some(schema) = schema else { return };
        for attribute in &element.attributes {
            let Some(field) = schema.find_field(&attribute.name) else { continue };
            if field.param.is_some() {
                let usage = Usage::Uses(if schema.spec.is_some() {
                    &[SymbolKind::Parameter]
                } else {
                    &[SymbolKind::Argument]
                });
                let callee_name =
                    schema.callee.and_then(|callee| get_attribute_value(callee, "name")).map(Into::into);
                let mention = Reference::new(attribute.name_span, field.name, usage);
                self.mentions.push(Reference {
                    container: callee_name,
                    form: ReferenceForm::Markup,
                    ..mention
                });
            }
            if (self.filter)(&attribute.value)
                && attribute.value.parse::<f32>().is_err() | field.naming.is_some()
            {
                let raw =
                    RawValue::from_raw(self.document.text.slice(attribute.value_span), attribute.value_span);
                let parts = split_value(&raw.text, &field, element, member).into_iter();
                for part in parts {
                    let span = raw.map_range(part.location.clone());
                    self.mentions.push(part.with_location(span));
                }
            }
        }
        for field in schema.iter_fields().filter(|field| get_attribute_value(element, field.name).is_none()) {
            let (name, usage) = match (field.naming, field.default) {
                (Some(NameRole::Defines(symbol_kind)), Some(default)) => {
                    (default, Usage::Defines(symbol_kind))
                }
                (Some(NameRole::Declares(SymbolKind::Sense)), _) => {
                    (&*element.name, Usage::Declares(SymbolKind::Sense))
                }
                _ => continue,
            };
            self.mentions.push(Reference {
                form: ReferenceForm::Implied,
                ..Reference::new(element.span, name, usage)
            });
        }
    }
}

/// Splits `text`, the value of `field` on `element`, into the names in it.
pub(super) fn split_value(
    text: &str,
    field: &Field<'_>,
    element: &Element,
    member: Option<&Element>,
) -> Vec<ValueReference> {
    let (kind, subject) = match field.naming {
        Some(NameRole::ValueOfParameter) => (get_param_kind(element, true), None),
        Some(NameRole::TypeOf(attribute)) => (field.kind, get_attribute_value(element, attribute)),
        _ if field.name == ALLOW.name => (Kind::Keywords(&[]), None),
        _ => (field.kind, None),
    };
    let mut parts = find_references(text, kind, field.naming, subject);
    for part in &mut parts {
        let is_member_scoped = match part.usage {
            Usage::Uses(symbol_kinds) => {
                symbol_kinds.contains(&SymbolKind::Parameter)
                    && member.is_some_and(|member| member.name == "routine")
            }
            Usage::Declares(symbol_kind) | Usage::Defines(symbol_kind) => symbol_kind.is_member(),
        };
        if is_member_scoped {
            part.container = member.and_then(|member| get_attribute_value(member, "name")).map(Into::into);
        }
    }
    parts
}
