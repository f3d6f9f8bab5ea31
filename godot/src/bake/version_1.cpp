#include "bake/version_1.hpp"

#include "bake/engine_clip.hpp"
#include "project_settings.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/real.hpp"
#include "tactus/source/geometry.hpp"
#include "values/layout.hpp"

namespace tactus::godot {
namespace {

class Version1Hash {
 public:
  [[nodiscard]] std::int64_t value() const { return static_cast<std::int64_t>(hash_); }

  void add(std::string_view text) { hash_ = hash_text(text, hash_); }
  void add(double number) { add_whole(to_fixed(number).raw()); }

  void add(const source::Joint& joint) {
    add(joint.name);
    add_whole(joint.parent.value_or(0));
    add_value(joint.rest.translation);
    add_value(joint.rest.rotation);
    add_value(joint.rest.scale);
  }

  void add(const source::Clip& clip) {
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

 private:
  template <typename... Whole>
  void add_whole(Whole... numbers) {
    ((hash_ = hash_combine(hash_, static_cast<std::uint64_t>(numbers))), ...);
  }

  void add_value(const source::Value& value) {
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

  void add_property(const source::PropertyTrack& track) {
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

  void add_events(const source::Clip& clip) {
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

  std::uint64_t hash_ = 0;
};

gd::Variant sample_in_engine(const EngineTrack& track, double seconds) {
  switch (track.type) {
    case EngineTrack::Type::position_3d:
      return track.animation.position_track_interpolate(track.index, seconds);
    case EngineTrack::Type::rotation_3d:
      return track.animation.rotation_track_interpolate(track.index, seconds);
    case EngineTrack::Type::scale_3d:
      return track.animation.scale_track_interpolate(track.index, seconds);
    case EngineTrack::Type::blend_shape:
      return track.animation.blend_shape_track_interpolate(track.index, seconds);
    case EngineTrack::Type::bezier:
      return track.animation.bezier_track_interpolate(track.index, seconds);
    default:
      return track.animation.value_track_interpolate(track.index, seconds);
  }
}

void unpack_in_engine(EngineTrack& track) {
  for (std::int64_t index = 0; EngineTrack::Key & key : track.keys) {
    key.value = track.animation.track_get_key_value(track.index, index++);
  }
}

bool has_same_bones(const Rig& rig, const source::Model& model) {
  const auto is_in_rig = [&](const source::Joint& joint) {
    const std::optional<std::size_t> found = rig.find_joint(joint.name);
    const std::optional<std::size_t> parent =
        joint.parent ? rig.find_joint(model.joints[*joint.parent].name) : std::nullopt;
    return found && rig.parent(*found) == parent;
  };
  return rig.joint_count() == model.joints.size() && std::ranges::all_of(model.joints, is_in_rig);
}

/// A pack's skins are bound at rest.
bool has_same_rests(const Pack& pack, const source::Model& model) {
  const auto is_same_number = [](float stored, double wanted) {
    return stored == static_cast<float>(wanted);
  };
  const auto is_same_row = [&](const auto& stored, const auto& wanted) {
    return std::ranges::equal(stored, wanted, is_same_number);
  };
  const auto is_same_binding = [&](const auto& stored, const auto& wanted) {
    return std::ranges::equal(stored.inverse_bind, wanted.inverse_bind, is_same_row);
  };
  const auto is_same_skin = [&](const Skin& stored, const source::Skin& wanted) {
    return std::ranges::equal(stored.bindings, wanted.bindings, is_same_binding);
  };
  return std::ranges::equal(pack.skins(), model.skins, is_same_skin);
}

}  // namespace

Version1Source::Version1Source(const gd::AnimationMixer& player, const ReadOptions& options) {
  const auto use_engine = [this](const EngineClip& clip, EngineTrack& track) {
    const std::string owner(BakedLibrary::owner_of(clip.name));
    if (track.animation.track_is_compressed(track.index)) {
      unpack_in_engine(track);
      computed_.insert(owner);
    }
    track.sampler = [this, owner](const EngineTrack& sampled, double seconds) {
      if (!sampled.steps() && sampled.keys.size() > 1) {
        computed_.insert(owner);
      }
      return sample_in_engine(sampled, seconds);
    };
  };
  ReadSource read = read_source(player, options, use_engine);
  model_ = std::move(read.model);

  Version1Hash shared;
  shared.add(options.tick_rate);
  shared.add(model_.joints.empty() ? 0 : bone_tolerance_mm());
  for (const source::Joint& joint : model_.joints) {
    shared.add(joint);
  }
  for (const auto& [name, details] : read.animations) {
    Version1Hash hash = shared;
    for (const source::Clip& clip : model_.clips) {
      if (BakedLibrary::owner_of(clip.name) == name) {
        hash.add(clip);
      }
    }
    for (const Marker& marker : markers_of(player.get_animation(name))) {
      hash.add(marker.name);
      hash.add(marker.time);
    }
    fingerprints_[name] = hash.value();
  }
}

bool Version1Source::matches(const std::string& animation, std::int64_t fingerprint) const {
  return fingerprints_.at(animation) == fingerprint;
}

bool Version1Source::may_match(const std::string& animation, const Pack& pack) const {
  return has_same_bones(pack.rig(), model_) &&
         (computed_.contains(animation) || !has_same_rests(pack, model_));
}

}  // namespace tactus::godot
