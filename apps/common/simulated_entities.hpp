#pragma once

#include <vector>

#include "common/random.hpp"
#include "tactus/net/server.hpp"

namespace tactus::apps {

/// A server's entities, with ids from zero, which are given random commands. It works with any
/// pack.
class SimulatedEntities {
 public:
  /// The share of the entities that get a command in a tick.
  static constexpr double usual_rate = 0.01;

  /// It throws an InputError if the pack has no clips.
  SimulatedEntities(const Library& library, std::size_t size, std::uint64_t seed,
                    ServerOptions options = {});

  [[nodiscard]] NetId size() const { return static_cast<NetId>(entities_.size()); }
  [[nodiscard]] Entity entity(NetId id) const { return entities_[id]; }

  /// Those that the next tick should give a command, at some rate. Some may come twice.
  std::vector<NetId> choose(double rate);
  void give_command(NetId id);

  /// Sets a rate and a weight, as a stick would in this tick.
  void steer(NetId id);

  /// Destroys an entity, and gives its id to a new one.
  void replace(NetId id);

  World world;
  Server server;

 private:
  Entity spawn(NetId id);
  std::string_view any_clip();

  Library library_;
  std::vector<std::string_view> clips_;
  Random random_;
  std::vector<Entity> entities_;
};

}  // namespace tactus::apps
