//! Properties that the horror scenarios cannot assert: monsters use only their senses, and typos are load errors.

use std::time::Duration;

use npctype::Library;
use npctype::sandbox::{Format, Options, Run, Scenario};

/// Runs a scenario in which a monster of `type_name` hunts `ann`, who hides at 3 s. `later_steps` is appended to the
/// scenario. Returns only the monster's trace lines.
fn trace_monster(type_name: &str, seed: u64, later_steps: &str) -> String {
    let xml = format!(
        r#"<scenario duration="60" seed="{seed}">
          <npctype name="Cheat" parent="stalker" allow="reads-true-position">
            <behavior name="search" ladder="mind" rank="2" completion_decay="-1"><chase type="target"/></behavior>
          </npctype>
          <wall from="-6,0,-10" to="-2,0,-10"/>
          <hiding_spot id="locker" pos="2,0,-18"/>
          <hiding_spot id="cupboard" pos="-8,0,4"/>
          <safe_area id="chapel" pos="12,0,-8" radius="3"/>
          <npc id="monster" type="{type_name}"/>
          <player id="ann" pos="0,0,-18"/>
          <at time="3"><hide entity="ann" in="locker"/></at>
          {later_steps}
        </scenario>"#
    );
    let scenario = Scenario::parse("cheat.xml", &xml).unwrap();
    let mut run = Run::new(&scenario, &Options::default().format(Format::Json));
    run.play_until(Duration::from_secs(60), |_| {});
    let report = run.finish();
    let lines: Vec<_> = report.trace().lines().filter(|line| line.contains(r#""npc":"monster""#)).collect();
    lines.join("\n")
}

const MOVES: [&str; 4] = [
    r#"<at time="3"><hide entity="ann" in="cupboard"/></at>"#,
    r#"<at time="3"><place entity="ann" pos="12,0,-8"/></at>"#,
    r#"<at time="3"><place entity="ann" pos="0,0,-9" heading="180"/></at>"#,
    r#"<at time="3"><roam entity="ann" speed="5"/></at>"#,
];

#[test]
fn moving_a_hidden_silent_player_changes_nothing_that_a_monster_does() {
    for (seed, type_name) in [(0, "stalker"), (1, "stalker"), (2, "weeping_angel"), (3, "burrower")] {
        let baseline = trace_monster(type_name, seed, "");
        assert!(baseline.contains(r#""behavior":"hunt""#), "{baseline}");
        for player_move in MOVES {
            assert!(
                trace_monster(type_name, seed, player_move) == baseline,
                "{type_name} knew of {player_move}"
            );
        }
    }
}

#[test]
fn the_same_moves_do_change_a_monster_that_reads_true_positions() {
    let baseline = trace_monster("Cheat", 0, "");
    for player_move in MOVES {
        assert!(trace_monster("Cheat", 0, player_move) != baseline, "{player_move}");
    }
}

#[test]
fn a_misspelled_variable_place_or_sense_is_a_load_error_with_a_suggestion() {
    for (attribute, suggestion) in [
        (r#"condition="hunt_sped > 1""#, "hunt_speed"),
        (r#"condition="awarness > 0.5""#, "awareness"),
        (r#"condition="reached(awareness, alert)""#, "alerted"),
        (r#"condition="known(Herd)""#, "Heard"),
        (r#"condition="distance(predicted(Quary)) > 1""#, "Quarry"),
        (r#"sense="sigth""#, "sight"),
    ] {
        let xml =
            format!("<npctype name='Mine' parent='stalker'>\n<react event='seen' {attribute}/></npctype>");
        let error = Library::parse("mine.xml", &xml).err().unwrap_or_else(|| panic!("{attribute} loaded"));
        let [diagnostic] = error.diagnostics() else { panic!("{error}") };
        assert_eq!(diagnostic.location().line(), 2);
        assert!(diagnostic.help().is_some_and(|help| help.contains(&format!("`{suggestion}`"))), "{error}");
    }
}
