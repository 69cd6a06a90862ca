//! A whole game: a Wanderer in a round pen, and a player who hits it and backs away.
//!
//! `cargo run --example game_loop -- troll.npcrec` also records it, for `npctype why` and `npctype replay`.

use std::fs::File;
use std::time::Duration;

use npctype::{
    Action, Body, Failure, Interpreter, Library, NpcId, OpenPlain, Outcome, Outline, Perception, Recorder,
    Spawn, Vec3,
};

const TROLL: u64 = 1;
const PLAYER: u64 = 2;
const PEN_RADIUS: f32 = 6.0;
const TICK_DURATION: Duration = Duration::from_millis(50);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut npcs = Interpreter::new(Library::shipped(), 7);
    if let Some(path) = std::env::args_os().nth(1) {
        let angles = (0..36_u8).map(|index| f32::from(index * 5).to_radians() * 2.0);
        let pen = Outline::area(angles.map(|angle| Vec3::new(angle.cos(), 0.0, angle.sin()) * PEN_RADIUS));
        npcs.record(Recorder::to(File::create(path)?))
            .name(TROLL, "troll")
            .name(PLAYER, "player")
            .outline(pen);
    }
    let mut last_behavior = None;
    play(&mut npcs, |npcs, troll| {
        let Ok(view) = npcs.npc(troll) else { return };
        if let Some(running) = view.running().filter(|&running| Some(running) != last_behavior.as_ref()) {
            let needs: Vec<_> = view.needs().map(|(name, need)| format!("{name}={need}")).collect();
            println!("{:5.2} s  {running:5}  {}", npcs.time().as_secs_f32(), needs.join(" "));
            last_behavior = Some(running.clone());
        }
    })?;
    if let Some(recorder) = npcs.stop_recording() {
        recorder.finish()?;
    }
    Ok(())
}

/// Runs for 20 s, and calls `on_tick` with the troll after each tick.
pub fn play(
    npcs: &mut Interpreter,
    mut on_tick: impl FnMut(&Interpreter, NpcId),
) -> Result<(), npctype::Error> {
    let troll = npcs.spawn("Wanderer", Spawn::new(TROLL))?;
    npcs.add(PLAYER, Body::player())?;

    // The game owns the bodies. It stores the troll's pending command, and advances it in each frame.
    let mut position = Vec3::ZERO;
    let mut heading = 0.0_f32;
    let mut task = None;
    let mut player_position = Vec3::ZERO;
    let mut player_hp = 30.0;
    let mut commands = Vec::new();
    let dt = TICK_DURATION.as_secs_f32();

    for frame in 0..400 {
        match frame {
            160 => {
                player_position = position.move_towards(Vec3::ZERO, 1.0);
                npcs.perceive(troll, Perception::attack(PLAYER))?;
                npcs.perceive(troll, Perception::damage(PLAYER, 10.0))?;
            }
            180..200 => player_position += (player_position - position).normalize_or_zero() * 5.0 * dt,
            _ => {}
        }
        npcs.place(PLAYER, player_position, 0.0)?;
        npcs.place(TROLL, position, heading)?;

        // A game with walls or lighting passes its own `World` here.
        npcs.tick(TICK_DURATION, &OpenPlain, &mut commands);
        on_tick(npcs, troll);
        for command in commands.drain(..) {
            match (command.ticket, command.action) {
                (_, Action::Cancel) => task = None,
                (Some(ticket), action) => task = Some((ticket, command.at, action)),
                (None, _) => {} // Speech, emotes and the like, which this game does not show.
            }
        }

        let outcome = task.as_ref().and_then(|(_, start_time, action)| match *action {
            Action::Advance { speed, turn_rate, duration, .. } => {
                // No `Cancel` is sent when `duration` elapses, so the move is limited to the remaining time.
                let remaining = (*start_time + duration + TICK_DURATION).saturating_sub(npcs.time());
                let dt = remaining.min(TICK_DURATION).as_secs_f32();
                heading += turn_rate * dt;
                let (sin, cos) = heading.to_radians().sin_cos();
                let next_position = position - Vec3::new(sin, 0.0, cos) * speed * dt;
                if next_position.length() > PEN_RADIUS.max(position.length()) {
                    return Some(Outcome::Failed(Failure::Blocked));
                }
                position = next_position;
                None
            }
            Action::Face { heading: target_heading, rate, .. } => {
                let remaining = (target_heading - heading + 180.0).rem_euclid(360.0) - 180.0;
                heading += remaining.clamp(-rate * dt, rate * dt);
                (remaining.abs() <= rate * dt).then_some(Outcome::Done)
            }
            Action::MoveTo { to, speed, stop_within, .. } => {
                position = position.move_towards(to, speed * dt);
                (position.distance(to) <= stop_within).then_some(Outcome::Done)
            }
            Action::Attack { range, .. } => {
                player_hp -= if position.distance(player_position) <= range { 10.0 * dt } else { 0.0 };
                None
            }
            _ => Some(Outcome::Failed(Failure::Refused)),
        });
        if let Some(outcome) = outcome
            && let Some((ticket, ..)) = task.take()
        {
            npcs.finish(ticket, outcome);
        }
        if player_hp <= 0.0 && npcs.npc(troll)?.hate().next().is_some() {
            npcs.died(PLAYER, Some(TROLL.into()))?;
            println!("{:5.2} s  the player dies", npcs.time().as_secs_f32());
        }
    }
    Ok(())
}
