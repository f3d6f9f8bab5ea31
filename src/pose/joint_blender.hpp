#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "playback/blend/plan.hpp"
#include "pose/kernel/kernel.hpp"
#include "tactus/pack/aligned_vector.hpp"

namespace tactus::detail {

/// What a local pose is wanted for.
enum class PoseUse : std::uint8_t {
  /// Its rotations have a squared length from 0.4 to 1.
  exact,

  /// They may be shorter, which Kernel::to_matrices allows for.
  float_matrices,
};

/// Runs a blend plan for quaternion joints and morph weights, with a kernel's steps.
///
/// No choice here depends on which joints the rig has, and no step mixes one joint with another. So
/// a rig that has been cut down gets the same bits for the joints that are left.
class JointBlender {
 public:
  JointBlender(const RigData& rig, const Kernel& kernel);

  /// The pose lasts until the next call.
  const std::int32_t* run(const BlendPlan& plan, PoseUse use);

  // The plan's operations.
  void operator()(const Push& push);
  void operator()(const SampleClip& sample);
  void operator()(const BlendClips& blend);
  void operator()(const Replace& replace);
  void operator()(const Mix& mix);
  void operator()(const Add& add);
  void operator()(const CrossFade& fade);

 private:
  using Buffer = AlignedVector<std::int32_t>;

  /// One pose of the stack. It is not copied from its start until something has to change it.
  struct StackLevel {
    const std::int32_t* start = nullptr;

    /// `start` or `buffer`.
    const std::int32_t* values = nullptr;

    /// Whether it has been written since it was last normalised, and by how many mixes.
    bool is_written = false;
    int mixes = 0;

    /// Those of its last clip.
    std::span<const ClipPart> parts;
    Buffer buffer;
  };

  /// Gives a level the pose of another, which is left with none.
  static void move_pose(StackLevel& from, StackLevel& to);

  /// Its own buffer, with its values.
  std::int32_t* open(StackLevel& level) const;
  void normalize(StackLevel& level) const;

  /// Pops a level that is about to be combined.
  const StackLevel& pop();

  void lay_over(const ClipPart& part, Fixed position, StackLevel& level);
  void add_motion(std::span<const ClipPart> parts);
  [[nodiscard]] Shares shares_of(const Weight& weight);

  // graph_joints.cpp. They work on the top level.
  void average_clips(std::span<const GraphClip> clips);

  /// Averages clips that have the same masks into `alike_`. Returns their raw weight.
  std::int32_t average_alike(std::span<const GraphClip> clips);

  /// Gives what the clips' `totals_` leave to the pose that was there.
  void fill_with(const std::int32_t* below);
  void fold_normalized(std::span<const GraphClip> clips);
  void fold_clip(const GraphClip& clip);

  /// Adds the turn of a clip from the rest pose, some times over.
  void fold(const GraphClip& clip, Shares shares, std::int32_t passes);
  [[nodiscard]] Fixed largest_weight(const GraphClip& clip) const;
  [[nodiscard]] bool may_subtract(const GraphClip& clip) const;

  /// Returns the pose, which lasts until the next. Where the clip animates nothing, it is `below`.
  const std::int32_t* sample(const GraphClip& clip, const std::int32_t* below);

  /// Sets `weights_` to a weight times a clip's factors.
  void weigh_groups(std::uint32_t factor, Fixed weight);

  /// Gives each lane its group's from `weights_`.
  [[nodiscard]] Shares spread_shares();
  [[nodiscard]] bool animates(const GraphClip& clip, std::size_t lane) const;

  const RigData& rig_;
  const Kernel& kernel_;
  const BlendPlan* plan_ = nullptr;
  std::vector<StackLevel> levels_;
  std::size_t top_ = 0;

  Buffer spare_;
  Buffer reference_;

  /// By lane, and by row.
  Buffer shares_;
  std::vector<std::uint8_t> animated_;

  // For graphs: a clip's pose, two sums of clips, and raw Fixed values by mask group.
  StackLevel sampled_;
  StackLevel alike_;
  StackLevel sum_;
  const MaskGroups* groups_ = nullptr;
  std::vector<std::int32_t> weights_;
  std::vector<std::int32_t> totals_;
};

}  // namespace tactus::detail
