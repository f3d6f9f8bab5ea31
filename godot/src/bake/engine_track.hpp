#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "bind/engine.hpp"
#include "scene/paths.hpp"
#include "tactus/import/godot.hpp"

namespace tactus::godot {

/// One track of an Animation, as the engine reads it.
struct EngineTrack {
  using Type = gd::Animation::TrackType;
  using Interpolation = gd::Animation::InterpolationType;
  using Update = gd::Animation::UpdateMode;

  struct Key {
    double time = 0;
    gd::Variant value;

    /// The argument of the engine's ease(). Zero holds the key.
    double transition = 1;
  };

  /// `root` is what the animation's paths start from, and `top` what the bake's do.
  EngineTrack(const gd::Animation& source, std::int64_t track, const gd::Node& root,
              const gd::Node& top);

  /// What the engine would give, for a track that has keys. A transform goes number by number,
  /// which is the engine's way only for a cubic one.
  [[nodiscard]] gd::Variant at(double seconds) const;

  /// The keys as numbers. It is made on first use, since most tracks are never sampled.
  [[nodiscard]] const TrackCurve& curve() const;

  [[nodiscard]] bool is_transform() const {
    return type == Type::position_3d || type == Type::rotation_3d || type == Type::scale_3d;
  }

  [[nodiscard]] bool is_cubic() const {
    return interpolation == Interpolation::cubic || interpolation == Interpolation::cubic_angle;
  }

  /// Whether the value stays as it is from one key to the next.
  [[nodiscard]] bool steps() const {
    return update == Update::discrete || interpolation == Interpolation::nearest;
  }

  gd::Animation animation;
  std::int64_t index;
  Type type;
  double length;
  gd::Animation::LoopMode loop;

  /// Null if there is no such node.
  gd::Node node;
  TrackPath path;

  Interpolation interpolation;
  Update update;

  /// Whether the animation loops, and the track's curve runs on round the seam.
  bool wraps;

  /// Without those that the engine ignores for being past the end.
  std::vector<Key> keys;

  /// The type of the values between keys, or nil if the keys do not blend.
  gd::Type blended_type = GDEXTENSION_VARIANT_TYPE_NIL;

  /// If it is set, at() asks it and not the curve.
  std::function<gd::Variant(const EngineTrack&, double seconds)> sampler;

 private:
  mutable std::optional<TrackCurve> curve_;
};

}  // namespace tactus::godot
