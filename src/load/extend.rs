//! `extend="yes"`: a declaration that changes part of the one that it replaces (rule I6).

use super::context::{LoadContext, get_attribute};
use super::declarations::{self, Member};
use crate::syntax::{Code, Element, RawDiagnostic};

/// Returns `inherited` with the attributes and children of `member` applied. Reports a conflict and returns
/// `None` if the element names differ.
pub(super) fn merge(inherited: &Element, member: &Member<'_>, context: &LoadContext<'_>) -> Option<Element> {
    let extension = member.element;
    if extension.name != inherited.name {
        let message = format!(
            "<{}> cannot extend `{}`, which is a <{}>",
            extension.name, member.name.text, inherited.name
        );
        let problem = RawDiagnostic::new(Code::Conflict, member.name.span, message)
            .help("remove `extend` to replace it whole");
        context.report_problem(problem.with_related(inherited.span, "it is declared here"));
        return None;
    }
    let is_overridden = |name: &str| match name {
        "delta" | "absolute" => {
            extension.find_attribute("delta").or(extension.find_attribute("absolute")).is_some()
        }
        _ => extension.find_attribute(name).is_some(),
    };
    let kept = inherited.attributes.iter().filter(|attribute| !is_overridden(&attribute.name));
    let overrides = extension.attributes.iter().filter(|attribute| {
        attribute.name != "extend" && get_attribute(extension, &attribute.name).is_some()
    });
    let merged = Element {
        name: extension.name.clone(),
        attributes: overrides.chain(kept).cloned().collect(),
        children: if extension.children.is_empty() { &inherited.children } else { &extension.children }
            .clone(),
        ..*extension
    };
    context.charge(2 * declarations::estimate_cost(&merged));
    Some(merged)
}
