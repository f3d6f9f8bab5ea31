#include "net/overlay/graph_following.hpp"

#include "net/overlay/following.hpp"
#include "playback/graph/graph_data.hpp"
#include "playback/graph/graph_runs.hpp"
#include "playback/step/machine.hpp"

namespace tactus::detail {
namespace {

// Less than these cannot be seen.
constexpr Fixed least_phase_gap = Fixed::ratio(1, 16);
constexpr Fixed least_weight_gap = Fixed::ratio(1, 256);

const GraphData& graph_played_by(const LibraryData& library, const Controller& controller) {
  return *graph_of(library, controller, controller.entries.size() - 1);
}

GraphRun run_at(const LibraryData& library, const Controller& controller, Tick now) {
  GraphRun run = *present_run(controller);
  catch_up_run(graph_played_by(library, controller), is_running(controller, run.entry), now, run);
  return run;
}

}  // namespace

const GraphRun* present_run(const Controller& controller) {
  return controller.is_playing() ? find_run(controller, controller.entries.size() - 1) : nullptr;
}

std::uint64_t hash_choices(const Controller& controller) {
  std::uint64_t hash = 0;
  if (const GraphRun* run = present_run(controller)) {
    for (const SelectorState& state : run->selectors) {
      hash = hash_combine(hash, std::uint64_t{state.current} * 2 + (state.is_active ? 1 : 0));
    }
  }
  return hash;
}

bool are_graphs_in_step(const LibraryData& library, const Controller& a, const Controller& b,
                        Tick now) {
  if (present_run(a) == nullptr || present_run(b) == nullptr) {
    return present_run(a) == present_run(b);
  }
  const auto is_alike = [](const ShownNode& one, const ShownNode& other) {
    return one.node == other.node && abs(one.phase - other.phase) <= least_phase_gap &&
           abs(one.weight - other.weight) <= least_weight_gap;
  };
  return std::ranges::equal(run_at(library, a, now).shown, run_at(library, b, now).shown, is_alike);
}

bool is_graph_in_passing(const LibraryData& library, const Controller& controller) {
  const GraphRun& run = *present_run(controller);
  const auto is_fading = [](const SelectorState& state) { return state.previous != none; };
  const auto will_end = [&](const ShownNode& shown) {
    return shown.step != 0 &&
           graph_played_by(library, controller).nodes[shown.node].clip.playhead.ends();
  };
  return !run.outgoing.empty() || std::ranges::any_of(run.selectors, is_fading) ||
         std::ranges::any_of(run.shown, will_end);
}

bool draw_loops_together(const LibraryData& library, const Controller& servers, Controller& own,
                         Tick now) {
  const GraphData& graph = graph_played_by(library, own);
  const GraphRun theirs = run_at(library, servers, now);
  GraphRun& run = *find_run(own, own.entries.size() - 1);
  catch_up_run(graph, is_running(own, run.entry), now, run);
  bool has_gap = false;
  for (std::size_t slot = 0; slot < run.clips.size(); ++slot) {
    const ClipNode& clip = graph.nodes[graph.clip_nodes[slot]].clip;
    ClipState& state = run.clips[slot];
    const bool never_ends = clip.playhead.loop == LoopMode::loop || clip.counts_on;
    if (!never_ends || state.step == 0 || theirs.clips[slot].step == 0) {
      continue;
    }
    const Fixed gap = gap_in_loop(state.phase, theirs.clips[slot].phase, clip.span);
    const Fixed most = abs(state.step) / parts_of_speed;
    has_gap |= abs(gap) > least_phase_gap;

    // Crossing the seam is left to the next tick, which counts its laps.
    if (const Fixed phase = state.phase + std::clamp(gap, -most, most);
        gap != 0 && phase > 0 && (phase < clip.span || clip.counts_on)) {
      state.phase = phase;
      run.activity = Activity::changing;
    }
  }
  return has_gap;
}

bool is_used_up(const LibraryParameter& parameter) {
  return parameter.steers_graph && (parameter.is_trigger || parameter.is_request);
}

void ServerRequests::apply_before(Tick tick, const LibraryData& library, EntityState& state) {
  std::vector<EventRecord> no_events;
  Step step{{library, state.library, {}, tick, no_events}, state};
  for (const Request& request : requests_) {
    if (request.tick < tick) {
      write_parameter(step, request.value);
    }
  }
  drop_through(tick - 1);
}

void ServerRequests::drop_through(Tick tick) {
  std::erase_if(requests_, [&](const Request& request) { return request.tick <= tick; });
}

}  // namespace tactus::detail
