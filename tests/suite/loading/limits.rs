//! Tests each loader limit at its maximum and one above it.

use super::{
    NO_CODES, concat_indexed, get_codes, parse_types, render_diagnostics, wrap_in_behavior, wrap_in_type,
};

/// Asserts that `build_file(limit)` loads, and that `build_file(limit + 1)` gets one `limit` error that contains
/// `message`.
#[track_caller]
fn assert_limit(limit: usize, message: &str, build_file: impl Fn(usize) -> String) {
    assert_eq!(render_diagnostics(&build_file(limit)), "");
    let error = parse_types(&build_file(limit + 1)).unwrap_err();
    let [diagnostic] = error.diagnostics() else { panic!("{error}") };
    assert!(diagnostic.code() == "limit" && diagnostic.message().contains(message), "{error}");
}

#[test]
fn a_file_holds_16_mib() {
    let overhead_bytes = "<npctypes>\n<!---->\n</npctypes>".len();
    assert_limit(16 << 20, "16 MiB", |bytes| format!("<!--{}-->", " ".repeat(bytes - overhead_bytes)));
}

#[test]
fn a_file_holds_500_000_elements_and_attributes() {
    // The root, the type, the behavior and their two `name` attributes count as five.
    assert_limit(500_000, "500,000", |count| wrap_in_behavior(&"<nop/>".repeat(count - 5)));
}

#[test]
fn elements_nest_64_levels() {
    assert_limit(64, "64 levels", |levels| {
        wrap_in_behavior(&("<loop>".repeat(levels - 3) + &"</loop>".repeat(levels - 3)))
    });
}

#[test]
fn an_element_holds_256_attributes() {
    let attributes = |count: usize| concat_indexed(count - 2, |index| format!(" a{index}=''"));
    assert_limit(256, "256 attributes", |count| {
        format!("<npctype name='T' allow='unknown-attribute'{}/>", attributes(count))
    });
}

#[test]
fn parents_nest_64_levels() {
    let child = |index| format!("<npctype name='T{}' parent='T{index}'/>", index + 1);
    assert_limit(64, "64 levels of parents", |levels| {
        format!("<npctype name='T0'/>{}", concat_indexed(levels, child))
    });
}

#[test]
fn calls_nest_64_levels_however_they_multiply() {
    let caller = |index| {
        format!(
            "<routine name='r{}'><call routine='r{index}'/><call routine='r{index}'/></routine>",
            index + 1
        )
    };
    assert_limit(64, "64 levels", |levels| {
        wrap_in_type(&format!("<routine name='r0'/>{}", concat_indexed(levels - 1, caller)))
    });
}

#[test]
fn formulas_nest_64_levels_even_of_deep_expressions() {
    let format_formula = |index| {
        format!("<formula name='f{}' value='{}f{index}{}'/>", index + 1, "abs(".repeat(60), ")".repeat(60))
    };
    assert_limit(64, "64 levels", |levels| {
        format!(
            "<formula name='f0' value='1'/>{}<npctype name='T' vel='f{}'/>",
            concat_indexed(levels - 1, format_formula),
            levels - 1
        )
    });
}

#[test]
fn an_expression_holds_4096_characters_and_64_levels() {
    let wait = |text: String| wrap_in_behavior(&format!("<wait duration='{text}'/>"));
    assert_limit(4096, "4,096 characters", |length| wait(format!("hp +{}1", " ".repeat(length - 5))));
    assert_limit(64, "64 levels", |levels| wait(format!("{}hp{}", "(".repeat(levels), ")".repeat(levels))));
}

#[test]
fn an_expression_with_inlined_formulas_holds_16384_parts_and_256_levels() {
    let chain = |count, value: &str| {
        let link = |index| {
            format!("<formula name='f{}' value='{}'/>", index + 1, value.replace('#', &format!("f{index}")))
        };
        format!("<formula name='f0' value='hp'/>{}", concat_indexed(count, link))
    };
    let wrap_in_abs =
        |depth, content: &str| format!("{}{content}{}", "abs(".repeat(depth), ")".repeat(depth));
    assert_limit(16_384, "16384 parts", |parts| {
        format!("{}<npctype name='T' vel='{}'/>", chain(13, "# + #"), wrap_in_abs(parts - 16_383, "f13"))
    });
    assert_limit(256, "256 levels", |levels| {
        let formulas = chain(5, &wrap_in_abs(50, "#"));
        format!("{formulas}<npctype name='T' vel='{}'/>", wrap_in_abs(levels - 251, "f5"))
    });
}

#[test]
fn a_type_holds_1024_behaviors_with_those_that_it_inherits() {
    let behaviors = |prefix: &str, count| {
        concat_indexed(count, |index| format!("<behavior name='{prefix}{index}'><nop/></behavior>"))
    };
    assert_limit(1024, "1,024 behaviors", |count| wrap_in_type(&behaviors("b", count)));
    assert_limit(1024, "1,024 behaviors", |count| {
        let a = behaviors("a", 1000);
        let b = behaviors("b", count - 1000);
        format!(
            "<npctype name='A'>{a}</npctype><npctype name='B'>{b}</npctype><npctype name='C' parent='A,B'/>"
        )
    });
}

#[test]
fn the_limits_on_declaration_counts_are_enforced() {
    let numbered =
        |count, element: &str| concat_indexed(count, |index| element.replace('#', &index.to_string()));
    let wrap_in_element =
        |parent: &str, content: String| wrap_in_type(&format!("<{parent} name='n'>{content}</{parent}>"));
    assert_limit(32, "32 senses", |count| wrap_in_type(&numbered(count, "<sight name='s#'/>")));
    assert_limit(4096, "4,096 number variables", |count| {
        wrap_in_type(&numbered(count, "<var name='v#' value='1'/>"))
    });
    assert_limit(4096, "4,096 text variables", |count| {
        wrap_in_type(&numbered(count, "<var name='v#' text='a'/>"))
    });
    assert_limit(4096, "4,096 routines", |count| wrap_in_type(&numbered(count, "<routine name='r#'/>")));
    assert_limit(4096, "4,096 meters", |count| wrap_in_type(&numbered(count, "<meter name='m#'/>")));
    assert_limit(16_384, "16,384 reactions", |count| wrap_in_type(&numbered(count, "<react event='e#'/>")));
    assert_limit(16, "16 levels", |count| {
        wrap_in_element("meter", numbered(count, "<level name='l#' at='#'/>"))
    });
    assert_limit(64, "64 parameters", |count| {
        wrap_in_element("routine", numbered(count, "<param name='p#'/>"))
    });
    assert_limit(256, "256 priorities", |count| {
        wrap_in_element("decision", numbered(count, "<priority name='p#' vote='1'/>"))
    });
}

#[test]
fn stacked_diamond_inheritance_counts_each_ancestor_once() {
    let format_level = |index| {
        let format_type = |name| {
            format!(
                "<npctype name='{name}{}' parent='L{index},R{index}'><react event='{name}{index}'/></npctype>",
                index + 1
            )
        };
        format_type("L") + &format_type("R")
    };
    assert_eq!(
        get_codes(&format!("<npctype name='L0'/><npctype name='R0'/>{}", concat_indexed(64, format_level))),
        NO_CODES
    );
}

#[test]
fn files_that_expand_beyond_the_limits_are_refused() {
    let doubling = |count| {
        let double = |index| format!("<formula name='f{}' value='f{index} + f{index}'/>", index + 1);
        format!("<formula name='f0' value='hp'/>{}", concat_indexed(count, double))
    };
    assert_eq!(get_codes(&format!("{}<npctype name='T' vel='f60'/>", doubling(60))), ["limit"]);
    assert_eq!(
        get_codes(&(doubling(13) + &wrap_in_behavior(&"<wait duration='f13'/>".repeat(2000)))),
        ["limit"]
    );

    let large = wrap_in_behavior(&"<nop/>".repeat(10_000));
    let children = |parents: &str| {
        concat_indexed(100, |index| {
            format!(
                "<npctype name='P{index}'/><npctype name='C{index}' parent='{}'/>",
                parents.replace('#', &index.to_string())
            )
        })
    };
    assert_eq!(get_codes(&format!("{large}{}", children("P#, T"))), ["limit"]);
    assert_eq!(get_codes(&format!("{large}{}", children("T, P#"))), NO_CODES);
    assert_eq!(get_codes(&format!("{large}{}", children("P0, T"))), NO_CODES);
}
