//! Tests of type files as Bevy assets.

use std::fs;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use bevy_app::TaskPoolPlugin;
use bevy_app::prelude::*;
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::{AssetApp, AssetPlugin};
use bevy_ecs::prelude::*;
use npctype::bevy::{Brain, NpcFiles, NpcPlugin};
use tempfile::TempDir;

use super::get_interpreter;

type Notify = Box<dyn Fn(AssetSourceEvent) + Send + Sync>;

/// An app with a temporary asset directory. The test sends the events of Bevy's file watcher itself.
struct Project {
    app: App,
    directory: TempDir,
    notify: Arc<OnceLock<Notify>>,
}

struct Watcher;

impl AssetWatcher for Watcher {}

struct Log(Mutex<String>);

static LOG: Log = Log(Mutex::new(String::new()));

impl log::Log for Log {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        *self.0.lock().unwrap() += &format!("{} {}\n", record.level(), record.args());
    }

    fn flush(&self) {}
}

/// Counts the occurrences of `text` in the log. All tests share the log, so each must search for unique text.
fn count_in_log(text: &str) -> usize {
    LOG.0.lock().unwrap().matches(text).count()
}

impl Project {
    fn new(paths: &[&'static str], files: &[(&str, &str)]) -> Self {
        _ = log::set_logger(&LOG);
        log::set_max_level(log::LevelFilter::Info);
        let directory = TempDir::new().unwrap();
        let notify = Arc::new(OnceLock::<Notify>::new());
        fs::create_dir(directory.path().join("npcs")).unwrap();
        for (path, text) in files {
            fs::write(directory.path().join(path), text).unwrap();
        }
        let slot = notify.clone();
        let source = AssetSourceBuilder::platform_default(directory.path().to_str().unwrap(), None)
            .with_watcher(move |sender| {
                _ = slot.set(Box::new(move |event| sender.try_send(event).unwrap()));
                Some(Box::new(Watcher))
            });
        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, source).add_plugins((
            TaskPoolPlugin::default(),
            AssetPlugin { watch_for_changes_override: Some(true), ..AssetPlugin::default() },
            NpcPlugin::from_assets(paths.iter().copied(), 1).in_schedule(Update),
        ));
        Self { app, directory, notify }
    }

    fn write(&self, path: &str, text: &str) {
        let file = self.directory.path().join(path);
        let event =
            if file.exists() { AssetSourceEvent::ModifiedAsset } else { AssetSourceEvent::AddedAsset };
        fs::write(file, text).unwrap();
        self.notify.get().unwrap()(event(path.into()));
    }

    #[track_caller]
    fn run_until(&mut self, is_done: impl Fn(&App) -> bool) {
        for _ in 0..30_000 {
            self.app.update();
            if is_done(&self.app) {
                for _ in 0..3 {
                    self.app.update();
                }
                return;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!(
            "the condition is still false after 30,000 updates; load error: {:?}",
            get_files(&self.app).error()
        );
    }
}

fn get_files(app: &App) -> &NpcFiles {
    app.world().resource()
}

fn get_running_behavior(app: &App, npc: Entity) -> Option<&str> {
    get_interpreter(app).npc(get_interpreter(app).npc_of(npc)?).ok()?.running().map(|name| name.as_str())
}

fn format_type(name: &str, behavior: &str) -> String {
    format!(
        "<npctype name='{name}'><behavior name='{behavior}' initial='1'><wait duration='99'/></behavior></npctype>"
    )
}

#[test]
fn a_brain_waits_for_a_directory_whose_types_inherit_across_files() {
    let mut project = Project::new(
        &["npcs", "npcs/hen.xml"],
        &[
            ("npcs/hen.xml", "<npctype name='Hen' parent='Bird'/>"),
            ("npcs/bird.xml", &format_type("Bird", "peck")),
            ("npcs/test.xml", "<scenario duration='1'/>"),
            ("npcs/test.trace", "0.00 hen start peck"),
        ],
    );
    let hen = project.app.world_mut().spawn(Brain::new("Hen")).id();
    project.run_until(|app| get_running_behavior(app, hen) == Some("peck"));
    assert_eq!(count_in_log("no type `Hen`"), 0);
}

#[test]
fn an_edit_reloads_running_npcs_and_an_invalid_one_is_only_logged() {
    let mut project = Project::new(&["npcs/owl.xml"], &[("npcs/owl.xml", &format_type("Owl", "perch"))]);
    let owl = project.app.world_mut().spawn(Brain::new("Owl")).id();
    project.run_until(|app| get_running_behavior(app, owl) == Some("perch"));
    let id = get_interpreter(&project.app).npc_of(owl);

    project.write("npcs/owl.xml", &format_type("Owl", "hoot").replace("<wait", "\n<wiat"));
    project.run_until(|app| get_files(app).error().is_some());
    assert_eq!(
        (count_in_log("npcs/owl.xml:2:"), get_running_behavior(&project.app, owl)),
        (1, Some("perch"))
    );

    project.write("npcs/owl.xml", &format_type("Owl", "hoot"));
    project.run_until(|app| get_running_behavior(app, owl) == Some("hoot"));
    assert_eq!((get_files(&project.app).error(), get_interpreter(&project.app).npc_of(owl)), (None, id));
    assert_eq!(count_in_log("INFO `Owl` has no behavior `perch` any more"), 1);
}

#[test]
fn a_refused_brain_spawns_when_a_new_file_declares_its_type() {
    let mut project = Project::new(&["npcs"], &[]);
    let fox = project.app.world_mut().spawn(Brain::new("Vixen")).id();
    project.run_until(|_| count_in_log("there is no type `Vixen`") == 1);
    project.write("npcs/fox.xml", &format_type("Vixen", "prowl"));
    project.run_until(|app| get_running_behavior(app, fox) == Some("prowl"));
}

#[test]
fn time_does_not_advance_while_a_file_is_missing() {
    let mut project = Project::new(&["npcs/late.xml"], &[]);
    project.run_until(|app| get_files(app).error().is_some_and(|error| error.contains("late.xml")));
    assert_eq!(
        (get_files(&project.app).is_loaded(), get_interpreter(&project.app).time()),
        (false, Duration::ZERO)
    );
    project.write("npcs/late.xml", &format_type("Late", "yawn"));
    project.run_until(|app| get_interpreter(app).library().contains("Late"));
}
