#include "playback/resets.hpp"

#include "playback/announcer.hpp"

namespace tactus::detail {
namespace {

bool is_owed_by(const OwedReset& owed, const EventKey& key) {
  return key.undo_on_stop && key.signature == owed.signature &&
         key.undo_signature == owed.undo_signature;
}

/// Returns whether the debts changed.
bool account_for(const EventKey& key, std::vector<OwedReset>& owed) {
  // A key that is the undo of earlier ones pays for the newest.
  const auto paid =
      std::ranges::find(owed.rbegin(), owed.rend(), key.signature, &OwedReset::undo_signature);
  if (paid != owed.rend()) {
    if (--paid->count == 0) {
      owed.erase(std::next(paid).base());
    }
    return true;
  }
  auto debt =
      std::ranges::find_if(owed, [&](const OwedReset& other) { return is_owed_by(other, key); });
  if (!key.undo_on_stop || (debt == owed.end() && owed.size() == max_owed_resets)) {
    return false;
  }
  if (debt == owed.end()) {
    debt = owed.insert(debt, {key.signature, key.undo_signature, 0});
  }
  debt->count = std::min(debt->count + 1, max_resets_per_key);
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
  const auto key = std::ranges::find_if(
      clip.events, [&](const EventKey& candidate) { return is_owed_by(owed, candidate); });
  if (key == clip.events.end()) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(key - clip.events.begin());
}

}  // namespace tactus::detail
