//! Executes the steps of a scenario's `<at>` elements.

use super::assertions::Subjects;
use super::game::Game;
use super::scenario::Group;
use super::timeline::{Audience, EntityStep, NpcWrite, SharedWrite, StepKind, Switch, Write};
use super::trace::SandboxEvent;
use super::world::actor::{Walk, WalkEnd};
use super::world::entities::{ActorId, ActorSet, Property};
use crate::{Error, Noise, Perception, Recipients, Status};

impl Game<'_> {
    /// Executes `step`. `Reload`, `Expect` and `Probe` tick or replace the library, so `Run` executes those.
    pub fn execute_step(&mut self, step: &StepKind) -> Result<(), Error> {
        match step {
            StepKind::Enter(index) => self.spawn_actors(&self.scenario.entities.definitions[*index])?,
            StepKind::Each(actors, step) => {
                self.for_each_present(actors, |game, id| game.execute_entity_step(id, step))?
            }
            StepKind::Broadcast { perception, audience } => {
                let recipients = match audience {
                    Audience::Everyone => Recipients::Everyone,
                    Audience::Group(group) => Recipients::Group(group),
                    Audience::Within(range, spot) => {
                        Recipients::Within(*range, self.world.resolve_position(*spot).into())
                    }
                };
                self.npcs.broadcast(recipients, perception.clone())?;
            }
            StepKind::Noise { position, loudness, kind, source } => {
                let mut noise = Noise::new(self.world.resolve_position(*position), *loudness);
                if let Some(kind) = kind {
                    noise = noise.kind(kind);
                }
                if let Some(source) = *source
                    && self.world[source].present
                {
                    noise = noise.source(source);
                }
                self.npcs.noise(noise)?;
            }
            StepKind::SetDoors(doors, state) => {
                for &door in doors {
                    self.world.terrain.switches.doors[door] = *state;
                }
            }
            StepKind::Switch(targets, is_on) => {
                let switches = &mut self.world.terrain.switches;
                for switch in targets {
                    match *switch {
                        Switch::Ambient => switches.ambient = *is_on,
                        Switch::Light(light) => switches.lights[light] = *is_on,
                        Switch::SafeArea(area) => switches.safe_areas[area] = *is_on,
                    }
                }
            }
            StepKind::Write(Subjects::Actors(actors), writes) => {
                self.for_each_present(actors, |game, id| {
                    writes.iter().try_for_each(|write| game.write_npc(id, write))
                })?;
            }
            StepKind::Write(subjects, writes) => {
                for write in writes {
                    self.write_shared(subjects, write)?;
                }
            }
            StepKind::Reload(_) | StepKind::Expect(_) | StepKind::Probe(_) => {}
        }
        Ok(())
    }

    /// Calls `action` for each of `actors` that is in the world, and logs the others as absent.
    pub fn for_each_present(
        &mut self,
        actors: &ActorSet,
        mut action: impl FnMut(&mut Self, ActorId) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for id in actors.iter() {
            if self.world[id].present {
                action(self, id)?;
            } else {
                self.log_event(self.now, id, SandboxEvent::Absent);
            }
        }
        Ok(())
    }

    fn execute_entity_step(&mut self, id: ActorId, step: &EntityStep) -> Result<(), Error> {
        let actor = &self.world[id];
        let npc = actor.npc.ok_or(Error::NoSuchNpc);
        let current_position = actor.position;
        let current_heading = actor.heading;
        match *step {
            EntityStep::Perceive(ref perception) => self.npcs.perceive(npc?, perception.clone())?,
            EntityStep::Place { position, heading } => self.teleport_actor(
                id,
                position.unwrap_or(current_position),
                heading.unwrap_or(current_heading),
            ),
            EntityStep::Walk { ref points, speed, looping } => {
                let then = if looping { WalkEnd::Again(points.clone()) } else { WalkEnd::Stop };
                self.start_walk(id, Walk { speed, points: points.clone(), then });
            }
            EntityStep::Roam { radius, speed } => {
                self.start_walk(
                    id,
                    Walk {
                        speed,
                        points: Vec::new(),
                        then: WalkEnd::Roam { center: current_position, radius },
                    },
                );
            }
            EntityStep::Sound(ref sound) => self.npcs.set_sound(id, sound.clone())?,
            EntityStep::Strike { by, .. } | EntityStep::Spell { by, .. } if !self.world[by].present => {
                self.log_event(self.now, by, SandboxEvent::Absent);
            }
            EntityStep::Strike { by, damage, attack } => {
                if attack {
                    self.send_perception(id, Perception::attack(by));
                }
                self.apply_hit(by, id, damage.unwrap_or(self.world[by].damage));
            }
            EntityStep::Spell { by, ref category, severity } => {
                self.npcs.spell_cast(by, id, category, severity)?
            }
            EntityStep::Kill { by } => self.kill_actor(id, by),
            EntityStep::Revive => self.revive_actor(id),
            EntityStep::Remove => self.remove_actor(id),
            EntityStep::Set(ref properties) => {
                for property in properties {
                    self.set_property(id, property)?;
                }
            }
            EntityStep::Hide { spot } => {
                self.world[id].position_before_hiding.get_or_insert(current_position);
                self.set_property(id, &Property::Status(Status::Hidden, true))?;
                self.teleport_actor(id, self.world[spot].position, self.world[spot].heading);
            }
            EntityStep::Unhide => {
                if let Some(previous_position) = self.world[id].position_before_hiding.take() {
                    self.teleport_actor(id, previous_position, current_heading);
                }
                self.set_property(id, &Property::Status(Status::Hidden, false))?;
            }
            EntityStep::Force(ref behavior) => self.npcs.npc_mut(npc?)?.force(behavior)?,
            EntityStep::Sleep => self.npcs.sleep(npc?)?,
            EntityStep::Wake => self.npcs.wake(npc?)?,
            EntityStep::Pause => self.npcs.pause(npc?)?,
            EntityStep::Unpause => self.npcs.unpause(npc?)?,
        }
        Ok(())
    }

    fn start_walk(&mut self, id: ActorId, walk: Walk) {
        self.activate_actor(id, self.now);
        self.world[id].walk = Some(Box::new(walk));
    }

    fn write_npc(&mut self, id: ActorId, write: &Write) -> Result<(), Error> {
        let mut npc = self.npcs.npc_mut(self.world[id].npc.ok_or(Error::NoSuchNpc)?)?;
        match write {
            Write::Var(name, value) => npc.set_var(name, *value),
            Write::Meter(name, value) => npc.set_meter(name, *value),
            Write::Text(name, text) => npc.set_text(name, text),
            Write::Npc(NpcWrite::Need(behavior, need)) => npc.set_need(behavior, *need),
            Write::Npc(NpcWrite::Hate(other, hate)) => npc.set_hate(*other, *hate),
            Write::Npc(NpcWrite::Place(name, position)) => npc.set_place(name, *position),
            Write::Npc(NpcWrite::MemberType(name)) => npc.set_member_type(name),
            Write::Shared(_) => Ok(()),
        }
    }

    fn write_shared(&mut self, subjects: &Subjects, write: &Write) -> Result<(), Error> {
        let mut group = match subjects {
            Subjects::Group(name) => self.npcs.group_mut(name),
            _ => self.npcs.director_mut(),
        };
        match write {
            Write::Var(name, value) => group.set_var(name, *value),
            Write::Meter(name, value) => group.set_meter(name, *value),
            Write::Text(name, text) => group.set_buffer(name, text),
            Write::Shared(SharedWrite::Feed(meter, amount)) => group.feed(meter, *amount),
            Write::Shared(SharedWrite::Bump { map, position, radius, heat }) => {
                group.bump(map, *position, *radius, *heat)
            }
            Write::Npc(_) => Ok(()),
        }
    }

    /// Spawns the initial entities, except the first `restored_count`, which came from a saved run. A new run
    /// also creates the groups. Returns the errors, each with the span of its element.
    pub fn populate_world(&mut self, restored_count: usize) -> Vec<(crate::syntax::Span, Error)> {
        let scenario = self.scenario;
        let mut errors = Vec::new();
        if restored_count == 0 {
            for group in &scenario.groups {
                if let Err(error) = self.create_group(group) {
                    errors.push((group.span, error));
                }
            }
        }
        self.npcs.reserve(scenario.entities.actors.len());
        for definition in &scenario.entities.definitions {
            if !definition.spawns_later
                && definition.actors.end as usize > restored_count
                && let Err(error) = self.spawn_actors(definition)
            {
                errors.push((definition.span, error));
            }
        }
        errors
    }

    fn create_group(&mut self, group: &Group) -> Result<(), Error> {
        let mut shared = self.npcs.group_mut(&group.name);
        if let Some((center, radius)) = group.home {
            shared.set_home(center, radius)?;
        }
        if let Some((resource, area)) = &group.resource {
            shared.set_needed_resource(resource, area)?;
        }
        for (name, text) in &group.buffers {
            shared.set_buffer(name, text)?;
        }
        for (name, position, radius) in &group.memories {
            shared.add_memory(name, *position, *radius)?;
        }
        Ok(())
    }
}
