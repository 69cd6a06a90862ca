//! Evaluates a condition while logging the values read and the clauses that failed, and formats those parts
//! as text.

use super::ast::BinaryOp;
use super::eval::{self, Env, EvalError, Evaluator};
use super::tree::{Arithmetic, Expr, Node, Repr, Text, Unary};

/// The source text of a clause, or of a value that an expression reads.
pub(crate) struct PartText<'a, A> {
    pub index: u32,
    pub text: String,
    pub is_clause: bool,
    pub atom: Option<&'a A>,
}

impl<A> Expr<A> {
    /// Like [`test_with_logging`](Self::test_with_logging), and appends to `failed` the part indexes of the
    /// clauses that made the result false: one for an `and`, and all for an `or`.
    pub fn test_traced(&self, env: &mut impl Env<A>, failed: &mut Vec<u32>) -> Result<bool, EvalError> {
        Evaluator::evaluate_with_logging(env, |evaluator| test_clause(evaluator, self, 0, failed))
    }

    /// Returns every part that a traced evaluation can log. `slot_name` maps a slot index to its variable
    /// name.
    pub fn describe_parts<'a>(&'a self, slot_name: &dyn Fn(u32) -> &'a str) -> Vec<PartText<'a, A>> {
        let mut parts = Vec::new();
        let mut stack = vec![(self, 0, true, true)];
        while let Some((expr, part, is_clause, is_boolean)) = stack.pop() {
            let node = expr.node();
            let is_junction = matches!(node, Some(Node::And(_) | Node::Or(_)));
            let atom = if let Some(Node::Atom(atom)) = node { Some(atom) } else { None };
            if (is_clause && !is_junction && expr.as_constant().is_none())
                || atom.is_some()
                || expr.as_slot().is_some()
            {
                parts.push(PartText {
                    index: part,
                    text: expr.format_with_precedence(slot_name).0,
                    is_clause: is_boolean && atom.is_some(),
                    atom,
                });
            }
            if let Some(Node::CompareText { sides, .. }) = node
                && let Some(side) = sides.iter().position(|side| matches!(side, Text::Atom(_)))
            {
                parts.push(PartText {
                    index: part + 1,
                    text: expr.get_label(side).into(),
                    is_clause: false,
                    atom,
                });
            }
            let operands = node.map_or(&[][..], Node::operands);
            let has_boolean_operands = is_junction || matches!(node, Some(Node::Not(_)));
            for (index, operand) in operands.iter().enumerate() {
                stack.push((
                    operand,
                    eval::get_operand_part(operands, part, index),
                    is_clause && is_junction,
                    has_boolean_operands,
                ));
            }
        }
        parts
    }

    /// Returns the source text, and the precedence of the outermost operator.
    fn format_with_precedence<'a>(&self, slot_name: &dyn Fn(u32) -> &'a str) -> (String, u8) {
        const MAX_PRECEDENCE: u8 = u8::MAX;
        let node = match &self.0 {
            Repr::Constant(value) => return (value.to_string(), MAX_PRECEDENCE),
            Repr::Slot(index) => return (slot_name(*index).into(), MAX_PRECEDENCE),
            Repr::Branch(branch) => &branch.node,
        };
        let format_operand = |index: usize, min_precedence: u8| {
            let (text, precedence) = node.operands()[index].format_with_precedence(slot_name);
            if precedence < min_precedence { format!("({text})") } else { text }
        };
        let format_infix = |symbol: &str, precedence| {
            let left = format_operand(0, precedence);
            let right = format_operand(1, precedence + 1);
            (format!("{left} {symbol} {right}"), precedence)
        };
        let format_call = |name: &str| {
            let arguments: Vec<_> =
                (0..node.operands().len()).map(|index| format_operand(index, 0)).collect();
            (format!("{name}({})", arguments.join(", ")), MAX_PRECEDENCE)
        };
        match node {
            Node::Atom(_) => (self.get_label(0).into(), MAX_PRECEDENCE),
            Node::Or(_) => format_infix("or", 1),
            Node::And(_) => format_infix("and", 2),
            Node::Not(_) => (format!("not {}", format_operand(0, MAX_PRECEDENCE)), 3),
            Node::Compare(comparison, _) => format_infix(BinaryOp::Compare(*comparison).symbol(), 4),
            Node::CompareText { equal, .. } => (
                format!("{} {} {}", self.get_label(0), if *equal { "==" } else { "!=" }, self.get_label(1)),
                4,
            ),
            Node::Arithmetic(Arithmetic::Add, _) => format_infix("+", 5),
            Node::Arithmetic(Arithmetic::Subtract, _) => format_infix("-", 5),
            Node::Arithmetic(Arithmetic::Multiply, _) => format_infix("*", 6),
            Node::Arithmetic(Arithmetic::Divide, _) => format_infix("/", 6),
            Node::Arithmetic(Arithmetic::Remainder, _) => format_infix("%", 6),
            Node::Unary(Unary::Negate, _) => (format!("-{}", format_operand(0, MAX_PRECEDENCE)), 7),
            Node::Arithmetic(Arithmetic::Power, _) => format_infix("^", 8),
            Node::Arithmetic(Arithmetic::Min, _) => format_call("min"),
            Node::Arithmetic(Arithmetic::Max, _) => format_call("max"),
            Node::Unary(Unary::Abs, _) => format_call("abs"),
            Node::Unary(Unary::Floor, _) => format_call("floor"),
            Node::Unary(Unary::Ceil, _) => format_call("ceil"),
            Node::Unary(Unary::Round, _) => format_call("round"),
            Node::Unary(Unary::Sqrt, _) => format_call("sqrt"),
            Node::If(_) => format_call("if"),
            Node::Lerp(_) => format_call("lerp"),
        }
    }
}

/// Evaluates `expr` as a condition. If it is false, appends the clauses that caused this to `failed`.
fn test_clause<A>(
    evaluator: &mut Evaluator<'_, impl Env<A>>,
    expr: &Expr<A>,
    part: u32,
    failed: &mut Vec<u32>,
) -> bool {
    let initial_failed_count = failed.len();
    let mut test_operand = |operands: &[Expr<A>; 2], index: usize| {
        test_clause(evaluator, &operands[index], eval::get_operand_part(operands, part, index), failed)
    };
    let is_true = match expr.node() {
        Some(Node::And(operands)) => test_operand(operands, 0) && test_operand(operands, 1),
        Some(Node::Or(operands)) => test_operand(operands, 0) || test_operand(operands, 1),
        _ => {
            failed.push(part);
            evaluator.test_inline(expr, part)
        }
    };
    if is_true {
        failed.truncate(initial_failed_count);
    }
    is_true
}
