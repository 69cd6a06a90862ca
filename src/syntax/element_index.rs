//! Finds the element that contains a span, for tools that quote a file after compilation.

use std::cell::OnceCell;

use super::{Element, FileId, Report, Sources, Span, parse};

/// Element trees by file. Each file is parsed again on first access.
pub(crate) struct ElementIndex<'a> {
    sources: &'a Sources,
    roots: Vec<OnceCell<Option<Element>>>,
}

impl<'a> ElementIndex<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, roots: vec![OnceCell::new(); sources.len()] }
    }

    pub fn get_root(&self, file: FileId) -> Option<&Element> {
        let parse_file = || parse(self.sources, file, &mut Report::muted());
        self.roots.get(file.0 as usize)?.get_or_init(parse_file).as_ref()
    }

    /// Returns the innermost element that contains `span.start`.
    pub fn find_element(&self, span: Span) -> Option<&Element> {
        let mut element = self.get_root(span.file)?;
        loop {
            let index = element.children.partition_point(|child| child.full_span.end <= span.start);
            match element.children.get(index).filter(|child| child.full_span.start <= span.start) {
                Some(child) => element = child,
                None => return Some(element),
            }
        }
    }
}
