#include "net/client/predictions.hpp"

namespace tactus::detail {

bool Predictions::covers(std::uint32_t controller) const {
  return std::ranges::any_of(
      pending_, [&](const Pending& one) { return one.command.controller == controller; });
}

void Predictions::answer(std::uint64_t request, const Answer& answer) {
  const auto found = std::ranges::find(pending_, request, &Pending::request);
  if (found == pending_.end()) {
    return;
  }
  found->answer = answer;
  if (!answer.play) {
    return;
  }
  // Each controller's newest is kept, since it may still be playing.
  const std::uint32_t controller = found->command.controller;
  granted_.push_back({request, controller, *answer.play});
  if (std::cmp_greater(std::ranges::count(granted_, controller, &Granted::controller),
                       2 * max_requests)) {
    granted_.erase(std::ranges::find(granted_, controller, &Granted::controller));
  }
}

std::vector<std::uint32_t> Predictions::retire(Tick through) {
  std::vector<std::uint32_t> controllers;
  while (!pending_.empty() && pending_.front().answer &&
         pending_.front().answer->through <= through) {
    controllers.push_back(pending_.front().command.controller);
    pending_.pop_front();
  }
  return controllers;
}

Tick Predictions::mark_of(std::uint64_t request) {
  return -2 * limits::tick - static_cast<Tick>(request);
}

template <typename Identity>
void Predictions::translate(std::uint32_t controller, Identity& identity) const {
  for (const auto& [request, granted_to, play] : granted_) {
    if (granted_to == controller && play.played_at == identity.played_at &&
        play.ordinal == identity.ordinal) {
      identity.played_at = mark_of(request);
      identity.ordinal = 0;
      identity.pass -= std::min(identity.pass, play.added_passes);
      return;
    }
  }
}

void Predictions::translate(EventRecord& record) const {
  if (record.kind != EventKind::enter && record.kind != EventKind::exit) {
    translate(record.controller, record);
  }
}

void Predictions::translate(Controller& controller) const {
  translate(controller.name, controller.play);
}

}  // namespace tactus::detail
