//! Identifiers of entities, NPCs and commands.

use std::fmt;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

/// The game's own id for a player, an NPC's body, an item or a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EntityId(pub u64);

impl From<u64> for EntityId {
    fn from(id: u64) -> Self {
        Self(id)
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The id of an NPC. After the NPC is removed the id is stale: using it is an error, and it is never reused.
///
/// Ids are ordered by spawn order, and stay valid across a save and a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NpcId(pub(crate) Handle);

impl NpcId {
    /// Encodes the id as a nonzero integer, which is valid for as long as the id is.
    pub const fn to_bits(self) -> u64 {
        (self.0.serial.get() as u64) << 32 | self.0.slot as u64
    }

    /// The inverse of [`to_bits`](Self::to_bits). Any other `bits` returns `None`, or an id that is an error to
    /// use.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self(Handle { serial: NonZeroU32::new((bits >> 32) as u32)?, slot: bits as u32 }))
    }
}

/// A generational handle to any entity. Handles are ordered by `serial`, which is the order of insertion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Handle {
    pub serial: NonZeroU32,
    pub slot: u32,
}

impl Handle {
    /// Returns a handle that matches no entity. It keeps `serial`, so removed entities remain distinct.
    pub fn to_removed(self) -> Self {
        Self { slot: u32::MAX, ..self }
    }

    pub fn index(self) -> usize {
        self.slot as usize
    }
}

/// Identifies a command that takes time. Pass it to [`Interpreter::finish`](crate::Interpreter::finish).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticket {
    pub(crate) npc: NpcId,
    pub(crate) number: u32,
}

impl Ticket {
    /// Reconstructs a ticket from its [`npc`](Self::npc) and its [`number`](Self::number).
    pub const fn new(npc: NpcId, number: u32) -> Self {
        Self { npc, number }
    }

    /// The NPC that issued the command.
    pub const fn npc(self) -> NpcId {
        self.npc
    }

    /// The sequence number among that NPC's tickets.
    pub const fn number(self) -> u32 {
        self.number
    }

    /// Encodes the ticket as a nonzero integer, which stays valid across a save.
    pub const fn to_bits(self) -> u128 {
        (self.npc.to_bits() as u128) << 64 | self.number as u128
    }

    /// The inverse of [`to_bits`](Self::to_bits). Any other `bits` returns `None`, or a ticket whose answer is
    /// ignored.
    pub fn from_bits(bits: u128) -> Option<Self> {
        Some(Self::new(NpcId::from_bits((bits >> 64) as u64)?, u32::try_from(bits as u64).ok()?))
    }
}
