#include "cli/net/socket.hpp"

#include <algorithm>
#include <cerrno>

#include <enet/enet.h>

#include "cli/out_of_memory.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/text.hpp"

namespace tactus::apps {
namespace {

constexpr std::size_t max_peers = 256;
constexpr std::size_t lookup_bytes = std::size_t{1} << 20;

}  // namespace

Socket::Socket(Role role, const Endpoint& endpoint) {
  ENetAddress address{.port = endpoint.port};
  // When memory runs out, glibc's lookup of a name crashes, and ENet by default aborts.
  require_free_memory(lookup_bytes);
  const ENetCallbacks callbacks{.no_memory = exit_for_lack_of_memory};
  errno = 0;
  if (enet_initialize_with_callbacks(ENET_VERSION, &callbacks) != 0 ||
      enet_address_set_host(&address, endpoint.host.c_str()) != 0) {
    if (errno == ENOMEM) {
      exit_for_lack_of_memory();
    }
    refuse("cannot find the host ", quote(endpoint.host));
  }
  const bool listens = role == Role::listen;
  host_ = enet_host_create(listens ? &address : nullptr, listens ? max_peers : 1, 1, 0, 0);
  if (host_ == nullptr) {
    refuse("cannot open ", endpoint.text(), ": the port is in use, or is not allowed");
  }
  host_->maximumPacketSize = max_packet_bytes;
  if (!listens) {
    enet_host_connect(host_, &address, 1, 0);
  }
}

Socket::~Socket() {
  while (!peers_.empty()) {
    drop(peers_.begin()->first);
  }
  enet_host_destroy(host_);
  enet_deinitialize();
}

std::uint16_t Socket::port() const {
  return host_->address.port;
}

std::optional<Socket::SocketEvent> Socket::poll() {
  ENetEvent event{};
  if (enet_host_service(host_, &event, 1) <= 0) {
    return std::nullopt;
  }
  if (event.type == ENET_EVENT_TYPE_CONNECT) {
    // Tactus does its own resending, so ENet must not drop packets to ease a slow link.
    enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 1, 0);
    peers_[++last_peer_] = event.peer;
    return SocketEvent{SocketEvent::Kind::connected, last_peer_};
  }
  const auto known = std::ranges::find(peers_, event.peer, &decltype(peers_)::value_type::second);
  SocketEvent received{.peer = known != peers_.end() ? known->first : 0};
  if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
    received.kind = SocketEvent::Kind::disconnected;
    peers_.erase(received.peer);
    return received;
  }
  const auto bytes = std::as_bytes(std::span(event.packet->data, event.packet->dataLength));
  received.packet.assign(bytes.begin(), bytes.end());
  enet_packet_destroy(event.packet);
  return received;
}

void Socket::send(ClientId peer, std::span<const std::byte> packet) {
  if (const auto known = peers_.find(peer); known != peers_.end()) {
    ENetPacket* copy =
        enet_packet_create(packet.data(), packet.size(), ENET_PACKET_FLAG_UNSEQUENCED);
    if (copy != nullptr && enet_peer_send(known->second, 0, copy) != 0) {
      enet_packet_destroy(copy);
    }
  }
}

void Socket::drop(ClientId peer) {
  if (const auto known = peers_.extract(peer)) {
    enet_host_flush(host_);
    enet_peer_disconnect_now(known.mapped(), 0);
  }
}

}  // namespace tactus::apps
