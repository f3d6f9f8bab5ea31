// The Predictor's part for graphs.

#include "net/overlay/controller_list.hpp"
#include "net/overlay/fade_override.hpp"
#include "net/overlay/following.hpp"
#include "net/overlay/predictor.hpp"
#include "playback/step/machine.hpp"

namespace tactus::detail {
namespace {

/// For jitter in when the server gets inputs.
constexpr Tick spare_graph_ticks = 6;

}  // namespace

bool Predictor::runs_graph() const {
  return std::ranges::any_of(local_.state.controllers,
                             [](const Controller& own) { return present_run(own) != nullptr; });
}

// Whoever may steer a graph may see the result at once, so this needs no predicted controller.
void Predictor::take_over_graphs(const Timeline& exact) {
  for (const Controller& controller : exact.state.controllers) {
    if (present_run(controller) != nullptr) {
      take_over(controller.name, exact);
    }
  }
}

void Predictor::note_request(const ChangeRecord& change) {
  const auto* set = std::get_if<ParameterValue>(std::get_if<ResolvedCommand>(&change.what));
  if (set == nullptr || !is_used_up(library().parameters[set->parameter])) {
    return;
  }
  const bool is_own = std::ranges::any_of(pending_, [&](const PendingCommand& pending) {
    const auto* own = std::get_if<ParameterValue>(&pending.command.resolved);
    return own != nullptr && own->parameter == set->parameter &&
           pending.answered_at.value_or(never) >= change.tick;
  });
  if (!is_own) {
    servers_requests_.add(change.tick, *set);
  }
}

void Predictor::keep_own_requests(EntityState& state) const {
  if (!runs_graph()) {
    return;
  }
  std::vector<EventRecord> no_events;
  Step step{{library(), state.library, {}, local_.tick, no_events}, state};
  for (std::uint32_t index = 0; index < library().parameters.size(); ++index) {
    if (is_used_up(library().parameters[index]) && index != library().seed_parameter) {
      write_parameter(step, {index, read_parameter(library(), local_.state, index)});
    }
  }
}

bool Predictor::has_graph_diverged(PredictedController& running, const Timeline& exact,
                                   Tick confirmed) {
  const Tick now = exact.tick;
  const Controller& own = *find_in(local_.state, running.name);
  const Controller* servers = find_in(exact.state, running.name);
  const std::uint64_t choices = hash_choices(own);
  running.chose_at = std::exchange(running.choices, choices) != choices ? now : running.chose_at;
  if (servers == nullptr || !is_same_clip(*servers, own) || hash_choices(*servers) == choices) {
    running.agreed_at = now;
  }
  const bool has_had_inputs = unanswered_.empty() || unanswered_.front().second >= running.chose_at;
  return has_had_inputs &&
         std::min(confirmed, now) >
             std::max(running.chose_at + lead_, running.agreed_at) + spare_graph_ticks;
}

bool Predictor::keeps_graph_running(PredictedController& running, const Timeline& exact) {
  const Tick now = exact.tick;
  const Controller& servers = *find_in(exact.state, running.name);
  Controller& own = *find_in(local_.state, running.name);
  const bool agrees = hash_choices(servers) == hash_choices(own);
  const bool has_gap = agrees && draw_loops_together(library(), servers, own, now);
  if (is_busy(running.name)) {
    running.busy_at = running.same_clip_at = now;
    return true;
  }
  return now - running.busy_at <= longest_lead &&
         (!agrees || has_gap || is_graph_in_passing(library(), servers) ||
          is_graph_in_passing(library(), own));
}

}  // namespace tactus::detail
