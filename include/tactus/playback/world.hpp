#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tactus/math/result.hpp"
#include "tactus/playback/command.hpp"
#include "tactus/playback/entity.hpp"
#include "tactus/playback/event.hpp"
#include "tactus/playback/library.hpp"
#include "tactus/playback/sample.hpp"

namespace tactus {
namespace detail {
struct WorldData;
}

class EntitySource;

struct WorldOptions {
  /// Ticks a second. Libraries baked for another are refused.
  int tick_rate = 60;
  Tick start = 0;

  /// How many ticks back rewind() and sample_at() can go.
  Tick history = 64;

  /// How many ticks a replay may move a cosmetic event, and still count it as played.
  Tick cosmetic_window = 3;

  /// With an entity's handle, it seeds the entity's graphs and its Molang.
  std::uint64_t seed = 0;
};

/// The first thing that differs between a World and a saved one.
struct Difference {
  /// No entity if the clocks differ.
  Entity entity;

  /// Empty if the field is the entity's own.
  std::string controller;
  std::string field;
  std::string saved;
  std::string present;

  [[nodiscard]] std::string to_string() const;
};

/// Entities, their clock and their history. Each tick: advance(), its commands, end_tick().
///
/// A call that fails changes nothing. Any number of threads may use the const functions, so long as
/// none uses the others.
class World {
 public:
  /// It may read the World and, for a game event, change it: its commands and parameters apply on
  /// the next tick. It may move the World, or destroy it and so hear no more. It must not throw.
  using Handler = std::function<void(const Event&)>;

  static Result<World> create(const WorldOptions& options = {});

  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  [[nodiscard]] Tick now() const;

  /// The earliest tick in the history.
  [[nodiscard]] Tick oldest() const;

  /// Events are not kept for a handler that is set later.
  Result<void> on_event(Handler handler);

  /// Needed only before loading state that uses it, since spawn() does this too.
  Result<void> add_library(const Library& library);

  Result<Entity> spawn(const Library& library);

  /// Stops its controllers, with any events that that fires.
  Result<void> destroy(Entity entity);

  [[nodiscard]] bool contains(Entity entity) const;

  /// In order of index.
  [[nodiscard]] std::vector<Entity> entities() const;

  /// Applies a command now. The controller is created on first use. A command
  /// for the present clip does nothing if there is none.
  Result<void> apply(Entity entity, std::string_view controller, const Command& command);

  /// Rounds the value as the parameter declares. Graphs and state machines see it on the next tick.
  Result<void> set_parameter(Entity entity, std::string_view name, Fixed value);
  Result<void> set_parameter(Entity entity, std::string_view name, const Vec2& value);
  Result<void> set_parameter(Entity entity, std::string_view name, const Vec3& value);
  Result<void> set_parameter(Entity entity, std::string_view name, const Quat& value);

  /// Asks a node of a graph to do something on the next tick: a one-shot to "fire", or a switch or
  /// a state machine to go to a state. A request is a parameter that the node sets back to zero.
  Result<void> request(Entity entity, std::string_view name, std::string_view choice);

  /// Sets a Molang query or variable, which is then part of the entity's state. Poses see it at
  /// once, and scripts on the next tick. A name that none of the library's expressions has is
  /// passed over.
  Result<void> set_variable(Entity entity, std::string_view name, molang::Number value);

  /// Says where the game has put an entity, as often as every tick. It is kept in the history for a
  /// HitScene, and is saved and replicated. Until then, an entity is at the origin.
  Result<void> place(Entity entity, const Placement& placement, Arrival arrival = Arrival::moved);

  /// Has an entity ride on another. It fails if that would make a cycle. If the parent goes, the
  /// entity is where it has been placed since this call, or else nowhere.
  Result<void> attach(Entity entity, const Attachment& attachment);

  /// The same for a parent in another World. The source has both, under handles of its own.
  Result<void> attach(Entity entity, const Attachment& attachment, EntitySource& source,
                      Entity handle_there);

  /// Ends any attachment, and places the entity.
  Result<void> detach(Entity entity, const Placement& placement);

  /// Says that the tick's commands are all in, and fires the keys at the start of what they played.
  /// Without it, those come first in the next tick.
  Result<void> end_tick();

  /// Runs the ticks after now(), through `tick`. How they are split between calls changes nothing.
  Result<void> advance(Tick tick);

  /// No tick before this one fires anything, unless something is changed or loaded first. Until
  /// then, a host can put off advance() for as long as it reads nothing.
  [[nodiscard]] Tick next_busy_tick() const;

  /// The memory that advancing and sampling an entity reads. A host with a World for each entity
  /// can prefetch one's while it works on another. Some of the spans are empty.
  [[nodiscard]] std::array<std::span<const std::byte>, 24> working_set(Entity entity) const;

  Result<void> sample(Entity entity, Sample& out) const;

  /// At a time from oldest() to just before the next tick. A whole tick is seen after its commands.
  /// Between two ticks of the history, placements and modifiers' inputs are interpolated.
  Result<void> sample_at(Entity entity, Fixed time, Sample& out) const;

  /// As a client showed it, which may not have had the latest changes.
  Result<void> sample_at(Entity entity, const ClientView& view, Sample& out) const;

  /// Goes back to a tick in the history, as it was after its commands, and runs the undos of what
  /// has happened since.
  Result<void> rewind(Tick tick);

  /// Sets the clock, and moves every entity in time with it, so that each is just as it was. It
  /// forgets the history. This is how a World comes to share another's clock.
  Result<void> shift_clock(Tick tick);

  /// Makes a new World go on from where another is, with its entities and its history. This is how
  /// a library changes in play: add the new one first, under the old one's name. A clip that has
  /// gone stops, and the history starts after the last tick that used it.
  Result<void> take_over_from(World& other);

  /// The clock and every entity, in the same bytes on every machine. `out` keeps its capacity.
  /// `host_data` is kept with them for host_data_of(), and means nothing to a World.
  void save(std::vector<std::byte>& out, std::span<const std::byte> host_data = {});

  /// Part of `saved`. It is empty if there is none, or if this World could not read the bytes.
  [[nodiscard]] std::span<const std::byte> host_data_of(std::span<const std::byte> saved) const;

  /// Checks everything, so untrusted bytes are safe. It is silent. At the next change the undos
  /// run, and then whatever leaves the handler with just the calls that the state has outstanding.
  Result<void> load(std::span<const std::byte> bytes);

  Result<void> save(Entity entity, std::vector<std::byte>& out);

  /// Gives an entity the state that any entity saved, and silently brings it up to now. Its
  /// outstanding calls follow in the same way.
  Result<void> load(Entity entity, std::span<const std::byte> bytes);

  /// Covers all that save() writes. It hashes only the entities that have changed since last asked.
  [[nodiscard]] std::uint64_t checksum();

  /// Covers the entity's state, but not its handle or the clock.
  [[nodiscard]] Result<std::uint64_t> checksum(Entity entity);

  /// For finding out why two checksums differ. Nothing if the states are equal.
  [[nodiscard]] Result<std::optional<Difference>> compare(std::span<const std::byte> saved) const;

  /// What past states, and the logs of undos and cosmetic events, take up.
  [[nodiscard]] std::size_t history_bytes() const;

  /// For the library's own use.
  [[nodiscard]] detail::WorldData& data() { return *data_; }
  [[nodiscard]] const detail::WorldData& data() const { return *data_; }

 private:
  explicit World(std::unique_ptr<detail::WorldData> data);

  std::unique_ptr<detail::WorldData> data_;
};

}  // namespace tactus
