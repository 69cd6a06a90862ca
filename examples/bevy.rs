//! A headless Bevy game: a player attacks a boar, which charges, and flees once its health is low.
//!
//! `cargo run --example bevy --features bevy`

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::prelude::*;
use npctype::bevy::{Brain, Finish, NpcCommand, NpcPlugin, NpcSystems, Npcs, Perceive, Presence, TickLength};
use npctype::{Action, Body, EntityId, Library, LoadError, Outcome, Perception, Ticket, Vec3};

const BOAR_XML: &str = r#"
<npctype name="Boar">
  <behavior name="root" initial="10" loop="yes"><wait duration="2" anim="root"/></behavior>
  <behavior name="charge" completion_decay="-1">
    <chase type="target" vel="5"/>
    <emote cmd="gore"/>
  </behavior>
  <behavior name="bolt" completion_decay="-1"><navigate away_from="perception" vel="6"/></behavior>
  <react event="damage" condition="hp > 10" behavior="charge"/>
  <react event="damage" condition="not (hp > 10)" behavior="bolt"/>
</npctype>"#;

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Health(f32);

#[derive(Component)]
struct Walking {
    to: Vec3,
    speed: f32,
    stop_within: f32,
    ticket: Ticket,
}

/// Implements the interpreter's `World` queries. A real game would cast its rays here too.
#[derive(SystemParam)]
struct WorldQueries<'w, 's> {
    healths: Query<'w, 's, &'static Health>,
}

impl npctype::World for WorldQueries<'_, '_> {
    fn stat(&self, entity: EntityId, name: &npctype::Name) -> Option<f32> {
        let health = self.healths.get(entity.try_into().ok()?).ok()?;
        (name == "hp").then_some(health.0)
    }
}

fn main() -> Result<(), LoadError> {
    let plugin = NpcPlugin::new(Library::parse("boar.xml", BOAR_XML)?, 1);
    let mut app = App::new();
    app.add_plugins((
        TransformPlugin,
        plugin.in_schedule(Update).with_transforms().with_world::<WorldQueries>(),
    ))
    .insert_resource(TickLength(Duration::from_millis(50)))
    .add_systems(Update, ((damage_npcs, move_walkers).before(NpcSystems), apply_commands.after(NpcSystems)));
    app.world_mut().spawn((Player, Presence(Body::player()), Transform::from_xyz(8.0, 0.0, 0.0)));
    let boar = app.world_mut().spawn((Brain::new("Boar"), Health(30.0), Transform::default())).id();

    for _ in 0..160 {
        app.update();
    }
    let [x, _, z] =
        app.world().get::<Transform>(boar).expect("the boar must have a `Transform`").translation.to_array();
    println!("the boar ends at {x:.1}, {z:.1}");
    Ok(())
}

/// Makes the player damage every NPC at 1 s and at 4 s.
fn damage_npcs(
    npcs: Res<Npcs>,
    player: Single<Entity, With<Player>>,
    mut targets: Query<(Entity, &mut Health)>,
    mut perceptions: MessageWriter<Perceive>,
) {
    if matches!(npcs.time().as_millis(), 1000 | 4000) {
        for (npc, mut health) in &mut targets {
            health.0 -= 12.0;
            perceptions.write(Perceive { npc, perception: Perception::damage(*player, 12.0) });
        }
    }
}

fn apply_commands(npcs: Res<Npcs>, mut npc_commands: MessageReader<NpcCommand>, mut commands: Commands) {
    for npc_command in npc_commands.read() {
        let time = npcs.time().as_secs_f32();
        match (&npc_command.action, npc_command.ticket) {
            (&Action::MoveTo { to, speed, stop_within, .. }, Some(ticket)) => {
                println!("{time:.2} runs to {:.1}, {:.1}", to.x, to.z);
                commands.entity(npc_command.npc).insert(Walking { to, speed, stop_within, ticket });
            }
            (Action::Cancel, _) => {
                commands.entity(npc_command.npc).remove::<Walking>();
            }
            (Action::Animate { name, .. } | Action::Emote { name, .. }, _) => {
                println!("{time:.2} plays {name}")
            }
            _ => {}
        }
    }
}

fn move_walkers(
    tick_length: Res<TickLength>,
    mut walkers: Query<(Entity, &Walking, &mut Transform)>,
    mut finish_messages: MessageWriter<Finish>,
    mut commands: Commands,
) {
    for (entity, walking, mut transform) in &mut walkers {
        // Bevy has another version of glam, so points are converted through arrays.
        let to = walking.to.to_array().into();
        let step_distance = walking.speed * tick_length.0.as_secs_f32();
        transform.translation = transform.translation.move_towards(to, step_distance);
        if transform.translation.distance(to) <= walking.stop_within {
            finish_messages.write(Finish { ticket: walking.ticket, outcome: Outcome::Done });
            commands.entity(entity).remove::<Walking>();
        }
    }
}
