//! The last perceptions that an NPC accepted, and its target (rule R6).

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::components::reports::Report;
use crate::runtime::components::view::{ComponentMut, ComponentRef, StateChange};
use crate::runtime::messages::stimulus::Stimulus;
use crate::runtime::migration::layout::Migration;
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::storage::{Column, ListColumn, Rows, impl_rows};
use crate::table::{BehaviorId, Event, Time};

#[derive(Default)]
pub(crate) struct PerceptionMemory {
    last_accepted: ListColumn<Stimulus>,
    raised_by: ListColumn<(BehaviorId, Stimulus)>,
    target_state: Column<TargetState>,
}

impl_rows!(PerceptionMemory { last_accepted, raised_by, target_state });

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TargetState {
    pub target: Option<Handle>,
    /// A target that was picked by an operation with `invisible="yes"`, and so counts while invisible.
    #[serde(rename = "may_vanish")]
    invisible_target: Option<Handle>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedPerceptionMemory {
    last_accepted: Option<Stimulus>,
    raised_by: Vec<(BehaviorId, Stimulus)>,
    /// Earlier releases stored reports without their subjects, under this name.
    #[serde(rename = "news", skip_serializing)]
    reports_without_subjects: Vec<((Event, u64), Time)>,
    reports: Vec<Report>,
    #[serde(rename = "aim")]
    target_state: TargetState,
}

impl Remap for SavedPerceptionMemory {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self {
            last_accepted,
            raised_by,
            reports_without_subjects,
            reports,
            target_state: TargetState { target, invisible_target },
        } = self;
        last_accepted.remap(remapper);
        raised_by.remap(remapper);
        for (_, time) in reports_without_subjects {
            remapper.remap_time(time);
        }
        reports.remap(remapper);
        target.remap(remapper);
        invisible_target.remap(remapper);
    }
}

pub(crate) type PerceptionMemoryRef<'a> = ComponentRef<'a, PerceptionMemory>;

impl<'a> PerceptionMemoryRef<'a> {
    #[inline]
    pub fn get_remembered(self) -> Option<&'a Stimulus> {
        let raised_by = self.core.running.and_then(|running| self.columns.raised_by.find(self.row, &running));
        raised_by.or(self.columns.last_accepted.get(self.row).first())
    }

    #[inline]
    pub fn allows_invisible(self, entity: Handle) -> bool {
        self.columns.target_state.get(self.row).invisible_target == Some(entity)
    }

    #[inline]
    pub fn save(self, reports: Vec<Report>) -> SavedPerceptionMemory {
        let PerceptionMemory { last_accepted, raised_by, target_state } = self.columns;
        SavedPerceptionMemory {
            last_accepted: last_accepted.get(self.row).first().cloned(),
            raised_by: raised_by.get(self.row).to_vec(),
            reports_without_subjects: Vec::new(),
            reports,
            target_state: *target_state.get(self.row),
        }
    }

    #[inline]
    pub fn target_state(self) -> &'a TargetState {
        self.columns.target_state.get(self.row)
    }
}

pub(crate) type PerceptionMemoryMut<'a> = ComponentMut<'a, PerceptionMemory>;

impl PerceptionMemoryMut<'_> {
    /// `allows_invisible` is true if the operation that found `target` accepts invisible entities.
    #[inline]
    pub fn set_target(&mut self, target: Option<Handle>, allows_invisible: bool) {
        let target_state = TargetState { target, invisible_target: target.filter(|_| allows_invisible) };
        if std::mem::replace(self.columns.target_state.get_mut(self.row), target_state) != target_state {
            self.mark_changed(StateChange::STATUS);
        }
    }

    #[inline]
    pub fn copy_cause(&mut self, from: BehaviorId, to: BehaviorId) {
        if let Some(cause) = self.columns.raised_by.find(self.row, &from).cloned() {
            self.columns.raised_by.set(self.row, to, cause);
        }
    }

    #[inline]
    pub fn clear_causes(&mut self) {
        self.columns.raised_by.clear(self.row);
    }

    /// Returns the saved reports, which are another component's.
    pub fn load(&mut self, saved: SavedPerceptionMemory, migration: &Migration) -> Vec<Report> {
        let memory = &mut *self.columns;
        let row = self.row;
        memory.last_accepted.extend(row, saved.last_accepted);
        memory.raised_by.extend(
            row,
            saved
                .raised_by
                .into_iter()
                .filter_map(|(old_id, stimulus)| Some((migration.map_behavior(old_id)?, stimulus))),
        );
        if saved.target_state != TargetState::default() {
            *memory.target_state.get_mut(row) = saved.target_state;
        }
        let migrated = saved
            .reports_without_subjects
            .into_iter()
            .map(|((event, kind), time)| Report::for_any_subject(event, kind, time));
        migrated.chain(saved.reports).collect()
    }

    #[inline]
    pub fn set_cause(&mut self, id: BehaviorId, stimulus: &Stimulus) {
        let causes = &mut self.columns.raised_by;
        match causes.get_mut(self.row).iter_mut().find(|(behavior, _)| *behavior == id) {
            Some((_, cause)) => cause.clone_from(stimulus),
            None => causes.push(self.row, (id, stimulus.clone())),
        }
    }

    /// With `sets_target`, the entity of `stimulus` becomes the target.
    #[inline]
    pub fn set_last_accepted(&mut self, stimulus: &Stimulus, sets_target: bool) {
        match self.columns.last_accepted.get_mut(self.row).first_mut() {
            Some(last) => last.clone_from(stimulus),
            None => self.columns.last_accepted.push(self.row, stimulus.clone()),
        }
        if sets_target {
            self.columns.target_state.get_mut(self.row).target = stimulus.entity;
        }
    }
}
