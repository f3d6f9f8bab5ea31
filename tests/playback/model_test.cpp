#include <array>
#include <sstream>

#include "playback/slow_model.hpp"
#include "support/random.hpp"
#include "support/test_scene.hpp"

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

Library library_of_slow_clips(const LibraryDefinition& definition) {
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
  return library_of(clips, definition);
}

class QuarterCommands {
 public:
  explicit QuarterCommands(std::uint64_t seed) : random_(seed) {}

  bool one_in(std::uint64_t count) { return random_.below(count) == 0; }

  /// Random chains, set-nexts and machines.
  LibraryDefinition definition() {
    LibraryDefinition made{.next = {{clip().first, follower()}},
                           .parameters = {{"level"}, {.name = "signal", .is_trigger = true}}};
    for (const char* name : names) {
      made.chains.push_back({name, {cue(rate())}});
      while (!one_in(3)) {
        made.chains.back().cues.push_back(follower());
      }
      made.machines.push_back(machine(name));
    }
    return made;
  }

  std::pair<std::string, Fixed> parameter() { return {parameter_name(), pick({0, 1, 2})}; }

  Command next(Tick now) {
    switch (random_.below(25)) {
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
        return Configure{.weight = quarters(4),
                         .transition = fade().value_or(0),
                         .blend_out = fade().value_or(0)};
      case 11:
        return ClearQueue();
      case 12:
        return Trigger{name()};
      case 13:
        return RunMachine{name(), one_in(2) ? "" : name()};
      case 14:
        return SetWeight{quarters(4)};
      case 15:
        return SetSection{quarters(20) - 1, one_in(3) ? std::nullopt : std::optional(quarters(60))};
      case 16:
        return Halt();
      case 17:
        return StartNow();
      case 18:
      case 19:
        return Play{cue(rate()), now + static_cast<Tick>(random_.below(13)) - 4, one_in(3)};
      default:
        return Play{.cue = cue(rate()), .freeze_outgoing = one_in(3)};
    }
  }

 private:
  /// Of the chains, of the machines, and of each machine's states.
  static constexpr std::array names{"one", "two", "three"};

  const char* name() { return names[random_.below(names.size())]; }
  const char* parameter_name() { return one_in(2) ? "level" : "signal"; }

  StateMachine machine(const char* machine_name) {
    StateMachine made{.name = machine_name, .from_any_state = {transition()}};
    made.from_any_state[0].conditions.push_back({"signal"});
    for (const char* state : names) {
      made.states.push_back({state,
                             one_in(5) ? std::nullopt : std::optional(cue(rate())),
                             {transition(), transition()}});
    }
    return made;
  }

  Transition transition() {
    Transition made{name(), {}, fade(), floor(pick({0, 0, 2, 5})), one_in(3)};
    while (one_in(2)) {
      made.conditions.push_back(
          {parameter_name(), static_cast<Condition::Test>(random_.below(6)), pick({0, 1})});
    }
    return made;
  }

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

std::string describe(const ControllerStatus& status) {
  std::ostringstream text;
  text << "speed " << to_double(status.speed) << ", weight " << to_double(status.weight)
       << ", paused " << status.paused << ", queued " << status.queued << ", state "
       << status.state;
  if (status.playing) {
    text << "; " << status.clip << " at " << to_double(status.position) << " of "
         << to_double(status.begin) << " to " << to_double(status.end) << ", rate "
         << to_double(status.rate) << ", loop mode " << static_cast<int>(status.loop)
         << ", finished " << status.finished << ", halted " << status.halted << ", waiting "
         << status.waiting;
  }
  return text.str();
}

/// All that can be seen of a controller, and the events since it was last looked at.
struct Seen {
  /// These must match exactly, and the shares nearly.
  Names facts;
  std::vector<double> shares;

  void add_clip(std::string_view clip, Fixed position, double share) {
    facts.push_back("shows " + std::string(clip) + " at " + position.to_string());
    shares.push_back(share);
  }

  void add_status(const ControllerStatus& status, const std::vector<std::string_view>& queue) {
    facts.push_back(describe(status));
    facts.insert(facts.end(), queue.begin(), queue.end());
  }

  [[nodiscard]] bool matches(const Seen& other) const {
    const auto is_near = [](double a, double b) { return std::abs(a - b) <= 1e-4; };
    return facts == other.facts && std::ranges::equal(shares, other.shares, is_near);
  }

  [[nodiscard]] std::string text() const {
    return testing::PrintToString(facts) + testing::PrintToString(shares);
  }
};

Seen look_at(TestScene& scene) {
  Seen seen;
  for (const std::string& event : scene.take_events()) {
    seen.facts.push_back(event.substr(0, event.find('@')));
  }
  Sample& sample = scene.sample();
  seen.add_status(sample.controller("base").value(), sample.queue("base"));
  seen.facts.push_back("signal " + sample.parameter("signal").value().to_string());
  for (const ShownClip& shown : sample.clips()) {
    seen.add_clip(shown.clip, shown.position, to_double(shown.share));
  }
  return seen;
}

Seen look_at(SlowController& model) {
  Seen seen{std::exchange(model.events, {})};
  seen.add_status(model.status(), model.queue());
  seen.facts.push_back("signal " + model.parameters.at("signal").to_string());
  for (std::size_t index = 0; index < model.entries.size(); ++index) {
    if (const SlowController::Entry& entry = model.entries[index];
        !entry.clip.empty() && entry.wait == 0) {
      seen.add_clip(entry.clip, Fixed(entry.position) / 4, model.share(index));
    }
  }
  return seen;
}

/// Plays a random game in a World and in the model, and says where they first differ. The World is
/// not given the alternative of Command that is `withheld`.
std::optional<std::string> find_difference(std::uint64_t seed,
                                           std::size_t withheld = std::variant_npos) {
  QuarterCommands commands(seed);
  const LibraryDefinition definition = commands.definition();
  SlowController model(slow_clips, definition);
  TestScene scene(library_of_slow_clips(definition));
  scene.apply(Resume());

  Seen before;
  std::optional<std::string> difference;
  const auto compare = [&](const std::string& step) {
    const Seen found = look_at(scene);
    Seen expected = look_at(model);
    if (!difference && !found.matches(expected)) {
      difference = "seed " + std::to_string(seed) + ", tick " + std::to_string(scene.world.now()) +
                   ", after " + step + "\nbefore: " + before.text() + "\nworld:  " + found.text() +
                   "\nmodel:  " + expected.text();
    }
    before = std::move(expected);
  };
  for (Tick tick = 1; tick <= 150 && !difference; ++tick) {
    must(scene.world.advance(tick));
    model.tick();
    compare("advancing");
    if (commands.one_in(6)) {
      const auto [name, value] = commands.parameter();
      must(scene.world.set_parameter(scene.entity, name, value));
      model.parameters[name] = value;
    }
    while (commands.one_in(2 + seed % 9)) {
      const Command command = model.is_stalled() ? Stop() : commands.next(tick);
      if (command.index() != withheld) {
        must(scene.world.apply(scene.entity, "base", command));
      }
      must(scene.world.end_tick());
      model.apply(command);
      compare("command " + std::to_string(command.index()));
    }
  }
  return difference;
}

TEST(Playback, MatchesASlowModel) {
  const std::uint64_t seeds = fuzz_rounds(300);
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const std::optional<std::string> difference = find_difference(seed);
    EXPECT_FALSE(difference) << *difference;
  }
}

// It fails for a command that the games never give, or whose effect they never see.
TEST(Playback, TheSlowModelMissesEachCommandThatIsWithheld) {
  for (std::size_t command = 0; command < std::variant_size_v<Command>; ++command) {
    bool is_missed = false;
    for (std::uint64_t seed = 0; seed < 300 && !is_missed; ++seed) {
      is_missed = find_difference(seed, command) && !find_difference(seed);
    }
    EXPECT_TRUE(is_missed) << "alternative " << command << " of Command";
  }
}

}  // namespace
}  // namespace tactus::test
