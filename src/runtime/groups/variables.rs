//! The number and text variables that a group shares.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::runtime::groups::membership::{DeclarationMode, Group};
use crate::table::{Name, Scope, SharedId};

/// A group's buffers, and the text variables that it shares and that have been written.
pub(crate) type SharedTexts = IndexMap<Name, Name, rustc_hash::FxBuildHasher>;

pub(crate) type PendingTexts = FxHashMap<(Scope, Name), Name>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct SharedVariable {
    pub value: f64,
    /// The fingerprint of the declaration that initialized `value`; `None` once it has been written.
    pub fingerprint: Option<u64>,
}

pub(crate) struct VariableWrite {
    pub id: SharedId,
    pub var: SharedVariable,
    /// Present when the group may not have the variable yet.
    pub name: Option<Name>,
}

pub(crate) type PendingVariables = FxHashMap<(Scope, SharedId), f64>;

pub(crate) fn apply_write(
    group: &mut Group,
    VariableWrite { id, var, name }: VariableWrite,
    declarations: DeclarationMode,
) {
    match (group.vars.get_mut(id), name) {
        (Some(existing), _) => {
            let is_edited = existing.fingerprint.is_some() && existing.fingerprint != var.fingerprint;
            if var.fingerprint.is_none() || (declarations == DeclarationMode::Renew && is_edited) {
                *existing = var;
            }
        }
        (None, Some(name)) => group.vars.add(id, name, var),
        (None, None) => {}
    }
}
