#include "compatibility/fixtures.hpp"
#include "support/stored.hpp"

namespace tactus::test {
namespace {

constexpr Tick future_ticks = 120;

}  // namespace

FixtureLibraries::FixtureLibraries(const std::string& folder)
    : puppet(puppet_library(stored_pack(folder + "/../../determinism/puppet-v1.tactus"))),
      imp(puppet_library(stored_pack(folder + "/../../determinism/imp-v1.tactus"), "imp")) {}

std::uint64_t checksum_of_future(World& world, const Library& library) {
  std::uint64_t hash = 0;
  must(world.on_event([&](const Event& event) { hash = hash_combine(hash, event.id()); }));
  Observer observer(library);
  for (Tick tick = 0; tick < future_ticks; ++tick) {
    hash = hash_combine(hash, world.checksum());
    hash = hash_combine(hash, observer.observe(world, world.now()));
    must(world.advance(world.now() + 1));
  }
  must(world.on_event({}));
  return hash;
}

std::uint64_t checksum_of_future(World& world, const Library& library, Entity entity) {
  std::uint64_t hash = 0;
  Sample sample;
  for (Tick tick = 0; tick < future_ticks; ++tick) {
    must(world.sample(entity, sample));
    hash = hash_combine(hash, checksum_of_pose(library, sample));
    must(world.advance(world.now() + 1));
  }
  return hash;
}

std::uint64_t checksum_of_pose(const Library& library, const Sample& sample) {
  ModelPose pose(library.rig());
  must(Poser(library.rig()).pose(sample, pose));
  return pose.checksum();
}

}  // namespace tactus::test
