#include "net/overlay/predictor.hpp"

#include "net/client/event_deduplicator.hpp"
#include "net/overlay/controller_list.hpp"
#include "net/overlay/fade_override.hpp"
#include "net/overlay/following.hpp"
#include "playback/graph/graph_runs.hpp"
#include "playback/library/parameters.hpp"
#include "playback/modifiers/pose_inputs.hpp"
#include "playback/state/controller_clock.hpp"
#include "playback/step/machine.hpp"
#include "playback/step/root_motion.hpp"
#include "playback/world/world_inputs.hpp"

namespace tactus::detail {
namespace {

bool sets_same_input(const TimedCommand& a, const TimedCommand& b) {
  if (a.resolved.index() != b.resolved.index() || a.controller != b.controller) {
    return false;
  }
  if (const auto* parameter = std::get_if<ParameterValue>(&a.resolved)) {
    return parameter->parameter == std::get<ParameterValue>(b.resolved).parameter;
  }
  if (const auto* variable = std::get_if<VariableValue>(&a.resolved)) {
    return variable->slot == std::get<VariableValue>(b.resolved).slot;
  }
  return is_controller_input(a.resolved) && is_controller_input(b.resolved);
}

/// `controller` is the name that the answer's index stands for, or `none`.
bool sets_input_of(const Answer& answer, std::uint32_t controller, const TimedCommand& command,
                   const LibraryData& library) {
  const ResolvedCommand& resolved = command.resolved;
  if (const auto* set = std::get_if<ParameterValue>(&resolved)) {
    return answer.kind == Input::Kind::parameter &&
           declared_span_of(library, set->parameter).first == answer.index;
  }
  if (const auto* set = std::get_if<VariableValue>(&resolved)) {
    return answer.kind == Input::Kind::variable && set->slot == answer.index;
  }
  return command.controller == controller && is_controller_input(resolved) &&
         ((answer.kind == Input::Kind::weight && std::holds_alternative<SetWeight>(resolved)) ||
          (answer.kind == Input::Kind::rate && std::holds_alternative<SetRate>(resolved)) ||
          (answer.kind == Input::Kind::speed && std::holds_alternative<SetSpeed>(resolved)) ||
          (answer.kind == Input::Kind::position && std::holds_alternative<Seek>(resolved)));
}

/// A weight is laid over the server's controller, and so does not make it run here.
bool changes_timing(const TimedCommand& command) {
  return command.controller != none && !std::holds_alternative<SetWeight>(command.resolved);
}

bool is_tested(const TimedCommand& command, const LibraryData& library) {
  const auto* set = std::get_if<ParameterValue>(&command.resolved);
  return set != nullptr && library.parameters[set->parameter].is_tested;
}

bool steers_graph(const TimedCommand& command, const LibraryData& library) {
  const auto* set = std::get_if<ParameterValue>(&command.resolved);
  return set != nullptr && library.parameters[set->parameter].steers_graph;
}

/// A machine or a graph acts on a parameter in the next tick. A weight has to fade.
Tick ticks_to_take_effect(const TimedCommand& command, const LibraryData& library) {
  if (is_tested(command, library) || steers_graph(command, library)) {
    return 1;
  }
  const auto* set = std::get_if<ParameterValue>(&command.resolved);
  return set != nullptr ? ceil(library.parameters[set->parameter].fade) : 0;
}

Controller controller_or_new(const EntityState& state, std::uint32_t name,
                             const LibraryData& library) {
  const Controller* found = find_in(state, name);
  return found != nullptr
             ? *found
             : Controller{{.name = name, .settings = {.mixing = library.usual_mixing}}};
}

}  // namespace

Predictor::Predictor(Address address, const NameRegistry& names, const NetPolicy& policy,
                     const Timeline& exact)
    : address_(address), names_(names), policy_(policy), local_{{.library = exact.state.library}} {}

bool Predictor::is_active() const {
  return !pending_.empty() || !running_.empty() || !objections_.empty() || motion_.totals();
}

bool Predictor::has(std::uint32_t controller) const {
  return std::ranges::count(running_, controller, &PredictedController::name) != 0;
}

MotionTotals Predictor::totals_of(const Timeline& exact) const {
  return totals_at(library(), exact.state, exact.tick);
}

bool Predictor::is_redundant(const TimedCommand& command, const Timeline& exact) const {
  const auto newest = std::ranges::find_if(pending_, [&](const PendingCommand& other) {
    return sets_same_input(command, other.command);
  });
  const EntityState& inputs = newest != pending_.end() ? local_.state : exact.state;
  const ResolvedCommand& resolved = command.resolved;
  if (const auto* set = std::get_if<ParameterValue>(&resolved)) {
    return read_parameter(library(), inputs, set->parameter) == set->value;
  }
  if (const auto* set = std::get_if<VariableValue>(&resolved)) {
    return set->slot < inputs.variables.size() && inputs.variables[set->slot].is_set &&
           inputs.variables[set->slot].value == set->value;
  }
  const auto* set_weight = std::get_if<SetWeight>(&resolved);
  if (set_weight != nullptr && newest != pending_.end()) {
    return std::get<SetWeight>(newest->command.resolved).weight == set_weight->weight;
  }
  const bool is_local = set_weight == nullptr && has(command.controller);
  const Controller shown =
      controller_or_new(is_local ? local_.state : exact.state, command.controller, library());
  if (const auto* set = std::get_if<SetRate>(&resolved)) {
    return !shown.is_playing() || shown.entries.back().playhead.rate == set->rate;
  }
  if (const auto* set = std::get_if<SetSpeed>(&resolved)) {
    return shown.speed == set->speed;
  }
  return (set_weight != nullptr && shown.settings.weight == set_weight->weight) ||
         (std::holds_alternative<Pause>(resolved) && shown.paused) ||
         (std::holds_alternative<Resume>(resolved) && !shown.paused);
}

Result<void> Predictor::predict(const TimedCommand& command, std::uint64_t ticket,
                                const Timeline& exact) {
  if (const auto* set = std::get_if<SetWeight>(&command.resolved)) {
    const Controller target = controller_or_new(exact.state, command.controller, library());
    if (Result<void> checked = check_weight(set->weight, target.settings.mixing); !checked) {
      return checked;
    }
  }
  if (!is_active()) {
    local_.tick = exact.tick;
    local_.state.motion.clear();
    copy_inputs(exact.state, local_.state);
  }
  if (changes_timing(command)) {
    take_over(command.controller, exact);
  }
  for (const Controller& controller : exact.state.controllers) {
    if (controller.run.machine != none && is_tested(command, library()) &&
        policy_.authority_of(names_.registry.controllers[controller.name]) ==
            Authority::predicted) {
      take_over(controller.name, exact);
    }
  }
  if (steers_graph(command, library())) {
    take_over_graphs(exact);
  }
  return apply(command).map([&] {
    unanswered_.emplace_back(ticket, command.tick);
    std::erase_if(pending_, [&](const PendingCommand& older) {
      return sets_same_input(command, older.command);
    });
    pending_.push_back({ticket, command});
    if (library().has_motion) {
      motion_.begin(totals_of(exact));
    }
  });
}

Result<void> Predictor::apply(const TimedCommand& command) {
  if (std::holds_alternative<SetWeight>(command.resolved)) {
    return {};
  }
  Step step{{library(), local_.state.library, {}, local_.tick, events}, local_.state};
  TimedCommand timed{local_.tick, command.controller, command.resolved};
  if (auto* play = std::get_if<ResolvedPlay>(&timed.resolved);
      play != nullptr && command.tick < local_.tick) {
    play->has_start = true;
    play->start = command.tick;
  }
  return apply_command(step, timed).map([&] { fire_start_keys(step); });
}

void Predictor::take_over(std::uint32_t controller, const Timeline& exact) {
  if (!has(controller)) {
    running_.push_back({controller, motion_.lead_over(totals_of(exact)), exact.tick, exact.tick});
    update_motion(library(), local_.state, local_.tick);
    put_into(local_.state, controller_or_new(exact.state, controller, library()));
  }
}

void Predictor::take_answer(const Answer& answer, std::uint32_t controller) {
  const bool is_objection = answer.verdict != Answer::Verdict::granted;

  // A refused request leaves no mark on the server's state, so there is no tick to wait for.
  const bool is_void = !answer.kind && answer.verdict == Answer::Verdict::refused;
  const Tick tick = is_void ? -never : answer.tick;
  for (; !unanswered_.empty() && unanswered_.front().first <= answer.ticket;
       unanswered_.pop_front()) {
    lead_ = answer.tick - unanswered_.front().second;
  }
  for (PendingCommand& pending : pending_) {
    // The later values of an input that the server has objected to are not to be trusted either.
    if (pending.ticket == answer.ticket ||
        (is_objection && sets_input_of(answer, controller, pending.command, library()))) {
      pending.answered_at = pending.answered_at.value_or(tick);
    }
  }
  if (!is_objection || answer.is_known_objection) {
    return;
  }
  Correction correction{.address = address_,
                        .is_refusal = answer.verdict == Answer::Verdict::refused};
  if (controller != none) {
    correction.controller = names_.registry.controllers[controller];
  } else {
    correction.parameter = answer.kind == Input::Kind::parameter
                               ? declared_name_of(library(), answer.index)
                               : library().variables[answer.index].name;
  }
  objections_.push_back({tick, correction, answer.kind != Input::Kind::weight ? controller : none});
}

void Predictor::note_changes(std::span<const ChangeRecord> changes) {
  for (const ChangeRecord& change : changes) {
    note_request(change);
    const auto* command = std::get_if<ResolvedCommand>(&change.what);
    const bool is_input = command != nullptr && is_controller_input(*command) &&
                          !std::holds_alternative<Seek>(*command);
    const auto running = std::ranges::find(running_, change.controller, &PredictedController::name);
    if (running != running_.end() && !change.is_requested && !is_input) {
      running->is_overridden = true;
    }
  }
}

void Predictor::note_snapshot() {
  for (PredictedController& running : running_) {
    running.is_in_doubt = true;
  }
}

void Predictor::retire(Tick confirmed, Tick now) {
  std::erase_if(pending_, [&](const PendingCommand& pending) {
    const Tick wait = ticks_to_take_effect(pending.command, library());
    return pending.answered_at && *pending.answered_at <= std::min(confirmed, now - wait);
  });
}

void Predictor::advance(const Timeline& exact, Tick confirmed,
                        std::vector<Correction>& corrections) {
  reconciliations_.clear();
  if (runs_graph()) {
    servers_requests_.apply_before(exact.tick, library(), local_.state);
  }
  servers_requests_.drop_through(exact.tick - 1);
  if (!is_active()) {
    return;
  }
  const Tick now = exact.tick;
  local_.is_frozen = exact.is_frozen;
  motion_.advance(simulator(), now, exact.is_frozen);
  simulator().advance(local_, now, {events, now - EventDeduplicator::reach});
  local_.tick = now;
  retire(confirmed, now);

  // A pending parameter keeps its local value, which a transition may have reset.
  EntityState inputs{.library = local_.state.library};
  copy_inputs(exact.state, inputs);
  set_pending_inputs(inputs);
  keep_own_requests(inputs);
  copy_inputs(inputs, local_.state);

  take_objections(exact, confirmed, corrections);
  for (PredictedController& running : running_) {
    reconcile(running, exact, confirmed, corrections);
  }
  std::erase_if(running_, [&](const PredictedController& running) {
    return find_in(local_.state, running.name) == nullptr;
  });
  if (running_.empty()) {
    local_.state.held_properties.clear();
  }
  if (running_.empty() && pending_.empty()) {
    if (const std::optional<Motion> error = motion_.settle(totals_of(exact))) {
      corrections.push_back({.address = address_, .motion = *error});
    }
  }
}

void Predictor::take_objections(const Timeline& exact, Tick confirmed,
                                std::vector<Correction>& corrections) {
  const auto is_due = [&](const Objection& objection) { return objection.tick <= confirmed; };
  for (Objection& objection : objections_) {
    if (!is_due(objection)) {
      continue;
    }
    if (const auto running =
            std::ranges::find(running_, objection.controller, &PredictedController::name);
        running != running_.end()) {
      predict_again(running->name, exact, false);
      objection.correction.motion = motion_.take_back_to(running->lead, totals_of(exact));
    }
    corrections.push_back(objection.correction);
  }
  std::erase_if(objections_, is_due);
}

bool Predictor::is_busy(std::uint32_t controller) const {
  const Controller& own = *find_in(local_.state, controller);
  return std::ranges::any_of(pending_, [&](const PendingCommand& pending) {
    return (pending.command.controller == controller && changes_timing(pending.command)) ||
           (own.run.machine != none && is_tested(pending.command, library())) ||
           (present_run(own) != nullptr && steers_graph(pending.command, library()));
  });
}

bool Predictor::keeps_running(PredictedController& running, const Timeline& exact) {
  const Tick now = exact.tick;
  const Controller servers = controller_or_new(exact.state, running.name, library());
  const Controller& own = *find_in(local_.state, running.name);
  if (is_same_clip(servers, own) && present_run(servers) != nullptr &&
      present_run(own) != nullptr) {
    return keeps_graph_running(running, exact);
  }
  if (is_busy(running.name)) {
    running.busy_at = running.same_clip_at = now;
    return true;
  }
  running.same_clip_at = is_same_clip(servers, own) ? now : running.same_clip_at;
  if (const std::optional<Seek> seek = step_towards(servers, own, now)) {
    static_cast<void>(apply({now, running.name, *seek}));
  }
  return is_following(library(), servers, *find_in(local_.state, running.name),
                      {now - running.busy_at, now - running.same_clip_at}, lead_, now);
}

void Predictor::reconcile(PredictedController& running, const Timeline& exact, Tick confirmed,
                          std::vector<Correction>& corrections) {
  const std::uint32_t name = running.name;
  const bool has_other_clip =
      !is_same_clip(controller_or_new(exact.state, name, library()), *find_in(local_.state, name));
  const bool awaits_command = std::ranges::any_of(pending_, [&](const PendingCommand& pending) {
    return pending.command.controller == name && !is_controller_input(pending.command.resolved);
  });

  // A snapshot hides who gave its commands, so it counts only if it has another clip.
  const bool is_in_doubt = std::exchange(running.is_in_doubt, false);
  const bool disagrees = std::exchange(running.is_overridden, false) ||
                         (is_in_doubt && has_other_clip && !awaits_command) ||
                         has_graph_diverged(running, exact, confirmed);
  if (keeps_running(running, exact) && !disagrees) {
    return;
  }
  // If only their timing differs, the owner's lead is still good, and the game need not know.
  if (predict_again(name, exact, disagrees) && (disagrees || has_other_clip)) {
    const Motion motion =
        disagrees ? motion_.take_back_to(running.lead, totals_of(exact)) : Motion();
    corrections.push_back({address_, names_.registry.controllers[name], {}, false, motion});
  }
  if (!is_busy(name)) {
    remove_from(local_.state, name);
  }
}

bool Predictor::predict_again(std::uint32_t controller, const Timeline& exact, bool is_other_play) {
  const Controller before = *find_in(local_.state, controller);
  update_motion(library(), local_.state, local_.tick);
  remove_from(local_.state, controller);
  put_into(local_.state, controller_or_new(exact.state, controller, library()));

  // These commands have already fired their events.
  const std::size_t earlier = events.size();
  for (const PendingCommand& pending : pending_) {
    const bool is_unseen = steers_graph(pending.command, library()) &&
                           pending.answered_at.value_or(never) >= exact.tick;
    if (pending.command.controller == controller || is_unseen) {
      // One that fails now will be refused.
      static_cast<void>(apply(pending.command));
    }
  }
  events.resize(earlier);
  const bool differs =
      !is_in_step(library(), before, *find_in(local_.state, controller), local_.tick);
  reconciliations_.push_back({controller, differs, is_other_play && differs});
  return differs;
}

void Predictor::set_pending_inputs(EntityState& state) const {
  std::vector<EventRecord> no_events;
  Step step{{library(), state.library, {}, local_.tick, no_events}, state};
  for (const PendingCommand& pending : pending_) {
    if (const auto* set = std::get_if<ParameterValue>(&pending.command.resolved)) {
      write_parameter(step,
                      {set->parameter, read_parameter(library(), local_.state, set->parameter)});
      if (const WeightFade* fade = find_fade(local_.state, set->parameter)) {
        write_fade(library(), *fade, state);
      }
    } else if (const auto* variable = std::get_if<VariableValue>(&pending.command.resolved)) {
      state.variables.resize(library().variables.size());
      state.variables[variable->slot] = {variable->value, true};
    }
  }
}

void Predictor::merge_into(EntityState& state, Tick now) {
  if (!is_active()) {
    return;
  }
  for (const PendingCommand& pending : pending_) {
    if (const auto* set = std::get_if<SetWeight>(&pending.command.resolved)) {
      Controller weighted = controller_or_new(state, pending.command.controller, library());
      weighted.settings.weight = set->weight;
      put_into(state, weighted);
    }
  }
  for (Controller& own : local_.state.controllers) {
    // Its weight decides which properties it leaves behind.
    own.settings.weight = controller_or_new(state, own.name, library()).settings.weight;
    put_into(state, own);
  }
  set_pending_inputs(state);
  keep_own_requests(state);
  const std::vector<HeldProperties>& held = local_.state.held_properties;
  state.held_properties.insert(state.held_properties.end(), held.begin(), held.end());
  motion_.follow(state, now);
  if (const std::optional<MotionTotals>& totals = motion_.totals()) {
    state.motion.assign(1, *totals);
  }
}

}  // namespace tactus::detail
