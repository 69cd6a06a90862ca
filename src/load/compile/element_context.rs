//! The element being compiled, with everything that its attributes can refer to.

use std::ops::Deref;

use super::compiler::Compiler;
use crate::load::declarations::{Kind, Member, Param};
use crate::load::identity;
use crate::load::layout::Slot;
use crate::spec::{Reader, Value};
use crate::syntax::{Code, RawDiagnostic, Span};
use crate::table::{BUILT_IN_PLACES, Name, Origin, RoutineParamKind, StoredPlace, Time, Var};

#[derive(Clone, Copy)]
pub(super) struct ElementContext<'s> {
    pub compiler: &'s Compiler<'s>,
    pub reader: Reader<'s>,
    /// The declaration that is or contains the element.
    pub member: &'s Member<'s>,
    pub params: &'s [Param<'s>],
    pub read_scope: ReadScope,
    /// The overridden variable, which the name `inherited` refers to.
    pub inherited: Option<&'s Var>,
}

/// What the expressions of an attribute may read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ReadScope {
    /// Only number variables and `random()`, for values that are evaluated at spawn.
    Variables,
    Standard,
    /// As `Standard`, plus the candidate `it`.
    Candidate,
}

impl<'s> Deref for ElementContext<'s> {
    type Target = Reader<'s>;

    fn deref(&self) -> &Reader<'s> {
        &self.reader
    }
}

impl<'s> ElementContext<'s> {
    pub fn new(compiler: &'s Compiler<'s>, reader: Reader<'s>, member: &'s Member<'s>) -> Self {
        Self {
            compiler,
            reader,
            member,
            params: &member.params,
            read_scope: ReadScope::Standard,
            inherited: None,
        }
    }

    pub fn with_reader(self, reader: Reader<'s>) -> Self {
        Self { reader, ..self }
    }

    pub fn with_read_scope(self, read_scope: ReadScope) -> Self {
        Self { read_scope, ..self }
    }

    /// Validates and returns the children that the element's spec lists.
    pub fn read_children(self) -> impl Iterator<Item = Self> {
        self.reader.children().map(move |child| self.with_reader(child))
    }

    /// Whether the element is in the body of a reaction or a trigger, which must take no time.
    pub fn is_in_instant_body(self) -> bool {
        matches!(self.member.kind, Kind::Reaction | Kind::Trigger)
    }

    /// Call this after compiling the element's script, which updates `implicit_hash`.
    pub fn build_origin(self) -> Origin {
        let fingerprint = match self.compiler.implicit_hash.get() {
            0 => self.element.compute_fingerprint(),
            implicit_hash => identity::combine_hashes(self.element.compute_fingerprint(), implicit_hash),
        };
        let declared_in = self.compiler.declarations().name.clone();
        Origin {
            span: self.element.span,
            full_span: self.element.full_span,
            declared_in,
            fingerprint,
            extended: self.compiler.extended.clone(),
        }
    }

    pub fn read_label(self, attribute: &str) -> Option<Name> {
        self.get_name(attribute).map(Name::new)
    }

    pub fn read_label_or_empty(self, attribute: &str) -> Name {
        self.get_name(attribute).unwrap_or("").into()
    }

    pub fn read_labels(self, attribute: &str) -> Vec<Name> {
        self.get_names(attribute).map(|item| item.text.into()).collect()
    }

    pub fn read_seconds(self, attribute: &str, min: f64, max: f64) -> Time {
        Time::from_seconds(self.get_number_in(attribute, min, max).unwrap_or(min))
    }

    /// Finds a declaration that is visible to the owner, and returns its id in the type being built.
    pub fn find(self, kind: Kind, name: &str) -> Option<(usize, &'s Slot<'s>)> {
        let (_, slot) = self.compiler.visible.find(kind, name)?;
        Some((self.compiler.target.find(kind, name)?.0, slot))
    }

    /// Like `find`, but reports an unknown name.
    pub fn resolve(self, kind: Kind, name: Value<'_>) -> Option<(usize, &'s Slot<'s>)> {
        let found = self.find(kind, name.text);
        if found.is_none() {
            self.report_unknown(kind.noun(), name, self.compiler.visible.names(kind), DECLARE_NAME_HELP);
        }
        found
    }

    /// Returns the id of the declaration that `attribute` names.
    pub fn resolve_id(self, kind: Kind, attribute: &str) -> Option<usize> {
        Some(self.resolve(kind, self.get_value(attribute)?)?.0)
    }

    pub fn report_unknown<'n>(
        self,
        noun: &str,
        name: Value<'_>,
        known: impl IntoIterator<Item = &'n str>,
        fallback_help: &str,
    ) {
        if !self.compiler.visible.is_incomplete && self.is_reportable(Code::UnknownName, name) {
            self.report(self.compiler.load_context.build_unknown_name_problem(
                Code::UnknownName,
                noun,
                name,
                known,
                fallback_help,
            ));
        }
    }

    pub fn is_stored_place(self, name: &str) -> bool {
        self.compiler.visible.place_id(name).is_some()
    }

    pub fn list_stored_places(&self) -> impl Iterator<Item = &str> {
        self.compiler.visible.places.iter().copied().chain(BUILT_IN_PLACES)
    }

    pub fn get_stored_place(self, name: &str) -> StoredPlace {
        StoredPlace { id: self.compiler.target.place_id(name), name: name.into() }
    }

    /// Returns the index of the routine parameter with this `name` and `kind`.
    pub fn find_param(self, name: &str, kind: RoutineParamKind) -> Option<u8> {
        self.params.iter().position(|param| param.name == name && param.kind == kind).map(|index| index as u8)
    }

    pub fn report_bad_expression(self, span: Span, message: impl Into<String>, help: &str) {
        self.report(RawDiagnostic::new(Code::BadExpression, span, message).help(help));
    }

    pub fn is_reportable(self, code: Code, value: Value<'_>) -> bool {
        self.compiler.report.borrow().would_record(code, value.span)
    }

    /// Reports a conflict for each of `attributes` that is present, except the first.
    pub fn check_mutually_exclusive<'n>(self, attributes: impl IntoIterator<Item = &'n str>) {
        let mut present = attributes
            .into_iter()
            .filter_map(|name| self.element.find_attribute(name).filter(|_| self.has(name)));
        let Some(first) = present.next() else { return };
        for other in present {
            let message =
                format!("<{}> cannot have both `{}` and `{}`", self.element.name, first.name, other.name);
            self.report(
                RawDiagnostic::new(Code::Conflict, other.name_span, message).help("remove one of them"),
            );
        }
    }

    /// Reports that the element lacks what `expected` describes.
    pub fn report_missing(self, expected: &str) {
        let message = format!("<{}> needs {expected}", self.element.name);
        self.report(RawDiagnostic::new(Code::MissingAttribute, self.element.span, message));
    }
}

pub(super) const DECLARE_NAME_HELP: &str = "declare it in this type or in one of its parents";

pub(super) const DECLARE_PLACE_HELP: &str =
    "write it with `remember` or <locate destination>, or declare it with <place>";
