#include <set>

#include "import/blockbench/keys.hpp"
#include "import/blockbench/steps.hpp"
#include "math/text.hpp"

namespace tactus::detail::bedrock {
namespace {

using Quaternions = ProjectFormat::Quaternions;

/// The oldest files have a plain list of keys for each bone.
std::vector<Json> keys_of(const Json& animator) {
  return (animator.type() == Json::Type::array ? animator : animator["keyframes"]).items();
}

/// The oldest files have it in place of an id.
std::string name_of_animator(const Json& animator) {
  const std::string name = id_of(animator["name"]);
  return name.empty() ? animator.key() : name;
}

/// An animator whose group is gone moves any group of its name that has no animator of its own.
bool goes_by_name(const Json& animator, const std::set<std::string>& taken) {
  const std::string type = id_of(animator["type"]);
  return (type.empty() || type == "bone") &&
         !taken.contains(lower_case(name_of_animator(animator)));
}

class ProjectClipReader {
 public:
  ProjectClipReader(const ProjectFormat& format, const Outline& outline,
                    const BedrockGeometry& geometry, Warnings& warnings)
      : format_(format), outline_(outline), geometry_(geometry), warnings_(warnings) {}

  LooseClip read(const Json& given) {
    if (given.type() != Json::Type::object) {
      given.refuse_as_not("an object");
    }
    LooseClip loose{{.name = given["name"].text()}};
    source::Clip& clip = loose.clip;
    read_clip_fields(given, clip, warnings_);
    clip.bedrock.overrides = given["override"].flag();
    const double length = read_measure(given["length"]);
    wrapped_length_ = format_.wraps_keys && clip.loop == LoopMode::loop ? length : 0;

    const std::vector<Json> animators =
        (given["animators"] ? given["animators"] : given["bones"]).members();
    const std::set<std::string> taken = names_taken_by(animators);
    for (const Json& animator : animators) {
      if (animator.key() == "effects" || id_of(animator["type"]) == "effect") {
        add_effect_keys(keys_of(animator), clip, warnings_);
      } else if (const GeometryBone* bone = bone_of(animator)) {
        add_animator(animator, *bone, loose);
      } else if (goes_by_name(animator, taken)) {
        add_animator(animator, {name_of_animator(animator)}, loose);
      }
    }
    finish_clip(clip, length > 0 ? std::optional(length) : std::nullopt);
    return loose;
  }

 private:
  [[nodiscard]] const GeometryBone* bone_of(const Json& animator) const {
    const auto found = outline_.bones.find(animator.key());
    return found != outline_.bones.end() ? &geometry_.bones[found->second] : nullptr;
  }

  /// Of the bones that have animators of their own, in lower case.
  [[nodiscard]] std::set<std::string> names_taken_by(std::span<const Json> animators) const {
    std::set<std::string> names;
    for (const Json& animator : animators) {
      if (const GeometryBone* bone = bone_of(animator)) {
        names.insert(lower_case(bone->name));
      }
    }
    return names;
  }

  void add_animator(const Json& animator, const GeometryBone& target, LooseClip& loose) {
    warnings_.attempt("bone " + quote(target.name), [&] {
      source::Bone bone{.is_detached = animator["rotation_global"].flag()};
      const bool is_spherical = format_.quaternions == Quaternions::always ||
                                (format_.quaternions == Quaternions::by_animator &&
                                 animator["quaternion_interpolation"].flag());
      std::map<std::string, std::vector<Json>> channels;
      for (const Json& key : keys_of(animator)) {
        channels[channel_of_key(key)].push_back(key);
      }
      for (const auto& [name, keys] : channels) {
        if (std::vector<source::EulerKey>* channel = channel_named(bone, name)) {
          const ChannelRules rules{is_spherical && name == "rotation", target.angles,
                                   wrapped_length_};
          *channel = read_project_channel(keys, rules, format_, warnings_);
        } else {
          warnings_.add("its ", quote(name), " keys are a plug-in's, and are left out");
        }
      }
      if (bone.is_detached || !channels.empty()) {
        loose.bone_names.push_back(target.name);
        loose.clip.bedrock.bones.push_back(std::move(bone));
      }
    });
  }

  const ProjectFormat& format_;
  const Outline& outline_;
  const BedrockGeometry& geometry_;
  Warnings& warnings_;

  /// Of the current clip, if its keys wrap around.
  double wrapped_length_ = 0;
};

}  // namespace

std::vector<LooseClip> read_project_clips(const Json& file, const ProjectFormat& format,
                                          const Outline& outline, const BedrockGeometry& geometry,
                                          Warnings& warnings) {
  ProjectClipReader reader(format, outline, geometry, warnings);
  std::vector<LooseClip> clips;
  std::size_t index = 0;
  for (const Json& given : file["animations"].items()) {
    warnings.attempt(label_of_part("clip", given, index++),
                     [&] { clips.push_back(reader.read(given)); });
  }
  return clips;
}

}  // namespace tactus::detail::bedrock
