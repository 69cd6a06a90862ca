//! The recording, and the interners that all series of one page share. An id of 0 means none.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use super::interner::Interner;
use super::tables::Tables;
use crate::events::format::escape_controls;
use crate::events::rows::{BodyStateRow, Subject};
use crate::syntax::{FileId, SourceKey, Sources};
use crate::table::Time;
use crate::{EntityId, Recording};

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct SiteRecord {
    /// An index into `PageContext::files`.
    file: usize,
    line: u32,
}

pub(super) struct PageContext<'a> {
    pub recording: &'a Recording,
    /// The redacted sources. All XML and file names in the page come from here, never from `recording`.
    pub sources: &'a Sources,
    /// A unique display name for each entity.
    pub entity_names: IndexMap<EntityId, String, FxBuildHasher>,
    pub strings: Interner<String>,
    pub tables: Tables,
    pub sites: Interner<SiteRecord>,
    /// The files that contain an interned site. No other file goes into the page.
    pub files: IndexSet<FileId>,
    site_ids: FxHashMap<SourceKey, i64>,
    removal_times: FxHashMap<EntityId, Vec<Time>>,
}

impl<'a> PageContext<'a> {
    pub fn new(recording: &'a Recording, sources: &'a Sources) -> Self {
        Self {
            recording,
            sources,
            entity_names: crate::cli::replay::list_entity_names(recording).collect(),
            strings: Interner::default(),
            tables: Tables::default(),
            sites: Interner::default(),
            files: IndexSet::new(),
            site_ids: FxHashMap::default(),
            removal_times: FxHashMap::default(),
        }
    }

    pub fn intern_string(&mut self, text: &str) -> i64 {
        self.strings.intern(text)
    }

    pub fn intern_optional_string(&mut self, text: Option<&str>) -> i64 {
        text.map_or(0, |text| self.intern_string(text))
    }

    /// Returns the string id of the display name of `entity`.
    pub fn intern_entity_name(&mut self, entity: Option<EntityId>) -> i64 {
        entity.map_or(0, |entity| self.intern_string(&self.get_entity_name(entity)))
    }

    /// Returns 0 if `site` is not in `sources`.
    pub fn intern_site(&mut self, site: SourceKey) -> i64 {
        *self.site_ids.entry(site).or_insert_with(|| {
            let Some(span) = self.sources.find_span(site) else { return 0 };
            let (file, _) = self.files.insert_full(span.file);
            self.sites.intern(&SiteRecord { file, line: self.sources.locate(span).line() })
        })
    }

    pub fn get_entity_name(&self, entity: EntityId) -> String {
        self.entity_names
            .get(&entity)
            .map_or_else(|| format!("#{entity}"), |name| escape_controls(name.clone()))
    }

    /// The first removal of `entity` at or after `from`, or `Time::NEVER`. The recorder does not rewrite the
    /// rows that refer to a removed entity, so the page must end them itself.
    pub fn find_removal_time(&mut self, entity: EntityId, from: Time) -> Time {
        let times = self.removal_times.entry(entity).or_insert_with(|| {
            let bodies = self.recording.iter_row_history::<BodyStateRow>(Subject::Entity(entity), 0);
            bodies.filter(|(_, body)| body.is_none()).map(|(time, _)| time).collect()
        });
        times.get(times.partition_point(|&time| time < from)).copied().unwrap_or(Time::NEVER)
    }
}
