//! Plays a busy half minute, and compares the hashes of its commands and of a save with `pins.txt`. Every
//! platform must write that very save, so when one opens its own, it has opened the others'.
//! After a change that is meant: `.ci/engines renew`
//!
//! It then plays every shipped type. Those change too often to pin, so a build for another platform is given
//! this one's hash in `NPCTYPE_SHIPPED_HASH`.

use std::fmt::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use npctype::{Action, Body, Command, Glass, Interpreter, Library, Outcome, Perception, Spawn, Vec3, World};

const PLAYERS: u64 = 4;
const STEP_SECONDS: f32 = 0.05;
const RADIANS_PER_DEGREE: f32 = std::f32::consts::PI / 180.0;

/// FNV-1a, since the standard hasher may change.
#[derive(Clone, Copy, PartialEq)]
struct Hash(u64);

impl Hash {
    const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    fn with_bytes(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)))
    }
}

impl Write for Hash {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        *self = self.with_bytes(text.as_bytes());
        Ok(())
    }
}

struct Level;

impl World for Level {
    fn line_of_sight(&self, from: Vec3, to: Vec3, _: Glass) -> bool {
        (from.x < 9.0) == (to.x < 9.0) || from.z + to.z < 10.0
    }

    fn light(&self, position: Vec3) -> f32 {
        1.0 / (1.0 + position.z.abs() / 23.0)
    }
}

#[derive(Clone)]
struct Character {
    position: Vec3,
    heading: f32,
    active_command: Option<Command>,
}

fn get_direction(heading: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(heading * RADIANS_PER_DEGREE);
    Vec3::new(-sin, 0.0, -cos)
}

impl Character {
    /// Executes one step of `active_command`, and returns true if it is finished.
    fn advance_command(&mut self) -> bool {
        match self.active_command.as_ref().map(|command| &command.action) {
            Some(&Action::MoveTo { to, speed, stop_within, .. }) => {
                let offset = to - self.position;
                self.heading = libm::atan2f(-offset.x, -offset.z) / RADIANS_PER_DEGREE;
                self.position = self.position.move_towards(to, speed * STEP_SECONDS);
                self.position.distance(to) <= stop_within
            }
            Some(&Action::Advance { speed, turn_rate, .. }) => {
                self.heading += turn_rate * STEP_SECONDS;
                self.position += get_direction(self.heading) * speed * STEP_SECONDS;
                false
            }
            Some(&Action::Face { heading, .. }) => {
                self.heading = heading;
                true
            }
            _ => false,
        }
    }
}

#[derive(Clone)]
struct Game {
    characters: Vec<Character>,
    frame: u64,
    hash: Hash,
    commands: usize,
}

impl Game {
    /// With one NPC for each name in `types`.
    fn new(npcs: &mut Interpreter, types: &[&str]) -> Result<Self, npctype::Error> {
        let mut characters = Vec::new();
        for entity in 0..types.len() as u64 + PLAYERS {
            let heading = entity as f32 * 137.5;
            let position =
                get_direction(heading) * (2.0 + (entity % 23) as f32) + Vec3::Y * (entity % 3) as f32 * 0.3;
            if let Some(name) = types.get(entity as usize) {
                let spawn =
                    Spawn::new(entity).at(position).heading(heading).group(format!("g{}", entity % 8));
                npcs.spawn(name, spawn.height(0.7 + (entity % 5) as f32 * 0.3))?;
            } else {
                npcs.add(entity, Body::player().at(position))?;
            }
            characters.push(Character { position, heading, active_command: None });
        }
        Ok(Self { characters, frame: 0, hash: Hash::EMPTY, commands: 0 })
    }

    fn play(&mut self, npcs: &mut Interpreter, frames: u64) -> Result<(), npctype::Error> {
        let mut commands = Vec::new();
        let first_player = self.characters.len() as u64 - PLAYERS;
        for _ in 0..frames {
            self.frame += 1;
            for (entity, character) in (0..).zip(&mut self.characters) {
                if entity >= first_player {
                    character.heading += 1.3;
                    character.position += get_direction(character.heading) * 3.5 * STEP_SECONDS;
                } else if character.advance_command()
                    && let Some(ticket) = character.active_command.take().and_then(|command| command.ticket)
                {
                    npcs.finish(ticket, Outcome::Done);
                }
                npcs.place(entity, character.position, character.heading)?;
            }
            if let Some(victim) = npcs.npc_of(self.frame * 31 % (first_player * 5)) {
                npcs.perceive(victim, Perception::damage(first_player + self.frame % PLAYERS, 3.3))?;
            }
            npcs.tick(Duration::from_millis(50), &Level, &mut commands);
            for command in commands.drain(..) {
                // `Debug` prints a float with enough digits to round-trip.
                _ = write!(self.hash, "{} {:?} {:?}", command.entity, command.at, command.action);
                self.commands += 1;
                if command.ticket.is_some() {
                    let active_command = &mut self.characters[command.entity.0 as usize].active_command;
                    *active_command = Some(command);
                }
            }
        }
        Ok(())
    }
}

/// Returns the text of `pins.txt`, and whether the restored save behaved like the original.
fn run_pinned() -> Result<(String, bool), Box<dyn std::error::Error>> {
    // A save refers to a type by its index, after the shipped types. Padding keeps the indexes stable as those grow.
    let padding_types =
        (Library::shipped().type_names().count()..500).map(|index| format!("<npctype name='blank{index}'/>"));
    let types = include_str!("types.xml").replace("\r\n", "\n");
    let types = types.replace("<npctypes>", &format!("<npctypes>{}", padding_types.collect::<String>()));
    let library = Library::parse("types.xml", &types)?;
    let mut npcs = Interpreter::new(library.clone(), 18);
    let mut game =
        Game::new(&mut npcs, &["pinned_hunter", "pinned_prey", "pinned_prey", "pinned_bird"].repeat(12))?;
    game.play(&mut npcs, 400)?;

    let save = npcs.save();
    let (mut restored, _) = Interpreter::restore(library, &save, Some)?;
    let mut restored_game = game.clone();
    game.play(&mut npcs, 200)?;
    restored_game.play(&mut restored, 200)?;

    let pins = format!(
        "{} commands: {:016x}\na save of {} bytes: {:016x}, and the last checksum: {:016x}\n",
        game.commands,
        game.hash.0,
        save.len(),
        Hash::EMPTY.with_bytes(&save).0,
        npcs.checksum()
    );
    Ok((pins, game.hash == restored_game.hash && npcs.checksum() == restored.checksum()))
}

/// Runs every shipped type, and returns the hash of the commands and of the save.
fn run_shipped() -> Result<String, npctype::Error> {
    let library = Library::shipped();
    let mut npcs = Interpreter::new(library.clone(), 18);
    let mut game = Game::new(&mut npcs, &library.type_names().collect::<Vec<_>>())?;
    game.play(&mut npcs, 300)?;
    Ok(format!("{}-{:016x}", game.commands, game.hash.with_bytes(&npcs.save()).0))
}

/// WebAssembly cannot print, so the exit code says what failed: 1 the run, 2 the pinned commands, 3 the
/// pinned save, 4 going on from the save, 5 the shipped types.
fn main() -> ExitCode {
    let Ok((pins, restored_matches)) = run_pinned().inspect_err(|error| eprintln!("{error}")) else {
        return 1.into();
    };
    print!("{pins}");
    if std::env::var_os("NPCTYPE_BLESS").is_some() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/platforms/pins.txt"), &pins)
            .expect("pins.txt can be written");
    } else if let Some(line) =
        (0..2).find(|&line| pins.lines().nth(line) != include_str!("pins.txt").lines().nth(line))
    {
        eprintln!("this differs from pins.txt; if that is meant, run `.ci/engines renew`");
        return (2 + line as u8).into();
    }
    if !restored_matches {
        eprintln!("the restored save did not go on as the original did");
        return 4.into();
    }
    let Ok(shipped) = run_shipped().inspect_err(|error| eprintln!("{error}")) else { return 1.into() };
    println!("shipped: {shipped}");
    if option_env!("NPCTYPE_SHIPPED_HASH").is_some_and(|expected| expected != shipped) {
        eprintln!("the shipped types did something else on the platform that built this");
        return 5.into();
    }
    ExitCode::SUCCESS
}
