// The calls that a handler has outstanding, when states come from elsewhere or libraries change.

#include <gtest/gtest.h>

#include "support/must.hpp"
#include "support/random.hpp"
#include "support/test_scene.hpp"

namespace tactus::test {
namespace {

source::Clip guarding_clip(const std::string& name, double length, double brace, double relax) {
  source::Clip clip = clip_with_keys(name, length, {{brace, "brace"}, {relax, "relax"}});
  clip.events[0].undo = "relax";
  clip.events[0].undo_on_stop = true;
  clip.events[1].undo = "brace";
  return clip;
}

/// With `extra`, every clip has another index.
Library fighter_library(bool extra = false) {
  std::vector clips{guarding_clip("kick", 30, 4, 20), guarding_clip("jab", 7, 1, 5),
                    clip_with_keys("hurt", 30)};
  if (extra) {
    clips.insert(clips.begin(), clip_with_keys("taunt", 9, {{1, "laugh"}}));
  }
  return library_of(std::move(clips));
}

/// A game whose armour is not saved.
struct Fighter {
  explicit Fighter(const Library& library, Tick history = 64)
      : scene(library, {.history = history}) {
    scene.react = [this](const Event& event) { count(event); };
  }

  void count(const Event& event) {
    armour += event.name == "brace" ? 1 : 0;
    armour -= event.name == "relax" ? 1 : 0;
    lowest = std::min(lowest, armour);
  }

  /// Into a new World, whose events go to `events`.
  void change_library(const Library& library, Names& events) {
    World next = must(World::create({}));
    must(next.add_library(library));
    must(next.on_event([this, &events](const Event& event) {
      events.push_back((event.occasion == Occasion::first ? "" : "again:") +
                       std::string(event.name));
      count(event);
    }));
    must(next.take_over_from(scene.world));
    scene.world = std::move(next);
  }

  TestScene scene;
  int armour = 0;
  int lowest = 0;
};

/// Many of these come to a reset without passing its call.
Command random_command(Random& random) {
  if (random.below(5) == 0) {
    return Seek{.position = random.below(30), .events = random.below(2) == 0};
  }
  const std::array clips{"kick", "jab", "hurt"};
  Cue cue{clips[random.below(3)], random.below(3) == 0 ? LoopMode::pingpong : LoopMode::loop};
  cue.rate = random.below(4) == 0 ? -1 : 1;
  if (random.below(4) == 0) {
    cue.offset = 3;
  }
  return Play{cue};
}

TEST(LoadedCalls, AResetWithNoCallIsSkipped) {
  TestScene scene(fighter_library());
  scene.apply(Play{{.clip = "kick", .loop = LoopMode::hold, .rate = -1}});
  EXPECT_EQ(scene.advance(28), Names{"brace@26"});
  EXPECT_EQ(scene.apply(Stop()), Names{"relax@28"});
}

TEST(LoadedCalls, AResetOfTheGamesOwnCallStillFires) {
  source::Clip clip = guarding_clip("kick", 30, 4, 20);
  clip.events[1].name = "land";
  TestScene scene(library_of({clip}));
  scene.apply(Play{{.clip = "kick", .offset = 10}});
  EXPECT_EQ(scene.advance(12), Names{"land@10"});
}

TEST(LoadedCalls, PastTheLimitEachNewCallResetsAnOldOne) {
  source::Clip clip = guarding_clip("march", 2, 1, 1);
  clip.events.pop_back();
  const Library library = library_of({clip});
  Fighter fighter(library);
  fighter.scene.apply(Play{{"march"}});
  fighter.scene.advance(2200);
  EXPECT_EQ(fighter.scene.advance(2201), (Names{"relax@2201", "brace@2201"}));
  EXPECT_EQ(fighter.armour, 1024);
  fighter.scene.rewind(2190);
  EXPECT_EQ(fighter.armour, 1024);
  fighter.scene.apply(Stop());
  EXPECT_EQ(fighter.armour, 0);
}

TEST(LoadedCalls, ACorrectionTakesBackACallFromBeforeItsTick) {
  const Library library = fighter_library();
  TestScene server(library);
  TestScene client(library);
  server.apply(Play{{"hurt"}});
  client.apply(Play{{"kick"}});
  server.advance(10);
  EXPECT_EQ(client.advance(12), Names{"brace@4"});
  must(client.world.load(server.save()));
  EXPECT_EQ(client.take_events(), Names{});
  EXPECT_EQ(client.advance(10), Names{"undo:relax@10"});
}

TEST(LoadedCalls, AnEntityThatIsLoadedMakesItsOutstandingCalls) {
  const Library library = fighter_library();
  TestScene saver(library);
  TestScene loader(library);
  saver.apply(Play{{"kick"}});
  saver.advance(6);
  loader.advance(8);
  std::vector<std::byte> bytes;
  must(saver.world.save(saver.entity, bytes));
  must(loader.world.load(loader.entity, bytes));
  EXPECT_EQ(loader.take_events(), Names{});
  EXPECT_EQ(loader.advance(25), (Names{"undo:brace@8", "relax@20"}));
}

TEST(LoadedCalls, AnEntityThatALoadRemovesHasItsCallsTakenBack) {
  const Library library = fighter_library();
  Fighter fighter(library);
  World& world = fighter.scene.world;
  fighter.scene.advance(500);
  const Entity second = must(world.spawn(library));
  must(world.apply(second, "base", Play{{"kick"}}));
  fighter.scene.advance(510);
  EXPECT_EQ(fighter.armour, 1);
  must(world.load(TestScene(library).save()));
  must(world.end_tick());
  EXPECT_EQ(fighter.armour, 0);
}

TEST(LoadedCalls, ArmourIsAlwaysWhatItWasWhenTheStateWasSaved) {
  const std::array libraries{fighter_library(), fighter_library(true)};
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    std::array<Fighter, 2> peers{Fighter(libraries[0]), Fighter(libraries[0], 5)};
    std::vector<std::pair<std::vector<std::byte>, int>> saved;
    Names ignored;
    for (int turn = 0; turn < 150; ++turn) {
      Fighter& peer = peers[random.below(2)];
      World& world = peer.scene.world;
      const std::size_t choice = random.below(10);
      if (choice < 3) {
        must(world.apply(peer.scene.entity, random.below(2) == 0 ? "base" : "arms",
                         random_command(random)));
      } else if (choice < 6 && !saved.empty()) {
        const auto& [bytes, armour] = saved[saved.size() - 1 - random.below(saved.size()) % 12];
        must(world.load(bytes));
        must(world.end_tick());
        ASSERT_EQ(peer.armour, armour) << "seed " << seed << ", turn " << turn;
      } else if (choice == 6) {
        must(world.rewind(std::max(world.oldest(), world.now() - 4)));
      } else if (choice == 7) {
        peer.change_library(libraries[random.below(2)], ignored);
      }
      must(world.advance(world.now() + static_cast<Tick>(random.below(6))));
      must(world.end_tick());
      saved.emplace_back(peer.scene.save(), peer.armour);
    }
    for (Fighter& peer : peers) {
      must(peer.scene.world.destroy(peer.scene.entity));
      EXPECT_EQ(peer.armour, 0) << "seed " << seed;
      EXPECT_EQ(peer.lowest, 0) << "seed " << seed;
    }
  }
}

TEST(TakeOver, KeepsTheHistoryAndWhatTheHandlerHasDone) {
  Fighter fighter(fighter_library());
  TestScene& scene = fighter.scene;
  std::vector<std::vector<std::byte>> states;
  for (Tick tick = 0; tick < 20; ++tick) {
    scene.advance(tick);
    if (tick % 6 == 0) {
      scene.apply(Play{{tick == 12 ? "kick" : "jab"}}, tick == 18 ? "arms" : "base");
    }
    states.push_back(scene.save());
  }
  Names events;
  fighter.change_library(fighter_library(true), events);
  EXPECT_EQ(scene.world.oldest(), 0);
  for (Tick tick = 19; tick >= 0; --tick) {
    must(scene.world.rewind(tick));
    EXPECT_EQ(scene.save(), states[static_cast<std::size_t>(tick)]) << tick;
  }
  EXPECT_EQ(fighter.armour, 0);
  events.clear();
  must(scene.world.advance(2));
  EXPECT_EQ(events, Names{"again:brace"});
}

TEST(TakeOver, TheHistoryStartsAfterWhatHasGone) {
  TestScene scene(fighter_library(true));
  scene.apply(Play{{"taunt"}});
  scene.advance(5);
  scene.apply(Play{{"hurt"}});
  scene.advance(9);
  World next = must(World::create({}));
  EXPECT_TRUE(fails_with(next.take_over_from(scene.world), "library"));
  must(next.add_library(fighter_library()));
  must(next.take_over_from(scene.world));
  EXPECT_EQ(next.oldest(), 5);
  EXPECT_EQ(next.checksum(), scene.world.checksum());
  EXPECT_TRUE(fails_with(next.take_over_from(scene.world), "new world"));
  EXPECT_TRUE(fails_with(next.take_over_from(next), "itself"));
}

TEST(TakeOver, OnlyAClipThatHasGoneStops) {
  Fighter fighter(fighter_library(true));
  TestScene& scene = fighter.scene;
  scene.apply(Play{{"taunt"}}, "arms");
  scene.apply(Play{{"taunt"}});
  scene.advance(2);
  scene.apply(Play{{.clip = "kick", .loop = LoopMode::hold, .blend = 20}});
  scene.apply(Queue{{"taunt"}});
  scene.advance(8);
  Names events;
  fighter.change_library(fighter_library(), events);
  EXPECT_EQ(scene.status("arms").clip, "");
  EXPECT_EQ(scene.position(), 6);
  EXPECT_EQ(fighter.armour, 1);
  must(scene.world.advance(40));
  EXPECT_EQ(scene.status().clip, "kick");
  EXPECT_EQ(fighter.armour, 0);
}

TEST(HostData, IsKeptWithTheStateAndChangesNothing) {
  TestScene scene(fighter_library());
  scene.apply(Play{{"hurt"}});
  scene.advance(3);
  const std::array note{std::byte{7}, std::byte{0}, std::byte{200}};
  std::vector<std::byte> bytes;
  scene.world.save(bytes, note);
  const std::vector<std::byte> plain = scene.save();
  EXPECT_TRUE(std::ranges::equal(scene.world.host_data_of(bytes), note));
  EXPECT_TRUE(scene.world.host_data_of(plain).empty());

  scene.advance(8);
  must(scene.world.load(bytes));
  EXPECT_EQ(scene.save(), plain);
  EXPECT_EQ(scene.world.oldest(), 0) << "it is the world's own past";
  bytes.pop_back();
  EXPECT_TRUE(scene.world.host_data_of(bytes).empty());
}

}  // namespace
}  // namespace tactus::test
