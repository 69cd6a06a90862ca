//! The attributes and children that an element allows, from the vocabulary or from its declaration in a file.

use super::document::get_attribute_value;
use crate::spec::declarations::{NPCTYPE, NPCTYPES};
use crate::spec::names::{NameRole, SymbolKind};
use crate::spec::operations::{self, FAILURE, GUARD};
use crate::spec::scenario::SCENARIO;
use crate::spec::{ALLOW, AttributeSpec, ElementSpec, Kind, Presence, Value};
use crate::syntax::Element;

pub(super) static ROOTS: [&ElementSpec; 3] = [&NPCTYPES, &NPCTYPE, &SCENARIO];

/// Finds the declaration of an operation or a routine by its name.
pub(super) type CalleeLookup<'f, 'a> = &'f dyn Fn(SymbolKind, &str) -> Option<&'a Element>;

#[derive(Clone, Copy)]
pub(super) struct ElementSchema<'a> {
    /// `None` for a declared operation.
    pub spec: Option<&'static ElementSpec>,
    /// The `<operation>` or `<routine>` whose parameters it takes.
    pub callee: Option<&'a Element>,
    parent: &'static str,
    /// The element is part of a scenario, and not of a type.
    is_scenario: bool,
}

/// An attribute, built in or declared.
pub(super) struct Field<'a> {
    pub name: &'a str,
    pub kind: Kind,
    pub naming: Option<NameRole>,
    pub is_required: bool,
    pub default: Option<&'a str>,
    pub help: &'a str,
    /// The `<param>` that declares it.
    pub param: Option<&'a Element>,
}

impl<'a> ElementSchema<'a> {
    /// Returns the schema of the last of `elements`, which go from the root inward.
    pub fn from_path(elements: &[&Element], find_callee: CalleeLookup<'_, 'a>) -> Option<Self> {
        let (root, rest) = elements.split_first()?;
        rest.iter()
            .try_fold(Self::for_root(&root.name)?, |schema, child| schema.for_child(child, find_callee))
    }

    pub fn for_root(name: &str) -> Option<Self> {
        let spec = ROOTS.into_iter().find(|spec| spec.name == name);
        spec.map(|_| Self { spec, callee: None, parent: "", is_scenario: name == SCENARIO.name })
    }

    pub fn for_child(self, child: &Element, find_callee: CalleeLookup<'_, 'a>) -> Option<Self> {
        let mut schema = self.for_child_named(&child.name, find_callee)?;
        if child.name == "call" && schema.spec.is_some() {
            schema.callee =
                get_attribute_value(child, "routine").and_then(|name| find_callee(SymbolKind::Routine, name));
        }
        Some(schema)
    }

    pub fn for_child_named(self, name: &str, find_callee: CalleeLookup<'_, 'a>) -> Option<Self> {
        let parent = self.spec?;
        let is_direct_child = parent.child_specs().iter().any(|spec| spec.name == name);
        // A declared operation shadows a built-in one.
        let callee = if !is_direct_child && parent.has_script() {
            find_callee(SymbolKind::Operation, name)
        } else {
            None
        };
        let spec =
            if callee.is_some() { None } else { Some(self.child_specs().find(|spec| spec.name == name)?) };
        let is_scenario = self.is_scenario && !(parent.name == SCENARIO.name && is_definition(name));
        Some(Self { spec, callee, parent: parent.name, is_scenario })
    }

    /// The built-in elements that are allowed as children.
    pub fn child_specs(self) -> impl Iterator<Item = &'static ElementSpec> {
        let script = if self.holds_script() { operations::ALL } else { &[] };
        self.spec.map_or(&[][..], ElementSpec::child_specs).iter().chain(script).copied()
    }

    pub fn holds_script(self) -> bool {
        self.spec.is_some_and(ElementSpec::has_script)
    }

    pub fn help(self) -> &'a str {
        self.spec.map(|spec| spec.help).or_else(|| get_attribute_value(self.callee?, "help")).unwrap_or("")
    }

    pub fn iter_fields(self) -> impl Iterator<Item = Field<'a>> {
        let declared = self.params().filter_map(move |param| self.build_param_field(param));
        declared.chain(self.built_in_attributes().map(move |attribute| self.build_built_in_field(attribute)))
    }

    pub fn find_field(self, name: &str) -> Option<Field<'a>> {
        match self.params().find(|param| get_attribute_value(param, "name") == Some(name)) {
            Some(param) => self.build_param_field(param),
            None => self
                .built_in_attributes()
                .find(|attribute| attribute.name == name)
                .map(|attribute| self.build_built_in_field(attribute)),
        }
    }

    fn params(self) -> impl Iterator<Item = &'a Element> {
        self.callee.into_iter().flat_map(|callee| &callee.children).filter(|child| child.name == "param")
    }

    fn built_in_attributes(self) -> impl Iterator<Item = &'static AttributeSpec> {
        let takes_time =
            |callee| is_enabled(callee, "timed") || get_attribute_value(callee, "duration").is_some();
        let shared: &[_] = if self.callee.is_some_and(takes_time) { &[GUARD, FAILURE] } else { &[FAILURE] };
        self.spec.map_or(shared, |spec| spec.attributes).iter().copied().flatten().chain([&ALLOW])
    }

    fn build_built_in_field(self, attribute: &'static AttributeSpec) -> Field<'a> {
        let AttributeSpec { name, kind, presence, help, .. } = *attribute;
        Field {
            name,
            kind,
            // The shared attributes of declared operations are the same as those of `<call>`.
            naming: self.spec.unwrap_or(&operations::CALL).get_name_role(
                attribute,
                self.parent,
                self.is_scenario,
            ),
            is_required: presence == Presence::Required,
            default: if let Presence::Default(text) = presence { Some(text) } else { None },
            help,
            param: None,
        }
    }

    fn build_param_field(self, param: &'a Element) -> Option<Field<'a>> {
        let is_routine = self.spec.is_some();
        let default = get_attribute_value(param, "default");
        Some(Field {
            name: get_attribute_value(param, "name")?,
            kind: get_param_kind(param, is_routine),
            naming: (get_attribute_value(param, "type") == Some("npctype"))
                .then_some(NameRole::Uses(&[SymbolKind::Type])),
            is_required: if is_routine { default.is_none() } else { is_enabled(param, "required") },
            default,
            help: get_attribute_value(param, "help").unwrap_or(""),
            param: Some(param),
        })
    }
}

impl<'a> Field<'a> {
    pub fn list_keywords(&self) -> Vec<&'a str> {
        match (self.kind, self.param) {
            (Kind::Bool | Kind::Flag, _) => vec!["yes", "no"],
            (_, Some(param)) => get_attribute_value(param, "values")
                .iter()
                .flat_map(|values| values.split(','))
                .map(str::trim)
                .collect(),
            _ if self.name == ALLOW.name => crate::syntax::Code::ALL
                .iter()
                .filter(|code| !code.is_error())
                .map(|code| code.name())
                .collect(),
            (Kind::Keyword(words) | Kind::Keywords(words), _) => words.to_vec(),
            _ => Vec::new(),
        }
    }
}

/// Whether an element of this name, directly in the root, defines something for other files.
pub(super) fn is_definition(name: &str) -> bool {
    NPCTYPES.child_specs().iter().any(|spec| spec.name == name)
}

pub(super) fn get_param_kind(param: &Element, is_routine: bool) -> Kind {
    match get_attribute_value(param, "type").map(str::to_ascii_lowercase).as_deref() {
        Some("place" | "target") => Kind::Place,
        Some("number") => Kind::Expression,
        Some("bool") => Kind::Flag,
        Some("keyword") => Kind::Keyword(&[]),
        _ if is_routine => Kind::Expression,
        _ => Kind::Text,
    }
}

pub(super) fn is_enabled(element: &Element, attribute: &str) -> bool {
    element
        .find_attribute(attribute)
        .is_some_and(|attribute| Value::from_attribute(attribute).parse_bool().unwrap_or(false))
}
