#include "playback/state/packed_state.hpp"

#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

/// Every list but the entries, the motion and the graphs. inputs_of() counts on the first two.
template <typename State, typename Visit>
void for_each_list(State& state, Visit visit) {
  visit(state.parameters);
  visit(state.variables);
  visit(state.held_properties);
  visit(state.deferred);
  visit(state.fades);
  for (auto& controller : state.controllers) {
    visit(controller.queue);
    visit(controller.next_clips);
    visit(controller.captures);
    visit(controller.pending_undos);
    visit(controller.children);
  }
}

bool has_lists(const EntityState& state) {
  bool found = false;
  for_each_list(state, [&](const auto& list) { found |= !list.empty(); });
  return found;
}

template <typename Item>
void write_packed(const Item& item, std::byte*& out) {
  // Each item must leave the next one aligned.
  static_assert(std::is_trivially_copyable_v<Item> && sizeof(Item) % alignof(std::int64_t) == 0);
  new (std::exchange(out, out + sizeof(Item))) Item(item);
}

template <typename Item>
void pack_items(const std::vector<Item>& list, std::byte*& out) {
  for (const Item& item : list) {
    write_packed(item, out);
  }
}

template <typename Item>
void unpack_items(const std::byte*& packed, std::size_t count, std::vector<Item>& list) {
  list.clear();
  for (std::size_t index = 0; index < count; ++index) {
    list.push_back(read_packed<Item>(packed));
  }
}

/// Calls visit(list) for each of a run's, in their packed order.
template <typename Run, typename Visit>
void for_each_graph_list(Run& run, Visit visit) {
  visit(run.clips);
  visit(run.selectors);
  visit(run.shown);
  visit(run.outgoing);
}

GraphHead head_of(const GraphRun& run) {
  const auto count = [](const auto& list) { return static_cast<std::uint16_t>(list.size()); };
  return {run, count(run.clips), count(run.selectors), count(run.shown), count(run.outgoing)};
}

template <typename Item>
std::span<const Item> view_items(const std::byte*& packed, std::size_t count) {
  const auto* first = reinterpret_cast<const Item*>(packed);
  packed += count * sizeof(Item);
  return count != 0 ? std::span(std::launder(first), count) : std::span<const Item>();
}

template <typename Item>
std::span<const Item> view_list(const std::byte*& packed) {
  return view_items<Item>(packed, static_cast<std::size_t>(read_packed<std::uint64_t>(packed)));
}

void unpack_graph(const std::byte*& packed, GraphRun& run) {
  const PackedGraph view = read_packed_graph(packed);
  static_cast<GraphRunCore&>(run) = view.core;
  run.clips.assign(view.clips.begin(), view.clips.end());
  run.selectors.assign(view.selectors.begin(), view.selectors.end());
  run.shown.assign(view.shown.begin(), view.shown.end());
  run.outgoing.assign(view.outgoing.begin(), view.outgoing.end());
}

}  // namespace

PackedGraph read_packed_graph(const std::byte*& packed) {
  const auto& head = read_packed<GraphHead>(packed);
  return {head.core, view_items<ClipState>(packed, head.clips),
          view_items<SelectorState>(packed, head.selectors),
          view_items<ShownNode>(packed, head.shown), view_items<ShownNode>(packed, head.outgoing)};
}

PackedMotion form_of_motion(const EntityState& state) {
  const auto is_position = [](const FineMotion& motion) {
    return motion.rotation == no_turn && motion.scale == Vec3();
  };
  if (state.motion.empty()) {
    return PackedMotion::absent;
  }
  return is_position(state.motion[0].total) && is_position(state.motion[0].before_last_tick)
             ? PackedMotion::positions
             : PackedMotion::whole;
}

TACTUS_FLATTEN EntityHead head_of(const EntityState& state) {
  return {state.library, static_cast<std::uint16_t>(state.controllers.size()), has_lists(state),
          form_of_motion(state)};
}

std::size_t packed_size(const EntityHead& head, const EntityState& state) {
  const bool is_short = head.motion == PackedMotion::positions;
  std::size_t size = sizeof(EntityHead) +
                     (is_short ? sizeof(MotionPositions) : std::span(state.motion).size_bytes());
  for (const Controller& controller : state.controllers) {
    size += sizeof(ControllerHead) + controller.entries.size() * sizeof(BlendEntry);
    for (const GraphRun& run : controller.graphs) {
      size += sizeof(GraphHead);
      for_each_graph_list(run, [&](const auto& list) { size += std::span(list).size_bytes(); });
    }
  }
  if (head.has_lists) {
    for_each_list(state, [&](const auto& list) {
      size += sizeof(std::uint64_t) + std::span(list).size_bytes();
    });
  }
  return size;
}

TACTUS_FLATTEN void pack_state(const EntityHead& head, const EntityState& state, std::byte* out) {
  write_packed(head, out);
  for (const Controller& controller : state.controllers) {
    new (std::exchange(out, out + sizeof(ControllerHead)))
        ControllerHead{controller, static_cast<std::uint32_t>(controller.entries.size()),
                       static_cast<std::uint32_t>(controller.graphs.size())};
    pack_items(controller.entries, out);
  }
  if (head.motion == PackedMotion::positions) {
    const auto& [tick, before_last_tick, total] = state.motion[0];
    write_packed(MotionPositions{tick, before_last_tick.position, total.position}, out);
  } else {
    pack_items(state.motion, out);
  }
  for (const Controller& controller : state.controllers) {
    for (const GraphRun& run : controller.graphs) {
      write_packed(head_of(run), out);
      for_each_graph_list(run, [&](const auto& list) { pack_items(list, out); });
    }
  }
  if (head.has_lists) {
    for_each_list(state, [&](const auto& list) {
      write_packed<std::uint64_t>(list.size(), out);
      pack_items(list, out);
    });
  }
}

PackedInputs inputs_of(const std::byte* packed) {
  const auto& head = read_packed<EntityHead>(packed);
  if (!head.has_lists) {
    return {};
  }
  PackedInputs inputs;
  for (std::size_t left = head.controllers; left > 0; --left) {
    const auto& controller = read_packed<ControllerHead>(packed);
    packed += controller.entries * sizeof(BlendEntry);
    inputs.graph_count += controller.graphs;
  }
  packed += head.motion == PackedMotion::whole ? sizeof(MotionTotals) : 0;
  packed += head.motion == PackedMotion::positions ? sizeof(MotionPositions) : 0;
  inputs.graphs = packed;
  for (std::size_t left = inputs.graph_count; left > 0; --left) {
    read_packed_graph(packed);
  }
  inputs.parameters = view_list<ParameterValue>(packed);
  inputs.variables = view_list<molang::Cell>(packed);
  return inputs;
}

void clear_state(EntityState& state) {
  state.controllers.clear();
  state.motion.clear();
  for_each_list(state, [](auto& list) { list.clear(); });
}

void unpack_state(const std::byte* packed, EntityState& state) {
  const auto& head = read_packed<EntityHead>(packed);
  state.library = head.library;
  state.controllers.resize(head.controllers);
  for (Controller& controller : state.controllers) {
    const auto& controller_head = read_packed<ControllerHead>(packed);
    static_cast<ControllerCore&>(controller) = controller_head.core;
    unpack_items(packed, controller_head.entries, controller.entries);
    controller.graphs.resize(controller_head.graphs);
  }
  unpack_items(packed, head.motion == PackedMotion::whole ? 1 : 0, state.motion);
  if (head.motion == PackedMotion::positions) {
    const auto& [tick, before_last_tick, total] = read_packed<MotionPositions>(packed);
    state.motion.push_back({tick, {before_last_tick}, {total}});
  }
  for (Controller& controller : state.controllers) {
    for (GraphRun& run : controller.graphs) {
      unpack_graph(packed, run);
    }
  }
  if (head.has_lists) {
    for_each_list(state, [&](auto& list) {
      unpack_items(packed, static_cast<std::size_t>(read_packed<std::uint64_t>(packed)), list);
    });
    std::erase_if(state.parameters, [](const ParameterValue& set) {
      return (set.parameter & unset_parameter_bit) != 0;
    });
  } else {
    for_each_list(state, [](auto& list) { list.clear(); });
  }
}

}  // namespace tactus::detail
