#include <set>

#include "math/text.hpp"
#include "pack/tracks.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

void write_event(const EventKey& event, ByteWriter& writer) {
  writer.write(event.time);
  writer.write(event.kind);
  writer.write(event.undo_on_stop);
  writer.write_name(event.name);
  writer.write_name(event.undo);
  writer.write_name(event.path);
  writer.write(event.length);
  writer.write(event.offset);
  writer.write_count(event.arguments.size());
  for (const Argument& argument : event.arguments) {
    writer.write(argument.type);
    writer.write_bytes(std::as_bytes(std::span(argument.numbers).first(width_of(argument.type))));
  }
}

class TracksReader {
 public:
  TracksReader(ByteSpan bytes, Fixed clip_length) : reader_(bytes), clip_length_(clip_length) {}

  Result<Tracks> run(std::size_t joint_count) && {
    tracks_.loop = reader_.read_choice(LoopMode::pingpong);
    read_each(tracks_.texts, limits::keys_per_track, "texts", [&](std::string& text) {
      const std::vector<char> bytes = reader_.read_list<char>();
      text.assign(bytes.begin(), bytes.end());
    });
    std::set<std::string> names;
    read_each(tracks_.properties, limits::tracks_per_clip, "properties", [&](PropertyCurve& curve) {
      curve = next_curve();
      require(names.insert(curve.name).second, "two properties are named " + quote(curve.name));
    });
    read_each(tracks_.events, limits::events_per_clip, "events",
              [&](EventKey& event) { read_event(event); });
    require(std::ranges::is_sorted(tracks_.events, {}, &EventKey::time),
            "its events are out of order");
    read_each(tracks_.nested, limits::tracks_per_clip, "nested tracks",
              [&](NestedKeys& keys) { read_nested(keys); });
    read_motion(joint_count);
    return reader_.finish().map([&] { return std::move(tracks_); });
  }

 private:
  void require(bool condition, std::string_view fault) {
    if (!condition) {
      reader_.set_fault(std::string(fault));
    }
  }

  /// Grows the list as it reads, so that a false count costs no memory.
  template <typename Item, typename Read>
  void read_each(std::vector<Item>& items, std::size_t limit, std::string_view what, Read read) {
    const std::size_t count = reader_.read_count(limit, what);
    while (items.size() < count && reader_.ok()) {
      read(items.emplace_back());
    }
  }

  Fixed read_ticks(Fixed most) {
    const auto ticks = reader_.read<Fixed>();
    require(ticks >= 0 && ticks <= most, "a time is out of range");
    return ticks;
  }

  PropertyCurve next_curve() {
    Result<PropertyCurve> curve = read_curve(reader_, tracks_.texts.size());
    if (!curve) {
      reader_.set_fault(curve.error().message);
      return {};
    }
    return std::move(*curve);
  }

  /// Returns a hash that does not depend on where the pack keeps its texts.
  std::uint64_t read_argument(Argument& argument, std::vector<Value>& values) {
    argument.type = reader_.read_choice(ValueType::resource);
    for (std::size_t i = 0; i < width_of(argument.type); ++i) {
      argument.numbers[i] = reader_.read<std::int64_t>();
    }
    const auto seed = static_cast<std::uint64_t>(argument.type);
    const auto text = static_cast<std::uint64_t>(argument.numbers[0]);
    if (is_text(argument.type) && text >= tracks_.texts.size()) {
      reader_.set_fault("an event refers to text that is not there");
      return 0;
    }
    values.push_back(to_value(argument.type, argument.numbers, tracks_.texts));
    return is_text(argument.type) ? hash_text(tracks_.texts[static_cast<std::size_t>(text)], seed)
                                  : hash_bytes(std::as_bytes(std::span(argument.numbers)), seed);
  }

  void read_event(EventKey& event) {
    event.time = read_ticks(clip_length_);
    event.kind = reader_.read_choice(EventKey::Kind::sound);
    event.undo_on_stop = reader_.read_choice(true);
    event.name = reader_.read_name();
    event.undo = reader_.read_name();
    event.path = reader_.read_name();
    event.length = read_ticks(limits::ticks_per_clip);
    event.offset = read_ticks(limits::ticks_per_clip);
    require(event.undo.empty() ? !event.undo_on_stop : event.kind == EventKey::Kind::game,
            "an event's undo does not suit it");

    std::uint64_t hash = 0;
    read_each(event.arguments, limits::event_arguments, "arguments", [&](Argument& argument) {
      hash = hash_combine(hash, read_argument(argument, event.values));
    });
    event.signature = hash_text(event.name, hash);
    event.undo_signature = hash_text(event.undo, hash);
  }

  void read_nested(NestedKeys& keys) {
    read_each(keys, limits::keys_per_track, "keys", [&](NestedKey& key) {
      key.time = read_ticks(clip_length_);
      key.clip = reader_.read<std::uint32_t>();
      key.loop = reader_.read_choice(LoopMode::pingpong);
    });
    require(std::ranges::is_sorted(keys, {}, &NestedKey::time),
            "its nested clips are out of order");
  }

  std::optional<PropertyCurve> read_motion_curve(ValueType flat, ValueType solid) {
    if (!reader_.read_choice(true)) {
      return std::nullopt;
    }
    PropertyCurve curve = next_curve();
    require(curve.type == flat || curve.type == solid, "its root motion has the wrong type");
    return curve;
  }

  void read_motion(std::size_t joint_count) {
    MotionCurves& motion = tracks_.motion;
    motion.joint = reader_.read<std::uint32_t>();
    require(motion.joint == none || motion.joint < joint_count,
            "its root motion is of a joint that the rig does not have");
    motion.position = read_motion_curve(ValueType::vec2, ValueType::vec3);
    motion.rotation = read_motion_curve(ValueType::real, ValueType::rotation);
    motion.scale = read_motion_curve(ValueType::vec2, ValueType::vec3);
  }

  ByteReader reader_;
  Fixed clip_length_;
  Tracks tracks_;
};

}  // namespace

Bytes encode_tracks(const Tracks& tracks) {
  ByteWriter writer;
  writer.write(tracks.loop);
  writer.write_count(tracks.texts.size());
  for (const std::string& text : tracks.texts) {
    writer.write_name(text);
  }
  writer.write_count(tracks.properties.size());
  for (const PropertyCurve& curve : tracks.properties) {
    write_curve(curve, writer);
  }
  writer.write_count(tracks.events.size());
  for (const EventKey& event : tracks.events) {
    write_event(event, writer);
  }
  writer.write_count(tracks.nested.size());
  for (const NestedKeys& keys : tracks.nested) {
    writer.write_count(keys.size());
    for (const NestedKey& key : keys) {
      writer.write(key.time);
      writer.write(key.clip);
      writer.write(key.loop);
    }
  }
  const MotionCurves& motion = tracks.motion;
  writer.write(motion.joint);
  for (const auto* curve : {&motion.position, &motion.rotation, &motion.scale}) {
    writer.write(curve->has_value());
    if (curve->has_value()) {
      write_curve(**curve, writer);
    }
  }
  return writer.take();
}

Result<Tracks> decode_tracks(ByteSpan bytes, Fixed clip_length, std::size_t joint_count) {
  return TracksReader(bytes, clip_length).run(joint_count);
}

}  // namespace tactus::detail
