//! The files that the server knows: those on disk, with the editor's text for the ones that are open.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{env, fs, io};

use ignore::{DirEntry, WalkBuilder};
use lsp_types::Uri;
use rustc_hash::{FxHashMap, FxHashSet};

use super::document::{Document, Role};
use super::patch::patch_document;
use super::text::Text;
use super::uri::{self, canonicalize_path};
use crate::Library;
use crate::load::read_file;
use crate::output_file::{OutputKind, write_output};
use crate::syntax::FileId;

/// The prefix of a shipped file's name in diagnostics.
pub(super) const SHIPPED_PREFIX: &str = "<shipped>/";

/// The maximum number of directory entries below the path of a `<load>`. A half-typed path can be `/` or
/// `../../..`.
pub(super) const MAX_LOADED_ENTRIES: usize = 50_000;

/// The documents at one moment. A clone is cheap, and does not change.
#[derive(Clone, Default)]
pub(super) struct Snapshot {
    documents: BTreeMap<Arc<Path>, Arc<Document>>,
    /// The files below the workspace roots. Other files are known because they are open or a scenario loads them.
    workspace_files: Arc<BTreeSet<PathBuf>>,
    /// The paths that scenarios load and that exceed `MAX_LOADED_ENTRIES`.
    pub oversized: Vec<PathBuf>,
    /// The directory with the copies of the shipped files.
    pub shipped: PathBuf,
}

impl Snapshot {
    pub fn get(&self, path: &Path) -> Option<&Arc<Document>> {
        self.documents.get(path)
    }

    /// All documents except those of `Role::Foreign`.
    pub fn documents(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.documents.values().filter(|document| document.role != Role::Foreign)
    }

    /// The document at `path`, or the documents below that directory.
    pub fn iter_below<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Arc<Document>> {
        let following = self.documents.range::<Path, _>((Bound::Included(path), Bound::Unbounded));
        following.take_while(move |(other, _)| other.starts_with(path)).map(|(_, document)| document)
    }

    /// The type files that are loaded together. A file that scenarios only `<reload>` is a later version of some of
    /// them, so it is left out.
    pub fn list_type_documents(&self) -> Vec<&Arc<Document>> {
        let loads: FxHashSet<&Path> =
            self.documents().flat_map(|document| &document.loads).map(PathBuf::as_path).collect();
        let reloads: FxHashSet<&Path> =
            self.documents().flat_map(|document| &document.reloads).map(PathBuf::as_path).collect();
        let is_under_any =
            |path: &Path, paths: &FxHashSet<&Path>| path.ancestors().any(|ancestor| paths.contains(ancestor));
        self.documents()
            .filter(|document| document.role == Role::Types && self.workspace_files.contains(&document.path))
            .filter(|document| {
                !is_under_any(&document.path, &reloads) || is_under_any(&document.path, &loads)
            })
            .collect()
    }

    /// Finds the document for the file `name` of a diagnostic.
    pub fn find_by_name(&self, name: &str) -> Option<&Arc<Document>> {
        match name.strip_prefix(SHIPPED_PREFIX) {
            Some(relative) => self.get(&self.shipped.join(relative)),
            None => self.get(Path::new(name)).or_else(|| self.get(&canonicalize_path(Path::new(name)))),
        }
    }

    /// A clone for the checker. It leaves the elements of open files unshared, so that an edit can patch them.
    pub fn clone_for_checker(&self) -> Self {
        let mut clone = self.clone();
        for document in clone.documents.values_mut() {
            if document.version.is_some() {
                *document = Arc::new(document.without_elements());
            }
        }
        clone
    }

    pub fn insert(&mut self, document: Document) {
        self.documents.insert(document.path.as_path().into(), Arc::new(document));
    }
}

pub(super) struct Workspace {
    pub snapshot: Snapshot,
    /// The files and directories to scan.
    pub roots: Vec<PathBuf>,
    /// The modification time and size of each file when it was last read.
    file_stamps: FxHashMap<PathBuf, (Option<SystemTime>, u64)>,
}

impl Workspace {
    /// Also returns the result of writing the copies of the shipped files.
    pub fn new(roots: Vec<PathBuf>) -> (Self, io::Result<()>) {
        let mut workspace = Self { snapshot: Snapshot::default(), roots, file_stamps: FxHashMap::default() };
        let write_result = workspace.add_shipped_files();
        workspace.scan();
        (workspace, write_result)
    }

    /// An editor can only go to a file on disk, so the shipped ones get read-only copies in the user's cache.
    fn add_shipped_files(&mut self) -> io::Result<()> {
        let library = Library::shipped();
        let sources = &library.table().sources;
        let files = || (0..sources.len() as u32).map(FileId);
        let mut checksum = crc32fast::Hasher::new();
        for file in files() {
            checksum.update(sources.get_file_text(file).as_bytes());
        }
        let cache =
            env::var_os(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" }).map(PathBuf::from);
        let cache = cache.filter(|path| path.is_absolute()).or_else(|| Some(env::home_dir()?.join(".cache")));
        let directory =
            cache.unwrap_or_else(env::temp_dir).join(format!("npctype/shipped-{:08x}", checksum.finalize()));
        let mut write_result = fs::create_dir_all(&directory);
        self.snapshot.shipped = canonicalize_path(&directory);
        for file in files() {
            let path = self.snapshot.shipped.join(sources.get_name(file).trim_start_matches(SHIPPED_PREFIX));
            let text = sources.get_file_text(file);
            write_result = write_result.and_then(|()| write_read_only(&path, text));
            self.snapshot.insert(Document::new(
                uri::from_path(&path),
                path,
                Text::new(text),
                None,
                Role::Shipped,
            ));
        }
        write_result
    }

    /// Reads new and changed files, and drops the documents that are no longer needed.
    pub fn scan(&mut self) {
        let files: Vec<_> =
            self.roots.iter().flat_map(|root| walk_directory(root, true)).filter(is_source_file).collect();
        let mut workspace_files: BTreeSet<_> =
            files.iter().filter_map(|file| self.read_if_changed(file.path())).collect();
        let scenarios = self
            .snapshot
            .documents()
            .filter(|document| document.version.is_some() || workspace_files.contains(&document.path));
        let paths: BTreeSet<_> =
            scenarios.flat_map(|document| document.loads.iter().chain(&document.reloads)).cloned().collect();
        let mut loaded = FxHashSet::default();
        self.snapshot.oversized.clear();
        for path in paths {
            let entries: Vec<_> = walk_directory(&path, false).take(MAX_LOADED_ENTRIES + 1).collect();
            if entries.len() > MAX_LOADED_ENTRIES {
                self.snapshot.oversized.push(path);
            } else {
                loaded.extend(
                    entries
                        .into_iter()
                        .filter(is_source_file)
                        .filter_map(|file| self.read_if_changed(file.path())),
                );
            }
        }
        let roots: Vec<_> = self.roots.iter().map(|root| canonicalize_path(root)).collect();
        let is_new = |path: &Path| !path.exists() && roots.iter().any(|root| path.starts_with(root));
        let open_documents = self.snapshot.documents.values().filter(|document| document.version.is_some());
        workspace_files.extend(
            open_documents.filter(|document| is_new(&document.path)).map(|document| document.path.clone()),
        );
        self.snapshot.documents.retain(|_, document| {
            document.version.is_some()
                || document.role == Role::Shipped
                || workspace_files.contains(&document.path)
                || loaded.contains(&document.path)
        });
        self.file_stamps.retain(|path, _| self.snapshot.get(path).is_some());
        self.snapshot.workspace_files = Arc::new(workspace_files);
    }

    /// Reads the file if it has changed, and gives its canonical path.
    pub fn read_if_changed(&mut self, original_path: &Path) -> Option<PathBuf> {
        let path = original_path.canonicalize().ok()?;
        if self
            .snapshot
            .get(&path)
            .is_some_and(|document| document.version.is_some() || document.role == Role::Shipped)
        {
            return Some(path);
        }
        let stamp = fs::metadata(&path).map(|metadata| (metadata.modified().ok(), metadata.len())).ok()?;
        if self.file_stamps.get(&path) != Some(&stamp) {
            self.snapshot.insert(Document::from_disk(
                uri::from_path(original_path),
                path.clone(),
                read_file(&path).ok()?,
            ));
            self.file_stamps.insert(path.clone(), stamp);
        }
        Some(path)
    }

    /// Replaces the text of the file `uri` with the editor's.
    pub fn update_document(&mut self, uri: Uri, text: Text, version: i32) {
        let Some(path) = uri::to_path(&uri).map(|path| canonicalize_path(&path)) else { return };
        self.file_stamps.remove(&path);
        let previous = self.snapshot.documents.remove(path.as_path());
        let role = previous.as_ref().map_or(Role::Foreign, |document| document.role);
        let loaded = previous.as_ref().map(|document| (document.loads.clone(), document.reloads.clone()));
        let mut previous = previous.and_then(Arc::into_inner);
        let document = match previous.take_if(|document| patch_document(document, &text)) {
            Some(patched) => patched.with_text(uri, text, version),
            None => Document::new(uri, path, text, Some(version), role),
        };
        let has_new_paths =
            loaded.is_none_or(|(loads, reloads)| loads != document.loads || reloads != document.reloads);
        self.snapshot.insert(document);
        if has_new_paths {
            self.scan();
        }
    }

    pub fn close_document(&mut self, uri: &Uri) {
        let Some(document) = self.find_document(uri).cloned() else { return };
        self.snapshot.documents.remove(document.path.as_path());
        if document.role == Role::Shipped {
            // A write error was already reported at startup.
            let _ = self.add_shipped_files();
        }
        self.scan();
    }

    pub fn find_document(&self, uri: &Uri) -> Option<&Arc<Document>> {
        self.snapshot.get(&canonicalize_path(&uri::to_path(uri)?))
    }
}

/// Skips hidden files and, with `respects_gitignore`, those that Git ignores, such as copies in a build directory.
fn walk_directory(root: &Path, respects_gitignore: bool) -> impl Iterator<Item = DirEntry> + use<> {
    let mut builder = WalkBuilder::new(root);
    builder
        .standard_filters(respects_gitignore)
        .hidden(true)
        .require_git(false)
        .follow_links(true)
        .build()
        .flatten()
}

/// A file that is itself a root need not end in `.xml`.
fn is_source_file(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|file_type| file_type.is_file())
        && (entry.depth() == 0 || is_xml(entry.path()))
}

pub(super) fn is_xml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml"))
}

fn write_read_only(path: &Path, text: &str) -> io::Result<()> {
    const CACHE_FILE: OutputKind = OutputKind { description: "a cache file", matches_header: |_| true };
    let is_current = || fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes());
    if is_current() {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // A modified copy is read-only too, so it cannot be replaced. If this fails, the write reports why.
    let _ = fs::remove_file(path);
    if let Err(error) = write_output(path, CACHE_FILE, text.as_bytes()) {
        // Another server may have written it meanwhile.
        return if is_current() { Ok(()) } else { Err(error) };
    }
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions)
}
