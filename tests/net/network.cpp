#include "net/network.hpp"

namespace tactus::test {
namespace {

std::string describe(const Event& event) {
  if (event.occasion == Occasion::undo) {
    return "undo:" + std::string(event.name);
  }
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

std::vector<source::Clip> boxers_clips() {
  source::Clip jab = clip_with_keys("jab", 12, {{0, "wind"}, {2, "hit"}});
  jab.events.push_back({seconds(6), "spark", {}, true});
  return {ramp(clip_with_keys("walk", 20, {{5, "step"}}), 20, 0, LoopMode::loop),
          ramp(jab, 12, 100, LoopMode::hold),
          ramp(clip_with_keys("idle", 40), 40, 200, LoopMode::loop)};
}

source::Clip moving(source::Clip clip, double length, double distance) {
  clip.root_motion = {
      track_of("", {{0, source::Vector{0, 0, 0}}, {length, source::Vector{distance, 0, 0}}})};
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

double TestClient::x() {
  status();
  return to_double(std::get<Fixed>(sample.property("x").value()));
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
    if (react) {
      react(event);
    }
  }));
}

Network::~Network() {
  for (const TestClient& member : members) {
    EXPECT_EQ(member.errors, Names());
  }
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
  member.client.on_events_lost(
      [&member](Address /*address*/, std::uint64_t count) { member.events_lost += count; });
  member.client.on_correction(
      [&member](const Correction& correction) { member.corrections.push_back(correction); });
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
  if (after_sending) {
    after_sending();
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
    EXPECT_FALSE(updated && has_ended);
    if (!updated && !has_ended) {
      member.errors.push_back(updated.error().message);
    }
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
  return library_of(boxers_clips(), std::move(definition));
}

Library fighter(std::vector<StateMachine> machines) {
  source::Clip guard = clip_with_keys("guard", 40, {{2, "brace"}, {30, "brace_reset"}});
  guard.events[0].undo = "brace_reset";
  guard.events[0].undo_on_stop = true;
  guard.events[1].undo = "brace";
  std::vector<source::Clip> clips = boxers_clips();
  clips.push_back(moving(ramp(clip_with_keys("lunge", 30), 30, 300, LoopMode::hold), 30, 1.5));
  clips.push_back(moving(ramp(clip_with_keys("run", 20), 20, 400, LoopMode::loop), 20, 2));
  clips.push_back(ramp(guard, 40, 500, LoopMode::hold));
  const Parameter move{.name = "move",
                       .type = ParameterType::vector2,
                       .range = {{-1, 1}},
                       .step = Fixed::ratio(1, 64)};
  const Parameter yaw{.name = "yaw", .type = ParameterType::angle, .step = Fixed::ratio(1, 100)};
  return library_of(std::move(clips),
                    {.parameters = {{"pace"}, move, yaw}, .machines = std::move(machines)});
}

}  // namespace tactus::test
