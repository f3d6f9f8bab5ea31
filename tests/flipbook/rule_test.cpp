#include <cmath>
#include <set>

#include "flipbook/tile_fixture.hpp"
#include "support/random.hpp"
#include "tactus/flipbook/frame_watch.hpp"

namespace tactus::test {
namespace {

Flipbook book(const Numbers& frame_ms, const FlipbookOptions& options = {}) {
  return must(Flipbook::create(frame_ms, options));
}

Flipbook random_book(Random& random) {
  Numbers frame_ms(1 + random.below(6), static_cast<std::uint32_t>(1 + random.below(200)));
  if (random.below(2) == 0) {
    for (std::uint32_t& ms : frame_ms) {
      ms = static_cast<std::uint32_t>(1 + random.below(200));
    }
  }
  return book(frame_ms,
              {.mixing = static_cast<FrameMixing>(random.below(3)),
               .loops = random.below(4) != 0,
               .phase_ms = static_cast<std::uint32_t>(random.below(2) * random.below(900))});
}

TEST(FrameRule, AgreesWithCountingEveryMillisecond) {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const Flipbook flipbook = random_book(random);
    const std::uint32_t phase = flipbook.options().phase_ms;
    std::uint32_t frame = 0;
    std::uint32_t elapsed = 0;
    for (std::uint32_t ms = 0; ms < 2500; ++ms) {
      ASSERT_EQ(flipbook.at({ms, false}).frame, frame);
      if (ms >= phase) {
        ASSERT_EQ(flipbook.at({ms - phase}).frame, frame);
      }
      const bool is_held = !flipbook.options().loops && frame + 1 == flipbook.frame_count();
      if (++elapsed == flipbook.frame_ms(frame) && !is_held) {
        frame = (frame + 1) % flipbook.frame_count();
        elapsed = 0;
      }
    }
  }
}

TEST(FrameRule, MixesInStepsOfFiftyMilliseconds) {
  const Flipbook flipbook = book({200, 100}, {.mixing = FrameMixing::color_only});
  EXPECT_EQ(flipbook.at({49}).mixed_ms, 0);
  EXPECT_EQ(flipbook.at({199}).mixed_ms, 150);
  EXPECT_EQ(flipbook.at({250}).mixed_ms, 50);
  EXPECT_EQ(flipbook.at({250}).next, 0);
  EXPECT_EQ(book({200, 100}).at({199}).mixed_ms, 0);
}

TEST(FrameRule, RefusesWhatCannotPlay) {
  EXPECT_TRUE(fails_with(Flipbook::create({}), "frame count of 0"));
  EXPECT_TRUE(fails_with(Flipbook::create(Numbers{5, 0}), "frame 1 has a duration of 0"));
  EXPECT_TRUE(fails_with(Flipbook::create(Numbers{5, UINT32_MAX}), "lasts more than"));
  EXPECT_EQ(book({0}).at({12'345}).frame, 0);
}

TEST(TileClock, TheSharedTickNeverJumps) {
  const Flipbook torch = book(Numbers(16, 206));
  TileClock clock;
  // Across a minute, an hour, and 2^32 ms.
  for (const Tick middle : {Tick{3600}, Tick{216'000}, Tick{257'698'037}}) {
    clock.set_tick(middle - 100, 60);
    std::uint32_t before = torch.at(clock.now()).frame;
    for (Tick tick = middle - 99; tick < middle + 100; ++tick) {
      clock.set_tick(tick, 60);
      const std::uint32_t frame = torch.at(clock.now()).frame;
      EXPECT_EQ(frame, tick * 1000 / 60 / 206 % 16);
      EXPECT_LE((frame + 16 - before) % 16, 1);
      before = frame;
    }
  }
  clock.set_tick(-5, 60);
  EXPECT_EQ(clock.now().ms, 0);
}

TEST(TileClock, LuantisMatchesItsFloatsThroughSeveralWraps) {
  Random random(2);
  TileClock clock(TileClock::Kind::luanti);
  const std::vector books{book(Numbers(16, 206), {.phase_ms = 500}), book(Numbers(8, 187)),
                          book(Numbers(16, 31)), book(Numbers(7, 100)), book(Numbers(5, 1))};
  float seconds = 0;
  for (int step = 0; step < 20'000; ++step) {
    const auto delta =
        static_cast<float>(step % 500 == 0 ? random.between(2, 9) : random.between(0.004, 0.03));
    clock.step(delta);
    seconds = std::fmod(seconds + std::min(delta, 2.5F), 60.0F);
    for (const Flipbook& flipbook : books) {
      const float frames = seconds * 1000.0F / static_cast<float>(flipbook.frame_ms(0));
      ASSERT_EQ(flipbook.at(clock.now()).frame,
                static_cast<std::uint32_t>(frames) % flipbook.frame_count());
    }
  }
}

TEST(TileClock, APinnedLuantiClockKeepsItsRoundingAndItsWrap) {
  TileClock clock(TileClock::Kind::luanti);
  const auto frame_at = [&](double ms, const Flipbook& flipbook) {
    clock.pin(ms);
    return flipbook.at(clock.now()).frame;
  };
  EXPECT_EQ(frame_at(16'300, book(Numbers(200, 100))), 162);
  EXPECT_EQ(frame_at(59'999, book(Numbers(16, 206))), 3);
  EXPECT_EQ(frame_at(60'000, book(Numbers(16, 206))), 0);
  EXPECT_EQ(frame_at(60'207, book(Numbers(16, 206))), 1);
}

TEST(TileClock, PinsReleasesAndSwitchesOff) {
  TileClock clock;
  clock.pin(700);
  clock.set_tick(120, 60);
  EXPECT_EQ(clock.now().ms, 700);
  clock.release();
  EXPECT_EQ(clock.now().ms, 2000);
  clock.set_enabled(false);
  EXPECT_EQ(book({10, 10, 10}, {.phase_ms = 15}).at(clock.now()).frame, 0);

  TileClock luanti(TileClock::Kind::luanti);
  for (const float delta : {-1.0F, std::nanf(""), HUGE_VALF}) {
    luanti.step(delta);
  }
  EXPECT_EQ(luanti.now().ms, 2500);
}

TEST(FrameWatch, ReportsExactlyWhatHasChanged) {
  struct Watched {
    Flipbook flipbook;
    WatchOptions options;
    std::optional<std::pair<std::uint32_t, std::uint32_t>> shown;
  };
  Random random(3);
  FrameWatch watch;
  std::map<std::size_t, Watched> all;
  TileTime now;
  for (int step = 0; step < 20'000; ++step) {
    if (random.below(100) == 0) {
      const Watched added{
          random_book(random),
          {static_cast<std::int64_t>(random.below(800)) - 400, random.below(2) == 0}};
      ASSERT_TRUE(all.emplace(watch.add(added.flipbook, added.options), added).second);
    } else if (random.below(20) == 0) {
      const std::size_t id = random.below(12) + 2;
      watch.remove(id);
      all.erase(id);
    }
    now.ms = random.below(60) == 0 ? random.below(1500) : now.ms + random.below(12);
    now.has_phases = now.has_phases != (random.below(200) == 0);
    std::set<std::size_t> expected;
    for (auto& [id, watched] : all) {
      const ShownFrame shown = watched.flipbook.at(now, watched.options.shift_ms);
      const std::pair state(shown.frame, watched.options.reports_mixing ? shown.mixed_ms : 0);
      if (std::exchange(watched.shown, state) != state) {
        expected.insert(id);
      }
    }
    std::set<std::size_t> reported;
    for (const FrameWatch::Change& change : watch.update(now)) {
      reported.insert(change.id);
      ASSERT_EQ(change.shown.frame, all.at(change.id).shown->first);
    }
    ASSERT_EQ(reported, expected) << "step " << step;
  }
}

}  // namespace
}  // namespace tactus::test
