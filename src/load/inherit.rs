//! Builds each type on its parents (rules I1 and I2).
//!
//! A type starts as a copy of its first parent, whose ids stay valid. The declarations of the other parents
//! are recompiled against those ids, once for all types with the same parent list.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::compile::{Compiler, create_empty_type};
use super::context::{LoadContext, get_attribute};
use super::declarations::{Kind, Member, TypeDeclarations, get_duplicate_key};
use super::global_symbols::GlobalSymbols;
use super::layout::Layout;
use super::{identity, verify};
use crate::spec::names::is_event_attribute;
use crate::syntax::{Code, Element, RawDiagnostic, Span};
use crate::table::{BUILT_IN_PLACES, DeclaredEvent, Name, NpcType, Origin, Table, TypeId};

/// A type under construction.
#[derive(Clone)]
struct PartialType<'a> {
    ty: NpcType,
    layout: Layout<'a>,
}

/// Declarations that are overridden by one of the same name from an unrelated parent.
type Collisions<'a> = IndexMap<(Kind, u64), Arc<Member<'a>>>;

struct Builder<'b, 'a> {
    globals: &'b mut GlobalSymbols<'a>,
    context: &'b LoadContext<'b>,
    events: &'b IndexMap<Name, DeclaredEvent>,
    built: Vec<Option<Arc<NpcType>>>,
    /// The merge result for each parent list. `Collisions` holds the earlier declaration, the layout the
    /// later.
    merged: FxHashMap<Vec<TypeId>, (PartialType<'a>, Collisions<'a>)>,
}

pub(super) fn build_types(
    order: &[TypeId],
    globals: &mut GlobalSymbols<'_>,
    table: &mut Table,
    context: &LoadContext<'_>,
) {
    let mut built: Vec<_> = table.types.drain(..).map(Some).collect();
    built.resize(globals.type_declarations.len(), None);
    let mut builder =
        Builder { globals, context, events: &table.events, built, merged: FxHashMap::default() };
    for &id in order {
        builder.build(id);
        if context.report_if_exhausted(builder.globals.type_declarations[id.index()].element) {
            return;
        }
    }
    table.types = builder.built.into_iter().flatten().collect();
}

impl<'a> Builder<'_, 'a> {
    fn build(&mut self, id: TypeId) {
        let mut partial = self.inherit_from_parents(id);
        let declarations = &self.globals.type_declarations[id.index()];
        let context = self.context;
        partial.layout.is_incomplete |= declarations.has_unusable_parent;
        self.declare(&mut partial, id, id, |_| {});
        // Discard the uses that were recorded while the parents' declarations were recompiled.
        context.used_definitions.take();
        self.compile(&mut partial, id, None);
        if context.is_exhausted() {
            return;
        }
        self.report_collisions(declarations, &partial.layout);

        let PartialType { mut ty, layout } = partial;
        let parents = declarations.parents.iter().filter_map(|parent| self.built[parent.index()].as_ref());
        let fingerprint = parents
            .map(|parent| parent.origin.fingerprint)
            .fold(declarations.element.compute_fingerprint(), identity::combine_hashes);
        let Element { span, full_span: whole, .. } = *declarations.element;
        ty.name = declarations.name.clone();
        ty.origin = Origin {
            span,
            full_span: whole,
            declared_in: declarations.name.clone(),
            fingerprint,
            extended: None,
        };
        ty.shipped = self.globals.is_shipped(span);
        ty.template = declarations.template;
        ty.parents = declarations.parents.clone();
        ty.used_definitions = self.take_used_definitions(declarations.element);
        verify::finalize_type(&mut ty, &layout, self.globals, context);
        let inherited_place_count = ty.places.len() - BUILT_IN_PLACES.len();
        if inherited_place_count < layout.places.len() {
            let added = layout.places.iter().skip(inherited_place_count).map(|&name| Name::new(name));
            ty.places = ty.places.iter().cloned().chain(added).collect();
        }
        ty.build_event_index();
        if declarations.is_parent || ty.shipped {
            context.charge(3 * layout.count_unshared_slots());
            self.globals.layouts[id.index()] = Some(Arc::new(layout));
        }
        self.built[id.index()] = Some(Arc::new(ty));
    }

    /// Returns the spans of the global definitions used by the type just compiled from `type_element`.
    /// Compilation does not resolve events, so they are collected here.
    fn take_used_definitions(&self, type_element: &Element) -> Arc<[Span]> {
        let mut spans = self.context.used_definitions.take();
        let mut pending = if self.events.is_empty() { Vec::new() } else { vec![type_element] };
        while let Some(element) = pending.pop() {
            pending.extend(&element.children);
            let attributes =
                element.attributes.iter().filter(|attribute| is_event_attribute(&attribute.name));
            let events =
                attributes.filter_map(|attribute| self.events.get(&Name::new(attribute.value.trim())));
            spans.extend(events.map(|event| event.element_span));
        }
        let mut spans = Vec::from_iter(spans);
        spans.sort_unstable();
        spans.into()
    }

    /// Returns the state that type `id` inherits from all its parents.
    fn inherit_from_parents(&mut self, id: TypeId) -> PartialType<'a> {
        let parents = &self.globals.type_declarations[id.index()].parents;
        let partial = match parents[..] {
            [] | [_] => self.copy_parent(parents.first()),
            _ => match self.merged.get(parents) {
                Some((partial, _)) => partial.clone(),
                None => {
                    let (partial, collisions) = self.merge_parents(id);
                    self.context.charge(
                        64 + 3 * partial.layout.count_unshared_slots() + estimate_copy_cost(&partial.layout),
                    );
                    self.merged.insert(parents.clone(), (partial.clone(), collisions));
                    partial
                }
            },
        };
        // An empty type has a fixed memory cost.
        self.context.charge(56 + estimate_copy_cost(&partial.layout));
        partial
    }

    fn copy_parent(&self, parent: Option<&TypeId>) -> PartialType<'a> {
        match parent.and_then(|id| self.built[id.index()].as_deref().zip(self.get_layout(*id))) {
            Some((ty, layout)) => PartialType { ty: ty.clone(), layout: layout.clone() },
            None => PartialType { ty: create_empty_type(), layout: Layout::default() },
        }
    }

    fn get_layout(&self, id: TypeId) -> Option<&Layout<'a>> {
        self.globals.layouts[id.index()].as_deref()
    }

    fn merge_parents(&self, child: TypeId) -> (PartialType<'a>, Collisions<'a>) {
        let parents = &self.globals.type_declarations[child.index()].parents;
        let mut partial = self.copy_parent(parents.first());
        let mut collisions = Collisions::new();
        let first_parent_lineage_len = partial.layout.lineage.len();
        let mut visited: FxHashSet<_> = partial.layout.lineage.iter().copied().collect();
        for parent in parents[1..].iter().filter_map(|&parent| self.get_layout(parent)) {
            self.context.charge(parent.lineage.len());
            partial.layout.is_incomplete |= parent.is_incomplete;
            let related: FxHashSet<_> = parent.lineage.iter().collect();
            for &ancestor in parent.lineage.iter().filter(|&&ancestor| visited.insert(ancestor)) {
                let declarations = &self.globals.type_declarations[ancestor.index()];
                self.context.charge(
                    8 + declarations.members.iter().map(|member| member.cost).sum::<usize>()
                        + declarations.places.len(),
                );
                if self.context.is_exhausted() {
                    return (partial, collisions);
                }
                self.declare(&mut partial, ancestor, child, |earlier| {
                    let is_mergeable =
                        matches!(earlier.kind, Kind::Setting | Kind::Reaction | Kind::Decision);
                    if !is_mergeable && !related.contains(&earlier.owner) {
                        collisions.insert((earlier.kind, earlier.key), earlier.clone());
                    }
                });
            }
            if self.context.is_exhausted() {
                break;
            }
        }
        for index in first_parent_lineage_len..partial.layout.lineage.len() {
            let ancestor = partial.layout.lineage[index];
            self.compile(&mut partial, ancestor, self.get_layout(ancestor));
        }
        (partial, collisions)
    }

    /// Assigns ids to the declarations of `owner`, which is `child` or one of its ancestors. Calls
    /// `on_replace` with each member that is overridden without `extend`.
    fn declare(
        &self,
        partial: &mut PartialType<'a>,
        owner: TypeId,
        child: TypeId,
        mut on_replace: impl FnMut(&Arc<Member<'a>>),
    ) {
        let declarations = &self.globals.type_declarations[owner.index()];
        partial.layout.lineage.push(owner);
        partial.layout.add_places(&declarations.places, self.context);
        let mut full_kinds = Vec::new();
        for member in &declarations.members {
            let Member { kind, key, .. } = **member;
            if !member.extends
                && let Some((_, earlier)) = partial.layout.get(kind, key)
            {
                on_replace(&earlier.member);
            }
            // An ancestor's member keeps the scope that it had in the ancestor, explicit or inherited.
            let ancestor_scope =
                self.get_layout(owner).and_then(|layout| layout.get(kind, key)).map(|(_, slot)| slot.scope);
            if !partial.layout.declare(member, ancestor_scope.or(member.scope), self.context)
                && !full_kinds.contains(&kind)
            {
                full_kinds.push(kind);
                if !partial.layout.is_incomplete {
                    partial.layout.is_incomplete = true;
                    self.report_member_limit(member, child);
                }
            }
            self.remove_surplus_duplicates(partial, member);
        }
    }

    fn report_member_limit(&self, member: &Member<'_>, child: TypeId) {
        let declarations = &self.globals.type_declarations[child.index()];
        let span = if member.owner == child { member.element.span } else { get_parent_span(declarations) };
        let limit = member.kind.limit();
        let noun = member.kind.noun();
        let limit =
            if limit < 1000 { limit.to_string() } else { format!("{},{:03}", limit / 1000, limit % 1000) };
        let problem = RawDiagnostic::new(
            Code::Limit,
            span,
            format!("`{}` has more than {limit} {noun}s", declarations.name),
        );
        self.context.report_problem(
            problem.help("inherited ones count too; split it into types that use <change_brain>"),
        );
    }

    /// Removes the inherited duplicates of reaction `member` beyond the number that its owner declares,
    /// because a type's reactions override all inherited ones with the same identity.
    fn remove_surplus_duplicates(&self, partial: &mut PartialType<'a>, member: &Member<'_>) {
        if member.duplicate_count == 0 {
            return;
        }
        let mut occurrence = member.duplicate_count;
        while let Some((index, _)) =
            partial.layout.get(Kind::Reaction, get_duplicate_key(member.key, occurrence))
        {
            self.context.charge(partial.layout.count(Kind::Reaction) - index);
            partial.layout.symbol_table_mut(Kind::Reaction).shift_remove_index(index);
            if index < partial.ty.reactions.len() {
                partial.ty.reactions.remove(index);
            }
            occurrence += 1;
            if self.context.is_exhausted() {
                break;
            }
        }
    }

    /// Compiles the declarations of `owner`. `ancestor` is its layout if `owner` is an ancestor of `partial`.
    fn compile(&self, partial: &mut PartialType<'a>, owner: TypeId, ancestor: Option<&Layout<'a>>) {
        let compiler = Compiler::new(self.globals, self.context, owner, &partial.layout, ancestor);
        let mut member_dependencies = Vec::new();
        for member in &self.globals.type_declarations[owner.index()].members {
            if let Some((index, slot)) =
                partial.layout.get(member.kind, member.key).filter(|_| !self.context.is_exhausted())
            {
                let is_effective = member.kind == Kind::Decision || Arc::ptr_eq(&slot.member, member);
                let dependencies = match slot.extended.clone().filter(|_| is_effective) {
                    // The extended member may come from a parent that `owner` does not inherit from.
                    Some(extended) => Compiler::new(self.globals, self.context, owner, &partial.layout, None)
                        .with_extended_element(extended)
                        .compile_member(member, index, &mut partial.ty),
                    None => compiler.compile_member(member, index, &mut partial.ty),
                };
                if is_effective && !dependencies.is_empty() {
                    member_dependencies.push((member.kind, index, dependencies));
                }
            }
        }
        for (kind, index, mut dependencies) in member_dependencies {
            let slot = &mut partial.layout.symbol_table_mut(kind)[index];
            if let Some(earlier) = &slot.dependencies {
                dependencies.merge_levels(earlier);
            }
            self.context.charge(dependencies.len());
            slot.dependencies = Some(Arc::new(dependencies));
        }
    }

    /// Reports each collision at the first type that inherits both declarations without overriding them.
    fn report_collisions(&self, declarations: &TypeDeclarations<'_>, layout: &Layout<'_>) {
        let Some((_, collisions)) = self.merged.get(&declarations.parents) else { return };
        self.context.charge(collisions.len());
        for (&(kind, key), earlier) in collisions {
            let Some((_, slot)) = layout.get(kind, key) else { continue };
            let later = &slot.member;
            let span = get_parent_span(declarations);
            let spans = [span, earlier.element.span, later.element.span];
            if layout.lineage.last() == Some(&later.owner)
                || slot.dependencies.as_ref().is_some_and(|dependencies| dependencies.reads_inherited)
                || !spans.iter().all(|&span| self.context.is_reportable(Code::InheritedTwice, span))
                || !self.context.mark_reported(earlier.element.span, later.element.span)
            {
                continue;
            }
            let [first, second] =
                [earlier, later].map(|member| &self.globals.type_declarations[member.owner.index()].name);
            self.context.charge((earlier.cost + later.cost + first.len() + second.len()) / 16);
            // Identical elements are harmless: a copy of a shipped type, or a value that two templates agree
            // on.
            if (first == second || kind != Kind::Behavior)
                && earlier.element.compute_fingerprint() == later.element.compute_fingerprint()
            {
                continue;
            }
            let noun = kind.noun();
            let name = later.name.text;
            let message = format!(
                "`{}` inherits the {noun} `{name}` from both `{first}` and `{second}`",
                declarations.name
            );
            let help =
                format!("rename one to keep both, or declare `{name}` in `{}` to choose", declarations.name);
            let problem = RawDiagnostic::new(Code::InheritedTwice, span, message).help(help);
            self.context.report_problem(
                problem
                    .with_related(earlier.name.span, "this one is lost")
                    .with_related(later.name.span, "this one counts"),
            );
        }
    }
}

fn get_parent_span(declarations: &TypeDeclarations<'_>) -> Span {
    get_attribute(declarations.element, "parent").map_or(declarations.element.span, |value| value.span)
}

/// Returns the budget units for cloning `layout`. A reaction costs extra for its entry in the event index.
fn estimate_copy_cost(layout: &Layout<'_>) -> usize {
    layout.lineage.len() + layout.name_cost + layout.len() + 3 * layout.count(Kind::Reaction)
}
