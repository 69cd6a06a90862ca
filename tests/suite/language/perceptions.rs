//! Tests of the `Perception` constructors, broadcasts and range events.

use npctype::{Body, EntityId, Interpreter, NpcId, OwnerCommand, Perception, Recipients, Spawn};

use super::{create_interpreter, spawn, tick, tick_and_get_speech};

const ANN: u64 = 100;

/// Delivers `perception` to a reaction to `event`. Returns the type, entity and amount that the reaction reads, as
/// `type/entity/amount`, and the resulting hate values.
fn deliver_perception(event: &str, perception: Perception) -> (Vec<String>, Vec<f64>) {
    let mut npcs = create_interpreter(&format!(
        r#"<npctype name="T">
             <var name="got" value="0"/>
             <react event="{event}" weight="2">
               <set name="got" value="amount"/>
               <talk text="$perception_type/$target/${{got}}" target="no"/>
             </react>
           </npctype>"#
    ));
    npcs.add(ANN, Body::player().name("ann")).unwrap();
    let npc = spawn(&mut npcs, 1);
    tick(&mut npcs, 0.1);
    if event == "spell:target" {
        npcs.npc_mut(npc).unwrap().set_hate(ANN, Some(1.0)).unwrap();
    }
    npcs.perceive(npc, perception).unwrap();
    (tick_and_get_speech(&mut npcs, 0.1), npcs.npc(npc).unwrap().hate().map(|(_, hate)| hate).collect())
}

#[test]
fn each_constructor_makes_its_event_with_its_payload() {
    let cases: [(&str, Perception, &str, &[f64]); 13] = [
        ("attack", Perception::attack(ANN), "/ann/0", &[2.0]),
        ("groupattack", Perception::group_attack(ANN, 4.0), "/ann/4", &[8.0]),
        ("damage", Perception::damage(ANN, 5.0), "/ann/5", &[10.0]),
        ("taunt", Perception::taunt(ANN), "/ann/0", &[2.0]),
        ("talk", Perception::talk(ANN), "/ann/0", &[0.0]),
        ("spoken_to", Perception::spoken_to(true), "true/$target/0", &[]),
        ("spoken_to", Perception::spoken_to(false), "false/$target/0", &[]),
        ("spell:self", Perception::spell_self(ANN, "harm", 0.5), "harm/ann/0.5", &[1.0]),
        ("spell:target", Perception::spell_target(ANN, "heal", 2.0), "heal/ann/2", &[5.0]),
        ("spell:unknown", Perception::spell_unknown(ANN, "ward", 3.0), "ward/ann/3", &[6.0]),
        ("npccmd:self:bow", Perception::npc_command("bow"), "/$target/0", &[]),
        ("npccmd:global:riot", Perception::global_command("riot"), "/$target/0", &[]),
        ("inventory:added", Perception::inventory_added("ore", 3), "ore/$target/3", &[]),
    ];
    for (event, perception, payload, hate) in cases {
        assert_eq!(
            deliver_perception(event, perception),
            (vec![payload.to_owned()], hate.to_vec()),
            "{event}"
        );
    }
}

#[test]
fn each_owner_command_has_its_own_event() {
    use OwnerCommand::{Assist, Attack, Follow, Guard, Run, Stay, StopAttack, Walk};
    for command in [Follow, Stay, Guard, Assist, Attack, StopAttack, Walk, Run] {
        let event = format!("ownercmd:{command:?}").to_lowercase();
        assert_eq!(
            deliver_perception(&event, Perception::owner_command(command, Some(ANN.into()))).0,
            ["/ann/0"]
        );
    }
}

#[test]
fn teleported_carries_the_new_position() {
    let mut npcs =
        create_interpreter(r#"<npctype name="T"><react event="teleported" remember="Landing"/></npctype>"#);
    let npc = spawn(&mut npcs, 1);
    npcs.perceive(npc, Perception::teleported([1.0, 2.0, 3.0])).unwrap();
    tick(&mut npcs, 0.1);
    assert_eq!(npcs.npc(npc).unwrap().place("Landing").unwrap().position.to_array(), [1.0, 2.0, 3.0]);
}

#[test]
fn a_broadcast_reaches_everyone_a_group_or_a_radius_once_each() {
    let mut npcs = create_interpreter(
        r#"<npctype name="T"><react event="bell"><talk text="$name" target="no"/></react><react event="bell"/></npctype>"#,
    );
    npcs.spawn("T", Spawn::new(1).name("near")).unwrap();
    npcs.spawn("T", Spawn::new(2).name("kin").group("clan").at([10.0, 0.0, 0.0])).unwrap();
    npcs.spawn("T", Spawn::new(3).name("far").group("others").at([500.0, 0.0, 0.0])).unwrap();
    let mut broadcast_and_get_names = |recipients| {
        npcs.broadcast(recipients, Perception::new("bell")).unwrap();
        tick_and_get_speech(&mut npcs, 0.1)
    };
    assert_eq!(broadcast_and_get_names(Recipients::Everyone), ["near", "kin", "far"]);
    assert_eq!(broadcast_and_get_names(Recipients::Group("clan")), ["kin"]);
    assert_eq!(broadcast_and_get_names(Recipients::Within(10.0, [0.0; 3])), ["near", "kin"]);
    assert_eq!(broadcast_and_get_names(Recipients::Within(9.9, [0.0; 3])), ["near"]);
    assert!(broadcast_and_get_names(Recipients::Group("nobody")).is_empty());
}

#[test]
fn range_events_follow_the_player_through_a_crowd_and_do_not_affect_other_types() {
    let mut npcs = create_interpreter(
        r#"<npctype name="T"><react event="player adjacent"/></npctype>
           <npctype name="Aloof"><react event="attack"/></npctype>"#,
    );
    let get_position = |entity: u64| [entity as f32 * 3.0, 0.0, 0.0];
    let mut spawn =
        |name, entity| npcs.spawn(name, Spawn::new(entity).at(get_position(entity % 1000))).unwrap();
    let crowd: Vec<NpcId> = (1000..1200)
        .map(|entity| (entity, "T"))
        .chain([(2150, "Aloof")])
        .map(|(entity, name)| spawn(name, entity))
        .collect();
    npcs.add(ANN, Body::player().at(get_position(150))).unwrap();
    tick(&mut npcs, 0.1);
    let get_npcs_with_hate = |npcs: &Interpreter| -> Vec<EntityId> {
        let views = crowd.iter().map(|&npc| npcs.npc(npc).unwrap());
        views.filter(|npc| npc.hate().next().is_some()).map(|npc| npc.entity()).collect()
    };
    assert_eq!(get_npcs_with_hate(&npcs), [1149, 1150, 1151].map(EntityId::from));
    npcs.place(ANN, get_position(0), 0.0).unwrap();
    tick(&mut npcs, 0.1);
    assert_eq!(get_npcs_with_hate(&npcs), [1000, 1001, 1149, 1150, 1151].map(EntityId::from));
}
