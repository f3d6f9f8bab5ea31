#include <set>

#include "math/text.hpp"
#include "pack/layout.hpp"
#include "pack/tracks.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

static_assert(sizeof(Timing) == 12, "Timings are stored as they lie in memory.");

void write_keys(const Keys& keys, ByteWriter& writer) {
  keys.times.write(writer);
  writer.write_array(keys.values);
  writer.write_list(keys.handles);
  writer.write_list(keys.timings);
}

void write_curve(const PropertyCurve& curve, ByteWriter& writer) {
  writer.write_name(curve.name);
  writer.write(curve.type);
  writer.write(curve.update);
  writer.write(curve.steps);
  writer.write(curve.is_angle);
  write_keys(curve.keys, writer);
  write_keys(curve.seam, writer);
}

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

bool is_valid_timing(const Timing& timing) {
  const auto is_share = [](std::int32_t number) { return number >= 0 && number <= 1 << fine_bits; };
  return timing.kind <= Timing::Kind::bezier && timing.curve <= Easing::bounce &&
         timing.end <= EaseEnd::in_out && std::ranges::all_of(timing.numbers, is_share);
}

class TracksReader {
 public:
  TracksReader(ByteSpan bytes, Fixed clip_length) : reader_(bytes), clip_length_(clip_length) {}

  Result<Tracks> run(std::size_t joint_count) && {
    tracks_.loop = reader_.read_choice(LoopMode::pingpong);
    reader_.read_each(tracks_.texts, limits::keys_per_track, "texts", [&](std::string& text) {
      const std::vector<char> bytes = reader_.read_list<char>();
      text.assign(bytes.begin(), bytes.end());
    });
    std::set<std::string> names;
    reader_.read_each(tracks_.properties, limits::tracks_per_clip, "properties",
                      [&](PropertyCurve& curve) {
                        curve = read_curve();
                        reader_.require(names.insert(curve.name).second,
                                        "two properties are named " + quote(curve.name));
                      });
    reader_.read_each(tracks_.events, limits::events_per_clip, "events",
                      [&](EventKey& event) { read_event(event); });
    reader_.require(std::ranges::is_sorted(tracks_.events, {}, &EventKey::time),
                    "its events are out of order");
    reader_.read_each(tracks_.nested, limits::tracks_per_clip, "nested tracks",
                      [&](NestedKeys& keys) { read_nested(keys); });
    read_motion(joint_count);
    return reader_.finish().map([&] { return std::move(tracks_); });
  }

 private:
  Fixed read_ticks(Fixed most) {
    const auto ticks = reader_.read<Fixed>();
    reader_.require(ticks >= 0 && ticks <= most, "a time is out of range");
    return ticks;
  }

  void refuse_curve(const PropertyCurve& curve, const std::string& cause) {
    reader_.set_fault("property " + quote(curve.name) + ": " + cause);
  }

  Keys read_keys(const PropertyCurve& curve) {
    Result<KeyTimes> times = KeyTimes::read(reader_);
    if (!times) {
      refuse_curve(curve, times.error().message);
      return {};
    }
    const std::size_t width = width_of(curve.type);
    Keys keys{std::move(*times)};
    keys.values = reader_.read_array<std::int64_t>(keys.times.size() * width);
    keys.handles = reader_.read_list<std::int64_t>();
    keys.timings = reader_.read_list<Timing>();

    const std::size_t segments = std::max<std::size_t>(keys.times.size(), 1) - 1;
    if ((!keys.handles.empty() && keys.handles.size() != 2 * segments * width) ||
        (!keys.timings.empty() && keys.timings.size() != segments) ||
        !std::ranges::all_of(keys.timings, is_valid_timing)) {
      refuse_curve(curve, "its handles or easings do not match its keys");
    }
    const auto is_missing = [&](std::int64_t text) {
      return std::cmp_greater_equal(text, tracks_.texts.size()) || text < 0;
    };
    if (is_text(curve.type) && std::ranges::any_of(keys.values, is_missing)) {
      refuse_curve(curve, "it refers to text that is not there");
    }
    return keys;
  }

  PropertyCurve read_curve() {
    PropertyCurve curve{.name = reader_.read_name(),
                        .type = reader_.read_choice(ValueType::resource),
                        .update = reader_.read_choice(Update::capture),
                        .steps = reader_.read_choice(true),
                        .is_angle = reader_.read_choice(true)};
    curve.keys = read_keys(curve);
    curve.seam = read_keys(curve);
    if (curve.keys.values.empty()) {
      refuse_curve(curve, "it has no keys");
    }
    if (!interpolates(curve.type) && (!curve.steps || curve.update != Update::discrete)) {
      refuse_curve(curve, "it interpolates " + std::string(describe(curve.type)));
    }
    return curve;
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
    reader_.require(event.undo.empty() ? !event.undo_on_stop : event.kind == EventKey::Kind::game,
                    "an event's undo does not suit it");

    std::uint64_t hash = 0;
    reader_.read_each(event.arguments, limits::event_arguments, "arguments",
                      [&](Argument& argument) {
                        hash = hash_combine(hash, read_argument(argument, event.values));
                      });
    event.signature = hash_text(event.name, hash);
    event.undo_signature = hash_text(event.undo, hash);
  }

  void read_nested(NestedKeys& keys) {
    reader_.read_each(keys, limits::keys_per_track, "keys", [&](NestedKey& key) {
      key.time = read_ticks(clip_length_);
      key.clip = reader_.read<std::uint32_t>();
      key.loop = reader_.read_choice(LoopMode::pingpong);
    });
    reader_.require(std::ranges::is_sorted(keys, {}, &NestedKey::time),
                    "its nested clips are out of order");
  }

  std::optional<PropertyCurve> read_motion_curve(ValueType flat, ValueType solid) {
    if (!reader_.read_choice(true)) {
      return std::nullopt;
    }
    PropertyCurve curve = read_curve();
    reader_.require(curve.type == flat || curve.type == solid,
                    "its root motion has the wrong type");
    return curve;
  }

  void read_motion(std::size_t joint_count) {
    MotionCurves& motion = tracks_.motion;
    motion.joint = reader_.read<std::uint32_t>();
    reader_.require(motion.joint == none || motion.joint < joint_count,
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
  writer.write_each(tracks.texts, [&](const std::string& text) { writer.write_name(text); });
  writer.write_each(tracks.properties, [&](const PropertyCurve& one) { write_curve(one, writer); });
  writer.write_each(tracks.events, [&](const EventKey& event) { write_event(event, writer); });
  writer.write_each(tracks.nested, [&](const NestedKeys& keys) {
    writer.write_each(keys, [&](const NestedKey& key) {
      writer.write(key.time);
      writer.write(key.clip);
      writer.write(key.loop);
    });
  });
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
