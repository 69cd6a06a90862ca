//! The `never-raised` lint: nothing can start a behavior.

use super::context::{Attribution, LintContext, Observation};
use super::{Lint, needs};
use crate::syntax::{Code, RawDiagnostic};

pub(super) const LINT: Lint = Lint {
    code: Code::NeverRaised,
    rationale: "Its need stays at 0, so it never runs. It has no `initial`, `growth` or `when`, no reaction or trigger \
           raises it, and no `then` or <goto> leads to it, here or in any loaded child type. Allow this warning on a \
           behavior that only the game starts.",
    bad_example: r#"<npctype name="Guard">
  <behavior name="stand" initial="50"><wait duration="5"/></behavior>
  <behavior name="salute"><animate name="salute"/></behavior>
</npctype>"#,
    good_example: r#"<npctype name="Guard">
  <behavior name="stand" initial="50"><wait duration="5"/></behavior>
  <behavior name="salute"><animate name="salute"/></behavior>
  <react event="player adjacent" behavior="salute"/>
</npctype>"#,
    check,
};

fn check(context: &mut LintContext<'_>) {
    context.inspect_types(
        LINT.code,
        // A child type need not use every behavior that it inherits.
        Attribution::AuthorOnly,
        |ty, observations| {
            observations.extend(ty.behaviors.iter().zip(needs::find_reachable_behaviors(ty)).map(
                |(behavior, reached)| Observation {
                    element: behavior.origin.span,
                    topic: behavior.name.clone(),
                    finding: (!reached).then_some(behavior),
                },
            ));
        },
        |context, _, behavior| {
            let name = &behavior.name;
            RawDiagnostic::new(
                LINT.code,
                context.get_attribute_span(behavior.origin.span, "name"),
                format!("nothing starts `{name}`"),
            )
            .help(format!(
                "add a <react event=\"…\" behavior=\"{name}\"/>, or give it `initial`, `growth` or `when`"
            ))
        },
    );
}
