//! Compiles attributes in which `$variables` are expanded.

use super::element_context::ElementContext;
use crate::load::declarations::Kind;
use crate::spec::Value;
use crate::spec::expressions::has_variables;
use crate::table::{Flag, Text, TextId};

impl ElementContext<'_> {
    pub fn compile_text(self, attribute: &str) -> Option<Text> {
        self.get_value(attribute).map(|value| self.lower_text(value))
    }

    pub fn compile_text_or_empty(self, attribute: &str) -> Text {
        self.compile_text(attribute).unwrap_or_else(|| Text::Plain("".into()))
    }

    pub fn lower_text(self, value: Value<'_>) -> Text {
        let text = value.text;
        if !has_variables(text) {
            return Text::Plain(text.into());
        }
        let sole_variable = text.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
        if let Some((name, (index, _))) =
            sole_variable.and_then(|name| Some((name, self.find(Kind::Text, name)?)))
        {
            return Text::Var(TextId::at(index), name.into());
        }
        for rest in text.split("${").skip(1) {
            match rest.split_once('}') {
                Some((name, _)) => self.check_variable(value.slice(name)),
                None => self
                    .report(value.make_expected_error("text in which every `${` is closed").help("add `}`")),
            }
        }
        Text::Template(text.into())
    }

    fn check_variable(self, name: Value<'_>) {
        if self.find(Kind::Text, name.text).is_none() && self.find(Kind::Var, name.text).is_none() {
            let known =
                [Kind::Text, Kind::Var].into_iter().flat_map(|kind| self.compiler.visible.names(kind));
            self.report_unknown("variable", name, known, "`${…}` holds the name of a <var>");
        }
    }

    pub fn compile_flag(self, attribute: &str) -> Flag {
        self.get_value(attribute).map_or(Flag::Fixed(false), |value| self.lower_flag(value))
    }

    pub fn lower_flag(self, value: Value<'_>) -> Flag {
        match self.lower_text(value) {
            Text::Plain(_) => Flag::Fixed(self.ok_or_report(value.parse_bool()).unwrap_or(false)),
            Text::Var(..) | Text::Template(_) => Flag::Template(value.text.into()),
        }
    }
}
