#include "pose/modifiers/modifier_runner.hpp"

#include "pack/units.hpp"
#include "pose/modifiers/solvers.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

std::vector<std::uint32_t> slots_of_all(const RigData& rig) {
  std::vector<std::uint32_t> slots(rig.joints.size());
  for (std::size_t joint = 0; joint < slots.size(); ++joint) {
    slots[joint] = static_cast<std::uint32_t>(joint_slot(joint, 0));
  }
  return slots;
}

q28::Vector multiplied_scale(const q28::Vector& scale, const Vec3& factors) {
  const auto product = [](q28::Number value, Fixed factor) {
    return std::clamp<q28::Number>((Fixed::from_raw(value) * factor).raw(), -value_limit,
                                   value_limit);
  };
  return {product(scale.x, factors.x), product(scale.y, factors.y), product(scale.z, factors.z)};
}

}  // namespace

ModifierRunner::ModifierRunner(const RigData& rig) : pose_(rig, slots_of_all(rig)) {}

void ModifierRunner::run(const LibraryData& library, const PoseInputs& inputs,
                         std::int32_t* values) {
  pose_.begin(library, values);
  inputs_ = &inputs;
  q28::Number waiting_weight = q28::one;
  for (std::size_t index = 0; index < library.modifiers.size(); ++index) {
    const LibraryModifier& modifier = library.modifiers[index];
    if (!modifier.joins_previous) {
      pose_.apply_weight(waiting_weight);
    }
    const q28::Number weight = q28::from_fixed(inputs.weight(modifier.weight));
    if (weight != 0 && (is_needed_.empty() || is_needed_[index])) {
      waiting_weight =
          std::visit([&](const auto& kind) { return apply(kind, weight); }, modifier.kind);
    }
  }
  pose_.apply_weight(waiting_weight);
}

q28::Number ModifierRunner::apply(const OverrideData& data, q28::Number weight) {
  using Channel = modifier::Override::Channel;
  const JointTransform& own = pose_.at(data.joint);
  const auto joint = static_cast<std::size_t>(data.joint);
  if (data.channel == Channel::rotation) {
    const q28::Rotation given = q28::normalized(inputs_->rotation(data.value));
    pose_.set_rotation(data.joint, data.adds ? own.rotation * given : given);
  } else if (data.channel == Channel::position) {
    const q28::Vector given =
        stored_vector(inputs_->vector(data.value), translation_bits_of(pose_.rig(), joint));
    const q28::Vector change = data.adds ? given : given - own.translation;
    pose_.set_translation(data.joint, own.translation + change * weight);
  } else {
    const Vec3 given = inputs_->vector(data.value);
    const q28::Vector scale = data.adds ? multiplied_scale(own.scale, given)
                                        : stored_vector(given, scale_bits_of(pose_.rig(), joint));
    pose_.set_scale(data.joint, own.scale + (scale - own.scale) * weight);
  }
  return weight;
}

q28::Number ModifierRunner::apply(const HideData& data, q28::Number weight) {
  pose_.set_scale(data.joint, pose_.at(data.joint).scale * (q28::one - weight));
  return weight;
}

q28::Number ModifierRunner::apply(const LookAtData& data, q28::Number weight) {
  look_at(pose_, data,
          data.takes_direction ? q28::unit(inputs_->vector(data.target))
                               : point(data.target, data.joint));
  return weight;
}

q28::Number ModifierRunner::apply(const TwoBoneData& data, q28::Number weight) {
  const Joint root = data.limb.root;
  const std::optional<q28::Vector> pole =
      data.pole ? std::optional(point(*data.pole, root)) : std::nullopt;
  const q28::Vector target = point(data.target, root);
  if (data.rotation) {
    solve_turned_limb(pose_, data.limb, target, pole,
                      q28::normalized(inputs_->rotation(*data.rotation)));
  } else {
    solve_limb(pose_, data.limb, target, pole);
  }
  return weight;
}

// Its weight scales the ground, so a foot that is fading in moves in a straight line.
q28::Number ModifierRunner::apply(const FeetData& data, q28::Number weight) {
  constexpr q28::Vector up{0, q28::one, 0};
  struct Foot {
    q28::Vector position;
    q28::Rotation rotation;
    q28::Number height = 0;

    /// How much nearer to the hip it may come.
    q28::Number room = 0;
  };
  std::array<Foot, limits::legs> feet;
  q28::Number lowest = 0;
  for (std::size_t index = 0; index < data.legs.size(); ++index) {
    const auto& [limb, height_input, normal_input] = data.legs[index];
    const q28::Number height = q28::times(
        fixed_to_stored(inputs_->number(height_input), pose_.rig().position_bits), weight);
    const q28::Vector normal = q28::unit(inputs_->vector(normal_input));
    const q28::Rotation tilt = swing(up, unit(up + (normal - up) * weight));
    const q28::Vector hip = pose_.position(limb.root);
    const q28::Vector knee = pose_.position(limb.middle);
    const q28::Vector foot = pose_.point_up(limb.end, no_parent, limb.tip);
    const q28::Number length = polar(knee - hip).length + polar(foot - knee).length;
    feet[index] = {foot, tilt * pose_.model_rotation(limb.end), height,
                   std::max<q28::Number>(hip.y - foot.y - length / 3, 0)};
    lowest = std::min(lowest, height);
  }

  const q28::Number drop = std::max(lowest, -data.max_drop);
  pose_.set_translation(data.hips,
                        pose_.at(data.hips).translation +
                            pose_.vector_down(no_parent, pose_.parent(data.hips), up * drop));
  for (std::size_t index = 0; index < data.legs.size(); ++index) {
    const Foot& foot = feet[index];
    LimbData limb = data.legs[index].limb;
    limb.softening = q28::times(limb.softening, weight);
    const q28::Vector target =
        shrunk(foot.position + up * std::min(foot.height, drop + foot.room), point_bits);
    if (limb.end != limb.middle) {
      solve_turned_limb(pose_, limb, target, std::nullopt, foot.rotation);
    } else {
      solve_limb(pose_, limb, target, std::nullopt);
    }
  }
  return q28::one;
}

q28::Number ModifierRunner::apply(const ChainData& data, q28::Number weight) {
  solve_chain(pose_, data, point(data.target, data.links.front().joint));
  return weight;
}

q28::Number ModifierRunner::apply(const GodotTwoBoneData& data, q28::Number weight) {
  solve_godot_limb(pose_, data, point(data.target, data.limb.root),
                   point(data.pole, data.limb.root));
  return weight;
}

q28::Number ModifierRunner::apply(const GodotChainData& data, q28::Number weight) {
  solve_godot_chain(pose_, data, point(data.chain.target, data.chain.links.front().joint));
  return weight;
}

}  // namespace tactus::detail
