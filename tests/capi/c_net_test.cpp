// Replication, prediction and handing over, through the C interface.

#include <map>
#include <set>

#include "capi/c_calls.hpp"
#include "support/puppet.hpp"
#include "support/test_scene.hpp"
#include "tactus/net/policy.hpp"

namespace tactus::test {
namespace {

constexpr const char* net_puppet = R"({
  "parameters": [{"name": "move", "type": "vector2", "range": {"low": -1, "high": 1}, "step": 0.25}],
  "graphs": [{"name": "graph", "nodes": [{"name": "pick", "type": "switch", "cases": [
    {"name": "walk", "input": "Walk"}, {"name": "turn", "input": "Turn"}]}]}],
  "chains": [{"name": "combo", "cues": ["Slash", "Turn"]}]})";

class CNet : public testing::Test, public CScene {
 public:
  CNet() : CScene(puppet_pack(), net_puppet) {
    ok(tactus_server_track(server, 4, world, entity));
    ok(tactus_server_connect(server, 2));
    ok(tactus_server_set_visible(server, 2, 4, 1));
    ok(tactus_server_set_owner(server, 4, 2));
    ok(tactus_server_set_priority(server, 4, 5, -1));
    const auto note = [](void* user, const tactus_correction* correction) {
      static_cast<CNet*>(user)->corrections.emplace_back(*correction,
                                                         string_of(correction->parameter));
    };
    ok(tactus_client_on_correction(client, note, this));
    run(40);
  }

  static void up(void* to, std::uint32_t /*client*/, const void* packet, std::size_t size) {
    ok(tactus_server_receive(static_cast<tactus_server*>(to), 2, packet, size));
  }

  void run(int ticks) {
    const auto down = [](void* user, std::uint32_t /*to*/, const void* packet, std::size_t size) {
      const CNet& test = *static_cast<CNet*>(user);
      ok(test.is_cut_off ? TACTUS_OK : tactus_client_receive(test.client, packet, size));
    };
    for (; ticks > 0; --ticks) {
      ok(tactus_world_advance(world, ++now));
      ok(tactus_server_update(server, now, down, this));
      checksums[now] = ask(tactus_server_checksum, server, 4);
      ok(tactus_client_update(client, now * c_one, up, server));
    }
  }

  void sample_on(Side side) {
    ok(side == Side::server ? tactus_world_sample(world, entity, sample)
                            : tactus_client_sample(client, 4, 0, sample));
  }

  using Numbers = std::vector<tactus_fixed>;

  Numbers move_on(Side side) {
    sample_on(side);
    return ask_all(tactus_sample_parameter, sample, "move");
  }

  std::string clip_on(Side side, const char* controller = "base") {
    sample_on(side);
    return string_of(ask(tactus_sample_controller, sample, controller).clip);
  }

  void predict(const tactus_command& command, const tactus_command_details* details = nullptr) {
    ok(tactus_client_apply_with(client, 4, "base", &command, details));
    run(8);
  }

  const char* const predicted = "base";
  const char* const own = "face";
  const std::array<const char*, 2> inputs{"move", "pick"};
  const tactus_event_route route{"hit", TACTUS_SIDE_SERVER};
  const tactus_terms terms{60, &library, 1, &predicted, 1, &own, 1};
  const tactus_policy policy{.struct_size = sizeof policy,
                             .predicted_inputs = inputs.data(),
                             .predicted_count = inputs.size(),
                             .events = &route,
                             .event_count = 1};
  tactus_server* server =
      make(tactus_server_free, tactus_server_create_with, &terms, &policy, nullptr);
  tactus_client* client =
      make(tactus_client_free, tactus_client_create_with, &terms, &policy, nullptr);
  tactus_tick now = 0;
  bool is_cut_off = false;
  std::vector<std::pair<tactus_correction, std::string>> corrections;
  std::map<tactus_tick, std::uint64_t> checksums;
};

TEST_F(CNet, TheServersParameterIsRoundedAndSent) {
  const Numbers given{3 * c_one, c_one / 3};
  ok(tactus_world_set_parameter(world, entity, "move", given.data(), given.size()));
  run(5);
  EXPECT_EQ(move_on(Side::clients), (Numbers{c_one, c_one / 4, 0}));
  EXPECT_EQ(tactus_world_set_parameter(world, entity, "move", given.data(), 1), TACTUS_REFUSED);
  const tactus_fixed delay = ask(tactus_client_delay, client);
  EXPECT_TRUE(delay > 0 && delay <= 3 * c_one) << delay;
}

TEST_F(CNet, AnOwnersParameterShowsAtOnceAndCanBeLimited) {
  const auto forbid_going_back = [](void* /*user*/, tactus_input* input) -> std::int32_t {
    EXPECT_EQ(std::tuple(input->kind, input->client, input->address),
              std::tuple(TACTUS_INPUT_PARAMETER, 2, 4));
    input->values[1] = std::max<tactus_fixed>(input->values[1], 0);
    return 1;
  };
  ok(tactus_server_on_input(server, forbid_going_back, nullptr));
  const Numbers given{c_one / 2, -c_one, 0};
  ok(tactus_client_set_parameter(client, 4, "move", given.data(), 2));
  EXPECT_EQ(move_on(Side::clients), given);
  run(10);
  EXPECT_EQ(move_on(Side::server), (Numbers{c_one / 2, 0, 0}));
  EXPECT_EQ(move_on(Side::clients), move_on(Side::server));
  ASSERT_EQ(corrections.size(), 1);
  EXPECT_EQ(corrections[0].second, "move");
}

TEST_F(CNet, AnOwnersRequestReachesTheGraphAndTheChecksumsAgree) {
  apply(command_of(TACTUS_PLAY, "graph"));
  run(5);
  EXPECT_EQ(ask(tactus_client_is_predicted_input, client, 4, "pick"), 1);
  EXPECT_EQ(ask(tactus_client_is_predicted_input, client, 4, "query.speed"), 0);
  EXPECT_EQ(tactus_client_set_variable(client, 5, "query.speed", 0), TACTUS_REFUSED);
  ok(tactus_client_request(client, 4, "pick", "turn"));
  run(12);
  ok(tactus_client_sample_exact(client, 4, sample));
  EXPECT_EQ(string_of(ask(tactus_sample_node, sample, "pick").state), "turn");
  const tactus_tick tick = tactus_fixed_floor(ask(tactus_client_time, client));
  const tactus_tick confirmed = ask(tactus_client_confirmed_tick, client, 4);
  EXPECT_TRUE(confirmed > 45 && confirmed <= tick) << confirmed;
  EXPECT_EQ(ask(tactus_client_view, client, 0).time, tick * c_one);
  EXPECT_EQ(ask(tactus_client_checksum, client, 4), checksums.at(tick));
  EXPECT_NE(checksums.at(tick), checksums.at(40));
}

TEST_F(CNet, ARefusedPlayIsTakenBack) {
  const auto refuse = [](void* user, const tactus_request* request) -> std::int32_t {
    EXPECT_EQ(request->command->rate, 4 * c_one);
    EXPECT_EQ(string_of(request->controller), "base");
    *static_cast<tactus_tick*>(user) = request->tick + request->backdating;
    return 0;
  };
  tactus_tick start = 0;
  ok(tactus_server_on_detailed_request(server, refuse, &start));
  predict(command_of(TACTUS_PLAY, "Walk", &tactus_command::rate, 4 * c_one));
  run(7);
  EXPECT_EQ(start, 42);
  ASSERT_FALSE(corrections.empty());
  EXPECT_EQ(corrections[0].first.is_refusal, 1);
  EXPECT_LT(corrections[0].first.motion.position.z, 0);
}

TEST_F(CNet, OnlyAJudgeThatSeesSectionsAndChainsCanGrantThem) {
  auto section = initialized(tactus_command_details_init);
  section.begin = 5 * c_one;
  const auto grant = [](void*, std::uint32_t, std::uint32_t, const char*, const tactus_command*) {
    return 1;
  };
  ok(tactus_server_on_request(server, grant, nullptr));
  predict(command_of(TACTUS_PLAY, "Walk"), &section);
  predict(command_of(TACTUS_TRIGGER, "combo"));
  EXPECT_EQ(clip_on(Side::server), "");

  std::vector<std::pair<std::int64_t, tactus_fixed>> seen;
  const auto note = [](void* user, const tactus_request* request) {
    static_cast<decltype(seen)*>(user)->emplace_back(request->command->kind,
                                                     request->details->begin);
    return 1;
  };
  ok(tactus_server_on_detailed_request(server, note, &seen));
  predict(command_of(TACTUS_PLAY, "Walk"), &section);
  EXPECT_EQ(clip_on(Side::server), "Walk");
  predict(command_of(TACTUS_TRIGGER, "combo"));
  EXPECT_EQ(clip_on(Side::server), "Slash");
  decltype(seen) expected{{TACTUS_PLAY, 5 * c_one}, {TACTUS_TRIGGER, TACTUS_DEFAULT}};
  for (const std::int64_t kind : {TACTUS_QUEUE, TACTUS_PAUSE, TACTUS_RESUME, TACTUS_STOP}) {
    predict(command_of(kind, "Idle"));
    expected.emplace_back(kind, kind == TACTUS_QUEUE ? 0 : TACTUS_DEFAULT);
  }
  EXPECT_EQ(seen, expected);
}

TEST_F(CNet, LostEventsAreCounted) {
  std::uint64_t lost = 0;
  const auto count = [](void* user, tactus_address /*address*/, std::uint64_t more) {
    *static_cast<std::uint64_t*>(user) += more;
  };
  ok(tactus_client_on_events_lost(client, count, &lost));
  is_cut_off = true;
  for (int tick = 0; tick < 300; ++tick) {
    apply(command_of(TACTUS_PLAY, "Walk", &tactus_command::rate, (100 + tick % 2) * c_one), nullptr,
          "legs");
    run(1);
  }
  is_cut_off = false;
  run(100);
  EXPECT_GT(lost, 0);
  EXPECT_EQ(ask(tactus_client_traffic, client).events_lost, lost);
}

TEST_F(CNet, ThePolicyKeepsAnEventOnTheServer) {
  Names for_clients;
  std::pair context{server, &for_clients};
  const auto sort = [](void* user, const tactus_event* event) {
    const auto [from, names] = *static_cast<decltype(context)*>(user);
    if (ask(tactus_server_is_event_for, from, TACTUS_SIDE_CLIENTS, event) != 0) {
      names->push_back(string_of(event->name));
    }
  };
  Names heard;
  const auto hear = [](void* user, const tactus_event* event) {
    static_cast<Names*>(user)->push_back(string_of(event->name));
  };
  ok(tactus_world_on_event(world, sort, &context));
  ok(tactus_client_on_event(client, hear, &heard));
  apply(command_of(TACTUS_PLAY, "Slash"), nullptr, "arms");
  run(30);
  EXPECT_EQ(heard, (Names{"arm", "sparks", "disarm", "finish"}));
  EXPECT_EQ(for_clients, heard);
}

TEST_F(CNet, ADirectorsCommandOutlivesItsText) {
  const auto blink = [](void* user, tactus_address /*address*/, tactus_text controller,
                        tactus_sample* exact) {
    if (ask(tactus_sample_controller, exact, "legs").playing != 0) {
      std::string clip = string_of(controller) == "face" ? "Blink" : "";
      const tactus_command command = command_of(TACTUS_PLAY, clip.c_str());
      ok(tactus_client_direct(static_cast<tactus_client*>(user), &command, nullptr));
      clip[0] = '?';
    }
  };
  ok(tactus_client_on_cosmetic(client, blink, client));
  run(5);
  EXPECT_EQ(clip_on(Side::clients, "face"), "");
  const tactus_command walk = command_of(TACTUS_PLAY, "Walk");
  apply(walk, nullptr, "legs");
  run(5);
  EXPECT_EQ(clip_on(Side::clients, "face"), "Blink");
  EXPECT_TRUE(fails_as(tactus_client_direct(client, &walk, nullptr), TACTUS_REFUSED, "director"));
}

TEST_F(CNet, ADirectorMayAnswerAndThenFreeItsClient) {
  client = ask(tactus_client_create_with, &terms, &policy, nullptr);
  ok(tactus_server_disconnect(server, 2));
  ok(tactus_server_connect(server, 2));
  ok(tactus_server_set_visible(server, 2, 4, 1));
  const auto leave = [](void* user, tactus_address, tactus_text, tactus_sample*) {
    tactus_client*& directed = static_cast<CNet*>(user)->client;
    const tactus_command command = command_of(TACTUS_PLAY, "Blink");
    ok(tactus_client_direct(directed, &command, nullptr));
    ok(tactus_client_on_cosmetic(directed, nullptr, nullptr));
    tactus_client_free(std::exchange(directed, nullptr));
  };
  ok(tactus_client_on_cosmetic(client, leave, this));
  for (int tick = 0; tick < 40 && client != nullptr; ++tick) {
    run(1);
  }
  EXPECT_EQ(client, nullptr);
}

TEST_F(CNet, AReplacementHasItsOwnAddressAndIsPosedInABatch) {
  constexpr tactus_address disguise = 4 + TACTUS_REPLACEMENT;
  const tactus_entity second = ask(tactus_world_spawn, world, library);
  const tactus_command turn = command_of(TACTUS_PLAY, "Turn");
  ok(tactus_world_apply(world, second, "legs", &turn));
  ok(tactus_world_attach(world, second, entity, "hand", nullptr));
  ok(tactus_server_track_address(server, disguise, world, second));
  std::set<tactus_address> changed;
  for (int tick = 0; tick < 10; ++tick) {
    run(1);
    std::ranges::copy(ask_all(tactus_client_changed, client),
                      std::inserter(changed, changed.end()));
  }
  const std::vector addresses = ask_all(tactus_client_addresses, client);
  EXPECT_EQ(addresses, (std::vector<tactus_address>{4, disguise}));
  EXPECT_TRUE(changed.contains(disguise));
  std::int32_t has_parent = 0;
  EXPECT_EQ(ask(tactus_client_parent, client, disguise, &has_parent), 4);
  EXPECT_EQ(has_parent, 1);

  std::vector<tactus_transform> batch(20);
  const tactus_pose_buffers buffers{
      .struct_size = sizeof buffers, .transforms = batch.data(), .transform_count = batch.size()};
  ok(tactus_client_pose(client, pose, addresses.data(), 2, c_one / 2, &buffers));
  ok(tactus_client_sample_address(client, disguise, c_one / 2, sample));
  ok(tactus_pose_update(pose, sample));
  EXPECT_EQ(bits_of(std::span(batch).last(10)),
            bits_of(ask_all(tactus_pose_local_transforms, pose)));
  EXPECT_NE(bits_of(std::span(batch).last(10)), bits_of(std::span(batch).first(10)));

  tactus_hit_scene* scene = make(tactus_hit_scene_free, tactus_hit_scene_create_for_client, client);
  EXPECT_NEAR(tactus_fixed_to_double(
                  ask(tactus_hit_scene_placement, scene, tactus_entity{4, 2}, nullptr).position.y),
              0.9, 1e-3);
  ok(tactus_server_untrack_address(server, disguise));
  run(5);
  EXPECT_EQ(ask(tactus_client_contains, client, disguise), 0);
  EXPECT_EQ(ask(tactus_client_contains, client, 4), 1);
  EXPECT_TRUE(fails_as(tactus_server_untrack_address(server, 2 * disguise), TACTUS_BAD_ARGUMENT,
                       "address"));
}

TEST_F(CNet, AnEntityIsHandedToAnotherServer) {
  apply(command_of(TACTUS_PLAY, "Walk"));
  run(7);
  const std::vector bytes = ask_bytes(tactus_server_export_entity, server, 4);
  tactus_world* next_world = new_world();
  tactus_server* next =
      make(tactus_server_free, tactus_server_create_with, &terms, &policy, nullptr);
  ok(tactus_world_add_library(next_world, library));
  ok(tactus_world_shift_clock(next_world, now));
  tactus_entity moved{};
  const tactus_entity replacement =
      ask(tactus_server_import_entity, next, 9, next_world, bytes.data(), bytes.size(), &moved);
  EXPECT_EQ(replacement.generation, 0);
  run(30);
  ok(tactus_world_advance(next_world, now));
  EXPECT_EQ(ask(tactus_world_entity_checksum, next_world, moved),
            ask(tactus_world_entity_checksum, world, entity));
  EXPECT_EQ(ask(tactus_server_checksum, next, 9), checksums.at(now));
  EXPECT_EQ(tactus_server_import_entity(next, 10, next_world, bytes.data(), 5, &moved, nullptr),
            TACTUS_REFUSED);
}

TEST_F(CNet, ALibraryCanBeAddedAfterConnecting) {
  const tactus_library_source source{pack, nullptr};
  const tactus_library* late =
      make(tactus_library_free, tactus_library_create, "late", &source, 1, nullptr, 0);
  ok(tactus_client_add_library(client, late));
  ok(tactus_server_track(server, 5, world, ask(tactus_world_spawn, world, late)));
  ok(tactus_server_set_visible(server, 2, 5, 1));
  run(10);
  EXPECT_EQ(ask_all(tactus_client_entities, client), (std::vector<std::uint32_t>{4, 5}));
}

TEST_F(CNet, TheLinkCanBeHeldResyncedAndEnded) {
  const tactus_fixed time = ask(tactus_client_time, client);
  ok(tactus_client_update_to(client, (now + 1) * c_one, time, up, server));
  EXPECT_EQ(ask(tactus_client_time, client), time);
  ok(tactus_client_request_resync(client));
  run(70);
  EXPECT_EQ(ask(tactus_server_traffic, server).resyncs, 1);
  EXPECT_EQ(ask(tactus_server_traffic, server).packets_sent,
            ask(tactus_client_traffic, client).packets_received);
  EXPECT_EQ(ask(tactus_server_status, server, 2), TACTUS_LINK_CONNECTED);
  ok(tactus_server_untrack(server, 4));
  ok(tactus_server_disconnect(server, 2));
  ok(tactus_client_disconnect(client));
  EXPECT_EQ(ask(tactus_client_status, client), TACTUS_LINK_TIMED_OUT);
}

TEST_F(CNet, OptionsReachTheServerAndTheClient) {
  auto for_server = initialized(tactus_server_options_init);
  for_server.packet_bytes = 100;
  tactus_server* refused = nullptr;
  EXPECT_TRUE(fails_as(tactus_server_create_with(&terms, nullptr, &for_server, &refused),
                       TACTUS_REFUSED, "256"));

  const tactus_presentation slow{nullptr, 100 * c_one, TACTUS_DEFAULT};
  auto for_client = initialized(tactus_client_options_init);
  for_client.delay = 4 * c_one;
  for_client.presentations = &slow;
  for_client.presentation_count = 1;
  client = make(tactus_client_free, tactus_client_create_with, &terms, &policy, &for_client);
  ok(tactus_server_disconnect(server, 2));
  ok(tactus_server_connect(server, 2));
  ok(tactus_server_set_visible(server, 2, 4, 1));
  for (const char* clip : {"Walk", "Turn"}) {
    apply(command_of(TACTUS_PLAY, clip), nullptr, "legs");
    run(30);
  }
  EXPECT_EQ(ask(tactus_client_delay, client), 4 * c_one);
  sample_on(Side::clients);
  EXPECT_EQ(ask_all(tactus_sample_clips, sample).size(), 2) << "it is still fading";
}

}  // namespace
}  // namespace tactus::test
