//! Tests of the language server through its protocol. `‸` marks the cursor in a text.

mod client;
mod completion;
mod diagnostics;
mod navigation;
mod neovim;

use std::fs;

use client::{Client, get_end_position};
use serde_json::{Value, json};

const BIRDS: &str = r#"<npctypes>
  <event name="dawn"/>
  <formula name="is_scared" value="fear > nerve"/>
  <operation name="lay" help="Lays an egg, *not* [a link](x).">
    <param name="size" type="number" required="yes"/>
    <param name="shell" type="keyword" values="white, brown"/>
    <param name="note"/>
  </operation>
  <npctype name="Bird" template="yes" think="0.5">
    <var name="nerve" value="0.5"/> <!-- how much fear it bears -->
    <var name="cry" text="Bawk"/>
    <meter name="fear"><level name="high" at="0.5"/></meter>
    <sight name="eyes" remember="Fox"/>
    <routine name="hop">
      <param name="far" default="1"/>
      <param name="goal" type="place" default="spawn"/>
      <navigate to="goal" stop_within="far"/>
    </routine>
    <behavior name="peck" initial="10" decay="0"><wait duration="1"/></behavior>
    <behavior name="flee" failure="trapped">
      <talk text="¡${cry}! 🐔" target="no"/><call routine="hop" far="nerve * 2" goal="Fox"/>
    </behavior>
    <react event="fear" type="high" behavior="flee" condition="0 &lt; nerve and is_scared"/>
    <react event="seen" sense="eyes"><feed meter="fear" amount="1"/></react>
    <react event="trapped" behavior="peck" delta="1"/>
  </npctype>
</npctypes>"#;

const HEN: &str = r#"<npctype name="Hen" parent="Bird">
  <var name="nerve" value="0.2"/>
  <behavior name="brood"><lay size="nerve" note="nerve"></lay></behavior>
  <react event="dawn" behavior="brood" do_not_interrupt="flee" condition="not reached(fear, high)"/>
</npctype>"#;

/// A type that is unrelated to `Bird` but declares some of the same names.
const RAT: &str = r#"<npctype name="Rat">
  <var name="nerve" value="1"/>
  <behavior name="flee" initial="1"><wait duration="nerve"/></behavior>
</npctype>"#;

const SCENARIO: &str = r#"<scenario duration="4">
  <load path="../types"/>
  <npc id="hen" type="Hen" count="2" vars="nerve=0.1"/>
  <npc id="rat" type="Rat" pos="90,0,0"/>
  <at time="1"><perceive npc="hen1" event="dawn"/><expect npc="rat" running="flee"/></at>
  <at time="2"><player id="ann" pos="0,0,-9"/></at>
  <at time="3"><expect npc="hen" levels="fear=high" known="Fox=ann"/></at>
  <happened npc="hen1" command="lay"/>
  <happened npc="hen2" start="flee"/>
  <happened npc="hen2" call="hop"/>
  <happened npc="hen2" say="¡Bawk! 🐔"/>
</scenario>"#;

const WORKSPACE_FILES: [(&str, &str); 4] = [
    ("types/birds.xml", BIRDS),
    ("types/hen.xml", HEN),
    ("types/rat.xml", RAT),
    ("scenarios/yard.xml", SCENARIO),
];

/// Opens `marked_text` as the file `name`, and sends the request `method` for its cursor position.
fn request_at_cursor(
    client: &mut Client,
    method: &str,
    name: &str,
    marked_text: &str,
    extra_params: Value,
) -> Result<Value, String> {
    let (before, after) = marked_text.split_once('‸').unwrap();
    client.open(name, &format!("{before}{after}"));
    client.request_at(method, name, get_end_position(before), extra_params)
}

/// Returns the contents of the file `name`, with a cursor inserted where `context` has one.
fn insert_cursor(client: &Client, name: &str, context: &str) -> String {
    let text = fs::read_to_string(client.root.join(name)).unwrap();
    let plain = context.replace('‸', "");
    assert!(text.contains(&plain), "{name} has no {plain}");
    text.replacen(&plain, context, 1)
}

fn get_offset(text: &str, position: &Value) -> usize {
    text.char_indices()
        .map(|(index, _)| index)
        .chain([text.len()])
        .find(|&index| get_end_position(&text[..index]) == *position)
        .unwrap()
}

fn get_range_text<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[get_offset(text, &range["start"])..get_offset(text, &range["end"])]
}

fn apply_edits(text: &str, edits: &Value) -> String {
    let get_span =
        |edit: &Value| get_offset(text, &edit["range"]["start"])..get_offset(text, &edit["range"]["end"]);
    let mut edits: Vec<_> = edits.as_array().unwrap().iter().collect();
    edits.sort_by_key(|edit| std::cmp::Reverse(get_span(edit).start));
    let mut result = text.to_owned();
    for edit in &edits {
        result.replace_range(get_span(edit), edit["newText"].as_str().unwrap());
    }
    result
}

/// Simulates typing each shipped file, `stride` characters per edit, and waits for the diagnostics of each edit.
/// Every `request_interval` edits, it also sends requests for the cursor position.
fn type_shipped_files(stride: usize, request_interval: usize) {
    let mut directories = vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("npctypes")];
    let mut texts = Vec::new();
    while let Some(directory) = directories.pop() {
        for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                directories.push(path);
            } else if path.extension().is_some_and(|extension| extension == "xml") {
                texts.push(fs::read_to_string(path).unwrap());
            }
        }
    }
    assert!(texts.len() > 100);
    let type_texts = |texts: &mut dyn Iterator<Item = &String>| {
        let mut client = Client::start(&[("new.xml", "")]);
        for text in texts {
            client.open("new.xml", "");
            let mut typed_length = 0;
            let mut is_recognized = false;
            let ends =
                text.char_indices().map(|(position, _)| position).step_by(stride).skip(1).chain([text.len()]);
            for (edit_index, end) in ends.enumerate() {
                let position = get_end_position(&text[..typed_length]);
                let version = client.change(
                    "new.xml",
                    Some(json!({ "start": position, "end": position })),
                    &text[typed_length..end],
                );
                typed_length = end;
                let other_methods = ["hover", "definition", "documentSymbol"];
                for method in ["completion", other_methods[end % other_methods.len()]]
                    .iter()
                    .filter(|_| edit_index % request_interval == 0)
                {
                    client.request_at(method, "new.xml", get_end_position(&text[..end]), json!({})).unwrap();
                }
                // The server ignores the document until it has a known root element.
                let request_symbols =
                    |client: &mut Client| client.request_at("documentSymbol", "new.xml", position, json!({}));
                is_recognized = is_recognized || !request_symbols(&mut client).unwrap().is_null();
                if is_recognized {
                    let diagnostics = client.wait_for_diagnostics("new.xml", version);
                    let has_errors = diagnostics.iter().any(|diagnostic| diagnostic["code"] == "bad-xml");
                    assert_eq!(has_errors, end < text.trim_end().len(), "{}\n{diagnostics:?}", &text[..end]);
                }
            }
            assert!(is_recognized);
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| type_texts(&mut texts.iter().step_by(2)));
        type_texts(&mut texts.iter().skip(1).step_by(2));
    });
}

#[test]
fn the_server_survives_a_sample_of_prefixes_of_the_shipped_files() {
    type_shipped_files(331, 1);
}

#[test]
#[ignore = "slow; .ci/editor runs it with a release build"]
fn the_server_survives_every_prefix_of_every_shipped_file() {
    type_shipped_files(1, 13);
}
