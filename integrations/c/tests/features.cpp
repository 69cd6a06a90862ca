// Tests each feature of the C interface through the C++ wrapper, which covers both.

#include <algorithm>
#include <atomic>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include <npctype.hpp>

#include "check.h"

namespace {

using namespace npctype;
using namespace std::literals;

constexpr Entity probe_body = 1, player = 2;

const Library &get_library() {
    static const Library probes = Library::load({"probe.xml"}).value();
    return probes;
}

bool is_near(double a, double b) { return std::abs(a - b) < 1e-3 * std::max(1.0, std::abs(b)); }
bool is_near(Vec3 a, Vec3 b) { return is_near(a.x, b.x) && is_near(a.y, b.y) && is_near(a.z, b.z); }

// One probe at the origin, in the group "pack".
struct Fixture {
    Interpreter npcs;
    Npc probe;

    explicit Fixture(npctype_space space = npctype_space_native(), float heading = 0)
        : npcs(Interpreter::create(get_library(), 1, space).value()) {
        auto def = spawn_def("Probe", probe_body, {}, heading);
        def.group = "pack";
        def.region = "yard";
        probe = npcs.spawn(def).value();
    }

    // The last command of a tick in which this behavior starts.
    Command run_behavior(const char *behavior, const World &world = World()) {
        CHECK(npcs.force(probe, behavior));
        const auto commands = npcs.tick(0.25, world).value();
        require(!commands.empty(), behavior, __FILE__, __LINE__);
        return commands[commands.size() - 1];
    }

    // Ticks 1 s, and concatenates the `text` arguments of the commands.
    std::string tick_and_collect_text(const World &world = World()) {
        std::string text;
        for (const Command &command : npcs.tick(1, world).value()) text += argument(command, "text")->text;
        return text;
    }

    void add_player(Vec3 position) { CHECK(npcs.add(body_def(NPCTYPE_ROLE_PLAYER, player, position))); }
    std::vector<uint8_t> save() const {
        const auto bytes = npcs.save().value();
        return {bytes.begin(), bytes.end()};
    }
};

struct Engine {
    npctype_space space;
    float meter, facing_right, left_turn;
    Vec3 right, up; // Five metres from the origin.
};

struct SpeedWorldStub : World {
    float speed = 0;
    mutable Vec3 looked_at{};

    std::optional<float> stat(Entity, const char *name) const override {
        return name == "run_speed"sv ? std::optional(speed) : std::nullopt;
    }
    bool line_of_sight(Vec3, Vec3 to, bool) const override {
        looked_at = to;
        return true;
    }
};

void each_engines_axes_units_and_headings_are_converted() {
    const float pi = 3.14159265f;
    for (const Engine &engine : {Engine{npctype_space_native(), 1, 270, 30, {5, 0, 0}, {0, 5, 0}},
                                 Engine{npctype_space_unity(), 1, 90, -30, {5, 0, 0}, {0, 5, 0}},
                                 Engine{npctype_space_unreal(), 100, 90, -30, {0, 500, 0}, {0, 0, 500}},
                                 Engine{npctype_space_godot(), 1, 1.5f * pi, pi / 6, {5, 0, 0}, {0, 5, 0}}}) {
        SpeedWorldStub world;
        world.speed = 6 * engine.meter;
        Fixture turned(engine.space, engine.facing_right), ahead(engine.space);
        turned.add_player(engine.right);
        CHECK(turned.tick_and_collect_text(world) == "seen" && is_near(world.looked_at, engine.right));
        CHECK(is_near(turned.npcs.known_place(turned.probe, "Seen").value()->position, engine.right));
        ahead.add_player(engine.right);
        CHECK(ahead.tick_and_collect_text().empty());

        CHECK(ahead.npcs.set_known_place(ahead.probe, "Goal", engine.right));
        const Command face = ahead.run_behavior("face");
        CHECK(face.action == NPCTYPE_ACTION_FACE && is_near(face.heading, engine.facing_right));
        CHECK(is_near(face.turn_rate, 3 * std::abs(engine.left_turn)));
        const Command go = ahead.run_behavior("go", world);
        CHECK(go.action == NPCTYPE_ACTION_MOVE_TO && is_near(go.point, engine.right) && is_near(go.speed, world.speed));
        const Command veer = ahead.run_behavior("veer");
        CHECK(veer.action == NPCTYPE_ACTION_ADVANCE && is_near(veer.speed, 2 * engine.meter));
        CHECK(is_near(veer.turn_rate, engine.left_turn) && veer.has_duration && is_near(veer.duration, 2));
        CHECK(ahead.npcs.set_hate(ahead.probe, player, 1) &&
              ahead.npcs.place(player, {engine.right.x / 5, engine.right.y / 5, 0}, 0));
        const Command attack = ahead.run_behavior("fight");
        CHECK(attack.target == player && is_near(attack.reach, 2 * engine.meter) && attack.stance == "low"sv);

        // A save converts the engine's up axis to npctype's native +Y.
        Fixture native;
        CHECK(ahead.npcs.set_known_place(ahead.probe, "Goal", engine.up) && native.npcs.restore(ahead.save()));
        CHECK(is_near(native.npcs.known_place(ahead.probe, "Goal").value()->position, {0, 5, 0}));
    }
}

void a_declared_operation_has_its_arguments() {
    Fixture fixture;
    CHECK(fixture.npcs.set_text(fixture.probe, "word", "grüß") && fixture.npcs.set_var(fixture.probe, "power", 2.5));
    CHECK(fixture.npcs.set_known_place(fixture.probe, "Goal", {1, 2, 3}));
    const Command show = fixture.run_behavior("tell");
    // Other calls do not invalidate the last tick's commands.
    CHECK(fixture.npcs.text(fixture.probe, "word").value() == "grüß"sv && fixture.npcs.pending_commands() &&
          fixture.npcs.save());
    CHECK(show.action == NPCTYPE_ACTION_CUSTOM && show.name == "show"sv && !show.has_ticket &&
          show.npc == fixture.probe);
    CHECK(argument(show, "text")->text == "grüß"sv && argument(show, "number")->number == 2.5);
    CHECK(argument(show, "flag")->kind == NPCTYPE_VALUE_KIND_FLAG && argument(show, "flag")->flag);
    CHECK(is_near(argument(show, "place")->position, {1, 2, 3}) && argument(show, "place")->entity == no_entity);
    const Command say = fixture.run_behavior("speak");
    CHECK(say.text == "grüß"sv && say.style == NPCTYPE_SPEECH_STYLE_ME && say.target == no_entity);
}

void answers_end_commands() {
    Fixture fixture;
    CHECK(fixture.npcs.set_known_place(fixture.probe, "Goal", {9, 0, 0}) &&
          fixture.npcs.finish(fixture.run_behavior("go").ticket));
    CHECK(fixture.npcs.tick(0.1).value()[0].name == "arrived"sv);
    CHECK(fixture.npcs.finish(fixture.run_behavior("go").ticket, NPCTYPE_OUTCOME_NO_PATH) &&
          fixture.npcs.tick(0.1).value().empty());
    CHECK(fixture.npcs.npc(fixture.probe)->running == "idle"sv);

    Fixture slow;
    CHECK(slow.npcs.set_known_place(slow.probe, "Goal", {9, 0, 0}) && slow.npcs.set_command_timeout(2));
    const Ticket ticket = slow.run_behavior("go").ticket;
    CHECK(slow.npcs.pending_commands().value()[0].ticket.number == ticket.number);
    CHECK(slow.npcs.tick(3).value()[0].action == NPCTYPE_ACTION_CANCEL && is_near(slow.npcs.time().value(), 3.25));
}

struct QueryWorldStub : World {
    float light(Vec3) const override { return 0.5f; }
    bool reachable(const npctype_route &route) const override { return route.entity != probe_body || route.to.x != 9; }
    bool is_safe(Vec3 position) const override { return position.x == 9; }
    float standing(Entity npc, Entity other) const override { return npc == probe_body && other == player ? -2 : 0; }
    Entity character(uint64_t pid) const override { return pid == 77 ? player : no_entity; }
    bool in_region(const char *region, Vec3 position) const override { return region == "yard"sv && position.x > 20; }
    std::optional<Vec3> region_point(const char *, float, float) const override { return Vec3{21, 0, 0}; }
    std::optional<Vec3> sector_point(const char *sector, Vec3 position) const override {
        return sector == "attic"sv ? std::optional(Vec3{position.x + 30, 0, 0}) : std::nullopt;
    }
};

struct OccludedWorldStub : World {
    float visibility(Entity, Vec3) const override { return 0; }
    uint32_t walls_between(Vec3, Vec3) const override { return 3; }
};

void world_callbacks_are_called() {
    Fixture fixture;
    fixture.add_player({0, 0, -3});
    CHECK(fixture.npcs.noise({0, 0, 8}, 1) && fixture.tick_and_collect_text(OccludedWorldStub()).empty() &&
          fixture.tick_and_collect_text() == "seen");
    CHECK(fixture.npcs.set_known_place(fixture.probe, "Goal", {9, 0, 0}));
    CHECK(argument(fixture.run_behavior("ask", QueryWorldStub()), "number")->number == 0.5 + 100 - 2000);
    CHECK(argument(fixture.run_behavior("ask"), "number")->number == 1 + 10);
    CHECK(fixture.run_behavior("return", QueryWorldStub()).point.x == 21 &&
          fixture.run_behavior("visit", QueryWorldStub()).point.x == 31);
    CHECK(fixture.run_behavior("find", QueryWorldStub()).point.z == -3);
}

void the_level_has_waypoints_and_paths() {
    Fixture fixture;
    const npctype_link links[] = {{1, false}, {2, false}};
    const npctype_waypoint_flag road = NPCTYPE_WAYPOINT_FLAG_ROAD;
    CHECK(fixture.npcs.set_waypoints({{"here", {0, 0, 0}, 0, nullptr, links, 2, &road, 1, nullptr, 0},
                                      {"field", {0, 0, 9}, 0, nullptr, nullptr, 0, nullptr, 0, nullptr, 0},
                                      {"inn", {9, 0, 0}, 0, nullptr, nullptr, 0, &road, 1, nullptr, 0}}));
    CHECK(fixture.npcs.set_path("parade", {{4, 0, 4}, {8, 0, 8}}) && fixture.npcs.restore(fixture.save()));
    CHECK(is_near(fixture.run_behavior("roam").point, {9, 0, 0}) &&
          is_near(fixture.run_behavior("march").point, {4, 0, 4}));
}

void perceptions_reach_their_recipients() {
    Fixture fixture;
    auto ping = perception("ping", no_entity, 4);
    ping.position = {1, 0, 2};
    ping.has_position = true;
    CHECK(fixture.npcs.perceive(fixture.probe, ping));
    const Command shown = fixture.npcs.tick(1).value()[0];
    CHECK(argument(shown, "number")->number == 4 && is_near(argument(shown, "place")->position, {1, 0, 2}));
    CHECK(fixture.npcs.broadcast(ping) && fixture.tick_and_collect_text() == "ping");
    CHECK(fixture.npcs.broadcast_to_group("pack", ping) && fixture.npcs.broadcast_to_group("herd", ping) &&
          fixture.tick_and_collect_text() == "ping");
    CHECK(fixture.npcs.broadcast_within({5, 0, 0}, 6, ping) && fixture.npcs.broadcast_within({5, 0, 0}, 4, ping) &&
          fixture.tick_and_collect_text() == "ping");
    CHECK(fixture.npcs.noise({3, 0, 0}, 1) && fixture.tick_and_collect_text() == "heard");

    fixture.add_player({0, 0, 3});
    CHECK(fixture.npcs.spell_cast(player, probe_body, "fire", 1) && fixture.tick_and_collect_text() == "spell");
    CHECK(fixture.npcs.set_sound(player, npctype_default_sound()) &&
          fixture.tick_and_collect_text().rfind("heard", 0) == 0);
    CHECK(fixture.npcs.stop_sound(player) && fixture.npcs.set_status(player, NPCTYPE_STATUS_HIDDEN, true));
    CHECK(fixture.npcs.teleport(player, {0, 0, -3}, 0) && fixture.tick_and_collect_text().empty());
    CHECK(fixture.npcs.set_status(player, NPCTYPE_STATUS_HIDDEN, false) && fixture.tick_and_collect_text() == "seen");
}

void npc_and_group_state_is_read_and_written() {
    Fixture fixture;
    auto &npcs = fixture.npcs;
    fixture.add_player({0, 0, 3});
    CHECK(npcs.set_need(fixture.probe, "idle", 7) && npcs.set_hate(fixture.probe, player, 3) &&
          npcs.set_meter(fixture.probe, "anger", 6));
    CHECK(npcs.tick(0.1) && npcs.find_npc(probe_body).value() == fixture.probe && npcs.find_npc(player).value() == 0);
    CHECK(npcs.needs(fixture.probe).value()[0].behavior == "idle"sv && npcs.needs(fixture.probe).value()[0].need == 7);
    CHECK(npcs.hate(fixture.probe).value()[0].entity == player &&
          npcs.meters(fixture.probe).value()[0].level == "cross"sv);
    CHECK(npcs.clear_hate(fixture.probe, player) && npcs.hate(fixture.probe).value().empty());
    CHECK(!npcs.known_place(fixture.probe, "Goal").value() && !npcs.text(fixture.probe, "nothing").value());
    CHECK(npcs.var(fixture.probe, "nothing").code() == NPCTYPE_ERROR_UNKNOWN_NAME);
    CHECK(npcs.set_paused(fixture.probe, true) && npcs.died(probe_body) && npcs.tick(0.1));
    CHECK(npcs.npc(fixture.probe)->is_paused && !npcs.npc(fixture.probe)->is_alive &&
          npcs.npc(fixture.probe)->type_name == "Probe"sv);
    CHECK(npcs.revived(probe_body) && npcs.npc(fixture.probe)->is_alive);

    CHECK(npcs.group_set_var("pack", "morale", 8) && npcs.var(fixture.probe, "morale").value() == 8);
    CHECK(npcs.group_set_var(nullptr, "tension", 9) && npcs.group_var(nullptr, "tension").value() == 9);
    CHECK(npcs.group_set_meter("pack", "alarm", 2) && npcs.group_feed("pack", "alarm", 3));
    CHECK(npcs.group_meter("pack", "alarm").value() == 5 && !npcs.group_info("pack")->has_home);
    CHECK(npcs.group_set_home("pack", {1, 0, 2}, 6) && npcs.group_info("pack")->home_radius == 6);
    CHECK(npcs.group_info("pack")->leader == probe_body && !npcs.group_info("herd"));
    CHECK(npcs.set_clock(NPCTYPE_CALENDAR_GREGORIAN, {2000, 2, 28, 23, 59}, 1) && npcs.tick(1) &&
          npcs.date()->day == 29);
}

void saves_and_clones_restore_the_state() {
    Fixture fixture, other;
    fixture.add_player({0, 0, 3});
    CHECK(fixture.npcs.set_hate(fixture.probe, player, 3) && fixture.npcs.tick(1));
    const auto saved = fixture.save();
    const Interpreter snapshot = fixture.npcs.clone().value();
    CHECK(fixture.npcs.tick(5) && fixture.save() != saved && fixture.npcs.copy_from(snapshot) &&
          fixture.save() == saved);

    CHECK(other.npcs.restore(saved, {{probe_body, 10}, {player, 20}}).value() == ""sv);
    CHECK(other.npcs.find_npc(10).value() == fixture.probe && other.npcs.hate(fixture.probe).value()[0].entity == 20);
    CHECK(other.npcs.restore(saved, {{probe_body, 10}}) && other.npcs.hate(fixture.probe).value().empty());
    CHECK(strstr(fixture.npcs.reload(Library::shipped().value()).value(), "no type `Probe`"));
}

void faults_and_explanations_are_text() {
    Fixture fixture;
    CHECK(fixture.npcs.set_tracing(true) && fixture.npcs.set_known_place(fixture.probe, "Goal", {9, 0, 0}));
    CHECK(fixture.npcs.force(fixture.probe, "err") && fixture.npcs.tick(0.1));
    CHECK(!fixture.npcs.faults().value().empty() && fixture.npcs.faults().value()[0].entity == probe_body);
    fixture.run_behavior("veer");
    CHECK(strstr(fixture.npcs.explain(fixture.probe).value(), "veer"));
}

void faults_include_the_entity_that_a_full_list_dropped() {
    Fixture fixture;
    CHECK(fixture.npcs.set_type(fixture.probe, "ProbeCollector"));
    for (Entity item = 100; item < 356; item++) {
        CHECK(fixture.npcs.add(body_def(NPCTYPE_ROLE_ITEM, item, {1, 0, 0}, "coin")));
    }
    CHECK(fixture.npcs.tick(1).value().size() == 256 && fixture.npcs.faults().value().empty());

    CHECK(fixture.npcs.add(body_def(NPCTYPE_ROLE_ITEM, 999, {5, 0, 0}, "coin")) && fixture.npcs.tick(1));
    const auto faults = fixture.npcs.faults().value();
    CHECK(faults.size() == 1 && faults[0].npc == fixture.probe && faults[0].entity == probe_body);
    CHECK(faults[0].time >= 1 && faults[0].time <= 2);
    CHECK(faults[0].message ==
          "over 256 entities of one type were in range, and the farthest was dropped (entity 999)"sv);
}

void removed_groups_leave_no_group_and_a_small_save() {
    Fixture fixture;
    const size_t initial_size = fixture.save().size();
    std::vector<std::string> names = {"pack"};
    for (int index = 0; index < 500; index++) names.push_back("camp" + std::to_string(index));
    for (const std::string &name : names) CHECK(fixture.npcs.group_set_home(name.c_str(), {1, 0, 2}, 6));
    CHECK(fixture.npcs.groups().value().size() == names.size() && fixture.save().size() > 10 * initial_size);

    for (const std::string &name : names) CHECK(fixture.npcs.remove_group(name.c_str()));
    CHECK(fixture.npcs.groups().value().empty());
    // A save keeps a few bytes for each free group slot, which the next new group reuses.
    CHECK(fixture.save().size() <= initial_size + 8 * names.size());
    CHECK(fixture.npcs.contains(probe_body).value() && !fixture.npcs.npc(fixture.probe)->group);
    CHECK(fixture.npcs.remove_group("unknown"));
    CHECK(fixture.npcs.remove_group(nullptr).code() == NPCTYPE_ERROR_NULL_POINTER);
}

// The `show` texts of each of 10 seconds, in which a player appears and a `when` condition becomes true.
std::string collect_sentry_commands(Fixture &fixture) {
    CHECK(fixture.npcs.set_type(fixture.probe, "ProbeSentry"));
    std::string texts;
    for (int second = 0; second < 10; second++) {
        if (second == 2) fixture.add_player({0, 0, -3});
        if (second == 5) CHECK(fixture.npcs.set_var(fixture.probe, "power", 6));
        texts += fixture.tick_and_collect_text() + ";";
    }
    return texts;
}

void disabling_skipping_gives_the_same_commands() {
    Fixture enabled, disabled;
    const auto default_save = enabled.save();
    CHECK(enabled.npcs.set_skipping(true) && enabled.save() == default_save);
    CHECK(disabled.npcs.set_skipping(false) && disabled.save() != default_save);
    const std::string expected = collect_sentry_commands(enabled);
    CHECK(expected.find("seen") != std::string::npos && expected.find("report") != std::string::npos);
    CHECK(collect_sentry_commands(disabled) == expected);
}

void tags_are_added_and_removed() {
    Fixture fixture;
    auto def = body_def(NPCTYPE_ROLE_PLAYER, player);
    const char *bandit = "bandit";
    def.tags = &bandit;
    def.tag_count = 1;
    CHECK(fixture.npcs.add(def) && fixture.npcs.tags(player).value()[0] == "bandit"sv);
    CHECK(fixture.npcs.set_tag(probe_body, "tame") && fixture.npcs.set_tag(probe_body, "probe", false));
    const auto tags = fixture.npcs.tags(probe_body).value();
    CHECK(tags.size() == 1 && tags[0] == "tame"sv);
}

void a_movement_can_include_an_attack() {
    Fixture fixture;
    fixture.add_player({0, 0, 8});
    CHECK(fixture.npcs.set_hate(fixture.probe, player, 1));
    const Command charge = fixture.run_behavior("charge");
    CHECK(charge.action == NPCTYPE_ACTION_MOVE_TO && charge.target == player && charge.reach == 2 &&
          charge.stance == "high"sv);
}

void a_recording_grows_through_a_restore_and_changes_nothing() {
    Fixture fixture, unrecorded;
    CHECK(fixture.npcs.record_mark(no_entity, "too soon").code() == NPCTYPE_ERROR_INVALID_ARGUMENT);
    CHECK(fixture.npcs.record() && fixture.npcs.record_name(probe_body, "Rex") &&
          fixture.npcs.record_mark(probe_body, "here"));
    CHECK(fixture.npcs.record_outline(NPCTYPE_OUTLINE_WALL, {{0, 0, 0}, {1, 0, 0}}, 3, "fence"));
    CHECK(!fixture.npcs.record_outline(NPCTYPE_OUTLINE_WALL, {{0, 0, 0}}) && fixture.npcs.tick(1) &&
          unrecorded.npcs.tick(1));
    CHECK(fixture.npcs.checksum().value() == unrecorded.npcs.checksum().value());
    const size_t size = fixture.npcs.dump_recording().value().size();
    CHECK(fixture.npcs.restore(fixture.save()) && fixture.run_behavior("veer").has_ticket &&
          fixture.npcs.dump_recording().value().size() > size);
    CHECK(fixture.npcs.checksum().value() != unrecorded.npcs.checksum().value());

    auto def = npctype_default_recorder_def();
    def.path = "no such directory/a.npcrec";
    CHECK(fixture.npcs.record(def).code() == NPCTYPE_ERROR_SYSTEM && fixture.npcs.dump_recording());
    CHECK(fixture.npcs.stop_recording() && !fixture.npcs.dump_recording());
}

void recording_to_a_path_writes_a_recording_file() {
    const auto file_name = "npctype-" + std::to_string(std::random_device()()) + ".npcrec";
    const std::string path = (std::filesystem::temp_directory_path() / file_name).string();
    auto def = npctype_default_recorder_def();
    def.path = path.c_str();
    Fixture fixture;
    CHECK(fixture.npcs.record(def) && fixture.run_behavior("veer").has_ticket && fixture.npcs.stop_recording());
    std::ifstream file(path, std::ios::binary);
    const std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    file.close();
    CHECK(std::filesystem::remove(path));

    CHECK(fixture.npcs.record() && fixture.npcs.tick(1));
    const auto dump = fixture.npcs.dump_recording().value();
    constexpr size_t signature_size = 8;
    CHECK(bytes.size() > 100 && std::equal(dump.begin(), dump.begin() + signature_size, bytes.begin()));
}

struct TerrainWorldStub : World {
    npctype_sighting answer = NPCTYPE_SIGHTING_PENDING;
    mutable npctype_sightline last_query{};
    mutable int ray_count = 0;

    npctype_sighting sightline(const npctype_sightline &line) const override {
        last_query = line;
        ray_count++;
        return answer;
    }
    std::optional<Vec3> ground(Entity, Vec3 position, npctype_medium medium) const override {
        return Vec3{position.x, position.y, medium == NPCTYPE_MEDIUM_WATER ? -70.0f : 40.0f};
    }
};

void rays_use_eye_level_and_can_be_pending_or_over_budget() {
    Fixture fixture(npctype_space_unreal());
    auto def = body_def(NPCTYPE_ROLE_PLAYER, player, {300, 0, 0});
    def.height = 200;
    TerrainWorldStub terrain;
    CHECK(fixture.npcs.add(def) && fixture.npcs.set_height(probe_body, 100, 80) &&
          fixture.tick_and_collect_text(terrain).empty());
    CHECK(terrain.last_query.viewer == probe_body && terrain.last_query.target == player &&
          is_near(terrain.last_query.to, def.position));
    CHECK(is_near(terrain.last_query.eye, {0, 0, 80}) && is_near(terrain.last_query.aim, {300, 0, 180}));
    const uint64_t key = terrain.last_query.key;
    terrain.answer = NPCTYPE_SIGHTING_CLEAR;
    terrain.ray_count = 0;
    CHECK(fixture.npcs.set_budget(0) && fixture.tick_and_collect_text(terrain).empty() && terrain.ray_count == 0);
    CHECK(fixture.npcs.set_budget(NPCTYPE_NO_LIMIT) && fixture.tick_and_collect_text(terrain) == "seen" &&
          terrain.last_query.key == key);
    CHECK(fixture.npcs.set_gaze_pitch(player, 90) && !fixture.npcs.set_gaze_pitch(player, 91));
}

void goals_are_projected_onto_ground_or_into_water() {
    Fixture fixture(npctype_space_unreal());
    const Command walk = fixture.run_behavior("stroll", TerrainWorldStub());
    CHECK(is_near(walk.point.z, 40) && !walk.swimming);
    CHECK(fixture.npcs.set_type(fixture.probe, "ProbeFish") &&
          fixture.npcs.npc(fixture.probe)->medium == NPCTYPE_MEDIUM_WATER);
    const Command swim = fixture.run_behavior("stroll", TerrainWorldStub());
    CHECK(is_near(swim.point.z, -70) && swim.swimming);
}

void ties_are_changed_by_the_game_and_by_scripts() {
    Fixture fixture(npctype_space_unity());
    auto &npcs = fixture.npcs;
    CHECK(npcs.set_owner(fixture.probe, 7) && npcs.set_leader(fixture.probe, 8) &&
          npcs.set_group(fixture.probe, "herd"));
    CHECK(npcs.set_region(fixture.probe, nullptr) && npcs.set_spawn_point(fixture.probe, {1, 2, 3}, 30));
    const npctype_npc_info info = npcs.npc(fixture.probe).value();
    CHECK(info.owner == 7 && info.assigned_leader == 8 && info.group == "herd"sv && !info.region);
    CHECK(is_near(info.spawn_position, {1, 2, 3}) && is_near(info.spawn_heading, 30));
    CHECK(npcs.tick(0.1) && npcs.changed_ties().value().empty() && npcs.npcs().value()[0] == fixture.probe);
    CHECK(npcs.groups().value()[0] == "herd"sv && npcs.group_members("herd").value()[0] == probe_body);
    CHECK(npcs.force(fixture.probe, "yield") && npcs.tick(0.1) && npcs.changed_ties().value()[0] == fixture.probe);
    CHECK(npcs.npc(fixture.probe)->group == "strays"sv && !npcs.contains(player).value());
    fixture.add_player({0, 0, 3});
    CHECK(npcs.contains(player).value() && npcs.set_entity_group(player, "strays"));
    CHECK(npcs.group_members("strays").value()[1] == player && npcs.restore(fixture.save()));
    CHECK(npcs.set_entity_group(probe_body, nullptr) && npcs.group_members("strays").value()[0] == player);
}

void an_answer_for_an_old_goal_is_ignored() {
    Fixture fixture;
    fixture.add_player({0, 0, 9});
    CHECK(fixture.npcs.set_owner(fixture.probe, player));
    const Ticket old = fixture.run_behavior("follow").ticket;
    CHECK(fixture.npcs.teleport(player, {9, 0, 9}, 0));
    const Ticket latest = fixture.npcs.tick(1).value()[0].ticket;
    CHECK(latest.number == old.number && fixture.npcs.finish(old, NPCTYPE_OUTCOME_NO_PATH) && fixture.npcs.tick(0.1));
    CHECK(fixture.npcs.npc(fixture.probe)->running == "follow"sv);
    CHECK(fixture.npcs.finish(latest, NPCTYPE_OUTCOME_NO_PATH) && fixture.npcs.tick(0.1));
    CHECK(fixture.npcs.npc(fixture.probe)->running == "idle"sv);
}

void a_sleeper_sees_nothing_until_a_perception_wakes_it() {
    Fixture fixture;
    CHECK(fixture.npcs.set_detail(fixture.probe, 2) && fixture.npcs.set_asleep(fixture.probe, true) &&
          fixture.npcs.tick(1));
    fixture.add_player({0, 0, -3});
    CHECK(fixture.tick_and_collect_text().empty() && fixture.npcs.npc(fixture.probe)->is_asleep &&
          fixture.npcs.npc(fixture.probe)->detail == 2);
    CHECK(fixture.npcs.perceive(fixture.probe, perception("ping", player)));
    const std::string woken = fixture.tick_and_collect_text();
    CHECK(woken + fixture.tick_and_collect_text() == "pingseen" && !fixture.npcs.npc(fixture.probe)->is_asleep);
}

void exported_npcs_are_imported() {
    Fixture fixture(npctype_space_unreal()), destination(npctype_space_unreal());
    fixture.add_player({-300, 0, 0});
    CHECK(fixture.npcs.set_known_place(fixture.probe, "Goal", {100, 0, 0}) &&
          fixture.npcs.set_hate(fixture.probe, player, 1));
    const auto exported = fixture.npcs.export_npcs({fixture.probe}).value();
    CHECK(destination.npcs.import_npcs(exported).code() == NPCTYPE_ERROR_SAVE);
    const npctype_arrival arrival = destination.npcs.import_npcs(exported, {0, 500, 0}, {{probe_body, 10}}).value();
    CHECK(arrival.npc_count == 1 && destination.npcs.npc(arrival.npcs[0])->entity == 10 && arrival.report != ""sv);
    CHECK(is_near(destination.npcs.known_place(arrival.npcs[0], "Goal").value()->position, {100, 500, 0}));
}

struct ThreadCheckWorldStub : World {
    std::thread::id main_thread = std::this_thread::get_id();
    mutable std::atomic<bool> was_called_on_worker{false};

    bool line_of_sight(Vec3, Vec3, bool) const override {
        if (std::this_thread::get_id() != main_thread) was_called_on_worker = true;
        return true;
    }
};

void threads_give_the_same_result() {
    std::vector<uint8_t> saves[2];
    for (const uint32_t threads : {1u, 3u}) {
        auto def = npctype_default_interpreter_def();
        def.threads = threads;
        auto npcs = Interpreter::create(get_library(), def).value();
        CHECK(npcs.add(body_def(NPCTYPE_ROLE_PLAYER, 0, {0, 0, -3})) && npcs.reserve(2000));
        for (Entity entity = 1; entity <= 2000; entity++) CHECK(npcs.spawn(spawn_def("Probe", entity)));
        const ThreadCheckWorldStub world;
        CHECK(npcs.tick(0.5, world).value().size() == 2000 && world.was_called_on_worker == (threads > 1));
        const auto bytes = npcs.save().value();
        saves[threads > 1].assign(bytes.begin(), bytes.end());
    }
    CHECK(saves[0] == saves[1]);
}

void a_library_lists_its_types_and_warnings() {
    const auto types = get_library().types().value();
    CHECK(std::count(types.begin(), types.end(), "Probe"sv) == 1 &&
          std::count(types.begin(), types.end(), "Wanderer"sv) == 1);
    CHECK(Library::parse("a.xml", "<npctype name='A' colour='red'/>") && !Library::diagnostics()[0].is_error);
    const auto broken = Library::parse("b.xml", "<npctype");
    CHECK(broken.code() == NPCTYPE_ERROR_LOAD && broken.message().find("b.xml:1") != std::string::npos);
    CHECK(Interpreter().tick(1).code() == NPCTYPE_ERROR_NULL_POINTER);
}

} // namespace

int main() {
    each_engines_axes_units_and_headings_are_converted();
    a_declared_operation_has_its_arguments();
    answers_end_commands();
    world_callbacks_are_called();
    the_level_has_waypoints_and_paths();
    perceptions_reach_their_recipients();
    npc_and_group_state_is_read_and_written();
    saves_and_clones_restore_the_state();
    faults_and_explanations_are_text();
    faults_include_the_entity_that_a_full_list_dropped();
    removed_groups_leave_no_group_and_a_small_save();
    disabling_skipping_gives_the_same_commands();
    tags_are_added_and_removed();
    a_movement_can_include_an_attack();
    a_recording_grows_through_a_restore_and_changes_nothing();
    recording_to_a_path_writes_a_recording_file();
    rays_use_eye_level_and_can_be_pending_or_over_budget();
    goals_are_projected_onto_ground_or_into_water();
    ties_are_changed_by_the_game_and_by_scripts();
    an_answer_for_an_old_goal_is_ignored();
    a_sleeper_sees_nothing_until_a_perception_wakes_it();
    exported_npcs_are_imported();
    threads_give_the_same_result();
    a_library_lists_its_types_and_warnings();
}
