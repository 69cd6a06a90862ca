//! Operations that `<operation>` declares and the game carries out.

use std::sync::Arc;

use crate::api::{Action, Arguments, EntityRole, Handle, Value};
use crate::runtime::behavior::commands;
use crate::runtime::components::active_op::ActiveOp;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::result::{Flow, OpResult};
use crate::runtime::eval::{self, expand, perception, relationships, resolve};
use crate::runtime::spatial::entity::Entity;
use crate::table::{Custom, CustomArg, DurationKind, TargetKind, Time, hash_name};

/// The maximum number of argument lists kept for reuse.
const MAX_POOLED_LISTS: usize = 4096;

const WEALTH_KEY: u64 = hash_name("tribe:wealth");

pub(crate) fn begin_custom(npc: &mut ActionContext, custom: &Custom, remaining: Option<Time>) -> OpResult {
    let duration = if let DurationKind::Fixed(duration) = custom.operation.duration {
        Some(remaining.unwrap_or(duration))
    } else {
        None
    };
    if remaining.is_some_and(|remaining| remaining <= Time::ZERO) || lacks_resource(npc, custom) {
        return Ok(Flow::Done);
    }
    let action = build_action(npc, custom, duration)?;
    commands::send_command(npc, action);
    let deadline = duration.map_or(Time::NEVER, |duration| npc.now + duration);
    npc.set_deadline(deadline);
    npc.active_op_mut().set(ActiveOp::Command);
    Ok(Flow::Pending)
}

/// Sends the command with no ticket.
pub(crate) fn send_custom(npc: &mut ActionContext, custom: &Custom) -> OpResult<()> {
    if !lacks_resource(npc, custom) {
        let action = build_action(npc, custom, None)?;
        commands::send_instant(npc, action);
    }
    Ok(())
}

/// Whether an argument is `tribe:wealth` while the NPC has no group, so that it names no resource.
fn lacks_resource(npc: &EvalContext, custom: &Custom) -> bool {
    let is_wealth = |text| expand::expand_text(npc, text).key() == WEALTH_KEY;
    custom.args.iter().any(|(_, arg)| matches!(arg, CustomArg::Resource(text) if is_wealth(text)))
        && npc.named_group().is_none()
}

fn build_action(npc: &mut EvalContext, custom: &Custom, duration: Option<Time>) -> OpResult<Action> {
    let operation = &custom.operation;
    if operation.needs_group {
        relationships::require_group(npc)?;
    }
    let target_place = custom
        .args
        .iter()
        .find_map(|(_, arg)| if let CustomArg::Target(place) = arg { Some(place) } else { None });
    let explicit_target = target_place
        .map(|place| {
            resolve::resolve_entity(npc, place).ok_or("the place that it is aimed at holds no entity")
        })
        .transpose()?;
    let target = resolve_target(npc, explicit_target, operation.needs_target)?.map(|target| target.id);
    let mut args = npc.scratch_mut().arguments.take();
    let list = Arc::make_mut(&mut args);
    list.clear();
    let result: OpResult<()> = custom.args.iter().try_for_each(|(name, arg)| {
        let value = evaluate_argument(npc, arg)?;
        list.push((name.clone(), value));
        Ok(())
    });
    // Return the list to the pool even if an argument failed.
    let pool = &mut npc.scratch_mut().arguments.0;
    if pool.len() < MAX_POOLED_LISTS {
        pool.push_back(args.clone());
    }
    result?;
    Ok(Action::Custom {
        name: operation.name.clone(),
        target,
        args: Arguments(args),
        duration: duration.map(Into::into),
    })
}

fn resolve_target<'a>(
    npc: &EvalContext<'a>,
    explicit_target: Option<Handle>,
    required_kind: Option<TargetKind>,
) -> OpResult<Option<&'a Entity>> {
    let bodies = &npc.shared.bodies;
    let target =
        explicit_target.or_else(|| perception::get_target(npc)).and_then(|target| bodies.get(target));
    Ok(match required_kind {
        None => target,
        Some(TargetKind::Any) => Some(target.ok_or("there is no target")?),
        Some(TargetKind::Character) => {
            Some(target.filter(|entity| entity.is_character()).ok_or("no character is targeted")?)
        }
        Some(TargetKind::Item) => {
            // An item that was just perceived counts even while a character is the target.
            let perceived = perception::get_perception(npc)
                .filter(|_| explicit_target.is_none())
                .and_then(|perception| bodies.get(perception.entity?));
            let is_object = |entity: &&Entity| {
                matches!(entity.role, EntityRole::Item | EntityRole::Building | EntityRole::Object)
            };
            Some(target.into_iter().chain(perceived).find(is_object).ok_or("no item is targeted")?)
        }
    })
}

fn evaluate_argument(npc: &mut EvalContext, arg: &CustomArg) -> OpResult<Value> {
    Ok(match arg {
        CustomArg::Text(text) => Value::Text(expand::expand_text(npc, text)),
        CustomArg::Resource(text) => {
            let text = expand::expand_text(npc, text);
            let needed = npc.named_group().and_then(|group| group.memory.needed_resource.as_ref());
            let is_wealth = text.key() == WEALTH_KEY;
            Value::Text(needed.filter(|_| is_wealth).map_or(text, |(needed, _)| needed.clone()))
        }
        CustomArg::Number { value, min } => {
            Value::Number(eval::evaluate_number(npc, value)?.max(min.unwrap_or(f64::MIN)))
        }
        CustomArg::Bool(flag) => Value::Bool(expand::expand_flag(npc, flag)),
        CustomArg::Place(place) | CustomArg::Target(place) => {
            let place = resolve::resolve_place(npc, place).ok_or("a place that it needs is empty")?;
            let entity = place
                .entity
                .map(|entity| npc.shared.bodies.get_id(entity).ok_or("an entity that it needs is gone"));
            Value::Place { position: place.position, entity: entity.transpose()? }
        }
    })
}
