#include "support/random_game.hpp"

#include <array>

#include "pack/numbers.hpp"
#include "support/must.hpp"
#include "support/random.hpp"

namespace tactus::test {
namespace {

constexpr std::uint32_t max_puppets = 6;

/// Found without a list, which would allocate. No run is long enough to pass these generations.
std::optional<Entity> puppet_at(const World& world, std::uint32_t index) {
  for (std::uint32_t generation = 1; generation < 64; ++generation) {
    if (world.contains({index, generation})) {
      return Entity{index, generation};
    }
  }
  return std::nullopt;
}

class RandomCommands {
 public:
  RandomCommands(Random& random, Tick now) : random_(random), now_(now) {}

  Command next() {
    switch (random_.below(23)) {
      case 0:
      case 1:
        return Queue{cue()};
      case 2:
        return SetNext{clip(), one_in(4) ? std::nullopt : std::optional(cue())};
      case 3:
        return Trigger{"combo"};
      case 4:
        return RunMachine{"legs"};
      case 5:
        return SetRate{between(-3, 3)};
      case 6:
        return SetSpeed{one_in(2) ? 1 : between(-2, 3)};
      case 7:
        return SetLoop{loop()};
      case 8:
        return Seek{between(-5, 50), one_in(2)};
      case 9:
        return Pause();
      case 10:
      case 11:
        return Resume();
      case 12:
        return Stop{maybe(0, 9), one_in(4)};
      case 13:
        return SetWeight{between(0, 1)};
      case 14:
        return settings();
      case 15:
        return ClearQueue();
      case 16:
        return StartNow();
      case 17:
        return SetSection{between(-2, 10), maybe(0, 40)};
      case 18:
        return Halt();
      default:
        return play();
    }
  }

 private:
  bool one_in(std::uint64_t count) { return random_.below(count) == 0; }

  Fixed between(int low, int high) {
    const auto raw = static_cast<std::int64_t>(random_.below((high - low) * Fixed::raw_one));
    return low + (one_in(2) ? Fixed::from_raw(raw) : Fixed(raw / Fixed::raw_one));
  }

  std::optional<Fixed> maybe(int low, int high) {
    return one_in(2) ? std::optional(between(low, high)) : std::nullopt;
  }

  std::string_view clip() {
    constexpr std::array clips{"Walk", "Turn", "Slash", "Slash", "Blink", "Idle", "Guard"};
    return clips.at(random_.below(clips.size()));
  }

  LoopMode loop() { return static_cast<LoopMode>(random_.below(4)); }

  Cue cue() {
    Cue made{clip(), loop(), maybe(-2, 4).value_or(1), maybe(-10, 60)};
    if (made.clip != "Guard" && one_in(4)) {
      made.begin = between(0, 4);
      made.end = between(5, 30);
    }
    made.blend = maybe(0, 12);
    made.fade_in = maybe(0, 6).value_or(0);
    made.fade_out = maybe(0, 6);
    return made;
  }

  Play play() {
    static const std::array captures{Capture{"glow", Fixed(3)}};
    Play made{cue(), std::nullopt, one_in(3), std::span(captures).first(random_.below(2))};
    if (one_in(5)) {
      made.start = now_ + floor(between(-20, 6));
    }
    return made;
  }

  Configure settings() {
    return {static_cast<std::int32_t>(random_.below(3)),
            maybe(0, 1).value_or(1),
            one_in(2) ? "upper body" : "",
            one_in(2) ? Mixing::replace : static_cast<Mixing>(random_.below(3)),
            between(0, 10),
            maybe(0, 15),
            between(0, 10),
            static_cast<Easing>(random_.below(11)),
            static_cast<EaseEnd>(random_.below(3)),
            !one_in(3)};
  }

  Random& random_;
  Tick now_;
};

std::uint64_t include(std::uint64_t hash, std::initializer_list<Fixed> values) {
  for (const Fixed value : values) {
    hash = hash_combine(hash, static_cast<std::uint64_t>(value.raw()));
  }
  return hash;
}

/// `choice` is below 60.
void give_command(World& world, Entity entity, std::uint64_t choice, Random& random) {
  constexpr std::array controllers{"base", "base", "arms", "face"};
  if (choice < 8) {
    const Fixed value = random.below(3);
    must(world.set_parameter(entity, choice < 3 ? "strike" : "pace", value));
  } else {
    const char* controller = controllers.at(random.below(controllers.size()));
    must(world.apply(entity, controller, RandomCommands(random, world.now()).next()));
  }
}

}  // namespace

Library puppet_library(const Pack& puppet, const char* name) {
  JointMask upper_body(puppet.rig());
  upper_body.set_branch(puppet.rig().find_joint("chest").value(), 1);
  upper_body.set(0, Fixed::ratio(1, 4));
  using Test = Condition::Test;
  const StateMachine legs{"legs",
                          {{"still", Cue{"Idle"}, {{"moving", {{"pace", Test::greater, 1}}, 5}}},
                           {"moving",
                            Cue{"Walk"},
                            {{"still", {{"pace", Test::less, 1}}, 3, 10}, {"off", {}, 4, 0, true}}},
                           {"striking", Cue{"Slash"}, {{"still", {}, 2, 0, true}}},
                           {"off", std::nullopt, {{"still", {}, 6, 7}}}},
                          {{"striking", {{"strike"}}}}};
  return Library::create({.name = name,
                          .packs = {{puppet}},
                          .masks = {{"upper body", upper_body}},
                          .chains = {{"combo", {{"Slash"}, {"Guard", LoopMode::once}, {"Turn"}}}},
                          .next = {{"Blink", {"Idle"}}},
                          .parameters = {{"pace"}, {"strike", 0, true}},
                          .machines = {legs}})
      .value();
}

std::vector<HitShape> puppet_shapes() {
  const Fixed tenth = Fixed::ratio(1, 10);
  return {{"head", Sphere{{0, tenth, 0}, 2 * tenth}},
          {"arm", Capsule{{}, {0, -6 * tenth, 0}, tenth}},
          {"sword", Box{{0, 0, 50}, {2, 6, 50}, Quat::from_axis_angle({0, 0, 1}, 1)}}};
}

void give_random_commands(World& world, std::span<const Entity> entities, std::uint64_t input) {
  Random random(input);
  for (std::uint64_t left = random.below(4); left > 0; --left) {
    const Entity entity = entities[random.below(entities.size())];
    give_command(world, entity, random.below(60), random);
    if (random.below(4) == 0) {
      must(world.end_tick());
    }
  }
}

void give_random_input(World& world, const Library& library, std::uint64_t input) {
  Random random(input);
  for (std::uint64_t left = random.below(3); left > 0; --left) {
    const std::optional<Entity> entity = puppet_at(world, random.below(max_puppets));
    const std::uint64_t choice = random.below(60);
    if (!entity) {
      must(world.spawn(library));
    } else if (choice == 0) {
      must(world.destroy(*entity));
    } else {
      give_command(world, *entity, choice, random);
    }
  }
  if (random.below(4) != 0) {
    must(world.end_tick());
  }
}

void give_molang_input(World& world, const Library& library, std::uint64_t input) {
  Random random(~input);
  if (const std::optional<Entity> entity = puppet_at(world, random.below(max_puppets))) {
    const std::uint64_t choice = random.below(12);
    if (choice == 0) {
      must(world.apply(*entity, "mind", Play{{.clip = "animate", .blend = random.below(9)}}));
    } else if (choice == 1) {
      const char* controller = random.below(2) == 0 ? "mind" : "move";
      must(world.apply(*entity, controller, RandomCommands(random, world.now()).next()));
    } else if (choice < 6) {
      const Fixed value = Fixed::ratio(static_cast<std::int64_t>(random.below(7)), 3);
      must(world.set_variable(*entity, choice == 2 ? "query.look" : "query.speed", value));
    }
  }
  give_random_input(world, library, input);
}

void react_to(World& world, const Event& event) {
  if (!event.cosmetic && (event.name == "hit" || event.name == "halfway")) {
    Random random(event.id());
    must(world.apply(event.entity, "face", RandomCommands(random, world.now()).next()));
  }
}

Observer::Observer(const Library& library, SimdPath path)
    : poser_(library.rig(), path),
      pose_(library.rig()),
      shapes_(HitShapes::create(library, puppet_shapes(), path).value()) {}

std::uint64_t Observer::observe(const World& world, Fixed time) {
  std::uint64_t hash = 0;
  for (std::uint32_t index = 0; index < max_puppets; ++index) {
    if (const std::optional<Entity> entity = puppet_at(world, index)) {
      must(world.sample_at(*entity, time, sample_));
      must(poser_.pose(sample_, pose_));
      hash = hash_combine(hash, hash_sample());
    }
  }
  return hash;
}

std::uint64_t Observer::hash_sample() {
  std::uint64_t hash = pose_.checksum();
  for (const PropertyValue& property : sample_.properties()) {
    const detail::Numbers numbers = detail::to_numbers(property.value);
    const auto* text = std::get_if<std::string_view>(&property.value);
    hash = hash_bytes(std::as_bytes(std::span(numbers)),
                      hash_text(text != nullptr ? *text : "", hash));
  }
  for (const PlayingSound& sound : sample_.sounds()) {
    hash = include(hash, {sound.position, sound.speed, sound.weight});
  }
  const Motion total = sample_.motion_total();
  for (const auto& [position, rotation, scale] : {total, sample_.motion_delta()}) {
    hash = include(hash, {position.x, position.z, rotation.y, rotation.w, scale.x});
  }
  must(shapes_.place(sample_, {total.position, total.rotation}));
  const Vec3 chest = total.position + Vec3{0, Fixed::ratio(3, 2), 0};
  for (const Vec3& from : {Vec3{3, 0, 0}, Vec3{0, 3, 0}, Vec3{1, -1, 3}}) {
    const std::optional<Hit> hit = shapes_.raycast({chest + from, -from});
    hash = include(hash, {hit ? hit->distance : -1});
  }
  return hash_combine(hash, shapes_.overlapping(Box{chest, {1, Fixed::ratio(1, 10), 1}}).size());
}

}  // namespace tactus::test
