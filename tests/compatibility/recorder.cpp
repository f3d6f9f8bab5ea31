#include <iomanip>

#include "compatibility/fixtures.hpp"
#include "support/stored.hpp"
#include "tactus/net/client.hpp"
#include "tactus/net/server.hpp"

namespace tactus::test {
namespace {

void store(const std::string& file, std::span<const std::byte> bytes) {
  std::ofstream(file, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

World played_world(const Library& library, decltype(give_random_input)* give_input) {
  World world = must(World::create({.seed = 5}));
  for (Tick tick = 1; tick <= 400; ++tick) {
    must(world.advance(tick));
    give_input(world, library, tick);
  }
  must(world.end_tick());
  return world;
}

void record_states(const std::string& folder, const Library& library,
                   decltype(give_random_input)* give_input, Checksums& checksums) {
  const std::string name(library.name());
  std::vector<std::byte> bytes;
  World world = played_world(library, give_input);
  world.save(bytes);
  store(folder + '/' + name + "-world.state", bytes);
  checksums[name + "_world"] = checksum_of_future(world, library);

  world = played_world(library, give_input);
  const Entity entity = world.entities().at(0);
  Server server = must(Server::create({.libraries = {library}}));
  must(server.track(0, world, entity));
  must(world.save(entity, bytes));
  store(folder + '/' + name + "-entity.state", bytes);
  store(folder + '/' + name + "-handover.state", must(server.export_entity(0)));
  checksums[name + "_entity"] = checksum_of_future(world, library, entity);
  checksums[name + "_handover"] = checksums[name + "_entity"];
}

void trace_packet(std::ostream& trace, Tick tick, const char* to,
                  std::span<const std::byte> packet) {
  trace << std::dec << tick << ' ' << to << ' ' << std::hex << std::setfill('0');
  for (const std::byte byte : packet) {
    trace << std::setw(2) << std::to_integer<int>(byte);
  }
  trace << '\n';
}

void give_round_commands(World& world, const std::vector<Entity>& entities) {
  const Tick place = world.now() % ticks_in_a_round;
  if (place > 0 && place < ticks_in_a_round / 2) {
    give_random_commands(world, entities, world.now());
  } else if (place == ticks_in_a_round * 2 / 3) {
    for (const Entity entity : entities) {
      for (const char* controller : {"base", "arms", "face"}) {
        must(world.apply(entity, controller, Pause()));
      }
    }
  }
  must(world.end_tick());
}

void record_packets(const std::string& folder, const Library& library, Checksums& checksums) {
  World world = must(World::create());
  Server server = must(Server::create({.libraries = {library}, .resync_interval = 80}));
  Client client = must(Client::create({.libraries = {library}}));
  must(server.connect(1));
  for (NetId id = 0; id < traced_entities; ++id) {
    must(server.track(id, world, must(world.spawn(library))));
    must(server.set_visible(1, id, true));
  }
  std::ofstream trace(folder + "/packets.txt", std::ios::binary);
  Sample sample;
  for (Tick tick = 1; tick <= 3 * ticks_in_a_round; ++tick) {
    must(world.advance(tick));
    give_round_commands(world, world.entities());
    must(server.update(tick, [&](ClientId /*to*/, std::span<const std::byte> packet) {
      const bool is_lost = tick % 7 == 0;
      if (!is_lost) {
        trace_packet(trace, tick, "client", packet);
        client.receive(packet);
      }
    }));
    must(client.update(tick, [&](std::span<const std::byte> packet) {
      trace_packet(trace, tick, "server", packet);
      server.receive(1, packet);
    }));
    for (NetId id = 0; tick % ticks_in_a_round == 0 && id < traced_entities; ++id) {
      must(world.sample(world.entities().at(id), sample));
      std::uint64_t& hash = checksums["packets_" + std::to_string(tick)];
      hash = hash_combine(hash, must(server.checksum(id)));
      hash = hash_combine(hash, checksum_of_pose(library, sample));
    }
  }
}

}  // namespace

Checksums record_fixtures(const std::string& folder) {
  const FixtureLibraries libraries(folder);
  Checksums checksums;
  record_states(folder, libraries.puppet, give_random_input, checksums);
  record_states(folder, libraries.imp, give_molang_input, checksums);
  record_packets(folder, libraries.puppet, checksums);
  add_drawing_checksums(folder, checksums);
  return checksums;
}

}  // namespace tactus::test
