//! Declares interest maps, and runs `<bump>` and `<visit>`.

use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::outbox::GroupWrite;
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, resolve};
use crate::runtime::groups::interest::{Bump, InterestChange, InterestMap, InterestWrite};
use crate::table::{Expr, InterestId, PlaceRef};

pub(crate) fn declare_maps(npc: &mut ActionContext) {
    for (map, &id) in npc.ty.interests.iter().zip(&npc.program.shared_maps) {
        npc.span = map.origin.span;
        let kinds = map.points.clone();
        let drift = eval::evaluate_or(npc, &map.drift, 0.0);
        let state = Box::new(InterestMap { kinds, drift, ..InterestMap::default() });
        npc.queue_group_write(
            map.scope,
            GroupWrite::Map(InterestWrite::Declare(id, map.name.clone(), state)),
        );
    }
}

fn queue_change(npc: &mut ActionContext, id: InterestId, change: InterestChange) {
    let scope = npc.ty.interests[id.index()].scope;
    let shared_id = npc.program.shared_maps[id.index()];
    npc.queue_group_write(scope, GroupWrite::Map(InterestWrite::Change(shared_id, change)))
        .maps
        .push((id, change));
}

pub(crate) fn run_bump(
    npc: &mut ActionContext,
    id: InterestId,
    place: &PlaceRef,
    radius: Option<&Expr>,
    heat: Option<&Expr>,
) -> OpResult<()> {
    let map = &npc.ty.interests[id.index()];
    let place_value = resolve::resolve_place(npc, place).ok_or("the place is empty")?;
    let clue = map.clues.iter().find(|clue| clue.kind.key() == place_value.sense_info.kind);
    let radius = eval::evaluate_f32(npc, radius.or(clue.map(|clue| &clue.radius)).unwrap_or(&map.radius))?;
    let heat = match heat {
        Some(heat) => eval::evaluate_number(npc, heat)?,
        None => {
            eval::evaluate_number(npc, clue.map_or(&map.heat, |clue| &clue.heat))?
                * f64::from(place_value.sense_info.loudness)
        }
    };
    if radius > 0.0 && heat != 0.0 {
        queue_change(
            npc,
            id,
            InterestChange::Bump(Bump {
                center: place_value.position,
                radius,
                heat,
                clue: Some(place_value.sense_info.time),
            }),
        );
    }
    Ok(())
}

pub(crate) fn run_visit(npc: &mut ActionContext, id: InterestId, place: &PlaceRef) -> OpResult<()> {
    let point = resolve::resolve_entity(npc, place).ok_or("the place is no point of the map")?;
    let map = &npc.ty.interests[id.index()];
    let until = npc.world_time() + eval::evaluate_duration(npc, &map.visited)?;
    let only_for = (!eval::evaluate_test(npc, &map.share_visits)).then_some(npc.handle);
    queue_change(npc, id, InterestChange::Visit { point, only_for, until });
    Ok(())
}
