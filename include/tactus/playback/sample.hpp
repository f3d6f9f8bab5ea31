#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tactus/molang/number.hpp"
#include "tactus/pack/loop_mode.hpp"
#include "tactus/pack/value.hpp"
#include "tactus/playback/command.hpp"
#include "tactus/playback/motion.hpp"
#include "tactus/playback/placement.hpp"

namespace tactus {

class Clip;
class Library;

namespace detail {
struct SampleData;
}

struct ControllerStatus {
  std::string_view name;

  /// False once it has stopped, even if it is still fading out. The next eight need a clip.
  bool playing = false;
  std::string_view clip;
  Fixed position;
  Fixed rate;
  LoopMode loop = LoopMode::once;

  /// The section that is playing.
  Fixed begin;
  Fixed end;

  /// As in Event. Together they tell a restart from the same play going on.
  Tick played_at = 0;
  std::uint32_t ordinal = 0;

  Fixed speed;
  Fixed weight;
  bool paused = false;

  /// Whether it is holding its last frame.
  bool finished = false;
  bool halted = false;

  /// Whether its clip has yet to reach its start tick.
  bool waiting = false;
  std::size_t queued = 0;

  /// Empty unless a state machine has it. Sample::node() gives the states in a graph.
  std::string_view state;
};

/// A clip with a part in the pose.
struct ShownClip {
  std::string_view controller;
  std::string_view clip;
  Fixed position;

  /// Its share of the controller, from 0 to 1. In a graph, masks are left out of this, and a
  /// clip that is added may have any share.
  Fixed share;

  /// The node that plays it, if it is in a graph.
  std::string_view node;
};

/// What a node of a graph is doing. Times are in ticks.
struct NodeStatus {
  /// Whether a one-shot is showing, or a machine has started and has not been stopped.
  bool is_active = false;
  bool is_fading_out = false;

  /// For a clip.
  bool is_backwards = false;

  /// Of a switch or a state machine. For a blend space that shows the nearest point, its input.
  std::string_view state;

  /// Empty unless it is fading.
  std::string_view previous_state;
  Fixed fade_position;
  Fixed fade_length;

  /// For a one-shot that is waiting to repeat.
  std::optional<Fixed> repeats_in;

  /// The states that it has yet to travel through.
  std::vector<std::string_view> route;
};

/// Those of a node's clip, or of the heaviest or the present one under it.
struct NodeTimes {
  Fixed position;
  Fixed length;

  /// How far it moves in a tick.
  Fixed delta;

  /// For the state that a machine is fading from.
  Fixed previous_position;
  Fixed previous_length;
};

struct PropertyValue {
  /// What last gave it, so that a host can leave alone what no clip is moving.
  enum class Origin : std::uint8_t {
    reset_clip,

    /// A clip that has gone.
    held,

    /// A clip that is paused, finished or halted.
    resting_clip,
    discrete_track,
    continuous_track,
  };

  /// The same for this name throughout one library, and below its number of properties.
  std::size_t index = 0;
  std::string_view name;
  Value value;
  Origin origin = Origin::reset_clip;

  /// For a discrete track of a controller's present clip, it changes each time that a key is
  /// reached. Otherwise it is zero.
  std::uint32_t stamp = 0;
};

struct PlayingSound {
  std::string_view controller;
  std::string_view name;
  std::span<const Value> arguments;

  /// Ticks into the sound, and the ticks of it that are left to play.
  Fixed position;
  Fixed remaining;

  /// Of the sound to the clock: zero in a pause, and negative if the clip is going backwards.
  Fixed speed;

  /// The controller's weight, times the clip's share of it.
  Fixed weight;

  /// Ticks since its key: the position, less the offset that it starts from.
  Fixed elapsed;
};

/// What one entity is doing at one moment. World::sample fills it, and a Poser or HitShapes turn it
/// into joints.
///
/// Use one for any number of entities, and give each thread its own: once warm it does not
/// allocate. It may outlive the World. A span lasts until the Sample is filled again or that
/// function is called again, and text until then or for as long as the World, if that is longer.
class Sample {
 public:
  Sample();
  Sample(Sample&& other) noexcept;
  Sample& operator=(Sample&& other) noexcept;
  ~Sample();

  /// Lowest first.
  std::span<const ControllerStatus> controllers();
  [[nodiscard]] std::optional<ControllerStatus> controller(std::string_view name) const;

  /// The clips in a controller's queue, next first.
  [[nodiscard]] std::vector<std::string_view> queue(std::string_view controller) const;

  /// Of the first controller whose present graph has a node of that name.
  [[nodiscard]] std::optional<NodeStatus> node(std::string_view name) const;

  /// It costs about as much as a tick of the graph.
  [[nodiscard]] std::optional<NodeTimes> node_times(std::string_view name) const;

  /// The parameters that the conditions of its graphs will test in the next tick, unless one of
  /// them is changed first. A host whose conditions are costly need only work out these.
  std::span<const std::string_view> tested_parameters();

  /// Whether the pose and the properties will stay as they are until the next command.
  [[nodiscard]] bool is_still() const;

  /// By controller, oldest first, with those that are fading out.
  std::span<const ShownClip> clips();

  /// Those clips and all that they are nesting. Only what these animate can be moving.
  std::span<const Clip* const> parts();

  /// Every property that has a value, in the order that they were given: RESET, held properties and
  /// controllers, and within a clip by track.
  std::span<const PropertyValue> properties();
  std::optional<Value> property(std::string_view name);

  /// The sounds of each controller's present clip that span its position.
  std::span<const PlayingSound> sounds();

  /// Nothing if the library has no such number or angle.
  [[nodiscard]] std::optional<Fixed> parameter(std::string_view name) const;

  /// Nothing if it has no such vector. A 2D one has a z of zero.
  [[nodiscard]] std::optional<Vec3> vector_parameter(std::string_view name) const;

  [[nodiscard]] std::optional<Quat> rotation_parameter(std::string_view name) const;

  /// What World::place() last gave it. Nothing if it has been attached since.
  /// HitScene::placement_of() follows attachments.
  [[nodiscard]] std::optional<Placement> placement() const;

  /// Gives it another until it is filled again, for a host that keeps placements itself.
  void override_placement(const Placement& placement);

  /// What it is attached to, which may have gone. On a Client, ask Client::parent_of().
  [[nodiscard]] std::optional<Entity> parent() const;

  /// Nothing unless it is attached, and the parent's library has that joint or locator.
  [[nodiscard]] std::optional<Mount> mount_on(const Library& parents) const;

  /// A Molang query or variable. Nothing if it is not set.
  [[nodiscard]] std::optional<molang::Number> variable(std::string_view name) const;

  /// Changes one for this sample's poses alone, until it is filled again. That is for what is only
  /// drawn, such as where a head looks: the entity's state, and so its scripts, never see it.
  Result<void> override_variable(std::string_view name, molang::Number value);

  /// Has a clip's capture track start from a value in this sample's properties alone, on one
  /// controller and in what the clip has left behind. That is for values that peers may not share.
  void override_capture(std::string_view controller, std::string_view clip, const Capture& capture);

  /// The root motion of the last whole tick, and of all ticks since the entity was spawned.
  [[nodiscard]] Motion motion_delta() const;
  [[nodiscard]] Motion motion_total() const;

  /// Where the clips of its graphs have their root, blended. Unlike the total, it goes back when a
  /// loop wraps. Godot calls this the accumulator.
  [[nodiscard]] Motion root_pose();

  /// For the library's own use.
  [[nodiscard]] detail::SampleData& data() { return *data_; }
  [[nodiscard]] const detail::SampleData& data() const { return *data_; }

 private:
  std::unique_ptr<detail::SampleData> data_;
};

}  // namespace tactus
