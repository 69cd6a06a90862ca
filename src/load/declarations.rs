//! Reads the declarations of one type, before inheritance and name resolution.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::checks::read_params;
use super::context::{LoadContext, get_attribute};
use super::definitions::Definition;
use super::identity;
use crate::expr::{self, Ast};
use crate::spec::declarations::{NPCTYPE, ROUTINE_PARAM};
use crate::spec::{ElementSpec, Presence, Reader, Value};
use crate::syntax::{Code, Element, RawDiagnostic};
use crate::table::{Name, RoutineParamKind, Scope, TypeId, hash_name};

#[derive(Clone)]
pub(super) struct TypeDeclarations<'a> {
    pub name: Name,
    pub element: &'a Element,
    pub template: bool,
    pub has_classic_deltas: bool,
    pub members: Vec<Arc<Member<'a>>>,
    /// The names of the places that the type writes or declares.
    pub places: Vec<&'a str>,
    /// The usable parents, filled in by `parents::link`.
    pub parents: Vec<TypeId>,
    /// True if a parent is unknown, cyclic or too deep, or a syntax error may have hidden one.
    pub has_unusable_parent: bool,
    pub is_parent: bool,
}

/// One declaration of a type. It overrides an earlier one with the same `kind` and `key`.
pub(super) struct Member<'a> {
    pub kind: Kind,
    pub key: u64,
    pub name: Value<'a>,
    pub element: &'a Element,
    pub spec: &'static ElementSpec,
    pub owner: TypeId,
    /// The explicit `scope` attribute of a variable or a meter.
    pub scope: Option<Scope>,
    pub params: Vec<Param<'a>>,
    pub extends: bool,
    /// On the first of a type's reactions with one identity, the number of such reactions. Otherwise 0.
    pub duplicate_count: u64,
    /// The budget units that recompiling the member costs.
    pub cost: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// An inherited attribute of `<npctype>`.
    Setting,
    Behavior,
    Reaction,
    Trigger,
    Regard,
    Routine,
    Var,
    Text,
    Meter,
    Sense,
    Decision,
    Interest,
    Step,
    /// An element that occurs at most once in a type: `<hate>`, `<voice>` or `<footsteps>`.
    Single,
}

impl Kind {
    pub const COUNT: usize = Self::Single as usize + 1;

    pub fn noun(self) -> &'static str {
        match self {
            Self::Setting => "setting",
            Self::Behavior => "behavior",
            Self::Reaction => "reaction",
            Self::Trigger => "trigger",
            Self::Regard => "regard",
            Self::Routine => "routine",
            Self::Var => "number variable",
            Self::Text => "text variable",
            Self::Meter => "meter",
            Self::Sense => "sense",
            Self::Decision => "decision",
            Self::Interest => "interest map",
            Self::Step => "step",
            Self::Single => "element",
        }
    }

    /// The maximum number of members of this kind in one type. It fits the kind's id type.
    pub fn limit(self) -> usize {
        match self {
            Self::Behavior | Self::Trigger | Self::Regard => 1024,
            Self::Sense => 32,
            Self::Reaction => 16_384,
            _ => 4096,
        }
    }
}

/// A routine's `<param>`.
#[derive(Clone, Copy)]
pub(super) struct Param<'a> {
    pub name: &'a str,
    pub kind: RoutineParamKind,
    pub default: Option<Value<'a>>,
}

impl<'a> Param<'a> {
    /// Returns the name, kind and default, which an overriding routine must keep.
    pub fn signature(&self) -> (&'a str, RoutineParamKind, Option<&'a str>) {
        (self.name, self.kind, self.default.map(|default| default.text))
    }
}

pub(super) fn read_type<'a>(
    definition: &Definition<'a>,
    id: TypeId,
    context: &LoadContext<'_>,
) -> TypeDeclarations<'a> {
    let element = definition.element;
    let reader = context.read_element(element, &NPCTYPE);
    let mut members = read_settings(element, id);
    let mut places = Vec::new();
    for child in &element.children {
        if let Some(spec) = NPCTYPE.child_specs().iter().find(|spec| spec.name == child.name) {
            members.extend(read_member(child, spec, id, context));
            places.extend(get_declared_place(child, spec));
            collect_destinations(child, &mut places);
        }
    }
    disambiguate_duplicates(&mut members, context);
    TypeDeclarations {
        name: definition.name.text.into(),
        element,
        template: reader.is_true("template"),
        has_classic_deltas: reader
            .get_keyword("deltas")
            .map_or(definition.has_classic_deltas, |deltas| deltas == "classic"),
        members: members.into_iter().map(Arc::new).collect(),
        places,
        parents: Vec::new(),
        // If the tag is malformed or unclosed, parents or declarations may be missing.
        has_unusable_parent: !context.is_reportable(Code::UnknownName, element.span),
        is_parent: false,
    }
}

impl<'a> Member<'a> {
    fn new(
        kind: Kind,
        name: Value<'a>,
        element: &'a Element,
        spec: &'static ElementSpec,
        owner: TypeId,
    ) -> Self {
        let cost = if kind == Kind::Setting { estimate_text_cost(name.text) } else { estimate_cost(element) };
        Self {
            kind,
            key: hash_name(name.text),
            name,
            element,
            spec,
            owner,
            scope: None,
            params: Vec::new(),
            extends: false,
            duplicate_count: 0,
            cost,
        }
    }
}

fn read_settings(element: &Element, id: TypeId) -> Vec<Member<'_>> {
    let values = NPCTYPE.all_attributes().filter_map(|attribute| get_attribute(element, attribute.name));
    values
        .filter(|value| !matches!(value.attribute, "name" | "parent" | "template" | "deltas"))
        .map(|value| Member {
            key: hash_name(value.attribute),
            ..Member::new(Kind::Setting, value, element, &NPCTYPE, id)
        })
        .collect()
}

fn read_member<'a>(
    element: &'a Element,
    spec: &'static ElementSpec,
    id: TypeId,
    context: &LoadContext<'_>,
) -> Option<Member<'a>> {
    let reader = context.read_element(element, spec);
    let tag = Value { attribute: "name", text: spec.name, span: element.span };
    // A member without a name is already reported. It is still compiled, to find its other problems.
    let read_name = |attribute| get_attribute(element, attribute).unwrap_or(Value { text: "", ..tag });
    let (kind, name) = match spec.name {
        "place" | "empty" => return None,
        "behavior" => (Kind::Behavior, read_name("name")),
        "react" => (Kind::Reaction, read_name("event")),
        "trigger" => (Kind::Trigger, read_name("name")),
        "regard" => (Kind::Regard, read_name("tag")),
        "routine" => (Kind::Routine, read_name("name")),
        "var" if element.find_attribute("text").is_some() => (Kind::Text, read_name("name")),
        "var" => (Kind::Var, read_name("name")),
        "meter" => (Kind::Meter, read_name("name")),
        "decision" => (Kind::Decision, read_name("name")),
        "interest" => (Kind::Interest, read_name("name")),
        "step" => (Kind::Step, read_name("label")),
        "hate" | "voice" | "footsteps" => (Kind::Single, tag),
        _ => (Kind::Sense, get_attribute(element, "name").unwrap_or(tag)),
    };
    let mut member = Member::new(kind, name, element, spec, id);
    member.extends = spec.find_attribute("extend").is_some() && reader.is_true("extend");
    match kind {
        Kind::Reaction => member.key = identity::hash_reaction(element, context),
        Kind::Routine => member.params = read_routine_params(element, context),
        Kind::Var | Kind::Text | Kind::Meter => {
            check_identifier(name, context);
            member.scope = reader.get_keyword("scope").map(parse_scope);
        }
        _ => {}
    }
    Some(member)
}

pub(super) fn parse_scope(keyword: &str) -> Scope {
    match keyword {
        "group" => Scope::Group,
        "world" => Scope::World,
        _ => Scope::Npc,
    }
}

/// Gives distinct keys to reactions with the same identity, because reactions of one type never override each
/// other. Warns about any other member that is declared twice.
fn disambiguate_duplicates(members: &mut [Member<'_>], context: &LoadContext<'_>) {
    let mut first_indices = FxHashMap::default();
    for index in 0..members.len() {
        let Member { kind, key, name, .. } = members[index];
        let first = *first_indices.entry((kind, key)).or_insert(index);
        if kind == Kind::Reaction {
            members[index].key = get_duplicate_key(key, members[first].duplicate_count);
            members[first].duplicate_count += 1;
        } else if first != index && kind != Kind::Decision && !name.text.is_empty() {
            let message = format!("this type declares the {} `{}` twice", kind.noun(), name.text);
            let help = match kind {
                Kind::Sense => "give each its own `name`; as it is, only the later one counts",
                _ => "rename or remove one; as it is, only the later one counts",
            };
            let problem = RawDiagnostic::new(Code::DeclaredTwice, name.span, message).help(help);
            context.report_problem(problem.with_related(members[first].name.span, "the first is here"));
        }
    }
}

/// Returns the key of a reaction that follows `occurrence` others with the same `identity` in its type.
pub(super) fn get_duplicate_key(identity: u64, occurrence: u64) -> u64 {
    if occurrence == 0 { identity } else { identity::combine_hashes(identity, occurrence) }
}

/// Reports `name` if it is not a valid identifier in expressions.
fn check_identifier(name: Value<'_>, context: &LoadContext<'_>) {
    let is_identifier = matches!(expr::parse(name.text), Ok(Ast::Name(word)) if word == name.text);
    if !name.text.is_empty() && (!is_identifier || name.text.starts_with('$')) {
        let message = format!("`{}` cannot be written as a name in an expression", name.text);
        let help = "begin with a letter, go on with letters, digits and `_`, and avoid `and`, `or`, `not`, `true` and `false`";
        context.report_problem(RawDiagnostic::new(Code::BadValue, name.span, message).help(help));
    }
}

fn read_routine_params<'a>(routine: &'a Element, context: &LoadContext<'_>) -> Vec<Param<'a>> {
    let param = |(name, element): (Value<'a>, &'a Element)| {
        check_identifier(name, context);
        let kind = match Reader::unchecked(element, &ROUTINE_PARAM, &context.report).get_keyword("type") {
            Some("place") => RoutineParamKind::Place,
            _ => RoutineParamKind::Number,
        };
        Param { name: name.text, kind, default: get_attribute(element, "default") }
    };
    read_params(routine, &ROUTINE_PARAM, &["routine", "timeout", "until"], context)
        .into_iter()
        .map(param)
        .collect()
}

/// Returns the `name` of a `<place>`, or the `remember` place of a reaction or a sense.
fn get_declared_place<'a>(element: &'a Element, spec: &ElementSpec) -> Option<&'a str> {
    let attribute = spec.find_attribute(if spec.name == "place" { "name" } else { "remember" })?;
    match (get_attribute(element, attribute.name), attribute.presence) {
        (Some(value), _) => Some(value.text),
        (None, Presence::Default(text)) => Some(text),
        (None, _) => None,
    }
}

fn collect_destinations<'a>(element: &'a Element, places: &mut Vec<&'a str>) {
    if matches!(element.name.as_str(), "locate" | "copy_locate") {
        places.extend(get_attribute(element, "destination").map(|value| value.text));
    }
    for child in &element.children {
        collect_destinations(child, places);
    }
}

pub(super) fn estimate_cost(element: &Element) -> usize {
    let attributes: usize =
        element.attributes.iter().map(|attribute| estimate_text_cost(&attribute.value)).sum();
    48 + attributes + element.children.iter().map(estimate_cost).sum::<usize>()
}

fn estimate_text_cost(text: &str) -> usize {
    8 + text.len()
}
