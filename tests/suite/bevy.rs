//! Tests of the Bevy plugin.

mod assets;
mod relationships;

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::prelude::*;
use npctype::bevy::{
    Brain, Finish, NpcCommand, NpcPlugin, Npcs, Perceive, Pose, Presence, Refused, TickLength,
};
use npctype::{Action, Body, EntityId, Error, Interpreter, Outcome, Perception};

use crate::game::Game;

const HUNTER: &str = "
    <var name='speed' value='1'/>
    <behavior name='hunt' completion_decay='-1'><chase type='target' vel='speed'/><emote cmd='caught'/></behavior>
    <react event='damage' behavior='hunt' weight='1' condition='light(self) > 0'/>";

fn create_plugin() -> NpcPlugin {
    NpcPlugin::new(Game::parse_type_library(HUNTER), 1)
}

/// Creates an app with a new NPC, and a player 9 m away that has just damaged it. Returns the app, the player and the
/// NPC.
fn create_attacked_app(plugin: NpcPlugin) -> (App, Entity, Entity) {
    let mut app = App::new();
    app.add_plugins(plugin.in_schedule(Update)).insert_resource(TickLength(Duration::from_millis(200)));
    let player = app.world_mut().spawn((Presence(Body::player()), Pose::at([9.0, 0.0, 0.0]))).id();
    let npc = app.world_mut().spawn(Brain::new("T").with(|npc| npc.var("speed", 3.0))).id();
    app.world_mut().write_message(Perceive { npc, perception: Perception::damage(player, 5.0) });
    (app, player, npc)
}

fn update_and_drain<M: Message>(app: &mut App) -> Vec<M> {
    app.update();
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

fn get_interpreter(app: &App) -> &Interpreter {
    app.world().resource::<Npcs>()
}

fn get_enemies(app: &App, npc: Entity) -> Vec<Entity> {
    let view = get_interpreter(app).npc(get_interpreter(app).npc_of(npc).unwrap()).unwrap();
    view.hate().map(|(enemy, _)| enemy.try_into().unwrap()).collect()
}

#[test]
fn perceptions_poses_and_answers_go_in_and_commands_come_out() {
    let (mut app, player, npc) = create_attacked_app(create_plugin());
    let [command] = &update_and_drain::<NpcCommand>(&mut app)[..] else { panic!() };
    assert!(
        command.npc == npc && matches!(command.action, Action::MoveTo { to, speed: 3.0, .. } if to.x == 9.0)
    );

    app.world_mut().entity_mut(player).insert(Pose::at([5.0, 0.0, 0.0]));
    assert!(
        matches!(update_and_drain::<NpcCommand>(&mut app)[0].action, Action::MoveTo { to, .. } if to.x == 5.0)
    );

    app.world_mut().write_message(Finish { ticket: command.ticket.unwrap(), outcome: Outcome::Done });
    assert!(matches!(update_and_drain::<NpcCommand>(&mut app)[0].action, Action::Emote { .. }));
}

#[test]
fn despawning_takes_an_entity_out_of_the_world() {
    let (mut app, player, npc) = create_attacked_app(create_plugin());
    update_and_drain::<NpcCommand>(&mut app);
    assert_eq!(get_enemies(&app, npc), [player]);
    app.world_mut().despawn(player);
    assert_eq!(
        (update_and_drain::<NpcCommand>(&mut app)[0].action.clone(), get_enemies(&app, npc)),
        (Action::Cancel, vec![])
    );
    app.world_mut().despawn(npc);
    assert_eq!(get_interpreter(&app).npc_of(npc), None);
}

#[test]
fn a_new_brain_is_a_new_npc_and_a_presence_outlives_it() {
    let (mut app, _, npc) = create_attacked_app(create_plugin());
    app.update();
    app.world_mut().entity_mut(npc).insert((Brain::new("T"), Presence(Body::character())));
    app.update();
    assert_eq!(get_enemies(&app, npc), []);
    app.world_mut().entity_mut(npc).remove::<Brain>();
    app.update();
    assert_eq!(get_interpreter(&app).npc_of(npc), None);
    assert_eq!(app.world_mut().resource_mut::<Npcs>().remove(npc), Ok(()));
}

#[test]
fn what_the_interpreter_refuses_is_reported() {
    let (mut app, player, npc) = create_attacked_app(create_plugin());
    assert_eq!(update_and_drain::<Refused>(&mut app), []);
    let typo = app.world_mut().spawn(Brain::new("Wanderrer")).id();
    app.world_mut().entity_mut(npc).insert(Pose::at([f32::NAN; 3]));
    app.world_mut().write_message(Perceive { npc: player, perception: Perception::attack(npc) });
    let refusals: Vec<_> = update_and_drain::<Refused>(&mut app)
        .into_iter()
        .map(|refusal| (refusal.entity, refusal.error))
        .collect();
    assert!(refusals[0].0 == typo && refusals[0].1.to_string().ends_with("did you mean `Wanderer`?"));
    assert_eq!(refusals[1..], [(npc, Error::NotFinite), (player, Error::NoSuchNpc)]);
}

#[test]
fn the_games_world_answers_from_its_resources() {
    #[derive(Resource)]
    struct Daylight(f32);

    #[derive(SystemParam)]
    struct LightWorldStub<'w>(Res<'w, Daylight>);

    impl npctype::World for LightWorldStub<'_> {
        fn light(&self, _: glam::Vec3) -> f32 {
            self.0.0
        }
    }

    for (daylight, command_count) in [(0.0, 0), (1.0, 1)] {
        let (mut app, ..) = create_attacked_app(create_plugin().with_world::<LightWorldStub>());
        assert_eq!(
            update_and_drain::<NpcCommand>(app.insert_resource(Daylight(daylight))).len(),
            command_count
        );
    }
}

#[test]
fn entities_take_over_the_npcs_of_a_restored_interpreter() {
    let (mut old, old_player, _) = create_attacked_app(create_plugin());
    old.update();

    let mut app = App::new();
    app.add_plugins(create_plugin().in_schedule(Update));
    let npc = app.world_mut().spawn(Brain::new("T")).id();
    let player = app.world_mut().spawn((Presence(Body::player()), Pose::at([9.0, 0.0, 0.0]))).id();
    let map = |id| Some(EntityId::from(if id == old_player.into() { player } else { npc }));
    let (restored, _) =
        Interpreter::restore(get_interpreter(&app).library().clone(), &get_interpreter(&old).save(), map)
            .unwrap();
    app.insert_resource(Npcs(restored));
    assert_eq!((update_and_drain::<Refused>(&mut app), get_enemies(&app, npc)), (vec![], vec![player]));
}

#[test]
fn by_default_it_ticks_at_bevys_fixed_step() {
    let mut app = App::new();
    app.add_plugins(create_plugin());
    for _ in 0..64 {
        app.world_mut().run_schedule(FixedUpdate);
    }
    assert_eq!(get_interpreter(&app).time(), Duration::from_secs(1));
}

#[test]
fn a_pose_follows_the_global_transform_from_its_first_tick() {
    let mut app = App::new();
    app.add_plugins((TransformPlugin, create_plugin().in_schedule(Update).with_transforms()));
    let mut facing_west = Transform::from_xyz(10.0, 2.0, 0.0);
    facing_west.rotate_y(std::f32::consts::FRAC_PI_2);
    let cart = app.world_mut().spawn(facing_west).id();
    let npc =
        app.world_mut().spawn((Brain::new("T"), Transform::from_xyz(0.0, 0.0, -1.0), ChildOf(cart))).id();
    let get_rounded_pose = |app: &App| {
        let pose = app.world().get::<Pose>(npc).unwrap();
        (pose.position.map(f32::round), pose.heading.round())
    };
    app.update();
    assert_eq!(get_rounded_pose(&app), ([9.0, 2.0, 0.0], 90.0));

    app.world_mut().entity_mut(cart).insert(Transform::from_xyz(4.0, 0.0, 0.0));
    for _ in 0..2 {
        app.update();
    }
    assert_eq!(get_rounded_pose(&app), ([4.0, 0.0, -1.0], 0.0));
}

#[test]
fn a_pose_is_left_alone_unless_transforms_are_asked_for() {
    let (mut app, player, _) = create_attacked_app(create_plugin());
    app.add_plugins(TransformPlugin)
        .world_mut()
        .entity_mut(player)
        .insert(Transform::from_xyz(1.0, 0.0, 0.0));
    assert!(
        matches!(update_and_drain::<NpcCommand>(&mut app)[0].action, Action::MoveTo { to, .. } if to.x == 9.0)
    );
}
