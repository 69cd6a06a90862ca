//! Readers for the attribute types that only scenarios have.

use std::fmt::Write;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use glam::Vec3;
use indexmap::IndexMap;

use crate::Name;
use crate::sandbox::assertions::Range;
use crate::sandbox::limits::{MAX_SECONDS, seconds_to_duration};
use crate::sandbox::world::map::DoorState;
use crate::spec::{Reader, Value};
use crate::syntax::{Code, CommaNumber, Element, RawDiagnostic, find_similar_name};

/// The maximum magnitude of a number, which is also that of a point's coordinates.
pub(super) const MAX_MAGNITUDE: f64 = 1e9;

/// Like the getters of [`Reader`], each method returns `None` or an empty list for an absent or invalid
/// attribute, and reports an invalid one.
pub(super) trait ReaderExt<'a> {
    fn read_name(self, attribute: &str) -> Option<Name>;
    fn read_names(self, attribute: &str) -> Vec<Name>;
    fn read_f32_in(self, attribute: &str, min: f64, max: f64) -> Option<f32>;
    fn read_f32(self, attribute: &str) -> Option<f32>;
    fn read_non_negative(self, attribute: &str) -> Option<f32>;
    fn read_duration(self, attribute: &str) -> Option<Duration>;
    fn read_position(self, attribute: &str) -> Option<Vec3>;
    fn read_points(self, attribute: &str) -> Vec<Vec3>;
    /// Reads a list of `name=value`.
    fn read_pairs(self, attribute: &str) -> Vec<(Value<'a>, Value<'a>)>;
    fn read_numbers(self, attribute: &str) -> Vec<(Name, f64)>;
    fn read_texts(self, attribute: &str) -> Vec<(Name, Name)>;
    fn read_range(self, value: Value<'_>) -> Option<Range>;
    /// Reads `path`, relative to `directory`. The file must exist.
    fn read_path(self, directory: &Path) -> Option<PathBuf>;
}

impl<'a> ReaderExt<'a> for Reader<'a> {
    fn read_name(self, attribute: &str) -> Option<Name> {
        self.get_name(attribute).map(Name::new)
    }

    fn read_names(self, attribute: &str) -> Vec<Name> {
        self.get_names(attribute).map(|name| name.text.into()).collect()
    }

    fn read_f32_in(self, attribute: &str, min: f64, max: f64) -> Option<f32> {
        self.get_number_in(attribute, min, max).map(|number| number as f32)
    }

    fn read_f32(self, attribute: &str) -> Option<f32> {
        self.read_f32_in(attribute, -MAX_MAGNITUDE, MAX_MAGNITUDE)
    }

    fn read_non_negative(self, attribute: &str) -> Option<f32> {
        self.read_f32_in(attribute, 0.0, MAX_MAGNITUDE)
    }

    fn read_duration(self, attribute: &str) -> Option<Duration> {
        self.get_number_in(attribute, 0.0, MAX_SECONDS).map(seconds_to_duration)
    }

    fn read_position(self, attribute: &str) -> Option<Vec3> {
        self.get_point(attribute).map(Vec3::from)
    }

    fn read_points(self, attribute: &str) -> Vec<Vec3> {
        let Some(value) = self.get_value(attribute) else { return Vec::new() };
        let parts = value.text.split(';').map(str::trim).filter(|part| !part.is_empty());
        parts.filter_map(|part| self.ok_or_report(value.slice(part).parse_point())).map(Vec3::from).collect()
    }

    fn read_pairs(self, attribute: &str) -> Vec<(Value<'a>, Value<'a>)> {
        let mut pairs: Vec<(Value<'a>, Value<'a>)> = Vec::new();
        let mut items = self.get_names(attribute).peekable();
        while let Some(item) = items.next() {
            if let Some((name, value)) = item.text.split_once('=').filter(|(name, _)| !name.trim().is_empty())
            {
                pairs.push((item.slice(name.trim()), item.slice(value.trim())));
                continue;
            }
            // The commas of a number split it into items, as in `gold=1,000,000`.
            let mut number_text = format!("{},{}", pairs.last().map_or("", |pair| pair.1.text), item.text);
            while let Some(group) = items.next_if(|next| next.text.parse::<f64>().is_ok()) {
                number_text.extend([",", group.text]);
            }
            let help = match CommaNumber::parse(&number_text).filter(|_| !pairs.is_empty()) {
                Some(number) => format!("commas separate the pairs; {}", number.format_help()),
                None => "put commas between the pairs, and a point in a fraction".into(),
            };
            self.report(item.make_expected_error("`name=value`").help(help));
        }
        pairs
    }

    fn read_numbers(self, attribute: &str) -> Vec<(Name, f64)> {
        let pairs = self.read_pairs(attribute).into_iter();
        pairs
            .filter_map(|(name, value)| Some((name.text.into(), self.ok_or_report(value.parse_number())?)))
            .collect()
    }

    fn read_texts(self, attribute: &str) -> Vec<(Name, Name)> {
        self.read_pairs(attribute)
            .into_iter()
            .map(|(name, text)| (name.text.into(), text.text.into()))
            .collect()
    }

    fn read_range(self, value: Value<'_>) -> Option<Range> {
        let Some((min, max)) = value.text.split_once("..") else {
            return self.ok_or_report(value.parse_number()).map(|number| Range { min: number, max: number });
        };
        let parse_bound = |text: &str, unbounded| {
            if text.is_empty() {
                Some(unbounded)
            } else {
                self.ok_or_report(value.slice(text).parse_number())
            }
        };
        let min = parse_bound(min.trim(), f64::NEG_INFINITY)?;
        let max = parse_bound(max.trim(), f64::INFINITY)?;
        if min > max || (min.is_infinite() && max.is_infinite()) {
            self.report(
                value
                    .make_expected_error("a range")
                    .help("write the lower end first: `5..10`, `5..` or `..10`"),
            );
            return None;
        }
        Some(Range { min, max })
    }

    fn read_path(self, directory: &Path) -> Option<PathBuf> {
        let path = directory.join(self.get_name("path")?.replace('\\', "/"));
        if let Err(error) = std::fs::metadata(&path) {
            self.report_bad_value(
                "path",
                format!("cannot read {}: {error}", path.display()),
                "the path is relative to this file",
            );
            return None;
        }
        Some(normalize_path(path))
    }
}

/// Shortens `scenarios/../types` to `types`, because messages show the path. A `..` after a symbolic link is
/// kept.
fn normalize_path(path: PathBuf) -> PathBuf {
    let mut normalized = PathBuf::new();
    for part in path.components() {
        let is_plain_directory = || normalized.file_name().is_some() && !normalized.is_symlink();
        if part == Component::ParentDir && is_plain_directory() {
            normalized.pop();
        } else {
            normalized.push(part);
        }
    }
    if normalized.as_os_str().is_empty() { path } else { normalized }
}

/// Returns the index of `name` in `known`, or reports it as an unknown `category`.
pub(super) fn find_known_name<'n>(
    element: Reader<'_>,
    name: Value<'_>,
    category: &str,
    known: impl Iterator<Item = &'n str> + Clone,
) -> Option<usize> {
    let index = known.clone().position(|candidate| candidate == name.text);
    if index.is_none() {
        element.report(unknown_name_problem(name, category, known));
    }
    index
}

/// Returns the value of `name` in `known`, or reports it as an unknown `category`.
pub(super) fn look_up_name<'k, T>(
    element: Reader<'_>,
    name: Value<'_>,
    category: &str,
    known: &'k IndexMap<Name, T>,
) -> Option<&'k T> {
    let value = known.get(&Name::new(name.text));
    if value.is_none() {
        element.report(unknown_name_problem(name, category, known.keys().map(Name::as_str)));
    }
    value
}

pub(super) fn unknown_name_problem<'n>(
    name: Value<'_>,
    category: &str,
    known: impl Iterator<Item = &'n str>,
) -> RawDiagnostic {
    // The limit covers any handwritten file, and bounds the cost for generated ids.
    let suggestion = find_similar_name(name.text, known.take(5000));
    RawDiagnostic::new(Code::UnknownName, name.span, format!("there is no {category} `{}`", name.text))
        .suggest_name(suggestion)
}

pub(super) fn read_door_state(element: Reader<'_>) -> Option<DoorState> {
    let keyword = element.get_keyword("state")?;
    DoorState::ALL.into_iter().find(|state| state.name() == keyword)
}

/// Formats the attributes as they are written, except those in `skip`, with quotes only where needed.
pub(super) fn format_attributes(element: &Element, skip: &[&str]) -> String {
    let mut text = String::new();
    for attribute in element
        .attributes
        .iter()
        .filter(|attribute| attribute.name != "allow" && !skip.contains(&attribute.name.as_str()))
    {
        let value = attribute.value.trim();
        let quote = if value.is_empty() || value.contains([' ', '=']) { "\"" } else { "" };
        let _ = write!(text, " {}={quote}{value}{quote}", attribute.name);
    }
    text
}
