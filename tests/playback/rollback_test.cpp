#include <algorithm>
#include <map>
#include <set>

#include "support/puppet.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"
#include "support/test_scene.hpp"
#include "tactus/playback/sync_test.hpp"

namespace tactus::test {
namespace {

/// A game that saves its list of events, and leaves the rest to undos and cancels.
struct PuppetGame {
  explicit PuppetGame(Library from) : library(std::move(from)), world(must(World::create())) {
    must(world.add_library(library));
    must(world.on_event([this](const Event& event) { handle(event); }));
  }

  void handle(const Event& event) {
    const std::string name(event.name);
    if (event.cosmetic) {
      effects[name] += event.occasion == Occasion::cancel ? -1 : 1;
    } else if (event.occasion != Occasion::undo) {
      log.emplace_back(event.tick, event.id());
      react_to(world, event);
    }
    if (name == "arm" || name == "disarm") {
      effects["armed " + std::to_string(event.entity.index)] += name == "arm" ? 1 : -1;
    }
  }

  void run_tick(std::uint64_t input) {
    must(world.advance(world.now() + 1));
    give_random_input(world, library, input);
  }

  void forget_after(Tick tick) {
    std::erase_if(log, [&](const auto& entry) { return entry.first > tick; });
  }

  std::vector<std::byte> save() {
    std::vector<std::byte> bytes;
    world.save(bytes);
    return bytes;
  }

  std::map<std::string, int> net_effects() const {
    std::map<std::string, int> net = effects;
    std::erase_if(net, [](const auto& entry) { return entry.second == 0; });
    return net;
  }

  Library library;
  World world;
  std::vector<std::pair<Tick, std::uint64_t>> log;
  std::map<std::string, int> effects;
};

void expect_same_worlds(PuppetGame& game, PuppetGame& straight) {
  const std::optional<Difference> difference = must(game.world.compare(straight.save()));
  EXPECT_FALSE(difference) << difference->to_string();
  EXPECT_EQ(game.save(), straight.save());
  EXPECT_EQ(game.world.checksum(), straight.world.checksum());
  Observer observer(game.library);
  EXPECT_EQ(observer.observe(game.world, game.world.now()),
            observer.observe(straight.world, straight.world.now()));
}

void expect_same_games(PuppetGame& game, PuppetGame& straight) {
  expect_same_worlds(game, straight);
  EXPECT_EQ(game.log, straight.log);
  EXPECT_EQ(game.net_effects(), straight.net_effects());
}

/// Runs ahead on guessed inputs, and goes back when it learns the true ones.
void play_with_rollbacks(PuppetGame& game, std::uint64_t seed, Tick last, bool by_loading) {
  Random random(seed);
  for (Tick confirmed = 0; confirmed < last;) {
    const std::vector<std::byte> saved = game.save();
    for (std::uint64_t ahead = random.below(12); ahead > 0 && game.world.now() < last; --ahead) {
      game.run_tick(random.below(3) == 0 ? random.bits() : hash_combine(seed, game.world.now()));
    }
    if (random.below(4) == 0) {
      static_cast<void>(game.world.checksum());
    }
    must(by_loading ? game.world.load(saved) : game.world.rewind(confirmed));
    game.forget_after(confirmed);
    for (std::uint64_t known = 1 + random.below(6); known > 0 && confirmed < last; --known) {
      game.run_tick(hash_combine(seed, confirmed++));
    }
  }
}

TEST(Rollback, ChangedInputsEndAsAStraightRunOnTheFinalOnes) {
  constexpr Tick last = 300;
  const Library library = puppet_library(puppet_pack());
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    PuppetGame straight(library);
    while (straight.world.now() < last) {
      straight.run_tick(hash_combine(seed, straight.world.now()));
    }
    PuppetGame game(library);
    play_with_rollbacks(game, seed, last, seed % 2 == 0);
    ASSERT_GT(game.log.size(), 100);
    expect_same_worlds(game, straight);

    // With no entity left to add any, a few more ticks settle the cosmetic events that are in
    // doubt.
    for (PuppetGame* each : {&game, &straight}) {
      for (const Entity entity : each->world.entities()) {
        must(each->world.destroy(entity));
      }
      must(each->world.advance(last + 10));
    }
    expect_same_games(game, straight);
  }
}

TEST(Rollback, AnySplitOfAnIntervalGivesTheSame) {
  const Library library = puppet_library(puppet_pack());
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    PuppetGame leaps(library);
    PuppetGame steps(library);
    PuppetGame reloads(library);
    Random random(seed);
    for (int round = 0; round < 8; ++round) {
      const std::uint64_t input = random.bits();
      const Tick until = leaps.world.now() + 100;
      for (PuppetGame* game : {&leaps, &steps, &reloads}) {
        for (std::uint64_t burst = 0; burst < 20; ++burst) {
          give_random_input(game->world, library, input + burst);
        }
      }
      must(leaps.world.advance(until));
      while (steps.world.now() < until) {
        must(steps.world.advance(steps.world.now() + 1));
      }
      // A world that has only just been loaded knows nothing but the state.
      while (reloads.world.now() < until) {
        const std::vector<std::byte> saved = reloads.save();
        reloads.world = must(World::create());
        must(reloads.world.add_library(library));
        must(reloads.world.load(saved));
        must(reloads.world.on_event([&](const Event& event) { reloads.handle(event); }));
        must(reloads.world.advance(
            std::min<Tick>(until, reloads.world.now() + 1 + static_cast<Tick>(random.below(30)))));
      }
      expect_same_games(leaps, steps);
      expect_same_games(reloads, steps);
    }
  }
}

TEST(Rollback, TheStateDoesNotDependOnWhetherAnyoneListens) {
  const Library library = puppet_library(puppet_pack());
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    World silent = must(World::create());
    World heard = must(World::create());
    std::set<std::uint64_t> ids;
    must(heard.on_event(
        [&](const Event& event) { EXPECT_TRUE(ids.insert(event.id()).second) << event.name; }));
    for (Tick tick = 3; tick < 900; tick += 3) {
      for (World* world : {&silent, &heard}) {
        must(world->advance(tick));
        give_random_input(*world, library, hash_combine(seed, tick));
      }
      ASSERT_EQ(silent.checksum(), heard.checksum()) << "seed " << seed << ", tick " << tick;
    }
    EXPECT_GT(ids.size(), 100);
  }
}

TEST(Rollback, APastSampleIsWhatWasSeenThen) {
  PuppetGame game(puppet_library(puppet_pack()));
  Observer observer(game.library);
  std::map<Tick, std::pair<std::vector<Entity>, std::uint64_t>> seen;
  int compared = 0;
  for (Tick tick = 1; tick < 800; ++tick) {
    game.run_tick(tick);
    seen[tick] = {game.world.entities(), observer.observe(game.world, tick)};
    if (const Tick past = tick - tick % 60; past > 0 && seen[past].first == seen[tick].first) {
      ASSERT_EQ(observer.observe(game.world, past), seen[past].second) << tick;
      ++compared;
    }
  }
  EXPECT_GT(compared, 100);
}

Library attack_library() {
  source::Clip attack = clip_with_keys("attack", 20, {{4, "hit"}});
  attack.events.push_back({seconds(2), "arm", {}, false, "disarm", true});
  attack.events.push_back({seconds(3), "shield", {}, false, "unshield"});
  attack.events.push_back({seconds(10), "disarm", {}, false, "arm"});
  source::Clip shout = clip_with_keys("shout", 20);
  shout.sounds = {{seconds(2), "roar", 1}};
  return library_of({attack, shout, clip_with_keys("idle", 100)});
}

TEST(Rollback, RestoresTheQueueAndAFadeWithoutFiringOldKeys) {
  TestScene scene(attack_library());
  scene.apply(Play{{"idle"}});
  scene.apply(Play{{.clip = "shout", .loop = LoopMode::once, .blend = 8}});
  scene.apply(Queue{{"attack"}});
  scene.advance(4);
  const std::vector<std::byte> saved = scene.save();
  scene.advance(15);
  scene.apply(Stop());

  must(scene.world.load(saved));
  EXPECT_EQ(scene.take_events(), Names());
  EXPECT_EQ(scene.share("shout"), 0.5);
  EXPECT_EQ(scene.advance(22), (Names{"finish@20", "arm@22"}));
}

TEST(Rollback, UndosRunNewestFirstAndGameEventsAreFlaggedOnReplay) {
  TestScene scene(attack_library());
  scene.apply(Play{{"attack"}});
  EXPECT_EQ(scene.advance(5), (Names{"arm@2", "shield@3", "hit@4"}));
  EXPECT_EQ(scene.rewind(1), (Names{"undo:unshield@3", "undo:disarm@2"}));
  EXPECT_EQ(scene.advance(10),
            (Names{"replay:arm@2", "replay:shield@3", "replay:hit@4", "disarm@10"}));
  EXPECT_EQ(scene.events[0].id(), scene.events[4].id());
  EXPECT_EQ(scene.events[0].id(), scene.events[5].id());
  EXPECT_EQ(scene.rewind(9), Names{"undo:arm@10"});
}

TEST(Rollback, AfterALoadUndosWaitUntilTheGameGoesOn) {
  TestScene scene(attack_library());
  scene.apply(Play{{"attack"}});
  const std::vector<std::byte> early = scene.save();
  scene.advance(2);
  const std::vector<std::byte> late = scene.save();

  // As hosts do to interpolate.
  must(scene.world.load(early));
  EXPECT_FALSE(scene.world.apply(scene.entity, "base", SetWeight{-1}));
  EXPECT_FALSE(scene.world.load(scene.entity, {}));
  must(scene.world.load(late));
  EXPECT_EQ(scene.advance(3), Names{"shield@3"});

  must(scene.world.load(early));
  EXPECT_EQ(scene.take_events(), Names());
  EXPECT_EQ(scene.advance(2), (Names{"undo:unshield@3", "undo:disarm@2", "replay:arm@2"}));
}

TEST(Rollback, AnOldSavedGameIsNotARollback) {
  TestScene scene(attack_library());
  scene.apply(Play{{"attack"}});
  const std::vector<std::byte> saved = scene.save();
  scene.advance(1003);
  must(scene.world.load(saved));
  EXPECT_EQ(scene.advance(2), (Names{"undo:disarm@0", "arm@2"})) << "only what is outstanding";
}

TEST(Rollback, PendingResetsAreForwardEventsThatCanBeUndone) {
  TestScene scene(attack_library());
  scene.apply(Play{{"attack"}});
  scene.advance(5);
  EXPECT_EQ(scene.apply(Play{{"idle"}}), Names{"disarm@5"});
  EXPECT_EQ(scene.events.back().kind, EventKind::reset);
  EXPECT_EQ(scene.rewind(4), Names{"undo:arm@5"});
  EXPECT_EQ(scene.advance(6), Names());
  EXPECT_EQ(scene.apply(Stop()), Names{"disarm@6"});

  scene.apply(Play{{"attack"}});
  scene.advance(17);
  EXPECT_EQ(scene.apply(Stop()), Names()) << "its own key has undone it";
  scene.apply(Play{{.clip = "attack", .offset = 2}});
  must(scene.world.destroy(scene.entity));
  EXPECT_EQ(scene.take_events(), Names{"disarm@17"});
}

TEST(Rollback, UndoingAResetFiresItsKeyAgain) {
  source::Clip lamp = clip_with_keys("lamp", 20);
  lamp.events = {{seconds(2), "red", {}, false, "off", true},
                 {seconds(10), "blue", {}, false, "off", true}};
  TestScene scene(library_of({lamp}));
  scene.apply(Play{{.clip = "lamp", .offset = 5}});
  scene.advance(8);
  EXPECT_EQ(scene.apply(Stop()), Names{"off@8"});
  EXPECT_EQ(scene.rewind(7), Names{"undo:blue@8"});
}

TEST(Rollback, ARunOfCosmeticEventsCanMoveTogether) {
  TestScene scene(attack_library());
  const Play burst{{.clip = "shout", .end = 3}};
  scene.advance(1);
  scene.apply(burst);
  scene.advance(12);
  scene.rewind(0);
  scene.advance(3);
  scene.apply(burst);
  scene.advance(14);
  scene.apply(Stop());
  scene.advance(30);
  EXPECT_EQ(std::ranges::count(scene.events, true, &Event::cosmetic), 4);
}

TEST(Rollback, ACosmeticEventPlaysOnceAndIsCancelledOnlyAfterTheReplay) {
  TestScene scene(attack_library());
  const auto replay_with_shout_at = [&](Tick tick) {
    Names events = scene.rewind(0);
    for (Tick now = 1; now <= 12; ++now) {
      std::ranges::copy(scene.advance(now), std::back_inserter(events));
      if (now == tick) {
        scene.apply(Play{{"shout"}});
      }
    }
    return events;
  };
  EXPECT_EQ(replay_with_shout_at(1), Names{"roar@3"});
  EXPECT_EQ(replay_with_shout_at(1), Names());
  EXPECT_EQ(replay_with_shout_at(4), Names()) << "three ticks late is the same roar";
  EXPECT_EQ(replay_with_shout_at(9), Names{"roar@11"});
  EXPECT_EQ(scene.advance(13), Names{"cancel:roar@3"});
  EXPECT_EQ(scene.events.back().id(), scene.events.front().id());
}

TEST(Rollback, HandlersThatAReplayWouldNotRepeatCannotChangeTheWorld) {
  TestScene scene(attack_library());
  Names errors;
  scene.react = [&](const Event& /*event*/) {
    errors.push_back(scene.world.apply(scene.entity, "base", Pause()).error().message);
    errors.push_back(scene.world.advance(50).error().message);
  };
  scene.apply(Play{{.clip = "shout", .offset = 2}});
  ASSERT_EQ(errors.size(), 2);
  EXPECT_TRUE(contains(errors[0], "a replay would not repeat it"));
  EXPECT_TRUE(contains(errors[1], "handler cannot advance"));
}

TEST(Rollback, SpawnsAndDestroysAreUndoneAndRepeated) {
  const Library library = attack_library();
  TestScene scene(library);
  scene.advance(1);
  must(scene.world.destroy(scene.entity));
  const Entity reused = must(scene.world.spawn(library));
  const Entity added = must(scene.world.spawn(library));
  EXPECT_EQ(reused, (Entity{0, 2}));

  scene.rewind(0);
  EXPECT_EQ(scene.world.entities(), std::vector{scene.entity});
  scene.advance(1);
  EXPECT_EQ(must(scene.world.spawn(library)), added);
}

TEST(Rollback, HistoryGrowsOnlyWithChangesAndIsBounded) {
  TestScene scene(attack_library(), {.history = 10});
  scene.apply(Play{{"idle"}});
  scene.advance(20);
  for (Tick tick = 21; tick < 200; ++tick) {
    scene.advance(tick);
    scene.apply(SetRate{1});
    ASSERT_EQ(scene.world.history_bytes(), 0);
  }
  for (Tick tick = 200; tick < 400; ++tick) {
    scene.advance(tick);
    scene.apply(SetRate{tick % 5});
    ASSERT_GT(scene.world.history_bytes(), 0);
    ASSERT_LT(scene.world.history_bytes(), 4000);
  }
  EXPECT_EQ(scene.world.oldest(), 389);
}

TEST(SyncTest, PassesAGameThatSavesEverything) {
  PuppetGame game(puppet_library(puppet_pack()));
  int ticks_run = 0;
  const auto simulate = [&](Tick tick) {
    give_random_input(game.world, game.library, tick);
    ++ticks_run;
    return Result<void>();
  };
  SyncTest test(game.world, 8, {simulate});
  for (int tick = 0; tick < 100; ++tick) {
    must(test.step());
  }
  EXPECT_EQ(game.world.now(), 100);
  EXPECT_EQ(ticks_run, 100 + 100 * 8 - 28);
}

TEST(SyncTest, NamesTheEntityControllerAndFieldThatDiffer) {
  const Library library = attack_library();
  TestScene scene(library);
  const Entity second = must(scene.world.spawn(library));
  must(scene.world.apply(second, "legs", Play{{"idle"}}));
  must(scene.world.apply(second, "arms", Play{{"idle"}}));
  int forgotten = 0;
  const auto simulate = [&](Tick tick) {
    return tick == 5 ? scene.world.apply(second, "arms", SetRate{2 + forgotten++}) : Result<void>();
  };
  SyncTest test(scene.world, 3, {simulate});
  for (int tick = 1; tick < 5; ++tick) {
    must(test.step());
  }
  EXPECT_TRUE(fails_with(test.step(),
                         "the replay of tick 5 differs: entity 1, controller \"arms\", field "
                         "entries[0].rate: 2 as saved, and 3 now"));

  forgotten = 0;
  scene.rewind(4);
  SyncTest mended(scene.world, 3, {simulate, [&](Tick tick) { forgotten = tick < 5 ? 0 : 1; }});
  for (int tick = 5; tick < 10; ++tick) {
    must(mended.step());
  }
}

}  // namespace
}  // namespace tactus::test
