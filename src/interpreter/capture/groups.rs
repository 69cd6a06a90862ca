//! Detects changed groups, and writes the rows of their shared state.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::api::Handle;
use crate::events::change_buffer::ChangeBuffer;
use crate::events::rows::{GroupClaimRow, SharedStateRow, Subject};
use crate::recording::Recorder;
use crate::runtime::groups::membership::Group;
use crate::runtime::spatial::entity::GroupId;
use crate::runtime::tick::state::RuntimeState;
use crate::table::{Block, Instant, Name, NpcType, OpKind, Time, Timed};

#[derive(Default)]
pub(super) struct GroupDiff {
    /// Indexed by group slot; `None` if the group is not in the recording.
    reservations: Vec<Option<ReservationRows>>,
    /// The groups' write count at the last call of `capture`.
    last_write_count: Option<u64>,
    row_builder: GroupRowBuilder,
}

/// The recorded claims and slots of one group.
#[derive(Default)]
pub(super) struct ReservationRows {
    /// Keyed by subject, label key, holder and expiry time. The value is the row index, and whether the
    /// current `record_group` call has found the reservation.
    rows: IndexMap<(Handle, u64, Handle, Time), (usize, bool), FxBuildHasher>,
    free_indices: Vec<usize>,
}

#[derive(Default)]
pub(super) struct GroupRowBuilder {
    /// Reused between calls to avoid allocation.
    row: SharedStateRow,
    /// Maps label keys to names, because a claim stores only the key.
    labels: FxHashMap<u64, Name>,
}

impl GroupDiff {
    /// Makes the next `capture` process every group.
    pub fn invalidate(&mut self) {
        self.last_write_count = None;
    }

    pub fn capture(&mut self, runtime: &RuntimeState, recorder: &mut Recorder, changes: &mut ChangeBuffer) {
        let groups = &runtime.shared.groups;
        let bodies = &runtime.shared.bodies;
        let previous_write_count = self.last_write_count.replace(groups.write_count());
        if previous_write_count == self.last_write_count {
            return;
        }
        for (slot, id) in groups.iter_ids().enumerate() {
            self.reservations.resize_with(self.reservations.len().max(slot + 1), || None);
            let subject = Subject::Group(id.into());
            let recorded_rows = &mut self.reservations[slot];
            match groups.get(id) {
                None if recorded_rows.take().is_some() => recorder.remove(subject),
                Some(group) if previous_write_count.is_none_or(|count| group.is_written_after(count)) => {
                    let is_requested =
                        |member| bodies.get_id(member).is_some_and(|entity| recorder.includes(entity));
                    if recorded_rows.is_some() || id == GroupId::DIRECTOR || group.members().any(is_requested)
                    {
                        changes.set_subject(subject, runtime.shared.now);
                        self.row_builder.record_group(
                            runtime,
                            group,
                            recorded_rows.get_or_insert_default(),
                            changes,
                        );
                    }
                }
                _ => {}
            }
        }
    }
}

impl GroupRowBuilder {
    pub fn record_group(
        &mut self,
        runtime: &RuntimeState,
        group: &Group,
        reservations: &mut ReservationRows,
        changes: &mut ChangeBuffer,
    ) {
        let bodies = &runtime.shared.bodies;
        let Self { row, labels } = self;
        row.name = group.name().cloned();
        row.leader = group.name().and_then(|_| bodies.get_id(group.find_leader(bodies)?));
        row.meters.clear();
        row.meters.extend(group.meters.iter().map(|(name, shared_meter)| shared_meter.to_row(name, bodies)));
        row.numbers.clear();
        row.numbers.extend(group.vars.iter().map(|(name, var)| (name.clone(), var.value)));
        row.texts.clear();
        row.texts.extend(group.buffers.iter().map(|(name, text)| (name.clone(), text.clone())));
        changes.write_row(0, row);

        let ReservationRows { rows, free_indices } = reservations;
        let slots = group.slots.iter().map(|(subject, label, holder)| (subject, label, holder, Time::NEVER));
        for reservation @ (subject, label, holder, until) in group.claims.iter().chain(slots) {
            if let Some((_, is_found)) = rows.get_mut(&reservation) {
                *is_found = true;
                continue;
            }
            if let Some(npc_ref) = runtime.get_npc(holder).filter(|_| !labels.contains_key(&label)) {
                let types = npc_ref.original_type().get_if_changed().into_iter().chain([npc_ref.core.ty]);
                let type_labels = types.flat_map(|ty| iter_labels(runtime.library.table().get(ty)));
                labels.extend(type_labels.map(|name| (name.key(), name.clone())));
            }
            let index = free_indices.pop().unwrap_or(rows.len());
            let label = labels.get(&label).cloned();
            changes.write_row(
                index,
                &GroupClaimRow {
                    target: bodies.get_id(subject),
                    label,
                    holder: bodies.get_id(holder),
                    until,
                },
            );
            rows.insert(reservation, (index, true));
        }
        rows.retain(|_, (index, is_found)| {
            if !*is_found {
                changes.write_optional_row::<GroupClaimRow>(*index, None);
                free_indices.push(*index);
            }
            std::mem::take(is_found)
        });
    }
}

/// Iterates over the labels of the claims and `<using>` blocks of `ty`.
fn iter_labels(ty: &NpcType) -> impl Iterator<Item = &Name> {
    let behavior_scripts = ty.behaviors.iter().map(|behavior| &behavior.script[..]);
    let routine_scripts = ty.routines.iter().map(|routine| &routine.script[..]);
    let reaction_scripts = ty.all_reactions().map(|reaction| &reaction.body[..]);
    let ops = behavior_scripts.chain(routine_scripts).chain(reaction_scripts).flatten();
    ops.filter_map(|op| match &op.kind {
        OpKind::Timed(timed) if let Timed::Claim(claim_op) = &**timed => Some(&claim_op.claim.label),
        OpKind::Instant(instant) if let Instant::Claim { claim_op, .. } = &**instant => {
            Some(&claim_op.claim.label)
        }
        OpKind::Open { block, .. } if let Block::Using(using) = &**block => Some(&using.claim.label),
        _ => None,
    })
}
