//! What the commands and `Recorder::to_file` do to a file that exists at an output path.

use std::fs;
use std::io::ErrorKind;
use std::time::Duration;

use npctype::{Interpreter, Library, OpenPlain, Recorder, Recording, Spawn};

use crate::cli::TestDirectory;

const SCENARIO: &str = r#"<scenario duration="5"><npc id="sentry" type="guard"/></scenario>"#;
const OUTPUTS: [(&str, &str); 3] =
    [("--html", "old.html"), ("--record", "old.npcrec"), ("--save", "old.save")];

/// A directory with `s.xml` and an output of each kind.
fn create_outputs() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write("s.xml", SCENARIO);
    let output = directory.run("run s.xml --html old.html --record old.npcrec --save old.save");
    assert_eq!(output.status, 0, "{}", output.stderr);
    directory.write("old.trace", output.stdout);
    directory
}

fn read_file(directory: &TestDirectory, name: &str) -> Vec<u8> {
    fs::read(directory.path().join(name)).unwrap()
}

#[test]
fn an_output_replaces_only_an_empty_file_or_one_of_its_own_kind() {
    let directory = create_outputs();
    directory.write("other.xml", SCENARIO).write("index.html", "<!doctype html><title>Home</title>");
    let commands = [
        ("run s.xml --html s.trace", "old.html"),
        ("run s.xml --record s.trace", "old.npcrec"),
        ("run s.xml --save s.trace", "old.save"),
        ("replay old.npcrec --html s.trace", "old.html"),
        ("test s.xml --bless", "old.trace"),
    ];
    for (command, matching_output) in commands {
        for existing in ["other.xml", "index.html", "old.html", "old.npcrec", "old.save", "old.trace"] {
            let contents = read_file(&directory, existing);
            let output = directory.write("s.trace", &contents).run(command);
            if existing == matching_output {
                assert_eq!(output.status, 0, "{command}: {}", output.stderr);
                continue;
            }
            assert_eq!((output.status, output.stdout.as_str()), (2, ""), "{command} over {existing}");
            assert!(output.stderr.contains("s.trace: the file exists and is not a"), "{}", output.stderr);
            assert!(read_file(&directory, "s.trace") == contents, "{command} over {existing}");
        }
        assert_eq!(directory.write("s.trace", "").run(command).status, 0, "{command}");
        assert!(read_file(&directory, "s.trace") == read_file(&directory, matching_output), "{command}");
    }
}

#[test]
fn one_refused_output_prevents_all_others() {
    let directory = create_outputs();
    directory.write("t.xml", SCENARIO).write("t.trace", "shopping list");
    for command in [
        "run s.xml --record new --html t.xml",
        "run s.xml --record new --html missing/page.html",
        "run s.xml --record new --save .",
        "test s.xml t.xml --bless",
    ] {
        let output = directory.run(command);
        assert_eq!((output.status, output.stdout.as_str()), (2, ""), "{command}");
        assert!(
            !directory.path().join("new").exists() && !directory.path().join("s.trace").exists(),
            "{command}"
        );
    }
}

#[test]
fn bless_replaces_a_trace_that_has_merge_conflicts() {
    let directory = create_outputs();
    directory.write(
        "s.trace",
        "<<<<<<< ours\n   0.00 sentry start a\n=======\n   0.00 sentry start b\n>>>>>>> theirs\n",
    );
    assert_eq!(directory.run("test s.xml --bless").status, 0);
    assert_eq!(read_file(&directory, "s.trace"), read_file(&directory, "old.trace"));
}

#[test]
fn a_recorder_replaces_a_recording_at_its_first_flush_and_refuses_any_other_file() {
    let directory = create_outputs();
    let error = Recorder::to_file(directory.path().join("s.xml")).unwrap_err();
    assert_eq!((error.kind(), read_file(&directory, "s.xml")), (ErrorKind::AlreadyExists, SCENARIO.into()));

    let mut npcs = Interpreter::new(Library::shipped(), 1);
    npcs.spawn("guard", Spawn::new(1)).unwrap();
    // The second recorder starts while the first still has the file open.
    for _ in 0..2 {
        let previous = read_file(&directory, "old.npcrec");
        let recorder = Recorder::to_file(directory.path().join("old.npcrec")).unwrap();
        assert!(read_file(&directory, "old.npcrec") == previous);
        let start = npcs.time();
        npcs.record(recorder);
        for _ in 0..2 {
            npcs.tick(Duration::from_secs(1), &OpenPlain, &mut Vec::new());
            let recording = Recording::open(read_file(&directory, "old.npcrec")).unwrap();
            assert_eq!((recording.start(), recording.end()), (start, npcs.time()));
        }
    }
}

#[test]
fn a_new_recording_can_be_read_during_the_run() {
    let directory = TestDirectory::new();
    // The trace fills the pipe, which nothing reads, so the run cannot end.
    let scenario = r#"<scenario duration="9000"><npc id="sentry" type="guard"/>
      <at time="0" every="0.1"><probe npc="sentry"/></at></scenario>"#;
    let mut command =
        directory.write("s.xml", scenario).command("run s.xml --format json --record new.npcrec");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let is_readable = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        fs::read(directory.path().join("new.npcrec")).is_ok_and(|bytes| Recording::open(bytes).is_ok())
    });
    let is_running = child.try_wait().unwrap().is_none();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(is_readable && is_running);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Command, Output};

    use super::*;

    /// Runs a shell script in which `$0` is the binary.
    fn run_script(directory: &TestDirectory, script: &str) -> Output {
        let arguments = ["-c", script, env!("CARGO_BIN_EXE_npctype")];
        Command::new("sh").args(arguments).current_dir(directory.path()).output().unwrap()
    }

    fn get_mode(directory: &TestDirectory, name: &str) -> u32 {
        directory.path().join(name).metadata().unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn a_failed_write_keeps_the_previous_file_and_leaves_no_other() {
        let directory = create_outputs();
        let count_files = || directory.path().read_dir().unwrap().count();
        let file_count = count_files();
        for (flag, name) in OUTPUTS {
            let previous = read_file(&directory, name);
            let script = format!("ulimit -f 0; trap '' XFSZ; exec \"$0\" run s.xml {flag} {name}");
            let output = run_script(&directory, &script);
            assert_eq!(output.status.code(), Some(2), "{flag}");
            assert!(
                String::from_utf8_lossy(&output.stderr).contains(&format!("cannot write {name}")),
                "{flag}"
            );
            assert!(read_file(&directory, name) == previous && count_files() == file_count, "{flag}");
        }
    }

    #[test]
    fn a_replaced_file_keeps_its_mode_and_a_new_one_follows_the_umask() {
        let directory = create_outputs();
        for (flag, name) in OUTPUTS {
            for mode in [0o600, 0o666] {
                fs::set_permissions(directory.path().join(name), fs::Permissions::from_mode(mode)).unwrap();
                let script = format!(
                    "umask 027; \"$0\" run s.xml {flag} {name} && \"$0\" run s.xml {flag} new-{name}"
                );
                assert!(run_script(&directory, &script).status.success());
                assert_eq!(
                    (get_mode(&directory, name), get_mode(&directory, &format!("new-{name}"))),
                    (mode, 0o640)
                );
            }
        }
    }

    #[test]
    fn an_output_is_written_through_symlinks_even_if_they_dangle() {
        for (flag, name) in OUTPUTS {
            let directory = create_outputs();
            fs::create_dir(directory.path().join("nested")).unwrap();
            for (link, target) in
                [("first", "nested/second"), ("nested/second", "target"), ("cycle", "cycle")]
            {
                symlink(target, directory.path().join(link)).unwrap();
            }
            let output = directory.run("run s.xml --save first --html nested/target");
            assert!(output.stderr.contains("--save and --html both name"), "{}", output.stderr);
            for _ in 0..2 {
                assert_eq!(directory.run(&format!("run s.xml {flag} first")).status, 0);
                assert!(directory.path().join("first").is_symlink());
                assert!(read_file(&directory, "nested/target") == read_file(&directory, name));
            }
            assert_eq!(directory.run(&format!("run s.xml {flag} cycle")).status, 2);
        }
    }

    #[test]
    fn devices_and_redirected_descriptors_are_written_to_and_not_replaced() {
        let directory = create_outputs();
        assert_eq!(directory.run("run s.xml --html /dev/null --record /dev/null --save /dev/null").status, 0);
        let page = read_file(&directory, "old.html");
        assert!(directory.run("replay old.npcrec --html /dev/stdout").stdout.as_bytes() == page);
        directory.write("log", "first line\n");
        assert!(
            run_script(&directory, "\"$0\" replay old.npcrec --html /dev/stdout >> log").status.success()
        );
        assert!(read_file(&directory, "log") == [b"first line\n", &page[..]].concat());
    }
}
