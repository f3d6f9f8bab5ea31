#include "tactus/net/policy.hpp"

namespace tactus {

Authority NetPolicy::authority_of(std::string_view controller) const {
  const auto found = controllers.find(controller);
  return found != controllers.end() ? found->second : Authority::server;
}

bool NetPolicy::is_for(Side peer, const Event& event) const {
  auto found = events.find(event.name);
  if (found == events.end() && !event.undo.empty()) {
    found = events.find(event.undo);
  }
  const Side usual = event.cosmetic ? Side::clients : Side::both;
  const Side side = found != events.end() ? found->second : usual;
  return side == peer || side == Side::both || peer == Side::both;
}

}  // namespace tactus
