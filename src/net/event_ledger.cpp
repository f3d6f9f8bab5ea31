#include "net/event_ledger.hpp"

#include <algorithm>
#include <map>

#include "tactus/math/hash.hpp"

namespace tactus::detail {
namespace {

/// A client may run past some keys before it hears of a pause, and the pause may be long. So each
/// controller keeps this many of any age.
constexpr std::size_t kept_at_any_age = 32;
constexpr std::size_t max_lines = 4096;

std::uint64_t identity_of(const Firing& firing) {
  auto identity = static_cast<std::uint64_t>(firing.played_at);
  for (const std::uint32_t part : {firing.controller, firing.subject, firing.key, firing.ordinal,
                                   firing.pass, static_cast<std::uint32_t>(firing.kind)}) {
    identity = hash_combine(identity, part);
  }
  return identity;
}

}  // namespace

bool EventLedger::record(const Firing& firing, Tick now) {
  const std::uint64_t identity = identity_of(firing);
  if (std::ranges::find(lines_, identity, &Line::identity) != lines_.end()) {
    return false;
  }
  if (lines_.size() >= prune_at_) {
    prune(now);
  }
  lines_.push_back({identity, now, firing.controller});
  return true;
}

void EventLedger::prune(Tick now) {
  std::map<std::uint32_t, std::size_t> counts;
  std::vector<Line> kept;
  for (auto line = lines_.rbegin(); line != lines_.rend() && kept.size() < max_lines; ++line) {
    if (++counts[line->controller] <= kept_at_any_age || line->tick >= now - reach) {
      kept.push_back(*line);
    }
  }
  lines_.assign(kept.rbegin(), kept.rend());
  prune_at_ = lines_.size() + kept_at_any_age;
}

}  // namespace tactus::detail
