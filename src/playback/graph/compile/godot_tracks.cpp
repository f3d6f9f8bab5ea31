// What Godot's rules need to know of all the tracks of a graph's packs, even those it never plays.

#include <iterator>
#include <map>
#include <set>

#include "playback/graph/compile/graph_compiler.hpp"

namespace tactus::detail {
namespace {

std::vector<std::uint32_t> clips_of_its_packs(const GraphBuild& build) {
  std::set<std::uint32_t> packs;
  for (const std::uint32_t node : build.graph.clip_nodes) {
    packs.insert(build.library.clips[build.graph.nodes[node].clip.playhead.clip].first_of_pack);
  }
  std::vector<std::uint32_t> clips;
  for (std::uint32_t index = 0; index < build.library.clips.size(); ++index) {
    const LibraryClip& clip = build.library.clips[index];
    if (!clip.graph && packs.contains(clip.first_of_pack)) {
      clips.push_back(index);
    }
  }
  return clips;
}

/// Gives a bit to each combination of masks that some track is in.
class RegionFinder {
 public:
  explicit RegionFinder(const GraphBuild& build) : library_(build.library) {
    for (const GraphNode& node : build.graph.nodes) {
      if (node.mask != none) {
        masks_.insert(node.mask);
      }
    }
  }

  Regions add_joint(std::size_t joint) {
    return add([&](const LibraryMask& mask) { return mask.joints->weight(joint) != 0; });
  }

  Regions add_track(std::string_view name) {
    return add([id = hash_text(name)](const LibraryMask& mask) { return mask.has_track(id); });
  }

  void describe_mask_of(GraphNode& node) const {
    Regions outside = 0;
    node.masked = 0;
    for (const auto& [masks, bit] : regions_) {
      (masks.contains(node.mask) ? node.masked : outside) |= bit;
    }
    node.covered = ~outside;
  }

 private:
  /// Past 64, regions share a bit. A node with no weight may then run, but none stops wrongly.
  template <typename Has>
  Regions add(Has has) {
    std::set<std::uint32_t> masks;
    std::ranges::copy_if(masks_, std::inserter(masks, masks.end()),
                         [&](std::uint32_t mask) { return has(library_.masks[mask]); });
    return regions_.try_emplace(masks, Regions{1} << regions_.size() % 64).first->second;
  }

  const LibraryData& library_;
  std::set<std::uint32_t> masks_;
  std::map<std::set<std::uint32_t>, Regions> regions_;
};

void add_regions(const LibraryData& library, const LibraryClip& clip, RegionFinder& finder,
                 std::vector<bool>& has_joint) {
  const MotionCurves& motion = clip.tracks->motion;
  for (std::size_t joint = 0; joint < has_joint.size(); ++joint) {
    const JointChannels channels = clip.clip->animates_joint(joint);
    if (!has_joint[joint] &&
        (channels.translation || channels.rotation || channels.scale || motion.joint == joint)) {
      has_joint[joint] = true;
      finder.add_joint(joint);
    }
  }
  for (const std::uint32_t property : clip.properties) {
    finder.add_track(library.properties[property].name);
  }
  for (const EventKey& key : clip.events) {
    finder.add_track(key.name);
  }
  if (motion.exist() && motion.joint == none) {
    finder.add_track(root_motion_track);
  }
}

void find_regions(const GraphBuild& build, std::span<const std::uint32_t> clips) {
  RegionFinder finder(build);
  std::vector<bool> has_joint(build.library.rig->joint_count());
  for (const std::uint32_t clip : clips) {
    add_regions(build.library, build.library.clips[clip], finder, has_joint);
  }
  for (std::size_t index = 0; index < build.graph.nodes.size(); ++index) {
    GraphNode& node = build.graph.nodes[index];
    if (node.mask != none) {
      finder.describe_mask_of(node);
    }
    if (node.is_clip) {
      for (const EventKey& key : build.library.clips[node.clip.playhead.clip].events) {
        node.clip.key_regions.push_back(finder.add_track(key.name));
      }
    }
  }
}

/// The RESET clip's first key, or else the graph's own base value, or else zero.
void find_bases(const GraphBuild& build, std::span<const std::uint32_t> clips) {
  const LibraryData& library = build.library;
  std::map<std::uint32_t, PropertyBase> bases;
  for (const std::uint32_t index : clips) {
    const LibraryClip& clip = library.clips[index];
    const bool is_reset = std::ranges::count(library.reset_clips, index) != 0;
    for (std::size_t track = 0; track < clip.properties.size(); ++track) {
      const PropertyCurve& curve = clip.tracks->properties[track];
      PropertyBase base{clip.properties[track], &curve, clip.tracks};
      if (is_reset) {
        base.numbers = curve.at(0, 0);
        bases[base.property] = base;
      } else if (!is_text(curve.type)) {
        const auto& values = build.given.base_values;
        const auto given = std::ranges::find(values, curve.name, &Graph::BaseValue::property);
        const Vec4 zero{0, 0, 0, curve.type == ValueType::rotation ? 1 : 0};
        base.numbers = to_numbers(given != values.end() ? given->numbers : zero);
        bases.try_emplace(base.property, base);
      }
    }
  }
  for (const auto& [property, base] : bases) {
    build.graph.bases.push_back(base);
  }
}

}  // namespace

void describe_godot_tracks(const GraphBuild& build) {
  const std::vector<std::uint32_t> clips = clips_of_its_packs(build);
  find_regions(build, clips);
  find_bases(build, clips);
}

}  // namespace tactus::detail
