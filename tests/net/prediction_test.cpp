// An owner's commands, and the root motion that they make.

#include <algorithm>
#include <cmath>

#include "net/network.hpp"
#include "support/random.hpp"

namespace tactus::test {
namespace {

const NetPolicy predicted_base{.controllers = {{"base", Authority::predicted}}};

class Prediction : public testing::Test {
 protected:
  Prediction() {
    network.spawn();
    network.apply(Play{{"idle"}});
    must(network.server.set_owner(0, 0));
    network.server.on_request([this](const Request& request) {
      asked.emplace_back(request.controller);
      return approves;
    });
    network.run(50);
    owner.take_events();
    other.take_events();
    network.take_events();
  }

  Network network{boxer(), {.policy = predicted_base}};
  TestClient& owner = network.join();
  TestClient& other = network.join();
  Names asked;
  bool approves = true;
};

TEST_F(Prediction, PlaysAtOnceAndIsNeverDisturbedIfTheServerAgrees) {
  ASSERT_EQ(owner.client.now(), 49);
  must(owner.client.apply(0, "base", Play{{.clip = "jab", .blend = 10}}));
  EXPECT_EQ(owner.status().clip, "jab");
  for (int tick = 1; tick <= 11; ++tick) {
    network.run(1);
    const double share = std::min(tick / 10.0, 1.0);
    ASSERT_NEAR(owner.x(), (1 - share) * (209 + tick) + share * (100 + tick), 0.01) << tick;
  }
  network.run(20);
  EXPECT_EQ(owner.take_events(), Names({"spark@55", "wind@53", "hit@53", "finish@61"}));
  EXPECT_EQ(network.take_events(), Names({"wind@53", "hit@53", "finish@61"}));
  EXPECT_EQ(other.take_events(), Names({"wind@53", "hit@53", "spark@55", "finish@61"}));
  EXPECT_EQ(asked, Names({"base"}));
  EXPECT_TRUE(owner.corrections.empty());
  EXPECT_TRUE(network.is_in_step(owner));
}

TEST_F(Prediction, FadesBackIfTheServerRefuses) {
  approves = false;
  must(owner.client.apply(0, "base", Play{{"jab"}}));
  double before = owner.x();
  for (int tick = 0; tick < 20; ++tick) {
    network.run(1);
    ASSERT_LT(std::abs(owner.x() - before), 25) << "the two clips are over 100 apart";
    before = owner.x();
  }
  EXPECT_EQ(before, 229);
  EXPECT_EQ(network.take_events(), Names());
  EXPECT_EQ(owner.take_events(), Names({"spark@55"})) << "only a cosmetic one can be early";
  ASSERT_EQ(owner.corrections.size(), 1);
  EXPECT_EQ(owner.corrections[0].controller, "base");
  EXPECT_TRUE(owner.corrections[0].is_refusal);
}

TEST_F(Prediction, IsOnlyForTheOwner) {
  must(other.client.apply(0, "base", Play{{"jab"}}));
  network.run(20);
  EXPECT_EQ(asked, Names());
  EXPECT_EQ(other.status().clip, "idle");
}

TEST_F(Prediction, CannotReachANewEntityWithTheSameId) {
  must(owner.client.apply(0, "base", Play{{"jab"}}));
  must(network.world.destroy(network.entity));
  network.spawn();
  must(network.server.set_owner(0, 0));
  network.run(20);
  EXPECT_EQ(asked, Names());
  EXPECT_FALSE(owner.status().playing);
}

TEST_F(Prediction, RefusesWhatItCannotSend) {
  EXPECT_TRUE(fails_with(owner.client.apply(0, "base", Configure()), "cannot be predicted"));
  EXPECT_FALSE(owner.client.apply(0, "base", Play{{"nothing"}}));
  EXPECT_FALSE(owner.client.apply(9, "base", Stop()));
  int taken = 0;
  while (owner.client.apply(0, "base", Play{{"jab"}})) {
    ++taken;
  }
  EXPECT_EQ(taken, 64);
  network.run(20);
  EXPECT_EQ(asked.size(), 64);
  EXPECT_EQ(std::ranges::count(owner.take_events(), "wind@53"), 64);
}

TEST_F(Prediction, TheJudgeSeesAllThatItApproves) {
  const Cue cue{"jab", LoopMode::pingpong, 4, 3, 1, 11, 5, 2, 6};
  std::vector<Request> requests;
  network.server.on_request([&](const Request& request) {
    requests.push_back(request);
    return true;
  });
  must(owner.client.apply(0, "base", Play{.cue = cue, .freeze_outgoing = true}));
  must(owner.client.apply(0, "base", SetSpeed{3}));
  network.run(10);
  ASSERT_EQ(requests.size(), 2);
  const auto fields_of = [](const Cue& one) {
    return std::tie(one.loop, one.rate, one.offset, one.begin, one.end, one.blend, one.fade_in,
                    one.fade_out);
  };
  const Play& play = std::get<Play>(requests[0].command);
  EXPECT_EQ(fields_of(play.cue), fields_of(cue));
  EXPECT_TRUE(play.freeze_outgoing);
  EXPECT_EQ(requests[0].tick, 49);
  EXPECT_EQ(requests[0].backdating, 4);
  EXPECT_EQ(std::get<SetSpeed>(requests[1].command).speed, 3);
}

TEST_F(Prediction, ACorrectionTakesItsTicksAtAnySpeed) {
  approves = false;
  for (const Fixed speed : {Fixed(0), Fixed::ratio(1, 100), Fixed(1), Fixed(-2), Fixed(8)}) {
    network.apply(SetSpeed{speed});
    network.run(20);
    owner.corrections.clear();
    must(owner.client.apply(0, "base", Play{{"walk"}}));
    for (int tick = 0; tick < 20 && owner.corrections.empty(); ++tick) {
      network.run(1);
    }
    for (int tick = 0; tick <= 6; ++tick) {
      owner.status();
      double share = 0;
      for (const auto& clip : owner.sample.clips()) {
        share += clip.clip == "idle" ? to_double(clip.share) : 0;
      }
      ASSERT_NEAR(share, tick / 6.0, 0.001) << "speed " << speed.to_string() << ", tick " << tick;
      network.run(1);
    }
  }
}

TEST_F(Prediction, GivesTheServersGameEventsAndEndsInStepOnAnyLink) {
  Random random(1);
  owner.down.faults = owner.up.faults = {3, 4, 0.25, 0.1, 0.1};
  for (int tick = 0; tick < 3000; ++tick) {
    approves = random.below(4) != 0;
    const std::array<Command, 6> commands{
        Play{{.clip = "jab", .blend = 3}}, Play{{"walk"}}, SetRate{2}, Pause(), Resume(), Stop{4}};
    const std::size_t choice = random.below(60);
    if (choice < commands.size()) {
      must(owner.client.apply(0, "base", commands[choice]));
    } else if (choice == 59) {
      network.apply(Play{{"idle"}});
    }
    network.run(1);
    owner.status();
  }
  network.run(100);
  network.apply(Pause());
  network.run(100);
  std::erase_if(owner.events, [](const auto& heard) { return heard.second.cosmetic; });
  EXPECT_GT(owner.events.size(), 100);
  EXPECT_EQ(owner.take_events(), network.take_events());

  const double shown = owner.x();
  must(owner.client.sample_exact(0, owner.sample));
  EXPECT_EQ(owner.sample.property("x"), Value(to_fixed(shown)));
  EXPECT_EQ(owner.client.checksum(0).value(), network.server.checksum(0).value());
}

/// Moves a character on each peer as a game would: by each tick's motion, and by corrections.
class Duel {
 public:
  Duel(const ClientOptions& options, const apps::LinkFaults& faults)
      : owner(network.join(options, faults)) {
    network.spawn();
    network.apply(Play{{"idle"}});
    must(network.server.set_owner(0, 0));
    network.server.on_request([this](const Request& /*request*/) { return approves; });
    owner.client.on_correction([this](const Correction& correction) {
      owner.corrections.push_back(correction);
      on_owner += to_double(correction.motion.position.x);
      taken_back_ += to_double(correction.motion.position.x);
    });
    network.run(300);
  }

  void run(Tick ticks) {
    for (; ticks > 0; --ticks) {
      owner.status();
      const Motion before = owner.sample.motion_total();
      const Tick tick_before = owner.client.now();
      taken_back_ = 0;
      network.run(1);
      owner.status();
      const Tick passed = owner.client.now() - tick_before;
      if (passed == 1) {
        on_owner += to_double(owner.sample.motion_delta().position.x);
      } else {
        on_owner +=
            to_double(motion_between(before, owner.sample.motion_total()).position.x) - taken_back_;
      }
      Sample sample;
      must(network.world.sample(network.entity, sample));
      on_server += to_double(sample.motion_delta().position.x);
    }
  }

  Network network{fighter(), {.policy = predicted_base}};
  TestClient& owner;
  bool approves = true;
  double on_owner = 0;
  double on_server = 0;

 private:
  double taken_back_ = 0;
};

TEST(PredictedMotion, ALungeIsWholeOnBothPeersAtAnyPing) {
  for (const ClientOptions& options : {present, ClientOptions()}) {
    for (const double latency : {0, 1, 3, 6, 15, 40}) {
      SCOPED_TRACE(latency);
      Duel duel(options, {.latency = latency});
      must(duel.owner.client.apply(0, "base", Play{{"lunge"}}));
      duel.run(30);
      EXPECT_NEAR(duel.on_owner, 1.5, 0.001) << "it does not wait for the server";
      duel.run(150);
      EXPECT_NEAR(duel.on_owner, 1.5, 0.001);
      EXPECT_NEAR(duel.on_server, 1.5, 0.001);
      EXPECT_TRUE(duel.owner.corrections.empty());
    }
  }
}

TEST(PredictedMotion, ARunThatTheOwnerStopsIsAsLongOnBothPeers) {
  for (const double latency : {1, 4, 15}) {
    Duel duel({}, {.latency = latency});
    must(duel.owner.client.apply(0, "base", Play{{"run"}}));
    duel.run(50);
    must(duel.owner.client.apply(0, "base", Play{{"idle"}}));
    duel.run(100);
    EXPECT_NEAR(duel.on_owner, 5, 0.001) << latency;
    EXPECT_NEAR(duel.on_server, 5, 0.001) << latency;
    EXPECT_TRUE(duel.owner.corrections.empty()) << latency;
  }
}

TEST(PredictedMotion, ALoopThatTheServerStartsLaterComesIntoStepUnseen) {
  for (const double latency : {3, 6, 12}) {
    Duel duel({}, {.latency = latency});
    must(duel.owner.client.apply(0, "base", Play{{"lunge"}}));
    must(duel.owner.client.apply(0, "base", Queue{{"idle"}}));
    duel.run(31);
    for (int tick = 0; tick < 250; ++tick) {
      const double before = duel.owner.x();
      duel.run(1);
      ASSERT_NEAR(std::remainder(duel.owner.x() - before, 40), 1, 0.13)
          << latency << " at " << tick;
    }
    const double shown = duel.owner.x();
    must(duel.owner.client.sample_exact(0, duel.owner.sample));
    EXPECT_EQ(duel.owner.sample.property("x"), Value(to_fixed(shown))) << latency;
    EXPECT_TRUE(duel.owner.corrections.empty()) << latency;
  }
}

TEST(PredictedMotion, AClipThatHasFadedOutDoesNotComeBackWhenTheServerCatchesUp) {
  for (const double latency : {3, 9, 15}) {
    Duel duel({}, {.latency = latency});
    must(duel.owner.client.apply(0, "base",
                                 Play{{.clip = "guard", .loop = LoopMode::once, .fade_out = 6}}));
    duel.run(47);
    for (int tick = 0; tick < 60; ++tick) {
      duel.run(1);
      ASSERT_TRUE(duel.owner.sample.clips().empty()) << latency << " at " << tick;
    }
  }
}

TEST(PredictedMotion, ARefusalSaysWhatToTakeBack) {
  Duel duel({}, {.latency = 6});
  duel.approves = false;
  must(duel.owner.client.apply(0, "base", Play{{"lunge"}}));
  duel.run(10);
  EXPECT_NEAR(duel.on_owner, 0.5, 0.001);
  duel.run(60);
  ASSERT_EQ(duel.owner.corrections.size(), 1);
  EXPECT_TRUE(duel.owner.corrections[0].is_refusal);
  EXPECT_LT(to_double(duel.owner.corrections[0].motion.position.x), -0.5);
  EXPECT_NEAR(duel.on_owner, 0, 0.001);
  EXPECT_EQ(duel.on_server, 0);
}

TEST(PredictedMotion, ALungeThatTheServerCutsShortIsCorrected) {
  Duel duel({}, {.latency = 6});
  must(duel.owner.client.apply(0, "base", Play{{"lunge"}}));
  duel.run(16);
  duel.network.apply(Play{{"jab"}});
  duel.run(60);
  EXPECT_EQ(duel.owner.status().clip, "jab");
  ASSERT_FALSE(duel.owner.corrections.empty());
  EXPECT_FALSE(duel.owner.corrections[0].is_refusal);
  EXPECT_GT(duel.on_server, 0.3);
  EXPECT_NEAR(duel.on_owner, duel.on_server, 0.001);
}

TEST(PredictedMotion, ThePeersEndInOnePlaceWhateverHappens) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    Duel duel(seed % 2 == 0 ? present : ClientOptions(), {3, 3, 0.15, 0.05, 0.05});
    const bool is_interrupted = seed % 3 == 0;
    for (int turn = 0; turn < 60; ++turn) {
      duel.approves = random.below(5) != 0;
      const Fixed blend = random.below(3) * 4;
      const std::array<Command, 6> commands{
          Play{{.clip = "lunge", .blend = blend}},  Play{{.clip = "run", .blend = blend}},
          Play{{.clip = "idle", .blend = blend}},   SetRate{Fixed::ratio(1 + turn % 6, 3)},
          SetWeight{Fixed::ratio(1 + turn % 4, 4)}, Stop{blend}};
      const Command& command = commands.at(random.below(commands.size()));
      if (is_interrupted && random.below(6) == 0) {
        duel.network.apply(command);
      } else {
        must(duel.owner.client.apply(0, "base", command));
      }
      duel.run(1 + static_cast<Tick>(random.below(25)));
    }
    duel.run(60);
    duel.approves = true;
    must(duel.owner.client.apply(0, "base", Play{{"idle"}}));
    duel.run(100);
    EXPECT_GT(duel.on_server, 3) << seed;
    EXPECT_NEAR(to_double(duel.owner.sample.motion_total().position.x), duel.on_server, 0.02)
        << seed;

    // The server's own commands may come late, and then only the total has the ticks before.
    if (!is_interrupted) {
      EXPECT_NEAR(duel.on_owner, duel.on_server, 0.02) << seed;
    }
  }
}

}  // namespace
}  // namespace tactus::test
