//! Tests of saving and restoring an interpreter, and of exporting NPCs to another one.

mod clones;
mod exports;
mod fixture;
mod stored_fields;
mod zones;

use npctype::{Action, Change, EntityId, Interpreter, Library, Outcome, Perception, SaveError};

use crate::game::{ANN, BOB, Game, TROUPE, parse_library, replace_text};

/// Returns the `troupe.xml` game after 20 s of stimuli.
fn create_busy_game() -> Game {
    let mut game = Game::with_troupe(parse_library(TROUPE), 7);
    game.trace_steps(200);
    game
}

fn save_and_restore(game: &Game) -> Game {
    let (npcs, changes) = Interpreter::restore(game.npcs.library().clone(), &game.npcs.save(), Some).unwrap();
    assert!(changes.is_empty(), "{changes:?}");
    game.with_interpreter(npcs)
}

fn format_changes(changes: &npctype::Changes) -> Vec<String> {
    changes.iter().map(Change::to_string).collect()
}

#[test]
fn a_library_is_send_and_sync_and_an_interpreter_is_send() {
    fn assert_send_sync<T: Send + Sync + 'static>() {}
    assert_send_sync::<Library>();
    assert_send_sync::<SaveError>();
    let mut game = create_busy_game();
    let mut replica = save_and_restore(&game);
    assert_eq!(std::thread::spawn(move || replica.trace_steps(20)).join().unwrap(), game.trace_steps(20));
}

#[test]
fn a_world_that_is_restored_at_every_tick_stays_in_lockstep() {
    let mut game = Game::with_troupe(parse_library(TROUPE), 7);
    let mut replica = save_and_restore(&game);
    for step in 0..250 {
        assert_eq!(replica.step_with_stimuli(), game.step_with_stimuli(), "step {step}");
        assert_eq!(replica.npcs.trace(), game.npcs.trace(), "step {step}");
        replica = save_and_restore(&replica);
        assert!(replica.npcs.save() == game.npcs.save(), "step {step}");
    }
}

#[cfg(feature = "parallel")]
#[test]
fn a_crowd_ticks_to_the_same_save_on_any_number_of_threads() {
    let run_with_threads = |thread_count| {
        let mut game = Game::with_troupe(parse_library(TROUPE), 7);
        for entity in 200..800 {
            let spawn = npctype::Spawn::new(entity).at([entity as f32 % 60.0, 0.0, entity as f32 % 7.0]);
            let spawn = spawn.group(format!("pack {}", entity % 9)).owner(BOB);
            game.npcs.spawn(crate::game::NPC_TYPES[entity as usize % 12], spawn).unwrap();
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
        let dt = std::time::Duration::from_millis(300);
        let mut commands = Vec::new();
        for victim in 200..210 {
            game.npcs.perceive(game.get_npc_id(victim), Perception::damage(ANN, 1.0)).unwrap();
            match thread_count {
                1 => game.npcs.tick(dt, &game.world, &mut commands),
                _ => pool.install(|| game.npcs.tick_parallel(dt, &game.world, &mut commands)),
            }
        }
        (commands, game.npcs.trace().to_vec(), game.npcs.save())
    };
    let expected = run_with_threads(1);
    assert!(run_with_threads(2) == expected && run_with_threads(5) == expected);
}

#[test]
fn restoring_sends_nothing_and_the_old_tickets_stay_open() {
    let mut game = Game::from_declarations(
        "<behavior name='go' initial='1'><moveto x='9'/><emote cmd='there'/></behavior>",
    );
    let sent = game.tick(0.0);
    let mut replica = save_and_restore(&game);
    assert_eq!(replica.npcs.pending_commands(), sent);
    assert_eq!(replica.tick(5.0), []);
    replica.npcs.finish(sent[0].ticket.unwrap(), Outcome::Done);
    assert!(matches!(replica.tick(0.0)[0].action, Action::Emote { .. }));
}

#[test]
fn a_restored_pending_command_has_its_remaining_duration() {
    let mut game =
        Game::from_declarations("<behavior name='go' initial='1'><move duration='10'/></behavior>");
    game.tick(4.0);
    let pending = save_and_restore(&game).npcs.pending_commands();
    assert!(matches!(pending[0].action, Action::Advance { duration, .. } if duration.as_secs_f64() == 6.0));
}

#[test]
fn input_queued_for_the_next_tick_is_saved() {
    let mut game = create_busy_game();
    game.npcs.perceive(game.get_npc_id(0), Perception::damage(BOB, 3.0)).unwrap();
    game.npcs.died(1, Some(ANN.into())).unwrap();
    game.npcs.reload(parse_library(&replace_text(TROUPE, "radius=\"4\"", "radius=\"5\"")));
    game.npcs.spawn("Fidget", npctype::Spawn::new(50)).unwrap();
    let actual = save_and_restore(&game).trace_steps(1);
    let expected = game.trace_steps(1);
    assert_eq!(actual, expected);
    for line in ["0 perceive damage: from 101", "0 perceive death: from 1", "6 cancel", "50 fault"] {
        assert!(actual.contains(line), "no `{line}` in\n{actual}");
    }
}

#[test]
fn restoring_remaps_every_entity_id() {
    let mut game = create_busy_game();
    game.npcs.perceive(game.get_npc_id(0), Perception::damage(BOB, 99.0)).unwrap();
    game.trace_steps(12);
    let library = game.npcs.library().clone();
    let save = game.npcs.save();
    let (remapped, _) =
        Interpreter::restore(library.clone(), &save, |id| Some(EntityId(id.0 + 1000))).unwrap();
    assert_eq!((remapped.npc_of(0), remapped.npc_of(1000)), (None, Some(game.get_npc_id(0))));
    assert!(remapped.npc(game.get_npc_id(0)).unwrap().hate().any(|(enemy, _)| enemy.0 == BOB + 1000));
    assert_eq!(remapped.npc(game.get_npc_id(1)).unwrap().leader(), Some(EntityId(1000)));
    let pending_text = format!("{:?}", remapped.pending_commands());
    assert!(
        pending_text.contains("EntityId(1101)") && !pending_text.contains("EntityId(101)"),
        "{pending_text}"
    );

    let (round_tripped, _) =
        Interpreter::restore(library, &remapped.save(), |id| Some(EntityId(id.0 - 1000))).unwrap();
    assert!(round_tripped.save() == save);
}

#[test]
fn the_mapping_is_called_once_per_entity() {
    let game = create_busy_game();
    let mut mapped_ids = Vec::new();
    let map = |id| {
        assert!(!mapped_ids.contains(&id), "{id}");
        mapped_ids.push(id);
        Some(EntityId(mapped_ids.len() as u64))
    };
    Interpreter::restore(game.npcs.library().clone(), &game.npcs.save(), map).unwrap();
    assert_eq!(mapped_ids.len(), 18);
}

#[test]
fn an_unmapped_entity_is_removed() {
    let mut game = Game::from_declarations(
        "<behavior name='fight'><melee/></behavior><react event='attack' behavior='fight' weight='1'/>",
    );
    game.npcs.perceive(game.get_npc_id(0), Perception::attack(ANN)).unwrap();
    assert!(matches!(game.tick(0.1)[0].action, Action::Attack { .. }));
    let without_ann = |id: EntityId| (id.0 != ANN).then_some(id);
    let (npcs, _) =
        Interpreter::restore(game.npcs.library().clone(), &game.npcs.save(), without_ann).unwrap();
    let mut game = game.with_interpreter(npcs);
    assert_eq!((game.npcs.pending_commands(), game.get_view(0).hate().count()), (vec![], 0));
    assert_eq!(game.tick(2.0), []);
    assert_eq!(game.get_view(0).running(), None);
}

#[test]
fn a_mapping_that_gives_two_entities_one_id_is_refused() {
    let game = create_busy_game();
    let error = Interpreter::restore(parse_library(TROUPE), &game.npcs.save(), |_| Some(EntityId(5)));
    assert_eq!(error.unwrap_err(), SaveError::EntityExists(EntityId(5)));
}

#[test]
fn a_save_opens_after_behaviors_have_been_added_removed_and_reordered() {
    let walk = "<behavior name='walk' initial='9'><wait duration='3'/><emote cmd='on'/></behavior>";
    let nap = "<behavior name='nap' growth='1'><nop/></behavior>";
    let sing = "<behavior name='sing'/>";
    let mut game = Game::from_declarations(&format!("{walk}{sing}{nap}"));
    game.tick(2.0);
    let library = Game::parse_type_library(&format!("<behavior name='new' initial='4'/>{nap}{walk}"));
    let (npcs, changes) = Interpreter::restore(library, &game.npcs.save(), Some).unwrap();
    assert_eq!(format_changes(&changes), ["`T` has no behavior `sing` any more"]);
    let mut game = game.with_interpreter(npcs);
    assert_eq!(["walk", "nap", "new"].map(|name| game.get_need(name)), [9.0, 2.0, 4.0]);
    assert_eq!(game.tick(1.5)[0].at.as_secs_f64(), 3.0);
}

#[test]
fn a_save_opens_without_one_of_its_types_and_reports_it() {
    let game = create_busy_game();
    let library = parse_library(&replace_text(TROUPE, "\"Smith\"", "\"Tinker\""));
    let (npcs, changes) = Interpreter::restore(library, &game.npcs.save(), Some).unwrap();
    assert_eq!(format_changes(&changes), ["there is no type `Smith` any more, so entity 7 has no brain"]);
    assert!(npcs.npc_of(7).is_none() && npcs.npc_of(8).is_some());
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused() {
    let mut game = Game::from_declarations("<behavior name='go' initial='1'><moveto x='9'/></behavior>");
    game.tick(1.0);
    let library = game.npcs.library();
    let save = game.npcs.save();
    let get_restore_error = |bytes: &[u8]| Interpreter::restore(library.clone(), bytes, Some).unwrap_err();
    for length in 1..save.len() {
        assert_eq!(get_restore_error(&save[..length]), SaveError::Damaged, "cut to {length}");
    }
    for offset in 0..save.len() {
        let mut changed = save.clone();
        changed[offset] ^= 0x10;
        match (offset, get_restore_error(&changed)) {
            (0..8, SaveError::NotASave) | (8..12, SaveError::Newer { .. }) | (12.., SaveError::Damaged) => {}
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(get_restore_error(&[&save[..], b"\n"].concat()), SaveError::Damaged);
    assert_eq!(
        (get_restore_error(b""), get_restore_error(b"<npctypes/>")),
        (SaveError::NotASave, SaveError::NotASave)
    );
}

#[test]
fn a_newer_save_says_which_versions_differ() {
    let mut save = Interpreter::new(Library::shipped(), 0).save();
    save[8] = 3;
    let error = Interpreter::restore(Library::shipped(), &save, Some).unwrap_err();
    assert_eq!(error.to_string(), "the save has format version 3, and this release reads up to 2");
}

/// Simulates a save of another release. In each struct that has a field `minds`, `needs`, `rng` or `members`, it adds
/// an unknown field and removes the null, false and empty ones. `edit_count` counts those structs.
fn add_and_remove_fields(value: &mut ciborium::Value, edit_count: &mut usize) {
    use ciborium::Value;
    match value {
        Value::Array(items) => {
            for item in items {
                add_and_remove_fields(item, edit_count);
            }
        }
        Value::Map(fields) => {
            for (_, value) in fields.iter_mut() {
                add_and_remove_fields(value, edit_count);
            }
            if fields
                .iter()
                .any(|(name, _)| matches!(name.as_text(), Some("minds" | "needs" | "rng" | "members")))
            {
                fields.retain(|(_, value)| {
                    !value.is_null() && *value != Value::Bool(false) && *value != Value::Array(vec![])
                });
                fields.insert(0, ("mood".into(), Value::Array(vec![1.5.into(), "sunny".into()])));
                *edit_count += 1;
            }
        }
        _ => {}
    }
}

#[test]
fn an_added_or_missing_field_needs_no_new_format() {
    let game = create_busy_game();
    let mut edit_count = 0;
    let save = game.npcs.save();
    let mut contents = ciborium::from_reader(&save[16..]).unwrap();
    add_and_remove_fields(&mut contents, &mut edit_count);
    let mut body = Vec::new();
    ciborium::into_writer(&contents, &mut body).unwrap();
    let edited_save = [&save[..12], &crc32fast::hash(&body).to_le_bytes(), &body].concat();
    let (npcs, changes) = Interpreter::restore(game.npcs.library().clone(), &edited_save, Some).unwrap();
    assert!(edit_count > 24 && changes.is_empty() && npcs.save() == save);
}
