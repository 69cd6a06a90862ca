//! Checks that the loader compiles every attribute and expression name of the language specification.

use super::{get_type, load_types};
use crate::Library;
use crate::spec::declarations::{NPCTYPE, ROUTINE_PARAM};
use crate::spec::expressions::{ALIASES, FUNCTIONS, NAMES, PLACES};
use crate::spec::{AttributeSpec, ElementSpec, Kind, Presence, operations};

/// Declares a member named `a` and one named `b` of each kind.
const BASE: &str = "<npctype name='Base'>
    <behavior name='a'><nop/></behavior><behavior name='b'><nop/></behavior>
    <routine name='a'/><routine name='b'/><var name='a' value='1'/><var name='b' value='1'/>
    <meter name='meter'><level name='level' at='1'/></meter><meter name='other'/><var name='line' text='t'/>
    <decision name='decision'/><behavior name='behavior'><nop/></behavior>
    <interest name='a' points='p'/><interest name='b' points='p'/><sight name='a'/><sight name='b'/>
    <place name='a'/><place name='b'/><place name='P'/><place name='Q'/><place name='R'/></npctype>";

/// Returns two valid values of `attribute` that must compile differently.
fn get_sample_values(element: &str, attribute: &AttributeSpec) -> [&'static str; 2] {
    match (element, attribute.name, attribute.kind) {
        ("feed", "meter", _) => ["meter", "other"],
        ("var" | "meter", "name", _) => ["c", "d"],
        ("react", "random", _) => ["2", "3"],
        ("moveto", "coords", _) => ["tribe:home", "tribe:memory:a"],
        ("debug", "exclusive", _) => ["", "a"],
        ("circle", "radius", _) | ("var", "to", _) | ("level", "at", _) => ["1", "2"],
        ("react", "oper", _) => [">", "<"],
        (.., Kind::Bool | Kind::Flag) => ["yes", "no"],
        (.., Kind::Number | Kind::Expression) => ["0.25", "0.75"],
        (.., Kind::Keyword(words) | Kind::Keywords(words)) => [words[0], words[words.len() - 1]],
        _ => ["a", "b"],
    }
}

/// Returns the other attributes without which `attribute` has no effect.
fn get_companion_attributes(element: &str, attribute: &str) -> &'static [(&'static str, &'static str)] {
    match (element, attribute) {
        ("behavior", "ladder" | "rank") => &[("ladder", "a"), ("rank", "1")],
        ("locate", "among") => &[],
        ("locate", _) => &[("obj", "a")],
        ("behavior", "need" | "retry" | "finish") => &[("when", "hp")],
        ("react", "random") => &[("event", "time"), ("value", "1")],
        ("react", "faction_diff") => &[("oper", ">")],
        ("var", "from" | "to") => &[("from", "0"), ("to", "1")],
        ("var" | "set", "name" | "scope") => &[("value", "1")],
        ("param", _) => &[("name", "p"), ("default", "a")],
        ("set", "text") => &[("name", "line")],
        ("navigate", "distance") => &[("away_from", "a")],
        ("rotate", "min" | "max") => &[("type", "random")],
        ("rotate", "to") => &[],
        ("rotate", _) => &[("type", "absolute")],
        _ => &[],
    }
}

/// Returns the debug dump, without spans and hashes, of a type in which `attribute` is `value`.
fn dump_compiled_type(spec: &ElementSpec, attribute: &str, value: &str) -> String {
    let required = spec.all_attributes().filter(|required| required.presence == Presence::Required);
    let mut attributes: indexmap::IndexMap<_, _> =
        required.map(|required| (required.name, get_sample_values(spec.name, required)[0])).collect();
    attributes.extend(get_companion_attributes(spec.name, attribute).iter().copied());
    attributes.insert(attribute, value);
    let attributes: String = attributes.iter().map(|(name, value)| format!(" {name}='{value}'")).collect();
    let element = format!("<{}{attributes}/>", spec.name);
    let body = match spec.name {
        "npctype" => String::new(),
        "level" => format!("<meter name='m'>{element}</meter>"),
        "priority" => format!("<decision name='d'>{element}</decision>"),
        "clue" => format!("<interest name='i' points='p'>{element}</interest>"),
        "lines" => format!("<voice>{element}</voice>"),
        "line" => format!("<voice><lines>{element}</lines></voice>"),
        "param" => {
            format!("<routine name='r'>{element}</routine><routine name='s'><call routine='r'/></routine>")
        }
        "elif" | "else" => format!("<routine name='r'><if test='1'/>{element}</routine>"),
        "option" => format!("<routine name='r'><choose>{element}</choose></routine>"),
        "choose" => format!("<routine name='r'><choose{attributes}><option/></choose></routine>"),
        "catch" => format!("<routine name='r'><try/>{element}</routine>"),
        _ if operations::ALL.iter().any(|&op| std::ptr::eq(op, spec)) => {
            format!("<routine name='r'>{element}</routine>")
        }
        _ => element,
    };
    let type_attribute =
        if spec.name == "npctype" { format!("{attribute}='{value}'") } else { String::new() };
    let library =
        load_types(&format!("{BASE}<npctype name='T' parent='Base' {type_attribute}>{body}</npctype>"));
    let is_span_or_hash = |line: &&str| {
        ["start:", "end:", "fingerprint:", "identity:"].iter().any(|prefix| line.starts_with(prefix))
    };
    format!("{:#?}", get_type(&library, "T"))
        .lines()
        .map(str::trim)
        .filter(|line| !is_span_or_hash(line))
        .collect()
}

#[test]
fn every_attribute_reaches_the_table() {
    // These only control the loader, allow a single value, or have no effect in PlaneShift either.
    let exempt_attributes = [
        ("npctype", "name"),
        ("npctype", "parent"),
        ("npctype", "deltas"),
        ("place", "name"),
        ("param", "name"),
        ("memorize", "obj"),
        ("chase", "ang_vel"),
    ];
    let family = NPCTYPE.collect_descendants();
    assert!(family.iter().any(|&spec| std::ptr::eq(spec, &ROUTINE_PARAM)));
    let mut ineffective_attributes = Vec::new();
    for spec in family.iter().chain(&operations::collect_specs()) {
        for attribute in spec.all_attributes().filter(|attribute| {
            attribute.name != "extend" && !exempt_attributes.contains(&(spec.name, attribute.name))
        }) {
            let [first, second] = get_sample_values(spec.name, attribute)
                .map(|value| dump_compiled_type(spec, attribute.name, value));
            if first == second {
                ineffective_attributes.push(format!("<{} {}>", spec.name, attribute.name));
            }
        }
    }
    assert_eq!(ineffective_attributes, [""; 0]);
}

#[test]
fn every_built_in_expression_name_compiles() {
    let values = NAMES.iter().chain(ALIASES).chain(FUNCTIONS).map(|word| word.0.replace('…', "all_seen"));
    let places = PLACES.iter().map(|word| format!("known({})", word.0));
    let tests: String = values
        .chain(places)
        .map(|expression| format!("<locate obj='point' where=\"{expression} == {expression}\"/>"))
        .collect();
    let xml = format!(
        "<npctypes>{BASE}<npctype name='T' parent='Base'><routine name='r'>{tests}</routine></npctype></npctypes>"
    );
    let library = Library::parse("words.xml", &xml).unwrap_or_else(|error| panic!("{error}"));
    assert!(get_type(&library, "T").routines[2].script.len() > 100);
}
