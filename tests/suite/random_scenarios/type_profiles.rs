//! The expected behavior of each shipped type. It is derived from the type's ancestors, so a new type is tested
//! automatically.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use npctype::Library;

/// How a type responds to an attack.
#[derive(Clone, Copy, PartialEq)]
pub enum AttackResponse {
    Fights,
    Flees,
    /// Acts only on `cue` events from the game.
    Obeys,
}

/// What a type does without stimuli.
#[derive(Clone, Copy, PartialEq)]
pub enum IdleActivity {
    KeepsPost,
    Roams,
    Rests,
}

pub struct TypeProfile {
    pub name: String,
    pub attack_response: AttackResponse,
    pub idle_activity: IdleActivity,
    /// A flying type passes over walls that have no ceiling.
    pub flies: bool,
}

/// A type uses the first entry that names it or one of its ancestors.
const BASE_PROFILES: &[(&str, AttackResponse, IdleActivity)] = &[
    ("guard", AttackResponse::Fights, IdleActivity::KeepsPost),
    ("sentry", AttackResponse::Fights, IdleActivity::KeepsPost),
    ("fighter", AttackResponse::Fights, IdleActivity::KeepsPost),
    ("pet", AttackResponse::Fights, IdleActivity::Rests),
    ("weeping_angel", AttackResponse::Fights, IdleActivity::Rests),
    ("Wanderer", AttackResponse::Fights, IdleActivity::Roams),
    ("stalker", AttackResponse::Fights, IdleActivity::Roams),
    ("combat_monster", AttackResponse::Fights, IdleActivity::Roams),
    ("neutral_monster", AttackResponse::Flees, IdleActivity::Roams),
    ("herd_caution", AttackResponse::Flees, IdleActivity::Roams),
    ("townsman", AttackResponse::Flees, IdleActivity::Roams),
    ("villager", AttackResponse::Flees, IdleActivity::Rests),
    ("scripted_monster", AttackResponse::Obeys, IdleActivity::Rests),
];

/// The opening tag of each type, by name.
type OpeningTags = BTreeMap<String, String>;

fn get_attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

fn collect_opening_tags(directory: &Path, tags: &mut OpeningTags) {
    for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("scenarios") {
            collect_opening_tags(&path, tags);
        } else if path.extension().is_some_and(|extension| extension == "xml") {
            for rest in fs::read_to_string(path).unwrap().split("<npctype ").skip(1) {
                let tag = format!(" {}", rest.split("\">").next().unwrap().split("/>").next().unwrap());
                tags.insert(get_attribute(&tag, "name").unwrap().into(), tag);
            }
        }
    }
}

fn list_ancestors_and_self<'a>(name: &'a str, tags: &'a OpeningTags) -> Vec<&'a str> {
    let parents = get_attribute(&tags[name], "parent").into_iter().flat_map(|names| names.split(','));
    parents.flat_map(|parent| list_ancestors_and_self(parent.trim(), tags)).chain([name]).collect()
}

pub fn load_profiles() -> Vec<TypeProfile> {
    let mut tags = OpeningTags::new();
    collect_opening_tags(&Path::new(env!("CARGO_MANIFEST_DIR")).join("npctypes"), &mut tags);
    assert_eq!(tags.len(), Library::shipped().type_names().count());
    let get_profile = |name: &String| {
        let ancestors = list_ancestors_and_self(name, &tags);
        let base = BASE_PROFILES.iter().find(|base| ancestors.contains(&base.0));
        let &(_, attack_response, idle_activity) = base.unwrap_or_else(|| panic!("add `{name}` to FAMILIES"));
        let flies = ancestors.iter().any(|&ancestor| get_attribute(&tags[ancestor], "flies") == Some("yes"));
        TypeProfile { name: name.clone(), attack_response, idle_activity, flies }
    };
    tags.iter()
        .filter(|(_, tag)| get_attribute(tag, "template").is_none())
        .map(|(name, _)| get_profile(name))
        .collect()
}
