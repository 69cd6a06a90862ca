//! Compiles built-in operations without children. The table's declarations read the attributes; this module
//! adds the checks that involve several of them.

use super::element_context::{DECLARE_NAME_HELP, ElementContext};
use super::name_resolver::NameResolver;
use crate::load::declarations::Kind;
use crate::spec::Value;
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{Instant, MeterId, Motion, MotionKind, OpKind, Read, Text, TextId, Timed, VarId};

pub(super) fn compile(context: ElementContext<'_>) -> OpKind {
    let name = context.spec.name;
    let instant = match name {
        "set" => compile_set(context).unwrap_or(Instant::Nop),
        "visible" | "invisible" => Instant::SetVisible(name == "visible"),
        "claim" if context.has("event") => {
            context.warn_ignored(&["timeout", "until"], "beside `event`, since the claim does not wait");
            Instant::Claim { claim_op: Read::read(context, ""), event: context.read_label_or_empty("event") }
        }
        _ if MotionKind::ELEMENTS.iter().any(|spec| spec.name == name) => {
            return check_timed(context, Timed::Motion(Motion::read(context, "")));
        }
        _ => match Instant::read(context, name) {
            Some(read) => finalize_instant(context, read),
            None => {
                let timed = Timed::read(context, name).map(|read| check_timed(context, read));
                return timed.or_else(|| OpKind::read(context, name)).unwrap_or(OpKind::End);
            }
        },
    };
    OpKind::Instant(Box::new(instant))
}

fn check_timed(context: ElementContext<'_>, timed: Timed) -> OpKind {
    match context.spec.name {
        "engage" | "wander" | "movepath" => {
            context.warn_ignored(&["settle"], "on a movement that has no single goal")
        }
        // `ang_vel` is validated, but has no effect.
        "chase" => {
            context.compile_optional_expr("ang_vel");
        }
        _ => {}
    }
    if let Timed::Motion(motion) = &timed {
        match &motion.kind {
            MotionKind::Engage(engage)
                if engage
                    .keep
                    .as_constant()
                    .zip(engage.range.as_constant())
                    .is_some_and(|(keep, range)| keep > 0.0 && keep >= range) =>
            {
                context.report_bad_value(
                    "keep",
                    "`keep` must be below `range`",
                    "it would back out of its own range; lower `keep`, or raise `range`",
                );
            }
            MotionKind::Circle { radius, .. } if radius.as_constant() == Some(0.0) => {
                context.report_bad_value(
                    "radius",
                    "a circle's `radius` cannot be 0",
                    "to turn on the spot, use <rotate>",
                );
            }
            _ => {}
        }
    }
    OpKind::Timed(Box::new(timed))
}

fn finalize_instant(context: ElementContext<'_>, mut instant: Instant) -> Instant {
    match &mut instant {
        Instant::Memorize => {
            context.get_keyword("obj");
        }
        Instant::AutoMemorize { types, enable } => {
            if types.as_ref().is_some_and(|names| names.iter().any(|name| name.eq_ignore_ascii_case("all"))) {
                *types = None;
            }
            *enable = context.get_bool("disable").map_or(*enable, |disable| !disable);
        }
        Instant::ChangeBrain { brain, shipped } => {
            *shipped = context.compiler.globals.is_shipped(context.element.span);
            if let (Text::Plain(_), Some(name)) =
                (brain, context.get_value("brain").filter(|value| value.text != "reload"))
            {
                check_type_name(context, name, &["reload"]);
            }
        }
        Instant::SetGroup { of: Some(_), .. } => context.warn_ignored(&["to"], "with `of`"),
        Instant::CopyLocate { .. } => check_copy_source(context),
        Instant::Percept(percept) if percept.condition.is_none() => {
            context.warn_ignored(&["failed_event"], "without `condition`");
        }
        _ => {}
    }
    instant
}

/// Warns if no type is called `name`. It is not an error, because another file may define it (rule I5).
pub(super) fn check_type_name(context: ElementContext<'_>, name: Value<'_>, keywords: &[&str]) {
    let globals = context.compiler.globals;
    let load_context = context.compiler.load_context;
    if globals.type_ids.get(name.text, name.span).is_none()
        && !load_context.is_unparsed_name(name.text)
        && context.is_reportable(Code::UnresolvedName, name)
    {
        let fallback_help = "the operation fails unless the file that defines it is loaded too";
        let known = globals.type_ids.names().chain(keywords.iter().copied());
        context.report(load_context.build_unknown_name_problem(
            Code::UnresolvedName,
            "type",
            name,
            known,
            fallback_help,
        ));
    }
}

fn check_copy_source(context: ElementContext<'_>) {
    // Other unknown sources are accepted: PlaneShift templates read places that only a child type writes.
    if let Some(source) = context.get_value("source").filter(|source| !context.is_stored_place(source.text)) {
        if NameResolver::new(context, source.span).find_named_place(source.text).is_some() {
            let message = format!("`{}` is not a stored place, so <copy_locate> cannot read it", source.text);
            let help = "store it with <locate> or a reaction's `remember`, or name it where it is needed";
            context.report(RawDiagnostic::new(Code::UnresolvedName, source.span, message).help(help));
        } else if context.is_reportable(Code::UnresolvedName, source)
            && let Some(suggestion) =
                context.compiler.load_context.suggest(source.text, context.list_stored_places())
        {
            context.report(context.compiler.load_context.build_unknown_name_problem(
                Code::UnresolvedName,
                "stored place",
                source,
                [suggestion],
                "",
            ));
        }
    }
}

fn compile_set(context: ElementContext<'_>) -> Option<Instant> {
    let name = context.get_value("name")?;
    let kinds = [Kind::Var, Kind::Meter, Kind::Text];
    let found = kinds.into_iter().find_map(|kind| Some((kind, context.find(kind, name.text)?.0)));
    let value = context.compile_expr("value");
    let text = context.compile_text_or_empty("text");
    if context.params.iter().any(|param| param.name == name.text) {
        context.report_bad_value(
            "name",
            format!("`{}` is a parameter, which cannot be set", name.text),
            "use a <var>",
        );
        return None;
    }
    let Some((kind, index)) = found else {
        let known = kinds.into_iter().flat_map(|kind| context.compiler.visible.names(kind));
        context.report_unknown("variable or meter", name, known, DECLARE_NAME_HELP);
        return None;
    };
    let (expected_attribute, invalid_attribute) =
        if kind == Kind::Text { ("text", "value") } else { ("value", "text") };
    if context.has(invalid_attribute) {
        context.report_bad_value(
            invalid_attribute,
            format!("`{}` is a {}", name.text, kind.noun()),
            format!("write `{expected_attribute}`, not `{invalid_attribute}`"),
        );
    } else if kind != Kind::Text || context.element.find_attribute("text").is_none() {
        context.require(expected_attribute, "the new value");
    }
    Some(match kind {
        Kind::Var => Instant::SetVar { var: VarId::at(index), value },
        Kind::Meter => Instant::SetMeter { meter: MeterId::at(index), value },
        _ => Instant::SetText { var: TextId::at(index), text },
    })
}
