//! The `dropped-attributes` lint: an override without `extend` resets inherited attributes.

use rustc_hash::FxHashMap;

use super::Lint;
use super::context::LintContext;
use crate::spec::declarations::NPCTYPE;
use crate::spec::{ElementSpec, Kind, Presence, Value, format_list};
use crate::syntax::{Attribute, Code, Element};
use crate::table::{Name, NpcType, Origin, TypeId};

pub(super) const LINT: Lint = Lint {
    code: Code::DroppedAttributes,
    rationale: "A sense, meter, trigger, behavior, <hate>, <voice> or <footsteps> replaces the inherited one whole, so \
           each attribute that it leaves out goes back to its default. With extend=\"yes\" it changes only what it \
           gives. Write extend=\"no\" to say that it is meant to start afresh. A behavior or a trigger that starts in \
           a new way is taken to mean that.",
    bad_example: r#"<npctype name="Watchdog" parent="dog">
  <sight name="eyes" targets="players, npcs"/>
</npctype>"#,
    good_example: r#"<npctype name="Watchdog" parent="dog">
  <sight name="eyes" extend="yes" targets="players, npcs"/>
</npctype>"#,
    check,
};

/// The attributes that determine when a behavior or a trigger starts.
const START_ATTRIBUTES: &[&str] = &["initial", "growth", "when", "while", "every"];

/// The attributes that belong to a behavior's script, and are replaced with it.
const SCRIPT_ATTRIBUTES: &[&str] = &["failure", "interrupt", "then", "resume", "finish", "retry"];

/// The elements that occur at most once in a type, and so have no name.
const SINGLETON_ELEMENTS: [&str; 3] = ["hate", "voice", "footsteps"];

/// An inherited declaration that is overridden.
#[derive(Clone, Copy)]
struct Replaced<'a> {
    element: &'a Element,
    declared_in: &'a Name,
}

fn check(context: &mut LintContext<'_>) {
    let table = context.table;
    let outline = context.outline;
    let mut singleton_cache = FxHashMap::default();
    for ty in table.types.iter().filter(|ty| !ty.shipped && !ty.parents.is_empty()) {
        for (kind_tag, name, origin) in iter_extensible(ty).filter(|(_, _, origin)| is_within(origin, ty)) {
            let Some(overriding) = outline.find_element(origin.span) else { continue };
            let find_in_parent = |&parent| {
                let (.., origin) = iter_extensible(table.get(parent))
                    .find(|&(other_tag, other_name, _)| other_tag == kind_tag && other_name == name)?;
                let element = origin.extended.as_deref().or_else(|| outline.find_element(origin.span))?;
                Some(Replaced { element, declared_in: &origin.declared_in })
            };
            check_override(
                context,
                overriding,
                name,
                &ty.parents.iter().filter_map(find_in_parent).collect::<Vec<_>>(),
            );
        }
        for overriding in
            outline.find_element(ty.origin.span).into_iter().flat_map(|element| &element.children)
        {
            let Some(tag) = SINGLETON_ELEMENTS.into_iter().find(|&tag| tag == overriding.name) else {
                continue;
            };
            let replaced: Vec<_> = ty
                .parents
                .iter()
                .filter_map(|&id| find_singleton(context, id, tag, &mut singleton_cache))
                .collect();
            check_override(context, overriding, tag, &replaced);
        }
    }
}

/// Finds the effective `<tag>` element of type `id`, declared or inherited.
fn find_singleton<'a>(
    context: &LintContext<'a>,
    id: TypeId,
    tag: &'static str,
    cache: &mut FxHashMap<(TypeId, &'static str), Option<Replaced<'a>>>,
) -> Option<Replaced<'a>> {
    if let Some(&found) = cache.get(&(id, tag)) {
        return found;
    }
    let ty = context.table.get(id);
    let declared = context
        .outline
        .find_element(ty.origin.span)
        .and_then(|element| element.children.iter().find(|child| child.name == tag));
    let found = match declared {
        Some(element) => Some(Replaced { element, declared_in: &ty.name }),
        None => ty.parents.iter().rev().find_map(|&parent| find_singleton(context, parent, tag, cache)),
    };
    cache.insert((id, tag), found);
    found
}

/// Warns if `overriding` drops attributes. `replaced` has one entry for each parent with the declaration.
fn check_override(
    context: &mut LintContext<'_>,
    overriding: &Element,
    name: &str,
    replaced: &[Replaced<'_>],
) {
    let Some(spec) = NPCTYPE.child_specs().iter().find(|spec| spec.name == overriding.name) else { return };
    let Some(&Replaced { element: inherited, declared_in }) =
        replaced.last().filter(|last| last.element.name == overriding.name)
    else {
        return;
    };
    let has_attribute = |element: &Element, name: &str| element.find_attribute(name).is_some();
    let is_empty_override = overriding.children.is_empty()
        && overriding.attributes.iter().all(|attribute| attribute.name == "name");
    let has_new_start = overriding.name != "voice"
        && START_ATTRIBUTES
            .iter()
            .any(|attribute| has_attribute(overriding, attribute) && !has_attribute(inherited, attribute));
    if is_empty_override || has_new_start || has_attribute(overriding, "extend") {
        return;
    }
    let is_dropped = |attribute: &&Attribute| {
        let name = attribute.name.as_str();
        let is_superseded = (SCRIPT_ATTRIBUTES.contains(&name) && !overriding.children.is_empty())
            || (name == "loop" && has_attribute(overriding, "then"))
            || (matches!(name, "delta" | "absolute")
                && (has_attribute(overriding, "delta") || has_attribute(overriding, "absolute")));
        !has_attribute(overriding, name)
            && !is_superseded
            && is_significant(spec, attribute)
            && replaced.iter().all(|parent| has_attribute(parent.element, name))
    };
    let dropped: Vec<_> =
        inherited.attributes.iter().filter(is_dropped).map(|attribute| attribute.name.as_str()).collect();
    if dropped.is_empty() {
        return;
    }
    context.warn(LINT.code, overriding.span, |context| {
        let message = format!(
            "this replaces `{name}` of `{declared_in}` whole, and so drops its {}",
            format_list(dropped, "and")
        );
        context
            .build_insertion_problem(LINT.code, overriding.span, message, "extend=\"yes\"")
            .help("add extend=\"yes\" to keep what it leaves out, or extend=\"no\" if this is meant")
            .with_related(inherited.span, "it is declared here")
    });
}

fn is_within(origin: &Origin, ty: &NpcType) -> bool {
    origin.span.file == ty.origin.span.file
        && ty.origin.full_span.range().contains(&(origin.span.start as usize))
}

/// Iterates over the declarations that support `extend`. The `u8` distinguishes their kinds.
fn iter_extensible(ty: &NpcType) -> impl Iterator<Item = (u8, &Name, &Origin)> {
    (ty.behaviors.iter().map(|behavior| (0, &behavior.name, &behavior.origin)))
        .chain(ty.triggers.iter().map(|trigger| (1, trigger.name(), trigger.origin())))
        .chain(ty.meters.iter().map(|meter| (2, &meter.name, &meter.origin)))
        .chain(ty.senses.iter().map(|sense| (3, &sense.name, &sense.origin)))
}

/// Whether omitting `attribute` changes anything. `scope` is inherited in any case.
fn is_significant(spec: &ElementSpec, attribute: &Attribute) -> bool {
    let value = Value::from_attribute(attribute);
    let Some(spec) = spec.find_attribute(&attribute.name) else { return false };
    let is_default = match spec.presence {
        Presence::Default(text) if spec.kind == Kind::Bool => value.parse_bool().ok() == Some(text == "yes"),
        Presence::Default(text) => {
            value.text == text || value.parse_number().is_ok_and(|number| Ok(number) == text.parse())
        }
        Presence::Required | Presence::Optional => false,
    };
    !is_default && !value.text.is_empty() && !matches!(spec.name, "name" | "scope" | "extend")
}
