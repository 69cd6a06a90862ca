//! Attribute validation that several passes share.

use super::context::{LoadContext, build_duplicate_problem, get_attribute};
use crate::expr::{self, Ast};
use crate::spec::{ALLOW, ElementSpec, Reader, Value};
use crate::syntax::{Code, Element, RawDiagnostic, Sources};

const MAX_PARAMS: usize = 64;

pub(super) fn parse_expression(value: Value<'_>, sources: &Sources) -> Result<Ast, Box<RawDiagnostic>> {
    if let Some(problem) = value.diagnose_malformed_number() {
        return Err(problem.into());
    }
    if let Ok(number) = value.text.parse() {
        return Ok(Ast::Number(number));
    }
    expr::parse(value.text).map_err(|error| {
        let is_braced = error.offending_text.as_deref() == Some("$") && value.text.contains("${");
        let error =
            if is_braced { error.help("`${…}` is for text; here, write the name alone") } else { error };
        error.into_diagnostic(sources, value.span).into()
    })
}

/// Validates and returns the `<param>` children of a routine or an operation. `reserved_names` are the
/// attributes that a call already has.
pub(super) fn read_params<'a>(
    parent: &'a Element,
    spec: &'static ElementSpec,
    reserved_names: &[&str],
    context: &LoadContext<'_>,
) -> Vec<(Value<'a>, &'a Element)> {
    let mut params: Vec<(Value<'a>, &'a Element)> = Vec::new();
    for element in parent.children.iter().filter(|child| child.name == spec.name) {
        let reader = context.read_element(element, spec);
        let Some(name) = get_attribute(element, "name") else { continue };
        check_xml_name(reader);
        if reserved_names.contains(&name.text) || name.text == ALLOW.name {
            let message = format!("a parameter cannot be called `{}`", name.text);
            reader.report_bad_value(
                "name",
                message,
                "that attribute has a meaning of its own; choose another name",
            );
        } else if let Some((first, _)) = params.iter().find(|(first, _)| first.text == name.text) {
            context.report_problem(build_duplicate_problem("parameters", name, first.span));
        } else if params.len() == MAX_PARAMS {
            let message = format!("<{}> has more than {MAX_PARAMS} parameters", parent.name);
            context.report_problem(RawDiagnostic::new(Code::Limit, name.span, message));
            break;
        } else {
            params.push((name, element));
        }
    }
    params
}

/// Reports a `name` attribute that is not a valid XML element or attribute name.
pub(super) fn check_xml_name(reader: Reader<'_>) {
    let Some(name) = reader.get_name("name") else { return };
    let is_name_character = |character: char| {
        character.is_alphanumeric()
            || "_-.".contains(character)
            || !(character.is_ascii() || character.is_whitespace())
    };
    if !name.chars().all(is_name_character)
        || name.starts_with(|character: char| character.is_ascii_digit() || "-.".contains(character))
    {
        let help = "begin with a letter, and go on with letters, digits and `_`";
        reader.report_bad_value("name", format!("`{name}` cannot be written as a name in XML"), help);
    }
}
