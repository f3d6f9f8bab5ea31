// These bodies have every field, as a varint. A name from a library is its whole 64-bit id, after a
// flag if it is optional. A list is a count and then its items. The order here must never change.

#include "playback/saving/migrations/version_2.hpp"

#include "playback/saving/state_writer.hpp"

namespace tactus::detail {
namespace {

class Version2Reader {
 public:
  Version2Reader(ByteSpan body, const Registry& registry, BitWriter& out)
      : in_(body), registry_(registry), writer_(out, registry, names_) {}

  Result<void> migrate(SavedKind kind) {
    if (kind == SavedKind::entity) {
      if (read_state()) {
        writer_.write_state(state_);
      }
      return in_.finish();
    }
    auto count = next<std::uint32_t>();
    for (writer_.write_slot_count(count); count > 0 && in_.ok(); --count) {
      const auto generation = next<std::uint32_t>();
      const bool is_alive = next<bool>() && read_state();
      writer_.write_slot(generation, is_alive ? &state_ : nullptr);
    }
    return in_.finish();
  }

 private:
  /// Returns whether the state can be used.
  bool read_state() {
    const std::optional<std::uint32_t> found = registry_.find(in_.read<std::uint64_t>());
    if (!found) {
      in_.set_fault("it uses a library that the world has not been given");
      return false;
    }
    library_ = &registry_.library(*found);
    state_ = {.library = *found};
    lists(state_.controllers, state_.parameters, state_.held_properties, state_.deferred,
          state_.motion);
    std::erase_if(state_.held_properties,
                  [](const HeldProperties& held) { return held.clip == none; });

    std::vector<VariableValue> variables;
    list(variables);
    if (!in_.ok()) {
      return false;
    }
    state_.variables.resize(library_->variables.size());
    for (const VariableValue& variable : variables) {
      state_.variables[variable.slot] = {variable.value, true};
    }
    return true;
  }

  void read(Controller& value) {
    MachineRun& run = value.run;
    PlayInstance& play = value.play;
    value.name = controller_name();
    list(value.entries, 4);
    numbers(value.paused, value.speed);
    read(value.settings);
    run.machine = optional_item(library_->machines);
    run.state = state_of(run.machine);
    numbers(run.entered, run.ordinal, play.start, play.played_at, play.ordinal, play.pass,
            play.fade_out, play.backwards, play.finished, play.has_pending_start, play.halted,
            value.anchor);
    lists(value.queue, value.next_clips, value.captures, value.pending_undos, value.children);
  }

  void read(Playhead& value) {
    value.clip = optional_item(library_->clips);
    if (value.clip != none) {
      Fixed end;
      numbers(value.loop, value.phase, value.rate, value.begin, end);
      value.span = (end == 0 ? library_->clips[value.clip].length : end) - value.begin;
    }
  }

  void read(BlendEntry& value) {
    Fade& fade = value.fade;
    read(value.playhead);
    numbers(fade.elapsed, fade.length, fade.release, fade.curve, fade.curve_end, value.has_lapped,
            value.may_keep);
  }

  void read(StoredCue& value) {
    read(value.playhead);
    numbers(value.has_offset, value.blend, value.fade_in, value.fade_out);
  }

  void read(Settings& value) {
    numbers(value.order);
    value.mask = optional_item(library_->masks);
    numbers(value.weight, value.transition, value.bone_reset, value.blend_out, value.mixing,
            value.curve, value.curve_end, value.keeps_properties);
  }

  void read(NextClip& value) {
    value.clip = item(library_->clips);
    read(value.next);
  }

  void read(CapturedValue& value) {
    numbers(value.entry);
    value.property = item(library_->properties);
    components(value.numbers);
  }

  void read(PendingUndo& value) { numbers(value.signature, value.undo_signature, value.count); }

  void read(ChildPlayhead& value) {
    numbers(value.entry, value.pass, value.phase, value.wait, value.is_delayed, value.backwards,
            value.has_played);
  }

  void read(ParameterValue& value) {
    value.parameter = item(library_->parameters);
    numbers(value.value);
  }

  void read(VariableValue& value) {
    constexpr std::int64_t all_finer = (std::int64_t{1} << 48) - 1;
    value.slot = item(library_->variables);
    const molang::Number coarse = next<Fixed>();
    const std::int64_t finer = in_.read_varint();
    require_range(finer >= 0 && finer <= all_finer);
    value.value = molang::Number::from_raw(coarse.raw() + (finer & all_finer));
  }

  void read(HeldProperties& value) {
    value.clip = library_->clips.find_id(in_.read<std::uint64_t>()).value_or(none);
    numbers(value.loops, value.has_lapped, value.position, value.weight);
    value.captured_property = optional_item(library_->properties);
    if (value.captured_property != none) {
      components(value.captured);
    }
  }

  void read(MotionTotals& value) {
    numbers(value.tick);
    for (FineMotion* motion : {&value.total, &value.before_last_tick}) {
      numbers(motion->position.x, motion->position.y, motion->position.z);
      components(motion->rotation);
      numbers(motion->scale.x, motion->scale.y, motion->scale.z);
    }
  }

  void read(TimedCommand& value) {
    numbers(value.tick);
    value.controller = controller_name();
    read_one_of<ResolvedPlay, CapturedValue, ResolvedQueue, ClearQueue, NextClip, ResolvedTrigger,
                ResolvedRunMachine, SetRate, SetSpeed, SetLoop, Seek, Pause, Resume, ResolvedStop,
                SetWeight, Settings, ParameterValue, StartNow, ResolvedSection, Halt,
                VariableValue>(value.resolved);
  }

  template <typename... Commands>
  void read_one_of(ResolvedCommand& command) {
    const auto kind = next<std::uint32_t>();
    require_range(kind < sizeof...(Commands));
    std::uint32_t index = 0;
    ((index++ == kind ? read(command.emplace<Commands>()) : void()), ...);
  }

  void read(ResolvedPlay& value) {
    read(value.cue);
    numbers(value.has_start, value.start, value.freeze_outgoing);
  }

  void read(ResolvedRunMachine& value) {
    value.machine = item(library_->machines);
    value.state = state_of(value.machine);
  }

  void read(ResolvedQueue& value) { read(value.cue); }
  void read(ResolvedTrigger& value) { value.chain = item(library_->chains); }
  void read(ResolvedStop& value) { numbers(value.blend, value.reset); }
  void read(ResolvedSection& value) { numbers(value.begin, value.end); }
  void read(Seek& value) { numbers(value.position, value.events); }
  void read(SetRate& value) { numbers(value.rate); }
  void read(SetSpeed& value) { numbers(value.speed); }
  void read(SetLoop& value) { numbers(value.loop); }
  void read(SetWeight& value) { numbers(value.weight); }

  template <typename Command>
  requires std::is_empty_v<Command>
  void read(Command& /*value*/) {}

  void require_range(bool is_in_range) {
    if (!is_in_range) {
      in_.set_fault("a number is out of range");
    }
  }

  template <typename T>
  T next() {
    const std::int64_t bits = in_.read_varint();
    require_range(bits_of(from_bits<T>(bits)) == bits);
    return from_bits<T>(bits);
  }

  template <typename... T>
  void numbers(T&... values) {
    ((values = next<T>()), ...);
  }

  template <typename T>
  void components(std::array<T, 4>& values) {
    numbers(values[0], values[1], values[2], values[3]);
  }

  /// Grows as it is read, so that a false count costs no memory.
  template <typename Items>
  void list(Items& items, std::uint32_t limit = none) {
    auto count = next<std::uint32_t>();
    for (require_range(count <= limit); count > 0 && in_.ok(); --count) {
      read(items.emplace_back());
    }
  }

  template <typename... Lists>
  void lists(Lists&... all) {
    (list(all), ...);
  }

  std::uint32_t item(const NameList& names) {
    const std::optional<std::uint32_t> index = names.find_id(in_.read<std::uint64_t>());
    if (!index) {
      in_.set_fault("it uses a " + std::string(names.noun()) + " that its library does not have");
    }
    return index.value_or(none);
  }

  std::uint32_t optional_item(const NameList& names) { return next<bool>() ? item(names) : none; }

  std::uint32_t state_of(std::uint32_t machine) {
    return machine != none ? item(library_->machines[machine].states) : 0;
  }

  std::uint32_t controller_name() {
    const ByteSpan text = in_.read_bytes(next<std::uint32_t>());
    const Result<std::uint32_t> name = text.empty() ? none : names_.index_of(as_text(text));
    if (!name) {
      in_.set_fault(name.error().message);
    }
    return name.value_or(none);
  }

  ByteReader in_;
  const Registry& registry_;
  ControllerNames names_;
  StateWriter writer_;
  const LibraryData* library_ = nullptr;
  EntityState state_;
};

}  // namespace

Result<void> migrate_from_version_2(const Envelope& saved, const Registry& registry,
                                    BitWriter& out) {
  return Version2Reader(saved.body, registry, out).migrate(saved.kind);
}

}  // namespace tactus::detail
