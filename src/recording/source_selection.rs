//! Selects the XML that a recorder writes: the recorded types, their ancestors and the definitions that those use.

use std::collections::BTreeMap;

use quick_xml::parser::{ElementParser, Parser};
use rustc_hash::FxHashSet;

use super::paths::PathRedactor;
use super::type_info::Definition;
use crate::syntax::{SourceKey, Sources, Span};
use crate::table::{NpcType, Table};

/// What a recorder has written of its source files.
pub(super) struct SourceSelection {
    /// The start and the end of each excerpt, as source key values.
    written_ranges: BTreeMap<u64, u64>,
    paths: PathRedactor,
}

impl SourceSelection {
    pub fn new() -> Self {
        Self { written_ranges: BTreeMap::new(), paths: PathRedactor::for_working_directory() }
    }

    /// The definition that adds `span` to the recording, or `None` if the recording has it.
    pub fn select_span(&mut self, sources: &Sources, span: Span) -> Option<Definition> {
        let start = sources.get_source_key(span).0;
        let end = start.saturating_add(span.range().len() as u64);
        if self.written_ranges.range(..=start).next_back().is_some_and(|(_, &written_end)| end <= written_end)
        {
            return None;
        }
        self.written_ranges.insert(start, end);
        Some(Definition::Excerpt {
            key: sources.get_file_key(span.file),
            name: self.paths.redact_path(sources.get_name(span.file)),
            excerpt: sources.get_excerpt(span),
        })
    }
}

/// The elements that a type is made from. Some may be listed more than once.
pub(super) fn list_type_elements(table: &Table, npc_type: &NpcType) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut visited = FxHashSet::default();
    let mut pending = vec![npc_type];
    while let Some(npc_type) = pending.pop() {
        spans.push(npc_type.origin.full_span);
        spans.extend_from_slice(&npc_type.used_definitions);
        pending.extend(npc_type.parents.iter().filter(|&&id| visited.insert(id)).map(|&id| table.get(id)));
    }
    spans
}

/// The start tag of the element whose name is at `site`.
pub(super) fn find_start_tag(sources: &Sources, site: SourceKey) -> Option<Span> {
    let span = sources.find_span(site)?;
    let start = span.start.checked_sub(1)?;
    let text = sources.get_text(Span { start, ..span }).strip_prefix('<')?;
    let bracket_offset = ElementParser::default().feed(text.as_bytes())?;
    Some(Span { start, end: span.start + bracket_offset as u32 + 1, ..span })
}
