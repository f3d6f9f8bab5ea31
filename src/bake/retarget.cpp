#include "tactus/bake/retarget.hpp"

#include <cmath>
#include <map>
#include <set>

#include "math/text.hpp"
#include "pack/clip_data.hpp"
#include "pack/pack_data.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus {
namespace detail {
namespace {

/// The motion scale of each translation that has one, by slot.
using MotionScales = std::map<std::uint32_t, double>;

std::int32_t fit_to_units(double stored) {
  // Written so that it refuses a NaN too.
  if (!(std::abs(stored) <= value_limit)) {
    refuse("it is too far from what was baked; bake for this skeleton");
  }
  return static_cast<std::int32_t>(std::round(stored));
}

void set_rest(RigRecord& rig, const JointFit& fit) {
  auto& rest = rig.joints[fit.joint].rest;
  const auto store = [&](std::size_t row, const auto& numbers, int bits) {
    for (const double number : numbers) {
      rest[row++] = fit_to_units(std::ldexp(number, bits));
    }
  };
  store(rotation_row, source::normalized(fit.rest.rotation), rotation_bits);
  store(translation_row, fit.rest.translation, translation_bits_of(rig, fit.joint));
  store(scale_row, fit.rest.scale, scale_bits_of(rig, fit.joint));
}

/// A number that a clip holds at rest is not stored, and must not follow the rest when that
/// changes.
void store_held_values(JointTracks& clip, const RigData& rig, std::span<const JointFit> joints) {
  std::set<std::uint32_t> stored(clip.narrow.slots.begin(), clip.narrow.slots.end());
  stored.insert(clip.wide.slots.begin(), clip.wide.slots.end());
  for (const Constant& constant : clip.constants) {
    stored.insert(constant.slot);
  }
  for (const JointFit& fit : joints) {
    for (std::size_t row = 0; row < block_rows; ++row) {
      const auto slot = static_cast<std::uint32_t>(joint_slot(fit.joint, row));
      if (clip.animates(slot) && stored.insert(slot).second) {
        clip.constants.push_back({slot, rig.rest_pose[slot]});
      }
    }
  }
}

void scale_translations(JointTracks& clip, const MotionScales& scales) {
  const auto scaled = [&](std::uint32_t slot, double value) {
    return scales.contains(slot) ? fit_to_units(value * scales.at(slot))
                                 : static_cast<std::int32_t>(value);
  };
  for (Constant& constant : clip.constants) {
    constant.value = scaled(constant.slot, constant.value);
  }

  // Scaled keys may not fit 16 bits, so their tracks become wide ones.
  const NarrowTracks narrow = std::exchange(clip.narrow, {});
  const std::vector<std::int32_t> wide_keys = std::exchange(clip.wide.keys, {});
  const std::vector<std::uint32_t> wide_slots = clip.wide.slots;
  for (std::size_t track = 0; track < narrow.slots.size(); ++track) {
    if (scales.contains(narrow.slots[track])) {
      clip.wide.slots.push_back(narrow.slots[track]);
    } else {
      clip.narrow.slots.push_back(narrow.slots[track]);
      clip.narrow.bases.push_back(narrow.bases[track]);
      clip.narrow.shifts.push_back(narrow.shifts[track]);
    }
  }
  for (std::size_t frame = 0; frame < clip.frames.times().size(); ++frame) {
    for (std::size_t track = 0; track < wide_slots.size(); ++track) {
      const std::int32_t key = wide_keys[frame * wide_slots.size() + track];
      clip.wide.keys.push_back(scaled(wide_slots[track], key));
    }
    for (std::size_t track = 0; track < narrow.slots.size(); ++track) {
      const std::int16_t key = narrow.keys[frame * narrow.slots.size() + track];
      if (scales.contains(narrow.slots[track])) {
        const double offset = std::ldexp(key, share_bits - narrow.shifts[track]);
        clip.wide.keys.push_back(scaled(narrow.slots[track], narrow.bases[track] + offset));
      } else {
        clip.narrow.keys.push_back(key);
      }
    }
  }
}

void scale_root_motion(MotionCurves& motion, std::span<const JointFit> joints) {
  const auto fit = std::ranges::find(joints, std::size_t{motion.joint}, &JointFit::joint);
  if (fit == joints.end() || fit->motion_scale == 1 || !motion.position) {
    return;
  }
  for (Keys* keys : {&motion.position->keys, &motion.position->seam}) {
    for (std::vector<std::int64_t>* numbers : {&keys->values, &keys->handles}) {
      for (std::int64_t& raw : *numbers) {
        raw = to_fixed(to_double(Fixed::from_raw(raw)) * fit->motion_scale).raw();
      }
    }
  }
}

Pack retarget_pack(const Pack& pack, std::span<const JointFit> joints) {
  if (pack.molang() != nullptr) {
    refuse("a Bedrock model's rests are part of its clips; change its geometry instead");
  }
  const RigData& old_rig = pack.rig().data();
  RigRecord rig = old_rig;
  MotionScales scales;
  for (const JointFit& fit : joints) {
    if (fit.joint >= rig.joints.size()) {
      refuse("the rig has no joint ", fit.joint);
    }
    within("joint " + quote(rig.joints[fit.joint].name), [&] { set_rest(rig, fit); });
    for (std::size_t row = translation_row; row < scale_row && fit.motion_scale != 1; ++row) {
      scales[static_cast<std::uint32_t>(joint_slot(fit.joint, row))] = fit.motion_scale;
    }
  }
  std::vector<Clip> clips;
  for (const Clip& clip : pack.clips()) {
    // The copy's values point into the original, but only encoding reads it.
    ClipData data = clip.data();
    store_held_values(data, old_rig, joints);
    within("clip " + quote(clip.name()), [&] { scale_translations(data, scales); });
    scale_root_motion(data.tracks.motion, joints);
    clips.emplace_back(std::make_shared<const ClipData>(std::move(data)));
  }
  // A crowd's frames are of the old rig, but a character has only names.
  std::vector<Section> kept = pack.data().kept;
  std::erase_if(kept, [](const Section& section) { return section.kind != character_section; });
  return or_refuse(
      Pack::from_bytes(encode_pack(pack.tick_rate(), rig, clips, pack.skins(), nullptr, kept)));
}

}  // namespace
}  // namespace detail

Result<Pack> retarget(const Pack& pack, std::span<const JointFit> joints) {
  return catch_input_error([&] { return detail::retarget_pack(pack, joints); });
}

}  // namespace tactus
