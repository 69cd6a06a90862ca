// npctype for C++17: ownership, results and a world with virtual functions, over npctype.h. That header says
// what each call does and how long what it returns lasts. This one needs neither exceptions nor RTTI.

#ifndef NPCTYPE_HPP
#define NPCTYPE_HPP

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "npctype.h"

namespace npctype {

using Command = npctype_command;
using Entity = npctype_entity;
using Npc = npctype_npc;
using Ticket = npctype_ticket;
using Vec3 = npctype_vec3;

inline constexpr Entity no_entity = NPCTYPE_NO_ENTITY;

// An array that is not owned.
template <class T> class Span {
public:
    Span() = default;
    Span(const T *items, size_t count) : items_(items), count_(count) {}
    // A braced list lasts until the end of the call that it is passed to.
    Span(std::initializer_list<T> items) : Span(std::data(items), items.size()) {}
    template <class Items, class = decltype(std::data(std::declval<const Items &>()))>
    Span(const Items &items) : Span(std::data(items), std::size(items)) {}

    const T *data() const { return items_; }
    size_t size() const { return count_; }
    bool empty() const { return count_ == 0; }
    const T *begin() const { return items_; }
    const T *end() const { return items_ + count_; }
    const T &operator[](size_t index) const { return items_[index]; }

private:
    const T *items_ = nullptr;
    size_t count_ = 0;
};

// Converts to true if the call succeeded.
class [[nodiscard]] Status {
public:
    Status(npctype_result code) : code_(code), message_(code == NPCTYPE_OK ? "" : npctype_last_error()) {}

    explicit operator bool() const { return code_ == NPCTYPE_OK; }
    npctype_result code() const { return code_; }
    const std::string &message() const { return message_; }

    // Prints the message and aborts if the call failed.
    void expect() const {
        if (code_ != NPCTYPE_OK) {
            std::fprintf(stderr, "npctype: %s\n", message_.c_str());
            std::abort();
        }
    }

private:
    npctype_result code_;
    std::string message_;
};

// A status with a value. `value` calls `expect`, and so aborts if the call failed.
template <class T> class [[nodiscard]] Result : public Status {
public:
    Result(npctype_result code, T value) : Status(code), value_(std::move(value)) {}

    T &value() & {
        expect();
        return value_;
    }
    T value() && {
        expect();
        return std::move(value_);
    }
    T *operator->() { return &value(); }

private:
    T value_;
};

namespace detail {

// Calls a function whose last parameter is its result.
template <class T, class Function, class... Arguments>
Result<T> call_for_value(Function function, Arguments... arguments) {
    T value{};
    const npctype_result code = function(arguments..., &value);
    return {code, value};
}

// Calls a function whose last two parameters receive an array and its length.
template <class T, class Function, class... Arguments>
Result<Span<T>> call_for_span(Function function, Arguments... arguments) {
    const T *items = nullptr;
    size_t count = 0;
    const npctype_result code = function(arguments..., &items, &count);
    return {code, Span<T>(items, count)};
}

// Calls a function whose last parameter receives an `npctype_names`.
template <class Function, class... Arguments>
Result<Span<const char *>> call_for_names(Function function, Arguments... arguments) {
    npctype_names list{};
    const npctype_result code = function(arguments..., &list);
    return {code, Span<const char *>(list.items, list.count)};
}

// Calls a function whose last parameter receives a pointer to a borrowed struct, and copies the struct.
template <class T, class Function, class... Arguments>
Result<T> call_and_copy(Function function, Arguments... arguments) {
    const T *borrowed = nullptr;
    const npctype_result code = function(arguments..., &borrowed);
    return {code, borrowed ? *borrowed : T{}};
}

template <class T> bool write_optional(const std::optional<T> &value, T *result) {
    if (value) *result = *value;
    return value.has_value();
}

struct Destroy {
    void operator()(npctype_library *library) const { npctype_destroy_library(library); }
    void operator()(npctype_interpreter *npcs) const { npctype_destroy(npcs); }
};

} // namespace detail

inline npctype_spawn_def spawn_def(const char *type_name, Entity entity, Vec3 position = {}, float heading = 0) {
    npctype_spawn_def def = npctype_default_spawn_def();
    def.type_name = type_name;
    def.entity = entity;
    def.position = position;
    def.heading = heading;
    return def;
}

inline npctype_body_def body_def(npctype_role role, Entity entity, Vec3 position = {}, const char *kind = nullptr) {
    npctype_body_def def = npctype_default_body_def();
    def.role = role;
    def.entity = entity;
    def.position = position;
    def.kind = kind;
    return def;
}

inline npctype_perception perception(const char *event, Entity source = no_entity, float amount = 0) {
    npctype_perception def = npctype_default_perception();
    def.event = event;
    def.source = source;
    def.amount = amount;
    return def;
}

inline Span<npctype_argument> arguments(const Command &command) { return {command.arguments, command.argument_count}; }

// Null for a parameter that has neither a value nor a default.
inline const npctype_argument *argument(const Command &command, std::string_view name) {
    for (const npctype_argument &argument_value : arguments(command)) {
        if (argument_value.name == name) return &argument_value;
    }
    return nullptr;
}

// The game's geometry and data: override what the game has. `npctype_world` describes each callback. An
// exception that escapes a callback terminates the program.
class World {
public:
    virtual ~World() = default;

    virtual bool line_of_sight(Vec3 /*from*/, Vec3 /*to*/, bool /*through_glass*/) const { return true; }
    virtual npctype_sighting sightline(const npctype_sightline &line) const {
        return line_of_sight(line.from, line.to, line.through_glass) ? NPCTYPE_SIGHTING_CLEAR
                                                                     : NPCTYPE_SIGHTING_BLOCKED;
    }
    virtual uint32_t walls_between(Vec3 from, Vec3 to) const { return line_of_sight(from, to, false) ? 0 : 1; }
    virtual float light(Vec3) const { return 1; }
    virtual float visibility(Entity, Vec3 position) const { return light(position); }
    virtual std::optional<Vec3> ground(Entity, Vec3 position, npctype_medium medium) const {
        return medium == NPCTYPE_MEDIUM_GROUND || walkable(position) ? std::optional(position) : std::nullopt;
    }
    virtual bool walkable(Vec3) const { return true; }
    virtual bool reachable(const npctype_route &) const { return true; }
    virtual bool is_safe(Vec3) const { return false; }
    virtual bool in_region(const char * /*region*/, Vec3) const { return true; }
    virtual std::optional<Vec3> region_point(const char * /*region*/, float /*u*/, float /*v*/) const { return {}; }
    virtual std::optional<Vec3> sector_point(const char * /*sector*/, Vec3 position) const { return position; }
    virtual std::optional<float> stat(Entity, const char * /*name*/) const { return {}; }
    virtual float standing(Entity /*npc*/, Entity /*other*/) const { return 0; }
    virtual Entity character(uint64_t /*pid*/) const { return no_entity; }

    // The callback table for the C functions. Its `context` points at this object.
    npctype_world callbacks() const {
        npctype_world table = npctype_default_world();
        table.context = const_cast<World *>(this);
        table.line_of_sight = invoke_method<&World::line_of_sight>;
        table.sightline = [](void *self, const npctype_sightline *line) noexcept {
            return from_context(self).sightline(*line);
        };
        table.walls_between = invoke_method<&World::walls_between>;
        table.light = invoke_method<&World::light>;
        table.visibility = invoke_method<&World::visibility>;
        table.ground = [](void *self, Entity entity, npctype_medium medium, Vec3 *point) noexcept {
            return detail::write_optional(from_context(self).ground(entity, *point, medium), point);
        };
        table.walkable = invoke_method<&World::walkable>;
        table.reachable = [](void *self, const npctype_route *route) noexcept {
            return from_context(self).reachable(*route);
        };
        table.is_safe = invoke_method<&World::is_safe>;
        table.in_region = invoke_method<&World::in_region>;
        table.region_point = [](void *self, const char *region, float u, float v, Vec3 *point) noexcept {
            return detail::write_optional(from_context(self).region_point(region, u, v), point);
        };
        table.sector_point = [](void *self, const char *sector, Vec3 *point) noexcept {
            return detail::write_optional(from_context(self).sector_point(sector, *point), point);
        };
        table.stat = [](void *self, Entity entity, const char *name, float *value) noexcept {
            return detail::write_optional(from_context(self).stat(entity, name), value);
        };
        table.standing = invoke_method<&World::standing>;
        table.character = invoke_method<&World::character>;
        return table;
    }

private:
    static const World &from_context(const void *self) { return *static_cast<const World *>(self); }

    template <auto method, class Return, class... Arguments>
    static Return invoke_method(void *self, Arguments... values) noexcept {
        return (from_context(self).*method)(values...);
    }
};

class Library {
public:
    Library() = default;

    // Fails too if the library that is linked does not match this header.
    static Result<Library> load(const npctype_library_def &def) {
        npctype_library *library = nullptr;
        npctype_result code = npctype_check_version(NPCTYPE_VERSION);
        if (code == NPCTYPE_OK) code = npctype_load(&def, &library);
        return {code, Library(library)};
    }

    static Result<Library> load(Span<const char *> paths, Span<const char *> overlays = {}) {
        npctype_library_def def = npctype_default_library_def();
        def.paths = paths.data();
        def.path_count = paths.size();
        def.overlays = overlays.data();
        def.overlay_count = overlays.size();
        return load(def);
    }

    static Result<Library> parse(const char *name, std::string_view xml) {
        const npctype_file file = {name, reinterpret_cast<const uint8_t *>(xml.data()), xml.size()};
        npctype_library_def def = npctype_default_library_def();
        def.files = &file;
        def.file_count = 1;
        return load(def);
    }

    static Result<Library> shipped() { return load(npctype_default_library_def()); }

    // The diagnostics of the last load on this thread.
    static Span<npctype_diagnostic> diagnostics() {
        return detail::call_for_span<npctype_diagnostic>(npctype_get_diagnostics).value();
    }

    Result<Span<const char *>> types() const { return detail::call_for_names(npctype_get_types, get()); }
    const npctype_library *get() const { return library_.get(); }

private:
    explicit Library(npctype_library *library) : library_(library) {}

    std::unique_ptr<npctype_library, detail::Destroy> library_;
};

// Each method wraps the C function of the same name without `npctype_` and `get_`. On a moved-from or
// default-constructed object, it returns NPCTYPE_ERROR_NULL_POINTER.
class Interpreter {
public:
    using Bytes = Span<uint8_t>;
    using Name = const char *;
    using Report = Result<const char *>;

    Interpreter() = default;

    static Result<Interpreter> create(const Library &library, const npctype_interpreter_def &def) {
        npctype_interpreter *npcs = nullptr;
        const npctype_result code = npctype_create(library.get(), &def, &npcs);
        return {code, Interpreter(npcs)};
    }

    static Result<Interpreter> create(const Library &library, uint64_t seed,
                                      npctype_space space = npctype_space_native()) {
        npctype_interpreter_def def = npctype_default_interpreter_def();
        def.seed = seed;
        def.space = space;
        return create(library, def);
    }

    npctype_interpreter *get() const { return npcs_.get(); }

    // A frame
    Result<Span<Command>> tick(double seconds) {
        return detail::call_for_span<Command>(npctype_tick, get(), seconds, nullptr);
    }
    Result<Span<Command>> tick(double seconds, const World &world) {
        const npctype_world callbacks = world.callbacks();
        return detail::call_for_span<Command>(npctype_tick, get(), seconds, &callbacks);
    }
    Status finish(Ticket ticket, npctype_outcome outcome = NPCTYPE_OUTCOME_DONE) {
        return npctype_finish(get(), ticket, outcome);
    }
    Status finish_at_step(Ticket ticket, Name label, Entity entity) {
        return npctype_finish_at_step(get(), ticket, label, entity);
    }
    Result<Span<Command>> pending_commands() const {
        return detail::call_for_span<Command>(npctype_get_pending_commands, get());
    }
    Status set_command_timeout(double seconds) { return npctype_set_command_timeout(get(), seconds); }
    Status set_budget(uint32_t rays, uint32_t paths = NPCTYPE_NO_LIMIT) {
        return npctype_set_budget(get(), rays, paths);
    }
    Result<double> time() const { return detail::call_for_value<double>(npctype_get_time, get()); }
    Status set_clock(npctype_calendar calendar, npctype_date now, double minute_length) {
        return npctype_set_clock(get(), calendar, now, minute_length);
    }
    Result<npctype_date> date() const { return detail::call_for_value<npctype_date>(npctype_get_date, get()); }

    // Bodies and the level
    Result<Npc> spawn(const npctype_spawn_def &def) { return detail::call_for_value<Npc>(npctype_spawn, get(), &def); }
    Status add(const npctype_body_def &def) { return npctype_add(get(), &def); }
    Status remove(Entity entity) { return npctype_remove(get(), entity); }
    Status reserve(uint32_t entities) { return npctype_reserve(get(), entities); }
    Result<bool> contains(Entity entity) const { return detail::call_for_value<bool>(npctype_contains, get(), entity); }
    Result<Npc> find_npc(Entity entity) const { return detail::call_for_value<Npc>(npctype_find_npc, get(), entity); }
    Status place(Entity entity, Vec3 position, float heading) {
        return npctype_place(get(), entity, position, heading);
    }
    Status place_many(Span<npctype_pose> poses) { return npctype_place_many(get(), poses.data(), poses.size()); }
    Status teleport(Entity entity, Vec3 position, float heading) {
        return npctype_teleport(get(), entity, position, heading);
    }
    Status set_gaze(Entity entity, float heading) { return npctype_set_gaze(get(), entity, heading); }
    Status clear_gaze(Entity entity) { return npctype_clear_gaze(get(), entity); }
    Status set_gaze_pitch(Entity entity, float pitch) { return npctype_set_gaze_pitch(get(), entity, pitch); }
    Status set_height(Entity entity, float height, float eye_level) {
        return npctype_set_height(get(), entity, height, eye_level);
    }
    Status set_status(Entity entity, npctype_status status, bool on) {
        return npctype_set_status(get(), entity, status, on);
    }
    Status set_activity(Entity entity, Name behavior) { return npctype_set_activity(get(), entity, behavior); }
    Status died(Entity entity, Entity killer = no_entity) { return npctype_died(get(), entity, killer); }
    Status revived(Entity entity) { return npctype_revived(get(), entity); }
    Status set_tag(Entity entity, Name tag, bool on = true) { return npctype_set_tag(get(), entity, tag, on); }
    Result<Span<Name>> tags(Entity entity) const { return detail::call_for_names(npctype_get_tags, get(), entity); }
    Status set_waypoints(Span<npctype_waypoint> waypoints) {
        return npctype_set_waypoints(get(), waypoints.data(), waypoints.size());
    }
    Status set_path(Name name, Span<Vec3> points) {
        return npctype_set_path(get(), name, points.data(), points.size());
    }

    // Perceptions
    Status perceive(Npc id, const npctype_perception &event) { return npctype_perceive(get(), id, &event); }
    Status broadcast(const npctype_perception &event) { return npctype_broadcast(get(), &event); }
    Status broadcast_to_group(Name name, const npctype_perception &event) {
        return npctype_broadcast_to_group(get(), name, &event);
    }
    Status broadcast_within(Vec3 center, float radius, const npctype_perception &event) {
        return npctype_broadcast_within(get(), center, radius, &event);
    }
    Status spell_cast(Entity caster, Entity target, Name category, float severity) {
        return npctype_spell_cast(get(), caster, target, category, severity);
    }
    Status noise(Vec3 position, float loudness, Name kind = nullptr, Entity source = no_entity) {
        return npctype_noise(get(), position, loudness, kind, source);
    }
    Status set_sound(Entity entity, const npctype_sound &sound) { return npctype_set_sound(get(), entity, &sound); }
    Status stop_sound(Entity entity) { return npctype_stop_sound(get(), entity); }

    // Reading an NPC
    Result<Span<Npc>> npcs() const { return detail::call_for_span<Npc>(npctype_get_npcs, get()); }
    Result<npctype_npc_info> npc(Npc id) const {
        return detail::call_and_copy<npctype_npc_info>(npctype_get_npc, get(), id);
    }
    Result<Span<npctype_need>> needs(Npc id) const {
        return detail::call_for_span<npctype_need>(npctype_get_needs, get(), id);
    }
    Result<Span<npctype_enemy>> hate(Npc id) const {
        return detail::call_for_span<npctype_enemy>(npctype_get_hate, get(), id);
    }
    Result<Span<npctype_meter>> meters(Npc id) const {
        return detail::call_for_span<npctype_meter>(npctype_get_meters, get(), id);
    }
    Result<double> var(Npc id, Name name) const {
        return detail::call_for_value<double>(npctype_get_var, get(), id, name);
    }
    Result<const char *> text(Npc id, Name name) const {
        return detail::call_for_value<const char *>(npctype_get_text, get(), id, name);
    }
    Result<const npctype_known_place *> known_place(Npc id, Name name) const {
        return detail::call_for_value<const npctype_known_place *>(npctype_get_known_place, get(), id, name);
    }

    // Modifying an NPC
    Status force(Npc id, Name behavior) { return npctype_force(get(), id, behavior); }
    Status set_need(Npc id, Name behavior, double need) { return npctype_set_need(get(), id, behavior, need); }
    Status set_hate(Npc id, Entity entity, double amount) { return npctype_set_hate(get(), id, entity, amount); }
    Status clear_hate(Npc id, Entity entity) { return npctype_clear_hate(get(), id, entity); }
    Status set_var(Npc id, Name name, double value) { return npctype_set_var(get(), id, name, value); }
    Status set_meter(Npc id, Name name, double value) { return npctype_set_meter(get(), id, name, value); }
    Status set_text(Npc id, Name name, const char *value) { return npctype_set_text(get(), id, name, value); }
    Status set_known_place(Npc id, Name name, Vec3 center, float radius = 0) {
        return npctype_set_known_place(get(), id, name, center, radius);
    }
    Status set_member_type(Npc id, Name member_type) { return npctype_set_member_type(get(), id, member_type); }
    Status set_paused(Npc id, bool paused) { return npctype_set_paused(get(), id, paused); }
    Status set_asleep(Npc id, bool asleep) { return npctype_set_asleep(get(), id, asleep); }
    Status set_detail(Npc id, uint32_t interval_scale) { return npctype_set_detail(get(), id, interval_scale); }

    // Ties
    Status set_owner(Npc id, Entity owner) { return npctype_set_owner(get(), id, owner); }
    Status set_leader(Npc id, Entity leader) { return npctype_set_leader(get(), id, leader); }
    Status set_group(Npc id, Name group) { return npctype_set_group(get(), id, group); }
    Status set_entity_group(Entity entity, Name group) { return npctype_set_entity_group(get(), entity, group); }
    Status set_region(Npc id, Name region) { return npctype_set_region(get(), id, region); }
    Status set_spawn_point(Npc id, Vec3 position, float heading) {
        return npctype_set_spawn_point(get(), id, position, heading);
    }
    Status set_type(Npc id, Name type_name) { return npctype_set_type(get(), id, type_name); }
    Result<Span<Npc>> changed_ties() const { return detail::call_for_span<Npc>(npctype_get_changed_ties, get()); }

    // Groups. A null group is the director.
    Result<Span<Name>> groups() const { return detail::call_for_names(npctype_get_groups, get()); }
    Status remove_group(Name group) { return npctype_remove_group(get(), group); }
    Result<Span<Entity>> group_members(Name group) const {
        return detail::call_for_span<Entity>(npctype_group_get_members, get(), group);
    }
    Result<npctype_group_info> group_info(Name group) const {
        return detail::call_and_copy<npctype_group_info>(npctype_group_get_info, get(), group);
    }
    Result<double> group_var(Name group, Name name) const {
        return detail::call_for_value<double>(npctype_group_get_var, get(), group, name);
    }
    Result<double> group_meter(Name group, Name name) const {
        return detail::call_for_value<double>(npctype_group_get_meter, get(), group, name);
    }
    Status group_set_var(Name group, Name name, double value) {
        return npctype_group_set_var(get(), group, name, value);
    }
    Status group_set_meter(Name group, Name name, double value) {
        return npctype_group_set_meter(get(), group, name, value);
    }
    Status group_feed(Name group, Name meter, double amount) { return npctype_group_feed(get(), group, meter, amount); }
    Status group_set_home(Name group, Vec3 center, float radius) {
        return npctype_group_set_home(get(), group, center, radius);
    }
    Status group_add_memory(Name group, Name name, Vec3 center, float radius) {
        return npctype_group_add_memory(get(), group, name, center, radius);
    }
    Status group_set_buffer(Name group, Name name, const char *value) {
        return npctype_group_set_buffer(get(), group, name, value);
    }
    Status group_set_needed_resource(Name group, Name resource, Name area) {
        return npctype_group_set_needed_resource(get(), group, resource, area);
    }
    Status group_bump(Name group, Name map, Vec3 center, float radius, float heat) {
        return npctype_group_bump(get(), group, map, center, radius, heat);
    }

    // Saves, copies, hand-off and reloads
    Result<Bytes> save() const { return detail::call_for_span<uint8_t>(npctype_save, get()); }
    Report restore(Bytes bytes, Span<npctype_new_id> ids = {}) {
        return detail::call_for_value<const char *>(npctype_restore, get(), bytes.data(), bytes.size(), ids.data(),
                                                    ids.size());
    }
    Report reload(const Library &library) {
        return detail::call_for_value<const char *>(npctype_reload, get(), library.get());
    }
    Result<Bytes> export_npcs(Span<Npc> party) const {
        return detail::call_for_span<uint8_t>(npctype_export, get(), party.data(), party.size());
    }
    Result<npctype_arrival> import_npcs(Bytes bytes, Vec3 offset = {}, Span<npctype_new_id> ids = {}) {
        return detail::call_and_copy<npctype_arrival>(npctype_import, get(), bytes.data(), bytes.size(), offset,
                                                      ids.data(), ids.size());
    }
    Result<uint64_t> checksum() const { return detail::call_for_value<uint64_t>(npctype_get_checksum, get()); }
    Status copy_from(const Interpreter &source) { return npctype_copy_from(get(), source.get()); }
    Result<Interpreter> clone() const {
        npctype_interpreter *copy = nullptr;
        const npctype_result code = npctype_clone(get(), &copy);
        return {code, Interpreter(copy)};
    }

    // Debugging
    Result<Span<npctype_fault>> faults() const {
        return detail::call_for_span<npctype_fault>(npctype_get_faults, get());
    }
    Status record(const npctype_recorder_def &def = npctype_default_recorder_def()) {
        return npctype_record(get(), &def);
    }
    Status record_include(Entity entity) { return npctype_record_include(get(), entity); }
    Status record_name(Entity entity, Name name) { return npctype_record_name(get(), entity, name); }
    Status record_mark(Entity entity, const char *text) { return npctype_record_mark(get(), entity, text); }
    Status record_outline(npctype_outline kind, Span<Vec3> points, float height = 0, Name name = nullptr) {
        return npctype_record_outline(get(), kind, points.data(), points.size(), height, name);
    }
    Status record_clear_outlines() { return npctype_record_clear_outlines(get()); }
    Result<Bytes> dump_recording() const { return detail::call_for_span<uint8_t>(npctype_dump_recording, get()); }
    Status stop_recording() { return npctype_stop_recording(get()); }
    Status set_tracing(bool on) { return npctype_set_tracing(get(), on); }
    Status set_skipping(bool on) { return npctype_set_skipping(get(), on); }
    Result<const char *> explain(Npc id, const World &world = World()) const {
        const npctype_world callbacks = world.callbacks();
        return detail::call_for_value<const char *>(npctype_explain, get(), id, &callbacks);
    }

private:
    explicit Interpreter(npctype_interpreter *npcs) : npcs_(npcs) {}

    std::unique_ptr<npctype_interpreter, detail::Destroy> npcs_;
};

} // namespace npctype

#endif
