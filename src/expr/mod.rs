//! Expressions: text is parsed to an [`Ast`], which is checked and lowered to an [`Expr`] that evaluates fast.

mod ast;
mod check;
mod error;
mod eval;
mod lower;
mod parse;
mod token;
mod traced_eval;
mod tree;

pub(crate) use ast::{Ast, BinaryOp};
pub(crate) use error::ExprError;
pub(crate) use eval::{Env, EvalError, Leaf};
pub(crate) use lower::{FUNCTIONS, Scope, Term, lower};
pub(crate) use parse::parse;
pub(crate) use token::{TokenKind, tokenize};
pub(crate) use traced_eval::PartText;
pub(crate) use tree::Expr;

#[cfg(test)]
mod tests;
