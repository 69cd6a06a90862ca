//! The help for a number that is written with commas.

use crate::cli::TestDirectory;

const BOTH_READINGS: &str =
    "write `1000` if the comma separates thousands, or `1.000` if it starts a fraction";

fn check_scenario(attributes: &str, children: &str) -> String {
    let directory = TestDirectory::new();
    directory.write("s.xml", format!(r#"<scenario duration="1" {attributes}>{children}</scenario>"#));
    let output = directory.run("check s.xml");
    output.stdout + &output.stderr
}

#[test]
fn the_help_names_each_possible_reading_wherever_a_number_is_read() {
    let templates = [
        r#"<player id="p" hp="NUMBER"/>"#,
        r#"<npc id="n" type="guard" vars="gold=NUMBER"/>"#,
        r#"<npctype name="T"><var name="v" value="NUMBER"/></npctype>"#,
        r#"<formula name="f" value="hp > NUMBER and hp > 0"/>"#,
    ];
    for (number, expected) in [
        ("1,000", BOTH_READINGS),
        ("1,5", "write `1.5`, with a point"),
        ("0,125", "write `0.125`, with a point"),
        ("1234,567", "write `1234.567`, with a point"),
        ("1.000,5", "write `1000.5`, with a point"),
        ("1,000,000", "write `1000000`, without thousands separators"),
        ("12,000.5", "write `12000.5`, without thousands separators"),
    ] {
        for template in templates {
            let report = check_scenario("", &template.replace("NUMBER", number));
            assert!(report.contains(expected), "{report}");
        }
    }
    let directory = TestDirectory::new();
    assert!(directory.run("run s.xml --until 1,000").stderr.contains(BOTH_READINGS));
}

#[test]
fn the_help_for_an_integer_names_no_fraction() {
    let report = check_scenario(r#"seed="1,000""#, "");
    assert!(report.contains("write `1000`, without") && !report.contains("1.000"), "{report}");
}
