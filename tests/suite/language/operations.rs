//! Tests of operations that a game declares or answers.

use std::time::Duration;

use npctype::{
    Action, Body, Command, EntityId, Failure, Interpreter, Library, Outcome, Perception, Spawn, Value,
};

use super::{create_interpreter, spawn, tick, tick_and_get_speech};

const DECLARATIONS: &str = r#"
    <operation name="forge" timed="yes">
      <param name="item" required="yes"/>
      <param name="heat" type="number" default="900"/>
      <param name="quench" type="keyword" values="oil, water" default="water"/>
      <param name="sign" type="bool" default="no"/>
      <param name="at" type="place"/>
      <param name="note"/>
    </operation>
    <operation name="ring_bell"/>
    <operation name="bow" duration="2"/>
    <event name="weather" types="rain, snow"/>"#;

/// Creates one NPC that runs `operations` and then says `done`, or says `failed` on failure. Also returns the
/// commands of its first tick.
fn start_operations(operations: &str) -> (Interpreter, Vec<Command>) {
    let mut npcs = create_interpreter(&format!(
        r#"{DECLARATIONS}
           <npctype name="T">
             <behavior name="act" initial="50" completion_decay="-1" failure="failed">
               {operations}<talk text="done" target="no"/>
             </behavior>
             <react event="failed"><talk text="failed" target="no"/></react>
             <react event="failed endpoint"><talk text="short" target="no"/></react>
             <react event="weather" type="rain" behavior="act" absolute="0"/>
           </npctype>"#
    ));
    npcs.spawn("T", Spawn::new(1).name("smith").at([1.0, 0.0, 2.0])).unwrap();
    let commands = tick(&mut npcs, 0.1);
    (npcs, commands)
}

#[test]
fn a_declared_operation_reaches_the_game_with_typed_arguments_and_defaults() {
    let (_, commands) =
        start_operations(r#"<forge item="sword of $name" heat="2 * 600" quench="OIL" at="spawn"/>"#);
    let [Command { action: Action::Custom { name, args, .. }, ticket: Some(_), .. }] = &commands[..] else {
        panic!("{commands:?}")
    };
    assert_eq!(name.as_str(), "forge");
    assert_eq!((args.text("item"), args.text("quench")), (Some("sword of smith"), Some("oil")));
    assert_eq!((args.number("heat"), args.get("sign")), (Some(1200.0), Some(&Value::Bool(false))));
    assert!(
        matches!(args.get("at"), Some(Value::Place { position, .. }) if position.to_array() == [1.0, 0.0, 2.0])
    );
    assert_eq!(args.get("note"), None);
}

#[test]
fn a_timed_declared_operation_lasts_until_the_game_answers() {
    for (outcome, expected) in [(Outcome::Done, "done"), (Outcome::Failed(Failure::Refused), "failed")] {
        let (mut npcs, commands) = start_operations(r#"<forge item="nail"/>"#);
        assert!(tick_and_get_speech(&mut npcs, 100.0).is_empty());
        npcs.finish(commands[0].ticket.unwrap(), outcome);
        assert_eq!(tick_and_get_speech(&mut npcs, 0.1), [expected]);
    }
}

#[test]
fn an_instant_declared_operation_and_one_with_a_duration_need_no_answer() {
    let (mut npcs, commands) = start_operations("<ring_bell/><bow/>");
    assert_eq!(commands.iter().map(|command| command.ticket.is_some()).collect::<Vec<_>>(), [false, true]);
    assert_eq!(tick(&mut npcs, 5.0)[0].at, Duration::from_secs(2));
}

#[test]
fn a_declared_event_interrupts_a_declared_operation_and_cancels_its_command() {
    let (mut npcs, commands) = start_operations(r#"<forge item="nail"/>"#);
    npcs.perceive(commands[0].npc, Perception::new("weather").kind("snow")).unwrap();
    assert!(tick(&mut npcs, 1.0).is_empty());
    npcs.perceive(commands[0].npc, Perception::new("weather").kind("rain")).unwrap();
    let later: Vec<_> =
        tick(&mut npcs, 1.0).into_iter().map(|command| (command.action, command.ticket)).collect();
    assert_eq!(later, [(Action::Cancel, commands[0].ticket)]);
}

#[test]
fn files_are_validated_against_a_games_declarations() {
    let render_diagnostics = |operation: &str, reaction: &str| {
        let xml = format!(
            "<npctypes>{DECLARATIONS}<npctype name='U'><behavior name='a' initial='1'>{operation}\
             <wait duration='1'/></behavior>{reaction}</npctype></npctypes>"
        );
        let diagnostics = match Library::parse("test.xml", &xml) {
            Ok(library) => [library.warnings(), &library.lint()].concat(),
            Err(error) => error.diagnostics().to_vec(),
        };
        diagnostics.iter().map(ToString::to_string).collect::<String>()
    };
    assert_eq!(render_diagnostics("<forge item='nail'/>", "<react event='weather' type='rain'/>"), "");
    for (operation, reaction, expected) in [
        ("<forge/>", "", "`item`"),
        ("<forge item='nail' quench='beer'/>", "", "`beer`"),
        ("<forge item='nail' heat='hot'/>", "", "`hot`"),
        ("<forge item='nail' haet='1'/>", "", "`heat`"),
        ("<froge item='nail'/>", "", "forge"),
        ("", "<react event='waether'/>", "`weather`"),
        ("", "<react event='weather' type='hail'/>", "`hail`"),
    ] {
        let text = render_diagnostics(operation, reaction);
        assert!(text.contains(expected), "{operation}{reaction}: {text}");
    }
}

#[test]
fn a_path_that_ends_short_fires_failed_endpoint_and_fails() {
    let (mut npcs, commands) = start_operations(r#"<moveto x="9"/>"#);
    npcs.finish(commands[0].ticket.unwrap(), Outcome::Failed(Failure::ShortOfGoal));
    assert_eq!(tick_and_get_speech(&mut npcs, 0.1), ["short", "failed"]);
}

#[test]
fn melee_passes_on_its_stance_and_attack_type() {
    let (mut npcs, commands) = start_operations(
        r#"<wait duration="1"/><melee melee_range="0.1" stance="wary" attack_type="$name's bite"/>"#,
    );
    assert!(commands.is_empty());
    npcs.add(2, Body::player().at([1.0, 0.0, 2.4])).unwrap();
    npcs.npc_mut(npcs.npc_of(1).unwrap()).unwrap().set_hate(2, Some(1.0)).unwrap();
    let commands = tick(&mut npcs, 2.0);
    let [Command { action: Action::Attack { range, stance, attack_type, .. }, .. }] = &commands[..] else {
        panic!("{commands:?}")
    };
    assert_eq!((*range, stance.as_str(), attack_type.as_deref()), (0.5, "wary", Some("smith's bite")));
}

#[test]
fn locate_finds_an_entity_by_its_id_and_scatters_over_an_assigned_area() {
    let mut npcs = create_interpreter(
        r#"<npctype name="T">
             <react event="go"><locate obj="ownbuffer" destination="Dig"/><locate obj="entity:eid:7"/></react>
           </npctype>"#,
    );
    let npc = spawn(&mut npcs, 1);
    npcs.add(7, Body::player()).unwrap();
    npcs.npc_mut(npc).unwrap().set_area("ownbuffer", [0.0; 3], 6.0).unwrap();
    npcs.perceive(npc, Perception::new("go")).unwrap();
    tick(&mut npcs, 0.1);
    let npc = npcs.npc(npc).unwrap();
    assert_eq!(npc.target(), Some(7.into()));
    assert!((0.01..=5.5).contains(&npc.place("Dig").unwrap().position.length()));
}

#[test]
fn debug_traces_one_npc_in_a_game_that_traces_none() {
    let mut npcs = create_interpreter(
        r#"<npctype name="T">
             <behavior name="tick" initial="1" loop="yes"><wait duration="1" anim="stand"/></behavior>
             <react event="on"><debug level="5"/></react>
             <react event="alone"><debug level="5" exclusive="yes"/></react>
             <react event="off"><debug level="0"/></react>
           </npctype>"#,
    );
    let [a, b] = [1, 2].map(|entity| spawn(&mut npcs, entity));
    let mut get_traced_entities_after = |npc, event: &str| {
        npcs.perceive(npc, Perception::new(event)).unwrap();
        tick(&mut npcs, 0.1);
        tick(&mut npcs, 1.0);
        let mut traced: Vec<_> = npcs.trace().iter().map(|record| record.entity).collect();
        traced.dedup();
        traced
    };
    assert_eq!(get_traced_entities_after(a, "on"), [EntityId::from(1)]);
    assert_eq!(get_traced_entities_after(b, "on"), [1, 2].map(EntityId::from));
    assert_eq!(get_traced_entities_after(b, "alone"), [EntityId::from(2)]);
    assert_eq!(get_traced_entities_after(b, "off"), []);
}
