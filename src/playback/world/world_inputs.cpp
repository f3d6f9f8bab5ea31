#include "playback/world/world_inputs.hpp"

#include <tuple>

#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

void end_patch(WorldData& world, std::uint32_t slot) {
  if (world.history.end_patch(slot, world.now)) {
    world.note_write(slot);
  }
}

/// Sets some of an entity's parameters and variables, each at most once, in one patch.
class InputPatcher {
 public:
  InputPatcher(WorldData& world, std::uint32_t slot)
      : world_(world),
        slot_(slot),
        record_(world.history.present(slot)),
        inputs_(inputs_of(record_.packed())),
        patch_(world.history.begin_patch(slot)) {}

  /// Returns false if the record has no place for it.
  bool set(const ResolvedCommand& command) {
    if (const auto* parameter = std::get_if<ParameterValue>(&command)) {
      return set_parameter(*parameter);
    }
    const auto* variable = std::get_if<VariableValue>(&command);
    return variable != nullptr && set_variable(*variable);
  }

  void end() {
    const std::byte* graph = inputs_.graphs;
    for (std::size_t left = steers_graphs_ ? inputs_.graph_count : 0; left > 0; --left) {
      patch_.set(read_packed_graph(graph).core.activity, Activity::changing);
    }
    if (is_tested_ || steers_graphs_) {
      patch_.set(record_.steady_until, std::min(record_.steady_until, world_.now + 1));
      world_.schedule.set(slot_, world_.now, world_.now + 1);
    }
    end_patch(world_, slot_);
  }

 private:
  bool set_parameter(ParameterValue given) {
    const LibraryParameter& declared =
        world_.registry.library(library_of(record_.packed())).parameters[given.parameter];
    given.value = declared.grid.nearest(given.value);
    const bool is_initial = given.value == declared.initial;
    const std::span<const ParameterValue> values = inputs_.parameters;
    const auto old = std::ranges::find(values, given.parameter, [](const ParameterValue& set) {
      return set.parameter & ~unset_parameter_bit;
    });
    if (old == values.end() || old->value == given.value) {
      return old != values.end() || is_initial;
    }
    if (declared.fade != 0) {
      return false;
    }
    patch_.set(old->parameter, given.parameter | (is_initial ? unset_parameter_bit : 0));
    patch_.set(old->value, given.value);
    steers_graphs_ |= declared.steers_graph;
    is_tested_ |= declared.is_tested;
    note_change(given);
    return true;
  }

  bool set_variable(const VariableValue& given) {
    const std::span<const molang::Cell> cells = inputs_.variables;
    if (given.slot >= cells.size() || !cells[given.slot].is_set) {
      return false;
    }
    if (cells[given.slot].value != given.value) {
      patch_.set(cells[given.slot].value, given.value);
      note_change(given);
    }
    return true;
  }

  template <typename Input>
  void note_change(const Input& input) {
    if (world_.change_log) {
      world_.change_log->note_change(slot_, {world_.now, none, input});
    }
  }

  WorldData& world_;
  std::uint32_t slot_;
  const StateRecord& record_;
  PackedInputs inputs_;
  Patch& patch_;
  bool steers_graphs_ = false;
  bool is_tested_ = false;
};

/// The components of a vector come in this order.
bool are_rising_parameters(const ResolvedCommand& first, const ResolvedCommand& second) {
  const auto* lower = std::get_if<ParameterValue>(&first);
  const auto* higher = std::get_if<ParameterValue>(&second);
  return lower != nullptr && higher != nullptr && lower->parameter < higher->parameter;
}

/// Returns false if more has changed than a patch can hold, such as a flag. That is rare.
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

bool patch_state(Patch& patch, const std::byte* packed, const EntityState& state) {
  const auto& head = read_packed<EntityHead>(packed);
  if (head.controllers != state.controllers.size() || head.motion != form_of_motion(state)) {
    return false;
  }
  for (const Controller& controller : state.controllers) {
    if (!patch_controller(patch, packed, controller)) {
      return false;
    }
  }
  if (head.motion == PackedMotion::positions) {
    const auto& [tick, before_last_tick, total] = state.motion[0];
    patch.set(read_packed<MotionPositions>(packed),
              {tick, before_last_tick.position, total.position});
  } else if (head.motion == PackedMotion::whole) {
    patch.set(read_packed<MotionTotals>(packed), state.motion[0]);
  }
  for (const Controller& controller : state.controllers) {
    for (const GraphRun& run : controller.graphs) {
      if (!patch_graph(patch, packed, run)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

bool is_controller_input(const ResolvedCommand& command) {
  const auto* seek = std::get_if<Seek>(&command);
  return std::holds_alternative<SetWeight>(command) || std::holds_alternative<SetRate>(command) ||
         std::holds_alternative<SetSpeed>(command) || (seek != nullptr && !seek->events);
}

TACTUS_FLATTEN std::size_t patch_entity_inputs(WorldData& world, std::uint32_t slot,
                                               std::span<const ResolvedCommand> commands) {
  // Games mostly steer their entities in order, and those tend to be alike in size.
  if (slot + 1 < world.history.slot_count()) {
    prefetch_block(&world.history.present(slot + 1), 0, world.history.present(slot).size());
  }
  std::size_t done = 0;
  for (bool fits = true; fits && done < commands.size();) {
    InputPatcher patcher(world, slot);
    do {
      fits = patcher.set(commands[done]);
      done += fits ? 1 : 0;
    } while (fits && done < commands.size() &&
             are_rising_parameters(commands[done - 1], commands[done]));
    patcher.end();
  }
  return done;
}

TACTUS_FLATTEN bool patch_controllers(WorldData& world, const Step& step, Tick steady_until) {
  const std::uint32_t slot = step.entity.index;
  const StateRecord& record = world.history.present(slot);
  Patch& patch = world.history.begin_patch(slot);
  const bool fits = patch_state(patch, record.packed(), step.state);
  if (fits) {
    patch.set(record.steady_until, steady_until);
  }
  end_patch(world, slot);
  return fits;
}

}  // namespace tactus::detail
