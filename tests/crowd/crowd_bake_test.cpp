
#include "crowd/scene.hpp"
#include "pack/pack_data.hpp"
#include "sample/mannequin.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/crowd/shader_twin.hpp"
#include "tactus/import/import.hpp"
#include "tactus/math/real.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::test {
namespace {

void expect_stated_errors(CrowdScene& scene, int times_per_clip) {
  Random random(1);
  const CrowdModel& model = scene.crowd.model();
  const Entity entity = scene.add();
  for (std::size_t index = 0; index < scene.pack.clips().size(); ++index) {
    const Clip& clip = scene.pack.clips()[index];
    for (int turn = 0; turn < times_per_clip; ++turn) {
      const Fixed position = to_fixed(random.between(0, to_double(clip.length())));
      scene.apply(entity, Play{{clip.name(), LoopMode::hold, 0, position}});
      scene.draw(0);
      const auto stated = static_cast<double>(model.clips[index].error);
      ASSERT_LE(scene.error_of(entity), stated * 1.01 + 1e-5 * model.size)
          << clip.name() << " at " << position.to_string();
    }
  }
}

TEST(CrowdBake, KeepsWithinTheErrorThatItStates) {
  for (const CrowdMode mode : both_modes) {
    CrowdScene arm(make_arm(), {.mode = mode, .tolerance_mm = 2});
    EXPECT_LE(arm.crowd.model().worst_error_mm(), 2);
    expect_stated_errors(arm, 60);
    CrowdScene mannequin(apps::make_mannequin(), {.mode = mode, .tolerance_mm = 20});
    expect_stated_errors(mannequin, 1);
  }
}

TEST(CrowdBake, ChoosesFramesByErrorOrRate) {
  const auto frames_of = [](const CrowdOptions& options, std::size_t clip) {
    return must(CrowdModel::read(bake_for_crowd(make_arm(), options))).clips[clip].frame_count;
  };
  EXPECT_EQ(frames_of({}, 0), 2U);
  EXPECT_GT(frames_of({.tolerance_mm = 1}, 3), 2 * frames_of({.tolerance_mm = 20}, 3));
  EXPECT_EQ(frames_of({.frame_rate = 24}, 3), 18U);
  EXPECT_EQ(frames_of({.frame_rate = 10}, 0), 11U);
}

TEST(CrowdBake, WeldsDuplicatesAndTakesEightBytesForEach) {
  source::Model arm = make_arm();
  arm.instances.push_back(arm.instances[0]);
  const CrowdOptions options{.mode = CrowdMode::vertex, .frame_rate = 500};
  const CrowdModel model = must(CrowdModel::read(bake_for_crowd(arm, options)));
  EXPECT_EQ(model.column_count, 13U);
  EXPECT_EQ(model.triangle_count(0), 17U);
  const std::size_t needed = std::size_t{8} * 13 * (model.clips.back().first_frame + 1);
  EXPECT_GE(model.frames.words().size_bytes(), needed);
  EXPECT_LT(model.frames.words().size_bytes(), needed + model.frames.layer(0).size());
  EXPECT_GT(model.frames.layer_count(), 100U);
}

TEST(CrowdBake, BoneModeDoesNotGrowWithTheMesh) {
  source::Model dense = make_arm();
  const source::Surface strip = dense.meshes[0].surfaces[0];
  for (int copy = 0; copy < 50; ++copy) {
    source::Surface moved = strip;
    moved.positions[0][2] += 0.001 * copy;
    dense.meshes.push_back({"copy " + std::to_string(copy), {moved}});
    dense.instances.push_back({.mesh = dense.meshes.size() - 1, .skin = 0});
  }
  const auto bytes_of = [](const source::Model& model) {
    return must(CrowdModel::read(bake_for_crowd(model, {.frame_rate = 60}))).frames.words().size();
  };
  EXPECT_EQ(bytes_of(dense), bytes_of(make_arm()));
}

TEST(CrowdBake, TurnsNormalsAndTangentsWithTheMesh) {
  for (const CrowdMode mode : both_modes) {
    CrowdScene scene(make_arm(), {.mode = mode});
    const Entity entity = scene.add_playing({"Left"});
    scene.draw(0);
    const CrowdVertex& vertex = scene.crowd.model().surfaces[0].vertices[0];
    const ShaderVertex drawn = shader_vertex(scene.crowd, entity, vertex);
    const Float3 normal{0.6F * 0.17365F, 0.6F * 0.98481F, 0.8F};
    const Float3 tangent{-0.98481F, 0.17365F, 0};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      EXPECT_NEAR(drawn.normal[axis], normal[axis], 0.015);
      EXPECT_NEAR(drawn.tangent[axis], tangent[axis], 0.055);
    }
  }
}

TEST(CrowdBake, MakesTangentsForANormalMap) {
  source::Model arm = make_arm();
  arm.images = {{"bumps", {std::byte{1}}}};
  arm.materials = {{.normal_image = 0}};
  source::Surface& strip = arm.meshes[0].surfaces[0];
  strip.material = 0;
  strip.tangents.clear();
  strip.normals.assign(strip.positions.size(), {0, 0, 1});
  for (const auto& [x, y, z] : strip.positions) {
    strip.uvs.push_back({x, -y});
  }
  const CrowdModel model = must(CrowdModel::read(bake_for_crowd(arm, {})));
  EXPECT_EQ(model.surfaces[0].vertices[0].tangent, (Float4{1, 0, 0, 1}));
  EXPECT_EQ(model.images.size(), 1U);
}

TEST(CrowdBake, HandlesMirroredScaledAndHiddenAttachments) {
  for (const source::Vector scale : {source::Vector{-2, 1, 0.5}, {0.01, 0.01, 0.01}, {0, 0, 0}}) {
    for (const CrowdMode mode : both_modes) {
      source::Model arm = make_arm();
      arm.joints[2].rest.scale = scale;
      CrowdScene scene(arm, {.mode = mode});
      EXPECT_LE(scene.crowd.model().worst_error_mm(), 10);
      expect_stated_errors(scene, 3);
    }
  }
}

TEST(CrowdBake, OnlyVertexModeKeepsMorphsAndAFifthBone) {
  source::Model arm = make_arm();
  source::Surface& strip = arm.meshes[0].surfaces[0];
  for (std::uint32_t extra = 2; extra < 6; ++extra) {
    arm.skins[0].bindings.push_back({0, source::to_matrix({{0, 0, 0.1 * extra}})});
    strip.influences[0].weight = strip.influences[1].weight = 0.1;
    strip.influences.push_back({0, extra, 0.2});
  }
  arm.morphs = {{"bulge"}};
  strip.morph_offsets = {std::vector<source::Vector>(strip.positions.size(), {0, 0, 0.5})};
  arm.clips[2].tracks.push_back(
      {.channel = source::Channel::morph_weight, .times = {0, 0.5, 1}, .values = {0, 1, 0}});

  CrowdScene scene(arm, {.mode = CrowdMode::vertex});
  EXPECT_LE(scene.crowd.model().worst_error_mm(), 10);
  expect_stated_errors(scene, 10);
  EXPECT_EQ(warnings_of(arm, {.mode = CrowdMode::vertex}), "");
  EXPECT_TRUE(contains(warnings_of(arm, {}), "four heaviest bones"));
  EXPECT_TRUE(contains(warnings_of(arm, {}), "clip \"Swing\": bone mode leaves out morph"));
}

TEST(CrowdBake, PlaysFramesThatTheCallerSupplies) {
  const source::Model arm = make_arm();
  const std::vector<source::Vector> flat = arm.meshes[1].surfaces[0].positions;
  std::vector<source::Vector> lifted = flat;
  lifted[1] = {0, 0.2, 0};
  CrowdScene scene(arm,
                   {.mode = CrowdMode::vertex, .supplied = {{"Left", 1, 0, {flat, lifted, flat}}}});
  const Entity entity = scene.add_playing({"Left"});
  for (const auto& [tick, moved] : {std::pair(0, 0.0), {15, 0.1414}, {30, 0.2828}, {45, 0.1414}}) {
    scene.draw(tick);
    EXPECT_NEAR(scene.error_of(entity), moved, 0.002);
  }
  scene.draw(90);
  const CrowdVertex& corner = scene.crowd.model().surfaces[1].vertices[0];
  EXPECT_NEAR(shader_vertex(scene.crowd, entity, corner).normal[1], 0.98481, 0.02);
}

TEST(CrowdBake, LevelsOfDetailShareTheVertices) {
  const CrowdOptions options{.frame_rate = 1};
  const CrowdModel model = must(CrowdModel::read(bake_for_crowd(apps::make_mannequin(), options)));
  ASSERT_GE(model.level_count, 3U);
  EXPECT_LT(model.triangle_count(1), model.triangle_count(0) * 2 / 3);
  EXPECT_LT(model.triangle_count(model.level_count - 1), model.triangle_count(0) / 4);
}

/// A square of side 1 in 128 triangles, whose texture has a seam along every edge.
source::Surface make_patchwork(double height = 0) {
  constexpr int cells = 8;
  source::Surface sheet;
  for (int row = 0; row < cells; ++row) {
    for (int column = 0; column < cells; ++column) {
      for (const auto& [x, y] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
        sheet.positions.push_back(
            {1.0 * (column + x) / cells, height + 1.0 * (row + y) / cells, 0});
        sheet.uvs.push_back({0.001 * static_cast<double>(sheet.uvs.size()), 0});
      }
    }
  }
  for (std::uint32_t first = 0; first < sheet.positions.size(); first += 3) {
    sheet.triangles.push_back({first, first + 1, first + 2});
  }
  return sheet;
}

TEST(CrowdBake, LevelsDoNotJoinPartsThatTouchOnlyAtRest) {
  source::Model arm = make_arm();
  arm.meshes = {{"upper", {make_patchwork()}}, {"lower", {make_patchwork()}}};
  arm.instances = {{.mesh = 0, .joint = 0}, {.mesh = 1, .joint = 1}};
  const CrowdModel model = must(CrowdModel::read(bake_for_crowd(arm, {.frame_rate = 1})));
  const CrowdSurface& surface = model.surfaces[0];
  EXPECT_LT(model.triangle_count(model.level_count - 1), model.triangle_count(0) / 4);
  for (const std::vector<std::uint32_t>& level : surface.levels) {
    for (std::size_t corner = 0; corner < level.size(); ++corner) {
      ASSERT_EQ(surface.vertices[level[corner]].columns[0],
                surface.vertices[level[corner - corner % 3]].columns[0]);
    }
  }
}

TEST(CrowdBake, LevelsDoNotStretchATriangleOverTheAtlas) {
  source::Model arm = make_arm();
  arm.meshes = {{"sheet", {make_patchwork()}}};
  arm.instances = {{.mesh = 0, .joint = 0}};
  const CrowdModel model = must(CrowdModel::read(bake_for_crowd(arm, {.frame_rate = 1})));
  const CrowdSurface& surface = model.surfaces[0];
  EXPECT_GT(model.level_count, 2U);
  for (const std::vector<std::uint32_t>& level : surface.levels) {
    for (std::size_t corner = 0; corner < level.size(); ++corner) {
      ASSERT_NEAR(surface.vertices[level[corner]].uv[0],
                  surface.vertices[level[corner - corner % 3]].uv[0], 0.0021);
    }
  }
}

TEST(CrowdBake, KeepsMappingsAndSecondUvsAtEveryLevel) {
  using Wrap = Material::Wrap;
  source::Model arm = make_arm();
  arm.images = {{"skin", {std::byte{1}}}};
  arm.materials = {{.color_image = 0, .normal_image = 0}};
  arm.materials[0].mappings[0] = {Wrap::clamp, Wrap::mirror, false};
  arm.materials[0].mappings[2] = {Wrap::mirror, Wrap::repeat, true};

  // Only the second set has seams, and its u runs along y.
  source::Surface sheet = make_patchwork();
  sheet.material = 0;
  sheet.normals.assign(sheet.positions.size(), {0, 0, 1});
  for (std::size_t vertex = 0; vertex < sheet.positions.size(); ++vertex) {
    const auto [x, y, z] = sheet.positions[vertex];
    const std::size_t triangle = vertex / 3;
    sheet.uvs[vertex] = {x, y};
    sheet.second_uvs.push_back({y + 2.0 * static_cast<double>(triangle), x});
  }
  arm.meshes = {{"sheet", {sheet}}};
  arm.instances = {{.mesh = 0, .joint = 0}};
  const CrowdModel model = must(CrowdModel::read(bake_for_crowd(arm, {.frame_rate = 1})));
  const CrowdSurface& surface = model.surfaces[0];
  EXPECT_EQ(surface.material.mappings, arm.materials[0].mappings);
  EXPECT_EQ(surface.vertices[0].tangent[1], 1);
  for (std::size_t corner = 0; corner < sheet.positions.size(); ++corner) {
    ASSERT_EQ(surface.second_uvs.at(surface.levels[0][corner])[0], sheet.second_uvs[corner][0]);
  }
  ASSERT_GT(model.level_count, 2U);
  const std::vector<std::uint32_t>& coarse = surface.levels.back();
  for (std::size_t corner = 0; corner < coarse.size(); ++corner) {
    const CrowdVertex& vertex = surface.vertices[coarse[corner]];
    ASSERT_EQ(vertex.uv, (Float2{vertex.position[0], vertex.position[1]}));
    ASSERT_NEAR(surface.second_uvs.at(coarse[corner])[0],
                surface.second_uvs.at(coarse[corner - corner % 3])[0], 0.13);
  }
  arm.meshes[0].surfaces[0].second_uvs.pop_back();
  EXPECT_TRUE(fails_with(source::validate(arm), "its second UVs do not match"));
}

TEST(CrowdBake, LevelsKeepAPartThatIsHiddenAtRest) {
  source::Model arm = make_arm();
  arm.meshes = {{"shown", {make_patchwork(-2)}}, {"hidden", {make_patchwork()}}};
  arm.instances = {{.mesh = 0, .joint = 0}, {.mesh = 1, .joint = 2}};
  arm.joints[2].rest.scale = {0, 0, 0};
  const CrowdOptions options{.mode = CrowdMode::vertex, .frame_rate = 1};
  const CrowdModel model = must(CrowdModel::read(bake_for_crowd(arm, options)));
  const CrowdSurface& surface = model.surfaces[0];
  const auto is_hidden = [&](std::uint32_t vertex) {
    return surface.vertices[vertex].position[1] > 1;
  };
  EXPECT_GT(model.level_count, 2U);
  EXPECT_GE(std::ranges::count_if(surface.levels.back(), is_hidden), 6);
}

TEST(CrowdBake, LeavesTheSimulationAsItWas) {
  const Pack plain = must(bake(make_arm())).pack;
  EXPECT_EQ(must(bake_crowd(make_arm(), plain)).pack.simulation_hash(), plain.simulation_hash());
  EXPECT_TRUE(fails_with(Crowd::create(plain), "it was not baked for crowds"));
}

TEST(CrowdBake, SaysWhyItCannotBake) {
  const Pack pack = must(bake(make_arm())).pack;
  source::Model changed = make_arm();
  changed.instances.clear();
  EXPECT_TRUE(fails_with(bake_crowd(changed, pack), "no mesh with triangles"));
  changed = make_arm();
  changed.meshes[1].surfaces[0].positions[0][0] = 1e30;
  EXPECT_TRUE(fails_with(bake_crowd(changed, pack), "mesh \"tool\": it has a number"));
  changed.joints[1].name = "other";
  EXPECT_TRUE(fails_with(bake_crowd(changed, pack), "another model"));

  const auto bake_with = [&](const CrowdOptions& options) {
    return bake_crowd(make_arm(), pack, options);
  };
  const auto bake_supplied = [&](const SuppliedFrames& frames) {
    return bake_with({.mode = CrowdMode::vertex, .supplied = {frames}});
  };
  EXPECT_TRUE(fails_with(bake_with({.tolerance_mm = 0}), "tolerance must be from"));
  EXPECT_TRUE(fails_with(bake_with({.supplied = {{"Left"}}}), "need vertex mode"));
  EXPECT_TRUE(fails_with(bake_supplied({"Up"}), "no such clip"));
  EXPECT_TRUE(fails_with(bake_supplied({"Left", 1, 1}), "no surface 1 of instance 1"));
  EXPECT_TRUE(fails_with(bake_supplied({"Left", 1, 0, {{{}}}}), "has 1 vertices instead of 3"));
}

TEST(CrowdBake, DamagedDataIsRefusedOrHarmless) {
  for (const CrowdMode mode : both_modes) {
    const Pack pack = bake_for_crowd(make_arm(), {.mode = mode, .frame_rate = 1});
    const detail::Bytes whole = *detail::find_kept_section(pack, detail::crowd_section);
    const auto open = [&](detail::Bytes bytes) {
      return Crowd::create(
          must(detail::with_kept_section(pack, {detail::crowd_section, std::move(bytes)})));
    };
    World world = must(World::create());
    const Entity entity = must(world.spawn(must(Library::create({.packs = {{pack}}}))));
    must(world.apply(entity, "base", Play{{"Bend", {}, 1, 40}}));
    int refused = 0;
    for (std::size_t place = 0; place < whole.size(); place += place < 500 ? 1 : 13) {
      ASSERT_FALSE(open({whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(place)}));
      detail::Bytes damaged = whole;
      damaged[place] ^= std::byte{0x7F};
      Result<Crowd> crowd = open(damaged);
      refused += crowd ? 0 : 1;
      if (crowd) {
        must(crowd->place(entity, at(0)));
        must(crowd->update(world, {}));
        for (const CrowdVertex& vertex : crowd->model().surfaces[0].vertices) {
          shader_vertex(*crowd, entity, vertex);
        }
      }
    }
    EXPECT_GT(refused, 50);
  }
}

TEST(CrowdBake, RealModelsKeepTheirStatedError) {
  const auto gltf = real_data("gltf");
  const auto bedrock = real_data("bedrock");
  if (!gltf || !bedrock) {
    GTEST_SKIP() << "TACTUS_TEST_DATA has no gltf and bedrock folders";
  }
  for (const CrowdMode mode : both_modes) {
    for (const auto& file :
         {*gltf / "Fox.glb", *gltf / "Knight.glb", *gltf / "MorphStressTest.gltf",
          *bedrock / "bbmodel/toms-mobs/lobster.bbmodel"}) {
      SCOPED_TRACE(file);
      source::Model model = must(import_model(file)).model;
      model.clips.resize(std::min<std::size_t>(model.clips.size(), 3));
      CrowdScene scene(std::move(model), {.mode = mode});
      expect_stated_errors(scene, 3);
      EXPECT_FALSE(scene.crowd.model().images.empty());
    }
  }
}

TEST(CrowdBake, FoxIsSmall) {
  const auto gltf = real_data("gltf");
  if (!gltf) {
    GTEST_SKIP() << "TACTUS_TEST_DATA has no gltf folder";
  }
  const source::Model fox = must(import_model(*gltf / "Fox.glb")).model;
  for (const auto& [mode, most] :
       {std::pair(CrowdMode::vertex, 2'200'000U), {CrowdMode::bone, 132'000U}}) {
    EXPECT_LE(must(CrowdModel::read(bake_for_crowd(fox, {mode}))).frames.words().size_bytes(),
              most);
  }
}

}  // namespace
}  // namespace tactus::test
