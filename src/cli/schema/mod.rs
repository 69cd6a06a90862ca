//! `npctype schema`, and the other files that are generated from the vocabulary.

#[cfg(test)]
mod reference;
mod spec;
mod xsd;

use std::path::PathBuf;

use anyhow::Result;

use super::{CommandStatus, load_library, output};
use crate::Library;
use crate::spec::declarations::{NPCTYPE, NPCTYPES};
use crate::spec::scenario::SCENARIO;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files or directories whose declared operations and events go into the schema
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the schema of scenario files instead of type files
    #[arg(long)]
    scenario: bool,
}

pub(super) fn run(args: &Args) -> Result<CommandStatus> {
    let Some(library) = load_library(&args.paths)? else { return Ok(CommandStatus::Failed) };
    output::print(if args.scenario {
        generate_scenario_schema(&library)
    } else {
        generate_type_schema(&library)
    })?;
    Ok(CommandStatus::Passed)
}

pub(super) fn generate_type_schema(library: &Library) -> String {
    xsd::generate_schema(&[&NPCTYPES, &NPCTYPE], library.table())
}

pub(super) fn generate_scenario_schema(library: &Library) -> String {
    xsd::generate_schema(&[&SCENARIO], library.table())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn assert_up_to_date(file: &str, text: &str) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
        if std::env::var_os("NPCTYPE_BLESS").is_some_and(|value| value == "1") {
            std::fs::write(&path, text).unwrap();
        }
        let committed = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        assert!(
            committed == text,
            "{file} is stale; rewrite it with `NPCTYPE_BLESS=1 cargo test --lib is_fresh`"
        );
    }

    #[test]
    fn the_schema_of_types_is_fresh() {
        assert_up_to_date("schemas/npctype.xsd", &generate_type_schema(&Library::shipped()));
    }

    #[test]
    fn the_schema_of_scenarios_is_fresh() {
        assert_up_to_date("schemas/scenario.xsd", &generate_scenario_schema(&Library::shipped()));
    }

    #[test]
    fn the_reference_page_is_fresh() {
        assert_up_to_date("docs/reference.md", &reference::generate_reference(Library::shipped().table()));
    }
}
