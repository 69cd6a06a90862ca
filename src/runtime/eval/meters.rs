//! Reads meters, local or shared.

use crate::runtime::components::dependencies::Dependencies;
use crate::runtime::components::meter_state::{MeterState, Threshold};
use crate::runtime::components::meters::MeterView;
use crate::runtime::components::pages::NpcRef;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::eval::{self, shared_meters};
use crate::runtime::spatial::entity::Entity;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{Meter, MeterId, MeterSlot, Name, Program, Scope, Time};

pub(crate) fn get_view<'n>(npc: &'n EvalContext, id: MeterId) -> Option<MeterView<'n>> {
    Some(match npc.program.meters[id.index()] {
        MeterSlot::Npc(index) => npc.meters().read_local(index)?,
        MeterSlot::Shared(scope, id) => {
            let shared_meter = shared_meters::get_shared_meter(npc, scope, id)?;
            MeterView {
                state: &shared_meter.state,
                thresholds: &shared_meter.thresholds,
                now: npc.world_time(),
            }
        }
    })
}

pub(crate) fn get_value(npc: &EvalContext, id: MeterId) -> Option<f64> {
    get_view(npc, id).map(|view| view.state.get_value(view.now))
}

pub(crate) fn has_reached(npc: &mut EvalContext, id: MeterId, level: &Name) -> Option<bool> {
    npc.eval_state.dependencies |= match npc.program.meters[id.index()] {
        MeterSlot::Npc(_) => Dependencies::LEVELS,
        MeterSlot::Shared(Scope::Group, _) if shared_meters::get_level_version(npc).is_some() => {
            Dependencies::GROUP_LEVELS
        }
        MeterSlot::Shared(..) => Dependencies::WORLD,
    };
    get_view(npc, id).map(|view| view.state.has_reached(view.thresholds, level.key(), view.now))
}

pub(crate) fn get_source(npc: &EvalContext, id: MeterId) -> Option<PlaceValue> {
    match *npc.program.meters.get(id.index())? {
        MeterSlot::Npc(_) => npc.meters().get_source(id),
        MeterSlot::Shared(scope, id) => shared_meters::get_shared_meter(npc, scope, id)?.source,
    }
}

/// Iterates over the rows of the NPC's local meters, each with its index among all meters of the type.
pub(crate) fn iter_rows<'n>(
    npc: &'n EvalContext,
) -> impl Iterator<Item = (u32, crate::events::rows::MeterStateRow)> + 'n {
    let epoch = (!npc.core().paused).then_some(npc.core().epoch);
    npc.program.npc_meters.iter().enumerate().filter_map(move |(index, (id, _))| {
        let source = npc.meters().get_source(*id).map(|source| source.to_row(&npc.shared.bodies));
        Some((id.index() as u32, npc.meters().get_state(index)?.to_row(epoch, npc.now, source)))
    })
}

/// Evaluates the initial state and the thresholds that `meter` declares.
pub(crate) fn evaluate_declaration(
    npc: &mut EvalContext,
    meter: &Meter,
    now: Time,
) -> (MeterState, Vec<Threshold>) {
    npc.span = meter.origin.span;
    let min = eval::evaluate_or(npc, &meter.min, 0.0);
    let max = eval::evaluate_or(npc, &meter.max, 1.0);
    let thresholds = meter.levels.iter().map(|level| {
        let enter = eval::evaluate_or(npc, &level.threshold, max);
        Threshold {
            level: level.name.key(),
            enter,
            leave: level.leave.as_ref().map_or(enter, |leave| eval::evaluate_or(npc, leave, enter)),
        }
    });
    let thresholds: Vec<_> = thresholds.collect();
    (MeterState::new(min, max, &thresholds, eval::evaluate_or(npc, &meter.initial, min), now), thresholds)
}

pub(crate) fn is_crossing_due(npc: &EvalContext) -> bool {
    npc.timers().is_due(Timer::Crossing)
}

/// The value of a meter and the level that it last fired, between ticks.
pub(crate) fn get_value_and_level<'b>(
    shared: &'b SharedState,
    body: &Entity,
    program: &'b Program,
    npc_ref: NpcRef,
    id: MeterId,
) -> Option<(f64, Option<&'b Name>)> {
    Some(match program.meters[id.index()] {
        MeterSlot::Npc(index) => {
            let state = npc_ref.meters().get_state(index)?;
            let level =
                state.get_level_index().and_then(|index| program.ty.meters[id.index()].levels.get(index));
            (state.get_value(npc_ref.core.get_local_time(shared.now)), level.map(|level| &level.name))
        }
        MeterSlot::Shared(scope, id) => {
            let shared_meter = shared.groups.get_scope_group(body, scope)?.meters.get(id)?;
            (shared_meter.get_value(shared.now), shared_meter.get_level())
        }
    })
}
