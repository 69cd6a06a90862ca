//! The `unheard-event` lint: a type fires an event that no reaction handles.

use std::cell::OnceCell;

use indexmap::IndexMap;

use super::context::{Attribution, LintContext, Observation};
use super::events::{self, Firing};
use super::typo_index::{TypoIndex, is_misspelling};
use super::{Lint, needs, script};
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{Audience, Name, NpcType, Reaction, Text};

pub(super) const LINT: Lint = Lint {
    code: Code::UnheardEvent,
    rationale: "The event is dropped, so whatever it was meant to start never happens. Often the name is misspelt, \
           or the parent that reacts to it is missing. An event for the group is reported if no loaded type \
           reacts to it and no <event> declares it.",
    bad_example: r#"<npctype name="Hen">
  <behavior name="peck" initial="50">
    <wait duration="20"/>
    <percept event="tired"/>
  </behavior>
</npctype>"#,
    good_example: r#"<npctype name="Hen">
  <behavior name="peck" initial="50">
    <wait duration="20"/>
    <percept event="tired"/>
  </behavior>
  <behavior name="roost"><wait duration="60"/></behavior>
  <react event="tired" behavior="roost"/>
</npctype>"#,
    check,
};

struct Unheard<'a> {
    firing: Firing<'a>,
    ty: &'a NpcType,
}

/// The events that some loaded type reacts to.
struct Listeners<'a> {
    /// For each event, the first user template that declares a reaction to it, if any.
    by_event: IndexMap<&'a Name, Option<&'a Name>>,
    typo_index: OnceCell<TypoIndex<'a>>,
}

impl<'a> Listeners<'a> {
    fn find_template(&self, event: &Name) -> Option<&'a Name> {
        *self.by_event.get(event)?
    }

    fn find_similar(&self, event: &str) -> Option<&'a str> {
        self.typo_index
            .get_or_init(|| self.by_event.keys().map(|&event| event.as_str()).collect())
            .find(event)
    }
}

fn check(context: &mut LintContext<'_>) {
    let table = context.table;
    let mut listeners = Listeners { by_event: IndexMap::new(), typo_index: OnceCell::new() };
    for ty in &table.types {
        for reaction in &ty.reactions {
            let is_user_template_reaction =
                ty.template && !ty.shipped && reaction.origin.declared_in == ty.name;
            let template = listeners.by_event.entry(&reaction.event).or_default();
            if template.is_none() && is_user_template_reaction {
                *template = Some(&ty.name);
            }
        }
    }
    let is_heard = |ty: &NpcType, firing: &Firing<'_>| {
        let is_known_globally =
            || listeners.by_event.contains_key(firing.event) || table.events.contains_key(firing.event);
        match firing.audience {
            Audience::Sender => iter_reactions(ty, firing).any(|reaction| accepts_kind(reaction, firing)),
            Audience::Group | Audience::Others | Audience::Allies => is_known_globally(),
            // The recipients' types may be in files that are not loaded.
            Audience::All | Audience::Target => {
                is_known_globally() || listeners.find_similar(firing.event).is_none()
            }
        }
    };
    context.inspect_types(
        LINT.code,
        // A missing parent has to be added to the child, so the child is reported.
        Attribution::DescendantsEvenIfAll(&|event| listeners.find_template(event).is_some()),
        |ty, observations| {
            let mut firings = events::collect_outside_behaviors(table, ty);
            for (behavior, reached) in ty.behaviors.iter().zip(needs::find_reachable_behaviors(ty)) {
                // A type need not handle the events of an inherited behavior that it never starts.
                let is_used = reached || behavior.origin.declared_in == ty.name;
                let behavior_firings =
                    events::collect_from_behavior(behavior, &script::collect_steps(ty, &behavior.script));
                firings.extend(
                    behavior_firings
                        .into_iter()
                        .filter(|firing| is_used || firing.audience != Audience::Sender),
                );
            }
            observations.extend(firings.into_iter().map(|firing| Observation {
                element: firing.element,
                topic: firing.event.clone(),
                finding: (!is_heard(ty, &firing)).then_some(Unheard { firing, ty }),
            }));
        },
        |context, responsible_type, finding| describe_finding(context, responsible_type, finding, &listeners),
    );
}

fn iter_reactions<'a>(ty: &'a NpcType, firing: &Firing<'_>) -> impl Iterator<Item = &'a Reaction> + use<'a> {
    ty.get_reaction_indexes(firing.event.event()).iter().map(|&index| &*ty.reactions[index as usize])
}

fn accepts_kind(reaction: &Reaction, firing: &Firing<'_>) -> bool {
    match (&reaction.kind, firing.kind) {
        (Some(Text::Plain(expected)), Some(actual)) => expected == actual,
        _ => true,
    }
}

fn describe_finding(
    context: &LintContext<'_>,
    responsible_type: &NpcType,
    finding: &Unheard<'_>,
    listeners: &Listeners<'_>,
) -> RawDiagnostic {
    let Unheard { firing, ty } = finding;
    let type_name = &responsible_type.name;
    let event = firing.event;
    let problem = |message: String| {
        RawDiagnostic::new(LINT.code, context.get_attribute_span(firing.element, firing.attribute), message)
    };
    if firing.audience != Audience::Sender {
        return problem(format!("`{type_name}` sends `{event}`, but no loaded type reacts to it"))
            .help(format!("if a type in other files does, declare it with <event name=\"{event}\"/>"))
            .suggest_name(listeners.find_similar(event));
    }
    if let Some(reaction) = iter_reactions(ty, firing).next() {
        let kind = firing
            .kind
            .filter(|kind| !kind.is_empty())
            .map_or("no type".into(), |kind| format!("the type `{kind}`"));
        return problem(format!(
            "`{type_name}` fires `{event}` with {kind}, but reacts only to other types of it"
        ))
        .with_related(
            context.get_attribute_span(reaction.origin.span, "type"),
            "a reaction wants this type",
        );
    }
    let problem = problem(format!("`{type_name}` fires `{event}`, but has no reaction to it"));
    if let Some(similar) = ty.reactions.iter().find(|reaction| is_misspelling(event, &reaction.event, 2)) {
        problem
            .suggest_name(Some(&similar.event))
            .with_related(context.get_attribute_span(similar.origin.span, "event"), "or else mend this")
    } else if ty.find_behavior(event).is_some() {
        problem.help(format!(
            "`{event}` is a behavior; to start it, add <react event=\"{event}\" behavior=\"{event}\"/>"
        ))
    } else if let Some(listener) = listeners.find_template(event) {
        problem.help(format!(
            "`{listener}` reacts to it; add that to `parent`, or add a <react event=\"{event}\">"
        ))
    } else {
        problem.help(format!("add a <react event=\"{event}\">, or do not fire it"))
    }
}
