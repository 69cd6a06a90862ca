//! Each mistake gets exactly one diagnostic, which is on the line of the mistake and names its cause.

use super::{NO_CODES, get_codes, get_diagnostics, parse_types};

const BASE: &str = "<npctype name='Base'><sight name='eyes'/><var name='pace' value='1'/>\
                    <behavior name='idle' initial='1'><wait duration='1'/></behavior></npctype>";

#[track_caller]
fn assert_single_diagnostics(cases: &[(&str, &str, &str)]) {
    for (content, code, expected_text) in cases {
        let diagnostics = get_diagnostics(parse_types(&format!(
            "{BASE}\n<npctype name='T' parent='Base'>\n{content}\n</npctype>"
        )));
        let rendered: String = diagnostics.iter().map(ToString::to_string).collect();
        assert!(diagnostics.len() == 1 && diagnostics[0].code() == *code, "{content}\n{rendered}");
        assert!(
            rendered.contains(expected_text) && rendered.contains("types.xml:4:"),
            "{content}\n{rendered}"
        );
    }
}

#[test]
fn mistakes_in_extending_a_parent_are_reported() {
    assert_single_diagnostics(&[
        ("<sight name='eyse' extend='yes' range='3'/>", "unknown-name", "did you mean `eyes`"),
        ("<behavior name='run' extend='yes'/>", "unknown-name", "no inherited behavior is called `run`"),
        ("<hearing name='eyes' extend='yes'/>", "conflict", "which is a <sight>"),
        ("<sight name='eyes' extend='yes' fov='400'/>", "bad-value", "from 0 to 360"),
        ("<var name='size' value='inherited * 2'/>", "bad-expression", "no `inherited` here"),
        ("<sight range='inherited'/>", "bad-expression", "no `inherited` here"),
        ("<var name='pace' value='random(1)'/>", "bad-expression", "`random` cannot take 1 value"),
    ]);
}

#[test]
fn parents_that_build_on_one_declaration_do_not_collide() {
    let format_child = |name| {
        format!(
            "<npctype name='{name}' parent='Base'><var name='pace' value='inherited + {}'/>\
             <behavior name='idle' extend='yes' loop='yes'/></npctype>",
            str::len(name)
        )
    };
    assert_eq!(
        get_codes(&format!(
            "{BASE}{}{}<npctype name='C' parent='A, BB'/>",
            format_child("A"),
            format_child("BB")
        )),
        NO_CODES
    );
}

#[test]
fn mistakes_in_triggers_are_reported() {
    assert_single_diagnostics(&[
        ("<trigger every='1'/>", "missing-attribute", "needs the attribute `name`"),
        ("<trigger name='t' evrey='1'/>", "unknown-attribute", "did you mean `every`"),
        ("<trigger name='t' every='-1'/>", "bad-value", "at least 0"),
        ("<trigger name='t' behavior='idel'/>", "unknown-name", "did you mean `idle`"),
        ("<trigger name='t'><wait duration='1'/></trigger>", "unknown-element", "cannot stand in <trigger>"),
        ("<trigger name='t' delta='5'/>", "ignored-attribute", "without `behavior`"),
        (
            "<behavior name='b' when='hp'><nop/></behavior><trigger name='t' behavior='b'/>",
            "conflict",
            "no trigger can",
        ),
        ("<behavior name='b' finish='yes'><nop/></behavior>", "ignored-attribute", "without `when`"),
    ]);
}

#[test]
fn mistakes_in_queries_and_regards_are_reported() {
    assert_single_diagnostics(&[
        ("<routine name='r'><locate best='1'/></routine>", "missing-attribute", "write `among`"),
        (
            "<routine name='r'><locate obj='dead' among='self'/></routine>",
            "conflict",
            "both `obj` and `among`",
        ),
        ("<routine name='r'><locate among='enemys'/></routine>", "bad-value", "did you mean `enemies`"),
        ("<routine name='r'><locate obj='owner' best='1'/></routine>", "ignored-attribute", "only one thing"),
        (
            "<routine name='r'><locate obj='dead' samples='4'/></routine>",
            "ignored-attribute",
            "except with `point`",
        ),
        ("<routine name='r'><locate obj='point' samples='257'/></routine>", "bad-value", "from 0 to 256"),
        (
            "<routine name='r'><locate obj='dead' skip='hate(it)'/></routine>",
            "bad-expression",
            "no `it` here",
        ),
        (
            "<routine name='r'><locate among='self' where='hp and hpp'/></routine>",
            "unknown-name",
            "did you mean `hp`",
        ),
        ("<routine name='r'><if test='angle(self, enemy)'/></routine>", "bad-expression", "angle(P, Q, R)"),
        (
            "<routine name='r'><locate among='enemies' best='hate(enemy)'/></routine>",
            "ignored-attribute",
            "does not read `it`",
        ),
        ("<trigger name='t' every='10..15' behavior='idle'/>", "bad-expression", "`random(10, 15)`"),
        ("<trigger name='t' every='10-15' behavior='idle'/>", "bad-value", "`random(10, 15)`"),
        ("<regard tag='bandit, thief' standing='-1'/>", "bad-value", "one <regard> for each"),
        ("<regard tag='bandit'/>", "missing-attribute", "`standing`"),
        ("<regard tag='bandit' standing='-standing(it)'/>", "bad-expression", "a regard cannot use"),
    ]);
}

#[test]
fn mistakes_in_engage_using_choose_summon_and_cast_are_reported() {
    assert_single_diagnostics(&[
        ("<routine name='r'><engage keep='8'/></routine>", "bad-value", "`keep` must be below `range`"),
        ("<routine name='r'><using/></routine>", "missing-attribute", "`of`"),
        ("<routine name='r'><using of='self' scope='npc'/></routine>", "bad-value", "`group` or `world`"),
        ("<react event='e'><using of='self'/></react>", "unknown-element", "cannot stand in <react>"),
        ("<routine name='r'><choose/></routine>", "missing-attribute", "needs an <option>"),
        (
            "<routine name='r'><choose><nop/></choose></routine>",
            "unknown-element",
            "cannot stand in <choose>",
        ),
        ("<routine name='r'><option/></routine>", "unknown-element", "belongs directly in <choose>"),
        ("<routine name='r'><summon type='Bsae'/></routine>", "unresolved-name", "did you mean `Base`"),
        ("<routine name='r'><cast spell='s' who='enmy'/></routine>", "unknown-name", "did you mean `enemy`"),
    ]);
}
