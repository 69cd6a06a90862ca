//! Tests of each lint's boundary cases and of where it reports. The basic cases are the examples in each lint's
//! source file.

mod mistakes;

use npctype::{Diagnostic, Library};

const IDLE: &str = r#"<behavior name="idle" initial="50"><wait duration="1"/></behavior>"#;
const WAIT: &str = r#"<wait duration="5"/>"#;

/// Lints `xml`, after replacing the words `IDLE` and `WAIT` with the constants of those names.
fn lint_file(xml: &str) -> Vec<Diagnostic> {
    let xml = format!("<npctypes>{xml}</npctypes>").replace("IDLE", IDLE).replace("WAIT", WAIT);
    Library::parse("t.xml", &xml).unwrap_or_else(|error| panic!("{error}")).lint()
}

fn lint_type(body: &str) -> Vec<Diagnostic> {
    lint_file(&format!(r#"<npctype name="T">{body}</npctype>"#))
}

#[track_caller]
fn assert_no_warnings(body: &str) {
    let warnings: Vec<_> = lint_type(body).iter().map(Diagnostic::to_string).collect();
    assert!(warnings.is_empty(), "{}", warnings.join("\n"));
}

/// Asserts that a type with `body` gets exactly one warning, with `code`, whose message or help contains
/// `expected_text`.
#[track_caller]
fn assert_warns(body: &str, code: &str, expected_text: &str) {
    let warnings = lint_type(body);
    assert_eq!(warnings.iter().map(Diagnostic::code).collect::<Vec<_>>(), [code], "{body}");
    let text = format!("{} {}", warnings[0].message(), warnings[0].help().unwrap_or(""));
    assert!(text.contains(expected_text), "{text}");
}

fn get_lines_and_codes(xml: &str) -> Vec<String> {
    lint_file(xml).iter().map(|warning| format!("{} {}", warning.location().line(), warning.code())).collect()
}

const NO_WARNINGS: [&str; 0] = [];

const CALLER: &str = r#"<npctype name="Caller" template="yes"><behavior name="call" initial="9">WAIT<percept event="go"/></behavior></npctype>"#;
const WALKER: &str = r#"<npctype name="Walker" template="yes"><behavior name="walk">WAIT</behavior><react event="go" behavior="walk"/></npctype>"#;

#[test]
fn a_template_is_linted_through_its_children() {
    assert_eq!(
        get_lines_and_codes(&format!(r#"{CALLER}{WALKER}<npctype name="A" parent="Caller,Walker"/>"#)),
        NO_WARNINGS
    );
}

#[test]
fn a_claim_that_expires_needs_no_release() {
    let nap = |attributes| {
        format!(
            r#"<behavior name="nap" initial="9"><locate obj="bed"/><claim of="Active" {attributes}/>WAIT</behavior>"#
        )
    };
    assert_no_warnings(&nap(r#"for="5""#));
    assert_warns(&nap(""), "unreleased-claim", "nothing releases");
}

#[test]
fn a_template_without_children_is_linted_by_itself() {
    assert_eq!(get_lines_and_codes(CALLER), ["1 unheard-event"]);
}

#[test]
fn a_problem_of_every_child_is_reported_once_in_the_parent() {
    let xml = format!("{CALLER}\n<npctype name='A' parent='Caller'/>\n<npctype name='B' parent='Caller'/>");
    assert_eq!(get_lines_and_codes(&xml), ["1 unheard-event"]);
}

#[test]
fn a_problem_of_some_children_is_reported_in_the_highest_type_that_has_it() {
    let xml = format!(
        "{CALLER}{WALKER}<npctype name='Fine' parent='Caller,Walker'/>
        <npctype name='Deaf' parent='Caller' template='yes'/>
        <npctype name='A' parent='Deaf'/><npctype name='B' parent='Deaf'/>
        <npctype name='C' parent='Caller'/>
        <npctype name='D' parent='C'/>"
    );
    assert_eq!(get_lines_and_codes(&xml), ["2 unheard-event", "4 unheard-event"]);
    insta::assert_snapshot!(lint_file(&xml)[1].help().unwrap(), @r#"`Walker` reacts to it; add that to `parent`, or add a <react event="go">"#);
}

#[test]
fn a_missing_parent_is_reported_in_the_child_that_lacks_it() {
    let xml = format!(
        "{CALLER}\n{WALKER}<npctype name='B' parent='Walker'>IDLE</npctype>\n<npctype name='A' parent='Caller'/>"
    );
    assert_eq!(get_lines_and_codes(&xml), ["3 unheard-event"]);
}

#[test]
fn an_inherited_problem_can_be_allowed_where_it_is_written_or_in_the_child() {
    let types = format!(
        "{CALLER}{WALKER}<npctype name='Fine' parent='Caller,Walker'/><npctype name='C' parent='Caller'/>"
    );
    assert_eq!(get_lines_and_codes(&types), ["1 unheard-event"]);
    assert_eq!(
        get_lines_and_codes(&types.replace("<percept ", "<percept allow='unheard-event' ")),
        NO_WARNINGS
    );
    assert_eq!(
        get_lines_and_codes(&types.replace("name='C'", "name='C' allow='unheard-event'")),
        NO_WARNINGS
    );
}

#[test]
fn every_way_to_fire_an_event_needs_a_listener() {
    for (attributes, operation) in [
        ("failure='oops'", "WAIT"),
        ("interrupt='oops'", "WAIT"),
        ("", "<navigate failure='oops'/>"),
        ("", "<move duration='1' collision='oops'/>"),
        ("", "WAIT<percept event='damage' condition='hp > 1' failed_event='oops'/>"),
        ("", "<call routine='r'/>WAIT"),
    ] {
        let body = format!(
            "<routine name='r' allow='unused'><percept event='oops'/></routine><react event='damage'/>
            <behavior name='a' initial='1' {attributes}>{operation}</behavior>"
        );
        assert_warns(&body, "unheard-event", "`oops`");
        assert_no_warnings(&format!("{body}<react event='oops'/>"));
    }
}

#[test]
fn an_unheard_event_gets_the_most_likely_fix() {
    let format_sender = |event: &str| {
        format!(
            "<behavior name='nap' initial='1'>WAIT<percept {event}/></behavior><react event='wake_up' type='loud'/>"
        )
    };
    assert_warns(&format_sender("event='wakeup'"), "unheard-event", "did you mean `wake_up`?");
    assert_warns(&format_sender("event='nap'"), "unheard-event", "`nap` is a behavior");
    assert_warns(&format_sender("event='wake_up' type='soft'"), "unheard-event", "only to other types");
    assert_no_warnings(&format_sender("event='wake_up' type='loud'"));
    assert_no_warnings(&format_sender("event='$NBUFFER[next]'"));
    assert_no_warnings(&format_sender("event='for a stranger' target='target'"));
}

#[test]
fn an_event_for_the_group_may_be_heard_by_another_type_or_declared() {
    let sender = "<npctype name='S'><behavior name='a' initial='1'>WAIT<percept event='rally' target='others'/></behavior></npctype>";
    assert_eq!(get_lines_and_codes(sender), ["1 unheard-event"]);
    assert_eq!(
        get_lines_and_codes(&format!("{sender}<npctype name='L'>IDLE<react event='rally'/></npctype>")),
        NO_WARNINGS
    );
    assert_eq!(get_lines_and_codes(&format!("{sender}<event name='rally'/>")), NO_WARNINGS);
}

#[test]
fn a_near_miss_of_a_known_event_is_found() {
    for (misspelled, correct) in [
        ("damaged", "damage"),
        ("Attack", "attack"),
        ("player nerby", "player nearby"),
        ("ownercmd:folow", "ownercmd:follow"),
        ("owner out of rnage", "owner out of range"),
        ("npcmd:self:dance", "npccmd:self:dance"),
        ("hungr", "hunger"),
    ] {
        let body = format!("IDLE<meter name='hunger' allow='unused'/><react event='{misspelled}'/>");
        assert_warns(&body, "unknown-event", &format!("did you mean `{correct}`?"));
        assert_no_warnings(&body.replace(&format!("'{misspelled}'"), &format!("'{correct}'")));
    }
}

#[test]
fn a_games_own_event_is_not_a_near_miss() {
    for event in ["sit", "fear", "earthquake", "player waved", "tribe:dance", "npccmd:global:bell"] {
        assert_no_warnings(&format!("IDLE<react event='{event}'/>"));
    }
    assert_eq!(
        get_lines_and_codes(
            "<event name='damaged'/><npctype name='T'>IDLE<react event='damaged'/></npctype>"
        ),
        NO_WARNINGS
    );
}

#[test]
fn a_type_that_a_meter_or_a_declared_event_lacks_is_found() {
    let meter = "IDLE<meter name='dread'><level name='uneasy' at='0.5'/></meter>";
    assert_warns(&format!("{meter}<react event='dread' type='uneasey'/>"), "unknown-event", "`uneasy`");
    assert_no_warnings(&format!(
        "{meter}<react event='dread' type='uneasy'/><react event='dread' type='none'/>"
    ));
    let rain = "<event name='weather' types='rain,snow'/><npctype name='T'>IDLE<react event='weather' type='rain'/></npctype>";
    assert_eq!(get_lines_and_codes(rain), NO_WARNINGS);
    assert_eq!(get_lines_and_codes(&rain.replace("type='rain'", "type='hail'")), ["1 unknown-event"]);
}

#[test]
fn a_reaction_must_exceed_a_completing_behavior_and_the_margin_of_a_looping_one() {
    let body = |idle: &str, raise: &str| {
        format!(
            "<behavior name='idle' initial='50' {idle}>WAIT</behavior>
            <behavior name='work' completion_decay='-1'>WAIT</behavior><react event='bell' behavior='work' {raise}/>"
        )
    };
    assert_warns(&body("", "delta='20'"), "weak-reaction", "it takes 3 such events");
    assert_warns(&body("", "absolute='50'"), "weak-reaction", "never falls below 50");
    assert_no_warnings(&body("", "absolute='51'"));
    assert_warns(&body("loop='yes'", "delta='74'"), "weak-reaction", "margin of 25");
    assert_no_warnings(&body("loop='yes'", "delta='75'"));
    assert_no_warnings(&body("loop='yes' preemption_margin='5'", "delta='55'"));
    assert_warns(
        &body("", "").replace("name='work'", "name='work' max='40'"),
        "weak-reaction",
        "raise the `max`",
    );
}

#[test]
fn a_small_delta_is_fine_when_something_else_closes_the_gap() {
    let weak = "<behavior name='idle' initial='50'>WAIT</behavior><behavior name='work'>WAIT</behavior>
        <react event='bell' behavior='work' delta='30'/>";
    assert_warns(weak, "weak-reaction", "`bell`");
    assert_no_warnings(&weak.replace("initial='50'", "initial='50' decay='1'"));
    assert_no_warnings(&weak.replace("initial='50'", "initial='50' then='work'"));
    assert_no_warnings(&weak.replace("name='work'", "name='work' growth='1'"));
    assert_no_warnings(&weak.replace("name='work'", "name='work' when_dead='yes'"));
    assert_no_warnings(&weak.replace("'30'", "'amount'"));
    assert_no_warnings(&weak.replace("'bell'", "'heard'"));
    assert_no_warnings(
        &weak
            .replace("'idle'", "'idle' ladder='l' rank='1'")
            .replace("name='work'", "name='work' ladder='l' rank='2'"),
    );
    assert_no_warnings(&format!("{weak}<react event='attack' behavior='work'/>"));
    assert_no_warnings(&format!("{weak}<react event='dusk' behavior='idle' absolute='0'/>"));
    assert_no_warnings(&format!("{weak}<react event='bell' behavior='work' delta='30' range='9'/>"));
}

#[test]
fn every_way_to_start_a_behavior_counts() {
    assert_no_warnings(
        "<behavior name='a' initial='1' then='b'>WAIT</behavior>
        <behavior name='b'>WAIT<call routine='r'/></behavior><routine name='r'><goto behavior='c'/></routine>
        <behavior name='c'>WAIT</behavior>
        <behavior name='d' growth='0.1'>WAIT</behavior>
        <behavior name='e' when='hp > 5'>WAIT</behavior>",
    );
}

#[test]
fn a_behavior_that_is_only_lowered_or_follows_a_dead_one_is_never_raised() {
    assert_warns(
        "IDLE<behavior name='a'>WAIT</behavior><react event='bell' behavior='a' absolute='0'/>",
        "never-raised",
        "`a`",
    );
    assert_eq!(
        lint_type(
            "IDLE<behavior name='a' then='b'>WAIT</behavior><behavior name='b' then='a'>WAIT</behavior>"
        )
        .len(),
        2
    );
}

#[test]
fn a_behavior_that_one_child_raises_is_not_dead() {
    let xml =
        "<npctype name='P'>IDLE<behavior name='a'>WAIT</behavior></npctype><npctype name='A' parent='P'/>";
    assert_eq!(get_lines_and_codes(xml), ["1 never-raised"]);
    assert_eq!(
        get_lines_and_codes(&format!(
            "{xml}<npctype name='B' parent='P'><react event='bell' behavior='a'/></npctype>"
        )),
        NO_WARNINGS
    );
}

#[test]
fn no_start_is_reported_only_for_the_parent_and_not_for_a_type_that_only_reacts() {
    let xml =
        "<npctype name='P'><behavior name='a'>WAIT</behavior><react event='bell' behavior='a'/></npctype>
        <npctype name='A' parent='P'/>";
    assert_eq!(get_lines_and_codes(xml), ["1 no-start"]);
    assert_eq!(get_lines_and_codes(&xml.replace("name='P'", "name='P' template='yes'")), ["2 no-start"]);
    assert_no_warnings("<react event='talk'><talk text='Hm.'/></react>");
}

#[test]
fn a_percept_restarts_its_behavior_only_if_it_is_midway_and_sure_to_interrupt() {
    let body = |script: &str, gate: &str| {
        format!(
            "<behavior name='a' initial='50'>WAIT{script}</behavior><behavior name='b'>WAIT</behavior>
            <routine name='r' allow='unused'><percept event='go'/></routine><react event='go' behavior='b' {gate}/>"
        )
    };
    let midway = "<percept event='go'/>WAIT";
    for script in [midway, "<call routine='r'/>WAIT", "<loop iterations='3'>WAIT<percept event='go'/></loop>"]
    {
        assert_warns(&body(script, ""), "restarts-forever", "resume");
    }
    assert_warns(&body(midway, "absolute='75'"), "restarts-forever", "resume");
    for script in [
        "<percept event='go'/>",
        "<call routine='r'/>",
        "<loop>WAIT<percept event='go'/></loop>",
        "<percept event='go' delayed='9'/>WAIT",
        "<if test='hp > 1'><percept event='go'/></if>WAIT",
    ] {
        assert_no_warnings(&body(script, ""));
    }
    for gate in ["absolute='74'", "cooldown='60'", "condition='hp > 1'", "do_not_interrupt='a'"] {
        assert_no_warnings(&body(midway, gate));
    }
    assert_no_warnings(&format!("{}<react event='go' behavior='a' absolute='0'/>", body(midway, "")));
}

#[test]
fn an_instant_behavior_spins_only_if_it_keeps_its_need() {
    let body = |attributes: &str, raise: &str| {
        format!(
            "IDLE<behavior name='a' {attributes}><emote cmd='nod'/></behavior><react event='bell' behavior='a' {raise}/>"
        )
    };
    assert_warns(&body("", "delta='100'"), "spins", "starves `idle`");
    assert_warns(&body("loop='yes' completion_decay='-1'", ""), "spins", "<wait>");
    assert_no_warnings(&body("", ""));
    assert_no_warnings(&body("completion_decay='100'", "delta='100'"));
    assert_warns("IDLE<behavior name='a' when='hp > 1'><emote cmd='nod'/></behavior>", "spins", "<wait>");
    assert_no_warnings(
        "IDLE<var name='v' value='1'/><behavior name='a' when='v'><set name='v' value='0'/></behavior>",
    );
    assert_no_warnings("IDLE<behavior name='a' initial='1'><nop/></behavior>");
    assert_no_warnings(
        "IDLE<behavior name='a' initial='99'><call routine='r'/></behavior><routine name='r'>WAIT</routine>",
    );
    assert_no_warnings(
        "IDLE<behavior name='a' initial='99'><percept event='done'/></behavior><react event='done' behavior='a' absolute='0'/>",
    );
}

#[test]
fn needs_flip_flop_only_if_they_cross_the_margin_both_ways() {
    let body = |a: &str, b: &str| {
        format!("<behavior name='a' {a}>WAIT</behavior><behavior name='b' {b}>WAIT</behavior>")
    };
    let fast = "initial='50' growth='200' decay='200'";
    let slow = "initial='50' growth='2' decay='2'";
    assert_warns(&body(fast, fast), "flip-flop", "preemption_margin");
    assert_no_warnings(&body(slow, slow));
    assert_no_warnings(&body(
        "initial='50' preemption_margin='0'",
        "initial='90' decay='5' preemption_margin='0'",
    ));
}

#[test]
fn behaviors_that_start_each_other_at_once_flip_flop() {
    let body = "<behavior name='a' initial='1' then='b'><nop/></behavior><behavior name='b'><goto behavior='a'/></behavior>";
    assert_warns(body, "flip-flop", "without letting any time pass");
    assert_no_warnings(&body.replace("<nop/>", "WAIT"));
}

fn lint_senses_only_type(part: &str) -> Vec<String> {
    get_lines_and_codes(&format!(
        "<formula name='close' allow='unused' value='5 > distance(enemy)'/><npctype name='T' senses_only='yes'><sight/>IDLE{part}</npctype>"
    ))
}

#[test]
fn whatever_reads_a_true_position_is_found_in_a_senses_only_type() {
    let script = |operation| format!("<behavior name='a' initial='1'>{operation}WAIT</behavior>");
    let operations = [
        "<chase type='nearest_player'/>",
        "<melee/>",
        "<watch type='target'/>",
        "<locate obj='player'/>",
        "<locate obj='point' around='enemy'/>",
        "<navigate to='target'/>",
        "<rotate type='target'/>",
        "<hate_list delta='1' max='distance(target)'/>",
        "<if test='behind_glass(enemy)'><nop/></if>",
        "<wait duration='9' until='close'/>",
        "<if test='distance > 3'><nop/></if>",
    ];
    let parts =
        ["<react event='player nearby'/>".into(), "<behavior name='a' when='close'>WAIT</behavior>".into()];
    for part in operations.map(script).into_iter().chain(parts) {
        assert_eq!(lint_senses_only_type(&part), ["1 reads-true-position"], "{part}");
    }
}

#[test]
fn memories_allies_and_hate_are_not_true_positions() {
    let body = "<behavior name='a' initial='1'>
          <navigate to='predicted(Seen)' until='2 > distance(Seen)'/><chase type='owner'/><navigate to='leader'/>
          <if test='alive(target)'><hate_list delta='1'/></if>
        </behavior><react event='seen' condition='distance > 2'/>";
    assert_eq!(lint_senses_only_type(body), NO_WARNINGS);
}

#[test]
fn an_inherited_true_position_is_reported_in_the_senses_only_child() {
    let xml = "<npctype name='Brute'><behavior name='a' initial='1'><melee/></behavior></npctype>
        <npctype name='Fair' parent='Brute' senses_only='yes'/>";
    assert_eq!(get_lines_and_codes(xml), ["2 reads-true-position"]);
}

#[test]
fn a_warning_shows_both_of_its_locations() {
    let xml = r#"
<npctype name="Idler" template="yes">
  <behavior name="idle" initial="50"><wait duration="1"/></behavior>
</npctype>
<npctype name="Baker" parent="Idler">
  <behavior name="bake" completion_decay="-1"><wait duration="90"/></behavior>
  <react event="time" value="5,0" behavior="bake" delta="20"/>
</npctype>"#;
    insta::assert_snapshot!(lint_file(xml)[0]);
}

#[test]
fn a_type_that_expands_through_routines_is_linted_up_to_a_limit() {
    let body = |caller_count: usize| {
        let caller =
            |index| format!("<behavior name='b{index}' initial='1'>WAIT<call routine='r'/></behavior>");
        format!(
            "<routine name='r'>{}</routine>{}",
            "<nop/>".repeat(1998),
            (0..caller_count).map(caller).collect::<String>()
        )
    };
    assert_no_warnings(&body(100));
    assert_warns(&body(101), "not-linted", "`T`");
}
