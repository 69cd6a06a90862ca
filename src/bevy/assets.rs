//! npctype files as assets: compiled together once all have loaded, and again whenever one changes.

use std::io;
use std::sync::Arc;

use bevy_app::{App, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetLoader, AssetPath, AssetServer, AssetTrackingSystems, Assets,
    AsyncReadExt, LoadContext, LoadState, LoadedFolder, UntypedHandle,
};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_ecs::system::SystemParam;
use bevy_reflect::TypePath;

use super::{Brain, NpcSystems, Npcs};
use crate::Library;
use crate::load::is_scenario;
use crate::syntax::MAX_FILE_BYTES;

/// The files of [`NpcPlugin::from_assets`](super::NpcPlugin::from_assets).
#[derive(Resource, Debug)]
pub struct NpcFiles {
    roots: Vec<UntypedHandle>,
    /// An asset has changed since the files were last collected.
    is_stale: bool,
    /// The files that were last collected. One change causes several events, and must be compiled and logged only
    /// once.
    collected: Option<Result<Vec<File>, String>>,
    is_loaded: bool,
    error: Option<String>,
}

impl NpcFiles {
    /// Whether they have ever loaded without errors. Until then [`NpcSystems`] does not run.
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// The logged error if the current files failed to load.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }
}

/// The asset holds only the bytes: types inherit across files, so a file cannot be compiled alone.
#[derive(Asset, TypePath, Clone, Debug, PartialEq)]
struct File {
    path: String,
    bytes: Arc<[u8]>,
}

#[derive(TypePath)]
struct Loader;

impl AssetLoader for Loader {
    type Asset = File;
    type Settings = ();
    type Error = io::Error;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> io::Result<File> {
        let mut bytes = Vec::new();
        // One byte past the limit is enough to refuse the file.
        reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        Ok(File { path: context.path().to_string(), bytes: bytes.into() })
    }

    fn extensions(&self) -> &[&str] {
        // Bevy fails to load a directory if one file has no loader, and `npctype` writes `.trace` and `.xsd` files.
        &["xml", "trace", "xsd"]
    }
}

fn is_xml(path: &AssetPath) -> bool {
    path.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml"))
}

pub(super) fn add_asset_loading(
    app: &mut App,
    paths: &[AssetPath<'static>],
    schedule: InternedScheduleLabel,
) {
    app.init_asset::<File>().register_asset_loader(Loader);
    let server = app.world().resource::<AssetServer>();
    let load = |path: &AssetPath<'static>| {
        if is_xml(path) { server.load::<File>(path).untyped() } else { server.load_folder(path).untyped() }
    };
    let roots = paths.iter().map(load).collect();
    app.insert_resource(NpcFiles { roots, is_stale: true, collected: None, is_loaded: false, error: None })
        .add_systems(PreUpdate, reload_library.after(AssetTrackingSystems))
        .configure_sets(schedule, NpcSystems.run_if(|files: Res<NpcFiles>| files.is_loaded));
}

#[derive(SystemParam)]
struct AssetStore<'w, 's> {
    server: Res<'w, AssetServer>,
    files: Res<'w, Assets<File>>,
    directories: Res<'w, Assets<LoadedFolder>>,
    file_events: MessageReader<'w, 's, AssetEvent<File>>,
    directory_events: MessageReader<'w, 's, AssetEvent<LoadedFolder>>,
}

impl AssetStore<'_, '_> {
    fn has_changed(&mut self) -> bool {
        self.file_events.read().count() + self.directory_events.read().count() > 0
    }

    /// Returns every type file once, sorted by path, or `None` while one is still loading.
    fn collect_files(&self, roots: &[UntypedHandle]) -> Option<Result<Vec<File>, String>> {
        let mut files = Vec::new();
        for root in roots {
            if let LoadState::Failed(error) = self.server.load_state(root) {
                return Some(Err(error.to_string()));
            }
            if let Ok(file) = root.id().try_typed::<File>() {
                files.push(self.files.get(file)?.clone());
                continue;
            }
            let directory = self.directories.get(root.id().typed::<LoadedFolder>())?;
            let xml_handles = directory.handles.iter().filter(|handle| handle.path().is_some_and(is_xml));
            for file in xml_handles.filter_map(|handle| handle.id().try_typed::<File>().ok()) {
                let file = self.files.get(file)?;
                if !is_scenario(&file.bytes) {
                    files.push(file.clone());
                }
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files.dedup();
        Some(Ok(files))
    }
}

fn compile_library(files: &[File]) -> Result<Library, String> {
    let mut builder = Library::builder();
    for file in files {
        builder = builder.source(&file.path, &file.bytes);
    }
    builder.build().map_err(|error| error.to_string())
}

fn reload_library(
    mut files: ResMut<NpcFiles>,
    mut store: AssetStore,
    mut npcs: ResMut<Npcs>,
    mut brains: Query<(Entity, &mut Brain)>,
) {
    // A game can watch the resource for changes, so bookkeeping must not count as one.
    let state = files.bypass_change_detection();
    state.is_stale |= store.has_changed();
    let Some(collected) = state.is_stale.then(|| store.collect_files(&state.roots)).flatten() else { return };
    state.is_stale = false;
    if state.collected.as_ref() == Some(&collected) {
        return;
    }
    match state.collected.insert(collected).clone().and_then(|sources| compile_library(&sources)) {
        Ok(library) => {
            for warning in library.warnings() {
                log::warn!("{warning}");
            }
            for change in npcs.reload(library).iter() {
                log::info!("{change}");
            }
            files.is_loaded = true;
            files.error = None;
            for (entity, mut brain) in &mut brains {
                if npcs.npc_of(entity).is_none() && npcs.library().contains(&brain.type_name) {
                    brain.set_changed();
                }
            }
        }
        Err(error) => {
            log::error!("{error}");
            files.error = Some(error);
        }
    }
}
