#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tactus/pack/pack.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::apps {

/// Characters with random clips, phases and weights, chosen the same way on every machine.
class RandomCharacters {
 public:
  /// The pack must have a clip.
  RandomCharacters(Pack pack, std::size_t size, std::size_t clips_each);
  RandomCharacters(const RandomCharacters&) = delete;
  RandomCharacters& operator=(const RandomCharacters&) = delete;

  /// Every clip loops from its own phase.
  void go_to(Tick now);

  /// Every clip jumps to a new random position.
  void scatter();

  [[nodiscard]] const Pack& pack() const { return pack_; }
  [[nodiscard]] std::span<const Character> characters() const { return characters_; }

  /// Of all the poses.
  [[nodiscard]] std::uint64_t checksum() const;

 private:
  std::uint64_t random_below(std::uint64_t bound);
  Fixed random_position(const Clip& clip);

  Pack pack_;
  std::uint64_t random_state_ = 0;
  std::vector<Layer> layers_;
  std::vector<Fixed> phases_;
  std::vector<ModelPose> poses_;
  std::vector<Character> characters_;
};

}  // namespace tactus::apps
