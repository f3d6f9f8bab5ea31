#include "runtime/commands.hpp"
#include "runtime/entity_values.hpp"
#include "runtime/terms.hpp"
#include "tactus/net/server.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_server {
  Server server;
  NetPolicy policy;
  std::vector<std::byte> exported;
};

namespace {

static_assert(TACTUS_INPUT_VARIABLE == static_cast<int>(Input::Kind::variable));

template <typename Handle>
auto& server_of(Handle* handle) {
  return require(handle, "the server").server;
}

tactus_server_options default_server_options() {
  const ServerOptions usual;
  return {.max_packets_per_tick = usual.max_packets_per_tick,
          .packet_bytes = usual.packet_bytes,
          .max_event_backlog = usual.max_event_backlog,
          .resync_interval = usual.resync_interval,
          .resync_cooldown = usual.resync_cooldown,
          .timeout = usual.timeout,
          .max_backdating = usual.max_backdating};
}

std::optional<ClientId> client_or_none(std::int64_t client) {
  return client != -1 ? std::optional(require_choice(client, UINT32_MAX, "a client"))
                      : std::nullopt;
}

bool ask_judge(tactus_judge judge, void* user, const Request& request) {
  const CommandToC predicted(request.command);
  const bool has_section = unless_default(predicted.details.begin).value_or(0) != 0 ||
                           unless_default(predicted.details.end);
  const bool is_unseen = has_section || predicted.command.kind == TACTUS_TRIGGER;
  return !is_unseen && judge(user, request.client, request.address.id,
                             std::string(request.controller).c_str(), &predicted.command) != 0;
}

bool ask_detailed_judge(tactus_detailed_judge judge, void* user, const Request& request) {
  const CommandToC predicted(request.command);
  const tactus_request given{.client = request.client,
                             .address = address_to_c(request.address),
                             .controller = text_to_c(request.controller),
                             .command = &predicted.command,
                             .details = &predicted.details,
                             .tick = request.tick,
                             .backdating = request.backdating};
  return judge(user, &given) != 0;
}

bool ask_limiter(tactus_limiter limiter, void* user, const Input& input) {
  tactus_input given{.client = input.client,
                     .address = address_to_c(input.address),
                     .kind = to_c(input.kind),
                     .name = text_to_c(input.name),
                     .tick = input.tick,
                     .count = input.values.size()};
  std::ranges::transform(input.values, given.values, &Fixed::raw);
  const bool is_allowed = limiter(user, &given) != 0;
  std::ranges::transform(std::span(given.values).first(input.values.size()), input.values.begin(),
                         Fixed::from_raw);
  return is_allowed;
}

}  // namespace

tactus_status tactus_server_create(const tactus_terms* terms, tactus_server** server) {
  return tactus_server_create_with(terms, nullptr, nullptr, server);
}

void tactus_server_options_init(tactus_server_options* options, size_t struct_size) {
  initialize(options, struct_size, default_server_options());
}

tactus_status tactus_server_create_with(const tactus_terms* terms, const tactus_policy* policy,
                                        const tactus_server_options* options,
                                        tactus_server** server) {
  return create(server, [&] {
    const Terms shared = terms_from_c(terms, policy);
    const tactus_server_options given = read_if_given(options, default_server_options());
    return tactus_server{take(Server::create({.tick_rate = shared.tick_rate,
                                              .policy = shared.policy,
                                              .libraries = shared.libraries,
                                              .resync_interval = given.resync_interval,
                                              .resync_cooldown = given.resync_cooldown,
                                              .timeout = given.timeout,
                                              .max_backdating = given.max_backdating,
                                              .max_packets_per_tick = given.max_packets_per_tick,
                                              .packet_bytes = given.packet_bytes,
                                              .max_event_backlog = given.max_event_backlog})),
                         shared.policy};
  });
}

void tactus_server_free(tactus_server* server) {
  delete server;
}

tactus_status tactus_server_track(tactus_server* server, uint32_t net_id, tactus_world* world,
                                  tactus_entity entity) {
  return tactus_server_track_address(server, net_id, world, entity);
}

tactus_status tactus_server_untrack(tactus_server* server, uint32_t net_id) {
  return tactus_server_untrack_address(server, net_id);
}

tactus_status tactus_server_track_address(tactus_server* server, tactus_address address,
                                          tactus_world* world, tactus_entity entity) {
  return guard([&] {
    take(server_of(server).track(address_from_c(address), world_of(world), from_c(entity)));
  });
}

tactus_status tactus_server_untrack_address(tactus_server* server, tactus_address address) {
  return guard([&] { server_of(server).untrack(address_from_c(address)); });
}

tactus_status tactus_server_set_visible(tactus_server* server, uint32_t client, uint32_t net_id,
                                        int32_t is_visible) {
  return guard([&] { take(server_of(server).set_visible(client, net_id, is_visible != 0)); });
}

tactus_status tactus_server_set_owner(tactus_server* server, uint32_t net_id, int64_t client) {
  return guard([&] { take(server_of(server).set_owner(net_id, client_or_none(client))); });
}

tactus_status tactus_server_set_priority(tactus_server* server, uint32_t net_id, int32_t priority,
                                         int64_t client) {
  return guard(
      [&] { take(server_of(server).set_priority(net_id, priority, client_or_none(client))); });
}

tactus_status tactus_server_checksum(const tactus_server* server, tactus_address address,
                                     uint64_t* checksum) {
  return guard(
      [&] { result(checksum) = take(server_of(server).checksum(address_from_c(address))); });
}

tactus_status tactus_server_is_event_for(const tactus_server* server, int64_t side,
                                         const tactus_event* event, int32_t* is_for) {
  return guard([&] {
    const tactus_event& given = require(event, "the event");
    const Event converted{
        .cosmetic = given.cosmetic != 0, .name = from_c(given.name), .undo = from_c(given.undo)};
    result(is_for) =
        to_c(require(server, "the server").policy.is_for(side_from_c(side), converted));
  });
}

tactus_status tactus_server_export_entity(tactus_server* server, uint32_t net_id,
                                          const void** bytes, size_t* size) {
  return guard([&] {
    std::vector<std::byte> exported = take(server_of(server).export_entity(net_id));
    server->exported = std::move(exported);
    lend(server->exported, bytes, size);
  });
}

tactus_status tactus_server_import_entity(tactus_server* server, uint32_t net_id,
                                          tactus_world* world, const void* bytes, size_t size,
                                          tactus_entity* entity, tactus_entity* replacement) {
  return guard([&] {
    tactus_entity unwanted{};
    tactus_entity& first = result(entity);
    tactus_entity& second = replacement != nullptr ? *replacement : unwanted;
    const auto imported =
        take(server_of(server).import_entity(net_id, world_of(world), require_bytes(bytes, size)));
    first = second = {};
    for (const auto& [address, spawned] : imported) {
      (address.slot == Slot::main ? first : second) = entity_to_c(spawned);
    }
  });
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
    result(link) = to_c(*status);
  });
}

tactus_status tactus_server_receive(tactus_server* server, uint32_t client, const void* packet,
                                    size_t size) {
  return guard([&] { server_of(server).receive(client, require_bytes(packet, size)); });
}

tactus_status tactus_server_update(tactus_server* server, tactus_tick now, tactus_sender send,
                                   void* user) {
  return guard([&] {
    require(send, "the sender");
    take(server_of(server).update(now,
                                  [send, user](ClientId client, std::span<const std::byte> packet) {
                                    send(user, client, packet.data(), packet.size());
                                  }));
  });
}

tactus_status tactus_server_traffic(const tactus_server* server, tactus_traffic* traffic) {
  return guard([&] { write(traffic, to_c(server_of(server).traffic())); });
}

tactus_status tactus_server_on_request(tactus_server* server, tactus_judge judge, void* user) {
  const auto ask = [judge, user](const Request& request) {
    return ask_judge(judge, user, request);
  };
  return guard([&] { server_of(server).on_request(judge != nullptr ? ask : Server::Judge()); });
}

tactus_status tactus_server_on_detailed_request(tactus_server* server, tactus_detailed_judge judge,
                                                void* user) {
  const auto ask = [judge, user](const Request& request) {
    return ask_detailed_judge(judge, user, request);
  };
  return guard([&] { server_of(server).on_request(judge != nullptr ? ask : Server::Judge()); });
}

tactus_status tactus_server_on_input(tactus_server* server, tactus_limiter limiter, void* user) {
  const auto ask = [limiter, user](const Input& input) {
    return ask_limiter(limiter, user, input);
  };
  return guard([&] { server_of(server).on_input(limiter != nullptr ? ask : Server::Limiter()); });
}
