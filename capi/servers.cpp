#include <algorithm>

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

std::optional<ClientId> client_or_none(std::int64_t client) {
  return client != -1 ? std::optional(require_choice(client, UINT32_MAX, "a client"))
                      : std::nullopt;
}

/// Holds the request that this thread's judge is being asked, for as long as it lasts.
class JudgedRequest {
 public:
  explicit JudgedRequest(const Request& request) : outer_(std::exchange(current(), &request)) {}
  JudgedRequest(const JudgedRequest&) = delete;
  JudgedRequest& operator=(const JudgedRequest&) = delete;
  ~JudgedRequest() { current() = outer_; }

  static const Request*& current() {
    thread_local const Request* request = nullptr;
    return request;
  }

 private:
  const Request* outer_;
};

static_assert(TACTUS_INPUT_VARIABLE == static_cast<int>(Input::Kind::variable));

bool ask_limiter(tactus_limiter limiter, void* user, const Input& input) {
  tactus_input given{.client = input.client,
                     .net_id = input.address.id,
                     .kind = static_cast<std::int64_t>(input.kind),
                     .name = to_c(input.name),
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
  return tactus_server_create_with_inputs(terms, nullptr, server);
}

tactus_status tactus_server_create_with_inputs(const tactus_terms* terms,
                                               const tactus_input_terms* inputs,
                                               tactus_server** server) {
  return create(server, [&] {
    return tactus_server{take(Server::create(options_from<ServerOptions>(terms, inputs)))};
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
  return guard([&] { take(server_of(server).set_owner(net_id, client_or_none(client))); });
}

tactus_status tactus_server_set_priority(tactus_server* server, uint32_t net_id, int32_t priority,
                                         int64_t client) {
  return guard(
      [&] { take(server_of(server).set_priority(net_id, priority, client_or_none(client))); });
}

tactus_status tactus_server_on_input(tactus_server* server, tactus_limiter limiter, void* user) {
  const auto ask = [limiter, user](const Input& input) {
    return ask_limiter(limiter, user, input);
  };
  return guard([&] { server_of(server).on_input(limiter != nullptr ? ask : Server::Limiter()); });
}

tactus_status tactus_request_describe(tactus_request_details* details) {
  return guard([&] {
    const Request* request = JudgedRequest::current();
    if (request == nullptr) {
      throw Failure{TACTUS_REFUSED, "only a judge has a request to describe"};
    }
    const auto* play = std::get_if<Play>(&request->command);
    const auto* stop = std::get_if<Stop>(&request->command);
    result(details) = {request->tick, request->backdating,
                       play != nullptr && play->freeze_outgoing ? 1 : 0,
                       stop != nullptr && stop->reset ? 1 : 0};
  });
}

tactus_status tactus_server_on_request(tactus_server* server, tactus_judge judge, void* user) {
  const auto ask = [judge, user](const Request& request) {
    const JudgedRequest judged(request);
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
