//! Measures the latency of the language server in a project of 2,000 types, relative to `npctype --check`.

// Only the tests use the rest of the client.
#[allow(dead_code)]
#[path = "../tests/suite/lsp/client.rs"]
mod client;

use std::process::{Command, Stdio};
use std::time::Instant;

use client::{Client, get_end_position};
use serde_json::json;

const TYPE_COUNT: usize = 2000;
const ROUND_COUNT: usize = 15;

/// A label, an anchor text in the first type, and the text that is inserted after the anchor and then deleted.
const EDITS: [(&str, &str, &str); 4] = [
    ("an element", "<wait duration=\"pause\"/>", "<w"),
    ("an expression", "duration=\"pause", " + p"),
    ("an event", "<react event=\"", "a"),
    ("a parent", "parent=\"Beast1", ", B"),
];

/// Every tenth type inherits from a shipped type, and is the parent of the next nine.
fn format_type(index: usize) -> String {
    let parent = match index % 10 {
        1 => ["dog", "wolf", "deer"][index / 10 % 3].to_owned(),
        _ => format!("Beast{}", index.saturating_sub(1) / 10 * 10 + 1),
    };
    format!(
        r#"  <npctype name="Beast{index}" parent="{parent}">
    <var name="pause" value="{}"/>
    <behavior name="show_off">
      <talk text="I am number {index}" target="no"/>
      <wait duration="pause"/>
      <percept event="boast {index}"/>
    </behavior>
    <react event="player nearby" behavior="show_off" condition="hp > max_hp / 2" cooldown="10 * pause"/>
    <react event="boast {index}"><emote cmd="bow"/></react>
  </npctype>
"#,
        1 + index % 7
    )
}

fn main() {
    for types_per_file in [1, 10, TYPE_COUNT] {
        let format_file = |first_index| {
            format!(
                "<npctypes>\n{}</npctypes>\n",
                (first_index..first_index + types_per_file).map(format_type).collect::<String>()
            )
        };
        let files: Vec<_> = (0..TYPE_COUNT)
            .step_by(types_per_file)
            .map(|first_index| (format!("{first_index}.xml"), format_file(first_index)))
            .collect();
        println!("{TYPE_COUNT} types, {types_per_file} to a file");
        measure_latencies(&files);
    }
}

/// Interleaves the edits and the runs of `--check`, so that machine load affects them equally.
fn measure_latencies(files: &[(String, String)]) {
    let mut client = Client::start(files);
    let (name, text) = &files[0];
    client.open(name, text);
    let mut check_times = Vec::new();
    let mut edit_times = Vec::new();
    let mut completion_times = EDITS.map(|_| Vec::new());
    let get_elapsed_millis = |start_time: Instant| start_time.elapsed().as_secs_f64() * 1000.0;
    for _ in 0..ROUND_COUNT {
        for ((_, anchor, inserted_text), times) in EDITS.iter().zip(&mut completion_times) {
            let prefix = &text[..text.find(anchor).unwrap() + anchor.len()];
            let from = get_end_position(prefix);
            let to = get_end_position(&format!("{prefix}{inserted_text}"));
            let start_time = Instant::now();
            let version = client.change(name, Some(json!({ "start": from, "end": from })), inserted_text);
            let completion_list = client.request_at("completion", name, to.clone(), json!({})).unwrap();
            times.push(get_elapsed_millis(start_time));
            assert!(completion_list["items"][0].is_object());
            client.wait_for_diagnostics(name, version);

            // With no errors, the lints run too.
            let start_time = Instant::now();
            let version = client.change(name, Some(json!({ "start": from, "end": to })), "");
            let diagnostics = client.wait_for_diagnostics(name, version);
            edit_times.push(get_elapsed_millis(start_time));
            assert!(diagnostics.is_empty(), "{}", diagnostics[0]);
        }
        let start_time = Instant::now();
        let mut command = Command::new(env!("CARGO_BIN_EXE_npctype"));
        assert!(command.arg("--check").arg(&client.root).stdout(Stdio::null()).status().unwrap().success());
        check_times.push(get_elapsed_millis(start_time));
    }
    let check_time = compute_median(check_times);
    let print_row =
        |label: &str, time: f64| println!("  {label:34}{time:8.1} ms{:7.2} of --check", time / check_time);
    print_row("--check", check_time);
    print_row("an edit, to its diagnostics", compute_median(edit_times));
    for ((label, ..), times) in EDITS.iter().zip(completion_times) {
        print_row(&format!("an edit, to offers of {label}"), compute_median(times));
    }
}

fn compute_median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
