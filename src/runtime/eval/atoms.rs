//! The values of the words and functions that expressions read.

use crate::api::Glass;
use crate::expr::Env;
use crate::geometry::{get_bearing, get_turn_angle};
use crate::runtime::components::active_op::ActiveOp;
use crate::runtime::components::dependencies::Dependencies;
use crate::runtime::components::frames::FrameKind;
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::{
    self, expand, factions, frames, group_state, meters, observers, perception, reachability, relationships,
    resolve, terrain, variables, vote, world_query,
};
use crate::runtime::groups::membership::Group;
use crate::runtime::spatial::tags;
use crate::table::{Atom, Builtin, Name, PlaceBase, PlaceModifier, PlaceRef, Property, VarId, hash_name};

impl Env<Atom> for EvalContext<'_> {
    fn get_slot(&self, index: u32) -> f64 {
        self.variables().get_local(VarId(index as u16))
    }

    /// Only dispatches, so that it needs no stack frame and the most common atoms avoid the large frame of the others.
    #[inline(never)]
    fn eval_number(&mut self, atom: &Atom) -> f64 {
        match atom {
            Atom::Running(id) => {
                self.eval_state.dependencies |= Dependencies::BEHAVIORS;
                (self.core().running == Some(*id)).into()
            }
            Atom::Reached(..) | Atom::Need(_) | Atom::TextVar(_) => evaluate_local_atom(self, atom),
            Atom::Builtin(Builtin::Enemies) => count_enemies(self),
            // Assigning a leader invalidates every dependency, so this result need not be polled.
            Atom::Builtin(Builtin::HasLeader) if self.cold_data().leader.is_none() => {
                self.eval_state.dependencies |= Dependencies::VARS;
                0.0
            }
            _ => {
                self.eval_state.dependencies |= Dependencies::WORLD;
                match atom {
                    Atom::Property(Property::Distance, place) => resolve::get_distance(self, place),
                    Atom::Property(property, place) => {
                        evaluate_or_nan(self, |npc| evaluate_property(npc, *property, place))
                    }
                    Atom::Builtin(Builtin::Distance) => evaluate_or_nan(self, get_context_distance),
                    Atom::Builtin(builtin) => evaluate_or_nan(self, |npc| evaluate_builtin(npc, *builtin)),
                    Atom::Stat(place, name) => evaluate_or_nan(self, |npc| get_stat(npc, place, name)),
                    Atom::SameEntity(a, b) => is_same_entity(self, a, b),
                    _ => evaluate_or_nan(self, |npc| evaluate_other_atom(npc, atom)),
                }
            }
        }
    }

    fn eval_text(&mut self, atom: &Atom) -> u64 {
        self.eval_state.dependencies |= if let Atom::TextVar(id) = atom {
            variables::get_text_dependencies(self, *id)
        } else {
            Dependencies::WORLD
        };
        get_text_key(self, atom).unwrap_or(0)
    }

    #[inline(never)]
    fn log_value(&mut self, _: u32, value: f64) {
        self.scratch_mut().eval_log.add(value.to_bits());
    }

    #[cold]
    fn log_text(&mut self, _: u32, atom: &Atom) {
        let text = get_text(self, atom);
        self.scratch_mut().eval_log.add_text(&text);
    }

    #[cold]
    fn log_key(&mut self, key: u64) {
        self.scratch_mut().eval_log.add(key);
    }
}

/// NaN if `evaluate` has no value. It is not inlined, so that its caller needs no stack frame.
#[inline(never)]
fn evaluate_or_nan(npc: &mut EvalContext, evaluate: impl FnOnce(&mut EvalContext) -> Option<f64>) -> f64 {
    evaluate(npc).unwrap_or(f64::NAN)
}

/// Evaluates an atom whose changes are usually tracked by dependencies, without polling.
#[inline(never)]
fn evaluate_local_atom(npc: &mut EvalContext, atom: &Atom) -> f64 {
    let (value, dependencies) = match *atom {
        Atom::Reached(id, ref level) => {
            (meters::has_reached(npc, id, level).map_or(f64::NAN, f64::from), Dependencies::empty())
        }
        Atom::Need(id) => {
            let dependencies =
                if npc.program.has_drift { Dependencies::WORLD } else { Dependencies::BEHAVIORS };
            (npc.needs().get_need_at(id, npc.now), dependencies)
        }
        Atom::TextVar(id) => {
            (parse_leading_number(variables::get_text(npc, id)), variables::get_text_dependencies(npc, id))
        }
        _ => return npc.eval_number(atom),
    };
    npc.eval_state.dependencies |= dependencies;
    value
}

#[inline(never)]
fn count_enemies(npc: &mut EvalContext) -> f64 {
    npc.eval_state.dependencies |=
        if npc.hate().is_empty() { Dependencies::ENMITY } else { Dependencies::WORLD };
    npc.hate().len() as f64
}

/// The word `distance`: to the perception being dispatched, or else to the target.
fn get_context_distance(npc: &mut EvalContext) -> Option<f64> {
    let to = match &npc.dispatch.stimulus {
        Some(stimulus) => stimulus.position?,
        None => npc.shared.bodies.get(perception::get_target(npc)?)?.position,
    };
    Some(to.distance(npc.position()).into())
}

fn get_stat(npc: &mut EvalContext, place: &PlaceRef, name: &Name) -> Option<f64> {
    let is_this_npc = matches!(place, PlaceRef { base: PlaceBase::ThisNpc, modifier: PlaceModifier::None });
    let entity = if is_this_npc {
        npc.body.id
    } else {
        npc.shared.bodies.get_id(resolve::resolve_location(npc, place)?.entity?)?
    };
    eval::get_stat_by_id(npc, entity, name).map(eval::widen_to_decimal)
}

#[inline(never)]
fn is_same_entity(npc: &EvalContext, a: &PlaceRef, b: &PlaceRef) -> f64 {
    resolve::resolve_entity(npc, a)
        .is_some_and(|a| Some(a) == resolve::resolve_location(npc, b).and_then(|location| location.entity))
        .into()
}

fn evaluate_other_atom(npc: &mut EvalContext, atom: &Atom) -> Option<f64> {
    Some(match atom {
        Atom::DistanceBetween(a, b) => {
            resolve::resolve_position(npc, a)?.distance(resolve::resolve_position(npc, b)?).into()
        }

        Atom::Claimed(place, label) => resolve::resolve_entity(npc, place)
            .is_some_and(|entity| {
                group_state::is_claimed(npc, entity, Some(label.key()))
                    || group_state::are_slots_taken(npc, entity, label.key())
            })
            .into(),
        Atom::Marked(place, label) => resolve::resolve_entity(npc, place)
            .is_some_and(|entity| group_state::is_marked(npc, entity, label.key()))
            .into(),
        Atom::HasTag(place, tag) => resolve::resolve_entity(npc, place)
            .is_some_and(|entity| tags::has_tag(&npc.shared.bodies, entity, tag))
            .into(),
        Atom::LineOfSight(a, b) => terrain::is_clear(
            npc,
            resolve::resolve_endpoint(npc, a)?,
            resolve::resolve_endpoint(npc, b)?,
            Glass::Clear,
        )
        .into(),
        Atom::Bearing(from, to) => {
            let from = resolve::resolve_place(npc, from)?;
            let to = resolve::resolve_position(npc, to)?;
            get_bearing(from.position, to).map_or(0.0, |to| get_turn_angle(from.heading, to).abs()).into()
        }
        Atom::Angle(places) => {
            let [a, corner, b] = places.each_ref().map(|place| resolve::resolve_position(npc, place));
            get_bearing(corner?, a?)
                .zip(get_bearing(corner?, b?))
                .map_or(0.0, |(a, b)| get_turn_angle(a, b).abs())
                .into()
        }
        Atom::SharedVar(id) => variables::get_number(npc, *id)?,
        Atom::Expanded(template) => parse_leading_number(&expand::expand_template(npc, template)),
        Atom::Param(index) => match frames::get_argument(npc, *index)? {
            FrameKind::Number(number) => *number,
            _ => return None,
        },
        Atom::Meter(id) => meters::get_value(npc, *id)?,
        Atom::Approves(decision, subjects) => vote::evaluate_decision(npc, *decision, subjects).into(),
        Atom::Reached(..)
        | Atom::Need(_)
        | Atom::Running(_)
        | Atom::TextVar(_)
        | Atom::Builtin(_)
        | Atom::Property(..)
        | Atom::SameEntity(..)
        | Atom::Stat(..) => npc.eval_number(atom),
    })
}

fn evaluate_builtin(npc: &mut EvalContext, builtin: Builtin) -> Option<f64> {
    let get_date = || npc.shared.settings.clock.get_date_at(npc.world_time());
    let get_stimulus = || perception::get_perception(npc);
    // The candidate takes precedence while one is being tested.
    let get_sense_info = || {
        npc.eval_state
            .candidate
            .as_ref()
            .map(|candidate| &candidate.sense_info)
            .or_else(|| Some(&get_stimulus()?.sense_info))
    };
    Some(match builtin {
        Builtin::Amount => get_stimulus().map_or(0.0, |stimulus| eval::widen_to_decimal(stimulus.amount)),
        Builtin::Strength => eval::widen_to_decimal(get_sense_info()?.strength),
        Builtin::Loudness => eval::widen_to_decimal(get_sense_info()?.loudness),
        Builtin::Elapsed => eval::widen_to_decimal(get_stimulus()?.sense_info.elapsed),
        Builtin::Relayed => get_stimulus().is_some_and(|stimulus| stimulus.sense_info.relayed).into(),
        Builtin::Type | Builtin::LeaderBehavior => return None,
        Builtin::Distance => get_context_distance(npc)?,
        Builtin::Now => npc.now.seconds(),
        Builtin::Random => npc.draw_random(),
        Builtin::Hour => get_date().hour.into(),
        Builtin::Minute => get_date().minute.into(),
        Builtin::Day => get_date().day.into(),
        Builtin::Month => get_date().month.into(),
        Builtin::Year => get_date().year.into(),
        Builtin::MinuteLength => npc.shared.settings.clock.minute_length.seconds(),
        Builtin::Hate => {
            perception::get_target(npc).and_then(|target| npc.hate().get_hate(target)).unwrap_or(0.0)
        }
        Builtin::Enemies => count_enemies(npc),
        Builtin::HasTarget => perception::get_target(npc).is_some().into(),
        Builtin::InsideRegion => terrain::is_in_region(npc, npc.position()).into(),
        Builtin::InsideHome => {
            group_state::get_home(npc).is_none_or(|home| home.contains(npc.position())).into()
        }
        Builtin::GoalDistance => match npc.active_op().get()? {
            ActiveOp::Move(move_state) => move_state.goal.distance(npc.position()).into(),
            _ => return None,
        },
        Builtin::SpeedScale => npc.movement().get_speed_scale(),
        Builtin::GroupSize => npc.group().map_or(1, Group::living_count).into(),
        Builtin::IsLeader => relationships::is_leader(npc).into(),
        Builtin::HasLeader => {
            relationships::get_assigned_leader(&npc.shared.bodies, npc.body).is_some().into()
        }
        Builtin::Watched => observers::is_watched(npc).into(),
        Builtin::UnwatchedFor => observers::get_unwatched_time(npc).seconds(),
        Builtin::Neighbours => npc.neighbors().get_count().into(),
        Builtin::Crowding => npc.neighbors().get_crowding().into(),
    })
}

fn evaluate_property(npc: &mut EvalContext, property: Property, place: &PlaceRef) -> Option<f64> {
    let Some(location) = resolve::resolve_location(npc, place) else {
        return matches!(property, Property::Known | Property::Hate).then_some(0.0);
    };
    let bodies = &npc.shared.bodies;
    let position = location.position;
    let get_sense_info = || Some(resolve::resolve_place(npc, place)?.sense_info);
    let get_endpoint = || Endpoint::from_location(npc, location);
    let query_line = |glass| world_query::query_line(npc, Endpoint::from_npc(npc), get_endpoint(), glass);
    let is_in_sight = || npc.tracking().iter_identified().any(|seen| seen.entity == location.entity);
    Some(match property {
        Property::Known => 1.0,
        Property::Distance => position.distance(npc.position()).into(),
        Property::Bearing => get_bearing(npc.position(), position)
            .map_or(0.0, |to| get_turn_angle(npc.pose.heading, to).abs())
            .into(),
        Property::Age => (npc.world_time() - get_sense_info()?.time).seconds(),
        Property::Strength => get_sense_info()?.strength.into(),
        Property::Speed => get_sense_info()?.velocity.length().into(),
        Property::Kind => return None,
        Property::Relayed => get_sense_info()?.relayed.into(),
        Property::InSight => is_in_sight().into(),
        Property::Visible => query_line(Glass::Clear).unwrap_or_else(is_in_sight).into(),
        Property::BehindGlass => {
            (query_line(Glass::Opaque) == Some(false) && query_line(Glass::Clear) == Some(true)).into()
        }
        Property::Rise => (position.y - npc.position().y).into(),
        Property::CutOff => terrain::is_cut_off(npc, get_endpoint()).into(),
        Property::Reachable => terrain::can_reach(npc, get_endpoint()).into(),
        Property::Observed => observers::is_observed(npc, get_endpoint()).into(),
        Property::Safe => npc.world.is_safe(position).into(),
        Property::Light => eval::widen_to_decimal(npc.world.light(position)),
        Property::Alive => location.entity.and_then(|entity| bodies.get_living(entity)).is_some().into(),
        Property::Dead => {
            location.entity.is_some_and(|entity| bodies.get_cold_data_of(entity).death.is_some()).into()
        }
        Property::DeadFor => {
            (npc.world_time() - bodies.get_cold_data_of(location.entity?).death?.time).seconds()
        }
        Property::Friendly => location.entity.is_some_and(|entity| factions::is_friendly(npc, entity)).into(),
        Property::Hostile => location.entity.is_some_and(|entity| factions::is_hostile(npc, entity)).into(),
        Property::GivenUp => {
            location.entity.is_some_and(|enemy| reachability::has_given_up(npc, enemy)).into()
        }
        Property::Hate => location.entity.and_then(|entity| npc.hate().get_hate(entity)).unwrap_or(0.0),
        Property::Standing => eval::widen_to_decimal(factions::get_standing(npc, location.entity?)),
    })
}

fn get_text_key(npc: &EvalContext, atom: &Atom) -> Option<u64> {
    const EMPTY: u64 = hash_name("");
    let bodies = &npc.shared.bodies;
    Some(match atom {
        Atom::Builtin(Builtin::Type) => match &npc.eval_state.candidate {
            Some(candidate) if npc.dispatch.stimulus.is_none() => candidate.sense_info.kind,
            _ => perception::get_perception(npc)?.kind.as_ref().map_or(EMPTY, Name::key),
        },
        Atom::Builtin(Builtin::LeaderBehavior) => bodies
            .get_cold_data(bodies.get(relationships::get_leader(npc)?)?)
            .activity
            .as_ref()
            .map_or(EMPTY, Name::key),
        Atom::Property(Property::Kind, place) => {
            let resolved = resolve::resolve_place(npc, place)?;
            let get_entity_kind = || Some(bodies.get_kind(bodies.get(resolved.entity?)?).key());
            Some(resolved.sense_info.kind).filter(|&kind| kind != 0).or_else(get_entity_kind).unwrap_or(EMPTY)
        }
        Atom::TextVar(id) => variables::get_text(npc, *id).key(),
        Atom::Expanded(template) => hash_name(&expand::expand_template(npc, template)),
        _ => return None,
    })
}

/// Returns the text of `atom`: `Some(None)` if it has no value, and `None` if only its key is known, as can happen for
/// the kind of a stored place.
fn get_text(npc: &EvalContext, atom: &Atom) -> Option<Option<Name>> {
    let Some(key) = get_text_key(npc, atom) else { return Some(None) };
    let bodies = &npc.shared.bodies;
    let text = match atom {
        Atom::TextVar(id) => Some(variables::get_text(npc, *id).clone()),
        Atom::Expanded(template) => Some(expand::expand_template(npc, template).into()),
        Atom::Builtin(Builtin::LeaderBehavior) => {
            bodies.get_cold_data_of(relationships::get_leader(npc)?).activity.clone()
        }
        Atom::Property(_, place) => resolve::resolve_entity(npc, place)
            .and_then(|entity| Some(bodies.get_kind(bodies.get(entity)?).clone())),
        _ => perception::get_perception(npc).and_then(|stimulus| stimulus.kind.clone()),
    };
    text.filter(|text| text.key() == key).or_else(|| (key == hash_name("")).then(|| "".into())).map(Some)
}

/// Parses the number at the start of `text`. Returns 0 if there is none.
fn parse_leading_number(text: &str) -> f64 {
    let text = text.trim_start();
    let max_length = text
        .find(|character: char| !character.is_ascii_digit() && !"+-.".contains(character))
        .unwrap_or(text.len())
        .min(32);
    (1..=max_length).rev().find_map(|end| text[..end].parse().ok()).unwrap_or(0.0)
}
