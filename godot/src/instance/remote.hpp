#pragma once

#include <memory>

#include "tactus/net/client.hpp"

namespace tactus::godot {

/// Where a player on a client gets its state, in place of its own World.
struct Remote {
  std::shared_ptr<Client> client;
  std::shared_ptr<const NetPolicy> policy;
  NetId id = 0;
  bool is_paused = false;

  /// Scripts often run on every peer, so a command for the server's controller is not an error.
  [[nodiscard]] bool takes_commands(std::string_view controller) const {
    return policy->authority_of(controller) != Authority::server;
  }

  /// Of a predicted controller's commands, it passes on those that a server can be asked for.
  void apply(std::string_view controller, const Command& command) const;
};

}  // namespace tactus::godot
