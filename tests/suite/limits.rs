//! Tests of the runtime's limits. Everything that is dropped must be reported.

use npctype::{Body, Dropped, Happening, Interpreter, Perception, Recipients, Spawn};

use crate::game::{ANN, Game, parse_library};

#[test]
fn every_world_variable_that_a_library_may_declare_is_kept() {
    let vars: String =
        (0..4096).map(|index| format!("<var name='v{index}' value='{index}' scope='world'/>")).collect();
    let mut game = Game::from_declarations(&vars);
    game.tick(0.1);
    let director = game.npcs.director();
    assert_eq!(
        ["v0", "v1024", "v4095"].map(|name| director.var(name)),
        [Some(0.0), Some(1024.0), Some(4095.0)]
    );
}

#[test]
fn a_full_hate_list_drops_and_reports_its_lowest_entries_to_admit_new_ones() {
    const CAPACITY: u64 = 4096;
    let mut game = Game::from_declarations("<react event='damage' weight='1'/>");
    game.npcs.set_tracing(false);
    for attacker in 1000..1000 + CAPACITY {
        game.npcs.add(attacker, Body::player()).unwrap();
        let amount = if attacker == 1007 { 5.0 } else { 10.0 };
        game.npcs.perceive(game.get_npc_id(0), Perception::damage(attacker, amount)).unwrap();
    }
    game.tick(0.1);
    assert_eq!((game.get_view(0).hate().count() as u64, game.npcs.trace().len()), (CAPACITY, 0));

    let newcomers = [1, 2];
    for newcomer in newcomers {
        game.npcs.add(newcomer, Body::player()).unwrap();
    }
    for newcomer in newcomers.repeat(20) {
        game.npcs.perceive(game.get_npc_id(0), Perception::damage(newcomer, 1.0)).unwrap();
    }
    game.tick(0.1);
    let first_record = &game.npcs.trace()[0].happening;
    assert!(
        matches!(first_record, Happening::Dropped { what: Dropped::Hate, entity: Some(entity), .. } if entity.0 == 1007)
    );
    assert_eq!((game.get_view(0).hate().count() + game.npcs.trace().len()) as u64, CAPACITY + 2);
    let highest: Vec<_> =
        game.get_view(0).hate().filter(|&(_, amount)| amount == 20.0).map(|(enemy, _)| enemy.0).collect();
    assert_eq!(highest, newcomers);
}

#[test]
fn memories_of_one_type_do_not_displace_the_only_one_of_another() {
    let mut game = Game::from_declarations(
        "<react event='go'><locate obj='tribe:memory:well' destination='Well'/></react>",
    );
    game.npcs.set_group(0, Some("camp")).unwrap();
    game.npcs.group_mut("camp").add_memory("well", [5.0, 0.0, 0.0], 0.0).unwrap();
    for index in 0..300_u16 {
        game.npcs.group_mut("camp").add_memory("berry", [0.0, 0.0, index.into()], 0.0).unwrap();
    }
    game.npcs.perceive(game.get_npc_id(0), Perception::new("go")).unwrap();
    game.tick(0.1);
    assert_eq!(game.get_view(0).place("Well").map(|place| place.position.x), Some(5.0));
}

#[test]
fn a_large_group_gets_reports_about_16_subjects_in_a_tick_and_the_drop_is_reported() {
    let xml = "<npctype name='T'><react event='report' weight='1'/>
        <react event='go'><percept event='report' target='others' about='self'/></react></npctype>";
    let mut game = Game::new(Interpreter::new(parse_library(xml), 1));
    for entity in 0..101 {
        let npc = game.npcs.spawn("T", Spawn::new(entity).group("all")).unwrap();
        game.npcs.perceive(npc, Perception::new("go")).unwrap();
    }
    game.npcs.set_tracing(false);
    game.tick(0.1);
    let [record] = game.npcs.trace() else { panic!("{:?}", game.npcs.trace()) };
    assert!(matches!(record.happening, Happening::Dropped { what: Dropped::Report, .. }));
    game.tick(0.1);
    assert_eq!(game.get_view(100).hate().count(), 16);
}

#[test]
fn a_removed_group_loses_its_state_and_its_members_stay_in_no_group() {
    let mut game = Game::from_declarations("<var name='mood' value='1' scope='group'/>");
    game.npcs.set_group(0, Some("camp")).unwrap();
    game.npcs.set_group(ANN, Some("camp")).unwrap();
    let mut camp = game.npcs.group_mut("camp");
    camp.set_home([0.0, 0.0, 0.0], 5.0).unwrap();
    camp.set_var("mood", 7.0).unwrap();
    game.npcs.remove_group("camp");
    game.tick(0.1);
    assert_eq!(
        (game.npcs.groups().count(), game.get_view(0).group(), game.get_view(0).var("mood")),
        (0, None, Some(1.0))
    );

    let save_size = game.npcs.save().len();
    for index in 0..1000 {
        let name = format!("camp{index}");
        game.npcs.group_mut(&name).set_home([0.0, 0.0, 0.0], 5.0).unwrap();
        game.npcs.remove_group(&name);
    }
    assert!(game.npcs.save().len() < save_size + 10);
}

#[test]
fn a_broadcast_overflow_is_reported_and_affects_neither_damage_nor_other_npcs() {
    let xml = "<npctype name='T'><var name='heard' value='0'/><react event='damage' weight='1'/>
        <react event='cry'><set name='heard' value='heard + 1'/></react></npctype>";
    let mut game = Game::new(Interpreter::new(parse_library(xml), 1));
    game.npcs.add(ANN, Body::player()).unwrap();
    let [near, far] = [(0, "near"), (1, "far")]
        .map(|(id, group)| game.npcs.spawn("T", Spawn::new(id).group(group)).unwrap());
    game.npcs.set_tracing(false);
    for _ in 0..5000 {
        game.npcs.broadcast(Recipients::Group("near"), Perception::new("cry")).unwrap();
    }
    game.npcs.broadcast(Recipients::Group("far"), Perception::new("cry")).unwrap();
    game.npcs.perceive(near, Perception::damage(ANN, 1.0)).unwrap();
    game.tick(0.1);
    assert_eq!([0, 1].map(|npc| game.get_view(npc).var("heard")), [Some(4096.0), Some(1.0)]);
    assert_eq!(game.get_view(0).hate().count(), 1);
    let [record] = game.npcs.trace() else { panic!("{:?}", game.npcs.trace()) };
    assert!(
        record.npc != far
            && matches!(&record.happening, Happening::Fault(message) if message.contains("dropped"))
    );
}

/// A clone starts without the spatial index that is built for dense crowds.
#[test]
fn the_index_of_a_crowd_changes_no_result() {
    let xml = "<npctype name='T' tags='odd'><regard tag='even' standing='-1'/>
        <sight targets='npcs' fov='20' interval='0.1'/><sight name='foes' targets='foes' remember='Foe'/>
        <neighbours avoid_within='3' interval='0.1'/></npctype>";
    let mut game = Game::new(Interpreter::new(parse_library(xml), 1));
    for index in 0..300 {
        let spawn = Spawn::new(index).at([(index * 7 % 11) as f32, 0.0, (index % 5) as f32]).group("all");
        game.npcs.spawn("T", if index % 50 == 0 { spawn.tag("even") } else { spawn }).unwrap();
    }
    for _ in 0..4 {
        let mut copy = game.with_interpreter(game.npcs.clone());
        assert_eq!(copy.tick(0.07), game.tick(0.07));
        assert_eq!(copy.npcs.checksum(), game.npcs.checksum());
    }
}
