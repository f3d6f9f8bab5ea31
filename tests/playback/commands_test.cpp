#include "support/stage.hpp"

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
  Stage stage(moves());
  EXPECT_EQ(stage.apply(Play{{"walk"}}), Names{"start@0"});
  EXPECT_EQ(stage.advance(10), (Names{"middle@4", "end@10", "loop@10", "start@10"}));
  EXPECT_EQ(stage.position(), 0);
  EXPECT_EQ(stage.events.back().pass, 1);
}

TEST(Events, BackwardsTheyComeInReverse) {
  Stage stage(moves());
  EXPECT_EQ(stage.apply(Play{{.clip = "walk", .rate = -1}}), Names{"end@0"});
  EXPECT_EQ(stage.advance(11), (Names{"middle@6", "start@10", "loop@11", "end@11"}));
  EXPECT_EQ(stage.position(), 9);
}

TEST(Events, APingPongTurnFiresOnce) {
  Stage stage(moves());
  stage.apply(Play{{"walk", pingpong}});
  EXPECT_EQ(stage.advance(21),
            (Names{"middle@4", "end@10", "loop@10", "middle@16", "start@20", "loop@20"}));
  EXPECT_EQ(stage.position(), 1);
}

TEST(Events, AFastClipFiresEveryLap) {
  Stage stage(moves());
  stage.apply(Play{{"walk", loop, 1000}});
  EXPECT_EQ(stage.advance(1).size(), 400);
}

TEST(Events, AStopOrAReplacementDeliversThroughItsTickAndThenFadesSilently) {
  for (const Command& command : {Command(Stop{20}), Command(Play{{.clip = "run", .blend = 20}})}) {
    Stage stage(moves());
    stage.apply(Play{{"walk"}});
    EXPECT_EQ(stage.advance(4), Names{"middle@4"});
    stage.apply(command);
    EXPECT_EQ(stage.advance(19), Names());
    EXPECT_EQ(stage.share("walk"), 0.25);
  }
}

TEST(Events, PlayAndThenSeekDoesNotFireTheKeyAtZero) {
  Stage stage(moves());
  const auto play_then = [&](const Command& command) {
    stage.advance(stage.world.now() + 1);
    must(stage.world.apply(stage.entity, "base", Play{{"walk"}}));
    EXPECT_EQ(stage.take_events(), Names());
    return stage.apply(command);
  };
  EXPECT_EQ(play_then(Seek{5}), Names());
  EXPECT_EQ(play_then(Seek{5, true}), Names{"middle@2"});
  EXPECT_EQ(stage.advance(3), Names());
  EXPECT_EQ(play_then(Seek{0}), Names{"start@4"});
  EXPECT_EQ(play_then(Pause()), Names{"start@5"});
  EXPECT_EQ(play_then(Play{{"hold"}}), (Names{"start@6", "held@6"}));
}

TEST(Events, StartKeysWaitInTheStateIfTheTickIsNotEnded) {
  Stage stage(moves());
  must(stage.world.apply(stage.entity, "base", Play{{"walk", loop, 4}}));
  const std::vector<std::byte> saved = stage.save();
  EXPECT_EQ(stage.advance(1), (Names{"start@1", "middle@1"}));
  stage.rewind(0);
  must(stage.world.end_tick());
  EXPECT_EQ(stage.take_events(), Names{"replay:start@0"});

  Stage loaded(moves());
  must(loaded.world.load(saved));
  must(loaded.world.end_tick());
  EXPECT_EQ(loaded.advance(1), (Names{"start@0", "middle@1"}));
}

TEST(Events, ASeekFiresWhatLiesBetweenWithoutWrapping) {
  Stage stage(moves());
  stage.apply(Play{{.clip = "walk", .offset = 9}});
  EXPECT_EQ(stage.apply(Seek{0, true}), (Names{"middle@0", "start@0"}));
  EXPECT_EQ(stage.apply(Seek{99, true}), (Names{"middle@0", "end@0"}));
  EXPECT_EQ(stage.position(), 10);
}

TEST(Events, UnsortedKeysAllFireInOrderOfTime) {
  Stage stage(library_of({clip_with_keys("jumble", 9, {{7, "d"}, {2, "b"}, {2, "c"}, {1, "a"}})}));
  stage.apply(Play{{"jumble"}});
  EXPECT_EQ(stage.advance(8), (Names{"a@1", "b@2", "c@2", "d@7"}));
}

TEST(Events, KeysWrittenWithFourDecimalsFireOnTheirTick) {
  source::Clip clip{.name = "steps"};
  Names expected;
  for (int tick = 1; tick < 60; ++tick) {
    clip.events.push_back({std::round(tick / 60.0 * 1e4) / 1e4, "key"});
    expected.push_back("key@" + std::to_string(tick));
  }
  expected.emplace_back("finish@59");
  Stage stage(library_of({clip}));
  stage.apply(Play{{"steps", once}});
  EXPECT_EQ(stage.advance(70), expected);
}

TEST(Events, TwoEntitiesShareNothing) {
  const Library library = moves();
  Stage stage(library);
  const Entity other = must(stage.world.spawn(library));
  stage.apply(Play{{"walk"}});
  stage.advance(2);
  must(stage.world.apply(other, "base", Play{{"walk"}}));
  must(stage.world.end_tick());
  EXPECT_EQ(stage.advance(6), (Names{"start@2", "middle@4", "middle@6"}));
  EXPECT_EQ(stage.events[2].entity, stage.entity);
  EXPECT_EQ(stage.events[3].entity, other);
}

TEST(Events, CarryTypedArguments) {
  source::Clip clip{.name = "call"};
  const std::int64_t large = (std::int64_t{1} << 62) + 1;
  clip.events = {{0,
                  "spawn",
                  {true, large, 0.5, source::Vector2{1, 2}, source::Vector{1, 2, 3},
                   source::Vector4{1, 2, 3, 4}, source::Quaternion{{0, 2, 0, 0}},
                   std::string("a \"b\"\n"), source::Resource{{'\0', '\xFF'}}}}};
  Stage stage(library_of({clip}));
  stage.apply(Play{{"call"}}, "arms");
  const Event& event = stage.events.at(0);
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
  Stage stage(moves());
  stage.react = [&](const Event& event) {
    if (event.name == "start") {
      must(stage.world.apply(stage.entity, "base", Play{{"hold"}}));
    }
  };
  stage.apply(Play{{"walk", loop, 4}});
  EXPECT_EQ(stage.status().clip, "walk");
  const std::vector<std::byte> saved = stage.save();
  EXPECT_EQ(stage.advance(3), (Names{"middle@1", "held@1"}));
  EXPECT_EQ(stage.position(), 2);

  Stage loaded(moves());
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
  Stage stage(moves(), {.start = start});
  stage.apply(Play{{"walk", loop, 1024}, -(start - 4)});
  stage.apply(SetRate{1});
  const Fixed position = (2 * start - 4) * 1024 % 10;
  EXPECT_EQ(stage.position(), position);
  stage.advance(start + 10);
  EXPECT_EQ(stage.position(), position);

  Stage slow(moves(), {.start = -start});
  slow.apply(Play{{"run", loop, Fixed::from_raw(1)}});
  must(slow.world.on_event(nullptr));
  slow.advance(0);
  must(slow.world.on_event([&](const Event& event) { slow.events.push_back(event); }));
  const Tick lap = 85 * Fixed::raw_one / 2;
  EXPECT_EQ(slow.advance(lap), Names{"loop@" + std::to_string(lap - start % lap)});
}

TEST(Playheads, AnUnseenEntitysClipRunsFromItsStart) {
  Stage stage(moves());
  stage.apply(Play{{"run"}});
  stage.advance(1000);
  EXPECT_EQ(stage.position(), Fixed(1000) % Fixed::ratio(85, 2));
}

TEST(Playheads, JoinInFromAnEarlierStartAndWaitForALaterOne) {
  Stage stage(moves());
  stage.apply(Play{{"run"}});
  stage.advance(30);
  EXPECT_EQ(stage.apply(Play{{.clip = "walk", .blend = 32}, 14}), Names());
  EXPECT_EQ(stage.position(), 6);
  EXPECT_EQ(stage.share("walk"), 0.5);

  stage.apply(Play{{"hold"}, 40});
  EXPECT_EQ(stage.advance(39), Names());
  EXPECT_EQ(stage.share("hold"), 0);
  EXPECT_EQ(stage.advance(43), Names{"held@40"});
  EXPECT_EQ(stage.position(), 3);
  EXPECT_EQ(stage.share("hold"), 1);
}

TEST(Playheads, JoinInPastTheEndOfAClip) {
  Stage stage(moves({.next = {{"walk", {"hold", loop, 2}}}}));
  stage.advance(51);
  EXPECT_EQ(stage.apply(Play{{"walk", once}, 0}), Names{"finish@51"});
  EXPECT_EQ(stage.status().clip, "hold");
  EXPECT_EQ(stage.position(), 41 * 2 % 8);
}

TEST(Playheads, PlayBackwardsFromTheEndEvenAtASpeedOfZero) {
  Stage stage(moves());
  stage.apply(SetSpeed{0});
  EXPECT_EQ(stage.apply(Play{{"walk", once, -1}}), Names{"end@0"});
  EXPECT_EQ(stage.apply(SetSpeed{1}), Names());
  stage.advance(3);
  EXPECT_EQ(stage.position(), 7);
}

TEST(Playheads, KeepRatePauseAndSpeedApart) {
  Stage stage(moves());
  stage.apply(Play{{"run"}});
  stage.advance(4);
  stage.apply(SetRate{2});
  EXPECT_EQ(stage.position(), 4);
  stage.apply(Pause());
  stage.apply(SetSpeed{Fixed::ratio(1, 4)});
  stage.advance(50);
  EXPECT_EQ(stage.position(), 4);
  stage.apply(Resume());
  stage.advance(54);
  EXPECT_EQ(stage.position(), 6);
  EXPECT_EQ(stage.status().rate, 2);

  Sample between;
  must(stage.world.sample_at(stage.entity, Fixed::ratio(109, 2), between));
  EXPECT_EQ(between.controller("base")->position, Fixed::ratio(25, 4));
}

TEST(Playheads, PlayASectionAndOnlyItsKeys) {
  Stage stage(moves());
  stage.apply(Play{{.clip = "walk", .begin = 2, .end = 5}});
  EXPECT_EQ(stage.advance(7), (Names{"middle@2", "loop@3", "middle@5", "loop@6"}));
  EXPECT_EQ(stage.position(), 3);
}

TEST(Playheads, OfNoLengthCountOnOrEndAtOnce) {
  Stage stage(moves());
  EXPECT_EQ(stage.apply(Play{{"pose", once}}), (Names{"struck@0", "finish@0"}));
  EXPECT_FALSE(stage.status().playing);
  stage.apply(Play{{"pose", loop}});
  EXPECT_EQ(stage.advance(70), Names());
  EXPECT_EQ(stage.position(), 70);
}

TEST(Chains, CarryTheOvershootAndBlendFromTheLastFrame) {
  Stage stage(
      moves({.chains = {{"power", {{"charge", once}, {.clip = "hold", .rate = 3, .blend = 2}}}}}));
  stage.apply(Trigger{"power"});
  EXPECT_EQ(stage.advance(3), (Names{"finish@3", "held@3"}));
  EXPECT_EQ(stage.position(), Fixed::ratio(3, 2));
  EXPECT_EQ(stage.share("hold"), 0.25);
  stage.advance(4);
  EXPECT_EQ(stage.sample().clips()[0].position, Fixed::ratio(5, 2));
  EXPECT_EQ(stage.advance(6), (Names{"loop@6", "held@6"}));
}

TEST(Chains, TakeTheQueueThenTheControllersNextThenTheLibrarys) {
  Stage stage(moves({.next = {{"charge", {"run"}}}}));
  const auto after_charge = [&](const std::vector<Command>& commands) {
    stage.apply(Play{{"charge", once}});
    for (const Command& command : commands) {
      stage.apply(command);
    }
    stage.advance(stage.world.now() + 3);
    return stage.status().clip;
  };
  EXPECT_EQ(after_charge({}), "run");
  EXPECT_EQ(after_charge({SetNext{"charge", Cue{"walk"}}}), "walk");
  EXPECT_EQ(after_charge({Queue{{"hold"}}}), "hold");
  EXPECT_EQ(after_charge({Queue{{"hold"}}, ClearQueue()}), "walk");
  EXPECT_EQ(after_charge({SetNext{"charge"}}), "");
}

TEST(Chains, OfNoLengthCannotHangATick) {
  Stage stage(moves({.next = {{"pose", {"pose", once}}}}));
  stage.apply(Play{{"pose", once}});
  EXPECT_EQ(stage.advance(1).size(), 2 * 16);
}

TEST(Fades, AreSkippedForAFirstClipTheSameClipAndALengthOfZero) {
  Stage stage(moves());
  stage.apply(Configure{.transition = 8});
  stage.apply(Play{{"walk"}});
  EXPECT_EQ(stage.share("walk"), 1);
  stage.advance(3);
  stage.apply(Play{{"walk"}});
  EXPECT_EQ(stage.sample().clips().size(), 1);
  EXPECT_EQ(stage.position(), 0);
  stage.apply(Play{{.clip = "run", .blend = 0}});
  EXPECT_EQ(stage.share("run"), 1);
  stage.apply(Play{{"walk"}});
  EXPECT_EQ(stage.share("walk"), 0);
  stage.advance(5);
  EXPECT_EQ(stage.share("walk"), 0.25);
  EXPECT_EQ(stage.position(), 2);
}

TEST(Fades, FollowTheControllersCurve) {
  Stage stage(moves());
  stage.apply(Configure{.transition = 8, .curve = Easing::quadratic, .curve_end = EaseEnd::in});
  stage.apply(Play{{"walk"}});
  stage.apply(Play{{"run"}});
  stage.advance(4);
  EXPECT_EQ(stage.share("run"), 0.25);
}

TEST(Controllers, AreCreatedOnFirstUseAndKeptInOrder) {
  Stage stage(moves());
  const auto order = [&] {
    Names names;
    for (const ControllerStatus& status : stage.sample().controllers()) {
      names.emplace_back(status.name);
    }
    return names;
  };
  stage.apply(Configure{.order = 5}, "face");
  stage.apply(Play{{"walk"}}, "legs");
  stage.apply(Pause(), "arms");
  EXPECT_EQ(order(), (Names{"legs", "arms", "face"}));
  stage.apply(Configure{.order = -1}, "face");
  EXPECT_EQ(order(), (Names{"face", "legs", "arms"}));
  EXPECT_EQ(stage.status("legs").clip, "walk");
}

TEST(Mistakes, AreClearErrorsThatChangeNothing) {
  Stage stage(moves(), {.history = 5});
  stage.apply(Play{{"walk"}});
  stage.advance(20);
  const std::vector<std::byte> before = stage.save();
  World& world = stage.world;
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
    EXPECT_TRUE(fails_with(world.apply(stage.entity, "new", command), cause));
  }
  Sample sample;
  EXPECT_TRUE(fails_with(world.apply(stage.entity, "", Pause()), "a controller's name"));
  EXPECT_TRUE(fails_with(world.set_parameter(stage.entity, "pace", 1), "no parameter named"));
  EXPECT_TRUE(fails_with(world.advance(19), "cannot advance to tick 19"));
  EXPECT_TRUE(
      fails_with(world.rewind(14), "tick 14 is outside the history, which runs from 15 to 20"));
  EXPECT_TRUE(fails_with(world.rewind(21), "outside the history"));
  EXPECT_TRUE(fails_with(world.sample_at(stage.entity, 14, sample), "outside the history"));
  EXPECT_TRUE(fails_with(world.sample_at(stage.entity, 21, sample), "outside the history"));
  EXPECT_EQ(stage.save(), before);
  EXPECT_EQ(stage.take_events(), Names());
}

TEST(Mistakes, AStaleHandleIsRefusedEvenWhenItsIndexIsUsedAgain) {
  const Library library = moves();
  Stage stage(library);
  stage.advance(2);
  must(stage.world.destroy(stage.entity));
  must(stage.world.spawn(library));
  Sample sample;
  std::vector<std::byte> bytes;
  for (const Entity stale : {stage.entity, Entity(), Entity{77, 1}}) {
    EXPECT_FALSE(stage.world.contains(stale));
    EXPECT_TRUE(fails_with(stage.world.apply(stale, "base", Pause()), "is stale"));
    EXPECT_TRUE(fails_with(stage.world.destroy(stale), "is stale"));
    EXPECT_TRUE(fails_with(stage.world.sample(stale, sample), "is stale"));
    EXPECT_TRUE(fails_with(stage.world.save(stale, bytes), "is stale"));
    EXPECT_TRUE(fails_with(stage.world.checksum(stale), "is stale"));
  }
  EXPECT_TRUE(stage.world.sample_at(stage.entity, 1, sample)) << "it was there then";
}

TEST(Mistakes, ListsHaveLimits) {
  Stage stage(moves());
  stage.apply(Play{{"walk"}});
  for (int count = 0; count < 1024; ++count) {
    stage.apply(Queue{{"run"}});
    stage.apply(Pause(), "controller " + std::to_string(count % 63));
  }
  EXPECT_TRUE(
      fails_with(stage.world.apply(stage.entity, "base", Queue{{"run"}}), "1024 queued clips"));
  EXPECT_TRUE(fails_with(stage.world.apply(stage.entity, "more", Pause()), "64 controllers"));
  must(stage.world.load(stage.save()));
  EXPECT_EQ(stage.status().queued, 1024);
}

}  // namespace
}  // namespace tactus::test
