//! Go to definition, and find references.

use lsp_types::Location;

use super::definition::Definition;
use super::document::{Document, resolve_path};
use super::project::{Declaration, DefinitionSet, Project, ResolvedSymbol};
use crate::spec::names::{NameRole, SymbolKind, SymbolScope};
use crate::spec::reference::{Reference, Usage};

pub(super) fn find_definition<'a>(
    project: &Project<'a>,
    document: &'a Document,
    offset: usize,
) -> Option<Vec<Location>> {
    let Some((definition, mention)) = project.find_mention_at(document, offset) else {
        return find_loaded_files(project, document, offset);
    };
    let ResolvedSymbol { symbol_kind, mut declarations } = project.resolve(definition, &mention)?;
    if symbol_kind.scope() == SymbolScope::Global {
        declarations =
            project.find_visible_declarations(definition, &mention, symbol_kind, Some(&mention.name));
    }
    let declares = |declaration: &Declaration<'_>| matches!(declaration.mention.usage, Usage::Declares(_));
    // On a declaration, go to the one that it overrides.
    if declarations.len() > 1 {
        declarations.retain(|declaration| {
            declaration.definition != definition || declaration.mention.location != mention.location
        });
    }
    let chosen = match declarations.iter().rposition(declares) {
        Some(last) if definition.is_type() || symbol_kind.scope() != SymbolScope::TypeHierarchy => {
            &declarations[last..=last]
        }
        _ => {
            // Several types of a scenario may each declare the name.
            let is_overridden = |declaration: &Declaration<'a>| {
                declarations.iter().any(|other| {
                    declares(other)
                        && other.definition != declaration.definition
                        && project.get_lineage(other.definition).contains(&declaration.definition)
                })
            };
            let effective: Vec<_> =
                declarations.iter().filter(|declaration| !is_overridden(declaration)).copied().collect();
            declarations = effective;
            &declarations[..]
        }
    };
    Some(
        chosen
            .iter()
            .map(|declaration| declaration.definition.document.to_location(declaration.mention.location))
            .collect(),
    )
}

/// Returns the files that the `<load>` at `offset` loads.
fn find_loaded_files<'a>(
    project: &Project<'a>,
    document: &'a Document,
    offset: usize,
) -> Option<Vec<Location>> {
    let elements = document.find_elements_at(offset);
    let schema = project.get_schema(Definition::find_enclosing(document, &elements)?, &elements)?;
    let field = schema.iter_fields().find(|field| field.naming == Some(NameRole::Path))?;
    let path = resolve_path(&document.path, elements.last()?.find_attribute(field.name)?.value.trim());
    Some(
        project
            .snapshot
            .iter_below(&path)
            .filter_map(|loaded| Some(loaded.to_location(loaded.root.as_ref()?.span)))
            .collect(),
    )
}

/// Returns every mention of the symbol that `mention` resolves to, including `mention`.
///
/// Two declarations are the same symbol if a type has both, as with an override, or if one mention can resolve to
/// either, as in a formula that two types use. Renaming only one would change the meaning of the files.
pub(super) fn find_references<'a>(
    project: &Project<'a>,
    definition: Definition<'a>,
    mention: &Reference,
) -> Vec<(Definition<'a>, Reference)> {
    let Some(ResolvedSymbol { symbol_kind, declarations }) = project.resolve(definition, mention) else {
        return Vec::new();
    };
    // Variables and meters share a namespace.
    let symbol_kinds: &[SymbolKind] = if matches!(symbol_kind, SymbolKind::Variable | SymbolKind::Meter) {
        &[SymbolKind::Variable, SymbolKind::Meter]
    } else {
        &[symbol_kind]
    };
    let get_owners = |declarations: Vec<Declaration<'a>>| -> Vec<_> {
        declarations.iter().map(|declaration| declaration.definition).collect()
    };
    let mut candidates = Vec::new();
    for (owner, other) in project.find_mentions_named(&mention.name) {
        let may_match = other.usage.symbol_kinds().iter().any(|kind| symbol_kinds.contains(kind))
            && (!symbol_kind.is_member() || other.container == mention.container);
        let symbol = may_match.then(|| project.resolve(owner, &other)).flatten();
        if let Some(symbol) = symbol.filter(|symbol| symbol_kinds.contains(&symbol.symbol_kind)) {
            candidates.push((get_owners(symbol.declarations), owner, other));
        }
    }
    if symbol_kind.scope() != SymbolScope::Global {
        let mut links: Vec<_> = candidates.iter().map(|(owners, ..)| owners.clone()).collect();
        for &child in project
            .definitions
            .iter()
            .filter(|child| child.is_type() && symbol_kind.scope() == SymbolScope::TypeHierarchy)
        {
            let inherited = symbol_kinds.iter().flat_map(|&symbol_kind| {
                project.find_visible_declarations(child, mention, symbol_kind, Some(&mention.name))
            });
            links.push(get_owners(inherited.collect()));
        }
        let component = find_connected_component(get_owners(declarations), links);
        candidates.retain(|(owners, ..)| owners.iter().any(|owner| component.contains(owner)));
    }
    candidates.into_iter().map(|(_, owner, mention)| (owner, mention)).collect()
}

/// Returns `seeds` and every definition that is transitively connected to them by `links`.
fn find_connected_component<'a>(
    seeds: Vec<Definition<'a>>,
    mut links: Vec<Vec<Definition<'a>>>,
) -> DefinitionSet<'a> {
    let mut component: DefinitionSet<'a> = seeds.into_iter().collect();
    links.retain(|link| link.len() > 1);
    loop {
        let link_count = links.len();
        links.retain(|link| {
            let is_connected = link.iter().any(|definition| component.contains(definition));
            if is_connected {
                component.extend(link.iter());
            }
            !is_connected
        });
        if links.len() == link_count {
            return component;
        }
    }
}
