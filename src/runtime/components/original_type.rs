//! The type that an NPC spawned with, once it has changed type.

use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::storage::{Column, impl_rows};
use crate::table::TypeId;

#[derive(Default)]
pub(crate) struct OriginalType {
    /// `None` until the NPC changes type.
    type_id: Column<Option<TypeId>>,
}

impl_rows!(OriginalType { type_id });

pub(crate) type OriginalTypeRef<'a> = ComponentRef<'a, OriginalType>;

impl<'a> OriginalTypeRef<'a> {
    #[inline]
    pub fn get_if_changed(self) -> Option<TypeId> {
        *self.columns.type_id.get(self.row)
    }

    #[inline]
    pub fn get(self) -> TypeId {
        self.get_if_changed().unwrap_or(self.core.ty)
    }
}

pub(crate) type OriginalTypeMut<'a> = ComponentMut<'a, OriginalType>;

impl OriginalTypeMut<'_> {
    #[inline]
    pub fn set(&mut self, id: TypeId) {
        *self.columns.type_id.get_mut(self.row) = Some(id);
    }
}
