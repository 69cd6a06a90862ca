//! Names that compare as integer hashes, which are the same in every library and save.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// 64-bit FNV-1a. Saves hold these keys, so it can never change.
pub(crate) const fn hash_name(text: &str) -> u64 {
    extend_hash(0xcbf2_9ce4_8422_2325, text)
}

const fn extend_hash(mut key: u64, text: &str) -> u64 {
    let bytes = text.as_bytes();
    let mut index = 0;
    while index < bytes.len() {
        key = (key ^ bytes[index] as u64).wrapping_mul(0x0100_0000_01b3);
        index += 1;
    }
    key
}

/// The name of an event, resolved to an integer.
///
/// It belongs to no library, so it survives reloads and can be a constant.
///
/// ```
/// const ALARM: npctype::Event = npctype::Event::new("alarm");
/// assert_eq!(ALARM, "alarm".into());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Event(pub(crate) u64);

impl Event {
    /// The event that `<react event="…">` calls `name`.
    pub const fn new(name: &str) -> Self {
        Self(hash_name(name))
    }

    /// Returns the event whose name is this event's name followed by `suffix`.
    pub(crate) const fn with_suffix(self, suffix: &str) -> Self {
        Self(extend_hash(self.0, suffix))
    }
}

impl From<&str> for Event {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

/// A piece of text that is cheap to copy and to compare. It dereferences to `str`.
#[derive(Clone)]
pub struct Name(Arc<NameData>);

struct NameData {
    key: u64,
    text: Box<str>,
}

impl Name {
    /// Allocates; keep and clone a name that is used every frame.
    pub fn new(text: &str) -> Self {
        Self(Arc::new(NameData { key: hash_name(text), text: text.into() }))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn key(&self) -> u64 {
        self.0.key
    }

    pub(crate) fn event(&self) -> Event {
        Event(self.0.key)
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl From<&Name> for Name {
    fn from(name: &Name) -> Self {
        name.clone()
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Name {}

impl PartialEq<str> for Name {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}
