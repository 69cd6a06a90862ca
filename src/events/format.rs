//! Formats happenings and commands as trace text.

use std::fmt::{self, Display};

use glam::Vec3;

use crate::api::{Action, EntityId, Happening, Value, Verdict};
use crate::table::{Name, SpeechStyle};

/// Displays a number rounded to two decimals, without trailing zeros.
pub(crate) struct Number<T>(pub T);

impl<T: Copy + Into<f64>> Display for Number<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number: f64 = self.0.into();
        // Adding zero turns -0 into 0.
        if number.abs() < 1e15 {
            write!(f, "{}", (number * 100.0).round() / 100.0 + 0.0)
        } else {
            write!(f, "{number:e}")
        }
    }
}

pub(crate) struct Point(pub Vec3);

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", Number(self.0.x), Number(self.0.y), Number(self.0.z))
    }
}

/// Escapes the characters of `text` that could break the line, control a terminal or change the text direction.
pub(crate) fn escape_controls(text: String) -> String {
    let needs_escape = |character: char| {
        character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(needs_escape) {
        return text;
    }
    text.chars()
        .map(|character| {
            if needs_escape(character) {
                character.escape_default().to_string()
            } else {
                character.to_string()
            }
        })
        .collect()
}

/// A builder for a trace line, in a recording or in the sandbox's trace.
pub(crate) trait TraceSink: Sized {
    fn text(&mut self, text: &str) -> &mut Self;
    fn quoted(&mut self, text: &str) -> &mut Self;
    fn number(&mut self, number: impl Into<f64>) -> &mut Self;
    fn point(&mut self, point: Vec3) -> &mut Self;
    fn entity(&mut self, entity: EntityId) -> &mut Self;

    /// Appends `text` and marks it as the topic of the line.
    fn topic(&mut self, text: &str) -> &mut Self {
        self.text(text)
    }

    /// Appends `prefix` and `entity`, or nothing if `entity` is `None`.
    fn optional_entity(&mut self, prefix: &str, entity: Option<EntityId>) -> &mut Self {
        match entity {
            Some(entity) => self.text(prefix).entity(entity),
            None => self,
        }
    }

    fn text_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.text(text) } else { self }
    }
}

pub(crate) fn write_start<'a, S: TraceSink>(sink: &'a mut S, behavior: &str, resumed: bool) -> &'a mut S {
    sink.text(if resumed { "resume " } else { "start " }).topic(behavior)
}

pub(crate) fn write_failure<'a, S: TraceSink>(sink: &'a mut S, behavior: &str, reason: &str) -> &'a mut S {
    sink.text("fail ").text(behavior).text(": ").text(reason)
}

pub(crate) fn write_perception<'a, S: TraceSink>(
    sink: &'a mut S,
    event: &str,
    kind: Option<&Name>,
    source: Option<EntityId>,
) -> &'a mut S {
    sink.text("perceive ").text(event);
    if let Some(kind) = kind.filter(|kind| !kind.is_empty()) {
        sink.text(" (").text(kind).text(")");
    }
    sink.optional_entity(" from ", source)
}

fn write_needs<'a, S: TraceSink>(sink: &'a mut S, needs: &[(Name, f64)]) -> &'a mut S {
    sink.text(" [");
    for (index, (name, need)) in needs.iter().enumerate() {
        sink.text_if(index > 0, ", ").text(name).text("=").number(*need);
    }
    sink.text("]")
}

pub(crate) fn write_happening<'a, S: TraceSink>(sink: &'a mut S, happening: &Happening) -> &'a mut S {
    match happening {
        Happening::Start { behavior, resumed, needs, .. } => {
            write_needs(write_start(sink, behavior, *resumed), needs)
        }
        Happening::Interrupt(behavior) => sink.text("interrupt ").text(behavior),
        Happening::Complete(behavior) => sink.text("complete ").text(behavior),
        Happening::Fail { behavior, reason, .. } => write_failure(sink, behavior, reason),
        Happening::Call(routine) => sink.text("call ").text(routine),
        Happening::Perceive { event, kind, source, .. } => {
            write_perception(sink, event, kind.as_ref(), *source)
        }
        Happening::Needs { needs } => write_needs(sink.text("needs"), needs),
        Happening::Command { action, .. } => write_command(sink, action),
        Happening::Decision { decision, votes, verdict } => {
            sink.text("decision ").text(decision).text(" ").text(get_verdict_name(*verdict)).text(" [");
            for (index, vote) in votes.iter().enumerate() {
                sink.text_if(index > 0, ", ")
                    .text(&vote.priority)
                    .optional_entity(" on ", vote.on)
                    .text("=")
                    .number(vote.vote);
            }
            sink.text("]")
        }
        Happening::Trigger { name, .. } => sink.text("trigger ").topic(name),
        Happening::Query(query) => {
            let count = query.candidates.len() + query.unlisted;
            sink.text("query ").text(&query.destination).text(" of ").number(count as f64);
            let Some(winner) = query.winner() else { return sink };
            match winner.entity {
                Some(entity) => sink.text(": ").entity(entity),
                None => sink.text(": ").point(winner.position),
            };
            if let Some(score) = winner.score {
                sink.text(", scoring ").number(score);
            }
            sink
        }
        Happening::Dropped { what, entity } => sink.text(&what.to_string()).optional_entity(": ", *entity),
        Happening::Brain(name) => sink.text("brain ").text(name),
        Happening::Ties { owner, leader, group } => {
            for (prefix, related_entity) in [("ties owner ", owner), (", leader ", leader)] {
                sink.text(prefix)
                    .optional_entity("", *related_entity)
                    .text_if(related_entity.is_none(), "none");
            }
            sink.text(", group ").text(group.as_deref().unwrap_or("none"))
        }
        Happening::Sleep => sink.text("falls asleep"),
        Happening::Wake => sink.text("wakes"),
        Happening::Fault(message) => sink.text("fault ").text(message),
    }
}

pub(crate) fn write_command<'a, S: TraceSink>(sink: &'a mut S, action: &Action) -> &'a mut S {
    let write_animation = |sink: &'a mut S, anim: &Option<Name>| match anim {
        Some(anim) => sink.text(" anim ").text(anim),
        None => sink,
    };
    match action {
        Action::Cancel => sink.text("> cancel"),
        Action::MoveTo { to: goal, speed, flying, swimming, anim, strike, .. } => {
            sink.text("> move_to ").point(*goal).text(" at ").number(*speed).text(" m/s");
            write_animation(sink.text_if(*flying, " flying").text_if(*swimming, " swimming"), anim)
                .optional_entity(" striking ", strike.as_ref().map(|strike| strike.target))
        }
        Action::Advance { speed, turn_rate, duration, anim, .. } => {
            sink.text("> advance ").number(duration.as_secs_f64()).text(" s at ").number(*speed).text(" m/s");
            if *turn_rate != 0.0 {
                sink.text(" turning ").number(*turn_rate);
            }
            write_animation(sink, anim)
        }
        Action::Face { heading, anim, .. } => write_animation(sink.text("> face ").number(*heading), anim),
        Action::Animate { name, toward: None } => sink.text("> animate ").text(name),
        Action::Animate { name, toward: Some(position) } => {
            sink.text("> animate ").text(name).text(" toward ").point(*position)
        }
        Action::Attack { target, .. } => sink.text("> attack ").entity(*target),
        Action::Look { at: None } => sink.text("> look ahead"),
        Action::Look { at: Some(position) } => sink.text("> look ").point(*position),
        Action::Teleport { to: position } => sink.text("> teleport ").point(*position),
        Action::Steer { speed_scale, nudge } => {
            sink.text("> steer speed x").number(*speed_scale).text(" nudge ").point(*nudge)
        }
        Action::Say { text, to: listener, public, style } => {
            let style = match style {
                SpeechStyle::Say => "",
                SpeechStyle::Me => " (me)",
                SpeechStyle::My => " (my)",
                SpeechStyle::Narrate => " (narrate)",
            };
            sink.text("> say ")
                .quoted(text)
                .optional_entity(" to ", *listener)
                .text(style)
                .text_if(!public, " privately")
        }
        Action::Emote { name, target } => sink.text("> emote ").text(name).optional_entity(" at ", *target),
        Action::SetVisible { visible } => sink.text("> set_visible ").text(format_bool(*visible)),
        Action::Custom { name, target, args, .. } => {
            sink.text("> ").text(name);
            for (name, value) in args.iter() {
                sink.text(" ").text(name).text("=");
                match value {
                    Value::Text(text) => sink.quoted(text),
                    Value::Number(number) => sink.number(*number),
                    Value::Bool(flag) => sink.text(format_bool(*flag)),
                    Value::Place { entity: Some(entity), .. } => sink.entity(*entity),
                    Value::Place { position, .. } => sink.point(*position),
                };
            }
            sink.optional_entity(" target ", *target)
        }
    }
}

fn format_bool(flag: bool) -> &'static str {
    if flag { "yes" } else { "no" }
}

pub(crate) fn get_verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Approved => "approved",
        Verdict::Refused => "refused",
        Verdict::ApprovedAtOnce => "approved_at_once",
        Verdict::Vetoed => "vetoed",
    }
}
