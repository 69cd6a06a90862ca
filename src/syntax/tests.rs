use proptest::prelude::*;

use super::*;

fn parse_bytes(bytes: impl AsRef<[u8]>) -> (Option<Element>, Vec<Diagnostic>) {
    let mut sources = Sources::default();
    let mut report = Report::default();
    let file = sources.add("a.xml".into(), bytes.as_ref(), &mut report);
    (parse(&sources, file, &mut report), report.finish(&sources))
}

fn parse_valid(bytes: impl AsRef<[u8]>) -> Element {
    let (root, diagnostics) = parse_bytes(bytes);
    assert!(diagnostics.is_empty(), "{}", diagnostics[0]);
    root.unwrap()
}

/// Formats the only diagnostic of `bytes` as `severity line:column message`.
fn format_only_diagnostic(bytes: impl AsRef<[u8]>) -> String {
    let [diagnostic] = &parse_bytes(bytes).1[..] else { panic!("expected one diagnostic") };
    format!(
        "{} {}:{} {}",
        diagnostic.severity(),
        diagnostic.location().line(),
        diagnostic.location().column(),
        diagnostic.message()
    )
}

fn encode_as_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn encoding_and_layout_do_not_change_what_is_read() {
    let plain = "<a n=\"café\" m=\"1 2\"><b/></a>";
    let with_bom = format!("\u{feff}{plain}");
    let variants: [&[u8]; _] = [
        with_bom.as_bytes(),
        &encode_as_utf16(plain, u16::to_le_bytes),
        &encode_as_utf16(plain, u16::to_be_bytes),
        &encode_as_utf16(&with_bom, u16::to_le_bytes),
        &encode_as_utf16(&with_bom, u16::to_be_bytes),
        b"<a n='caf\xe9' m='1 2'><b/></a>",
        b"<?xml version='1.0' encoding='windows-1252'?><a n='caf\xe9' m='1 2'><b/></a>",
        b"\r\n\r\n<?xml version='1.0'?><!DOCTYPE a><a\r\nm = '1\r\n2' n=' caf&#233;'><!-- c --><b ></b\n></a>",
        b"<?xml version='1.0' encoding='utf-8'?><a n='caf\xe9' m='1 2'><b/></a>",
        b"<?xml version='1.0' encoding='macintosh'?><a n='caf\x8e' m='1 2'><b/></a>",
        b"<!DOCTYPE a [ <!-- it's 1 < 2, <!ENTITY b 'c'> ] --> ]><a n='caf&#233;' m='1 2'><b/></a>",
        b"<!DOCTYPE a SYSTEM 'a>b<!ENTITY' [<!ATTLIST a n CDATA '>'><?p < ?>]><a n='caf&#233;' m='1 2'><b/></a>",
        b"<a xmlns='u' xmlns:xsi='v' xsi:schemaLocation='w' n='caf&#xe9;' m='1\t2' allow='x'><b/></a>",
    ];
    for bytes in variants {
        assert_eq!(
            parse_valid(bytes).compute_fingerprint(),
            parse_valid(plain).compute_fingerprint(),
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn the_fingerprint_is_stable_and_depends_on_content() {
    assert_eq!(parse_valid("<a n='1'><b/></a>").compute_fingerprint(), 0x08e9_3977_95a5_4b91);
    let files = [
        "<a n='1'/>",
        "<a n='2'/>",
        "<a n1=''/>",
        "<a><b/><c/></a>",
        "<a><c/><b/></a>",
        "<a><b><c/></b></a>",
    ];
    let fingerprints: std::collections::HashSet<_> =
        files.iter().map(|file| parse_valid(file).compute_fingerprint()).collect();
    assert_eq!(fingerprints.len(), files.len());
}

#[test]
fn spans_cover_names_and_values_in_any_script() {
    let text = "<a>\n <волк 名='x &lt; 1'></волк></a>";
    let wolf = &parse_valid(text).children[0];
    let name = wolf.find_attribute("名").unwrap();
    let covered =
        [wolf.span, wolf.full_span, name.name_span, name.value_span].map(|span| &text[span.range()]);
    assert_eq!(covered, ["волк", "<волк 名='x &lt; 1'></волк>", "名", "x &lt; 1"]);
    assert_eq!(name.value, "x < 1");
}

#[test]
fn errors_point_at_their_cause() {
    for (text, expected) in [
        (" \n", "1:1 the file is empty"),
        ("<a x='1' x='2'/>", "1:10 `x` is given twice"),
        ("<a x=1/>", "1:6 the value of `x` is not in quotes"),
        ("<a x/>", "1:4 `x` has no value"),
        ("<a x=“1”/>", "1:6 `“` is a curly quote"),
        ("<a x=\"1” y=\"2\"/>", "1:8 `”` is a curly quote"),
        ("<a x='1 y='2'/>", "1:6 the value of `x` has no closing quote"),
        ("<a>\n<b x='1/>\n<c y='2'/></a>", "2:6 the value of `x` has no closing quote"),
        ("<a x='say 'hi''/>", "1:12 `hi` stands outside the quotes"),
        ("<a x='&nbsp;'/>", "1:7 `&nbsp;` stands for no character"),
        ("<a>\r\n<b>\r\n</a>", "2:2 `<b>` is never closed"),
        ("<a>\r<b x='1'\r<c/></a>", "2:2 the tag `<b` has no `>`"),
        ("<a></A>", "1:6 `</A>` does not match `<a>`"),
        ("<a/></a>", "1:7 `</a>` closes nothing"),
        ("<a><b></b\n</a>", "1:7 this closing tag is not complete"),
        ("<a><b x='1' y", "1:5 the file ends inside the tag `<b`"),
        ("<a><b/>", "1:2 `<a>` is never closed"),
        ("<a>\n<!-- b</a>", "2:1 this comment is never closed"),
        ("<a/>\n<b/>", "2:2 `<b>` is a second root element"),
        ("<!DOCTYPE a [<!ENTITY b 'c'>]><a/>", "1:14 entity declarations are not allowed"),
        ("<a>\n\0</a>", "2:1 the file holds a zero byte, so it is not text"),
    ] {
        assert_eq!(format_only_diagnostic(text), format!("error {expected}"), "{text}");
    }
    assert_eq!(
        format_only_diagnostic(b"<a x='\xc3\xa9'\ny='\xe9'/>"),
        "error 2:4 these bytes are not valid UTF-8"
    );
}

#[test]
fn a_byte_order_mark_after_a_doctype_moves_no_position() {
    let (root, diagnostics) = parse_bytes("<!DOCTYPE a>\u{feff}<名 n='1'/>");
    assert_eq!(format_tree(&root.unwrap()), "名1");
    assert_eq!(diagnostics.iter().map(Diagnostic::code).collect::<Vec<_>>(), ["stray-text"]);
}

/// Formats a tree as its element names, each followed by its `n` attribute.
fn format_tree(element: &Element) -> String {
    let children: Vec<_> = element.children.iter().map(format_tree).collect();
    let children = if children.is_empty() { String::new() } else { format!("({})", children.join(" ")) };
    format!(
        "{}{}{children}",
        element.name,
        element.find_attribute("n").map_or("", |attribute| &attribute.value)
    )
}

#[test]
fn one_syntax_error_gives_one_diagnostic_and_the_intended_tree() {
    let valid_xml = "<a>\n  <b n='1' m='x'>\n    <c n='2'/>\n    <c n='3'/>\n  </b>\n  <d n='4'/>\n</a>";
    for (original, malformed) in [
        ("n='1'", "n='1"),
        ("n='1'", "n=1"),
        ("n='1'", "n=“1”"),
        ("n='1'", "n='1' half"),
        ("'x'>", "'x>"),
        ("'x'>", "'x'"),
        ("'2'/>", "'2/>"),
        ("'2'/>", "'2"),
        ("'2'/>", "'2'/"),
        ("'2'/>", "'2'"),
        ("'2'/>", "'2'>"),
        ("'2'/>", "'2'/></c>"),
        ("'3'/>", "'3'"),
        ("</b>", ""),
        ("</b>", "</"),
        ("</b>", "</b"),
        ("</b>", "</B>"),
        ("</b>", "  </e>\n  </b>"),
        ("</a>", ""),
        ("</a>", "<!-- </a>"),
    ] {
        for text in [
            valid_xml.replace(original, malformed),
            valid_xml.replace(original, malformed).replace('\n', "\r\n"),
        ] {
            let (root, diagnostics) = parse_bytes(&text);
            assert_eq!(diagnostics.iter().map(Diagnostic::code).collect::<Vec<_>>(), ["bad-xml"], "{text}");
            assert_eq!(format_tree(&root.unwrap()), "a(b1(c2 c3) d4)", "{text}");
        }
    }
}

#[test]
fn a_malformed_tag_neither_hides_nor_causes_other_errors() {
    let xml = "<npctypes>
      <npctype name='A'>
        <behavior name=flee><navigate to='Den'/></behavior>
        <react event='e' behavior='flee' remember 'Den'/>
        <behavior name='rest'><navigate to='Den'/><wiat/></behavior>
      </npctype>
      <npctype name='B' parent='A'><react event='f' behavior='flee, rset'/></npctype>
    </npctypes>";
    let error = crate::Library::parse("a.xml", xml).unwrap_err();
    let actual: Vec<_> = error
        .diagnostics()
        .iter()
        .map(|diagnostic| (diagnostic.location().line(), diagnostic.code()))
        .collect();
    assert_eq!(actual, [(3, "bad-xml"), (4, "bad-xml"), (5, "unknown-element"), (7, "unknown-name")]);
}

#[test]
fn parsing_stops_at_the_recovery_limit() {
    let (root, diagnostics) = parse_bytes(format!("<a>{}</a>", "\n<b x='".repeat(100_000)));
    assert_eq!((root.unwrap().name.as_str(), diagnostics.len()), ("a", 32));
}

#[test]
fn loose_xml_is_read_with_a_warning() {
    for (text, expected, value) in [
        ("<a x='b < 1'/>", "1:9 strict XML tools refuse a raw `<` in an attribute", "b < 1"),
        ("<a x='b && c &gt; 1'/>", "1:9 strict XML tools refuse a raw `&` in an attribute", "b && c > 1"),
        ("<a x=''><!-- b -- c --></a>", "1:16 strict XML tools refuse `--` in a comment", ""),
        ("<a x=''><!-- b\n<!-- c --></a>", "1:9 this comment is not closed before the next one begins", ""),
        ("<a x=''>\n b &amp; c & d</a>", "2:2 this text has no effect", ""),
    ] {
        assert_eq!(format_only_diagnostic(text), format!("warning {expected}"));
        assert_eq!(parse_bytes(text).0.unwrap().attributes[0].value, value);
    }
}

#[test]
fn files_beyond_a_limit_are_rejected() {
    let nested = |levels| "<a>".repeat(levels) + &"</a>".repeat(levels);
    parse_valid(nested(64));
    assert!(format_only_diagnostic(nested(65)).contains("64 levels"));
    assert!(format_only_diagnostic(vec![b' '; MAX_FILE_BYTES + 1]).contains("16 MiB"));
    assert!(format_only_diagnostic(format!("<a>{}</a>", "<b/>".repeat(500_000))).contains("500,000"));
}

#[test]
fn warnings_do_not_displace_an_error() {
    let (_, diagnostics) = parse_bytes(format!("<a>{}<c d/></a>", "x<b/>".repeat(3000)));
    let codes: Vec<_> = diagnostics.iter().map(Diagnostic::code).collect();
    assert_eq!(codes[998..], ["stray-text", "bad-xml", "too-many-problems"]);
}

fn report_typo() -> Vec<Diagnostic> {
    let mut sources = Sources::default();
    let mut report = Report::default();
    let parent = sources.add_text("animal.xml", "<npctype/>", &mut report);
    let file = sources.add_text("wolf.xml", "<a>\n\t<b decya='1'/>\n</a>", &mut report);
    let problem =
        RawDiagnostic::new(Code::UnknownAttribute, Span::new(file, 8..13), "unknown attribute `decya`")
            .suggest_name(find_similar_name("decya", ["decay"]))
            .with_related(Span::new(parent, 1..8), "inherited from here");
    report.extend([problem.clone(), problem]);
    report.finish(&sources)
}

#[test]
fn a_diagnostic_is_rendered_once_with_its_lines_and_its_fix() {
    let [diagnostic] = &report_typo()[..] else { panic!("expected the duplicate diagnostic to be dropped") };
    let rendered = diagnostic.to_string();
    for part in ["warning[unknown-attribute]", "wolf.xml:2:5", "^^^^^", "<b decay='1'/>", "animal.xml:1:2"] {
        assert!(rendered.contains(part), "{rendered}");
    }
    assert!(!rendered.contains('\x1b') && diagnostic.render(true).contains('\x1b'));
}

#[cfg(feature = "sandbox")]
#[test]
fn a_diagnostic_serializes_flat() {
    let expected = concat!(
        r#"{"severity":"warning","code":"unknown-attribute","file":"wolf.xml","line":2,"column":5,"#,
        r#""message":"unknown attribute `decya`","help":"did you mean `decay`?"}"#,
    );
    assert_eq!(serde_json::to_string(&report_typo()[0]).unwrap(), expected);
}

#[test]
fn a_long_line_is_truncated_and_keeps_its_column() {
    let padding = "é".repeat(1 << 20);
    let rendered = parse_bytes(format!("<a x='{padding}\x1b' {padding}/>")).1[0].to_string();
    assert!(rendered.len() < 2000 && !rendered.contains('\x1b'), "{rendered}");
    assert!(rendered.contains(&format!("a.xml:1:{}", (1 << 20) + 10)), "{rendered}");
}

fn generate_markup() -> impl Strategy<Value = Vec<u8>> {
    let fragments = "<a|<a>|</a>|<a x='|'/>|/>|<|>|</| |\n|\r|\t|x|=|'|\"|”|é|名|\u{301}|\u{feff}|&|&lt;|&#|;|<!--|-->|-|<!|<?|?>|\
                  <?xml|<!DOCTYPE|<!DOCTYPE a>|[|]|<![CDATA[|]]>|\x1b";
    let fragments = prop::sample::select(fragments.split('|').collect::<Vec<_>>());
    prop::collection::vec(fragments, 0..14).prop_map(|fragments| fragments.concat().into_bytes())
}

proptest! {
    // `PROPTEST_CASES` can raise the case count.
    #![proptest_config(ProptestConfig::with_cases(ProptestConfig::default().cases.max(4000)))]

    #[test]
    fn any_bytes_give_a_tree_or_an_error_that_can_be_shown(bytes in prop_oneof![1 => any::<Vec<u8>>(), 6 => generate_markup()]) {
        let (root, diagnostics) = parse_bytes(bytes);
        prop_assert!(root.is_some() || diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error));
        for diagnostic in diagnostics {
            let rendered = diagnostic.to_string();
            prop_assert!(rendered.contains(&diagnostic.location().to_string()) && !rendered.contains('\x1b'), "{}", rendered);
        }
    }
}
