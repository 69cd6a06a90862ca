//! An NPC's local number variables.

use serde::{Deserialize, Serialize};

use crate::runtime::components::view::{ComponentMut, ComponentRef, StateChange};
use crate::runtime::migration::layout::Migration;
use crate::runtime::storage::{ListColumn, impl_rows};
use crate::table::{Name, NpcType, Scope, VarId};

#[derive(Default)]
pub(crate) struct Variables {
    /// Indexed by `VarId`. The entries of shared variables are unused.
    values: ListColumn<f64>,
    /// The variables that the spawn or the game has written. A reload does not recompute them.
    pinned: ListColumn<Name>,
}

impl_rows!(Variables { values, pinned }, prefetch { values: 7 });

impl Variables {
    pub fn is_in_use(&self) -> bool {
        self.values.is_in_use()
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedVariables {
    values: Vec<f64>,
    pinned: Vec<Name>,
}

impl SavedVariables {
    /// Restores the value of `old_id` when a `<with>` block is exited.
    pub fn restore_value(&mut self, old_id: VarId, value: f64) {
        if let Some(stored) = self.values.get_mut(old_id.index()) {
            *stored = value;
        }
    }

    /// Returns, for each variable of `ty`, whether it must be recomputed: it is new, or it is not pinned and either
    /// has been edited or reads a recomputed variable.
    pub fn find_recomputed(&self, ty: &NpcType, migration: &Migration) -> Vec<bool> {
        let mut is_edited = vec![None; ty.vars.len()];
        for (old_index, mapping) in migration.vars.iter() {
            if (migration.old.is_local.get(old_index) == Some(&true))
                == (ty.vars[mapping.new_index].scope == Scope::Npc)
            {
                is_edited[mapping.new_index] = Some(mapping.is_edited);
            }
        }
        let mut is_recomputed = vec![false; is_edited.len()];
        for &id in &ty.var_order {
            let var = &ty.vars[id.index()];
            let mut reads_recomputed = false;
            for expr in std::iter::once(&var.value).chain(&var.to) {
                expr.visit_slots(&mut |slot| reads_recomputed |= is_recomputed[slot as usize]);
            }
            is_recomputed[id.index()] = is_edited[id.index()]
                .is_none_or(|is_edited| (is_edited || reads_recomputed) && !self.pinned.contains(&var.name));
        }
        is_recomputed
    }
}

pub(crate) type VariablesRef<'a> = ComponentRef<'a, Variables>;

impl<'a> VariablesRef<'a> {
    #[inline]
    pub fn get_local(self, id: VarId) -> f64 {
        *self.columns.values.get_item(self.row, id.index())
    }

    /// Indexed by `VarId`.
    #[inline]
    pub fn values(self) -> &'a [f64] {
        self.columns.values.get(self.row)
    }

    /// Returns the names and values of the pinned local variables.
    #[inline]
    pub fn get_pinned_values(self) -> Vec<(Name, f64)> {
        let get_named_value = |name: &Name| {
            let id = self
                .program
                .ty
                .find_var(name)
                .filter(|id| self.program.ty.vars[id.index()].scope == Scope::Npc)?;
            Some((name.clone(), self.get_local(id)))
        };
        self.columns.pinned.get(self.row).iter().filter_map(get_named_value).collect()
    }

    #[inline]
    pub fn save(self) -> SavedVariables {
        SavedVariables {
            values: self.columns.values.get(self.row).to_vec(),
            pinned: self.columns.pinned.get(self.row).to_vec(),
        }
    }
}

pub(crate) type VariablesMut<'a> = ComponentMut<'a, Variables>;

impl VariablesMut<'_> {
    /// Sets the variable `id` to `value`, and returns the previous value.
    #[inline]
    pub fn replace_local(&mut self, id: VarId, value: f64) -> f64 {
        self.mark_changed(StateChange::NUMBER_VARIABLE);
        std::mem::replace(self.columns.values.get_item_mut(self.row, id.index()), value)
    }

    #[inline]
    pub fn pin(&mut self, name: &Name) {
        if !self.columns.pinned.get(self.row).contains(name) {
            self.columns.pinned.push(self.row, name.clone());
        }
    }

    /// Restores `saved`, and returns the variables that have kept their values.
    pub fn load(
        &mut self,
        saved: SavedVariables,
        migration: &Migration,
        is_recomputed: &[bool],
    ) -> Vec<(Name, f64)> {
        self.reset_values();
        self.columns.pinned.extend(self.row, saved.pinned);
        let mut restored = Vec::new();
        for (old_index, mapping) in migration.vars.iter() {
            let var = &self.program.ty.vars[mapping.new_index];
            if var.scope == Scope::Npc
                && !is_recomputed[mapping.new_index]
                && let Some(&value) = saved.values.get(old_index)
            {
                self.replace_local(VarId::at(mapping.new_index), value);
                restored.push((var.name.clone(), value));
            }
        }
        restored
    }

    /// Gives each variable of the type the value 0.
    #[inline]
    pub fn reset_values(&mut self) {
        self.columns.values.fill(self.row, self.program.ty.vars.len(), 0.0);
    }
}
