#include "import/mods/layered_model.hpp"

#include <algorithm>
#include <tuple>

#include "math/text.hpp"
#include "molang/parser.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::detail::bedrock {
namespace {

std::array<source::Vector2, 2> uv_bounds_of(const source::Surface& surface,
                                            const std::array<std::uint32_t, 3>& triangle) {
  std::array<source::Vector2, 2> bounds{};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    std::tie(bounds[0][axis], bounds[1][axis]) =
        std::minmax({surface.uvs[triangle[0]][axis], surface.uvs[triangle[1]][axis],
                     surface.uvs[triangle[2]][axis]});
  }
  return bounds;
}

/// Copies triangles, and the vertices that they use, into one surface.
class SurfaceCopy {
 public:
  void add(const source::Surface& from, const std::array<std::uint32_t, 3>& triangle,
           std::size_t joint, double lift) {
    std::array<std::uint32_t, 3> corners{};
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      const std::uint32_t vertex = triangle[corner];
      const auto [copied, is_new] =
          copies_.try_emplace(vertex, static_cast<std::uint32_t>(surface.positions.size()));
      corners[corner] = copied->second;
      if (is_new) {
        surface.positions.push_back(
            source::weighted_sum(1, from.positions[vertex], lift, from.normals[vertex]));
        surface.normals.push_back(from.normals[vertex]);
        surface.uvs.push_back(from.uvs[vertex]);
        surface.influences.push_back({copied->second, static_cast<std::uint32_t>(joint), 1});
      }
    }
    surface.triangles.push_back(corners);
  }

  source::Surface surface;

 private:
  std::map<std::uint32_t, std::uint32_t> copies_;
};

}  // namespace

LayeredModel::LayeredModel(source::Model& model) : model_(model) {
  for (std::size_t joint = 0; joint < model.joints.size(); ++joint) {
    joints_.emplace(model.joints[joint].name, joint);
  }
  for (std::size_t joint = 0; joint < model.joints.size(); ++joint) {
    joints_.emplace(lower_case(model.joints[joint].name), joint);
  }
}

void LayeredModel::add(const source::Model& part, const RenderPass& pass, double lift,
                       PassMaterials& materials) {
  struct Placement {
    std::optional<std::size_t> carrier;
    std::string material;
  };
  const std::vector<std::size_t> joints = join_bones(part);
  std::map<std::size_t, Placement> placements;
  const auto place = [&](std::size_t bone) {
    const std::string& name = part.joints[bone].name;
    const std::optional<std::size_t> carrier =
        carrier_of(joints[bone], find_rule(pass.visibility, name));
    const std::string* material = find_rule(pass.materials, name);
    return Placement{carrier, material != nullptr ? *material : ""};
  };

  for (const source::Surface& surface : part.meshes.front().surfaces) {
    // In a geometry, each vertex has one bone.
    std::vector<std::size_t> bones(surface.positions.size());
    for (const source::Influence& influence : surface.influences) {
      bones[influence.vertex] = influence.binding;
    }
    std::map<std::size_t, SurfaceCopy> by_material;
    for (const auto& triangle : surface.triangles) {
      const std::size_t bone = bones[triangle[0]];
      if (!placements.contains(bone)) {
        placements.emplace(bone, place(bone));
      }
      if (const auto& [carrier, material] = placements[bone]; carrier) {
        const auto [low, high] = uv_bounds_of(surface, triangle);
        by_material[materials.find(material, low, high)].add(surface, triangle, *carrier, lift);
      }
    }
    for (auto& [material, copy] : by_material) {
      copy.surface.material = material;
      model_.meshes.front().surfaces.push_back(std::move(copy.surface));
    }
  }
}

std::vector<std::size_t> LayeredModel::join_bones(const source::Model& part) {
  std::vector<std::size_t> joints;
  for (std::size_t bone = 0; bone < part.joints.size(); ++bone) {
    source::Joint joint = part.joints[bone];
    const std::string key = joints_.contains(joint.name) ? joint.name : lower_case(joint.name);
    if (!joints_.contains(key)) {
      const source::Matrix& bind = part.skins.front().bindings[bone].inverse_bind;
      if (joint.parent) {
        // The parent's pivot may be another here.
        joint.parent = joints[*joint.parent];
        const source::Matrix& parent = model_.skins.front().bindings[*joint.parent].inverse_bind;
        joint.rest.translation =
            source::weighted_sum(1, source::position(parent), -1, source::position(bind));
      }
      joints_.emplace(key, add_joint(std::move(joint), part.bedrock->rest_angles[bone], bind));
    }
    joints.push_back(joints_[key]);
  }
  return joints;
}

std::size_t LayeredModel::add_joint(source::Joint joint, const source::Vector& angles,
                                    const source::Matrix& inverse_bind) {
  const std::size_t index = model_.joints.size();
  model_.joints.push_back(std::move(joint));
  model_.bedrock->rest_angles.push_back(angles);
  model_.skins.front().bindings.push_back({index, inverse_bind});
  return index;
}

std::optional<std::size_t> LayeredModel::carrier_of(std::size_t joint,
                                                    const std::string* condition) {
  if (condition == nullptr || condition->empty()) {
    return joint;
  }
  const molang::Tree tree = or_refuse(molang::parse(*condition));
  if (tree.is_constant(tree.root)) {
    return tree[tree.root].value != 0 ? std::optional(joint) : std::nullopt;
  }
  const auto [carrier, is_new] = carriers_.try_emplace({joint, *condition});
  if (is_new) {
    const source::Matrix bind = model_.skins.front().bindings[joint].inverse_bind;
    carrier->second = add_joint({model_.joints[joint].name + "_visible", joint}, {}, bind);
  }
  return carrier->second;
}

std::optional<source::Clip> LayeredModel::visibility_clip() const {
  source::Clip clip{.name = "part_visibility", .length = 0};
  for (const auto& [part, carrier] : carriers_) {
    const std::string& condition = part.second;
    source::EulerKey key;
    key.pre.fill(
        {.expression =
             words('{', condition.substr(0, condition.find_last_not_of("; ") + 1), "} ? 1 : 0")});
    key.post = key.pre;
    clip.bedrock.bones.push_back({.joint = carrier, .scale = {key}});
  }
  return carriers_.empty() ? std::nullopt : std::optional(std::move(clip));
}

}  // namespace tactus::detail::bedrock
