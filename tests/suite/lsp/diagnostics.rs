//! Tests of diagnostics and quick fixes.

use super::*;

fn get_codes(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|diagnostic| diagnostic["code"].as_str().unwrap()).collect()
}

fn has_diagnostic_count(count: usize) -> impl Fn(&Value) -> bool {
    move |published| published["diagnostics"].as_array().unwrap().len() == count
}

#[test]
fn the_workspace_has_no_diagnostics_and_its_scenario_passes() {
    let mut client = Client::start(&WORKSPACE_FILES);
    for (name, text) in WORKSPACE_FILES {
        let version = client.open(name, text);
        assert_eq!(client.wait_for_diagnostics(name, version), [Value::Null; 0], "{name}");
    }
    let scenario = npctype::sandbox::Scenario::load(client.root.join("scenarios/yard.xml")).unwrap();
    let report = npctype::sandbox::Run::new(&scenario, &Default::default()).finish();
    assert!(report.failures().is_empty(), "{}", report.failures()[0]);
}

#[test]
fn an_unsaved_edit_affects_dependent_files_until_it_is_closed() {
    let mut client = Client::start(&WORKSPACE_FILES);
    client.open("types/rat.xml", &RAT.replace("\"Rat\"", "\"Mouse\""));
    let diagnostics = client
        .wait_for_diagnostics_matching("scenarios/yard.xml", |params| params["diagnostics"][0].is_object());
    assert_eq!(get_range_text(SCENARIO, &diagnostics[0]["range"]), "Rat");
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": client.uri("types/rat.xml") } }));
    client.wait_for_diagnostics_matching("scenarios/yard.xml", has_diagnostic_count(0));

    client.open("types/birds.xml", &BIRDS.replace("\"flee\"", "\"bolt\""));
    let diagnostics = client.wait_for_diagnostics_matching("types/hen.xml", has_diagnostic_count(1));
    assert_eq!(get_range_text(HEN, &diagnostics[0]["range"]), "flee");
}

#[test]
fn files_created_or_deleted_on_disk_are_tracked() {
    let mut client = Client::start(&WORKSPACE_FILES);
    let notify_file_change = |client: &mut Client, kind: u8| {
        let changes = json!([{ "uri": client.uri("types/birds.xml"), "type": kind }]);
        client.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    };
    client.request_at("hover", "types/hen.xml", get_end_position(""), json!({})).unwrap();
    fs::remove_file(client.root.join("types/birds.xml")).unwrap();
    notify_file_change(&mut client, 3);
    let diagnostics =
        client.wait_for_diagnostics_matching("types/hen.xml", |params| params["diagnostics"][0].is_object());
    assert_eq!(get_range_text(HEN, &diagnostics[0]["range"]), "Bird");
    fs::write(client.root.join("types/birds.xml"), BIRDS).unwrap();
    notify_file_change(&mut client, 1);
    client.wait_for_diagnostics_matching("types/hen.xml", has_diagnostic_count(0));
}

#[test]
fn each_quick_fix_clears_its_diagnostic_after_any_text_and_line_end() {
    let mut client = Client::start(&WORKSPACE_FILES);
    let valid_text = "<npctype name='Åsa🐔' parent='Hen'>\r\n<var name='ж' value='1'/><behavior name='b🐔' initial='1.5'>\r\n\
        <if test='ж &lt; 1 and\r\n ж >= nerve'><talk text='🐔' target='no'/><wait duration='1'></wait></if></behavior>\r\n\
        <react event='dawn' behavior='b🐔, brood'/></npctype>";
    for (correct, mistake, expected_range_text) in [
        ("'Hen'", "'Hem'", "Hem"),
        ("nerve", "nerv", "nerv"),
        (">=", "=>", "=>"),
        ("&lt;", "<", "<"),
        ("1.5", "1,5", "1,5"),
        ("target", "tagret", "tagret"),
        ("brood", "brod", "brod"),
        ("wait", "wiat", "wiat"),
        ("behavior name", "behavior name", ""),
    ] {
        let invalid_text = valid_text.replace(correct, mistake);
        let version = client.open("types/new.xml", &invalid_text);
        let diagnostics = client.wait_for_diagnostics("types/new.xml", version);
        if expected_range_text.is_empty() {
            assert_eq!(diagnostics, [Value::Null; 0]);
            continue;
        }
        assert_eq!(
            (diagnostics.len(), get_range_text(&invalid_text, &diagnostics[0]["range"])),
            (1, expected_range_text),
            "{diagnostics:?}"
        );
        let params = json!({ "range": diagnostics[0]["range"], "context": { "diagnostics": diagnostics } });
        let actions = client.request_at("codeAction", "types/new.xml", Value::Null, params).unwrap();
        assert_eq!(
            apply_edits(&invalid_text, &actions[0]["edit"]["changes"][client.uri("types/new.xml")]),
            valid_text
        );
    }
}

#[test]
fn the_quick_fix_of_a_likely_mistake_corrects_it() {
    let mut client = Client::start(&WORKSPACE_FILES);
    let valid_text = r#"<npctype name="Pup" parent="dog"><var name="pace" value="2"/><sight name="eyes" extend="yes" fov="90"></sight>
        <react event="seen" condition="1 &lt; 2 and kind(perception) == 'player' and stat(perception, 'hp')"/></npctype>"#;
    for (correct, mistake) in [
        ("pace", "pase"),
        (" extend=\"yes\"", ""),
        ("player", "playr"),
        ("stat(perception, 'hp')", "hp(perception)"),
    ] {
        let invalid_text = valid_text.replace(correct, mistake);
        let version = client.open("types/new.xml", &invalid_text);
        let diagnostics = client.wait_for_diagnostics("types/new.xml", version);
        let params = json!({ "range": diagnostics[0]["range"], "context": { "diagnostics": diagnostics } });
        let actions = client.request_at("codeAction", "types/new.xml", Value::Null, params).unwrap();
        assert_eq!(
            apply_edits(&invalid_text, &actions[0]["edit"]["changes"][client.uri("types/new.xml")]),
            valid_text
        );
    }
}

#[test]
fn a_lint_is_shown_and_can_be_allowed_in_place() {
    let mut client = Client::start(&WORKSPACE_FILES);
    let text = RAT.replace("</npctype>", "<behavior name='nap'><wait duration='1'/></behavior></npctype>");
    let version = client.open("types/rat.xml", &text);
    let diagnostics = client.wait_for_diagnostics("types/rat.xml", version);
    assert_eq!(get_codes(&diagnostics), ["never-raised"]);
    let params = json!({ "range": diagnostics[0]["range"], "context": { "diagnostics": diagnostics } });
    let actions = client.request_at("codeAction", "types/rat.xml", Value::Null, params).unwrap();
    let text = apply_edits(&text, &actions[0]["edit"]["changes"][client.uri("types/rat.xml")]);
    assert!(text.contains("<behavior name='nap' allow=\"never-raised\">"), "{text}");
    let version = client.change("types/rat.xml", None, &text);
    assert_eq!(client.wait_for_diagnostics("types/rat.xml", version), [Value::Null; 0]);
}

#[test]
fn a_broken_tag_hides_neither_the_rest_of_its_file_nor_its_names() {
    let mut client = Client::start(&WORKSPACE_FILES);
    let text = BIRDS
        .replace("<wait duration=\"1\"/>", "<wait duration=\"1/>")
        .replace("sense=\"eyes\"", "sense=\"eys\"");
    let version = client.open("types/birds.xml", &text);
    assert_eq!(
        get_codes(&client.wait_for_diagnostics("types/birds.xml", version)),
        ["bad-xml", "unknown-name"]
    );
    assert!(!client.published.contains_key(&client.uri("types/hen.xml")));
}

#[test]
fn unrelated_xml_ignored_copies_and_reloaded_versions_get_no_diagnostics() {
    let reloading_scenario =
        SCENARIO.replace("</scenario>", "<at time='4'><reload path='hen2.xml'/></at></scenario>");
    let other_files = [
        ("ui/menu.xml", "<menu><npctype>wolf</npctype><item"),
        ("levels/one.xml", "<scenario title='One'><objective/></scenario>"),
        (".gitignore", "build/"),
        ("build/hen.xml", HEN),
        ("scenarios/hen2.xml", HEN),
        ("scenarios/reloads.xml", &reloading_scenario),
    ];
    let mut client = Client::start(&[&WORKSPACE_FILES[..], &other_files].concat());
    for (name, text) in &other_files[..2] {
        client.open(name, text);
        assert_eq!(client.request_at("completion", name, get_end_position(text), json!({})), Ok(Value::Null));
    }
    let version = client.open("scenarios/hen2.xml", &HEN.replace("0.2", "nreve"));
    assert_eq!(get_codes(&client.wait_for_diagnostics("scenarios/hen2.xml", version)), ["unknown-name"]);
    let mut with_diagnostics =
        client.published.iter().filter(|(_, params)| params["diagnostics"][0].is_object());
    assert!(with_diagnostics.all(|(uri, _)| uri.ends_with("hen2.xml")), "{:?}", client.published);
}

#[test]
fn loading_a_huge_directory_is_reported_until_the_path_is_corrected() {
    let mut client = Client::start(&WORKSPACE_FILES);
    let huge = client.root.with_file_name("huge");
    let file = client.root.join("types/rat.xml");
    fs::create_dir(&huge).unwrap();
    for number in 0..50_000 {
        let path = huge.join(number.to_string());
        fs::hard_link(&file, &path).or_else(|_| fs::write(&path, "")).unwrap();
    }
    let version = client.open("scenarios/yard.xml", &SCENARIO.replace("../types", "../.."));
    let diagnostics = client.wait_for_diagnostics("scenarios/yard.xml", version);
    assert!(
        diagnostics[0]["message"].as_str().unwrap().ends_with("holds over 50000 files"),
        "{diagnostics:?}"
    );
    let version = client.change("scenarios/yard.xml", None, SCENARIO);
    assert_eq!(client.wait_for_diagnostics("scenarios/yard.xml", version), [Value::Null; 0]);
}

#[test]
fn a_closed_file_has_correct_positions_in_any_encoding() {
    let text = "<npctype name='Bär' parent='dgo'/>";
    let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut client = Client::start(&[("bear.xml", utf16)]);
    assert_eq!(
        get_range_text(
            text,
            &client.wait_for_diagnostics_matching("bear.xml", has_diagnostic_count(1))[0]["range"]
        ),
        "dgo"
    );
}
