//! Reads a group's memories, claims, home, interest maps and slots, with this update's pending writes.

use crate::api::Handle;
use crate::runtime::components::frames::{FrameKind, Slot, SlotState};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, resolve};
use crate::runtime::groups::homes::Home;
use crate::runtime::groups::interest::{InterestChange, InterestPoint};
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{Claim, InterestId, Name, Scope, Time, Using};

/// Iterates over the group's memories of type `kind`, including pending ones.
pub(crate) fn iter_group_memories(npc: &EvalContext, kind: &Name) -> impl Iterator<Item = PlaceValue> {
    let stored = npc.named_group().into_iter().flat_map(|group| &group.memory.memories);
    stored.chain(&npc.pending_writes().memories).filter(|place| place.sense_info.kind == kind.key()).copied()
}

pub(crate) fn resolve_claim(npc: &EvalContext, claim: &Claim) -> OpResult<(Handle, u64)> {
    Ok((resolve::resolve_entity(npc, &claim.of).ok_or("the place holds no entity")?, claim.label.key()))
}

/// Whether another NPC has claimed `entity` with `label`, or with any label if that is `None`.
pub(crate) fn is_claimed(npc: &EvalContext, entity: Handle, label: Option<u64>) -> bool {
    let mut claims = npc
        .group()
        .into_iter()
        .chain(npc.get_scope_group(Scope::World))
        .flat_map(|group| &group.claims.entries);
    claims.any(|claim| {
        claim.blocks(npc.handle, entity, &npc.shared.bodies, npc.world_time())
            && label.is_none_or(|label| label == claim.label)
    })
}

/// Whether the NPC's group, or its leader's, has marked `entity` with `label`.
pub(crate) fn is_marked(npc: &EvalContext, entity: Handle, label: u64) -> bool {
    let bodies = &npc.shared.bodies;
    let leader_group = npc
        .cold_data()
        .leader
        .and_then(|leader| npc.shared.groups.get(bodies.get(bodies.find(leader)?)?.group?));
    npc.group().into_iter().chain(leader_group).any(|group| group.claims.marks.contains(&(entity, label)))
        || npc.pending_writes().marks.contains(&(entity, label))
}

pub(crate) fn get_home(npc: &EvalContext) -> Option<Home> {
    npc.pending_writes().home.0.or(npc.named_group()?.home_state.home)
}

/// Returns the heat of `location` above the base; `None` if it is visited or another member has claimed it.
pub(crate) fn get_interest_heat(npc: &EvalContext, id: InterestId, location: Handle) -> Option<f64> {
    let map = npc
        .get_scope_group(npc.ty.interests[id.index()].scope)?
        .maps
        .get(npc.program.shared_maps[id.index()])?;
    let now = npc.world_time();
    let position = npc.shared.bodies.get(location)?.position;
    let point = map.find_point(location).map_or(InterestPoint::default(), |index| map.points[index].1);
    let private_visit =
        map.find_visit(location, npc.handle).map_or(Time::ZERO, |index| map.private_visits[index].1);
    let mut heat = point.get_heat(map.drift, now);
    let mut is_visited = now < point.visited_until.max(private_visit);
    for (_, change) in npc.pending_writes().maps.iter().filter(|(map, _)| *map == id) {
        match change {
            InterestChange::Bump(bump) if !map.has_counted(bump) => {
                heat += bump.get_heat_at(position);
                is_visited &= bump.get_heat_at(position) <= 0.0;
            }
            InterestChange::Bump(_) => {}
            InterestChange::Visit { point, until, .. } => is_visited |= *point == location && now < *until,
        }
    }
    (!is_visited && !is_claimed(npc, location, None)).then_some(heat)
}

impl Slot {
    pub fn new(npc: &mut EvalContext, using: &Using) -> OpResult<Self> {
        let entity = resolve::resolve_entity(npc, &using.claim.of).ok_or("the place holds no entity")?;
        let slot_count = eval::evaluate_number(npc, &using.slots)? as u32;
        Ok(Self {
            entity,
            label: using.claim.label.key(),
            slot_count,
            worldwide: using.is_world_scope,
            state: SlotState::None,
        })
    }
}

fn find_slot_frame(npc: &EvalContext, predicate: impl Fn(SlotState) -> bool) -> Option<usize> {
    let frames = if npc.program.has_slots { npc.frames().stack() } else { &[] };
    frames.iter().position(|frame| matches!(frame.kind, FrameKind::Using(slot) if predicate(slot.state)))
}

/// Whether the script is waiting for the result of a slot request.
pub(crate) fn is_awaiting_slot(npc: &EvalContext) -> bool {
    find_slot_frame(npc, |slot_state| matches!(slot_state, SlotState::Requested(_))).is_some()
}

/// The depth of the outermost frame that got no slot.
pub(crate) fn find_refused_slot(npc: &EvalContext) -> Option<usize> {
    find_slot_frame(npc, |slot_state| slot_state == SlotState::Refused)
}

/// Whether other NPCs hold all slots of `entity` with `label`, in the group or in the world scope.
pub(crate) fn are_slots_taken(npc: &EvalContext, entity: Handle, label: u64) -> bool {
    [Scope::Group, Scope::World].into_iter().filter_map(|scope| npc.get_scope_group(scope)).any(|group| {
        let mut others =
            group.slots.iter_other_holders(&npc.shared.bodies, entity, label, npc.handle).peekable();
        others
            .peek()
            .map(|first| first.slot_count as usize)
            .is_some_and(|slot_count| others.count() >= slot_count)
    })
}
