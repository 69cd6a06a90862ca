//! The symbol tables of a type after inheritance. A declaration's index in its table is its id.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::context::{LoadContext, get_attribute};
use super::declarations::{Kind, Member, Param};
use super::extend;
use super::graph::Edge;
use crate::syntax::{Code, Element, RawDiagnostic, Span};
use crate::table::{
    BUILT_IN_PLACES, Bound, MeterId, Name, PlaceId, RoutineParamKind, Scope, TypeId, hash_name,
};

pub(super) type SymbolTable<'a> = IndexMap<u64, Slot<'a>, FxBuildHasher>;

/// Clones share each symbol table, copy-on-write.
#[derive(Clone, Default)]
pub(super) struct Layout<'a> {
    /// The distinct ancestors in the order in which their declarations apply, followed by the type itself.
    pub lineage: Vec<TypeId>,
    symbol_tables: [Option<Arc<SymbolTable<'a>>>; Kind::COUNT],
    /// The stored places, excluding `BUILT_IN_PLACES`.
    pub places: Arc<IndexSet<&'a str, FxBuildHasher>>,
    /// The extra budget units that long names add to the cost of a clone.
    pub name_cost: usize,
    /// True if an error dropped declarations. Unknown names are then not reported.
    pub is_incomplete: bool,
}

#[derive(Clone)]
pub(super) struct Slot<'a> {
    pub member: Arc<Member<'a>>,
    pub scope: Scope,
    /// `None` if the member has no dependencies.
    pub dependencies: Option<Arc<Dependencies>>,
    /// The merged element, if the member has `extend="yes"`.
    pub extended: Option<Arc<Element>>,
}

impl Slot<'_> {
    /// Returns the effective element, with `extend` applied.
    pub fn element(&self) -> &Element {
        self.extended.as_deref().unwrap_or(self.member.element)
    }
}

/// What a compiled member depends on. `verify` checks these once the whole type is built.
#[derive(Default)]
pub(super) struct Dependencies {
    /// True for a variable whose value reads `inherited`.
    pub reads_inherited: bool,
    /// For a variable, the variables that it reads.
    pub variables: Vec<Edge>,
    /// For a routine, the routines that it calls.
    pub calls: Vec<Edge>,
    pub levels: Vec<(MeterId, Name, Span)>,
    pub bounds: Option<Arc<Vec<Bound>>>,
}

impl Dependencies {
    pub fn len(&self) -> usize {
        self.variables.len() + self.calls.len() + self.levels.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0 && self.bounds.is_none() && !self.reads_inherited
    }

    /// Adds the meter levels that `earlier` uses. Needed for decisions, which merge with inherited ones.
    pub fn merge_levels(&mut self, earlier: &Self) {
        self.levels.extend_from_slice(&earlier.levels);
    }
}

impl<'a> Layout<'a> {
    pub fn slots(&self, kind: Kind) -> impl Iterator<Item = &Slot<'a>> {
        self.symbol_tables[kind as usize].iter().flat_map(|symbols| symbols.values())
    }

    pub fn all_slots(&self) -> impl Iterator<Item = &Slot<'a>> {
        self.symbol_tables.iter().flatten().flat_map(|symbols| symbols.values())
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.symbol_tables[kind as usize].as_ref().map_or(0, |symbols| symbols.len())
    }

    pub fn len(&self) -> usize {
        self.symbol_tables.iter().flatten().map(|symbols| symbols.len()).sum()
    }

    pub fn names(&self, kind: Kind) -> impl Iterator<Item = &'a str> {
        self.slots(kind).map(|slot| slot.member.name.text)
    }

    pub fn find(&self, kind: Kind, name: &str) -> Option<(usize, &Slot<'a>)> {
        self.get(kind, hash_name(name))
    }

    pub fn get(&self, kind: Kind, key: u64) -> Option<(usize, &Slot<'a>)> {
        self.symbol_tables[kind as usize].as_ref()?.get_full(&key).map(|(index, _, slot)| (index, slot))
    }

    pub fn symbol_table_mut(&mut self, kind: Kind) -> &mut SymbolTable<'a> {
        Arc::make_mut(self.symbol_tables[kind as usize].get_or_insert_default())
    }

    /// Counts the slots in the symbol tables that no other layout shares.
    pub fn count_unshared_slots(&self) -> usize {
        let symbol_tables =
            self.symbol_tables.iter().flatten().filter(|symbols| Arc::strong_count(symbols) == 1);
        symbol_tables.map(|symbols| symbols.len()).sum()
    }

    pub fn place_id(&self, name: &str) -> Option<PlaceId> {
        let built_in = BUILT_IN_PLACES.iter().position(|built_in_name| *built_in_name == name);
        built_in.or_else(|| Some(BUILT_IN_PLACES.len() + self.places.get_index_of(name)?)).map(PlaceId::at)
    }

    pub fn add_places(&mut self, places: &[&'a str], context: &LoadContext<'_>) {
        let places = places.iter().filter(|place| !BUILT_IN_PLACES.contains(place));
        if places.clone().any(|place| !self.places.contains(place)) {
            if Arc::strong_count(&self.places) > 1 {
                context.charge(3 * self.places.len());
            }
            Arc::make_mut(&mut self.places).extend(places);
        }
    }

    /// Replaces the member with the same kind and key, or else appends `member`. Returns false if the limit
    /// for its kind is reached.
    pub fn declare(
        &mut self,
        member: &Arc<Member<'a>>,
        scope: Option<Scope>,
        context: &LoadContext<'_>,
    ) -> bool {
        let earlier = self.get(member.kind, member.key).map(|(_, slot)| slot);
        match earlier {
            Some(earlier) => check_replacement(earlier, member, scope, context),
            None if self.count(member.kind) == member.kind.limit() => return false,
            None => self.check_name_is_free(member, context),
        }
        let scope = earlier.map(|earlier| earlier.scope).or(scope).unwrap_or(Scope::Npc);
        // A decision merges with the inherited one, and so keeps its dependencies.
        let dependencies = earlier
            .filter(|_| member.kind == Kind::Decision)
            .and_then(|earlier| earlier.dependencies.clone());
        let extended = match earlier {
            _ if !member.extends || context.is_exhausted() => None,
            Some(earlier) => extend::merge(earlier.element(), member, context).map(Arc::new),
            None => {
                self.report_missing_base(member, context);
                None
            }
        };
        self.name_cost += member.name.text.len() / 64;
        self.symbol_table_mut(member.kind)
            .insert(member.key, Slot { member: member.clone(), scope, dependencies, extended });
        true
    }

    fn report_missing_base(&self, member: &Member<'_>, context: &LoadContext<'_>) {
        if !self.is_incomplete
            && !member.name.text.is_empty()
            && context.is_reportable(Code::UnknownName, member.name.span)
        {
            let noun = format!("inherited {}", member.kind.noun());
            let known = self.names(member.kind);
            let fallback_help = "name a parent that has it, or remove `extend`";
            context.report_problem(context.build_unknown_name_problem(
                Code::UnknownName,
                &noun,
                member.name,
                known,
                fallback_help,
            ));
        }
    }

    /// Reports a name clash between variables and meters, which share one namespace in expressions.
    fn check_name_is_free(&self, member: &Member<'_>, context: &LoadContext<'_>) {
        const VALUE_KINDS: [Kind; 3] = [Kind::Var, Kind::Text, Kind::Meter];
        if VALUE_KINDS.contains(&member.kind)
            && !member.name.text.is_empty()
            && let Some((_, other)) = VALUE_KINDS.iter().find_map(|&kind| self.get(kind, member.key))
        {
            let name = member.name;
            let other = &other.member;
            let message =
                format!("`{}` is a {} here, but also a {}", name.text, member.kind.noun(), other.kind.noun());
            let problem = RawDiagnostic::new(Code::Conflict, name.span, message).help("rename one of them");
            report_once(problem, other, context);
        }
    }
}

/// Checks that `member` has the scope and parameters of `earlier`, against which inherited code was compiled.
fn check_replacement(
    earlier: &Slot<'_>,
    member: &Member<'_>,
    scope: Option<Scope>,
    context: &LoadContext<'_>,
) {
    let name = member.name;
    if matches!(member.kind, Kind::Var | Kind::Text | Kind::Meter)
        && scope.is_some_and(|scope| scope != earlier.scope)
    {
        let scope_name = match earlier.scope {
            Scope::Npc => "npc",
            Scope::Group => "group",
            Scope::World => "world",
        };
        let span = get_attribute(member.element, "scope").unwrap_or(name).span;
        let problem = RawDiagnostic::new(
            Code::Conflict,
            span,
            format!("`{}` already has the scope `{scope_name}`", name.text),
        );
        report_once(problem.help("give both the same scope, or rename one"), &earlier.member, context);
    }
    let old_params = earlier.member.params.iter().map(Param::signature);
    let new_params = member.params.iter().map(Param::signature);
    if !old_params.eq(new_params) && !name.text.is_empty() && !context.is_exhausted() {
        let old_signature = format_params(&earlier.member.params);
        context.charge(old_signature.len() / 16);
        let message = format!("routine `{}` must have the parameters of the one that it replaces", name.text);
        let help = if old_signature.is_empty() {
            "that one has none".into()
        } else {
            format!("write {old_signature}")
        };
        report_once(
            RawDiagnostic::new(Code::Conflict, name.span, message).help(help),
            &earlier.member,
            context,
        );
    }
}

fn report_once(problem: RawDiagnostic, other: &Member<'_>, context: &LoadContext<'_>) {
    if context.mark_reported(problem.span, other.name.span) {
        context.report_problem(problem.with_related(other.name.span, "the other is here"));
    }
}

fn format_params(params: &[Param<'_>]) -> String {
    let format_param = |param: &Param<'_>| {
        let kind = if param.kind == RoutineParamKind::Place { " type=\"place\"" } else { "" };
        let default = param.default.map(|value| format!(" default=\"{}\"", value.text)).unwrap_or_default();
        format!("<param name=\"{}\"{kind}{default}/>", param.name)
    };
    params.iter().map(format_param).collect()
}
