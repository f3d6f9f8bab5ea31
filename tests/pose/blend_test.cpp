// The rules of BlendMode, against a slow and obvious model of them in doubles.

#include <cmath>
#include <valarray>

#include "support/random.hpp"
#include "support/results.hpp"
#include "support/simd_paths.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/math/real.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::test {
namespace {

using source::Channel;
using Components = std::valarray<double>;

constexpr std::size_t joint_count = 11;
constexpr std::size_t clip_count = 5;
constexpr std::array channels{Channel::translation, Channel::rotation, Channel::scale,
                              Channel::morph_weight};

Components unit_length(const Components& q) {
  return q / std::sqrt((q * q).sum());
}

Components multiply(const Components& a, const Components& b) {
  return {a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
          a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
          a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
          a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

Components conjugate(const Components& q) {
  return q * Components{-1, -1, -1, 1};
}

Components beside(const Components& q, const Components& other) {
  return q * ((q * other).sum() < 0 ? -1.0 : 1.0);
}

Components read(const LocalPose& pose, std::size_t joint, Channel channel) {
  const auto vector = [](const Vec3& v) {
    return Components{to_double(v.x), to_double(v.y), to_double(v.z)};
  };
  const Quat q = pose.rotation(joint);
  switch (channel) {
    case Channel::translation:
      return vector(pose.translation(joint));
    case Channel::scale:
      return vector(pose.scale(joint));
    case Channel::rotation:
      return {to_double(q.x), to_double(q.y), to_double(q.z), to_double(q.w)};
    default:
      return {to_double(pose.morph_weight(joint))};
  }
}

/// A chain with one morph on each joint, and still clips that each animate some of its channels.
class Blend : public testing::TestWithParam<SimdPath> {
 protected:
  void SetUp() override { skip_unless_supported(GetParam()); }

  /// Rotations are within `spread` of one another, with either sign.
  Components random_value(Channel channel, double spread) {
    Components value(source::width_of(channel));
    for (double& number : value) {
      number = random.between(-0.5, 0.5);
    }
    if (channel == Channel::rotation) {
      value = unit_length(value * spread + Components{0.5, -0.5, 0.5, 0.5});
      value *= random.below(2) == 0 ? 1 : -1;
    }
    return channel == Channel::scale ? Components(value / 2.0 + 1.0) : value;
  }

  Pack make_pack(double spread) {
    model.clips.resize(clip_count);
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
      const Components t = random_value(Channel::translation, spread);
      const Components q = random_value(Channel::rotation, spread);
      const Components s = random_value(Channel::scale, spread);
      model.joints.push_back({std::to_string(joint),
                              joint == 0 ? std::nullopt : std::optional(joint - 1),
                              {{t[0], t[1], t[2]}, {q[0], q[1], q[2], q[3]}, {s[0], s[1], s[2]}}});
      model.morphs.push_back({"morph", joint, 0.25});
      for (std::size_t clip = 0; clip < clip_count; ++clip) {
        model.clips[clip].name = std::to_string(clip);
        for (const Channel channel : channels) {
          // Some tracks hold the rest pose, which is not the same as leaving a channel alone.
          const Components key =
              random.below(5) == 0 ? rest(joint, channel) : random_value(channel, spread);
          if (random.below(3) != 0) {
            model.clips[clip].tracks.push_back(
                {channel, joint, source::Interpolation::linear, {0}, {begin(key), end(key)}});
          }
        }
      }
    }
    return must(bake(model)).pack;
  }

  [[nodiscard]] Components rest(std::size_t joint, Channel channel) const {
    const source::Transform& transform = model.joints[joint].rest;
    switch (channel) {
      case Channel::translation:
        return {transform.translation.data(), 3};
      case Channel::rotation:
        return {transform.rotation.data(), 4};
      case Channel::scale:
        return {transform.scale.data(), 3};
      default:
        return {model.morphs[joint].rest};
    }
  }

  [[nodiscard]] Components clip_value(const Layer& layer, std::size_t joint, Channel channel,
                                      const Components& otherwise) const {
    for (const source::Track& track :
         model.clips[std::stoi(std::string(layer.clip->name()))].tracks) {
      if (track.target == joint && track.channel == channel) {
        return {track.values.data(), track.values.size()};
      }
    }
    return otherwise;
  }

  static double weight_of(const Layer& layer, std::size_t joint) {
    return to_double(layer.weight) *
           (layer.mask != nullptr ? to_double(layer.mask->weight(joint)) : 1);
  }

  [[nodiscard]] Components added(const Layer& layer, std::size_t joint, Channel channel,
                                 const Components& below) const {
    const Components reference =
        layer.reference != nullptr ? read(*layer.reference, joint, channel) : rest(joint, channel);
    const Components target = clip_value(layer, joint, channel, reference);
    const double weight = weight_of(layer, joint);
    if (channel != Channel::rotation) {
      return below + weight * (target - reference);
    }
    const Components none{0, 0, 0, 1};
    const Components turn = beside(multiply(conjugate(reference), target), none);
    const Components part = unit_length(none + std::abs(weight) * (turn - none));
    return multiply(below, weight < 0 ? conjugate(part) : part);
  }

  [[nodiscard]] Components averaged(std::span<const Layer> group, std::size_t joint,
                                    Channel channel, const Components& below) const {
    const bool is_rotation = channel == Channel::rotation;
    Components sum(below.size());
    double total = 0;
    for (const Layer& layer : group) {
      const Components value = clip_value(layer, joint, channel, below);
      sum += weight_of(layer, joint) * (is_rotation ? beside(value, below) : value);
      total += weight_of(layer, joint);
    }
    const Components mean = (sum + std::max(1 - total, 0.0) * below) / std::max(total, 1.0);
    return is_rotation ? unit_length(mean) : mean;
  }

  [[nodiscard]] Components expected(std::span<const Layer> layers, std::size_t joint,
                                    Channel channel) const {
    Components value = rest(joint, channel);
    while (!layers.empty()) {
      std::size_t count = 1;
      if (layers[0].mode == BlendMode::add) {
        value = added(layers[0], joint, channel, value);
      } else {
        while (count < layers.size() && layers[count].mode == BlendMode::mix) {
          ++count;
        }
        value = averaged(layers.first(count), joint, channel, value);
      }
      layers = layers.subspan(count);
    }
    return value;
  }

  std::vector<Layer> random_layers(const Pack& pack, std::span<const JointMask> masks,
                                   const LocalPose& reference) {
    constexpr std::array modes{BlendMode::mix, BlendMode::mix, BlendMode::over, BlendMode::add};
    std::vector<Layer> layers(random.below(6));
    for (Layer& layer : layers) {
      layer.clip = &pack.clips()[random.below(clip_count)];
      layer.mode = modes[random.below(modes.size())];
      const double weight = random.between(-0.1, 1.4);
      layer.weight =
          to_fixed(layer.mode == BlendMode::add ? std::sin(7 * weight) : std::max(weight, 0.0));
      layer.mask = random.below(2) == 0 ? &masks[random.below(masks.size())] : nullptr;
      layer.reference = random.below(2) == 0 ? &reference : nullptr;
    }
    return layers;
  }

  Random random{1};
  source::Model model;
};

TEST_P(Blend, AnyStackOfLayersFollowsTheRules) {
  const Pack pack = make_pack(0.5);
  Poser poser(pack.rig(), GetParam());
  std::vector<JointMask> masks(2, JointMask(pack.rig()));
  masks[0].set_branch(4, 1);
  for (std::size_t joint = 0; joint < joint_count; ++joint) {
    masks[1].set(joint, to_fixed(random.between(-0.2, 1.2)));
  }
  LocalPose reference(pack.rig());
  const std::array halves{Layer{&pack.clips()[1]}, Layer{&pack.clips()[2]}};
  must(poser.blend(halves, reference));

  LocalPose pose(pack.rig());
  for (int trial = 0; trial < 150; ++trial) {
    const std::vector<Layer> layers = random_layers(pack, masks, reference);
    must(poser.blend(layers, pose));
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
      for (const Channel channel : channels) {
        const Components exact = expected(layers, joint, channel);
        Components ours = read(pose, joint, channel);
        ours = channel == Channel::rotation ? beside(ours, exact) : ours;
        ASSERT_LT(Components(std::abs(ours - exact)).max(), 1e-4)
            << "trial " << trial << ", joint " << joint << ", channel "
            << static_cast<int>(channel);
      }
    }
  }
}

TEST_P(Blend, RotationsStayRigidHoweverManyAndFarApart) {
  make_pack(50);
  for (source::Joint& joint : model.joints) {
    joint.parent = std::nullopt;
  }
  const Pack pack = must(bake(model)).pack;
  Poser poser(pack.rig(), GetParam());
  LocalPose local(pack.rig());
  ModelPose pose(pack.rig());
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<Layer> layers(2 + random.below(trial % 2 == 0 ? 1 : 30));
    for (Layer& layer : layers) {
      layer.clip = &pack.clips()[random.below(clip_count)];
    }
    must(poser.blend(layers, local));
    must(poser.to_model(local, pose));
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
      const Vec3 scale = local.scale(joint);
      const std::array<Vec3, 3> axes{{{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const Vec3 error = pose.basis(joint)[axis] - rotate(local.rotation(joint), axes[axis]);
        ASSERT_LT(to_double(length(error)), 2e-4) << "trial " << trial << ", joint " << joint;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Paths, Blend, testing::ValuesIn(simd_paths_of_the_architecture()),
                         [](const auto& path) { return std::string(to_string(path.param)); });

}  // namespace
}  // namespace tactus::test
