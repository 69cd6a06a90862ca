//! The bytes of a recording: a header, then chunks with checksums, which hold entries.
//!
//! `docs/recordings.md` describes the format. Nothing here may change its meaning, since later releases
//! must read what this one writes.

use glam::Vec3;

use crate::api::EntityId;
use crate::table::{Name, Time};

/// No text file has this prefix, and a transfer that converts line endings or drops the high bit corrupts it.
pub(crate) const MAGIC: &[u8; 12] = b"\x89npcrec\r\n\x1a\n\0";
pub(crate) const VERSION: u32 = 2;

/// The first byte of an entry.
pub(crate) mod tag {
    /// The base time of the following entries. A time earlier than the previous one undoes the entries after it.
    pub const CLOCK: u8 = 0;
    /// Sets the time and the subject of the following rows and lines.
    pub const ENTITY: u8 = 1;
    pub const GROUP: u8 = 2;
    pub const WORLD: u8 = 3;
    /// Removes all the rows of the subject, except its label.
    pub const GONE: u8 = 4;
    pub const LINE: u8 = 5;
    pub const DEFINITION: u8 = 6;
    /// The tag of a row is this plus its [`RowKind`](crate::events::rows::RowKind).
    pub const ROW: u8 = 16;
}

pub(crate) fn build_header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// The length has its own checksum, so that a corrupt length is never mistaken for truncation.
pub(crate) const CHUNK_HEADER_SIZE: usize = 12;

pub(crate) fn build_chunk_header(payload: &[u8]) -> [u8; CHUNK_HEADER_SIZE] {
    let length = (payload.len() as u32).to_le_bytes();
    let checksums = [crc32fast::hash(&length), crc32fast::hash(payload)].map(u32::to_le_bytes);
    let mut header = [0; CHUNK_HEADER_SIZE];
    header.copy_from_slice([length, checksums[0], checksums[1]].as_flattened());
    header
}

pub(crate) enum Chunk<'a> {
    Complete(&'a [u8]),
    Truncated,
    Damaged,
}

pub(crate) fn next_chunk(bytes: &[u8]) -> Chunk<'_> {
    // After a power cut, a file system may leave zeros in place of the last writes.
    let classify_bad_checksum = |end: usize| {
        if bytes[end - 1..].iter().all(|&byte| byte == 0) { Chunk::Truncated } else { Chunk::Damaged }
    };
    let Some((header, rest)) = bytes.split_first_chunk::<CHUNK_HEADER_SIZE>() else {
        return Chunk::Truncated;
    };
    let [length, length_checksum, payload_checksum] = [0, 1, 2].map(|index| header.as_chunks::<4>().0[index]);
    if crc32fast::hash(&length).to_le_bytes() != length_checksum {
        return classify_bad_checksum(CHUNK_HEADER_SIZE);
    }
    match rest.get(..u32::from_le_bytes(length) as usize) {
        None => Chunk::Truncated,
        Some(payload) if crc32fast::hash(payload).to_le_bytes() == payload_checksum => {
            Chunk::Complete(payload)
        }
        Some(payload) if rest.len() > payload.len() => {
            classify_bad_checksum(CHUNK_HEADER_SIZE + payload.len())
        }
        Some(_) => Chunk::Damaged,
    }
}

#[inline(always)]
pub(crate) fn put_unsigned(out: &mut Vec<u8>, number: u64) {
    match number {
        ..0x80 => out.push(number as u8),
        0x80..0x4000 => out.extend_from_slice(&[number as u8 | 0x80, (number >> 7) as u8]),
        _ => put_long_varint(out, number),
    }
}

/// Writes a varint without a loop, because branches on the lengths of a row's numbers are unpredictable.
#[inline]
fn put_long_varint(out: &mut Vec<u8>, number: u64) {
    const CONTINUATION_BITS: [u128; 10] = {
        let mut masks = [0; 10];
        let mut length = 1;
        while length < masks.len() {
            masks[length] = masks[length - 1] << 8 | 0x80;
            length += 1;
        }
        masks
    };
    let low = number & 0x0fff_ffff | (number & 0x00ff_ffff_f000_0000) << 4;
    let low = low & 0x0000_3fff_0000_3fff | (low & 0x0fff_c000_0fff_c000) << 2;
    let low = low & 0x007f_007f_007f_007f | (low & 0x3f80_3f80_3f80_3f80) << 1;
    let high = number >> 56 & 0x7f | (number >> 63) << 8;
    let last_index = (number | 1).ilog2() as usize / 7;
    let start = out.len();
    out.extend_from_slice(
        &(u128::from(high) << 64 | u128::from(low) | CONTINUATION_BITS[last_index]).to_le_bytes(),
    );
    out.truncate(start + last_index + 1);
}

#[inline(always)]
fn encode_zigzag(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)).cast_unsigned()
}

#[inline(always)]
pub(crate) fn put_signed(out: &mut Vec<u8>, number: i64) {
    put_unsigned(out, encode_zigzag(number));
}

#[inline]
pub(crate) fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_unsigned(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// One bit for each of the first 64 words that differ.
#[inline(always)]
pub(crate) fn get_difference_mask(old: &[u64], new: &[u64]) -> u64 {
    let len = old.len().min(new.len()).min(64);
    let mut mask = 0;
    for index in (0..len).rev() {
        mask = 2 * mask + u64::from(old[index] != new[index]);
    }
    mask
}

/// Writes the delta from the leading words of `old` to `new`, and applies it to `old`: the row's length, then for each
/// 64 words a mask of those that differ and their differences. `first_mask` is the mask of the first 64 words.
#[inline(always)]
pub(crate) fn put_change(out: &mut Vec<u8>, old: &mut [u64], new: &[u64], first_mask: u64) {
    put_unsigned(out, old.len() as u64);
    let mut start = 0;
    let mut mask = first_mask;
    while start < old.len() {
        put_unsigned(out, mask);
        while mask != 0 {
            let index = start + mask.trailing_zeros() as usize;
            put_long_varint(out, encode_zigzag(new[index].wrapping_sub(old[index]).cast_signed()));
            old[index] = new[index];
            mask &= mask - 1;
        }
        start += 64;
        if start < new.len() {
            mask = get_difference_mask(&old[start..], &new[start..]);
        }
    }
}

/// As [`put_change`], for a short row whose differences mostly fit in a byte each.
#[inline(always)]
pub(crate) fn put_small_change(out: &mut Vec<u8>, mut old: [u64; 5], new: [u64; 5]) {
    let deltas: [u64; 5] =
        std::array::from_fn(|index| encode_zigzag(new[index].wrapping_sub(old[index]).cast_signed()));
    let mask = deltas.iter().rev().fold(0, |mask, &delta| 2 * mask + u64::from(delta != 0));
    if deltas.iter().fold(0, |combined, delta| combined | delta) >= 0x80 {
        return put_change(out, &mut old, &new, mask);
    }
    let mut bytes = new.len() as u64 | mask << 8;
    let mut bit_count = 16;
    let start = out.len();
    for delta in deltas {
        bytes |= delta << bit_count;
        bit_count += 8 * usize::from(delta != 0);
    }
    out.extend_from_slice(&bytes.to_le_bytes());
    out.truncate(start + bit_count / 8);
}

/// Decodes the output of the `put_*` functions. Each method returns `None` for invalid or truncated input.
pub(crate) struct ByteReader<'a>(pub &'a [u8]);

impl<'a> ByteReader<'a> {
    pub fn read_byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn read_unsigned(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.read_byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    pub fn read_signed(&mut self) -> Option<i64> {
        self.read_unsigned().map(|zigzag| (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())
    }

    pub fn read_bytes(&mut self) -> Option<&'a [u8]> {
        let length = usize::try_from(self.read_unsigned()?).ok()?;
        self.0.split_off(..length)
    }

    pub fn read_change(&mut self, row: &mut Vec<u64>) -> Option<()> {
        let length =
            usize::try_from(self.read_unsigned()?).ok().filter(|length| length / 64 <= self.0.len())?;
        row.resize(length, 0);
        for words in row.chunks_mut(64) {
            let mut mask = self.read_unsigned()?;
            while mask != 0 {
                let word = words.get_mut(mask.trailing_zeros() as usize)?;
                *word = word.wrapping_add_signed(self.read_signed()?);
                mask &= mask - 1;
            }
        }
        Some(())
    }
}

/// A value as the 64-bit words of a row. Words that a row lacks read as 0, so a row can gain fields at its end.
pub(crate) trait Words: Sized {
    fn put(&self, row: &mut Vec<u64>);
    fn take(row: &mut &[u64]) -> Self;
}

macro_rules! impl_single_word {
    ($($type:ty: $put:expr, $take:expr;)*) => {$(
        impl Words for $type {
            #[inline(always)]
            fn put(&self, row: &mut Vec<u64>) {
                row.push($put(*self));
            }

            fn take(row: &mut &[u64]) -> Self {
                $take(row.split_off_first().copied().unwrap_or(0))
            }
        }
    )*};
}

impl_single_word! {
    u64: u64::from, u64::from;
    i64: i64::cast_unsigned, u64::cast_signed;
    u32: u64::from, |word| word as u32;
    bool: u64::from, |word| word != 0;
    f64: f64::to_bits, f64::from_bits;
    f32: |value: f32| value.to_bits().into(), |word| f32::from_bits(word as u32);
    Time: |value: Time| value.0.cast_unsigned(), |word: u64| Time(word.cast_signed());
    EntityId: |value: EntityId| value.0, EntityId;
    crate::syntax::SourceKey: |value: crate::syntax::SourceKey| value.0, crate::syntax::SourceKey;
}

impl Words for Vec3 {
    #[inline(always)]
    fn put(&self, row: &mut Vec<u64>) {
        row.extend(self.to_array().map(|value| u64::from(value.to_bits())));
    }

    fn take(row: &mut &[u64]) -> Self {
        Self::new(f32::take(row), f32::take(row), f32::take(row))
    }
}

impl Words for Name {
    fn put(&self, row: &mut Vec<u64>) {
        row.push(self.len() as u64);
        let (whole, rest) = self.as_bytes().as_chunks();
        for &bytes in whole {
            row.push(u64::from_le_bytes(bytes));
        }
        if !rest.is_empty() {
            row.push(rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn take(row: &mut &[u64]) -> Self {
        let length = (u64::take(row) as usize).min(row.len() * 8);
        let words = row.split_off(..length.div_ceil(8)).unwrap_or_default();
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).take(length).collect();
        Self::new(&String::from_utf8_lossy(&bytes))
    }
}

impl<T: Words> Words for Option<T> {
    #[inline(always)]
    fn put(&self, row: &mut Vec<u64>) {
        self.is_some().put(row);
        if let Some(value) = self {
            value.put(row);
        }
    }

    fn take(row: &mut &[u64]) -> Self {
        bool::take(row).then(|| T::take(row))
    }
}

impl<T: Words> Words for Vec<T> {
    #[inline(always)]
    fn put(&self, row: &mut Vec<u64>) {
        row.push(self.len() as u64);
        for item in self {
            item.put(row);
        }
    }

    fn take(row: &mut &[u64]) -> Self {
        (0..u64::take(row)).map_while(|_| (!row.is_empty()).then(|| T::take(row))).collect()
    }
}

impl<A: Words, B: Words> Words for (A, B) {
    #[inline(always)]
    fn put(&self, row: &mut Vec<u64>) {
        self.0.put(row);
        self.1.put(row);
    }

    fn take(row: &mut &[u64]) -> Self {
        (A::take(row), B::take(row))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn row_deltas_round_trip(
            rows in prop::collection::vec(prop::collection::vec(prop_oneof![0..3_u64, any::<u64>()], 0..150), 1..6),
        ) {
            let mut written = Vec::new();
            let mut read = Vec::new();
            for row in rows {
                let mut out = Vec::new();
                written.resize(row.len(), 0);
                let first_mask = get_difference_mask(&written, &row);
                put_change(&mut out, &mut written, &row, first_mask);
                let mut bytes = ByteReader(&out);
                prop_assert!(bytes.read_change(&mut read).is_some() && bytes.0.is_empty());
                prop_assert_eq!(&read, &row);
            }
        }

        #[test]
        fn small_delta_encoding_matches_general_encoding(
            old in any::<[u64; 5]>(),
            deltas in prop::array::uniform5(prop_oneof![2 => Just(0), 5 => -70..70_i64, 1 => any::<i64>()]),
        ) {
            let new = std::array::from_fn(|index| old[index].wrapping_add_signed(deltas[index]));
            let mut actual = Vec::new();
            let mut expected = Vec::new();
            put_small_change(&mut actual, old, new);
            put_change(&mut expected, &mut { old }, &new, get_difference_mask(&old, &new));
            prop_assert_eq!(actual, expected);
        }

        #[test]
        fn varints_of_any_length_round_trip(bits in any::<u64>(), shift in 0..64_u32) {
            let mut out = Vec::new();
            put_unsigned(&mut out, bits >> shift);
            let mut bytes = ByteReader(&out);
            prop_assert_eq!((bytes.read_unsigned(), bytes.0.len()), (Some(bits >> shift), 0));
        }

        #[test]
        fn text_and_lists_round_trip(text in ".*", numbers in any::<Vec<Option<i64>>>()) {
            let value = (Name::new(&text), numbers);
            let mut row = Vec::new();
            value.put(&mut row);
            prop_assert_eq!(<(Name, Vec<Option<i64>>)>::take(&mut &row[..]), value);
        }
    }
}
