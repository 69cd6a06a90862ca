//! The output of updates: commands, trace records, and deferred effects on state outside the NPC (rule T3).

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::{Action, Command, EntityId, Handle, Happening, NpcId, Record, Ticket};
use crate::geometry::Circle;
use crate::runtime::components::hate_list::HateEntry;
use crate::runtime::context::capture::CaptureBuffer;
use crate::runtime::context::scratch::Scratch;
use crate::runtime::groups::claims::{ClaimWrite, PendingMarks};
use crate::runtime::groups::homes::{Home, PendingHome};
use crate::runtime::groups::interest::{InterestWrite, PendingInterest};
use crate::runtime::groups::memory::PendingMemories;
use crate::runtime::groups::shared_meter::{PendingMeters, SharedMeterWrite};
use crate::runtime::groups::slots::SlotWrite;
use crate::runtime::groups::variables::{PendingTexts, PendingVariables, VariableWrite};
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::GroupId;
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::spatial::spatial_log::NoiseEvent;
use crate::table::{Event, Name, Scope, Time};

/// The output buffers of one thread, reused across ticks.
#[derive(Default)]
pub(crate) struct Outbox {
    pub commands: Vec<Command>,
    pub records: Vec<Record>,
    pub effects: Vec<Effect>,
    pub pending_writes: PendingWrites,
    pub scratch: Scratch,
    /// `Some` while the interpreter has a recorder.
    pub capture_buffer: Option<Box<CaptureBuffer>>,
}

/// Copies only `commands` and `records`: no other output is pending between ticks.
impl Clone for Outbox {
    fn clone(&self) -> Self {
        Self { commands: self.commands.clone(), records: self.records.clone(), ..Self::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.commands.clone_from(&source.commands);
        self.records.clone_from(&source.records);
    }
}

/// The current update's writes to its group and to the director. Only that update sees them before the commit.
#[derive(Default)]
pub(crate) struct PendingWrites {
    pub is_used: bool,
    pub vars: PendingVariables,
    pub buffers: PendingTexts,
    pub meters: PendingMeters,
    pub maps: PendingInterest,
    pub marks: PendingMarks,
    pub memories: PendingMemories,
    pub home: PendingHome,
}

impl Outbox {
    pub fn end_update(&mut self) {
        let PendingWrites { is_used, vars, buffers, meters, maps, marks, memories, home } =
            &mut self.pending_writes;
        if std::mem::take(is_used) {
            vars.clear();
            buffers.clear();
            meters.clear();
            maps.clear();
            marks.clear();
            memories.clear();
            home.clear();
        }
    }

    /// Returns the output of a spawn or a reload that the next tick has yet to deliver.
    pub fn save(&self, bodies: &Bodies) -> Vec<PendingOutput> {
        let commands = self.commands.iter().map(|command| {
            (command.npc, command.at, PendingOutputKind::Command(command.ticket, command.action.clone()))
        });
        let records = self.records.iter().filter_map(|record| match record.happening.clone() {
            Happening::Command { ticket, action } => {
                Some((record.npc, record.at, PendingOutputKind::Traced(ticket, action)))
            }
            Happening::Fault(message) => Some((record.npc, record.at, PendingOutputKind::Fault(message))),
            Happening::Brain(name) => Some((record.npc, record.at, PendingOutputKind::TypeChange(name))),
            _ => None,
        });
        let outputs = commands.chain(records).filter(|(npc, ..)| bodies.get(npc.0).is_some());
        outputs.map(|(npc, time, kind)| PendingOutput { npc, time: time.into(), kind }).collect()
    }

    pub fn load(&mut self, bodies: &Bodies, output: PendingOutput) {
        let PendingOutput { npc, time, kind } = output;
        let Some(entity) = bodies.get_id(npc.0) else { return };
        let time = time.into();
        let happening = match kind {
            PendingOutputKind::Command(ticket, action) => {
                return self.commands.push(Command { npc, entity, at: time, ticket, aim: 0, action });
            }
            PendingOutputKind::Traced(ticket, action) => Happening::Command { ticket, action },
            PendingOutputKind::Fault(message) => Happening::Fault(message),
            PendingOutputKind::TypeChange(name) => Happening::Brain(name),
        };
        self.records.push(Record { at: time, npc, entity, happening });
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PendingOutput {
    npc: NpcId,
    #[serde(rename = "at")]
    time: Time,
    #[serde(rename = "what")]
    kind: PendingOutputKind,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum PendingOutputKind {
    Command(Option<Ticket>, Action),
    /// The trace record of a command.
    Traced(Option<Ticket>, Action),
    Fault(String),
    #[serde(rename = "Brain")]
    TypeChange(Name),
}

pub(crate) struct Effect {
    pub time: Time,
    pub from: Handle,
    /// Increases with each effect of an update.
    pub order: usize,
    pub kind: EffectKind,
}

pub(crate) enum EffectKind {
    Broadcast(Broadcast),
    Noise(Vec3, NoiseEvent),
    /// The entity was added to the sender's hate list.
    HateAdded(Handle),
    /// The group's hate list must be recomputed.
    HateChanged,
    /// The amount of an existing entry of the sender's hate list increased.
    HateRaised(HateEntry),
    /// The sender's range check can change without movement, so the next tick repeats it.
    RecheckRanges,
    Activity(Option<Name>),
    Teleport(Vec3),
    SetVisible(bool),
    /// The sender changed type, so its subscriptions may differ.
    RegisterType,
    /// The game returned a pending result for a world query.
    EnableResultCache,
    /// The sender has a request waiting for the query budget with this index.
    AwaitBudget(usize),
    /// `<debug exclusive>`
    DebugExclusive,
    GroupWrite(Scope, GroupWrite),
    /// The sender fell asleep (`true`) or woke (`false`).
    Asleep(bool),
    /// This NPC, which may be another, gets a new owner, leader or group.
    SetRelationship(Handle, Relationship),
}

/// A change to a group or to the director.
pub(crate) enum GroupWrite {
    Var(VariableWrite),
    Buffer(Name, Name),
    Meter(SharedMeterWrite),
    Map(InterestWrite),
    Claim(ClaimWrite),
    Slot(SlotWrite),
    Memory(PlaceValue),
    Home(Home),
}

/// A perception from one NPC to others. It never reaches the sender.
pub(crate) struct Broadcast {
    pub stimulus: Stimulus,
    pub source: DeliverySource,
    pub to: BroadcastTarget,
    pub within: Option<Circle>,
}

#[derive(Clone, Copy)]
pub(crate) enum BroadcastTarget {
    All,
    Group,
    One(Handle),
}

/// The reports that members sent to large groups in this tick. Only the latest for each event, type and subject is
/// delivered. It would have replaced the others, and without coalescing the message count is quadratic in the group
/// size.
#[derive(Default)]
pub(crate) struct CoalescedReports(pub Vec<(ReportKey, Handle, Broadcast)>);

pub(crate) type ReportKey = (GroupId, Event, u64);

pub(crate) enum Relationship {
    Owner(Option<EntityId>),
    Leader(Option<EntityId>),
    Group(Option<Name>),
}
