//! Rules T2, T4 and N8, on random types that only wait and react.

use std::collections::BTreeSet;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use npctype::{Happening, Interpreter, Library, OpenPlain, Perception, Spawn};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

const BEHAVIOR_COUNT: usize = 4;
/// The run length in quarters of a second. Inputs arrive at these times, because every rate in `RATES` has a tick
/// there.
const QUARTER_COUNT: u64 = 32;
const RATES: [u64; 3] = [20, 60, 144];
/// A run normally takes a few milliseconds.
const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Debug)]
struct Case {
    /// An `<npctype>` without its end tag.
    unclosed_xml: String,
    inputs: Vec<(u64, Input)>,
    seed: u64,
}

#[derive(Clone, Debug)]
enum Input {
    Perceive(String),
    Pause,
    Unpause,
    Die,
    Revive,
}

type TextStrategy = BoxedStrategy<String>;

fn select_text(texts: &'static [&'static str]) -> TextStrategy {
    select(texts).prop_map(String::from).boxed()
}

fn generate_attribute(name: &'static str, value: TextStrategy) -> TextStrategy {
    value.prop_map(move |value| format!(" {name}='{value}'")).boxed()
}

/// Generates an attribute that is present with `probability`.
fn generate_optional(probability: f64, name: &'static str, value: TextStrategy) -> TextStrategy {
    prop::option::weighted(probability, generate_attribute(name, value))
        .prop_map(Option::unwrap_or_default)
        .boxed()
}

fn concat_parts(parts: Vec<TextStrategy>) -> TextStrategy {
    parts.prop_map(|parts| parts.concat()).boxed()
}

fn repeat_part(part: TextStrategy, count: std::ops::Range<usize>) -> TextStrategy {
    prop::collection::vec(part, count).prop_map(|parts| parts.concat()).boxed()
}

fn generate_element(
    name: &'static str,
    attributes: Vec<TextStrategy>,
    content: TextStrategy,
) -> TextStrategy {
    (concat_parts(attributes), content)
        .prop_map(move |(attributes, content)| format!("<{name}{attributes}>{content}</{name}>\n"))
        .boxed()
}

fn generate_empty() -> TextStrategy {
    select_text(&[""])
}

fn generate_yes() -> TextStrategy {
    select_text(&["yes"])
}

fn generate_behavior_name() -> TextStrategy {
    (0..BEHAVIOR_COUNT).prop_map(|index| format!("b{index}")).boxed()
}

fn generate_event() -> TextStrategy {
    select_text(&["e0", "e1", "e2", "e3", "mood"])
}

fn generate_seconds() -> TextStrategy {
    select_text(&["0", "0.01", "0.13", "0.2", "0.25", "0.5", "1", "1.37", "3", "60"])
}

/// Generates a condition. No threshold is a value that drift can reach exactly, where rounding would decide the
/// result.
fn generate_condition() -> TextStrategy {
    select_text(&[
        "need(b0) > 40.0005",
        "need(b1) > need(b2) + 0.0005",
        "now > 3.005",
        "0.5005 > mood",
        "running(b3)",
        "random() > 0.7",
    ])
}

fn generate_percept() -> TextStrategy {
    generate_element(
        "percept",
        vec![
            generate_attribute("event", generate_event()),
            generate_optional(0.5, "delayed", generate_seconds()),
        ],
        generate_empty(),
    )
}

fn generate_meter_write() -> TextStrategy {
    select_text(&["<feed meter='mood' amount='0.3'/>", "<set name='mood' value='0.1'/>"])
}

fn generate_script() -> TextStrategy {
    let guard = || {
        concat_parts(vec![
            generate_optional(0.2, "timeout", generate_seconds()),
            generate_optional(0.1, "until", generate_condition()),
        ])
    };
    let wait = vec![
        generate_attribute("duration", generate_seconds()),
        generate_optional(0.2, "random", generate_seconds()),
        guard(),
    ];
    let operation = prop_oneof![
        10 => generate_element("wait", wait, generate_empty()),
        4 => generate_percept(),
        1 => generate_meter_write(),
        1 => select_text(&["<emote cmd='nod'/>"]),
        // These operations fail, because the world has no other entity.
        1 => select_text(&["<locate obj='player'/>", "<locate obj='target' failure='e0'/>"]),
        1 => generate_element("goto", vec![generate_attribute("behavior", generate_behavior_name())], generate_empty()),
    ];
    let nested = operation.prop_recursive(2, 8, 3, move |inner| {
        let content = repeat_part(inner, 1..4);
        prop_oneof![
            generate_element(
                "loop",
                vec![generate_optional(0.7, "iterations", select_text(&["1", "2", "5"])), guard()],
                content.clone()
            ),
            generate_element(
                "while",
                vec![generate_attribute("test", generate_condition()), guard()],
                content.clone()
            ),
            generate_element("if", vec![generate_attribute("test", generate_condition())], content.clone()),
            generate_element("try", vec![guard()], content),
        ]
    });
    repeat_part(nested.boxed(), 0..4)
}

fn generate_behavior(index: usize) -> TextStrategy {
    let rate = || select_text(&["1", "7", "20", "100", "-5"]);
    let attributes = vec![
        Just(format!(" name='b{index}'")).boxed(),
        generate_optional(0.6, "initial", select_text(&["1", "25", "50", "75", "-10"])),
        generate_optional(0.5, "growth", rate()),
        generate_optional(0.5, "decay", rate()),
        generate_optional(0.7, "completion_decay", select_text(&["-1", "10", "100"])),
        generate_optional(0.2, "min", select_text(&["-20", "0", "5"])),
        generate_optional(0.2, "max", select_text(&["30", "75", "200"])),
        generate_optional(0.2, "preemption_margin", select_text(&["0", "5", "60"])),
        generate_optional(0.5, "resume", generate_yes()),
        generate_optional(0.2, "when_dead", generate_yes()),
        generate_optional(0.3, "interrupt", generate_event()),
        generate_optional(0.3, "failure", generate_event()),
        prop_oneof![
            generate_optional(0.6, "loop", generate_yes()),
            generate_optional(0.2, "then", generate_behavior_name())
        ]
        .boxed(),
        prop_oneof![3 => generate_empty(), 1 => Just(format!(" ladder='mind' rank='{index}'"))].boxed(),
    ];
    generate_element("behavior", attributes, generate_script())
}

fn generate_reaction() -> TextStrategy {
    let amount = || select_text(&["0", "10", "25", "100", "-40"]);
    let attributes = vec![
        generate_attribute("event", generate_event()),
        generate_attribute("behavior", generate_behavior_name()),
        prop_oneof![
            generate_empty(),
            generate_attribute("delta", amount()),
            generate_attribute("absolute", amount())
        ]
        .boxed(),
        generate_optional(0.2, "cooldown", generate_seconds()),
        generate_optional(0.15, "condition", generate_condition()),
        generate_optional(0.1, "restart", generate_yes()),
        generate_optional(0.2, "when_dead", generate_yes()),
        prop_oneof![
            generate_optional(0.2, "active_only", generate_yes()),
            generate_optional(0.2, "inactive_only", generate_yes())
        ]
        .boxed(),
        prop_oneof![
            generate_optional(0.2, "only_interrupt", generate_behavior_name()),
            generate_optional(0.2, "do_not_interrupt", generate_behavior_name())
        ]
        .boxed(),
    ];
    generate_element(
        "react",
        attributes,
        prop_oneof![8 => generate_empty(), 1 => generate_percept(), 1 => generate_meter_write()].boxed(),
    )
}

/// Generates a test case. `extra` generates additional declarations for its type.
fn generate_case(extra: TextStrategy) -> impl Strategy<Value = Case> {
    let meter = vec![
        select_text(&[" name='mood'"]),
        generate_optional(0.6, "rate", select_text(&["0.17", "-0.23"])),
        generate_optional(0.3, "hold", generate_seconds()),
    ];
    let mut parts = vec![
        select_text(&["<npctype name='Random'"]),
        generate_optional(0.5, "think", select_text(&["0.07", "0.25", "1"])),
        generate_optional(0.3, "preemption_margin", select_text(&["0", "10", "40"])),
        select_text(&[">\n"]),
        generate_element(
            "meter",
            meter,
            select_text(&["<level name='low' at='0.3005'/><level name='high' at='0.7005' leave='0.5005'/>"]),
        ),
    ];
    parts.extend(
        (0..BEHAVIOR_COUNT).map(generate_behavior).chain([repeat_part(generate_reaction(), 0..8), extra]),
    );
    let input = prop_oneof![
        12 => generate_event().prop_map(Input::Perceive),
        1 => select(vec![Input::Pause, Input::Die]),
        3 => select(vec![Input::Unpause, Input::Revive]),
    ];
    (concat_parts(parts), prop::collection::vec((0..QUARTER_COUNT, input), 0..12), any::<u64>())
        .prop_map(|(unclosed_xml, inputs, seed)| Case { unclosed_xml, inputs, seed })
}

type Trace = Vec<(Duration, Happening)>;

/// Runs `case` at `rate` ticks per second, with `suffix` appended to its type. Panics after `TIMEOUT` if a tick
/// hangs.
fn run_with_timeout(case: &Case, suffix: &str, rate: u64) -> Trace {
    let library = Library::parse("random.xml", &format!("{}{suffix}</npctype>", case.unclosed_xml));
    let library = library.unwrap_or_else(|error| panic!("{error}"));
    let case = case.clone();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(run_case(library, &case, rate).unwrap()));
    receiver.recv_timeout(TIMEOUT).expect("the run panicked or exceeded TIMEOUT")
}

fn run_case(library: Library, case: &Case, rate: u64) -> Result<Trace, npctype::Error> {
    let mut npcs = Interpreter::new(library, case.seed);
    npcs.set_tracing(true);
    let npc = npcs.spawn("Random", Spawn::new(1))?;
    let mut trace = Trace::new();
    let mut commands = Vec::new();
    for tick in 0..QUARTER_COUNT * rate / 4 {
        for (_, input) in case.inputs.iter().filter(|(quarter, _)| quarter * rate == tick * 4) {
            match input {
                Input::Perceive(event) => npcs.perceive(npc, Perception::new(event.as_str())),
                Input::Pause => npcs.pause(npc),
                Input::Unpause => npcs.unpause(npc),
                Input::Die => npcs.died(1, None),
                Input::Revive => npcs.revived(1),
            }?;
        }
        let end = Duration::from_nanos((tick + 1) * 1_000_000_000 / rate);
        npcs.tick(end - npcs.time(), &OpenPlain, &mut commands);
        trace.extend(npcs.trace().iter().map(|record| (record.at, record.happening.clone())));
    }
    Ok(trace)
}

/// Fails with the first record that differs.
fn assert_same<T: PartialEq + std::fmt::Debug>(
    expected: &[T],
    actual: &[T],
    context: &str,
) -> TestCaseResult {
    let first_difference =
        (0..expected.len().max(actual.len())).find(|&index| expected.get(index) != actual.get(index));
    match first_difference {
        Some(index) => Err(TestCaseError::fail(format!(
            "{context}: {:?} against {:?}",
            expected.get(index),
            actual.get(index)
        ))),
        None => Ok(()),
    }
}

/// Checks `property` on `cases`. It returns a trace, and the traces together must contain every kind of record, so
/// that trivial types cannot pass. `PROPTEST_CASES` sets the number of cases.
fn check_property(
    cases: impl Strategy<Value = Case>,
    property: impl Fn(&Case) -> Result<Trace, TestCaseError>,
) {
    let seen_kinds = Mutex::new(BTreeSet::new());
    let config = Config {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_time: 20_000,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&cases, |case| {
        let kinds = property(&case)?.into_iter().filter_map(|(_, happening)| match happening {
            Happening::Start { resumed, .. } => Some(if resumed { "resume" } else { "start" }),
            Happening::Interrupt(_) => Some("interrupt"),
            Happening::Complete(_) => Some("complete"),
            Happening::Fail { .. } => Some("fail"),
            Happening::Perceive { event, .. } => Some(if event == *"mood" { "level" } else { "perceive" }),
            Happening::Fault(_) => Some("fault"),
            _ => None,
        });
        seen_kinds.lock().unwrap().extend(kinds);
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    let expected_kinds = ["complete", "fail", "fault", "interrupt", "level", "perceive", "resume", "start"];
    assert_eq!(*seen_kinds.lock().unwrap(), BTreeSet::from(expected_kinds));
}

#[test]
fn a_type_that_waits_and_reacts_gives_one_trace_at_20_60_and_144_ticks_a_second() {
    let when = vec![
        select_text(&[" name='conditional'"]),
        generate_attribute("when", generate_condition()),
        generate_optional(0.5, "retry", generate_seconds()),
    ];
    check_property(
        generate_case(
            prop_oneof![3 => generate_empty(), 1 => generate_element("behavior", when, generate_script())]
                .boxed(),
        ),
        |case| {
            let slowest = run_with_timeout(case, "", RATES[0]);
            for rate in &RATES[1..] {
                assert_same(
                    &slowest,
                    &run_with_timeout(case, "", *rate),
                    &format!("at {rate} ticks a second"),
                )?;
            }
            Ok(slowest)
        },
    );
}
