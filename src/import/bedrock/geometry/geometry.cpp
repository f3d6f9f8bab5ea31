#include "import/bedrock/geometry/geometry.hpp"

#include "import/bedrock/geometry/surfaces.hpp"
#include "math/text.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::bedrock {
namespace {

double checked_measure(double number, const Json& value) {
  constexpr int largest = 100'000'000;
  if (std::abs(number) > largest) {
    refuse(value.key().empty() ? "a value" : quote(value.key()), " must be within ", largest,
           " of zero, not ", number);
  }
  return number;
}

/// The bone of each joint.
std::vector<std::size_t> parents_first(const std::vector<GeometryBone>& bones) {
  std::vector<std::size_t> order;
  std::vector<bool> is_placed(bones.size());
  for (std::size_t leaf = 0; leaf < bones.size(); ++leaf) {
    std::vector<std::size_t> chain;
    for (std::optional bone = leaf; bone && !is_placed[*bone]; bone = bones[*bone].parent) {
      is_placed[*bone] = true;
      chain.push_back(*bone);
    }
    order.insert(order.end(), chain.rbegin(), chain.rend());
  }
  return order;
}

/// Each binding undoes where its joint was when the shapes were modelled.
source::Skin skin_of(const BedrockGeometry& geometry, const source::Model& skeleton) {
  source::Skin skin{geometry.name};
  for (const std::size_t index : parents_first(geometry.bones)) {
    const GeometryBone& bone = geometry.bones[index];
    const std::size_t joint = skin.bindings.size();
    source::Matrix inverse_bind = shift_by(source::scaled(bone.pivot, -1 / pixels_per_block));
    if (bone.is_in_armature) {
      const auto& [name, parent, rest] = skeleton.joints[joint];
      inverse_bind =
          source::multiply(source::inverted(source::to_matrix(rest)).value_or(source::identity),
                           parent ? skin.bindings[*parent].inverse_bind : source::identity);
    }
    skin.bindings.push_back({joint, inverse_bind});
  }
  return skin;
}

}  // namespace

double read_measure(const Json& value, double otherwise) {
  return checked_measure(value.number(otherwise), value);
}

source::Vector2 read_pair(const Json& value, const source::Vector2& otherwise) {
  if (!value) {
    return otherwise;
  }
  const std::vector<double> numbers = value.numbers(2);
  return {checked_measure(numbers[0], value), checked_measure(numbers[1], value)};
}

Vector read_triple(const Json& value, const Vector& otherwise) {
  const auto [x, y, z] = value.vector(otherwise);
  return {checked_measure(x, value), checked_measure(y, value), checked_measure(z, value)};
}

double read_texture_side(const Json& value, double usual) {
  const double side = read_measure(value);
  if (side != 0 && side < 1) {
    value.refuse_as_not("1 or more");
  }
  return side != 0 ? side : usual;
}

Faces unfold_box(const Vector& size, const source::Vector2& corner, bool is_mirrored) {
  const auto face = [&](double x, double y, double width, double height) {
    const double left = corner[0] + x + (is_mirrored ? width : 0);
    const double top = corner[1] + y;
    return Face{{left, top, left + (is_mirrored ? -width : width), top + height}};
  };
  const auto [w, h, d] = size;
  const Face east = face(0, d, d, h);
  const Face west = face(d + w, d, d, h);
  return {face(d, d, w, h),          is_mirrored ? west : east, face(2 * d + w, d, w, h),
          is_mirrored ? east : west, face(d + w, d, -w, -d),    face(d + 2 * w, 0, -w, d)};
}

Vector whole_size_of(const Cube& cube) {
  // A size of 3 can be a hair less, as a difference.
  constexpr double hair = 1e-7;
  const auto [w, h, d] = minus(cube.to, cube.from);
  return {std::floor(w + hair), std::floor(h + hair), std::floor(d + hair)};
}

int to_quarter_turns(double degrees) {
  return static_cast<int>(std::lround(std::fmod(degrees, 360) / 90));
}

std::vector<std::size_t> joints_of(const BedrockGeometry& geometry) {
  const std::vector<std::size_t> order = parents_first(geometry.bones);
  std::vector<std::size_t> joints(order.size());
  for (std::size_t joint = 0; joint < order.size(); ++joint) {
    joints[order[joint]] = joint;
  }
  return joints;
}

source::Model to_skeleton(const BedrockGeometry& geometry) {
  if (geometry.bones.empty() || geometry.bones.size() > limits::joints) {
    refuse(geometry.bones.empty() ? "it has no bones"
                                  : over_limit(geometry.bones.size(), "bones", limits::joints));
  }
  const std::vector<std::size_t> joints = joints_of(geometry);
  source::Model model{.bedrock = source::Bedrock()};
  for (const std::size_t index : parents_first(geometry.bones)) {
    const GeometryBone& bone = geometry.bones[index];
    const Vector offset =
        minus(bone.pivot, bone.parent ? geometry.bones[*bone.parent].pivot : Vector());
    model.joints.push_back(
        {bone.name,
         bone.parent ? std::optional(joints[*bone.parent]) : std::nullopt,
         {source::scaled(offset, 1 / pixels_per_block), rotation_of(bone.angles)}});
    model.bedrock->rest_angles.push_back(mirror_angles(bone.angles));
    if (!bone.inherits_scale) {
      model.bedrock->unscaled_joints.push_back(joints[index]);
    }
  }
  model.bedrock->defaults = geometry.defaults;
  return model;
}

source::Model to_model(BedrockGeometry geometry) {
  source::Model model = to_skeleton(geometry);
  model.skins.push_back(skin_of(geometry, model));
  SurfaceBuilder surfaces(geometry);
  for (const std::size_t bone : parents_first(geometry.bones)) {
    surfaces.add_bone(bone);
  }
  model.meshes.push_back({geometry.name, std::move(surfaces).finish(model.materials)});
  model.images = std::move(geometry.images);
  model.instances.push_back({.skin = 0});
  return model;
}

}  // namespace tactus::detail::bedrock
