#include "playback/firing.hpp"

#include "playback/registry.hpp"

namespace tactus::detail {
namespace {

/// Where it was, if it still is. Otherwise the first like it, or `none`.
std::uint32_t find_key(const LibraryClip& old_clip, std::uint32_t index, const LibraryClip& clip) {
  const EventKey& old = old_clip.events[index];
  const auto is_alike = [&](const EventKey& key) {
    return key.kind == old.kind && key.signature == old.signature &&
           key.undo_signature == old.undo_signature && key.undo_on_stop == old.undo_on_stop;
  };
  if (index < clip.events.size() && is_alike(clip.events[index])) {
    return index;
  }
  const auto found = std::ranges::find_if(clip.events, is_alike);
  return found != clip.events.end() ? static_cast<std::uint32_t>(found - clip.events.begin())
                                    : none;
}

}  // namespace

bool translate_firing(Firing& firing, const Registry& from, const Registry& to) {
  const LibraryData& old_library = from.library(firing.library);
  const LibraryClip& old_clip = old_library.clips[firing.subject];
  const std::optional<std::uint32_t> library = to.find(old_library.id);
  const std::optional<std::uint32_t> subject =
      library ? to.library(*library).clips.find_id(old_clip.id) : std::nullopt;
  if (!library || !subject) {
    return false;
  }
  const LibraryClip& clip = to.library(*library).clips[*subject];
  firing.library = *library;
  firing.subject = *subject;
  firing.key = find_key(old_clip, firing.key, clip);
  if (firing.paired_key != none) {
    firing.paired_key = find_key(old_clip, firing.paired_key, clip);
  }
  return firing.key != none;
}

Event event_of(const Firing& firing, const EventKey* key, const Registry& registry,
               Occasion occasion) {
  using namespace std::string_view_literals;
  const bool is_about_a_state = firing.kind == EventKind::enter || firing.kind == EventKind::exit;
  const LibraryData& library = registry.library(firing.library);
  const Named& subject = is_about_a_state
                             ? static_cast<const Named&>(library.machines[firing.subject])
                             : library.clips[firing.subject];
  std::string_view name = firing.kind == EventKind::loop ? "loop"sv : "finish"sv;
  if (key != nullptr) {
    // Undoing a reset does the key again.
    const bool is_reversed = (firing.kind == EventKind::reset) != (occasion == Occasion::undo);
    name = is_reversed ? key->undo : key->name;
  } else if (is_about_a_state) {
    name = library.machines[firing.subject].states[firing.key].name;
  }
  return {.kind = firing.kind,
          .occasion = occasion,
          .cosmetic = key != nullptr && key->kind != EventKey::Kind::game,
          .name = name,
          .arguments = key != nullptr ? key->values : std::span<const Value>(),
          .tick = firing.tick,
          .entity = firing.entity,
          .controller = registry.controllers[firing.controller],
          .clip = subject.name,
          .path = key != nullptr ? key->path : std::string_view(),
          .played_at = firing.played_at,
          .ordinal = firing.ordinal,
          .pass = firing.pass,
          .key = firing.key};
}

}  // namespace tactus::detail
