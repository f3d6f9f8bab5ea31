// Every field of a state, with its name, tag, default and range.
//
// Saved state depends on the order, the tags and the defaults, so those never change. A new field,
// list or block goes last in its block with the next tag, and old states read as its default. To
// keep their checksums too, mark it `is_recent`.

#include "playback/saving/state_schema.hpp"

#include <limits>

#include "playback/graph/graph_data.hpp"
#include "playback/saving/state_check.hpp"
#include "playback/state/variable_bits.hpp"
#include "playback/step/pending_undos.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

constexpr std::array<const char*, 4> component_names{"[0]", "[1]", "[2]", "[3]"};

template <std::size_t... Kinds>
constexpr std::array<ResolvedCommand, sizeof...(Kinds)> one_of_each(
    std::index_sequence<Kinds...> /*kinds*/) {
  return {ResolvedCommand(std::in_place_index<Kinds>)...};
}

constexpr std::array default_commands =
    one_of_each(std::make_index_sequence<std::variant_size_v<ResolvedCommand>>());

/// Gives the default for a number that is out of range, so that later fields can count on it.
std::int64_t read_in_range(StateArchive& archive, StateField field, std::int64_t by_default,
                           std::int64_t low, std::int64_t high) {
  const std::int64_t value = archive.number(field, 0, by_default);
  if (value < low || value > high) {
    archive.set_fault("its " + quote(field.name) + " is out of range");
    return by_default;
  }
  return value;
}

std::uint32_t read_item(StateArchive& archive, StateField field, const NameList& names) {
  const std::uint32_t index = archive.item(field, none, names);
  if (index == none && field.kind == StateField::Kind::item) {
    archive.set_fault("its " + quote(field.name) + " is missing");
  }
  return index;
}

template <bool Reads>
class StateSchema {
 public:
  template <typename T>
  using Ref = std::conditional_t<Reads, T&, const T&>;

  StateSchema(StateArchive& archive, const LibraryData& library)
      : archive_(archive), library_(library) {}

  void fields(Ref<EntityState> state) {
    list({"controllers"}, state.controllers, limits::controllers_per_entity);
    list({"parameters", 1}, state.parameters, library_.parameters.size());
    list({"held_properties", 2}, state.held_properties, max_held_properties);
    list({"deferred", 3}, state.deferred, limits::list_in_state);
    list({"motion", 4}, state.motion, 1);
    variables({"variables", 5}, state.variables);
    list({.name = "fades", .tag = 6, .is_recent = true}, state.fades, library_.modifiers.size());
  }

  void fields(Ref<ResolvedCommand> command) {
    std::size_t kind = command.index();
    choice({"command"}, kind, std::size_t{0}, default_commands.size() - 1);
    if constexpr (Reads) {
      command = default_commands[kind];
    }
    std::visit([this](auto& alternative) { this->fields(alternative); }, command);
  }

 private:
  using Kind = StateField::Kind;

  void fields(Ref<Controller> value) {
    controller(Kind::own_name, value.name);
    list({"entries"}, value.entries, max_entries);
    flag({"paused", 1}, value.paused);
    rate({"speed", 2}, value.speed);
    block({"settings", 3}, value.settings);
    block({"run", 4}, value.run);
    tick({"start", 5}, value.play.start);
    tick({"played_at", 6}, value.play.played_at, value.play.start);
    integer({"ordinal", 7}, value.play.ordinal);
    integer({"pass", 8}, value.play.pass);
    optional_length({"fade_out", 9}, value.play.fade_out);
    flag({"backwards", 10}, value.play.backwards);
    flag({"finished", 11}, value.play.finished);
    flag({"has_pending_start", 12}, value.play.has_pending_start);
    flag({"halted", 13}, value.play.halted);
    tick({"anchor", 14}, value.anchor, value.play.played_at);
    list({"queue", 15}, value.queue, limits::list_in_state);
    list({"next_clips", 16}, value.next_clips, limits::list_in_state);
    list({"captures", 17}, value.captures, limits::list_in_state);
    controller_ = &value;
    list({"pending_undos", 18}, value.pending_undos, max_pending_undos);
    list({"children", 19}, value.children, max_entries * (1 + max_members));
    list({.name = "graphs", .tag = 20, .is_recent = true}, value.graphs, max_entries);
  }

  /// Begins the block of an entry or a cue.
  void fields(Ref<Playhead> value) {
    item({"clip", 0, Kind::optional_item}, value.clip, library_.clips);
    if (value.clip == none) {
      return;
    }
    choice({"loop"}, value.loop, LoopMode::loop, LoopMode::pingpong);
    fixed({"phase", 1}, value.phase);
    rate({"rate", 2}, value.rate);
    length({"begin", 3}, value.begin);

    // Zero stands for the clip's end, wherever a later bake puts that.
    const Fixed clip_length = library_.clips[value.clip].length;
    Fixed end = value.begin + value.span < clip_length ? value.begin + value.span : 0;
    length({"end", 4}, end);
    if constexpr (Reads) {
      end = end == 0 ? clip_length : std::min(end, clip_length);
      value.begin = value.begin < end ? value.begin : 0;
      value.span = end - value.begin;
    }
  }

  void fields(Ref<BlendEntry> value) {
    fields(value.playhead);
    length({"faded", 5}, value.fade.elapsed);
    length({"fade", 6}, value.fade.length, value.fade.elapsed);
    length({"release", 7}, value.fade.release, value.fade.length);
    choice({"curve", 8}, value.fade.curve, Easing::linear, Easing::bounce);
    choice({"curve_end", 9}, value.fade.curve_end, EaseEnd::in_out, EaseEnd::in_out);
    flag({"has_lapped", 10}, value.has_lapped);
    flag({"may_keep", 11}, value.may_keep, true);
  }

  void fields(Ref<StoredCue> value) {
    fields(value.playhead);
    flag({"has_offset", 5}, value.has_offset);
    optional_length({"blend", 6}, value.blend);
    length({"fade_in", 7}, value.fade_in);
    optional_length({"fade_out", 8}, value.fade_out);
  }

  void fields(Ref<Settings> value) {
    integer({"order", 1}, value.order);
    item({"mask", 2, Kind::optional_item}, value.mask, library_.masks);
    fixed({"weight", 3}, value.weight, 1, -1, 1);
    length({"transition", 4}, value.transition);
    optional_length({"bone_reset", 5}, value.bone_reset);
    length({"blend_out", 6}, value.blend_out);
    choice({"mixing", 7}, value.mixing, Mixing::replace, Mixing::add_motion);
    choice({"curve", 8}, value.curve, Easing::linear, Easing::bounce);
    choice({"curve_end", 9}, value.curve_end, EaseEnd::in_out, EaseEnd::in_out);
    flag({"keeps_properties", 10}, value.keeps_properties, true);
  }

  void fields(Ref<MachineRun> value) {
    item({"machine", 1, Kind::optional_item}, value.machine, library_.machines);
    if (value.machine != none) {
      item({"state", 2, Kind::item}, value.state, library_.machines[value.machine].states);
    }
    tick({"entered", 3}, value.entered);
    integer({"ordinal", 4}, value.ordinal);
  }

  void fields(Ref<NextClip> value) {
    item({"after", 0, Kind::item}, value.clip, library_.clips);
    fields(value.next);
  }

  void fields(Ref<CapturedValue> value) {
    entry_index({"entry"}, value.entry);
    item({"property", 0, Kind::item}, value.property, library_.properties);
    components({"value", 1}, value.numbers);
  }

  void fields(Ref<PendingUndo> value) {
    integer({"key"}, value.signature);
    integer({"undo"}, value.undo_signature);
    number({"count", 1}, value.count, 1, 1, max_resets_per_key);
    if (const GraphData* graph = graph_in(controller_->entries.size() - 1)) {
      item({"node", 2, Kind::item}, value.node, graph->nodes);
    }
  }

  void fields(Ref<ChildPlayhead> value) {
    entry_index({"entry", 1}, value.entry);
    integer({"pass", 2}, value.pass);
    fixed({"phase", 3}, value.phase);
    length({"wait", 4}, value.wait);
    flag({"is_delayed", 5}, value.is_delayed);
    flag({"backwards", 6}, value.backwards);
    flag({"has_played", 7}, value.has_played);
    if (const GraphData* graph = graph_in(value.entry)) {
      item({"node", 8, Kind::item}, value.node, graph->nodes);
    }
  }

  void fields(Ref<ParameterValue> value) {
    item({"parameter", 0, Kind::item}, value.parameter, library_.parameters);
    fixed({"value"}, value.value);
  }

  void fields(Ref<WeightFade> value) {
    item({"parameter", 0, Kind::item}, value.parameter, library_.parameters);
    tick({"since"}, value.since);
    fixed({"from", 1}, value.from, 0, 0, 1);
  }

  void fields(Ref<HeldProperties> value) {
    // A clip that has long stopped must not keep a saved game from loading once it has gone.
    item({"clip", 0, Kind::droppable_item}, value.clip, library_.clips);
    flag({"loops", 1}, value.loops);
    flag({"has_lapped", 2}, value.has_lapped);
    fixed({"position", 3}, value.position);
    fixed({"weight", 4}, value.weight, 1, 0, 1);
    item({"captured", 5, Kind::optional_item}, value.captured_property, library_.properties);
    if (value.captured_property != none) {
      components({"value", 6}, value.captured);
    }
  }

  void fields(Ref<MotionTotals> value) {
    tick({"tick"}, value.tick);
    block({"total", 1}, value.total, FineMotion());
    block({"before_last_tick", 2}, value.before_last_tick, value.total);
  }

  void fields(Ref<FineMotion> value, const FineMotion& by_default) {
    block({"position", 1}, value.position, by_default.position);
    components({"rotation", 2}, value.rotation, by_default.rotation, Precise(2).raw());
    block({"scale", 3}, value.scale, by_default.scale);
  }

  void fields(Ref<Vec3> value, const Vec3& by_default) {
    fixed({"x", 1}, value.x, by_default.x);
    fixed({"y", 2}, value.y, by_default.y);
    fixed({"z", 3}, value.z, by_default.z);
  }

  void fields(Ref<VariableValue> value) {
    constexpr std::int64_t all_finer = (std::int64_t{1} << VariableBits::finer_count) - 1;
    VariableBits bits = VariableBits::of(value.value);
    item({"name", 0, Kind::item}, value.slot, library_.variables);
    fixed({"value"}, bits.coarse);
    number({"finer_bits", 1}, bits.finer, 0, 0, all_finer);
    if constexpr (Reads) {
      value.value = bits.value();
    }
  }

  /// Only those that are set.
  void variables(StateField field, Ref<std::vector<molang::Cell>> cells) {
    auto count = std::ranges::count_if(cells, &molang::Cell::is_set);
    number(field, count, 0, 0, bits_of(library_.variables.size()));
    if constexpr (Reads) {
      cells.assign(library_.variables.size(), {});
      for (VariableValue set; count > 0 && archive_.ok(); --count) {
        block({"variables"}, set);
        if (set.slot != none) {
          cells[set.slot] = {set.value, true};
        }
      }
    } else {
      for (std::uint32_t slot = 0; slot < cells.size(); ++slot) {
        if (cells[slot].is_set) {
          const VariableValue set{slot, cells[slot].value};
          block({library_.variables[slot].name.c_str()}, set);
        }
      }
    }
  }

  // Graphs.

  /// Null unless the controller whose fields these are has a graph there.
  [[nodiscard]] const GraphData* graph_in(std::size_t entry) const {
    return entry < controller_->entries.size() ? graph_of(library_, *controller_, entry) : nullptr;
  }

  void fields(Ref<GraphRun> value) {
    entry_index({"entry"}, value.entry);
    tick({"tick"}, value.tick);
    graph_ = graph_in(value.entry);
    run_ = &value;
    if (graph_ == nullptr) {
      archive_.set_fault("it has the state of a graph for a clip that is not one");
      return;
    }
    choice({"activity", 1}, value.activity, Activity::changing, Activity::steady);
    if constexpr (Reads) {
      value.clips.resize(graph_->clip_nodes.size());
      value.selectors = graph_->first_selectors;
    }
    node_states({"clips", 2}, value.clips, graph_->clip_nodes,
                [](std::size_t /*slot*/) { return ClipState(); });
    node_states({"selectors", 3}, value.selectors, graph_->selector_nodes,
                [&](std::size_t slot) { return graph_->first_selectors[slot]; });
    list({"shown", 4}, value.shown, max_shown);
    list({"outgoing", 5}, value.outgoing, max_outgoing);
  }

  /// Only those that differ from how they started, each under the name of its node.
  template <typename States, typename First>
  void node_states(StateField field, States& states, std::span<const std::uint32_t> nodes,
                   First first) {
    std::size_t count = 0;
    for (std::size_t slot = 0; slot < states.size(); ++slot) {
      count += states[slot] != first(slot) ? 1U : 0U;
    }
    number({field.name, field.tag, Kind::count}, count, 0, 0, bits_of(states.size()));
    for (std::size_t slot = 0; count > 0 && archive_.ok(); ++slot) {
      if (!Reads && states[slot] == first(slot)) {
        continue;
      }
      std::uint32_t index = nodes[slot];
      archive_.begin_block({Reads ? field.name : graph_->nodes[index].name.c_str()}, none);
      item({"node", 0, Kind::item}, index, graph_->nodes);
      const std::uint32_t own = index != none ? graph_->nodes[index].slot : none;
      if (own < nodes.size() && nodes[own] == index) {
        fields(states[own], graph_->nodes[index]);
      } else {
        archive_.set_fault("a node of its graph has become another kind");
      }
      archive_.end_block();
      --count;
    }
  }

  void fields(Ref<ClipState> value, const GraphNode& /*node*/) {
    fixed({"phase", 1}, value.phase);
    fixed({"step", 2}, value.step);
    integer({"pass", 3}, value.pass);
    flag({"has_lapped", 4}, value.has_lapped);
    flag({"is_heard", 5}, value.is_heard);
    flag({"is_backwards", 6}, value.is_backwards);
  }

  void fields(Ref<SelectorState> value, const GraphNode& node) {
    const auto state = [&](const char* name, std::uint8_t tag, Ref<std::uint32_t> index) {
      if (node.machine.machine != none) {
        item({name, tag, Kind::optional_item}, index,
             library_.machines[node.machine.machine].states);
      }
    };
    flag({"is_active", 1}, value.is_active);
    integer({"pass", 2}, value.pass);
    state("state", 3, value.current);
    state("previous", 4, value.previous);
    index_below({"fade", 5}, value.fade, graph_->fades.size());
    fixed({"fade_in", 6}, value.fade_in);
    fixed({"fade_out", 7}, value.fade_out);
    fixed({"position", 8}, value.position);
    fixed({"timer", 9}, value.timer);
    item({"leader", 10, Kind::optional_item}, value.leader, graph_->nodes);
    flag({"is_fading_out", 11}, value.is_fading_out);
    flag({"will_repeat", 12}, value.will_repeat);
    flag({"restarts", 13}, value.restarts);
    flag({"restarts_previous", 14}, value.restarts_previous);
    flag({"teleports", 15}, value.teleports);
    flag({"skips_wait", 16}, value.skips_wait);
    state("requested", 17, value.requested);
    state("route_from", 18, value.route_from);
    state("route_to", 19, value.route_to);
    number({"hops", 20}, value.hops, 0, 0, limits::graph_states);
    if (node.machine.machine != none) {
      flag({"is_entered", 21}, value.is_entered);
    } else {
      index_below({"point", 21}, value.current, node.inputs.size());
    }
  }

  /// Its phase and step default to its node's, which they usually equal.
  void fields(Ref<ShownNode> value) {
    item({"node", 0, Kind::item}, value.node, graph_->nodes);
    const bool is_clip = value.node != none && graph_->nodes[value.node].is_clip;
    const ClipState own = is_clip ? run_->clips[graph_->nodes[value.node].slot] : ClipState();
    fixed({"weight", 1}, value.weight, 1, -limits::graph_weight, limits::graph_weight);
    number({"depth", 2}, value.depth, 0, 0, std::numeric_limits<std::uint8_t>::max());
    fixed({"phase", 3}, value.phase, own.phase);
    fixed({"step", 4}, value.step, own.step);
    flag({"only_moves", 5}, value.only_moves);
    std::uint32_t owner = value.owner != 0 ? value.owner : none;
    item({"owner", 6, Kind::optional_item}, owner, graph_->nodes);
    if constexpr (Reads) {
      value.owner = static_cast<std::uint16_t>(owner != none ? owner : 0);
    }
  }

  // Commands.

  void fields(Ref<TimedCommand> value) {
    tick({"tick"}, value.tick);
    controller(Kind::target_name, value.controller);
    fields(value.resolved);
  }

  void fields(Ref<ResolvedPlay> value) {
    fields(value.cue);
    flag({"has_start", 9}, value.has_start);
    tick({"start", 10}, value.start);
    flag({"freeze_outgoing", 11}, value.freeze_outgoing);
  }

  void fields(Ref<ResolvedRunMachine> value) {
    item({"machine", 0, Kind::item}, value.machine, library_.machines);
    if (value.machine != none) {
      item({"state", 0, Kind::item}, value.state, library_.machines[value.machine].states);
    }
  }

  void fields(Ref<Seek> value) {
    fixed({"position"}, value.position);
    flag({"events", 1}, value.events);
  }

  void fields(Ref<ResolvedStop> value) {
    optional_length({"blend", 1}, value.blend);
    flag({"reset", 2}, value.reset);
  }

  void fields(Ref<ResolvedSection> value) {
    length({"begin"}, value.begin);
    length({"end"}, value.end);
  }

  void fields(Ref<ResolvedTrigger> value) {
    item({"chain", 0, Kind::item}, value.chain, library_.chains);
  }

  void fields(Ref<SetLoop> value) {
    choice({"loop"}, value.loop, LoopMode::loop, LoopMode::pingpong);
  }

  void fields(Ref<ResolvedQueue> value) { fields(value.cue); }
  void fields(Ref<SetRate> value) { rate({"rate"}, value.rate); }
  void fields(Ref<SetSpeed> value) { rate({"speed"}, value.speed); }
  void fields(Ref<SetWeight> value) { fixed({"weight"}, value.weight, 1, -1, 1); }

  template <typename Command>
  requires std::is_empty_v<Command>
  void fields(Command& /*value*/) {}

  // The kinds of field.

  template <typename T>
  void number(StateField field, T& value, std::int64_t by_default, std::int64_t low,
              std::int64_t high) {
    if constexpr (Reads) {
      value = from_bits<T>(read_in_range(archive_, field, by_default, low, high));
    } else {
      archive_.number(field, bits_of(value), by_default);
    }
  }

  /// Over its type's whole range. A 64-bit one has any bits.
  template <typename T>
  void integer(StateField field, T& value) {
    using Range = std::numeric_limits<std::conditional_t<sizeof(T) == 8, std::int64_t, T>>;
    number(field, value, 0, Range::min(), Range::max());
  }

  template <typename T>
  void choice(StateField field, std::type_identity_t<Ref<T>> value, T by_default, T last) {
    const auto options = static_cast<std::uint8_t>(bits_of(last) + 1);
    number({field.name, field.tag, Kind::choice, options}, value, bits_of(by_default), 0,
           bits_of(last));
  }

  /// It must have a tag, which is all that is saved of it.
  void flag(StateField field, Ref<bool> value, bool by_default = false) {
    number({field.name, field.tag, Kind::flag}, value, bits_of(by_default), 0, 1);
  }

  void tick(StateField field, Ref<Tick> value, Tick by_default = 0) {
    number({field.name, field.tag, Kind::tick}, value, by_default, -limits::tick, limits::tick + 1);
  }

  void fixed(StateField field, Ref<Fixed> value, Fixed by_default = 0, Fixed low = Fixed::min(),
             Fixed high = Fixed::max()) {
    number({field.name, field.tag, Kind::fixed}, value, by_default.raw(), low.raw(), high.raw());
  }

  void length(StateField field, Ref<Fixed> value, Fixed by_default = 0, Fixed low = 0) {
    number({field.name, field.tag, Kind::length}, value, by_default.raw(), low.raw(),
           Fixed(limits::ticks_per_clip).raw());
  }

  void optional_length(StateField field, Ref<Fixed> value) {
    length(field, value, unset, unset);
    if constexpr (Reads) {
      value = value < 0 ? unset : value;
    }
  }

  void rate(StateField field, Ref<Fixed> value) {
    fixed(field, value, 1, -limits::rate, limits::rate);
  }

  /// Or `none`.
  void index_below(StateField field, Ref<std::uint32_t> index, std::size_t count) {
    std::uint32_t from_one = index + 1;
    number(field, from_one, 0, 0, bits_of(count));
    if constexpr (Reads) {
      index = from_one - 1;
    }
  }

  void entry_index(StateField field, Ref<std::uint32_t> value) {
    number(field, value, 0, 0, max_entries - 1);
  }

  /// Reads `none` after a fault.
  void item(StateField field, Ref<std::uint32_t> index, const NameList& names) {
    if constexpr (Reads) {
      index = read_item(archive_, field, names);
    } else {
      archive_.item(field, index, names);
    }
  }

  void controller(Kind kind, Ref<std::uint32_t> name) {
    [[maybe_unused]] const std::uint32_t read = archive_.controller({"controller", 0, kind}, name);
    if constexpr (Reads) {
      name = read;
    }
  }

  template <typename T, typename... Default>
  void block(StateField field, T& value, const Default&... by_default) {
    archive_.begin_block(field, none);
    fields(value, by_default...);
    archive_.end_block();
  }

  /// Each is from `~high` to `high`.
  template <typename Array>
  void components(StateField field, Array& value, const std::remove_const_t<Array>& by_default = {},
                  std::int64_t high = std::numeric_limits<std::int64_t>::max()) {
    archive_.begin_block(field, none);
    for (std::size_t index = 0; index < value.size(); ++index) {
      number({component_names[index], static_cast<std::uint8_t>(index + 1)}, value[index],
             bits_of(by_default[index]), ~high, high);
    }
    archive_.end_block();
  }

  /// Grows as it is read, so that a false count costs no memory.
  template <typename Items>
  void list(StateField field, Items& items, std::size_t limit) {
    std::size_t count = items.size();
    field.kind = Kind::count;
    number(field, count, 0, 0, bits_of(limit));
    if constexpr (Reads) {
      items.clear();
    }
    for (std::uint32_t index = 0; index < count && (!Reads || archive_.ok()); ++index) {
      archive_.begin_block({field.name}, index);
      if constexpr (Reads) {
        fields(items.emplace_back());
      } else {
        fields(items.begin()[static_cast<std::ptrdiff_t>(index)]);
      }
      archive_.end_block();
    }
  }

  StateArchive& archive_;
  const LibraryData& library_;

  // Those whose fields are being walked.
  const Controller* controller_ = nullptr;
  const GraphData* graph_ = nullptr;
  const GraphRun* run_ = nullptr;
};

}  // namespace

void write_fields(StateArchive& archive, const EntityState& state, const LibraryData& library) {
  archive.begin_block({}, none);
  StateSchema<false>(archive, library).fields(state);
  archive.end_block();
}

void write_fields(StateArchive& archive, const ResolvedCommand& command,
                  const LibraryData& library) {
  StateSchema<false>(archive, library).fields(command);
}

void read_fields(StateArchive& archive, EntityState& state, const LibraryData& library, Tick now) {
  archive.begin_block({"entity"}, none);
  StateSchema<true>(archive, library).fields(state);
  archive.end_block();
  if (!archive.ok()) {
    return;
  }
  if (const char* fault = find_contradiction(state, library, now)) {
    archive.set_fault(fault);
  } else {
    fit_to_clips(state, library, now);
  }
}

void read_fields(StateArchive& archive, ResolvedCommand& command, const LibraryData& library) {
  StateSchema<true>(archive, library).fields(command);
}

}  // namespace tactus::detail
