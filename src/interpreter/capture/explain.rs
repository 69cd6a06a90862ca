//! Explains a live NPC, using the same rows that a recorder would receive.

use crate::api::{EntityId, Handle, KnownPlace, World};
use crate::events::change_buffer::ChangeBuffer;
use crate::events::rows::{Row, Subject};
use crate::interpreter::capture::bodies;
use crate::interpreter::capture::groups::{GroupRowBuilder, ReservationRows};
use crate::recording::explain::{self, RowSource};
use crate::recording::type_info::TypeInfo;
use crate::recording::{Explanation, Recorder};
use crate::runtime::behavior::{capture, senses};
use crate::runtime::components::view::StateChange;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::history;
use crate::runtime::eval::{conditions, meters, resolve};
use crate::runtime::spatial::entity::GroupId;
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::tick::state::RuntimeState;
use crate::syntax::{SourceKey, Sources, Span};
use crate::table::{MeterId, Name};

struct LiveRows<'a> {
    runtime: &'a RuntimeState,
    former_sources: &'a Sources,
    recorder: Option<&'a Recorder>,
    changes: ChangeBuffer,
    type_info: TypeInfo,
}

impl RowSource for LiveRows<'_> {
    fn get_rows<R: Row>(&self, subject: Subject) -> Vec<(u32, R)> {
        self.changes.get_rows(subject)
    }

    fn get_type_info(&self, _: u64) -> Option<&TypeInfo> {
        Some(&self.type_info)
    }

    fn find_span(&self, source_key: SourceKey) -> Option<(&Sources, Span)> {
        [&self.runtime.library.table().sources, self.former_sources]
            .into_iter()
            .find_map(|sources| Some((sources, sources.find_span(source_key)?)))
    }

    fn get_name(&self, entity: EntityId) -> Option<Name> {
        let bodies = &self.runtime.shared.bodies;
        self.recorder
            .and_then(|recorder| recorder.get_label(entity))
            .or_else(|| bodies.get_cold_data_of(bodies.find(entity)?).name.clone())
    }

    fn get_flags(&self, entity: EntityId) -> Option<u32> {
        let bodies = &self.runtime.shared.bodies;
        bodies.get(bodies.find(entity)?).map(bodies::get_flags)
    }
}

/// `former_sources` has the files that reloads replaced. Works on a copy of the NPC, so no state changes.
pub(crate) fn explain_npc(
    runtime: &RuntimeState,
    former_sources: &Sources,
    recorder: Option<&Recorder>,
    handle: Handle,
    world: &dyn World,
) -> Option<Explanation> {
    let body = runtime.shared.bodies.get(handle)?;
    let now = runtime.shared.now;
    let is_recorded =
        runtime.outbox.capture_buffer.as_ref().is_some_and(|capture_buffer| capture_buffer.includes(body.id));
    let tests = runtime.with_npc_copy(handle, world, |npc| {
        if !is_recorded && !npc.is_tracing() {
            history::conditions::clear_logs(npc);
        }
        if is_recorded { Vec::new() } else { conditions::evaluate_missing(npc) }
    })?;
    let (mut changes, type_info, places, senses) = runtime.with_npc_copy(handle, world, |npc| {
        for (test_id, log, _) in tests {
            history::conditions::add_log(npc, test_id, log);
        }
        npc.set_capture_buffer(Box::default());
        npc.is_recorded = true;
        npc.mark_changed(StateChange::ALL_ROWS);
        capture::capture_changes(npc);
        let changes = npc.take_capture_buffer().unwrap_or_default().changes;
        (changes, TypeInfo::from_type(npc.table, npc.ty), list_known_places(npc), senses::get_shapes(npc))
    })?;
    let mut row_builder = GroupRowBuilder::default();
    for id in body.group.into_iter().chain([GroupId::DIRECTOR]) {
        if let Some(group) = runtime.shared.groups.get(id) {
            changes.set_subject(Subject::Group(id.into()), now);
            row_builder.record_group(runtime, group, &mut ReservationRows::default(), &mut changes);
        }
    }
    let mut explanation = explain::build_explanation(
        &LiveRows { runtime, former_sources, recorder, changes, type_info },
        body.id,
        now,
    )?;
    // Unlike the values from the rows, these account for walls and for the current look direction.
    explanation.places = places;
    explanation.senses = senses;
    explanation.print_context.redact_paths();
    Some(explanation)
}

fn list_known_places(npc: &EvalContext) -> Vec<KnownPlace> {
    let sources = npc.ty.meters.iter().enumerate().filter_map(|(index, meter)| {
        Some((Name::from(format!("source({})", meter.name)), meters::get_source(npc, MeterId::at(index))?))
    });
    npc.places()
        .iter_known()
        .chain(sources)
        .map(|(name, place)| make_known_place(npc, name, &place))
        .collect()
}

pub(crate) fn make_known_place(npc: &EvalContext, name: Name, place: &PlaceValue) -> KnownPlace {
    let row = place.to_row(&npc.shared.bodies);
    KnownPlace {
        name,
        position: place.position,
        predicted: Some(resolve::predict_position(npc, place))
            .filter(|&predicted| predicted != place.position),
        entity: row.entity,
        predicted_ignoring_walls: row.predict_position(npc.world_time()),
    }
}
