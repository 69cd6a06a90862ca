//! Applies the deferred effects of NPCs on other entities and on groups (rule T3).

use crate::api::{Dropped, Handle, Happening, NpcId, Record};
use crate::runtime::components::view::StateChange;
use crate::runtime::context::outbox::{Effect, EffectKind, GroupWrite};
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::groups::membership::DeclarationMode;
use crate::runtime::groups::{claims, interest, slots, variables};
use crate::runtime::spatial::entity::{EntityFlag, GroupId};
use crate::runtime::tick::state::RuntimeState;
use crate::runtime::tick::{dispatch, lifecycle, range_events, relationships, shared_meters};
use crate::table::{Scope, Time};

pub(crate) fn apply_effects(runtime: &mut RuntimeState, declaration_mode: DeclarationMode) {
    let mut effects = std::mem::take(&mut runtime.outbox.effects);
    // Relationship changes come last, so that the other effects reach the sender's original group.
    effects.sort_unstable_by_key(|effect| {
        (matches!(effect.kind, EffectKind::SetRelationship(..)), effect.time, effect.from, effect.order)
    });
    for effect in effects.drain(..) {
        apply_effect(runtime, effect, declaration_mode);
    }
    runtime.outbox.effects = effects;
    dispatch::deliver_coalesced(runtime);
}

fn apply_effect(
    runtime: &mut RuntimeState,
    Effect { time, from, kind: effect_kind, .. }: Effect,
    declaration_mode: DeclarationMode,
) {
    let SharedState { bodies, groups, noises, now, query_budget, .. } = &mut runtime.shared;
    let Some(sender) = bodies.get_mut(from) else { return };
    match effect_kind {
        EffectKind::Broadcast(broadcast) => dispatch::deliver_broadcast(runtime, from, broadcast),
        EffectKind::Noise(position, noise) => {
            if !noises.add_noise(*now, position, noise) {
                report_dropped(runtime, from, time, Dropped::Noise);
            }
        }
        EffectKind::HateAdded(enemy) => runtime.hate_index.add(enemy, from, runtime.pages.get_slot_count()),
        EffectKind::HateRaised(entry) => {
            if let Some(group) = sender.group.filter(|_| sender.is_living_character()) {
                groups.raise_hate(group, entry);
            }
        }
        EffectKind::RecheckRanges => range_events::request_check(runtime, from),
        EffectKind::HateChanged => {
            if let Some(group) = sender.group {
                groups.mark_stale(group);
            }
        }
        EffectKind::Activity(behavior) => {
            bodies.edit_cold_data(from, |cold_data| cold_data.activity = behavior)
        }
        EffectKind::SetVisible(visible) => sender.set_flag(EntityFlag::Invisible, !visible),
        EffectKind::Teleport(to) => lifecycle::move_entity(runtime, from, to),
        EffectKind::RegisterType => lifecycle::register_type(runtime, from),
        EffectKind::EnableResultCache => query_budget.caches_results = true,
        EffectKind::AwaitBudget(account) => query_budget.enqueue(from, account),
        EffectKind::SetRelationship(npc, relationship) => {
            relationships::apply_relationship(runtime, npc, relationship)
        }
        EffectKind::Asleep(asleep) => {
            sender.set_flag(EntityFlag::Asleep, asleep);
            range_events::mark_moved(runtime, from);
        }
        EffectKind::DebugExclusive => {
            for (other, _) in bodies.iter().filter(|&(other, _)| other != from) {
                if let Some(core) = runtime.pages.core_mut(other.index()) {
                    core.debug = false;
                }
            }
        }
        EffectKind::GroupWrite(scope, write) => {
            let creates_group = scope != Scope::World && sender.group.is_none();
            let group = if scope == Scope::World {
                Some(GroupId::DIRECTOR)
            } else {
                groups.ensure_group(bodies, from)
            };
            if let Some(group) = group {
                apply_group_write(runtime, group, from, time, write, declaration_mode);
            }
            if creates_group {
                lifecycle::mark_npc_changed(runtime, from, StateChange::STATUS);
            }
        }
    }
}

fn apply_group_write(
    runtime: &mut RuntimeState,
    id: GroupId,
    from: Handle,
    time: Time,
    group_write: GroupWrite,
    declaration_mode: DeclarationMode,
) {
    let bodies = &runtime.shared.bodies;
    let Some(group) = runtime.shared.groups.get_mut(id) else { return };
    match group_write {
        GroupWrite::Var(write) => variables::apply_write(group, write, declaration_mode),
        GroupWrite::Buffer(name, text) => _ = group.buffers.insert(name, text),
        GroupWrite::Meter(write) => shared_meters::apply_write(runtime, id, write, time, declaration_mode),
        GroupWrite::Map(write) => {
            interest::apply_write(&mut group.maps, bodies, write, time, declaration_mode)
        }
        GroupWrite::Claim(write) => {
            claims::apply_write(&mut group.claims, bodies, &mut runtime.inbox, from, time, write)
        }
        GroupWrite::Slot(write) => {
            slots::apply_write(&mut group.slots, bodies, &mut runtime.inbox, from, write)
        }
        GroupWrite::Home(home) => runtime.shared.groups.set_home(id, home),
        GroupWrite::Memory(place) => {
            if !group.memory.add(place) {
                report_dropped(runtime, from, time, Dropped::Memory);
            }
        }
    }
}

fn report_dropped(runtime: &mut RuntimeState, from: Handle, time: Time, what: Dropped) {
    if let Some(entity) = runtime.shared.bodies.get_id(from) {
        let happening = Happening::Dropped { what, entity: None };
        runtime.outbox.records.push(Record { at: time.into(), npc: NpcId(from), entity, happening });
    }
}
