//! Tests of `npctype run --html`, `--record` and `--watch`, and of `npctype replay`. `tests/browser` tests their
//! pages.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::cli::TestDirectory;

const SCENARIO: &str = include_str!("../browser/scenarios/yard.xml");

fn read_file(directory: &TestDirectory, name: &str) -> Vec<u8> {
    fs::read(directory.path().join(name)).unwrap()
}

fn record_scenario(scenario: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    let output = directory.write("s.xml", scenario).run("run s.xml --html s.html --record s.npcrec");
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
    directory
}

#[test]
fn a_run_and_its_recording_give_the_same_page_and_neither_changes_the_trace() {
    let directory = record_scenario(SCENARIO);
    let output = directory.run("run s.xml --format json --threads 2 --html again.html");
    assert_eq!(output.stdout, directory.run("run s.xml --format json").stdout);
    fs::remove_file(directory.path().join("s.xml")).unwrap();
    assert_eq!(directory.run("replay s.npcrec --html replayed.html").status, 0);
    assert!(
        read_file(&directory, "s.html") == read_file(&directory, "again.html")
            && read_file(&directory, "s.html") == read_file(&directory, "replayed.html")
    );

    let output = directory.run("replay s.npcrec --html nowhere/s.html");
    assert!(output.status == 2 && output.stderr.contains("cannot write nowhere/s.html"), "{}", output.stderr);
}

#[test]
fn no_text_adds_markup_to_the_page() {
    let markup_scenario = SCENARIO
        .replace("Woof", "&lt;/script>&lt;img src=x>&lt;!--")
        .replace("<smell/>", "<smell/><!-- </script> -->");
    let count_tags = |scenario| {
        read_file(&record_scenario(scenario), "s.html").iter().filter(|&&byte| byte == b'<').count()
    };
    assert_eq!(count_tags(&markup_scenario.replace("rex", "/*DATA*/&lt;b>")), count_tags(SCENARIO));
}

#[test]
fn no_output_overwrites_an_input_or_another_output() {
    let directory = TestDirectory::new();
    let scenario = r#"<scenario duration="1"><load path="types"/><at time="1"><reload path="patch.xml"/></at></scenario>"#;
    directory
        .write("s.xml", scenario)
        .write("types/a.xml", r#"<npctype name="A"/>"#)
        .write("patch.xml", r#"<npctype name="A"/>"#);
    assert_eq!(directory.run("run s.xml --save s.save --record s.npcrec").status, 0);
    let inputs = ["s.xml", "types/a.xml", "patch.xml", "s.save", "s.npcrec"];
    let before = inputs.map(|name| read_file(&directory, name));
    let mut commands = vec![
        "run s.xml --resume s.save --html s.save".to_owned(),
        "run s.xml --resume s.save --record s.save".to_owned(),
        "run s.xml --watch --html s.xml".to_owned(),
        "replay s.npcrec --html ./s.npcrec".to_owned(),
    ];
    let mut paths = vec!["s.xml", "types/../s.xml", "types/a.xml", "patch.xml"];
    #[cfg(unix)]
    if std::os::unix::fs::symlink("s.xml", directory.path().join("link")).is_ok() {
        paths.push("link");
    }
    if fs::hard_link(directory.path().join("s.xml"), directory.path().join("twin")).is_ok() {
        paths.push("twin");
    }
    for flag in ["--html", "--record", "--save"] {
        commands.extend(paths.iter().map(|path| format!("run s.xml {flag} {path}")));
    }
    for command in commands {
        let output = directory.run(&command);
        assert!(
            output.status == 2
                && output.stdout.is_empty()
                && output.stderr.contains("would overwrite the input"),
            "{command}: {}",
            output.stderr
        );
    }
    let output = directory.run("run s.xml --html out --record ./out");
    assert!(
        output.status == 2 && output.stderr.contains("--record and --html both name"),
        "{}",
        output.stderr
    );
    assert!(
        inputs.map(|name| read_file(&directory, name)) == before && !directory.path().join("out").exists()
    );
    assert_eq!(directory.run("run s.xml --resume s.save --save s.save").status, 0);
}

#[test]
fn a_truncated_recording_opens_with_a_note_and_any_other_defect_is_named() {
    let directory = TestDirectory::new();
    let recording = crate::recording::read_format_1_fixture();
    let output = directory.write("cut", &recording[..recording.len() - 3]).run("replay cut --html cut.html");
    assert!(
        output.status == 0 && output.stderr.contains("cut short, and opens up to 13.3 s"),
        "{}",
        output.stderr
    );
    let corrupt_byte =
        |offset: usize| [&recording[..offset], &[recording[offset] ^ 2], &recording[offset + 1..]].concat();
    for (bytes, reason) in [
        (corrupt_byte(recording.len() - 300), "damaged after 13"),
        (corrupt_byte(12), "format 3"),
        (recording[..20].into(), "ends before its first tick"),
    ] {
        for command in ["replay bad --html bad.html", "why bad --npc boss --at 1"] {
            let output = directory.write("bad", &bytes).run(command);
            assert!(
                output.status == 1
                    && output.stderr.contains("cannot open bad: ")
                    && output.stderr.contains(reason),
                "{}",
                output.stderr
            );
        }
    }
    let output = directory.write("s.xml", SCENARIO).run("replay s.xml --html bad.html");
    assert!(
        output.stderr.contains("not a recording; to play a scenario, use `npctype run --html`"),
        "{}",
        output.stderr
    );
    assert!(!directory.path().join("bad.html").exists());
}

struct ServerProcess(Child);

impl Drop for ServerProcess {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn the_server_gives_its_one_page_to_its_own_origin_and_nothing_else() {
    let directory = record_scenario(SCENARIO);
    for command in ["replay s.npcrec --follow", "run s.xml --watch --html"] {
        let mut server = ServerProcess(
            directory.command(command).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap(),
        );
        let first_line = BufReader::new(server.0.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let port =
            first_line.strip_prefix("the replay is at http://127.0.0.1:").unwrap().trim_end_matches('/');
        let send_request = |request: &str| {
            let mut stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
            let mut response = String::new();
            stream
                .write_all(format!("{request}\n\n").replace('\n', "\r\n").replace("PORT", port).as_bytes())
                .unwrap();
            stream.read_to_string(&mut response).unwrap();
            response
        };
        let page = send_request("GET / HTTP/1.1\nHost: 127.0.0.1:PORT");
        assert!(
            page.starts_with("HTTP/1.1 200") && page.contains("fido") && !page.contains("Access-Control")
        );
        let etag = page.lines().find_map(|line| line.strip_prefix("ETag: ")).unwrap();
        for (request, status) in [
            ("GET / HTTP/1.1\nHost: localhost:PORT\nOrigin: http://localhost:PORT", "200"),
            (&format!("GET / HTTP/1.1\nHost: localhost:PORT\nIf-None-Match: {etag}"), "304"),
            ("GET /s.xml HTTP/1.1\nHost: localhost:PORT", "404"),
            ("GET /../s.xml HTTP/1.1\nHost: localhost:PORT", "404"),
            ("POST / HTTP/1.1\nHost: localhost:PORT", "405"),
            ("GET / HTTP/1.1\nHost: game.example:PORT", "403"),
            ("GET / HTTP/1.1\nHost: localhost.example:PORT", "403"),
            ("GET / HTTP/1.0", "403"),
            ("GET / HTTP/1.1\nHost: localhost:PORT\nOrigin: http://game.example", "403"),
            ("GET / HTTP/1.1\nHost: localhost:PORT\nOrigin: null", "403"),
            ("GET / HTTP/1.1\nHost: localhost:PORT\nSec-Fetch-Site: cross-site", "403"),
            ("hello", "400"),
        ] {
            let response = send_request(request);
            assert_eq!((&response[9..12], response.contains("fido")), (status, status == "200"), "{request}");
        }
    }
}
