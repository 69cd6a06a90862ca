//! A minimal game that executes commands, for tests that call the interpreter directly.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::Vec3;
use npctype::{
    Action, Body, Calendar, Clock, Command, Date, EntityId, Happening, Interpreter, Library, Name, Noise,
    NpcId, NpcView, Outcome, Perception, Record, Sound, Spawn, Waypoint, World,
};

pub const STEP: Duration = Duration::from_millis(100);
pub const TROUPE: &str = include_str!("../fixtures/v1/troupe.xml");
pub const ANN: u64 = 100;
pub const BOB: u64 = 101;
pub const DOOR: u64 = 102;
/// The type of each NPC of `troupe.xml`, indexed by entity id.
pub const NPC_TYPES: [&str; 12] = [
    "Hunter", "Hunter", "Hunter", "Hermit", "Courier", "Runner", "Dancer", "Smith", "Guard", "Miser", "Grub",
    "Fidget",
];

pub fn parse_library(xml: &str) -> Library {
    Library::parse("troupe.xml", xml).unwrap_or_else(|error| panic!("{error}"))
}

/// Replaces every `from` in `xml` with `to`. Panics if `xml` does not contain `from`.
#[track_caller]
pub fn replace_text(xml: &str, from: &str, to: &str) -> String {
    assert!(xml.contains(from), "no `{from}`");
    xml.replace(from, to)
}

pub struct WorldStub(Vec<Waypoint>);

impl World for WorldStub {
    fn in_region(&self, _: &Name, position: Vec3) -> bool {
        position.x < 1.0
    }

    fn waypoints(&self) -> &[Waypoint] {
        &self.0
    }

    fn path(&self, _: &Name) -> Option<&[Vec3]> {
        Some(&const { [Vec3::new(0.0, 0.0, 9.0), Vec3::new(9.0, 0.0, 9.0), Vec3::new(9.0, 0.0, 30.0)] })
    }
}

/// The game reads its commands from `pending_commands` and stores none, so it behaves identically with any
/// interpreter that has the same pending commands.
pub struct Game {
    pub npcs: Interpreter,
    pub positions: BTreeMap<EntityId, Vec3>,
    pub steps: u32,
    pub world: WorldStub,
}

impl Game {
    pub fn new(mut npcs: Interpreter) -> Self {
        npcs.set_tracing(true);
        let names = ["near", "mid", "high", "far"].into_iter().enumerate();
        let waypoints = names
            .map(|(index, name)| Waypoint::new(name, [index as f32 * 8.0, 0.0, 0.0]).link((index + 1) % 4));
        Self { npcs, positions: BTreeMap::new(), steps: 0, world: WorldStub(waypoints.collect()) }
    }

    /// Creates a game with one type `T`, an NPC of that type as entity 0, and the player `ANN` 2 m away.
    pub fn from_declarations(declarations: &str) -> Self {
        let mut game = Self::new(Interpreter::new(Self::parse_type_library(declarations), 1));
        game.npcs.add(ANN, Body::player().at([0.0, 0.0, -2.0])).unwrap();
        game.npcs.spawn("T", Spawn::new(0)).unwrap();
        game
    }

    pub fn parse_type_library(declarations: &str) -> Library {
        parse_library(&format!("<npctype name='T'>{declarations}</npctype>"))
    }

    /// Creates the world of [`Self::with_troupe`] without its NPCs.
    pub fn without_npcs(library: Library, seed: u64) -> Self {
        let mut npcs = Interpreter::new(library, seed);
        npcs.add(ANN, Body::player().name("Ann").at([6.0, 0.0, 0.0])).unwrap();
        npcs.add(BOB, Body::player().name("Bob").at([0.0, 0.0, -5.0])).unwrap();
        npcs.add(DOOR, Body::object("door").at([4.0, 0.0, -4.0])).unwrap();
        npcs.add(103, Body::location("berry").at([-3.0, 0.0, -3.0]).radius(1.0)).unwrap();
        npcs.add(104, Body::item("coin").at([1.0, 0.0, 1.0])).unwrap();
        npcs.set_sound(DOOR, Some(Sound::new(0.2).kind("creak"))).unwrap();
        npcs.set_command_timeout(Some(Duration::from_secs(60)));
        let date = Date { year: 2028, month: 2, day: 29, hour: 7, minute: 0 };
        npcs.set_clock(Clock::new(Calendar::Gregorian, date).unwrap());
        Self::new(npcs)
    }

    pub fn with_troupe(library: Library, seed: u64) -> Self {
        let mut game = Self::without_npcs(library, seed);
        for (entity, type_name) in (0..).zip(NPC_TYPES) {
            let spawn = Spawn::new(entity).owner(BOB);
            let spawn = match entity {
                0 => spawn.group("pack").name("Grey").race("wolf").region("west").var("pace", 1.2),
                1 | 2 => spawn.group("pack").leader(0).text("cry", "Ho!"),
                _ => spawn,
            };
            game.npcs.spawn(type_name, spawn).unwrap();
        }
        game.npcs.add(105, Body::building("den", "pack")).unwrap();
        let mut pack = game.npcs.group_mut("pack");
        pack.set_home([0.0, 0.0, 0.0], 5.0).unwrap();
        pack.add_memory("berry", [9.0, 0.0, 9.0], 2.0).unwrap();
        pack.set_buffer("plan", "wait").unwrap();
        pack.set_needed_resource("food", "berry").unwrap();
        game
    }

    /// Returns a copy of this game that uses the interpreter `npcs`.
    pub fn with_interpreter(&self, npcs: Interpreter) -> Self {
        Self { positions: self.positions.clone(), steps: self.steps, ..Self::new(npcs) }
    }

    pub fn get_npc_id(&self, entity: u64) -> NpcId {
        self.npcs.npc_of(entity).unwrap()
    }

    pub fn get_view(&self, entity: u64) -> NpcView<'_> {
        self.npcs.npc(self.get_npc_id(entity)).unwrap()
    }

    pub fn get_need(&self, behavior: &str) -> f64 {
        self.get_view(0).needs().find(|(name, _)| *name == behavior).unwrap().1
    }

    /// Ticks the interpreter by `seconds` without executing any command.
    pub fn tick(&mut self, seconds: f64) -> Vec<Command> {
        let mut commands = Vec::new();
        self.npcs.tick(Duration::from_secs_f64(seconds), &self.world, &mut commands);
        commands
    }

    /// Executes the pending moves, completes animations and similar commands every tenth step, and ticks by `dt`.
    pub fn step(&mut self, dt: Duration) -> Vec<Command> {
        self.steps += 1;
        for Command { entity, ticket, action, .. } in self.npcs.pending_commands() {
            let is_done = match action {
                Action::MoveTo { to, speed, stop_within, .. } => {
                    let position = self.positions.entry(entity).or_default();
                    *position = position.move_towards(to, speed * dt.as_secs_f32());
                    // This fails if a test has set a goal outside the valid coordinate range.
                    _ = self.npcs.place(entity, *position, 0.0);
                    position.distance(to) <= stop_within
                }
                Action::Attack { .. } | Action::Advance { .. } | Action::Custom { duration: Some(_), .. } => {
                    false
                }
                _ => self.steps.is_multiple_of(10),
            };
            if is_done {
                self.npcs.finish(ticket.unwrap(), Outcome::Done);
            }
        }
        let commands = self.tick(dt.as_secs_f64());
        for command in &commands {
            if let Action::Teleport { to, .. } = command.action {
                self.positions.insert(command.entity, to);
            }
        }
        commands
    }

    /// Runs one step in which `ANN` walks back and forth, and periodically damages an NPC or makes a noise.
    pub fn step_with_stimuli(&mut self) -> Vec<Command> {
        let x = (self.steps % 160).abs_diff(80) as f32 / 5.0 - 10.0;
        // The entities used here may be absent in some tests.
        _ = self.npcs.place(ANN, [x, 0.0, 2.0], 90.0);
        let victim = self.npcs.npc_of(u64::from(self.steps / 60 % 4));
        match (self.steps % 60, victim) {
            (15 | 25, Some(victim)) => self.npcs.perceive(victim, Perception::damage(ANN, 4.0)).unwrap(),
            (40, _) => self.npcs.noise(Noise::new([x, 0.0, 9.0], 3.0).kind("crash").source(ANN)).unwrap(),
            _ => {}
        }
        self.step(STEP)
    }

    /// Runs [`Self::step_with_stimuli`] `steps` times. Returns the trace, with times relative to the first step.
    pub fn trace_steps(&mut self, steps: u32) -> String {
        let start = self.npcs.time();
        let mut trace = String::new();
        for _ in 0..steps {
            self.step_with_stimuli();
            for Record { at: time, entity, happening, .. } in self.npcs.trace() {
                let seconds = (*time - start).as_secs_f64();
                if let Some(text) = format_happening(happening) {
                    trace += &format!("{seconds:.3} {entity} {text}\n");
                }
            }
        }
        trace
    }
}

/// Formats only the records and fields that must stay stable, because later releases may add others.
fn format_happening(happening: &Happening) -> Option<String> {
    Some(match happening {
        Happening::Start { behavior, resumed, needs, .. } => {
            let needs: Vec<_> = needs.iter().map(|(name, need)| format!("{name}={need:.2}")).collect();
            format!("{} {behavior} [{}]", if *resumed { "resume" } else { "start" }, needs.join(" "))
        }
        Happening::Interrupt(behavior) => format!("interrupt {behavior}"),
        Happening::Complete(behavior) => format!("complete {behavior}"),
        Happening::Fail { behavior, .. } => format!("fail {behavior}"),
        Happening::Perceive { event, kind, source, .. } => {
            let source = source.map_or(String::new(), |source| format!(" from {source}"));
            format!("perceive {event}:{}{source}", kind.as_deref().unwrap_or_default())
        }
        Happening::Brain(type_name) => format!("become {type_name}"),
        Happening::Fault(_) => "fault".into(),
        Happening::Command { action, .. } => match action {
            Action::MoveTo { to, speed, avoid, .. } => format!("move to {to:.2} at {speed:.2} {avoid:?}"),
            Action::Advance { duration, .. } => format!("advance for {duration:.2?}"),
            Action::Attack { target, .. } => format!("attack {target}"),
            Action::Say { text: name, .. }
            | Action::Animate { name, .. }
            | Action::Emote { name, .. }
            | Action::Custom { name, .. } => format!("do {name}"),
            Action::Face { .. } => "face".into(),
            Action::Look { at: Some(target), .. } => format!("look at {target:.1}"),
            Action::Cancel => "cancel".into(),
            _ => return None,
        },
        _ => return None,
    })
}

/// Asserts that `continue_game` gives the same trace and checksum with a restored, a cloned and a reloaded
/// interpreter as with the original.
#[track_caller]
pub fn assert_survives_save_clone_and_reload(game: &Game, continue_game: impl Fn(&mut Game) -> String) {
    let library = game.npcs.library();
    let (restored, changes) = Interpreter::restore(library.clone(), &game.npcs.save(), Some).unwrap();
    let mut copied = Interpreter::new(library.clone(), 0);
    let mut reloaded = game.npcs.clone();
    copied.clone_from(&game.npcs);
    assert!(changes.is_empty() && reloaded.reload(library.clone()).is_empty());
    let mut original = game.with_interpreter(game.npcs.clone());
    let trace = continue_game(&mut original);
    for (variant, npcs) in [("restored", restored), ("copied", copied), ("reloaded", reloaded)] {
        let mut other = game.with_interpreter(npcs);
        assert_eq!(continue_game(&mut other), trace, "{variant}");
        assert_eq!(other.npcs.checksum(), original.npcs.checksum(), "{variant}");
    }
}
