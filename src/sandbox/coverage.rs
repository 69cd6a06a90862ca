//! Which behaviors and reactions the scenarios reach.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Run;
use super::world::entities::Role;
use crate::syntax::{FileId, Sources};
use crate::{Happening, Library, SourceLocation};

/// The directory prefix in the names of the built-in files.
const SHIPPED_DIRECTORY: &str = "<shipped>";

#[derive(Default)]
pub(crate) struct Coverage {
    /// Keyed by canonical path, line and column, because scenarios load one file through different paths.
    items: BTreeMap<(PathBuf, u32, u32), CoverageItem>,
    /// The locations reached in the current run.
    reached: FxHashSet<SourceLocation>,
}

pub(crate) struct CoverageItem {
    pub location: SourceLocation,
    /// For example, "behavior `flee` of `deer`".
    pub description: String,
    pub reached: bool,
}

impl Coverage {
    /// Marks the behaviors and reactions that `run` reached in its last step. Call it after each step.
    pub fn observe_step(&mut self, run: &Run<'_>) {
        for record in run.records() {
            match &record.happening {
                Happening::Start { location, .. } => {
                    self.reached.insert(location.clone());
                }
                Happening::Perceive { reactions, .. } => self.reached.extend(reactions.iter().cloned()),
                _ => {}
            }
        }
    }

    /// Merges the results of `run` into the totals. Call it after the last step. It covers every type that
    /// the scenario loads and each shipped type that it spawns, but not what a type only inherits from a
    /// shipped type.
    pub fn finish_run(&mut self, run: &Run<'_>) {
        let scenario = run.game.scenario;
        let is_spawned = |name| {
            scenario
                .entities
                .definitions
                .iter()
                .any(|definition| matches!(&definition.role, Role::Npc(config) if config.npctype == name))
        };
        let shipped_library = Library::shipped();
        let shipped = &shipped_library.table().sources;
        for table in [scenario.library.table(), run.interpreter().library().table()] {
            let mut paths = BTreeMap::new();
            for npc_type in table
                .visible_types()
                .filter(|npc_type| !npc_type.shipped || is_spawned(npc_type.name.as_str()))
            {
                let behaviors =
                    npc_type.behaviors.iter().map(|behavior| ("behavior", &behavior.name, &behavior.origin));
                let reactions = npc_type
                    .reactions
                    .iter()
                    .map(|reaction| ("reaction to", &reaction.event, &reaction.origin));
                for (kind, name, origin) in behaviors.chain(reactions) {
                    if !npc_type.shipped && origin.declared_in != npc_type.name {
                        continue;
                    }
                    let location = table.sources.locate(origin.span);
                    let file = origin.span.file;
                    let path =
                        paths.entry(file).or_insert_with(|| canonical_path(&table.sources, file, shipped));
                    let reached = self.reached.contains(&location);
                    let description = format!("{kind} `{name}` of `{}`", origin.declared_in);
                    let key = (path.clone(), location.line(), location.column());
                    let item = CoverageItem { location: location.clone(), description, reached };
                    let item = self.items.entry(key).or_insert(item);
                    item.reached |= reached;
                    if !npc_type.shipped && path.starts_with(SHIPPED_DIRECTORY) {
                        // The copy on disk is the one that an editor can open.
                        item.location = location;
                    }
                }
            }
        }
        self.reached.clear();
    }

    /// In order of file and line.
    pub fn items(&self) -> impl Iterator<Item = &CoverageItem> {
        self.items.values()
    }
}

/// Returns the canonical path of `file`. A loaded copy of a built-in file has the built-in file's name.
fn canonical_path(sources: &Sources, file: FileId, shipped: &Sources) -> PathBuf {
    let has_same_text = |shipped_file: &FileId| {
        shipped.get_file_text(*shipped_file).lines().eq(sources.get_file_text(file).lines())
    };
    match (0..shipped.len() as u32).map(FileId).find(has_same_text) {
        Some(shipped_file) => shipped.get_name(shipped_file).into(),
        None => {
            Path::new(sources.get_name(file)).canonicalize().unwrap_or_else(|_| sources.get_name(file).into())
        }
    }
}
