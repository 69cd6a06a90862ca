//! Executes the code blocks of each page of the manual, in a temporary directory per page.
//!
//! | Block | What must hold |
//! |---|---|
//! | `xml FILE`, `diff FILE` | The reader saves or changes that file. A later command shows the result. |
//! | `xml` with whole types | The page's types together get no warning. Its scenarios can `<load>` them under any name. |
//! | `xml` with a `<scenario>` | It gets no warning, and passes. |
//! | Any other `xml` | Each part is quoted from `npctypes/`, or it loads inside a type, a behavior or a scenario. |
//! | `xml parent=TYPE` | The same, in a child of that type. |
//! | `console` | Each `$ npctype …` prints the lines that follow it. `...` stands for any lines. |
//! | `sh` | Each `npctype …` succeeds. |
//!
//! `NPCTYPE_PAGE=rules` tests only the pages whose names contain `rules`.

use std::fs;
use std::path::{Path, PathBuf};

use npctype::sandbox::Scenario;

use crate::cli::TestDirectory;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

type CheckResult = Result<(), String>;

fn list_files(directory: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries.into_iter().flat_map(|path| if path.is_dir() { list_files(&path) } else { vec![path] }).collect()
}

fn read_text(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Runs `check` on each page, and fails with the errors of all pages.
fn check_each_page(check: impl Fn(&Path, &str) -> CheckResult) {
    let name_filter = std::env::var("NPCTYPE_PAGE").unwrap_or_default();
    let paths =
        list_files(&Path::new(ROOT).join("docs")).into_iter().chain([Path::new(ROOT).join("README.md")]);
    let is_selected = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.ends_with(".md") && name.contains(&name_filter)
    };
    let pages: Vec<_> = paths.filter(is_selected).collect();
    let check_page =
        |path: &PathBuf| Some(format!("{}: {}\n\n", path.display(), check(path, &read_text(path)).err()?));
    let errors: String = pages.iter().filter_map(check_page).collect();
    assert!(!pages.is_empty() && errors.is_empty(), "{errors}");
}

/// Removes the trailing line number of a shipped file's location, because any edit above it changes that number.
fn strip_line_number(line: &str) -> &str {
    if line.contains("npctypes/") {
        line.trim_end_matches(|character: char| character.is_ascii_digit())
    } else {
        line
    }
}

/// Returns whether `output` equals `expected`, in which a line `...` matches any number of lines.
fn matches_output(expected: &[&str], output: &[&str]) -> bool {
    match expected.split_first() {
        None => output.is_empty(),
        Some((&"...", rest)) => (0..=output.len()).any(|skipped| matches_output(rest, &output[skipped..])),
        Some((line, rest)) => {
            output.first().is_some_and(|actual| strip_line_number(actual) == strip_line_number(line))
                && matches_output(rest, &output[1..])
        }
    }
}

/// Applies a `diff` block to `text`: each run of `-` lines is replaced by the `+` lines after it.
fn apply_diff(diff: &[&str], mut text: String) -> String {
    for change in diff.chunk_by(|a, b| !(a.starts_with('+') && b.starts_with('-'))) {
        let get_side =
            |sign| change.iter().filter_map(|line| line.strip_prefix(sign)).collect::<Vec<_>>().join("\n");
        assert_eq!(text.matches(&get_side('-')).count(), 1, "{}", get_side('-'));
        text = text.replace(&get_side('-'), &get_side('+'));
    }
    text
}

/// Returns `xml` without comments and whitespace.
fn minify_xml(xml: &str) -> String {
    let kept =
        xml.split("<!--").map(|part| part.split_once("-->").map_or(part, |(_, after_comment)| after_comment));
    kept.flat_map(str::split_whitespace).collect()
}

/// Runs the command `line` in `directory`, after copying the repository files that it names.
fn run_command(directory: &TestDirectory, line: &str) -> (i32, String) {
    let args = line.split(['#', '|', '>']).next().unwrap_or(line);
    for word in args.split_whitespace().filter(|word| word.contains('/') || *word == "npctypes") {
        let top_directory = word.split('/').next().unwrap_or(word);
        if !top_directory.is_empty()
            && Path::new(ROOT).join(word).exists()
            && !directory.path().join(top_directory).exists()
        {
            let files = list_files(&Path::new(ROOT).join(top_directory));
            for file in files.iter().filter(|file| {
                file.extension().is_some_and(|extension| extension == "xml" || extension == "trace")
            }) {
                directory.write(file.strip_prefix(ROOT).unwrap().to_str().unwrap(), fs::read(file).unwrap());
            }
        }
    }
    let output = directory.run(args);
    (output.status, (output.stdout + &output.stderr).replace('\\', "/"))
}

fn require_success(directory: &TestDirectory, line: &str) -> CheckResult {
    let (status, output) = run_command(directory, line);
    if status == 0 { Ok(()) } else { Err(format!("npctype {line}\n{output}")) }
}

fn check_code_blocks(page: &str, shipped: &str) -> CheckResult {
    let directory = TestDirectory::new();
    let mut types = String::new();
    let mut scenarios = Vec::new();
    let mut fragments = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap_or((block, ""));
        let lines: Vec<_> = body.lines().collect();
        let starts_with_tag = |tags: &[&str]| tags.iter().any(|tag| body.trim_start().starts_with(tag));
        match info.split_once(' ').unwrap_or((info, "")) {
            ("xml", file) if file.ends_with(".xml") => {
                directory.write(file, body);
            }
            ("diff", file) if !file.is_empty() => {
                directory.write(file, apply_diff(&lines, read_text(&directory.path().join(file))));
            }
            ("xml", _) if starts_with_tag(&["<scenario"]) => scenarios.push(body),
            ("xml", _) if is_quoted(body, shipped) => {}
            ("xml", _) if starts_with_tag(&["<npctypes"]) => {
                types += body.split_once('>').unwrap().1.trim_end().trim_end_matches("</npctypes>");
            }
            ("xml", _) if starts_with_tag(&["<npctype ", "<formula", "<operation", "<event"]) => {
                types += body
            }
            ("xml", info) => fragments.push((body, info.strip_prefix("parent=").unwrap_or(""))),
            ("console", _) => {
                for lines in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
                    let command =
                        lines[0].strip_prefix("$ npctype ").ok_or(format!("cannot run {}", lines[0]))?;
                    let (_, output) = run_command(&directory, command);
                    if !matches_output(&lines[1..], &output.lines().map(str::trim_end).collect::<Vec<_>>()) {
                        return Err(format!("{}\n{output}", lines[0]));
                    }
                }
            }
            ("sh", _) => {
                let commands = lines
                    .iter()
                    .filter_map(|line| line.strip_prefix("npctype ").or(line.strip_prefix("cargo run -- ")));
                let terminates = |command: &&str| !command.contains("--watch") && !command.starts_with("lsp");
                for command in commands.filter(terminates) {
                    require_success(&directory, command)?;
                }
            }
            _ => {}
        }
    }
    for (fragment, parent) in fragments {
        check_fragment(fragment, parent, &types)?;
    }
    check_scenarios(&types, &scenarios)
}

/// Returns whether each unindented element of `xml` occurs in `shipped`.
fn is_quoted(xml: &str, shipped: &str) -> bool {
    let lines: Vec<_> = xml.lines().collect();
    let mut parts = lines.chunk_by(|_, next| next.starts_with(' ') || next.starts_with("</"));
    parts.all(|part| shipped.contains(&minify_xml(&part.concat())))
}

fn check_fragment(fragment: &str, parent: &str, types: &str) -> CheckResult {
    let wrap_in_type = |body: &str| format!("<npctype name='Example' parent='{parent}'>{body}</npctype>");
    let in_behavior = wrap_in_type(&format!("<behavior name='example'>{fragment}</behavior>"));
    let mut errors = String::new();
    for body in [wrap_in_type(fragment), in_behavior, fragment.into()] {
        match Scenario::parse("example.xml", &format!("<scenario duration='600'>{types}\n{body}</scenario>"))
        {
            Ok(scenario) if scenario.warnings().is_empty() => return Ok(()),
            Ok(scenario) => errors.extend(scenario.warnings().iter().map(ToString::to_string)),
            Err(error) => errors += &error.to_string(),
        }
    }
    Err(format!("this is in no shipped file, and loads nowhere:\n{fragment}\n{errors}"))
}

fn check_scenarios(types: &str, scenarios: &[&str]) -> CheckResult {
    if types.is_empty() && scenarios.is_empty() {
        return Ok(());
    }
    let directory = TestDirectory::new();
    directory.write("types.xml", format!("<npctypes>\n{types}</npctypes>"));
    for (index, scenario) in scenarios.iter().enumerate() {
        let loaded = scenario.split("<load path=\"").skip(1).filter_map(|rest| rest.split('"').next());
        let scenario =
            loaded.fold(scenario.to_string(), |xml, path| xml.replace(&format!("\"{path}\""), "'types.xml'"));
        directory.write(&format!("scenario_{}.xml", index + 1), scenario);
    }
    require_success(&directory, "--check --deny-warnings .")?;
    if scenarios.is_empty() { Ok(()) } else { require_success(&directory, "test .") }
}

#[test]
fn every_snippet_loads_and_every_command_does_what_its_page_shows() {
    let files = list_files(&Path::new(ROOT).join("npctypes"));
    let xml = files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "xml"));
    let shipped: String = xml.map(|file| minify_xml(&read_text(file))).collect();
    check_each_page(|_, page| check_code_blocks(page, &shipped));
}

#[test]
fn a_wrong_snippet_or_output_fails_its_page() {
    for page in [
        "```xml\n<wait durashun='1'/>\n```",
        "```xml\n<npctype name='T' parent='dog'><var name='pase' value='1'/></npctype>\n```",
        "```xml\n<scenario duration='1'><npc id='a' type='dog'/><never start='*'/></scenario>\n```",
        "```console\n$ npctype explain\nnothing\n```",
        "```sh\nnpctype run missing.xml\n```",
    ] {
        assert!(check_code_blocks(page, "").is_err(), "{page}");
    }
}

/// Returns the anchors that GitHub generates for the headings of `page`.
fn list_anchors(page: &str) -> Vec<String> {
    let headings = page.split("```").step_by(2).flat_map(str::lines).filter(|line| line.starts_with('#'));
    let to_anchor = |heading: &str| {
        let title = heading.trim_start_matches('#').trim().to_lowercase();
        title
            .replace(|character: char| !character.is_alphanumeric() && !" -_".contains(character), "")
            .replace(' ', "-")
    };
    headings.map(to_anchor).collect()
}

#[test]
fn every_link_has_a_target() {
    check_each_page(|path, page| {
        let prose = page.split('`').step_by(2).collect::<String>();
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        let is_broken = |link: &&str| {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { path.to_owned() } else { path.with_file_name(file) };
            !file.exists()
                || !(anchor.is_empty()
                    || list_anchors(&read_text(&file)).iter().any(|candidate| candidate == anchor))
        };
        let broken_links: Vec<_> = links.filter(|link| !link.contains("://")).filter(is_broken).collect();
        if broken_links.is_empty() { Ok(()) } else { Err(broken_links.join(", ")) }
    });
}
