//! Finds the symbol references and keywords in one attribute value.

use std::ops::Range;

use super::Kind;
use super::expressions::{FUNCTIONS, PLACES};
use super::names::{EVENT, NameRole, PLACE, SymbolKind, SymbolKinds, VALUE, VARIABLE};
use crate::expr::{self, Ast, TokenKind, tokenize};
use crate::syntax::Span;

/// One occurrence of a name. `Location` is a byte range of the attribute value, or a span of the file.
#[derive(Clone, Debug)]
pub(crate) struct Reference<Location = Span> {
    pub location: Location,
    pub name: String,
    pub usage: Usage,
    pub builtins: BuiltinSet,
    /// The name of the enclosing symbol, such as the meter of a level, if the name can be a member of one.
    pub container: Option<String>,
    pub form: ReferenceForm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Usage {
    Declares(SymbolKind),
    Defines(SymbolKind),
    Uses(SymbolKinds),
}

/// The set of built-in words that are also valid at a reference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BuiltinSet {
    None,
    Values,
    Places,
    Events,
    Locators,
    TextVariables,
    /// The keywords of the attribute.
    Keywords,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ReferenceForm {
    Plain,
    /// An unquoted identifier in an expression.
    Identifier,
    /// In an expression, where it needs quotes and has none.
    Unquoted,
    /// Text that an expression compares, which may or may not be meant as a name.
    Compared,
    /// The name of a function.
    Call,
    /// The name of an element or an attribute.
    Markup,
    /// A default value that is not in the file. Its span is the element's name.
    Implied,
}

impl Usage {
    pub fn symbol_kinds(&self) -> &[SymbolKind] {
        match self {
            Self::Defines(SymbolKind::Event) => EVENT,
            Self::Declares(symbol_kind) | Self::Defines(symbol_kind) => std::slice::from_ref(symbol_kind),
            Self::Uses(kinds) => kinds,
        }
    }

    /// Returns the kind of symbol that this declares or implicitly defines.
    pub fn defined_kind(self) -> Option<SymbolKind> {
        match self {
            Self::Declares(symbol_kind) | Self::Defines(symbol_kind) => Some(symbol_kind),
            Self::Uses(_) => None,
        }
    }
}

pub(crate) type ValueReference = Reference<Range<usize>>;

impl<Location> Reference<Location> {
    pub fn new(location: Location, name: &str, usage: Usage) -> Self {
        let words = match usage {
            Usage::Uses(VALUE) => BuiltinSet::Values,
            Usage::Uses(PLACE) => BuiltinSet::Places,
            Usage::Uses(EVENT) | Usage::Defines(SymbolKind::Event) => BuiltinSet::Events,
            _ => BuiltinSet::None,
        };
        Self {
            location,
            name: name.into(),
            usage,
            builtins: words,
            container: None,
            form: ReferenceForm::Plain,
        }
    }

    pub fn with_location<NewLocation>(self, location: NewLocation) -> Reference<NewLocation> {
        let Self { name, usage, builtins: words, container: whole, form, location: _ } = self;
        Reference { location, name, usage, builtins: words, container: whole, form }
    }
}

/// Creates a reference to the trimmed `piece`, which must be a slice of `text`.
fn make_reference(text: &str, piece: &str, usage: Usage) -> ValueReference {
    let piece = piece.trim();
    let start = piece.as_ptr() as usize - text.as_ptr() as usize;
    ValueReference::new(start..start + piece.len(), piece, usage)
}

/// Returns the references in `text`, an attribute value of `kind`. If the value is a perception type,
/// `subject` is its event.
pub(crate) fn find_references(
    text: &str,
    kind: Kind,
    role: Option<NameRole>,
    subject: Option<&str>,
) -> Vec<ValueReference> {
    let items =
        || text.splitn(if matches!(kind, Kind::Names | Kind::Keywords(_)) { usize::MAX } else { 1 }, ',');
    let reference_each_item = |usage: Usage| items().map(move |item| make_reference(text, item, usage));
    let mut references = match (kind, role) {
        (Kind::Expression, _) => scan_expression(text, VALUE),
        (Kind::Place, _) if text.contains('(') => scan_expression(text, PLACE),
        (Kind::Place, _) => reference_each_item(Usage::Uses(PLACE)).collect(),
        (Kind::Text | Kind::Flag | Kind::Name, None) | (Kind::Text, _) if text.contains('$') => {
            find_variables(text, text)
        }
        (Kind::Bool | Kind::Flag | Kind::Keyword(_) | Kind::Keywords(_), _) => {
            reference_each_item(Usage::Uses(&[]))
                .map(|reference| ValueReference { builtins: BuiltinSet::Keywords, ..reference })
                .collect()
        }
        (_, Some(NameRole::Declares(symbol_kind))) => {
            reference_each_item(Usage::Declares(symbol_kind)).collect()
        }
        (_, Some(NameRole::Defines(symbol_kind))) => {
            reference_each_item(Usage::Defines(symbol_kind)).collect()
        }
        (_, Some(NameRole::Uses(kinds))) => reference_each_item(Usage::Uses(kinds)).collect(),
        (_, Some(NameRole::TypeOf(_))) if subject != Some("time") => {
            reference_each_item(Usage::Uses(&[SymbolKind::Level, SymbolKind::Kind]))
                .map(|reference| ValueReference { container: subject.map(Into::into), ..reference })
                .collect()
        }
        (_, Some(NameRole::Pairs(key_kinds, value_kinds))) => {
            items().flat_map(|item| parse_pair(text, item, key_kinds, value_kinds)).collect()
        }
        (_, Some(NameRole::Locator)) => vec![parse_locator(text)],
        _ => Vec::new(),
    };
    references.retain(|reference| !reference.name.is_empty());
    references
}

fn parse_pair(
    text: &str,
    item: &str,
    key_kinds: SymbolKinds,
    value_kinds: SymbolKinds,
) -> impl Iterator<Item = ValueReference> {
    let (key, value) = item.split_once('=').map_or((item, None), |(key, value)| (key, Some(value)));
    let value = value.map(|value| ValueReference {
        container: Some(key.trim().into()),
        ..make_reference(text, value, Usage::Uses(value_kinds))
    });
    [make_reference(text, key, Usage::Uses(key_kinds))].into_iter().chain(value)
}

fn parse_locator(text: &str) -> ValueReference {
    let mut fields = text.trim().split(':');
    match (fields.next(), fields.next()) {
        (Some("interest"), Some(map)) => make_reference(text, map, Usage::Uses(&[SymbolKind::Interest])),
        (Some("place"), Some(place)) => make_reference(text, place, Usage::Uses(&[SymbolKind::Place])),
        _ => ValueReference {
            builtins: BuiltinSet::Locators,
            ..make_reference(text, text, Usage::Uses(&[SymbolKind::Kind]))
        },
    }
}

/// Returns the `$variables` in `slice`, which must be a slice of `text`.
fn find_variables(text: &str, slice: &str) -> Vec<ValueReference> {
    let find_end = |rest: &'_ str, ends: &[char]| rest.find(ends).unwrap_or(rest.len());
    let parse_variable = |offset: usize| {
        let rest = &slice[offset..];
        if let Some(name) = rest.strip_prefix("${") {
            make_reference(text, &name[..find_end(name, &['}', '$', ' '])], Usage::Uses(VARIABLE))
        } else if let Some(name) = rest.strip_prefix("$LOCATION[") {
            make_reference(text, &name[..find_end(name, &['.', ']', '$'])], Usage::Uses(&[SymbolKind::Place]))
        } else {
            let after = rest[1..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            ValueReference {
                builtins: BuiltinSet::TextVariables,
                ..make_reference(text, &rest[..rest.len() - after.len()], Usage::Uses(&[]))
            }
        }
    };
    slice.match_indices('$').map(|(offset, _)| parse_variable(offset)).collect()
}

/// An open parenthesis in an expression.
struct Frame<'a> {
    /// The parameter names in the function's signature.
    parameters: Vec<&'static str>,
    argument_index: usize,
    /// The last identifier inside the parenthesis so far.
    last_word: Option<&'a str>,
}

/// The signature and help of each function.
pub(crate) fn list_functions() -> impl Iterator<Item = (&'static str, &'static str)> {
    expr::FUNCTIONS.iter().map(|&(_, signature, help)| (signature, help)).chain(FUNCTIONS.iter().copied())
}

/// Returns the references in the expression `text`, which may be incomplete. `expected_kinds` applies to
/// names that are not function arguments.
fn scan_expression(text: &str, expected_kinds: SymbolKinds) -> Vec<ValueReference> {
    let mut references = Vec::new();
    let mut frames: Vec<Frame<'_>> = Vec::new();
    for token in tokenize(text) {
        // The last parameter also applies to any further arguments.
        let parameter = frames
            .last()
            .and_then(|frame| frame.parameters.get(frame.argument_index).or(frame.parameters.last()));
        let kinds = parameter.map_or(expected_kinds, |word| SymbolKind::from_parameter(word));
        let identifier_form = if parameter.is_some_and(|word| word.starts_with('\'')) {
            ReferenceForm::Unquoted
        } else {
            ReferenceForm::Identifier
        };
        let (word, form) = match &token {
            Ok(token) => match &token.kind {
                TokenKind::Value(Ast::Name(name)) if name.contains('[') => {
                    references.extend(find_variables(text, token.text));
                    continue;
                }
                TokenKind::Value(Ast::Name(_)) => (token.text, identifier_form),
                TokenKind::Value(Ast::Text(word)) if kinds != VALUE => {
                    (&text[word.range()], ReferenceForm::Plain)
                }
                TokenKind::Value(Ast::Text(word)) => {
                    references.push(ValueReference {
                        form: ReferenceForm::Compared,
                        ..make_reference(text, &text[word.range()], Usage::Uses(&[]))
                    });
                    continue;
                }
                TokenKind::Call | TokenKind::Open => {
                    let signatures =
                        list_functions().map(|function| function.0).chain(PLACES.iter().map(|place| place.0));
                    let parameter_lists = signatures.filter_map(|signature| {
                        signature.strip_prefix(token.text)?.strip_prefix('(')?.strip_suffix(')')
                    });
                    let parameters = parameter_lists
                        .flat_map(|list| list.split(", "))
                        .filter(|parameter| parameter.contains(char::is_alphabetic));
                    frames.push(Frame {
                        parameters: parameters.collect(),
                        argument_index: 0,
                        last_word: None,
                    });
                    if token.kind == TokenKind::Call {
                        references.push(ValueReference {
                            form: ReferenceForm::Call,
                            usage: Usage::Uses(&[]),
                            ..make_reference(text, token.text, Usage::Uses(kinds))
                        });
                    }
                    continue;
                }
                TokenKind::Comma => {
                    if let Some(frame) = frames.last_mut() {
                        frame.argument_index += 1;
                    }
                    continue;
                }
                TokenKind::Close => {
                    frames.pop();
                    continue;
                }
                _ => continue,
            },
            // A string literal without a closing quote.
            Err(error) => match error.range().and_then(|range| text[range].strip_prefix(['\'', '"'])) {
                Some(rest) if kinds != VALUE => {
                    (rest.split([')', ',']).next().unwrap_or(rest), ReferenceForm::Plain)
                }
                _ => continue,
            },
        };
        let previous_word = frames.last_mut().and_then(|frame| frame.last_word.replace(word));
        let whole = previous_word.filter(|_| kinds == [SymbolKind::Level]).map(Into::into);
        references.push(ValueReference {
            form,
            container: whole,
            ..make_reference(text, word, Usage::Uses(kinds))
        });
    }
    references
}
