//! Warnings about the logic of files that load. Each lint is one file, with its documentation and its check.
//!
//! False positives teach users to ignore the checker, so a lint stays silent wherever an expression or the
//! game could make the file correct.

mod budget;
mod clamped;
mod constants;
mod context;
mod dropped_attributes;
mod ends_itself;
pub(crate) mod events;
mod flip_flop;
mod min_need;
mod missed_override;
mod near_miss;
mod needs;
mod never_raised;
mod no_start;
mod reads_true_position;
mod restarts_forever;
pub(crate) mod script;
mod spins;
mod symbol_index;
mod typo_index;
mod ungrouped_claim;
mod unheard_event;
mod unknown_event;
mod unreleased_claim;
mod unused;
mod usage;
mod weak_reaction;
mod weak_when;

use crate::Library;
use crate::syntax::{Code, Diagnostic, ElementIndex};
use context::LintContext;
use symbol_index::SymbolIndex;

/// A lint and its documentation, which `npctype explain` prints after the description of `code`.
pub(crate) struct Lint {
    pub code: Code,
    /// Why the reported construct is a problem.
    pub rationale: &'static str,
    /// An example file that triggers this warning.
    pub bad_example: &'static str,
    /// The corrected example, which triggers no warning.
    pub good_example: &'static str,
    check: fn(&mut LintContext<'_>),
}

pub(crate) const ALL: &[Lint] = &[
    unheard_event::LINT,
    unknown_event::LINT,
    weak_reaction::LINT,
    never_raised::LINT,
    no_start::LINT,
    restarts_forever::LINT,
    spins::LINT,
    flip_flop::LINT,
    reads_true_position::LINT,
    missed_override::LINT,
    near_miss::LINT,
    unused::LINT,
    dropped_attributes::LINT,
    clamped::LINT,
    weak_when::LINT,
    ends_itself::LINT,
    unreleased_claim::LINT,
    ungrouped_claim::LINT,
];

/// Iterates over the built-in events, expanding each wildcard that has a fixed set of suffixes.
#[cfg(feature = "cli")]
pub(crate) fn iter_built_in_events() -> impl Iterator<Item = &'static str> {
    events::iter_built_in()
}

impl Library {
    /// Checks the logic of your types, as `npctype --check` does. It finds, for example, an event without a
    /// reaction, or a behavior that nothing starts. The warnings are in file order, and repeat none of
    /// [`warnings`](Self::warnings).
    pub fn lint(&self) -> Vec<Diagnostic> {
        let outline = ElementIndex::new(&self.table().sources);
        let symbols = SymbolIndex::new(self.table(), &outline);
        let mut context = LintContext::new(self.table(), &outline, &symbols, self.create_report());
        for lint in ALL {
            (lint.check)(&mut context);
        }
        context.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::LibraryBuilder;

    fn collect_warning_codes(xml: &str) -> Vec<String> {
        let add =
            if xml.starts_with("<scenario") { LibraryBuilder::add_scenario } else { LibraryBuilder::source };
        let library =
            add(Library::builder(), "example.xml", xml).build().unwrap_or_else(|error| panic!("{error}"));
        library.warnings().iter().chain(&library.lint()).map(|warning| warning.code().to_owned()).collect()
    }

    #[test]
    fn each_bad_example_gets_its_warning_and_no_other() {
        for lint in ALL {
            assert_eq!(collect_warning_codes(lint.bad_example), [lint.code.name()]);
        }
    }

    #[test]
    fn each_good_example_gets_no_warning() {
        for lint in ALL {
            assert_eq!(collect_warning_codes(lint.good_example), [""; 0], "{}", lint.code.name());
        }
    }

    #[test]
    fn each_warning_can_be_allowed_in_place() {
        for lint in ALL {
            let allow = |xml: &str, tag| xml.replace(tag, &format!("{tag}allow=\"{}\" ", lint.code.name()));
            let allowed = allow(&allow(lint.bad_example, "<npctype "), "<npc ");
            assert_eq!(collect_warning_codes(&allowed), [""; 0], "{}", lint.code.name());
        }
    }

    #[test]
    fn each_suggested_fix_clears_its_warning() {
        let mut fixed_count = 0;
        for lint in ALL.iter().filter(|lint| !lint.bad_example.starts_with("<scenario")) {
            let found = Library::parse("example.xml", lint.bad_example).unwrap().lint();
            let Some(replacement) = &found[0].problem().replacement else { continue };
            let mut xml = lint.bad_example.to_owned();
            xml.replace_range(found[0].problem().span.range(), replacement);
            assert_eq!(collect_warning_codes(&xml), [""; 0], "{xml}");
            fixed_count += 1;
        }
        assert!(fixed_count >= 5);
    }
}
