//! Checks that need the complete type, because a child may override what an inherited member depends on.
//!
//! No message names the type, so that a problem inherited by many types is reported once.

use super::context::{LoadContext, get_attribute};
use super::declarations::Kind;
use super::global_symbols::GlobalSymbols;
use super::graph::{self, Cycle, Edge, MAX_DEPTH, Sorted};
use super::layout::{Dependencies, Layout, Slot};
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{NpcType, VarId};

/// Validates `ty`, and fills in the fields that depend on all its members: `bounds` and `var_order`.
pub(super) fn finalize_type(
    ty: &mut NpcType,
    layout: &Layout<'_>,
    globals: &GlobalSymbols<'_>,
    context: &LoadContext<'_>,
) {
    ty.bounds.clear();
    for dependencies in layout.all_slots().filter_map(|slot| slot.dependencies.as_deref()) {
        context.charge(dependencies.len());
        ty.bounds.extend(dependencies.bounds.clone());
        check_levels(dependencies, ty, context);
    }
    ty.var_order = order_variables(ty, layout, context);
    check_calls(ty, layout, context);
    check_conditional_behaviors(ty, layout, globals, context);
    track_unresolved_behaviors(ty, layout, context);
}

fn sort_members(layout: &Layout<'_>, kind: Kind, edges: fn(&Dependencies) -> &[Edge]) -> Sorted {
    let slots: Vec<&Slot<'_>> = layout.slots(kind).collect();
    graph::sort(slots.len(), |index| slots[index].dependencies.as_deref().map_or(&[], edges))
}

fn filter_unreported_cycles<'s>(
    sorted: &'s Sorted,
    context: &LoadContext<'_>,
) -> impl Iterator<Item = &'s Cycle> {
    context.charge(8 * sorted.cycles.len());
    sorted.cycles.iter().filter(|cycle| context.mark_reported(cycle.span, cycle.span))
}

fn order_variables(ty: &NpcType, layout: &Layout<'_>, context: &LoadContext<'_>) -> Vec<VarId> {
    let sorted = sort_members(layout, Kind::Var, |dependencies| &dependencies.variables);
    for cycle in filter_unreported_cycles(&sorted, context) {
        let problem = cycle.to_problem("variable", "depends on", |index| &ty.vars[index].name);
        context
            .report_problem(problem.help(
                "give one of them a plain number; to read the one that it replaces, write `inherited`",
            ));
    }
    sorted.order.into_iter().map(VarId::at).collect()
}

fn check_calls(ty: &NpcType, layout: &Layout<'_>, context: &LoadContext<'_>) {
    let sorted = sort_members(layout, Kind::Routine, |dependencies| &dependencies.calls);
    for cycle in filter_unreported_cycles(&sorted, context) {
        let problem = cycle.to_problem("routine", "calls", |index| &ty.routines[index].name);
        context.report_problem(
            problem.help("repeat with <loop> or <while>; no routine can call the one that it replaces"),
        );
    }
    // The call of the routine itself counts as the first level.
    for (routine, _) in ty.routines.iter().zip(sorted.depth).filter(|(_, depth)| *depth == MAX_DEPTH) {
        let message = format!("a call of `{}` goes more than {MAX_DEPTH} levels deep", routine.name);
        context.report_problem(
            RawDiagnostic::new(Code::Limit, routine.origin.span, message).help("merge some of the routines"),
        );
    }
}

fn check_levels(dependencies: &Dependencies, ty: &NpcType, context: &LoadContext<'_>) {
    for (meter, level, span) in &dependencies.levels {
        let meter = &ty.meters[meter.index()];
        if meter.levels.iter().all(|declared| declared.name != *level)
            && context.mark_reported(meter.origin.span, *span)
        {
            let message = format!("meter `{}` replaces one whose level `{level}` is in use", meter.name);
            let problem = RawDiagnostic::new(Code::Conflict, meter.origin.span, message)
                .with_related(*span, "it is used here");
            context.report_problem(problem.help(format!("add a <level name=\"{level}\">")));
        }
    }
}

fn check_conditional_behaviors(
    ty: &NpcType,
    layout: &Layout<'_>,
    globals: &GlobalSymbols<'_>,
    context: &LoadContext<'_>,
) {
    for (reaction, slot) in
        ty.all_reactions().zip(layout.slots(Kind::Reaction).chain(layout.slots(Kind::Trigger)))
    {
        let noun = slot.member.kind.noun();
        context.charge(reaction.behaviors.len() / 4);
        for behavior in
            reaction.behaviors.iter().map(|&id| ty.behavior(id)).filter(|behavior| behavior.when.is_some())
        {
            let reference_span =
                get_attribute(slot.element(), "behavior").map_or(reaction.origin.span, |value| value.span);
            if !context.mark_reported(reference_span, behavior.origin.span) {
                continue;
            }
            let message = format!("`{}` has `when`, so no {noun} can change its need", behavior.name);
            let problem = if globals.is_shipped(reference_span) {
                RawDiagnostic::new(Code::Conflict, behavior.origin.span, message)
                    .with_related(reference_span, format!("this {noun} names it"))
            } else {
                RawDiagnostic::new(Code::Conflict, reference_span, message)
                    .with_related(behavior.origin.span, "it is declared here")
            };
            context.report_problem(
                problem.help(format!("remove `when`, or let the {noun} <set> a variable that `when` reads")),
            );
        }
    }
}

fn track_unresolved_behaviors(ty: &NpcType, layout: &Layout<'_>, context: &LoadContext<'_>) {
    let mut unresolved_behaviors = context.unresolved_behaviors.borrow_mut();
    for ancestor in &layout.lineage {
        for behavior in unresolved_behaviors.get_mut(ancestor).into_iter().flatten() {
            context.charge(1);
            let is_declared = layout.is_incomplete || layout.get(Kind::Behavior, behavior.key).is_some();
            behavior.is_declared_by_some_type |= is_declared;
            behavior.is_missing_in_concrete_type |= !is_declared && !ty.template;
        }
    }
}

/// Runs after all types are built, because a template's references are checked against its descendants.
pub(super) fn report_unresolved_behaviors(context: &LoadContext<'_>) {
    let mut behaviors: Vec<_> = context.unresolved_behaviors.take().into_values().flatten().collect();
    behaviors.sort_by_key(|behavior| behavior.warning.span);
    for behavior in behaviors {
        if behavior.is_missing_in_concrete_type || !behavior.is_declared_by_some_type {
            context.report_problem(behavior.warning);
        }
    }
}
