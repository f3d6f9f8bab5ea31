// The commands that let a host copy an engine's own player: StartNow, SetSection and Halt.

#include "support/stage.hpp"

namespace tactus::test {
namespace {

using enum LoopMode;
using Origin = PropertyValue::Origin;

Library swings() {
  source::Clip swing = clip_with_keys("swing", 20, {{0, "start"}, {12, "late"}});
  swing.events.push_back({seconds(2), "arm", {}, false, "disarm", true});
  swing.sounds = {{.time = 0, .name = "whoosh", .length = seconds(10)}};
  swing.properties = {track_of("x", {{0, 0.0}, {20, 20.0}}), track_of("on", {{0, true}})};
  source::Clip guard = clip_with_keys("guard", 20);
  guard.events = {{0, "block", {}, false, "unblock", true}};
  source::Clip reset = clip_with_keys("RESET", 0);
  reset.properties = {track_of("x", {{0, -1.0}})};
  return library_of({swing, guard, reset, clip_with_keys("idle", 100)});
}

TEST(StartNow, BringsAWaitingClipForward) {
  Stage stage(swings());
  EXPECT_EQ(stage.apply(Play{{"swing"}, 9}), Names());
  stage.advance(3);
  EXPECT_TRUE(stage.status().waiting);
  EXPECT_EQ(stage.apply(StartNow()), (Names{"start@3", "whoosh@3"}));
  EXPECT_EQ(stage.apply(StartNow()), Names());
  EXPECT_EQ(stage.advance(10), Names{"arm@5"});
  EXPECT_EQ(stage.position(), 7);
}

TEST(SetSection, KeepsThePositionOrClampsIt) {
  Stage stage(swings());
  stage.apply(Play{{"idle", loop}});
  stage.advance(30);
  stage.apply(SetSection{25, 35});
  EXPECT_EQ(stage.advance(37), Names{"loop@35"});
  EXPECT_EQ(stage.position(), 27);

  stage.apply(SetSection{.begin = 60});
  EXPECT_EQ(stage.position(), 60);
  EXPECT_EQ(stage.status().end, 100);
  stage.apply(SetSection{200, 300});
  EXPECT_EQ(stage.status().begin, 60);
}

TEST(SetSection, KeepsAPingPongOnItsWayBack) {
  Stage stage(swings());
  stage.apply(Play{{.clip = "idle", .loop = pingpong, .end = 10}});
  stage.advance(13);
  stage.apply(SetSection{2, 50});
  stage.advance(15);
  EXPECT_EQ(stage.position(), 5);
}

TEST(Halt, KeepsThePoseAndPaysTheResets) {
  Stage stage(swings());
  stage.apply(Play{{"idle"}});
  stage.apply(Play{{.clip = "swing", .blend = 10}});
  stage.apply(Queue{{"guard"}});
  stage.advance(4);
  EXPECT_EQ(stage.sample().queue("base"), std::vector<std::string_view>{"guard"});

  EXPECT_EQ(stage.apply(Halt()), Names{"disarm@4"});
  EXPECT_EQ(stage.advance(50), Names());
  EXPECT_EQ(stage.real("x"), 4);
  EXPECT_EQ(stage.share("swing"), 1);
  EXPECT_TRUE(stage.status().halted);
  EXPECT_EQ(stage.status().queued, 0);

  stage.apply(SetRate{2});
  EXPECT_EQ(stage.advance(55), Names{"late@54"});
  EXPECT_FALSE(stage.status().halted);
}

TEST(Halt, ShowsAWaitingClipAndFiresNothing) {
  Stage stage(swings());
  stage.apply(Play{{.clip = "swing", .offset = 12}, 5});
  EXPECT_EQ(stage.apply(Halt()), Names());
  EXPECT_EQ(stage.real("x"), 12);
  EXPECT_EQ(stage.advance(20), Names());
}

TEST(Samples, SayWhatGaveEachPropertyAndWhetherAnythingMoves) {
  Stage stage(swings());
  const auto origin = [&](std::size_t index) { return stage.sample().properties()[index].origin; };
  EXPECT_EQ(origin(0), Origin::reset_clip);
  EXPECT_TRUE(stage.sample().is_still());

  stage.apply(Play{{"swing", hold}});
  EXPECT_EQ(origin(0), Origin::continuous_track);
  EXPECT_EQ(origin(1), Origin::discrete_track);
  EXPECT_FALSE(stage.sample().is_still());

  stage.advance(20);
  EXPECT_EQ(origin(0), Origin::resting_clip);
  EXPECT_TRUE(stage.sample().is_still());

  stage.apply(Stop{.blend = 4});
  EXPECT_FALSE(stage.sample().is_still());
  stage.advance(24);
  EXPECT_EQ(origin(0), Origin::held);
  EXPECT_TRUE(stage.sample().is_still());
}

TEST(SavingWithinATick, ALoadUndoesTheCommandsThatCameAfterTheSave) {
  Stage stage(swings());
  stage.apply(Play{{"swing"}});
  EXPECT_EQ(stage.advance(2), Names{"arm@2"});
  const std::vector<std::byte> armed = stage.save();
  EXPECT_EQ(stage.apply(Play{{"guard"}}), (Names{"disarm@2", "block@2"}));
  const std::vector<std::byte> guarding = stage.save();
  stage.apply(Stop());
  stage.advance(6);

  must(stage.world.load(guarding));
  EXPECT_EQ(stage.advance(2), Names{"undo:block@2"});
  for (int round = 0; round < 2; ++round) {
    must(stage.world.load(armed));
    EXPECT_EQ(stage.advance(2), (Names{"undo:unblock@2", "undo:arm@2"}));
    EXPECT_EQ(stage.apply(Play{{"guard"}}), (Names{"replay:disarm@2", "replay:block@2"}));
  }
}

TEST(SavingWithinATick, ASoundAfterTheSaveIsPlayedOnceOrCancelled) {
  Stage stage(swings());
  stage.advance(1);
  const std::vector<std::byte> before = stage.save();
  stage.apply(Play{{"swing"}});

  must(stage.world.load(before));
  EXPECT_EQ(stage.apply(Play{{"swing"}}), Names{"replay:start@1"});
  must(stage.world.load(before));
  EXPECT_EQ(stage.advance(10), Names{"cancel:whoosh@1"});
}

}  // namespace
}  // namespace tactus::test
