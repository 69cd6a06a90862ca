//! The series of one group's shared state.

use serde::Serialize;

use super::context::PageContext;
use super::npc_series::{PlaceRow, VariableRow};
use super::series::{Channels, DriftRow, Series, define_rows, to_millis};
use crate::events::rows::{GroupClaimRow, SharedStateRow, Subject};
use crate::table::Time;

define_rows! {
    /// String ids.
    struct GroupIdentityRow { name, leader }

    /// `target`, `label` and `holder` are string ids. `expiry_time` is 0 for a claim that does not expire.
    struct ClaimRow { present, target, label, holder, expiry_time }
}

#[derive(Default, Serialize)]
pub(super) struct GroupSeries {
    /// The director's is 0.
    id: u32,
    identity: Series<GroupIdentityRow>,
    meters: Channels<DriftRow>,
    /// The source of each meter.
    sources: Channels<PlaceRow>,
    variables: Channels<VariableRow>,
    /// Keyed by the index of the claim's row in the recording.
    claims: Channels<ClaimRow>,
}

impl GroupSeries {
    pub fn new(id: u32, context: &mut PageContext<'_>) -> Self {
        let mut series = Self { id, ..Self::default() };
        for (time, state) in context.recording.iter_row_history::<SharedStateRow>(Subject::Group(id), 0) {
            series.add_state(time, &state.unwrap_or_default(), context);
        }
        series.add_claims(context);
        series
    }

    fn add_state(&mut self, time: Time, state: &SharedStateRow, context: &mut PageContext<'_>) {
        let millis = to_millis(time);
        let identity = GroupIdentityRow {
            name: context.intern_optional_string(state.name.as_deref()),
            leader: context.intern_entity_name(state.leader),
        };
        self.identity.set(millis, identity);
        for meter in &state.meters {
            let name = context.intern_optional_string(meter.name.as_deref());
            let base = DriftRow {
                level: context.intern_optional_string(meter.level.as_deref()),
                fed_by: context.intern_entity_name(meter.fed_by),
                ..DriftRow::PRESENT
            };
            self.meters.get_or_insert(name).set_drift(millis, base, meter.state.to_drift());
            if let Some(source) = &meter.state.source {
                self.sources.get_or_insert(name).set(millis, PlaceRow::new(time, source));
            }
        }
        for (name, value) in &state.numbers {
            let series = self.variables.get_or_insert(context.intern_string(name));
            series.set(millis, VariableRow::from_number(*value));
        }
        for (name, text) in &state.texts {
            let series = self.variables.get_or_insert(context.intern_string(name));
            series.set(millis, VariableRow::from_text(text, context));
        }
        self.meters.clear_unaccessed(millis);
        self.sources.clear_unaccessed(millis);
        self.variables.clear_unaccessed(millis);
    }

    fn add_claims(&mut self, context: &mut PageContext<'_>) {
        let recording = context.recording;
        let subject = Subject::Group(self.id);
        for index in recording.iter_row_indexes::<GroupClaimRow>(subject) {
            let series = self.claims.get_or_insert(index.into());
            for (time, claim) in recording.iter_row_history::<GroupClaimRow>(subject, index) {
                let Some(GroupClaimRow { target: Some(target), label, holder: Some(holder), until: expiry }) =
                    claim
                else {
                    series.clear_from(to_millis(time));
                    continue;
                };
                let row = ClaimRow {
                    present: 1,
                    target: context.intern_entity_name(Some(target)),
                    label: context.intern_optional_string(label.as_deref()),
                    holder: context.intern_entity_name(Some(holder)),
                    expiry_time: if expiry == Time::NEVER { 0 } else { to_millis(expiry) },
                };
                series.set(to_millis(time), row);
                let end = expiry
                    .min(context.find_removal_time(target, time))
                    .min(context.find_removal_time(holder, time));
                if end != Time::NEVER {
                    series.clear_from(to_millis(end.max(time)));
                }
            }
        }
    }
}
