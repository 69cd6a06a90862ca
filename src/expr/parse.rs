//! Parses text into an [`Ast`] with evalexpr.

use evalexpr::{Node, Operator};

use super::ExprError;
use super::ast::{Ast, BinaryOp, UnaryOp, Word};
use super::check::{MAX_NESTING_DEPTH, check_tokens, make_depth_error};
use super::token::{Token, TokenKind, tokenize};

const MAX_CHARACTERS: usize = 4096;

pub(crate) fn parse(text: &str) -> Result<Ast, ExprError> {
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        let error = ExprError::limit("the expression is longer than 4,096 characters");
        return Err(error.help("move parts of it into a `<formula>`"));
    }
    let tokens = tokenize(text).collect::<Result<Vec<_>, _>>()?;
    // Most attributes are a plain number.
    if let [Token { kind: TokenKind::Value(value), .. }] = &tokens[..] {
        return Ok(value.clone());
    }
    check_tokens(&tokens)?;
    let tree = evalexpr::build_operator_tree(&rewrite_for_evalexpr(&tokens)?)
        .map_err(|_| make_unparsable_error())?;
    convert_node(&tree, &tokens, 0)
}

/// What closes an open parenthesis in the rewritten text.
#[derive(PartialEq)]
enum GroupKind {
    /// The `)` in the source.
    Bracket,
    /// The operand of `not` ends at the next `and` or `or`.
    Condition,
    /// The operand of `^` or of unary minus ends at the next operator other than `^`.
    Power,
}

/// Rewrites `tokens` as text that evalexpr parses correctly. Each value and function becomes `t` plus the
/// token's index, because evalexpr has other rules for names and numbers. It also binds `!` tighter than a
/// comparison and makes `^` left-associative, so their operands are parenthesized.
fn rewrite_for_evalexpr(tokens: &[Token<'_>]) -> Result<String, ExprError> {
    let mut rewritten = String::new();
    let mut open_groups = Vec::new();
    let mut follows_value = false;
    for (index, token) in tokens.iter().enumerate() {
        let is_closed = |group: &mut GroupKind| match token.kind {
            TokenKind::Close | TokenKind::Comma | TokenKind::Operator(BinaryOp::And | BinaryOp::Or) => {
                *group != GroupKind::Bracket
            }
            TokenKind::Operator(op) => follows_value && op != BinaryOp::Power && *group == GroupKind::Power,
            _ => false,
        };
        while open_groups.pop_if(is_closed).is_some() {
            rewritten.push(')');
        }
        if matches!(token.kind, TokenKind::Value(_) | TokenKind::Call) {
            rewritten += &format!("t{index}");
        }
        let (symbol, opened_group) = match token.kind {
            TokenKind::Value(_) => ("", None),
            TokenKind::Call | TokenKind::Open => ("(", Some(GroupKind::Bracket)),
            TokenKind::Not => ("!(", Some(GroupKind::Condition)),
            TokenKind::Operator(BinaryOp::Power) => ("^(", Some(GroupKind::Power)),
            TokenKind::Operator(BinaryOp::Subtract) if !follows_value => ("-(", Some(GroupKind::Power)),
            TokenKind::Operator(BinaryOp::Add) if !follows_value => ("", None),
            TokenKind::Operator(op) => (op.symbol(), None),
            TokenKind::Comma => (",", None),
            TokenKind::Close => {
                open_groups.pop();
                (")", None)
            }
        };
        rewritten += symbol;
        if let Some(group) = opened_group {
            open_groups.push(group);
        }
        // Each entry is a nesting level or a source parenthesis. The limit prevents a stack overflow in
        // evalexpr.
        if open_groups.len() > 2 * MAX_NESTING_DEPTH {
            return Err(make_depth_error());
        }
        follows_value = matches!(token.kind, TokenKind::Value(_) | TokenKind::Close);
    }
    Ok(rewritten + &")".repeat(open_groups.len()))
}

/// Converts `node` to an [`Ast`]. `depth` is the number of operators and calls above it.
fn convert_node(node: &Node, tokens: &[Token<'_>], depth: usize) -> Result<Ast, ExprError> {
    let get_token = |name: &str| {
        name[1..].parse().ok().and_then(|index: usize| tokens.get(index)).ok_or_else(make_unparsable_error)
    };
    let convert_operand = |node| convert_node(node, tokens, depth + 1).map(Box::new);
    Ok(match (node.operator(), node.children()) {
        (Operator::RootNode, [inner]) => convert_node(inner, tokens, depth)?,
        (Operator::VariableIdentifierRead { identifier }, []) => match &get_token(identifier)?.kind {
            TokenKind::Value(value) => value.clone(),
            _ => return Err(make_unparsable_error()),
        },
        _ if depth == MAX_NESTING_DEPTH => return Err(make_depth_error()),
        (Operator::FunctionIdentifier { identifier }, [brackets]) => {
            let arguments = match brackets.children() {
                [list] if *list.operator() == Operator::Tuple => list.children(),
                children => children,
            };
            let name = get_token(identifier)?;
            let arguments = arguments.iter().map(|argument| Ok(*convert_operand(argument)?));
            Ast::Call(Word::new(name.text, name.start), arguments.collect::<Result<_, _>>()?)
        }
        (Operator::Neg, [inner]) => match *convert_operand(inner)? {
            // Folded here, so that a `Scope` that requires a literal argument accepts a negative one.
            Ast::Number(number) => Ast::Number(0.0 - number),
            inner => Ast::Unary(UnaryOp::Negate, Box::new(inner)),
        },
        (Operator::Not, [inner]) => Ast::Unary(UnaryOp::Not, convert_operand(inner)?),
        (_, [left, right]) => match get_binary_op(node).ok_or_else(make_unparsable_error)? {
            BinaryOp::Compare(_) if matches!(get_binary_op(left), Some(BinaryOp::Compare(_))) => {
                let help = "join two comparisons with `and`: write `a < b and b < c`";
                return Err(ExprError::syntax("comparisons cannot be chained").help(help));
            }
            op => Ast::Binary(op, convert_operand(left)?, convert_operand(right)?),
        },
        _ => return Err(make_unparsable_error()),
    })
}

fn get_binary_op(node: &Node) -> Option<BinaryOp> {
    let symbol = node.operator().to_string();
    BinaryOp::SYMBOLS.iter().find(|(candidate, _)| *candidate == symbol).map(|(_, op)| *op)
}

fn make_unparsable_error() -> ExprError {
    ExprError::syntax("the expression cannot be read")
}
