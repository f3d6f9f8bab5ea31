#include "bake/joints/rig_fit.hpp"

#include "math/text.hpp"
#include "source/geometry.hpp"
#include "source/repeatable_math.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail {
namespace {

using source::Channel;

constexpr std::string_view no_fit = "the rig does not fit the fixed-point range: ";

/// measure_ranges() sees a cubic's peak only roughly.
constexpr double headroom = 1.25;

/// The rig's size as stored, unless it travels so far that the unit must be coarser. A skinned
/// rig's unit then depends on no clip, so that clips baked apart can be played together.
constexpr int size_bits = 23;

int ceil_log2(double value) {
  return std::ilogb(std::max(value, 1e-300)) + 1;
}

std::int8_t to_exponent(int exponent, const std::string& what) {
  if (std::abs(exponent) > exponent_limit) {
    refuse(no_fit, what, " is too far from 1");
  }
  return static_cast<std::int8_t>(exponent);
}

void choose_scale_exponents(std::span<const JointPeaks> peaks, const Proportions& proportions,
                            RigRecord& rig) {
  constexpr double largest_stored_scale = double{value_limit} / scale_one;
  for (std::size_t joint = 0; joint < rig.joints.size(); ++joint) {
    // A joint that grows a lot must still fit a stored basis.
    const double usual = std::max(proportions.joints[joint].scale, peaks[joint].model_scale / 16);
    const auto nearest = static_cast<int>(std::lround(repeatable::log2(usual)));
    const int least = parent_exponent(rig, joint) +
                      ceil_log2(peaks[joint].local_scale() * headroom / largest_stored_scale);
    rig.joints[joint].scale_exponent = to_exponent(
        std::max(nearest, least), "the scale of joint " + quote(rig.joints[joint].name));
  }
}

void choose_position_bits(std::span<const JointPeaks> peaks, double rig_size, double tolerance,
                          RigRecord& rig) {
  double farthest = 0;
  std::size_t farthest_joint = 0;
  for (std::size_t joint = 0; joint < rig.joints.size(); ++joint) {
    const double local = std::ldexp(peaks[joint].local_translation, parent_exponent(rig, joint));
    if (const double distance = std::max(local, peaks[joint].model_position); distance > farthest) {
      farthest = distance;
      farthest_joint = joint;
    }
  }
  const int bits =
      std::min(size_bits - std::ilogb(rig_size), -ceil_log2(farthest * headroom / value_limit));
  if (std::ldexp(1, -bits) > tolerance / 4) {
    refuse(no_fit, "joint ", quote(rig.joints[farthest_joint].name), " goes ", farthest,
           " units from the origin, too far for a rig of ", rig_size,
           " units to keep the tolerance; move it nearer, or raise the tolerance");
  }
  rig.position_bits = to_exponent(bits, "its size");
}

void store_rest_pose(const ExactPose& rest, RigRecord& rig) {
  for (std::size_t joint = 0; joint < rig.joints.size(); ++joint) {
    source::Transform transform = rest.local[joint];
    // Exporters write 0.9999993 for 1, and the kernel is faster where the scale is exactly 1.
    for (double& scale : transform.scale) {
      scale = std::abs(scale - 1) < 2e-6 ? 1 : scale;
    }
    for (const Channel channel : {Channel::rotation, Channel::translation, Channel::scale}) {
      const StoredChannel stored = stored_channel(rig, channel, joint);
      std::size_t row = stored.first_slot % block_slots / row_width;
      for (const double value : source::channel_of(transform, channel)) {
        rig.joints[joint].rest[row++] = to_stored(value, stored.fraction_bits);
      }
    }
  }
  for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph) {
    rig.morphs[morph].rest = within("morph " + quote(rig.morphs[morph].name),
                                    [&] { return to_stored(rest.morphs[morph], morph_bits); });
  }
}

RigRecord list_joints(const source::Model& model) {
  RigRecord rig;
  for (const source::Joint& joint : model.joints) {
    const std::int32_t parent = joint.parent ? static_cast<std::int32_t>(*joint.parent) : no_parent;
    rig.joints.push_back({.name = joint.name, .parent = parent});
  }
  for (const source::Morph& morph : model.morphs) {
    rig.morphs.push_back({.name = morph.name, .joint = static_cast<std::uint32_t>(morph.joint)});
  }
  return rig;
}

double largest_term(const std::vector<source::EulerKey>& keys) {
  double largest = 0;
  for (const source::EulerKey& key : keys) {
    for (std::size_t axis = 0; axis < key.post.size(); ++axis) {
      largest =
          std::max({largest, std::abs(key.pre[axis].number), std::abs(key.post[axis].number)});
    }
  }
  return largest;
}

}  // namespace

RigRecord fit_bedrock_rig(const source::Model& model) {
  struct Extent {
    double scale = 1;
    double distance = 0;
  };
  constexpr double pixel = 1.0 / 16;
  std::vector<Extent> local(model.joints.size());
  for (const source::Clip& clip : model.clips) {
    for (const source::Bone& bone : clip.bedrock.bones) {
      Extent& extent = local[bone.joint];
      extent = {std::max(extent.scale, largest_term(bone.scale)),
                std::max(extent.distance, largest_term(bone.position) * pixel)};
    }
  }
  for (const std::size_t joint : model.bedrock->unscaled_joints) {
    // Room to cancel a parent's scale of 1/250.
    constexpr double largest_inverse = 128;
    local[joint].scale = std::max(local[joint].scale, largest_inverse);
  }
  // A stored scale ends at 16, and a basis at 128. A millionth of a block allows 1,024 of them.
  constexpr int max_exponent = 12;
  constexpr int finest_bits = 20;
  constexpr int coarsest_bits = 8;
  RigRecord rig = list_joints(model);
  std::vector<Extent> whole;
  double farthest = 0;
  for (std::size_t joint = 0; joint < local.size(); ++joint) {
    const source::Joint& own = model.joints[joint];
    const Extent parent = own.parent ? whole[*own.parent] : Extent();
    const int inherited = parent_exponent(rig, joint);
    const double distance = source::length(own.rest.translation) + local[joint].distance + 1;
    whole.push_back({std::min(parent.scale * local[joint].scale, std::ldexp(8, max_exponent)),
                     parent.distance + distance * parent.scale});
    const int needed = std::max({inherited, inherited + ceil_log2(local[joint].scale / 8),
                                 ceil_log2(whole.back().scale / 32)});
    rig.joints[joint].scale_exponent = static_cast<std::int8_t>(std::min(needed, max_exponent));
    farthest = std::max({farthest, whole.back().distance, std::ldexp(distance, inherited)});
  }
  const int bits = -ceil_log2(2 * farthest / value_limit);
  rig.position_bits = static_cast<std::int8_t>(std::clamp(bits, coarsest_bits, finest_bits));
  store_rest_pose(rest_pose_of(model), rig);
  return rig;
}

RigRecord fit_rig(const source::Model& model, const ExactPose& rest,
                  std::span<const JointPeaks> peaks, const Proportions& proportions,
                  double tolerance) {
  RigRecord rig = list_joints(model);
  choose_scale_exponents(peaks, proportions, rig);
  choose_position_bits(peaks, proportions.rig_size, tolerance, rig);
  store_rest_pose(rest, rig);
  return rig;
}

StoredChannel stored_channel(const RigRecord& rig, Channel channel, std::size_t target) {
  switch (channel) {
    case Channel::rotation:
      return {joint_slot(target, rotation_row), rotation_bits};
    case Channel::translation:
      return {joint_slot(target, translation_row), translation_bits_of(rig, target)};
    case Channel::scale:
      return {joint_slot(target, scale_row), scale_bits_of(rig, target)};
    case Channel::morph_weight:
      break;
  }
  return {PoseLayout{.blocks = rows_for(rig.joints.size())}.morph_slot(target), morph_bits};
}

std::int32_t to_stored(double value, int fraction_bits) {
  const double stored = std::round(std::ldexp(value, fraction_bits));
  if (std::abs(stored) > value_limit) {
    refuse("the value ", value, " does not fit the fixed-point range, which ends at ",
           std::ldexp(value_limit, -fraction_bits));
  }
  // The limit minus its negative would overflow.
  return std::max(static_cast<std::int32_t>(stored), 1 - value_limit);
}

}  // namespace tactus::detail
