#include "playback/step/pending_undos.hpp"

#include "playback/graph/graph_data.hpp"
#include "playback/step/event_emitter.hpp"

namespace tactus::detail {
namespace {

bool is_undo_of(const PendingUndo& undo, const EventKey& key) {
  return key.undo_on_stop && key.signature == undo.signature &&
         key.undo_signature == undo.undo_signature;
}

/// Whether a key is the undo of some other key of its clip.
bool is_reset_key(const LibraryClip& clip, const EventKey& key) {
  return !key.undo_on_stop && std::ranges::any_of(clip.events, [&](const EventKey& other) {
    return other.undo_on_stop && other.undo_signature == key.signature;
  });
}

/// Fires the resets of some of a key's calls. The passes only keep the events' ids apart.
void fire_resets(Step& step, const Controller& controller, const PendingUndo& undo,
                 std::uint32_t count, std::uint32_t first_pass) {
  const std::uint32_t clip = clip_with_undos(step.library, controller, undo.node);
  const std::uint32_t key = *find_key_of(step.library.clips[clip], undo);
  for (std::uint32_t index = 0; index < count; ++index) {
    EventEmitter(step, controller, clip).fire(EventKind::reset, key, first_pass + index);
    step.events.back().paired_key = key;
  }
}

/// For when its play ends. Two nodes of a graph may have the same key pending.
std::uint32_t first_pass_of(const PendingUndo& undo) {
  return undo.node == none ? 0 : ~undo.node * max_resets_per_key;
}

/// At a limit, it first resets the oldest, so that no call goes uncounted.
void add_pending_undo(Step& step, Controller& controller, std::uint32_t node, const EventKey& key,
                      std::uint32_t pass) {
  std::vector<PendingUndo>& pending_undos = controller.pending_undos;
  const std::uint32_t first_pass = (pass + 1) * max_resets_per_key;
  auto undo = std::ranges::find_if(pending_undos, [&](const PendingUndo& other) {
    return other.node == node && is_undo_of(other, key);
  });
  if (undo == pending_undos.end()) {
    if (pending_undos.size() == max_pending_undos) {
      fire_resets(step, controller, pending_undos.front(), pending_undos.front().count, first_pass);
      pending_undos.erase(pending_undos.begin());
    }
    undo = pending_undos.insert(pending_undos.end(), {key.signature, key.undo_signature, 0, node});
  }
  if (undo->count == max_resets_per_key) {
    fire_resets(step, controller, *undo, 1, first_pass);
  } else {
    ++undo->count;
  }
  std::rotate(undo, undo + 1, pending_undos.end());
}

/// Notes in a game key's record which call it makes or undoes. Returns whether it should fire.
bool account_for(Step& step, Controller& controller, std::uint32_t node, EventRecord& record) {
  const LibraryClip& clip = step.library.clips[record.subject];
  const EventKey& key = clip.events[record.key];
  std::vector<PendingUndo>& pending_undos = controller.pending_undos;

  // A key that is the undo of earlier ones undoes the newest.
  const auto undone =
      std::find_if(pending_undos.rbegin(), pending_undos.rend(), [&](const PendingUndo& undo) {
        return undo.node == node && undo.undo_signature == key.signature;
      });
  if (undone != pending_undos.rend()) {
    record.paired_key = *find_key_of(clip, *undone);
    if (--undone->count == 0) {
      pending_undos.erase(std::next(undone).base());
    }
  } else if (key.undo_on_stop) {
    record.paired_key = record.key;
    record.makes_call = true;
    add_pending_undo(step, controller, node, key, record.pass);
  } else {
    // After a seek or going backwards, a reset may come with no call to take back.
    return !is_reset_key(clip, key);
  }
  step.changed = true;
  return true;
}

}  // namespace

void track_undos(Step& step, Controller& controller, std::size_t first, std::uint32_t node) {
  const LibraryClip& clip = step.library.clips[clip_with_undos(step.library, controller, node)];
  if (!clip.has_undos_on_stop) {
    return;
  }
  // Each is copied to the end, so that resets can go in between.
  std::vector<EventRecord>& events = step.events;
  const std::size_t end = events.size();
  for (std::size_t index = first; index < end; ++index) {
    EventRecord record = events[index];
    const bool is_game_key =
        record.kind == EventKind::key && clip.events[record.key].kind == EventKey::Kind::game;
    if (!is_game_key || account_for(step, controller, node, record)) {
      events.push_back(record);
    }
  }
  events.erase(events.begin() + static_cast<std::ptrdiff_t>(first),
               events.begin() + static_cast<std::ptrdiff_t>(end));
}

void fire_pending_undos(Step& step, Controller& controller) {
  for (std::vector<PendingUndo>& pending_undos = controller.pending_undos; !pending_undos.empty();
       pending_undos.pop_back()) {
    const PendingUndo& undo = pending_undos.back();
    fire_resets(step, controller, undo, undo.count, first_pass_of(undo));
  }
}

void fire_pending_undos_of(Step& step, Controller& controller, std::uint32_t node,
                           std::uint32_t pass) {
  std::vector<PendingUndo>& pending_undos = controller.pending_undos;
  for (std::size_t index = pending_undos.size(); index-- > 0;) {
    if (const PendingUndo& undo = pending_undos[index]; undo.node == node) {
      fire_resets(step, controller, undo, undo.count, (pass + 1) * max_resets_per_key + 1);
    }
  }
  step.changed |=
      std::erase_if(pending_undos, [&](const PendingUndo& undo) { return undo.node == node; }) != 0;
}

std::uint32_t clip_with_undos(const LibraryData& library, const Controller& controller,
                              std::uint32_t node) {
  const std::uint32_t played = controller.entries.back().playhead.clip;
  return node == none ? played : library.clips[played].graph->nodes[node].clip.playhead.clip;
}

void list_outstanding_calls(const EventContext& context, const EntityState& state) {
  for (const Controller& controller : state.controllers) {
    for (const PendingUndo& undo : controller.pending_undos) {
      const std::uint32_t clip = clip_with_undos(context.library, controller, undo.node);
      const std::uint32_t key = *find_key_of(context.library.clips[clip], undo);
      for (std::uint32_t pass = 0; pass < undo.count; ++pass) {
        EventEmitter(context, controller, clip)
            .fire(EventKind::key, key, first_pass_of(undo) + pass);
        context.events.back().paired_key = key;
        context.events.back().makes_call = true;
      }
    }
  }
}

std::optional<std::uint32_t> find_key_of(const LibraryClip& clip, const PendingUndo& undo) {
  const auto key = std::ranges::find_if(
      clip.events, [&](const EventKey& candidate) { return is_undo_of(undo, candidate); });
  if (key == clip.events.end()) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(key - clip.events.begin());
}

}  // namespace tactus::detail
