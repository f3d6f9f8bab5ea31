#include "playback/world/world_inputs.hpp"

namespace tactus::detail {
namespace {

void commit_patch(WorldData& world, std::uint32_t slot) {
  world.history.patch(slot, world.now, world.patch);
  world.note_write(slot);
}

void commit_entity_input(WorldData& world, std::uint32_t slot, const ResolvedCommand& command) {
  commit_patch(world, slot);
  if (world.change_log) {
    world.change_log->note_change(slot, {world.now, none, command});
  }
}

bool patch_parameter(WorldData& world, const StateRecord& record, ParameterValue given) {
  const LibraryParameter& declared =
      world.registry.library(library_of(record.packed())).parameters[given.parameter];
  given.value = declared.grid.nearest(given.value);
  const PackedInputs inputs = inputs_of(record.packed());
  const std::span<const ParameterValue> values = inputs.parameters;
  const auto old = std::ranges::find(values, given.parameter, [](const ParameterValue& set) {
    return set.parameter & ~unset_parameter_bit;
  });
  if (old == values.end() || old->value == given.value) {
    return old != values.end() || given.value == declared.initial;
  }
  const bool is_initial = given.value == declared.initial;
  world.patch.set(old->parameter, given.parameter | (is_initial ? unset_parameter_bit : 0));
  world.patch.set(old->value, given.value);
  const std::byte* graph = inputs.graphs;
  for (std::size_t left = declared.steers_graph ? inputs.graph_count : 0; left > 0; --left) {
    world.patch.set(read_packed_graph(graph).core.activity, Activity::changing);
  }
  if (declared.is_tested || declared.steers_graph) {
    world.patch.set(record.steady_until, std::min(record.steady_until, world.now + 1));
    world.schedule.set(record.entity.index, world.now, world.now + 1);
  }
  commit_entity_input(world, record.entity.index, given);
  return true;
}

bool patch_variable(WorldData& world, const StateRecord& record, const VariableValue& given) {
  const std::span<const molang::Cell> cells = inputs_of(record.packed()).variables;
  if (given.slot >= cells.size() || !cells[given.slot].is_set) {
    return false;
  }
  if (cells[given.slot].value != given.value) {
    world.patch.set(cells[given.slot].value, given.value);
    commit_entity_input(world, record.entity.index, given);
  }
  return true;
}

/// Returns false if one of the flags that an input can change has, which is seldom.
bool patch_controller(Patch& patch, const std::byte*& packed, const Controller& controller) {
  const auto& [old, entries, graphs] = read_packed<ControllerHead>(packed);
  const auto flags_of = [](const PlayInstance& play) {
    return std::tuple(play.backwards, play.finished, play.halted, play.has_pending_start);
  };
  if (old.name != controller.name || entries != controller.entries.size() ||
      graphs != controller.graphs.size() || flags_of(old.play) != flags_of(controller.play)) {
    return false;
  }
  patch.set(old.anchor, controller.anchor);
  patch.set(old.speed, controller.speed);
  patch.set(old.settings.weight, controller.settings.weight);
  patch.set(old.play.pass, controller.play.pass);
  patch.set(old.run.entered, controller.run.entered);
  for (const BlendEntry& entry : controller.entries) {
    const auto& old_entry = read_packed<BlendEntry>(packed);
    if (old_entry.has_lapped != entry.has_lapped) {
      return false;
    }
    patch.set(old_entry.playhead.phase, entry.playhead.phase);
    patch.set(old_entry.playhead.rate, entry.playhead.rate);
    patch.set(old_entry.fade.elapsed, entry.fade.elapsed);
  }
  return true;
}

/// Returns false if its lists have other lengths now.
bool patch_graph(Patch& patch, const std::byte*& packed, const GraphRun& run) {
  const PackedGraph old = read_packed_graph(packed);
  if (old.shown.size() != run.shown.size() || old.outgoing.size() != run.outgoing.size()) {
    return false;
  }
  patch.set(old.core, run);
  patch.set_each(old.clips, run.clips);
  patch.set_each(old.selectors, run.selectors);
  patch.set_each(old.shown, run.shown);
  patch.set_each(old.outgoing, run.outgoing);
  return true;
}

}  // namespace

bool is_controller_input(const ResolvedCommand& command) {
  const auto* seek = std::get_if<Seek>(&command);
  return std::holds_alternative<SetWeight>(command) || std::holds_alternative<SetRate>(command) ||
         std::holds_alternative<SetSpeed>(command) || (seek != nullptr && !seek->events);
}

bool patch_entity_input(WorldData& world, std::uint32_t slot, const ResolvedCommand& command) {
  const StateRecord& record = world.history.present(slot);
  record.prefetch_rest();
  world.patch.begin(&record);
  if (const auto* parameter = std::get_if<ParameterValue>(&command)) {
    return patch_parameter(world, record, *parameter);
  }
  const auto* variable = std::get_if<VariableValue>(&command);
  return variable != nullptr && patch_variable(world, record, *variable);
}

bool patch_controllers(WorldData& world, const Step& step, Tick steady_until) {
  const StateRecord& record = world.history.present(step.entity.index);
  const std::byte* packed = record.packed();
  const auto& head = read_packed<EntityHead>(packed);
  if (head.controllers != step.state.controllers.size() ||
      head.motion != form_of_motion(step.state)) {
    return false;
  }
  Patch& patch = world.patch;
  patch.begin(&record);
  for (const Controller& controller : step.state.controllers) {
    if (!patch_controller(patch, packed, controller)) {
      return false;
    }
  }
  if (head.motion == PackedMotion::positions) {
    const auto& [tick, before_last_tick, total] = step.state.motion[0];
    patch.set(read_packed<MotionPositions>(packed),
              {tick, before_last_tick.position, total.position});
  } else if (head.motion == PackedMotion::whole) {
    patch.set(read_packed<MotionTotals>(packed), step.state.motion[0]);
  }
  for (const Controller& controller : step.state.controllers) {
    for (const GraphRun& run : controller.graphs) {
      if (!patch_graph(patch, packed, run)) {
        return false;
      }
    }
  }
  patch.set(record.steady_until, steady_until);
  commit_patch(world, step.entity.index);
  return true;
}

}  // namespace tactus::detail
