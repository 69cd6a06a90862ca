//! Format 1 stores whole source files under the paths that they were loaded from. A page gets only what format 2
//! stores.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Recording;
use super::paths::PathRedactor;
use crate::syntax::{Element, ElementIndex, FileId, Sources, Span};

impl Recording {
    /// Its sources, less any element and any directory name that the reader of a page must not get.
    pub(crate) fn redact_sources(&self) -> Sources {
        if self.version > 1 {
            return self.sources.clone();
        }
        let element_index = ElementIndex::new(&self.sources);
        let files = || (0..self.sources.len() as u32).map(FileId);
        let roots = files().filter_map(|file| element_index.get_root(file));
        let mut spans =
            find_used_definitions(roots, self.type_infos.values().map(|sheet| sheet.name.as_str()));
        let failed_elements = self
            .failures
            .iter()
            .filter_map(|failure| element_index.find_element(self.sources.find_span(failure.site)?));
        spans.extend(failed_elements.map(|element| element.full_span));

        let mut paths = PathRedactor::default();
        let mut redacted = Sources::default();
        for file in files() {
            let file_spans = spans.iter().filter(|span| span.file == file);
            let excerpts: Vec<_> = file_spans.map(|&span| self.sources.get_excerpt(span)).collect();
            redacted.add_excerpts(
                self.sources.get_file_key(file),
                &paths.redact_path(self.sources.get_name(file)),
                &excerpts,
            );
        }
        redacted
    }
}

/// Follows references by name, because the recording may lack files that compiling would need.
fn find_used_definitions<'a>(
    roots: impl Iterator<Item = &'a Element>,
    type_names: impl Iterator<Item = &'a str>,
) -> Vec<Span> {
    let mut definitions: FxHashMap<(&str, &str), Vec<&Element>> = FxHashMap::default();
    for element in roots
        .flat_map(|root| if root.name == "npctype" { std::slice::from_ref(root) } else { &root.children })
    {
        if let Some(name) = element.find_attribute("name") {
            definitions.entry((&element.name, name.value.trim())).or_default().push(element);
        }
    }
    let mut spans = Vec::new();
    let mut pending: FxHashSet<_> = type_names.map(|name| ("npctype", name)).collect();
    while !pending.is_empty() {
        for element in std::mem::take(&mut pending)
            .iter()
            .filter_map(|reference| definitions.remove(reference))
            .flatten()
        {
            spans.push(element.full_span);
            collect_references(element, &mut pending);
        }
    }
    spans
}

/// Adds the tag and the name of each definition that `element` or a descendant may refer to.
fn collect_references<'a>(element: &'a Element, references: &mut FxHashSet<(&'a str, &'a str)>) {
    references.insert(("operation", &element.name));
    for attribute in element.attributes.iter().filter(|attribute| attribute.name != "name") {
        let value = attribute.value.trim();
        if attribute.name == "parent" {
            references.extend(value.split(',').map(|parent| ("npctype", parent.trim())));
        } else {
            let words = value.split(|character: char| !character.is_alphanumeric() && character != '_');
            references.extend(words.chain([value]).map(|word| ("formula", word)));
            references.insert(("event", value));
        }
    }
    for child in &element.children {
        collect_references(child, references);
    }
}
