//! Generates a self-contained XML Schema 1.0. Editors complete from its enumerations and show its documentation.

use std::ptr;

use super::spec::{self, Attribute};
use crate::spec::expressions::{LOCATORS, PLACES};
use crate::spec::{ALLOW, AttributeSpec, ElementSpec, Kind, events, operations};
use crate::syntax::Code;
use crate::table::{Operation, Table};

const NUMBER_PATTERN: &str = r"[+\-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+\-]?[0-9]+)?";

/// The content model of a leaf element. An empty model rejects even whitespace, so this one allows an element from
/// a namespace that no file uses.
const EMPTY_CONTENT: &str =
    r#"<xs:sequence><xs:any namespace="urn:npctype:none" minOccurs="0"/></xs:sequence>"#;

pub(super) fn generate_schema(roots: &[&'static ElementSpec], table: &Table) -> String {
    let mut elements = roots[0].collect_descendants();
    elements.extend(operations::collect_specs());
    let mut xsd = XsdWriter { text: String::new(), depth: 0, shared: find_shared_lists(&elements), elements };
    let declared: Vec<_> = table.operations.values().filter(|operation| has_usable_name(operation)).collect();

    xsd.write_line(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
    xsd.write_line("<!-- Written by `npctype schema`. -->");
    xsd.write_block("schema", r#" xmlns:xs="http://www.w3.org/2001/XMLSchema""#, |xsd| {
        for root in roots {
            xsd.write_element(root);
        }
        xsd.write_block("group", r#" name="operation""#, |xsd| {
            xsd.write_block("choice", "", |xsd| {
                let is_overridden =
                    |spec: &ElementSpec| declared.iter().any(|operation| operation.name == spec.name);
                for spec in operations::ALL.iter().filter(|spec| !is_overridden(spec)) {
                    xsd.write_element(spec);
                }
                for operation in declared {
                    xsd.write_declared_operation(operation);
                }
            });
        });
        for spec in xsd.elements.clone() {
            xsd.write_complex_type(spec);
        }
        for (index, list) in xsd.shared.clone().into_iter().enumerate() {
            xsd.write_block("attributeGroup", &format!(r#" name="{}""#, xsd.get_list_name(index)), |xsd| {
                for attribute in list {
                    xsd.write_attribute("", &attribute.into());
                }
            });
        }
        xsd.write_simple_types(table);
    });
    xsd.text
}

/// Returns the attribute lists that more than one element uses, with `allow` first.
fn find_shared_lists(elements: &[&'static ElementSpec]) -> Vec<&'static [AttributeSpec]> {
    const ALLOWS: &[AttributeSpec] = &[ALLOW];
    let all_lists: Vec<_> =
        elements.iter().flat_map(|spec| spec.attributes).copied().filter(|list| !list.is_empty()).collect();
    let mut shared = vec![ALLOWS];
    for &list in &all_lists {
        if all_lists.iter().filter(|&&other| other == list).count() > 1 && !shared.contains(&list) {
            shared.push(list);
        }
    }
    shared
}

/// Whether the name of `operation` is a valid XML name that is not reserved in scripts.
fn has_usable_name(operation: &Operation) -> bool {
    is_xml_name(&operation.name) && !operations::is_reserved(&operation.name)
}

fn is_xml_name(name: &str) -> bool {
    name.starts_with(|character: char| character.is_alphabetic() || character == '_')
        && name.chars().all(|character| character.is_alphanumeric() || "_-.".contains(character))
}

struct XsdWriter {
    text: String,
    depth: usize,
    elements: Vec<&'static ElementSpec>,
    shared: Vec<&'static [AttributeSpec]>,
}

impl XsdWriter {
    fn write_line(&mut self, line: &str) {
        self.text.extend(std::iter::repeat_n("  ", self.depth).chain([line, "\n"]));
    }

    fn write_block(&mut self, tag: &str, attributes: &str, write_content: impl FnOnce(&mut Self)) {
        self.write_line(&format!("<xs:{tag}{attributes}>"));
        self.depth += 1;
        write_content(self);
        self.depth -= 1;
        self.write_line(&format!("</xs:{tag}>"));
    }

    fn write_documentation(&mut self, help: &str) {
        self.write_line(&format!(
            "<xs:annotation><xs:documentation>{}</xs:documentation></xs:annotation>",
            escape_xml(help)
        ));
    }

    /// Elements of the same name have different types under different parents, so later ones get a numeric suffix.
    fn get_type_name(&self, spec: &ElementSpec) -> String {
        let same_named = self.elements.iter().filter(|other| other.name == spec.name);
        match same_named.take_while(|&&other| !ptr::eq(other, spec)).count() {
            0 => spec.name.into(),
            earlier_count => format!("{}.{}", spec.name, earlier_count + 1),
        }
    }

    fn get_list_name(&self, index: usize) -> String {
        let get_first_name = |list: &[AttributeSpec]| list.first().map_or("", |attribute| attribute.name);
        let name = get_first_name(self.shared[index]);
        match self.shared[..index].iter().filter(|list| get_first_name(list) == name).count() {
            0 => name.into(),
            earlier_count => format!("{name}.{}", earlier_count + 1),
        }
    }

    fn write_element(&mut self, spec: &ElementSpec) {
        let attributes = format!(r#" name="{}" type="{}""#, spec.name, self.get_type_name(spec));
        self.write_block("element", &attributes, |xsd| xsd.write_documentation(spec.help));
    }

    fn write_complex_type(&mut self, spec: &'static ElementSpec) {
        self.write_block("complexType", &format!(r#" name="{}""#, self.get_type_name(spec)), |xsd| {
            if spec.has_script() || !spec.child_specs().is_empty() {
                xsd.write_block("choice", r#" minOccurs="0" maxOccurs="unbounded""#, |xsd| {
                    for child in spec.child_specs() {
                        xsd.write_element(child);
                    }
                    if spec.has_script() {
                        xsd.write_line(r#"<xs:group ref="operation"/>"#);
                    }
                });
            } else {
                xsd.write_line(EMPTY_CONTENT);
            }
            xsd.write_attribute_lists(spec.name, spec.attributes);
            if ptr::eq(spec, &operations::CALL) {
                xsd.write_line(r#"<xs:anyAttribute processContents="skip"/>"#);
            }
        });
    }

    fn write_declared_operation(&mut self, operation: &Operation) {
        let lists = spec::get_shared_attributes(operation);
        let is_free = |name: &str| {
            name != ALLOW.name && lists.iter().copied().flatten().all(|attribute| attribute.name != name)
        };
        self.write_block("element", &format!(r#" name="{}""#, operation.name), |xsd| {
            xsd.write_documentation(&spec::format_operation_help(operation));
            xsd.write_block("complexType", "", |xsd| {
                xsd.write_line(EMPTY_CONTENT);
                for param in
                    operation.params.iter().filter(|param| is_xml_name(&param.name) && is_free(&param.name))
                {
                    xsd.write_attribute("", &param.into());
                }
                xsd.write_attribute_lists("", lists);
            });
        });
    }

    fn write_attribute_lists(&mut self, element: &str, lists: &[&[AttributeSpec]]) {
        for &list in lists {
            match self.shared.iter().position(|&shared| shared == list) {
                Some(index) => {
                    self.write_line(&format!(r#"<xs:attributeGroup ref="{}"/>"#, self.get_list_name(index)))
                }
                None => {
                    for attribute in list {
                        self.write_attribute(element, &attribute.into());
                    }
                }
            }
        }
        self.write_line(r#"<xs:attributeGroup ref="allow"/>"#);
    }

    fn write_attribute(&mut self, element: &str, attribute: &Attribute<'_>) {
        let type_name = match (element, attribute.name, attribute.kind) {
            (_, _, Kind::Keyword(_) | Kind::Keywords(_)) => None,
            ("locate", "obj", _) => Some("Locator"),
            (_, "event", Kind::Name | Kind::Text) => Some("Event"),
            (_, "allow", _) => Some("Codes"),
            (_, _, Kind::Bool) => Some("Bool"),
            (_, _, Kind::Flag) => Some("Flag"),
            (_, _, Kind::Number) => Some("Number"),
            (_, _, Kind::Count) => Some("Count"),
            (_, _, Kind::Point) => Some("Point"),
            (_, _, Kind::Place) => Some("Place"),
            _ if attribute.required => Some("Filled"),
            _ => Some("xs:string"),
        };
        let mut attributes = format!(r#" name="{}""#, attribute.name);
        attributes.extend(type_name.map(|name| format!(r#" type="{name}""#)));
        attributes += if attribute.required { r#" use="required""# } else { "" };
        let help = if attribute.help.is_empty() { "Passed to the game." } else { attribute.help };
        let default = attribute.default.map(|value| format!(" Default: `{value}`.")).unwrap_or_default();
        self.write_block("attribute", &attributes, |xsd| {
            xsd.write_documentation(&format!("{help}{default}"));
            if type_name.is_none() {
                let word = build_caseless_pattern(&attribute.words);
                let is_list = matches!(attribute.kind, Kind::Keywords(_));
                let pattern =
                    if is_list { format!("({word})?( ?, ?({word})?)*") } else { format!("({word})?") };
                xsd.write_union_type("", attribute.words.iter().map(|&word| (word, "")), &pattern);
            }
        });
    }

    fn write_simple_types(&mut self, table: &Table) {
        let point = format!("({NUMBER_PATTERN} ?, ?{NUMBER_PATTERN} ?, ?{NUMBER_PATTERN})?");
        let patterns = [
            ("Filled", ".+"),
            ("Number", &format!("({NUMBER_PATTERN})?")),
            ("Count", r"(\+?[0-9]+)?"),
            ("Point", &point),
        ];
        for (name, pattern) in patterns {
            self.write_block("simpleType", &format!(r#" name="{name}""#), |xsd| {
                xsd.write_restriction(pattern)
            });
        }
        let bool_pattern =
            format!("({})?", build_caseless_pattern(&["yes", "no", "true", "false", "1", "0"]));
        self.write_union_type("Bool", [("yes", ""), ("no", "")], &bool_pattern);
        self.write_union_type("Flag", [("yes", ""), ("no", "")], &format!("{bool_pattern}|.*[$].*"));

        let is_literal = |word: &(&str, &str)| !word.0.contains(['(', '*']);
        self.write_union_type("Place", PLACES.iter().copied().filter(is_literal), ".*");
        let forms =
            LOCATORS.iter().flat_map(|&(forms, help)| forms.split(", ").map(move |form| (form, help)));
        self.write_union_type("Locator", forms.filter(|(form, _)| !form.contains(char::is_uppercase)), ".+");
        let declared = table.events.keys().map(|name| (name.as_str(), "Sent by the game."));
        self.write_union_type("Event", events::ALL.iter().copied().filter(is_literal).chain(declared), ".*");
        let warnings = Code::ALL.iter().filter(|code| !code.is_error());
        self.write_union_type("Codes", warnings.map(|code| (code.name(), code.summary())), ".*");
    }

    /// Writes a simple type that accepts any match of `pattern`, and enumerates `words` for completion.
    fn write_union_type<'w>(
        &mut self,
        name: &str,
        words: impl IntoIterator<Item = (&'w str, &'w str)>,
        pattern: &str,
    ) {
        let attributes = if name.is_empty() { String::new() } else { format!(r#" name="{name}""#) };
        let write_enumeration = |xsd: &mut Self| {
            for (word, help) in words {
                let value = format!(r#" value="{}""#, escape_xml(word));
                match help {
                    "" => xsd.write_line(&format!("<xs:enumeration{value}/>")),
                    _ => xsd.write_block("enumeration", &value, |xsd| xsd.write_documentation(help)),
                }
            }
        };
        self.write_block("simpleType", &attributes, |xsd| {
            xsd.write_block("union", "", |xsd| {
                xsd.write_block("simpleType", "", |xsd| {
                    xsd.write_block("restriction", r#" base="xs:token""#, write_enumeration)
                });
                xsd.write_block("simpleType", "", |xsd| xsd.write_restriction(pattern));
            });
        });
    }

    fn write_restriction(&mut self, pattern: &str) {
        self.write_line(&format!(
            r#"<xs:restriction base="xs:token"><xs:pattern value="{}"/></xs:restriction>"#,
            escape_xml(pattern)
        ));
    }
}

/// Returns a case-insensitive pattern that matches any of `words`.
fn build_caseless_pattern(words: &[&str]) -> String {
    let format_character = |character: char| match character {
        _ if character.is_ascii_alphabetic() => {
            format!("[{}{}]", character.to_ascii_lowercase(), character.to_ascii_uppercase())
        }
        _ if r"\|.-^?*+{}()[]".contains(character) => format!(r"\{character}"),
        _ => character.into(),
    };
    words
        .iter()
        .map(|word| word.chars().map(format_character).collect::<String>())
        .collect::<Vec<_>>()
        .join("|")
}

fn escape_xml(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
