//! Tests of hot reloading the library while NPCs run.

use npctype::{Action, Command, EntityId, Error, Library, Perception, Spawn};

use crate::game::{ANN, Game, TROUPE, parse_library, replace_text};

/// Runs a type with `declarations` for `seconds`, then reloads it with `from` replaced by `to`. Also returns the
/// reported changes.
fn run_and_reload(declarations: &str, seconds: f64, from: &str, to: &str) -> (Game, Vec<String>) {
    let mut game = Game::from_declarations(declarations);
    game.tick(seconds);
    let changes = game.npcs.reload(Game::parse_type_library(&replace_text(declarations, from, to)));
    (game, changes.iter().map(ToString::to_string).collect())
}

/// Formats each command as its time and a short description.
fn format_commands(commands: Vec<Command>) -> Vec<String> {
    let format_action = |action: &Action| match action {
        Action::Emote { name, .. } | Action::Say { text: name, .. } => name.to_string(),
        Action::MoveTo { to, .. } => format!("move {}", to.x),
        Action::Look { at: target, .. } => format!("look {}", target.is_some()),
        Action::Steer { speed_scale, .. } => format!("steer {speed_scale}"),
        other => format!("{other:?}"),
    };
    commands
        .iter()
        .map(|command| format!("{} {}", command.at.as_secs_f64(), format_action(&command.action)))
        .collect()
}

#[test]
fn reloading_the_same_types_changes_nothing_however_they_are_formatted() {
    let [mut game, mut replica] = [(); 2].map(|()| Game::with_troupe(parse_library(TROUPE), 7));
    let reformatted = parse_library(&replace_text(TROUPE, "<behavior ", "<!-- moved -->\n<behavior\n"));
    for _ in 0..30 {
        assert!(replica.npcs.reload(reformatted.clone()).is_empty());
        assert_eq!(replica.trace_steps(10), game.trace_steps(10));
    }
}

#[test]
fn an_unchanged_behavior_continues_when_others_are_inserted_before_it() {
    let walk = "<behavior name='walk' initial='5'><moveto x='9' timeout='4'/><emote cmd='on'/></behavior>";
    let (mut game, report) =
        run_and_reload(walk, 1.0, "<behavior", "<var name='v' value='1'/><behavior name='new'/><behavior");
    assert_eq!(report, [""; 0]);
    assert_eq!(format_commands(game.tick(3.5))[..2], ["4 Cancel", "4 on"]);
}

#[test]
fn a_changed_behavior_is_cancelled_and_restarts() {
    let walk = "<behavior name='walk' initial='5'><emote cmd='off'/><moveto x='9'/></behavior>";
    let (mut game, report) = run_and_reload(walk, 1.0, "x='9'", "x='7'");
    assert_eq!(report, ["`walk` has changed, so entity 0 starts it from the top"]);
    assert_eq!(game.npcs.pending_commands(), []);
    assert_eq!(format_commands(game.tick(1.0)), ["1 Cancel", "1 off", "1 move 7"]);
}

#[test]
fn a_behavior_restarts_only_for_a_routine_that_it_is_in() {
    let script = "<routine name='a'><moveto x='1' timeout='2'/></routine><routine name='b'><emote cmd='b'/></routine>
        <behavior name='walk' initial='5' completion_decay='-1'><call routine='a'/><call routine='b'/></behavior>";
    let (mut game, _) = run_and_reload(script, 1.0, "cmd='b'", "cmd='c'");
    assert_eq!(format_commands(game.tick(1.5)), ["2 Cancel", "2 c"]);
    let (mut game, _) = run_and_reload(script, 1.0, "x='1'", "x='2'");
    assert_eq!(format_commands(game.tick(1.5)), ["1 Cancel", "1 move 2"]);
}

#[test]
fn a_removed_behavior_is_cancelled_and_the_next_takes_over() {
    let walk = "<behavior name='walk' initial='5'><moveto x='9'/></behavior>";
    let both = format!("{walk}<behavior name='rest' initial='1'><moveto x='3'/></behavior>");
    let (mut game, report) = run_and_reload(&both, 1.0, walk, "");
    assert_eq!(report, ["`T` has no behavior `walk` any more"]);
    assert_eq!(format_commands(game.tick(0.0)), ["1 Cancel", "1 move 3"]);
}

#[test]
fn a_suspended_behavior_keeps_its_position_unless_it_has_changed() {
    let script = "<behavior name='walk' initial='5' resume='yes'><emote cmd='top'/><wait duration='3'/><emote cmd='end'/></behavior>
        <behavior name='stop' when='now > 0.9 and 2 > now'><wait duration='9'/></behavior>";
    let (mut game, _) = run_and_reload(script, 1.5, "duration='9'", "duration='8'");
    assert_eq!(format_commands(game.tick(2.6))[0], "4 end");
    let (mut game, report) = run_and_reload(script, 1.5, "cmd='end'", "cmd='last'");
    assert_eq!((format_commands(game.tick(2.6)), report.len()), (vec!["2 top".into()], 1));
}

#[test]
fn needs_hate_memory_and_meters_carry_over_by_name() {
    let [a, b] = ["<meter name='a' max='99' rate='1'/>", "<meter name='b' max='99' rate='2'/>"];
    let rest = "<behavior name='fight'/><sight/><react event='damage' behavior='fight' delta='7' weight='2' remember='Threat'/>";
    let mut game = Game::from_declarations(&format!("{a}{b}<behavior name='old' initial='50'/>{rest}"));
    game.npcs.perceive(game.get_npc_id(0), Perception::damage(ANN, 3.0)).unwrap();
    game.tick(4.0);
    game.npcs.reload(Game::parse_type_library(&format!("<meter name='c'/>{b}{a}<hearing/>{rest}")));
    let view = game.get_view(0);
    assert_eq!((game.get_need("fight"), view.hate().collect()), (7.0, vec![(EntityId(ANN), 6.0)]));
    assert_eq!(view.meters().map(|(_, value)| value).collect::<Vec<_>>(), [0.0, 8.0, 4.0]);
    assert_eq!(["Threat", "Seen"].map(|name| view.place(name).unwrap().entity), [Some(EntityId(ANN)); 2]);
}

#[test]
fn the_time_before_an_edit_counts_at_the_old_rates() {
    let script = "<behavior name='busy' initial='900'/><behavior name='nap' growth='1'/><meter name='m' max='999' rate='1'/>";
    let (mut game, _) = run_and_reload(script, 100.0, "'1'", "'3'");
    game.tick(10.0);
    assert_eq!((game.get_need("nap"), game.get_view(0).meters().next().unwrap().1), (130.0, 130.0));
}

#[test]
fn an_edited_variable_takes_effect_unless_the_game_has_set_it() {
    let script = "<var name='a' value='1'/><var name='twice' value='a * 2'/><var name='mine' value='1'/>
        <var name='shared' value='1' scope='group'/><var name='count' value='0'/>
        <behavior name='b' initial='9'><set name='count' value='5'/><wait duration='9'/></behavior>";
    let mut game = Game::from_declarations(script);
    game.npcs.npc_mut(game.get_npc_id(0)).unwrap().set_var("mine", 8.0).unwrap();
    game.tick(1.0);
    game.npcs.reload(Game::parse_type_library(&replace_text(script, "value='1'", "value='3'")));
    let values = ["a", "twice", "mine", "shared", "count"].map(|name| game.get_view(0).var(name).unwrap());
    assert_eq!(values, [3.0, 6.0, 8.0, 3.0, 5.0]);
}

#[test]
fn an_edited_variable_affects_a_with_block_and_the_levels_of_meters() {
    let script = "<var name='base' value='10'/><var name='speed' value='base'/>
        <meter name='own' initial='5' max='99'><level name='high' at='base'/></meter>
        <meter name='all' initial='5' max='99' scope='group'><level name='high' at='base'/></meter>
        <behavior name='b' initial='9' completion_decay='-1'><with name='speed' value='speed + 1'><wait duration='2'/></with></behavior>";
    let (mut game, _) = run_and_reload(script, 1.0, "'10'", "'4'");
    game.tick(1.0);
    assert_eq!(game.get_view(0).var("speed"), Some(5.0));
    game.tick(2.0);
    assert_eq!(game.get_view(0).var("speed"), Some(4.0));
    assert_eq!(["own", "all"].map(|meter| game.get_view(0).level(meter).unwrap().as_str()), ["high"; 2]);
}

#[test]
fn new_reactions_senses_and_voices_work_at_once() {
    let new = "<proximity/><react event='near'><emote cmd='near'/></react>
        <react event='player adjacent'><emote cmd='ring'/></react>
        <react event='time' value=',1'><emote cmd='time'/></react>
        <voice every='5' random='0'><lines><line text='line'/></lines></voice><behavior";
    let (mut game, _) = run_and_reload("<behavior name='stand' initial='1'/>", 1.0, "<behavior", new);
    let descriptions: Vec<_> = format_commands(game.tick(9.5))
        .iter()
        .map(|line| line.split(' ').nth(1).unwrap().to_owned())
        .collect();
    assert_eq!(descriptions, ["ring", "near", "line", "time"]);
}

#[test]
fn removing_a_sense_or_a_type_resets_its_commands_to_the_body() {
    let sense = "<neighbours among='all' slow_within='2'/>";
    let script =
        format!("{sense}<behavior name='b' initial='1'><look at='spawn'/><moveto x='9'/></behavior>");
    let create_crowded_game = || {
        let mut game = Game::from_declarations(&script);
        game.npcs.add(1, npctype::Body::character()).unwrap();
        assert!(format_commands(game.tick(1.0)).iter().any(|line| line.ends_with("steer 0.5")));
        game
    };
    let mut game = create_crowded_game();
    game.npcs.reload(Game::parse_type_library(&replace_text(&script, sense, "")));
    assert_eq!(format_commands(game.tick(1.0)), ["1 steer 1"]);

    let mut game = create_crowded_game();
    let npc = game.get_npc_id(0);
    assert_eq!(game.npcs.reload(Library::shipped()).iter().count(), 1);
    assert_eq!(format_commands(game.tick(1.0)), ["1 Cancel", "1 look false", "1 steer 1"]);
    assert_eq!((game.npcs.pause(npc), game.npcs.remove(0)), (Err(Error::NoSuchNpc), Ok(())));
}

#[test]
fn a_paused_npc_restarts_its_changed_behavior_when_it_is_unpaused() {
    let walk = "<behavior name='walk' initial='5'><moveto x='9'/></behavior>";
    let mut game = Game::from_declarations(walk);
    game.tick(1.0);
    game.npcs.pause(game.get_npc_id(0)).unwrap();
    assert_eq!(format_commands(game.tick(1.0)), ["1 Cancel"]);
    game.npcs.reload(Game::parse_type_library(&replace_text(walk, "9", "7")));
    assert_eq!(game.tick(1.0), []);
    game.npcs.unpause(game.get_npc_id(0)).unwrap();
    assert_eq!(format_commands(game.tick(1.0)), ["3 move 7"]);
}

#[test]
fn a_changed_brain_still_knows_the_type_that_it_spawned_with() {
    let mut game = Game::without_npcs(parse_library(TROUPE), 1);
    let grub = game.npcs.spawn("Grub", Spawn::new(0)).unwrap();
    game.tick(3.0);
    game.npcs.reload(parse_library(&replace_text(TROUPE, "<npctypes>", "<npctypes><npctype name='First'/>")));
    game.npcs.npc_mut(grub).unwrap().force("land").unwrap();
    game.tick(7.0);
    assert_eq!(game.get_view(0).type_name(), "Moth");
    game.tick(2.0);
    assert_eq!(game.get_view(0).type_name(), "Grub");
}

#[test]
fn a_file_with_errors_gives_diagnostics_and_the_old_library_stays_in_use() {
    let [mut game, mut replica] = [(); 2].map(|()| Game::with_troupe(parse_library(TROUPE), 7));
    let broken = Library::parse("troupe.xml", &replace_text(TROUPE, "<doze/>", "<dose/>"));
    let error = broken.map(|library| game.npcs.reload(library)).unwrap_err();
    assert!(error.diagnostics()[0].to_string().contains("doze"), "{error}");
    assert_eq!(game.trace_steps(20), replica.trace_steps(20));
}
