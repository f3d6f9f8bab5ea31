#include "resources/model_reader.hpp"

#include <algorithm>
#include <iterator>

#include "crowd/surface_arrays.hpp"
#include "errors.hpp"
#include "project_settings.hpp"
#include "resources/baked_library.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/io/file.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::godot {
namespace {

namespace fs = std::filesystem;

fs::path on_disk(const gd::String& path) {
  const std::string file = gd::ProjectSettings::singleton().globalize_path(path).text();
  return fs::absolute(path_of(file));
}

gd::Vector3 narrowed(const source::Vector& vector) {
  return {static_cast<float>(vector[0]), static_cast<float>(vector[1]),
          static_cast<float>(vector[2])};
}

gd::Array describe_bones(const source::Model& model) {
  std::vector<gd::Variant> bones;
  for (const source::Skin::Binding& binding : model.skins.front().bindings) {
    const source::Joint& joint = model.joints[binding.joint];
    const auto [x, y, z, w] = joint.rest.rotation;
    const gd::Vector3 axis = narrowed({x, y, z});
    const source::Matrix& bind = binding.inverse_bind;
    const gd::Dictionary bone{
        {"name", joint.name},
        {"parent", joint.parent ? static_cast<int>(*joint.parent) : -1},
        {"position", narrowed(joint.rest.translation)},
        {"rotation", gd::Quaternion{axis.x, axis.y, axis.z, static_cast<float>(w)}},
        {"pivot", narrowed({-bind[0][3], -bind[1][3], -bind[2][3]})}};
    bones.emplace_back(bone);
  }
  return gd::Array(bones);
}

template <std::size_t Size>
std::vector<std::array<float, Size>> to_floats(const std::vector<source::Numbers<Size>>& items) {
  std::vector<std::array<float, Size>> floats(items.size());
  for (std::size_t index = 0; index < items.size(); ++index) {
    std::ranges::transform(items[index], floats[index].begin(),
                           [](double number) { return static_cast<float>(number); });
  }
  return floats;
}

/// The engine takes four bones for a vertex, so these are the heaviest.
void add_weights(const source::Surface& surface, std::span<gd::Variant> arrays) {
  constexpr std::size_t slots = 4;
  std::vector<source::Influence> influences = surface.influences;
  std::ranges::stable_sort(influences, std::greater(), &source::Influence::weight);
  std::vector<std::int32_t> bones(slots * surface.positions.size());
  std::vector<float> weights(bones.size());
  std::vector<std::size_t> counts(surface.positions.size());
  std::vector<double> sums(surface.positions.size());
  for (const source::Influence& influence : influences) {
    sums[influence.vertex] += counts[influence.vertex]++ < slots ? influence.weight : 0;
  }
  std::ranges::fill(counts, 0);
  for (const auto& [vertex, binding, weight] : influences) {
    if (const std::size_t slot = counts[vertex]++; slot < slots && weight > 0) {
      bones[slots * vertex + slot] = static_cast<std::int32_t>(binding);
      weights[slots * vertex + slot] = static_cast<float>(weight / sums[vertex]);
    }
  }
  arrays[mesh_array::bones] = gd::PackedInt32Array(bones);
  arrays[mesh_array::weights] = gd::PackedFloat32Array(weights);
}

gd::Dictionary describe_surface(const source::Surface& surface) {
  std::vector<std::uint32_t> indices;
  for (const auto& triangle : surface.triangles) {
    indices.insert(indices.end(), triangle.begin(), triangle.end());
  }
  std::array<gd::Variant, mesh_array::count> arrays;
  arrays[mesh_array::vertex] = gd::PackedVector3Array(to_floats(surface.positions));
  arrays[mesh_array::normal] = gd::PackedVector3Array(to_floats(surface.normals));
  arrays[mesh_array::uv] = gd::PackedVector2Array(to_floats(surface.uvs));
  arrays[mesh_array::index] = to_index_array(indices);
  add_weights(surface, arrays);
  return {{"arrays", gd::Array(arrays)},
          {"material", surface.material ? static_cast<int>(*surface.material) : -1}};
}

gd::Dictionary describe_image(const source::Image& image) {
  return {{"name", image.name}, {"bytes", gd::PackedByteArray(image.bytes)}};
}

Imported import_origin(BedrockImporter& importer, const gd::Array& origin) {
  std::vector<std::string> texts;
  for (const gd::Variant& item : origin.items()) {
    texts.push_back(gd::ProjectSettings::singleton().globalize_path(item.as<gd::String>()).text());
  }
  constexpr std::size_t before_animations = 3;
  texts.resize(std::max(texts.size(), before_animations));
  return or_refuse(
      importer.import(on_disk(gd::String(texts[0])),
                      {texts[1], texts[2], {texts.begin() + before_animations, texts.end()}}));
}

gd::Dictionary read_model(ModelReader& reader, const gd::Array& origin) {
  Imported imported = import_origin(reader.importer, origin);
  const source::Model& model = imported.model;
  const Pack pack = within(utf8_of(imported.files.front()),
                           [&] { return or_refuse(bake(model, {.tick_rate = tick_rate()})).pack; });
  const auto library = gd::construct<gd::Instance<BakedLibrary>>();
  library->set_pack(pack);
  std::ranges::move(imported.mesh_warnings, std::back_inserter(imported.warnings));
  return {
      {"library", library},
      {"autoplay", std::string(pack.entity_clip() != nullptr ? pack.entity_clip()->name() : "")},
      {"bones", describe_bones(model)},
      {"surfaces", gd::array_of(model.meshes.front().surfaces, describe_surface)},
      {"materials", gd::array_of(model.materials, describe_material)},
      {"images", gd::array_of(model.images, describe_image)},
      {"warnings", gd::PackedStringArray(imported.warnings)}};
}

std::int64_t get_stamp(ModelReader& /*reader*/, const gd::String& path) {
  auto stamp = static_cast<std::uint64_t>(tick_rate());
  for (const fs::path& file : or_refuse(possible_companions(on_disk(path)))) {
    std::error_code ignored;
    const auto written = fs::last_write_time(file, ignored).time_since_epoch().count();
    stamp = hash_text(words(utf8_of(file.filename()), static_cast<std::int64_t>(written)), stamp);
  }
  return static_cast<std::int64_t>(stamp);
}

}  // namespace

Imported import_project_model(const gd::Array& origin) {
  BedrockImporter importer;
  return import_origin(importer, origin);
}

void ModelReader::bind() {
  auto binder = gd::ClassBinder::add<ModelReader>(
      "Reads Blockbench, Bedrock and GeckoLib models for [TactusModel].",
      "Use [method TactusModel.load_model], or drop the files into the project.");
  binder.method<&read_model>("_read", {"origin"},
                             "Returns the model as plain data, or nothing after an error.");
  binder.method<&get_stamp>("_get_stamp", {"path"},
                            "Returns a number that changes with the tick rate, and with any file "
                            "that might go with the model.");
}

}  // namespace tactus::godot
