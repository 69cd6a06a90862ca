//! Compiles XML elements into the `Table`. [`passes`] lists the passes in order.
//!
//! Each group of modules below imports only from earlier groups.

mod error;
mod files;
mod graph;

mod context;
mod documents;

mod checks;
mod definitions;
mod identity;

mod declarations;
mod formulas;
mod operations;

mod extend;

mod layout;

mod global_symbols;

mod compile;
mod parents;
mod verify;

mod inherit;
mod passes;
mod shipped;

pub use error::LoadError;
pub(crate) use files::{Input, Inputs, Role, UnsavedFiles};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use files::{find_xml_files, is_scenario, read_file};
pub(crate) use passes::Loaded;
pub(crate) use shipped::load_shipped;

use self::documents::Documents;
use crate::syntax::Diagnostic;

/// Compiles a user's files on top of the shipped ones.
pub(crate) fn load(inputs: Inputs) -> Result<Loaded, Vec<Diagnostic>> {
    let (globals, base) = shipped::get_compiled().as_ref().map_err(Vec::clone)?;
    let documents = Documents::parse(inputs.files, base.table.sources.clone(), base.empty_report.clone());
    passes::compile_all(&documents, &mut globals.clone(), base.table.clone())
}

#[cfg(test)]
mod tests;
