#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/bake/crowd_report.hpp"
#include "cli/commands.hpp"
#include "cli/molang_info.hpp"
#include "cli/tiles/tile_commands.hpp"
#include "cli/tiles/tile_json.hpp"
#include "common/format.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"
#include "tactus/math/real.hpp"

namespace tactus::apps {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Pack& pack, const Json& crowd, const TileSet& tiles) {
  const Rig& rig = pack.rig();
  Json joints = Json::array();
  Json parents = Json::array();
  for (std::size_t joint = 0; joint < rig.joint_count(); ++joint) {
    joints.push_back(rig.joint_name(joint));
    parents.push_back(rig.parent(joint) ? Json(*rig.parent(joint)) : Json());
  }
  Json morphs = Json::array();
  for (std::size_t morph = 0; morph < rig.morph_count(); ++morph) {
    morphs.push_back(
        {{"joint", rig.joint_name(rig.morph_joint(morph))}, {"name", rig.morph_name(morph)}});
  }
  Json clips = Json::array();
  for (const Clip& clip : pack.clips()) {
    clips.push_back({{"name", clip.name()},
                     {"ticks", to_double(clip.length())},
                     {"frames", clip.frame_count()},
                     {"bytes", clip.byte_size()}});
  }
  Json skins = Json::array();
  for (const Skin& skin : pack.skins()) {
    skins.push_back({{"name", skin.name}, {"joint_count", skin.bindings.size()}});
  }
  const MolangInfo molang(pack);
  Json machines = Json::array();
  for (const auto& [name, states] : molang.machines) {
    machines.push_back({{"name", name}, {"states", states}});
  }
  return {{"tick_rate", pack.tick_rate()},
          {"rules_version", rules_version},
          {"simulation_hash", hex(pack.simulation_hash())},
          {"joints", joints},
          {"parents", parents},
          {"morphs", morphs},
          {"skins", skins},
          {"clips", clips},
          {"entity_clip", molang.entity_clip.empty() ? Json() : Json(molang.entity_clip)},
          {"state_machines", machines},
          {"queries", molang.queries},
          {"variables", molang.variables},
          {"assigned_variables", molang.assigned},
          {"defaults", molang.defaults},
          {"tiles", tiles_to_json(tiles)},
          {"crowd", crowd}};
}

void print_joints(const Rig& rig) {
  std::cout << '\n' << counted(rig.joint_count(), "joint") << '\n';
  std::vector<std::size_t> depths;
  for (std::size_t joint = 0; joint < rig.joint_count(); ++joint) {
    depths.push_back(rig.parent(joint) ? depths[*rig.parent(joint)] + 1 : 1);
    std::cout << std::string(2 * depths.back(), ' ') << detail::printable(rig.joint_name(joint))
              << '\n';
  }
  if (rig.morph_count() != 0) {
    std::cout << '\n' << counted(rig.morph_count(), "morph weight") << '\n';
  }
  for (std::size_t morph = 0; morph < rig.morph_count(); ++morph) {
    std::cout << "  " << detail::printable(rig.joint_name(rig.morph_joint(morph))) << ": "
              << detail::printable(rig.morph_name(morph)) << '\n';
  }
}

void print_text(const Pack& pack) {
  std::cout << pack.tick_rate() << " ticks a second, rules version " << rules_version
            << ", simulation hash " << hex(pack.simulation_hash()) << "\n\n";
  Table clips;
  const auto add_row = [&](std::vector<std::string> row) {
    // A Bedrock clip has keys in place of frames.
    row.resize(pack.molang() == nullptr ? row.size() : 3);
    clips.add_row(std::move(row));
  };
  add_row({counted(pack.clips().size(), "clip"), "ticks", "seconds", "frames", "bytes"});
  for (const Clip& clip : pack.clips()) {
    add_row({"  " + std::string(clip.name()), clip.length().to_string(),
             decimal(to_double(clip.length()) / pack.tick_rate(), 3),
             std::to_string(clip.frame_count()), std::to_string(clip.byte_size())});
  }
  std::cout << clips;
  MolangInfo(pack).print();
  print_joints(pack.rig());
  if (!pack.skins().empty()) {
    std::cout << '\n' << counted(pack.skins().size(), "skin") << '\n';
  }
  for (const Skin& skin : pack.skins()) {
    std::cout << "  " << detail::printable(skin.name) << ": "
              << counted(skin.bindings.size(), "joint") << '\n';
  }
}

}  // namespace

Result<void> run_info(const InfoArguments& arguments) {
  const Result<Pack> pack = load_pack(arguments.pack);
  if (!pack) {
    return fail(pack.error());
  }
  const Result<Json> crowd = crowd_to_json(*pack);
  if (!crowd) {
    return fail(arguments.pack, crowd.error());
  }
  const Result<TileSet> tiles = TileSet::from_pack(*pack);
  if (!tiles) {
    return fail(arguments.pack, tiles.error());
  }
  if (arguments.json) {
    std::cout << to_json(*pack, *crowd, *tiles) << '\n';
    return {};
  }
  if (tiles->tiles().empty() || pack->rig().joint_count() != 0) {
    print_text(*pack);
  }
  print_tiles(*tiles);
  return print_crowd(std::cout, *pack);
}

}  // namespace tactus::apps
