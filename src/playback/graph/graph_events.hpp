#pragma once

#include "playback/graph/graph_data.hpp"
#include "playback/step/event_emitter.hpp"

namespace tactus::detail {

/// Fires the events of the graph that is a controller's present entry.
class GraphEvents {
 public:
  GraphEvents(Step& step, Controller& controller, const GraphData& graph)
      : step_(step), controller_(controller), graph_(graph) {}

  /// Calls fire(emitter) for a clip node. Only the keys in some of the regions count.
  template <typename Fire>
  void emit(std::uint32_t node, std::uint32_t pass, Regions regions, Fire fire) {
    const std::size_t first = step_.events.size();
    fire(EventEmitter(step_, controller_, graph_.nodes[node].clip.playhead.clip)
             .in_passes_from(pass_in_graph(node, pass), limits::graph_nodes));
    if (step_.events.size() != first) {
      note_keys(node, regions, first);
    }
  }

  void emit_state(const GraphNode& node, std::uint32_t state, EventKind kind, std::uint32_t pass);

  /// Fires the undos that are pending for a clip node, before it jumps.
  void release(std::uint32_t node, std::uint32_t pass);

  /// The same for each clip that is no longer heard.
  void release_silent(GraphRun& run);

 private:
  void note_keys(std::uint32_t node, Regions regions, std::size_t first);

  Step& step_;
  Controller& controller_;
  const GraphData& graph_;
};

}  // namespace tactus::detail
