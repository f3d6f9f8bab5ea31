#pragma once

#include <vector>

#include "common/random_characters.hpp"
#include "tactus/playback/world.hpp"

namespace tactus::bench {

/// A crowd as the entities of a World, from its present positions and weights on.
class GameScene {
 public:
  /// How an entity plays a second clip.
  enum class Second { cross_fade, controller };

  /// In ticks. It outlasts any run.
  static constexpr int fade_length = 1'000'000;

  GameScene(const apps::RandomCharacters& crowd, Second second);

  /// Each runs one tick, and writes every entity's model matrices.
  void run_batch();
  void run_one_by_one();

  [[nodiscard]] std::span<const Matrix3x4<float>> matrices() const { return matrices_; }

 private:
  void advance();

  World world_;
  std::vector<Entity> entities_;
  Poser poser_;
  Sample sample_;
  LocalPose pose_;
  std::vector<Matrix3x4<float>> matrices_;
  std::size_t event_count_ = 0;
};

}  // namespace tactus::bench
