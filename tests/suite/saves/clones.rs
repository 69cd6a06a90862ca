//! Tests of cloning, which rollback netcode uses, and of checksums.

use npctype::Perception;

use super::{create_busy_game, save_and_restore};
use crate::game::{BOB, Game, TROUPE, parse_library};

#[test]
fn a_clone_continues_exactly_like_its_original() {
    let mut game = create_busy_game();
    let mut replica = game.with_interpreter(game.npcs.clone());
    assert_eq!(replica.trace_steps(100), game.trace_steps(100));
    assert!(replica.npcs.save() == game.npcs.save());
}

#[test]
fn a_rollback_into_any_interpreter_replays_identically() {
    let mut game = create_busy_game();
    let mut rollback_target = Game::with_troupe(parse_library(TROUPE), 99);
    for _ in 0..10 {
        rollback_target.npcs.clone_from(&game.npcs);
        rollback_target = game.with_interpreter(rollback_target.npcs);
        assert_eq!(rollback_target.trace_steps(9), game.trace_steps(9));
        rollback_target.trace_steps(5);
    }
}

#[test]
fn the_checksum_survives_clones_and_saves_and_detects_each_change() {
    let mut game = create_busy_game();
    let mut replica = save_and_restore(&game);
    for _ in 0..30 {
        assert_eq!([replica.npcs.checksum(), game.npcs.clone().checksum()], [game.npcs.checksum(); 2]);
        assert_eq!(replica.trace_steps(3), game.trace_steps(3));
    }
    let changes: [fn(&mut Game); 5] = [
        |game| game.npcs.place(BOB, [0.001, 0.0, 0.0], 0.0).unwrap(),
        |game| game.npcs.perceive(game.get_npc_id(0), Perception::new("alarm")).unwrap(),
        |game| game.npcs.npc_mut(game.get_npc_id(0)).unwrap().set_hate(BOB, Some(123.0)).unwrap(),
        |game| game.npcs.group_mut("pack").feed("unease", -0.01).unwrap(),
        |game| {
            game.tick(0.001);
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut replica = game.with_interpreter(game.npcs.clone());
        change(&mut replica);
        assert_ne!(replica.npcs.checksum(), game.npcs.checksum(), "change {index}");
    }
}
