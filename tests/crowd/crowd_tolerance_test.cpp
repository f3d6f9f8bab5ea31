#include "crowd/scene.hpp"
#include "pack/pack_data.hpp"
#include "support/files.hpp"
#include "tactus/import/import.hpp"

namespace tactus::test {
namespace {

constexpr Fixed clock_step = Fixed::ratio(1, 256);

source::Model arm_playing(source::Track track) {
  source::Model arm = make_arm();
  arm.clips = {{"Move", {std::move(track)}}};
  return arm;
}

source::Track stepped(source::Track track) {
  track.interpolation = source::Interpolation::step;
  return track;
}

/// A post of one bone, with these channels in a clip that lasts half a second.
source::Model bedrock_post(const std::string& channels) {
  TemporaryFolder folder;
  const std::array files{folder.write("post.geo.json", R"({"format_version": "1.12.0",
    "minecraft:geometry": [{"description": {"identifier": "geometry.post"}, "bones": [
      {"name": "post", "cubes": [{"origin": [0, 0, 0], "size": [2, 32, 2], "uv": [0, 0]}]}]}]})"),
                         folder.write("post.animation.json", R"({"format_version": "1.8.0",
    "animations": {"Move": {"animation_length": 0.5, "bones": {"post": {)" +
                                                                 channels + "}}}}}")};
  return must(import_models(files)).model;
}

/// Plays a cue, and compares what is drawn with the source's meshes skinned in doubles. In mm.
double worst_drawn_error(CrowdScene& scene, const Cue& cue, Fixed ticks, Fixed stride) {
  const Fixed start = scene.world.now();
  const Entity entity = scene.add_playing(cue);
  double worst = 0;
  for (Fixed time = 0; time <= ticks; time += stride) {
    scene.draw(start + time);
    worst = std::max(worst, scene.error_of(entity));
  }
  return 2000 * worst / static_cast<double>(scene.crowd.model().size);
}

void expect_within_tolerance(const source::Model& model, bool has_extra_frames) {
  for (const CrowdMode mode : both_modes) {
    CrowdScene scene(model, {.mode = mode});
    const CrowdModel& baked = scene.crowd.model();
    EXPECT_EQ(warnings_of(model, {.mode = mode}), "");
    EXPECT_LE(baked.worst_error_mm(), 10);
    EXPECT_EQ(baked.clips[0].extra_frame_count != 0, has_extra_frames);
    const Fixed ticks = scene.pack.clips()[0].length() + 2;
    const double drawn = worst_drawn_error(scene, {"Move", LoopMode::hold}, ticks, 8 * clock_step);
    EXPECT_LE(drawn, baked.error_mm(baked.clips[0]) * 1.01 + 0.01);
  }
}

TEST(CrowdTolerance, FollowsMotionThatIsTooFastForEvenFrames) {
  const source::Model arm = arm_playing(turn_about_z(1, {0, 0.2, 0.211, 0.5}, {0, 10, 170, 160}));
  expect_within_tolerance(arm, true);
  const CrowdClip clip = must(CrowdModel::read(bake_for_crowd(arm, {}))).clips[0];
  EXPECT_LT(clip.frame_count + clip.extra_frame_count, 60U);
}

TEST(CrowdTolerance, SeesATwitchThatLastsLessThanHalfATick) {
  expect_within_tolerance(
      arm_playing(turn_about_z(1, {0, 0.2021, 0.2037, 0.2053, 0.5}, {0, 0, 20, 0, 0})), true);
}

TEST(CrowdTolerance, SlowClipsHaveOnlyEvenFrames) {
  expect_within_tolerance(arm_playing(turn_about_z(1, {0, 0.3, 0.5}, {0, 40, -10})), false);
}

TEST(CrowdTolerance, DrawsJumpsExactly) {
  const std::vector<double> times{0, 0.1, 0.2137, 0.4, 0.4571};
  expect_within_tolerance(arm_playing(stepped(turn_about_z(0, times, {0, 90, -90, 30, 170}))),
                          true);
  expect_within_tolerance(arm_playing(turn_about_z(0, {0, 0.25, 0.25, 0.5}, {0, 30, -90, 0})),
                          true);
}

TEST(CrowdTolerance, DrawsJumpsOnTimeHoweverTheClipIsPlayed) {
  const source::Track track = turn_about_z(0, {0, 0.05, 0.1, 0.15, 0.1875}, {0, 90, -90, 30, 170});
  CrowdScene scene(arm_playing(stepped(track)));
  for (const LoopMode loop : {LoopMode::loop, LoopMode::hold, LoopMode::pingpong}) {
    for (const Fixed rate : {Fixed(1), Fixed(-1), Fixed(3), Fixed::ratio(1, 2)}) {
      for (const Fixed begin : {Fixed(0), Fixed::ratio(5, 4)}) {
        Cue cue{"Move", loop, rate};
        cue.begin = begin;
        EXPECT_LE(worst_drawn_error(scene, cue, 30, Fixed::ratio(1, 4)), 1)
            << static_cast<int>(loop) << " at " << rate.to_string() << " from "
            << begin.to_string();
      }
    }
  }
}

TEST(CrowdTolerance, FollowsBedrockKeysAndMolang) {
  expect_within_tolerance(bedrock_post(R"("rotation": {"0": [0, 0, 0],
    "0.25": {"pre": [20, 0, 0], "post": [-70, 0, 0]}, "0.5": [0, 0, 0]})"),
                          true);
  expect_within_tolerance(
      bedrock_post(R"j("position": ["math.floor(q.anim_time * 7.3) * 4", 0, 0])j"), true);

  // It is at rest on every half tick.
  expect_within_tolerance(
      bedrock_post(R"j("position": ["math.sin(q.anim_time * 21600) * 0.9", 0, 0])j"), true);
}

TEST(CrowdTolerance, ANamedFrameRateIsKeptWhateverTheError) {
  const source::Model arm = arm_playing(stepped(turn_about_z(0, {0, 0.25, 0.5}, {0, 90, 0})));
  const CrowdModel model = must(CrowdModel::read(bake_for_crowd(arm, {.frame_rate = 30})));
  EXPECT_EQ(model.clips[0].frame_count, 16U);
  EXPECT_EQ(model.clips[0].extra_frame_count, 0U);
  EXPECT_GT(model.worst_error_mm(), 2000);
  EXPECT_EQ(warnings_of(arm, {.frame_rate = 30}), "");
}

source::Model arm_beside_a_journey(double metres) {
  source::Model arm = arm_playing(turn_about_z(1, {0, 0.5}, {0, 120}));
  arm.clips.push_back(
      {"Leave", {{.times = {0, 0.5}, .values = {0, 0, 0, metres, metres, metres}}}});
  return arm;
}

TEST(CrowdTolerance, MakesUpForRoundingWithCloserFrames) {
  expect_within_tolerance(arm_beside_a_journey(100), false);
}

TEST(CrowdTolerance, NamesTheCauseOfAMiss) {
  const std::string far = warnings_of(arm_beside_a_journey(2000), {.mode = CrowdMode::vertex});
  EXPECT_TRUE(contains(far, "frames are rounded"));
  EXPECT_TRUE(contains(far, "clip \"Leave\" reaches across 10"));

  const std::string noise = warnings_of(
      bedrock_post(
          R"j("position": ["q.anim_time > 0.4 ? math.sin(q.anim_time * 9876543) * 9 : 0", 0, 0])j"),
      {});
  EXPECT_TRUE(contains(noise, "clip \"Move\": the error is "));
  EXPECT_TRUE(contains(noise, "mm, at 0.4"));
  EXPECT_TRUE(contains(noise, "too erratically"));
}

TEST(CrowdTolerance, ATrackThatHoldsAMorphAtRestLosesNothing) {
  source::Model arm =
      arm_playing({.channel = source::Channel::morph_weight, .times = {0, 1}, .values = {1, 1}});
  arm.morphs = {{.name = "bulge", .rest = 1}};
  source::Surface& strip = arm.meshes[0].surfaces[0];
  strip.morph_offsets = {std::vector<source::Vector>(strip.positions.size(), {0, 0, 0.5})};
  expect_within_tolerance(arm, false);
}

TEST(CrowdTolerance, ADamagedSplitTableIsRefused) {
  const Pack pack = bake_for_crowd(arm_playing(stepped(turn_about_z(0, {0, 0.1}, {0, 90}))), {});
  const CrowdModel model = must(CrowdModel::read(pack));
  const detail::Bytes whole = *detail::find_kept_section(pack, detail::crowd_section);
  const auto words = std::as_bytes(model.frames.words());
  const auto frames = std::search(whole.begin(), whole.end(), words.begin(), words.end());
  const auto table =
      static_cast<std::size_t>(frames - whole.begin()) + model.split_table * sizeof(std::uint32_t);
  const std::size_t frame_count = model.clips[1].first_frame + 1 + model.clips[0].extra_frame_count;
  for (std::size_t frame = 0; frame < frame_count; ++frame) {
    detail::Bytes damaged = whole;
    damaged[table + frame * sizeof(std::uint32_t) + 2] ^= std::byte{1};
    const Pack changed = must(detail::with_kept_section(pack, {detail::crowd_section, damaged}));
    EXPECT_TRUE(fails_with(CrowdModel::read(changed), "extra frames do not match")) << frame;
  }
}

}  // namespace
}  // namespace tactus::test
