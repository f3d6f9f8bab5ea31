// What the game itself gives a pack: values, the model's measures, and its rules by version.

#include "bedrock/models.hpp"
#include "molang/evaluate.hpp"

namespace tactus::test {
namespace {

Files entity_files(const std::string& expression, const std::string& identifier = "my:beast") {
  return {{"beast.geo.json", R"({"minecraft:geometry": [{
      "description": {"identifier": "geometry.beast"},
      "bones": [{"name": "root", "pivot": [1, 2, 0]},
                {"name": "Leg", "parent": "root", "pivot": [4, 15, 11], "rotation": [10, 20, 30],
                 "cubes": [{"origin": [2, 6, 9], "size": [4, 9, 5], "uv": [0, 0]}],
                 "locators": {"foot.tip": [5, 6, 7]}}]}]})"},
          {"beast.entity.json", R"({"minecraft:client_entity": {"description": {"identifier": ")" +
                                    identifier +
                                    R"(", "geometry": {"default": "geometry.beast"},
               "scripts": {"pre_animation": [")" +
                                    expression + R"("]}}}})"}};
}

double result_of(const Files& files, const Variables& variables = {}) {
  StickScene scene(must(bake(must(import_files(files)).model)).pack);
  for (const auto& [name, value] : variables) {
    scene.set(name, value);
  }
  scene.advance(30);
  return scene.get("v.result");
}

double engine_result(const std::string& expression, const Variables& variables = {}) {
  return result_of(entity_files("v.result = " + expression + ';'), variables);
}

TEST(BedrockEngine, AnEntityIsAliveAndAtRestUntilTheHostSaysOtherwise) {
  EXPECT_EQ(engine_result("q.modified_move_speed / v.gliding_speed_value",
                          {{"q.modified_move_speed", 3}}),
            3);
  EXPECT_EQ(engine_result("q.is_alive && q.is_on_ground && !q.is_moving && !q.is_in_water"), 1);
  EXPECT_EQ(engine_result("q.is_on_ground", {{"q.is_on_ground", 0}}), 0);
  EXPECT_EQ(engine_result("q.is_moving", {{"q.modified_move_speed", 0.5}}), 1);
  EXPECT_EQ(engine_result("q.health / q.max_health", {{"q.max_health", 8}}), 1);
  EXPECT_EQ(engine_result("1 / q.model_scale"), 16);
  EXPECT_EQ(engine_result("q.time_stamp"), 10);
  EXPECT_EQ(engine_result("q.property('minecraft:armadillo_state') == 'unrolled'"), 1);
  EXPECT_EQ(result_of(entity_files("v.result = q.is_in_water;", "minecraft:cod")), 1);
}

TEST(BedrockEngine, APacksOwnVariableStartsAtZero) {
  EXPECT_EQ(
      result_of(entity_files("v.result = v.bob_animation; 0 > q.x ? {v.bob_animation = 2;};")), 0);
}

TEST(BedrockEngine, TheModelAnswersQueriesAboutItsBones) {
  EXPECT_EQ(engine_result("q.get_default_bone_pivot('leg', 0)"), 4);
  EXPECT_EQ(engine_result("q.get_default_bone_pivot('Leg', 1)"), 15);
  EXPECT_EQ(engine_result("q.get_default_bone_pivot('none', 1)"), 0);
  EXPECT_EQ(engine_result("q.get_locator_offset('foot.tip', 0)"), 5);
  EXPECT_EQ(engine_result("q.get_root_locator_offset('foot.tip', 2)"), 7);
  EXPECT_EQ(engine_result("q.bone_rotation('leg').y"), 20);
  EXPECT_EQ(engine_result("q.bone_origin('leg').y * 100 + q.bone_origin('leg').z"), 911);
  EXPECT_EQ(result_of(entity_files(
                "v.box = q.bone_aabb('leg'); v.result = v.box.min.x * 100 + v.box.max.y;")),
            215);
  const Imported unknown =
      must(import_files(entity_files("v.a = q.get_locator_offset('a', v.i);")));
  EXPECT_TRUE(contains(unknown.warnings.back(), "\"query.get_locator_offset\" is not worked out"));
}

TEST(BedrockEngine, AnOldPackGroupsOperatorsAsItsVersionDid) {
  const auto result = [](const std::string& expression, const std::string& version) {
    Files files = entity_files("v.one = 1; v.result = " + expression + ';');
    files["manifest.json"] = R"({"header": {"min_engine_version": [)" + version + "]}}";
    return result_of(files);
  };
  EXPECT_EQ(result("v.one ? 5 : 0 ? 7 : 8", "1, 16, 0"), 7);
  EXPECT_EQ(result("v.one ? 5 : 0 ? 7 : 8", "1, 18, 10"), 5);
  EXPECT_EQ(result("!v.one && 0 || 1", "1, 18, 10"), 0);
  EXPECT_EQ(result("!v.one && 0 || 1", "1, 18, 20"), 1);
  EXPECT_EQ(result("2 == v.one + 1 > 0", "1, 13, 0"), 1);
  EXPECT_EQ(result("2 == v.one + 1 > 0", "1, 21, 0"), 0);
}

TEST(BedrockEngine, AnEffectCarriesItsFullName) {
  Files files = stick_files(R"("a": {"sound_effects": {"0": {"effect": "step"}}})");
  files["entity.json"] = R"({"minecraft:client_entity": {"description": {
      "animations": {"a": "a"}, "sound_effects": {"Step": "mob.stick.step"}}}})";
  StickScene scene(must(bake(must(import_files(files)).model)).pack);
  EXPECT_EQ(scene.apply(Play{{"a"}}), Names({"step@0"}));
  EXPECT_EQ(scene.events[0].arguments.back(), Value("mob.stick.step"));
}

}  // namespace
}  // namespace tactus::test
