//! The built-in names of expressions, places and text variables.

/// A built-in name and its help text.
pub(crate) type BuiltinDoc = (&'static str, &'static str);

/// The built-in values. A type's variables, meters and parameters shadow them, so adding one breaks no file.
pub(crate) const NAMES: &[BuiltinDoc] = &[
    ("amount", "The perception's amount: damage, a spell's severity, a count."),
    (
        "strength",
        "How strongly a sense picked the perception up. For sight, the share of its reach that is left; for hearing, that times the loudness.",
    ),
    ("loudness", "How loud a heard noise was at its source."),
    ("elapsed", "The seconds that a sense's perception stands for: its interval."),
    ("relayed", "The perception was passed on by another NPC."),
    ("type", "The perception's type, as text."),
    ("distance", "Metres to the perception in a reaction, and elsewhere to the target."),
    ("hp", "The NPC's health, from the game."),
    ("max_hp", "Its full health."),
    ("mana", "Its mana, from the game."),
    ("max_mana", "Its full mana."),
    ("walk_speed", "Its walking speed, from the game; also `$WALK`. 1.5 if the game has none."),
    ("run_speed", "Its running speed, from the game; also `$RUN`. 4 if the game has none."),
    ("race_size", "Its width, from the game. 1 if the game has none."),
    ("now", "Seconds on the NPC's own clock."),
    ("hour", "Of the game clock."),
    ("minute", "Of the game clock."),
    ("day", "Of the game clock, from 1."),
    ("month", "Of the game clock, from 1."),
    ("year", "Of the game clock."),
    ("minute_length", "Seconds in a game minute."),
    ("hate", "Hate for the target, or 0."),
    ("enemies", "How many are on the hate list."),
    ("has_target", "There is a target."),
    ("inside_region", "The NPC is in its region, or has none."),
    ("inside_home", "The NPC is in its group's home, or has none."),
    ("goal_distance", "Metres to the goal of the running movement."),
    ("speed_scale", "The factor that `adaptiv_vel_script` keeps."),
    ("group_size", "Living members of the group."),
    ("is_leader", "The NPC leads its group, or has neither group nor leader."),
    ("has_leader", "The game gave it a leader, who is alive."),
    ("leader_behavior", "What the leader was doing as of the last tick, as text."),
    ("watched", "A `<watched>` sense has a player's eye on it."),
    ("unwatched_for", "Seconds since it was last watched."),
    ("neighbours", "How many a `<neighbours>` sense counts."),
    ("crowding", "Their closeness, summed, at most 1."),
];

/// The properties of PlaneShift's scripts, each with the expression that it stands for.
pub(crate) const ALIASES: &[BuiltinDoc] = &[
    ("NPC:HP", "hp"),
    ("NPC:MaxHP", "max_hp"),
    ("NPC:Mana", "mana"),
    ("NPC:MaxMana", "max_mana"),
    ("NPC:PStamina", "stat(self, 'physical_stamina')"),
    ("NPC:MaxPStamina", "stat(self, 'max_physical_stamina')"),
    ("NPC:MStamina", "stat(self, 'mental_stamina')"),
    ("NPC:MaxMStamina", "stat(self, 'max_mental_stamina')"),
    ("NPC:Hate", "hate"),
    ("NPC:HasTarget", "has_target"),
    ("NPC:InsideRegion", "inside_region"),
    ("NPC:InsideTribeHome", "inside_home"),
    ("Target:HP", "stat(target, 'hp')"),
    ("Target:MaxHP", "stat(target, 'max_hp')"),
    ("Target:Mana", "stat(target, 'mana')"),
    ("Target:MaxMana", "stat(target, 'max_mana')"),
    ("Target:PStamina", "stat(target, 'physical_stamina')"),
    ("Target:MaxPStamina", "stat(target, 'max_physical_stamina')"),
    ("Target:MStamina", "stat(target, 'mental_stamina')"),
    ("Target:MaxMStamina", "stat(target, 'max_mental_stamina')"),
    ("NPCClient:gameYear", "year"),
    ("NPCClient:gameMonth", "month"),
    ("NPCClient:gameHour", "hour"),
    ("NPCClient:gameMinute", "minute"),
];

/// The built-in functions other than the arithmetic ones of `expr`. `P`, `Q` and `R` are places.
pub(crate) const FUNCTIONS: &[BuiltinDoc] = &[
    ("random()", "From 0 to 1, from the NPC's own stream. `random(a, b)` is from `a` to `b`."),
    ("known(P)", "The place is not empty."),
    ("distance(P)", "Metres from the NPC; `distance(P, Q)` is between two places."),
    (
        "bearing(P)",
        "Degrees from the heading, 0 to 180. `bearing(P, Q)` is from the heading of P to Q, so `bearing(enemy, self) > 120` means behind it.",
    ),
    ("angle(P, Q, R)", "The angle at Q between P and R, on the flat, 0 to 180."),
    ("age(P)", "Seconds since it was sensed, by whoever sensed it first."),
    ("strength(P)", "How strongly it was sensed."),
    ("speed(P)", "How fast it moved when last seen."),
    ("kind(P)", "Its type as text: `player`, `npc`, `corpse`, or that of an item, location or noise."),
    ("relayed(P)", "Another NPC passed it on."),
    ("in_sight(P)", "A sight has its entity in view."),
    ("visible(P)", "Nothing blocks the line to it; `visible(P, Q)` is between two places."),
    ("behind_glass(P)", "It is visible, but only through glass."),
    ("rise(P)", "Metres by which it is above the NPC; negative if it is below."),
    (
        "cut_off(P)",
        "It is more than 2 m above or below the NPC, with no clear line to it: on another storey.",
    ),
    ("reachable(P)", "There is a path to it."),
    ("observed(P)", "A player can see it."),
    ("safe(P)", "It is in a safe area."),
    ("light(P)", "The light there, 0 to 1."),
    ("alive(P)", "Its entity is in the world and alive."),
    ("dead(P)", "Its entity is in the world and dead."),
    ("dead_for(P)", "Seconds since its entity died."),
    (
        "friendly(P)",
        "Its entity is of the NPC's group or its leader's, is its leader or owner, is owned by it or by its owner, or is regarded above 0.",
    ),
    ("hostile(P)", "Its entity's standing is below 0, and it is not friendly."),
    ("given_up(P)", "`<engage>` has found no way to get at its entity, and there still is none."),
    ("is(P, 'tag')", "Its entity has that tag."),
    ("hate(P)", "Hate for its entity, or 0."),
    (
        "standing(P)",
        "Its entity's standing with the NPC: the game's answer, plus every `<regard>` that matches.",
    ),
    ("stat(P, 'name')", "Any number that the game keeps for its entity."),
    ("same(P, Q)", "They hold the same entity."),
    ("claimed(P, 'label')", "Others hold it, or all its slots. The label may be left out."),
    ("marked(P, 'label')", "Its group, or its leader's, has marked it. The label may be left out."),
    ("need(behavior)", "That behavior's need."),
    ("running(behavior)", "That behavior is running."),
    ("reached(meter, level)", "The meter is at that level or a higher one."),
    (
        "approves(decision, P, …)",
        "The decision approves of these places; `all_seen` is everything identified and in sight.",
    ),
];

/// The built-in places. Any name that the type writes or declares is also a place.
pub(crate) const PLACES: &[BuiltinDoc] = &[
    ("self", "The NPC."),
    ("spawn", "Where it spawned."),
    ("Active", "What `<locate>` last found; at first, where it spawned."),
    ("perception", "The perception being offered, or else the one that raised the running behavior."),
    ("target", "The target, or else the perception's entity, at its true position."),
    ("enemy", "The most hated, at its true position."),
    ("owner", "The owner."),
    ("leader", "The leader that the game gave it, or else the group's."),
    ("home", "The group's home."),
    ("it", "The candidate, in `where`, `best`, `accept`, `vote`, `standing` and `spares`."),
    ("apart", "A metre in the direction away from the neighbours."),
    ("Step", "The labelled step being handled."),
    ("ownbuffer", "A place that the game assigned under this name."),
    ("building_spot", "A place that the game assigned under this name."),
    ("source(meter)", "The meter's latest stimulus."),
    ("predicted(P)", "Where a thing that was seen moving would be by now."),
    ("killer(P)", "Who killed the place's entity, and where from."),
];

pub(crate) const TEXT_VARIABLES: &[BuiltinDoc] = &[
    ("${name}", "A `<var>`."),
    ("$NBUFFER[name]", "The NPC's buffer."),
    ("$TBUFFER[name]", "The group's buffer."),
    ("$LOCATION[place.targetName]", "The name of a stored place's entity."),
    ("$LOCATION[place.targetEID]", "Its id, as `EID:123`."),
    ("$tribe", "The group's name."),
    ("$member_type", "What `<tribe_type>` or the game set."),
    ("$resource_area", "The type of area where the group's needed resource is found."),
    ("$name", "The NPC's name."),
    ("$race_size", "Its width."),
    ("$race", "Its race."),
    ("$owner", "The owner's name."),
    ("$target", "The target's name."),
    ("$perception_type", "The perception's type."),
];

/// Whether `text` contains one of [`TEXT_VARIABLES`]. Any other `$` is literal.
pub(crate) fn has_variables(text: &str) -> bool {
    let get_prefix = |word: &'static str| word.split_inclusive(['{', '[']).next().unwrap_or(word);
    text.contains('$') && TEXT_VARIABLES.iter().any(|word| text.contains(get_prefix(word.0)))
}

/// The forms of `<locate obj>`.
pub(crate) const LOCATORS: &[BuiltinDoc] = &[
    ("self, owner, leader, spawn", "That entity or place."),
    ("target", "The most hated within `range` (10 if none). Finding nobody lowers the need by 10."),
    ("perception", "The perception's place, or its entity's."),
    (
        "actor, player, dead",
        "The nearest other character, player or corpse. The first two count the dead too, unless `where=\"alive(it)\"`.",
    ),
    ("friend", "The nearest other living NPC in line of sight."),
    ("entity:name:N, entity:pid:N, entity:eid:N", "An entity by name, character id or entity id."),
    ("point", "A random walkable point within `range`."),
    ("outside", "The nearest walkable point that is in no safe area."),
    ("region, local_region", "A random point of the NPC's region."),
    (
        "waypoint, waypoint:group:G, waypoint:name:N",
        "The nearest or a random waypoint, one of a group, or one by name or alias.",
    ),
    ("ownbuffer, building_spot", "The place that the game assigned."),
    ("building, building:N", "One of the group's buildings."),
    (
        "tribe:home, tribe:memory:N, tribe:resource, tribe:target",
        "The group's home, a shared memory, a memory of the needed resource, the group's most hated.",
    ),
    ("interest:MAP, interest:MAP:TYPE", "The best point of an interest map."),
    ("place:NAME", "What a stored place holds now."),
    ("TYPE, TYPE:NAME", "A location of that type, scattered by its radius."),
];
