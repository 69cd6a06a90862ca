//! The `missed-override` lint: a declaration looks like a misspelled override of an inherited one.

use super::context::LintContext;
use super::{Lint, usage};
use crate::syntax::{Code, RawDiagnostic};

pub(super) const LINT: Lint = Lint {
    code: Code::MissedOverride,
    rationale: "An override must have exactly the inherited name. This one declares something new that nothing names, \
           and the inherited one stays as it was.",
    bad_example: r#"<npctype name="FastDog" parent="dog">
  <var name="pase" value="1.8"/>
</npctype>"#,
    good_example: r#"<npctype name="FastDog" parent="dog">
  <var name="pace" value="1.8"/>
</npctype>"#,
    check,
};

fn check(context: &mut LintContext<'_>) {
    for unused in usage::get_unused_declarations(context) {
        let Some(suggestion) = &unused.suggestion else { continue };
        let declaration = &unused.declaration;
        context.warn(LINT.code, declaration.span, |_| {
            let message = format!(
                "`{}` overrides nothing: no parent has a {} of that name",
                declaration.name,
                declaration.sort.display_name()
            );
            RawDiagnostic::new(LINT.code, declaration.span, message)
                .suggest_name(Some(&suggestion.name))
                .with_related(suggestion.span, format!("`{}` is declared here", suggestion.name))
        });
    }
}
