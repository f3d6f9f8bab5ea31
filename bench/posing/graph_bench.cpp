#include "graph_bench.hpp"

#include <algorithm>

#include "common/bad_link.hpp"
#include "graph_scene.hpp"
#include "peer.hpp"
#include "stopwatch.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/net/client.hpp"
#include "tactus/net/server.hpp"

namespace tactus::bench {
namespace {

constexpr std::size_t fighter_count = 1000;

/// Every fighter jumps and attacks in this time.
constexpr Tick whole_cycle = 600;

double largest_state(const Fighter& fighter) {
  GraphScene scene(fighter, 50);
  std::vector<std::byte> bytes;
  std::size_t largest = 0;
  while (scene.world.now() < 6 * whole_cycle) {
    scene.play(1);
    for (const Entity entity : scene.entities) {
      or_refuse(scene.world.save(entity, bytes));
      largest = std::max(largest, bytes.size());
    }
  }
  return static_cast<double>(largest);
}

/// For each of 100 fighters, to a client with default settings that is 3 ticks away.
double bytes_per_second(const Fighter& fighter) {
  GraphScene scene(fighter, 100);
  Server server = or_refuse(Server::create({.libraries = {fighter.library}}));
  Client client = or_refuse(Client::create({.libraries = {fighter.library}}));
  or_refuse(server.connect(0));
  for (NetId id = 0; id < scene.entities.size(); ++id) {
    or_refuse(server.track(id, scene.world, scene.entities[id]));
    or_refuse(server.set_visible(0, id, true));
  }
  apps::BadLink down({.latency = 3}, 1);
  apps::BadLink up({.latency = 3}, 2);
  std::uint64_t before = 0;
  while (scene.world.now() < 2 * whole_cycle) {
    before = scene.world.now() == whole_cycle ? server.traffic().bytes_sent : before;
    scene.play(1);
    const auto now = static_cast<double>(scene.world.now());
    std::ranges::for_each(up.take(now), [&](const auto& packet) { server.receive(0, packet); });
    or_refuse(server.update(scene.world.now(),
                            [&](ClientId /*to*/, auto packet) { down.send(packet, now); }));
    std::ranges::for_each(down.take(now), [&](const auto& packet) { client.receive(packet); });
    or_refuse(client.update(scene.world.now(), [&](auto packet) { up.send(packet, now); }));
  }
  or_refuse(scene.world.rewind(client.now()));
  if (client.checksum(0).value_or(0) != or_refuse(server.checksum(0))) {
    refuse("the client's graph differs from the server's");
  }
  return static_cast<double>(server.traffic().bytes_sent - before) * fighter.library.tick_rate() /
         whole_cycle / static_cast<double>(scene.entities.size());
}

}  // namespace

void measure_graphs(const std::string& rig, const source::Model& model, const Baked& baked,
                    Report& report) {
  const Fighter fighter(baked.pack);
  GraphScene game(fighter, fighter_count);
  GraphScene twin(fighter, fighter_count);
  GraphScene rewound(fighter, fighter_count);
  Poser poser(baked.pack.rig());
  std::vector<Matrix3x4<float>> matrices(fighter_count * model.joints.size());
  const auto draw = [&] {
    or_refuse(poser.pose(game.world, {.entities = game.entities, .matrices = matrices}));
  };
  for (GraphScene* scene : {&game, &twin, &rewound}) {
    scene->play(whole_cycle / 2);
  }
  std::vector<Workload> workloads{{"rollback", [&] { rewound.play(1); },
                                   [&] {
                                     const Tick now = rewound.world.now();
                                     or_refuse(rewound.world.rewind(now - 8));
                                     while (rewound.world.now() < now) {
                                       rewound.run_tick();
                                     }
                                   }},
                                  {"game", [&] { game.read_sticks(); },
                                   [&] {
                                     game.run_tick();
                                     draw();
                                   }}};

  const apps::RandomCharacters crowd(baked.pack, fighter_count, 1);
  const std::unique_ptr<Peer> peer = make_ozz_peer(model, baked, crowd, Peer::Setup::forward);
  if (peer) {
    draw();
    twin.pass_clips(fighter, baked.pack, *peer);
    peer->pose_layers();
    check_agreement("game_graph", *peer, matrices, baked.rig_size);
    const auto follow = [&] {
      twin.play(1);
      twin.pass_clips(fighter, baked.pack, *peer);
    };
    workloads.push_back({"ozz", follow, [&] { peer->pose_layers(); }});
  }
  const Stopwatch times(workloads);
  const auto add_cost = [&](const char* figure, double value) {
    report.add(rig, figure, value, Report::Worst::highest);
  };
  if (peer) {
    report.add(rig, "game_graph_vs_ozz", times.ratio("ozz", "game"), Report::Worst::lowest);
    add_cost("ozz_game_graph_us", times.seconds("ozz") * 1e6 / fighter_count);
  }
  add_cost("game_graph_us", times.seconds("game") * 1e6 / fighter_count);
  add_cost("graph_rollback8_ms", times.seconds("rollback") * 1e3);
  add_cost("graph_state_bytes", largest_state(fighter));
  add_cost("graph_bytes_per_second", bytes_per_second(fighter));
}

}  // namespace tactus::bench
