#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "tactus/playback/sample.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::godot {

/// Working memory, borrowed from the thread for a scope. Players share it, so it stays in the
/// cache, and a script that one of them runs can use another.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] Sample& sample() const { return memory_->sample; }

  struct Pose {
    explicit Pose(const Rig& rig) : poser(rig), local(rig), joints(rig.joint_count()) {}

    Poser poser;
    LocalPose local;
    std::vector<RealTransform> joints;
  };

  /// Of the sample.
  [[nodiscard]] const Pose& pose(const Rig& rig) const;

 private:
  struct Memory {
    Sample sample;

    /// For the rigs that were used last, oldest first.
    std::vector<Pose> poses;
  };

  static std::vector<std::unique_ptr<Memory>>& spare();

  std::unique_ptr<Memory> memory_;
};

}  // namespace tactus::godot
