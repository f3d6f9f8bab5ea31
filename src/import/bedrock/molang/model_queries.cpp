#include "import/bedrock/molang/model_queries.hpp"

#include <algorithm>
#include <array>

#include "import/bedrock/geometry/geometry.hpp"
#include "math/text.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::detail::bedrock {
namespace {

/// These take a bone or a locator, and the number of an axis.
constexpr std::array<std::string_view, 3> pivot_queries{
    "query.get_default_bone_pivot", "query.get_locator_offset", "query.get_root_locator_offset"};

/// These take a bone, and give a struct.
constexpr std::array<std::string_view, 3> struct_queries{"query.bone_aabb", "query.bone_origin",
                                                         "query.bone_rotation"};

source::Vector in_file_pixels(const source::Vector& blocks) {
  return mirror_point(source::scaled(blocks, pixels_per_block));
}

/// The parts of "query.name('bone',1)" or of "query.name('bone').min.x".
struct BoneQuery {
  std::string_view query;
  std::string_view bone;

  /// What lies between the bone and the axis: "," or ").", or one such as ").min.".
  std::string_view between;
  std::size_t axis = 0;
};

std::optional<BoneQuery> split_bone_query(std::string_view name) {
  const std::size_t open = name.find("('");
  const std::size_t close = open != std::string_view::npos ? name.find('\'', open + 2) : open;
  if (close == std::string_view::npos) {
    return std::nullopt;
  }
  const bool has_number = name.ends_with(')');
  const std::size_t letter = name.size() - (has_number ? 2 : 1);
  const std::size_t axis = std::string_view(has_number ? "012" : "xyz").find(name[letter]);
  if (axis == std::string_view::npos || letter <= close) {
    return std::nullopt;
  }
  return BoneQuery{name.substr(0, open), name.substr(open + 2, close - open - 2),
                   name.substr(close + 1, letter - close - 1), axis};
}

}  // namespace

ModelQueries::ModelQueries(const source::Model& model) {
  for (std::size_t index = 0; index < model.joints.size(); ++index) {
    const source::Joint& joint = model.joints[index];
    const source::Vector base = joint.parent ? bones_[*joint.parent].pivot : source::Vector();
    bones_.push_back({source::weighted_sum(1, base, 1, in_file_pixels(joint.rest.translation)),
                      model.bedrock->rest_angles[index]});
    indices_.emplace(lower_case(joint.name), index);
  }
  for (const source::MeshInstance& instance : model.instances) {
    for (const source::Surface& surface : model.meshes[instance.mesh].surfaces) {
      if (instance.skin) {
        add_bounds(surface, model.skins[*instance.skin]);
      }
    }
  }
}

void ModelQueries::add_bounds(const source::Surface& surface, const source::Skin& skin) {
  for (const auto& [vertex, binding, weight] : surface.influences) {
    const source::Vector point = in_file_pixels(surface.positions[vertex]);
    Bone& bone = bones_[skin.bindings[binding].joint];
    auto& [low, high] = bone.bounds ? *bone.bounds : bone.bounds.emplace(point, point);
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      low[axis] = std::min(low[axis], point[axis]);
      high[axis] = std::max(high[axis], point[axis]);
    }
  }
}

std::optional<double> ModelQueries::value_of(std::string_view name) const {
  const std::optional<BoneQuery> parts = split_bone_query(name);
  const auto found = parts ? indices_.find(lower_case(parts->bone)) : indices_.end();
  if (found == indices_.end()) {
    return std::nullopt;
  }
  const auto [query, bone_name, between, axis] = *parts;
  const Bone& bone = bones_[found->second];
  if (std::ranges::count(pivot_queries, query) != 0 && between == ",") {
    return bone.pivot[axis];
  }
  if (query == "query.bone_origin" && between == ").") {
    // It counts down from a height of 24. Vanilla's horses place their lower legs by that.
    constexpr double top = 24;
    return axis == 1 ? top - bone.pivot[axis] : bone.pivot[axis];
  }
  if (query == "query.bone_rotation" && between == ").") {
    return bone.angles[axis];
  }
  if (query == "query.bone_aabb" && bone.bounds && (between == ").min." || between == ").max.")) {
    return (between == ").min." ? bone.bounds->first : bone.bounds->second)[axis];
  }
  return std::nullopt;
}

bool ModelQueries::is_beyond_reach(std::string_view name) {
  // The compiler leaves arguments that are not constant out of the name.
  const std::string_view query = name.substr(0, name.find('.', std::string_view("query.").size()));
  return std::ranges::count(pivot_queries, query) != 0 ||
         std::ranges::count(struct_queries, query) != 0 ||
         name.starts_with("query.bone_orientation_");
}

}  // namespace tactus::detail::bedrock
