//! The meters that an NPC does not share.

use serde::{Deserialize, Serialize};

use crate::runtime::components::dependencies::{Dependencies, Dependent};
use crate::runtime::components::meter_state::{self, MeterState, MeterWrite, Threshold};
use crate::runtime::components::view::{ComponentMut, ComponentRef, StateChange};
use crate::runtime::messages::stimulus::Stimulus;
use crate::runtime::migration::layout::Migration;
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::storage::{Column, ListColumn, impl_rows};
use crate::table::{MeterId, MeterSlot, Time};

#[derive(Default)]
pub(crate) struct Meters {
    /// In the order of `Program::npc_meters`. `None` until the meter has been declared.
    states: ListColumn<Option<MeterState>>,
    thresholds: ListColumn<Threshold>,
    /// The source of the latest feed, for each meter that has one.
    sources: ListColumn<(MeterId, PlaceValue)>,
    /// The dependencies of the meter rates and of the hate fade rate at their last evaluation.
    pub dependencies: Column<Dependencies>,
}

impl_rows!(Meters { states, thresholds, sources; dependencies });

/// A meter's state and thresholds, with the current time on its clock.
pub(crate) struct MeterView<'n> {
    pub state: &'n MeterState,
    pub thresholds: &'n [Threshold],
    pub now: Time,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedMeter {
    meter: MeterId,
    #[serde(rename = "gauge")]
    state: MeterState,
    #[serde(rename = "marks")]
    thresholds: Vec<Threshold>,
    source: Option<PlaceValue>,
}

remap_fields!(SavedMeter { source; unchanged: meter, state, thresholds });

pub(crate) type SavedMeters = Vec<SavedMeter>;

pub(crate) type MetersRef<'a> = ComponentRef<'a, Meters>;

impl<'a> MetersRef<'a> {
    /// Returns true if a rate could be different at the next beat.
    #[inline]
    pub fn are_stale(self) -> bool {
        let has_rates = !self.program.ty.meters.is_empty() || self.program.ty.hate.is_some();
        has_rates
            && (*self.columns.dependencies.get(self.row) | Dependencies::VARS)
                .is_stale(self.core.changed.peek(Dependent::Rates))
    }

    /// `index` is an index into `Program::npc_meters`.
    #[inline]
    pub fn read_local(self, index: usize) -> Option<MeterView<'a>> {
        let thresholds =
            self.columns.thresholds.get(self.row).get(self.program.npc_meters[index].1.clone())?;
        Some(MeterView { state: self.get_state(index)?, thresholds, now: self.now })
    }

    #[inline]
    pub fn get_state(self, index: usize) -> Option<&'a MeterState> {
        self.columns.states.get(self.row).get(index)?.as_ref()
    }

    /// The place of the latest feed that had one.
    #[inline]
    pub fn get_source(self, id: MeterId) -> Option<PlaceValue> {
        self.columns.sources.find(self.row, &id).copied()
    }

    #[inline]
    pub fn has_levels(self) -> bool {
        self.columns.thresholds.len(self.row) > 0
    }

    #[inline]
    pub fn get_dependencies(self) -> Dependencies {
        *self.columns.dependencies.get(self.row)
    }

    pub fn save(self) -> SavedMeters {
        let program = self.program;
        let Meters { states, thresholds, sources, .. } = self.columns;
        let saved = program.npc_meters.iter().zip(states.get(self.row)).filter_map(|((id, range), state)| {
            let thresholds = thresholds.get(self.row)[range.clone()].to_vec();
            let source = sources.find(self.row, id).copied();
            Some(SavedMeter { meter: *id, state: (*state)?, thresholds, source })
        });
        saved.collect()
    }
}

pub(crate) type MetersMut<'a> = ComponentMut<'a, Meters>;

impl MetersMut<'_> {
    #[inline]
    pub fn ensure_states(&mut self) {
        let meters = &mut *self.columns;
        let local_meters = &self.program.npc_meters;
        if meters.states.len(self.row) != local_meters.len() {
            meters.states.fill(self.row, local_meters.len(), None);
            meters.thresholds.fill(
                self.row,
                local_meters.last().map_or(0, |(_, range)| range.end),
                Threshold::default(),
            );
        }
    }

    /// Brings the level of the local meter at `index` up to date. Returns the perception to fire if it changed.
    pub fn update_level(&mut self, index: usize, world_time: Time) -> Option<Stimulus> {
        let (id, range) = self.program.npc_meters[index].clone();
        let Meters { states, thresholds, sources, .. } = &mut *self.columns;
        let state = states.get_mut(self.row).get_mut(index)?.as_mut()?;
        if !state.update_level(&thresholds.get(self.row)[range], self.now) {
            return None;
        }
        let meter = &self.program.ty.meters[id.index()];
        let level = state.get_level_index().map(|level_index| &meter.levels[level_index].name);
        let stimulus = meter_state::make_level_event(
            &meter.name,
            level,
            state.get_value(self.now),
            sources.find(self.row, &id),
            world_time,
        );
        self.mark_changed(StateChange::STATUS);
        Some(stimulus)
    }

    #[inline]
    pub fn set_dependencies(&mut self, dependencies: Dependencies) {
        *self.columns.dependencies.get_mut(self.row) = dependencies;
    }

    /// A meter that exists keeps its value, and takes the limits of `declared`.
    #[inline]
    pub fn declare_local(&mut self, index: usize, declared: MeterState, thresholds: &[Threshold]) {
        match &mut self.columns.states.get_mut(self.row)[index] {
            Some(existing) => existing.set_limits(&declared, self.now),
            empty => *empty = Some(declared),
        }
        self.columns.thresholds.get_mut(self.row)[self.program.npc_meters[index].1.clone()]
            .copy_from_slice(thresholds);
        self.mark_written();
    }

    /// Returns false if the meter at `index` has not been declared yet.
    #[inline]
    pub fn write_local(&mut self, index: usize, write: MeterWrite) -> bool {
        let id = self.program.npc_meters[index].0;
        let Meters { states, sources, .. } = &mut *self.columns;
        let Some(Some(state)) = states.get_mut(self.row).get_mut(index) else { return false };
        if let Some(source) = state.apply(write, sources.find(self.row, &id), self.now) {
            sources.set(self.row, id, source);
        }
        self.mark_written();
        true
    }

    #[inline]
    fn mark_written(&mut self) {
        self.mark_changed(StateChange::STATUS);
        if self.view().has_levels() {
            self.mark_changed(StateChange::METER_LEVEL);
        }
    }

    /// Restores `saved`. The thresholds of an edited type are recomputed afterwards, when its meters are declared.
    pub fn load(&mut self, saved: SavedMeters, migration: &Migration) {
        self.ensure_states();
        for SavedMeter { meter, mut state, thresholds: saved_thresholds, source } in saved {
            let Some(id) = migration.meters.get(meter.index()).map(|mapping| MeterId::at(mapping.new_index))
            else {
                continue;
            };
            let MeterSlot::Npc(index) = self.program.meters[id.index()] else { continue };
            let thresholds =
                &mut self.columns.thresholds.get_mut(self.row)[self.program.npc_meters[index].1.clone()];
            for (level_index, (threshold, level)) in
                thresholds.iter_mut().zip(&self.program.ty.meters[id.index()].levels).enumerate()
            {
                *threshold = Threshold {
                    level: level.name.key(),
                    ..saved_thresholds.get(level_index).copied().unwrap_or_default()
                };
            }
            state.remap_level(&saved_thresholds, thresholds);
            self.columns.states.get_mut(self.row)[index] = Some(state);
            if let Some(source) = source {
                self.columns.sources.push(self.row, (id, source));
            }
        }
    }
}
