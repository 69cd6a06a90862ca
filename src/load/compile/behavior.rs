//! Compiles the settings, behaviors, routines and step handlers of a type.

use super::element_context::{ElementContext, ReadScope};
use crate::load::declarations::Kind;
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{
    Behavior, BehaviorId, Completion, LadderRank, Routine, RoutineId, Settings, StepHandler, When,
};

const MAX_TAGS: usize = 64;
const NO_LIMIT: f64 = f64::INFINITY;

impl ElementContext<'_> {
    pub fn compile_setting(self, attribute: &str, settings: &mut Settings) {
        match attribute {
            "think" => settings.think = self.read_seconds(attribute, 0.01, NO_LIMIT),
            "preemption_margin" => {
                settings.margin = self.get_number_in(attribute, 0.0, NO_LIMIT).unwrap_or(0.0)
            }
            "tags" => {
                for tag in self.get_names(attribute) {
                    if settings.tags.iter().any(|known| known == tag.text) {
                        continue;
                    } else if settings.tags.len() == MAX_TAGS {
                        // Merging unrelated parents can exceed the limit, so this bypasses the muted report.
                        let message = format!("a type has more than {MAX_TAGS} tags");
                        return self.compiler.load_context.report_problem(RawDiagnostic::new(
                            Code::Limit,
                            tag.span,
                            message,
                        ));
                    }
                    settings.tags.push(tag.text.into());
                }
            }
            "vel" => settings.vel = self.compile_optional_expr(attribute),
            "ang_vel" => settings.ang_vel = self.compile_optional_expr(attribute),
            "flies" => settings.flies = self.is_true(attribute),
            "swims" => settings.swims = self.is_true(attribute),
            "vertical_range" => {
                settings.vertical_range = self.get_number_in(attribute, 0.0, 1e9).unwrap_or(0.0) as f32
            }
            "safe_areas" => settings.avoids_safe_areas = self.get_keyword(attribute) == Some("avoid"),
            "when_invisible" => settings.when_invisible = self.is_true(attribute),
            "senses_only" => settings.senses_only = self.is_true(attribute),
            "spares" => {
                settings.spares = self.with_read_scope(ReadScope::Candidate).compile_optional_expr(attribute)
            }
            "collision" => settings.events.collision = self.read_label(attribute),
            "out_of_bounds" => settings.events.out_of_bounds = self.read_label(attribute),
            "in_bounds" => settings.events.in_bounds = self.read_label(attribute),
            "falling" => settings.events.falling = self.read_label(attribute),
            _ => debug_assert!(false, "`{attribute}` of <npctype> is not compiled"),
        }
    }

    pub fn compile_behavior(self) -> Behavior {
        let number = |attribute| self.get_number(attribute).unwrap_or(0.0);
        let min = self.get_number("min").unwrap_or(-NO_LIMIT);
        let max = self.get_number("max").unwrap_or(NO_LIMIT);
        if min > max {
            self.report_bad_value("min", "`min` is above `max`", "swap them");
        }
        let name = self.member.name;
        if self.element.children.is_empty() && !name.text.is_empty() && !self.member.extends {
            let message = format!("`{}` has no operations, so it runs until it is interrupted", name.text);
            let help = "add some; to do nothing and complete, write <nop/>";
            self.report(RawDiagnostic::new(Code::EmptyBehavior, name.span, message).help(help));
        }
        let script = self.compile_script();
        Behavior {
            name: name.text.into(),
            origin: self.build_origin(),
            initial: number("initial"),
            growth: number("growth"),
            decay: number("decay"),
            min,
            max,
            completion: match number("completion_decay") {
                -1.0 => Completion::Clear,
                drop => Completion::Drop(drop),
            },
            margin: self.get_number_in("preemption_margin", 0.0, NO_LIMIT),
            looping: self.is_true("loop"),
            resume: self.is_true("resume"),
            when_dead: self.is_true("when_dead"),
            clears_hate: self.is_true("forgives"),
            failure: self.read_label("failure"),
            interrupt: self.read_label("interrupt"),
            ladder_rank: self.compile_rung(),
            when: self.compile_when(),
            then: self.resolve_id(Kind::Behavior, "then").map(BehaviorId::at),
            script,
        }
    }

    fn compile_rung(self) -> Option<LadderRank> {
        match (self.has("ladder"), self.has("rank")) {
            (true, false) => self.require("rank", "its height on the ladder, such as 1"),
            (false, true) => self.require("ladder", "the ladder on which it has this rank"),
            _ => {}
        }
        Some(LadderRank { rank: self.get_number("rank")?, ladder: self.read_label("ladder")? })
    }

    fn compile_when(self) -> Option<When> {
        let need = self.compile_expr("need");
        let retry = self.read_seconds("retry", 0.0, NO_LIMIT);
        let Some(test) = self.compile_optional_expr("when") else {
            self.warn_ignored(&["need", "retry", "finish"], "without `when`");
            return None;
        };
        self.warn_ignored(&["initial", "growth", "decay"], "beside `when`, which sets the need");
        Some(When { test, need, retry, finish: self.is_true("finish") })
    }

    pub fn compile_routine(self) -> Routine {
        // Defaults are also checked here, in case no call omits the parameter.
        for param in self.params {
            if let Some(default) = param.default {
                self.lower_default_argument(param.kind, default);
            }
        }
        let script = self.compile_script();
        Routine { name: self.member.name.text.into(), origin: self.build_origin(), script }
    }

    pub fn compile_step(self) -> StepHandler {
        let routine = self.get_value("routine").and_then(|name| self.resolve(Kind::Routine, name));
        if routine.is_some_and(|(_, slot)| !slot.member.params.is_empty()) {
            let help = "it finds the step in the place `Step`";
            self.report_bad_value("routine", "the routine of a <step> cannot have parameters", help);
        }
        StepHandler {
            label: self.member.name.text.into(),
            origin: self.build_origin(),
            routine: RoutineId::at(routine.map_or(0, |(index, _)| index)),
            avoid_for: self.compile_expr("avoid_for"),
        }
    }
}
