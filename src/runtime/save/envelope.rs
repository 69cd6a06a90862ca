//! The header of a save: an eight-byte magic number, the format version and a CRC-32, followed by the contents in
//! CBOR. The version and the CRC are 32-bit little-endian.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::api::EntityId;
use crate::table::Name;

const VERSION: u32 = 2;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    World,
    Npc,
}

impl Kind {
    fn get_magic(self) -> &'static [u8; 8] {
        match self {
            Self::World => b"npctypeW",
            Self::Npc => b"npctypeN",
        }
    }
}

/// Why a save or an export could not be opened. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are something else. An export is not a save, nor a save an export.
    NotASave,
    /// The data is truncated or corrupted.
    Damaged,
    /// A later release wrote it.
    #[non_exhaustive]
    Newer {
        /// The version of its format.
        version: u32,
    },
    /// The mapping gives this id to two entities.
    EntityExists(EntityId),
    /// The mapping gives no id to the body of the NPC that is imported.
    Unmapped(EntityId),
    /// The library lacks the type of the NPC that is imported.
    NoSuchType(Name),
    /// The offset of an import is NaN or infinite, or puts an NPC outside the world.
    BadOffset,
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASave => f.write_str("this is not an npctype save of the kind that was asked for"),
            Self::Damaged => f.write_str("the save is truncated or damaged"),
            Self::Newer { version } => {
                write!(f, "the save has format version {version}, and this release reads up to {VERSION}")
            }
            Self::EntityExists(entity) => write!(f, "two entities would have the id {entity}"),
            Self::Unmapped(entity) => write!(f, "the mapping gives the NPC's own entity {entity} no id"),
            Self::BadOffset => f.write_str("the offset is not finite, or puts an NPC outside the world"),
            Self::NoSuchType(name) => write!(f, "the library has no type `{name}`"),
        }
    }
}

impl std::error::Error for SaveError {}

fn encode(contents: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    // Writing plain data to memory cannot fail.
    _ = ciborium::into_writer(contents, &mut bytes);
    bytes
}

pub(super) fn encode_save(kind: Kind, contents: &impl Serialize) -> Vec<u8> {
    let contents = encode(contents);
    [&kind.get_magic()[..], &VERSION.to_le_bytes(), &crc32fast::hash(&contents).to_le_bytes(), &contents]
        .concat()
}

pub(super) fn decode_save<T: DeserializeOwned>(kind: Kind, bytes: &[u8]) -> Result<T, SaveError> {
    let is_truncated = !bytes.is_empty() && kind.get_magic().starts_with(bytes);
    let rest = bytes.strip_prefix(kind.get_magic()).ok_or(if is_truncated {
        SaveError::Damaged
    } else {
        SaveError::NotASave
    })?;
    let (version, rest) = rest.split_first_chunk().ok_or(SaveError::Damaged)?;
    let (checksum, contents) = rest.split_first_chunk().ok_or(SaveError::Damaged)?;
    let decode = |bytes: &[u8]| crate::cbor::decode(bytes);
    let decoded = match (u32::from_le_bytes(*version), kind) {
        (version, _) if version > VERSION => return Err(SaveError::Newer { version }),
        _ if crc32fast::hash(contents) != u32::from_le_bytes(*checksum) => None,
        (VERSION, _) => decode(contents),
        (1, Kind::World) => {
            super::v1::convert_world(contents).and_then(|converted| decode(&encode(&converted)))
        }
        (1, Kind::Npc) => {
            super::v1::convert_export(contents).and_then(|converted| decode(&encode(&converted)))
        }
        _ => None,
    };
    decoded.ok_or(SaveError::Damaged)
}
