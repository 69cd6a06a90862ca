//! `<locate>` and `<copy_locate>`.

use glam::Vec3;

use crate::api::{EntityId, EntityRole, Fate, Glass, Handle};
use crate::geometry::{Circle, get_direction, is_valid_position};
use crate::runtime::behavior::ops::{ranking, waypoints};
use crate::runtime::behavior::{hate, needs, places, script, selection};
use crate::runtime::components::frames::OpState;
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::candidates::SearchCandidate;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::history::queries;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::enemies::EnemyRules;
use crate::runtime::eval::query::{self, PickMode, TestBudget};
use crate::runtime::eval::result::{Flow, OpResult};
use crate::runtime::eval::terrain::{self, MAX_DRAWS};
use crate::runtime::eval::{self, expand, group_state, relationships, resolve, stored_places, world_query};
use crate::runtime::spatial::entity::Entity;
use crate::runtime::spatial::grid::Layer;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{
    InterestId, Locate, LocateFields, Locator, Name, Obj, PlaceBase, PlaceId, PlaceName, Time,
};

/// How much the running behavior's need drops when a search finds no enemy (rule H4).
const NEED_DROP_WITHOUT_ENEMY: f64 = 10.0;

const DEFAULT_ENEMY_RANGE: f32 = 10.0;

/// The probability that `tribe:resource` tries the resource before its area type.
const RESOURCE_PROBABILITY: f64 = 0.89;

/// How long a search waits for ray and path results before it continues without them.
const QUERY_TIMEOUT: Time = Time::from_millis(2000);

/// Runs `<locate>`. With `may_wait`, a search with unanswered world queries is retried on the next beat with
/// the same random state (rule W6).
pub(crate) fn run_locate(npc: &mut NpcContext, locate: &Locate, may_wait: bool) -> OpResult {
    let parsed;
    let locator = match &locate.obj {
        Obj::Fixed(locator) => locator,
        Obj::Template(template) => {
            parsed = Locator::parse(&expand::expand_text(npc, template))?;
            &parsed
        }
    };
    let site_key =
        (locate.is_static && matches!(locator, Locator::Location { .. })).then(|| script::get_site_key(npc));
    let place = match site_key.and_then(|site_key| npc.places().get_static_result(site_key)) {
        Some(place) => place,
        None => {
            let saved_rng = npc.core().rng.clone();
            let unanswered_count = world_query::get_unanswered_count(npc);
            // A script pass that took no time also sets `Stalled`, but without `Timer::QueryTimeout`.
            let is_retry = may_wait
                && npc.core().op_state == OpState::Stalled
                && npc.timers().get(Timer::QueryTimeout).is_some();
            let found = world_query::run_search(npc, is_retry, |npc| find_and_log(npc, locator, locate))?;
            if may_wait
                && world_query::get_unanswered_count(npc) != unanswered_count
                && can_keep_waiting(npc, is_retry)
            {
                npc.core_mut().rng = saved_rng;
                selection::stall_behavior(npc);
                return Ok(Flow::Pending);
            }
            if is_retry {
                npc.timers_mut().clear(Timer::QueryTimeout);
            }
            found.filter(|place| is_valid_position(place.position)).ok_or("it found nothing")?
        }
    };
    let destination = stored_places::expand_name(npc, &locate.destination);
    let place = PlaceValue { expires: Time::NEVER, ..place };
    if let Some(site_key) = site_key {
        npc.places_mut().set_static_result(site_key, place);
    }
    places::set_place(npc, &destination, place);
    if destination.id == Some(PlaceId::ACTIVE) {
        let target = get_located_target(npc, &place);
        npc.perception_memory_mut().set_target(target, locate.filter.invisible);
    }
    Ok(Flow::Done)
}

/// Starts `Timer::QueryTimeout` on the first attempt. Returns false once it has expired.
fn can_keep_waiting(npc: &mut ActionContext, is_retry: bool) -> bool {
    if !is_retry {
        let deadline = npc.now + QUERY_TIMEOUT;
        npc.timers_mut().set(Timer::QueryTimeout, deadline);
    }
    npc.timers().is_running(Timer::QueryTimeout)
}

pub(crate) fn run_copy_locate(
    npc: &mut NpcContext,
    source: &PlaceName,
    destination: &PlaceName,
    fields: LocateFields,
) -> OpResult<()> {
    let from = stored_places::get_place(npc, &stored_places::expand_name(npc, source))
        .ok_or("the source is empty")?;
    let destination = stored_places::expand_name(npc, destination);
    let mut to = stored_places::get_place(npc, &destination)
        .unwrap_or_else(|| PlaceValue::from_position(npc.position(), npc.world_time()));
    to.waypoint = match (fields.waypoint, fields.pos) {
        (true, true) => from.waypoint,
        (true, false) => waypoints::find_for_place(npc, &from),
        (false, true) => waypoints::find_for_place(npc, &to),
        (false, false) => to.waypoint,
    };
    if fields.pos {
        to.position = from.position;
        to.sense_info = from.sense_info;
    }
    if fields.angle {
        to.heading = from.heading;
    }
    if fields.radius {
        to.radius = from.radius;
    }
    if fields.target {
        to.entity = from.entity;
    }
    places::set_place(npc, &destination, PlaceValue { expires: Time::NEVER, ..to });
    if fields.target && destination.id == Some(PlaceId::ACTIVE) {
        let target = get_located_target(npc, &to);
        npc.perception_memory_mut().set_target(target, false);
    }
    Ok(())
}

/// The entity that becomes the target when `place` is written to `Active`. A location is never a target.
fn get_located_target(npc: &EvalContext, place: &PlaceValue) -> Option<Handle> {
    let is_location =
        |handle| npc.shared.bodies.get(handle).is_some_and(|body| body.role == EntityRole::Location);
    place.entity.filter(|&entity| !is_location(entity))
}

type LocateResult = OpResult<Option<PlaceValue>>;

/// The search area of a `<locate>`, with its filters and ranking options.
#[derive(Clone, Copy)]
struct LocateSearch<'l> {
    locate: &'l Locate,
    circle: Circle,
}

/// Calls `find_place`, and logs the query if the NPC records history.
fn find_and_log(npc: &mut NpcContext, locator: &Locator, locate: &Locate) -> OpResult<Option<PlaceValue>> {
    if !(npc.records_history() && locator.has_candidates()) {
        return find_place(npc, locator, locate);
    }
    let destination = stored_places::expand_name(npc, &locate.destination);
    queries::begin_query(npc, &destination.name);
    let span = npc.span;
    let found = find_place(npc, locator, locate);
    npc.span = span;
    if let (Ok(Some(place)), false) = (&found, locate.is_ranked()) {
        queries::log_candidate(npc, place, None, Fate::Picked);
    }
    queries::end_query(npc, locate.is_ranked());
    found
}

fn find_place(npc: &mut NpcContext, locator: &Locator, locate: &Locate) -> OpResult<Option<PlaceValue>> {
    let center = match &locate.around {
        Some(around) => {
            resolve::resolve_position(npc, around).ok_or("the place to search around is empty")?
        }
        None => npc.position(),
    };
    let range = eval::evaluate_f32(npc, &locate.range)?;
    let search =
        LocateSearch { locate, circle: Circle::new(center, if range > 0.0 { range } else { f32::MAX }) };
    let bodies = &npc.shared.bodies;
    let world = npc.world;
    let accept_all = &|_: &Entity| true;
    let is_in_view = |npc: &EvalContext, place: &PlaceValue| {
        let from = if locate.around.is_some() { center.into() } else { Endpoint::from_npc(npc) };
        terrain::is_clear(npc, from, Endpoint::from_place(npc, place), Glass::Clear)
    };
    let found = match locator {
        Locator::Among(sets) => {
            return search.pick_best(npc, |npc, places| {
                ranking::gather_among(npc, locate, *sets, search.circle, places)
            });
        }
        Locator::MostHated | Locator::TribeTarget if locate.is_ranked() => {
            return search.find_ranked_enemy(npc, range, *locator == Locator::TribeTarget);
        }
        Locator::Friend if locate.is_ranked() => {
            let gather = |npc: &mut EvalContext, places: &mut Vec<PlaceValue>| {
                search.gather_entities(npc, &[Layer::Npcs], accept_all, places)
            };
            return ranking::pick_best(npc, locate, gather, is_in_view);
        }
        Locator::ThisNpc => resolve::resolve_base(npc, &PlaceBase::ThisNpc),
        Locator::Owner => resolve::resolve_base(npc, &PlaceBase::Owner),
        Locator::Leader => resolve::resolve_base(npc, &PlaceBase::Leader),
        Locator::Spawn => resolve::resolve_base(npc, &PlaceBase::Spawn),
        Locator::Perception => resolve::resolve_base(npc, &PlaceBase::Perception),
        Locator::Place(place) => stored_places::get_place(npc, place),
        Locator::Assigned(place) => {
            stored_places::get_place(npc, place).map(|place| scatter_place(npc, place))
        }
        Locator::TribeHome => {
            resolve::resolve_base(npc, &PlaceBase::Home).map(|place| scatter_place(npc, place))
        }
        Locator::MostHated => find_enemy(npc, locate, range, false),
        Locator::TribeTarget => {
            relationships::require_group(npc)?;
            find_enemy(npc, locate, range, true)
        }
        Locator::EntityNamed(name) => {
            let named =
                bodies.iter().filter(|(_, entity)| bodies.get_cold_data(entity).name.as_ref() == Some(name));
            named
                .filter(|(_, entity)| entity.role != EntityRole::Location)
                .map(|(handle, _)| handle)
                .min()
                .and_then(|handle| npc.get_entity_place(handle))
        }
        Locator::EntityPid(pid) => {
            world.character(*pid).and_then(|id| npc.get_entity_place(bodies.find(id)?))
        }
        Locator::EntityId(id) => bodies.find(EntityId(*id)).and_then(|entity| npc.get_entity_place(entity)),
        Locator::WaypointNamed(name) => waypoints::find_by_name(npc, name),

        Locator::Actor => {
            return search.find_entity(npc, &[Layer::Players, Layer::Npcs, Layer::Corpses], accept_all);
        }
        Locator::Player => {
            return search.find_entity(npc, &[Layer::Players, Layer::Corpses], &|entity| {
                entity.role == EntityRole::Player
            });
        }
        Locator::Dead => return search.find_entity(npc, &[Layer::Corpses], accept_all),
        Locator::Friend => {
            let test = &mut |npc: &mut EvalContext, place: &PlaceValue| {
                is_in_view(npc, place) && search.accepts_candidate(npc, place)
            };
            return Ok(query::find_entity(
                npc,
                &[Layer::Npcs],
                search.circle,
                search.get_pick_mode(),
                accept_all,
                test,
            ));
        }
        Locator::Building(kind) => {
            let group = npc.body.group;
            let is_of_kind =
                |entity: &Entity| kind.as_ref().is_none_or(|kind| bodies.get_kind(entity) == kind);
            let filter = |entity: &Entity| {
                entity.role == EntityRole::Building && entity.group == group && is_of_kind(entity)
            };
            return search.find_entity(npc, &[Layer::Things], &filter);
        }
        Locator::Location { kind, name } => return search.find_location(npc, kind, name.as_ref()),
        Locator::Point => {
            return search.find_random_point(npc, |npc| Some(terrain::draw_point(npc, center, range)));
        }
        Locator::Region => return search.find_random_point(npc, terrain::draw_region_point),
        Locator::Outside => return search.find_outside_point(npc),
        Locator::Waypoint { group } => return search.find_waypoint(npc, group.as_ref()),
        Locator::TribeMemory(kind) => return search.find_memory(npc, kind),
        Locator::TribeResource => return search.find_resource(npc),
        Locator::Interest { map, id, kind } => {
            let named =
                || npc.ty.interests.iter().position(|interest| interest.name == *map).map(InterestId::at);
            let map_id = id.or_else(named).ok_or("there is no such interest map")?;
            return search.find_interest_point(npc, map_id, kind.as_ref());
        }
    };
    Ok(found.filter(|place| {
        place.position.is_finite() && eval::accepts_candidate(npc, locate.condition.as_ref(), place)
    }))
}

fn scatter_place(npc: &mut EvalContext, place: PlaceValue) -> PlaceValue {
    PlaceValue { position: terrain::scatter_point(npc, place.position, place.radius), ..place }
}

/// Picks the most hated enemy. With `shared`, the group's hate counts too.
fn find_enemy(npc: &mut NpcContext, locate: &Locate, range: f32, shared: bool) -> Option<PlaceValue> {
    let rules =
        EnemyRules::new(npc, &locate.filter, if range > 0.0 { range } else { DEFAULT_ENEMY_RANGE }, shared);
    let enemy =
        hate::pick_enemy(npc, rules, 0.0, Time::ZERO).and_then(|enemy| npc.get_entity_place(enemy.handle));
    if enemy.is_none() && !shared && npc.dispatch.stimulus.is_none() {
        needs::lower_running_need(npc, NEED_DROP_WITHOUT_ENEMY);
    }
    enemy
}

impl LocateSearch<'_> {
    fn get_pick_mode(self) -> PickMode {
        if self.locate.random { PickMode::Random } else { PickMode::Nearest }
    }

    fn accepts_candidate(self, npc: &mut EvalContext, place: &PlaceValue) -> bool {
        let rejection = if terrain::is_off_limits(npc, place.position) {
            Fate::OffLimits
        } else if eval::accepts_candidate(npc, self.locate.condition.as_ref(), place) {
            return true;
        } else {
            Fate::FailedWhere
        };
        queries::log_candidate(npc, place, None, rejection);
        false
    }

    fn pick_best<'a>(
        self,
        npc: &mut EvalContext<'a>,
        gather: impl FnOnce(&mut EvalContext<'a>, &mut Vec<PlaceValue>),
    ) -> LocateResult {
        ranking::pick_best(npc, self.locate, gather, |_, _| true)
    }

    /// Appends the entities in `layers` that pass `filter` to `places`, nearest first.
    fn gather_entities(
        self,
        npc: &mut EvalContext,
        layers: &[Layer],
        filter: &dyn Fn(&Entity) -> bool,
        places: &mut Vec<PlaceValue>,
    ) {
        query::with_candidates(npc, |npc, candidates| {
            query::gather_entities(npc, layers, self.circle, candidates, |_, entity| filter(entity));
            ranking::append_in_order(npc, candidates, places);
        });
    }

    fn find_entity(
        self,
        npc: &mut EvalContext,
        layers: &[Layer],
        filter: &dyn Fn(&Entity) -> bool,
    ) -> LocateResult {
        if self.locate.is_ranked() {
            return self.pick_best(npc, |npc, places| self.gather_entities(npc, layers, filter, places));
        }
        Ok(query::find_entity(npc, layers, self.circle, self.get_pick_mode(), filter, &mut |npc, place| {
            self.accepts_candidate(npc, place)
        }))
    }

    fn find_in_list(
        self,
        npc: &mut EvalContext,
        positions: impl Iterator<Item = (usize, Vec3)>,
        get_place: impl Fn(usize) -> PlaceValue,
    ) -> LocateResult {
        if !self.locate.is_ranked() {
            return Ok(query::find_in_list(
                npc,
                positions,
                self.circle,
                self.get_pick_mode(),
                get_place,
                &mut |npc, place| self.accepts_candidate(npc, place),
            ));
        }
        self.pick_best(npc, |npc, places| {
            query::with_candidates(npc, |_, candidates| {
                for (index, position) in positions {
                    let distance = position.distance(self.circle.center);
                    if distance <= self.circle.radius {
                        candidates.push(SearchCandidate::from_index(index, distance));
                    }
                }
                places.extend(
                    candidates
                        .keep_best(usize::MAX)
                        .iter()
                        .map(|candidate| get_place(candidate.index as usize)),
                );
            });
        })
    }

    fn find_ranked_enemy(self, npc: &mut EvalContext, range: f32, shared: bool) -> LocateResult {
        if shared {
            relationships::require_group(npc)?;
        }
        let rules = EnemyRules::new(
            npc,
            &self.locate.filter,
            if range > 0.0 { range } else { DEFAULT_ENEMY_RANGE },
            shared,
        );
        self.pick_best(npc, |npc, places| {
            ranking::gather_enemies(npc, rules, Circle::new(npc.position(), f32::MAX), places)
        })
    }

    fn find_location(self, npc: &mut EvalContext, kind: &Name, name: Option<&Name>) -> LocateResult {
        let bodies = &npc.shared.bodies;
        let is_named = |entity: &Entity, name: &Name| {
            bodies
                .get_cold_data(entity)
                .name
                .as_ref()
                .is_some_and(|entity_name| entity_name.eq_ignore_ascii_case(name))
        };
        let filter = |entity: &Entity| {
            bodies.get_kind(entity) == kind && name.is_none_or(|name| is_named(entity, name))
        };
        let circle = if name.is_some() { Circle::new(self.circle.center, f32::MAX) } else { self.circle };
        Ok(Self { circle, ..self }
            .find_entity(npc, &[Layer::Locations], &filter)?
            .map(|place| scatter_place(npc, place)))
    }

    fn find_random_point(
        self,
        npc: &mut EvalContext,
        draw: impl Fn(&mut EvalContext) -> Option<Vec3>,
    ) -> LocateResult {
        // Returns `Err` with the drawn point if the NPC cannot stand there.
        let draw_place = |npc: &mut EvalContext| {
            let drawn = draw(npc)?;
            let now = npc.world_time();
            Some(
                terrain::find_standable_point(npc, drawn)
                    .map(|position| PlaceValue::from_position(position, now))
                    .ok_or(PlaceValue::from_position(drawn, now)),
            )
        };
        if self.locate.is_ranked() {
            let count = ranking::get_sample_count(npc, self.locate)?;
            return self.pick_best(npc, |npc, places| {
                for _ in 0..count {
                    match draw_place(npc) {
                        Some(Ok(place)) => places.push(place),
                        Some(Err(place)) => queries::log_candidate(npc, &place, None, Fate::Blocked),
                        None => break,
                    }
                }
            });
        }
        for _ in 0..MAX_DRAWS {
            match draw_place(npc) {
                Some(Err(place)) => queries::log_candidate(npc, &place, None, Fate::Blocked),
                Some(Ok(place)) if !self.accepts_candidate(npc, &place) => {}
                found => return Ok(found.and_then(Result::ok)),
            }
        }
        Ok(None)
    }

    /// Searches circles of increasing radius for a point outside safe areas. The point 1 m nearer to the
    /// center must be outside them too.
    fn find_outside_point(self, npc: &mut EvalContext) -> LocateResult {
        let Circle { center, radius: range } = self.circle;
        let now = npc.world_time();
        let radii = (0..64_u8).map(f32::from).take_while(|&radius| radius <= range);
        let mut offsets = radii
            .flat_map(|radius| (0..16_u8).map(move |step| (radius, get_direction(f32::from(step) * 22.5))));
        let find_free_place = |npc: &EvalContext, radius: f32, direction: Vec3| {
            let [inner, outer] = [radius, if radius == 0.0 { 0.0 } else { radius + 1.0 }]
                .map(|distance| center + direction * distance);
            let find_unsafe_point = |point| {
                terrain::find_standable_point(npc, point).filter(|&position| !npc.world.is_safe(position))
            };
            find_unsafe_point(inner)
                .and_then(|_| find_unsafe_point(outer))
                .map(|position| PlaceValue::from_position(position, now))
        };
        if self.locate.is_ranked() {
            return self.pick_best(npc, |npc, places| {
                places.extend(
                    offsets.filter_map(|(radius, direction)| find_free_place(npc, radius, direction)),
                );
                places.dedup_by_key(|place| place.position);
            });
        }
        Ok(offsets.find_map(|(radius, direction)| {
            find_free_place(npc, radius, direction)
                .filter(|place| eval::accepts_candidate(npc, self.locate.condition.as_ref(), place))
        }))
    }

    fn find_waypoint(self, npc: &mut EvalContext, group: Option<&Name>) -> LocateResult {
        if !self.locate.is_ranked() && !self.locate.random {
            return Ok(waypoints::find_nearest(npc, self.circle, group, |npc, place| {
                self.accepts_candidate(npc, place)
            }));
        }
        let waypoints = npc.world.waypoints();
        let now = npc.world_time();
        let get_place = |index| waypoints::make_place(index, &waypoints[index], now);
        if self.circle.radius == f32::MAX {
            let in_group = waypoints
                .iter()
                .enumerate()
                .filter(|(_, waypoint)| group.is_none() || waypoint.group.as_ref() == group);
            return self.find_in_list(
                npc,
                in_group.map(|(index, waypoint)| (index, waypoint.position)),
                get_place,
            );
        }
        query::with_candidates(npc, |npc, candidates| {
            waypoints::gather_waypoints(npc, self.circle, group, usize::MAX, candidates);
            self.find_in_list(
                npc,
                candidates.sort_by_order().iter().map(|candidate| {
                    (candidate.index as usize, waypoints[candidate.index as usize].position)
                }),
                get_place,
            )
        })
    }

    fn find_memory(self, npc: &mut EvalContext, kind: &Name) -> LocateResult {
        let place = query::with_places(npc, |npc, places| {
            places.extend(group_state::iter_group_memories(npc, kind));
            self.find_in_list(npc, places.iter().map(|place| place.position).enumerate(), |index| {
                places[index]
            })
        });
        Ok(place?.map(|place| scatter_place(npc, place)))
    }

    fn find_resource(self, npc: &mut EvalContext) -> LocateResult {
        let Some((resource, area)) =
            npc.named_group().and_then(|group| group.memory.needed_resource.as_ref())
        else {
            return Ok(None);
        };
        let kinds =
            if npc.draw_random() < RESOURCE_PROBABILITY { [resource, area] } else { [area, resource] };
        kinds.into_iter().find_map(|kind| self.find_memory(npc, kind).transpose()).transpose()
    }

    /// The point of an interest map that scores highest.
    fn find_interest_point(
        self,
        npc: &mut EvalContext,
        id: InterestId,
        kind: Option<&Name>,
    ) -> OpResult<Option<PlaceValue>> {
        let map = &npc.ty.interests[id.index()];
        let bodies = &npc.shared.bodies;
        let base = eval::evaluate_number(npc, &map.base)?;
        let reach = eval::evaluate_f32(npc, &map.reach)?;
        let should_stray =
            self.locate.stray.as_ref().map_or(Ok(0.0), |stray| eval::evaluate_number(npc, stray))?
                > npc.draw_random();
        let filter = |_, entity: &Entity| {
            map.points.contains(bodies.get_kind(entity))
                && kind.is_none_or(|kind| bodies.get_kind(entity) == kind)
        };
        query::with_candidates(npc, |npc, candidates| {
            query::gather_entities(
                npc,
                &[Layer::Locations],
                Circle::new(self.circle.center, self.circle.radius.min(reach)),
                candidates,
                filter,
            );
            candidates.rerank(|point| {
                let strength = (base + group_state::get_interest_heat(npc, id, point.handle())?) as f32;
                Some(-strength.max(0.0) * (1.0 - point.rank / reach)).filter(|&rank| rank < 0.0)
            });
            if self.locate.is_ranked() && !should_stray {
                return self.pick_best(npc, |npc, places| ranking::append_in_order(npc, candidates, places));
            }
            let pick_mode = if should_stray { PickMode::Random } else { self.get_pick_mode() };
            if pick_mode == PickMode::Random {
                candidates.keep_best(usize::MAX);
            }
            Ok(candidates.pick_passing(npc, pick_mode, &mut TestBudget::new(), |npc, point| {
                npc.get_entity_place(point.handle()).filter(|place| self.accepts_candidate(npc, place))
            }))
        })
    }
}
