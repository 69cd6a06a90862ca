//! Groups and their members. The director is the group that every NPC shares.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::components::hate_list::HateEntry;
use crate::runtime::components::pages::NpcPages;
use crate::runtime::groups::claims::{self, Claims};
use crate::runtime::groups::homes::{Home, HomeState};
use crate::runtime::groups::interest::InterestMap;
use crate::runtime::groups::memory::GroupMemory;
use crate::runtime::groups::named_table::NamedTable;
use crate::runtime::groups::shared_meter::{self, SharedMeter};
use crate::runtime::groups::slots::Slots;
use crate::runtime::groups::variables::{SharedTexts, SharedVariable};
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::{Entity, GroupId};
use crate::runtime::storage::{Map, reusing_clone};
use crate::table::{Name, Scope, Table, Time, hash_name};

/// A group's members and shared state. Each public field is managed by its own module.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Group {
    /// `None` for the director, and for an NPC that is a group of one.
    name: Option<Name>,
    /// In the order of joining; buildings too.
    members: VecDeque<Handle>,
    /// True once the game has written to the group, which then outlives its members.
    #[serde(rename = "kept")]
    is_persistent: bool,
    /// True if `leader`, `living_count` and `hate`, which are as of the start of the tick, must be recomputed.
    stale: bool,
    leader: Option<Handle>,
    #[serde(rename = "living")]
    living_count: u32,
    /// The previous leader, if it is dead.
    #[serde(rename = "fallen")]
    dead_leader: Option<Handle>,
    hate: Vec<HateEntry>,
    /// The index in `hate` of each enemy.
    #[serde(skip)]
    hate_indexes: Map<Handle, usize>,
    /// The value of [`Groups::write_count`] at the last write to this group.
    #[serde(skip)]
    last_write: u64,

    pub vars: NamedTable<SharedVariable>,
    #[serde(rename = "dials")]
    pub meters: NamedTable<SharedMeter>,
    pub maps: NamedTable<InterestMap>,
    pub buffers: SharedTexts,
    pub claims: Claims,
    pub slots: Slots,
    #[serde(rename = "lore")]
    pub memory: GroupMemory,
    #[serde(rename = "homestead")]
    pub home_state: HomeState,
}

reusing_clone!(Group {
    name,
    members,
    is_persistent,
    stale,
    leader,
    living_count,
    dead_leader,
    hate,
    hate_indexes,
    last_write,
    vars,
    meters,
    maps,
    buffers,
    claims,
    slots,
    memory,
    home_state
});

remap_fields!(Group { meters, maps, claims, slots, memory, home_state; unchanged: name, members, is_persistent, stale, leader, living_count, dead_leader, hate, hate_indexes, last_write, vars, buffers });

impl Group {
    pub fn name(&self) -> Option<&Name> {
        self.name.as_ref()
    }

    pub fn members(&self) -> impl ExactSizeIterator<Item = Handle> + Clone {
        self.members.iter().copied()
    }

    pub fn leader(&self) -> Option<Handle> {
        self.leader
    }

    pub fn dead_leader(&self) -> Option<Handle> {
        self.dead_leader
    }

    pub fn is_written_after(&self, write_count: u64) -> bool {
        self.last_write > write_count
    }

    pub fn living_count(&self) -> u32 {
        self.living_count
    }

    /// Each enemy, with the maximum hate of any member for it.
    pub fn hate(&self) -> &[HateEntry] {
        &self.hate
    }

    /// The first living member to have joined that follows nobody, or else the first living one.
    pub fn find_leader(&self, bodies: &Bodies) -> Option<Handle> {
        let mut living =
            self.members().filter(|&member| bodies.get(member).is_some_and(Entity::is_living_character));
        living
            .clone()
            .find(|&member| bodies.get_cold_data_of(member).leader.is_none())
            .or_else(|| living.next())
    }

    /// Returns a copy of the shared state, without members or slots.
    pub fn without_members(&self) -> Self {
        Self {
            members: VecDeque::new(),
            stale: false,
            leader: None,
            living_count: 0,
            hate: Vec::new(),
            hate_indexes: Map::default(),
            dead_leader: None,
            slots: Slots::default(),
            ..self.clone()
        }
    }

    /// As [`Self::without_members`], keeping only the claims and home occupants for which `is_exported` is true.
    pub fn copy_for_export(&self, is_exported: impl Fn(Handle) -> bool) -> Self {
        let mut group = self.without_members();
        group.claims.retain_holders(&is_exported);
        group.home_state.retain_inside(&is_exported);
        group
    }

    /// Takes over the state of `imported`, for a group that has no characters. An existing home is kept.
    pub fn merge_imported(&mut self, imported: Self) {
        let Self { vars, meters, maps, buffers, claims, memory, home_state, .. } = imported;
        self.vars = vars;
        self.meters = meters;
        self.maps = maps;
        self.claims = claims;
        self.buffers.extend(buffers);
        self.memory.merge(memory);
        if self.home_state.home.is_none() {
            self.home_state = home_state;
        }
    }

    pub fn with_name(self, name: Option<Name>) -> Self {
        Self { name, ..self }
    }

    pub fn relink(&mut self, table: &Table) {
        self.vars.relink(table);
        self.meters.relink(table);
        self.maps.relink(table);
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Groups {
    slots: Vec<Option<Group>>,
    free: Vec<GroupId>,
    /// Parallel to `slots`.
    #[serde(skip)]
    summaries: Vec<GroupSummary>,
    #[serde(skip)]
    by_name: Map<u64, GroupId>,
    #[serde(skip)]
    stale: Vec<GroupId>,
    /// Incremented by each change to any group, so that a recorder can detect changes.
    #[serde(skip)]
    write_count: u64,
}

reusing_clone!(Groups { slots, free, summaries, by_name, stale, write_count });

/// The fields of a group that every tick reads, stored apart from the large [`Group`].
#[derive(Clone, Copy)]
pub(crate) struct GroupSummary {
    pub has_home: bool,
    /// When drift may next change the level of one of its meters.
    pub next_crossing: Time,
    /// The value of [`Groups::write_count`] at the last level change.
    pub level_version: u64,
}

impl GroupSummary {
    const EMPTY: Self = Self { has_home: false, next_crossing: Time::NEVER, level_version: 0 };
}

impl Default for Groups {
    fn default() -> Self {
        Self {
            slots: vec![Some(Group { is_persistent: true, ..Group::default() })],
            free: Vec::new(),
            summaries: vec![GroupSummary::EMPTY],
            by_name: Map::default(),
            stale: Vec::new(),
            write_count: 0,
        }
    }
}

impl Groups {
    pub fn get(&self, id: GroupId) -> Option<&Group> {
        self.slots.get(id.index())?.as_ref()
    }

    pub fn get_mut(&mut self, id: GroupId) -> Option<&mut Group> {
        let group = self.slots.get_mut(id.index())?.as_mut()?;
        self.write_count += 1;
        group.last_write = self.write_count;
        Some(group)
    }

    pub fn write_count(&self) -> u64 {
        self.write_count
    }

    /// Returns the director for [`Scope::World`], and otherwise the group of `entity`.
    pub fn get_scope_group(&self, entity: &Entity, scope: Scope) -> Option<&Group> {
        self.get(if scope == Scope::World { GroupId::DIRECTOR } else { entity.group? })
    }

    pub fn iter_ids(&self) -> impl Iterator<Item = GroupId> + use<> {
        (0..self.slots.len() as u32).map(GroupId::from)
    }

    pub fn iter_names(&self) -> impl Iterator<Item = &Name> {
        self.slots.iter().flatten().filter_map(Group::name)
    }

    pub fn find(&self, name: &str) -> Option<GroupId> {
        self.by_name.get(&hash_name(name)).copied()
    }

    pub fn find_or_create(&mut self, name: &Name) -> GroupId {
        self.find(name)
            .unwrap_or_else(|| self.create_group(Group { name: Some(name.clone()), ..Group::default() }))
    }

    /// Makes group `id` outlive its members.
    pub fn make_persistent(&mut self, id: GroupId) -> Option<&mut Group> {
        let group = self.get_mut(id)?;
        group.is_persistent = true;
        Some(group)
    }

    /// An NPC without a group becomes a group of one.
    pub fn ensure_group(&mut self, bodies: &mut Bodies, npc: Handle) -> Option<GroupId> {
        let build_solo_group =
            || Group { members: [npc].into(), leader: Some(npc), living_count: 1, ..Group::default() };
        Some(*bodies.get_mut(npc)?.group.get_or_insert_with(|| self.create_group(build_solo_group())))
    }

    pub fn create_group(&mut self, group: Group) -> GroupId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.summaries.push(GroupSummary::EMPTY);
            GroupId::from(self.slots.len() as u32 - 1)
        });
        self.write_count += 1;
        self.slots[id.index()] = Some(Group { last_write: self.write_count, ..group });
        self.index_group(id);
        id
    }

    fn index_group(&mut self, id: GroupId) {
        if let Some(group) = &mut self.slots[id.index()] {
            group
                .hate_indexes
                .extend(group.hate.iter().enumerate().map(|(index, entry)| (entry.enemy, index)));
            if let Some(name) = &group.name {
                self.by_name.insert(name.key(), id);
            }
            if group.stale {
                self.stale.push(id);
            }
            self.summaries[id.index()].has_home = group.home_state.home.is_some();
            shared_meter::schedule_crossing(self, id);
            self.bump_level_version(id);
        }
    }

    pub fn add_member(&mut self, id: GroupId, member: Handle) {
        if let Some(group) = self.get_mut(id) {
            group.members.push_back(member);
            self.mark_stale(id);
        }
    }

    pub fn remove_member(&mut self, id: GroupId, member: Handle) {
        claims::release_all(self, Some(id), member);
        let Some(group) = self.get_mut(id) else { return };
        group.slots.remove_holder(member);
        // `members` is sorted by handle unless an existing entity joined later, hence the linear fallback.
        let index = group
            .members
            .binary_search(&member)
            .ok()
            .or_else(|| group.members().position(|other| other == member));
        if let Some(index) = index {
            group.members.remove(index);
        }
        if group.members.is_empty() && !group.is_persistent {
            self.remove(id);
        } else {
            self.mark_stale(id);
        }
    }

    pub fn set_home(&mut self, id: GroupId, home: Home) {
        if let Some(group) = self.get_mut(id) {
            group.home_state.home = Some(home);
            self.summaries[id.index()].has_home = true;
        }
    }

    /// Deletes a group that has no members, with all its state.
    pub fn remove(&mut self, id: GroupId) {
        self.write_count += 1;
        if let Some(name) = self.slots[id.index()].take().and_then(|group| group.name) {
            self.by_name.remove(&name.key());
        }
        self.summaries[id.index()] = GroupSummary::EMPTY;
        self.free.push(id);
    }

    /// Schedules the leader, size and hate of group `id` for recomputation.
    pub fn mark_stale(&mut self, id: GroupId) {
        if let Some(group) = self.get_mut(id).filter(|group| !group.stale) {
            group.stale = true;
            self.stale.push(id);
        }
    }

    /// A living member's hate for an enemy already on its list has risen to `entry.amount`.
    pub fn raise_hate(&mut self, id: GroupId, entry: HateEntry) {
        let Some(group) = self.get_mut(id) else { return };
        match group.hate_indexes.get(&entry.enemy).filter(|_| !group.stale) {
            Some(&index) => group.hate[index].amount = group.hate[index].amount.max(entry.amount),
            None => self.mark_stale(id),
        }
    }

    /// Recomputes the leader, size and hate of each stale group.
    pub fn refresh_stale(&mut self, bodies: &Bodies, pages: &NpcPages) {
        while let Some(id) = self.stale.pop() {
            let Some(group) = self.get_mut(id) else { continue };
            let is_dead = |&member: &Handle| bodies.get_living(member).is_none();
            group.dead_leader = group.leader.filter(is_dead).or(group.dead_leader.filter(is_dead));
            group.stale = false;
            group.leader = group.find_leader(bodies);
            group.living_count = 0;
            group.hate.clear();
            group.hate_indexes.clear();
            for &member in group
                .members
                .iter()
                .filter(|&&member| bodies.get(member).is_some_and(Entity::is_living_character))
            {
                group.living_count += 1;
                for &entry in pages.get_hate_entries(member.index()) {
                    let index = *group.hate_indexes.entry(entry.enemy).or_insert(group.hate.len());
                    match group.hate.get_mut(index) {
                        Some(pooled) => pooled.amount = pooled.amount.max(entry.amount),
                        None => group.hate.push(entry),
                    }
                }
            }
        }
    }

    pub fn get_summary(&self, id: GroupId) -> GroupSummary {
        self.summaries.get(id.index()).copied().unwrap_or(GroupSummary::EMPTY)
    }

    /// Call it when a meter of group `id` is added or changes level.
    pub fn bump_level_version(&mut self, id: GroupId) {
        self.write_count += 1;
        if let Some(summary) = self.summaries.get_mut(id.index()) {
            summary.level_version = self.write_count;
        }
    }

    pub fn set_next_crossing(&mut self, id: GroupId, time: Time) {
        if let Some(summary) = self.summaries.get_mut(id.index()) {
            summary.next_crossing = time;
        }
    }

    pub fn relink(&mut self, table: &Table) {
        for group in self.slots.iter_mut().flatten() {
            group.relink(table);
        }
    }

    /// Rebuilds the indexes that a save omits. Returns `None` if the director is invalid or `free` does not match the
    /// empty slots.
    pub fn rebuild(mut self) -> Option<Self> {
        let mut free = self.free.clone();
        free.sort_unstable();
        let empty_slots = self.iter_ids().filter(|&id| self.get(id).is_none());
        if !self.get(GroupId::DIRECTOR)?.is_persistent || !empty_slots.eq(free) {
            return None;
        }
        self.summaries = vec![GroupSummary::EMPTY; self.slots.len()];
        for id in self.iter_ids() {
            self.index_group(id);
        }
        Some(self)
    }
}

/// What happens when a type declares something that its group has already.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DeclarationMode {
    KeepFirst,
    /// After a reload, an edited declaration replaces the old one.
    Renew,
}
