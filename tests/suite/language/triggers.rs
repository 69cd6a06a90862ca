//! Tests of triggers through the API.

use std::time::Duration;

use npctype::{Action, Body, Gate, Interpreter, Library, OpenPlain, Perception, Spawn, TriggerState};

use super::{create_interpreter, spawn, tick, tick_and_get_speech};

const ANN: u64 = 100_000;

#[test]
fn each_of_four_thousand_types_fires_its_triggers_inside_their_windows() {
    const TYPE_COUNT: u64 = 4000;
    // The minimum and maximum seconds until the first firing, then the minimum and maximum seconds between firings.
    let get_time_bounds = |type_index: u64, trigger_index: u64| {
        let first = ((type_index + trigger_index) % 5) as f64;
        let every = 2.0 + ((type_index * 7 + trigger_index) % 4) as f64;
        [first, first + 1.5, every, every + 2.0]
    };
    let get_trigger_count = |type_index: u64| 2 + type_index % 2;
    let types = (0..TYPE_COUNT).map(|type_index| {
        let triggers = (0..get_trigger_count(type_index)).map(|trigger_index| {
            let [min_first, max_first, min_interval, max_interval] = get_time_bounds(type_index, trigger_index);
            format!(
                "<trigger name='t{trigger_index}' while='enemies > 0' first='random({min_first}, {max_first})' every='random({min_interval}, {max_interval})'>\
                 <cast spell='s' k='{trigger_index}' who='enemy'/></trigger>"
            )
        });
        format!("<npctype name='T{type_index}' parent='fighter'>{}</npctype>", triggers.collect::<String>())
    });
    let mut npcs = create_interpreter(&types.collect::<String>());
    npcs.add(ANN, Body::player()).unwrap();
    for type_index in 0..TYPE_COUNT {
        let npc = npcs
            .spawn(&format!("T{type_index}"), Spawn::new(type_index).at([100.0, 0.0, type_index as f32]))
            .unwrap();
        npcs.perceive(npc, Perception::attack(ANN)).unwrap();
    }
    let mut firings = vec![[(); 3].map(|()| Vec::new()); TYPE_COUNT as usize];
    for command in tick(&mut npcs, 14.0) {
        if let Action::Custom { args, .. } = &command.action {
            firings[command.entity.0 as usize][args.number("k").unwrap() as usize]
                .push(command.at.as_secs_f64());
        }
    }
    for (type_index, trigger_index) in (0..TYPE_COUNT).flat_map(|type_index| {
        (0..get_trigger_count(type_index)).map(move |trigger_index| (type_index, trigger_index))
    }) {
        let times = &firings[type_index as usize][trigger_index as usize];
        let [min_first, max_first, min_interval, max_interval] = get_time_bounds(type_index, trigger_index);
        let is_on_time =
            |pair: &[f64]| (min_interval - 1e-5..=max_interval + 1e-5).contains(&(pair[1] - pair[0]));
        assert!(
            times.len() >= 2 && (min_first..=max_first).contains(&times[0]),
            "T{type_index} t{trigger_index}: {times:?}"
        );
        assert!(
            times.windows(2).all(is_on_time) && times[times.len() - 1] >= 14.0 - max_interval,
            "T{type_index} t{trigger_index}: {times:?}"
        );
    }
}

#[test]
fn a_trigger_that_only_waits_for_its_timer_or_an_enemy_needs_no_beats() {
    // Playing a week of beats is refused with a fault.
    let mut npcs = create_interpreter(
        "<npctype name='T'><trigger name='a' first='600000'><talk text='now' target='no'/></trigger>
         <trigger name='b' while='enemies > 0' every='1'><talk text='never' target='no'/></trigger></npctype>",
    );
    spawn(&mut npcs, 0);
    assert_eq!(tick_and_get_speech(&mut npcs, 604_800.0), ["now"]);
    assert_eq!(npcs.trace().len(), 0);
}

#[test]
fn the_explanation_says_when_each_trigger_is_due_or_what_blocks_it() {
    let mut npcs = create_interpreter(
        "<npctype name='T'><behavior name='b' initial='1'><wait duration='99'/></behavior>
         <trigger name='off' while='enemies > 0'/><trigger name='later' first='5'/><trigger name='once'/>
         <trigger name='waits' when='enemies > 0'/><trigger name='polite' do_not_interrupt='b' first='1'/>
         <trigger name='tries'><locate obj='player'/></trigger></npctype>",
    );
    let npc = spawn(&mut npcs, 0);
    tick(&mut npcs, 2.0);
    let get_states = |npcs: &Interpreter| -> Vec<_> {
        npcs.explain(npc, &OpenPlain).unwrap().triggers.into_iter().map(|trigger| trigger.state).collect()
    };
    let actual = get_states(&npcs);
    let expected = [
        TriggerState::Disarmed,
        TriggerState::DueIn(Duration::from_secs(3)),
        TriggerState::Spent,
        TriggerState::ConditionFalse,
        TriggerState::Refused(Gate::DoNotInterrupt),
    ];
    assert_eq!(actual[..5], expected);
    assert_eq!(actual[5].to_string(), "due, but the operation on line 4 failed: it found nothing");
    npcs.died(0, None).unwrap();
    tick(&mut npcs, 0.0);
    assert!(get_states(&npcs).iter().all(|state| *state == TriggerState::Dead));
}

#[test]
fn a_reload_keeps_the_timers_of_unedited_triggers_and_does_not_refire_spent_ones() {
    let types = |delay: u32, extra_triggers: &str| {
        let format_trigger = |name: &str, first| {
            format!("<trigger name='{name}' first='{first}'><talk text='{name}' target='no'/></trigger>")
        };
        format!(
            "<npctype name='T'>{extra_triggers}{}{}{}</npctype>",
            format_trigger("spent", delay / 10),
            format_trigger("same", 4),
            format_trigger("edited", delay)
        )
    };
    let mut npcs = create_interpreter(&types(9, ""));
    spawn(&mut npcs, 0);
    assert_eq!(tick_and_get_speech(&mut npcs, 3.0), ["spent"]);
    let new = "<trigger name='new'><talk text='new' target='no'/></trigger>";
    assert!(npcs.reload(Library::parse("test.xml", &types(10, new)).unwrap()).is_empty());
    assert_eq!(tick_and_get_speech(&mut npcs, 1.0), ["new", "same"]);
    assert_eq!(tick_and_get_speech(&mut npcs, 8.9), [""; 0]);
    assert_eq!(tick_and_get_speech(&mut npcs, 0.1), ["edited"]);
}
