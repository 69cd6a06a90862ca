//! Evaluates expressions.
//!
//! NaN represents a missing value. It propagates through arithmetic, and is false as a condition and in every
//! comparison. An arithmetic fault is a separate flag, so it is never confused with a missing value.

use std::fmt;

use super::ast::Comparison;
use super::tree::{Arithmetic, Expr, Node, Repr, Text, Unary};

/// Supplies the values of an expression's slots and atoms.
pub(crate) trait Env<A> {
    fn get_slot(&self, index: u32) -> f64;
    /// NaN if the value is missing.
    fn eval_number(&mut self, atom: &A) -> f64;
    /// The text's key, or 0 if it is missing.
    fn eval_text(&mut self, atom: &A) -> u64;

    /// Whether the `log_*` methods receive indexes from [`get_operand_part`] in `part`. If false, `part` is
    /// meaningless.
    const USES_PART_INDEXES: bool = false;

    /// Called in a logged evaluation after a slot or an atom is read.
    fn log_value(&mut self, _part: u32, _value: f64) {}

    /// Called in a logged evaluation before a text comparison, with the first atom of its two sides.
    fn log_text(&mut self, _part: u32, _atom: &A) {}

    /// Called in a logged evaluation after a text atom is read.
    fn log_key(&mut self, _key: u64) {}
}

/// Returns the part index of `operands[position]`, where `node` is the part index of their parent. Indexes
/// follow source order. Each node has two: one for itself, and one for the text that it reads if it compares
/// texts.
#[inline(always)]
pub(super) fn get_operand_part<A>(operands: &[Expr<A>], node: u32, position: usize) -> u32 {
    node + 2 + 2 * operands[..position].iter().map(Expr::size).sum::<usize>() as u32
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EvalError {
    Missing,
    NotFinite,
}

impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "a value that the expression needs is missing",
            Self::NotFinite => "the expression does not give a finite number",
        })
    }
}

impl<A> Expr<A> {
    /// The value, which is always finite.
    #[inline]
    pub fn eval<E: Env<A>>(&self, env: &mut E) -> Result<f64, EvalError> {
        match Evaluator::evaluate_checked(env, |evaluator| evaluator.eval_value(self, 0))? {
            value if value.is_finite() => Ok(value),
            value if value.is_nan() => Err(EvalError::Missing),
            _ => Err(EvalError::NotFinite),
        }
    }

    /// Whether the value is neither zero nor missing.
    #[inline]
    pub fn test<E: Env<A>>(&self, env: &mut E) -> Result<bool, EvalError> {
        Evaluator::evaluate_checked(env, |evaluator| evaluator.test_inline(self, 0))
    }

    /// Like [`test`](Self::test), and calls the `log_*` methods of `env` for each value read.
    #[inline]
    pub fn test_with_logging<E: Env<A>>(&self, env: &mut E) -> Result<bool, EvalError> {
        Evaluator::evaluate_with_logging(env, |evaluator| evaluator.test_logic(self, 0))
    }
}

/// A query about a leaf, for [`Expr::eval_partial`].
pub(crate) enum Leaf<'a, A> {
    Slot(u32),
    Atom(&'a A),
    /// The lower bound of the atom's value.
    LowerBound(&'a A),
    UpperBound(&'a A),
    /// Whether the atom's text is the one with this key.
    TextEquals(&'a A, u64),
}

impl<A> Expr<A> {
    /// Returns the value if the leaves for which `known` returns `Some` determine it, whatever the other
    /// leaves are.
    pub fn eval_partial(&self, known: &impl Fn(Leaf<'_, A>) -> Option<f64>) -> Option<f64> {
        let node = match &self.0 {
            Repr::Constant(value) => return Some(*value),
            Repr::Slot(index) => return known(Leaf::Slot(*index)),
            Repr::Branch(branch) => &branch.node,
        };
        let eval_known = |expr: &Self| expr.eval_partial(known);
        let eval_junction = |short_circuit_value: bool, operands: &[Self; 2]| {
            let a = eval_known(&operands[0]).map(is_true);
            let b = eval_known(&operands[1]).map(is_true);
            if a == Some(short_circuit_value) || b == Some(short_circuit_value) {
                Some(short_circuit_value.into())
            } else {
                a.and(b).map(f64::from)
            }
        };
        let result = match node {
            Node::Atom(atom) => known(Leaf::Atom(atom))?,
            Node::Unary(op, a) => op.apply(eval_known(a)?),
            Node::Arithmetic(op, [a, b]) => op.apply(eval_known(a)?, eval_known(b)?),
            Node::Compare(op, [a, b]) => {
                op.compare_bounds(a.get_bounds(known)?, b.get_bounds(known)?)?.into()
            }
            Node::CompareText {
                equal,
                sides: [Text::Atom(atom), Text::Key(key)] | [Text::Key(key), Text::Atom(atom)],
            } => (is_true(known(Leaf::TextEquals(atom, *key))?) == *equal).into(),
            Node::Not(a) => (!is_true(eval_known(a)?)).into(),
            Node::And(operands) => eval_junction(false, operands)?,
            Node::Or(operands) => eval_junction(true, operands)?,
            Node::If([condition, then_branch, else_branch]) => {
                eval_known(if is_true(eval_known(condition)?) { then_branch } else { else_branch })?
            }
            Node::CompareText { .. } | Node::Lerp(_) => return None,
        };
        Some(result).filter(|result| result.is_finite())
    }

    /// Returns the lower and upper bound of the value.
    fn get_bounds(&self, known: &impl Fn(Leaf<'_, A>) -> Option<f64>) -> Option<[f64; 2]> {
        match (self.eval_partial(known), &self.0) {
            (Some(value), _) => Some([value; 2]),
            (None, Repr::Branch(branch)) if let Node::Atom(atom) = &branch.node => {
                Some([known(Leaf::LowerBound(atom))?, known(Leaf::UpperBound(atom))?])
            }
            (None, _) => None,
        }
    }
}

impl<A> Node<A> {
    /// The value, if the node reads nothing but constants.
    pub(super) fn fold(&self) -> Option<Result<f64, EvalError>> {
        let is_constant = self.atoms().next().is_none()
            && self.operands().iter().all(|operand| operand.as_constant().is_some());
        is_constant
            .then(|| Evaluator::evaluate_checked(&mut EmptyEnv, |evaluator| evaluator.eval_node(self, 0)))
    }
}

/// An environment in which every value is missing.
struct EmptyEnv;

impl<A> Env<A> for EmptyEnv {
    fn get_slot(&self, _: u32) -> f64 {
        f64::NAN
    }

    fn eval_number(&mut self, _: &A) -> f64 {
        f64::NAN
    }

    fn eval_text(&mut self, _: &A) -> u64 {
        0
    }
}

pub(super) fn is_true(value: f64) -> bool {
    value.abs() > 0.0
}

pub(super) struct Evaluator<'a, E> {
    pub env: &'a mut E,
    has_fault: bool,
    is_logging: bool,
}

impl<'a, E> Evaluator<'a, E> {
    #[inline(always)]
    fn evaluate_checked<T>(env: &'a mut E, evaluate: impl FnOnce(&mut Self) -> T) -> Result<T, EvalError> {
        let mut evaluator = Self { env, has_fault: false, is_logging: false };
        let result = evaluate(&mut evaluator);
        if evaluator.has_fault { Err(EvalError::NotFinite) } else { Ok(result) }
    }

    #[inline(always)]
    pub fn evaluate_with_logging<T>(
        env: &'a mut E,
        evaluate: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, EvalError> {
        Self::evaluate_checked(env, |evaluator| {
            evaluator.is_logging = true;
            evaluate(evaluator)
        })
    }

    #[inline(always)]
    fn log_read<A>(&mut self, part: u32, value: f64) -> f64
    where
        E: Env<A>,
    {
        if self.is_logging {
            self.env.log_value(part, value);
        }
        value
    }

    #[inline(always)]
    fn get_part<A>(operands: &[Expr<A>], node: u32, position: usize) -> u32
    where
        E: Env<A>,
    {
        if E::USES_PART_INDEXES { get_operand_part(operands, node, position) } else { 0 }
    }

    #[inline(always)]
    fn eval_operand<A>(&mut self, operands: &[Expr<A>], node: u32, position: usize) -> f64
    where
        E: Env<A>,
    {
        self.eval_value(&operands[position], Self::get_part(operands, node, position))
    }

    #[inline(always)]
    fn eval_atom<A>(&mut self, atom: &A, part: u32) -> f64
    where
        E: Env<A>,
    {
        let value = self.env.eval_number(atom);
        self.log_read(part, value)
    }

    #[inline(always)]
    fn eval_value<A>(&mut self, expr: &Expr<A>, part: u32) -> f64
    where
        E: Env<A>,
    {
        match &expr.0 {
            Repr::Constant(value) => *value,
            Repr::Slot(index) => self.log_read(part, self.env.get_slot(*index)),
            Repr::Branch(branch) => match &branch.node {
                Node::Atom(atom) => self.eval_atom(atom, part),
                Node::Arithmetic(op, operands) => self.eval_arithmetic(*op, operands, part),
                node => self.eval_node(node, part),
            },
        }
    }

    #[inline(always)]
    fn eval_comparison<A>(&mut self, op: Comparison, operands: &[Expr<A>; 2], part: u32) -> bool
    where
        E: Env<A>,
    {
        op.apply(self.eval_operand(operands, part, 0), self.eval_operand(operands, part, 1))
    }

    /// Evaluates a condition. Comparisons and atoms are inlined; other nodes cost a call.
    #[inline(always)]
    pub fn test_inline<A>(&mut self, expr: &Expr<A>, part: u32) -> bool
    where
        E: Env<A>,
    {
        match expr.node() {
            Some(Node::Compare(op, operands)) => self.eval_comparison(*op, operands, part),
            Some(Node::Atom(atom)) => is_true(self.eval_atom(atom, part)),
            _ => self.test_logic(expr, part),
        }
    }

    /// Evaluates a condition without converting booleans to `f64`. `not` and the last operand of `and` and
    /// `or` loop instead of recursing.
    #[inline(never)]
    fn test_logic<A>(&mut self, mut expr: &Expr<A>, mut part: u32) -> bool
    where
        E: Env<A>,
    {
        let mut is_negated = false;
        loop {
            let (short_circuit_value, operands) = match expr.node() {
                Some(Node::And(operands)) => (false, operands),
                Some(Node::Or(operands)) => (true, operands),
                Some(Node::Not(operand)) => {
                    expr = operand;
                    part += 2;
                    is_negated = !is_negated;
                    continue;
                }
                Some(Node::Compare(op, operands)) => {
                    return self.eval_comparison(*op, operands, part) != is_negated;
                }
                _ => return is_true(self.eval_value(expr, part)) != is_negated,
            };
            if self.test_inline(&operands[0], part + 2) == short_circuit_value {
                return short_circuit_value != is_negated;
            }
            expr = &operands[1];
            part = Self::get_part(operands, part, 1);
        }
    }

    #[inline(never)]
    fn eval_arithmetic<A>(&mut self, op: Arithmetic, operands: &[Expr<A>; 2], part: u32) -> f64
    where
        E: Env<A>,
    {
        let a = self.eval_operand(operands, part, 0);
        let b = self.eval_operand(operands, part, 1);
        self.check_finite(op.apply(a, b), [a, b])
    }

    #[inline(never)]
    fn eval_node<A>(&mut self, node: &Node<A>, part: u32) -> f64
    where
        E: Env<A>,
    {
        match node {
            Node::Atom(atom) => self.eval_atom(atom, part),
            Node::Unary(op, a) => {
                let a = self.eval_value(a, part + 2);
                self.check_finite(op.apply(a), [a])
            }
            Node::Arithmetic(op, operands) => self.eval_arithmetic(*op, operands, part),
            Node::CompareText { equal, sides: [a, b] } => {
                if self.is_logging
                    && let Some(atom) = node.atoms().next()
                {
                    self.env.log_text(part + 1, atom);
                }
                self.eval_text(a).zip(self.eval_text(b)).is_some_and(|(a, b)| (a == b) == *equal).into()
            }
            Node::Compare(op, operands) => self.eval_comparison(*op, operands, part).into(),
            Node::Not(operand) => (!self.test_logic(operand, part + 2)).into(),
            Node::And(operands) => (self.test_logic(&operands[0], part + 2)
                && self.test_logic(&operands[1], Self::get_part(operands, part, 1)))
            .into(),
            Node::Or(operands) => (self.test_logic(&operands[0], part + 2)
                || self.test_logic(&operands[1], Self::get_part(operands, part, 1)))
            .into(),
            Node::If(operands) => {
                let branch_index = if self.test_logic(&operands[0], part + 2) { 1 } else { 2 };
                self.eval_operand(operands, part, branch_index)
            }
            Node::Lerp(operands) => {
                let [a, b, t] = [0, 1, 2].map(|index| self.eval_operand(operands, part, index));
                // The sum alone can miss `b` by a rounding error.
                let is_at_end = t == 1.0 && !a.is_nan();
                self.check_finite(if is_at_end { b } else { a + (b - a) * t }, [a, b, t])
            }
        }
    }

    fn eval_text<A>(&mut self, text: &Text<A>) -> Option<u64>
    where
        E: Env<A>,
    {
        match text {
            Text::Key(key) => Some(*key),
            Text::Atom(atom) => {
                let key = self.env.eval_text(atom);
                if self.is_logging {
                    self.env.log_key(key);
                }
                Some(key).filter(|&key| key != 0)
            }
        }
    }

    #[inline(always)]
    fn check_finite<const N: usize>(&mut self, result: f64, operands: [f64; N]) -> f64 {
        if !result.is_finite() {
            std::hint::cold_path();
            // NaN or infinity is a fault only if this operation produced it, not if an operand already had
            // it.
            let is_propagated = if result.is_nan() { f64::is_nan } else { f64::is_infinite };
            self.has_fault |= !operands.into_iter().any(is_propagated);
        }
        result
    }
}

impl Unary {
    #[inline(always)]
    fn apply(self, a: f64) -> f64 {
        match self {
            // Unlike `-a`, this never gives a negative zero.
            Self::Negate => 0.0 - a,
            Self::Abs => a.abs(),
            Self::Floor => libm::floor(a),
            Self::Ceil => libm::ceil(a),
            Self::Round => libm::round(a),
            Self::Sqrt => a.sqrt(),
        }
    }
}

impl Arithmetic {
    #[inline(always)]
    fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => libm::fmod(a, b),
            Self::Power | Self::Min | Self::Max if a.is_nan() || b.is_nan() => f64::NAN,
            Self::Power => libm::pow(a, b),
            // `f64::min` may give either of two zeros, depending on the platform.
            Self::Min if b < a => b,
            Self::Max if b > a => b,
            Self::Min | Self::Max => a,
        }
    }
}

impl Comparison {
    /// Tests the ordering against a bit mask, which avoids a branch.
    #[inline(always)]
    fn apply(self, a: f64, b: f64) -> bool {
        const LESS: u8 = 1;
        const EQUAL: u8 = 2;
        const GREATER: u8 = 4;
        let mask = match self {
            Self::Equal => EQUAL,
            Self::NotEqual => LESS | GREATER,
            Self::Less => LESS,
            Self::LessOrEqual => LESS | EQUAL,
            Self::Greater => GREATER,
            Self::GreaterOrEqual => GREATER | EQUAL,
        };
        let ordering = u8::from(a < b) * LESS + u8::from(a == b) * EQUAL + u8::from(a > b) * GREATER;
        mask & ordering != 0
    }

    /// Returns the result if it is the same for all values within `a_bounds` and `b_bounds`.
    fn compare_bounds(self, a_bounds: [f64; 2], b_bounds: [f64; 2]) -> Option<bool> {
        let [a_min, a_max] = a_bounds;
        let [b_min, b_max] = b_bounds;
        let result = self.apply(a_min, b_max);
        let may_be_equal = a_min <= b_max && b_min <= a_max;
        (result == self.apply(a_max, b_min) && (!may_be_equal || result == self.apply(0.0, 0.0)))
            .then_some(result)
    }
}
