#include "crowd/scene.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "tactus/crowd/shader_twin.hpp"
#include "tactus/import/import.hpp"
#include "tactus/math/real.hpp"
#include "tactus/net/client.hpp"
#include "tactus/net/server.hpp"
#include "tactus/pose/hit_shapes.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::test {
namespace {

constexpr std::array<std::string_view, 4> arm_clips{"Left", "Right", "Swing", "Bend"};
constexpr double exact_enough = 2e-4;

struct FrameShare {
  double frame = 0;
  double weight = 0;
};

/// What the World says is showing, among the crowd's frames. The rest pose is left out.
std::vector<FrameShare> frames_in(Sample& sample, const CrowdScene& scene) {
  std::vector<FrameShare> shares;
  for (const ControllerStatus& controller : sample.controllers()) {
    std::vector<FrameShare> own;
    double left = 1;
    for (const ShownClip& shown : sample.clips()) {
      if (shown.controller != controller.name) {
        continue;
      }
      const Clip* clip = scene.pack.find_clip(shown.clip);
      const CrowdClip& frames =
          scene.crowd.model().clips[static_cast<std::size_t>(clip - scene.pack.clips().data())];
      const double progress = to_double(shown.position) / to_double(clip->length());
      own.push_back({frames.first_frame + progress * (frames.frame_count - 1),
                     to_double(shown.share * controller.weight)});
      left -= own.back().weight;
    }
    for (FrameShare& below : shares) {
      below.weight *= left;
    }
    shares.insert(shares.end(), own.begin(), own.end());
  }
  return shares;
}

void expect_frames(const CrowdScene& scene, Entity entity, Sample& sample, double frame_slack,
                   double weight_slack) {
  const std::vector<FrameShare> wanted = frames_in(sample, scene);
  if (wanted.size() >= 4) {
    return;
  }
  for (const FrameShare& share : wanted) {
    const auto is_match = [&](const ShaderFrame& drawn) {
      return std::abs(drawn.place / 4096.0 - share.frame) <= frame_slack &&
             std::abs(drawn.weight - share.weight) <= weight_slack;
    };
    ASSERT_TRUE(share.weight <= weight_slack ||
                std::ranges::any_of(shader_frames(scene.crowd, entity), is_match))
        << "frame " << share.frame << " with weight " << share.weight << " at "
        << scene.drawn_time.to_string();
  }
  float total = 0;
  for (const ShaderFrame& drawn : shader_frames(scene.crowd, entity)) {
    total += drawn.weight;
  }
  ASSERT_NEAR(total, 1, 1e-4);
}

void expect_world_frames(const CrowdScene& scene, Entity entity, double frame_slack = 0.001,
                         double weight_slack = 0.001) {
  Sample sample;
  must(scene.world.sample_at(entity, scene.drawn_time, sample));
  expect_frames(scene, entity, sample, frame_slack, weight_slack);
}

Command random_command(Random& random, Tick now) {
  const auto below = [&](std::uint64_t bound) { return static_cast<Tick>(random.below(bound)); };
  const Fixed rate = Fixed::ratio(below(500) - 200, 100);
  Cue cue{arm_clips[random.below(4)], static_cast<LoopMode>(below(4)), rate, below(40)};
  cue.blend = Fixed::ratio(below(60), 2);
  cue.fade_in = below(10);
  cue.fade_out = below(10);
  cue.begin = below(3) == 0 ? below(20) : 0;
  const std::array<Command, 12> commands{
      Play{cue},
      Play{cue},
      Play{cue, now + below(9) - 4},
      Play{.cue = cue, .freeze_outgoing = true},
      Queue{cue},
      SetRate{rate},
      SetSpeed{rate},
      Seek{below(40)},
      below(3) == 0 ? Command(Pause{}) : Resume{},
      Stop{},
      Configure{.curve = below(2) == 0 ? Easing::linear : Easing::sine},
      SetWeight{Fixed::ratio(below(5), 4)}};
  return commands[random.below(commands.size())];
}

TEST(CrowdPlayback, ShowsWhatTheWorldPlaysThroughCommandsAndRewinds) {
  CrowdScene scene(make_arm(), {.mode = CrowdMode::vertex});
  Random random(7);
  std::vector<Entity> entities;
  while (entities.size() < 6) {
    entities.push_back(scene.add());
  }
  for (int turn = 0; turn < 2500; ++turn) {
    const Tick now = scene.world.now();
    if (random.below(3) == 0) {
      const Command command = random_command(random, now);
      scene.apply(entities[random.below(6)], command, random.below(3) == 0 ? "over" : "base");
    }
    if (random.below(40) == 0) {
      must(scene.world.rewind(std::max(now - 9, scene.world.oldest())));
    }
    // A clip that ends stops within 1/128 tick of its end, and a curved fade is a line for a tick.
    const bool is_whole = random.below(2) == 0;
    scene.draw(scene.world.now() + Fixed(random.below(3)) + Fixed::ratio(is_whole ? 0 : 93, 256));
    for (const Entity entity : entities) {
      ASSERT_NO_FATAL_FAILURE(expect_world_frames(scene, entity, 0.03, is_whole ? 0.001 : 0.7));
    }
  }
}

TEST(CrowdPlayback, WrapsOnTheSameTickAsTheWorld) {
  CrowdScene scene(make_arm());
  std::vector<Entity> entities;
  for (const Fixed rate : {Fixed(1), Fixed(-1), Fixed::ratio(5, 2), Fixed(85), Fixed(-1024)}) {
    for (const std::string_view clip : {"Swing", "Bend"}) {
      entities.push_back(scene.add_playing({clip, LoopMode::loop, rate}));
    }
  }
  for (const Tick start : {0, 2'000'000}) {
    for (Tick tick = start; tick < start + 180; ++tick) {
      scene.draw(tick);
      for (const Entity entity : entities) {
        ASSERT_NO_FATAL_FAILURE(expect_world_frames(scene, entity));
      }
    }
  }
}

TEST(CrowdPlayback, IsRightAfterDaysAndYears) {
  CrowdScene scene(make_arm());
  const Entity looping = scene.add_playing({"Bend", LoopMode::loop, Fixed::ratio(1237, 1000)});
  const Entity turning = scene.add_playing({"Swing", LoopMode::pingpong, Fixed::ratio(-7, 9)});
  const Entity crawling = scene.add_playing({"Swing", LoopMode::hold, Fixed::from_raw(1)});
  for (Tick tick = 1; tick < Tick{1} << 36; tick += tick / 3 + 1) {
    scene.draw(tick + Fixed::ratio(3, 4));
    for (const Entity entity : {looping, turning, crawling}) {
      ASSERT_NO_FATAL_FAILURE(expect_world_frames(scene, entity));
    }
  }
}

TEST(CrowdPlayback, IsRightPastFrame65535) {
  source::Model arm = make_arm();
  arm.clips = {{"Long", {{.times = {0, 70}, .values = {0, 0, 0, 3, 0, 0}}}}};
  arm.instances.erase(arm.instances.begin());
  CrowdScene scene(arm, {.frame_rate = 1000});
  const Entity entity = scene.add_playing({"Long"});
  scene.draw(0);
  scene.draw(4101);
  EXPECT_NEAR(shader_frames(scene.crowd, entity)[0].place / 4096.0, 68'350, 0.001);
  EXPECT_LT(scene.error_of(entity), 0.001);
}

TEST(CrowdPlayback, UploadsOnlyWhatChanges) {
  CrowdScene scene(make_arm(), {.mode = CrowdMode::vertex});
  std::vector<Entity> entities;
  while (entities.size() < 3000) {
    entities.push_back(scene.add_playing({"Swing"}));
  }
  EXPECT_GT(scene.draw(0), 3000U * 208);
  for (const Tick tick : {1, 61, 1000, 2'000'000}) {
    EXPECT_EQ(scene.draw(tick), 0U);
  }
  const std::size_t layer = scene.crowd.drawing().records.layer(0).size();
  scene.apply(entities[1000], Play{{.clip = "Bend", .blend = 20}});
  EXPECT_EQ(scene.draw(2'000'001), layer);
  EXPECT_EQ(scene.draw(2'000'010), 0U);
  expect_world_frames(scene, entities[1000]);
  scene.draw(2'000'020);

  must(scene.crowd.place(entities[5], at(1)));
  must(scene.crowd.set_color(entities[6], {1, 0, 0, 1}));
  EXPECT_EQ(scene.draw(2'000'021), scene.crowd.drawing().placements.layer(0).size());

  // Records are anchored afresh a few at a time.
  std::size_t total = 0;
  for (Tick tick = (1 << 21) - 1; tick < (1 << 21) + 20; ++tick) {
    const std::size_t bytes = scene.draw(tick);
    EXPECT_LE(bytes, 4 * layer);
    total += bytes;
  }
  EXPECT_GT(total, 3000U * 144);
}

TEST(CrowdPlayback, ACrossfadeInBoneModeKeepsLimbLengths) {
  const auto shortest_reach = [](std::size_t max_exact) {
    CrowdScene scene(make_arm());
    scene.view.max_exact_members = max_exact;
    const Entity entity = scene.add_playing({"Left"});
    scene.apply(entity, Play{{.clip = "Right", .blend = 10}});
    double shortest = 2;
    for (Fixed time = 0; time <= 10; time += Fixed::ratio(1, 2)) {
      scene.draw(time);
      shortest = std::min(shortest, source::length(scene.drawn_corners(entity).end()[-3]));
    }
    EXPECT_EQ(scene.crowd.drawing().exact_count, 0U);
    return shortest;
  };
  EXPECT_GT(shortest_reach(1), 2 * 0.999);
  EXPECT_LT(shortest_reach(0), 0.5);
}

TEST(CrowdPlayback, ExactPosesGiveLayersToTheNearest) {
  CrowdScene scene(make_arm(), {.tolerance_mm = 100});
  std::vector<Entity> entities;
  for (const float x : {30.0F, 10.0F, 20.0F}) {
    entities.push_back(scene.add_playing({"Swing"}, at(x)));
    scene.apply(entities.back(), Configure{.mixing = Mixing::add}, "over");
    scene.apply(entities.back(), Play{{"Bend"}}, "over");
  }
  const Entity plain = scene.add_playing({"Bend"}, at(5));
  scene.view.max_exact_members = 2;
  scene.draw(26);
  EXPECT_GT(scene.error_of(entities[0]), 0.5);
  EXPECT_LT(scene.error_of(entities[1]), exact_enough);
  EXPECT_LT(scene.error_of(entities[2]), exact_enough);
  EXPECT_GT(scene.error_of(plain), 0.005);

  scene.view.exact_distance = 7;
  scene.draw(26);
  EXPECT_LT(scene.error_of(plain), exact_enough);
  EXPECT_LT(scene.error_of(entities[1]), exact_enough);
  EXPECT_GT(scene.error_of(entities[2]), 0.5);
  EXPECT_EQ(scene.draw(26), 0U);
}

TEST(CrowdPlayback, ExactPosesRunMolang) {
  TemporaryFolder folder;
  folder.write("box.geo.json", R"({"format_version": "1.12.0", "minecraft:geometry": [{
    "description": {"identifier": "geometry.box", "texture_width": 16, "texture_height": 16},
    "bones": [{"name": "body", "pivot": [0, 0, 0],
               "cubes": [{"origin": [0, 0, 0], "size": [4, 16, 4], "uv": [0, 0]}]}]}]})");
  folder.write("box.animation.json", R"json({"format_version": "1.8.0", "animations": {
    "lean": {"loop": true, "bones": {"body": {"rotation": ["variable.lean", 0, 0]}}},
    "spin": {"loop": true, "bones": {"body": {"rotation": [0, "query.anim_time * 90", 0]}}},
    "sway": {"loop": true, "animation_length": 1,
             "bones": {"body": {"rotation": [0, 0, "math.sin(query.anim_time * 360) * 20"]}}}}})json");
  const source::Model box = must(import_models({&folder.path(), 1})).model;
  CrowdScene scene(box);
  const Entity leaning = scene.add_playing({"lean"});
  const Entity spinning = scene.add_playing({"spin"});
  const Entity swaying = scene.add_playing({"sway"});
  must(scene.world.set_variable(leaning, "variable.lean", 70));
  scene.draw(40);
  EXPECT_EQ(scene.crowd.drawing().exact_count, 2U);
  EXPECT_LT(scene.error_of(leaning), exact_enough);
  EXPECT_LT(scene.error_of(spinning), exact_enough);
  EXPECT_LT(scene.error_of(swaying), 0.005);

  const BakedCrowd frames = must(bake_crowd(box, scene.pack, {.mode = CrowdMode::vertex}));
  EXPECT_TRUE(contains(frames.warnings.at(0), "and 1 more: vertex mode bakes Molang"));
}

/// Plays each clip in a World, with every Molang name set, and compares the mesh with the joints.
void expect_own_poses(const source::Model& source_model) {
  CrowdScene scene(source_model, {.frame_rate = 20, .levels = 1});
  const CrowdModel& model = scene.crowd.model();
  for (std::size_t index = 0; index < scene.pack.clips().size(); ++index) {
    const std::string_view clip = scene.pack.clips()[index].name();
    const Entity entity = scene.add_playing({clip});
    for (const molang::Name& name : scene.pack.molang()->names()) {
      must(scene.world.set_variable(entity, name.text, Fixed::ratio(7, 3)));
    }
    for (const Tick ticks : {1, 22, 71, 400}) {
      scene.draw(scene.world.now() + ticks);
      EXPECT_LE(scene.error_of(entity), 1.2 * model.clips[index].error + 1e-3 * model.size)
          << clip << " after " << ticks;
    }
    must(scene.world.destroy(entity));
  }
}

TEST(CrowdPlayback, RealBedrockModelsAreDrawnAsTheyArePosed) {
  const auto bedrock = real_data("bedrock");
  if (!bedrock) {
    GTEST_SKIP();
  }
  for (const char* maker : {"microsoft", "bedrock-oss", "geckolib"}) {
    for (const auto& folder : std::filesystem::directory_iterator(*bedrock / maker)) {
      SCOPED_TRACE(folder.path());
      expect_own_poses(must(import_models({&folder.path(), 1})).model);
    }
  }
}

TEST(CrowdPlayback, HitShapesAreWhereItIsDrawn) {
  CrowdScene scene(make_arm());
  const Entity entity = scene.add_playing({"Swing"});
  scene.apply(entity, Play{{.clip = "Bend", .blend = 30}});
  const std::array tip{HitShape{"tool", Sphere{{}, Fixed::ratio(1, 100)}}};
  HitShapes shapes = must(HitShapes::create(scene.library, tip));
  Sample sample;
  for (const Tick tick : {3, 20, 70}) {
    scene.draw(tick);
    must(scene.world.sample(entity, sample));
    must(shapes.place(sample));
    const auto [x, y, z] = scene.drawn_corners(entity).end()[-3];
    EXPECT_TRUE(shapes.raycast({{to_fixed(x), to_fixed(y), 5}, {0, 0, -1}}));
  }
}

TEST(CrowdPlayback, FollowsAClient) {
  CrowdScene scene(make_arm(), {.mode = CrowdMode::vertex});
  const Entity entity = scene.add_playing({"Swing"});
  Server server = must(Server::create({.libraries = {scene.library}}));
  Client client = must(Client::create({.libraries = {scene.library}, .delay = 3}));
  must(server.connect(1));
  must(server.track(entity.index, scene.world, entity));
  must(server.set_visible(1, entity.index, true));
  const auto sampler = [&](Entity member, Fixed time, Sample& out) {
    return client.sample(member.index, out, time - client.now()).has_value();
  };
  Sample sample;
  for (Tick tick = 1; tick < 90; ++tick) {
    must(scene.world.advance(tick));
    if (tick == 60) {
      scene.apply(entity, Play{{.clip = "Bend", .blend = 50}});
    }
    must(server.update(tick, [&](ClientId, auto packet) { client.receive(packet); }));
    must(client.update(tick, [&](auto packet) { server.receive(1, packet); }));
    scene.crowd.touch(entity);
    must(scene.crowd.update(sampler, client.now(), {}));
  }
  must(scene.world.sample_at(entity, client.now(), sample));
  EXPECT_EQ(shader_frames(scene.crowd, entity).size(), 2U);
  expect_frames(scene, entity, sample, 0.001, 0.001);
}

TEST(CrowdPlayback, MembersComeAndGoWithTheirEntities) {
  CrowdScene scene(make_arm());
  const Entity entity = scene.add_playing({"Swing"});
  scene.draw(5);
  must(scene.world.destroy(entity));
  scene.draw(6);
  EXPECT_EQ(scene.batch_of(entity), nullptr);
  must(scene.world.rewind(4));
  scene.draw(4);
  EXPECT_NE(scene.batch_of(entity), nullptr);
  expect_world_frames(scene, entity);

  must(scene.world.destroy(entity));
  const Entity link = scene.add(at(3));
  ASSERT_EQ(link.index, entity.index);
  EXPECT_TRUE(fails_with(scene.crowd.set_color(entity, {}), "stale"));
  EXPECT_TRUE(fails_with(scene.crowd.remove(entity), "stale"));
  EXPECT_EQ(scene.crowd.transform(link), at(3));
  for (const Entity undrawn : {entity, scene.add(), Entity{1'000'000, 1}}) {
    EXPECT_TRUE(shader_frames(scene.crowd, undrawn).empty());
    EXPECT_EQ(scene.drawn_corners(undrawn).back(), source::Vector());
  }
  EXPECT_TRUE(fails_with(scene.crowd.place(link, at(std::nanf(""))), "must be finite"));
  EXPECT_TRUE(fails_with(scene.crowd.update(scene.world, {.shadow_reach = -1}), "not negative"));
  scene.draw(5);
  must(scene.crowd.remove(link));
  scene.draw(5);
  EXPECT_EQ(scene.batch_of(link), nullptr);
}

}  // namespace
}  // namespace tactus::test
