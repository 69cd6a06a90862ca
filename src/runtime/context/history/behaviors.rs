//! The latest runs of behaviors, their causes, and the last fault.

use crate::api::{EntityId, Happening};
use crate::events::change_buffer::ChangeBuffer;
use crate::events::rows::{CauseRow, Fault, Row, Sense, StintEndRow, StintRow};
use crate::runtime::components::history::History;
use crate::runtime::components::pages::NpcRef;
use crate::runtime::components::view::StateChange;
use crate::runtime::context::capture;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::migration::layout::Migration;
use crate::runtime::storage::Rows;
use crate::syntax::Span;
use crate::table::{BehaviorId, Name, SenseId};

const MAX_RUNS: u32 = 6;

/// Updates the history if `happening` is the end of a behavior or a fault.
pub(crate) fn record_happening(npc: &mut EvalContext, happening: &Happening) {
    let now = npc.world_time();
    match happening {
        Happening::Interrupt(_) => end_run(npc, StintEndRow { time: now, ..StintEndRow::default() }),
        Happening::Complete(_) => end_run(npc, StintEndRow { time: now, completed: true, failure: None }),
        Happening::Fail { reason, .. } => {
            let failure = Some(((*reason).into(), npc.table.sources.get_source_key(npc.span)));
            end_run(npc, StintEndRow { time: now, completed: false, failure });
        }
        Happening::Fault(message) => {
            let fault = Fault { time: now, message: Some(message.as_str().into()) };
            capture::record_row(npc, 0, &fault);
            npc.components.history.fault.fill(npc.row, 1, fault);
        }
        _ => {}
    }
}

pub(crate) fn begin_run(npc: &mut EvalContext, behavior: &Name, resumed: bool) {
    let now = npc.world_time();
    end_run(npc, StintEndRow { time: now, ..StintEndRow::default() });
    let runs = npc.components.history.runs.get(npc.row);
    let number = runs.iter().map(|run| run.number).max().map_or(0, |last| last.wrapping_add(1));
    // An earlier cause is stale once a later pass has completed or failed, or if a `when` sets the need.
    let is_stale = |cause: &CauseRow| {
        let ends = runs
            .iter()
            .filter(|run| run.behavior.as_ref() == Some(behavior))
            .filter_map(|run| run.end.as_ref());
        let has_when = npc.core.running.is_some_and(|id| npc.ty.behavior(id).when.is_some());
        cause.time < now
            && (has_when
                || ends.filter(|end| end.completed || end.failure.is_some()).any(|end| end.time > cause.time))
    };
    let cause = get_cause(npc.as_npc_ref()).filter(|cause| !is_stale(cause)).cloned();
    let run =
        StintRow { number, start_time: now, resumed, behavior: Some(behavior.clone()), cause, end: None };
    let index = ((number % MAX_RUNS) as usize).min(runs.len());
    capture::record_row(npc, index, &run);
    *npc.components.history.current_run.get_mut(npc.row) = Some(index as u8);
    match npc.components.history.runs.get_mut(npc.row).get_mut(index) {
        Some(oldest) => *oldest = run,
        None => {
            npc.components.history.runs.reserve_doubling(
                npc.row,
                MAX_RUNS as usize - index,
                &StintRow::default(),
            );
            npc.components.history.runs.push(npc.row, run);
        }
    }
}

fn end_run(npc: &mut EvalContext, end: StintEndRow) {
    let Some(index) =
        npc.components.history.current_run.get_existing_mut(npc.row).and_then(Option::take).map(usize::from)
    else {
        return;
    };
    npc.components.history.runs.get_item_mut(npc.row, index).end = Some(end);
    capture::record_with(npc, |components, row, changes| {
        changes.write_row(index, &components.history.runs.get(row)[index])
    });
}

/// Ends the current run and clears the history that refers to elements of the old type.
pub(crate) fn reset_for_type_change(npc: &mut EvalContext) {
    // A type that is replaced within one update appears in no row, but lines refer to it.
    let old_type = npc.core.ty;
    capture::record_with(npc, |_, _, changes| changes.add_type(old_type));
    end_run(npc, StintEndRow { time: npc.world_time(), ..StintEndRow::default() });
    let History { causes, rejections, condition_logs, senses, runs: _, current_run: _, fault: _ } =
        &mut npc.components.history;
    causes.clear(npc.row);
    rejections.clear(npc.row);
    condition_logs.clear(npc.row);
    senses.clear(npc.row);
}

/// Returns what last raised the need of the running behavior.
pub(crate) fn get_cause(npc_ref: NpcRef<'_>) -> Option<&CauseRow> {
    npc_ref.components.history.causes.find(npc_ref.row, &npc_ref.core.running?)
}

/// Stores the element at `span` as the cause of behavior `id`. `event` is `Some` if a reaction raised the need.
pub(crate) fn record_cause(npc: &mut EvalContext, id: BehaviorId, span: Option<Span>, event: Option<&Name>) {
    if !npc.records_history() {
        return;
    }
    let stimulus = npc.dispatch.stimulus.as_ref().filter(|_| event.is_some());
    let bodies = &npc.shared.bodies;
    let cause = CauseRow {
        time: npc.world_time(),
        site: span.map(|span| npc.table.sources.get_source_key(span)),
        event: stimulus.and(event).cloned(),
        kind: stimulus.and_then(|stimulus| stimulus.kind.clone()),
        source: stimulus.and_then(|stimulus| bodies.get_id(stimulus.entity?)),
        told_by: stimulus.and_then(|_| get_sender(npc)),
    };
    npc.components.history.causes.set(npc.row, id, cause);
    npc.apply_change(StateChange::CAUSE);
}

pub(crate) fn get_sender(npc: &EvalContext) -> Option<EntityId> {
    npc.shared.bodies.get_id(npc.dispatch.get_sender().filter(|&sender| sender != npc.handle)?)
}

#[inline]
pub(crate) fn record_sense(npc: &mut EvalContext, id: SenseId, sense: Sense) {
    let senses = &mut npc.components.history.senses;
    if senses.len(npc.row) != npc.ty.senses.len() {
        senses.fill(npc.row, npc.ty.senses.len(), None);
    }
    if senses.get_item_mut(npc.row, id.index()).replace(sense.clone()).as_ref() != Some(&sense) {
        capture::record_row(npc, id.index(), &sense);
    }
}

/// Records all history rows except the cause and the senses. Clears the senses, so that their next check records them.
pub(crate) fn record_rows(npc: &mut EvalContext) {
    fn write_rows(changes: &mut ChangeBuffer, rows: &[impl Row]) {
        for (index, row) in rows.iter().enumerate() {
            changes.write_row(index, row);
        }
    }
    npc.components.history.senses.clear(npc.row);
    capture::record_with(npc, |components, row, changes| {
        changes
            .add_pending_sites(components.history.causes.get(row).iter().filter_map(|(_, cause)| cause.site));
        components.history.rejections.record_rows(row, changes);
        write_rows(changes, components.history.runs.get(row));
        write_rows(changes, components.history.fault.get(row));
    });
}

/// One NPC's history. It survives a reload, but is not written to saves.
#[derive(Default)]
pub(crate) struct SavedHistory(History);

pub(crate) fn save_history(npc_ref: NpcRef) -> SavedHistory {
    SavedHistory(npc_ref.components.history.copy_row(npc_ref.row))
}

/// Restores `saved` after a reload. Drops the condition logs of an edited type, whose expression nodes are renumbered.
pub(crate) fn load_history(npc: &mut EvalContext, SavedHistory(saved): SavedHistory, migration: &Migration) {
    let history = &mut npc.components.history;
    let row = npc.row;
    let causes = saved
        .causes
        .get(0)
        .iter()
        .filter_map(|(old, cause)| Some((migration.map_behavior(*old)?, cause.clone())));
    history.causes.extend(row, causes);
    history.rejections.load(row, &saved.rejections, migration.is_edited);
    if !migration.is_edited {
        history.condition_logs.load(row, &saved.condition_logs);
    }
    history.runs.extend(row, saved.runs.get(0).iter().cloned());
    if let Some(index) = *saved.current_run.get(0) {
        *history.current_run.get_mut(row) = Some(index);
    }
    history.fault.extend(row, saved.fault.get(0).iter().cloned());
    npc.apply_change(StateChange::ALL_ROWS);
}
