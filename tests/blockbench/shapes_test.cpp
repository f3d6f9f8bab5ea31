// The elements of a Blockbench project.

#include <algorithm>

#include "blockbench/projects.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::test {
namespace {

using Points = std::set<Vector>;

Imported with_element(const std::string& fields, const std::string& format = "free") {
  return import_project(
      format, R"("elements": [{"uuid": "e", "name": "x", )" + fields + "}], " + arm_outliner());
}

const std::string square_mesh = R"("type": "mesh",
    "vertices": {"a": [0, 0, 0], "b": [8, 0, 0], "c": [8, 8, 0], "d": [0, 8, 0]}, )";

/// The sum of its triangles' areas, in square pixels, as a normal.
Vector area_of(const source::Surface& surface) {
  Vector area{};
  for (const auto& [a, b, c] : surface.triangles) {
    const auto from_a = [&, first = a](std::uint32_t other) {
      return source::weighted_sum(16, surface.positions[other], -16, surface.positions[first]);
    };
    area = source::weighted_sum(1, area, 0.5, source::cross(from_a(b), from_a(c)));
  }
  return area;
}

/// In cubic pixels. It is negative if the faces look inwards.
double volume_of(const source::Surface& surface) {
  double volume = 0;
  for (const auto& [a, b, c] : surface.triangles) {
    volume += source::dot(surface.positions[a],
                          source::cross(surface.positions[b], surface.positions[c]));
  }
  return volume * 16 * 16 * 16 / 6;
}

TEST(BlockbenchShapes, AQuadsCornersMayComeInAnyOrder) {
  std::string order = "abcd";
  do {
    std::string keys;
    for (const char key : order) {
      keys += std::string(keys.empty() ? "\"" : ", \"") + key + '"';
    }
    const source::Model model =
        with_element(square_mesh + R"("faces": {"f": {"vertices": [)" + keys +
                     R"(], "uv": {"a": [0, 8], "b": [8, 8], "c": [8, 0], "d": [0, 0]}}})")
            .model;
    // The first three go anticlockwise if they have an even number of pairs out of order. The
    // editor faces the quad their way, unless the first two are opposite each other.
    const int swaps = (order[0] > order[1] ? 1 : 0) + (order[0] > order[2] ? 1 : 0) +
                      (order[1] > order[2] ? 1 : 0);
    const bool are_opposite = (order[0] - order[1]) % 2 == 0;
    const double facing = (swaps % 2 == 0) != are_opposite ? 1 : -1;
    EXPECT_EQ(area_of(model.meshes[0].surfaces.at(0)), (Vector{0, 0, 64 * facing})) << order;
    for (const auto& [position, normal, uv] : vertices_of(model)) {
      EXPECT_EQ(normal, (Vector{0, 0, facing}));
      EXPECT_EQ(uv, (source::Vector2{position[0] / 16, (8 - position[1]) / 16}));
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST(BlockbenchShapes, AMeshTurnsAboutZFirst) {
  const Imported imported = with_element(square_mesh + R"("origin": [1, 2, 3],
      "rotation": [90, 0, 90], "faces": {"f": {"vertices": ["a", "b", "d"]},
                                         "edge": {"vertices": ["a", "c"]}})");
  EXPECT_EQ(points_of(imported.model), Points({{1, 2, 3}, {1, 2, 11}, {-7, 2, 3}}));
  EXPECT_TRUE(warns_of(imported, {}));
}

TEST(BlockbenchShapes, SmoothShadingSharesNormals) {
  const auto normals_at_origin = [](const std::string& shading) {
    Points normals;
    for (const PosedVertex& vertex : vertices_of(with_element(R"("type": "mesh",
        "vertices": {"o": [0, 0, 0], "x": [8, 0, 0], "y": [0, 8, 0], "z": [0, 0, 1]},
        "faces": {"f": {"vertices": ["o", "x", "y"]}, "g": {"vertices": ["o", "y", "z"]}},
        "shading": ")" + shading + '"')
                                                     .model)) {
      if (vertex.position == Vector()) {
        normals.insert(vertex.normal);
      }
    }
    return normals;
  };
  EXPECT_EQ(normals_at_origin("flat"), Points({{0, 0, 1}, {1, 0, 0}}));
  EXPECT_EQ(normals_at_origin("smooth"), Points({{0.707, 0, 0.707}}));
}

TEST(BlockbenchShapes, AnArmatureDeformsItsMeshFromHowItRests) {
  const source::Model model =
      import_project("free",
                     R"("elements": [
      {"uuid": "mesh-1234", "type": "mesh", "faces": {"f": {"vertices": ["a", "b", "c"]}},
       "vertices": {"a": [0, 0, 4], "b": [8, 0, 0], "c": [8, 8, 0]}},
      {"uuid": "s", "type": "armature"},
      {"uuid": "u", "type": "armature_bone", "name": "upper", "origin": [4, 0, 0],
       "rotation": [0, 0, 90], "vertex_weights": {"mesh-1:b": 3, "other-:a": 1}},
      {"uuid": "l", "type": "armature_bone", "name": "lower", "origin": [0, -4, 0],
       "vertex_weights": {"mesh-1:b": 1, "c": 0.2}}],
    "outliner": [{"name": "root", "origin": [0, 10, 0], "children": [{"uuid": "s", "children": [
      "mesh-1234", {"uuid": "u", "children": [{"uuid": "l"}]}]}]}], )" +
                         clip_with(R"("l": {"keyframes": [)" + key_at("position", 0, R"("x": 4)") +
                                   ',' + key_at("rotation", 0, R"("z": 90)") + "]}"))
          .model;
  EXPECT_EQ(points_of(model), Points({{0, 10, 4}, {8, 10, 0}, {8, 18, 0}}));
  EXPECT_EQ(points_of(model, "a"), Points({{0, 10, 4}, {8, 11, 0}, {0, 14, 0}}));
}

TEST(BlockbenchShapes, ARescaledCubeStillSpansTheBlock) {
  const std::string cross = R"("from": [0, 0, 7], "to": [16, 16, 9], "origin": [8, 8, 8],
      "rotation": [0, 45, 0], "rescale": )";
  EXPECT_TRUE(points_of(with_element(cross + "true", "java_block").model).contains({17, 16, 1}));
  EXPECT_TRUE(
      points_of(with_element(cross + "false", "java_block").model).contains({14.364, 16, 3.05}));
}

TEST(BlockbenchShapes, StretchingComesAfterInflating) {
  const Points points =
      points_of(with_element(R"("to": [2, 2, 2], "inflate": 1, "stretch": [3, 1, 0.5])").model);
  EXPECT_EQ(*points.begin(), (Vector{-5, -1, 0}));
  EXPECT_EQ(*points.rbegin(), (Vector{7, 3, 2}));
}

TEST(BlockbenchShapes, OnlyExportLeavesAShapeOut) {
  EXPECT_EQ(triangle_count(with_element(R"("to": [1, 1, 1], "visibility": false)").model), 12);
  EXPECT_EQ(triangle_count(with_element(R"("to": [1, 1, 1], "export": false)").model), 0);
}

TEST(BlockbenchShapes, AJavaBlocksGroupsDoNotTurnIt) {
  const auto farthest = [](const std::string& format) {
    return *points_of(import_project(format, R"("elements": [{"uuid": "e", "to": [4, 1, 1]}],
        "outliner": [{"name": "g", "rotation": [0, 0, 90], "children": ["e"]}])")
                          .model)
                .rbegin();
  };
  EXPECT_EQ(farthest("java_block"), (Vector{4, 1, 1}));
  EXPECT_EQ(farthest("bedrock"), (Vector{0, 4, 1}));
}

TEST(BlockbenchShapes, ATextureMeshHasWallsAroundItsSolidTexels) {
  Picture picture = Picture::filled({4, 4}, {});
  picture.at(1, 1) = picture.at(2, 1) = picture.at(1, 2) = {9, 9, 9, 255};
  const source::Model model = import_project("bedrock", R"("elements": [
      {"type": "texture_mesh", "origin": [0, 5, 0], "local_pivot": [1, 0, 0], "scale": [1, 2, 1]}],
      "textures": [{"source": ")" + data_uri(picture) + "\"}]")
                                  .model;

  // Two faces that the alpha cuts, and the six sides of an L.
  EXPECT_EQ(triangle_count(model), 2 * (2 + 6));
  for (const auto& [position, normal, uv] : vertices_of(model)) {
    EXPECT_TRUE(position[1] == 5 || position[1] == 3);
    if (normal == Vector{1, 0, 0}) {
      EXPECT_EQ(position[0], -3);
      EXPECT_EQ(uv[0], 0.375);
    } else if (normal == Vector{0, 0, -1}) {
      EXPECT_EQ(position[2], 4);
      EXPECT_EQ(uv[1], 0.375);
    }
  }
}

TEST(BlockbenchShapes, ASplineIsATube) {
  const std::string spline = R"("type": "spline", "radial_resolution": 4, "radius_multiplier": 2,
      "vertices": {"a": [0, 0, 0], "b": [3, 0, 0], "c": [6, 0, 0], "d": [9, 0, 0]},
      "handles": {"g": {"size": 1}, "h": {"size": 1}},
      "curves": {"k": {"start": "a", "start_ctrl": "b", "end_ctrl": "c", "end": "d",
                       "start_handle": "g", "end_handle": "h"}}, "tubular_resolution": )";
  const source::Model model = with_element(spline + "3").model;
  EXPECT_EQ(triangle_count(model), 2 * 4 * 3);
  EXPECT_TRUE(points_of(model).contains({6, 2, 0}));

  // With no caps, it has two thirds of the prism's volume.
  EXPECT_NEAR(std::abs(volume_of(model.meshes[0].surfaces[0])), 8 * 9 * 2 / 3.0, 1e-6);
  EXPECT_EQ(triangle_count(with_element(spline + R"(3, "render_mode": "path")").model), 0);
  EXPECT_TRUE(warns_of(with_element(spline + "1e9"), {"splines have more than 131072 faces"}));
}

TEST(BlockbenchShapes, WhatCannotBeHonouredIsNamed) {
  const Imported billboard = with_element(R"("type": "billboard", "position": [0, 4, 0])");
  EXPECT_EQ(triangle_count(billboard.model), 2);
  EXPECT_TRUE(warns_of(billboard, {R"(a.bbmodel: billboard "x": it faces +z)"}));
  EXPECT_TRUE(warns_of(with_element(R"("type": "camera")"), {R"(camera "x": it is a kind of)"}));
  EXPECT_TRUE(warns_of(with_element(R"("render_order": "behind")"), {"its render order"}));
  EXPECT_TRUE(warns_of(with_element(R"("type": "bounding_box")"), {}));
}

TEST(BlockbenchShapes, AFaultCostsOnlyItsPart) {
  const Imported imported = import_project("free", R"("elements": [
      {"name": "good", "to": [1, 1, 1]}, {"name": "bad", "to": [1, "wide", 1]}, 7,
      {"name": "vast", "to": [1, 1e300, 1]},
      {"name": "m", )" + square_mesh + R"("faces": {"f": {"vertices": ["a", "b", "z"]},
                                                    "g": {"vertices": ["a", "b", "c"]}}}],
      "outliner": [{"name": "g", "origin": [1], "children": [{"name": "h"}]}])");
  EXPECT_EQ(triangle_count(imported.model), 12 + 1);
  EXPECT_EQ(imported.model.joints.at(1).name, "h");
  EXPECT_TRUE(warns_of(imported, {R"(cube "bad": "to" must be a number)", "cube 3: ",
                                  R"(cube "vast": "to" must be within)", R"(group "g": "origin")",
                                  R"(mesh "m": face "f": there is no vertex "z")"}));
}

}  // namespace
}  // namespace tactus::test
