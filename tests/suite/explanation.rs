//! Tests of `Interpreter::explain`.

use std::time::Duration;

use npctype::{
    BehaviorState, Body, Explanation, Gate, Interpreter, Library, NpcId, OpenPlain, Perception, SenseKind,
    SourceLocation, Spawn,
};

/// The tests assert line numbers of this text.
pub const HOUND: &str = r#"<npctype name="Hound">
  <sight name="eyes" range="12" fov="90"/><hearing name="ears" range="7"/>
  <routine name="bark"><wait duration="30"/></routine>
  <behavior name="doze" initial="10" resume="yes"><wait duration="60"/></behavior>
  <behavior name="growl" ladder="mood" rank="2"><call routine="bark"/></behavior>
  <behavior name="sniff" ladder="mood" rank="1"><wait duration="1"/></behavior>
  <behavior name="bite" ladder="mood" rank="3"><wait duration="1"/></behavior>
  <behavior name="eat" growth="2"><wait duration="1"/></behavior>
  <behavior name="limp" when="1 > 2"><wait duration="1"/></behavior>
  <react event="knock" type="door" behavior="growl" delta="50" cooldown="20"/>
  <react event="whiff" behavior="sniff"/>
  <react event="kick" behavior="bite" range="2"/>
  <react event="seen" remember="Spotted"/>
</npctype>"#;

struct Fixture {
    npcs: Interpreter,
    hound: NpcId,
}

impl Fixture {
    fn new(tracing: bool) -> Self {
        let mut npcs = Interpreter::new(Library::parse("hound.xml", HOUND).unwrap(), 0);
        npcs.set_tracing(tracing);
        let hound = npcs.spawn("Hound", Spawn::new(1).heading(90.0)).unwrap();
        npcs.add(2, Body::player().at([5.0, 0.0, 0.0])).unwrap();
        let mut fixture = Self { npcs, hound };
        fixture.tick_and_explain();
        fixture
    }

    fn tick_and_explain(&mut self) -> Explanation {
        self.npcs.tick(Duration::from_secs(1), &OpenPlain, &mut Vec::new());
        self.npcs.explain(self.hound, &OpenPlain).unwrap()
    }

    fn perceive_and_explain(&mut self, perception: Perception) -> Explanation {
        self.npcs.perceive(self.hound, perception.source(2)).unwrap();
        self.tick_and_explain()
    }
}

fn create_knock() -> Perception {
    Perception::new("knock").kind("door")
}

fn format_location(location: &SourceLocation) -> String {
    format!("{}:{}", location.file(), location.line())
}

#[test]
fn an_explanation_has_the_operation_its_callers_and_the_perception_that_raised_the_behavior() {
    let explanation = Fixture::new(true).perceive_and_explain(create_knock());
    assert_eq!(explanation.running.unwrap(), "growl");
    let stack: Vec<_> = explanation
        .operation
        .iter()
        .map(|(name, location)| format!("{name} {}", format_location(location)))
        .collect();
    assert_eq!(stack, ["wait hound.xml:3", "call hound.xml:5"]);
    let cause = explanation.cause.unwrap();
    assert_eq!(format_location(&cause.location.unwrap()), "hound.xml:10");
    assert_eq!(
        (cause.at, cause.event, cause.kind, cause.source),
        (Duration::from_secs(1), Some("knock".into()), Some("door".into()), Some(2.into()))
    );
}

#[test]
fn each_behavior_has_its_need_its_shortfall_and_its_state() {
    let explanation = Fixture::new(true).perceive_and_explain(create_knock());
    let behaviors: Vec<_> = explanation
        .behaviors
        .iter()
        .map(|behavior| {
            (behavior.name.as_str(), behavior.need.round(), behavior.short_by.round(), behavior.state.clone())
        })
        .collect();
    assert_eq!(
        behaviors,
        [
            ("doze", 10.0, 65.0, BehaviorState::Suspended),
            ("growl", 50.0, 0.0, BehaviorState::Running),
            ("sniff", 0.0, 75.0, BehaviorState::Outranked("growl".into())),
            ("bite", 0.0, 0.0, BehaviorState::Waiting),
            ("eat", 4.0, 71.0, BehaviorState::Waiting),
            ("limp", 0.0, 75.0, BehaviorState::ConditionFalse),
        ]
    );
}

#[test]
fn a_behavior_takes_over_when_its_need_has_grown_by_its_shortfall() {
    let mut fixture = Fixture::new(false);
    let short_by = fixture.tick_and_explain().behaviors[4].short_by;
    let running: Vec<_> = (0..20).map(|_| fixture.tick_and_explain().running.unwrap()).collect();
    assert_eq!(running.iter().position(|name| *name == "eat"), Some((short_by / 2.0) as usize));
}

#[test]
fn each_refusal_has_the_gate_that_stopped_it_and_a_repeat_is_kept_once() {
    let mut fixture = Fixture::new(true);
    for perception in [
        create_knock(),
        create_knock(),
        create_knock().kind("window"),
        Perception::new("whiff"),
        create_knock(),
    ] {
        fixture.perceive_and_explain(perception);
    }
    let refusals = fixture.perceive_and_explain(Perception::new("kick")).refusals;
    let refusals: Vec<_> = refusals
        .iter()
        .map(|refusal| (refusal.at.as_secs(), refusal.location.line(), refusal.gate))
        .collect();
    assert_eq!(
        refusals,
        [(3, 10, Gate::Type), (4, 11, Gate::Ladder), (5, 10, Gate::Cooldown), (6, 12, Gate::Range)]
    );
}

#[test]
fn without_tracing_only_causes_and_refusals_are_missing() {
    let mut fixture = Fixture::new(false);
    fixture.perceive_and_explain(create_knock());
    let explanation = fixture.perceive_and_explain(create_knock());
    assert!(explanation.cause.is_none() && explanation.refusals.is_empty());
    assert_eq!(
        (explanation.operation.len(), explanation.behaviors.len(), explanation.senses.len()),
        (2, 6, 2)
    );
}

#[test]
fn an_explanation_has_the_current_direction_of_each_sense_and_the_places_that_it_stored() {
    let mut fixture = Fixture::new(false);
    let summarize_senses = |explanation: &Explanation| -> Vec<_> {
        let senses = explanation.senses.iter();
        senses
            .map(|sense| {
                (sense.name.to_string(), sense.kind, sense.range, sense.direction, sense.fov, sense.active)
            })
            .collect()
    };
    let expected = |heading, is_active| {
        [
            ("eyes".into(), SenseKind::Sight, 12.0, heading, 90.0, is_active),
            ("ears".into(), SenseKind::Hearing, 7.0, heading, 360.0, false),
        ]
    };
    let explanation = fixture.tick_and_explain();
    assert_eq!((summarize_senses(&explanation), explanation.places.len()), (expected(90.0, false).into(), 0));

    fixture.npcs.place(1, [0.0; 3], 270.0).unwrap();
    let explanation = fixture.tick_and_explain();
    assert_eq!(summarize_senses(&explanation), expected(270.0, true));
    let spotted =
        explanation.places.iter().find(|format_location| format_location.name == "Spotted").unwrap();
    assert_eq!((spotted.position.to_array(), spotted.entity), ([5.0, 0.0, 0.0], Some(2.into())));
}
