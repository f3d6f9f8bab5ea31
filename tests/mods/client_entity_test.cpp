// Entities: their own clips and textures, their render controllers and their materials.

#include <set>

#include "mods/mod_folder.hpp"
#include "tactus/import/tiles.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::test {
namespace {

/// One entity "e" with these fields, a geometry "a" with a body and a saddle, and "b" with a shell.
Imported entity_with(const std::string& fields, const std::string& controllers, Files files = {},
                     const ImportOptions& options = {}) {
  files["models/a.json"] = geometry_json("a", {"body", "saddle"});
  files["models/b.json"] = geometry_json("b", {"body", "shell"});
  files["entity/e.json"] =
      entity_json(R"("geometry": {"default": "geometry.a", "outer": "geometry.b"}, )" + fields);
  files["render_controllers/r.json"] = R"({"render_controllers": {)" + controllers + "}}";
  for (const std::string name : {"red", "blue"}) {
    files.try_emplace("textures/" + name + ".tga", texture_for());
  }
  return must(ModFolder(files).import("entity/e.json", options));
}

TEST(ClientEntity, ThoseThatShareAGeometryKeepTheirOwnClipsAndTexture) {
  Files files{{"models/entity/pony.geo.json", geometry_json("pony", {"leg"})},
              {"animations/all.json", animations_json({"a.pony", "a.zebra"}, {"leg"})}};
  for (const std::string name : {"pony", "zebra"}) {
    files["entity/" + name + ".entity.json"] =
        entity_json(words(R"("geometry": {"default": "geometry.pony"}, "animations": {"go": "a.)",
                          name, R"("}, "textures": {"default": "textures/entity/)", name, "\"}"));
    files["textures/entity/" + name + ".tga"] = texture_for();
  }
  const ModFolder pack(files);
  for (const std::string name : {"pony", "zebra"}) {
    // As the command line reads one file.
    const Imported imported = must(import_model(pack.path() / "entity" / (name + ".entity.json")));
    EXPECT_EQ(clip_names(imported), Names{"a." + name});
    EXPECT_EQ(texture_name(imported), name + ".tga");
    EXPECT_EQ(warnings_of(imported), "");
  }
  EXPECT_EQ(clip_names(must(pack.import("models/entity/pony.geo.json"))), Names{"a.pony"});
}

TEST(ClientEntity, AMissingGeometryIsNamed) {
  const ModFolder pack(
      {{"entity/e.json", entity_json(R"("geometry": {"default": "geometry.x"})")}});
  EXPECT_TRUE(fails_with(pack.import("entity/e.json"),
                         "e.json: its geometry \"geometry.x\" is not among the files"));
}

TEST(ClientEntity, AnotherFolderHasWhatItsPackLacks) {
  const ModFolder folder(
      {{"addon/entity/e.json",
        entity_json(R"("geometry": {"default": "geometry.cow"}, "animations": {"go": "own"})")},
       {"addon/animations/x.json", animations_json({"own"}, {"udder"})},
       {"game/models/ant.json", geometry_json("ant", {"feeler"})},
       {"game/models/cow.json", geometry_json("cow", {"udder"})},
       {"other/ant.json", geometry_json("ant", {"feeler"})},
       {"other/bee.json", geometry_json("bee", {"wing"})}});
  const auto with = [&](const char* name) {
    return import_models(std::vector{folder.path() / "addon/entity/e.json", folder.path() / name});
  };
  EXPECT_EQ(must(with("game")).model.joints.at(0).name, "udder");
  EXPECT_EQ(clip_names(must(with("game"))), Names{"own"});
  EXPECT_TRUE(fails_with(with("other"), "its geometry \"geometry.cow\" is not among the files"));
}

TEST(ClientEntity, ItsScriptsChooseTheTexture) {
  const std::string fields =
      R"("render_controllers": ["r"], "scripts": {"initialize": "v.coat = 3;"},
      "textures": {"one": "textures/red", "two": "textures/blue"})";
  const std::string controller = R"("r": {"geometry": "Geometry.default",
      "arrays": {"textures": {"Array.first": ["Texture.one"], "Array.all": ["Array.first", "Texture.two"]}},
      "textures": ["Array.all[v.coat]"]})";
  EXPECT_EQ(texture_name(entity_with(fields, controller)), "blue.tga");
  EXPECT_EQ(texture_name(entity_with(fields, controller, {}, {.texture = "one"})), "red.tga");
}

TEST(ClientEntity, WhatTheGameSwitchesIsNamedUntilAnOptionChooses) {
  const auto warnings_with = [](const ImportOptions& options) {
    return warnings_of(entity_with(
        R"("render_controllers": ["r"], "materials": {"a": "entity", "b": "entity"},
           "textures": {"calm": "textures/blue", "angry": "textures/red"})",
        R"("r": {"geometry": "q.is_sheared ? Geometry.outer : Geometry.default",
                 "textures": ["q.is_angry ? Texture.angry : Texture.calm"],
                 "materials": [{"*": "q.is_angry ? Material.a : Material.b"}]})",
        {}, options));
  };
  EXPECT_TRUE(contains(warnings_with({}),
                       R"("r": textures: the game switches among "angry", "calm", and only "calm" )"
                       "is baked; to choose, bake it alone with --texture"));
  EXPECT_TRUE(
      contains(warnings_with({}), R"(geometry: the game switches among "outer", "default")"));
  EXPECT_EQ(warnings_with({.geometry = "default", .texture = "angry"}), "");
}

TEST(ClientEntity, ATextureSetIsNamedWhereTheGameWouldUseIt) {
  const auto warnings_with = [](const std::string& capabilities) {
    return warnings_of(
        entity_with(R"("textures": {"default": "textures/red"})", "",
                    {{"textures/red.texture_set.json", "{}"},
                     {"manifest.json", R"({"capabilities": )" + capabilities + "}"}}));
  };
  EXPECT_TRUE(contains(warnings_with(R"(["pbr"])"), "red.tga: its texture set"));
  EXPECT_EQ(warnings_with("[]"), "");
}

TEST(ClientEntity, PartsAreShownAsItsQueriesSay) {
  const Imported imported = entity_with(R"("render_controllers": ["r"])", R"("r": {
      "geometry": "Geometry.default", "part_visibility": [{"*": false}, {"SAD*": "q.is_saddled"}]})");
  const source::Surface& surface = imported.model.meshes.at(0).surfaces.at(0);
  ASSERT_EQ(surface.triangles.size(), 12) << "the body is never drawn";
  const std::size_t joint = surface.influences.at(0).binding;
  const Pack pack = must(bake(imported.model)).pack;
  EXPECT_EQ(pose_at(pack, "animate", 0).basis(joint)[0].x, 0);
  EXPECT_EQ(pose_at(pack, "animate", 0, {{"q.is_saddled", 1}}).basis(joint)[0].x, 1);
  EXPECT_EQ(pose_at(pack, "animate", 0).basis(1)[0].x, 1) << "what hangs from the bone stays";
}

TEST(ClientEntity, LaterPassesFollowTheSameBones) {
  const Imported imported = entity_with(
      R"("render_controllers": ["r", "shell", {"aura": "q.is_powered"}],
         "materials": {"default": "entity", "outer": "entity_alphablend"},
         "textures": {"default": "textures/red"})",
      R"("r": {"geometry": "Geometry.default", "textures": ["Texture.default"],
               "materials": [{"*": "Material.default"}]},
         "shell": {"geometry": "Geometry.outer", "textures": ["Texture.default"],
                   "materials": [{"*": "Material.outer"}], "uv_anim": {}},
         "aura": {"geometry": "Geometry.outer"})");
  const source::Model& model = imported.model;
  ASSERT_EQ(model.meshes.at(0).surfaces.size(), 2);
  const source::Surface& shell = model.meshes[0].surfaces[1];
  std::set<std::string> bones;
  for (const source::Influence& influence : shell.influences) {
    bones.insert(model.joints.at(influence.binding).name);
  }
  EXPECT_EQ(bones, std::set<std::string>({"body", "shell"}));
  EXPECT_EQ(model.materials.at(shell.material.value()).alpha, Material::Alpha::blend);
  EXPECT_TRUE(contains(warnings_of(imported), R"("shell": its "uv_anim" is not drawn)"));
  EXPECT_TRUE(contains(warnings_of(imported), R"("aura": it is drawn only when "q.is_powered")"));
}

/// What is drawn of three texels: faint, colored but clear, and empty.
struct Drawn {
  std::array<bool, 3> is_solid{};
  int glow_of_second = 0;
  bool is_double_sided = false;

  friend bool operator==(const Drawn&, const Drawn&) = default;
};

Drawn drawn_with(const std::string& name) {
  const std::string texture = tga_file({3, 3}, [](int x, int) {
    return x == 2 ? Rgba() : Rgba{200, 0, 0, static_cast<std::uint8_t>(x == 0 ? 3 : 0)};
  });
  const source::Model model =
      entity_with(
          R"("textures": {"default": "textures/red"}, "materials": {"default": ")" + name + "\"}",
          "", {{"textures/red.tga", texture}, {"materials/entity.material", R"({"materials": {
          "version": "1.0.0", "fleece:entity_alphatest": {"+defines": ["USE_COLOR_MASK"]},
          "flat:fleece": {"-states": ["DisableCulling"], "defines": []}}})"}})
          .model;
  const Material& material = model.materials.at(0);
  const auto picture = [&](std::uint32_t image) {
    return must(decode_picture(model.images.at(image).bytes));
  };
  Drawn drawn{.is_double_sided = material.is_double_sided};
  for (std::uint32_t x = 0; x < 3; ++x) {
    drawn.is_solid[x] = material.alpha == Material::Alpha::opaque ||
                        picture(material.color_image.value()).at(x, 0).a > 127;
  }
  drawn.glow_of_second = material.emission_image ? picture(*material.emission_image).at(1, 0).r : 0;
  return drawn;
}

TEST(ClientEntity, ItsMaterialSaysWhatAlphaMeans) {
  EXPECT_EQ(drawn_with("entity"), (Drawn{{true, true, true}, 0, false}));
  EXPECT_EQ(drawn_with("entity_alphatest"), (Drawn{{false, false, false}, 0, true}));
  EXPECT_EQ(drawn_with("sheep"), (Drawn{{true, true, true}, 0, true}));
  EXPECT_EQ(drawn_with("spider"), (Drawn{{true, true, false}, 200, true}));
  EXPECT_EQ(drawn_with("fleece"), (Drawn{{true, false, false}, 0, true}));
  EXPECT_EQ(drawn_with("flat"), (Drawn{{true, true, true}, 0, false}));
}

}  // namespace
}  // namespace tactus::test
