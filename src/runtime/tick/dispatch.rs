//! Delivers a perception to many NPCs.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::api::{Dropped, Handle, Happening};
use crate::geometry::Circle;
use crate::runtime::behavior::reactions;
use crate::runtime::components::pages::NpcPages;
use crate::runtime::components::reports::ReportSubject;
use crate::runtime::context::outbox::{Broadcast, BroadcastTarget, CoalescedReports};
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::groups::membership::Group;
use crate::runtime::messages::inbox::Inbox;
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::GroupId;
use crate::runtime::spatial::grid::Layer;
use crate::runtime::tick::state::{ActiveFeatures, RuntimeState};
use crate::table::{Event, Program, Table};

const LARGE_GROUP_SIZE: usize = 100;

/// The maximum number of subjects about which a large group gets reports of one event and type in a tick.
const MAX_SUBJECTS: usize = 16;

/// Selects the recipients of a multicast.
#[derive(Clone, Copy, Default)]
pub(crate) struct RecipientFilter {
    /// `None` selects NPCs of any group.
    pub group: Option<GroupId>,
    pub within: Option<Circle>,
    pub except: Option<Handle>,
}

impl<'a> Multicast<'a> {
    pub fn new(runtime: &'a mut RuntimeState, stimulus: Stimulus) -> Self {
        let RuntimeState { library, shared, pages, inbox, features, .. } = runtime;
        let event = stimulus.event;
        let payload_index = inbox.add_payload(stimulus);
        Self { shared, features: *features, table: library.table(), pages, inbox, event, payload_index }
    }
}

pub(crate) fn send_to_many(
    runtime: &mut RuntimeState,
    stimulus: Stimulus,
    source: DeliverySource,
    filter: RecipientFilter,
) {
    let mut multicast = Multicast::new(runtime, stimulus);
    let SharedState { bodies, groups, .. } = multicast.shared;
    let mut forward = |to: Handle| {
        if Some(to) != filter.except {
            multicast.send_to(to, source);
        }
    };
    match (filter.group, filter.within) {
        (Some(group), Some(Circle { center, radius }))
            if groups.get(group).is_some_and(|group| group.members().len() > LARGE_GROUP_SIZE) =>
        {
            for layer in [Layer::Npcs, Layer::Corpses] {
                bodies.visit_near(layer, center, radius, |nearby, entity| {
                    if entity.group == Some(group) {
                        forward(nearby.handle);
                    }
                });
            }
        }
        (Some(group), within) => {
            let members = groups.get(group).into_iter().flat_map(Group::members);
            for member in members {
                if is_within(bodies, member, within) {
                    forward(member);
                }
            }
        }
        (None, Some(Circle { center, radius })) => {
            for layer in [Layer::Npcs, Layer::Corpses] {
                bodies.visit_near(layer, center, radius, |nearby, _| forward(nearby.handle));
            }
        }
        (None, None) => {
            for (handle, _) in bodies.iter() {
                forward(handle);
            }
        }
    }
}

fn is_within(bodies: &Bodies, entity: Handle, circle: Option<Circle>) -> bool {
    circle.is_none_or(|Circle { center, radius }| {
        bodies.get(entity).is_none_or(|body| body.position.distance(center) <= radius)
    })
}

pub(crate) fn deliver_broadcast(runtime: &mut RuntimeState, from: Handle, broadcast: Broadcast) {
    let Broadcast { ref stimulus, source, to, within } = broadcast;
    let is_group_relay =
        source == DeliverySource::Relay && within.is_none() && matches!(to, BroadcastTarget::Group);
    let is_large = |&id: &GroupId| {
        runtime.shared.groups.get(id).is_some_and(|group| group.members().len() > LARGE_GROUP_SIZE)
    };
    let sender_group = runtime.shared.bodies.get(from).and_then(|sender| sender.group);
    match sender_group.filter(|id| is_group_relay && is_large(id)) {
        Some(group) => runtime.outbox.scratch.coalesced_reports.0.push((
            (group, stimulus.event, stimulus.kind_key()),
            from,
            broadcast,
        )),
        None => send_broadcast(runtime, from, broadcast),
    }
}

pub(crate) fn deliver_coalesced(runtime: &mut RuntimeState) {
    let CoalescedReports(mut reports) = std::mem::take(&mut runtime.outbox.scratch.coalesced_reports);
    reports.sort_unstable_by_key(|&(topic, from, ref broadcast)| {
        (topic, Reverse(broadcast.stimulus.sense_info.time), from)
    });
    let mut current_topic = None;
    let mut subjects = SmallVec::<[ReportSubject; MAX_SUBJECTS]>::new();
    let mut has_reported_drop = false;
    for (topic, from, broadcast) in reports.drain(..) {
        if current_topic.replace(topic) != Some(topic) {
            subjects.clear();
            has_reported_drop = false;
        }
        let subject = ReportSubject::from_stimulus(&broadcast.stimulus);
        if subjects.contains(&subject) {
            continue;
        }
        if subjects.len() < MAX_SUBJECTS {
            subjects.push(subject);
            send_broadcast(runtime, from, broadcast);
        } else if !std::mem::replace(&mut has_reported_drop, true) {
            let entity = broadcast.stimulus.entity.and_then(|subject| runtime.shared.bodies.get_id(subject));
            _ = runtime
                .with_npc(from, |npc| npc.emit_notice(Happening::Dropped { what: Dropped::Report, entity }));
        }
    }
    runtime.outbox.scratch.coalesced_reports = CoalescedReports(reports);
}

fn send_broadcast(
    runtime: &mut RuntimeState,
    from: Handle,
    Broadcast { stimulus, source, to, within }: Broadcast,
) {
    let group = match to {
        BroadcastTarget::All => None,
        BroadcastTarget::Group => runtime.shared.bodies.get(from).and_then(|sender| sender.group),
        BroadcastTarget::One(to) => {
            if to != from && runtime.inbox.is_open(to) && is_within(&runtime.shared.bodies, to, within) {
                set_next_sender(runtime, from);
                let payload_index = runtime.inbox.add_payload(stimulus);
                runtime.inbox.post_payload(to, payload_index, source);
            }
            return;
        }
    };
    set_next_sender(runtime, from);
    send_to_many(runtime, stimulus, source, RecipientFilter { group, within, except: Some(from) });
}

/// Records `sender` as the origin of the next perception, if tracing or recording is enabled.
pub(crate) fn set_next_sender(runtime: &mut RuntimeState, sender: Handle) {
    if runtime.shared.settings.tracing || runtime.outbox.capture_buffer.is_some() {
        runtime.inbox.set_next_sender(sender);
    }
}

/// Sends one shared payload to the NPCs that listen for its event.
pub(crate) struct Multicast<'a> {
    pub shared: &'a SharedState,
    pub features: ActiveFeatures,
    table: &'a Table,
    pages: &'a NpcPages,
    inbox: &'a mut Inbox,
    event: Event,
    payload_index: u32,
}

impl<'a> Multicast<'a> {
    /// `None` if `entity` is not an NPC.
    pub fn get_program(&self, entity: Handle) -> Option<&'a Program> {
        let npc_ref = self
            .pages
            .get(entity.index(), self.table, self.shared.now)
            .filter(|_| self.inbox.is_open(entity))?;
        Some(self.table.program(npc_ref.core.ty))
    }

    pub fn send_to(&mut self, to: Handle, source: DeliverySource) {
        let npc_ref =
            self.pages.get(to.index(), self.table, self.shared.now).filter(|_| self.inbox.is_open(to));
        if npc_ref.is_some_and(|npc_ref| {
            reactions::has_listener(self.table.program(npc_ref.core.ty), npc_ref, self.event)
        }) {
            self.inbox.post_payload(to, self.payload_index, source);
        }
    }
}
