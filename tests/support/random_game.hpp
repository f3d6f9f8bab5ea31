#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tactus/playback/world.hpp"
#include "tactus/pose/hit_shapes.hpp"
#include "tactus/pose/poser.hpp"

// Random play on the puppet. It needs only the runtime, and uses only integers.
namespace tactus::test {

/// With a mask, a chain, a set-next and a state machine.
Library puppet_library(const Pack& puppet, const char* name = "puppet");

std::vector<HitShape> puppet_shapes();

/// One tick's spawns, destroys, commands and parameters. They depend on `input` and the World.
void give_random_input(World& world, const Library& library, std::uint64_t input);

/// The same for the imp, a Bedrock model with the puppet's names. It sets its queries too.
void give_molang_input(World& world, const Library& library, std::uint64_t input);

/// The same with no spawns or destroys.
void give_random_commands(World& world, std::span<const Entity> entities, std::uint64_t input);

/// What a game might do on an event: some lead to a command.
void react_to(World& world, const Event& event);

/// Hashes all that can be read from entities: poses, properties, sounds, motion and hits.
class Observer {
 public:
  explicit Observer(const Library& library, SimdPath path = best_simd_path());

  std::uint64_t observe(const World& world, Fixed time);

 private:
  std::uint64_t hash_sample();

  Sample sample_;
  Poser poser_;
  ModelPose pose_;
  HitShapes shapes_;
};

}  // namespace tactus::test
