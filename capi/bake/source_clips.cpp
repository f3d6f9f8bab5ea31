#include "bake/handles.hpp"
#include "tactus/bake/root_motion.hpp"
#include "tactus/math/real.hpp"
#include "tactus/math/text.hpp"

using namespace tactus;
using namespace tactus::capi;

static_assert(TACTUS_CHANNEL_MORPH_WEIGHT == static_cast<int>(source::Channel::morph_weight));
static_assert(TACTUS_KEYS_CUBIC == static_cast<int>(source::Interpolation::cubic));
static_assert(TACTUS_CURVE_BEZIER ==
              static_cast<int>(source::PropertyTrack::Interpolation::bezier));
static_assert(TACTUS_UPDATE_CAPTURE == static_cast<int>(source::PropertyTrack::Update::capture));

namespace {

source::Clip& source_clip(tactus_model* model, const char* name) {
  std::vector<source::Clip>& clips = source_of(model).clips;
  const auto clip =
      std::ranges::find(clips, require_text(name, "the clip's name"), &source::Clip::name);
  if (clip == clips.end()) {
    throw Failure{TACTUS_REFUSED, "the model has no clip named " + quote(name)};
  }
  return *clip;
}

/// The item of that name, which it adds if there is none.
template <typename Item>
Item& find_or_add(std::vector<Item>& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  return found != items.end() ? *found : items.emplace_back(Item{.name = std::string(name)});
}

/// Gives the source's form of a value.
struct SourceValueConverter {
  source::Value operator()(bool flag) const { return flag; }
  source::Value operator()(std::int64_t whole) const { return whole; }
  source::Value operator()(Fixed number) const { return to_double(number); }
  source::Value operator()(const Vec2& v) const { return reals(v.x, v.y); }
  source::Value operator()(const Vec3& v) const { return reals(v.x, v.y, v.z); }
  source::Value operator()(const Vec4& v) const { return reals(v.x, v.y, v.z, v.w); }
  source::Value operator()(const Quat& q) const {
    return source::Quaternion{reals(q.x, q.y, q.z, q.w)};
  }
  source::Value operator()(std::string_view text) const { return std::string(text); }
  source::Value operator()(Resource resource) const {
    return source::Resource{std::string(resource.bytes)};
  }

  template <typename... Numbers>
  static std::array<double, sizeof...(Numbers)> reals(Numbers... numbers) {
    return {to_double(numbers)...};
  }
};

source::Value source_value(const tactus_value& value) {
  return std::visit(SourceValueConverter(), value_from_c(value));
}

std::vector<source::Value> source_values(const tactus_value* values, std::size_t count) {
  std::vector<source::Value> converted;
  std::ranges::transform(require_list(values, count, "the list of arguments"),
                         std::back_inserter(converted), source_value);
  return converted;
}

std::vector<double> copy_numbers(const double* numbers, std::size_t count, const char* name) {
  const std::span given = require_list(numbers, count, name);
  return {given.begin(), given.end()};
}

source::PropertyKey key_from_c(const tactus_source_key& key) {
  return {.time = key.time,
          .value = source_value(key.value),
          .easing = {require_choice(key.easing, Easing::bounce, "an easing"),
                     require_choice(key.easing_end, EaseEnd::in_out, "an end"),
                     key.power == 0 ? 1 : std::max(key.power, 0.0)},
          .in_handle = {key.in_handle[0], key.in_handle[1]},
          .out_handle = {key.out_handle[0], key.out_handle[1]}};
}

/// Null gives one with no keys.
source::PropertyTrack property_from_c(const tactus_source_property* track,
                                      std::string_view name = {}) {
  using Track = source::PropertyTrack;
  const tactus_source_property given = read_if_given(track);
  Track converted{
      .name = std::string(name),
      .interpolation = require_choice(given.curve, Track::Interpolation::bezier, "a curve"),
      .update = require_choice(given.update, Track::Update::capture, "a kind of update"),
      .wraps = given.wraps != 0};
  std::ranges::transform(read_list(given.keys, given.key_count, "the list of keys"),
                         std::back_inserter(converted.keys), key_from_c);
  return converted;
}

}  // namespace

tactus_status tactus_model_set_clip(tactus_model* model, const char* clip, double length,
                                    int64_t loop) {
  return guard([&] {
    const LoopMode mode = require_choice(loop, LoopMode::pingpong, "a loop mode");
    source::Clip& own = find_or_add(source_of(model).clips, require_text(clip, "the clip's name"));
    own.length = length < 0 ? std::nullopt : std::optional(length);
    own.loop = mode;
  });
}

tactus_status tactus_model_add_track(tactus_model* model, const char* clip,
                                     const tactus_source_track* track) {
  return guard([&] {
    const tactus_source_track given = read(track, "the track");
    const auto channel = require_choice(given.channel, source::Channel::morph_weight, "a channel");
    const std::size_t numbers = given.key_count * source::width_of(channel);
    const std::size_t slopes = given.interpolation == TACTUS_KEYS_CUBIC ? numbers : 0;
    source_clip(model, clip)
        .tracks.push_back(
            {.channel = channel,
             .target = given.target,
             .interpolation = require_choice(given.interpolation, source::Interpolation::cubic,
                                             "an interpolation"),
             .times = copy_numbers(given.times, given.key_count, "the list of times"),
             .values = copy_numbers(given.values, numbers, "the list of values"),
             .in_tangents = copy_numbers(given.in_tangents, slopes, "a list of tangents"),
             .out_tangents = copy_numbers(given.out_tangents, slopes, "a list of tangents")});
  });
}

tactus_status tactus_model_add_property(tactus_model* model, const char* clip, const char* name,
                                        const tactus_source_property* track) {
  return guard([&] {
    source_clip(model, clip)
        .properties.push_back(
            property_from_c(&require(track, "the track"), require_text(name, "the name")));
  });
}

tactus_status tactus_model_add_event(tactus_model* model, const char* clip,
                                     const tactus_source_event* event) {
  return guard([&] {
    const tactus_source_event given = read(event, "the event");
    source_clip(model, clip)
        .events.push_back({.time = given.time,
                           .name = std::string(require_text(given.name, "the event's name")),
                           .arguments = source_values(given.arguments, given.argument_count),
                           .cosmetic = given.is_cosmetic != 0,
                           .undo = std::string(text_or_empty(given.undo)),
                           .undo_on_stop = given.undo_on_stop != 0});
  });
}

tactus_status tactus_model_add_sound(tactus_model* model, const char* clip,
                                     const tactus_source_sound* sound) {
  return guard([&] {
    const tactus_source_sound given = read(sound, "the sound");
    source_clip(model, clip)
        .sounds.push_back({.time = given.time,
                           .name = std::string(require_text(given.name, "the sound's name")),
                           .length = given.length,
                           .offset = given.offset,
                           .arguments = source_values(given.arguments, given.argument_count)});
  });
}

tactus_status tactus_model_add_nested_key(tactus_model* model, const char* clip, const char* track,
                                          double time, const char* nested_clip, int64_t loop) {
  return guard([&] {
    const source::NestedTrack::Key key{time, std::string(text_or_empty(nested_clip)),
                                       given_choice(loop, LoopMode::pingpong, "a loop mode")};
    find_or_add(source_clip(model, clip).nested, require_text(track, "the track's name"))
        .keys.push_back(key);
  });
}

tactus_status tactus_model_set_root_motion(tactus_model* model, const char* clip,
                                           const tactus_source_property* position,
                                           const tactus_source_property* rotation,
                                           const tactus_source_property* scale, int64_t joint) {
  return guard([&] {
    source_clip(model, clip).root_motion = {property_from_c(position), property_from_c(rotation),
                                            property_from_c(scale), index_from_c(joint, "a joint")};
  });
}

tactus_status tactus_model_extract_root_motion(tactus_model* model, const char* joint,
                                               int32_t channels) {
  return guard([&] {
    using Turning = RootChannels::Turning;
    require_choice<int>(channels, TACTUS_ROOT_ALL, "a set of channels");
    const auto has = [&](int bit) { return (channels & bit) != 0; };
    const Turning yaw = has(TACTUS_ROOT_YAW) ? Turning::yaw : Turning::none;
    take(extract_root_motion(source_of(model), std::string(require_text(joint, "the joint")),
                             {.x = has(TACTUS_ROOT_X),
                              .y = has(TACTUS_ROOT_Y),
                              .z = has(TACTUS_ROOT_Z),
                              .turning = has(TACTUS_ROOT_ANY_TURN) ? Turning::all : yaw,
                              .scale = has(TACTUS_ROOT_SCALE)}));
  });
}
