//! The linked form of a type: lookup tables that save a tick from resolving names.
//!
//! Types share their compiled parts with their parents, so what depends on the whole type is kept here.
//! It is built when the first NPC of the type needs it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    BehaviorId, Block, Event, MeterId, Name, NpcType, OpKind, Reaction, Scope, SharedId, Table, TypeId,
    ValueTest,
};
use crate::syntax::SourceKey;
use crate::table::{Atom, PlaceBase, PlaceRef, Property, Sense, SenseConfig, Text};

/// The range in meters of a `death` reaction that has no `range` (rule R7).
pub(crate) const DEATH_RANGE: f32 = 30.0;

/// Whether the interpreter omits work that cannot change a result.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Skipping {
    #[default]
    Enabled,
    /// Every beat, sense check and test is run. This defines the correct result.
    Disabled,
}

impl Skipping {
    pub fn is_enabled(&self) -> bool {
        *self == Self::Enabled
    }
}

pub(crate) struct Program {
    pub ty: Arc<NpcType>,
    pub skipping: Skipping,
    by_event: FxHashMap<Event, Range<usize>>,
    /// Grouped by event, and in declaration order within each event.
    reactions: Vec<LinkedReaction>,
    /// The behaviors with `when`. Each ladder is in descending rank, so that a lower behavior is evaluated
    /// against the updated needs of the higher ones.
    pub conditional_behaviors: Vec<BehaviorId>,
    /// For each behavior with `when`, its index in `conditional_behaviors`.
    pub conditional_indexes: Vec<usize>,
    /// The effect of each trigger.
    pub triggers: Vec<LinkedReaction>,
    /// True if some script has a `<using>`.
    pub has_slots: bool,
    /// The behaviors of each ladder, in descending rank.
    ladders: Vec<BehaviorId>,
    /// For each behavior, the ranges of `ladders` with a higher rank and with a lower rank.
    rank_ranges: Vec<[Range<usize>; 2]>,
    /// For each behavior, the index of its pool in the type's `<voice>`.
    pub voice_pools: Vec<Option<usize>>,
    /// The shared ids of variables and interest maps, by their ids in this type. Entries with NPC scope are
    /// unused.
    pub shared_vars: Vec<SharedId>,
    pub shared_maps: Vec<SharedId>,
    pub meters: Vec<MeterSlot>,
    /// Indexed by `SenseId`.
    pub candidates: Vec<Candidates>,
    /// The meters with NPC scope, each with the range of its levels in the NPC's list of thresholds.
    pub npc_meters: Vec<(MeterId, Range<usize>)>,
    /// True if some need grows or decays.
    pub has_drift: bool,
    /// True if the type has no `when`, trigger, meter, `<hate>` or drift.
    pub is_bare: bool,
    pub subscriptions: Subscriptions,
}

/// The entities that a sight's `accept` can pass. It need not search for others.
#[derive(Clone)]
pub(crate) enum Candidates {
    All,
    /// `accept` is `same(it, A) or same(it, B)`, and so on.
    Places(Vec<PlaceRef>),
    /// `accept` begins with `in_sight(it) and`.
    InSight,
}

/// The storage location of a meter.
#[derive(Clone, Copy)]
pub(crate) enum MeterSlot {
    /// An index into [`Program::npc_meters`].
    Npc(usize),
    Shared(Scope, SharedId),
}

/// The range events and death events that the interpreter must generate for a type's reactions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Subscriptions {
    pub player_ranges: bool,
    pub anyrange: bool,
    pub item_ranges: bool,
    pub location_ranges: bool,
    /// The largest range of the `death` reactions, in meters, or 0 if there are none.
    pub death_range: f32,
}

/// A reaction with its names resolved for one type.
pub(crate) struct LinkedReaction {
    pub reaction: Arc<Reaction>,
    pub source_key: SourceKey,
    /// An id that is stable across saves, and across reloads that do not change the reaction.
    pub key: u64,
    pub gates: Gates,
    /// The key of `type`, if that is plain text.
    pub kind: Option<u64>,
    pub do_not_interrupt: BehaviorSet,
    pub only_interrupt: Option<BehaviorSet>,
    /// The items of `value` that are numbers.
    pub amounts: Vec<f32>,
    pub hate_rule: HateRule,
    /// True for `ownercmd:` events, whose entity becomes the target.
    pub sets_target: bool,
}

bitflags::bitflags! {
    /// The groups of filters that can reject a perception for a reaction (rule R2).
    #[derive(Clone, Copy)]
    pub(crate) struct Gates: u8 {
        /// `type`, `sense`, `value`, `oper`, `range`, and the filters that the event implies.
        const PERCEPTION = 1;
        /// The other entity must also be visible and not invincible.
        const SOCIAL = 1 << 1;
        const RUNNING = 1 << 2;
        /// `condition` and `cooldown`.
        const CONDITION = 1 << 3;
        /// The reaction has a timeout for each player.
        const TIMEOUT = 1 << 4;
        const LADDER = 1 << 5;
    }
}

/// What `weight` is multiplied by to give hate (rule H1).
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HateRule {
    None,
    Plain,
    Taunt,
    Amount,
    Standing,
}

pub(crate) struct BehaviorSet(SmallVec<[u64; 1]>);

impl BehaviorSet {
    fn from_ids(ids: impl Iterator<Item = BehaviorId>) -> Self {
        let mut words = SmallVec::<[u64; 1]>::new();
        for index in ids.map(BehaviorId::index) {
            words.resize(words.len().max(index / 64 + 1), 0);
            words[index / 64] |= 1 << (index % 64);
        }
        Self(words)
    }

    pub fn contains(&self, id: Option<BehaviorId>) -> bool {
        id.is_some_and(|id| {
            self.0.get(id.index() / 64).is_some_and(|word| word >> (id.index() % 64) & 1 != 0)
        })
    }
}

/// The lazily built programs of a table. A table is cloned only to be modified, so a clone starts empty.
#[derive(Default)]
pub(crate) struct ProgramCache(OnceLock<LinkedTable>);

struct LinkedTable {
    shared: FxHashMap<Name, SharedId>,
    /// By type, and then by [`Skipping`].
    programs: Box<[[OnceLock<Box<Program>>; 2]]>,
}

impl Clone for ProgramCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Table {
    fn get_linked(&self) -> &LinkedTable {
        self.programs.0.get_or_init(|| {
            let mut shared = FxHashMap::default();
            for ty in &self.types {
                let vars = ty.vars.iter().map(|var| (&var.name, var.scope));
                let meters = ty.meters.iter().map(|meter| (&meter.name, meter.scope));
                let maps = ty.interests.iter().map(|interest| (&interest.name, interest.scope));
                for (name, _) in vars.chain(meters).chain(maps).filter(|&(_, scope)| scope != Scope::Npc) {
                    let next = SharedId::at(shared.len());
                    shared.entry(name.clone()).or_insert(next);
                }
            }
            LinkedTable { shared, programs: self.types.iter().map(|_| Default::default()).collect() }
        })
    }

    pub fn program(&self, id: TypeId) -> &Program {
        self.get_program(id, Skipping::Enabled)
    }

    /// The programs of one type differ only in the work that they skip, never in the layout of its state.
    #[inline]
    pub fn get_program(&self, id: TypeId, skipping: Skipping) -> &Program {
        self.get_linked().programs[id.index()][skipping as usize].get_or_init(|| {
            let mut program = Program::new(self, id);
            if !skipping.is_enabled() {
                program.disable_skipping();
            }
            Box::new(program)
        })
    }

    /// Returns `None` if no type has a shared variable, meter or interest map called `name`.
    pub fn find_shared_id(&self, name: &Name) -> Option<SharedId> {
        self.get_linked().shared.get(name).copied()
    }
}

impl Program {
    fn new(table: &Table, id: TypeId) -> Self {
        let ty = table.types[id.index()].clone();
        let shared = |name| table.find_shared_id(name).unwrap_or(SharedId(u32::MAX));
        let ids: FxHashMap<_, _> =
            ty.behaviors.iter().map(|behavior| &behavior.name).zip(ty.behavior_ids()).collect();
        let mut reactions: Vec<_> =
            ty.reactions.iter().map(|reaction| LinkedReaction::new(reaction, table, &ty, &ids)).collect();
        reactions.sort_by_key(|linked| linked.reaction.event.event());
        let mut by_event = FxHashMap::default();
        for (index, linked) in reactions.iter().enumerate() {
            by_event.entry(linked.reaction.event.event()).or_insert(index..index).end += 1;
        }
        let mut npc_meters = Vec::new();
        let mut meters = Vec::with_capacity(ty.meters.len());
        let mut level_count = 0;
        for (index, meter) in ty.meters.iter().enumerate() {
            if meter.scope == Scope::Npc {
                meters.push(MeterSlot::Npc(npc_meters.len()));
                npc_meters.push((MeterId::at(index), level_count..level_count + meter.levels.len()));
                level_count += meter.levels.len();
            } else {
                meters.push(MeterSlot::Shared(meter.scope, shared(&meter.name)));
            }
        }
        let (ladders, rank_ranges) = build_ladders(&ty);
        let conditional = order_conditional_behaviors(&ty);
        let mut conditional_positions = vec![0; ty.behaviors.len()];
        for (index, id) in conditional.iter().enumerate() {
            conditional_positions[id.index()] = index;
        }
        let scripts = ty
            .behaviors
            .iter()
            .map(|behavior| &behavior.script)
            .chain(ty.routines.iter().map(|routine| &routine.script));
        Self {
            conditional_behaviors: conditional,
            conditional_indexes: conditional_positions,
            triggers: ty
                .triggers
                .iter()
                .map(|trigger| LinkedReaction::new(&trigger.effect, table, &ty, &ids))
                .collect(),
            has_slots: scripts.flatten().any(
                |op| matches!(&op.kind, OpKind::Open { block, .. } if matches!(**block, Block::Using(_))),
            ),
            voice_pools: assign_voice_pools(&ty, &ids),
            candidates: ty
                .senses
                .iter()
                .map(|sense| find_candidates(&ty, sense).unwrap_or(Candidates::All))
                .collect(),
            shared_vars: ty.vars.iter().map(|var| shared(&var.name)).collect(),
            shared_maps: ty.interests.iter().map(|interest| shared(&interest.name)).collect(),
            skipping: Skipping::Enabled,
            has_drift: ty.has_drift(),
            is_bare: ty.behaviors.iter().all(|behavior| behavior.when.is_none())
                && ty.triggers.is_empty()
                && ty.meters.is_empty()
                && ty.hate.is_none()
                && !ty.has_drift(),
            subscriptions: Subscriptions::from_type(&ty),
            by_event,
            reactions,
            ladders,
            rank_ranges,
            meters,
            npc_meters,
            ty: ty.clone(),
        }
    }

    /// Resets each flag that lets the interpreter skip work for this type.
    fn disable_skipping(&mut self) {
        self.skipping = Skipping::Disabled;
        self.is_bare = false;
        self.has_slots = true;
        self.candidates.fill(Candidates::All);
        for reaction in &mut self.reactions {
            reaction.gates |= Gates::PERCEPTION | Gates::RUNNING | Gates::CONDITION;
        }
    }

    pub fn get_reactions(&self, event: Event) -> &[LinkedReaction] {
        self.by_event.get(&event).map_or(&[], |range| &self.reactions[range.clone()])
    }

    /// Returns the behaviors with a higher rank on the ladder of `id`.
    pub fn get_higher_ranks(&self, id: BehaviorId) -> &[BehaviorId] {
        self.rank_ranges.get(id.index()).map_or(&[], |[above, _]| &self.ladders[above.clone()])
    }

    pub fn get_lower_ranks(&self, id: BehaviorId) -> &[BehaviorId] {
        self.rank_ranges.get(id.index()).map_or(&[], |[_, below]| &self.ladders[below.clone()])
    }
}

impl LinkedReaction {
    fn new(
        reaction: &Arc<Reaction>,
        table: &Table,
        ty: &NpcType,
        ids: &FxHashMap<&Name, BehaviorId>,
    ) -> Self {
        let to_behavior_set =
            |names: &[Name]| BehaviorSet::from_ids(names.iter().filter_map(|name| ids.get(name).copied()));
        let event = reaction.event.as_str();
        let range_subject = get_range_event_subject(&reaction.event);
        let is_social = event == "talk" || matches!(range_subject, Some("player" | "owner"));
        let tests_perception = reaction.kind.is_some()
            || reaction.sense.is_some()
            || reaction.value != ValueTest::Any
            || reaction.faction.is_some()
            || reaction.range > 0.0
            || matches!(event, "spell:target" | "death");
        let gates = [
            (Gates::PERCEPTION, tests_perception),
            (Gates::SOCIAL, is_social),
            (Gates::RUNNING, !reaction.only_interrupt.is_empty() || !reaction.do_not_interrupt.is_empty()),
            (Gates::CONDITION, reaction.condition.is_some() || reaction.cooldown.is_some()),
            (Gates::TIMEOUT, is_social && range_subject.is_some() && !reaction.no_timeout),
            (Gates::LADDER, reaction.behaviors.iter().any(|&id| ty.behavior(id).ladder_rank.is_some())),
        ];
        let hate_rule = match event {
            "death" => HateRule::None,
            "attack" | "ownercmd:attack" => HateRule::Plain,
            "taunt" => HateRule::Taunt,
            "damage" | "groupattack" | "spell:self" | "spell:target" | "spell:unknown" => HateRule::Amount,
            // A pet must not gain hate for its owner from a range event without `weight`.
            _ if reaction.weight.is_none() && range_subject == Some("owner") => HateRule::None,
            _ if is_social => HateRule::Standing,
            _ if reaction.weight.is_some() => HateRule::Plain,
            _ => HateRule::None,
        };
        let values = if let ValueTest::OneOf(values) = &reaction.value { &values[..] } else { &[] };
        Self {
            reaction: reaction.clone(),
            source_key: table.sources.get_source_key(reaction.origin.span),
            key: reaction.identity.wrapping_add(reaction.origin.fingerprint.rotate_left(1)),
            gates: gates.into_iter().filter_map(|(gate, applies)| applies.then_some(gate)).collect(),
            kind: match &reaction.kind {
                Some(Text::Plain(kind)) if !kind.is_empty() => Some(kind.key()),
                _ => None,
            },
            do_not_interrupt: to_behavior_set(&reaction.do_not_interrupt),
            only_interrupt: (!reaction.only_interrupt.is_empty())
                .then(|| to_behavior_set(&reaction.only_interrupt)),
            amounts: values.iter().filter_map(|value| value.parse().ok()).collect(),
            hate_rule,
            sets_target: event.starts_with("ownercmd:"),
        }
    }
}

/// Returns the subject of a range event, such as `player` for `player nearby`, or `None` for other events.
fn get_range_event_subject(event: &str) -> Option<&str> {
    match event.split_once(' ')? {
        (subject @ ("player" | "owner"), "anyrange")
        | (subject @ ("player" | "owner" | "item"), "sensed" | "nearby" | "adjacent")
        | (subject @ "location", "sensed") => Some(subject),
        _ => None,
    }
}

impl Subscriptions {
    fn from_type(ty: &NpcType) -> Self {
        let mut subscriptions = Self::default();
        for reaction in &ty.reactions {
            match (get_range_event_subject(&reaction.event), reaction.event.as_str()) {
                (Some("item"), _) => subscriptions.item_ranges = true,
                (Some("location"), _) => subscriptions.location_ranges = true,
                (Some(_), event) => {
                    subscriptions.player_ranges = true;
                    subscriptions.anyrange |= event.ends_with("anyrange");
                }
                (_, "death") => {
                    let range = if reaction.range > 0.0 { reaction.range } else { DEATH_RANGE };
                    subscriptions.death_range = subscriptions.death_range.max(range);
                }
                _ => {}
            }
        }
        subscriptions
    }
}

/// Returns the behaviors with `when` in evaluation order. Each ladder is at the position of its first
/// behavior.
fn order_conditional_behaviors(ty: &NpcType) -> Vec<BehaviorId> {
    let mut first_by_ladder = FxHashMap::default();
    let mut keyed: Vec<_> = (ty.behavior_ids().filter(|&id| ty.behavior(id).when.is_some()))
        .map(|id| match &ty.behavior(id).ladder_rank {
            Some(ladder_rank) => {
                (*first_by_ladder.entry(&ladder_rank.ladder).or_insert(id), -ladder_rank.rank, id)
            }
            None => (id, 0.0, id),
        })
        .collect();
    keyed.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    keyed.into_iter().map(|(.., id)| id).collect()
}

fn build_ladders(ty: &NpcType) -> (Vec<BehaviorId>, Vec<[Range<usize>; 2]>) {
    let get_sort_key = |id| {
        ty.behavior(id)
            .ladder_rank
            .as_ref()
            .map(|ladder_rank| (ladder_rank.ladder.key(), ladder_rank.rank, id))
    };
    let mut ranked: Vec<_> = ty.behavior_ids().filter_map(get_sort_key).collect();
    ranked.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    let mut rank_ranges = vec![[0..0, 0..0]; if ranked.is_empty() { 0 } else { ty.behaviors.len() }];
    let mut start = 0;
    for ladder in ranked.chunk_by(|a, b| a.0 == b.0) {
        for &(_, rank, id) in ladder {
            let above = ladder.partition_point(|other| other.1 > rank);
            let not_below = ladder.partition_point(|other| other.1 >= rank);
            rank_ranges[id.index()] = [start..start + above, start + not_below..start + ladder.len()];
        }
        start += ladder.len();
    }
    (ranked.into_iter().map(|(.., id)| id).collect(), rank_ranges)
}

/// Returns the pool index of each behavior: the first pool that names it, or else the first that names none.
fn assign_voice_pools(ty: &NpcType, ids: &FxHashMap<&Name, BehaviorId>) -> Vec<Option<usize>> {
    let Some(voice) = &ty.voice else { return Vec::new() };
    let mut pools = vec![voice.pools.iter().position(|pool| pool.during.is_empty()); ty.behaviors.len()];
    for (index, pool) in voice.pools.iter().enumerate().rev() {
        for id in pool.during.iter().filter_map(|name| ids.get(name)) {
            pools[id.index()] = Some(index);
        }
    }
    pools
}

/// Returns `None` if the sense must search all entities. The search can be narrowed only if evaluating an
/// excluded entity can neither draw a random number nor fault, since either would change the result.
fn find_candidates(ty: &NpcType, sense: &Sense) -> Option<Candidates> {
    let SenseConfig::Sight(sight) = &sense.config else { return None };
    let cone = [&sight.fov, &sight.offset, &sight.vertical_fov, &sight.pitch, &sight.neck, &sight.dark];
    let is_cone_constant =
        cone.iter().all(|parameter| parameter.as_constant().is_some() || parameter.as_slot().is_some());
    let get_compared_place = |atom: &Atom| match atom {
        Atom::SameEntity(candidate, other) | Atom::SameEntity(other, candidate)
            if *candidate == PlaceBase::Candidate.into() && other.base != PlaceBase::Candidate =>
        {
            Some(other.clone())
        }
        _ => None,
    };
    let has_constant_regards = ty.regards.iter().all(|regard| regard.standing.as_constant().is_some());
    let accept = sense.accept.as_ref().filter(|_| is_cone_constant && has_constant_regards)?;
    if matches!(accept.get_first_conjunct(), Some(Atom::Property(Property::InSight, get_compared_place)) if *get_compared_place == PlaceBase::Candidate.into())
    {
        return Some(Candidates::InSight);
    }
    accept.get_disjuncts()?.into_iter().map(get_compared_place).collect::<Option<_>>().map(Candidates::Places)
}
