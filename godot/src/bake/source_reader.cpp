#include "bake/source_reader.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "bake/bone_tracks.hpp"
#include "bake/event_tracks.hpp"
#include "bake/fingerprint.hpp"
#include "bake/motion_tracks.hpp"
#include "bake/property_tracks.hpp"
#include "errors.hpp"
#include "tactus/bake/bake.hpp"
#include "values/loop_modes.hpp"

namespace tactus::godot {
namespace {

using ClipIterator = std::deque<EngineClip>::iterator;
using Type = EngineTrack::Type;

/// A clip of no length would never finish.
constexpr double least_ticks = 0.02;

bool has_values(const EngineTrack& track) {
  return track.type != Type::method && track.type != Type::audio;
}

/// It refuses a track that the engine could not play either.
void check_target(const EngineTrack& track) {
  const bool is_plain = track.type == Type::value || track.type == Type::bezier;
  if (is_plain && track.path.member.empty()) {
    refuse("its path names no property");
  }
  if (!track.node) {
    if (track.is_transform() && !track.path.member.empty()) {
      refuse("there is no such skeleton");
    }
    return;
  }
  if (track.is_transform() && !track.node.as<gd::Node3D>()) {
    refuse("it is a 3D track, and the node is a ", track.node.get_class().text());
  }
  if (track.type == Type::blend_shape) {
    const auto mesh = track.node.as<gd::MeshInstance3D>();
    if (!mesh || mesh.find_blend_shape_by_name(track.path.member) < 0) {
      refuse("the node has no such blend shape");
    }
  }
  if (track.type == Type::audio && !track.node.has_method("get_stream_playback")) {
    refuse("the node is a ", track.node.get_class().text(), ", which cannot play audio");
  }
}

void keep_first_frame(source::Clip& clip) {
  clip.events.clear();
  clip.sounds.clear();
  clip.loop = LoopMode::hold;
  for (source::Track& track : clip.tracks) {
    track.times.resize(1);
    track.values.resize(width_of(track.channel));
  }
  std::erase_if(clip.properties, [](const source::PropertyTrack& track) {
    return track.update == source::PropertyTrack::Update::discrete && track.keys[0].time > 0;
  });
  for (source::PropertyTrack& track : clip.properties) {
    track.keys.resize(1);
    track.keys[0].time = 0;
  }
}

/// A skeleton's rests and motion scale are apart, since a game may play a library on others.
struct Fingerprints {
  Fingerprint animation;
  Fingerprint rests;
};

void add_to(Fingerprints& fingerprints, const EngineTrack& track) {
  fingerprints.animation.add_track(track);
  fingerprints.rests.add_real(motion_scale_of(track));
}

class SourceReader {
 public:
  SourceReader(const gd::AnimationMixer& player, const ReadOptions& options)
      : options_(options),
        read_{player, options},

        top_(root_of(player)),
        clips_(read_clips(player, [this](const auto&... problem) { report(problem...); })),
        rig_(bone_tracks()),
        motion_root_(TrackPath::parse(options.root_motion_track)) {
    if (const gd::Node node = top_.get_node_or_null(gd::NodePath(motion_root_.node))) {
      motion_root_.node = path_between(top_, node).value_or(motion_root_.node);
    }
  }

  ReadSource run(const TrackEditor& edit) && {
    for (EngineClip& clip : clips_) {
      for (EngineTrack& track : clip.tracks) {
        if (edit) {
          edit(clip, track);
        }
        if (has_values(track) && !is_bone_track(track)) {
          layouts_.include(track);
        }
      }
    }
    read_.model = rig_.model();
    Fingerprints shared;
    shared.animation.add_whole(options_.tick_rate);
    shared.animation.add_real(read_.model.joints.empty() ? 0 : bone_tolerance_mm());
    shared.animation.add_bones(read_.model);
    shared.rests.add_rests(read_.model);
    for (auto first = clips_.begin(); first != clips_.end();) {
      const auto end = std::find_if(first, clips_.end(), [&](const EngineClip& clip) {
        return BakedLibrary::owner_of(clip.name) != first->name;
      });
      add_animation(first, end, shared);
      first = end;
    }
    return std::move(read_);
  }

 private:
  void report(const std::string& clip, const EngineTrack& track, const std::string& cause) {
    read_.problems.emplace(BakedLibrary::owner_of(clip),
                           words("animation ", quote(clip), ", track ", track.index, " (",
                                 printable(track.path.text()), "): ", cause));
  }

  [[nodiscard]] std::vector<const EngineTrack*> bone_tracks() const {
    std::vector<const EngineTrack*> found;
    for (const EngineClip& clip : clips_) {
      for (const EngineTrack& track : clip.tracks) {
        if (is_bone_track(track)) {
          found.push_back(&track);
        }
      }
    }
    return found;
  }

  /// Given an animation and then the clips that it nests.
  void add_animation(const ClipIterator& first, const ClipIterator& end,
                     Fingerprints fingerprints) {
    const EngineClip& own = *first;
    ConstantWriter constants(own.name);
    for (ClipIterator clip = first; clip != end; ++clip) {
      read_.model.clips.push_back(convert(*clip, clip == first, constants, fingerprints));
    }
    const std::vector<Marker> markers = markers_of(own.animation);
    gd::Dictionary marker_ticks;
    for (const Marker& marker : markers) {
      marker_ticks.set(marker.name, or_refuse(event_tick(marker.time, options_.tick_rate)).raw());
    }
    fingerprints.animation.add_unordered(markers, [](Fingerprint& hash, const Marker& marker) {
      hash.add_text(marker.name);
      hash.add_real(marker.time);
    });
    read_.animations[own.name] = {fingerprints.animation.value(), fingerprints.rests.value(),
                                  marker_ticks, constants.held(), rig_.motion_scales()};
  }

  source::Clip convert(const EngineClip& from, bool may_travel, ConstantWriter& constants,
                       Fingerprints& fingerprints) {
    source::Clip clip{
        .name = from.name,
        .nested = from.nested,
        .length = std::max(from.animation.get_length(), least_ticks / options_.tick_rate),
        .loop = to_loop_mode(from.animation.get_loop_mode())};
    std::vector<const EngineTrack*> motion;
    std::set<std::string> targets;
    for (const EngineTrack& track : from.tracks) {
      try {
        check_target(track);
        const std::string bone = is_bone_track(track) ? ':' + track.path.member : "";
        if (has_values(track) && !targets.insert(property_path_of(track) + bone).second) {
          refuse("an earlier track animates the same thing");
        }
        if (may_travel && !options_.root_motion_track.empty() &&
            is_root_motion(track, motion_root_)) {
          motion.push_back(&track);
          targets_of(track).names.insert("root motion");
        } else {
          add_track(track, clip, constants);
          add_to(fingerprints, track);
        }
      } catch (const InputError& error) {
        report(from.name, track, words(error.what(), "; it is left out"));
      }
    }
    if (add_motion(motion, clip)) {
      for (const EngineTrack* track : motion) {
        add_to(fingerprints, *track);
        fingerprints.animation.add_whole(options_.is_root_motion_local);
      }
    }
    if (from.is_still) {
      keep_first_frame(clip);
    }
    fingerprints.animation.add_clip(clip);
    return clip;
  }

  TrackTargets& targets_of(const EngineTrack& track) {
    return read_.targets[track.animation.track_get_path(track.index).text()];
  }

  void add_track(const EngineTrack& track, source::Clip& clip, ConstantWriter& constants) {
    if (!track.node) {
      report(clip.name, track, "there is no such node now; it is baked all the same");
    }
    if (track.node.id() == read_.mixer.id()) {
      report(clip.name, track,
             "it is aimed at the source AnimationPlayer; aim it at the TactusPlayer, in ticks");
    }
    if (is_bone_track(track)) {
      clip.tracks.push_back(rig_.to_joint_track(track, options_.tick_rate));
      targets_of(track).joint = rig_.joint_of(track);
    } else if (has_values(track)) {
      add_properties(track, clip, constants);
    } else {
      add_keys(track, clip, constants);
    }
  }

  void add_properties(const EngineTrack& track, source::Clip& clip, ConstantWriter& constants) {
    const Layout& layout = layouts_.of(track);
    for (source::PropertyTrack& part :
         to_property_tracks(track, layout, constants, options_.tick_rate)) {
      targets_of(track).names.insert(part.name);
      clip.properties.push_back(std::move(part));
    }
    read_.base_values.merge(base_values_of(track, layout));
    if (loses_interpolation(track, layout)) {
      report(clip.name, track,
             "its " + gd::name_of(track.keys.front().value.type()) +
                 " keys are of a type that does not blend, or of mixed types; they are baked as "
                 "steps");
    }
  }

  void add_keys(const EngineTrack& track, source::Clip& clip, ConstantWriter& constants) {
    std::vector<source::Event> events;
    for (std::int64_t key = 0; key < std::ssize(track.keys); ++key) {
      if (track.type == Type::method) {
        events.push_back(to_event(track, key, top_, resets_, constants));
        targets_of(track).names.insert(events.back().name);
      } else if (const std::optional<source::Sound> sound = to_sound(track, key, constants)) {
        clip.sounds.push_back(*sound);
        targets_of(track).names.insert(sound->name);
      }
    }
    std::ranges::move(events, std::back_inserter(clip.events));
  }

  /// Whether it could be baked.
  bool add_motion(std::span<const EngineTrack* const> tracks, source::Clip& clip) {
    try {
      clip.root_motion = to_root_motion(tracks, options_.is_root_motion_local, options_.tick_rate);
      if (!tracks.empty() && is_bone_track(*tracks.front())) {
        clip.root_motion.joint = rig_.joint_of(*tracks.front());
        targets_of(*tracks.front()).joint = clip.root_motion.joint;
      }
      return true;
    } catch (const InputError& error) {
      report(clip.name, *tracks.front(), words(error.what(), "; its root motion is left out"));
      return false;
    }
  }

  const ReadOptions& options_;
  const ResetPattern resets_ = ResetPattern::from_project();
  ReadSource read_;
  gd::Node top_;
  std::deque<EngineClip> clips_;
  RigBuilder rig_;
  PropertyLayouts layouts_;
  TrackPath motion_root_;
};

}  // namespace

gd::Node root_of(const gd::AnimationMixer& mixer) {
  return mixer.get_node_or_null(mixer.get_root_node());
}

ReadSource read_source(const gd::AnimationMixer& player, const ReadOptions& options,
                       const TrackEditor& edit) {
  if (!root_of(player)) {
    refuse("the root_node of ", describe_node(player), " is ", quote(player.get_root_node().text()),
           ", and there is no such node");
  }
  return SourceReader(player, options).run(edit);
}

}  // namespace tactus::godot
