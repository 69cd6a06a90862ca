/* npctype: NPC behavior written as XML. Generated from integrations/c/src; do not edit.
 *
 * A frame: say what moved and what NPCs perceive, call npctype_tick, and carry out its commands.
 *
 * Errors    A function that can fail returns an npctype_result. After an error nothing has changed, no result
 *           has been written, and npctype_last_error has a message.
 * Structs   Make one that begins with `size` by its npctype_default_ function, at the end of this file, and
 *           then set what differs. It can then grow without breaking a compiled game.
 * Strings   UTF-8, ending in a zero. An optional one is null.
 * Pointers  One that the game passes in stays the game's. It must be null or valid, and is not kept past
 *           the call. An array with a count of 0 can be null.
 *           One that the game gets back is npctype's, and is not freed. Unless its function says otherwise,
 *           it lasts until that same function is next called on that interpreter, or the interpreter is
 *           destroyed. The exceptions are a library and an interpreter, which the game destroys, once.
 * Threads   An interpreter takes one call at a time, from any thread. Another call meanwhile, such as one
 *           from a callback, gets NPCTYPE_ERROR_BUSY.
 * Units     Times are seconds. Lengths and angles are those of the interpreter's npctype_space.
 */

#ifndef NPCTYPE_H
#define NPCTYPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// An enum of 32 bits.
#ifdef __cplusplus
#define NPCTYPE_ENUM(name) enum name : uint32_t
#else
#define NPCTYPE_ENUM(name) typedef uint32_t name; enum name
#endif

// The version of this interface: 1000 times its major number, plus its minor one.
#define NPCTYPE_VERSION 1001

// The value for "no limit".
#define NPCTYPE_NO_LIMIT 4294967295

// The result of a call. After an error, `npctype_last_error` has a message and no state has changed.
NPCTYPE_ENUM(npctype_result) {
    // Success.
    NPCTYPE_OK = 0,
    // A required pointer is null.
    NPCTYPE_ERROR_NULL_POINTER = 1,
    // A string is not UTF-8.
    NPCTYPE_ERROR_BAD_UTF8 = 2,
    // A number is not a value of its enum.
    NPCTYPE_ERROR_UNKNOWN_ENUM = 3,
    // A value is out of range, NaN or infinite.
    NPCTYPE_ERROR_INVALID_ARGUMENT = 4,
    // The interpreter is in another call: this one comes from a callback or from a second thread.
    NPCTYPE_ERROR_BUSY = 5,
    // The header and the library do not match, or a struct's `size` is not set.
    NPCTYPE_ERROR_VERSION = 6,
    // The NPC was removed, or never existed.
    NPCTYPE_ERROR_NO_SUCH_NPC = 7,
    // The entity has been removed, or was never added.
    NPCTYPE_ERROR_NO_SUCH_ENTITY = 8,
    // The entity is in the world already.
    NPCTYPE_ERROR_ENTITY_EXISTS = 9,
    // There is no type, behavior, variable, meter, place or group of that name.
    NPCTYPE_ERROR_UNKNOWN_NAME = 10,
    // A queue of input for the next tick is full.
    NPCTYPE_ERROR_OVERLOADED = 11,
    // Files cannot be read, or have errors.
    NPCTYPE_ERROR_LOAD = 12,
    // A save or an export is damaged, is too new, or does not fit.
    NPCTYPE_ERROR_SAVE = 13,
    // The operating system failed to start a thread or to write a file.
    NPCTYPE_ERROR_SYSTEM = 14,
    // A bug in npctype. Every later call on the interpreter fails, except `npctype_destroy`.
    NPCTYPE_ERROR_PANIC = 15,
};

// A direction along one of the game's axes.
NPCTYPE_ENUM(npctype_axis) {
    // +X
    NPCTYPE_AXIS_PLUS_X = 0,
    // -X
    NPCTYPE_AXIS_MINUS_X = 1,
    // +Y
    NPCTYPE_AXIS_PLUS_Y = 2,
    // -Y
    NPCTYPE_AXIS_MINUS_Y = 3,
    // +Z
    NPCTYPE_AXIS_PLUS_Z = 4,
    // -Z
    NPCTYPE_AXIS_MINUS_Z = 5,
};

// How days make up months and years.
NPCTYPE_ENUM(npctype_calendar) {
    // Ten months of 32 days.
    NPCTYPE_CALENDAR_TEN_MONTHS = 0,
    // The Gregorian calendar.
    NPCTYPE_CALENDAR_GREGORIAN = 1,
};

// The role of an entity that the interpreter does not run.
NPCTYPE_ENUM(npctype_role) {
    // It leaves tracks, and makes footsteps.
    NPCTYPE_ROLE_PLAYER = 0,
    // An NPC that the game runs by itself.
    NPCTYPE_ROLE_CHARACTER = 1,
    // Something that can be picked up. It needs a `kind`.
    NPCTYPE_ROLE_ITEM = 2,
    // Something that can be seen but not picked up, such as a door. It needs a `kind`.
    NPCTYPE_ROLE_OBJECT = 3,
    // A group's finished building. It needs a `kind` and a `group`.
    NPCTYPE_ROLE_BUILDING = 4,
    // A spot on the map, with a `radius`. It needs a `kind`.
    NPCTYPE_ROLE_LOCATION = 5,
};

// A boolean status of an entity.
NPCTYPE_ENUM(npctype_status) {
    // It cannot be seen, and reactions and enemy searches ignore it.
    NPCTYPE_STATUS_INVISIBLE = 0,
    // Reactions and enemy searches ignore it.
    NPCTYPE_STATUS_INVINCIBLE = 1,
    // In a hiding spot: no sense detects it.
    NPCTYPE_STATUS_HIDDEN = 2,
    // Its steps make no noise.
    NPCTYPE_STATUS_CROUCHING = 3,
};

// The result of a sightline query.
NPCTYPE_ENUM(npctype_sighting) {
    // The line is obstructed.
    NPCTYPE_SIGHTING_BLOCKED = 0,
    // The line is unobstructed.
    NPCTYPE_SIGHTING_CLEAR = 1,
    // Not known yet. The NPC uses the previous result and queries again. Any other number is treated as this.
    NPCTYPE_SIGHTING_PENDING = 2,
};

// The medium that a type moves through.
NPCTYPE_ENUM(npctype_medium) {
    // It walks.
    NPCTYPE_MEDIUM_GROUND = 0,
    // It flies.
    NPCTYPE_MEDIUM_AIR = 1,
    // It swims.
    NPCTYPE_MEDIUM_WATER = 2,
};

// What `<wander>` can filter waypoints on.
NPCTYPE_ENUM(npctype_waypoint_flag) {
    // Below ground.
    NPCTYPE_WAYPOINT_FLAG_UNDERGROUND = 0,
    // Below water.
    NPCTYPE_WAYPOINT_FLAG_UNDERWATER = 1,
    // On private land.
    NPCTYPE_WAYPOINT_FLAG_PRIVATE = 2,
    // On public land.
    NPCTYPE_WAYPOINT_FLAG_PUBLIC = 3,
    // In a city.
    NPCTYPE_WAYPOINT_FLAG_CITY = 4,
    // In a building.
    NPCTYPE_WAYPOINT_FLAG_INDOOR = 5,
    // On a footpath.
    NPCTYPE_WAYPOINT_FLAG_PATH = 6,
    // On a road.
    NPCTYPE_WAYPOINT_FLAG_ROAD = 7,
    // On the ground.
    NPCTYPE_WAYPOINT_FLAG_GROUND = 8,
};

// What a command asks for. If the game does not support an action that has a ticket, finish it as refused.
NPCTYPE_ENUM(npctype_action) {
    // A value that this version of the interface does not define.
    NPCTYPE_ACTION_UNKNOWN = 0,
    // Stop the action of this ticket.
    NPCTYPE_ACTION_CANCEL = 1,
    // Find a path to `point`, follow it at `speed` playing `name`, and finish when on its level and within
    // `range`. It is sent again when the goal or the speed changes. With a `target`, strike on the way as in an
    // attack.
    NPCTYPE_ACTION_MOVE_TO = 2,
    // Move forward at `speed` and `turn_rate` playing `name`, and stop after `duration`. Finish it only if
    // blocked.
    NPCTYPE_ACTION_ADVANCE = 3,
    // Turn the shorter way to `heading` at `turn_rate`, playing `name`.
    NPCTYPE_ACTION_FACE = 4,
    // Play the animation `name`, facing `point` if `has_point`. With a ticket, finish it when the animation ends.
    NPCTYPE_ACTION_ANIMATE = 5,
    // Strike `target` in `stance` whenever it is within `reach`, until cancelled. Finish it only to refuse.
    NPCTYPE_ACTION_ATTACK = 6,
    // Turn the head to `point`, or straight ahead if `has_point` is false.
    NPCTYPE_ACTION_LOOK = 7,
    // Until the next steer command, multiply all speeds by `speed_scale`, and add `point` to each corner of a path
    // except the last.
    NPCTYPE_ACTION_STEER = 8,
    // Jump to `point`.
    NPCTYPE_ACTION_TELEPORT = 9,
    // Say `text` in `style`, to `target` if there is one.
    NPCTYPE_ACTION_SAY = 10,
    // Do the emote `name`, at `target` if there is one.
    NPCTYPE_ACTION_EMOTE = 11,
    // Show or hide the body, according to `visible`.
    NPCTYPE_ACTION_SET_VISIBLE = 12,
    // Perform the declared operation `name` with its `arguments`. Finish it if it has a ticket and no `duration`.
    NPCTYPE_ACTION_CUSTOM = 13,
};

// Which member of an argument holds its value.
NPCTYPE_ENUM(npctype_value_kind) {
    // A value that this version of the interface does not define.
    NPCTYPE_VALUE_KIND_UNKNOWN = 0,
    // `text`
    NPCTYPE_VALUE_KIND_TEXT = 1,
    // `number`
    NPCTYPE_VALUE_KIND_NUMBER = 2,
    // `flag`
    NPCTYPE_VALUE_KIND_FLAG = 3,
    // `position`, and `entity` if it has one.
    NPCTYPE_VALUE_KIND_PLACE = 4,
};

// How a line of speech is presented.
NPCTYPE_ENUM(npctype_speech_style) {
    // Spoken aloud.
    NPCTYPE_SPEECH_STYLE_SAY = 0,
    // An action: "Bob waves".
    NPCTYPE_SPEECH_STYLE_ME = 1,
    // A possessive action: "Bob's eyes narrow".
    NPCTYPE_SPEECH_STYLE_MY = 2,
    // Narration, with no speaker.
    NPCTYPE_SPEECH_STYLE_NARRATE = 3,
};

// The outcome of a command, as the game reports it.
NPCTYPE_ENUM(npctype_outcome) {
    // The action completed.
    NPCTYPE_OUTCOME_DONE = 0,
    // The body ran into something.
    NPCTYPE_OUTCOME_BLOCKED = 1,
    // There is no path.
    NPCTYPE_OUTCOME_NO_PATH = 2,
    // The path ended short of the goal.
    NPCTYPE_OUTCOME_SHORT_OF_GOAL = 3,
    // It cannot be done, for any other reason.
    NPCTYPE_OUTCOME_REFUSED = 4,
};

// A part of the level, for the replay's map.
NPCTYPE_ENUM(npctype_outline) {
    // A wall: the two end points of its base.
    NPCTYPE_OUTLINE_WALL = 0,
    // Walkable ground: its corners in order.
    NPCTYPE_OUTLINE_FLOOR = 1,
    // Any other area: its corners in order.
    NPCTYPE_OUTLINE_AREA = 2,
    // A line through the points.
    NPCTYPE_OUTLINE_PATH = 3,
};

// Runs NPCs. Any thread can call it, one at a time.
typedef struct npctype_interpreter npctype_interpreter;

// Compiled types. It never changes, so any number of threads and interpreters can use it.
typedef struct npctype_library npctype_library;

// The game's axes and units. Every point, length, speed and angle of this interface is in them, and so
// are the stats `walk_speed`, `run_speed` and `race_size`. XML files, variables, the number parameters of
// operations, saves and explanations stay in npctype's own.
typedef struct npctype_space {
    // The direction to the right of a body with heading 0. The three axes determine the handedness.
    npctype_axis right;
    // The direction opposite to gravity.
    npctype_axis up;
    // Where a body with heading 0 faces.
    npctype_axis forward;
    // 100 for centimetres.
    float units_per_metre;
    // An increasing heading turns a body to its right.
    bool clockwise;
    // Angles are radians, not degrees.
    bool radians;
} npctype_space;

// A file that the game has read itself.
typedef struct npctype_file {
    // The file name in diagnostics.
    const char *name;
    const uint8_t *bytes;
    size_t byte_count;
} npctype_file;

// The files to load. Every library includes the shipped types, so by default it has only those.
typedef struct npctype_library_def {
    uint32_t size;
    // Files, and directories of `.xml` files.
    const char *const *paths;
    size_t path_count;
    const struct npctype_file *files;
    size_t file_count;
    // Files or directories whose definitions replace those of the same names, as in a mod. The last one wins.
    const char *const *overlays;
    size_t overlay_count;
} npctype_library_def;

// An error or a warning about a file.
typedef struct npctype_diagnostic {
    // The formatted diagnostic with its source excerpt, for a log.
    const char *text;
    // The kind of problem, such as "unknown-attribute".
    const char *code;
    const char *message;
    // A suggested fix, or null.
    const char *help;
    const char *file;
    uint32_t line;
    uint32_t column;
    // True for an error, which prevents loading; false for a warning.
    bool is_error;
    uint64_t reserved[2];
} npctype_diagnostic;

// An array of strings.
typedef struct npctype_names {
    const char *const *items;
    size_t count;
} npctype_names;

// The settings of a new interpreter.
typedef struct npctype_interpreter_def {
    uint32_t size;
    // 1 by default. With more, ticks run on a pool of this many threads, with the same result. The callbacks of
    // `npctype_world` are then called concurrently.
    uint32_t threads;
    // The same library, seed and calls give the same commands.
    uint64_t seed;
    struct npctype_space space;
} npctype_interpreter_def;

// A minute of game time. Months and days count from 1.
typedef struct npctype_date {
    int32_t year;
    uint32_t month;
    uint32_t day;
    uint32_t hour;
    uint32_t minute;
} npctype_date;

// The game's own id for a body: any number but `NPCTYPE_NO_ENTITY`.
typedef uint64_t npctype_entity;

// A point or a direction, in the game's space.
typedef struct npctype_vec3 {
    float x;
    float y;
    float z;
} npctype_vec3;

// A variable to override.
typedef struct npctype_var {
    const char *name;
    double number;
    // If not null, the value of a text variable or a buffer, and `number` is ignored.
    const char *text;
} npctype_var;

// A new NPC. Only `type_name` and `entity` are required.
typedef struct npctype_spawn_def {
    uint32_t size;
    const char *type_name;
    npctype_entity entity;
    struct npctype_vec3 position;
    float heading;
    // As for `npctype_set_height`, or 0 for none. If `eye_level` is 0, it is 0.9 times `height`.
    float height;
    float eye_level;
    // Its `$name`; by default the entity's id.
    const char *name;
    // Its pack, herd or tribe.
    const char *group;
    // The region whose bounds apply to it.
    const char *region;
    // Its `$race`; by default the type's name.
    const char *race;
    // `owner` and `leader` need not be in the world yet.
    npctype_entity owner;
    npctype_entity leader;
    const struct npctype_var *vars;
    size_t var_count;
    // In addition to the tags of its type.
    const char *const *tags;
    size_t tag_count;
} npctype_spawn_def;

// The id of an NPC. It is never 0, stays valid across saves, and is never reused.
typedef uint64_t npctype_npc;

// From `speed` up to the next band's, each footstep is a noise of this `loudness` and `kind`.
typedef struct npctype_gait_band {
    float speed;
    float loudness;
    const char *kind;
} npctype_gait_band;

// An entity that the interpreter does not run. By default it is a player.
typedef struct npctype_body_def {
    uint32_t size;
    npctype_role role;
    npctype_entity entity;
    struct npctype_vec3 position;
    float heading;
    // `height` and `eye_level` are as in `npctype_spawn_def`.
    float height;
    float eye_level;
    float radius;
    // `gait` replaces the role's footsteps. With no bands, the body is silent.
    bool has_gait;
    const struct npctype_gait_band *gait;
    size_t gait_count;
    // The type of the perceptions that it causes.
    const char *kind;
    const char *name;
    const char *group;
    const char *const *tags;
    size_t tag_count;
} npctype_body_def;

// The position and heading of an entity.
typedef struct npctype_pose {
    npctype_entity entity;
    struct npctype_vec3 position;
    float heading;
} npctype_pose;

// An event that the game sends to an NPC. Only `event` is required.
typedef struct npctype_perception {
    uint32_t size;
    // What expressions read as `amount`: for "damage", the hit points.
    float amount;
    // As `<react event>` spells it: "attack", "damage", "talk", "ownercmd:follow", or one of the game's own.
    const char *event;
    // What `<react type>` tests.
    const char *kind;
    // The entity that caused it: the attacker, the speaker, or the target of an owner's order.
    npctype_entity source;
    // With `has_position`, its position instead of that of `source`.
    struct npctype_vec3 position;
    bool has_position;
} npctype_perception;

// A continuous sound that an entity emits.
typedef struct npctype_sound {
    uint32_t size;
    // 1 by default.
    float volume;
    // Scales the importance of the sound relative to its `volume`; 1 by default.
    float multiplier;
    // The volume falls linearly between these distances. If both are 0, they are 1 m and 20 m.
    float full_within;
    float silent_beyond;
    // The type of the "heard" perception.
    const char *kind;
} npctype_sound;

// The query of `sightline`.
typedef struct npctype_sightline {
    // The same whenever an NPC repeats this query. Use it as the key of a pending raycast.
    uint64_t key;
    // The body at `from`. For a line between two bare points, the NPC that asks.
    npctype_entity viewer;
    // The body at `to`, or `NPCTYPE_NO_ENTITY` for a bare point.
    npctype_entity target;
    struct npctype_vec3 from;
    struct npctype_vec3 to;
    // `from` and `to`, raised to eye level.
    struct npctype_vec3 eye;
    struct npctype_vec3 aim;
    bool through_glass;
} npctype_sightline;

// The query of `reachable`. Its members mean the same as in `npctype_command`.
typedef struct npctype_route {
    // The entity that would follow the route.
    npctype_entity entity;
    struct npctype_vec3 from;
    struct npctype_vec3 to;
    const npctype_entity *avoid;
    size_t avoid_count;
    bool flying;
    bool swimming;
    bool avoid_safe_areas;
} npctype_route;

// The game's geometry and data. Every callback can be null, and with none the world is an open, lit plain.
//
// Points are at the feet. A pointer that a callback is given lasts until it returns. A callback must return
// normally, with no exception or `longjmp`, and cannot use the interpreter that asks.
typedef struct npctype_world {
    uint32_t size;
    // The first argument of every callback.
    void *context;
    // Whether nothing blocks the view between two points.
    bool (*line_of_sight)(void *context, struct npctype_vec3 from, struct npctype_vec3 to, bool through_glass);
    // Replaces `line_of_sight`, for a game that ignores the bodies' colliders, caches results, or raycasts
    // asynchronously.
    npctype_sighting (*sightline)(void *context, const struct npctype_sightline *line);
    // The number of walls that a sound passes. By default 1 if `line_of_sight` returns false.
    uint32_t (*walls_between)(void *context, struct npctype_vec3 from, struct npctype_vec3 to);
    // The light at a point, from 0 to 1.
    float (*light)(void *context, struct npctype_vec3 at);
    // How well an entity can be seen, from 0 to 1. By default the light where it is.
    float (*visibility)(void *context, npctype_entity entity, struct npctype_vec3 at);
    // Projects `point`, a goal that an NPC has generated, onto the nearest ground or into free air or water.
    // Returns false if there is none nearby.
    bool (*ground)(void *context, npctype_entity entity, npctype_medium medium, struct npctype_vec3 *point);
    // Whether an NPC that walks could stand there.
    bool (*walkable)(void *context, struct npctype_vec3 at);
    // Whether there is a path.
    bool (*reachable)(void *context, const struct npctype_route *route);
    // Whether a point is in a safe area that is switched on.
    bool (*is_safe)(void *context, struct npctype_vec3 at);
    // Whether a point is in a region.
    bool (*in_region)(void *context, const char *region, struct npctype_vec3 at);
    // Turns two random numbers from 0 to 1 into a point in or near a region; false if it has none.
    bool (*region_point)(void *context, const char *region, float u, float v, struct npctype_vec3 *point);
    // Moves a point of `<moveto sector>` from its sector into the world; false if there is no such sector.
    bool (*sector_point)(void *context, const char *sector, struct npctype_vec3 *point);
    // A number that the game keeps, such as "hp", "max_hp" or "run_speed"; false if it has none.
    bool (*stat)(void *context, npctype_entity entity, const char *name, float *value);
    // How well an NPC's faction regards another entity; below 0 is hostile.
    float (*standing)(void *context, npctype_entity npc, npctype_entity other);
    // The entity of a character id, for `<locate obj="entity:pid:...">`, or `NPCTYPE_NO_ENTITY`.
    npctype_entity (*character)(void *context, uint64_t pid);
} npctype_world;

// A one-way link between waypoints.
typedef struct npctype_link {
    // An index into the array of waypoints.
    uint32_t to;
    // The link is traversed by teleporting instead of walking.
    bool teleport;
} npctype_link;

// Another name for a waypoint, which comes with a heading.
typedef struct npctype_alias {
    const char *name;
    float heading;
} npctype_alias;

// A node of the graph that `<wander>` uses. Every member except `name` can be zero.
typedef struct npctype_waypoint {
    const char *name;
    struct npctype_vec3 position;
    // Walkers spread out within this distance of it.
    float radius;
    const char *group;
    const struct npctype_link *links;
    size_t link_count;
    const npctype_waypoint_flag *flags;
    size_t flag_count;
    const struct npctype_alias *aliases;
    size_t alias_count;
} npctype_waypoint;

// Identifies a command that takes time. An NPC has at most one open ticket. All zero means no ticket.
typedef struct npctype_ticket {
    npctype_npc npc;
    // Unchanged when the same command is sent again.
    uint32_t number;
    // Incremented when a movement gets another goal. Keep the latest ticket: an outcome for an old goal is
    // ignored.
    uint32_t aim;
} npctype_ticket;

// A parameter of a declared operation.
typedef struct npctype_argument {
    const char *name;
    const char *text;
    double number;
    npctype_entity entity;
    struct npctype_vec3 position;
    npctype_value_kind kind;
    bool flag;
    uint64_t reserved[1];
} npctype_argument;

// Something for the game to do. `npctype_action` says which members each action uses; the rest are zero,
// null or `NPCTYPE_NO_ENTITY`.
typedef struct npctype_command {
    npctype_npc npc;
    // The NPC's body.
    npctype_entity entity;
    struct npctype_ticket ticket;
    // When it was issued within the tick, on the scale of `npctype_get_time`.
    double time;
    npctype_action action;
    struct npctype_vec3 point;
    float speed;
    float range;
    // Normalized to between 0 and one full turn.
    float heading;
    // An angle per second. For an advance, it is added to the heading.
    float turn_rate;
    // In seconds.
    double duration;
    npctype_entity target;
    // An animation, an emote or an operation. A movement may have none.
    const char *name;
    const char *text;
    const char *stance;
    // Can be null.
    const char *attack_type;
    // Labelled steps, such as locked doors, that the path must not use.
    const npctype_entity *avoid;
    size_t avoid_count;
    // In declaration order. An argument with no value and no default is omitted.
    const struct npctype_argument *arguments;
    size_t argument_count;
    float reach;
    float speed_scale;
    npctype_speech_style style;
    bool has_ticket;
    bool has_point;
    bool has_duration;
    // The path may go over walls.
    bool flying;
    // The path goes through water.
    bool swimming;
    // The movement must not enter a safe area, though it may leave one.
    bool avoid_safe_areas;
    // Bystanders hear the speech too.
    bool is_public;
    bool visible;
    uint64_t reserved[3];
} npctype_command;

// The state of an NPC at the end of the last tick. An absent value is null or `NPCTYPE_NO_ENTITY`.
typedef struct npctype_npc_info {
    npctype_entity entity;
    const char *type_name;
    // The running behavior.
    const char *running;
    npctype_entity target;
    // The living leader that the game gave it, or else its group's, which may be itself.
    npctype_entity leader;
    // The leader and the owner that it has been given, who may be dead or not in the world.
    npctype_entity assigned_leader;
    npctype_entity owner;
    const char *group;
    const char *region;
    struct npctype_vec3 spawn_position;
    float spawn_heading;
    npctype_medium medium;
    uint32_t detail;
    bool is_alive;
    bool is_paused;
    bool is_asleep;
} npctype_npc_info;

// A behavior's need.
typedef struct npctype_need {
    const char *behavior;
    double need;
} npctype_need;

// An entry of a hate list.
typedef struct npctype_enemy {
    npctype_entity entity;
    double hate;
} npctype_enemy;

// A meter of an NPC.
typedef struct npctype_meter {
    const char *name;
    double value;
    // The level that it last fired, or "none".
    const char *level;
} npctype_meter;

// A place that an NPC has stored.
typedef struct npctype_known_place {
    npctype_entity entity;
    // Where the NPC believes it is.
    struct npctype_vec3 position;
    // Where it would be by now, if it was seen moving; otherwise `position`.
    struct npctype_vec3 predicted;
} npctype_known_place;

// A group, as of the end of the last tick.
typedef struct npctype_group_info {
    npctype_entity leader;
    struct npctype_vec3 home;
    float home_radius;
    bool has_home;
} npctype_group_info;

// Maps the id of an entity in a save to its current id.
typedef struct npctype_new_id {
    npctype_entity saved;
    npctype_entity now;
} npctype_new_id;

// The result of an import.
typedef struct npctype_arrival {
    // The NPCs' ids here, in the order of the export.
    const npctype_npc *npcs;
    size_t npc_count;
    // A line for each item that was dropped.
    const char *report;
} npctype_arrival;

// A script error, or an entry that a full list dropped. `npc` and `entity` identify the NPC that reported it.
typedef struct npctype_fault {
    npctype_npc npc;
    npctype_entity entity;
    double time;
    const char *message;
} npctype_fault;

// What to record, for `npctype why` and the replay.
typedef struct npctype_recorder_def {
    uint32_t size;
    // The file to stream to. If null, recent history is kept in a ring buffer for `npctype_dump_recording`.
    const char *path;
    // The limits of the ring buffer: by default 60 s and 32 MiB.
    double seconds;
    size_t max_bytes;
    // If not empty, only the state of these NPCs is recorded, with the bodies near them.
    const npctype_entity *only;
    size_t only_count;
    // Encode and write on a worker thread, which about halves the cost of recording per tick.
    bool in_background;
} npctype_recorder_def;

// The value for "no entity".
#define NPCTYPE_NO_ENTITY 18446744073709551615ull

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Returns the message of the last error on this thread. It is never null, and is valid until the thread's next
// error.
const char *npctype_last_error(void);

// The library's `NPCTYPE_VERSION`.
uint32_t npctype_version(void);

// Pass `NPCTYPE_VERSION`. It fails unless the library has the same major number and at least that minor one.
npctype_result npctype_check_version(uint32_t header);

// npctype's own, and the default: metres and degrees, Y is up, heading 0 faces -Z and 90 faces -X.
struct npctype_space npctype_space_native(void);

// Metres and degrees, Y is up, and a heading is `transform.eulerAngles.y`: 0 faces +Z and 90 faces +X.
struct npctype_space npctype_space_unity(void);

// Centimetres and degrees, Z is up, and a heading is `FRotator::Yaw`: 0 faces +X and 90 faces +Y.
struct npctype_space npctype_space_unreal(void);

// npctype's axes with radians: a heading is `Node3D.rotation.y`.
struct npctype_space npctype_space_godot(void);

// For `npctype_default_library_def`.
void npctype_init_library_def(struct npctype_library_def *def, uint32_t size);

// Reads and compiles files. If they have errors, `npctype_last_error` returns them all, formatted. The game must
// call `npctype_destroy_library` on the result.
npctype_result npctype_load(const struct npctype_library_def *def,
                            struct npctype_library **library);

// Returns the errors and warnings of this thread's last `npctype_load`, whether or not it succeeded. They are
// valid until its next `npctype_load`.
npctype_result npctype_get_diagnostics(const struct npctype_diagnostic **diagnostics, size_t *count);

// Returns the names of the types that can be spawned. They are valid until `library` is destroyed.
npctype_result npctype_get_types(const struct npctype_library *library, struct npctype_names *names);

// Interpreters keep what they need of a library, so it can be destroyed before them. Null is ignored.
void npctype_destroy_library(struct npctype_library *library);

// For `npctype_default_interpreter_def`.
void npctype_init_interpreter_def(struct npctype_interpreter_def *def, uint32_t size);

// Creates an interpreter with an empty world at time zero. The game must call `npctype_destroy` on it.
npctype_result npctype_create(const struct npctype_library *library,
                              const struct npctype_interpreter_def *def,
                              struct npctype_interpreter **npcs);

// Frees the interpreter and all data that it has returned, and joins its threads. Null is ignored.
npctype_result npctype_destroy(struct npctype_interpreter *npcs);

// Returns the total time of all ticks.
npctype_result npctype_get_time(struct npctype_interpreter *npcs, double *seconds);

// Cancels and fails any command that has no outcome after `seconds`. 0, the default, disables the timeout.
npctype_result npctype_set_command_timeout(struct npctype_interpreter *npcs, double seconds);

// Sets the game clock. `minute_length` is the duration of a game minute in seconds.
npctype_result npctype_set_clock(struct npctype_interpreter *npcs,
                                 npctype_calendar calendar,
                                 struct npctype_date date,
                                 double minute_length);

// Reads the game clock.
npctype_result npctype_get_date(struct npctype_interpreter *npcs, struct npctype_date *date);

// For `npctype_default_spawn_def`.
void npctype_init_spawn_def(struct npctype_spawn_def *def, uint32_t size);

// Adds an NPC, whose first update is in the next tick. `npc` can be null.
npctype_result npctype_spawn(struct npctype_interpreter *npcs,
                             const struct npctype_spawn_def *def,
                             npctype_npc *npc);

// For `npctype_default_body_def`.
void npctype_init_body_def(struct npctype_body_def *def, uint32_t size);

// Adds a player, an item, a location or any other entity that the interpreter does not run.
npctype_result npctype_add(struct npctype_interpreter *npcs, const struct npctype_body_def *def);

// Removes any entity. No cancel is sent for the open command of a removed NPC.
npctype_result npctype_remove(struct npctype_interpreter *npcs, npctype_entity entity);

// Reserves capacity for `entities` more entities, at most 16 million.
npctype_result npctype_reserve(struct npctype_interpreter *npcs, uint32_t entities);

// Whether an entity has been added or spawned, and not removed.
npctype_result npctype_contains(struct npctype_interpreter *npcs, npctype_entity entity, bool *is_there);

// Returns the NPC whose body is `entity`, or 0 if there is none.
npctype_result npctype_find_npc(struct npctype_interpreter *npcs, npctype_entity entity, npctype_npc *npc);

// Sets the position and heading of `entity`.
npctype_result npctype_place(struct npctype_interpreter *npcs,
                             npctype_entity entity,
                             struct npctype_vec3 position,
                             float heading);

// Sets the positions and headings of `count` entities. If one pose is rejected, none is applied.
npctype_result npctype_place_many(struct npctype_interpreter *npcs,
                                  const struct npctype_pose *poses,
                                  size_t count);

// Like `npctype_place`, but the distance moved causes no footsteps.
npctype_result npctype_teleport(struct npctype_interpreter *npcs,
                                npctype_entity entity,
                                struct npctype_vec3 position,
                                float heading);

// Sets the gaze `heading` of a player, for `<watched>`.
npctype_result npctype_set_gaze(struct npctype_interpreter *npcs, npctype_entity entity, float heading);

// Resets the gaze of a player to follow its heading.
npctype_result npctype_clear_gaze(struct npctype_interpreter *npcs, npctype_entity entity);

// Sets the upward gaze `pitch` of a player, at most a quarter turn either way. Unity's `eulerAngles.x` is positive
// downward.
npctype_result npctype_set_gaze_pitch(struct npctype_interpreter *npcs,
                                      npctype_entity entity,
                                      float pitch);

// Sets the `height` and `eye_level` of a body, both measured from its feet. Sightlines end at eye level.
npctype_result npctype_set_height(struct npctype_interpreter *npcs,
                                  npctype_entity entity,
                                  float height,
                                  float eye_level);

// Sets or clears a `status` of `entity`.
npctype_result npctype_set_status(struct npctype_interpreter *npcs,
                                  npctype_entity entity,
                                  npctype_status status,
                                  bool on);

// Sets the current `behavior` of a character that the game runs, for its followers' `leader_behavior`. Null clears
// it.
npctype_result npctype_set_activity(struct npctype_interpreter *npcs,
                                    npctype_entity entity,
                                    const char *behavior);

// Reports the death of a character. Its body stays until it is removed. `killer` can be `NPCTYPE_NO_ENTITY`.
npctype_result npctype_died(struct npctype_interpreter *npcs, npctype_entity entity, npctype_entity killer);

// Reports that a dead character is alive again.
npctype_result npctype_revived(struct npctype_interpreter *npcs, npctype_entity entity);

// Adds or removes a `tag` of any entity, for `is()` and `<regard>`. A tag of its type can be removed too.
npctype_result npctype_set_tag(struct npctype_interpreter *npcs,
                               npctype_entity entity,
                               const char *tag,
                               bool on);

// Returns the tags of `entity`: those of its type, with the game's changes. An unknown entity has none.
npctype_result npctype_get_tags(struct npctype_interpreter *npcs,
                                npctype_entity entity,
                                struct npctype_names *tags);

// For `npctype_default_perception`.
void npctype_init_perception(struct npctype_perception *perception, uint32_t size);

// Queues a perception for `npc`, which receives it at the start of the next tick.
npctype_result npctype_perceive(struct npctype_interpreter *npcs,
                                npctype_npc npc,
                                const struct npctype_perception *perception);

// Queues a perception for every NPC.
npctype_result npctype_broadcast(struct npctype_interpreter *npcs,
                                 const struct npctype_perception *perception);

// Queues a perception for the members of `group`.
npctype_result npctype_broadcast_to_group(struct npctype_interpreter *npcs,
                                          const char *group,
                                          const struct npctype_perception *perception);

// Queues a perception for every NPC within `radius` of `centre`.
npctype_result npctype_broadcast_within(struct npctype_interpreter *npcs,
                                        struct npctype_vec3 centre,
                                        float radius,
                                        const struct npctype_perception *perception);

// Sends "spell:self" to the target, and "spell:target" and "spell:unknown" to the others within 30 m of it.
npctype_result npctype_spell_cast(struct npctype_interpreter *npcs,
                                  npctype_entity caster,
                                  npctype_entity target,
                                  const char *category,
                                  float severity);

// Makes a noise, which carries as far as a listener's range times `loudness`. `kind` can be null, and
// `source` can be `NPCTYPE_NO_ENTITY`.
npctype_result npctype_noise(struct npctype_interpreter *npcs,
                             struct npctype_vec3 position,
                             float loudness,
                             const char *kind,
                             npctype_entity source);

// For `npctype_default_sound`.
void npctype_init_sound(struct npctype_sound *sound, uint32_t size);

// Starts or replaces the continuous sound of `entity`.
npctype_result npctype_set_sound(struct npctype_interpreter *npcs,
                                 npctype_entity entity,
                                 const struct npctype_sound *sound);

// Stops the continuous sound of `entity`.
npctype_result npctype_stop_sound(struct npctype_interpreter *npcs, npctype_entity entity);

// For `npctype_default_world`.
void npctype_init_world(struct npctype_world *world, uint32_t size);

// Limits the number of sight and wall queries (`rays`) and of reachability queries (`paths`) per tick. An NPC
// whose query is deferred uses the previous result, and deferred queries are served in turn.
npctype_result npctype_set_budget(struct npctype_interpreter *npcs, uint32_t rays, uint32_t paths);

// Replaces the waypoint graph. Like all level data, it is not saved, and a restore keeps it.
npctype_result npctype_set_waypoints(struct npctype_interpreter *npcs,
                                     const struct npctype_waypoint *waypoints,
                                     size_t count);

// Sets the `points` of the path `name`, for `<movepath>`. A `count` of 0 removes the path. Paths are not saved.
npctype_result npctype_set_path(struct npctype_interpreter *npcs,
                                const char *name,
                                const struct npctype_vec3 *points,
                                size_t count);

// Delivers the queued input, advances every NPC by `seconds`, and returns their commands, in order for each NPC.
// `commands` is valid until the next tick, whatever else is called meanwhile. `world` can be null.
npctype_result npctype_tick(struct npctype_interpreter *npcs,
                            double seconds,
                            const struct npctype_world *world,
                            const struct npctype_command **commands,
                            size_t *count);

// Returns the commands with open tickets, so that the game can restart them after a restore or an import.
npctype_result npctype_get_pending_commands(struct npctype_interpreter *npcs,
                                            const struct npctype_command **commands,
                                            size_t *count);

// Reports the `outcome` of a command, which takes effect in the next tick. It is ignored if the command was
// already finished, was cancelled or has another goal, or if its NPC was removed.
npctype_result npctype_finish(struct npctype_interpreter *npcs,
                              struct npctype_ticket ticket,
                              npctype_outcome outcome);

// Reports that the body has stopped before a labelled step of its path, such as the closed door `entity`. The
// type's `<step>` runs, and the movement command is then sent again.
npctype_result npctype_finish_at_step(struct npctype_interpreter *npcs,
                                      struct npctype_ticket ticket,
                                      const char *label,
                                      npctype_entity entity);

// Returns every NPC, dead or alive.
npctype_result npctype_get_npcs(struct npctype_interpreter *npcs, const npctype_npc **all, size_t *count);

// Reads an NPC.
npctype_result npctype_get_npc(struct npctype_interpreter *npcs,
                               npctype_npc npc,
                               const struct npctype_npc_info **info);

// Returns every behavior with its need, in declaration order.
npctype_result npctype_get_needs(struct npctype_interpreter *npcs,
                                 npctype_npc npc,
                                 const struct npctype_need **needs,
                                 size_t *count);

// Returns the hate list, oldest entry first.
npctype_result npctype_get_hate(struct npctype_interpreter *npcs,
                                npctype_npc npc,
                                const struct npctype_enemy **enemies,
                                size_t *count);

// Returns every meter that the type of `npc` declares, including shared meters.
npctype_result npctype_get_meters(struct npctype_interpreter *npcs,
                                  npctype_npc npc,
                                  const struct npctype_meter **meters,
                                  size_t *count);

// Reads the number variable `name`, of any scope.
npctype_result npctype_get_var(struct npctype_interpreter *npcs,
                               npctype_npc npc,
                               const char *name,
                               double *value);

// Reads the text variable or buffer `name`. `text` is null if there is none.
npctype_result npctype_get_text(struct npctype_interpreter *npcs,
                                npctype_npc npc,
                                const char *name,
                                const char **text);

// Reads the stored place `name`. `place` is null if it is empty.
npctype_result npctype_get_known_place(struct npctype_interpreter *npcs,
                                       npctype_npc npc,
                                       const char *name,
                                       const struct npctype_known_place **place);

// Forces `behavior` to be selected, as `<goto>` does. After this call and the setters below, the NPC reselects its
// behavior in the next tick.
npctype_result npctype_force(struct npctype_interpreter *npcs,
                             npctype_npc npc,
                             const char *behavior);

// Sets a need, as a reaction with `absolute` does.
npctype_result npctype_set_need(struct npctype_interpreter *npcs,
                                npctype_npc npc,
                                const char *behavior,
                                double need);

// Sets an entry of the hate list. Only another living character can be hated.
npctype_result npctype_set_hate(struct npctype_interpreter *npcs,
                                npctype_npc npc,
                                npctype_entity entity,
                                double hate);

// Drops an entry of the hate list.
npctype_result npctype_clear_hate(struct npctype_interpreter *npcs, npctype_npc npc, npctype_entity entity);

// Sets a number variable, which then keeps its value through a reload.
npctype_result npctype_set_var(struct npctype_interpreter *npcs,
                               npctype_npc npc,
                               const char *name,
                               double value);

// Sets the meter `name`, of any scope.
npctype_result npctype_set_meter(struct npctype_interpreter *npcs,
                                 npctype_npc npc,
                                 const char *name,
                                 double value);

// Sets a text variable, or fills a buffer.
npctype_result npctype_set_text(struct npctype_interpreter *npcs,
                                npctype_npc npc,
                                const char *name,
                                const char *text);

// Stores a place that the type declares, or "ownbuffer", "building_spot" or "spawn". `radius` can be 0.
npctype_result npctype_set_known_place(struct npctype_interpreter *npcs,
                                       npctype_npc npc,
                                       const char *name,
                                       struct npctype_vec3 centre,
                                       float radius);

// Sets `$member_type`.
npctype_result npctype_set_member_type(struct npctype_interpreter *npcs,
                                       npctype_npc npc,
                                       const char *member_type);

// Pauses or resumes the clock of `npc`. Pausing cancels its command, and resuming sends it again.
npctype_result npctype_set_paused(struct npctype_interpreter *npcs, npctype_npc npc, bool paused);

// Puts `npc` to sleep, or wakes it. A sleeping NPC is not updated until a perception wakes it; its needs, meters
// and schedule then catch up with the clock. Its command is cancelled, and sent again when it wakes.
npctype_result npctype_set_asleep(struct npctype_interpreter *npcs,
                                  npctype_npc npc,
                                  bool asleep);

// Sets the level of detail: `npc` decides and senses `stretch` times less often. The range is 1, the default, to
// 100.
npctype_result npctype_set_detail(struct npctype_interpreter *npcs,
                                  npctype_npc npc,
                                  uint32_t stretch);

// Sets the `owner` of `npc`, or clears it with `NPCTYPE_NO_ENTITY`. The NPC stops hating its new allies.
npctype_result npctype_set_owner(struct npctype_interpreter *npcs, npctype_npc npc, npctype_entity owner);

// Sets the `leader` of `npc`. With `NPCTYPE_NO_ENTITY` it follows the leader of its group.
npctype_result npctype_set_leader(struct npctype_interpreter *npcs, npctype_npc npc, npctype_entity leader);

// Moves `npc` to `group`. Null removes it from its group.
npctype_result npctype_set_group(struct npctype_interpreter *npcs, npctype_npc npc, const char *group);

// As `npctype_set_group`, for any entity, such as a player who joins a party.
npctype_result npctype_set_entity_group(struct npctype_interpreter *npcs,
                                        npctype_entity entity,
                                        const char *group);

// Sets the `region` whose bounds apply to `npc`. Null clears it.
npctype_result npctype_set_region(struct npctype_interpreter *npcs, npctype_npc npc, const char *region);

// Sets the place "spawn" of `npc`, which is a guard's post and the center of a leash. The body does not move.
npctype_result npctype_set_spawn_point(struct npctype_interpreter *npcs,
                                       npctype_npc npc,
                                       struct npctype_vec3 position,
                                       float heading);

// Changes the type of `npc`, as `<change_brain>` does. It keeps its id, owner, leader, group and hate list.
npctype_result npctype_set_type(struct npctype_interpreter *npcs, npctype_npc npc, const char *type_name);

// Returns the NPCs whose owner, leader or group a script changed in the last tick, once for each change.
npctype_result npctype_get_changed_ties(struct npctype_interpreter *npcs,
                                        const npctype_npc **changed,
                                        size_t *count);

// Returns the name of every group that has members, or that the game has written to.
npctype_result npctype_get_groups(struct npctype_interpreter *npcs, struct npctype_names *names);

// Deletes a group with its home, memories, buffers and shared state. Its members stay in the world, in no
// group. An unknown `group` is ignored. A null `group` is an error, because the director cannot be removed.
npctype_result npctype_remove_group(struct npctype_interpreter *npcs, const char *group);

// Reads a group. In this and every `npctype_group_` call, a null `group` is the director, which holds what
// is declared with `scope="world"`.
npctype_result npctype_group_get_info(struct npctype_interpreter *npcs,
                                      const char *group,
                                      const struct npctype_group_info **info);

// Returns the members of `group` in the order of joining, including dead members and buildings.
npctype_result npctype_group_get_members(struct npctype_interpreter *npcs,
                                         const char *group,
                                         const npctype_entity **members,
                                         size_t *count);

// Reads the shared variable `name`.
npctype_result npctype_group_get_var(struct npctype_interpreter *npcs,
                                     const char *group,
                                     const char *name,
                                     double *value);

// Reads the shared meter `name`.
npctype_result npctype_group_get_meter(struct npctype_interpreter *npcs,
                                       const char *group,
                                       const char *name,
                                       double *value);

// Sets a shared variable that the type of a spawned member declares.
npctype_result npctype_group_set_var(struct npctype_interpreter *npcs,
                                     const char *group,
                                     const char *name,
                                     double value);

// Sets a shared meter that the type of a spawned member declares.
npctype_result npctype_group_set_meter(struct npctype_interpreter *npcs,
                                       const char *group,
                                       const char *name,
                                       double value);

// Adds to a shared meter, as `<feed>` does.
npctype_result npctype_group_feed(struct npctype_interpreter *npcs,
                                  const char *group,
                                  const char *meter,
                                  double amount);

// Sets the home of `group`.
npctype_result npctype_group_set_home(struct npctype_interpreter *npcs,
                                      const char *group,
                                      struct npctype_vec3 centre,
                                      float radius);

// Adds a shared memory, for "tribe:memory:NAME". The latest 256 are kept.
npctype_result npctype_group_add_memory(struct npctype_interpreter *npcs,
                                        const char *group,
                                        const char *name,
                                        struct npctype_vec3 centre,
                                        float radius);

// Fills `$TBUFFER[name]`.
npctype_result npctype_group_set_buffer(struct npctype_interpreter *npcs,
                                        const char *group,
                                        const char *name,
                                        const char *text);

// Sets the `resource` that "tribe:wealth" and "tribe:resource" refer to, and the type of `area` that has it.
npctype_result npctype_group_set_needed_resource(struct npctype_interpreter *npcs,
                                                 const char *group,
                                                 const char *resource,
                                                 const char *area);

// Adds heat to the points of an interest map: `heat` at `centre`, falling to 0 at `radius`.
npctype_result npctype_group_bump(struct npctype_interpreter *npcs,
                                  const char *group,
                                  const char *map,
                                  struct npctype_vec3 centre,
                                  float radius,
                                  float heat);

// Serializes the whole state, except the library and the level. The save loads on every platform, and in every
// later release.
npctype_result npctype_save(struct npctype_interpreter *npcs,
                            const uint8_t **bytes,
                            size_t *count);

// Replaces the interpreter's state with a save's, under its present library. No command is sent again: see
// `npctype_get_pending_commands`.
//
// If `id_count` is 0, every entity keeps its id. Otherwise an entity that is not in `ids` is removed. `report`,
// which can be null, gets a line for each item that could not be restored.
npctype_result npctype_restore(struct npctype_interpreter *npcs,
                               const uint8_t *bytes,
                               size_t count,
                               const struct npctype_new_id *ids,
                               size_t id_count,
                               const char **report);

// Replaces the library while NPCs run. `report` is as for `npctype_restore`.
npctype_result npctype_reload(struct npctype_interpreter *npcs,
                              const struct npctype_library *library,
                              const char **report);

// Creates an exact copy of the interpreter. The game must call `npctype_destroy` on it.
npctype_result npctype_clone(struct npctype_interpreter *npcs, struct npctype_interpreter **copy);

// Copies the state and the library of `source` into `npcs`, as for a rollback.
npctype_result npctype_copy_from(struct npctype_interpreter *npcs, struct npctype_interpreter *source);

// Returns a hash of the state, for lockstep peers to compare. It is the same on every platform.
npctype_result npctype_get_checksum(struct npctype_interpreter *npcs, uint64_t *checksum);

// Serializes the NPCs in `party` with their groups' shared state, for `npctype_import` in another interpreter.
// They stay in this one until they are removed.
npctype_result npctype_export(struct npctype_interpreter *npcs,
                              const npctype_npc *party,
                              size_t party_count,
                              const uint8_t **bytes,
                              size_t *count);

// Adds exported NPCs. `offset` is where their old world's origin lies in this one. `ids` are as for
// `npctype_restore`, and an entity that has not been added here counts as gone. `arrival` can be null.
npctype_result npctype_import(struct npctype_interpreter *npcs,
                              const uint8_t *bytes,
                              size_t count,
                              struct npctype_vec3 offset,
                              const struct npctype_new_id *ids,
                              size_t id_count,
                              const struct npctype_arrival **arrival);

// The script errors of the last tick, and the entries that full lists dropped in it. Log them. If a dropped
// entry refers to an entity, its `message` ends with that id, as in "(entity 42)".
npctype_result npctype_get_faults(struct npctype_interpreter *npcs,
                                  const struct npctype_fault **faults,
                                  size_t *count);

// While tracing is on, NPCs record causes and rejections for `npctype_explain`. It changes no decision.
npctype_result npctype_set_tracing(struct npctype_interpreter *npcs, bool on);

// Turns the skipping of idle work on, the default, or off. While it is off, every beat, sense check and test
// runs. That is far slower and gives the same commands, so use it only to rule out a defect in the
// interpreter. A save keeps the setting.
npctype_result npctype_set_skipping(struct npctype_interpreter *npcs, bool on);

// Returns a `text` that explains why `npc` runs its current behavior and not the others. `world` can be null.
npctype_result npctype_explain(struct npctype_interpreter *npcs,
                               npctype_npc npc,
                               const struct npctype_world *world,
                               const char **text);

// For `npctype_default_recorder_def`.
void npctype_init_recorder_def(struct npctype_recorder_def *def, uint32_t size);

// Starts a recording, which replaces any current one. It changes no command, and continues across a restore.
npctype_result npctype_record(struct npctype_interpreter *npcs, const struct npctype_recorder_def *def);

// Adds `entity` to the recorder's `only` filter.
npctype_result npctype_record_include(struct npctype_interpreter *npcs, npctype_entity entity);

// Sets the `name` of `entity` in the recording.
npctype_result npctype_record_name(struct npctype_interpreter *npcs, npctype_entity entity, const char *name);

// Adds `text` to the trace of `entity`, or of every NPC with `NPCTYPE_NO_ENTITY`.
npctype_result npctype_record_mark(struct npctype_interpreter *npcs, npctype_entity entity, const char *text);

// Adds to the replay's map. `height` can be 0 for none, and `name` can be null.
npctype_result npctype_record_outline(struct npctype_interpreter *npcs,
                                      npctype_outline kind,
                                      const struct npctype_vec3 *points,
                                      size_t count,
                                      float height,
                                      const char *name);

// Begins a new level: from this time on, the replay hides all earlier outlines.
npctype_result npctype_record_clear_outlines(struct npctype_interpreter *npcs);

// Returns the ring buffer of a recorder without a `path`, as a complete recording. Recording continues.
npctype_result npctype_dump_recording(struct npctype_interpreter *npcs, const uint8_t **bytes, size_t *count);

// Ends the recording, if there is one. An error means that a write failed; the recording ends anyway.
npctype_result npctype_stop_recording(struct npctype_interpreter *npcs);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

static inline npctype_library_def npctype_default_library_def(void) {
    npctype_library_def value;
    npctype_init_library_def(&value, sizeof value);
    return value;
}

static inline npctype_interpreter_def npctype_default_interpreter_def(void) {
    npctype_interpreter_def value;
    npctype_init_interpreter_def(&value, sizeof value);
    return value;
}

static inline npctype_spawn_def npctype_default_spawn_def(void) {
    npctype_spawn_def value;
    npctype_init_spawn_def(&value, sizeof value);
    return value;
}

static inline npctype_body_def npctype_default_body_def(void) {
    npctype_body_def value;
    npctype_init_body_def(&value, sizeof value);
    return value;
}

static inline npctype_perception npctype_default_perception(void) {
    npctype_perception value;
    npctype_init_perception(&value, sizeof value);
    return value;
}

static inline npctype_sound npctype_default_sound(void) {
    npctype_sound value;
    npctype_init_sound(&value, sizeof value);
    return value;
}

static inline npctype_world npctype_default_world(void) {
    npctype_world value;
    npctype_init_world(&value, sizeof value);
    return value;
}

static inline npctype_recorder_def npctype_default_recorder_def(void) {
    npctype_recorder_def value;
    npctype_init_recorder_def(&value, sizeof value);
    return value;
}

#endif  /* NPCTYPE_H */
