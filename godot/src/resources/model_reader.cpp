#include "resources/model_reader.hpp"

#include "errors.hpp"
#include "import/bedrock/neighbours.hpp"
#include "project_settings.hpp"
#include "resources/baked_library.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::godot {
namespace {

namespace fs = std::filesystem;

fs::path on_disk(const gd::String& path) {
  const std::string file = gd::ProjectSettings::singleton().globalize_path(path).text();
  return fs::absolute(std::u8string(file.begin(), file.end()));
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
    gd::Dictionary bone;
    bone.set("name", joint.name);
    bone.set("parent", joint.parent ? static_cast<int>(*joint.parent) : -1);
    bone.set("position", narrowed(joint.rest.translation));
    bone.set("rotation", gd::Quaternion{axis.x, axis.y, axis.z, static_cast<float>(w)});
    bone.set("pivot", narrowed({-bind[0][3], -bind[1][3], -bind[2][3]}));
    bones.emplace_back(bone);
  }
  return gd::Array(bones);
}

gd::Dictionary describe_surface(const source::Surface& surface, const source::Model& model) {
  std::vector<gd::Variant> positions;
  std::vector<gd::Variant> normals;
  std::vector<gd::Variant> uvs;
  std::vector<gd::Variant> bones;
  for (const source::Influence& influence : surface.influences) {
    const auto [u, v] = surface.uvs[influence.vertex];
    positions.emplace_back(narrowed(surface.positions[influence.vertex]));
    normals.emplace_back(narrowed(surface.normals[influence.vertex]));
    uvs.emplace_back(gd::Vector2{static_cast<float>(u), static_cast<float>(v)});
    bones.emplace_back(std::int64_t{influence.binding});
  }
  // The engine's front faces are clockwise.
  std::vector<std::int64_t> indices;
  for (const auto& [first, second, third] : surface.triangles) {
    indices.insert(indices.end(), {first, third, second});
  }
  const source::Image image = surface.image ? model.images[*surface.image] : source::Image();
  gd::Dictionary described;
  described.set("positions", gd::Array(positions));
  described.set("normals", gd::Array(normals));
  described.set("uvs", gd::Array(uvs));
  described.set("bones", gd::Array(bones));
  described.set("indices", gd::PackedInt64Array(indices));
  described.set("image_name", image.name);
  described.set("image", gd::PackedByteArray(image.bytes));
  return described;
}

gd::Dictionary read_model(ModelReader& /*reader*/, const gd::String& path,
                          const gd::String& geometry) {
  const Imported imported = import_project_model(path, geometry);
  const source::Model& model = imported.model;
  const Pack pack =
      within(path.text(), [&] { return or_refuse(bake(model, {.tick_rate = tick_rate()})).pack; });
  const auto library = gd::construct<gd::Instance<BakedLibrary>>();
  library->set_pack(pack);
  std::vector<gd::Variant> surfaces;
  for (const source::Surface& surface : model.meshes.front().surfaces) {
    surfaces.emplace_back(describe_surface(surface, model));
  }
  gd::Dictionary read;
  read.set("library", library);
  read.set("autoplay",
           std::string(pack.entity_clip() != nullptr ? pack.entity_clip()->name() : ""));
  read.set("bones", describe_bones(model));
  read.set("surfaces", gd::Array(surfaces));
  read.set("warnings", gd::PackedStringArray(imported.warnings));
  return read;
}

std::int64_t get_stamp(ModelReader& /*reader*/, const gd::String& path) {
  const auto extension_of = [](const fs::path& file) {
    return detail::lower_case(file.extension().string());
  };
  auto stamp = static_cast<std::uint64_t>(tick_rate());
  const fs::path model = on_disk(path);
  if (extension_of(model) == ".bbmodel") {
    return static_cast<std::int64_t>(stamp);
  }
  for (const fs::path& file : detail::bedrock::files_near(model.parent_path() / "")) {
    if (const std::string kind = extension_of(file);
        kind == ".json" || kind == ".png" || kind == ".tga") {
      std::error_code ignored;
      const auto written = fs::last_write_time(file, ignored).time_since_epoch().count();
      stamp = hash_text(words(file.filename(), written), stamp);
    }
  }
  return static_cast<std::int64_t>(stamp);
}

}  // namespace

Imported import_project_model(const gd::String& path, const gd::String& geometry) {
  return or_refuse(import_bedrock_model(on_disk(path), {geometry.text()}));
}

void ModelReader::bind() {
  auto binder = gd::ClassBinder::add<ModelReader>(
      "Reads Blockbench, Bedrock and GeckoLib models for [TactusModel].",
      "Use [method TactusModel.load_model], or drop the files into the project.");
  binder.method<&read_model>("_read", {"path", "geometry"},
                             "Returns the model as plain data, or nothing after an error.");
  binder.method<&get_stamp>("_get_stamp", {"path"},
                            "Returns a number that changes with the tick rate, and with any file "
                            "that might go with the model.");
}

}  // namespace tactus::godot
