//! A hunter walks out from behind a wall and fights two wolves, through a save and a hot reload.
//!
//! The same game is here in C, C++ and C#, and all four print the same. Run them in this directory.

use std::error::Error;
use std::time::Duration;

use npctype::{
    Action, Body, Command, EntityId, Glass, Interpreter, Library, Name, Outcome, Perception, Spawn, Ticket,
    Vec3, World,
};

const HUNTER: u64 = 0;
const WOLVES: [u64; 2] = [1, 2];
const STEP_SECONDS: f32 = 0.05;

#[derive(Clone, Copy)]
struct Walk {
    ticket: Ticket,
    to: Vec3,
    speed: f32,
    range: f32,
}

struct Fighter {
    position: Vec3,
    hp: f32,
    walk: Option<Walk>,
}

struct Arena([Fighter; 3]);

impl World for Arena {
    /// The wall is along x = 4, where z is above 1.
    fn line_of_sight(&self, from: Vec3, to: Vec3, _: Glass) -> bool {
        (from.x < 4.0) == (to.x < 4.0) || from.z + to.z < 2.0
    }

    fn stat(&self, entity: EntityId, name: &Name) -> Option<f32> {
        (name == "hp").then(|| self.0[entity.0 as usize].hp)
    }
}

fn get_distance(a: Vec3, b: Vec3) -> f32 {
    ((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z)).sqrt()
}

fn to_centimeters(meters: f32) -> i32 {
    (meters * 100.0) as i32
}

impl Arena {
    fn start_command(&mut self, frame: u32, command: &Command) {
        let walk = &mut self.0[command.entity.0 as usize].walk;
        print!("{frame} wolf {} ", command.entity);
        match (&command.action, command.ticket) {
            (&Action::MoveTo { to, speed, stop_within: range, anim: Some(ref anim), .. }, Some(ticket)) => {
                println!("{anim} to {} {}", to_centimeters(to.x), to_centimeters(to.z));
                *walk = Some(Walk { ticket, to, speed, range });
            }
            (Action::Cancel, _) => {
                println!("stops");
                *walk = None;
            }
            (Action::Attack { target, range, stance, .. }, _) => {
                println!("attacks {target} {stance} {}", to_centimeters(*range))
            }
            (Action::Say { text, .. }, _) => println!("says {text}"),
            (Action::Custom { name, args, .. }, _) => {
                let Some(npctype::Value::Place { position, .. }) = args.get("at") else { return };
                println!(
                    "{name} {} at {}",
                    args.number("pitch").unwrap_or(0.0) as i32,
                    to_centimeters(position.x)
                );
            }
            _ => println!("looks about"),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let create_fighter = |x, z| Fighter { position: Vec3::new(x, 0.0, z), hp: 30.0, walk: None };
    let mut arena = Arena([create_fighter(7.0, 4.0), create_fighter(0.0, 2.0), create_fighter(-3.0, 1.0)]);
    let library = Library::load(["wolf.xml"])?;
    let mut npcs = Interpreter::new(library.clone(), 7);
    npcs.add(HUNTER, Body::player().at(arena.0[0].position))?;
    let mut npc_ids = Vec::new();
    for wolf in WOLVES {
        npc_ids.push(
            npcs.spawn("ArenaWolf", Spawn::new(wolf).at(arena.0[wolf as usize].position).group("pack"))?,
        );
    }

    let mut commands = Vec::new();
    for frame in 0..240 {
        if frame == 60 {
            (npcs, _) = Interpreter::restore(library.clone(), &npcs.save(), Some)?;
            println!("{frame} restored");
            for command in npcs.pending_commands() {
                arena.start_command(frame, &command);
            }
        }
        if frame == 150 {
            println!("{frame} reloaded");
            let patched = Library::builder().path("wolf.xml").overlay("patch.xml").build()?;
            for change in npcs.reload(patched).iter() {
                println!("{change}");
            }
        }

        if frame < 60 {
            arena.0[0].position.z -= 0.1;
        }
        let hunter = arena.0[0].position;
        for (wolf, &npc) in WOLVES.into_iter().zip(&npc_ids) {
            let fighter = &mut arena.0[wolf as usize];
            if let Some(walk) = fighter.walk {
                let remaining = get_distance(fighter.position, walk.to);
                if remaining <= walk.range + walk.speed * STEP_SECONDS {
                    npcs.finish(walk.ticket, Outcome::Done);
                    fighter.walk = None;
                } else {
                    fighter.position +=
                        (walk.to - fighter.position) * (walk.speed * STEP_SECONDS / remaining);
                }
            }
            if frame % 15 == 0 && fighter.hp > 0.0 && get_distance(fighter.position, hunter) < 2.5 {
                fighter.hp -= 8.0;
                npcs.perceive(npc, Perception::damage(HUNTER, 8.0))?;
                if fighter.hp <= 0.0 {
                    npcs.died(wolf, Some(HUNTER.into()))?;
                    println!("{frame} wolf {wolf} dies");
                }
            }
        }
        for (entity, fighter) in (0..).zip(&arena.0) {
            npcs.place(entity, fighter.position, 0.0)?;
        }

        npcs.tick(Duration::from_millis(50), &arena, &mut commands);
        for command in commands.drain(..) {
            arena.start_command(frame, &command);
        }
    }
    Ok(())
}
