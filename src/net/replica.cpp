#include "net/replica.hpp"

#include "net/restyle.hpp"
#include "playback/root_motion.hpp"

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

/// In place of its namesake, or else after the others of its order.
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

Replica::Replica(const Glossary& glossary, const ClientOptions& options, WireUpdate& snapshot)
    : glossary_(glossary),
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
  return detail::hash_of(state, replay().library(), glossary_.registry.controllers);
}

Replay::Listener Replica::listener(Tick now) {
  return {firings_, now - EventLedger::reach};
}

bool Replica::take(WireUpdate& update, Tick now) {
  const bool was_revised = std::exchange(is_revised_, true);
  updated_at_ = update.tick;
  std::vector<Deed> deeds;
  for (const WireDeed& wire : update.deeds) {
    if (const std::optional<Deed> deed = from_wire(wire, settled_.state)) {
      deeds.push_back(*deed);
    }
  }
  // Up to the change, `exact_` has been right and has had its events.
  const Tick right_through = (deeds.empty() ? update.tick : deeds.front().tick) - 1;
  if (const Tick heard = std::min(right_through, exact_.tick);
      !was_revised && heard > settled_.tick) {
    replay().advance(settled_, heard, {firings_});
  }
  if (update.kind == UpdateKind::snapshot) {
    replay().advance(settled_, right_through, listener(now));
    settled_ = {std::move(*update.state), update.tick};
    return true;
  }
  return replay().perform(settled_, deeds, listener(now)) &&
         replay().advance(settled_, update.tick, listener(now)) &&
         deeds.size() == update.deeds.size();
}

std::optional<std::uint64_t> Replica::settle(Tick tick, Tick now) {
  if (settled_.tick > tick) {
    return std::nullopt;
  }
  if (!is_revised_) {
    replay().advance(settled_, std::max(std::min(tick, exact_.tick), settled_.tick), {firings_});
  }
  replay().advance(settled_, tick, listener(now));
  return hash_of(settled_.state);
}

bool Replica::advance(Tick now, std::vector<Firing>& fired) {
  std::vector<std::uint32_t> corrected = predictions_.retire(updated_at_);
  if (!is_revised_ && corrected.empty() && now < due_) {
    exact_.tick = now;
    return false;
  }
  hash_.reset();
  if (is_revised_) {
    exact_ = settled_;
  }
  // A state that cannot be run on is left as it is, for the next digest to find.
  replay().advance(exact_, now, listener(now));
  exact_.tick = now;
  run_local(now);
  if (std::exchange(is_revised_, false) || !corrected.empty()) {
    for (const Predictions::Pending& pending : predictions_.pending()) {
      corrected.push_back(pending.order.controller);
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
  replay().advance(local_, now, {local_firings_, now - EventLedger::reach});
  local_.tick = now;
  local_.state.parameters = exact_.state.parameters;
  local_.state.variables = exact_.state.variables;
}

void Replica::copy_to_local(std::uint32_t controller, Tick now) {
  if (const Controller* exact = find_in(exact_.state, controller)) {
    update_motion(replay().library(), local_.state, now);
    put_into(local_.state, *exact);
    predictions_.translate(*find_in(local_.state, controller));
  }
}

void Replica::predict_again(std::uint32_t controller, Tick now) {
  update_motion(replay().library(), local_.state, now);
  remove_from(local_.state, controller);
  if (!predictions_.covers(controller)) {
    local_.state.latches.clear();
    return;
  }
  copy_to_local(controller, now);

  // Their events have been had.
  const std::size_t earlier = local_firings_.size();
  for (const Predictions::Pending& pending : predictions_.pending()) {
    if (pending.order.controller == controller) {
      static_cast<void>(apply_locally(pending.order, pending.request, now));
    }
  }
  local_firings_.resize(earlier);
}

Result<void> Replica::apply_locally(const Order& order, std::optional<std::uint64_t> request,
                                    Tick now) {
  Step step{{replay().library(), local_.state.library, {}, now, local_firings_}, local_.state};
  Order timed{now, order.controller, order.action};
  auto* play = std::get_if<PlayOrder>(&timed.action);
  if (play != nullptr && order.tick < now) {
    play->has_start = true;
    play->start = order.tick;
  }
  return apply_order(step, timed).map([&] {
    if (request && (play != nullptr || std::holds_alternative<TriggerOrder>(order.action))) {
      Performance& performance = find_in(local_.state, order.controller)->performance;
      performance.played_at = Predictions::mark_of(*request);
      performance.ordinal = 0;
    }
    fire_start_keys(step);
  });
}

Result<void> Replica::apply(const Order& order, std::optional<std::uint64_t> request,
                            std::vector<Firing>& fired) {
  const Tick now = order.tick;
  run_local(now);
  if (!shown_) {
    shown_ = {exact_.state};
  }
  if (request && !predictions_.covers(order.controller)) {
    copy_to_local(order.controller, now);
  }
  Result<void> applied = apply_locally(order, request, now);
  if (request && applied) {
    predictions_.add(*request, order);
  } else if (request) {
    predict_again(order.controller, now);
  }
  show({}, now);
  report(now, fired);
  return applied;
}

void Replica::show(std::span<const std::uint32_t> corrected, Tick now) {
  due_ = std::min(replay().next_due(exact_), replay().next_due(local_));
  if (!shown_ && options_.presentation.empty()) {
    return;
  }
  Shown next{exact_.state};
  update_motion(replay().library(), next.state, now);
  for (Controller& controller : next.state.controllers) {
    predictions_.translate(controller);
  }
  for (const Controller& controller : local_.state.controllers) {
    put_into(next.state, controller);
  }
  const std::vector<Latch>& latches = local_.state.latches;
  next.state.latches.insert(next.state.latches.end(), latches.begin(), latches.end());
  if (shown_) {
    // A refused play must fade away, even on a controller that the server does not have.
    for (const Controller& before : shown_->state.controllers) {
      if (find_in(next.state, before.name) == nullptr) {
        put_into(next.state, {{.name = before.name, .settings = before.settings}});
      }
    }
    for (Controller& controller : next.state.controllers) {
      if (restyle(controller, std::ranges::count(corrected, controller.name) != 0, now)) {
        next.restyled.push_back(controller.name);
      }
    }
  }
  shown_ = std::move(next);
}

bool Replica::restyle(Controller& controller, bool is_corrected, Tick now) const {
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
  if (is_same_performance(controller, before)) {
    const bool is_own = is_corrected || std::ranges::count(shown_->restyled, controller.name) != 0;
    const bool goes_on = is_own && (is_fading(before, now) || is_fading(controller, now));
    if (goes_on) {
      keep_fades(controller, before, now);
    }
    return goes_on;
  }
  const auto& styles = options_.presentation;
  auto style = styles.find(glossary_.registry.controllers[controller.name]);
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

void Replica::report(Tick now, std::vector<Firing>& fired) {
  std::erase_if(firings_, [&](const Firing& one) { return predictions_.covers(one.controller); });
  for (Firing& firing : firings_) {
    predictions_.translate(firing);
  }
  firings_.insert(firings_.end(), local_firings_.begin(), local_firings_.end());
  std::ranges::stable_sort(firings_, {}, &Firing::tick);
  for (const Firing& firing : firings_) {
    if (ledger_.record(firing, now)) {
      fired.push_back(firing);
    }
  }
  firings_.clear();
  local_firings_.clear();
}

}  // namespace tactus::detail
