//! Resolves the names and function calls in an expression.
//!
//! A parameter shadows a variable or a meter, which shadows a formula, which shadows a built-in name.

use super::element_context::{DECLARE_NAME_HELP, DECLARE_PLACE_HELP, ElementContext};
use crate::expr::{self, Ast, ExprError, Scope, Term, lower};
use crate::load::context::get_attribute;
use crate::load::declarations::Kind;
use crate::load::formulas::{Formula, collect_value_names};
use crate::load::identity;
use crate::load::layout::Slot;
use crate::spec::expressions::{ALIASES, FUNCTIONS, NAMES, PLACES, has_variables};
use crate::spec::format_list;
use crate::syntax::{Code, Span, format_suggestion};
use crate::table::{
    self, Atom, BehaviorId, Builtin, DecisionId, Expr, Meter, MeterId, Name, PlaceBase, PlaceModifier,
    PlaceRef, Property, RoutineParamKind, Subject, Var, VarId, hash_name,
};

pub(super) type Resolved<T = Term<Atom>> = Result<T, ExprError>;

/// Internal names for the bounds of an inherited range. They are not valid identifiers, so cannot clash.
const INHERITED_MIN: &str = "inherited from";
const INHERITED_MAX: &str = "inherited to";

pub(super) struct NameResolver<'s> {
    pub context: ElementContext<'s>,
    /// The span of the text being lowered: the attribute, or a formula that it uses.
    span: Span,
    /// The span of the attribute being compiled.
    attribute_span: Span,
    /// True if the loader generated the text, so that user declarations cannot shadow its names.
    pub is_built_in: bool,
    /// The misspelled text of the latest error, and its suggested replacement.
    suggestion: Option<(String, String)>,
}

/// Creates an error that `accept` does not report, because its cause is already reported.
fn create_silent_error() -> ExprError {
    ExprError::syntax("")
}

fn to_number_term(atom: Atom) -> Term<Atom> {
    Term::Number(Expr::atom(atom))
}

impl<'s> NameResolver<'s> {
    pub fn new(context: ElementContext<'s>, span: Span) -> Self {
        Self { context, span, attribute_span: span, is_built_in: false, suggestion: None }
    }

    /// Returns the value of `result`, or reports its error and returns `None`.
    pub fn accept<T>(&mut self, result: Resolved<T>) -> Option<T> {
        let error = match result {
            Ok(value) => return Some(value),
            Err(error) if error.message.is_empty() => return None,
            Err(error) => error,
        };
        let compiler = self.context.compiler;
        let key = hash_name(&error.message);
        if !compiler.report.borrow().would_record(Code::BadExpression, self.span) {
            return None;
        }
        let mut problem = error.into_diagnostic(compiler.load_context.sources, self.span);
        if let Some((misspelled, suggestion)) = self.suggestion.take() {
            // For an invalid call, the error's span covers only the function name.
            let span = Span { end: problem.span.start + misspelled.len() as u32, ..problem.span };
            let text = |span| compiler.load_context.sources.get_text(span);
            if text(span) == misspelled
                && [Some(&*misspelled), misspelled.split('(').next()].contains(&Some(text(problem.span)))
            {
                problem.span = span;
                problem = problem.replace_with(suggestion);
            }
        }
        if self.attribute_span == self.span {
            self.context.report(problem);
        } else if compiler
            .load_context
            .mark_reported(problem.span, Span { start: key as u32, end: (key >> 32) as u32, ..self.span })
        {
            self.context.report(problem.with_related(self.attribute_span, "the formula is used here"));
        }
        None
    }

    pub fn build_unknown_error<'n>(
        &mut self,
        noun: &str,
        name: &str,
        known: impl IntoIterator<Item = &'n str>,
        fallback_help: &str,
    ) -> ExprError {
        let compiler = self.context.compiler;
        if compiler.visible.is_incomplete
            || compiler.load_context.is_unparsed_name(name)
            || !compiler.report.borrow().would_record(Code::UnknownName, self.span)
        {
            return create_silent_error();
        }
        let suggestion = compiler.load_context.suggest(name, known);
        self.suggestion = suggestion.map(|suggestion| (name.into(), suggestion.into()));
        ExprError::unknown(noun, name).help(suggestion.map_or(fallback_help.into(), format_suggestion))
    }

    pub fn lower_built_in_expression(&mut self, text: &str) -> Resolved<Expr> {
        lower(&expr::parse(text)?, &mut NameResolver { is_built_in: true, suggestion: None, ..*self })
    }

    /// Resolves `name` as a parameter, a variable or a meter.
    fn find_declared(&self, name: &str) -> Option<Term<Atom>> {
        let context = self.context;
        if let Some(index) = context.find_param(name, RoutineParamKind::Number) {
            return Some(to_number_term(Atom::Param(index)));
        }
        if let Some((index, slot)) = context.find(Kind::Var, name) {
            return Some(match slot.scope {
                table::Scope::Npc => Term::Number(Expr::slot(index as u32)),
                _ => to_number_term(Atom::SharedVar(VarId::at(index))),
            });
        }
        let meter =
            context.find(Kind::Meter, name).map(|(index, _)| to_number_term(Atom::Meter(MeterId::at(index))));
        meter.or_else(|| {
            context
                .find(Kind::Text, name)
                .map(|(index, _)| Term::Text(Atom::TextVar(table::TextId::at(index))))
        })
    }

    fn find_formula(&self, name: &str) -> Option<&'s Formula<'s>> {
        self.context.compiler.globals.formulas.get(name, self.span).map(|formula| &**formula)
    }

    /// Lowers `formula`, cached per type. Routine parameters are not in scope.
    fn lower_formula(&self, formula: &Formula<'_>) -> Option<Term<Atom>> {
        let compiler = self.context.compiler;
        if let Some(lowered) = compiler.formulas.borrow().get(&formula.span) {
            return lowered.clone();
        }
        compiler.load_context.used_definitions.borrow_mut().insert(formula.element_span);
        compiler.load_context.charge(16 + 5 * formula.span.range().len());
        let ast = formula.ast.as_ref().filter(|_| !compiler.load_context.is_exhausted())?;
        let mut resolver = NameResolver {
            context: ElementContext { params: &[], ..self.context },
            span: formula.span,
            suggestion: None,
            ..*self
        };
        // Lowering nested formulas first bounds the stack depth to that of one expression.
        for name in collect_value_names(ast).into_iter().filter(|name| resolver.find_declared(name).is_none())
        {
            if let Some(nested) = resolver.find_formula(name) {
                resolver.lower_formula(nested);
            }
        }
        let lowered = match ast {
            Ast::Name(name) => resolver.resolve_name(name),
            Ast::Call(name, args) if name == "kind" => resolver.resolve_call(name, args),
            _ => lower(ast, &mut resolver).map(Term::Number),
        };
        let lowered = resolver.accept(lowered);
        compiler.formulas.borrow_mut().insert(formula.span, lowered.clone());
        lowered
    }

    /// Lowers `inherited` to the value of the overridden variable `var` (rule I7).
    fn lower_inherited(&mut self, var: &Var) -> Resolved {
        self.context.compiler.dependencies.borrow_mut().reads_inherited = true;
        let implicit_hash = &self.context.compiler.implicit_hash;
        implicit_hash.set(identity::combine_hashes(implicit_hash.get(), var.origin.fingerprint));
        match var.to {
            Some(_) => {
                self.lower_random_range(&Ast::Name(INHERITED_MIN.into()), &Ast::Name(INHERITED_MAX.into()))
            }
            None => Ok(Term::Number(var.value.clone())),
        }
    }

    fn lower_random_range(&mut self, low: &Ast, high: &Ast) -> Resolved {
        let args = vec![low.clone(), high.clone(), Ast::Call("random".into(), Vec::new())];
        lower(&Ast::Call("lerp".into(), args), self).map(Term::Number)
    }

    fn build_unknown_value_error(&mut self, name: &str) -> ExprError {
        let context = self.context;
        if name == "inherited" && !context.compiler.visible.is_incomplete {
            let error = ExprError::syntax("there is no `inherited` here").with_text(name);
            return error.help("it stands in a <var> that replaces a parent's of the same name");
        }
        if self.find_named_place(name).is_some() {
            let error = ExprError::syntax(format!("`{name}` is a place, not a number")).with_text(name);
            return error
                .help(format!("ask something about it, such as `known({name})` or `distance({name})`"));
        }
        if let Some(signature) = find_signature(name) {
            return ExprError::syntax(format!("`{name}` is a function"))
                .with_text(name)
                .help(format!("write `{signature}`"));
        }
        let visible = context.compiler.visible;
        let known = (context.params.iter().map(|param| param.name))
            .chain([Kind::Var, Kind::Meter, Kind::Text].into_iter().flat_map(|kind| visible.names(kind)))
            .chain(NAMES.iter().chain(ALIASES).map(|word| word.0))
            .chain(["$WALK", "$RUN", "$race_size"])
            .chain(context.compiler.globals.formulas.names());
        let fallback_help = "declare it with <var>, <meter> or <formula>; text goes in quotes";
        self.build_unknown_error("variable or formula", name, known, fallback_help)
    }

    /// Resolves the declaration that the argument `ast` names, quoted or not.
    pub fn resolve_argument(&mut self, kind: Kind, ast: &Ast) -> Resolved<(usize, &'s Slot<'s>)> {
        let context = self.context;
        let name = expect_name(ast, kind.noun())?;
        context.find(kind, name).ok_or_else(|| {
            self.build_unknown_error(
                kind.noun(),
                name,
                context.compiler.visible.names(kind),
                DECLARE_NAME_HELP,
            )
        })
    }

    fn lower_reached(&mut self, meter: &Ast, level: &Ast) -> Resolved<Atom> {
        let (index, slot) = self.resolve_argument(Kind::Meter, meter)?;
        let level = expect_name(level, "level")?;
        let levels = slot.element().children.iter().take(Meter::MAX_LEVELS);
        let levels: Vec<_> = levels.filter_map(|level| Some(get_attribute(level, "name")?.text)).collect();
        if levels.contains(&level) {
            return Ok(Atom::Reached(MeterId::at(index), level.into()));
        }
        let fallback_help = match &levels[..] {
            [] => "the meter has no <level>".into(),
            _ => format!("the meter has {}", format_list(levels.iter().copied(), "and")),
        };
        Err(self.build_unknown_error("level", level, levels, &fallback_help))
    }

    fn lower_approves(&mut self, decision: &Ast, subjects: &[Ast]) -> Resolved<Atom> {
        let decision = DecisionId::at(self.resolve_argument(Kind::Decision, decision)?.0);
        let subject = |ast: &Ast| match ast {
            Ast::Name(name) if name == "all_seen" => Ok(Subject::AllSeen),
            _ => self.resolve_place(ast).map(Subject::One),
        };
        let mut subjects = subjects.iter().map(subject).collect::<Resolved<Vec<_>>>()?;
        if subjects.is_empty() {
            subjects.push(Subject::One(PlaceBase::ThisNpc.into()));
        }
        Ok(Atom::Approves(decision, subjects))
    }

    fn build_call_error(&mut self, name: &str, args: &[Ast]) -> ExprError {
        if let Some(signature) = find_signature(name) {
            let values = if args.len() == 1 { "value" } else { "values" };
            let error = ExprError::syntax(format!("`{name}` cannot take {} {values}", args.len()));
            return error.with_text(name).help(format!("write `{signature}`"));
        }
        if matches!(name, "source" | "predicted" | "killer") {
            let error = ExprError::syntax(format!("`{name}(…)` is a place, not a number")).with_text(name);
            return error.help(format!("ask something about it, such as `distance({name}(…))`"));
        }
        if let (Some(Term::Number(value)), [place]) = (find_built_in(name), args) {
            let mut is_stat = false;
            value.visit_atoms(&mut |atom| is_stat = matches!(atom, Atom::Stat(_, stat) if stat == name));
            if is_stat && self.resolve_place(place).is_ok() {
                let place = if let Ast::Name(place) = place {
                    place.to_string()
                } else {
                    place.to_canonical_string()
                };
                let suggestion = format!("stat({place}, '{name}')");
                let help = format!("`{name}` is the NPC's own; for another's, write `{suggestion}`");
                self.suggestion = Some((format!("{name}({place})"), suggestion));
                return ExprError::unknown("function", name).help(help);
            }
        }
        let domain_functions = FUNCTIONS.iter().filter_map(|function| function.0.split('(').next());
        let known = domain_functions.chain(expr::FUNCTIONS.iter().map(|function| function.0));
        let fallback_help = "functions are built in; `stat(P, 'name')` reads a number of the game's, and a <formula> takes no brackets";
        self.build_unknown_error("function", name, known, fallback_help)
    }
}

impl NameResolver<'_> {
    pub fn resolve_place(&mut self, ast: &Ast) -> Resolved<PlaceRef> {
        let context = self.context;
        let not_a_place = || ExprError::syntax("a place is needed here");
        match ast {
            Ast::Name(name) | Ast::Text(name) => {
                self.find_named_place(name).map(PlaceRef::from).ok_or_else(|| {
                    let params = context.params.iter().filter(|param| param.kind == RoutineParamKind::Place);
                    let words = PLACES.iter().map(|word| word.0).filter(|word| !word.contains('('));
                    let known =
                        params.map(|param| param.name).chain(context.list_stored_places()).chain(words);
                    self.build_unknown_error("place", name, known, DECLARE_PLACE_HELP)
                })
            }
            Ast::Call(name, args) => match (name.as_str(), &args[..]) {
                ("source", [meter]) => {
                    Ok(PlaceBase::Source(MeterId::at(self.resolve_argument(Kind::Meter, meter)?.0)).into())
                }
                ("predicted", [inner]) => self.resolve_modified_place(PlaceModifier::Predicted, inner),
                ("killer", [inner]) => self.resolve_modified_place(PlaceModifier::Killer, inner),
                _ => {
                    Err(not_a_place()
                        .help("only `source(meter)`, `predicted(P)` and `killer(P)` give a place"))
                }
            },
            _ => Err(not_a_place().help("name one, such as `self`, `target` or `Active`")),
        }
    }

    fn resolve_modified_place(&mut self, aspect: PlaceModifier, inner: &Ast) -> Resolved<PlaceRef> {
        match self.resolve_place(inner)? {
            PlaceRef { base, modifier: PlaceModifier::None } => Ok(PlaceRef { base, modifier: aspect }),
            _ => Err(ExprError::syntax("`predicted` and `killer` cannot stand inside each other")),
        }
    }

    /// A parameter shadows a stored place, which shadows a built-in place.
    pub fn find_named_place(&self, name: &str) -> Option<PlaceBase> {
        if !self.is_built_in {
            if let Some(index) = self.context.find_param(name, RoutineParamKind::Place) {
                return Some(PlaceBase::Param(index));
            }
            if self.context.is_stored_place(name) {
                return Some(PlaceBase::Named(self.context.get_stored_place(name)));
            }
        }
        PlaceBase::from_builtin_name(name)
    }
}

impl Scope for NameResolver<'_> {
    type Atom = Atom;

    fn resolve_name(&mut self, name: &str) -> Resolved {
        if !self.is_built_in {
            if let Some(term) = self.find_declared(name) {
                return Ok(term);
            }
            if let Some(formula) = self.find_formula(name) {
                return self.lower_formula(formula).ok_or_else(create_silent_error);
            }
        }
        match (name, self.context.inherited.filter(|_| self.span == self.attribute_span)) {
            ("inherited", Some(var)) => return self.lower_inherited(var),
            (INHERITED_MIN, Some(Var { value: end, .. }))
            | (INHERITED_MAX, Some(Var { to: Some(end), .. })) => {
                return Ok(Term::Number(end.clone()));
            }
            _ => {}
        }
        let built_in_terms = &self.context.compiler.load_context.built_in_terms;
        let key = hash_name(name);
        if let Some(term) = built_in_terms.borrow().get(&key) {
            return Ok(term.clone());
        }
        let term = match ALIASES.iter().find(|alias| alias.0 == name) {
            Some((_, meaning)) => Term::Number(self.lower_built_in_expression(meaning)?),
            None => find_built_in(name).ok_or_else(|| self.build_unknown_value_error(name))?,
        };
        built_in_terms.borrow_mut().insert(key, term.clone());
        Ok(term)
    }

    fn resolve_call(&mut self, name: &str, args: &[Ast]) -> Resolved {
        let parse_label =
            |rest: &[Ast]| rest.first().map_or(Ok(""), |label| expect_name(label, "label")).map(Name::new);
        Ok(to_number_term(match (name, args) {
            ("random", []) => Atom::Builtin(Builtin::Random),
            ("random", [low, high]) => return self.lower_random_range(low, high),
            ("kind", [place]) => {
                return Ok(Term::Text(Atom::Property(Property::Kind, self.resolve_place(place)?)));
            }
            ("distance", [a, b]) => Atom::DistanceBetween(self.resolve_place(a)?, self.resolve_place(b)?),
            ("visible", [a, b]) => Atom::LineOfSight(self.resolve_place(a)?, self.resolve_place(b)?),
            ("bearing", [a, b]) => Atom::Bearing(self.resolve_place(a)?, self.resolve_place(b)?),
            ("angle", [a, b, c]) => Atom::Angle(Box::new([
                self.resolve_place(a)?,
                self.resolve_place(b)?,
                self.resolve_place(c)?,
            ])),
            ("is", [place, tag]) => Atom::HasTag(self.resolve_place(place)?, expect_name(tag, "tag")?.into()),
            ("same", [a, b]) => Atom::SameEntity(self.resolve_place(a)?, self.resolve_place(b)?),
            ("stat", [place, stat]) => {
                Atom::Stat(self.resolve_place(place)?, expect_name(stat, "stat")?.into())
            }
            ("claimed", [place] | [place, _]) => {
                Atom::Claimed(self.resolve_place(place)?, parse_label(&args[1..])?)
            }
            ("marked", [place] | [place, _]) => {
                Atom::Marked(self.resolve_place(place)?, parse_label(&args[1..])?)
            }
            ("need", [behavior]) => {
                Atom::Need(BehaviorId::at(self.resolve_argument(Kind::Behavior, behavior)?.0))
            }
            ("running", [behavior]) => {
                Atom::Running(BehaviorId::at(self.resolve_argument(Kind::Behavior, behavior)?.0))
            }
            ("reached", [meter, level]) => self.lower_reached(meter, level)?,
            ("approves", [decision, subjects @ ..]) => self.lower_approves(decision, subjects)?,
            _ => match (find_property(name), args) {
                (Some(property), [place]) => Atom::Property(property, self.resolve_place(place)?),
                _ => return Err(self.build_call_error(name, args)),
            },
        }))
    }

    fn get_text_key(&self, text: &str) -> u64 {
        hash_name(text)
    }
}

fn expect_name<'w>(ast: &'w Ast, noun: &str) -> Resolved<&'w str> {
    match ast {
        Ast::Name(word) | Ast::Text(word) => Ok(word),
        _ => Err(ExprError::syntax(format!("the name of a {noun} is needed here"))
            .help("put a name that has spaces or signs in quotes")),
    }
}

fn find_signature(name: &str) -> Option<&'static str> {
    let mut signatures =
        FUNCTIONS.iter().map(|function| function.0).chain(expr::FUNCTIONS.iter().map(|function| function.1));
    signatures.find(|signature| signature.split('(').next() == Some(name))
}

fn find_built_in(name: &str) -> Option<Term<Atom>> {
    let stat = |name: &str| Some(to_number_term(Atom::Stat(PlaceBase::ThisNpc.into(), name.into())));
    let matches_name = |word: &str| name.eq_ignore_ascii_case(word);
    Some(to_number_term(Atom::Builtin(match name {
        "hp" | "max_hp" | "mana" | "max_mana" | "walk_speed" | "run_speed" | "race_size" => {
            return stat(name);
        }
        "$race_size" => return stat("race_size"),
        _ if matches_name("$WALK") => return stat("walk_speed"),
        _ if matches_name("$RUN") => return stat("run_speed"),
        _ if matches_name("yes") || matches_name("true") => return Some(Term::Number(Expr::constant(1.0))),
        _ if matches_name("no") || matches_name("false") => return Some(Term::Number(Expr::constant(0.0))),
        _ if has_variables(name) => return Some(to_number_term(Atom::Expanded(name.into()))),
        "type" => return Some(Term::Text(Atom::Builtin(Builtin::Type))),
        "leader_behavior" => return Some(Term::Text(Atom::Builtin(Builtin::LeaderBehavior))),
        "amount" => Builtin::Amount,
        "strength" => Builtin::Strength,
        "loudness" => Builtin::Loudness,
        "elapsed" => Builtin::Elapsed,
        "relayed" => Builtin::Relayed,
        "distance" => Builtin::Distance,
        "now" => Builtin::Now,
        "hour" => Builtin::Hour,
        "minute" => Builtin::Minute,
        "day" => Builtin::Day,
        "month" => Builtin::Month,
        "year" => Builtin::Year,
        "minute_length" => Builtin::MinuteLength,
        "hate" => Builtin::Hate,
        "enemies" => Builtin::Enemies,
        "has_target" => Builtin::HasTarget,
        "inside_region" => Builtin::InsideRegion,
        "inside_home" => Builtin::InsideHome,
        "goal_distance" => Builtin::GoalDistance,
        "speed_scale" => Builtin::SpeedScale,
        "group_size" => Builtin::GroupSize,
        "is_leader" => Builtin::IsLeader,
        "has_leader" => Builtin::HasLeader,
        "watched" => Builtin::Watched,
        "unwatched_for" => Builtin::UnwatchedFor,
        "neighbours" => Builtin::Neighbours,
        "crowding" => Builtin::Crowding,
        _ => return None,
    })))
}

fn find_property(name: &str) -> Option<Property> {
    Some(match name {
        "known" => Property::Known,
        "distance" => Property::Distance,
        "bearing" => Property::Bearing,
        "age" => Property::Age,
        "strength" => Property::Strength,
        "speed" => Property::Speed,
        "relayed" => Property::Relayed,
        "in_sight" => Property::InSight,
        "visible" => Property::Visible,
        "rise" => Property::Rise,
        "cut_off" => Property::CutOff,
        "behind_glass" => Property::BehindGlass,
        "reachable" => Property::Reachable,
        "observed" => Property::Observed,
        "safe" => Property::Safe,
        "light" => Property::Light,
        "alive" => Property::Alive,
        "dead" => Property::Dead,
        "dead_for" => Property::DeadFor,
        "friendly" => Property::Friendly,
        "hostile" => Property::Hostile,
        "given_up" => Property::GivenUp,
        "hate" => Property::Hate,
        "standing" => Property::Standing,
        _ => return None,
    })
}
