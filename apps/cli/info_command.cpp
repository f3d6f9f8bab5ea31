#include <algorithm>
#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/bake/crowd_report.hpp"
#include "cli/character_report.hpp"
#include "cli/commands.hpp"
#include "cli/tiles/tile_commands.hpp"
#include "common/format.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"
#include "tactus/math/text.hpp"
#include "tactus/pack/bedrock_info.hpp"
#include "tactus/playback/character.hpp"

namespace tactus::apps {
namespace {

using Json = nlohmann::ordered_json;

Json tiles_to_json(const TileSet& set) {
  Json tiles = Json::array();
  for (const Tile& tile : set.tiles()) {
    const Flipbook& flipbook = tile.flipbook;
    Json frame_ms = Json::array();
    for (std::uint32_t frame = 0; frame < flipbook.frame_count(); ++frame) {
      frame_ms.push_back(flipbook.frame_ms(frame));
    }
    const TileArray& array = set.arrays()[tile.array];
    Json& entry = tiles.emplace_back();
    entry["name"] = tile.name;
    entry["frames"] = flipbook.frame_count();
    entry["frame_ms"] = flipbook.is_even() ? frame_ms.front() : frame_ms;
    entry["loop_ms"] = flipbook.loop_ms();
    entry["interpolate"] = flipbook.options().mixing != FrameMixing::none;
    entry["loops"] = flipbook.options().loops;
    entry["phase_ms"] = flipbook.options().phase_ms;
    entry["width"] = array.size_of(TileMap::color).width;
    entry["height"] = array.size_of(TileMap::color).height;
    entry["path"] = to_string(tile.look.path());
    entry["array"] = tile.array;
    entry["base_layer"] = tile.base_layer;
  }
  return tiles;
}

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
  const BedrockInfo molang(pack);
  const Clip* entity_clip = pack.entity_clip();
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
          {"entity_clip", entity_clip != nullptr ? Json(entity_clip->name()) : Json()},
          {"state_machines", machines},
          {"queries", molang.queries},
          {"variables", molang.variables},
          {"assigned_variables", molang.assigned},
          {"defaults", molang.defaults},
          {"character", character_to_json(pack)},
          {"tiles", tiles_to_json(tiles)},
          {"crowd", crowd}};
}

void print_joints(const Rig& rig) {
  std::cout << '\n' << counted(rig.joint_count(), "joint") << '\n';
  std::vector<std::vector<std::size_t>> children(rig.joint_count());
  // A rig's order is not that of a walk down its tree. Each item is a joint and its depth.
  std::vector<std::pair<std::size_t, std::size_t>> waiting;
  for (std::size_t joint = rig.joint_count(); joint-- > 0;) {
    if (const std::optional<std::size_t> parent = rig.parent(joint)) {
      children[*parent].push_back(joint);
    } else {
      waiting.emplace_back(joint, 1);
    }
  }
  while (!waiting.empty()) {
    const auto [joint, depth] = waiting.back();
    waiting.pop_back();
    std::cout << std::string(2 * depth, ' ') << printable(rig.joint_name(joint)) << '\n';
    for (const std::size_t child : children[joint]) {
      waiting.emplace_back(child, depth + 1);
    }
  }
  if (rig.morph_count() != 0) {
    std::cout << '\n' << counted(rig.morph_count(), "morph weight") << '\n';
  }
  for (std::size_t morph = 0; morph < rig.morph_count(); ++morph) {
    std::cout << "  " << printable(rig.joint_name(rig.morph_joint(morph))) << ": "
              << printable(rig.morph_name(morph)) << '\n';
  }
}

void print_molang(const Pack& pack) {
  const BedrockInfo info(pack);
  if (const Clip* clip = pack.entity_clip()) {
    std::cout << "\nPlay " << quote(clip->name()) << " for all that its entity animates.\n";
  }
  if (!info.machines.empty()) {
    std::cout << '\n' << counted(info.machines.size(), "state machine") << '\n';
  }
  for (const BedrockInfo::Machine& machine : info.machines) {
    std::string states;
    for (const std::string& state : machine.states) {
      states += (states.empty() ? "" : ", ") + printable(state);
    }
    std::cout << "  " << printable(machine.name) << ": " << states << '\n';
  }
  if (!info.queries.empty() || !info.variables.empty()) {
    std::cout << "\nQueries and variables, which read 0 until they are set\n";
  }
  const auto label = [&](const std::string& name) {
    const auto found = info.defaults.find(name);
    return printable(found != info.defaults.end() ? name + " (reads " + found->second + " instead)"
                                                  : name);
  };
  for (const std::string& query : info.queries) {
    std::cout << "  " << label(query) << '\n';
  }
  for (const std::string& variable : info.variables) {
    const bool is_assigned = std::ranges::binary_search(info.assigned, variable);
    std::cout << "  " << label(variable) << (is_assigned ? " (the pack sets it)\n" : "\n");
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
  print_molang(pack);
  print_character(std::cout, pack);
  print_joints(pack.rig());
  if (!pack.skins().empty()) {
    std::cout << '\n' << counted(pack.skins().size(), "skin") << '\n';
  }
  for (const Skin& skin : pack.skins()) {
    std::cout << "  " << printable(skin.name) << ": " << counted(skin.bindings.size(), "joint")
              << '\n';
  }
}

}  // namespace

void run_info(const InfoArguments& arguments) {
  const Pack pack = or_refuse(load_pack(arguments.pack));
  const Json crowd = within(arguments.pack, [&] { return crowd_to_json(pack); });
  or_refuse(arguments.pack, character_of(pack));
  const TileSet tiles = or_refuse(arguments.pack, TileSet::from_pack(pack));
  if (arguments.json) {
    std::cout << to_json(pack, crowd, tiles) << '\n';
    return;
  }
  if (tiles.tiles().empty() || pack.rig().joint_count() != 0) {
    print_text(pack);
  }
  print_tiles(tiles);
  print_crowd(std::cout, pack);
}

}  // namespace tactus::apps
