//! Enforces the order of the modules of `src/` and of `src/runtime/`, from the paths that the sources name.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// A module may import only those before it. A child of `runtime` is a layer of its own.
const LAYERS: &[&str] = &[
    "cbor",
    "syntax",
    "expr",
    "table",
    "spec",
    "load",
    "library",
    "lint",
    "geometry",
    "checksum",
    "drift",
    "api",
    "events",
    "runtime::builtin_names",
    "runtime::storage",
    "runtime::migration",
    "runtime::spatial",
    "runtime::messages",
    "runtime::components",
    "runtime::groups",
    "runtime::context",
    "runtime::eval",
    "runtime::behavior",
    "runtime::tick",
    "runtime::save",
    "output_file",
    "recording",
    "interpreter",
    "sandbox",
    "bevy",
    "cli",
];

/// Above this number, new code should take a component's view or a narrower context.
const MAX_FUNCTIONS_WITH_NPC_CONTEXT: usize = 250;

struct SourceFile {
    /// The module path, without `crate`.
    module: Vec<String>,
    /// The text without comments, string literals and unit tests.
    code: String,
}

impl SourceFile {
    fn new(module: &str, text: &str) -> Self {
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        Self {
            module: module.split("::").map(String::from).collect(),
            code: strip_comments_and_strings(text),
        }
    }
}

fn strip_comments_and_strings(text: &str) -> String {
    let mut code = String::new();
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let skipped_length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if rest.starts_with("r#\"") {
            rest.find("\"#").unwrap() + 2
        } else if let Some(literal) = ["'\"'", "'\\\"'"].into_iter().find(|literal| rest.starts_with(literal))
        {
            literal.len()
        } else if character == '"' {
            get_string_length(rest)
        } else {
            code.push(character);
            character.len_utf8()
        };
        rest = &rest[skipped_length..];
    }
    code
}

/// The length of the string literal that `text` starts with, including its quotes.
fn get_string_length(text: &str) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '"' => return index + 1,
            _ => {}
        }
    }
    panic!("unterminated string literal: {text:.40}");
}

/// Every file of the library but the crate root, the root of `runtime` and the unit tests.
fn read_sources() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut directories = vec![root.clone()];
    let mut sources = Vec::new();
    while let Some(directory) = directories.pop() {
        for entry in fs::read_dir(directory).unwrap() {
            let path = entry.unwrap().path();
            if path.file_stem().is_some_and(|stem| stem == "tests") {
                continue;
            }
            if path.is_dir() {
                directories.push(path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let relative_path = path.strip_prefix(&root).unwrap().with_extension("");
                let segments = relative_path.iter().map(|segment| segment.to_str().unwrap());
                let module = segments.filter(|&segment| segment != "mod").collect::<Vec<_>>().join("::");
                if !["lib", "main", "runtime"].contains(&module.as_str()) {
                    sources.push(SourceFile::new(&module, &fs::read_to_string(path).unwrap()));
                }
            }
        }
    }
    sources
}

/// Appends each path of the `use` tree at the start of `text` to `paths`, after `prefix`. Returns the remaining text.
fn parse_path_tree<'a>(text: &'a str, prefix: &[String], paths: &mut Vec<Vec<String>>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        loop {
            rest = parse_path_tree(rest, prefix, paths);
            let (separator, after) = rest[rest.find([',', '}']).unwrap()..].split_at(1);
            if separator == "}" {
                return after;
            }
            rest = after;
        }
    }
    let name_length = text.find(|character| !is_identifier_character(character)).unwrap_or(text.len());
    let (name, rest) = text.split_at(name_length);
    let mut path = prefix.to_vec();
    match name {
        "" if !rest.starts_with(['*', '<']) => return rest,
        "" | "self" => {}
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        _ => path.push(name.to_owned()),
    }
    if let Some(rest) = rest.strip_prefix("::") {
        return parse_path_tree(rest, &path, paths);
    }
    paths.push(path);
    rest
}

fn is_identifier_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The absolute form of each path in `source` that starts with `crate::` or `super::`.
fn list_paths(source: &SourceFile) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    for keyword in ["crate::", "super::"] {
        for (index, _) in source.code.match_indices(keyword) {
            if !source.code[..index]
                .ends_with(|character| character == ':' || is_identifier_character(character))
            {
                parse_path_tree(&source.code[index..], &source.module, &mut paths);
            }
        }
    }
    paths
}

/// For each name that the crate root re-exports, the path of its definition.
fn read_reexports() -> BTreeMap<String, Vec<String>> {
    let code = strip_comments_and_strings(include_str!("../src/lib.rs"));
    let mut paths = Vec::new();
    for declaration in code.split("pub use ").skip(1) {
        parse_path_tree(declaration, &[], &mut paths);
    }
    paths.into_iter().map(|path| (path.last().unwrap().clone(), path)).collect()
}

fn find_layer(path: &[String]) -> Option<usize> {
    let segment_count = if path.first()? == "runtime" { 2 } else { 1 };
    let name = path.get(..segment_count)?.join("::");
    LAYERS.iter().position(|layer| *layer == name)
}

fn list_violations(source: &SourceFile) -> Vec<String> {
    let module = source.module.join("::");
    let Some(layer) = find_layer(&source.module) else {
        return vec![format!("`{module}` is not listed in LAYERS")];
    };
    let reexports = read_reexports();
    let mut violations = Vec::new();
    for path in list_paths(source) {
        // A glob import of the crate root or of `runtime` would hide what it uses.
        let is_root = path.is_empty() || path == ["runtime"];
        let definition = path.first().and_then(|name| reexports.get(name)).unwrap_or(&path);
        if is_root || find_layer(definition).is_some_and(|imported_layer| imported_layer > layer) {
            violations.push(format!("`{module}` imports `crate::{}`", definition.join("::")));
        }
    }
    violations
}

#[test]
fn modules_import_only_lower_layers() {
    let violations: Vec<_> = read_sources().iter().flat_map(list_violations).collect();
    assert!(violations.is_empty(), "imports from higher layers:\n{}", violations.join("\n"));
}

#[test]
fn each_form_of_upward_import_is_a_violation() {
    for code in [
        "use crate::runtime::behavior::needs;",
        "use crate::runtime::{storage::Column, tick::{state::RuntimeState}};",
        "use super::super::groups::membership::Group;",
        "use crate::{EntityId, Recorder};",
        "use crate::*;",
        "fn explain() { let quote = '\"'; crate::recording::explain(); }",
    ] {
        let violations = list_violations(&SourceFile::new("runtime::components::needs", code));
        assert_eq!(violations.len(), 1, "{code}: {violations:?}");
    }
    assert_eq!(list_violations(&SourceFile::new("unlisted", "")).len(), 1);
}

#[test]
fn downward_imports_comments_and_strings_are_not_violations() {
    let code = "use super::timers; use crate::{EntityId, table::Time}; // crate::cli\nconst PATH: &str = \"crate::cli\";";
    let violations = list_violations(&SourceFile::new("runtime::components::needs", code));
    assert!(violations.is_empty(), "{violations:?}");
}

#[test]
fn eval_takes_only_the_read_only_context() {
    for source in
        read_sources().iter().filter(|source| source.module.starts_with(&["runtime".into(), "eval".into()]))
    {
        for context in ["NpcContext", "ActionContext"] {
            assert!(!source.code.contains(context), "`{}` names `{context}`", source.module.join("::"));
        }
    }
}

/// The number of entries in `for_each_component!`, each of which has the form `name, name_mut: crate::Type;`.
fn count_components(sources: &[SourceFile]) -> usize {
    let list = sources.iter().find(|source| source.module == ["runtime", "components", "list"]).unwrap();
    let component_count = list.code.matches("_mut: crate::").count();
    assert!(component_count > 0, "no entry of `for_each_component!` was recognized");
    component_count
}

/// Counts the functions with a mutable `NpcContext` in their signature, and the `&mut self` methods of that type,
/// including the accessor that a macro defines for each component.
#[test]
fn few_functions_take_the_whole_npc_mutably() {
    let sources = read_sources();
    let component_count = count_components(&sources);
    let mut function_count = 0;
    for source in &sources {
        let defines_context = source.module.last().is_some_and(|name| name == "npc_context");
        for function in source.code.split("fn ").skip(1) {
            let signature = function.split('{').next().unwrap();
            if signature.contains("mut NpcContext") || (defines_context && signature.contains("&mut self")) {
                function_count += if signature.starts_with("$name_mut") { component_count } else { 1 };
            }
        }
    }
    println!("{function_count} functions take the whole NPC mutably");
    assert!(
        (1..=MAX_FUNCTIONS_WITH_NPC_CONTEXT).contains(&function_count),
        "{function_count} functions take `&mut NpcContext`; the limit is {MAX_FUNCTIONS_WITH_NPC_CONTEXT}"
    );
}
