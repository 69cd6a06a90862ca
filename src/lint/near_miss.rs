//! The `near-miss` lint: a name that needs no declaration looks like a misspelling of another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::LintContext;
use super::symbol_index::{ImplicitName, NameCategory};
use super::typo_index::{TypoIndex, is_typo, may_be_distinct_words};
use super::{Lint, usage};
use crate::spec::expressions::LOCATORS;
use crate::spec::names::SymbolKind;
use crate::syntax::{Code, RawDiagnostic};

pub(super) const LINT: Lint = Lint {
    code: Code::NearMiss,
    rationale: "These names need no declaration, so a misspelt one loads and then matches nothing. A misspelt form of \
           `obj` is read as a type of location. The same goes for a ladder, and for a place that is written and never \
           read. A kind or a tag that is like no known one is taken to come from the game.",
    bad_example: r#"<npctype name="Beggar">
  <behavior name="beg" initial="10">
    <locate obj="plyer" range="20"/>
    <navigate stop_within="1"/>
  </behavior>
</npctype>"#,
    good_example: r#"<npctype name="Beggar">
  <behavior name="beg" initial="10">
    <locate obj="player" range="20"/>
    <navigate stop_within="1"/>
  </behavior>
</npctype>"#,
    check,
};

/// The kinds that the interpreter assigns to entities, noises and perceptions.
const BUILT_IN_KINDS: &[&str] =
    &["player", "npc", "corpse", "track", "footstep", "seen", "chased", "won", "lost", "none"];

/// Plausible location types that are one edit from a form of `obj`.
const PLAUSIBLE_LOCATION_TYPES: &[&str] =
    &["shelf", "paint", "religion", "spawner", "ladder", "header", "deed"];

/// How often a name is produced and consumed across all files.
#[derive(Clone, Copy, Default)]
struct NameUsage {
    producer_count: usize,
    consumer_count: usize,
    /// True if it occurs in the user's files, or in a type that they inherit from.
    is_user_visible: bool,
}

struct UsageIndex<'a> {
    all: FxHashMap<(NameCategory, &'a str), NameUsage>,
    typo_index: TypoIndex<'a>,
}

fn check(context: &mut LintContext<'_>) {
    let symbols = context.symbols;
    if symbols.is_empty() {
        return;
    }
    let user_symbols =
        || symbols.iter_user_types().map(|(_, type_symbols)| type_symbols).chain([&symbols.globals]);
    let usage_index = UsageIndex::new(context);
    let read_places: FxHashSet<_> = user_symbols()
        .flat_map(|type_symbols| &type_symbols.used)
        .filter(|(sort, _)| *sort == SymbolKind::Place)
        .collect();
    let mut result_cache = FxHashMap::default();
    for implicit_name in user_symbols().flat_map(|type_symbols| &type_symbols.implicit_names) {
        // Reading an unknown place is a load error, and a routine's argument may read a place.
        if implicit_name.category == NameCategory::Place
            && read_places.contains(&(SymbolKind::Place, implicit_name.name.key()))
        {
            continue;
        }
        let key = (implicit_name.category, implicit_name.name.key(), implicit_name.is_produced);
        let Some(suggestion) =
            *result_cache.entry(key).or_insert_with(|| usage_index.check_name(implicit_name))
        else {
            continue;
        };
        context.warn(LINT.code, implicit_name.span, |_| describe_finding(implicit_name, suggestion));
    }
}

fn get_namespace(category: NameCategory) -> NameCategory {
    if category == NameCategory::Locator { NameCategory::Kind } else { category }
}

impl<'a> UsageIndex<'a> {
    fn new(context: &LintContext<'a>) -> Self {
        let symbols = context.symbols;
        let user_visible_types: FxHashSet<_> =
            usage::add_ancestors(context.table, symbols.iter_user_types().map(|(id, _)| id).collect())
                .into_iter()
                .collect();
        let types = symbols
            .iter_user_types()
            .chain(symbols.iter_shipped_types())
            .map(|(id, type_symbols)| (type_symbols, user_visible_types.contains(&id)));
        let mut all = FxHashMap::<_, NameUsage>::default();
        let mut names = Vec::from(BUILT_IN_KINDS);
        all.extend(BUILT_IN_KINDS.iter().map(|&kind| {
            (
                (NameCategory::Kind, kind),
                NameUsage { producer_count: 9, consumer_count: 9, is_user_visible: true },
            )
        }));
        for (type_symbols, is_user_visible) in
            types.chain([(&symbols.globals, true), (symbols.shipped_globals(), false)])
        {
            for implicit_name in &type_symbols.implicit_names {
                let name_usage = all
                    .entry((get_namespace(implicit_name.category), implicit_name.name.as_str()))
                    .or_default();
                if implicit_name.is_produced {
                    name_usage.producer_count += 1;
                } else {
                    name_usage.consumer_count += 1;
                }
                if is_user_visible && !name_usage.is_user_visible {
                    name_usage.is_user_visible = true;
                    names.push(&implicit_name.name);
                }
            }
        }
        Self { all, typo_index: names.into_iter().collect() }
    }

    fn get(&self, category: NameCategory, name: &str) -> NameUsage {
        self.all.get(&(get_namespace(category), name)).copied().unwrap_or_default()
    }

    /// Returns `Some` if `implicit_name` is probably a mistake, with the intended name if one is found.
    fn check_name(&self, implicit_name: &ImplicitName) -> Option<Option<&'a str>> {
        let category = implicit_name.category;
        let name = implicit_name.name.as_str();
        let name_usage = self.get(category, name);
        let is_matched = match category {
            NameCategory::Ladder => name_usage.producer_count > 1,
            NameCategory::Behavior => name_usage.producer_count > 0,
            _ => name_usage.producer_count > 0 && name_usage.consumer_count > 0,
        };
        if category == NameCategory::Locator && iter_locator_prefixes().any(|form| form == name)
            || is_matched && category != NameCategory::Locator
        {
            return None;
        }
        if category == NameCategory::Locator
            && !PLAUSIBLE_LOCATION_TYPES.contains(&name)
            && (name_usage.producer_count == 0 || BUILT_IN_KINDS.contains(&name))
        {
            let synonym = [("enemy", "target"), ("corpse", "dead"), ("npc", "actor")]
                .into_iter()
                .find_map(|(synonym, form)| (synonym == name).then_some(form));
            if let Some(form) = synonym.or_else(|| iter_locator_prefixes().find(|form| is_typo(name, form))) {
                return Some(Some(form));
            }
        }
        let is_likely_intended = |&other: &&str| {
            let known = self.get(category, other);
            let is_established = match (category, implicit_name.is_produced) {
                (NameCategory::Ladder, _) => known.producer_count > 1,
                // If a producer and a consumer only miss each other, the consumer is reported.
                (_, true) => known.producer_count > 0 && known.consumer_count > 0,
                (_, false) => known.producer_count > 0 || known.consumer_count > name_usage.consumer_count,
            };
            let may_differ =
                get_namespace(category) == NameCategory::Kind && may_be_distinct_words(name, other);
            is_established && known.is_user_visible && is_typo(name, other) && !may_differ
        };
        let suggestion =
            self.typo_index.find_candidates(name).filter(|_| !is_matched).find(is_likely_intended);
        // Labels come only from the files, never from the game.
        let lacks_producer =
            matches!(category, NameCategory::Claim | NameCategory::Mark) && name_usage.producer_count == 0;
        (suggestion.is_some() || lacks_producer).then_some(suggestion)
    }
}

/// Iterates over the first word of each form of `obj`.
fn iter_locator_prefixes() -> impl Iterator<Item = &'static str> {
    let forms = LOCATORS.iter().flat_map(|(forms, _)| forms.split(", "));
    forms.filter_map(|form| form.split(':').next()).filter(|prefix| prefix.starts_with(char::is_lowercase))
}

fn describe_finding(implicit_name: &ImplicitName, suggestion: Option<&str>) -> RawDiagnostic {
    let name = &implicit_name.name;
    let message = match (implicit_name.category, implicit_name.is_produced) {
        (NameCategory::Locator, _) => format!("`{name}` is read as a type of location"),
        (NameCategory::Kind, true) => format!("nothing looks for the kind `{name}`"),
        (NameCategory::Kind, false) => format!("nothing is known to be of the kind `{name}`"),
        (NameCategory::Tag, true) => format!("nothing looks for the tag `{name}`"),
        (NameCategory::Tag, false) => format!("no type has the tag `{name}`"),
        (NameCategory::Claim | NameCategory::Mark, true) => format!("nothing looks for the label `{name}`"),
        (NameCategory::Claim, false) => format!("nothing is claimed with the label `{name}`"),
        (NameCategory::Mark, false) => format!("nothing is marked with the label `{name}`"),
        (NameCategory::Ladder, _) => format!("no other behavior is on the ladder `{name}`"),
        (NameCategory::Place, _) => format!("nothing reads the place `{name}`"),
        (NameCategory::Behavior, _) => format!("no type has a behavior called `{name}`"),
    };
    let producer_element =
        if implicit_name.category == NameCategory::Mark { "<mark>" } else { "<claim> or a <using>" };
    RawDiagnostic::new(LINT.code, implicit_name.span, message)
        .help(format!("use the `as` of a {producer_element}"))
        .suggest_name(suggestion)
}
