//! The `ends-itself` lint: a script makes its own behavior's `when` false before it completes.

use super::Lint;
use super::constants::{KnownValues, get_variable_write};
use super::context::{Attribution, LintContext, Observation};
use super::script::{Step, collect_steps};
use crate::expr::Leaf;
use crate::syntax::{Code, Span};
use crate::table::{
    Atom, Behavior, Builtin, Expr, HateChange, Instant, MeterId, Name, NpcType, PlaceBase, PlaceName,
    PlaceRef, Property, Scope, Text, TextId,
};

pub(super) const LINT: Lint = Lint {
    code: Code::EndsItself,
    rationale: "A `when` is tested between any two operations, so the behavior is interrupted as soon as its test is \
           false, and the rest of its script never runs. With finish=\"yes\" it runs to its end.",
    bad_example: r#"<npctype name="Lion">
  <var name="has_roared" value="0"/>
  <behavior name="roar" when="not has_roared">
    <set name="has_roared" value="1"/>
    <animate name="roar"/>
  </behavior>
</npctype>"#,
    good_example: r#"<npctype name="Lion">
  <var name="has_roared" value="0"/>
  <behavior name="roar" finish="yes" when="not has_roared">
    <set name="has_roared" value="1"/>
    <animate name="roar"/>
  </behavior>
</npctype>"#,
    check,
};

/// An arbitrary value for `now`, so that `now > next` is false once `next` is set to `now + 5`.
const ASSUMED_NOW: f64 = 1e6;

/// The maximum number of expression nodes to evaluate for one behavior.
const MAX_EVALUATED_NODES: usize = 20_000;

fn check(context: &mut LintContext<'_>) {
    context.inspect_types(
        LINT.code,
        Attribution::Descendants,
        inspect_type,
        |context, _, &(behavior, op_span)| {
            let message = format!("`{}` makes its own `when` false before its script is done", behavior.name);
            context
                .build_insertion_problem(LINT.code, behavior.origin.span, message, "finish=\"yes\"")
                .help("add finish=\"yes\", or move that operation to the end")
                .with_related(op_span, "nothing after this runs")
        },
    );
}

fn inspect_type<'a>(ty: &'a NpcType, observations: &mut Vec<Observation<(&'a Behavior, Span)>>) {
    let initial_values =
        std::cell::LazyCell::new(|| [KnownValues::from_constants(ty), KnownValues::from_spawn(ty)]);
    for behavior in &ty.behaviors {
        let Some(when) = behavior.when.as_ref().filter(|when| !when.finish) else { continue };
        let steps = collect_steps(ty, &behavior.script);
        let op_span =
            initial_values.iter().find_map(|values| find_falsifying_op(ty, &when.test, &steps, values));
        observations.push(Observation {
            element: behavior.origin.span,
            topic: behavior.name.clone(),
            finding: op_span.map(|op_span| (&**behavior, op_span)),
        });
    }
}

/// Finds the first operation, other than the last, that makes `test` false given the initial `values`.
fn find_falsifying_op(ty: &NpcType, test: &Expr, steps: &[Step<'_>], values: &KnownValues) -> Option<Span> {
    let is_false =
        |change: Change<'_>| test.eval_partial(&|leaf| change.read(ty, values, &leaf)) == Some(0.0);
    if is_false(Change::Nothing) {
        return None;
    }
    let last = steps.iter().rposition(|step| step.has_effect())?;
    // At the end of a branch, the operation may be an intended early exit.
    let is_followed = |index: usize| {
        steps[index].is_unconditional || (steps[index + 1].has_effect() && !steps[index + 1].is_unconditional)
    };
    let changes = (0..last)
        .filter(|&index| is_followed(index))
        .filter_map(|index| Some((index, Change::from_step(ty, values, steps[index])?)));
    let (index, _) =
        changes.take(1 + MAX_EVALUATED_NODES / test.size()).find(|&(_, change)| is_false(change))?;
    Some(steps[index].op.span)
}

/// The state change that one operation is guaranteed to cause.
#[derive(Clone, Copy)]
enum Change<'a> {
    Nothing,
    Var(usize, f64),
    Meter(MeterId, f64),
    Text(TextId, &'a Name),
    /// A stored place, and whether it is now known.
    Place(&'a Name, bool),
    Marked(&'a PlaceRef, &'a Name),
    NoEnemies,
}

impl<'a> Change<'a> {
    fn from_step(ty: &NpcType, values: &KnownValues, step: Step<'a>) -> Option<Self> {
        let eval = |value: &Expr| value.eval_partial(&|leaf| Self::Nothing.read(ty, values, &leaf));
        if let Some((var, value)) = get_variable_write(step.op) {
            return Some(Self::Var(var.index(), eval(value)?));
        }
        match step.instant()? {
            Instant::SetMeter { meter, value } => Some(Self::Meter(*meter, eval(value)?)),
            Instant::Feed { meter: id, amount, .. } => {
                // Other group members may feed a shared meter in the opposite direction.
                let meter = &ty.meters[id.index()];
                if meter.scope != Scope::Npc {
                    return None;
                }
                let amount = eval(amount)?;
                let min = eval(&meter.min)?;
                let max = eval(&meter.max)?;
                // The result is known only if `amount` saturates the meter.
                let value = if amount < 0.0 { max + amount } else { min + amount };
                (value <= min || value >= max).then(|| Self::Meter(*id, value.max(min).min(max)))
            }
            Instant::SetText { var, text: Text::Plain(text) } => Some(Self::Text(*var, text)),
            Instant::Forget(place) => Some(Self::Place(&place.name, false)),
            Instant::Locate(locate) if let PlaceName::Fixed(place) = &locate.destination => {
                Some(Self::Place(&place.name, true))
            }
            Instant::Mark(mark) => Some(Self::Marked(&mark.of, &mark.label)),
            Instant::HateList(edit) if matches!(edit.change, HateChange::Clear) => Some(Self::NoEnemies),
            _ => None,
        }
    }

    fn read(self, ty: &NpcType, values: &KnownValues, leaf: &Leaf<'_, Atom>) -> Option<f64> {
        match (self, leaf) {
            (_, Leaf::Atom(Atom::Builtin(Builtin::Now))) => Some(ASSUMED_NOW),
            (Self::Var(var, value), Leaf::Slot(slot)) if var == *slot as usize => Some(value),
            (Self::Var(var, value), Leaf::Atom(Atom::SharedVar(read))) if var == read.index() => Some(value),
            (Self::Meter(meter, value), Leaf::Atom(Atom::Meter(read))) if meter == *read => Some(value),
            (Self::Meter(meter, value), Leaf::Atom(Atom::Reached(read, level))) if meter == *read => {
                let level =
                    ty.meters[meter.index()].levels.iter().find(|declared| declared.name == *level)?;
                (value < values.eval(level.leave.as_ref().unwrap_or(&level.threshold))?).then_some(0.0)
            }
            (Self::Place(name, is_known), Leaf::Atom(Atom::Property(Property::Known, place))) => {
                matches!(&place.base, PlaceBase::Named(stored) if stored.name == *name)
                    .then_some(is_known.into())
            }
            (Self::Text(var, text), Leaf::TextEquals(Atom::TextVar(read), key)) if var == *read => {
                Some((text.key() == *key).into())
            }
            (Self::Marked(of, label), Leaf::Atom(Atom::Marked(place, read))) => {
                (of == place && label == read).then_some(1.0)
            }
            (Self::NoEnemies, Leaf::Atom(Atom::Builtin(Builtin::Enemies))) => Some(0.0),
            _ => values.read(leaf),
        }
    }
}
