// A client's link and clock. client_commands.cpp and client_samples.cpp have the rest.

#include "tactus/net/client.hpp"

#include "net/client/client_data.hpp"
#include "playback/library/commands.hpp"
#include "playback/sample/sample_data.hpp"

namespace tactus {
namespace detail {
namespace {

/// Any more before an update are dropped, as a full socket would drop them.
constexpr std::size_t max_unread_packets = 1024;

// A client whose clock is held asks the server to wait, once it has both this many ticks and this
// many changes in hand. It reads no more than the last, whatever a server does.
constexpr Tick full_ticks = 256;
constexpr std::size_t full_weight = 1024;
constexpr std::size_t max_waiting_weight = std::size_t{1} << 21;

/// The server confirms an event within this many ticks, unless the packet is lost.
constexpr Tick confirmation_ticks = 8;

void take_packet(ClientData& client, ByteSpan packet, Fixed local, std::optional<Tick>& newest) {
  ServerHeader header;
  const SegmentReceiver::Verdict verdict = client.receiver.receive(packet, header);
  client.traffic.malformed_packets += verdict == SegmentReceiver::Verdict::malformed ? 1U : 0U;
  if (verdict != SegmentReceiver::Verdict::accepted) {
    return;
  }
  if (!header.refusal) {
    newest = std::max(newest.value_or(header.tick), header.tick);
    if (header.pong) {
      client.uplink.take_pong(*header.pong, header.tick, local, client.clock);
    }
  } else if (!client.receiver.acknowledgement() && *header.refusal != client.handshake) {
    client.status = LinkStatus::refused;
    client.why_ended = "the server has refused this client: " +
                       describe_refusal(*header.refusal, client.handshake);
  }
}

void take_notice(ClientData& client, const Notice& notice, Tick tick) {
  if (notice.kind == Notice::Kind::digest) {
    client.replicas.add_digest(notice, tick);
    return;
  }
  std::vector<Answer> answers;
  client.uplink.predictions().take_notice(notice, tick, answers);
  for (const Answer& answer : answers) {
    // One that has gone out of range has no predictions left to answer.
    if (Replica* replica = client.replicas.find(answer.key)) {
      const bool has_controller = !answer.kind || *answer.kind < Input::Kind::parameter;
      ControllerNames& names = client.names.registry.controllers;
      replica->take_answer(answer,
                           has_controller
                               ? names.index_of(client.predicted_controllers[answer.index]).value()
                               : none);
    }
  }
}

void take_contents(ClientData& client, Inbox::Contents& contents, Tick tick) {
  if (contents.restarts) {
    for (const Key key : client.replicas.keys()) {
      // It cannot tell how many.
      client.notifications.losses.push_back({key, 1});
    }
    client.replicas.clear();
    client.uplink.predictions().restart();
  }
  for (WireUpdate& update : contents.updates) {
    client.replicas.add(std::move(update));
  }
  for (const Notice& notice : contents.notices) {
    take_notice(client, notice, tick);
  }
}

void read_segments(ClientData& client) {
  client.is_blocked = false;
  while (const Segment* segment = client.receiver.front()) {
    if (client.replicas.waiting_weight() > max_waiting_weight) {
      break;
    }
    Inbox::Contents contents;
    const Inbox::Verdict verdict = client.inbox.read(*segment, contents);
    take_contents(client, contents, segment->tick);
    if (verdict == Inbox::Verdict::blocked) {
      client.is_blocked = true;
      break;
    }
    client.traffic.malformed_packets += verdict == Inbox::Verdict::malformed ? 1U : 0U;
    client.receiver.pop();
  }
  if (!client.inbox.needs_restart()) {
    client.replicas.confirm(client.receiver.confirmed(), client.inbox.has_large_record());
  }
}

void read_packets(ClientData& client, Fixed local) {
  std::optional<Tick> newest;
  for (const Bytes& packet : std::exchange(client.packets, {})) {
    take_packet(client, packet, local, newest);
  }
  read_segments(client);
  if (client.receiver.take_has_segments()) {
    client.uplink.acknowledge_soon();
  }
  if (!newest) {
    return;
  }
  client.heard_at = client.is_blocked ? client.heard_at : local;
  client.auto_delay.note_arrival(*newest, local);
  if (client.receiver.has_lost_packets()) {
    client.auto_delay.note_loss(local);
  }
}

Result<void> check_link(ClientData& client, Fixed local) {
  client.heard_at = client.heard_at.value_or(local);
  if (client.status <= LinkStatus::connected && local - *client.heard_at > client.options.timeout) {
    client.status = LinkStatus::timed_out;
    client.why_ended = client.is_blocked
                           ? "the server cannot be followed: " + client.inbox.obstacle()
                           : "nothing has come from the server for " +
                                 std::to_string(client.options.timeout) + " ticks";
  }
  return client.status > LinkStatus::connected ? fail(client.why_ended) : Result<void>();
}

/// Returns whether a new tick has begun.
bool run_clock(ClientData& client, Fixed local, std::optional<Fixed> shown) {
  if (client.clock.ping_count() == 0) {
    return false;
  }
  const bool is_first =
      std::exchange(client.status, LinkStatus::connected) != LinkStatus::connected;
  const Fixed server_time = client.clock.read(local);
  client.delay =
      client.options.delay ? *client.options.delay : client.auto_delay.read(local, server_time);
  const Fixed time = shown.value_or(server_time - client.delay);
  const Fixed earliest = is_first ? -limits::tick : client.time;
  const Tick before =
      floor(std::exchange(client.time, std::clamp<Fixed>(time, earliest, limits::tick)));
  const Tick now = floor(client.time);

  const ReplicaSet::Faults faults = client.replicas.advance(now);
  client.uplink.ask_for_resync(faults.wrong);
  if (faults.persists) {
    client.inbox.ask_for_restart();
  }
  const bool is_quiet = local - client.heard_at.value_or(local) > confirmation_ticks;
  if (is_quiet && faults.first_unconfirmed_event < now - confirmation_ticks) {
    client.uplink.ping_soon();
  }
  std::ranges::stable_sort(client.notifications.events, {}, &Notifications::Fired::order);
  client.deliver();
  return is_first || now != before;
}

void send_packet(ClientData& client, Fixed local, const Client::Sender& send) {
  std::optional<ClientPacket> packet =
      client.uplink.next_packet(local, client.clock, client.receiver.acknowledgement());
  if (!packet) {
    return;
  }
  packet->wants_restart = client.inbox.needs_restart();
  packet->is_full = client.replicas.waiting_weight() > full_weight &&
                    client.status == LinkStatus::connected &&
                    client.receiver.newest_tick() - client.time - client.delay > full_ticks;
  BitWriter bits;
  write_packet(bits, *packet);
  ++client.traffic.packets_sent;
  client.traffic.bytes_sent += bits.bytes().size();
  client.traffic.resyncs += packet->resync ? 1U : 0U;
  send(bits.bytes());
}

Result<void> run_cosmetic_handler(ClientData& client) {
  Result<void> outcome;
  for (const auto& [controller, authority] : client.options.policy.controllers) {
    if (authority != Authority::client || !client.cosmetic_handler) {
      continue;
    }
    for (const Key key : client.replicas.keys()) {
      // Asked each time, since any call may remove either.
      const Replica* replica = client.replicas.find(key);
      if (!client.cosmetic_handler || replica == nullptr) {
        return outcome;
      }
      const Address address = address_of(key);
      fill(client.sample, replica->exact().state, client, 0);
      if (const std::optional<Command> command =
              client.cosmetic_handler(address, controller, client.sample)) {
        const Result<void> applied = give_command(client, address, controller, *command);
        outcome = outcome ? applied : outcome;
      }
    }
  }
  return outcome;
}

Result<void> report_losses(ClientData& client) {
  const std::uint64_t count = std::exchange(client.untold_losses, 0);
  if (count == 0) {
    return {};
  }
  return fail("this client has fallen too far behind, and has lost " + std::to_string(count) +
              " game events");
}

Result<void> check_times(const ClientOptions& options) {
  std::vector<Fixed> times{options.delay.value_or(0), options.late_window, options.correction,
                           options.timeout};
  for (const auto& [controller, fades] : options.presentation) {
    times.push_back(fades.transition.value_or(0));
    times.push_back(fades.blend_out.value_or(0));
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
  data_->event_handler.set(std::move(handler));
}

void Client::on_correction(CorrectionHandler handler) {
  data_->correction_handler.set(std::move(handler));
}

void Client::on_events_lost(LossHandler handler) {
  data_->loss_handler.set(std::move(handler));
}

void Client::on_confirmed(StateHandler handler) {
  data_->notifications.wants_states = handler != nullptr;
  data_->state_handler.set(std::move(handler));
}

void Client::on_cosmetic(Director director) {
  data_->cosmetic_handler.set(std::move(director));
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
  if (client.status <= LinkStatus::connected) {
    detail::read_packets(client, local_time);
  }
  return detail::check_link(client, local_time).and_then([&] {
    client.is_updating = true;
    Result<void> commanded = detail::run_clock(client, local_time, shown_time)
                                 ? detail::run_cosmetic_handler(client)
                                 : Result<void>();
    if (!client.lifetime.is_abandoned && client.status <= LinkStatus::connected) {
      detail::send_packet(client, local_time, send);
    }
    client.is_updating = false;
    return commanded.and_then([&] { return detail::report_losses(client); });
  });
}

LinkStatus Client::status() const {
  return data_->status;
}

Fixed Client::time() const {
  return data_->time;
}

Fixed Client::delay() const {
  return data_->delay;
}

std::vector<Address> Client::entities() const {
  std::vector<Address> addresses;
  for (const detail::Key key : data_->replicas.keys()) {
    addresses.push_back(detail::address_of(key));
  }
  return addresses;
}

bool Client::contains(Address address) const {
  return data_->replicas.find(detail::key_of(address)) != nullptr;
}

std::span<const Address> Client::changed() const {
  return data_->replicas.changed();
}

Result<Tick> Client::confirmed_tick(Address address) const {
  return data_->find(address).map([&](const detail::Replica* /*replica*/) {
    return data_->replicas.confirmed_tick(detail::key_of(address));
  });
}

Result<std::uint64_t> Client::checksum(Address address) const {
  return data_->find(address).map([](const detail::Replica* replica) { return replica->hash(); });
}

Result<std::uint64_t> Client::bytes_received(Address address) const {
  return data_->find(address).map(
      [](const detail::Replica* replica) { return replica->bits_received() / 8; });
}

void Client::request_resync() {
  data_->uplink.ask_for_resync(std::numeric_limits<detail::Buckets>::max());
}

void Client::disconnect() {
  detail::ClientData& client = *data_;
  const detail::KeepAlive alive(client);
  if (client.status <= LinkStatus::connected) {
    client.status = LinkStatus::timed_out;
    client.why_ended = "this client has disconnected";
  }
  client.replicas.clear();
  client.deliver();
}

const Traffic& Client::traffic() const {
  return data_->traffic;
}

}  // namespace tactus
