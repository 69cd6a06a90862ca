//! The kinds of entity that a sense detects, and the search for each. Limits apply per kind, so that many
//! entities of one kind cannot hide those of another.

use glam::Vec3;

use crate::api::{EntityRole, Handle};
use crate::runtime::context::candidates::{CandidateList, SearchCandidate};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::factions;
use crate::runtime::eval::query::{self, NearestFirst};
use crate::runtime::spatial::bodies::{Bodies, NearbyEntity};
use crate::runtime::spatial::entity::{Entity, EntityFlag};
use crate::runtime::spatial::grid::Layer;
use crate::runtime::spatial::kd_tree::NearestQuery;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{NpcType, Targets};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SenseTargetKind {
    Player,
    PlayerFoe,
    NpcFoe,
    Npc,
    Corpse,
    Item,
    Object,
}

impl SenseTargetKind {
    /// The kinds that `targets` requests, excluding those that are a subset of another requested kind.
    pub fn list_requested(npc: &EvalContext, targets: Targets) -> impl Iterator<Item = Self> + use<> {
        let foes = targets.foes && !npc.ty.regards.is_empty();
        let kinds = [
            (Self::Player, targets.players),
            (Self::PlayerFoe, foes && !targets.players),
            (Self::NpcFoe, foes && !targets.npcs),
            (Self::Npc, targets.npcs),
            (Self::Corpse, targets.corpses),
            (Self::Item, targets.items),
            (Self::Object, targets.objects),
        ];
        kinds.into_iter().filter_map(|(kind, is_requested)| is_requested.then_some(kind))
    }

    /// The foe kinds that are a subset of a kind in [`Self::list_requested`].
    pub fn list_implied(npc: &EvalContext, targets: Targets) -> impl Iterator<Item = Self> + use<> {
        let has_regards = !npc.ty.regards.is_empty();
        let kinds = [(Self::PlayerFoe, targets.players), (Self::NpcFoe, targets.npcs)];
        kinds.into_iter().filter_map(move |(kind, is_implied)| (has_regards && is_implied).then_some(kind))
    }

    /// The most specific kind of an entity, by cheap tests only: an enemy counts as a foe, and so does any
    /// character with a tag that could make one. `None` if it has left the world.
    pub fn classify_entity(npc: &EvalContext, handle: Handle) -> Option<Self> {
        let bodies = &npc.shared.bodies;
        let entity = bodies.get(handle)?;
        let is_foe =
            || npc.hate().get_hate(handle).is_some() || factions::has_foe_tag(npc.ty, bodies, entity);
        Some(match entity.role {
            EntityRole::Player | EntityRole::Npc if entity.has_flag(EntityFlag::Dead) => Self::Corpse,
            EntityRole::Player if is_foe() => Self::PlayerFoe,
            EntityRole::Player => Self::Player,
            EntityRole::Npc if is_foe() => Self::NpcFoe,
            EntityRole::Npc => Self::Npc,
            EntityRole::Item => Self::Item,
            EntityRole::Object | EntityRole::Building | EntityRole::Location => Self::Object,
        })
    }

    pub fn is_player(self) -> bool {
        self.get_layer() == Layer::Players
    }

    fn is_foe(self) -> bool {
        matches!(self, Self::PlayerFoe | Self::NpcFoe)
    }

    fn get_layer(self) -> Layer {
        match self {
            Self::Player | Self::PlayerFoe => Layer::Players,
            Self::Npc | Self::NpcFoe => Layer::Npcs,
            Self::Corpse => Layer::Corpses,
            Self::Item | Self::Object => Layer::Things,
        }
    }

    /// The distance to `entity`, if it is within `range` of `center`, is not hidden, and may be of this kind.
    #[inline]
    fn get_distance(
        self,
        ty: &NpcType,
        bodies: &Bodies,
        center: Vec3,
        range: f32,
        entity: &Entity,
    ) -> Option<f32> {
        let distance_squared = entity.position.distance_squared(center);
        let is_candidate = distance_squared <= range * range
            && !entity.has_flag(EntityFlag::Hidden)
            && entity.layer() == self.get_layer()
            && (entity.role == EntityRole::Item) == (self == Self::Item)
            && (!self.is_foe() || factions::has_foe_tag(ty, bodies, entity));
        is_candidate.then(|| distance_squared.sqrt())
    }

    /// The test that [`Self::get_distance`] leaves out, since a regard may be an expression.
    pub fn confirm_entity(self, npc: &mut EvalContext, entity: Handle) -> bool {
        !self.is_foe() || factions::is_foe(npc, entity)
    }

    /// Replaces `candidates` with those of `entities` that are within `range` and may be of this kind, without
    /// duplicates.
    pub fn gather_listed(
        self,
        npc: &EvalContext,
        entities: impl Iterator<Item = Handle>,
        range: f32,
        candidates: &mut CandidateList,
    ) {
        candidates.clear();
        let bodies = &npc.shared.bodies;
        for handle in entities.filter(|&handle| handle != npc.handle) {
            if let Some(entity) = bodies.get(handle)
                && let Some(distance) = self.get_distance(npc.ty, bodies, npc.position(), range, entity)
                && !candidates.contains(handle)
            {
                candidates.push(SearchCandidate::from_entity(handle, distance));
            }
        }
    }

    pub fn begin_search<'a, 'h>(
        self,
        npc: &EvalContext<'a>,
        range: f32,
        candidates: &'h mut CandidateList,
    ) -> NearestFirst<'h, impl FnMut(&Entity) -> Option<f32> + use<'a>> {
        let center = npc.position();
        let ty = npc.ty;
        let bodies = &npc.shared.bodies;
        let mut query = NearestQuery::within(center, range);
        if self.is_foe() {
            query.tags = factions::get_foe_tag_mask(ty);
        }
        NearestFirst::new(self.get_layer(), query, candidates, move |entity: &Entity| {
            self.get_distance(ty, bodies, center, range, entity)
        })
    }

    /// The next nearest entity of this kind, from the search that [`Self::begin_search`] returned.
    pub fn find_next(
        self,
        npc: &mut EvalContext,
        search: &mut NearestFirst<impl FnMut(&Entity) -> Option<f32>>,
    ) -> Option<NearbyEntity> {
        loop {
            let nearby = search.find_next(npc)?;
            if self.confirm_entity(npc, nearby.handle) {
                return Some(nearby);
            }
        }
    }
}

/// Replaces `candidates` with the entities on the hate list that are within `range` and among `targets`.
pub(crate) fn gather_enemies(
    npc: &mut EvalContext,
    targets: Targets,
    range: f32,
    candidates: &mut CandidateList,
) {
    candidates.clear();
    let bodies = &npc.shared.bodies;
    for index in 0..npc.hate().len() {
        let enemy = npc.hate().get_entries()[index].enemy;
        let Some(entity) = bodies.get(enemy) else { continue };
        for kind in SenseTargetKind::list_requested(npc, targets) {
            if let Some(distance) = kind.get_distance(npc.ty, bodies, npc.position(), range, entity)
                && kind.confirm_entity(npc, enemy)
            {
                candidates.push(SearchCandidate::from_entity(enemy, distance));
            }
        }
    }
}

/// The result of `test` for the nearest entity among `targets` for which it returns `Some`.
pub(crate) fn find_nearest<'a>(
    npc: &mut EvalContext<'a>,
    targets: Targets,
    range: f32,
    mut test: impl FnMut(&mut EvalContext<'a>, NearbyEntity) -> Option<PlaceValue>,
) -> Option<PlaceValue> {
    query::with_candidates(npc, |npc, candidates| {
        let mut nearest: Option<(NearbyEntity, PlaceValue)> = None;
        for kind in SenseTargetKind::list_requested(npc, targets) {
            let mut search = kind.begin_search(npc, range, candidates);
            while let Some(nearby) = kind.find_next(npc, &mut search)
                && nearest
                    .is_none_or(|(best, _)| (nearby.distance, nearby.handle) < (best.distance, best.handle))
            {
                if let Some(place) = test(npc, nearby) {
                    nearest = Some((nearby, place));
                    break;
                }
            }
        }
        nearest.map(|(_, place)| place)
    })
}
