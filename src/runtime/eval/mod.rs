//! Expression evaluation, and the read-only queries that it uses.

pub(crate) mod atoms;
pub(crate) mod conditions;
pub(crate) mod enemies;
pub(crate) mod expand;
pub(crate) mod factions;
pub(crate) mod frames;
pub(crate) mod group_state;
pub(crate) mod meters;
pub(crate) mod observers;
pub(crate) mod perception;
pub(crate) mod query;
pub(crate) mod reachability;
pub(crate) mod relationships;
pub(crate) mod resolve;
pub(crate) mod result;
pub(crate) mod shared_meters;
pub(crate) mod stored_places;
pub(crate) mod terrain;
pub(crate) mod variables;
pub(crate) mod vote;
pub(crate) mod world_query;

use crate::api::{EntityId, Handle};
use crate::expr::{Env, EvalError};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::result::{OpError, OpResult};
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{Expr, Name, Time, hash_name};

/// A result that is missing or not finite is a fault.
#[inline]
pub(crate) fn evaluate_number(npc: &mut EvalContext, expr: &Expr) -> OpResult<f64> {
    let read_variable = || Some(npc.get_slot(expr.as_slot()?)).filter(|value| value.is_finite());
    expr.as_constant().or_else(read_variable).map_or_else(|| evaluate_expression(npc, expr), Ok)
}

#[inline(never)]
fn evaluate_expression(npc: &mut EvalContext, expr: &Expr) -> OpResult<f64> {
    expr.eval(npc).map_err(|error| {
        npc.emit_fault(error);
        OpError::Faulted
    })
}

/// Evaluates an expression about a candidate. A missing value is `None`; only a non-finite result is a fault.
pub(crate) fn evaluate_optional(npc: &mut EvalContext, expr: &Expr) -> Option<f64> {
    let result = expr.eval(npc);
    if result == Err(EvalError::NotFinite) {
        npc.emit_fault(EvalError::NotFinite);
    }
    result.ok()
}

pub(crate) fn evaluate_or(npc: &mut EvalContext, expr: &Expr, fallback: f64) -> f64 {
    evaluate_number(npc, expr).unwrap_or(fallback)
}

/// Evaluates a length, a speed or an angle, clamped so that geometry stays finite.
#[inline]
pub(crate) fn evaluate_f32(npc: &mut EvalContext, expr: &Expr) -> OpResult<f32> {
    evaluate_number(npc, expr).map(clamp_to_f32)
}

#[inline]
pub(crate) fn clamp_to_f32(number: f64) -> f32 {
    number.clamp(-1e9, 1e9) as f32
}

/// Returns 0 if `expr` is `None`.
pub(crate) fn evaluate_f32_or_zero(npc: &mut EvalContext, expr: Option<&Expr>) -> OpResult<f32> {
    expr.map_or(Ok(0.0), |expr| evaluate_f32(npc, expr))
}

#[inline]
pub(crate) fn evaluate_duration(npc: &mut EvalContext, seconds: &Expr) -> OpResult<Time> {
    evaluate_number(npc, seconds).map(Time::from_seconds)
}

pub(crate) fn evaluate_test(npc: &mut EvalContext, test: &Expr) -> bool {
    test.test(npc).unwrap_or_else(|error| {
        npc.emit_fault(error);
        false
    })
}

/// As [`evaluate_test`], and leaves the values read in the scratch evaluation log.
#[inline]
pub(crate) fn evaluate_test_with_log(npc: &mut EvalContext, test: &Expr) -> bool {
    npc.scratch_mut().eval_log.clear();
    test.test_with_logging(npc).unwrap_or_else(|error| {
        npc.emit_fault(error);
        false
    })
}

/// Evaluates `expr` for the recorder, without emitting a fault or a record and without consuming random numbers.
#[inline]
pub(crate) fn peek_value(npc: &mut EvalContext, expr: &Expr) -> Option<f64> {
    expr.as_constant()
        .or_else(|| Some(npc.get_slot(expr.as_slot()?)))
        .or_else(|| npc.run_unobserved(|npc| expr.eval(npc).ok()))
}

/// Calls `evaluate` with `candidate` bound to `it`.
pub(crate) fn with_candidate<'a, T>(
    npc: &mut EvalContext<'a>,
    candidate: &PlaceValue,
    evaluate: impl FnOnce(&mut EvalContext<'a>) -> T,
) -> T {
    let outer_candidate = npc.eval_state.candidate.replace(*candidate);
    let result = evaluate(npc);
    npc.eval_state.candidate = outer_candidate;
    result
}

/// Whether `test` is absent, or true with `candidate` bound to `it`.
pub(crate) fn accepts_candidate(npc: &mut EvalContext, test: Option<&Expr>, candidate: &PlaceValue) -> bool {
    test.is_none_or(|test| with_candidate(npc, candidate, |npc| evaluate_test(npc, test)))
}

/// Returns the game's stat `name` for `entity`, or its default.
pub(crate) fn get_stat(npc: &EvalContext, entity: Handle, name: &Name) -> Option<f32> {
    get_stat_by_id(npc, npc.shared.bodies.get_id(entity)?, name)
}

#[inline]
pub(crate) fn get_stat_by_id(npc: &EvalContext, entity: EntityId, name: &Name) -> Option<f32> {
    const DEFAULTS: [(u64, f32); 3] =
        [(hash_name("walk_speed"), 1.5), (hash_name("run_speed"), 4.0), (hash_name("race_size"), 1.0)];
    let stat = npc.world.stat(entity, name).filter(|value| value.is_finite());
    stat.or_else(|| DEFAULTS.iter().find(|(key, _)| *key == name.key()).map(|&(_, value)| value))
}

/// Converts `number` to the 6-place decimal that it represents, if any, so that a game's `0.1_f32` equals a file's
/// `0.1`.
pub(crate) fn widen_to_decimal(number: f32) -> f64 {
    if number as i32 as f32 == number {
        return f64::from(number) + 0.0;
    }
    let rounded = ((f64::from(number) * 1e6).abs() + 0.5) as u64 as f64 / 1e6;
    let rounded = rounded.copysign(number.into());
    if rounded as f32 == number { rounded + 0.0 } else { number.into() }
}
