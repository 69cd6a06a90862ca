//! The faults of a run that its scenario does not expect.

use indexmap::IndexMap;

use super::{Kind, Pattern, Rule};
use crate::sandbox::Scenario;
use crate::sandbox::trace::{Entry, Number, escape_controls};
use crate::sandbox::world::entities::EntityTable;
use crate::syntax::{Code, RawDiagnostic};

/// Bounds the list, because a faulty script can report a different message on every beat.
const MAX_MESSAGES: usize = 16;

/// The first occurrence of each message.
#[derive(Default)]
pub(crate) struct UnexpectedFaults(IndexMap<String, RawDiagnostic>);

impl UnexpectedFaults {
    /// Records the fault in `entry`, unless an expectation of `scenario` accounts for it.
    pub fn check_fault(&mut self, scenario: &Scenario, entities: &EntityTable, entry: &Entry, message: &str) {
        let is_expected =
            || scenario.assertions.iter().any(|assertion| expects_fault(&assertion.rule, entities, entry));
        if self.0.len() == MAX_MESSAGES || self.0.contains_key(message) || is_expected() {
            return;
        }
        let Some(actor) = entry.actor else { return };
        let time = Number(entry.time.as_secs_f64());
        let text = escape_controls(format!(
            "at {time} s: `{}` has an unexpected fault: {message}",
            entities.id(actor)
        ));
        let problem = RawDiagnostic::new(Code::FailedExpectation, entities.definition(actor).span, text)
            .help("fix the script, or expect the fault with <happened fault=\"part of its message\"/>");
        self.0.insert(message.into(), problem);
    }

    pub fn into_problems(self) -> impl Iterator<Item = RawDiagnostic> {
        self.0.into_values()
    }
}

/// Whether `rule` expects the fault in `entry`. A `<happened>` expects the faults that it matches. A `<never
/// fault>` alone decides which faults of its NPCs and its time window are failures, so it covers all of
/// those.
fn expects_fault(rule: &Rule, entities: &EntityTable, entry: &Entry) -> bool {
    let matches = |pattern: &Pattern| {
        (pattern.kind.is_some() || pattern.containing.is_some()) && pattern.matches(entry, entities)
    };
    match rule {
        Rule::Happened(pattern, times) if times.max == 0.0 && pattern.kind == Some(Kind::Fault) => {
            pattern.matches_actor_and_kind(entry, entities)
                && (pattern.window.from..=pattern.window.to).contains(&entry.time)
        }
        Rule::Happened(pattern, _) => matches(pattern),
        Rule::InOrder(patterns) => patterns.iter().any(matches),
        Rule::Always(_) | Rule::Eventually(_) => false,
    }
}
