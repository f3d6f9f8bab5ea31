#include "import/gltf_fixture.hpp"

namespace tactus::test {
namespace {

class GltfAppearance : public GltfFixture {
 protected:
  using Uvs = std::vector<source::Vector2>;
  using Wrap = Material::Wrap;

  GltfAppearance() {
    file.add_triangle(1);
    add_attribute("TEXCOORD_0", {0, 0, 1, 0, 0, 1}, "VEC2");
    add_attribute("TEXCOORD_1", {5, 5, 6, 5, 5, 6}, "VEC2");
    folder.write("skin.png", "\x89PNG, and the chunks up to IEND");
    file.set("/meshes/0/primitives/0/material", "0").set("/textures", R"([{"source": 0}])");
    file.set("/images", R"([{"uri": "skin.png"}])");
    file.set("/materials/0",
             R"({"name": "Skin", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
  }

  void add_attribute(const std::string& name, const Numbers& numbers, const std::string& type) {
    file.set("/meshes/0/primitives/0/attributes/" + name,
             std::to_string(file.add_accessor(numbers, type)));
  }

  /// Appearance never gives the other kind of warning.
  Imported with(const std::string& pointer, const std::string& json) {
    Imported imported = import(GltfFile(file).set(pointer, json));
    EXPECT_EQ(imported.warnings, Names{});
    EXPECT_EQ(triangles_in(imported.model), 1);
    return imported;
  }

  static const source::Surface& surface_of(const Imported& imported) {
    return imported.model.meshes.at(0).surfaces.at(0);
  }

  GltfFile file{R"([{"mesh": 0}])"};
};

TEST_F(GltfAppearance, EachImageKeepsItsSampler) {
  file.set("/samplers",
           R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}, {"magFilter": 9728}])");
  file.set("/textures", R"([{"source": 0, "sampler": 0}, {"source": 0, "sampler": 1}])");
  const Imported imported = with("/materials/0/emissiveTexture/index", "1");
  const Material& material = imported.model.materials[0];
  EXPECT_EQ(material.mappings[0], (Material::Mapping{Wrap::clamp, Wrap::mirror}));
  EXPECT_EQ(material.mappings[4], Material::Mapping());
  EXPECT_TRUE(material.is_pixelated);
  EXPECT_EQ(imported.model.images.size(), 1);
  EXPECT_EQ(imported.mesh_warnings, Names{});

  file.set("/samplers/1/magFilter", "9729");
  EXPECT_TRUE(
      says_only(with("/materials/0/emissiveTexture/index", "1").mesh_warnings, "magFilter"));
}

TEST_F(GltfAppearance, TwoSetsOfUvsAreKeptAndAThirdIsNamed) {
  EXPECT_EQ(surface_of(import(file)).second_uvs, Uvs{});
  file.set("/materials/0/occlusionTexture", R"({"index": 0, "texCoord": 1})");
  const Imported two = import(file);
  EXPECT_EQ(surface_of(two).uvs, (Uvs{{0, 0}, {1, 0}, {0, 1}}));
  EXPECT_EQ(surface_of(two).second_uvs, (Uvs{{5, 5}, {6, 5}, {5, 6}}));
  EXPECT_FALSE(two.model.materials[0].mappings[0].uses_second_uvs);
  EXPECT_TRUE(two.model.materials[0].mappings[3].uses_second_uvs);
  EXPECT_EQ(two.mesh_warnings, Names{});

  const Imported three = with("/materials/0/normalTexture", R"({"index": 0, "extensions":
      {"KHR_texture_transform": {"scale": [2, 3], "offset": [1, 0], "texCoord": 1}}})");
  EXPECT_EQ(surface_of(three).second_uvs, (Uvs{{11, 15}, {13, 15}, {11, 18}}));
  EXPECT_TRUE(says_only(three.mesh_warnings, "material \"Skin\": occlusionTexture needs a third"));
  EXPECT_EQ(three.model.materials[0].occlusion_image, std::nullopt);
}

TEST_F(GltfAppearance, AnImageThatCannotBeReadIsNamedWithTheCause) {
  folder.write("skin.ktx2", "\xABKTX 20\xBB");
  folder.write("half.png", "\x89PNG, and no more");
  for (const auto& [uri, cause] : {std::pair{R"("gone.png")", "cannot read"},
                                   {R"("skin.ktx2")", "KHR_texture_basisu"},
                                   {R"("half.png")", "cut short"},
                                   {R"("model.glb")", "not a PNG"}}) {
    const Imported imported = with("/images/0/uri", uri);
    EXPECT_TRUE(says_only(imported.mesh_warnings, std::string("model.glb: image ") + uri));
    EXPECT_TRUE(says_only(imported.mesh_warnings, cause));
    EXPECT_EQ(imported.model.materials[0].color_image, std::nullopt);
  }
}

TEST_F(GltfAppearance, ATextureTakesWhicheverOfItsImagesCanBeRead) {
  folder.write("skin.ktx2", "\xABKTX 20\xBB");
  folder.write("skin.webp", "RIFF0000WEBPVP8 ");
  file.set("/images/1/uri", R"("skin.ktx2")").set("/images/2/uri", R"("skin.webp")");
  const Imported fallback = with("/textures/0/extensions/KHR_texture_basisu/source", "1");
  EXPECT_EQ(names_of(fallback.model.images), Names{"skin.png"});
  EXPECT_EQ(fallback.mesh_warnings, Names{});

  file.erase("/textures/0/source");
  EXPECT_EQ(names_of(with("/textures/0/extensions/EXT_texture_webp/source", "2").model.images),
            Names{"skin.webp"});
  EXPECT_TRUE(says_only(with("/textures/0/extensions/KHR_texture_basisu/source", "1").mesh_warnings,
                        "KHR_texture_basisu"));
}

TEST_F(GltfAppearance, ALostEmissionImageLeavesNoGlow) {
  file.set("/materials/0/emissiveFactor", "[1, 1, 1]");
  EXPECT_EQ(with("/materials/0/emissiveTexture/index", "0").model.materials[0].emission[0], 1);
  EXPECT_EQ(with("/materials/0/emissiveTexture/index", "9").model.materials[0].emission[0], 0);
}

TEST_F(GltfAppearance, ColorsAreClampedAndTangentsNeedNormals) {
  add_attribute("COLOR_0", {2, -1, 0.5, 0, 0, 0, 0, 0, 0}, "VEC3");
  add_attribute("TANGENT", Numbers(12, 1), "VEC4");
  const Imported imported = import(file);
  EXPECT_EQ(surface_of(imported).colors.at(0), (std::array<double, 4>{1, 0, 0.5, 1}));
  EXPECT_TRUE(surface_of(imported).tangents.empty());
}

TEST_F(GltfAppearance, WhatIsNotDrawnIsNamedAndCostsOnlyItself) {
  struct Case {
    const char* pointer;
    const char* json;
    const char* warning;
  };
  for (const Case& lost : std::initializer_list<Case>{
           {"/materials/0/alphaMode", "7", "materials[0].alphaMode must be a string"},
           {"/materials/0/emissiveFactor", "[1]", "emissiveFactor must have 3 numbers"},
           {"/materials/0/normalTexture", "3", "material \"Skin\": normalTexture: "},
           {"/materials/0/occlusionTexture", R"({"index": 0, "strength": 0.5})", "strength of 0.5"},
           {"/materials/0/extensions/KHR_materials_clearcoat/clearcoatFactor", "1",
            "material \"Skin\": the extension \"KHR_materials_clearcoat\""},
           {"/materials/0/extensions/KHR_materials_specular/specularTexture/index", "0",
            "specular"},
           {"/materials/0/extensions/ACME_toon", "{}", "ACME_toon"},
           {"/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", "2", "no TEXCOORD_2"},
           {"/textures/0/sampler", "0", "texture 0: its sampler: it refers to sampler 0"},
           {"/meshes/0/primitives/0/attributes/NORMAL", "99", "primitive 0: NORMAL: it refers to"},
           {"/meshes/0/primitives/0/extensions/KHR_materials_variants", "{}", "variants"},
           {"/meshes/0/primitives/0/targets/0/TEXCOORD_0", "3", "morph targets change TEXCOORD_0"},
           {"/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 1})",
            "primitive 1: it is of points or lines"},
       }) {
    const Imported imported = with(lost.pointer, lost.json);
    EXPECT_TRUE(says_only(imported.mesh_warnings, lost.warning));
    EXPECT_EQ(imported.model.materials[0].color_image, 0) << lost.pointer;
  }
}

TEST_F(GltfAppearance, WhatChangesNothingIsNotNamed) {
  file.set("/materials/0/extensions",
           R"({"KHR_materials_clearcoat": {"clearcoatRoughnessFactor": 1},
      "KHR_materials_ior": {"ior": 1.5}, "KHR_materials_sheen": {"sheenColorFactor": [0, 0, 0]},
      "KHR_materials_specular": {"specularColorFactor": [1, 1, 1]}})");
  file.set("/materials/1", R"({"alphaMode": 7})").set("/images/1/uri", R"("gone.png")");
  EXPECT_EQ(with("/meshes/0/primitives/0/targets/0/TEXCOORD_1", "3").mesh_warnings, Names{});
}

TEST_F(GltfAppearance, SpecularGlossinessKeepsItsDiffuseColorAndGloss) {
  const Imported imported =
      with("/materials/0", R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
      {"diffuseFactor": [1, 0, 0, 1], "diffuseTexture": {"index": 0}, "glossinessFactor": 0.75}}})");
  const Material& material = imported.model.materials[0];
  EXPECT_EQ(std::tuple(material.color[1], material.metallic, material.roughness),
            std::tuple(0.0F, 0.0F, 0.25F));
  EXPECT_EQ(material.color_image, 0);
  EXPECT_TRUE(says_only(imported.mesh_warnings, "without its specular color"));
}

}  // namespace
}  // namespace tactus::test
