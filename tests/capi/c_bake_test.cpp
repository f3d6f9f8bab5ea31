// Baking from C gives the packs that C++ does.

#include "capi/c_calls.hpp"
#include "sample/mannequin.hpp"
#include "support/files.hpp"
#include "support/test_scene.hpp"
#include "tactus/bake/crowd.hpp"
#include "tactus/bake/gather.hpp"
#include "tactus/bake/retarget.hpp"
#include "tactus/bake/root_motion.hpp"
#include "tactus/c/bake.h"
#include "tactus/import/character.hpp"
#include "tactus/io/file.hpp"

namespace tactus::test {
namespace {

class CBake : public testing::Test, public COwner {
 protected:
  /// A joint that slides for half a second, built on both sides.
  CBake() {
    const tactus_transform rest{{0, 0, 0, 1}, {0, 1, 0}, {1, 1, 1}};
    const std::array times{0.0, 0.5};
    const std::array values{0.0, 1.0, 0.0, 2.0, 1.5, 0.0};
    const tactus_source_track track{.struct_size = sizeof track,
                                    .target = 1,
                                    .times = times.data(),
                                    .key_count = 2,
                                    .values = values.data(),
                                    .channel = TACTUS_CHANNEL_TRANSLATION,
                                    .interpolation = TACTUS_KEYS_LINEAR};
    ok(tactus_model_add_joint(model, "root", -1, nullptr));
    ok(tactus_model_add_joint(model, "body", 0, &rest));
    ok(tactus_model_set_clip(model, "Slide", -1, TACTUS_LOOP_HOLD));
    ok(tactus_model_add_track(model, "Slide", &track));

    twin.joints = {{"root"}, {"body", 0, {{0, 1, 0}}}};
    twin.clips = {
        {.name = "Slide",
         .tracks = {{.target = 1, .times = {0, 0.5}, .values = {values.begin(), values.end()}}},
         .loop = LoopMode::hold}};
  }

  tactus_pack* bake_in_c(tactus_model* from) {
    return make(tactus_pack_free, tactus_bake, from, nullptr);
  }

  static bool is_same(const tactus_pack* pack, const Pack& expected) {
    return ask_bytes(tactus_pack_to_bytes, pack) == expected.to_bytes();
  }

  std::string write_glb() {
    const std::filesystem::path file = folder.path() / "slide.glb";
    must(write_file(file, apps::to_glb(twin)));
    return file.string();
  }

  tactus_model* model = make(tactus_model_free, tactus_model_create);
  source::Model twin;
  TemporaryFolder folder;
};

TEST_F(CBake, EveryKindOfTrackIsItsTwin) {
  const tactus_value text{.type = TACTUS_VALUE_TEXT, .text = {"edge", 4}};
  const tactus_source_event hit{.struct_size = sizeof hit,
                                .name = "hit",
                                .arguments = &text,
                                .argument_count = 1,
                                .undo = "miss",
                                .time = 0.25,
                                .undo_on_stop = 1};
  const tactus_source_sound swish{
      .struct_size = sizeof swish, .name = "swish", .time = 0.125, .length = 0.25, .offset = 0.5};
  constexpr std::size_t key_size = sizeof(tactus_source_key);
  const std::array<tactus_source_key, 3> keys{
      {{.struct_size = key_size,
        .value = {TACTUS_VALUE_VEC3},
        .easing = TACTUS_EASING_SINE,
        .easing_end = TACTUS_EASE_OUT},
       {.value = {TACTUS_VALUE_VEC3, {c_one, 0, 2 * c_one}}, .time = 0.25, .power = -1},
       {.value = {TACTUS_VALUE_VEC3}, .time = 0.5}}};
  const tactus_source_property path{.struct_size = sizeof path,
                                    .keys = keys.data(),
                                    .key_count = keys.size(),
                                    .curve = TACTUS_CURVE_LINEAR};
  ok(tactus_model_add_event(model, "Slide", &hit));
  ok(tactus_model_add_sound(model, "Slide", &swish));
  ok(tactus_model_add_property(model, "Slide", "trail", &path));
  ok(tactus_model_set_clip(model, "Outer", 1, TACTUS_LOOP_LOOP));
  ok(tactus_model_add_nested_key(model, "Outer", "inner", 0.25, "Slide", TACTUS_DEFAULT));
  ok(tactus_model_add_nested_key(model, "Outer", "inner", 0.75, nullptr, TACTUS_DEFAULT));
  ok(tactus_model_set_root_motion(model, "Outer", &path, nullptr, nullptr, 0));

  source::PropertyTrack same_path{.keys = {{0, source::Vector(), {Easing::sine, EaseEnd::out}},
                                           {0.25, source::Vector{1, 0, 2}, {.power = 0}},
                                           {0.5, source::Vector()}}};
  twin.clips.push_back({.name = "Outer",
                        .nested = {{"inner", {{0.25, "Slide"}, {0.75, ""}}}},
                        .root_motion = {.position = same_path, .joint = 0},
                        .length = 1});
  same_path.name = "trail";
  twin.clips[0].events = {{0.25, "hit", {std::string("edge")}, false, "miss", true}};
  twin.clips[0].sounds = {{0.125, "swish", 0.25, 0.5}};
  twin.clips[0].properties = {same_path};
  EXPECT_TRUE(is_same(bake_in_c(model), must(bake(twin)).pack));
  EXPECT_EQ(ask_names(tactus_model_list, model, TACTUS_LIST_NAMES), (Names{"Slide", "Outer"}));
  EXPECT_TRUE(fails_as(tactus_model_add_event(model, "Fly", &hit), TACTUS_REFUSED, "\"Fly\""));
}

TEST_F(CBake, OptionsRootMotionAndErrorsAreTheirTwins) {
  ok(tactus_model_extract_root_motion(model, "body", TACTUS_ROOT_X | TACTUS_ROOT_Z));
  must(extract_root_motion(twin, "body", RootChannels::ground()));
  const Baked expected = must(bake(twin, {.tick_rate = 30, .tolerance_mm = 2}));

  Names reported;
  auto options = initialized(tactus_bake_options_init);
  options.tick_rate = 30;
  options.tolerance_mm = 2;
  options.user = &reported;
  options.on_progress = [](void* user, tactus_text clip, double /*done*/) {
    static_cast<Names*>(user)->push_back(string_of(clip));
  };
  EXPECT_TRUE(is_same(make(tactus_pack_free, tactus_bake, model, &options), expected.pack));
  EXPECT_EQ(reported.at(0), "Slide");
  double rig_size = 0;
  EXPECT_EQ(ask_all(tactus_bake_errors, model, &rig_size), expected.errors_mm);
  EXPECT_EQ(rig_size, expected.rig_size);
  EXPECT_EQ(ask(tactus_event_tick, 0.3333, 60), 20 * c_one);

  ok(tactus_model_add_joint(model, "orphan", 7, nullptr));
  tactus_pack* refused = nullptr;
  EXPECT_TRUE(fails_as(tactus_bake(model, nullptr, &refused), TACTUS_REFUSED, "orphan"));
}

TEST_F(CBake, ClipsAreGatheredAndRetargeted) {
  const Pack same = must(bake(twin)).pack;
  const tactus_pack* pack = bake_in_c(model);
  const std::array<tactus_chosen_clip, 2> clips{
      {{pack, "Slide", nullptr}, {pack, "Slide", "Again"}}};
  EXPECT_TRUE(is_same(
      make(tactus_pack_free, tactus_gather_clips, pack, clips.data(), 2),
      must(gather_clips(
          same, std::vector<ChosenClip>{{&same, "Slide", "Slide"}, {&same, "Slide", "Again"}}))));
  const tactus_joint_fit taller{1, {{0, 0, 0, 1}, {0, 2, 0}, {1, 1, 1}}, 2};
  EXPECT_TRUE(is_same(make(tactus_pack_free, tactus_retarget, pack, &taller, 1),
                      must(retarget(same, std::vector<JointFit>{{1, {{0, 2, 0}}, 2}}))));
}

TEST_F(CBake, AMeshBecomesTheSameCrowd) {
  const std::array<float, 9> positions{0, 0, 0, 1, 0, 0, 0, 2, 0};
  const std::array<float, 6> uvs{0, 0, 1, 0, 0, 1};
  const std::array<float, 18> frames{0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 1, 0, 0, 0, 2, 0};
  const std::array<std::uint32_t, 3> triangle{0, 1, 2};
  const std::array<tactus_influence, 3> influences{{{0, 0, 1}, {1, 0, 1}, {2, 0, 1}}};
  const tactus_binding binding{1, {{{1, 0, 0, 0}, {0, 1, 0, -1}, {0, 0, 1, 0}}}};
  const tactus_source_surface surface{.struct_size = sizeof surface,
                                      .vertex_count = 3,
                                      .positions = positions.data(),
                                      .uvs = uvs.data(),
                                      .indices = triangle.data(),
                                      .triangle_count = 1,
                                      .influences = influences.data(),
                                      .influence_count = 3,
                                      .morph_offsets = positions.data(),
                                      .morph_count = 1};
  auto material = initialized(tactus_material_init);
  material.roughness = 0.25F;
  material.images[TACTUS_IMAGE_COLOR] = {0, TACTUS_WRAP_CLAMP};
  ok(tactus_model_add_morph(model, "swell", 1, 0.5));
  ok(tactus_model_add_skin(model, "skin", &binding, 1));
  ok(tactus_model_add_image(model, "paint", "file", 4));
  ok(tactus_model_add_material(model, &material));
  ok(tactus_model_add_mesh(model, "sail", &surface, 1, 0, 1, 0));
  const tactus_supplied_frames cloth{"Slide", 0, 0, frames.data(), 2, 3};
  auto options = initialized(tactus_crowd_options_init);
  options.mode = TACTUS_CROWD_VERTEX;
  options.supplied = &cloth;
  options.supplied_count = 1;
  const tactus_pack* pack =
      make(tactus_pack_free, tactus_bake_crowd, model, bake_in_c(model), &options);

  const std::vector<source::Vector> points{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}};
  twin.morphs = {{"swell", 1, 0.5}};
  twin.skins = {{"skin", {{1, {{{1, 0, 0, 0}, {0, 1, 0, -1}, {0, 0, 1, 0}}}}}}};
  twin.images = {{"paint", bits_of(std::string("file"))}};
  twin.materials = {
      {.roughness = 0.25F, .color_image = 0, .mappings = {{{Material::Wrap::clamp}}}}};
  twin.meshes = {{"sail",
                  {{.positions = points,
                    .triangles = {{0, 1, 2}},
                    .influences = {{0, 0, 1}, {1, 0, 1}, {2, 0, 1}},
                    .morph_offsets = {points},
                    .uvs = {{0, 0}, {1, 0}, {0, 1}},
                    .material = 0}}}};
  twin.instances = {{0, 0, 1}};
  const SuppliedFrames same_cloth{"Slide", 0, 0, {points, {{0, 0, 1}, {1, 0, 0}, {0, 2, 0}}}};
  const BakedCrowd expected = must(bake_crowd(
      twin, must(bake(twin)).pack, {.mode = CrowdMode::vertex, .supplied = {same_cloth}}));
  EXPECT_TRUE(is_same(pack, expected.pack));
  EXPECT_EQ(ask_names(tactus_model_list, model, TACTUS_LIST_MESH_WARNINGS), expected.warnings);

  // The command line adds a character after the crowd.
  const char* json = R"({"parameters": ["wind"]})";
  const tactus_pack* first =
      make(tactus_pack_free, tactus_pack_with_character, bake_in_c(model), json);
  EXPECT_TRUE(is_same(make(tactus_pack_free, tactus_bake_crowd, model, first, &options),
                      must(with_character(expected.pack, {.parameters = {{"wind"}}}))));

  const tactus_crowd* crowd = make(tactus_crowd_free, tactus_crowd_create, pack);
  EXPECT_EQ(ask_bytes(tactus_crowd_image, crowd, 0), twin.images[0].bytes);
  const tactus_material baked = ask(tactus_crowd_material, crowd, 0);
  EXPECT_EQ(bits_of(std::span(&baked, 1)), bits_of(std::span(&material, 1)));

  material.metallic = std::numeric_limits<float>::quiet_NaN();
  ok(tactus_model_add_material(model, &material));
  tactus_pack* refused = nullptr;
  EXPECT_TRUE(fails_as(tactus_bake(model, nullptr, &refused), TACTUS_REFUSED,
                       "material 1: it has a number"));
}

TEST_F(CBake, ACharacterFileBakesWithItsCharacterAtOneTickRate) {
  const std::string glb = write_glb();
  const std::string file = folder
                               .write("hero.character.json", R"({"model": "slide.glb",
      "graph": {"nodes": [{"name": "part", "type": "clip", "clip": "Slide", "end": 0.25}]}})")
                               .string();
  const char* path = file.c_str();
  const tactus_import_options at_30{.struct_size = sizeof at_30, .tick_rate = 30};
  tactus_model* hero = make(tactus_model_free, tactus_model_import, &path, 1, nullptr);
  const auto [imported, character] = must(import_character(file, 60));
  EXPECT_TRUE(
      is_same(bake_in_c(hero), must(with_character(must(bake(imported.model)).pack, character))));
  EXPECT_EQ(ask_names(tactus_model_list, hero, TACTUS_LIST_FILES), (Names{glb, file}));
  tactus_pack* refused = nullptr;
  EXPECT_TRUE(fails_as(tactus_bake(make(tactus_model_free, tactus_model_import, &path, 1, &at_30),
                                   nullptr, &refused),
                       TACTUS_REFUSED, "30 ticks"));
  path = "missing.glb";
  EXPECT_TRUE(
      fails_as(tactus_model_import(&path, 1, nullptr, &hero), TACTUS_REFUSED, "missing.glb"));
}

TEST_F(CBake, AFolderListsAndImportsItsModels) {
  const std::string glb = write_glb();
  const std::string inside = folder.path().string();
  const char* path = inside.c_str();
  const tactus_model_folder* models =
      make(tactus_model_folder_free, tactus_model_folder_open, &path, 1, nullptr, nullptr);
  EXPECT_EQ(ask_names(tactus_model_folder_list, models, TACTUS_LIST_NAMES), Names{"slide"});
  EXPECT_EQ(ask_names(tactus_model_folder_list, models, TACTUS_LIST_FILES), Names{glb});
  EXPECT_TRUE(is_same(bake_in_c(make(tactus_model_free, tactus_model_folder_import, models, 0)),
                      must(bake(must(import_model(glb)).model)).pack));
}

}  // namespace
}  // namespace tactus::test
