//! Helpers that let `clone_from` reuse the buffers of an existing interpreter, so that it allocates nothing.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

/// Implements `Clone` so that `clone_from` keeps the buffers of every field, which a derived one does not.
macro_rules! reusing_clone {
    ($name:ident$(<$param:ident>)? { $($field:ident),* $(,)? }) => {
        impl$(<$param: Clone>)? Clone for $name$(<$param>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

pub(crate) use reusing_clone;

/// A hash map whose `clone_from` keeps its capacity. A standard map adopts the capacity of the source, which
/// allocates.
#[derive(Debug)]
pub(crate) struct Map<K, V>(FxHashMap<K, V>);

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Clone for Map<K, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.clear();
        self.extend(source.iter().map(|(key, value)| (key.clone(), value.clone())));
    }
}

impl<K, V> Deref for Map<K, V> {
    type Target = FxHashMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K, V> DerefMut for Map<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// A cache that changes no result and is rebuilt on demand, so it is not cloned.
#[derive(Default)]
pub(crate) struct Transient<T>(T);

impl<T: Default> Clone for Transient<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl<T> Deref for Transient<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Transient<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
