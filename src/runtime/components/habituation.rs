//! The continuous sounds that each hearing sense ignores temporarily.

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::storage::{ListColumn, impl_rows};
use crate::table::{SenseId, Time};

#[derive(Default)]
pub(crate) struct HabituationColumn {
    entries: ListColumn<Habituation>,
}

impl_rows!(HabituationColumn { entries });

/// A continuous sound of `source` that `sense` ignores until the time `until`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Habituation {
    pub sense: SenseId,
    pub source: Handle,
    until: Time,
}

remap_fields!(Habituation { source; unchanged: sense, until });

pub(crate) type HabituationRef<'a> = ComponentRef<'a, HabituationColumn>;

impl<'a> HabituationRef<'a> {
    #[inline]
    pub fn has_entries(self) -> bool {
        self.columns.entries.len(self.row) > 0
    }

    #[inline]
    pub fn save(self) -> Vec<Habituation> {
        self.columns.entries.get(self.row).to_vec()
    }

    #[inline]
    pub fn entries(self) -> &'a [Habituation] {
        self.columns.entries.get(self.row)
    }
}

pub(crate) type HabituationMut<'a> = ComponentMut<'a, HabituationColumn>;

impl HabituationMut<'_> {
    #[inline]
    pub fn load(&mut self, saved: Vec<Habituation>, map_sense: impl Fn(SenseId) -> Option<SenseId>) {
        self.columns.entries.extend(
            self.row,
            saved
                .into_iter()
                .filter_map(|entry| Some(Habituation { sense: map_sense(entry.sense)?, ..entry })),
        );
    }

    /// Drops the habituations of `sense` that have expired, or whose source no longer plays.
    #[inline]
    pub fn drop_expired(&mut self, sense: SenseId, is_playing: impl Fn(Handle) -> bool) {
        self.columns.entries.retain(self.row, |entry| {
            entry.sense != sense || (self.now < entry.until && is_playing(entry.source))
        });
    }

    /// Makes `sense` ignore the sound of `source` for `duration`.
    #[inline]
    pub fn add(&mut self, sense: SenseId, source: Handle, duration: Time) {
        self.columns.entries.push(self.row, Habituation { sense, source, until: self.now + duration });
    }
}
