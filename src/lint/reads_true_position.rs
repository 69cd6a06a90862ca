//! The `reads-true-position` lint: a `senses_only` type reads a position that it has not sensed.

use super::context::{Attribution, LintContext, Observation};
use super::script::collect_steps;
use super::{Lint, needs};
use crate::syntax::{Code, RawDiagnostic, Span};
use crate::table::{
    Atom, Block, Builtin, Instant, Locator, MotionKind, Name, NpcType, Obj, Op, OpKind, Operand, Operands,
    PlaceBase, PlaceModifier, PlaceRef, Property, Subject, TargetSelector, Timed,
};

pub(super) const LINT: Lint = Lint {
    code: Code::ReadsTruePosition,
    rationale: "The creature knows where someone is through walls and in the dark, so hiding from it does not work. \
           That goes for <chase>, <melee>, <engage> and <watch>, for the places `target` and `enemy`, for a <locate> of a \
           character, and for the `player` events. Its owner, its leader and its friends do not count.",
    bad_example: r#"<npctype name="Ghoul" senses_only="yes">
  <sight range="15"/>
  <behavior name="lurk" initial="10"><wait duration="5"/></behavior>
  <behavior name="hunt"><chase type="target"/></behavior>
  <react event="seen" behavior="hunt"/>
</npctype>"#,
    good_example: r#"<npctype name="Ghoul" senses_only="yes">
  <sight range="15"/>
  <behavior name="lurk" initial="10"><wait duration="5"/></behavior>
  <behavior name="hunt"><navigate to="Seen"/></behavior>
  <react event="seen" behavior="hunt"/>
</npctype>"#,
    check,
};

/// An element's span, and a description of what in it reads a true position.
type PositionRead = (Span, &'static str);

fn check(context: &mut LintContext<'_>) {
    if !context.linted_types().any(|ty| ty.settings.senses_only) {
        return;
    }
    context.inspect_types(
        LINT.code,
        Attribution::Descendants,
        |ty, observations| {
            observations.extend(find_position_reads(ty).into_iter().map(|read @ (element, description)| {
                Observation {
                    element,
                    topic: Name::new(description),
                    finding: ty.settings.senses_only.then_some((read, &ty.name)),
                }
            }));
        },
        |_, responsible_type, &((element, description), linted_name)| {
            let type_name =
                if responsible_type.settings.senses_only { &responsible_type.name } else { linted_name };
            RawDiagnostic::new(
                LINT.code,
                element,
                format!("`{type_name}` is senses_only, but {description} reads a true position"),
            )
            .help("use what a sense remembers, as in <navigate to=\"Seen\"/> or distance(Heard)")
        },
    );
}

fn find_position_reads(ty: &NpcType) -> Vec<PositionRead> {
    let mut found = Vec::new();
    let mut record = |element: Span, description: Option<&'static str>| {
        if let Some(description) = description {
            found.push((element, description));
        }
    };
    let used = ty
        .behaviors
        .iter()
        .zip(needs::find_reachable_behaviors(ty))
        .filter(|(behavior, reached)| *reached || behavior.origin.declared_in == ty.name);
    let mut scripts: Vec<_> =
        ty.steps.iter().map(|handler| &ty.routines[handler.routine.index()].script).collect();
    for (behavior, _) in used {
        record(behavior.origin.span, find_in_operands(&behavior.when, false));
        scripts.push(&behavior.script);
    }
    for step in scripts.into_iter().flat_map(|script| collect_steps(ty, script)) {
        record(step.op.span, find_in_op(step.op, false));
    }
    for reaction in &ty.reactions {
        let is_range_event = matches!(
            reaction.event.strip_prefix("player "),
            Some("anyrange" | "sensed" | "nearby" | "adjacent")
        );
        record(
            reaction.origin.span,
            is_range_event.then_some("a `player` event").or_else(|| find_in_operands(&**reaction, true)),
        );
        for op in &reaction.body {
            record(op.span, find_in_op(op, true));
        }
    }
    for trigger in &ty.triggers {
        record(
            trigger.origin().span,
            find_in_operands(&**trigger, false).or_else(|| find_in_operands(&*trigger.effect, false)),
        );
        for op in &trigger.effect.body {
            record(op.span, find_in_op(op, false));
        }
    }
    record(
        ty.origin.span,
        find_in_operands(&ty.settings.vel, false).or_else(|| find_in_operands(&ty.settings.ang_vel, false)),
    );
    for regard in &ty.regards {
        record(regard.origin.span, find_in_operands(&**regard, false));
    }
    for meter in &ty.meters {
        record(meter.origin.span, find_in_operands(&**meter, false));
    }
    for sense in &ty.senses {
        record(sense.origin.span, find_in_operands(&**sense, false));
    }
    for interest in &ty.interests {
        record(interest.origin.span, find_in_operands(&**interest, false));
    }
    for handler in &ty.steps {
        record(handler.origin.span, find_in_operands(&**handler, false));
    }
    if let Some(hate) = &ty.hate {
        record(hate.origin.span, find_in_operands(&**hate, false));
    }
    if let Some(voice) = &ty.voice {
        record(voice.origin.span, find_in_operands(&**voice, false));
    }
    if let Some(footsteps) = &ty.footsteps {
        record(footsteps.origin.span, find_in_operands(&**footsteps, false));
    }
    for decision in &ty.decisions {
        record(decision.origin.span, find_in_operands(&**decision, true));
        for priority in &decision.priorities {
            record(priority.origin.span, find_in_operands(&**priority, true));
        }
    }
    found
}

fn find_in_op(op: &Op, in_reaction: bool) -> Option<&'static str> {
    let direct_read = match &op.kind {
        OpKind::Timed(timed) => match &**timed {
            Timed::Melee(_) => Some("<melee>"),
            Timed::Motion(motion) if matches!(motion.kind, MotionKind::Engage(_)) => Some("<engage>"),
            Timed::Watch(watch) if watch.selector != TargetSelector::Owner => Some("<watch>"),
            Timed::Motion(motion) => {
                matches!(&motion.kind, MotionKind::Chase(chase) if chase.selector != TargetSelector::Owner)
                    .then_some("<chase>")
            }
            _ => None,
        },
        OpKind::Instant(instant) => match &**instant {
            Instant::Locate(locate) => {
                matches!(&locate.obj, Obj::Fixed(locator) if locates_non_ally(locator))
                    .then_some("this <locate>")
            }
            _ => None,
        },
        _ => None,
    };
    let mut found = direct_read;
    op.kind.visit(&mut |operand| {
        if !(matches!(operand, Operand::Place(_)) && takes_only_entities(&op.kind)) {
            found = found.or(find_in_operand(operand, in_reaction));
        }
    });
    found
}

/// Whether `op` uses its places only to identify entities. Declared operations count, because the game
/// decides what they read.
fn takes_only_entities(op: &OpKind) -> bool {
    use Instant::{Claim, Custom, HateList, Mark, Release};
    match op {
        OpKind::Open { block, .. } => matches!(**block, Block::Using(_)),
        OpKind::Timed(timed) => matches!(**timed, Timed::Claim(_) | Timed::Custom(_)),
        OpKind::Instant(instant) => {
            matches!(**instant, Claim { .. } | Release { .. } | Mark(_) | HateList(_) | Custom(_))
        }
        _ => false,
    }
}

fn locates_non_ally(locator: &Locator) -> bool {
    use Locator::{Actor, Dead, EntityId, EntityNamed, EntityPid, MostHated, Player, TribeTarget};
    matches!(locator, Locator::Among(sides) if sides.enemies || sides.hostiles)
        || matches!(
            locator,
            MostHated | TribeTarget | Actor | Player | Dead | EntityNamed(_) | EntityPid(_) | EntityId(_)
        )
}

fn find_in_operands(operands: &impl Operands, in_reaction: bool) -> Option<&'static str> {
    let mut found = None;
    operands.visit(&mut |operand| found = found.or(find_in_operand(operand, in_reaction)));
    found
}

/// In a reaction, a bare `distance` is measured to the perception rather than to the target.
fn find_in_operand(operand: Operand<'_>, in_reaction: bool) -> Option<&'static str> {
    use Property::{Bearing, BehindGlass, Distance, Light, Observed, Reachable, Safe, Visible};
    let mut found = None;
    match operand {
        Operand::Place(place) => found = find_in_place(place),
        Operand::Expr(expr) => expr.visit_atoms(&mut |atom| {
            found = found.or(match atom {
                Atom::Property(
                    Distance | Bearing | Visible | BehindGlass | Reachable | Observed | Safe | Light,
                    place,
                ) => find_in_place(place),
                Atom::DistanceBetween(a, b) | Atom::LineOfSight(a, b) | Atom::Bearing(a, b) => {
                    find_in_place(a).or(find_in_place(b))
                }
                Atom::Angle(places) => places.iter().find_map(find_in_place),
                Atom::Approves(_, subjects) => subjects.iter().find_map(|subject| match subject {
                    Subject::One(place) => find_in_place(place),
                    Subject::AllSeen => None,
                }),
                Atom::Builtin(Builtin::Distance) if !in_reaction => Some("`distance`"),
                _ => None,
            });
        }),
    }
    found
}

fn find_in_place(place: &PlaceRef) -> Option<&'static str> {
    match place.base {
        _ if place.modifier == PlaceModifier::Killer => None,
        PlaceBase::Target => Some("`target`"),
        PlaceBase::Enemy => Some("`enemy`"),
        _ => None,
    }
}
