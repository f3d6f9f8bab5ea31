#include "playback/announcer.hpp"

namespace tactus::detail {

Announcer::Announcer(Step& step, Controller& controller, std::uint64_t seams)
    : step_(step),
      controller_(controller),
      clip_(step.library.clips[controller.entries.back().playhead.clip]),
      pass_(controller.performance.pass + static_cast<std::uint32_t>(seams)) {}

void Announcer::start_at(const Playhead& playhead) {
  Stretch stretch = stretch_ahead(playhead, controller_.performance.backwards);
  stretch.to = stretch.from;
  stretch.includes_from = true;
  cross(stretch);
}

Fixed Announcer::travel(const Playhead& playhead, Fixed distance) {
  return walk(playhead, distance, [&](const Stretch& stretch) {
    cross(stretch);
    if (stretch.ends_at_seam) {
      fire(EventKind::loop, 0);
      ++pass_;
    }
  });
}

void Announcer::cross(const Stretch& stretch) {
  const std::vector<EventKey>& keys = clip_.tracks->events;
  for_each_key(keys, stretch, [&](std::uint32_t index) {
    fire(keys[index].kind == EventKey::Kind::sound ? EventKind::sound : EventKind::key, index);
    if (clip_.owes_resets) {
      count_resets(keys[index]);
    }
  });
}

void Announcer::finish() {
  fire(EventKind::finish, 0);
}

void Announcer::pay_resets() {
  for (std::vector<OwedReset>& owed = controller_.owed; !owed.empty(); owed.pop_back()) {
    const std::uint32_t key = *find_debtor(clip_, owed.back());
    for (pass_ = 0; pass_ < owed.back().count; ++pass_) {
      fire(EventKind::reset, key);
    }
  }
}

void Announcer::fire(EventKind kind, std::uint32_t key) {
  const Performance& performance = controller_.performance;
  step_.firings.push_back({step_.tick, performance.start, step_.entity, step_.state.library,
                           controller_.name, controller_.entries.back().playhead.clip, key,
                           performance.ordinal, pass_, kind});
}

void Announcer::count_resets(const EventKey& key) {
  std::vector<OwedReset>& owed = controller_.owed;

  // A key that is the undo of an earlier one pays for it.
  const auto paid = std::ranges::find(owed, key.signature, &OwedReset::undo_signature);
  if (paid != owed.end()) {
    if (--paid->count == 0) {
      owed.erase(paid);
    }
    step_.changed = true;
    return;
  }
  if (!key.undo_on_stop) {
    return;
  }
  auto debt = std::ranges::find(owed, key.undo_signature, &OwedReset::undo_signature);
  if (debt == owed.end()) {
    if (owed.size() == most_owed_resets) {
      return;
    }
    debt = owed.insert(debt, {key.undo_signature, 0});
  }
  debt->count = std::min(debt->count + 1, most_resets_per_key);
  std::rotate(debt, debt + 1, owed.end());
  step_.changed = true;
}

std::pair<const EventKey*, const EventKey*> keys_around(std::span<const EventKey> keys,
                                                        Fixed position) {
  const auto at = std::ranges::lower_bound(keys, position, {}, &EventKey::time);
  const auto after = std::ranges::upper_bound(at, keys.end(), position, {}, &EventKey::time);
  return {at == keys.begin() ? nullptr : &at[-1], after == keys.end() ? nullptr : &*after};
}

std::optional<std::uint32_t> find_debtor(const LibraryClip& clip, const OwedReset& owed) {
  const std::vector<EventKey>& keys = clip.tracks->events;
  const auto key = std::ranges::find_if(keys, [&](const EventKey& candidate) {
    return candidate.undo_on_stop && candidate.undo_signature == owed.undo_signature;
  });
  return key == keys.end() ? std::nullopt
                           : std::optional(static_cast<std::uint32_t>(key - keys.begin()));
}

}  // namespace tactus::detail
