//! Reads `<expect>` and the temporal assertions.
//!
//! A misspelled name makes a positive assertion fail, but a negative assertion would always pass. The names
//! in negative assertions are therefore validated here.

use std::time::Duration;

use super::context::{Context, EntityKind};
use super::values::{ReaderExt, find_known_name, format_attributes, read_door_state, unknown_name_problem};
use crate::Name;
use crate::sandbox::assertions::{
    Assertion, BodyTest, Check, Kind, NpcTest, Pattern, PositionTest, Range, Rule, Subjects,
    TemporalAssertion, Test, Window,
};
use crate::sandbox::timeline::Switch;
use crate::sandbox::trace::{ACTIONS, Number};
use crate::sandbox::world::entities::{ActorSet, PositionRef};
use crate::sandbox::world::geometry::Zone;
use crate::spec::{ALLOW, Reader, Value};
use crate::syntax::{Code, RawDiagnostic};
use crate::table::NpcType;

const WHOLE_RUN: Window = Window { from: Duration::ZERO, to: Duration::MAX };

pub(super) fn read_check(context: &Context<'_>, element: Reader<'_>) -> Option<Check> {
    reject_unknown_attributes(context, element);
    let mut assertions = Vec::new();
    // An empty attribute is significant, and the reader hides it, so iterate over the raw element.
    for attribute in element
        .element
        .attributes
        .iter()
        .filter(|attribute| element.spec.find_attribute(&attribute.name).is_some())
    {
        let attribute_value = Value::from_attribute(attribute);
        for (value, test) in read_tests(context, element, attribute_value) {
            let limit = |name, label| {
                element.read_non_negative(name).map(|distance| format!(" {label} {} m", Number(distance)))
            };
            let limit = match attribute_value.attribute {
                "near" => limit("within", "within"),
                "far" => limit("beyond", "beyond"),
                _ => None,
            };
            let wording =
                format!("{}=\"{}\"{}", attribute_value.attribute, value.text, limit.unwrap_or_default());
            let span = if value.text.is_empty() { attribute.name_span } else { value.span };
            assertions.push(Assertion { span, source_text: wording, test });
        }
    }
    for (attribute, required) in
        [("within", &["near"][..]), ("beyond", &["far"]), ("place", &["near", "far", "inside", "outside"])]
    {
        if element.has(attribute) && !required.iter().any(|other| element.has(other)) {
            element.report_bad_value(
                attribute,
                format!("`{attribute}` checks nothing by itself"),
                format!("add `{}`", required[0]),
            );
        }
    }
    let subjects = context.read_subjects(element)?;
    let count = element.get_value("count").and_then(|count| Some((element.read_range(count)?, count.span)));
    if !matches!(subjects, Subjects::Actors(_)) {
        let applies_to_group = |test: &Test| {
            matches!(test, Test::Meter(..) | Test::Var(..) | Test::Leader(_) | Test::Position(None, _))
        };
        for span in assertions
            .iter()
            .filter(|assertion| !applies_to_group(&assertion.test))
            .map(|assertion| assertion.span)
            .chain(count.map(|count| count.1))
        {
            let problem = RawDiagnostic::new(
                Code::BadValue,
                span,
                "a group has only `meters`, `vars`, `leader`, and its home's place",
            );
            element.report(problem.help("to check each member, name them in `npc`"));
        }
    }
    Some(Check { subjects, count, assertions })
}

/// An unknown attribute is a warning elsewhere. Here it is an error, because it would be a check that never
/// runs.
fn reject_unknown_attributes(context: &Context<'_>, element: Reader<'_>) {
    let attributes = element.element.attributes.iter();
    for unknown_attribute in attributes.filter(|attribute| {
        attribute.name != ALLOW.name && element.spec.find_attribute(&attribute.name).is_none()
    }) {
        context.report.borrow_mut().allow(Code::UnknownAttribute, unknown_attribute.name_span);
        let name = Value {
            attribute: &unknown_attribute.name,
            text: &unknown_attribute.name,
            span: unknown_attribute.name_span,
        };
        element.report(unknown_name_problem(
            name,
            "expectation",
            element.spec.all_attributes().map(|spec| spec.name),
        ));
    }
}

/// Returns the tests of one attribute, each with its source text.
fn read_tests<'v>(context: &Context<'_>, element: Reader<'v>, value: Value<'v>) -> Vec<(Value<'v>, Test)> {
    let name = |value: Value<'_>| Name::new(value.text);
    let each_pair = |test: &dyn Fn(Name, Value<'v>) -> Option<Test>| {
        let items = value
            .items()
            .filter(|item| item.text.split_once('=').is_some_and(|(name, _)| !name.trim().is_empty()));
        let pairs = items.zip(element.read_pairs(value.attribute));
        pairs.filter_map(|(item, (left, right))| Some((item, test(name(left), right)?))).collect()
    };
    match value.attribute {
        "needs" => each_pair(&|name, range| Some(Test::Npc(NpcTest::Need(name, element.read_range(range)?)))),
        "meters" => each_pair(&|name, range| Some(Test::Meter(name, element.read_range(range)?))),
        "vars" => each_pair(&|name, range| Some(Test::Var(name, element.read_range(range)?))),
        "levels" => each_pair(&|meter, level| Some(Test::Npc(NpcTest::Level(meter, name(level))))),
        "texts" => each_pair(&|variable, text| Some(Test::Npc(NpcTest::Text(variable, name(text))))),
        "unknown" => value.items().map(|place| (place, Test::Npc(NpcTest::Unknown(name(place))))).collect(),
        "known" => {
            let known = |item: Value<'v>| {
                let (place, id) =
                    item.text.split_once('=').map_or((item.text, None), |(place, id)| (place, Some(id)));
                let entity =
                    id.and_then(|id| context.resolve_actor(element, item.slice(id.trim()), EntityKind::Any));
                (item, Test::Npc(NpcTest::Known(place.trim().into(), entity)))
            };
            value.items().map(known).collect()
        }
        _ => read_single_test(context, element, value).map(|test| (value, test)).into_iter().collect(),
    }
}

fn read_single_test(context: &Context<'_>, element: Reader<'_>, value: Value<'_>) -> Option<Test> {
    let read_names = || value.items().map(|item| Name::new(item.text)).collect();
    let non_empty = Some(value).filter(|value| !value.text.is_empty());
    let entity = || non_empty.and_then(|id| context.resolve_actor(element, id, EntityKind::Any));
    let flag = || element.ok_or_report(value.parse_bool());
    let position_test = |test| Test::Position(element.read_name("place"), test);
    Some(match value.attribute {
        "running" => Test::Npc(NpcTest::Running(read_names(), true)),
        "not_running" => {
            for name in value.items() {
                check_name_is_declared(context, element, name, Kind::Start);
            }
            Test::Npc(NpcTest::Running(read_names(), false))
        }
        "hate" => {
            let entry = |(id, range)| {
                context.resolve_actor(element, id, EntityKind::Any).zip(element.read_range(range))
            };
            Test::Npc(NpcTest::Hate(element.read_pairs("hate").into_iter().filter_map(entry).collect()))
        }
        "target" => Test::Npc(NpcTest::Target(entity())),
        "type" => Test::Npc(NpcTest::Type(value.text.into())),
        "owner" => Test::Npc(NpcTest::Owner(entity())),
        "asleep" => Test::Npc(NpcTest::Asleep(flag()?)),
        "leader" => Test::Leader(entity()),
        "near" => position_test(PositionTest::Near(
            read_position_ref(context, element, value)?,
            element.read_non_negative("within")?,
        )),
        "far" => position_test(PositionTest::Far(
            read_position_ref(context, element, value)?,
            element.read_non_negative("beyond")?,
        )),
        "inside" | "outside" => position_test(PositionTest::Inside(
            read_zones(context, element, value)?,
            value.attribute == "inside",
        )),
        "heading" => Test::Body(BodyTest::Heading(element.read_range(value)?)),
        "looking" => Test::Body(BodyTest::Looking(
            non_empty.and_then(|reference| read_position_ref(context, element, reference)),
        )),
        "speed" => Test::Body(BodyTest::Speed(element.read_range(value)?)),
        "hp" => Test::Body(BodyTest::Hp(element.read_range(value)?)),
        "alive" => Test::Body(BodyTest::Alive(flag()?)),
        "invisible" => Test::Body(BodyTest::Invisible(flag()?)),
        "held" => Test::Body(BodyTest::Held(flag()?)),
        "state" => Test::Body(BodyTest::Door(read_door_state(element)?)),
        "present" => Test::Present(flag()?),
        _ => return None,
    })
}

fn read_position_ref(context: &Context<'_>, element: Reader<'_>, value: Value<'_>) -> Option<PositionRef> {
    if value.text.contains(',') {
        element.ok_or_report(value.parse_point()).map(|point| PositionRef::Point(point.into()))
    } else {
        context.resolve_actor(element, value, EntityKind::Any).map(PositionRef::Actor)
    }
}

fn read_zones(context: &Context<'_>, element: Reader<'_>, id: Value<'_>) -> Option<Vec<Zone>> {
    let map = &context.map;
    let name = Name::new(id.text);
    match (map.regions.get(&name), context.switches.get(&name)) {
        (Some(zones), _) => Some(zones.clone()),
        (None, Some(&Switch::SafeArea(index))) => Some(vec![map.safe_areas[index].zone]),
        _ => {
            let known = map.regions.keys().chain(map.safe_areas.iter().map(|safe| &safe.id));
            element.report(unknown_name_problem(id, "region or safe area", known.map(Name::as_str)));
            None
        }
    }
}

pub(super) fn read_temporal_assertion(
    context: &Context<'_>,
    element: Reader<'_>,
) -> Option<TemporalAssertion> {
    let name = element.spec.name;
    if !matches!(name, "happened" | "never" | "in_order" | "always" | "eventually") {
        return None;
    }
    let window = read_window(context, element, WHOLE_RUN);
    let actors = || element.has("npc").then(|| context.read_actors(element, "npc", EntityKind::Character));
    let (rule, is_empty) = match name {
        "happened" | "never" => {
            let pattern = read_pattern(context, element, None, WHOLE_RUN);
            let times = if name == "never" {
                Range { min: 0.0, max: 0.0 }
            } else {
                element.read_range(element.get_value("times")?)?
            };
            (Rule::Happened(Box::new(pattern), times), times.min <= 0.0 && times.max.is_infinite())
        }
        "in_order" => {
            let patterns: Vec<_> =
                element.children().map(|child| read_pattern(context, child, actors(), window)).collect();
            (Rule::InOrder(patterns), element.element.children.is_empty())
        }
        _ => {
            let check = read_check(context, element)?;
            let is_empty = check.assertions.is_empty() && !context.report.borrow().has_errors();
            (if name == "always" { Rule::Always(check) } else { Rule::Eventually(check) }, is_empty)
        }
    };
    let span = element.element.span;
    if is_empty {
        element.report(RawDiagnostic::new(
            Code::MissingAttribute,
            span,
            format!("this <{name}> asks nothing, so it cannot fail"),
        ));
    }
    Some(TemporalAssertion { span, fingerprint: element.element.compute_fingerprint(), window, rule })
}

fn read_window(context: &Context<'_>, element: Reader<'_>, outer: Window) -> Window {
    let from = context.read_run_time(element, "from").unwrap_or_default().max(outer.from);
    let to = element.read_duration("to").unwrap_or(Duration::MAX).min(outer.to);
    if from > to {
        element.report_bad_value(
            "to",
            "`to` is before `from`",
            "they are the first and the last time that count",
        );
    }
    Window { from, to }
}

fn read_pattern(
    context: &Context<'_>,
    element: Reader<'_>,
    actors: Option<ActorSet>,
    window: Window,
) -> Pattern {
    reject_unknown_attributes(context, element);
    let mut kinds = Kind::ALL.into_iter().filter(|(attribute, _)| element.has(attribute));
    let kind = kinds.next();
    if let Some((second, _)) = kinds.next() {
        element.report_bad_value(
            second,
            "a pattern is for one kind of record",
            "write another element for this one",
        );
    } else if kind.is_none() && !element.has("containing") {
        let problem = RawDiagnostic::new(
            Code::MissingAttribute,
            element.element.span,
            "the pattern names no kind of record",
        );
        element
            .report(problem.help("add one attribute such as `start`, `perceive`, `command` or `containing`"));
    }
    for (detail, owner) in [("type", "perceive"), ("source", "perceive"), ("verdict", "decision")] {
        if element.has(detail) && !element.has(owner) {
            element.report_bad_value(
                detail,
                format!("`{detail}` goes only with `{owner}`"),
                "`containing` can match any text of a line",
            );
        }
    }
    Pattern {
        span: element.element.span,
        source_text: format_attributes(element.element, &["times"]).trim_start().into(),
        actors: element
            .has("npc")
            .then(|| context.read_actors(element, "npc", EntityKind::Character))
            .or(actors),
        kind: kind.map(|(_, kind)| kind),
        names: kind
            .map(|(attribute, kind)| read_pattern_names(context, element, attribute, kind))
            .unwrap_or_default(),
        perception_type: element.read_name("type"),
        sources: element.has("source").then(|| context.read_actors(element, "source", EntityKind::Any)),
        verdicts: element.get_keywords("verdict"),
        containing: element.get_name("containing").map(String::from),
        window: read_window(context, element, window),
    }
}

fn read_pattern_names(context: &Context<'_>, element: Reader<'_>, attribute: &str, kind: Kind) -> Vec<Name> {
    match kind {
        _ if element.get_name(attribute) == Some("*") => Vec::new(),
        Kind::Say | Kind::Fault => element.read_name(attribute).into_iter().collect(),
        Kind::Hit => context
            .read_actors(element, attribute, EntityKind::Character)
            .iter()
            .map(|actor| context.entities.id(actor).into())
            .collect(),
        _ => {
            let mut names = Vec::new();
            for name in element.get_names(attribute) {
                check_name_is_declared(context, element, name, kind);
                names.push(name.text.into());
            }
            names
        }
    }
}

/// Reports `name` if no type can produce a record of `kind` with that name.
fn check_name_is_declared(context: &Context<'_>, element: Reader<'_>, name: Value<'_>, kind: Kind) {
    // The user's own types first, for the suggestion.
    let types = context.libraries.iter().flat_map(|library| library.table().types.iter().rev());
    let collect_names =
        |names: fn(&NpcType) -> Vec<&str>| types.clone().flat_map(|npc_type| names(npc_type)).collect();
    let (category, known_names): (_, Vec<&str>) = match kind {
        _ if context.libraries.is_empty() => return,
        Kind::Start | Kind::Resume | Kind::Interrupt | Kind::Complete | Kind::Fail => (
            "behavior",
            collect_names(|npc_type| {
                npc_type.behaviors.iter().map(|behavior| behavior.name.as_str()).collect()
            }),
        ),
        Kind::Call => (
            "routine",
            collect_names(|npc_type| npc_type.routines.iter().map(|routine| routine.name.as_str()).collect()),
        ),
        Kind::Perceive => (
            "reaction to",
            collect_names(|npc_type| {
                npc_type.reactions.iter().map(|reaction| reaction.event.as_str()).collect()
            }),
        ),
        Kind::Decision => (
            "decision",
            collect_names(|npc_type| {
                npc_type.decisions.iter().map(|decision| decision.name.as_str()).collect()
            }),
        ),
        Kind::Trigger => (
            "trigger",
            collect_names(|npc_type| {
                npc_type.triggers.iter().map(|trigger| trigger.name().as_str()).collect()
            }),
        ),
        Kind::Brain => ("type", collect_names(|npc_type| vec![&npc_type.name])),
        Kind::Command => (
            "command",
            ACTIONS
                .into_iter()
                .filter(|&action| action != "custom")
                .chain(context.operation_names())
                .collect(),
        ),
        Kind::Animate | Kind::Say | Kind::Hit | Kind::Fault => return,
    };
    find_known_name(element, name, category, known_names.into_iter());
}
