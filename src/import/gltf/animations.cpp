#include <algorithm>
#include <map>
#include <set>

#include "import/gltf/accessor.hpp"
#include "import/gltf/steps.hpp"
#include "import/gltf/target.hpp"
#include "source/checks.hpp"

namespace tactus::detail::gltf {
namespace {

using source::Channel;
using source::Interpolation;
using source::Track;

Interpolation interpolation_of(const Field& sampler) {
  const std::string_view name = sampler["interpolation"].text_or("LINEAR");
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

std::vector<double> read_times(Document& document, const Field& sampler) {
  const Accessor input(document, sampler["input"]);
  input.expect_fractions();
  std::vector<double> times = input.read(1);
  if (times.empty()) {
    refuse("it has no keys");
  }
  source::check_numbers(times);
  source::check_order(times);
  return times;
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

class ClipReader {
 public:
  /// `index` is the one that the clip will have in the model.
  ClipReader(Document& document, Hierarchy& hierarchy, const Field& animation, std::size_t index)
      : document_(document),
        nodes_(hierarchy.nodes),
        channels_(animation.required("channels")),
        samplers_(animation["samplers"]),
        index_(index) {}

  source::Clip read() && {
    for (std::size_t index = 0; index < channels_.size(); ++index) {
      document_.attempt(words("channel ", index), [&] { read_channel(channels_.item(index)); });
    }
    // A channel that is left out still takes its time.
    if (end_of_all_ > end_of_played_) {
      clip_.length = end_of_all_;
    }
    warn();
    return std::move(clip_);
  }

 private:
  /// The channels that drive one kind of property.
  struct Unplayed {
    std::string_view first_path;
    std::size_t count = 0;
  };

  void read_channel(const Field& channel) {
    const Target target = target_of(document_, channel);
    const std::size_t index = channel["sampler"].whole();
    source::check_index(index, samplers_.size(), "sampler");
    const Field sampler = samplers_.item(index);
    const std::vector<double> times = read_times(document_, sampler);
    end_of_all_ = std::max(end_of_all_, times.back());
    if (!target.channel && !target.is_visibility) {
      ++unplayed_.try_emplace(kind_of(target.path), Unplayed{target.path}).first->second.count;
      return;
    }
    Node& node = nodes_[target.node];
    within(target.is_pointer ? quote(target.path)
                             : words("the ", target.path, " of ", quote(node.name)),
           [&] {
             if (target.is_visibility) {
               add_visibility(node, sampler, times);
             } else {
               add_tracks(node, target, sampler, times);
             }
           });
    end_of_played_ = std::max(end_of_played_, times.back());
    starts_early_ = starts_early_ || times.front() < 0;
  }

  /// `key_size` is in numbers.
  std::vector<double> read_output(const Accessor& output, std::size_t width, std::size_t keys,
                                  std::size_t key_size) {
    std::vector<double> numbers = output.read(width);
    if (const std::uint64_t needed = std::uint64_t{keys} * key_size; numbers.size() != needed) {
      refuse("its ", keys, " key times need ", needed / width, " output values, but it has ",
             numbers.size() / width);
    }
    return numbers;
  }

  /// The first joint or morph that it drives, and how many.
  static std::pair<std::size_t, std::size_t> driven_by(const Target& target, const Node& node) {
    if (target.channel != Channel::morph_weight) {
      if (node.is_sheared) {
        refuse("the node's matrix shears, so it cannot be animated");
      }
      return {node.joint.value(), 1};
    }
    if (node.morph_count == 0) {
      refuse("the node has no morph targets");
    }
    source::check_index(target.weight.value_or(0), node.morph_count, "morph target");
    return {node.first_morph + target.weight.value_or(0), target.weight ? 1 : node.morph_count};
  }

  /// A weights channel becomes a track for each morph.
  void add_tracks(const Node& node, const Target& target, const Field& sampler,
                  const std::vector<double>& times) {
    const Channel channel = target.channel.value();
    const auto [first, count] = driven_by(target, node);
    const auto earlier = driven_.lower_bound({channel, first});
    if (earlier != driven_.end() && *earlier < std::pair(channel, first + count)) {
      refuse("an earlier channel already animates it");
    }
    const Accessor accessor(document_, sampler["output"]);
    if (!target.is_pointer) {
      accessor.expect_fractions();
    }
    // A cubic key has three parts: the in-tangents, the values and the out-tangents.
    const Interpolation interpolation = interpolation_of(sampler);
    const bool is_cubic = interpolation == Interpolation::cubic;
    const std::size_t width = source::width_of(channel);
    const std::size_t part = count * width;
    const std::size_t key = is_cubic ? 3 * part : part;
    const std::vector<double> output = read_output(accessor, width, times.size(), key);
    source::check_numbers(output);

    for (std::size_t i = 0; i < count; ++i) {
      document_.budget.spend_bytes(sizeof(Track) + times.size() * sizeof(double));
      Track track{.channel = channel,
                  .target = first + i,
                  .interpolation = interpolation,
                  .times = times,
                  .values = pick(output, is_cubic ? part + i : i, width, key)};
      if (is_cubic) {
        track.in_tangents = pick(output, i, width, key);
        track.out_tangents = pick(output, 2 * part + i, width, key);
      }
      if (channel == Channel::rotation) {
        source::check_rotations(track.values);
      }
      driven_.emplace(channel, track.target);
      clip_.tracks.push_back(std::move(track));
    }
  }

  /// It becomes a property, for the game to read.
  void add_visibility(Node& node, const Field& sampler, const std::vector<double>& times) {
    if (node.visibility.clips.contains(index_)) {
      refuse("an earlier channel already animates it");
    }
    source::check_count(clip_.properties.size() + 1, "properties", limits::tracks_per_clip);
    const std::vector<double> output =
        read_output(Accessor(document_, sampler["output"]), 1, times.size(), 1);
    document_.budget.spend_bytes(times.size() * sizeof(source::PropertyKey));
    source::PropertyTrack track{.name = node.name + ":visible"};
    for (std::size_t key = 0; key < times.size(); ++key) {
      track.keys.push_back({.time = times[key], .value = output[key] != 0});
      node.visibility.clips[index_][times[key]] = output[key] != 0;
    }
    clip_.properties.push_back(std::move(track));
  }

  void warn() {
    for (const auto& [kind, channels] : unplayed_) {
      const std::size_t others = channels.count - 1;
      document_.warnings.add("it animates ", quote(channels.first_path),
                             others != 0 ? words(" and ", others, " more of that kind") : "",
                             ", which is not played: only nodes' transforms, weights and "
                             "visibility are");
    }
    if (starts_early_) {
      document_.warnings.add("it has keys before time zero, and plays only from zero on");
    }
  }

  Document& document_;
  std::vector<Node>& nodes_;
  Field channels_;
  Field samplers_;
  std::size_t index_;
  source::Clip clip_;
  std::set<std::pair<Channel, std::size_t>> driven_;
  std::map<std::string, Unplayed> unplayed_;
  double end_of_all_ = 0;
  double end_of_played_ = 0;
  bool starts_early_ = false;
};

}  // namespace

std::vector<source::Clip> read_clips(Document& document, Hierarchy& hierarchy) {
  const std::vector<std::string> names = document.names(lists::animations);
  std::vector<source::Clip> clips;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const Field animation = document.item(lists::animations, index);
    const std::string_view given = animation.json()["name"].verbatim();
    if (!given.empty() && given != names[index]) {
      document.warnings.add("two clips are named ", quote(given), ", so the later one is now ",
                            quote(names[index]));
    }
    document.attempt("clip " + quote(names[index]), [&] {
      clips.push_back(ClipReader(document, hierarchy, animation, clips.size()).read());
      clips.back().name = names[index];
    });
  }
  return clips;
}

}  // namespace tactus::detail::gltf
