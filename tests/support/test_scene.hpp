#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/results.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/math/real.hpp"
#include "tactus/playback/world.hpp"

namespace tactus::test {

using Names = std::vector<std::string>;

constexpr double seconds(double ticks) {
  return ticks / 60;
}

/// A clip with no joints. Times are in ticks.
source::Clip clip_with_keys(const std::string& name, double length,
                            const std::vector<std::pair<double, std::string>>& keys = {});

source::PropertyTrack track_of(const std::string& name,
                               const std::vector<std::pair<double, source::Value>>& keys);

Pack pack_of(std::vector<source::Clip> clips);
Library library_of(std::vector<source::Clip> clips, LibraryDefinition definition = {});

/// One entity in a world that records its events.
class TestScene {
 public:
  explicit TestScene(const Library& library, const WorldOptions& options = {});
  TestScene(const TestScene&) = delete;
  TestScene& operator=(const TestScene&) = delete;

  /// These return the events since the last call, as "name@tick", with the occasion if it is not
  /// the first: "undo:name@tick". apply() also ends the tick.
  Names apply(const Command& command, std::string_view controller = "base");
  Names advance(Tick tick);
  Names rewind(Tick tick);
  Names take_events();

  Sample& sample();
  ControllerStatus status(std::string_view controller = "base");
  Fixed position() { return status().position; }

  /// Of a clip that is showing, or zero.
  double share(std::string_view clip);

  /// Nothing if it has no value.
  std::optional<double> real(std::string_view property);

  std::vector<std::byte> save();

  World world;
  Entity entity;
  std::vector<Event> events;

  /// Also called for each event.
  World::Handler react;

 private:
  Sample sample_;
  std::size_t taken_ = 0;
};

}  // namespace tactus::test
