//! The kinds of file that commands write, and the checks of their paths that precede any work.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::output_file::{Destination, OutputKind, write_output};
pub(super) use crate::recording::file::RECORDING;
use crate::sandbox;

pub(super) const PAGE: OutputKind =
    OutputKind { description: "a replay page", matches_header: is_replay_page };
pub(super) const SAVED_RUN: OutputKind =
    OutputKind { description: "a saved run", matches_header: is_saved_run };
pub(super) const TRACE: OutputKind = OutputKind { description: "a trace", matches_header: is_trace };

fn is_replay_page(header: &[u8]) -> bool {
    let text = String::from_utf8_lossy(header);
    text.starts_with("<!doctype html>") && text.contains("<title>npctype replay</title>")
}

fn is_saved_run(header: &[u8]) -> bool {
    header.starts_with(sandbox::SAVE_MAGIC) || sandbox::SAVE_MAGIC.starts_with(header)
}

/// A trace's first line starts with a time. An editor may have added a byte order mark, and a merge may have added
/// conflict markers.
fn is_trace(header: &[u8]) -> bool {
    let text = String::from_utf8_lossy(header);
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_start);
    let is_conflict_marker =
        |line: &str| ["<<<<<<<", "|||||||", "======="].iter().any(|marker| line.starts_with(marker));
    lines.find(|line| !line.is_empty() && !is_conflict_marker(line)).is_none_or(|line| {
        let time = line.split_once(' ').and_then(|(time, _)| time.split_once('.'));
        time.is_some_and(|(seconds, fraction)| {
            seconds.parse::<u64>().is_ok() && fraction.parse::<u8>().is_ok()
        })
    })
}

/// A file that a command was asked to write.
pub(super) struct Output<'a> {
    pub flag: &'static str,
    pub path: &'a Path,
    pub kind: OutputKind,
}

pub(super) fn format_write_error(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Refuses an output that would replace a file of another kind, such as one of `inputs`, or another of `outputs`.
pub(super) fn check_outputs(outputs: &[Output<'_>], inputs: &[PathBuf]) -> Result<()> {
    let mut earlier_outputs: Vec<(&str, PathBuf)> = Vec::new();
    for &Output { flag, path, kind } in outputs {
        let destination = Destination::resolve(path).with_context(|| format_write_error(path))?;
        let Destination::File { path: resolved_path, .. } = &destination else { continue };
        // Opening a pipe to compare it would block.
        let is_same_file =
            |input: &&PathBuf| input.is_file() && same_file::is_same_file(path, input).unwrap_or(false);
        let replaceable = destination.check_replaceable(kind);
        // An input of the output's own kind is being updated, as by `--resume FILE --save FILE`.
        if let Some(input) = inputs.iter().find(is_same_file).filter(|_| replaceable.is_err()) {
            bail!(
                "{flag} {} would overwrite the input {}; name another file",
                path.display(),
                input.display()
            );
        }
        if let Some((other_flag, _)) =
            earlier_outputs.iter().find(|(_, other_path)| other_path == resolved_path)
        {
            bail!("{other_flag} and {flag} both name {}; give each a file of its own", path.display());
        }
        replaceable.with_context(|| format!("{flag} {}", format_write_error(path)))?;
        earlier_outputs.push((flag, resolved_path.clone()));
    }
    Ok(())
}

pub(super) fn write_file(path: &Path, kind: OutputKind, bytes: &[u8]) -> Result<()> {
    write_output(path, kind, bytes).with_context(|| format_write_error(path))
}
