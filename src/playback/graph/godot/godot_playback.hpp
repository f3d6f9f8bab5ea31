#pragma once

#include <optional>

#include "playback/graph/godot/godot_time.hpp"

namespace tactus::detail {

/// What requests do to a Godot state machine, and to the grouped machines that it drives.
class GodotPlayback {
 public:
  /// A state of this machine, and then one in each group below it.
  using Destination = std::span<const std::uint32_t>;

  GodotPlayback(GraphStepper& stepper, const GraphNode& node, SelectorState& state);

  [[nodiscard]] bool is_group() const { return given_.type == graph::GodotMachine::Type::grouped; }

  /// Nothing unless that state is a grouped machine. A peek leaves groups alone.
  [[nodiscard]] std::optional<GodotPlayback> group_in(std::uint32_t state) const;

  void set_current(std::uint32_t state);

  /// Groups do not count as states in events, and nor do their own Start and End.
  void emit_state(std::uint32_t state, EventKind kind) const;

  /// Teleports to the state that has been requested, or else to Start.
  void start();

  /// Ends the travel of every group, and restarts those that are not playing now.
  void reset_groups();

  /// Has each group of a destination start there when it is next visited.
  void start_groups(Destination destination);

  /// With no way there, it teleports.
  void travel(Destination destination, bool restarts_on_teleport);

  void skip_wait() { state_.skips_wait = true; }

 private:
  /// The ends of a route. They are `none` if there is nowhere to go.
  struct Travel {
    std::uint32_t from = none;
    std::uint32_t to = none;
  };

  void request_start(std::uint32_t state, bool restarts);
  void follow(const Travel& travel);

  /// It sends each group on the way to its End. Nothing if there is no way.
  std::optional<Travel> plan_travel(std::uint32_t to, bool allows_self);
  bool travel_to_end();
  [[nodiscard]] bool leave_inner_groups() const;
  bool travel_in_groups(Destination destination, bool restarts_on_teleport);

  GraphStepper& stepper_;
  const GraphNode& node_;
  const graph::GodotMachine& given_;
  const LibraryMachine& machine_;
  SelectorState& state_;
};

}  // namespace tactus::detail
