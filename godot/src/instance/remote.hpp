#pragma once

#include <memory>
#include <span>

#include "tactus/net/client.hpp"

namespace tactus::godot {

/// Where a player on a client gets its state, in place of its own World.
struct Remote {
  std::shared_ptr<Client> client;
  std::shared_ptr<const NetPolicy> policy;
  NetId id = 0;
  bool is_paused = false;

  // The root motion of the last physics frame, and its total. A client's clock may run two ticks in
  // a frame, or none, so the last tick's would not do.
  Motion motion;
  Motion total;

  /// Scripts often run on every peer, so a command for the server's controller is not an error.
  [[nodiscard]] bool takes_commands(std::string_view controller) const {
    return policy->authority_of(controller) != Authority::server;
  }

  [[nodiscard]] bool predicts(std::string_view controller) const {
    return policy->authority_of(controller) == Authority::predicted;
  }

  /// The corrections are in the new total, but the game is told of them apart. A motion that the
  /// game has had no frame in which to read is added to.
  void move_to(const Motion& new_total, std::span<const Correction> corrections, bool was_read);

  /// Of a predicted controller's commands, it passes on those that a server can be asked for.
  void apply(std::string_view controller, const Command& command) const;
};

}  // namespace tactus::godot
