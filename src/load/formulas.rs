//! Parses `<formula>` definitions. Each type that uses a formula lowers it separately.

use rustc_hash::FxHashMap;

use super::checks::parse_expression;
use super::context::LoadContext;
use super::definitions::Definition;
use super::graph::{self, Edge, MAX_DEPTH};
use crate::expr::{Ast, FUNCTIONS};
use crate::spec::declarations::FORMULA;
use crate::syntax::{Code, RawDiagnostic, Span};

pub(super) struct Formula<'a> {
    pub name: &'a str,
    /// The span of the `value` attribute.
    pub span: Span,
    pub element_span: Span,
    /// `None` after an error. The remaining formulas form no cycle and no chain deeper than `MAX_DEPTH`.
    pub ast: Option<Ast>,
}

/// Returns one formula for each of `definitions`, in the same order.
pub(super) fn parse<'a>(definitions: &[Definition<'a>], context: &LoadContext<'_>) -> Vec<Formula<'a>> {
    let parse = |definition: &Definition<'a>| {
        let reader = context.read_element(definition.element, &FORMULA);
        let value = reader.get_value("value").filter(|value| {
            context.charge_expression(value.text) || !context.report_if_exhausted(reader.element)
        });
        let ast = value.and_then(|value| reader.ok_or_report(parse_expression(value, context.sources)));
        Formula {
            name: definition.name.text,
            span: reader.get_span("value"),
            element_span: definition.element.full_span,
            ast,
        }
    };
    let mut formulas: Vec<_> = definitions.iter().map(parse).collect();

    let index_by_name: FxHashMap<_, _> =
        formulas.iter().enumerate().rev().map(|(index, formula)| (formula.name, index)).collect();
    let collect_edges = |formula: &Formula<'_>| -> Vec<Edge> {
        let used_names = formula.ast.iter().flat_map(collect_value_names);
        used_names.filter_map(|name| Some((*index_by_name.get(name)?, formula.span))).collect()
    };
    let edges: Vec<_> = formulas.iter().map(collect_edges).collect();
    let sorted = graph::sort(formulas.len(), |index| &edges[index]);
    for cycle in &sorted.cycles {
        if formulas[cycle.node].ast.take().is_some() {
            let problem = cycle.to_problem("formula", "uses", |index| formulas[index].name);
            context
                .report_problem(problem.help("a value that builds on its own last one belongs in a <var>"));
        }
    }

    for (formula, depth) in formulas.iter_mut().zip(sorted.depth) {
        if depth == MAX_DEPTH {
            let message = format!("formulas use each other more than {MAX_DEPTH} levels deep");
            context.report_problem(
                RawDiagnostic::new(Code::Limit, formula.span, message).help("write some of them out"),
            );
        }
        if depth >= MAX_DEPTH {
            formula.ast = None;
        }
    }
    formulas
}

/// Returns the names in `ast` that denote values, excluding those of places, behaviors and other
/// declarations.
pub(super) fn collect_value_names(ast: &Ast) -> Vec<&str> {
    let mut names = Vec::new();
    let mut pending = vec![ast];
    while let Some(ast) = pending.pop() {
        match ast {
            Ast::Name(name) => names.push(name.as_str()),
            Ast::Call(name, args)
                if name == "random" || FUNCTIONS.iter().any(|function| function.0 == name) =>
            {
                pending.extend(args)
            }
            Ast::Unary(_, operand) => pending.push(operand),
            Ast::Binary(_, a, b) => pending.extend([&**a, &**b]),
            Ast::Number(_) | Ast::Text(_) | Ast::Call(..) => {}
        }
    }
    names
}
