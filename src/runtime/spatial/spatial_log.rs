//! A log of recent noises or tracks, indexed by time and by grid cell.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::spatial::grid::{self, Cell};
use crate::runtime::storage::{Map, reusing_clone};
use crate::table::{Name, Time};

/// A one-off noise.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct NoiseEvent {
    pub loudness: f32,
    pub kind: Option<Name>,
    pub source: Option<Handle>,
}

impl NoiseEvent {
    /// A louder noise is offered to every listener, so that the search for the others stays small.
    pub const MAX_LOCAL_LOUDNESS: f32 = 2.0;

    /// The longest interval of a sense.
    pub const LIFETIME: Time = Time::from_millis(5000);
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Track {
    pub owner: Handle,
    /// Counts up along the owner's trail, from 1.
    pub number: u32,
}

impl Track {
    pub const LIFETIME: Time = Time::from_millis(300_000);
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LogEntry<T> {
    #[serde(rename = "at")]
    pub time: Time,
    pub position: Vec3,
    #[serde(rename = "what")]
    pub value: T,
    #[serde(rename = "everywhere")]
    is_global: bool,
    /// The sequence number of the previous entry in the same cell.
    #[serde(skip)]
    previous: Option<u64>,
}

const CELL_SIZE: f32 = 64.0;

const MAX_NOISE_COUNT: usize = 1 << 20;

/// Entries in time order, each linked to the one before it in its cell.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct SpatialLog<T> {
    entries: VecDeque<LogEntry<T>>,
    /// The sequence number of the first entry.
    #[serde(skip)]
    first: u64,
    #[serde(skip)]
    latest: Map<Cell, u64>,
    #[serde(skip)]
    latest_global: Option<u64>,
}

reusing_clone!(SpatialLog<T> { entries, first, latest, latest_global });

impl SpatialLog<NoiseEvent> {
    /// Returns false if the log already holds `MAX_NOISE_COUNT` entries.
    pub fn add_noise(&mut self, now: Time, position: Vec3, noise: NoiseEvent) -> bool {
        let is_loud = noise.loudness > NoiseEvent::MAX_LOCAL_LOUDNESS;
        if noise.loudness > 0.0 {
            if self.entries.len() >= MAX_NOISE_COUNT {
                return false;
            }
            self.push(now, position, noise, is_loud);
        }
        true
    }
}

impl<T> Default for SpatialLog<T> {
    fn default() -> Self {
        Self { entries: VecDeque::new(), first: 0, latest: Map::default(), latest_global: None }
    }
}

impl<T> SpatialLog<T> {
    /// Appends an entry. If `is_global`, every search visits it regardless of `position`.
    pub fn push(&mut self, time: Time, position: Vec3, value: T, is_global: bool) {
        let number = self.first + self.entries.len() as u64;
        let previous = if is_global {
            self.latest_global.replace(number)
        } else {
            self.latest.insert(Cell::from_position(position, CELL_SIZE), number)
        };
        self.entries.push_back(LogEntry { time, position, value, is_global, previous });
    }

    pub fn drop_before(&mut self, time: Time) {
        while let Some(entry) = self.entries.pop_front_if(|entry| entry.time < time) {
            let cell = Cell::from_position(entry.position, CELL_SIZE);
            if self.latest.get(&cell) == Some(&self.first) {
                self.latest.remove(&cell);
            }
            self.first += 1;
        }
    }

    /// The number of entries ever pushed, including dropped ones.
    pub fn get_total_count(&self) -> u64 {
        self.first + self.entries.len() as u64
    }

    /// The retained entries after the first `count` ever pushed.
    pub fn iter_after(&self, count: u64) -> impl Iterator<Item = &LogEntry<T>> {
        self.entries.range((count.saturating_sub(self.first) as usize).min(self.entries.len())..)
    }

    pub fn iter_since(&self, time: Time) -> impl ExactSizeIterator<Item = &LogEntry<T>> {
        self.entries.range(self.entries.partition_point(|entry| entry.time < time)..)
    }

    pub fn get(&self, index: usize) -> Option<&LogEntry<T>> {
        self.entries.get(index)
    }

    /// Rebuilds the cell links, which are not serialized.
    pub fn rebuild(self) -> Self {
        let mut log = Self::default();
        for entry in self.entries {
            log.push(entry.time, entry.position, entry.value, entry.is_global);
        }
        log
    }

    /// Visits the entries from `since` on that may be within the circle, in unspecified order. `visit` also gets
    /// the entry's index in the log.
    pub fn visit_near<'a>(
        &'a self,
        center: Vec3,
        radius: f32,
        since: Time,
        mut visit: impl FnMut(usize, &'a LogEntry<T>),
    ) {
        if self.entries.back().is_none_or(|latest| latest.time < since) {
            return;
        }
        let mut visit_chain = |latest: u64| {
            let mut next = Some(latest);
            while let Some(index) = next.and_then(|number| number.checked_sub(self.first)) {
                let Some(entry) = self.entries.get(index as usize).filter(|entry| entry.time >= since) else {
                    break;
                };
                visit(index as usize, entry);
                next = entry.previous;
            }
        };
        if let Some(latest) = self.latest_global {
            visit_chain(latest);
        }
        grid::visit_cells(&self.latest, CELL_SIZE, center, radius, visit_chain);
    }
}
