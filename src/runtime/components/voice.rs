//! The last line and the last behavior that an NPC's voice has used.

use serde::{Deserialize, Serialize};

use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::storage::{Column, impl_rows};

#[derive(Default)]
pub(crate) struct VoiceColumn {
    last: Column<VoiceState>,
}

impl_rows!(VoiceColumn { last });

/// The keys of the last line, and of the last behavior that started.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct VoiceState {
    pub line: u64,
    behavior: u64,
}

pub(crate) type VoiceRef<'a> = ComponentRef<'a, VoiceColumn>;

impl<'a> VoiceRef<'a> {
    #[inline]
    pub fn save(self) -> VoiceState {
        *self.columns.last.get(self.row)
    }

    #[inline]
    pub fn last(self) -> &'a VoiceState {
        self.columns.last.get(self.row)
    }
}

pub(crate) type VoiceMut<'a> = ComponentMut<'a, VoiceColumn>;

impl VoiceMut<'_> {
    #[inline]
    pub fn load(&mut self, saved: VoiceState) {
        if saved != VoiceState::default() {
            *self.columns.last.get_mut(self.row) = saved;
        }
    }

    /// Stores the key of the behavior that has started, and returns the previous key.
    #[inline]
    pub fn replace_last_behavior(&mut self, key: u64) -> u64 {
        std::mem::replace(&mut self.columns.last.get_mut(self.row).behavior, key)
    }

    #[inline]
    pub fn set_last_line(&mut self, text: &crate::table::Name) {
        self.columns.last.get_mut(self.row).line = text.key();
    }
}
