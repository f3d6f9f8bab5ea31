#include "scene/imported_joints.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>

#include "scene/imported_names.hpp"
#include "scene/rests.hpp"

namespace tactus::godot {
namespace {

using Indices = std::vector<std::size_t>;

constexpr const char* rest_key = "_tactus_rest";

/// A bone or a 3D node.
struct Candidate {
  JointTarget target;
  std::string name;
  gd::Transform3D rest;
  bool is_skinned_mesh = false;
  bool is_taken = false;
  Indices children;

  [[nodiscard]] bool is_bone() const { return target.bone >= 0; }
};

/// The scene as its file had it, without the skeletons and bone attachments that the engine adds.
/// The first candidate is the root, and the nearest come next.
class CandidateLister {
 public:
  std::vector<Candidate> run(const gd::Node& root) && {
    candidates_.push_back({.target = {root.as<gd::Node3D>().id()}, .name = root.get_name().text()});
    for (open(root, 0); !waiting_.empty(); waiting_.pop_front()) {
      const auto [node, parent] = waiting_.front();
      const bool is_in_file =
          node.as<gd::Node3D>() && !node.as<gd::Skeleton3D>() && !node.is_class("BoneAttachment3D");
      open(node, is_in_file ? add_node(node, parent) : parent);
    }
    return std::move(candidates_);
  }

 private:
  std::size_t add(Candidate candidate, std::size_t parent) {
    candidates_[parent].children.push_back(candidates_.size());
    candidates_.push_back(std::move(candidate));
    return candidates_.size() - 1;
  }

  std::size_t add_node(const gd::Node& node, std::size_t parent) {
    const gd::ObjectId mesh = node.as<gd::MeshInstance3D>().id();
    const bool is_skinned = mesh != gd::ObjectId() && node.get("skin").as<gd::Object>();
    return add({{node.id(), -1, mesh},
                node.get_name().text(),
                node.call("get_meta", rest_key, node.get("transform")).as<gd::Transform3D>(),
                is_skinned},
               parent);
  }

  /// Returns the first, which the rest follow.
  std::size_t add_bones(const gd::Skeleton3D& skeleton, std::size_t parent) {
    const std::size_t first = candidates_.size();
    const std::int64_t count = skeleton.get_bone_count();
    for (std::int64_t bone = 0; bone < count; ++bone) {
      candidates_.push_back({{skeleton.id(), bone},
                             skeleton.get_bone_name(bone).text(),
                             skeleton.get_bone_rest(bone)});
    }
    for (std::int64_t bone = 0; bone < count; ++bone) {
      const std::int64_t above = skeleton.get_bone_parent(bone);
      candidates_[above < 0 ? parent : first + static_cast<std::size_t>(above)].children.push_back(
          first + static_cast<std::size_t>(bone));
    }
    return first;
  }

  void open(const gd::Node& node, std::size_t parent) {
    const auto skeleton = node.as<gd::Skeleton3D>();
    const std::size_t first_bone = skeleton ? add_bones(skeleton, parent) : 0;
    for (std::int64_t index = 0; index < node.get_child_count(false); ++index) {
      const gd::Node child = node.get_child(index);
      const bool is_attached = skeleton && child.is_class("BoneAttachment3D");
      const std::int64_t bone =
          is_attached ? skeleton.find_bone(child.get("bone_name").text()) : -1;
      waiting_.emplace_back(child, bone < 0 ? parent : first_bone + static_cast<std::size_t>(bone));
    }
  }

  std::vector<Candidate> candidates_;
  std::deque<std::pair<gd::Node, std::size_t>> waiting_;
};

class JointMatcher {
 public:
  JointMatcher(const Pack& pack, const gd::Node& root)
      : rig_(pack.rig()), rests_(rig_), candidates_(CandidateLister().run(root)) {
    for (std::size_t joint = 0; joint < rig_.joint_count(); ++joint) {
      joints_.push_back({ImportedName(rig_.joint_name(joint))});
      const std::optional<std::size_t> parent = rig_.parent(joint);
      (parent ? joints_[*parent].children : roots_).push_back(joint);
    }
    for (const Skin& skin : pack.skins()) {
      for (const auto& binding : skin.bindings) {
        joints_[binding.joint].is_in_skin = true;
      }
    }
    for (std::size_t morph = 0; morph < rig_.morph_count(); ++morph) {
      joints_[rig_.morph_joint(morph)].has_morphs = true;
    }
  }

  std::vector<JointTarget> run() && {
    match_siblings(roots_, std::nullopt);
    for (std::size_t joint = 0; joint < joints_.size(); ++joint) {
      if (!joints_[joint].found) {
        match_anywhere(joint);
      }
      match_siblings(joints_[joint].children, joints_[joint].found);
    }
    std::vector<JointTarget> targets;
    targets.reserve(joints_.size());
    for (const Joint& joint : joints_) {
      targets.push_back(joint.found ? target_of(joint) : JointTarget());
    }
    return targets;
  }

 private:
  struct Joint {
    ImportedName name;
    Indices children;
    bool is_in_skin = false;
    bool has_morphs = false;
    std::optional<std::size_t> found;
  };

  /// What a joint and a candidate must have in common, besides a name that may be the same.
  struct JointTraits {
    bool rest = false;
    bool exact_name = false;
  };

  [[nodiscard]] bool suits(std::size_t joint, std::size_t index, JointTraits traits) const {
    const Joint& own = joints_[joint];
    const Candidate& candidate = candidates_[index];
    if (own.found || candidate.is_taken || candidate.target.object == gd::ObjectId() ||
        (own.is_in_skin && candidate.is_skinned_mesh)) {
      return false;
    }
    const bool is_named = traits.exact_name ? own.name.is(candidate.name, candidate.is_bone())
                                            : own.name.may_be(candidate.name, candidate.is_bone());
    return is_named && (!traits.rest || rests_.is_near(joint, candidate.rest));
  }

  void take(std::size_t joint, std::size_t index) {
    joints_[joint].found = index;
    candidates_[index].is_taken = true;
  }

  void match_in_order(const Indices& joints, const Indices& offered, JointTraits traits) {
    for (const std::size_t joint : joints) {
      const auto found = std::ranges::find_if(
          offered, [&](std::size_t index) { return suits(joint, index, traits); });
      if (found != offered.end()) {
        take(joint, *found);
      }
    }
  }

  [[nodiscard]] std::ptrdiff_t count_suited(const Indices& joints, const Indices& offered,
                                            JointTraits traits) const {
    return std::ranges::count_if(joints, [&](std::size_t joint) {
      return std::ranges::any_of(offered,
                                 [&](std::size_t index) { return suits(joint, index, traits); });
    });
  }

  /// For joints whose parent has no target: whatever has most children that are named like them.
  [[nodiscard]] std::size_t likeliest_parent(const Indices& joints) const {
    std::size_t best = 0;
    std::ptrdiff_t best_count = 0;
    for (std::size_t index = 0; index < candidates_.size() && best_count < std::ssize(joints);
         ++index) {
      if (const auto count = count_suited(joints, candidates_[index].children, {});
          count > best_count) {
        best = index;
        best_count = count;
      }
    }
    return best;
  }

  template <typename Wanted>
  [[nodiscard]] Indices children_of(std::size_t parent, Wanted wanted) const {
    Indices children = candidates_[parent].children;
    std::erase_if(children,
                  [&](std::size_t index) { return !std::invoke(wanted, candidates_[index]); });
    return children;
  }

  void match_siblings(const Indices& joints, std::optional<std::size_t> found_parent) {
    if (joints.empty()) {
      return;
    }
    const std::size_t parent = found_parent ? *found_parent : likeliest_parent(joints);

    // Bones and skinned meshes never leave their rests, and are in the order of their numbers.
    Indices by_number = joints;
    std::ranges::stable_sort(by_number, {}, [&](std::size_t joint) {
      return std::pair(!joints_[joint].is_in_skin, joints_[joint].name.number());
    });
    const Indices bones = children_of(parent, [](auto& child) { return child.is_bone(); });
    match_in_order(by_number, bones, {.rest = true, .exact_name = is_exact(joints, bones)});
    match_in_order(by_number, bones, {.rest = true});
    match_by_name(only(by_number, &Joint::is_in_skin), bones);
    match_in_order(only(by_number, &Joint::has_morphs),
                   in_order_of_name(children_of(parent, &Candidate::is_skinned_mesh)),
                   {.rest = true});

    // The game may have moved a node, but they keep the order of their parent's list. Roots have no
    // such list.
    const Indices nodes =
        children_of(parent, [](auto& child) { return !child.is_bone() && !child.is_skinned_mesh; });
    if (!found_parent) {
      match_in_order(joints, nodes, {.rest = true, .exact_name = true});
      match_in_order(by_number, in_order_of_name(nodes), {.rest = true});
      match_in_order(joints, nodes, {.exact_name = true});
    }
    match_by_name(joints, found_parent ? nodes : in_order_of_name(nodes));
    match_by_name(joints, candidates_[parent].children);
  }

  [[nodiscard]] Indices only(Indices joints, bool Joint::*wanted) const {
    std::erase_if(joints, [&](std::size_t joint) { return !(joints_[joint].*wanted); });
    return joints;
  }

  /// Which puts "arm9" before "arm10".
  [[nodiscard]] Indices in_order_of_name(Indices offered) const {
    std::ranges::stable_sort(offered, {}, [&](std::size_t index) {
      return std::pair(candidates_[index].name.size(), candidates_[index].name);
    });
    return offered;
  }

  /// Whether each joint that may have a target here has one with its very name.
  [[nodiscard]] bool is_exact(const Indices& joints, const Indices& offered) const {
    return count_suited(joints, offered, {.exact_name = true}) == count_suited(joints, offered, {});
  }

  void match_by_name(const Indices& joints, const Indices& offered) {
    if (is_exact(joints, offered)) {
      match_in_order(joints, offered, {.exact_name = true});
    }
    // Namesakes keep their order, unless one has been added or removed. Then only a rest can tell.
    Indices in_order = joints;
    std::erase_if(in_order,
                  [&](auto joint) { return !has_as_many_namesakes(joint, joints, offered); });
    match_in_order(in_order, offered, {});
    match_in_order(joints, offered, {.rest = true, .exact_name = true});
    match_in_order(joints, offered, {.rest = true});
    match_in_order(joints, offered, {.exact_name = true});
  }

  [[nodiscard]] bool has_as_many_namesakes(std::size_t joint, const Indices& joints,
                                           const Indices& offered) const {
    // "arm2" may be a second "arm" or the only "arm2", so namesakes of namesakes count too.
    Indices namesakes{joint};
    Indices suited;
    for (std::size_t known = 0; std::exchange(known, namesakes.size()) < namesakes.size();) {
      suited = offered;
      std::erase_if(suited, [&](auto index) { return count_suited(namesakes, {index}, {}) == 0; });
      namesakes = joints;
      std::erase_if(namesakes, [&](auto other) { return count_suited({other}, suited, {}) == 0; });
    }
    return !suited.empty() && namesakes.size() == suited.size();
  }

  void match_anywhere(std::size_t joint) {
    Indices bones;
    Indices nodes;
    Indices meshes;
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      const Candidate& candidate = candidates_[index];
      Indices& unless_bone = candidate.is_skinned_mesh ? meshes : nodes;
      (candidate.is_bone() ? bones : unless_bone).push_back(index);
    }
    // The engine moves a skinned mesh under its skeleton.
    if (joints_[joint].has_morphs) {
      match_in_order({joint}, meshes, {.exact_name = true});
      match_in_order({joint}, meshes, {});
    }
    for (const Indices& offered : {bones, nodes, meshes}) {
      match_in_order({joint}, offered, {.exact_name = true});
    }
  }

  /// A joint that has become a bone has its mesh attached to that.
  [[nodiscard]] JointTarget target_of(const Joint& joint) const {
    JointTarget target = candidates_[*joint.found].target;
    for (const std::size_t index : candidates_[*joint.found].children) {
      const Candidate& child = candidates_[index];
      if (target.mesh == gd::ObjectId() && !child.is_taken) {
        target.mesh = child.target.mesh;
      }
    }
    return target;
  }

  const Rig& rig_;
  BakedRests rests_;
  std::vector<Candidate> candidates_;
  std::vector<Joint> joints_;
  Indices roots_;
};

}  // namespace

void remember_rest(const gd::Object& node) {
  if (!node.call("has_meta", rest_key).as<bool>()) {
    node.call("set_meta", rest_key, node.get("transform"));
  }
}

std::vector<JointTarget> find_imported_joints(const Pack& pack, const gd::Node& root) {
  return JointMatcher(pack, root).run();
}

}  // namespace tactus::godot
