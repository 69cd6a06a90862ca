//! Finds and reads input files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::LoadError;
use crate::syntax::{MAX_FILE_BYTES, Report, Sources, find_root_name};

#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
    pub role: Role,
    /// A definition replaces one of the same name in a lower layer.
    pub layer: usize,
}

/// The expected root element of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Types,
    Scenario,
}

/// The files of one load, in order.
#[derive(Default)]
pub(crate) struct Inputs {
    pub(super) files: Vec<Input>,
    seen: FxHashSet<(PathBuf, usize)>,
    unsaved: UnsavedFiles,
}

/// Unsaved editor buffers by canonical path. They take precedence over the files on disk.
pub(crate) type UnsavedFiles = Arc<FxHashMap<PathBuf, Arc<str>>>;

impl Inputs {
    pub fn new(unsaved: UnsavedFiles) -> Self {
        Self { unsaved, ..Self::default() }
    }

    pub fn push(&mut self, input: Input) {
        self.files.push(input);
    }

    /// Reads the file at `path`, or all type files below it if it is a directory.
    pub fn read(&mut self, path: &Path, layer: usize) -> Result<(), LoadError> {
        for file in find_xml_files(path)? {
            let canonical_path = canonicalize_path(&file);
            let unsaved = self.unsaved.get(&canonical_path);
            if !self.seen.insert((canonical_path, layer)) {
                continue;
            }
            let bytes = unsaved.map_or_else(|| read_file(&file), |text| Ok(text.as_bytes().to_vec()))?;
            if file == path || !is_scenario(&bytes) {
                self.push(Input { name: file.display().to_string(), bytes, role: Role::Types, layer });
            }
        }
        Ok(())
    }
}

/// Returns `path` if it is a file, or else every `.xml` file below it, sorted. Hidden entries are skipped,
/// because editors keep lock and backup files there.
pub(crate) fn find_xml_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    if !fs::metadata(path).map_err(map_io_error(path))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    let mut directories = vec![path.to_owned()];
    let mut visited = FxHashSet::default();
    while let Some(directory) = directories.pop() {
        // Symlinks can form a cycle.
        if !visited.insert(canonicalize_path(&directory)) {
            continue;
        }
        let entries =
            fs::read_dir(&directory).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut entries: Vec<PathBuf> = entries.map_err(map_io_error(&directory))?;
        entries
            .retain(|entry| !entry.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
        entries.sort_unstable_by(|a, b| b.cmp(a));
        for entry in entries {
            if entry.is_dir() {
                directories.push(entry);
            } else if entry.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml"))
                && fs::metadata(&entry).map_err(map_io_error(&entry))?.is_file()
            {
                files.push(entry);
            }
        }
    }
    files.sort_unstable();
    Ok(files)
}

/// Reads at most `MAX_FILE_BYTES + 1` bytes, which is enough to detect an oversized file.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, LoadError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(map_io_error(path))?;
    Ok(bytes)
}

/// Whether the root element is `<scenario>`. The rest of the file need not be well-formed.
pub(crate) fn is_scenario(bytes: &[u8]) -> bool {
    let mut sources = Sources::default();
    let file = sources.add(String::new(), bytes, &mut Report::default());
    find_root_name(sources.get_file_text(file)) == Some("scenario")
}

fn canonicalize_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn map_io_error(path: &Path) -> impl FnOnce(io::Error) -> LoadError {
    move |source| LoadError::Unreadable { path: path.to_owned(), source }
}
