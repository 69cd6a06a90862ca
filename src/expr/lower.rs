//! Resolves an [`Ast`]'s names, checks its types and folds its constants.

use super::ExprError;
use super::ast::{Ast, BinaryOp, Comparison, UnaryOp, Word};
use super::eval::is_true;
use super::tree::{Arithmetic, Expr, Node, Text, Unary};

/// Formulas that use formulas can grow far beyond what one attribute can hold.
const MAX_SIZE: usize = 16_384;
const MAX_DEPTH: usize = 256;

/// The name, signature and help of each built-in function.
pub(crate) const FUNCTIONS: &[(&str, &str, &str)] = &[
    ("if", "if(condition, a, b)", "`a` if the condition holds, or else `b`. Only that one is worked out."),
    ("min", "min(a, b, ...)", "The smallest of the values."),
    ("max", "max(a, b, ...)", "The largest of the values."),
    ("clamp", "clamp(x, low, high)", "`x`, kept between `low` and `high`."),
    ("abs", "abs(x)", "`x` without its sign."),
    ("floor", "floor(x)", "`x` rounded down."),
    ("ceil", "ceil(x)", "`x` rounded up."),
    ("round", "round(x)", "The whole number nearest to `x`. A half goes away from zero."),
    ("sqrt", "sqrt(x)", "The square root of `x`."),
    ("lerp", "lerp(a, b, t)", "`a` when `t` is 0, `b` when it is 1, and in proportion between and beyond."),
];

/// Resolves the names in an expression.
pub(crate) trait Scope {
    type Atom;

    fn resolve_name(&mut self, name: &str) -> Result<Term<Self::Atom>, ExprError>;
    /// Resolves a call of any function that is not in [`FUNCTIONS`].
    fn resolve_call(&mut self, name: &str, args: &[Ast]) -> Result<Term<Self::Atom>, ExprError>;
    /// The key that a text atom gives when it has this text.
    fn get_text_key(&self, text: &str) -> u64;
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term<A> {
    Number(Expr<A>),
    Text(A),
}

pub(crate) fn lower<S: Scope>(ast: &Ast, scope: &mut S) -> Lowered<S> {
    Lowering { scope, is_reachable: true }.lower_number(ast)
}

type Lowered<S> = Result<Expr<<S as Scope>::Atom>, ExprError>;

enum Value<A> {
    Number(Expr<A>),
    Text(Text<A>),
}

struct Lowering<'a, S> {
    scope: &'a mut S,
    /// False in a branch that a constant condition makes unreachable, where division by zero is not an error.
    is_reachable: bool,
}

impl<S: Scope> Lowering<'_, S> {
    fn lower_value(&mut self, ast: &Ast) -> Result<Value<S::Atom>, ExprError> {
        let term = match ast {
            Ast::Text(text) => return Ok(Value::Text(Text::Key(self.scope.get_text_key(text)))),
            Ast::Number(number) => Term::Number(Expr::constant(*number)),
            Ast::Name(name) => self.scope.resolve_name(name).map_err(|error| error.locate_in(ast))?,
            Ast::Call(name, args) => match FUNCTIONS.iter().find(|function| function.0 == name) {
                Some((_, signature, _)) => Term::Number(self.lower_function(name, signature, args)?),
                None => self.scope.resolve_call(name, args).map_err(|error| error.locate_in(ast))?,
            },
            Ast::Unary(UnaryOp::Negate, a) => Term::Number(self.lower_unary(Unary::Negate, a)?),
            Ast::Unary(UnaryOp::Not, a) => {
                Term::Number(self.lower_number(a).and_then(|a| self.build_node(Node::Not(a)))?)
            }
            Ast::Binary(op, a, b) => Term::Number(self.lower_binary(*op, a, b)?),
        };
        Ok(match term {
            Term::Number(expr) => Value::Number(expr.with_labels(&[ast])),
            Term::Text(atom) => Value::Text(Text::Atom(atom)),
        })
    }

    fn lower_number(&mut self, ast: &Ast) -> Lowered<S> {
        match self.lower_value(ast)? {
            Value::Number(expr) => Ok(expr),
            Value::Text(_) => Err(make_text_type_error(ast)),
        }
    }

    /// Lowers `ast`, which is evaluated only when `condition` equals `expected`.
    fn lower_guarded(&mut self, ast: &Ast, condition: &Expr<S::Atom>, expected: bool) -> Lowered<S> {
        let is_reachable = self.is_reachable && as_constant_bool(condition) != Some(!expected);
        Lowering { scope: &mut *self.scope, is_reachable }.lower_number(ast)
    }

    fn lower_unary(&mut self, op: Unary, a: &Ast) -> Lowered<S> {
        let a = self.lower_number(a)?;
        self.build_node(Node::Unary(op, a))
    }

    fn lower_binary(&mut self, op: BinaryOp, a: &Ast, b: &Ast) -> Lowered<S> {
        let op = match op {
            BinaryOp::Add => Arithmetic::Add,
            BinaryOp::Subtract => Arithmetic::Subtract,
            BinaryOp::Multiply => Arithmetic::Multiply,
            BinaryOp::Divide => Arithmetic::Divide,
            BinaryOp::Remainder => Arithmetic::Remainder,
            BinaryOp::Power => Arithmetic::Power,
            BinaryOp::Compare(comparison) => return self.lower_comparison(comparison, a, b),
            BinaryOp::And => return self.lower_junction(Node::And, false, a, b),
            BinaryOp::Or => return self.lower_junction(Node::Or, true, a, b),
        };
        self.lower_arithmetic(op, a, std::slice::from_ref(b))
    }

    fn lower_arithmetic(&mut self, op: Arithmetic, first: &Ast, rest: &[Ast]) -> Lowered<S> {
        let mut result = self.lower_number(first)?;
        for next in rest {
            let next = self.lower_number(next)?;
            result = self.build_node(Node::Arithmetic(op, [result, next]))?;
        }
        Ok(result)
    }

    /// Lowers `and` or `or`. The result is constant if `a` is a constant equal to `short_circuit_value`.
    fn lower_junction(
        &mut self,
        node: impl FnOnce([Expr<S::Atom>; 2]) -> Node<S::Atom>,
        short_circuit_value: bool,
        a: &Ast,
        b: &Ast,
    ) -> Lowered<S> {
        let a = self.lower_number(a)?;
        let b = self.lower_guarded(b, &a, !short_circuit_value)?;
        if as_constant_bool(&a) == Some(short_circuit_value) {
            Ok(Expr::constant(short_circuit_value.into()))
        } else {
            self.build_node(node([a, b]))
        }
    }

    fn lower_comparison(&mut self, op: Comparison, left: &Ast, right: &Ast) -> Lowered<S> {
        let node = match (self.lower_value(left)?, self.lower_value(right)?) {
            (Value::Number(a), Value::Number(b)) => Node::Compare(op, [a, b]),
            (Value::Text(a), Value::Text(b)) if matches!(op, Comparison::Equal | Comparison::NotEqual) => {
                Node::CompareText { equal: op == Comparison::Equal, sides: [a, b] }
            }
            (Value::Text(_), _) => return Err(make_text_type_error(left)),
            (_, Value::Text(_)) => return Err(make_text_type_error(right)),
        };
        Ok(self.build_node(node)?.with_labels(&[left, right]))
    }

    fn lower_function(&mut self, name: &Word, signature: &str, args: &[Ast]) -> Lowered<S> {
        match (name.as_str(), args) {
            ("if", [condition, then_branch, else_branch]) => {
                self.lower_if(condition, then_branch, else_branch)
            }
            ("min", [first, _, ..]) => self.lower_arithmetic(Arithmetic::Min, first, &args[1..]),
            ("max", [first, _, ..]) => self.lower_arithmetic(Arithmetic::Max, first, &args[1..]),
            ("clamp", [x, low, high]) => self.lower_clamp(name, x, low, high),
            ("abs", [x]) => self.lower_unary(Unary::Abs, x),
            ("floor", [x]) => self.lower_unary(Unary::Floor, x),
            ("ceil", [x]) => self.lower_unary(Unary::Ceil, x),
            ("round", [x]) => self.lower_unary(Unary::Round, x),
            ("sqrt", [x]) => self.lower_unary(Unary::Sqrt, x),
            ("lerp", [a, b, t]) => {
                let operands = [self.lower_number(a)?, self.lower_number(b)?, self.lower_number(t)?];
                self.build_node(Node::Lerp(operands))
            }
            _ => {
                let values = if args.len() == 1 { "value" } else { "values" };
                let message = format!("`{name}` cannot take {} {values}", args.len());
                Err(ExprError::syntax(message).help(format!("write `{signature}`")).with_word(name))
            }
        }
    }

    fn lower_if(&mut self, condition: &Ast, then_branch: &Ast, else_branch: &Ast) -> Lowered<S> {
        let condition = self.lower_number(condition)?;
        let then_branch = self.lower_guarded(then_branch, &condition, true)?;
        let else_branch = self.lower_guarded(else_branch, &condition, false)?;
        match as_constant_bool(&condition) {
            Some(true) => Ok(then_branch),
            Some(false) => Ok(else_branch),
            None => self.build_node(Node::If([condition, then_branch, else_branch])),
        }
    }

    fn lower_clamp(&mut self, name: &Word, x: &Ast, low: &Ast, high: &Ast) -> Lowered<S> {
        let x = self.lower_number(x)?;
        let low = self.lower_number(low)?;
        let high = self.lower_number(high)?;
        if self.is_reachable
            && low.as_constant().zip(high.as_constant()).is_some_and(|(low, high)| low > high)
        {
            let error = ExprError::syntax("the low end of `clamp` is above its high end");
            return Err(error.help("write `clamp(x, low, high)`").with_word(name));
        }
        let lower_clamped = self.build_node(Node::Arithmetic(Arithmetic::Max, [x, low]))?;
        self.build_node(Node::Arithmetic(Arithmetic::Min, [lower_clamped, high]))
    }

    fn build_node(&self, node: Node<S::Atom>) -> Lowered<S> {
        match node.fold() {
            Some(Ok(value)) => return Ok(Expr::constant(value)),
            Some(Err(_)) if self.is_reachable => return Err(make_not_finite_error(&node)),
            _ => {}
        }
        let expr = Expr::branch(node);
        let exceeded_limit = if expr.size() > MAX_SIZE {
            format!("{MAX_SIZE} parts")
        } else if expr.depth() > MAX_DEPTH {
            format!("{MAX_DEPTH} levels")
        } else {
            return Ok(expr);
        };
        let message = format!("with its formulas written out, the expression has more than {exceeded_limit}");
        Err(ExprError::limit(message).help("keep a part of it in a variable"))
    }
}

fn as_constant_bool<A>(expr: &Expr<A>) -> Option<bool> {
    expr.as_constant().map(is_true)
}

fn make_not_finite_error<A>(node: &Node<A>) -> ExprError {
    let cause = match node {
        Node::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder, [_, b])
            if b.as_constant() == Some(0.0) =>
        {
            "it divides by zero"
        }
        Node::Unary(Unary::Sqrt, _) => "it takes the square root of a negative number",
        Node::Arithmetic(Arithmetic::Power, _) => "a power in it is too large or has no answer",
        _ => "a result in it is too large",
    };
    ExprError::syntax(format!("the expression does not give a finite number: {cause}"))
}

fn make_text_type_error(ast: &Ast) -> ExprError {
    let error = match ast {
        Ast::Name(name) | Ast::Call(name, _) => {
            ExprError::syntax(format!("`{name}` is text, not a number")).with_word(name)
        }
        Ast::Text(text) => ExprError::syntax(format!("`'{text}'` is text, not a number")).with_word(text),
        _ => ExprError::syntax("text is not a number"),
    };
    error.help("text can only be compared with other text, by `==` or `!=`")
}
