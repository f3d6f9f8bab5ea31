#include <algorithm>

#include "import/gltf/extensions.hpp"
#include "import/gltf/scene.hpp"
#include "import/unique_names.hpp"
#include "math/text.hpp"

namespace tactus::detail::gltf {
namespace {

using source::Channel;
using source::Interpolation;
using source::Track;

Channel require_channel(const std::string& path) {
  if (const std::optional<Channel> channel = channel_named(path)) {
    return *channel;
  }
  refuse("its path, ", quote(path), ", is not translation, rotation, scale or weights");
}

Interpolation interpolation_named(const std::string& name) {
  if (name == "STEP") {
    return Interpolation::step;
  }
  if (name == "LINEAR") {
    return Interpolation::linear;
  }
  if (name == "CUBICSPLINE") {
    return Interpolation::cubic;
  }
  refuse("its interpolation, ", quote(name), ", is not STEP, LINEAR or CUBICSPLINE");
}

/// Keys are never plain integers, so an accessor that says so is mislabelled.
std::vector<double> read_fractions(Document& document, int index, std::size_t width) {
  std::vector<double> numbers = document.read(index, width);
  const tinygltf::Accessor& accessor = at(document.model().accessors, index, "accessor");
  if (accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT && !accessor.normalized) {
    refuse("accessor ", index, " must hold floats or normalised integers");
  }
  return numbers;
}

/// Takes `width` numbers from each group of `stride`, starting at `first`.
std::vector<double> pick(const std::vector<double>& numbers, std::size_t first, std::size_t width,
                         std::size_t stride) {
  std::vector<double> picked;
  picked.reserve(numbers.size() / stride * width);
  for (std::size_t start = first; start < numbers.size(); start += stride) {
    picked.insert(picked.end(), &numbers[start], &numbers[start] + width);
  }
  return picked;
}

/// A weights channel becomes a track for each morph.
void read_channel(Document& document, const tinygltf::AnimationChannel& listed,
                  const tinygltf::AnimationSampler& sampler, const NodeRole& role,
                  std::vector<Track>& tracks) {
  const Channel channel = require_channel(listed.target_path);
  const Interpolation interpolation = interpolation_named(sampler.interpolation);
  const bool is_weights = channel == Channel::morph_weight;
  if (is_weights && role.morph_count == 0) {
    refuse("it animates the weights of node ", listed.target_node, ", which has no morph targets");
  }
  const std::size_t width = source::width_of(channel);
  const std::vector<double> times = read_fractions(document, sampler.input, 1);
  const std::vector<double> output = read_fractions(document, sampler.output, width);

  // A cubic key has three parts: the in-tangents, the values and the out-tangents.
  const bool is_cubic = interpolation == Interpolation::cubic;
  const std::size_t track_count = is_weights ? role.morph_count : 1;
  const std::size_t part = track_count * width;
  const std::size_t key = is_cubic ? 3 * part : part;
  if (times.empty()) {
    refuse("it has no keys");
  }
  if (output.size() != times.size() * key) {
    refuse("its ", times.size(), " key times need ", times.size() * key / width,
           " output values, but it has ", output.size() / width);
  }
  for (std::size_t i = 0; i < track_count; ++i) {
    constexpr std::size_t numbers_in_an_empty_track = sizeof(Track) / sizeof(double);
    document.spend(times.size() + numbers_in_an_empty_track);
    Track track{.channel = channel,
                .target = is_weights ? role.first_morph + i : role.joint.value(),
                .interpolation = interpolation,
                .times = times,
                .values = pick(output, is_cubic ? part + i : i, width, key)};
    if (is_cubic) {
      track.in_tangents = pick(output, i, width, key);
      track.out_tangents = pick(output, 2 * part + i, width, key);
    }
    tracks.push_back(std::move(track));
  }
}

std::vector<Track> read_tracks(Document& document, const tinygltf::Animation& animation,
                               const NodeRoles& roles) {
  std::vector<Track> tracks;
  std::size_t index = 0;
  for (const tinygltf::AnimationChannel& channel : animation.channels) {
    within(words("channel ", index++), [&] {
      read_channel(document, channel, at(animation.samplers, channel.sampler, "sampler"),
                   at(roles, channel.target_node, "node"), tracks);
    });
  }
  return tracks;
}

}  // namespace

std::vector<source::Clip> read_clips(Document& document, const NodeRoles& roles,
                                     std::vector<std::string>& warnings) {
  const std::vector<tinygltf::Animation>& listed = document.model().animations;
  std::vector<source::Clip> clips;
  for (const std::string& name : unique_names_of(listed, "clip")) {
    const tinygltf::Animation& animation = listed[clips.size()];
    const std::string label = "clip " + quote(name);
    clips.push_back({name, within(label, [&] { return read_tracks(document, animation, roles); })});

    if (!animation.name.empty() && animation.name != name) {
      warnings.push_back(words("two clips are named ", quote(animation.name),
                               ", so the later one is now ", quote(name)));
    }
    const auto starts_early = [](const Track& track) { return track.times.front() < 0; };
    if (std::ranges::any_of(clips.back().tracks, starts_early)) {
      warnings.push_back(label + " has keys before time zero, and plays only from zero on");
    }
  }
  return clips;
}

}  // namespace tactus::detail::gltf
