#include "net/client/event_deduplicator.hpp"

#include <algorithm>
#include <map>

namespace tactus::detail {
namespace {

/// A client may run past some keys before it hears of a pause, and the pause may be long. So each
/// controller keeps this many of any age.
constexpr std::size_t kept_at_any_age = 32;
constexpr std::size_t max_kept = 4096;

}  // namespace

bool EventDeduplicator::record(const EventRecord& record, Tick now) {
  const std::uint64_t identity = identity_of(record);
  if (std::ranges::find(delivered_, identity, &DeliveredEvent::identity) != delivered_.end()) {
    return false;
  }
  if (delivered_.size() >= prune_at_) {
    prune(now);
  }
  delivered_.push_back({identity, now, record.controller});
  return true;
}

void EventDeduplicator::prune(Tick now) {
  std::map<std::uint32_t, std::size_t> counts;
  std::vector<DeliveredEvent> kept;
  for (auto event = delivered_.rbegin(); event != delivered_.rend() && kept.size() < max_kept;
       ++event) {
    if (++counts[event->controller] <= kept_at_any_age || event->tick >= now - reach) {
      kept.push_back(*event);
    }
  }
  delivered_.assign(kept.rbegin(), kept.rend());
  prune_at_ = delivered_.size() + kept_at_any_age;
}

}  // namespace tactus::detail
