//! Splits an expression into tokens.

use super::ExprError;
use super::ast::{Ast, BinaryOp, Word};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// The byte offset in the expression.
    pub start: usize,
}

impl Token<'_> {
    pub fn attach_to_error(&self, error: ExprError) -> ExprError {
        error.with_text_at(self.start, self.text)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TokenKind {
    /// A number, a text or a name.
    Value(Ast),
    /// A name and the `(` after it. The token's text is the name.
    Call,
    Operator(BinaryOp),
    Not,
    Open,
    Close,
    Comma,
}

/// Operators from other languages and from typography, each with the supported equivalent.
const OPERATOR_REPLACEMENTS: [(&str, &str); 19] = [
    ("===", "=="),
    ("!==", "!="),
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("~=", "!="),
    ("**", "^"),
    ("=", "=="),
    ("&", "and"),
    ("|", "or"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("·", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("–", "-"),
    ("—", "-"),
];

/// Operators without an equivalent, each with its help text.
const UNSUPPORTED_OPERATORS: [(&str, &str); 7] = [
    ("//", "write `/` to divide, or `floor(a / b)` to round down as well"),
    ("/*", "notes go in `<!-- comments -->`"),
    ("++", ASSIGNMENT_HELP),
    ("+=", ASSIGNMENT_HELP),
    ("-=", ASSIGNMENT_HELP),
    ("*=", ASSIGNMENT_HELP),
    ("/=", ASSIGNMENT_HELP),
];

const ASSIGNMENT_HELP: &str = "an expression changes nothing; write the new value, such as `count + 1`";

/// Yields the tokens of `source`, and an error for each invalid part.
pub(crate) fn tokenize(source: &str) -> impl Iterator<Item = Result<Token<'_>, ExprError>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = source[end..].trim_start();
        let start = source.len() - rest.len();
        let first = rest.chars().next()?;
        let scanned = match first {
            '0'..='9' => scan_number(rest),
            '.' if rest[1..].starts_with(|c: char| c.is_ascii_digit()) => scan_number(rest),
            '"' | '\'' => scan_string(rest, first, start),
            _ if first == '$' || is_name_char(first) => scan_word(rest, start),
            _ => scan_operator(rest, first),
        };
        Some(match scanned {
            Ok((kind, length)) => {
                end = start + length;
                let arguments = source[end..].trim_start().strip_prefix('(');
                let kind = match (kind, arguments) {
                    (TokenKind::Value(Ast::Name(_)), Some(arguments)) => {
                        end = source.len() - arguments.len();
                        TokenKind::Call
                    }
                    (kind, _) => kind,
                };
                Ok(Token { kind, text: &rest[..length], start })
            }
            Err(error) => {
                end = start + error.offending_text.as_ref().map_or(rest.len(), String::len);
                Err(error.with_text_at(start, &source[start..end]))
            }
        })
    })
}

/// Letters and digits, and the marks and joiners that many scripts need besides.
fn is_name_char(c: char) -> bool {
    c.is_alphanumeric()
        || matches!(c, '_' | '\u{300}'..='\u{1dff}' | '\u{200c}' | '\u{200d}' | '\u{3099}' | '\u{309a}')
}

/// Returns the length in bytes of the name at the start of `text`. `:` and `.` are allowed between name
/// characters.
fn measure_name(text: &str) -> usize {
    let is_separator =
        |offset: usize, c: char| matches!(c, ':' | '.') && text[offset + 1..].starts_with(is_name_char);
    text.char_indices()
        .find(|&(offset, c)| !is_name_char(c) && !is_separator(offset, c))
        .map_or(text.len(), |(offset, _)| offset)
}

fn scan_number(rest: &str) -> Result<(TokenKind, usize), ExprError> {
    let skip_digits =
        |offset: usize| rest.len() - rest[offset..].trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let mut end = skip_digits(0);
    if rest[end..].starts_with('.') {
        end = skip_digits(end + 1);
    }
    match rest.as_bytes()[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => end = skip_digits(end + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => end = skip_digits(end + 2),
        _ => {}
    }
    let digits = &rest[..end];
    let suffix = &rest[end..end + measure_name(&rest[end..])];
    if !suffix.is_empty() {
        let help = match suffix.chars().next() {
            Some(':') => "write a time as one number, such as `6.5` for half past six".to_owned(),
            Some('.') => match rest[..end + suffix.len()].split_once("..") {
                Some((from, to)) => format!("for a number between the two, write `random({from}, {to})`"),
                None => "a number has one decimal point at most".to_owned(),
            },
            _ if suffix.contains(|c: char| c.is_ascii_digit()) => {
                "write plain digits, such as `1500`".to_owned()
            }
            _ => format!("numbers have no unit: write `{digits}`, or `{digits} * {suffix}` to multiply"),
        };
        let word = format!("{digits}{suffix}");
        return Err(ExprError::syntax(format!("`{word}` is not a number")).help(help).with_text(word));
    }
    match digits.parse::<f64>() {
        Ok(value) if value.is_finite() => Ok((TokenKind::Value(Ast::Number(value)), end)),
        _ => Err(ExprError::syntax(format!("`{digits}` is too large a number")).with_text(digits)),
    }
}

fn scan_string(rest: &str, quote: char, start: usize) -> Result<(TokenKind, usize), ExprError> {
    let Some((text, _)) = rest[1..].split_once(quote) else {
        return Err(ExprError::syntax("this text has no closing quote")
            .help(format!("end it with `{quote}`"))
            .with_text(rest));
    };
    Ok((TokenKind::Value(Ast::Text(Word::new(text, start + 1))), text.len() + 2))
}

fn scan_word(rest: &str, start: usize) -> Result<(TokenKind, usize), ExprError> {
    let sigil_length = usize::from(rest.starts_with('$'));
    let mut end = sigil_length + measure_name(&rest[sigil_length..]);
    if end == sigil_length {
        return Err(ExprError::syntax("`$` is not followed by a name")
            .help("write it like `$name`")
            .with_text("$"));
    }
    if sigil_length == 1 && rest[end..].starts_with('[') {
        let make_unclosed_error =
            || ExprError::syntax("`[` is never closed").help("add `]`").with_text(&rest[..=end]);
        end = rest.find(']').ok_or_else(make_unclosed_error)? + 1;
    }
    let kind = match &rest[..end] {
        "and" => TokenKind::Operator(BinaryOp::And),
        "or" => TokenKind::Operator(BinaryOp::Or),
        "not" => TokenKind::Not,
        "true" => TokenKind::Value(Ast::Number(1.0)),
        "false" => TokenKind::Value(Ast::Number(0.0)),
        name => TokenKind::Value(Ast::Name(Word::new(name, start))),
    };
    Ok((kind, end))
}

fn scan_operator(rest: &str, first: char) -> Result<(TokenKind, usize), ExprError> {
    let make_error = |candidate: &str, help: &str| {
        ExprError::syntax(format!("`{candidate}` has no meaning in an expression"))
            .help(help)
            .with_text(candidate)
    };
    if let Some((candidate, help)) =
        UNSUPPORTED_OPERATORS.iter().find(|(candidate, _)| rest.starts_with(candidate))
    {
        return Err(make_error(candidate, help));
    }
    let operator = BinaryOp::SYMBOLS.iter().find(|(symbol, _)| rest.starts_with(symbol));
    let is_longest_match =
        |candidate: &str| operator.is_none_or(|(symbol, _)| candidate.len() > symbol.len());
    if let Some((candidate, replacement)) = OPERATOR_REPLACEMENTS
        .iter()
        .find(|(candidate, _)| rest.starts_with(candidate) && is_longest_match(candidate))
    {
        let error = make_error(candidate, &format!("write `{replacement}`"));
        // A keyword such as `and` is a safe replacement only if a space follows.
        let is_safe_replacement =
            !replacement.starts_with(is_name_char) || rest[candidate.len()..].starts_with(' ');
        return Err(if is_safe_replacement { error.replace_with(replacement) } else { error });
    }
    if let Some((symbol, op)) = operator {
        return Ok((TokenKind::Operator(*op), symbol.len()));
    }
    let help = match first {
        '!' => return Ok((TokenKind::Not, 1)),
        '(' => return Ok((TokenKind::Open, 1)),
        ')' => return Ok((TokenKind::Close, 1)),
        ',' => return Ok((TokenKind::Comma, 1)),
        '?' => "to choose between values, write `if(condition, a, b)`",
        '[' | ']' | '{' | '}' => "group with round brackets",
        '“' | '”' | '‘' | '’' | '`' => "put text in straight quotes, like `'this'`",
        '°' => "numbers have no unit; angles are in degrees already",
        _ => "the operators are + - * / % ^ == != < <= > >= and, or, not",
    };
    Err(make_error(&rest[..first.len_utf8()], help))
}
