#pragma once

#include <optional>
#include <string_view>

#include "playback/library/library_data.hpp"

namespace tactus::detail {

class ControllerNames;
class Resolver;
struct ClipNode;
struct CrossFade;
struct GraphClip;
struct Step;

/// A graph's node that plays a clip or a machine of the driver's, in one step.
struct ScriptedVisit {
  Controller& controller;
  std::uint32_t entry = 0;
  std::uint32_t node = 0;
  const ClipNode& clip;
  Fixed time;
  bool starts = false;
  bool fires = false;
};

/// Runs the clips that have child playheads, scripts or nested controllers, whether an entry plays
/// one or a graph does. So fades, queues, saving and replication need no second case.
///
/// A driver is immutable. What it steps is in the state: child playheads and variables.
class NodeDriver {
 public:
  NodeDriver() = default;
  NodeDriver(const NodeDriver&) = delete;
  NodeDriver& operator=(const NodeDriver&) = delete;
  virtual ~NodeDriver() = default;

  /// Its slot, or nothing if no script uses it. It fails for a name that none could.
  [[nodiscard]] virtual Result<std::optional<std::size_t>> find_variable(
      std::string_view name) const = 0;

  // Stepping

  /// Gives a new entity its variables and nested controllers.
  virtual Result<void> spawn(Step& step, std::uint64_t seed, ControllerNames& names) const = 0;

  /// For World::shift_clock().
  virtual void shift_clock(EntityState& state, Tick by) const = 0;

  /// Comes before the controllers' turns in a tick.
  virtual void begin_tick(Step& step) const = 0;

  /// Starts the present entry's children, and fires the keys that they start on.
  virtual void start_children(Step& step, Controller& controller) const = 0;

  /// Moves every entry's children on by one tick, and with them the controllers that they nest.
  virtual void step_children(Step& step, Controller& controller) const = 0;

  /// Moves a node's playhead and its children. Returns whether they have all played through.
  virtual bool step_node(Step& step, const ScriptedVisit& visit, Playhead& playhead) const = 0;

  /// Comes before the scripts of a machine's transitions.
  virtual void begin_transitions(Step& step, const Controller& controller) const = 0;

  /// Returns whether its value is true.
  virtual bool run_script(Step& step, ExpressionIndex script) const = 0;

  // Resolving

  virtual void begin_plan(Resolver& resolver) const = 0;

  /// Adds an entry's operations, in place of a SampleClip.
  virtual void resolve(Resolver& resolver, const Controller& controller, std::size_t entry,
                       const Playhead& playhead) const = 0;

  /// The same for a scripted clip that the entry's graph shows.
  virtual void resolve_node(Resolver& resolver, const Controller& controller, std::size_t entry,
                            const GraphClip& shown) const = 0;

  /// Lets the node that is going out change the fade. It may be `none`.
  virtual void shape_fade(std::uint32_t outgoing, CrossFade& fade) const = 0;
};

/// A library with no driver has no variables.
inline Result<std::optional<std::size_t>> find_variable(const LibraryData& library,
                                                        std::string_view name) {
  return library.nodes ? library.nodes->find_variable(name) : std::nullopt;
}

}  // namespace tactus::detail
