#pragma once

#include "net/callback.hpp"
#include "net/server/replication_table.hpp"

namespace tactus::detail {

/// Carries out a client's request if it is the owner's, for a predicted controller, and the game
/// approves. This is the only way in which a packet can change a World.
std::optional<Answer::Granted> serve_request(const WireRequest& request, Connection& from,
                                             ReplicationTable& table, const ServerOptions& options,
                                             const Callback<Server::Judge>& judge);

}  // namespace tactus::detail
