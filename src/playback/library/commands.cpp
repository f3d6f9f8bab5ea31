#include "playback/library/commands.hpp"

#include "tactus/math/compiler.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

TACTUS_NOINLINE Error out_of_range(std::string_view what, Fixed value, Fixed low, Fixed high) {
  return {std::string(what) + " is " + value.to_string() + ", but must be from " + low.to_string() +
          " to " + high.to_string()};
}

inline Result<void> check_range(std::string_view what, Fixed value, Fixed low, Fixed high) {
  return value < low || value > high ? fail(out_of_range(what, value, low, high)) : Result<void>();
}

Result<void> check_rate(std::string_view what, Fixed rate) {
  return check_range(what, rate, -limits::rate, limits::rate);
}

Result<void> check_position(std::string_view what, Fixed position) {
  return check_range(what, position, -limits::tick, limits::tick);
}

class CommandStorer {
 public:
  CommandStorer(const LibraryData& library, std::vector<ResolvedCommand>& resolved_commands)
      : library_(library), resolved_(resolved_commands) {}

  Result<void> operator()(const Play& play) {
    const Result<StoredCue> cue = store_cue(play.cue, library_);
    if (!cue) {
      return fail(cue.error());
    }
    const Tick start = play.start.value_or(0);
    Result<void> stored =
        add(ResolvedPlay{*cue, play.start.has_value(), play.freeze_outgoing, start},
            check_position("the start tick", start));
    for (const Capture& capture : play.captures) {
      stored = stored.and_then([&] { return add_capture(capture); });
    }
    return stored;
  }

  Result<void> operator()(const Queue& queue) {
    return store_cue(queue.cue, library_).and_then([&](const StoredCue& cue) {
      return add(ResolvedQueue{cue});
    });
  }

  Result<void> operator()(const SetNext& command) {
    const Result<std::uint32_t> clip = library_.clips.require(command.clip);
    const Result<StoredCue> next = command.next ? store_cue(*command.next, library_) : StoredCue();
    if (!clip || !next) {
      return fail(clip ? next.error() : clip.error());
    }
    return add(NextClip{*clip, *next});
  }

  Result<void> operator()(const Trigger& trigger) {
    return library_.chains.require(trigger.chain).and_then([&](std::uint32_t chain) {
      return add(ResolvedTrigger{chain});
    });
  }

  Result<void> operator()(const RunMachine& run) {
    return library_.machines.require(run.machine)
        .and_then([&](std::uint32_t machine) -> Result<void> {
          if (library_.machines[machine].is_in_graph) {
            return fail("state machine " + quote(run.machine) + " is part of a graph; play that");
          }
          const Result<std::uint32_t> state =
              run.state.empty() ? 0 : library_.machines[machine].states.require(run.state);
          return state.and_then([&](std::uint32_t index) {
            return add(ResolvedRunMachine{machine, index});
          });
        });
  }

  Result<void> operator()(const SetRate& command) {
    return add(command, check_rate("the rate", command.rate));
  }

  Result<void> operator()(const SetSpeed& command) {
    return add(command, check_rate("the speed", command.speed));
  }

  Result<void> operator()(const SetLoop& command) {
    return add(command, check_choice("the loop mode", command.loop, LoopMode::pingpong));
  }

  Result<void> operator()(const SetSection& section) {
    const auto fit = [](Fixed time) { return std::clamp<Fixed>(time, 0, limits::ticks_per_clip); };
    return add(ResolvedSection{fit(section.begin), fit(section.end.value_or(Fixed::max()))});
  }

  Result<void> operator()(const Seek& seek) {
    return add(seek, check_position("the position", seek.position));
  }

  Result<void> operator()(const Stop& stop) {
    return add(ResolvedStop{stop.blend.value_or(unset), stop.reset},
               check_ticks("the blend", stop.blend.value_or(0)));
  }

  /// Whether it may be negative depends on the controller, and is checked when it applies.
  Result<void> operator()(const SetWeight& command) {
    return add(command, check_range("the weight", command.weight, -1, 1));
  }

  Result<void> operator()(const Configure& given) {
    const Result<std::uint32_t> mask =
        given.mask.empty() ? none : library_.masks.require(given.mask);
    if (!mask) {
      return fail(mask.error());
    }
    const Mixing mixing = given.mixing.value_or(library_.usual_mixing);
    const Settings settings{
        given.order,     *mask,  given.weight, given.transition, given.bone_reset.value_or(unset),
        given.blend_out, mixing, given.curve,  given.curve_end,  given.keeps_properties};
    const Fixed least_weight = mixing == Mixing::replace ? 0 : -1;
    return add(settings, first_fault({
                             check_range("the weight", given.weight, least_weight, 1),
                             check_ticks("the transition", given.transition),
                             check_ticks("the bone reset", given.bone_reset.value_or(0)),
                             check_ticks("the blend-out", given.blend_out),
                             check_choice("the mixing", mixing, Mixing::add_motion),
                             check_choice("the curve", given.curve, Easing::bounce),
                             check_choice("the curve's end", given.curve_end, EaseEnd::in_out),
                         }));
  }

  Result<void> operator()(const ClearQueue& command) { return add(command); }
  Result<void> operator()(const Pause& command) { return add(command); }
  Result<void> operator()(const Resume& command) { return add(command); }
  Result<void> operator()(const StartNow& command) { return add(command); }
  Result<void> operator()(const Halt& command) { return add(command); }

 private:
  Result<void> add(const ResolvedCommand& resolved, Result<void> checked = {}) {
    if (checked) {
      resolved_.push_back(resolved);
    }
    return checked;
  }

  Result<void> add_capture(const Capture& capture) {
    const Result<std::uint32_t> property = library_.properties.require(capture.property);
    if (!property) {
      return fail(property.error());
    }
    const ValueType type = library_.properties[*property].type;
    if (const auto given = static_cast<ValueType>(capture.value.index()); given != type) {
      return fail("property " + quote(capture.property) + " is " + std::string(describe(type)) +
                  ", but its captured value is " + std::string(describe(given)));
    }
    return add(CapturedValue{.property = *property, .numbers = to_numbers(capture.value)});
  }

  const LibraryData& library_;
  std::vector<ResolvedCommand>& resolved_;
};

}  // namespace

Result<void> first_fault(std::initializer_list<Result<void>> checks) {
  const auto* fault = std::ranges::find(checks, false, &Result<void>::has_value);
  return fault == checks.end() ? Result<void>() : *fault;
}

Result<void> check_ticks(std::string_view what, Fixed ticks) {
  return check_range(what, ticks, 0, limits::ticks_per_clip);
}

Result<StoredCue> store_cue(const Cue& cue, const LibraryData& library) {
  const Result<std::uint32_t> index = library.clips.require(cue.clip);
  if (!index) {
    return fail(index.error());
  }
  const LibraryClip& clip = library.clips[*index];
  const LoopMode loop = cue.loop.value_or(clip.tracks->loop);
  const Result<void> checked = first_fault({
      check_choice("the loop mode", loop, LoopMode::pingpong),
      check_rate("the rate", cue.rate),
      check_position("the offset", cue.offset.value_or(0)),
      check_ticks("the blend", cue.blend.value_or(0)),
      check_ticks("the fade-in", cue.fade_in),
      check_ticks("the fade-out", cue.fade_out.value_or(0)),
  });
  if (!checked) {
    return fail(checked.error());
  }
  const Fixed begin = std::max<Fixed>(cue.begin, 0);
  const Fixed end = std::min(cue.end.value_or(clip.length), clip.length);
  if (begin >= end && (begin != 0 || end != clip.length)) {
    return fail("the section from " + cue.begin.to_string() + " to " +
                cue.end.value_or(clip.length).to_string() + " holds nothing of clip " +
                quote(cue.clip) + ", which is " + clip.length.to_string() + " ticks long");
  }
  const Fixed phase = cue.offset.value_or(begin) - begin;
  return StoredCue{{*index, loop, begin, end - begin, phase, cue.rate},
                   cue.offset.has_value(),
                   cue.blend.value_or(unset),
                   cue.fade_in,
                   cue.fade_out.value_or(unset)};
}

Result<void> store_command(const Command& command, const LibraryData& library,
                           std::vector<ResolvedCommand>& resolved_commands) {
  return std::visit(CommandStorer(library, resolved_commands), command);
}

}  // namespace tactus::detail
