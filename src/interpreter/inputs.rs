//! Inputs from the game: perceptions, sounds and command outcomes.

use glam::Vec3;

use crate::api::{EntityId, Error, Handle, Noise, NpcId, Outcome, Perception, Recipients, Sound, Ticket};
use crate::geometry::{Circle, is_valid_position};
use crate::interpreter::{Interpreter, require_finite, validate_point};
use crate::runtime::builtin_names::{SPELL_SELF, SPELL_TARGET, SPELL_UNKNOWN};
use crate::runtime::messages::inbox::Message;
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::spatial::spatial_log::NoiseEvent;
use crate::runtime::tick::dispatch::{self, Multicast, RecipientFilter};
use crate::runtime::tick::state::RuntimeState;
use crate::table::Name;

/// The radius around a spell's target within which NPCs perceive the spell, in meters.
const SPELL_RANGE: f32 = 30.0;

impl Interpreter {
    /// Queues `perception` for `npc`. It is delivered at the start of the next tick.
    #[inline(always)]
    pub fn perceive(&mut self, npc: NpcId, perception: Perception) -> Result<(), Error> {
        let Perception { event, kind, source, position, amount } = perception;
        let (entity, position) = self.resolve_origin(source, position, amount)?;
        // Capturing the position as an `Option` would spill it to memory on this hot path.
        let has_position = position.is_some();
        let point = position.unwrap_or_default();
        self.runtime.inbox.post_perception(npc.0, || Message::Perception {
            event,
            kind,
            entity,
            position: has_position.then_some(point),
            amount,
        })
    }

    /// Validates `position` and `amount`. Returns the handle of `source`, and `position` or else the source's
    /// position.
    #[inline(always)]
    fn resolve_origin(
        &self,
        source: Option<EntityId>,
        position: Option<Vec3>,
        amount: f32,
    ) -> Result<(Option<Handle>, Option<Vec3>), Error> {
        require_finite(amount.is_finite() && position.is_none_or(is_valid_position))?;
        let bodies = &self.runtime.shared.bodies;
        let source_body = source.and_then(|source| bodies.find_body(source));
        let handle = source_body.map(|(handle, _)| handle);
        Ok((handle, position.or(source_body.map(|(_, body)| body.position))))
    }

    fn build_stimulus(&self, perception: Perception) -> Result<Stimulus, Error> {
        let Perception { event, kind, source, position, amount } = perception;
        let (entity, position) = self.resolve_origin(source, position, amount)?;
        Ok(Stimulus { kind, amount, entity, position, ..Stimulus::new(event, self.runtime.shared.now) })
    }

    /// Queues `perception` once for each of `recipients`. An NPC whose queue is full misses it, and records a
    /// fault.
    pub fn broadcast(&mut self, recipients: Recipients<'_>, perception: Perception) -> Result<(), Error> {
        let stimulus = self.build_stimulus(perception)?;
        let mut filter = RecipientFilter::default();
        match recipients {
            Recipients::Everyone => {}
            Recipients::Group(name) => match self.runtime.shared.groups.find(name) {
                None => return Ok(()),
                group => filter.group = group,
            },
            Recipients::Within(radius, center) => {
                require_finite(!radius.is_nan())?;
                filter.within = Some(Circle::new(validate_point(center)?, radius));
            }
        }
        self.runtime.inbox.count_game_message()?;
        dispatch::send_to_many(&mut self.runtime, stimulus, DeliverySource::Plain, filter);
        Ok(())
    }

    /// Sends `spell:self` to `target`, and `spell:target` and `spell:unknown` to the other NPCs within 30 m of
    /// it.
    pub fn spell_cast(
        &mut self,
        caster: impl Into<EntityId>,
        target: impl Into<EntityId>,
        category: impl Into<Name>,
        severity: f32,
    ) -> Result<(), Error> {
        let caster = caster.into();
        let target = self.runtime.find_handle(target.into())?;
        self.runtime.find_handle(caster)?;
        let spell =
            self.build_stimulus(Perception::new(SPELL_SELF).source(caster).kind(category).amount(severity))?;
        self.runtime.inbox.count_game_message()?;
        let within =
            self.runtime.shared.bodies.get(target).map(|target| Circle::new(target.position, SPELL_RANGE));
        Multicast::new(&mut self.runtime, spell.clone()).send_to(target, DeliverySource::Plain);
        for event in [SPELL_TARGET, SPELL_UNKNOWN] {
            let filter = RecipientFilter { group: None, within, except: Some(target) };
            dispatch::send_to_many(
                &mut self.runtime,
                Stimulus { event, ..spell.clone() },
                DeliverySource::SpellOn(target),
                filter,
            );
        }
        Ok(())
    }

    /// Emits `noise`, which each `<hearing>` in range detects at its next check.
    pub fn noise(&mut self, noise: Noise) -> Result<(), Error> {
        let Noise { position, loudness, kind, source } = noise;
        let shared = &mut self.runtime.shared;
        require_finite(loudness.is_finite())?;
        let source = source.and_then(|source| shared.bodies.find(source));
        let is_added = shared.noises.add_noise(
            shared.now,
            validate_point(position)?,
            NoiseEvent { loudness, kind, source },
        );
        if is_added { Ok(()) } else { Err(Error::Overloaded) }
    }

    /// Starts or replaces the continuous sound of `entity`. `None` stops it.
    pub fn set_sound(&mut self, entity: impl Into<EntityId>, sound: Option<Sound>) -> Result<(), Error> {
        let handle = self.runtime.find_handle(entity.into())?;
        let shared = &mut self.runtime.shared;
        let is_finite = |sound: &Sound| {
            (sound.volume * sound.multiplier + sound.full_within + sound.silent_beyond).is_finite()
        };
        require_finite(sound.as_ref().is_none_or(is_finite))?;
        shared.sounds.set(&mut shared.bodies, handle, sound);
        Ok(())
    }

    /// Answers the command of `ticket` with `outcome`, which takes effect at the start of the next tick.
    ///
    /// The call is ignored if the ticket has been answered or canceled, or if its NPC has been removed.
    pub fn finish(&mut self, ticket: Ticket, outcome: Outcome) {
        let handle = ticket.npc.0;
        let RuntimeState { pages, inbox, .. } = &mut self.runtime;
        let core = pages.core_mut(handle.index()).filter(|_| inbox.is_open(handle));
        if let Some(core) = core.filter(|core| core.ticket == ticket.number && !core.answered) {
            core.answered = true;
            inbox.post(handle, Message::Answer { ticket: ticket.number, outcome });
        }
    }

    /// Like [`finish`](Self::finish), but also ignored if the movement's goal has changed since the command
    /// with this [`aim`](crate::Command::aim). A late `NoPath` for the old goal therefore does not fail the new
    /// one.
    pub fn finish_aim(&mut self, ticket: Ticket, aim: u32, outcome: Outcome) {
        if self.runtime.get_npc(ticket.npc.0).is_some_and(|npc_ref| npc_ref.commands().get_revision() == aim)
        {
            self.finish(ticket, outcome);
        }
    }
}
