//! Collects the events that a type fires, and lists the built-in events.

use std::sync::LazyLock;

use super::script::Step;
use crate::spec::events;
use crate::syntax::Span;
use crate::table::{
    Audience, Behavior, Instant, MotionEvents, Name, NpcType, Op, OpKind, Table, Text, Timed,
};

/// An attribute that names an event to fire.
#[derive(Clone, Copy)]
pub(crate) struct Firing<'a> {
    pub event: &'a Name,
    pub element: Span,
    pub attribute: &'static str,
    pub audience: Audience,
    /// The perception's type if it is a constant. It is empty for a perception without a type.
    pub kind: Option<&'a str>,
}

impl<'a> Firing<'a> {
    fn to_self(event: &'a Name, element: Span, attribute: &'static str) -> Self {
        Self { event, element, attribute, audience: Audience::Sender, kind: None }
    }
}

/// Appends the events that `op` fires to `found`, except those that contain `$variables`.
fn collect_from_op<'a>(op: &'a Op, found: &mut Vec<Firing<'a>>) {
    let as_plain = |text: &'a Text| if let Text::Plain(name) = text { Some(name) } else { None };
    if let Some(event) = &op.failure {
        found.push(Firing::to_self(event, op.span, "failure"));
    }
    match &op.kind {
        OpKind::Timed(timed) => {
            if let Timed::Motion(motion) = &**timed {
                found.extend(collect_from_motion(&motion.events, op.span));
            }
        }
        OpKind::Instant(instant) => match &**instant {
            Instant::Percept(percept) => {
                let kind = percept.kind.as_ref().map_or(Some(""), |kind| as_plain(kind).map(Name::as_str));
                let firing = |text, attribute| {
                    Some(Firing {
                        audience: percept.audience,
                        kind,
                        ..Firing::to_self(as_plain(text)?, op.span, attribute)
                    })
                };
                found.extend(firing(&percept.event, "event"));
                found.extend(percept.failed_event.as_ref().and_then(|event| firing(event, "failed_event")));
            }
            Instant::Claim { event, .. } => found.push(Firing::to_self(event, op.span, "event")),
            Instant::Talk { command: Some(Text::Plain(event)), .. } => {
                found.push(Firing {
                    audience: Audience::Target,
                    ..Firing::to_self(event, op.span, "command")
                });
            }
            _ => {}
        },
        _ => {}
    }
}

/// Returns the custom events in `events`. Naming a built-in event only restates the default.
pub(super) fn collect_from_motion(events: &MotionEvents, element: Span) -> impl Iterator<Item = Firing<'_>> {
    let MotionEvents { collision, out_of_bounds, in_bounds, falling } = events;
    [
        (collision, "collision"),
        (out_of_bounds, "out_of_bounds"),
        (in_bounds, "in_bounds"),
        (falling, "falling"),
    ]
    .into_iter()
    .filter_map(move |(event, attribute)| Some(Firing::to_self(event.as_ref()?, element, attribute)))
    .filter(|firing| !is_built_in(firing.event))
}

pub(crate) fn collect_from_ops<'a>(ops: impl IntoIterator<Item = &'a Op>) -> Vec<Firing<'a>> {
    let mut found = Vec::new();
    for op in ops {
        collect_from_op(op, &mut found);
    }
    found
}

/// Returns the events fired by `steps` and by the `failure` and `interrupt` attributes of `behavior`.
pub(crate) fn collect_from_behavior<'a>(behavior: &'a Behavior, steps: &[Step<'a>]) -> Vec<Firing<'a>> {
    let mut found = collect_from_ops(steps.iter().map(|step| step.op));
    for (event, attribute) in [(&behavior.failure, "failure"), (&behavior.interrupt, "interrupt")] {
        if let Some(event) = event {
            found.push(Firing::to_self(event, behavior.origin.span, attribute));
        }
    }
    found
}

/// Returns the events fired by the reactions, triggers, step handlers and settings of `ty`.
pub(super) fn collect_outside_behaviors<'a>(table: &'a Table, ty: &'a NpcType) -> Vec<Firing<'a>> {
    let handlers = ty
        .steps
        .iter()
        .flat_map(|handler| super::script::collect_steps(ty, &ty.routines[handler.routine.index()].script));
    let mut found = collect_from_ops(
        ty.all_reactions().flat_map(|effect| &effect.body).chain(handlers.map(|step| step.op)),
    );
    for firing in collect_from_motion(&ty.settings.events, ty.origin.span) {
        let has_same_setting = |parent: &&NpcType| {
            collect_from_motion(&parent.settings.events, firing.element)
                .any(|inherited| inherited.attribute == firing.attribute && inherited.event == firing.event)
        };
        let mut declaring_type = ty;
        while let Some(parent) = declaring_type.parents.iter().map(|&id| table.get(id)).find(has_same_setting)
        {
            declaring_type = parent;
        }
        found.push(Firing { element: declaring_type.origin.span, ..firing });
    }
    found
}

/// Whether the interpreter or a constructor of `Perception` can produce `event`.
pub(super) fn is_built_in(event: &str) -> bool {
    iter_built_in().any(|known| known == event)
        || iter_open_prefixes().any(|prefix| event.len() > prefix.len() && event.starts_with(prefix))
}

/// The event prefixes that a game may follow with any text.
pub(super) fn iter_open_prefixes() -> impl Iterator<Item = &'static str> {
    ["npccmd:self:", "npccmd:global:", "tribe:"].into_iter()
}

/// Iterates over the built-in events, expanding each wildcard that has a fixed set of suffixes.
pub(super) fn iter_built_in() -> impl Iterator<Item = &'static str> {
    static EVENT_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let expand = |&(name, help): &(&str, &str)| match name.strip_suffix('*') {
            None => vec![name.to_owned()],
            Some(prefix) if prefix.ends_with(" out of ") => {
                ["range", "chase", "target"].iter().map(|word| format!("{prefix}{word}")).collect()
            }
            Some(prefix) if iter_open_prefixes().any(|open_prefix| open_prefix == prefix) => Vec::new(),
            // The help text lists the suffixes in backticks.
            Some(prefix) => {
                let words = help.split('`').skip(1).step_by(2).filter(|word| !word.starts_with('<'));
                words.map(|word| format!("{prefix}{word}")).collect()
            }
        };
        events::ALL.iter().flat_map(expand).collect()
    });
    EVENT_NAMES.iter().map(String::as_str)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn event_wildcards_are_expanded() {
        for event in
            ["ownercmd:stopattack", "assess much weaker", "owner out of chase", "npccmd:self:x", "damage"]
        {
            assert!(is_built_in(event), "{event}");
        }
        for event in ["ownercmd:atack", "assess <assess>", "owner out of luck", "npccmd:x", "tribe:"] {
            assert!(!is_built_in(event), "{event}");
        }
    }
}
