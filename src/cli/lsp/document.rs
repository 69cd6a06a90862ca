//! One version of one file, parsed with error recovery.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use lsp_types::{Location, Uri};

use super::text::Text;
use super::uri::canonicalize_path;
use crate::spec::declarations::{NPCTYPE, NPCTYPES};
use crate::spec::reference::Reference;
use crate::spec::scenario::SCENARIO;
use crate::syntax::{self, Element, Report, Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Types,
    Shipped,
    Scenario,
    /// An XML file of the game's that is unrelated to npctype.
    Foreign,
}

pub(super) struct Document {
    pub uri: Uri,
    /// The canonical path.
    pub path: PathBuf,
    pub text: Text,
    /// The bytes on disk, if they differ from the UTF-8 of `text`.
    pub encoded: Option<Vec<u8>>,
    /// The editor's version number, while the file is open.
    pub version: Option<i32>,
    /// A number that is unique to this version of this file.
    pub revision: u64,
    pub role: Role,
    pub root: Option<Element>,
    /// The canonical paths of a scenario's `<load>` and `<reload>` elements.
    pub loads: Vec<PathBuf>,
    pub reloads: Vec<PathBuf>,
    /// The cache of `Definition::exports`: one entry for the root, then one for each of its children.
    pub exports: Vec<OnceLock<Vec<Reference>>>,
}

impl Document {
    pub fn from_disk(uri: Uri, path: PathBuf, bytes: Vec<u8>) -> Self {
        let mut sources = Sources::default();
        sources.add(String::new(), &bytes, &mut Report::muted());
        let text = sources.find_text_by_name("").unwrap_or("");
        let mut document = Self::new(uri, path, Text::new(text), None, Role::Foreign);
        if document.role == Role::Foreign {
            document.text = Text::new("");
        } else if text.as_bytes() != bytes {
            document.encoded = Some(bytes);
        }
        document
    }

    /// `previous_role` is the role of the previous version, which a file keeps while its root cannot be parsed.
    pub fn new(uri: Uri, path: PathBuf, text: Text, version: Option<i32>, previous_role: Role) -> Self {
        let string = &*text.string;
        let is_candidate = string.contains("<npctype") || string.contains("<scenario");
        let root = is_candidate.then(|| parse_root(string)).flatten();
        let role = match &root {
            _ if previous_role == Role::Shipped => previous_role,
            Some(root) if root.name == NPCTYPES.name || root.name == NPCTYPE.name => Role::Types,
            Some(root)
                if root.name == SCENARIO.name
                    && (previous_role == Role::Scenario || is_npctype_scenario(root)) =>
            {
                Role::Scenario
            }
            None if is_candidate && previous_role != Role::Foreign => previous_role,
            None if string.contains("<scenario") && string.contains("duration") => Role::Scenario,
            None if string.contains("<npctype") => Role::Types,
            _ => Role::Foreign,
        };
        let root = root.filter(|_| role != Role::Foreign);
        let children = root.as_ref().map_or(&[][..], |root| &root.children);
        let collect_paths = |elements: &mut dyn Iterator<Item = &Element>, name: &str| {
            if role != Role::Scenario {
                return Vec::new();
            }
            let relative_paths = elements
                .filter(|element| element.name == name)
                .filter_map(|element| get_attribute_value(element, "path"));
            relative_paths.map(|relative| resolve_path(&path, relative)).collect()
        };
        Self {
            loads: collect_paths(&mut children.iter(), "load"),
            reloads: collect_paths(&mut children.iter().flat_map(|block| &block.children), "reload"),
            exports: (0..=children.len()).map(|_| OnceLock::new()).collect(),
            revision: allocate_revision(),
            encoded: None,
            uri,
            path,
            text,
            version,
            role,
            root,
        }
    }

    /// Makes the next version of a document whose elements have already been patched to match `text`.
    pub fn with_text(self, uri: Uri, text: Text, version: i32) -> Self {
        Self { uri, text, version: Some(version), encoded: None, revision: allocate_revision(), ..self }
    }

    pub fn without_elements(&self) -> Self {
        Self {
            uri: self.uri.clone(),
            path: self.path.clone(),
            text: self.text.clone(),
            encoded: self.encoded.clone(),
            loads: self.loads.clone(),
            reloads: self.reloads.clone(),
            root: None,
            exports: Vec::new(),
            ..*self
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.encoded.as_deref().unwrap_or(self.text.string.as_bytes())
    }

    pub fn to_location(&self, span: Span) -> Location {
        Location { uri: self.uri.clone(), range: self.text.to_lsp_range(span.range()) }
    }

    /// Returns the elements that contain `offset`, from the root inward.
    pub fn find_elements_at(&self, offset: usize) -> Vec<&Element> {
        let contains_offset = |element: &&Element| {
            let whole = element.full_span.range();
            let is_unfinished = || !self.text.string[..whole.end].ends_with('>');
            whole.start < offset && (offset < whole.end || offset == whole.end && is_unfinished())
        };
        std::iter::successors(self.root.as_ref().filter(contains_offset), |element| {
            let after = element.children.partition_point(|child| (child.full_span.start as usize) < offset);
            element.children[..after].last().filter(contains_offset)
        })
        .collect()
    }

    /// Returns the offset of the opening tag's `>`, or of where it is missing.
    pub fn find_tag_end(&self, element: &Element) -> usize {
        let start = element.attributes.last().map_or(element.span.end, |last| last.value_span.end) as usize;
        self.text.string[start..].find(['<', '>']).map_or(self.text.string.len(), |length| start + length)
    }

    /// Returns the span of the name in the closing tag of `element`.
    pub fn find_closing_name(&self, element: &Element) -> Option<Span> {
        let tag = self.text.slice(element.full_span).strip_suffix('>')?.trim_end();
        let before = tag.strip_suffix(element.name.as_str()).filter(|before| before.ends_with("</"))?;
        let start = element.full_span.start + before.len() as u32;
        Some(Span { start, end: start + element.name.len() as u32, ..element.full_span })
    }
}

fn allocate_revision() -> u64 {
    static REVISIONS: AtomicU64 = AtomicU64::new(0);
    REVISIONS.fetch_add(1, Ordering::Relaxed)
}

pub(super) fn parse_root(text: &str) -> Option<Element> {
    let mut sources = Sources::default();
    let mut report = Report::muted();
    let file = sources.add(String::new(), text.as_bytes(), &mut report);
    syntax::parse(&sources, file, &mut report)
}

/// Distinguishes an npctype scenario from a game's unrelated `<scenario>` file.
fn is_npctype_scenario(root: &Element) -> bool {
    let is_known = |child: &Element| SCENARIO.child_specs().iter().any(|spec| spec.name == child.name);
    let has_only_known_attributes =
        root.attributes.iter().all(|attribute| SCENARIO.find_attribute(&attribute.name).is_some());
    let loads_types = root.children.iter().any(|child| {
        child.name == NPCTYPE.name || child.name == "load" && get_attribute_value(child, "path").is_some()
    });
    let has_known_content = root.find_attribute("duration").is_some() && root.children.iter().any(is_known);
    loads_types || has_known_content || has_only_known_attributes && root.children.iter().all(is_known)
}

/// Returns the trimmed value of `attribute`, or `None` if it is absent or empty.
pub(super) fn get_attribute_value<'a>(element: &'a Element, attribute: &str) -> Option<&'a str> {
    Some(element.find_attribute(attribute)?.value.trim()).filter(|value| !value.is_empty())
}

/// Resolves `relative` against the directory of `file`, and canonicalizes it.
pub(super) fn resolve_path(file: &Path, relative: &str) -> PathBuf {
    canonicalize_path(&file.parent().unwrap_or(file).join(relative.replace('\\', "/")))
}
