//! Constant propagation over the variables of a type.

use crate::expr::Leaf;
use crate::table::{Atom, Block, Expr, Instant, NpcType, Op, OpKind, VarId};

/// The value of each variable by `VarId`, or `None` where it is unknown.
#[derive(Clone)]
pub(super) struct KnownValues(pub Vec<Option<f64>>);

impl KnownValues {
    /// Evaluates at spawn the variables that pass `is_included`. A range gives its upper bound if
    /// `use_upper_bound` is `Some(true)`, its lower bound if `Some(false)`, and an unknown value if `None`.
    fn evaluate(ty: &NpcType, use_upper_bound: Option<bool>, is_included: impl Fn(VarId) -> bool) -> Self {
        let mut values = Self(vec![None; ty.vars.len()]);
        for &id in ty.var_order.iter().filter(|&&id| is_included(id)) {
            let var = &ty.vars[id.index()];
            values.0[id.index()] = match (&var.to, use_upper_bound) {
                (None, _) | (_, Some(false)) => values.eval(&var.value),
                (Some(to), Some(true)) => values.eval(to),
                (Some(_), None) => None,
            };
        }
        values
    }

    pub fn from_spawn(ty: &NpcType) -> Self {
        Self::evaluate(ty, None, |_| true)
    }

    /// Evaluates the variables that no script writes, with every range at its lower and at its upper bound.
    pub fn from_unwritten_ranges(ty: &NpcType) -> [Self; 2] {
        let mut is_written = vec![false; ty.vars.len()];
        for (var, _) in iter_scripts(ty).flatten().filter_map(get_variable_write) {
            is_written[var.index()] = true;
        }
        [false, true]
            .map(|use_upper_bound| Self::evaluate(ty, Some(use_upper_bound), |id| !is_written[id.index()]))
    }

    /// Evaluates the variables that no script writes and that are equal for every NPC.
    pub fn from_constants(ty: &NpcType) -> Self {
        let [low, high] = Self::from_unwritten_ranges(ty);
        Self(low.0.into_iter().zip(high.0).map(|(low, high)| low.filter(|_| low == high)).collect())
    }

    pub fn eval(&self, expr: &Expr) -> Option<f64> {
        expr.eval_partial(&|leaf| self.read(&leaf))
    }

    pub fn read(&self, leaf: &Leaf<'_, Atom>) -> Option<f64> {
        match leaf {
            Leaf::Slot(slot) => self.0[*slot as usize],
            Leaf::Atom(Atom::SharedVar(var)) => self.0[var.index()],
            _ => None,
        }
    }
}

/// Iterates over the scripts of all behaviors, routines, reactions and triggers of `ty`.
pub(super) fn iter_scripts(ty: &NpcType) -> impl Iterator<Item = &Vec<Op>> {
    let behaviors = ty.behaviors.iter().map(|behavior| &behavior.script);
    let routines = ty.routines.iter().map(|routine| &routine.script);
    behaviors.chain(routines).chain(ty.all_reactions().map(|effect| &effect.body))
}

/// Returns the variable that `op` writes, and the value.
pub(super) fn get_variable_write(op: &Op) -> Option<(VarId, &Expr)> {
    match &op.kind {
        OpKind::Instant(instant) if let Instant::SetVar { var, value } = &**instant => Some((*var, value)),
        OpKind::Open { block, .. } if let Block::With { var, value } = &**block => Some((*var, value)),
        _ => None,
    }
}

/// Returns the variables that `expr` reads directly.
pub(super) fn collect_variables(expr: &Expr) -> Vec<VarId> {
    let mut found = Vec::new();
    expr.visit_slots(&mut |slot| found.push(VarId::at(slot as usize)));
    expr.visit_atoms(&mut |atom| {
        if let Atom::SharedVar(var) = atom {
            found.push(*var);
        }
    });
    found
}
