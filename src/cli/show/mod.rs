//! `npctype show`

mod graph;
mod text;

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{CommandStatus, load_library, output};
use crate::spec::format_list;
use crate::syntax::{find_similar_name, format_suggestion, sanitize_text};
use graph::Graph;

/// The maximum number of type names that an error message lists.
const MAX_LISTED_TYPES: usize = 40;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The type: one of yours, or a shipped one
    #[arg(value_name = "TYPE")]
    type_name: String,
    /// Type files, directories of them, or a scenario
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The output format
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Every part, and where it was written
    Text,
    /// A Graphviz graph of events and behaviors
    Dot,
    /// The same graph, as a Mermaid flowchart
    Mermaid,
}

pub(super) fn run(args: &Args) -> Result<CommandStatus> {
    let Some(library) = load_library(&args.paths)? else { return Ok(CommandStatus::Failed) };
    let table = library.table();
    let Some(id) = table.find(&args.type_name) else {
        let mut names: Vec<_> = library.type_names().collect();
        let help = find_similar_name(&args.type_name, names.iter().copied())
            .map(format_suggestion)
            .unwrap_or_else(|| {
                // The user's types come after the shipped ones, so list the last names.
                let unlisted_count = names.drain(..names.len().saturating_sub(MAX_LISTED_TYPES)).count();
                let more =
                    if unlisted_count > 0 { format!(", and {unlisted_count} more") } else { String::new() };
                format!("there are {}{more}", format_list(names, "and"))
            });
        bail!("no type is called `{}`; {}", args.type_name, sanitize_text(&help));
    };
    output::print(match args.format {
        Format::Text => text::format_type(table, id),
        Format::Dot => Graph::new(table.get(id)).to_dot(),
        Format::Mermaid => Graph::new(table.get(id)).to_mermaid(),
    })?;
    Ok(CommandStatus::Passed)
}
