//! Computes the identity hash that decides whether one reaction overrides another (rule I2).
//!
//! Saves store these hashes, so the algorithm must never change.

use std::fmt::Write;

use super::context::LoadContext;
use crate::expr;
use crate::spec::declarations::REACT;
use crate::spec::{ALLOW, AttributeSpec, ElementSpec, Kind, Presence, Value};
use crate::syntax::Element;
use crate::table::hash_name;

/// Hashes the canonical form of the attributes and body, excluding `delta`, `absolute` and `weight`.
pub(super) fn hash_reaction(element: &Element, context: &LoadContext<'_>) -> u64 {
    let mut text = String::new();
    write_canonical(element, Some(&REACT), &["delta", "absolute", "weight"], &mut text, context);
    hash_name(&text)
}

/// Combines two hashes. The result depends on their order.
pub(super) fn combine_hashes(hash: u64, other: u64) -> u64 {
    (hash.rotate_left(23) ^ other).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Appends the canonical form of `element` to `text`. The separator is NUL, which no XML file can contain.
fn write_canonical(
    element: &Element,
    spec: Option<&ElementSpec>,
    excluded_attributes: &[&str],
    text: &mut String,
    context: &LoadContext<'_>,
) {
    let mut attributes = Vec::new();
    for value in element.attributes.iter().map(Value::from_attribute) {
        if value.text.is_empty()
            || value.attribute == ALLOW.name
            || excluded_attributes.contains(&value.attribute)
        {
            continue;
        }
        match spec.map(|spec| spec.find_attribute(value.attribute)) {
            Some(Some(attribute))
                if attribute.kind == Kind::Expression && !context.charge_expression(value.text) => {}
            Some(Some(attribute)) => {
                if let Some(canonical) = canonicalize_non_default(value, attribute) {
                    attributes.push((value.attribute, canonical));
                }
            }
            // An unknown attribute has no effect.
            Some(None) => {}
            None => attributes.push((value.attribute, canonicalize_number(value))),
        }
    }
    attributes.sort_unstable();
    let _ = write!(text, "\0<{}", element.name);
    for (name, value) in attributes {
        let _ = write!(text, "\0{name}={value}");
    }
    for child in &element.children {
        let child_spec = spec.and_then(|spec| {
            spec.child_specs().iter().copied().find(|child_spec| child_spec.name == child.name)
        });
        write_canonical(
            child,
            child_spec.or_else(|| context.find_built_in_operation(child)),
            &[],
            text,
            context,
        );
    }
    text.push_str("\0>");
}

fn canonicalize_non_default(value: Value<'_>, attribute: &AttributeSpec) -> Option<String> {
    let canonical = canonicalize_value(value, attribute.kind);
    match attribute.presence {
        Presence::Default(text)
            if canonicalize_value(Value { text, ..value }, attribute.kind) == canonical =>
        {
            None
        }
        _ => Some(canonical).filter(|canonical| !canonical.is_empty()),
    }
}

fn canonicalize_value(value: Value<'_>, kind: Kind) -> String {
    match kind {
        Kind::Bool | Kind::Flag => {
            value.parse_bool().map_or_else(|_| value.text.into(), |flag| flag.to_string())
        }
        Kind::Number | Kind::Count => canonicalize_number(value),
        Kind::Expression => {
            expr::parse(value.text).map_or_else(|_| value.text.into(), |ast| ast.to_canonical_string())
        }
        Kind::Keyword(_) => value.text.to_ascii_lowercase(),
        // The fields of a time pattern are positional, so they are not sorted.
        Kind::Names if matches!(value.attribute, "value" | "random") => {
            value.fields().map(canonicalize_number).collect::<Vec<_>>().join(",").trim_end_matches(',').into()
        }
        Kind::Names | Kind::Keywords(_) => {
            let mut items: Vec<_> = value.items().map(|item| item.text).collect();
            items.sort_unstable();
            items.dedup();
            items.join(",")
        }
        Kind::Name | Kind::Place | Kind::Text | Kind::Point => value.text.into(),
    }
}

fn canonicalize_number(value: Value<'_>) -> String {
    value.text.parse::<f64>().map_or_else(|_| value.text.into(), |number| (number + 0.0).to_string())
}
