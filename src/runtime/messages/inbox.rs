//! The per-NPC message queues, which the next tick drains.
//!
//! Each NPC has one quota for direct messages and another for shared ones. A flood of messages in one group therefore
//! neither affects other NPCs nor displaces direct perceptions, such as damage, of its members.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::{Error, Failure, Handle, Outcome};
use crate::checksum::Checksum;
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::migration::remap::{Remap, Remapper, remap_fields};
use crate::runtime::storage::prefetch::{Depth, PushInPlace, prefetch};
use crate::runtime::storage::reusing_clone;
use crate::table::{Event, Name};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Message {
    /// A perception from the game.
    #[serde(rename = "Told")]
    Perception {
        event: Event,
        kind: Option<Name>,
        entity: Option<Handle>,
        position: Option<Vec3>,
        amount: f32,
    },
    /// A range of payloads that may have many recipients. When each member of a group perceives every other, each needs
    /// only a few messages instead of one per member.
    #[serde(rename = "Parcels")]
    SharedPerceptions {
        first: u32,
        count: u32,
        via: DeliverySource,
    },
    /// The recipient's quota of shared payloads was exceeded.
    Overflow,
    Answer {
        ticket: u32,
        outcome: Outcome,
    },
    Claimed {
        of: Handle,
        label: u64,
        won: bool,
    },
    /// The result of the slot request of a `<using>`.
    Slot {
        of: Handle,
        label: u64,
        won: bool,
    },
    #[serde(rename = "CheckRings")]
    CheckRanges,
    Die,
    Revive,
    Pause,
    Unpause,
    Sleep,
    Wake,
}

#[derive(Clone)]
struct MessageNode {
    /// The index of the next node. Each NPC's messages form a circular list, in posting order.
    next: u32,
    /// The NPC's usage of each quota. Valid only in its last node.
    counts: MessageCounts,
    message: Message,
}

#[derive(Clone, Copy, Default)]
struct MessageCounts {
    direct: u16,
    shared: u16,
}

#[derive(Clone, Copy, Default)]
struct Mailbox {
    /// The serial of the NPC in this slot; 0 if there is none.
    owner: u32,
    /// The index of the last node. Valid only while the slot's flag is set, so that `clear` need not reset it.
    last: u32,
}

/// The size of each of an NPC's two quotas.
pub(crate) const MAX_MESSAGES_PER_NPC: u16 = 4096;

const MAX_GAME_MESSAGES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Inbox {
    messages: Vec<MessageNode>,
    payloads: Vec<Stimulus>,
    /// The sender of each payload, sorted by payload index. Kept only for `explain`, and not saved.
    senders: Vec<(u32, Handle)>,
    mailboxes: Vec<Mailbox>,
    /// One bit for each slot that has messages.
    flags: Vec<u64>,
    /// How many perceptions the game has sent since the last tick.
    game_message_count: usize,
}

reusing_clone!(Inbox { messages, payloads, senders, mailboxes, flags, game_message_count });

impl Inbox {
    pub fn reserve(&mut self, additional: usize) {
        self.mailboxes.reserve_exact(additional);
    }

    pub fn open(&mut self, npc: Handle) {
        if self.mailboxes.len() <= npc.index() {
            self.mailboxes.resize(npc.index() + 1, Mailbox::default());
            self.flags.resize(npc.index() / 64 + 1, 0);
        }
        self.mailboxes[npc.index()].owner = npc.serial.get();
    }

    pub fn close(&mut self, npc: Handle) {
        self.mailboxes[npc.index()].owner = 0;
        self.flags[npc.index() / 64] &= !(1 << (npc.slot % 64));
    }

    /// Whether the handle is that of an NPC with a brain.
    #[inline]
    pub fn is_open(&self, npc: Handle) -> bool {
        self.mailboxes.get(npc.index()).is_some_and(|mailbox| mailbox.owner == npc.serial.get())
    }

    /// Counts a broadcast from the game against the global limit.
    pub fn count_game_message(&mut self) -> Result<(), Error> {
        if self.is_full() {
            return Err(Error::Overloaded);
        }
        self.game_message_count += 1;
        Ok(())
    }

    #[inline(always)]
    fn has_messages(&self, slot: usize) -> bool {
        self.get_flags(slot / 64) >> (slot % 64) & 1 != 0
    }

    #[inline]
    fn get_mailbox(&self, slot: usize) -> Option<&Mailbox> {
        self.mailboxes.get(slot).filter(|_| self.has_messages(slot))
    }

    #[inline]
    fn get_counts(&self, npc: Handle) -> MessageCounts {
        self.get_mailbox(npc.index())
            .map_or(MessageCounts::default(), |mailbox| self.messages[mailbox.last as usize].counts)
    }

    /// Whether `npc` has so many undroppable messages queued that further requests for it should be rejected.
    pub fn is_saturated(&self, npc: Handle) -> bool {
        self.get_counts(npc).direct >= 2 * MAX_MESSAGES_PER_NPC
    }

    /// Posts a perception from the game. It is short and inlined, so that the cache misses of consecutive calls
    /// overlap.
    #[inline(always)]
    pub fn post_perception(
        &mut self,
        recipient: Handle,
        message: impl FnOnce() -> Message,
    ) -> Result<(), Error> {
        if !self.is_open(recipient) {
            return Err(Error::NoSuchNpc);
        }
        if (self.has_messages(recipient.index()) || self.game_message_count >= MAX_GAME_MESSAGES)
            && self.is_overloaded(recipient)
        {
            return Err(Error::Overloaded);
        }
        self.game_message_count += 1;
        let (next, counts) = self.link_next(recipient);
        self.messages.push_in_place(|| MessageNode {
            next,
            counts: MessageCounts { direct: counts.direct + 1, ..counts },
            message: message(),
        });
        Ok(())
    }

    #[inline(never)]
    fn is_overloaded(&self, npc: Handle) -> bool {
        self.get_counts(npc).direct >= MAX_MESSAGES_PER_NPC || self.is_full()
    }

    /// Bounds memory if the game stops ticking. The limit is at least 4 messages per mailbox.
    fn is_full(&self) -> bool {
        self.game_message_count >= MAX_GAME_MESSAGES.max(self.mailboxes.len() * 4)
    }

    /// Posts `message` regardless of the quota. Does nothing if `recipient` is not an NPC.
    pub fn post(&mut self, recipient: Handle, message: Message) {
        if self.is_open(recipient) {
            let counts = self.append(recipient, message);
            counts.direct = counts.direct.saturating_add(1);
        }
    }

    /// Stores a perception, for [`Message::SharedPerceptions`].
    pub fn add_payload(&mut self, stimulus: Stimulus) -> u32 {
        self.payloads.push(stimulus);
        self.payloads.len() as u32 - 1
    }

    /// Stores `sender` for the next call of [`Self::add_payload`].
    pub fn set_next_sender(&mut self, sender: Handle) {
        self.senders.push((self.payloads.len() as u32, sender));
    }

    pub fn get_sender(&self, payload: u32) -> Option<Handle> {
        Some(self.senders[self.senders.binary_search_by_key(&payload, |&(index, _)| index).ok()?].1)
    }

    /// Posts `payload` to `recipient`, whose mailbox must be open. A full mailbox gets one [`Message::Overflow`]
    /// instead.
    pub fn post_payload(&mut self, recipient: Handle, payload: u32, via: DeliverySource) {
        let last = self.get_mailbox(recipient.index()).map(|mailbox| mailbox.last as usize);
        let counts = match last.map(|index| &mut self.messages[index]) {
            Some(last) if last.counts.shared > MAX_MESSAGES_PER_NPC => return,
            Some(last) if last.counts.shared == MAX_MESSAGES_PER_NPC => {
                self.append(recipient, Message::Overflow)
            }
            Some(MessageNode {
                counts,
                message: Message::SharedPerceptions { first, count, via: last_via },
                ..
            }) if first.wrapping_add(*count) == payload && *last_via == via => {
                *count += 1;
                counts
            }
            _ => self.append(recipient, Message::SharedPerceptions { first: payload, count: 1, via }),
        };
        counts.shared += 1;
    }

    fn append(&mut self, recipient: Handle, message: Message) -> &mut MessageCounts {
        let index = self.messages.len();
        let (next, counts) = self.link_next(recipient);
        self.messages.push(MessageNode { next, counts, message });
        &mut self.messages[index].counts
    }

    /// Links the node that is pushed next as the last of `recipient`. Returns its `next` and the counts so far.
    #[inline(always)]
    fn link_next(&mut self, recipient: Handle) -> (u32, MessageCounts) {
        let index = self.messages.len() as u32;
        let flags = &mut self.flags[recipient.index() / 64];
        let bit = 1 << (recipient.slot % 64);
        let last = std::mem::replace(&mut self.mailboxes[recipient.index()].last, index);
        if std::mem::replace(flags, *flags | bit) & bit == 0 {
            return (index, MessageCounts::default());
        }
        let last = &mut self.messages[last as usize];
        (std::mem::replace(&mut last.next, index), last.counts)
    }

    /// Returns a bit mask of the slots with messages, for the 64 slots from `64 * block`.
    #[inline]
    pub fn get_flags(&self, block: usize) -> u64 {
        self.flags.get(block).copied().unwrap_or(0)
    }

    pub fn iter_messages(&self, slot: usize) -> impl Iterator<Item = &Message> {
        let last = self.get_mailbox(slot).map(|mailbox| mailbox.last as usize);
        let mut previous = last;
        std::iter::from_fn(move || {
            let index = self.messages[previous?].next as usize;
            previous = Some(index).filter(|&index| Some(index) != last);
            Some(&self.messages[index].message)
        })
    }

    /// Prefetches the mailbox of `slot`, which must have messages.
    #[inline(always)]
    pub fn prefetch(&self, slot: usize, depth: Depth) {
        match depth {
            Depth::Rows => prefetch(&self.mailboxes[slot].last),
            Depth::Items => prefetch(&self.messages[self.mailboxes[slot].last as usize]),
        }
    }

    pub fn get_payloads(&self, first: u32, count: u32) -> &[Stimulus] {
        self.payloads.get(first as usize..first.saturating_add(count) as usize).unwrap_or_default()
    }

    pub fn clear(&mut self) {
        if !self.messages.is_empty() {
            self.messages.clear();
            self.flags.fill(0);
        }
        self.payloads.clear();
        self.senders.clear();
        self.game_message_count = 0;
    }

    pub fn hash_into(&self, npc: Handle, checksum: &mut Checksum) {
        for message in self.iter_messages(npc.index()) {
            match *message {
                Message::SharedPerceptions { first, count, via } => {
                    for payload in self.get_payloads(first, count) {
                        checksum.add(&(payload, via));
                    }
                }
                ref message => checksum.add(message),
            }
        }
    }

    /// Returns the messages of `npcs`, with only the payloads that they reference.
    pub fn save(&self, npcs: &[Handle]) -> SavedInbox {
        let mut messages: Vec<_> = npcs
            .iter()
            .flat_map(|&recipient| {
                self.iter_messages(recipient.index()).map(move |message| (recipient, message.clone()))
            })
            .collect();
        let mut is_used = vec![false; self.payloads.len()];
        for (_, message) in &messages {
            if let Message::SharedPerceptions { first, count, .. } = *message {
                for flag in is_used.iter_mut().skip(first as usize).take(count as usize) {
                    *flag = true;
                }
            }
        }
        let used: Vec<_> = (0..self.payloads.len()).filter(|&index| is_used[index]).collect();
        for (_, message) in &mut messages {
            if let Message::SharedPerceptions { first, .. } = message {
                *first = used.partition_point(|&index| index < *first as usize) as u32;
            }
        }
        SavedInbox {
            messages,
            payloads: used.into_iter().map(|index| self.payloads[index].clone()).collect(),
        }
    }

    /// Appends saved messages to the queues.
    pub fn load(&mut self, SavedInbox { messages, payloads }: SavedInbox) {
        let offset = self.payloads.len() as u32;
        let total = payloads.len() as u32;
        self.payloads.extend(payloads);
        for (recipient, message) in messages {
            match message {
                _ if !self.is_open(recipient) => {}
                Message::SharedPerceptions { first, count, via } => {
                    for payload in first..first.saturating_add(count).min(total) {
                        self.post_payload(recipient, offset + payload, via);
                    }
                }
                Message::Overflow => self.append(recipient, message).shared = MAX_MESSAGES_PER_NPC + 1,
                message => self.post(recipient, message),
            }
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedInbox {
    #[serde(rename = "letters")]
    messages: Vec<(Handle, Message)>,
    #[serde(rename = "parcels")]
    payloads: Vec<Stimulus>,
}

remap_fields!(SavedInbox { messages, payloads });

impl Remap for Message {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        match self {
            Self::Perception { entity, position, .. } => {
                entity.remap(remapper);
                position.remap(remapper);
            }
            Self::SharedPerceptions { via: DeliverySource::SpellOn(entity), .. }
            | Self::Claimed { of: entity, .. }
            | Self::Slot { of: entity, .. } => entity.remap(remapper),
            Self::Answer { outcome, .. } => {
                if let Outcome::Step { entity, .. } = outcome {
                    match (remapper.entities)(*entity) {
                        Some(mapped) => *entity = mapped,
                        None => *outcome = Outcome::Failed(Failure::NoPath),
                    }
                }
            }
            Self::SharedPerceptions { .. } | Self::Overflow | Self::CheckRanges => {}
            Self::Die | Self::Revive | Self::Pause | Self::Unpause | Self::Sleep | Self::Wake => {}
        }
    }
}
