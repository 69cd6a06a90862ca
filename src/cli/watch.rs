//! Waits for files to change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::event::{EventKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use rustc_hash::FxHashSet;

/// Saving a file causes a burst of events, which is considered over after this long without an event.
const DEBOUNCE_INTERVAL: Duration = Duration::from_millis(100);
const MAX_DEBOUNCE_TIME: Duration = Duration::from_secs(1);

pub(super) struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    directories: Vec<PathBuf>,
    files: FxHashSet<PathBuf>,
}

impl Watcher {
    pub fn new(paths: &[PathBuf]) -> Result<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
        let mut file_watcher = Self { watcher, events, directories: Vec::new(), files: FxHashSet::default() };
        for path in paths {
            let canonical_path =
                path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
            file_watcher
                .watch_path(canonical_path)
                .with_context(|| format!("cannot watch {}", path.display()))?;
        }
        Ok(file_watcher)
    }

    /// Also watches the file at `path`. Errors are ignored.
    pub fn add_file(&mut self, path: &Path) {
        if let Ok(canonical_path) = path.canonicalize() {
            let _ = self.watch_path(canonical_path);
        }
    }

    fn watch_path(&mut self, path: PathBuf) -> notify::Result<()> {
        if self.files.contains(&path) || self.is_in_watched_directory(&path) {
            return Ok(());
        }
        if path.is_dir() {
            self.watcher.watch(&path, RecursiveMode::Recursive)?;
            self.directories.push(path);
        } else {
            // Editors save by replacing the file, which only a watch on the parent directory detects.
            self.watcher.watch(path.parent().unwrap_or(&path), RecursiveMode::NonRecursive)?;
            self.files.insert(path);
        }
        Ok(())
    }

    /// Blocks until a watched file changes and the burst of events ends.
    pub fn wait_for_change(&self) -> Result<()> {
        while !self.is_relevant(&self.events.recv()?.context("cannot watch files")?) {}
        let start = Instant::now();
        while start.elapsed() < MAX_DEBOUNCE_TIME && self.events.recv_timeout(DEBOUNCE_INTERVAL).is_ok() {}
        Ok(())
    }

    fn is_relevant(&self, event: &Event) -> bool {
        // Checking reads the files, and that must not count as a change.
        if matches!(event.kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_))) {
            return false;
        }
        let is_source =
            |path: &Path| path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("xml"));
        event.need_rescan()
            || event.paths.iter().any(|path| {
                self.files.contains(path) || (self.is_in_watched_directory(path) && is_source(path))
            })
    }

    fn is_in_watched_directory(&self, path: &Path) -> bool {
        self.directories.iter().any(|directory| path.starts_with(directory))
    }
}
