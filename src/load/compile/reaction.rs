//! Compiles `<react>` and `<trigger>`.

use indexmap::IndexSet;

use super::element_context::ElementContext;
use crate::load::context::UnresolvedBehavior;
use crate::load::declarations::Kind;
use crate::spec::Value;
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{
    BehaviorId, FactionTest, Name, Raise, Reaction, SenseId, TimeField, TimePattern, Trigger, ValueTest,
    hash_name,
};

const TIME_FIELDS: [&str; 5] = ["hour", "minute", "year", "month", "day"];
const MAX_TIME_FIELD: u32 = 1_000_000;

/// Larger than any world, and still finite when squared as an `f32`.
const MAX_RANGE: f64 = 1e18;

impl ElementContext<'_> {
    pub fn compile_reaction(self) -> Reaction {
        let event = self.member.name.text;
        if event.contains('$') {
            self.report_bad_value(
                "event",
                "a reaction's `event` cannot hold `$variables`",
                "match on `type` instead",
            );
        }
        let kind = self.compile_text("type");
        Reaction {
            weight: self.compile_optional_expr("weight"),
            kind,
            sense: self.resolve_id(Kind::Sense, "sense").map(SenseId::at),
            value: self.compile_value_test(event),
            faction: self.compile_faction_test(),
            range: self.get_number("range").unwrap_or(0.0).clamp(0.0, MAX_RANGE) as f32,
            condition: self.compile_optional_expr("condition"),
            cooldown: self.compile_optional_expr("cooldown"),
            no_timeout: self.is_true("no_timeout"),
            when_dead: self.is_true("when_dead"),
            when_invisible: self.is_true("when_invisible"),
            when_invincible: self.is_true("when_invincible"),
            remember: self.read_label("remember").map(|name| self.get_stored_place(&name)),
            ..self.compile_effect()
        }
    }

    pub fn compile_trigger(self) -> Trigger {
        Trigger {
            while_condition: self.compile_optional_expr("while"),
            when: self.compile_optional_expr("when"),
            first: self.compile_expr("first"),
            every: self.compile_optional_expr("every"),
            effect: self.compile_effect().into(),
        }
    }

    /// Compiles the fields that reactions and triggers share.
    fn compile_effect(self) -> Reaction {
        let resolved = self.get_names("behavior").filter_map(|name| self.resolve(Kind::Behavior, name));
        let behaviors: IndexSet<_> = resolved.map(|(index, _)| BehaviorId::at(index)).collect();
        if !self.has("behavior") {
            self.warn_ignored(&["absolute", "restart"], "without `behavior`");
            if self.read_literal_delta().is_none_or(|delta| delta != 0.0 && delta != -1.0) {
                self.warn_ignored(&["delta"], "without `behavior`");
            }
        }
        let body = self.compile_script();
        Reaction {
            event: self.member.name.text.into(),
            origin: self.build_origin(),
            identity: self.member.key,
            behaviors: behaviors.into_iter().collect(),
            raise: self.compile_raise(),
            active_only: self.is_true("active_only"),
            inactive_only: self.is_true("inactive_only"),
            restart: self.is_true("restart"),
            only_interrupt: self.compile_interrupt_filter("only_interrupt"),
            do_not_interrupt: self.compile_interrupt_filter("do_not_interrupt"),
            body,
            weight: None,
            kind: None,
            sense: None,
            value: ValueTest::Any,
            faction: None,
            range: 0.0,
            condition: None,
            cooldown: None,
            no_timeout: false,
            when_dead: false,
            when_invisible: false,
            when_invincible: false,
            remember: None,
        }
    }

    fn read_literal_delta(self) -> Option<f64> {
        self.get_name("delta")?.parse().ok()
    }

    /// Compiles `delta` and `absolute` (rules R3 and R4).
    fn compile_raise(self) -> Raise {
        self.check_mutually_exclusive(["delta", "absolute"]);
        let delta = self.compile_optional_expr("delta");
        let absolute = self.compile_optional_expr("absolute");
        match (self.read_literal_delta(), self.compiler.declarations().has_classic_deltas) {
            (Some(0.0), true) => Raise::Guaranteed,
            (Some(-1.0), true) => Raise::Nothing,
            (Some(0.0), false) => {
                if self.has("behavior") && !self.has("weight") {
                    let help = "to make the behavior win, remove `delta`; for a file in the older spelling, \
                                write `deltas=\"classic\"` on its root";
                    let problem = RawDiagnostic::new(
                        Code::ZeroDelta,
                        self.get_span("delta"),
                        "`delta=\"0\"` changes no need",
                    );
                    self.report(problem.help(help));
                }
                Raise::Nothing
            }
            _ => delta.map(Raise::Delta).or(absolute.map(Raise::Absolute)).unwrap_or(Raise::Guaranteed),
        }
    }

    fn compile_faction_test(self) -> Option<FactionTest> {
        let standing = self.get_number("faction_diff").unwrap_or(0.0) as f32;
        if !self.has("oper") && standing != 0.0 {
            self.warn_ignored(&["faction_diff"], "without `oper`");
        }
        let operator = self.get_keyword("oper")?;
        if let Some(strict) = operator.strip_suffix('=') {
            let message = format!("`{operator}` reads as `{strict}`, as in PlaneShift");
            let help = format!(
                "write `{strict}`; to let an equal standing pass, test `standing(perception)` in `condition`"
            );
            self.report(
                RawDiagnostic::new(Code::IgnoredAttribute, self.get_span("oper"), message).help(help),
            );
        }
        Some(if operator.starts_with('>') {
            FactionTest::Above(standing)
        } else {
            FactionTest::Below(standing)
        })
    }

    fn compile_interrupt_filter(self, attribute: &str) -> Vec<Name> {
        let compiler = self.compiler;
        for name in self.get_names(attribute).filter(|name| self.find(Kind::Behavior, name.text).is_none()) {
            let mut unresolved_behaviors = compiler.load_context.unresolved_behaviors.borrow_mut();
            // Deferred warnings are not in the report yet, so its limit does not bound them; the budget does.
            compiler.load_context.charge(32);
            if self.is_reportable(Code::UnresolvedName, name) && !compiler.load_context.is_exhausted() {
                let fallback_help = "add the behavior or a parent that has it, or remove the name";
                let known = compiler.visible.names(Kind::Behavior);
                let warning = compiler.load_context.build_unknown_name_problem(
                    Code::UnresolvedName,
                    "behavior",
                    name,
                    known,
                    fallback_help,
                );
                let unresolved = UnresolvedBehavior {
                    key: hash_name(name.text),
                    warning,
                    is_declared_by_some_type: false,
                    is_missing_in_concrete_type: false,
                };
                unresolved_behaviors.entry(compiler.owner).or_default().push(unresolved);
            }
        }
        self.read_labels(attribute)
    }

    fn compile_value_test(self, event: &str) -> ValueTest {
        if event == "time" {
            return ValueTest::Time(self.compile_time_pattern());
        }
        self.warn_ignored(&["random"], "on any event but `time`");
        let values = self.read_labels("value");
        if values.is_empty() { ValueTest::Any } else { ValueTest::OneOf(values) }
    }

    fn compile_time_pattern(self) -> TimePattern {
        let values = self.read_time_fields("value");
        let randoms = self.read_time_fields("random");
        let [hour, minute, year, month, day] = std::array::from_fn(|index| {
            let name = TIME_FIELDS[index];
            let random = randoms[index].map_or(0, |(_, random)| random);
            match (values[index], randoms[index]) {
                (Some((field, 0)), _) if matches!(name, "month" | "day") => {
                    self.report(RawDiagnostic::new(
                        Code::BadValue,
                        field.span,
                        format!("the {name} is counted from 1"),
                    ));
                }
                (None, Some((field, 2..))) => {
                    let message = format!("a random {name} has no effect, since `value` matches any {name}");
                    let help = "the fields are `hour,minute,year,month,day` in both";
                    self.report(RawDiagnostic::new(Code::IgnoredAttribute, field.span, message).help(help));
                }
                _ => {}
            }
            values[index].map(|(_, value)| TimeField { value, random })
        });
        TimePattern { hour, minute, year, month, day }
    }

    fn read_time_fields(&self, attribute: &str) -> [Option<(Value<'_>, u32)>; 5] {
        const HELP: &str = "write `hour,minute,year,month,day`, such as `8,30` for half past eight each day";
        let mut fields = [None; 5];
        let field_values = self.get_value(attribute).into_iter().flat_map(Value::fields).enumerate();
        for (index, field) in field_values.filter(|(_, field)| !field.text.is_empty()) {
            let Some(slot) = fields.get_mut(index) else {
                self.report_bad_value(attribute, "a time has five fields at most", HELP);
                break;
            };
            let number = field.text.parse().ok().filter(|&number| number <= MAX_TIME_FIELD);
            if number.is_none() {
                let message = format!(
                    "the {} must be a whole number up to 1,000,000, not `{}`",
                    TIME_FIELDS[index], field.text
                );
                self.report(RawDiagnostic::new(Code::BadValue, field.span, message).help(HELP));
            }
            *slot = Some((field, number.unwrap_or(1)));
        }
        fields
    }
}
