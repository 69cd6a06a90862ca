//! A checked expression, with its names resolved to slots and atoms.

use std::sync::{Arc, OnceLock};

use super::ast::{Ast, Comparison};

/// A numeric expression; booleans are 1 and 0. An atom `A` is a leaf that an [`Env`](super::Env) evaluates.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expr<A>(pub(super) Repr<A>);

/// Constants and slots are stored inline, so reading one costs no call. Branches are shared between their
/// uses.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Repr<A> {
    Constant(f64),
    Slot(u32),
    Branch(Arc<Branch<A>>),
}

#[derive(Debug)]
pub(super) struct Branch<A> {
    pub node: Node<A>,
    size: u32,
    depth: u32,
    /// The source text of an atom, or of the two sides of a text comparison.
    labels: OnceLock<Box<[String]>>,
}

impl<A: PartialEq> PartialEq for Branch<A> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

#[derive(Debug, PartialEq)]
#[repr(u8)] // A plain tag is quicker to dispatch on than one packed into the operands.
pub(super) enum Node<A> {
    Atom(A),
    Unary(Unary, Expr<A>),
    Arithmetic(Arithmetic, [Expr<A>; 2]),
    Compare(Comparison, [Expr<A>; 2]),
    CompareText { equal: bool, sides: [Text<A>; 2] },
    Not(Expr<A>),
    And([Expr<A>; 2]),
    Or([Expr<A>; 2]),
    If([Expr<A>; 3]),
    Lerp([Expr<A>; 3]),
}

#[derive(Debug, PartialEq)]
pub(super) enum Text<A> {
    Key(u64),
    Atom(A),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unary {
    Negate,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl<A> Node<A> {
    pub fn operands(&self) -> &[Expr<A>] {
        match self {
            Self::Atom(_) | Self::CompareText { .. } => &[],
            Self::Unary(_, operand) | Self::Not(operand) => std::slice::from_ref(operand),
            Self::Arithmetic(_, operands)
            | Self::Compare(_, operands)
            | Self::And(operands)
            | Self::Or(operands) => operands,
            Self::If(operands) | Self::Lerp(operands) => operands,
        }
    }

    pub fn atoms(&self) -> impl Iterator<Item = &A> {
        let (number, texts) = match self {
            Self::Atom(atom) => (Some(atom), &[][..]),
            Self::CompareText { sides, .. } => (None, &sides[..]),
            _ => (None, &[][..]),
        };
        number.into_iter().chain(texts.iter().filter_map(|text| match text {
            Text::Atom(atom) => Some(atom),
            Text::Key(_) => None,
        }))
    }
}

impl<A> Expr<A> {
    pub const fn constant(value: f64) -> Self {
        Self(Repr::Constant(value))
    }

    pub const fn slot(index: u32) -> Self {
        Self(Repr::Slot(index))
    }

    pub fn atom(atom: A) -> Self {
        Self::branch(Node::Atom(atom))
    }

    pub(super) fn branch(node: Node<A>) -> Self {
        let size = 1 + node.operands().iter().map(Self::size).sum::<usize>() as u32;
        let depth = 1 + node.operands().iter().map(Self::depth).max().unwrap_or(0) as u32;
        Self(Repr::Branch(Arc::new(Branch { node, size, depth, labels: OnceLock::new() })))
    }

    /// Stores the source text of `sources` as the labels, if this is a leaf without labels.
    pub(super) fn with_labels(self, sources: &[&Ast]) -> Self {
        if let Repr::Branch(branch) = &self.0
            && branch.node.operands().is_empty()
        {
            branch.labels.get_or_init(|| sources.iter().map(|ast| ast.format_source()).collect());
        }
        self
    }

    pub(super) fn get_label(&self, position: usize) -> &str {
        let labels = if let Repr::Branch(branch) = &self.0 { branch.labels.get() } else { None };
        labels.and_then(|labels| labels.get(position)).map_or("?", String::as_str)
    }

    #[inline]
    pub fn as_constant(&self) -> Option<f64> {
        match self.0 {
            Repr::Constant(value) => Some(value),
            _ => None,
        }
    }

    #[inline]
    pub fn as_slot(&self) -> Option<u32> {
        match self.0 {
            Repr::Slot(index) => Some(index),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn node(&self) -> Option<&Node<A>> {
        if let Repr::Branch(branch) = &self.0 { Some(&branch.node) } else { None }
    }

    /// Returns the atoms, if the expression is one atom or several joined by `or`.
    pub fn get_disjuncts(&self) -> Option<Vec<&A>> {
        match self.node()? {
            Node::Atom(atom) => Some(vec![atom]),
            Node::Or([a, b]) => Some([a.get_disjuncts()?, b.get_disjuncts()?].concat()),
            _ => None,
        }
    }

    /// The atom that must hold before anything else is evaluated, if the expression is `atom and …`.
    pub fn get_first_conjunct(&self) -> Option<&A> {
        match self.node()? {
            Node::Atom(atom) => Some(atom),
            Node::And([first, _]) => first.get_first_conjunct(),
            _ => None,
        }
    }

    /// The number of nodes, counting a shared one at each use.
    pub fn size(&self) -> usize {
        match &self.0 {
            Repr::Branch(branch) => branch.size as usize,
            _ => 1,
        }
    }

    /// The number of nodes on the longest path to a leaf.
    pub fn depth(&self) -> usize {
        match &self.0 {
            Repr::Branch(branch) => branch.depth as usize,
            _ => 1,
        }
    }

    pub fn visit_atoms(&self, visit: &mut impl FnMut(&A)) {
        if let Repr::Branch(branch) = &self.0 {
            for atom in branch.node.atoms() {
                visit(atom);
            }
            for operand in branch.node.operands() {
                operand.visit_atoms(visit);
            }
        }
    }

    pub fn visit_slots(&self, visit: &mut impl FnMut(u32)) {
        match &self.0 {
            Repr::Constant(_) => {}
            Repr::Slot(index) => visit(*index),
            Repr::Branch(branch) => {
                for operand in branch.node.operands() {
                    operand.visit_slots(visit);
                }
            }
        }
    }
}
