//! Compiles variables, meters, senses, decisions, interest maps and `<voice>`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::element_context::{ElementContext, ReadScope};
use crate::load::context::build_duplicate_problem;
use crate::load::declarations::{self, Kind};
use crate::load::identity;
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{
    Clue, Combine, Decision, Expr, Interest, Level, Line, LinePool, Meter, Priority, Scope, Sense,
    SenseConfig, TextVar, Var, Voice,
};

const MAX_PRIORITIES: usize = 256;

impl<'s> ElementContext<'s> {
    /// Returns the explicit or inherited scope of the variable or meter.
    fn get_scope(self) -> Scope {
        self.compiler.target.get(self.member.kind, self.member.key).map_or(Scope::Npc, |(_, slot)| slot.scope)
    }

    /// Reports an error if `low` and `high` are constants and `low > high`.
    fn check_order(self, low_name: &str, low: &Expr, high_name: &str, high: &Expr) {
        if let Some((low, high)) = low.as_constant().zip(high.as_constant()).filter(|(low, high)| low > high)
        {
            let message = format!("`{low_name}` is {low}, which is above the {high} of `{high_name}`");
            let attribute = if self.has(low_name) { low_name } else { high_name };
            self.report_bad_value(attribute, message, format!("lower `{low_name}`, or raise `{high_name}`"));
        }
    }

    /// Returns the children, and reports those that repeat a value of `attribute`.
    fn read_distinct_children(
        self,
        attribute: &'static str,
        plural: &'static str,
    ) -> impl Iterator<Item = Self> {
        let mut span_by_name = FxHashMap::default();
        self.read_children().inspect(move |child| {
            if let Some(name) = child.get_value(attribute)
                && let Some(first) = span_by_name.insert(name.text, name.span)
            {
                self.report(build_duplicate_problem(plural, name, first));
            }
        })
    }

    pub fn compile_var(self, inherited: Option<&'s Var>) -> Var {
        let context = ElementContext { inherited, ..self.with_read_scope(ReadScope::Variables) };
        self.check_mutually_exclusive(["value", if self.has("from") { "from" } else { "to" }]);
        match (self.has("value"), self.has("from"), self.has("to")) {
            (false, false, false) => self.report_missing("`value`, or `from` and `to`, or `text`"),
            (false, true, false) => self.require("to", "the top of the range"),
            (false, false, true) => self.require("from", "the bottom of the range"),
            _ => {}
        }
        // In `from` and `to`, `inherited` refers to the corresponding bound of the inherited range.
        let with_value = |value: &Expr, var: &Var| Var { value: value.clone(), to: None, ..var.clone() };
        let low = inherited.map(|var| with_value(&var.value, var));
        let high = inherited.map(|var| with_value(var.to.as_ref().unwrap_or(&var.value), var));
        let value = if self.has("value") {
            context.compile_expr("value")
        } else {
            ElementContext { inherited: low.as_ref(), ..context }.compile_expr("from")
        };
        let to = ElementContext { inherited: high.as_ref(), ..context }.compile_optional_expr("to");
        if let Some(to) = &to
            && self.has("from")
        {
            self.check_order("from", &value, "to", to);
        }
        Var {
            name: self.member.name.text.into(),
            origin: self.build_origin(),
            scope: self.get_scope(),
            value,
            to,
        }
    }

    pub fn compile_text_var(self) -> TextVar {
        if let Some(attribute) = ["value", "from", "to"].into_iter().find(|attribute| self.has(attribute)) {
            let message = format!("<var> cannot have both `text` and `{attribute}`");
            self.report(
                RawDiagnostic::new(Code::Conflict, self.get_span(attribute), message)
                    .help("remove one of them"),
            );
        }
        TextVar {
            name: self.member.name.text.into(),
            origin: self.build_origin(),
            scope: self.get_scope(),
            text: self.read_label_or_empty("text"),
        }
    }

    pub fn compile_meter(self) -> Meter {
        let spawn_context = self.with_read_scope(ReadScope::Variables);
        let min = spawn_context.compile_expr("min");
        let max = spawn_context.compile_expr("max");
        self.check_order("min", &min, "max", &max);
        Meter {
            name: self.member.name.text.into(),
            origin: self.build_origin(),
            scope: self.get_scope(),
            initial: spawn_context.compile_expr("initial"),
            min,
            max,
            rate: self.compile_expr("rate"),
            hold: self.compile_expr("hold"),
            combine: if self.get_keyword("combine") == Some("max") { Combine::Max } else { Combine::Sum },
            levels: spawn_context.compile_levels(),
        }
    }

    fn compile_levels(self) -> Vec<Level> {
        let mut levels = Vec::new();
        let mut previous_threshold = f64::NEG_INFINITY;
        for child in self.read_distinct_children("name", "levels") {
            if levels.len() == Meter::MAX_LEVELS {
                let message = format!("the meter has more than {} levels", Meter::MAX_LEVELS);
                self.report(RawDiagnostic::new(Code::Limit, child.element.span, message));
                break;
            }
            let level = Level {
                name: child.read_label_or_empty("name"),
                threshold: child.compile_expr("at"),
                leave: child.compile_optional_expr("leave"),
            };
            if level.name == "none" {
                child.report_bad_value(
                    "name",
                    "`none` stands for being below every level",
                    "choose another name",
                );
            }
            if let Some(leave) = &level.leave {
                child.check_order("leave", leave, "at", &level.threshold);
            }
            if let Some(threshold) = level.threshold.as_constant() {
                if threshold <= previous_threshold {
                    child.report_bad_value(
                        "at",
                        "this level is no higher than the one before it",
                        "write the lowest first",
                    );
                }
                previous_threshold = threshold;
            }
            levels.push(level);
        }
        levels
    }

    pub fn compile_decision(self, earlier: Option<&Decision>) -> Decision {
        let setting = |attribute, inherited: fn(&Decision) -> &Expr| match earlier {
            Some(earlier) if !self.has(attribute) => inherited(earlier).clone(),
            _ => self.compile_expr(attribute),
        };
        let mut priorities = earlier.map_or_else(Vec::new, |earlier| earlier.priorities.clone());
        self.compiler.load_context.charge(priorities.len());
        for child in self.read_distinct_children("name", "priorities") {
            let vote = child.with_read_scope(ReadScope::Candidate).compile_expr("vote");
            child.record_bound("vote", &vote, -2.0..=2.0);
            let priority = Arc::new(Priority {
                name: child.read_label_or_empty("name"),
                origin: child.build_origin(),
                vote,
            });
            match priorities.iter().position(|earlier| earlier.name == priority.name) {
                Some(index) => priorities[index] = priority,
                None if priorities.len() < MAX_PRIORITIES => priorities.push(priority),
                None => {
                    // Merging unrelated parents can exceed the limit, so this bypasses the muted report.
                    let message = format!("the decision has more than {MAX_PRIORITIES} priorities");
                    self.compiler.load_context.report_problem(RawDiagnostic::new(
                        Code::Limit,
                        child.element.span,
                        message,
                    ));
                    break;
                }
            }
        }
        let mut origin = self.build_origin();
        if let Some(earlier) = earlier {
            origin.fingerprint = identity::combine_hashes(origin.fingerprint, earlier.origin.fingerprint);
        }
        let min = setting("min", |decision| &decision.min);
        let max = setting("max", |decision| &decision.max);
        if self.has("min") || self.has("max") {
            self.check_order("min", &min, "max", &max);
        }
        let required = setting("required", |decision| &decision.required);
        Decision { name: self.member.name.text.into(), origin, required, min, max, priorities }
    }

    pub fn compile_interest(self) -> Interest {
        let clue = |child: Self| Clue {
            kind: child.read_label_or_empty("kind"),
            radius: child.compile_expr("radius"),
            heat: child.compile_expr("heat"),
        };
        Interest {
            name: self.member.name.text.into(),
            origin: self.build_origin(),
            scope: self.get_keyword("scope").map_or(Scope::Group, declarations::parse_scope),
            points: self.read_labels("points"),
            base: self.compile_expr("base"),
            drift: self.compile_expr("drift"),
            reach: self.compile_expr("reach"),
            visited: self.compile_expr("visited"),
            share_visits: self.compile_expr("share_visits"),
            radius: self.compile_expr("radius"),
            heat: self.compile_expr("heat"),
            clues: self.read_distinct_children("kind", "clues").map(clue).collect(),
        }
    }

    pub fn compile_sense(self) -> Option<Sense> {
        Some(Sense {
            name: self.member.name.text.into(),
            origin: self.build_origin(),
            interval: self.read_seconds("interval", 0.01, 5.0),
            enabled: self.compile_optional_expr("enabled"),
            accept: self.compile_optional_expr("accept"),
            private: self.is_true("private"),
            range: self.compile_expr("range"),
            remember: self.get_stored_place(&self.read_label_or_empty("remember")),
            memory: self.compile_expr("memory"),
            config: SenseConfig::read(self, self.spec.name)?,
        })
    }

    pub fn compile_voice(self) -> Voice {
        let line = |child: Self| Line {
            text: child.compile_text_or_empty("text"),
            duration: child.read_seconds("lasts", 0.0, f64::INFINITY),
        };
        let pool = |child: Self| {
            let during =
                child.get_names("during").filter(|&name| child.resolve(Kind::Behavior, name).is_some());
            LinePool {
                during: during.map(|name| name.text.into()).collect(),
                chance: child.compile_optional_expr("chance"),
                lines: child.read_children().map(line).collect(),
            }
        };
        Voice {
            origin: self.build_origin(),
            every: self.compile_expr("every"),
            random: self.compile_expr("random"),
            chance: self.compile_expr("chance"),
            pools: self.read_children().map(pool).collect(),
        }
    }
}
