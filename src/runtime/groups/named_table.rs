//! A table of the values that a group's members have declared, indexed by the library's [`SharedId`].

use serde::{Deserialize, Serialize};

use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::storage::reusing_clone;
use crate::table::{Name, SharedId, Table};

/// A save stores names instead of ids, in declaration order.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct NamedTable<T> {
    entries: Vec<NamedEntry<T>>,
    /// Maps ids to indexes in `entries`, sorted by id. Omits the entries that no type in the library declares.
    #[serde(skip)]
    indexes: Vec<(SharedId, u32)>,
}

#[derive(Debug, Serialize, Deserialize)]
struct NamedEntry<T> {
    name: Name,
    value: T,
}

reusing_clone!(NamedTable<T> { entries, indexes });

reusing_clone!(NamedEntry<T> { name, value });

impl<T> Default for NamedTable<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), indexes: Vec::new() }
    }
}

impl<T> NamedTable<T> {
    pub fn find_index(&self, id: SharedId) -> Option<usize> {
        Some(self.indexes[self.indexes.binary_search_by_key(&id, |&(id, _)| id).ok()?].1 as usize)
    }

    pub fn get(&self, id: SharedId) -> Option<&T> {
        Some(&self.entries[self.find_index(id)?].value)
    }

    pub fn get_mut(&mut self, id: SharedId) -> Option<&mut T> {
        self.find_index(id).map(|index| self.get_at_mut(index).1)
    }

    pub fn get_at_mut(&mut self, index: usize) -> (&Name, &mut T) {
        let NamedEntry { name, value } = &mut self.entries[index];
        (name, value)
    }

    /// Appends an entry. `id` must not be in the table.
    pub fn add(&mut self, id: SharedId, name: Name, value: T) {
        let index = self.indexes.partition_point(|&(other, _)| other < id);
        self.indexes.insert(index, (id, self.entries.len() as u32));
        self.entries.push(NamedEntry { name, value });
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &T)> + Clone {
        self.entries.iter().map(|entry| (&entry.name, &entry.value))
    }

    /// A linear search by `name`, for the public API.
    pub fn get_by_name(&self, name: &str) -> Option<&T> {
        self.iter().find(|(entry_name, _)| *entry_name == name).map(|(_, value)| value)
    }

    /// Rebuilds `indexes` with the ids of `table`.
    pub fn relink(&mut self, table: &Table) {
        let ids = self
            .entries
            .iter()
            .zip(0..)
            .filter_map(|(entry, index)| Some((table.find_shared_id(&entry.name)?, index)));
        self.indexes = ids.collect();
        self.indexes.sort_unstable();
    }
}

impl<T: Remap> Remap for NamedTable<T> {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self { entries, indexes: _ } = self;
        for entry in entries {
            entry.value.remap(remapper);
        }
    }
}
