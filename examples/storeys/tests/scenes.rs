//! Shipped creatures in the house.

use std::time::Duration;

use npctype::{Action, Budget, EntityId, Error, Happening, Recorder, Recording, Status, Vec3};
use storeys::{Game, STOREY_HEIGHT};

fn get_storey_point(x: f32, storey: u8, z: f32) -> Vec3 {
    Vec3::new(x, f32::from(storey) * STOREY_HEIGHT, z)
}

fn assert_no_fault(game: &Game) {
    let fault = game.records.iter().find(|record| matches!(record.happening, Happening::Fault(_)));
    assert!(fault.is_none(), "{fault:?}");
}

fn has_sensed(game: &Game, npc: EntityId, other: EntityId) -> bool {
    let mut npc_records = game.records.iter().filter(|record| record.entity == npc);
    npc_records
        .any(|record| matches!(record.happening, Happening::Perceive { source, .. } if source == Some(other)))
}

#[test]
fn a_pet_follows_its_owner_to_the_top_floor() -> Result<(), Error> {
    let mut game = Game::new(1);
    let owner = game.add_player(get_storey_point(4.0, 0, 5.0), false)?;
    let pet = game.spawn("pet", get_storey_point(3.0, 0, 5.0), |spawn| spawn.owner(owner))?;
    game.start_move(owner, get_storey_point(3.0, 2, 5.0), 3.0, 0.0);
    game.run_for(30.0)?;
    assert!(
        game.get_position(owner).distance(get_storey_point(3.0, 2, 5.0)) < 0.5,
        "{}",
        game.get_position(owner)
    );
    assert!(game.get_position(pet).distance(game.get_position(owner)) <= 4.0, "{}", game.get_position(pet));
    assert!((game.get_position(pet).y - 2.0 * STOREY_HEIGHT).abs() < 0.01, "{}", game.get_position(pet));
    assert_no_fault(&game);
    Ok(())
}

#[test]
fn a_pet_right_under_its_owner_takes_the_stairs() -> Result<(), Error> {
    let mut game = Game::new(1);
    let owner = game.add_player(get_storey_point(4.0, 2, 5.0), false)?;
    let pet = game.spawn("pet", get_storey_point(4.0, 0, 5.0), |spawn| spawn.owner(owner))?;
    game.run_for(30.0)?;
    assert!(game.get_position(pet).distance(game.get_position(owner)) < 2.5, "{}", game.get_position(pet));
    Ok(())
}

#[test]
fn a_guard_climbs_to_a_shooter_and_does_not_hit_through_the_ceiling() -> Result<(), Error> {
    for storey in [1, 2] {
        let mut game = Game::new(1);
        let shooter = game.add_player(get_storey_point(4.0, storey, 5.0), false)?;
        // By distance alone it reaches the next storey.
        let guard = game.spawn("guard", get_storey_point(4.0, 0, 5.0), |spawn| spawn.var("reach", 3.0))?;
        for _ in 0..30 {
            game.shoot_npc(shooter, guard)?;
            game.run_for(1.0)?;
        }
        assert!(
            game.hits.iter().any(|hit| (hit.attacker, hit.target) == (guard, shooter)),
            "storey {storey}"
        );
        assert!(game.hits.iter().all(|hit| hit.had_line_of_sight), "storey {storey}");
        assert_no_fault(&game);
    }
    Ok(())
}

/// Returns whether an NPC on the ground floor senses a crouching enemy who moves in front of it on `storey`.
fn senses_crouching_enemy(npctype: &str, storey: u8) -> Result<bool, Error> {
    let mut game = Game::new(1);
    let npc = game.spawn(npctype, get_storey_point(4.0, 0, 8.0), |spawn| spawn)?;
    let enemy = game.add_player(get_storey_point(4.0, storey, 7.0), true)?;
    game.npcs.set_status(enemy, Status::Crouching, true)?;
    for z in [3.0, 7.0] {
        game.start_move(enemy, get_storey_point(4.0, storey, z), 1.5, 0.0);
        game.run_for(3.0)?;
    }
    assert_no_fault(&game);
    Ok(has_sensed(&game, npc, enemy))
}

#[test]
fn nothing_is_sensed_through_a_floor() -> Result<(), Error> {
    for npctype in ["guard", "sentry", "dog", "wolf", "deer", "stalker"] {
        let sensed = [0, 1, 2].map(|storey| senses_crouching_enemy(npctype, storey));
        assert_eq!(sensed, [Ok(true), Ok(false), Ok(false)], "{npctype}");
    }
    Ok(())
}

#[test]
fn every_generated_goal_is_on_the_navmesh() -> Result<(), Error> {
    let mut game = Game::new(1);
    for npctype in ["deer", "wolf", "rat", "herd_sheep"] {
        // Halfway up the stairs.
        game.spawn(npctype, Vec3::new(13.0, STOREY_HEIGHT / 2.0, 2.0), |spawn| spawn)?;
    }
    game.run_for(60.0)?;
    let goals = game.records.iter().filter_map(|record| match record.happening {
        Happening::Command { action: Action::MoveTo { to, .. }, .. } => Some(to),
        _ => None,
    });
    assert!(goals.clone().count() > 5);
    for goal in goals {
        assert!(
            game.house.sample_navmesh(goal).is_some_and(|sample| sample.point().distance(goal) < 0.01),
            "{goal}"
        );
    }
    Ok(())
}

/// Runs sentries on the top floor, with one enemy among them and one below. Returns the mean ray count per frame.
fn run_sentry_scene(configure: impl FnOnce(&mut Game)) -> Result<f32, Error> {
    let mut game = Game::new(1);
    configure(&mut game);
    let mut sentries = Vec::new();
    for index in 0..6 {
        sentries.push(game.spawn("sentry", get_storey_point(2.0 + index as f32 * 1.2, 2, 8.0), |spawn| {
            spawn.group("watch")
        })?);
    }
    let intruder = game.add_player(get_storey_point(5.0, 2, 3.0), true)?;
    let enemy_below = game.add_player(get_storey_point(5.0, 1, 3.0), true)?;
    game.run_for(20.0)?;
    for sentry in sentries {
        let mut npc_records = game.records.iter().filter(|record| record.entity == sentry);
        let is_attack_on_intruder =
            |action: &Action| matches!(action, Action::Attack { target, .. } if *target == intruder);
        assert!(
            npc_records.any(
                |record| matches!(&record.happening, Happening::Command { action, .. } if is_attack_on_intruder(action))
            )
        );
        assert!(!has_sensed(&game, sentry, enemy_below));
    }
    assert!(game.hits.iter().any(|hit| hit.target == intruder));
    assert_no_fault(&game);
    Ok(game.house.ray_count.get() as f32 / game.house.frame as f32)
}

#[test]
fn sentries_find_and_attack_with_rays_three_ticks_late() -> Result<(), Error> {
    run_sentry_scene(|game| game.house.ray_delay = 3).map(drop)
}

#[test]
fn sentries_find_and_attack_with_a_quarter_of_the_rays_on_time_or_late() -> Result<(), Error> {
    let ray_budget = (run_sentry_scene(|_| {})? / 4.0) as u32;
    assert!(ray_budget > 0);
    for ray_delay in [0, 3] {
        let rays_per_frame = run_sentry_scene(|game| {
            game.house.ray_delay = ray_delay;
            game.npcs.set_budget(Budget::default().rays(ray_budget));
        })?;
        assert!(rays_per_frame <= ray_budget as f32);
    }
    Ok(())
}

#[test]
fn recorded_explanations_match_live_explanations() -> Result<(), Box<dyn std::error::Error>> {
    for ray_delay in [0, 3] {
        let mut game = Game::new(1);
        game.house.ray_delay = ray_delay;
        game.npcs.record(Recorder::keeping(Duration::MAX, usize::MAX));
        let owner = game.add_player(get_storey_point(4.0, 0, 5.0), false)?;
        let shooter = game.add_player(get_storey_point(4.0, 1, 5.0), true)?;
        game.spawn("pet", get_storey_point(3.0, 0, 5.0), |spawn| spawn.owner(owner))?;
        game.spawn("sentry", get_storey_point(2.0, 1, 9.0), |spawn| spawn.group("watch"))?;
        let deer = game.spawn("deer", get_storey_point(6.0, 2, 2.0), |spawn| spawn)?;
        let deer = game.npcs.npc_of(deer).ok_or(Error::NoSuchNpc)?;
        let guard = game.spawn("guard", get_storey_point(5.0, 0, 7.0), |spawn| spawn)?;
        game.start_move(owner, get_storey_point(3.0, 2, 5.0), 3.0, 0.0);

        let mut explanations = Vec::new();
        for round in 0..10 {
            game.shoot_npc(shooter, guard)?;
            match round {
                2 => game.npcs.npc_mut(deer)?.set_detail(4)?,
                4 => game.npcs.sleep(deer)?,
                5 => game.npcs.npc_mut(deer)?.set_owner(Some(owner))?,
                6 => game.npcs.wake(deer)?,
                _ => {}
            }
            game.run_with_callback(2.0, |game| {
                explanations.extend(game.npcs.npcs().flat_map(|npc| game.npcs.explain(npc, &game.house)));
            })?;
        }
        let mut bytes = Vec::new();
        game.npcs.stop_recording().ok_or("a recorder must be active")?.dump(&mut bytes)?;
        let recording = Recording::open(bytes)?;

        assert_eq!(explanations.len(), 4 * 400);
        assert!(
            explanations.iter().any(|state| state.asleep && state.detail == 4 && state.owner == Some(owner))
        );
        assert!(game.hits.iter().any(|hit| (hit.attacker, hit.target) == (guard, shooter)));
        for live in explanations {
            let recorded =
                recording.explain(live.entity, live.at).ok_or("the recording has no state for the NPC")?;
            assert!(recorded.to_string() == live.to_string(), "live:\n{live}\nrecorded:\n{recorded}");
        }
    }
    Ok(())
}
