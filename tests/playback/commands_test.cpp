#include "support/test_scene.hpp"

namespace tactus::test {
namespace {

using enum LoopMode;

Library moves(LibraryDefinition definition = {}) {
  return library_of(
      {clip_with_keys("walk", 10, {{0, "start"}, {4, "middle"}, {10, "end"}}),
       clip_with_keys("run", 42.5), clip_with_keys("charge", 2.5),
       clip_with_keys("hold", 8, {{0, "held"}}), clip_with_keys("pose", 0, {{0, "struck"}})},
      std::move(definition));
}

TEST(Events, AWrapFiresTheKeyAtTheLengthAndThenTheKeyAtZero) {
  TestScene scene(moves());
  EXPECT_EQ(scene.apply(Play{{"walk"}}), Names{"start@0"});
  EXPECT_EQ(scene.advance(10), (Names{"middle@4", "end@10", "loop@10", "start@10"}));
  EXPECT_EQ(scene.position(), 0);
  EXPECT_EQ(scene.events.back().pass, 1);
}

TEST(Events, BackwardsTheyComeInReverse) {
  TestScene scene(moves());
  EXPECT_EQ(scene.apply(Play{{.clip = "walk", .rate = -1}}), Names{"end@0"});
  EXPECT_EQ(scene.advance(11), (Names{"middle@6", "start@10", "loop@11", "end@11"}));
  EXPECT_EQ(scene.position(), 9);
}

TEST(Events, APingPongTurnFiresOnce) {
  TestScene scene(moves());
  scene.apply(Play{{"walk", pingpong}});
  EXPECT_EQ(scene.advance(21),
            (Names{"middle@4", "end@10", "loop@10", "middle@16", "start@20", "loop@20"}));
  EXPECT_EQ(scene.position(), 1);
}

TEST(Events, AFastClipFiresEveryLap) {
  TestScene scene(moves());
  scene.apply(Play{{"walk", loop, 1000}});
  EXPECT_EQ(scene.advance(1).size(), 400);
}

TEST(Events, AStopOrAReplacementDeliversThroughItsTickAndThenFadesSilently) {
  for (const Command& command : {Command(Stop{20}), Command(Play{{.clip = "run", .blend = 20}})}) {
    TestScene scene(moves());
    scene.apply(Play{{"walk"}});
    EXPECT_EQ(scene.advance(4), Names{"middle@4"});
    scene.apply(command);
    EXPECT_EQ(scene.advance(19), Names());
    EXPECT_EQ(scene.share("walk"), 0.25);
  }
}

TEST(Events, PlayAndThenSeekDoesNotFireTheKeyAtZero) {
  TestScene scene(moves());
  const auto play_then = [&](const Command& command) {
    scene.advance(scene.world.now() + 1);
    must(scene.world.apply(scene.entity, "base", Play{{"walk"}}));
    EXPECT_EQ(scene.take_events(), Names());
    return scene.apply(command);
  };
  EXPECT_EQ(play_then(Seek{5}), Names());
  EXPECT_EQ(play_then(Seek{5, true}), Names{"middle@2"});
  EXPECT_EQ(scene.advance(3), Names());
  EXPECT_EQ(play_then(Seek{0}), Names{"start@4"});
  EXPECT_EQ(play_then(Pause()), Names{"start@5"});
  EXPECT_EQ(play_then(Play{{"hold"}}), (Names{"start@6", "held@6"}));
}

TEST(Events, StartKeysWaitInTheStateIfTheTickIsNotEnded) {
  TestScene scene(moves());
  must(scene.world.apply(scene.entity, "base", Play{{"walk", loop, 4}}));
  const std::vector<std::byte> saved = scene.save();
  EXPECT_EQ(scene.advance(1), (Names{"start@1", "middle@1"}));
  scene.rewind(0);
  must(scene.world.end_tick());
  EXPECT_EQ(scene.take_events(), Names{"replay:start@0"});

  TestScene loaded(moves());
  must(loaded.world.load(saved));
  must(loaded.world.end_tick());
  EXPECT_EQ(loaded.advance(1), (Names{"start@0", "middle@1"}));
}

TEST(Events, ASeekFiresWhatLiesBetweenWithoutWrapping) {
  TestScene scene(moves());
  scene.apply(Play{{.clip = "walk", .offset = 9}});
  EXPECT_EQ(scene.apply(Seek{0, true}), (Names{"middle@0", "start@0"}));
  EXPECT_EQ(scene.apply(Seek{99, true}), (Names{"middle@0", "end@0"}));
  EXPECT_EQ(scene.position(), 10);
}

TEST(Events, UnsortedKeysAllFireInOrderOfTime) {
  TestScene scene(
      library_of({clip_with_keys("jumble", 9, {{7, "d"}, {2, "b"}, {2, "c"}, {1, "a"}})}));
  scene.apply(Play{{"jumble"}});
  EXPECT_EQ(scene.advance(8), (Names{"a@1", "b@2", "c@2", "d@7"}));
}

TEST(Events, KeysWrittenWithFourDecimalsFireOnTheirTick) {
  source::Clip clip{.name = "steps"};
  Names expected;
  for (int tick = 1; tick < 60; ++tick) {
    clip.events.push_back({std::round(tick / 60.0 * 1e4) / 1e4, "key"});
    expected.push_back("key@" + std::to_string(tick));
  }
  expected.emplace_back("finish@59");
  TestScene scene(library_of({clip}));
  scene.apply(Play{{"steps", once}});
  EXPECT_EQ(scene.advance(70), expected);
}

TEST(Events, TwoEntitiesShareNothing) {
  const Library library = moves();
  TestScene scene(library);
  const Entity other = must(scene.world.spawn(library));
  scene.apply(Play{{"walk"}});
  scene.advance(2);
  must(scene.world.apply(other, "base", Play{{"walk"}}));
  must(scene.world.end_tick());
  EXPECT_EQ(scene.advance(6), (Names{"start@2", "middle@4", "middle@6"}));
  EXPECT_EQ(scene.events[2].entity, scene.entity);
  EXPECT_EQ(scene.events[3].entity, other);
}

TEST(Events, CarryTypedArguments) {
  source::Clip clip{.name = "call"};
  const std::int64_t large = (std::int64_t{1} << 62) + 1;
  clip.events = {{0,
                  "spawn",
                  {true, large, 0.5, source::Vector2{1, 2}, source::Vector{1, 2, 3},
                   source::Vector4{1, 2, 3, 4}, source::Quaternion{{0, 2, 0, 0}},
                   std::string("a \"b\"\n"), source::Resource{{'\0', '\xFF'}}}}};
  TestScene scene(library_of({clip}));
  scene.apply(Play{{"call"}}, "arms");
  const Event& event = scene.events.at(0);
  const std::vector<Value> expected{true,
                                    large,
                                    Fixed::ratio(1, 2),
                                    Vec2{1, 2},
                                    Vec3{1, 2, 3},
                                    Vec4{1, 2, 3, 4},
                                    Quat{0, 1, 0, 0},
                                    std::string_view("a \"b\"\n"),
                                    Resource{{"\0\xFF", 2}}};
  EXPECT_TRUE(std::ranges::equal(event.arguments, expected));
  EXPECT_EQ(event.controller, "arms");
  EXPECT_EQ(event.clip, "call");
}

TEST(Events, AHandlersCommandAppliesOnTheNextTickAfterWhatWasCrossed) {
  TestScene scene(moves());
  scene.react = [&](const Event& event) {
    if (event.name == "start") {
      must(scene.world.apply(scene.entity, "base", Play{{"hold"}}));
    }
  };
  scene.apply(Play{{"walk", loop, 4}});
  EXPECT_EQ(scene.status().clip, "walk");
  const std::vector<std::byte> saved = scene.save();
  EXPECT_EQ(scene.advance(3), (Names{"middle@1", "held@1"}));
  EXPECT_EQ(scene.position(), 2);

  TestScene loaded(moves());
  must(loaded.world.load(saved));
  EXPECT_EQ(loaded.advance(3), (Names{"middle@1", "held@1"}));
}

TEST(Playheads, AreExactAfterAYearOfTicks) {
  constexpr Tick year = Tick{365} * 24 * 3600 * 60;
  const Fixed rate = Fixed::from_raw(77'777);
  World world = must(World::create());
  const Entity entity = must(world.spawn(moves()));
  must(world.apply(entity, "a", Play{{"run", loop, rate, 3}}));
  must(world.apply(entity, "b", Play{{"run", pingpong, -rate, 3}}));
  must(world.apply(entity, "c", Play{{"pose", hold, rate}}));
  must(world.advance(year));

  Sample sample;
  must(world.sample(entity, sample));
  const std::int64_t lap = 85 * Fixed::raw_one / 2;
  const std::int64_t back = (year * 77'777 - 3 * Fixed::raw_one) % (2 * lap);
  EXPECT_EQ(sample.controller("a")->position.raw(), (3 * Fixed::raw_one + year * 77'777) % lap);
  EXPECT_EQ(sample.controller("b")->position.raw(), std::min(back, 2 * lap - back));
  EXPECT_EQ(sample.controller("c")->position.raw(), year * 77'777);
}

TEST(Playheads, FireOnTheRightTickAtTheEndOfTime) {
  constexpr Tick start = (Tick{1} << 45) - 100;
  TestScene scene(moves(), {.start = start});
  scene.apply(Play{{"walk", loop, 1024}, -(start - 4)});
  scene.apply(SetRate{1});
  const Fixed position = (2 * start - 4) * 1024 % 10;
  EXPECT_EQ(scene.position(), position);
  scene.advance(start + 10);
  EXPECT_EQ(scene.position(), position);

  TestScene slow(moves(), {.start = -start});
  slow.apply(Play{{"run", loop, Fixed::from_raw(1)}});
  must(slow.world.on_event(nullptr));
  slow.advance(0);
  must(slow.world.on_event([&](const Event& event) { slow.events.push_back(event); }));
  const Tick lap = 85 * Fixed::raw_one / 2;
  EXPECT_EQ(slow.advance(lap), Names{"loop@" + std::to_string(lap - start % lap)});
}

TEST(Playheads, AnUnseenEntitysClipRunsFromItsStart) {
  TestScene scene(moves());
  scene.apply(Play{{"run"}});
  scene.advance(1000);
  EXPECT_EQ(scene.position(), Fixed(1000) % Fixed::ratio(85, 2));
}

TEST(Playheads, JoinInFromAnEarlierStartAndWaitForALaterOne) {
  TestScene scene(moves());
  scene.apply(Play{{"run"}});
  scene.advance(30);
  EXPECT_EQ(scene.apply(Play{{.clip = "walk", .blend = 32}, 14}), Names());
  EXPECT_EQ(scene.position(), 6);
  EXPECT_EQ(scene.share("walk"), 0.5);

  scene.apply(Play{{"hold"}, 40});
  EXPECT_EQ(scene.advance(39), Names());
  EXPECT_EQ(scene.share("hold"), 0);
  EXPECT_EQ(scene.advance(43), Names{"held@40"});
  EXPECT_EQ(scene.position(), 3);
  EXPECT_EQ(scene.share("hold"), 1);
}

TEST(Playheads, JoinInPastTheEndOfAClip) {
  TestScene scene(moves({.next = {{"walk", {"hold", loop, 2}}}}));
  scene.advance(51);
  EXPECT_EQ(scene.apply(Play{{"walk", once}, 0}), Names{"finish@51"});
  EXPECT_EQ(scene.status().clip, "hold");
  EXPECT_EQ(scene.position(), 41 * 2 % 8);
}

TEST(Playheads, PlayBackwardsFromTheEndEvenAtASpeedOfZero) {
  TestScene scene(moves());
  scene.apply(SetSpeed{0});
  EXPECT_EQ(scene.apply(Play{{"walk", once, -1}}), Names{"end@0"});
  EXPECT_EQ(scene.apply(SetSpeed{1}), Names());
  scene.advance(3);
  EXPECT_EQ(scene.position(), 7);
}

TEST(Playheads, KeepRatePauseAndSpeedApart) {
  TestScene scene(moves());
  scene.apply(Play{{"run"}});
  scene.advance(4);
  scene.apply(SetRate{2});
  EXPECT_EQ(scene.position(), 4);
  scene.apply(Pause());
  scene.apply(SetSpeed{Fixed::ratio(1, 4)});
  scene.advance(50);
  EXPECT_EQ(scene.position(), 4);
  scene.apply(Resume());
  scene.advance(54);
  EXPECT_EQ(scene.position(), 6);
  EXPECT_EQ(scene.status().rate, 2);

  Sample between;
  must(scene.world.sample_at(scene.entity, Fixed::ratio(109, 2), between));
  EXPECT_EQ(between.controller("base")->position, Fixed::ratio(25, 4));
}

TEST(Playheads, PlayASectionAndOnlyItsKeys) {
  TestScene scene(moves());
  scene.apply(Play{{.clip = "walk", .begin = 2, .end = 5}});
  EXPECT_EQ(scene.advance(7), (Names{"middle@2", "loop@3", "middle@5", "loop@6"}));
  EXPECT_EQ(scene.position(), 3);
}

TEST(Playheads, OfNoLengthCountOnOrEndAtOnce) {
  TestScene scene(moves());
  EXPECT_EQ(scene.apply(Play{{"pose", once}}), (Names{"struck@0", "finish@0"}));
  EXPECT_FALSE(scene.status().playing);
  scene.apply(Play{{"pose", loop}});
  EXPECT_EQ(scene.advance(70), Names());
  EXPECT_EQ(scene.position(), 70);
}

TEST(Chains, CarryTheOvershootAndBlendFromTheLastFrame) {
  TestScene scene(
      moves({.chains = {{"power", {{"charge", once}, {.clip = "hold", .rate = 3, .blend = 2}}}}}));
  scene.apply(Trigger{"power"});
  EXPECT_EQ(scene.advance(3), (Names{"finish@3", "held@3"}));
  EXPECT_EQ(scene.position(), Fixed::ratio(3, 2));
  EXPECT_EQ(scene.share("hold"), 0.25);
  scene.advance(4);
  EXPECT_EQ(scene.sample().clips()[0].position, Fixed::ratio(5, 2));
  EXPECT_EQ(scene.advance(6), (Names{"loop@6", "held@6"}));
}

TEST(Chains, TakeTheQueueThenTheControllersNextThenTheLibrarys) {
  TestScene scene(moves({.next = {{"charge", {"run"}}}}));
  const auto after_charge = [&](const std::vector<Command>& commands) {
    scene.apply(Play{{"charge", once}});
    for (const Command& command : commands) {
      scene.apply(command);
    }
    scene.advance(scene.world.now() + 3);
    return scene.status().clip;
  };
  EXPECT_EQ(after_charge({}), "run");
  EXPECT_EQ(after_charge({SetNext{"charge", Cue{"walk"}}}), "walk");
  EXPECT_EQ(after_charge({Queue{{"hold"}}}), "hold");
  EXPECT_EQ(after_charge({Queue{{"hold"}}, ClearQueue()}), "walk");
  EXPECT_EQ(after_charge({SetNext{"charge"}}), "");
}

TEST(Chains, OfNoLengthCannotHangATick) {
  TestScene scene(moves({.next = {{"pose", {"pose", once}}}}));
  scene.apply(Play{{"pose", once}});
  EXPECT_EQ(scene.advance(1).size(), 2 * 16);
}

TEST(Fades, AreSkippedForAFirstClipTheSameClipAndALengthOfZero) {
  TestScene scene(moves());
  scene.apply(Configure{.transition = 8});
  scene.apply(Play{{"walk"}});
  EXPECT_EQ(scene.share("walk"), 1);
  scene.advance(3);
  scene.apply(Play{{"walk"}});
  EXPECT_EQ(scene.sample().clips().size(), 1);
  EXPECT_EQ(scene.position(), 0);
  scene.apply(Play{{.clip = "run", .blend = 0}});
  EXPECT_EQ(scene.share("run"), 1);
  scene.apply(Play{{"walk"}});
  EXPECT_EQ(scene.share("walk"), 0);
  scene.advance(5);
  EXPECT_EQ(scene.share("walk"), 0.25);
  EXPECT_EQ(scene.position(), 2);
}

TEST(Fades, FollowTheControllersCurve) {
  TestScene scene(moves());
  scene.apply(Configure{.transition = 8, .curve = Easing::quadratic, .curve_end = EaseEnd::in});
  scene.apply(Play{{"walk"}});
  scene.apply(Play{{"run"}});
  scene.advance(4);
  EXPECT_EQ(scene.share("run"), 0.25);
}

TEST(Controllers, AreCreatedOnFirstUseAndKeptInOrder) {
  TestScene scene(moves());
  const auto order = [&] {
    Names names;
    for (const ControllerStatus& status : scene.sample().controllers()) {
      names.emplace_back(status.name);
    }
    return names;
  };
  scene.apply(Configure{.order = 5}, "face");
  scene.apply(Play{{"walk"}}, "legs");
  scene.apply(Pause(), "arms");
  EXPECT_EQ(order(), (Names{"legs", "arms", "face"}));
  scene.apply(Configure{.order = -1}, "face");
  EXPECT_EQ(order(), (Names{"face", "legs", "arms"}));
  EXPECT_EQ(scene.status("legs").clip, "walk");
}

TEST(Mistakes, AreClearErrorsThatChangeNothing) {
  TestScene scene(moves(), {.history = 5});
  scene.apply(Play{{"walk"}});
  scene.advance(20);
  const std::vector<std::byte> before = scene.save();
  World& world = scene.world;
  const std::array captures{Capture{"nothing", true}};
  const std::vector<std::pair<Command, std::string>> mistakes{
      {Play{{"wakl"}}, "no clip named \"wakl\""},
      {Queue{{"wakl"}}, "no clip named"},
      {SetNext{"walk", Cue{"wakl"}}, "no clip named"},
      {Trigger{"combo"}, "no chain named \"combo\""},
      {RunMachine{"legs"}, "no state machine named"},
      {Play{{"walk", loop, 5000}}, "the rate is 5000, but must be from -1024 to 1024"},
      {SetRate{Fixed::min()}, "the rate is"},
      {SetSpeed{1025}, "the speed is"},
      {Seek{Fixed::max()}, "the position is"},
      {Play{{"walk"}, Tick{1} << 60}, "the start tick is"},
      {Play{{.clip = "walk", .begin = 10}}, "holds nothing of clip \"walk\""},
      {Play{{.clip = "walk", .blend = -1}}, "the blend is -1"},
      {Play{.cue = {"walk"}, .captures = captures}, "no property named"},
      {SetLoop{static_cast<LoopMode>(9)}, "the loop mode"},
      {SetWeight{-1}, "only a controller that adds"},
      {Configure{.mask = "arm"}, "no mask named"},
      {Configure{.weight = 2}, "the weight is 2"},
  };
  for (const auto& [command, cause] : mistakes) {
    EXPECT_TRUE(fails_with(world.apply(scene.entity, "new", command), cause));
  }
  Sample sample;
  EXPECT_TRUE(fails_with(world.apply(scene.entity, "", Pause()), "a controller's name"));
  EXPECT_TRUE(fails_with(world.set_parameter(scene.entity, "pace", 1), "no parameter named"));
  EXPECT_TRUE(fails_with(world.advance(19), "cannot advance to tick 19"));
  EXPECT_TRUE(
      fails_with(world.rewind(14), "tick 14 is outside the history, which runs from 15 to 20"));
  EXPECT_TRUE(fails_with(world.rewind(21), "outside the history"));
  EXPECT_TRUE(fails_with(world.sample_at(scene.entity, 14, sample), "outside the history"));
  EXPECT_TRUE(fails_with(world.sample_at(scene.entity, 21, sample), "outside the history"));
  EXPECT_EQ(scene.save(), before);
  EXPECT_EQ(scene.take_events(), Names());
}

TEST(Mistakes, AStaleHandleIsRefusedEvenWhenItsIndexIsUsedAgain) {
  const Library library = moves();
  TestScene scene(library);
  scene.advance(2);
  must(scene.world.destroy(scene.entity));
  must(scene.world.spawn(library));
  Sample sample;
  std::vector<std::byte> bytes;
  for (const Entity stale : {scene.entity, Entity(), Entity{77, 1}}) {
    EXPECT_FALSE(scene.world.contains(stale));
    EXPECT_TRUE(fails_with(scene.world.apply(stale, "base", Pause()), "is stale"));
    EXPECT_TRUE(fails_with(scene.world.destroy(stale), "is stale"));
    EXPECT_TRUE(fails_with(scene.world.sample(stale, sample), "is stale"));
    EXPECT_TRUE(fails_with(scene.world.save(stale, bytes), "is stale"));
    EXPECT_TRUE(fails_with(scene.world.checksum(stale), "is stale"));
  }
  EXPECT_TRUE(scene.world.sample_at(scene.entity, 1, sample)) << "it was there then";
}

TEST(Mistakes, ListsHaveLimits) {
  TestScene scene(moves());
  scene.apply(Play{{"walk"}});
  for (int count = 0; count < 1024; ++count) {
    scene.apply(Queue{{"run"}});
    scene.apply(Pause(), "controller " + std::to_string(count % 63));
  }
  EXPECT_TRUE(
      fails_with(scene.world.apply(scene.entity, "base", Queue{{"run"}}), "1024 queued clips"));
  EXPECT_TRUE(fails_with(scene.world.apply(scene.entity, "more", Pause()), "64 controllers"));
  must(scene.world.load(scene.save()));
  EXPECT_EQ(scene.status().queued, 1024);
}

}  // namespace
}  // namespace tactus::test
