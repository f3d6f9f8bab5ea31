#include <algorithm>
#include <set>

#include "import/blockbench/ik/ik_pose.hpp"
#include "import/blockbench/steps.hpp"
#include "math/text.hpp"
#include "molang/parser.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::detail::bedrock {
namespace {

/// The editor's usual rate for exports.
constexpr int ik_keys_per_second = 24;
constexpr int ticks_per_ik_key = 10;

// For a whole project, since a few numbers can ask for a very long clip.
constexpr double most_ik_keys = 1 << 17;
constexpr double most_ik_bone_poses = 1 << 23;

/// The first name that only the game can give a value. Empty if there is none.
std::string input_read_by(std::string_view expression) {
  const std::set<std::string_view> clocks{"query.anim_time", "query.life_time", "variable.time",
                                          "query.key_frame_lerp_time", "this"};
  const molang::Tree tree = or_refuse(molang::parse(expression));
  for (const molang::Node* node : tree.live_nodes()) {
    if (node->kind == molang::Node::Kind::name && !clocks.contains(node->text) &&
        !node->text.starts_with("temp.")) {
      return node->text;
    }
  }
  return "";
}

class IkBaker {
 public:
  IkBaker(std::span<const IkHandle> handles, const BedrockGeometry& geometry, Warnings& warnings)
      : handles_(handles), geometry_(geometry), warnings_(warnings), joints_(joints_of(geometry)) {
    for (std::size_t bone = 0; bone < geometry.bones.size(); ++bone) {
      exact_bones_.emplace(geometry.bones[bone].name, bone);
      loose_bones_.emplace(lower_case(geometry.bones[bone].name), bone);
    }
    for (const IkHandle& handle : handles) {
      handle_bones_.insert(handle.bone);
      keys_per_pose_ += static_cast<double>(handle.chain.size() + 1);
      for (const std::size_t end : {handle.bone, handle.target}) {
        for (std::optional bone = end; bone; bone = geometry.bones[*bone].parent) {
          inputs_.insert(*bone);
        }
      }
    }
  }

  void add_keys(LooseClip& loose) {
    if (!moves_a_handle(loose)) {
      return;
    }
    const std::vector<double> times = times_for(loose.clip.length.value_or(0));
    const Pack pack = bake_inputs(loose);
    std::map<std::size_t, std::vector<source::EulerKey>> rotations;
    Poser poser(pack.rig());
    LocalPose keyed(pack.rig());
    for (const double time : times) {
      const Layer layer{.clip = pack.clips().data(),
                        .position = to_fixed(time * ik_keys_per_second * ticks_per_ik_key)};
      or_refuse(poser.blend({&layer, 1}, keyed));
      IkPose pose(geometry_, locals_of(keyed));
      for (const IkHandle& handle : handles_) {
        pose.solve(handle);
      }
      for (const auto& [bone, turn] : pose.turns()) {
        const auto [x, y, z] = mirror_angles(turn);
        const std::array value{source::Term{x}, source::Term{y}, source::Term{z}};
        rotations[bone].push_back({time, value, value, SegmentShape::spherical});
      }
    }
    replace_rotations(std::move(rotations), loose);
  }

 private:
  [[nodiscard]] std::optional<std::size_t> bone_named(const std::string& name) const {
    if (const auto exact = exact_bones_.find(name); exact != exact_bones_.end()) {
      return exact->second;
    }
    const auto loose = loose_bones_.find(lower_case(name));
    return loose != loose_bones_.end() ? std::optional(loose->second) : std::nullopt;
  }

  [[nodiscard]] bool moves_a_handle(const LooseClip& loose) const {
    for (std::size_t index = 0; index < loose.bone_names.size(); ++index) {
      const std::optional<std::size_t> bone = bone_named(loose.bone_names[index]);
      if (bone && handle_bones_.contains(*bone) &&
          !loose.clip.bedrock.bones[index].position.empty()) {
        return true;
      }
    }
    return false;
  }

  std::vector<double> times_for(double length) {
    // A length is saved to a few decimals, and may be a hair past a key.
    constexpr double hair = 0.01;
    const double count = std::max(std::ceil(length * ik_keys_per_second - hair), 0.0) + 1;
    const double keys = keys_ + count * keys_per_pose_;

    // Baking a clip costs about as much as this many poses.
    constexpr double overhead = 32;
    const double poses = poses_ + (count + overhead) * static_cast<double>(geometry_.bones.size());
    if (keys > most_ik_keys || poses > most_ik_bone_poses) {
      refuse("with it, the project's IK takes more than ", std::llround(most_ik_keys), " keys or ",
             std::llround(most_ik_bone_poses), " poses of a bone");
    }
    keys_ = keys;
    poses_ = poses;
    std::vector<double> times;
    for (int key = 0; key + 1 < static_cast<int>(count); ++key) {
      times.push_back(static_cast<double>(key) / ik_keys_per_second);
    }
    times.push_back(length);
    return times;
  }

  /// The runtime plays the keys that IK starts from, so that the two cannot disagree.
  Pack bake_inputs(const LooseClip& loose) {
    source::Model model = to_skeleton(geometry_);
    source::Clip& clip = model.clips.emplace_back(
        source::Clip{.name = "ik", .length = loose.clip.length, .loop = loose.clip.loop});
    for (std::size_t index = 0; index < loose.bone_names.size(); ++index) {
      const std::optional<std::size_t> bone = bone_named(loose.bone_names[index]);
      if (bone && inputs_.contains(*bone)) {
        source::Bone& keys = clip.bedrock.bones.emplace_back(loose.clip.bedrock.bones[index]);
        keys.joint = joints_[*bone];
        warn_of_frozen_molang(keys, loose.clip.length == 0);
      }
    }
    return or_refuse(bake(model, {.tick_rate = ik_keys_per_second * ticks_per_ik_key})).pack;
  }

  void warn_of_frozen_molang(const source::Bone& bone, bool has_no_length) {
    for (const std::string_view expression : expressions_of(bone)) {
      if (const std::string input = input_read_by(expression); !input.empty()) {
        warnings_.add("it is solved at import, and so does not follow ", quote(input));
      } else if (has_no_length) {
        warnings_.add("it is solved only for the start, since the clip has no length");
      }
    }
  }

  [[nodiscard]] std::vector<source::Transform> locals_of(const LocalPose& pose) const {
    std::vector<RealTransform> by_joint(joints_.size());
    pose.to_real(by_joint);
    std::vector<source::Transform> locals(joints_.size());
    for (const std::size_t bone : inputs_) {
      const RealTransform& real = by_joint[joints_[bone]];
      source::Transform& local = locals[bone];
      std::ranges::copy(real.translation, local.translation.begin());
      std::ranges::copy(real.rotation, local.rotation.begin());
      std::ranges::copy(real.scale, local.scale.begin());
      local.translation = source::scaled(local.translation, pixels_per_block);
    }
    return locals;
  }

  void replace_rotations(std::map<std::size_t, std::vector<source::EulerKey>> rotations,
                         LooseClip& loose) const {
    std::vector<source::Bone>& bones = loose.clip.bedrock.bones;
    for (std::size_t index = 0; index < bones.size(); ++index) {
      const std::optional<std::size_t> bone = bone_named(loose.bone_names[index]);
      if (auto solved = rotations.extract(bone.value_or(SIZE_MAX))) {
        bones[index].rotation = std::move(solved.mapped());
        bones[index].is_detached = false;
      }
    }
    for (auto& [bone, keys] : rotations) {
      loose.bone_names.push_back(geometry_.bones[bone].name);
      bones.push_back({.rotation = std::move(keys)});
    }
  }

  std::span<const IkHandle> handles_;
  const BedrockGeometry& geometry_;
  Warnings& warnings_;
  std::vector<std::size_t> joints_;
  std::map<std::string, std::size_t> exact_bones_;
  std::map<std::string, std::size_t> loose_bones_;
  std::set<std::size_t> handle_bones_;

  /// The handles, the targets and all that they hang from.
  std::set<std::size_t> inputs_;
  double keys_per_pose_ = 0;

  // So far.
  double keys_ = 0;
  double poses_ = 0;
};

}  // namespace

void bake_ik(std::span<const IkHandle> handles, const BedrockGeometry& geometry,
             std::span<LooseClip> clips, Warnings& warnings) {
  if (handles.empty()) {
    return;
  }
  IkBaker baker(handles, geometry, warnings);
  for (LooseClip& loose : clips) {
    warnings.attempt("clip " + quote(loose.clip.name) + ": its IK", [&] { baker.add_keys(loose); });
  }
}

}  // namespace tactus::detail::bedrock
