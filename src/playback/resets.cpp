#include "playback/resets.hpp"

#include "playback/announcer.hpp"

namespace tactus::detail {
namespace {

/// Returns whether the debts changed.
bool account_for(const EventKey& key, std::vector<OwedReset>& owed) {
  // A key that is the undo of an earlier one pays for it.
  const auto paid = std::ranges::find(owed, key.signature, &OwedReset::undo_signature);
  if (paid != owed.end()) {
    if (--paid->count == 0) {
      owed.erase(paid);
    }
    return true;
  }
  auto debt = std::ranges::find(owed, key.undo_signature, &OwedReset::undo_signature);
  if (!key.undo_on_stop || (debt == owed.end() && owed.size() == most_owed_resets)) {
    return false;
  }
  if (debt == owed.end()) {
    debt = owed.insert(debt, {key.undo_signature, 0});
  }
  debt->count = std::min(debt->count + 1, most_resets_per_key);
  std::rotate(debt, debt + 1, owed.end());
  return true;
}

}  // namespace

void count_resets(Step& step, Controller& controller, std::size_t first) {
  const LibraryClip& clip = step.library.clips[controller.entries.back().playhead.clip];
  if (!clip.owes_resets) {
    return;
  }
  for (const Firing& firing : std::span(step.firings).subspan(first)) {
    if (firing.kind == EventKind::key && clip.events[firing.key].kind == EventKey::Kind::game) {
      step.changed |= account_for(clip.events[firing.key], controller.owed);
    }
  }
}

void pay_resets(Step& step, Controller& controller) {
  const std::uint32_t clip = controller.entries.back().playhead.clip;
  for (std::vector<OwedReset>& owed = controller.owed; !owed.empty(); owed.pop_back()) {
    const std::uint32_t key = *find_debtor(step.library.clips[clip], owed.back());
    for (std::uint32_t pass = 0; pass < owed.back().count; ++pass) {
      Announcer(step, controller, clip).fire(EventKind::reset, key, pass);
    }
  }
}

std::optional<std::uint32_t> find_debtor(const LibraryClip& clip, const OwedReset& owed) {
  const auto key = std::ranges::find_if(clip.events, [&](const EventKey& candidate) {
    return candidate.undo_on_stop && candidate.undo_signature == owed.undo_signature;
  });
  if (key == clip.events.end()) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(key - clip.events.begin());
}

}  // namespace tactus::detail
