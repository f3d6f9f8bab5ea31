// Values that are set on every tick: their ranges and steps, and their history.

#include <cmath>
#include <numbers>

#include "bedrock/models.hpp"
#include "support/puppet.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"
#include "support/test_scene.hpp"

namespace tactus::test {
namespace {

Result<Library> library_with(std::vector<Parameter> parameters) {
  return Library::create({.packs = {{puppet_pack()}}, .parameters = std::move(parameters)});
}

double set_and_get(TestScene& scene, double value) {
  must(scene.world.set_parameter(scene.entity, "p", to_fixed(value)));
  return to_double(scene.sample().parameter("p").value());
}

TEST(Parameters, BecomeTheNearestStepOrEndOfTheirRange) {
  Random random(1);
  for (int round = 0; round < 50; ++round) {
    const double low = to_double(to_fixed(random.between(-9, 2)));
    const double high = to_double(to_fixed(low + random.between(1, 9)));
    const double step = to_double(to_fixed(random.between(0.001, 1)));
    TestScene scene(must(library_with(
        {{.name = "p", .range = {{to_fixed(low), to_fixed(high)}}, .step = to_fixed(step)}})));
    for (int turn = 0; turn < 50; ++turn) {
      const double given = to_double(to_fixed(random.between(low - 1, high + 1)));
      const double within = std::clamp(given, low, high);
      const double below = std::max(std::floor(within / step) * step, low);
      const double above = std::min(std::ceil(within / step) * step, high);
      const double value = set_and_get(scene, given);
      ASSERT_TRUE(value == below || value == above) << given << " became " << value;
      ASSERT_EQ(std::abs(value - within), std::min(within - below, above - within));
      ASSERT_EQ(set_and_get(scene, value), value) << "rounding twice changes nothing";
    }
  }
}

TEST(Parameters, ThatDeclareNothingStayExact) {
  TestScene scene(must(library_with({{"p"}})));
  for (const Fixed value : {Fixed::from_raw(1), Fixed::min(), Fixed::max(), Fixed(0)}) {
    must(scene.world.set_parameter(scene.entity, "p", value));
    EXPECT_EQ(scene.sample().parameter("p"), value);
  }
}

TEST(Parameters, AnglesWrap) {
  constexpr double turn = 2 * std::numbers::pi;
  TestScene radians(must(
      library_with({{.name = "p", .type = ParameterType::angle, .step = to_fixed(turn / 256)}})));
  Random random(2);
  for (int round = 0; round < 500; ++round) {
    const double given = random.between(-30, 30);
    const double value = set_and_get(radians, given);
    ASSERT_LE(std::abs(std::remainder(value - given, turn)), turn / 512 + 0.001) << given;
    ASSERT_LE(std::abs(value), turn / 2 + 0.0001);
    ASSERT_EQ(set_and_get(radians, value), value);
  }
  TestScene degrees(must(
      library_with({{.name = "p", .type = ParameterType::angle, .range = {{0, 360}}, .step = 1}})));
  EXPECT_EQ(set_and_get(degrees, -90.2), 270);
  EXPECT_EQ(set_and_get(degrees, 359.7), 0);
  EXPECT_EQ(set_and_get(degrees, 725), 5);
}

TEST(Parameters, VectorsAreSetWholeOrByComponent) {
  TestScene scene(must(library_with(
      {{.name = "move", .type = ParameterType::vector2, .range = {{-1, 1}}},
       {.name = "aim", .type = ParameterType::vector3, .initial_vector = Vec3{0, 0, 1}}})));
  World& world = scene.world;
  must(world.set_parameter(scene.entity, "move", Vec2{3, Fixed::ratio(-1, 2)}));
  must(world.set_parameter(scene.entity, "aim.y", 7));
  EXPECT_EQ(scene.sample().vector_parameter("move"), (Vec3{1, Fixed::ratio(-1, 2), 0}));
  EXPECT_EQ(scene.sample().parameter("move.x"), Fixed(1));
  EXPECT_EQ(scene.sample().vector_parameter("aim"), (Vec3{0, 7, 1}));
  EXPECT_TRUE(fails_with(world.set_parameter(scene.entity, "aim", Vec2()),
                         "\"aim\" is a 3D vector, not a 2D vector"));
  EXPECT_TRUE(fails_with(world.set_parameter(scene.entity, "move", 1), "not a number"));
}

TEST(Parameters, ADeclarationThatMakesNoSenseIsRefused) {
  using enum ParameterType;
  EXPECT_TRUE(fails_with(library_with({{.name = "p", .range = {{1, 1}}}}), "range"));
  EXPECT_TRUE(fails_with(library_with({{.name = "p", .step = -1}}), "step"));
  EXPECT_TRUE(fails_with(library_with({{.name = "p", .range = {{0, 1}}, .step = 2}}), "step"));
  EXPECT_TRUE(fails_with(library_with({{"p", 0, true, vector2}}), "trigger"));
  EXPECT_TRUE(fails_with(library_with({{.name = "p", .type = vector2}, {"p.x"}}), "p.x"));
  EXPECT_TRUE(fails_with(library_with({{"p"}, {.name = "p", .type = vector3}}), "name"));
}

TEST(Parameters, PeersThatDeclareThemDifferentlyHaveDifferentLibraries) {
  const auto hash_of = [](const Parameter& parameter) {
    return must(library_with({parameter})).simulation_hash();
  };
  const std::set hashes{hash_of({"p"}), hash_of({.name = "p", .range = {{0, 1}}}),
                        hash_of({.name = "p", .step = 1}),
                        hash_of({.name = "p", .type = ParameterType::angle})};
  EXPECT_EQ(hashes.size(), 4);
}

/// Inputs of every kind. Some repeat, and some go back to where they began.
void steer(World& world, Entity entity, Random& random) {
  const auto value = [&] { return Fixed::ratio(static_cast<std::int64_t>(random.below(7)), 3); };
  const std::array<Command, 4> commands{SetWeight{value() / 2}, SetRate{value() - 1},
                                        SetSpeed{value()}, Seek{9 * value()}};
  for (std::uint64_t left = random.below(4); left > 0; --left) {
    const char* controller = random.below(2) == 0 ? "base" : "arms";
    must(world.apply(entity, controller, commands.at(random.below(commands.size()))));
  }
  must(world.set_parameter(entity, "pace", value()));
  must(world.set_variable(entity, "query.speed", value()));
}

/// The oracle is the whole state, saved in each tick while it was the present.
TEST(InputHistory, SamplingAndRewindingSeeTheValuesOfEachTick) {
  for (const Library& library : {puppet_library(puppet_pack()), puppet_library(make_imp())}) {
    Random random(3);
    World world = must(World::create());
    const Entity entity = must(world.spawn(library));
    Observer observer(library);
    std::map<Tick, std::pair<std::uint64_t, std::vector<std::byte>>> past;
    for (int turn = 0; turn < 600; ++turn) {
      must(world.advance(world.now() + 1 + (random.below(8) == 0 ? 3 : 0)));
      if (random.below(6) == 0) {
        give_random_commands(world, {&entity, 1}, random.bits());
      }
      steer(world, entity, random);
      must(world.end_tick());
      auto& [seen, saved] = past[world.now()];
      seen = observer.observe(world, world.now());
      must(world.save(entity, saved));

      const auto then = past.lower_bound(
          std::max(world.oldest(), world.now() - static_cast<Tick>(random.below(30))));
      ASSERT_EQ(observer.observe(world, then->first), then->second.first) << turn;
      if (random.below(10) == 0) {
        must(world.rewind(then->first));
        std::vector<std::byte> rewound;
        must(world.save(entity, rewound));
        ASSERT_EQ(rewound, then->second.second) << turn;
        past.erase(std::next(then), past.end());
      }
    }
  }
}

TEST(InputHistory, TakesLittleForEachValue) {
  const Library library = puppet_library(puppet_pack());
  for (int kind = 0; kind < 3; ++kind) {
    TestScene scene(library);
    scene.apply(Play{{"Walk"}});
    scene.apply(Play{{"Idle"}}, "arms");
    for (Tick tick = 1; tick <= 300; ++tick) {
      scene.advance(tick);
      const Fixed value = Fixed::ratio(1 + tick % 50, 50);
      if (kind == 0) {
        must(scene.world.set_parameter(scene.entity, "pace", value));
      } else {
        scene.apply(kind == 1 ? Command(SetWeight{value}) : Command(SetRate{value}));
      }
    }
    const auto ticks = static_cast<std::size_t>(scene.world.now() - scene.world.oldest());
    EXPECT_LE(scene.world.history_bytes() / ticks, 100) << kind;
  }
}

}  // namespace
}  // namespace tactus::test
