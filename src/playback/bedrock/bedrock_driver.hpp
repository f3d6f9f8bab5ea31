#pragma once

#include <span>
#include <string>
#include <vector>

#include "playback/bedrock/scope.hpp"
#include "playback/nodes/node_driver.hpp"

namespace tactus::detail {

/// The nodes of a Bedrock pack: clips whose time Molang sets, and clip groups. A controller's state
/// and an entity's `animate` list are each a group, whose members are clips and machines.
///
/// group_stepper.cpp steps them, and group_plan.cpp resolves them.
class BedrockDriver final : public NodeDriver {
 public:
  /// Gives a library a pack's variables, machines and driver, once it has that pack's clips.
  static Result<void> install(const BedrockData& bedrock, const std::string& prefix,
                              std::uint32_t first_clip, LibraryData& library);

  BedrockDriver(const BedrockData& bedrock, std::uint32_t first_clip)
      : bedrock_(bedrock), first_clip_(first_clip) {}

  [[nodiscard]] Result<std::optional<std::size_t>> find_variable(
      std::string_view name) const override;
  Result<void> spawn(Step& step, std::uint64_t seed, ControllerNames& names) const override;
  void shift_clock(EntityState& state, Tick by) const override;
  void begin_tick(Step& step) const override;
  void start_children(Step& step, Controller& controller) const override;
  void step_children(Step& step, Controller& controller) const override;
  bool step_node(Step& step, const ScriptedVisit& visit, Playhead& playhead) const override;
  void begin_transitions(Step& step, const Controller& controller) const override;
  bool run_script(Step& step, ExpressionIndex script) const override;
  void begin_plan(Resolver& resolver) const override;
  void resolve(Resolver& resolver, const Controller& controller, std::size_t entry,
               const Playhead& playhead) const override;
  void resolve_node(Resolver& resolver, const Controller& controller, std::size_t entry,
                    const GraphClip& shown) const override;
  void shape_fade(std::uint32_t outgoing, CrossFade& fade) const override;

 private:
  class ClipStepper;
  class GroupStepper;

  /// By the library's index. Null for `none`, and for a clip of another pack.
  [[nodiscard]] const BedrockClip* find_clip(std::uint32_t clip) const {
    const std::uint32_t own = clip - first_clip_;
    return clip != none && own < bedrock_.clips.size() ? &bedrock_.clips[own] : nullptr;
  }

  [[nodiscard]] bool is_group(std::uint32_t clip) const {
    return find_clip(clip) != nullptr && clip - first_clip_ >= bedrock_.first_group;
  }

  /// That of the current tick or command.
  Scope& scope_of(Step& step) const;

  /// For a clip that an entry or a node plays.
  void add_operations(Resolver& resolver, const Playhead& playhead,
                      std::span<const ChildPlayhead> children, Mixing mixing) const;

  void describe_clip(std::uint32_t index, LibraryData& library);

  const BedrockData& bedrock_;
  std::uint32_t first_clip_;

  /// By the pack's clip and its event: what that runs.
  std::vector<std::vector<ExpressionIndex>> key_scripts_;
};

/// The playhead of an entry or of its graph's node, and then one for each member. There are none if
/// it has yet to start.
template <typename AnyController>
auto children_of(AnyController& controller, std::size_t entry, const BedrockClip& clip,
                 std::uint32_t node = none) {
  const auto is_own = [&](const ChildPlayhead& child) {
    return child.entry == entry && child.node == node;
  };
  const std::span all(controller.children);
  const auto first = std::ranges::find_if(all, is_own);
  const std::size_t count = 1 + clip.members.size();
  const auto rest = all.subspan(static_cast<std::size_t>(first - all.begin()));
  return rest.first(rest.size() >= count && is_own(rest[count - 1]) ? count : 0);
}

/// The controller that a machine has, or null.
template <typename Controllers>
auto* find_runner(Controllers& controllers, std::uint32_t machine) {
  const auto machine_of = [](const Controller& controller) { return controller.run.machine; };
  auto* found = std::ranges::find(controllers, machine, machine_of);
  return found != controllers.end() ? found : nullptr;
}

}  // namespace tactus::detail
