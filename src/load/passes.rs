//! The passes of a load, in order.

use super::context::LoadContext;
use super::documents::Documents;
use super::global_symbols::GlobalSymbols;
use super::{definitions, inherit, parents, verify};
use crate::syntax::{Diagnostic, Report, Sources};
use crate::table::Table;

/// The contents of a `Library`.
pub(crate) struct Loaded {
    pub table: Table,
    pub warnings: Vec<Diagnostic>,
    /// A report without problems that carries the `allow` attributes of the files.
    pub empty_report: Report,
}

/// Compiles `documents` into `globals` and `table`. After an error, a pass substitutes a placeholder, so that
/// later passes can still report their own errors.
pub(super) fn compile_all<'a>(
    documents: &'a Documents,
    globals: &mut GlobalSymbols<'a>,
    mut table: Table,
) -> Result<Loaded, Vec<Diagnostic>> {
    let context = LoadContext::new(documents);
    let definitions = definitions::collect(documents, &context);
    globals.declare_operations(&definitions, &mut table, &context);
    globals.declare_formulas(&definitions.formulas, &context);
    globals.declare_types(&definitions.types, &mut table, &context);
    let order = parents::link(globals, table.types.len(), &context);
    inherit::build_types(&order, globals, &mut table, &context);
    verify::report_unresolved_behaviors(&context);
    table.sources = documents.sources.clone();
    finish(context.report.into_inner(), &documents.sources, table)
}

fn finish(report: Report, sources: &Sources, table: Table) -> Result<Loaded, Vec<Diagnostic>> {
    let has_errors = report.has_errors();
    let empty_report = report.clone_suppressions();
    let diagnostics = report.finish(sources);
    if has_errors { Err(diagnostics) } else { Ok(Loaded { table, warnings: diagnostics, empty_report }) }
}
