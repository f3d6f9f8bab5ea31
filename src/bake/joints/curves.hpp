#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bake/joints/exact_pose.hpp"
#include "tactus/bake/bake.hpp"

namespace tactus::detail {

/// A position in a clip as a raw Fixed: the finest time that the runtime can ask for.
using Instant = std::int64_t;

/// One source track on the clock of ticks.
class Curve {
 public:
  /// A key of any channel, padded with zeros.
  using Value = std::array<double, 4>;

  Curve(const source::Track& track, const BakeOptions& options);

  [[nodiscard]] const source::Track& track() const { return *track_; }

  /// Rotations come out with unit length.
  [[nodiscard]] Value at(Instant instant) const;

  /// Appends the instants that need a frame: one for a key, and two for a jump.
  void list_corners(std::vector<Instant>& corners) const;

 private:
  [[nodiscard]] Value key_of(const std::vector<double>& numbers, std::size_t key) const;
  [[nodiscard]] Value value(std::size_t key) const;
  [[nodiscard]] Value cubic(std::size_t key, double t) const;

  const source::Track* track_;

  /// In instants, unrounded.
  std::vector<double> times_;

  /// Set if every key is the same, as most of an exported rig's are.
  std::optional<Value> constant_;
};

/// A source clip as the glTF specification evaluates it.
class ClipCurves {
 public:
  /// `rest` is the model's. Both must outlive this.
  ClipCurves(const source::Model& model, const ExactPose& rest, const source::Clip& clip,
             const BakeOptions& options);

  [[nodiscard]] const source::Model& model() const { return *model_; }
  [[nodiscard]] const std::string& name() const { return clip_->name; }
  [[nodiscard]] Fixed length() const { return length_; }
  [[nodiscard]] std::span<const Curve> curves() const { return curves_; }

  /// The corners of all curves, rising from zero. Between two of them, every curve is smooth.
  [[nodiscard]] std::span<const Instant> corners() const { return corners_; }

  void evaluate(Instant instant, ExactPose& pose) const;

 private:
  const source::Model* model_;
  const ExactPose* rest_;
  const source::Clip* clip_;
  Fixed length_;
  std::vector<Curve> curves_;
  std::vector<Instant> corners_;
};

/// Also drops repeats, and those before zero.
void sort_corners(std::vector<Instant>& corners);

/// Where a straight line between two frames strays most: a bend peaks in the middle, and the
/// uneven speed of an interpolated rotation on either side of it.
std::array<Instant, 3> probes_between(Instant from, Instant to);

}  // namespace tactus::detail
