// Bedrock's clips and controllers as the nodes of a graph.

#include <algorithm>

#include "bedrock/models.hpp"
#include "graph/scene.hpp"
#include "net/network.hpp"
#include "tactus/playback/character.hpp"

namespace tactus::test {
namespace {

Result<Pack> with_graph(const Pack& pack, Graph graph) {
  graph.name = "graph";
  return with_character(pack, {.parameters = {{"a", Fixed::ratio(1, 4)}}, .graphs = {graph}});
}

/// "low" shifts the stick by 4, and "high" by 40. "swing" lasts 30 ticks, and counts at tick 15.
Pack lift_pack(const std::string& scripts = "") {
  return stick_pack(R"(
      "low": {"loop": true, "bones": {"root": {"position": [0, 0, 4]}}},
      "high": {"loop": true, "bones": {"root": {"position": [0, 0, 40]}}},
      "swing": {"bones": {"root": {"position": {"0": 0, "0.5": [0, 0, 30]}}},
                "timeline": {"0.25": "v.n = v.n + 1;"}})",
                    R"(
      "lift": {"states": {"default": {"animations": ["low"], "transitions": [{"up": "q.is_up"}]},
                          "up": {"animations": ["high"], "on_entry": ["/ring"]}}},
      "swinger": {"states": {"default": {"animations": ["swing"]}}})",
                    scripts);
}

TEST(BedrockGraphs, ABlendRunsItsClipsMolang) {
  const Pack pack = stick_pack(R"(
      "near": {"loop": true, "animation_length": 1, "bones": {"root": {"position": [0, 0, 4]}}},
      "far": {"loop": true, "bones": {"root": {"position": [0, 0, "query.anim_time * 60"]}}})");
  StickScene scene(must(with_graph(pack, graph_of(graph::Blend{"near", "far", "a"}))));
  scene.apply(Play{{"graph"}});
  scene.advance(20);
  EXPECT_NEAR(scene.shift(), 0.75 * 4 + 0.25 * 20, 0.01);
  must(scene.world.load(scene.save()));
  scene.advance(1000);
  EXPECT_NEAR(scene.shift(), 0.75 * 4 + 0.25 * 1000, 0.01);
}

TEST(BedrockGraphs, ANodePlaysAsAControllerDoes) {
  const Pack imp = make_imp();
  Poser poser(imp.rig());
  std::array poses{ModelPose(imp.rig()), ModelPose(imp.rig())};
  for (const char* clip : {"animate", "Walk", "Turn", "Guard"}) {
    const Pack pack = must(with_graph(imp, graph_of(graph::Clip{clip})));
    StickScene direct(pack);
    StickScene by_graph(pack);
    Names started = by_graph.apply(Play{{"graph"}});
    std::erase(started, "start@0");
    ASSERT_EQ(started, direct.apply(Play{{clip}})) << clip;
    for (Tick tick = 1; tick < 400; ++tick) {
      direct.set("q.speed", static_cast<double>(tick / 40 % 4) / 2);
      by_graph.set("q.speed", static_cast<double>(tick / 40 % 4) / 2);
      ASSERT_EQ(by_graph.advance(tick), direct.advance(tick)) << clip;
      must(poser.pose(direct.sample(), poses[0]));
      must(poser.pose(by_graph.sample(), poses[1]));
      for (std::size_t joint = 0; joint < imp.rig().joint_count(); ++joint) {
        ASSERT_LT(to_double(length(poses[0].position(joint) - poses[1].position(joint))), 0.001)
            << clip << ' ' << tick;
      }
    }
  }
}

TEST(BedrockGraphs, AControllerIsAnInputWithOrWithoutAnEntity) {
  for (const char* scripts : {"", R"("animate": ["lift"])"}) {
    StickScene scene(
        must(with_graph(lift_pack(scripts), graph_of(graph::Blend{"low", "lift", "a"}))));
    EXPECT_EQ(scene.apply(Play{{"graph"}}), Names({"start@0", "enter default@0"}));
    EXPECT_NEAR(scene.shift(), 4, 0.01);
    scene.set("q.is_up", 1);
    EXPECT_EQ(scene.advance(5), Names({"exit default@1", "enter up@1", "/ring@1"}));
    EXPECT_NEAR(scene.shift(), 0.75 * 4 + 0.25 * 40, 0.01);
    EXPECT_EQ(scene.share("lift"), 0.25);
    EXPECT_EQ(scene.status("lift").state, "up");

    scene.apply(Play{{"low"}});
    EXPECT_FALSE(scene.sample().controller("lift"));
  }
}

TEST(BedrockGraphs, AOneShotEndsWhenItsScriptedClipsHave) {
  for (const char* shot : {"swing", "swinger"}) {
    StickScene scene(must(with_graph(lift_pack(), graph_of(graph::OneShot{"low", shot}))));
    scene.apply(Play{{"graph"}});
    for (int count = 1; count <= 2; ++count) {
      must(scene.world.request(scene.entity, "top", "fire"));
      scene.advance(scene.world.now() + 21);
      EXPECT_NEAR(scene.shift(), 20, 0.01) << shot;
      scene.advance(scene.world.now() + 12);
      EXPECT_FALSE(scene.sample().node("top")->is_active) << shot;
      EXPECT_NEAR(scene.shift(), 4, 0.01) << shot;
      EXPECT_EQ(scene.get("v.n"), count) << shot;
    }
  }
}

TEST(BedrockGraphs, AnOwnerPredictsAShotOverTheServersController) {
  const Pack pack = must(with_graph(lift_pack(), graph_of(graph::OneShot{"lift", "swing"})));
  Network network(
      must(Library::create({.packs = {{pack}}})),
      {.policy = {.controllers = {{"base", Authority::predicted}}, .predicted_inputs = {"top"}}});
  TestClient& owner = network.join({}, {.latency = 5});
  network.spawn();
  network.apply(Play{{"graph"}});
  must(network.world.set_variable(network.entity, "q.is_up", 1));
  must(network.server.set_owner(0, 0));
  network.run(100);
  owner.take_events();

  Poser poser(pack.rig());
  ModelPose pose(pack.rig());
  must(owner.client.request(0, "top", "fire"));
  for (int tick = 0; tick < 90; ++tick) {
    network.run(1);
    must(owner.client.sample(0, owner.sample));
    must(poser.pose(owner.sample, pose));
    ASSERT_NEAR(to_double(pose.position(0).z) * 16, tick <= 30 ? tick : 40, 0.01) << tick;
  }
  EXPECT_EQ(std::ranges::count_if(owner.take_events(),
                                  [](auto& event) { return event.starts_with("v.n"); }),
            1);
  EXPECT_TRUE(network.is_in_step(owner));
}

void change_pack(StickScene& scene, const Pack& pack) {
  World next = must(World::create());
  must(next.add_library(must(Library::create({.packs = {{pack}}}))));
  must(next.take_over_from(scene.world));
  scene.world = std::move(next);
}

TEST(BedrockGraphs, OneThatLosesAScriptedNodeInPlayStartsAgain) {
  StickScene scene(must(with_graph(lift_pack(), graph_of(graph::Blend{"low", "swing", "a"}))));
  scene.apply(Play{{"graph"}});
  scene.advance(5);
  change_pack(scene, must(with_graph(lift_pack(), graph_of(graph::Blend{"low", "high", "a"}))));
  scene.advance(7);
  EXPECT_NEAR(scene.shift(), 0.75 * 4 + 0.25 * 40, 0.01);
}

TEST(TakeOver, DropsAVariableThatHasGone) {
  const auto pack_reading = [](const std::string& sum) {
    return stick_pack(R"("low": {"loop": true, "bones": {"root": {"position": [0, 0, ")" + sum +
                      R"("]}}})");
  };
  StickScene scene(pack_reading("v.gone + v.kept"));
  scene.apply(Play{{"low"}});
  scene.set("v.gone", 1);
  scene.set("v.kept", 2);
  scene.advance(5);
  change_pack(scene, pack_reading("v.kept"));
  EXPECT_EQ(scene.get("v.kept"), 2);
}

TEST(BedrockGraphs, OnlyOneNodeCanPlayAController) {
  EXPECT_TRUE(fails_with(with_graph(lift_pack(), graph_of(graph::Blend{"lift", "lift", "a"})),
                         "another node plays the same controller"));
}

TEST(BedrockGraphs, TooManyScriptedClipsAreRefused) {
  StateMachine many;
  while (many.states.size() < 252) {
    many.states.push_back({.name = std::to_string(many.states.size()), .node = "swing"});
  }
  EXPECT_TRUE(
      fails_with(with_graph(lift_pack(), graph_of(many)), "more than 251 clips that Molang runs"));
}

}  // namespace
}  // namespace tactus::test
