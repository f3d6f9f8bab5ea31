#include "bake/engine_clip.hpp"

#include <algorithm>

#include "bake/source_reader.hpp"
#include "errors.hpp"
#include "resources/baked_library.hpp"

namespace tactus::godot {
namespace {

class ClipCollector {
 public:
  ClipCollector(const gd::AnimationMixer& player, const ProblemHandler& report)
      : player_(player), top_(root_of(player)), report_(report) {}

  std::deque<EngineClip> run() && {
    // The engine's order depends on how the animations were added.
    std::vector<std::string> names = player_.get_animation_list().items();
    std::ranges::sort(names);
    for (const std::string& name : names) {
      add_clip(name, player_, player_.get_animation(name), false);
    }
    return std::move(clips_);
  }

 private:
  void add_clip(const std::string& name, const gd::AnimationMixer& player,
                const gd::Animation& animation, bool is_still) {
    EngineClip& clip = clips_.emplace_back(EngineClip{name, animation, {}, {}, is_still});
    const gd::Node root = root_of(player);
    open_players_.push_back(player.id());
    for (std::int64_t index = 0; index < animation.get_track_count(); ++index) {
      if (!animation.track_is_enabled(index)) {
        continue;
      }
      EngineTrack track(animation, index, root, top_);
      if (track.keys.empty()) {
        continue;
      }
      if (track.type != EngineTrack::Type::animation) {
        clip.tracks.push_back(std::move(track));
      } else if (!is_still) {
        add_playback_track(clip, track);
      }
    }
    open_players_.pop_back();
  }

  void add_playback_track(EngineClip& clip, const EngineTrack& track) {
    const auto child = track.node.as<gd::AnimationPlayer>();
    if (!child || !root_of(child)) {
      report_(clip.name, track, "it is not an AnimationPlayer with a root node");
      return;
    }
    if (std::ranges::count(open_players_, child.id()) != 0) {
      report_(clip.name, track, "that player is already playing this animation");
      return;
    }
    if (child.get_speed_scale() != 1) {
      report_(clip.name, track, "that player's speed_scale is left out");
    }
    source::NestedTrack nested{track.path.node};
    std::string playing;
    for (const EngineTrack::Key& key : track.keys) {
      const std::string name = key.value.text();
      const bool stops = !child.has_animation(name);
      if (stops && name != "[stop]") {
        report_(clip.name, track, "that player has no animation " + quote(name));
      }
      const std::string shown = stops ? std::exchange(playing, "") : playing = name;
      if (!shown.empty()) {
        nested.keys.push_back({std::max(key.time, 0.0), add_child(clip, track, shown, stops)});
      }
    }
    clip.nested.push_back(std::move(nested));
  }

  /// Each animation has its own copies, so that it can be baked again alone.
  std::string add_child(const EngineClip& owner, const EngineTrack& track, const std::string& name,
                        bool is_still) {
    std::string clip = BakedLibrary::nested_name(
        owner.name, words(track.path.node, ':', name, is_still ? ":stopped" : ""));
    if (std::ranges::count(clips_, clip, &EngineClip::name) == 0) {
      const auto child = track.node.as<gd::AnimationPlayer>();
      add_clip(clip, child, child.get_animation(name), is_still);
    }
    return clip;
  }

  const gd::AnimationMixer& player_;
  gd::Node top_;
  const ProblemHandler& report_;
  std::deque<EngineClip> clips_;

  /// Those whose tracks are being read, outermost first.
  std::vector<gd::ObjectId> open_players_;
};

}  // namespace

std::vector<Marker> markers_of(const gd::Animation& animation) {
  std::vector<Marker> markers;
  // Markers came with Godot 4.4.
  if (animation.has_method("get_marker_names")) {
    for (const std::string& name :
         animation.call("get_marker_names").as<gd::PackedStringArray>().items()) {
      markers.push_back({name, animation.call("get_marker_time", name).as<double>()});
    }
  }
  return markers;
}

std::deque<EngineClip> read_clips(const gd::AnimationMixer& player, const ProblemHandler& report) {
  return ClipCollector(player, report).run();
}

}  // namespace tactus::godot
