//! The trace for tools: one object a line.

use glam::Vec3;
use serde_json::{Map, Value as Json, json};

use super::{ACTIONS, Entry, EntryKind, SandboxEvent, action_index, get_verdict_name};
use crate::Candidate;
use crate::sandbox::world::entities::EntityTable;
use crate::{Action, EntityId, Happening, Name, Value};

/// Appends `entry` to `output`. Every line is about an actor, so the scenario's own steps are omitted.
pub(crate) fn write_json(entry: &Entry, entities: &EntityTable, output: &mut String) {
    let Some(actor) = entry.actor else { return };
    let (kind, fields) = match &entry.kind {
        EntryKind::Record { record, is_update } => encode_happening(&record.happening, *is_update, entities),
        EntryKind::SandboxEvent(event) => encode_event(event, entities),
        EntryKind::Probe(probe) => {
            let hate: Map<_, _> = probe
                .hate
                .iter()
                .map(|&(entity, hate)| (entities.id(entity).into(), encode_f64(hate)))
                .collect();
            let needs = encode_values(&probe.needs);
            let meters = encode_values(&probe.meters);
            (
                "probe",
                json!({"running": probe.running, "needs": needs, "hate": hate, "meters": meters, "pos": encode_point(probe.position)}),
            )
        }
        EntryKind::Step { .. } | EntryKind::Reload(_) => return,
    };
    let time = entry.time.as_nanos() as f64 / 1e9;
    output.push_str(
        &merge_objects(json!({"t": time, "npc": entities.id(actor), "kind": kind}), fields).to_string(),
    );
    output.push('\n');
}

fn merge_objects(mut first: Json, second: Json) -> Json {
    if let (Json::Object(first), Json::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

/// Rounds to six decimals. Further digits are rounding error, which depends on the step size.
fn encode_f64(number: f64) -> Json {
    json!(if number.abs() < 1e9 { (number * 1e6).round() / 1e6 + 0.0 } else { number })
}

/// Uses only the significant digits of the `f32`.
fn encode_f32(number: f32) -> Json {
    encode_f64(number.to_string().parse().unwrap_or(f64::NAN))
}

fn encode_point(point: Vec3) -> Json {
    json!(point.to_array().map(encode_f32))
}

fn encode_values(values: &[(Name, f64)]) -> Json {
    values.iter().map(|(name, value)| (name.as_str(), encode_f64(*value))).collect()
}

fn encode_happening(happening: &Happening, is_update: bool, entities: &EntityTable) -> (&'static str, Json) {
    let id = |entity: Option<EntityId>| entity.map(|entity| entities.id(entity));
    match happening {
        Happening::Start { behavior, resumed, needs, .. } => (
            if *resumed { "resume" } else { "start" },
            json!({"behavior": behavior, "needs": encode_values(needs)}),
        ),
        Happening::Interrupt(behavior) => ("interrupt", json!({"behavior": behavior})),
        Happening::Complete(behavior) => ("complete", json!({"behavior": behavior})),
        Happening::Fail { behavior, reason, .. } => ("fail", json!({"behavior": behavior, "reason": reason})),
        Happening::Call(routine) => ("call", json!({"routine": routine})),
        Happening::Perceive { event, kind, source, .. } => (
            "perceive",
            json!({"event": event, "type": kind.as_deref().unwrap_or(""), "source": id(*source)}),
        ),
        Happening::Needs { needs } => ("needs", json!({"needs": encode_values(needs)})),
        Happening::Command { action, .. } => (
            "command",
            merge_objects(
                json!({"action": ACTIONS[action_index(action)]}),
                encode_command(action, is_update, entities),
            ),
        ),
        Happening::Decision { decision, votes, verdict } => {
            let votes: Vec<_> = votes
                .iter()
                .map(|vote| json!({"priority": vote.priority, "on": id(vote.on), "vote": encode_f64(vote.vote)}))
                .collect();
            ("decision", json!({"decision": decision, "verdict": get_verdict_name(*verdict), "votes": votes}))
        }
        Happening::Trigger { name, .. } => ("trigger", json!({"trigger": name})),
        Happening::Query(query) => {
            let candidate = |candidate: &Candidate| json!({"entity": id(candidate.entity), "pos": encode_point(candidate.position), "score": candidate.score.map(encode_f64), "fate": candidate.fate.to_string()});
            (
                "query",
                json!({"destination": query.destination, "candidates": query.candidates.iter().map(candidate).collect::<Json>()}),
            )
        }
        Happening::Brain(name) => ("brain", json!({"type": name})),
        Happening::Dropped { what, entity } => ("dropped", json!({"what": what, "entity": id(*entity)})),
        Happening::Ties { owner, leader, group } => {
            ("ties", json!({"owner": id(*owner), "leader": id(*leader), "group": group}))
        }
        Happening::Sleep => ("sleep", json!({})),
        Happening::Wake => ("wake", json!({})),
        Happening::Fault(message) => ("fault", json!({"message": message})),
    }
}

fn encode_command(action: &Action, is_update: bool, entities: &EntityTable) -> Json {
    let id = |entity: &Option<EntityId>| entity.map(|entity| entities.id(entity));
    match action {
        Action::Cancel => json!({}),
        Action::MoveTo { to, speed, stop_within, anim, flying, swimming, strike, .. } => merge_objects(
            json!({
                "to": encode_point(*to), "speed": encode_f32(*speed), "stop_within": encode_f32(*stop_within), "anim": anim,
                "flying": flying, "again": is_update,
            }),
            merge_objects(
                if *swimming { json!({"swimming": true}) } else { json!({}) },
                strike.as_ref().map_or(json!({}), |strike| json!({"strike": entities.id(strike.target)})),
            ),
        ),
        Action::Advance { speed, turn_rate, duration, anim, .. } => json!({
            "speed": encode_f32(*speed), "turn_rate": encode_f32(*turn_rate), "duration": encode_f64(duration.as_secs_f64()),
            "anim": anim, "again": is_update,
        }),
        Action::Face { heading, rate, anim } => {
            json!({"heading": encode_f32(*heading), "rate": encode_f32(*rate), "anim": anim})
        }
        Action::Animate { name, toward } => json!({"name": name, "toward": toward.map(encode_point)}),
        Action::Attack { target, range, stance, attack_type } => {
            json!({"target": entities.id(*target), "range": encode_f32(*range), "stance": stance, "attack_type": attack_type})
        }
        Action::Look { at: target } => json!({"at": target.map(encode_point)}),
        Action::Steer { speed_scale, nudge } => {
            json!({"speed_scale": encode_f32(*speed_scale), "nudge": encode_point(*nudge)})
        }
        Action::Teleport { to } => json!({"to": encode_point(*to)}),
        Action::Say { text, to, public, style } => {
            json!({"text": text, "to": id(to), "public": public, "style": style})
        }
        Action::Emote { name, target } => json!({"name": name, "target": id(target)}),
        Action::SetVisible { visible } => json!({"visible": visible}),
        Action::Custom { name, target, args, duration } => {
            let value = |value: &Value| match value {
                Value::Text(text) => json!(text),
                Value::Number(number) => encode_f64(*number),
                Value::Bool(flag) => json!(flag),
                Value::Place { position, entity } => {
                    json!({"pos": encode_point(*position), "entity": id(entity)})
                }
            };
            let args: Json = args.iter().map(|(name, argument)| (name, value(argument))).collect();
            json!({"name": name, "target": id(target), "args": args, "duration": duration.map(|duration| encode_f64(duration.as_secs_f64()))})
        }
    }
}

fn encode_event(event: &SandboxEvent, entities: &EntityTable) -> (&'static str, Json) {
    match *event {
        SandboxEvent::Hit { target, damage, hp } => (
            "hit",
            json!({"target": entities.id(target), "damage": encode_f32(damage), "hp": hp.map(encode_f32)}),
        ),
        SandboxEvent::Heal { target, amount, hp } => (
            "heal",
            json!({"target": entities.id(target), "amount": encode_f32(amount), "hp": hp.map(encode_f32)}),
        ),
        SandboxEvent::Summon { target } => ("summon", json!({"target": entities.id(target)})),
        SandboxEvent::Miss => ("miss", json!({})),
        SandboxEvent::Died { killer } => {
            ("died", json!({"killer": killer.map(|killer| entities.id(killer))}))
        }
        SandboxEvent::Revived => ("revived", json!({})),
        SandboxEvent::Hold { target } => ("hold", json!({"target": entities.id(target)})),
        SandboxEvent::Release { target } => ("release", json!({"target": entities.id(target)})),
        SandboxEvent::PickUp { target } => ("pickup", json!({"target": entities.id(target)})),
        SandboxEvent::Door { door, state } => {
            ("door", json!({"door": entities.id(door), "state": state.name()}))
        }
        SandboxEvent::Left => ("left", json!({})),
        SandboxEvent::Absent => ("absent", json!({})),
        SandboxEvent::Fault(ref message) => ("fault", json!({"message": message})),
    }
}
