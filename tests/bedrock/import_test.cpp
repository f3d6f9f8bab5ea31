// Reading Bedrock and Blockbench files: their cubes, their spellings and their faults.

#include <algorithm>
#include <set>

#include "bedrock/models.hpp"
#include "blockbench/projects.hpp"
#include "mods/mod_folder.hpp"

namespace tactus::test {
namespace {

/// A corner: where it is in pixels, which way it faces, and its texel.
using Corner = std::array<double, 8>;

std::set<Corner> corners_of(const source::Model& model, double texture_size = 64) {
  std::set<Corner> corners;
  for (const source::Surface& surface : model.meshes.at(0).surfaces) {
    for (std::size_t vertex = 0; vertex < surface.positions.size(); ++vertex) {
      const auto [x, y, z] = surface.positions[vertex];
      const auto [nx, ny, nz] = surface.normals[vertex];
      const auto [u, v] = surface.uvs[vertex];
      Corner corner{x * 16, y * 16, z * 16, nx, ny, nz, u * texture_size, v * texture_size};
      for (double& number : corner) {
        number = std::round(number * 1000) / 1000;
      }
      corners.insert(corner);
    }
  }
  return corners;
}

std::set<Corner> cube_corners(const std::string& fields, const std::string& bone_fields = "") {
  const std::string geometry = R"({"geometry.a": {"bones": [{"name": "b", )" + bone_fields +
                               R"("cubes": [{"origin": [1, 0, 0], "size": [2, 3, 5], )" + fields +
                               "}]}]}}";
  return corners_of(must(import_files({{"a.json", geometry}})).model);
}

Names joints_of(const source::Model& model) {
  Names names;
  for (const source::Joint& joint : model.joints) {
    names.push_back((joint.parent ? model.joints[*joint.parent].name + '/' : "") + joint.name);
  }
  return names;
}

TEST(BedrockImport, BoxUvUnfoldsAsInTheGame) {
  const std::set<Corner> corners = cube_corners(R"("uv": [10, 20])");
  EXPECT_EQ(corners.size(), 24);

  // Each side's top left and bottom right: north, east, south, west, up and down.
  for (const Corner& corner : std::initializer_list<Corner>{{-1, 3, 0, 0, 0, -1, 15, 25},
                                                            {-3, 0, 0, 0, 0, -1, 17, 28},
                                                            {-1, 3, 5, 1, 0, 0, 10, 25},
                                                            {-1, 0, 0, 1, 0, 0, 15, 28},
                                                            {-3, 3, 5, 0, 0, 1, 22, 25},
                                                            {-1, 0, 5, 0, 0, 1, 24, 28},
                                                            {-3, 3, 0, -1, 0, 0, 17, 25},
                                                            {-3, 0, 5, -1, 0, 0, 22, 28},
                                                            {-1, 3, 5, 0, 1, 0, 15, 20},
                                                            {-3, 3, 0, 0, 1, 0, 17, 25},
                                                            {-1, 0, 5, 0, -1, 0, 17, 20},
                                                            {-3, 0, 0, 0, -1, 0, 19, 25}}) {
    EXPECT_TRUE(corners.contains(corner)) << testing::PrintToString(corner);
  }
}

TEST(BedrockImport, AMirroredCubeIsItsReflection) {
  std::set<Corner> reflected;
  for (Corner corner : cube_corners(R"("uv": [10, 20])")) {
    corner[0] = -4 - corner[0];
    corner[3] = -corner[3];
    reflected.insert(corner);
  }
  EXPECT_EQ(cube_corners(R"("uv": [10, 20], "mirror": true)"), reflected);
  EXPECT_EQ(cube_corners(R"("uv": [10, 20])", R"("mirror": true,)"), reflected);
  EXPECT_NE(cube_corners(R"("uv": [10, 20], "mirror": false)", R"("mirror": true,)"), reflected);
}

TEST(BedrockImport, FaceUvCanSayWhatBoxUvDoes) {
  EXPECT_EQ(cube_corners(R"("uv": {
      "north": {"uv": [15, 25]}, "east": {"uv": [10, 25]}, "south": {"uv": [22, 25]},
      "west": {"uv": [17, 25], "uv_size": [5, 3]}, "up": {"uv": [15, 20]},
      "down": {"uv": [17, 25], "uv_size": [2, -5]}})"),
            cube_corners(R"("uv": [10, 20])"));

  const std::set<Corner> turned =
      cube_corners(R"("uv": {"north": {"uv": [0, 0], "uv_rotation": 90}})");
  EXPECT_EQ(turned.size(), 4);
  EXPECT_TRUE(turned.contains({-3, 3, 0, 0, 0, -1, 0, 0})) << "the top left goes to the top right";
}

TEST(BedrockImport, InflatingAndTurningLeaveUvAlone) {
  EXPECT_TRUE(cube_corners(R"("uv": [10, 20])", R"("inflate": 0.5,)")
                  .contains({-0.5, 3.5, -0.5, 0, 0, -1, 15, 25}));
  EXPECT_TRUE(cube_corners(R"("uv": [10, 20], "pivot": [0, 0, 0], "rotation": [90, 0, 0])")
                  .contains({-1, 0, -3, 0, -1, 0, 15, 25}));
  EXPECT_TRUE(cube_corners(R"("uv": [10, 20], "rotation": [0, 180, 0])")
                  .contains({-3, 3, 5, 0, 0, 1, 15, 25}));
}

TEST(BedrockImport, AProjectHasTheSameCubesAsItsExport) {
  const auto project = [](const std::string& version, const std::string& mirror) {
    const std::string text = R"({"meta": {"box_uv": true, "format_version": ")" + version + R"("},
        "resolution": {"width": 64, "height": 64},
        "elements": [{"from": [-3, 0, 0], "to": [-1, 3, 5], "uv_offset": [10, 20], )" +
                             mirror + "}]}";
    return must(import_files({{"a.bbmodel", text}})).model;
  };
  const std::set<Corner> mirrored = cube_corners(R"("uv": [10, 20], "mirror": true)");
  EXPECT_EQ(corners_of(project("4.10", R"("mirror_uv": true)")), mirrored);
  EXPECT_EQ(corners_of(project("3.0", R"("shade": false)")), mirrored);
  EXPECT_EQ(corners_of(project("4.10", R"("shade": false)")), cube_corners(R"("uv": [10, 20])"));
}

TEST(BedrockImport, ARealProjectHasTheSameCubesAsItsExport) {
  const auto folder = real_data("bedrock/microsoft/shapeshifter");
  if (!folder) {
    GTEST_SKIP();
  }
  EXPECT_EQ(corners_of(must(import_model(*folder / "shapeshifter.geo.bbmodel")).model),
            corners_of(must(import_model(*folder / "shapeshifter.geo.json")).model));
}

TEST(BedrockImport, OfAnAnimatedTextureTheFirstFrameIsUsed) {
  const auto lowest_v = [](std::uint32_t width, std::uint32_t height) {
    const Files files{{"a.png", png_file(Picture::filled({width, height}, {}))},
                      {"a.json", R"({"geometry.a": {"texturewidth": 64, "textureheight": 32,
        "bones": [{"name": "b", "cubes": [{"size": [1, 31, 1]}]}]}})"}};
    const source::Model model = must(import_files(files)).model;
    return std::ranges::max(model.meshes[0].surfaces[0].uvs, {}, [](auto uv) { return uv[1]; })[1];
  };
  EXPECT_EQ(lowest_v(32, 16), 1);
  EXPECT_EQ(lowest_v(32, 64), 0.25);
  EXPECT_EQ(lowest_v(32, 40), 1);
}

TEST(BedrockImport, GeometriesInheritAndCanBeChosen) {
  const Files files{
      {"a.json", R"({"geometry.hatted:geometry.base": {"bones": [
          {"name": "hat", "parent": "HEAD", "locators": {"feather": [0, 9, 0]}},
          {"name": "Head", "pivot": [0, 8, 0]}]},
        "geometry.other": {"bones": [{"name": "alone"}]}})"},
      {"b.json",
       R"({"geometry.base": {"bones": [{"name": "head", "parent": "body"}, {"name": "body"}]}})"}};
  const Imported first = must(import_files(files));
  EXPECT_EQ(joints_of(first.model), Names({"body", "body/Head", "Head/hat", "hat/feather"}));
  EXPECT_EQ(first.model.joints[1].rest.translation[1], 0.5);
  EXPECT_TRUE(contains(first.warnings.at(0), "the geometry is \"geometry.hatted\", out of"));
  EXPECT_EQ(joints_of(must(import_files(files, {"other"})).model), Names({"alone"}));
  EXPECT_TRUE(fails_with(import_files(files, {"none"}), "only \"geometry.hatted\", "));
}

TEST(BedrockImport, FilesAsPeopleSaveThemBakeAlike) {
  const auto bytes_with = [](const std::string& name, const std::string& clips) {
    const Files files{{"stick.geo.json", stick_geometry}, {name, clips}};
    return must(bake(must(import_files(files)).model)).pack.to_bytes();
  };
  const auto clean = bytes_with("a.json", R"({"animations": {"a": {"loop": true, "bones": {"tip": {
      "position": {"0.5": [1, 1, 1], "2": [0, -2.5, 3], "10": [4, 4, 4]}}}}}})");
  EXPECT_EQ(
      bytes_with("Äni mation.TXT",
                 "\xEF\xBB\xBF// Made by hand\r\n{\"animations\": {\"a\": {\r\n"
                 R"("loop": "true", "animation_length": "10", /* it is long */ "bones": {"TIP": {
      "position": {"10.0": "4", "0.50": [1], "2": {"vector": ["0", " -2.5 ", 3e0]}}}}}}})"),
      clean);
  EXPECT_EQ(bytes_with("a.JSON", R"({"animations": {"a": {"loop": "loop", "bones": {"tip": {
      "position": {"0.5": {"post": 1}, "2": {"pre": [0, -2.5, 3]},
                   "10": {"pre": {"vector": 4}, "post": {"vector": [4]}, "lerp_mode": "linear"}}}}}}})"),
            clean);
}

TEST(BedrockImport, EveryLoopValueIsKnown) {
  for (const auto& [value, mode] :
       std::map<std::string, LoopMode>{{"null", LoopMode::once},
                                       {"false", LoopMode::once},
                                       {"\"false\"", LoopMode::once},
                                       {"\"play_once\"", LoopMode::once},
                                       {"true", LoopMode::loop},
                                       {"\"loop\"", LoopMode::loop},
                                       {"\"hold_on_last_frame\"", LoopMode::hold}}) {
    const Pack pack = stick_pack(R"("a": {"animation_length": 1, "loop": )" + value + "}");
    EXPECT_EQ(pack.clips()[0].loop_mode(), mode) << value;
  }
}

TEST(BedrockImport, AClipMayNameBonesThatAreNotThere) {
  const Imported imported = must(import_files(
      {{"stick.json", stick_geometry},
       {"a.json",
        R"({"animations": {"a": {"bones": {"wing": {"scale": 2}, "tip": {"scale": 3}}}}})"}}));
  EXPECT_TRUE(contains(imported.warnings.at(0),
                       "a.json: clip \"a\" moves bones that the model lacks: \"wing\""));
  EXPECT_EQ(pose_at(must(bake(imported.model)).pack, "a", 0).basis(1)[0].x, 3);
}

TEST(BedrockImport, ATypoIsNamedWithItsFileAndPlace) {
  const Imported imported = must(import_files(
      {{"stick.geo.json", stick_geometry},
       {"bad.json",
        R"({"animations": {"wave": {"bones": {"tip": {"rotation": {"0.5": [0, "1 + * 2", 0]}}}}}})"}}));
  EXPECT_TRUE(
      contains(imported.warnings.at(0),
               R"(bad.json: clip "wave": bone "tip": rotation: at 0.5: column 5 of "1 + * 2")"));
}

TEST(BedrockImport, AFaultNamesItsFileAndPlace) {
  const auto with = [](const std::string& text) {
    return import_files({{"stick.geo.json", stick_geometry}, {"bad.json", text}});
  };
  EXPECT_TRUE(contains(must(with("{\"animations\": {\n\"a\": {")).warnings.at(0),
                       "bad.json: its JSON is not valid: parse error at line 2"));
  EXPECT_TRUE(fails_with(import_files({{"a.json", R"({"animations": {}})"}}), "add its .geo.json"));
  EXPECT_TRUE(fails_with(import_files({{"a.json", R"({"geometry.a:geometry.a": {}})"}}),
                         "inherits from itself"));
}

TEST(BedrockImport, AnEntityPlaysWhatItNamesOnce) {
  const Imported imported = must(import_files(
      {{"stick.json", stick_geometry},
       {"a.json", R"({"animations": {"animation.other.wave": {}}})"},
       {"c.json",
        R"({"animation_controllers": {"c.move": {"states": {"s": {"animations": ["wave"]}}}}})"},
       {"e.json", R"({"minecraft:client_entity": {"description": {"animations": {"go": "c.move"},
           "animation_controllers": [{"move": "c.move"}], "scripts": {"animate": ["go"]}}}})"}}));
  ASSERT_EQ(imported.model.bedrock->controllers.size(), 1);
  EXPECT_TRUE(imported.model.bedrock->controllers[0].states[0].group.members.empty());
  EXPECT_TRUE(contains(imported.warnings.at(0), "\"wave\" is not among the files"));
}

TEST(BedrockImport, AProjectsKeysAreReadAsTheEditorExportsThem) {
  const source::Clip clip = must(import_files({{"a.bbmodel", R"({"meta": {"format_version": "4.5"},
      "outliner": [{"uuid": "r", "name": "root"}], "animations": [{"name": "a", "animators": {
        "r": {"keyframes": [{"channel": "scale", "time": 0, "data_points": [{"x": 2}]},
                            {"channel": "scale", "time": 0, "data_points": [{"x": 3}]}]},
        "effects": {"keyframes": [{"channel": "timeline", "time": 0,
                                   "data_points": [{"script": "v.a = 1\r\n\n/say hi"}]}]}}}]})"}}))
                                .model.clips.at(0);
  EXPECT_EQ(clip.bedrock.bones.at(0).scale.back().post[0].number, 2);
  EXPECT_EQ(clip.bedrock.timeline, Names({"v.a = 1"}));
  ASSERT_EQ(clip.events.size(), 2);
  EXPECT_EQ(clip.events[1].name, "/say hi");
}

TEST(BedrockImport, ASharedGeometryTakesItsOwnEntityAndTexture) {
  TemporaryFolder pack;
  const std::filesystem::path file = pack.write("models/ram.geo.json", R"({
      "geometry.lamb": {"bones": [{"name": "lamb", "cubes": [{"size": [1, 1, 1]}]}]},
      "geometry.ram": {"bones": [{"name": "ram", "cubes": [{"size": [1, 1, 1]}]}]}})");
  for (const std::string name : {"black_ram", "ram"}) {
    pack.write("entity/" + name + ".json", R"({"minecraft:client_entity": {"description": {
        "geometry": {"default": "geometry.ram", "baby": "geometry.lamb"},
        "textures": {"baby_white": "lamb", "default": ")" +
                                               name + "\"}}}}");
    pack.write("textures/entity/" + name + ".tga", texture_for());
  }
  pack.write("textures/art/lamb.tga", texture_for(8));
  pack.write("textures/entity/lamb.tga", texture_for());
  pack.write("animations/ram_animations.json", R"({"animations": {"butt": {}}})");
  const source::Model ram = must(import_bedrock_model(file)).model;
  EXPECT_EQ(ram.images.at(0).name, "ram.tga");
  EXPECT_EQ(ram.clips.at(0).name, "butt");
  const source::Image lamb = must(import_bedrock_model(file, {"lamb"})).model.images.at(0);
  EXPECT_EQ(lamb.name, "lamb.tga");
  EXPECT_TRUE(std::ranges::equal(lamb.bytes, std::as_bytes(std::span<const char>(texture_for()))));
}

TEST(BedrockImport, AGeometryFindsItsOwnFilesInAResourcePack) {
  TemporaryFolder pack;
  const std::filesystem::path geometry =
      pack.write("models/entity/stick.geo.json", geometry_json("stick", {"root"}));
  pack.write("entity/a.json", R"({"minecraft:client_entity": {"description": {
      "geometry": {"default": "geometry.stick"}, "textures": {"default": "textures/entity/oak"},
      "animations": {"sway": "animation.tree.sway"}}}})");
  pack.write("animations/tree.json", R"({"animations": {"animation.tree.sway": {}}})");
  pack.write("animations/pig.json", R"({"animations": {"animation.pig.walk": {}}})");
  pack.write("animations/broken.json", "{");
  pack.write("textures/entity/oak.tga", texture_for());
  pack.write("textures/entity/pig.tga", texture_for());
  const source::Model model = must(import_bedrock_model(geometry)).model;
  ASSERT_EQ(model.clips.size(), 1);
  EXPECT_EQ(model.clips[0].name, "animation.tree.sway");
  EXPECT_EQ(model.images.at(0).name, "oak.tga");
}

}  // namespace
}  // namespace tactus::test
