//! Tests of the `npctype` command line.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;

use tempfile::TempDir;

const VALID_TYPE: &str =
    r#"<npctype name="Ox"><behavior name="chew" initial="1"><wait duration="1"/></behavior></npctype>"#;

/// A temporary working directory for the `npctype` binary.
pub struct TestDirectory(TempDir);

pub struct CommandOutput {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl TestDirectory {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    /// Builds an `npctype` command. `args` is split at whitespace.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_npctype"));
        command
            .args(args.split_whitespace())
            .current_dir(self.path())
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, args: &str) -> CommandOutput {
        run_command(&mut self.command(args))
    }
}

fn run_command(command: &mut Command) -> CommandOutput {
    let output = command.output().unwrap();
    let decode = |bytes| String::from_utf8(bytes).unwrap();
    CommandOutput {
        status: output.status.code().unwrap(),
        stdout: decode(output.stdout),
        stderr: decode(output.stderr),
    }
}

fn get_misspelled_type() -> String {
    VALID_TYPE.replace("initial=", "dacay=\"1\" initial=")
}

#[test]
fn check_exits_with_0_for_warnings_1_for_errors_and_2_for_bad_usage() {
    let directory = TestDirectory::new();
    directory
        .write("clean.xml", VALID_TYPE)
        .write("warn.xml", get_misspelled_type())
        .write("bad.xml", VALID_TYPE.replace("wait", "wiat"));
    for (args, status) in [
        ("check clean.xml", 0),
        ("--check clean.xml --deny-warnings", 0),
        ("--check warn.xml", 0),
        ("--deny-warnings --check warn.xml", 1),
        ("--check bad.xml", 1),
        ("--check clean.xml warn.xml", 1),
        ("--check clean.xml ./clean.xml", 0),
        ("--check missing.xml", 2),
        ("--check", 2),
        ("--check clean.xml --format yaml", 2),
        ("", 2),
    ] {
        let output = directory.run(args);
        assert_eq!(output.status, status, "{args}\n{}{}", output.stdout, output.stderr);
        assert_eq!(
            (output.stdout.is_empty(), output.stderr.is_empty()),
            (status == 2, status != 2),
            "{args}"
        );
    }
    assert!(directory.run("check missing.xml").stderr.contains("missing.xml"));
}

#[test]
fn check_reports_loader_warnings_and_lints_in_file_order() {
    let directory = TestDirectory::new();
    directory.write("types/ox.xml", "<npctype name='Ox'>\n  <behavior name='moo'><nop/></behavior>\n  <behavior name='chew' initial='1' dacay='1'><wait duration='1'/></behavior>\n</npctype>");
    insta::assert_snapshot!(directory.run("check types").stdout.replace('\\', "/"));
}

#[test]
fn a_diagnostic_in_a_long_line_has_the_correct_column_and_one_location() {
    let directory = TestDirectory::new();
    directory.write("long.xml", get_misspelled_type().replace("<behavior", &format!("{:400}<behavior", "")));
    for stdout in [
        directory.run("check long.xml").stdout,
        run_command(directory.command("check long.xml").env("CLICOLOR_FORCE", "1")).stdout,
    ] {
        assert!(stdout.contains("long.xml:1:442") && !stdout.contains(":::"), "{stdout}");
    }
}

#[test]
fn json_output_is_exactly_one_object_per_line() {
    let directory = TestDirectory::new();
    directory.write("warn.xml", get_misspelled_type()).write("clean.xml", VALID_TYPE);
    insta::assert_snapshot!(directory.run("--check warn.xml --format json").stdout, @r#"{"severity":"warning","code":"unknown-attribute","file":"warn.xml","line":1,"column":42,"message":"<behavior> has no attribute `dacay`","help":"did you mean `decay`?"}"#);
    assert_eq!(directory.run("--check clean.xml --format json").stdout, "");
}

#[test]
fn scenarios_are_checked_independently_without_duplicate_diagnostics() {
    let directory = TestDirectory::new();
    let scenario = format!(
        r#"<scenario duration="1"><load path="../ox.xml"/>{}<npc id="a" type="Yak"/></scenario>"#,
        VALID_TYPE.replace("Ox", "Yak")
    );
    directory
        .write("ox.xml", get_misspelled_type())
        .write("play/a.xml", &scenario)
        .write("play/b.xml", &scenario);
    for args in ["check . --format json", "check play --format json"] {
        let output = directory.run(args);
        assert_eq!((output.status, output.stdout.lines().count()), (0, 1), "{}", output.stdout);
    }
    directory.write("play/b.xml", scenario.replace("type=\"Yak\"", "type=\"Yack\""));
    let output = directory.run("check .");
    assert!(
        output.status == 1 && output.stdout.contains("b.xml:1:") && output.stdout.contains("`Yak`"),
        "{}",
        output.stdout
    );
}

#[test]
fn color_is_off_in_a_pipe_and_no_color_overrides_clicolor_force() {
    let directory = TestDirectory::new();
    directory.write("warn.xml", get_misspelled_type());
    let has_color = |variables: &[&str]| {
        run_command(directory.command("check warn.xml").envs(variables.iter().map(|name| (name, "1"))))
            .stdout
            .contains('\x1b')
    };
    assert!(!has_color(&[]));
    assert!(has_color(&["CLICOLOR_FORCE"]));
    assert!(!has_color(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_stdout_pipe_does_not_change_the_exit_status() {
    let directory = TestDirectory::new();
    directory.write("bad.xml", VALID_TYPE.replace("wait", "wiat"));
    for (args, status) in [("schema", 0), ("check bad.xml", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = run_command(directory.command(args).stdout(writer));
        assert_eq!((output.status, output.stderr.as_str()), (status, ""), "{args}");
    }
}

#[test]
fn watch_checks_again_after_a_save_in_place_or_by_renaming() {
    let directory = TestDirectory::new();
    directory.write("ox.xml", VALID_TYPE);
    let mut child = directory
        .command("check --watch ox.xml")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let (sender, lines) = channel();
    std::thread::spawn(move || {
        for line in stdout.lines().map_while(Result::ok) {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    let wait_for_line = |expected_text: &str| {
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(30)).ok())
            .any(|line| line.contains(expected_text))
    };

    let first = wait_for_line("0 errors, 0 warnings");
    directory.write("ox.xml", get_misspelled_type());
    let second = wait_for_line("0 errors, 1 warning");
    directory.write("ox.tmp", VALID_TYPE);
    fs::rename(directory.path().join("ox.tmp"), directory.path().join("ox.xml")).unwrap();
    let third = wait_for_line("0 errors, 0 warnings");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!([first, second, third], [true; 3]);
}

#[test]
fn every_listed_code_has_an_explanation() {
    let directory = TestDirectory::new();
    let index = directory.run("explain").stdout;
    assert!(index.lines().count() > 25);
    for line in index.lines() {
        let code = line.split_whitespace().nth(1).unwrap();
        let output = directory.run(&format!("explain {code}"));
        assert!(output.status == 0 && output.stdout.split_whitespace().count() > 12, "{}", output.stdout);
    }
    insta::assert_snapshot!(directory.run("explain spins").stdout);
    let output = directory.run("explain spinz");
    assert!(output.status == 2 && output.stderr.contains("did you mean `spins`?"), "{}", output.stderr);
}

const PARENT_AND_CHILD: &str = r#"<npctypes>
  <npctype name="Beast" template="yes" think="0.5">
    <var name="pace" value="1"/>
    <behavior name="graze" initial="10"><wait duration="9"/></behavior>
    <behavior name="bolt"><wait duration="1"/></behavior>
    <react event="damage" behavior="bolt" delta="amount"/>
    <decision name="trust"><priority name="kin" vote="friendly(it)"/></decision>
  </npctype>
  <npctype name="Calf" parent="Beast" vel="pace" deltas="classic">
    <place name="Shed"/>
    <behavior name="bolt" then="graze" failure="stuck"><try><navigate to="Shed"/></try></behavior>
    <react event="stuck" behavior="graze" delta="0"/>
    <decision name="trust"><priority name="near" vote="distance(it) &lt; 3"/></decision>
  </npctype>
</npctypes>"#;

#[test]
fn show_gives_each_part_after_inheritance_with_its_origin() {
    let directory = TestDirectory::new();
    directory.write("herd.xml", PARENT_AND_CHILD);
    for format in ["text", "dot", "mermaid"] {
        insta::assert_snapshot!(
            format!("show_{format}"),
            directory.run(&format!("show Calf herd.xml --format {format}")).stdout
        );
    }
}

#[test]
fn show_refuses_an_unknown_type_and_broken_files() {
    let directory = TestDirectory::new();
    directory.write("herd.xml", PARENT_AND_CHILD).write("bad.xml", VALID_TYPE.replace("wait", "wiat"));
    let output = directory.run("show Claf herd.xml");
    assert!(output.status == 2 && output.stderr.contains("did you mean `Calf`?"), "{}", output.stderr);
    let output = directory.run("show Ox bad.xml");
    assert!(
        output.status == 1 && output.stdout.is_empty() && output.stderr.contains("wiat"),
        "{}",
        output.stderr
    );
}

#[test]
fn names_are_escaped_in_graphs() {
    let directory = TestDirectory::new();
    directory.write(
        "odd.xml",
        VALID_TYPE.replace("chew", r"a&quot;]; \N &lt;b> &amp;lt; `*é*` direction TB&#10;#9;"),
    );
    let get_node_line = |format: &str| {
        let stdout = directory.run(&format!("show Ox odd.xml --format {format}")).stdout;
        stdout.lines().find(|line| line.starts_with("  b0")).unwrap().trim().to_owned()
    };
    assert_eq!(
        get_node_line("dot"),
        r#"b0 [shape=box, label="a\"]; \\N <b> &amp;lt; `*é*` direction TB�#9;\ninitial 1"];"#
    );
    assert_eq!(
        get_node_line("mermaid"),
        r#"b0["a#34;#93;#59; #92;N #60;b#62; #38;lt#59; #96;#42;é#42;#96; direction#32;TB#65533;#35;9#59;<br>initial 1"]"#
    );
}

#[test]
fn init_writes_a_project_that_checks_and_passes() {
    let directory = TestDirectory::new();
    assert_eq!(directory.run("init new/farm").status, 0);
    let output = directory.run("check new/farm --deny-warnings");
    assert_eq!((output.status, output.stdout.as_str()), (0, "checked 2 files: 0 errors, 0 warnings\n"));
    let output = directory.run("test new/farm");
    assert!(
        output.status == 0 && output.stdout.ends_with("1 passed, 0 failed\n"),
        "{}{}",
        output.stdout,
        output.stderr
    );
}

#[test]
fn test_fails_a_scenario_for_each_fault_that_it_does_not_expect() {
    let directory = TestDirectory::new();
    let run_test = |expectations: &str| {
        let scenario = format!(
            "<scenario duration='1'><npctype name='T'><var name='zero' value='0'/>
               <react event='divide'><set name='zero' value='1 / zero'/></react>
               <react event='echo'><percept event='echo'/></react></npctype>
             <npc id='a' type='T'/>
             <at time='0.5'><perceive npc='a' event='divide'/><perceive npc='a' event='echo'/></at>{expectations}</scenario>"
        );
        directory.write("faults.xml", scenario).run("test faults.xml")
    };
    let output = run_test("");
    assert_eq!(
        (output.status, output.stdout.matches("unexpected fault").count()),
        (1, 2),
        "{}",
        output.stdout
    );
    assert!(
        output.stdout.contains("at 0.5 s: `a` has") && output.stdout.contains("faults.xml:4:"),
        "{}",
        output.stdout
    );

    let output = run_test("<happened fault='too many operations'/>");
    assert_eq!(
        (output.status, output.stdout.matches("unexpected fault").count()),
        (1, 1),
        "{}",
        output.stdout
    );
    assert_eq!(run_test("<happened fault='*' times='2'/>").status, 0);
    assert_eq!(run_test("<never fault='was dropped'/>").status, 0);
    assert_eq!(run_test("<never fault='*' to='0.2'/>").status, 1);
}

#[test]
fn init_overwrites_nothing() {
    let directory = TestDirectory::new();
    directory.write("farm/types/hen.xml", "mine").write("plain", "a file");
    let output = directory.run("init farm");
    assert!(output.status == 0 && output.stdout.starts_with("kept"), "{}", output.stdout);
    assert_eq!(fs::read_to_string(directory.path().join("farm/types/hen.xml")).unwrap(), "mine");
    assert!(directory.path().join("farm/schemas/scenario.xsd").is_file());
    assert_eq!(directory.run("init plain").status, 2);
}

#[test]
fn a_doctype_may_contain_any_character_in_its_comments_and_quotes() {
    let directory = TestDirectory::new();
    for doctype in
        ["[ <!-- a < b --> ]", "SYSTEM 'a>b.dtd'", "[ <!-- it's ]> --> <?pi > ?> <!ELEMENT a ANY> ]"]
    {
        directory.write("ox.xml", format!("<?xml version='1.0'?>\n<!DOCTYPE npctype {doctype}>{VALID_TYPE}"));
        directory.write(
            "s.xml",
            format!("<!DOCTYPE scenario {doctype}>\n<scenario duration='1'><load path='.'/></scenario>"),
        );
        assert_eq!(directory.run("check .").stdout, "checked 2 files: 0 errors, 0 warnings\n", "{doctype}");
    }
}

#[test]
fn show_finds_types_that_a_scenario_declares_or_loads_by_a_path_with_backslashes() {
    let directory = TestDirectory::new();
    directory.write("types/ox.xml", VALID_TYPE).write(
        "scenarios/s.xml",
        r"<scenario duration='1'><load path='..\types\ox.xml'/><npctype name='Calf' parent='Ox'/></scenario>",
    );
    for paths in ["scenarios/s.xml", "types scenarios/s.xml"] {
        let shown = directory.run(&format!("show Calf {paths}"));
        assert!(shown.stdout.contains("chew"), "{}", shown.stderr);
    }
}
