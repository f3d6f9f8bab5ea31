#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/clip_names.hpp"
#include "cli/commands.hpp"
#include "common/format.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"
#include "tactus/math/text.hpp"
#include "tactus/pose/clip_preview.hpp"

namespace tactus::apps {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(Fixed tick, const ModelPose& pose) {
  const Rig& rig = pose.rig();
  Json joints = Json::array();
  for (std::size_t joint = 0; joint < rig.joint_count(); ++joint) {
    const auto [x, y, z] = pose.matrix(joint);
    joints.push_back({{"name", rig.joint_name(joint)},
                      {"position", {x[3], y[3], z[3]}},
                      {"basis", {x[0], y[0], z[0], x[1], y[1], z[1], x[2], y[2], z[2]}}});
  }
  Json morphs = Json::array();
  for (std::size_t morph = 0; morph < rig.morph_count(); ++morph) {
    morphs.push_back({{"joint", rig.joint_name(rig.morph_joint(morph))},
                      {"name", rig.morph_name(morph)},
                      {"weight", to_double(pose.morph_weight(morph))}});
  }
  return {{"tick", to_double(tick)},
          {"checksum", hex(pose.checksum())},
          {"joints", joints},
          {"morphs", morphs}};
}

void print_text(Fixed tick, const ModelPose& pose) {
  constexpr int places = 5;
  const Rig& rig = pose.rig();
  Table table;
  table.add_row({"joint", "x", "y", "z"});
  for (std::size_t joint = 0; joint < rig.joint_count(); ++joint) {
    const auto [x, y, z] = pose.matrix(joint);
    table.add_row({std::string(rig.joint_name(joint)), decimal(x[3], places), decimal(y[3], places),
                   decimal(z[3], places)});
  }
  if (rig.morph_count() != 0) {
    table.add_row({"morph", "weight"});
  }
  for (std::size_t morph = 0; morph < rig.morph_count(); ++morph) {
    const std::string joint(rig.joint_name(rig.morph_joint(morph)));
    table.add_row({joint + ": " + std::string(rig.morph_name(morph)),
                   decimal(to_double(pose.morph_weight(morph)), places)});
  }
  std::cout << "tick " << tick.to_string() << ", checksum " << hex(pose.checksum()) << '\n'
            << table;
}

/// Nothing for a pack with no Molang.
std::optional<molang::Memory> variables_for(const Pack& pack, const PoseArguments& arguments) {
  if (pack.molang() != nullptr) {
    return memory_with(*pack.molang(), arguments.assignments);
  }
  if (!arguments.assignments.empty()) {
    std::cerr << "tactus: warning: --set does nothing, since the pack has no Molang\n";
  }
  return std::nullopt;
}

}  // namespace

void run_pose(const PoseArguments& arguments) {
  const Pack pack = or_refuse(load_pack(arguments.pack));
  const Clip* clip = pack.find_clip(arguments.clip);
  if (clip == nullptr) {
    refuse(printable(arguments.pack), ": ", no_such_clip(pack, arguments.clip));
  }
  ClipPreview preview(pack, *clip, variables_for(pack, arguments), arguments.path);
  ModelPose pose(pack.rig());

  // Printed one at a time, so that memory does not grow with the number of ticks.
  std::cout << (arguments.json ? R"({"poses":[)" : "");
  std::string_view separator;
  for (const Fixed tick : arguments.ticks) {
    or_refuse(preview.pose(tick, pose));
    std::cout << std::exchange(separator, arguments.json ? "," : "\n");
    if (arguments.json) {
      std::cout << to_json(tick, pose);
    } else {
      print_text(tick, pose);
    }
  }
  std::cout << (arguments.json ? "]}\n" : "");
}

}  // namespace tactus::apps
