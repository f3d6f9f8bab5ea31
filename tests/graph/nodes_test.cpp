// Each kind of node but the state machine, against values worked out by hand.

#include <cmath>

#include "graph/scene.hpp"
#include "support/random.hpp"

namespace tactus::test {
namespace {

TEST(GraphNodes, AClipPlaysAsItDoesOnAController) {
  for (const LoopMode loop : {LoopMode::hold, LoopMode::loop, LoopMode::pingpong}) {
    for (const Fixed rate : {Fixed(1), Fixed::ratio(7, 3), Fixed(-2)}) {
      const Graph graph = graph_of(graph::Clip{"walk", loop, rate, 12, 4, 36});
      GraphScene scene(graph);
      TestScene plain(must(Library::create(definition_for(graph))));
      plain.apply(Play{{"walk", loop, rate, 12, 4, 36}});
      for (Tick tick = 1; tick < 150; ++tick) {
        ASSERT_EQ(scene.advance(tick), plain.advance(tick)) << tick;
        ASSERT_EQ(scene.real("x"), plain.real("x")) << tick;
        ASSERT_NEAR(to_double(scene.sample().motion_total().position.z),
                    to_double(plain.sample().motion_total().position.z), 1e-3);
      }
    }
  }
}

TEST(GraphNodes, ABlendWeighsPropertiesAndRootMotion) {
  GraphScene scene(graph_of(graph::Blend{"walk", "run", "a", "", graph::Sync::clock}));
  scene.set("a", 0.25);
  scene.run(4);
  EXPECT_EQ(scene.real("x"), 129);
  EXPECT_NEAR(to_double(scene.sample().motion_total().position.z), 4 * (0.75 / 40 + 0.25 * 2 / 20),
              1e-4);
  scene.set("a", 7);
  scene.run(1);
  EXPECT_EQ(scene.real("x"), 205) << "it stops at 1";
}

TEST(GraphNodes, AnInputWithNoWeightStandsStillUnlessItIsSynced) {
  for (const auto& [sync, position] :
       {std::pair(graph::Sync::none, 1), std::pair(graph::Sync::clock, 6)}) {
    GraphScene scene(graph_of(graph::Blend{"idle", "run", "a", "", sync}));
    EXPECT_EQ(scene.run(5), Names()) << "and it fires nothing";
    scene.set("a", 1);
    scene.run(1);
    EXPECT_EQ(scene.position_of("run"), position);
  }
}

TEST(GraphNodes, ABlendOfThreeGoesThroughItsMiddle) {
  GraphScene scene(graph_of(graph::Blend3{"walk", "run", "idle", "a", graph::Sync::clock}));
  for (const auto& [amount, x] :
       {std::pair(-1.0, 100), {-0.5, 150}, {0, 200}, {0.25, 225}, {3, 300}}) {
    scene.set("a", amount);
    scene.run(1);
    EXPECT_EQ(scene.real("x"), x + scene.world.now());
  }
}

TEST(GraphNodes, AddingAndSubtractingScaleADifference) {
  GraphScene adds(graph_of(graph::Add{"walk", "run", "a", "", "idle", graph::Sync::clock}));
  GraphScene subtracts(graph_of(graph::Subtract{"walk", "run", "a"}));
  for (GraphScene* scene : {&adds, &subtracts}) {
    scene->set("a", 0.5);
    scene->run(2);
  }
  EXPECT_EQ(adds.real("x"), 102 + 101);
  EXPECT_EQ(subtracts.real("x"), 102 - 101);
  adds.set("a", -2);
  adds.run(1);
  EXPECT_EQ(adds.real("x"), 103 + 2 * 303);
}

TEST(GraphNodes, A1DSpaceBlendsNeighboursInAnyOrder) {
  GraphScene scene(graph_of(graph::BlendSpace1D{"a", {{"run", 4}, {"idle", 0}, {"walk", 1}}}));
  for (const auto& [speed, idle, walk] :
       {std::tuple(-3.0, 1.0, 0.0), {0.25, 0.75, 0.25}, {1, 0, 1}, {2.5, 0, 0.5}, {9, 0, 0}}) {
    scene.set("a", speed);
    scene.run(1);
    EXPECT_EQ(scene.share("idle"), idle);
    EXPECT_EQ(scene.share("walk"), walk);
    EXPECT_EQ(scene.share("run"), 1 - idle - walk);
  }
}

// Weights that sum to 1 and give back the position are the only ones that three points can have.
TEST(GraphNodes, A2DSpaceGivesTheNearestPositionWithinItsPoints) {
  Random random(1);
  for (int trial = 0; trial < 30; ++trial) {
    Graph graph;
    graph::BlendSpace2D space{"stick"};
    const std::size_t count = 1 + random.below(9);
    for (std::size_t index = 0; index < count; ++index) {
      // On a grid, so that many lie on one line or one circle.
      const Vec2 position{
          static_cast<int>(index % 3) - 1,
          static_cast<int>(index / 3 + (trial % 2 == 0 ? 0 : 3 * random.below(2))) - 1};
      space.points.push_back({graph.add(std::to_string(index), graph::Clip{"idle"}), position});
    }
    graph.add("space", space);
    GraphScene scene(graph);
    for (int tick = 0; tick < 40; ++tick) {
      const std::array stick{random.between(-2, 2), random.between(-2, 5)};
      must(scene.world.set_parameter(scene.entity, "stick",
                                     Vec2{to_fixed(stick[0]), to_fixed(stick[1])}));
      scene.run(1);
      std::array<double, 2> mean{};
      double total = 0;
      for (const ShownClip& shown : scene.sample().clips()) {
        const Vec2 point = space.points[std::stoul(std::string(shown.node))].position;
        mean = {mean[0] + to_double(shown.share * point.x),
                mean[1] + to_double(shown.share * point.y)};
        total += to_double(shown.share);
        ASSERT_GT(shown.share, 0);
      }
      ASSERT_NEAR(total, 1, 1e-4);
      ASSERT_LE(scene.sample().clips().size(), 3);

      // The nearest position in a convex shape has all of the shape behind it.
      for (const auto& [input, point] : space.points) {
        ASSERT_LT((stick[0] - mean[0]) * (to_double(point.x) - mean[0]) +
                      (stick[1] - mean[1]) * (to_double(point.y) - mean[1]),
                  3e-3)
            << trial;
      }
    }
  }
}

TEST(GraphNodes, ASpaceThatShowsTheNearestPointKeepsTheTime) {
  GraphScene scene(graph_of(graph::BlendSpace1D{
      "a", {{"idle", 0}, {"walk", 1}}, graph::Sync::none, graph::SpaceMode::nearest}));
  scene.set("a", 0.4);
  scene.run(5);
  EXPECT_EQ(scene.real("x"), 305);
  scene.set("a", 0.6);
  scene.run(1);
  EXPECT_EQ(scene.real("x"), 106);
}

TEST(GraphNodes, TimeIsScaledAndSought) {
  Graph graph;
  graph.add("seek", graph::TimeSeek{graph.add("scale", graph::TimeScale{"walk", "a"})});
  GraphScene scene(graph);
  scene.set("a", 2.5);
  EXPECT_EQ(scene.run(4), Names({"step@4"}));
  scene.set("seek", 35);
  EXPECT_EQ(scene.run(1), Names()) << "it passes no key";
  EXPECT_EQ(scene.real("x"), 135);
  EXPECT_EQ(scene.sample().parameter("seek"), Fixed(-1));
  EXPECT_EQ(scene.sample().motion_delta().position.z, 0);
  scene.set("a", -1);
  EXPECT_EQ(scene.run(6), Names({"step@10"}));
}

TEST(GraphNodes, AOneShotFadesInAndEndsWithItsClip) {
  GraphScene scene(graph_of(graph::OneShot{"idle", "jab", 4, 2}));
  scene.request("top", "fire");
  EXPECT_EQ(scene.run(3), Names({"start@1"}));
  EXPECT_EQ(scene.share("jab"), 0.5);
  EXPECT_TRUE(scene.sample().node("top")->is_active);
  EXPECT_EQ(scene.sample().node_times("top/jab")->position, 2);
  EXPECT_EQ(scene.run(9), Names({"arm@4", "hit@7"}));
  EXPECT_EQ(scene.share("jab"), 0.5);
  EXPECT_EQ(scene.run(5), Names({"finish@13", "disarm@14"}));
  EXPECT_EQ(scene.real("x"), 317) << "the base has run on";
  EXPECT_FALSE(scene.sample().node("top")->is_active);
}

TEST(GraphNodes, AOneShotAndItsBaseShareAWholeWeightOnEveryTick) {
  for (const int fade_in : {0, 3}) {
    for (const int fade_out : {0, 3}) {
      GraphScene scene(graph_of(graph::OneShot{"idle", "jab", fade_in, fade_out}));
      Random random(1);
      for (Tick tick = 1; tick < 600; ++tick) {
        if (const std::uint64_t choice = random.below(40); choice < 5) {
          scene.request("top", std::array{"fire", "fire", "fire", "fade_out", "abort"}[choice]);
        }
        scene.run(1);
        Fixed total;
        for (const ShownClip& clip : scene.sample().clips()) {
          total += clip.share;
        }
        ASSERT_NEAR(to_double(total), 1, 0.002) << fade_in << ' ' << fade_out << ' ' << tick;
      }
    }
  }
}

TEST(GraphNodes, AOneShotThatIsCutShortTakesBackItsCalls) {
  for (const auto& [request, tick] :
       {std::pair("abort", "disarm@6"), {"fade_out", "disarm@9"}, {"fire", "disarm@6"}}) {
    GraphScene scene(graph_of(graph::OneShot{"idle", "jab", 0, 2}));
    scene.request("top", "fire");
    scene.run(5);
    scene.request("top", request);
    EXPECT_EQ(std::ranges::count(scene.run(4), tick), 1) << request;
  }
}

TEST(GraphNodes, RandomRepeatsFollowTheWorldsSeed) {
  const auto starts = [](std::uint64_t seed) {
    GraphScene scene(graph_of(graph::OneShot{
                         .base = "idle", .shot = "jab", .repeat_after = 10, .repeat_jitter = 30}),
                     {.seed = seed});
    scene.request("top", "fire");
    scene.run(2000);
    std::vector<Tick> gaps;
    Tick last = 1;
    for (const Event& event : scene.events) {
      if (event.kind == EventKind::start && event.tick != last) {
        gaps.push_back(event.tick - std::exchange(last, event.tick));
      }
    }
    return gaps;
  };
  EXPECT_EQ(starts(1), starts(1));
  EXPECT_NE(starts(1), starts(2));
  const auto [least, most] = std::ranges::minmax(starts(1));
  EXPECT_TRUE(least >= 22 && least < 28 && most > 47 && most <= 53) << least << ' ' << most;
}

TEST(GraphNodes, ASwitchFadesToWhatIsRequestedAndCanAdvance) {
  GraphScene scene(
      graph_of(graph::Switch{{{"rest", "idle"}, {"strike", "jab", true}, {"go", "walk"}}, 4}));
  scene.request("top", "strike");
  scene.run(2);
  EXPECT_EQ(scene.share("jab"), 0.25);
  scene.run(11);
  EXPECT_EQ(scene.state_of("top"), "go");
  EXPECT_EQ(scene.real("x"), 104) << "the fade ended with the jab";
  EXPECT_TRUE(fails_with(scene.world.request(scene.entity, "top", "fly"), "fly"));
}

TEST(GraphNodes, AGraphFadesAndLayersAsAClipDoes) {
  GraphScene scene(graph_of(graph::Blend{"walk", "idle", "a"}));
  scene.set("a", 0.5);
  scene.run(2);
  scene.apply(Play{{.clip = "run", .blend = 4}});
  scene.run(2);
  EXPECT_EQ(scene.real("x"), (204 + 202) / 2);
  scene.apply(Play{{"graph"}}, "top");
  scene.apply(SetWeight{Fixed::ratio(1, 2)}, "top");
  scene.run(2);
  EXPECT_EQ(scene.real("x"), (204 + 202) / 2);
}

TEST(GraphNodes, AGraphThatIsLeftAloneNeedsNoTicksOrHistory) {
  GraphScene scene(graph_of(graph::OneShot{"idle", "jab", 4, 2}));
  scene.request("top", "fire");
  scene.run(70);
  const std::uint64_t checksum = must(scene.world.checksum(scene.entity));
  EXPECT_GT(scene.world.next_busy_tick(), 110);
  scene.run(30);
  EXPECT_EQ(must(scene.world.checksum(scene.entity)), checksum);
  EXPECT_EQ(scene.real("x"), 340);
}

}  // namespace
}  // namespace tactus::test
