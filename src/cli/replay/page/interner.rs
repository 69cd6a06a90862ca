//! Deduplicates the values that series refer to by id.

use std::borrow::Borrow;
use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};

/// Ids start at 1, and 0 means none. Serializes as an array indexed by id, with `null` at index 0.
pub(super) struct Interner<T>(IndexSet<T, FxBuildHasher>);

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Hash + Eq> Interner<T> {
    /// Returns the id of `value`, which is cloned only if it is new.
    pub fn intern<Q>(&mut self, value: &Q) -> i64
    where
        Q: Hash + Eq + ToOwned<Owned = T> + ?Sized,
        T: Borrow<Q>,
    {
        let index = self.0.get_index_of(value).unwrap_or_else(|| self.0.insert_full(value.to_owned()).0);
        index as i64 + 1
    }
}

impl<T: Serialize> Serialize for Interner<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(std::iter::once(None).chain(self.0.iter().map(Some)))
    }
}
