#include "net/client/replica.hpp"

#include "net/client/fade_override.hpp"
#include "playback/step/root_motion.hpp"

namespace tactus::detail {
namespace {

template <typename State>
auto* find_in(State& state, std::uint32_t name) {
  auto* found = std::ranges::find(state.controllers, name, &Controller::name);
  return found != state.controllers.end() ? found : nullptr;
}

void remove_from(EntityState& state, std::uint32_t name) {
  if (Controller* found = find_in(state, name)) {
    std::rotate(found, found + 1, state.controllers.end());
    state.controllers.resize(state.controllers.size() - 1);
  }
}

/// In place of the controller of that name, or else after the others of its order.
void put_into(EntityState& state, const Controller& controller) {
  ControllerList& controllers = state.controllers;
  if (Controller* found = find_in(state, controller.name)) {
    *found = controller;
    return;
  }
  controllers.emplace_back() = controller;
  const auto is_above = [&](const Controller& other) {
    return other.settings.order > controller.settings.order;
  };
  Controller* last = controllers.end() - 1;
  std::rotate(std::find_if(controllers.begin(), last, is_above), last, controllers.end());
}

}  // namespace

Replica::Replica(const NameRegistry& names, const ClientOptions& options, WireUpdate& snapshot)
    : names_(names),
      options_(options),
      generation_(snapshot.generation),
      settled_{std::move(*snapshot.state), snapshot.tick},
      updated_at_(snapshot.tick),
      exact_(settled_),
      local_{{.library = settled_.state.library}, snapshot.tick} {}

std::uint64_t Replica::hash() const {
  if (!hash_) {
    hash_ = hash_of(exact_.state);
  }
  return *hash_;
}

std::uint64_t Replica::hash_of(const EntityState& state) const {
  return detail::hash_of(state, simulator().library(), names_.registry.controllers);
}

ShadowSimulator::Listener Replica::listener(Tick now) {
  return {events_, now - EventDeduplicator::reach};
}

bool Replica::take(WireUpdate& update, Tick now) {
  const bool had_update = std::exchange(has_update_, true);
  updated_at_ = update.tick;
  std::vector<ChangeRecord> changes;
  for (const WireChange& wire : update.changes) {
    if (const std::optional<ChangeRecord> change = from_wire(wire, settled_.state)) {
      changes.push_back(*change);
    }
  }
  // Up to the change, `exact_` has been right and has had its events.
  const Tick right_through = (changes.empty() ? update.tick : changes.front().tick) - 1;
  if (const Tick heard = std::min(right_through, exact_.tick);
      !had_update && heard > settled_.tick) {
    simulator().advance(settled_, heard, {events_});
  }
  if (update.kind == UpdateKind::snapshot) {
    simulator().advance(settled_, right_through, listener(now));
    settled_ = {std::move(*update.state), update.tick};
    return true;
  }
  return simulator().apply_changes(settled_, changes, listener(now)) &&
         simulator().advance(settled_, update.tick, listener(now)) &&
         changes.size() == update.changes.size();
}

std::optional<std::uint64_t> Replica::settle(Tick tick, Tick now) {
  if (settled_.tick > tick) {
    return std::nullopt;
  }
  if (!has_update_) {
    simulator().advance(settled_, std::max(std::min(tick, exact_.tick), settled_.tick), {events_});
  }
  simulator().advance(settled_, tick, listener(now));
  return hash_of(settled_.state);
}

bool Replica::advance(Tick now, std::vector<EventRecord>& fired) {
  std::vector<std::uint32_t> corrected = predictions_.retire(updated_at_);
  if (!has_update_ && corrected.empty() && now < due_) {
    exact_.tick = now;
    return false;
  }
  hash_.reset();
  if (has_update_) {
    exact_ = settled_;
  }
  // A state that cannot be run on is left as it is, for the next digest to find.
  simulator().advance(exact_, now, listener(now));
  exact_.tick = now;
  run_local(now);
  if (std::exchange(has_update_, false) || !corrected.empty()) {
    for (const Predictions::Pending& pending : predictions_.pending()) {
      corrected.push_back(pending.command.controller);
    }
  }
  for (const std::uint32_t controller : corrected) {
    predict_again(controller, now);
  }
  show(corrected, now);
  report(now, fired);
  return true;
}

void Replica::run_local(Tick now) {
  simulator().advance(local_, now, {local_events_, now - EventDeduplicator::reach});
  local_.tick = now;
  local_.state.parameters = exact_.state.parameters;
  local_.state.variables = exact_.state.variables;
}

void Replica::copy_to_local(std::uint32_t controller, Tick now) {
  if (const Controller* exact = find_in(exact_.state, controller)) {
    update_motion(simulator().library(), local_.state, now);
    put_into(local_.state, *exact);
    predictions_.translate(*find_in(local_.state, controller));
  }
}

void Replica::predict_again(std::uint32_t controller, Tick now) {
  update_motion(simulator().library(), local_.state, now);
  remove_from(local_.state, controller);
  if (!predictions_.covers(controller)) {
    local_.state.held_properties.clear();
    return;
  }
  copy_to_local(controller, now);

  // Their events have been had.
  const std::size_t earlier = local_events_.size();
  for (const Predictions::Pending& pending : predictions_.pending()) {
    if (pending.command.controller == controller) {
      static_cast<void>(apply_locally(pending.command, pending.request, now));
    }
  }
  local_events_.resize(earlier);
}

Result<void> Replica::apply_locally(const TimedCommand& command,
                                    std::optional<std::uint64_t> request, Tick now) {
  Step step{{simulator().library(), local_.state.library, {}, now, local_events_}, local_.state};
  TimedCommand timed{now, command.controller, command.resolved};
  auto* play = std::get_if<ResolvedPlay>(&timed.resolved);
  if (play != nullptr && command.tick < now) {
    play->has_start = true;
    play->start = command.tick;
  }
  return apply_command(step, timed).map([&] {
    if (request && (play != nullptr || std::holds_alternative<ResolvedTrigger>(command.resolved))) {
      PlayInstance& instance = find_in(local_.state, command.controller)->play;
      instance.played_at = Predictions::mark_of(*request);
      instance.ordinal = 0;
    }
    fire_start_keys(step);
  });
}

Result<void> Replica::apply(const TimedCommand& command, std::optional<std::uint64_t> request,
                            std::vector<EventRecord>& fired) {
  const Tick now = command.tick;
  run_local(now);
  if (!shown_) {
    shown_ = {exact_.state};
  }
  if (request && !predictions_.covers(command.controller)) {
    copy_to_local(command.controller, now);
  }
  Result<void> applied = apply_locally(command, request, now);
  if (request && applied) {
    predictions_.add(*request, command);
  } else if (request) {
    predict_again(command.controller, now);
  }
  show({}, now);
  report(now, fired);
  return applied;
}

void Replica::show(std::span<const std::uint32_t> corrected, Tick now) {
  due_ = std::min(simulator().next_due(exact_), simulator().next_due(local_));
  if (!shown_ && options_.presentation.empty()) {
    return;
  }
  Shown next{exact_.state};
  update_motion(simulator().library(), next.state, now);
  for (Controller& controller : next.state.controllers) {
    predictions_.translate(controller);
  }
  for (const Controller& controller : local_.state.controllers) {
    put_into(next.state, controller);
  }
  const std::vector<HeldProperties>& held_properties = local_.state.held_properties;
  next.state.held_properties.insert(next.state.held_properties.end(), held_properties.begin(),
                                    held_properties.end());
  if (shown_) {
    // A refused play must fade away, even on a controller that the server does not have.
    for (const Controller& before : shown_->state.controllers) {
      if (find_in(next.state, before.name) == nullptr) {
        put_into(next.state, {{.name = before.name, .settings = before.settings}});
      }
    }
    for (Controller& controller : next.state.controllers) {
      if (override_fades(controller, std::ranges::count(corrected, controller.name) != 0, now)) {
        next.with_own_fades.push_back(controller.name);
      }
    }
  }
  // Its root motion is the server's, though its fades may not be.
  const LibraryData& library = simulator().library();
  if (std::min(motion_due(library, exact_.state), motion_due(library, next.state)) != never) {
    due_ = now + 1;
  }
  shown_ = std::move(next);
}

bool Replica::override_fades(Controller& controller, bool is_corrected, Tick now) const {
  const Controller none_before{{.name = controller.name}};
  const Controller* found = find_in(shown_->state, controller.name);
  const Controller& before = found != nullptr ? *found : none_before;

  // A fade would stand still in a pause.
  if (controller.paused || controller.speed == 0) {
    return false;
  }
  if (is_corrected && !is_in_step(controller, before, now)) {
    fade_from(controller, before, options_.correction, now);
    return true;
  }
  if (is_same_play(controller, before)) {
    const bool is_own =
        is_corrected || std::ranges::count(shown_->with_own_fades, controller.name) != 0;
    const bool goes_on = is_own && (is_fading(before, now) || is_fading(controller, now));
    if (goes_on) {
      keep_fades(controller, before, now);
    }
    return goes_on;
  }
  const auto& styles = options_.presentation;
  auto style = styles.find(names_.registry.controllers[controller.name]);
  style = style != styles.end() ? style : styles.find("");
  const std::optional<Fixed> length =
      style == styles.end() || !before.is_playing()
          ? std::nullopt
          : (controller.is_playing() ? style->second.transition : style->second.blend_out);
  if (length) {
    fade_from(controller, before, *length, now);
  }
  return length.has_value();
}

void Replica::report(Tick now, std::vector<EventRecord>& fired) {
  std::erase_if(events_,
                [&](const EventRecord& one) { return predictions_.covers(one.controller); });
  for (EventRecord& record : events_) {
    predictions_.translate(record);
  }
  events_.insert(events_.end(), local_events_.begin(), local_events_.end());
  std::ranges::stable_sort(events_, {}, &EventRecord::tick);
  for (const EventRecord& record : events_) {
    if (deduplicator_.record(record, now)) {
      fired.push_back(record);
    }
  }
  events_.clear();
  local_events_.clear();
}

}  // namespace tactus::detail
