#pragma once

#include "playback/blend/plan.hpp"

// From a state and a time to a blend plan. The rules of fading, masking and layering are here.
namespace tactus::detail {

/// What a plan will be run for. It leaves out the layers that have nothing for that.
enum class PlanTarget : std::uint8_t {
  joints,
  properties,
  motion,

  /// All the controllers' clips, even those with no weight.
  clips,
};

/// Writes a plan, in place of what that had.
class Resolver {
 public:
  /// `assets` are the library's own, or a copy for some of its joints.
  Resolver(const LibraryData& library, const JointAssets& assets, const EntityState& state,
           Fixed time, PlanTarget target, BlendPlan& plan)
      : library_(library),
        assets_(assets),
        state_(state),
        time_(time),
        target_(target),
        plan_(plan) {
    plan.reset(time);
  }

  /// The RESET clips, the held properties, and then each controller from the lowest.
  void add_entity();

  /// It adds nothing if none of its clips has anything for the target.
  void add_controller(const Controller& controller);

  [[nodiscard]] Weight weight_of(const Controller& controller) const {
    const Settings& settings = controller.settings;
    return {settings.weight, settings.mask != none ? assets_.masks[settings.mask] : nullptr};
  }

  // For a NodeDriver.
  [[nodiscard]] const LibraryData& library() const { return library_; }
  [[nodiscard]] const EntityState& state() const { return state_; }
  [[nodiscard]] BlendPlan& plan() const { return plan_; }

 private:
  /// Null unless the plan goes inside the library's nodes.
  [[nodiscard]] const NodeDriver* nodes() const;

  /// Whether the target is sampled from curves, and is no mere sum of weights.
  [[nodiscard]] bool is_sampled() const {
    return target_ == PlanTarget::joints || target_ == PlanTarget::properties;
  }

  [[nodiscard]] bool affects_target(const Controller& controller, std::size_t entry) const;
  void add_reset_clips();
  void add_held(const HeldProperties& held);
  void add_entries(const Controller& controller, std::size_t first, std::size_t end,
                   const Weight& layer);
  void add_entry(const Controller& controller, std::size_t entry, const Weight& layer);

  /// Returns how many it has added.
  std::uint32_t add_parts(std::uint32_t clip, Fixed position, bool loops);

  // resolve_graph.cpp
  void add_graph(const Controller& controller, std::size_t entry, const Weight& layer);
  void add_scripted_clips(const Controller& controller, std::size_t entry, std::size_t first);
  void add_between_steps(const Controller& controller, const GraphRun& run, const GraphData& graph);

  /// `ticks` are how far to move them on by their last steps.
  void add_shown(const GraphData& graph, const GraphRun& run, std::span<const ShownNode> shown,
                 Fixed ticks, Fixed scale);
  std::uint32_t add_factor(std::uint32_t outer, std::uint32_t mask, Fixed inside, Fixed outside);

  const LibraryData& library_;
  const JointAssets& assets_;
  const EntityState& state_;
  Fixed time_;
  PlanTarget target_;
  BlendPlan& plan_;
};

/// For a whole entity.
inline void resolve(const LibraryData& library, const EntityState& state, Fixed time,
                    PlanTarget target, BlendPlan& plan) {
  Resolver(library, library.joint_assets, state, time, target, plan).add_entity();
}

/// How the shares of a plan's clips go on from a whole tick, if the state does not change.
struct FadeTrend {
  /// They are straight lines up to this time, and then stay.
  Fixed end;

  /// For how many ticks that is true.
  Tick life = never;
};

FadeTrend find_fade_trend(const EntityState& state, Tick tick);

}  // namespace tactus::detail
