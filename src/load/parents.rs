//! Resolves `parent` attributes, and sorts the types so that each follows its parents.

use rustc_hash::FxHashSet;

use super::context::{LoadContext, get_attribute};
use super::global_symbols::GlobalSymbols;
use super::graph::{self, Edge, MAX_DEPTH};
use crate::spec::Value;
use crate::syntax::{Code, RawDiagnostic};
use crate::table::TypeId;

/// Resolves the parents of all types, and returns the build order of those from index `first_new_index` on.
/// Earlier types are already built. Parents that are unknown, close a cycle or exceed `MAX_DEPTH` are
/// dropped.
pub(super) fn link(
    globals: &mut GlobalSymbols<'_>,
    first_new_index: usize,
    context: &LoadContext<'_>,
) -> Vec<TypeId> {
    let edges: Vec<_> =
        (0..globals.type_declarations.len()).map(|index| resolve_parents(globals, index, context)).collect();
    let sorted = graph::sort(edges.len(), |index| &edges[index]);
    for cycle in &sorted.cycles {
        let name = |index: usize| globals.type_declarations[index].name.as_str();
        let shadows_shipped = globals.type_declarations[..first_new_index]
            .iter()
            .any(|shipped| shipped.name == name(cycle.node));
        context.report_problem(cycle.to_problem("type", "inherits from", name).help(if shadows_shipped {
            "your type hides the shipped one of that name; to build on that one, rename yours"
        } else {
            "move what the types share into a parent of its own"
        }));
    }

    let mut is_linked = vec![false; edges.len()];
    for &index in &sorted.order {
        let is_usable = |parent: &usize| is_linked[*parent] && sorted.depth[index] <= MAX_DEPTH;
        let parents: Vec<_> =
            edges[index].iter().map(|edge| edge.0).filter(is_usable).map(TypeId::at).collect();
        for parent in &parents {
            globals.type_declarations[parent.index()].is_parent = true;
        }
        let declarations = &mut globals.type_declarations[index];
        declarations.has_unusable_parent |= parents.len() < edges[index].len();
        declarations.parents = parents;
        is_linked[index] = true;
        if sorted.depth[index] == MAX_DEPTH + 1 {
            let message = format!("`{}` has more than {MAX_DEPTH} levels of parents", declarations.name);
            let span = get_attribute(declarations.element, "parent")
                .map_or(declarations.element.span, |value| value.span);
            context.report_problem(
                RawDiagnostic::new(Code::Limit, span, message).help("merge some of its ancestors"),
            );
        }
    }
    sorted.order.into_iter().filter(|&index| index >= first_new_index).map(TypeId::at).collect()
}

fn resolve_parents(globals: &mut GlobalSymbols<'_>, index: usize, context: &LoadContext<'_>) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut seen = FxHashSet::default();
    for name in
        get_attribute(globals.type_declarations[index].element, "parent").into_iter().flat_map(Value::items)
    {
        match globals.type_ids.get(name.text, name.span) {
            Some(&parent) => {
                if seen.insert(parent) {
                    edges.push((parent.index(), name.span));
                }
            }
            None => {
                globals.type_declarations[index].has_unusable_parent = true;
                if !context.is_unparsed_name(name.text) && context.is_reportable(Code::UnknownName, name.span)
                {
                    let others = globals
                        .type_ids
                        .names()
                        .filter(|&other| globals.type_declarations[index].name != other);
                    let fallback_help = "load the file that defines it together with this one";
                    context.report_problem(context.build_unknown_name_problem(
                        Code::UnknownName,
                        "type",
                        name,
                        others,
                        fallback_help,
                    ));
                }
            }
        }
    }
    edges
}
