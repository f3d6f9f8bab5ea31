#pragma once

#include <optional>
#include <span>
#include <vector>

#include "playback/blend/plan.hpp"

namespace tactus::detail {

/// Runs a blend plan for property values.
class PropertyBlender {
 public:
  /// The library must last until the results have been read.
  void run(const LibraryData& library, const BlendPlan& plan);

  [[nodiscard]] std::optional<Value> value(std::size_t property) const;

  /// Those that have one, in the order that they were given.
  std::span<const PropertyValue> values();

  // The plan's operations.
  void operator()(const Push& push);
  void operator()(const SampleClip& sample);
  void operator()(const BlendClips& blend);
  void operator()(const SetCaptured& set);
  void operator()(const CrossFade& fade);
  void operator()(const Replace& replace);
  void operator()(const Mix& mix);
  void operator()(const Add& add);

  /// A property's value on its way through the blend.
  struct Cell {
    /// Null for no value. Otherwise the last curve that gave it, and the texts of that one's clip.
    const PropertyCurve* curve = nullptr;
    const Tracks* tracks = nullptr;
    Numbers numbers{};
    std::uint32_t stamp = 0;

    /// Higher for one that was given later.
    std::uint32_t order = 0;
    PropertyValue::Origin origin = PropertyValue::Origin::reset_clip;

    /// Whether the clip that gave it will leave it behind.
    bool is_kept = false;
  };

 private:
  using Cells = std::vector<Cell>;

  /// One value of the stack. It has only the properties that its own clips give.
  struct StackLevel {
    Cells cells;

    /// The level that the other properties show through from. The lowest has none.
    std::size_t start = 0;
  };

  [[nodiscard]] const Cell& visible(std::size_t level, std::size_t property) const;

  /// A capture track with no value of its own starts from what `beneath` shows.
  void write(std::span<const ClipPart> parts, const ClipSource& source, std::size_t beneath,
             Cells& out);
  void add_difference(const SampleClip& sample);
  void merge(Fixed weight);

  // graph_properties.cpp. They write to the top level, which must be empty.
  void average_clips(const BlendClips& blend, Cells& out);
  void fold_clips(const BlendClips& blend, Cells& out);

  /// Calls visit(clip, property, cell, weight) for each value that a graph's clips give.
  template <typename Visit>
  void for_each_value(const BlendClips& blend, Visit visit);

  /// That of the RESET clips, or else zero.
  [[nodiscard]] Numbers reset_value(std::size_t property, const PropertyCurve& curve) const;

  const LibraryData* library_ = nullptr;
  const BlendPlan* plan_ = nullptr;
  std::vector<StackLevel> levels_;
  std::size_t top_ = 0;
  std::uint32_t given_count_ = 0;
  std::vector<PropertyValue> values_;

  /// By property: the weights of a graph's clips so far.
  struct Weights {
    Fixed total;
    Fixed heaviest;
  };
  std::vector<Weights> weights_;
};

}  // namespace tactus::detail
