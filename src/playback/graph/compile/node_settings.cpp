// Checks the fields of each kind of node, and finds the clips, masks and parameters that they name.

#include "playback/graph/blend_space.hpp"
#include "playback/graph/compile/graph_compiler.hpp"
#include "playback/library/commands.hpp"
#include "playback/library/parameters.hpp"

namespace tactus::detail {
namespace {

class NodeSettler {
 public:
  NodeSettler(const GraphBuild& build, GraphNode& node)
      : build_(build), library_(build.library), node_(node) {}

  Result<void> operator()(const graph::Clip& clip) {
    node_.clip.machine = find_bedrock_machine(build_, clip.clip);
    const Cue cue{clip.clip, clip.loop, clip.rate, clip.offset, clip.begin, clip.end};
    return store_clip(cue).map([&](const StoredCue& stored) {
      node_.clip.playhead = first_place(stored, clip.rate < 0);
      node_.clip.span = stored.playhead.span;
      add_markers(clip.clip, [&](Fixed time) { return time - stored.playhead.begin; });
    });
  }

  Result<void> operator()(const graph::GodotAnimation& clip) {
    if (clip.clip.empty()) {
      build_.graph.has_missing_clips = true;
      return {};
    }
    return first_fault({check_ticks("the clip's length", clip.clip_length),
                        check_ticks("the timeline's length", clip.timeline_length),
                        check_ticks("the size of the start offset", abs(clip.start_offset))})
        .and_then([&] {
          return store_clip({clip.clip, clip.loop});
        })
        .map([&](const StoredCue& stored) {
          node_.clip.playhead = stored.playhead;
          node_.clip.span = clip.timeline_length;
          add_markers(clip.clip, [&](Fixed time) {
            time = clip.plays_backwards ? clip.clip_length - time : time;
            return (clip.stretches ? time * clip.timeline_length / clip.clip_length : time) -
                   clip.start_offset;
          });
        });
  }

  Result<void> operator()(const graph::Blend& blend) {
    return first_fault({need_inputs(2), find_number(blend.parameter), find_mask(blend.mask),
                        set_sync(blend.sync)});
  }

  Result<void> operator()(const graph::Blend3& blend) {
    return first_fault({need_inputs(3), find_number(blend.parameter), set_sync(blend.sync)});
  }

  Result<void> operator()(const graph::Add& add) {
    return first_fault(
        {need_inputs(2), find_number(add.parameter), find_mask(add.mask), set_sync(add.sync)});
  }

  Result<void> operator()(const graph::Subtract& subtract) {
    return first_fault({need_inputs(2), find_number(subtract.parameter), find_mask(subtract.mask),
                        set_sync(subtract.sync)});
  }

  Result<void> operator()(const graph::BlendSpace1D& space) {
    std::vector<Vec2> positions(space.points.size());
    std::ranges::transform(space.points, positions.begin(), [](const auto& point) {
      return Vec2{point.position, 0};
    });
    return first_fault({check_points(positions, space.mode), find_parameter(space.parameter, 1),
                        set_sync(space.sync)});
  }

  Result<void> operator()(const graph::BlendSpace2D& space) {
    std::vector<Vec2> positions(space.points.size());
    std::ranges::transform(space.points, positions.begin(), &graph::BlendSpace2D::Point::position);
    return first_fault({check_points(positions, space.mode), find_parameter(space.parameter, 2),
                        set_sync(space.sync)})
        .and_then([&] { return set_triangles(space); });
  }

  Result<void> operator()(const graph::TimeScale& scale) {
    return first_fault({need_inputs(1), find_number(scale.parameter)});
  }

  Result<void> operator()(const graph::TimeSeek& /*seek*/) {
    return first_fault({need_inputs(1), take_requests({}, -1)});
  }

  Result<void> operator()(const graph::OneShot& shot) {
    add_selector();
    return first_fault(
               {need_inputs(2), find_mask(shot.mask), check_ticks("the fade-in", shot.fade_in),
                check_ticks("the fade-out", shot.fade_out),
                check_ticks("the wait before it repeats", shot.repeat_after.value_or(0)),
                check_ticks("the jitter", shot.repeat_jitter), check_curve(shot.fade_in_curve),
                check_curve(shot.fade_out_curve), take_requests({"fire", "abort", "fade_out"}, 0)})
        .and_then([&]() -> Result<void> {
          if (std::holds_alternative<graph::OneShot>(node_.kind)) {
            build_.graph.shot_requests.push_back(node_.parameter);
          }
          return shot.repeat_after && shot.repeat_jitter != 0 ? add_seed() : Result<void>();
        });
  }

  Result<void> operator()(const StateMachine& machine) { return settle_selector(machine); }
  Result<void> operator()(const graph::GodotMachine& machine) { return settle_selector(machine); }
  Result<void> operator()(const graph::GodotTransition& node) { return settle_selector(node); }

  // add_node_tree() has made a machine of it.
  Result<void> operator()(const graph::Switch& /*node*/) { return {}; }

 private:
  [[nodiscard]] std::uint32_t own_index() const { return *build_.graph.nodes.find_id(node_.id); }

  void add_selector() {
    if (node_.slot == none) {
      node_.slot = static_cast<std::uint32_t>(build_.graph.selector_nodes.size());
      build_.graph.selector_nodes.push_back(own_index());
      build_.graph.first_selectors.emplace_back();
    }
  }

  template <typename Machine>
  Result<void> settle_selector(const Machine& machine) {
    add_selector();
    return settle_machine(build_, node_, machine);
  }

  Result<StoredCue> store_clip(Cue cue) {
    const std::uint32_t machine = node_.clip.machine;
    const std::string name =
        machine != none
            ? library_.clips[library_.machines[machine].states[0].cue.playhead.clip].name
            : build_.prefix + std::string(cue.clip);
    cue.clip = name;
    return store_cue(cue, library_).and_then([&](StoredCue stored) -> Result<StoredCue> {
      const LibraryClip& clip = library_.clips[stored.playhead.clip];
      if (clip.graph || (clip.has_children && build_.graph.follows_godot())) {
        return fail(quote(cue.clip) + (clip.graph ? " is a graph" : " is run by Molang") +
                    ", so it must be played on a controller of its own");
      }
      if (clip.bedrock_index != none) {
        node_.clip.index_in_pack = clip.bedrock_index;
        node_.clip.counts_on = clip.length == 0 && !build_.graph.follows_godot();
      }
      node_.clip.is_scripted = clip.has_children;
      node_.clip.has_members = clip.has_children && !clip.is_paced;
      node_.is_clip = true;
      node_.slot = static_cast<std::uint32_t>(build_.graph.clip_nodes.size());
      build_.graph.clip_nodes.push_back(own_index());
      stored.playhead.loop = std::max(stored.playhead.loop, LoopMode::hold);
      return stored;
    });
  }

  template <typename ToPhase>
  void add_markers(const std::string& clip, ToPhase to_phase) {
    ClipNode& own = node_.clip;
    for (const Graph::Marker& marker : build_.given.markers) {
      const Fixed phase = marker.clip == clip ? to_phase(marker.time) : -1;
      if (own.playhead.loop == LoopMode::loop && phase >= 0 && phase <= own.span && own.span != 0) {
        own.markers.push_back({hash_text(marker.name), phase % own.span});
      }
    }
    std::ranges::stable_sort(own.markers, {}, &SyncMarker::phase);
    const auto coincide = [](const SyncMarker& a, const SyncMarker& b) {
      return a.phase == b.phase;
    };
    own.markers.erase(std::unique(own.markers.begin(), own.markers.end(), coincide),
                      own.markers.end());
  }

  Result<void> need_inputs(std::size_t count) const {
    if (std::ranges::count(std::span(node_.inputs).first(count), none) != 0) {
      return fail("one of its inputs is missing");
    }
    return {};
  }

  Result<void> find_parameter(const std::string& name, std::uint32_t components) {
    return detail::find_parameter(library_, name, components).map([&](std::uint32_t first) {
      node_.parameter = first;
      mark_steering(first, library_);
    });
  }

  Result<void> find_number(const std::string& name) {
    return name.empty() ? Result<void>() : find_parameter(name, 1);
  }

  Result<void> take_requests(std::vector<std::string> choices, Fixed initial) {
    return add_request(node_.name, std::move(choices), initial, library_)
        .map([&](std::uint32_t parameter) { node_.parameter = parameter; });
  }

  Result<void> add_seed() {
    return add_request("random seed", {}, 0, library_).map([&](std::uint32_t parameter) {
      library_.seed_parameter = parameter;
    });
  }

  Result<void> find_mask(const std::string& name) {
    return (name.empty() ? none : library_.masks.require(name)).map([&](std::uint32_t mask) {
      node_.mask = mask;
    });
  }

  Result<void> set_sync(graph::Sync sync) {
    if (sync == graph::Sync::phase) {
      add_selector();
    }
    return check_choice("its sync", sync, graph::Sync::phase);
  }

  Result<void> check_points(std::vector<Vec2> positions, graph::SpaceMode mode) {
    const bool is_own = !build_.graph.follows_godot();
    if (positions.size() > limits::blend_points || (is_own && positions.empty())) {
      return fail("it must have from 1 to " + std::to_string(limits::blend_points) + " points");
    }
    for (const Vec2& position : positions) {
      if (std::max(abs(position.x), abs(position.y)) > limits::blend_position) {
        return fail("a point is further out than " + std::to_string(limits::blend_position));
      }
      if (is_own && std::ranges::count(positions, position) > 1) {
        return fail("two of its points are in the same place");
      }
    }
    if (mode != graph::SpaceMode::blend) {
      add_selector();
    }
    return first_fault({need_inputs(positions.size()),
                        check_choice("its mode", mode, graph::SpaceMode::nearest_with_carry)});
  }

  Result<void> set_triangles(const graph::BlendSpace2D& space) {
    std::vector<Triangle>& triangles = node_.mesh.triangles;
    triangles = space.triangles ? *space.triangles : triangulate(space);
    const auto is_outside = [&](const Triangle& triangle) {
      return std::ranges::max(triangle) >= space.points.size();
    };
    if (std::ranges::any_of(triangles, is_outside)) {
      return fail("a triangle has a corner that is not one of its points");
    }
    if (triangles.empty() && !build_.graph.follows_godot()) {
      return fail("its list of triangles is empty; leave it out to have them made");
    }
    constexpr std::size_t max_triangles = 4 * limits::blend_points;
    if (triangles.size() > max_triangles) {
      return fail("it has more than " + std::to_string(max_triangles) + " triangles");
    }
    node_.mesh.outline = outline_of(space, triangles);
    return {};
  }

  const GraphBuild& build_;
  LibraryData& library_;
  GraphNode& node_;
};

}  // namespace

Result<void> settle_node(const GraphBuild& build, GraphNode& node) {
  return std::visit(NodeSettler(build, node), node.kind);
}

Result<std::uint32_t> add_request(const std::string& name, std::vector<std::string> choices,
                                  Fixed initial, LibraryData& library) {
  if (const std::optional<std::uint32_t> known = library.parameters.find(name)) {
    const LibraryParameter& shared = library.parameters[*known];
    if (shared.is_request && shared.choices == choices && shared.initial == initial) {
      return *known;
    }
    return fail("it takes requests by the name " + quote(name) + ", which a parameter has too");
  }
  const auto index = static_cast<std::uint32_t>(library.parameters.size());
  return add_parameter({name, initial}, library).map([&] {
    library.parameters[index].is_request = true;
    library.parameters[index].choices = std::move(choices);
    mark_steering(index, library);
    return index;
  });
}

Result<void> check_curve(const FadeCurve& curve) {
  if (!std::ranges::is_sorted(curve.points, {}, &FadeCurve::Point::x)) {
    return fail("the points of a curve are not in order of x");
  }
  return first_fault({check_choice("the curve", curve.easing, Easing::bounce),
                      check_choice("the curve's end", curve.end, EaseEnd::in_out)});
}

}  // namespace tactus::detail
