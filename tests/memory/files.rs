//! Memory use for the worst known input files. `tests/suite/loading/limits.rs` finds the exact boundary of each limit.

use std::time::Instant;

use allocation_counter::measure;
use npctype::Library;

const MAX_FILE_SIZE: usize = 16 << 20;
/// The loader's limit on the elements and attributes of one file.
const MAX_NODE_COUNT: usize = 500_000;

fn concat_parts(count: usize, format_part: impl Fn(usize) -> String) -> String {
    (0..count).map(format_part).collect()
}

/// Returns `template` with `format_part(index)` repeated at its `@`, padded to `MAX_FILE_SIZE`. The result stays
/// within `MAX_NODE_COUNT`, so that every loader stage processes it.
fn fill_template(template: &str, format_part: impl Fn(usize) -> String) -> String {
    let count_nodes =
        |xml: &str| xml.matches('<').count() - xml.matches("</").count() + xml.matches("='").count();
    let mut size = template.len();
    let mut node_count = count_nodes(template);
    let mut content = String::new();
    for index in 0.. {
        let fragment = format_part(index);
        size += fragment.len();
        node_count += count_nodes(&fragment);
        if size > MAX_FILE_SIZE || node_count > MAX_NODE_COUNT {
            break;
        }
        content += &fragment;
    }
    let xml = template.replace('@', &content);
    xml.clone() + &" ".repeat(MAX_FILE_SIZE - xml.len())
}

fn generate_costly_files() -> Vec<(&'static str, String)> {
    let root_template = "<npctypes>@</npctypes>";
    let behavior_template = "<npctype name='T'><behavior name='b'>@</behavior></npctype>";
    let wrap_in_root = |content: String| root_template.replace('@', &content);
    let doubling_formulas =
        concat_parts(60, |index| format!("<formula name='f{}' value='f{index} + f{index}'/>", index + 1));
    let doubling_formulas = format!("<formula name='f0' value='hp'/>{doubling_formulas}");
    let format_sum = |term_count: usize| vec!["hp"; term_count].join("+");
    let long_expression = vec![format!("({})", format_sum(30)); 30].join("*");
    let behaviors =
        concat_parts(1024, |index| format!("<behavior name='b{index}'><wait duration='hp'/></behavior>"));
    let large_type_template = format!("<npctypes><npctype name='T'>{behaviors}</npctype>@</npctypes>");
    let format_routine = |index| {
        format!(
            "<routine name='r{}'><call routine='r{index}'/><call routine='r{index}'/></routine>",
            index + 1
        )
    };
    vec![
        ("one byte too many", " ".repeat(MAX_FILE_SIZE + 1)),
        ("too many elements", root_template.replace('@', &"<a/>".repeat(MAX_FILE_SIZE / 4 - 9))),
        ("elements nested without end", fill_template("@", |_| "<a>".into())),
        ("unknown elements", fill_template(root_template, |_| "<a/>".into())),
        ("attributes", fill_template("<npctype name='T'@/>", |index| format!(" a{index}=''"))),
        (
            "entities that multiply",
            fill_template("<!DOCTYPE x [@]><npctypes/>", |index| format!("<!ENTITY e{index} '&e;&e;'>")),
        ),
        ("operations", fill_template(behavior_template, |_| "<nop/>".into())),
        ("movements", fill_template(behavior_template, |_| "<move/>".into())),
        (
            "behaviors",
            fill_template("<npctype name='T'>@</npctype>", |index| format!("<behavior name='{index}'/>")),
        ),
        (
            "reactions",
            fill_template("<npctype name='T'>@</npctype>", |index| format!("<react event='{index}'/>")),
        ),
        ("types", fill_template(root_template, |index| format!("<npctype name='{index}'/>"))),
        (
            "a chain of parents",
            fill_template(root_template, |index| format!("<npctype name='{index}' parent='{}'/>", index + 1)),
        ),
        (
            "children of a large type",
            fill_template(&large_type_template, |index| format!("<npctype name='{index}' parent='T'/>")),
        ),
        (
            "second parents",
            fill_template(&large_type_template, |index| {
                format!("<npctype name='P{index}'/><npctype name='{index}' parent='P{index},T'/>")
            }),
        ),
        (
            "calls that multiply",
            fill_template("<npctype name='T'><routine name='r0'/>@</npctype>", format_routine),
        ),
        (
            "one expression",
            behavior_template
                .replace('@', &format!("<wait duration='{}1'/>", "(".repeat(MAX_FILE_SIZE - 99))),
        ),
        ("short expressions", fill_template(behavior_template, |_| "<wait duration='hp+1'/>".into())),
        (
            "long expressions",
            fill_template(behavior_template, |_| format!("<wait duration='{long_expression}'/>")),
        ),
        (
            "short formulas",
            fill_template(root_template, |index| format!("<formula name='f{index}' value='hp+1'/>")),
        ),
        (
            "long formulas",
            fill_template(root_template, |index| {
                format!("<formula name='f{index}' value='{long_expression}'/>")
            }),
        ),
        (
            "middling formulas",
            fill_template(root_template, |index| {
                format!("<formula name='f{index}' value='{}'/>", format_sum(8))
            }),
        ),
        (
            "dense formulas",
            fill_template(root_template, |index| {
                format!("<formula name='f{index}' value='{}a'/>", "-a*".repeat(20))
            }),
        ),
        (
            "a chain of formulas",
            fill_template(root_template, |index| {
                format!("<formula name='f{index}' value='f{}+1'/>", index + 1)
            }),
        ),
        ("formulas that multiply", wrap_in_root(format!("{doubling_formulas}<npctype name='T' vel='f60'/>"))),
        (
            "uses of a large formula",
            fill_template(&wrap_in_root(format!("{doubling_formulas}@")), |index| {
                format!("<npctype name='{index}' vel='f12'/>")
            }),
        ),
    ]
}

/// Prints the time and the peak memory of `work`, and returns whether the memory is under 300 MB.
fn is_within_memory_limit(name: &str, work: impl FnOnce() -> String) -> bool {
    let mut message = String::new();
    let start_time = Instant::now();
    let megabytes = measure(|| message = work()).bytes_max as f64 / 1e6;
    let seconds = start_time.elapsed().as_secs_f64();
    println!("{name:28} {seconds:5.2} s {megabytes:4.0} MB  {message}");
    megabytes < 300.0
}

fn describe_result<T>(result: Result<T, npctype::LoadError>) -> String {
    result.map_or_else(|error| error.diagnostics()[0].message().into(), |_| "loads".into())
}

#[test]
#[ignore = "needs a release build"]
fn any_file_loads_or_is_rejected_within_300_mb() {
    Library::shipped();
    let mut names_over_limit = Vec::new();
    for (name, xml) in generate_costly_files() {
        if !is_within_memory_limit(name, || describe_result(Library::parse("costly.xml", &xml))) {
            names_over_limit.push(name);
        }
    }
    assert!(names_over_limit.is_empty(), "these files need 300 MB or more: {names_over_limit:?}");
}

#[cfg(feature = "sandbox")]
#[test]
#[ignore = "needs a release build"]
fn an_oversized_scenario_is_rejected_within_300_mb() {
    let large_counts_xml = fill_template("<scenario duration='1'>@</scenario>", |index| {
        format!("<player id='p{index}-' count='150000'/>")
    });
    let scenarios = [
        (
            "an absurd count",
            "<scenario duration='1'><npc id='n' type='Wanderer' count='4000000000'/></scenario>",
        ),
        ("many large counts", &large_counts_xml),
        ("an absurd step", "<scenario duration='10000000' step='0.000000001'/>"),
        ("too many steps", "<scenario duration='10000000' step='0.001'/>"),
    ];
    for (name, xml) in scenarios {
        let load = || npctype::sandbox::Scenario::parse("absurd.xml", xml);
        assert!(is_within_memory_limit(name, || describe_result(load())) && load().is_err(), "{name}");
    }
}

#[test]
#[ignore = "needs a release build"]
fn ten_times_as_many_types_allocate_about_ten_times_as_much() {
    let measure_bytes = |count| {
        let types = concat_parts(count, |index| {
            format!(
                "<npctype name='T{index}' parent='Wanderer'><var name='v' value='{index}'/>
                 <behavior name='b{index}'><wait duration='v + hp'/></behavior><react event='e{index}' behavior='b{index}'/></npctype>"
            )
        });
        let xml = format!("<npctypes>{types}</npctypes>");
        let load = || _ = Library::parse("many.xml", &xml).unwrap();
        measure(load).bytes_total
    };
    let small_bytes = measure_bytes(2_000);
    let large_bytes = measure_bytes(20_000);
    assert!(
        large_bytes < 12 * small_bytes,
        "2,000 types: {small_bytes} bytes; 20,000 types: {large_bytes} bytes"
    );
}
