//! Dependency tracking for cached tests. A test is evaluated again only if state that it read has changed.

use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Dependencies: u8 {
        /// The NPC's local variables.
        const VARS = 1;
        /// The needs, and the running behavior.
        const BEHAVIORS = 1 << 1;
        /// The levels of the NPC's local meters.
        const LEVELS = 1 << 2;
        /// Whether the hate list is empty.
        const ENMITY = 1 << 3;
        /// Game state, the clock, positions, other NPCs or random numbers. Changes are not marked, so these are
        /// polled.
        const WORLD = 1 << 4;
        /// The levels of the group's meters. They are polled through one version number.
        const GROUP_LEVELS = 1 << 5;
        const POLLED = Self::WORLD.bits() | Self::GROUP_LEVELS.bits();
    }
}

impl Serialize for Dependencies {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Dependencies {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u8::deserialize(deserializer).map(Self::from_bits_truncate)
    }
}

impl Dependencies {
    pub fn is_stale(self, changed: Self) -> bool {
        self.intersects(changed | Self::POLLED)
    }
}

/// A set of cached tests that is invalidated independently of the other sets.
#[derive(Clone, Copy)]
pub(crate) enum Dependent {
    Conditions,
    Rates,
    Triggers,
    Senses,
}

/// For each [`Dependent`], the dependencies written since its last `take`. Initially all are set. Each dependent
/// has the bits below `WORLD`, packed in a `u16` because one more byte would add 8 bytes to every NPC.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct ChangedDependencies(u16);

const BITS_PER_DEPENDENT: u16 = Dependencies::WORLD.bits().ilog2() as u16;

const MASK: u16 = (1 << BITS_PER_DEPENDENT) - 1;

const _: () = assert!(4 * BITS_PER_DEPENDENT <= 16);

impl Default for ChangedDependencies {
    fn default() -> Self {
        Self(u16::MAX)
    }
}

impl ChangedDependencies {
    pub(super) fn insert(&mut self, dependencies: Dependencies) {
        self.0 |= (u16::from(dependencies.bits()) & MASK) * (u16::MAX / MASK);
    }

    /// Marks every dependency as changed for [`Dependent::Senses`], because a save omits the dependencies of the
    /// senses.
    pub fn without_senses(self) -> Self {
        Self(self.0 | MASK << (Dependent::Senses as u16 * BITS_PER_DEPENDENT))
    }

    pub fn peek(self, dependent: Dependent) -> Dependencies {
        Dependencies::from_bits_retain((self.0 >> (dependent as u16 * BITS_PER_DEPENDENT) & MASK) as u8)
    }

    pub fn take(&mut self, dependent: Dependent) -> Dependencies {
        let changed = self.peek(dependent);
        self.0 &= !(MASK << (dependent as u16 * BITS_PER_DEPENDENT));
        changed
    }
}
