//! An index that finds the known name within one typo of a given name, in time independent of the name count.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::table::hash_name;

/// Longer names are assumed to be generated, and are not checked for typos.
const MAX_NAME_BYTES: usize = 64;

/// The maximum number of names per key. Only a numbered series has more.
const MAX_BUCKET_SIZE: usize = 8;

/// Names keyed by each single-character deletion. Two names that are one edit apart share a key.
#[derive(Default)]
pub(super) struct TypoIndex<'a>(FxHashMap<u64, SmallVec<[&'a str; 1]>>);

impl<'a> TypoIndex<'a> {
    pub fn find(&self, name: &str) -> Option<&'a str> {
        self.find_candidates(name).find(|known| is_misspelling(name, known, 1))
    }

    /// Returns a superset of the names within one edit of `name`.
    pub fn find_candidates(&self, name: &str) -> impl Iterator<Item = &'a str> {
        compute_keys(name).filter_map(|key| self.0.get(&key)).flatten().copied()
    }
}

impl<'a> FromIterator<&'a str> for TypoIndex<'a> {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        let mut typo_index = Self::default();
        for name in names {
            for key in compute_keys(name) {
                let bucket = typo_index.0.entry(key).or_default();
                if bucket.len() < MAX_BUCKET_SIZE {
                    bucket.push(name);
                }
            }
        }
        typo_index
    }
}

fn compute_keys(name: &str) -> impl Iterator<Item = u64> {
    let letters = if name.len() <= MAX_NAME_BYTES { normalize_name(name) } else { String::new() };
    let deletions = letters
        .char_indices()
        .map(|(offset, character)| [&letters[..offset], &letters[offset + character.len_utf8()..]].concat());
    let keys: Vec<_> =
        std::iter::once(hash_name(&letters)).chain(deletions.map(|deletion| hash_name(&deletion))).collect();
    keys.into_iter()
}

/// Whether `a` and `b` differ only in case and separators, or by at most `max_edits` edits. Short names are
/// allowed fewer edits.
pub(super) fn is_misspelling(a: &str, b: &str, max_edits: usize) -> bool {
    if a == b || a.len().max(b.len()) > MAX_NAME_BYTES {
        return false;
    }
    let a = normalize_name(a);
    let b = normalize_name(b);
    let strip_affixes =
        |name: &str| name.trim_start_matches("un").replace(|character: char| character.is_ascii_digit(), "");
    let lengths = [a.chars().count(), b.chars().count()];
    // Short words are close to many others. `wave2` is not a typo for `wave1`, nor `unlocked` for `locked`.
    let tolerance = match lengths[0].max(lengths[1]) {
        0..5 => 0,
        5..8 => 1,
        _ => max_edits,
    };
    a == b
        || (lengths[0].abs_diff(lengths[1]) <= tolerance
            && strsim::osa_distance(&a, &b) <= tolerance
            && strip_affixes(&a) != strip_affixes(&b))
}

/// Like `is_misspelling` with one edit, but also for short words. Their first letters must match or be
/// transposed, which keeps `walk` apart from `talk`.
pub(super) fn is_typo(a: &str, b: &str) -> bool {
    if a == b || a.len().max(b.len()) > MAX_NAME_BYTES {
        return false;
    }
    let stem = |name: &str| {
        let name = name.replace(|character: char| character.is_ascii_digit(), "");
        name.rsplit_once(['_', ' ', '-'])
            .filter(|(_, last)| last.len() < 2)
            .map_or(name.clone(), |(stem, _)| stem.into())
    };
    let x = normalize_name(a);
    let y = normalize_name(b);
    let starts_with_transposition =
        || x.chars().take(2).eq(y.chars().take(2).collect::<Vec<_>>().into_iter().rev());
    let is_long = x.len().max(y.len()) >= 7;
    x == y
        || (x.len().min(y.len()) >= 3
            && x.len().abs_diff(y.len()) <= 4
            && strsim::osa_distance(&x, &y) == 1
            && (is_long || x.chars().next() == y.chars().next() || starts_with_transposition())
            // `wave2` is not a typo for `wave1`, nor `route_b` for `route_a`.
            && stem(a) != stem(b))
}

/// Whether two short words differ by one substitution, as `well` and `wall` do.
pub(super) fn may_be_distinct_words(a: &str, b: &str) -> bool {
    a.len() <= 5 && strsim::hamming(&normalize_name(a), &normalize_name(b)) == Ok(1)
}

fn normalize_name(name: &str) -> String {
    name.chars().filter(|character| !" _-:".contains(*character)).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_misspellings_but_not_different_words() {
        let typo_index: TypoIndex<'_> = ["alarm", "go home", "wave1", "sit", "locked"].into_iter().collect();
        for (name, expected) in [("alrm", "alarm"), ("alram", "alarm"), ("GoHome", "go home"), ("Sit", "sit")]
        {
            assert_eq!(typo_index.find(name), Some(expected));
        }
        for name in ["alarm", "wave2", "hit", "unlocked", "alert"] {
            assert_eq!(typo_index.find(name), None, "{name}");
        }
    }
}
