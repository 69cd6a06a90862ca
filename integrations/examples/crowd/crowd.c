/* The game of crowd.rs, in C. */

#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <npctype.h>

enum { NPC_COUNT = 10000, BODY_COUNT = NPC_COUNT + 100, WARMUP_FRAMES = 200, TIMED_FRAMES = 600 };

typedef struct {
    npctype_ticket ticket;
    npctype_vec3 step;
    int steps_left;
} Walk;

static npctype_pose poses[BODY_COUNT];
static npctype_npc npc_ids[NPC_COUNT];
static Walk walks[NPC_COUNT];

static void check_result(npctype_result result) {
    if (result != NPCTYPE_OK) {
        fprintf(stderr, "%s\n", npctype_last_error());
        exit(EXIT_FAILURE);
    }
}

static bool line_of_sight(void *context, npctype_vec3 from, npctype_vec3 to, bool through_glass) {
    (void)context, (void)through_glass;
    return (int)(from.x / 50) == (int)(to.x / 50);
}

static bool read_stat(void *context, npctype_entity entity, const char *name, float *value) {
    (void)context, (void)entity;
    *value = 100;
    return strcmp(name, "hp") == 0 || strcmp(name, "max_hp") == 0;
}

static double get_time_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void add_bodies(npctype_interpreter *npcs, char *const *types, int type_count) {
    for (int body = 0; body < BODY_COUNT; body++) {
        const int group = body < NPC_COUNT ? body / 10 : (body - NPC_COUNT) * 10,
                  member = body < NPC_COUNT ? body % 10 : 12;
        const int x = group % 32 * 40 + member * 2, z = group / 32 * 40 + member % 3 * 2;
        const npctype_vec3 position = {(float)x, 0, (float)z};
        poses[body] = (npctype_pose){(npctype_entity)body, position, 0};
        if (body < NPC_COUNT) {
            char name[16];
            snprintf(name, sizeof name, "g%d", group);
            npctype_spawn_def def = npctype_default_spawn_def();
            def.type_name = types[group % type_count];
            def.entity = poses[body].entity;
            def.position = position;
            def.group = name;
            check_result(npctype_spawn(npcs, &def, &npc_ids[body]));
        } else {
            npctype_body_def def = npctype_default_body_def();
            def.entity = poses[body].entity;
            def.position = position;
            check_result(npctype_add(npcs, &def));
        }
    }
}

static void start_command(const npctype_command *command) {
    Walk *walk = &walks[command->entity];
    if (command->action == NPCTYPE_ACTION_MOVE_TO) {
        const npctype_vec3 position = poses[command->entity].position, to = command->point;
        *walk =
            (Walk){command->ticket, {(to.x - position.x) / 60, (to.y - position.y) / 60, (to.z - position.z) / 60}, 60};
    } else if (command->has_ticket &&
               (command->action == NPCTYPE_ACTION_FACE || command->action == NPCTYPE_ACTION_ANIMATE)) {
        *walk = (Walk){command->ticket, {0, 0, 0}, 20};
    } else if (command->action == NPCTYPE_ACTION_CANCEL) {
        walk->steps_left = 0;
    }
}

int main(int argc, char **argv) {
    npctype_library *library = NULL;
    npctype_interpreter *npcs = NULL;
    const npctype_library_def shipped = npctype_default_library_def();
    npctype_interpreter_def def = npctype_default_interpreter_def();
    def.seed = 1;
    if (argc < 2) return EXIT_FAILURE;
    check_result(npctype_load(&shipped, &library));
    check_result(npctype_create(library, &def, &npcs));
    add_bodies(npcs, argv + 1, argc - 1);

    npctype_world world = npctype_default_world();
    world.line_of_sight = line_of_sight;
    world.stat = read_stat;
    npctype_perception damage = npctype_default_perception();
    damage.event = "damage";
    damage.amount = 1;

    size_t command_count = 0;
    double start_time = 0;
    for (int frame = 0; frame < WARMUP_FRAMES + TIMED_FRAMES; frame++) {
        if (frame == WARMUP_FRAMES) start_time = get_time_ms();
        for (int body = 0; body < NPC_COUNT; body++) {
            Walk *walk = &walks[body];
            npctype_vec3 *position = &poses[body].position;
            if (walk->steps_left == 0) continue;
            *position =
                (npctype_vec3){position->x + walk->step.x, position->y + walk->step.y, position->z + walk->step.z};
            if (--walk->steps_left == 0) check_result(npctype_finish(npcs, walk->ticket, NPCTYPE_OUTCOME_DONE));
        }
        for (int body = NPC_COUNT; body < BODY_COUNT; body++) poses[body].position.z += 0.2f;
        check_result(npctype_place_many(npcs, poses, BODY_COUNT));
        for (int hit = frame * 20; hit < frame * 20 + 20; hit++) {
            const int victim = hit * 7919 % NPC_COUNT;
            damage.source = poses[NPC_COUNT + victim / 100].entity;
            check_result(npctype_perceive(npcs, npc_ids[victim], &damage));
        }

        const npctype_command *commands = NULL;
        size_t count = 0;
        check_result(npctype_tick(npcs, 0.05, &world, &commands, &count));
        command_count += count;
        for (size_t i = 0; i < count; i++) start_command(&commands[i]);
    }
    printf("%zu %.4f\n", command_count, (get_time_ms() - start_time) / TIMED_FRAMES);
    check_result(npctype_destroy(npcs));
    npctype_destroy_library(library);
    return EXIT_SUCCESS;
}
