#pragma once

#include <cstdint>

#include "tactus/math/fixed.hpp"
#include "tactus/pack/clip.hpp"

namespace tactus {

namespace molang {
class Memory;
}

class JointMask;
class LocalPose;

/// How a layer joins the ones before it. Under the first layer lies the rest pose.
enum class BlendMode : std::uint8_t {
  /// Joins the layer before it in a group, or starts one if that layer adds. A group is a weighted
  /// average. At a joint where its weights come to less than 1, the pose below makes up the rest,
  /// and the pose below also stands in for channels that a clip does not animate.
  mix,

  /// Like `mix`, but always starts a new group, on top of everything before it.
  over,

  /// Adds the clip's difference from a reference pose to everything before it.
  add,
};

/// One clip at one moment. It only points to things, which must outlive the call that it is for.
struct Layer {
  static constexpr int max_weight = 1024;

  const Clip* clip = nullptr;

  /// In ticks from the start of the clip. Beyond either end, that end's pose holds.
  Fixed position = 0;

  /// From 0 to max_weight, or from -1 to 1 for `add`.
  Fixed weight = 1;

  BlendMode mode = BlendMode::mix;

  /// Null means every joint.
  const JointMask* mask = nullptr;

  /// What `add` measures the clip from, often its own first frame. Null means the rest pose.
  /// A Bedrock rig takes none.
  const LocalPose* reference = nullptr;

  /// For Molang: a Memory of the pack's program. Null means that every query and variable is unset.
  /// Unless it is set there, `query.life_time` is the position.
  const molang::Memory* variables = nullptr;
};

}  // namespace tactus
