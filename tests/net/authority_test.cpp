// What a client decides for itself: its own controllers, and its own fades.

#include "net/network.hpp"

namespace tactus::test {
namespace {

TEST(CosmeticControllers, AreTheClientsAloneAndLeaveTheExactStateAsItIs) {
  Network network(boxer(), {.policy = {.controllers = {{"face", Authority::client}}}});
  network.spawn();
  network.apply(Play{{"idle"}});
  TestClient& member = network.join();
  bool has_played = false;
  member.client.on_cosmetic([&](Address, std::string_view controller, Sample& exact) {
    const bool walks = exact.controller("base")->clip == "walk" && !std::exchange(has_played, true);
    EXPECT_EQ(controller, "face");
    return walks ? std::optional<Command>(Play{{"jab"}}) : std::nullopt;
  });
  network.run(20);
  network.apply(Play{{"walk"}});
  network.run(6);
  EXPECT_EQ(member.x(), 102);
  EXPECT_EQ(member.take_events(), Names({"wind@23", "hit@25"}));
  EXPECT_TRUE(network.is_in_step(member));
  must(member.client.sample_exact(0, member.sample));
  EXPECT_FALSE(member.sample.controller("face"));
  EXPECT_FALSE(member.client.apply(0, "base", Stop())) << "that one is the server's";
}

TEST(Presentation, HasItsOwnFadesAndTheServersTiming) {
  Network network(boxer());
  network.spawn();
  network.apply(Play{{"idle"}});
  TestClient& member = network.join({.delay = 3, .presentation = {{"", {10, 20}}}});
  network.run(41);
  network.apply(Play{{.clip = "walk", .rate = 0}});
  network.run(8);
  EXPECT_NEAR(member.x(), 0.6 * 205, 0.01);
  EXPECT_TRUE(network.is_in_step(member));

  network.apply(SetWeight{1});
  network.apply(SetRate{1});
  network.run(4);
  EXPECT_NEAR(member.x(), 0.2 * 209, 0.01) << "another change does not cut the fade short";
  network.run(10);
  network.apply(Stop());
  network.run(9);
  member.status();
  ASSERT_EQ(member.sample.clips().size(), 1);
  EXPECT_NEAR(to_double(member.sample.clips()[0].share), 0.75, 0.001);
}

}  // namespace
}  // namespace tactus::test
