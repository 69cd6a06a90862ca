//! Assertions about a time window of a run. They keep only a [`Progress`], never the trace.

use std::time::Duration;

use super::{Check, Pattern, Range, Window};
use crate::sandbox::trace::{Entry, Number, describe_entry, escape_controls};
use crate::sandbox::world::RunView;
use crate::sandbox::world::entities::EntityTable;
use crate::syntax::{Code, RawDiagnostic, Span};

/// The maximum number of entries that a failure message quotes.
const MAX_EXAMPLES: usize = 6;

pub(crate) struct TemporalAssertion {
    pub span: Span,
    /// The key of its progress in a saved run.
    pub fingerprint: u64,
    pub window: Window,
    pub rule: Rule,
}

pub(crate) enum Rule {
    Happened(Box<Pattern>, Range),
    InOrder(Vec<Pattern>),
    Always(Check),
    Eventually(Check),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    /// The number of matches (`Happened`), of patterns matched (`InOrder`), or of steps checked (`Always`,
    /// `Eventually`).
    pub count: u64,
    /// The time of the last match.
    pub last_match_time: Duration,
    /// The first matches.
    pub matches: Vec<String>,
    /// The near misses since the last match, or the failure messages of the last state check.
    pub mismatches: Vec<String>,
    /// An `Always` has failed, or an `Eventually` has passed.
    pub is_decided: bool,
}

impl TemporalAssertion {
    pub fn reads_records(&self) -> bool {
        matches!(self.rule, Rule::Happened(..) | Rule::InOrder(_))
    }

    /// Evaluates an `Always` or an `Eventually`. Call it after each step of nonzero duration.
    pub fn observe_state(&self, view: RunView<'_>, progress: &mut Progress) {
        let (Rule::Always(check) | Rule::Eventually(check)) = &self.rule else { return };
        if progress.is_decided || view.now <= self.window.from || view.now > self.window.to {
            return;
        }
        progress.count += 1;
        progress.mismatches =
            check.collect_failures(view).into_iter().map(|problem| problem.message).collect();
        progress.is_decided = progress.mismatches.is_empty() == matches!(self.rule, Rule::Eventually(_));
    }

    pub fn observe_entry(&self, entry: &Entry, entities: &EntityTable, progress: &mut Progress) {
        let pattern = match &self.rule {
            Rule::Happened(pattern, _) => Some(&**pattern),
            Rule::InOrder(patterns) => patterns.get(progress.count as usize),
            Rule::Always(_) | Rule::Eventually(_) => None,
        };
        let Some(pattern) = pattern.filter(|pattern| pattern.matches_actor_and_kind(entry, entities)) else {
            return;
        };
        let matches = pattern.matches(entry, entities);
        let examples = if matches { &mut progress.matches } else { &mut progress.mismatches };
        if let Some(actor) = entry.actor.filter(|_| examples.len() < MAX_EXAMPLES) {
            let line = describe_entry(entry, entities);
            let line = format!(
                "{} {}",
                escape_controls(entities.id(actor).into()),
                line.split(" [").next().unwrap_or("")
            );
            let is_duplicate =
                |example: &String| example.rsplit_once(" at ").is_some_and(|(text, _)| text == line);
            if matches || !examples.iter().any(is_duplicate) {
                examples.push(format!("{line} at {} s", Number(entry.time.as_secs_f64())));
            }
        }
        if matches {
            progress.count += 1;
            progress.last_match_time = entry.time;
            progress.mismatches.clear();
        }
    }

    /// Returns the failure, if any. Until the window `is_over`, it reports only failures that later steps
    /// cannot undo.
    pub fn get_failure(&self, progress: &Progress, is_over: bool) -> Option<RawDiagnostic> {
        let build_failure = |span, message: String| {
            RawDiagnostic::new(Code::FailedExpectation, span, escape_controls(message))
        };
        let count = progress.count;
        let mismatches = progress.mismatches.join("; ");
        let describe_mismatches = || {
            if mismatches.is_empty() {
                "there was nothing of that kind".into()
            } else {
                format!("found instead: {mismatches}")
            }
        };
        match &self.rule {
            Rule::Happened(pattern, times) => {
                if times.contains(count as f64) || (!is_over && (count as f64) < times.max) {
                    return None;
                }
                let expected = match (times.min, times.max) {
                    (_, 0.0) => " never".into(),
                    (1.0, f64::INFINITY) => String::new(),
                    (_, 1.0) => format!(" {times} time"),
                    _ => format!(" {times} times"),
                };
                let (happened, help) = match count {
                    0 => ("never happened".into(), describe_mismatches()),
                    1 => ("happened once".into(), progress.matches.join("; ")),
                    _ => (format!("happened {count} times"), progress.matches.join("; ")),
                };
                Some(
                    build_failure(
                        self.span,
                        format!("expected {}{expected}, but it {happened}", pattern.source_text),
                    )
                    .help(help),
                )
            }
            Rule::InOrder(patterns) => {
                let missing = patterns.get(count as usize).filter(|_| is_over)?;
                let after = count.checked_sub(1).map(|last| {
                    format!(
                        " after {} at {} s",
                        patterns[last as usize].source_text,
                        Number(progress.last_match_time.as_secs_f64())
                    )
                });
                let message = format!(
                    "expected {}{}, but it did not come",
                    missing.source_text,
                    after.unwrap_or_default()
                );
                Some(build_failure(missing.span, message).help(describe_mismatches()))
            }
            _ if count == 0 => is_over.then(|| {
                build_failure(self.span, "no step ended between its times, so nothing was checked".into())
            }),
            Rule::Always(_) => progress.is_decided.then(|| build_failure(self.span, mismatches)),
            Rule::Eventually(_) => (is_over && !progress.is_decided)
                .then(|| build_failure(self.span, format!("it never held; last {mismatches}"))),
        }
    }
}
