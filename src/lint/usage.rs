//! Finds the user's declarations that override nothing and are never used.

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::LintContext;
use super::symbol_index::Declaration;
use super::typo_index::{TypoIndex, is_typo};
use crate::spec::names::SymbolKind;
use crate::syntax::find_similar_name;
use crate::table::{Name, NpcType, Scope, Table, TypeId};

/// The maximum of types visited plus names compared. Beyond it, the remaining declarations count as used.
const MAX_COST: usize = 20_000_000;

/// A declaration that nothing refers to.
pub(super) struct UnusedDeclaration {
    pub declaration: Declaration,
    /// The inherited declaration that it was probably intended to override.
    pub suggestion: Option<Declaration>,
}

/// Whether a declaration of this sort has no effect unless something refers to it.
pub(super) fn requires_use(sort: SymbolKind) -> bool {
    use SymbolKind::{Decision, Formula, Interest, Meter, Place, Routine, Variable};
    matches!(sort, Variable | Routine | Meter | Place | Decision | Interest | Formula)
}

pub(super) fn get_unused_declarations<'a>(context: &LintContext<'a>) -> &'a [UnusedDeclaration] {
    context
        .symbols
        .unused_declarations
        .get_or_init(|| if context.symbols.is_empty() { Vec::new() } else { find_unused(context) })
}

fn find_unused(context: &LintContext<'_>) -> Vec<UnusedDeclaration> {
    let table = context.table;
    let symbols = context.symbols;
    let mut children: FxHashMap<TypeId, Vec<TypeId>> = FxHashMap::default();
    let mut used: FxHashSet<(SymbolKind, u64)> = FxHashSet::default();
    for (id, type_symbols) in symbols.iter_user_types() {
        for &parent in &table.get(id).parents {
            children.entry(parent).or_default().push(id);
        }
        used.extend(&type_symbols.used);
    }
    let user_uses = used.clone();
    for (_, type_symbols) in symbols.iter_shipped_types() {
        used.extend(&type_symbols.used);
    }
    let is_used_anywhere =
        |key| symbols.globals.used.contains(&key) || symbols.shipped_globals().used.contains(&key);

    let is_unused = |declaration: &&Declaration| {
        !user_uses.contains(&get_key(declaration)) && !symbols.globals.used.contains(&get_key(declaration))
    };
    let formulas = symbols
        .globals
        .declared
        .iter()
        .filter(|declaration| declaration.sort == SymbolKind::Formula)
        .filter(is_unused);
    let mut unused: Vec<_> = formulas
        .map(|declaration| UnusedDeclaration { declaration: declaration.clone(), suggestion: None })
        .collect();
    let mut cost = 0;
    let mut inherited: FxHashMap<&[TypeId], Inherited<'_>> = FxHashMap::default();
    for (id, type_symbols) in symbols.iter_user_types() {
        let ty = table.get(id);
        let is_candidate = |declaration: &&Declaration| {
            let is_checked = requires_use(declaration.sort)
                || matches!(
                    declaration.sort,
                    SymbolKind::Behavior | SymbolKind::Sense | SymbolKind::Trigger | SymbolKind::Priority
                );
            is_checked
                && !type_symbols.used.contains(&get_key(declaration))
                && !is_used_anywhere(get_key(declaration))
        };
        let candidates: Vec<_> = type_symbols.declared.iter().filter(is_candidate).collect();
        if candidates.is_empty() || cost > MAX_COST {
            continue;
        }
        let inherited = &*inherited.entry(&ty.parents).or_insert_with(|| {
            let ancestors = add_ancestors(table, ty.parents.clone());
            let all: Vec<_> =
                ancestors.iter().flat_map(|&id| &symbols.get_type_symbols(id).declared).collect();
            cost += ancestors.len() + 64 * all.len();
            Inherited::new(all)
        });
        let declared_keys: FxHashSet<_> = type_symbols.declared.iter().map(get_key).collect();
        let mut related_types = None;
        for declaration in candidates.into_iter().filter(|declaration| {
            !inherited.by_name.contains_key(&(declaration.sort, declaration.name.as_str()))
        }) {
            let key = get_key(declaration);
            // Any type may use a template that has no child yet, or a shared declaration.
            let is_globally_visible =
                (ty.template && !children.contains_key(&id)) || is_shared(ty, declaration);
            let is_used = used.contains(&key)
                && (is_globally_visible || {
                    let related_types = related_types
                        .get_or_insert_with(|| add_ancestors(table, collect_descendants(&children, id)));
                    cost += related_types.len();
                    related_types.iter().any(|&id| symbols.get_type_symbols(id).used.contains(&key))
                });
            if !is_used && cost <= MAX_COST {
                let suggestion = inherited.find_nearest(declaration, &declared_keys, &mut cost).cloned();
                unused.push(UnusedDeclaration { declaration: declaration.clone(), suggestion });
            }
        }
    }
    unused
}

fn get_key(declaration: &Declaration) -> (SymbolKind, u64) {
    (declaration.sort, declaration.name.key())
}

fn is_shared(ty: &NpcType, declaration: &Declaration) -> bool {
    let is_shared_match = |name: &Name, scope: Scope| scope != Scope::Npc && *name == declaration.name;
    declaration.sort == SymbolKind::Interest
        || ty.vars.iter().any(|var| is_shared_match(&var.name, var.scope))
        || ty.texts.iter().any(|var| is_shared_match(&var.name, var.scope))
        || ty.meters.iter().any(|meter| is_shared_match(&meter.name, meter.scope))
}

/// The declarations of a list of parents and their ancestors.
struct Inherited<'a> {
    all: Vec<&'a Declaration>,
    by_name: FxHashMap<(SymbolKind, &'a str), &'a Declaration>,
    typo_index: std::cell::OnceCell<TypoIndex<'a>>,
}

impl<'a> Inherited<'a> {
    fn new(all: Vec<&'a Declaration>) -> Self {
        let by_name = all
            .iter()
            .rev()
            .map(|&declaration| ((declaration.sort, declaration.name.as_str()), declaration))
            .collect();
        Self { all, by_name, typo_index: Default::default() }
    }

    /// Finds the inherited declaration most similar to `target`, excluding those in `declared_keys`.
    fn find_nearest(
        &self,
        target: &Declaration,
        declared_keys: &FxHashSet<(SymbolKind, u64)>,
        cost: &mut usize,
    ) -> Option<&'a Declaration> {
        let is_eligible = |declaration: &&Declaration| {
            declaration.sort == target.sort && !declared_keys.contains(&get_key(declaration))
        };
        let find_by_name =
            |name: &'a str| self.by_name.get(&(target.sort, name)).copied().filter(is_eligible);
        if requires_use(target.sort) {
            // An unused declaration is reported in any case, so a looser match is acceptable.
            *cost += 16 * self.all.len();
            return find_by_name(find_similar_name(
                &target.name,
                self.all.iter().copied().filter(is_eligible).map(|declaration| declaration.name.as_str()),
            )?);
        }
        let typo_index = self
            .typo_index
            .get_or_init(|| self.all.iter().map(|declaration| declaration.name.as_str()).collect());
        typo_index
            .find_candidates(&target.name)
            .filter(|name| is_typo(&target.name, name))
            .find_map(find_by_name)
    }
}

/// Returns `types` and all their ancestors, each once.
pub(super) fn add_ancestors(table: &Table, types: Vec<TypeId>) -> Vec<TypeId> {
    compute_closure(types, |id| &table.get(id).parents)
}

fn collect_descendants(children: &FxHashMap<TypeId, Vec<TypeId>>, id: TypeId) -> Vec<TypeId> {
    compute_closure(vec![id], |id| children.get(&id).map_or(&[], |found| found))
}

fn compute_closure<'a>(
    mut found: Vec<TypeId>,
    get_neighbors: impl Fn(TypeId) -> &'a [TypeId],
) -> Vec<TypeId> {
    let mut seen: FxHashSet<_> = found.iter().copied().collect();
    let mut index = 0;
    while let Some(&id) = found.get(index) {
        found.extend(get_neighbors(id).iter().filter(|&&id| seen.insert(id)));
        index += 1;
    }
    found
}
