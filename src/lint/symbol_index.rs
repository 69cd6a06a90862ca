//! An index of the names in the files. It uses the language server's attribute reader, so that none is
//! missed.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashSet;

use super::usage::UnusedDeclaration;
use crate::Library;
use crate::expr::{self, Ast, BinaryOp};
use crate::spec::declarations::{EVENT, FORMULA, NPCTYPE, OPERATION};
use crate::spec::names::{NameRole, SymbolKind, VARIABLE};
use crate::spec::reference::{BuiltinSet, Usage, find_references};
use crate::spec::scenario::SCENARIO;
use crate::spec::{ElementSpec, Kind, operations};
use crate::syntax::{Element, ElementIndex, FileId, RawValue, Span};
use crate::table::{Meter, Name, NpcType, OperationParamKind, Table, TypeId, hash_name};

pub(super) struct SymbolIndex {
    /// The symbols of the user's types, whose ids follow the shipped ones.
    types: Vec<TypeSymbols>,
    /// The symbols of the user's formulas, events and scenario.
    pub globals: TypeSymbols,
    /// The scenario file, if there is one.
    pub scenario: Option<FileId>,
    /// A cache that [`usage`](super::usage) fills.
    pub unused_declarations: OnceCell<Vec<UnusedDeclaration>>,
}

/// The names that one type declares and uses.
#[derive(Default)]
pub(super) struct TypeSymbols {
    pub declared: Vec<Declaration>,
    pub implicit_names: Vec<ImplicitName>,
    pub used: FxHashSet<(SymbolKind, u64)>,
}

#[derive(Clone)]
pub(super) struct Declaration {
    pub sort: SymbolKind,
    pub name: Name,
    pub span: Span,
}

/// A name that needs no declaration: one element produces it, and another matches on it.
pub(super) struct ImplicitName {
    pub category: NameCategory,
    pub name: Name,
    pub span: Span,
    pub is_produced: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum NameCategory {
    /// The type of a location, an item, a noise or a perception.
    Kind,
    /// A kind, as written in `<locate obj>`.
    Locator,
    Tag,
    Claim,
    Mark,
    Ladder,
    Place,
    /// A behavior of any type, which `leader_behavior` may be compared with.
    Behavior,
}

/// The symbols of the shipped types by id, and those of the rest of the shipped files.
static SHIPPED: LazyLock<(Vec<TypeSymbols>, TypeSymbols)> = LazyLock::new(|| {
    let library = Library::shipped();
    let table = library.table();
    let outline = ElementIndex::new(&table.sources);
    (read_types(table, &outline, 0), read_globals(table, &outline, 0).0)
});

impl SymbolIndex {
    pub fn new(table: &Table, outline: &ElementIndex<'_>) -> Self {
        let shipped = Library::shipped();
        let types = read_types(table, outline, shipped.table().types.len());
        let first_user_file =
            if types.is_empty() { table.sources.len() } else { shipped.table().sources.len() };
        let (globals, scenario) = read_globals(table, outline, first_user_file);
        Self { types, globals, scenario, unused_declarations: OnceCell::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.types.is_empty()
    }

    pub fn get_type_symbols(&self, id: TypeId) -> &TypeSymbols {
        SHIPPED.0.get(id.index()).unwrap_or_else(|| &self.types[id.index() - SHIPPED.0.len()])
    }

    /// Iterates over the user's types.
    pub fn iter_user_types(&self) -> impl Iterator<Item = (TypeId, &TypeSymbols)> {
        self.types
            .iter()
            .enumerate()
            .map(|(index, type_symbols)| (TypeId::at(SHIPPED.0.len() + index), type_symbols))
    }

    pub fn iter_shipped_types(&self) -> impl Iterator<Item = (TypeId, &TypeSymbols)> {
        SHIPPED.0.iter().enumerate().map(|(index, type_symbols)| (TypeId::at(index), type_symbols))
    }

    /// Returns the symbols of the shipped formulas.
    pub fn shipped_globals(&self) -> &TypeSymbols {
        &SHIPPED.1
    }
}

fn read_types(table: &Table, outline: &ElementIndex<'_>, first_index: usize) -> Vec<TypeSymbols> {
    let read = |ty: &NpcType| {
        let mut collector = SymbolCollector {
            table,
            meters: &ty.meters,
            type_symbols: TypeSymbols::default(),
            is_scenario: false,
        };
        if let Some(element) = outline.find_element(ty.origin.span) {
            collector.visit_element(element, &NPCTYPE, "");
        }
        collector.type_symbols
    };
    table.types[first_index..].iter().map(|ty| read(ty)).collect()
}

fn read_globals(
    table: &Table,
    outline: &ElementIndex<'_>,
    first_file: usize,
) -> (TypeSymbols, Option<FileId>) {
    let mut collector =
        SymbolCollector { table, meters: &[], type_symbols: TypeSymbols::default(), is_scenario: false };
    let mut scenario = None;
    let roots = (first_file..table.sources.len()).filter_map(|file| outline.get_root(FileId(file as u32)));
    for root in roots.filter(|root| root.name != NPCTYPE.name) {
        if scenario.is_none() && root.name == SCENARIO.name {
            scenario = Some(root.span.file);
        }
        for child in root.children.iter().filter(|child| child.name != NPCTYPE.name) {
            let Some(&spec) = SCENARIO.child_specs().iter().find(|spec| spec.name == child.name) else {
                continue;
            };
            collector.is_scenario = ![FORMULA.name, EVENT.name, OPERATION.name].contains(&spec.name);
            collector.visit_element(child, spec, &root.name);
        }
    }
    (collector.type_symbols, scenario)
}

struct SymbolCollector<'a> {
    table: &'a Table,
    meters: &'a [Arc<Meter>],
    type_symbols: TypeSymbols,
    is_scenario: bool,
}

/// An attribute's text, with the mapping from its offsets to source spans.
struct AttributeText<'a> {
    text: &'a str,
    span: Span,
    /// `None` if the source contains `text` verbatim, without escapes.
    raw: Option<RawValue>,
}

impl AttributeText<'_> {
    fn span_of(&self, range: Range<usize>) -> Span {
        let start = self.span.start as usize;
        let plain = Span::new(self.span.file, start + range.start..start + range.end);
        self.raw.as_ref().map_or(plain, |raw| raw.map_range(range))
    }
}

impl SymbolCollector<'_> {
    fn visit_element(&mut self, element: &Element, spec: &'static ElementSpec, parent: &str) {
        self.visit_attributes(element, |name, is_scenario| {
            let Some(attribute) = spec.find_attribute(name) else {
                return (spec.name == "call").then_some((Kind::Expression, None));
            };
            let naming = match (spec.name, name) {
                ("percept" | "event", "type" | "types") | ("assess", "physical" | "magical" | "overall") => {
                    Some(NameRole::Defines(SymbolKind::Kind))
                }
                ("set_buffer", "buffer") => Some(NameRole::Uses(VARIABLE)),
                ("param", "default") => return Some((Kind::Expression, None)),
                _ => spec.get_name_role(attribute, parent, is_scenario),
            };
            Some((attribute.kind, naming))
        });
        for child in &element.children {
            let has_child_name = |spec: &&&ElementSpec| spec.name == child.name;
            let child_spec = spec.child_specs().iter().find(has_child_name);
            match (child_spec, self.table.operations.get(&Name::new(&child.name))) {
                (None, Some(operation)) => self.visit_attributes(child, |name, _| {
                    use OperationParamKind::{Number, Place, Target};
                    let kind = match operation
                        .params
                        .iter()
                        .find(|param| param.name == name)
                        .map(|param| &param.kind)
                    {
                        None | Some(Number) => Kind::Expression,
                        Some(Place | Target) => Kind::Place,
                        Some(_) => Kind::Text,
                    };
                    Some((kind, None))
                }),
                _ => {
                    if let Some(child_spec) =
                        child_spec.or_else(|| operations::ALL.iter().find(has_child_name))
                    {
                        self.visit_element(child, child_spec, spec.name);
                    }
                }
            }
        }
    }

    fn visit_attributes(
        &mut self,
        element: &Element,
        classify: impl Fn(&str, bool) -> Option<(Kind, Option<NameRole>)>,
    ) {
        for attribute in &element.attributes {
            let Some((kind, naming)) = classify(&attribute.name, self.is_scenario) else { continue };
            let text = attribute.value.as_str();
            let span = attribute.value_span;
            let raw = (text.len() != span.range().len()).then(|| RawValue::new(&self.table.sources, span));
            self.visit_value(element, &AttributeText { text, span, raw }, kind, naming);
        }
    }

    fn visit_value(
        &mut self,
        element: &Element,
        value: &AttributeText<'_>,
        kind: Kind,
        naming: Option<NameRole>,
    ) {
        let event = element.find_attribute("event").map(|attribute| attribute.value.trim());
        for part in find_references(value.text, kind, naming, event) {
            let span = value.span_of(part.location.clone());
            let (sort, is_produced) = match part.usage {
                Usage::Declares(sort) => {
                    self.type_symbols.declared.push(Declaration { sort, name: Name::new(&part.name), span });
                    (if sort == SymbolKind::Level { SymbolKind::Kind } else { sort }, true)
                }
                Usage::Defines(sort) => (sort, true),
                Usage::Uses(sorts) => {
                    // A routine's argument may be a number or a place.
                    let place_sort = (sorts.contains(&SymbolKind::Parameter)).then_some(SymbolKind::Place);
                    let key = hash_name(&part.name);
                    self.type_symbols
                        .used
                        .extend(sorts.iter().copied().chain(place_sort).map(|sort| (sort, key)));
                    let Some(&last) = sorts.last() else { continue };
                    // The steps of a scenario produce the kinds that they name.
                    (last, self.is_scenario && last == SymbolKind::Kind)
                }
            };
            let (category, is_produced) = match sort {
                // `unknown-event` checks these.
                SymbolKind::Kind
                    if part.container.as_deref().is_some_and(|event| self.lists_types(event)) =>
                {
                    continue;
                }
                SymbolKind::Kind if part.builtins == BuiltinSet::Locators => (NameCategory::Locator, false),
                SymbolKind::Kind => (NameCategory::Kind, is_produced && element.name != "clue"),
                SymbolKind::Tag => (NameCategory::Tag, is_produced),
                SymbolKind::Ladder => (NameCategory::Ladder, is_produced),
                SymbolKind::Place => (NameCategory::Place, is_produced),
                SymbolKind::Behavior if is_produced => (NameCategory::Behavior, true),
                SymbolKind::Label if is_mark(element, &value.text[..part.location.start]) => {
                    (NameCategory::Mark, is_produced)
                }
                SymbolKind::Label => (NameCategory::Claim, is_produced && element.name != "release"),
                _ => continue,
            };
            let name = if category == NameCategory::Locator { part.name.split(':').next() } else { None };
            let name = name.map_or(&*part.name, str::trim_end);
            let span = value.span_of(part.location.start..part.location.start + name.len());
            self.type_symbols.implicit_names.push(ImplicitName {
                category,
                name: name.into(),
                span,
                is_produced,
            });
        }
        for suffix in value.text.split("BUFFER[").skip(1) {
            if let Some((name, _)) = suffix.split_once(']') {
                self.type_symbols.used.insert((SymbolKind::Variable, hash_name(name)));
            }
        }
        if kind == Kind::Expression
            && value.text.contains(['\'', '"'])
            && let Ok(ast) = expr::parse(value.text)
        {
            self.visit_comparisons(&ast, value);
        }
    }

    fn lists_types(&self, event: &str) -> bool {
        self.meters.iter().any(|meter| meter.name == event)
            || self.table.events.get(&Name::new(event)).is_some_and(|declared| !declared.types.is_empty())
    }

    /// Records each string literal that is compared with `kind(…)`, `type` or `leader_behavior`.
    fn visit_comparisons(&mut self, ast: &Ast, value: &AttributeText<'_>) {
        match ast {
            Ast::Binary(BinaryOp::Compare(_), a, b)
                if let (Ast::Text(word), other) | (other, Ast::Text(word)) = (&**a, &**b) =>
            {
                let category = match other {
                    Ast::Call(name, _) if name == "kind" => NameCategory::Kind,
                    Ast::Name(name) if name == "type" => NameCategory::Kind,
                    Ast::Name(name) if name == "leader_behavior" => NameCategory::Behavior,
                    _ => return,
                };
                let span = value.span_of(word.range());
                self.type_symbols.implicit_names.push(ImplicitName {
                    category,
                    name: word.as_str().into(),
                    span,
                    is_produced: false,
                });
            }
            Ast::Binary(_, a, b) => {
                self.visit_comparisons(a, value);
                self.visit_comparisons(b, value);
            }
            Ast::Unary(_, operand) => self.visit_comparisons(operand, value),
            Ast::Call(_, args) => {
                for arg in args {
                    self.visit_comparisons(arg, value);
                }
            }
            Ast::Number(_) | Ast::Text(_) | Ast::Name(_) => {}
        }
    }
}

/// Whether the label after `preceding_text` belongs to a mark rather than to a claim.
fn is_mark(element: &Element, preceding_text: &str) -> bool {
    element.name == "mark" || preceding_text.rfind("marked") > preceding_text.rfind("claimed")
}
