#include "playback/events/event_record.hpp"

#include "playback/library/registry.hpp"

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

std::uint64_t identity_of(const EventRecord& record) {
  auto identity = static_cast<std::uint64_t>(record.played_at);
  for (const std::uint32_t part :
       {record.entity.generation, record.controller, record.subject, record.key, record.ordinal,
        record.pass, static_cast<std::uint32_t>(record.kind)}) {
    identity = hash_combine(identity, part);
  }
  return identity;
}

bool translate_record(EventRecord& record, const Registry& from, const Registry& to) {
  const LibraryData& old_library = from.library(record.library);
  const LibraryClip& old_clip = old_library.clips[record.subject];
  const std::optional<std::uint32_t> library = to.find(old_library.id);
  const std::optional<std::uint32_t> subject =
      library ? to.library(*library).clips.find_id(old_clip.id) : std::nullopt;
  if (!library || !subject) {
    return false;
  }
  const LibraryClip& clip = to.library(*library).clips[*subject];
  record.library = *library;
  record.subject = *subject;
  record.key = find_key(old_clip, record.key, clip);
  if (record.paired_key != none) {
    record.paired_key = find_key(old_clip, record.paired_key, clip);
  }
  return record.key != none;
}

Event event_of(const EventRecord& record, const EventKey* key, const Registry& registry,
               Occasion occasion) {
  using namespace std::string_view_literals;
  const bool is_about_a_state = record.kind == EventKind::enter || record.kind == EventKind::exit;
  const LibraryData& library = registry.library(record.library);
  const Named& subject = is_about_a_state
                             ? static_cast<const Named&>(library.machines[record.subject])
                             : library.clips[record.subject];
  std::string_view name = record.kind == EventKind::loop ? "loop"sv : "finish"sv;
  name = record.kind == EventKind::start ? "start"sv : name;
  std::string_view undo;
  if (key != nullptr) {
    // Undoing a reset does the key again.
    const bool is_reversed = (record.kind == EventKind::reset) != (occasion == Occasion::undo);
    name = is_reversed ? key->undo : key->name;
    undo = is_reversed ? key->name : key->undo;
  } else if (is_about_a_state) {
    name = library.machines[record.subject].states[record.key].name;
  }
  return {.kind = record.kind,
          .occasion = occasion,
          .cosmetic = key != nullptr && key->kind != EventKey::Kind::game,
          .name = name,
          .arguments = key != nullptr ? key->values : std::span<const Value>(),
          .tick = record.tick,
          .entity = record.entity,
          .controller = registry.controllers[record.controller],
          .clip = subject.name,
          .path = key != nullptr ? key->path : std::string_view(),
          .played_at = record.played_at,
          .ordinal = record.ordinal,
          .pass = record.pass,
          .key = record.key,
          .undo = undo};
}

}  // namespace tactus::detail
