//! A list for each of many rows.

use std::ops::Range;

use serde::Serialize;

use super::{HashRow, Rows, reusing_clone};
use crate::checksum::Checksum;
use crate::runtime::storage::prefetch::{Depth, prefetch_run};

/// One list for each row, all in one buffer. A list keeps its capacity, and moves to the end of the buffer when it
/// needs more.
pub(crate) struct ListColumn<T> {
    extents: Vec<Extent>,
    items: Vec<T>,
    /// The number of elements of `items` that belong to no list.
    unused_count: usize,
}

reusing_clone!(ListColumn<T> { extents, items, unused_count });

/// The location of one list in the buffer.
#[derive(Clone, Copy, Default)]
struct Extent {
    start: u32,
    /// The length in the high 24 bits, and a capacity code in the low 8. A code below 128 is the capacity itself;
    /// otherwise the capacity is `1 << (code - 128)`.
    sizes: u32,
}

impl Extent {
    fn new(start: usize, len: usize, min_capacity: usize) -> Self {
        let capacity_code = if min_capacity < 128 {
            min_capacity as u32
        } else {
            128 + min_capacity.next_power_of_two().ilog2()
        };
        Self { start: start as u32, sizes: (len as u32) << 8 | capacity_code }
    }

    fn len(self) -> usize {
        (self.sizes >> 8) as usize
    }

    fn set_len(&mut self, len: usize) {
        self.sizes = (len as u32) << 8 | self.sizes & 255;
    }

    fn capacity(self) -> usize {
        let capacity_code = self.sizes as usize & 255;
        if capacity_code < 128 { capacity_code } else { 1 << (capacity_code - 128) }
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}

impl<T> Default for ListColumn<T> {
    fn default() -> Self {
        Self { extents: Vec::new(), items: Vec::new(), unused_count: 0 }
    }
}

impl<T: Clone> ListColumn<T> {
    fn get_extent(&self, row: usize) -> Extent {
        self.extents.get(row).copied().unwrap_or_default()
    }

    /// Whether any row has ever had an item.
    pub fn is_in_use(&self) -> bool {
        !self.extents.is_empty()
    }

    #[inline(always)]
    pub fn prefetch(&self, row: usize, depth: Depth, max_lines: usize) {
        match (depth, self.extents.get(row)) {
            (Depth::Rows, Some(extent)) => prefetch_run(extent, 1, 1),
            (Depth::Items, Some(extent)) => {
                prefetch_run(
                    self.items.as_ptr().wrapping_add(extent.start as usize),
                    extent.len(),
                    max_lines,
                );
            }
            (_, None) => {}
        }
    }

    pub fn len(&self, row: usize) -> usize {
        self.get_extent(row).len()
    }

    pub fn get(&self, row: usize) -> &[T] {
        &self.items[self.get_extent(row).range()]
    }

    /// `index` must be less than the length of the list.
    #[inline]
    pub fn get_item(&self, row: usize, index: usize) -> &T {
        debug_assert!(index < self.len(row));
        &self.items[self.extents[row].start as usize + index]
    }

    #[inline]
    pub fn get_item_mut(&mut self, row: usize, index: usize) -> &mut T {
        debug_assert!(index < self.len(row));
        &mut self.items[self.extents[row].start as usize + index]
    }

    pub fn get_mut(&mut self, row: usize) -> &mut [T] {
        let range = self.get_extent(row).range();
        &mut self.items[range]
    }

    #[cold]
    fn grow(&mut self, row: usize, capacity: usize, filler: &T) {
        if self.extents.len() <= row {
            self.extents.resize(row + 1, Extent::default());
        }
        let old = self.extents[row];
        let is_last = old.start as usize + old.capacity() == self.items.len();
        let new =
            Extent::new(if is_last { old.start as usize } else { self.items.len() }, old.len(), capacity);
        let end = new.start as usize + new.capacity();
        if end > self.items.capacity() {
            // Doubling would waste too much of what may be most of the interpreter's memory.
            self.items.reserve_exact(end + end / 8 - self.items.len());
        }
        if !is_last {
            self.items.extend_from_within(old.range());
            self.unused_count += old.capacity();
        }
        self.items.resize(end, filler.clone());
        self.extents[row] = new;
        // Compaction visits every row, so the threshold also grows with the row count.
        if self.unused_count > self.items.len() / 8 + self.extents.len() / 32 {
            self.compact();
        }
    }

    /// Lays the lists out in the order of their rows, which is the order in which a tick reads them.
    fn compact(&mut self) {
        let mut items = Vec::with_capacity(self.items.len() - self.unused_count / 2);
        for extent in &mut self.extents {
            let start = std::mem::replace(&mut extent.start, items.len() as u32) as usize;
            items.extend_from_slice(&self.items[start..start + extent.capacity()]);
        }
        self.items = items;
        self.unused_count = 0;
    }

    /// Reserves capacity for `additional` items, and initializes it with copies of `filler`.
    pub fn reserve(&mut self, row: usize, additional: usize, filler: &T) {
        if self.len(row) + additional > self.get_extent(row).capacity() {
            self.grow(row, self.len(row) + additional, filler);
        }
    }

    /// As [`Self::reserve`], but the buffer grows by doubling, which copies less and wastes more.
    pub fn reserve_doubling(&mut self, row: usize, additional: usize, filler: &T) {
        if self.len(row) + additional > self.get_extent(row).capacity() {
            self.items.reserve(self.len(row) + additional);
            self.grow(row, self.len(row) + additional, filler);
        }
    }

    #[inline]
    pub fn push(&mut self, row: usize, item: T) {
        let extent = self.get_extent(row);
        if extent.len() == extent.capacity() {
            self.grow(row, extent.len() + extent.len() / 2 + 1, &item);
        }
        let extent = &mut self.extents[row];
        self.items[extent.range().end] = item;
        extent.set_len(extent.len() + 1);
    }

    pub fn insert(&mut self, row: usize, index: usize, item: T) {
        self.push(row, item);
        self.get_mut(row)[index..].rotate_right(1);
    }

    /// Makes the list `len` copies of `item`.
    pub fn fill(&mut self, row: usize, len: usize, item: T) {
        if len > self.get_extent(row).capacity() {
            self.grow(row, len, &item);
        }
        if let Some(extent) = self.extents.get_mut(row) {
            extent.set_len(len);
        }
        self.get_mut(row).fill(item);
    }

    pub fn extend(&mut self, row: usize, items: impl IntoIterator<Item = T>) {
        for item in items {
            self.push(row, item);
        }
    }

    pub fn truncate(&mut self, row: usize, len: usize) {
        if let Some(extent) = self.extents.get_mut(row).filter(|extent| extent.len() > len) {
            extent.set_len(len);
        }
    }

    pub fn pop(&mut self, row: usize) -> Option<T> {
        let last = self.get(row).last()?.clone();
        self.truncate(row, self.len(row) - 1);
        Some(last)
    }

    /// Removes and returns the first item for which `matches` is true.
    pub fn take(&mut self, row: usize, matches: impl FnMut(&T) -> bool) -> Option<T> {
        let index = self.get(row).iter().position(matches)?;
        self.remove(row, index)
    }

    pub fn remove(&mut self, row: usize, index: usize) -> Option<T> {
        self.get_mut(row).get_mut(index..).filter(|rest| !rest.is_empty())?.rotate_left(1);
        self.pop(row)
    }

    pub fn retain(&mut self, row: usize, mut keep: impl FnMut(&mut T) -> bool) {
        let list = self.get_mut(row);
        let mut kept_count = 0;
        for index in 0..list.len() {
            if keep(&mut list[index]) {
                if kept_count < index {
                    list.swap(kept_count, index);
                }
                kept_count += 1;
            }
        }
        self.truncate(row, kept_count);
    }
}

/// A small map for each row, in insertion order.
impl<K: Clone + PartialEq, V: Clone> ListColumn<(K, V)> {
    pub fn find(&self, row: usize, key: &K) -> Option<&V> {
        self.get(row).iter().find(|(entry_key, _)| entry_key == key).map(|(_, value)| value)
    }

    pub fn set(&mut self, row: usize, key: K, value: V) {
        match self.get_mut(row).iter_mut().find(|(entry_key, _)| *entry_key == key) {
            Some((_, stored)) => *stored = value,
            None => self.push(row, (key, value)),
        }
    }

    pub fn remove_key(&mut self, row: usize, key: &K) -> Option<V> {
        self.take(row, |(entry_key, _)| entry_key == key).map(|(_, value)| value)
    }
}

impl<T: Clone> Rows for ListColumn<T> {
    fn clear(&mut self, row: usize) {
        self.truncate(row, 0);
    }

    fn release_row(&mut self, row: usize) {
        self.unused_count += self.extents.get_mut(row).map_or(0, |extent| std::mem::take(extent).capacity());
    }

    fn copy_row(&self, row: usize) -> Self {
        let mut copy = Self::default();
        copy.extend(0, self.get(row).iter().cloned());
        copy
    }
}

impl<T: Clone + Serialize> HashRow for ListColumn<T> {
    fn hash_into(&self, row: usize, checksum: &mut Checksum) {
        checksum.add(self.get(row));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn lists_that_share_a_buffer_behave_as_separate_vectors(
            steps in prop::collection::vec((0..4_usize, 0..7_u8, 0..300_usize), 0..200),
        ) {
            let mut lists = ListColumn::default();
            let mut model = vec![Vec::new(); 4];
            for (row, action, number) in steps {
                let list = &mut model[row];
                match action {
                    0 => {
                        lists.push(row, number);
                        list.push(number);
                    }
                    1 => {
                        lists.insert(row, list.len() / 2, number);
                        list.insert(list.len() / 2, number);
                    }
                    2 => {
                        lists.fill(row, number, number);
                        *list = vec![number; number];
                    }
                    3 => {
                        lists.retain(row, |item| *item % 2 == 0);
                        list.retain(|item| item % 2 == 0);
                    }
                    4 => assert_eq!(lists.remove(row, 1), (list.len() > 1).then(|| list.remove(1))),
                    5 => {
                        lists.release_row(row);
                        list.clear();
                    }
                    _ => assert_eq!(lists.pop(row), list.pop()),
                }
                for (row, expected) in model.iter().enumerate() {
                    assert_eq!(lists.get(row), expected);
                }
            }
        }
    }
}
