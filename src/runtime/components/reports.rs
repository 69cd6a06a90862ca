//! The reports (`<percept about>`) that an NPC has sent or accepted. It ignores one that they supersede, so that a
//! report that members pass on does not circulate for ever.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::messages::stimulus::Stimulus;
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::storage::{ListColumn, impl_rows};
use crate::table::{Event, Time};

/// Events and types can be built from `$variables`, so their number has no other bound.
const CAPACITY: usize = 1024;

#[derive(Default)]
pub(crate) struct Reports {
    entries: ListColumn<Report>,
}

impl_rows!(Reports { entries });

/// What a report is about.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum ReportSubject {
    Entity(Handle),
    /// A place without an entity, such as that of a noise.
    Position(Vec3),
    /// The report comes from a save that stored no subject.
    Any,
}

impl ReportSubject {
    pub fn from_stimulus(stimulus: &Stimulus) -> Self {
        stimulus.entity.map_or(Self::Position(stimulus.position.unwrap_or_default()), Self::Entity)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Report {
    event: Event,
    /// The key of the perception's type.
    kind: u64,
    subject: ReportSubject,
    /// When the subject was sensed, on the world's clock.
    time: Time,
}

impl Report {
    pub fn from_stimulus(stimulus: &Stimulus) -> Self {
        let Stimulus { event, sense_info, .. } = *stimulus;
        Self {
            event,
            kind: stimulus.kind_key(),
            subject: ReportSubject::from_stimulus(stimulus),
            time: sense_info.time,
        }
    }

    pub fn for_any_subject(event: Event, kind: u64, time: Time) -> Self {
        Self { event, kind, subject: ReportSubject::Any, time }
    }

    /// Two positions without entities may belong to one source that has moved, so the newer supersedes the older.
    fn supersedes(&self, other: &Self) -> bool {
        if self.event != other.event || self.kind != other.kind || self.time < other.time {
            return false;
        }
        match (self.subject, other.subject) {
            (ReportSubject::Any, _) => true,
            (ReportSubject::Position(_), ReportSubject::Position(_)) if self.time > other.time => true,
            (a, b) => a == b,
        }
    }
}

impl Remap for Report {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self { event: _, kind: _, subject, time } = self;
        remapper.remap_time(time);
        match subject {
            ReportSubject::Entity(entity) => entity.remap(remapper),
            ReportSubject::Position(position) => position.remap(remapper),
            ReportSubject::Any => {}
        }
    }
}

pub(crate) type ReportsRef<'a> = ComponentRef<'a, Reports>;

impl<'a> ReportsRef<'a> {
    #[inline]
    pub fn is_superseded(self, stimulus: &Stimulus) -> bool {
        let report = Report::from_stimulus(stimulus);
        self.columns.entries.get(self.row).iter().any(|known| known.supersedes(&report))
    }

    #[inline]
    pub fn save(self) -> Vec<Report> {
        self.columns.entries.get(self.row).to_vec()
    }
}

pub(crate) type ReportsMut<'a> = ComponentMut<'a, Reports>;

impl ReportsMut<'_> {
    /// Returns false if the oldest report was dropped for `report`.
    pub fn insert(&mut self, report: Report, bodies: &Bodies) -> bool {
        // Only a newer report clears those about removed entities, or two could clear each other in turn.
        let is_obsolete = |known: &Report| {
            known.time < report.time
                && matches!(known.subject, ReportSubject::Entity(entity) if bodies.get(entity).is_none())
        };
        let reports = &mut self.columns.entries;
        reports.retain(self.row, |known| !report.supersedes(known) && !is_obsolete(known));
        let is_full = reports.len(self.row) >= CAPACITY;
        if is_full
            && let Some(oldest) = (0..CAPACITY).min_by_key(|&index| reports.get_item(self.row, index).time)
        {
            reports.remove(self.row, oldest);
        }
        reports.push(self.row, report);
        !is_full
    }

    #[inline]
    pub fn load(&mut self, reports: Vec<Report>) {
        self.columns.entries.extend(self.row, reports);
    }
}
