// The game of arena.rs, in C++17 without exceptions or RTTI.

#include <array>
#include <cmath>
#include <cstdio>
#include <optional>
#include <string_view>

#include <npctype.hpp>

namespace {

using npctype::Entity;
using npctype::Vec3;

constexpr Entity hunter = 0;
constexpr std::array<Entity, 2> wolves = {1, 2};
constexpr float step_seconds = 0.05f;

struct Fighter {
    Vec3 position{};
    float hp = 30;
    npctype::Npc npc = 0;
    std::optional<npctype::Command>
        walk{}; // Its pointers are valid only until the next tick, so only its numbers are read.
};

float get_distance(Vec3 a, Vec3 b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z)); }

int to_centimeters(float meters) { return static_cast<int>(meters * 100); }

struct Arena : npctype::World {
    std::array<Fighter, 3> fighters = {Fighter{{7, 0, 4}}, Fighter{{0, 0, 2}}, Fighter{{-3, 0, 1}}};

    // The wall is along x = 4, where z is above 1.
    bool line_of_sight(Vec3 from, Vec3 to, bool) const override {
        return (from.x < 4) == (to.x < 4) || from.z + to.z < 2;
    }

    std::optional<float> stat(Entity entity, const char *name) const override {
        return std::string_view(name) == "hp" ? std::optional(fighters[entity].hp) : std::nullopt;
    }

    void start_command(int frame, const npctype::Command &command) {
        std::printf("%d wolf %d ", frame, static_cast<int>(command.entity));
        switch (command.action) {
        case NPCTYPE_ACTION_MOVE_TO:
            std::printf("%s to %d %d\n", command.name, to_centimeters(command.point.x),
                        to_centimeters(command.point.z));
            fighters[command.entity].walk = command;
            break;
        case NPCTYPE_ACTION_CANCEL:
            std::puts("stops");
            fighters[command.entity].walk.reset();
            break;
        case NPCTYPE_ACTION_ATTACK:
            std::printf("attacks %d %s %d\n", static_cast<int>(command.target), command.stance,
                        to_centimeters(command.reach));
            break;
        case NPCTYPE_ACTION_SAY:
            std::printf("says %s\n", command.text);
            break;
        case NPCTYPE_ACTION_CUSTOM:
            std::printf("%s %d at %d\n", command.name, static_cast<int>(npctype::argument(command, "pitch")->number),
                        to_centimeters(npctype::argument(command, "at")->position.x));
            break;
        default:
            std::puts("looks about");
        }
    }
};

void advance_walk(npctype::Interpreter &npcs, Fighter &fighter) {
    const float remaining = get_distance(fighter.position, fighter.walk->point);
    if (remaining <= fighter.walk->range + fighter.walk->speed * step_seconds) {
        npcs.finish(fighter.walk->ticket).expect();
        fighter.walk.reset();
    } else {
        const float fraction = fighter.walk->speed * step_seconds / remaining;
        fighter.position.x += (fighter.walk->point.x - fighter.position.x) * fraction;
        fighter.position.z += (fighter.walk->point.z - fighter.position.z) * fraction;
    }
}

} // namespace

int main() {
    Arena arena;
    auto &fighters = arena.fighters;
    const auto library = npctype::Library::load({"wolf.xml"}).value();
    auto npcs = npctype::Interpreter::create(library, 7).value();
    npcs.add(npctype::body_def(NPCTYPE_ROLE_PLAYER, hunter, fighters[hunter].position)).expect();
    for (const Entity wolf : wolves) {
        auto def = npctype::spawn_def("ArenaWolf", wolf, fighters[wolf].position);
        def.group = "pack";
        fighters[wolf].npc = npcs.spawn(def).value();
    }

    for (int frame = 0; frame < 240; frame++) {
        if (frame == 60) {
            auto restored = npctype::Interpreter::create(library, 0).value();
            restored.restore(npcs.save().value()).expect();
            npcs = std::move(restored);
            std::printf("%d restored\n", frame);
            for (const auto &command : npcs.pending_commands().value()) arena.start_command(frame, command);
        }
        if (frame == 150) {
            const auto patched = npctype::Library::load({"wolf.xml"}, {"patch.xml"}).value();
            std::printf("%d reloaded\n%s", frame, npcs.reload(patched).value());
        }

        if (frame < 60) fighters[hunter].position.z -= 0.1f;
        for (const Entity wolf : wolves) {
            Fighter &fighter = fighters[wolf];
            if (fighter.walk) advance_walk(npcs, fighter);
            if (frame % 15 == 0 && fighter.hp > 0 && get_distance(fighter.position, fighters[hunter].position) < 2.5f) {
                fighter.hp -= 8;
                npcs.perceive(fighter.npc, npctype::perception("damage", hunter, 8)).expect();
                if (fighter.hp <= 0) {
                    npcs.died(wolf, hunter).expect();
                    std::printf("%d wolf %d dies\n", frame, static_cast<int>(wolf));
                }
            }
        }
        npcs.place_many({{0, fighters[0].position, 0}, {1, fighters[1].position, 0}, {2, fighters[2].position, 0}})
            .expect();

        for (const auto &command : npcs.tick(0.05, arena).value()) arena.start_command(frame, command);
    }
}
