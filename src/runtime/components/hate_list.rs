//! The storage of hate lists. Reading an entry, raising it and finding the highest take constant time.

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::checksum::Checksum;
use crate::runtime::storage::prefetch::Depth;
use crate::runtime::storage::{Column, HashRow, ListColumn, Map, Rows, reusing_clone};

/// A list of up to this length is searched linearly, and has no index.
const MAX_UNINDEXED_LENGTH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct HateEntry {
    #[serde(rename = "who")]
    pub enemy: Handle,
    pub amount: f64,
}

/// One list for each row, oldest entry first.
#[derive(Default)]
pub(crate) struct HateLists {
    entries: ListColumn<HateEntry>,
    /// For the long lists, the index of the entry for each row and enemy.
    indexes: Map<(usize, Handle), usize>,
    /// For the long lists, the index of the first entry with the highest amount.
    highest: Column<usize>,
}

reusing_clone!(HateLists { entries, indexes, highest });

/// The index of the first entry with the highest amount, or 0 for an empty list.
fn find_highest(entries: &[HateEntry]) -> usize {
    (1..entries.len())
        .fold(0, |best, index| if entries[index].amount > entries[best].amount { index } else { best })
}

impl HateLists {
    pub fn get(&self, row: usize) -> &[HateEntry] {
        self.entries.get(row)
    }

    fn is_indexed(&self, row: usize) -> bool {
        self.entries.len(row) > MAX_UNINDEXED_LENGTH
    }

    #[inline]
    fn find_index(&self, row: usize, enemy: Handle) -> Option<usize> {
        let entries = self.get(row);
        if entries.len() > MAX_UNINDEXED_LENGTH {
            self.indexes.get(&(row, enemy)).copied()
        } else {
            entries.iter().position(|entry| entry.enemy == enemy)
        }
    }

    #[inline]
    pub fn get_amount(&self, row: usize, enemy: Handle) -> Option<f64> {
        self.find_index(row, enemy).map(|index| self.entries.get_item(row, index).amount)
    }

    /// The oldest of the entries with the highest amount.
    pub fn get_highest(&self, row: usize) -> Option<HateEntry> {
        let index = if self.is_indexed(row) { *self.highest.get(row) } else { find_highest(self.get(row)) };
        self.get(row).get(index).copied()
    }

    /// Adds or replaces the entry for `entry.enemy`, and returns its old amount.
    #[inline]
    pub fn set(&mut self, row: usize, entry: HateEntry) -> Option<f64> {
        let Some(index) = self.find_index(row, entry.enemy) else {
            self.push(row, entry);
            return None;
        };
        let old_amount = std::mem::replace(&mut self.entries.get_item_mut(row, index).amount, entry.amount);
        if self.is_indexed(row) {
            if index == *self.highest.get(row) && entry.amount < old_amount {
                *self.highest.get_mut(row) = find_highest(self.get(row));
            } else {
                self.update_highest(row, index);
            }
        }
        Some(old_amount)
    }

    fn push(&mut self, row: usize, entry: HateEntry) {
        let index = self.entries.len(row);
        self.entries.push(row, entry);
        if index > MAX_UNINDEXED_LENGTH {
            self.indexes.insert((row, entry.enemy), index);
            self.update_highest(row, index);
        } else {
            self.build_index(row);
        }
    }

    /// Call it after the entry at `index` has been added or has changed, unless it was the highest and has fallen.
    fn update_highest(&mut self, row: usize, index: usize) {
        let entries = self.entries.get(row);
        let highest = self.highest.get_mut(row);
        let amount = entries[index].amount;
        if amount > entries[*highest].amount || (amount == entries[*highest].amount && index < *highest) {
            *highest = index;
        }
    }

    /// Returns true if `enemy` was on the list.
    pub fn remove(&mut self, row: usize, enemy: Handle) -> bool {
        let is_listed = self.find_index(row, enemy).is_some();
        if is_listed {
            self.retain(row, |entry| entry.enemy != enemy);
        }
        is_listed
    }

    /// Keeps the entries for which `keep` returns true. It may change their amounts.
    pub fn retain(&mut self, row: usize, mut keep: impl FnMut(&mut HateEntry) -> bool) {
        let old_length = self.entries.len(row);
        let was_indexed = self.is_indexed(row);
        self.entries.retain(row, |entry| {
            let is_kept = keep(entry);
            if was_indexed && !is_kept {
                self.indexes.remove(&(row, entry.enemy));
            }
            is_kept
        });
        if !was_indexed {
            return;
        }
        if self.entries.len(row) == old_length {
            *self.highest.get_mut(row) = find_highest(self.get(row));
        } else if self.is_indexed(row) {
            self.build_index(row);
        } else {
            self.clear_index(row);
        }
    }

    fn build_index(&mut self, row: usize) {
        if self.is_indexed(row) {
            let entries = self.entries.get(row);
            self.indexes.extend(entries.iter().enumerate().map(|(index, entry)| ((row, entry.enemy), index)));
            *self.highest.get_mut(row) = find_highest(entries);
        }
    }

    fn clear_index(&mut self, row: usize) {
        if !self.indexes.is_empty() {
            for entry in self.entries.get(row) {
                self.indexes.remove(&(row, entry.enemy));
            }
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, row: usize, depth: Depth, line_count: usize) {
        self.entries.prefetch(row, depth, line_count);
    }
}

impl Rows for HateLists {
    fn clear(&mut self, row: usize) {
        self.clear_index(row);
        self.entries.clear(row);
    }

    fn release_row(&mut self, row: usize) {
        self.clear_index(row);
        self.entries.release_row(row);
    }

    fn copy_row(&self, row: usize) -> Self {
        let mut copy = Self { entries: self.entries.copy_row(row), ..Self::default() };
        copy.build_index(0);
        copy
    }
}

impl HashRow for HateLists {
    fn hash_into(&self, row: usize, checksum: &mut Checksum) {
        self.entries.hash_into(row, checksum);
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn an_indexed_list_behaves_as_a_plain_vector(
            steps in prop::collection::vec((0..2_usize, 0..100_u8, 0..30_u32, 0..6_u8), 0..400),
        ) {
            let mut lists = HateLists::default();
            let mut models = [Vec::<HateEntry>::new(), Vec::new()];
            for (row, action, slot, amount) in steps {
                let model = &mut models[row];
                let entry = HateEntry { enemy: Handle { serial: NonZeroU32::MIN, slot }, amount: amount.into() };
                let index = model.iter().position(|other| other.enemy == entry.enemy);
                match (action, index) {
                    (0, _) => {
                        lists.clear(row);
                        model.clear();
                    }
                    (1..4, _) => {
                        let fade = |entry: &mut HateEntry| {
                            entry.amount -= 0.5;
                            entry.amount > -1.0
                        };
                        lists.retain(row, fade);
                        model.retain_mut(fade);
                    }
                    (4..20, _) => assert_eq!(lists.remove(row, entry.enemy), index.map(|index| model.remove(index)).is_some()),
                    (_, Some(index)) => {
                        assert_eq!(lists.set(row, entry), Some(model[index].amount));
                        model[index] = entry;
                    }
                    (_, None) => {
                        assert_eq!(lists.set(row, entry), None);
                        model.push(entry);
                    }
                }
                assert_eq!(lists.get(row), &model[..]);
                assert_eq!(lists.get_highest(row), model.iter().rev().copied().max_by(|a, b| a.amount.total_cmp(&b.amount)));
                for entry in model {
                    assert_eq!(lists.get_amount(row, entry.enemy), Some(entry.amount));
                }
            }
            let indexed_count: usize = models.iter().map(Vec::len).filter(|&length| length > MAX_UNINDEXED_LENGTH).sum();
            assert_eq!(lists.indexes.len(), indexed_count);
        }
    }
}
