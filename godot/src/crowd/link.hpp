#pragma once

#include <functional>
#include <memory>
#include <span>

#include "bind/engine.hpp"
#include "tactus/net/client.hpp"

namespace tactus::godot {

class CrowdState;

/// A crowd's end of one connection. A member's id is its entity's index.
class CrowdLink {
 public:
  using Sender = std::function<void(std::int64_t peer, std::span<const std::byte> packet)>;

  static std::unique_ptr<CrowdLink> serve(CrowdState& state, const gd::Node& node);
  static std::unique_ptr<CrowdLink> follow(CrowdState& state, const gd::Node& node);

  CrowdLink() = default;
  CrowdLink(const CrowdLink&) = delete;
  CrowdLink& operator=(const CrowdLink&) = delete;
  virtual ~CrowdLink() = default;

  virtual void add(Entity entity) = 0;
  virtual void receive(std::int64_t peer, std::span<const std::byte> packet) = 0;

  /// Once a tick, after its commands. `peers` are those that the engine is connected to.
  virtual void exchange(std::span<const std::int64_t> peers, const Sender& send) = 0;

  /// Null on a server.
  [[nodiscard]] virtual const Client* client() const = 0;
  [[nodiscard]] virtual Result<std::uint64_t> checksum(Entity entity) const = 0;

  /// On a client that has replicated players too, the time that they show.
  std::optional<Fixed> shown_time;
};

}  // namespace tactus::godot
