#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include "tactus/math/easing.hpp"
#include "tactus/pack/value.hpp"
#include "tactus/playback/cue.hpp"

// What a controller can be told. Times are in ticks, and text is read only during the call.
namespace tactus {

/// The value that a capture track starts from.
struct Capture {
  std::string_view property;
  Value value;
};

/// Replaces the clip, the queue and any state machine, and ends a pause.
struct Play {
  Cue cue;

  /// Now, unless given. From an earlier tick it joins in where it would be by now, skipping the
  /// keys before that. Until a later one it waits, and the old clip goes on showing with no events.
  std::optional<Tick> start;

  /// Whether the old clip stands still while it fades.
  bool freeze_outgoing = false;

  /// A capture track with no entry here starts from what the entity would otherwise show.
  std::span<const Capture> captures;
};

/// Starts a clip now that was waiting for a later tick.
struct StartNow {};

/// Plays when the clips before it have finished, or at once if they have. A loop never finishes.
struct Queue {
  Cue cue;
};

struct ClearQueue {};

/// What follows a clip on this controller when the queue is empty, whatever the library says.
struct SetNext {
  std::string_view clip;
  std::optional<Cue> next;
};

/// Plays the first cue of one of the library's chains, and queues the rest.
struct Trigger {
  std::string_view chain;
};

/// Hands the controller to one of the library's state machines, until a Play, Queue, Trigger,
/// Stop or Halt takes it back.
struct RunMachine {
  std::string_view machine;

  /// The machine's first, unless given.
  std::string_view state;
};

/// Changes the rate of the present clip without a jump.
struct SetRate {
  Fixed rate = 1;
};

/// Multiplies the rate of every clip on the controller, and the speed of its fades.
struct SetSpeed {
  Fixed speed = 1;
};

/// Changes the loop mode of the present clip. With `once`, this lap is the last.
struct SetLoop {
  LoopMode loop = LoopMode::once;
};

/// Changes the section of the present clip, cut to fit it, and clamps the position to that. An
/// empty section does nothing.
struct SetSection {
  Fixed begin = 0;
  std::optional<Fixed> end;
};

/// Jumps to a position, clamped to the section. It adds no root motion. In the tick of a play, it
/// also skips the keys at the start.
struct Seek {
  Fixed position;

  /// Whether the keys between the old position and the new one fire.
  bool events = false;
};

/// Holds the controller's clips, fades and state machine.
struct Pause {};
struct Resume {};

/// Fades to the controllers below, and clears the queue.
struct Stop {
  /// The cue's `fade_out`, unless given.
  std::optional<Fixed> blend;

  /// Forgets the property values that the entity's clips have left behind.
  bool reset = false;
};

/// Ends the present clip where it is, and goes on showing it. Like a stop, it clears the queue and
/// fires pending resets. Fades end at once, and the clip's rate becomes zero.
struct Halt {};

struct SetWeight {
  Fixed weight = 1;
};

/// How a controller joins those below it.
enum class Mixing : std::uint8_t {
  replace,

  /// Adds the difference from the rest pose, and from the RESET clip's properties.
  add,

  /// Adds the difference from each clip's own first frame.
  add_motion,
};

/// Sets all of a controller's settings. These defaults are those of a new controller.
struct Configure {
  /// Higher ones apply later. Equal ones keep the order in which they came to this number.
  std::int32_t order = 0;

  /// From 0 to 1, or from -1 for a controller that adds.
  Fixed weight = 1;

  /// One of the library's masks, or empty for every joint.
  std::string_view mask;

  /// Unless given, it replaces; but on a Bedrock rig it adds, as in that game.
  std::optional<Mixing> mixing;

  /// The cross-fade from one clip to another.
  Fixed transition = 0;

  /// How long what the new clip leaves alone takes to return. Unless given, the cross-fade.
  std::optional<Fixed> bone_reset;

  /// The fade to the controllers below after a stop.
  Fixed blend_out = 0;

  /// The shape of every fade. A curve that overshoots is clamped.
  Easing curve = Easing::linear;
  EaseEnd curve_end = EaseEnd::in_out;

  /// Whether a clip's properties keep their last values, or go back to those of the RESET clip.
  bool keeps_properties = true;
};

using Command =
    std::variant<Play, Queue, ClearQueue, SetNext, Trigger, RunMachine, SetRate, SetSpeed, SetLoop,
                 Seek, Pause, Resume, Stop, SetWeight, Configure, StartNow, SetSection, Halt>;

}  // namespace tactus
