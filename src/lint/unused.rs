//! The `unused` lint: nothing refers to a declaration.

use super::context::LintContext;
use super::{Lint, usage};
use crate::spec::names::SymbolKind;
use crate::syntax::{Code, RawDiagnostic};

pub(super) const LINT: Lint = Lint {
    code: Code::Unused,
    rationale: "It has no effect, so it is left over, or its use was forgotten. That goes for a variable, a routine, a \
           meter, a <place>, a decision, an interest map and a formula. A use in a loaded child type counts. \
           Allow this warning on a value that only the game reads.",
    bad_example: r#"<npctype name="Snail">
  <var name="pace" value="0.1"/>
  <behavior name="crawl" initial="10"><move duration="5"/></behavior>
</npctype>"#,
    good_example: r#"<npctype name="Snail">
  <var name="pace" value="0.1"/>
  <behavior name="crawl" initial="10"><move duration="5" vel="pace"/></behavior>
</npctype>"#,
    check,
};

fn check(context: &mut LintContext<'_>) {
    let declarations = usage::get_unused_declarations(context)
        .iter()
        .filter(|unused| unused.suggestion.is_none())
        .map(|unused| &unused.declaration);
    for declaration in declarations.filter(|declaration| usage::requires_use(declaration.sort)) {
        context.warn(LINT.code, declaration.span, |_| {
            let message =
                format!("nothing uses the {} `{}`", declaration.sort.display_name(), declaration.name);
            let help = match declaration.sort {
                SymbolKind::Routine => "<call> it, or remove it",
                SymbolKind::Variable | SymbolKind::Meter => {
                    "use it or remove it; if only the game reads it, write allow=\"unused\""
                }
                _ => "use it or remove it",
            };
            RawDiagnostic::new(LINT.code, declaration.span, message).help(help)
        });
    }
}
