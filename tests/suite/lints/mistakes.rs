//! Mistakes that load but have no effect, each with a similar valid case that must get no warning.

use npctype::Library;

use super::{NO_WARNINGS, assert_no_warnings, assert_warns, get_lines_and_codes, lint_file};

const BASE: &str = "<npctype name='Base'>
  <var name='pace' value='1'/><var name='cone' value='90'/><var name='food' text='grass'/>
  <sight name='eyes' range='9' fov='cone'/>
  <hate fade='1' switch_far='2'/><voice chance='1'><lines><line text='hm'/></lines></voice>
  <meter name='dread' max='5' rate='-1'/>
  <routine name='idling'><locate obj='${food}'/><move duration='dread' vel='pace'/></routine>
  <behavior name='walk' initial='10' loop='yes' failure='oops'><call routine='idling'/></behavior>
  <behavior name='fight' when='enemies > 0' ladder='mood' rank='1'><engage/></behavior>
  <behavior name='rage' when='enemies > 5' ladder='mood' rank='2'><engage/></behavior>
  <trigger name='bark' every='5' first='2'><noise kind='barking'/></trigger>
  <react event='oops'/><react event='heard' type='barking' remember='Threat' condition='known(Threat)'/>
</npctype>";

/// Lints a child of `BASE` that has `body`, and formats its warnings. Asserts that each is on the child's line.
fn lint_child(body: &str) -> String {
    let warnings = lint_file(&format!("<npctype name='Child' parent='Base'>{body}</npctype>\n{BASE}"));
    assert!(warnings.iter().all(|warning| warning.location().line() == 1), "{warnings:?}");
    warnings
        .iter()
        .map(|warning| {
            format!("{}: {} {}\n", warning.code(), warning.message(), warning.help().unwrap_or(""))
        })
        .collect()
}

#[track_caller]
fn assert_child_warns(body: &str, code: &str, expected_text: &str) {
    let warnings = lint_child(body);
    assert!(
        warnings.starts_with(code) && warnings.contains(expected_text) && warnings.lines().count() == 1,
        "{body}\n{warnings}"
    );
}

fn wrap_in_behavior(operations: &str) -> String {
    format!("<behavior name='a' initial='1'>{operations}WAIT</behavior>")
}

#[test]
fn a_near_miss_of_any_inherited_name_is_found() {
    for (body, suggestion) in [
        ("<var name='pase' value='2'/>", "pace"),
        ("<var name='Food' text='hay'/>", "food"),
        ("<routine name='idleing'>WAIT</routine>", "idling"),
        ("<meter name='dred'/>", "dread"),
        ("<sight name='eye'/>", "eyes"),
        ("<behavior name='wlak' initial='10'>WAIT</behavior>", "walk"),
        ("<trigger name='barks' every='1'><nop/></trigger>", "bark"),
    ] {
        assert_child_warns(body, "missed-override", &format!("did you mean `{suggestion}`?"));
    }
}

#[test]
fn a_new_name_that_is_used_or_is_another_word_is_no_missed_override() {
    for body in [
        "<var name='pace' value='2'/>",
        "<var name='pack' value='2'/><react event='attack' condition='pack'/>",
        "<behavior name='talk' initial='10'>WAIT</behavior>",
        "<behavior name='flight'>WAIT</behavior><react event='damage' behavior='flight'/>",
        "<sight name='eyes2'/>",
    ] {
        assert_eq!(lint_child(body), "", "{body}");
    }
}

#[test]
fn every_kind_of_declaration_can_be_unused() {
    for declaration in [
        "<var name='spare' value='1'/>",
        "<var name='spare' text='a'/>",
        "<routine name='spare'>WAIT</routine>",
        "<meter name='spare'/>",
        "<place name='spare'/>",
        "<decision name='spare'><priority name='p' vote='1'/></decision>",
        "<interest name='spare' points='cover'/>",
    ] {
        assert_warns(&format!("IDLE{declaration}"), "unused", "`spare`");
    }
    assert_eq!(
        get_lines_and_codes("<formula name='f' value='1'/><npctype name='T'>IDLE</npctype>"),
        ["1 unused"]
    );
    assert_eq!(get_lines_and_codes("<formula name='f' value='1'/>"), NO_WARNINGS);
}

#[test]
fn a_use_in_any_attribute_counts() {
    for operation in [
        "<talk text='I have ${v}'/>",
        "<wait duration='1' until='v &gt; 2'/>",
        "<cast spell='x' k='v'/>",
        "<call routine='r' n='v'/>",
        "<set name='v' value='2'/>",
    ] {
        let routine = "<routine name='r' allow='unused'><param name='n'/><nop/></routine>";
        assert_no_warnings(&format!("<var name='v' value='1'/>{routine}{}", wrap_in_behavior(operation)));
    }
    assert_no_warnings(&format!(
        "<var name='v' text='a'/>{}",
        wrap_in_behavior("<talk text='$NBUFFER[v]'/>")
    ));
}

#[test]
fn a_use_by_a_related_type_counts_and_one_by_an_unrelated_type_does_not() {
    let user = "<var name='v' value='1'/><behavior name='a' initial='1'><wait duration='v'/></behavior>";
    let types = format!(
        "<npctype name='User'>{user}</npctype>\n<npctype name='T'>IDLE<var name='v' value='2'/></npctype>"
    );
    assert_eq!(get_lines_and_codes(&types), ["2 unused"]);
    assert_eq!(
        get_lines_and_codes(&format!(
            "{types}<npctype name='Both' parent='User,T' allow='inherited-twice'/>"
        )),
        NO_WARNINGS
    );
    assert_eq!(get_lines_and_codes(&types.replace("name='v'", "name='v' scope='world'")), NO_WARNINGS);
}

#[test]
fn a_near_miss_of_a_locator_a_kind_a_tag_or_a_label_is_found() {
    for (body, suggestion) in [
        (wrap_in_behavior("<locate obj='plyer'/>"), "player"),
        (wrap_in_behavior("<locate obj='waypiont:group:gate'/>"), "waypoint"),
        (wrap_in_behavior("<locate obj='enemy'/>"), "target"),
        (wrap_in_behavior("<locate obj='well'/><locate obj='well'/><locate obj='welll'/>"), "well"),
        ("IDLE<sight accept=\"1 &lt; 2 and kind(it) == 'playr'\"/>".into(), "player"),
        ("IDLE<react event='heard' type='footstpe'/>".into(), "footstep"),
        (wrap_in_behavior("<claim of='self' as='bed'/><release as='bedd'/>"), "bed"),
        (wrap_in_behavior("<mark of='self' as='done'/><if test=\"marked(self, 'dne')\"><nop/></if>"), "done"),
    ] {
        assert_warns(&body, "near-miss", &format!("did you mean `{suggestion}`?"));
    }
    assert_warns(&wrap_in_behavior("<release as='throne'/>"), "near-miss", "nothing is claimed");
    assert_child_warns("<react event='heard' condition=\"type == 'barkng'\"/>", "near-miss", "`barking`");
    assert_child_warns("<react event='attack' remember='Thret'/>", "near-miss", "`Threat`");
    assert_child_warns(
        "<behavior name='a' when='hp' ladder='mod' rank='3'>WAIT</behavior>",
        "near-miss",
        "`mood`",
    );
    let types = "<npctype name='A' tags='pirate'>IDLE</npctype>\n<npctype name='B'>IDLE<regard tag='pirate' standing='-1'/></npctype>";
    assert_eq!(get_lines_and_codes(types), NO_WARNINGS);
    assert_eq!(get_lines_and_codes(&types.replace("tag='pirate'", "tag='pirat'")), ["2 near-miss"]);
}

#[test]
fn a_games_own_kind_or_tag_is_no_near_miss() {
    let operations = ["well", "well", "wall", "shelf", "tower", "cave:north"]
        .map(|kind| format!("<locate obj='{kind}'/>"));
    assert_no_warnings(&wrap_in_behavior(&operations.concat()));
    assert_no_warnings(
        "IDLE<regard tag='thief' standing='-1'/><sight accept=\"kind(it) == 'crate' or is(it, 'bandits')\"/>",
    );
}

#[test]
fn an_override_that_drops_attributes_is_told_to_extend() {
    for (body, dropped) in [
        ("<sight name='eyes' dark='1'/>", "`range` and `fov`"),
        ("<meter name='dread' rate='-2'/>", "`max`"),
        ("<behavior name='walk' initial='20'>WAIT</behavior>", "`loop`"),
        ("<trigger name='bark' every='9'><nop/></trigger>", "`first`"),
        ("<hate fade='3'/>", "`switch_far`"),
        ("<voice every='3'><lines><line text='oh'/></lines></voice>", "`chance`"),
    ] {
        assert_child_warns(body, "dropped-attributes", &format!("drops its {dropped} add"));
        for answer in ["yes", "no"] {
            assert_eq!(lint_child(&body.replacen(' ', &format!(" extend='{answer}' "), 1)), "");
        }
    }
    assert_eq!(lint_child("<sight name='eyes' range='3' fov='10'/>"), "");
    assert_eq!(lint_child("<behavior name='walk' when='hour > 5'>WAIT</behavior>"), "");
}

#[test]
fn a_clamped_value_is_found_through_constant_variables() {
    for (body, expected_text) in [
        (wrap_in_behavior("<melee melee_range='10'/>"), "most that counts is 3"),
        (
            format!(
                "<var name='a' value='2'/><var name='b' value='a * 2'/>{}",
                wrap_in_behavior("<melee melee_range='b'/>")
            ),
            "is 4",
        ),
        (format!("<var name='a' from='2' to='5'/>{}", wrap_in_behavior("<melee melee_range='a'/>")), "is 5"),
        (wrap_in_behavior("<engage range='10' keep='9.5'/>"), "most that counts is 9"),
        (wrap_in_behavior("<loop iterations='0'>WAIT</loop>"), "least that counts is 1"),
        (
            format!("<meter name='m'/>{}", wrap_in_behavior("<set name='m' value='100'/>")),
            "most that counts is 1",
        ),
        ("IDLE<sight dark='50'/>".into(), "most that counts is 1"),
        ("<behavior name='a' initial='90' max='50'>WAIT</behavior>".into(), "most that counts is 50"),
    ] {
        assert_warns(&body, "clamped", expected_text);
    }
    let call = |distance: u8| {
        let routine = "<routine name='r'><param name='far'/><melee melee_range='far + 1'/></routine>";
        routine.to_owned() + &wrap_in_behavior(&format!("<call routine='r' far='{distance}'/>"))
    };
    assert_warns(&call(3), "clamped", "`melee_range` is 4");
    assert_no_warnings(&call(2));
    assert_child_warns("<var name='cone' value='400'/>", "clamped", "`cone` makes `fov` 400");
    assert_no_warnings(&wrap_in_behavior("<melee melee_range='3'/><melee melee_range='if(hp > 5, 1, 9)'/>"));
    assert_no_warnings(&format!(
        "<var name='a' value='0'/>{}",
        wrap_in_behavior("<set name='a' value='2'/><melee melee_range='a'/>")
    ));
}

#[test]
fn a_when_must_be_able_to_take_over() {
    let body = |idle: &str, when: &str| {
        format!(
            "<var name='v' value='1' allow='unused'/><behavior name='idle' initial='50' {idle}>WAIT</behavior><behavior name='b' {when}>WAIT</behavior>"
        )
    };
    assert_warns(&body("loop='yes'", "when='hp > 2' need='60'"), "weak-when", "above 75");
    assert_warns(&body("", "when='hp > 2' need='v * 40'"), "weak-when", "stays at 50");
    assert_no_warnings(&body("", "when='hp > 2' need='60'"));
    assert_no_warnings(&body("loop='yes'", "when='hp > 2' need='75'"));
    assert_no_warnings(&body("loop='yes'", "when='v' need='60'"));
    assert_no_warnings(&body("decay='1'", "when='hp > 2' need='40'"));
    assert_no_warnings(&body("", "when='hp > 2' need='hp'"));
    let same_conditions = "<behavior name='a' when='hp > 2'>WAIT</behavior><behavior name='b' when='hp > 2' need='90'>WAIT</behavior>";
    assert_warns(same_conditions, "weak-when", "the same test");
    assert_no_warnings(&same_conditions.replace("name='a'", "name='a' retry='5'"));
}

#[test]
fn a_when_that_asks_for_a_number_out_of_range_never_holds() {
    let body = |test: &str| {
        format!(
            "IDLE<var name='off' value='2' allow='unused'/><meter name='m' rate='1' allow='unused'/><behavior name='b' when='{test}'>WAIT</behavior>"
        )
    };
    for test in ["m > 70", "m > 1", "0 > m", "hp > 1 and m == 2", "hour >= 24"] {
        assert_warns(&body(test), "weak-when", "can never hold");
    }
    for test in
        ["m >= 1", "m == 0.5", "m != 1", "m > 0.2 and 0.4 > m", "m > 70 or hp", "m > off", "hour == 23"]
    {
        assert_no_warnings(&body(test));
    }
}

#[test]
fn a_script_that_makes_its_own_when_false_midway_is_told_to_finish() {
    let state = "<var name='v' value='0' allow='unused'/><place name='P' allow='unused'/>
        <var name='s' text='a' allow='unused'/>
        <meter name='m' allow='unused'><level name='high' at='0.5'/></meter>";
    for (test, operation) in [
        ("not v", "<set name='v' value='1'/>"),
        ("hp > 1 and v == 2", "<set name='v' value='3'/>"),
        ("now >= v", "<set name='v' value='now + 5'/>"),
        ("1 > v", "<set name='v' value='v + 1'/>"),
        ("m > 0.7", "<set name='m' value='0'/>"),
        ("reached(m, high)", "<set name='m' value='0'/>"),
        ("m > 0.7", "<feed meter='m' amount='-1'/>"),
        ("s == \"a\"", "<set name='s' text='b'/>"),
        ("known(P)", "<forget place='P'/>"),
        ("not known(P)", "<locate obj='player' destination='P'/>"),
        ("not marked(self, \"x\")", "<mark of='self' as='x'/>"),
        ("enemies > 0", "<hate_list clear='yes'/>"),
    ] {
        let body = |script: String| format!("{state}<behavior name='a' when='{test}'>{script}</behavior>");
        let midway = body(format!("{operation}WAIT"));
        assert_warns(&midway, "ends-itself", "finish");
        assert_warns(&body(format!("<if test='hp'>{operation}WAIT</if>")), "ends-itself", "finish");
        assert_no_warnings(&midway.replace("when=", "finish='yes' when="));
        assert_no_warnings(&midway.replace("when='", "when='mana or "));
        assert_no_warnings(&body(format!("WAIT{operation}")));
        assert_no_warnings(&body(format!("<if test='hp'>{operation}</if>WAIT")));
    }
}

#[test]
fn a_claim_needs_a_release_somewhere_in_its_type() {
    let claim = wrap_in_behavior("<claim of='self' as='bed'/>");
    assert_warns(&claim, "unreleased-claim", "<using>");
    assert_no_warnings(&format!("{claim}<react event='attack'><release as='bed'/></react>"));
}

#[test]
#[cfg(feature = "sandbox")]
fn claims_need_a_group_only_if_a_scenario_has_competing_npcs() {
    let get_codes = |npcs: &str| {
        let xml = format!(
            "<scenario duration='1'><npctype name='T'><behavior name='a' initial='1'><claim of='self'/><release/></behavior></npctype>{npcs}</scenario>"
        );
        let warnings = npctype::sandbox::Scenario::parse("s.xml", &xml).unwrap().library().lint();
        warnings.iter().map(|warning| warning.code().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(get_codes("<npc id='a' type='T'/><npc id='b' type='T'/>"), ["ungrouped-claim"]);
    assert_eq!(get_codes("<npc id='a' type='T'/>"), NO_WARNINGS);
    assert_eq!(
        get_codes("<npc id='a' type='T' count='2' group='g'/><npc id='b' type='dog' count='2'/>"),
        NO_WARNINGS
    );
}

#[test]
fn the_shipped_types_get_no_warning() {
    let library = Library::load([concat!(env!("CARGO_MANIFEST_DIR"), "/npctypes")]).unwrap();
    assert_eq!(library.lint().iter().map(ToString::to_string).collect::<String>(), "");
}

#[test]
fn hp_of_another_entity_gets_a_suggestion_to_use_stat() {
    let error =
        Library::parse("t.xml", r#"<npctype name="T"><sight accept="hp(it) > 1"/></npctype>"#).unwrap_err();
    assert!(error.to_string().contains(r#"accept="stat(it, 'hp') > 1""#), "{error}");
}
