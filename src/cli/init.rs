//! `npctype init`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::files::write_file;
use super::{CommandStatus, output, schema};
use crate::Library;
use crate::output_file::OutputKind;

/// The user may have edited a file from an earlier `init`, so none is replaced.
const STARTER_FILE: OutputKind = OutputKind { description: "empty", matches_header: |_| false };

#[derive(clap::Args)]
pub(super) struct Args {
    /// The project directory; it is created if it does not exist
    #[arg(value_name = "DIR")]
    directory: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<CommandStatus> {
    let shipped = Library::shipped();
    let files = [
        ("types", "hen.xml", include_str!("starter/types/hen.xml")),
        ("scenarios", "hen_flees.xml", include_str!("starter/scenarios/hen_flees.xml")),
        ("schemas", "npctype.xsd", &schema::generate_type_schema(&shipped)),
        ("schemas", "scenario.xsd", &schema::generate_scenario_schema(&shipped)),
    ];
    for (directory, ..) in files {
        let directory = args.directory.join(directory);
        fs::create_dir_all(&directory)
            .with_context(|| format!("cannot create the directory {}", directory.display()))?;
    }
    for (directory, name, text) in files {
        let path = args.directory.join(directory).join(name);
        if path.symlink_metadata().is_ok() {
            output::print(format_args!("kept  {}, which is already there\n", path.display()))?;
        } else {
            write_file(&path, STARTER_FILE, text.as_bytes())?;
            output::print(format_args!("wrote {}\n", path.display()))?;
        }
    }
    let scenario = args.directory.join("scenarios").join("hen_flees.xml");
    output::print(format_args!(
        "\nNext:\n  npctype run {}\n  npctype test {}\n",
        quote_path(&scenario),
        quote_path(&args.directory)
    ))?;
    Ok(CommandStatus::Passed)
}

/// Quotes `path` for a shell command if it contains a space.
fn quote_path(path: &Path) -> String {
    let path = path.display().to_string();
    if path.contains(' ') { format!("\"{path}\"") } else { path }
}
