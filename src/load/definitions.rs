//! Collects the top-level definitions of all files, and applies overlays.

use rustc_hash::FxHashMap;

use super::context::{LoadContext, build_duplicate_problem, get_attribute};
use super::documents::{Document, Documents};
use super::files::Role;
use crate::spec::declarations::{EVENT, FORMULA, NPCTYPE, NPCTYPES, OPERATION};
use crate::spec::{Value, make_unknown_element_error};
use crate::syntax::{Code, Element, RawDiagnostic};

/// An element with a name that other files can use.
#[derive(Clone, Copy)]
pub(super) struct Definition<'a> {
    pub name: Value<'a>,
    pub element: &'a Element,
    /// True if the root element of its file has `deltas="classic"`.
    pub has_classic_deltas: bool,
}

/// The definitions in file order, without those that overlays replace. A definition with a missing or
/// duplicate name is reported but kept, so that its contents are still checked.
pub(super) struct Definitions<'a> {
    pub types: Vec<Definition<'a>>,
    pub formulas: Vec<Definition<'a>>,
    pub operations: Vec<Definition<'a>>,
    pub events: Vec<Definition<'a>>,
}

pub(super) fn collect<'a>(documents: &'a Documents, context: &LoadContext<'_>) -> Definitions<'a> {
    let top_levels: Vec<_> = documents.all.iter().map(|document| read_top_level(document, context)).collect();
    let collect = |tag: &str, plural: &str| {
        let mut definitions: Vec<Definition<'a>> = Vec::new();
        let mut index_and_layer_by_name = FxHashMap::default();
        for (document, &(elements, has_classic_deltas)) in documents.all.iter().zip(&top_levels) {
            for element in elements.iter().filter(|element| element.name == tag) {
                let empty_name = Value { attribute: "name", text: "", span: element.span };
                let name = get_attribute(element, "name").unwrap_or(empty_name);
                let definition = Definition { name, element, has_classic_deltas };
                let (index, layer) =
                    index_and_layer_by_name.entry(name.text).or_insert((definitions.len(), document.layer));
                if *layer < document.layer {
                    definitions[*index] = definition;
                    *layer = document.layer;
                    continue;
                }
                if let Some(first) = definitions.get(*index).filter(|_| !name.text.is_empty()) {
                    context.report_problem(build_duplicate_problem(plural, name, first.name.span));
                }
                definitions.push(definition);
            }
        }
        definitions
    };
    Definitions {
        types: collect(NPCTYPE.name, "types"),
        formulas: collect(FORMULA.name, "formulas"),
        operations: collect(OPERATION.name, "operations"),
        events: collect(EVENT.name, "events"),
    }
}

/// Returns the elements that may be definitions, and whether the file has `deltas="classic"`.
fn read_top_level<'a>(document: &'a Document, context: &LoadContext<'_>) -> (&'a [Element], bool) {
    let root = &document.root;
    match (document.role, root.name.as_str()) {
        // The rest of a scenario is the sandbox's to check.
        (Role::Scenario, _) => (&root.children, false),
        (_, "npctype") => (std::slice::from_ref(root), false),
        (_, "npctypes") => {
            (&root.children, context.read_element(root, &NPCTYPES).get_keyword("deltas") == Some("classic"))
        }
        (_, name) => {
            let message = format!("the root element must be <npctypes> or <npctype>, not <{name}>");
            let help = match name {
                "scenario" => {
                    Some("a scenario is played, not loaded; keep the types in a file of their own".into())
                }
                _ => make_unknown_element_error(root, root, [NPCTYPES.name, NPCTYPE.name].into_iter())
                    .help
                    .filter(|help| !help.starts_with("it can hold")),
            };
            let mut problem = RawDiagnostic::new(Code::UnknownElement, root.span, message);
            if let Some(help) = help {
                problem = problem.help(help);
            }
            context.report_problem(problem);
            (&[], false)
        }
    }
}
