#include "playback/graph/graph_events.hpp"

#include "playback/step/pending_undos.hpp"

namespace tactus::detail {

void GraphEvents::emit_state(const GraphNode& node, std::uint32_t state, EventKind kind,
                             std::uint32_t pass) {
  const PlayInstance& play = controller_.play;
  step_.events.push_back({step_.tick, play.played_at, step_.entity, step_.state.library,
                          controller_.name, node.machine.machine, state, play.ordinal, pass, kind});
}

void GraphEvents::release(std::uint32_t node, std::uint32_t pass) {
  if (!controller_.pending_undos.empty()) {
    fire_pending_undos_of(step_, controller_, node, pass_in_graph(node, pass));
  }
}

void GraphEvents::release_silent(GraphRun& run) {
  for (std::size_t slot = 0; slot < run.clips.size() && !controller_.pending_undos.empty();
       ++slot) {
    const std::uint32_t node = graph_.clip_nodes[slot];
    ClipState& clip = run.clips[slot];
    if (!clip.is_heard &&
        std::ranges::count(controller_.pending_undos, node, &PendingUndo::node) != 0) {
      release(node, clip.pass++);
    }
  }
}

void GraphEvents::note_keys(std::uint32_t node, Regions regions, std::size_t first) {
  const std::vector<Regions>& key_regions = graph_.nodes[node].clip.key_regions;
  const auto is_masked_out = [&](const EventRecord& record) {
    return record.kind < EventKind::reset && (key_regions[record.key] & regions) == 0;
  };
  std::vector<EventRecord>& events = step_.events;
  if (!key_regions.empty()) {
    const auto from = events.begin() + static_cast<std::ptrdiff_t>(first);
    events.erase(std::remove_if(from, events.end(), is_masked_out), events.end());
  }
  track_undos(step_, controller_, first, node);
}

}  // namespace tactus::detail
