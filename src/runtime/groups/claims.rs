//! Claims, which give one member of a group exclusive use of an entity, and the group's marks on entities.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::builtin_names::WORDS;
use crate::runtime::groups::membership::Groups;
use crate::runtime::messages::inbox::{Inbox, Message};
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::GroupId;
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::storage::reusing_clone;
use crate::table::{Event, Time};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Claims {
    #[serde(rename = "held")]
    pub entries: Vec<ClaimEntry>,
    pub marks: IndexSet<(Handle, u64), rustc_hash::FxBuildHasher>,
}

reusing_clone!(Claims { entries, marks });

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ClaimEntry {
    #[serde(rename = "of")]
    entity: Handle,
    pub label: u64,
    holder: Handle,
    /// The expiry time, on the world's clock.
    #[serde(default)]
    until: Option<Time>,
}

impl Remap for ClaimEntry {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self { entity, label: _, holder, until } = self;
        entity.remap(remapper);
        holder.remap(remapper);
        if let Some(until) = until {
            remapper.remap_time(until);
        }
    }
}

impl ClaimEntry {
    /// Whether this claim denies `entity` to `claimant`. Checks the holder, because a world-scope claim can outlive it.
    pub fn blocks(&self, claimant: Handle, entity: Handle, bodies: &Bodies, now: Time) -> bool {
        self.entity == entity
            && self.holder != claimant
            && self.until.is_none_or(|until| now < until)
            && bodies.get(self.holder).is_some()
    }
}

impl Claims {
    pub fn retain_holders(&mut self, predicate: impl Fn(Handle) -> bool) {
        self.entries.retain(|claim| predicate(claim.holder));
    }

    /// Iterates over the claims as `(entity, label key, holder, expiry time)`.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, u64, Handle, Time)> {
        self.entries
            .iter()
            .map(|claim| (claim.entity, claim.label, claim.holder, claim.until.unwrap_or(Time::NEVER)))
    }
}

impl Remap for Claims {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self { entries, marks } = self;
        entries.remap(remapper);
        *marks = marks.iter().map(|&(entity, label)| ((remapper.handles)(entity), label)).collect();
    }
}

pub(crate) enum ClaimWrite {
    /// With `event`, the result is delivered as a perception about the place.
    Claim {
        of: Handle,
        label: u64,
        until: Option<Time>,
        event: Option<(Event, PlaceValue)>,
    },
    Release {
        of: Option<Handle>,
        label: u64,
    },
    Mark(Handle, u64),
}

/// The marks set by the current update. Claims have no such overlay: they count only once granted.
pub(crate) type PendingMarks = Vec<(Handle, u64)>;

/// Releases the claims of `holder` in `group`, when it dies or leaves.
pub(crate) fn release_all(groups: &mut Groups, group: Option<GroupId>, holder: Handle) {
    if let Some(group) = group.and_then(|id| groups.get_mut(id)) {
        group.claims.entries.retain(|claim| claim.holder != holder);
    }
}

pub(crate) fn apply_write(
    claims: &mut Claims,
    bodies: &Bodies,
    inbox: &mut Inbox,
    sender: Handle,
    time: Time,
    write: ClaimWrite,
) {
    match write {
        ClaimWrite::Claim { of, label, until, event } => {
            let won = !claims
                .entries
                .iter()
                .any(|claim| claim.label == label && claim.blocks(sender, of, bodies, time));
            if won {
                claims.entries.retain(|claim| {
                    (claim.holder, claim.label) != (sender, label)
                        && bodies.get(claim.entity).and(bodies.get(claim.holder)).is_some()
                });
                claims.entries.push(ClaimEntry { entity: of, label, holder: sender, until });
            }
            let message = event.map_or(Message::Claimed { of, label, won }, |(event, place)| {
                let stimulus =
                    Stimulus::from_place(event, &place).with_kind(if won { &WORDS.won } else { &WORDS.lost });
                Message::SharedPerceptions {
                    first: inbox.add_payload(stimulus),
                    count: 1,
                    via: DeliverySource::Plain,
                }
            });
            inbox.post(sender, message);
        }
        ClaimWrite::Release { of, label } => {
            claims.entries.retain(|claim| {
                (claim.holder, claim.label) != (sender, label) || of.is_some_and(|of| of != claim.entity)
            });
        }
        ClaimWrite::Mark(of, label) => {
            // Removes the marks on deleted entities at each power of two, which amortizes the cost.
            if claims.marks.insert((of, label)) && claims.marks.len().is_power_of_two() {
                claims.marks.retain(|&(marked, _)| bodies.get(marked).is_some());
            }
        }
    }
}
