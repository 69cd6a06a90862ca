//! The state that all passes of one load share: the report, and the budgets that bound time and memory.

use std::cell::{Cell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::documents::Documents;
use crate::expr::Term;
use crate::spec::{ElementSpec, Reader, Value, operations};
use crate::syntax::{
    Code, Element, FileId, MAX_FILE_BYTES, RawDiagnostic, Report, Sources, Span, find_similar_name,
};
use crate::table::{Atom, TypeId, hash_name};

/// The budget for expressions and for everything that inheritance and formulas duplicate, per started 16 MiB
/// of input. One unit is about 16 bytes, or the time to fill them.
const BUDGET_UNITS: usize = 8_000_000;

/// The number of character pairs to compare for suggestions. Beyond it, errors have no suggestion.
const SUGGESTION_BUDGET: usize = 20_000_000;

/// A behavior that `only_interrupt` or `do_not_interrupt` names but the type does not declare. A descendant
/// may declare it (rule I5).
pub(super) struct UnresolvedBehavior {
    pub key: u64,
    pub warning: RawDiagnostic,
    pub is_declared_by_some_type: bool,
    /// True if a type that is not a template lacks the behavior.
    pub is_missing_in_concrete_type: bool,
}

pub(super) struct LoadContext<'a> {
    pub sources: &'a Sources,
    pub report: RefCell<Report>,
    /// Discards the problems of elements that are compiled a second time, which are already reported.
    pub muted_report: RefCell<Report>,
    pub unresolved_behaviors: RefCell<FxHashMap<TypeId, Vec<UnresolvedBehavior>>>,
    /// The lowered built-in names by key, so that all uses share one term.
    pub built_in_terms: RefCell<FxHashMap<u64, Term<Atom>>>,
    /// The built-in operations that an `<operation>` in the user's files shadows.
    pub hidden_operations: RefCell<Vec<&'static str>>,
    /// The element spans of the formulas and operations used by the type being compiled.
    pub used_definitions: RefCell<FxHashSet<Span>>,
    /// Files with a lower id are shipped.
    first_user_file: FileId,
    unparsed_names: &'a FxHashSet<u64>,
    reported: RefCell<FxHashSet<(Span, Span)>>,
    budget: Cell<usize>,
    has_reported_exhaustion: Cell<bool>,
    suggestion_budget: Cell<usize>,
}

impl<'a> LoadContext<'a> {
    pub fn new(documents: &'a Documents) -> Self {
        Self {
            sources: &documents.sources,
            report: RefCell::new(documents.report.clone()),
            muted_report: RefCell::new(Report::muted()),
            unresolved_behaviors: RefCell::default(),
            first_user_file: documents
                .all
                .first()
                .map_or_else(FileId::default, |document| document.root.span.file),
            unparsed_names: &documents.unparsed_names,
            reported: RefCell::default(),
            budget: Cell::new(
                BUDGET_UNITS.saturating_mul(documents.byte_count.div_ceil(MAX_FILE_BYTES).max(1)),
            ),
            built_in_terms: RefCell::default(),
            hidden_operations: RefCell::default(),
            used_definitions: RefCell::default(),
            has_reported_exhaustion: Cell::new(false),
            suggestion_budget: Cell::new(SUGGESTION_BUDGET),
        }
    }

    pub fn report_problem(&self, problem: RawDiagnostic) {
        self.report.borrow_mut().push(problem);
    }

    pub fn is_reportable(&self, code: Code, span: Span) -> bool {
        self.report.borrow().would_record(code, span)
    }

    /// Validates `element` against `spec`, and returns a reader of its attributes.
    pub fn read_element<'r>(&'r self, element: &'r Element, spec: &'static ElementSpec) -> Reader<'r> {
        Reader::new(element, spec, &self.report)
    }

    /// Returns the spec of the built-in operation `element`, unless a user operation shadows it in that file.
    pub fn find_built_in_operation(&self, element: &Element) -> Option<&'static ElementSpec> {
        let spec = operations::ALL.iter().find(|spec| spec.name == element.name)?;
        let is_hidden =
            element.span.file >= self.first_user_file && self.hidden_operations.borrow().contains(&spec.name);
        (!is_hidden).then_some(spec)
    }

    /// Returns true the first time for each unordered pair of spans, so that a problem shared by many types
    /// is reported once. Returns false once the budget is exhausted.
    pub fn mark_reported(&self, a: Span, b: Span) -> bool {
        self.charge(4);
        !self.is_exhausted() && self.reported.borrow_mut().insert((a.min(b), a.max(b)))
    }

    /// Whether an unparsable file appears to define `name`.
    pub fn is_unparsed_name(&self, name: &str) -> bool {
        self.unparsed_names.contains(&hash_name(name))
    }

    pub fn charge(&self, units: usize) {
        self.budget.set(self.budget.get().saturating_sub(units));
    }

    /// Whether loading must stop, because the budget is 0 or the report has reached its error limit.
    pub fn is_exhausted(&self) -> bool {
        self.budget.get() == 0 || !self.is_reportable(Code::Limit, Span::default())
    }

    /// Charges for parsing and lowering `expression`. Returns false if the budget is exhausted.
    pub fn charge_expression(&self, expression: &str) -> bool {
        // An expression above the length limit is rejected without parsing, so the excess costs nothing.
        let bytes = &expression.as_bytes()[..expression.len().min(16_384)];
        let is_word_byte =
            |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte) || !byte.is_ascii();
        let tokens =
            bytes.chunk_by(|a, b| is_word_byte(a) && is_word_byte(b)).filter(|token| token[0] != b' ');
        self.charge(bytes.len() + 9 * tokens.count());
        !self.is_exhausted()
    }

    /// Returns whether the budget is exhausted, and reports that at `element` the first time.
    pub fn report_if_exhausted(&self, element: &Element) -> bool {
        let is_exhausted = self.is_exhausted();
        if is_exhausted && !self.has_reported_exhaustion.replace(true) {
            let message = "with what they inherit and their formulas written out, the types are too large";
            let help = "the limit was reached here; use fewer types, smaller parents or shorter \
                        expressions, and name the largest parent first";
            self.report_problem(RawDiagnostic::new(Code::Limit, element.span, message).help(help));
        }
        is_exhausted
    }

    pub fn suggest<'n>(
        &self,
        unknown_name: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) -> Option<&'n str> {
        let candidates = known.into_iter().take_while(|name| {
            let cost = 32 + unknown_name.len().min(128) * name.len().min(128);
            self.suggestion_budget.set(self.suggestion_budget.get().saturating_sub(cost));
            self.suggestion_budget.get() > 0
        });
        find_similar_name(unknown_name, candidates)
    }

    /// Builds "no `noun` is called `name`". It suggests the closest of `known`, or else gives
    /// `fallback_help`.
    pub fn build_unknown_name_problem<'n>(
        &self,
        code: Code,
        noun: &str,
        name: Value<'_>,
        known: impl IntoIterator<Item = &'n str>,
        fallback_help: &str,
    ) -> RawDiagnostic {
        let problem = RawDiagnostic::new(code, name.span, format!("no {noun} is called `{}`", name.text));
        problem.help(fallback_help).suggest_name(self.suggest(name.text, known))
    }
}

/// Returns the value of `attribute` if it is present and not empty.
pub(super) fn get_attribute<'e>(element: &'e Element, attribute: &str) -> Option<Value<'e>> {
    element.find_attribute(attribute).map(Value::from_attribute).filter(|value| !value.text.is_empty())
}

/// Builds the error for two definitions with the same name.
pub(super) fn build_duplicate_problem(plural_noun: &str, second: Value<'_>, first: Span) -> RawDiagnostic {
    RawDiagnostic::new(
        Code::DuplicateName,
        second.span,
        format!("two {plural_noun} are called `{}`", second.text),
    )
    .with_related(first, "the first is here")
    .help("rename or remove one")
}
