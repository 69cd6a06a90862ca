//! Checks that the C header and the C# declarations match the Rust source. With `NPCTYPE_BLESS` set, rewrites them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use regex::{Captures, Regex};

/// In the order of the header.
const MODULES: [&str; 15] = [
    "errors",
    "space",
    "library",
    "interpreter",
    "bodies",
    "perceptions",
    "world",
    "map",
    "commands",
    "npcs",
    "relationships",
    "groups",
    "saves",
    "inspection",
    "recording",
];

const ENUM_MACRO: &str = "
// An enum of 32 bits.
#ifdef __cplusplus
#define NPCTYPE_ENUM(name) enum name : uint32_t
#else
#define NPCTYPE_ENUM(name) typedef uint32_t name; enum name
#endif";

fn replace(text: &str, pattern: &str, replacement: impl regex::Replacer) -> String {
    Regex::new(pattern).unwrap().replace_all(text, replacement).into_owned()
}

/// Concatenates `MODULES` into the file `name`, with each wrapper type of `ffi` replaced by its raw pointer or
/// enum.
fn write_plain_source(name: &str) -> PathBuf {
    let read_module = |module| fs::read_to_string(format!("../c/src/{module}.rs")).unwrap();
    let mut source = replace(&MODULES.map(read_module).concat(), r"(?m)^//!.*\n", "");
    for _depth in 0..2 {
        source = replace(&source, r"\bRaw<(\w+)>", "$1");
        source = replace(&source, r"([:>] )Ptr<([^<>]+)>", "$1*const $2");
        source = replace(&source, r"<Ptr<([^<>]+)>", "<*const $1");
        source = replace(&source, r"(: |<)(?:Out|Handle)<([^<>]+)>", "$1*mut $2");
    }
    source = replace(&source, r"(: |-> |\*const |\*mut )Text\b([^:])", "$1*const c_char$2");
    source = replace(&source, r": Context\b", ": *mut c_void");
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, source).unwrap();
    path
}

fn assert_up_to_date(path: &str, generated: &str) {
    if env::var_os("NPCTYPE_BLESS").is_some() {
        fs::write(path, generated).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == generated, "{path} is stale: run `.ci/engines renew`");
}

#[test]
fn the_c_header_is_fresh() {
    let mut config = cbindgen::Config::default();
    config.language = cbindgen::Language::C;
    config.header = Some(include_str!("preamble.h").trim_end().into());
    config.include_guard = Some("NPCTYPE_H".into());
    config.after_includes = Some(ENUM_MACRO.into());
    config.sys_includes = ["stdbool.h", "stddef.h", "stdint.h"].map(String::from).into();
    config.no_includes = true;
    config.cpp_compat = true;
    config.usize_is_size_t = true;
    config.line_length = 110;
    config.tab_width = 4;
    config.documentation_style = cbindgen::DocumentationStyle::C99;
    config.enumeration.rename_variants = cbindgen::RenameRule::QualifiedScreamingSnakeCase;
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(write_plain_source("c.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    // cbindgen spells each enum out for C99, C23 and C++, which would be a quarter of the file.
    let enum_pattern = r"(?s)\nenum (\w+)\n#if.*?\n \{(.*?\};)\n#ifndef __cplusplus.*?#endif // __cplusplus";
    let header = replace(&String::from_utf8(header).unwrap(), enum_pattern, "\nNPCTYPE_ENUM($1) {$2");
    let header =
        header.replace("NPCTYPE_RESULT_OK", "NPCTYPE_OK").replace("NPCTYPE_RESULT_", "NPCTYPE_ERROR_");

    // These are inline, so that `size` is that of the header which the game was compiled with.
    let mut default_functions = String::new();
    for captures in Regex::new(r"void npctype_init_(\w+)").unwrap().captures_iter(&header) {
        default_functions += &"static inline npctype_# npctype_default_#(void) {
    npctype_# value;
    npctype_init_#(&value, sizeof value);
    return value;
}

"
        .replace('#', &captures[1]);
    }
    let header = replace(&header, r"(?m)^void npctype_init_(\w+)", "// For `npctype_default_$1`.\n$0");
    assert_up_to_date(
        "../c/include/npctype.h",
        &replace(&header, r"#endif +/\* NPCTYPE_H \*/", format!("{default_functions}$0")),
    );
}

/// Games can use the enums directly, so they are made public and get C#-style names.
#[test]
fn the_csharp_declarations_are_fresh() {
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join("Native.g.cs");
    csbindgen::Builder::default()
        .input_extern_file(write_plain_source("csharp.rs"))
        .csharp_namespace("NpcType")
        .csharp_class_name("Native")
        .csharp_dll_name("npctype_c")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name == "NPCTYPE_VERSION")
        .generate_csharp_file(&output)
        .unwrap();
    let mut code = fs::read_to_string(output).unwrap();
    for captures in Regex::new(r"internal enum npctype_(\w+)").unwrap().captures_iter(&code.clone()) {
        let name = match &captures[1] {
            "result" => "ErrorCode".into(),
            "action" => "ActionKind".into(),
            "outline" => "OutlineKind".into(),
            "calendar" => "GameCalendar".into(),
            name => replace(name, r"(?:^|_)(\w)", |letter: &Captures| letter[1].to_uppercase()),
        };
        code = replace(&code, &format!(r"\bnpctype_{}\b", &captures[1]), name);
    }
    // `Vec3` is written by hand, with the same layout.
    let code = replace(&code, r"(?s)    /// <summary>\n    ///  A point or a direction.*?\n    \}\n\n", "");
    let code = code.replace("npctype_vec3", "Vec3").replace("internal enum", "public enum");
    let code = replace(&code, r"(?m) +$", "");
    assert_up_to_date("../csharp/Runtime/Native.g.cs", &code);
}
