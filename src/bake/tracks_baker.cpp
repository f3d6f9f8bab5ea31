#include "bake/tracks_baker.hpp"

#include <map>

#include "bake/clock.hpp"
#include "bake/property_baker.hpp"
#include "math/text.hpp"
#include "playback/state/playhead.hpp"

namespace tactus::detail {
namespace {

struct ClipBeingBaked {
  const source::Clip* source = nullptr;
  Fixed length;
  Tracks tracks;
  ValueBaker values;
  EventTimes key_times;
  bool is_unrolled = false;
};

class TracksBaker {
 public:
  TracksBaker(const source::Model& model, const BakeOptions& options) : options_(options) {
    for (const source::Clip& clip : model.clips) {
      indices_.emplace(clip.name, static_cast<std::uint32_t>(clips_.size()));
      clips_.push_back({.source = &clip});
    }
  }

  std::vector<Tracks> run() && {
    std::vector<const std::vector<NestedKeys>*> nested;
    for (ClipBeingBaked& clip : clips_) {
      within("clip " + quote(clip.source->name), [&] { bake_own_tracks(clip); });
      nested.push_back(&clip.tracks.nested);
    }
    if (const std::optional<NestingFault> fault = check_nesting(nested)) {
      refuse("clip ", quote(clips_[fault->clip].source->name), ": ", fault->cause);
    }
    for (ClipBeingBaked& clip : clips_) {
      within("clip " + quote(clip.source->name), [&] { unroll_nested(clip); });
    }
    std::vector<Tracks> all;
    for (ClipBeingBaked& clip : clips_) {
      all.emplace_back(std::move(clip.tracks)).texts = clip.values.texts();
    }
    return all;
  }

 private:
  void bake_own_tracks(ClipBeingBaked& clip) {
    const source::Clip& source = *clip.source;
    clip.length = snapped_ticks(seconds_of(source), options_);
    clip.tracks.loop = source.loop;
    for (const source::PropertyTrack& track : source.properties) {
      within("property " + quote(track.name), [&] {
        clip.tracks.properties.push_back(bake_property(track, clip.length, options_, clip.values));
      });
    }
    bake_events(clip);
    for (const source::NestedTrack& track : source.nested) {
      within("nested track " + quote(track.name),
             [&] { clip.tracks.nested.push_back(bake_nested(track, clip.length)); });
    }
    within("its root motion", [&] { bake_motion(clip); });
  }

  void bake_events(ClipBeingBaked& clip) {
    const auto add = [&](EventKey key, const std::vector<source::Value>& arguments) {
      for (const source::Value& argument : arguments) {
        key.arguments.push_back(clip.values.bake(argument));
      }
      add_event(clip, std::move(key));
    };
    for (const source::Event& event : clip.source->events) {
      add({.time = snapped_ticks(event.time, options_),
           .kind = event.cosmetic ? EventKey::Kind::cosmetic : EventKey::Kind::game,
           .undo_on_stop = event.undo_on_stop,
           .name = event.name,
           .undo = event.undo},
          event.arguments);
    }
    for (const source::Sound& sound : clip.source->sounds) {
      add({.time = snapped_ticks(sound.time, options_),
           .kind = EventKey::Kind::sound,
           .name = sound.name,
           .length = snapped_ticks(sound.length, options_),
           .offset = snapped_ticks(sound.offset, options_)},
          sound.arguments);
    }
  }

  void add_event(ClipBeingBaked& clip, EventKey key) {
    if (key.time < 0 || key.time > clip.length) {
      return;
    }
    if (clip.tracks.events.size() == limits::events_per_clip) {
      refuse("it has more than ", limits::events_per_clip, " events, with those of nested clips");
    }
    if (++event_count_ > limits::events_per_bake) {
      refuse("the clips have more than ", limits::events_per_bake, " events between them");
    }
    clip.tracks.events.push_back(std::move(key));
  }

  [[nodiscard]] NestedKeys bake_nested(const source::NestedTrack& track, Fixed length) const {
    NestedKeys keys;
    for (const source::NestedTrack::Key& key : track.keys) {
      NestedKey baked{.time = snapped_ticks(key.time, options_)};
      if (baked.time < 0) {
        refuse("it has a key before the start, at ", key.time, " s");
      }
      if (!key.clip.empty()) {
        const auto found = indices_.find(key.clip);
        if (found == indices_.end()) {
          refuse("there is no clip named ", quote(key.clip));
        }
        baked.clip = found->second;
        baked.loop = key.loop.value_or(clips_[baked.clip].source->loop);
      }
      if (baked.time <= length) {
        keys.push_back(baked);
      }
    }
    std::ranges::stable_sort(keys, {}, &NestedKey::time);
    return keys;
  }

  void bake_motion(ClipBeingBaked& clip) const {
    const auto bake = [&](source::PropertyTrack track) -> std::optional<PropertyCurve> {
      if (track.keys.empty()) {
        return std::nullopt;
      }
      // Running back to the first key would undo each lap's travel.
      track.wraps = false;
      return bake_property(track, clip.length, options_, clip.values);
    };
    const source::RootMotion& motion = clip.source->root_motion;
    clip.tracks.motion = {static_cast<std::uint32_t>(motion.joint.value_or(none)),
                          bake(motion.position), bake(motion.rotation), bake(motion.scale)};
  }

  void unroll_nested(ClipBeingBaked& clip) {
    if (std::exchange(clip.is_unrolled, true)) {
      return;
    }
    for (std::size_t track = 0; track < clip.tracks.nested.size(); ++track) {
      const NestedKeys& keys = clip.tracks.nested[track];
      for (std::size_t key = 0; key < keys.size(); ++key) {
        if (keys[key].clip != none) {
          const bool is_cut = key + 1 < keys.size();
          unroll_key(clip, clip.source->nested[track].name, keys[key],
                     is_cut ? keys[key + 1].time : std::optional<Fixed>());
        }
      }
    }
    std::ranges::stable_sort(clip.tracks.events, {}, &EventKey::time);
    clip.key_times = EventTimes(clip.tracks.events);
  }

  /// `cut` is the time of the next key, which ends the child and its sounds.
  void unroll_key(ClipBeingBaked& clip, const std::string& track, const NestedKey& key,
                  std::optional<Fixed> cut) {
    ClipBeingBaked& child = clips_[key.clip];
    unroll_nested(child);
    const std::vector<EventKey>& events = child.tracks.events;
    const std::string path = track + '/' + child.source->name;

    Fixed time = key.time;
    const auto copy_events = [&](const Stretch& stretch) {
      for_each_key(child.key_times, stretch, [&](std::uint32_t index) {
        EventKey event = events[index];
        event.time = time + abs(event.time - stretch.from);
        event.length = cut ? std::min(event.length, *cut - event.time) : event.length;
        event.path = event.path.empty() ? path : path + '/' + event.path;
        for (Argument& argument : event.arguments) {
          argument = clip.values.adopt(argument, child.values);
        }
        add_event(clip, std::move(event));
      });
      time += abs(stretch.to - stretch.from);
    };
    copy_events({.includes_from = true});

    // A lap at a time, since one long walk would skip some. Events bound the number of laps.
    Playhead playhead{.loop = key.loop, .span = child.length};
    const Fixed end = cut.value_or(clip.length);
    for (bool goes_on = !events.empty(); goes_on && time < end; goes_on = playhead.repeats()) {
      const Fixed distance = std::min(end - time, child.length);
      walk(playhead, distance, [&](const Stretch& stretch) {
        // A lap that would begin as the child is cut off never plays.
        if (time < end) {
          copy_events(stretch);
        }
      });
      playhead.move(distance.raw());
    }
  }

  const BakeOptions& options_;
  std::vector<ClipBeingBaked> clips_;
  std::map<std::string, std::uint32_t> indices_;
  std::size_t event_count_ = 0;
};

}  // namespace

std::vector<Tracks> bake_tracks(const source::Model& model, const BakeOptions& options) {
  return TracksBaker(model, options).run();
}

}  // namespace tactus::detail
