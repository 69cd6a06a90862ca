//! A run saved between two steps: the sandbox's state, followed by the interpreter's save.

mod v1;
mod v2;

use std::borrow::Cow;
use std::fmt;

use rustc_hash::FxHashMap;

use super::game::Game;
use super::run::{Options, Run};
use super::scenario::Scenario;
use super::world::actor::Actor;
use super::world::entities::ActorId;
use crate::{Changes, Interpreter};

/// A saved run consists of these bytes, the format version, a CRC-32 of the body, and the body.
pub(crate) const MAGIC: &[u8] = b"npctype run\n";
const VERSION: u8 = 2;

/// The reason why a saved run cannot be resumed. It displays as a sentence.
#[derive(Clone, Debug)]
pub struct ResumeError(String);

impl fmt::Display for ResumeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ResumeError {}

fn resume_error(reason: impl fmt::Display) -> ResumeError {
    ResumeError(reason.to_string())
}

impl<'s> Run<'s> {
    /// Returns all the state that [`resume`](Self::resume) needs to continue exactly as this run would.
    pub fn save(&self) -> Vec<u8> {
        let Game { scenario, world, .. } = &self.game;
        let progress = scenario.assertions.iter().zip(&self.progress);
        let saved = v2::Run {
            begun: self.has_started,
            last_step: self.game.last_step,
            ids: world.entities.actors.iter().map(|(id, _)| id.clone()).collect(),
            summoned: world.actors.len() - world.entities.declared_count(),
            actors: world.actors.iter().cloned().map(Into::into).collect(),
            busy: self.game.active_actors.iter().map(|actor| actor.0).collect(),
            switches: world.terrain.switches.clone().into(),
            rng: Some(self.game.rng.clone()),
            reloads: self.reloads.clone(),
            late_rays: world.delayed_rays.results.iter().map(|(&key, &reply)| (key, reply.into())).collect(),
            progress: progress
                .map(|(assertion, progress)| (assertion.fingerprint, progress.clone().into()))
                .collect(),
        };
        let mut body = Vec::new();
        ciborium::into_writer(&saved, &mut body).expect("plain data can be written to memory");
        body.extend(self.game.npcs.save());
        [MAGIC, &[VERSION], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Continues the saved run in `bytes`, with the `<at>` elements that come after it.
    ///
    /// The scenario may have been edited since, as long as its entities begin with the saved ones and it has
    /// as many doors, lights and safe areas. The [`Changes`] list the saved state that no longer applies to
    /// its types.
    pub fn resume(
        scenario: &'s Scenario,
        options: &Options,
        bytes: &[u8],
    ) -> Result<(Self, Changes), ResumeError> {
        let body = read_body(bytes)?;
        let (mut saved, interpreter) =
            crate::cbor::decode_prefix::<v2::Run>(&body).ok_or_else(damaged_save_error)?;
        let declared = saved.ids.len().checked_sub(saved.summoned).ok_or_else(damaged_save_error)?;
        let summoned = saved.ids.split_off(declared);
        saved.fits(scenario)?;
        // Summoned actors follow the declared ones, whose number may have grown since the save.
        let mut world = Game::create_empty_world(scenario);
        let mut actor_ids: Vec<_> = (0..declared as u32).map(ActorId).collect();
        for id in summoned {
            let id_conflict =
                || resume_error(format_args!("it has a summoned NPC `{id}`, and that id is taken here"));
            actor_ids.push(world.register_summoned(id.clone()).ok_or_else(id_conflict)?);
        }
        let remap_id = |saved: ActorId| actor_ids.get(saved.index()).copied();
        let library = scenario.build_reloaded_library(&saved.reloads).map_err(resume_error)?;
        let (npcs, changes) =
            Interpreter::restore(library, interpreter, |entity| remap_id(entity.into()).map(Into::into))
                .map_err(resume_error)?;

        if saved.actors.len() != actor_ids.len() {
            return Err(damaged_save_error());
        }
        for (&id, actor) in actor_ids.iter().zip(saved.actors) {
            // `npc` is `None` if the NPC's type no longer exists.
            world[id] = Actor { npc: npcs.npc_of(id), ..actor.into() };
            for other in world[id].references_mut() {
                *other = remap_id(*other).ok_or_else(damaged_save_error)?;
            }
            if world[id].present && world[id].attack_interval.is_zero() {
                return Err(damaged_save_error());
            }
        }
        let busy = saved
            .busy
            .iter()
            .map(|&id| remap_id(ActorId(id)))
            .collect::<Option<_>>()
            .ok_or_else(damaged_save_error)?;
        let mut game = Game::new(scenario, world, npcs, 0);
        game.world.delayed_rays.results =
            saved.late_rays.into_iter().map(|(key, reply)| (key, reply.into())).collect();
        game.world.terrain.switches = saved.switches.into();
        game.active_actors = busy;
        game.rng = saved.rng.ok_or_else(damaged_save_error)?;
        game.last_step = saved.last_step;
        let mut run = Self::from_game(game, options, saved.begun);
        run.reloads = saved.reloads;
        let saved_progress: FxHashMap<_, _> = saved.progress.into_iter().collect();
        for (assertion, progress) in scenario.assertions.iter().zip(&mut run.progress) {
            *progress = saved_progress.get(&assertion.fingerprint).cloned().unwrap_or_default().into();
        }
        run.populate_world(declared);
        Ok((run, changes))
    }
}

fn damaged_save_error() -> ResumeError {
    resume_error("the save is damaged or cut short")
}

/// Validates the header, and returns the body in the current format.
fn read_body(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ResumeError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| resume_error("it is not a saved run"))?;
    let (&[version, checksum @ ..], body) = rest.split_first_chunk::<5>().ok_or_else(damaged_save_error)?;
    let is_intact = crc32fast::hash(body) == u32::from_le_bytes(checksum);
    match version {
        1 if is_intact => v1::upgrade(body).map(Cow::Owned).ok_or_else(damaged_save_error),
        VERSION if is_intact => Ok(Cow::Borrowed(body)),
        ..=VERSION => Err(damaged_save_error()),
        _ => Err(resume_error(format_args!("the save is of format {version}, which needs a newer npctype"))),
    }
}

impl v2::Run {
    fn fits(&self, scenario: &Scenario) -> Result<(), ResumeError> {
        let get_declared_id = |index: usize| {
            scenario.entities.actors[..scenario.entities.declared_count()].get(index).map(|(id, _)| id)
        };
        if let Some((index, id)) =
            self.ids.iter().enumerate().find(|&(index, id)| get_declared_id(index) != Some(id))
        {
            let found = get_declared_id(index)
                .map_or("missing here".into(), |declared_id| format!("`{declared_id}` here"));
            return Err(resume_error(format_args!(
                "it was saved from another scenario: its entity `{id}` is {found}"
            )));
        }
        let switches = &self.switches;
        let map = &scenario.map;
        let is_compatible = [
            ("doors", switches.doors.len() == map.doors.len()),
            ("lights", switches.lights.len() == map.lights.len()),
            ("safe areas", switches.safe_areas.len() == map.safe_areas.len()),
            ("reloads", self.reloads.iter().all(|&index| index < scenario.reloads.len())),
        ];
        match is_compatible.iter().find(|(_, is_compatible)| !is_compatible) {
            Some((category, _)) => {
                Err(resume_error(format_args!("it was saved from a scenario with other {category}")))
            }
            None => Ok(()),
        }
    }
}
