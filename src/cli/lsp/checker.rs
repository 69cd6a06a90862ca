//! Checks the workspace on a background thread, so that completion never waits for a check.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

use lsp_types::{Diagnostic, PublishDiagnosticsParams, Uri};
use rustc_hash::{FxHashMap, FxHashSet};

use super::diagnostics::{build_file_error, convert_diagnostic};
use super::document::{Document, Role};
use super::workspace::{MAX_LOADED_ENTRIES, Snapshot};
use crate::sandbox::read::read_scenario;
use crate::{Library, LibraryBuilder, LoadError, Severity};

/// One load of a library or a scenario, with its lints.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    /// The type files of the workspace, loaded together.
    WorkspaceTypes,
    /// An open type file outside the workspace's set, loaded as an overlay on that set.
    Overlay(PathBuf),
    Scenario(PathBuf),
}

impl Job {
    fn file(&self) -> Option<&Path> {
        match self {
            Self::WorkspaceTypes => None,
            Self::Overlay(file) | Self::Scenario(file) => Some(file),
        }
    }
}

struct JobResult {
    /// Changes with any file that the job reads.
    input_hash: u64,
    diagnostics_by_file: BTreeMap<PathBuf, Vec<Diagnostic>>,
}

#[derive(Default)]
struct Checker {
    results: BTreeMap<Job, JobResult>,
    /// The files whose diagnostics may differ from the published ones.
    dirty_paths: BTreeSet<PathBuf>,
    /// The diagnostics last published for each file.
    published: FxHashMap<PathBuf, PublishDiagnosticsParams>,
}

/// Runs the jobs of each snapshot. A newer snapshot interrupts the current one between two jobs.
pub(super) fn run_checker(snapshots: &Receiver<Snapshot>, publish: &dyn Fn(PublishDiagnosticsParams)) {
    let mut checker = Checker::default();
    let mut next = None;
    while let Some(first) = next.take().or_else(|| snapshots.recv().ok()) {
        let snapshot = snapshots.try_iter().last().unwrap_or(first);
        let type_documents = snapshot.list_type_documents();
        let mut jobs = list_jobs(&snapshot, &type_documents);
        checker.drop_stale_results(&jobs);
        jobs.retain(|(job, input_hash)| {
            checker.results.get(job).is_none_or(|result| result.input_hash != *input_hash)
        });
        // A file is not published before its own job has run, or stale diagnostics would carry its new version.
        let mut pending_paths: FxHashSet<_> = jobs.iter().filter_map(|(job, _)| job.file()).collect();
        for (job, input_hash) in &jobs {
            let diagnostics_by_file = run_job(job, &snapshot, &type_documents);
            checker.dirty_paths.extend(diagnostics_by_file.keys().cloned());
            let previous = checker
                .results
                .insert(job.clone(), JobResult { input_hash: *input_hash, diagnostics_by_file });
            if let Some(previous) = previous {
                checker.dirty_paths.extend(previous.diagnostics_by_file.into_keys());
            }
            if let Some(file) = job.file() {
                pending_paths.remove(file);
            }
            checker.publish_changes(&pending_paths, &snapshot, publish);
            match snapshots.try_recv() {
                Err(TryRecvError::Empty) => {}
                newer => {
                    next = newer.ok();
                    break;
                }
            }
        }
        checker.publish_changes(&pending_paths, &snapshot, publish);
    }
}

/// Returns each job with its input hash. Scenarios that are not open come last.
fn list_jobs(snapshot: &Snapshot, type_documents: &[&Arc<Document>]) -> Vec<(Job, u64)> {
    let types_hash = hash_revisions(type_documents.iter().map(|document| document.revision));
    let type_revisions: FxHashSet<_> = type_documents.iter().map(|document| document.revision).collect();
    let mut jobs = vec![(Job::WorkspaceTypes, types_hash)];
    let mut closed_jobs = Vec::new();
    let mut path_hashes = FxHashMap::default();
    for document in snapshot.documents() {
        let path = &document.path;
        let is_open = document.version.is_some();
        if document.role == Role::Scenario {
            let loaded = document.loads.iter().chain(&document.reloads).map(|path| {
                *path_hashes.entry(path).or_insert_with(|| {
                    hash_revisions(snapshot.iter_below(path).map(|document| document.revision))
                })
            });
            let job = (Job::Scenario(path.clone()), hash_revisions(loaded.chain([document.revision])));
            if is_open {
                jobs.push(job);
            } else {
                closed_jobs.push(job);
            }
        } else if document.role == Role::Types && is_open && !type_revisions.contains(&document.revision) {
            jobs.push((Job::Overlay(path.clone()), hash_revisions([types_hash, document.revision])));
        }
    }
    jobs.append(&mut closed_jobs);
    jobs
}

fn hash_revisions(revisions: impl IntoIterator<Item = u64>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for revision in revisions {
        revision.hash(&mut hasher);
    }
    hasher.finish()
}

/// Returns the diagnostics that `npctype check` would report, by file. Each open file that `job` checks has an
/// entry.
fn run_job(
    job: &Job,
    snapshot: &Snapshot,
    type_documents: &[&Arc<Document>],
) -> BTreeMap<PathBuf, Vec<Diagnostic>> {
    let mut builder = Library::builder();
    let open = snapshot.documents().filter(|document| document.version.is_some());
    builder.unsaved =
        Arc::new(open.map(|document| (document.path.clone(), document.text.string.clone())).collect());
    let add_types = |builder: LibraryBuilder| {
        type_documents.iter().fold(builder, |builder, document| {
            builder.source(document.path.display().to_string(), document.bytes())
        })
    };
    let collect_warnings = |library: Library| [library.warnings(), &library.lint()].concat();
    let (loaded, checked_paths): (_, Vec<&Path>) = match job {
        Job::WorkspaceTypes => {
            let open = type_documents.iter().filter(|document| document.version.is_some());
            (add_types(builder).build().map(collect_warnings), open.map(|document| &*document.path).collect())
        }
        Job::Overlay(path) => (add_types(builder).overlay(path).build().map(collect_warnings), vec![path]),
        Job::Scenario(path) => {
            let mut paths = snapshot
                .get(path)
                .into_iter()
                .flat_map(|scenario| scenario.loads.iter().chain(&scenario.reloads));
            if let Some(oversized_path) = paths.find(|path| snapshot.oversized.contains(path)) {
                let message = format!(
                    "not checked: {} holds over {MAX_LOADED_ENTRIES} files",
                    oversized_path.display()
                );
                return [(path.clone(), vec![build_file_error(message)])].into();
            }
            let scenario =
                read_scenario(path, snapshot.get(path).map_or(&[], |document| document.bytes()), builder);
            (scenario.map(|scenario| [scenario.warnings(), &scenario.library().lint()].concat()), vec![path])
        }
    };
    let mut diagnostics_by_file: BTreeMap<_, Vec<_>> =
        checked_paths.iter().map(|&path| (path.to_owned(), Vec::new())).collect();
    let problems = match loaded {
        Ok(problems) | Err(LoadError::Invalid(problems)) => problems,
        Err(error) => {
            for diagnostics in diagnostics_by_file.values_mut() {
                diagnostics.push(build_file_error(error.to_string()));
            }
            Vec::new()
        }
    };
    for problem in &problems {
        let Some(document) = snapshot.find_by_name(problem.location().file()) else { continue };
        let is_relevant = match job {
            Job::WorkspaceTypes => true,
            Job::Overlay(job_path) => document.path == *job_path,
            // Warnings in type files come from the workspace job, since a scenario may load only some of the files.
            Job::Scenario(job_path) => document.path == *job_path || problem.severity() == Severity::Error,
        };
        if is_relevant {
            diagnostics_by_file
                .entry(document.path.clone())
                .or_default()
                .push(convert_diagnostic(problem, document, snapshot));
        }
    }
    diagnostics_by_file
}

impl Checker {
    /// Drops the results of jobs that are not in `jobs`. For a scenario job that must run again, also drops its
    /// diagnostics in other files, since their positions may have changed.
    fn drop_stale_results(&mut self, jobs: &[(Job, u64)]) {
        let input_hashes: BTreeMap<_, _> = jobs.iter().map(|(job, input_hash)| (job, *input_hash)).collect();
        self.results.retain(|job, result| {
            let input_hash = input_hashes.get(job);
            let should_keep = |path: &PathBuf| match job {
                _ if input_hash.is_none() => false,
                Job::Scenario(job_path) => path == job_path || input_hash == Some(&result.input_hash),
                Job::WorkspaceTypes | Job::Overlay(_) => true,
            };
            self.dirty_paths.extend(
                result.diagnostics_by_file.extract_if(.., |path, _| !should_keep(path)).map(|(path, _)| path),
            );
            input_hash.is_some()
        });
    }

    fn publish_changes(
        &mut self,
        pending_paths: &FxHashSet<&Path>,
        snapshot: &Snapshot,
        publish: &dyn Fn(PublishDiagnosticsParams),
    ) {
        let empty_params =
            |uri: Uri| PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
        for path in self.dirty_paths.extract_if(.., |path| !pending_paths.contains(path.as_path())) {
            let document = snapshot.get(&path);
            let mut published = self.published.remove(&path);
            if let Some(stale) =
                published.take_if(|published| document.is_none_or(|document| document.uri != published.uri))
            {
                publish(empty_params(stale.uri));
            }
            let Some(document) = document else { continue };
            let mut seen = FxHashSet::default();
            let candidates =
                self.results.values().filter_map(|result| result.diagnostics_by_file.get(&path)).flatten();
            let diagnostics = candidates
                .filter(|diagnostic| seen.insert((diagnostic.range, &diagnostic.message)))
                .cloned()
                .collect();
            let params = PublishDiagnosticsParams {
                uri: document.uri.clone(),
                version: document.version,
                diagnostics,
            };
            if params != published.unwrap_or_else(|| empty_params(document.uri.clone())) {
                publish(params.clone());
            }
            self.published.insert(path, params);
        }
    }
}
