// Attachments, and queries against many entities.

#include "bedrock/models.hpp"
#include "modifiers/rigs.hpp"
#include "pose/hit_shapes/shape_poser.hpp"
#include "support/modified_game.hpp"
#include "support/puppet.hpp"
#include "support/random_graph.hpp"
#include "support/stored.hpp"

namespace tactus::test::rigs {
namespace {

constexpr Fixed half = Fixed::ratio(1, 2);
constexpr Fixed cm = Fixed::ratio(1, 100);

/// A joint, with a ball of 10 cm at its origin and a blade of 1 m along x. "spin" turns it a
/// quarter of the way round in each tick, from x towards -z.
const Library& spinner() {
  static const Library library = [] {
    source::Model model;
    model.joints = {{"pivot"}};
    model.clips = {clip_with_keys("spin", 2)};
    const double root = std::sqrt(0.5);
    model.clips[0].tracks = {{source::Channel::rotation,
                              0,
                              source::Interpolation::linear,
                              {0, seconds(1), seconds(2)},
                              {0, 0, 0, 1, 0, root, 0, root, 0, 1, 0, 0}}};
    const CharacterDefinition character{
        .hit_shapes = {{"pivot", Sphere{{}, 10 * cm}}, {"pivot", Capsule{{}, {1, 0, 0}, 0}}},
        .modifiers = {{"hide", modifier::Hide{"pivot"}}}};
    return must(
        Library::create({"spinner", {{must(with_character(must(bake(model)).pack, character))}}}));
  }();
  return library;
}

class HitScenes : public testing::Test {
 protected:
  Entity spawn_at(const Vec3& position, const Library& library = spinner()) {
    const Entity entity = must(world.spawn(library));
    must(world.place(entity, {position}));
    return entity;
  }

  /// Straight down, at a place on the ground.
  std::optional<SceneHit> shoot(Fixed x, const HitQuery& query = {}) {
    return scene.raycast({{x, 5, 0}, {0, -1, 0}}, query);
  }

  /// In doubles, from the parent's whole pose.
  source::Matrix joint_in_world(Entity entity, std::string_view joint,
                                const source::Matrix& placement, Fixed time) {
    const Rig& rig = modified_mannequin().rig();
    Sample sample;
    ModelPose pose(rig);
    must(world.sample_at(entity, time, sample));
    must(Poser(rig).pose(sample, pose));
    return source::multiply(placement, pose.matrix(rig.find_joint(joint).value()));
  }

  static source::Matrix matrix_of(const Placement& placement) {
    const auto [x, y, z, w] = placement.rotation;
    const double size = to_double(placement.scale);
    source::Matrix axes{};
    for (std::size_t cell = 0; cell < 9; ++cell) {
      axes[cell % 3][cell / 3] = real_of(placement.axes[cell / 3])[cell % 3];
    }
    const source::Rotation rotation{to_double(x), to_double(y), to_double(z), to_double(w)};
    return source::multiply(
        source::to_matrix(
            {real_of(placement.position), source::normalized(rotation), {size, size, size}}),
        axes);
  }

  World world = must(World::create());
  HitScene scene{world, {.max_rewind = 20}};
};

TEST_F(HitScenes, ListShapesWhereQueriesFindThem) {
  const Entity entity = spawn_at({2, 0, 0});
  must(world.advance(5));
  must(world.place(entity, {{7, 0, 0}}));
  ASSERT_EQ(scene.shapes_of(entity).size(), 2);
  EXPECT_EQ(std::get<Sphere>(scene.shapes_of(entity)[0]).center, (Vec3{7, 0, 0}));
  EXPECT_EQ(std::get<Capsule>(scene.shapes_of(entity, ClientView{1})[1]).to, (Vec3{3, 0, 0}));
  must(world.destroy(entity));
  EXPECT_TRUE(scene.shapes_of(entity).empty());
}

TEST_F(HitScenes, FindAMovingEntityWhereItWasEvenBetweenTicks) {
  const Entity runner = spawn_at({});
  for (Tick tick = 1; tick <= 30; ++tick) {
    must(world.advance(tick));
    must(world.place(runner, {{10 * tick, 0, 0}},
                     tick == 25 ? Arrival::teleported : Arrival::moved));
  }
  const SceneHit hit = shoot(155 - 6 * cm, {ClientView{15 + half}}).value();
  EXPECT_EQ(hit.entity, runner);
  EXPECT_EQ(hit.shape, 0);
  EXPECT_TRUE(is_near(real_of(hit.point), {154.94, 0.08, 0}, 1e-3));
  EXPECT_TRUE(is_near(real_of(hit.normal), {-0.6, 0.8, 0}, 1e-3));
  EXPECT_FALSE(shoot(155));
  EXPECT_FALSE(shoot(245, {ClientView{24 + half}})) << "a teleport has no middle";
  EXPECT_TRUE(shoot(240, {ClientView{24 + half}}));
  EXPECT_TRUE(shoot(120, {ClientView{15 + half, 12}})) << "the client had nothing after tick 12";

  // It is limited to 20 ticks back, and to the present.
  EXPECT_FALSE(shoot(50, {ClientView{5}}));
  EXPECT_TRUE(shoot(100, {ClientView{Fixed::min(), std::numeric_limits<Tick>::min()}}));
  EXPECT_TRUE(shoot(300, {ClientView{Fixed::max()}}));
}

TEST_F(HitScenes, SeeChangesThatComeAfterAQuery) {
  const Entity entity = spawn_at({});
  must(world.advance(1));
  EXPECT_TRUE(shoot(0));
  must(world.place(entity, {{50, 0, 0}}));
  must(world.advance(2));
  EXPECT_TRUE(shoot(50, {ClientView{1}}));
  must(world.rewind(0));
  must(world.advance(2));
  EXPECT_TRUE(shoot(0));
  must(world.set_parameter(entity, "hide.weight", 1));
  EXPECT_FALSE(shoot(0));
  must(world.destroy(entity));
  EXPECT_EQ(shoot(0, {ClientView{1}}).value().entity, entity);
  world = must(World::create());
  EXPECT_FALSE(shoot(0, {ClientView{1}}));
}

TEST_F(HitScenes, PoseOnlyWhatIsNearAndLeaveOutTheShooterWithWhatItHolds) {
  for (int index = 1; index < 100; ++index) {
    spawn_at({5 * index, 0, 0});
  }
  const Entity target = spawn_at({0, -3, 0});
  const Entity shooter = spawn_at({0, 3, 0});
  const Entity gun = spawn_at({});
  must(world.attach(gun, {shooter, "pivot", {{0, 1, 0}}}));
  EXPECT_EQ(shoot(0).value().entity, gun);
  EXPECT_EQ(shoot(0, {.ignore = shooter}).value().entity, target);
  EXPECT_LE(scene.pose_count(), 4);
}

TEST_F(HitScenes, AnAttachmentFollowsItsParentsJointNowAndInThePast) {
  const Library& library = modified_mannequin();
  const Entity horse = spawn_at({}, library);
  const Entity rider = spawn_at({}, library);
  const Entity sword = spawn_at({});
  const Offset seat{{0, half, 0}, Quat::from_axis_angle({0, 1, 0}, 1), half};
  const Placement where{
      {3, 0, 1}, Quat::from_axis_angle({0, 1, 1}, 2), 2, {{{-1, 0, 0}, {0, 1, 0}, {0, 0, half}}}};
  must(world.place(horse, where));
  must(world.attach(rider, {horse, "chest", seat}));
  must(world.attach(sword, {rider, "grip"}));
  must(world.apply(horse, "base", Play{{"Backflip"}}));
  must(world.apply(rider, "base", Play{{"Wave"}}));
  must(world.set_parameter(rider, "grab.target", Vec3{0, 1, half}));
  must(world.set_parameter(rider, "grab.weight", half));
  must(world.advance(20));
  for (const Fixed time : {Fixed(20), Fixed(3), 11 + half}) {
    const source::Matrix seated =
        source::multiply(joint_in_world(horse, "chest", matrix_of(where), time),
                         matrix_of({seat.position, seat.rotation, seat.scale}));
    const source::Matrix held = source::multiply(joint_in_world(rider, "hand.r", seated, time),
                                                 matrix_of({{0, 0, 10 * cm}, {0, 1, 0, 1}, half}));
    const source::Matrix found = matrix_of(scene.placement_of(sword, ClientView{time}).value());
    EXPECT_TRUE(is_near(source::transform_point(found, {1, 1, 1}),
                        source::transform_point(held, {1, 1, 1}), 1e-3));
    const Sphere probe{fixed_of(source::transform_point(held, {0.99, 0, 0})), cm / 4};
    must(scene.set_shapes(library, {}));
    EXPECT_EQ(scene.sweep(probe, {}, {ClientView{time}}).value().entity, sword);
  }
}

TEST_F(HitScenes, AttachingIsACommandThatRefusesACycleAndOutlivesItsParent) {
  const std::array chain{spawn_at({}), spawn_at({}), spawn_at({7, 0, 0})};
  must(world.advance(1));
  must(world.attach(chain[0], {chain[1], "pivot"}));
  must(world.attach(chain[1], {chain[2], "pivot"}));
  const std::uint64_t checksum = world.checksum();
  EXPECT_TRUE(fails_with(world.attach(chain[2], {chain[0], "pivot"}), "a cycle"));
  EXPECT_TRUE(fails_with(world.attach(chain[2], {chain[2], "pivot"}), "a cycle"));
  EXPECT_TRUE(fails_with(world.attach(chain[0], {chain[2], "hand"}),
                         R"(no joint or locator named "hand")"));
  EXPECT_TRUE(fails_with(world.attach(chain[0], {{9, 1}, "pivot"}), "never spawned"));
  EXPECT_EQ(world.checksum(), checksum);
  EXPECT_EQ(scene.placement_of(chain[0]).value(), (Placement{{7, 0, 0}}));

  must(world.advance(2));
  must(world.destroy(chain[2]));
  spawn_at({9, 0, 0});
  EXPECT_FALSE(scene.placement_of(chain[0]));
  EXPECT_FALSE(shoot(0));
  must(world.place(chain[1], {{4, 0, 0}}));
  EXPECT_EQ(scene.placement_of(chain[0]).value().position.x, 4);
  must(world.detach(chain[0], {{5, 0, 0}}));
  EXPECT_EQ(scene.placement_of(chain[0]).value().position.x, 5);
  must(world.rewind(0));
  EXPECT_EQ(scene.placement_of(chain[0]).value().position.x, 0);
}

TEST_F(HitScenes, AHandlerCannotMakeACycleEither) {
  const std::array pair{spawn_at({}), spawn_at({})};
  must(world.apply(pair[0], "base", Play{{"spin", LoopMode::once}}));
  std::vector<bool> outcomes;
  must(world.on_event([&](const Event& /*event*/) {
    outcomes = {world.attach(pair[0], {pair[1], "pivot"}).has_value(),
                world.attach(pair[1], {pair[0], "pivot"}).has_value()};
  }));
  must(world.advance(5));
  EXPECT_EQ(outcomes, (std::vector{true, false}));
}

TEST_F(HitScenes, ABladeThatGoesRoundAndRoundIsFollowedAsClosely) {
  // It goes to and fro 11 times. Each ball dips 8 mm into the tip's path.
  const Entity blade = spawn_at({});
  must(world.apply(blade, "base", Play{{.clip = "spin", .loop = LoopMode::pingpong, .rate = 22}}));
  constexpr std::size_t count = 24;
  for (std::size_t index = 0; index < count; ++index) {
    const double angle = 0.13 * static_cast<double>(index);
    spawn_at(fixed_of(Point{std::cos(angle), 0, -std::sin(angle)} * 1.092));
  }
  must(world.advance(1));
  const std::span<const SceneHit> hits = must(scene.swing(blade, 1));
  ASSERT_EQ(hits.size(), count);
  EXPECT_LT(hits.back().distance, Fixed::ratio(1, 11)) << "all on its first way round";
}

TEST_F(HitScenes, APlacementIsOfTheSameTimeAsARay) {
  const Entity entity = spawn_at({});
  for (Tick tick = 1; tick <= 100; ++tick) {
    must(world.advance(tick));
    must(world.place(entity, {{tick, 0, 0}}));
  }
  EXPECT_EQ(scene.placement_of(entity, ClientView{3}).value().position.x, 80);
  EXPECT_EQ(scene.placement_of(entity, ClientView{9999}).value().position.x, 100);
}

TEST_F(HitScenes, ASwungBladeCannotPassThroughATarget) {
  const Entity blade = spawn_at({});
  must(world.apply(blade, "base", Play{{"spin"}}));
  const auto on_arc = [](double radius) {
    return fixed_of(Point{std::cos(0.7), 0, -std::sin(0.7)} * radius);
  };
  // The first is beyond a straight line between the tip's two places, and the second is out of
  // reach.
  const Entity grazed = spawn_at(on_arc(1.08));
  spawn_at(on_arc(1.11));
  const Entity dodger = spawn_at({half, 3, -half});
  must(world.advance(1));
  must(world.place(dodger, {{half, -3, -half}}));
  const std::span<const SceneHit> hits = must(scene.swing(blade, 1));
  ASSERT_EQ(hits.size(), 2);
  EXPECT_EQ(hits[0].entity, grazed);
  EXPECT_NEAR(to_double(hits[0].distance), (0.7 - 0.058) / (std::acos(-1) / 2), 0.01);
  EXPECT_EQ(hits[1].entity, dodger) << "it crossed the blade's path in mid-tick";
  EXPECT_TRUE(fails_with(scene.swing(blade, 2), "no hit shape 2"));
}

Shape any_shape(Random& random, const Point& center) {
  const auto size = [&] { return to_fixed(random.between(0.02, 0.5)); };
  const Vec3 arm = fixed_of(any_point(random, 0.5));
  const std::array<Shape, 3> shapes{
      Sphere{fixed_of(center), size()},
      Capsule{fixed_of(center) - arm, fixed_of(center) + arm, size()},
      Box{fixed_of(center), {size(), size(), size()}, {arm.x, arm.y, arm.z, size()}}};
  return shapes.at(random.below(3));
}

TEST_F(HitScenes, ASweepStopsWhereSmallStepsFirstOverlap) {
  spawn_at({});
  Random random(1);
  int hits = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Shape target = any_shape(random, {});
    must(scene.set_shapes(spinner(), std::array{HitShape{"pivot", target}}));
    const Point start = source::normalized(any_point(random, 1)) * 3;
    const Point motion = (any_point(random, 0.9) - start) * 2;
    const std::uint64_t seed = random.bits();
    const auto mover_at = [&](double distance) {
      Random same(seed);
      return any_shape(same, start + source::normalized(motion) * distance);
    };
    const std::optional<SceneHit> hit = scene.sweep(mover_at(0), fixed_of(motion));
    const double end = hit ? to_double(hit->distance) - 0.002 : source::length(motion);
    for (int step = 0; step <= 40; ++step) {
      ASSERT_FALSE(overlaps(mover_at(end * step / 40), target)) << trial;
    }
    if (hit) {
      ++hits;
      const Sphere contact{hit->point, cm / 10};
      ASSERT_TRUE(overlaps(contact, target) &&
                  overlaps(contact, mover_at(to_double(hit->distance))))
          << trial;
      ASSERT_FALSE(overlaps(Sphere{hit->point + hit->normal * half, half - cm}, target)) << trial;
    }
  }
  EXPECT_GT(hits, 25);
}

/// Every shape is found by a probe that is put on it, so no bound has left it out.
void expect_all_within_bounds(World& world, HitScene& scene, HitShapes& shapes, Fixed time) {
  Sample sample;
  for (const Entity entity : world.entities()) {
    const std::optional<Placement> placement = scene.placement_of(entity, ClientView{time});
    must(world.sample_at(entity, time, sample));
    must(shapes.place(sample, placement.value_or(Placement())));
    for (const Shape& shape : placement ? shapes.placed() : std::span<const Shape>()) {
      const auto* capsule = std::get_if<Capsule>(&shape);
      const auto* box = std::get_if<Box>(&shape);
      const Vec3 center = box != nullptr       ? box->center
                          : capsule != nullptr ? capsule->to
                                               : std::get<Sphere>(shape).center;
      const Ray probe{center, {1, 0, 0}, 0};
      ASSERT_TRUE(!shapes.raycast(probe) || scene.raycast(probe, {ClientView{time}}))
          << time.to_string();
    }
  }
}

TEST_F(HitScenes, BoundsHoldUnderModifiersAndAttachments) {
  const Library& library = modified_mannequin();
  HitShapes shapes = must(HitShapes::create(
      library, must(character_of(with_every_modifier(mannequin_pack()))).hit_shapes));
  const std::array entities{spawn_at({}, library), spawn_at({}, library)};
  for (Tick tick = 1; tick <= 80; ++tick) {
    must(world.advance(tick));
    give_modifier_input(world, library, entities, static_cast<std::uint64_t>(tick));
    must(world.set_parameter(entities[0], "shift.position", Vec3{tick % 7 * 3, 0, 0}));
    must(world.set_parameter(entities[1], "grow.scale", Vec3{1, 1 + tick % 5 * 2, -1}));
    ASSERT_NO_FATAL_FAILURE(
        expect_all_within_bounds(world, scene, shapes, tick - Fixed::ratio(tick % 3, 3)));
  }
}

TEST_F(HitScenes, BoundsAreThoseOfTheClipsThatAClientMayHaveRunOnTo) {
  source::Model model;
  model.joints = {{"pivot"}};
  model.clips = {clip_with_keys("near", 2), clip_with_keys("far", 2)};
  model.clips[1].tracks = {
      {source::Channel::translation, 0, source::Interpolation::linear, {0}, {30, 0, 0}}};
  const Pack pack =
      must(with_character(must(bake(model)).pack, {.hit_shapes = {{"pivot", Sphere{{}, half}}}}));
  const Entity entity = spawn_at({}, must(Library::create({"leaper", {{pack}}})));
  must(world.apply(entity, "base", Play{{.clip = "near", .loop = LoopMode::hold}}));
  EXPECT_FALSE(shoot(30));
  EXPECT_EQ(scene.pose_count(), 0U);

  must(world.apply(entity, "base", Queue{{.clip = "far", .loop = LoopMode::hold}}));
  must(world.advance(10));
  EXPECT_TRUE(shoot(30, {ClientView{8, 0}}));
}

TEST_F(HitScenes, BoundsIncludeNestedClips) {
  source::Model model;
  model.joints = {{"pivot"}};
  model.clips = {clip_with_keys("outer", 4), clip_with_keys("middle", 4), clip_with_keys("far", 4)};
  model.clips[0].nested = {{"inner", {{0, "middle"}}}};
  model.clips[1].nested = {{"inner", {{0, "far"}}}};
  model.clips[2].tracks = {
      {source::Channel::translation, 0, source::Interpolation::linear, {0}, {30, 0, 0}}};
  Graph graph = {.name = "graph"};
  graph.add("top", graph::Clip{"outer"});
  const Pack pack = must(with_character(
      must(bake(model)).pack, {.graphs = {graph}, .hit_shapes = {{"pivot", Sphere{{}, half}}}}));
  const Entity entity = spawn_at({}, must(Library::create({"nesting", {{pack}}})));
  for (const char* clip : {"middle", "outer", "graph"}) {
    must(world.apply(entity, "base", Play{{clip}}));
    must(world.advance(world.now() + 2));
    ASSERT_EQ(std::get<Sphere>(scene.shapes_of(entity)[0]).center.x, 30) << clip;
    EXPECT_TRUE(shoot(30)) << clip;
  }
}

TEST(HitSceneBounds, HoldUnderAnyGraphAndOnABedrockRig) {
  const std::array listed{HitShape{"head", Sphere{{0, half, 0}, 5 * cm}},
                          HitShape{"arm", Capsule{{}, {0, -1, 0}, 5 * cm}}};
  const Pack imp = stored_pack(TESTS_FOLDER "/determinism/imp-v1.tactus");
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Library library =
        seed != 0 ? graph_library(puppet_pack(), seed) : bedrock_graph_library(imp, seed);
    const GraphDriver driver(library);
    TestScene game(library);
    HitScene scene(game.world);
    HitShapes shapes = must(HitShapes::create(library, listed));
    must(scene.set_shapes(library, listed));
    game.apply(Play{{"graph"}});
    for (Tick tick = 1; tick <= 40; ++tick) {
      game.advance(tick);
      driver.drive(game.world, {&game.entity, 1}, seed * 100 + static_cast<std::uint64_t>(tick));
      ASSERT_NO_FATAL_FAILURE(expect_all_within_bounds(game.world, scene, shapes, tick + half))
          << seed;
    }
  }
}

TEST_F(HitScenes, BedrockKeysHaveBoundsUnlessMolangGivesThem) {
  const Pack pack = stick_pack(R"(
      "hop": {"loop": true, "bones": {"root": {"position": {"0": [9, 9, 9], "0.2": [-40, 40, 40]}}}},
      "swell": {"loop": true, "bones": {"root": {"scale": {"0": 1, "0.2": [3, -3, 3]}}}},
      "sway": {"loop": true, "bones": {"root": {"scale": {
          "0": {"post": -1, "lerp_mode": "catmullrom"}, "0.1": {"post": 3, "lerp_mode": "catmullrom"},
          "0.2": {"post": 3, "lerp_mode": "catmullrom"}, "0.3": {"post": -1, "lerp_mode": "catmullrom"}}}}},
      "spring": {"loop": true, "bones": {"root": {"position": {
          "0": {"vector": [0, 0, 0]},
          "0.3": {"vector": [16, 0, 0], "easing": "easeOutBack", "easingArgs": [90]}}}}},
      "heavy": {"loop": true, "blend_weight": 30, "bones": {"root": {"position": [16, 0, 0]}}},
      "fly": {"loop": true, "bones": {"root": {"position": ["q.life_time * 900", 0, 0]}}})");
  const Library library = must(Library::create({.packs = {{pack}}}));
  const std::array listed{HitShape{"root", Sphere{{0, 2, 0}, 5 * cm}}};
  HitShapes shapes = must(HitShapes::create(library, listed));
  must(scene.set_shapes(library, listed));
  for (const std::string clip : {"hop", "swell", "sway", "spring", "heavy", "fly"}) {
    const Entity entity = spawn_at({}, library);
    for (const char* controller : {"base", "second", "third", "fourth"}) {
      must(world.apply(entity, controller, Play{{clip}}));
      for (int tick = 0; tick < 18; ++tick) {
        must(world.advance(world.now() + 1));
        ASSERT_NO_FATAL_FAILURE(expect_all_within_bounds(world, scene, shapes, world.now() - half))
            << clip;
      }
    }
    const std::uint64_t before = scene.pose_count();
    EXPECT_FALSE(shoot(1'000'000));
    EXPECT_EQ(scene.pose_count() == before, clip == "hop" || clip == "swell" || clip == "sway")
        << clip;
    must(world.destroy(entity));
    must(world.advance(world.now() + 2));
  }
}

TEST_F(HitScenes, ShapesHaveTheBitsOfTheWholePoseFromAnyOrigin) {
  const Library& library = modified_mannequin();
  const Entity entity = spawn_at({}, library);
  const std::array listed{HitShape{"hand.r", Sphere()}};
  HitShapes shapes = must(HitShapes::create(library, listed));
  HitShapes from_hips = must(HitShapes::create(library, listed, "hips"));
  EXPECT_LT(shapes.data().rig.joints.size(), library.rig().joint_count());
  Sample sample;
  ModelPose pose(library.rig());
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    give_modifier_input(world, library, {&entity, 1}, seed);
    must(world.advance(world.now() + 2));
    must(world.sample(entity, sample));
    must(Poser(library.rig()).pose(sample, pose));
    must(shapes.place(sample));
    const Vec3 hand = pose.position(library.rig().find_joint("hand.r").value());
    ASSERT_EQ(std::get<Sphere>(shapes.placed()[0]).center, hand);
    must(from_hips.place(sample, {.position = pose.position(0), .axes = pose.basis(0)}));
    ASSERT_TRUE(
        is_near(real_of(std::get<Sphere>(from_hips.placed()[0]).center), real_of(hand), 2e-4));
  }
}

}  // namespace
}  // namespace tactus::test::rigs
