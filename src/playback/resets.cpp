#include "playback/resets.hpp"

#include "playback/announcer.hpp"

namespace tactus::detail {
namespace {

bool is_owed_by(const OwedReset& owed, const EventKey& key) {
  return key.undo_on_stop && key.signature == owed.signature &&
         key.undo_signature == owed.undo_signature;
}

/// Whether a key is the undo that some key of its clip owes.
bool is_reset_key(const LibraryClip& clip, const EventKey& key) {
  return !key.undo_on_stop && std::ranges::any_of(clip.events, [&](const EventKey& other) {
    return other.undo_on_stop && other.undo_signature == key.signature;
  });
}

/// Fires the resets of some of a debt's calls. The passes only keep the events' ids apart.
void fire_resets(Step& step, const Controller& controller, const OwedReset& debt,
                 std::uint32_t count, std::uint32_t first_pass) {
  const std::uint32_t clip = controller.entries.back().playhead.clip;
  const std::uint32_t key = *find_debtor(step.library.clips[clip], debt);
  for (std::uint32_t index = 0; index < count; ++index) {
    Announcer(step, controller, clip).fire(EventKind::reset, key, first_pass + index);
    step.firings.back().paired_key = key;
  }
}

/// At a limit, it first resets the oldest, so that no call goes uncounted.
void add_debt(Step& step, Controller& controller, const EventKey& key, std::uint32_t pass) {
  std::vector<OwedReset>& owed = controller.owed;
  const std::uint32_t first_pass = (pass + 1) * max_resets_per_key;
  auto debt =
      std::ranges::find_if(owed, [&](const OwedReset& other) { return is_owed_by(other, key); });
  if (debt == owed.end()) {
    if (owed.size() == max_owed_resets) {
      fire_resets(step, controller, owed.front(), owed.front().count, first_pass);
      owed.erase(owed.begin());
    }
    debt = owed.insert(owed.end(), {key.signature, key.undo_signature, 0});
  }
  if (debt->count == max_resets_per_key) {
    fire_resets(step, controller, *debt, 1, first_pass);
  } else {
    ++debt->count;
  }
  std::rotate(debt, debt + 1, owed.end());
}

/// Notes in a game key's firing which debt it adds to or pays. Returns whether it should fire.
bool account_for(Step& step, Controller& controller, const LibraryClip& clip, Firing& firing) {
  const EventKey& key = clip.events[firing.key];
  std::vector<OwedReset>& owed = controller.owed;

  // A key that is the undo of earlier ones pays for the newest.
  const auto paid =
      std::ranges::find(owed.rbegin(), owed.rend(), key.signature, &OwedReset::undo_signature);
  if (paid != owed.rend()) {
    firing.paired_key = *find_debtor(clip, *paid);
    if (--paid->count == 0) {
      owed.erase(std::next(paid).base());
    }
  } else if (key.undo_on_stop) {
    firing.paired_key = firing.key;
    firing.makes_call = true;
    add_debt(step, controller, key, firing.pass);
  } else {
    // After a seek or going backwards, a reset may come with no call to take back.
    return !is_reset_key(clip, key);
  }
  step.changed = true;
  return true;
}

}  // namespace

void count_resets(Step& step, Controller& controller, std::size_t first) {
  const LibraryClip& clip = step.library.clips[controller.entries.back().playhead.clip];
  if (!clip.owes_resets) {
    return;
  }
  // Each is copied to the end, so that resets can go in between.
  std::vector<Firing>& firings = step.firings;
  const std::size_t end = firings.size();
  for (std::size_t index = first; index < end; ++index) {
    Firing firing = firings[index];
    const bool is_game_key =
        firing.kind == EventKind::key && clip.events[firing.key].kind == EventKey::Kind::game;
    if (!is_game_key || account_for(step, controller, clip, firing)) {
      firings.push_back(firing);
    }
  }
  firings.erase(firings.begin() + static_cast<std::ptrdiff_t>(first),
                firings.begin() + static_cast<std::ptrdiff_t>(end));
}

void pay_resets(Step& step, Controller& controller) {
  for (std::vector<OwedReset>& owed = controller.owed; !owed.empty(); owed.pop_back()) {
    fire_resets(step, controller, owed.back(), owed.back().count, 0);
  }
}

void list_outstanding_calls(const Audience& audience, const EntityState& state) {
  for (const Controller& controller : state.controllers) {
    for (const OwedReset& owed : controller.owed) {
      const std::uint32_t clip = controller.entries.back().playhead.clip;
      const std::uint32_t key = *find_debtor(audience.library.clips[clip], owed);
      for (std::uint32_t pass = 0; pass < owed.count; ++pass) {
        Announcer(audience, controller, clip).fire(EventKind::key, key, pass);
        audience.firings.back().paired_key = key;
        audience.firings.back().makes_call = true;
      }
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
