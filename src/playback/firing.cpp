#include "playback/firing.hpp"

#include "playback/registry.hpp"

namespace tactus::detail {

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
