// Rules version 3 stores and rounds root motion in another way, so a World that has some gives
// other checksums than release 0.1.0 did. `puppet-world.txt` is that release's own account of the
// World, with the root motion as numbers: it must load exactly, and then stay close.

#include "compatibility/fixtures.hpp"
#include "pack/numbers.hpp"
#include "support/stored.hpp"

namespace tactus::test {
namespace {

/// In raw Fixed: a quarter of a millimetre.
constexpr std::int64_t allowed_drift = 16;

/// A running checksum of all else, and then the raw totals of each entity's root motion.
struct Moment {
  std::uint64_t checksum = 0;
  std::vector<std::int64_t> motion;
};

void observe(const World& world, const Library& library, Moment& moment) {
  Sample sample;
  moment.motion.clear();
  for (const Entity entity : world.entities()) {
    must(world.sample(entity, sample));
    moment.checksum = hash_combine(moment.checksum, checksum_of_pose(library, sample));
    for (const PropertyValue& property : sample.properties()) {
      const detail::Numbers numbers = detail::to_numbers(property.value);
      moment.checksum = hash_bytes(std::as_bytes(std::span(numbers)), moment.checksum);
    }
    const auto [at, turn, scale] = sample.motion_total();
    for (const Fixed value : {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, scale.x}) {
      moment.motion.push_back(value.raw());
    }
  }
}

/// As it is loaded, and after each half second.
std::vector<Moment> play_on(const std::string& folder, const Library& library) {
  World world = must(World::create());
  must(world.add_library(library));
  must(world.load(bytes_in(read_stored(folder + "/puppet-world.state"))));
  std::vector<Moment> moments;
  Moment moment;
  must(world.on_event(
      [&](const Event& event) { moment.checksum = hash_combine(moment.checksum, event.id()); }));
  for (Tick tick = 0; tick <= 120; ++tick) {
    observe(world, library, moment);
    if (tick % 30 == 0) {
      moments.push_back(moment);
    }
    must(world.advance(world.now() + 1));
  }
  return moments;
}

}  // namespace

void expect_the_recorded_future(const std::string& folder, const Library& library) {
  std::istringstream recorded(read_stored(folder + "/puppet-world.txt"));
  std::int64_t allowed = 0;
  for (const Moment& moment : play_on(folder, library)) {
    std::uint64_t checksum = 0;
    if (!(recorded >> checksum) || checksum != moment.checksum) {
      throw std::runtime_error("the puppets' events, poses or properties have changed");
    }
    for (const std::int64_t found : moment.motion) {
      std::int64_t expected = 0;
      if (!(recorded >> expected) || std::abs(found - expected) > allowed) {
        throw std::runtime_error("root motion is " + std::to_string(found) + " in place of " +
                                 std::to_string(expected));
      }
    }
    allowed = allowed_drift;
  }
}

}  // namespace tactus::test
