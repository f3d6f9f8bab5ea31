#include "bake/fingerprint.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>

#include "bake/engine_numbers.hpp"
#include "bake/event_tracks.hpp"
#include "tactus/math/hash.hpp"
#include "values/constants.hpp"

namespace tactus::godot {
namespace {

/// Text keeps neither the sign of a zero nor the bits of a NaN.
std::uint32_t saved_bits_of(double number) {
  const auto rounded = static_cast<float>(number);
  if (std::isnan(rounded)) {
    return ~std::uint32_t{0};
  }
  return rounded == 0 ? 0 : std::bit_cast<std::uint32_t>(rounded);
}

}  // namespace

void Fingerprint::combine(std::uint64_t number) {
  hash_ = hash_combine(hash_, number);
}

void Fingerprint::add_text(std::string_view text) {
  hash_ = hash_text(text, hash_);
}

void Fingerprint::add_real(double number) {
  combine(saved_bits_of(number));
}

void Fingerprint::add_reals(std::span<const double> numbers) {
  std::vector<std::uint32_t> bits(numbers.size());
  std::ranges::transform(numbers, bits.begin(), saved_bits_of);
  hash_ = hash_bytes(std::as_bytes(std::span(bits)), hash_);
}

void Fingerprint::add_bones(const source::Model& model) {
  add_unordered(model.joints, [&](Fingerprint& own, const source::Joint& joint) {
    own.add_text(joint.name);
    own.add_text(joint.parent ? model.joints[*joint.parent].name : "");
  });
}

void Fingerprint::add_rests(const source::Model& model) {
  for (const source::Joint& joint : model.joints) {
    add_text(joint.name);
    add_reals(joint.rest.translation);
    add_reals(joint.rest.rotation);
    add_reals(joint.rest.scale);
  }
}

void Fingerprint::add_track(const EngineTrack& track) {
  add_text(track.path.text());
  add_whole(track.type, track.interpolation, track.update, track.wraps, track.keys.size());
  if (track.is_transform()) {
    add_3d_keys(track.keys);
    return;
  }
  for (const EngineTrack::Key& key : track.keys) {
    add_real(key.time);
    add_real(key.transition);
    add_value(key.value);
  }
  if (track.type == EngineTrack::Type::bezier) {
    for (const TrackCurve::Key& key : track.curve().keys) {
      add_reals(std::array{key.in_handle.seconds, key.in_handle.value, key.out_handle.seconds,
                           key.out_handle.value});
    }
  }
}

/// A character has hundreds of thousands, so they are hashed together.
void Fingerprint::add_3d_keys(std::span<const EngineTrack::Key> keys) {
  std::vector<double> numbers;
  numbers.reserve(6 * keys.size());
  for (const EngineTrack::Key& key : keys) {
    std::array<float, 4> vector_or_rotation{};
    key.value.to_memory(vector_or_rotation.data());
    numbers.push_back(key.time);
    numbers.push_back(key.transition);
    std::ranges::copy(vector_or_rotation, std::back_inserter(numbers));
  }
  add_reals(numbers);
}

void Fingerprint::add_clip(const source::Clip& clip) {
  add_real(clip.length.value_or(0));
  add_whole(clip.loop);
  for (const source::PropertyTrack& track : clip.properties) {
    // The name and the type depend on the keys that other animations give the property.
    add_text(track.name);
    add_whole(track.keys.front().value.index());
  }
  for (const source::Event& event : clip.events) {
    add_text(event.undo);
  }
  for (const source::Sound& sound : clip.sounds) {
    for (const source::Value& argument : sound.arguments) {
      const bool* flag = std::get_if<bool>(&argument);
      add_whole(flag != nullptr && *flag);
    }
  }
  for (const source::NestedTrack& track : clip.nested) {
    for (const source::NestedTrack::Key& key : track.keys) {
      add_real(key.time);
      add_text(key.clip);
    }
  }
}

void Fingerprint::add_value(const gd::Variant& value) {
  const gd::Type type = value.type();
  if (type == GDEXTENSION_VARIANT_TYPE_NIL || type == GDEXTENSION_VARIANT_TYPE_OBJECT) {
    add_whole(static_cast<bool>(value.as<gd::Resource>()));
    add_text(file_of(value));
    if (const auto stream = value.as<gd::AudioStream>()) {
      add_real(length_of(stream));
    }
    return;
  }
  add_whole(type);
  if (type == gd::type_of<std::int64_t>()) {
    add_whole(value.as<std::int64_t>());
  } else if (has_numbers(type)) {
    add_reals(numbers_of(value));
  } else if (type == gd::Dictionary::type) {
    add_unordered(value.as<gd::Dictionary>().entries(), [&](Fingerprint& own, const auto& entry) {
      own.add_value(entry.first);
      own.add_value(entry.second);
    });
  } else if (type >= gd::Array::type) {
    const std::vector items = value.as<gd::Array>().items();
    add_whole(items.size());
    for (const gd::Variant& item : items) {
      add_value(item);
    }
  } else {
    add_text(value.text());
  }
}

}  // namespace tactus::godot
