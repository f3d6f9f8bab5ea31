#include <cstdlib>
#include <set>

#include "math/text.hpp"
#include "pack/rig_data.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

Result<void> read_record(ByteSpan bytes, RigRecord& rig) {
  ByteReader reader(bytes);
  rig.position_bits = reader.read<std::int8_t>();
  rig.joints.resize(reader.read_count(limits::joints, "joints"));
  for (JointRecord& joint : rig.joints) {
    joint.name = reader.read_name();
    joint.parent = reader.read<std::int32_t>();
    joint.scale_exponent = reader.read<std::int8_t>();
    joint.rest = reader.read<decltype(joint.rest)>();
  }
  rig.morphs.resize(reader.read_count(limits::morphs, "morph weights"));
  for (MorphRecord& morph : rig.morphs) {
    morph.name = reader.read_name();
    morph.joint = reader.read<std::uint32_t>();
    morph.rest = reader.read<std::int32_t>();
  }
  return reader.finish();
}

Result<void> check_joints(RigData& rig) {
  if (std::abs(rig.position_bits) > exponent_limit) {
    return fail("its unit is out of range");
  }
  std::int32_t index = 0;
  for (const JointRecord& joint : rig.joints) {
    if (joint.parent < no_parent || joint.parent >= index++) {
      return fail("joint " + quote(joint.name) + " does not follow its parent");
    }
    if (std::abs(joint.scale_exponent) > exponent_limit) {
      return fail("the scale of joint " + quote(joint.name) + " is out of range");
    }
    if (!rig.joint_names.add(joint.name)) {
      return fail("two joints are named " + quote(joint.name));
    }
  }
  return {};
}

Result<void> check_morphs(const RigData& rig) {
  std::set<std::pair<std::uint32_t, std::string_view>> seen;
  for (const MorphRecord& morph : rig.morphs) {
    if (morph.joint >= rig.joints.size()) {
      return fail("morph " + quote(morph.name) + " belongs to a joint that does not exist");
    }
    if (!seen.emplace(morph.joint, morph.name).second) {
      return fail("two morphs of one joint are named " + quote(morph.name));
    }
  }
  return {};
}

Link link_of(std::size_t joint, std::size_t parent) {
  return {static_cast<std::uint32_t>(parent * matrix_slots),
          static_cast<std::uint32_t>(joint * matrix_slots),
          static_cast<std::uint32_t>(basis_slot(joint)),
          static_cast<std::uint32_t>(joint_slot(joint, translation_row))};
}

Result<void> link_joints(RigData& rig) {
  std::vector<std::size_t> depths;
  for (const JointRecord& joint : rig.joints) {
    const bool is_root = joint.parent == no_parent;
    const std::size_t parent = is_root ? 0 : static_cast<std::size_t>(joint.parent);
    depths.push_back(is_root ? 1 : depths[parent] + 1);
    if (depths.back() > limits::joint_depth) {
      return fail("its joints nest more than " + std::to_string(limits::joint_depth) + " deep");
    }
    rig.links.push_back(link_of(rig.links.size(), parent));
    rig.root_count += is_root ? 1 : 0;
  }
  std::ranges::sort(rig.links, {}, [&](const Link& link) {
    return std::pair(depths[link.matrix / matrix_slots], link.matrix);
  });
  return {};
}

void list_slot_units(RigData& rig) {
  rig.slot_units.assign(rig.layout.slots(), 1);
  for (std::size_t joint = 0; joint < rig.joints.size(); ++joint) {
    for (std::size_t row = translation_row; row < block_rows; ++row) {
      const int bits =
          row < scale_row ? translation_bits_of(rig, joint) : scale_bits_of(rig, joint);
      rig.slot_units[joint_slot(joint, row)] = unit_of(bits);
    }
  }
}

void lay_out_rest_pose(RigData& rig) {
  rig.layout = {rows_for(rig.joints.size()), rows_for(rig.morphs.size())};
  rig.rest_pose.resize(rig.layout.slots());

  // Spare lanes hold the identity, so that they never send a block down a slower branch.
  for (std::size_t joint = 0; joint < rig.layout.blocks * row_width; ++joint) {
    const auto& rest = joint < rig.joints.size() ? rig.joints[joint].rest : identity_joint;
    for (std::size_t row = 0; row < block_rows; ++row) {
      rig.rest_pose[joint_slot(joint, row)] = rest[row];
    }
  }
  for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph) {
    rig.rest_pose[rig.layout.morph_slot(morph)] = rig.morphs[morph].rest;
  }
}

}  // namespace

Bytes encode_rig(const RigRecord& rig) {
  ByteWriter writer;
  writer.write(rig.position_bits);
  writer.write_count(rig.joints.size());
  for (const JointRecord& joint : rig.joints) {
    writer.write_name(joint.name);
    writer.write(joint.parent);
    writer.write(joint.scale_exponent);
    writer.write(joint.rest);
  }
  writer.write_count(rig.morphs.size());
  for (const MorphRecord& morph : rig.morphs) {
    writer.write_name(morph.name);
    writer.write(morph.joint);
    writer.write(morph.rest);
  }
  return writer.take();
}

Result<RigData> decode_rig(ByteSpan bytes) {
  RigData rig;
  const Result<void> checked = read_record(bytes, rig)
                                   .and_then([&] { return check_joints(rig); })
                                   .and_then([&] { return check_morphs(rig); })
                                   .and_then([&] { return link_joints(rig); });
  if (!checked) {
    return fail("the rig", checked.error());
  }
  lay_out_rest_pose(rig);
  list_slot_units(rig);
  rig.signature = hash_bytes(bytes);
  return rig;
}

}  // namespace tactus::detail
