//! The `clamped` lint: a value lies outside the range in which it takes effect.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::Lint;
use super::constants::{KnownValues, collect_variables, iter_scripts};
use super::context::LintContext;
use crate::expr::Leaf;
use crate::syntax::{Code, RawDiagnostic, Span};
use crate::table::{
    Argument, Atom, Block, Bound, Expr, Instant, MotionKind, NpcType, OpKind, Raise, Timed, Var,
};

pub(super) const LINT: Lint = Lint {
    code: Code::Clamped,
    rationale: "The number in the file is not the one that counts, so tuning it changes nothing. The checker works the \
           value out through formulas, arguments of routines, and variables that no script writes.",
    bad_example: r#"<npctype name="Pikeman">
  <var name="reach" value="5"/>
  <behavior name="fight" when="enemies > 0"><melee melee_range="reach"/></behavior>
</npctype>"#,
    good_example: r#"<npctype name="Pikeman">
  <var name="reach" value="5"/>
  <behavior name="fight" when="enemies > 0"><engage range="reach"/></behavior>
</npctype>"#,
    check,
};

/// An attribute whose value is out of its range.
struct OutOfRange {
    /// The span of the element, or of the attribute's value.
    span: Span,
    attribute: &'static str,
    expr: Expr,
    value: f64,
    range: RangeInclusive<f64>,
}

fn check(context: &mut LintContext<'_>) {
    let mut reported = FxHashSet::default();
    for ty in context.linted_types().collect::<Vec<_>>() {
        for violation in
            KnownValues::from_unwritten_ranges(ty).iter().flat_map(|values| find_violations(ty, values))
        {
            let Some(declaring_type) =
                context.find_declaring_type(violation.span).map(|id| context.table.get(id))
            else {
                continue;
            };
            let cause = find_overriding_variable(ty, declaring_type, &violation.expr);
            let span = cause.map_or(violation.span, |var| var.origin.span);
            if (cause.is_none() && declaring_type.shipped)
                || !reported.insert((span, cause.is_none().then_some(violation.attribute)))
            {
                continue;
            }
            context.warn(LINT.code, span, |context| describe_finding(context, &violation, cause));
        }
    }
}

/// Finds a variable that `expr` depends on and that a user type overrides below `declaring_type`.
fn find_overriding_variable<'a>(ty: &'a NpcType, declaring_type: &NpcType, expr: &Expr) -> Option<&'a Var> {
    let mut pending = collect_variables(expr);
    let mut seen = FxHashSet::default();
    while let Some(id) = pending.pop() {
        let var = &ty.vars[id.index()];
        let original =
            declaring_type.find_var(&var.name).map(|id| declaring_type.vars[id.index()].origin.span);
        if original != Some(var.origin.span) && !is_shipped(var) {
            return Some(var);
        }
        pending.extend(collect_variables(&var.value).into_iter().filter(|&id| seen.insert(id)));
    }
    None
}

fn is_shipped(var: &Var) -> bool {
    (var.origin.span.file.0 as usize) < crate::Library::shipped().table().sources.len()
}

fn find_violations(ty: &NpcType, values: &KnownValues) -> Vec<OutOfRange> {
    let mut found = Vec::new();
    let mut check_range = |span, attribute, expr: &Expr, range: RangeInclusive<f64>| {
        if let Some(value) = values.eval(expr)
            && !range.contains(&value)
        {
            found.push(OutOfRange { span, attribute, expr: expr.clone(), value, range });
        }
    };
    let eval_range =
        |min, max| values.eval(min).unwrap_or(f64::NEG_INFINITY)..=values.eval(max).unwrap_or(f64::INFINITY);
    for bound in ty.bounds.iter().flat_map(|bounds| &**bounds) {
        check_range(bound.span, bound.attribute, &bound.value, bound.range.clone());
    }
    for behavior in &ty.behaviors {
        let span = behavior.origin.span;
        let range = behavior.min..=behavior.max;
        match &behavior.when {
            Some(when) => check_range(span, "need", &when.need, f64::NEG_INFINITY..=behavior.max),
            None if behavior.initial != 0.0 => {
                check_range(span, "initial", &Expr::constant(behavior.initial), range)
            }
            None => {}
        }
    }
    for effect in ty.all_reactions() {
        // A reaction that names several behaviors may intend to saturate each at its own `max`.
        if let (Raise::Absolute(need), &[id]) = (&effect.raise, &effect.behaviors[..]) {
            check_range(effect.origin.span, "absolute", need, f64::NEG_INFINITY..=ty.behavior(id).max);
        }
    }
    for meter in &ty.meters {
        let span = meter.origin.span;
        let range = eval_range(&meter.min, &meter.max);
        if meter.initial.as_constant() != Some(0.0) {
            check_range(span, "initial", &meter.initial, range.clone());
        }
        for level in &meter.levels {
            check_range(span, "at", &level.threshold, f64::NEG_INFINITY..=*range.end());
        }
    }
    for op in iter_scripts(ty).flatten() {
        match &op.kind {
            OpKind::Instant(instant) if let Instant::SetMeter { meter, value } = &**instant => {
                let meter = &ty.meters[meter.index()];
                check_range(op.span, "value", value, eval_range(&meter.min, &meter.max));
            }
            OpKind::Open { block, .. }
                if let Block::Loop { iterations } = &**block
                    && values.eval(iterations).is_some_and(|rounds| rounds >= 0.0) =>
            {
                check_range(op.span, "iterations", iterations, 1.0..=f64::INFINITY);
            }
            OpKind::Timed(timed)
                if let Timed::Motion(motion) = &**timed
                    && let MotionKind::Engage(engage) = &motion.kind
                    && let Some(range) = values.eval(&engage.range) =>
            {
                check_range(op.span, "keep", &engage.keep, f64::NEG_INFINITY..=0.9 * range.max(0.0));
            }
            _ => {}
        }
    }
    found.extend(find_argument_violations(ty, values));
    found
}

/// Finds the calls that pass an argument which is out of range where the routine uses it.
fn find_argument_violations(ty: &NpcType, values: &KnownValues) -> Vec<OutOfRange> {
    /// The maximum number of parameter uses that are checked for each call.
    const MAX_USES: usize = 16;
    let find_param_index = |bound: &Bound| {
        let mut param_index = None;
        bound.value.visit_atoms(&mut |atom| {
            if let Atom::Param(index) = atom {
                param_index = Some(usize::from(*index));
            }
        });
        param_index
    };
    let mut bounds: Vec<_> = ty
        .bounds
        .iter()
        .flat_map(|bounds| &**bounds)
        .filter_map(|bound| Some((bound, find_param_index(bound)?)))
        .collect();
    if bounds.is_empty() {
        return Vec::new();
    }
    bounds.sort_by_key(|(bound, _)| bound.span);
    let mut found = Vec::new();
    for op in iter_scripts(ty).flatten() {
        let OpKind::Call { routine, args } = &op.kind else { continue };
        let get_argument =
            |index: usize| if let Argument::Number(expr) = args.get(index)? { Some(expr) } else { None };
        let whole = ty.routines[routine.index()].origin.full_span;
        let routine_bounds = bounds[bounds.partition_point(|(bound, _)| bound.span < whole)..]
            .iter()
            .take_while(|(bound, _)| bound.span.file == whole.file && bound.span.start < whole.end);
        for &(Bound { attribute, value, range, .. }, index) in routine_bounds.take(MAX_USES) {
            let value = value.eval_partial(&|leaf| match leaf {
                Leaf::Atom(Atom::Param(index)) => values.eval(get_argument(usize::from(*index))?),
                _ => values.read(&leaf),
            });
            let (Some(value), Some(expr)) =
                (value.filter(|value| !range.contains(value)), get_argument(index))
            else {
                continue;
            };
            found.push(OutOfRange {
                span: op.span,
                attribute,
                expr: expr.clone(),
                value,
                range: range.clone(),
            });
        }
    }
    found
}

fn describe_finding(context: &LintContext<'_>, violation: &OutOfRange, cause: Option<&Var>) -> RawDiagnostic {
    let OutOfRange { span, attribute, value, range, .. } = violation;
    let round = |number: f64| (number * 1e6).round() / 1e6;
    let limit = if value > range.end() {
        format!("the most that counts is {}", round(*range.end()))
    } else {
        format!("the least that counts is {}", round(*range.start()))
    };
    let value = round(*value);
    let attribute_span = context.get_attribute_span(*span, attribute);
    let help = match *attribute {
        "melee_range" => "for a longer reach, use <engage range>",
        "iterations" => "a <loop> runs at least once; to leave it out, put it in an <if>",
        "keep" => "`keep` can be nine tenths of `range` at most",
        "need" | "initial" | "absolute" | "at" | "value" => {
            "change it, or the `min` or `max` that it must keep within"
        }
        _ => "bring it within that limit",
    };
    let problem = match cause {
        Some(var) => {
            let message = format!("`{}` makes `{attribute}` {value}, but {limit}", var.name);
            RawDiagnostic::new(LINT.code, context.get_attribute_span(var.origin.span, "value"), message)
                .with_related(attribute_span, "it is used here")
        }
        None => {
            RawDiagnostic::new(LINT.code, attribute_span, format!("`{attribute}` is {value}, but {limit}"))
        }
    };
    problem.help(help)
}
