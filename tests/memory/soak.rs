//! A soak test: memory stays flat over one game day of spawns, deaths and reloads.

use std::collections::VecDeque;
use std::time::Duration;

use glam::Vec3;
use npctype::{Body, Happening, Noise, Perception, Spawn};

use crate::game::{Game, TROUPE, parse_library, replace_text};

const NPC_COUNT: usize = 1000;
const PLAYER_COUNT: u64 = 20;
/// Real seconds in a game hour at the default clock rate. The test ticks once a second.
const SECONDS_PER_HOUR: u64 = 600;

/// Positions NPCs in clusters of 40, which is five groups of eight.
fn get_spawn_position(entity: u64) -> Vec3 {
    let cluster = entity / 40 % 25;
    Vec3::new((cluster * 300 + entity % 40) as f32, 0.0, (entity % 7) as f32)
}

#[test]
#[ignore = "needs a release build"]
fn a_thousand_npcs_that_spawn_die_and_reload_for_a_game_day_end_with_flat_memory() {
    let xml_versions =
        [TROUPE.into(), replace_text(TROUPE, "<wait duration=\"rest\"", "<nop/><wait duration=\"rest\"")];
    let mut game = Game::without_npcs(parse_library(TROUPE), 1);
    let types: Vec<String> = game.npcs.library().type_names().map(Into::into).collect();
    let mut npc_entities = VecDeque::new();
    let mut players = VecDeque::new();
    let mut next_entity = 1000_u64;
    let mut start_count = 0;

    let mut run_second = |second: u64| {
        // Each second an NPC is replaced, and every half minute a player. No id or group name is reused.
        while npc_entities.len() < NPC_COUNT {
            let mut spawn = Spawn::new(next_entity).at(get_spawn_position(next_entity));
            if !next_entity.is_multiple_of(3) {
                spawn = spawn.group(format!("herd {}", next_entity / 8));
            }
            game.npcs.spawn(&types[(next_entity / 8) as usize % types.len()], spawn).unwrap();
            game.positions.insert(next_entity.into(), get_spawn_position(next_entity));
            npc_entities.push_back(next_entity);
            next_entity += 1;
        }
        while players.len() < PLAYER_COUNT as usize
            || second.is_multiple_of(30) && players.len() == PLAYER_COUNT as usize
        {
            let player = u64::MAX - second * PLAYER_COUNT - players.len() as u64;
            game.npcs.add(player, Body::player()).unwrap();
            players.push_back(player);
        }
        if players.len() > PLAYER_COUNT as usize {
            game.npcs.remove(players.pop_front().unwrap()).unwrap();
        }
        for (cluster, &player) in (0..).zip(&players) {
            let position =
                get_spawn_position(cluster * 40) + Vec3::X * (second % 40).abs_diff(20) as f32 * 2.0;
            game.npcs.place(player, position, 90.0).unwrap();
            let target = npc_entities[(second * 37 + cluster * 50) as usize % NPC_COUNT];
            game.npcs.perceive(game.get_npc_id(target), Perception::damage(player, 3.0)).unwrap();
            game.npcs.noise(Noise::new(position, 1.0).source(player)).unwrap();
        }
        game.npcs.died(npc_entities[30], Some(players[0].into())).unwrap();
        let oldest_entity = npc_entities.pop_front().unwrap();
        game.npcs.remove(oldest_entity).unwrap();
        game.positions.remove(&oldest_entity.into());
        if second.is_multiple_of(150) {
            game.npcs.reload(parse_library(&xml_versions[(second / 150 % 2) as usize]));
        }

        game.step(Duration::from_secs(1));
        start_count += game
            .npcs
            .trace()
            .iter()
            .filter(|record| matches!(record.happening, Happening::Start { .. }))
            .count();
    };
    let mut live_megabytes = 0.0;
    let mut hourly_megabytes = Vec::new();
    for hour in 0..24 {
        let seconds = hour * SECONDS_PER_HOUR..(hour + 1) * SECONDS_PER_HOUR;
        live_megabytes +=
            allocation_counter::measure(|| seconds.for_each(&mut run_second)).bytes_current as f64 / 1e6;
        hourly_megabytes.push(live_megabytes);
    }

    println!(
        "{} types, {} NPCs, {start_count} behaviors started; MB each hour: {hourly_megabytes:.2?}",
        types.len(),
        next_entity - 1000
    );
    assert!(start_count > 100_000);
    let get_maximum = |hours: &[f64]| hours.iter().copied().fold(0.0, f64::max);
    // A leak of 40 bytes for each NPC that was spawned and removed would fail this.
    assert!(get_maximum(&hourly_megabytes[18..]) < get_maximum(&hourly_megabytes[3..9]) + 0.35);
}
