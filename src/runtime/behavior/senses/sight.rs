//! `<sight>`: finds the entities in view. [`tracking`] remembers them between checks.

use glam::Vec3;

use crate::api::{Glass, Handle};
use crate::geometry::{Pose, VerticalView, is_in_cone, is_level};
use crate::runtime::behavior::gaze;
use crate::runtime::behavior::senses::targets::{self, SenseTargetKind};
use crate::runtime::behavior::senses::tracking;
use crate::runtime::components::dependencies::Dependencies;
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::context::candidates::{CandidateList, SearchCandidate};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::observers::SenseCheck;
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, query, resolve, world_query};
use crate::runtime::spatial::bodies::NearbyEntity;
use crate::runtime::spatial::entity::{Entity, EntityFlag};
use crate::runtime::spatial::kd_tree::Sector;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{Candidates, Expr, Sight};

/// The maximum number of entities of one [`SenseTargetKind`] in view per check.
const MAX_IN_VIEW: usize = 16;

/// The maximum number of line-of-sight tests per kind and check.
const MAX_RAYS: usize = 64;

/// The maximum number of candidates per kind that `best` scores after the cheap tests. Players are exempt.
const MAX_SCORED: usize = 100;

/// Returns the eye pose and the horizontal field of view in degrees.
pub(crate) fn evaluate_cone(npc: &mut EvalContext, sight: &Sight) -> OpResult<(Pose, f32)> {
    let neck = eval::evaluate_f32(npc, &sight.neck)?;
    let offset = eval::evaluate_f32(npc, &sight.offset)?;
    Ok((gaze::get_eye_pose(npc, neck, offset), eval::evaluate_f32(npc, &sight.fov)?))
}

fn evaluate_tilt(npc: &mut EvalContext, sight: &Sight) -> OpResult<Option<VerticalView>> {
    let fov = eval::evaluate_f32(npc, &sight.vertical_fov)?;
    if fov >= VerticalView::ALL {
        return Ok(None);
    }
    let neck = eval::evaluate_f32(npc, &sight.neck)?;
    let offset = eval::evaluate_f32(npc, &sight.pitch)?;
    Ok(Some(VerticalView { pitch: gaze::get_eye_pitch(npc, neck) + offset, fov }))
}

pub(crate) fn check_sight(
    npc: &mut NpcContext,
    check: SenseCheck,
    sight: &Sight,
    range: Option<f32>,
) -> OpResult<bool> {
    query::with_places(npc, |npc, view| {
        if let Some(range) = range {
            scan_view(npc, check, sight, range, view)?;
        }
        if view.is_empty() && npc.tracking().is_empty() {
            Ok(false)
        } else {
            tracking::update_tracking(npc, check, sight, view)
        }
    })
}

/// Fills `view` with the visible entities, nearest first.
pub(crate) fn scan_view(
    npc: &mut EvalContext,
    check: SenseCheck,
    sight: &Sight,
    range: f32,
    view: &mut Vec<PlaceValue>,
) -> OpResult<()> {
    let notice = eval::evaluate_f32(npc, &sight.notice)?;
    let mut scan = Scan { check, sight, range, notice, view_settings: None, view };
    query::with_candidates(npc, |npc, candidates| scan.scan_all_kinds(npc, candidates))?;
    if view.len() > 1 {
        let eye = npc.position();
        let get_distance = |place: &PlaceValue| place.position.distance_squared(eye).sqrt();
        view.sort_unstable_by(|a, b| {
            get_distance(a).total_cmp(&get_distance(b)).then(a.entity.cmp(&b.entity))
        });
    }
    Ok(())
}

/// The sight's settings that are evaluated only if there is a candidate.
#[derive(Clone, Copy)]
struct ViewSettings {
    eye: Pose,
    fov: f32,
    /// The fraction of the range that remains in darkness.
    dark: f32,
    tilt: Option<VerticalView>,
}

impl ViewSettings {
    fn evaluate(npc: &mut EvalContext, sight: &Sight) -> OpResult<Self> {
        let (eye, fov) = evaluate_cone(npc, sight)?;
        let dark = eval::evaluate_f32(npc, &sight.dark)?.clamp(0.0, 1.0);
        Ok(Self { eye, fov, dark, tilt: evaluate_tilt(npc, sight)? })
    }

    fn is_in_cone(&self, npc: &EvalContext, entity: &Entity) -> bool {
        let get_body_height = |body| npc.shared.bodies.get_cold_data(body).height.unwrap_or_default();
        is_in_cone(self.eye, self.fov, entity.position)
            && self.tilt.is_none_or(|tilt| {
                let eye_position = self.eye.position + Vec3::Y * get_body_height(npc.body).eye_level;
                tilt.covers(eye_position, entity.position, get_body_height(entity).height)
            })
    }
}

/// The counts of one check for one kind of target, to compare with the limits.
#[derive(Default)]
struct ScanUsage {
    in_view: usize,
    rays: usize,
}

impl ScanUsage {
    fn is_at_limit(&self) -> bool {
        self.in_view == MAX_IN_VIEW || self.rays == MAX_RAYS
    }
}

/// One check of one sight.
struct Scan<'s> {
    check: SenseCheck<'s>,
    sight: &'s Sight,
    range: f32,
    notice: f32,
    /// Evaluated for the first candidate.
    view_settings: Option<ViewSettings>,
    view: &'s mut Vec<PlaceValue>,
}

impl Scan<'_> {
    fn get_search_range(&self) -> f32 {
        self.range.max(self.notice)
    }

    /// Scans each requested kind with its own limits. If a limit is reached, scans foes and enemies
    /// separately, so that a crowd cannot hide them.
    fn scan_all_kinds(&mut self, npc: &mut EvalContext, candidates: &mut CandidateList) -> OpResult<()> {
        let targets = self.sight.targets;
        let mut is_truncated = false;
        for kind in SenseTargetKind::list_requested(npc, targets) {
            is_truncated |= self.scan_kind(npc, kind, candidates)?;
        }
        if is_truncated {
            for kind in SenseTargetKind::list_implied(npc, targets) {
                self.scan_kind(npc, kind, candidates)?;
            }
            targets::gather_enemies(npc, targets, self.get_search_range(), candidates);
            let mut enemies = candidates.keep_best(usize::MAX).iter().map(|candidate| candidate.to_nearby());
            self.scan_candidates(npc, usize::MAX, |_, _| enemies.next())?;
        }
        Ok(())
    }

    fn scan_kind(
        &mut self,
        npc: &mut EvalContext,
        kind: SenseTargetKind,
        candidates: &mut CandidateList,
    ) -> OpResult<bool> {
        let notice = self.notice;
        let range = self.get_search_range();
        let max_scored = if kind.is_player() { usize::MAX } else { MAX_SCORED };
        let program = npc.program;
        match &program.candidates[self.check.id.index()] {
            Candidates::All => {}
            Candidates::Places(places) => {
                kind.gather_listed(
                    npc,
                    places.iter().filter_map(|place| resolve::resolve_entity(npc, place)),
                    range,
                    candidates,
                );
                return self.scan_listed(npc, kind, max_scored, candidates);
            }
            Candidates::InSight => {
                kind.gather_listed(
                    npc,
                    npc.tracking().iter_identified().filter_map(|place| place.entity),
                    range,
                    candidates,
                );
                return self.scan_listed(npc, kind, max_scored, candidates);
            }
        }
        let mut search = kind.begin_search(npc, range, candidates);
        let mut has_sector = false;
        self.scan_candidates(npc, max_scored, |npc, settings| {
            if let Some(settings) = settings.filter(|_| !has_sector && search.needs_another_batch()) {
                search.query.sector = Sector::new(settings.eye.heading, settings.fov, notice);
                has_sector = true;
            }
            kind.find_next(npc, &mut search)
        })
    }

    fn scan_listed(
        &mut self,
        npc: &mut EvalContext,
        kind: SenseTargetKind,
        max_scored: usize,
        candidates: &mut CandidateList,
    ) -> OpResult<bool> {
        // Prevent an idle cache, which would run the spatial search that the candidate list avoids.
        npc.eval_state.dependencies |= Dependencies::WORLD;
        let mut listed = candidates.keep_best(usize::MAX).iter().map(|candidate| candidate.to_nearby());
        self.scan_candidates(npc, max_scored, |npc, _| {
            listed.find(|nearby| kind.confirm_entity(npc, nearby.handle))
        })
    }

    /// Adds the candidates that are visible to the view, up to the limits. `find_next` yields them nearest first.
    /// Returns true if a limit was reached.
    fn scan_candidates(
        &mut self,
        npc: &mut EvalContext,
        max_scored: usize,
        mut find_next: impl FnMut(&mut EvalContext, Option<ViewSettings>) -> Option<NearbyEntity>,
    ) -> OpResult<bool> {
        let mut usage = ScanUsage::default();
        let Some(best) = &self.sight.best else {
            while !usage.is_at_limit()
                && let Some(nearby) = find_next(npc, self.view_settings)
            {
                if let Some(place) = self.apply_cheap_tests(npc, nearby)? {
                    self.test_line_of_sight(npc, place, &mut usage);
                }
            }
            return Ok(usage.is_at_limit());
        };
        query::with_places(npc, |npc, candidates| {
            while candidates.len() < max_scored
                && let Some(nearby) = find_next(npc, self.view_settings)
            {
                if let Some(place) = self.apply_cheap_tests(npc, nearby)? {
                    candidates.push(place);
                }
            }
            query::with_candidates(npc, |npc, ranking| {
                rank_candidates(npc, best, candidates, ranking);
                ranking.find_map(|candidate| {
                    self.test_line_of_sight(npc, candidates[candidate.index as usize], &mut usage);
                    usage.is_at_limit().then_some(())
                });
            });
            Ok(usage.is_at_limit())
        })
    }

    /// Tests the cone, the light and `accept`. Returns the candidate's place with its sense information if it
    /// passes.
    fn apply_cheap_tests(
        &mut self,
        npc: &mut EvalContext,
        NearbyEntity { handle, distance }: NearbyEntity,
    ) -> OpResult<Option<PlaceValue>> {
        let settings = match self.view_settings {
            Some(settings) => settings,
            None => *self.view_settings.insert(ViewSettings::evaluate(npc, self.sight)?),
        };
        let Some(entity) =
            npc.shared.bodies.get(handle).filter(|entity| !entity.has_flag(EntityFlag::Invisible))
        else {
            return Ok(None);
        };
        let is_close = self.notice > 0.0 && distance <= self.notice;
        if (!is_close && !settings.is_in_cone(npc, entity)) || self.is_in_view(handle) {
            return Ok(None);
        }
        let light = npc.world.visibility(entity.id, entity.position);
        let light = if light > 0.0 { light.min(1.0) } else { 0.0 };
        let effective_range = (self.range * (settings.dark + (1.0 - settings.dark) * light)).max(self.notice);
        let is_in_range = distance <= effective_range && effective_range > 0.0;
        if !is_in_range {
            return Ok(None);
        }
        let Some(mut place) = self.check.make_place(npc, handle, 1.0 - distance / effective_range) else {
            return Ok(None);
        };
        place.sense_info.by_sight = true;
        Ok(self.check.accepts(npc, &place).then_some(place))
    }

    fn is_in_view(&self, entity: Handle) -> bool {
        self.view.iter().any(|place| place.entity == Some(entity))
    }

    fn test_line_of_sight(&mut self, npc: &EvalContext, place: PlaceValue, usage: &mut ScanUsage) {
        let Some(handle) = place.entity else { return };
        let eye = npc.position();
        let glass = if self.sight.through_glass { Glass::Clear } else { Glass::Opaque };
        let is_noticed = self.sight.notice_through_walls
            && self.notice > 0.0
            && place.position.distance(eye) <= self.notice
            && is_level(eye, place.position);
        usage.rays += 1;
        if is_noticed
            || world_query::query_line(
                npc,
                Endpoint::from_npc(npc),
                Endpoint::from_body(handle, place.position),
                glass,
            )
            .unwrap_or_else(|| npc.tracking().is_in_view(self.check.id, handle))
        {
            self.view.push(place);
            usage.in_view += 1;
        }
    }
}

/// Ranks `candidates`, which are nearest first, by their `best` score, so that the limits drop the lowest. A list
/// that fits in the view keeps its order.
fn rank_candidates(
    npc: &mut EvalContext,
    best: &Expr,
    candidates: &[PlaceValue],
    ranking: &mut CandidateList,
) {
    for (index, &(mut place)) in candidates.iter().enumerate() {
        let mut rank = 0.0;
        if candidates.len() > MAX_IN_VIEW {
            place.sense_info.velocity =
                place.entity.map_or(Vec3::ZERO, |entity| npc.tracking().get_velocity(entity));
            let score = eval::with_candidate(npc, &place, |npc| eval::evaluate_optional(npc, best));
            rank = score.map_or(f32::INFINITY, |score| 0.0 - score as f32);
        }
        ranking.push(SearchCandidate::from_index(index, rank));
    }
}
