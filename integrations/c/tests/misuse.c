/* An invalid call returns an error code and a message, and changes no state: the save is identical afterwards. */

#include <math.h>

#include "check.h"

enum { PROBE = 1, PLAYER = 2, UNKNOWN_ENTITY = 99 };

static npctype_library *library;
static npctype_interpreter *npcs;
static npctype_npc probe;
static uint8_t *baseline;
static size_t baseline_size;

static void save_baseline(void) {
    const uint8_t *bytes = NULL;
    CHECK(npctype_save(npcs, &bytes, &baseline_size) == NPCTYPE_OK);
    free(baseline);
    baseline = malloc(baseline_size);
    CHECK(baseline != NULL);
    memcpy(baseline, bytes, baseline_size);
}

static bool is_unchanged(void) {
    const uint8_t *bytes = NULL;
    size_t size = 0;
    return npctype_save(npcs, &bytes, &size) == NPCTYPE_OK && size == baseline_size &&
           memcmp(bytes, baseline, size) == 0;
}

#define CHECK_REJECTED(call, code, message)                                                                            \
    CHECK((call) == NPCTYPE_ERROR_##code && strstr(npctype_last_error(), message) != NULL && is_unchanged())

static npctype_spawn_def make_probe_def(npctype_entity entity) {
    npctype_spawn_def def = npctype_default_spawn_def();
    def.type_name = "Probe";
    def.entity = entity;
    return def;
}

static void test_null_pointers(void) {
    const npctype_command *commands = NULL;
    size_t count = 0;
    npctype_spawn_def def = make_probe_def(5);
    npctype_perception perception = npctype_default_perception();
    npctype_body_def item = npctype_default_body_def();

    CHECK_REJECTED(npctype_tick(NULL, 1, NULL, &commands, &count), NULL_POINTER, "`npcs`");
    CHECK_REJECTED(npctype_tick(npcs, 1, NULL, NULL, &count), NULL_POINTER, "`commands`");
    CHECK_REJECTED(npctype_tick(npcs, 1, NULL, &commands, NULL), NULL_POINTER, "`count`");
    CHECK_REJECTED(npctype_spawn(npcs, NULL, NULL), NULL_POINTER, "`def`");
    def.var_count = 1;
    CHECK_REJECTED(npctype_spawn(npcs, &def, NULL), NULL_POINTER, "`vars`");
    item.role = NPCTYPE_ROLE_ITEM;
    item.entity = 5;
    CHECK_REJECTED(npctype_add(npcs, &item), NULL_POINTER, "`kind`");
    CHECK_REJECTED(npctype_perceive(npcs, probe, &perception), NULL_POINTER, "`event`");
    CHECK_REJECTED(npctype_place_many(npcs, NULL, 1), NULL_POINTER, "`poses`");
    CHECK_REJECTED(npctype_reload(npcs, NULL, NULL), NULL_POINTER, "`library`");
    CHECK_REJECTED(npctype_clone(npcs, NULL), NULL_POINTER, "`copy`");
    CHECK_REJECTED(npctype_group_set_buffer(npcs, "new", "name", NULL), NULL_POINTER, "`text`");
    CHECK_REJECTED(npctype_remove_group(npcs, NULL), NULL_POINTER, "`group`");
    CHECK(npctype_place_many(npcs, NULL, 0) == NPCTYPE_OK && npctype_destroy(NULL) == NPCTYPE_OK);
    npctype_destroy_library(NULL);
}

static void test_stale_and_forged_ids(void) {
    const npctype_spawn_def def = make_probe_def(5), duplicate = make_probe_def(PROBE),
                            no_entity = make_probe_def(NPCTYPE_NO_ENTITY);
    npctype_npc removed = 0, next = 0;
    CHECK(npctype_spawn(npcs, &def, &removed) == NPCTYPE_OK && npctype_remove(npcs, 5) == NPCTYPE_OK);
    CHECK(npctype_spawn(npcs, &def, &next) == NPCTYPE_OK && next != removed);
    save_baseline();

    const npctype_npc invalid_ids[] = {removed, 0, 1, UINT64_MAX, probe + 1, probe ^ (UINT64_C(1) << 40)};
    for (size_t i = 0; i < sizeof invalid_ids / sizeof *invalid_ids; i++) {
        const npctype_npc_info *info = NULL;
        const uint8_t *bytes = NULL;
        size_t size = 0;
        const npctype_ticket ticket = {invalid_ids[i], 1, 0};
        CHECK_REJECTED(npctype_force(npcs, invalid_ids[i], "go"), NO_SUCH_NPC, "NPC");
        CHECK_REJECTED(npctype_get_npc(npcs, invalid_ids[i], &info), NO_SUCH_NPC, "NPC");
        CHECK_REJECTED(npctype_set_asleep(npcs, invalid_ids[i], true), NO_SUCH_NPC, "NPC");
        CHECK_REJECTED(npctype_export(npcs, &invalid_ids[i], 1, &bytes, &size), NO_SUCH_NPC, "NPC");
        CHECK(npctype_finish(npcs, ticket, NPCTYPE_OUTCOME_DONE) != NPCTYPE_ERROR_PANIC && is_unchanged() && !info);
    }
    CHECK_REJECTED(npctype_finish(npcs, (npctype_ticket){0}, NPCTYPE_OUTCOME_DONE), INVALID_ARGUMENT, "no ticket");
    CHECK_REJECTED(npctype_died(npcs, UNKNOWN_ENTITY, NPCTYPE_NO_ENTITY), NO_SUCH_ENTITY, "entity 99");
    CHECK_REJECTED(npctype_spawn(npcs, &duplicate, NULL), ENTITY_EXISTS, "entity 1");
    CHECK_REJECTED(npctype_spawn(npcs, &no_entity, NULL), INVALID_ARGUMENT, "NPCTYPE_NO_ENTITY");
    CHECK(npctype_remove(npcs, 5) == NPCTYPE_OK);
    save_baseline();
}

static void test_bad_values(void) {
    const npctype_command *commands = NULL;
    size_t count = 0;
    const npctype_pose unknown_entity[] = {{PROBE, {1, 0, 0}, 0}, {UNKNOWN_ENTITY, {0, 0, 0}, 0}};
    const npctype_pose out_of_range[] = {{PROBE, {1, 0, 0}, 0}, {PLAYER, {1e30f, 0, 0}, 0}};
    const npctype_pose nan_heading[] = {{PROBE, {1, 0, 0}, 0}, {PLAYER, {0, 0, 0}, NAN}};
    const npctype_link link = {1, false};
    const npctype_waypoint dangling_link = {.name = "a", .links = &link, .link_count = 1};
    npctype_body_def body = npctype_default_body_def();

    CHECK_REJECTED(npctype_set_text(npcs, probe, "word", "caf\xe9"), BAD_UTF8, "`text`");
    CHECK_REJECTED(npctype_force(npcs, probe, "idel"), UNKNOWN_NAME, "did you mean `idle`?");
    CHECK_REJECTED(npctype_group_set_var(npcs, "new", "nothing", 1), UNKNOWN_NAME, "`nothing`");
    CHECK_REJECTED(npctype_set_status(npcs, PLAYER, 4000, true), UNKNOWN_ENUM, "4000 is not an npctype_status");
    CHECK_REJECTED(npctype_finish(npcs, (npctype_ticket){probe, 1, 0}, 77), UNKNOWN_ENUM, "npctype_outcome");
    CHECK_REJECTED(npctype_set_clock(npcs, 2, (npctype_date){1, 1, 1, 0, 0}, 1), UNKNOWN_ENUM, "npctype_calendar");
    body.entity = 5;
    body.role = UINT32_MAX;
    CHECK_REJECTED(npctype_add(npcs, &body), UNKNOWN_ENUM, "npctype_role");
    CHECK_REJECTED(npctype_set_clock(npcs, NPCTYPE_CALENDAR_GREGORIAN, (npctype_date){2001, 2, 29, 0, 0}, 1),
                   INVALID_ARGUMENT, "2001-02-29");
    CHECK_REJECTED(npctype_tick(npcs, -1, NULL, &commands, &count), INVALID_ARGUMENT, "-1");
    CHECK_REJECTED(npctype_tick(npcs, NAN, NULL, &commands, &count), INVALID_ARGUMENT, "NaN");
    CHECK_REJECTED(npctype_place_many(npcs, unknown_entity, 2), NO_SUCH_ENTITY, "entity 99");
    CHECK_REJECTED(npctype_place_many(npcs, out_of_range, 2), INVALID_ARGUMENT, "");
    CHECK_REJECTED(npctype_place_many(npcs, nan_heading, 2), INVALID_ARGUMENT, "NaN");
    CHECK_REJECTED(npctype_place_many(npcs, out_of_range, SIZE_MAX), INVALID_ARGUMENT, "`poses`");
    CHECK_REJECTED(npctype_set_detail(npcs, probe, 0), INVALID_ARGUMENT, "100");
    CHECK_REJECTED(npctype_set_owner(npcs, probe, PROBE), INVALID_ARGUMENT, "its own owner");
    CHECK_REJECTED(npctype_set_height(npcs, PLAYER, -1, 1), INVALID_ARGUMENT, "height");
    CHECK_REJECTED(npctype_set_type(npcs, probe, "Prob"), UNKNOWN_NAME, "did you mean `Probe`?");
    CHECK_REJECTED(npctype_import(npcs, baseline, baseline_size, (npctype_vec3){0, 0, 0}, NULL, 0, NULL), SAVE, "");
    CHECK_REJECTED(npctype_reserve(npcs, UINT32_MAX), INVALID_ARGUMENT, "reserve");
    CHECK_REJECTED(npctype_set_waypoints(npcs, &dangling_link, 1), INVALID_ARGUMENT, "`a` links to index 1");
    CHECK_REJECTED(npctype_restore(npcs, baseline, baseline_size - 1, NULL, 0, NULL), SAVE, "damaged");
    CHECK_REJECTED(npctype_restore(npcs, NULL, 0, NULL, 0, NULL), SAVE, "");
}

static void test_bad_definitions(void) {
    npctype_interpreter *other = NULL;
    npctype_interpreter_def def = npctype_default_interpreter_def();
    def.space.up = NPCTYPE_AXIS_MINUS_X;
    CHECK_REJECTED(npctype_create(library, &def, &other), INVALID_ARGUMENT, "three different axes");
    def.space.up = 6;
    CHECK_REJECTED(npctype_create(library, &def, &other), UNKNOWN_ENUM, "npctype_axis");
    def.space = npctype_space_unreal();
    def.space.units_per_metre = 0;
    CHECK_REJECTED(npctype_create(library, &def, &other), INVALID_ARGUMENT, "units_per_metre");
    def = npctype_default_interpreter_def();
    def.threads = 100000;
    CHECK_REJECTED(npctype_create(library, &def, &other), INVALID_ARGUMENT, "at most 256");
    CHECK(other == NULL);
}

static void test_other_versions(void) {
    CHECK(npctype_version() == NPCTYPE_VERSION && npctype_check_version(NPCTYPE_VERSION) == NPCTYPE_OK);
    CHECK(npctype_check_version(NPCTYPE_VERSION - NPCTYPE_VERSION % 1000) == NPCTYPE_OK);
    CHECK_REJECTED(npctype_check_version(NPCTYPE_VERSION + 1), VERSION, "built for version");
    CHECK_REJECTED(npctype_check_version(NPCTYPE_VERSION + 1000), VERSION, "built for version");
    CHECK_REJECTED(npctype_check_version(NPCTYPE_VERSION - 1000), VERSION, "built for version");

    npctype_spawn_def def = make_probe_def(6);
    def.size = 0;
    CHECK_REJECTED(npctype_spawn(npcs, &def, NULL), VERSION, "npctype_default_");
    def.size = sizeof def + 8;
    CHECK_REJECTED(npctype_spawn(npcs, &def, NULL), VERSION, "newer");

    /* An older header with a shorter struct. The sanitizer detects any access past `old_size`. */
    const uint32_t old_size = offsetof(npctype_spawn_def, position);
    void *old = malloc(old_size);
    CHECK(old != NULL);
    npctype_init_spawn_def(old, old_size);
    memcpy((char *)old + offsetof(npctype_spawn_def, type_name), &def.type_name, sizeof def.type_name);
    memcpy((char *)old + offsetof(npctype_spawn_def, entity), &def.entity, sizeof def.entity);
    CHECK(npctype_spawn(npcs, old, NULL) == NPCTYPE_OK && npctype_remove(npcs, 6) == NPCTYPE_OK);
    free(old);
}

static bool call_reentrantly(void *context, npctype_vec3 from, npctype_vec3 to, bool through_glass) {
    const npctype_command *commands = NULL;
    size_t count = 0;
    (void)from, (void)to, (void)through_glass;
    CHECK(npctype_remove(npcs, PLAYER) == NPCTYPE_ERROR_BUSY && strstr(npctype_last_error(), "callback") != NULL);
    CHECK(npctype_tick(npcs, 1, NULL, &commands, &count) == NPCTYPE_ERROR_BUSY);
    CHECK(npctype_destroy(npcs) == NPCTYPE_ERROR_BUSY);
    *(bool *)context = true;
    return true;
}

static void test_calls_from_a_callback(void) {
    const npctype_command *commands = NULL;
    size_t count = 0;
    bool was_called = false;
    npctype_world world = npctype_default_world();
    world.context = &was_called;
    world.line_of_sight = call_reentrantly;
    CHECK(npctype_tick(npcs, 1, &world, &commands, &count) == NPCTYPE_OK && was_called);
    CHECK(count == 1 && strcmp(commands[0].arguments[0].text, "seen") == 0);
    CHECK(npctype_remove(npcs, PLAYER) == NPCTYPE_OK);
}

static void test_broken_files(void) {
    static const char xml[] = "<npctype name='A'>\n  <behavoir name='b'/>\n</npctype>";
    const npctype_file file = {"a.xml", (const uint8_t *)xml, sizeof xml - 1};
    const char *missing = "missing.xml";
    const npctype_diagnostic *diagnostics = NULL;
    size_t count = 0;
    npctype_library *broken = NULL;
    npctype_library_def def = npctype_default_library_def();
    def.files = &file;
    def.file_count = 1;
    CHECK_REJECTED(npctype_load(&def, &broken), LOAD, "a.xml:2:4");
    CHECK(npctype_get_diagnostics(&diagnostics, &count) == NPCTYPE_OK && count >= 1 && diagnostics->is_error);
    CHECK(strcmp(diagnostics->file, "a.xml") == 0 && diagnostics->line == 2 &&
          strstr(diagnostics->help, "behavior") != NULL);
    def.paths = &missing;
    def.path_count = 1;
    CHECK_REJECTED(npctype_load(&def, &broken), LOAD, "cannot read missing.xml");
    CHECK(npctype_get_diagnostics(&diagnostics, &count) == NPCTYPE_OK && count == 0 && broken == NULL);
}

int main(void) {
    const char *path = "probe.xml";
    const npctype_spawn_def spawn = make_probe_def(PROBE);
    const npctype_interpreter_def def = npctype_default_interpreter_def();
    npctype_library_def files = npctype_default_library_def();
    npctype_body_def player = npctype_default_body_def();
    files.paths = &path;
    files.path_count = 1;
    player.entity = PLAYER;
    player.position.z = -3;
    CHECK(npctype_load(&files, &library) == NPCTYPE_OK && npctype_create(library, &def, &npcs) == NPCTYPE_OK);
    CHECK(npctype_spawn(npcs, &spawn, &probe) == NPCTYPE_OK && npctype_add(npcs, &player) == NPCTYPE_OK);
    save_baseline();

    test_null_pointers();
    test_stale_and_forged_ids();
    test_bad_values();
    test_bad_definitions();
    test_broken_files();
    test_other_versions();
    test_calls_from_a_callback();

    npctype_destroy_library(library);
    CHECK(npctype_destroy(npcs) == NPCTYPE_OK);
    free(baseline);
    return EXIT_SUCCESS;
}
