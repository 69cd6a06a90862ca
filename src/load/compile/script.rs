//! Compiles nested operations into a flat instruction list.

use std::iter::Peekable;
use std::slice::Iter;
use std::sync::Arc;

use super::element_context::ElementContext;
use super::expression::PLACEHOLDER_EXPR;
use super::operation;
use crate::load::context::get_attribute;
use crate::load::declarations::Kind;
use crate::load::identity;
use crate::spec::declarations::ROUTINE_PARAM;
use crate::spec::operations::{self, CALL, FAILURE, GUARD};
use crate::spec::{ElementSpec, Reader, Value, element, make_unknown_element_error};
use crate::syntax::{Code, Element, RawDiagnostic};
use crate::table::{
    Alternative, Argument, Block, Custom, CustomArg, DurationKind, Instant, Name, Op, OpKind, Operation,
    OperationParamKind, Pc, Read, RoutineId, RoutineParamKind, Scope, Text, Timed,
};

element!(DECLARED_INSTANT "" "" [FAILURE]);
element!(DECLARED_TIMED "" "" [GUARD, FAILURE]);

type Siblings<'s> = Peekable<Iter<'s, Element>>;

/// The target of a jump or the end of a block until it is backpatched.
const UNPATCHED: Pc = Pc(u32::MAX);

#[derive(Default)]
struct ScriptBuilder(Vec<Op>);

impl ScriptBuilder {
    fn next_pc(&self) -> Pc {
        Pc::at(self.0.len())
    }

    fn push(&mut self, context: ElementContext<'_>, kind: OpKind) -> Pc {
        let is_leaf = match &kind {
            OpKind::Open { block, .. } => matches!(**block, Block::Using(_)),
            other => matches!(other, OpKind::Wait { .. } | OpKind::Timed(_) | OpKind::Instant(_)),
        };
        let failure = context
            .spec
            .find_attribute("failure")
            .filter(|_| is_leaf)
            .and_then(|spec| context.read_label(spec.name));
        self.0.push(Op { kind, span: context.element.span, failure });
        Pc::at(self.0.len() - 1)
    }

    /// Backpatches the branch, jump or `<try>` at `from` to target the next operation.
    fn patch_jump(&mut self, from: Pc) {
        let next = self.next_pc();
        match &mut self.0[from.index()].kind {
            OpKind::Branch { otherwise: to, .. }
            | OpKind::Choose { otherwise: to, .. }
            | OpKind::Jump(to) => *to = next,
            OpKind::Open { block, .. } => **block = Block::Try { recover: next },
            _ => {}
        }
    }

    fn emit_block(
        &mut self,
        context: ElementContext<'_>,
        block: Block,
        emit_body: impl FnOnce(&mut Self),
    ) -> Pc {
        let open = self.push(context, OpKind::Open { block: Box::new(block), end: UNPATCHED });
        emit_body(self);
        let close = self.push(context, OpKind::End);
        if let OpKind::Open { end, .. } = &mut self.0[open.index()].kind {
            *end = close;
        }
        open
    }

    fn emit_guarded(&mut self, context: ElementContext<'_>, emit_body: impl FnOnce(&mut Self)) {
        if context.is_in_instant_body() || !(context.has("timeout") || context.has("until")) {
            return emit_body(self);
        }
        self.emit_block(
            context,
            Block::Guard {
                timeout: context.compile_optional_expr("timeout"),
                until: context.compile_optional_expr("until"),
            },
            emit_body,
        );
    }

    fn emit_children(&mut self, parent: ElementContext<'_>) {
        let mut siblings = parent.reader.element.children.iter().peekable();
        while let Some(element) = siblings.next().filter(|_| !parent.compiler.load_context.is_exhausted()) {
            match parent.compiler.load_context.find_built_in_operation(element) {
                Some(spec) => self.emit_built_in(parent, element, spec, &mut siblings),
                None if parent.spec.child_specs().iter().any(|spec| spec.name == element.name) => {}
                None => self.emit_declared(parent, element),
            }
        }
    }

    fn emit_built_in<'s>(
        &mut self,
        parent: ElementContext<'s>,
        element: &'s Element,
        spec: &'static ElementSpec,
        siblings: &mut Siblings<'s>,
    ) {
        if spec.name == CALL.name {
            return self.emit_call(parent, element);
        }
        let context = parent.enter_child(element, spec, &[]);
        let block = match spec.name {
            "if" => return self.emit_if_chain(context, siblings),
            "choose" => return self.emit_choose(context),
            "try" => return self.emit_try(context, siblings),
            "elif" | "else" | "catch" => {
                context.report_orphan_clause();
                return self.emit_children(context);
            }
            name => Block::read(context, name),
        };
        let Some(block) = block else { return self.emit_leaf(context, operation::compile(context)) };
        if let Block::With { .. } = block
            && context
                .get_name("name")
                .and_then(|name| context.find(Kind::Var, name))
                .is_some_and(|(_, slot)| slot.scope != Scope::Npc)
        {
            context.report_bad_value("name", "<with> cannot change a shared variable", "use <set>");
        }
        context.check_time_allowed();
        self.emit_guarded(context, |script| {
            script.emit_block(context, block, |script| script.emit_children(context));
        });
    }

    fn emit_leaf(&mut self, context: ElementContext<'_>, kind: OpKind) {
        if !matches!(kind, OpKind::Instant(_)) {
            context.check_time_allowed();
        }
        match kind {
            OpKind::Instant(_) | OpKind::Goto(_) => {
                self.push(context, kind);
            }
            _ => self.emit_guarded(context, |script| {
                script.push(context, kind);
            }),
        }
    }

    /// Emits an `<if>`, and consumes the `<elif>` and `<else>` elements that follow it in `siblings`.
    fn emit_if_chain<'s>(&mut self, mut context: ElementContext<'s>, siblings: &mut Siblings<'s>) {
        let mut exits = Vec::new();
        loop {
            let has_test = context.spec.name != "else";
            let branch = if has_test {
                Some(self.push(
                    context,
                    OpKind::Branch { test: context.compile_expr("test"), otherwise: UNPATCHED },
                ))
            } else {
                None
            };
            if context.is_in_instant_body() {
                context.warn_ignored(
                    &["timeout", "until"],
                    &format!("in a {}, which takes no time", context.member.kind.noun()),
                );
            }
            self.emit_guarded(context, |script| script.emit_children(context));
            let next = siblings.next_if(|next| has_test && matches!(next.name.as_str(), "elif" | "else"));
            if next.is_some() {
                exits.push(self.push(context, OpKind::Jump(UNPATCHED)));
            }
            if let Some(branch) = branch {
                self.patch_jump(branch);
            }
            let Some(next) = next else { break };
            context = context.enter_child(
                next,
                if next.name == "else" { &operations::ELSE } else { &operations::ELIF },
                &[],
            );
        }
        for exit in exits {
            self.patch_jump(exit);
        }
    }

    fn emit_choose(&mut self, context: ElementContext<'_>) {
        if context.element.children.is_empty() {
            context.report_missing("an <option>");
        }
        if context.is_in_instant_body() {
            context.warn_ignored(
                &["timeout", "until"],
                &format!("in a {}, which takes no time", context.member.kind.noun()),
            );
        }
        self.emit_guarded(context, |script| {
            let choose = script.push(context, OpKind::Choose { options: Vec::new(), otherwise: UNPATCHED });
            let mut alternatives = Vec::new();
            let mut exits = vec![choose];
            for option in context.read_children() {
                alternatives.push(Alternative { start: script.next_pc(), ..Read::read(option, "") });
                script.emit_children(option);
                exits.push(script.push(option, OpKind::Jump(UNPATCHED)));
            }
            if let OpKind::Choose { options, .. } = &mut script.0[choose.index()].kind {
                *options = alternatives;
            }
            for exit in exits {
                script.patch_jump(exit);
            }
        });
    }

    /// Emits a `<try>`, and consumes the `<catch>` that follows it in `siblings`.
    fn emit_try<'s>(&mut self, context: ElementContext<'s>, siblings: &mut Siblings<'s>) {
        context.check_time_allowed();
        let body = |script: &mut Self| script.emit_guarded(context, |script| script.emit_children(context));
        let open = self.emit_block(context, Block::Try { recover: UNPATCHED }, body);
        let Some(catch) = siblings.next_if(|next| next.name == "catch") else { return self.patch_jump(open) };
        let exit = self.push(context, OpKind::Jump(UNPATCHED));
        self.patch_jump(open);
        let context = context.enter_child(catch, &operations::CATCH, &[]);
        self.emit_guarded(context, |script| script.emit_children(context));
        self.patch_jump(exit);
    }

    fn emit_call<'s>(&mut self, parent: ElementContext<'s>, element: &'s Element) {
        let found = get_attribute(element, "routine").and_then(|name| parent.resolve(Kind::Routine, name));
        let Some((index, slot)) = found else {
            // Without the routine's parameters, the other attributes cannot be validated.
            let context = parent.with_reader(Reader::unchecked(element, &CALL, parent.compiler.report));
            return context.require("routine", "The routine.");
        };
        let params = &slot.member.params;
        parent.compiler.load_context.charge(2 * params.len());
        let context =
            parent.enter_child(element, &CALL, &params.iter().map(|param| param.name).collect::<Vec<_>>());
        let args = params.iter().map(|param| match (context.get_explicit_value(param.name), param.default) {
            (Some(value), _) => context.lower_argument(param.kind, value),
            (None, Some(default)) => context.lower_default_argument(param.kind, default),
            (None, None) => {
                context.require(param.name, "a parameter of the routine, which has no default");
                Argument::Number(PLACEHOLDER_EXPR)
            }
        });
        self.emit_leaf(context, OpKind::Call { routine: RoutineId::at(index), args: args.collect() });
        if context.member.kind == Kind::Routine {
            context.compiler.dependencies.borrow_mut().calls.push((index, context.get_span("routine")));
        }
    }

    /// Emits an operation that an `<operation>` element declares.
    fn emit_declared<'s>(&mut self, parent: ElementContext<'s>, element: &'s Element) {
        let compiler = parent.compiler;
        let Some(operation) = compiler.globals.operations.get(&element.name, element.span) else {
            return parent.report_unknown_operation(element);
        };
        compiler.load_context.used_definitions.borrow_mut().insert(operation.element_span);
        let is_timed = operation.duration != DurationKind::Instant
            && !(operation.is_allowed_in_reactions && parent.is_in_instant_body());
        let params: Vec<_> = operation.params.iter().map(|param| param.name.as_str()).collect();
        let context =
            parent.enter_child(element, if is_timed { &DECLARED_TIMED } else { &DECLARED_INSTANT }, &params);
        compiler.load_context.charge(params.len());
        let custom = context.compile_custom(operation);
        if is_timed {
            compiler
                .implicit_hash
                .set(identity::combine_hashes(compiler.implicit_hash.get(), operation.name.key()));
            self.emit_leaf(context, OpKind::Timed(Box::new(Timed::Custom(custom))));
        } else {
            self.emit_leaf(context, OpKind::Instant(Box::new(Instant::Custom(custom))));
        }
    }
}

impl<'s> ElementContext<'s> {
    /// Compiles the element's children as a script.
    pub fn compile_script(self) -> Vec<Op> {
        let mut script = ScriptBuilder::default();
        script.emit_children(self);
        script.0.shrink_to_fit();
        script.0
    }

    fn enter_child(self, element: &'s Element, spec: &'static ElementSpec, extra: &[&str]) -> Self {
        self.with_reader(Reader::with_extra(element, spec, extra, self.compiler.report))
    }

    fn lower_argument(self, kind: RoutineParamKind, value: Value<'_>) -> Argument {
        match kind {
            RoutineParamKind::Number => Argument::Number(self.lower(value)),
            RoutineParamKind::Place => Argument::Place(self.lower_place(value)),
        }
    }

    /// Lowers a parameter's default. No parameters are in scope, neither the routine's nor the caller's.
    pub fn lower_default_argument(self, kind: RoutineParamKind, default: Value<'_>) -> Argument {
        if self.charge_default(default) {
            ElementContext { params: &[], ..self }.lower_argument(kind, default)
        } else {
            Argument::Number(PLACEHOLDER_EXPR)
        }
    }

    /// Charges for `default`, which is recompiled at each use. Returns false if the budget is exhausted.
    fn charge_default(self, default: Value<'_>) -> bool {
        self.compiler.load_context.charge(6 + 4 * default.text.len());
        !self.compiler.load_context.is_exhausted()
    }

    fn compile_custom(self, operation: &Arc<Operation>) -> Custom {
        let mut args = Vec::new();
        for param in &operation.params {
            if param.required {
                self.require(&param.name, &param.help);
            }
            let default = param.default.as_deref().map(|text| Value {
                attribute: &param.name,
                text,
                span: self.element.span,
            });
            let Some(value) = self
                .get_explicit_value(&param.name)
                .or_else(|| default.filter(|&value| self.charge_default(value)))
            else {
                continue;
            };
            let arg = match &param.kind {
                OperationParamKind::Text => CustomArg::Text(self.lower_text(value)),
                OperationParamKind::Resource => CustomArg::Resource(self.lower_text(value)),
                OperationParamKind::Number => CustomArg::Number { value: self.lower(value), min: param.min },
                OperationParamKind::Bool => CustomArg::Bool(self.lower_flag(value)),
                OperationParamKind::Place if operation.is_shipped && operation.name == "pickup" => {
                    CustomArg::Place(self.lower_place_or_item_kind(value))
                }
                OperationParamKind::Place => CustomArg::Place(self.lower_place(value)),
                OperationParamKind::Target => CustomArg::Target(self.lower_place(value)),
                OperationParamKind::NpcType => {
                    let text = self.lower_text(value);
                    if let Text::Plain(_) = text {
                        operation::check_type_name(self, value, &[]);
                    }
                    CustomArg::Text(text)
                }
                OperationParamKind::Keyword(words) => {
                    self.compiler.load_context.charge(words.len());
                    let word = self.ok_or_report(value.parse_keyword(words.iter().map(Name::as_str)));
                    CustomArg::Text(Text::Plain(word.unwrap_or("").into()))
                }
            };
            args.push((param.name.clone(), arg));
        }
        Custom { operation: operation.clone(), args }
    }

    fn check_time_allowed(self) {
        if self.is_in_instant_body() {
            let noun = self.member.kind.noun();
            let message = format!("<{}> cannot stand in <{}>", self.element.name, self.member.spec.name);
            let help = match self.spec.name {
                "claim" => "give it an `event`, so that it does not wait".into(),
                "goto" => format!("name the behavior in the {noun}'s `behavior`"),
                _ => format!(
                    "a {noun} holds only <if>, <choose> and operations that take no time; move this into a <behavior>"
                ),
            };
            self.report(RawDiagnostic::new(Code::UnknownElement, self.element.span, message).help(help));
        }
    }

    fn report_orphan_clause(self) {
        let name = self.spec.name;
        let opener = if name == "catch" { "try" } else { "if" };
        let problem = RawDiagnostic::new(
            Code::UnknownElement,
            self.element.span,
            format!("<{name}> follows no <{opener}>"),
        );
        self.report(problem.help(format!("write it directly after `</{opener}>`, not inside it")));
    }

    fn report_unknown_operation(self, element: &Element) {
        let compiler = self.compiler;
        let name = element.name.as_str();
        if compiler.load_context.is_unparsed_name(name)
            || !compiler.report.borrow().would_record(Code::UnknownElement, element.span)
        {
            return;
        }
        let declared = compiler.load_context.suggest(name, compiler.globals.operations.names());
        let problem = make_unknown_element_error(
            element,
            self.element,
            operations::ALL.iter().map(|spec| spec.name).chain(declared),
        );
        self.report(if name == ROUTINE_PARAM.name {
            problem.help("it belongs directly in <routine>")
        } else {
            problem
        });
    }
}
