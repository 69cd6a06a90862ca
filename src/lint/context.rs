//! Selects the types to lint, and attributes a finding that several types share to one of them.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::budget::Budget;
use super::symbol_index::SymbolIndex;
use crate::spec::Value;
use crate::syntax::{Code, Diagnostic, ElementIndex, RawDiagnostic, Report, Span};
use crate::table::{Name, NpcType, Table, TypeId};

pub(super) struct LintContext<'a> {
    pub table: &'a Table,
    pub outline: &'a ElementIndex<'a>,
    pub symbols: &'a SymbolIndex,
    report: Report,
    /// The user's types, except templates that have children.
    linted_types: Vec<TypeId>,
    /// All types, keyed by the start of their element.
    by_position: BTreeMap<Span, TypeId>,
}

/// The result of one lint for one element of one type.
pub(super) struct Observation<F> {
    pub element: Span,
    /// Distinguishes the observations of one element. A type is reported once for each inherited topic.
    pub topic: Name,
    pub finding: Option<F>,
}

/// Where to report an element that has a finding in only some of the types that contain it.
#[derive(Clone, Copy)]
pub(super) enum Attribution<'f> {
    /// At the types in which the finding first appears.
    Descendants,
    /// Like `Descendants`, but for a topic that passes this predicate, never at the declaring template.
    DescendantsEvenIfAll(&'f dyn Fn(&Name) -> bool),
    /// Only at the declaring type, and only if every type that contains the element has the finding.
    AuthorOnly,
}

/// The types that contain one element, with and without a finding.
struct ElementResults<F> {
    failing: Vec<(TypeId, F)>,
    passing: Vec<TypeId>,
}

impl<'a> LintContext<'a> {
    pub fn new(
        table: &'a Table,
        outline: &'a ElementIndex<'a>,
        symbols: &'a SymbolIndex,
        mut report: Report,
    ) -> Self {
        let ids = || (0..table.types.len()).map(TypeId::at);
        let parents: FxHashSet<_> = table.types.iter().flat_map(|ty| &ty.parents).collect();
        let is_linted =
            |id: &TypeId| !(table.get(*id).shipped || (table.get(*id).template && parents.contains(id)));
        let mut budget = Budget::default();
        let (linted_types, skipped): (Vec<_>, Vec<_>) =
            ids().filter(is_linted).partition(|&id| budget.charge_type(table.get(id)));
        if let Some(first) = skipped.first().map(|&id| table.get(id)) {
            let others =
                if skipped.len() > 1 { format!(" and {} more", skipped.len() - 1) } else { String::new() };
            let message =
                format!("there is too much to lint: the logic of `{}`{others} was not checked", first.name);
            report.push(
                RawDiagnostic::new(Code::NotLinted, first.origin.span, message)
                    .help("split the type, or check fewer files at a time"),
            );
        }
        Self {
            table,
            report,
            linted_types,
            by_position: ids().map(|id| (Span { end: 0, ..table.get(id).origin.full_span }, id)).collect(),
            outline,
            symbols,
        }
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        self.report.finish(&self.table.sources)
    }

    pub fn linted_types(&self) -> impl Iterator<Item = &'a NpcType> {
        self.linted_types.iter().map(|&id| self.table.get(id))
    }

    /// Reports a problem at `element` without attribution. `describe_finding` runs only if it is reportable.
    pub fn warn(&mut self, code: Code, element: Span, describe_finding: impl FnOnce(&Self) -> RawDiagnostic) {
        if self.report.would_record(code, element) {
            let problem = describe_finding(self);
            self.report.push(problem);
        }
    }

    /// Returns the span of the value of attribute `name`, or `element` if there is no such attribute.
    pub fn get_attribute_span(&self, element: Span, name: &str) -> Span {
        let found = self.outline.find_element(element).and_then(|element| element.find_attribute(name));
        found.map_or(element, |attribute| Value::from_attribute(attribute).span)
    }

    /// Builds a problem at the element's `name` or first attribute, whose fix inserts `addition` after it.
    pub fn build_insertion_problem(
        &self,
        code: Code,
        element: Span,
        message: String,
        addition: &str,
    ) -> RawDiagnostic {
        let found = self
            .outline
            .find_element(element)
            .and_then(|element| element.find_attribute("name").or(element.attributes.first()));
        let Some(attribute) = found else { return RawDiagnostic::new(code, element, message) };
        let span = Span { end: attribute.value_span.end + 1, ..attribute.name_span };
        RawDiagnostic::new(code, span, message)
            .replace_with(format!("{} {addition}", self.table.sources.get_text(span)))
    }

    /// Returns the type whose `<npctype>` contains `element`.
    pub fn find_declaring_type(&self, element: Span) -> Option<TypeId> {
        self.by_position.range(..=element).next_back().map(|(_, &id)| id)
    }

    /// Runs `inspect_type` on every linted type, and reports each finding once, at the most distant ancestor
    /// that is responsible. If that is not the declaring type, the problem moves to that ancestor's name.
    pub fn inspect_types<F>(
        &mut self,
        code: Code,
        attribution: Attribution<'_>,
        inspect_type: impl Fn(&'a NpcType, &mut Vec<Observation<F>>),
        describe_finding: impl Fn(&Self, &NpcType, &F) -> RawDiagnostic,
    ) {
        let mut results_by_element: IndexMap<(Span, Name), ElementResults<F>, FxBuildHasher> =
            IndexMap::default();
        let mut observations = Vec::new();
        for &id in &self.linted_types {
            inspect_type(self.table.get(id), &mut observations);
            for Observation { element, topic, finding } in observations.drain(..) {
                let results = results_by_element
                    .entry((element, topic))
                    .or_insert(ElementResults { failing: vec![], passing: vec![] });
                match finding {
                    Some(finding) => results.failing.push((id, finding)),
                    None => results.passing.push(id),
                }
            }
        }

        let reports_descendants = !matches!(attribution, Attribution::AuthorOnly);
        let mut reported = FxHashSet::default();
        for ((element, topic), results) in &results_by_element {
            let is_suppressed = !reports_descendants && !results.passing.is_empty();
            if results.failing.is_empty() || is_suppressed || !self.report.would_record(code, *element) {
                continue;
            }
            let Some(declaring_type) = self.find_declaring_type(*element) else { continue };
            let mut search = AttributionSearch::new(self.table, declaring_type, results);
            if matches!(attribution, Attribution::DescendantsEvenIfAll(test) if test(topic)) {
                search.exempt.insert(declaring_type);
            }
            for (id, finding) in &results.failing {
                let responsible_id = search.find_highest(*id);
                let ty = self.table.get(responsible_id);
                if !self.report.would_record(code, self.table.get(*id).origin.span) {
                    continue;
                }
                if responsible_id == declaring_type {
                    if reported.insert((*element, topic)) {
                        self.warn(code, *element, |context| describe_finding(context, ty, finding));
                    }
                } else if reports_descendants && reported.insert((ty.origin.span, topic)) {
                    self.warn(code, ty.origin.span, |context| {
                        context.move_to_descendant(describe_finding(context, ty, finding), ty, declaring_type)
                    });
                }
            }
        }
    }

    fn move_to_descendant(
        &self,
        mut problem: RawDiagnostic,
        descendant: &NpcType,
        declaring_type: TypeId,
    ) -> RawDiagnostic {
        let label =
            format!("`{}` inherits this from `{}`", descendant.name, self.table.get(declaring_type).name);
        problem.related.insert(0, (problem.span, label));
        RawDiagnostic {
            span: self.get_attribute_span(descendant.origin.span, "name"),
            replacement: None,
            ..problem
        }
    }
}

/// Searches the ancestors for the type that is responsible for one finding.
struct AttributionSearch<'a> {
    table: &'a Table,
    declaring_type: TypeId,
    failing: FxHashSet<TypeId>,
    /// The passing types and their ancestors.
    exempt: FxHashSet<TypeId>,
    has_element_cache: FxHashMap<TypeId, bool>,
}

impl<'a> AttributionSearch<'a> {
    fn new<F>(table: &'a Table, declaring_type: TypeId, results: &ElementResults<F>) -> Self {
        let mut exempt = FxHashSet::default();
        let mut pending = results.passing.clone();
        while let Some(id) = pending.pop() {
            if exempt.insert(id) {
                pending.extend(&table.get(id).parents);
            }
        }
        let failing = results.failing.iter().map(|&(id, _)| id).collect();
        Self { table, declaring_type, failing, exempt, has_element_cache: FxHashMap::default() }
    }

    fn find_highest(&mut self, mut id: TypeId) -> TypeId {
        let table = self.table;
        while let Some(&parent) = table.get(id).parents.iter().find(|&&parent| self.is_responsible(parent)) {
            id = parent;
        }
        id
    }

    /// A failing type is responsible. So is a user template that has the element and no passing descendant.
    fn is_responsible(&mut self, id: TypeId) -> bool {
        let ty = self.table.get(id);
        self.failing.contains(&id)
            || (ty.template && !ty.shipped && !self.exempt.contains(&id) && self.has_element(id))
    }

    fn has_element(&mut self, id: TypeId) -> bool {
        if let Some(&cached) = self.has_element_cache.get(&id) {
            return cached;
        }
        let table = self.table;
        let found =
            id == self.declaring_type || table.get(id).parents.iter().any(|&parent| self.has_element(parent));
        self.has_element_cache.insert(id, found);
        found
    }
}
