// What a Sample says of graphs.

#include "pack/units.hpp"
#include "playback/blend/godot_motion.hpp"
#include "playback/blend/motion_blender.hpp"
#include "playback/graph/graph_runs.hpp"
#include "playback/graph/graph_stepper.hpp"
#include "playback/graph/route.hpp"
#include "playback/sample/sample_data.hpp"

namespace tactus {
namespace detail {
namespace {

/// A node of the graph that is a controller's present entry.
class NodeReader {
 public:
  NodeReader(const SampleData& sample, const Controller& controller, const GraphData& graph,
             std::uint32_t index)
      : sample_(sample),
        library_(sample.library->data()),
        controller_(controller),
        graph_(graph),
        node_(graph.nodes[index]),
        index_(index),
        run_(find_run(controller, controller.entries.size() - 1)) {}

  [[nodiscard]] NodeStatus status() const {
    if (node_.is_clip || node_.slot == none) {
      return {.is_backwards =
                  node_.is_clip && run_ != nullptr && run_->clips[node_.slot].is_backwards};
    }
    if (node_.machine.machine != none) {
      return status_of_machine(selector());
    }
    if (const auto* shot = std::get_if<graph::OneShot>(&node_.kind)) {
      return status_of_shot(*shot, selector());
    }
    if (const auto* shot = std::get_if<graph::GodotOneShot>(&node_.kind)) {
      NodeStatus status = status_of_shot(*shot, selector());
      status.fade_position = status.fade_length - status.fade_position;
      return status;
    }
    const std::uint32_t nearest = selector().current;
    return {.state =
                nearest != none ? std::string_view(graph_.nodes[node_.inputs[nearest]].name) : ""};
  }

  [[nodiscard]] NodeTimes times() const {
    const bool is_machine = node_.machine.machine != none;
    const SelectorState state = is_machine ? selector() : SelectorState();
    const auto input = [&](std::uint32_t of) { return of != none ? node_.inputs[of] : none; };
    const std::uint32_t present = is_machine ? input(state.current) : index_;
    const NodeTime time = visit_copy(present, {.seeks = state.restarts});
    const NodeTime previous = visit_copy(input(state.previous), {.seeks = state.restarts_previous});
    return {time.position, time.length, visit_copy(present, {.delta = 1}).delta, previous.position,
            previous.length};
  }

 private:
  [[nodiscard]] const SelectorState& selector() const {
    return (run_ != nullptr ? run_->selectors : graph_.first_selectors)[node_.slot];
  }

  /// A node's time is that of some clip below it, and only a visit finds which.
  [[nodiscard]] NodeTime visit_copy(std::uint32_t index, const Visit& visit) const {
    if (index == none) {
      return {};
    }
    GraphRun copy = run_ != nullptr ? *run_
                                    : GraphRun{{},
                                               std::vector<ClipState>(graph_.clip_nodes.size()),
                                               graph_.first_selectors};
    if (run_ != nullptr) {
      catch_up_run(graph_, is_running(controller_, copy.entry), floor(sample_.time), copy);
    }
    GraphInputs inputs(library_, sample_.state);
    for (std::uint32_t parameter = 0; parameter < library_.parameters.size(); ++parameter) {
      if (library_.parameters[parameter].is_request) {
        inputs.take(parameter);
      }
    }
    return GraphStepper(library_, graph_, copy, inputs, nullptr).visit_node(index, visit);
  }

  static NodeStatus status_of_shot(const graph::OneShot& shot, const SelectorState& state) {
    const bool waits = state.will_repeat && !state.is_active;
    return {.is_active = state.is_active,
            .is_fading_out = state.is_fading_out,
            .fade_position = state.is_fading_out ? state.fade_out : state.fade_in,
            .fade_length = state.is_fading_out ? shot.fade_out : shot.fade_in,
            .repeats_in = waits ? std::optional(state.timer) : std::nullopt};
  }

  [[nodiscard]] NodeStatus status_of_machine(const SelectorState& state) const {
    const LibraryMachine& machine = library_.machines[node_.machine.machine];
    const auto name_of = [&](std::uint32_t one) {
      return one != none ? std::string_view(machine.states[one].name) : "";
    };
    NodeStatus status{.is_active = state.is_active,
                      .state = name_of(state.current),
                      .previous_state = name_of(state.previous),
                      .fade_position = state.fade_in,
                      .fade_length = state.fade != none ? graph_.fades[state.fade].length : 0};
    if (const auto* transition = std::get_if<graph::GodotTransition>(&node_.kind)) {
      status.fade_length = transition->blend;
      status.fade_position = transition->blend - state.fade_out;
    }
    const std::uint32_t start = node_.machine.requests.start;
    const bool will_start = start != none && read_parameter(library_, sample_.state, start) != 0;
    const Route route(machine, state);
    for (std::size_t hops = state.hops; hops < route.size() && !will_start; ++hops) {
      status.route.push_back(name_of(route.next_after(hops)));
    }
    return status;
  }

  const SampleData& sample_;
  const LibraryData& library_;
  const Controller& controller_;
  const GraphData& graph_;
  const GraphNode& node_;
  std::uint32_t index_;

  /// Null until it has started.
  const GraphRun* run_;
};

const GraphData* present_graph(const SampleData& sample, const Controller& controller) {
  return controller.is_playing()
             ? graph_of(sample.library->data(), controller, controller.entries.size() - 1)
             : nullptr;
}

std::optional<NodeReader> find_node(const SampleData& sample, std::string_view name) {
  for (const Controller& controller : sample.state.controllers) {
    const GraphData* graph = present_graph(sample, controller);
    if (const auto index = graph != nullptr ? graph->nodes.find(name) : std::nullopt) {
      return NodeReader(sample, controller, *graph, *index);
    }
  }
  return std::nullopt;
}

/// What a joint's root motion is measured from.
FineMotion rest_of_root(const LibraryData& library, const MotionCurves& curves) {
  FineMotion rest{.scale = {1, 1, 1}};
  if (curves.joint == none) {
    return rest;
  }
  const RigData& rig = library.rig->data();
  const auto stored = [&](std::size_t row) { return rig.rest_pose[joint_slot(curves.joint, row)]; };
  const auto place = [&](std::size_t axis) {
    return stored_to_fixed(stored(translation_row + axis), translation_bits_of(rig, curves.joint));
  };
  rest.position = {place(0), place(1), place(2)};
  rest.rotation = unit_rotation({stored(0), stored(1), stored(2), stored(3)});
  return rest;
}

}  // namespace
}  // namespace detail

std::optional<NodeStatus> Sample::node(std::string_view name) const {
  const std::optional<detail::NodeReader> reader = detail::find_node(*data_, name);
  return reader ? std::optional(reader->status()) : std::nullopt;
}

std::optional<NodeTimes> Sample::node_times(std::string_view name) const {
  const std::optional<detail::NodeReader> reader = detail::find_node(*data_, name);
  return reader ? std::optional(reader->times()) : std::nullopt;
}

std::span<const std::string_view> Sample::tested_parameters() {
  data_->tested.clear();
  data_->tested_names.clear();
  for (const detail::Controller& controller : data_->state.controllers) {
    const std::size_t present = controller.entries.size() - 1;
    if (detail::present_graph(*data_, controller) == nullptr || !is_running(controller, present)) {
      continue;
    }
    const detail::GraphRun* run = find_run(controller, present);
    const detail::GraphRun unstarted{{.entry = static_cast<std::uint32_t>(present)}};
    detail::GraphRun& copy = data_->plan.next_step = run != nullptr ? *run : unstarted;
    try_next_step(data_->library->data(), data_->state, controller, floor(data_->time), copy,
                  &data_->tested);
  }
  for (const std::uint32_t parameter : data_->tested) {
    data_->tested_names.emplace_back(data_->library->data().parameters[parameter].name);
  }
  return data_->tested_names;
}

Motion Sample::root_pose() {
  if (!data_->library) {
    return {.scale = {1, 1, 1}};
  }
  const detail::LibraryData& library = data_->library->data();
  detail::BlendPlan& plan = data_->plan;
  resolve(library, data_->state, data_->time, detail::PlanTarget::clips, plan);
  std::optional<detail::FineMotion> pose;
  for (const detail::GraphClip& shown : plan.graph_clips) {
    const detail::MotionCurves& curves = library.clips[shown.playhead.clip].tracks->motion;
    if (!curves.exist()) {
      continue;
    }
    const detail::FineMotion rest = detail::rest_of_root(library, curves);
    const detail::FineMotion now = motion_at(curves, shown.playhead.position());
    const detail::FineMotion difference{
        curves.position ? now.position - rest.position : Vec3(),
        curves.rotation ? from_one_to(rest, now).rotation : detail::no_turn,
        curves.scale ? now.scale - rest.scale : Vec3()};
    pose = pose.value_or(rest);
    fold_move(difference, motion_weight(library, plan, shown), *pose);
  }
  return rounded(pose.value_or(detail::FineMotion{.scale = {1, 1, 1}}));
}

}  // namespace tactus
