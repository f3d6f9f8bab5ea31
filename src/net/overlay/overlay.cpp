#include "net/overlay/overlay.hpp"

#include "net/overlay/controller_list.hpp"
#include "net/overlay/fade_override.hpp"
#include "playback/state/controller_clock.hpp"
#include "playback/step/root_motion.hpp"

namespace tactus::detail {

Overlay::Overlay(Address address, const NameRegistry& names, const ClientOptions& options,
                 const Timeline& exact)
    : names_(names),
      options_(options),
      predictor_(address, names, options.policy, exact),
      own_{{.library = exact.state.library}, exact.tick},
      shown_(exact.state) {}

bool Overlay::replaces_events_of(std::uint32_t controller) const {
  const std::span<const Predictor::Reconciliation> reconciliations = predictor_.reconciliations();
  const auto reconciliation =
      std::ranges::find(reconciliations, controller, &Predictor::Reconciliation::controller);
  return reconciliation != reconciliations.end() ? !reconciliation->is_other_play
                                                 : predictor_.has(controller);
}

void Overlay::run_own(const Timeline& exact) {
  if (!own_.state.controllers.empty()) {
    simulator().advance(own_, exact.tick, {events_, exact.tick - EventDeduplicator::reach});
  }
  own_.tick = exact.tick;
  copy_inputs(exact.state, own_.state);
}

Result<void> Overlay::apply(const TimedCommand& command, const Timeline& exact) {
  run_own(exact);
  Step step{{simulator().library(), own_.state.library, {}, own_.tick, events_}, own_.state};
  return apply_command(step, command).map([&] { fire_start_keys(step); });
}

void Overlay::advance(const Timeline& exact, Tick confirmed, std::vector<Correction>& corrections) {
  run_own(exact);
  predictor_.advance(exact, confirmed, corrections);
}

void Overlay::pass_events(EventForwarder& forwarder, Tick now) {
  const Registry& registry = names_.registry;
  for (const EventRecord& record : events_) {
    registry.is_cosmetic(record) ? forwarder.pass_cosmetic(record, now)
                                 : forwarder.pass_own(record);
  }
  // A prediction's game events wait for the server to fire them.
  for (const EventRecord& record : predictor_.events) {
    if (registry.is_cosmetic(record)) {
      forwarder.pass_cosmetic(record, now);
    }
  }
  events_.clear();
  predictor_.events.clear();
}

void Overlay::show(const Timeline& exact, EventForwarder& forwarder, bool has_advanced) {
  const LibraryData& library = simulator().library();
  const Tick now = exact.tick;
  pass_events(forwarder, now);

  EntityState next = exact.state;
  update_motion(library, next, now);
  predictor_.merge_into(next, now);
  for (const Controller& controller : own_.state.controllers) {
    put_into(next, controller);
  }
  const std::vector<HeldProperties>& held = own_.state.held_properties;
  next.held_properties.insert(next.held_properties.end(), held.begin(), held.end());

  // A refused play must fade away, even on a controller that the server does not have.
  for (const Controller& before : shown_.controllers) {
    if (find_in(next, before.name) == nullptr &&
        count_covered(before, now) != before.entries.size()) {
      put_into(next, {{.name = before.name, .settings = before.settings}});
    }
  }
  bool is_busy = predictor_.is_active() || exact.is_frozen;
  for (Controller& controller : next.controllers) {
    is_busy |= override_fades(
        controller,
        has_advanced ? predictor_.reconciliations() : std::span<const Predictor::Reconciliation>(),
        now);
  }
  // Its root motion is never that of its own fades.
  is_busy |= std::min(motion_due(library, exact.state), motion_due(library, next)) != never;
  const Tick own_due = !own_.state.controllers.empty() ? simulator().next_due(own_) : never;
  due_ = is_busy ? now + 1 : own_due;
  shown_ = std::move(next);
}

Overlay::ShownController& Overlay::shown_controller(std::uint32_t controller) {
  const auto found =
      std::ranges::find(shown_controllers_, controller, &ShownController::controller);
  return found != shown_controllers_.end()
             ? *found
             : shown_controllers_.emplace_back(ShownController{controller});
}

bool Overlay::override_fades(Controller& controller,
                             std::span<const Predictor::Reconciliation> reconciliations, Tick now) {
  const Controller none_before{{.name = controller.name}};
  const Controller* found = find_in(shown_, controller.name);
  const Controller& before = found != nullptr ? *found : none_before;
  ShownController& shown = shown_controller(controller.name);
  const PlayId id{controller.play.played_at, controller.play.ordinal};

  bool is_corrected = false;
  for (const Predictor::Reconciliation& reconciliation : reconciliations) {
    if (reconciliation.controller == controller.name) {
      is_corrected |= reconciliation.is_corrected;
      shown.has_own_fades = true;
      if (!reconciliation.is_other_play && is_same_clip(controller, before)) {
        shown.alias = {id, {before.play.played_at, before.play.ordinal}};
      }
    }
  }
  if (shown.alias && shown.alias->first == id) {
    controller.play.played_at = shown.alias->second.played_at;
    controller.play.ordinal = shown.alias->second.ordinal;
  }

  if (is_corrected) {
    fade_from(controller, before, options_.correction, now);
    shown.corrected_at = now;
  } else if (!is_same_play(controller, before)) {
    const std::optional<Fixed> length = own_fade_length(controller, before);
    shown.has_own_fades = length.has_value();
    shown.corrected_at.reset();
    if (length) {
      fade_from(controller, before, *length, now);
    }
  } else if (shown.has_own_fades &&
             (shown.corrected_at || is_fading(before, now) || is_fading(controller, now))) {
    keep_fades(controller, before, now);
  } else {
    shown.has_own_fades = false;
  }

  if (shown.corrected_at && !controller.entries.empty()) {
    time_by_clock(controller, now - *shown.corrected_at, options_.correction);
  }
  if (shown.corrected_at && now - *shown.corrected_at >= options_.correction) {
    shown.corrected_at.reset();
  }
  return shown.corrected_at.has_value();
}

std::optional<Fixed> Overlay::own_fade_length(const Controller& controller,
                                              const Controller& before) const {
  const auto& presentations = options_.presentation;
  auto found = presentations.find(names_.registry.controllers[controller.name]);
  found = found != presentations.end() ? found : presentations.find("");

  // A fade would stand still in a pause.
  if (found == presentations.end() || !before.is_playing() || pace_of(controller) == 0) {
    return std::nullopt;
  }
  return controller.is_playing() ? found->second.transition : found->second.blend_out;
}

}  // namespace tactus::detail
