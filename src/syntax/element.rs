//! The element tree of a parsed file.

use super::Span;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Element {
    pub name: String,
    /// The name in the opening tag.
    pub span: Span,
    /// From the first `<` to the last `>`.
    pub full_span: Span,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Element>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attribute {
    pub name: String,
    /// With references resolved, and each tab or line break turned into a space.
    pub value: String,
    pub name_span: Span,
    /// The text between the quotes.
    pub value_span: Span,
}

impl Element {
    pub fn find_attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// Hashes the element's content, ignoring layout, comments, attribute order and `allow`. Saves store the
    /// result, so the algorithm must never change.
    pub fn compute_fingerprint(&self) -> u64 {
        let mut hasher = FnvHasher(0xcbf2_9ce4_8422_2325);
        self.write_to_hasher(&mut hasher);
        hasher.0
    }

    fn write_to_hasher(&self, hasher: &mut FnvHasher) {
        let mut attributes: Vec<_> =
            self.attributes.iter().filter(|attribute| attribute.name != "allow").collect();
        attributes.sort_unstable_by_key(|attribute| &attribute.name);
        hasher.write_text(&self.name);
        hasher.write_count(attributes.len());
        for attribute in attributes {
            hasher.write_text(&attribute.name);
            hasher.write_text(attribute.value.trim());
        }
        hasher.write_count(self.children.len());
        for child in &self.children {
            child.write_to_hasher(hasher);
        }
    }
}

/// 64-bit FNV-1a.
struct FnvHasher(u64);

impl FnvHasher {
    fn write_bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn write_count(&mut self, count: usize) {
        self.write_bytes(&(count as u32).to_le_bytes());
    }

    fn write_text(&mut self, text: &str) {
        self.write_count(text.len());
        self.write_bytes(text.as_bytes());
    }
}
