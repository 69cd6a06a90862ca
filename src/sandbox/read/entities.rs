//! The entities of a scenario, and the ids that refer to them.

use std::ops::Range;

use super::context::{Context, EntityKind};
use super::terrain::read_wall;
use super::values::{MAX_MAGNITUDE, ReaderExt, find_known_name, look_up_name, read_door_state};
use crate::sandbox::limits::{MAX_ACTORS, MAX_SECONDS, seconds_to_duration};
use crate::sandbox::world::entities::{
    ActorId, EntityDef, EntityTable, NpcConfig, NpcProperty, Property, Role,
};
use crate::sandbox::world::geometry::{Ray, direction_to_heading, to_xz, wrap_heading};
use crate::sandbox::world::map::{Door, DoorState};
use crate::spec::{Reader, Value};
use crate::syntax::{Code, Element, RawDiagnostic};
use crate::{Library, Name, Status};

pub(super) const ENTITY_ELEMENTS: [&str; 9] =
    ["npc", "player", "character", "location", "hiding_spot", "item", "object", "building", "door"];

/// The maximum number of numeric suffixes in a summoned id such as `boss_1_1`.
const MAX_SUMMON_DEPTH: usize = 16;

/// Returns each element that declares entities, in file order, and whether it is inside an `<at>`.
pub(super) fn find_entity_elements<'r>(elements: &[Reader<'r>]) -> impl Iterator<Item = (Reader<'r>, bool)> {
    let all = elements.iter().flat_map(|&element| {
        let nested = (element.spec.name == "at").then(|| element.children()).into_iter().flatten();
        nested.map(|child| (child, true)).chain([(element, false)])
    });
    all.filter(|(element, _)| ENTITY_ELEMENTS.contains(&element.spec.name))
}

pub(super) fn read_entities(context: &mut Context<'_>, elements: &[Reader<'_>]) {
    let entity_elements: Vec<_> = find_entity_elements(elements).collect();
    for &(element, spawns_later) in &entity_elements {
        let actors = declare_actors(context, element);
        let definition = read_definition(context, element, actors, spawns_later);
        if let Some(group) = &definition.group {
            context.group_names.insert(group.clone(), ());
        }
        context.entities.definitions.push(definition);
    }
    for reader in elements {
        declare_summoned_actors(&mut context.entities, reader.element);
    }
    let sets = elements.iter().filter(|element| element.spec.name == "at").flat_map(|block| block.children());
    let joined_groups =
        sets.filter(|child| child.spec.name == "set").filter_map(|set| set.read_name("group"));
    context.group_names.extend(joined_groups.map(|name| (name, ())));
    // Owners and leaders may come later in the file.
    for (index, &(element, _)) in entity_elements.iter().enumerate() {
        if element.spec.name != "npc" {
            continue;
        }
        let owner = context.read_actor(element, "owner", EntityKind::Character);
        let leader = context.read_actor(element, "leader", EntityKind::Character);
        if let Role::Npc(config) = &mut context.entities.definitions[index].role {
            config.owner = owner;
            config.leader = leader;
        }
    }
}

/// Registers an actor for each id such as `boss_2` in the attributes of `element`, because the NPC `boss` may
/// summon it.
fn declare_summoned_actors(entities: &mut EntityTable, element: &Element) {
    for id in element.attributes.iter().flat_map(|attribute| attribute.value.split([',', '='])).map(str::trim)
    {
        let is_number = |text: &str| text.parse::<u32>().is_ok() && !text.starts_with(['0', '+']);
        let summoners = std::iter::successors(Some(id), |id| {
            Some(id.rsplit_once('_').filter(|parts| is_number(parts.1))?.0)
        });
        let is_npc = |id| {
            let actors = entities.ids.get(&Name::new(id));
            actors.is_some_and(|range| {
                range.len() == 1 && matches!(entities.definition(ActorId(range.start)).role, Role::Npc(_))
            })
        };
        if summoners.skip(1).take(MAX_SUMMON_DEPTH).any(is_npc) {
            entities.register_summoned(id.into());
        }
    }
    for child in &element.children {
        declare_summoned_actors(entities, child);
    }
}

fn declare_actors(context: &mut Context<'_>, element: Reader<'_>) -> Range<u32> {
    let first = context.entities.actors.len() as u32;
    let mut count = element.spec.find_attribute("count").and_then(|_| element.get_count("count"));
    if count == Some(0) {
        element.report_bad_value(
            "count",
            "`count` must be at least 1",
            "leave the element out, to have none",
        );
        count = None;
    } else if count.unwrap_or(1).saturating_add(first.into()) > MAX_ACTORS {
        let message = format!("a scenario can have at most {MAX_ACTORS} entities");
        element.report(RawDiagnostic::new(Code::Limit, element.get_span("count"), message));
        count = None;
    }
    let actors = first..first + count.unwrap_or(1) as u32;
    let id = element.get_name("id");
    let stem = id.or_else(|| element.get_explicit_value("type").map(|kind| kind.text)).unwrap_or("");
    for (number, actor) in (1..).zip(actors.clone()) {
        let actor_name = if count.is_some() { Name::from(format!("{stem}{number}")) } else { stem.into() };
        context.entities.actors.push((actor_name.clone(), context.entities.definitions.len() as u32));
        if id.is_some() && count.is_some() {
            register_id(context, element, actor_name, actor..actor + 1);
        }
    }
    if let Some(id) = id {
        register_id(context, element, id.into(), actors.clone());
    }
    actors
}

fn register_id(context: &mut Context<'_>, element: Reader<'_>, id: Name, actors: Range<u32>) {
    if let Some(first) = context.entities.ids.insert(id.clone(), actors) {
        let problem = RawDiagnostic::new(
            Code::DuplicateName,
            element.get_span("id"),
            format!("the id `{id}` is taken"),
        );
        element.report(
            problem.with_related(context.entities.definition(ActorId(first.start)).span, "first here"),
        );
    }
}

fn read_definition(
    context: &mut Context<'_>,
    element: Reader<'_>,
    actors: Range<u32>,
    spawns_later: bool,
) -> EntityDef {
    let if_supported = |attribute| element.spec.find_attribute(attribute).map(|_| attribute);
    let kind = if_supported("type")
        .or(if_supported("label"))
        .and_then(|attribute| element.read_name(attribute))
        .unwrap_or_else(|| "".into());
    let mut position =
        if_supported("pos").and_then(|attribute| element.read_position(attribute)).unwrap_or_default();
    let mut heading =
        if_supported("heading").and_then(|attribute| element.read_f32(attribute)).map_or(0.0, wrap_heading);
    let role = match element.spec.name {
        "npc" => Role::Npc(Box::new(read_npc_config(context, element, kind))),
        "player" => Role::Player,
        "character" => Role::Character,
        "location" => Role::Location { kind, radius: element.read_non_negative("radius").unwrap_or(0.0) },
        "hiding_spot" => Role::HidingSpot(kind),
        "item" => Role::Item(kind),
        "building" => Role::Building(kind),
        "door" => {
            if let (Some(from), Some(to)) = (element.read_position("from"), element.read_position("to")) {
                position = from.midpoint(to);
                heading = direction_to_heading(to_xz(to - from).perp());
                let wall = read_wall(element, from, to);
                let initial_state = read_door_state(element).unwrap_or(DoorState::Closed);
                context.map.doors.push(Door {
                    actor: ActorId(actors.start),
                    wall,
                    label: kind.clone(),
                    initial_state,
                });
            }
            Role::Door(kind)
        }
        _ => Role::Object(kind),
    };
    let floors = &context.map.floors;
    if matches!(role, Role::Npc(_))
        && !floors.is_empty()
        && floors.find_landing_position(position).is_none()
        && !context.map.water.contains_ray(Ray::new(position, position))
    {
        let problem = RawDiagnostic::new(
            Code::OffTheFloor,
            element.get_span("pos"),
            "there is no floor under this NPC",
        );
        element.report(problem.help("once there is one <floor>, the ground needs one too"));
    }
    if let Some(pid) = if_supported("pid").and_then(|attribute| element.get_count(attribute)) {
        for (pid, actor) in (pid..=u64::MAX).zip(actors.clone()) {
            if context.entities.pids.insert(pid, ActorId(actor)).is_some() {
                element.report(RawDiagnostic::new(
                    Code::DuplicateName,
                    element.get_span("pid"),
                    format!("the pid {pid} is taken"),
                ));
            }
        }
    }
    EntityDef {
        span: element.element.span,
        actors,
        spawns_later,
        position,
        heading,
        spread: if_supported("spread")
            .and_then(|attribute| element.read_non_negative(attribute))
            .unwrap_or(0.0),
        height: if_supported("eye_level").and_then(|_| element.read_non_negative("height")),
        eye_level: if_supported("eye_level").and_then(|attribute| element.read_non_negative(attribute)),
        name: if_supported("name").and_then(|attribute| element.read_name(attribute)),
        group: if_supported("group").and_then(|attribute| element.read_name(attribute)),
        tags: if_supported("tags").map(|attribute| element.read_names(attribute)).unwrap_or_default(),
        properties: if role.is_character() { read_properties(element) } else { Vec::new() },
        role,
    }
}

fn read_npc_config(context: &Context<'_>, element: Reader<'_>, npctype: Name) -> NpcConfig {
    if let Some(region) = element.get_value("region") {
        look_up_name(element, region, "region", &context.map.regions);
    }
    let vars = element.read_numbers("vars");
    let texts = element.read_texts("texts");
    NpcConfig {
        region: element.read_name("region"),
        race: element.read_name("race"),
        vars,
        texts,
        ..NpcConfig::new(npctype)
    }
}

/// Reads the properties that a `<set>` changes. An empty attribute clears its property.
pub(super) fn read_property_changes(context: &Context<'_>, element: Reader<'_>) -> Vec<Property> {
    let if_present = |attribute| element.element.find_attribute(attribute).map(|_| attribute);
    if let Some(region) = element.get_value("region") {
        look_up_name(element, region, "region", &context.map.regions);
    }
    if let Some(name) = element.get_value("type").filter(|_| !context.libraries.is_empty()) {
        let types: Vec<_> = context.libraries.iter().flat_map(Library::type_names).collect();
        find_known_name(element, name, "type", types.into_iter());
    }
    let npc_properties = [
        if_present("type").and_then(|attribute| element.read_name(attribute)).map(NpcProperty::Type),
        if_present("group").map(|attribute| NpcProperty::Group(element.read_name(attribute))),
        if_present("owner").map(|attribute| {
            NpcProperty::Owner(context.read_actor(element, attribute, EntityKind::Character))
        }),
        if_present("leader").map(|attribute| {
            NpcProperty::Leader(context.read_actor(element, attribute, EntityKind::Character))
        }),
        if_present("region").map(|attribute| NpcProperty::Region(element.read_name(attribute))),
        element.read_position("spawn").map(NpcProperty::Spawn),
        element
            .get_number_in("detail", 1.0, 100.0)
            .map(|interval_scale| NpcProperty::Detail(interval_scale as u32)),
    ];
    if npc_properties.iter().any(Option::is_some) {
        context.read_actors(element, "entity", EntityKind::Npc);
    }
    let tags = if_present("tags").map(|attribute| Property::Tags(element.read_names(attribute)));
    npc_properties
        .into_iter()
        .flatten()
        .map(Property::Npc)
        .chain(tags)
        .chain(read_properties(element))
        .collect()
}

fn read_properties(element: Reader<'_>) -> Vec<Property> {
    let status = |attribute, status| element.get_bool(attribute).map(|is_on| Property::Status(status, is_on));
    let gaze = |gaze: Value<'_>| {
        if gaze.text.eq_ignore_ascii_case("ahead") {
            return Some(None);
        }
        element
            .ok_or_report(gaze.parse_number_in(-MAX_MAGNITUDE, MAX_MAGNITUDE))
            .map(|heading| Some(wrap_heading(heading as f32)))
    };
    let stats = element.read_numbers("stats").into_iter().map(|(name, value)| {
        match (name.as_str(), value.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE) as f32) {
            ("hp", value) => Property::Hp(value.max(0.0)),
            ("max_hp", value) => Property::MaxHp(value.max(0.01)),
            (_, value) => Property::Stat(name, value),
        }
    });
    let properties = [
        element.read_f32_in("max_hp", 0.01, MAX_MAGNITUDE).map(Property::MaxHp),
        element.read_non_negative("hp").map(Property::Hp),
        element.read_f32("standing").map(Property::Standing),
        element.read_non_negative("damage").map(Property::Damage),
        element
            .get_number_in("swing", 0.01, MAX_SECONDS)
            .map(|swing| Property::Swing(seconds_to_duration(swing))),
        status("invisible", Status::Invisible),
        status("invincible", Status::Invincible),
        status("hidden", Status::Hidden),
        status("crouching", Status::Crouching),
        element.get_bool("flashlight").map(Property::Flashlight),
        element.get_value("gaze").and_then(gaze).map(Property::Gaze),
        element.get_number_in("gaze_pitch", -90.0, 90.0).map(|pitch| Property::GazePitch(pitch as f32)),
        element
            .read_name("activity")
            .map(|activity| Property::Activity(Some(activity).filter(|name| *name != "none"))),
    ];
    properties.into_iter().flatten().chain(stats).collect()
}
