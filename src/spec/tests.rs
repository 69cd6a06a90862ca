//! Checks that the test suite uses every operation, attribute, event, locator and text variable.

use std::fs;
use std::path::Path;

use super::expressions::{LOCATORS, TEXT_VARIABLES};
use super::{ElementSpec, events, operations};
use crate::syntax::{Element, Report, Sources, parse};

fn parse_xml(xml: &str) -> Option<Element> {
    let mut sources = Sources::default();
    let mut report = Report::default();
    let file = sources.add("test.xml".into(), xml.as_bytes(), &mut report);
    parse(&sources, file, &mut report)
}

fn flatten_tree(mut element: Element, elements: &mut Vec<Element>) {
    for child in std::mem::take(&mut element.children) {
        flatten_tree(child, elements);
    }
    elements.push(element);
}

/// Appends every element of each `<npctype>` in the files at or below `path` to `elements`.
fn collect_elements(path: &Path, elements: &mut Vec<Element>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            collect_elements(&entry.unwrap().path(), elements);
        }
        return;
    }
    let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    for (start, _) in text.match_indices("<npctype ") {
        let length = text[start..].find("</npctype>").map_or(0, |end| end + "</npctype>".len());
        if let Some(npctype) = parse_xml(&text[start..start + length]) {
            flatten_tree(npctype, elements);
        }
    }
}

/// Returns the elements used by tests that run a simulation. Tests that only load a file do not count.
fn collect_tested_elements() -> Vec<Element> {
    let mut elements = Vec::new();
    for directory in ["tests/scenarios", "tests/suite/language"] {
        collect_elements(&Path::new(env!("CARGO_MANIFEST_DIR")).join(directory), &mut elements);
    }
    elements
}

fn get_attribute_values<'e>(
    elements: &'e [Element],
    element: &'e str,
    attribute: &'e str,
) -> impl Iterator<Item = &'e str> {
    elements
        .iter()
        .filter(move |candidate| candidate.name == element)
        .filter_map(|candidate| Some(candidate.find_attribute(attribute)?.value.as_str()))
}

#[track_caller]
fn assert_none(untested: impl Iterator<Item = impl ToString>) {
    let untested: Vec<_> = untested.map(|item| item.to_string()).collect();
    assert!(untested.is_empty(), "no test uses: {}", untested.join(", "));
}

#[test]
fn every_built_in_operation_and_attribute_is_used_by_a_test() {
    let elements = collect_tested_elements();
    assert_none(
        operations::ALL
            .iter()
            .map(|spec| spec.name)
            .filter(|name| elements.iter().all(|element| element.name != *name)),
    );
    // An attribute that several operations share is one mechanism, so a use on any of them counts.
    let untested = |spec: &'static ElementSpec| {
        let unused = spec.all_attributes().filter(|&attribute| {
            let mut operations_with_attribute = operations::ALL
                .iter()
                .filter(|other| other.all_attributes().any(|other_attribute| other_attribute == attribute));
            !operations_with_attribute.any(|operation| {
                get_attribute_values(&elements, operation.name, attribute.name).next().is_some()
            })
        });
        unused.map(|attribute| format!("<{} {}>", spec.name, attribute.name)).collect::<Vec<_>>()
    };
    assert_none(operations::ALL.iter().copied().flat_map(untested));
}

#[test]
fn every_shipped_operation_and_parameter_is_used_by_a_test() {
    let elements = collect_tested_elements();
    let shipped = parse_xml(include_str!("../../npctypes/operations.xml")).unwrap();
    let get_name = |element: &Element| element.find_attribute("name").unwrap().value.clone();
    let declared = || shipped.children.iter().filter(|element| element.name == "operation");
    assert_none(declared().map(get_name).filter(|name| elements.iter().all(|element| element.name != *name)));
    let parameters = declared()
        .flat_map(|operation| operation.children.iter().map(|param| (get_name(operation), get_name(param))));
    let untested = parameters
        .filter(|(operation, param)| get_attribute_values(&elements, operation, param).next().is_none());
    assert_none(untested.map(|(operation, param)| format!("<{operation} {param}>")));
}

#[test]
fn every_event_has_a_reaction_in_a_test() {
    let elements = collect_tested_elements();
    let has_reaction = |name: &str| {
        get_attribute_values(&elements, "react", "event")
            .any(|event| name.strip_suffix('*').map_or(event == name, |start| event.starts_with(start)))
    };
    assert_none(events::ALL.iter().map(|(name, _)| name).filter(|name| !has_reaction(name)));
}

#[test]
fn every_locate_form_and_text_variable_is_used_by_a_test() {
    let elements = collect_tested_elements();
    // An uppercase part is a placeholder. A form with only placeholders is a location, and matches any other
    // `obj`.
    let matches_form = |obj: &str, form: &str| {
        let is_placeholder = |part: &str| part.starts_with(char::is_uppercase);
        obj.split(':').count() == form.split(':').count()
            && obj.split(':').zip(form.split(':')).all(|(part, word)| is_placeholder(word) || part == word)
    };
    let forms = LOCATORS.iter().flat_map(|(forms, _)| forms.split(", "));
    assert_none(
        forms.filter(|form| {
            !get_attribute_values(&elements, "locate", "obj").any(|obj| matches_form(obj, form))
        }),
    );

    let prefixes =
        TEXT_VARIABLES.iter().filter_map(|(variable, _)| variable.split_inclusive(['{', '[']).next());
    assert_none(
        prefixes.filter(|prefix| {
            !get_attribute_values(&elements, "talk", "text").any(|text| text.contains(prefix))
        }),
    );
}
