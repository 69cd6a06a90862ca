//! Tests of definition, references, hover, rename and document symbols.

use super::*;

/// Formats each location as `file:line`.
fn format_locations(locations: &Value) -> Vec<String> {
    let format_location = |location: &Value| {
        let file = location["uri"].as_str().unwrap().rsplit('/').next().unwrap().trim_end_matches(".xml");
        format!("{file}:{}", location["range"]["start"]["line"].as_u64().unwrap() + 1)
    };
    locations.as_array().into_iter().flatten().map(format_location).collect()
}

fn request_in_file(
    client: &mut Client,
    method: &str,
    name: &str,
    context: &str,
    extra_params: Value,
) -> Result<Value, String> {
    let text = insert_cursor(client, name, context);
    client.request_at(method, name, get_end_position(text.split('‸').next().unwrap()), extra_params)
}

#[test]
fn definition_finds_the_effective_declaration() {
    let mut client = Client::start(&WORKSPACE_FILES);
    for (name, context, expected) in [
        ("types/hen.xml", "\"Bi‸rd", "birds:9"),
        ("types/hen.xml", "size=\"‸nerve", "hen:2"),
        ("types/hen.xml", "name=\"nerve‸", "birds:10"),
        ("types/hen.xml", "<l‸ay", "birds:4"),
        ("types/hen.xml", "si‸ze", "birds:5"),
        ("types/hen.xml", "hi‸gh", "birds:12"),
        ("types/birds.xml", "goal=\"F‸ox", "birds:13"),
        ("types/birds.xml", "event=\"tra‸pped", "birds:20"),
        ("scenarios/yard.xml", "running=\"f‸lee", "rat:3"),
        ("scenarios/yard.xml", "start=\"f‸lee", "birds:20"),
        ("scenarios/yard.xml", "h‸en2", "yard:3"),
        ("scenarios/yard.xml", "../ty‸pes", "birds:1 hen:1 rat:1"),
    ] {
        assert_eq!(
            format_locations(&request_in_file(&mut client, "definition", name, context, json!({})).unwrap())
                .join(" "),
            expected,
            "{context}"
        );
    }
}

#[test]
fn definition_opens_a_shipped_type() {
    let mut client = Client::start(&WORKSPACE_FILES);
    let pup = "<npctype name='Pup' parent='dog'><var name='pa‸ce' value='2'/></npctype>";
    let location = &request_at_cursor(&mut client, "definition", "pup.xml", pup, json!({})).unwrap()[0];
    let uri = location["uri"].as_str().unwrap();
    let text = fs::read_to_string(&uri[if cfg!(windows) { 8 } else { 7 }..]).unwrap();
    assert_eq!(get_range_text(&text, &location["range"]), "pace");
    let before = &text[..get_offset(&text, &location["range"]["start"])];
    assert!(before.rsplit("<npctype ").next().unwrap().starts_with("name=\"dog\""));
}

#[test]
fn references_follow_inheritance_formulas_and_scenarios_but_not_unrelated_names() {
    let mut client = Client::start(&WORKSPACE_FILES);
    for (name, context, expected) in [
        ("types/hen.xml", "\"ner‸ve", "yard:3 birds:3 birds:10 birds:21 birds:23 hen:2 hen:3"),
        ("types/rat.xml", "\"fl‸ee", "yard:5 rat:3"),
        ("types/birds.xml", "\"da‸wn", "yard:5 birds:2 hen:4"),
        ("types/birds.xml", "\"tra‸pped", "birds:20 birds:25"),
        ("types/birds.xml", "name=\"fe‸ar", "yard:7 birds:3 birds:12 birds:23 birds:24 hen:4"),
    ] {
        let params = json!({ "context": { "includeDeclaration": true } });
        assert_eq!(
            format_locations(&request_in_file(&mut client, "references", name, context, params).unwrap())
                .join(" "),
            expected,
            "{context}"
        );
    }
}

#[test]
fn hover_gives_the_help_the_default_and_the_origin() {
    let mut client = Client::start(&WORKSPACE_FILES);
    let mut snapshot = String::new();
    for context in [
        "<npc‸type",
        "<behav‸ior",
        "<l‸ay",
        "do_not_‸interrupt",
        "val‸ue=",
        "size=\"ner‸ve",
        "reac‸hed",
        "da‸wn",
    ] {
        let hover = request_in_file(&mut client, "hover", "types/hen.xml", context, json!({})).unwrap();
        let markdown = hover["contents"]["value"].as_str().unwrap();
        snapshot += &format!(
            "==== {}\n{}\n",
            get_range_text(HEN, &hover["range"]),
            markdown.lines().filter(|line| !line.starts_with("It can take")).collect::<Vec<_>>().join("\n")
        );
    }
    let hover = request_in_file(&mut client, "hover", "types/birds.xml", "thi‸nk", json!({})).unwrap();
    insta::assert_snapshot!(format!(
        "{snapshot}==== think\n{}",
        hover["contents"]["value"].as_str().unwrap()
    ));
}

#[test]
fn hover_says_what_an_extended_part_keeps() {
    let mut client = Client::start(&WORKSPACE_FILES);
    let chick =
        "<npctype name='Chick' parent='Hen'><beha‸vior name='peck' extend='yes' decay='1'/></npctype>";
    let hover = request_at_cursor(&mut client, "hover", "chick.xml", chick, json!({})).unwrap();
    let markdown = hover["contents"]["value"].as_str().unwrap();
    assert!(
        markdown.ends_with("`Bird` has `initial=\"10\"`, at birds.xml:19") && !markdown.contains("decay="),
        "{markdown}"
    );
}

#[test]
fn a_reloaded_version_is_renamed_too_but_is_not_the_definition() {
    let reloading_scenario =
        SCENARIO.replace("</scenario>", "<at time='4'><reload path='../v2.xml'/></at></scenario>");
    let mut client = Client::start(
        &[&WORKSPACE_FILES[..], &[("scenarios/yard.xml", &reloading_scenario), ("v2.xml", HEN)]].concat(),
    );
    let chick = "<npctype name='Chick' parent='H‸en'/>";
    assert_eq!(
        format_locations(
            &request_at_cursor(&mut client, "definition", "chick.xml", chick, json!({})).unwrap()
        ),
        ["hen:1"]
    );
    let edit =
        request_in_file(&mut client, "rename", "types/hen.xml", "\"‸Hen", json!({ "newName": "Layer" }))
            .unwrap();
    assert!(edit["changes"][client.uri("v2.xml")].is_array());
}

#[test]
fn renaming_every_name_leaves_no_old_one_and_the_scenario_passing() {
    let mut client = Client::start(&WORKSPACE_FILES);
    let names = "dawn is_scared lay size Bird nerve cry fear high eyes Fox hop far goal peck flee trapped";
    let renames = names.split(' ').map(|name| ("types/birds.xml", name));
    for (file, name) in renames.chain([
        ("types/hen.xml", "Hen"),
        ("scenarios/yard.xml", "hen"),
        ("scenarios/yard.xml", "ann"),
    ]) {
        let params = json!({ "newName": format!("é{}", name.to_uppercase()) });
        let edit = request_in_file(&mut client, "rename", file, &format!("\"‸{name}\""), params).unwrap();
        for (file, _) in WORKSPACE_FILES {
            if let Some(edits) = edit["changes"].get(client.uri(file)) {
                let path = client.root.join(file);
                fs::write(&path, apply_edits(&fs::read_to_string(&path).unwrap(), edits)).unwrap();
            }
        }
    }
    let read_file = |name| fs::read_to_string(client.root.join(name)).unwrap();
    assert_eq!(read_file("types/rat.xml"), RAT);
    assert!(read_file("types/hen.xml").contains("<éLAY éSIZE=\"éNERVE\" note=\"nerve\"></éLAY>"));
    let scenario = npctype::sandbox::Scenario::load(client.root.join("scenarios/yard.xml"))
        .unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(scenario.warnings().len() + scenario.library().lint().len(), 0);
    let report = npctype::sandbox::Run::new(&scenario, &Default::default()).finish();
    assert!(report.failures().is_empty(), "{}", report.failures()[0]);
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused_with_the_reason() {
    let mut client = Client::start(&WORKSPACE_FILES);
    let pup = "<npctype name='Pup' parent='dog'><var name='pa‸ce' value='2'/></npctype>";
    let error = request_at_cursor(&mut client, "prepareRename", "pup.xml", pup, json!({})).unwrap_err();
    assert!(error.contains("it is in shipped "), "{error}");
    client.open(
        "pup.xml",
        "<npctype name='Pup'><react event='e' condition=\"leader_behavior == 'flee'\"/></npctype>",
    );
    for (context, new_name, reason) in [
        ("\"‸flee", "bolt", "compared as text at pup.xml:1"),
        ("\"‸nerve", "fear", "already means"),
        ("\"‸nerve", "is_scared", "already means"),
        ("\"‸peck", "brood", "already means"),
        ("\"‸lay", "wait", "already means"),
        ("\"‸nerve", "two words", "in an expression"),
        ("\"‸peck", "a\"b", "cannot"),
        ("\"‸trapped", "collision", "built in"),
        ("\"‸seen", "spotted", "built in"),
    ] {
        let error = request_in_file(
            &mut client,
            "rename",
            "types/birds.xml",
            context,
            json!({ "newName": new_name }),
        )
        .unwrap_err();
        assert!(error.contains(reason), "{new_name}: {error}");
    }
}

#[test]
fn the_outline_lists_declarations_and_no_operations() {
    fn format_symbols(symbols: &Value) -> String {
        let format_symbol = |symbol: &Value| match format_symbols(&symbol["children"]) {
            children if children.is_empty() => symbol["name"].as_str().unwrap().to_owned(),
            children => format!("{}({children})", symbol["name"].as_str().unwrap()),
        };
        symbols.as_array().unwrap().iter().map(format_symbol).collect::<Vec<_>>().join(", ")
    }
    let mut client = Client::start(&WORKSPACE_FILES);
    let mut get_outline =
        |name| format_symbols(&client.request_at("documentSymbol", name, Value::Null, json!({})).unwrap());
    assert_eq!(get_outline("types/hen.xml"), "Hen(nerve, brood, react dawn)");
    assert!(
        get_outline("scenarios/yard.xml")
            .starts_with("load ../types, hen, rat, at 1(perceive hen1, expect rat), at 2(ann)")
    );
}
