#include <sstream>

#include <tiny_gltf.h>

#include "sample/mannequin.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::apps {
namespace {

using source::Vector;

template <typename Component>
int add_accessor(tinygltf::Model& file, const std::vector<Component>& components, int type) {
  std::vector<unsigned char>& data = file.buffers.front().data;
  const auto bytes = std::as_bytes(std::span(components));
  tinygltf::BufferView& view = file.bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = data.size();
  view.byteLength = bytes.size();
  for (const std::byte byte : bytes) {
    data.push_back(std::to_integer<unsigned char>(byte));
  }
  data.resize((data.size() + 3) / 4 * 4);

  const auto width =
      static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<unsigned>(type)));
  tinygltf::Accessor& accessor = file.accessors.emplace_back();
  accessor.bufferView = static_cast<int>(file.bufferViews.size()) - 1;
  accessor.componentType = std::is_same_v<Component, float>
                               ? TINYGLTF_COMPONENT_TYPE_FLOAT
                               : TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
  accessor.type = type;
  accessor.count = components.size() / width;
  // Required for positions and key times, and allowed everywhere.
  accessor.minValues.assign(components.data(), components.data() + width);
  accessor.maxValues = accessor.minValues;
  for (std::size_t i = 0; i < components.size(); ++i) {
    const auto value = static_cast<double>(components[i]);
    accessor.minValues[i % width] = std::min(accessor.minValues[i % width], value);
    accessor.maxValues[i % width] = std::max(accessor.maxValues[i % width], value);
  }
  return static_cast<int>(file.accessors.size()) - 1;
}

void append(std::vector<float>& floats, std::span<const double> numbers) {
  for (const double number : numbers) {
    floats.push_back(static_cast<float>(number));
  }
}

int add_vectors(tinygltf::Model& file, const std::vector<Vector>& vectors) {
  std::vector<float> floats;
  for (const Vector& vector : vectors) {
    append(floats, vector);
  }
  return add_accessor(file, floats, TINYGLTF_TYPE_VEC3);
}

void add_influences(tinygltf::Model& file, const source::Surface& surface,
                    tinygltf::Primitive& primitive) {
  std::vector<std::uint16_t> joints(4 * surface.positions.size());
  std::vector<float> weights(joints.size());
  std::vector<std::size_t> used(surface.positions.size());
  for (const source::Influence& influence : surface.influences) {
    const std::size_t index = std::size_t{4} * influence.vertex + used[influence.vertex]++;
    joints[index] = static_cast<std::uint16_t>(influence.binding);
    weights[index] = static_cast<float>(influence.weight);
  }
  primitive.attributes["JOINTS_0"] = add_accessor(file, joints, TINYGLTF_TYPE_VEC4);
  primitive.attributes["WEIGHTS_0"] = add_accessor(file, weights, TINYGLTF_TYPE_VEC4);
}

tinygltf::Primitive to_primitive(tinygltf::Model& file, const source::Surface& surface) {
  std::vector<std::uint16_t> indices;
  for (const auto& triangle : surface.triangles) {
    for (const std::uint32_t vertex : triangle) {
      indices.push_back(static_cast<std::uint16_t>(vertex));
    }
  }
  tinygltf::Primitive primitive;
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.indices = add_accessor(file, indices, TINYGLTF_TYPE_SCALAR);
  primitive.attributes["POSITION"] = add_vectors(file, surface.positions);
  if (!surface.normals.empty()) {
    primitive.attributes["NORMAL"] = add_vectors(file, surface.normals);
  }
  primitive.material = surface.material ? static_cast<int>(*surface.material) : -1;
  if (!surface.influences.empty()) {
    add_influences(file, surface, primitive);
  }
  for (const std::vector<Vector>& offsets : surface.morph_offsets) {
    primitive.targets.push_back({{"POSITION", add_vectors(file, offsets)}});
  }
  return primitive;
}

void add_material(tinygltf::Model& file, const Material& source) {
  tinygltf::Material& material = file.materials.emplace_back();
  material.emissiveFactor.assign(source.emission.begin(), source.emission.end());
  material.pbrMetallicRoughness.baseColorFactor.assign(source.color.begin(), source.color.end());
  material.pbrMetallicRoughness.metallicFactor = static_cast<double>(source.metallic);
  material.pbrMetallicRoughness.roughnessFactor = static_cast<double>(source.roughness);
}

void add_joints(tinygltf::Model& file, const source::Model& model) {
  for (const source::Joint& joint : model.joints) {
    std::vector<int>& siblings =
        joint.parent ? file.nodes[*joint.parent].children : file.scenes.front().nodes;
    siblings.push_back(static_cast<int>(file.nodes.size()));
    tinygltf::Node& node = file.nodes.emplace_back();
    node.name = joint.name;
    node.translation.assign(joint.rest.translation.begin(), joint.rest.translation.end());
  }
}

void add_instance(tinygltf::Model& file, const source::Model& model,
                  const source::MeshInstance& instance) {
  tinygltf::Mesh mesh;
  mesh.name = model.meshes[instance.mesh].name;
  for (const source::Surface& surface : model.meshes[instance.mesh].surfaces) {
    mesh.primitives.push_back(to_primitive(file, surface));
  }
  tinygltf::Value::Array names;
  for (std::size_t i = 0; i < mesh.primitives.front().targets.size(); ++i) {
    names.emplace_back(model.morphs[instance.first_morph + i].name);
  }
  if (!names.empty()) {
    mesh.extras = tinygltf::Value(tinygltf::Value::Object{{"targetNames", tinygltf::Value(names)}});
  }
  if (instance.skin) {
    file.scenes.front().nodes.push_back(static_cast<int>(file.nodes.size()));
    file.nodes.emplace_back().name = mesh.name;
    file.nodes.back().skin = static_cast<int>(*instance.skin);
  }
  tinygltf::Node& node = instance.skin ? file.nodes.back() : file.nodes[instance.joint];
  node.mesh = static_cast<int>(file.meshes.size());
  file.meshes.push_back(std::move(mesh));
}

void add_skin(tinygltf::Model& file, const source::Skin& source) {
  tinygltf::Skin skin;
  skin.name = source.name;
  std::vector<float> matrices;
  for (const source::Skin::Binding& binding : source.bindings) {
    skin.joints.push_back(static_cast<int>(binding.joint));
    for (std::size_t index = 0; index < 4; ++index) {
      append(matrices, source::column(binding.inverse_bind, index));
      matrices.push_back(index == 3 ? 1 : 0);
    }
  }
  skin.inverseBindMatrices = add_accessor(file, matrices, TINYGLTF_TYPE_MAT4);
  file.skins.push_back(std::move(skin));
}

tinygltf::AnimationSampler to_sampler(tinygltf::Model& file, const source::Track& track) {
  constexpr std::array<const char*, 3> interpolations{"STEP", "LINEAR", "CUBICSPLINE"};
  constexpr std::array<int, 4> types{TINYGLTF_TYPE_SCALAR, TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC3,
                                     TINYGLTF_TYPE_VEC4};
  const std::size_t width = source::width_of(track.channel);
  std::vector<float> times;
  std::vector<float> output;
  append(times, track.times);
  for (std::size_t key = 0; key < times.size(); ++key) {
    for (const auto* part : {&track.in_tangents, &track.values, &track.out_tangents}) {
      if (!part->empty()) {
        append(output, std::span(*part).subspan(key * width, width));
      }
    }
  }
  tinygltf::AnimationSampler sampler;
  sampler.interpolation = interpolations.at(static_cast<std::size_t>(track.interpolation));
  sampler.input = add_accessor(file, times, TINYGLTF_TYPE_SCALAR);
  sampler.output = add_accessor(file, output, types.at(width - 1));
  return sampler;
}

void add_clip(tinygltf::Model& file, const source::Model& model, const source::Clip& clip) {
  constexpr std::array<const char*, 4> paths{"translation", "rotation", "scale", "weights"};
  tinygltf::Animation animation;
  animation.name = clip.name;
  for (const source::Track& track : clip.tracks) {
    const bool is_morph = track.channel == source::Channel::morph_weight;
    tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
    channel.sampler = static_cast<int>(animation.samplers.size());
    channel.target_node =
        static_cast<int>(is_morph ? model.morphs[track.target].joint : track.target);
    channel.target_path = paths.at(static_cast<std::size_t>(track.channel));
    animation.samplers.push_back(to_sampler(file, track));
  }
  file.animations.push_back(std::move(animation));
}

}  // namespace

std::vector<std::byte> to_glb(const source::Model& model) {
  tinygltf::Model file;
  file.asset.generator = "Tactus";
  file.buffers.emplace_back();
  file.scenes.emplace_back();
  file.defaultScene = 0;
  add_joints(file, model);
  for (const Material& material : model.materials) {
    add_material(file, material);
  }
  for (const source::MeshInstance& instance : model.instances) {
    add_instance(file, model, instance);
  }
  for (const source::Skin& skin : model.skins) {
    add_skin(file, skin);
  }
  for (const source::Clip& clip : model.clips) {
    add_clip(file, model, clip);
  }
  std::ostringstream stream;
  tinygltf::TinyGLTF().WriteGltfSceneToStream(&file, stream, false, true);
  const std::string text = stream.str();
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

}  // namespace tactus::apps
