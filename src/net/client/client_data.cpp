#include "net/client/client_data.hpp"

namespace tactus::detail {
namespace {

void deliver_event(ClientData& client, const Notifications::Fired& fired) {
  const Registry& registry = client.names.registry;
  const Event event =
      event_of(fired.record, registry.key_of(fired.record), registry, fired.occasion);
  const bool is_stale =
      event.cosmetic && floor(client.time) - event.tick > client.options.late_window;
  if (client.event_handler && !is_stale && client.options.policy.is_for(Side::clients, event)) {
    client.event_handler(address_of(fired.key), event);
  }
}

}  // namespace

Result<Replica*> ClientData::find(Address address) {
  Replica* replica = address.slot <= Slot::replacement ? replicas.find(key_of(address)) : nullptr;
  if (replica == nullptr) {
    return fail("id " + std::to_string(address.id) + " is not in range, or has no such slot");
  }
  return replica;
}

void ClientData::deliver() {
  if (std::exchange(is_delivering, true)) {
    return;
  }
  for (const auto& [key, count] : std::exchange(notifications.losses, {})) {
    traffic.events_lost += count;
    if (loss_handler) {
      loss_handler(address_of(key), count);
    } else {
      untold_losses += count;
    }
  }
  for (const Correction& correction : std::exchange(notifications.corrections, {})) {
    if (correction_handler) {
      correction_handler(correction);
    }
  }
  for (const auto& [key, tick, bytes] : std::exchange(notifications.states, {})) {
    if (state_handler) {
      state_handler(address_of(key), tick, bytes);
    }
  }
  // A handler's commands may fire more.
  while (!notifications.events.empty()) {
    for (const Notifications::Fired& fired : std::exchange(notifications.events, {})) {
      deliver_event(*this, fired);
    }
  }
  is_delivering = false;
}

}  // namespace tactus::detail
