//! Compiles one declaration.
//!
//! Invalid input is reported and compiled to a placeholder. The load then fails, so no placeholder is run.

mod behavior;
mod compiler;
mod element_context;
mod expression;
mod fields;
mod name_resolver;
mod operation;
mod place;
mod reaction;
mod script;
mod state;
mod text;

use std::sync::Arc;

pub(super) use self::compiler::Compiler;
use self::element_context::ElementContext;
use super::declarations::{Kind, Member};
use super::layout::Dependencies;
use crate::spec::declarations::NPCTYPE;
use crate::spec::{Presence, Reader};
use crate::syntax::Span;
use crate::table::{BUILT_IN_PLACES, MotionEvents, Name, NpcType, Origin, Read, Settings, Time};

impl Compiler<'_> {
    /// Compiles `member`, stores it in `ty` at `index`, and returns its dependencies.
    pub fn compile_member(&self, member: &Member<'_>, index: usize, ty: &mut NpcType) -> Dependencies {
        let element = self.extended.as_deref().unwrap_or(member.element);
        let context = ElementContext::new(self, Reader::unchecked(element, member.spec, self.report), member);
        match member.kind {
            Kind::Setting => context.compile_setting(member.name.attribute, &mut ty.settings),
            Kind::Behavior => store_member(&mut ty.behaviors, index, context.compile_behavior()),
            Kind::Reaction => store_member(&mut ty.reactions, index, context.compile_reaction()),
            Kind::Trigger => store_member(&mut ty.triggers, index, context.compile_trigger()),
            Kind::Regard => {
                if member.name.text.contains(',') {
                    context.report_bad_value(
                        "tag",
                        "a <regard> is for one tag",
                        "write one <regard> for each",
                    );
                }
                store_member(&mut ty.regards, index, Read::read(context, ""));
            }
            Kind::Routine => store_member(&mut ty.routines, index, context.compile_routine()),
            Kind::Var => {
                let var = context.compile_var(ty.vars.get(index).map(|earlier| &**earlier));
                store_member(&mut ty.vars, index, var);
            }
            Kind::Text => store_member(&mut ty.texts, index, context.compile_text_var()),
            Kind::Meter => store_member(&mut ty.meters, index, context.compile_meter()),
            Kind::Sense => {
                if let Some(sense) = context.compile_sense() {
                    store_member(&mut ty.senses, index, sense);
                }
            }
            Kind::Interest => store_member(&mut ty.interests, index, context.compile_interest()),
            Kind::Step => store_member(&mut ty.steps, index, context.compile_step()),
            Kind::Decision => {
                let decision = context.compile_decision(ty.decisions.get(index).map(|earlier| &**earlier));
                store_member(&mut ty.decisions, index, decision);
            }
            Kind::Single => match member.spec.name {
                "hate" => ty.hate = Some(Arc::new(Read::read(context, ""))),
                "voice" => ty.voice = Some(Arc::new(context.compile_voice())),
                _ => ty.footsteps = Some(Arc::new(Read::read(context, ""))),
            },
        }
        self.implicit_hash.set(0);
        self.dependencies.take()
    }
}

/// Appends or replaces the member at `index`. Members arrive in id order; one whose `index` is past the end
/// is skipped, because a later declaration overrides it.
fn store_member<T>(members: &mut Vec<Arc<T>>, index: usize, member: T) {
    if index == members.len() {
        members.push(Arc::new(member));
    } else if let Some(earlier) = members.get_mut(index) {
        *earlier = Arc::new(member);
    }
}

/// Returns the initial state of a type without parents.
pub(super) fn create_empty_type() -> NpcType {
    let default = |attribute| match NPCTYPE.find_attribute(attribute).map(|spec| spec.presence) {
        Some(Presence::Default(text)) => text,
        _ => "",
    };
    let name = Name::new("");
    NpcType {
        origin: Origin {
            span: Span::default(),
            full_span: Span::default(),
            declared_in: name.clone(),
            fingerprint: 0,
            extended: None,
        },
        name,
        shipped: false,
        template: false,
        parents: Vec::new(),
        used_definitions: Arc::default(),
        settings: Settings {
            think: Time::from_seconds(default("think").parse().unwrap_or(1.0)),
            margin: default("preemption_margin").parse().unwrap_or(0.0),
            vel: None,
            ang_vel: None,
            events: MotionEvents::default(),
            flies: default("flies") == "yes",
            swims: default("swims") == "yes",
            vertical_range: default("vertical_range").parse().unwrap_or(0.0),
            avoids_safe_areas: default("safe_areas") == "avoid",
            when_invisible: default("when_invisible") == "yes",
            senses_only: default("senses_only") == "yes",
            spares: None,
            tags: Vec::new(),
        },
        behaviors: Vec::new(),
        reactions: Vec::new(),
        triggers: Vec::new(),
        regards: Vec::new(),
        routines: Vec::new(),
        vars: Vec::new(),
        var_order: Vec::new(),
        texts: Vec::new(),
        places: BUILT_IN_PLACES.map(Name::new).into(),
        meters: Vec::new(),
        senses: Vec::new(),
        decisions: Vec::new(),
        interests: Vec::new(),
        steps: Vec::new(),
        hate: None,
        voice: None,
        footsteps: None,
        bounds: Vec::new(),
        by_event: Default::default(),
    }
}
