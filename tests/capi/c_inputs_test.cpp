// Parameters and predicted inputs, through the C interface.

#include <array>

#include "capi/c_status.hpp"
#include "support/puppet.hpp"
#include "support/test_scene.hpp"
#include "tactus/net/policy.hpp"
#include "tactus/playback/character.hpp"
#include "tactus/tactus.h"

namespace tactus::test {
namespace {

class CInputs : public testing::Test {
 protected:
  CInputs() {
    const std::vector<std::byte> bytes = puppet_pack().to_bytes();
    ok(tactus_pack_from_bytes(bytes.data(), bytes.size(), &pack));
    const tactus_library_source source{pack, nullptr};
    const tactus_parameter move{"move", TACTUS_PARAMETER_VECTOR2, -TACTUS_ONE, TACTUS_ONE,
                                TACTUS_ONE / 4};
    ok(tactus_library_create_with_parameters("puppet", &source, 1, nullptr, 0, &move, 1, &library));
    ok(tactus_world_create(60, 64, &world));
    ok(tactus_world_spawn(world, library, &entity));
    ok(tactus_sample_create(&sample));

    const char* const controller = "base";
    const tactus_terms terms{60, &library, 1, &controller, 1};
    const tactus_input_terms inputs{nullptr, 0, &move.name, 1};
    ok(tactus_server_create_with_inputs(&terms, &inputs, &server));
    ok(tactus_client_create_with_inputs(&terms, &inputs, TACTUS_DEFAULT, &client));
    ok(tactus_server_track(server, 4, world, entity));
    ok(tactus_server_connect(server, 2));
    ok(tactus_server_set_visible(server, 2, 4, 1));
    ok(tactus_server_set_owner(server, 4, 2));
    ok(tactus_server_set_priority(server, 4, 5, -1));
    const auto note = [](void* user, const tactus_correction* correction) {
      static_cast<CInputs*>(user)->corrections.push_back(*correction);
    };
    ok(tactus_client_on_correction(client, note, this));
    run(40);
  }

  ~CInputs() override {
    tactus_client_free(client);
    tactus_server_free(server);
    tactus_sample_free(sample);
    tactus_world_free(world);
    tactus_library_free(library);
    tactus_pack_free(pack);
  }

  void run(int ticks) {
    const auto down = [](void* user, std::uint32_t /*to*/, const void* packet, std::size_t size) {
      const CInputs& test = *static_cast<CInputs*>(user);
      ok(test.is_cut_off ? TACTUS_OK : tactus_client_receive(test.client, packet, size));
    };
    const auto up = [](void* to, std::uint32_t /*client*/, const void* packet, std::size_t size) {
      ok(tactus_server_receive(static_cast<tactus_server*>(to), 2, packet, size));
    };
    for (; ticks > 0; --ticks) {
      ok(tactus_world_advance(world, ++now));
      ok(tactus_server_update(server, now, down, this));
      ok(tactus_client_update(client, now * TACTUS_ONE, up, server));
    }
  }

  using Pair = std::array<tactus_fixed, 2>;

  Pair move_on(Side side) {
    ok(side == Side::server ? tactus_world_sample_at(world, entity, now * TACTUS_ONE, sample)
                            : tactus_client_sample(client, 4, 0, sample));
    tactus_vec3 value{};
    ok(tactus_sample_parameter(sample, "move", &value));
    return {value.x, value.y};
  }

  tactus_pack* pack = nullptr;
  tactus_library* library = nullptr;
  tactus_world* world = nullptr;
  tactus_sample* sample = nullptr;
  tactus_server* server = nullptr;
  tactus_client* client = nullptr;
  tactus_entity entity{};
  tactus_tick now = 0;
  bool is_cut_off = false;
  std::vector<tactus_correction> corrections;
};

TEST_F(CInputs, TheServersParameterIsRoundedAndSent) {
  const Pair given{3 * TACTUS_ONE, TACTUS_ONE / 3};
  ok(tactus_world_set_parameter(world, entity, "move", given.data(), given.size()));
  run(5);
  EXPECT_EQ(move_on(Side::clients), (Pair{TACTUS_ONE, TACTUS_ONE / 4}));
  EXPECT_EQ(tactus_world_set_parameter(world, entity, "move", given.data(), 1), TACTUS_REFUSED);
  tactus_fixed delay = 0;
  ok(tactus_client_delay(client, &delay));
  EXPECT_TRUE(delay > 0 && delay <= 3 * TACTUS_ONE) << delay;
}

TEST_F(CInputs, AnOwnersParameterShowsAtOnceAndCanBeLimited) {
  const auto forbid_going_back = [](void* /*user*/, tactus_input* input) -> std::int32_t {
    EXPECT_EQ(input->kind, TACTUS_INPUT_PARAMETER);
    input->values[1] = std::max<tactus_fixed>(input->values[1], 0);
    return 1;
  };
  ok(tactus_server_on_input(server, forbid_going_back, nullptr));
  const Pair given{TACTUS_ONE / 2, -TACTUS_ONE};
  ok(tactus_client_set_parameter(client, 4, "move", given.data(), given.size()));
  EXPECT_EQ(move_on(Side::clients), given);
  run(10);
  EXPECT_EQ(move_on(Side::server), (Pair{TACTUS_ONE / 2, 0}));
  EXPECT_EQ(move_on(Side::clients), move_on(Side::server));
  ASSERT_EQ(corrections.size(), 1);
  EXPECT_EQ(std::string_view(corrections[0].parameter.data, corrections[0].parameter.size), "move");
}

TEST_F(CInputs, ARefusedPlayIsTakenBack) {
  const auto refuse = [](void* user, std::uint32_t /*client*/, std::uint32_t /*id*/,
                         const char* /*controller*/,
                         const tactus_command* command) -> std::int32_t {
    EXPECT_EQ(command->rate, 4 * TACTUS_ONE);
    ok(tactus_request_describe(static_cast<tactus_request_details*>(user)));
    return 0;
  };
  tactus_request_details details{};
  ok(tactus_server_on_request(server, refuse, &details));
  tactus_command walk;
  tactus_command_init(&walk, TACTUS_PLAY, "Walk");
  walk.rate = 4 * TACTUS_ONE;
  ok(tactus_client_apply(client, 4, "base", &walk));
  run(15);
  EXPECT_EQ(details.tick + details.backdating, 42);
  EXPECT_EQ(tactus_request_describe(&details), TACTUS_REFUSED);
  ASSERT_FALSE(corrections.empty());
  EXPECT_EQ(corrections[0].is_refusal, 1);
  EXPECT_LT(corrections[0].position.z, 0);
}

TEST_F(CInputs, LostEventsAreCounted) {
  std::uint64_t lost = 0;
  const auto count = [](void* user, std::uint32_t /*id*/, std::uint64_t more) {
    *static_cast<std::uint64_t*>(user) += more;
  };
  ok(tactus_client_on_events_lost(client, count, &lost));
  tactus_command walk;
  tactus_command_init(&walk, TACTUS_PLAY, "Walk");
  is_cut_off = true;
  for (int tick = 0; tick < 300; ++tick) {
    walk.rate = (100 + tick % 2) * TACTUS_ONE;
    ok(tactus_world_apply(world, entity, "legs", &walk));
    run(1);
  }
  is_cut_off = false;
  run(100);
  EXPECT_GT(lost, 0);
}

TEST(CGraphs, APacksGraphIsPlayedAndTakesRequests) {
  Graph graph{.name = "graph"};
  graph.add("pick", graph::Switch{{{"walk", "Walk"}, {"turn", "Turn"}}});
  const std::vector<std::byte> bytes =
      must(with_character(puppet_pack(), {.graphs = {graph}})).to_bytes();
  tactus_pack* pack = nullptr;
  tactus_library* library = nullptr;
  tactus_world* world = nullptr;
  tactus_entity entity{};
  ok(tactus_pack_from_bytes(bytes.data(), bytes.size(), &pack));
  const tactus_library_source source{pack, nullptr};
  ok(tactus_library_create("puppet", &source, 1, nullptr, 0, &library));
  ok(tactus_world_create(60, 64, &world));
  ok(tactus_world_spawn(world, library, &entity));
  Names heard;
  const auto note = [](void* user, const tactus_event* event) {
    static_cast<Names*>(user)->emplace_back(event->name.data, event->name.size);
  };
  ok(tactus_world_on_event(world, note, &heard));
  tactus_command play;
  tactus_command_init(&play, TACTUS_PLAY, "graph");
  ok(tactus_world_apply(world, entity, "base", &play));
  ok(tactus_world_request(world, entity, "pick", "turn"));
  EXPECT_NE(tactus_world_request(world, entity, "pick", "fly"), TACTUS_OK);
  ok(tactus_world_advance(world, 25));
  EXPECT_EQ(heard.back(), "halfway");
  tactus_world_free(world);
  tactus_library_free(library);
  tactus_pack_free(pack);
}

}  // namespace
}  // namespace tactus::test
