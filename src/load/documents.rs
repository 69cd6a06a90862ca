//! Parses input files into element trees.

use rustc_hash::FxHashSet;

use super::files::{Input, Role};
use crate::spec::read_allows;
use crate::syntax::{self, Element, MAX_FILE_BYTES, Report, Sources};
use crate::table::hash_name;

pub(super) struct Document {
    pub root: Element,
    pub role: Role,
    pub layer: usize,
}

pub(super) struct Documents {
    pub all: Vec<Document>,
    pub byte_count: usize,
    pub sources: Sources,
    /// The problems found by parsing.
    pub report: Report,
    /// Keys of the names that unparsable files appear to define. Their uses are not reported as unknown.
    pub unparsed_names: FxHashSet<u64>,
}

impl Documents {
    pub fn parse(inputs: Vec<Input>, mut sources: Sources, mut report: Report) -> Self {
        let byte_count = inputs.iter().map(|input| input.bytes.len().min(MAX_FILE_BYTES)).sum();
        let mut all = Vec::new();
        let mut unparsed_names = FxHashSet::default();
        for Input { name, bytes, role, layer } in inputs {
            let file = sources.add(name, &bytes, &mut report);
            match syntax::parse(&sources, file, &mut report) {
                Some(root) => {
                    read_allows(&root, &mut report);
                    all.push(Document { root, role, layer });
                }
                None => {
                    unparsed_names.extend(scan_name_attributes(sources.get_file_text(file)).map(hash_name))
                }
            }
        }
        Self { all, byte_count, sources, report, unparsed_names }
    }
}

/// Returns the value of everything in `text` that looks like a `name` attribute.
fn scan_name_attributes(text: &str) -> impl Iterator<Item = &str> {
    const QUOTES: [char; 2] = ['"', '\''];
    text.match_indices("name").filter_map(|(offset, word)| {
        let value =
            text[offset + word.len()..].trim_start().strip_prefix('=')?.trim_start().strip_prefix(QUOTES)?;
        value.split(QUOTES).next().map(str::trim)
    })
}
