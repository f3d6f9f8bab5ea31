// Blends and transitions that keep their clips in step.

#include <cmath>

#include "graph/scene.hpp"
#include "support/random.hpp"

namespace tactus::test {
namespace {

Graph gait(bool has_markers) {
  Graph graph = graph_of(graph::BlendSpace1D{"a", {{"idle", -1}, {"walk", 0}, {"run", 1}}});
  if (has_markers) {
    graph.markers = {
        {"walk", "left", 10}, {"walk", "right", 30}, {"run", "left", 2}, {"run", "right", 14}};
  }
  return graph;
}

/// 0 at the left footfall, 1 at the right, and 2 at the left again.
double stride_of(double position, double left, double right, double length) {
  const double since_left = std::fmod(position - left + length, length);
  return since_left < right - left ? since_left / (right - left)
                                   : 1 + (since_left - (right - left)) / (length - (right - left));
}

TEST(GraphPhase, ByLengthABlendTakesTheMeanOfItsClipsTimes) {
  GraphScene scene(gait(false));
  scene.set("a", 0.25);
  for (int tick = 1; tick < 100; ++tick) {
    scene.run(1);
    const double phase = std::fmod(tick / 35.0, 1);
    ASSERT_NEAR(std::remainder(scene.position_of("walk") / 40 - phase, 1), 0, 1e-3) << tick;
    ASSERT_NEAR(std::remainder(scene.position_of("run") / 20 - phase, 1), 0, 1e-3) << tick;
  }
}

TEST(GraphPhase, AWalkAndARunKeepTheirFeetInStepAndFireEachFootstepOnce) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    GraphScene scene(gait(true));
    double last = stride_of(0, 10, 30, 40);
    double strides = last;
    int steps = 0;
    for (int tick = 1; tick < 1500; ++tick) {
      // Smooth, or at random, or swapping the heavier clip on every tick.
      const std::array amounts{0.5 + 0.6 * std::sin(tick / 20.0), random.between(0, 1.2),
                               0.45 + 0.1 * (tick % 2)};
      scene.set("a", std::max(amounts.at(seed % 3), 0.0));
      steps += static_cast<int>(scene.run(1).size());
      const double walk = stride_of(scene.position_of("walk"), 10, 30, 40);
      const double run = stride_of(scene.position_of("run"), 2, 14, 20);
      if (scene.share("walk") > 0 && scene.share("run") > 0) {
        ASSERT_NEAR(std::remainder(walk - run, 2), 0, 1e-3) << seed << ' ' << tick;
      }
      const double now = scene.share("walk") > 0 ? walk : run;
      const double moved = std::remainder(now - std::exchange(last, now), 2);
      ASSERT_TRUE(moved > 0.03 && moved < 0.2) << seed << ' ' << tick << ": " << moved;
      strides += moved;
      if (std::abs(std::remainder(strides, 1)) > 1e-3) {
        ASSERT_EQ(steps, static_cast<int>(strides) - 1) << seed << ' ' << tick;
      }
    }
  }
}

TEST(GraphPhase, FootstepsFireOnceWithoutMarkersToo) {
  Random random(1);
  GraphScene scene(gait(false));
  double laps = 0;
  std::size_t steps = 0;
  for (int tick = 0; tick < 3000; ++tick) {
    const double amount = random.between(0.2, 0.8);
    scene.set("a", amount);
    steps += scene.run(1).size();
    laps += 1 / (40 - 20 * amount);
  }
  EXPECT_NEAR(static_cast<double>(steps), 2 * laps, 1);
}

TEST(GraphPhase, AClipWithNoMarkersDoesNotSilenceThoseThatHaveThem) {
  GraphScene scene(gait(true));
  scene.set("a", -0.6);
  EXPECT_EQ(scene.run(520).size(), 20) << "a lap of 52 ticks has two steps";
}

TEST(GraphPhase, ATransitionCanKeepThePhase) {
  for (const Fixed blend : {0, 8}) {
    Graph graph = graph_of(graph::Switch{.cases = {{"slow", "walk"}, {"fast", "run"}},
                                         .blend = blend,
                                         .entry = Transition::Entry::keep_phase});
    graph.markers = gait(true).markers;
    GraphScene scene(graph);
    scene.run(19);
    scene.request("top", "fast");
    scene.run(1);
    EXPECT_EQ(scene.sample().node_times("top")->position, 8) << "halfway from left to right";
    const Names events = scene.run(14);
    EXPECT_EQ(std::ranges::count_if(events, [](auto& name) { return name.starts_with("step"); }),
              blend == 0 ? 2 : 1);
  }
}

}  // namespace
}  // namespace tactus::test
