//! Seeded sequences of random API calls. `PROPTEST_CASES` sets the number of sequences.

use std::sync::LazyLock;
use std::time::Duration;

use glam::Vec3;
use npctype::{
    Action, Body, Command, EntityId, Failure, Interpreter, Library, Name, Noise, NpcId, Outcome, Perception,
    Recipients, Sound, Spawn, Status, Ticket, Waypoint, World,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::game::{ANN, DOOR, Game, NPC_TYPES, TROUPE, parse_library, replace_text};

const NUMBERS: [f32; 12] =
    [0.0, 1.0, 2.5, -4.0, 9.0, 30.0, 1e-30, 1e17, -1e17, f32::MAX, f32::INFINITY, f32::NAN];
const EVENTS: [&str; 6] = ["damage", "alarm", "taunt", "heard", "death", "target out of range"];
const NAMES: [&str; 8] = ["fight", "patrol", "eat", "pace", "hunger", "unease", "pack", "Threat"];

/// `troupe.xml`, and edited versions that add, remove, move and change every kind of declaration.
static LIBRARIES: LazyLock<Vec<Library>> = LazyLock::new(|| {
    let hunter_tag = "<npctype name=\"Hunter\" think=\"0.25\">";
    let extra_declarations =
        "<var name='x' value='1'/><meter name='y'/><sight name='z'/><routine name='r'/><behavior name='b'/>";
    let edits = [
        ("<npctypes>", "<npctypes>"),
        (hunter_tag, &format!("<npctype name='Hunter' think='0.1'>{extra_declarations}")),
        ("\"Smith\"", "\"Tinker\""),
        ("\"close\"", "\"pursue\""),
        ("random=\"1\"/>", "/><nop/>"),
        ("name=\"nerve\" value=\"5\"", "name=\"nerve\" value=\"pace\""),
        ("<sight fov=\"200\"", "<hearing name=\"sight\"/><sight name=\"eye\" fov=\"200\""),
        ("rate=\"0.04\"", "rate=\"0.04\" scope=\"group\""),
        ("name=\"pace\"", "name=\"pace\" scope=\"world\""),
        (" duration=\"40\"", ""),
    ];
    edits.iter().map(|(from, to)| parse_library(&replace_text(TROUPE, from, to))).collect()
});

/// `kind` selects the API function, and `selectors` select its arguments.
#[derive(Clone, Copy, Debug)]
struct Call {
    kind: u8,
    selectors: [usize; 4],
}

fn generate_calls() -> impl Strategy<Value = Vec<Call>> {
    let call = (0..40_u8, prop::array::uniform4(0..360_usize))
        .prop_map(|(kind, selectors)| Call { kind, selectors });
    prop::collection::vec(call, 1..150)
}

/// Makes random API calls. It keeps every id and ticket that it receives, so it also uses stale ones.
struct ApiFuzzer {
    game: Game,
    ids: Vec<NpcId>,
    tickets: Vec<Ticket>,
}

impl ApiFuzzer {
    fn new(seed: u64) -> Self {
        let game = Game::with_troupe(LIBRARIES[0].clone(), seed);
        Self {
            ids: (0..NPC_TYPES.len() as u64).map(|entity| game.get_npc_id(entity)).collect(),
            game,
            tickets: Vec::new(),
        }
    }

    /// Executes `call`, and returns all of its results as text.
    fn execute(&mut self, call: Call) -> String {
        let Call { kind, selectors: [a, b, c, d] } = call;
        let pick_entity = |selector: usize| {
            if selector.is_multiple_of(4) { ANN + selector as u64 / 4 % 6 } else { selector as u64 / 4 % 15 }
        };
        let entity = pick_entity(a);
        let other = pick_entity(b);
        let npc = self.ids[a % self.ids.len()];
        let number = NUMBERS[c % NUMBERS.len()];
        let name = NAMES[b % NAMES.len()];
        let point = Vec3::new(NUMBERS[d % NUMBERS.len()], 0.0, NUMBERS[d / 60]);
        let perception = Perception::new(EVENTS[d % EVENTS.len()]).source(other).amount(number);
        let npcs = &mut self.game.npcs;
        let result = match kind {
            0 => {
                let spawn = Spawn::new(entity).at(point).leader(other).owner(ANN);
                let spawn = if c % 2 == 0 { spawn.group(name) } else { spawn };
                npcs.spawn(NPC_TYPES[b % NPC_TYPES.len()], spawn).map(|npc| self.ids.push(npc))
            }
            1 => {
                let bodies = [Body::player(), Body::location("berry"), Body::character().group("pack")];
                npcs.add(entity, bodies[b % 3].clone().at(point).radius(number))
            }
            2 => npcs.remove(entity),
            3 => npcs.place(entity, point, number),
            4 => npcs.teleport(entity, point, number),
            5 => npcs.died(entity, Some(other.into())),
            6 => npcs.revived(entity),
            7 => npcs.pause(npc),
            8 | 9 => npcs.unpause(npc),
            10 | 11 => npcs.perceive(npc, perception),
            12 => {
                let recipients =
                    [Recipients::Everyone, Recipients::Group(name), Recipients::Within(number, point.into())];
                npcs.broadcast(recipients[a % 3], perception)
            }
            13 => npcs.spell_cast(entity, other, name, number),
            14 => npcs.noise(Noise::new(point, number).kind("crash").source(other)),
            15 => npcs.set_sound(entity, (b % 3 > 0).then(|| Sound::new(number).roll_off(point.x, point.z))),
            16 => npcs.set_status(
                entity,
                [Status::Invisible, Status::Hidden, Status::Invincible][b % 3],
                c % 2 == 0,
            ),
            17 => npcs.npc_mut(npc).and_then(|mut npc| npc.force(name)),
            18 => npcs.npc_mut(npc).and_then(|mut npc| npc.set_need(name, number.into())),
            19 => npcs.npc_mut(npc).and_then(|mut npc| npc.set_hate(other, Some(number.into()))),
            20 => npcs.npc_mut(npc).and_then(|mut npc| npc.set_var("pace", number.into())),
            21 => npcs.npc_mut(npc).and_then(|mut npc| npc.set_meter(name, number.into())),
            22 => npcs.npc_mut(npc).and_then(|mut npc| npc.set_place(name, point)),
            23 => npcs.group_mut(name).set_home(point, number),
            24 => npcs.group_mut("pack").feed("unease", number.into()),
            25 => npcs.group_mut("pack").bump("leads", point, number, point.x),
            26 => return format!("{:?}", npcs.reload(LIBRARIES[a % LIBRARIES.len()].clone())),
            27 => {
                let Ok(export) = npcs.export(npc) else { return String::new() };
                let imported =
                    npcs.import(&export, |id| (id.0 != other).then_some(EntityId(id.0 ^ (c as u64 % 16))));
                return format!("{:?}", imported.map(|(npc, _)| self.ids.push(npc)));
            }
            28 => {
                npcs.set_command_timeout([None, Some(Duration::ZERO), Some(Duration::from_secs(2))][a % 3]);
                Ok(())
            }
            29..=31 => {
                let step = Outcome::Step { label: "door".into(), entity: [DOOR, other][c % 2].into() };
                let outcomes = [
                    Outcome::Done,
                    step,
                    Outcome::Failed(Failure::Blocked),
                    Outcome::Failed(Failure::NoPath),
                ];
                if let Some(&ticket) = self.tickets.iter().rev().nth(a % 12) {
                    npcs.finish(ticket, outcomes[b % 4].clone());
                }
                Ok(())
            }
            _ => {
                let commands = self.game.step(Duration::from_millis([0, 1, 50, 100, 350, 2000][a % 6]));
                self.tickets.extend(commands.iter().filter_map(|command| command.ticket));
                for command in &commands {
                    assert_finite(command);
                }
                self.game.npcs.explain(npc, &self.game.world).ok();
                return format!("{commands:?} {:?}", self.game.npcs.trace());
            }
        };
        format!("{result:?}")
    }
}

fn assert_finite(command: &Command) {
    let is_finite = match command.action {
        Action::MoveTo { to, speed, stop_within, .. } => {
            to.is_finite() && speed.is_finite() && stop_within.is_finite()
        }
        Action::Advance { speed, turn_rate, .. } => speed.is_finite() && turn_rate.is_finite(),
        Action::Face { heading, rate, .. } => heading.is_finite() && rate.is_finite(),
        Action::Look { at: Some(to), .. } | Action::Teleport { to, .. } => to.is_finite(),
        Action::Steer { speed_scale, nudge, .. } => speed_scale.is_finite() && nudge.is_finite(),
        _ => true,
    };
    assert!(is_finite, "{command:?}");
}

/// A world that answers every query with the same invalid number.
struct InvalidWorld {
    number: f32,
    points: [Vec3; 2],
    waypoints: Vec<Waypoint>,
}

impl World for InvalidWorld {
    fn walls_between(&self, _: Vec3, _: Vec3) -> u32 {
        u32::MAX
    }
    fn light(&self, _: Vec3) -> f32 {
        self.number
    }
    fn region_point(&self, _: &Name, _: [f32; 2]) -> Option<Vec3> {
        Some(self.points[0])
    }
    fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }
    fn path(&self, _: &Name) -> Option<&[Vec3]> {
        Some(&self.points)
    }
    fn stat(&self, _: EntityId, _: &Name) -> Option<f32> {
        Some(self.number)
    }
    fn standing(&self, _: EntityId, _: EntityId) -> f32 {
        self.number
    }
}

#[test]
fn invalid_world_answers_never_give_non_finite_commands() {
    let library = LIBRARIES[0].clone();
    for bad in [f32::NAN, f32::INFINITY, f32::MIN] {
        let point = Vec3::splat(bad);
        let graph = vec![
            Waypoint::new("near", [0.0; 3]).link(1).link(2).link(99),
            Waypoint::new("far", point),
            Waypoint::new("wide", [3.0; 3]).radius(bad).link(0),
        ];
        let world = InvalidWorld { number: bad, points: [point; 2], waypoints: graph };
        let mut game = Game::without_npcs(library.clone(), 1);
        for (entity, type_name) in (1000..).zip(library.type_names()) {
            game.npcs
                .spawn(
                    type_name,
                    Spawn::new(entity).owner(ANN).region("west").at([entity as f32 % 5.0, 0.0, 0.0]),
                )
                .unwrap();
        }
        for round in 0..20 {
            let mut commands = Vec::new();
            game.npcs.tick(Duration::from_millis(500), &world, &mut commands);
            for command in &commands {
                assert_finite(command);
            }
            for ticket in commands.iter().filter_map(|command| command.ticket) {
                game.npcs.finish(ticket, Outcome::Done);
            }
            if round == 10 {
                game.npcs.broadcast(Recipients::Everyone, Perception::damage(ANN, 5.0)).unwrap();
            }
        }
    }
}

fn get_proptest_config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(16, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(get_proptest_config())]

    #[test]
    fn no_calls_panic_and_a_restore_between_any_two_changes_nothing(seed: u64, calls in generate_calls()) {
        let mut plain = ApiFuzzer::new(seed);
        let mut restoring = ApiFuzzer::new(seed);
        for call in calls {
            prop_assert_eq!(restoring.execute(call), plain.execute(call));
            let npcs = &mut restoring.game.npcs;
            let (restored, changes) = Interpreter::restore(npcs.library().clone(), &npcs.save(), Some).unwrap();
            prop_assert!(changes.is_empty(), "{changes:?}");
            *npcs = restored;
        }
        prop_assert!(restoring.game.npcs.save() == plain.game.npcs.save());
    }

    #[test]
    fn restoring_with_an_edited_library_equals_reloading_it(calls in generate_calls(), edit in 0..LIBRARIES.len()) {
        let mut fuzzer = ApiFuzzer::new(0);
        for call in calls {
            fuzzer.execute(call);
        }
        let game = &mut fuzzer.game;
        let library = &LIBRARIES[edit];
        let (restored, changes) = Interpreter::restore(library.clone(), &game.npcs.save(), Some).unwrap();
        prop_assert_eq!(changes, game.npcs.reload(library.clone()));
        prop_assert_eq!(game.with_interpreter(restored).trace_steps(20), game.trace_steps(20));
    }

    #[test]
    fn no_corrupt_save_with_a_valid_checksum_panics(damage in prop::collection::vec((any::<prop::sample::Index>(), 0..4_u8), 20)) {
        static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let mut game = Game::with_troupe(LIBRARIES[0].clone(), 1);
            game.trace_steps(30);
            game.npcs.save()
        });
        for (index, byte) in damage {
            let mut save = SAVE.clone();
            *index.get_mut(&mut save[16..]) = byte;
            let checksum = crc32fast::hash(&save[16..]);
            save[12..16].copy_from_slice(&checksum.to_le_bytes());
            if let Ok((npcs, _)) = Interpreter::restore(LIBRARIES[0].clone(), &save, Some) {
                Game::new(npcs).step(Duration::from_millis(300));
            }
        }
    }
}
