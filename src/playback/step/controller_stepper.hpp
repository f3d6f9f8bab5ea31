#pragma once

#include "playback/state/controller_clock.hpp"
#include "playback/step/step.hpp"

namespace tactus::detail {

/// Works one controller during one Step: what it plays, and what follows.
class ControllerStepper {
 public:
  ControllerStepper(Step& step, Controller& controller) : step_(step), controller_(controller) {}

  void run_tick();

  void play(const StoredCue& cue, Tick start, bool freeze_outgoing);

  /// A play leaves these until the tick's other commands are in, so that a seek can skip them.
  void fire_start_keys(Tick played_at);

  void queue(const StoredCue& cue);
  void stop(Fixed blend);
  void halt();
  void forget_properties();
  void configure(const Settings& settings);

  void apply(const StartNow& command);
  void apply(const ResolvedSection& command);
  void apply(const SetRate& command);
  void apply(const SetSpeed& command);
  void apply(const SetLoop& command);
  void apply(const Seek& command);
  void apply(const Pause& command);
  void apply(const Resume& command);

 private:
  [[nodiscard]] BlendEntry& present() { return controller_.entries.back(); }
  [[nodiscard]] Fixed velocity() { return velocity_of(controller_, present().playhead.rate); }

  /// Whether the present clip's keys are fired by its child playheads, and not here.
  [[nodiscard]] bool has_children() {
    return step_.library.clips[present().playhead.clip].has_children;
  }

  /// Writes the entries as they are now, and drops those that are covered. Every change to a
  /// playhead or a fade comes after this.
  void anchor();

  /// Ends the present clip's events, and any pause.
  void interrupt(bool freeze);

  /// Makes a cue the present clip, at its first position.
  void begin(const StoredCue& cue, Tick start, bool freeze_outgoing);

  /// For a clip that has reached its start tick.
  void start_playing();

  /// Takes the present clip to where it would be, had it begun some ticks ago.
  void join_late(Tick ticks);

  /// Moves a clip that has just begun, and returns how far past an end it would have gone.
  Fixed move_on(Wide distance, Fixed faded);

  /// Finishes the present clip if it is at its end, and so on down the chain. `overshoot` is how
  /// far past that end it would have gone.
  void settle(Fixed overshoot = 0);

  /// Returns the next clip's own overshoot.
  Fixed carry_into(const StoredCue& next, Fixed overshoot);

  /// Calls fire(emitter) for the present clip, and keeps track of its keys' undos.
  template <typename Fire>
  void emit(std::uint64_t seams, Fire fire);

  [[nodiscard]] StoredCue take_next();
  void note_direction();

  Step& step_;
  Controller& controller_;

  /// While a play from an earlier tick is catching up.
  bool skips_keys_ = false;
};

/// For ControllerStepper::run_tick().
Due controller_due(const LibraryData& library, const Controller& controller, Tick now);

}  // namespace tactus::detail
