use proptest::prelude::*;

use super::ast::{BinaryOp, UnaryOp};
use super::error::ErrorKind;
use super::*;
use crate::syntax::{RawValue, Report, Sources, Span};

/// A scope and environment in which `hp` is 20, `zero` is 0, `gone` is missing, `far` is infinite, `kind` is
/// 'wolf' and `nobody` is missing text.
#[derive(Default)]
struct EnvStub {
    lookup_count: usize,
    formula: Option<Expr<String>>,
}

impl Scope for EnvStub {
    type Atom = String;

    fn resolve_name(&mut self, name: &str) -> Result<Term<String>, ExprError> {
        Ok(match name {
            "hp" => Term::Number(Expr::slot(20)),
            "zero" => Term::Number(Expr::slot(0)),
            "gone" | "far" => Term::Number(Expr::atom(name.into())),
            "kind" | "nobody" => Term::Text(name.into()),
            "formula" if let Some(formula) = &self.formula => Term::Number(formula.clone()),
            _ => return Err(ExprError::unknown("value", name)),
        })
    }

    fn resolve_call(&mut self, name: &str, _: &[Ast]) -> Result<Term<String>, ExprError> {
        self.resolve_name(name)
    }

    fn get_text_key(&self, text: &str) -> u64 {
        text.bytes().fold(1, |key: u64, byte| key.wrapping_mul(257).wrapping_add(byte.into()))
    }
}

impl Env<String> for EnvStub {
    fn get_slot(&self, index: u32) -> f64 {
        index.into()
    }

    fn eval_number(&mut self, atom: &String) -> f64 {
        self.lookup_count += 1;
        if atom == "far" { f64::INFINITY } else { f64::NAN }
    }

    fn eval_text(&mut self, atom: &String) -> u64 {
        if atom == "kind" { self.get_text_key("wolf") } else { 0 }
    }
}

fn compile(text: &str) -> Result<Expr<String>, ExprError> {
    lower(&parse(text)?, &mut EnvStub::default())
}

fn eval(text: &str) -> Result<f64, EvalError> {
    compile(text).unwrap().eval(&mut EnvStub::default())
}

fn assert_values(cases: &[(&str, f64)]) {
    for &(text, value) in cases {
        assert_eq!(eval(text), Ok(value), "{text}");
    }
}

#[test]
fn operators_have_standard_precedence_and_associativity() {
    assert_values(&[
        ("1/2", 0.5),
        ("1 == 1.0", 1.0),
        ("1e-3 + .5 + 2.", 2.501),
        ("+5", 5.0),
        ("2 + 3 * hp", 62.0),
        ("hp - 3 - 2", 15.0),
        ("hp % 6", 2.0),
        ("-2^2", -4.0),
        ("2^3^2", 512.0),
        ("2^-1 * 4", 2.0),
        ("not hp > 30", 1.0),
        ("!hp > 30", 1.0),
        ("not zero and zero", 0.0),
        ("true or true and false", 1.0),
        ("hp >= 20 && hp <= 20 || false", 1.0),
        ("hp != 20", 0.0),
        ("(hp < 30) * 5", 5.0),
        ("hp and 7", 1.0),
    ]);
}

#[test]
fn built_in_functions_match_their_help() {
    assert_values(&[
        ("if(hp > 5, 1, 2)", 1.0),
        ("min(hp, 30, 7)", 7.0),
        ("max(hp, 3)", 20.0),
        ("clamp(hp, 0, 10)", 10.0),
        ("clamp(hp, 25, 30)", 25.0),
        ("abs(-hp)", 20.0),
        ("floor(-1.5)", -2.0),
        ("ceil(1.2)", 2.0),
        ("round(2.5)", 3.0),
        ("sqrt(hp + 5)", 5.0),
        ("lerp(10, hp, 0.25)", 12.5),
        ("lerp(hp, 0.1, 1)", 0.1),
    ]);
}

#[test]
fn every_signature_is_a_call_that_loads() {
    for (name, signature, _) in FUNCTIONS {
        let args = vec!["hp"; signature.split(',').count()].join(",");
        assert!(compile(&format!("{name}({args})")).is_ok(), "{signature}");
        assert_eq!(compile(&format!("{name}()")).unwrap_err().help, Some(format!("write `{signature}`")));
    }
}

#[test]
fn unusual_names_are_single_tokens() {
    for name in
        ["$race_size", "$NBUFFER[Work Duration]", "NPC:HP", "голод", "स्वास्थ्य", "体力", "android", "e1"]
    {
        let sum = Ast::Binary(BinaryOp::Add, Ast::Number(1.0).into(), Ast::Name(name.into()).into());
        assert_eq!(parse(&format!("1.0+{name}")), Ok(sum));
    }
}

#[test]
fn invalid_expressions_are_rejected_with_help() {
    for (text, expected_text) in [
        ("", "empty"),
        ("hp <", "missing after `<`"),
        ("hp 5", "nothing joins"),
        ("* 2 3", "missing before `*`"),
        ("1,5", "write `1.5`"),
        ("5m", "write `5`"),
        ("hp = 5", "write `==`"),
        ("7 // 2", "write `/`"),
        ("inf", "no value is called `inf`"),
        ("1 < hp < 3", "a < b and b < c"),
        ("(hp", "never closed"),
        ("hp)", "closes nothing"),
        ("()", "missing after `(`"),
        ("min(1,)", "missing after `,`"),
        ("hp AND zero", "write `and`"),
        ("50%", "fraction"),
        ("1e999", "too large"),
        ("0x10", "plain digits"),
        ("1; 2", "no meaning"),
        ("'wolf", "closing quote"),
        ("hp + 1/0", "divides by zero"),
        ("sqrt(-1)", "negative"),
        ("kind", "is text"),
        ("kind == 1", "is text"),
        ("kind < 'a'", "is text"),
        ("'a' + 'b'", "is text"),
        ("clamp(hp, 2, 1)", "low end"),
    ] {
        let error = compile(text).unwrap_err();
        let actual_text = format!("{} {}", error.message, error.help.unwrap_or_default());
        assert!(actual_text.contains(expected_text), "{text}: {actual_text}");
    }
}

#[test]
fn every_way_to_nest_stops_at_64_levels() {
    for (before, after) in
        [("(", ")"), ("abs(", ")"), ("-", ""), ("not ", ""), ("", "+hp"), ("hp^", ""), ("(1+", ")")]
    {
        let nested = |levels| compile(&format!("{}hp{}", before.repeat(levels), after.repeat(levels)));
        assert!(nested(64).is_ok(), "{before}{after}");
        for levels in [65, 800, 100_000] {
            assert_eq!(nested(levels).unwrap_err().kind, ErrorKind::Limit, "{before}{after}");
        }
    }
}

#[test]
fn the_length_limit_counts_characters() {
    assert!(parse(&"ж".repeat(4096)).is_ok());
    assert_eq!(parse(&"ж".repeat(4097)).unwrap_err().kind, ErrorKind::Limit);
}

#[test]
fn formulas_cannot_grow_without_bound() {
    for text in ["formula + formula", "formula + 1"] {
        let ast = parse(text).unwrap();
        let result = (0..300).try_fold(Expr::slot(0), |formula, _| {
            lower(&ast, &mut EnvStub { formula: Some(formula), lookup_count: 0 })
        });
        assert_eq!(result.unwrap_err().kind, ErrorKind::Limit);
    }
}

#[test]
fn a_missing_value_passes_through_arithmetic_and_is_never_true() {
    for text in [
        "gone",
        "gone / 0",
        "min(1, gone)",
        "max(gone, 1)",
        "gone ^ 0",
        "clamp(1, 0, gone)",
        "lerp(gone, 1, 1)",
    ] {
        assert_eq!(eval(text), Err(EvalError::Missing), "{text}");
        assert_eq!(compile(text).unwrap().test(&mut EnvStub::default()), Ok(false), "{text}");
    }
    for op in ["==", "!=", "<", "<=", ">", ">="] {
        assert_eq!(eval(&format!("gone {op} 1")), Ok(0.0), "{op}");
    }
    assert_values(&[("not gone", 1.0), ("if(gone, 1, 2)", 2.0)]);
}

#[test]
fn undefined_arithmetic_is_a_fault_in_any_subexpression() {
    for text in
        ["hp / zero", "zero / zero > 1", "min(hp / zero, 1)", "sqrt(-hp) or true", "hp ^ 999", "far - far"]
    {
        assert_eq!(eval(text), Err(EvalError::NotFinite), "{text}");
        assert_eq!(compile(text).unwrap().test(&mut EnvStub::default()), Err(EvalError::NotFinite), "{text}");
    }
    assert_eq!(eval("far"), Err(EvalError::NotFinite));
    assert_values(&[("far * 2 > 5", 1.0)]);
}

#[test]
fn short_circuited_operands_are_not_evaluated() {
    for text in
        ["zero and far", "hp or far", "if(hp, 1, far)", "if(zero, hp / zero, 1)", "if(0 > 0, 1 / 0, 1)"]
    {
        let mut env = EnvStub::default();
        assert!(compile(text).unwrap().eval(&mut env).is_ok(), "{text}");
        assert_eq!(env.lookup_count, 0, "{text}");
    }
    assert_eq!(compile("false and typo").unwrap_err().kind, ErrorKind::UnknownName);
}

#[test]
fn text_is_compared_by_key_and_missing_text_matches_nothing() {
    assert_values(&[
        ("kind == 'wolf'", 1.0),
        ("\"deer\" != kind", 1.0),
        ("kind == 'a and (b'", 0.0),
        ("nobody != 'wolf'", 0.0),
        ("nobody == nobody", 0.0),
    ]);
}

#[test]
fn constants_fold_and_the_rest_can_be_visited() {
    assert_eq!(compile("max(2 * 3, 1) + ('a' == 'a')").unwrap().as_constant(), Some(7.0));
    let expr = compile("hp + 2 * 3 > gone and kind == 'wolf'").unwrap();
    let mut atoms = Vec::new();
    let mut slots = Vec::new();
    expr.visit_atoms(&mut |atom| atoms.push(atom.clone()));
    expr.visit_slots(&mut |slot| slots.push(slot));
    assert_eq!((expr.size(), expr.depth()), (7, 4));
    assert_eq!(atoms, ["gone", "kind"]);
    assert_eq!(slots, [20]);
}

#[test]
fn a_diagnostic_spans_exactly_the_offending_token() {
    for (before, offending_text, after) in [
        ("zero + ", "zer", ""),
        (" kind == 'lt' and 1 &lt;\r\n", "lt", " "),
        ("kind == 'a' and ", "kind", " &gt; 1"),
        ("min(1, 2) + ", "min", "(1)"),
        ("1 &lt; 2 and 3 ", "&lt;", ""),
        ("(1) + ", "(", "(2)"),
        ("1 + ", "z&#233;ro", ""),
    ] {
        let mut sources = Sources::default();
        let text = format!("{before}{offending_text}{after}");
        let span = Span::new(sources.add_text("a.xml", &text, &mut Report::default()), 0..text.len());
        let error = compile(RawValue::new(&sources, span).text.trim()).unwrap_err();
        assert_eq!(
            error.into_diagnostic(&sources, span).span.range(),
            before.len()..text.len() - after.len(),
            "{text}"
        );
    }
}

/// Formats `ast` with minimal parentheses. Also returns the precedence of its root.
fn format_ast(ast: &Ast) -> (String, u8) {
    let operand = |ast, min_precedence| match format_ast(ast) {
        (text, precedence) if precedence < min_precedence => format!("({text})"),
        (text, _) => text,
    };
    match ast {
        Ast::Number(number) => (number.to_string(), 9),
        Ast::Text(text) => (format!("'{text}'"), 9),
        Ast::Name(name) => (name.to_string(), 9),
        Ast::Call(name, args) => {
            (format!("{name}({})", args.iter().map(|arg| format_ast(arg).0).collect::<Vec<_>>().join(",")), 9)
        }
        Ast::Unary(UnaryOp::Not, a) => (format!("not {}", operand(a, 3)), 3),
        Ast::Unary(UnaryOp::Negate, a) => (format!("-{}", operand(a, 7)), 7),
        Ast::Binary(op, a, b) => {
            let (precedence, left, right) = match op {
                BinaryOp::Or => (1, 1, 2),
                BinaryOp::And => (2, 2, 3),
                BinaryOp::Compare(_) => (4, 5, 5),
                BinaryOp::Add | BinaryOp::Subtract => (5, 5, 6),
                BinaryOp::Power => (8, 9, 7),
                _ => (6, 6, 7),
            };
            (format!("{}{}{}", operand(a, left), op.symbol(), operand(b, right)), precedence)
        }
    }
}

fn generate_tree() -> impl Strategy<Value = Ast> {
    let leaves =
        prop::sample::select(vec![Ast::Name("hp".into()), Ast::Name("e".into()), Ast::Text("(,".into())]);
    leaves.prop_recursive(6, 48, 3, |inner| {
        let unary = prop::sample::select(vec![UnaryOp::Not, UnaryOp::Negate]);
        let binary = prop::sample::select(BinaryOp::SYMBOLS.to_vec());
        prop_oneof![
            1 => (unary, inner.clone()).prop_map(|(op, a)| Ast::Unary(op, a.into())),
            3 => (binary, inner.clone(), inner.clone()).prop_map(|((_, op), a, b)| Ast::Binary(op, a.into(), b.into())),
            1 => prop::collection::vec(inner, 0..4).prop_map(|args| Ast::Call("f".into(), args)),
        ]
    })
}

fn generate_token_text() -> impl Strategy<Value = String> {
    let tokens = "hp gone kind 1 0 2.5 1e308 . e ' 'a' $ $a[ ] : ж ( ( ) ) , + - - * / % ^ < == = ! not and or if( min( sqrt(";
    let tokens = prop::sample::select(tokens.split(' ').collect::<Vec<_>>());
    (prop::collection::vec(tokens, 0..10), any::<bool>())
        .prop_map(|(tokens, spaced)| tokens.join(if spaced { " " } else { "" }))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(4000))]

    #[test]
    fn formatting_and_parsing_round_trip(tree in generate_tree()) {
        prop_assert_eq!(parse(&format_ast(&tree).0), Ok(tree));
    }

    #[test]
    fn any_text_gives_a_finite_value_or_a_specific_error(text in prop_oneof![1 => any::<String>(), 4 => generate_token_text()]) {
        match compile(&text) {
            Ok(expr) => prop_assert!(expr.eval(&mut EnvStub::default()).map_or(true, f64::is_finite)),
            Err(error) => prop_assert_ne!(error.message, "the expression cannot be read"),
        }
    }
}
