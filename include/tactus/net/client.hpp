#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tactus/net/policy.hpp"
#include "tactus/playback/command.hpp"
#include "tactus/playback/library.hpp"
#include "tactus/playback/sample.hpp"

namespace tactus {
namespace detail {
struct ClientData;
}

/// A client's own fades, in place of the server's. They change only what it draws.
struct Presentation {
  std::optional<Fixed> transition;
  std::optional<Fixed> blend_out;
};

struct ClientOptions {
  int tick_rate = 60;
  NetPolicy policy;

  /// They must be the server's, in any order.
  std::vector<Library> libraries;

  /// How far to run behind the server. With as much as the latency, changes come in time.
  Fixed delay = 0;

  /// A cosmetic event that is more ticks late than this is dropped.
  Tick late_window = 30;

  /// The fade from a prediction that the server did not follow.
  Fixed correction = 6;

  /// By controller. The empty name stands for any other.
  std::map<std::string, Presentation, std::less<>> presentation;

  /// How long to wait with nothing from the server.
  Tick timeout = 600;

  /// Packets that would bring more are dropped, so that a server cannot use up the memory.
  std::size_t max_entities = 65'536;
};

/// Follows a Server's clock and entities. Its callbacks may call anything but update(). They may
/// replace themselves, move the Client, or destroy it and so hear no more.
class Client {
 public:
  using Sender = std::function<void(std::span<const std::byte> packet)>;

  /// The event's `entity` is empty. Its tick is the server's, so may have passed.
  using EventHandler = std::function<void(Address address, const Event& event)>;

  /// Given the server's part of an entity, it may return a command for a client's controller.
  using Director = std::function<std::optional<Command>(
      Address address, std::string_view controller, Sample& exact)>;

  static Result<Client> create(ClientOptions options);

  Client(Client&& other) noexcept;
  Client& operator=(Client&& other) noexcept;
  ~Client();

  /// For one that is not compared on connecting. Add it before an entity with it comes into range.
  Result<void> add_library(const Library& library);

  void on_event(EventHandler handler);

  /// Called each tick, for each entity and each controller with Authority::client.
  void on_cosmetic(Director director);

  /// Any bytes are safe. They take effect in the next update().
  void receive(std::span<const std::byte> packet);

  /// Call at least once a tick. `local_time` is in ticks, by any steady clock of this machine. It
  /// fails if the link has, or if a Director's command is not valid.
  ///
  /// `shown_time` takes the place of its own estimate, though time() still never goes back. Give
  /// another Client's time() to keep the two on one clock, or its own to hold it still.
  Result<void> update(Fixed local_time, const Sender& send,
                      std::optional<Fixed> shown_time = std::nullopt);

  [[nodiscard]] LinkStatus status() const;

  /// The estimate of the server's clock, less the delay. It never goes back.
  [[nodiscard]] Fixed time() const;
  [[nodiscard]] Tick now() const { return floor(time()); }

  /// Those in range, in order.
  [[nodiscard]] std::vector<Address> entities() const;
  [[nodiscard]] bool contains(Address address) const;

  /// Those that came, went or may have changed in the last update(), some perhaps twice. The rest
  /// have only played on.
  [[nodiscard]] std::span<const Address> changed() const;

  /// What to draw, with this client's own controllers, predictions and fades. `ahead` is from
  /// now(), and below 1.
  Result<void> sample(Address address, Sample& out, Fixed ahead = 0) const;

  /// What the server has, bit for bit, once its changes up to now() have come.
  Result<void> sample_exact(Address address, Sample& out) const;

  /// A hash of that, for comparing with Server::checksum().
  [[nodiscard]] Result<std::uint64_t> checksum(Address address) const;

  /// For a client's controller, or a predicted one. A prediction must be a Play with no start or
  /// captures, a Queue, Trigger, Stop, SetRate, Seek, Pause or Resume.
  Result<void> apply(Address address, std::string_view controller, const Command& command);

  /// Asks for the whole state of everything in range.
  void request_resync();

  [[nodiscard]] const Traffic& traffic() const;

 private:
  explicit Client(std::unique_ptr<detail::ClientData> data);

  std::unique_ptr<detail::ClientData> data_;
};

}  // namespace tactus
