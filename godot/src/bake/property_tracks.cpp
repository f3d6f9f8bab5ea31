#include "bake/property_tracks.hpp"

#include <algorithm>

#include "errors.hpp"
#include "tactus/import/godot.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::godot {
namespace {

using source::PropertyKey;
using source::PropertyTrack;
using Interpolation = PropertyTrack::Interpolation;

bool is_constant(const Layout& layout) {
  return layout.type == GDEXTENSION_VARIANT_TYPE_NIL;
}

const Layout& common_layout(const Layout& a, const Layout& b) {
  if (&a == &b) {
    return a;  // NOLINT(bugprone-return-const-ref-from-parameter): every layout is a constant.
  }
  const auto is_number = [](const Layout& layout) {
    return layout.type == gd::type_of<double>() || layout.type == gd::type_of<std::int64_t>();
  };
  if (is_number(a) && is_number(b)) {
    return layout_of(gd::type_of<double>());
  }
  const bool are_alike =
      a.parts.size() == 1 && b.parts.size() == 1 && a.parts[0].kind == b.parts[0].kind;
  return are_alike ? all_layouts()[a.parts[0].kind] : layout_of(GDEXTENSION_VARIANT_TYPE_NIL);
}

source::KeyEasing easing_of(double transition) {
  const auto with_power = [](EaseEnd end, double power) {
    return source::KeyEasing{.end = end, .power = std::clamp(power, 1e-4, 16'384.0)};
  };
  if (transition == 0) {
    return {.power = 0};
  }
  if (transition < 0) {
    return with_power(EaseEnd::in_out, -transition);
  }
  return transition < 1 ? with_power(EaseEnd::out, 1 / transition)
                        : with_power(EaseEnd::in, transition);
}

class PartConverter {
 public:
  PartConverter(const EngineTrack& track, const Layout& layout, std::size_t part,
                ConstantWriter& constants, int tick_rate)
      : track_(track), layout_(layout), part_(part), constants_(constants), tick_rate_(tick_rate) {}

  PropertyTrack run() {
    PropertyTrack converted{property_path_of(track_) + std::string(layout_.parts[part_].tag),
                            own_keys(), interpolation(),
                            static_cast<PropertyTrack::Update>(track_.update)};

    // What a discrete key sets stays set over the seam, whatever the track's own setting.
    const bool is_discrete = track_.update == EngineTrack::Update::discrete;
    converted.wraps =
        track_.loop == gd::Animation::LoopMode::linear && (track_.wraps || is_discrete);
    if (is_discrete || is_constant(layout_)) {
      return converted;
    }
    if (layout_.type == gd::type_of<bool>()) {
      converted.keys = find_flips(sampled(), track_.curve(), tick_rate_);
    } else if (layout_.split == nullptr) {
      start_text(converted);
    } else if (needs_resampling(converted)) {
      replace_by_lines(converted);
    }
    return converted;
  }

 private:
  [[nodiscard]] source::Value part_of(const gd::Variant& value) const {
    source::Value part = is_constant(layout_) ? constants_.add(value)
                                              : std::move(layout_.from_variant(value)[part_]);
    const auto* rotation = std::get_if<source::Quaternion>(&part);
    if (!fits_fixed_point(part) || (rotation != nullptr && source::length(rotation->xyzw) == 0)) {
      refuse("it has the value ", value.text(), ", which fixed point cannot hold");
    }
    return part;
  }

  [[nodiscard]] Curve sampled() const {
    return [this](double seconds) { return part_of(track_.at(seconds)); };
  }

  [[nodiscard]] std::vector<PropertyKey> own_keys() const {
    std::vector<PropertyKey> keys;
    for (const EngineTrack::Key& key : track_.keys) {
      PropertyKey& added =
          keys.emplace_back(PropertyKey{key.time, part_of(key.value), easing_of(key.transition)});
      if (track_.type == EngineTrack::Type::bezier) {
        const TrackCurve::Key& point = track_.curve().keys[keys.size() - 1];
        added.in_handle = point.in_handle;
        added.out_handle = point.out_handle;
      }
    }
    return keys;
  }

  [[nodiscard]] Interpolation interpolation() const {
    const bool is_real = layout_.type == gd::type_of<double>();
    if (track_.type == EngineTrack::Type::bezier && is_real) {
      return Interpolation::bezier;
    }
    if (track_.interpolation == EngineTrack::Interpolation::nearest) {
      return Interpolation::nearest;
    }
    const bool is_angle =
        layout_.parts[part_].is_angle ||
        (is_real && track_.interpolation >= EngineTrack::Interpolation::linear_angle);
    if (track_.is_cubic()) {
      return is_angle ? Interpolation::cubic_angle : Interpolation::cubic;
    }
    return is_angle ? Interpolation::linear_angle : Interpolation::linear;
  }

  /// Text always steps, but unless it is discrete it has a value before its first key.
  static void start_text(PropertyTrack& track) {
    if (track.keys.front().time > 0) {
      const PropertyKey start{0, (track.wraps ? track.keys.back() : track.keys.front()).value};
      track.keys.insert(track.keys.begin(), start);
    }
  }

  [[nodiscard]] bool needs_resampling(const PropertyTrack& converted) const {
    if (converted.interpolation == Interpolation::bezier) {
      // A pack keeps handles within their segment.
      const auto overreaches = [](const PropertyKey& from, const PropertyKey& to) {
        return std::max(from.out_handle.seconds, -to.in_handle.seconds) > to.time - from.time;
      };
      return std::ranges::adjacent_find(converted.keys, overreaches) != converted.keys.end();
    }
    // The engine curves rotations on the sphere, and mirrors a ping-pong's keys at its ends.
    const bool turns = layout_.type == gd::Quaternion::type ||
                       layout_.type == GDEXTENSION_VARIANT_TYPE_TRANSFORM2D ||
                       layout_.type == gd::Transform3D::type;

    // With unequal keys at both ends of a loop, it swaps them.
    const EngineTrack::Key& first = track_.keys.front();
    const EngineTrack::Key& last = track_.keys.back();
    const bool swaps = converted.wraps && last.time - first.time > track_.length - 1e-4 &&
                       last.value != first.value;
    return track_.is_cubic() && track_.keys.size() > 1 &&
           (turns || swaps || (track_.wraps && track_.loop == gd::Animation::LoopMode::pingpong));
  }

  void replace_by_lines(PropertyTrack& converted) const {
    const bool is_angle = converted.interpolation == Interpolation::cubic_angle;
    const bool captures = track_.update == EngineTrack::Update::capture;
    const double start = captures ? std::max(track_.keys.front().time, 0.0) : 0;
    converted.keys = resample(sampled(), std::array{&track_.curve()}, start, tick_rate_);
    converted.interpolation = is_angle ? Interpolation::linear_angle : Interpolation::linear;
    converted.wraps &= start > 0;
  }

  const EngineTrack& track_;
  const Layout& layout_;
  std::size_t part_;
  ConstantWriter& constants_;
  int tick_rate_;
};

}  // namespace

std::string property_path_of(const EngineTrack& track) {
  switch (track.type) {
    case EngineTrack::Type::position_3d:
      return track.path.node + ":position";
    case EngineTrack::Type::rotation_3d:
      return track.path.node + ":quaternion";
    case EngineTrack::Type::scale_3d:
      return track.path.node + ":scale";
    case EngineTrack::Type::blend_shape:
      return track.path.node + ":blend_shapes/" + track.path.member;
    default:
      return track.path.text();
  }
}

void PropertyLayouts::include(const EngineTrack& track) {
  const Layout*& layout = layouts_[property_path_of(track)];
  for (const EngineTrack::Key& key : track.keys) {
    const Layout& own = layout_of(key.value.type());
    layout = layout == nullptr ? &own : &common_layout(*layout, own);
  }
}

const Layout& PropertyLayouts::of(const EngineTrack& track) const {
  return *layouts_.at(property_path_of(track));
}

bool loses_interpolation(const EngineTrack& track, const Layout& layout) {
  const gd::Type type = track.keys.front().value.type();
  const bool engine_steps =
      type == GDEXTENSION_VARIANT_TYPE_NIL ||
      (type >= GDEXTENSION_VARIANT_TYPE_NODE_PATH && type <= GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  return is_constant(layout) && !engine_steps && !track.steps() && track.keys.size() > 1;
}

std::vector<PropertyTrack> to_property_tracks(const EngineTrack& track, const Layout& layout,
                                              ConstantWriter& constants, int tick_rate) {
  std::vector<PropertyTrack> parts;
  parts.reserve(layout.parts.size());
  for (std::size_t part = 0; part < layout.parts.size(); ++part) {
    parts.push_back(PartConverter(track, layout, part, constants, tick_rate).run());
  }
  return parts;
}

PropertyTrack to_simple_track(const EngineTrack& track, int tick_rate) {
  const gd::Variant& first = track.keys.front().value;
  const Layout& layout = layout_of(first.is<std::int64_t>() ? gd::type_of<double>() : first.type());
  ConstantWriter unused("");
  return PartConverter(track, layout, 0, unused, tick_rate).run();
}

std::map<std::string, Vec4> base_values_of(const EngineTrack& track, const Layout& layout) {
  if (layout.split == nullptr) {
    return {};
  }
  const bool is_scale = track.type == EngineTrack::Type::scale_3d;
  const std::vector parts =
      layout.from_variant(is_scale ? gd::Variant(gd::Vector3{1, 1, 1}) : gd::Variant());
  std::map<std::string, Vec4> values;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    std::array<Fixed, 4> numbers{};
    std::ranges::transform(reals_of(parts[part]), numbers.begin(),
                           [](double real) { return to_fixed(real); });
    if (numbers != std::array<Fixed, 4>{}) {
      values[words(property_path_of(track), layout.parts[part].tag)] = {numbers[0], numbers[1],
                                                                        numbers[2], numbers[3]};
    }
  }
  return values;
}

}  // namespace tactus::godot
