//! Tests of level of detail and sleep.

use std::cell::Cell;
use std::time::Duration;

use npctype::{
    Action, Calendar, Clock, Command, Date, EntityId, Name, Noise, Outcome, Perception, Recipients, World,
};

use crate::game::{ANN, Game, assert_survives_save_clone_and_reload};

/// A world that counts its `stat` queries.
#[derive(Default)]
struct CountingWorldStub(Cell<u32>);

impl World for CountingWorldStub {
    fn stat(&self, _: EntityId, _: &Name) -> Option<f32> {
        self.0.set(self.0.get() + 1);
        Some(1.0)
    }
}

fn tick_and_count_queries(game: &mut Game, seconds: u64) -> u32 {
    let world = CountingWorldStub::default();
    game.npcs.tick(Duration::from_secs(seconds), &world, &mut Vec::new());
    world.0.get()
}

fn set_detail(game: &mut Game, detail: u32) {
    game.npcs.npc_mut(game.get_npc_id(0)).unwrap().set_detail(detail).unwrap();
}

fn sleep_and_tick(game: &mut Game) -> Vec<Command> {
    game.npcs.sleep(game.get_npc_id(0)).unwrap();
    game.tick(0.0)
}

fn wake_and_tick(game: &mut Game) -> Vec<Command> {
    game.npcs.wake(game.get_npc_id(0)).unwrap();
    game.tick(0.0)
}

const WATCHER: &str = "
    <var name='sightings' value='0'/>
    <meter name='alarm' max='1000'/>
    <sight range='20' fov='360' interval='0.25'/>
    <react event='seen'><set name='sightings' value='sightings + 1'/><feed meter='alarm' amount='elapsed'/></react>";
const POLLER: &str = "<behavior name='flee' when='0 > hp' need='5'><wait duration='1'/></behavior>";

#[test]
fn less_detail_lengthens_the_beat_interval() {
    let mut game = Game::from_declarations(POLLER);
    game.tick(0.0);
    let counts = [1, 5, 100, 1].map(|detail| {
        set_detail(&mut game, detail);
        assert_eq!(game.get_view(0).detail(), detail);
        tick_and_count_queries(&mut game, 20)
    });
    assert_eq!(counts, [100, 20, 1, 100]);
}

#[test]
fn less_detail_lengthens_the_sense_interval_and_the_elapsed_time_of_each_check() {
    let mut game = Game::from_declarations(WATCHER);
    set_detail(&mut game, 4);
    assert_survives_save_clone_and_reload(&game, |game| {
        game.tick(20.0);
        assert_eq!(
            (game.get_view(0).var("sightings"), game.get_view(0).meters().next().unwrap().1),
            (Some(20.0), 20.0)
        );
        String::new()
    });
}

#[test]
fn at_the_lowest_detail_no_noise_is_missed_and_damage_is_handled_immediately() {
    let mut game = Game::from_declarations(
        "<hearing range='30'/><react event='heard'><emote cmd='hark'/></react><react event='damage' behavior='cry'/>
         <behavior name='cry' completion_decay='-1'><emote cmd='ow'/></behavior>",
    );
    set_detail(&mut game, 100);
    for _ in 0..5 {
        game.npcs.noise(Noise::new([1.0, 0.0, 0.0], 1.0)).unwrap();
        assert_eq!((0..13).flat_map(|_| game.tick(0.5)).count(), 1);
    }
    game.npcs.perceive(game.get_npc_id(0), Perception::damage(ANN, 1.0)).unwrap();
    assert_eq!(game.tick(0.0).len(), 1);
}

#[test]
fn a_sleeper_neither_thinks_nor_senses() {
    let mut game = Game::from_declarations(&format!(
        "{WATCHER}{POLLER}<react event='player nearby'/><react event='player adjacent'/>"
    ));
    sleep_and_tick(&mut game);
    for z in [50.0, 1.0, 8.0] {
        game.npcs.place(ANN, [0.0, 0.0, z], 0.0).unwrap();
        assert_eq!((tick_and_count_queries(&mut game, 3600), game.npcs.trace()), (0, &[][..]));
    }
    assert!(game.get_view(0).is_asleep() && game.get_view(0).var("sightings") == Some(0.0));
    wake_and_tick(&mut game);
    game.tick(1.0);
    assert!(
        !game.get_view(0).is_asleep() && (4.0..=5.0).contains(&game.get_view(0).var("sightings").unwrap())
    );
}

#[test]
fn a_sleeping_guard_that_is_shot_fights_back() {
    let mut game = Game::from_declarations("");
    game.npcs.npc_mut(game.get_npc_id(0)).unwrap().set_type("guard").unwrap();
    game.tick(1.0);
    sleep_and_tick(&mut game);
    game.tick(500.0);
    assert_survives_save_clone_and_reload(&game, |game| {
        game.npcs.perceive(game.get_npc_id(0), Perception::damage(ANN, 5.0)).unwrap();
        let commands: Vec<_> = (0..20).flat_map(|_| game.step(crate::game::STEP)).collect();
        assert!(
            commands.iter().any(|command| matches!(command.action, Action::Attack { .. }))
                && !game.get_view(0).is_asleep()
        );
        format!("{commands:?}")
    });
}

#[test]
fn a_broadcast_wakes_only_those_who_listen_for_it_and_a_death_wakes_any() {
    let mut game = Game::from_declarations("<react event='bell'/>");
    let mut is_asleep_after = |call: fn(&mut Game)| {
        sleep_and_tick(&mut game);
        call(&mut game);
        game.tick(0.0);
        game.get_view(0).is_asleep()
    };
    assert!(is_asleep_after(|game| game
        .npcs
        .broadcast(Recipients::Everyone, Perception::new("rain"))
        .unwrap()));
    assert!(!is_asleep_after(|game| game
        .npcs
        .broadcast(Recipients::Everyone, Perception::new("bell"))
        .unwrap()));
    assert!(!is_asleep_after(|game| game.npcs.died(0, None).unwrap()));
}

#[test]
fn needs_hate_and_meters_catch_up() {
    let mut game = Game::from_declarations(
        "<hate fade='0.1'/>
         <meter name='hunger' rate='0.01'><level name='starving' at='0.5'/></meter>
         <behavior name='idle' initial='50'><wait duration='999'/></behavior>
         <behavior name='roam' growth='0.25'><wait duration='1'/></behavior>
         <react event='hunger' type='starving'><emote cmd='groan'/></react>",
    );
    game.npcs.npc_mut(game.get_npc_id(0)).unwrap().set_hate(ANN, Some(10.0)).unwrap();
    sleep_and_tick(&mut game);
    assert_eq!(game.tick(80.0), []);
    assert_survives_save_clone_and_reload(&game, |game| {
        assert_eq!(wake_and_tick(game)[0].action, Action::emote("groan"));
        let view = game.get_view(0);
        let actual = [view.meters().next().unwrap().1, view.hate().next().unwrap().1, game.get_need("roam")];
        assert!(actual.iter().zip([0.8, 2.0, 20.0]).all(|(a, b)| (a - b).abs() < 1e-6), "{actual:?}");
        String::new()
    });
}

#[test]
fn a_schedule_catches_up_to_its_latest_entry() {
    let mut game = Game::from_declarations(
        "<var name='chimes' value='0'/>
         <behavior name='work' completion_decay='-1'><emote cmd='work'/><wait duration='1'/></behavior>
         <behavior name='eat' completion_decay='-1'><emote cmd='eat'/><wait duration='1'/></behavior>
         <behavior name='rest' completion_decay='-1'><emote cmd='rest'/><wait duration='1'/></behavior>
         <react event='time' value='22,0,,,' behavior='rest'/>
         <react event='time' value='8,0,,,' behavior='work'/>
         <react event='time' value='12,0,,,' behavior='eat'/>
         <react event='time' value='13,0,,,'><set name='chimes' value='chimes + 1'/></react>",
    );
    let mut sleep_and_wake = |pass_time: &dyn Fn(&mut Game)| {
        sleep_and_tick(&mut game);
        pass_time(&mut game);
        let actions: Vec<_> = wake_and_tick(&mut game)
            .into_iter()
            .chain(game.tick(9.0))
            .map(|command| command.action)
            .collect();
        (actions, game.get_view(0).var("chimes").unwrap())
    };
    let tick_hours = |tick_hours: f64| {
        move |game: &mut Game| {
            game.tick(tick_hours * 600.0);
        }
    };
    assert_eq!(sleep_and_wake(&tick_hours(7.0)), (vec![], 0.0));
    assert_eq!(sleep_and_wake(&tick_hours(7.0)), (vec![Action::emote("eat")], 1.0));
    assert_eq!(sleep_and_wake(&tick_hours(24.0 * 100.0 + 19.0)), (vec![Action::emote("work")], 2.0));
    let night =
        Clock::new(Calendar::TenMonths, Date { year: 3, month: 1, day: 1, hour: 23, minute: 0 }).unwrap();
    assert_eq!(sleep_and_wake(&|game| game.npcs.set_clock(night)), (vec![Action::emote("rest")], 3.0));
}

const WALKER: &str =
    "<behavior name='go' initial='1'><move duration='10' vel='1'/></behavior><react event='poke'/>";

fn is_advance_for(commands: &[Command], seconds: u64) -> bool {
    matches!(commands, [Command { action: Action::Advance { duration, .. }, .. }] if duration.as_secs() == seconds)
}

#[test]
fn sleep_cancels_the_command_and_waking_resumes_it_with_the_remaining_duration() {
    let mut game = Game::from_declarations(WALKER);
    let ticket = game.tick(3.0)[0].ticket;
    assert!(
        matches!(sleep_and_tick(&mut game)[..], [Command { action: Action::Cancel, ticket: canceled, .. }] if canceled == ticket)
    );
    assert_eq!(game.npcs.pending_commands(), []);
    game.npcs.finish(ticket.unwrap(), Outcome::Done);
    game.tick(100.0);
    assert_survives_save_clone_and_reload(&game, |game| {
        assert!(is_advance_for(&wake_and_tick(game), 7));
        game.trace_steps(80)
    });
}

#[test]
fn a_paused_and_sleeping_npc_resumes_only_when_it_is_neither() {
    for pause_ends_first in [true, false] {
        let mut game = Game::from_declarations(WALKER);
        let npc = game.get_npc_id(0);
        game.tick(3.0);
        game.npcs.pause(npc).unwrap();
        assert_eq!(sleep_and_tick(&mut game).len(), 1);
        game.npcs.perceive(npc, Perception::new("poke")).unwrap();
        assert!(game.tick(50.0).is_empty() && game.get_view(0).is_asleep());
        for is_pause in [pause_ends_first, !pause_ends_first] {
            assert_eq!(game.tick(50.0), []);
            if is_pause {
                game.npcs.unpause(npc).unwrap();
            } else {
                game.npcs.wake(npc).unwrap();
            }
        }
        assert!(is_advance_for(&game.tick(0.0), 7));
    }
}
