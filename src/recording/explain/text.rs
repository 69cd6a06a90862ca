//! Formats an [`Explanation`] as text.

use std::fmt;
use std::time::Duration;

use super::cause::{RaiseSource, describe_own_need, format_perception, is_raise_relevant};
use super::{Condition, Ending, Stint};
use crate::events::format::{Number, Point, escape_controls};
use crate::recording::type_info::{BehaviorInfo, Sharing};
use crate::{BehaviorState, Cause, EntityId, Explanation, Refusal, Rival, SourceLocation, Value};

/// The maximum number of raising events listed for a behavior.
const MAX_LISTED_EVENTS: usize = 4;
/// The maximum number of query candidates listed.
const MAX_LISTED_CANDIDATES: usize = 8;
/// The maximum number of claims listed.
const MAX_LISTED_CLAIMS: usize = 16;
/// A start tag is truncated to this many bytes.
const MAX_TAG_LENGTH: usize = 400;
/// The column at which lists of variables wrap.
const WRAP_WIDTH: usize = 110;

/// It prints as `npctype why` does. With `{:#}`, its headings are bold on a terminal.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer =
            ExplanationPrinter { explanation: self, is_bold: f.alternate(), text: String::new() };
        printer.write_summary();
        printer.write_cause();
        printer.write_other_behaviors();
        printer.write_triggers();
        printer.write_refusals();
        printer.write_query();
        printer.write_state();
        printer.write_claims();
        printer.write_relationships();
        printer.write_variables();
        printer.write_history();
        f.write_str(&printer.text)
    }
}

struct ExplanationPrinter<'a> {
    explanation: &'a Explanation,
    is_bold: bool,
    text: String,
}

fn format_time(time: Duration) -> String {
    format!("{} s", Number(time.as_secs_f64()))
}

fn format_value(value: &Value) -> String {
    match value {
        // Two decimals would hide why 0.004 is not 0.
        Value::Number(number) if number.abs() < 1e9 => ((number * 1e4).round() / 1e4 + 0.0).to_string(),
        Value::Number(number) => Number(*number).to_string(),
        Value::Text(text) => format!("'{text}'"),
        Value::Bool(truth) => truth.to_string(),
        Value::Place { position, .. } => Point(*position).to_string(),
    }
}

/// The range of `text` that matches `clause` at word boundaries, ignoring whitespace.
fn find_clause(text: &[char], clause: &str) -> Option<std::ops::Range<usize>> {
    let non_whitespace: Vec<_> =
        text.iter().copied().enumerate().filter(|(_, character)| !character.is_whitespace()).collect();
    let clause_characters: Vec<_> = clause.chars().filter(|character| !character.is_whitespace()).collect();
    let is_in_word = |index: Option<usize>| {
        index
            .and_then(|index| text.get(index))
            .is_some_and(|&character| character.is_alphanumeric() || "_.".contains(character))
    };
    let matches = non_whitespace
        .windows(clause_characters.len().max(1))
        .filter(|window| window.iter().map(|(_, character)| character).eq(&clause_characters));
    let mut ranges = matches.map(|window| window[0].0..window[window.len() - 1].0 + 1);
    ranges.find(|range| !is_in_word(range.start.checked_sub(1)) && !is_in_word(Some(range.end)))
}

/// The line under the expression: carets under the failed clauses, and the values that it read.
fn format_verdict(condition: &Condition) -> Option<String> {
    let text: Vec<_> = escape_controls(condition.text.clone()).chars().collect();
    let mut marks = vec![' '; text.len()];
    let mut unmatched_clauses = Vec::new();
    for clause in &condition.failed {
        match find_clause(&text, &escape_controls(clause.clone())) {
            Some(range) => marks[range].fill('^'),
            None => unmatched_clauses.push(format!("`{clause}`")),
        }
    }
    let values = condition.values.iter().map(|(name, value)| match value {
        Some(value) => format!("{name} = {}", format_value(value)),
        None => format!("{name} missing"),
    });
    let values = values.collect::<Vec<_>>().join(", ");
    let parts = [
        String::from_iter(marks).trim_end().to_owned(),
        if unmatched_clauses.is_empty() {
            String::new()
        } else {
            format!("fails at {}", unmatched_clauses.join(" and "))
        },
        if values.is_empty() { values } else { format!("with {values}") },
    ];
    Some(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
        .filter(|part| !part.is_empty())
}

impl<'a> ExplanationPrinter<'a> {
    fn write_line(&mut self, line: impl Into<String>) {
        self.text += escape_controls(line.into()).trim_end();
        self.text.push('\n');
    }

    fn write_heading(&mut self, heading: &str) {
        let (bold, plain) = if self.is_bold { ("\x1b[1m", "\x1b[0m") } else { ("", "") };
        self.text += &format!("\n{bold}{heading}{plain}\n");
    }

    fn get_start_tag(&self, location: &SourceLocation) -> &'a str {
        self.explanation.print_context.tags.get(location).map_or("", String::as_str)
    }

    fn write_citation(&mut self, location: &SourceLocation) {
        let tag = self.get_start_tag(location);
        let shown = &tag[..tag.floor_char_boundary(MAX_TAG_LENGTH)];
        self.write_line(format!("      {shown}{}", if shown.len() < tag.len() { "..." } else { "" }));
        self.write_line(format!("      at {}", self.explanation.print_context.format_location(location)));
    }

    /// Writes `prefix` and the expression of `condition`, with the verdict aligned under the expression.
    fn write_condition(&mut self, prefix: &str, condition: &Condition) {
        self.write_line(format!("{prefix}{}", condition.text));
        if let Some(verdict) = format_verdict(condition) {
            self.write_line(" ".repeat(escape_controls(prefix.into()).chars().count()) + &verdict);
        }
    }

    fn write_table<const N: usize>(&mut self, rows: Vec<[String; N]>) {
        for row in align_columns(rows) {
            self.write_line(row.concat());
        }
    }

    fn write_section<const N: usize>(&mut self, heading: &str, rows: Vec<[String; N]>) {
        if !rows.is_empty() {
            self.write_heading(heading);
            self.write_table(rows);
        }
    }

    fn format_entity(&self, entity: EntityId) -> String {
        let name =
            self.explanation.names.iter().find(|(id, _)| *id == entity).and_then(|(_, name)| name.as_ref());
        name.map_or_else(|| format!("#{entity}"), ToString::to_string)
    }

    fn iter_behaviors(&self) -> impl Iterator<Item = (&'a Rival, &'a BehaviorInfo)> + use<'a> {
        self.explanation.behaviors.iter().zip(&self.explanation.print_context.behaviors)
    }

    fn find_running_behavior(&self) -> Option<(&'a Rival, &'a BehaviorInfo)> {
        self.iter_behaviors().find(|(rival, _)| rival.state == BehaviorState::Running)
    }

    fn get_current_run(&self) -> Option<&'a Stint> {
        let is_current = |stint: &&Stint| {
            stint.end.is_none() && Some(&stint.behavior) == self.explanation.running.as_ref()
        };
        self.explanation.stints.last().filter(is_current)
    }

    fn write_summary(&mut self) {
        let explanation = self.explanation;
        let activity = match (&explanation.running, self.get_current_run()) {
            (None, _) => "runs nothing".into(),
            (Some(name), None) => format!("is running `{name}`"),
            (Some(name), Some(stint)) => {
                let start_verb = if stint.resumed { "resumed" } else { "started" };
                format!("is running `{name}`, which {start_verb} at {}", format_time(stint.from))
            }
        };
        self.write_line(format!(
            "At {}, {} (type `{}`) {activity}.",
            format_time(explanation.at),
            self.format_entity(explanation.entity),
            explanation.type_name
        ));
        if !explanation.alive {
            self.write_line("  It is dead, so only a behavior with `when_dead` can run.");
        }
        if explanation.paused {
            self.write_line("  It is paused, so its needs and timers stand still.");
        }
        if explanation.asleep {
            self.write_line(
                "  It is asleep, so it senses and decides nothing until a perception or the game wakes it.",
            );
        }
        if explanation.detail > 1 {
            self.write_line(format!(
                "  Its detail is {0}, so it thinks and senses {0} times less often.",
                explanation.detail
            ));
        }
        if let Some(group) = &explanation.group {
            let leader_text = explanation.leader.map(|leader| match leader == explanation.entity {
                true => ", which it leads".into(),
                false => format!(", which {} leads", self.format_entity(leader)),
            });
            self.write_line(format!("  It is in the group `{group}`{}.", leader_text.unwrap_or_default()));
        }
        for (depth, (_, location)) in explanation.operation.iter().enumerate() {
            self.write_line(if depth == 0 { "  It is at:" } else { "  Called from:" });
            self.write_citation(location);
        }
        if let Some((time, fault)) = &explanation.fault {
            self.write_line(format!("  Its last fault was at {}: {fault}", format_time(*time)));
        }
    }

    fn describe_cause(&self, cause: &Cause) -> String {
        let raise_source = match (&cause.event, &cause.location) {
            (Some(event), _) => {
                let source = cause.source.map(|entity| self.format_entity(entity));
                let told_by = cause.told_by.map(|entity| self.format_entity(entity));
                RaiseSource::Perception { event, kind: cause.kind.as_ref(), source, told_by }
            }
            (None, Some(location)) => {
                let predecessor = self.explanation.behaviors.iter().find(|rival| rival.location == *location);
                RaiseSource::from_element(
                    self.get_start_tag(location),
                    predecessor.map(|rival| rival.name.as_str()),
                )
            }
            (None, None) => RaiseSource::Game,
        };
        raise_source.describe()
    }

    fn write_cause(&mut self) {
        self.write_heading("Why");
        let Some((running, behavior)) = self.find_running_behavior() else {
            let is_waiting = |rival: &Rival| rival.need > 0.0 && rival.state != BehaviorState::Dead;
            return self.write_line(if self.explanation.behaviors.iter().any(is_waiting) {
                "  It is between behaviors, and chooses again when it next thinks."
            } else {
                "  No behavior that could run has a need above 0."
            });
        };
        let decay_text = (behavior.decay > 0.0 && running.need > behavior.min && behavior.when.is_none())
            .then(|| format!(", and falls by {} a second", Number(behavior.decay)));
        self.write_line(format!("  Its need is {}{}.", Number(running.need), decay_text.unwrap_or_default()));

        let started = self.get_current_run().map(|stint| stint.from);
        let cause =
            self.explanation.cause.as_ref().filter(|cause| is_raise_relevant(behavior, cause.at, started));
        if let Some(cause) = cause {
            let through = if cause.event.is_some() { ", through this reaction" } else { "" };
            let end = if cause.location.is_some() { ':' } else { '.' };
            self.write_line(format!(
                "  It was last raised at {} by {}{through}{end}",
                format_time(cause.at),
                self.describe_cause(cause)
            ));
            if let Some(location) = &cause.location {
                self.write_citation(location);
            }
        }
        if let Some(need_description) = describe_own_need(behavior, cause.is_some(), started.is_some()) {
            let when = running.when.as_ref().filter(|when| when.holds).and_then(format_verdict);
            self.write_line(format!(
                "  {need_description}{}:",
                when.map(|verdict| format!(", {verdict}")).unwrap_or_default()
            ));
            self.write_citation(&running.location);
        }
    }

    fn write_other_behaviors(&mut self) {
        let mut rivals: Vec<_> =
            self.iter_behaviors().filter(|(rival, _)| rival.state != BehaviorState::Running).collect();
        if rivals.is_empty() {
            return;
        }
        self.write_heading("Why not the rest");
        if let Some((running, _)) = self.find_running_behavior() {
            let need = running.need;
            let margin = self.explanation.margin;
            self.write_line(format!(
                "  To take over, a rival must reach {}: the running need of {} and a margin of {}.",
                Number(need + margin),
                Number(need),
                Number(margin)
            ));
        }
        rivals.sort_by(|a, b| b.0.need.total_cmp(&a.0.need));
        let rows = rivals.iter().map(|&(rival, behavior)| {
            let deficit = if rival.short_by > 0.0 { Number(rival.short_by).to_string() } else { "-".into() };
            [
                rival.name.to_string(),
                Number(rival.need).to_string(),
                deficit,
                self.describe_behavior_state(rival, behavior),
            ]
        });
        let titles = ["behavior", "need", "short by", ""].map(String::from);
        let rows = align_columns([titles].into_iter().chain(rows).collect());
        let get_failed_condition = |rival: &'a Rival| {
            rival.when.as_ref().filter(|when| !when.holds && rival.state == BehaviorState::ConditionFalse)
        };
        for (row, when) in rows
            .iter()
            .zip([None].into_iter().chain(rivals.iter().map(|(rival, _)| get_failed_condition(rival))))
        {
            match when {
                Some(when) => {
                    self.write_condition(&format!("{}  its `when` is false: ", row[..3].concat()), when)
                }
                None => self.write_line(row.concat()),
            }
        }
    }

    /// Describes what blocks `rival`, or what could raise its need.
    fn describe_behavior_state(&self, rival: &Rival, behavior: &BehaviorInfo) -> String {
        let mut notes = Vec::new();
        match &rival.state {
            BehaviorState::Dead => return "it has no `when_dead`".into(),
            BehaviorState::Outranked(higher) => return format!("it is below `{higher}` on its ladder"),
            BehaviorState::Retrying(remaining) => {
                return format!("it failed, and may try again in {}", format_time(*remaining));
            }
            BehaviorState::ConditionFalse => {
                let when = behavior.when.as_ref().map_or("", |when| &when.text);
                return match rival.when.as_ref().map(|when| when.holds) {
                    Some(false) => String::new(),
                    Some(true) => {
                        format!("its `when` held when it was last tested, but it has no need: {when}")
                    }
                    None => format!("its `when` has not held: {when}"),
                };
            }
            BehaviorState::Suspended => notes.push("it was interrupted, and will resume".into()),
            BehaviorState::Running | BehaviorState::Waiting => {}
        }
        if behavior.when.is_some() {
            notes.push("its `when` holds".into());
        }
        let running = self.find_running_behavior();
        if running.is_some_and(|(_, running)| behavior.outranks(running)) {
            notes.push("it is higher on the ladder, so any rise will do".into());
        } else if running.is_some() && rival.short_by == 0.0 && rival.need > 0.0 {
            notes.push("it takes over when the NPC next thinks".into());
        } else if rival.need + rival.short_by > behavior.max {
            notes.push(format!("its `max` is {}", Number(behavior.max)));
        }
        if behavior.growth > 0.0 && rival.need < behavior.max {
            notes.push(format!("grows by {} a second", Number(behavior.growth)));
        }
        let mut event_names: Vec<_> =
            behavior.raised_by.iter().take(MAX_LISTED_EVENTS).map(|name| format!("`{name}`")).collect();
        let omitted_count = behavior.raised_by.len() - event_names.len();
        if omitted_count > 0 {
            event_names.push(format!("{omitted_count} more"));
        }
        if !event_names.is_empty() {
            notes.push(format!("can be raised by {}", event_names.join(", ")));
        }
        notes.extend(behavior.triggered_by.iter().map(|name| format!("the trigger `{name}` raises it")));
        notes.extend(behavior.follows.iter().map(|name| format!("follows `{name}`")));
        if notes.is_empty() && behavior.initial > 0.0 {
            notes.push("it has its need from the start".into());
        }
        notes.join("; ")
    }

    fn write_triggers(&mut self) {
        let triggers = &self.explanation.triggers;
        if !triggers.is_empty() {
            self.write_heading("Triggers");
        }
        let rows = align_columns(triggers.iter().map(|trigger| [trigger.name.to_string()]).collect());
        for ([name], trigger) in rows.into_iter().zip(triggers) {
            match &trigger.condition {
                Some(condition) => self.write_condition(&format!("{name}  {}: ", trigger.state), condition),
                None => self.write_line(format!("{name}  {}", trigger.state)),
            }
        }
    }

    fn write_query(&mut self) {
        let Some(query) = &self.explanation.query else { return };
        self.write_heading("Last query");
        let count = query.candidates.len() + query.unlisted;
        let found = match count {
            0 => "had no candidates".into(),
            1 => "had 1 candidate".into(),
            _ => format!("had {count} candidates"),
        };
        self.write_line(format!(
            "  At {}, the search for `{}` {found}:",
            format_time(query.at),
            query.destination
        ));
        self.write_citation(&query.location);
        let rows = query.candidates.iter().take(MAX_LISTED_CANDIDATES).map(|candidate| {
            let entity_prefix = candidate
                .entity
                .map(|entity| format!("{} at ", self.format_entity(entity)))
                .unwrap_or_default();
            let score = candidate.score.map_or("-".into(), |score| Number(score).to_string());
            [format!("{entity_prefix}{}", Point(candidate.position)), score, candidate.fate.to_string()]
        });
        self.write_table(rows.collect());
        if count > MAX_LISTED_CANDIDATES {
            self.write_line(format!("  and {} more", count - MAX_LISTED_CANDIDATES));
        }
    }

    fn write_refusals(&mut self) {
        self.write_heading("Reactions that refused");
        if self.explanation.refusals.is_empty() {
            self.write_line("  None.");
        }
        let is_same_rejection =
            |a: &Refusal, b: &Refusal| (a.at, &a.event, &a.kind, a.gate) == (b.at, &b.event, &b.kind, b.gate);
        for group in self.explanation.refusals.chunk_by(is_same_rejection).rev() {
            let Refusal { at: time, event, kind, gate, .. } = &group[0];
            let subject_text = if group.len() > 1 { "each of these" } else { "this" };
            let perception = format_perception(event, kind.as_ref());
            self.write_line(format!(
                "  At {}, {subject_text} refused {perception}, because {gate}:",
                format_time(*time)
            ));
            for refusal in group {
                self.write_citation(&refusal.location);
                if let Some(condition) = &refusal.condition {
                    self.write_condition("      condition: ", condition);
                }
            }
        }
    }

    fn describe_sharing(&self, sharing: Sharing) -> Option<String> {
        match (sharing, &self.explanation.group) {
            (Sharing::Npc, _) | (Sharing::Group, None) => None,
            (Sharing::Group, Some(group)) => Some(format!("shared by `{group}`")),
            (Sharing::World, _) => Some("shared by all".into()),
        }
    }

    fn write_state(&mut self) {
        let explanation = self.explanation;
        self.write_heading("Hate list");
        let mut hate = explanation.hate.clone();
        hate.sort_by(|a, b| b.1.total_cmp(&a.1));
        if hate.is_empty() {
            self.write_line("  Empty.");
        }
        let rows = hate.into_iter().map(|(enemy, hate)| {
            let note = if explanation.target == Some(enemy) { "its target" } else { "" };
            [self.format_entity(enemy), Number(hate).to_string(), note.into()]
        });
        self.write_table(rows.collect());

        let meters = explanation.meters.iter().map(|meter| {
            let sharing_text = self.describe_sharing(meter.sharing);
            let fed_by = meter
                .fed_by
                .filter(|_| sharing_text.is_some())
                .map(|entity| format!("last fed by {}", self.format_entity(entity)));
            let notes = [meter.level.as_ref().map(|level| format!("level `{level}`")), sharing_text, fed_by];
            [
                meter.name.to_string(),
                Number(meter.value).to_string(),
                notes.into_iter().flatten().collect::<Vec<_>>().join("; "),
            ]
        });
        self.write_section("Meters", meters.collect());

        let places = explanation.places.iter().map(|place| {
            let entity_prefix = place.entity.map(|entity| format!("{} at ", self.format_entity(entity)));
            let prediction = place
                .predicted_ignoring_walls
                .map(|prediction| format!(", by now perhaps at {}", Point(prediction)));
            let entity_prefix = entity_prefix.unwrap_or_default();
            let prediction = prediction.unwrap_or_default();
            [place.name.to_string(), format!("{entity_prefix}{}{prediction}", Point(place.position))]
        });
        self.write_section("Places that it remembers", places.collect());
    }

    fn write_claims(&mut self) {
        let explanation = self.explanation;
        let claims = explanation.claims.iter().take(MAX_LISTED_CLAIMS).map(|claim| {
            let label =
                claim.label.as_ref().filter(|label| !label.is_empty()).map(|label| format!("as `{label}`"));
            let holder = if claim.holder == explanation.entity {
                "itself".into()
            } else {
                self.format_entity(claim.holder)
            };
            let until = claim.until.map(|until| format!(" until {}", format_time(until))).unwrap_or_default();
            let scope_text = if claim.sharing == Sharing::World { "; among all NPCs" } else { "" };
            [
                self.format_entity(claim.of),
                label.unwrap_or_default(),
                format!("held by {holder}{until}{scope_text}"),
            ]
        });
        self.write_section("Claims", claims.collect());
        if explanation.claims.len() > MAX_LISTED_CLAIMS {
            self.write_line(format!("  and {} more", explanation.claims.len() - MAX_LISTED_CLAIMS));
        }
    }

    fn write_relationships(&mut self) {
        let explanation = self.explanation;
        let tags: Vec<_> = explanation.tags.iter().map(|tag| format!("`{tag}`")).collect();
        let relationships = [
            ("owner", explanation.owner.map(|entity| self.format_entity(entity))),
            ("leader", explanation.assigned_leader.map(|entity| self.format_entity(entity))),
            ("region", explanation.region.as_ref().map(|region| format!("`{region}`"))),
            ("tags", (!tags.is_empty()).then(|| tags.join(", "))),
        ];
        self.write_section(
            "Ties",
            relationships.into_iter().filter_map(|(label, value)| Some([label.into(), value?])).collect(),
        );
    }

    fn write_variables(&mut self) {
        if !self.explanation.variables.is_empty() {
            self.write_heading("Variables");
        }
        for sharing in [Sharing::Npc, Sharing::Group, Sharing::World] {
            let variables = self.explanation.variables.iter().filter(|variable| variable.sharing == sharing);
            let mut variables =
                variables.map(|variable| format!("{} = {}", variable.name, format_value(&variable.value)));
            let Some(first) = variables.next() else { continue };
            let mut line = format!(
                "  {}{first}",
                self.describe_sharing(sharing).map(|text| text + ": ").unwrap_or_default()
            );
            for next in variables {
                line.push(',');
                if line.chars().count() + next.chars().count() >= WRAP_WIDTH {
                    self.write_line(std::mem::replace(&mut line, " ".into()));
                }
                line += &format!(" {next}");
            }
            self.write_line(line);
        }
    }

    fn write_history(&mut self) {
        let rows = self.explanation.stints.iter().rev().filter_map(|stint| {
            let (until, end) = stint.end.as_ref()?;
            let end = match end {
                Ending::Interrupted => "interrupted".into(),
                Ending::Completed => "completed".into(),
                Ending::Failed(reason, location) => {
                    format!("failed: {reason} ({})", self.explanation.print_context.format_location(location))
                }
            };
            let cause =
                stint.cause.as_ref().map(|cause| format!("raised by {}; ", self.describe_cause(cause)));
            let span = format!("{} to {}", Number(stint.from.as_secs_f64()), format_time(*until));
            Some([span, stint.behavior.to_string(), cause.unwrap_or_default() + &end])
        });
        self.write_section("Before this", rows.collect());
    }
}

/// Pads each column to its widest cell, up to 40 characters, and indents it by two spaces.
fn align_columns<const N: usize>(rows: Vec<[String; N]>) -> Vec<[String; N]> {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(escape_controls)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(|column| width(column).min(40));
    rows.iter()
        .map(|row| std::array::from_fn(|column| format!("  {:1$}", row[column], widths[column])))
        .collect()
}
