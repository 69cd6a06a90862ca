//! Tests of the components for tags, owner and group.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use npctype::bevy::{Brain, InGroup, NpcPlugin, Npcs, OwnedBy, Perceive, Presence, Refused, Tags};
use npctype::{Body, Error, Library, NpcView, Perception};

use super::{get_interpreter, update_and_drain};

const WOLF: &str = "<npctypes><event name='fed'/><npctype name='Wolf' tags='beast'>
    <behavior name='idle' initial='1'><wait duration='99'/></behavior>
    <react event='fed'><set_group/><set_owner to='perception'/></react>
</npctype></npctypes>";

fn create_app() -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins(NpcPlugin::new(Library::parse("wolf.xml", WOLF).unwrap(), 1).in_schedule(Update));
    let player = app.world_mut().spawn(Presence(Body::player())).id();
    (app, player)
}

fn get_view(app: &App, entity: Entity) -> NpcView<'_> {
    get_interpreter(app).npc(get_interpreter(app).npc_of(entity).unwrap()).unwrap()
}

fn tick_and_get_owner_and_group(app: &mut App, entity: Entity) -> (Option<Entity>, Option<String>) {
    app.update();
    let npc = get_view(app, entity);
    (npc.owner().map(|owner| owner.try_into().unwrap()), npc.group().map(|group| group.to_string()))
}

fn tick_and_get_tags(app: &mut App, entity: Entity) -> String {
    app.update();
    let mut tags: Vec<_> = get_interpreter(app).tags(entity).map(|tag| tag.as_str()).collect();
    tags.sort_unstable();
    tags.join(" ")
}

#[test]
fn owner_and_group_follow_their_components_and_the_npc_stays_the_same() {
    let (mut app, player) = create_app();
    let wolf = app.world_mut().spawn((Brain::new("Wolf"), InGroup::new("pack"))).id();
    assert_eq!(tick_and_get_owner_and_group(&mut app, wolf), (None, Some("pack".into())));
    let id = get_view(&app, wolf).id();
    app.world_mut().entity_mut(wolf).insert((OwnedBy(player), InGroup::new("pets")));
    assert_eq!(tick_and_get_owner_and_group(&mut app, wolf), (Some(player), Some("pets".into())));
    assert_eq!(get_view(&app, wolf).id(), id);

    app.world_mut().entity_mut(wolf).insert(Brain::new("Wolf"));
    assert_eq!(tick_and_get_owner_and_group(&mut app, wolf), (Some(player), Some("pets".into())));
    app.world_mut().entity_mut(wolf).remove::<(OwnedBy, InGroup)>();
    assert_eq!(tick_and_get_owner_and_group(&mut app, wolf), (None, None));
    app.world_mut().entity_mut(wolf).insert(OwnedBy(wolf));
    assert_eq!(update_and_drain::<Refused>(&mut app)[0].error, Error::TiedToItself);
}

#[test]
fn a_player_joins_and_leaves_a_group() {
    let (mut app, player) = create_app();
    let tick_and_count_members = |app: &mut App| {
        app.update();
        get_interpreter(app).group("pack").unwrap().members().count()
    };
    app.world_mut().spawn((Brain::new("Wolf"), InGroup::new("pack")));
    assert_eq!(tick_and_count_members(&mut app), 1);
    app.world_mut().entity_mut(player).insert(InGroup::new("pack"));
    assert_eq!(tick_and_count_members(&mut app), 2);
    app.world_mut().entity_mut(player).remove::<InGroup>();
    assert_eq!(tick_and_count_members(&mut app), 1);
}

#[test]
fn a_script_that_sets_the_owner_and_group_changes_the_components() {
    let (mut app, player) = create_app();
    let wolf = app.world_mut().spawn((Brain::new("Wolf"), InGroup::new("pack"))).id();
    app.world_mut().write_message(Perceive { npc: wolf, perception: Perception::new("fed").source(player) });
    app.update();
    assert_eq!((app.world().get(wolf), app.world().get::<InGroup>(wolf)), (Some(&OwnedBy(player)), None));
    assert_eq!(tick_and_get_owner_and_group(&mut app, wolf), (Some(player), None));
}

#[test]
fn the_tags_component_does_not_affect_tags_from_the_type_or_from_calls() {
    let (mut app, player) = create_app();
    app.world_mut().entity_mut(player).insert((Tags::new(["bandit"]), InGroup::new("gang")));
    let wolf = app.world_mut().spawn((Brain::new("Wolf"), Tags::new(["beast", "wild"]))).id();
    assert_eq!(tick_and_get_tags(&mut app, player), "bandit");
    assert!(get_interpreter(&app).group("gang").unwrap().members().eq([player.into()]));

    app.world_mut().resource_mut::<Npcs>().add_tag(wolf, "old").unwrap();
    app.world_mut().get_mut::<Tags>(wolf).unwrap().0 = vec!["tame".into()];
    assert_eq!(tick_and_get_tags(&mut app, wolf), "beast old tame");
    app.world_mut().entity_mut(wolf).insert(Brain::new("Wolf"));
    assert_eq!(tick_and_get_tags(&mut app, wolf), "beast tame");
    app.world_mut().entity_mut(wolf).remove::<Tags>();
    assert_eq!(tick_and_get_tags(&mut app, wolf), "beast");
}
