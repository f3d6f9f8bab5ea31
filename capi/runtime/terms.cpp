#include "runtime/terms.hpp"

namespace tactus::capi {
namespace {

static_assert(TACTUS_LINK_TIMED_OUT == static_cast<int>(LinkStatus::timed_out));
static_assert(TACTUS_SIDE_BOTH == static_cast<int>(Side::both));
static_assert(TACTUS_MAX_PACKET_BYTES == max_packet_bytes);

NetPolicy policy_from_c(const tactus_policy& given) {
  const auto set_of = [](const char* const* names, std::size_t count) {
    const std::vector list = require_texts(names, count, "a list of inputs");
    return std::set<std::string, std::less<>>(list.begin(), list.end());
  };
  NetPolicy policy{.parameters = set_of(given.parameters, given.parameter_count),
                   .predicted_inputs = set_of(given.predicted_inputs, given.predicted_count),
                   .sends_placements = given.omits_placements == 0};
  for (const auto& [event, side] :
       require_list(given.events, given.event_count, "the list of events")) {
    policy.events.emplace(require_text(event, "an event's name"), side_from_c(side));
  }
  return policy;
}

}  // namespace

Terms terms_from_c(const tactus_terms* terms, const tactus_policy* policy) {
  const tactus_terms& given = require(terms, "the pointer to the terms");
  Terms converted{require_tick_rate(given.tick_rate), policy_from_c(read_if_given(policy))};
  for (const tactus_library* library :
       require_list(given.libraries, given.library_count, "the list of libraries")) {
    converted.libraries.push_back(library_of(library));
  }
  const auto add_controllers = [&](const char* const* names, std::size_t count,
                                   Authority authority) {
    for (const std::string& name : require_texts(names, count, "a list of controllers")) {
      converted.policy.controllers.emplace(name, authority);
    }
  };
  add_controllers(given.predicted_controllers, given.predicted_count, Authority::predicted);
  add_controllers(given.client_controllers, given.client_count, Authority::client);
  return converted;
}

Side side_from_c(std::int64_t side) {
  if (side < TACTUS_SIDE_SERVER || side > TACTUS_SIDE_BOTH) {
    throw Failure{TACTUS_BAD_ARGUMENT, std::to_string(side) + " is not a side"};
  }
  return static_cast<Side>(side);
}

tactus_traffic to_c(const Traffic& traffic) {
  return {.packets_sent = traffic.packets_sent,
          .bytes_sent = traffic.bytes_sent,
          .join_bytes_sent = traffic.join_bytes_sent,
          .packets_received = traffic.packets_received,
          .malformed_packets = traffic.malformed_packets,
          .resyncs = traffic.resyncs,
          .events_lost = traffic.events_lost};
}

}  // namespace tactus::capi
