//! The values that a condition read, as raw words in evaluation order. An update logs nothing else, because
//! replaying the expression over these words reconstructs the whole [`ConditionRow`].

use std::cell::Cell;

use crate::events::rows::ConditionRow;
use crate::events::wire::Words;
use crate::expr::Env;
use crate::syntax::add_to_hash;
use crate::table::{Atom, Expr, Name};

#[derive(Default)]
pub(crate) struct EvalLog {
    words: Vec<u64>,
    hash: u64,
}

impl EvalLog {
    #[inline]
    pub fn clear(&mut self) {
        self.words.clear();
        self.hash = 1;
    }

    /// Logs the bits of a number, or the key of a text.
    #[inline]
    pub fn add(&mut self, word: u64) {
        self.hash = add_to_hash(self.hash, word);
        self.words.push(word);
    }

    /// Logs a text operand: `None` if its value is unavailable, and `Some(None)` if it is missing.
    pub fn add_text(&mut self, text: &Option<Option<Name>>) {
        self.hash = self.hash.wrapping_add(text.is_some().into());
        text.put(&mut self.words);
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// A hash of the words.
    pub fn hash(&self) -> u64 {
        self.hash
    }
}

impl ConditionRow {
    /// Sets `self` to the result of `expr` on the `words` of an [`EvalLog`], reusing its allocations.
    pub fn replay(&mut self, expr: &Expr, words: &[u64]) {
        let Self { holds, failed, numbers, texts } = self;
        failed.clear();
        numbers.clear();
        texts.clear();
        *holds = expr
            .test_traced(&mut LogReplay { words: Cell::new(words), numbers, texts }, failed)
            .unwrap_or(false);
    }
}

struct LogReplay<'a> {
    words: Cell<&'a [u64]>,
    numbers: &'a mut Vec<(u32, f64)>,
    texts: &'a mut Vec<(u32, Option<Name>)>,
}

impl LogReplay<'_> {
    fn take_next<T: Words>(&self) -> T {
        let mut words = self.words.get();
        let next = T::take(&mut words);
        self.words.set(words);
        next
    }
}

impl Env<Atom> for LogReplay<'_> {
    const USES_PART_INDEXES: bool = true;

    fn get_slot(&self, _: u32) -> f64 {
        self.take_next()
    }

    fn eval_number(&mut self, _: &Atom) -> f64 {
        self.take_next()
    }

    fn eval_text(&mut self, _: &Atom) -> u64 {
        self.take_next()
    }

    fn log_value(&mut self, part: u32, value: f64) {
        self.numbers.push((part, value));
    }

    fn log_text(&mut self, part: u32, _: &Atom) {
        let text: Option<Option<Name>> = self.take_next();
        if let Some(text) = text {
            self.texts.push((part, text));
        }
    }
}
