//! Applies writes to shared meters, and fires their level events.

use crate::runtime::components::meter_state::{self, MeterWrite};
use crate::runtime::groups::membership::DeclarationMode;
use crate::runtime::groups::shared_meter::{self, SharedMeter, SharedMeterWrite};
use crate::runtime::messages::stimulus::DeliverySource;
use crate::runtime::spatial::entity::GroupId;
use crate::runtime::tick::dispatch::{self, RecipientFilter};
use crate::runtime::tick::state::RuntimeState;
use crate::table::Time;

pub(crate) fn apply_write(
    runtime: &mut RuntimeState,
    group: GroupId,
    write: SharedMeterWrite,
    time: Time,
    declaration_mode: DeclarationMode,
) {
    let Some(shared_meters) = runtime.shared.groups.get_mut(group).map(|group| &mut group.meters) else {
        return;
    };
    match write {
        SharedMeterWrite::Declare(id, name, declared) => match shared_meters.find_index(id) {
            None => {
                shared_meters.add(id, name, *declared);
                runtime.shared.groups.bump_level_version(group);
            }
            Some(index) if declaration_mode == DeclarationMode::Renew => {
                let existing = shared_meters.get_at_mut(index).1;
                let SharedMeter { state, thresholds, levels, combines_by_max, .. } = *declared;
                existing.state.set_limits(&state, time);
                existing.state.remap_level(&existing.thresholds, &thresholds);
                existing.thresholds = thresholds;
                existing.levels = levels;
                existing.combines_by_max = combines_by_max;
                check_level(runtime, group, index, time);
                runtime.shared.groups.bump_level_version(group);
                shared_meter::schedule_crossing(&mut runtime.shared.groups, group);
            }
            Some(_) => {}
        },
        SharedMeterWrite::Write(id, write) => {
            if let Some(index) = shared_meters.find_index(id) {
                write_meter(runtime, group, index, write, time);
            }
        }
    }
}

pub(crate) fn write_meter(
    runtime: &mut RuntimeState,
    id: GroupId,
    index: usize,
    write: MeterWrite,
    time: Time,
) {
    // Drift may have left a level since the last check, and `write` may enter it again.
    check_level(runtime, id, index, time);
    if let Some(group) = runtime.shared.groups.get_mut(id) {
        group.meters.get_at_mut(index).1.apply(write, time);
    }
    check_level(runtime, id, index, time);
    shared_meter::schedule_crossing(&mut runtime.shared.groups, id);
}

/// Fires the events of the levels that drift has changed.
pub(crate) fn update_levels(runtime: &mut RuntimeState) {
    let now = runtime.shared.now;
    for id in runtime.shared.groups.iter_ids() {
        if runtime.shared.groups.get_summary(id).next_crossing <= now {
            let meter_count = runtime.shared.groups.get(id).map_or(0, |group| group.meters.iter().count());
            for index in 0..meter_count {
                check_level(runtime, id, index, now);
            }
            shared_meter::schedule_crossing(&mut runtime.shared.groups, id);
        }
    }
}

fn check_level(runtime: &mut RuntimeState, id: GroupId, index: usize, time: Time) {
    let Some((name, shared_meter)) =
        runtime.shared.groups.get_mut(id).map(|group| group.meters.get_at_mut(index))
    else {
        return;
    };
    let level = shared_meter.state.level;
    if shared_meter.state.update_level(&shared_meter.thresholds, time) {
        let last_writer = shared_meter
            .fed_by
            .filter(|_| shared_meter.state.level > level && shared_meter.state.rate <= 0.0);
        let stimulus = meter_state::make_level_event(
            name,
            shared_meter.get_level(),
            shared_meter.get_value(time),
            shared_meter.source.as_ref(),
            time,
        );
        runtime.shared.groups.bump_level_version(id);
        let group = Some(id).filter(|&id| id != GroupId::DIRECTOR);
        if let Some(last_writer) = last_writer {
            dispatch::set_next_sender(runtime, last_writer);
        }
        dispatch::send_to_many(
            runtime,
            stimulus,
            DeliverySource::Plain,
            RecipientFilter { group, ..RecipientFilter::default() },
        );
    }
}
