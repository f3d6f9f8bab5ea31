#pragma once

#include "playback/step/change_log.hpp"

// An owner runs its own copy of a graph that it steers. The server's does the same a little later.
namespace tactus::detail {

/// Null unless its present entry has started a graph.
const GraphRun* present_run(const Controller& controller);

/// A hash of which states and one-shots its present graph is in.
std::uint64_t hash_choices(const Controller& controller);

/// Whether two controllers' present graphs show the same clips, as near as the eye can tell.
bool are_graphs_in_step(const LibraryData& library, const Controller& a, const Controller& b,
                        Tick now);

/// Whether its present graph is in a fade, or in a clip that will end.
bool is_graph_in_passing(const LibraryData& library, const Controller& controller);

/// Brings the owner's loops closer to the server's, by less than the eye notices. Returns whether
/// any has yet to meet the server's copy.
bool draw_loops_together(const LibraryData& library, const Controller& servers, Controller& own,
                         Tick now);

/// Whether a graph sets it back when it acts on it.
bool is_used_up(const LibraryParameter& parameter);

/// The requests and triggers that the server has set. The owner's copy cannot read them from the
/// server's state, which may have used them up before it looks.
class ServerRequests {
 public:
  void add(Tick tick, const ParameterValue& request) { requests_.push_back({tick, request}); }

  /// Sets those from before a tick.
  void apply_before(Tick tick, const LibraryData& library, EntityState& state);
  void drop_through(Tick tick);

 private:
  struct Request {
    Tick tick = 0;
    ParameterValue value;
  };

  std::vector<Request> requests_;
};

}  // namespace tactus::detail
