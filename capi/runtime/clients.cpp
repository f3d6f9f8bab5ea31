#include "runtime/commands.hpp"
#include "runtime/entity_values.hpp"
#include "runtime/terms.hpp"
#include "tactus/net/client.hpp"

using namespace tactus;
using namespace tactus::capi;

struct capi::DirectorAnswer {
  bool is_awaited = false;
  std::optional<CommandFromC> command;
};

namespace {

tactus_client_options default_client_options() {
  const ClientOptions usual;
  return {.max_entities = usual.max_entities,
          .delay = raw_or_default(usual.delay),
          .correction = usual.correction.raw(),
          .late_window = usual.late_window,
          .timeout = usual.timeout};
}

tactus_status update_client(tactus_client* client, tactus_fixed local_time,
                            std::optional<Fixed> shown_time, tactus_sender send, void* user) {
  return guard([&] {
    require(send, "the sender");
    const auto pass_on = [send, user](std::span<const std::byte> packet) {
      send(user, 0, packet.data(), packet.size());
    };
    Client& own = client_of(client);
    // A director may give its answer and then free the client.
    const std::shared_ptr<DirectorAnswer> kept = client->answer;
    take(own.update(from_c(local_time), pass_on, shown_time));
  });
}

}  // namespace

tactus_status tactus_client_create(const tactus_terms* terms, tactus_fixed delay,
                                   tactus_client** client) {
  tactus_client_options options;
  tactus_client_options_init(&options, sizeof options);
  options.delay = delay;
  return tactus_client_create_with(terms, nullptr, &options, client);
}

void tactus_client_options_init(tactus_client_options* options, size_t struct_size) {
  initialize(options, struct_size, default_client_options());
}

tactus_status tactus_client_create_with(const tactus_terms* terms, const tactus_policy* policy,
                                        const tactus_client_options* options,
                                        tactus_client** client) {
  return create(client, [&] {
    const Terms shared = terms_from_c(terms, policy);
    const tactus_client_options given = read_if_given(options, default_client_options());
    ClientOptions converted{.tick_rate = shared.tick_rate,
                            .policy = shared.policy,
                            .libraries = shared.libraries,
                            .delay = unless_default(given.delay),
                            .late_window = given.late_window,
                            .correction = from_c(given.correction),
                            .timeout = given.timeout,
                            .max_entities = given.max_entities};
    for (const auto& [controller, transition, blend_out] :
         require_list(given.presentations, given.presentation_count, "the list of presentations")) {
      converted.presentation.emplace(
          text_or_empty(controller),
          Presentation{unless_default(transition), unless_default(blend_out)});
    }
    return tactus_client{take(Client::create(std::move(converted))),
                         std::make_shared<DirectorAnswer>()};
  });
}

void tactus_client_free(tactus_client* client) {
  delete client;
}

tactus_status tactus_client_add_library(tactus_client* client, const tactus_library* library) {
  return guard([&] { take(client_of(client).add_library(library_of(library))); });
}

tactus_status tactus_client_on_event(tactus_client* client, tactus_event_handler handler,
                                     void* user) {
  return guard([&] {
    auto pass_on = [relay = EventRelay(handler, user)](
                       Address address, const Event& event) mutable { relay(event, address); };
    client_of(client).on_event(handler != nullptr ? pass_on : Client::EventHandler());
  });
}

tactus_status tactus_client_on_correction(tactus_client* client, tactus_correction_handler handler,
                                          void* user) {
  const auto pass_on = [handler, user](const Correction& correction) {
    const tactus_correction given{.address = address_to_c(correction.address),
                                  .controller = text_to_c(correction.controller),
                                  .parameter = text_to_c(correction.parameter),
                                  .is_refusal = to_c(correction.is_refusal),
                                  .motion = to_c(correction.motion)};
    handler(user, &given);
  };
  return guard([&] {
    client_of(client).on_correction(handler != nullptr ? pass_on : Client::CorrectionHandler());
  });
}

tactus_status tactus_client_on_events_lost(tactus_client* client, tactus_loss_handler handler,
                                           void* user) {
  const auto pass_on = [handler, user](Address address, std::uint64_t count) {
    handler(user, address_to_c(address), count);
  };
  return guard([&] {
    client_of(client).on_events_lost(handler != nullptr ? pass_on : Client::LossHandler());
  });
}

tactus_status tactus_client_on_cosmetic(tactus_client* client, tactus_director director,
                                        void* user) {
  return guard([&] {
    Client& own = client_of(client);
    const auto ask = [director, user, answer = client->answer](
                         Address address, std::string_view controller, Sample& exact) {
      answer->command.reset();
      answer->is_awaited = true;
      director(user, address_to_c(address), text_to_c(controller), handle_of(exact));
      answer->is_awaited = false;
      return answer->command ? std::optional(answer->command->get()) : std::nullopt;
    };
    own.on_cosmetic(director != nullptr ? ask : Client::Director());
  });
}

tactus_status tactus_client_direct(tactus_client* client, const tactus_command* command,
                                   const tactus_command_details* details) {
  return guard([&] {
    DirectorAnswer& answer = *require(client, "the client").answer;
    if (!answer.is_awaited) {
      throw Failure{TACTUS_REFUSED, "only the client's director can direct it"};
    }
    answer.command.emplace(command, details, CommandFromC::Text::copied);
  });
}

tactus_status tactus_client_receive(tactus_client* client, const void* packet, size_t size) {
  return guard([&] { client_of(client).receive(require_bytes(packet, size)); });
}

tactus_status tactus_client_update(tactus_client* client, tactus_fixed local_time,
                                   tactus_sender send, void* user) {
  return update_client(client, local_time, std::nullopt, send, user);
}

tactus_status tactus_client_update_to(tactus_client* client, tactus_fixed local_time,
                                      tactus_fixed shown_time, tactus_sender send, void* user) {
  return update_client(client, local_time, from_c(shown_time), send, user);
}

tactus_status tactus_client_status(const tactus_client* client, int64_t* link) {
  return guard([&] { result(link) = to_c(client_of(client).status()); });
}

tactus_status tactus_client_time(const tactus_client* client, tactus_fixed* time) {
  return guard([&] { result(time) = client_of(client).time().raw(); });
}

tactus_status tactus_client_delay(const tactus_client* client, tactus_fixed* delay) {
  return guard([&] { result(delay) = client_of(client).delay().raw(); });
}

tactus_status tactus_client_traffic(const tactus_client* client, tactus_traffic* traffic) {
  return guard([&] { write(traffic, to_c(client_of(client).traffic())); });
}

tactus_status tactus_client_request_resync(tactus_client* client) {
  return guard([&] { client_of(client).request_resync(); });
}

tactus_status tactus_client_disconnect(tactus_client* client) {
  return guard([&] { client_of(client).disconnect(); });
}
