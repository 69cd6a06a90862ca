//! The compiled types that interpreters share, and the ways to load them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::load::{self, Input, LoadError, Loaded, Role};
use crate::syntax::{Diagnostic, Report};
use crate::table::Table;

/// An immutable set of compiled types. Clones share the same data.
///
/// Every library contains the shipped types. A type of your own shadows a shipped one of the same name.
///
/// ```
/// let xml = r#"<npctype name="Statue"><behavior name="stand" initial="1"><wait duration="9"/></behavior></npctype>"#;
/// let library = npctype::Library::parse("statue.xml", xml)?;
/// assert!(library.contains("Statue"));
/// # Ok::<(), npctype::LoadError>(())
/// ```
#[derive(Clone)]
pub struct Library(Arc<Loaded>);

impl Library {
    /// Loads `paths` together. A directory stands for every `.xml` file below it, except scenarios.
    pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, LoadError> {
        paths.into_iter().fold(Self::builder(), LibraryBuilder::path).build()
    }

    /// Loads the text `xml`. Diagnostics use `name` as its file name.
    pub fn parse(name: &str, xml: &str) -> Result<Self, LoadError> {
        Self::builder().source(name, xml).build()
    }

    /// Returns a library with only the shipped types.
    pub fn shipped() -> Self {
        Self(load::load_shipped())
    }

    /// Returns a builder, for combining paths, in-memory sources and overlays.
    pub fn builder() -> LibraryBuilder {
        LibraryBuilder::default()
    }

    /// Returns the warnings from loading, in file order.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// Returns the names of the types that can be spawned: the shipped ones, then yours.
    pub fn type_names(&self) -> impl Iterator<Item = &str> {
        self.table().visible_types().map(|ty| ty.name.as_str())
    }

    /// Whether a type of this name can be spawned.
    pub fn contains(&self, type_name: &str) -> bool {
        self.table().find(type_name).is_some()
    }

    pub(crate) fn table(&self) -> &Table {
        &self.0.table
    }

    /// Creates an empty report that suppresses the warnings that the files `allow`.
    pub(crate) fn create_report(&self) -> Report {
        self.0.empty_report.clone()
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Library").field(&self.type_names().collect::<Vec<_>>()).finish()
    }
}

/// The sources of a [`Library`]. Nothing is read until [`build`](Self::build).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LibraryBuilder {
    sources: Vec<Source>,
    overlays: Vec<PathBuf>,
    pub(crate) unsaved: load::UnsavedFiles,
}

#[derive(Clone, Debug)]
enum Source {
    Path(PathBuf),
    Bytes(Input),
}

impl LibraryBuilder {
    /// Adds a file, or every `.xml` file below a directory except scenarios. A repeated file is loaded once.
    pub fn path(mut self, path: impl AsRef<Path>) -> Self {
        self.sources.push(Source::Path(path.as_ref().to_owned()));
        self
    }

    /// Adds the contents of a file that the game has read itself. Diagnostics use `name` as its file name.
    pub fn source(self, name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        self.add_bytes(name.into(), bytes.as_ref(), Role::Types)
    }

    /// Adds a file or a directory whose types, formulas, operations and events replace those of the same
    /// names, as a mod or a patch does. A later overlay takes precedence over an earlier one.
    pub fn overlay(mut self, path: impl AsRef<Path>) -> Self {
        self.overlays.push(path.as_ref().to_owned());
        self
    }

    /// Adds the types that a scenario file holds.
    pub(crate) fn add_scenario(self, name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        self.add_bytes(name.into(), bytes.as_ref(), Role::Scenario)
    }

    fn add_bytes(mut self, name: String, bytes: &[u8], role: Role) -> Self {
        self.sources.push(Source::Bytes(Input { name, bytes: bytes.to_vec(), role, layer: 0 }));
        self
    }

    /// Reads and compiles all sources. The error lists every problem found.
    pub fn build(self) -> Result<Library, LoadError> {
        let mut inputs = load::Inputs::new(self.unsaved);
        for source in self.sources {
            match source {
                Source::Path(path) => inputs.read(&path, 0)?,
                Source::Bytes(input) => inputs.push(input),
            }
        }
        for (index, path) in self.overlays.iter().enumerate() {
            inputs.read(path, index + 1)?;
        }
        load::load(inputs).map(|loaded| Library(Arc::new(loaded))).map_err(LoadError::Invalid)
    }
}
