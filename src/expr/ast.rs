//! The syntax tree of an expression, before name resolution.

use std::fmt;
use std::ops::{Deref, Range};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ast {
    /// `true` and `false` are 1 and 0.
    Number(f64),
    Text(Word),
    Name(Word),
    Call(Word, Vec<Ast>),
    Unary(UnaryOp, Box<Ast>),
    Binary(BinaryOp, Box<Ast>, Box<Ast>),
}

impl Ast {
    /// Returns text that is identical for equal trees. Saves store hashes of it, so the format must never
    /// change.
    pub fn to_canonical_string(&self) -> String {
        match self {
            Self::Number(number) => (number + 0.0).to_string(),
            Self::Text(text) => format!("'{}:{text}", text.len()),
            Self::Name(name) => name.to_string(),
            Self::Call(name, args) => {
                format!(
                    "{name}({})",
                    args.iter().map(Self::to_canonical_string).collect::<Vec<_>>().join(",")
                )
            }
            Self::Unary(UnaryOp::Negate, a) => format!("(-{})", a.to_canonical_string()),
            Self::Unary(UnaryOp::Not, a) => format!("(!{})", a.to_canonical_string()),
            Self::Binary(op, a, b) => {
                format!("({}{}{})", a.to_canonical_string(), op.symbol(), b.to_canonical_string())
            }
        }
    }

    /// Formats a name, a string literal or a call in source syntax.
    pub(super) fn format_source(&self) -> String {
        match self {
            Self::Text(text) => format!("'{text}'"),
            Self::Call(name, args) => {
                format!("{name}({})", args.iter().map(Self::format_source).collect::<Vec<_>>().join(", "))
            }
            _ => self.to_canonical_string(),
        }
    }

    /// Returns the first word equal to `text`. A call's arguments are searched before its name.
    pub(super) fn find_word(&self, text: &str) -> Option<&Word> {
        match self {
            Self::Number(_) => None,
            Self::Text(word) | Self::Name(word) => (word == text).then_some(word),
            Self::Call(name, args) => {
                args.iter().find_map(|arg| arg.find_word(text)).or((name == text).then_some(name))
            }
            Self::Unary(_, a) => a.find_word(text),
            Self::Binary(_, a, b) => a.find_word(text).or_else(|| b.find_word(text)),
        }
    }
}

/// An identifier, or the content of a string literal. Equality compares `text` and ignores `start`.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    text: String,
    start: usize,
}

impl Word {
    pub(super) fn new(text: &str, start: usize) -> Self {
        Self { text: text.to_owned(), start }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The byte range in the expression.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// Creates a word at offset 0.
impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self::new(text, 0)
    }
}

impl Deref for Word {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl<T: AsRef<str> + ?Sized> PartialEq<T> for Word {
    fn eq(&self, other: &T) -> bool {
        self.text == other.as_ref()
    }
}

impl PartialEq<Word> for str {
    fn eq(&self, other: &Word) -> bool {
        self == other.text
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Compare(Comparison),
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl BinaryOp {
    /// Every operator with its symbol. Each symbol precedes its own prefixes, so the first match is the
    /// longest.
    pub(super) const SYMBOLS: [(&str, Self); 14] = [
        ("+", Self::Add),
        ("-", Self::Subtract),
        ("*", Self::Multiply),
        ("/", Self::Divide),
        ("%", Self::Remainder),
        ("^", Self::Power),
        ("==", Self::Compare(Comparison::Equal)),
        ("!=", Self::Compare(Comparison::NotEqual)),
        ("<=", Self::Compare(Comparison::LessOrEqual)),
        ("<", Self::Compare(Comparison::Less)),
        (">=", Self::Compare(Comparison::GreaterOrEqual)),
        (">", Self::Compare(Comparison::Greater)),
        ("&&", Self::And),
        ("||", Self::Or),
    ];

    pub(super) fn symbol(self) -> &'static str {
        Self::SYMBOLS.iter().find(|(_, op)| *op == self).map_or("", |(symbol, _)| symbol)
    }
}
