#pragma once

#include "playback/graph/graph_events.hpp"
#include "playback/graph/graph_inputs.hpp"

// One tick of a graph is one walk down its tree. Each node is handed some time and a weight, and
// shares them among its inputs. The clips that end up with weight are listed in the run's `shown`.
namespace tactus::detail {

class PhaseGroup;

/// What a node is handed.
struct Visit {
  /// How far to move on.
  Fixed delta;

  /// Whether to jump to `time` instead, and whether that gives root motion.
  bool seeks = false;
  bool moves_root = false;

  /// Whether it is part of a state that has been left, and is fading out.
  bool is_left = false;

  /// How many covers are over it.
  std::uint8_t depth = 0;
  Fixed time;
  Fixed weight = 1;

  /// Where it has any weight. With none, its clips fire no keys.
  Regions regions = all_regions;

  /// Null unless its clips must keep in step with others.
  PhaseGroup* group = nullptr;

  [[nodiscard]] Visit seeking(Fixed to) const {
    Visit other = *this;
    other.seeks = true;
    other.time = to;
    return other;
  }
};

/// What a node reports: the time of one of its clips.
struct NodeTime {
  Fixed length;

  /// From where the clip starts, in its direction of play.
  Fixed position;
  Fixed delta;
  bool loops = false;

  /// Whether this tick, or for a Godot node the next, reaches the end.
  bool reaches_end = false;

  /// Whether it has finished, or has been round once.
  bool has_played = false;

  /// For a machine that may yet go to other states.
  bool is_endless = false;
};

/// What a node's mask does to an input.
enum class Masking : std::uint8_t {
  ignored,

  /// It has the weight inside the mask, and none outside.
  inside,

  /// It has the weight inside the mask, and stays whole outside.
  covered,
};

/// How a node treats one of its inputs.
struct InputShare {
  Fixed weight = 1;
  Masking masking = Masking::ignored;

  /// Whether its time goes on while it has no weight.
  bool always_runs = false;
};

/// Where a clip node's tick has taken it in its clip.
struct ClipMove {
  Fixed phase;
  Fixed step;
  NodeTime time;
};

/// Whose graph it is. Scripted clips change these too.
struct GraphOwner {
  Step& step;
  Controller& controller;
};

class GraphStepper {
 public:
  /// `events` is null if nothing is to be fired, and `owner` if the step is only being tried.
  GraphStepper(const LibraryData& library, const GraphData& graph, GraphRun& run,
               GraphInputs& inputs, GraphEvents* events, const GraphOwner* owner = nullptr)
      : library_(library),
        graph_(graph),
        run_(run),
        inputs_(inputs),
        events_(events),
        owner_(owner) {}

  /// Runs a tick from the root. Returns whether it did nothing but move loops on.
  bool step(const Visit& visit);

  // For the nodes.

  NodeTime visit_input(const GraphNode& node, std::size_t input, const Visit& visit,
                       const InputShare& share = {});

  /// Reports what a visit would, and changes nothing. Only Godot's nodes can do that.
  NodeTime peek_input(const GraphNode& node, std::size_t input, const Visit& visit);

  /// `index` may be `none`.
  NodeTime visit_node(std::uint32_t index, const Visit& visit);

  /// Moves a clip node by a distance along its span, or else as the visit seeks.
  ClipMove move_clip(std::uint32_t index, const Visit& visit, Fixed distance);

  /// Whether it restarts all that is below.
  [[nodiscard]] bool is_reset(const Visit& visit) const {
    return visit.seeks && !visit.moves_root && abs(visit.time) <= graph_.tolerance;
  }

  /// 1 if it has no parameter.
  [[nodiscard]] Fixed amount_of(const GraphNode& node) const {
    return node.parameter != none ? inputs_.read(node.parameter) : 1;
  }

  /// From 0 up to a limit. It changes the state's pass.
  [[nodiscard]] Fixed draw_random(const GraphNode& node, SelectorState& state, Fixed limit) const;
  void emit_state(const GraphNode& node, std::uint32_t state, EventKind kind);

  /// Fires `exit` for each machine at or below a node, the innermost first. `index` may be `none`.
  void exit_states(std::uint32_t index);

  /// Says that the next tick may differ from this one, though no state has changed.
  void note_change() { only_moved_loops_ = false; }

  [[nodiscard]] bool is_peeking() const { return is_peeking_; }

  /// Godot drops what a node writes after a peek, until some node is visited for real. That delays
  /// a fade by a tick, so it must be kept.
  [[nodiscard]] bool can_write() const { return !has_just_peeked_; }

  [[nodiscard]] const LibraryData& library() const { return library_; }
  [[nodiscard]] const GraphData& graph() const { return graph_; }
  [[nodiscard]] GraphRun& run() const { return run_; }
  [[nodiscard]] GraphInputs& inputs() const { return inputs_; }
  [[nodiscard]] GraphEvents* events() const { return is_peeking_ ? nullptr : events_; }
  [[nodiscard]] const GraphOwner* owner() const { return owner_; }
  [[nodiscard]] ClipState& clip(const GraphNode& node) const { return run_.clips[node.slot]; }
  [[nodiscard]] SelectorState& selector(const GraphNode& node) const {
    return run_.selectors[node.slot];
  }

 private:
  NodeTime visit_clip(std::uint32_t index, const Visit& visit);
  void end_step();

  const LibraryData& library_;
  const GraphData& graph_;
  GraphRun& run_;
  GraphInputs& inputs_;
  GraphEvents* events_;
  const GraphOwner* owner_;
  std::size_t visits_ = 0;
  bool only_moved_loops_ = true;

  /// Whether it has met a missing clip.
  bool holds_pose_ = false;
  bool is_peeking_ = false;
  bool has_just_peeked_ = false;
};

/// A node of a graph during its visit.
struct NodeVisit {
  GraphStepper& stepper;
  const GraphNode& node;
  std::uint32_t index = 0;
  const Visit& visit;
};

// blend_nodes.cpp
NodeTime visit_kind(const NodeVisit& at, const graph::Blend& blend);
NodeTime visit_kind(const NodeVisit& at, const graph::Blend3& blend);
NodeTime visit_kind(const NodeVisit& at, const graph::Add& add);
NodeTime visit_kind(const NodeVisit& at, const graph::Subtract& subtract);
NodeTime visit_kind(const NodeVisit& at, const graph::BlendSpace1D& space);
NodeTime visit_kind(const NodeVisit& at, const graph::BlendSpace2D& space);
NodeTime visit_kind(const NodeVisit& at, const graph::TimeScale& scale);
NodeTime visit_kind(const NodeVisit& at, const graph::TimeSeek& seek);

// Each of these has a file.
NodeTime visit_kind(const NodeVisit& at, const graph::OneShot& shot);
NodeTime visit_kind(const NodeVisit& at, const StateMachine& machine);
NodeTime visit_kind(const NodeVisit& at, const graph::GodotOneShot& shot);
NodeTime visit_kind(const NodeVisit& at, const graph::GodotTransition& transition);
NodeTime visit_kind(const NodeVisit& at, const graph::GodotMachine& machine);
ClipMove move_kind(const NodeVisit& at, Fixed distance);
ClipMove move_kind(const NodeVisit& at, const graph::GodotAnimation& animation, Fixed distance);

}  // namespace tactus::detail
