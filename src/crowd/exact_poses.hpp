#pragma once

#include <vector>

#include "crowd/culler.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::detail {

/// Chooses the members that the CPU poses, and writes their palettes. Each keeps its place in the
/// texture for as long as it is chosen, so that its record stays as it is.
class ExactPoses {
 public:
  /// Samples a slot's entity at the time that is being drawn.
  using SlotSampler = std::function<bool(std::uint32_t slot, Sample& out)>;

  ExactPoses(const Pack& pack, const CrowdModel& model, SimdPath path, CrowdDrawing& drawing);

  void reserve(std::size_t slots);
  void set_wanted(std::uint32_t slot, bool is_wanted);

  /// For Record::palette.
  [[nodiscard]] std::uint32_t palette_of(std::uint32_t slot) const { return slots_[slot].palette; }

  Result<void> update(const Culler& culler, const CrowdView& view, const SlotSampler& sampler);

 private:
  struct Slot {
    std::uint32_t palette = 0;
    bool is_wanted = false;
    bool is_listed = false;
    bool is_chosen = false;
  };

  struct Candidate {
    float distance = 0;
    std::uint32_t slot = 0;
  };

  void choose(const Culler& culler, const CrowdView& view);
  void hand_out_palettes();
  void set_palette(std::uint32_t slot, std::uint32_t palette);

  const Skin& bones_;
  CrowdDrawing& drawing_;
  Poser poser_;
  ModelPose pose_;
  Sample sample_;
  std::vector<Matrix3x4<float>> matrices_;
  std::vector<Slot> slots_;

  /// Every slot that is wanted, and perhaps some that no longer are.
  std::vector<std::uint32_t> listed_;
  std::vector<Candidate> chosen_;

  /// The slot that has each palette, or `none`.
  std::vector<std::uint32_t> holders_;
};

}  // namespace tactus::detail
