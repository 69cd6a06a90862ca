//! Filters and ranks the entities that an NPC or its group hates.

use crate::geometry::RANGE_TOLERANCE;
use crate::runtime::components::hate_list::HateEntry;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::{self, expand, terrain};
use crate::runtime::groups::membership::Group;
use crate::runtime::spatial::bodies::NearbyEntity;
use crate::runtime::spatial::entity::{Entity, EntityFlag};
use crate::table::EnemyFilter;

/// Whether the type `spares` the source of the perception being dispatched.
pub(crate) fn spares_source(npc: &mut EvalContext) -> bool {
    let Some(test) = &npc.ty.settings.spares else { return false };
    let source = npc.dispatch.stimulus.as_ref().and_then(|stimulus| npc.get_entity_place(stimulus.entity?));
    source.is_some_and(|source| eval::accepts_candidate(npc, Some(test), &source))
}

/// The filter that a search applies to hated entities.
#[derive(Clone, Copy)]
pub(crate) struct EnemyRules {
    pub range: f32,
    pub invisible: bool,
    pub invincible: bool,
    pub outside_region: bool,
    /// Includes the group's hate list.
    pub shared: bool,
    /// Excludes the enemies that were found unreachable.
    pub skips_unreachable: bool,
}

impl EnemyRules {
    pub const ANY: Self = Self {
        range: f32::INFINITY,
        invisible: true,
        invincible: true,
        outside_region: true,
        shared: false,
        skips_unreachable: false,
    };

    pub fn new(npc: &EvalContext, filter: &EnemyFilter, range: f32, shared: bool) -> Self {
        let outside_region = expand::expand_flag(npc, &filter.outside_region) || shared;
        Self {
            range,
            invisible: filter.invisible,
            invincible: filter.invincible,
            outside_region,
            shared,
            skips_unreachable: false,
        }
    }

    fn includes(self, npc: &EvalContext, entity: &Entity) -> bool {
        (self.invisible || !entity.has_flag(EntityFlag::Invisible))
            && (self.invincible || !entity.has_flag(EntityFlag::Invincible))
            && (self.outside_region || terrain::is_in_region(npc, entity.position))
            && (self.range.is_infinite()
                || !(entity.has_flag(EntityFlag::Hidden) || terrain::is_off_limits(npc, entity.position)))
    }
}

/// Iterates over the enemies that pass `rules`, oldest first, with their hate. An enemy on both the NPC's list and the
/// group's appears twice.
pub(crate) fn iter_enemies(
    npc: &EvalContext,
    rules: EnemyRules,
) -> impl Iterator<Item = (NearbyEntity, f64)> {
    let shared = if rules.shared { npc.named_group().map_or(&[][..], Group::hate) } else { &[] };
    npc.hate().list().iter().chain(shared).filter_map(move |&HateEntry { enemy, amount }| {
        let entity = npc.shared.bodies.get_living(enemy).filter(|_| enemy != npc.handle)?;
        if rules.skips_unreachable && npc.timers().is_running(Timer::SkipEnemy(enemy)) {
            return None;
        }
        let distance = entity.position.distance(npc.position());
        (distance <= rules.range + RANGE_TOLERANCE && rules.includes(npc, entity))
            .then_some((NearbyEntity { handle: enemy, distance }, amount))
    })
}

pub(crate) fn find_most_hated(npc: &EvalContext, rules: EnemyRules) -> Option<(NearbyEntity, f64)> {
    iter_enemies(npc, rules).reduce(|best, other| {
        if npc.hate().is_hated_more(other.0.handle, other.1, best.1) { other } else { best }
    })
}
