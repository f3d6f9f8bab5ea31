#include "support/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <set>
#include <stdexcept>
#include <utility>

#include <tiny_gltf.h>

namespace tactus::test {
namespace {

using Numbers = std::vector<double>;

constexpr Matrix4 identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

template <typename Component>
double load(const unsigned char* bytes) {
  Component value{};
  std::memcpy(&value, bytes, sizeof(value));
  return value;
}

double component_at(const unsigned char* bytes, int type, bool normalized) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return normalized ? std::max(load<int8_t>(bytes) / 127, -1.0) : load<int8_t>(bytes);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return load<uint8_t>(bytes) / (normalized ? 255 : 1);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return normalized ? std::max(load<int16_t>(bytes) / 32767, -1.0) : load<int16_t>(bytes);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return load<uint16_t>(bytes) / (normalized ? 65535 : 1);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return load<uint32_t>(bytes);
    default:
      return load<float>(bytes);
  }
}

const unsigned char* start_of(const tinygltf::Model& file, int view) {
  return &file.buffers.at(file.bufferViews.at(view).buffer).data[file.bufferViews[view].byteOffset];
}

Numbers decode(const tinygltf::Model& file, const tinygltf::Accessor& accessor) {
  const std::size_t width = tinygltf::GetNumComponentsInType(accessor.type);
  const std::size_t size = tinygltf::GetComponentSizeInBytes(accessor.componentType);
  Numbers numbers(accessor.count * width);
  const auto set_element = [&](std::size_t element, const unsigned char* bytes) {
    for (std::size_t i = 0; i < width; ++i) {
      numbers[element * width + i] =
          component_at(bytes + i * size, accessor.componentType, accessor.normalized);
    }
  };
  for (std::size_t i = 0; accessor.bufferView >= 0 && i < accessor.count; ++i) {
    const std::size_t stride = accessor.ByteStride(file.bufferViews[accessor.bufferView]);
    set_element(i, start_of(file, accessor.bufferView) + accessor.byteOffset + i * stride);
  }
  const auto& sparse = accessor.sparse;
  for (std::size_t i = 0; sparse.isSparse && std::cmp_less(i, sparse.count); ++i) {
    const unsigned char* index =
        start_of(file, sparse.indices.bufferView) + sparse.indices.byteOffset +
        i * tinygltf::GetComponentSizeInBytes(sparse.indices.componentType);
    set_element(
        static_cast<std::size_t>(component_at(index, sparse.indices.componentType, false)),
        start_of(file, sparse.values.bufferView) + sparse.values.byteOffset + i * width * size);
  }
  return numbers;
}

Matrix4 multiply(const Matrix4& a, const Matrix4& b) {
  Matrix4 product{};
  for (std::size_t i = 0; i < 16; ++i) {
    for (std::size_t k = 0; k < 4; ++k) {
      product[i] += a[k * 4 + i % 4] * b[i / 4 * 4 + k];
    }
  }
  return product;
}

double dot(const Numbers& a, const Numbers& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Numbers combine(double a_weight, Numbers a, double b_weight, const Numbers& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    a[i] = a_weight * a[i] + b_weight * b[i];
  }
  return a;
}

Numbers unit(const Numbers& q) {
  return combine(1 / std::sqrt(dot(q, q)), q, 0, q);
}

Numbers slerp(const Numbers& from, const Numbers& to, double t) {
  const double cosine = dot(from, to);
  const double sign = cosine < 0 ? -1 : 1;
  const double angle = std::acos(std::min(std::abs(cosine), 1.0));
  if (angle < 1e-7) {
    return from;
  }
  return combine(std::sin(angle * (1 - t)) / std::sin(angle), from,
                 sign * std::sin(angle * t) / std::sin(angle), to);
}

/// Appendix C of the specification.
Numbers sample(const Numbers& times, const Numbers& output, const std::string& interpolation,
               bool is_rotation, double time) {
  const std::size_t parts = interpolation == "CUBICSPLINE" ? 3 : 1;
  const std::size_t width = output.size() / times.size() / parts;
  const auto part = [&](std::size_t index) {
    return Numbers(output.data() + index * width, output.data() + (index + 1) * width);
  };
  const auto value = [&](std::size_t key) { return part(key * parts + parts / 2); };
  std::size_t key = 0;
  while (key + 1 < times.size() && times[key + 1] <= time) {
    ++key;
  }
  if (time <= times[key] || key + 1 == times.size() || interpolation == "STEP") {
    return value(key);
  }
  const double span = times[key + 1] - times[key];
  const double t = (time - times[key]) / span;
  if (parts == 1) {
    return is_rotation ? slerp(unit(value(key)), unit(value(key + 1)), t)
                       : combine(1 - t, value(key), t, value(key + 1));
  }
  const double t2 = t * t;
  const double t3 = t2 * t;
  const Numbers start =
      combine(2 * t3 - 3 * t2 + 1, value(key), span * (t3 - 2 * t2 + t), part(3 * key + 2));
  const Numbers end =
      combine(-2 * t3 + 3 * t2, value(key + 1), span * (t3 - t2), part(3 * key + 3));
  return combine(1, start, 1, end);
}

struct Local {
  Numbers translation;
  Numbers rotation;
  Numbers scale;
};

Matrix4 to_matrix(const Local& local) {
  Matrix4 translation = identity;
  Matrix4 scale = identity;
  std::ranges::copy(local.translation, &translation[12]);
  for (std::size_t axis = 0; axis < local.scale.size(); ++axis) {
    scale[axis * 5] = local.scale[axis];
  }
  // A rotation is the product of a quaternion's left and right multiplication matrices.
  const Numbers q = local.rotation.empty() ? Numbers{0, 0, 0, 1} : unit(local.rotation);
  const auto [x, y, z, w] = std::array{q[0], q[1], q[2], q[3]};
  const Matrix4 left{w, z, -y, -x, -z, w, x, -y, y, -x, w, -z, x, y, z, w};
  const Matrix4 right{w, z, -y, x, -z, w, x, y, y, -x, w, z, -x, -y, -z, w};
  return multiply(multiply(translation, multiply(left, right)), scale);
}

double longest_side(const std::vector<Point>& points) {
  double longest = 0;
  for (std::size_t axis = 0; axis < 3 && !points.empty(); ++axis) {
    const auto [low, high] = std::ranges::minmax(points, {}, [&](Point p) { return p[axis]; });
    longest = std::max(longest, high[axis] - low[axis]);
  }
  return longest;
}

bool skip_image(tinygltf::Image* /*image*/, int /*index*/, std::string* /*error*/,
                std::string* /*warning*/, int /*width*/, int /*height*/,
                const unsigned char* /*bytes*/, int /*size*/, void* /*context*/) {
  return true;
}

}  // namespace

Oracle::Oracle(const std::filesystem::path& file) : file_(std::make_unique<tinygltf::Model>()) {
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader(skip_image, nullptr);
  std::string error;
  std::string warning;
  if (!(file.extension() == ".glb" ? loader.LoadBinaryFromFile(&*file_, &error, &warning, file)
                                   : loader.LoadASCIIFromFile(&*file_, &error, &warning, file))) {
    throw std::runtime_error("the oracle cannot read " + file.string() + ": " + error);
  }
  for (const tinygltf::Accessor& accessor : file_->accessors) {
    accessors_.push_back(decode(*file_, accessor));
  }
  parents_.assign(file_->nodes.size(), -1);
  for (std::size_t node = 0; node < parents_.size(); ++node) {
    for (const int child : file_->nodes[node].children) {
      parents_[child] = static_cast<int>(node);
    }
  }
}

Oracle::~Oracle() = default;

std::size_t Oracle::clip_count() const {
  return file_->animations.size();
}

std::vector<double> Oracle::key_times(std::size_t clip, bool only_steps) const {
  std::set<double> times;
  for (const tinygltf::AnimationSampler& sampler : file_->animations[clip].samplers) {
    if (!only_steps || sampler.interpolation == "STEP") {
      times.insert(accessors_[sampler.input].begin(), accessors_[sampler.input].end());
    }
  }
  return {times.begin(), times.end()};
}

std::string Oracle::name_of(std::size_t node) const {
  const std::string& name = file_->nodes[node].name;
  return name.empty() ? "node_" + std::to_string(node) : name;
}

std::optional<std::size_t> Oracle::find_node(const std::string& name) const {
  for (std::size_t node = 0; node < parents_.size(); ++node) {
    if (name_of(node) == name) {
      return node;
    }
  }
  return std::nullopt;
}

std::vector<std::string> Oracle::skeleton() const {
  std::set<std::string> names;
  for (const tinygltf::Skin& skin : file_->skins) {
    for (const int node : skin.joints) {
      names.insert(name_of(node));
    }
  }
  for (const tinygltf::Animation& animation : file_->animations) {
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      names.insert(name_of(channel.target_node));
    }
  }
  return {names.begin(), names.end()};
}

std::vector<Point> Oracle::rest_vertices() const {
  const Pose rest = pose(std::nullopt, 0);
  std::vector<Point> points;
  for (std::size_t index = 0; index < parents_.size(); ++index) {
    const tinygltf::Node& node = file_->nodes[index];
    if (node.mesh < 0) {
      continue;
    }
    const Matrix4 m = node.skin < 0 ? rest.matrices[index] : skinning_matrices(node.skin, rest)[0];
    for (const tinygltf::Primitive& primitive : file_->meshes[node.mesh].primitives) {
      const Numbers& v = accessors_[primitive.attributes.at("POSITION")];
      for (std::size_t i = 0; i < v.size(); i += 3) {
        const Matrix4 moved = multiply(m, {v[i], v[i + 1], v[i + 2], 1});
        points.push_back({moved[0], moved[1], moved[2]});
      }
    }
  }
  return points;
}

double Oracle::rig_size() const {
  const Pose rest = pose(std::nullopt, 0);
  std::vector<Point> joints;
  for (const std::string& name : skeleton()) {
    const Matrix4& matrix = rest.matrices[find_node(name).value()];
    joints.push_back({matrix[12], matrix[13], matrix[14]});
  }
  const double meshes = longest_side(rest_vertices());
  return longest_side(joints) == 0 ? meshes : std::max(longest_side(joints), meshes / 4);
}

Oracle::Pose Oracle::pose(std::optional<std::size_t> clip, double seconds) const {
  Pose pose;
  std::vector<Local> locals;
  for (const tinygltf::Node& node : file_->nodes) {
    locals.push_back({node.translation, node.rotation, node.scale});
    const bool from_mesh = node.weights.empty() && node.mesh >= 0;
    pose.weights.push_back(from_mesh ? file_->meshes[node.mesh].weights : node.weights);
  }
  static const tinygltf::Animation nothing;
  const tinygltf::Animation& animation = clip ? file_->animations[*clip] : nothing;
  for (const tinygltf::AnimationChannel& channel : animation.channels) {
    const tinygltf::AnimationSampler& sampler = animation.samplers[channel.sampler];
    const std::string& path = channel.target_path;
    const Numbers value = sample(accessors_[sampler.input], accessors_[sampler.output],
                                 sampler.interpolation, path == "rotation", seconds);
    if (path == "translation") {
      locals[channel.target_node].translation = value;
    } else if (path == "rotation") {
      locals[channel.target_node].rotation = value;
    } else if (path == "scale") {
      locals[channel.target_node].scale = value;
    } else {
      pose.weights[channel.target_node] = value;
    }
  }
  std::vector<Matrix4> matrices;
  for (std::size_t node = 0; node < locals.size(); ++node) {
    matrices.push_back(to_matrix(locals[node]));
    std::ranges::copy(file_->nodes[node].matrix, matrices.back().begin());
  }
  pose.matrices = matrices;
  for (std::size_t node = 0; node < locals.size(); ++node) {
    for (int above = parents_[node]; above >= 0; above = parents_[above]) {
      pose.matrices[node] = multiply(matrices[above], pose.matrices[node]);
    }
  }
  return pose;
}

std::vector<Matrix4> Oracle::skinning_matrices(std::size_t skin, const Pose& pose) const {
  const tinygltf::Skin& listed = file_->skins[skin];
  std::vector<Matrix4> matrices;
  for (const int joint : listed.joints) {
    Matrix4 inverse_bind = identity;
    if (listed.inverseBindMatrices >= 0) {
      const Numbers& numbers = accessors_[listed.inverseBindMatrices];
      std::copy_n(&numbers[16 * matrices.size()], 16, inverse_bind.begin());
    }
    matrices.push_back(multiply(pose.matrices[joint], inverse_bind));
  }
  return matrices;
}

}  // namespace tactus::test
