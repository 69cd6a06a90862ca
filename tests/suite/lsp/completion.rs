//! Tests of completion.

use super::*;

fn get_completions(client: &mut Client, marked_text: &str) -> Vec<Value> {
    let name = if marked_text.contains("<scenario") { "scenarios/new.xml" } else { "types/new.xml" };
    let list = request_at_cursor(client, "completion", name, marked_text, json!({})).unwrap();
    list["items"].as_array().cloned().unwrap_or_default()
}

/// Each case has a text, the labels that its completions must include, and the labels that they must not include.
fn assert_completions(wrap: impl Fn(&str) -> String, cases: &[(&str, &[&str], &[&str])]) {
    let mut client = Client::start(&WORKSPACE_FILES);
    for (text, expected, forbidden) in cases {
        let completions = get_completions(&mut client, &wrap(text));
        let labels: Vec<_> = completions.iter().map(|item| item["label"].as_str().unwrap()).collect();
        assert!(expected.iter().all(|label| labels.contains(label)), "{text}: {labels:?}");
        assert!(!forbidden.iter().any(|label| labels.contains(label)), "{text}: {labels:?}");
    }
}

fn wrap_in_type(text: &str) -> String {
    format!("<npctype name='Chick' parent='Hen'>\n  {text}\n  <var name='later' value='1'/>\n</npctype>")
}

fn wrap_in_behavior(text: &str) -> String {
    wrap_in_type(&format!("<behavior name='b'>\n    {text}\n  </behavior>"))
}

#[test]
fn only_valid_elements_and_attributes_are_completed_even_in_an_incomplete_tag() {
    assert_completions(
        wrap_in_type,
        &[
            ("<‸", &["behavior", "sight"], &["wait", "npc"]),
            ("‸", &["behavior"], &["wait"]),
            ("<!-- ‸ -->", &[], &["behavior"]),
            ("<meter name='m'><‸</meter>", &["level"], &["behavior"]),
            ("<behavior name='b' ‸", &["growth", "allow"], &["name", "duration"]),
        ],
    );
    assert_completions(
        wrap_in_behavior,
        &[
            ("<wa‸", &["wait", "lay", "sit"], &["behavior"]),
            ("<lay s‸/>", &["size", "shell", "failure"], &["timeout"]),
            ("<call routine='hop' ‸/>", &["far", "goal", "timeout"], &["routine"]),
            ("<lay shell='‸'/>", &["white", "brown"], &["nerve"]),
            ("<talk type='‸", &["narrate"], &["yes"]),
            ("<nop allow='spins, ‸'/>", &["flip-flop"], &["bad-xml"]),
        ],
    );
}

#[test]
fn names_include_inherited_and_shipped_ones() {
    assert_completions(
        str::to_owned,
        &[
            ("<npctype name='Chick' parent='Rat, ‸'/>", &["Hen", "dog"], &["Chick", "peck"]),
            (
                "<npctype name='Pup' parent='dog'><var name='‸'/></npctype>",
                &["pace", "smell_range"],
                &["nerve"],
            ),
            ("<‸", &["npctypes", "scenario"], &["npc"]),
        ],
    );
    assert_completions(
        wrap_in_type,
        &[
            ("<react behavior='flee, ‸'/>", &["peck", "brood"], &["nerve"]),
            (
                "<react event='‸'/>",
                &["dawn", "trapped", "fear", "player adjacent", "ownercmd:stay"],
                &["peck"],
            ),
            ("<react event='fear' type='‸'/>", &["high"], &[]),
            ("<react sense='‸'/>", &["eyes"], &[]),
            ("<var name='nerve' value='‸'/>", &["inherited"], &[]),
        ],
    );
    assert_completions(
        wrap_in_behavior,
        &[
            ("<call routine='‸'/>", &["hop"], &["peck"]),
            ("<navigate to='‸'/>", &["Fox", "spawn", "predicted(P)"], &["goal", "nerve"]),
            ("<call routine='hop' goal='‸'/>", &["Fox"], &["nerve"]),
            ("<talk text='Oh ${‸'/>", &["cry", "later"], &["Fox"]),
            ("<locate obj='‸'/>", &["point", "interest:"], &[]),
            ("<locate obj='place:‸'/>", &["Fox"], &["point"]),
        ],
    );
}

#[test]
fn completions_in_an_expression_match_the_parameter_type() {
    assert_completions(
        wrap_in_behavior,
        &[
            (
                "<if test='1 &lt; ‸'/>",
                &["nerve", "later", "fear", "is_scared", "hp", "min(a, b, ...)"],
                &["Fox", "far"],
            ),
            ("<if test='hp ‸'/>", &[], &["nerve"]),
            ("<if test='hp and distance(self, ‸", &["Fox", "target"], &["nerve"]),
            ("<if test='max(need(‸), 1)'/>", &["peck"], &["Fox", "hp"]),
            ("<if test='max(need(peck), n‸'/>", &["nerve"], &["peck"]),
            ("<if test=\"reached(fear, '‸\"/>", &["high"], &["fear"]),
            ("<claim of='Fox' as='perch'/><if test='claimed(Fox, ‸)'/>", &["perch"], &["Fox"]),
        ],
    );
    let wrap_in_routine = |text: &str| {
        wrap_in_type(&format!(
            "<routine name='r'><param name='n'/><param name='p' type='place'/>{text}</routine>"
        ))
    };
    assert_completions(
        wrap_in_routine,
        &[("<wait duration='‸'/>", &["n"], &["p", "far"]), ("<look at='‸'/>", &["p"], &["n"])],
    );
}

#[test]
fn a_scenario_completes_its_entities_and_the_names_of_the_selected_npc() {
    assert_completions(
        |text| SCENARIO.replace("</scenario>", &format!("{text}\n</scenario>")),
        &[
            ("<npc type='‸", &["Hen", "wolf"], &["hen"]),
            ("<always npc='‸'/>", &["hen", "ann"], &["Hen"]),
            ("<always npc='hen2' running='‸'/>", &["peck", "brood"], &[]),
            ("<always npc='rat' running='‸'/>", &["flee"], &["peck"]),
            ("<always npc='hen' levels='fear=‸'/>", &["high"], &["fear"]),
            ("<at time='1'><‸</at>", &["expect", "walk"], &["wait"]),
        ],
    );
}

#[test]
fn accepting_a_completion_writes_well_formed_text() {
    let mut client = Client::start(&WORKSPACE_FILES);
    for (text, label, expected) in [
        ("<la‸", "lay", "<lay size=\"$1\"$0/>"),
        ("‸", "if", "<if test=\"$1\">\n\t$0\n</if>"),
        ("<wi‸at duration='1'/>", "wait", "<wait duration='1'/>"),
        ("<wait d‸/>", "duration", "<wait duration=\"$1\"/>"),
        ("<try></‸", "try", "<try></try>"),
        (
            "<percept type='🐔' event='player a‸'/>",
            "player adjacent",
            "<percept type='🐔' event='player adjacent'/>",
        ),
        ("<if test='1 &lt; ne‸v + 1'/>", "nerve", "<if test='1 &lt; nerve + 1'/>"),
        ("<if test='kn‸'/>", "known(P)", "<if test='known($1)'/>"),
        ("<move vel='$R‸'/>", "$RUN", "<move vel='$RUN'/>"),
        ("<mark as='m'/><if test='marked(it, ‸)'/>", "m", "<mark as='m'/><if test='marked(it, \"m\")'/>"),
    ] {
        let completions = get_completions(&mut client, &wrap_in_behavior(text));
        let completion =
            completions.iter().find(|item| item["label"] == label).unwrap_or_else(|| panic!("{text}"));
        assert_eq!(
            apply_edits(&wrap_in_behavior(&text.replace('‸', "")), &json!([completion["textEdit"]])),
            wrap_in_behavior(expected)
        );
    }
}

#[test]
fn triggers_tags_and_claims_are_completed() {
    let wrap_in_tagged_type = |text: &str| {
        wrap_in_type(&format!("<regard tag='fox' standing='-1'/><trigger name='t'/>\n  {text}"))
            .replace("parent=", "tags='fowl' parent=")
    };
    assert_completions(
        wrap_in_tagged_type,
        &[
            ("<‸", &["trigger", "regard"], &["option"]),
            ("<trigger name='u' behavior='‸'/>", &["peck"], &["t"]),
            ("<trigger name='u' while='is(enemy, ‸)'/>", &["fowl"], &["peck"]),
            ("<regard tag='‸'/>", &["fowl"], &["peck"]),
            ("<routine name='r'><choose><‸</choose></routine>", &["option"], &["wait"]),
            (
                "<routine name='r'><choose><option><‸</option></choose></routine>",
                &["engage", "using"],
                &["option"],
            ),
            ("<routine name='r'><locate among='allies, ‸'/></routine>", &["self", "enemies"], &["Fox"]),
            ("<routine name='r'><using of='Fox' as='bed'/><release as='‸'/></routine>", &["bed"], &["Fox"]),
            ("<routine name='r'><summon type='‸'/></routine>", &["Rat", "dog"], &["Fox"]),
            ("<routine name='r'><heal who='‸'/></routine>", &["Fox", "self"], &["Rat"]),
            ("<var name='nerve' value='‸'/>", &["inherited"], &[]),
        ],
    );
}
