//! Compiles `<operation>` and `<event>`, which declare the game's own operations and events.

use super::checks::{check_xml_name, parse_expression, read_params};
use super::context::LoadContext;
use super::definitions::Definition;
use crate::spec::declarations::{EVENT, OPERATION, OPERATION_PARAM};
use crate::spec::{Reader, operations};
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{
    DeclaredEvent, DurationKind, Name, Operation, OperationParam, OperationParamKind, TargetKind, Time,
};

pub(super) fn compile_event(definition: &Definition<'_>, context: &LoadContext<'_>) -> DeclaredEvent {
    let types = context.read_element(definition.element, &EVENT).get_names("types");
    DeclaredEvent {
        element_span: definition.element.full_span,
        types: types.map(|name| name.text.into()).collect(),
    }
}

pub(super) fn compile_operation(
    definition: &Definition<'_>,
    is_shipped: bool,
    context: &LoadContext<'_>,
) -> Operation {
    let name = definition.name.text;
    let reader = context.read_element(definition.element, &OPERATION);
    if operations::is_reserved(name) {
        let problem =
            RawDiagnostic::new(Code::DuplicateName, definition.name.span, format!("<{name}> is built in"));
        context.report_problem(problem.help("give the operation another name"));
    } else if let Some(spec) = operations::ALL
        .iter()
        .find(|spec| spec.name == name)
        .filter(|spec| !context.hidden_operations.borrow().contains(&spec.name))
    {
        context.hidden_operations.borrow_mut().push(spec.name);
    }
    check_xml_name(reader);
    let lasts = match (reader.get_number_in("duration", 0.0, f64::INFINITY), reader.is_true("timed")) {
        (Some(seconds), _) if seconds > 0.0 => DurationKind::Fixed(Time::from_seconds(seconds)),
        (_, true) => DurationKind::UntilAnswered,
        _ => DurationKind::Instant,
    };
    if lasts == DurationKind::Instant {
        reader.warn_ignored(&["in_passing"], "on an operation that takes no time");
    }
    let params = read_params(definition.element, &OPERATION_PARAM, &["failure", "timeout", "until"], context);
    Operation {
        name: name.into(),
        element_span: definition.element.full_span,
        help: reader.get_name("help").unwrap_or("").into(),
        is_shipped,
        duration: lasts,
        is_allowed_in_reactions: reader.is_true("in_passing"),
        needs_target: reader.get_keyword("needs_target").map(|kind| match kind {
            "character" => TargetKind::Character,
            "item" => TargetKind::Item,
            _ => TargetKind::Any,
        }),
        needs_group: reader.is_true("needs_group"),
        params: params
            .into_iter()
            .map(|(name, element)| {
                compile_param(
                    name.text,
                    Reader::unchecked(element, &OPERATION_PARAM, &context.report),
                    context,
                )
            })
            .collect(),
    }
}

fn compile_param(name: &str, reader: Reader<'_>, context: &LoadContext<'_>) -> OperationParam {
    let words = || reader.get_names("values").map(|word| word.text);
    let kind = match reader.get_keyword("type") {
        Some("number") => OperationParamKind::Number,
        Some("bool") => OperationParamKind::Bool,
        Some("place") => OperationParamKind::Place,
        Some("target") => OperationParamKind::Target,
        Some("npctype") => OperationParamKind::NpcType,
        Some("resource") => OperationParamKind::Resource,
        Some("keyword") if words().next().is_some() => {
            OperationParamKind::Keyword(words().map(Name::new).collect())
        }
        Some("keyword") => {
            reader.report_bad_value(
                "type",
                "a `keyword` needs words to choose from",
                "list them in `values`",
            );
            OperationParamKind::Text
        }
        _ => OperationParamKind::Text,
    };
    if reader.get_keyword("type").is_some_and(|kind| kind != "keyword") {
        reader.warn_ignored(&["values"], "without `type=\"keyword\"`");
    }
    if kind != OperationParamKind::Number {
        reader.warn_ignored(&["min"], "without `type=\"number\"`");
    }
    let required = reader.is_true("required");
    if required {
        reader.warn_ignored(&["default"], "on a required parameter");
    }
    // An invalid default is dropped, so that it is not reported again at every use.
    let default = reader.get_value("default").filter(|&default| match &kind {
        OperationParamKind::Number => {
            reader.ok_or_report(parse_expression(default, context.sources)).is_some()
        }
        OperationParamKind::Bool => reader.ok_or_report(default.parse_bool()).is_some(),
        OperationParamKind::Keyword(words) => {
            reader.ok_or_report(default.parse_keyword(words.iter().map(Name::as_str))).is_some()
        }
        _ => true,
    });
    OperationParam {
        name: name.into(),
        help: reader.get_name("help").unwrap_or("").into(),
        kind,
        default: default.map(|default| default.text.into()),
        min: reader.get_number("min"),
        required,
    }
}
