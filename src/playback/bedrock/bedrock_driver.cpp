#include "playback/bedrock/bedrock_driver.hpp"

#include <map>

#include "molang/bytecode.hpp"
#include "playback/library/registry.hpp"
#include "playback/step/step.hpp"

namespace tactus::detail {
namespace {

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
  machine.has_scripts = true;
  return {};
}

}  // namespace

Result<void> BedrockDriver::install(const BedrockData& bedrock, const std::string& prefix,
                                    std::uint32_t first_clip, LibraryData& library) {
  if (library.nodes) {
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
  const auto driver = std::make_shared<BedrockDriver>(bedrock, first_clip);
  for (std::uint32_t index = 0; index < bedrock.clips.size(); ++index) {
    library.clips[first_clip + index].bedrock_index = index;
    driver->describe_clip(first_clip + index, library);
  }
  library.nodes = driver;
  library.usual_mixing = Mixing::add;
  library.is_always_due = bedrock.pre_animation != none;
  return {};
}

void BedrockDriver::describe_clip(std::uint32_t index, LibraryData& library) {
  const BedrockClip& own = *find_clip(index);
  LibraryClip& clip = library.clips[index];
  clip.is_paced = own.has_own_clock() || !own.timeline.empty();
  clip.has_children = clip.is_paced || is_group(index);
  clip.member_count = own.members.size();
  for (const Member& member : own.members) {
    if (member.is_machine) {
      library.machines[member.index].owner = index;
    }
  }
  std::map<std::string_view, ExpressionIndex> by_text;
  for (const ExpressionIndex script : own.timeline) {
    by_text.emplace(bedrock_.expressions[script], script);
  }
  std::vector<ExpressionIndex>& scripts = key_scripts_.emplace_back();
  for (const EventKey& event : clip.events) {
    const auto found = by_text.find(event.name);
    scripts.push_back(found != by_text.end() ? found->second : none);
  }
}

Scope& BedrockDriver::scope_of(Step& step) const {
  return step.scope ? *step.scope : step.scope.emplace(bedrock_, step.state.variables, step.tick);
}

Result<std::optional<std::size_t>> BedrockDriver::find_variable(std::string_view name) const {
  return bedrock_.program.find(name);
}

Result<void> BedrockDriver::spawn(Step& step, std::uint64_t seed, ControllerNames& names) const {
  const LibraryData& library = step.library;
  for (std::uint32_t machine = 0; machine < library.machines.size(); ++machine) {
    if (library.machines[machine].owner == none) {
      continue;
    }
    const Result<std::uint32_t> name = names.index_of(library.machines[machine].name);
    if (!name) {
      return fail(name.error());
    }
    ControllerCore& nested = step.state.controllers.emplace_back();
    nested = {
        .name = *name, .anchor = step.tick, .run = {.machine = machine, .entered = step.tick}};
  }
  std::vector<molang::Cell>& variables = step.state.variables;
  variables.resize(library.variables.size());
  variables[static_cast<std::size_t>(Builtin::spawn_tick)] = {step.tick, true};
  variables[static_cast<std::size_t>(Builtin::random_seed)] = {static_cast<std::uint32_t>(seed),
                                                               true};
  scope_of(step).run(bedrock_.initialize);
  scope_of(step).run(bedrock_.pre_animation);
  return {};
}

void BedrockDriver::shift_clock(EntityState& state, Tick by) const {
  molang::Number& spawned = state.variables[static_cast<std::size_t>(Builtin::spawn_tick)].value;
  spawned = spawned + by;
}

void BedrockDriver::begin_tick(Step& step) const {
  if (bedrock_.pre_animation != none) {
    scope_of(step).run(bedrock_.pre_animation);
    step.changed = true;
  }
}

bool BedrockDriver::run_script(Step& step, ExpressionIndex script) const {
  return is_true(scope_of(step).run(script));
}

}  // namespace tactus::detail
