//! Initializes an NPC for its type: at its spawn, on `<change_brain>`, after a reload and after an import.

use crate::api::Happening;
use crate::runtime::behavior::group::{interest, relationships, slots};
use crate::runtime::behavior::{meters, places, script, selection, senses, time_events, variables};
use crate::runtime::components::timers::Timer;
use crate::runtime::components::view::StateChange;
use crate::runtime::context::history::behaviors;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::EffectKind;
use crate::runtime::eval::result::OpResult;
use crate::table::{Name, TypeId};

/// Initializes what the NPC's type declares. `initial_values` overrides the declared values of variables.
pub(crate) fn init_type(npc: &mut NpcContext, initial_values: &[(Name, f64)]) {
    variables::init_variables(npc, initial_values);
    npc.range_events_mut().clear_if_unused();
    meters::init_meters(npc);
    interest::declare_maps(npc);
    senses::start_senses(npc);
    time_events::schedule_next(npc);
    npc.mark_changed(StateChange::ALL_DEPENDENCIES | StateChange::ALL_ROWS);
    npc.queue_effect(EffectKind::RegisterType);
}

/// Declares the NPC's shared state in a new world or group. Its local state and random generator do not change.
pub(crate) fn init_shared_state(npc: &mut NpcContext) {
    let rng = npc.core().rng.clone();
    variables::declare_shared(npc);
    meters::declare_missing(npc);
    interest::declare_maps(npc);
    npc.core_mut().rng = rng;
    slots::request_slots_again(npc);
    relationships::publish_activity(npc);
    time_events::schedule_next(npc);
    npc.queue_effect(EffectKind::RegisterType);
}

/// `<change_brain>`. `is_shipped` is whether the operation is in a shipped file (rule I3).
pub(crate) fn request_type_change(npc: &mut NpcContext, name: &Name, is_shipped: bool) -> OpResult<()> {
    let type_id = match name.as_str() {
        "reload" => Some(npc.original_type().get()),
        name if is_shipped => npc.table.find_shipped(name).or_else(|| npc.table.find(name)),
        name => npc.table.find(name),
    };
    npc.wake.next_type = Some(type_id.ok_or("there is no such type")?);
    Ok(())
}

/// Switches to type `id`. Hate, target, places, buffers and the variables that the game has set are kept.
#[cold]
pub(crate) fn change_type(npc: &mut NpcContext, id: TypeId) {
    script::abort_script(npc);
    let last_hearing_check = senses::get_last_hearing_check(npc);
    senses::stop_senses(npc);
    selection::set_running(npc, None);
    let pinned_values = npc.variables().get_pinned_values();
    let texts = npc.texts().save();
    let mut places = npc.places().save();
    places.static_results.clear();
    let original_type = npc.original_type().get();
    npc.original_type_mut().set(original_type);
    npc.movement_mut().set_default_speed(None);
    npc.perception_memory_mut().clear_causes();
    npc.hate_mut().stop_fading();
    npc.timers_mut().clear_matching(|timer| {
        matches!(timer, Timer::Retry(_) | Timer::Cooldown(..) | Timer::VoiceLine | Timer::Trigger)
    });
    npc.frames_mut().clear_row();
    npc.routes_mut().clear_row();
    npc.meters_mut().clear_row();
    npc.conditions_mut().clear_row();
    npc.triggers_mut().clear_row();
    npc.sensors_mut().clear_row();
    npc.sense_schedule_mut().clear_row();
    behaviors::reset_for_type_change(npc);

    npc.program = npc.table.get_program(id, npc.program.skipping);
    npc.ty = &npc.program.ty;
    npc.core_mut().ty = id;
    npc.core_mut().is_first_update = true;
    npc.needs_mut().reset();
    npc.texts_mut().load(texts);
    places::load_places(npc, places);
    npc.emit_step(|npc| Happening::Brain(npc.ty.name.clone()));
    init_type(npc, &pinned_values);
    if let Some(time) = last_hearing_check {
        senses::set_last_hearing_check(npc, time);
    }
}
