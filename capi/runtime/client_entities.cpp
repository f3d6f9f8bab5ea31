#include "runtime/commands.hpp"
#include "runtime/entity_values.hpp"
#include "runtime/handles.hpp"

using namespace tactus;
using namespace tactus::capi;

tactus_status tactus_client_entities(const tactus_client* client, uint32_t* net_ids,
                                     size_t* count) {
  return guard([&] {
    std::vector<Address> found = client_of(client).entities();
    std::erase_if(found, [](Address address) { return address.slot != Slot::main; });
    write_list(net_ids, count, found, &Address::id);
  });
}

tactus_status tactus_client_addresses(const tactus_client* client, tactus_address* addresses,
                                      size_t* count) {
  return guard([&] { write_list(addresses, count, client_of(client).entities(), address_to_c); });
}

tactus_status tactus_client_contains(const tactus_client* client, tactus_address address,
                                     int32_t* is_there) {
  return guard(
      [&] { result(is_there) = to_c(client_of(client).contains(address_from_c(address))); });
}

tactus_status tactus_client_changed(const tactus_client* client, tactus_address* addresses,
                                    size_t* count) {
  return guard([&] { write_list(addresses, count, client_of(client).changed(), address_to_c); });
}

tactus_status tactus_client_sample(const tactus_client* client, uint32_t net_id, tactus_fixed ahead,
                                   tactus_sample* sample) {
  return tactus_client_sample_address(client, net_id, ahead, sample);
}

tactus_status tactus_client_sample_address(const tactus_client* client, tactus_address address,
                                           tactus_fixed ahead, tactus_sample* sample) {
  return guard([&] {
    take(client_of(client).sample(address_from_c(address), sample_of(sample), from_c(ahead)));
  });
}

tactus_status tactus_client_view(const tactus_client* client, tactus_fixed ahead,
                                 tactus_view* view) {
  return guard([&] {
    const auto [time, confirmed] = client_of(client).view(from_c(ahead));
    result(view) = {time.raw(), confirmed};
  });
}

tactus_status tactus_client_parent(const tactus_client* client, tactus_address address,
                                   int32_t* has_parent, tactus_address* parent) {
  return guard([&] {
    const std::optional<Address> found = client_of(client).parent_of(address_from_c(address));
    result(has_parent) = to_c(found.has_value());
    result(parent) = address_to_c(found.value_or(Address()));
  });
}

tactus_status tactus_client_sample_exact(const tactus_client* client, tactus_address address,
                                         tactus_sample* sample) {
  return guard(
      [&] { take(client_of(client).sample_exact(address_from_c(address), sample_of(sample))); });
}

tactus_status tactus_client_confirmed_tick(const tactus_client* client, tactus_address address,
                                           tactus_tick* tick) {
  return guard(
      [&] { result(tick) = take(client_of(client).confirmed_tick(address_from_c(address))); });
}

tactus_status tactus_client_checksum(const tactus_client* client, tactus_address address,
                                     uint64_t* checksum) {
  return guard(
      [&] { result(checksum) = take(client_of(client).checksum(address_from_c(address))); });
}

tactus_status tactus_client_apply(tactus_client* client, uint32_t net_id, const char* controller,
                                  const tactus_command* command) {
  return tactus_client_apply_with(client, net_id, controller, command, nullptr);
}

tactus_status tactus_client_apply_with(tactus_client* client, tactus_address address,
                                       const char* controller, const tactus_command* command,
                                       const tactus_command_details* details) {
  return guard([&] {
    take(client_of(client).apply(address_from_c(address),
                                 require_text(controller, "the controller"),
                                 CommandFromC(command, details).get()));
  });
}

tactus_status tactus_client_set_parameter(tactus_client* client, tactus_address address,
                                          const char* name, const tactus_fixed* values,
                                          size_t count) {
  return guard([&] {
    take(with_parameter_value(values, count, [&](const auto& value) {
      return client_of(client).set_parameter(address_from_c(address),
                                             require_text(name, "the name"), value);
    }));
  });
}

tactus_status tactus_client_request(tactus_client* client, tactus_address address, const char* name,
                                    const char* choice) {
  return guard([&] {
    take(client_of(client).request(address_from_c(address), require_text(name, "the name"),
                                   require_text(choice, "the choice")));
  });
}

tactus_status tactus_client_set_variable(tactus_client* client, tactus_address address,
                                         const char* name, tactus_fixed value) {
  return guard([&] {
    take(client_of(client).set_variable(address_from_c(address), require_text(name, "the name"),
                                        from_c(value)));
  });
}

tactus_status tactus_client_is_predicted_input(const tactus_client* client, tactus_address address,
                                               const char* name, int32_t* is_predicted) {
  return guard([&] {
    result(is_predicted) = to_c(client_of(client).is_predicted_input(
        address_from_c(address), require_text(name, "the name")));
  });
}
