#include "support/wild_pack.hpp"

#include <limits>

#include "pack/clip_data.hpp"
#include "pack/pack_data.hpp"
#include "support/random.hpp"

namespace tactus::test {
namespace {

template <typename Integer>
Integer wild(Random& random) {
  using Limits = std::numeric_limits<Integer>;
  const std::array<Integer, 6> choices{Limits::min(),
                                       Limits::max(),
                                       0,
                                       static_cast<Integer>(random.any_magnitude()),
                                       static_cast<Integer>(random.bits()),
                                       static_cast<Integer>(random.any_magnitude() / 2 >> 32)};
  return choices[random.below(choices.size())];
}

detail::RigRecord wild_rig(Random& random) {
  detail::RigRecord rig{.position_bits = 20};
  rig.joints.resize(1 + random.below(30));
  const bool scaled = random.below(2) == 0;
  for (std::size_t index = 0; index < rig.joints.size(); ++index) {
    detail::JointRecord& joint = rig.joints[index];
    joint.name = std::to_string(index);
    joint.parent = static_cast<std::int32_t>(random.below(index + 1)) - 1;
    joint.scale_exponent = static_cast<std::int8_t>(static_cast<int>(random.below(193)) - 96);
    for (std::size_t row = 0; row < detail::block_rows; ++row) {
      const bool plain = row >= detail::scale_row && !scaled;
      joint.rest[row] = plain ? detail::scale_one : wild<std::int32_t>(random);
    }
  }
  for (std::uint64_t left = random.below(12); left > 0; --left) {
    rig.morphs.push_back({std::to_string(left),
                          static_cast<std::uint32_t>(random.below(rig.joints.size())),
                          wild<std::int32_t>(random)});
  }
  return rig;
}

Clip wild_clip(Random& random, const detail::RigRecord& rig, int number) {
  const detail::PoseLayout layout{detail::rows_for(rig.joints.size()),
                                  detail::rows_for(rig.morphs.size())};
  const auto any_slot = [&] { return static_cast<std::uint32_t>(random.below(layout.slots())); };
  std::vector<std::int64_t> times{0};
  for (std::uint64_t left = random.below(9); left > 0; --left) {
    const std::uint64_t longest = std::uint64_t{1} << random.below(22);
    times.push_back(times.back() + 1 + static_cast<std::int64_t>(random.below(longest)));
  }
  detail::ClipData clip{.length = Fixed::from_raw(times.back()), .name = std::to_string(number)};
  clip.frames = detail::FrameTable(times);
  while (clip.animated.size() < layout.rows()) {
    clip.animated.push_back(wild<std::uint8_t>(random));
  }
  for (std::uint64_t left = random.below(10); left > 0; --left) {
    clip.constants.push_back({any_slot(), wild<std::int32_t>(random)});
  }
  for (std::uint64_t left = random.below(40); left > 0; --left) {
    clip.narrow.slots.push_back(any_slot());
    clip.narrow.bases.push_back(wild<std::int32_t>(random));
    clip.narrow.shifts.push_back(static_cast<std::uint8_t>(random.below(16)));
  }
  for (std::uint64_t left = random.below(4); left > 0; --left) {
    clip.wide.slots.push_back(any_slot());
  }
  while (clip.narrow.keys.size() < times.size() * clip.narrow.slots.size()) {
    clip.narrow.keys.push_back(wild<std::int16_t>(random));
  }
  while (clip.wide.keys.size() < times.size() * clip.wide.slots.size()) {
    clip.wide.keys.push_back(wild<std::int32_t>(random));
  }
  return Clip(std::make_shared<const detail::ClipData>(std::move(clip)));
}

/// Zero, one, or between them.
Fixed any_weight(Random& random) {
  const std::array<Fixed, 4> choices{0, 1, Fixed::ratio(1, 2),
                                     Fixed::from_raw(static_cast<int>(random.below(65536)))};
  return choices[std::min<std::size_t>(random.below(8), 3)];
}

Layer random_layer(Random& random, const Pack& pack, const JointMask& mask,
                   const LocalPose& reference) {
  constexpr std::array modes{BlendMode::mix, BlendMode::mix, BlendMode::over, BlendMode::add};
  Layer layer;
  layer.clip = &pack.clips()[random.below(pack.clips().size())];
  const auto positions = static_cast<std::uint64_t>((layer.clip->length() + 2).raw());
  layer.position = Fixed::from_raw(static_cast<std::int64_t>(random.below(positions))) - 1;
  layer.mode = modes[random.below(modes.size())];
  layer.weight = any_weight(random);
  if (random.below(4) == 0) {
    layer.weight *= layer.mode == BlendMode::add ? -1 : Layer::max_weight;
  }
  layer.mask = random.below(3) == 0 ? &mask : nullptr;
  layer.reference = random.below(2) == 0 ? &reference : nullptr;
  return layer;
}

std::uint64_t hash_vector(std::uint64_t hash, const Vec3& vector) {
  for (const Fixed value : {vector.x, vector.y, vector.z}) {
    hash = hash_combine(hash, static_cast<std::uint64_t>(value.raw()));
  }
  return hash;
}

}  // namespace

Pack make_wild_pack(std::uint64_t seed) {
  Random random(seed);
  const detail::RigRecord rig = wild_rig(random);
  const std::array clips{wild_clip(random, rig, 0), wild_clip(random, rig, 1),
                         wild_clip(random, rig, 2)};
  return Pack::from_bytes(detail::encode_pack(60, rig, clips, {})).value();
}

std::uint64_t checksum_of_random_poses(const Pack& pack, SimdPath path, int count) {
  Random random(1);
  Poser poser(pack.rig(), path);
  JointMask mask(pack.rig());
  LocalPose local(pack.rig());
  ModelPose model(pack.rig());
  std::uint64_t hash = 0;
  for (int round = 0; round < count; ++round) {
    const std::size_t joint = random.below(pack.rig().joint_count());
    mask.set_branch(joint, any_weight(random));
    std::vector<Layer> layers(random.below(7));
    for (Layer& layer : layers) {
      layer = random_layer(random, pack, mask, local);
    }
    if (!poser.blend(layers, local) || !poser.to_model(local, model)) {
      throw std::runtime_error("a valid stack of layers was refused");
    }
    const Quat rotation = local.rotation(joint);
    hash = hash_combine(hash, model.checksum());
    for (const Vec3& vector : {Vec3{rotation.x, rotation.y, rotation.z}, local.translation(joint),
                               local.scale(joint), model.position(joint), model.basis(joint)[0]}) {
      hash = hash_vector(hash, vector);
    }
  }
  return hash;
}

}  // namespace tactus::test
