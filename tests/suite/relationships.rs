//! Tests of what a game can read and change on a spawned NPC: ids, aims, owners, leaders, groups and types.

use npctype::{
    Action, Body, Command, EntityId, Error, Failure, Happening, Interpreter, NpcId, NpcMut, Outcome,
    Perception, Spawn, Ticket, Value, Vec3,
};

use crate::game::{ANN, BOB, DOOR, Game, TROUPE, assert_survives_save_clone_and_reload, parse_library};

fn get_npc_mut(game: &mut Game, entity: u64) -> NpcMut<'_> {
    game.npcs.npc_mut(game.get_npc_id(entity)).unwrap()
}

fn get_last_goal(commands: &[Command]) -> Option<[f32; 3]> {
    commands.iter().rev().find_map(|command| {
        if let Action::MoveTo { to, .. } = command.action { Some(to.into()) } else { None }
    })
}

#[test]
fn ids_and_tickets_round_trip_through_integers_and_a_save() {
    let mut game = Game::from_declarations(
        "<behavior name='wave' initial='1' completion_decay='-1'><animate name='wave'/></behavior>",
    );
    let ticket = game.tick(0.0)[0].ticket.unwrap();
    let npc = game.get_npc_id(0).to_bits();
    let bits = ticket.to_bits();
    let (restored, _) = Interpreter::restore(game.npcs.library().clone(), &game.npcs.save(), Some).unwrap();
    let mut game = game.with_interpreter(restored);
    assert_eq!(Ticket::new(NpcId::from_bits(npc).unwrap(), ticket.number()), ticket);
    game.npcs.finish(Ticket::from_bits(bits).unwrap(), Outcome::Done);
    game.tick(0.0);
    assert_eq!(game.npcs.npc(ticket.npc()).unwrap().running(), None);
}

#[test]
fn an_invalid_id_is_an_error_in_every_call() {
    let mut game = Game::from_declarations("");
    assert_eq!((NpcId::from_bits(0), Ticket::from_bits(0), Ticket::from_bits(u128::MAX)), (None, None, None));
    let before = game.npcs.save();
    // The first id is the handle of a player, which is not an NPC.
    for bits in [1 << 32, 1 << 32 | 1, 2 << 32, 2 << 32 | 300, u64::MAX] {
        let npc = NpcId::from_bits(bits).unwrap();
        let npcs = &mut game.npcs;
        let results = [
            npcs.npc(npc).err(),
            npcs.npc_mut(npc).err(),
            npcs.perceive(npc, Perception::new("x")).err(),
            npcs.pause(npc).err(),
            npcs.sleep(npc).err(),
            npcs.wake(npc).err(),
            npcs.explain(npc, &game.world).err(),
            npcs.export_many(&[npc]).err(),
        ];
        assert!(results.iter().all(|result| *result == Some(Error::NoSuchNpc)), "{bits:x}: {results:?}");
        npcs.finish(Ticket::new(npc, 0), Outcome::Done);
        npcs.finish_aim(Ticket::new(npc, 0), 0, Outcome::Done);
    }
    assert!(game.npcs.save() == before);
}

#[test]
fn a_constructed_action_equals_the_one_that_a_script_emits() {
    let mut game = Game::from_declarations(
        "<behavior name='act' initial='1'><talk text='Hi' target='no'/><emote cmd='bow'/><script name='gate'/>
         <invisible/><moveto x='4' y='0' z='2' vel='2'/></behavior>",
    );
    let mut walk = Action::move_to([4.0, 0.0, 2.0], 2.0);
    if let Action::MoveTo { avoid_safe_areas, .. } = &mut walk {
        *avoid_safe_areas = true;
    }
    let script = Action::custom("script", [("name", Value::Text("gate".into()))]);
    let commands = game.tick(0.0);
    assert_eq!(commands[0], Command::new(game.get_npc_id(0), 0, Action::say("Hi")));
    let actions: Vec<_> = commands.into_iter().skip(1).map(|command| command.action).collect();
    assert_eq!(actions, [Action::emote("bow"), script, Action::set_visible(false), walk]);
}

const FOLLOWER: &str =
    "<behavior name='heel' initial='1' completion_decay='-1'><chase type='owner' offset='0.5'/></behavior>";

fn create_follower(declarations: &str) -> (Game, Command) {
    let mut game = Game::from_declarations(declarations);
    game.npcs.add(BOB, Body::player().at([9.0, 0.0, 0.0])).unwrap();
    get_npc_mut(&mut game, 0).set_owner(Some(ANN.into())).unwrap();
    let first = game.tick(0.0).remove(0);
    (game, first)
}

#[test]
fn a_late_answer_for_an_old_aim_does_not_fail_the_new_one() {
    let (mut game, first) = create_follower(FOLLOWER);
    game.npcs.place(ANN, [0.0, 0.0, -9.0], 0.0).unwrap();
    let second = game.tick(0.2).remove(0);
    assert_eq!((first.aim, second.aim, second.ticket), (0, 1, first.ticket));
    assert_survives_save_clone_and_reload(&game, |game| {
        assert_eq!(game.get_view(0).pending_command().unwrap().aim, 1);
        game.npcs.finish_aim(first.ticket.unwrap(), first.aim, Outcome::Failed(Failure::NoPath));
        game.tick(0.1);
        assert!(game.get_view(0).running().is_some());
        game.npcs.finish_aim(first.ticket.unwrap(), second.aim, Outcome::Failed(Failure::NoPath));
        game.tick(0.0);
        assert!(game.get_view(0).running().is_none());
        String::new()
    });
}

#[test]
fn a_change_of_speed_is_no_new_aim() {
    let mut game = Game::from_declarations(
        "<behavior name='go' initial='1'><moveto x='50' y='0' z='0' ramp='2'/></behavior>",
    );
    let commands = game.tick(1.0);
    assert!(commands.len() > 2 && commands.iter().all(|command| command.aim == 0), "{commands:?}");
}

#[test]
fn a_chase_of_the_owner_turns_to_the_new_one_and_ends_with_none() {
    let (mut game, _) = create_follower(FOLLOWER);
    get_npc_mut(&mut game, 0).set_owner(Some(BOB.into())).unwrap();
    assert_eq!(
        (get_last_goal(&game.tick(0.2)), game.get_view(0).owner()),
        (Some([9.0, 0.0, 0.0]), Some(BOB.into()))
    );
    get_npc_mut(&mut game, 0).set_owner(None).unwrap();
    assert_eq!(game.tick(0.2)[0].action, Action::Cancel);
}

#[test]
fn a_new_owner_in_range_fires_owner_nearby_and_leaves_the_hate_list() {
    let mut game = Game::from_declarations("<react event='owner nearby'><emote cmd='wag'/></react>");
    game.npcs.place(ANN, [0.0, 0.0, -8.0], 0.0).unwrap();
    game.npcs.add(BOB, Body::player().at([90.0, 0.0, 0.0])).unwrap();
    for enemy in [ANN, BOB] {
        get_npc_mut(&mut game, 0).set_hate(enemy, Some(5.0)).unwrap();
    }
    assert_eq!(game.tick(1.0), []);
    get_npc_mut(&mut game, 0).set_owner(Some(ANN.into())).unwrap();
    assert!(matches!(game.tick(1.0)[..], [Command { action: Action::Emote { .. }, .. }]));
    assert_eq!(game.get_view(0).hate().collect::<Vec<_>>(), [(BOB.into(), 5.0)]);
}

const MEMBER: &str = "
    <var name='plan' value='1' scope='group'/>
    <var name='busy' value='0'/>
    <meter name='fear' scope='group' rate='0.01'/>
    <behavior name='work' loop='yes'><using of='Door' as='work' slots='1'><wait duration='99'/></using></behavior>
    <react event='take' remember='Door' behavior='work'><claim of='perception' as='mine' event='verdict'/></react>
    <react event='verdict'/>
    <react event='ask'><set name='busy' value=\"claimed(perception, 'mine') + 2 * claimed(perception, 'work')\"/></react>";

/// Entity 0 is in no group, 1 and 2 are in `red`, and 3 is in `blue`.
fn create_two_groups() -> Game {
    let mut game = Game::from_declarations(MEMBER);
    game.npcs.add(DOOR, Body::object("door")).unwrap();
    for (entity, group) in [(1, "red"), (2, "red"), (3, "blue")] {
        game.npcs.spawn("T", Spawn::new(entity).group(group)).unwrap();
    }
    game.npcs.group_mut("blue").set_var("plan", 7.0).unwrap();
    game.tick(1.0);
    game
}

fn get_members(game: &Game, group: &str) -> Vec<u64> {
    game.npcs.group(group).unwrap().members().map(|member| member.0).collect()
}

#[test]
fn a_new_member_shares_the_groups_state_and_does_not_become_its_leader() {
    let mut game = create_two_groups();
    get_npc_mut(&mut game, 0).set_group(Some("blue")).unwrap();
    get_npc_mut(&mut game, 1).set_group(Some("blue")).unwrap();
    assert_survives_save_clone_and_reload(&game, |game| {
        game.tick(1.0);
        assert_eq!((get_members(game, "blue"), get_members(game, "red")), (vec![3, 0, 1], vec![2]));
        assert_eq!([0, 1, 2].map(|entity| game.get_view(entity).leader().unwrap().0), [3, 3, 2]);
        assert_eq!(
            (game.get_view(0).var("plan"), game.get_view(0).group().unwrap().as_str()),
            (Some(7.0), "blue")
        );
        game.npcs.remove(3).unwrap();
        assert_eq!(game.get_view(1).leader(), Some(0.into()));
        get_npc_mut(game, 0).set_leader(Some(1.into())).unwrap();
        assert_eq!(game.npcs.group("blue").unwrap().leader(), Some(1.into()));
        String::new()
    });
}

#[test]
fn leaving_a_group_resets_shared_state_and_an_empty_group_is_removed() {
    let mut game = create_two_groups();
    game.npcs.group_mut("red").set_var("plan", 4.0).unwrap();
    get_npc_mut(&mut game, 1).set_group(None).unwrap();
    get_npc_mut(&mut game, 2).set_group(Some("green")).unwrap();
    game.tick(10.0);
    for view in [game.get_view(1), game.get_view(2)] {
        assert_eq!(view.var("plan"), Some(1.0));
        assert!((view.meters().next().unwrap().1 - 0.1).abs() < 1e-6);
    }
    let mut groups: Vec<_> = game.npcs.groups().map(|name| name.as_str()).collect();
    groups.sort_unstable();
    assert_eq!((groups, game.get_view(1).group()), (vec!["blue", "green"], None));
    assert_eq!(game.npcs.npcs().collect::<Vec<_>>(), [0, 1, 2, 3].map(|entity| game.get_npc_id(entity)));
}

#[test]
fn changing_groups_releases_claims_and_transfers_the_slot() {
    let mut game = create_two_groups();
    let perceive_and_get_busy = |game: &mut Game, entity, event| {
        game.npcs.perceive(game.get_npc_id(entity), Perception::new(event).source(DOOR)).unwrap();
        game.tick(0.1);
        game.tick(0.1);
        game.get_view(entity).var("busy").unwrap()
    };
    perceive_and_get_busy(&mut game, 1, "take");
    assert_eq!([2, 3].map(|entity| perceive_and_get_busy(&mut game, entity, "ask")), [3.0, 0.0]);
    get_npc_mut(&mut game, 1).set_group(Some("blue")).unwrap();
    assert_eq!([2, 3].map(|entity| perceive_and_get_busy(&mut game, entity, "ask")), [0.0, 2.0]);
}

#[test]
fn a_change_of_type_keeps_the_id_and_hate_both_ways() {
    let mut game =
        Game::from_declarations("<behavior name='go' initial='1'><moveto x='50' y='0' z='0'/></behavior>");
    let npc = game.get_npc_id(0);
    game.npcs.spawn("T", Spawn::new(1)).unwrap();
    get_npc_mut(&mut game, 1).set_hate(0, Some(3.0)).unwrap();
    get_npc_mut(&mut game, 0).set_hate(ANN, Some(2.0)).unwrap();
    game.tick(0.0);
    get_npc_mut(&mut game, 0).set_type("pet").unwrap();
    get_npc_mut(&mut game, 0).set_group(Some("tame")).unwrap();
    assert_eq!((game.get_npc_id(0), game.get_view(0).type_name().as_str()), (npc, "pet"));
    assert_eq!(
        [0, 1].map(|entity| game.get_view(entity).hate().collect::<Vec<_>>()),
        [[(ANN.into(), 2.0)], [(0.into(), 3.0)]]
    );
    assert_survives_save_clone_and_reload(&game, |game| {
        let trace = game.trace_steps(5);
        assert!(
            trace.contains("0 cancel") && trace.contains("0 become pet") && trace.contains("0 start rest")
        );
        trace
    });
}

#[test]
fn the_region_and_the_spawn_point_can_be_moved() {
    let mut game = Game::from_declarations(
        "<behavior name='post' initial='1' loop='yes'><navigate to='spawn'/><wait duration='1'/></behavior>
         <react event='out of bounds'><emote cmd='halt'/></react>",
    );
    game.npcs.place(0, [5.0, 0.0, 0.0], 0.0).unwrap();
    get_npc_mut(&mut game, 0).set_spawn_point([7.0, 0.0, 1.0], 90.0).unwrap();
    assert_eq!(get_last_goal(&game.tick(1.0)), Some([7.0, 0.0, 1.0]));
    get_npc_mut(&mut game, 0).set_place("spawn", [20.0, 0.0, 0.0]).unwrap();
    get_npc_mut(&mut game, 0).set_region(Some("west")).unwrap();
    assert_survives_save_clone_and_reload(&game, |game| {
        let commands = game.tick(0.2);
        let view = game.get_view(0);
        assert!(commands.iter().any(|command| command.action == Action::emote("halt")));
        assert_eq!(
            (get_last_goal(&commands), view.region().unwrap().as_str()),
            (Some([20.0, 0.0, 0.0]), "west")
        );
        assert_eq!(view.spawn_point(), (view.place("spawn").unwrap().position, 90.0));
        String::new()
    });
}

#[test]
fn a_place_that_the_type_lacks_is_kept_for_a_later_type() {
    let mut game = Game::from_declarations("");
    get_npc_mut(&mut game, 0).set_place("Spot", [3.0, 0.0, 0.0]).unwrap();
    assert_eq!(game.get_view(0).place("Spot").unwrap().position, Vec3::X * 3.0);
    get_npc_mut(&mut game, 0).set_type("pet").unwrap();
    get_npc_mut(&mut game, 0).set_text("order", "stay").unwrap();
    assert_eq!(get_last_goal(&game.tick(0.0)), Some([3.0, 0.0, 0.0]));
}

#[test]
fn a_bad_argument_is_a_typed_error_and_changes_nothing() {
    let mut game = create_two_groups();
    let before = game.npcs.save();
    let mut npc = get_npc_mut(&mut game, 1);
    assert_eq!(npc.set_owner(Some(EntityId(1))), Err(Error::TiedToItself));
    assert_eq!(npc.set_leader(Some(EntityId(1))), Err(Error::TiedToItself));
    assert_eq!(npc.set_spawn_point([f32::NAN; 3], 0.0), Err(Error::NotFinite));
    assert_eq!(npc.set_spawn_point([1.0; 3], f32::INFINITY), Err(Error::NotFinite));
    assert_eq!(
        npc.set_type("gaurd").unwrap_err().to_string(),
        "there is no type `gaurd`; did you mean `guard`?"
    );
    assert_eq!(npc.set_place("owner", [0.0; 3]).unwrap_err().to_string(), "there is no stored place `owner`");
    for detail in [0, 101, 257] {
        assert_eq!(npc.set_detail(detail).unwrap_err().to_string(), "the detail must be from 1 to 100");
    }
    assert!(game.npcs.save() == before);
}

#[test]
fn an_owner_change_by_a_script_is_reported_even_with_tracing_off() {
    let mut game = Game::from_declarations("<react event='fed'><set_owner to='perception'/></react>");
    game.npcs.set_tracing(false);
    for expected in [1, 0] {
        game.npcs.perceive(game.get_npc_id(0), Perception::new("fed").source(ANN)).unwrap();
        game.tick(0.1);
        let is_owner_change =
            |happening: &Happening| matches!(happening, Happening::Ties { owner: Some(EntityId(ANN)), .. });
        assert_eq!(
            game.npcs.trace().iter().filter(|record| is_owner_change(&record.happening)).count(),
            expected
        );
    }
}

/// Every type gets every change, each at a different point in its script.
#[test]
fn npcs_whose_relationships_and_detail_keep_changing_survive_saves_clones_and_reloads() {
    let change_every_npc = |game: &mut Game, round: u64| {
        for entity in 0..12 {
            let id = game.get_npc_id(entity);
            let mut npc = get_npc_mut(game, entity);
            match (entity + round) % 9 {
                0 => npc.set_owner(Some(ANN.into())),
                1 => npc.set_group(Some("pack")),
                2 => npc.set_leader(Some(((entity + 1) % 12).into())),
                3 => npc.set_detail(3),
                4 => game.npcs.sleep(id),
                5 => npc.set_type(crate::game::NPC_TYPES[(entity + round) as usize % 12]),
                6 => npc.set_group(None),
                7 => game.npcs.wake(id),
                _ => npc.set_spawn_point([round as f32; 3], 0.0),
            }
            .unwrap();
        }
    };
    let mut game = Game::with_troupe(parse_library(TROUPE), 7);
    for round in 0..9 {
        game.trace_steps(13);
        change_every_npc(&mut game, round);
        assert_survives_save_clone_and_reload(&game, |game| game.trace_steps(15));
        #[cfg(feature = "parallel")]
        {
            let mut parallel = game.npcs.clone();
            let mut serial = game.with_interpreter(game.npcs.clone());
            let mut commands = Vec::new();
            parallel.tick_parallel(std::time::Duration::from_secs(2), &game.world, &mut commands);
            assert_eq!((serial.tick(2.0), serial.npcs.checksum()), (commands, parallel.checksum()));
        }
    }
}
