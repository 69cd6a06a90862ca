//! Reads XML elements into a [`Scenario`]. After an error, reading continues with a placeholder value so that
//! every problem is reported.

mod context;
mod dry_run;
mod entities;
mod expectations;
mod settings;
mod terrain;
mod timeline;
mod values;

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use rustc_hash::FxHashSet;

use self::context::Context;
use self::values::ReaderExt;
use super::scenario::Scenario;
use super::world::entities::EntityTable;
use super::world::graph::Graphs;
use crate::load::read_file;
use crate::spec::scenario::SCENARIO;
use crate::spec::{Reader, read_allows};
use crate::syntax::{Code, Diagnostic, Element, RawDiagnostic, Report, Severity, Sources, parse};
use crate::{Library, LibraryBuilder, LoadError};

/// The elements that the type loader reads.
const TYPE_ELEMENTS: [&str; 4] = ["npctype", "formula", "operation", "event"];

impl Scenario {
    /// Reads a file and the types that it loads. One call reports every problem.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        read_scenario(path.as_ref(), &read_file(path.as_ref())?, Library::builder())
    }

    /// Reads a scenario's text, as if it were the file at `path`.
    pub fn parse(path: impl AsRef<Path>, xml: &str) -> Result<Self, LoadError> {
        read_scenario(path.as_ref(), xml.as_bytes(), Library::builder())
    }
}

/// `builder` is empty, but may hold an editor's unsaved text.
pub(crate) fn read_scenario(
    path: &Path,
    bytes: &[u8],
    mut builder: LibraryBuilder,
) -> Result<Scenario, LoadError> {
    let mut sources = Sources::default();
    let mut report = Report::default();
    let file = sources.add(path.display().to_string(), bytes, &mut report);
    let Some(root) = parse(&sources, file, &mut report).filter(|root| check_root(root, &mut report)) else {
        return Err(LoadError::Invalid(report.finish(&sources)));
    };
    read_allows(&root, &mut report);
    let report = RefCell::new(report);
    let scenario = Reader::new(&root, &SCENARIO, &report);
    let checked =
        root.children.iter().filter(|child| !TYPE_ELEMENTS.contains(&child.name.as_str())).filter_map(
            |child| {
                Some(Reader::new(
                    child,
                    SCENARIO.child_specs().iter().find(|spec| spec.name == child.name)?,
                    &report,
                ))
            },
        );
    let elements: Vec<_> = checked.collect();
    let elements_named =
        |name: &'static str| elements.iter().copied().filter(move |element| element.spec.name == name);

    let directory = path.parent().unwrap_or(Path::new(""));
    let loads: Vec<_> = elements_named("load").filter_map(|load| load.read_path(directory)).collect();
    for load_path in &loads {
        builder = builder.path(load_path);
    }
    let builder = builder.add_scenario(path.display().to_string(), bytes);
    let library = match builder.clone().build() {
        Err(error @ LoadError::Unreadable { .. }) => return Err(error),
        // If a `<load>` path is missing, do not also report the types that it would have declared.
        library => Some(library).filter(|_| loads.len() == elements_named("load").count()),
    };

    let settings = settings::read_settings(scenario);
    let mut map = terrain::read_map(&elements);
    map.ambient = scenario.read_f32_in("light", 0.0, 1.0).unwrap_or(1.0);
    let groups: Vec<_> = elements_named("group").filter_map(terrain::read_group).collect();
    let mut context = Context {
        report: &report,
        duration: scenario.read_duration("duration").unwrap_or(Duration::MAX),
        switches: terrain::collect_switches(&map),
        map,
        entities: EntityTable::default(),
        group_names: groups.iter().map(|group| (group.name.clone(), ())).collect(),
        libraries: library.iter().flatten().cloned().collect(),
        reloads: Vec::new(),
        directory,
    };
    dry_run::validate_reloads(&mut context, elements_named("at"), &builder);
    entities::read_entities(&mut context, &elements);
    dry_run::validate_spawns(&context, &elements);
    let timing = settings::read_timing(&context, &elements);
    let timed_blocks =
        elements_named("at").map(|element| timeline::read_timed_block(&context, element)).collect();
    let assertions = elements
        .iter()
        .filter_map(|&element| expectations::read_temporal_assertion(&context, element))
        .collect();

    let Context { mut map, entities, reloads, .. } = context;
    let type_diagnostics = library
        .iter()
        .flat_map(|result| result.as_ref().map_or_else(LoadError::diagnostics, Library::warnings));
    let warnings = merge_diagnostics(type_diagnostics.cloned().chain(report.take().finish(&sources)), path);
    match library {
        Some(Ok(library)) if warnings.iter().all(|warning| warning.severity() == Severity::Warning) => {
            map.build_grids();
            Ok(Scenario {
                sources,
                warnings,
                library,
                builder,
                loads,
                reloads,
                settings,
                timing,
                graphs: Graphs::new(&map),
                map,
                entities,
                groups,
                timed_blocks,
                assertions,
            })
        }
        _ => Err(LoadError::Invalid(warnings)),
    }
}

fn check_root(root: &Element, report: &mut Report) -> bool {
    if root.name != SCENARIO.name {
        let message = format!("a scenario's root is <scenario>, not <{}>", root.name);
        let help = "to try a file of types, write a scenario that has a <load> for it";
        report.push(RawDiagnostic::new(Code::UnknownElement, root.span, message).help(help));
    }
    root.name == SCENARIO.name
}

/// Removes duplicates, since the type loader also reads the scenario file. Diagnostics of the `scenario` file
/// come last, in source order.
fn merge_diagnostics(diagnostics: impl Iterator<Item = Diagnostic>, scenario: &Path) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    let mut merged: Vec<_> = diagnostics
        .filter(|diagnostic| seen.insert((diagnostic.location().clone(), diagnostic.message().to_owned())))
        .collect();
    let scenario_file = scenario.display().to_string();
    merged.sort_by_key(|diagnostic| {
        let location = diagnostic.location();
        (location.file() == scenario_file).then(|| (location.line(), location.column()))
    });
    merged
}
