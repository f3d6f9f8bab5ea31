#include "tactus/net/client.hpp"

#include "net/callback.hpp"
#include "net/client/replica_set.hpp"
#include "net/client/uplink.hpp"
#include "playback/library/commands.hpp"
#include "playback/sample/sample_data.hpp"
#include "playback/world/lifetime.hpp"

namespace tactus {
namespace detail {

struct ClientData {
  ClientData(ClientOptions given, const Handshake& agreed)
      : options(std::move(given)),
        handshake(agreed),
        names{{.tick_rate = options.tick_rate}},
        inbox(names, options.max_entities),
        replicas(names, options, inbox),
        uplink(handshake) {}

  void stop_callbacks() {
    handler.set({});
    director.set({});
  }

  Lifetime lifetime;
  ClientOptions options;
  Handshake handshake;
  NameRegistry names;
  Inbox inbox;
  ReplicaSet replicas;
  Uplink uplink;
  ClockSync clock;
  Traffic traffic;

  LinkStatus status = LinkStatus::connecting;
  std::string refusal;
  Fixed time;

  /// By the local clock.
  std::optional<Fixed> heard_at;
  std::vector<Bytes> packets;

  Callback<Client::EventHandler> handler;
  Callback<Client::Director> director;
  ReplicaSet::Fired fired;
  Sample sample;
  bool is_updating = false;
  bool is_delivering = false;
};

namespace {

/// Any more before an update are dropped, as a full socket would drop them.
constexpr std::size_t max_unread_packets = 1024;

void take_header(ClientData& client, const ServerHeader& header, Fixed local) {
  client.heard_at = local;
  if (header.pong) {
    client.uplink.take_pong(*header.pong, header.tick, local, client.clock);
  }
  if (header.digest) {
    client.replicas.expect(*header.digest, header.tick);
  }
  for (std::size_t index = 0; index < header.answers.size(); ++index) {
    const std::uint64_t request = header.first_answer + index;
    if (const std::optional<Key> key = client.uplink.take_answer(request)) {
      // One that has gone out of range has no predictions left to answer.
      if (const Result<Replica*> replica = client.replicas.find(address_of(*key))) {
        (*replica)->predictions().answer(request, header.answers[index]);
      }
    }
  }
}

void read_packets(ClientData& client, Fixed local) {
  for (const Bytes& packet : std::exchange(client.packets, {})) {
    ServerHeader header;
    const Inbox::Verdict verdict = client.inbox.receive(packet, header);
    client.traffic.malformed_packets += verdict == Inbox::Verdict::malformed ? 1U : 0U;
    if (verdict == Inbox::Verdict::accepted && !header.refusal) {
      take_header(client, header, local);
    } else if (verdict == Inbox::Verdict::accepted && !client.inbox.acknowledgement() &&
               *header.refusal != client.handshake) {
      client.status = LinkStatus::refused;
      client.refusal = describe_refusal(*header.refusal, client.handshake);
    }
  }
  if (client.inbox.take_has_records()) {
    client.uplink.acknowledge_soon();
  }
  client.uplink.ask_for_resync(client.inbox.take_missing_snapshots());
}

Result<void> check_link(ClientData& client, Fixed local) {
  client.heard_at = client.heard_at.value_or(local);
  if (client.status == LinkStatus::refused) {
    return fail("the server has refused this client: " + client.refusal);
  }
  if (client.status == LinkStatus::timed_out || local - *client.heard_at > client.options.timeout) {
    client.status = LinkStatus::timed_out;
    return fail("nothing has come from the server for " + std::to_string(client.options.timeout) +
                " ticks");
  }
  return {};
}

void deliver(ClientData& client) {
  if (std::exchange(client.is_delivering, true)) {
    return;
  }
  // By index and by copy, since a handler's commands add to them.
  const Registry& registry = client.names.registry;
  for (std::size_t index = 0; index < client.fired.size() && client.handler; ++index) {
    const auto [key, record] = client.fired[index];
    const Event event = event_of(record, registry.key_of(record), registry, Occasion::first);
    const bool is_stale =
        event.cosmetic && floor(client.time) - event.tick > client.options.late_window;
    if (!is_stale && client.options.policy.is_for(Side::clients, event)) {
      client.handler(address_of(key), event);
    }
  }
  client.fired.clear();
  client.is_delivering = false;
}

/// Returns whether a new tick has begun.
bool run_clock(ClientData& client, Fixed local, std::optional<Fixed> shown) {
  if (client.clock.ping_count() == 0) {
    return false;
  }
  const bool is_first =
      std::exchange(client.status, LinkStatus::connected) != LinkStatus::connected;
  const Fixed time = shown.value_or(client.clock.read(local) - client.options.delay);
  const Fixed earliest = is_first ? -limits::tick : client.time;
  const Tick before =
      floor(std::exchange(client.time, std::clamp<Fixed>(time, earliest, limits::tick)));
  client.uplink.ask_for_resync(client.replicas.advance(floor(client.time), client.fired));
  deliver(client);
  return is_first || floor(client.time) != before;
}

void send_packet(ClientData& client, Fixed local, const Client::Sender& send) {
  if (const std::optional<ClientPacket> packet =
          client.uplink.next_packet(local, client.clock, client.inbox.acknowledgement())) {
    BitWriter bits;
    write_packet(bits, *packet);
    ++client.traffic.packets_sent;
    client.traffic.bytes_sent += bits.bytes().size();
    client.traffic.resyncs += packet->resync ? 1U : 0U;
    send(bits.bytes());
  }
}

Result<void> apply_to(ClientData& client, Key key, Replica& replica, std::string_view controller,
                      const Command& command) {
  const Tick now = floor(client.time);
  const Authority authority = client.options.policy.authority_of(controller);
  std::optional<WireRequest> request;
  if (authority == Authority::server) {
    return fail("controller " + quote(controller) + " is the server's");
  }
  if (authority == Authority::predicted) {
    request = WireRequest::of(controller, command);
    if (!request) {
      return fail("that command cannot be predicted");
    }
  }
  std::vector<ResolvedCommand> resolved_commands;
  Registry& registry = client.names.registry;
  Result<std::uint32_t> name =
      store_command(command, registry.library(replica.exact().library), resolved_commands)
          .and_then([&] { return registry.controllers.index_of(controller); });
  Result<void> outcome = name.and_then([&](std::uint32_t /*index*/) -> Result<void> {
    if (!request) {
      return {};
    }
    request->key = key;
    request->generation = replica.generation();
    request->tick = now;
    return client.uplink.check_room(*request);
  });

  client.replicas.wake(key);
  std::vector<EventRecord> events;
  const auto number = request ? std::optional(client.uplink.next_request()) : std::nullopt;
  for (const ResolvedCommand& resolved : resolved_commands) {
    outcome = outcome ? replica.apply({now, *name, resolved}, number, events) : outcome;
  }
  if (outcome && request) {
    client.uplink.add_request(std::move(*request));
  }
  for (const EventRecord& record : events) {
    client.fired.emplace_back(key, record);
  }
  deliver(client);
  return outcome;
}

void fill(Sample& out, const EntityState& state, const ClientData& client, Fixed ahead) {
  out.data().state = state;
  out.data().derive(client.names.registry, floor(client.time) + ahead);
}

Result<void> predict_command(ClientData& client, Address address, std::string_view controller,
                             const Command& command) {
  const KeepAlive alive(client);
  return client.replicas.find(address).and_then([&](Replica* replica) {
    return apply_to(client, key_of(address), *replica, controller, command);
  });
}

Result<void> run_director(ClientData& client) {
  Result<void> outcome;
  for (const auto& [controller, authority] : client.options.policy.controllers) {
    if (authority != Authority::client) {
      continue;
    }
    for (const auto& [key, replica] : client.replicas.replicas()) {
      // Asked each time, since any call may remove it.
      if (!client.director) {
        return outcome;
      }
      const Address address = address_of(key);
      fill(client.sample, replica.exact(), client, 0);
      if (const std::optional<Command> command =
              client.director(address, controller, client.sample)) {
        const Result<void> applied = predict_command(client, address, controller, *command);
        outcome = outcome ? applied : outcome;
      }
    }
  }
  return outcome;
}

Result<void> check_times(const ClientOptions& options) {
  std::vector<Fixed> times{options.delay, options.late_window, options.correction, options.timeout};
  for (const auto& [controller, style] : options.presentation) {
    times.push_back(style.transition.value_or(0));
    times.push_back(style.blend_out.value_or(0));
  }
  const auto [least, most] = std::ranges::minmax(times);
  return check_ticks("one of the client's times", least < 0 ? least : most);
}

}  // namespace
}  // namespace detail

Result<Client> Client::create(ClientOptions options) {
  return detail::check_times(options)
      .and_then([&] {
        return detail::handshake_of(options.tick_rate, options.policy, options.libraries);
      })
      .map([&](const detail::Handshake& handshake) {
        Client client(std::make_unique<detail::ClientData>(std::move(options), handshake));
        for (const Library& library : client.data_->options.libraries) {
          static_cast<void>(client.add_library(library));
        }
        return client;
      });
}

Client::Client(std::unique_ptr<detail::ClientData> data) : data_(std::move(data)) {}
Client::Client(Client&& other) noexcept = default;

Client& Client::operator=(Client&& other) noexcept {
  replace_data(data_, std::move(other.data_));
  return *this;
}

Client::~Client() {
  replace_data(data_);
}

Result<void> Client::add_library(const Library& library) {
  const ClientOptions& options = data_->options;
  return detail::handshake_of(options.tick_rate, {}, {&library, 1})
      .map([&](const detail::Handshake& /*handshake*/) {
        std::vector<Library>& known = data_->names.registry.libraries;
        if (std::ranges::count(known, library.simulation_hash(), &Library::simulation_hash) == 0) {
          known.push_back(library);
          data_->names.simulators.emplace_back(library, options.policy);
        }
      });
}

void Client::on_event(EventHandler handler) {
  data_->handler.set(std::move(handler));
}

void Client::on_cosmetic(Director director) {
  data_->director.set(std::move(director));
}

void Client::receive(std::span<const std::byte> packet) {
  if (data_->packets.size() < detail::max_unread_packets) {
    ++data_->traffic.packets_received;
    const std::span kept = packet.first(std::min(packet.size(), max_packet_bytes + 1));
    data_->packets.emplace_back(kept.begin(), kept.end());
  }
}

Result<void> Client::update(Fixed local_time, const Sender& send, std::optional<Fixed> shown_time) {
  detail::ClientData& client = *data_;
  const detail::KeepAlive alive(client);
  if (client.is_updating || client.is_delivering) {
    return fail("a handler cannot update the client");
  }
  client.replicas.forget_changes();
  detail::read_packets(client, local_time);
  return detail::check_link(client, local_time).and_then([&] {
    client.is_updating = true;
    Result<void> directed = detail::run_clock(client, local_time, shown_time)
                                ? detail::run_director(client)
                                : Result<void>();
    if (!client.lifetime.is_abandoned) {
      detail::send_packet(client, local_time, send);
    }
    client.is_updating = false;
    return directed;
  });
}

LinkStatus Client::status() const {
  return data_->status;
}

Fixed Client::time() const {
  return data_->time;
}

std::vector<Address> Client::entities() const {
  std::vector<Address> addresses;
  for (const auto& [key, replica] : data_->replicas.replicas()) {
    addresses.push_back(detail::address_of(key));
  }
  return addresses;
}

bool Client::contains(Address address) const {
  return data_->replicas.replicas().contains(detail::key_of(address));
}

std::span<const Address> Client::changed() const {
  return data_->replicas.changed();
}

Result<void> Client::sample(Address address, Sample& out, Fixed ahead) const {
  if (ahead < 0 || ahead >= 1) {
    return fail("a sample must be from 0 to less than 1 tick ahead");
  }
  return data_->replicas.find(address).map(
      [&](const detail::Replica* replica) { detail::fill(out, replica->shown(), *data_, ahead); });
}

Result<void> Client::sample_exact(Address address, Sample& out) const {
  return data_->replicas.find(address).map(
      [&](const detail::Replica* replica) { detail::fill(out, replica->exact(), *data_, 0); });
}

Result<std::uint64_t> Client::checksum(Address address) const {
  return data_->replicas.find(address).map(
      [](const detail::Replica* replica) { return replica->hash(); });
}

Result<void> Client::apply(Address address, std::string_view controller, const Command& command) {
  return detail::predict_command(*data_, address, controller, command);
}

void Client::request_resync() {
  data_->uplink.ask_for_resync(std::numeric_limits<detail::Buckets>::max());
}

const Traffic& Client::traffic() const {
  return data_->traffic;
}

}  // namespace tactus
