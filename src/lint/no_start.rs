//! The `no-start` lint: no behavior of a type has any need at spawn.

use super::context::LintContext;
use super::{Lint, needs};
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{NpcType, Table};

pub(super) const LINT: Lint = Lint {
    code: Code::NoStart,
    rationale: "The NPC stands still from its spawn until an event raises something, and again after that. A type \
           that is only a building block should say template=\"yes\", so that it is judged through its children.",
    bad_example: r#"<npctype name="Cat">
  <behavior name="purr"><wait duration="5" anim="purr"/></behavior>
  <react event="talk" behavior="purr"/>
</npctype>"#,
    good_example: r#"<npctype name="Cat">
  <behavior name="doze" initial="10"><wait duration="9" anim="doze"/></behavior>
  <behavior name="purr"><wait duration="5" anim="purr"/></behavior>
  <react event="talk" behavior="purr"/>
</npctype>"#,
    check,
};

fn check(context: &mut LintContext<'_>) {
    let table = context.table;
    let idle_types: Vec<_> =
        context.linted_types().filter(|ty| lacks_start(ty) && !is_reported_at_parent(table, ty)).collect();
    for ty in idle_types {
        context.warn(LINT.code, ty.origin.span, |context| {
            let message = format!("no behavior of `{}` has any need at the start", ty.name);
            let alternative =
                if ty.template { "check it together with its children" } else { "mark it template=\"yes\"" };
            RawDiagnostic::new(LINT.code, context.get_attribute_span(ty.origin.span, "name"), message).help(
                format!("give one an `initial` above 0; or, if this is a building block, {alternative}"),
            )
        });
    }
}

fn lacks_start(ty: &NpcType) -> bool {
    // A trap or a speaker may do all its work in its reactions.
    let only_reacts =
        ty.behaviors.is_empty() && (ty.all_reactions().next().is_some() || ty.voice.is_some() || ty.template);
    let is_triggered = ty
        .triggers
        .iter()
        .any(|trigger| !trigger.effect.behaviors.is_empty() && needs::may_raise(&trigger.effect));
    !only_reacts && !is_triggered && !ty.behaviors.iter().any(|behavior| needs::starts_itself(behavior))
}

fn is_reported_at_parent(table: &Table, ty: &NpcType) -> bool {
    ty.parents
        .iter()
        .map(|&id| table.get(id))
        .any(|parent| !parent.shipped && !parent.template && lacks_start(parent))
}
