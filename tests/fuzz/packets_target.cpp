// The first byte's bits choose the library, the side that listens, whether a server grants
// predictions, and whether its states go in fragments. Then each part is the packet that comes in
// one tick.

#include "fuzz/exercise.hpp"
#include "fuzz/input.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "support/must.hpp"
#include "tactus/net/client.hpp"
#include "tactus/net/server.hpp"

namespace tactus::fuzz {
namespace {

using test::must;

constexpr int imp_bit = 1;
constexpr int server_bit = 2;
constexpr int grant_bit = 4;
constexpr int fragment_bit = 8;
constexpr std::size_t max_packets = 40;

NetPolicy sample_policy() {
  return {.controllers = {{"hands", Authority::predicted}},
          .parameters = {"strike"},
          .predicted_inputs = {"pace", "query.speed"}};
}

/// A server whose entities get the same commands in every run.
class Host {
 public:
  Host(const Library& library, int choice)
      : world(must(World::create())),
        server(must(Server::create(
            {.policy = sample_policy(),
             .libraries = {library},
             .resync_interval = 8,
             .resync_cooldown = 4,
             .max_packets_per_tick = 1,
             .packet_bytes = (choice & fragment_bit) != 0 ? 256 : max_packet_bytes}))),
        library_(library) {
    must(server.connect(0));
    for (const NetId id : {0, 1}) {
      entities_.push_back(must(world.spawn(library)));
      must(server.track(id, world, entities_.back()));
      must(server.set_visible(0, id, true));
    }
    for (int count = 0; (choice & fragment_bit) != 0 && count < 40; ++count) {
      must(world.apply(entities_[1], "tail", Queue{{.clip = "Walk", .rate = count}}));
    }
    const bool grants = (choice & grant_bit) != 0;
    must(server.set_owner(0, 0));
    server.on_request([grants](const Request& /*request*/) { return grants; });
    server.on_input([grants](const Input& input) {
      input.values[0] = std::min<Fixed>(input.values[0], 2);
      return grants;
    });
  }

  /// Returns the last packet that it sent.
  std::string run_tick(const std::string& packet) {
    give_sample_input(world, library_, entities_[world.now() / 4 % 2]);
    must(world.apply(entities_[0], "arms", SetWeight{Fixed::ratio(world.now() % 9, 9)}));
    if (world.now() % 8 >= 5) {
      // A load is sent as a snapshot, and the next as a delta.
      must(world.save(entities_[0], saved_));
      must(world.load(entities_[0], saved_));
    }
    must(world.end_tick());
    must(server.set_visible(0, 1, world.now() % 16 < 13));
    server.receive(0, bytes_of(packet));
    std::string sent;
    is_accepted(server.update(world.now(), [&](ClientId, std::span<const std::byte> bytes) {
      require(bytes.size() <= max_packet_bytes, "a packet fits");
      sent = text_of(bytes);
    }));
    must(world.advance(world.now() + 1));
    return sent;
  }

  World world;
  Server server;

 private:
  Library library_;
  std::vector<Entity> entities_;
  std::vector<std::byte> saved_;
};

/// A client that draws all that it has, and now and then predicts.
class Viewer {
 public:
  explicit Viewer(const Library& library)
      : client(must(Client::create(
            {.policy = sample_policy(), .libraries = {library}, .presentation = {{"", {5, 5}}}}))),
        rig_(library.rig()) {
    client.on_event([](Address /*address*/, const Event& event) { static_cast<void>(event.id()); });
  }

  /// Returns the last packet that it sent.
  std::string run_tick(const std::string& packet) {
    client.receive(bytes_of(packet));
    const std::array<Command, 4> predictions{Play{{.clip = "Slash", .rate = 2, .blend = 3}},
                                             Queue{{"Walk"}}, Seek{2}, Stop{2}};
    if (tick_ % 3 == 0) {
      is_accepted(client.apply(0, "hands", predictions.at(tick_ / 3 % predictions.size())));
    }
    const std::array<Command, 3> inputs{SetWeight{Fixed::ratio(tick_ % 5, 5)}, SetRate{tick_ % 4},
                                        SetSpeed{tick_ % 2}};
    is_accepted(client.apply(0, "hands", inputs.at(tick_ % inputs.size())));
    is_accepted(client.set_parameter(0, "pace", tick_ % 4));
    is_accepted(client.set_variable(0, "query.speed", Fixed::ratio(tick_, 7)));
    if (tick_ == 10) {
      client.request_resync();
    }
    std::string sent;
    const Fixed before = client.time();
    const bool was_connected = client.status() == LinkStatus::connected;
    is_accepted(client.update(tick_++, [&](auto bytes) { sent = text_of(bytes); }));
    require(!was_connected || client.time() >= before, "a client's time never goes back");
    for (const Address address : client.entities()) {
      must(client.sample(address, sample_));
      read_sample(sample_, rig_);
    }
    return sent;
  }

  Client client;

 private:
  Rig rig_;
  Sample sample_;
  Tick tick_ = 0;
};

bool run_server(const Library& library, const Parts& packets, int choice) {
  Host host(library, choice);
  for (const std::string& packet : packets) {
    host.run_tick(packet);
  }
  if ((choice & grant_bit) == 0) {
    Host undisturbed(library, choice);
    while (undisturbed.world.now() < host.world.now()) {
      undisturbed.run_tick("");
    }
    require(host.world.checksum() == undisturbed.world.checksum(),
            "a client changes nothing without approval");
  }
  exercise_world(host.world, library);
  return host.server.status(0) == LinkStatus::connected;
}

bool run_client(const Library& library, const Parts& packets) {
  Viewer viewer(library);
  for (const std::string& packet : packets) {
    viewer.run_tick(packet);
  }
  return !viewer.client.entities().empty();
}

}  // namespace

bool run_packets(std::string_view input) {
  if (input.empty()) {
    return false;
  }
  const char choice = input.front();
  const Library& library = sample_libraries().at(choice & imp_bit);
  Parts packets = split_parts(input.substr(1));
  packets.resize(std::min(packets.size(), max_packets));
  return (choice & server_bit) != 0 ? run_server(library, packets, choice)
                                    : run_client(library, packets);
}

Inputs make_packet_seeds() {
  Inputs seeds;
  for (const int choice : {0, imp_bit, grant_bit, imp_bit | grant_bit, grant_bit | fragment_bit}) {
    const Library& library = sample_libraries().at(choice & imp_bit);
    Host host(library, choice);
    Viewer viewer(library);
    Parts down{""};
    Parts up;
    for (int tick = 1; tick <= 24; ++tick) {
      up.push_back(viewer.run_tick(down.back()));
      down.push_back(host.run_tick(up.back()));
      if (tick == 8 || tick == 24) {
        seeds.push_back(static_cast<char>(choice) + join_parts(down));
        seeds.push_back(static_cast<char>(choice | server_bit) + join_parts(up));
      }
    }
  }
  return seeds;
}

}  // namespace tactus::fuzz
