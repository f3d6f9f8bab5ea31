#include "pack/numbers.hpp"
#include "source/checks.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/math/real.hpp"

namespace tactus::source {
namespace {

using detail::ValueType;

void check_fixed(std::span<const double> numbers) {
  for (const double number : numbers) {
    if (!(std::abs(number) < to_double(Fixed::max()))) {
      refuse("it holds ", number, ", which does not fit in fixed point");
    }
  }
}

void check_value(const Value& value) {
  if (const auto* rotation = std::get_if<Quaternion>(&value)) {
    check_numbers(rotation->xyzw);
    check_rotation(rotation->xyzw);
  } else if (const auto* text = std::get_if<std::string>(&value);
             text != nullptr && !is_utf8(*text)) {
    refuse("the text ", quote(*text), " is not UTF-8");
  } else {
    check_fixed(reals_of(value));
  }
}

ValueType type_of(const Value& value) {
  return static_cast<ValueType>(value.index());
}

void check_property_key(const PropertyKey& key, ValueType type) {
  if (type_of(key.value) != type) {
    refuse("one key is ", describe(type), ", and another ", describe(type_of(key.value)));
  }
  check_value(key.value);
  check_fixed(std::array{key.time, key.in_handle.seconds, key.in_handle.value,
                         key.out_handle.seconds, key.out_handle.value});
  constexpr double highest_power = 16'384;
  if (!(key.easing.power >= 0 && key.easing.power <= highest_power)) {
    refuse("an easing's power must be from 0 to ", highest_power);
  }
}

void check_property(const PropertyTrack& track) {
  using Interpolation = PropertyTrack::Interpolation;
  if (track.keys.empty()) {
    refuse("it has no keys");
  }
  check_count(track.keys.size(), "keys", limits::keys_per_track);
  const ValueType type = type_of(track.keys.front().value);
  for (const PropertyKey& key : track.keys) {
    check_property_key(key, type);
  }
  const bool needs_reals = track.interpolation == Interpolation::linear_angle ||
                           track.interpolation == Interpolation::cubic_angle ||
                           track.interpolation == Interpolation::bezier;
  if (needs_reals && type != ValueType::real) {
    refuse("angles and Bezier curves take real numbers, and its keys are each ", describe(type));
  }
}

void check_arguments(const std::vector<Value>& arguments) {
  check_count(arguments.size(), "arguments", limits::event_arguments);
  std::ranges::for_each(arguments, check_value);
}

void check_event(const Event& event) {
  check_fixed({&event.time, 1});
  check_arguments(event.arguments);
  within("its undo", [&] { check_name(event.undo); });
  if (event.cosmetic && !event.undo.empty()) {
    refuse("a cosmetic event is cancelled, and cannot have an undo");
  }
  if (event.undo_on_stop && event.undo.empty()) {
    refuse("it is to be undone on a stop, but has no undo");
  }
}

void check_sound(const Sound& sound) {
  check_fixed(std::array{sound.time, sound.length, sound.offset});
  check_arguments(sound.arguments);
  if (sound.length < 0 || sound.offset < 0) {
    refuse("its length and offset must not be negative");
  }
}

void check_motion(const PropertyTrack& track, const std::string& what, ValueType flat,
                  ValueType solid) {
  if (track.keys.empty()) {
    return;
  }
  within("the root motion's " + what, [&] {
    check_property(track);
    const ValueType type = type_of(track.keys.front().value);
    if (type != flat && type != solid) {
      refuse("it must be ", describe(flat), " or ", describe(solid));
    }
  });
}

}  // namespace

void check_other_tracks(const Clip& clip, const Model& model) {
  if (clip.length && !(*clip.length >= 0 && *clip.length <= limits::largest_number)) {
    refuse("its length is ", *clip.length, " s");
  }
  check_count(clip.properties.size(), "properties", limits::tracks_per_clip);
  std::set<std::string> names;
  check_each(clip.properties, "property", [&](const PropertyTrack& track) {
    check_unique(names, track.name);
    check_property(track);
  });
  check_each(clip.events, "event", check_event);
  check_each(clip.sounds, "sound", check_sound);

  check_count(clip.nested.size(), "nested tracks", limits::tracks_per_clip);
  check_each(clip.nested, "nested track", [](const NestedTrack& track) {
    check_count(track.keys.size(), "keys", limits::keys_per_track);
    for (const NestedTrack::Key& key : track.keys) {
      check_fixed({&key.time, 1});
    }
  });

  const RootMotion& motion = clip.root_motion;
  check_motion(motion.position, "position", ValueType::vec2, ValueType::vec3);
  check_motion(motion.rotation, "rotation", ValueType::real, ValueType::rotation);
  check_motion(motion.scale, "scale", ValueType::vec2, ValueType::vec3);
  if (motion.joint) {
    within("its root motion", [&] { check_index(*motion.joint, model.joints.size(), "joint"); });
  }
}

}  // namespace tactus::source
