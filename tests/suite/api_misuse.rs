//! Tests of API misuse by a game. `docs/shipping.md` specifies each result.

mod random_calls;

use std::time::Duration;

use npctype::{
    Action, Body, EntityId, Error, Failure, Happening, Noise, OpenPlain, Outcome, Perception, Recipients,
    Sound, Spawn,
};

use crate::game::{ANN, Game, TROUPE, parse_library};

const ERRAND: &str = "
    <behavior name='go' initial='1' completion_decay='-1' failure='lost'>
      <moveto x='9'/><emote cmd='there'/><moveto x='20'/>
    </behavior>
    <react event='lost'><emote cmd='lost'/></react>";

const HUNTER: &str = "
    <var name='nerve' value='1'/>
    <behavior name='idle' initial='5'/>
    <behavior name='hunt' completion_decay='-1'><chase type='target'/></behavior>
    <react event='damage' behavior='hunt' weight='1'/>";

fn get_faults(game: &Game) -> Vec<&str> {
    let messages = game.npcs.trace().iter().filter_map(|record| match &record.happening {
        Happening::Fault(message) => Some(message.as_str()),
        _ => None,
    });
    messages.collect()
}

#[test]
fn a_stale_id_is_an_error_and_never_refers_to_the_npc_that_reuses_its_slot() {
    let mut game = Game::from_declarations(ERRAND);
    let stale = game.get_npc_id(0);
    let ticket = game.tick(0.0)[0].ticket.unwrap();
    game.npcs.remove(0).unwrap();
    assert_eq!(game.npcs.remove(0), Err(Error::NoSuchEntity(EntityId(0))));
    assert_ne!(game.npcs.spawn("T", Spawn::new(0)).unwrap(), stale);
    game.tick(0.0);

    let before = game.npcs.save();
    let npcs = &mut game.npcs;
    npcs.finish(ticket, Outcome::Done);
    let errors = [
        npcs.perceive(stale, Perception::new("lost")).err(),
        npcs.pause(stale).err(),
        npcs.unpause(stale).err(),
        npcs.npc(stale).err(),
        npcs.npc_mut(stale).err(),
        npcs.explain(stale, &OpenPlain).err(),
        npcs.export(stale).err(),
    ];
    assert!(errors.iter().all(|error| *error == Some(Error::NoSuchNpc)), "{errors:?}");
    assert_eq!(npcs.spawn("T", Spawn::new(0)), Err(Error::EntityExists(EntityId(0))));
    assert!(npcs.save() == before);
}

#[test]
fn only_the_first_answer_to_a_ticket_counts() {
    let mut game = Game::from_declarations(ERRAND);
    let ticket = game.tick(0.0)[0].ticket.unwrap();
    game.npcs.finish(ticket, Outcome::Done);
    game.npcs.finish(ticket, Outcome::Failed(Failure::NoPath));
    let commands = game.tick(0.0);
    assert!(matches!(&commands[0].action, Action::Emote { name, .. } if name == "there"));
    game.npcs.finish(ticket, Outcome::Done);
    assert_eq!(
        (game.tick(1.0), game.get_view(0).pending_command().unwrap().ticket),
        (vec![], commands[1].ticket)
    );
}

#[test]
fn a_command_that_is_never_answered_waits_unless_there_is_a_timeout() {
    let mut game = Game::from_declarations(ERRAND);
    game.tick(0.0);
    assert_eq!(game.tick(3600.0), []);

    let mut game = Game::from_declarations(ERRAND);
    game.npcs.set_command_timeout(Some(Duration::from_secs(30)));
    let commands = game.tick(60.0);
    assert_eq!((&commands[1].action, commands[1].ticket), (&Action::Cancel, commands[0].ticket));
    assert!(matches!(&commands[2].action, Action::Emote { name, .. } if name == "lost"));
    assert_eq!((commands[2].at.as_secs_f64(), commands.len()), (30.0, 3));
    game.npcs.finish(commands[0].ticket.unwrap(), Outcome::Done);
    assert_eq!(game.tick(1.0), []);
}

#[test]
fn a_chase_fails_when_its_target_is_removed_even_if_the_id_is_reused() {
    let mut game = Game::from_declarations(HUNTER);
    game.npcs.perceive(game.get_npc_id(0), Perception::damage(ANN, 1.0)).unwrap();
    game.tick(1.0);
    game.npcs.remove(ANN).unwrap();
    game.npcs.add(ANN, Body::player().at([0.0, 0.0, -2.0])).unwrap();
    assert_eq!(game.tick(0.2)[0].action, Action::Cancel);
    let view = game.get_view(0);
    assert_eq!((view.running().unwrap().as_str(), view.target(), view.hate().count()), ("idle", None, 0));
}

#[test]
fn a_number_that_is_not_finite_is_refused_and_changes_nothing() {
    let mut game = Game::with_troupe(parse_library(TROUPE), 1);
    let npc = game.get_npc_id(0);
    let before = game.npcs.save();
    let npcs = &mut game.npcs;
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let point = [0.0, bad, 0.0];
        let bad_f64 = f64::from(bad);
        let errors = [
            npcs.place(ANN, point, 0.0),
            npcs.place(ANN, [1.0; 3], bad),
            npcs.place(ANN, [1e30; 3], 0.0),
            npcs.place_all([(0, [1.0; 3], 0.0), (ANN, [1.0; 3], bad)]),
            npcs.teleport(0, point, 0.0),
            npcs.set_gaze(ANN, Some(bad)),
            npcs.add(50, Body::player().group("new").at(point)),
            npcs.add(50, Body::location("berry").radius(bad)),
            npcs.spawn("Hunter", Spawn::new(50).group("new").heading(bad)).map(drop),
            npcs.spawn("Hunter", Spawn::new(50).var("pace", bad_f64)).map(drop),
            npcs.perceive(npc, Perception::damage(ANN, bad)),
            npcs.broadcast(Recipients::Everyone, Perception::new("alarm").at(point)),
            npcs.spell_cast(ANN, 0, "fire", bad),
            npcs.noise(Noise::new(point, 1.0)),
            npcs.noise(Noise::new([0.0; 3], bad)),
            npcs.set_sound(ANN, Some(Sound::new(bad))),
            npcs.npc_mut(npc).unwrap().set_need("fight", bad_f64),
            npcs.npc_mut(npc).unwrap().set_hate(ANN, Some(bad_f64)),
            npcs.npc_mut(npc).unwrap().set_var("pace", bad_f64),
            npcs.npc_mut(npc).unwrap().set_meter("hunger", bad_f64),
            npcs.npc_mut(npc).unwrap().set_place("Threat", point),
            npcs.group_mut("new").set_home(point, 1.0),
            npcs.group_mut("pack").feed("unease", bad_f64),
            npcs.group_mut("pack").bump("leads", [0.0; 3], 1.0, bad),
        ];
        assert!(errors.iter().all(|error| *error == Err(Error::NotFinite)), "{errors:?}");
    }
    assert!(npcs.save() == before);
}

#[test]
fn place_all_equals_sequential_place_calls_and_is_atomic() {
    let mut batched = Game::from_declarations(HUNTER).npcs;
    let mut sequential = Game::from_declarations(HUNTER).npcs;
    let poses = [(ANN, [3.0, 0.0, 0.0], 10.0), (0, [1.0; 3], 20.0), (ANN, [0.0, 0.0, -2.0], 30.0)];
    assert_eq!(batched.place_all([poses[0], (77, [0.0; 3], 0.0)]), Err(Error::NoSuchEntity(77.into())));
    assert!(batched.save() == sequential.save());
    batched.place_all(poses).unwrap();
    for (entity, position, heading) in poses {
        sequential.place(entity, position, heading).unwrap();
    }
    assert!(batched.save() == sequential.save());
}

#[test]
fn a_zero_length_tick_delivers_input_and_does_not_advance_time() {
    let mut game = Game::from_declarations(HUNTER);
    game.npcs.perceive(game.get_npc_id(0), Perception::damage(ANN, 1.0)).unwrap();
    assert_eq!(game.tick(0.0).len(), 1);
    let before = game.npcs.save();
    assert!((0..1000).all(|_| game.tick(0.0).is_empty()));
    assert!(game.npcs.time().is_zero() && game.npcs.save() == before);
}

#[test]
fn a_tick_of_an_hour_equals_many_short_ticks() {
    let script = "
        <behavior name='a' initial='40' growth='1' decay='2' loop='yes'><emote cmd='a'/><wait duration='1' random='4'/></behavior>
        <behavior name='b' growth='1' completion_decay='-1'><emote cmd='b'/><move duration='3'/></behavior>";
    let mut game = Game::from_declarations(script);
    let mut replica = Game::from_declarations(script);
    let in_steps: Vec<_> = (0..14_400).flat_map(|_| replica.tick(0.25)).collect();
    assert!(in_steps.len() > 1000);
    assert!(game.tick(3600.0) == in_steps);
    assert_eq!(get_faults(&game), [""; 0]);
}

#[test]
fn a_maximum_length_tick_is_truncated_with_a_fault_and_time_stops_after_73_years() {
    let mut game =
        Game::from_declarations("<behavior name='a' initial='1' loop='yes'><wait duration='1'/></behavior>");
    game.npcs.tick(Duration::MAX, &OpenPlain, &mut Vec::new());
    assert!(matches!(get_faults(&game)[..], [fault] if fault.starts_with("the tick is too long")));
    let end = game.npcs.time();
    assert_eq!(end.as_secs() / (365 * 86_400), 73);
    game.tick(1.0);
    assert_eq!(game.npcs.time(), end);
    npctype::Interpreter::restore(game.npcs.library().clone(), &game.npcs.save(), Some).unwrap();
}

#[test]
fn perceptions_beyond_4096_are_refused_but_answers_and_deaths_are_delivered() {
    let mut game =
        Game::from_declarations(&format!("{ERRAND}<react event='damage' weight='1' when_dead='yes'/>"));
    let npc = game.get_npc_id(0);
    let ticket = game.tick(0.0)[0].ticket.unwrap();
    let results = (0..10_000).map(|_| game.npcs.perceive(npc, Perception::damage(ANN, 1.0)));
    assert_eq!(results.filter(|result| *result == Err(Error::Overloaded)).count(), 10_000 - 4096);
    game.npcs.finish(ticket, Outcome::Done);
    assert_eq!(game.tick(0.0).len(), 2);
    assert_eq!(game.get_view(0).hate().next(), Some((EntityId(ANN), 4096.0)));
    assert_eq!(game.npcs.perceive(npc, Perception::damage(ANN, 1.0)), Ok(()));

    while game.npcs.perceive(npc, Perception::new("x")).is_ok() {}
    game.npcs.died(0, None).unwrap();
    assert_eq!(game.tick(0.0)[0].action, Action::Cancel);
}

#[test]
fn broadcasts_noises_and_pauses_are_bounded_between_ticks() {
    let mut game = Game::from_declarations(HUNTER);
    let npc = game.get_npc_id(0);
    let npcs = &mut game.npcs;
    let count_calls_until_overloaded = |call: &mut dyn FnMut() -> Result<(), Error>| {
        (0..1 << 21).position(|_| call() == Err(Error::Overloaded))
    };
    assert_eq!(
        count_calls_until_overloaded(&mut || npcs.pause(npc).and_then(|()| npcs.unpause(npc))),
        Some(4096)
    );
    assert_eq!(
        count_calls_until_overloaded(&mut || npcs.died(0, None).and_then(|()| npcs.revived(0))),
        Some(0)
    );
    assert_eq!(count_calls_until_overloaded(&mut || npcs.noise(Noise::new([0.0; 3], 1.0))), Some(1 << 20));
    assert!(
        count_calls_until_overloaded(&mut || npcs.broadcast(Recipients::Everyone, Perception::new("x")))
            .is_some()
    );
    game.tick(6.0);
    game.tick(0.0);
    assert_eq!(game.npcs.noise(Noise::new([0.0; 3], 1.0)), Ok(()));
}

#[test]
fn an_endless_message_loop_between_npcs_is_bounded_per_tick() {
    let mut game =
        Game::from_declarations("<react event='echo'><percept event='echo' target='others'/></react>");
    let herd: Vec<_> =
        (1..5).map(|entity| game.npcs.spawn("T", Spawn::new(entity).group("g")).unwrap()).collect();
    game.npcs.perceive(herd[0], Perception::new("echo")).unwrap();
    for _ in 0..12 {
        game.tick(0.1);
    }
    let is_fault = |record: &&npctype::Record| matches!(&record.happening, Happening::Fault(message) if message.contains("dropped"));
    assert_eq!((game.npcs.trace().len(), game.npcs.trace().iter().filter(is_fault).count()), (4 * 4097, 4));
}

#[test]
fn the_game_can_force_a_behavior_and_set_needs_hate_and_variables() {
    let mut game = Game::from_declarations(&format!(
        "{HUNTER}<behavior name='bow' when='false'><wait duration='2'/></behavior>"
    ));
    let npc = game.get_npc_id(0);
    let mut npc_mut = game.npcs.npc_mut(npc).unwrap();
    npc_mut.set_need("idle", 70.0).unwrap();
    npc_mut.set_hate(ANN, Some(4.0)).unwrap();
    npc_mut.set_var("nerve", 9.0).unwrap();
    npc_mut.force("bow").unwrap();
    assert_eq!(
        npc_mut.force("hnut").unwrap_err().to_string(),
        "there is no behavior `hnut`; did you mean `hunt`?"
    );
    assert_eq!(npc_mut.set_hate(77, Some(1.0)), Err(Error::NoSuchEntity(EntityId(77))));
    game.tick(1.0);
    let view = game.get_view(0);
    assert_eq!((view.running().unwrap().as_str(), view.var("nerve")), ("bow", Some(9.0)));
    assert_eq!((game.get_need("idle"), view.hate().next()), (70.0, Some((EntityId(ANN), 4.0))));
    game.npcs.npc_mut(npc).unwrap().set_hate(ANN, None).unwrap();
    game.tick(1.5);
    assert_eq!((game.get_view(0).running().unwrap().as_str(), game.get_view(0).hate().count()), ("idle", 0));
}

#[test]
fn an_npc_overloaded_with_pauses_can_be_paused_after_the_next_tick() {
    let mut npcs = npctype::Interpreter::new(npctype::Library::shipped(), 1);
    let npc = npcs.spawn("Wanderer", npctype::Spawn::new(1)).unwrap();
    let error = (0..10_000).find_map(|_| npcs.pause(npc).and_then(|()| npcs.unpause(npc)).err());
    assert_eq!(error, Some(Error::Overloaded));
    npcs.tick(Duration::ZERO, &npctype::OpenPlain, &mut Vec::new());
    assert_eq!(npcs.pause(npc), Ok(()));
}
