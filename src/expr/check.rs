//! The checks that evalexpr lacks: it accepts `hp 5`, `* 2 3` and `1, 2`, and its errors have no position.

use super::ExprError;
use super::ast::{Ast, BinaryOp};
use super::token::{Token, TokenKind};
use crate::syntax::CommaNumber;

pub(super) const MAX_NESTING_DEPTH: usize = 64;

/// Checks that values and operators alternate, that parentheses match, and that commas occur only in calls.
pub(super) fn check_tokens(tokens: &[Token<'_>]) -> Result<(), ExprError> {
    let mut brackets: Vec<&Token<'_>> = Vec::new();
    let mut previous: Option<&Token<'_>> = None;
    let ends_value = |token: &&Token<'_>| matches!(token.kind, TokenKind::Value(_) | TokenKind::Close);
    for (index, token) in tokens.iter().enumerate() {
        let follows = |kind: &TokenKind| previous.is_some_and(|previous| previous.kind == *kind);
        match (previous.filter(ends_value), &token.kind) {
            (Some(value), TokenKind::Value(_) | TokenKind::Call | TokenKind::Open | TokenKind::Not) => {
                return Err(make_missing_operator_error(value, token));
            }
            (Some(value), TokenKind::Comma)
                if brackets.last().is_none_or(|open| open.kind != TokenKind::Call) =>
            {
                return Err(make_stray_comma_error(value, token, &tokens[index..]));
            }
            (None, TokenKind::Close) if follows(&TokenKind::Call) => {}
            (None, TokenKind::Operator(BinaryOp::Subtract)) => {}
            (None, TokenKind::Operator(BinaryOp::Add)) if !follows(&token.kind) => {}
            (None, TokenKind::Operator(_) | TokenKind::Comma | TokenKind::Close) => {
                return Err(make_missing_value_error(previous, Some(token)));
            }
            _ => {}
        }
        match token.kind {
            TokenKind::Open | TokenKind::Call if brackets.len() == MAX_NESTING_DEPTH => {
                return Err(make_depth_error());
            }
            TokenKind::Open | TokenKind::Call => brackets.push(token),
            TokenKind::Close if brackets.pop().is_none() => {
                return Err(token.attach_to_error(
                    ExprError::syntax("a `)` closes nothing").help("remove it, or add its `(`"),
                ));
            }
            _ => {}
        }
        previous = Some(token);
    }
    if previous.filter(ends_value).is_none() {
        return Err(make_missing_value_error(previous, None));
    }
    brackets.pop().map_or(Ok(()), |open| Err(make_unclosed_error(open)))
}

pub(super) fn make_depth_error() -> ExprError {
    ExprError::limit(format!("the expression is more than {MAX_NESTING_DEPTH} levels deep"))
        .help("each operator in a row counts as a level; move parts into a `<formula>`")
}

fn make_unclosed_error(open: &Token<'_>) -> ExprError {
    open.attach_to_error(ExprError::syntax("a `(` is never closed").help("add the missing `)`"))
}

fn make_missing_value_error(previous: Option<&Token<'_>>, next: Option<&Token<'_>>) -> ExprError {
    let (side, token) = match (previous, next) {
        (Some(previous), _) if previous.kind != TokenKind::Call => ("after", previous),
        (_, Some(next)) => ("before", next),
        (Some(call), None) => return make_unclosed_error(call),
        (None, None) => {
            return ExprError::syntax("the expression is empty")
                .help("write a value, or remove the attribute");
        }
    };
    let help = match token.text {
        "%" if side == "after" => {
            "`%` gives a remainder; write a share as a fraction, such as `0.5` for 50%".to_owned()
        }
        _ => format!("write a number or a name {side} it, or remove it"),
    };
    token.attach_to_error(ExprError::syntax(format!("a value is missing {side} `{}`", token.text)).help(help))
}

fn make_missing_operator_error(previous: &Token<'_>, next: &Token<'_>) -> ExprError {
    let keyword = [previous, next].map(|token| (token.text, token.text.to_lowercase()));
    let keyword =
        keyword.iter().find(|(text, lower)| text != lower && matches!(&**lower, "and" | "or" | "not"));
    let help = match keyword {
        Some((_, lower)) => format!("write `{lower}` in small letters"),
        None if next.kind == TokenKind::Not => {
            format!("write `and {0}` or `or {0}`, or `!=` to compare", next.text)
        }
        None if next.text == "is" => "write `==` to compare".to_owned(),
        None => "put an operator such as `*`, `>` or `and` between them; numbers have no unit".to_owned(),
    };
    next.attach_to_error(
        ExprError::syntax(format!("nothing joins `{}` and `{}`", previous.text, next.text)).help(help),
    )
}

/// `remaining` starts at `comma`.
fn make_stray_comma_error(previous: &Token<'_>, comma: &Token<'_>, remaining: &[Token<'_>]) -> ExprError {
    let is_number = |token: &Token<'_>| matches!(token.kind, TokenKind::Value(Ast::Number(_)));
    let groups =
        remaining.chunks_exact(2).take_while(|pair| pair[0].kind == TokenKind::Comma && is_number(&pair[1]));
    let text: String = std::iter::once(previous).chain(groups.flatten()).map(|token| token.text).collect();
    let Some(number) = CommaNumber::parse(&text) else {
        let help = "a comma only separates the values in a call; join conditions with `and` or `or`";
        return comma.attach_to_error(ExprError::syntax("a `,` cannot stand here").help(help));
    };
    ExprError::syntax(format!("`{text}` is not a number"))
        .help(number.format_help())
        .with_text_at(previous.start, &text)
}
