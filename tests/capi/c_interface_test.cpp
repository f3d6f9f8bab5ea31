// The C interface beside the C++ one.

#include <cstring>

#include "capi/c_calls.hpp"
#include "support/puppet.hpp"
#include "support/test_scene.hpp"
#include "tactus/pose/poser.hpp"
#include "tactus/tactus.h"

namespace tactus::test {
namespace {

Library masked_puppet() {
  JointMask mask(puppet_pack().rig());
  mask.set_branch(puppet_pack().rig().find_joint("chest").value(), 1);
  mask.set_branch(puppet_pack().rig().find_joint("head").value(), 0);
  return must(Library::create({"puppet", {{puppet_pack()}}, {{"arms", mask}}}));
}

class CInterface : public testing::Test {
 protected:
  CInterface() {
    const std::vector<std::byte> bytes = puppet_pack().to_bytes();
    ok(tactus_pack_from_bytes(bytes.data(), bytes.size(), &pack));
    const tactus_library_source source{pack, nullptr};
    const std::array<tactus_mask, 2> masks{{{"arms", "chest", TACTUS_ONE}, {"arms", "head", 0}}};
    ok(tactus_library_create("puppet", &source, 1, masks.data(), masks.size(), &library));
    ok(tactus_world_create(60, 64, &world));
    ok(tactus_world_spawn(world, library, &entity));
    ok(tactus_sample_create(&sample));
    ok(tactus_pose_create(library, &pose));
  }

  ~CInterface() override {
    tactus_pack_free(pack);
    tactus_library_free(library);
    tactus_world_free(world);
    tactus_sample_free(sample);
    tactus_pose_free(pose);
  }

  void play_until(const char* clip, Tick tick) {
    const tactus_command command = command_of(TACTUS_PLAY, clip);
    ok(tactus_world_apply(world, entity, "base", &command));
    ok(tactus_world_advance(world, tick));
    ok(tactus_world_sample_at(world, entity, tick * TACTUS_ONE, sample));
    twin.apply(Play{{clip}});
    twin.advance(tick);
  }

  std::uint64_t checksum() {
    std::uint64_t sum = 0;
    ok(tactus_world_checksum(world, &sum));
    return sum;
  }

  tactus_pack* pack = nullptr;
  tactus_library* library = nullptr;
  tactus_world* world = nullptr;
  tactus_sample* sample = nullptr;
  tactus_pose* pose = nullptr;
  tactus_entity entity{};
  TestScene twin{masked_puppet()};
};

TEST_F(CInterface, DescribesAPack) {
  tactus_pack_info info;
  tactus_joint_info joint;
  tactus_clip_info clip;
  ok(tactus_pack_describe(pack, &info));
  ok(tactus_pack_joint(pack, 3, &joint));
  ok(tactus_pack_clip(pack, 1, &clip));
  EXPECT_EQ(std::tuple(info.tick_rate, info.joint_count, info.clip_count), std::tuple(60, 10, 7));
  EXPECT_EQ(std::tuple(string_of(joint.name), joint.parent), std::tuple("foot", 2));
  EXPECT_EQ(std::tuple(string_of(clip.name), clip.length), std::tuple("Turn", 85 * TACTUS_ONE / 2));
}

TEST_F(CInterface, EachCommandIsItsTwin) {
  using C = tactus_command;
  constexpr tactus_fixed half = TACTUS_ONE / 2;
  const Fixed same = Fixed::from_raw(half);
  const std::vector<std::pair<C, Command>> commands{
      {command_of(TACTUS_PLAY, "Walk", &C::offset, half), Play{{.clip = "Walk", .offset = same}}},
      {command_of(TACTUS_PLAY, "Turn", &C::blend, 9 * TACTUS_ONE),
       Play{{.clip = "Turn", .blend = 9}}},
      {command_of(TACTUS_QUEUE, "Idle", &C::loop, TACTUS_LOOP_HOLD),
       Queue{{"Idle", LoopMode::hold}}},
      {command_of(TACTUS_CLEAR_QUEUE), ClearQueue()},
      {command_of(TACTUS_SET_RATE, nullptr, &C::rate, -half), SetRate{-same}},
      {command_of(TACTUS_SET_SPEED, nullptr, &C::speed, half), SetSpeed{same}},
      {command_of(TACTUS_SET_LOOP, nullptr, &C::loop, TACTUS_LOOP_PINGPONG),
       SetLoop{LoopMode::pingpong}},
      {command_of(TACTUS_SEEK, nullptr, &C::position, half), Seek{same}},
      {command_of(TACTUS_PAUSE), Pause()},
      {command_of(TACTUS_RESUME), Resume()},
      {command_of(TACTUS_SET_WEIGHT, nullptr, &C::weight, half), SetWeight{same}},
      {command_of(TACTUS_CONFIGURE, "arms", &C::mixing, TACTUS_MIXING_ADD),
       Configure{.mask = "arms", .mixing = Mixing::add}},
      {command_of(TACTUS_CONFIGURE, nullptr, &C::transition, half), Configure{.transition = same}},
      {command_of(TACTUS_CONFIGURE, nullptr, &C::blend_out, half), Configure{.blend_out = same}},
      {command_of(TACTUS_STOP, nullptr, &C::blend, 5 * TACTUS_ONE), Stop{5}}};
  Poser poser(puppet_pack().rig());
  ModelPose expected(puppet_pack().rig());
  Tick tick = 0;
  for (const auto& [c_command, command] : commands) {
    ok(tactus_world_apply(world, entity, "base", &c_command));
    ok(tactus_world_end_tick(world));
    ok(tactus_world_advance(world, ++tick));
    twin.apply(command);
    twin.advance(tick);
    ASSERT_EQ(checksum(), twin.world.checksum()) << tick;

    std::uint64_t posed = 0;
    ok(tactus_world_sample_at(world, entity, tick * TACTUS_ONE, sample));
    ok(tactus_pose_update(pose, sample));
    ok(tactus_pose_checksum(pose, &posed));
    must(poser.pose(twin.sample(), expected));
    ASSERT_EQ(posed, expected.checksum()) << tick;
  }
}

TEST_F(CInterface, EventsComeWithTheirArgumentsAndAreUndone) {
  Names heard;
  const auto hear = [](void* list, const tactus_event* event) {
    std::string text = std::to_string(event->occasion) + string_of(event->name);
    for (const tactus_value& value : std::span(event->arguments, event->argument_count)) {
      text += ' ' + (value.type == TACTUS_VALUE_TEXT ? string_of(value.text)
                                                     : std::to_string(value.numbers[0]));
    }
    static_cast<Names*>(list)->push_back(text);
  };
  ok(tactus_world_on_event(world, hear, &heard));
  play_until("Slash", 6);
  ok(tactus_world_rewind(world, 1));
  EXPECT_EQ(heard, Names({"0arm 7", "0hit 163840 edge", "2disarm 7"}));
}

TEST_F(CInterface, ASampleGivesStatusPropertiesAndMotion) {
  play_until("Walk", 20);
  tactus_controller_status status;
  tactus_vec3 moved;
  tactus_quat turned;
  tactus_value value;
  ok(tactus_sample_controller(sample, "base", &status));
  ok(tactus_sample_motion_delta(sample, &moved, &turned));
  EXPECT_EQ(std::tuple(string_of(status.clip), status.position),
            std::tuple("Walk", 20 * TACTUS_ONE));
  EXPECT_NEAR(static_cast<double>(moved.z), TACTUS_ONE / 40.0, 1);
  ok(tactus_sample_property(sample, "glow", &value));
  EXPECT_EQ(std::tuple(value.type, value.numbers[0]),
            std::tuple(TACTUS_VALUE_FIXED, TACTUS_ONE / 2));
  ok(tactus_sample_property(sample, "mood", &value));
  EXPECT_EQ(value.type, TACTUS_VALUE_NONE);
}

TEST_F(CInterface, APoseFillsArraysThatHaveRoom) {
  std::size_t count = 0;
  EXPECT_TRUE(
      fails_as(tactus_pose_model_matrices(pose, nullptr, &count), TACTUS_NO_ROOM, "room for 10"));
  std::vector<tactus_matrix> matrices(count);
  std::vector<tactus_transform> transforms(count);
  tactus_vec3 head;
  ok(tactus_pose_model_matrices(pose, matrices.data(), &count));
  ok(tactus_pose_local_transforms(pose, transforms.data(), &count));
  ok(tactus_pose_position(pose, 8, &head));
  EXPECT_NEAR(matrices[8].rows[1][3], 1.7, 1e-5);
  EXPECT_NEAR(transforms[8].translation[1], 0.3, 1e-5);
  EXPECT_EQ(head.y, to_fixed(1.7).raw());
}

TEST_F(CInterface, HitShapesFollowTheirPlacement) {
  play_until("Slash", 9);
  const std::array<tactus_hit_shape, 2> list{
      {{"head",
        {.kind = TACTUS_BOX, .half_size = {TACTUS_ONE / 8, TACTUS_ONE / 8, TACTUS_ONE / 8}}},
       {"leg", {.kind = TACTUS_CAPSULE, .to = {0, -TACTUS_ONE, 0}, .radius = TACTUS_ONE / 8}}}};
  const tactus_vec3 place{5 * TACTUS_ONE, 0, 0};
  const tactus_vec3 above{5 * TACTUS_ONE, 3 * TACTUS_ONE, 0};
  const tactus_vec3 down{0, -1, 0};
  const tactus_shape ground{.kind = TACTUS_SPHERE, .center = place, .radius = TACTUS_ONE / 2};
  tactus_hit_shapes* shapes = nullptr;
  tactus_hit hit;
  std::array<std::size_t, 2> touched{};
  std::size_t count = touched.size();
  ok(tactus_hit_shapes_create(library, list.data(), list.size(), &shapes));
  ok(tactus_hit_shapes_place(shapes, sample, &place, nullptr, TACTUS_ONE));
  ok(tactus_hit_shapes_raycast(shapes, &above, &down, 9 * TACTUS_ONE, &hit));
  ok(tactus_hit_shapes_overlapping(shapes, &ground, touched.data(), &count));
  const tactus_placement squashing{.position = place,
                                   .scale = c_one,
                                   .axes = {{-c_one, 0, 0}, {0, c_one / 2, 0}, {0, 0, c_one}}};
  tactus_hit squashed;
  ok(tactus_hit_shapes_place_at(shapes, sample, &squashing));
  ok(tactus_hit_shapes_raycast(shapes, &above, &down, 9 * TACTUS_ONE, &squashed));
  tactus_hit_shapes_free(shapes);
  EXPECT_NEAR(to_double(Fixed::from_raw(squashed.point.y)), 1.825 / 2, 1e-3);
  EXPECT_EQ(hit.shape, 0);
  EXPECT_NEAR(to_double(Fixed::from_raw(hit.point.y)), 1.825, 1e-3);
  EXPECT_EQ(std::tuple(count, touched[0]), std::tuple(1, 1));
}

TEST_F(CInterface, SavedStateIsTheSameBytes) {
  play_until("Turn", 11);
  const void* bytes = nullptr;
  std::size_t size = 0;
  ok(tactus_world_save(world, &bytes, &size));
  const std::vector<std::byte> expected = twin.save();
  EXPECT_TRUE(std::ranges::equal(std::span(static_cast<const std::byte*>(bytes), size), expected));
  ok(tactus_world_advance(world, 50));
  EXPECT_TRUE(fails_as(tactus_world_load(world, bytes, size - 1), TACTUS_REFUSED, ""));
  ok(tactus_world_load(world, bytes, size));
  EXPECT_EQ(checksum(), twin.world.checksum());
}

TEST_F(CInterface, AJudgeSeesAnOwnersPrediction) {
  const char* const predicted = "arms";
  const tactus_library* const only = library;
  const tactus_terms terms{60, &only, 1, &predicted, 1};
  tactus_server* server = nullptr;
  tactus_client* client = nullptr;
  ok(tactus_server_create(&terms, &server));
  ok(tactus_client_create(&terms, 0, &client));
  ok(tactus_server_track(server, 4, world, entity));
  ok(tactus_server_connect(server, 2));
  ok(tactus_server_set_visible(server, 2, 4, 1));
  ok(tactus_server_set_owner(server, 4, 2));
  const auto allow_slashes = [](void* /*user*/, std::uint32_t /*client*/, std::uint32_t /*id*/,
                                const char* /*controller*/,
                                const tactus_command* command) -> std::int32_t {
    return std::strcmp(command->name, "Slash") == 0 ? 1 : 0;
  };
  const auto down = [](void* to, std::uint32_t /*client*/, const void* packet, std::size_t size) {
    ok(tactus_client_receive(static_cast<tactus_client*>(to), packet, size));
  };
  const auto up = [](void* to, std::uint32_t /*client*/, const void* packet, std::size_t size) {
    ok(tactus_server_receive(static_cast<tactus_server*>(to), 2, packet, size));
  };
  ok(tactus_server_on_request(server, allow_slashes, nullptr));
  for (Tick tick = 1; tick <= 40; ++tick) {
    ok(tactus_world_advance(world, tick));
    ok(tactus_server_update(server, tick, down, client));
    ok(tactus_client_update(client, tick * TACTUS_ONE, up, server));
    if (tick == 30 || tick == 35) {
      const tactus_command command = command_of(TACTUS_PLAY, tick == 30 ? "Slash" : "Turn");
      ok(tactus_client_apply(client, 4, "arms", &command));
    }
  }
  std::uint32_t id = 0;
  std::size_t count = 1;
  tactus_controller_status status;
  ok(tactus_client_entities(client, &id, &count));
  ok(tactus_world_sample_at(world, entity, 40 * TACTUS_ONE, sample));
  ok(tactus_sample_controller(sample, "arms", &status));
  tactus_client_free(client);
  tactus_server_free(server);
  EXPECT_EQ(id, 4);
  EXPECT_EQ(string_of(status.clip), "Slash");
}

TEST_F(CInterface, FaultsAreStatusesWithMessages) {
  tactus_pack* other = pack;
  EXPECT_TRUE(fails_as(tactus_pack_from_bytes("glTF", 4, &other), TACTUS_REFUSED, "pack"));
  EXPECT_EQ(other, nullptr);
  const auto apply = [&](const tactus_command& command) {
    return tactus_world_apply(world, entity, "base", &command);
  };
  EXPECT_TRUE(fails_as(apply(command_of(TACTUS_PLAY, "Fly")), TACTUS_REFUSED, "\"Fly\""));
  EXPECT_TRUE(fails_as(apply(command_of(TACTUS_PLAY)), TACTUS_BAD_ARGUMENT, "name is null"));
  EXPECT_TRUE(fails_as(apply(command_of(99)), TACTUS_BAD_ARGUMENT, "99 is not a kind"));
  EXPECT_TRUE(fails_as(apply(command_of(TACTUS_PLAY, "Walk", &tactus_command::loop, 4)),
                       TACTUS_BAD_ARGUMENT, "4 is not a loop mode"));
  EXPECT_TRUE(fails_as(tactus_world_advance(nullptr, 1), TACTUS_BAD_ARGUMENT, "world is null"));
  EXPECT_TRUE(
      fails_as(tactus_pose_position(pose, 10, nullptr), TACTUS_BAD_ARGUMENT, "no joint 10"));
  EXPECT_TRUE(fails_as(tactus_pose_update(pose, sample), TACTUS_REFUSED, "sample"));
  EXPECT_TRUE(fails_as(tactus_world_destroy(world, {5, 5}), TACTUS_REFUSED, "stale"));
  EXPECT_EQ(checksum(), twin.world.checksum());

  ok(tactus_world_on_event(
      world, [](void* /*user*/, const tactus_event* /*event*/) { throw 1; }, nullptr));
  ok(apply(command_of(TACTUS_PLAY, "Walk")));
  EXPECT_TRUE(fails_as(tactus_world_end_tick(world), TACTUS_CALLBACK_THREW, "callback"));
}

}  // namespace
}  // namespace tactus::test
