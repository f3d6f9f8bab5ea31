#include "bake/fingerprint.hpp"

#include "tactus/math/hash.hpp"
#include "tactus/math/real.hpp"
#include "values/layout.hpp"

namespace tactus::godot {

template <typename... Whole>
void Fingerprint::add_whole(Whole... numbers) {
  ((hash_ = hash_combine(hash_, static_cast<std::uint64_t>(numbers))), ...);
}

void Fingerprint::add(std::string_view text) {
  hash_ = hash_text(text, hash_);
}

void Fingerprint::add(double number) {
  add_whole(to_fixed(number).raw());
}

void Fingerprint::add(const source::Joint& joint) {
  add(joint.name);
  add_whole(joint.parent.value_or(0));
  add_value(joint.rest.translation);
  add_value(joint.rest.rotation);
  add_value(joint.rest.scale);
}

void Fingerprint::add(const source::Clip& clip) {
  add(clip.length.value_or(0));
  add_whole(clip.loop, clip.root_motion.joint.value_or(0));
  for (const source::Track& track : clip.tracks) {
    add_whole(track.channel, track.target, track.interpolation);
    for (const auto* numbers : {&track.times, &track.values}) {
      for (const double number : *numbers) {
        add(number);
      }
    }
  }
  for (const source::PropertyTrack& track : clip.properties) {
    add_property(track);
  }
  add_property(clip.root_motion.position);
  add_property(clip.root_motion.rotation);
  add_property(clip.root_motion.scale);
  add_events(clip);
}

void Fingerprint::add_value(const source::Value& value) {
  const Value fixed = to_fixed_value(value);
  add_whole(value.index());
  for (const double number : reals_of(value)) {
    add(number);
  }
  if (const auto* flag = std::get_if<bool>(&fixed)) {
    add_whole(*flag);
  } else if (const auto* whole = std::get_if<std::int64_t>(&fixed)) {
    add_whole(*whole);
  } else if (const auto* text = std::get_if<std::string_view>(&fixed)) {
    add(*text);
  } else if (const auto* resource = std::get_if<Resource>(&fixed)) {
    add(resource->bytes);
  }
}

void Fingerprint::add_property(const source::PropertyTrack& track) {
  add(track.name);
  add_whole(track.interpolation, track.update, track.wraps);
  for (const source::PropertyKey& key : track.keys) {
    add_value(key.value);
    add_whole(key.easing.end);
    for (const double number :
         {key.time, key.easing.power, key.in_handle.seconds, key.in_handle.value,
          key.out_handle.seconds, key.out_handle.value}) {
      add(number);
    }
  }
}

void Fingerprint::add_events(const source::Clip& clip) {
  const auto add_key = [&](const auto& key) {
    add(key.time);
    add(key.name);
    for (const source::Value& argument : key.arguments) {
      add_value(argument);
    }
  };
  for (const source::Event& event : clip.events) {
    add_key(event);
    add(event.undo);
  }
  for (const source::Sound& sound : clip.sounds) {
    add_key(sound);
    add(sound.length);
    add(sound.offset);
  }
  for (const source::NestedTrack& track : clip.nested) {
    for (const source::NestedTrack::Key& key : track.keys) {
      add(key.time);
      add(key.clip);
    }
  }
}

}  // namespace tactus::godot
