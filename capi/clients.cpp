#include <algorithm>

#include "tactus/net/client.hpp"
#include "terms.hpp"
#include "values.hpp"

using namespace tactus;
using namespace tactus::capi;

tactus_status tactus_client_create(const tactus_terms* terms, tactus_fixed delay,
                                   tactus_client** client) {
  return tactus_client_create_with_inputs(terms, nullptr, delay, client);
}

tactus_status tactus_client_create_with_inputs(const tactus_terms* terms,
                                               const tactus_input_terms* inputs, tactus_fixed delay,
                                               tactus_client** client) {
  return create(client, [&] {
    auto options = options_from<ClientOptions>(terms, inputs);
    if (delay != TACTUS_DEFAULT) {
      options.delay = Fixed::from_raw(delay);
    }
    return tactus_client{take(Client::create(std::move(options)))};
  });
}

void tactus_client_free(tactus_client* client) {
  delete client;
}

tactus_status tactus_client_on_event(tactus_client* client, tactus_event_handler handler,
                                     void* user) {
  return guard([&] {
    auto pass_on = [relay = EventRelay(handler, user)](
                       Address address, const Event& event) mutable { relay(event, address.id); };
    client_of(client).on_event(handler != nullptr ? pass_on : Client::EventHandler());
  });
}

tactus_status tactus_client_on_correction(tactus_client* client, tactus_correction_handler handler,
                                          void* user) {
  const auto pass_on = [handler, user](const Correction& correction) {
    const tactus_correction given{.net_id = correction.address.id,
                                  .controller = to_c(correction.controller),
                                  .parameter = to_c(correction.parameter),
                                  .is_refusal = correction.is_refusal ? 1 : 0,
                                  .position = to_c(correction.motion.position),
                                  .rotation = to_c(correction.motion.rotation)};
    handler(user, &given);
  };
  return guard([&] {
    client_of(client).on_correction(handler != nullptr ? pass_on : Client::CorrectionHandler());
  });
}

tactus_status tactus_client_on_events_lost(tactus_client* client, tactus_loss_handler handler,
                                           void* user) {
  const auto pass_on = [handler, user](Address address, std::uint64_t count) {
    handler(user, address.id, count);
  };
  return guard([&] {
    client_of(client).on_events_lost(handler != nullptr ? pass_on : Client::LossHandler());
  });
}

tactus_status tactus_client_receive(tactus_client* client, const void* packet, size_t size) {
  return guard([&] { client_of(client).receive(require_bytes(packet, size)); });
}

tactus_status tactus_client_update(tactus_client* client, tactus_fixed local_time,
                                   tactus_sender send, void* user) {
  return guard([&] {
    require(send, "the sender");
    const auto pass_on = [&](std::span<const std::byte> packet) {
      send(user, 0, packet.data(), packet.size());
    };
    take(client_of(client).update(Fixed::from_raw(local_time), pass_on));
  });
}

tactus_status tactus_client_status(const tactus_client* client, int64_t* link) {
  return guard([&] { result(link) = static_cast<std::int64_t>(client_of(client).status()); });
}

tactus_status tactus_client_time(const tactus_client* client, tactus_fixed* time) {
  return guard([&] { result(time) = client_of(client).time().raw(); });
}

tactus_status tactus_client_delay(const tactus_client* client, tactus_fixed* delay) {
  return guard([&] { result(delay) = client_of(client).delay().raw(); });
}

tactus_status tactus_client_entities(const tactus_client* client, uint32_t* net_ids,
                                     size_t* count) {
  return guard([&] {
    std::vector<Address> found = client_of(client).entities();
    std::erase_if(found, [](Address address) { return address.slot != Slot::main; });
    std::ranges::transform(found, require_room(net_ids, count, found.size()).begin(), &Address::id);
  });
}

tactus_status tactus_client_sample(const tactus_client* client, uint32_t net_id, tactus_fixed ahead,
                                   tactus_sample* sample) {
  return guard(
      [&] { take(client_of(client).sample(net_id, sample_of(sample), Fixed::from_raw(ahead))); });
}

tactus_status tactus_client_view(const tactus_client* client, tactus_fixed ahead,
                                 tactus_view* view) {
  return guard([&] {
    const auto [time, confirmed] = client_of(client).view(Fixed::from_raw(ahead));
    result(view) = {time.raw(), confirmed};
  });
}

tactus_status tactus_client_apply(tactus_client* client, uint32_t net_id, const char* controller,
                                  const tactus_command* command) {
  return guard([&] {
    take(client_of(client).apply(net_id, require_text(controller, "the controller"),
                                 from_c(require(command, "the command"))));
  });
}

tactus_status tactus_client_set_parameter(tactus_client* client, uint32_t net_id, const char* name,
                                          const tactus_fixed* values, size_t count) {
  return guard([&] {
    take(with_parameter_value(values, count, [&](const auto& value) {
      return client_of(client).set_parameter(net_id, require_text(name, "the name"), value);
    }));
  });
}

tactus_status tactus_client_request(tactus_client* client, uint32_t net_id, const char* name,
                                    const char* choice) {
  return guard([&] {
    take(client_of(client).request(net_id, require_text(name, "the name"),
                                   require_text(choice, "the choice")));
  });
}

tactus_status tactus_client_set_variable(tactus_client* client, uint32_t net_id, const char* name,
                                         tactus_fixed value) {
  return guard([&] {
    take(client_of(client).set_variable(net_id, require_text(name, "the name"),
                                        Fixed::from_raw(value)));
  });
}

tactus_status tactus_client_disconnect(tactus_client* client) {
  return guard([&] { client_of(client).disconnect(); });
}
