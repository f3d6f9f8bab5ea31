#pragma once

#include <limits>
#include <type_traits>

#include "playback/library/library_data.hpp"
#include "playback/step/pending_undos.hpp"
#include "tactus/math/limits.hpp"

// Every field of a state, in saved order, with its name and range. Writing, reading and comparing
// are archives that walk this one description. An archive has:
//
//   number(name, value, low, high)    an integer, a bool, an enum or a Fixed
//   item(name, index, name table)      by the hash of its name; optional_item allows `none`
//   list(name, items, limit, visit)   with a count; each(name, items, visit) has none
//   group(name, visit), variant(action, visit)
//   controller_name(index)            as text; target_name(index) allows `none`
//   tick(value)                       optional, for one that codes ticks in a way of its own
namespace tactus::detail {

template <typename Archive>
class StateSchema {
 public:
  StateSchema(Archive& archive, const LibraryData& library)
      : archive_(archive), library_(library) {}

  template <typename T>
  using Field = std::conditional_t<Archive::reads, T, const T>;

  void entity(Field<EntityState>& state) {
    archive_.list("controllers", state.controllers, limits::controllers_per_entity,
                  [&](auto& value) { controller(value); });
    list("parameters", state.parameters, library_.parameters.size());
    list("latches", state.held_properties, max_held_properties);
    list("deferred", state.deferred, limits::list_in_state);
    list("motion", state.motion, 1);
    variables(state.variables);
  }

  void resolved(Field<ResolvedCommand>& value) {
    archive_.variant(value, [&](auto& alternative) { fields(alternative); });
  }

 private:
  template <typename Items>
  void list(const char* name, Items& items, std::size_t limit) {
    archive_.list(name, items, limit, [&](auto& item) { fields(item); });
  }

  template <typename T>
  void any(const char* name, T& value) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Plain, Fixed>) {
      archive_.number(name, value, Fixed::min(), Fixed::max());
    } else {
      archive_.number(name, value, std::numeric_limits<Plain>::min(),
                      std::numeric_limits<Plain>::max());
    }
  }

  template <typename Choice>
  void choice(const char* name, Field<Choice>& value, Choice last) {
    archive_.number(name, value, Choice{}, last);
  }

  void tick(const char* name, Field<Tick>& value) {
    if constexpr (requires { archive_.tick(value); }) {
      archive_.tick(value);
    } else {
      archive_.number(name, value, -limits::tick, limits::tick + 1);
    }
  }

  void length(const char* name, Field<Fixed>& value, Fixed least = 0) {
    archive_.number(name, value, least, Fixed(limits::ticks_per_clip));
  }

  void rate(const char* name, Field<Fixed>& value) {
    archive_.number(name, value, Fixed(-limits::rate), Fixed(limits::rate));
  }

  void weight(Field<Fixed>& value) { archive_.number("weight", value, Fixed(-1), Fixed(1)); }

  void controller(Field<Controller>& value) {
    archive_.controller_name(value.name);
    list("entries", value.entries, max_entries);
    any("paused", value.paused);
    rate("speed", value.speed);
    archive_.group("settings", [&] { fields(value.settings); });
    archive_.group("run", [&] { fields(value.run); });
    fields(value.play);
    tick("anchor", value.anchor);
    list("queue", value.queue, limits::list_in_state);
    list("successors", value.next_clips, limits::list_in_state);
    list("captures", value.captures, limits::list_in_state);
    list("owed", value.pending_undos, max_pending_undos);
    list("voices", value.children, max_entries * (1 + max_members));
  }

  void variables(Field<std::vector<molang::Cell>>& cells) {
    const auto slot_count = static_cast<std::uint32_t>(library_.variables.size());
    auto count = static_cast<std::uint32_t>(std::ranges::count_if(cells, &molang::Cell::is_set));
    archive_.number("variables", count, 0U, slot_count);
    if constexpr (Archive::reads) {
      cells.assign(slot_count, {});
      for (VariableValue set; count > 0 && set.slot != none; --count) {
        fields(set);
        if (set.slot != none) {
          cells[set.slot] = {set.value, true};
        }
      }
    } else {
      for (std::uint32_t slot = 0; slot < cells.size(); ++slot) {
        if (cells[slot].is_set) {
          archive_.group(library_.variables[slot].name, [&] {
            fields(VariableValue{slot, cells[slot].value});
          });
        }
      }
    }
  }

  /// As a Fixed and the bits below that, which most values that a game sets do not have.
  void fields(Field<VariableValue>& value) {
    constexpr int finer_bits = molang::Number::fraction_bits - Fixed::fraction_bits;
    constexpr std::int64_t all_finer = (std::int64_t{1} << finer_bits) - 1;
    Fixed coarse = Fixed::from_raw(static_cast<std::int64_t>(value.value.raw() >> finer_bits));
    auto finer = static_cast<std::int64_t>(value.value.raw() & all_finer);
    archive_.item("name", value.slot, library_.variables);
    any("value", coarse);
    archive_.number("finer_bits", finer, std::int64_t{0}, all_finer);
    if constexpr (Archive::reads) {
      value.value = molang::Number::from_raw(molang::Number(coarse).raw() + finer);
    }
  }

  void fields(Field<ChildPlayhead>& value) {
    archive_.number("entry", value.entry, 0U, static_cast<std::uint32_t>(max_entries - 1));
    any("pass", value.pass);
    any("phase", value.phase);
    length("wait", value.wait);
    any("is_delayed", value.is_delayed);
    any("backwards", value.backwards);
    any("has_played", value.has_played);
  }

  void fields(Field<Playhead>& value) {
    archive_.optional_item("clip", value.clip, library_.clips);
    if (value.clip == none) {
      return;
    }
    choice("loop", value.loop, LoopMode::pingpong);
    any("phase", value.phase);
    rate("rate", value.rate);
    length("begin", value.begin);

    // Zero stands for the clip's end, wherever a later bake puts that.
    const Fixed clip_length = library_.clips[value.clip].length;
    Fixed end = value.begin + value.span < clip_length ? value.begin + value.span : 0;
    length("end", end);
    if constexpr (Archive::reads) {
      end = end == 0 ? clip_length : std::min(end, clip_length);
      value.begin = value.begin < end ? value.begin : 0;
      value.span = end - value.begin;
    }
  }

  void fields(Field<BlendEntry>& value) {
    fields(value.playhead);
    length("faded", value.fade.elapsed);
    length("fade", value.fade.length);
    length("release", value.fade.release);
    choice("curve", value.fade.curve, Easing::bounce);
    choice("curve_end", value.fade.curve_end, EaseEnd::in_out);
    any("has_lapped", value.has_lapped);
    any("may_keep", value.may_keep);
  }

  void fields(Field<StoredCue>& value) {
    fields(value.playhead);
    any("has_offset", value.has_offset);
    optional_length("blend", value.blend);
    length("fade_in", value.fade_in);
    optional_length("fade_out", value.fade_out);
  }

  void optional_length(const char* name, Field<Fixed>& value) {
    length(name, value, unset);
    if constexpr (Archive::reads) {
      value = value < 0 ? unset : value;
    }
  }

  void fields(Field<Settings>& value) {
    any("order", value.order);
    archive_.optional_item("mask", value.mask, library_.masks);
    weight(value.weight);
    length("transition", value.transition);
    optional_length("bone_reset", value.bone_reset);
    length("blend_out", value.blend_out);
    choice("mixing", value.mixing, Mixing::add_motion);
    choice("curve", value.curve, Easing::bounce);
    choice("curve_end", value.curve_end, EaseEnd::in_out);
    any("keeps_properties", value.keeps_properties);
  }

  void fields(Field<PlayInstance>& value) {
    tick("start", value.start);
    tick("played_at", value.played_at);
    any("ordinal", value.ordinal);
    any("pass", value.pass);
    optional_length("fade_out", value.fade_out);
    any("backwards", value.backwards);
    any("finished", value.finished);
    any("owes_start", value.has_pending_start);
    any("halted", value.halted);
  }

  void fields(Field<MachineRun>& value) {
    archive_.optional_item("machine", value.machine, library_.machines);
    if (value.machine != none) {
      archive_.item("state", value.state, library_.machines[value.machine].states);
    }
    tick("entered", value.entered);
    any("ordinal", value.ordinal);
  }

  void fields(Field<NextClip>& value) {
    archive_.item("after", value.clip, library_.clips);
    fields(value.next);
  }

  void fields(Field<CapturedValue>& value) {
    archive_.number("entry", value.entry, 0U, static_cast<std::uint32_t>(max_entries - 1));
    archive_.item("property", value.property, library_.properties);
    archive_.each("value", value.numbers, [&](auto& number) { any("", number); });
  }

  void fields(Field<PendingUndo>& value) {
    any("key", value.signature);
    any("undo", value.undo_signature);
    archive_.number("count", value.count, 1U, max_resets_per_key);
  }

  void fields(Field<ParameterValue>& value) {
    archive_.item("parameter", value.parameter, library_.parameters);
    any("value", value.value);
  }

  void fields(Field<HeldProperties>& value) {
    // A clip that has long stopped must not keep a saved game from loading once it has gone.
    if constexpr (requires { archive_.item_or_none(value.clip, library_.clips); }) {
      archive_.item_or_none(value.clip, library_.clips);
    } else {
      archive_.item("clip", value.clip, library_.clips);
    }
    any("loops", value.loops);
    any("has_lapped", value.has_lapped);
    any("position", value.position);
    archive_.number("weight", value.weight, Fixed(0), Fixed(1));
    archive_.optional_item("captured", value.captured_property, library_.properties);
    if (value.captured_property != none) {
      archive_.each("value", value.captured, [&](auto& number) { any("", number); });
    }
  }

  void fields(Field<Vec3>& value) {
    any("x", value.x);
    any("y", value.y);
    any("z", value.z);
  }

  void fields(Field<FineMotion>& value) {
    archive_.group("position", [&] { fields(value.position); });
    archive_.each("rotation", value.rotation,
                  [&](auto& part) { archive_.number("", part, Precise(-2), Precise(2)); });
    archive_.group("scale", [&] { fields(value.scale); });
  }

  void fields(Field<MotionTotals>& value) {
    tick("tick", value.tick);
    archive_.group("total", [&] { fields(value.total); });
    archive_.group("before_last_tick", [&] { fields(value.before_last_tick); });
  }

  void fields(Field<TimedCommand>& value) {
    tick("tick", value.tick);
    archive_.target_name(value.controller);
    resolved(value.resolved);
  }

  void fields(Field<ResolvedPlay>& value) {
    fields(value.cue);
    any("has_start", value.has_start);
    tick("start", value.start);
    any("freeze_outgoing", value.freeze_outgoing);
  }

  void fields(Field<ResolvedRunMachine>& value) {
    archive_.item("machine", value.machine, library_.machines);
    if (value.machine != none) {
      archive_.item("state", value.state, library_.machines[value.machine].states);
    }
  }

  void fields(Field<Seek>& value) {
    any("position", value.position);
    any("events", value.events);
  }

  void fields(Field<ResolvedStop>& value) {
    optional_length("blend", value.blend);
    any("reset", value.reset);
  }

  void fields(Field<ResolvedSection>& value) {
    length("begin", value.begin);
    length("end", value.end);
  }

  void fields(Field<ResolvedQueue>& value) { fields(value.cue); }
  void fields(Field<ResolvedTrigger>& value) {
    archive_.item("chain", value.chain, library_.chains);
  }
  void fields(Field<SetRate>& value) { rate("rate", value.rate); }
  void fields(Field<SetSpeed>& value) { rate("speed", value.speed); }
  void fields(Field<SetLoop>& value) { choice("loop", value.loop, LoopMode::pingpong); }
  void fields(Field<SetWeight>& value) { weight(value.weight); }
  void fields(Field<ClearQueue>& /*value*/) {}
  void fields(Field<Pause>& /*value*/) {}
  void fields(Field<Resume>& /*value*/) {}
  void fields(Field<StartNow>& /*value*/) {}
  void fields(Field<Halt>& /*value*/) {}

  Archive& archive_;
  const LibraryData& library_;
};

/// By the index of its alternative.
inline ResolvedCommand default_command(std::size_t kind) {
  const auto pick = [&]<std::size_t... Kinds>(std::index_sequence<Kinds...> /*kinds*/) {
    static constexpr std::array resolved_commands{ResolvedCommand(std::in_place_index<Kinds>)...};
    return resolved_commands[kind];
  };
  return pick(std::make_index_sequence<std::variant_size_v<ResolvedCommand>>());
}

/// The reverse of bits_of().
template <typename T>
constexpr T from_bits(std::int64_t bits) {
  if constexpr (std::is_class_v<T>) {
    return T::from_raw(bits);
  } else {
    return static_cast<T>(bits);
  }
}

/// Any number of the schema as 64 bits.
template <typename T>
constexpr std::int64_t bits_of(T value) {
  if constexpr (std::is_class_v<T>) {
    return value.raw();
  } else {
    return static_cast<std::int64_t>(value);
  }
}

}  // namespace tactus::detail
