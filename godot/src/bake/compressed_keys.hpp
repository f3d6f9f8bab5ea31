#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bake/track_curve.hpp"

// The keys of a compressed Animation. The engine would unpack them with its own sines and floats.
namespace tactus::godot {

struct CompressedTrack {
  enum class Kind : std::uint8_t { vector, rotation, blend_shape };

  Kind kind = Kind::vector;

  /// Among the animation's compressed tracks.
  std::size_t index = 0;
  double frames_a_second = 0;

  /// The box that a vector's keys lie in.
  source::Vector low{};
  source::Vector size{};
};

/// The track's keys in the page that begins at `start` seconds. It refuses a damaged page.
std::vector<TrackCurve::Key> unpack_keys(const CompressedTrack& track,
                                         std::span<const std::byte> page, double start);

}  // namespace tactus::godot
