//! The rows of one subject as they were last written, stored contiguously to reduce cache misses.

use crate::events::rows::{ROW_KIND_COUNT, RowKey, RowKind};

#[derive(Default)]
pub(super) struct RowCache {
    /// The first index in `extents` of each kind of row, followed by the total count.
    kind_starts: [u32; ROW_KIND_COUNT + 1],
    extents: Vec<RowExtent>,
    words: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
struct RowExtent {
    start: u32,
    len: u32,
    capacity: u32,
}

impl RowCache {
    #[inline(always)]
    fn find_index(&self, RowKey(RowKind(kind), index): RowKey) -> Option<usize> {
        let extent_index = self.kind_starts[usize::from(kind)] as usize + index as usize;
        (extent_index < self.kind_starts[usize::from(kind) + 1] as usize).then_some(extent_index)
    }

    fn get_range(&self, key: RowKey) -> std::ops::Range<usize> {
        let RowExtent { start, len, .. } =
            self.find_index(key).map_or(RowExtent::default(), |extent_index| self.extents[extent_index]);
        start as usize..start as usize + len as usize
    }

    /// The words of the row `key`; empty if there is no such row.
    pub fn get_row(&self, key: RowKey) -> &[u64] {
        &self.words[self.get_range(key)]
    }

    #[inline(always)]
    pub fn get_row_mut(&mut self, key: RowKey) -> &mut [u64] {
        let range = self.get_range(key);
        &mut self.words[range]
    }

    /// Truncates the row `key` to `len` words, or pads it with zeros.
    pub fn resize(&mut self, key: RowKey, len: usize) -> &mut [u64] {
        let extent_index = self.find_index(key).unwrap_or_else(|| self.add_extent(key));
        let extent = &mut self.extents[extent_index];
        if len > extent.capacity as usize {
            let old_start = extent.start as usize;
            let start = self.words.len();
            extent.start = start as u32;
            extent.capacity = (len + extent.capacity as usize / 2) as u32;
            self.words.extend_from_within(old_start..old_start + extent.len as usize);
            self.words.resize(start + extent.capacity as usize, 0);
        }
        let row = &mut self.words[extent.start as usize..][..len];
        let old_len = extent.len as usize;
        extent.len = len as u32;
        row[len.min(old_len)..].fill(0);
        row
    }

    #[cold]
    fn add_extent(&mut self, RowKey(RowKind(kind), index): RowKey) -> usize {
        let kind = usize::from(kind);
        let extent_index = self.kind_starts[kind] as usize + index as usize;
        let end = self.kind_starts[kind + 1] as usize;
        self.extents.splice(end..end, std::iter::repeat_n(RowExtent::default(), extent_index + 1 - end));
        for start in &mut self.kind_starts[kind + 1..] {
            *start += (extent_index + 1 - end) as u32;
        }
        extent_index
    }

    /// The keys of the non-empty rows, in ascending order.
    pub fn keys(&self) -> impl Iterator<Item = RowKey> {
        let iter_keys_of_kind = |kind: usize| {
            (0..self.kind_starts[kind + 1] - self.kind_starts[kind])
                .map(move |index| RowKey(RowKind(kind as u8), index))
        };
        (0..ROW_KIND_COUNT).flat_map(iter_keys_of_kind).filter(|&key| !self.get_range(key).is_empty())
    }
}
