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

class EntitySource;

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

  /// How far to run behind the server. Unless given, it follows the measured latency and jitter, so
  /// that changes come in time. Zero shows the present.
  std::optional<Fixed> delay;

  /// A cosmetic event that is more ticks late than this is dropped.
  Tick late_window = 30;

  /// The fade from a prediction that the server did not follow, in ticks of the clock.
  Fixed correction = 6;

  /// By controller. The empty name stands for any other.
  std::map<std::string, Presentation, std::less<>> presentation;

  /// How long to wait with nothing from the server.
  Tick timeout = 600;

  /// It reads nothing past an entity that would be one more, so that a server cannot use up the
  /// memory.
  std::size_t max_entities = 65'536;
};

/// The server has not followed one of an owner's predictions. Its text lasts for the call.
struct Correction {
  Address address;

  /// What was predicted. Both are empty if only the root motion has come out differently.
  std::string_view controller;
  std::string_view parameter;

  /// Whether the server said no. Otherwise it limited the value, or did something else.
  bool is_refusal = false;

  /// Takes back the root motion that the server did not make. Apply it as you do a tick's.
  Motion motion;
};

/// Follows a Server's clock and entities. Its callbacks may call anything but update(). They may
/// replace themselves, move the Client, or destroy it and so hear no more.
class Client {
 public:
  using Sender = std::function<void(std::span<const std::byte> packet)>;

  /// The event's `entity` is empty. Its tick is the server's, so may have passed.
  using EventHandler = std::function<void(Address address, const Event& event)>;

  using CorrectionHandler = std::function<void(const Correction& correction)>;

  /// That many of an entity's game events will never come. After a damaged packet, it cannot tell
  /// how many, and says one.
  using LossHandler = std::function<void(Address address, std::uint64_t count)>;

  /// The state is as World::save() gives an entity's. It lasts for the call.
  using StateHandler =
      std::function<void(Address address, Tick tick, std::span<const std::byte> state)>;

  /// Given the server's part of an entity, it may return a command for a client's controller.
  using Director = std::function<std::optional<Command>(
      Address address, std::string_view controller, Sample& exact)>;

  static Result<Client> create(ClientOptions options);

  Client(Client&& other) noexcept;
  Client& operator=(Client&& other) noexcept;
  ~Client();

  /// For one that is not compared on connecting. Add it before an entity with it comes into range.
  Result<void> add_library(const Library& library);

  /// An entity's game events come once each, in order, when the server is known to have fired them.
  void on_event(EventHandler handler);
  void on_correction(CorrectionHandler handler);

  /// Without one, an update() in which events are lost fails, though the link goes on.
  void on_events_lost(LossHandler handler);

  /// For finding a desync. It gives an entity's state at each tick, in order, once that tick has
  /// been shown and all its changes have come. So any difference from Server::save() is a fault.
  /// It skips the ticks that a snapshot does, and costs about a save for each call.
  void on_confirmed(StateHandler handler);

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
  [[nodiscard]] Fixed delay() const;

  /// Those in range, in order.
  [[nodiscard]] std::vector<Address> entities() const;
  [[nodiscard]] bool contains(Address address) const;

  /// Those that came, went or may have changed in the last update(), some perhaps twice. The rest
  /// have only played on.
  [[nodiscard]] std::span<const Address> changed() const;

  /// What to draw, with this client's own controllers, predictions and fades. `ahead` is from
  /// now(), and below 1.
  Result<void> sample(Address address, Sample& out, Fixed ahead = 0) const;

  /// What sample() is showing. Send it with a shot, for the server's HitScene.
  [[nodiscard]] ClientView view(Fixed ahead = 0) const;

  /// Nothing unless it is attached, and its parent is in range.
  [[nodiscard]] std::optional<Address> parent_of(Address address) const;

  /// Its entities as sample() shows them, for a HitScene. It has none once the Client has gone.
  [[nodiscard]] std::shared_ptr<EntitySource> entity_source();

  /// What the server has, bit for bit, once its changes up to now() have come.
  Result<void> sample_exact(Address address, Sample& out) const;

  /// The last tick, up to now(), for which that is known to be so.
  [[nodiscard]] Result<Tick> confirmed_tick(Address address) const;

  /// A hash of the exact state, for comparing with Server::checksum().
  [[nodiscard]] Result<std::uint64_t> checksum(Address address) const;

  /// What its changes have taken since it came into range, counted as Server::bytes_sent() does.
  [[nodiscard]] Result<std::uint64_t> bytes_received(Address address) const;

  /// For a client's controller, or a predicted one. A prediction must be a Play with no start or
  /// captures, a Queue, Trigger, Stop, Seek, Pause, Resume, SetWeight, SetRate or SetSpeed.
  Result<void> apply(Address address, std::string_view controller, const Command& command);

  // For the policy's predicted inputs. They show at once, and may be set on every tick.
  Result<void> set_parameter(Address address, std::string_view name, Fixed value);
  Result<void> set_parameter(Address address, std::string_view name, const Vec2& value);
  Result<void> set_parameter(Address address, std::string_view name, const Vec3& value);
  Result<void> set_parameter(Address address, std::string_view name, const Quat& value);
  Result<void> request(Address address, std::string_view name, std::string_view choice);
  Result<void> set_variable(Address address, std::string_view name, molang::Number value);

  /// Whether the policy lets an owner set a parameter or a variable of this entity.
  [[nodiscard]] bool is_predicted_input(Address address, std::string_view name) const;

  /// Ends the link, as if it had timed out. Every entity leaves range, so the handler gets the
  /// resets that are outstanding.
  void disconnect();

  /// Asks for the whole state of everything in range.
  void request_resync();

  [[nodiscard]] const Traffic& traffic() const;

 private:
  explicit Client(std::unique_ptr<detail::ClientData> data);

  std::unique_ptr<detail::ClientData> data_;
};

}  // namespace tactus
