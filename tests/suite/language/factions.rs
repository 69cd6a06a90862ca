//! Tests of the tag API, and of slots across a reload.

use npctype::{Body, Error, Interpreter, Library, Spawn};

use super::{create_interpreter, spawn, tick, tick_and_get_speech};

fn get_tags(npcs: &Interpreter, entity: u64) -> Vec<&str> {
    npcs.tags(entity).map(|tag| tag.as_str()).collect()
}

#[test]
fn the_games_changes_to_tags_survive_a_save_and_a_reload() {
    let format_types = |tags| {
        format!(
            "<npctypes><npctype name='P' tags='a, b'/><npctype name='T' parent='P' tags='{tags}'/></npctypes>"
        )
    };
    let parse_library = |tags| Library::parse("test.xml", &format_types(tags)).unwrap();
    let mut npcs = Interpreter::new(parse_library("b, c"), 1);
    npcs.spawn("T", Spawn::new(0).tag("d")).unwrap();
    npcs.add(1, Body::item("coin").tag("stolen")).unwrap();
    assert_eq!((get_tags(&npcs, 0), get_tags(&npcs, 1)), (vec!["a", "b", "c", "d"], vec!["stolen"]));

    npcs.remove_tag(0, "a").unwrap();
    npcs.add_tag(0, "e").unwrap();
    let (mut npcs, _) = Interpreter::restore(parse_library("x"), &npcs.save(), Some).unwrap();
    assert_eq!(get_tags(&npcs, 0), ["b", "x", "d", "e"]);
    npcs.set_tags(0, ["a", "z"]).unwrap();
    assert_eq!(get_tags(&npcs, 0), ["a", "z"]);
    assert_eq!(npcs.add_tag(9, "a"), Err(Error::NoSuchEntity(9.into())));
}

#[test]
fn a_reload_that_stops_a_behavior_releases_its_slot() {
    let format_types = |wait: u32, when: &str| {
        format!(
            "<npctypes><npctype name='U'><behavior name='use' when='1' retry='1'><locate obj='well'/>
             <using of='Active'><talk text='got it' target='no'/><wait duration='99'/></using></behavior></npctype>
             <npctype name='T'><behavior name='use' when='{when}'><locate obj='well'/>
             <using of='Active'><wait duration='{wait}'/></using></behavior></npctype></npctypes>"
        )
    };
    let mut npcs = Interpreter::new(Library::parse("test.xml", &format_types(99, "1")).unwrap(), 1);
    npcs.add(9, Body::location("well")).unwrap();
    spawn(&mut npcs, 0);
    npcs.spawn("U", Spawn::new(1)).unwrap();
    let collect_speech =
        |npcs: &mut Interpreter| (0..30).flat_map(|_| tick_and_get_speech(npcs, 0.1)).collect::<Vec<_>>();
    assert_eq!(collect_speech(&mut npcs), [""; 0]);
    npcs.reload(Library::parse("test.xml", &format_types(98, "0")).unwrap());
    assert_eq!(collect_speech(&mut npcs), ["got it"]);
}

#[test]
fn an_npc_in_a_fight_continues_identically_in_a_clone() {
    let mut npcs = create_interpreter(
        "<npctype name='T' parent='raid_boss'><regard tag='foe' standing='-1'/></npctype>",
    );
    npcs.add(9, Body::character().tag("foe").at([0.0, 0.0, 1.0])).unwrap();
    spawn(&mut npcs, 0);
    tick(&mut npcs, 3.0);
    let mut copy = npcs.clone();
    let commands = tick(&mut npcs, 60.0);
    assert!(commands.len() >= 4);
    assert_eq!(tick(&mut copy, 60.0), commands);
}
