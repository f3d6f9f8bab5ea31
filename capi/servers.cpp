#include "tactus/net/server.hpp"
#include "terms.hpp"
#include "values.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_server {  // NOLINT(readability-identifier-naming)
  Server server;
};

namespace {

template <typename Handle>
auto& server_of(Handle* handle) {
  return require(handle, "the server").server;
}

}  // namespace

tactus_status tactus_server_create(const tactus_terms* terms, tactus_server** server) {
  return create(server, [&] {
    return tactus_server{take(Server::create(options_from<ServerOptions>(terms)))};
  });
}

void tactus_server_free(tactus_server* server) {
  delete server;
}

tactus_status tactus_server_track(tactus_server* server, uint32_t net_id, tactus_world* world,
                                  tactus_entity entity) {
  return guard([&] { take(server_of(server).track(net_id, world_of(world), from_c(entity))); });
}

tactus_status tactus_server_untrack(tactus_server* server, uint32_t net_id) {
  return guard([&] { server_of(server).untrack(net_id); });
}

tactus_status tactus_server_connect(tactus_server* server, uint32_t client) {
  return guard([&] { take(server_of(server).connect(client)); });
}

tactus_status tactus_server_disconnect(tactus_server* server, uint32_t client) {
  return guard([&] { server_of(server).disconnect(client); });
}

tactus_status tactus_server_status(const tactus_server* server, uint32_t client, int64_t* link) {
  return guard([&] {
    const std::optional<LinkStatus> status = server_of(server).status(client);
    if (!status) {
      throw Failure{TACTUS_REFUSED, "client " + std::to_string(client) + " is not connected"};
    }
    result(link) = static_cast<std::int64_t>(*status);
  });
}

tactus_status tactus_server_set_visible(tactus_server* server, uint32_t client, uint32_t net_id,
                                        int32_t is_visible) {
  return guard([&] { take(server_of(server).set_visible(client, net_id, is_visible != 0)); });
}

tactus_status tactus_server_set_owner(tactus_server* server, uint32_t net_id, int64_t client) {
  return guard([&] {
    const std::optional<ClientId> owner =
        client != -1 ? std::optional(require_choice(client, UINT32_MAX, "a client")) : std::nullopt;
    take(server_of(server).set_owner(net_id, owner));
  });
}

tactus_status tactus_server_on_request(tactus_server* server, tactus_judge judge, void* user) {
  const auto ask = [judge, user](const Request& request) {
    std::string name;
    const std::optional<tactus_command> command = command_to_c(request.command, name);
    return judge != nullptr && command &&
           judge(user, request.client, request.address.id, std::string(request.controller).c_str(),
                 &*command) != 0;
  };
  return guard([&] { server_of(server).on_request(ask); });
}

tactus_status tactus_server_receive(tactus_server* server, uint32_t client, const void* packet,
                                    size_t size) {
  return guard([&] { server_of(server).receive(client, require_bytes(packet, size)); });
}

tactus_status tactus_server_update(tactus_server* server, tactus_tick now, tactus_sender send,
                                   void* user) {
  return guard([&] {
    require(send, "the sender");
    take(server_of(server).update(now, [&](ClientId client, std::span<const std::byte> packet) {
      send(user, client, packet.data(), packet.size());
    }));
  });
}
