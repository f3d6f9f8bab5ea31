// The commands that let a host copy an engine's own player: StartNow, SetSection and Halt.

#include "support/test_scene.hpp"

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
  TestScene scene(swings());
  EXPECT_EQ(scene.apply(Play{{"swing"}, 9}), Names());
  scene.advance(3);
  EXPECT_TRUE(scene.status().waiting);
  EXPECT_EQ(scene.apply(StartNow()), (Names{"start@3", "whoosh@3"}));
  EXPECT_EQ(scene.apply(StartNow()), Names());
  EXPECT_EQ(scene.advance(10), Names{"arm@5"});
  EXPECT_EQ(scene.position(), 7);
}

TEST(SetSection, KeepsThePositionOrClampsIt) {
  TestScene scene(swings());
  scene.apply(Play{{"idle", loop}});
  scene.advance(30);
  scene.apply(SetSection{25, 35});
  EXPECT_EQ(scene.advance(37), Names{"loop@35"});
  EXPECT_EQ(scene.position(), 27);

  scene.apply(SetSection{.begin = 60});
  EXPECT_EQ(scene.position(), 60);
  EXPECT_EQ(scene.status().end, 100);
  scene.apply(SetSection{200, 300});
  EXPECT_EQ(scene.status().begin, 60);
}

TEST(SetSection, KeepsAPingPongOnItsWayBack) {
  TestScene scene(swings());
  scene.apply(Play{{.clip = "idle", .loop = pingpong, .end = 10}});
  scene.advance(13);
  scene.apply(SetSection{2, 50});
  scene.advance(15);
  EXPECT_EQ(scene.position(), 5);
}

TEST(Halt, KeepsThePoseAndFiresTheResets) {
  TestScene scene(swings());
  scene.apply(Play{{"idle"}});
  scene.apply(Play{{.clip = "swing", .blend = 10}});
  scene.apply(Queue{{"guard"}});
  scene.advance(4);
  EXPECT_EQ(scene.sample().queue("base"), std::vector<std::string_view>{"guard"});

  EXPECT_EQ(scene.apply(Halt()), Names{"disarm@4"});
  EXPECT_EQ(scene.advance(50), Names());
  EXPECT_EQ(scene.real("x"), 4);
  EXPECT_EQ(scene.share("swing"), 1);
  EXPECT_TRUE(scene.status().halted);
  EXPECT_EQ(scene.status().queued, 0);

  scene.apply(SetRate{2});
  EXPECT_EQ(scene.advance(55), Names{"late@54"});
  EXPECT_FALSE(scene.status().halted);
}

TEST(Halt, ShowsAWaitingClipAndFiresNothing) {
  TestScene scene(swings());
  scene.apply(Play{{.clip = "swing", .offset = 12}, 5});
  EXPECT_EQ(scene.apply(Halt()), Names());
  EXPECT_EQ(scene.real("x"), 12);
  EXPECT_EQ(scene.advance(20), Names());
}

TEST(Samples, SayWhatGaveEachPropertyAndWhetherAnythingMoves) {
  TestScene scene(swings());
  const auto origin = [&](std::size_t index) { return scene.sample().properties()[index].origin; };
  EXPECT_EQ(origin(0), Origin::reset_clip);
  EXPECT_TRUE(scene.sample().is_still());

  scene.apply(Play{{"swing", hold}});
  EXPECT_EQ(origin(0), Origin::continuous_track);
  EXPECT_EQ(origin(1), Origin::discrete_track);
  EXPECT_FALSE(scene.sample().is_still());

  scene.advance(20);
  EXPECT_EQ(origin(0), Origin::resting_clip);
  EXPECT_TRUE(scene.sample().is_still());

  scene.apply(Stop{.blend = 4});
  EXPECT_FALSE(scene.sample().is_still());
  scene.advance(24);
  EXPECT_EQ(origin(0), Origin::held);
  EXPECT_TRUE(scene.sample().is_still());
}

TEST(SavingWithinATick, ALoadUndoesTheCommandsThatCameAfterTheSave) {
  TestScene scene(swings());
  scene.apply(Play{{"swing"}});
  EXPECT_EQ(scene.advance(2), Names{"arm@2"});
  const std::vector<std::byte> armed = scene.save();
  EXPECT_EQ(scene.apply(Play{{"guard"}}), (Names{"disarm@2", "block@2"}));
  const std::vector<std::byte> guarding = scene.save();
  scene.apply(Stop());
  scene.advance(6);

  must(scene.world.load(guarding));
  EXPECT_EQ(scene.advance(2), Names{"undo:block@2"});
  for (int round = 0; round < 2; ++round) {
    must(scene.world.load(armed));
    EXPECT_EQ(scene.advance(2), (Names{"undo:unblock@2", "undo:arm@2"}));
    EXPECT_EQ(scene.apply(Play{{"guard"}}), (Names{"replay:disarm@2", "replay:block@2"}));
  }
}

TEST(SavingWithinATick, ASoundAfterTheSaveIsPlayedOnceOrCancelled) {
  TestScene scene(swings());
  scene.advance(1);
  const std::vector<std::byte> before = scene.save();
  scene.apply(Play{{"swing"}});

  must(scene.world.load(before));
  EXPECT_EQ(scene.apply(Play{{"swing"}}), Names{"replay:start@1"});
  must(scene.world.load(before));
  EXPECT_EQ(scene.advance(10), Names{"cancel:whoosh@1"});
}

}  // namespace
}  // namespace tactus::test
