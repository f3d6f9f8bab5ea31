// Plays a character, takes a late input by rolling back, and prints where its hand is.
// Usage: walker MANNEQUIN_PACK

#include <fstream>
#include <iostream>
#include <iterator>

#include <tactus/math/real.hpp>
#include <tactus/playback/world.hpp>
#include <tactus/pose/poser.hpp>

namespace {

template <typename T>
T must(tactus::Result<T> result) {
  if (!result) {
    std::cerr << "walker: " << result.error().message << '\n';
    std::exit(1);
  }
  if constexpr (!std::is_void_v<T>) {
    return std::move(*result);
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::ifstream file(argc == 2 ? argv[1] : "mannequin.tactus", std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const tactus::Pack pack = must(tactus::Pack::from_bytes(std::as_bytes(std::span(bytes))));

  const tactus::Library library = must(tactus::Library::create({.packs = {{pack}}}));
  tactus::World world = must(tactus::World::create());
  const tactus::Entity hero = must(world.spawn(library));
  must(world.apply(hero, "legs", tactus::Play{{"Walk"}}));
  must(world.advance(30));

  // A late input: it began to run in tick 25.
  must(world.rewind(24));
  must(world.advance(25));
  must(world.apply(hero, "legs", tactus::Play{{.clip = "Run", .blend = 8}}));
  must(world.end_tick());
  must(world.advance(30));

  tactus::Sample sample;
  tactus::ModelPose pose(library.rig());
  must(world.sample(hero, sample));
  must(tactus::Poser(library.rig()).pose(sample, pose));
  for (const tactus::ShownClip& clip : sample.clips()) {
    std::cout << clip.clip << " has a share of " << clip.share.to_string() << '\n';
  }
  const tactus::Vec3 hand = pose.position(library.rig().find_joint("hand.r").value_or(0));
  std::cout << "The hand is " << tactus::to_double(hand.y) << " m up.\n";
}
