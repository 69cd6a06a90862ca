//! 10,000 NPCs of the types on the command line, among 100 running players. Each frame sets every position,
//! damages 20 NPCs, ticks and executes the commands. Prints the command count and the milliseconds per frame.
//!
//! The same game is here in C and C#, and `run` compares the three.

use std::error::Error;
use std::time::{Duration, Instant};

use npctype::{
    Action, Body, EntityId, Glass, Interpreter, Library, Name, Outcome, Perception, Spawn, Ticket, Vec3,
    World,
};

const NPC_COUNT: usize = 10_000;
const BODY_COUNT: usize = NPC_COUNT + 100;
const WARMUP_FRAMES: usize = 200;
const TIMED_FRAMES: usize = 600;

struct Walk {
    ticket: Ticket,
    step: Vec3,
    steps_left: i32,
}

struct Level;

impl World for Level {
    /// There is a wall every 50 m.
    fn line_of_sight(&self, from: Vec3, to: Vec3, _: Glass) -> bool {
        (from.x / 50.0) as i32 == (to.x / 50.0) as i32
    }

    fn stat(&self, _: EntityId, name: &Name) -> Option<f32> {
        (name == "hp" || name == "max_hp").then_some(100.0)
    }
}

/// Groups of ten, 40 m apart. A player starts by every tenth.
fn get_start_position(body: usize) -> Vec3 {
    let (group, member) =
        if body < NPC_COUNT { (body / 10, body % 10) } else { ((body - NPC_COUNT) * 10, 12) };
    Vec3::new((group % 32 * 40 + member * 2) as f32, 0.0, (group / 32 * 40 + member % 3 * 2) as f32)
}

fn main() -> Result<(), Box<dyn Error>> {
    let types: Vec<String> = std::env::args().skip(1).collect();
    let mut npcs = Interpreter::new(Library::shipped(), 1);
    let mut positions: Vec<Vec3> = (0..BODY_COUNT).map(get_start_position).collect();
    let mut walks: Vec<Option<Walk>> = (0..NPC_COUNT).map(|_| None).collect();
    let mut npc_ids = Vec::new();
    for (body, &position) in positions.iter().enumerate() {
        if body < NPC_COUNT {
            let spawn = Spawn::new(body as u64).at(position).group(format!("g{}", body / 10));
            npc_ids.push(npcs.spawn(&types[body / 10 % types.len()], spawn)?);
        } else {
            npcs.add(body as u64, Body::player().at(position))?;
        }
    }

    let mut commands = Vec::new();
    let mut command_count = 0;
    let mut start_time = Instant::now();
    for frame in 0..WARMUP_FRAMES + TIMED_FRAMES {
        if frame == WARMUP_FRAMES {
            start_time = Instant::now();
        }
        for (slot, position) in walks.iter_mut().zip(&mut positions) {
            let Some(walk) = slot else { continue };
            *position += walk.step;
            walk.steps_left -= 1;
            if walk.steps_left == 0 {
                npcs.finish(walk.ticket, Outcome::Done);
                *slot = None;
            }
        }
        for player in &mut positions[NPC_COUNT..] {
            player.z += 0.2;
        }
        for (body, &position) in positions.iter().enumerate() {
            npcs.place(body as u64, position, 0.0)?;
        }
        for hit in frame * 20..frame * 20 + 20 {
            let victim = hit * 7919 % NPC_COUNT;
            npcs.perceive(npc_ids[victim], Perception::damage((NPC_COUNT + victim / 100) as u64, 1.0))?;
        }

        npcs.tick(Duration::from_millis(50), &Level, &mut commands);
        command_count += commands.len();
        for command in commands.drain(..) {
            let body = command.entity.0 as usize;
            match (command.action, command.ticket) {
                (Action::MoveTo { to, .. }, Some(ticket)) => {
                    walks[body] = Some(Walk { ticket, step: (to - positions[body]) / 60.0, steps_left: 60 });
                }
                (Action::Face { .. } | Action::Animate { .. }, Some(ticket)) => {
                    walks[body] = Some(Walk { ticket, step: Vec3::ZERO, steps_left: 20 });
                }
                (Action::Cancel, _) => walks[body] = None,
                _ => {}
            }
        }
    }
    println!("{command_count} {:.4}", start_time.elapsed().as_secs_f64() * 1e3 / TIMED_FRAMES as f64);
    Ok(())
}
