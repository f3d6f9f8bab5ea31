// The rarer fields of a geometry file, and its faults.

#include <algorithm>

#include "blockbench/projects.hpp"

namespace tactus::test {
namespace {

Imported with_bones(const std::string& bones, Files files = {}) {
  files["a.geo.json"] = R"({"geometry.a": {"bones": [)" + bones + "]}}";
  files.emplace("a.png", png_file(Picture::filled({64, 64}, {0, 0, 0, 255})));
  return must(import_files(files));
}

/// Each argument is the fields of one bone.
source::Model inheriting(const std::string& parent, const std::string& child) {
  const std::string text = R"({"geometry.a:geometry.b": {"bones": [{"name": "b", )" + child +
                           R"(}]}, "geometry.b": {"bones": [{"name": "b", )" + parent + "}]}}";
  return must(import_files({{"a.geo.json", text}}, {"a"})).model;
}

std::set<PosedVertex> vertex_set(const source::Model& model) {
  const std::vector<PosedVertex> vertices = vertices_of(model);
  return {vertices.begin(), vertices.end()};
}

TEST(GeometryFields, APolyMeshIsIndexedOrListed) {
  const std::string lists = R"({"name": "b", "poly_mesh": {
      "positions": [[1, 0, 0], [5, 0, 0], [1, 4, 0]], "normals": [[0, 0, 1], [0, 0, 1], [0, 0, 1]], )";
  const std::set<PosedVertex> expected{{{-1, 0, 0}, {0, 0, 1}, {0, 1}},
                                       {{-5, 0, 0}, {0, 0, 1}, {0.5, 1}},
                                       {{-1, 4, 0}, {0, 0, 1}, {0, 0.75}}};
  const source::Model indexed = with_bones(lists + R"("uvs": [[0, 16], [0, 0], [32, 0]],
      "polys": [[[0, 0, 1], [1, 0, 2], [2, 0, 0], [0, 0, 1]]]}})")
                                    .model;
  EXPECT_EQ(vertex_set(indexed), expected);
  EXPECT_EQ(triangle_count(indexed), 1);
  EXPECT_EQ(vertex_set(with_bones(lists + R"("normalized_uvs": true, "polys": "tri_list",
      "uvs": [[0, 0], [0.5, 0], [0, 0.25]]}})")
                           .model),
            expected);

  const Imported faulty = with_bones(lists + R"("polys": [[[0, 0, 0], [1, 0, 0], [7, 0, 0]],
      [[0, 0, 0], [1, 0, 0], [2, 0, 0]]]}})");
  EXPECT_EQ(triangle_count(faulty.model), 1);
  EXPECT_TRUE(warns_of(faulty, {R"(bone "b": poly_mesh: polygon 1: there is no position 7)"}));
}

TEST(GeometryFields, ATextureMeshIsWhereTheEditorExportsItFrom) {
  Picture picture = Picture::filled({16, 16}, {});
  picture.at(3, 5) = {1, 2, 3, 255};
  const Imported geometry = with_bones(R"({"name": "b", "pivot": [0, 10, 0], "texture_meshes": [
      {"texture": "default", "position": [2, 1, 3], "rotation": [10, 20, 30],
       "local_pivot": [4, 5, 6]}]})",
                                       {{"a.png", png_file(picture)}});
  const Imported project = import_project("bedrock", R"("elements": [{"type": "texture_mesh",
      "origin": [-2, 9, 3], "rotation": [-10, -20, 30], "local_pivot": [4, 5, -6]}],
      "textures": [{"source": ")" + data_uri(picture) + "\"}]");
  EXPECT_EQ(triangle_count(geometry.model), 2 * (2 + 4));
  EXPECT_EQ(vertex_set(geometry.model), vertex_set(project.model));
  EXPECT_TRUE(warns_of(geometry, {}));
}

TEST(GeometryFields, AnHeirAddsToABoneUnlessItResetsIt) {
  const std::string small = R"("cubes": [{"size": [1, 1, 1]}])";
  const std::string large = R"("cubes": [{"size": [2, 2, 2]}])";
  EXPECT_EQ(triangle_count(inheriting(small, large)), 24);
  EXPECT_EQ(triangle_count(inheriting(small, R"("reset": true, )" + large)), 12);
  EXPECT_EQ(triangle_count(inheriting(small, R"("neverRender": true)")), 0);
  EXPECT_EQ(triangle_count(inheriting(R"("neverRender": true, )" + small, large)), 12);
  EXPECT_EQ(
      triangle_count(inheriting(R"("neverRender": true, )" + small, R"("neverRender": false)")),
      12);
  EXPECT_TRUE(points_of(inheriting(small, R"("inflate": 1)")).contains({1, 2, 2}));
}

TEST(GeometryFields, AnHeirsCubeReplacesItsTwinAndIsNotMirroredByIt) {
  const std::string cube = R"("cubes": [{"size": [1, 2, 3], "uv": [8, 8]}])";
  EXPECT_EQ(vertex_set(inheriting(R"("mirror": true, "cubes": [{"size": [1, 2, 3]}])", cube)),
            vertex_set(with_bones(R"({"name": "b", )" + cube + '}').model));
}

TEST(GeometryFields, LocatorsAreInheritedAndMayIgnoreScale) {
  const source::Model model =
      inheriting(R"("locators": {"lead": [0, 16, 0], "hat": [0, 0, 0]})",
                 R"("locators": {"hat": {"offset": [0, 32, 0], "ignore_inherited_scale": true}})");
  ASSERT_EQ(model.joints.size(), 3);
  EXPECT_EQ(model.joints[2].rest.translation[1], 2);
  EXPECT_EQ(model.bedrock->unscaled_joints, std::vector<std::size_t>{2});
}

TEST(GeometryFields, AMissingTextureSizeSuitsThePicture) {
  const auto last_uv = [](std::uint32_t width, std::uint32_t height) {
    const Imported imported = with_bones(
        R"({"name": "b", "cubes": [{"size": [8, 8, 1], "uv": {"north": {"uv": [0, 0]}}}]})",
        {{"a.png", png_file(Picture::filled({width, height}, {}))}});
    return std::ranges::max(imported.model.meshes[0].surfaces.at(0).uvs);
  };
  EXPECT_EQ(last_uv(64, 32), (source::Vector2{0.125, 0.25}));
  EXPECT_EQ(last_uv(128, 128), (source::Vector2{0.125, 0.125}));
  EXPECT_EQ(last_uv(16, 16), (source::Vector2{0.5, 0.5}));
}

TEST(GeometryFields, WhatCannotBeHonouredIsNamed) {
  EXPECT_TRUE(warns_of(with_bones(R"({"name": "b", "binding": "'head'", "scale": [2, 2, 2],
      "cubes": [{"uv": {"up": {"uv": [0, 0], "material_instance": "moss"}}}]},
      {"name": "b", "scale": [1, 1, 1]})"),
                       {R"(bone "b": its "binding")", R"(its "scale")",
                        R"(material instance "moss")", "has the name of an earlier one"}));
}

TEST(GeometryFields, AFaultCostsOnlyItsPart) {
  const Imported imported = with_bones(R"(5,
      {"name": "a", "parent": "b", "pivot": "here", "locators": {"bad": [1], "good": [1, 2, 3]},
       "cubes": [{"size": [1, 1]}, {"size": [1, 1, 1], "uv": {"up": {"uv": [0, 0]}, "down": {}}}]},
      {"name": "b", "parent": "a"})");
  EXPECT_EQ(triangle_count(imported.model), 2);
  EXPECT_EQ(imported.model.joints.size(), 3);
  EXPECT_TRUE(warns_of(
      imported, {"bone 1: ", R"(bone "a": "pivot" must be)", R"(bone "a": cube 1: "size" must be)",
                 "cube 2: down: ", R"(bone "a": locator "bad": )", "is its own ancestor"}));
}

}  // namespace
}  // namespace tactus::test
