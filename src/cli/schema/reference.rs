//! Writes `docs/reference.md`.

use super::spec::{self, Attribute};
use crate::spec::declarations::{NPCTYPES, RAISE};
use crate::spec::expressions::{ALIASES, FUNCTIONS, LOCATORS, NAMES, PLACES, TEXT_VARIABLES};
use crate::spec::operations::{FAILURE, GUARD};
use crate::spec::scenario::{PROPERTIES, RECORDS, SCENARIO, STATE};
use crate::spec::{ALLOW, AttributeSpec, ElementSpec, Kind, events, format_list, operations};
use crate::syntax::Code;
use crate::table::{EXTEND, Motion, MotionEvents, Table};

/// The long or common attribute lists, which are documented once and linked to.
const SHARED_ATTRIBUTES: &[(&str, &[AttributeSpec])] = &[
    ("failure", FAILURE),
    ("limits", GUARD),
    ("needs", RAISE),
    ("extension", EXTEND),
    ("movement", Motion::ATTRIBUTES),
    ("movement events", MotionEvents::ATTRIBUTES),
    ("properties", PROPERTIES),
    ("state", STATE),
    ("records", RECORDS),
];

const INTRODUCTION: &str = "\
Units are metres, seconds and degrees. Names are case-sensitive; keywords and booleans are not. An empty
attribute counts as left out, unless its meaning says otherwise.

| Value | Is |
|---|---|
| name, names | Taken as written. Names have commas between them. |
| text | May hold [text variables](#text-variables). |
| boolean | `yes`, `no`, `true`, `false`, `1` or `0`. A flag is a boolean that may hold text variables. |
| number, count | A literal, such as `-1.5`. A count is whole and not negative. |
| expression | A number, an [expression](#expressions) or the name of a `<formula>`. |
| place | One of the [places](#places). |
| point | `x,y,z`. Y is up. |
";

const EXPRESSIONS: &str = "\
Numbers, names and calls are joined with `+ - * / % ^`, `== != < <= > >=`, `and`, `or` and `not` (or `&&`, `||`
and `!`). All numbers are floats, and true is 1. Text goes in quotes and can only be compared with other text. In
XML, `<` is written `&lt;`. Any comparison with an empty place is false. A type's variables, meters and formulas
are names too.
";

const SCENARIOS: &str = "\
A scenario may also hold `<npctype>`, `<formula>`, `<operation>` and `<event>`. A range is `5` (within 0.01),
`5..10`, `5..` or `..10`. Where an attribute takes several ids, that of a `count` stands for all that it made.
";

pub(super) fn generate_reference(table: &Table) -> String {
    let declarations = NPCTYPES.collect_descendants();
    let mut scenario = SCENARIO.collect_descendants();
    scenario.retain(|spec| !declarations.iter().any(|other| std::ptr::eq(*other, *spec)));
    let shipped = table.operations.values().map(|operation| {
        let params = operation.params.iter().map(Attribute::from).collect();
        format_section(
            &format!("`<{}>`", operation.name),
            &spec::format_operation_help(operation),
            params,
            spec::get_shared_attributes(operation),
        )
    });
    let shared = SHARED_ATTRIBUTES
        .iter()
        .map(|(name, list)| format_section(name, "", list.iter().map(Attribute::from).collect(), &[]));
    let arithmetic = crate::expr::FUNCTIONS.iter().map(|&(_, form, help)| (form, help));
    let codes: Vec<_> = Code::ALL
        .iter()
        .map(|code| (code.name(), format!("{}: {}", code.severity(), code.summary())))
        .collect();

    let chapters = [
        ("Types", format_elements(&declarations)),
        ("Operations", format_elements(&operations::collect_specs())),
        (
            "Shipped operations",
            format!(
                "These are declared with `<operation>`, as a game's own are.\n\n{}",
                shipped.collect::<String>()
            ),
        ),
        (
            "Events",
            format!(
                "`*` stands for any ending.\n\n{}",
                format_word_table("Event", events::ALL.iter().copied())
            ),
        ),
        (
            "Expressions",
            format!(
                "{EXPRESSIONS}\n{}{}",
                format_word_table("Name", NAMES.iter().copied()),
                format_word_table(
                    "Call (`P`, `Q` and `R` are places)",
                    arithmetic.chain(FUNCTIONS.iter().copied())
                )
            ),
        ),
        (
            "Places",
            format!(
                "Any name that a type writes or declares is a place too.\n\n{}",
                format_word_table("Place", PLACES.iter().copied())
            ),
        ),
        ("PlaneShift names", format_word_table("Name", ALIASES.iter().copied())),
        ("Locators", format_word_table("`<locate obj>`", LOCATORS.iter().copied())),
        ("Text variables", format_word_table("Variable", TEXT_VARIABLES.iter().copied())),
        ("Scenarios", format!("{SCENARIOS}\n{}", format_elements(&scenario))),
        (
            "Shared attributes",
            format!("Every element takes `{}`. {}\n\n{}", ALLOW.name, ALLOW.help, shared.collect::<String>()),
        ),
        (
            "Diagnostics",
            format!(
                "`npctype explain CODE` says more.\n\n{}",
                format_word_table("Code", codes.iter().map(|(code, help)| (*code, help.as_str())))
            ),
        ),
    ];
    let contents: Vec<_> = chapters.iter().map(|(title, _)| format_link(title)).collect();
    let mut page =
        String::from("<!-- Generated from src/spec by `NPCTYPE_BLESS=1 cargo test --lib is_fresh`. -->\n");
    page += &format!("# Reference\n\n{}\n\n{INTRODUCTION}\n", contents.join(" · "));
    page.extend(chapters.iter().map(|(title, text)| format!("## {title}\n\n{text}")));
    page.trim_end().to_owned() + "\n"
}

fn format_link(title: &str) -> String {
    format!("[{title}](#{})", title.to_lowercase().replace(' ', "-"))
}

fn format_elements(specs: &[&'static ElementSpec]) -> String {
    let format_element = |spec: &&'static ElementSpec| {
        let is_parent =
            |parent: &&&ElementSpec| parent.child_specs().iter().any(|child| std::ptr::eq(*child, *spec));
        let is_name_ambiguous = specs.iter().filter(|other| other.name == spec.name).count() > 1;
        let parent = specs
            .iter()
            .find(is_parent)
            .filter(|_| is_name_ambiguous)
            .map(|parent| format!(" in `<{}>`", parent.name));
        let tags: Vec<_> = spec.child_specs().iter().map(|child| format!("<{}>", child.name)).collect();
        let tags = format_list(tags.iter().map(String::as_str), "and");
        let content_note = match (tags.is_empty(), spec.has_script()) {
            (true, false) => String::new(),
            (true, true) => " Holds operations.".into(),
            (false, false) => format!(" Holds {tags}."),
            (false, true) => format!(" Holds {tags} and operations."),
        };
        let title = format!("`<{}>`{}", spec.name, parent.unwrap_or_default());
        format_section(&title, &format!("{}{content_note}", spec.help), Vec::new(), spec.attributes)
    };
    specs.iter().map(format_element).collect()
}

fn format_section<'a>(
    title: &str,
    help: &str,
    mut attributes: Vec<Attribute<'a>>,
    lists: &[&[AttributeSpec]],
) -> String {
    let mut shared = Vec::new();
    for &list in lists {
        match SHARED_ATTRIBUTES.iter().find(|(_, shared_list)| *shared_list == list) {
            Some((name, _)) => shared.push(format_link(name)),
            None => attributes.extend(list.iter().map(Attribute::from)),
        }
    }
    let shared =
        if shared.is_empty() { String::new() } else { format!(" Shared attributes: {}.", shared.join(", ")) };
    let mut text = format!("### {title}\n\n");
    if !help.is_empty() {
        text += &format!("{help}{shared}\n\n");
    }
    if !attributes.is_empty() {
        text += "| Attribute | Value | Default | Meaning |\n|---|---|---|---|\n";
        text.extend(attributes.iter().map(format_attribute_row));
        text += "\n";
    }
    text
}

fn format_attribute_row(attribute: &Attribute<'_>) -> String {
    let value = match attribute.kind {
        Kind::Keyword(_) => &format_list(attribute.words.iter().copied(), "or"),
        Kind::Keywords(_) => &format!("any of {}", format_list(attribute.words.iter().copied(), "and")),
        Kind::Name => "name",
        Kind::Names => "names",
        Kind::Text => "text",
        Kind::Bool => "boolean",
        Kind::Flag => "flag",
        Kind::Number => "number",
        Kind::Count => "count",
        Kind::Expression => "expression",
        Kind::Place => "place",
        Kind::Point => "point",
    };
    let default = match attribute.default {
        _ if attribute.required => "required".into(),
        value => value.map(|value| format!("`{value}`")).unwrap_or_default(),
    };
    format_row(&[&format!("`{}`", attribute.name), value, &default, attribute.help])
}

fn format_word_table<'w>(heading: &str, words: impl Iterator<Item = (&'w str, &'w str)>) -> String {
    let rows: String = words.map(|(word, help)| format_row(&[&format!("`{word}`"), help])).collect();
    format!("| {heading} | Meaning |\n|---|---|\n{rows}\n")
}

fn format_row(cells: &[&str]) -> String {
    let cells: Vec<_> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
    format!("| {} |\n", cells.join(" | "))
}
