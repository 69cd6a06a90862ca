//! The guard as an XML type, driven through the public API.

use std::time::Duration;

use npctype::{Action, Body, Command, Interpreter, Library, OpenPlain, Outcome, Spawn, Ticket};

use super::{Contender, DT_MILLIS, Decision, GROUP_SIZE, GUARD_COUNT, Game, SEED, TickInput};

pub struct Interpreted {
    npcs: Interpreter,
    commands: Vec<Command>,
    tickets: Vec<Option<Ticket>>,
}

impl Interpreted {
    pub fn new(game: &Game) -> Self {
        let library = Library::parse("guard.xml", include_str!("guard.xml")).expect("the type must load");
        let mut npcs = Interpreter::new(library, SEED);
        for (body_index, &position) in game.positions.iter().enumerate() {
            if let Some(&post) = game.posts.get(body_index) {
                let spawn =
                    Spawn::new(body_index as u64).at(position).group((body_index / GROUP_SIZE).to_string());
                let npc = npcs.spawn("watchman", spawn).expect("the id must be unused");
                npcs.npc_mut(npc)
                    .and_then(|mut npc| npc.set_place("Post", post))
                    .expect("the type must declare the place `Post`");
            } else {
                npcs.add(body_index as u64, Body::player().at(position)).expect("the id must be unused");
            }
        }
        Self { npcs, commands: Vec::new(), tickets: vec![None; GUARD_COUNT] }
    }
}

impl Contender for Interpreted {
    fn tick(&mut self, input: &TickInput, decisions: &mut Vec<(usize, Decision)>) {
        for &(body_index, position, heading) in &input.moved {
            self.npcs.place(body_index as u64, position, heading).expect("the entity must exist");
        }
        for ticket in input.arrived.iter().filter_map(|&guard_index| self.tickets[guard_index]) {
            self.npcs.finish(ticket, Outcome::Done);
        }
        self.npcs.tick(Duration::from_millis(DT_MILLIS.into()), &OpenPlain, &mut self.commands);
        for Command { entity, ticket, action, .. } in self.commands.drain(..) {
            let guard_index = entity.0 as usize;
            let decision = match action {
                Action::MoveTo { to, speed, stop_within, .. } => {
                    self.tickets[guard_index] = ticket;
                    Decision::MoveTo { to, speed, stop_within }
                }
                Action::Animate { name, .. } if name == "rest" => Decision::Rest,
                Action::Animate { .. } => Decision::Attack,
                Action::Emote { .. } => Decision::Shout,
                _ => continue,
            };
            decisions.push((guard_index, decision));
        }
    }
}
