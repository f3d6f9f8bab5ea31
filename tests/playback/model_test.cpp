#include <array>

#include "playback/slow_model.hpp"
#include "support/random.hpp"
#include "support/stage.hpp"

namespace tactus::test {
namespace {

const std::map<std::string, SlowClip> slow_clips{
    {"long", {50, {{0, "first"}, {7, "early"}, {20, "twin 1"}, {20, "twin 2"}, {50, "last"}}}},
    {"short", {3, {{0, "a"}, {1, "b"}, {3, "c"}}}},
    {"busy",
     {16, {{1, "1"}, {2, "2"}, {4, "3"}, {4, "4"}, {8, "5"}, {9, "6"}, {12, "7"}, {15, "8"}}}},
    {"bare", {24, {}}},
    {"instant", {0, {{0, "now"}}}},
};

Library library_of_slow_clips() {
  std::vector<source::Clip> clips;
  for (const auto& [name, slow] : slow_clips) {
    source::Clip& clip = clips.emplace_back(clip_with_keys(name, slow.length / 4.0));
    for (const auto& [quarters, key] : slow.keys) {
      clip.events.push_back({seconds(quarters / 4.0), key});
    }
    // A clip with properties is dropped when its fade ends, and one without only later.
    if (name.size() == 4) {
      clip.properties = {track_of(name, {{0, 1.0}})};
    }
  }
  return library_of(clips);
}

class QuarterCommands {
 public:
  explicit QuarterCommands(std::uint64_t seed) : random_(seed) {}

  bool one_in(std::uint64_t count) { return random_.below(count) == 0; }

  Command next() {
    switch (random_.below(16)) {
      case 0:
      case 1:
        return Queue{follower()};
      case 2:
        return SetNext{clip().first, one_in(3) ? std::nullopt : std::optional(follower())};
      case 3:
        return SetRate{rate()};
      case 4:
        return SetSpeed{pick({1, 1, 1, 2, -1, 0})};
      case 5:
        return SetLoop{static_cast<LoopMode>(random_.below(4))};
      case 6:
        return Seek{quarters(60) - 1, one_in(2)};
      case 7:
        return Pause();
      case 8:
        return Resume();
      case 9:
        return Stop{fade()};
      case 10:
        return Configure{.transition = fade().value_or(0), .blend_out = fade().value_or(0)};
      case 11:
        return ClearQueue();
      default:
        return Play{.cue = cue(rate()), .freeze_outgoing = one_in(3)};
    }
  }

 private:
  Fixed pick(const std::vector<int>& choices) { return choices[random_.below(choices.size())]; }
  Fixed quarters(int most) { return Fixed(random_.below(most + 1)) / 4; }
  Fixed rate() { return pick({4, 4, 4, 1, 2, 8, 0, -1, -4, -8}) / 4; }

  std::optional<Fixed> fade() {
    return one_in(3) ? std::nullopt : std::optional(pick({0, 2, 8, 16}));
  }

  const std::pair<const std::string, SlowClip>& clip() {
    return *std::next(slow_clips.begin(), static_cast<int>(random_.below(slow_clips.size())));
  }

  Cue follower() { return cue(pick({2, 2, -2})); }

  Cue cue(Fixed with_rate) {
    const auto& [name, slow] = clip();
    Cue made{name, static_cast<LoopMode>(random_.below(4)), with_rate};
    int span = slow.length;
    if (span > 8 && one_in(3)) {
      made.begin = quarters(4);
      span = 1 + static_cast<int>(random_.below(span - 4));
      made.end = made.begin + Fixed(span) / 4;
    }
    if (one_in(3)) {
      made.offset = made.begin + quarters(span);
    }
    made.blend = fade();
    made.fade_in = fade().value_or(0);
    made.fade_out = fade();
    return made;
  }

  Random random_;
};

void expect_same(Stage& stage, SlowController& model) {
  Names events;
  for (const Event& event : std::exchange(stage.events, {})) {
    events.emplace_back(event.name);
  }
  ASSERT_EQ(events, std::exchange(model.events, {}));

  const ControllerStatus status = stage.status();
  ASSERT_EQ(status.playing, model.is_playing());
  ASSERT_EQ(status.finished, model.is_playing() && model.finished);
  const std::span<const ShownClip> shown = stage.sample().clips();
  std::size_t count = 0;
  for (std::size_t index = 0; index < model.entries.size(); ++index) {
    if (const SlowController::Entry& entry = model.entries[index]; !entry.clip.empty()) {
      ASSERT_LT(count, shown.size());
      ASSERT_EQ(shown[count].clip, entry.clip);
      ASSERT_EQ(shown[count].position, Fixed(entry.position) / 4);
      ASSERT_NEAR(to_double(shown[count++].share), model.share(index), 1e-4);
    }
  }
  ASSERT_EQ(count, shown.size());
}

TEST(Playback, MatchesASlowModel) {
  const Library library = library_of_slow_clips();
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    QuarterCommands commands(seed);
    SlowController model(slow_clips);
    Stage stage(library);
    stage.apply(Resume());
    for (Tick tick = 1; tick <= 150; ++tick) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", tick " + std::to_string(tick));
      must(stage.world.advance(tick));
      model.tick();
      ASSERT_NO_FATAL_FAILURE(expect_same(stage, model));
      while (commands.one_in(2 + seed % 9)) {
        const Command command = model.is_stalled() ? Stop() : commands.next();
        must(stage.world.apply(stage.entity, "base", command));
        must(stage.world.end_tick());
        model.apply(command);
        ASSERT_NO_FATAL_FAILURE(expect_same(stage, model)) << "command " << command.index();
      }
    }
  }
}

}  // namespace
}  // namespace tactus::test
