//! Compiles attributes that hold expressions.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::compiler::Compiler;
use super::element_context::{ElementContext, ReadScope};
use super::name_resolver::NameResolver;
use crate::expr::{Ast, BinaryOp, lower};
use crate::load::checks::parse_expression;
use crate::load::declarations::Kind;
use crate::spec::{Rule, Value};
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{Atom, Bound, Builtin, Expr, PlaceBase, Property, Subject};

impl ElementContext<'_> {
    /// Compiles an attribute that is required or has a default.
    pub fn compile_expr(self, attribute: &str) -> Expr {
        self.compile_optional_expr(attribute).unwrap_or(PLACEHOLDER_EXPR)
    }

    pub fn compile_optional_expr(self, attribute: &str) -> Option<Expr> {
        let value = self.get_value(attribute)?;
        let spec = self.spec.find_attribute(attribute);
        let rule = spec.map_or(Rule::None, |attribute_spec| attribute_spec.rule);
        let expr = match rule {
            Rule::None | Rule::Clamped(..) => self.lower(value),
            Rule::UpTo(max) => self.lower_bounded(value, max),
            Rule::OfCandidate => self.with_read_scope(ReadScope::Candidate).lower(value),
            Rule::GameTime => self.lower_duration(value),
        };
        match (spec, rule) {
            (Some(spec), Rule::UpTo(max)) => self.record_bound(spec.name, &expr, 0.0..=max),
            (Some(spec), Rule::Clamped(min, max)) => self.record_bound(spec.name, &expr, min..=max),
            (Some(spec), Rule::GameTime) => self.record_bound(spec.name, &expr, 0.0..=f64::INFINITY),
            _ => {}
        }
        Some(expr)
    }

    /// Records `value` for the `clamped` lint, unless it is a constant within `range`.
    pub fn record_bound(self, attribute: &'static str, value: &Expr, range: RangeInclusive<f64>) {
        if !value.as_constant().is_some_and(|constant| range.contains(&constant)) {
            let bound = Bound { attribute, span: self.get_span(attribute), value: value.clone(), range };
            Arc::make_mut(self.compiler.dependencies.borrow_mut().bounds.get_or_insert_default()).push(bound);
        }
    }

    fn lower_bounded(self, value: Value<'_>, max: f64) -> Expr {
        let expr = self.lower(value);
        if expr.as_constant().is_some_and(|constant| !(0.0..=max).contains(&constant)) {
            let expected = if max.is_finite() { format!("from 0 to {max}") } else { "at least 0".into() };
            let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
            let range_ends =
                value.text.split_once('-').filter(|&(from, to)| is_number(from) && is_number(to));
            self.report(match range_ends {
                Some((from, to)) => value.make_expected_error(&expected).help(format!(
                    "that subtracts; for a number between the two, write `random({}, {})`",
                    from.trim(),
                    to.trim()
                )),
                None => value.make_expected_error(&expected),
            });
        }
        expr
    }

    /// Lowers a duration in seconds, or in game time as `H:M`.
    fn lower_duration(self, value: Value<'_>) -> Expr {
        let parse_integer = |field: &str| field.trim().parse::<u32>().ok().map(f64::from);
        match value
            .text
            .split_once(':')
            .and_then(|(hours, minutes)| parse_integer(hours).zip(parse_integer(minutes)))
        {
            Some((hours, minutes)) => {
                let mut resolver = NameResolver::new(self, value.span);
                let lowered = resolver
                    .lower_built_in_expression(&format!("{} * minute_length", 60.0 * hours + minutes));
                resolver.accept(lowered).unwrap_or(PLACEHOLDER_EXPR)
            }
            None if value.text == "buffer" => self.lower_legacy_buffer(value),
            None => self.lower(value),
        }
    }

    /// Lowers `buffer`, by which older PlaneShift files mean the NPC's only buffer. A user declaration of
    /// that name takes precedence.
    fn lower_legacy_buffer(self, value: Value<'_>) -> Expr {
        if lower(&Ast::Name(value.text.into()), &mut NameResolver::new(self, value.span)).is_ok() {
            return self.lower(value);
        }
        let message = "`buffer` waits no time unless the NPC's buffer of that name holds a number";
        let help = "have the game or <set_buffer> fill it, and write `$NBUFFER[buffer]`";
        self.report(RawDiagnostic::new(Code::UnresolvedName, value.span, message).help(help));
        self.lower(Value { text: "$NBUFFER[buffer]", ..value })
    }

    pub fn lower(self, value: Value<'_>) -> Expr {
        match value.text.parse::<f64>() {
            Ok(number) if number.is_finite() => Expr::constant(number),
            _ => self.parse(value).map_or(PLACEHOLDER_EXPR, |ast| self.lower_tree(&ast, value)),
        }
    }

    /// Splits a condition at its top-level `and` operators, and lowers each operand.
    pub fn lower_conjuncts(self, value: Value<'_>) -> Vec<Expr> {
        let root = self.parse(value);
        let mut operands = Vec::new();
        let mut pending = Vec::from_iter(&root);
        while let Some(ast) = pending.pop() {
            match ast {
                Ast::Binary(BinaryOp::And, first, second) => pending.extend([&**second, &**first]),
                _ => operands.push(self.lower_tree(ast, value)),
            }
        }
        operands
    }

    fn parse(self, value: Value<'_>) -> Option<Ast> {
        let Compiler { globals, load_context, .. } = *self.compiler;
        if !load_context.charge_expression(value.text) {
            None
        } else if globals.formulas.get(value.text, value.span).is_some() {
            // A formula's name need not be an identifier.
            Some(Ast::Name(value.text.into()))
        } else {
            self.ok_or_report(parse_expression(value, load_context.sources))
        }
    }

    fn lower_tree(self, ast: &Ast, value: Value<'_>) -> Expr {
        let mut resolver = NameResolver::new(self, value.span);
        let lowered = lower(ast, &mut resolver);
        let Some(expr) = resolver.accept(lowered) else { return PLACEHOLDER_EXPR };
        self.compiler.load_context.charge(expr.size() / 2);
        self.check_reads(&expr, value);
        expr
    }

    /// Records the dependencies of `expr`, including those of inlined formulas, and reports reads that are
    /// not allowed in this attribute.
    fn check_reads(self, expr: &Expr, value: Value<'_>) {
        let mut variables = Vec::new();
        let mut levels = Vec::new();
        let mut reads_world = false;
        let mut reads_candidate = false;
        let mut reads_regard = false;
        let mut uses_decision = false;
        let mut uses_random = false;
        expr.visit_slots(&mut |slot| variables.push(slot as usize));
        expr.visit_atoms(&mut |atom| {
            reads_world |= !matches!(atom, Atom::SharedVar(_) | Atom::Builtin(Builtin::Random));
            uses_random |= matches!(atom, Atom::Builtin(Builtin::Random));
            reads_regard |= matches!(
                atom,
                Atom::Property(Property::Standing | Property::Friendly | Property::Hostile, _)
            );
            match atom {
                Atom::SharedVar(var) => variables.push(var.index()),
                Atom::Property(_, place)
                | Atom::Stat(place, _)
                | Atom::HasTag(place, _)
                | Atom::Claimed(place, _)
                | Atom::Marked(place, _) => {
                    reads_candidate |= place.base == PlaceBase::Candidate;
                }
                Atom::DistanceBetween(a, b)
                | Atom::SameEntity(a, b)
                | Atom::LineOfSight(a, b)
                | Atom::Bearing(a, b) => {
                    reads_candidate |= a.base == PlaceBase::Candidate || b.base == PlaceBase::Candidate
                }
                Atom::Angle(places) => {
                    reads_candidate |= places.iter().any(|place| place.base == PlaceBase::Candidate)
                }
                Atom::Approves(_, subjects) => {
                    uses_decision = true;
                    self.compiler.load_context.charge(subjects.len());
                    for subject in subjects.iter().take_while(|_| !self.compiler.load_context.is_exhausted())
                    {
                        reads_candidate |=
                            matches!(subject, Subject::One(place) if place.base == PlaceBase::Candidate);
                    }
                }
                Atom::Reached(meter, level) => levels.push((*meter, level.clone(), value.span)),
                Atom::Builtin(_)
                | Atom::Expanded(_)
                | Atom::TextVar(_)
                | Atom::Param(_)
                | Atom::Meter(_)
                | Atom::Need(_)
                | Atom::Running(_) => {}
            }
        });

        let mut dependencies = self.compiler.dependencies.borrow_mut();
        levels.sort_unstable_by_key(|(meter, level, _)| (*meter, level.key()));
        levels.dedup();
        dependencies.levels.append(&mut levels);
        if self.member.kind == Kind::Var {
            variables.sort_unstable();
            variables.dedup();
            dependencies.variables.extend(variables.into_iter().map(|var| (var, value.span)));
        }
        if self.read_scope == ReadScope::Variables && reads_world {
            let attribute = value.attribute;
            let element = &self.element.name;
            let message =
                format!("`{attribute}` of <{element}> can read only number variables and `random()`");
            self.report_bad_expression(
                value.span,
                message,
                "it is worked out at spawn; for a value that keeps up, use a <formula>",
            );
        } else if reads_candidate {
            self.check_candidate_access(value.span);
        } else if self.read_scope == ReadScope::Candidate
            && value.attribute == "best"
            && reads_world
            && !uses_random
        {
            let message = "`best` does not read `it`, so every candidate has the same score";
            let help = "`it` is the candidate, as in `hate(it)` or `-distance(it)`";
            self.report(RawDiagnostic::new(Code::IgnoredAttribute, value.span, message).help(help));
        }
        if (reads_regard || uses_decision) && self.member.kind == Kind::Regard {
            let help = "they depend on it; test a tag with `is(it, 'tag')`, or a variable";
            self.report_bad_expression(
                value.span,
                "a regard cannot use `standing`, `friendly`, `hostile` or `approves`",
                help,
            );
        }
        if uses_decision && self.member.kind == Kind::Decision {
            self.report_bad_expression(
                value.span,
                "a decision cannot use `approves`",
                "share the test through a <formula>",
            );
        }
    }
}

/// Replaces an invalid expression. It is not a constant, so that range checks report no second error.
pub(super) const PLACEHOLDER_EXPR: Expr = Expr::slot(0);
