//! Detects bodies that were added, removed, moved or changed.

use crate::api::{EntityId, EntityRole, Handle};
use crate::events::change_buffer::{BodyMove, ChangeBuffer};
use crate::events::rows::{self, Subject, flag};
use crate::recording::Recorder;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::{Entity, EntityFlag};
use crate::runtime::spatial::grid::Layer;
use crate::table::Time;

/// When the recorder has a filter, a body is recorded once it comes within this many meters of an included NPC.
const CAPTURE_RADIUS: f32 = 60.0;

const SCAN_INTERVAL: Time = Time::from_millis(500);

/// A body as it was last recorded.
#[derive(Clone, Copy)]
struct BodySnapshot {
    handle: Handle,
    entity: EntityId,
    /// The bit patterns of the position and the heading. Comparing them is faster than rounding.
    pose: [u32; 4],
    flags: u16,
    teleport_count: u32,
    gaze: Option<f32>,
}

fn get_pose_bits(body: &Entity) -> [u32; 4] {
    [body.position.x, body.position.y, body.position.z, body.heading].map(f32::to_bits)
}

impl BodySnapshot {
    #[inline(always)]
    fn update(&mut self, shared: &SharedState, body: &Entity, records_map: bool, changes: &mut ChangeBuffer) {
        if std::mem::replace(&mut self.pose, get_pose_bits(body)) != self.pose && records_map {
            changes.add_move(make_move(self.handle, body, shared.now, self.teleport_count));
        }
        let gaze =
            if body.role == EntityRole::Player { shared.bodies.get_cold_data(body).gaze } else { None };
        if (body.get_recorded_flags(), gaze) != (self.flags, self.gaze) {
            self.flags = body.get_recorded_flags();
            self.gaze = gaze;
            record_body(shared, self.handle, body, changes);
        }
    }
}

#[derive(Default)]
pub(super) struct BodyDiff {
    /// Indexed by entity slot.
    snapshots: Vec<Option<BodySnapshot>>,
    /// The value of [`Bodies::last_serial`] at the last scan for new bodies.
    last_serial: Option<u32>,
    next_scan: Time,
}

fn make_move(handle: Handle, body: &Entity, time: Time, teleport_count: u32) -> BodyMove {
    BodyMove {
        entity: body.id,
        slot: handle.slot,
        time,
        position: body.position,
        heading: body.heading,
        jumps: teleport_count,
    }
}

pub(super) fn get_flags(body: &Entity) -> u32 {
    let bits = [
        (EntityFlag::Dead, flag::DEAD),
        (EntityFlag::Hidden, flag::HIDDEN),
        (EntityFlag::Invisible, flag::INVISIBLE),
        (EntityFlag::Crouching, flag::CROUCHING),
        (EntityFlag::Paused, flag::PAUSED),
        (EntityFlag::HasSound, flag::SOUNDING),
    ];
    bits.into_iter().filter(|(entity_flag, _)| body.has_flag(*entity_flag)).map(|(_, bit)| bit).sum()
}

impl BodyDiff {
    pub fn is_recorded(&self, body: Handle) -> bool {
        self.snapshots
            .get(body.index())
            .is_some_and(|slot| slot.is_some_and(|snapshot| snapshot.handle == body))
    }

    pub fn count_teleport(&mut self, body: Handle) {
        if let Some(Some(snapshot)) = self.snapshots.get_mut(body.index()) {
            snapshot.teleport_count = snapshot.teleport_count.wrapping_add(1);
        }
    }

    pub fn request_scan(&mut self) {
        self.last_serial = None;
    }

    pub fn capture(&mut self, shared: &mut SharedState, recorder: &mut Recorder, changes: &mut ChangeBuffer) {
        self.update_written(shared, recorder, changes);
        self.add_new_bodies(shared, recorder, changes);
        shared.bodies.track_writes_below(self.snapshots.len());
    }

    fn update_written(&mut self, shared: &SharedState, recorder: &mut Recorder, changes: &mut ChangeBuffer) {
        let records_map = recorder.records_map();
        for slot in shared.bodies.iter_written() {
            let Some(Some(snapshot)) = self.snapshots.get_mut(slot) else { continue };
            match shared.bodies.get(snapshot.handle) {
                Some(body) => snapshot.update(shared, body, records_map, changes),
                None => {
                    recorder.remove(Subject::Entity(snapshot.entity));
                    self.snapshots[slot] = None;
                }
            }
        }
    }

    fn add_new_bodies(&mut self, shared: &SharedState, recorder: &Recorder, changes: &mut ChangeBuffer) {
        let SharedState { bodies, now, .. } = shared;
        let records_map = recorder.records_map();
        let has_new_bodies = self.last_serial.replace(bodies.last_serial()) != Some(bodies.last_serial());
        let mut new_handles = Vec::new();
        match recorder.filter().filter(|_| records_map) {
            None if has_new_bodies => {
                new_handles.extend(
                    bodies.iter().map(|(handle, _)| handle).filter(|&handle| !self.is_recorded(handle)),
                );
            }
            Some(selected_npcs) if has_new_bodies || *now >= self.next_scan => {
                self.next_scan = *now + SCAN_INTERVAL;
                for &npc in selected_npcs {
                    self.scan_near(bodies, npc, &mut new_handles);
                }
                new_handles.sort_unstable();
                new_handles.dedup();
            }
            _ => {}
        }
        for (handle, body) in new_handles.into_iter().filter_map(|handle| Some((handle, bodies.get(handle)?)))
        {
            if let Some(name) = &bodies.get_cold_data(body).name {
                changes.set_subject(Subject::Entity(body.id), *now).write_default_name(name);
            }
            changes.add_move(make_move(handle, body, *now, 0));
            record_body(shared, handle, body, changes);

            self.snapshots.resize(self.snapshots.len().max(handle.index() + 1), None);
            self.snapshots[handle.index()] = Some(BodySnapshot {
                handle,
                entity: body.id,
                pose: get_pose_bits(body),
                flags: body.get_recorded_flags(),
                teleport_count: 0,
                gaze: None,
            });
        }
    }

    fn scan_near(&self, bodies: &Bodies, npc: EntityId, new_handles: &mut Vec<Handle>) {
        let Some(npc) = bodies.find(npc).and_then(|handle| bodies.get(handle)) else { return };
        for layer in [Layer::Players, Layer::Npcs, Layer::Corpses, Layer::Things, Layer::Locations] {
            bodies.visit_near(layer, npc.position, CAPTURE_RADIUS, |neighbor, _| {
                if !self.is_recorded(neighbor.handle) {
                    new_handles.push(neighbor.handle);
                }
            });
        }
    }
}

#[cold]
fn record_body(shared: &SharedState, handle: Handle, body: &Entity, changes: &mut ChangeBuffer) {
    let role = rows::get_role_index(match body.role {
        EntityRole::Npc => "npc",
        EntityRole::Player => "player",
        EntityRole::Location => "location",
        EntityRole::Item => "item",
        EntityRole::Object => "object",
        EntityRole::Building => "building",
    });
    let cold_data = shared.bodies.get_cold_data_of(handle);
    let row = rows::BodyStateRow {
        role,
        flags: get_flags(body),
        radius: cold_data.radius,
        gaze: cold_data.gaze.map(|heading| heading as i64),
        eye_level: cold_data.height.map_or(0.0, |height| height.eye_level),
    };
    changes.set_subject(Subject::Entity(body.id), shared.now).write_row(0, &row);
}
