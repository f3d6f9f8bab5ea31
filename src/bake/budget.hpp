#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "bake/joints/curves.hpp"

namespace tactus::detail {

/// Holds a bake within the limits on work, and reports how far along it is.
class BakeBudget {
 public:
  /// Each clip is walked from end to end once for each of these.
  static constexpr std::size_t passes = 3;

  BakeBudget(const source::Model& model, std::span<const ClipCurves> clips,
             const BakeOptions& options);

  /// Counts a frame that subdividing adds to a clip, which now has `frame_count`.
  void add_frame(std::size_t frame_count);

  /// Says that the pass over `clip` has come to `instant`.
  void report(const ClipCurves& clip, Instant instant);
  void finish_pass(const ClipCurves& clip);

 private:
  void add_frames(std::size_t added, std::size_t frame_count);

  const BakeOptions& options_;
  std::size_t samples_per_frame_;
  std::uint64_t samples_ = 0;
  std::uint64_t max_samples_ = 0;

  // Progress is counted in corners.
  std::size_t total_ = 0;
  std::size_t finished_ = 0;
  double reported_ = 0;
};

}  // namespace tactus::detail
