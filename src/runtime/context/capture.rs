//! Writes an NPC's rows and lines into the change buffer of its thread.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::api::{Action, EntityId, Happening};
use crate::events::change_buffer::ChangeBuffer;
use crate::events::format;
use crate::events::line::Kind;
use crate::events::rows::{NpcRow, Numbers, Row, Subject};
use crate::runtime::components::list::Components;
use crate::runtime::context::eval_context::EvalContext;
use crate::table::BehaviorId;

/// The recording state of the updates on one thread.
#[derive(Default)]
pub(crate) struct CaptureBuffer {
    pub changes: ChangeBuffer,
    /// The entities to record; `None` records all.
    pub filter: Option<Arc<FxHashSet<EntityId>>>,
    /// Row buffers, kept to reuse their allocations.
    pub npc_row: NpcRow,
    pub numbers_row: Numbers,
}

impl CaptureBuffer {
    #[inline]
    pub fn includes(&self, entity: EntityId) -> bool {
        self.filter.as_ref().is_none_or(|entities| entities.contains(&entity))
    }
}

/// Returns the change buffer with this NPC and the current time as its subject, or `None` if the NPC is not recorded.
#[inline]
pub(crate) fn get_change_buffer<'n>(npc: &'n mut EvalContext) -> Option<&'n mut ChangeBuffer> {
    let is_recorded = npc.is_recorded;
    let subject = Subject::Entity(npc.body.id);
    let now = npc.world_time();
    Some(npc.outbox.capture_buffer.as_mut().filter(|_| is_recorded)?.changes.set_subject(subject, now))
}

#[inline]
pub(crate) fn record_row(npc: &mut EvalContext, index: usize, row: &impl Row) {
    record_with(npc, |_, _, changes| changes.write_row(index, row));
}

/// Records rows stored in components. If the NPC is recorded, calls `write` with the components and the NPC's row
/// index.
#[inline]
pub(crate) fn record_with(npc: &mut EvalContext, write: impl FnOnce(&Components, usize, &mut ChangeBuffer)) {
    let now = npc.world_time();
    if npc.is_recorded
        && let Some(capture_buffer) = &mut npc.outbox.capture_buffer
    {
        write(npc.components, npc.row, capture_buffer.changes.set_subject(Subject::Entity(npc.body.id), now));
    }
}

pub(crate) fn record_happening(npc: &mut EvalContext, happening: &Happening) {
    let (kind, element) = match happening {
        Happening::Fail { .. } | Happening::Fault(_) => (Kind::Error, Some(npc.span)),
        Happening::Dropped { .. } => (Kind::Error, None),
        Happening::Sleep | Happening::Wake => (Kind::Lifecycle, None),
        Happening::Trigger { .. } => (Kind::Trigger, Some(npc.span)),
        Happening::Call(_) | Happening::Query(_) => (Kind::Other, Some(npc.span)),
        _ => (Kind::Other, None),
    };
    let site = element.map(|span| npc.table.sources.get_source_key(span));
    if let Some(changes) = get_change_buffer(npc) {
        let mut line = changes.begin_line(kind);
        format::write_happening(&mut line, happening);
        if let Some(site) = site {
            line.site(site);
        }
    }
}

/// Records the start of behavior `id`. Unlike the trace record, the line omits the needs, which the rows hold.
pub(crate) fn record_start(npc: &mut EvalContext, id: BehaviorId, resumed: bool) {
    let behavior = npc.ty.behavior(id);
    let site = npc.table.sources.get_source_key(behavior.origin.span);
    if let Some(changes) = get_change_buffer(npc) {
        format::write_start(&mut changes.begin_line(Kind::Switch), &behavior.name, resumed).site(site);
    }
}

#[inline]
pub(crate) fn record_command(npc: &mut EvalContext) {
    let Some(command) = npc.outbox.commands.last() else { return };
    let (kind, has_element) = match command.action {
        Action::Say { .. } => (Kind::Speech, true),
        Action::Look { at: Some(_) } | Action::Steer { .. } => (Kind::Aim, false),
        Action::Cancel | Action::Look { .. } => (Kind::Command, false),
        _ => (Kind::Command, true),
    };
    let site = has_element.then(|| npc.table.sources.get_source_key(npc.span));
    let world_time = npc.world_time();
    let outbox = &mut *npc.outbox;
    if let (Some(buffer), Some(command)) = (&mut outbox.capture_buffer, outbox.commands.last()) {
        let mut line = buffer.changes.set_subject(Subject::Entity(npc.body.id), world_time).begin_line(kind);
        format::write_command(&mut line, &command.action);
        if let Some(site) = site {
            line.site(site);
        }
    }
}
