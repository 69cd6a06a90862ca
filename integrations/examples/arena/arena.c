/* The game of arena.rs, in C99. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <npctype.h>

enum { HUNTER = 0, FIGHTER_COUNT = 3 };
static const float STEP_SECONDS = 0.05f;

typedef struct {
    npctype_vec3 position;
    float hp;
    npctype_npc npc;
    bool is_walking;
    npctype_command walk; /* Its pointers are valid only until the next tick, so only its numbers are read. */
} Fighter;

static void check_result(npctype_result result) {
    if (result != NPCTYPE_OK) {
        fprintf(stderr, "%s\n", npctype_last_error());
        exit(EXIT_FAILURE);
    }
}

/* The wall is along x = 4, where z is above 1. */
static bool line_of_sight(void *context, npctype_vec3 from, npctype_vec3 to, bool through_glass) {
    (void)context, (void)through_glass;
    return (from.x < 4) == (to.x < 4) || from.z + to.z < 2;
}

static bool read_stat(void *context, npctype_entity entity, const char *name, float *value) {
    *value = ((const Fighter *)context)[entity].hp;
    return strcmp(name, "hp") == 0;
}

static float get_distance(npctype_vec3 a, npctype_vec3 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

static int to_centimeters(float meters) { return (int)(meters * 100); }

static void start_command(Fighter *arena, int frame, const npctype_command *commands, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const npctype_command *command = &commands[i];
        Fighter *fighter = &arena[command->entity];
        printf("%d wolf %d ", frame, (int)command->entity);
        switch (command->action) {
        case NPCTYPE_ACTION_MOVE_TO:
            printf("%s to %d %d\n", command->name, to_centimeters(command->point.x), to_centimeters(command->point.z));
            fighter->walk = *command;
            fighter->is_walking = true;
            break;
        case NPCTYPE_ACTION_CANCEL:
            puts("stops");
            fighter->is_walking = false;
            break;
        case NPCTYPE_ACTION_ATTACK:
            printf("attacks %d %s %d\n", (int)command->target, command->stance, to_centimeters(command->reach));
            break;
        case NPCTYPE_ACTION_SAY:
            printf("says %s\n", command->text);
            break;
        case NPCTYPE_ACTION_CUSTOM:
            printf("%s %d at %d\n", command->name, (int)command->arguments[0].number,
                   to_centimeters(command->arguments[1].position.x));
            break;
        default:
            puts("looks about");
        }
    }
}

static npctype_library *load_library(const char *overlay) {
    const char *path = "wolf.xml";
    npctype_library *library = NULL;
    npctype_library_def def = npctype_default_library_def();
    def.paths = &path;
    def.path_count = 1;
    def.overlays = &overlay;
    def.overlay_count = overlay ? 1 : 0;
    check_result(npctype_load(&def, &library));
    return library;
}

static npctype_interpreter *create_interpreter(const npctype_library *library) {
    npctype_interpreter *npcs = NULL;
    npctype_interpreter_def def = npctype_default_interpreter_def();
    def.seed = 7;
    check_result(npctype_create(library, &def, &npcs));
    return npcs;
}

static void advance_walk(npctype_interpreter *npcs, Fighter *fighter) {
    const float remaining = get_distance(fighter->position, fighter->walk.point);
    if (remaining <= fighter->walk.range + fighter->walk.speed * STEP_SECONDS) {
        check_result(npctype_finish(npcs, fighter->walk.ticket, NPCTYPE_OUTCOME_DONE));
        fighter->is_walking = false;
    } else {
        const float fraction = fighter->walk.speed * STEP_SECONDS / remaining;
        fighter->position.x += (fighter->walk.point.x - fighter->position.x) * fraction;
        fighter->position.z += (fighter->walk.point.z - fighter->position.z) * fraction;
    }
}

static void attack_wolf(npctype_interpreter *npcs, Fighter *fighter, int wolf, int frame) {
    npctype_perception damage = npctype_default_perception();
    damage.event = "damage";
    damage.source = HUNTER;
    damage.amount = 8;
    fighter->hp -= damage.amount;
    check_result(npctype_perceive(npcs, fighter->npc, &damage));
    if (fighter->hp <= 0) {
        check_result(npctype_died(npcs, (npctype_entity)wolf, HUNTER));
        printf("%d wolf %d dies\n", frame, wolf);
    }
}

int main(void) {
    Fighter arena[FIGHTER_COUNT] = {
        {.position = {7, 0, 4}, .hp = 30}, {.position = {0, 0, 2}, .hp = 30}, {.position = {-3, 0, 1}, .hp = 30}};
    check_result(npctype_check_version(NPCTYPE_VERSION));
    npctype_library *library = load_library(NULL);
    npctype_interpreter *npcs = create_interpreter(library);

    npctype_body_def hunter = npctype_default_body_def();
    hunter.entity = HUNTER;
    hunter.position = arena[HUNTER].position;
    check_result(npctype_add(npcs, &hunter));
    for (int wolf = 1; wolf < FIGHTER_COUNT; wolf++) {
        npctype_spawn_def def = npctype_default_spawn_def();
        def.type_name = "ArenaWolf";
        def.entity = (npctype_entity)wolf;
        def.position = arena[wolf].position;
        def.group = "pack";
        check_result(npctype_spawn(npcs, &def, &arena[wolf].npc));
    }

    npctype_world world = npctype_default_world();
    world.context = arena;
    world.line_of_sight = line_of_sight;
    world.stat = read_stat;

    for (int frame = 0; frame < 240; frame++) {
        const npctype_command *commands = NULL;
        size_t count = 0;
        if (frame == 60) {
            const uint8_t *save = NULL;
            npctype_interpreter *restored = create_interpreter(library);
            check_result(npctype_save(npcs, &save, &count));
            check_result(npctype_restore(restored, save, count, NULL, 0, NULL));
            check_result(npctype_destroy(npcs));
            npcs = restored;
            printf("%d restored\n", frame);
            check_result(npctype_get_pending_commands(npcs, &commands, &count));
            start_command(arena, frame, commands, count);
        }
        if (frame == 150) {
            const char *report = NULL;
            npctype_library *patched = load_library("patch.xml");
            check_result(npctype_reload(npcs, patched, &report));
            npctype_destroy_library(patched);
            printf("%d reloaded\n%s", frame, report);
        }

        if (frame < 60) arena[HUNTER].position.z -= 0.1f;
        for (int wolf = 1; wolf < FIGHTER_COUNT; wolf++) {
            Fighter *fighter = &arena[wolf];
            if (fighter->is_walking) advance_walk(npcs, fighter);
            if (frame % 15 == 0 && fighter->hp > 0 && get_distance(fighter->position, arena[HUNTER].position) < 2.5f) {
                attack_wolf(npcs, fighter, wolf, frame);
            }
        }
        const npctype_pose poses[] = {{0, arena[0].position, 0}, {1, arena[1].position, 0}, {2, arena[2].position, 0}};
        check_result(npctype_place_many(npcs, poses, FIGHTER_COUNT));

        check_result(npctype_tick(npcs, 0.05, &world, &commands, &count));
        start_command(arena, frame, commands, count);
    }
    check_result(npctype_destroy(npcs));
    npctype_destroy_library(library);
    return EXIT_SUCCESS;
}
