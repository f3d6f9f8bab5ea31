#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "playback/blend/properties.hpp"
#include "playback/blend/resolve.hpp"
#include "playback/history/history.hpp"
#include "playback/library/registry.hpp"
#include "playback/modifiers/pose_inputs.hpp"
#include "tactus/playback/sample.hpp"

namespace tactus::detail {

/// A state and a time. All else is resolved from those when it is asked for.
struct SampleData {
  void fill(const StateRecord& record, const Registry& registry, Fixed at);

  /// The same, once `state` has been set.
  void derive(const Registry& registry, Fixed at);

  [[nodiscard]] bool is_dormant(const Controller& controller) const;

  /// Null if there is none, or it is dormant.
  [[nodiscard]] const Controller* find(std::string_view name) const;

  [[nodiscard]] std::string_view name_of(const Controller& controller) const {
    return names[static_cast<std::size_t>(&controller - state.controllers.begin())];
  }

  /// Nothing until it is filled.
  std::optional<Library> library;
  Fixed time;
  EntityState state;
  NextInputs next;

  // In place of the state's own.
  std::optional<Placement> given_placement;
  std::optional<Entity> given_parent;

  /// Those of the state's controllers. They are kept alive, since the World or the Client may go
  /// first.
  std::vector<std::string_view> names;
  std::shared_ptr<ControllerNames::Storage> name_storage;
  bool has_properties = false;

  // What Sample returns, and scratch for it.
  PropertyBlender properties;
  std::vector<ControllerStatus> statuses;
  std::vector<ShownClip> shown_clips;
  std::vector<const Clip*> part_clips;
  std::vector<PlayingSound> sounds;
  std::vector<std::uint32_t> tested;
  std::vector<std::string_view> tested_names;
  BlendPlan plan;
  History::Scratch past_record;
  std::vector<EventRecord> dropped_events;
};

/// The work of Sample::override_capture().
void override_capture(SampleData& sample, std::string_view controller, std::string_view clip,
                      const Capture& capture);

}  // namespace tactus::detail
