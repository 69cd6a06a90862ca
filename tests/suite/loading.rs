//! Tests of loading files into a library: accepted input, rejected input and diagnostics.

mod limits;
mod mistakes;

use std::fs;
use std::path::Path;

use npctype::{Diagnostic, Library, LoadError};
use proptest::prelude::*;

fn get_diagnostics(result: Result<Library, LoadError>) -> Vec<Diagnostic> {
    match result {
        Ok(library) => library.warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    }
}

fn parse_types(types: &str) -> Result<Library, LoadError> {
    Library::parse("types.xml", &format!("<npctypes>\n{}\n</npctypes>", types.trim_matches('\n')))
}

fn get_codes(types: &str) -> Vec<String> {
    get_diagnostics(parse_types(types)).iter().map(|diagnostic| diagnostic.code().to_owned()).collect()
}

fn render_diagnostics(types: &str) -> String {
    get_diagnostics(parse_types(types)).iter().map(|diagnostic| format!("{diagnostic}\n\n")).collect()
}

fn concat_indexed(count: usize, format_item: impl Fn(usize) -> String) -> String {
    (0..count).map(format_item).collect()
}

fn wrap_in_type(content: &str) -> String {
    format!("<npctype name='T'>{content}</npctype>")
}

fn wrap_in_behavior(operations: &str) -> String {
    wrap_in_type(&format!("<behavior name='b'>{operations}</behavior>"))
}

fn write_file(directory: &Path, file: &str, text: &str) {
    let path = directory.join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

const NO_CODES: [&str; 0] = [];

#[test]
fn a_misspelled_name_of_any_kind_gets_a_suggestion() {
    let types = r#"
<npctype name="Wolf">
  <var name="courage" value="1"/>
  <sight name="eyes"/>
  <meter name="fear"><level name="panic" at="1"/></meter>
  <decision name="attack"/>
  <routine name="howl"><param name="times"/></routine>
  <behavior name="hunt" completion_decya="-1">
    <wiat duration="1"/>
    <wait duration="2 * corage"/>
    <navigate to="Sean"/>
    <feed meter="faer" amount="1"/>
    <if test="reached(fear, panik)"/>
    <if test="approves(atack, Seen)"/>
    <if test="distanse(Seen)"/>
    <call routine="howel"/>
    <call routine="howl" time="2"/>
    <talk text="I have ${Courage}"/>
    <standp/>
  </behavior>
  <react event="seen" sense="eye" behavior="Hunt"/>
</npctype>
<npctype name="Pup" parent="Wolfe"/>"#;
    insta::assert_snapshot!(render_diagnostics(types));
}

#[test]
fn warnings_suggest_a_fix_and_do_not_stop_the_load() {
    let types = r#"
<npctype name="Eater"><behavior name="rest"><wait duration="5"/></behavior></npctype>
<npctype name="Walker"><behavior name="rest"><wait duration="9"/></behavior></npctype>
<npctype name="Cow" parent="Eater, Walker">
  <behavior name="moo" retry="2"/>
  <behavior name="bolt"><change_brain brain="Walkr"/></behavior>
  <react event="bang" behavior="bolt" delta="0" do_not_interrupt="sleep"/>
  <sight/>
  <sight range="3"/>
</npctype>"#;
    assert!(parse_types(types).unwrap().contains("Cow"));
    insta::assert_snapshot!(render_diagnostics(types));
}

#[test]
fn cycles_and_incompatible_overrides_show_both_locations() {
    let types = r#"
<formula name="brave" value="not scared"/>
<formula name="scared" value="not brave"/>
<formula name="tired" value="stamina > 1"/>
<npctype name="Hen" parent="Egg"/>
<npctype name="Egg" parent="Hen"/>
<npctype name="Hen"/>
<npctype name="Base">
  <var name="pace" value="1" scope="group"/>
  <meter name="fear"><level name="high" at="1"/></meter>
  <routine name="go"><param name="to" type="place" default="home"/></routine>
  <routine name="search"><call routine="look"/></routine>
  <routine name="look"/>
  <footsteps loudness="reached(fear, high)"/>
  <behavior name="flee"><wait duration="9" until="tired"/></behavior>
  <react event="bang" behavior="flee"/>
</npctype>
<npctype name="Child" parent="Base">
  <var name="pace" value="pace * 2" scope="npc"/>
  <meter name="fear"/>
  <routine name="go"/>
  <routine name="look"><call routine="search"/></routine>
  <behavior name="flee" when="hp"><nop/></behavior>
</npctype>"#;
    insta::assert_snapshot!(render_diagnostics(types));
}

#[test]
fn each_mistake_gives_one_error_that_names_it() {
    let declarations = [
        "<behavior><nop/></behavior>",
        "<behavior name='b' initial='1,5'><nop/></behavior>",
        "<behavior name='b' min='2' max='1'><nop/></behavior>",
        "<behavior name='b' rank='1'><nop/></behavior>",
        "<behavior name='b' loop='maybe'><nop/></behavior>",
        "<behavior name='b'><nop/></behavior><react event='e' behavior='b' delta='1' absolute='2'/>",
        "<react event='$name'/>",
        "<react event='time' value='8:30'/>",
        "<react event='time' value='8,0,,0'/>",
        "<react event='time' value='1,1,1,1,1,1'/>",
        "<react event='e'><wait duration='1'/></react>",
        "<react event='e'><loop/></react>",
        "<react event='e'><claim of='self'/></react>",
        "<react event='e' condition='known(it)'/>",
        "<wait duration='1'/>",
        "<var name='v'/>",
        "<var name='my var' value='1'/>",
        "<var name='v' from='3' to='1'/>",
        "<var name='v' value='hp'/>",
        "<var name='v' text='t' value='1'/>",
        "<var name='v' value='1'/><meter name='v'/>",
        "<var name='v' value='1' scope='world'/><routine name='r'><with name='v' value='2'/></routine>",
        "<var name='v' text='t'/><routine name='r'><set name='v' value='2'/></routine>",
        "<meter name='m' min='2'/>",
        "<meter name='m'><level name='a' at='0.8'/><level name='b' at='0.2'/></meter>",
        "<meter name='m'><level name='a' at='0.5' leave='0.6'/></meter>",
        "<meter name='m'><level name='none' at='0.5'/></meter>",
        "<decision name='d'><priority name='p' vote='approves(d, it)'/></decision>",
        "<routine name='r'><param name='timeout'/></routine>",
        "<routine name='r'><param name='p'/><set name='p' value='1'/></routine>",
        "<routine name='r'><param name='p'/></routine><step label='door' routine='r'/>",
        "<sight interval='6'/>",
        "<smell tracks='65'/>",
    ];
    let operations = [
        "<wait duration='5m'/>",
        "<wait duration='hp +'/>",
        "<wait duration='1 / 0'/>",
        "<wait duration='Active'/>",
        "<wait duration='type'/>",
        "<wait duration='age()'/>",
        "<wait duration='${hp}'/>",
        "<wait duration='1'><nop/></wait>",
        "<if test='1'><else/></if>",
        "<nop/><catch/>",
        "<locate obj='tribe:hom'/>",
        "<locate obj='interest:noise'/>",
        "<forget place='target'/>",
        "<navigate to='self' away_from='self'/>",
        "<moveto coords='1,2,3'/>",
        "<circle radius='0'/>",
        "<rotate/>",
        "<hate_list delta='1' taunt='yes'/>",
        "<cast/>",
        "<sequence name='lift' cmd='begin'/>",
    ];
    let definitions = [
        "<npctype name='T' think='0'/>",
        "<npctype name='T' parent='T'/>",
        "<operation name='wait'/>",
        "<operation name='dig deep'/>",
        "<operation name='dig'><param name='how' type='keyword'/></operation>",
        "<operation name='dig'><param name='deep' type='bool' default='very'/></operation>",
        "<event name='e'/><event name='e'/>",
    ];
    let declarations = declarations.map(|xml| (xml, wrap_in_type(xml)));
    let cases = declarations.into_iter().chain(operations.map(|xml| (xml, wrap_in_behavior(xml))));
    let mut table = String::new();
    for (case, types) in cases.chain(definitions.map(|xml| (xml, xml.to_owned()))) {
        let error = parse_types(&types).expect_err(case);
        let [diagnostic] = error.diagnostics() else { panic!("{error}") };
        table += &format!(
            "{case}\n    {}: {}\n    {}\n",
            diagnostic.code(),
            diagnostic.message(),
            diagnostic.help().unwrap_or("-")
        );
    }
    insta::assert_snapshot!(table);
}

#[test]
fn a_problem_that_many_types_inherit_is_reported_once() {
    let broken = "<formula name='f' value='nothing'/><npctype name='Other'/>
        <npctype name='Base'><behavior name='b' colour='red'><wait duration='f'/></behavior>
          <routine name='r'><call routine='r'/></routine><react event='e' only_interrupt='absent'/></npctype>";
    let children = concat_indexed(5, |index| {
        format!(
            "<npctype name='A{index}' parent='Base' vel='f'/><npctype name='B{index}' parent='Other, A{index}'/>"
        )
    });
    assert_eq!(
        get_codes(&format!("{broken}{children}")),
        ["unknown-name", "unknown-attribute", "cycle", "unresolved-name"]
    );
}

#[test]
fn a_type_cannot_use_a_name_that_only_a_child_or_a_sibling_declares() {
    let types = "<npctype name='User'><behavior name='b'><wait duration='v'/></behavior></npctype>
        <npctype name='Giver'><var name='v' value='1'/></npctype><npctype name='Both' parent='Giver, User'/>";
    assert_eq!(get_codes(types), ["unknown-name"]);
}

#[test]
fn a_missing_parent_or_a_broken_file_causes_no_further_errors() {
    let child =
        "<npctype name='Pup' parent='Wolf'><react event='e' behavior='hunt' delta='courage'/></npctype>";
    assert_eq!(get_codes(child), ["unknown-name"]);
    let builder =
        Library::builder().source("pup.xml", child).source("wolf.xml", "<npctype name='Wolf'><behavior>");
    let diagnostics = get_diagnostics(builder.build());
    assert_eq!(
        diagnostics
            .iter()
            .map(|diagnostic| (diagnostic.code(), diagnostic.location().file()))
            .collect::<Vec<_>>(),
        [("bad-xml", "wolf.xml")]
    );
}

#[test]
fn a_gate_may_name_a_behavior_that_every_child_of_a_template_supplies() {
    let template =
        "<npctype name='Block' template='yes'><react event='e' do_not_interrupt='work'/></npctype>";
    let worker = "<npctype name='Worker' parent='Block'><behavior name='work'><nop/></behavior></npctype>";
    assert_eq!(get_codes(template), ["unresolved-name"]);
    assert_eq!(get_codes(&format!("{template}{worker}")), NO_CODES);
    assert_eq!(
        get_codes(&format!("{template}{worker}<npctype name='Idler' parent='Block'/>")),
        ["unresolved-name"]
    );
}

#[test]
fn parents_collide_once_and_not_when_the_child_chooses() {
    let parents = "<npctype name='A'><behavior name='b'><nop/></behavior></npctype>
        <npctype name='B'><behavior name='b'><nop/></behavior></npctype><npctype name='X'/>";
    let get_codes_with = |children: &str| get_codes(&format!("{parents}{children}"));
    let children =
        "<npctype name='C' parent='A,B'/><npctype name='D' parent='B,A'/><npctype name='E' parent='X,C'/>";
    assert_eq!(get_codes_with(children), ["inherited-twice"]);
    let chooser = "<npctype name='C' parent='A,B'><behavior name='b'><nop/></behavior></npctype>";
    assert_eq!(get_codes_with(&format!("{chooser}<npctype name='E' parent='X,C'/>")), NO_CODES);
    assert_eq!(
        get_codes_with(
            "<npctype name='C' parent='A,B' allow='inherited-twice'/><npctype name='E' parent='X,C'/>"
        ),
        NO_CODES
    );
}

#[test]
fn allow_silences_a_warning_within_its_element_only() {
    let types = wrap_in_type(
        "<behavior name='a' allow='unknown-attribute'><nop x='1'/></behavior>\n<behavior name='b'><nop y='1'/></behavior>",
    );
    let diagnostics = get_diagnostics(parse_types(&types));
    assert_eq!(
        diagnostics.iter().map(Diagnostic::message).collect::<Vec<_>>(),
        ["<nop> has no attribute `y`"]
    );
    assert_eq!(
        get_codes("<npctype name='T' parent='Nobody' allow='unknown-name'/>"),
        ["unknown-name", "unknown-code"]
    );
}

#[test]
fn zero_delta_gets_no_warning_with_a_weight_or_with_classic_deltas() {
    let react = |attributes| {
        format!(
            "<behavior name='b'><nop/></behavior><react event='attack' behavior='b' delta='0' {attributes}/>"
        )
    };
    assert_eq!(get_codes(&wrap_in_type(&react(""))), ["zero-delta"]);
    assert_eq!(get_codes(&wrap_in_type(&react("weight='1'"))), NO_CODES);
    let classic = format!("<npctypes deltas='classic'>{}</npctypes>", wrap_in_type(&react("")));
    assert!(Library::parse("old.xml", &classic).unwrap().warnings().is_empty());
}

#[test]
fn a_directory_loads_its_xml_files_except_scenarios() {
    let directory = tempfile::tempdir().unwrap();
    write_file(directory.path(), "a.xml", "<npctype name='A' parent='B'/>");
    write_file(directory.path(), "deep/er/b.XML", "<npctype name='B'/>");
    write_file(directory.path(), "play.xml", "<!-- broken --><scenario><npctype name='C'>");
    write_file(directory.path(), "notes.txt", "not XML");
    write_file(directory.path(), ".a.xml", "an editor's lock");
    let library = Library::load([directory.path(), &directory.path().join("a.xml")]).unwrap();
    assert_eq!(["A", "B", "C"].map(|name| library.contains(name)), [true, true, false]);
    assert_eq!(library.type_names().count(), Library::shipped().type_names().count() + 2);
}

#[test]
fn a_path_that_cannot_be_read_is_named() {
    let error = Library::load(["no/such/folder"]).unwrap_err();
    assert!(matches!(&error, LoadError::Unreadable { path, .. } if path == Path::new("no/such/folder")));
    assert!(error.to_string().starts_with("cannot read no/such/folder: "));
}

#[test]
fn an_overlay_replaces_a_type_for_its_children_too() {
    let directory = tempfile::tempdir().unwrap();
    write_file(
        directory.path(),
        "patch.xml",
        "<npctype name='Base'><behavior name='new'><nop/></behavior></npctype>",
    );
    let types = "<npctypes><npctype name='Base'/><npctype name='Child' parent='Base'><react event='e' behavior='new'/></npctype></npctypes>";
    let base = || Library::builder().source("types.xml", types);
    assert!(base().build().is_err());
    assert!(base().overlay(directory.path()).build().unwrap().contains("Child"));
    assert_eq!(
        get_diagnostics(base().path(directory.path()).build()).last().unwrap().code(),
        "duplicate-name"
    );
}

#[test]
fn the_shipped_directory_loads_as_user_files() {
    let library = Library::load([concat!(env!("CARGO_MANIFEST_DIR"), "/npctypes")]).unwrap();
    assert_eq!(library.warnings().iter().map(ToString::to_string).collect::<String>(), "");
    assert!(library.type_names().eq(Library::shipped().type_names()));
}

#[test]
fn a_users_operation_hides_a_shipped_one() {
    let declaration = "<operation name='sit'><param name='on' required='yes'/></operation>";
    assert_eq!(get_codes(&wrap_in_behavior("<sit/>")), NO_CODES);
    assert_eq!(get_codes(&format!("{declaration}{}", wrap_in_behavior("<sit/>"))), ["missing-attribute"]);
}

#[test]
fn a_file_loads_identically_in_every_encoding_and_spelling() {
    // The expected warning shows that the names were decoded, and that the line number is correct.
    let xml = "<npctypes>\n<npctype name=\"Bär\"><behavior name=\"süß\" initial=\"1\" loop=\"yes\"><nop/></behavior></npctype>\n\
        <npctype name=\"Cub\" parent=\"Bär\">\n<react event=\"e\" behavior=\"süß\" only_interrupt=\"süß,süs\"/>\n</npctype>\n</npctypes>";
    let encode_utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{xml}").encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()
    };
    let encode_latin1 = |text: &str| text.chars().map(|character| character as u8).collect::<Vec<_>>();
    let load_and_summarize = |bytes: &[u8]| {
        let library = Library::builder().source("bear.xml", bytes).build().unwrap();
        let [warning] = library.warnings() else { panic!("{:?}", library.warnings()) };
        (library.contains("Bär"), warning.location().line(), warning.help().map(str::to_owned))
    };
    assert_eq!(load_and_summarize(xml.as_bytes()), (true, 4, Some("did you mean `süß`?".into())));
    for encoded in [
        format!("\u{feff}{xml}").into_bytes(),
        xml.replace('\n', "\r\n").into_bytes(),
        encode_utf16(u16::to_le_bytes),
        encode_utf16(u16::to_be_bytes),
        encode_latin1(xml),
        encode_latin1(&format!("<?xml version='1.0' encoding='windows-1252'?>{xml}")),
        xml.replace('"', " ' ").replace(',', " , ").replace("yes", "YES").into_bytes(),
    ] {
        assert_eq!(
            load_and_summarize(&encoded),
            load_and_summarize(xml.as_bytes()),
            "{}",
            encoded.escape_ascii()
        );
    }
}

/// Generates types that share two names, so that their declarations collide in every way that inheritance allows.
fn generate_conflicting_types() -> impl Strategy<Value = String> {
    const PARTS: &[&str] = &[
        "<behavior name='#'><call routine='%'/><goto behavior='%'/></behavior>",
        "<behavior name='#' when='%'><with name='%' value='f'><set name='#' value='1'/></with></behavior>",
        "<behavior name='#'><nop/></behavior>",
        "<react event='#' behavior='%' only_interrupt='#'/>",
        "<react event='#' weight='1'/>",
        "<routine name='#'><call routine='%'/></routine>",
        "<routine name='#'><param name='%' default='#'/></routine>",
        "<var name='#' value='%'/>",
        "<var name='#' value='1' scope='group'/>",
        "<var name='#' text='%'/>",
        "<meter name='#' rate='reached(%, #)'><level name='%' at='1'/></meter>",
        "<decision name='#'><priority name='%' vote='reached(%, #)'/></decision>",
        "<step label='#' routine='%'/>",
    ];
    let name = || prop::sample::select(&["a", "b"][..]);
    let part = (prop::sample::select(PARTS), name(), name())
        .prop_map(|(part, a, b)| part.replace('#', a).replace('%', b));
    let type_parts = (prop::collection::vec(0..6_usize, 0..4), prop::collection::vec(part, 0..5));
    prop::collection::vec(type_parts, 1..7).prop_map(|types| {
        let format_type = |index: usize| {
            let parents: String =
                types[index].0.iter().map(|parent| format!("T{},", parent % (index + 2))).collect();
            format!("<npctype name='T{index}' parent='{parents}'>{}</npctype>", types[index].1.concat())
        };
        format!("<formula name='f' value='a + b'/>{}", concat_indexed(types.len(), format_type))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn conflicting_types_load_or_give_an_error_and_never_panic(types in generate_conflicting_types()) {
        match parse_types(&types) {
            Ok(library) => prop_assert!(library.contains("T0")),
            Err(error) => prop_assert!(error.diagnostics().iter().any(|diagnostic| diagnostic.severity() == npctype::Severity::Error)),
        }
    }
}
