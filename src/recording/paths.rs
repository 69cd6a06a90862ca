//! The names by which a recording refers to source files. None reveals a directory outside the working directory.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

/// A recording may be opened on another platform, so both separators are recognized on all platforms.
const SEPARATORS: [char; 2] = ['/', '\\'];

/// Gives each path a relative name that no other path has.
#[derive(Default)]
pub(super) struct PathRedactor {
    /// If `None`, every absolute path is reduced to its file name.
    working_directory: Option<PathBuf>,
    names_by_path: FxHashMap<String, String>,
    used_names: FxHashSet<String>,
}

impl PathRedactor {
    pub fn for_working_directory() -> Self {
        // Relative to the root, a path would still have all its directories.
        let working_directory = std::env::current_dir().ok().filter(|directory| directory.parent().is_some());
        Self { working_directory, ..Self::default() }
    }

    pub fn redact_path(&mut self, path: &str) -> String {
        if let Some(name) = self.names_by_path.get(path) {
            return name.clone();
        }
        let stripped = self
            .working_directory
            .as_ref()
            .and_then(|directory| Path::new(path).strip_prefix(directory).ok());
        let relative_path = make_relative(stripped.and_then(Path::to_str).unwrap_or(path));
        let mut name = relative_path.clone();
        let mut occurrence = 1;
        while !self.used_names.insert(name.clone()) {
            occurrence += 1;
            name = format!("<{occurrence}>/{relative_path}");
        }
        self.names_by_path.insert(path.into(), name.clone());
        name
    }
}

/// Normalizes a path that stays below its base directory. Of any other, only the last component remains.
fn make_relative(path: &str) -> String {
    let first_component = path.split(SEPARATORS).next().unwrap_or_default();
    // A colon ends a drive letter or the scheme of a URL.
    let mut is_outside =
        first_component.is_empty() || first_component.starts_with('~') || first_component.contains(':');
    let mut components = Vec::new();
    for component in path.split(SEPARATORS) {
        match component {
            "" | "." => {}
            ".." => is_outside |= components.pop().is_none(),
            _ => components.push(component),
        }
    }
    if is_outside { components.pop().unwrap_or_default().into() } else { components.join("/") }
}

/// Redacts the path in the trace line of a scenario's `<reload>`. Any other line is returned as it is.
pub(crate) fn redact_reload_line(line: &str) -> Cow<'_, str> {
    let Some(path) = line.strip_prefix("reload path=") else { return line.into() };
    let quote = if path.starts_with('"') { "\"" } else { "" };
    format!("reload path={quote}{}{quote}", make_relative(path.trim_matches('"'))).into()
}
