//! Writes the rows of an NPC that have changed into the recorder's buffer, at the end of an instant.

use crate::api::Action;
use crate::events::rows::{NpcRow, SettingsRow, Subject, Texts};
use crate::runtime::behavior::{senses, triggers};
use crate::runtime::components::frames::FrameKind;
use crate::runtime::components::timers::Timer;
use crate::runtime::components::view::DirtyRows;
use crate::runtime::context::capture::{self, CaptureBuffer};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::history::{behaviors, queries};
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::{conditions, meters, perception, stored_places};
use crate::table::Time;

/// Converts `deadline` from the NPC's clock to the form in rows: world time, or the remaining time while paused.
pub(crate) fn convert_deadline(npc: &EvalContext, deadline: Time) -> Time {
    if npc.core().paused { deadline - npc.now } else { deadline + npc.core().epoch }
}

/// Records the dirty rows. Called at the end of an instant.
#[inline]
pub(crate) fn capture_changes(npc: &mut NpcContext) {
    if npc.is_recorded && npc.has_dirty_rows() {
        capture_dirty_rows(npc);
    }
}

#[inline(never)]
fn capture_dirty_rows(npc: &mut NpcContext) {
    let dirty_rows = npc.take_dirty_rows();
    if dirty_rows.contains(DirtyRows::OTHER) {
        let type_id = npc.core().ty;
        if let Some(changes) = capture::get_change_buffer(npc) {
            changes.reset_npc(type_id);
        }
        stored_places::record_places(npc);
        behaviors::record_rows(npc);
        conditions::record_conditions(npc);
        senses::record_senses(npc);
        triggers::record_triggers(npc);
        queries::record_query(npc);
    }
    let Some(mut capture_buffer) = npc.take_capture_buffer() else { return };
    let CaptureBuffer { changes, npc_row, numbers_row, .. } = &mut *capture_buffer;
    changes.set_subject(Subject::Entity(npc.body.id), npc.world_time());
    if dirty_rows.contains(DirtyRows::STATUS) {
        fill_npc_row(npc, npc_row);
        changes.write_row(0, npc_row);
    }
    if dirty_rows.contains(DirtyRows::CAUSE) {
        changes.write_optional_row(0, behaviors::get_cause(npc.as_npc_ref()));
    }
    if dirty_rows.contains(DirtyRows::NUMBERS) {
        replace_contents(&mut numbers_row.values, npc.variables().values().iter().copied());
        changes.write_row(0, numbers_row);
    }
    if dirty_rows.contains(DirtyRows::TEXTS) {
        changes.write_row(0, &Texts { values: npc.texts().save().written });
    }
    if dirty_rows.contains(DirtyRows::SETTINGS) {
        changes.write_row(0, &build_settings_row(npc));
    }
    npc.set_capture_buffer(capture_buffer);
}

fn build_settings_row(npc: &EvalContext) -> SettingsRow {
    let cold_data = npc.cold_data();
    SettingsRow {
        asleep: npc.lod().is_asleep(),
        detail: npc.lod().get_interval_scale().into(),
        owner: cold_data.owner,
        leader: cold_data.leader,
        region: cold_data.region.clone(),
        tags: cold_data.tags.iter().flat_map(|tags| tags.iter()).cloned().collect(),
    }
}

#[inline]
fn replace_contents<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}

fn fill_npc_row(npc: &EvalContext, row: &mut NpcRow) {
    let core = npc.core();
    let bodies = &npc.shared.bodies;
    let sources = &npc.table.sources;
    row.type_key = crate::events::rows::get_type_key(npc.table, npc.ty);
    row.dead = core.dead;
    row.paused = core.paused;
    row.margin = npc.needs().get_margin();
    row.running = core.running.map(|id| id.index() as u32);
    row.group = npc.body.group.map(u32::from);
    let target = perception::get_unfiltered_target(npc);
    row.target = target.and_then(|handle| bodies.get_id(handle));
    row.targets_invisible =
        target.is_some_and(|handle| handle == npc.handle || npc.perception_memory().allows_invisible(handle));
    row.goal =
        if let Some(Action::MoveTo { to, .. }) = npc.commands().get_action() { Some(*to) } else { None };

    let is_drifting = !core.paused && (npc.program.has_drift || npc.hate().is_fading());
    row.since = if is_drifting { core.updated_at + core.epoch } else { Time::NEVER };
    replace_contents(&mut row.needs, npc.needs().values().iter().copied());
    replace_contents(&mut row.meters, meters::iter_rows(npc));
    let hate_entries = npc.hate().iter_at(core.updated_at);
    replace_contents(
        &mut row.hate,
        hate_entries.filter_map(|entry| Some((bodies.get_living(entry.enemy)?.id, entry.amount))),
    );
    row.hate_fade = npc.hate().get_fade_rate();

    let calls = npc.frames().stack().iter().rev();
    let calls = calls.filter(|frame| matches!(frame.kind, FrameKind::Call { .. } | FrameKind::Step { .. }));
    let cursors = std::iter::once(core.cursor).chain(calls.map(|frame| frame.opened_at));
    replace_contents(
        &mut row.stack,
        cursors.filter_map(|cursor| Some(sources.get_source_key(cursor.get_op(npc.ty, core.running?)?.span))),
    );
    replace_contents(&mut row.suspended, npc.frames().iter_suspended().map(|id| id.index() as u32));
    let retries = npc.timers().iter_running().filter_map(|(timer, deadline)| match timer {
        Timer::Retry(id) => Some((id.index() as u32, convert_deadline(npc, deadline))),
        _ => None,
    });
    replace_contents(&mut row.retries, retries);
}
