#include "bedrock/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "bedrock/real_molang.hpp"

namespace tactus::test {
namespace {

using RealNames = std::map<std::string, double>;

constexpr double half_turn = std::numbers::pi;
constexpr RealFrame unmoved{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

double geckolib_in(const std::string& curve, const std::vector<double>& arguments, double t) {
  const double n = arguments.empty() ? (curve == "bounce" ? 0.5 : 1) : arguments[0];
  const double s = 1.70158 * n;
  const double bounce = std::min({121 * t * t / 16, 30.25 * n * std::pow(t - 6.0 / 11, 2) + 1 - n,
                                  121 * n * n * std::pow(t - 9.0 / 11, 2) + 1 - n * n,
                                  484 * n * n * n * std::pow(t - 21.0 / 22, 2) + 1 - n * n * n});
  return RealNames{
      {"quad", t * t},
      {"cubic", std::pow(t, 3)},
      {"quart", std::pow(t, 4)},
      {"quint", std::pow(t, 5)},
      {"sine", 1 - std::cos(half_turn / 2 * t)},
      {"circ", 1 - std::sqrt(1 - t * t)},
      {"expo", std::exp2(10 * t - 10)},
      {"back", t * t * ((s + 1) * t - s)},
      {"elastic", 1 - std::pow(std::cos(half_turn / 2 * t), 3) * std::cos(half_turn * n * t)},
      {"bounce", bounce}}
      .at(curve);
}

double eased_towards(const RealKey& key, double t) {
  const auto in = [&](std::string_view prefix, double x) {
    return geckolib_in(key.easing.substr(prefix.size()), key.easing_arguments, x);
  };
  if (key.easing == "step") {
    const double stairs = key.easing_arguments.empty() ? 2 : key.easing_arguments[0];
    return std::floor(t * stairs) / stairs;
  }
  if (key.easing.starts_with("easeinout")) {
    return t < 0.5 ? in("easeinout", 2 * t) / 2 : 1 - in("easeinout", 2 - 2 * t) / 2;
  }
  if (key.easing.starts_with("easeout")) {
    return 1 - in("easeout", 1 - t);
  }
  return key.easing.starts_with("easein") ? in("easein", t) : t;
}

double cubic(double a, double b, double c, double d, double t) {
  const double u = 1 - t;
  return u * u * u * a + 3 * u * u * t * b + 3 * u * t * t * c + t * t * t * d;
}

/// How far along a Bezier it is at a share of its time.
double bezier_parameter(double first, double second, double share) {
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < 50; ++halving) {
    const double middle = (low + high) / 2;
    (cubic(0, first, second, 1, middle) < share ? low : high) = middle;
  }
  return low;
}

double sample_axis(const std::vector<RealKey>& keys, std::size_t axis, double time, bool loops,
                   const RealNames& names) {
  const auto pre = [&](std::size_t key) { return evaluate_real(keys[key].pre[axis], names); };
  const auto post = [&](std::size_t key) { return evaluate_real(keys[key].post[axis], names); };
  const std::size_t next = std::ranges::upper_bound(keys, time, {}, &RealKey::time) - keys.begin();
  if (next == 0 || next == keys.size()) {
    return next == 0 ? pre(0) : post(next - 1);
  }
  const RealKey& from = keys[next - 1];
  const RealKey& to = keys[next];
  const auto is_either = [&](const char* how) {
    return from.interpolation == how || to.interpolation == how;
  };
  const double span = to.time - from.time;
  const double t = (time - from.time) / span;
  const double b = post(next - 1);
  const double c = pre(next);
  if (from.interpolation == "step") {
    return b;
  }
  if (is_either("catmullrom") || to.easing == "catmullrom") {
    double a = b;
    double d = c;
    const bool borrows = loops && keys.size() >= 3;
    if (from.pre == from.post && (next > 1 || borrows)) {
      a = post(next > 1 ? next - 2 : keys.size() - 2);
    }
    if (to.pre == to.post && (next + 1 < keys.size() || borrows)) {
      d = pre(next + 1 < keys.size() ? next + 1 : 1);
    }
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
  }
  if (is_either("bezier")) {
    const double along = bezier_parameter(std::clamp(from.right_time[axis] / span, 0.0, 1.0),
                                          std::clamp(1 + to.left_time[axis] / span, 0.0, 1.0), t);
    return cubic(b, b + from.right_value[axis], c + to.left_value[axis], c, along);
  }
  return b + (c - b) * eased_towards(to, t);
}

RealFrame product_of(const RealFrame& a, const RealFrame& b) {
  RealFrame product{};
  for (std::size_t row = 0; row < 3; ++row) {
    product[row][3] = a[row][3];
    for (std::size_t column = 0; column < 4; ++column) {
      for (std::size_t inner = 0; inner < 3; ++inner) {
        product[row][column] += a[row][inner] * b[inner][column];
      }
    }
  }
  return product;
}

RealFrame turn_by(const Triple& angles) {
  RealFrame whole = unmoved;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t i = (axis + 1) % 3;
    const std::size_t j = (axis + 2) % 3;
    RealFrame turn = unmoved;
    turn[i][i] = turn[j][j] = std::cos(angles[axis] * half_turn / 180);
    turn[j][i] = std::sin(angles[axis] * half_turn / 180);
    turn[i][j] = -turn[j][i];
    whole = product_of(turn, whole);
  }
  return whole;
}

/// In the editor's space.
struct Moved {
  std::map<std::string, Triple> channels{{"rotation", {}}, {"position", {}}, {"scale", {1, 1, 1}}};
  bool is_detached = false;
};

struct Placed {
  RealFrame frame = unmoved;

  /// Without any scale.
  RealFrame turn = unmoved;
};

Placed place(const BedrockOracle& oracle, const std::string& name,
             std::map<std::string, Moved>& moved) {
  if (!oracle.bones.contains(name)) {
    return {};
  }
  const BedrockOracle::Bone& bone = oracle.bones.at(name);
  const Placed parent = place(oracle, bone.parent, moved);
  const Triple origin = bone.parent.empty() ? Triple() : oracle.bones.at(bone.parent).pivot;
  std::map<std::string, Triple>& channels = moved[name].channels;
  Triple angles{};
  RealFrame shift = unmoved;
  RealFrame scale = unmoved;
  RealFrame undo = unmoved;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    angles[axis] = bone.angles[axis] + channels["rotation"][axis];
    shift[axis][3] = (bone.pivot[axis] - origin[axis] + channels["position"][axis]) / 16;
    scale[axis][axis] = channels["scale"][axis];
    for (std::size_t other = 0; other < 3 && moved[name].is_detached; ++other) {
      undo[axis][other] = parent.turn[other][axis];
    }
  }
  const RealFrame turn = product_of(undo, turn_by(angles));
  return {product_of(product_of(parent.frame, shift), product_of(turn, scale)),
          product_of(parent.turn, turn)};
}

void add_bone(const BedrockOracle& oracle, const BedrockOracle::Playing& playing,
              const std::string& name, RealNames& names, Moved& moved) {
  const RealClip& clip = oracle.clips.at(playing.clip);
  const double weight =
      playing.weight * (clip.blend_weight.empty() ? 1 : evaluate_real(clip.blend_weight, names));
  moved = clip.overrides ? Moved() : moved;
  moved.is_detached |= clip.bones.at(name).is_detached;
  for (const auto& [channel, keys] : clip.bones.at(name).keys) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const bool is_rotation = channel == "rotation";
      const bool is_reversed = is_rotation ? axis != 2 : channel == "position" && axis == 0;
      const double sign = is_reversed && !oracle.has_editor_signs ? -1 : 1;
      double& sum = moved.channels[channel][axis];
      names["this"] = sign * (sum + (is_rotation ? oracle.bones.at(name).angles[axis] : 0));
      const double value = sign * sample_axis(keys, axis, playing.seconds, clip.loops, names);
      sum = channel == "scale" ? sum * (1 + (value - 1) * weight) : sum + value * weight;
    }
  }
}

}  // namespace

std::map<std::string, RealFrame> BedrockOracle::pose(const std::vector<Playing>& playing,
                                                     RealNames names) const {
  std::map<std::string, Moved> moved;
  for (const Playing& one : playing) {
    names["query.anim_time"] = one.seconds;
    for (const auto& [name, bone] : clips.at(one.clip).bones) {
      if (bones.contains(name)) {
        add_bone(*this, one, name, names, moved[name]);
      }
    }
  }
  std::map<std::string, RealFrame> frames;
  for (const auto& [name, bone] : bones) {
    frames[name] = place(*this, name, moved).frame;
  }
  return frames;
}

}  // namespace tactus::test
