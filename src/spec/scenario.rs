//! The elements of a scenario file.
//!
//! A *range* is `5` (within 0.01), `5..10`, `5..` or `..10`. *Pairs* are `name=value, name=value`. *Points*
//! are `x,y,z; x,y,z`. Where an attribute takes several ids, an id declared with `count` means all its copies.

use super::Kind::{Bool, Count, Keyword, Keywords, Name, Names, Number, Point};
use super::declarations::{EVENT, FORMULA, NPCTYPE, OPERATION};
use super::{AttributeSpec, Children, default, element, optional, required};

element!(SCENARIO "scenario" "A small world, what happens in it, and what should come of that." [&[
    required("duration", Number, "Seconds to play."),
    default("step", Number, "0.05", "Seconds in a tick."),
    default("seed", Count, "0", "The same seed gives the same run."),
    default("clock", Name, "00:00", "The game's time of day at the start, as `H:M`."),
    default("date", Name, "1-1-1", "The game's date at the start, as `year-month-day`."),
    default("calendar", Keyword(&["ten_months", "gregorian"]), "ten_months", "The game's calendar."),
    default("minute_length", Number, "10", "Seconds in a game minute."),
    default("light", Number, "1", "The light where no `<light>` reaches, from 0 to 1."),
    optional("command_timeout", Number, "Seconds after which an unanswered command fails."),
    default("ray_delay", Count, "0", "Ticks for which a ray is not known yet, as in an engine that casts them in the background."),
    optional("ray_budget", Count, "The most rays that the interpreter asks for in a tick."),
    optional("path_budget", Count, "The most paths that it asks about in a tick."),
]] Children::Of(&[
    &LOAD, &NPCTYPE, &FORMULA, &OPERATION, &EVENT, &FLOOR, &RAMP, &WATER, &WALL, &DOOR, &BOUNDS, &UNWALKABLE, &LIGHT, &SAFE_AREA, &REGION,
    &WAYPOINT, &PATH, &SECTOR, &GROUP, &ANIMATION, &ANSWER, &NPC, &PLAYER, &CHARACTER, &LOCATION, &HIDING_SPOT, &ITEM,
    &OBJECT, &BUILDING, &AT, &HAPPENED, &NEVER, &IN_ORDER, &ALWAYS, &EVENTUALLY,
]));

const ID: AttributeSpec = required("id", Name, "What the scenario and the trace call it.");
const POS: AttributeSpec = default("pos", Point, "0,0,0", "Where it is.");
const GLASS: AttributeSpec = default("glass", Bool, "no", "It can be seen through.");
const HEIGHT: AttributeSpec = optional(
    "height",
    Number,
    "Metres that it stands above the level of `from`. Without one, it has no top and no bottom.",
);
const DOOR_STATES: &[&str] = &["open", "closed", "locked", "broken"];
const ENTITIES: AttributeSpec = required("entity", Names, "The ids of those that it applies to.");
const NPCS: AttributeSpec = required("npc", Names, "The ids of the NPCs that it applies to.");

const CORNERS: &[AttributeSpec] =
    &[required("from", Point, "One corner."), required("to", Point, "The opposite corner.")];

const AREA: &[AttributeSpec] = &[
    optional("from", Point, "One corner of a rectangle."),
    optional("to", Point, "The opposite corner."),
    POS,
    optional("radius", Number, "Metres round `pos`, for a circle in place of a rectangle."),
    optional(
        "height",
        Number,
        "Metres that it reaches up from the level of `from` or `pos`. Without one, it is on every storey.",
    ),
];

element!(LOAD "load" "Loads types." [&[required("path", Name, "A file or a folder, relative to this file.")]]);
element!(FLOOR "floor" "A level rectangle to walk on. It blocks sight, smell, light and blows, and muffles sound. Once there is one, NPCs that walk stay on floors and ramps." [CORNERS]);
element!(RAMP "ramp" "A sloping floor, which joins the floors at its two ends." [&[
    required("from", Point, "The middle of one end."),
    required("to", Point, "The middle of the other."),
    default("width", Number, "2", "Metres from side to side."),
]]);
element!(WATER "water" "A box of water. Once there is one, NPCs that swim stay in the water." [CORNERS]);
element!(WALL "wall" "Blocks bodies and sight, and muffles sound." [&[
    required("from", Point, "One end."),
    optional("via", Name, "Corners between the ends: `x,y,z; x,y,z`."),
    required("to", Point, "The other end."),
    HEIGHT,
    GLASS,
]]);
element!(DOOR "door" "Fills a gap between walls, and is a wall while it is shut. A path through a shut one stops at a labelled step." [&[
    ID,
    required("from", Point, "One end."),
    required("to", Point, "The other end."),
    default("state", Keyword(DOOR_STATES), "closed", "How it starts."),
    default("label", Name, "door", "The label of its step, and its kind."),
    HEIGHT,
    GLASS,
    optional("tags", Names, "Its tags."),
]]);
element!(BOUNDS "bounds" "The edge of the walkable map. It stops NPCs, but not players, sight or sound." [CORNERS]);
element!(UNWALKABLE "unwalkable" "A hole in the walkable map, such as a pond. It stops NPCs on foot, but not players, sight or sound." [AREA]);
element!(LIGHT "light" "A lamp. Walls and floors cast shadows." [&[
    optional("id", Name, "What `<switch>` calls it."),
    POS,
    default("radius", Number, "8", "Metres at which it has faded out; it is at full strength for the first half."),
    default("level", Number, "1", "Its full strength, from 0 to 1."),
    default("on", Bool, "yes", "How it starts."),
]]);
element!(SAFE_AREA "safe_area" "Keeps NPCs and their senses out while it is on." [&[ID], AREA, &[
    default("on", Bool, "yes", "How it starts."),
]]);
element!(REGION "region" "An area that NPCs can be told to mind. Several with one id make one region." [&[ID], AREA]);
element!(WAYPOINT "waypoint" "A node of the graph that `<wander>` walks." [&[
    ID,
    POS,
    default("radius", Number, "0", "Walkers spread out within this many metres."),
    optional("group", Name, "For `<locate obj=\"waypoint:group:…\">`."),
    optional("flags", Keywords(&["underground", "underwater", "private", "public", "city", "indoor", "path", "road", "ground"]), "What `<wander>` can filter on."),
    optional("links", Names, "Waypoints that it is linked with, both ways."),
    optional("one_way", Names, "Waypoints that it leads to, with no way back."),
    optional("teleports", Names, "Waypoints that it jumps to, with no way back."),
    optional("aliases", Names, "Other names for it, each with a heading: `bed=90, porch=0`."),
]]);
element!(PATH "path" "A path for `<movepath>`." [&[ID, required("points", Name, "Its points: `x,y,z; x,y,z`.")]]);
element!(SECTOR "sector" "A sector for `<moveto sector>`. Once there is one, any other name is unknown." [&[
    ID,
    default("origin", Point, "0,0,0", "Where its 0,0,0 is in the world."),
]]);
element!(GROUP "group" "What a pack, herd or tribe starts with. A group that has none of this needs no element." [&[
    ID,
    optional("home", Point, "The centre of its home."),
    default("radius", Number, "10", "The radius of its home."),
    optional("resource", Name, "The resource that it needs."),
    optional("resource_area", Name, "The type of area where that is found; the resource's name if left out."),
    optional("buffers", Names, "Its buffers: `name=text, name=text`."),
]] Children::Of(&[&MEMORY]));
element!(MEMORY "memory" "A place that the group remembers." [&[
    required("name", Name, "What it remembers it as."),
    POS,
    default("radius", Number, "0", "Its extent."),
]]);
element!(ANIMATION "animation" "How long an animation lasts. Any other lasts 1 s." [&[
    required("name", Names, "The animations, or `*` for all the rest."),
    required("duration", Number, "Seconds."),
]]);
element!(ANSWER "answer" "How the sandbox answers a timed operation of a game's own. Any other is done after 1 s." [&[
    required("operation", Names, "The operations."),
    default("after", Number, "1", "Seconds."),
    default("outcome", Keyword(&["done", "refused", "never"]), "done", "The answer."),
]]);

const ENTITY: &[AttributeSpec] = &[
    POS,
    default("heading", Number, "0", "Where it faces: 0 is -Z and 90 is -X."),
    optional("name", Name, "Its name in the game; its id if left out."),
    optional(
        "height",
        Number,
        "Metres from its feet to its top; 1.8 for a character on a map with floors, water or heights.",
    ),
    optional(
        "eye_level",
        Number,
        "Metres from its feet to its eyes; eight ninths of its height if left out.",
    ),
    optional("tags", Names, "Its tags, on top of those of its type."),
    optional("count", Count, "Makes this many, called `ID1`, `ID2` and so on."),
    default("spread", Number, "0", "Scatters them within this many metres of `pos`."),
];

/// The properties that a character is declared with, and that `<set>` can change.
pub(crate) const PROPERTIES: &[AttributeSpec] = &[
    optional("hp", Number, "Its health. Without any, it dies only by `<kill>`."),
    optional("max_hp", Number, "Its full health; its first `hp` if left out."),
    optional(
        "stats",
        Names,
        "Other numbers that the game keeps: `mana=5, walk_speed=1, run_speed=6, race_size=2, physical_level=3`.",
    ),
    optional("standing", Number, "How well NPCs regard it; below 0 is hostile."),
    optional("damage", Number, "Health that each of its blows takes; 10 at first."),
    optional("swing", Number, "Seconds that each of its blows takes; 1 at first."),
    optional("invisible", Bool, "Sight misses it."),
    optional("invincible", Bool, "It takes no damage, and attacks on it are refused."),
    optional("hidden", Bool, "No sense picks it up."),
    optional("crouching", Bool, "Its steps are silent."),
    optional("flashlight", Bool, "It is seen as in full light."),
    optional("gaze", Name, "Where a player looks: a heading, or `ahead`."),
    optional("gaze_pitch", Number, "How far a player looks up, from -90 to 90 degrees."),
    optional("activity", Name, "What followers read as a `<character>`'s `leader_behavior`, or `none`."),
];

const MEMBER: &[AttributeSpec] = &[
    optional("group", Name, "Its pack, herd or tribe."),
    optional("pid", Count, "Its character id, for `<locate obj=\"entity:pid:…\">`."),
];

element!(NPC "npc" "An NPC with a brain." [&[ID, required("type", Name, "Its npctype.")], ENTITY, MEMBER, &[
    optional("owner", Name, "Its owner's id."),
    optional("leader", Name, "Its leader's id."),
    optional("region", Name, "The region whose bounds it minds."),
    optional("race", Name, "Its `$race`."),
    optional("vars", Names, "Number variables to override: `name=5, name=2`."),
    optional("texts", Names, "Text variables to override, or buffers to fill: `name=text`."),
], PROPERTIES]);
element!(PLAYER "player" "A player. It leaves tracks, and its steps are heard from 0.8 m/s and loud from 3 m/s." [&[ID], ENTITY, MEMBER, PROPERTIES]);
element!(CHARACTER "character" "An NPC that the game runs by itself, such as a dog's handler." [&[ID], ENTITY, MEMBER, PROPERTIES]);
element!(LOCATION "location" "A spot that `<locate>` and interest maps can find: cover, water, a lair." [&[
    optional("id", Name, "What the scenario and the trace call it."),
    required("type", Name, "Its type."),
    default("radius", Number, "0", "Its extent."),
], ENTITY]);
element!(HIDING_SPOT "hiding_spot" "A locker or the like, for `<hide>`. It is a location too." [&[
    ID,
    default("type", Name, "hiding_spot", "Its type as a location."),
], ENTITY]);
element!(ITEM "item" "Something that can be picked up." [&[ID, required("type", Name, "Its kind.")], ENTITY]);
element!(OBJECT "object" "Something that can be seen but not picked up: a crate, a radio." [&[ID, required("type", Name, "Its kind.")], ENTITY]);
element!(BUILDING "building" "A group's finished building." [&[
    ID,
    required("type", Name, "Its kind."),
    required("group", Name, "Whose it is."),
], ENTITY]);

element!(AT "at" "Ticks to exactly this time, and then applies its children in order." [&[
    required("time", Number, "Seconds from the start."),
    optional("every", Number, "Does it again after each so many seconds."),
    optional("until", Number, "With `every`: the last time; the end if left out."),
]] Children::Of(&[
    &PERCEIVE, &BROADCAST, &PLACE, &WALK, &ROAM, &NOISE, &SOUND, &STRIKE, &SPELL, &ORDER, &KILL, &REVIVE, &REMOVE, &SET,
    &HIDE, &UNHIDE, &SET_DOOR, &SWITCH, &WRITE, &BUMP, &FORCE, &PAUSE, &UNPAUSE, &SLEEP, &WAKE, &RELOAD, &EXPECT, &PROBE, &NPC, &PLAYER,
    &CHARACTER, &LOCATION, &ITEM, &OBJECT, &BUILDING,
]));

const PERCEPTION: &[AttributeSpec] = &[
    required("event", Name, "The event."),
    optional("type", Name, "Its type."),
    optional("source", Name, "The id of the entity that it comes from."),
    default("amount", Number, "0", "Its `amount`."),
    optional("pos", Point, "Its place; the source's if left out."),
];

const SHARED: &[AttributeSpec] = &[
    optional("group", Name, "A group, for what its members share."),
    default("director", Bool, "no", "The director, for what has `scope=\"world\"`."),
];

element!(PERCEIVE "perceive" "Gives NPCs a perception." [&[NPCS], PERCEPTION]);
element!(BROADCAST "broadcast" "Gives every NPC a perception." [PERCEPTION, &[
    optional("group", Name, "Only the members of this group."),
    optional("range", Number, "Only those within this many metres of its place."),
]]);
element!(PLACE "place" "Moves or turns an entity at once, with no steps or tracks. It ends a walk." [&[
    ENTITIES,
    optional("pos", Point, "Where to."),
    optional("heading", Number, "Where it faces."),
]]);
element!(WALK "walk" "Moves an entity over time, in straight lines. Walls do not stop it." [&[
    ENTITIES,
    optional("via", Name, "Points on the way: `x,y,z; x,y,z`."),
    required("to", Point, "The last point."),
    default("speed", Number, "1.5", "Metres a second."),
    default("loop", Bool, "no", "It goes round its points without end."),
]]);
element!(ROAM "roam" "Walks an entity from one random point to the next, never through a wall, without end." [&[
    ENTITIES,
    default("radius", Number, "20", "It stays within this many metres of where it is."),
    default("speed", Number, "1.5", "Metres a second."),
]]);
element!(NOISE "noise" "A sound in the world." [&[
    optional("pos", Point, "Where; the source's place if left out."),
    default("loudness", Number, "1", "It carries this many times a listener's `range`."),
    optional("kind", Name, "The type of the `heard` perception."),
    optional("source", Name, "The id of the entity that made it."),
]]);
element!(SOUND "sound" "Starts or stops a lasting sound." [&[
    ENTITIES,
    default("volume", Number, "1", "How loud; 0 stops it."),
    default("multiplier", Number, "1", "Makes it matter more, or less, than its volume says."),
    default("full_within", Number, "1", "Metres within which it is at full volume."),
    default("silent_beyond", Number, "20", "Metres beyond which it is silent."),
    optional("kind", Name, "The type of the `heard` perception."),
]]);
element!(STRIKE "strike" "One blow, from any distance: it sends `attack` and `damage`, takes health, and kills at 0." [&[
    ENTITIES,
    required("by", Name, "Who strikes."),
    optional("damage", Number, "Health to take; the striker's `damage` if left out."),
    default("attack", Bool, "yes", "It sends `attack`; turn that off for the later blows of a fight."),
]]);
element!(SPELL "spell" "Casts a spell, which sends the three `spell:` events." [&[
    ENTITIES,
    required("by", Name, "The caster."),
    required("type", Name, "The spell's category."),
    default("severity", Number, "1", "The perceptions' `amount`."),
]]);
element!(ORDER "order" "An owner's order to a pet." [&[
    NPCS,
    required("command", Keyword(&["follow", "stay", "guard", "assist", "attack", "stopattack", "walk", "run"]), "The order."),
    optional("target", Name, "The id of the pet's new target."),
]]);
element!(KILL "kill" "Death. The body stays." [&[ENTITIES, optional("by", Name, "The killer's id.")]]);
element!(REVIVE "revive" "Back to life, at full health." [&[ENTITIES]]);
element!(REMOVE "remove" "Takes entities out of the world." [&[ENTITIES]]);
element!(SET "set" "Changes the given properties." [&[
    ENTITIES,
    optional("tags", Names, "Replaces all its tags, its type's too; empty for none."),
    optional("owner", Name, "An NPC's new owner; empty for none."),
    optional("leader", Name, "An NPC's new leader; empty for none."),
    optional("group", Name, "An NPC's new group; empty for none."),
    optional("region", Name, "The region that an NPC now minds; empty for none."),
    optional("spawn", Point, "An NPC's new spawn point."),
    optional("type", Name, "An NPC's new npctype."),
    optional("detail", Count, "An NPC's beats and senses come this many times less often; 1 at first."),
], PROPERTIES]);
element!(HIDE "hide" "Puts an entity into a hiding spot, where no sense picks it up." [&[
    ENTITIES,
    required("in", Name, "The `<hiding_spot>`."),
]]);
element!(UNHIDE "unhide" "Brings it out, to where it was before." [&[ENTITIES]]);
element!(SET_DOOR "set_door" "Opens, closes, locks or breaks doors." [&[
    required("door", Names, "The doors."),
    required("state", Keyword(DOOR_STATES), "Their new state."),
]]);
element!(SWITCH "switch" "Turns lights or safe areas on or off." [&[
    required("id", Names, "The lights or safe areas; `ambient` is the scenario's own light."),
    required("on", Bool, "Which."),
]]);
element!(WRITE "write" "Writes the state of NPCs, a group or the director, as a game can." [&[
    optional("npc", Names, "The ids of the NPCs."),
], SHARED, &[
    optional("vars", Names, "Number variables: `name=5, name=2`."),
    optional("meters", Names, "Meters to set: `name=0.5`."),
    optional("feed", Names, "Shared meters to add to: `name=0.5`."),
    optional("needs", Names, "Needs: `behavior=50`."),
    optional("hate", Names, "Hate: `id=10`, or `id=none` to drop the entry."),
    optional("texts", Names, "Text variables and buffers: `name=text`."),
    optional("place", Name, "A place to store `pos` in."),
    POS,
    optional("member_type", Name, "Its `$member_type`."),
]]);
element!(BUMP "bump" "Warms the points of an interest map, a group's or else the director's." [&[
    required("interest", Name, "The map."),
    optional("group", Name, "The group whose map it is."),
    POS,
    default("radius", Number, "7", "Metres that it reaches."),
    default("heat", Number, "2", "Strength that it adds at its centre."),
]]);
element!(FORCE "force" "Starts a behavior, whatever its need." [&[NPCS, required("behavior", Name, "The behavior.")]]);
element!(PAUSE "pause" "Stops NPCs' own clocks." [&[NPCS]]);
element!(UNPAUSE "unpause" "Starts them again." [&[NPCS]]);
element!(SLEEP "sleep" "Puts NPCs to sleep: they cost nothing until a perception wakes them." [&[NPCS]]);
element!(WAKE "wake" "Wakes them, and their meters and schedules catch up." [&[NPCS]]);
element!(RELOAD "reload" "Hot reload: the types in a file replace those of the same names." [&[
    required("path", Name, "A file or a folder, relative to this file."),
]]);
element!(PROBE "probe" "Writes the state of NPCs to the trace." [&[NPCS]]);

/// The conditions of `<expect>`, `<always>` and `<eventually>`. Empty text means none, where the help says
/// so.
pub(crate) const STATE: &[AttributeSpec] = &[
    optional("npc", Names, "The ids of the NPCs to look at."),
    optional("entity", Names, "The ids of any entities to look at, doors too."),
    optional(
        "count",
        Name,
        "How many of them must pass, as a range such as `3`, `3..` or `1..4`; all if left out.",
    ),
    optional("running", Names, "The running behavior is one of these; empty for none."),
    optional("not_running", Names, "It is none of these."),
    optional("needs", Names, "Some needs, as numbers or ranges: `walk=50, fight=100..200`."),
    optional("hate", Names, "The whole hate list: `id=10, id=5..`; empty for an empty one."),
    optional("meters", Names, "Some meters: `name=0.2..0.4`."),
    optional("levels", Names, "Some meters' levels: `name=level`, or `name=none`."),
    optional("vars", Names, "Some number variables: `name=5`."),
    optional("texts", Names, "Some text variables or buffers: `name=text`."),
    optional("known", Names, "These places are not empty. `Place=id` also names the entity."),
    optional("unknown", Names, "These places are empty."),
    optional("target", Name, "The id of its target; empty for none."),
    optional("leader", Name, "The id of its leader; empty for none."),
    optional("owner", Name, "The id of its owner; empty for none."),
    optional("type", Name, "Its npctype."),
    optional("asleep", Bool, "It has been put to sleep, and not woken."),
    optional(
        "place",
        Name,
        "`near`, `far`, `inside` and `outside` measure this stored place instead of the body.",
    ),
    optional("near", Name, "It is at most `within` metres from this id or point."),
    default("within", Number, "1", "Metres, for `near`."),
    optional("far", Name, "It is at least `beyond` metres from this id or point."),
    default("beyond", Number, "10", "Metres, for `far`."),
    optional("inside", Name, "It is in this region or safe area."),
    optional("outside", Name, "It is not."),
    optional("heading", Name, "Where the body faces, from 0 to 360, as a range."),
    optional("looking", Name, "The id or point that its head is turned to, within a metre; empty for ahead."),
    optional("speed", Name, "How fast it moved in the last step, as a range."),
    optional("hp", Name, "Its health, as a range."),
    optional("alive", Bool, "It lives."),
    optional("present", Bool, "It is in the world."),
    optional("invisible", Bool, "It is invisible."),
    optional("held", Bool, "An NPC carries or has grabbed it."),
    optional("state", Keyword(DOOR_STATES), "A door's state."),
];

const WINDOW: &[AttributeSpec] = &[
    optional("from", Number, "The first time that counts; the start if left out."),
    optional("to", Number, "The last time that counts; the end if left out."),
];

/// The kinds of trace record. A pattern has one of them; `*` matches any name.
pub(crate) const RECORDS: &[AttributeSpec] = &[
    optional("start", Names, "One of these behaviors started from the top."),
    optional("resume", Names, "One of these behaviors went on from where it was."),
    optional("interrupt", Names, "One of these behaviors was interrupted."),
    optional("complete", Names, "One of these behaviors completed."),
    optional("fail", Names, "One of these behaviors failed."),
    optional("call", Names, "One of these routines was called."),
    optional("perceive", Names, "A reaction accepted one of these events."),
    optional(
        "command",
        Names,
        "One of these went to the game: `move_to`, `advance`, `face`, `animate`, `attack`, `look`, `steer`, `teleport`, `say`, `emote`, `set_visible`, `cancel`, or a declared operation.",
    ),
    optional("animate", Names, "One of these animations was asked for, alone or with a movement."),
    optional("say", Name, "This text was said."),
    optional("decision", Names, "One of these decisions was put to the vote."),
    optional("trigger", Names, "One of these triggers fired."),
    optional("brain", Names, "It became one of these types."),
    optional("hit", Names, "It struck one of these entities."),
    optional("fault", Name, "A fault whose message holds this text."),
];

const PATTERN: &[AttributeSpec] = &[
    optional("npc", Names, "The ids of those whose records count; anyone's if left out."),
    optional("type", Name, "With `perceive`: its type."),
    optional("source", Names, "With `perceive`: the id of its entity."),
    optional(
        "verdict",
        Keywords(&["approved", "refused", "approved_at_once", "vetoed"]),
        "With `decision`: how it ended.",
    ),
    optional("containing", Name, "Its line in the text trace holds this text."),
];

element!(EXPECT "expect" "What must be true now, after a tick of zero length." [STATE, SHARED]);
element!(ALWAYS "always" "What must be true after every step between two times." [WINDOW, STATE, SHARED]);
element!(EVENTUALLY "eventually" "What must be true after some step between two times." [WINDOW, STATE, SHARED]);
element!(HAPPENED "happened" "A record that must be in the trace." [RECORDS, PATTERN, WINDOW, &[
    default("times", Name, "1..", "How often, all NPCs together, as a range such as `2`, `2..` or `1..3`."),
]]);
element!(NEVER "never" "A record that must not be in the trace." [RECORDS, PATTERN, WINDOW]);
element!(IN_ORDER "in_order" "Records that must come in this order. Others may come between them." [&[
    optional("npc", Names, "Whose records count, for the children that do not say."),
], WINDOW] Children::Of(&[&THEN]));
element!(THEN "happened" "The next record that must come." [RECORDS, PATTERN, WINDOW]);
