#include "playback/bedrock/bedrock_library.hpp"

#include <map>

#include "molang/bytecode.hpp"

namespace tactus::detail {
namespace {

void describe_clip(const BedrockData& bedrock, const BedrockClip& own, LibraryClip& clip) {
  std::map<std::string_view, ExpressionIndex> scripts;
  for (const ExpressionIndex script : own.timeline) {
    scripts.emplace(bedrock.expressions[script], script);
  }
  for (const EventKey& event : clip.events) {
    const auto found = scripts.find(event.name);
    clip.key_scripts.push_back(found != scripts.end() ? found->second : none);
  }
  clip.bedrock = &own;
  clip.is_paced = own.time_update != none || own.start_delay != none || own.loop_delay != none ||
                  !own.timeline.empty();
}

Result<void> add_bedrock_states(const BedrockMachine& own, std::uint32_t first_clip,
                                LibraryMachine& machine) {
  for (const BedrockState& given : own.states) {
    const Result<MachineState*> added = machine.states.add(given.name);
    if (!added) {
      return fail("controller " + quote(own.name), added.error());
    }
    MachineState& state = **added;
    state.cue.playhead = {.clip = first_clip + given.clip, .loop = LoopMode::hold, .rate = 1};
    state.on_entry = given.on_entry;
    state.on_exit = given.on_exit;
    state.exit_clip = given.exit_clip != none ? first_clip + given.exit_clip : none;
    for (const auto& [to, condition] : given.transitions) {
      state.transitions.push_back({.to = to, .blend = given.fade_out, .expression = condition});
    }
  }
  machine.has_molang = true;
  return {};
}

}  // namespace

Result<void> add_bedrock(const BedrockData& bedrock, const std::string& prefix,
                         std::uint32_t first_clip, LibraryData& library) {
  if (std::exchange(library.bedrock, &bedrock) != nullptr) {
    return fail("a library can have only one Bedrock pack; bake its files together");
  }
  for (const std::string& name : bedrock.program.data().slot_names) {
    if (const Result<Named*> added = library.variables.add(name); !added) {
      return fail(added.error());
    }
  }
  for (const BedrockMachine& machine : bedrock.machines) {
    Result<void> added = library.machines.add(prefix + machine.name).and_then([&](auto* entry) {
      return add_bedrock_states(machine, first_clip, *entry);
    });
    if (!added) {
      return added;
    }
    for (const BedrockState& state : machine.states) {
      library.clips[first_clip + state.clip].machine =
          static_cast<std::uint32_t>(library.machines.size() - 1);
    }
  }
  for (std::uint32_t index = 0; index < bedrock.clips.size(); ++index) {
    LibraryClip& clip = library.clips[first_clip + index];
    describe_clip(bedrock, bedrock.clips[index], clip);
    clip.is_group = index >= bedrock.first_group;
    for (const Member& member : clip.bedrock->members) {
      if (member.is_machine) {
        library.machines[member.index].owner = first_clip + index;
      }
    }
  }
  return {};
}

}  // namespace tactus::detail
