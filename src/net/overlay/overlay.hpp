#pragma once

#include "net/client/event_forwarder.hpp"
#include "net/overlay/predictor.hpp"

namespace tactus::detail {

/// What a client shows of an entity, where that is not the server's state: its own controllers, its
/// predictions and its own fades. Most entities never need one.
///
/// Each call takes the exact state, which must be at the client's tick.
class Overlay {
 public:
  Overlay(Address address, const NameRegistry& names, const ClientOptions& options,
          const Timeline& exact);

  [[nodiscard]] const EntityState& shown() const { return shown_; }
  [[nodiscard]] Predictor& predictor() { return predictor_; }

  /// The next tick that needs an advance(), if nothing comes from the server.
  [[nodiscard]] Tick due() const { return due_; }

  /// Whether a controller's cosmetic events are being had from the prediction, as of the last
  /// advance().
  [[nodiscard]] bool replaces_events_of(std::uint32_t controller) const;

  /// For a controller that is the client's alone.
  Result<void> apply(const TimedCommand& command, const Timeline& exact);

  void advance(const Timeline& exact, Tick confirmed, std::vector<Correction>& corrections);

  /// Call after any of those. It passes on what they have fired, and makes the state to show.
  void show(const Timeline& exact, EventForwarder& forwarder, bool has_advanced);

 private:
  struct PlayId {
    Tick played_at = 0;
    std::uint32_t ordinal = 0;

    friend bool operator==(const PlayId&, const PlayId&) = default;
  };

  /// How one controller is shown.
  struct ShownController {
    std::uint32_t controller = 0;

    /// Whether its fades are not the state's own, and if so whether for a correction since a tick.
    bool has_own_fades = false;
    std::optional<Tick> corrected_at;

    /// A predicted play keeps its identity once it is the server's, so that it seems no restart.
    std::optional<std::pair<PlayId, PlayId>> alias;
  };

  [[nodiscard]] const ShadowSimulator& simulator() const {
    return names_.simulators[shown_.library];
  }

  void run_own(const Timeline& exact);
  void pass_events(EventForwarder& forwarder, Tick now);
  ShownController& shown_controller(std::uint32_t controller);

  /// Returns whether it needs that again on the next tick.
  bool override_fades(Controller& controller,
                      std::span<const Predictor::Reconciliation> reconciliations, Tick now);
  [[nodiscard]] std::optional<Fixed> own_fade_length(const Controller& controller,
                                                     const Controller& before) const;

  const NameRegistry& names_;
  const ClientOptions& options_;
  Predictor predictor_;

  /// The controllers that are the client's alone, and what they have fired.
  Timeline own_;
  std::vector<EventRecord> events_;

  EntityState shown_;
  std::vector<ShownController> shown_controllers_;
  Tick due_ = 0;
};

}  // namespace tactus::detail
