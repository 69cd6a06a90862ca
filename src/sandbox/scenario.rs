//! A parsed and validated scenario file.

use std::path::PathBuf;
use std::time::Duration;

use glam::Vec3;
use indexmap::IndexMap;

use super::assertions::TemporalAssertion;
use super::timeline::TimedBlock;
use super::world::entities::EntityTable;
use super::world::graph::Graphs;
use super::world::map::Map;
use crate::syntax::{Sources, Span};
use crate::{Budget, Clock, Diagnostic, Library, LibraryBuilder, LoadError, Name, Severity};

/// The default duration of an animation or a timed operation.
pub(crate) const DEFAULT_DURATION: Duration = Duration::from_secs(1);

/// A map, its entities, a timeline and the expected results. A [`Run`](super::Run) executes it.
pub struct Scenario {
    pub(crate) sources: Sources,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) library: Library,
    /// The sources of `library`, which a `<reload>` extends.
    pub(crate) builder: LibraryBuilder,
    /// The paths of `<load>` and of `<reload>`.
    pub(crate) loads: Vec<PathBuf>,
    pub(crate) reloads: Vec<PathBuf>,
    pub(crate) settings: Settings,
    pub(crate) timing: Timing,
    pub(crate) map: Map,
    pub(crate) graphs: Graphs,
    pub(crate) entities: EntityTable,
    pub(crate) groups: Vec<Group>,
    pub(crate) timed_blocks: Vec<TimedBlock>,
    pub(crate) assertions: Vec<TemporalAssertion>,
}

pub(crate) struct Settings {
    pub duration: Duration,
    pub step: Duration,
    pub seed: u64,
    pub clock: Option<Clock>,
    pub command_timeout: Option<Duration>,
    /// In ticks.
    pub ray_delay: u32,
    pub budget: Budget,
}

#[derive(Default)]
pub(crate) struct Timing {
    pub animations: IndexMap<Name, Duration>,
    pub default_animation_duration: Option<Duration>,
    pub answers: IndexMap<Name, Answer>,
}

impl Timing {
    pub fn get_animation_duration(&self, name: &Name) -> Duration {
        self.animations.get(name).copied().or(self.default_animation_duration).unwrap_or(DEFAULT_DURATION)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Answer {
    Done(Duration),
    Refused(Duration),
    Never,
}

pub(crate) struct Group {
    pub span: Span,
    pub name: Name,
    pub home: Option<(Vec3, f32)>,
    /// The resource and its type of area.
    pub resource: Option<(Name, Name)>,
    pub buffers: Vec<(Name, Name)>,
    pub memories: Vec<(Name, Vec3, f32)>,
}

impl Scenario {
    /// The warnings about the scenario and its types.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The initial library of types.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The simulated duration of a run.
    pub fn duration(&self) -> Duration {
        self.settings.duration
    }

    /// Builds the library with `reloads` applied: indices into `self.reloads`, oldest first.
    pub(crate) fn build_reloaded_library(&self, reloads: &[usize]) -> Result<Library, LoadError> {
        if reloads.is_empty() {
            return Ok(self.library.clone());
        }
        let mut builder = self.builder.clone();
        for &index in reloads {
            builder = builder.overlay(&self.reloads[index]);
        }
        builder.build()
    }
}

impl std::fmt::Debug for Scenario {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Scenario").field(&self.sources.get_name(Default::default())).finish()
    }
}

/// Describes the first error without its path, so that snapshots do not depend on the working directory.
pub(super) fn describe_first_error(error: &LoadError) -> String {
    match error.diagnostics().iter().find(|diagnostic| diagnostic.severity() == Severity::Error) {
        Some(first) => format!("line {}: {}", first.location().line(), first.message()),
        None => "the path cannot be read".into(),
    }
}
