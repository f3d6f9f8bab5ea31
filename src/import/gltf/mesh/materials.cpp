#include "import/gltf/mesh/materials.hpp"

#include <algorithm>

#include "import/gltf/extensions.hpp"
#include "math/text.hpp"

namespace tactus::detail::gltf {
namespace {

float to_factor(double number) {
  return static_cast<float>(std::clamp(number, -1e5, 1e5));
}

Material::Alpha alpha_of(const Field& mode) {
  const std::string_view name = mode.text_or("OPAQUE");
  if (name == "MASK") {
    return Material::Alpha::mask;
  }
  if (name == "BLEND") {
    return Material::Alpha::blend;
  }
  if (name != "OPAQUE") {
    mode.refuse_as_not("OPAQUE, MASK or BLEND");
  }
  return Material::Alpha::opaque;
}

/// A faulty member keeps its default, with a warning.
class MaterialReader {
 public:
  MaterialReader(Document& document, Textures& textures, std::size_t index, Material& material)
      : document_(document), textures_(textures), material_(material) {
    const Field listed = document.item(lists::materials, index);
    const std::string_view name = listed.json()["name"].verbatim();
    label_ = name.empty() ? words("material ", index) : "material " + quote(name);
    listed_ = object([&]() -> const Field& { return listed; });
    metal_ = object([&] { return listed_["pbrMetallicRoughness"]; });
    glossy_ = object([&] { return listed_.extension(extensions::specular_glossiness); });
  }

  MaterialNeeds read() && {
    attempt([&] { material_.alpha = alpha_of(listed_["alphaMode"]); });
    attempt([&] { material_.is_double_sided = listed_["doubleSided"].flag_or(false); });
    take(listed_["alphaCutoff"], material_.alpha_cutoff);
    take(glossy_ ? glossy_["diffuseFactor"] : metal_["baseColorFactor"], material_.color);
    add_image(glossy_ ? glossy_["diffuseTexture"] : metal_["baseColorTexture"],
              &Material::color_image);

    material_.metallic = glossy_ ? 0.0F : 1.0F;
    take(metal_["metallicFactor"], material_.metallic);
    take(metal_["roughnessFactor"], material_.roughness);

    // An unlit material's other settings are for programs that must light it.
    material_.is_unlit = static_cast<bool>(listed_.extension(extensions::unlit));
    if (!material_.is_unlit) {
      read_normals();
      read_emission();
      add_image(metal_["metallicRoughnessTexture"], &Material::metal_image);
      read_occlusion();
      read_glossiness();
    }
    warn_of_drawn_extensions(document_, label_, listed_);
    warn_of_drawn_extensions(document_, label_, metal_);
    return std::move(needs_);
  }

 private:
  using ImageSlot = std::optional<std::uint32_t> Material::*;

  template <typename Work>
  void attempt(Work work) {
    document_.attempt_for_crowd(label_, work);
  }

  template <typename... Parts>
  void warn(const Parts&... parts) {
    document_.mesh_warnings.add(label_, ": ", parts...);
  }

  /// Absent unless it is an object.
  template <typename Find>
  Field object(Find find) {
    Field found;
    attempt([&] { found = find().as_object(); });
    return found;
  }

  void take(const Field& field, float& into) {
    attempt([&] { into = to_factor(field.number_or(static_cast<double>(into))); });
  }

  template <std::size_t Size>
  void take(const Field& field, std::array<float, Size>& into) {
    if (field) {
      attempt([&] { std::ranges::transform(field.numbers_or<Size>({}), into.begin(), to_factor); });
    }
  }

  /// Returns whether the material now has the image. Earlier images get the sets of UVs.
  bool add_image(const Field& reference, ImageSlot slot) {
    const std::string place = label_ + ": " + reference.json().key();
    const std::optional<TextureUse> use =
        reference ? textures_.use(reference, place) : std::nullopt;
    if (!use) {
      return false;
    }
    std::vector<UvSource>& sets = needs_.uvs;
    if (sets.empty()) {
      material_.is_pixelated = use->is_pixelated;
    }
    if (std::ranges::count(sets, use->uvs) == 0) {
      if (sets.size() == 2) {
        warn(reference.json().key(),
             " needs a third set or transform of UVs, and a crowd has two; it is left out");
        return false;
      }
      sets.push_back(use->uvs);
    }
    if (use->is_pixelated != material_.is_pixelated) {
      warn("its textures differ in their magFilter, and all are filtered as the first is");
    }
    material_.*slot = use->image;
    const auto index = std::ranges::find(Material::images, slot) - Material::images.begin();
    material_.mappings[static_cast<std::size_t>(index)] = {use->wrap_u, use->wrap_v,
                                                           use->uvs != sets.front()};
    return true;
  }

  void read_normals() {
    needs_.tangents = add_image(listed_["normalTexture"], &Material::normal_image);
    if (needs_.tangents) {
      take(listed_["normalTexture"]["scale"], material_.normal_scale);
    }
  }

  void read_emission() {
    float strength = 1;
    take(listed_["emissiveFactor"], material_.emission);
    take(object(
             [&] { return listed_.extension(extensions::emissive_strength); })["emissiveStrength"],
         strength);

    // Without the image that masks it, the whole surface would glow.
    const Field texture = listed_["emissiveTexture"];
    if (texture && !add_image(texture, &Material::emission_image)) {
      strength = 0;
    }
    for (float& channel : material_.emission) {
      channel *= strength;
    }
  }

  void read_occlusion() {
    const Field texture = object([&] { return listed_["occlusionTexture"]; });
    float strength = 1;
    take(texture["strength"], strength);
    if (strength != 0 && add_image(texture, &Material::occlusion_image) && strength != 1) {
      warn("its occlusion has a strength of ", strength, ", and is drawn at 1");
    }
  }

  void read_glossiness() {
    if (!glossy_) {
      return;
    }
    if (!metal_ && !glossy_["specularGlossinessTexture"]) {
      float glossiness = 1;
      take(glossy_["glossinessFactor"], glossiness);
      material_.roughness = 1 - glossiness;
    }
    warn("the extension ", quote(extensions::specular_glossiness),
         " is drawn without its specular color and texture");
  }

  Document& document_;
  Textures& textures_;
  Material& material_;
  MaterialNeeds needs_;
  std::string label_;
  Field listed_;
  Field metal_;
  Field glossy_;
};

}  // namespace

Materials::Materials(Document& document, source::Model& model)
    : document_(document), materials_(model.materials), textures_(document, model.images) {
  const std::size_t count = document.root()[lists::materials.key].json().size();
  document.budget.spend_bytes(count * sizeof(Material));
  materials_.resize(count);
}

const MaterialNeeds& Materials::use(std::size_t index) {
  if (!needs_.contains(index)) {
    needs_[index] = MaterialReader(document_, textures_, index, materials_[index]).read();
  }
  return needs_[index];
}

}  // namespace tactus::detail::gltf
