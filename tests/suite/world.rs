//! Tests of heights, rays and the query budget, through a custom `World`.

use std::sync::Mutex;
use std::time::Duration;

use glam::Vec3;
use npctype::{
    Action, Body, Budget, Command, EntityId, Error, Glass, Happening, Interpreter, Medium, OpenPlain,
    Outcome, Route, Sighting, Sightline, Spawn, World,
};

use crate::game::parse_library;

const TYPES: &str = r#"<npctypes>
  <npctype name="Lookout" allow="no-start">
    <sight name="wide" range="50" fov="360" interval="0.1" memory="0.1" remember="Wide"/>
    <sight name="far" range="60" fov="360" interval="0.1" memory="0.1" remember="Far"/>
    <behavior name="stare" when="known(Far) and visible(Far)"><wait duration="60"/></behavior>
    <react event="identified"/><react event="lost"/>
  </npctype>
  <npctype name="Roamer">
    <behavior name="roam" initial="1" loop="yes">
      <locate obj="point" range="20" where="reachable(it)"/><navigate timeout="0.2"/><wait duration="0.1"/>
    </behavior>
  </npctype>
  <npctype name="Bird" parent="Roamer" flies="yes" vertical_range="6"/>
  <npctype name="Fish" parent="Roamer" swims="yes" vertical_range="6"/>
  <npctype name="Follower">
    <behavior name="go" initial="1" completion_decay="-1"><navigate to="owner" stop_within="2"/></behavior>
  </npctype>
</npctypes>"#;
const STEP: Duration = Duration::from_millis(100);
const ANN: u64 = 10_000;

/// A sloped world that returns `answer` for every ray, and records the queries that it receives.
struct SlopeWorldStub {
    answer: Sighting,
    rays: Mutex<Vec<Sightline>>,
    path_count: Mutex<u32>,
}

impl SlopeWorldStub {
    fn new(answer: Sighting) -> Self {
        Self { answer, rays: Mutex::default(), path_count: Mutex::default() }
    }

    fn take_rays(&self) -> Vec<Sightline> {
        std::mem::take(&mut self.rays.lock().unwrap())
    }
}

impl World for SlopeWorldStub {
    fn sightline(&self, line: &Sightline) -> Sighting {
        self.rays.lock().unwrap().push(*line);
        self.answer
    }

    fn reachable(&self, route: &Route<'_>) -> bool {
        *self.path_count.lock().unwrap() += 1;
        route.to.x > 0.0
    }

    fn ground(&self, _: EntityId, position: Vec3, medium: Medium) -> Option<Vec3> {
        Some(if medium == Medium::Ground { position.with_y(position.x / 2.0) } else { position })
    }
}

/// Creates `count` NPCs in a row, and a player in front of them.
fn create_crowd(type_name: &str, count: u64) -> Interpreter {
    let mut npcs = Interpreter::new(parse_library(TYPES), 1);
    npcs.set_tracing(true);
    for id in 0..count {
        npcs.spawn(type_name, Spawn::new(id).at([0.0, 0.0, id as f32 / 100.0]).eye_level(1.0).owner(ANN))
            .unwrap();
    }
    npcs.add(ANN, Body::player().at([0.0, 0.0, -9.0]).height(2.0)).unwrap();
    npcs
}

/// Runs `tick_count` ticks. Returns the commands, and the entity and event of each perception.
fn run_ticks(
    npcs: &mut Interpreter,
    world: &dyn World,
    tick_count: u32,
) -> (Vec<Command>, Vec<(u64, String)>) {
    let mut commands = Vec::new();
    let mut perceived = Vec::new();
    for _ in 0..tick_count {
        npcs.tick(STEP, world, &mut commands);
        perceived.extend(npcs.trace().iter().filter_map(|record| match &record.happening {
            Happening::Perceive { event, .. } => Some((record.entity.0, event.to_string())),
            _ => None,
        }));
    }
    (commands, perceived)
}

fn get_goals(commands: &[Command]) -> Vec<Vec3> {
    commands
        .iter()
        .filter_map(|command| if let Action::MoveTo { to, .. } = command.action { Some(to) } else { None })
        .collect()
}

#[test]
fn a_sightline_has_both_bodies_and_eye_positions_and_is_queried_once_per_tick() {
    let mut npcs = create_crowd("Lookout", 1);
    let world = SlopeWorldStub::new(Sighting::Clear);
    run_ticks(&mut npcs, &world, 5);
    let key = world.take_rays()[0].key();
    npcs.place(ANN, [5.0, 0.0, -9.0], 0.0).unwrap();
    npcs.set_height(ANN, 1.0, 0.5).unwrap();
    run_ticks(&mut npcs, &world, 3);
    world.take_rays();
    run_ticks(&mut npcs, &world, 4);
    let rays = world.take_rays();
    assert_eq!(rays.len(), 4);
    let ray = rays[0];
    assert_eq!(
        (ray.viewer, ray.target, ray.glass, ray.key()),
        (EntityId(0), Some(EntityId(ANN)), Glass::Clear, key)
    );
    assert_eq!((ray.from, ray.eye), (Vec3::ZERO, Vec3::Y));
    assert_eq!((ray.to, ray.aim), (Vec3::new(5.0, 0.0, -9.0), Vec3::new(5.0, 0.5, -9.0)));
}

#[test]
fn a_pending_ray_keeps_the_last_result() {
    let mut npcs = create_crowd("Lookout", 1);
    let npc = npcs.npc_of(0).unwrap();
    let phases = [
        (Sighting::Clear, Some("identified"), true),
        (Sighting::Pending, None, true),
        (Sighting::Blocked, Some("lost"), false),
        (Sighting::Pending, None, false),
    ];
    for (answer, event, is_staring) in phases {
        let (_, perceived) = run_ticks(&mut npcs, &SlopeWorldStub::new(answer), 40);
        assert_eq!(perceived.first().map(|perception| perception.1.as_str()), event, "{answer:?}");
        assert_eq!(npcs.npc(npc).unwrap().running().is_some(), is_staring, "{answer:?}");
    }
}

#[test]
fn a_budget_is_never_exceeded_and_everyone_gets_an_equal_share() {
    let mut npcs = create_crowd("Lookout", 40);
    let world = SlopeWorldStub::new(Sighting::Clear);
    npcs.set_budget(Budget::default().rays(10));
    let mut ray_counts = [0; 40];
    for _ in 0..40 {
        run_ticks(&mut npcs, &world, 1);
        let rays = world.take_rays();
        assert!(rays.len() <= 10);
        for ray in &rays {
            ray_counts[ray.viewer.0 as usize] += 1;
        }
    }
    assert_eq!(ray_counts, [10; 40]);
    assert!((0..40).all(|id| npcs.npc(npcs.npc_of(id).unwrap()).unwrap().running().is_some()));
}

#[test]
fn a_sufficient_budget_changes_nothing() {
    for type_name in ["Lookout", "Roamer"] {
        let [unlimited, limited] =
            [Budget::default(), Budget::default().rays(1000).paths(1000)].map(|budget| {
                let mut npcs = create_crowd(type_name, 5);
                npcs.set_budget(budget);
                run_ticks(&mut npcs, &SlopeWorldStub::new(Sighting::Clear), 30)
            });
        assert_eq!(unlimited, limited);
    }
}

#[test]
fn a_search_waits_for_its_paths_under_a_path_budget() {
    let mut npcs = create_crowd("Roamer", 3);
    let world = SlopeWorldStub::new(Sighting::Clear);
    npcs.set_budget(Budget::default().paths(2));
    let mut goals = Vec::new();
    for _ in 0..60 {
        goals.extend(get_goals(&run_ticks(&mut npcs, &world, 1).0));
        assert!(std::mem::take(&mut *world.path_count.lock().unwrap()) <= 2);
    }
    assert!(goals.len() > 10 && goals.iter().all(|goal| goal.x > -0.5), "{goals:?}");
}

#[test]
fn a_budgeted_game_continues_identically_after_a_save_a_clone_or_a_reload() {
    for (type_name, answer) in
        [("Lookout", Sighting::Clear), ("Lookout", Sighting::Pending), ("Roamer", Sighting::Clear)]
    {
        let mut npcs = create_crowd(type_name, 12);
        let world = SlopeWorldStub::new(answer);
        npcs.set_budget(Budget::default().rays(3).paths(2));
        run_ticks(&mut npcs, &world, 3);
        let mut reloaded = npcs.clone();
        _ = reloaded.reload(parse_library(TYPES));
        let (restored, _) = Interpreter::restore(parse_library(TYPES), &npcs.save(), Some).unwrap();
        let outcomes = [npcs.clone(), reloaded, restored, npcs].map(|mut npcs| {
            world.take_rays();
            let results = run_ticks(&mut npcs, &world, 20);
            (results, world.take_rays().iter().map(Sightline::key).collect::<Vec<_>>(), npcs.checksum())
        });
        assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{type_name}, {answer:?}");
    }
}

#[cfg(feature = "parallel")]
#[test]
fn serial_and_parallel_ticks_spend_a_budget_identically() {
    let world = SlopeWorldStub::new(Sighting::Clear);
    for rays in [150, 900] {
        let mut serial = create_crowd("Lookout", 600);
        serial.set_budget(Budget::default().rays(rays));
        let mut parallel = serial.clone();
        for _ in 0..8 {
            serial.tick(STEP, &world, &mut Vec::new());
            let ray_count = world.take_rays().len();
            parallel.tick_parallel(STEP, &world, &mut Vec::new());
            assert_eq!((world.take_rays().len(), parallel.checksum()), (ray_count, serial.checksum()));
        }
    }
}

#[test]
fn a_walkers_goals_are_on_the_ground_and_those_of_fliers_and_swimmers_in_their_band() {
    let world = SlopeWorldStub::new(Sighting::Clear);
    let get_goals_of_type = |type_name| get_goals(&run_ticks(&mut create_crowd(type_name, 4), &world, 60).0);
    let walker_goals = get_goals_of_type("Roamer");
    assert!(walker_goals.len() > 20 && walker_goals.iter().all(|goal| goal.y == goal.x / 2.0));
    for (type_name, lowest) in [("Bird", 0.0), ("Fish", -6.0)] {
        let heights: Vec<_> = get_goals_of_type(type_name).iter().map(|goal| goal.y).collect();
        assert!(heights.iter().all(|y| (lowest..=6.0).contains(y)), "{heights:?}");
        assert!(heights.iter().any(|&y| y > 4.0) && heights.iter().any(|&y| y < lowest + 2.0), "{heights:?}");
    }
}

#[test]
fn a_game_that_ignores_height_gets_a_zero_stop_distance_for_a_goal_overhead() {
    let mut npcs = create_crowd("Follower", 1);
    npcs.place(ANN, [0.0, 5.6, -9.0], 0.0).unwrap();
    let get_last_command = |npcs: &mut Interpreter| run_ticks(npcs, &OpenPlain, 3).0.pop().unwrap();
    let first = get_last_command(&mut npcs);
    assert!(matches!(first.action, Action::MoveTo { stop_within: 2.0, .. }));
    npcs.place(0, [0.0, 0.0, -7.0], 0.0).unwrap();
    npcs.finish(first.ticket.unwrap(), Outcome::Done);
    assert!(matches!(get_last_command(&mut npcs).action, Action::MoveTo { stop_within: 0.0, .. }));
    npcs.place(0, [1.5, 5.6, -9.0], 0.0).unwrap();
    assert_eq!(get_last_command(&mut npcs).action, Action::Cancel);
    assert_eq!(npcs.npc(npcs.npc_of(0).unwrap()).unwrap().running(), None);
}

#[test]
fn a_bad_height_or_pitch_is_refused_and_changes_nothing() {
    let mut npcs = create_crowd("Lookout", 1);
    let before = npcs.checksum();
    assert_eq!(npcs.set_height(ANN, f32::NAN, 1.0), Err(Error::NotFinite));
    assert_eq!(npcs.set_height(77, 2.0, 1.0), Err(Error::NoSuchEntity(EntityId(77))));
    assert!(matches!(npcs.set_height(ANN, 2.0, -1.0), Err(Error::OutOfRange { what: "eye level", .. })));
    assert!(matches!(npcs.set_gaze_pitch(ANN, 91.0), Err(Error::OutOfRange { what: "pitch", .. })));
    let short = Spawn::new(78).group("new").height(-1.0);
    assert!(matches!(npcs.spawn("Lookout", short), Err(Error::OutOfRange { what: "height", .. })));
    assert_eq!(npcs.checksum(), before);
}
