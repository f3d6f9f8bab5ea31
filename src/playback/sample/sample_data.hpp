#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "playback/history/history.hpp"
#include "playback/library/registry.hpp"
#include "tactus/playback/sample.hpp"

namespace tactus::detail {

/// Appends a clip and then all that it nests there. Later parts override earlier ones.
void add_parts(const LibraryData& library, std::uint32_t clip, Fixed position, bool loops,
               std::vector<Part>& parts);

/// What one lap adds to a stamp. It is even, since a lap's stamp must stay odd.
inline constexpr std::uint32_t stamp_of_a_lap = 0x9E37'79BA;

/// An entry of a controller at the sample's time.
struct EvaluatedEntry {
  std::size_t entry = 0;
  Playhead playhead;
  bool has_lapped = false;

  /// Stands for the play and its lap. Zero unless it is the controller's present clip.
  std::uint32_t lap_stamp = 0;

  /// How far it covers the entries before it: where its parts animate, and where they do not.
  Fixed progress;
  Fixed release;

  /// What is left of `progress` under the entries after it.
  Fixed share;
  std::size_t first_part = 0;
  std::size_t part_count = 0;
};

/// A controller's entries, oldest first, without any that are covered or waiting.
struct EvaluatedLayer {
  const Controller* controller = nullptr;
  std::string_view name;
  std::size_t first = 0;
  std::size_t count = 0;
};

/// A property's value on its way through the blend.
struct Cell {
  /// Null for no value. Otherwise the last curve that gave it, and the texts of that one's clip.
  const PropertyCurve* curve = nullptr;
  const Tracks* tracks = nullptr;
  Numbers numbers{};

  PropertyValue::Origin origin = PropertyValue::Origin::reset_clip;

  std::uint32_t stamp = 0;

  /// Higher for one that was given later.
  std::uint32_t order = 0;

  /// Whether the entry that gave it will leave it behind.
  bool is_kept = false;

  /// Whether a controller gave it, and not held properties or a RESET clip.
  [[nodiscard]] bool is_driven() const { return origin > PropertyValue::Origin::held; }
};

struct SampleData {
  void fill(const StateRecord& version, const Registry& registry, Fixed at);

  /// The same, once `state` has been set.
  void derive(const Registry& registry, Fixed at);

  [[nodiscard]] std::span<const EvaluatedEntry> showings_of(const EvaluatedLayer& stack) const {
    return std::span(showings).subspan(stack.first, stack.count);
  }

  [[nodiscard]] std::span<const Part> parts_of(const EvaluatedEntry& showing) const {
    return std::span(parts).subspan(showing.first_part, showing.part_count);
  }

  /// Nothing until it is filled.
  std::optional<Library> library;

  /// Keeps the names in `stacks` alive, since the World or the Client may go first.
  std::shared_ptr<ControllerNames::Storage> controller_names;
  Fixed time;
  EntityState state;
  std::vector<EvaluatedLayer> stacks;
  std::vector<EvaluatedEntry> showings;
  std::vector<Part> parts;

  // What Sample returns, and scratch for it.
  std::vector<ControllerStatus> statuses;
  std::vector<ShownClip> shown_clips;
  std::vector<const Clip*> part_clips;
  std::vector<PropertyValue> property_values;
  std::vector<PlayingSound> sounds;
  std::vector<Part> held_parts;
  std::vector<std::uint32_t> given_cells;
  std::vector<Cell> cells;
  std::array<std::vector<Cell>, 3> spare_cells;
  bool has_cells = false;
};

/// Fills `cells`, one for each of the library's properties.
void blend_properties(SampleData& sample);

/// The work of Sample::override_capture().
void override_capture(SampleData& sample, std::string_view controller, std::string_view clip,
                      const Capture& capture);

/// For PropertyValue::stamp. `lap_stamp` is that of the EvaluatedEntry.
std::uint32_t stamp_of(const PropertyCurve& curve, Fixed position, std::uint32_t lap_stamp);

/// The cell must have a value.
void add_property_value(std::size_t index, const Cell& cell, std::vector<PropertyValue>& values);

}  // namespace tactus::detail
