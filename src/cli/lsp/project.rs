//! Name resolution across the workspace.
//!
//! It follows the loader's rules, but works on the elements: the loader builds no table for files with errors,
//! which is their usual state during editing.

use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::definition::Definition;
use super::document::{Document, Role, get_attribute_value};
use super::element_schema::ElementSchema;
use super::workspace::Snapshot;
use crate::spec::names::{SymbolKind, SymbolScope};
use crate::spec::reference::{Reference, Usage};
use crate::syntax::Element;

pub(super) type DefinitionSet<'a> = IndexSet<Definition<'a>, FxBuildHasher>;

/// Bounds the recursion, so that no inheritance chain can overflow the stack. It exceeds the loader's limit.
const MAX_INHERITANCE_DEPTH: usize = 128;

/// A mention that declares or gives a name.
#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub definition: Definition<'a>,
    pub mention: &'a Reference,
}

impl<'a> Declaration<'a> {
    pub fn element(self) -> &'a Element {
        self.definition
            .document
            .find_elements_at(self.mention.location.start as usize)
            .pop()
            .unwrap_or(self.definition.element)
    }
}

/// The symbol that a mention resolves to.
pub(super) struct ResolvedSymbol<'a> {
    pub symbol_kind: SymbolKind,
    /// Ancestors come first, so the last one is in effect. Empty for a name that the game defines.
    pub declarations: Vec<Declaration<'a>>,
}

pub(super) struct Project<'a> {
    pub snapshot: &'a Snapshot,
    pub definitions: Vec<Definition<'a>>,
    by_name: FxHashMap<&'a str, Vec<Definition<'a>>>,
    /// The revisions of the files that are loaded together.
    workspace_revisions: OnceCell<FxHashSet<u64>>,
    lineages: RefCell<FxHashMap<Definition<'a>, Rc<DefinitionSet<'a>>>>,
    /// For a formula, the types that use it and their ancestors.
    formula_users: RefCell<FxHashMap<Definition<'a>, Rc<DefinitionSet<'a>>>>,
}

impl<'a> Project<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        let definitions: Vec<_> =
            snapshot.documents().flat_map(|document| Definition::list_all(document)).collect();
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for &definition in &definitions {
            by_name.entry(definition.name()).or_default().push(definition);
        }
        Self {
            snapshot,
            definitions,
            by_name,
            workspace_revisions: OnceCell::new(),
            lineages: RefCell::default(),
            formula_users: RefCell::default(),
        }
    }

    /// Returns the definitions of `name` that are visible from `viewer`, with the effective one last. There are
    /// several if a scenario reloads it.
    fn find_definitions(
        &self,
        symbol_kind: SymbolKind,
        name: &str,
        viewer: &Document,
    ) -> Vec<Definition<'a>> {
        let declares = |definition: &&Definition<'a>| {
            definition.exports().iter().any(|mention| mention.usage == Usage::Declares(symbol_kind))
        };
        let named = self.by_name.get(name).into_iter().flatten().filter(declares);
        let mut candidates: Vec<_> = named
            .filter_map(|&definition| Some((get_precedence(definition.document, viewer)?, definition)))
            .collect();
        // A later version of a type, which only a `<reload>` loads, has a lower precedence than the first.
        let collect_revisions =
            || self.snapshot.list_type_documents().iter().map(|document| document.revision).collect();
        candidates.sort_by_key(|(precedence, definition)| {
            let is_other_file = *precedence == Precedence::OtherFile;
            (
                *precedence,
                is_other_file
                    && self
                        .workspace_revisions
                        .get_or_init(collect_revisions)
                        .contains(&definition.document.revision),
            )
        });
        let min_precedence =
            candidates.last().map_or(Precedence::Shipped, |(highest, _)| Precedence::OtherFile.min(*highest));
        candidates
            .into_iter()
            .filter(|(precedence, _)| *precedence >= min_precedence)
            .map(|(_, definition)| definition)
            .collect()
    }

    /// A type's ancestors, in the order in which their declarations apply, and then the type.
    pub fn get_lineage(&self, definition: Definition<'a>) -> Rc<DefinitionSet<'a>> {
        self.get_lineage_bounded(definition, MAX_INHERITANCE_DEPTH)
    }

    fn get_lineage_bounded(
        &self,
        definition: Definition<'a>,
        remaining_depth: usize,
    ) -> Rc<DefinitionSet<'a>> {
        if let Some(cached) = self.lineages.borrow().get(&definition) {
            return cached.clone();
        }
        // This placeholder ends the recursion in an inheritance cycle.
        self.lineages.borrow_mut().insert(definition, Rc::default());
        let mut lineage = DefinitionSet::default();
        let parent_names = get_attribute_value(definition.element, "parent").filter(|_| remaining_depth > 0);
        for name in parent_names.iter().flat_map(|names| names.split(',')) {
            if let Some(parent) =
                self.find_definitions(SymbolKind::Type, name.trim(), definition.document).pop()
            {
                lineage.extend(self.get_lineage_bounded(parent, remaining_depth - 1).iter());
            }
        }
        lineage.insert(definition);
        let lineage = Rc::new(lineage);
        self.lineages.borrow_mut().insert(definition, lineage.clone());
        lineage
    }

    /// Returns the types whose declarations are visible at `offset` in `definition`.
    fn find_visible_types(&self, definition: Definition<'a>, offset: usize) -> Rc<DefinitionSet<'a>> {
        match &*definition.element.name {
            _ if definition.is_type() => self.get_lineage(definition),
            "formula" => self.find_formula_users(definition),
            _ => Rc::new(self.find_npc_types(definition, offset)),
        }
    }

    fn find_formula_users(&self, formula: Definition<'a>) -> Rc<DefinitionSet<'a>> {
        if let Some(cached) = self.formula_users.borrow().get(&formula) {
            return cached.clone();
        }
        let mut formulas = DefinitionSet::from_iter([formula]);
        let mut formula_users = DefinitionSet::default();
        let mut next_index = 0;
        while let Some(&formula) = formulas.get_index(next_index) {
            for (definition, mention) in self.find_mentions_named(formula.name()) {
                let is_use = matches!(mention.usage, Usage::Uses(symbol_kinds) if symbol_kinds.contains(&SymbolKind::Formula));
                if is_use
                    && self
                        .find_definitions(SymbolKind::Formula, formula.name(), definition.document)
                        .contains(&formula)
                {
                    if definition.is_type() {
                        formula_users.extend(self.get_lineage(definition).iter());
                    } else {
                        formulas.insert(definition);
                    }
                }
            }
            next_index += 1;
        }
        self.formula_users.borrow_mut().entry(formula).or_insert(Rc::new(formula_users)).clone()
    }

    /// Returns the types of the NPCs that the element at `offset` refers to, or else of all NPCs in `scenario`.
    /// Includes the types that they can change into or summon.
    fn find_npc_types(&self, scenario: Definition<'a>, offset: usize) -> DefinitionSet<'a> {
        let elements = scenario.document.find_elements_at(offset);
        let get_subject_id = |element: &&'a Element| {
            if element.name == "npc" {
                get_attribute_value(element, "id")
            } else {
                get_attribute_value(element, "npc")
            }
        };
        let ids = elements.iter().rev().find_map(get_subject_id).unwrap_or("");
        let descendants =
            scenario.element.children.iter().flat_map(|child| [child].into_iter().chain(&child.children));
        let npcs: Vec<_> = descendants.filter(|element| element.name == "npc").collect();
        let is_subject = |npc: &&&Element| {
            let stem = get_attribute_value(npc, "id").unwrap_or("");
            ids.split(',').any(|id| {
                id.trim() == stem || npc.find_attribute("count").is_some() && is_numbered(id.trim(), stem)
            })
        };
        let has_subject = npcs.iter().any(|npc| is_subject(&npc));
        let subject_npcs = npcs.iter().filter(|npc| !has_subject || is_subject(npc));
        let mut names: IndexSet<_> =
            subject_npcs.filter_map(|npc| get_attribute_value(npc, "type")).collect();
        let mut lineages = Vec::new();
        let mut next_index = 0;
        while let Some(&name) = names.get_index(next_index) {
            for definition in self.find_definitions(SymbolKind::Type, name, scenario.document) {
                let lineage = self.get_lineage(definition);
                let is_other_type = |mention: &&Reference| {
                    mention.usage == Usage::Uses(&[SymbolKind::Type])
                        && !lineage.iter().any(|ancestor| ancestor.name() == mention.name)
                };
                names.extend(
                    lineage
                        .iter()
                        .flat_map(|ancestor| ancestor.exports())
                        .filter(is_other_type)
                        .map(|mention| &*mention.name),
                );
                lineages.push(lineage);
            }
            next_index += 1;
        }
        // The NPCs' own types come last, so that they take precedence.
        lineages.iter().rev().flat_map(|lineage| lineage.iter().copied()).collect()
    }

    /// Returns the declarations of `symbol_kind` that are visible at `use_site`. With `name`, only those of that
    /// name.
    pub fn find_visible_declarations(
        &self,
        definition: Definition<'a>,
        use_site: &Reference,
        symbol_kind: SymbolKind,
        name: Option<&str>,
    ) -> Vec<Declaration<'a>> {
        let container = use_site.container.as_deref();
        let definitions =
            match (symbol_kind.scope(), if symbol_kind == SymbolKind::Argument { container } else { name }) {
                (SymbolScope::TypeHierarchy, _) if symbol_kind.is_member() && container.is_none() => {
                    Vec::new()
                }
                (SymbolScope::TypeHierarchy, _) => self
                    .find_visible_types(definition, use_site.location.start as usize)
                    .iter()
                    .copied()
                    .collect(),
                (SymbolScope::Library, Some(name)) => self.find_definitions(
                    if symbol_kind == SymbolKind::Argument { SymbolKind::Operation } else { symbol_kind },
                    name,
                    definition.document,
                ),
                (SymbolScope::Library, None) => {
                    let mut candidates: Vec<_> = self
                        .definitions
                        .iter()
                        .map(|&candidate| {
                            (get_precedence(candidate.document, definition.document), candidate)
                        })
                        .collect();
                    candidates.retain(|(precedence, candidate)| {
                        precedence.is_some() && candidate.is_type() == (symbol_kind == SymbolKind::Type)
                    });
                    candidates.sort_by_key(|(precedence, _)| *precedence);
                    candidates.into_iter().map(|(_, definition)| definition).collect()
                }
                (SymbolScope::Global, _) => self.definitions.clone(),
                (SymbolScope::Scenario, _) => vec![definition],
            };
        let is_match = |mention: &Reference| {
            mention.usage.defined_kind() == Some(symbol_kind)
                && name.is_none_or(|name| mention.name == name)
                && (!symbol_kind.is_member() || mention.container.as_deref() == container)
        };
        let candidates = definitions.into_iter().flat_map(|definition| {
            definition.exports().iter().map(move |mention| Declaration { definition, mention })
        });
        candidates.filter(|declaration| is_match(declaration.mention)).collect()
    }

    /// `None` for a built-in word, and for a name that nothing declares.
    pub fn resolve(&self, definition: Definition<'a>, mention: &Reference) -> Option<ResolvedSymbol<'a>> {
        let resolve_as = |symbol_kind: SymbolKind| {
            if symbol_kind.scope() == SymbolScope::Global {
                return Some(ResolvedSymbol { symbol_kind, declarations: Vec::new() });
            }
            let declarations =
                self.find_visible_declarations(definition, mention, symbol_kind, Some(&mention.name));
            (!declarations.is_empty()).then_some(ResolvedSymbol { symbol_kind, declarations })
        };
        mention
            .usage
            .symbol_kinds()
            .iter()
            .copied()
            .find_map(resolve_as)
            .or_else(|| self.resolve_in_descendants(definition, mention))
    }

    /// A template may name a behavior that only its children have.
    fn resolve_in_descendants(
        &self,
        template: Definition<'a>,
        mention: &Reference,
    ) -> Option<ResolvedSymbol<'a>> {
        let symbol_kind = SymbolKind::Behavior;
        if mention.usage != Usage::Uses(&[SymbolKind::Behavior]) || !template.is_type() {
            return None;
        }
        let children = self
            .definitions
            .iter()
            .filter(|candidate| candidate.is_type() && self.get_lineage(**candidate).contains(&template));
        let declarations: Vec<_> = children
            .flat_map(|&child| {
                self.find_visible_declarations(child, mention, symbol_kind, Some(&mention.name))
            })
            .collect();
        (!declarations.is_empty()).then_some(ResolvedSymbol { symbol_kind, declarations })
    }

    fn find_callee(
        &self,
        definition: Definition<'a>,
        symbol_kind: SymbolKind,
        name: &str,
    ) -> Option<&'a Element> {
        let mention = Reference::new(definition.element.span, name, Usage::Uses(&[]));
        self.find_visible_declarations(definition, &mention, symbol_kind, Some(name))
            .pop()
            .map(Declaration::element)
    }

    /// Returns the schema of the last of `elements`, which go from the root inward.
    pub fn get_schema(&self, definition: Definition<'a>, elements: &[&Element]) -> Option<ElementSchema<'a>> {
        ElementSchema::from_path(elements, &|symbol_kind, name| {
            self.find_callee(definition, symbol_kind, name)
        })
    }

    pub fn get_child_schema(
        &self,
        definition: Definition<'a>,
        parent: ElementSchema<'a>,
        name: &str,
    ) -> Option<ElementSchema<'a>> {
        parent.for_child_named(name, &|symbol_kind, name| self.find_callee(definition, symbol_kind, name))
    }

    /// Returns the mentions in `definition`. Those whose name does not contain `substring` may be left out.
    pub fn find_mentions_in(&self, definition: Definition<'a>, substring: &str) -> Vec<Reference> {
        let mut mentions = definition.collect_mentions(
            &|symbol_kind, name| self.find_callee(definition, symbol_kind, name),
            &|text| text.contains(substring),
        );
        // `deer3` refers to the declaration `id="deer" count="5"`.
        let ids = || {
            definition
                .exports()
                .iter()
                .filter(|mention| mention.usage == Usage::Declares(SymbolKind::Entity))
                .map(|mention| &mention.name)
        };
        for mention in
            mentions.iter_mut().filter(|mention| mention.usage == Usage::Uses(&[SymbolKind::Entity]))
        {
            let stems = ids().filter(|&id| *id == mention.name || is_numbered(&mention.name, id));
            if let Some(stem) = stems.max_by_key(|id| id.len()) {
                mention.location.end -= (mention.name.len() - stem.len()) as u32;
                mention.name.clone_from(stem);
            }
        }
        mentions
    }

    /// Returns every mention of `name`, whatever it resolves to.
    pub fn find_mentions_named(&self, name: &str) -> Vec<(Definition<'a>, Reference)> {
        let may_contain = |definition: &&Definition<'a>| {
            let text = definition.document.text.slice(definition.element.full_span);
            text.contains(name)
                || text.contains("&#")
                || definition.exports().iter().any(|mention| mention.name == name)
        };
        let find_named = |&definition: &Definition<'a>| {
            self.find_mentions_in(definition, name)
                .into_iter()
                .filter(|mention| mention.name == name)
                .map(move |mention| (definition, mention))
        };
        self.definitions.iter().filter(may_contain).flat_map(find_named).collect()
    }

    /// Returns the mention that contains `offset` or ends at it.
    pub fn find_mention_at(
        &self,
        document: &'a Document,
        offset: usize,
    ) -> Option<(Definition<'a>, Reference)> {
        let definition = Definition::find_enclosing(document, &document.find_elements_at(offset))?;
        let contains_offset = |mention: &Reference| {
            (mention.location.start as usize..=mention.location.end as usize).contains(&offset)
        };
        Some((definition, self.find_mentions_in(definition, "").into_iter().find(contains_offset)?))
    }
}

/// The precedence of a definition for a file that uses its name. The highest shadows the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Shipped,
    OtherFile,
    Loaded,
    SameFile,
}

/// Returns `None` if the definitions in `source` are not visible from `viewer`.
fn get_precedence(source: &Document, viewer: &Document) -> Option<Precedence> {
    match (source.role, viewer.role) {
        (Role::Shipped, _) => Some(Precedence::Shipped),
        _ if source.revision == viewer.revision => Some(Precedence::SameFile),
        (Role::Types, Role::Scenario) => {
            let is_under_any = |paths: &[PathBuf]| paths.iter().any(|path| source.path.starts_with(path));
            let reloaded = is_under_any(&viewer.reloads).then_some(Precedence::OtherFile);
            is_under_any(&viewer.loads).then_some(Precedence::Loaded).or(reloaded)
        }
        (Role::Types, Role::Types) => Some(Precedence::OtherFile),
        _ => None,
    }
}

/// Whether `id` is `stem` with a numeric suffix, as the ids from a `count` and of summoned NPCs are.
fn is_numbered(id: &str, stem: &str) -> bool {
    let number =
        id.strip_prefix(stem).filter(|rest| rest.ends_with(|character: char| character.is_ascii_digit()));
    number.is_some_and(|rest| rest.chars().all(|character| character.is_ascii_digit() || character == '_'))
}
