//! The `unknown-event` lint: a reaction names an event or a kind that looks misspelled.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::constants::iter_scripts;
use super::context::{Attribution, LintContext, Observation};
use super::typo_index::{TypoIndex, is_misspelling};
use super::{Lint, events};
use crate::spec::format_list;
use crate::syntax::{Code, RawDiagnostic, find_similar_name};
use crate::table::{Name, NpcType, Reaction, Table, Text};

pub(super) const LINT: Lint = Lint {
    code: Code::UnknownEvent,
    rationale: "Names must match exactly, so the reaction never accepts. An event is known if it is built in, if a \
           loaded type fires it, or if an <event> declares it. A name that is like no known one is taken to \
           come from the game. The same warning is given for a `type` that a meter or an <event> does not have.",
    bad_example: r#"<npctype name="Hen">
  <behavior name="peck" initial="50"><wait duration="2"/></behavior>
  <behavior name="squawk"><animate name="flap"/></behavior>
  <react event="player_nearby" behavior="squawk"/>
</npctype>"#,
    good_example: r#"<npctype name="Hen">
  <behavior name="peck" initial="50"><wait duration="2"/></behavior>
  <behavior name="squawk"><animate name="flap"/></behavior>
  <react event="player nearby" behavior="squawk"/>
</npctype>"#,
    check,
};

fn check(context: &mut LintContext<'_>) {
    let table = context.table;
    let user_events = collect_known_events(table, false);
    let shipped_events = collect_known_events(table, true);
    // A near miss of a fired but unhandled event is the same mistake, which `unheard-event` reports.
    let mut handled_events: FxHashSet<_> = table.events.keys().collect();
    for ty in &table.types {
        handled_events.extend(ty.reactions.iter().map(|reaction| &reaction.event));
        handled_events.extend(ty.meters.iter().map(|meter| &meter.name));
    }
    let typo_index: TypoIndex<'_> =
        user_events.iter().filter(|&name| handled_events.contains(name)).map(|&name| name.as_str()).collect();
    let mut suggestions: FxHashMap<&Name, Option<String>> = FxHashMap::default();
    for ty in table.types.iter().filter(|ty| !ty.shipped) {
        for reaction in ty.reactions.iter().filter(|reaction| reaction.origin.declared_in == ty.name) {
            let event = &reaction.event;
            if user_events.contains(event) || shipped_events.contains(event) {
                continue;
            }
            let Some(suggestion) =
                suggestions.entry(event).or_insert_with(|| suggest_event(event, &typo_index))
            else {
                continue;
            };
            context.warn(LINT.code, reaction.origin.span, |context| {
                let span = context.get_attribute_span(reaction.origin.span, "event");
                let help = format!(
                    "did you mean `{suggestion}`? If the game sends `{event}`, declare it with \
                     <event name=\"{event}\"/>"
                );
                RawDiagnostic::new(LINT.code, span, format!("no event is called `{event}`"))
                    .replace_with(&**suggestion)
                    .help(help)
            });
        }
    }
    context.inspect_types(
        LINT.code,
        Attribution::AuthorOnly,
        |ty, observations| observations.extend(inspect_kinds(table, ty)),
        describe_kind,
    );
}

/// Returns the events that are declared, or fired by the shipped types if `is_shipped` and else by the
/// user's. Inherited scripts count.
fn collect_known_events(table: &Table, is_shipped: bool) -> IndexSet<&Name> {
    let mut known: IndexSet<_> = table.events.keys().collect();
    let mut seen = FxHashSet::default();
    for ty in table.types.iter().filter(|ty| ty.shipped == is_shipped) {
        let unseen = iter_scripts(ty).filter(|script| script.first().is_some_and(|op| seen.insert(op.span)));
        let firings = events::collect_from_ops(unseen.flatten())
            .into_iter()
            .chain(events::collect_from_motion(&ty.settings.events, ty.origin.span));
        known.extend(firings.map(|firing| firing.event));
        known.extend(
            ty.behaviors.iter().flat_map(|behavior| behavior.failure.iter().chain(&behavior.interrupt)),
        );
        known.extend(ty.meters.iter().map(|meter| &meter.name));
    }
    known
}

fn suggest_event(event: &str, typo_index: &TypoIndex<'_>) -> Option<String> {
    if events::is_built_in(event) {
        return None;
    }
    let find_built_in =
        |max_edits| events::iter_built_in().find(|known| is_misspelling(event, known, max_edits));
    let fix_prefix = || {
        let (head, tail) = event.rsplit_once(':')?;
        let head = format!("{head}:");
        Some(format!(
            "{}{tail}",
            events::iter_open_prefixes().find(|prefix| is_misspelling(&head, prefix, 2))?
        ))
    };
    find_built_in(1)
        .or_else(|| typo_index.find(event))
        .or_else(|| find_built_in(2))
        .map(str::to_owned)
        .or_else(fix_prefix)
}

/// A reaction that expects a `type` which its event never has.
struct WrongKind<'a> {
    reaction: &'a Reaction,
    expected: &'a str,
    possible: Vec<&'a str>,
}

fn inspect_kinds<'a>(table: &'a Table, ty: &'a NpcType) -> Vec<Observation<WrongKind<'a>>> {
    let fired = std::cell::LazyCell::new(|| events::collect_from_ops(iter_scripts(ty).flatten()));
    let inspect_reaction = |reaction: &'a Reaction| {
        let Some(Text::Plain(expected)) = &reaction.kind else { return None };
        let mut possible = Vec::new();
        if let Some(declared) = table.events.get(&reaction.event) {
            if declared.types.is_empty() {
                return None;
            }
            possible.extend(declared.types.iter().map(Name::as_str));
        }
        if let Some(meter) = ty.meters.iter().find(|meter| meter.name == reaction.event) {
            possible.extend(meter.levels.iter().map(|level| level.name.as_str()).chain(["none"]));
        }
        let is_fired = || {
            fired.iter().any(|firing| {
                *firing.event == reaction.event && firing.kind.is_none_or(|kind| expected == kind)
            })
        };
        let is_wrong = !possible.is_empty() && !possible.contains(&expected.as_str()) && !is_fired();
        let finding = is_wrong.then(|| WrongKind { reaction, expected, possible });
        Some(Observation { element: reaction.origin.span, topic: reaction.event.clone(), finding })
    };
    ty.reactions.iter().filter_map(|reaction| inspect_reaction(reaction)).collect()
}

fn describe_kind(context: &LintContext<'_>, _: &NpcType, finding: &WrongKind<'_>) -> RawDiagnostic {
    let WrongKind { reaction, expected, possible } = finding;
    let message = format!("`{}` never comes with the type `{expected}`", reaction.event);
    RawDiagnostic::new(LINT.code, context.get_attribute_span(reaction.origin.span, "type"), message)
        .help(format!("it comes with {}", format_list(possible.iter().copied(), "or")))
        .suggest_name(find_similar_name(expected, possible.iter().copied()))
}
