#include "net/network.hpp"

namespace tactus::test {
namespace {

std::string describe(const Event& event) {
  return std::string(event.name) + '@' + std::to_string(event.tick);
}

ServerOptions with_library(ServerOptions options, const Library& library) {
  options.libraries = {library};
  return options;
}

source::Clip ramp(source::Clip clip, double length, double first, LoopMode loop) {
  clip.properties = {track_of("x", {{0, first}, {length, first + length}})};
  clip.loop = loop;
  return clip;
}

}  // namespace

Names TestClient::take_events() {
  Names names;
  for (const auto& [address, event] : std::exchange(events, {})) {
    names.push_back(describe(event));
  }
  return names;
}

ControllerStatus TestClient::status(Address address, std::string_view controller) {
  must(client.sample(address, sample));
  return sample.controller(controller).value_or(ControllerStatus());
}

Network::Network(const Library& library, const ServerOptions& options)
    : world(must(World::create())),
      server(must(Server::create(with_library(options, library)))),
      library_(library),
      policy_(options.policy) {
  must(world.on_event([this](const Event& event) {
    if (policy_.is_for(Side::server, event)) {
      events_.push_back(describe(event));
    }
  }));
}

TestClient& Network::join(ClientOptions options, const apps::LinkFaults& faults) {
  if (options.libraries.empty()) {
    options.libraries = {library_};
    options.policy = policy_;
  }
  const auto id = static_cast<ClientId>(members.size());
  TestClient& member = members.emplace_back(
      TestClient{must(Client::create(options)), {faults, 2 * id + 1}, {faults, 2 * id + 2}});
  member.client.on_event([&member](Address address, const Event& event) {
    member.events.emplace_back(address, event);
  });
  must(server.connect(id));
  for (const Address address : addresses_) {
    must(server.set_visible(id, address.id, true));
  }
  return member;
}

Entity Network::spawn(Address address) {
  entity = must(world.spawn(library_));
  must(server.track(address, world, entity));
  addresses_.insert(address);
  for (ClientId id = 0; id < members.size(); ++id) {
    must(server.set_visible(id, address.id, true));
  }
  return entity;
}

void Network::apply(const Command& command, std::string_view controller) {
  must(world.apply(entity, controller, command));
}

void Network::run(Tick ticks) {
  for (; ticks > 0; --ticks) {
    run_tick();
    must(world.advance(world.now() + 1));
  }
}

void Network::run_tick() {
  const auto time = static_cast<double>(world.now());
  must(world.end_tick());
  for (ClientId id = 0; id < members.size(); ++id) {
    for (const Packet& packet : members[id].up.take(time)) {
      server.receive(id, packet);
    }
  }
  must(server.update(world.now(), [&](ClientId id, std::span<const std::byte> packet) {
    members[id].down.send(packet, time);
    members[id].sent_down.emplace_back(packet.begin(), packet.end());
  }));
  for (const Address address : addresses_) {
    checksums_[{address, world.now()}] = server.checksum(address).value_or(0);
  }
  for (TestClient& member : members) {
    for (const Packet& packet : member.down.take(time)) {
      member.client.receive(packet);
    }
    const auto send = [&](std::span<const std::byte> packet) {
      member.up.send(packet, time);
      member.sent_up.emplace_back(packet.begin(), packet.end());
    };
    const Result<void> updated =
        member.client.update(to_fixed(member.epoch + member.pace * time), send, member.shown_time);
    const bool has_ended = member.client.status() > LinkStatus::connected;
    EXPECT_EQ(updated.has_value(), !has_ended);
  }
}

bool Network::is_in_step(const TestClient& member, Address address) const {
  const auto known = checksums_.find({address, member.client.now()});
  return known != checksums_.end() && member.client.checksum(address).value_or(0) == known->second;
}

Names Network::take_events() {
  return std::exchange(events_, {});
}

Library boxer(LibraryDefinition definition) {
  source::Clip jab = clip_with_keys("jab", 12, {{0, "wind"}, {2, "hit"}});
  jab.events.push_back({seconds(6), "spark", {}, true});
  return library_of({ramp(clip_with_keys("walk", 20, {{5, "step"}}), 20, 0, LoopMode::loop),
                     ramp(jab, 12, 100, LoopMode::hold),
                     ramp(clip_with_keys("idle", 40), 40, 200, LoopMode::loop)},
                    std::move(definition));
}

}  // namespace tactus::test
