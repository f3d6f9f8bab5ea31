#include "import/merge.hpp"

#include <map>
#include <set>

#include "math/text.hpp"
#include "source/geometry.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail {
namespace {

using source::Channel;
using source::Model;
using source::Track;

/// For each joint or morph of the other model, its index in the merged one.
using Matches = std::vector<std::size_t>;

std::string place_of(const source::Joint& joint, const Model& model) {
  return joint.parent ? "under " + quote(model.joints[*joint.parent].name) : "a root";
}

Matches match_joints(Model& model, const Model& other) {
  std::map<std::string, std::size_t> known;
  for (const source::Joint& joint : model.joints) {
    known.emplace(joint.name, known.size());
  }
  const std::size_t count_before = model.joints.size();
  Matches matches;
  for (source::Joint joint : other.joints) {
    if (joint.parent) {
      joint.parent = matches[*joint.parent];
    }
    const auto [entry, is_new] = known.try_emplace(joint.name, model.joints.size());
    if (is_new) {
      model.joints.push_back(joint);
    } else if (model.joints[entry->second].parent != joint.parent) {
      refuse("joint ", quote(joint.name), " is ", place_of(joint, model), " here, but ",
             place_of(model.joints[entry->second], model), " there");
    }
    matches.push_back(entry->second);
  }
  if (model.joints.size() == count_before + other.joints.size()) {
    refuse("they have no joint in common; bake each model into its own pack");
  }
  return matches;
}

Matches match_morphs(Model& model, const Model& other, const Matches& joints) {
  std::map<std::pair<std::size_t, std::string>, std::size_t> known;
  for (const source::Morph& morph : model.morphs) {
    known.emplace(std::pair(morph.joint, morph.name), known.size());
  }
  Matches matches;
  for (source::Morph morph : other.morphs) {
    morph.joint = joints[morph.joint];
    const auto [entry, is_new] = known.try_emplace({morph.joint, morph.name}, model.morphs.size());
    if (is_new) {
      model.morphs.push_back(morph);
    }
    matches.push_back(entry->second);
  }
  return matches;
}

/// One-key tracks for the channels where the other model rests differently.
std::vector<Track> rest_differences(Model& model, Model& other, const Matches& joints,
                                    const Matches& morphs) {
  std::vector<Track> tracks;
  const auto compare = [&](Channel channel, std::size_t target, std::span<const double> ours,
                           std::span<const double> theirs) {
    if (!std::ranges::equal(ours, theirs)) {
      tracks.push_back({.channel = channel,
                        .target = target,
                        .times = {0},
                        .values = {theirs.begin(), theirs.end()}});
    }
  };
  for (std::size_t i = 0; i < joints.size(); ++i) {
    for (const Channel channel : {Channel::translation, Channel::rotation, Channel::scale}) {
      compare(channel, joints[i], source::channel_of(model.joints[joints[i]].rest, channel),
              source::channel_of(other.joints[i].rest, channel));
    }
  }
  for (std::size_t i = 0; i < morphs.size(); ++i) {
    compare(Channel::morph_weight, morphs[i], {&model.morphs[morphs[i]].rest, 1},
            {&other.morphs[i].rest, 1});
  }
  return tracks;
}

}  // namespace

void merge_clips(Model& model, Model other) {
  const Matches joints = match_joints(model, other);
  const Matches morphs = match_morphs(model, other, joints);
  const std::vector<Track> held = rest_differences(model, other, joints, morphs);
  constexpr std::size_t max_held_tracks = std::size_t{1} << 22;
  if (held.size() * other.clips.size() > max_held_tracks) {
    refuse("their rest poses differ in ", held.size(), " channels, too many for so many clips");
  }
  for (source::Clip& clip : other.clips) {
    std::set<std::pair<Channel, std::size_t>> animated;
    for (Track& track : clip.tracks) {
      track.target = (track.channel == Channel::morph_weight ? morphs : joints)[track.target];
      animated.emplace(track.channel, track.target);
    }
    for (const Track& track : held) {
      if (!animated.contains({track.channel, track.target})) {
        clip.tracks.push_back(track);
      }
    }
    model.clips.push_back(std::move(clip));
  }
}

std::vector<std::string> meshes_missing_from(const Model& model, const Model& other) {
  std::set<std::string> known;
  for (const source::Mesh& mesh : model.meshes) {
    known.insert(mesh.name);
  }
  std::vector<std::string> missing;
  for (const source::MeshInstance& instance : other.instances) {
    if (const std::string& name = other.meshes[instance.mesh].name; known.insert(name).second) {
      missing.push_back(name);
    }
  }
  return missing;
}

}  // namespace tactus::detail
