// The nodes that play Bedrock's controllers, its clip groups and the clips that Molang paces.

#include <set>

#include "pack/bedrock_data.hpp"
#include "playback/graph/compile/graph_compiler.hpp"

namespace tactus::detail {
namespace {

/// As many as an entry has for one clip group.
constexpr std::size_t max_child_playheads = 1 + max_members;

Result<void> check_room_for_scripts(const GraphBuild& build, std::size_t playheads) {
  if (playheads > max_child_playheads) {
    return fail("it has more than " + std::to_string(max_child_playheads) +
                " clips that Molang runs");
  }
  const auto is_nested = [](const LibraryMachine& machine) { return machine.owner != none; };
  if (std::cmp_greater(std::ranges::count_if(build.library.machines, is_nested),
                       max_nested_machines)) {
    return fail("it brings the Bedrock controllers in use to more than " +
                std::to_string(max_nested_machines));
  }
  return {};
}

}  // namespace

std::uint32_t find_bedrock_machine(const GraphBuild& build, const std::string& name) {
  const LibraryData& library = build.library;
  const std::uint32_t machine = library.machines.find(build.prefix + name).value_or(none);
  const bool is_bedrocks = machine != none && library.machines[machine].has_scripts;
  return is_bedrocks && !library.clips.find(build.prefix + name) ? machine : none;
}

Result<void> settle_scripted_clips(const GraphBuild& build) {
  LibraryData& library = build.library;
  std::set<std::uint32_t> groups;
  std::size_t playheads = 0;
  for (const std::uint32_t index : build.graph.clip_nodes) {
    const GraphNode& node = build.graph.nodes[index];
    const ClipNode& clip = node.clip;
    if (clip.has_members && !groups.insert(clip.playhead.clip).second) {
      return fail("node " + quote(node.name) +
                  ": another node plays the same controller, which can be in only one state");
    }
    if (clip.machine == none) {
      playheads += clip.is_scripted ? 1 + library.clips[clip.playhead.clip].member_count : 0;
    } else if (std::uint32_t& owner = library.machines[clip.machine].owner; owner == none) {
      // The graph will be the library's next clip.
      owner = static_cast<std::uint32_t>(library.clips.size());
    }
  }
  return check_room_for_scripts(build, playheads);
}

}  // namespace tactus::detail
