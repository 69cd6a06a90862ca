//! The source files of a recording that is being read.

use indexmap::IndexMap;

use crate::syntax::{Excerpt, Sources};

struct RecordedFile {
    name: String,
    excerpts: Vec<Excerpt>,
}

/// The recorded excerpts, by file key.
#[derive(Default)]
pub(super) struct RecordedFiles(IndexMap<u64, RecordedFile>);

impl RecordedFiles {
    pub fn add_excerpt(&mut self, key: u64, name: String, excerpt: Excerpt) {
        self.0.entry(key).or_insert(RecordedFile { name, excerpts: Vec::new() }).excerpts.push(excerpt);
    }

    pub fn build_sources(&self) -> Sources {
        let mut sources = Sources::default();
        for (&key, file) in &self.0 {
            sources.add_excerpts(key, &file.name, &file.excerpts);
        }
        sources
    }
}
