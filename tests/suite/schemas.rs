//! Validates files against the schemas with `xmllint`. `.ci/run` installs it and runs these tests.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cli::TestDirectory;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Returns the errors of `xmllint` for `file`, if any. The root element selects the schema in `schema_directory`.
fn find_schema_errors(schema_directory: &Path, file: &Path) -> Option<String> {
    let is_scenario = fs::read_to_string(file).unwrap().contains("<scenario");
    let schema = schema_directory.join(if is_scenario { "scenario.xsd" } else { "npctype.xsd" });
    let output =
        Command::new("xmllint").args(["--noout", "--nonet", "--schema"]).arg(schema).arg(file).output();
    let output = output.expect("xmllint is on PATH");
    let text = String::from_utf8_lossy(&output.stderr).into_owned();
    // Exit status 3 means an invalid file. Any other failure means a broken schema.
    assert!(matches!(output.status.code(), Some(0 | 3)), "{text}");
    (!output.status.success()).then_some(text)
}

fn validate_xml(xml: &str) -> Option<String> {
    let directory = TestDirectory::new();
    directory.write("file.xml", xml);
    find_schema_errors(&Path::new(ROOT).join("schemas"), &directory.path().join("file.xml"))
}

fn find_xml_files(directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let paths = entries.flat_map(|path| if path.is_dir() { find_xml_files(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "xml")).collect()
}

fn wrap_in_behavior(operation: &str) -> String {
    format!(r#"<npctype name="T"><behavior name="b">{operation}</behavior></npctype>"#)
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_accepts_every_shipped_file() {
    let root = Path::new(ROOT);
    let files =
        [find_xml_files(&root.join("npctypes")), find_xml_files(&root.join("src/cli/starter"))].concat();
    assert!(files.len() > 2);
    let errors: String =
        files.iter().filter_map(|file| find_schema_errors(&root.join("schemas"), file)).collect();
    assert!(errors.is_empty(), "{errors}");
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_accepts_the_spellings_that_the_loader_does() {
    let xml = r#"<npctype name="T" template=" Yes " think="+.5e0" allow="spins, no-start"><sight targets="NPCs , items"/>
        <routine name="r"><param name="n"/><wait duration="n * 2"/></routine>
        <behavior name="b" initial=""><call routine="r" n="1"/><movepath path="p" direction="REVERSE"/>
        <melee tribe="$NBUFFER[all]"/><sit> </sit><nop>
        </nop></behavior><react event="my own" oper=">"/></npctype>"#;
    npctype::Library::parse("t.xml", xml).unwrap();
    assert_eq!(validate_xml(xml), None);
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_refuses_wrong_files() {
    let operations = [
        "<wiat duration='1'/>",
        "<wait/>",
        "<wait duration='1' anmi='x'/>",
        "<chase type='friend'/>",
        "<navigate force='maybe'/>",
        "<behavior name='c'/>",
    ];
    let files = [
        "<npctype/>",
        "<npctype name=' '/>",
        "<npctype name='T' think='1,5'/>",
        "<npctype name='T'><wait duration='1'/></npctype>",
        "<npctype name='T'><sight targets='players,ghosts'/></npctype>",
        "<behavior name='b'/>",
        "<scenario/>",
        "<scenario duration='1' seed='-1'/>",
        "<scenario duration='1'><player id='p' pos='1,2'/></scenario>",
        "<scenario duration='1'><expect npc='a'/></scenario>",
    ];
    for xml in operations.map(wrap_in_behavior).into_iter().chain(files.map(String::from)) {
        assert!(validate_xml(&xml).is_some(), "{xml}");
    }
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_validates_a_games_operations_once_they_are_in_the_schema() {
    let directory = TestDirectory::new();
    directory.write(
        "game.xml",
        r#"<npctypes><event name="a &amp; b"/><operation name="brew" timed="yes" help="Makes &lt;tea> &amp; more.">
        <param name="leaf" type="keyword" values="green,earl (grey)" required="yes"/></operation></npctypes>"#,
    );
    directory.write("npctype.xsd", directory.run("schema game.xml").stdout);
    let find_schema_errors = |operation| {
        find_schema_errors(
            directory.path(),
            &directory.write("use.xml", wrap_in_behavior(operation)).path().join("use.xml"),
        )
    };
    assert_eq!(find_schema_errors("<brew leaf='Earl (Grey)' timeout='5'/>"), None);
    assert!(find_schema_errors("<brew leaf='mud'/>").is_some());
    assert!(find_schema_errors("<brew/>").is_some());
    assert!(validate_xml(&wrap_in_behavior("<brew leaf='green'/>")).is_some());
}

#[test]
fn every_element_and_attribute_is_documented() {
    for name in ["npctype.xsd", "scenario.xsd"] {
        let text = fs::read_to_string(Path::new(ROOT).join("schemas").join(name)).unwrap();
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        let is_declaration =
            |pair: &&[&str]| pair[0].starts_with("<xs:element ") || pair[0].starts_with("<xs:attribute ");
        assert!(lines.windows(2).filter(is_declaration).count() > 300);
        for pair in lines.windows(2).filter(is_declaration) {
            assert!(
                pair[1].contains("<xs:documentation>") && !pair[1].contains("<xs:documentation></"),
                "{}",
                pair[0]
            );
        }
    }
}
