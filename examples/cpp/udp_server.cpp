// Serves one character to one client, which owns it, over UDP on 127.0.0.1. It needs POSIX sockets.
// Usage: udp-server MANNEQUIN_PACK [PORT]
//
// A datagram from the client is a packet of Tactus, or is empty to say goodbye. One to the client
// starts with a Message.

#include <array>
#include <charconv>
#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>
#include <system_error>
#include <thread>

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <tactus/net/server.hpp>
#include <unistd.h>

namespace {

constexpr tactus::NetId hero_id = 7;
constexpr tactus::ClientId client_id = 1;

enum class Message : std::uint8_t {
  packet,

  /// A tick and the hero's checksum in it, as two 64-bit numbers in this machine's byte order.
  checksum,
};

template <typename T>
T must(tactus::Result<T> result) {
  if (!result) {
    throw std::runtime_error(result.error().message);
  }
  if constexpr (!std::is_void_v<T>) {
    return std::move(*result);
  }
}

int checked(int result, const char* action) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), action);
  }
  return result;
}

class Socket {
 public:
  /// With a port of 0, the system chooses.
  explicit Socket(std::uint16_t port) {
    address_.sin_family = AF_INET;
    address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address_.sin_port = htons(port);
    socklen_t size = sizeof address_;
    checked(bind(socket_, reinterpret_cast<sockaddr*>(&address_), size), "cannot listen");
    checked(getsockname(socket_, reinterpret_cast<sockaddr*>(&address_), &size), "no port");
  }

  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket() { close(socket_); }

  [[nodiscard]] int port() const { return ntohs(address_.sin_port); }

  /// Waits for a datagram, and from then on talks only to its sender.
  void wait_for_client() {
    sockaddr client{};
    socklen_t size = sizeof client;
    const auto peeked = recvfrom(socket_, buffer_.data(), buffer_.size(), MSG_PEEK, &client, &size);
    checked(static_cast<int>(peeked), "cannot receive");
    checked(connect(socket_, &client, size), "cannot reach the client");
  }

  /// Nothing if none is waiting. It lasts until the next call.
  std::optional<std::span<const std::byte>> receive() {
    const auto size = recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
    if (size < 0) {
      return std::nullopt;
    }
    return std::span(buffer_).first(static_cast<std::size_t>(size));
  }

  /// A datagram that cannot be sent counts as lost.
  void send(Message kind, std::span<const std::byte> body) const {
    std::vector<std::byte> datagram{static_cast<std::byte>(kind)};
    std::ranges::copy(body, std::back_inserter(datagram));
    ::send(socket_, datagram.data(), datagram.size(), 0);
  }

 private:
  int socket_ = checked(socket(AF_INET, SOCK_DGRAM, 0), "cannot open a socket");
  sockaddr_in address_{};
  std::array<std::byte, tactus::max_packet_bytes> buffer_{};
};

tactus::Library load_library(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw std::runtime_error(path + " cannot be opened");
  }
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const tactus::Pack pack = must(tactus::Pack::from_bytes(std::as_bytes(std::span(bytes))));
  const tactus::Modifier aim{"aim", tactus::modifier::LookAt{.joint = "head"}, 1};
  return must(tactus::Library::create({.name = "hero", .packs = {{pack}}, .modifiers = {aim}}));
}

/// An owner may wave, but only in the plain way.
bool is_plain_wave(const tactus::Request& request) {
  const auto* play = std::get_if<tactus::Play>(&request.command);
  return play != nullptr && play->cue.clip == "Wave" && play->cue.rate == 1 && !play->cue.offset;
}

/// Returns false once the client has left, been refused or gone silent.
bool receive_all(Socket& socket, tactus::Server& server) {
  while (const auto packet = socket.receive()) {
    if (packet->empty()) {
      return false;
    }
    server.receive(client_id, *packet);
  }
  const auto status = server.status(client_id);
  return status == tactus::LinkStatus::connecting || status == tactus::LinkStatus::connected;
}

void serve(const tactus::Library& library, Socket& socket) {
  const tactus::NetPolicy policy{.controllers = {{"arms", tactus::Authority::predicted}},
                                 .predicted_inputs = {"aim"}};
  tactus::World world = must(tactus::World::create());
  tactus::Server server = must(tactus::Server::create({.policy = policy, .libraries = {library}}));
  const tactus::Entity hero = must(world.spawn(library));
  must(world.apply(hero, "legs", tactus::Play{{"Walk"}}));
  must(server.track(hero_id, world, hero));
  must(server.connect(client_id));
  must(server.set_visible(client_id, hero_id, true));
  must(server.set_owner(hero_id, client_id));

  int commands = 0;
  int inputs = 0;
  server.on_request([&](const tactus::Request& request) {
    const bool is_granted = is_plain_wave(request);
    commands += is_granted ? 1 : 0;
    return is_granted;
  });
  server.on_input([&](const tactus::Input& /*input*/) {
    ++inputs;
    return true;
  });

  using Ticks = std::chrono::duration<tactus::Tick, std::ratio<1, 60>>;
  const auto start = std::chrono::steady_clock::now();
  while (receive_all(socket, server)) {
    must(world.advance(world.now() + 1));
    must(world.end_tick());
    must(server.update(world.now(), [&](tactus::ClientId /*to*/, auto packet) {
      socket.send(Message::packet, packet);
    }));
    const std::array report{static_cast<std::uint64_t>(world.now()),
                            must(server.checksum(hero_id))};
    socket.send(Message::checksum, std::as_bytes(std::span(report)));
    std::this_thread::sleep_until(start + Ticks(world.now()));
  }
  std::cout << "Commands granted: " << commands << ". Inputs taken: " << inputs << ".\n";
}

std::uint16_t parse_port(std::string_view text) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw std::runtime_error("the port must be from 0 to 65535");
  }
  return port;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 && argc != 3) {
    std::cerr << "Usage: udp-server MANNEQUIN_PACK [PORT]\n";
    return 2;
  }
  try {
    const tactus::Library library = load_library(argv[1]);
    Socket socket(parse_port(argc == 3 ? argv[2] : "7447"));
    std::cout << "Listening on 127.0.0.1:" << socket.port() << '\n' << std::flush;
    socket.wait_for_client();
    serve(library, socket);
  } catch (const std::exception& error) {
    std::cerr << "udp-server: " << error.what() << '\n';
    return 1;
  }
}
