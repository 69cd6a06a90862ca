//! An NPC's local text variables and buffers.

use serde::{Deserialize, Serialize};

use crate::runtime::components::view::{ComponentMut, ComponentRef, StateChange};
use crate::runtime::storage::{Column, ListColumn, Rows, impl_rows};
use crate::table::{Name, NpcType, Scope, TextId};

#[derive(Default)]
pub(crate) struct TextColumns {
    /// The text variables that have been written.
    vars: ListColumn<(TextId, Name)>,
    /// Keyed by name, because only `$variable` substitution reads buffers.
    buffers: ListColumn<(Name, Name)>,
    member_type: Column<Option<Name>>,
}

impl_rows!(TextColumns { vars, buffers, member_type });

pub(crate) fn find_text_id(ty: &NpcType, name: &Name) -> Option<TextId> {
    ty.texts.iter().position(|var| var.name == *name).map(TextId::at)
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedTexts {
    pub written: Vec<(Name, Name)>,
    member_type: Option<Name>,
}

pub(crate) type TextsRef<'a> = ComponentRef<'a, TextColumns>;

impl<'a> TextsRef<'a> {
    /// `None` until the variable has been written.
    #[inline]
    pub fn get_written(self, id: TextId) -> Option<&'a Name> {
        self.columns.vars.find(self.row, &id)
    }

    #[inline]
    pub fn get_buffer(self, name: &Name) -> Option<&'a Name> {
        self.columns.buffers.find(self.row, name)
    }

    #[inline]
    pub fn member_type(self) -> Option<&'a Name> {
        self.columns.member_type.get(self.row).as_ref()
    }

    #[inline]
    pub fn save(self) -> SavedTexts {
        let ty = &self.program.ty;
        let vars = self
            .columns
            .vars
            .get(self.row)
            .iter()
            .map(|(id, text)| (ty.texts[id.index()].name.clone(), text.clone()));
        let written = vars.chain(self.columns.buffers.get(self.row).iter().cloned()).collect();
        SavedTexts { written, member_type: self.columns.member_type.get(self.row).clone() }
    }
}

pub(crate) type TextsMut<'a> = ComponentMut<'a, TextColumns>;

impl TextsMut<'_> {
    #[inline]
    pub fn set_local(&mut self, id: TextId, text: Name) {
        self.columns.vars.set(self.row, id, text);
        self.mark_changed(StateChange::TEXT_VARIABLE);
    }

    #[inline]
    pub fn set_buffer(&mut self, name: Name, text: Name) {
        self.columns.buffers.set(self.row, name, text);
        self.mark_changed(StateChange::BUFFER);
    }

    #[inline]
    pub fn set_member_type(&mut self, member_type: Name) {
        *self.columns.member_type.get_mut(self.row) = Some(member_type);
    }

    pub fn load(&mut self, saved: SavedTexts) {
        self.columns.clear(self.row);
        for (name, text) in saved.written {
            match find_text_id(&self.program.ty, &name) {
                Some(id) if self.program.ty.texts[id.index()].scope == Scope::Npc => self.set_local(id, text),
                // A value that was local does not overwrite a variable that is now shared.
                Some(_) => {}
                None => self.set_buffer(name, text),
            }
        }
        if let Some(member_type) = saved.member_type {
            self.set_member_type(member_type);
        }
    }
}
