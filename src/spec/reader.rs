//! Reads an element against its [`ElementSpec`].
//!
//! Every getter gives `None` for an attribute that is absent and has no default, and for one that is
//! invalid. An invalid one has been reported and the load will fail, so the caller can continue with any value.

use std::cell::RefCell;

use super::{ALLOW, AttributeSpec, ElementSpec, Presence, Value};
use crate::syntax::{Code, Element, RawDiagnostic, Report, Span, find_similar_name, format_suggestion};

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub element: &'a Element,
    pub spec: &'static ElementSpec,
    report: &'a RefCell<Report>,
}

impl<'a> Reader<'a> {
    /// Creates a reader, and reports unknown attributes, missing attributes and unexpected children. The
    /// caller must check the operations of a script.
    pub fn new(element: &'a Element, spec: &'static ElementSpec, report: &'a RefCell<Report>) -> Self {
        Self::with_extra(element, spec, &[], report)
    }

    /// Like [`new`](Self::new), and also accepts the attribute names in `extra`, which a file declares.
    pub fn with_extra(
        element: &'a Element,
        spec: &'static ElementSpec,
        extra: &[&str],
        report: &'a RefCell<Report>,
    ) -> Self {
        let reader = Self::unchecked(element, spec, report);
        reader.check_attributes(extra);
        if !spec.has_script() {
            reader.check_children();
        }
        reader
    }

    /// Creates a reader without checks, for an element that is checked elsewhere.
    pub fn unchecked(element: &'a Element, spec: &'static ElementSpec, report: &'a RefCell<Report>) -> Self {
        Self { element, spec, report }
    }

    fn check_attributes(self, extra: &[&str]) {
        let element = self.element;
        let known = || {
            self.spec
                .all_attributes()
                .map(|attribute| attribute.name)
                .chain(extra.iter().copied())
                .chain([ALLOW.name])
        };
        for attribute in &element.attributes {
            let name = attribute.name.as_str();
            let span = attribute.name_span;
            if known().any(|known| known == name)
                || !self.report.borrow().would_record(Code::UnknownAttribute, span)
            {
                continue;
            }
            let message = format!("<{}> has no attribute `{name}`", element.name);
            let problem = RawDiagnostic::new(Code::UnknownAttribute, span, message);
            let unused = known().filter(|known| element.find_attribute(known).is_none());
            let names: Vec<_> = known().filter(|&known| known != ALLOW.name).collect();
            self.report(match find_similar_name(name, unused) {
                None if names.is_empty() => problem.help("it takes none"),
                None => problem.help(format!("it takes {}", format_list(names, "and"))),
                suggestion => problem.suggest_name(suggestion),
            });
        }
        for attribute in
            self.spec.all_attributes().filter(|attribute| attribute.presence == Presence::Required)
        {
            self.require(attribute.name, attribute.help);
        }
    }

    /// Reports the attribute if it is absent or empty.
    pub fn require(self, name: &str, help: &str) {
        if !self.has(name) {
            let (span, message) = match self.element.find_attribute(name) {
                Some(empty) => (empty.name_span, format!("`{name}` of <{}> is empty", self.element.name)),
                None => (self.element.span, format!("<{}> needs the attribute `{name}`", self.element.name)),
            };
            let problem = RawDiagnostic::new(Code::MissingAttribute, span, message);
            self.report(if help.is_empty() { problem } else { problem.help(format!("`{name}`: {help}")) });
        }
    }

    fn check_children(self) {
        let specs = self.spec.child_specs();
        for child in &self.element.children {
            if specs.iter().all(|spec| spec.name != child.name)
                && self.report.borrow().would_record(Code::UnknownElement, child.span)
            {
                self.report(make_unknown_element_error(
                    child,
                    self.element,
                    specs.iter().map(|spec| spec.name),
                ));
            }
        }
    }

    /// A checked reader for each child that the spec lists. The others have been reported.
    pub fn children(self) -> impl Iterator<Item = Reader<'a>> {
        self.element.children.iter().filter_map(move |child| {
            let spec = self.spec.child_specs().iter().find(|spec| spec.name == child.name)?;
            Some(Self::new(child, spec, self.report))
        })
    }

    pub fn report(self, problem: RawDiagnostic) {
        self.report.borrow_mut().push(problem);
    }

    /// Reports a bad value at the attribute.
    pub fn report_bad_value(self, attribute: &str, message: impl Into<String>, help: impl Into<String>) {
        self.report(RawDiagnostic::new(Code::BadValue, self.get_span(attribute), message).help(help));
    }

    /// Warns that each of `attributes` that is present has no effect. `condition` completes the message.
    pub fn warn_ignored(self, attributes: &[&str], condition: &str) {
        let written = attributes.iter().filter(|name| self.has(name));
        for attribute in written.filter_map(|name| self.element.find_attribute(name)) {
            let message = format!("`{}` has no effect {condition}", attribute.name);
            self.report(
                RawDiagnostic::new(Code::IgnoredAttribute, attribute.name_span, message).help("remove it"),
            );
        }
    }

    /// Whether `attribute` is present and not empty.
    pub fn has(self, attribute: &str) -> bool {
        self.get_explicit_value(attribute).is_some()
    }

    /// Returns the span of the value of `attribute`, or of the element's name if it is absent.
    pub fn get_span(self, attribute: &str) -> Span {
        self.get_explicit_value(attribute).map_or(self.element.span, |value| value.span)
    }

    /// Returns the value of `attribute` if it is present and not empty. The default is not applied.
    pub fn get_explicit_value(self, attribute: &str) -> Option<Value<'a>> {
        self.element
            .find_attribute(attribute)
            .map(Value::from_attribute)
            .filter(|value| !value.text.is_empty())
    }

    /// Returns the value of `attribute`, or its default. A default has the span of the element's name.
    pub fn get_value(self, attribute: &str) -> Option<Value<'a>> {
        debug_assert!(
            self.spec.find_attribute(attribute).is_some(),
            "<{}> has no `{attribute}`",
            self.spec.name
        );
        self.get_explicit_value(attribute).or_else(|| match self.spec.find_attribute(attribute)? {
            &AttributeSpec { name, presence: Presence::Default(text), .. } => {
                Some(Value { attribute: name, text, span: self.element.span })
            }
            _ => None,
        })
    }

    /// Returns the value of `result`, or reports its error and returns `None`.
    pub fn ok_or_report<T>(self, result: Result<T, Box<RawDiagnostic>>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(problem) => {
                self.report(*problem);
                None
            }
        }
    }

    pub fn get_name(self, attribute: &str) -> Option<&'a str> {
        self.get_value(attribute).map(|value| value.text)
    }

    /// The items of a list that are not empty, each with its span.
    pub fn get_names(self, attribute: &str) -> impl Iterator<Item = Value<'a>> + use<'a> {
        self.get_value(attribute).into_iter().flat_map(Value::items)
    }

    pub fn get_bool(self, attribute: &str) -> Option<bool> {
        self.ok_or_report(self.get_value(attribute)?.parse_bool())
    }

    /// Parses a boolean. Returns false if it is invalid, or absent without a default.
    pub fn is_true(self, attribute: &str) -> bool {
        self.get_bool(attribute).unwrap_or(false)
    }

    /// Parses a finite number.
    pub fn get_number(self, attribute: &str) -> Option<f64> {
        self.ok_or_report(self.get_value(attribute)?.parse_number())
    }

    /// Parses a number, and reports an error if it is outside `min..=max`. Either bound may be infinite.
    pub fn get_number_in(self, attribute: &str, min: f64, max: f64) -> Option<f64> {
        self.ok_or_report(self.get_value(attribute)?.parse_number_in(min, max))
    }

    pub fn get_count(self, attribute: &str) -> Option<u64> {
        self.ok_or_report(self.get_value(attribute)?.parse_count())
    }

    pub fn get_point(self, attribute: &str) -> Option<[f32; 3]> {
        self.ok_or_report(self.get_value(attribute)?.parse_point())
    }

    /// The keyword in the spec's spelling.
    pub fn get_keyword(self, attribute: &str) -> Option<&'static str> {
        self.ok_or_report(
            self.get_value(attribute)?.parse_keyword(self.get_allowed_keywords(attribute).iter().copied()),
        )
    }

    /// The valid keywords of the list, in the spec's spelling. Invalid ones are reported.
    pub fn get_keywords(self, attribute: &str) -> Vec<&'static str> {
        let words = self.get_allowed_keywords(attribute);
        self.get_names(attribute)
            .filter_map(|item| self.ok_or_report(item.parse_keyword(words.iter().copied())))
            .collect()
    }

    pub fn get_allowed_keywords(self, attribute: &str) -> &'static [&'static str] {
        self.spec.find_attribute(attribute).map_or(&[], |attribute| attribute.kind.keywords())
    }
}

/// Creates the error for a `child` that is not allowed in `parent`. `known` lists the allowed element names.
pub(crate) fn make_unknown_element_error<'n>(
    child: &Element,
    parent: &Element,
    known: impl Iterator<Item = &'n str>,
) -> RawDiagnostic {
    let known: Vec<_> = known.collect();
    let message = format!("<{}> cannot stand in <{}>", child.name, parent.name);
    let problem = RawDiagnostic::new(Code::UnknownElement, child.span, message);
    let specs =
        [super::declarations::NPCTYPES.collect_descendants(), super::operations::collect_specs()].concat();
    let valid_parent =
        specs.iter().find(|spec| spec.child_specs().iter().any(|spec| spec.name == child.name));
    if known.is_empty() {
        problem.help(format!("<{}> holds no elements; is its closing `/>` missing?", parent.name))
    } else if let Some(valid_parent) = valid_parent {
        problem.help(format!("it belongs directly in <{}>", valid_parent.name))
    } else if super::operations::ALL.iter().any(|spec| spec.name == child.name) {
        problem.help("it is an operation, so it belongs in a <behavior> or a <routine>")
    } else if let Some(suggestion) = find_similar_name(&child.name, known.iter().copied()) {
        // A closing tag would have to change too.
        if child.children.is_empty() {
            problem.suggest_name(Some(suggestion))
        } else {
            problem.help(format_suggestion(suggestion))
        }
    } else if known.len() <= 24 {
        problem.help(format!("it can hold {}", format_list(known, "and")))
    } else {
        problem.help("an operation of the game's own needs an <operation> that declares it")
    }
}

/// Registers every `allow` attribute at or below `element` with `report`. Call it before reading a file.
pub(crate) fn read_allows(element: &Element, report: &mut Report) {
    for item in
        element.find_attribute(ALLOW.name).map(Value::from_attribute).into_iter().flat_map(Value::items)
    {
        let warnings = || Code::ALL.iter().filter(|code| !code.is_error()).map(|code| code.name());
        let problem = |message| RawDiagnostic::new(Code::BadAllow, item.span, message);
        match Code::from_name(item.text) {
            Some(code) if !code.is_error() => report.allow(code, element.full_span),
            _ if !report.would_record(Code::BadAllow, item.span) => {}
            Some(_) => report.push(problem(format!("`{}` is an error, so it cannot be allowed", item.text))),
            None => report.push(
                problem(format!("no warning is called `{}`", item.text))
                    .suggest_name(find_similar_name(item.text, warnings())),
            ),
        }
    }
    for child in &element.children {
        read_allows(child, report);
    }
}

/// Formats `words` as "`a`, `b` or `c`", with `conjunction` before the last.
pub(crate) fn format_list<'n>(words: impl IntoIterator<Item = &'n str>, conjunction: &str) -> String {
    let words: Vec<_> = words.into_iter().map(|word| format!("`{word}`")).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Kind, declarations, operations};
    use super::*;

    #[test]
    fn every_default_parses_as_its_kind() {
        let mut checked_count = 0;
        for spec in declarations::NPCTYPES.collect_descendants().iter().chain(operations::ALL) {
            for attribute in spec.all_attributes() {
                let Presence::Default(text) = attribute.presence else { continue };
                let value = Value { attribute: attribute.name, text, span: Span::default() };
                let is_valid = match attribute.kind {
                    Kind::Name | Kind::Names | Kind::Text => !text.is_empty(),
                    Kind::Bool | Kind::Flag => value.parse_bool().is_ok(),
                    Kind::Number | Kind::Expression => value.parse_number().is_ok(),
                    Kind::Count => value.parse_count().is_ok(),
                    Kind::Point => value.parse_point().is_ok(),
                    Kind::Place => super::super::expressions::PLACES.iter().any(|place| place.0 == text),
                    Kind::Keyword(words) => words.contains(&text),
                    Kind::Keywords(words) => value.items().all(|item| words.contains(&item.text)),
                };
                assert!(is_valid, "<{}> {}=\"{text}\"", spec.name, attribute.name);
                checked_count += 1;
            }
        }
        assert!(checked_count > 100);
    }
}
